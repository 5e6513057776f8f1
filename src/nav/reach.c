#include "reach.h"

#include "lap.h"
#include "messages.h"

/* A marker that was put on the ground's line counts, whichever way its place was rounded. */
#define COVER_SLACK LDG_TOUCH

bool ldg_meets_only_sweeps(const LdgMovement *movement, LdgScene scene, LdgBox feet)
{
    bool has_sweep = false;
    uint32_t cursor = 0;
    for (const LdgPiece *piece;
         (piece = ldg_scene_next(scene, ldg_body_bounds(movement, feet), &cursor, NULL));) {
        if (piece->collision == LDG_COLLISION_HAZARD && !piece->is_sweep)
            return false;
        has_sweep |= piece->is_sweep;
    }
    return has_sweep;
}

bool ldg_is_swept_start(const LdgMovement *movement, LdgScene scene, LdgFooting footing,
                        LdgPoint position, LdgPoint landing)
{
    LdgBox fall = ldg_box_between(position, landing);
    fall.bottom += LDG_PIXEL;
    return footing != LDG_FOOTING_FOUND && footing != LDG_FOOTING_BURIED &&
           footing != LDG_FOOTING_WEDGED && ldg_meets_only_sweeps(movement, scene, fall);
}

static const char *describe_footing(LdgFooting footing)
{
    switch (footing) {
    case LDG_FOOTING_BURIED:
        return _("it starts inside a solid");
    case LDG_FOOTING_WEDGED:
        return _("it has no ground under it, only a crack between steep faces");
    case LDG_FOOTING_HAZARD:
        return _("it starts in a hazard");
    case LDG_FOOTING_FOUND:
        return _("it starts on the very edge of its ground; move it a little");
    default:
        return _("it has no ground under it");
    }
}

/* Every surface that links lead to from the start; or, going back along them, from which they lead
 * to it. `sources` lists each surface's links in `first`'s order, or is NULL to go forward. */
static void flood(LdgReach *reach, const uint32_t *first, const uint32_t *sources, LdgAccess access)
{
    g_autofree uint32_t *queue = g_new(uint32_t, ldg_graph_surface_count(reach->graph));
    uint32_t count = 0;
    queue[count++] = reach->start.surface;
    reach->access[reach->start.surface] = (uint8_t)access;
    for (uint32_t done = 0; done < count; done++) {
        for (uint32_t i = first[queue[done]]; i < first[queue[done] + 1]; i++) {
            uint32_t next = sources ? sources[i] : ldg_graph_link(reach->graph, i)->to.surface;
            if (reach->access[next] + 1u == access) {
                reach->access[next] = (uint8_t)access;
                queue[count++] = next;
            }
        }
    }
}

/* From the surfaces in reach whose search ran out, back to all that lead to them. */
static void spread_doubt(LdgReach *reach, const uint32_t *first, const uint32_t *sources)
{
    const GArray *unsure = reach->graph->found.unsure;
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (guint i = 0; i < unsure->len; i++)
        if (reach->access[g_array_index(unsure, uint32_t, i)])
            g_array_append_val(queue, g_array_index(unsure, uint32_t, i));
    reach->complete = queue->len == 0;
    if (!reach->complete)
        reach->may_return = g_new0(bool, ldg_graph_surface_count(reach->graph));
    for (guint done = 0; done < queue->len; done++) {
        uint32_t at = g_array_index(queue, uint32_t, done);
        if (!reach->may_return[at])
            g_array_append_vals(queue, sources + first[at], first[at + 1] - first[at]);
        reach->may_return[at] = true;
    }
}

static void flood_back(LdgReach *reach)
{
    const LdgGraph *graph = reach->graph;
    uint32_t surface_count = ldg_graph_surface_count(graph), link_count = graph->found.links->len;
    g_autofree uint32_t *first = g_new0(uint32_t, surface_count + 1);
    g_autofree uint32_t *sources = g_new0(uint32_t, link_count + 1);
    for (uint32_t i = 0; i < link_count; i++)
        first[ldg_graph_link(graph, i)->to.surface]++;
    for (uint32_t i = 0; i < surface_count; i++)
        first[i + 1] += first[i];
    for (uint32_t i = 0; i < link_count; i++) {
        const LdgLink *link = ldg_graph_link(graph, i);
        sources[--first[link->to.surface]] = link->from.surface;
    }
    flood(reach, first, sources, LDG_RETURNABLE);
    spread_doubt(reach, first, sources);
}

static bool find_start(const LdgGround *ground, LdgPoint footing, LdgPlace *start)
{
    const LdgSpan *span = ldg_ground_locate(ground, footing);
    if (span) {
        *start = (LdgPlace){footing, span->surface};
        return true;
    }
    LdgProbe probe;
    ldg_probe_init(&probe, &ground->mover, ground->scene, 0);
    LdgBox near = ldg_start_bounds(&ground->mover, footing);
    const LdgSpan *first = NULL;
    for (uint32_t cursor = 0; (span = ldg_ground_next(ground, near, &cursor));) {
        LdgPoint point = ldg_exact_place(&probe, ldg_span_place(span, footing.x));
        if ((!first || span < first) && ldg_boxes_meet(near, ldg_box_between(point, point))) {
            first = span;
            *start = (LdgPlace){point, span->surface};
        }
    }
    return first != NULL;
}

bool ldg_find_start(const LdgGround *ground, LdgPoint position, LdgPlace *start, GError **error)
{
    LdgBody body;
    LdgFooting footing = ldg_mover_place(&ground->mover, ground->scene, position, &body);
    if (footing == LDG_FOOTING_FOUND && find_start(ground, body.position, start))
        return true;
    bool is_swept = ldg_is_swept_start(&ground->mover.movement, ground->scene, footing, position,
                                       body.position);
    g_set_error_literal(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT,
                        is_swept ? _("it starts in the way of something that moves")
                                 : describe_footing(footing));
    return false;
}

LdgReach *ldg_reach_new(const LdgGraph *graph, LdgPoint position, GError **error)
{
    LdgPlace start;
    if (!ldg_find_start(&graph->ground, position, &start, error))
        return NULL;

    LdgReach *reach = g_new(LdgReach, 1);
    *reach = (LdgReach){
        .graph = graph, .start = start, .access = g_new0(uint8_t, ldg_graph_surface_count(graph))};
    flood(reach, graph->first_link, NULL, LDG_REACHABLE);
    flood_back(reach);
    return reach;
}

void ldg_reach_free(LdgReach *reach)
{
    g_free(reach->access);
    g_free(reach->may_return);
    g_free(reach);
}

LdgBox ldg_area_covering_places(const LdgMovement *movement, LdgBox area)
{
    return ldg_box_grow(ldg_grown_bounds(movement, area), COVER_SLACK, COVER_SLACK);
}

LdgBox ldg_covering_places(const LdgMovement *movement, LdgPoint point)
{
    return ldg_area_covering_places(movement, ldg_box_between(point, point));
}

/* A little less than all, so that a place rounded onto a slope is still within. */
LdgBox ldg_standing_places(const LdgMovement *movement, LdgBox area)
{
    return ldg_box_grow(ldg_area_covering_places(movement, area), 0, -COVER_SLACK / 2);
}

/* The place of a span within `box` that is nearest to `x`. */
static bool find_place_within(const LdgSpan *span, LdgBox box, LdgFixed x, LdgPoint *place)
{
    LdgRange range = {ldg_max(span->bounds.left, box.left), ldg_min(span->bounds.right, box.right)};
    range = ldg_face_range(span->face, range, box.top, box.bottom);
    *place = ldg_span_place(span, ldg_clamp(x, range.left, range.right));
    return range.left <= range.right;
}

LdgStand ldg_reach_stand(const LdgReach *reach, LdgPoint point)
{
    const LdgGround *ground = &reach->graph->ground;
    LdgBox covering = ldg_standing_places(&ground->mover.movement, ldg_box_between(point, point));
    LdgStand best = {0};
    const LdgSpan *chosen = NULL;
    int64_t nearest = 0;
    uint32_t cursor = 0;
    for (const LdgSpan *span; (span = ldg_ground_next(ground, covering, &cursor));) {
        LdgPoint place;
        if (!find_place_within(span, covering, point.x, &place))
            continue;
        LdgAccess access = reach->access[span->surface];
        int64_t distance = ldg_abs(place.x - point.x) + ldg_abs(place.y - point.y) / 4;
        bool is_nearer = distance < nearest || (distance == nearest && chosen && span < chosen);
        if (!chosen || access > best.access || (access == best.access && is_nearer)) {
            chosen = span;
            best = (LdgStand){access, true, {place, span->surface}};
            nearest = distance;
        }
    }
    return best;
}

GArray *ldg_list_covering_surfaces(const LdgGround *ground, LdgBox area)
{
    GArray *surfaces = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    LdgBox covering = ldg_standing_places(&ground->mover.movement, area);
    LdgPoint place;
    uint32_t cursor = 0;
    for (const LdgSpan *span; (span = ldg_ground_next(ground, covering, &cursor));)
        if (find_place_within(span, covering, area.left, &place))
            g_array_append_vals(surfaces, &span->surface, 1);
    return surfaces;
}
