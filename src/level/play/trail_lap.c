#include "trail_lap.h"

#include "gait.h"
#include "messages.h"
#include "recorder.h"
#include "step_kinds.h"

#define SHORTEST_PAUSE (LDG_TICKS_PER_SECOND / 2)
#define USUAL_WAIT (LDG_TICKS_PER_SECOND * 2 / 3)
#define BODY_WIDTHS_TO_TURN 2

/* A moment on the beat. */
typedef struct {
    uint32_t moment;
    LdgPlace place;
    int32_t wait; /* ticks; 0 if it is no stop */
    int facing;
    bool leaves;  /* its surface, or the beat, before the next */
    LdgLink link; /* by which, if it has `runs` */
    GArray *runs; /* LdgInputRun, or NULL */
} Foothold;

typedef struct {
    LdgBeat *beat;
    const LdgGround *ground;
    const GArray *moments;
    GArray *footholds;
    LdgTrailFit *fit;
    LdgRecorder recorder;
    GArray *stops; /* LdgStop */
} Draft;

static const LdgPlayMoment *get_moment(const Draft *draft, uint32_t index)
{
    return &g_array_index(draft->moments, LdgPlayMoment, index);
}

static Foothold *get_foothold(const Draft *draft, guint index)
{
    return &g_array_index(draft->footholds, Foothold, index);
}

static void clear_foothold(void *foothold)
{
    g_clear_pointer(&((Foothold *)foothold)->runs, g_array_unref);
}

static bool are_near(const Draft *draft, LdgPlace a, LdgPlace b)
{
    return a.surface == b.surface && ldg_abs(a.point.x - b.point.x) <
                                         BODY_WIDTHS_TO_TURN * draft->ground->mover.movement.width;
}

/* ---- Where the player stood ---- */

bool ldg_locate_moment(const LdgGround *ground, const LdgPlayMoment *moment, LdgPlace *place)
{
    if (moment->frame.mode != LDG_MODE_GROUND)
        return false;
    LdgPoint feet = moment->frame.position;
    const LdgSpan *span = ldg_ground_locate(ground, feet);
    if (span) {
        *place = (LdgPlace){feet, span->surface};
        return true;
    }
    /* A body of another width stands further out on a ledge, and higher on a slope. */
    LdgFixed range = ldg_abs(moment->size.x - ground->mover.movement.width);
    int64_t least = (int64_t)2 * range;
    bool is_found = false;
    LdgBox around = ldg_box_grow(ldg_box_between(feet, feet), range, range);
    for (uint32_t cursor = 0; (span = ldg_ground_next(ground, around, &cursor));) {
        LdgPoint near = ldg_ground_place(ground, span->surface, feet.x);
        int64_t distance = ldg_length((int64_t)near.x - feet.x, (int64_t)near.y - feet.y);
        if (distance < least) {
            *place = (LdgPlace){near, span->surface};
            least = distance;
            is_found = true;
        }
    }
    return is_found;
}

static void list_footholds(Draft *draft)
{
    for (uint32_t i = 0; i < draft->moments->len; i++) {
        Foothold foothold = {.moment = i};
        if (!ldg_locate_moment(draft->ground, get_moment(draft, i), &foothold.place))
            continue;
        if (!ldg_beat_has(draft->beat, foothold.place)) {
            draft->fit->is_partial = true;
            continue;
        }
        if (draft->footholds->len > 0) {
            Foothold *before = get_foothold(draft, draft->footholds->len - 1);
            before->leaves =
                before->moment + 1 != i || before->place.surface != foothold.place.surface;
        }
        g_array_append_val(draft->footholds, foothold);
    }
}

/* ---- Stops ---- */

static void make_stop(Foothold *foothold, int32_t wait, int facing)
{
    if (foothold->wait > 0)
        return;
    foothold->wait = wait;
    foothold->facing = facing;
}

static bool stays(const Draft *draft, guint i)
{
    const Foothold *foothold = get_foothold(draft, i);
    return i + 1 < draft->footholds->len && !foothold->leaves &&
           ldg_point_equal(foothold->place.point, foothold[1].place.point);
}

/* Those at either end are only the designer reaching for a key. */
static void stop_at_pauses(Draft *draft)
{
    for (guint first = 0, last = 0; first < draft->footholds->len; first = ++last) {
        while (stays(draft, last))
            last++;
        Foothold *foothold = get_foothold(draft, last);
        if (last - first >= SHORTEST_PAUSE && first > 0 && last + 1 < draft->footholds->len)
            make_stop(foothold, (int32_t)(last - first),
                      get_moment(draft, foothold->moment)->frame.facing);
    }
}

static void stop_at_turns(Draft *draft)
{
    LdgFixed least = BODY_WIDTHS_TO_TURN * draft->ground->mover.movement.width;
    Foothold *furthest = get_foothold(draft, 0);
    int way = 0;
    for (guint i = 1; i < draft->footholds->len; i++) {
        Foothold *foothold = get_foothold(draft, i);
        int64_t ahead = (int64_t)foothold->place.point.x - furthest->place.point.x;
        if (way != 0 && ahead * way >= 0) {
            furthest = foothold;
        } else if (ABS(ahead) >= least) {
            if (way != 0)
                make_stop(furthest, USUAL_WAIT, way);
            way = ldg_sign(ahead);
            furthest = foothold;
        }
    }
}

/* Of two that are a step apart, such as a turn and the pause just before it, the longer stays. */
static void thin_stops(Draft *draft)
{
    Foothold *latest = NULL;
    for (guint i = 0; i < draft->footholds->len; i++) {
        Foothold *foothold = get_foothold(draft, i);
        if (latest && !are_near(draft, latest->place, foothold->place))
            latest = NULL;
        if (foothold->wait == 0)
            continue;
        if (latest)
            (latest->wait < foothold->wait ? latest : foothold)->wait = 0;
        latest = foothold->wait > 0 ? foothold : latest;
    }
}

static void choose_stops(Draft *draft)
{
    stop_at_pauses(draft);
    stop_at_turns(draft);
    Foothold *first = get_foothold(draft, 0), *last = first + draft->footholds->len - 1;
    LdgPlace home = draft->beat->reach->start;
    if (!are_near(draft, first->place, home))
        make_stop(first, USUAL_WAIT, get_moment(draft, first->moment)->frame.facing);
    if (!are_near(draft, last->place, home))
        make_stop(last, USUAL_WAIT, get_moment(draft, last->moment)->frame.facing);
    thin_stops(draft);
}

/* ---- Flights ---- */

/* How far the jump into that moment rose, if the player cut it short. */
static LdgFixed measure_jump(const Draft *draft, uint32_t jump, uint32_t landing)
{
    LdgFixed from = get_moment(draft, jump - 1)->frame.position.y, peak = from;
    bool is_cut = false;
    for (uint32_t i = jump; i <= landing; i++) {
        const LdgPlayMoment *moment = get_moment(draft, i);
        if (i > jump && moment->frame.events & LDG_EVENTS_JUMPS)
            break;
        is_cut |= (moment->input.buttons & LDG_BUTTON_CUT_JUMP) != 0;
        if (moment->frame.position.y >= peak)
            break;
        peak = moment->frame.position.y;
    }
    return is_cut ? MAX(from - peak, 1) : get_moment(draft, jump)->input.jump;
}

/* The played inputs as a route may have them: each jump's height is chosen at its take-off, one in
 * the grace time comes at the ledge instead, and an early press is none. NULL if it is no flight.
 */
static GArray *list_runs(const Draft *draft, uint32_t takeoff, uint32_t landing)
{
    g_autoptr(GArray) inputs = g_array_new(FALSE, FALSE, sizeof(LdgInput));
    uint32_t buttons =
        LDG_BUTTON_DROP | (draft->ground->mover.movement.ledge_grab ? LDG_BUTTON_GRAB : 0);
    for (uint32_t i = takeoff + 1; i <= landing; i++) {
        const LdgPlayMoment *moment = get_moment(draft, i);
        if (moment->frame.mode == LDG_MODE_CLIMB ||
            (i < landing && moment->frame.mode == LDG_MODE_GROUND))
            return NULL;
        LdgFixed stride = draft->ground->mover.run_stride;
        LdgInput input = {.move = ldg_clamp(moment->input.move, -stride, stride),
                          .buttons = moment->input.buttons & buttons};
        g_array_append_val(inputs, input);
        guint at = moment->frame.events & LDG_EVENT_JUMP ? 0 : inputs->len - 1;
        if (moment->frame.events & LDG_EVENTS_JUMPS)
            g_array_index(inputs, LdgInput, at).jump = measure_jump(draft, i, landing);
    }
    GArray *runs = g_array_new(FALSE, FALSE, sizeof(LdgInputRun));
    for (guint i = 0; i < inputs->len; i++)
        ldg_runs_append(runs, 0, g_array_index(inputs, LdgInput, i));
    ldg_runs_append(runs, 0,
                    (LdgInput){.move = g_array_index(inputs, LdgInput, inputs->len - 1).move});
    return runs;
}

static bool fly(Draft *draft, Foothold *foothold, LdgPlace from, const GArray *played)
{
    LdgPilot *pilot = &draft->recorder.pilot;
    LdgLink *link = &foothold->link;
    if (!ldg_pilot_fly(pilot, from, (LdgInput){0}, &g_array_index(played, LdgInputRun, 0),
                       played->len, link) ||
        link->to.surface != foothold[1].place.surface || !ldg_beat_has(draft->beat, link->to))
        return false;
    g_autoptr(GArray) runs = g_array_copy(pilot->runs);
    if (ldg_pilot_margin(pilot, link, &g_array_index(runs, LdgInputRun, 0)) < 0)
        return false;
    foothold->runs = g_steal_pointer(&runs);
    return true;
}

/* One that follows a landing closely first tries from there, to spare a shuffle. */
static void try_flights(Draft *draft)
{
    const LdgPlace *landing = NULL;
    for (guint i = 0; i + 1 < draft->footholds->len; i++) {
        Foothold *foothold = get_foothold(draft, i);
        if (foothold->wait > 0 || (landing && !are_near(draft, *landing, foothold->place)))
            landing = NULL;
        if (!foothold->leaves)
            continue;
        g_autoptr(GArray) runs = list_runs(draft, foothold->moment, foothold[1].moment);
        bool flies = runs && ((landing && fly(draft, foothold, *landing, runs)) ||
                              fly(draft, foothold, foothold->place, runs));
        landing = flies ? &foothold->link.to : NULL;
    }
}

/* ---- Ladders and rides, which the search has, but might pass over for a quicker way ---- */

static bool find_pole(const Draft *draft, const Foothold *foothold, LdgPlace *place)
{
    for (uint32_t i = foothold->moment + 1; i < foothold[1].moment; i++) {
        LdgFrame frame = get_moment(draft, i)->frame;
        LdgFixed width = draft->ground->mover.movement.width;
        LdgBox around = ldg_box_grow(ldg_box_between(frame.position, frame.position), width, 0);
        uint32_t pole = frame.mode == LDG_MODE_CLIMB
                            ? ldg_ground_next_pole(draft->ground, around, &(uint32_t){0})
                            : LDG_NO_INDEX;
        if (pole == LDG_NO_INDEX)
            continue;
        *place = ldg_ground_pole_place(draft->ground, pole, frame.position.y);
        return ldg_beat_has(draft->beat, *place);
    }
    return false;
}

static bool rides(const Draft *draft, const Foothold *foothold)
{
    for (uint32_t i = foothold->moment + 1; i < foothold[1].moment; i++)
        if (get_moment(draft, i)->frame.events & LDG_EVENT_RIDE)
            return true;
    return false;
}

/* The one that boards nearest to where the player did, or NULL. */
static const LdgLink *find_ride(const Draft *draft, const Foothold *foothold)
{
    const LdgGraph *graph = draft->beat->reach->graph;
    LdgPlace from = foothold->place;
    const LdgLink *best = NULL;
    for (uint32_t i = graph->first_link[from.surface]; i < graph->first_link[from.surface + 1];
         i++) {
        const LdgLink *link = ldg_graph_link(graph, i);
        if (link->period > 0 && !link->is_late && link->to.surface == foothold[1].place.surface &&
            (!best || ldg_abs(link->from.point.x - from.point.x) <
                          ldg_abs(best->from.point.x - from.point.x)))
            best = link;
    }
    return best;
}

/* ---- Recording ---- */

static LdgRoads *lay_roads(const Draft *draft)
{
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(LdgPlace));
    g_array_append_vals(places, &draft->beat->reach->start, 1);
    for (guint i = 0; i < draft->footholds->len; i++) {
        const Foothold *foothold = get_foothold(draft, i);
        if (foothold->wait > 0 || (i > 0 && foothold[-1].leaves))
            g_array_append_vals(places, &foothold->place, 1);
        LdgPlace pole;
        if (foothold->leaves && find_pole(draft, foothold, &pole))
            g_array_append_val(places, pole);
        if (foothold->runs)
            g_array_append_vals(places, (LdgPlace[]){foothold->link.from, foothold->link.to}, 2);
    }
    LdgRoads *roads = ldg_roads_new(draft->beat->reach->graph, draft->beat->access, LDG_RETURNABLE,
                                    &g_array_index(places, LdgPlace, 0), places->len);
    ldg_roads_keep_to(roads, draft->beat);
    return roads;
}

/* It ends where the search's way there lands, which need not be where the player did. */
static bool cross(Draft *draft, const LdgRoads *roads, LdgPlace to, GError **error)
{
    if (to.surface == draft->recorder.place.surface)
        return true;
    uint32_t goal = ldg_roads_node(roads, to);
    g_autofree LdgArrival *arrivals =
        ldg_roads_explore(roads, ldg_roads_node(roads, draft->recorder.place), LDG_NO_WAY, goal);
    g_autoptr(GArray) links = ldg_arrival_links(arrivals, goal);
    if (links && links->len > 0)
        to = ldg_graph_link(roads->graph, g_array_index(links, uint32_t, links->len - 1))->to;
    return ldg_recorder_travel(&draft->recorder, roads, to, error);
}

static bool take(Draft *draft, const LdgRoads *roads, const LdgLink *link, const LdgInputRun *runs,
                 GError **error)
{
    if (!ldg_recorder_travel(&draft->recorder, roads, link->from, error))
        return false;
    ldg_recorder_take(&draft->recorder, link, runs);
    return true;
}

static bool search(Draft *draft, const LdgRoads *roads, const Foothold *foothold, GError **error)
{
    LdgPlace to = foothold[1].place, pole;
    if (to.surface == foothold->place.surface)
        return true;
    draft->fit->searched++;
    const LdgLink *ride = rides(draft, foothold) ? find_ride(draft, foothold) : NULL;
    if (ride)
        return take(draft, roads, ride, ldg_graph_runs(roads->graph, ride), error);
    return (!find_pole(draft, foothold, &pole) || cross(draft, roads, pole, error)) &&
           cross(draft, roads, to, error);
}

static void end_leg(Draft *draft, int32_t wait)
{
    LdgStop *from = &g_array_index(draft->stops, LdgStop, draft->stops->len - 1);
    ldg_recorder_wait(&draft->recorder, wait);
    from->step_count = draft->recorder.steps->len - from->first_step;
}

static void begin_leg(Draft *draft, int32_t wait, int facing)
{
    LdgStop stop = {.place = draft->recorder.place.point,
                    .wait = wait,
                    .facing = facing,
                    .first_step = draft->recorder.steps->len,
                    .gait = draft->beat->wish->gait,
                    .pinned = draft->stops->len > 0 && draft->stops->len <= LDG_MAX_PINS};
    g_array_append_val(draft->stops, stop);
}

static bool follow(Draft *draft, const LdgRoads *roads, const Foothold *foothold, GError **error)
{
    LdgRecorder *recorder = &draft->recorder;
    if (foothold->wait > 0) {
        if (!ldg_recorder_travel(recorder, roads, foothold->place, error))
            return false;
        end_leg(draft, foothold->wait);
        begin_leg(draft, foothold->wait, foothold->facing);
    }
    if (!foothold->runs)
        return !foothold->leaves || search(draft, roads, foothold, error);
    draft->fit->kept++;
    return take(draft, roads, &foothold->link, &g_array_index(foothold->runs, LdgInputRun, 0),
                error);
}

/* At home, until all that it has ridden is as it was at the start. */
static void wait_for_rides(LdgRecorder *recorder)
{
    int64_t period = recorder->rhythm.period;
    int64_t late = period > 0 ? (recorder->ticks + USUAL_WAIT) % period : 0;
    if (late > 0)
        ldg_recorder_pause(recorder, (int32_t)(period - late));
}

static LdgLap *record(Draft *draft, GError **error)
{
    LdgRecorder *recorder = &draft->recorder;
    g_autoptr(LdgRoads) roads = lay_roads(draft);
    recorder->gait = draft->beat->wish->gait == LDG_GAIT_RUN ? LDG_STEP_RUN : LDG_STEP_WALK;
    begin_leg(draft, USUAL_WAIT, get_moment(draft, 0)->frame.facing);
    for (guint i = 0; i < draft->footholds->len; i++)
        if (!follow(draft, roads, get_foothold(draft, i), error))
            return NULL;
    if (!ldg_recorder_travel(recorder, roads, draft->beat->reach->start, error))
        return NULL;
    wait_for_rides(recorder);
    end_leg(draft, USUAL_WAIT);
    return ldg_lap_new(&(LdgLap){&g_array_index(draft->stops, LdgStop, 0),
                                 &g_array_index(recorder->steps, LdgStep, 0),
                                 &g_array_index(recorder->runs, LdgInputRun, 0), draft->stops->len,
                                 recorder->steps->len, recorder->runs->len});
}

static bool goes_anywhere(const Draft *draft)
{
    for (guint i = 1; i < draft->footholds->len; i++)
        if (!are_near(draft, get_foothold(draft, 0)->place, get_foothold(draft, i)->place))
            return true;
    return false;
}

LdgLap *ldg_draft_trail_lap(LdgBeat *beat, const GArray *moments, LdgTrailFit *fit, GError **error)
{
    g_autoptr(GArray) footholds = g_array_new(FALSE, FALSE, sizeof(Foothold));
    g_autoptr(GArray) stops = g_array_new(FALSE, FALSE, sizeof(LdgStop));
    g_array_set_clear_func(footholds, clear_foothold);
    Draft draft = {.beat = beat,
                   .ground = ldg_beat_ground(beat),
                   .moments = moments,
                   .footholds = footholds,
                   .fit = fit,
                   .stops = stops};
    *fit = (LdgTrailFit){0};
    list_footholds(&draft);
    if (!goes_anywhere(&draft)) {
        g_set_error_literal(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT,
                            fit->is_partial
                                ? _("the trail lies where it cannot go and come back from")
                                : _("the trail covers too little ground"));
        return NULL;
    }
    ldg_recorder_init(&draft.recorder, beat->reach->graph, beat->reach->start);
    choose_stops(&draft);
    try_flights(&draft);
    LdgLap *lap = record(&draft, error);
    ldg_recorder_clear(&draft.recorder);
    return lap;
}
