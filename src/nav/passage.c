#include "passage.h"

#include "gait.h"
#include "lap.h"

#define NEAR (32 * LDG_PIXEL) /* how far a surface may move from a chosen link's end */
#define AS_NEAR (LDG_PIXEL / 100)

void ldg_passage_init(LdgPassage *passage, const LdgMover *mover, LdgScene scene,
                      const LdgGround *ground)
{
    passage->ground = ground;
    passage->moments = g_array_new(FALSE, FALSE, sizeof(LdgMoment));
    passage->hops = g_array_new(FALSE, FALSE, sizeof(LdgHop));
    ldg_probe_init(&passage->probe, mover, scene, LDG_FORESIGHT);
    ldg_runner_init(&passage->runner, mover, scene, 0);
}

void ldg_passage_clear(LdgPassage *passage)
{
    g_array_unref(passage->moments);
    g_array_unref(passage->hops);
    ldg_runner_clear(&passage->runner);
}

/* The surface that holds a body, or LDG_NO_INDEX. Where two do, it stays on the one it `was` on. */
static uint32_t find_support(const LdgPassage *passage, const LdgBody *body, uint32_t was)
{
    const LdgGround *ground = passage->ground;
    LdgPoint feet = body->position;
    bool was_on_pole = was != LDG_NO_INDEX && ldg_ground_is_pole(ground, was);
    if (body->mode == LDG_MODE_CLIMB)
        return was_on_pole &&
                       ldg_point_equal(ldg_ground_pole_place(ground, was, feet.y).point, feet)
                   ? was
                   : ldg_ground_nearest_pole(ground, &passage->probe, feet);
    if (body->mode != LDG_MODE_GROUND)
        return LDG_NO_INDEX;
    if (was != LDG_NO_INDEX && !was_on_pole &&
        ldg_span_holds(ldg_ground_span_at(ground, was, feet.x), feet))
        return was;
    const LdgSpan *span = ldg_ground_locate(ground, feet);
    return span ? span->surface : LDG_NO_INDEX;
}

/* Takes in the latest moment. `hop` is the one that may be under way. */
static void follow(LdgPassage *passage, LdgHop *hop)
{
    const LdgGround *ground = passage->ground;
    hop->last = passage->moments->len - 1;
    const LdgBody *body = ldg_passage_body(passage, hop->last);
    if (body->events & (LDG_EVENT_JUMP | LDG_EVENT_AIR_JUMP | LDG_EVENT_WALL_JUMP))
        hop->kind = LDG_STEP_JUMP;
    else if (body->mode == LDG_MODE_AIR && hop->kind == LDG_STEP_WALK)
        hop->kind = LDG_STEP_DROP;
    hop->is_ride |=
        ldg_runner_rhythm_of(&passage->runner, ldg_passage_body(passage, hop->last - 1)->position,
                             body->position)
            .period > 0;
    hop->to = (LdgPlace){body->position, find_support(passage, body, hop->from.surface)};
    if (hop->to.surface == LDG_NO_INDEX)
        return;
    if (hop->from.surface != LDG_NO_INDEX &&
        (hop->to.surface != hop->from.surface || hop->kind != LDG_STEP_WALK)) {
        if (hop->kind == LDG_STEP_WALK &&
            ldg_ground_is_pole(ground, MAX(hop->from.surface, hop->to.surface)))
            hop->kind = LDG_STEP_CLIMB;
        g_array_append_val(passage->hops, *hop);
    }
    *hop = (LdgHop){.from = hop->to, .kind = LDG_STEP_WALK, .first = hop->last};
}

static void play(LdgPassage *passage, LdgBody body, uint32_t surface, const LdgInputRun *runs,
                 uint32_t count)
{
    LdgMoment moment = {.body = body};
    LdgHop hop = {.from = {body.position, surface}, .kind = LDG_STEP_WALK};
    g_array_set_size(passage->moments, 0);
    g_array_set_size(passage->hops, 0);
    passage->runner.rhythm = (LdgRhythm){0};
    g_array_append_val(passage->moments, moment);
    for (uint32_t i = 0; i < count; i++) {
        moment.input = runs[i].input;
        for (int32_t tick = 0; tick < runs[i].ticks; tick++) {
            ldg_runner_step(&passage->runner, &moment.body, moment.input);
            g_array_append_val(passage->moments, moment);
            if (passage->ground)
                follow(passage, &hop);
        }
    }
}

void ldg_passage_play_link(LdgPassage *passage, const LdgLink *link, const LdgInputRun *runs)
{
    passage->runner.tick = link->phase;
    play(passage, ldg_ground_body_at(passage->ground, link->from), link->from.surface, runs,
         link->run_count);
}

void ldg_passage_play_leg(LdgPassage *passage, const LdgLap *lap, uint32_t leg)
{
    const LdgStop *stop = &lap->stops[leg];
    const LdgStep *first = &lap->steps[stop->first_step], *last = first + stop->step_count - 1;
    LdgBody body = ldg_body_standing(stop->place);
    passage->runner.tick = ldg_lap_leg_tick(lap, leg);
    play(passage, body, passage->ground ? find_support(passage, &body, LDG_NO_INDEX) : LDG_NO_INDEX,
         lap->runs + first->first_run, last->first_run + last->run_count - first->first_run);
}

/* ---- Margins ---- */

static bool is_rolling(const LdgPassage *passage, uint32_t moment)
{
    const LdgBody *body = ldg_passage_body(passage, moment);
    return passage->ground->mover.ground_rate > 0 && body->mode == LDG_MODE_GROUND &&
           body->speed_x != 0;
}

/* Measures it as the link that it is part of, with its run-up and its braking. */
static bool has_least_margin(const LdgPassage *passage, LdgPilot *pilot, const LdgHop *hop)
{
    uint32_t first = hop->first, last = hop->last;
    while (first > 0 && is_rolling(passage, first))
        first--;
    while (last + 1 < passage->moments->len && is_rolling(passage, last))
        last++;
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(LdgInputRun));
    for (uint32_t i = first + 1; i <= last; i++)
        ldg_runs_append(runs, 0, g_array_index(passage->moments, LdgMoment, i).input);
    LdgBody end = *ldg_passage_body(passage, last);
    LdgLink link = {.from = {ldg_passage_body(passage, first)->position, hop->from.surface},
                    .to = hop->to,
                    .kind = hop->kind,
                    .run_up = (int32_t)(hop->first - first),
                    .run_count = runs->len};
    if (last > hop->last)
        link.to.surface = find_support(passage, &end, hop->to.surface);
    return ldg_pilot_margin(pilot, &link, &g_array_index(runs, LdgInputRun, 0)) >= 0;
}

const LdgHop *ldg_passage_too_tight(const LdgPassage *passage)
{
    if (passage->hops->len == 0 || passage->ground->mover.movement.min_margin == 0)
        return NULL;
    LdgPilot pilot;
    ldg_pilot_init(&pilot, passage->ground);
    const LdgHop *tight = NULL;
    for (guint i = 0; i < passage->hops->len && !tight; i++) {
        const LdgHop *hop = &g_array_index(passage->hops, LdgHop, i);
        bool flies = !hop->is_ride && (hop->kind == LDG_STEP_JUMP || hop->kind == LDG_STEP_DROP);
        /* Among poles that overlap, there is no telling which of them the link left. */
        bool is_unsure =
            i > 0 &&
            ldg_ground_is_pole(passage->ground, MIN(hop[-1].from.surface, hop->from.surface)) &&
            hop[-1].kind == LDG_STEP_CLIMB;
        if (flies && !is_unsure && !has_least_margin(passage, &pilot, hop))
            tight = hop;
    }
    ldg_pilot_clear(&pilot);
    return tight;
}

/* ---- Links that a designer chose ---- */

/* A pole's ends lie on the ground, so a place that stands for the pole keeps away from them. */
static LdgPoint end_at(const LdgGround *ground, LdgPlace place)
{
    if (!ldg_ground_is_pole(ground, place.surface))
        return place.point;
    LdgBox line = ldg_ground_surface(ground, place.surface)->bounds;
    LdgFixed inset = ldg_min(NEAR / 2, (line.bottom - line.top) / 2);
    return (LdgPoint){line.left, ldg_clamp(place.point.y, line.top + inset, line.bottom - inset)};
}

LdgLinkChoice ldg_link_choice_between(const LdgGround *ground, LdgPlace from, LdgPlace to)
{
    return (LdgLinkChoice){end_at(ground, from), end_at(ground, to)};
}

static void weigh_surface(GArray *nearest, int64_t *least, LdgPlace place, LdgPoint point)
{
    int64_t distance =
        ldg_length((int64_t)place.point.x - point.x, (int64_t)place.point.y - point.y);
    if (distance > *least + AS_NEAR)
        return;
    if (distance < *least - AS_NEAR)
        g_array_set_size(nearest, 0);
    *least = MIN(*least, distance);
    g_array_append_val(nearest, place.surface);
}

/* Several, where they cross or coincide. */
static GArray *nearest_surfaces(const LdgGround *ground, LdgPoint point)
{
    GArray *nearest = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    LdgBox around = ldg_box_grow(ldg_box_between(point, point), NEAR, NEAR);
    int64_t least = NEAR;
    uint32_t cursor = 0;
    for (const LdgSpan *span; (span = ldg_ground_next(ground, around, &cursor));)
        weigh_surface(nearest, &least, (LdgPlace){ldg_span_place(span, point.x), span->surface},
                      point);
    cursor = 0;
    for (uint32_t pole; (pole = ldg_ground_next_pole(ground, around, &cursor)) != LDG_NO_INDEX;)
        weigh_surface(nearest, &least, ldg_ground_pole_place(ground, pole, point.y), point);
    return nearest;
}

static int compare_pairs(const void *first, const void *second)
{
    const LdgSurfacePair *a = first, *b = second;
    return a->from != b->from ? ldg_sign((int64_t)a->from - b->from)
                              : ldg_sign((int64_t)a->to - b->to);
}

GArray *ldg_chosen_pairs(const LdgGround *ground, const LdgLinkChoice *choices, uint32_t count)
{
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(LdgSurfacePair));
    for (uint32_t i = 0; i < count; i++) {
        g_autoptr(GArray) from = nearest_surfaces(ground, choices[i].from);
        g_autoptr(GArray) to = nearest_surfaces(ground, choices[i].to);
        for (guint j = 0; j < from->len * to->len; j++) {
            LdgSurfacePair pair = {g_array_index(from, uint32_t, j / to->len),
                                   g_array_index(to, uint32_t, j % to->len)};
            g_array_append_val(pairs, pair);
        }
    }
    if (pairs->len > 1)
        g_array_sort(pairs, compare_pairs);
    return pairs;
}

bool ldg_pairs_have(const GArray *pairs, uint32_t from, uint32_t to)
{
    LdgSurfacePair pair = {from, to};
    return pairs->len > 0 && g_array_binary_search((GArray *)pairs, &pair, compare_pairs, NULL);
}

bool ldg_pairs_meet(const GArray *a, const GArray *b)
{
    for (guint i = 0; i < a->len; i++) {
        LdgSurfacePair pair = g_array_index(a, LdgSurfacePair, i);
        if (ldg_pairs_have(b, pair.from, pair.to))
            return true;
    }
    return false;
}

const LdgHop *ldg_passage_takes(const LdgPassage *passage, const GArray *pairs)
{
    for (guint i = 0; i < passage->hops->len; i++) {
        const LdgHop *hop = &g_array_index(passage->hops, LdgHop, i);
        if (ldg_pairs_have(pairs, hop->from.surface, hop->to.surface))
            return hop;
    }
    return NULL;
}
