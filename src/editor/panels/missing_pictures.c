#include "missing_pictures.h"

#include "definition_art.h"
#include "dialogs.h"
#include "follow.h"
#include "messages.h"
#include "relink.h"

#include <adwaita.h>

/* The others come as these are found. */
#define MAX_ROWS 200

#define LDG_TYPE_MISSING_WINDOW (ldg_missing_window_get_type())
G_DECLARE_FINAL_TYPE(LdgMissingWindow, ldg_missing_window, LDG, MISSING_WINDOW, AdwWindow)

struct _LdgMissingWindow {
    AdwWindow parent_instance;
    LdgBench *bench;
    LdgRevision *shown;
    char *sought; /* the path that the chooser is open for */
    GtkListBox *list;
};

G_DEFINE_FINAL_TYPE(LdgMissingWindow, ldg_missing_window, ADW_TYPE_WINDOW)

static bool is_animation(const LdgDocument *document, const char *path)
{
    g_autoptr(GPtrArray) paths = ldg_document_list_missing_art(document);
    return g_ptr_array_find_with_equal_func(paths, path, g_str_equal, NULL);
}

bool ldg_find_picture_again(LdgBench *bench, const char *lost, const char *file, GError **error)
{
    LdgSession *session = ldg_bench_get_session(bench);
    g_autoptr(LdgEdit) edit = ldg_session_begin_edit(session);
    uint32_t count = is_animation(ldg_edit_peek(edit), lost)
                         ? ldg_edit_relink_animation(edit, lost, file, error)
                         : ldg_edit_relink_picture(edit, lost, file, error);
    if (count == 0)
        return false;
    if (ldg_session_commit(session, g_steal_pointer(&edit), _("Find File"))) {
        g_autofree char *text = g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE, "Found %u file", "Found %u files", count), count);
        ldg_session_reload_pictures(session); /* it may be back where it was */
        ldg_bench_announce(bench, text);
    }
    return true;
}

static void on_found(const char *file, void *data)
{
    LdgMissingWindow *self = data;
    g_autoptr(GError) error = NULL;
    g_autofree char *lost = g_steal_pointer(&self->sought);
    if (!ldg_find_picture_again(self->bench, lost, file, &error))
        ldg_show_error(GTK_WINDOW(self), _("Could Not Use the File"), error);
}

static void on_find(LdgMissingWindow *self, GObject *button)
{
    g_free(self->sought);
    self->sought = g_strdup(g_object_get_data(button, "path"));
    const LdgDocument *document = self->shown->document;
    if (is_animation(document, self->sought))
        ldg_choose_file(GTK_WIDGET(self), document->folder, on_found, self);
    else
        ldg_choose_picture(GTK_WIDGET(self), document->folder, on_found, self);
}

static void add_button(LdgMissingWindow *self, AdwActionRow *row, const char *path)
{
    g_autofree char *tip = g_strdup_printf(_("Find %s"), path);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", _("Find…"), "tooltip-text", tip,
                                     "valign", GTK_ALIGN_CENTER, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, tip, -1);
    g_object_set_data_full(G_OBJECT(button), "path", g_strdup(path), g_free);
    ldg_follow(button, "clicked", on_find, self);
    adw_action_row_add_suffix(row, button);
    adw_action_row_set_activatable_widget(row, button);
}

static void add_row(LdgMissingWindow *self, const char *path, const char *problem)
{
    bool is_ours = ldg_document_names_file(self->shown->document, path);
    g_autofree char *advice = g_strdup_printf(
        _("%s\nAn animation’s file names it. Put it back, or export that again."), problem);
    AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);
    adw_preferences_row_set_title(ADW_PREFERENCES_ROW(row), path);
    adw_action_row_set_subtitle(row, is_ours ? problem : advice);
    if (is_ours)
        add_button(self, row, path);
    gtk_list_box_append(self->list, GTK_WIDGET(row));
}

static void show_problems(LdgMissingWindow *self)
{
    LdgRevision *revision = ldg_session_get_revision(ldg_bench_get_session(self->bench));
    if (revision == self->shown)
        return;
    g_clear_pointer(&self->shown, ldg_revision_unref);
    self->shown = ldg_revision_ref(revision);
    for (GtkWidget *row; (row = gtk_widget_get_first_child(GTK_WIDGET(self->list)));)
        gtk_list_box_remove(self->list, row);
    g_autoptr(GPtrArray) animations = ldg_document_list_missing_art(revision->document);
    guint count = 0;
    for (; count < MIN(animations->len, MAX_ROWS); count++)
        add_row(self, animations->pdata[count], _("The animation is missing"));
    for (uint32_t i = 0; i < revision->contents->picture_count && count < MAX_ROWS; i++) {
        const LdgPicture *picture = &revision->contents->pictures[i];
        if (g_ptr_array_find_with_equal_func(animations, picture->path, g_str_equal, NULL))
            continue;
        const char *problem = ldg_pictures_get_problem(revision->pictures, picture);
        if (problem)
            add_row(self, picture->path, problem);
        count += problem != NULL;
    }
    if (count == 0)
        gtk_window_close(GTK_WINDOW(self));
}

void ldg_show_missing_pictures(LdgBench *bench)
{
    GtkWidget *canvas = ldg_bench_get_canvas(bench);
    LdgMissingWindow *self =
        g_object_new(LDG_TYPE_MISSING_WINDOW, "transient-for", gtk_widget_get_root(canvas), NULL);
    self->bench = g_object_ref(bench);
    ldg_follow(ldg_bench_get_session(bench), "revised", show_problems, self);
    ldg_follow(canvas, "unmap", gtk_window_destroy, self);
    show_problems(self);
    gtk_window_present(GTK_WINDOW(self));
}

static void finalize(GObject *object)
{
    LdgMissingWindow *self = LDG_MISSING_WINDOW(object);
    g_object_unref(self->bench);
    ldg_revision_unref(self->shown);
    g_free(self->sought);
    G_OBJECT_CLASS(ldg_missing_window_parent_class)->finalize(object);
}

static void ldg_missing_window_class_init(LdgMissingWindowClass *klass)
{
    GtkWidgetClass *class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    gtk_widget_class_set_template_from_resource(class, LDG_RESOURCES "/missing_pictures.ui");
    gtk_widget_class_bind_template_child(class, LdgMissingWindow, list);
    gtk_widget_class_add_binding_action(class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void ldg_missing_window_init(LdgMissingWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
