/* Stepping a network by hand. */
#include "troupe.h"

#include <string.h>

#define NETWORK(members) "{'ledgework_network': 1, " members "}"

/* Each clip but `still` lasts 30 ticks. */
static const char puppet[] =
    "{'ledgework_rig': 1, 'height': 48, 'nodes': {'hips': {}, 'arm': {'parent': 'hips'}},"
    " 'clips': {"
    "  'a': {'duration': 0.5, 'curves': {'hips': {'x': 10}}},"
    "  'b': {'duration': 0.5, 'curves': {'hips': {'x': 20}, 'arm': {'x': 2}}},"
    "  'c': {'duration': 0.5, 'loops': false, 'curves': {'arm': {'x': 5}}, 'events':"
    "        [{'time': 0, 'name': 'draw'}, {'time': 0.5, 'name': 'fire', 'node': 'arm'}]},"
    "  'd': {'duration': 0.5, 'loops': false},"
    "  'sway': {'duration': 1.3},"
    "  'step': {'duration': 0.5, 'stride': 30, 'events': [{'time': 0, 'name': 'footstep', "
    "           'payload': 'left'}, {'time': 0.25, 'name': 'footstep', 'payload': 'right'}]}}}";

typedef struct {
    Costume *costume;
    LdgMovement movement;
    LdgAnimator animator;
    LdgMotion motion;
    GString *heard; /* events, each with a space after it */
} Bench;

static void bench_free(Bench *bench)
{
    costume_free(bench->costume);
    g_string_free(bench->heard, TRUE);
    g_free(bench);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bench, bench_free)

static const char *state_of(const Bench *bench, uint32_t layer)
{
    return ldg_animator_state_name(&bench->animator, &bench->costume->animation, layer);
}

/* Gives the lowest layer's state after it. */
static const char *run(Bench *bench, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        LdgAnimatorEvent events[64];
        uint32_t count = ldg_animator_step(&bench->animator, &bench->costume->animation,
                                           &bench->movement, bench->motion, events, 64);
        for (uint32_t i = 0; i < count; i++)
            g_string_append_printf(bench->heard, "%s ",
                                   *events[i].payload ? events[i].payload : events[i].name);
        bench->motion.events = 0;
    }
    return state_of(bench, 0);
}

/* It has taken its first step, standing. */
static Bench *bench_new(const char *rig, const char *network)
{
    Bench *bench = g_new0(Bench, 1);
    bench->costume = costume_new(rig, network);
    bench->movement = ldg_default_movement();
    bench->movement.height = PX(48);
    bench->animator = ldg_animator_start(&bench->costume->animation);
    bench->motion = ldg_default_motion();
    bench->heard = g_string_new(NULL);
    run(bench, 1);
    return bench;
}

static void move(Bench *bench, LdgMode mode, double x, double y)
{
    bench->motion.mode = mode;
    bench->motion.moved = AT(x, y);
    bench->motion.speed = ABS(PX(x));
}

static uint32_t parameter(const Bench *bench, const char *name)
{
    uint32_t index = ldg_animation_find_parameter(&bench->costume->animation, name);
    g_assert_cmpuint(index, !=, LDG_NO_INDEX);
    return index;
}

static void set(Bench *bench, const char *name, bool on)
{
    ldg_animator_set_switch(&bench->animator, parameter(bench, name), on);
}

static void fire(Bench *bench, const char *name)
{
    ldg_animator_fire(&bench->animator, parameter(bench, name));
}

static LdgTime time_of(const Bench *bench, uint32_t layer)
{
    return ldg_animator_play(&bench->animator, &bench->costume->animation, layer).time;
}

static void assert_x(const Bench *bench, const char *node, double x)
{
    const LdgAnimation *animation = &bench->costume->animation;
    g_autofree void *memory = g_malloc(ldg_pose_size(animation));
    LdgPose *pose = ldg_pose_begin(memory, animation, ldg_default_placement());
    ldg_animator_pose(&bench->animator, pose);
    ldg_pose_finish(pose);
    double found = ldg_pose_node(pose, ldg_animation_find_node(animation, node)).x;
    g_assert_cmpfloat_with_epsilon(found, x, 0.01);
}

#define assert_run(bench, ticks, state) g_assert_cmpstr(run(bench, ticks), ==, state)

/* ---- Transitions ---- */

static void priority_goes_before_nearness_and_order(void)
{
    g_autoptr(Bench) bench = bench_new(
        puppet,
        NETWORK(
            "'parameters': {'go': 'trigger', 'fear': 'number'}, 'start': 'all', 'states': {'all': "
            "{'start': 'a', 'states': {'a': {}, 'b': {}}}, 'c': {}, 'd': {}}, 'transitions': ["
            "{'from': 'all', 'to': 'c', 'when': 'go'},"
            "{'from': 'a', 'to': 'b', 'when': 'go'},"
            "{'from': 'c', 'to': 'all', 'when': 'go'},"
            "{'to': 'd', 'when': ['go', 'fear >= 0.5'], 'priority': 1}]"));
    const char *const states[] = {"b", "c", "a"};
    for (int i = 0; i < 3; i++) {
        ldg_animator_set_number(&bench->animator, parameter(bench, "fear"), 499);
        fire(bench, "go");
        assert_run(bench, 3, states[i]);
    }
    ldg_animator_set_number(&bench->animator, parameter(bench, "fear"), 500);
    fire(bench, "go");
    assert_run(bench, 1, "d");
}

static void a_transition_waits_for_its_exit_and_its_delay(void)
{
    g_autoptr(Bench) bench = bench_new(
        puppet,
        NETWORK(
            "'parameters': {'go': 'switch'}, 'start': 'a', 'states': {'a': {}, 'b': {}, 'd': {}}, "
            "'transitions': [{'from': 'a', 'to': 'b', 'when': 'go', 'exit': 0.5},"
            "{'from': 'b', 'to': 'd', 'after': 2}]"));
    assert_run(bench, 20, "a");
    set(bench, "go", true);
    assert_run(bench, 24, "a");
    assert_run(bench, 1, "b");
    assert_run(bench, 119, "b");
    assert_run(bench, 1, "d");
}

static void a_fade_is_even_and_can_be_turned_back(void)
{
    g_autoptr(Bench) bench = bench_new(
        puppet,
        NETWORK("'parameters': {'go': 'switch'}, 'start': 'a', 'states': {'a': {}, 'b': {}}, "
                "'transitions': [{'to': 'b', 'when': 'go', 'fade': 0.1667}, "
                "{'to': 'a', 'fade': 0.0667}]"));
    assert_x(bench, "hips", 10);
    set(bench, "go", true);
    run(bench, 4);
    assert_x(bench, "hips", 14);
    set(bench, "go", false);
    for (int tick = 1; tick <= 4; tick++) {
        run(bench, 1);
        assert_x(bench, "hips", 14 - tick);
    }
}

#define PASSAGES                                                                                   \
    NETWORK("'parameters': {'go': 'switch', 'hurt': 'trigger'}, 'start': 'a', 'states': {'a': "    \
            "{}, 'armed': "                                                                        \
            "{'into': 'd', 'out': 'd', 'states': {'b': {'into': 'c', 'out': 'c'}}}, 'sway': {}}, " \
            "'transitions': [{'from': 'a', 'to': 'armed', 'when': 'go'}, {'from': 'armed', "       \
            "'to': 'a', 'when': 'not go'}, {'to': 'sway', 'when': 'hurt', 'cuts_in': true}]")

static void into_and_out_clips_play_in_order(void)
{
    g_autoptr(Bench) bench = bench_new(puppet, PASSAGES);
    set(bench, "go", true);
    assert_run(bench, 30, "armed:into");
    assert_run(bench, 30, "b:into");
    assert_run(bench, 100, "b");
    set(bench, "go", false);
    assert_run(bench, 30, "b:out");
    assert_run(bench, 30, "armed:out");
    assert_run(bench, 1, "a");
    g_assert_cmpstr(bench->heard->str, ==, "draw fire draw fire ");
}

static void a_transition_can_cut_in(void)
{
    for (int ticks = 10; ticks < 130; ticks += 30) {
        g_autoptr(Bench) bench = bench_new(puppet, PASSAGES);
        set(bench, "go", true);
        run(bench, ticks);
        set(bench, "go", ticks < 100);
        run(bench, 1);
        fire(bench, "hurt");
        assert_run(bench, 1, "sway");
    }
}

static void an_animator_of_another_animation_starts_again(void)
{
    g_autoptr(Bench) bench = bench_new(NULL, NULL);
    move(bench, LDG_MODE_CLIMB, 0, -1);
    assert_run(bench, 2, "climb");
    costume_free(bench->costume);
    bench->costume = costume_new(puppet, NETWORK("'states': {'a': {}}"));
    g_assert_cmpstr(state_of(bench, 0), ==, "");
    assert_run(bench, 1, "a");
}

/* ---- Layers ---- */

static void layers_are_masked_weighed_and_added(void)
{
    g_autoptr(Bench) bench = bench_new(
        puppet,
        NETWORK("'parameters': {'kick': 'number'}, 'states': {'a': {}}, 'layers': ["
                "{'name': 'upper', 'mask': 'arm', 'states': {'b': {}}},"
                "{'name': 'recoil', 'adds': true, 'weight': 'kick', 'states': {'c': {}}}]"));
    assert_x(bench, "hips", 10);
    assert_x(bench, "arm", 12);
    ldg_animator_set_number(&bench->animator, parameter(bench, "kick"), 400);
    assert_x(bench, "arm", 14);
}

static void an_upper_layer_keeps_in_step_with_the_legs(void)
{
    g_autoptr(Bench) bench = bench_new(
        puppet, NETWORK("'states': {'step': {'pace': 'walk'}}, 'layers': [{'name': 'upper', "
                        "'in_step_with': 'body', 'states': {'sway': {}}}]"));
    for (int tick = 0; tick < 100; tick++) {
        move(bench, LDG_MODE_GROUND, tick % 7 * 0.4, 0);
        run(bench, 1);
        g_assert_cmpfloat_with_epsilon(time_of(bench, 1) / 1.3e6, time_of(bench, 0) / 0.5e6, 1e-4);
    }
}

/* ---- Pace and events ---- */

static void a_walk_follows_the_distance_both_ways(void)
{
    g_autoptr(Bench) bench = bench_new(puppet, NETWORK("'states': {'step': {'pace': 'walk'}}"));
    move(bench, LDG_MODE_GROUND, 2, 0);
    run(bench, 18);
    g_assert_cmpfloat_with_epsilon(time_of(bench, 0), 0.1e6, 20);
    move(bench, LDG_MODE_GROUND, 0, 0);
    run(bench, 50);
    g_assert_cmpfloat_with_epsilon(time_of(bench, 0), 0.1e6, 20);
    g_assert_cmpstr(bench->heard->str, ==, "left right left ");
    move(bench, LDG_MODE_GROUND, -1, 0);
    run(bench, 24);
    g_assert_cmpfloat_with_epsilon(time_of(bench, 0), 0.2e6, 20);
    g_assert_cmpstr(bench->heard->str, ==, "left right left left right ");
}

static void each_event_fires_once_for_each_loop_at_any_rate(void)
{
    static const double rates[] = {0.013, 0.5, 1, 1.37, 15, 30, 97};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        char rate[G_ASCII_DTOSTR_BUF_SIZE];
        g_autofree char *network = g_strdup_printf(NETWORK("'states': {'step': {'rate': %s}}"),
                                                   g_ascii_dtostr(rate, sizeof rate, rates[i]));
        g_autoptr(Bench) bench = bench_new(puppet, network);
        run(bench, 3001);
        g_autoptr(GString) expected = g_string_new(NULL);
        for (int step = 0; step <= (int)(3001 * rates[i] / 15); step++)
            g_string_append(expected, step % 2 ? "right " : "left ");
        g_assert_cmpstr(bench->heard->str, ==, expected->str);
    }
}

static void a_loop_that_is_left_at_its_end_does_not_fire_again(void)
{
    g_autoptr(Bench) bench = bench_new(
        puppet, NETWORK("'start': 'step', 'states': {'step': {}, 'c': {}}, 'transitions': "
                        "[{'from': 'step', 'to': 'c', 'exit': 1}]"));
    assert_run(bench, 200, "c");
    g_assert_cmpstr(bench->heard->str, ==, "left right draw fire ");
}

static void a_state_that_is_named_for_a_gait_goes_by_distance(void)
{
    g_autoptr(Bench) bench = bench_new(puppet, NETWORK("'states': {'walk': 'step'}"));
    move(bench, LDG_MODE_GROUND, 3, 0);
    run(bench, 4);
    g_assert_cmpfloat_with_epsilon(time_of(bench, 0), 0.2e6, 20);
}

static void a_gait_loops_although_its_clip_does_not(void)
{
    g_autoptr(Bench) bench =
        bench_new(puppet, NETWORK("'states': {'walk': {'clip': 'c', 'speed': 60}}"));
    move(bench, LDG_MODE_GROUND, 1, 0);
    run(bench, 36);
    g_assert_cmpfloat_with_epsilon(time_of(bench, 0), 0.1e6, 20);
}

static void one_clip_on_two_layers_is_in_step_and_heard_once(void)
{
    g_autoptr(Bench) bench = bench_new(
        NULL, NETWORK("'states': {'run': {}}, 'layers': [{'name': 'upper', "
                      "'mask': 'torso', 'in_step_with': 'body', 'states': {'run': {}}}]"));
    move(bench, LDG_MODE_GROUND, 2, 0);
    for (int tick = 0; tick < 60; tick++) {
        run(bench, 1);
        g_assert_cmpint(time_of(bench, 1), ==, time_of(bench, 0));
    }
    g_assert_cmpstr(bench->heard->str, ==, "left right left ");
}

static void a_layer_with_no_weight_fires_no_events(void)
{
    g_autoptr(Bench) bench =
        bench_new(puppet, NETWORK("'parameters': {'on': 'switch'}, 'layers': "
                                  "[{'name': 'legs', 'weight': 'on', 'states': {'step': {}}}]"));
    run(bench, 40);
    set(bench, "on", true);
    run(bench, 10);
    g_assert_cmpstr(bench->heard->str, ==, "right ");
}

static void a_flipbook_cuts_unless_a_fade_is_stated(void)
{
    g_autofree char *rig = dup_rig_of_clips("idle,walk");
    const char *const rigs[] = {rig, NULL};
    for (int i = 0; i < 2; i++) {
        g_autoptr(Bench) bench =
            bench_new(rigs[i], NETWORK("'start': 'idle', 'states': {'idle': {}, 'walk': {}}, "
                                       "'transitions': [{'to': 'walk', 'when': 'moving'}]"));
        move(bench, LDG_MODE_GROUND, 1, 0);
        assert_run(bench, 1, "walk");
        LdgPlay play = ldg_animator_play(&bench->animator, &bench->costume->animation, 0);
        g_assert_cmpfloat_with_epsilon(play.weight, rigs[i] ? 1 : 1 / 6.0, 0.001);
    }
}

/* ---- The network from names ---- */

static void short_pauses_and_drops_do_not_show(void)
{
    g_autoptr(Bench) bench = bench_new(NULL, NULL);
    for (int tick = 0; tick < 60; tick++) {
        move(bench, tick % 20 >= 15 ? LDG_MODE_AIR : LDG_MODE_GROUND,
             tick % 20 / 4 == 1 ? 0
             : tick % 20 == 10  ? 5
                                : 1,
             tick % 20 >= 15);
        assert_run(bench, 1, "walk");
    }
    assert_run(bench, 1, "fall");
    move(bench, LDG_MODE_GROUND, 1, 0);
    assert_run(bench, 1, "walk");
    move(bench, LDG_MODE_GROUND, 0, 0);
    assert_run(bench, 5, "idle");
}

static void a_jump_goes_through_its_clips(void)
{
    g_autoptr(Bench) bench = bench_new(NULL, NULL);
    bench->motion.jump_in = 30;
    assert_run(bench, 1, "idle");
    bench->motion.jump_in = 8;
    assert_run(bench, 8, "crouch");
    bench->motion.jump_in = LDG_NO_LIMIT;
    bench->motion.events = LDG_EVENT_JUMP;
    move(bench, LDG_MODE_AIR, 0, -5);
    assert_run(bench, 10, "jump");
    bench->motion.events = LDG_EVENT_AIR_JUMP;
    assert_run(bench, 5, "air_jump");
    move(bench, LDG_MODE_AIR, 0, 5);
    assert_run(bench, 5, "air_jump");
    assert_run(bench, 30, "fall");
    move(bench, LDG_MODE_GROUND, 0, 1);
    assert_run(bench, 1, "land");
    g_assert_cmpstr(bench->heard->str, ==, "left right ");
    move(bench, LDG_MODE_GROUND, 0, 0);
    assert_run(bench, 30, "idle");
}

static void a_jumps_start_plays_as_it_takes_off(void)
{
    g_autofree char *rig = dup_rig_of_clips("Idle,Jump start,Jump loop,Fall");
    const char *const networks[] = {NULL, NETWORK("'movements': {'crouch': 'Jump start'}")};
    for (int is_crouch = 0; is_crouch < 2; is_crouch++) {
        g_autoptr(Bench) bench = bench_new(rig, networks[is_crouch]);
        bench->motion.jump_in = 1;
        assert_run(bench, 1, is_crouch ? "crouch" : "idle");
        bench->motion.jump_in = LDG_NO_LIMIT;
        bench->motion.events = LDG_EVENT_JUMP;
        move(bench, LDG_MODE_AIR, 0, -5);
        assert_run(bench, 12, is_crouch ? "jump" : "take_off");
        assert_run(bench, 1, "jump");
        move(bench, LDG_MODE_AIR, 0, 5);
        assert_run(bench, 1, "fall");
    }
}

static void with_no_clip_for_the_air_it_holds_a_stride(void)
{
    g_autoptr(Bench) bench =
        bench_new("{'ledgework_rig': 1, 'height': 48, 'nodes': {'hips': {}}, 'clips': {'walk': "
                  "{'duration': 1, 'events': [{'time': 0.3, 'name': 'footstep'}]}}}",
                  NULL);
    move(bench, LDG_MODE_AIR, 1, 5);
    assert_run(bench, 20, "fall");
    g_assert_cmpfloat_with_epsilon(time_of(bench, 0), 0.31e6, 0.005e6);
}

static void a_pull_up_follows_the_way_left_to_the_ledge(void)
{
    g_autoptr(Bench) bench = bench_new(NULL, NULL);
    bench->movement.width = PX(24);
    LdgBody body = {.position = AT(0, 0), .mode = LDG_MODE_HANG, .ledge = AT(12, -18)};
    bench->motion = ldg_body_motion(&body, &body, 1);
    assert_run(bench, 1, "pull_up");
    const LdgAnimation *animation = &bench->costume->animation;
    LdgClipInfo clip = ldg_animation_clip(animation, ldg_animation_find_clip(animation, "pull_up"));
    g_assert_cmpfloat_with_epsilon(time_of(bench, 0), clip.duration / 2.0, 20);
    assert_run(bench, 10, "hang");
}

static void a_run_that_slows_down_brakes(void)
{
    g_autoptr(Bench) bench = bench_new(NULL, NULL);
    bench->movement.walk_speed = PX(60);
    bench->movement.run_speed = PX(240);
    bench->movement.acceleration = PX(720);
    move(bench, LDG_MODE_GROUND, 4, 0);
    assert_run(bench, 10, "run");
    for (int tick = 19; tick > 0; tick--) {
        move(bench, LDG_MODE_GROUND, 0.2 * tick, 0);
        assert_run(bench, 1, tick == 19 ? "run" : "brake");
    }
    move(bench, LDG_MODE_GROUND, 0, 0);
    assert_run(bench, 1, "idle");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/assets/animator/priority-goes-before-nearness-and-order",
                    priority_goes_before_nearness_and_order);
    g_test_add_func("/assets/animator/a-transition-waits-for-its-exit-and-its-delay",
                    a_transition_waits_for_its_exit_and_its_delay);
    g_test_add_func("/assets/animator/a-fade-is-even-and-can-be-turned-back",
                    a_fade_is_even_and_can_be_turned_back);
    g_test_add_func("/assets/animator/into-and-out-clips-play-in-order",
                    into_and_out_clips_play_in_order);
    g_test_add_func("/assets/animator/a-transition-can-cut-in", a_transition_can_cut_in);
    g_test_add_func("/assets/animator/an-animator-of-another-animation-starts-again",
                    an_animator_of_another_animation_starts_again);
    g_test_add_func("/assets/animator/layers-are-masked-weighed-and-added",
                    layers_are_masked_weighed_and_added);
    g_test_add_func("/assets/animator/an-upper-layer-keeps-in-step-with-the-legs",
                    an_upper_layer_keeps_in_step_with_the_legs);
    g_test_add_func("/assets/animator/a-walk-follows-the-distance-both-ways",
                    a_walk_follows_the_distance_both_ways);
    g_test_add_func("/assets/animator/each-event-fires-once-for-each-loop-at-any-rate",
                    each_event_fires_once_for_each_loop_at_any_rate);
    g_test_add_func("/assets/animator/a-loop-that-is-left-at-its-end-does-not-fire-again",
                    a_loop_that_is_left_at_its_end_does_not_fire_again);
    g_test_add_func("/assets/animator/short-pauses-and-drops-do-not-show",
                    short_pauses_and_drops_do_not_show);
    g_test_add_func("/assets/animator/a-jump-goes-through-its-clips",
                    a_jump_goes_through_its_clips);
    g_test_add_func("/assets/animator/a-pull-up-follows-the-way-left-to-the-ledge",
                    a_pull_up_follows_the_way_left_to_the_ledge);
    g_test_add_func("/assets/animator/a-run-that-slows-down-brakes", a_run_that_slows_down_brakes);
    g_test_add_func("/assets/animator/a-state-that-is-named-for-a-gait-goes-by-distance",
                    a_state_that_is_named_for_a_gait_goes_by_distance);
    g_test_add_func("/assets/animator/a-gait-loops-although-its-clip-does-not",
                    a_gait_loops_although_its_clip_does_not);
    g_test_add_func("/assets/animator/one-clip-on-two-layers-is-in-step-and-heard-once",
                    one_clip_on_two_layers_is_in_step_and_heard_once);
    g_test_add_func("/assets/animator/a-layer-with-no-weight-fires-no-events",
                    a_layer_with_no_weight_fires_no_events);
    g_test_add_func("/assets/animator/a-flipbook-cuts-unless-a-fade-is-stated",
                    a_flipbook_cuts_unless_a_fade_is_stated);
    g_test_add_func("/assets/animator/a-jumps-start-plays-as-it-takes-off",
                    a_jumps_start_plays_as_it_takes_off);
    g_test_add_func("/assets/animator/with-no-clip-for-the-air-it-holds-a-stride",
                    with_no_clip_for_the_air_it_holds_a_stride);
    return g_test_run();
}
