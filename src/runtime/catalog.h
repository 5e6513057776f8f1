/* What a level keeps of its items and their definitions, for a game to look up. */
#ifndef LDG_CATALOG_H
#define LDG_CATALOG_H

#include "property_store.h"
#include "source.h"

/* Names and sets of properties are places in the catalog's store. */

typedef struct {
    uint32_t name, properties, declares;
} LdgCatalogDefinition;

typedef struct {
    LdgId id;
    LdgTransform transform;
    LdgBox bounds;
    uint32_t name, properties;
    uint32_t definition;
    uint32_t index; /* in the level's characters or markers */
    uint16_t layer;
    uint8_t type, collision;
} LdgCatalogItem;

typedef struct {
    LdgPropertyStore store;
    uint32_t properties; /* the level's */
    uint32_t *layers;    /* the properties of each */
    /* A blank one for the items that have none, then the models, then the kinds. */
    LdgCatalogDefinition *definitions;
    uint32_t first_kind, definition_count;
    LdgCatalogItem *items;
    uint32_t *slots; /* a hash table by id, of items' numbers plus 1 */
    uint32_t slot_count;
} LdgCatalog;

/* To build one, from all zeros: begin, add each item once `walk` has taken all its rows, and
 * finish. The first and the last fail only for memory. It keeps the pointer to the allocator. */
bool ldg_catalog_begin(LdgCatalog *catalog, const LdgSource *source, const LdgAllocator *allocator);
void ldg_catalog_add(LdgCatalog *catalog, const LdgWalk *walk, const LdgItemShape *shape,
                     bool collides, LdgBox bounds);
bool ldg_catalog_finish(LdgCatalog *catalog, uint32_t item_count);
void ldg_catalog_release(LdgCatalog *catalog);

/* In the place of adding an item: gives it all but its definition and its index. */
static inline LdgCatalogItem *ldg_catalog_set(LdgCatalog *catalog, uint32_t number,
                                              const LdgItemRow *row, uint32_t layer,
                                              LdgCollision collision, LdgBox bounds)
{
    LdgCatalogItem *item = &catalog->items[number];
    *item = (LdgCatalogItem){.id = row->id,
                             .transform = row->transform,
                             .bounds = bounds,
                             .index = LDG_NO_INDEX,
                             .layer = (uint16_t)layer,
                             .type = row->type,
                             .collision = (uint8_t)collision};
    if (row->name || row->properties) {
        item->name = ldg_store_add_text(&catalog->store, row->name);
        item->properties = ldg_store_add_set(&catalog->store, row->properties);
    }
    return item;
}

/* The number of the first item with that id, or LDG_NO_INDEX. */
uint32_t ldg_catalog_find(const LdgCatalog *catalog, uint32_t item_count, LdgId id);

#endif
