#include "layer_commands.h"

#include "clipboard.h"
#include "layers_panel.h"
#include "messages.h"

static const LdgDocument *document_of(LdgBench *bench)
{
    return ldg_session_get_document(ldg_bench_get_session(bench));
}

static uint32_t active_of(LdgBench *bench)
{
    return ldg_session_get_layer(ldg_bench_get_session(bench));
}

static const LdgDocumentLayer *layer_of(LdgBench *bench)
{
    return ldg_document_layer(document_of(bench), active_of(bench));
}

const char *ldg_layer_get_title(const LdgDocumentLayer *layer)
{
    return layer->name && *layer->name ? layer->name : _("Unnamed layer");
}

/* ---- Adding and deleting ---- */

static bool is_name_taken(const LdgDocument *document, const char *name)
{
    for (uint32_t i = 0; i < document->layers->len; i++)
        if (g_strcmp0(ldg_document_layer(document, i)->name, name) == 0)
            return true;
    return false;
}

static char *number_name(const LdgDocument *document, const char *stem, uint32_t number)
{
    for (;; number++) {
        g_autofree char *name = g_strdup_printf("%s %u", stem, number);
        if (!is_name_taken(document, name))
            return g_steal_pointer(&name);
    }
}

static void add_layer(LdgBench *bench)
{
    LdgSession *session = ldg_bench_get_session(bench);
    const LdgDocument *document = document_of(bench);
    g_autofree char *name = number_name(document, _("Layer"), document->layers->len + 1);
    uint32_t at = active_of(bench) + 1;
    LdgEdit *edit = ldg_session_begin_edit(session);
    ldg_edit_add_layer(edit, at, name);
    if (ldg_session_commit(session, edit, _("Add Layer")))
        ldg_session_set_layer(session, at);
}

static void duplicate_layer(LdgBench *bench)
{
    LdgSession *session = ldg_bench_get_session(bench);
    g_autofree char *name =
        number_name(document_of(bench), ldg_layer_get_title(layer_of(bench)), 2);
    LdgEdit *edit = ldg_session_begin_edit(session);
    uint32_t at = ldg_edit_duplicate_layer(edit, active_of(bench), name);
    if (ldg_session_commit(session, edit, _("Duplicate Layer")))
        ldg_session_set_layer(session, at);
}

static bool has_other_layers(LdgBench *bench)
{
    return document_of(bench)->layers->len > 1;
}

static void delete_layer(LdgBench *bench)
{
    LdgSession *session = ldg_bench_get_session(bench);
    uint32_t count = ldg_item_list_count(layer_of(bench)->items);
    LdgEdit *edit = ldg_session_begin_edit(session);
    ldg_edit_remove_layer(edit, active_of(bench));
    if (!ldg_session_commit(session, edit, _("Delete Layer")) || count == 0)
        return;
    g_autofree char *text = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "Deleted the layer and its %u item: Undo brings them back",
                    "Deleted the layer and its %u items: Undo brings them back", count),
        count);
    ldg_bench_announce(bench, text);
}

/* ---- Their order ---- */

static bool has_layer_above(LdgBench *bench)
{
    return active_of(bench) + 1 < document_of(bench)->layers->len;
}

static bool has_layer_below(LdgBench *bench)
{
    return active_of(bench) > 0;
}

void ldg_reorder_layer(LdgSession *session, uint32_t from, uint32_t to)
{
    LdgEdit *edit = ldg_session_begin_edit(session);
    ldg_edit_move_layer(edit, from, to);
    ldg_session_commit(session, edit, _("Reorder Layers"));
}

static void raise_layer(LdgBench *bench)
{
    ldg_reorder_layer(ldg_bench_get_session(bench), active_of(bench), active_of(bench) + 1);
}

static void lower_layer(LdgBench *bench)
{
    ldg_reorder_layer(ldg_bench_get_session(bench), active_of(bench), active_of(bench) - 1);
}

static void go_up(LdgBench *bench)
{
    ldg_session_set_layer(ldg_bench_get_session(bench), active_of(bench) + 1);
}

static void go_down(LdgBench *bench)
{
    ldg_session_set_layer(ldg_bench_get_session(bench), active_of(bench) - 1);
}

/* ---- Hiding and locking ---- */

/* The LdgIds of the selected items that lie in other layers. */
static GArray *list_selected_elsewhere(LdgSession *session, uint32_t layer)
{
    LdgIds selected = ldg_session_get_selected(session);
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(LdgId));
    LdgLocation at;
    for (uint32_t i = 0; i < selected.count; i++)
        if (ldg_document_locate(ldg_session_get_document(session), selected.ids[i], &at) &&
            at.layer != layer)
            g_array_append_val(ids, selected.ids[i]);
    return ids;
}

static void commit_switch(LdgSession *session, LdgEdit *edit, uint32_t layer, const char *name)
{
    const LdgDocumentLayer *changed = ldg_document_layer(ldg_edit_peek(edit), layer);
    bool is_free = changed->visible && !changed->locked;
    if (!ldg_session_commit(session, edit, name) || is_free)
        return;
    g_autoptr(GArray) rest = list_selected_elsewhere(session, layer);
    ldg_session_set_selected(session, ldg_ids_of(rest));
}

void ldg_toggle_layer_hidden(LdgSession *session, uint32_t layer)
{
    LdgEdit *edit = ldg_session_begin_edit(session);
    bool visible = ldg_edit_layer(edit, layer)->visible ^= true;
    commit_switch(session, edit, layer, visible ? _("Show Layer") : _("Hide Layer"));
}

void ldg_toggle_layer_locked(LdgSession *session, uint32_t layer)
{
    LdgEdit *edit = ldg_session_begin_edit(session);
    bool locked = ldg_edit_layer(edit, layer)->locked ^= true;
    commit_switch(session, edit, layer, locked ? _("Lock Layer") : _("Unlock Layer"));
}

static void toggle_hidden(LdgBench *bench)
{
    ldg_toggle_layer_hidden(ldg_bench_get_session(bench), active_of(bench));
}

static void toggle_locked(LdgBench *bench)
{
    ldg_toggle_layer_locked(ldg_bench_get_session(bench), active_of(bench));
}

static bool is_hidden(LdgBench *bench)
{
    return !layer_of(bench)->visible;
}

static bool is_locked(LdgBench *bench)
{
    return layer_of(bench)->locked;
}

/* ---- Their items ---- */

static bool has_selection(LdgBench *bench)
{
    return ldg_session_get_selected(ldg_bench_get_session(bench)).count > 0;
}

static void move_selection_here(LdgBench *bench)
{
    LdgSession *session = ldg_bench_get_session(bench);
    uint32_t layer = ldg_bench_claim_layer(bench);
    if (layer == LDG_NO_INDEX)
        return;
    g_autoptr(GArray) ids = list_selected_elsewhere(session, layer);
    if (ids->len == 0) {
        ldg_bench_announce(bench, _("The selection is in the active layer already"));
        return;
    }
    LdgEdit *edit = ldg_session_begin_edit(session);
    ldg_edit_move_items(edit, ldg_ids_of(ids), (LdgLocation){layer, LDG_NO_INDEX});
    ldg_session_commit(session, edit, _("Move to Layer"));
}

static bool has_free_items(LdgBench *bench)
{
    return !is_hidden(bench) && !is_locked(bench) && ldg_item_list_count(layer_of(bench)->items);
}

static void select_layer(LdgBench *bench)
{
    const LdgItemList *items = layer_of(bench)->items;
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(LdgId));
    for (uint32_t i = 0; i < ldg_item_list_count(items); i++) {
        const LdgItem *item = ldg_item_list_get(items, i);
        if (!item->hidden && !item->locked)
            g_array_append_val(ids, item->id);
    }
    ldg_session_set_selected(ldg_bench_get_session(bench), ldg_ids_of(ids));
}

static const LdgEditorCommand commands[] = {
    {"add-layer", N_("Add Layer"), "<Control><Shift>n", .run = add_layer},
    {"duplicate-layer", N_("Duplicate Layer"), .run = duplicate_layer},
    {"rename-layer", N_("Rename Layer"), "F2", .run = ldg_layers_panel_rename},
    {"delete-layer", N_("Delete Layer"), NULL, delete_layer, .is_enabled = has_other_layers},
    {"raise-layer", N_("Raise Layer"), "<Alt>Up", raise_layer, .is_enabled = has_layer_above},
    {"lower-layer", N_("Lower Layer"), "<Alt>Down", lower_layer, .is_enabled = has_layer_below},
    {"hide-layer", N_("Hide Layer"), NULL, toggle_hidden, .is_on = is_hidden},
    {"lock-layer", N_("Lock Layer"), NULL, toggle_locked, .is_on = is_locked},
    {"move-to-layer", N_("Move Selection to Active Layer"), "<Control><Alt>m", move_selection_here,
     .is_enabled = has_selection},
    {"select-layer", N_("Select All in Layer"), NULL, select_layer, .is_enabled = has_free_items},
    {"layer-above", N_("Go to Layer Above"), "<Alt>Page_Up", go_up, .is_enabled = has_layer_above},
    {"layer-below", N_("Go to Layer Below"), "<Alt>Page_Down", go_down,
     .is_enabled = has_layer_below},
    {"find-items", N_("Find Items"), "<Control>f", .run = ldg_layers_panel_find_items},
    {0},
};

const LdgCommandFamily ldg_layer_commands = {N_("Layer"), commands};
