#include "patrols.h"

#include "facts.h"
#include "ledgework_steps.h"
#include "waypoints.h"

/* Of a path from its track: a jump is then a few points, and still looks round. */
#define TOLERANCE (LDG_PIXEL / 4)

static GPtrArray *new_facts(const LdgCharacter *character)
{
    GPtrArray *facts = ldg_facts_new();
    ldg_facts_add_link(facts, "character", character->id);
    return facts;
}

static void add_path(LdgTiledObject *path, const LdgLevel *level, const LdgCharacter *character,
                     GHashTable *ids)
{
    g_autoptr(GArray) waypoints = ldg_character_waypoints(level, character, TOLERANCE);
    g_autofree LdgPoint *places = g_new(LdgPoint, waypoints->len);
    g_autoptr(GString) ticks = g_string_new(NULL);
    g_autoptr(GString) facings = g_string_new(NULL);
    for (guint i = 0; i < waypoints->len; i++) {
        const LdgWaypoint *waypoint = &g_array_index(waypoints, LdgWaypoint, i);
        places[i] = waypoint->frame.position;
        g_string_append_printf(ticks, "%s%u", i > 0 ? "," : "", waypoint->tick);
        g_string_append_printf(facings, "%s%d", i > 0 ? "," : "", waypoint->frame.facing);
    }
    ldg_tiled_set_points(path, LDG_TILED_POLYLINE, places, waypoints->len);
    g_autoptr(GPtrArray) facts = new_facts(character);
    ldg_facts_add_text(facts, "ticks", ticks->str);
    ldg_facts_add_text(facts, "facings", facings->str);
    ldg_facts_add_number(facts, "offset", ldg_character_lap_tick(character, 0));
    path->name = character->name;
    path->properties = ldg_tiled_properties_new(NULL, facts, ids);
}

static void add_stop(LdgTiledObject *point, const LdgCharacter *character, const LdgStop *stop,
                     uint32_t arrival, GHashTable *ids)
{
    g_autoptr(GPtrArray) facts = new_facts(character);
    ldg_facts_add_number(facts, "tick", arrival);
    ldg_facts_add_number(facts, "wait", stop->wait);
    ldg_facts_add_number(facts, "facing", stop->facing);
    ldg_facts_add_text(facts, "clip", stop->clip);
    ldg_facts_add_text(facts, "event", stop->event);
    if (stop->marker)
        ldg_facts_add_link(facts, "marker", stop->marker);
    point->shape = LDG_TILED_POINT;
    point->place = (LdgTiledPair){stop->place.x, stop->place.y};
    point->properties = ldg_tiled_properties_new(NULL, facts, ids);
}

void ldg_tiled_add_patrol(LdgTiledMap *map, GArray *objects, const LdgLevel *level,
                          const LdgCharacter *character, GHashTable *ids)
{
    add_path(ldg_tiled_add_object(objects, map->next_id++, "patrol"), level, character, ids);
    int64_t start = -(int64_t)ldg_character_lap_tick(character, 0);
    g_autofree LdgVisit *visits = g_new(LdgVisit, character->lap.stop_count);
    uint32_t count = ldg_character_visits(character, start - 1, start + character->track_ticks - 1,
                                          visits, character->lap.stop_count);
    for (uint32_t i = 0; i < count; i++)
        add_stop(ldg_tiled_add_object(objects, map->next_id++, "stop"), character, visits[i].stop,
                 (uint32_t)(visits[i].tick - start), ids);
}
