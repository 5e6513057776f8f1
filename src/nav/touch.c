#include "touch.h"

#include "arc.h"
#include "link_track.h"
#include "rides.h"
#include "wave.h"

/* For one point, in ticks played and a wave's units of work. */
#define WORK 2000000

#define MAX_WALL_JUMPS 30

typedef struct {
    const LdgReach *reach;
    LdgPilot pilot;
    LdgWave wave;
    LdgAccess best;
    LdgLink *link;
    GArray *runs;
    int64_t work; /* of the waves that are forgotten */
} Search;

static int64_t count_work(const Search *search)
{
    return search->pilot.work + search->wave.work + search->wave.branches.work + search->work;
}

static bool is_over(const Search *search)
{
    return search->best == LDG_RETURNABLE || count_work(search) > WORK;
}

static void keep_best(Search *search, const LdgLink *link, const LdgInputRun *runs)
{
    /* It ends on a surface that it can evidently reach, whatever the graph knows. */
    LdgAccess access = MAX(search->reach->access[link->to.surface], LDG_REACHABLE);
    if (access > search->best) {
        search->best = access;
        *search->link = *link;
        search->runs->len = 0;
        g_array_append_vals(search->runs, runs, link->run_count);
    }
}

static void send_wave(Search *search, const LdgLaunch *launch, LdgGate gate)
{
    LdgWave *wave = &search->wave;
    LdgPilot *pilot = &search->pilot;
    ldg_wave_run(wave, launch, gate);
    for (guint i = 0; i < wave->landings->len && !is_over(search); i++) {
        LdgLink link;
        if (!ldg_wave_fly(wave, &g_array_index(wave->landings, LdgLanding, i), pilot, &link) ||
            !pilot->touched)
            continue;
        const LdgInputRun *runs = &g_array_index(pilot->runs, LdgInputRun, 0);
        if (ldg_pilot_margin(pilot, &link, runs) >= 0)
            keep_best(search, &link, runs);
    }
}

/* Tries each tick at which the arc is at the right height and can have come far enough. */
static void try_gates(Search *search, const LdgLaunch *launch)
{
    const LdgGround *ground = search->pilot.ground;
    const LdgMover *mover = &ground->mover;
    const LdgTakeoff *takeoff = &launch->takeoff;
    LdgBox watched = search->pilot.watched, within = ldg_takeoff_bounds(takeoff);
    LdgBox around = ldg_launch_bounds(ground, launch);
    if (!ldg_boxes_meet(around, watched) || !ldg_wave_aim(&search->wave, launch, NULL, NULL))
        return;

    LdgBody body = ldg_body_standing((LdgPoint){0, takeoff->y});
    ldg_body_launch(mover, &body, takeoff->input.jump);
    for (int32_t tick = 1; tick < LDG_MAX_FLIGHT_TICKS && !is_over(search) &&
                           (within.top <= watched.bottom || body.speed_y < 0);
         tick++) {
        if (tick > 1 || !takeoff->input.move)
            within.top = within.bottom += ldg_body_fall(mover, &body);
        within.left = ldg_max(within.left - mover->run_stride, around.left);
        within.right = ldg_min(within.right + mover->run_stride, around.right);
        if (ldg_boxes_meet(within, watched))
            send_wave(search, launch,
                      (LdgGate){.tick = tick, .range = {watched.left, watched.right}});
    }
}

static bool is_none(uint32_t surface, void *data)
{
    (void)surface, (void)data;
    return false;
}

static void try_launch(Search *search, LdgLaunch launch)
{
    const LdgMovement *movement = &search->pilot.ground->mover.movement;
    /* One that has touched only has to land; and one that has not may do so after another jump. */
    if (ldg_wave_aim(&search->wave, &launch, launch.has_touched ? NULL : is_none, NULL))
        send_wave(search, &launch, (LdgGate){0});
    if (launch.has_touched)
        return;
    try_gates(search, &launch);

    /* The jump whose peak just gets there fits under the most ceilings. */
    LdgFixed least = launch.takeoff.y - search->pilot.watched.bottom + LDG_PIXEL / 2;
    if (launch.takeoff.input.jump == movement->jump_height && least > movement->min_jump_height &&
        least < movement->jump_height) {
        launch.takeoff.input.jump = least;
        try_gates(search, &launch);
    }
}

static void try_surface(Search *search, uint32_t surface, GArray *takeoffs)
{
    const LdgGround *ground = search->pilot.ground;
    search->work += search->wave.work + search->wave.branches.work;
    ldg_wave_forget(&search->wave);
    ldg_list_takeoffs(ground, surface, takeoffs);
    for (guint i = 0; i < takeoffs->len && !is_over(search); i++)
        try_launch(search, ldg_launch_from(ground, &g_array_index(takeoffs, LdgTakeoff, i)));

    LdgFixed heights[LDG_FEW_HEIGHTS];
    int count = ldg_list_heights(&ground->mover.movement, LDG_FEW_HEIGHTS, heights);
    for (LdgLaunch branch;
         !is_over(search) && ldg_branches_next(&search->wave.branches, &branch);) {
        for (int i = 0; i < count; i++) {
            branch.takeoff.input.jump = heights[i];
            try_launch(search, branch);
        }
    }
}

static void try_rides(Search *search)
{
    const LdgGraph *graph = search->reach->graph;
    for (uint32_t i = 0; i < ldg_graph_surface_count(graph) && !is_over(search); i++) {
        if (search->reach->access[i] <= search->best ||
            !ldg_boxes_meet(graph->searched[i], search->pilot.watched))
            continue;
        LdgLinkList rides;
        ldg_link_list_init(&rides);
        bool is_cut_short = false;
        ldg_find_rides(
            &(LdgRideRequest){&graph->ground, i, graph->searched[i], search->pilot.watched, 0},
            &rides, &search->work, &is_cut_short);
        for (guint j = 0; j < rides.links->len; j++) {
            const LdgLink *link = &g_array_index(rides.links, LdgLink, j);
            keep_best(search, link, &g_array_index(rides.runs, LdgInputRun, link->first_run));
        }
        search->work += is_cut_short ? WORK : 0;
        ldg_link_list_clear(&rides);
    }
}

/* To climb past it needs no flight. */
static void try_poles(Search *search)
{
    const LdgGround *ground = search->pilot.ground;
    LdgBox watched = search->pilot.watched;
    uint32_t cursor = 0;
    for (uint32_t pole; (pole = ldg_ground_next_pole(ground, watched, &cursor)) != LDG_NO_INDEX;) {
        LdgPlace place =
            ldg_ground_pole_place(ground, pole, watched.top + (watched.bottom - watched.top) / 2);
        if (search->reach->access[pole])
            keep_best(search, &(LdgLink){.from = place, .to = place, .kind = LDG_STEP_CLIMB}, NULL);
    }
}

LdgBox ldg_touch_sources(const LdgGround *ground, LdgBox box)
{
    const LdgMovement *movement = &ground->mover.movement;
    LdgFixed depth = ldg_max(box.bottom - ldg_box_tree_bounds(&ground->scene.world->tree).top, 0);
    if (movement->max_fall != LDG_NO_LIMIT)
        depth = ldg_min(depth, movement->max_fall);
    int64_t jumps = 1 + movement->air_jumps + movement->wall_jump * MAX_WALL_JUMPS;
    int64_t across = jumps * ldg_flight_range(&ground->mover, movement->jump_height, -depth) +
                     ldg_pole_reach(&ground->mover);
    box = ldg_box_grow(box, (LdgFixed)MIN(across, LDG_WORLD_EXTENT), 0);
    return (LdgBox){box.left, box.top - depth, box.right,
                    box.bottom + (LdgFixed)jumps * movement->jump_height};
}

typedef struct {
    int64_t distance;
    uint32_t surface;
} Source;

static int compare_sources(const void *first, const void *second)
{
    const Source *a = first, *b = second;
    return ldg_sign(a->distance != b->distance ? a->distance - b->distance
                                               : (int64_t)a->surface - b->surface);
}

/* The reachable surfaces to try, the nearest first. */
static GArray *list_sources(const LdgReach *reach, LdgBox goal)
{
    const LdgGround *ground = &reach->graph->ground;
    LdgBox around = ldg_touch_sources(ground, goal);
    GArray *sources = g_array_new(FALSE, FALSE, sizeof(Source));
    for (uint32_t i = 0; i < ground->surfaces->len; i++) {
        LdgBox bounds = ldg_ground_surface(ground, i)->bounds;
        if (!reach->access[i] || !ldg_boxes_meet(bounds, around))
            continue;
        Source source = {
            ldg_length(MAX(MAX(bounds.left - goal.right, goal.left - bounds.right), 0),
                       MAX(MAX(bounds.top - goal.bottom, goal.top - bounds.bottom), 0)),
            i};
        g_array_append_val(sources, source);
    }
    g_array_sort(sources, compare_sources);
    return sources;
}

static LdgAccess touch(const LdgReach *reach, LdgBox area, LdgLink *link, GArray *runs,
                       int64_t *work)
{
    const LdgGround *ground = &reach->graph->ground;
    Search search = {.reach = reach, .link = link, .runs = runs};
    ldg_pilot_init(&search.pilot, ground);
    ldg_wave_init(&search.wave, ground);
    search.pilot.watched = ldg_area_covering_places(&ground->mover.movement, area);

    try_poles(&search);
    g_autoptr(GArray) takeoffs = g_array_new(FALSE, FALSE, sizeof(LdgTakeoff));
    g_autoptr(GArray) sources = list_sources(reach, search.pilot.watched);
    for (guint i = 0; i < sources->len && !is_over(&search); i++) {
        uint32_t surface = g_array_index(sources, Source, i).surface;
        if (reach->access[surface] > search.best)
            try_surface(&search, surface, takeoffs);
    }
    if (ground->scene.world->sweeps)
        try_rides(&search);
    *work = count_work(&search);
    ldg_wave_clear(&search.wave);
    ldg_pilot_clear(&search.pilot);
    return search.best;
}

LdgAccess ldg_reach_touch_area(const LdgReach *reach, LdgBox area, LdgLink *link, GArray *runs,
                               bool *ran_out)
{
    int64_t work;
    LdgAccess access = touch(reach, area, link, runs, &work);
    *ran_out = *ran_out || (!access && work > WORK);
    return access;
}

LdgAccess ldg_reach_touch(const LdgReach *reach, LdgPoint point, LdgLink *link, GArray *runs,
                          int64_t *budget)
{
    int64_t work;
    LdgAccess access = touch(reach, ldg_box_between(point, point), link, runs, &work);
    *budget -= work;
    return access;
}

LdgPoint ldg_reach_touched_point(const LdgReach *reach, LdgBox area, LdgPoint fallback)
{
    const LdgGround *ground = &reach->graph->ground;
    LdgLink link;
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(LdgInputRun));
    bool ran_out = false;
    if (!ldg_reach_touch_area(reach, area, &link, runs, &ran_out))
        return fallback;
    g_autoptr(GArray) track = ldg_link_track(ground, &link, (const void *)runs->data);
    const LdgMovement *movement = &ground->mover.movement;
    LdgFixed deepest = INT32_MIN;
    for (guint i = 0; i < track->len; i++) {
        LdgPoint waist = g_array_index(track, LdgFrame, i).position;
        waist.y -= movement->height / 2;
        LdgPoint point = {ldg_clamp(waist.x, area.left, area.right),
                          ldg_clamp(waist.y, area.top, area.bottom)};
        LdgFixed depth = ldg_min(movement->width / 2 - ldg_abs(point.x - waist.x),
                                 movement->height / 2 - ldg_abs(point.y - waist.y));
        if (depth > deepest) {
            deepest = depth;
            fallback = point;
        }
    }
    return fallback;
}
