/* An avatar, held against the patrols of the examples. */
#include "compile.h"
#include "fixed.h"
#include "for_game.h"
#include "ledgework_avatar.h"
#include "storage.h"

#include <math.h>

typedef struct {
    const LdgLevel *level;
    const LdgCharacter *guard;
    LdgScene scene;
    void *memory, *more_memory, *scratch;
} Fixture;

static void assert_same_pose(const LdgPose *pose, const LdgPose *expected)
{
    for (uint32_t i = 0; i < ldg_animation_rig(ldg_pose_animation(pose)).node_count; i++) {
        g_assert_cmpfloat_with_epsilon(ldg_pose_node(pose, i).x, ldg_pose_node(expected, i).x,
                                       0.1f);
        g_assert_cmpfloat_with_epsilon(ldg_pose_node(pose, i).y, ldg_pose_node(expected, i).y,
                                       0.1f);
    }
}

static void on_patrol_it_is_the_character(const Fixture *f)
{
    LdgAvatar avatar;
    g_assert_true(ldg_avatar_start(&avatar, f->level, f->guard, -100, NULL));
    for (int64_t tick = -99; tick < 700; tick++) {
        ldg_avatar_patrol(&avatar, f->level, f->guard, tick, f->memory);
        LdgFootstep steps[LDG_MAX_FOOTSTEPS];
        g_assert_cmpuint(avatar.footstep_count, ==,
                         ldg_character_footsteps(f->level, f->guard, tick, f->memory, steps));
        assert_same_pose(ldg_avatar_pose(&avatar, f->scene, f->guard, f->memory),
                         ldg_character_pose(f->level, f->guard, tick, NULL, f->more_memory));
    }
}

static void the_laps_inputs_steer_it_round_the_track(const Fixture *f)
{
    const LdgLap *lap = &f->guard->lap;
    LdgAvatar avatar;
    ldg_avatar_start(&avatar, f->level, f->guard, 0, NULL);
    g_assert_cmpint(ldg_avatar_place(&avatar, f->scene, f->guard, lap->stops[0].place), ==,
                    LDG_FOOTING_FOUND);
    avatar.trail = ldg_trail_start(f->guard->print_limit);
    uint32_t tick = 0, footsteps = 0, prints = 0, prints_on_patrol = 0;
    for (const LdgInputRun *run = lap->runs; run < lap->runs + lap->run_count; run++) {
        for (int32_t i = 0; i < run->ticks; i++) {
            ldg_avatar_step(&avatar, f->level, f->guard, NULL, run->input, f->memory);
            LdgFrame frame = f->guard->track[++tick % f->guard->track_ticks];
            g_assert_true(ldg_point_equal(avatar.body.position, frame.position));
            if (run->input.move != 0 && frame.mode == LDG_MODE_GROUND)
                g_assert_cmpint(avatar.facing, ==, ldg_sign(run->input.move));
            footsteps += avatar.footstep_count;
            prints += avatar.trail.print_count;
            prints_on_patrol += ldg_character_trail(f->guard, tick).print_count;
        }
    }
    g_assert_cmpint(prints > 0, ==, prints_on_patrol > 0);
    g_assert_true(footsteps > 0 || prints == 0);
}

typedef struct {
    LdgAvatar avatar;
    LdgChase chase;
} Chaser;

static Chaser start_chaser(const Fixture *f, int64_t tick)
{
    Chaser chaser = {.chase = ldg_chase_start(f->level, f->guard, tick)};
    g_assert_true(ldg_avatar_start(&chaser.avatar, f->level, f->guard, tick, NULL));
    chaser.avatar.body = ldg_character_body(f->level, f->guard, tick);
    return chaser;
}

static const LdgPose *step_chaser(const Fixture *f, Chaser *chaser)
{
    ldg_avatar_chase(&chaser->avatar, f->level, f->guard, NULL, &chaser->chase, f->scratch,
                     f->memory);
    return ldg_avatar_pose(&chaser->avatar, f->scene, f->guard, f->memory);
}

/* From `tick` on its lap. */
static void assert_chases_as_it_patrols(const Fixture *f, Chaser chaser, int64_t tick)
{
    LdgAvatar patrol = chaser.avatar;
    for (int64_t end = tick + 400; tick++ < end;) {
        ldg_avatar_patrol(&patrol, f->level, f->guard, tick, f->memory);
        assert_same_pose(step_chaser(f, &chaser),
                         ldg_avatar_pose(&patrol, f->scene, f->guard, f->more_memory));
        g_assert_cmpmem(&chaser.avatar.trail, sizeof(LdgTrail), &patrol.trail, sizeof(LdgTrail));
    }
}

static void without_a_target_a_chase_is_the_patrol(const Fixture *f)
{
    if (ldg_character_has_graph(f->level, f->guard))
        assert_chases_as_it_patrols(f, start_chaser(f, 123), 123);
}

/* The furthest that a node moves about the feet. */
static float measure_jolt(const LdgPose *before, LdgPoint from, const LdgPose *after, LdgPoint to)
{
    float most = 0;
    for (uint32_t i = 0; i < ldg_animation_rig(ldg_pose_animation(after)).node_count; i++) {
        float dx = ldg_pose_node(after, i).x - ldg_pose_node(before, i).x -
                   (float)(to.x - from.x) / LDG_PIXEL;
        float dy = ldg_pose_node(after, i).y - ldg_pose_node(before, i).y -
                   (float)(to.y - from.y) / LDG_PIXEL;
        most = fmaxf(most, hypotf(dx, dy));
    }
    return most;
}

/* None goes while it is plain to see, and none comes but a fresh one. */
static void assert_prints_carry_on(const Fixture *f, const LdgAvatar *before,
                                   const LdgAvatar *after)
{
    LdgImprint old[LDG_MAX_PRINTS], new[LDG_MAX_PRINTS];
    uint32_t old_count = ldg_trail_prints(&before->trail, f->level, old);
    uint32_t count = ldg_trail_prints(&after->trail, f->level, new), kept = 0;
    for (uint32_t i = 0; i < old_count; i++) {
        bool stays = kept < count && new[kept].age == old[i].age + 1 &&
                     ldg_point_equal(new[kept].step.position, old[i].step.position);
        g_assert_true(stays || old[i].opacity < 0.2f);
        kept += stays;
    }
    for (; kept < count; kept++)
        g_assert_cmpint(new[kept].age, <, LDG_TICKS_PER_SECOND / 4);
}

/* Gives the jolt, or 0 for a turn, which mirrors the figure at once. */
static float step_and_watch(const Fixture *f, Chaser *chaser)
{
    LdgAvatar before = chaser->avatar;
    const LdgAvatar *after = &chaser->avatar;
    const LdgPose *pose = step_chaser(f, chaser);
    assert_prints_carry_on(f, &before, after);
    g_assert_cmpint(after->facing, ==, chaser->chase.facing);
    if (before.facing != after->facing)
        return 0;
    return measure_jolt(ldg_avatar_pose(&before, f->scene, f->guard, f->more_memory),
                        before.body.position, pose, after->body.position);
}

static float worst_jolt_on_patrol(const Fixture *f)
{
    Chaser chaser = start_chaser(f, 0);
    float worst = 0;
    for (uint32_t tick = 0; tick < f->guard->track_ticks; tick++)
        worst = fmaxf(worst, step_and_watch(f, &chaser));
    return worst;
}

static void it_leaves_and_returns_without_a_pop(const Fixture *f)
{
    if (!ldg_character_has_graph(f->level, f->guard) || f->guard->track_ticks == 0)
        return;
    Chaser chaser = start_chaser(f, 200);
    ldg_chase_toward(&chaser.chase, f->guard->track[f->guard->track_ticks / 2].position);
    float most = worst_jolt_on_patrol(f) + 1, jolt = step_and_watch(f, &chaser);
    g_assert_cmpfloat(jolt, <, most);
    for (int tick = 0; chaser.chase.status != LDG_CHASE_ON_LAP; tick++) {
        g_assert_cmpint(tick, <, 3000);
        if (tick == 200)
            ldg_chase_return(&chaser.chase);
        jolt = step_and_watch(f, &chaser);
    }
    g_assert_cmpfloat(jolt, <, most);
    assert_chases_as_it_patrols(f, chaser, ldg_chase_shift(&chaser.chase, f->guard, 0));
    g_assert_cmpfloat(step_and_watch(f, &chaser), <, most);
}

static void one_that_fails_to_start_does_nothing(const Fixture *f)
{
    LdgCharacter weightless = *f->guard;
    weightless.movement.gravity = 0;
    const LdgCharacter *characters[] = {NULL, &weightless};
    for (size_t i = 0; i < G_N_ELEMENTS(characters); i++) {
        LdgAvatar avatar;
        LdgError error;
        g_assert_false(ldg_avatar_start(&avatar, f->level, characters[i], 0, &error));
        g_assert_cmpint(error.kind, ==, LDG_ERROR_VALUE);
        ldg_avatar_place(&avatar, f->scene, characters[i], f->guard->position);
        ldg_avatar_step(&avatar, f->level, characters[i], NULL, (LdgInput){.jump = 9}, f->memory);
        ldg_avatar_patrol(&avatar, f->level, characters[i], 1, f->memory);
        LdgChase chase = ldg_chase_start(f->level, f->guard, 0);
        ldg_avatar_chase(&avatar, f->level, characters[i], NULL, &chase, f->scratch, f->memory);
        g_assert_true(ldg_point_equal(avatar.body.position, (LdgPoint){0, 0}));
        g_assert_null(ldg_avatar_pose(&avatar, f->scene, characters[i], f->memory));
    }
}

typedef struct {
    const char *name;
    void (*check)(const Fixture *fixture);
} Property;

static LdgLevel *export_example(const char *name)
{
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "..", "examples", name, NULL);
    g_autoptr(LdgDocument) document = ldg_document_load(path, NULL);
    g_autoptr(GBytes) file = ldg_document_encode_for_game(document, NULL, NULL, NULL);
    return ldg_level_load(g_bytes_get_data(file, NULL), g_bytes_get_size(file), NULL, NULL);
}

static void holds_for_every_guard(const void *data)
{
    static const char *const files[] = {"watch/watch.ldg.json", "keep/keep.ldg.json",
                                        "wood/wood.ldg.json"};
    static LdgLevel *levels[G_N_ELEMENTS(files)];
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        const LdgLevel *level = levels[i] = levels[i] ? levels[i] : export_example(files[i]);
        const LdgContents *contents = ldg_level_contents(level);
        g_autofree void *memory = g_malloc(contents->pose_size);
        g_autofree void *more_memory = g_malloc(contents->pose_size);
        g_autofree void *scratch = g_malloc(ldg_chase_scratch_size(level));
        Fixture fixture = {level,  NULL,        {ldg_level_world(level), NULL},
                           memory, more_memory, scratch};
        for (uint32_t j = 0; j < contents->character_count; j++) {
            fixture.guard = &contents->characters[j];
            ((const Property *)data)->check(&fixture);
        }
    }
}

int main(int argc, char **argv)
{
    static const Property properties[] = {
        {"/level/avatar/on-patrol-it-is-the-character", on_patrol_it_is_the_character},
        {"/level/avatar/the-laps-inputs-steer-it-round-the-track",
         the_laps_inputs_steer_it_round_the_track},
        {"/level/avatar/without-a-target-a-chase-is-the-patrol",
         without_a_target_a_chase_is_the_patrol},
        {"/level/avatar/it-leaves-and-returns-without-a-pop", it_leaves_and_returns_without_a_pop},
        {"/level/avatar/one-that-fails-to-start-does-nothing",
         one_that_fails_to_start_does_nothing},
    };
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(properties); i++)
        g_test_add_data_func(properties[i].name, &properties[i], holds_for_every_guard);
    return g_test_run();
}
