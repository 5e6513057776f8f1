#include "item_roll.h"

#include "difference.h"
#include "messages.h"

#include <string.h>

#define MOST_WORDS 31

/* For more, it is quicker to search again. */
#define MOST_CHANGES 200

struct LdgItemRoll {
    LdgDocument *document;
    GPtrArray *words;  /* folded */
    GHashTable *masks; /* from a text to the bits of the words that occur in it */
    GArray *matches;   /* LdgId, while there are words */
};

static const char *get_type_name(const LdgItem *item)
{
    static const char *const names[] = {N_("Polygon"), N_("Object"), N_("Character"), N_("Marker"),
                                        N_("Decal")};
    return _(names[item->type]);
}

static const char *get_definition_name(const LdgDocument *document, const LdgItem *item)
{
    if (ldg_item_model(item) != LDG_NO_INDEX)
        return ((LdgModel *)document->models->pdata[ldg_item_model(item)])->name;
    if (item->type == LDG_ITEM_CHARACTER)
        return ((LdgKind *)document->kinds->pdata[item->character->kind])->name;
    return NULL;
}

const char *ldg_item_get_title(const LdgDocument *document, const LdgItem *item)
{
    const char *title =
        item->name && *item->name ? item->name : get_definition_name(document, item);
    return title ? title : get_type_name(item);
}

/* ---- Matching ---- */

static char *fold(const char *text)
{
    g_autofree char *normal = g_utf8_normalize(text, -1, G_NORMALIZE_ALL);
    return g_utf8_casefold(normal ? normal : "", -1);
}

static uint32_t find_words(const LdgItemRoll *roll, const char *text)
{
    void *known;
    if (!text)
        return 0;
    if (g_hash_table_lookup_extended(roll->masks, text, NULL, &known))
        return GPOINTER_TO_UINT(known);
    g_autofree char *folded = fold(text);
    uint32_t mask = 0;
    for (uint32_t i = 0; i < roll->words->len; i++)
        mask |= (uint32_t)(strstr(folded, roll->words->pdata[i]) != NULL) << i;
    g_hash_table_insert(roll->masks, g_strdup(text), GUINT_TO_POINTER(mask));
    return mask;
}

static bool is_id(const char *word, LdgId id)
{
    char *end;
    return g_ascii_strtoull(word, &end, 16) == id && !*end && end - word >= 8;
}

static bool matches(const LdgItemRoll *roll, const LdgItem *item)
{
    const LdgDocument *document = roll->document;
    const char *texts[] = {
        item->name,
        get_type_name(item),
        get_definition_name(document, item),
        item->type == LDG_ITEM_POLYGON ? item->polygon->texture : NULL,
        item->prefab == LDG_NO_INDEX ? NULL
                                     : ((LdgPrefab *)document->prefabs->pdata[item->prefab])->name,
        item->hidden ? _("hidden") : NULL,
        item->locked ? _("locked") : NULL,
    };
    uint32_t mask = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        mask |= find_words(roll, texts[i]);
    for (uint32_t i = 0; i < roll->words->len; i++)
        if (!(mask >> i & 1) && !is_id(roll->words->pdata[i], item->id))
            return false;
    return true;
}

static void search_all(LdgItemRoll *roll)
{
    g_array_set_size(roll->matches, 0);
    for (uint32_t layer = roll->document->layers->len; roll->words->len && layer-- > 0;) {
        const LdgItemList *items = ldg_document_layer(roll->document, layer)->items;
        for (uint32_t i = ldg_item_list_count(items); i-- > 0;) {
            const LdgItem *item = ldg_item_list_get(items, i);
            if (matches(roll, item))
                g_array_append_val(roll->matches, item->id);
        }
    }
    g_hash_table_remove_all(roll->masks);
}

void ldg_item_roll_search(LdgItemRoll *roll, const char *words)
{
    g_autofree char *folded = fold(words);
    g_auto(GStrv) parts = g_strsplit(folded, " ", -1);
    g_ptr_array_set_size(roll->words, 0);
    g_hash_table_remove_all(roll->masks);
    for (char **part = parts; *part && roll->words->len < MOST_WORDS; part++)
        if (**part)
            g_ptr_array_add(roll->words, g_strdup(*part));
    search_all(roll);
}

/* ---- Positions ---- */

/* Of the layers from `first` to the front. */
static uint32_t count_from(const LdgDocument *document, uint32_t first)
{
    uint32_t count = 0;
    for (uint32_t i = first; i < document->layers->len; i++)
        count += ldg_item_list_count(ldg_document_layer(document, i)->items);
    return count;
}

uint32_t ldg_item_roll_count(const LdgItemRoll *roll)
{
    return roll->words->len ? roll->matches->len : count_from(roll->document, 0);
}

LdgLocatedItem ldg_item_roll_get(const LdgItemRoll *roll, uint32_t position)
{
    LdgLocatedItem found = {0};
    if (roll->words->len) {
        found.item = ldg_document_locate(
            roll->document, g_array_index(roll->matches, LdgId, position), &found.location);
        return found;
    }
    for (uint32_t layer = roll->document->layers->len - 1;; layer--) {
        const LdgItemList *items = ldg_document_layer(roll->document, layer)->items;
        uint32_t count = ldg_item_list_count(items), index = count - 1 - position;
        if (position < count)
            return (LdgLocatedItem){ldg_item_list_get(items, index), {layer, index}};
        position -= count;
    }
}

/* How many matches lie in front of a location. */
static uint32_t count_in_front(const LdgItemRoll *roll, LdgLocation location)
{
    uint32_t low = 0, high = roll->matches->len;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        LdgLocation at = ldg_item_roll_get(roll, middle).location;
        if (at.layer != location.layer ? at.layer > location.layer : at.index > location.index)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint32_t ldg_item_roll_find(const LdgItemRoll *roll, LdgId id)
{
    LdgLocation at;
    if (!ldg_document_locate(roll->document, id, &at))
        return LDG_NO_INDEX;
    if (!roll->words->len)
        return count_from(roll->document, at.layer) - 1 - at.index;
    uint32_t position = count_in_front(roll, at);
    bool is_there =
        position < roll->matches->len && g_array_index(roll->matches, LdgId, position) == id;
    return is_there ? position : LDG_NO_INDEX;
}

/* ---- Following edits ---- */

static bool differ_only_in_items(const LdgDocument *a, const LdgDocument *b)
{
    bool same = a->models == b->models && a->kinds == b->kinds && a->prefabs == b->prefabs &&
                a->layers->len == b->layers->len;
    for (uint32_t i = 0; same && i < a->layers->len; i++)
        same = ldg_document_layer(a, i)->id == ldg_document_layer(b, i)->id;
    return same;
}

void ldg_item_roll_set_document(LdgItemRoll *roll, const LdgDocument *document)
{
    g_autoptr(LdgDocument) before = roll->document;
    g_autoptr(GArray) changes = roll->words->len && differ_only_in_items(before, document)
                                    ? ldg_document_compare_items(before, document)
                                    : NULL;
    if (!changes || changes->len > MOST_CHANGES) {
        roll->document = ldg_document_ref(document);
        search_all(roll);
        return;
    }
    const LdgItemChange *change = (void *)changes->data;
    for (uint32_t i = 0; i < changes->len; i++) {
        uint32_t old =
            change[i].before ? ldg_item_roll_find(roll, change[i].before->id) : LDG_NO_INDEX;
        if (old != LDG_NO_INDEX)
            g_array_remove_index(roll->matches, old);
    }
    roll->document = ldg_document_ref(document);
    for (uint32_t i = 0; i < changes->len; i++)
        if (change[i].after && matches(roll, change[i].after))
            g_array_insert_val(roll->matches, count_in_front(roll, change[i].to),
                               change[i].after->id);
}

const LdgDocument *ldg_item_roll_get_document(const LdgItemRoll *roll)
{
    return roll->document;
}

LdgItemRoll *ldg_item_roll_new(const LdgDocument *document)
{
    LdgItemRoll *roll = g_new(LdgItemRoll, 1);
    *roll = (LdgItemRoll){ldg_document_ref(document), g_ptr_array_new_with_free_func(g_free),
                          g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                          g_array_new(FALSE, FALSE, sizeof(LdgId))};
    return roll;
}

void ldg_item_roll_free(LdgItemRoll *roll)
{
    ldg_document_unref(roll->document);
    g_ptr_array_unref(roll->words);
    g_hash_table_unref(roll->masks);
    g_array_unref(roll->matches);
    g_free(roll);
}
