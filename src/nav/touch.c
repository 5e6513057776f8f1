#include "touch.h"

#include "arc.h"
#include "wave.h"

/* For one point, in ticks played and a wave's units of work. */
#define WORK 2000000

typedef struct {
    const LdgReach *reach;
    LdgPilot pilot;
    LdgWave wave;
    LdgAccess best;
    LdgLink *link;
    GArray *runs;
} Search;

static bool is_over(const Search *search)
{
    return search->best == LDG_RETURNABLE || search->pilot.work + search->wave.work > WORK;
}

static void try_gate(Search *search, const LdgTakeoff *takeoff, int32_t tick)
{
    LdgWave *wave = &search->wave;
    LdgBox watched = search->pilot.watched;
    ldg_wave_run(wave, takeoff, (LdgGate){.tick = tick, .range = {watched.left, watched.right}});
    for (guint i = 0; i < wave->landings->len && !is_over(search); i++) {
        LdgLink link;
        if (!ldg_wave_fly(wave, &g_array_index(wave->landings, LdgLanding, i), &search->pilot,
                          &link) ||
            !search->pilot.touched)
            continue;
        /* It lands on ground that it can evidently reach, whatever the graph knows. */
        LdgAccess access = MAX(search->reach->access[link.to.surface], LDG_REACHABLE);
        if (access > search->best) {
            search->best = access;
            *search->link = link;
            search->runs->len = 0;
            g_array_append_vals(search->runs, search->pilot.runs->data, link.run_count);
        }
    }
}

static void choose_targets(Search *search, const LdgTakeoff *takeoff, LdgBox around)
{
    const LdgGround *ground = search->pilot.ground;
    g_ptr_array_set_size(search->wave.targets, 0);
    uint32_t cursor = 0;
    for (const LdgSpan *span; (span = ldg_ground_next(ground, around, &cursor));)
        if (ldg_takeoff_may_reach(&ground->mover, takeoff, span))
            g_ptr_array_add(search->wave.targets, (void *)span);
}

/* Tries each tick at which the arc is at the right height and can have come far enough. */
static void try_takeoff(Search *search, const LdgTakeoff *takeoff)
{
    const LdgGround *ground = search->pilot.ground;
    const LdgMover *mover = &ground->mover;
    LdgBox watched = search->pilot.watched, within = ldg_takeoff_bounds(takeoff);
    LdgBox around = ldg_landing_bounds(mover, within, takeoff->input.jump,
                                       ldg_box_tree_bounds(&ground->tree).bottom);
    if (!ldg_boxes_meet(around, watched))
        return;
    choose_targets(search, takeoff, around);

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
            try_gate(search, takeoff, tick);
    }
}

/* Each of its take-offs, and from each also the jump whose peak just gets there, which fits under
 * the most ceilings. */
static void try_surface(Search *search, uint32_t surface, GArray *takeoffs)
{
    const LdgMovement *movement = &search->pilot.ground->mover.movement;
    ldg_list_takeoffs(search->pilot.ground, surface, takeoffs);
    for (guint i = 0; i < takeoffs->len && !is_over(search); i++) {
        LdgTakeoff takeoff = g_array_index(takeoffs, LdgTakeoff, i);
        try_takeoff(search, &takeoff);
        LdgFixed least = takeoff.y - search->pilot.watched.bottom + LDG_PIXEL / 2;
        if (takeoff.input.jump == movement->jump_height && least > movement->min_jump_height &&
            least < movement->jump_height) {
            takeoff.input.jump = least;
            try_takeoff(search, &takeoff);
        }
    }
}

/* Around every take-off from which a flight could get to `box`. */
static LdgBox find_sources(const LdgGround *ground, LdgBox box)
{
    const LdgMovement *movement = &ground->mover.movement;
    LdgFixed depth = ldg_max(box.bottom - ldg_box_tree_bounds(&ground->tree).top, 0);
    if (movement->max_fall != LDG_NO_LIMIT)
        depth = ldg_min(depth, movement->max_fall);
    box = ldg_box_grow(box, ldg_flight_range(&ground->mover, movement->jump_height, -depth), 0);
    return (LdgBox){box.left, box.top - depth, box.right, box.bottom + movement->jump_height};
}

LdgAccess ldg_reach_touch(const LdgReach *reach, LdgPoint point, LdgLink *link, GArray *runs)
{
    const LdgGround *ground = &reach->graph->ground;
    Search search = {.reach = reach, .link = link, .runs = runs};
    ldg_pilot_init(&search.pilot, ground);
    ldg_wave_init(&search.wave, ground);
    search.pilot.watched = ldg_covering_places(&ground->mover.movement, point);

    g_autoptr(GArray) takeoffs = g_array_new(FALSE, FALSE, sizeof(LdgTakeoff));
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
    LdgBox sources = find_sources(ground, search.pilot.watched);
    uint32_t cursor = 0;
    for (const LdgSpan *span;
         !is_over(&search) && (span = ldg_ground_next(ground, sources, &cursor));)
        if (reach->access[span->surface] > search.best &&
            g_hash_table_add(tried, GUINT_TO_POINTER(span->surface)))
            try_surface(&search, span->surface, takeoffs);

    ldg_wave_clear(&search.wave);
    ldg_pilot_clear(&search.pilot);
    return search.best;
}
