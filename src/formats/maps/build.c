#include "build.h"

#include "build_private.h"
#include "document_check.h"
#include "edit.h"
#include "files.h"
#include "item_list.h"
#include "ledger.h"
#include "level_limits.h"
#include "messages.h"
#include "paths.h"
#include "wording.h"

#define MOST_WARNINGS 200

void ldg_build_warn(const LdgMapBuild *build, char *line)
{
    if (build->warnings->len > MOST_WARNINGS ||
        g_ptr_array_find_with_equal_func(build->warnings, line, g_str_equal, NULL))
        g_free(line);
    else
        g_ptr_array_add(build->warnings, line);
}

void ldg_build_note_collision(LdgMapBuild *build, const LdgMapLayer *layer, LdgRole role)
{
    if (layer->parallax_x == LDG_SCALE_ONE && layer->parallax_y == LDG_SCALE_ONE) {
        build->collisions |= 1U << role;
    } else if (ldg_role_collides(role)) {
        g_autofree char *name = ldg_excerpt(layer->name);
        ldg_build_warn(
            build,
            g_strdup_printf(_("the layer \"%s\" has parallax, so nothing in it collides"), name));
    }
}

/* ---- Layers ---- */

static LdgDocumentLayer *add_layer(LdgDocument *document, const LdgMapLayer *source, LdgId id)
{
    LdgDocumentLayer *layer = ldg_document_add_layer(document, source->name);
    layer->id = id;
    layer->visible = source->visible;
    layer->locked = source->locked;
    layer->tint = source->tint;
    layer->opacity = source->opacity;
    layer->parallax_x = source->parallax_x;
    layer->parallax_y = source->parallax_y;
    return layer;
}

static bool shows_art(const LdgMap *map)
{
    for (guint i = 0; i < map->layers->len; i++) {
        const LdgMapLayer *layer = map->layers->pdata[i];
        for (guint k = 0; layer->visible && k < layer->things->len; k++) {
            const LdgMapThing *thing = &g_array_index(layer->things, LdgMapThing, k);
            if (thing->cell && !ldg_map_find_property(thing->properties, "iid"))
                return true;
        }
        if (layer->visible && layer->grids->len > 0)
            return true;
    }
    return false;
}

static bool is_empty(const LdgDocumentLayer *layer)
{
    return ldg_item_list_count(layer->items) == 0;
}

/* A game does not draw bare shapes, so they have a layer of their own, which is hidden unless there
 * is nothing else to see. One that the map has only as a place for those or for a background is
 * left out. */
static bool build_layer(LdgMapBuild *build, const LdgMapLayer *source, bool has_art, GError **error)
{
    GPtrArray *layers = build->document->layers;
    LdgDocumentLayer *layer = add_layer(build->document, source, source->id);
    LdgDocumentLayer *shapes = add_layer(build->document, source, ldg_map_part_id(source->id, 1));
    LdgMapTarget target = {source, layer->items, shapes->items};
    guint parts = build->parts->len;
    if (!ldg_build_cells(build, &target, error))
        return false;
    for (guint i = 0; i < source->things->len; i++) {
        const LdgMapThing *thing = &g_array_index(source->things, LdgMapThing, i);
        ldg_build_thing(build, &target, thing,
                        ldg_judge_thing(build->map, build->rules, source, thing));
    }
    bool is_idle = is_empty(layer) && build->parts->len == parts &&
                   (!is_empty(shapes) || source->subject || source->sort == LDG_MAP_LAYER_DECOR);
    shapes->visible &= !has_art;
    (is_idle ? shapes : layer)->properties = ldg_properties_print(source->properties);
    if (!is_idle) {
        g_free(shapes->name);
        shapes->name = g_strconcat(source->name, " shapes", NULL);
    }
    if (is_empty(shapes))
        g_ptr_array_remove(layers, shapes);
    if (is_idle)
        g_ptr_array_remove(layers, layer);
    return true;
}

/* ---- The level ---- */

static bool check_size(const LdgMapRules *rules, GError **error)
{
    uint64_t count = 0;
    for (guint i = 0; i < rules->rules->len; i++) {
        const LdgMapRule *rule = rules->rules->pdata[i];
        count += rule->subject == LDG_SUBJECT_LAYER ? rule->count : 0;
    }
    return count <= LDG_MAX_ITEMS ||
           ldg_refuse(error, _("it has more tiles and objects than the limit of %d"),
                      LDG_MAX_ITEMS);
}

/* The cells were held to the limits as they were made, and are most of a large map. */
static bool check_all_but_cells(const LdgMapBuild *build, GError **error)
{
    g_autoptr(LdgDocument) rest = ldg_document_copy_lightly(build->document);
    for (guint i = 0; i < build->map->layers->len; i++) {
        const LdgMapLayer *source = build->map->layers->pdata[i];
        uint32_t index =
            source->grids->len ? ldg_document_find_layer(rest, source->id) : LDG_NO_INDEX;
        LdgDocumentLayer *layer = index == LDG_NO_INDEX ? NULL : rest->layers->pdata[index];
        if (layer && !ldg_item_list_has(layer->items, LDG_TRAIT_TYPE, LDG_ITEM_CHARACTER) &&
            !ldg_item_list_has(layer->items, LDG_TRAIT_TYPE, LDG_ITEM_MARKER)) {
            ldg_item_list_free(layer->items);
            layer->items = ldg_item_list_new();
        }
    }
    return ldg_document_check(rest, NULL, error);
}

static void take_settings(LdgDocument *document, const LdgMap *map, const LdgMapRules *rules)
{
    g_autofree char *target = ldg_path_follow_links(map->path);
    g_autofree char *source = g_path_get_basename(target);
    document->name = g_strdup(map->name);
    document->filter = rules->filter == LDG_FILTER_NEAREST ? LDG_FILTER_NEAREST : LDG_FILTER_SMOOTH;
    document->background.top_color = document->background.bottom_color = map->background;
    document->properties = ldg_properties_print(map->properties);
    document->origin.source = g_utf8_make_valid(source, -1);
    document->origin.rules = ldg_map_rules_print(rules, false);
}

static bool build_level(LdgMapBuild *build, GError **error)
{
    if (!check_size(build->rules, error))
        return false;
    take_settings(build->document, build->map, build->rules);
    ldg_build_count_names(build);
    ldg_build_models(build);
    bool has_art = shows_art(build->map);
    for (guint i = 0; i < build->map->layers->len; i++)
        if (!build_layer(build, build->map->layers->pdata[i], has_art, error))
            return false;
    if (build->parts->len > LDG_MAX_CHARACTERS)
        return ldg_refuse(error, _("the rules make more characters than the limit of %d"),
                          LDG_MAX_CHARACTERS);
    ldg_build_cast(build);
    if (!(build->collisions & (1U << LDG_COLLISION_SOLID | 1U << LDG_COLLISION_ONE_WAY)))
        ldg_build_warn(build,
                       g_strdup(_("nothing is solid, so no character has anywhere to stand")));
    return check_all_but_cells(build, error);
}

LdgDocument *ldg_map_build(const LdgMap *map, const LdgMapRules *rules, GPtrArray *warnings,
                           GError **error)
{
    g_autoptr(LdgDocument) document = ldg_document_new(map->folder);
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(LdgPart));
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    LdgMapBuild build = {map, rules, document, warnings, parts, names, 0};
    if (!build_level(&build, error)) {
        ldg_blame_file(error, map->path);
        return NULL;
    }
    ldg_document_start_ledger(document, NULL);
    return g_steal_pointer(&document);
}
