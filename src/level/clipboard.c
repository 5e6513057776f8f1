#include "clipboard.h"

#include "affine.h"
#include "definition_uses.h"
#include "fields.h"
#include "hosts.h"
#include "id_map.h"
#include "item_list.h"
#include "messages.h"
#include "overrides.h"
#include "text_form.h"
#include "wording.h"

#include <string.h>

/* ---- Copies of items ---- */

/* Some members of a group. */
typedef struct {
    uint32_t count;
    LdgId new_group; /* 0 for a lone member */
    bool whole;
} Part;

/* From each group's id to its Part. */
static GHashTable *list_parts(LdgEdit *edit, const LdgDocument *source, const GArray *located)
{
    GHashTable *parts = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
    for (uint32_t i = 0; i < located->len; i++) {
        const LdgItem *item = g_array_index(located, LdgLocatedItem, i).item;
        if (!g_hash_table_contains(parts, &item->group))
            g_hash_table_insert(parts, (void *)&item->group, g_new0(Part, 1));
        ((Part *)g_hash_table_lookup(parts, &item->group))->count++;
    }
    GHashTableIter each;
    void *key, *value;
    for (g_hash_table_iter_init(&each, parts); g_hash_table_iter_next(&each, &key, &value);) {
        LdgId group = *(LdgId *)key;
        Part *part = value;
        if (!group)
            continue;
        g_autoptr(GPtrArray) members = ldg_document_search(source, LDG_TRAIT_GROUP, group);
        part->whole = members->len == part->count;
        part->new_group = part->whole || part->count > 1 ? ldg_edit_new_id(edit) : 0;
    }
    return parts;
}

/* LdgItems for the caller to take over, one for each of `located`. Only a whole copy of a prefab
 * gives another. */
static GPtrArray *copy_items(LdgEdit *edit, const LdgDocument *source, const GArray *located,
                             LdgStrays strays)
{
    const LdgLocatedItem *found = (const void *)located->data;
    g_autoptr(LdgIdMap) ids = ldg_id_map_new();
    for (uint32_t i = 0; i < located->len; i++)
        ldg_id_map_set(ids, found[i].item->id, ldg_edit_new_id(edit));
    g_autoptr(GHashTable) parts = list_parts(edit, source, located);
    GPtrArray *copies = g_ptr_array_sized_new(located->len);
    for (uint32_t i = 0; i < located->len; i++) {
        LdgItem *copy = ldg_id_map_copy_item(ids, found[i].item, strays);
        const Part *part = g_hash_table_lookup(parts, &copy->group);
        copy->group = part->new_group;
        if (!part->whole) {
            copy->prefab = LDG_NO_INDEX;
            copy->member = 0;
        }
        g_ptr_array_add(copies, copy);
    }
    return copies;
}

static GArray *list_ids(const GPtrArray *items)
{
    GArray *ids = g_array_sized_new(FALSE, FALSE, sizeof(LdgId), items->len);
    for (uint32_t i = 0; i < items->len; i++)
        g_array_append_val(ids, ((LdgItem *)items->pdata[i])->id);
    return ids;
}

/* LdgLocatedItems: the items, with the decals on them. */
static GArray *locate_with_decals(const LdgDocument *document, LdgIds items)
{
    g_autoptr(GArray) ids = ldg_document_widen_to_decals(document, items);
    return ldg_document_locate_all(document, ldg_ids_of(ids));
}

/* Of the copies that were added, gives those to select: not the decals that came along with their
 * hosts, unless they are in a group. Each other decal looks for a host. */
static GArray *settle_copies(LdgEdit *edit, const GArray *copies)
{
    g_autoptr(GArray) leaders =
        ldg_document_leave_out_carried(ldg_edit_peek(edit), ldg_ids_of(copies));
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(LdgId));
    for (guint i = 0, next = 0; i < copies->len; i++) {
        LdgId id = g_array_index(copies, LdgId, i);
        const LdgItem *copy = ldg_document_locate(ldg_edit_peek(edit), id, NULL);
        bool is_carried = next == leaders->len || g_array_index(leaders, LdgId, next) != id;
        next += !is_carried;
        if (!is_carried || copy->group)
            g_array_append_val(ids, id);
        if (!is_carried && copy->type == LDG_ITEM_DECAL)
            ldg_edit_rehost(edit, id);
    }
    return ids;
}

/* Adds the LdgLocatedItems of a whole layer. */
static void locate_layer(const LdgDocument *document, uint32_t layer, GArray *located)
{
    const LdgItemList *items = ldg_document_layer(document, layer)->items;
    for (uint32_t i = 0; i < ldg_item_list_count(items); i++)
        g_array_append_vals(located, &(LdgLocatedItem){ldg_item_list_get(items, i), {layer, i}}, 1);
}

/* The originals are of one layer. Decals have an order of their own, and go in front in that. */
static void add_copies(LdgEdit *edit, const LdgLocatedItem *originals, LdgItem **copies,
                       uint32_t count)
{
    LdgLocation at = originals->location, front = {at.layer, LDG_NO_INDEX};
    for (uint32_t i = 0; i < count; i++)
        if (copies[i]->type != LDG_ITEM_DECAL)
            at = originals[i].location;
    for (uint32_t i = 0; i < count; i++) {
        bool is_decal = copies[i]->type == LDG_ITEM_DECAL;
        at.index += !is_decal;
        ldg_edit_add_item(edit, is_decal ? front : at, copies[i]);
    }
}

GArray *ldg_edit_duplicate(LdgEdit *edit, LdgIds items, LdgPoint offset)
{
    ldg_edit_catch_up_decals(edit);
    g_autoptr(GArray) located = locate_with_decals(ldg_edit_peek(edit), items);
    const LdgLocatedItem *found = (void *)located->data;
    g_autoptr(GPtrArray) copies = copy_items(edit, ldg_edit_peek(edit), located, LDG_STRAYS_KEPT);
    for (uint32_t i = 0; i < copies->len; i++)
        ldg_item_carry(copies->pdata[i], ldg_affine_shift(offset.x, offset.y));
    for (uint32_t first = 0, end = 0; first < copies->len; first = end) {
        while (end < copies->len && found[end].location.layer == found[first].location.layer)
            end++;
        add_copies(edit, found + first, (LdgItem **)copies->pdata + first, end - first);
    }
    g_autoptr(GArray) ids = list_ids(copies);
    return settle_copies(edit, ids);
}

uint32_t ldg_edit_duplicate_layer(LdgEdit *edit, uint32_t layer, const char *name)
{
    ldg_edit_catch_up_decals(edit);
    LdgDocumentLayer *copy = ldg_edit_add_layer(edit, layer + 1, NULL);
    LdgDocumentLayer fresh = *copy;
    *copy = *ldg_document_layer(ldg_edit_peek(edit), layer);
    copy->id = fresh.id;
    copy->items = fresh.items;
    copy->name = (char *)name;
    ldg_fields_detach(ldg_layer_fields, copy);

    g_autoptr(GArray) located = g_array_new(FALSE, FALSE, sizeof(LdgLocatedItem));
    locate_layer(ldg_edit_peek(edit), layer, located);
    g_autoptr(GPtrArray) copies = copy_items(edit, ldg_edit_peek(edit), located, LDG_STRAYS_KEPT);
    for (uint32_t i = 0; i < copies->len; i++)
        ldg_edit_add_item(edit, (LdgLocation){layer + 1, LDG_NO_INDEX}, copies->pdata[i]);
    return layer + 1;
}

/* ---- Definitions, from one document to another in the same folder ---- */

typedef enum {
    CARRY_ADDING,
    CARRY_NAMELESS,
    CARRY_REUSING,
} Carrying;

typedef struct {
    const LdgDocument *source;
    LdgEdit *edit;
    Carrying how;
    GHashTable *places; /* from each definition that was carried to its new place, plus 1 */
} Carrier;

static void clear_carrier(Carrier *carrier)
{
    g_hash_table_unref(carrier->places);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Carrier, clear_carrier)

static Carrier start_carrying(const LdgDocument *source, LdgEdit *edit, Carrying how)
{
    return (Carrier){source, edit, how, g_hash_table_new(NULL, NULL)};
}

static uint32_t carry(LdgDefinitionType type, uint32_t index, void *data);

static LdgEdit *begin_excerpt(const LdgDocument *source)
{
    g_autoptr(LdgDocument) empty = ldg_document_new(source->folder);
    return ldg_edit_begin(empty);
}

static GBytes *print_excerpt(LdgEdit *excerpt, GError **error)
{
    g_autoptr(LdgDocument) document = ldg_edit_finish(excerpt, error);
    return document ? ldg_document_print(document, error) : NULL;
}

/* A text that is the same for two definitions when all but their names and libraries is. */
static GBytes *describe(const LdgDocument *document, LdgDefinitionType type, uint32_t index)
{
    g_autoptr(LdgEdit) excerpt = begin_excerpt(document);
    g_auto(Carrier) carrier = start_carrying(document, excerpt, CARRY_NAMELESS);
    carry(type, index, &carrier);
    return print_excerpt(excerpt, NULL);
}

/* Whether `name` is `stem`, or what a clash would have made of it. */
static bool is_named_after(const char *name, const char *stem)
{
    if (!g_str_has_prefix(name, stem))
        return false;
    const char *rest = name + strlen(stem);
    return !*rest ||
           (*rest == ' ' && g_ascii_string_to_unsigned(rest + 1, 10, 2, G_MAXUINT32, NULL, NULL));
}

static uint32_t find_equal(const Carrier *carrier, LdgDefinitionType type, uint32_t index)
{
    const LdgDocument *target = ldg_edit_peek(carrier->edit);
    const GPtrArray *known = ldg_document_definitions(target, type);
    const LdgDefinition *wanted = ldg_document_definitions(carrier->source, type)->pdata[index];
    g_autoptr(GBytes) description = describe(carrier->source, type, index);
    uint32_t found = LDG_NO_INDEX;
    for (uint32_t i = 0; description && i < known->len; i++) {
        const char *name = ((LdgDefinition *)known->pdata[i])->name;
        bool is_better = found == LDG_NO_INDEX ? is_named_after(name, wanted->name)
                                               : g_str_equal(name, wanted->name);
        g_autoptr(GBytes) other = is_better ? describe(target, type, i) : NULL;
        if (other && g_bytes_equal(description, other))
            found = i;
    }
    return found;
}

static uint32_t add_definition(Carrier *carrier, LdgDefinitionType type, const void *definition)
{
    uint32_t place = ldg_edit_add_definition(carrier->edit, type, definition);
    if (carrier->how == CARRY_NAMELESS)
        ldg_edit_rename_definition(carrier->edit, type, place, "-");
    LdgDefinition *copy = ldg_edit_definition(carrier->edit, type, place);
    g_clear_pointer(&copy->library, g_free);
    if (type == LDG_DEFINITION_RECEIVER) {
        ldg_receiver_forget_inherited((LdgReceiver *)copy);
        ldg_receiver_make_shared((LdgReceiver *)copy);
    }
    /* Paint or a decal may have given it one since it was copied. */
    if (type == LDG_DEFINITION_MODEL && carrier->how == CARRY_NAMELESS)
        ((LdgModel *)copy)->silhouette_count = 0;
    if (type == LDG_DEFINITION_PREFAB)
        ldg_item_list_map_uses(((LdgPrefab *)copy)->items, carry, carrier);
    return place;
}

/* So that the paint and the decals that come with its objects keep to their shapes. */
static void share_silhouette(LdgEdit *edit, uint32_t place, const LdgModel *source)
{
    const LdgModel *known = ldg_edit_peek(edit)->models->pdata[place];
    if (known->silhouette_count || !source->silhouette_count)
        return;
    LdgModel *model = ldg_edit_model(edit, place);
    g_free(model->silhouette);
    model->silhouette = g_memdup2(source->silhouette, source->silhouette_count * sizeof(LdgPoint));
    model->silhouette_count = source->silhouette_count;
}

/* Turns a place in the source into one in the edit. */
static uint32_t carry(LdgDefinitionType type, uint32_t index, void *data)
{
    Carrier *carrier = data;
    void *definition = ldg_document_definitions(carrier->source, type)->pdata[index];
    uint32_t place = GPOINTER_TO_UINT(g_hash_table_lookup(carrier->places, definition)) - 1;
    if (place == LDG_NO_INDEX && carrier->how == CARRY_REUSING)
        place = find_equal(carrier, type, index);
    if (place == LDG_NO_INDEX)
        place = add_definition(carrier, type, definition);
    else if (type == LDG_DEFINITION_MODEL && carrier->how == CARRY_REUSING)
        share_silhouette(carrier->edit, place, definition);
    g_hash_table_insert(carrier->places, definition, GUINT_TO_POINTER(place + 1));
    return place;
}

static GArray *carry_items(Carrier *carrier, const GArray *located, LdgStrays strays,
                           uint32_t layer)
{
    g_autoptr(GPtrArray) copies = copy_items(carrier->edit, carrier->source, located, strays);
    for (uint32_t i = 0; i < copies->len; i++) {
        ldg_item_map_uses(copies->pdata[i], carry, carrier);
        ldg_edit_add_item(carrier->edit, (LdgLocation){layer, LDG_NO_INDEX}, copies->pdata[i]);
    }
    return list_ids(copies);
}

/* ---- The clipboard ----
 * Its level has the name of the one that it came from. Its one layer is named for that level's
 * folder, as a URI, which is where its paths start. */

GBytes *ldg_clipboard_print(const LdgDocument *document, LdgIds items, GError **error)
{
    g_autoptr(LdgEdit) excerpt = begin_excerpt(document);
    g_autofree char *folder = g_filename_to_uri(document->folder, NULL, NULL);
    ldg_edit_level(excerpt)->name = g_strdup(document->name);
    ldg_edit_add_layer(excerpt, 0, folder);
    g_autoptr(GArray) located = locate_with_decals(document, items);
    g_auto(Carrier) carrier = start_carrying(document, excerpt, CARRY_ADDING);
    g_array_unref(carry_items(&carrier, located, LDG_STRAYS_LINKED, 0));
    return print_excerpt(excerpt, error);
}

static LdgDocument *parse_clipboard(GBytes *text, const char *folder, GError **error)
{
    size_t size;
    const char *data = g_bytes_get_data(text, &size);
    if (!size || !g_strstr_len(data, (gssize)size, LDG_TEXT_FORMAT)) {
        ldg_refuse(error, "%s", _("The clipboard holds nothing that was copied from a level"));
        return NULL;
    }
    LdgDocument *clip = ldg_document_parse(text, _("The clipboard"), folder, error);
    const char *uri = clip && clip->layers->len == 1 ? ldg_document_layer(clip, 0)->name : NULL;
    g_autofree char *origin = uri ? g_filename_from_uri(uri, NULL, NULL) : NULL;
    if (origin) {
        g_free(clip->folder);
        clip->folder = g_canonicalize_filename(origin, NULL);
    }
    return clip;
}

GArray *ldg_edit_paste(LdgEdit *edit, GBytes *text, uint32_t layer, GError **error)
{
    const LdgDocument *target = ldg_edit_peek(edit);
    g_autoptr(LdgDocument) clip = parse_clipboard(text, target->folder, error);
    if (!clip)
        return NULL;
    g_autoptr(LdgDocument) source = ldg_document_rebase(clip, target->folder);
    g_autoptr(GArray) located = g_array_new(FALSE, FALSE, sizeof(LdgLocatedItem));
    for (uint32_t i = 0; i < source->layers->len; i++)
        locate_layer(source, i, located);
    if (located->len == 0) {
        ldg_refuse(error, "%s", _("The clipboard holds a level with no items"));
        return NULL;
    }
    bool from_here =
        g_str_equal(clip->folder, target->folder) && g_strcmp0(clip->name, target->name) == 0;
    g_auto(Carrier) carrier = start_carrying(source, edit, CARRY_REUSING);
    g_autoptr(GArray) ids =
        carry_items(&carrier, located, from_here ? LDG_STRAYS_LINKED : LDG_STRAYS_DROPPED, layer);
    return settle_copies(edit, ids);
}
