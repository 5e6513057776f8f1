/* An avatar, held against the patrols of the examples. */
#include "compile.h"
#include "fixed.h"
#include "ledgework_avatar.h"
#include "storage.h"

typedef struct {
    const LdgLevel *level;
    const LdgCharacter *guard;
    LdgScene scene;
    void *memory, *more_memory;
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
        g_assert_true(ldg_point_equal(avatar.body.position, (LdgPoint){0, 0}));
        g_assert_null(ldg_avatar_pose(&avatar, f->scene, characters[i], f->memory));
    }
}

typedef struct {
    const char *name;
    void (*check)(const Fixture *fixture);
} Property;

static void holds_for_every_guard(const void *data)
{
    static const char *const files[] = {"watch/watch.ldg.json", "keep/keep.ldg.json",
                                        "wood/wood.ldg.json"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(LdgDocument) document = ldg_document_load(
            g_test_get_filename(G_TEST_DIST, "..", "examples", files[i], NULL), NULL);
        g_autoptr(LdgLevel) level = ldg_document_compile_uncoated(document, NULL);
        const LdgContents *contents = ldg_level_contents(level);
        g_autofree void *memory = g_malloc(contents->pose_size);
        g_autofree void *more_memory = g_malloc(contents->pose_size);
        for (uint32_t j = 0; j < contents->character_count; j++)
            ((const Property *)data)
                ->check(&(Fixture){level,
                                   &contents->characters[j],
                                   {ldg_level_world(level), NULL},
                                   memory,
                                   more_memory});
    }
}

int main(int argc, char **argv)
{
    static const Property properties[] = {
        {"/level/avatar/on-patrol-it-is-the-character", on_patrol_it_is_the_character},
        {"/level/avatar/the-laps-inputs-steer-it-round-the-track",
         the_laps_inputs_steer_it_round_the_track},
        {"/level/avatar/one-that-fails-to-start-does-nothing",
         one_that_fails_to_start_does_nothing},
    };
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(properties); i++)
        g_test_add_data_func(properties[i].name, &properties[i], holds_for_every_guard);
    return g_test_run();
}
