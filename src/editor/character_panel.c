#include "character_panel.h"

#include "art_drops.h"
#include "character_row.h"
#include "follow.h"
#include "picking.h"

struct _LdgCharacterPanel {
    AdwBin parent_instance;
    LdgBench *bench;
    LdgSession *session;
    LdgCanvas *canvas;
    GListStore *places; /* a bare object for each character: a row goes by its position */

    GtkStack *stack;
    GtkListView *list;
    GtkSingleSelection *selection;
};

G_DEFINE_FINAL_TYPE(LdgCharacterPanel, ldg_character_panel, ADW_TYPE_BIN)

static gboolean on_drop(LdgCharacterPanel *self, const GValue *value, double x G_GNUC_UNUSED,
                        double y G_GNUC_UNUSED, GObject *target)
{
    const LdgRevision *revision = ldg_session_get_revision(self->session);
    guint index = gtk_list_item_get_position(g_object_get_data(target, "item"));
    if (index >= revision->contents->character_count)
        return FALSE;
    LdgId id = revision->contents->characters[index].id;
    return ldg_drop_art_on_kind(self->bench, ldg_find_kind_of(self->bench, id), value);
}

static void set_up_row(LdgCharacterPanel *self, GtkListItem *item)
{
    GtkWidget *row = ldg_character_row_new(self->session);
    GtkDropTarget *target = ldg_add_art_target(row);
    g_object_set_data(G_OBJECT(target), "item", item);
    ldg_follow(target, "drop", on_drop, self);
    gtk_list_item_set_child(item, row);
    gtk_list_item_set_activatable(item, FALSE);
}

static void bind_row(LdgCharacterPanel *self G_GNUC_UNUSED, GtkListItem *item)
{
    ldg_character_row_show(LDG_CHARACTER_ROW(gtk_list_item_get_child(item)),
                           gtk_list_item_get_position(item));
}

static void on_row_selected(LdgCharacterPanel *self)
{
    const LdgRevision *revision = ldg_session_get_revision(self->session);
    guint index = gtk_single_selection_get_selected(self->selection);
    if (index >= revision->contents->character_count)
        return;
    const LdgCharacter *character = &revision->contents->characters[index];
    if (character->id == ldg_session_get_selection(self->session))
        return; /* the list only follows */
    ldg_canvas_reveal(self->canvas, ldg_character_range(revision->level, character));
    ldg_session_select(self->session, character->id);
}

static void show_selection(LdgCharacterPanel *self)
{
    uint32_t index = ldg_revision_find_character(ldg_session_get_revision(self->session),
                                                 ldg_session_get_selection(self->session));
    if (index == LDG_NO_INDEX) {
        gtk_single_selection_set_selected(self->selection, GTK_INVALID_LIST_POSITION);
        return;
    }
    gtk_single_selection_set_selected(self->selection, index);
    gtk_widget_activate_action(GTK_WIDGET(self->list), "list.scroll-to-item", "u", index);
}

/* Rows come and go only at the end, so that the others keep their place and the focus. */
static void count_rows(LdgCharacterPanel *self)
{
    guint wanted = ldg_session_get_revision(self->session)->contents->character_count;
    guint present = g_list_model_get_n_items(G_LIST_MODEL(self->places));
    guint kept = MIN(wanted, present);
    g_autoptr(GPtrArray) added = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = kept; i < wanted; i++)
        g_ptr_array_add(added, g_object_new(G_TYPE_OBJECT, NULL));
    g_list_store_splice(self->places, kept, present - kept, added->pdata, added->len);
    gtk_stack_set_visible_child_name(self->stack, wanted ? "list" : "empty");
    show_selection(self);
}

void ldg_character_panel_bind(LdgCharacterPanel *self, LdgBench *bench)
{
    LdgSession *session = ldg_bench_get_session(bench);
    self->bench = g_object_ref(bench);
    self->canvas = g_object_ref(LDG_CANVAS(ldg_bench_get_canvas(bench)));
    self->session = g_object_ref(session);
    count_rows(self);
    ldg_follow(session, "revised", count_rows, self);
    ldg_follow(session, "selected", show_selection, self);
    ldg_follow(self->selection, "notify::selected", on_row_selected, self);
}

static void dispose(GObject *object)
{
    LdgCharacterPanel *self = LDG_CHARACTER_PANEL(object);
    G_OBJECT_CLASS(ldg_character_panel_parent_class)->dispose(object);
    g_clear_object(&self->places);
    g_clear_object(&self->canvas);
    g_clear_object(&self->session);
    g_clear_object(&self->bench);
}

static void ldg_character_panel_class_init(LdgCharacterPanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(widget_class, LDG_RESOURCES "/character_panel.ui");
    gtk_widget_class_bind_template_child(widget_class, LdgCharacterPanel, stack);
    gtk_widget_class_bind_template_child(widget_class, LdgCharacterPanel, list);
    gtk_widget_class_bind_template_child(widget_class, LdgCharacterPanel, selection);
    gtk_widget_class_bind_template_callback(widget_class, set_up_row);
    gtk_widget_class_bind_template_callback(widget_class, bind_row);
}

static void ldg_character_panel_init(LdgCharacterPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->places = g_list_store_new(G_TYPE_OBJECT);
    gtk_single_selection_set_model(self->selection, G_LIST_MODEL(self->places));
}
