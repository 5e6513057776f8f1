#include "baked_graph.h"

#include "level_build.h"
#include "schema.h"

#include <stdlib.h>

/* ---- Loading ---- */

static bool add_graph(LdgLevel *level, LdgWalk *walk, LdgBakedGraph *graph)
{
    const LdgGraphRow *row = ldg_walk_take(walk, LDG_TABLE_GRAPHS, 1);
    const uint32_t counts[] = {row->surface_count, row->span_count, row->link_count,
                               row->run_count};
    const void *rows[4];
    for (int i = 0; i < 4; i++) {
        LdgTable table = (LdgTable)(LDG_TABLE_SURFACES + i);
        rows[i] = ldg_level_keep(level, ldg_walk_take(walk, table, counts[i]), counts[i],
                                 ldg_schemas[table].row_size);
        if (counts[i] > 0 && !rows[i])
            return false;
    }
    graph->surfaces = rows[0];
    graph->spans = rows[1];
    graph->links = rows[2];
    graph->runs = rows[3];
    graph->surface_count = row->surface_count;
    graph->link_count = row->link_count;
    return !graph->spans ||
           ldg_box_tree_build(&graph->tree, &graph->spans->bounds, sizeof(LdgSpanRow),
                              row->span_count, &level->allocator);
}

bool ldg_level_add_graphs(LdgLevel *level, const LdgSource *source)
{
    uint32_t count = ldg_source_count(source, LDG_TABLE_GRAPHS);
    const LdgContents *contents = &level->contents;
    if (count == 0 || contents->character_count == 0)
        return true;
    level->graphs = ldg_level_keep(level, NULL, count, sizeof(LdgBakedGraph));
    level->graph_of = ldg_level_keep(level, NULL, contents->character_count, sizeof(int32_t));
    const LdgArray *rows = &source->tables[LDG_TABLE_LINK_DOORS];
    const LdgLinkDoorRow *doors = ldg_level_keep(level, rows->data, rows->count, sizeof *doors);
    if (!level->graphs || !level->graph_of || (rows->count > 0 && !doors))
        return false;
    LdgWalk walk = {.source = source};
    while (level->graph_count < count) {
        LdgBakedGraph *graph = &level->graphs[level->graph_count++];
        graph->doors = doors;
        graph->door_count = rows->count;
        if (!add_graph(level, &walk, graph))
            return false;
    }
    for (uint32_t i = 0; i < contents->character_count; i++) {
        const LdgCharacterRow *row = ldg_walk_take(&walk, LDG_TABLE_CHARACTERS, 1);
        level->graph_of[i] = row->graph;
        if (row->graph >= 0)
            ldg_mover_init(&level->graphs[row->graph].mover, &contents->characters[i].movement,
                           NULL);
    }
    return true;
}

void ldg_level_release_graphs(LdgLevel *level)
{
    for (uint32_t i = 0; i < level->graph_count; i++)
        ldg_box_tree_release(&level->graphs[i].tree, &level->allocator);
}

const LdgBakedGraph *ldg_level_graph(const LdgLevel *level, uint32_t character)
{
    if (!level || !level->graph_of || character >= level->contents.character_count ||
        level->graph_of[character] < 0)
        return NULL;
    const LdgBakedGraph *graph = &level->graphs[level->graph_of[character]];
    return graph->surface_count ? graph : NULL;
}

bool ldg_link_is_open(const LdgBakedGraph *graph, const LdgScene *scene,
                      const LdgGraphLinkRow *link)
{
    for (uint32_t i = (uint32_t)link->doors; i < graph->door_count && graph->doors[i].item >= 0;
         i++)
        if (ldg_scene_is_off(*scene, (uint32_t)graph->doors[i].item) != graph->doors[i].is_open)
            return false;
    return true;
}

/* ---- Places ---- */

static LdgPoint place_on(const LdgBakedGraph *graph, const LdgSpanRow *span, LdgPoint near)
{
    if (!graph->surfaces[span->surface].is_pole)
        return ldg_span_row_place(span, near.x);
    return (LdgPoint){span->from.x, ldg_clamp(near.y, span->bounds.top, span->bounds.bottom)};
}

LdgPoint ldg_spot_point(const LdgBakedGraph *graph, LdgSpot spot)
{
    return place_on(graph, ldg_chain_span(ldg_graph_chain(graph, spot.surface), spot.along),
                    (LdgPoint){spot.along, spot.along});
}

static LdgBox box_around(LdgPoint middle, int64_t reach)
{
    return (LdgBox){ldg_clamp(middle.x - reach, INT32_MIN, INT32_MAX),
                    ldg_clamp(middle.y - reach, INT32_MIN, INT32_MAX),
                    ldg_clamp(middle.x + reach, INT32_MIN, INT32_MAX),
                    ldg_clamp(middle.y + reach, INT32_MIN, INT32_MAX)};
}

/* How far a body is off a surface that it is on; otherwise INT32_MAX. */
static LdgFixed measure_hold(const LdgBakedGraph *graph, uint32_t surface, const LdgBody *body)
{
    bool is_pole = graph->surfaces[surface].is_pole;
    if (body->mode != (is_pole ? LDG_MODE_CLIMB : LDG_MODE_GROUND))
        return INT32_MAX;
    LdgPoint feet = body->position;
    LdgPoint place = ldg_spot_point(graph, (LdgSpot){surface, is_pole ? feet.y : feet.x});
    LdgFixed dx = ldg_abs(place.x - feet.x), dy = ldg_abs(place.y - feet.y);
    LdgFixed stride = graph->mover.climb_stride;
    bool is_on = is_pole ? dx <= ldg_min(stride, graph->mover.run_stride) && dy <= stride
                         : dx == 0 && dy <= LDG_GROUND_TOLERANCE;
    return is_on ? dx + dy : INT32_MAX;
}

uint32_t ldg_graph_locate(const LdgBakedGraph *graph, const LdgBody *body, uint32_t likely)
{
    if (likely < graph->surface_count && measure_hold(graph, likely, body) < INT32_MAX)
        return likely;
    LdgBox near = box_around(body->position, graph->mover.climb_stride + LDG_GROUND_TOLERANCE);
    uint32_t best = LDG_NO_INDEX, cursor = 0;
    LdgFixed least = INT32_MAX;
    for (uint32_t span; (span = ldg_box_tree_next(&graph->tree, near, &cursor)) != LDG_NO_INDEX;) {
        uint32_t surface = graph->spans[span].surface;
        LdgFixed off = measure_hold(graph, surface, body);
        if (off < least || (off == least && off < INT32_MAX && surface < best)) {
            best = surface;
            least = off;
        }
    }
    return best;
}

/* ---- The nearest ---- */

/* A target in the air is about to come down, so ground this far under it counts as near. */
static LdgFixed near_depth(const LdgMovement *movement)
{
    return movement->jump_height + movement->height;
}

/* A place where the body is not over the target costs this much more, and so loses to all that are.
 */
static LdgFixed miss_cost(const LdgMovement *movement)
{
    return 4 * movement->width + movement->height;
}

static int64_t price_place(const LdgBakedGraph *graph, const LdgSpanRow *span, LdgPoint target,
                           uint32_t favourite)
{
    const LdgMovement *movement = &graph->mover.movement;
    bool is_pole = graph->surfaces[span->surface].is_pole;
    LdgPoint place = place_on(graph, span, target);
    /* A narrower body stands lower on a slope. */
    int64_t slack = (int64_t)(span->bounds.bottom - span->bounds.top) * (movement->width / 2);
    slack = LDG_PIXEL + (is_pole ? 0 : slack / ldg_max(span->to.x - span->from.x, 1));
    int64_t aside = llabs((int64_t)place.x - target.x), below = (int64_t)place.y - target.y;
    int64_t cost = aside + llabs(below) - ldg_clamp(below, 0, near_depth(movement)) * 3 / 4 +
                   (is_pole ? movement->width / 2 : 0);
    if (aside <= movement->width / 2 + LDG_PIXEL && below >= -slack &&
        below <= movement->height + slack)
        return cost < miss_cost(movement) ? cost : miss_cost(movement) - 1;
    return cost + miss_cost(movement) + (below < -slack ? movement->height : 0) +
           (span->surface == favourite ? 0 : movement->width);
}

LdgSpot ldg_graph_nearest(const LdgBakedGraph *graph, LdgLeeway leeway, LdgPoint target,
                          bool *covers)
{
    const LdgMovement *movement = &graph->mover.movement;
    const LdgSpanRow *best = NULL;
    /* Nothing that lies beyond `enough` can be better. */
    int64_t least = INT64_MAX, enough = (int64_t)1 << 33, reach = miss_cost(movement) / 4;
    do {
        reach *= 4;
        LdgBox box = box_around(target, reach);
        for (uint32_t cursor = 0, i;
             (i = ldg_box_tree_next(&graph->tree, box, &cursor)) != LDG_NO_INDEX;) {
            const LdgSpanRow *span = &graph->spans[i];
            if (leeway.marks ? leeway.marks[span->surface] != 1
                             : leeway.district != LDG_NO_INDEX &&
                                   graph->surfaces[span->surface].district != leeway.district)
                continue;
            int64_t cost = price_place(graph, span, target, leeway.favourite);
            if (cost > least || (cost == least && span > best))
                continue;
            best = span;
            least = cost;
            enough =
                cost < miss_cost(movement) ? miss_cost(movement) - 4 : cost + near_depth(movement);
            box = box_around(target, enough < reach ? enough : reach);
        }
    } while (reach < enough);
    *covers = least < miss_cost(movement);
    if (!best)
        return (LdgSpot){LDG_NO_INDEX, 0};
    return (LdgSpot){best->surface,
                     ldg_graph_along(graph, best->surface, place_on(graph, best, target))};
}
