/* The command palette: finds any command or tool by typing words of its name. */
#include "window_private.h"

#include "follow.h"

#define ACTION "win.palette"

static GtkWidget *add_label(GtkWidget *box, const char *text, const char *style)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "valign",
                                    GTK_ALIGN_CENTER, NULL);
    if (style)
        gtk_widget_add_css_class(label, style);
    gtk_box_append(GTK_BOX(box), label);
    return label;
}

static GtkWidget *new_row(const LdgCatalogEntry *entry, bool is_enabled)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10);
    gtk_label_set_ellipsize(GTK_LABEL(add_label(box, entry->label, NULL)), PANGO_ELLIPSIZE_END);
    gtk_widget_set_hexpand(add_label(box, entry->group, "dim-label"), TRUE);
    g_autofree char *keys = ldg_keys_dup_label(entry->keys);
    if (keys)
        add_label(box, keys, "key");
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, "focusable", FALSE,
                                  "sensitive", is_enabled, NULL);
    g_object_set_data(G_OBJECT(row), "action", entry->action);
    return row;
}

typedef enum {
    RANK_STARTS_SO,
    RANK_NAMED_SO,
    RANK_GROUPED_SO,
    RANK_DISABLED,
    RANK_NO_MATCH,
} Rank;

static Rank rank(LdgWindow *self, const LdgCatalogEntry *entry, const char *words)
{
    g_autofree char *all = g_strjoin(" ", entry->label, entry->group, NULL);
    if (g_str_equal(entry->action, ACTION) || !g_str_match_string(words, all, TRUE))
        return RANK_NO_MATCH;
    if (!ldg_window_can_run(self, entry->action))
        return RANK_DISABLED;
    g_autofree char *label = g_utf8_casefold(entry->label, -1);
    g_autofree char *start = g_utf8_casefold(words, -1);
    if (g_str_has_prefix(label, start))
        return RANK_STARTS_SO;
    return g_str_match_string(words, entry->label, TRUE) ? RANK_NAMED_SO : RANK_GROUPED_SO;
}

static void choose_row(LdgWindow *self, int index)
{
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->palette.list, index);
    graphene_rect_t bounds;
    if (!row || !gtk_widget_get_sensitive(GTK_WIDGET(row)))
        return;
    gtk_list_box_select_row(self->palette.list, row);
    if (gtk_widget_compute_bounds(GTK_WIDGET(row), GTK_WIDGET(self->palette.list), &bounds))
        gtk_adjustment_clamp_page(gtk_list_box_get_adjustment(self->palette.list),
                                  (double)bounds.origin.y,
                                  (double)(bounds.origin.y + bounds.size.height));
}

static void list_matches(LdgWindow *self)
{
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->palette.list, 0));)
        gtk_list_box_remove(self->palette.list, GTK_WIDGET(row));
    const char *words = gtk_editable_get_text(self->palette.search);
    for (Rank wanted = RANK_STARTS_SO; wanted < RANK_NO_MATCH; wanted++) {
        for (guint i = 0; i < self->catalog->len; i++) {
            const LdgCatalogEntry *entry = &g_array_index(self->catalog, LdgCatalogEntry, i);
            if (rank(self, entry, words) == wanted)
                gtk_list_box_append(self->palette.list, new_row(entry, wanted != RANK_DISABLED));
        }
    }
    choose_row(self, 0);
}

static void run_row(LdgWindow *self, GObject *row)
{
    const char *action = g_object_get_data(row, "action");
    gtk_popover_popdown(self->palette.popover);
    ldg_window_run(self, action);
}

static void run_chosen(LdgWindow *self)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->palette.list);
    if (row)
        run_row(self, G_OBJECT(row));
}

static gboolean on_key(LdgWindow *self, guint key)
{
    int step = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->palette.list);
    if (step && row)
        choose_row(self, gtk_list_box_row_get_index(row) + step);
    return step != 0;
}

static void on_shown(LdgWindow *self)
{
    gtk_editable_set_text(self->palette.search, "");
    list_matches(self);
    gtk_widget_grab_focus(GTK_WIDGET(self->palette.search));
}

void ldg_window_show_palette(LdgWindow *self)
{
    gtk_popover_popup(self->palette.popover);
}

void ldg_window_palette_init(LdgWindow *self)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(LDG_RESOURCES "/palette.ui");
    self->palette.popover = GTK_POPOVER(gtk_builder_get_object(builder, "popover"));
    self->palette.search = GTK_EDITABLE(gtk_builder_get_object(builder, "search"));
    self->palette.list = GTK_LIST_BOX(gtk_builder_get_object(builder, "list"));
    gtk_menu_button_set_popover(self->palette_button, GTK_WIDGET(self->palette.popover));
    gtk_popover_set_has_arrow(self->palette.popover, FALSE);
    ldg_follow(self->palette.popover, "show", on_shown, self);
    ldg_follow(self->palette.popover, "closed", ldg_window_focus_canvas, self);
    ldg_follow(self->palette.search, "changed", list_matches, self);
    ldg_follow(self->palette.search, "activate", run_chosen, self);
    ldg_follow(self->palette.search, "stop-search", gtk_popover_popdown, self->palette.popover);
    ldg_follow(self->palette.list, "row-activated", run_row, self);
    ldg_follow(gtk_builder_get_object(builder, "keys"), "key-pressed", on_key, self);
}
