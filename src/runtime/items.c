/* A game's look-ups of items, and of the owners of properties. */
#include "level_build.h"

#include <string.h>

_Static_assert((int)LDG_TYPE_NONE == LDG_ROW_TYPE_COUNT && (int)LDG_TYPE_MARKER == LDG_ROW_MARKER,
               "an item's type is its row's");

static uint32_t count_items(const LdgLevel *level)
{
    return level ? level->contents.item_count : 0;
}

static bool is_named(const LdgLevel *level, uint32_t text, const char *name)
{
    return name && strcmp(ldg_store_text(&level->catalog.store, text), name) == 0;
}

LdgItemInfo ldg_level_item(const LdgLevel *level, uint32_t item)
{
    LdgItemInfo info = {.name = "",
                        .model = "",
                        .kind = "",
                        .type = LDG_TYPE_NONE,
                        .collision = LDG_COLLISION_NONE,
                        .layer = LDG_NO_INDEX,
                        .index = LDG_NO_INDEX,
                        .transform = LDG_IDENTITY,
                        .bounds = LDG_EMPTY_BOX};
    if (item >= count_items(level))
        return info;
    const LdgCatalog *catalog = &level->catalog;
    const LdgCatalogItem *kept = &catalog->items[item];
    info.id = kept->id;
    info.name = ldg_store_text(&catalog->store, kept->name);
    *(kept->type == LDG_TYPE_CHARACTER ? &info.kind : &info.model) =
        ldg_store_text(&catalog->store, catalog->definitions[kept->definition].name);
    info.type = (LdgType)kept->type;
    info.collision = (LdgCollision)kept->collision;
    info.layer = kept->layer;
    info.index = kept->index;
    info.transform = kept->transform;
    info.bounds = kept->bounds;
    return info;
}

uint32_t ldg_level_item_number(const LdgLevel *level, LdgId id)
{
    return level && id ? ldg_catalog_find(&level->catalog, count_items(level), id) : LDG_NO_INDEX;
}

uint32_t ldg_level_find_item(const LdgLevel *level, const char *name, uint32_t first)
{
    for (uint32_t i = first; i < count_items(level); i++)
        if (level->catalog.items[i].name && is_named(level, level->catalog.items[i].name, name))
            return i;
    return LDG_NO_INDEX;
}

uint32_t ldg_level_find_item_of(const LdgLevel *level, const char *model_or_kind, uint32_t first)
{
    for (uint32_t i = first; i < count_items(level); i++) {
        uint32_t definition = level->catalog.items[i].definition;
        if (definition &&
            is_named(level, level->catalog.definitions[definition].name, model_or_kind))
            return i;
    }
    return LDG_NO_INDEX;
}

/* ---- Whose properties ---- */

LdgProperties ldg_level_properties(const LdgLevel *level)
{
    return (LdgProperties){level, level ? level->catalog.properties : 0, 0};
}

LdgProperties ldg_layer_properties(const LdgLevel *level, uint32_t layer)
{
    bool is_there = level && layer < level->contents.layer_count;
    return (LdgProperties){level, is_there ? level->catalog.layers[layer] : 0, 0};
}

LdgProperties ldg_item_properties(const LdgLevel *level, uint32_t item)
{
    if (item >= count_items(level))
        return (LdgProperties){level, 0, 0};
    const LdgCatalogItem *kept = &level->catalog.items[item];
    return (LdgProperties){level, kept->properties,
                           level->catalog.definitions[kept->definition].declares};
}

static LdgProperties own_properties(const LdgLevel *level, const char *name, bool is_kind)
{
    for (uint32_t i = 1; level && i < level->catalog.definition_count; i++) {
        const LdgCatalogDefinition *definition = &level->catalog.definitions[i];
        if ((i >= level->catalog.first_kind) == is_kind && is_named(level, definition->name, name))
            return (LdgProperties){level, definition->properties, 0};
    }
    return (LdgProperties){level, 0, 0};
}

LdgProperties ldg_model_properties(const LdgLevel *level, const char *model)
{
    return own_properties(level, model, false);
}

LdgProperties ldg_kind_properties(const LdgLevel *level, const char *kind)
{
    return own_properties(level, kind, true);
}
