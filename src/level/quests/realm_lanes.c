/* Cuts surfaces into lanes wherever a door or a pickup begins to matter. */
#include "realm_private.h"

/* A body on a lane that has no pickup in its terms is further from it than any rounding. */
#define PICKUP_SLACK (LDG_TOUCH + 2 * LDG_GROUND_TOLERANCE)

static LdgFixed along(const LdgLane *lane, LdgPoint point)
{
    return lane->is_pole ? point.y : point.x;
}

/* ---- Sharing lanes between charts ---- */

#define LANE_KEY_SIZE (offsetof(LdgLane, is_pole) + sizeof(bool))

guint ldg_hash_bytes(const void *data, size_t size)
{
    guint hash = 2166136261U;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)data)[i]) * 16777619U;
    return hash;
}

static guint hash_lane(const void *lane)
{
    return ldg_hash_bytes(lane, sizeof(LdgBox));
}

static gboolean lanes_are_equal(const void *a, const void *b)
{
    return memcmp(a, b, LANE_KEY_SIZE) == 0;
}

GHashTable *ldg_lane_table_new(void)
{
    return g_hash_table_new_full(hash_lane, lanes_are_equal, g_free, NULL);
}

static void add_lane(LdgRealm *realm, const LdgLane *lane)
{
    guint found = GPOINTER_TO_UINT(g_hash_table_lookup(realm->known, lane));
    if (!found) {
        g_array_append_vals(realm->lanes, lane, 1);
        found = realm->lanes->len;
        g_hash_table_insert(realm->known, g_memdup2(lane, LANE_KEY_SIZE), GUINT_TO_POINTER(found));
    }
    uint32_t number = found - 1;
    g_array_append_val(ldg_realm_chart(realm, lane->chart)->lanes, number);
}

/* ---- Cutting ---- */

typedef struct {
    LdgRange range;
    LdgTerms terms;
} Cover;

typedef struct {
    LdgRealm *realm;
    const LdgChart *chart;
    LdgLane lane; /* so far; its bounds are empty before the first stretch */
    GArray *covers;
} Cutter;

/* The places of the feet to which a zone adds terms in that chart. Ground that a shut door leaves
 * is there when it is open too, so that adds none; but a pole needs its ladder. */
static bool find_places(const Cutter *cutter, const LdgZone *zone, LdgBox *places, LdgTerms *terms)
{
    LdgBox grown = ldg_grown_bounds(&cutter->realm->mover.movement, zone->box);
    if (zone->pickup) {
        *places = ldg_box_grow(grown, PICKUP_SLACK, PICKUP_SLACK);
        *terms = (LdgTerms){.touches = zone->pickup};
    } else if (zone->barrier & cutter->chart->open) {
        *places = ldg_box_grow(grown, -1, cutter->lane.is_pole ? -1 : -LDG_GROUND_TOLERANCE);
        *terms = (LdgTerms){.open = zone->barrier};
    } else {
        *places = grown;
        *terms = (LdgTerms){.shut = zone->barrier};
    }
    return !terms->shut || (zone->is_ladder && cutter->lane.is_pole);
}

/* `span` is NULL for a pole. */
static void list_covers(Cutter *cutter, LdgBox bounds, const LdgSpan *span)
{
    const LdgRealm *realm = cutter->realm;
    LdgBox near =
        ldg_body_bounds(&realm->mover.movement, ldg_box_grow(bounds, LDG_PIXEL, LDG_PIXEL));
    cutter->covers->len = 0;
    uint32_t cursor = 0;
    for (const LdgZone *zone; (zone = ldg_locks_next(realm->locks, near, &cursor));) {
        LdgBox places;
        Cover cover;
        if (!find_places(cutter, zone, &places, &cover.terms) || !ldg_boxes_meet(places, bounds))
            continue;
        LdgRange across = {MAX(places.left, bounds.left), MIN(places.right, bounds.right)};
        cover.range = span ? ldg_face_range(span->face, across, places.top, places.bottom)
                           : (LdgRange){places.top, places.bottom};
        if (cover.range.left <= cover.range.right)
            g_array_append_val(cutter->covers, cover);
    }
}

/* Adds the terms at `at`, and gives how far they last, up to `end`. */
static LdgFixed read_covers(const GArray *covers, LdgFixed at, LdgFixed end, LdgTerms *terms)
{
    for (guint i = 0; i < covers->len; i++) {
        const Cover *cover = &g_array_index(covers, Cover, i);
        if (cover->range.left > at) {
            end = MIN(end, cover->range.left - 1);
        } else if (cover->range.right >= at) {
            end = MIN(end, cover->range.right);
            terms->open |= cover->terms.open;
            terms->shut |= cover->terms.shut;
            terms->touches |= cover->terms.touches;
        }
    }
    return end;
}

static void add_stretch(Cutter *cutter, LdgPoint from, LdgPoint to, LdgTerms terms)
{
    LdgLane *lane = &cutter->lane;
    if (!ldg_box_is_empty(lane->bounds) && memcmp(&terms, &lane->terms, sizeof terms) != 0) {
        add_lane(cutter->realm, lane);
        lane->bounds = LDG_EMPTY_BOX;
    }
    if (ldg_box_is_empty(lane->bounds))
        lane->from = from;
    lane->to = to;
    lane->terms = terms;
    lane->bounds = ldg_box_union(lane->bounds, ldg_box_between(from, to));
}

static void cut_span(Cutter *cutter, const LdgSpan *span)
{
    uint32_t item = ldg_world_piece(cutter->chart->graph->ground.scene.world, span->piece)->item;
    LdgBarrierSet underfoot = ldg_locks_barrier_of(cutter->realm->locks, item);
    list_covers(cutter, span->bounds, span);
    for (LdgFixed x = span->bounds.left, end; x <= span->bounds.right; x = end + 1) {
        LdgTerms terms = {.shut = underfoot};
        end = read_covers(cutter->covers, x, span->bounds.right, &terms);
        add_stretch(cutter, ldg_span_place(span, x), ldg_span_place(span, end), terms);
    }
}

static void cut_pole(Cutter *cutter, LdgBox line)
{
    list_covers(cutter, line, NULL);
    for (LdgFixed y = line.top, end; y <= line.bottom; y = end + 1) {
        LdgTerms terms = {0};
        end = read_covers(cutter->covers, y, line.bottom, &terms);
        add_stretch(cutter, (LdgPoint){line.left, y}, (LdgPoint){line.left, end}, terms);
    }
}

static void cut_surface(LdgRealm *realm, uint32_t number, uint32_t surface)
{
    LdgChart *chart = ldg_realm_chart(realm, number);
    const LdgGround *ground = &chart->graph->ground;
    const LdgSurface *whole = ldg_ground_surface(ground, surface);
    g_autoptr(GArray) covers = g_array_new(FALSE, FALSE, sizeof(Cover));
    LdgLane lane = {.bounds = LDG_EMPTY_BOX,
                    .is_pole = ldg_ground_is_pole(ground, surface),
                    .chart = number,
                    .surface = surface};
    Cutter cutter = {realm, chart, lane, covers};
    chart->first_lane[surface] = chart->lanes->len;
    if (lane.is_pole)
        cut_pole(&cutter, whole->bounds);
    for (uint32_t i = 0; i < whole->span_count; i++)
        cut_span(&cutter, ldg_ground_span(ground, whole->first_span + i));
    add_lane(realm, &cutter.lane);
    g_array_append_val(chart->lanes, (uint32_t){LDG_NO_INDEX});
}

const uint32_t *ldg_realm_cut(LdgRealm *realm, uint32_t chart, uint32_t surface)
{
    const LdgChart *own = ldg_realm_chart(realm, chart);
    if (own->first_lane[surface] == LDG_NO_INDEX)
        cut_surface(realm, chart, surface);
    return &g_array_index(own->lanes, uint32_t, own->first_lane[surface]);
}

uint32_t ldg_realm_lane_at(LdgRealm *realm, uint32_t chart, LdgPlace place)
{
    const uint32_t *lanes = ldg_realm_cut(realm, chart, place.surface);
    for (; lanes[1] != LDG_NO_INDEX; lanes++) {
        const LdgLane *next = ldg_realm_lane(realm, lanes[1]);
        if (along(next, next->from) > along(next, place.point))
            break;
    }
    return *lanes;
}

/* ---- Places on lanes ---- */

static bool lane_holds(const LdgRealm *realm, const LdgLane *lane, LdgPoint point)
{
    if (along(lane, point) < along(lane, lane->from) || along(lane, point) > along(lane, lane->to))
        return false;
    return lane->is_pole ? point.x == lane->from.x
                         : ldg_span_holds(ldg_ground_span_at(ldg_lane_ground(realm, lane),
                                                             lane->surface, point.x),
                                          point);
}

static uint32_t next_holding(const LdgRealm *realm, LdgPoint point, bool is_pole, uint32_t *cursor)
{
    LdgBox around = ldg_box_grow(ldg_box_between(point, point), 0, LDG_GROUND_TOLERANCE);
    for (uint32_t i; (i = ldg_realm_next(realm, around, cursor)) != LDG_NO_INDEX;) {
        const LdgLane *lane = ldg_realm_lane(realm, i);
        if (lane->is_pole == is_pole && lane_holds(realm, lane, point))
            return i;
    }
    return LDG_NO_INDEX;
}

LdgBody ldg_move_start(const LdgRealm *realm, const LdgLaneMove *move, LdgProbe *probe)
{
    LdgBody body = ldg_body_standing(move->link.from.point);
    if (ldg_realm_lane(realm, move->from)->is_pole)
        body.mode = LDG_MODE_CLIMB;
    else
        body.position = ldg_exact_place(probe, body.position);
    return body;
}

uint32_t ldg_realm_locate(const LdgRealm *realm, const LdgBody *body, LdgPickupSet taken,
                          LdgBarrierSet open)
{
    uint32_t best[2] = {LDG_NO_INDEX, LDG_NO_INDEX}, cursor = 0;
    for (uint32_t i; (i = next_holding(realm, body->position, body->mode == LDG_MODE_CLIMB,
                                       &cursor)) != LDG_NO_INDEX;) {
        LdgTerms terms = ldg_realm_lane(realm, i)->terms;
        bool is_left = terms.touches & ~taken;
        if (ldg_doors_allow(terms, open))
            best[is_left] = MIN(best[is_left], i);
    }
    return best[best[0] == LDG_NO_INDEX];
}

bool ldg_lane_find_place(const LdgRealm *realm, const LdgLane *lane, LdgBox box, LdgFixed x,
                         LdgPoint *place)
{
    const LdgGround *ground = ldg_lane_ground(realm, lane);
    LdgRange within = {MAX(lane->from.x, box.left), MIN(lane->to.x, box.right)};
    const LdgSpan *last = ldg_ground_span_at(ground, lane->surface, within.right);
    bool is_found = false;
    for (const LdgSpan *span = ldg_ground_span_at(ground, lane->surface, within.left); span <= last;
         span++) {
        LdgRange range =
            ldg_range_overlap(within, (LdgRange){span->bounds.left, span->bounds.right});
        range = ldg_face_range(span->face, range, box.top, box.bottom);
        if (range.left > range.right)
            continue;
        LdgPoint nearest = ldg_span_place(span, ldg_clamp(x, range.left, range.right));
        if (!is_found || ldg_abs(nearest.x - x) < ldg_abs(place->x - x))
            *place = nearest;
        is_found = true;
    }
    return is_found;
}

/* ---- Steps ---- */

static void add_step(LdgRealm *realm, uint32_t from, LdgPoint start, uint32_t to, LdgPoint end)
{
    LdgLaneMove step = {.from = from,
                        .to = to,
                        .terms = ldg_realm_lane(realm, to)->terms,
                        .link = {.from = {start, 0}, .to = {end, 0}, .margin = LDG_AMPLE_MARGIN}};
    if (ldg_point_equal(start, end))
        step.terms.touches = 0; /* it touches nothing new */
    g_array_append_val(realm->moves, step);
}

void ldg_realm_add_steps(LdgRealm *realm, uint32_t chart, uint32_t surface)
{
    for (const uint32_t *lanes = ldg_realm_cut(realm, chart, surface); lanes[1] != LDG_NO_INDEX;
         lanes++) {
        LdgPoint end = ldg_realm_lane(realm, lanes[0])->to;
        LdgPoint start = ldg_realm_lane(realm, lanes[1])->from;
        add_step(realm, lanes[0], end, lanes[1], start);
        add_step(realm, lanes[1], start, lanes[0], end);
    }
}

static void join_at(LdgRealm *realm, uint32_t number, LdgPoint point)
{
    const LdgLane *lane = ldg_realm_lane(realm, number);
    uint32_t cursor = 0;
    for (uint32_t i; (i = next_holding(realm, point, lane->is_pole, &cursor)) != LDG_NO_INDEX;) {
        const LdgLane *other = ldg_realm_lane(realm, i);
        if (other->chart != lane->chart && other->terms.touches == lane->terms.touches) {
            add_step(realm, number, point, i, point);
            add_step(realm, i, point, number, point);
        }
    }
}

/* Of two that overlap, one has an end on the other. */
void ldg_realm_join_lanes(LdgRealm *realm)
{
    ldg_index_spans(&realm->tree, realm->lanes);
    for (uint32_t i = 0; i < realm->lanes->len; i++) {
        join_at(realm, i, ldg_realm_lane(realm, i)->from);
        join_at(realm, i, ldg_realm_lane(realm, i)->to);
    }
}
