#include "status_line.h"

#include "follow.h"
#include "messages.h"

void ldg_update_label(GtkLabel *label, const char *text)
{
    if (!g_str_equal(gtk_label_get_text(label), text))
        gtk_label_set_text(label, text);
}

static void show_hint(GtkInscription *field, LdgBench *bench)
{
    gtk_inscription_set_text(field, ldg_bench_get_hint(bench));
}

static void show_count(GtkInscription *field, LdgBench *bench)
{
    unsigned count = ldg_session_get_selected(ldg_bench_get_session(bench)).count;
    g_autofree char *text =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u selected", "%u selected", count), count);
    gtk_inscription_set_text(field, count ? text : "");
}

static void show_place(GtkInscription *field, LdgBench *bench)
{
    const LdgPointer *pointer = ldg_bench_get_pointer(bench);
    LdgPoint place = pointer ? pointer->place : (LdgPoint){0, 0};
    int digits = ldg_bench_get_camera(bench).zoom > 2;
    /* Translators: x and y, in px. */
    g_autofree char *text = g_strdup_printf(_("%.*f, %.*f"), digits, (double)place.x / LDG_PIXEL,
                                            digits, (double)place.y / LDG_PIXEL);
    gtk_inscription_set_text(field, pointer ? text : "");
}

/* An inscription, unlike a label, changes its text without laying the window out again. */
static GtkWidget *add_field(GtkWidget *line, LdgBench *bench, GCallback show, guint width)
{
    GtkWidget *field = g_object_new(GTK_TYPE_INSCRIPTION, "min-chars", width, "xalign", 1.0,
                                    "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL);
    ldg_follow(bench, "refreshed", show, field);
    gtk_box_append(GTK_BOX(line), field);
    return field;
}

GtkWidget *ldg_status_line_new(LdgBench *bench)
{
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    gtk_widget_add_css_class(line, "status-line");
    g_object_set(add_field(line, bench, G_CALLBACK(show_hint), 20), "hexpand", TRUE, "xalign", 0.0,
                 NULL);
    add_field(line, bench, G_CALLBACK(show_count), 14);
    gtk_widget_add_css_class(add_field(line, bench, G_CALLBACK(show_place), 15), "numeric");
    return line;
}

void ldg_append_choice(GMenu *menu, const char *label, const char *action, const char *target)
{
    g_autoptr(GString) plain = g_string_new(label);
    g_string_replace(plain, "_", "__", 0);
    g_autoptr(GMenuItem) item = g_menu_item_new(plain->str, NULL);
    g_menu_item_set_action_and_target(item, action, "s", target);
    g_menu_append_item(menu, item);
}
