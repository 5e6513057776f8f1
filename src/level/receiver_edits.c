#include "receiver_edits.h"

#include "definition_uses.h"
#include "item_list.h"
#include "messages.h"
#include "overrides.h"
#include "paint.h"
#include "receiver_uses.h"
#include "strokes.h"
#include "wording.h"

LdgReceiver *ldg_edit_receiver(LdgEdit *edit, uint32_t receiver)
{
    return ldg_edit_definition(edit, LDG_DEFINITION_RECEIVER, receiver);
}

/* ---- Adding ---- */

static bool is_color_taken(const LdgDocument *document, LdgColor color)
{
    for (uint32_t i = 0; i < document->receivers->len; i++)
        if (ldg_receiver_overlay_color(ldg_document_receiver(document, i)) == color)
            return true;
    return false;
}

static LdgColor choose_color(const LdgDocument *document)
{
    /* Unlike those of the ready-made ones. */
    static const LdgColor colors[] = {0x3cc878ff, 0xf0508cff, 0x20c8c8ff, 0xa8d030ff,
                                      0x6468f0ff, 0xff9c80ff, 0xd83cdcff, 0xdc3434ff};
    for (size_t i = 0; i < G_N_ELEMENTS(colors); i++)
        if (!is_color_taken(document, colors[i]))
            return colors[i];
    return colors[document->receivers->len % G_N_ELEMENTS(colors)];
}

static uint32_t add_own(LdgEdit *edit, const LdgReceiver *original)
{
    LdgReceiver own = *original;
    own.library = NULL;
    own.hidden = own.locked = false;
    own.color = choose_color(ldg_edit_peek(edit));
    ldg_receiver_forget_inherited(&own);
    return ldg_edit_add_definition(edit, LDG_DEFINITION_RECEIVER, &own);
}

uint32_t ldg_edit_add_new_receiver(LdgEdit *edit)
{
    g_autoptr(LdgDocument) blank = ldg_document_new(ldg_edit_peek(edit)->folder);
    LdgReceiver *receiver = ldg_document_add_receiver(blank, _("ground"));
    receiver->intensity = LDG_SCALE_ONE / 2;
    return add_own(edit, receiver);
}

uint32_t ldg_edit_duplicate_receiver(LdgEdit *edit, uint32_t receiver)
{
    return add_own(edit, ldg_document_receiver(ldg_edit_peek(edit), receiver));
}

/* ---- Taking paint off ---- */

bool ldg_receiver_check_unguarded(const LdgDocument *document, uint32_t index, GError **error)
{
    if (!ldg_receiver_is_guarded(document, index))
        return true;
    const LdgReceiver *receiver = ldg_document_receiver(document, index);
    return ldg_refuse(error,
                      receiver->locked ? _("The receiver “%s” is locked: unlock it first")
                                       : _("The receiver “%s” is hidden: show it first"),
                      receiver->name);
}

/* Takes its strokes off an item that has paint, and `whole` out of what that receives. */
static void strip(LdgItem *item, uint32_t receiver, uint32_t whole)
{
    const LdgPaint *paint = item->paint;
    g_autoptr(LdgStrokes) strokes = ldg_strokes_ref(paint->strokes);
    for (uint32_t i = ldg_strokes_count(strokes); i-- > 0;)
        if (ldg_strokes_get(strokes, i)->receiver == receiver)
            ldg_strokes_remove(&strokes, i);
    g_autofree uint32_t *receives = g_new(uint32_t, paint->receive_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < paint->receive_count; i++)
        if (paint->receives[i] != whole)
            receives[count++] = paint->receives[i];
    ldg_item_set_paint(item, receives, count, strokes);
}

/* Once for each model, since that may read its picture. */
static void release_faces(LdgEdit *edit, LdgIds items)
{
    g_autofree bool *is_done = g_new0(bool, ldg_edit_peek(edit)->models->len);
    for (uint32_t i = 0; i < items.count; i++) {
        const LdgItem *item = ldg_document_find_item(ldg_edit_peek(edit), items.ids[i]);
        if (item->type != LDG_ITEM_OBJECT || is_done[item->object->model])
            continue;
        is_done[item->object->model] = true;
        ldg_edit_release_face(edit, item->id, NULL);
    }
}

bool ldg_edit_clear_paint(LdgEdit *edit, LdgIds items, uint32_t receiver, GError **error)
{
    if (!ldg_receiver_check_unguarded(ldg_edit_peek(edit), receiver, error))
        return false;
    g_autoptr(GArray) cleared = g_array_new(FALSE, FALSE, sizeof(LdgId));
    for (uint32_t i = 0; i < items.count; i++) {
        const LdgItem *item = ldg_document_locate(ldg_edit_peek(edit), items.ids[i], NULL);
        if (!item || !ldg_item_is_painted_with(item, receiver))
            continue;
        strip(ldg_edit_item(edit, items.ids[i]), receiver, LDG_NO_INDEX);
        g_array_append_val(cleared, items.ids[i]);
    }
    release_faces(edit, ldg_ids_of(cleared));
    return true;
}

/* ---- Removing ---- */

static bool check_removable(const LdgDocument *document, uint32_t index, GError **error)
{
    const LdgReceiver *receiver = ldg_document_receiver(document, index);
    if (receiver->library)
        return ldg_refuse(error, _("“%s” belongs to a library, which other levels may need"),
                          receiver->name);
    if (receiver->locked)
        return ldg_refuse(error, _("“%s” is locked: unlock it first"), receiver->name);
    for (uint32_t i = 0; i < document->prefabs->len; i++) {
        const LdgPrefab *prefab = document->prefabs->pdata[i];
        if (prefab->library && ldg_prefab_uses_receiver(prefab, index))
            return ldg_refuse(error, _("“%s” is used by the prefab “%s”, which is a library’s"),
                              receiver->name, prefab->name);
    }
    return true;
}

static uint32_t close_gap(LdgDefinitionType type, uint32_t index, void *removed)
{
    return index - (type == LDG_DEFINITION_RECEIVER && index > *(uint32_t *)removed);
}

/* Whether it uses that receiver or a later one. */
static bool is_affected(const LdgItem *item, uint32_t removed)
{
    if (item->type == LDG_ITEM_DECAL)
        return item->decal->receiver != LDG_NO_INDEX && item->decal->receiver >= removed;
    const LdgPaint *paint = item->paint;
    for (uint32_t i = 0; paint && i < paint->receive_count; i++)
        if (paint->receives[i] >= removed)
            return true;
    return paint && paint->strokes && ldg_strokes_summary(paint->strokes).top_receiver >= removed;
}

/* With neither a receiver nor an item, it would fall on its whole layer. */
static bool goes_with(const LdgItem *item, uint32_t removed)
{
    return item->type == LDG_ITEM_DECAL && item->decal->receiver == removed &&
           !item->decal->on_count;
}

static void withdraw(LdgItem *item, uint32_t removed)
{
    if (item->paint)
        strip(item, removed, removed);
    if (item->type == LDG_ITEM_DECAL && item->decal->receiver == removed)
        item->decal->receiver = LDG_NO_INDEX;
    ldg_item_map_uses(item, close_gap, &removed);
}

static void withdraw_from_layers(LdgEdit *edit, uint32_t removed)
{
    g_autoptr(GArray) gone = g_array_new(FALSE, FALSE, sizeof(LdgId));
    for (uint32_t layer = 0; layer < ldg_edit_peek(edit)->layers->len; layer++) {
        const LdgItemList *items = ldg_edit_layer(edit, layer)->items;
        for (uint32_t i = 0; i < ldg_item_list_count(items); i++) {
            const LdgItem *item = ldg_item_list_get(items, i);
            if (goes_with(item, removed))
                g_array_append_vals(gone, &item->id, 1);
            else if (is_affected(item, removed))
                withdraw(ldg_edit_item(edit, item->id), removed);
        }
    }
    ldg_edit_remove_items(edit, ldg_ids_of(gone));
}

static void withdraw_from_prefab(LdgEdit *edit, uint32_t index, uint32_t removed)
{
    LdgPrefab *prefab = ldg_edit_peek(edit)->prefabs->pdata[index];
    for (uint32_t i = ldg_item_list_count(prefab->items); i-- > 0;) {
        if (!is_affected(ldg_item_list_get(prefab->items, i), removed))
            continue;
        prefab = ldg_edit_definition(edit, LDG_DEFINITION_PREFAB, index);
        if (goes_with(ldg_item_list_get(prefab->items, i), removed)) {
            ldg_item_list_remove(prefab->items, i);
            continue;
        }
        LdgItem *copy = ldg_item_copy(ldg_item_list_get(prefab->items, i));
        withdraw(copy, removed);
        ldg_item_list_set(prefab->items, i, copy);
    }
}

bool ldg_edit_remove_receiver(LdgEdit *edit, uint32_t receiver, GError **error)
{
    if (!check_removable(ldg_edit_peek(edit), receiver, error))
        return false;
    withdraw_from_layers(edit, receiver);
    for (uint32_t i = 0; i < ldg_edit_peek(edit)->prefabs->len; i++)
        withdraw_from_prefab(edit, i, receiver);
    ldg_edit_remove_definition(edit, LDG_DEFINITION_RECEIVER, receiver);
    return true;
}
