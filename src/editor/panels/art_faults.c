#include "art_faults.h"

#include "messages.h"
#include "status_line.h"

#define MOST_WARNINGS 5

struct _LdgArtFaults {
    GtkBox parent_instance;
    GtkLabel *error, *outcome, *warnings;
};

G_DEFINE_FINAL_TYPE(LdgArtFaults, ldg_art_faults, GTK_TYPE_BOX)

static void show_text(GtkLabel *label, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    ldg_update_label(label, valid);
    gtk_widget_set_visible(GTK_WIDGET(label), *valid != '\0');
}

static void leave_out(GString *text, const char *folder)
{
    g_autofree char *start = g_strconcat(folder, "/", NULL);
    if (strlen(start) > 2)
        g_string_replace(text, start, "", 0);
}

/* Paths start from the level's folder, as in the rows, or from the art's if that lies outside. */
static void shorten_paths(GString *text, LdgArtSeat seat)
{
    const char *file = ldg_art_seat_get_spec(seat)->file;
    leave_out(text, ldg_session_get_folder(seat.session));
    if (!file)
        return;
    g_autofree char *path = g_canonicalize_filename(file, ldg_art_seat_get_document(seat)->folder);
    g_autofree char *folder = g_path_get_dirname(path);
    leave_out(text, folder);
}

static char *describe_warnings(LdgArtSeat seat, const LdgArt *art)
{
    GString *text = g_string_new(NULL);
    guint count = art && art->warnings ? g_strv_length(art->warnings) : 0;
    for (guint i = 0; i < MIN(count, MOST_WARNINGS); i++)
        g_string_append_printf(text, "%s• %s", i ? "\n" : "", art->warnings[i]);
    guint more = count - MIN(count, MOST_WARNINGS);
    if (more) {
        g_string_append_c(text, '\n');
        g_string_append_printf(
            text, g_dngettext(GETTEXT_PACKAGE, "and %u more", "and %u more", more), more);
    }
    shorten_paths(text, seat);
    return g_string_free(text, FALSE);
}

static const char *describe_outcome(LdgArtSeat seat, const LdgArt *art)
{
    if (art && art->origin == LDG_ART_KEPT)
        return _("Until the file is back, the level shows the animation that was saved in it.");
    return seat.owner.type == LDG_DEFINITION_KIND
               ? _("The built-in figure stands in. The level keeps these settings, and shows the "
                   "art as soon as this is mended.")
               : _("The model shows its picture or its colour. The level keeps these settings, "
                   "and shows the art as soon as this is mended.");
}

void ldg_art_faults_show(LdgArtFaults *self, LdgArtSeat seat)
{
    g_autoptr(LdgArt) art = ldg_art_seat_dup_art(seat);
    g_autofree char *line = ldg_definition_dup_art_error(ldg_art_seat_get_document(seat),
                                                         seat.owner.type, seat.owner.index);
    g_autoptr(GString) error = g_string_new(art && art->error ? art->error : line);
    g_autofree char *warnings = describe_warnings(seat, art);
    shorten_paths(error, seat);
    show_text(self->error, error->str);
    show_text(self->outcome, error->len ? describe_outcome(seat, art) : NULL);
    show_text(self->warnings, warnings);
    gtk_widget_set_visible(GTK_WIDGET(self), error->len || *warnings);
    (error->len ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(GTK_WIDGET(self),
                                                                          "grave");
}

static GtkLabel *add_label(LdgArtFaults *self, const char *style)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                    PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, "selectable", TRUE,
                                    "css-classes", (const char *[]){style, NULL}, NULL);
    gtk_box_append(GTK_BOX(self), label);
    return GTK_LABEL(label);
}

static void ldg_art_faults_init(LdgArtFaults *self)
{
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, "visible", FALSE,
                 NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "art-faults");
    self->error = add_label(self, "error");
    self->outcome = add_label(self, NULL);
    self->warnings = add_label(self, NULL);
}

static void ldg_art_faults_class_init(LdgArtFaultsClass *klass)
{
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_ALERT);
}
