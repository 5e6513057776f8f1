#include "map.h"

#include "fields.h"
#include "ledger_entries.h"
#include "messages.h"
#include "paths.h"

#define MOST_WARNINGS 200
#define KEY_SHIFT (2 * LDG_CELL_BITS)

static void free_list(GPtrArray *list)
{
    if (list)
        g_ptr_array_unref(list);
}

static void free_tile(void *data)
{
    g_autofree LdgMapTile *tile = data;
    g_free(tile->name);
    g_free(tile->type);
    g_free(tile->source_id);
    g_free(tile->image);
    ldg_animation_spec_clear(&tile->animation);
    free_list(tile->shapes);
    free_list(tile->properties);
}

static void clear_grid(void *grid)
{
    g_free(((LdgMapGrid *)grid)->cells);
}

static void clear_thing(void *data)
{
    LdgMapThing *thing = data;
    g_free(thing->name);
    g_free(thing->type);
    g_clear_pointer(&thing->points, g_array_unref);
    g_clear_pointer(&thing->route, g_array_unref);
    free_list(thing->properties);
}

static void free_layer(void *data)
{
    g_autofree LdgMapLayer *layer = data;
    g_free(layer->name);
    g_free(layer->subject);
    g_array_unref(layer->grids);
    g_array_unref(layer->things);
    free_list(layer->properties);
}

LdgMap *ldg_map_new(const char *path)
{
    LdgMap *map = g_atomic_rc_box_new0(LdgMap);
    map->path = g_strdup(path);
    map->folder = ldg_path_dup_folder(path);
    map->tiles = g_ptr_array_new_with_free_func(free_tile);
    map->layers = g_ptr_array_new_with_free_func(free_layer);
    map->levels = g_ptr_array_new_with_free_func(g_free);
    map->warnings = g_ptr_array_new_with_free_func(g_free);
    map->taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return map;
}

LdgMap *ldg_map_ref(const LdgMap *map)
{
    return g_atomic_rc_box_acquire((LdgMap *)map);
}

static void clear_map(void *data)
{
    LdgMap *map = data;
    g_free(map->path);
    g_free(map->folder);
    g_free(map->level);
    g_free(map->level_id);
    g_free(map->name);
    free_list(map->properties);
    g_ptr_array_unref(map->tiles);
    g_ptr_array_unref(map->layers);
    g_ptr_array_unref(map->levels);
    g_ptr_array_unref(map->warnings);
    g_hash_table_unref(map->taken);
}

void ldg_map_unref(LdgMap *map)
{
    g_atomic_rc_box_release_full(map, clear_map);
}

/* How often the text has been claimed, with this time. */
static uint32_t count_claim(LdgMap *map, const char *sort, const char *text)
{
    char *key = g_strconcat(sort, text, NULL);
    uint32_t count = GPOINTER_TO_UINT(g_hash_table_lookup(map->taken, key)) + 1;
    g_hash_table_replace(map->taken, key, GUINT_TO_POINTER(count));
    return count;
}

static char *dup_own_name(LdgMap *map, const char *sort, const char *name)
{
    char *own = g_strdup(name);
    for (uint32_t count; (count = count_claim(map, sort, own)) > 1;) {
        g_autofree char *taken = own;
        own = g_strdup_printf("%s (%u)", taken, count);
    }
    return own;
}

uint32_t ldg_map_add_tile(LdgMap *map, const char *name)
{
    LdgMapTile *tile = g_new0(LdgMapTile, 1);
    tile->color = LDG_WHITE;
    tile->name = dup_own_name(map, "tile ", name);
    g_ptr_array_add(map->tiles, tile);
    return map->tiles->len;
}

LdgMapLayer *ldg_map_add_layer(LdgMap *map, LdgMapLayerSort sort, const char *key, const char *name)
{
    LdgMapLayer *layer = g_new(LdgMapLayer, 1);
    *layer = (LdgMapLayer){.id = ldg_map_claim_key(map, key),
                           .name = sort == LDG_MAP_LAYER_DECOR ? g_strdup(name)
                                                               : dup_own_name(map, "layer ", name),
                           .sort = sort,
                           .visible = true,
                           .tint = LDG_WHITE,
                           .opacity = LDG_SCALE_ONE,
                           .parallax_x = LDG_SCALE_ONE,
                           .parallax_y = LDG_SCALE_ONE,
                           .grids = g_array_new(FALSE, FALSE, sizeof(LdgMapGrid)),
                           .things = g_array_new(FALSE, FALSE, sizeof(LdgMapThing))};
    g_array_set_clear_func(layer->grids, clear_grid);
    g_array_set_clear_func(layer->things, clear_thing);
    g_ptr_array_add(map->layers, layer);
    return layer;
}

LdgMapThing *ldg_map_add_thing(LdgMapLayer *layer, LdgId id)
{
    g_array_append_vals(layer->things, &(LdgMapThing){.id = id, .tint = LDG_WHITE}, 1);
    return &g_array_index(layer->things, LdgMapThing, layer->things->len - 1);
}

void ldg_map_warn(LdgMap *map, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (map->warnings->len > MOST_WARNINGS || count_claim(map, "warning ", line) > 1)
        return;
    g_ptr_array_add(map->warnings, map->warnings->len < MOST_WARNINGS
                                       ? g_steal_pointer(&line)
                                       : g_strdup(_("there are more warnings than these")));
}

void ldg_map_set_property(GPtrArray **properties, LdgProperty *property)
{
    if (!*properties)
        *properties = g_ptr_array_new_with_free_func((GDestroyNotify)ldg_property_free);
    g_ptr_array_remove(*properties, ldg_properties_find(*properties, property->name));
    g_ptr_array_add(*properties, property);
}

void ldg_map_set_text(GPtrArray **properties, const char *name, const char *text)
{
    LdgProperty *property = ldg_property_new(name, LDG_PROPERTY_TEXT, false, NULL);
    ldg_property_value(property, 0)->text = g_strdup(text);
    ldg_map_set_property(properties, property);
}

const LdgProperty *ldg_map_find_property(const GPtrArray *properties, const char *name)
{
    return properties ? ldg_properties_find(properties, name) : NULL;
}

/* The finish of SplitMix64. The top bit keeps it apart from the ids that the editor gives. */
static LdgId mix(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return (bits ^ bits >> 31) | UINT64_C(1) << 63;
}

LdgId ldg_map_named_id(const char *text)
{
    return mix(ldg_digest_text(LDG_DIGEST_START, text));
}

LdgId ldg_map_part_id(LdgId id, uint32_t part)
{
    return mix(mix(id) + part);
}

LdgId ldg_map_claim_key(LdgMap *map, const char *text)
{
    for (;;) {
        LdgId key = ldg_map_part_id(ldg_map_named_id(text), count_claim(map, "key ", text));
        g_autofree char *spelt = g_strdup_printf(LDG_ID_FORMAT, key >> KEY_SHIFT);
        if (count_claim(map, "id ", spelt) == 1)
            return key >> KEY_SHIFT << KEY_SHIFT;
    }
}
