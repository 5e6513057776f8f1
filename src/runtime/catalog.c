#include "catalog.h"

#include "fixed.h"

/* An item that finds so many slots taken stays out of the table, and is found by looking at all. So
 * ids that were chosen to collide cannot slow loading down. */
#define MOST_PROBES 32

static LdgCatalogDefinition define(LdgPropertyStore *store, const char *name,
                                   const char *properties, const char *declares)
{
    LdgCatalogDefinition definition = {.name = ldg_store_add_text(store, name)};
    definition.properties = ldg_store_add_set(store, properties);
    definition.declares = ldg_store_add_set(store, declares);
    return definition;
}

static void add_definitions(LdgCatalog *catalog, const LdgSource *source)
{
    LdgCatalogDefinition *next = catalog->definitions + 1;
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_MODELS); i++) {
        const LdgModelRow *row = ldg_source_row(source, LDG_TABLE_MODELS, i);
        *next++ = define(&catalog->store, row->name, row->properties, row->declares);
    }
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_KINDS); i++) {
        const LdgKindRow *row = ldg_source_row(source, LDG_TABLE_KINDS, i);
        *next++ = define(&catalog->store, row->name, row->properties, row->declares);
    }
}

bool ldg_catalog_begin(LdgCatalog *catalog, const LdgSource *source, const LdgAllocator *allocator)
{
    uint32_t layer_count = ldg_source_count(source, LDG_TABLE_LAYERS);
    uint32_t item_count = ldg_source_count(source, LDG_TABLE_ITEMS);
    ldg_store_begin(&catalog->store, allocator);
    catalog->first_kind = 1 + ldg_source_count(source, LDG_TABLE_MODELS);
    catalog->definition_count = catalog->first_kind + ldg_source_count(source, LDG_TABLE_KINDS);
    catalog->slot_count = 2 * item_count;
    catalog->layers = ldg_allocate(allocator, layer_count, sizeof *catalog->layers);
    catalog->definitions =
        ldg_allocate(allocator, catalog->definition_count, sizeof *catalog->definitions);
    catalog->items = ldg_resize(allocator, NULL, item_count + 1, sizeof *catalog->items);
    catalog->slots = ldg_allocate(allocator, catalog->slot_count + MOST_PROBES, sizeof(uint32_t));
    if (!catalog->layers || !catalog->definitions || !catalog->items || !catalog->slots)
        return false;

    const LdgLevelRow *level = ldg_source_row(source, LDG_TABLE_LEVEL, 0);
    catalog->properties = ldg_store_add_set(&catalog->store, level->properties);
    for (uint32_t i = 0; i < layer_count; i++) {
        const LdgLayerRow *row = ldg_source_row(source, LDG_TABLE_LAYERS, i);
        catalog->layers[i] = ldg_store_add_set(&catalog->store, row->properties);
    }
    add_definitions(catalog, source);
    return true;
}

/* Of what has no mesh of its own. */
static LdgBox bounds_without_art(const LdgItemShape *shape)
{
    const LdgTransform *transform = &shape->item->transform;
    LdgPoint corners[4];
    return shape->model && ldg_transform_points(transform, shape->box, 4, corners)
               ? ldg_box_around(corners, 4)
               : ldg_box_between(transform->position, transform->position);
}

void ldg_catalog_add(LdgCatalog *catalog, const LdgWalk *walk, const LdgItemShape *shape,
                     bool collides, LdgBox bounds)
{
    const LdgItemRow *row = shape->item;
    LdgCatalogItem *item = ldg_catalog_set(
        catalog, walk->next[LDG_TABLE_ITEMS] - 1, row, walk->next[LDG_TABLE_LAYERS] - 1,
        collides ? shape->collision : LDG_COLLISION_NONE,
        ldg_box_is_empty(bounds) ? bounds_without_art(shape) : bounds);
    if (shape->model) {
        item->definition = 1 + (shape->object ? shape->object->model : shape->decal->model);
    } else if (row->type == LDG_ROW_MARKER) {
        item->index = walk->next[LDG_TABLE_MARKERS] - 1;
    } else if (row->type == LDG_ROW_CHARACTER) {
        item->index = walk->next[LDG_TABLE_CHARACTERS] - 1;
        const LdgCharacterRow *character =
            ldg_source_row(walk->source, LDG_TABLE_CHARACTERS, item->index);
        item->definition = catalog->first_kind + character->kind;
    }
}

/* Ids mostly count up, and multiplying by the golden ratio spreads those evenly. */
static uint32_t *first_slot(const LdgCatalog *catalog, LdgId id)
{
    uint64_t hash = id * UINT64_C(0x9e3779b97f4a7c15) >> 32;
    return &catalog->slots[hash * catalog->slot_count >> 32];
}

bool ldg_catalog_finish(LdgCatalog *catalog, uint32_t item_count)
{
    for (uint32_t i = 0; i < item_count; i++) {
        uint32_t *slot = first_slot(catalog, catalog->items[i].id), *end = slot + MOST_PROBES;
        while (slot < end && *slot)
            slot++;
        if (slot < end)
            *slot = i + 1;
    }
    return !catalog->store.failed;
}

uint32_t ldg_catalog_find(const LdgCatalog *catalog, uint32_t item_count, LdgId id)
{
    const uint32_t *slot = first_slot(catalog, id);
    for (const uint32_t *end = slot + MOST_PROBES; slot < end; slot++)
        if (!*slot || catalog->items[*slot - 1].id == id)
            return *slot ? *slot - 1 : LDG_NO_INDEX;
    for (uint32_t i = 0; i < item_count; i++)
        if (catalog->items[i].id == id)
            return i;
    return LDG_NO_INDEX;
}

void ldg_catalog_release(LdgCatalog *catalog)
{
    const LdgAllocator *allocator = catalog->store.allocator;
    ldg_release(allocator, catalog->layers);
    ldg_release(allocator, catalog->definitions);
    ldg_release(allocator, catalog->items);
    ldg_release(allocator, catalog->slots);
    ldg_store_release(&catalog->store);
}
