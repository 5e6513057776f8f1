#include "lap.h"

#include <string.h>

static char *dup_name(const char *name)
{
    return name && *name ? g_strdup(name) : NULL;
}

LdgLap *ldg_lap_new(const LdgLap *parts)
{
    LdgLap *lap = g_atomic_rc_box_dup(sizeof *parts, (LdgLap *)parts);
    LdgStop *stops = g_memdup2(parts->stops, parts->stop_count * sizeof *parts->stops);
    for (uint32_t i = 0; i < parts->stop_count; i++) {
        stops[i].clip = dup_name(stops[i].clip);
        stops[i].event = dup_name(stops[i].event);
    }
    lap->stops = stops;
    lap->steps = g_memdup2(parts->steps, parts->step_count * sizeof *parts->steps);
    lap->runs = g_memdup2(parts->runs, parts->run_count * sizeof *parts->runs);
    return lap;
}

LdgLap *ldg_lap_ref(LdgLap *lap)
{
    return g_atomic_rc_box_acquire(lap);
}

static void clear_lap(void *data)
{
    LdgLap *lap = data;
    for (uint32_t i = 0; i < lap->stop_count; i++) {
        g_free((char *)lap->stops[i].clip);
        g_free((char *)lap->stops[i].event);
    }
    g_free((void *)lap->stops);
    g_free((void *)lap->steps);
    g_free((void *)lap->runs);
}

void ldg_lap_unref(LdgLap *lap)
{
    g_atomic_rc_box_release_full(lap, clear_lap);
}

int32_t ldg_lap_ticks(const LdgLap *lap)
{
    int32_t ticks = 0;
    for (uint32_t i = 0; i < lap->step_count; i++)
        ticks += lap->steps[i].ticks;
    return ticks;
}

int32_t ldg_lap_leg_tick(const LdgLap *lap, uint32_t leg)
{
    return ldg_lap_ticks(&(LdgLap){.steps = lap->steps, .step_count = lap->stops[leg].first_step});
}

LdgBox ldg_start_bounds(const LdgMover *mover, LdgPoint footing)
{
    return ldg_box_grow(ldg_box_between(footing, footing), 2 * LDG_BRINK,
                        ldg_mover_climb(mover, 2 * LDG_BRINK) + LDG_BRINK);
}

typedef struct {
    LdgRunner runner;
    LdgBody body;
    int32_t facing;
    GArray *track; /* or NULL */
} Player;

static void clear_player(Player *player)
{
    ldg_runner_clear(&player->runner);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Player, clear_player)

static void record_frame(Player *player)
{
    const LdgBody *body = &player->body;
    LdgFrame frame = {body->position, (uint16_t)body->events, (uint8_t)body->mode,
                      (int8_t)player->facing};
    if (player->track)
        g_array_append_val(player->track, frame);
}

static bool play_step(Player *player, const LdgLap *lap, const LdgStep *step)
{
    if (!ldg_point_equal(player->body.position, step->from))
        return false;
    /* It faces the way that a step goes, through any small correction in flight. */
    if (step->to.x != step->from.x)
        player->facing = step->to.x > step->from.x ? 1 : -1;
    const LdgInputRun *runs = lap->runs + step->first_run;
    for (uint32_t i = 0; i < step->run_count; i++) {
        for (int32_t tick = 0; tick < runs[i].ticks; tick++) {
            ldg_runner_step(&player->runner, &player->body, runs[i].input);
            if (player->body.events & LDG_EVENTS_HARMFUL)
                return false;
            record_frame(player);
        }
    }
    return ldg_point_equal(player->body.position, step->to);
}

static bool play_leg(Player *player, const LdgLap *lap, uint32_t leg)
{
    const LdgStop *from = &lap->stops[leg], *to = &lap->stops[(leg + 1) % lap->stop_count];
    for (uint32_t i = 0; i < from->step_count; i++) {
        const LdgStep *step = &lap->steps[from->first_step + i];
        if (i + 1 == from->step_count && step->kind == LDG_STEP_WAIT)
            player->facing = to->facing;
        if (!play_step(player, lap, step))
            return false;
    }
    return player->body.mode == LDG_MODE_GROUND && player->body.speed_x == 0 &&
           ldg_point_equal(player->body.position, to->place);
}

static void start_player(Player *player, const LdgMover *mover, LdgScene scene, GArray *track)
{
    ldg_runner_init(&player->runner, mover, scene, 0);
    player->facing = 1;
    player->track = track;
}

bool ldg_lap_leg_plays(const LdgLap *lap, uint32_t leg, const LdgMover *mover, LdgScene scene)
{
    g_auto(Player) player;
    start_player(&player, mover, scene, NULL);
    player.body = ldg_body_standing(lap->stops[leg].place);
    player.runner.tick = ldg_lap_leg_tick(lap, leg);
    return play_leg(&player, lap, leg) &&
           ldg_rhythm_suits(player.runner.rhythm, ldg_lap_ticks(lap));
}

GArray *ldg_steps_replay(const LdgLap *route, const LdgMover *mover, LdgScene scene, LdgPoint start)
{
    g_autoptr(GArray) track = g_array_new(FALSE, FALSE, sizeof(LdgFrame));
    g_auto(Player) player;
    start_player(&player, mover, scene, track);
    player.body = ldg_body_standing(start);
    record_frame(&player);
    for (uint32_t i = 0; i < route->step_count; i++)
        if (!play_step(&player, route, &route->steps[i]))
            return NULL;
    return g_steal_pointer(&track);
}

GArray *ldg_lap_replay(const LdgLap *lap, const LdgMover *mover, LdgScene scene, LdgPoint position)
{
    g_autoptr(GArray) track = g_array_new(FALSE, FALSE, sizeof(LdgFrame));
    g_auto(Player) player;
    start_player(&player, mover, scene, track);
    LdgPoint start = lap->stops[0].place;
    if (ldg_mover_place(mover, scene, position, &player.body) != LDG_FOOTING_FOUND ||
        !ldg_boxes_meet(ldg_start_bounds(mover, player.body.position),
                        ldg_box_between(start, start)))
        return NULL;
    player.body = ldg_body_standing(start);
    player.runner.tick = -1;
    ldg_runner_step(&player.runner, &player.body, (LdgInput){0}); /* learns what is underfoot */

    LdgBody first = player.body;
    player.facing = lap->stops[0].facing;
    record_frame(&player);
    for (uint32_t leg = 0; leg < lap->stop_count; leg++)
        if (!play_leg(&player, lap, leg))
            return NULL;
    if (memcmp(&first, &player.body, sizeof first) != 0 ||
        !ldg_rhythm_suits(player.runner.rhythm, player.runner.tick))
        return NULL;
    g_array_set_size(track, track->len - 1); /* the last frame is the next lap's first */
    return g_steal_pointer(&track);
}

LdgRhythm ldg_track_rhythm(const LdgFrame *frames, uint32_t count, const LdgMover *mover,
                           LdgScene scene)
{
    g_auto(LdgRunner) runner;
    ldg_runner_init(&runner, mover, scene, 0);
    LdgRhythm rhythm = {0};
    for (uint32_t i = 0; runner.memory && i < count; i++)
        rhythm =
            ldg_join_rhythms(rhythm, ldg_runner_rhythm_of(&runner, frames[i ? i - 1 : 0].position,
                                                          frames[i].position));
    return rhythm;
}
