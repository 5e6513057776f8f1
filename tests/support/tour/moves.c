/* Patrols, the mover and chases. */
#include "level_tour.h"

#include "ledgework_avatar.h"
#include "ledgework_shapes.h"
#include "ledgework_steps.h"

#include <math.h>

#define TICKS 24 /* of each errand */
#define AVATAR_TICKS 2
#define MOST_STEPS 4

static void read_steps(Tour *tour, const LdgCharacter *character, int64_t tick)
{
    int32_t elapsed = 0;
    const LdgStep *step = ldg_character_step(character, tick, &elapsed);
    g_assert_true(step ? elapsed >= 0 && elapsed < step->ticks : character->track_ticks == 0);
    LdgArc arc;
    if (ldg_character_arc(character, tick, &arc))
        g_assert_true(isfinite(arc.speed_x + arc.speed_y + arc.stray) && arc.seconds > 0);
    LdgTrackPoint point = ldg_character_track_point(character, tick, (double)tour_tick(tour) / 100);
    g_assert_true(isfinite(point.x + point.y + point.speed_x + point.speed_y));
    LdgVisit visits[MOST_STEPS];
    int64_t until = tour_tick(tour);
    for (uint32_t i = ldg_character_visits(character, tick, until, visits, MOST_STEPS); i-- > 0;) {
        g_assert_true(visits[i].tick > tick && visits[i].tick <= until);
        tour_note_text(tour, visits[i].stop->event ? visits[i].stop->event : "");
    }
}

static void play(Tour *tour, const LdgMovement *movement, LdgPoint place)
{
    LdgMover mover;
    LdgBody body;
    g_assert_true(ldg_mover_init(&mover, movement, NULL));
    tour_note(tour, ldg_mover_place(&mover, tour->scene, place, &body));
    for (int tick = 0; tick < TICKS; tick++)
        body = ldg_mover_step(&mover, tour->scene, body, tour_input(tour));
    g_assert_true(body.underfoot == LDG_NO_INDEX || body.underfoot < tour->contents->item_count);
    tour_note(tour, ldg_level_receiver_underfoot(tour->level, &body) != NULL);
    tour_note_point(tour, body.position);
}

void tour_patrol(Tour *tour, const LdgCharacter *character)
{
    int64_t tick = tour_tick(tour);
    LdgFrame frame = ldg_character_frame(tour->level, character, tick);
    g_assert_cmpuint(ldg_character_lap_tick(character, tick), <, MAX(character->track_ticks, 1));
    int32_t waited = 0;
    if (ldg_character_stop(character, tick, &waited))
        g_assert_cmpint(waited, >=, 0);
    read_steps(tour, character, tick);
    tour_note_point(tour, ldg_character_eye(character, frame.position));
    tour_note(tour, ldg_character_sees(character, tour->scene, frame.position, frame.facing,
                                       tour_point(tour)));
    LdgMovement movement = tour_pick(tour, 4) ? character->movement : ldg_default_movement();
    play(tour, &movement, frame.position);
}

typedef struct {
    LdgMover mover;
    LdgBody body;
    LdgChase chase;
    void *scratch;
} Chaser;

static void run_errand(Tour *tour, Chaser *chaser)
{
    for (int tick = 0; tick < TICKS; tick++) {
        LdgInput input = ldg_chase_step(&chaser->chase, tour->level, tour->scene, &chaser->body,
                                        chaser->scratch);
        chaser->body = ldg_mover_step(&chaser->mover, tour->scene, chaser->body, input);
    }
    g_assert_cmpint(chaser->chase.status, <=, LDG_CHASE_STRANDED);
    tour_note_point(tour, chaser->body.position);
}

static void look_ahead(Tour *tour, const Chaser *chaser)
{
    LdgFrame frames[8 * TICKS];
    LdgStep steps[MOST_STEPS];
    LdgPath path = {.frames = frames,
                    .steps = tour_pick(tour, 2) ? steps : NULL,
                    .most_ticks = G_N_ELEMENTS(frames),
                    .most_steps = MOST_STEPS};
    ldg_chase_path(&chaser->chase, tour->level, tour->scene, &chaser->body, chaser->scratch, &path);
    g_assert_cmpuint(path.ticks, <=, path.most_ticks);
    if (path.ticks > 0)
        tour_note_point(tour, frames[path.ticks - 1].position);
}

static void chase_as_avatar(Tour *tour, const LdgCharacter *character, Chaser *chaser)
{
    g_autofree void *memory = g_malloc(tour->contents->pose_size);
    LdgAvatar avatar;
    ldg_avatar_start(&avatar, tour->level, character, 0, NULL);
    avatar.body = chaser->body;
    for (int tick = 0; tick < AVATAR_TICKS; tick++)
        ldg_avatar_chase(&avatar, tour->level, character, tour->scene.switched_off, &chaser->chase,
                         chaser->scratch, memory);
    chaser->body = avatar.body;
}

void tour_chase(Tour *tour, const LdgCharacter *character)
{
    int64_t tick = tour_tick(tour);
    g_autofree void *scratch = g_malloc(ldg_chase_scratch_size(tour->level));
    Chaser chaser = {.body = ldg_character_body(tour->level, character, tick),
                     .chase = ldg_chase_start(tour->level, character, tick),
                     .scratch = scratch};
    g_assert_true(ldg_mover_init(&chaser.mover, &character->movement, NULL));
    chaser.chase.may_strand = tour_pick(tour, 2);
    chaser.chase.gait = tour_pick(tour, 2) ? LDG_GAIT_RUN : LDG_GAIT_WALK;
    chaser.chase.distance = tour_pick(tour, 4) ? 0 : tour_point(tour).x;
    chase_as_avatar(tour, character, &chaser);
    ldg_chase_toward(&chaser.chase, tour_point(tour));
    run_errand(tour, &chaser);
    if (!ldg_character_has_graph(tour->level, character))
        return;
    look_ahead(tour, &chaser);
    if (tour_pick(tour, 4) == 0)
        chaser.body.position = tour_point(tour);
    ldg_chase_return(&chaser.chase);
    run_errand(tour, &chaser);
    look_ahead(tour, &chaser);
    tour_note(tour, ldg_chase_shift(&chaser.chase, character, tick));
}
