#include "items_panel.h"

#include "arrange.h"
#include "bench.h"
#include "follow.h"
#include "go_to_item.h"
#include "item_roll.h"
#include "lazy_list.h"
#include "list_row.h"
#include "messages.h"
#include "prefabs.h"
#include "rows.h"

#define SCROLL_DELAY 150 /* ms */

struct _LdgItemsPanel {
    GtkBox parent_instance;
    LdgBench *bench;
    LdgSession *session;
    LdgItemRoll *roll; /* of the level without any preview, so a drag costs it nothing */
    LdgLazyList *list;
    GtkWidget *search, *count;
    bool is_selecting;
    guint scrolling; /* a source */
};

G_DEFINE_FINAL_TYPE(LdgItemsPanel, ldg_items_panel, GTK_TYPE_BOX)

static const LdgItem *item_at(LdgItemsPanel *self, uint32_t position)
{
    return ldg_item_roll_get(self->roll, position).item;
}

/* ---- Following the session ---- */

static void refresh(LdgItemsPanel *self)
{
    uint32_t count = ldg_item_roll_count(self->roll);
    ldg_lazy_list_refresh(self->list, count);
    g_autofree char *text =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u item", "%u items", count), count);
    gtk_label_set_text(GTK_LABEL(self->count), text);
}

static void follow_level(LdgItemsPanel *self)
{
    const LdgDocument *document = ldg_session_get_kept_document(self->session);
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)) ||
        document == ldg_item_roll_get_document(self->roll))
        return;
    ldg_item_roll_set_document(self->roll, document);
    refresh(self);
}

/* A far jump makes every row anew, which must not hold up a drag on the canvas. */
static gboolean scroll_to_selection(void *owner)
{
    LdgItemsPanel *self = owner;
    if (ldg_bench_is_dragging(self->bench))
        return G_SOURCE_CONTINUE;
    self->scrolling = 0;
    LdgIds selected = ldg_session_get_selected(self->session);
    if (selected.count)
        ldg_lazy_list_scroll_to(self->list,
                                ldg_item_roll_find(self->roll, selected.ids[selected.count - 1]));
    return G_SOURCE_REMOVE;
}

static void follow_selection(LdgItemsPanel *self)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    follow_level(self);
    refresh(self);
    g_clear_handle_id(&self->scrolling, g_source_remove);
    if (!self->is_selecting)
        self->scrolling = g_timeout_add(SCROLL_DELAY, scroll_to_selection, self);
}

/* ---- Selecting ---- */

static bool is_selected(void *owner, uint32_t position)
{
    LdgItemsPanel *self = owner;
    return ldg_session_is_selected(self->session, item_at(self, position)->id);
}

static void select_rows(void *owner, GtkBitset *selected, GtkBitset *mask)
{
    LdgItemsPanel *self = owner;
    uint32_t count = ldg_item_roll_count(self->roll);
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(LdgId));

    /* A plain click, even on the only match, also drops what the search leaves out. */
    bool replaces = gtk_bitset_get_size_in_range(mask, 0, count - 1) == count;
    LdgIds old = ldg_session_get_selected(self->session);
    for (uint32_t i = 0; !replaces && i < old.count; i++)
        if (!gtk_bitset_contains(mask, ldg_item_roll_find(self->roll, old.ids[i])))
            g_array_append_val(ids, old.ids[i]);

    GtkBitsetIter each;
    guint position;
    for (bool more = gtk_bitset_iter_init_first(&each, selected, &position);
         more && position < count; more = gtk_bitset_iter_next(&each, &position))
        if (gtk_bitset_contains(mask, position))
            g_array_append_val(ids, item_at(self, position)->id);
    self->is_selecting = true;
    ldg_session_set_selected(self->session, ldg_ids_of(ids));
    self->is_selecting = false;
}

static void bring_into_view(void *owner, uint32_t position)
{
    LdgItemsPanel *self = owner;
    ldg_go_to_item(self->bench, item_at(self, position)->id);
}

/* ---- Rows ---- */

/* A row that is selected stands for the whole selection. */
static LdgIds list_targets(LdgItemsPanel *self, const LdgItem *item)
{
    return ldg_session_is_selected(self->session, item->id)
               ? ldg_session_get_selected(self->session)
               : (LdgIds){&item->id, 1};
}

static void toggle_hidden(LdgItemsPanel *self, GtkWidget *row)
{
    const LdgItem *item = item_at(self, ldg_lazy_list_get_position(row));
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    ldg_edit_set_hidden(edit, list_targets(self, item), !item->hidden);
    ldg_session_commit(self->session, edit, item->hidden ? _("Show") : _("Hide"));
}

static void toggle_locked(LdgItemsPanel *self, GtkWidget *row)
{
    const LdgItem *item = item_at(self, ldg_lazy_list_get_position(row));
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    ldg_edit_set_locked(edit, list_targets(self, item), !item->locked);
    ldg_session_commit(self->session, edit, item->locked ? _("Unlock") : _("Lock"));
}

static GtkWidget *create_row(void *self)
{
    GtkWidget *row = g_object_new(LDG_TYPE_LIST_ROW, NULL);
    ldg_follow(row, "hide-clicked", toggle_hidden, self);
    ldg_follow(row, "lock-clicked", toggle_locked, self);
    return row;
}

static void show_row(void *owner, GtkWidget *row, uint32_t position)
{
    static const char *const icons[] = {"ldg-item-polygon-symbolic", "ldg-item-object-symbolic",
                                        "ldg-item-character-symbolic", "ldg-item-marker-symbolic",
                                        "ldg-decal-symbolic"};
    LdgItemsPanel *self = owner;
    const LdgDocument *document = ldg_item_roll_get_document(self->roll);
    LdgLocatedItem found = ldg_item_roll_get(self->roll, position);
    const LdgItem *item = found.item;
    const char *layer = ldg_document_layer(document, found.location.layer)->name;
    const char *own = ldg_item_get_title(document, item);
    const char *prefab = ldg_document_name_copy(document, (LdgIds){&item->id, 1});
    g_autofree char *title = prefab ? g_strdup_printf("%s · %s", own, prefab) : g_strdup(own);
    ldg_list_row_show(
        LDG_LIST_ROW(row),
        (LdgListRowFace){icons[item->type], title, layer ? layer : "", item->hidden, item->locked});
}

/* ---- Searching ---- */

static void search(LdgItemsPanel *self)
{
    ldg_item_roll_search(self->roll, gtk_editable_get_text(GTK_EDITABLE(self->search)));
    refresh(self);
    ldg_lazy_list_scroll_to(self->list, 0);
}

/* Enter goes to the match after the selected one. */
static void go_to_next(LdgItemsPanel *self)
{
    ldg_item_roll_search(self->roll, gtk_editable_get_text(GTK_EDITABLE(self->search)));
    refresh(self);
    uint32_t count = ldg_item_roll_count(self->roll);
    if (count == 0)
        return;
    LdgIds selected = ldg_session_get_selected(self->session);
    uint32_t next =
        selected.count ? (ldg_item_roll_find(self->roll, selected.ids[0]) + 1) % count : 0;
    ldg_session_select(self->session, item_at(self, next)->id);
    bring_into_view(self, next);
}

static void stop_search(LdgItemsPanel *self)
{
    gtk_editable_set_text(GTK_EDITABLE(self->search), "");
    search(self);
    gtk_widget_grab_focus(ldg_bench_get_canvas(self->bench));
}

void ldg_items_panel_start_search(LdgItemsPanel *self)
{
    gtk_widget_grab_focus(self->search);
    gtk_editable_select_region(GTK_EDITABLE(self->search), 0, -1);
}

static GtkWidget *new_search(LdgItemsPanel *self)
{
    GtkWidget *entry = g_object_new(
        GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _("Find items"), "tooltip-text",
        _("Find items by name, type, model, kind, prefab or texture, or type “hidden” or “locked”"),
        NULL);
    ldg_set_accessible_name(entry, _("Find items"));
    ldg_follow(entry, "search-changed", search, self);
    ldg_follow(entry, "activate", go_to_next, self);
    ldg_follow(entry, "stop-search", stop_search, self);
    return entry;
}

/* ---- The type ---- */

GtkWidget *ldg_items_panel_new(LdgBench *bench)
{
    static const LdgLazyListSource source = {create_row, show_row, is_selected, select_rows,
                                             bring_into_view};
    LdgItemsPanel *self =
        g_object_new(LDG_TYPE_ITEMS_PANEL, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    self->bench = bench;
    self->session = ldg_bench_get_session(bench);
    self->roll = ldg_item_roll_new(ldg_session_get_kept_document(self->session));
    self->list = ldg_lazy_list_new(&source, self, _("Items"));
    self->search = new_search(self);
    self->count = gtk_label_new(NULL);
    gtk_widget_set_css_classes(self->count, (const char *[]){"dim-label", "caption", NULL});
    gtk_widget_add_css_class(GTK_WIDGET(self), "items-panel");

    gtk_box_append(GTK_BOX(self), self->search);
    gtk_box_append(GTK_BOX(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                               GTK_POLICY_NEVER, "vexpand", TRUE, "child",
                                               ldg_lazy_list_get_view(self->list), NULL));
    gtk_box_append(GTK_BOX(self), self->count);
    ldg_follow(self->session, "changed", follow_level, self);
    ldg_follow(self->session, "selected", follow_selection, self);
    g_signal_connect_after(self, "map", G_CALLBACK(follow_selection), NULL);
    return GTK_WIDGET(self);
}

static void dispose(GObject *object)
{
    LdgItemsPanel *self = LDG_ITEMS_PANEL(object);
    g_clear_handle_id(&self->scrolling, g_source_remove);
    g_clear_pointer(&self->list, ldg_lazy_list_drop);
    g_clear_pointer(&self->roll, ldg_item_roll_free);
    G_OBJECT_CLASS(ldg_items_panel_parent_class)->dispose(object);
}

static void ldg_items_panel_class_init(LdgItemsPanelClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
}

static void ldg_items_panel_init(LdgItemsPanel *self G_GNUC_UNUSED)
{
}
