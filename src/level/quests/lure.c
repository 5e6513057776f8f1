#include "lure.h"

#include "realm_private.h"
#include "touch.h"

#define MOST_LEAPS 3 /* from one room */

static const uint32_t *lanes_of(const LdgLure *lure, const LdgApproach *approach)
{
    return &g_array_index(lure->lanes, uint32_t, approach->first_lane);
}

static uint32_t room_of(const LdgLure *lure, uint32_t lane)
{
    return ldg_realm_lane(lure->realm, lane)->room;
}

/* ---- The rooms ---- */

/* Rooms that are there on no terms come first, since the others mostly share their surfaces. */
static int compare_lanes(const void *first, const void *second, void *realm)
{
    uint32_t i = *(const uint32_t *)first, j = *(const uint32_t *)second;
    const LdgLane *a = ldg_realm_lane(realm, i), *b = ldg_realm_lane(realm, j);
    if (ldg_terms_are_none(a->terms) != ldg_terms_are_none(b->terms))
        return ldg_terms_are_none(a->terms) ? -1 : 1;
    return ldg_sign(a->room != b->room ? (int64_t)a->room - b->room : (int64_t)i - j);
}

/* A ride may start from anywhere whose search got to the area. */
static void list_lanes(LdgLure *lure, LdgBox sources)
{
    const LdgRealm *realm = lure->realm;
    LdgBox places = ldg_area_covering_places(&realm->mover.movement, lure->area);
    LdgBox within = ldg_realm_rides_to(realm, lure->area) ? LDG_WHOLE_WORLD : sources;
    uint32_t cursor = 0;
    for (uint32_t i; (i = ldg_realm_next(realm, within, &cursor)) != LDG_NO_INDEX;) {
        const LdgLane *lane = ldg_realm_lane(realm, i);
        const LdgRoom *room = ldg_realm_room(realm, lane->room);
        LdgBox searched = ldg_realm_chart(realm, lane->chart)->graph->searched[lane->surface];
        if (!((room->walks_to | room->touches) & lure->pickup) &&
            (ldg_boxes_meet(lane->bounds, sources) || ldg_boxes_meet(searched, places)))
            g_array_append_val(lure->lanes, i);
    }
    g_array_sort_with_data(lure->lanes, compare_lanes, lure->realm);
}

static void list_charts(const LdgLure *lure, LdgApproach *approach, LdgBox sources)
{
    const LdgRealm *realm = lure->realm;
    const LdgMovement *movement = &realm->mover.movement;
    LdgBox between = lure->area;
    for (uint32_t i = 0; i < approach->lane_count; i++) {
        LdgBox bounds = ldg_realm_lane(realm, lanes_of(lure, approach)[i])->bounds;
        bounds.left = MIN(MAX(bounds.left, sources.left), bounds.right);
        bounds.right = MAX(MIN(bounds.right, sources.right), bounds.left);
        between = ldg_box_union(between, bounds);
    }
    between = ldg_box_grow(between, movement->width, movement->jump_height);
    LdgLockSet near = ldg_locks_within(realm->locks, ldg_surroundings(&realm->mover, between));
    approach->near = near.barriers;
    approach->charts = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < realm->charts->len; i++) {
        const LdgChart *chart = ldg_realm_chart(realm, i);
        if ((!chart->avoids_pickups || near.pickups & ~lure->pickup) &&
            ldg_chart_differs(chart, near.barriers))
            g_array_append_val(approach->charts, i);
    }
}

static void clear_approach(void *approach)
{
    g_array_unref(((LdgApproach *)approach)->charts);
}

static void free_flight(void *data)
{
    LdgLaneMove *flight = data;
    ldg_move_clear(flight);
    g_free((void *)flight->runs);
    g_free(flight);
}

LdgLure *ldg_lure_new(LdgRealm *realm, LdgBox area, LdgPickupSet pickup)
{
    LdgLure *lure = g_new(LdgLure, 1);
    *lure = (LdgLure){.realm = realm,
                      .area = area,
                      .pickup = pickup,
                      .approaches = g_array_new(FALSE, FALSE, sizeof(LdgApproach)),
                      .lanes = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                      .tried = g_new0(bool *, realm->charts->len),
                      .flights = g_ptr_array_new_with_free_func(free_flight)};
    g_array_set_clear_func(lure->approaches, clear_approach);
    LdgBox sources = ldg_realm_find_sources(realm, area);
    list_lanes(lure, sources);
    const uint32_t *lanes = (const uint32_t *)(void *)lure->lanes->data;
    for (guint first = 0, end; first < lure->lanes->len; first = end) {
        uint32_t room = room_of(lure, lanes[first]);
        for (end = first; end < lure->lanes->len && room_of(lure, lanes[end]) == room;)
            end++;
        LdgApproach approach = {.room = room, .first_lane = first, .lane_count = end - first};
        list_charts(lure, &approach, sources);
        g_array_append_val(lure->approaches, approach);
    }
    return lure;
}

void ldg_lure_free(LdgLure *lure)
{
    for (guint i = 0; i < lure->realm->charts->len; i++)
        g_free(lure->tried[i]);
    g_free(lure->tried);
    g_ptr_array_unref(lure->flights);
    g_array_unref(lure->lanes);
    g_array_unref(lure->approaches);
    g_free(lure);
}

LdgLure *ldg_realm_find_lure(LdgRealm *realm, uint32_t pickup)
{
    if (!realm->lures[pickup])
        realm->lures[pickup] =
            ldg_lure_new(realm, realm->locks->pickups[pickup].area, ldg_bit(pickup));
    return realm->lures[pickup];
}

/* ---- Searching ---- */

/* It takes over the runs. */
static void add_flight(LdgLure *lure, const LdgLaneMove *flight)
{
    LdgLaneMove *kept = g_memdup2(flight, sizeof *flight);
    g_ptr_array_add(lure->flights, kept);
    if (lure->pickup)
        g_ptr_array_add(lure->realm->flights, kept);
}

/* That of a chart on which a lane lies, or LDG_NO_INDEX. */
static uint32_t find_surface(const LdgRealm *realm, uint32_t chart, const LdgLane *lane)
{
    const LdgGround *ground = &ldg_realm_chart(realm, chart)->graph->ground;
    if (lane->chart == chart)
        return lane->surface;
    if (lane->is_pole)
        return ldg_ground_next_pole(ground, lane->bounds, &(uint32_t){0});
    const LdgSpan *span = ldg_ground_locate(ground, ldg_lane_middle(realm, lane));
    return span ? span->surface : LDG_NO_INDEX;
}

/* Gives the room's surfaces that no other has tried, as a reach's access; or NULL. */
static uint8_t *mark_sources(LdgLure *lure, const LdgApproach *approach, uint32_t chart)
{
    uint32_t size = ldg_graph_surface_count(ldg_realm_chart(lure->realm, chart)->graph);
    if (!lure->tried[chart])
        lure->tried[chart] = g_new0(bool, size + 1);
    uint8_t *access = NULL;
    for (uint32_t i = 0; i < approach->lane_count; i++) {
        const LdgLane *lane = ldg_realm_lane(lure->realm, lanes_of(lure, approach)[i]);
        uint32_t surface = find_surface(lure->realm, chart, lane);
        if (surface == LDG_NO_INDEX || lure->tried[chart][surface])
            continue;
        access = access ? access : g_new0(uint8_t, size);
        access[surface] = LDG_RETURNABLE;
        lure->tried[chart][surface] = true;
    }
    return access;
}

static void search_chart(LdgLure *lure, LdgApproach *approach, uint32_t chart)
{
    LdgRealm *realm = lure->realm;
    const LdgChart *own = ldg_realm_chart(realm, chart);
    LdgGraph graph = *own->graph;
    graph.ground.scene.world =
        ldg_locks_world(realm->locks, own->avoids_pickups, ldg_realm_rides_to(realm, lure->area));
    g_autofree uint8_t *switched_off =
        ldg_locks_dup_switches(realm->locks, own->avoids_pickups ? lure->pickup : 0, own->open);
    graph.ground.scene.switched_off = switched_off;
    g_autofree uint8_t *access = mark_sources(lure, approach, chart);
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(LdgInputRun));
    LdgLink link;
    if (!access || !ldg_reach_touch_area(&(LdgReach){.graph = &graph, .access = access}, lure->area,
                                         &link, runs, &approach->ran_out))
        return;
    if (link.run_count > 0) {
        LdgLaneMove flight = ldg_realm_make_move(realm, chart, &link, g_array_steal(runs, NULL));
        add_flight(lure, &flight);
    } else if (!lure->pickup) { /* a climber comes to a pickup by a step */
        LdgLaneMove stand =
            ldg_move_to_stand(ldg_realm_lane_at(realm, chart, link.from), link.from.point);
        add_flight(lure, &stand);
    }
}

/* Whether a room has all that it could wish for. */
static bool is_served(const LdgLure *lure, uint32_t room)
{
    for (guint i = 0; i < lure->flights->len; i++) {
        const LdgLaneMove *flight = lure->flights->pdata[i];
        if (!flight->terms.open && !flight->terms.shut &&
            !(flight->terms.touches & ~lure->pickup) && !flight->is_leap &&
            room_of(lure, flight->from) == room && room_of(lure, flight->to) == room)
            return true;
    }
    return ldg_realm_room(lure->realm, room)->walks_to & lure->pickup;
}

/* The stretch in a doorway or under a pickup needs no flight of its own, if the floor has one. */
static bool needs_more(const LdgLure *lure, const LdgApproach *approach)
{
    const LdgRealm *realm = lure->realm;
    if (is_served(lure, approach->room))
        return false;
    uint32_t lane = lanes_of(lure, approach)[0];
    LdgTerms terms = ldg_realm_lane(realm, lane)->terms;
    for (uint32_t i = realm->first_move[lane];
         !ldg_terms_are_none(terms) && !terms.shut && i < realm->first_move[lane + 1]; i++) {
        const LdgLaneMove *move = ldg_realm_move(realm, i);
        if (!move->runs && ldg_terms_are_none(move->terms) &&
            is_served(lure, room_of(lure, move->to)))
            return false;
    }
    return true;
}

/* What it grants or opens may be all that saves a flight; and what it takes away may leave only the
 * highest jump with any use. */
static void add_leaps(LdgLure *lure, const LdgApproach *approach)
{
    const LdgRealm *realm = lure->realm;
    const LdgPickup *pickup = &realm->locks->pickups[ldg_first_member(lure->pickup)];
    bool opens_near = approach->near & ldg_locks_opened_by(realm->locks, lure->pickup);
    if (!pickup->granted && !pickup->becomes && !opens_near)
        return;
    for (uint32_t i = 0, count = 0; i < approach->lane_count && count < MOST_LEAPS; i++) {
        LdgLaneMove leap;
        uint32_t lane = lanes_of(lure, approach)[i];
        if (!ldg_realm_find_leap(realm, lane, lure->pickup, false, &leap))
            continue;
        add_flight(lure, &leap);
        count++;
        /* The highest may make too long a fall through the door. */
        if (opens_near && ldg_realm_find_leap(realm, lane, lure->pickup, true, &leap))
            add_flight(lure, &leap);
    }
}

void ldg_lure_search(LdgLure *lure, LdgApproach *approach, LdgBarrierSet open)
{
    for (guint i = 0; i < approach->charts->len;) {
        uint32_t chart = g_array_index(approach->charts, uint32_t, i);
        if (ldg_realm_chart(lure->realm, chart)->open & approach->near & ~open) {
            i++;
        } else if (needs_more(lure, approach)) {
            g_array_remove_index(approach->charts, i);
            search_chart(lure, approach, chart);
        } else {
            g_array_set_size(approach->charts, 0);
        }
    }
    if (lure->pickup && !approach->has_leapt &&
        (lure->pickup & ~lure->realm->mild || needs_more(lure, approach)))
        add_leaps(lure, approach);
    approach->has_leapt = true;
}
