#include "legs.h"

#include "flaws.h"
#include "lap_check.h"
#include "messages.h"
#include "recorder.h"

#include <string.h>

/* The roads are first laid only this far around the lap, so that a drag costs the same in a level
 * of any size. */
#define SURROUNDINGS (1024 * LDG_PIXEL)

#define MOST_DETOUR (10 * LDG_TICKS_PER_SECOND) /* for a preferred link */

typedef struct {
    bool is_kept;     /* from the old lap */
    uint32_t through; /* a link that it must take, or LDG_NO_INDEX */
} Leg;

typedef struct {
    LdgBeat *beat;
    const GArray *plans;
    const LdgLap *old;
    const LdgRoads *roads;
    LdgStop *stops; /* for each plan */
    Leg *legs;      /* likewise */
    LdgJudge judge;
} Finder;

static bool fall_short(GError **error, const char *reason)
{
    g_set_error_literal(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT, reason);
    return false;
}

static LdgStop stop_of(const LdgPlan *plan, const LdgWish *wish)
{
    LdgPin pin = plan->pinned ? plan->pin : ldg_pin_at(plan->place.point);
    return (LdgStop){.place = plan->place.point,
                     .marker = plan->via ? plan->via->id : 0,
                     .wait = pin.wait == LDG_AS_USUAL ? plan->wait : ldg_pin_ticks(&pin),
                     .facing = plan->pinned ? pin.facing : plan->facing,
                     .gait = pin.gait == LDG_AS_USUAL ? wish->gait : (LdgGait)pin.gait,
                     .pinned = plan->pinned,
                     .clip = pin.clip,
                     .event = pin.event};
}

static bool is_way_back(const Finder *finder, uint32_t leg)
{
    return finder->beat->wish->route == LDG_ROUTE_THERE_AND_BACK && leg > 0 &&
           leg + 1 == finder->plans->len;
}

/* One that rides is never kept, since it holds only at its own ticks. */
static bool can_keep(Finder *finder, uint32_t leg)
{
    const LdgLap *old = finder->old;
    uint32_t was = ldg_plan(finder->plans, leg)->was;
    return old && was < old->stop_count &&
           ldg_point_equal(finder->stops[leg].place, old->stops[was].place) &&
           ldg_point_equal(ldg_plan(finder->plans, leg + 1)->place.point,
                           old->stops[(was + 1) % old->stop_count].place) &&
           ldg_judge_keeps(&finder->judge, old, was, finder->stops[leg].gait, NULL) &&
           finder->judge.passage.runner.rhythm.period == 0 &&
           (!is_way_back(finder, leg) ||
            ldg_judge_retraces(&finder->judge, finder->stops, finder->plans->len));
}

/* ---- Recording ---- */

static bool record_leg(const Finder *finder, LdgRecorder *recorder, uint32_t leg, GError **error)
{
    const LdgRoads *roads = finder->roads;
    LdgPlace to = ldg_plan(finder->plans, leg + 1)->place;
    recorder->gait = finder->stops[leg].gait == LDG_GAIT_RUN ? LDG_STEP_RUN : LDG_STEP_WALK;
    if (finder->legs[leg].is_kept) {
        ldg_recorder_copy_way(recorder, finder->old, ldg_plan(finder->plans, leg)->was, to);
        return true;
    }
    if (finder->legs[leg].through != LDG_NO_INDEX) {
        const LdgLink *link = ldg_graph_link(roads->graph, finder->legs[leg].through);
        if (!ldg_recorder_travel(recorder, roads, link->from, error))
            return false;
        ldg_recorder_take(recorder, link, ldg_graph_runs(roads->graph, link));
    }
    for (uint32_t stop = leg; is_way_back(finder, leg) && stop-- > 1;)
        if (!ldg_recorder_travel(recorder, roads, ldg_plan(finder->plans, stop)->place, error))
            return false;
    return ldg_recorder_travel(recorder, roads, to, error);
}

/* The way that the leg in hand last went. One that goes nowhere looks right. */
static int way_in(const LdgRecorder *recorder)
{
    for (guint i = recorder->steps->len; i-- > recorder->first_step;) {
        const LdgStep *step = &g_array_index(recorder->steps, LdgStep, i);
        if (step->to.x != step->from.x)
            return step->to.x > step->from.x ? 1 : -1;
    }
    return 1;
}

/* Makes the lap end when all that it rides is as it was at the start: with a pause at home, or if
 * that would be longer than the round itself, first with further rounds. They are part of the last
 * leg. */
static bool keep_time(const Finder *finder, LdgRecorder *recorder, GError **error)
{
    uint32_t count = finder->plans->len;
    int64_t wait = finder->stops[0].wait, round = recorder->ticks + wait;
    for (int64_t period; (period = recorder->rhythm.period) > 0;) {
        if (period > LDG_MAX_LAP_TICKS / 2)
            return fall_short(error, _("what it rides is not as it was again within an hour; give "
                                       "those things the same period, or multiples of one"));
        int64_t spare = (period - (recorder->ticks + wait) % period) % period;
        if (spare < round * 3 / 2) {
            if (spare > 0)
                ldg_recorder_pause(recorder, (int32_t)spare);
            break;
        }
        int64_t start = recorder->ticks;
        for (uint32_t leg = 0; leg < count; leg++) {
            ldg_recorder_pause(recorder, finder->stops[leg].wait);
            if (!record_leg(finder, recorder, leg, error))
                return false;
        }
        round = MAX(round, recorder->ticks - start);
    }
    return true;
}

static bool prove(Finder *finder, const LdgLap *lap, GError **error)
{
    const LdgGround *ground = ldg_beat_ground(finder->beat);
    LdgError flaw;
    if (!ldg_lap_check(lap, &flaw))
        return fall_short(error, _(flaw.cause));
    g_autoptr(GArray) track =
        ldg_lap_replay(lap, &ground->mover, ground->scene, finder->beat->wish->position);
    if (!track)
        return fall_short(error, _("the lap that was found does not replay"));
    for (uint32_t leg = 0; leg < lap->stop_count; leg++)
        if (!finder->legs[leg].is_kept && !ldg_judge_allows(&finder->judge, lap, leg, NULL))
            return fall_short(error, _("the lap that was found does not keep to the wishes"));
    return true;
}

static LdgLap *record_lap(Finder *finder, GError **error)
{
    uint32_t count = finder->plans->len;
    g_autofree LdgStop *stops = g_memdup2(finder->stops, count * sizeof *stops);
    g_auto(LdgRecorder) recorder;
    ldg_recorder_init(&recorder, finder->beat->reach->graph, ldg_plan(finder->plans, 0)->place);
    for (uint32_t leg = 0; leg < count; leg++) {
        LdgStop *to = &stops[(leg + 1) % count];
        stops[leg].place = recorder.place.point;
        stops[leg].first_step = recorder.steps->len;
        if (!record_leg(finder, &recorder, leg, error) ||
            (leg + 1 == count && !keep_time(finder, &recorder, error)))
            return NULL;
        if (!to->facing)
            to->facing = way_in(&recorder);
        ldg_recorder_wait(&recorder, to->wait);
        stops[leg].step_count = recorder.steps->len - stops[leg].first_step;
    }
    LdgLap lap = {stops,
                  &g_array_index(recorder.steps, LdgStep, 0),
                  &g_array_index(recorder.runs, LdgInputRun, 0),
                  count,
                  recorder.steps->len,
                  recorder.runs->len};
    return prove(finder, &lap, error) ? ldg_lap_new(&lap) : NULL;
}

/* ---- Preferred links ---- */

static bool takes(Finder *finder, const LdgLap *lap, const GArray *pairs)
{
    for (uint32_t leg = 0; leg < lap->stop_count; leg++) {
        ldg_passage_play_leg(&finder->beat->passage, lap, leg);
        if (ldg_passage_takes(&finder->beat->passage, pairs))
            return true;
    }
    return false;
}

/* Of the links that a choice stands for, the one that starts nearest to where it does. */
static const LdgExit *find_exit(const Finder *finder, const GArray *pairs, LdgPoint from)
{
    const LdgExit *best = NULL;
    int64_t least = INT64_MAX;
    for (guint i = 0; i < finder->roads->exits->len; i++) {
        const LdgExit *exit = &g_array_index(finder->roads->exits, LdgExit, i);
        const LdgLink *link = ldg_graph_link(finder->roads->graph, exit->link);
        int64_t distance =
            ldg_length((int64_t)link->from.point.x - from.x, (int64_t)link->from.point.y - from.y);
        if (distance < least && ldg_pairs_have(pairs, link->from.surface, link->to.surface) &&
            ldg_beat_has(finder->beat, link->from) && ldg_beat_has(finder->beat, link->to) &&
            ldg_beat_allows(finder->beat, exit->link)) {
            best = exit;
            least = distance;
        }
    }
    return best;
}

/* LDG_NO_WAY if there is none. */
static int64_t ticks_between(const LdgRoads *roads, LdgPlace from, LdgPlace to)
{
    uint32_t goal = ldg_roads_node(roads, to);
    g_autofree LdgArrival *arrivals =
        ldg_roads_explore(roads, ldg_roads_node(roads, from), LDG_NO_WAY, goal);
    const LdgArrival *arrival = &arrivals[ldg_arrival_at(arrivals, goal)];
    return arrival->cost == LDG_NO_WAY ? LDG_NO_WAY : arrival->ticks;
}

/* Sends by a link the leg that it lengthens least. Only if it insists does that cost a kept leg. */
static bool divert(Finder *finder, uint32_t through, bool insists)
{
    const LdgRoads *roads = finder->roads;
    const LdgLink *link = ldg_graph_link(roads->graph, through);
    Leg *best = NULL;
    int64_t least = insists ? LDG_MAX_LAP_TICKS : MOST_DETOUR;
    for (uint32_t i = 0; i < finder->plans->len; i++) {
        Leg *leg = &finder->legs[i];
        if ((leg->is_kept && !insists) || leg->through != LDG_NO_INDEX || is_way_back(finder, i))
            continue;
        LdgPlace from = ldg_plan(finder->plans, i)->place;
        LdgPlace to = ldg_plan(finder->plans, i + 1)->place;
        int64_t ticks = ticks_between(roads, from, link->from) + link->ticks +
                        ticks_between(roads, link->to, to);
        int64_t detour = ticks < LDG_NO_WAY ? ticks - ticks_between(roads, from, to) : ticks;
        if (detour < least) {
            best = leg;
            least = detour;
        }
    }
    if (best)
        *best = (Leg){false, through};
    return best != NULL;
}

static LdgLap *record_with_preferences(Finder *finder, bool insists, GError **error)
{
    const LdgWish *wish = finder->beat->wish;
    g_autoptr(LdgLap) lap = record_lap(finder, error);
    for (uint32_t i = wish->preferred_count; lap && i-- > 0; insists = false) {
        g_autoptr(GArray) pairs =
            ldg_chosen_pairs(ldg_beat_ground(finder->beat), &wish->preferred[i], 1);
        if ((wish->style == LDG_STYLE_SENTRY && !insists && finder->plans->len == 1) ||
            takes(finder, lap, pairs))
            continue;
        const LdgExit *exit = find_exit(finder, pairs, wish->preferred[i].from);
        if (exit && divert(finder, exit->link, insists)) {
            g_clear_pointer(&lap, ldg_lap_unref);
            lap = record_lap(finder, error);
        } else if (insists) {
            fall_short(error, _("cannot prefer that link: no lap that keeps to the wishes can take "
                                "it and come back"));
            return NULL;
        }
    }
    return g_steal_pointer(&lap);
}

/* ---- Laying the roads ---- */

static LdgBox find_surroundings(const Finder *finder)
{
    const LdgWish *wish = finder->beat->wish;
    LdgBox box = LDG_EMPTY_BOX;
    for (guint i = 0; i < finder->plans->len; i++)
        box = ldg_box_union(box, ldg_box_between(finder->stops[i].place, finder->stops[i].place));
    for (uint32_t i = 0; finder->old && i < finder->old->step_count; i++)
        box = ldg_box_union(box,
                            ldg_box_between(finder->old->steps[i].from, finder->old->steps[i].to));
    for (uint32_t i = 0; i < wish->preferred_count; i++)
        box = ldg_box_union(box, ldg_box_between(wish->preferred[i].from, wish->preferred[i].to));
    return ldg_box_grow(box, SURROUNDINGS, SURROUNDINGS);
}

static LdgLap *record_within(Finder *finder, LdgBox box, bool insists, GError **error)
{
    const LdgGround *ground = ldg_beat_ground(finder->beat);
    uint32_t count = finder->plans->len;
    g_autofree uint8_t *levels = g_memdup2(finder->beat->access, ground->surfaces->len);
    for (uint32_t i = 0; i < ground->surfaces->len; i++)
        if (!ldg_boxes_meet(box, ldg_ground_surface(ground, i)->bounds))
            levels[i] = LDG_OUT_OF_REACH;
    g_autofree LdgPlace *places = g_new(LdgPlace, count);
    for (uint32_t i = 0; i < count; i++)
        places[i] = ldg_plan(finder->plans, i)->place;
    g_autoptr(LdgRoads) roads =
        ldg_roads_new(finder->beat->reach->graph, levels, LDG_RETURNABLE, places, count);
    ldg_roads_keep_to(roads, finder->beat);

    g_autofree Leg *legs = g_memdup2(finder->legs, count * sizeof *legs);
    finder->roads = roads;
    LdgLap *lap = record_with_preferences(finder, insists, error);
    finder->roads = NULL;
    memcpy(finder->legs, legs, count * sizeof *legs);
    return lap;
}

LdgLap *ldg_find_legs(const LdgLegsRequest *request, GError **error)
{
    LdgBeat *beat = request->beat;
    const LdgGround *ground = ldg_beat_ground(beat);
    uint32_t count = request->plans->len;
    g_autofree LdgStop *stops = g_new0(LdgStop, count);
    g_autofree Leg *legs = g_new0(Leg, count);
    Finder finder = {.beat = beat,
                     .plans = request->plans,
                     .old = request->old,
                     .roads = request->roads,
                     .stops = stops,
                     .legs = legs};
    ldg_judge_init(&finder.judge, &ground->mover, ground->scene, ground, beat->wish,
                   beat->reach->start.point);
    for (uint32_t i = 0; i < count; i++)
        stops[i] = stop_of(ldg_plan(finder.plans, i), beat->wish);
    for (uint32_t i = 0; i < count; i++)
        legs[i] = (Leg){can_keep(&finder, i), LDG_NO_INDEX};

    LdgLap *lap = finder.roads
                      ? record_with_preferences(&finder, request->insists, error)
                      : record_within(&finder, find_surroundings(&finder), request->insists, NULL);
    if (!lap && !request->roads)
        lap = record_within(&finder, (LdgBox){INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX},
                            request->insists, error);
    ldg_judge_clear(&finder.judge);
    return lap;
}
