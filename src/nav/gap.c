#include "gap.h"

#include "arc.h"
#include "clearance.h"
#include "links.h"

/* Of the ends of a surface's spans, and of all the leaps between two shores. */
#define MAX_JOINTS 12
#define MAX_LEAPS 20
#define MAX_HOLES 200

#define TICKS_AFTER_PEAK 8

/* What a px of an opening and a degree of a slope count for, against a px of a jump. */
#define OPENING_WEIGHT 4
#define SLOPE_WEIGHT 3

typedef struct {
    LdgLeap leap;
    LdgShortfall shortfall;
    int64_t cost, length;
} Option;

LdgPoint ldg_shore_place(const LdgGround *ground, LdgShore shore, LdgPoint point)
{
    if (ldg_shore_is_ground(ground, shore))
        return ldg_ground_place(ground, shore.surface, point.x);
    return (LdgPoint){ldg_clamp(point.x, shore.bounds.left, shore.bounds.right),
                      ldg_clamp(point.y, shore.bounds.top, shore.bounds.bottom)};
}

int64_t ldg_gap_estimate(const LdgMover *mover, LdgBox from, LdgBox to)
{
    const LdgMovement *movement = &mover->movement;
    LdgFixed arms = movement->ledge_grab ? movement->height : 0;
    int64_t high = (int64_t)from.top - to.bottom - movement->jump_height -
                   ldg_height_in_hand(movement, 0) - ldg_max(arms, movement->step_height);
    int64_t deep = 0, depth = MAX((int64_t)to.bottom - from.top, 0);
    if (movement->max_fall != LDG_NO_LIMIT)
        deep = (int64_t)to.top - from.bottom - movement->max_fall;
    int64_t range = ldg_flight_range(mover, movement->jump_height, -(LdgFixed)depth - arms);
    int64_t far = MAX((int64_t)to.left - from.right, (int64_t)from.left - to.right) -
                  range * (1 + movement->air_jumps + movement->wall_jump);
    return ldg_length(MAX(MAX(high, deep), 0), MAX(far, 0));
}

/* ---- Where to try ---- */

static void add_option(GArray *options, LdgLeap leap, LdgPoint from, LdgPoint to)
{
    leap.from = ldg_shore_place(leap.ground, leap.source, from);
    leap.to = ldg_shore_place(leap.ground, leap.target, to);
    for (guint i = 0; i < options->len; i++) {
        const LdgLeap *other = &g_array_index(options, Option, i).leap;
        if (ldg_point_equal(other->from, leap.from) && ldg_point_equal(other->to, leap.to))
            return;
    }
    LdgShortfall by = ldg_leap_shortfall(&leap);
    Option option = {
        leap, by, ldg_length((int64_t)by.high + by.deep, by.far),
        ldg_length((int64_t)leap.to.x - leap.from.x, (int64_t)leap.to.y - leap.from.y)};
    g_array_append_val(options, option);
}

/* The ends of a shore's spans that lie near `other`, at most `limit`; or a box's corners. */
static GArray *list_joints(const LdgGround *ground, LdgShore shore, LdgBox other, LdgFixed near,
                           int limit)
{
    GArray *joints = g_array_new(FALSE, FALSE, sizeof(LdgPoint));
    if (!ldg_shore_is_ground(ground, shore)) {
        LdgPoint nearest = ldg_shore_place(ground, shore, (LdgPoint){other.left, other.top});
        LdgPoint ends[] = {{nearest.x, shore.bounds.top}, {nearest.x, shore.bounds.bottom}};
        return g_array_append_vals(joints, ends, 2);
    }
    const LdgSpan *first = ldg_ground_span_at(ground, shore.surface, other.left - near);
    const LdgSpan *last = ldg_ground_span_at(ground, shore.surface, other.right + near);
    for (ptrdiff_t i = 0; i <= last - first; i += (last - first) / limit + 1) {
        LdgPoint joint = ldg_span_place(first + i, first[i].bounds.right);
        g_array_append_val(joints, joint);
    }
    return joints;
}

/* The y at which a shore has that end: any, for one that is not ground. */
static LdgPoint end_of(const LdgGround *ground, LdgShore shore, int way, LdgFixed y)
{
    return ldg_shore_place(ground, shore, (LdgPoint){ldg_box_end(shore.bounds, way), y});
}

static int compare_options(const void *first, const void *second)
{
    const Option *a = first, *b = second;
    return ldg_sign(a->cost != b->cost ? a->cost - b->cost : a->length - b->length);
}

/* From edge to edge, round either edge, and from or to the joints between. The nearest first. */
static GArray *list_options(LdgLeap leap)
{
    const LdgGround *ground = leap.ground;
    LdgFixed width = ground->mover.movement.width, unit = ldg_gap_unit(&ground->mover.movement);
    GArray *options = g_array_new(FALSE, FALSE, sizeof(Option));
    const LdgFixed offsets[] = {2 * LDG_BRINK, width / 2, 2 * width};
    for (int way = -1; way <= 1; way += 2) {
        LdgPoint edge = end_of(ground, leap.source, way, leap.target.bounds.top);
        LdgPoint brink = end_of(ground, leap.target, -way, edge.y);
        for (size_t i = 0; i < G_N_ELEMENTS(offsets); i++) {
            add_option(options, leap, (LdgPoint){brink.x - way * offsets[i], brink.y}, brink);
            add_option(options, leap, edge, (LdgPoint){edge.x + way * offsets[i], edge.y});
        }
    }
    g_autoptr(GArray) near =
        list_joints(ground, leap.source, leap.target.bounds, 2 * unit, MAX_JOINTS);
    g_autoptr(GArray) far =
        list_joints(ground, leap.target, leap.source.bounds, 2 * unit, MAX_JOINTS);
    g_array_append_vals(near, far->data, far->len);
    for (guint i = 0; i < near->len; i++)
        add_option(options, leap, g_array_index(near, LdgPoint, i),
                   g_array_index(near, LdgPoint, i));
    g_array_sort(options, compare_options);
    return options;
}

/* ---- Verdicts ---- */

typedef struct {
    LdgLeap leap;
    LdgGap gap;
} Verdict;

static Verdict make_verdict(const LdgLeap *leap, LdgCause cause, int32_t amount, int64_t cost)
{
    return (Verdict){*leap, {cause, amount, 0, leap->from, leap->to, leap->from, cost}};
}

static void keep_cheaper(Verdict *best, Verdict other)
{
    if (other.gap.cost < best->gap.cost)
        *best = other;
}

static Verdict judge_shortfall(const Option *option)
{
    const LdgLeap *leap = &option->leap;
    LdgShortfall by = option->shortfall;
    bool harmed;
    /* What it has to get over first makes the fall longer. */
    LdgFixed hurdle = by.deep ? ldg_leap_hurdle(leap) : 0;
    by.deep += hurdle;
    Verdict verdict =
        make_verdict(leap, LDG_CAUSE_TOO_FAR, by.far, option->cost + hurdle + hurdle / 8);
    if (by.high || by.deep) {
        verdict.gap.cause = by.high ? LDG_CAUSE_TOO_HIGH : LDG_CAUSE_LONG_FALL;
        verdict.gap.amount = by.high + by.deep;
        verdict.gap.also_far = by.far;
    } else if (ldg_leap_walks(leap, &harmed) && harmed) {
        verdict = make_verdict(leap, LDG_CAUSE_HAZARD, 0, option->cost);
    } else if (by.run_up) {
        verdict = make_verdict(leap, LDG_CAUSE_NO_RUN_UP, by.run_up, option->cost);
    }
    return verdict;
}

static Verdict judge_flight(const LdgLeap *leap)
{
    LdgOutcome outcome = ldg_leap_fly(leap, NULL);
    LdgFixed unit = ldg_gap_unit(&leap->ground->mover.movement);
    int64_t cost = outcome.arrives ? outcome.amount : unit / 2 + MIN(outcome.distance, 3 * unit);
    if (outcome.arrives && outcome.cause && !outcome.amount)
        cost = unit;
    if (!outcome.arrives && !outcome.cause)
        outcome.cause = ldg_leap_obstacle(leap, &outcome.spot);
    return make_verdict(leap, outcome.cause ? outcome.cause : LDG_CAUSE_TOO_EXACT, outcome.amount,
                        cost);
}

/* A floor goes on across a hole that is too narrow, which leaves only a joint. */
static void try_holes(LdgLeap leap, Verdict *best)
{
    bool falls = leap.target.bounds.top > leap.source.bounds.top;
    LdgShore upper = falls ? leap.source : leap.target, lower = falls ? leap.target : leap.source;
    g_autoptr(GArray) joints = list_joints(leap.ground, upper, lower.bounds, 0, MAX_HOLES);
    for (guint i = 0; i < joints->len; i++) {
        leap.from = ldg_shore_place(leap.ground, leap.source, g_array_index(joints, LdgPoint, i));
        leap.to = ldg_shore_place(leap.ground, leap.target, g_array_index(joints, LdgPoint, i));
        LdgFixed excess = leap.from.x == leap.to.x ? ldg_leap_excess_width(&leap) : 0;
        if (excess == 0)
            continue;
        LdgShortfall by = ldg_leap_shortfall(&leap);
        keep_cheaper(best, make_verdict(&leap, LDG_CAUSE_NARROW_OPENING, excess,
                                        (int64_t)OPENING_WEIGHT * excess + by.high + by.deep));
    }
}

/* Along the ground, from the end of one to the end of the other. */
static void try_on_foot(LdgLeap leap, int way, Verdict *best)
{
    leap.from = end_of(leap.ground, leap.source, way, leap.target.bounds.top);
    leap.to = end_of(leap.ground, leap.target, -way, leap.from.y);
    if (leap.from.x == leap.to.x || ldg_leap_way(&leap) != way)
        return;
    LdgAngle steep = ldg_leap_excess_slope(&leap);
    if (steep > 0)
        keep_cheaper(
            best, make_verdict(&leap, LDG_CAUSE_STEEP_SLOPE, steep, (int64_t)SLOPE_WEIGHT * steep));
    bool harmed;
    LdgFixed tall = ldg_leap_has_room(&leap) || ldg_leap_walks(&leap, &harmed)
                        ? 0
                        : ldg_leap_excess_height(&leap);
    if (tall == 0)
        return;
    LdgShortfall by = ldg_leap_shortfall(&leap);
    keep_cheaper(best, make_verdict(&leap, LDG_CAUSE_LOW_OPENING, tall,
                                    (int64_t)OPENING_WEIGHT * tall + by.high + by.deep));
}

static Verdict judge(LdgLeap leap)
{
    g_autoptr(GArray) options = list_options(leap);
    const Option *option = &g_array_index(options, Option, 0);
    LdgFixed unit = ldg_gap_unit(&leap.ground->mover.movement);
    Verdict best = make_verdict(&option->leap, LDG_CAUSE_NONE, 0,
                                option->cost + (int64_t)LDG_WALL_UNITS * unit + option->length / 8);
    for (guint i = 0, flown = 0; i < MIN(options->len, MAX_LEAPS) && option[i].cost < best.gap.cost;
         i++) {
        const LdgLeap *way = &option[i].leap;
        if (flown > 0 && option[i].cost > 0)
            break; /* to aim further than it need is no better reason */
        bool has_room = ldg_leap_has_room(way);
        if (has_room && option[i].cost > 0)
            keep_cheaper(&best, judge_shortfall(&option[i]));
        else if (has_room && flown++ < MAX_LEAPS / 4)
            keep_cheaper(&best, judge_flight(way));
        else if (!has_room && ldg_leap_has_room_to_drop(way))
            keep_cheaper(&best, make_verdict(way, LDG_CAUSE_CANNOT_DROP, 0, option[i].cost + unit));
    }
    for (int way = -1; way <= 1; way += 2)
        try_on_foot(leap, way, &best);
    try_holes(leap, &best);
    if (best.gap.cause == LDG_CAUSE_NONE)
        best.gap.cause = ldg_leap_obstacle(&best.leap, &best.gap.spot);
    return best;
}

/* ---- Margins ---- */

static void replay(const LdgGround *ground, const LdgLink *link, const LdgInputRun *runs,
                   GArray *arc)
{
    int facing = link->to.point.x < link->from.point.x ? -1 : 1;
    LdgBody body = ldg_ground_body_at(ground, link->from);
    LdgFrame frame = ldg_frame_of(&body, facing);
    g_array_append_val(g_array_set_size(arc, 0), frame);
    for (uint32_t i = 0; i < link->run_count; i++) {
        for (int32_t tick = 0; tick < runs[i].ticks; tick++) {
            body = ldg_mover_step(&ground->mover, ground->scene, body, runs[i].input);
            frame = ldg_frame_of(&body, facing);
            g_array_append_val(arc, frame);
        }
    }
}

static bool has_link_at_margin(const LdgLeap *leap, LdgFixed margin, GArray *arc)
{
    LdgGround lenient = *leap->ground; /* its surfaces do not depend on the margin */
    lenient.mover.movement.min_margin = margin;
    g_autoptr(LdgLinkFinder) finder = ldg_link_finder_new(&lenient);
    LdgLinkList list;
    ldg_link_list_init(&list);
    ldg_find_links(finder, leap->source.surface, &list);
    bool found = false;
    for (guint i = 0; i < list.links->len && !found; i++) {
        const LdgLink *link = &g_array_index(list.links, LdgLink, i);
        found = link->to.surface == leap->target.surface;
        if (found && arc)
            replay(&lenient, link, &g_array_index(list.runs, LdgInputRun, link->first_run), arc);
    }
    ldg_link_list_clear(&list);
    return found;
}

/* By how much the best link falls short of min_margin, or 0 if there is none at all. Each step of
 * measuring it is a search, so without an `arc` to show it gives the most that it can be. */
static LdgFixed find_lacking_margin(const LdgLeap *leap, GArray *arc)
{
    LdgFixed asked = leap->ground->mover.movement.min_margin, has = 0, lacks = asked;
    if (asked == 0 || !has_link_at_margin(leap, 0, arc))
        return 0;
    while (arc && lacks - has > LDG_BRINK) {
        LdgFixed middle = (has + lacks) / 2;
        *(has_link_at_margin(leap, middle, arc) ? &has : &lacks) = middle;
    }
    return asked - has;
}

/* ---- The arc ---- */

/* A jump from the very foot of a wall is a line up it, which shows less than one from further back.
 */
static LdgLeap step_back(LdgLeap leap)
{
    const LdgMover *mover = &leap.ground->mover;
    LdgFixed run = mover->run_stride * ldg_rise_ticks(mover, mover->movement.jump_height) * 3 / 4;
    LdgLeap back = leap;
    back.from = ldg_shore_place(leap.ground, leap.source,
                                (LdgPoint){leap.to.x - ldg_leap_way(&leap) * run, leap.from.y});
    bool is_as_good =
        ldg_abs(leap.to.x - leap.from.x) < run && back.from.y == leap.from.y &&
        ldg_leap_fly(&back, NULL).distance <= ldg_leap_fly(&leap, NULL).distance + LDG_PIXEL;
    return is_as_good ? back : leap;
}

/* What follows a jump that is too low is only a slide back down. */
static void cut_after_peak(GArray *arc)
{
    guint peak = 0;
    for (guint i = 1; i < arc->len; i++)
        if (g_array_index(arc, LdgFrame, i).position.y <
            g_array_index(arc, LdgFrame, peak).position.y)
            peak = i;
    g_array_set_size(arc, MIN(arc->len, peak + TICKS_AFTER_PEAK));
}

static void trace(Verdict *verdict, GArray *arc)
{
    LdgGap *gap = &verdict->gap;
    LdgLeap leap = verdict->leap;
    g_array_set_size(arc, 0);
    if (gap->cause == LDG_CAUSE_LOW_OPENING || gap->cause == LDG_CAUSE_NARROW_OPENING ||
        gap->cause == LDG_CAUSE_FLOOR || gap->cause == LDG_CAUSE_CANNOT_DROP)
        return; /* it cannot even set off */
    if (gap->cause == LDG_CAUSE_STEEP_SLOPE) {
        ldg_leap_trace_walk(&leap, leap.ground->mover.movement.max_slope + gap->amount, arc);
        return;
    }
    if (gap->cause == LDG_CAUSE_TOO_HIGH)
        leap = step_back(leap);
    LdgOutcome outcome = ldg_leap_fly(&leap, arc);
    if (gap->cause == LDG_CAUSE_TOO_HIGH)
        cut_after_peak(arc);
    gap->from = leap.from;
    gap->spot = outcome.spot;
    if (gap->cause == LDG_CAUSE_TOO_HIGH)
        gap->spot = (LdgPoint){gap->to.x, gap->to.y + gap->amount};
    else if (gap->cause == LDG_CAUSE_TOO_FAR)
        gap->spot = (LdgPoint){gap->to.x - ldg_leap_way(&leap) * gap->amount, gap->to.y};
    else if (gap->cause == LDG_CAUSE_LONG_FALL && leap.target.surface != LDG_NO_INDEX)
        gap->spot = (LdgPoint){gap->to.x, gap->to.y - gap->amount};
}

LdgGap ldg_judge_gap(const LdgGround *ground, LdgShore from, LdgShore to, GArray *arc)
{
    Verdict verdict = judge((LdgLeap){.ground = ground, .source = from, .target = to});
    LdgGap *gap = &verdict.gap;
    if (arc)
        trace(&verdict, arc);
    if (gap->cause == LDG_CAUSE_HAZARD)
        gap->amount = ldg_leap_excess_hazard(&verdict.leap);
    LdgShortfall by = ldg_leap_shortfall(&verdict.leap);
    LdgFixed lacking = by.high || by.deep || by.far ? 0 : find_lacking_margin(&verdict.leap, arc);
    if (lacking > 0)
        *gap = (LdgGap){LDG_CAUSE_MARGIN, lacking, 0, gap->from, gap->to, gap->to, lacking};
    return *gap;
}
