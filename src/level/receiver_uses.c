#include "receiver_uses.h"

#include "messages.h"
#include "selectable.h"
#include "strokes.h"
#include "wording.h"

#define MOST_NAMES 3 /* in a description, of each sort of user */

bool ldg_item_is_painted_with(const LdgItem *item, uint32_t receiver)
{
    const LdgStrokes *strokes = item->paint ? item->paint->strokes : NULL;
    for (uint32_t i = 0; i < ldg_strokes_count(strokes); i++)
        if (ldg_strokes_get(strokes, i)->receiver == receiver)
            return true;
    return false;
}

bool ldg_item_receives(const LdgItem *item, uint32_t receiver)
{
    for (uint32_t i = 0; item->paint && i < item->paint->receive_count; i++)
        if (item->paint->receives[i] == receiver)
            return true;
    return false;
}

bool ldg_item_uses_receiver(const LdgItem *item, uint32_t receiver)
{
    if (item->type == LDG_ITEM_DECAL)
        return item->decal->receiver == receiver;
    return ldg_item_receives(item, receiver) || ldg_item_is_painted_with(item, receiver);
}

bool ldg_prefab_uses_receiver(const LdgPrefab *prefab, uint32_t receiver)
{
    for (uint32_t i = 0; i < ldg_item_list_count(prefab->items); i++)
        if (ldg_item_uses_receiver(ldg_item_list_get(prefab->items, i), receiver))
            return true;
    return false;
}

/* ---- Counting them all in one pass ---- */

typedef struct {
    GArray *counts;
    const LdgItem **last; /* for each receiver, the last item that was counted */
} Tally;

static void count_use(Tally *tally, const LdgItem *item, uint32_t receiver)
{
    if (receiver == LDG_NO_INDEX || tally->last[receiver] == item)
        return;
    tally->last[receiver] = item;
    g_array_index(tally->counts, uint32_t, receiver)++;
}

static void count_uses(Tally *tally, const LdgItem *item)
{
    if (item->type == LDG_ITEM_DECAL)
        count_use(tally, item, item->decal->receiver);
    if (!item->paint)
        return;
    for (uint32_t i = 0; i < item->paint->receive_count; i++)
        count_use(tally, item, item->paint->receives[i]);
    for (uint32_t i = 0; i < ldg_strokes_count(item->paint->strokes); i++)
        count_use(tally, item, ldg_strokes_get(item->paint->strokes, i)->receiver);
}

GArray *ldg_document_count_receiver_users(const LdgDocument *document)
{
    uint32_t count = document->receivers->len;
    g_autofree const LdgItem **last = g_new0(const LdgItem *, count);
    Tally tally = {g_array_set_size(g_array_new(FALSE, TRUE, sizeof(uint32_t)), count), last};
    for (uint32_t layer = 0; count && layer < document->layers->len; layer++) {
        const LdgItemList *items = ldg_document_layer(document, layer)->items;
        for (uint32_t i = 0; i < ldg_item_list_count(items); i++)
            count_uses(&tally, ldg_item_list_get(items, i));
    }
    return tally.counts;
}

GArray *ldg_document_list_receiver_users(const LdgDocument *document, uint32_t receiver)
{
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(LdgId));
    for (uint32_t place = 0; place < document->layers->len; place++) {
        const LdgDocumentLayer *layer = ldg_document_layer(document, place);
        for (uint32_t i = 0; i < ldg_item_list_count(layer->items); i++) {
            const LdgItem *item = ldg_item_list_get(layer->items, i);
            if (ldg_item_uses_receiver(item, receiver) &&
                ldg_item_is_selectable(document, item, place))
                g_array_append_vals(ids, &item->id, 1);
        }
    }
    return ids;
}

/* ---- In words ---- */

typedef struct {
    uint32_t count, name_count;
    const char *names[MOST_NAMES];
} Users;

static void add_user(Users *users, const char *name)
{
    users->count++;
    if (name && users->name_count < MOST_NAMES)
        users->names[users->name_count++] = name;
}

/* Takes over `counted`, which says how many there are. */
static void add_phrase(GPtrArray *phrases, const Users *users, char *counted)
{
    g_autoptr(GString) phrase = g_string_new(counted);
    g_free(counted);
    for (uint32_t i = 0; i < users->name_count; i++) {
        g_autofree char *name = ldg_excerpt(users->names[i]);
        g_string_append(phrase, i ? ", " : " (");
        g_string_append_printf(phrase, _("“%s”"), name);
    }
    if (users->name_count)
        g_string_append(phrase, users->name_count < users->count ? ", …)" : ")");
    if (users->count)
        g_ptr_array_add(phrases, g_strdup(phrase->str));
}

static char *join_phrases(const GPtrArray *phrases)
{
    const char *const *all = (const char *const *)phrases->pdata;
    if (phrases->len == 3)
        return g_strdup_printf(_("%s, %s and %s"), all[0], all[1], all[2]);
    if (phrases->len == 2)
        return g_strdup_printf(_("%s and %s"), all[0], all[1]);
    return phrases->len ? g_strdup(all[0]) : NULL;
}

char *ldg_document_describe_receiver_users(const LdgDocument *document, uint32_t receiver)
{
    Users items = {0}, decals = {0}, prefabs = {0};
    for (uint32_t layer = 0; layer < document->layers->len; layer++) {
        const LdgItemList *list = ldg_document_layer(document, layer)->items;
        for (uint32_t i = 0; i < ldg_item_list_count(list); i++) {
            const LdgItem *item = ldg_item_list_get(list, i);
            if (ldg_item_uses_receiver(item, receiver))
                add_user(item->type == LDG_ITEM_DECAL ? &decals : &items, item->name);
        }
    }
    for (uint32_t i = 0; i < document->prefabs->len; i++) {
        const LdgPrefab *prefab = document->prefabs->pdata[i];
        if (ldg_prefab_uses_receiver(prefab, receiver))
            add_user(&prefabs, prefab->name);
    }
    g_autoptr(GPtrArray) phrases = g_ptr_array_new_with_free_func(g_free);
    add_phrase(phrases, &items,
               g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u item", "%u items", items.count),
                               items.count));
    add_phrase(phrases, &decals,
               g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u decal", "%u decals", decals.count),
                               decals.count));
    add_phrase(
        phrases, &prefabs,
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u prefab", "%u prefabs", prefabs.count),
                        prefabs.count));
    return join_phrases(phrases);
}
