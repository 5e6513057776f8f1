#include "links.h"

#include "arc.h"
#include "steer.h"
#include "wave.h"

/* For each target, over all of a surface's waves. A link that works but is tight counts as several
 * misses, since another is only wanted for its looks. */
#define MAX_MISSES 48
#define TIGHT_LINK_MISSES 4

/* In ticks played, and a wave's units of work.  */
#define WORK_FOR_A_SURFACE 200000
#define WORK_FOR_A_TAKEOFF 20000

/* Steering is for the neighbours. Waves find what lies further down than this many bodies. */
#define STEERING_DEPTH 16

/* What is known of the way to one surface from the one being searched. */
typedef struct {
    uint32_t source; /* the surface that the rest is about, plus 1 */
    uint32_t link;   /* the one to replace with a better, or LDG_NO_INDEX */
    int misses;
    bool steered;
} Target;

struct LdgLinkFinder {
    const LdgGround *ground;
    LdgPilot pilot;
    LdgWave wave;
    Target *targets;  /* one for each surface */
    GArray *takeoffs; /* LdgTakeoff */
    GArray *heights;  /* LdgFixed */
    GArray *steps;    /* LdgStepOver */

    uint32_t surface;
    LdgLinkList *list;
    int64_t budget;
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
    g_free(finder);
}

static Target *target_of(LdgLinkFinder *finder, uint32_t surface)
{
    Target *target = &finder->targets[surface];
    if (target->source != finder->surface + 1)
        *target = (Target){finder->surface + 1, LDG_NO_INDEX, 0, false};
    return target;
}

static bool is_wanted(LdgLinkFinder *finder, uint32_t surface)
{
    return surface != finder->surface && target_of(finder, surface)->misses < MAX_MISSES;
}

static bool has_budget(LdgLinkFinder *finder)
{
    finder->cut_short |= finder->pilot.work + finder->wave.work > finder->budget;
    return finder->pilot.work + finder->wave.work <= finder->budget;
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
    if (tight && tight->margin >= link.margin)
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
    return is_safe;
}

static bool keep_flight(LdgLink *link, void *data)
{
    LdgLinkFinder *finder = data;
    const LdgInputRun *runs = &g_array_index(finder->pilot.runs, LdgInputRun, 0);
    link->margin = ldg_pilot_margin(&finder->pilot, link, runs);
    return keep_link(finder, *link, runs);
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

static void steer_at_neighbours(LdgLinkFinder *finder, const LdgSurface *surface)
{
    const LdgGround *ground = finder->ground;
    const LdgMovement *movement = &ground->mover.movement;
    LdgFixed floor = surface->bounds.bottom + STEERING_DEPTH * movement->height;
    LdgBox around =
        ldg_landing_bounds(&ground->mover, surface->bounds, movement->jump_height, floor);
    uint32_t cursor = 0;
    for (const LdgSpan *span; (span = ldg_ground_next(ground, around, &cursor));) {
        Target *target = target_of(finder, span->surface);
        if (span->surface != finder->surface && !target->steered)
            ldg_steer(&finder->pilot, finder->surface, span->surface, keep_flight, finder);
        target->steered = true;
    }
}

static void send_wave(LdgLinkFinder *finder, const LdgTakeoff *takeoff, LdgGate gate)
{
    const LdgGround *ground = finder->ground;
    LdgWave *wave = &finder->wave;
    LdgBox around =
        ldg_landing_bounds(&ground->mover, ldg_takeoff_bounds(takeoff), takeoff->input.jump,
                           ldg_box_tree_bounds(&ground->tree).bottom);
    g_ptr_array_set_size(wave->targets, 0);
    uint32_t cursor = 0;
    for (const LdgSpan *span; (span = ldg_ground_next(ground, around, &cursor)); wave->work++)
        if (is_wanted(finder, span->surface) &&
            ldg_takeoff_may_reach(&ground->mover, takeoff, span))
            g_ptr_array_add(wave->targets, (void *)span);
    wave->ceiling_count = 0;
    if (wave->targets->len == 0)
        return;

    ldg_wave_run(wave, takeoff, gate);
    finder->cut_short |= wave->cut_short;
    for (guint i = 0; i < wave->landings->len && has_budget(finder); i++) {
        const LdgLanding *landing = &g_array_index(wave->landings, LdgLanding, i);
        LdgLink link;
        if (ldg_wave_fly(wave, landing, &finder->pilot, &link) &&
            is_wanted(finder, link.to.surface))
            keep_flight(&link, finder);
        target_of(finder, landing->surface)->misses++;
    }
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

/* The highest jump shows which exact heights are worth a try: the one that just fits under each
 * ceiling, which goes furthest there, and the one that peaks at the floor of each low opening. */
static void send_fitted_waves(LdgLinkFinder *finder, LdgTakeoff takeoff)
{
    const LdgMovement *movement = &finder->ground->mover.movement;
    const LdgWave *wave = &finder->wave;
    GArray *heights = finder->heights;
    heights->len = 0;
    for (int i = 0; i < wave->ceiling_count; i++)
        add_height(heights, takeoff.y - wave->ceilings[i].y);
    for (guint i = 0; i < wave->targets->len; i++) {
        const LdgSpan *span = wave->targets->pdata[i];
        if (span->bounds.top == span->bounds.bottom && span->bounds.top < takeoff.y &&
            is_wanted(finder, span->surface) && is_cramped(finder, span))
            add_height(heights, takeoff.y - span->bounds.top);
    }
    for (guint i = 0; i < heights->len; i++) {
        takeoff.input.jump = g_array_index(heights, LdgFixed, i);
        if (takeoff.input.jump > movement->min_jump_height &&
            takeoff.input.jump < movement->jump_height)
            send_wave(finder, &takeoff, (LdgGate){0});
    }
}

static void try_takeoff(LdgLinkFinder *finder, const LdgTakeoff *takeoff)
{
    const LdgMovement *movement = &finder->ground->mover.movement;
    send_wave(finder, takeoff, (LdgGate){0});
    LdgGate ceilings[LDG_MAX_CEILINGS];
    int count = finder->wave.ceiling_count;
    memcpy(ceilings, finder->wave.ceilings, sizeof ceilings);
    if (takeoff->input.jump == 0)
        return;
    if (takeoff->input.jump == movement->jump_height)
        send_fitted_waves(finder, *takeoff);
    /* If even the lowest jump bumps, that is an arc of its own. */
    for (int i = 0; i < count && takeoff->input.jump == movement->min_jump_height; i++)
        send_wave(finder, takeoff, ceilings[i]);
}

void ldg_find_links(LdgLinkFinder *finder, uint32_t surface, LdgLinkList *list)
{
    const LdgGround *ground = finder->ground;
    const LdgSurface *whole = ldg_ground_surface(ground, surface);
    ldg_list_takeoffs(ground, surface, finder->takeoffs);
    finder->surface = surface;
    finder->list = list;
    finder->wave.work = 0;
    finder->budget = WORK_FOR_A_SURFACE + (int64_t)WORK_FOR_A_TAKEOFF * finder->takeoffs->len;
    finder->cut_short = false;

    for (uint32_t i = 0; i < whole->span_count; i++)
        for (int way = -1; way <= 1; way += 2)
            find_steps(finder, ldg_ground_span(ground, whole->first_span + i), way);
    steer_at_neighbours(finder, whole);
    finder->pilot.work = 0; /* steering is bounded by the neighbours, and outside the budget */
    for (guint i = 0; i < finder->takeoffs->len && has_budget(finder); i++)
        try_takeoff(finder, &g_array_index(finder->takeoffs, LdgTakeoff, i));
    if (finder->cut_short)
        g_array_append_val(list->unsure, surface);
}
