/* A flood from the start takes the old graph's links on trust, and new links are looked for only
 * where it ends, nearest to the gaps first. Once it gets to the goal, the surfaces on that way are
 * searched as well. If that loses a link, it floods again. */
#include "trial.h"

#include "arc.h"
#include "touch.h"

/* Surfaces searched for new links in one trial; and between two tries at a point in mid-air. */
#define MAX_EXPLORED 96
#define TOUCH_INTERVAL 32

/* So that one hopeless change leaves enough for the others. */
#define EXPLORING_WORK (LDG_QUESTION_WORK / 12)

/* What it takes to find a span of new ground, and to flood a surface. */
#define SPAN_WORK 100
#define SURFACE_WORK 4

typedef struct {
    uint32_t first_link, link_count; /* in `found`, once it is searched */
    uint32_t first_old;              /* an old surface that lies on it, or LDG_NO_INDEX */
    uint32_t before;                 /* on the way from the start, once it is reached */
    bool is_searched;
} Surface;

typedef struct {
    uint32_t surface; /* what it has become, or LDG_NO_INDEX */
    uint32_t next;    /* the next old surface that has become the same */
} Old;

typedef struct {
    int64_t distance;
    uint32_t surface;
} Lead;

typedef struct {
    const LdgTrial *trial;
    LdgGraph graph; /* only its ground */
    bool owns_ground;
    LdgReach reach;
    LdgLinkFinder *finder;
    LdgLinkList found;
    Surface *surfaces;
    Old *old;
    GArray *queue; /* uint32_t: surfaces that are reached, but not yet flooded from */
    GArray *leads; /* Lead: those that are reached and may have new links, the best last */
    int explored;
    int64_t *budget, exploring_work;
} Run;

static bool has_same_surfaces(const LdgMovement *a, const LdgMovement *b)
{
    return a->width == b->width && a->height == b->height && a->step_height == b->step_height &&
           a->max_slope == b->max_slope && a->run_speed == b->run_speed &&
           a->walk_speed == b->walk_speed && a->acceleration == b->acceleration &&
           a->climb_speed == b->climb_speed;
}

/* The surface at a place of the old ground, which a body of another width finds a little off. */
static uint32_t find_surface_near(const LdgGround *ground, LdgPoint place)
{
    const LdgSpan *span = ldg_ground_locate(ground, place);
    uint32_t cursor = 0;
    LdgBox near = ldg_box_grow(ldg_box_between(place, place), 0, ground->mover.movement.width / 2);
    if (!span)
        span = ldg_ground_next(ground, near, &cursor);
    return span ? span->surface : LDG_NO_INDEX;
}

static uint32_t find_new_surface(const Run *run, uint32_t old)
{
    const LdgGround *before = &run->trial->reach->graph->ground, *ground = &run->graph.ground;
    LdgBox bounds = ldg_ground_surface(before, old)->bounds;
    uint32_t cursor = 0;
    if (!run->owns_ground)
        return old;
    if (ldg_ground_is_pole(before, old))
        return ldg_ground_next_pole(ground, bounds, &cursor);
    return find_surface_near(
        ground, ldg_ground_place(before, old, bounds.left + (bounds.right - bounds.left) / 2));
}

static void run_init(Run *run, const LdgTrial *trial, const LdgMover *mover, int64_t *budget)
{
    const LdgGround *before = &trial->reach->graph->ground;
    *run = (Run){.trial = trial,
                 .budget = budget,
                 .graph = {.ground = *before},
                 .owns_ground = !has_same_surfaces(&before->mover.movement, &mover->movement),
                 .queue = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                 .leads = g_array_new(FALSE, FALSE, sizeof(Lead))};
    run->graph.ground.mover = *mover;
    if (run->owns_ground) {
        ldg_ground_init(&run->graph.ground, mover, before->scene);
        *budget -= (int64_t)SPAN_WORK * before->spans->len;
    }
    uint32_t count = ldg_graph_surface_count(&run->graph);
    run->reach = (LdgReach){.graph = &run->graph, .access = g_new0(uint8_t, count + 1)};
    run->finder = ldg_link_finder_new(&run->graph.ground);
    ldg_link_list_init(&run->found);
    run->surfaces = g_new(Surface, count + 1);
    for (uint32_t i = 0; i <= count; i++)
        run->surfaces[i] = (Surface){.first_old = LDG_NO_INDEX};
    run->old = g_new(Old, before->surfaces->len);
    for (uint32_t i = 0; i < before->surfaces->len; i++) {
        uint32_t surface = find_new_surface(run, i);
        Surface *holder = &run->surfaces[MIN(surface, count)];
        run->old[i] = (Old){surface, holder->first_old};
        holder->first_old = i;
    }
}

static void run_clear(Run *run)
{
    ldg_link_finder_free(run->finder);
    ldg_link_list_clear(&run->found);
    if (run->owns_ground)
        ldg_ground_clear(&run->graph.ground);
    g_free(run->reach.access);
    g_free(run->surfaces);
    g_free(run->old);
    g_array_unref(run->queue);
    g_array_unref(run->leads);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

static int64_t distance_to(LdgBox box, LdgPoint point)
{
    return ldg_length((int64_t)ldg_clamp(point.x, box.left, box.right) - point.x,
                      (int64_t)ldg_clamp(point.y, box.top, box.bottom) - point.y);
}

static int64_t distance_to_gaps(const Run *run, LdgBox bounds)
{
    const LdgMiss *miss = run->trial->miss;
    int64_t least =
        MIN(distance_to(bounds, miss->gap.from), distance_to(bounds, run->trial->point));
    for (guint i = 0; i < miss->rest->len; i++)
        least = MIN(least, distance_to(bounds, g_array_index(miss->rest, LdgGap, i).from));
    return least;
}

/* Every surface counts as returnable, so that the first flight that touches a point is enough. */
static void arrive(Run *run, uint32_t surface, uint32_t before)
{
    if (surface == LDG_NO_INDEX || run->reach.access[surface])
        return;
    run->reach.access[surface] = LDG_RETURNABLE;
    run->surfaces[surface].before = before;
    g_array_append_val(run->queue, surface);
    Lead lead = {distance_to_gaps(run, ldg_ground_surface(&run->graph.ground, surface)->bounds),
                 surface};
    g_array_append_val(run->leads, lead);
}

static uint32_t target_of(const Run *run, uint32_t link)
{
    return g_array_index(run->found.links, LdgLink, link).to.surface;
}

static void spread(Run *run, uint32_t from)
{
    const LdgGraph *before = run->trial->reach->graph;
    const Surface *surface = &run->surfaces[from];
    for (uint32_t i = 0; i < surface->link_count; i++)
        arrive(run, target_of(run, surface->first_link + i), from);
    for (uint32_t old = surface->first_old; !surface->is_searched && old != LDG_NO_INDEX;
         old = run->old[old].next)
        for (uint32_t i = before->first_link[old]; i < before->first_link[old + 1]; i++)
            arrive(run, run->old[ldg_graph_link(before, i)->to.surface].surface, from);
}

static int compare_leads(const void *first, const void *second)
{
    const Lead *a = first, *b = second;
    return ldg_sign(a->distance != b->distance ? b->distance - a->distance
                                               : (int64_t)b->surface - a->surface);
}

static void flood(Run *run)
{
    for (guint done = 0; done < run->queue->len; done++)
        spread(run, g_array_index(run->queue, uint32_t, done));
    if (run->queue->len > 0)
        g_array_sort(run->leads, compare_leads);
    *run->budget -= (int64_t)SURFACE_WORK * run->queue->len;
    run->queue->len = 0;
}

static void restart(Run *run, uint32_t start)
{
    memset(run->reach.access, 0, ldg_graph_surface_count(&run->graph));
    run->leads->len = run->queue->len = 0;
    arrive(run, start, LDG_NO_INDEX);
}

static void search(Run *run, uint32_t index)
{
    Surface *surface = &run->surfaces[index];
    if (surface->is_searched)
        return;
    surface->is_searched = true;
    surface->first_link = run->found.links->len;
    ldg_find_links(run->finder, index, &run->found);
    surface->link_count = run->found.links->len - surface->first_link;
    *run->budget -= ldg_link_finder_work(run->finder);
}

static bool must_stop(const Run *run)
{
    return *run->budget <= 0 || ldg_progress_cancelled(run->trial->progress, NULL);
}

static bool confirm_way(Run *run, uint32_t goal)
{
    bool holds = true;
    for (uint32_t to = goal, from; (from = run->surfaces[to].before) != LDG_NO_INDEX; to = from) {
        if (!run->surfaces[from].is_searched && must_stop(run))
            return false;
        search(run, from);
        bool is_linked = false;
        for (uint32_t i = 0; i < run->surfaces[from].link_count; i++)
            is_linked |= target_of(run, run->surfaces[from].first_link + i) == to;
        holds &= is_linked;
    }
    return holds;
}

/* A chimney or a slide may lead anywhere, but only by way of what is near. */
static bool is_near_new_ground(const Run *run, uint32_t surface)
{
    const LdgGround *ground = &run->graph.ground;
    const LdgMovement *movement = &ground->mover.movement;
    if (movement->wall_jump || ground->first_pole < ground->surfaces->len)
        return true;
    LdgBox around = ldg_ground_surface(ground, surface)->bounds;
    for (int jump = 0; jump <= movement->air_jumps; jump++)
        around = ldg_landing_bounds(&ground->mover, around, movement->jump_height,
                                    ldg_ground_floor(ground));
    around = ldg_box_grow(around, 2 * movement->width, movement->height);
    uint32_t cursor = 0;
    for (const LdgSpan *span; (span = ldg_ground_next(ground, around, &cursor));)
        if (!run->reach.access[span->surface])
            return true;
    return false;
}

static uint32_t take_lead(Run *run)
{
    while (run->leads->len > 0) {
        uint32_t surface = g_array_index(run->leads, Lead, --run->leads->len).surface;
        if (!run->surfaces[surface].is_searched && is_near_new_ground(run, surface))
            return surface;
    }
    return LDG_NO_INDEX;
}

/* The ends of a way to the point: the surface that it must get to, and the one that it ends on. */
static bool find_goal(Run *run, bool may_touch, uint32_t ends[2])
{
    LdgStand stand = ldg_reach_stand(&run->reach, run->trial->point);
    ends[0] = ends[1] = stand.place.surface;
    if (stand.has_ground || !may_touch)
        return stand.access != LDG_OUT_OF_REACH;
    LdgLink link;
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(LdgInputRun));
    if (!ldg_reach_touch(&run->reach, run->trial->point, &link, runs, run->budget))
        return false;
    ends[0] = link.from.surface;
    ends[1] = link.to.surface;
    return true;
}

/* To the surface `*goal`; or for LDG_NO_INDEX to the point, and then it tells where it ends. */
static LdgTrialResult travel(Run *run, uint32_t start, uint32_t *goal)
{
    restart(run, start);
    for (bool is_spent = false; !must_stop(run);) {
        flood(run);
        uint32_t ends[2] = {*goal, *goal};
        bool is_there = *goal == LDG_NO_INDEX
                            ? find_goal(run, is_spent || run->explored % TOUCH_INTERVAL == 0, ends)
                            : run->reach.access[*goal];
        if (is_there && confirm_way(run, ends[0])) {
            *goal = ends[1];
            return LDG_TRIAL_PASSES;
        }
        if (is_there) {
            restart(run, start);
            continue;
        }
        if (is_spent)
            return run->leads->len || run->found.unsure->len ? LDG_TRIAL_UNSURE : LDG_TRIAL_FAILS;
        bool may_explore = run->explored < MAX_EXPLORED && run->exploring_work < EXPLORING_WORK;
        uint32_t lead = may_explore ? take_lead(run) : LDG_NO_INDEX;
        is_spent = lead == LDG_NO_INDEX;
        if (!is_spent) {
            run->explored++;
            search(run, lead);
            run->exploring_work += ldg_link_finder_work(run->finder);
            spread(run, lead);
        }
    }
    return LDG_TRIAL_UNSURE;
}

LdgTrialResult ldg_trial_run(const LdgTrial *trial, const LdgMovement *movement, int64_t *budget)
{
    LdgMover mover;
    LdgBody body;
    if (!ldg_mover_init(&mover, movement, NULL) ||
        ldg_mover_place(&mover, trial->reach->graph->ground.scene, trial->position, &body) !=
            LDG_FOOTING_FOUND)
        return LDG_TRIAL_FAILS;
    g_auto(Run) run;
    run_init(&run, trial, &mover, budget);
    uint32_t start = find_surface_near(&run.graph.ground, body.position), end = LDG_NO_INDEX;
    if (start == LDG_NO_INDEX)
        return LDG_TRIAL_FAILS;
    LdgTrialResult result = travel(&run, start, &end);
    return result == LDG_TRIAL_PASSES && trial->returns ? travel(&run, end, &start) : result;
}
