#include "links.h"

#include "arc.h"
#include "nooks.h"
#include "retry.h"
#include "rides.h"
#include "steer.h"
#include "wave.h"

/* For each target, over all of a surface's waves. A link that works but is tight counts as several
 * misses, since another is only wanted for its looks. */
#define MAX_MISSES 48
#define TIGHT_LINK_MISSES 4

/* In ticks played, and a wave's units of work.  */
#define WORK_FOR_A_SURFACE 200000
#define WORK_FOR_A_TAKEOFF 20000

/* Flights for each target that waves saw and nothing got to, and ticks for all of a surface's. */
#define MAX_RETRIES 96
#define WORK_FOR_RETRIES 5000

/* Steering is for the neighbours. Waves find what lies further down than this many bodies. */
#define STEERING_DEPTH 16

/* What is known of the way to one surface from the one being searched. */
typedef struct {
    uint32_t search; /* that the rest is about */
    uint32_t link;   /* the one to replace with a better, or LDG_NO_INDEX */
    int misses, retries;
    bool is_linked; /* safely */
} Target;

struct LdgLinkFinder {
    const LdgGround *ground;
    LdgPilot pilot;
    LdgWave wave;
    Target *targets;  /* one for each surface */
    GArray *takeoffs; /* LdgTakeoff */
    GArray *heights;  /* LdgFixed */
    GArray *steps;    /* LdgStepOver */
    GArray *near;     /* uint32_t: surfaces */
    GArray *doubts;   /* LdgDoubt */

    uint32_t search; /* counts them, from 1 */
    uint32_t surface;
    LdgLinkList *list;
    int64_t budget, steering_work;
    bool cut_short;
};

void ldg_link_list_init(LdgLinkList *list)
{
    *list = (LdgLinkList){g_array_new(FALSE, FALSE, sizeof(LdgLink)),
                          g_array_new(FALSE, FALSE, sizeof(LdgInputRun)),
                          g_array_new(FALSE, FALSE, sizeof(uint32_t))};
}

void ldg_link_list_clear(LdgLinkList *list)
{
    g_clear_pointer(&list->links, g_array_unref);
    g_clear_pointer(&list->runs, g_array_unref);
    g_clear_pointer(&list->unsure, g_array_unref);
}

LdgLinkFinder *ldg_link_finder_new(const LdgGround *ground)
{
    LdgLinkFinder *finder = g_new0(LdgLinkFinder, 1);
    finder->ground = ground;
    ldg_pilot_init(&finder->pilot, ground);
    ldg_wave_init(&finder->wave, ground);
    finder->targets = g_new0(Target, ground->surfaces->len);
    finder->takeoffs = g_array_new(FALSE, FALSE, sizeof(LdgTakeoff));
    finder->heights = g_array_new(FALSE, FALSE, sizeof(LdgFixed));
    finder->steps = g_array_new(FALSE, FALSE, sizeof(LdgStepOver));
    finder->near = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    finder->doubts = g_array_new(FALSE, FALSE, sizeof(LdgDoubt));
    return finder;
}

void ldg_link_finder_free(LdgLinkFinder *finder)
{
    ldg_pilot_clear(&finder->pilot);
    ldg_wave_clear(&finder->wave);
    g_free(finder->targets);
    g_array_unref(finder->takeoffs);
    g_array_unref(finder->heights);
    g_array_unref(finder->steps);
    g_array_unref(finder->near);
    g_array_unref(finder->doubts);
    g_free(finder);
}

static Target *target_of(LdgLinkFinder *finder, uint32_t surface)
{
    Target *target = &finder->targets[surface];
    if (target->search != finder->search)
        *target = (Target){finder->search, LDG_NO_INDEX, 0, 0, false};
    return target;
}

static bool is_wanted(uint32_t surface, void *data)
{
    LdgLinkFinder *finder = data;
    return surface != finder->surface && target_of(finder, surface)->misses < MAX_MISSES;
}

static bool has_link(LdgLinkFinder *finder, uint32_t surface)
{
    const Target *target = target_of(finder, surface);
    return target->is_linked || target->link != LDG_NO_INDEX;
}

int64_t ldg_link_finder_work(const LdgLinkFinder *finder)
{
    return finder->steering_work + finder->pilot.work + finder->wave.work +
           finder->wave.branches.work;
}

static bool has_budget(LdgLinkFinder *finder)
{
    bool has_some =
        finder->pilot.work + finder->wave.work + finder->wave.branches.work <= finder->budget;
    finder->cut_short |= !has_some;
    return has_some;
}

/* Keeps every safe link, and of the tight ones to a surface only the best. */
static bool keep_link(LdgLinkFinder *finder, LdgLink link, const LdgInputRun *runs)
{
    GArray *links = finder->list->links;
    Target *target = target_of(finder, link.to.surface);
    bool is_safe = link.margin == LDG_AMPLE_MARGIN;
    LdgLink *tight =
        target->link == LDG_NO_INDEX ? NULL : &g_array_index(links, LdgLink, target->link);
    target->misses += is_safe ? MAX_MISSES : TIGHT_LINK_MISSES;
    if (link.margin < 0 || (tight && tight->margin >= link.margin))
        return false;

    link.first_run = finder->list->runs->len;
    g_array_append_vals(finder->list->runs, runs, link.run_count);
    if (tight) {
        *tight = link;
    } else {
        target->link = links->len;
        g_array_append_val(links, link);
    }
    if (is_safe)
        target->link = LDG_NO_INDEX;
    target->is_linked |= is_safe;
    return is_safe;
}

static bool keep_flight(LdgLink *link, void *data)
{
    LdgLinkFinder *finder = data;
    const LdgInputRun *runs = &g_array_index(finder->pilot.runs, LdgInputRun, 0);
    link->margin = ldg_pilot_margin(&finder->pilot, link, runs);
    return keep_link(finder, *link, runs);
}

static void keep_played(LdgLinkFinder *finder, const LdgLink *link)
{
    if (link->to.surface != finder->surface)
        keep_link(finder, *link, &g_array_index(finder->pilot.runs, LdgInputRun, 0));
}

/* Steps that did not make a chain: onto the middle of other ground, or with no way back. */
static void find_steps(LdgLinkFinder *finder, const LdgSpan *span, int way)
{
    LdgProbe *probe = &finder->pilot.probe;
    ldg_ground_step_over(finder->ground, probe, span, way, finder->steps);
    for (guint i = 0; i < finder->steps->len; i++) {
        LdgStepOver step = g_array_index(finder->steps, LdgStepOver, i);
        if (step.span->surface == finder->surface)
            continue;
        LdgPoint end = ldg_exact_place(probe, ldg_span_place(span, ldg_box_end(span->bounds, way)));
        if (finder->ground->mover.ground_rate > 0) {
            LdgLink link;
            if (ldg_pilot_step(&finder->pilot, (LdgPlace){end, finder->surface}, step.point.x,
                               &link))
                keep_played(finder, &link);
            continue;
        }
        LdgInputRun run = {1, {.move = step.point.x - end.x}};
        keep_link(finder,
                  (LdgLink){.from = {end, finder->surface},
                            .to = {step.point, step.span->surface},
                            .kind = LDG_STEP_WALK,
                            .ticks = 1,
                            .margin = LDG_AMPLE_MARGIN,
                            .run_count = 1},
                  &run);
    }
}

/* Replaces `near` with the other surfaces that have a span in `box`, or with the poles there. */
static void find_near(LdgLinkFinder *finder, LdgBox box, bool poles)
{
    const LdgGround *ground = finder->ground;
    GArray *near = finder->near;
    uint32_t cursor = 0;
    finder->wave.visited = ldg_box_union(finder->wave.visited, box);
    near->len = 0;
    for (uint32_t pole;
         poles && (pole = ldg_ground_next_pole(ground, box, &cursor)) != LDG_NO_INDEX;)
        g_array_append_val(near, pole);
    for (const LdgSpan *span; !poles && (span = ldg_ground_next(ground, box, &cursor));)
        g_array_append_val(near, span->surface);
    ldg_sort_surfaces(near);
    uint32_t *found = &g_array_index(near, uint32_t, 0);
    guint kept = 0;
    for (guint i = 0; i < near->len; i++)
        if (found[i] != finder->surface && (kept == 0 || found[i] != found[kept - 1]))
            found[kept++] = found[i];
    near->len = kept;
}

static void find_climbs(LdgLinkFinder *finder, const LdgSurface *surface)
{
    LdgBox around =
        ldg_box_grow(surface->bounds, ldg_pole_reach(&finder->ground->mover), LDG_PIXEL);
    bool is_pole = ldg_ground_is_pole(finder->ground, finder->surface);
    for (int poles = !is_pole; poles <= 1; poles++) {
        find_near(finder, around, poles);
        for (guint i = 0; i < finder->near->len; i++) {
            LdgLink link;
            if (ldg_find_climb(&finder->pilot, finder->surface,
                               g_array_index(finder->near, uint32_t, i), &link))
                keep_played(finder, &link);
        }
    }
}

static void steer_at_neighbours(LdgLinkFinder *finder, const LdgSurface *surface)
{
    const LdgMover *mover = &finder->ground->mover;
    LdgFixed floor = surface->bounds.bottom + STEERING_DEPTH * mover->movement.height;
    find_near(finder,
              ldg_landing_bounds(mover, surface->bounds, mover->movement.jump_height, floor),
              false);
    for (guint i = 0; i < finder->near->len; i++)
        ldg_steer(&finder->pilot, finder->surface, g_array_index(finder->near, uint32_t, i),
                  keep_flight, finder);
}

static bool wants_more(LdgLinkFinder *finder)
{
    const GPtrArray *targets = finder->wave.targets;
    for (guint i = 0; i < targets->len; i++)
        if (is_wanted(((const LdgSpan *)targets->pdata[i])->surface, finder))
            return true;
    return false;
}

static void follow_glances(LdgLinkFinder *finder)
{
    LdgWave *wave = &finder->wave;
    for (guint i = 0; i < wave->glances->len && wants_more(finder) && has_budget(finder); i++) {
        LdgLink link;
        if (ldg_wave_fly(wave, &g_array_index(wave->glances, LdgLanding, i), &finder->pilot,
                         &link) &&
            is_wanted(link.to.surface, finder))
            keep_flight(&link, finder);
    }
}

static void send_wave(LdgLinkFinder *finder, const LdgLaunch *launch, LdgGate gate)
{
    LdgWave *wave = &finder->wave;
    if (!ldg_wave_aim(wave, launch, is_wanted, finder))
        return;
    ldg_wave_run(wave, launch, gate);
    finder->cut_short |= wave->cut_short;
    for (guint i = 0; i < wave->landings->len && has_budget(finder); i++) {
        const LdgLanding *landing = &g_array_index(wave->landings, LdgLanding, i);
        LdgLink link;
        if (!is_wanted(landing->surface, finder))
            continue;
        if (ldg_wave_fly(wave, landing, &finder->pilot, &link) &&
            is_wanted(link.to.surface, finder))
            keep_flight(&link, finder);
        target_of(finder, landing->surface)->misses++;
        if (!has_link(finder, landing->surface))
            ldg_doubt_landing(wave, landing, finder->doubts);
    }
    follow_glances(finder);
}

static void add_height(GArray *heights, LdgFixed height)
{
    for (guint i = 0; i < heights->len; i++)
        if (g_array_index(heights, LdgFixed, i) == height)
            return;
    g_array_append_val(heights, height);
}

/* Whether a body could jump past the way in, in one tick. */
static bool is_cramped(LdgLinkFinder *finder, const LdgSpan *span)
{
    LdgFixed room = finder->ground->mover.movement.height / 4;
    for (int end = -1; end <= 1; end += 2) {
        LdgPoint feet = ldg_span_place(span, ldg_box_end(span->bounds, end));
        if (ldg_probe_overlaps(&finder->wave.probe, LDG_COLLISION_SOLID, feet,
                               (LdgPoint){feet.x, feet.y - room}))
            return true;
    }
    return false;
}

/* A wave shows which exact heights are worth a try: the one that just fits under each ceiling,
 * which goes furthest there, and the one that peaks at the floor of each low opening. The highest
 * meets all the level ones. */
static void send_fitted_waves(LdgLinkFinder *finder, LdgLaunch launch)
{
    LdgTakeoff *takeoff = &launch.takeoff;
    const LdgMovement *movement = &finder->ground->mover.movement;
    const LdgWave *wave = &finder->wave;
    bool is_highest = takeoff->input.jump == movement->jump_height;
    GArray *heights = finder->heights;
    heights->len = 0;
    for (int i = 0; is_highest && i < wave->ceiling_count; i++)
        add_height(heights, takeoff->y - wave->ceilings[i].y);
    for (guint i = 0; i < wave->glances->len; i++)
        add_height(heights, g_array_index(wave->glances, LdgLanding, i).rise);
    for (guint i = 0; is_highest && i < wave->targets->len; i++) {
        const LdgSpan *span = wave->targets->pdata[i];
        if (span->bounds.top == span->bounds.bottom && span->bounds.top < takeoff->y &&
            is_wanted(span->surface, finder) && is_cramped(finder, span))
            add_height(heights, takeoff->y - span->bounds.top);
    }
    for (guint i = 0; i < heights->len; i++) {
        takeoff->input.jump = g_array_index(heights, LdgFixed, i);
        if (takeoff->input.jump > movement->min_jump_height &&
            takeoff->input.jump < movement->jump_height)
            send_wave(finder, &launch, (LdgGate){0});
    }
}

static void try_launch(LdgLinkFinder *finder, const LdgLaunch *launch)
{
    const LdgMovement *movement = &finder->ground->mover.movement;
    LdgFixed height = launch->takeoff.input.jump;
    send_wave(finder, launch, (LdgGate){0});
    LdgGate ceilings[LDG_MAX_CEILINGS];
    int count = finder->wave.ceiling_count;
    memcpy(ceilings, finder->wave.ceilings, sizeof ceilings);
    if (height == 0)
        return;
    send_fitted_waves(finder, *launch);
    /* If even the lowest jump bumps, that is an arc of its own. */
    for (int i = 0; i < count && height == movement->min_jump_height; i++)
        send_wave(finder, launch, ceilings[i]);
}

/* Whether the body could as well land below that place on a wall, and jump up to it from there.
 * Without this, the search of each surface would go from wall to wall through the whole level. */
static bool is_served_from_below(LdgLinkFinder *finder, const LdgLaunch *branch)
{
    const LdgProbe *probe = &finder->wave.probe;
    LdgFixed height = finder->ground->mover.movement.jump_height * (1 + branch->air_jumps);
    LdgPoint place = {branch->takeoff.range.left, branch->takeoff.y};
    LdgPoint below = {place.x, place.y + height};
    finder->wave.visited = ldg_box_union(finder->wave.visited, ldg_box_between(place, below));
    LdgContact floor;
    if (!ldg_probe_sweep(probe, place, below, false, &floor) ||
        ldg_probe_overlaps(probe, LDG_COLLISION_HAZARD, place, floor.place))
        return false;
    const LdgSpan *span = ldg_ground_locate(finder->ground, floor.place);
    return span && target_of(finder, span->surface)->is_linked;
}

static void send_waves(LdgLinkFinder *finder)
{
    const LdgGround *ground = finder->ground;
    const LdgMovement *movement = &ground->mover.movement;
    ldg_list_takeoffs(ground, finder->surface, finder->takeoffs);
    finder->budget = WORK_FOR_A_SURFACE + (int64_t)WORK_FOR_A_TAKEOFF * finder->takeoffs->len;
    finder->budget *=
        1 + movement->air_jumps + movement->wall_jump + ldg_mover_accelerates(&ground->mover);
    for (guint i = 0; i < finder->takeoffs->len && has_budget(finder); i++) {
        LdgLaunch launch = ldg_launch_from(ground, &g_array_index(finder->takeoffs, LdgTakeoff, i));
        try_launch(finder, &launch);
    }

    LdgFixed heights[LDG_FEW_HEIGHTS];
    int count = ldg_list_heights(movement, LDG_FEW_HEIGHTS, heights);
    for (LdgLaunch branch;
         ldg_branches_next(&finder->wave.branches, &branch) && has_budget(finder);) {
        if (branch.off_wall && is_served_from_below(finder, &branch))
            continue;
        for (int i = 0; i < count; i++) {
            branch.takeoff.input.jump = heights[i];
            try_launch(finder, &branch);
        }
    }
}

static void find_nooks(LdgLinkFinder *finder, const LdgSurface *surface)
{
    find_near(finder, ldg_nook_bounds(&finder->ground->mover, surface->bounds), false);
    for (guint i = 0; i < finder->near->len; i++) {
        uint32_t nook = g_array_index(finder->near, uint32_t, i);
        LdgLink link;
        if (!has_link(finder, nook) && ldg_enter_nook(&finder->pilot, finder->surface, nook, &link))
            keep_flight(&link, finder);
    }
}

/* The doubts take turns, so that one hopeless kind of flight does not use up a target's retries. */
static void settle_doubts(LdgLinkFinder *finder)
{
    GArray *doubts = finder->doubts;
    int64_t most = finder->pilot.work + WORK_FOR_RETRIES;
    while (doubts->len > 0 && finder->pilot.work < most) {
        guint kept = 0;
        for (guint i = 0; i < doubts->len; i++) {
            LdgDoubt doubt = g_array_index(doubts, LdgDoubt, i);
            Target *target = target_of(finder, doubt.landing.surface);
            if (has_link(finder, doubt.landing.surface) || target->retries == MAX_RETRIES)
                continue;
            g_array_index(doubts, LdgDoubt, kept++) = doubt;
            LdgLink link;
            if (ldg_retry(&finder->wave, &doubt, (uint32_t)++target->retries, &finder->pilot,
                          &link) &&
                link.to.surface != finder->surface && !has_link(finder, link.to.surface))
                keep_flight(&link, finder);
        }
        doubts->len = kept;
    }
}

/* From where the feet have been, to all that the mover or a wave can have asked about there. */
static LdgBox find_searched(const LdgLinkFinder *finder, const LdgSurface *surface)
{
    const LdgMover *mover = &finder->ground->mover;
    LdgBox feet = ldg_box_union(finder->pilot.visited, finder->wave.visited);
    LdgFixed across = 2 * mover->run_stride + mover->movement.width + LDG_PIXEL;
    LdgFixed along = ldg_mover_climb(mover, 2 * mover->run_stride) + mover->movement.height +
                     2 * mover->movement.step_height + mover->max_fall_speed / LDG_SPEED_UNIT +
                     LDG_PIXEL;
    if (mover->climb_stride > 0)
        across += 2 * ldg_pole_reach(mover);
    return ldg_box_grow(ldg_box_union(feet, surface->bounds), across, along);
}

LdgBox ldg_find_links(LdgLinkFinder *finder, uint32_t surface, LdgLinkList *list)
{
    const LdgGround *ground = finder->ground;
    const LdgSurface *whole = ldg_ground_surface(ground, surface);
    finder->search++;
    finder->surface = surface;
    finder->list = list;
    finder->cut_short = false;
    finder->pilot.visited = LDG_EMPTY_BOX;
    finder->pilot.work = 0;
    finder->doubts->len = 0;
    ldg_wave_forget(&finder->wave);

    for (uint32_t i = 0; i < whole->span_count; i++)
        for (int way = -1; way <= 1; way += 2)
            find_steps(finder, ldg_ground_span(ground, whole->first_span + i), way);
    if (ground->mover.climb_stride > 0)
        find_climbs(finder, whole);
    if (!ldg_ground_is_pole(ground, surface))
        steer_at_neighbours(finder, whole);
    finder->steering_work = finder->pilot.work;
    finder->pilot.work = 0; /* those are bounded by the neighbours, and outside the budget */
    send_waves(finder);
    if (!ldg_ground_is_pole(ground, surface))
        find_nooks(finder, whole);
    settle_doubts(finder);
    LdgRideRequest rides = {ground, surface, find_searched(finder, whole), LDG_EMPTY_BOX, 0};
    LdgBox searched = ldg_find_rides(&rides, list, &finder->steering_work, &finder->cut_short);
    if (finder->cut_short)
        g_array_append_val(list->unsure, surface);
    return searched;
}
