#include "world_patch.h"

#include "item_geometry.h"
#include "item_list.h"
#include "sweeps.h"

/* Items in a row of the new document, whose pieces are in a row of another world. */
typedef struct {
    bool is_fresh;     /* that is the world of the fresh items, and not the old one */
    uint32_t from, to; /* the first item's number there, and in the new document */
    uint32_t count;
} Stretch;

typedef struct {
    const LdgDocument *before, *after;
    bool *is_reshaped; /* for each model; NULL if none is */
    GArray *stretches;
    GPtrArray *fresh; /* LdgItems that collide, lent */
} Plan;

static bool collide_alike(const LdgModel *a, const LdgModel *b)
{
    return a == b || (a->collision == b->collision && ldg_point_equal(a->size, b->size) &&
                      a->outline_count == b->outline_count &&
                      (a->outline_count == 0 ||
                       memcmp(a->outline, b->outline, a->outline_count * sizeof(LdgPoint)) == 0));
}

static bool *find_reshaped(const GPtrArray *before, const GPtrArray *after)
{
    bool *is_reshaped = NULL;
    for (guint i = 0; before != after && i < MIN(before->len, after->len); i++) {
        if (collide_alike(before->pdata[i], after->pdata[i]))
            continue;
        if (!is_reshaped)
            is_reshaped = g_new0(bool, after->len);
        is_reshaped[i] = true;
    }
    return is_reshaped;
}

static void add_fresh(Plan *plan, const LdgItem *item, uint32_t number)
{
    if (ldg_item_collision(plan->after, item) == LDG_COLLISION_NONE)
        return;
    Stretch stretch = {true, plan->fresh->len, number, 1};
    g_array_append_val(plan->stretches, stretch);
    g_ptr_array_add(plan->fresh, (void *)item);
}

/* For items that both documents have, from `index` of the new layer on. */
static void add_kept(Plan *plan, const LdgItemList *items, uint32_t index, Stretch rest)
{
    uint32_t first = rest.to, count = rest.count;
    for (uint32_t i = 0; plan->is_reshaped && i < count; i++) {
        const LdgItem *item = ldg_item_list_get(items, index + i);
        if (item->type != LDG_ITEM_OBJECT || !plan->is_reshaped[item->object->model])
            continue;
        Stretch ahead = {false, rest.from, rest.to, first + i - rest.to};
        g_array_append_val(plan->stretches, ahead);
        add_fresh(plan, item, first + i);
        rest = (Stretch){false, rest.from + ahead.count + 1, first + i + 1, count - i - 1};
    }
    g_array_append_val(plan->stretches, rest);
}

/* The items that the layer had in the old world, or NULL; and the number of the first. */
static const LdgItemList *find_old_items(const LdgDocument *before, LdgId id, uint32_t *first)
{
    *first = 0;
    for (uint32_t i = 0; i < before->layers->len; i++) {
        const LdgDocumentLayer *layer = ldg_document_layer(before, i);
        if (layer->id == id)
            return ldg_layer_has_parallax(layer) ? NULL : layer->items;
        *first += ldg_item_list_count(layer->items);
    }
    return NULL;
}

static void add_layer(Plan *plan, const LdgDocumentLayer *layer, uint32_t first)
{
    uint32_t old_first, from = 0, to = 0;
    const LdgItemList *old = find_old_items(plan->before, layer->id, &old_first);
    g_autoptr(GArray) splices = ldg_item_list_compare(old, layer->items);
    for (guint i = 0; i < splices->len; i++) {
        LdgSplice splice = g_array_index(splices, LdgSplice, i);
        add_kept(plan, layer->items, to,
                 (Stretch){false, old_first + from, first + to, splice.to - to});
        for (to = splice.to; to < splice.to + splice.added; to++)
            add_fresh(plan, ldg_item_list_get(layer->items, to), first + to);
        from = splice.from + splice.removed;
    }
    add_kept(
        plan, layer->items, to,
        (Stretch){false, old_first + from, first + to, ldg_item_list_count(layer->items) - to});
}

/* The first piece of that item or a later one. */
static uint32_t find_piece(const LdgWorld *world, uint32_t item)
{
    uint32_t least = 0, most = world->pieces.count;
    while (least < most) {
        uint32_t middle = least + (most - least) / 2;
        if (ldg_world_piece(world, middle)->item < item)
            least = middle + 1;
        else
            most = middle;
    }
    return least;
}

static bool keeps_everything(const Plan *plan, const LdgWorld *world)
{
    uint32_t kept = 0;
    for (guint i = 0; i < plan->stretches->len; i++) {
        Stretch stretch = g_array_index(plan->stretches, Stretch, i);
        if (stretch.is_fresh)
            return false;
        if (stretch.from == stretch.to)
            kept +=
                find_piece(world, stretch.from + stretch.count) - find_piece(world, stretch.from);
    }
    return kept == world->pieces.count;
}

static LdgWorld *assemble(const Plan *plan, const LdgWorld *old, const LdgWorld *fresh)
{
    LdgWorld *world = ldg_world_new(NULL);
    bool has_memory = world != NULL;
    for (guint i = 0; has_memory && i < plan->stretches->len; i++) {
        Stretch stretch = g_array_index(plan->stretches, Stretch, i);
        const LdgWorld *from = stretch.is_fresh ? fresh : old;
        uint32_t first = find_piece(from, stretch.from);
        has_memory = ldg_world_copy(world, from, first,
                                    find_piece(from, stretch.from + stretch.count) - first,
                                    (int32_t)stretch.to - (int32_t)stretch.from);
    }
    if (!has_memory || !ldg_world_finish(world))
        g_error("out of memory"); /* as GLib does for every other allocation of a survey */
    return world;
}

static void renumber(LdgWorld *world, const GArray *numbers)
{
    for (uint32_t i = 0; world && i < world->pieces.count; i++) {
        LdgPiece *piece = (LdgPiece *)world->pieces.data + i;
        piece->item = g_array_index(numbers, uint32_t, piece->item);
    }
}

/* Few items move, so their parts are all cut anew. */
static bool add_moving_items(LdgWorld *world, const LdgDocument *document, GError **error)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0, number = 0; i < document->layers->len; i++) {
        const LdgDocumentLayer *layer = ldg_document_layer(document, i);
        LdgItemCursor cursor = {.list = layer->items};
        for (const LdgItem *item; (item = ldg_item_cursor_next(&cursor)); number++) {
            if (item->sequence && !ldg_layer_has_parallax(layer)) {
                g_ptr_array_add(items, (void *)item);
                g_array_append_val(numbers, number);
            }
        }
    }
    g_autoptr(LdgWorld) moving = ldg_document_build_world_of(document, items, error);
    if (!moving)
        return false;
    world->parts = g_steal_pointer(&moving->parts);
    world->sweeps = g_steal_pointer(&moving->sweeps);
    world->sequences = world->own_sequences = g_steal_pointer(&moving->own_sequences);
    world->sequence_count = moving->sequence_count;
    for (uint32_t i = 0; i < world->sequence_count; i++)
        world->own_sequences[i].item = g_array_index(numbers, uint32_t, i);
    renumber(world->parts, numbers);
    renumber(world->sweeps, numbers);
    if (!ldg_world_finish_sweeps(world))
        g_error("out of memory");
    return true;
}

LdgWorld *ldg_world_patch(LdgWorld *world, const LdgDocument *before, const LdgDocument *after,
                          GError **error)
{
    g_autofree bool *is_reshaped = find_reshaped(before->models, after->models);
    g_autoptr(GArray) stretches = g_array_new(FALSE, FALSE, sizeof(Stretch));
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    Plan plan = {before, after, is_reshaped, stretches, items};
    for (uint32_t i = 0, first = 0; i < after->layers->len; i++) {
        const LdgDocumentLayer *layer = ldg_document_layer(after, i);
        if (!ldg_layer_has_parallax(layer))
            add_layer(&plan, layer, first);
        first += ldg_item_list_count(layer->items);
    }
    if (keeps_everything(&plan, world))
        return world;
    g_autoptr(LdgWorld) fresh = ldg_document_build_world_of(after, items, error);
    if (!fresh)
        return NULL;
    g_autoptr(LdgWorld) patched = assemble(&plan, world, fresh);
    if ((world->parts || fresh->parts) && !add_moving_items(patched, after, error))
        return NULL;
    return g_steal_pointer(&patched);
}
