/* Animation over real laps. `-m slow` tries many more. */
#include "score.h"
#include "array.h"
#include "counting_allocator.h"
#include "troupe.h"

#include <cJSON.h>
#include <math.h>
#include <string.h>

#define NETWORK(members) "{'ledgework_network': 1, " members "}"
#define LAP_COUNT (g_test_slow() ? 40 : 4)

/* Its flag and its bell loop at lengths that fit no lap. */
static const char ringer[] =
    "{'ledgework_rig': 1, 'height': 48, 'nodes': {'hips': {}, 'flag': {}, 'hand': {}}, 'clips': {"
    " 'idle': {'duration': 1.01, 'events': [{'time': 0, 'name': 'breath'}]},"
    " 'walk': {'duration': 0.7, 'stride': 37.3, 'curves': {'hips': {'y': [[0, 0], [0.35, 2]]}}},"
    " 'wave': {'duration': 0.77, 'ambient': true, 'curves': {'flag': {'y': [[0, 0], [0.4, 9]]}}},"
    " 'ring': {'duration': 0.913, 'events': [{'time': 0, 'name': 'ding'}, {'time': 0.4, "
    "          'name': 'dong'}], 'curves': {'hand': {'y': [[0, 0], [0.4, 9]]}}},"
    " 'bow': {'duration': 0.3, 'loops': false, 'events': [{'time': 0.1, 'name': 'bowed'}]},"
    " 'up': {'curves': {'hand': {'rotation': -45}}}, 'down': {'curves': {'hand': {'rotation': 45}}}"
    "}, 'aims': {'bell': {'node': 'hand', 'least': -45, 'most': 45, 'clips': ['up', 'down']}}}";

static const char ringing[] = NETWORK(
    "'movements': {}, 'layers': [{'name': 'bell', 'mask': 'hand', 'states': {'ring': {}}}]");

static Stage *new_yard(void)
{
    Stage *stage = stage_new();
    stage_box(stage, SOLID, -300, 0, 300, 40);
    stage_box(stage, SOLID, 120, -50, 300, 0);
    stage_open(stage);
    return stage;
}

/* NULL if there is no footing. */
static Actor *new_rover(int seed, const Costume *costume)
{
    g_autoptr(Stage) stage = seed == 0 ? new_yard() : stage_new_agile((uint32_t)seed);
    Actor *actor = actor_on_patrol(stage, AT(0, -700));
    if (actor)
        actor_dress(actor, costume);
    return actor;
}

static LdgPose *dup_pose(const LdgCharacter *character, int64_t tick)
{
    return ldg_character_pose(NULL, character, tick, NULL,
                              g_malloc(ldg_pose_size(character->animation)));
}

static LdgMatrix node_at(const LdgCharacter *character, int64_t tick, const char *name)
{
    g_autofree LdgPose *pose = dup_pose(character, tick);
    return ldg_pose_node(pose, ldg_animation_find_node(character->animation, name));
}

static const char *state_at(const LdgCharacter *character, int64_t tick, uint32_t layer)
{
    LdgAnimator animator = ldg_character_animator(character, tick);
    return ldg_animator_state_name(&animator, character->animation, layer);
}

static int64_t period_of(const LdgCharacter *character)
{
    return ldg_character_animator(character, 0).period;
}

/* ---- A pure function of the tick ---- */

static void assert_same_pose(const LdgAnimator *a, const LdgAnimator *b,
                             const LdgAnimation *animation)
{
    const LdgAnimator *animators[] = {a, b};
    LdgPose *poses[2];
    for (int i = 0; i < 2; i++) {
        poses[i] =
            ldg_pose_begin(g_malloc(ldg_pose_size(animation)), animation, ldg_default_placement());
        ldg_animator_pose(animators[i], poses[i]);
        ldg_pose_finish(poses[i]);
    }
    for (uint32_t node = 0; node < ldg_animation_rig(animation).node_count; node++) {
        LdgMatrix first = ldg_pose_node(poses[0], node), second = ldg_pose_node(poses[1], node);
        g_assert_cmpmem(&first, sizeof first, &second, sizeof second);
    }
    g_free(poses[0]);
    g_free(poses[1]);
}

/* Over the lap's end too. The copy is taken anew every 97 ticks. */
static void assert_playing_is_scrubbing(const LdgCharacter *character)
{
    LdgAnimator played = ldg_character_animator(character, 0), resumed = played;
    int64_t period = period_of(character);
    for (int64_t tick = 1; tick < period + 200; tick++) {
        LdgMotion motion = ldg_character_motion(character, tick);
        LdgAnimatorEvent heard[8], looked_up[8];
        uint32_t count = ldg_animator_step(&played, character->animation, &character->movement,
                                           motion, heard, 8);
        ldg_animator_step(&resumed, character->animation, &character->movement, motion, NULL, 0);
        LdgAnimator scrubbed = ldg_character_animator(character, tick - 1000 * period);
        g_assert_cmpmem(&played, sizeof played, &scrubbed, sizeof scrubbed);
        g_assert_cmpmem(&played, sizeof played, &resumed, sizeof resumed);
        g_assert_cmpuint(ldg_character_events(character, tick, looked_up, 8), ==, count);
        for (uint32_t i = 0; i < count; i++)
            g_assert_true(heard[i].name == looked_up[i].name);
        if (tick % 97 == 0) {
            assert_same_pose(&resumed, &scrubbed, character->animation);
            memcpy(&resumed, &scrubbed, sizeof resumed);
        }
    }
}

static void a_pose_is_the_same_played_scrubbed_or_resumed(void)
{
    g_autoptr(Costume) figure = costume_new(NULL, NULL), bell = costume_new(ringer, ringing);
    for (int seed = 0; seed < LAP_COUNT; seed++) {
        g_autoptr(Actor) actor = new_rover(seed, figure);
        if (!actor)
            continue;
        actor->character.offset = -17 * seed;
        assert_playing_is_scrubbing(&actor->character);
        actor->character.aims = seed % 2;
        actor_dress(actor, bell);
        assert_playing_is_scrubbing(&actor->character);
    }
    g_autoptr(Actor) idler = actor_standing(7);
    actor_dress(idler, bell);
    assert_playing_is_scrubbing(&idler->character);
}

static void reverse_keys(cJSON *value)
{
    for (cJSON *member = value->child; member; member = member->next)
        reverse_keys(member);
    for (int i = cJSON_IsObject(value) ? cJSON_GetArraySize(value) - 1 : 0; i-- > 0;)
        cJSON_AddItemToArray(value, cJSON_DetachItemFromArray(value, i));
}

static void the_order_of_keys_means_nothing(void)
{
    g_autofree char *text = g_strdup(NETWORK(
        "'parameters': {'calm': {'type': 'switch', 'initial': true}, 'hurt': 'trigger'}, "
        "'start': 'ground', 'states': {'ground': {'start': 'idle', 'into': 'land', 'states': "
        "{'idle': {}, 'walk': {}, 'turn': {}}}, 'fall': {}, 'spin': 'air_jump'}, 'transitions': ["
        "{'to': 'fall', 'when': 'not on_ground'}, {'to': 'spin', 'when': 'not on_ground'},"
        "{'from': 'fall', 'to': 'ground', 'when': 'on_ground'},"
        "{'from': 'spin', 'to': 'spin', 'when': 'turned'},"
        "{'from': 'ground', 'to': 'turn', 'when': ['turned', 'calm']},"
        "{'from': ['idle', 'turn'], 'to': 'walk', 'when': 'moving'},"
        "{'from': 'walk', 'to': 'idle', 'when': 'not moving'}], 'layers': ["
        "{'name': 'z', 'mask': 'torso', 'states': {'wait': {}}},"
        "{'name': 'a', 'mask': 'torso', 'weight': 0.5, 'states': {'hang': {}}}]"));
    cJSON *json = cJSON_Parse(g_strdelimit(text, "'", '"'));
    reverse_keys(json);
    char *reversed = cJSON_PrintUnformatted(json);
    g_assert_true(g_str_has_prefix(reversed, "{\"layers\""));
    g_autoptr(Costume) first = costume_new(NULL, text), second = costume_new(NULL, reversed);
    cJSON_free(reversed);
    cJSON_Delete(json);
    g_autoptr(Actor) a = new_rover(0, first), b = new_rover(0, second);
    for (int64_t tick = 0; tick < period_of(&a->character); tick++) {
        g_assert_cmpstr(state_at(&a->character, tick, 0), ==, state_at(&b->character, tick, 0));
        LdgMatrix here = node_at(&a->character, tick, "left_forearm");
        LdgMatrix there = node_at(&b->character, tick, "left_forearm");
        g_assert_cmpmem(&here, sizeof here, &there, sizeof there);
    }
}

static int count_events(const LdgCharacter *character, int64_t tick, const char *name)
{
    LdgAnimatorEvent events[8];
    int found = 0;
    for (uint32_t i = ldg_character_events(character, tick, events, 8); i-- > 0;)
        found += strcmp(events[i].name, name) == 0;
    return found;
}

static void assert_rings_once_for_each_loop(const LdgCharacter *character)
{
    uint32_t layer = ldg_animation_layer_count(character->animation) - 1;
    LdgAnimator animator = ldg_character_animator(character, -1);
    LdgTime before = ldg_animator_play(&animator, character->animation, layer).time;
    int loops = 0;
    for (int64_t tick = 0; tick < period_of(character); tick++) {
        animator = ldg_character_animator(character, tick);
        LdgTime time = ldg_animator_play(&animator, character->animation, layer).time;
        g_assert_cmpint(count_events(character, tick, "ding"), ==, time < before);
        g_assert_cmpint(count_events(character, tick, "dong"), ==,
                        before < 400000 && time >= 400000);
        loops += time < before;
        before = time;
    }
    g_assert_cmpint(loops, ==, lround((double)period_of(character) / 60 / 0.913));
}

static void each_event_fires_once_for_each_loop_of_a_lap(void)
{
    g_autoptr(Costume) costume = costume_new(ringer, ringing);
    g_autoptr(Actor) rover = new_rover(0, costume), idler = actor_standing(3);
    actor_dress(idler, costume);
    assert_rings_once_for_each_loop(&rover->character);
    assert_rings_once_for_each_loop(&idler->character);
}

static void assert_no_jolt(const LdgCharacter *character, const char *node, double most)
{
    for (int tick = -20; tick < 20; tick++) {
        double step = node_at(character, tick + 1, node).y - node_at(character, tick, node).y;
        g_assert_cmpfloat(fabs(step), <, most);
    }
}

static void a_lap_has_no_seam(void)
{
    /* The hand changes sides once in each lap, so it cannot repeat. */
    static const char alternating[] = NETWORK(
        "'parameters': {'swap': 'trigger'}, 'states': {'ring': {}, 'other': {'clip': 'ring', "
        "'rate': 0, 'phase': 0.44}, 'rest': null}, 'start': 'rest', 'transitions': [{'from': "
        "'rest', 'to': 'other', 'when': 'swap', 'fade': 0.2}, {'from': 'other', 'to': 'rest', "
        "'when': 'swap', 'fade': 0.2}]");
    g_autoptr(Costume) bell = costume_new(ringer, ringing), odd = costume_new(ringer, alternating);
    g_autoptr(Actor) actor = new_rover(0, bell);
    assert_no_jolt(&actor->character, "flag", 0.8);
    assert_no_jolt(&actor->character, "hand", 0.8);
    garrison_do(actor->garrison,
                (LdgTweak){.kind = LDG_TWEAK_SET_EVENT, .stop = 1, .text = "swap"});
    actor_dress(actor, odd);
    g_assert_cmpstr(state_at(&actor->character, -1, 0), !=, state_at(&actor->character, 0, 0));
    assert_no_jolt(&actor->character, "hand", 0.8);
}

/* ---- What a patrol knows ---- */

static void a_patrol_crouches_before_it_jumps(void)
{
    g_autoptr(Costume) costume = costume_new(NULL, NULL);
    g_autoptr(Actor) actor = new_rover(0, costume);
    const LdgCharacter *character = &actor->character;
    int jumps = 0;
    for (int tick = 0; tick < (int)character->track_ticks; tick++) {
        if (!(character->track[tick].events & LDG_EVENT_JUMP))
            continue;
        jumps++;
        g_assert_cmpstr(state_at(character, tick, 0), ==, "jump");
        g_assert_cmpfloat(node_at(character, tick - 1, "hips").y, >,
                          node_at(character, tick - 20, "hips").y + 2);
    }
    g_assert_cmpint(jumps, >, 0);
}

static void a_stop_plays_its_clip_and_fires_its_event(void)
{
    g_autoptr(Costume) costume = costume_new(
        ringer,
        NETWORK(
            "'movements': {}, 'parameters': {'greet': 'trigger'}, 'layers': [{'name': 'manners',"
            " 'start': 'none', 'states': {'none': null, 'bow': {}}, 'transitions': [{'to': 'bow', "
            "'when': 'greet'}, {'to': 'none', 'exit': 1}]}]"));
    g_autoptr(Actor) actor = new_rover(0, costume);
    garrison_do(actor->garrison, (LdgTweak){.kind = LDG_TWEAK_SET_WAIT, .stop = 1, .value = 100});
    garrison_do(actor->garrison, (LdgTweak){.kind = LDG_TWEAK_SET_CLIP, .stop = 1, .text = "ring"});
    garrison_do(actor->garrison,
                (LdgTweak){.kind = LDG_TWEAK_SET_EVENT, .stop = 1, .text = "greet"});
    actor_dress(actor, costume);
    const LdgCharacter *character = &actor->character;
    int bows = 0, dings = 0;
    for (int tick = 0; tick < (int)character->track_ticks; tick++) {
        bool is_there = ldg_character_stop(character, tick, NULL) == &character->lap.stops[1];
        g_assert_cmpint(strcmp(state_at(character, tick, 0), "action") == 0, ==, is_there);
        bows += count_events(character, tick, "bowed");
        dings += count_events(character, tick, "ding");
    }
    g_assert_cmpint(bows, ==, 1);
    g_assert_cmpint(dings, ==, 2);
}

static void a_wall_jump_starts_with_its_back_to_the_wall(void)
{
    g_autoptr(Costume) costume = costume_new(NULL, NULL);
    LdgFrame track[60];
    for (int tick = 0; tick < 60; tick++)
        track[tick] = (LdgFrame){AT(MIN(tick, 10), -tick), tick == 20 ? LDG_EVENT_WALL_JUMP : 0,
                                 LDG_MODE_AIR, 1};
    g_autoptr(Actor) actor = actor_standing(1);
    actor->character.track = track;
    actor->character.track_ticks = G_N_ELEMENTS(track);
    actor_dress(actor, costume);
    g_assert_cmpstr(state_at(&actor->character, 20, 0), ==, "wall_jump");
    g_assert_cmpint(ldg_character_animator(&actor->character, 20).senses.facing, ==, -1);
    g_assert_cmpint(ldg_character_animator(&actor->character, 40).senses.facing, ==, 1);

    for (int tick = 20; tick < 60; tick++)
        track[tick].position.x = PX(MIN(ABS(tick - 29), 10));
    actor_dress(actor, costume);
    g_assert_cmpint(ldg_character_animator(&actor->character, 29).senses.facing, ==, -1);
    g_assert_cmpint(ldg_character_animator(&actor->character, 30).senses.facing, ==, 1);
}

static void a_flipbook_shows_no_state_for_only_a_moment(void)
{
    g_autofree char *rig = dup_rig_of_clips("idle,walk,jump,fall,climb");
    g_autoptr(Costume) costume = costume_new(rig, NULL);
    g_autoptr(Stage) stage = stage_new();
    for (int i = 0; i < 12; i++)
        stage_box(stage, SOLID, 40 * i - 240, 14 * i - 84, 40 * i - 200, 200);
    stage_open(stage);
    g_autoptr(Actor) actor = actor_on_patrol(stage, AT(0, -300));
    actor_dress(actor, costume);
    int changes = 0;
    for (int tick = 0; tick < (int)actor->character.track_ticks; tick++) {
        const char *state = state_at(&actor->character, tick, 0);
        if (strcmp(state, state_at(&actor->character, tick - 1, 0)) == 0)
            continue;
        changes++;
        g_assert_cmpstr(state_at(&actor->character, tick + 3, 0), ==, state);
    }
    g_assert_cmpint(changes, >=, 4);
}

static void it_aims_only_at_what_is_ahead(void)
{
    g_autoptr(Costume) costume = costume_new(ringer, NULL);
    g_autoptr(Actor) actor = actor_standing(1);
    actor_dress(actor, costume);
    g_autofree void *memory = g_malloc(ldg_pose_size(&costume->animation));
    uint32_t hand = ldg_animation_find_node(&costume->animation, "hand");
    LdgPose *pose = ldg_character_pose(NULL, &actor->character, 5, &AT(400, -200), memory);
    LdgMatrix raised = ldg_pose_node(pose, hand);
    g_assert_cmpfloat_with_epsilon(raised.b / raised.a, -0.5, 0.01);
    pose = ldg_character_pose(NULL, &actor->character, 5, &AT(-400, -200), memory);
    g_assert_cmpfloat(ldg_pose_node(pose, hand).b, ==, 0);
}

static void one_that_stands_fidgets_on_time(void)
{
    g_autoptr(Costume) costume = costume_new(
        ringer, NETWORK("'start': 'idle', 'states': {'idle': {}, 'bow': {}}, 'transitions': "
                        "[{'from': 'idle', 'to': "
                        "'bow', 'after': 11}, {'from': 'bow', 'to': 'idle', 'exit': 1}]"));
    g_autoptr(Actor) actor = actor_standing(1);
    actor_dress(actor, costume);
    g_assert_cmpint(period_of(&actor->character), ==, 11 * 60 + 18);
    assert_playing_is_scrubbing(&actor->character);
}

/* ---- Feet ---- */

typedef struct {
    int count, slid; /* spells of a foot on the ground, and those in which it moved over 1 px */
    float worst;
} Footfalls;

/* Whether the foot is as low as it is at rest. A skid and a turn move it on purpose, and so does
 * the end of a somersault that a landing has cut short. */
static bool is_planted(const LdgCharacter *character, int tick, float height)
{
    return ldg_character_frame(NULL, character, tick).mode == LDG_MODE_GROUND && height < 0.1F &&
           strcmp(state_at(character, tick, 0), "brake") != 0 &&
           strcmp(state_at(character, tick - 3, 0), "air_jump") != 0 &&
           ldg_character_motion(character, tick).facing ==
               ldg_character_motion(character, tick - 1).facing;
}

static void watch_foot(const LdgCharacter *character, const char *foot, Footfalls *falls)
{
    g_autofree void *memory = g_malloc(ldg_pose_size(character->animation));
    LdgPose *rest = ldg_pose_begin(
        memory, character->animation,
        ldg_animation_place(character->animation, &character->movement, AT(0, 0), 1));
    ldg_pose_finish(rest);
    float ankle = ldg_pose_node(rest, ldg_animation_find_node(character->animation, foot)).y;
    float start = 0, drift = -1;
    for (int tick = 0; tick < (int)character->track_ticks; tick++) {
        LdgMatrix place = node_at(character, tick, foot);
        float ground = (float)character->track[tick].position.y / LDG_PIXEL;
        if (is_planted(character, tick, ground + ankle - place.y)) {
            start = drift < 0 ? place.x : start;
            drift = MAX(drift, fabsf(place.x - start));
        } else if (drift >= 0) {
            if (drift > 1)
                g_test_message("%s slid %.1f px before tick %d", foot, (double)drift, tick);
            falls->count++;
            falls->slid += drift > 1;
            falls->worst = MAX(falls->worst, drift);
            drift = -1;
        }
    }
}

/* Setting off, halting and changing gait included. */
static void a_planted_foot_drifts_at_most_a_pixel(void)
{
    g_autoptr(Costume) costume = costume_new(NULL, NULL);
    Footfalls falls = {.count = 0};
    for (int seed = 0; seed < LAP_COUNT; seed++) {
        g_autoptr(Actor) actor = new_rover(seed, costume);
        for (int side = 0; actor && side < 2; side++)
            watch_foot(&actor->character, side ? "left_foot" : "right_foot", &falls);
    }
    g_test_message("%d of %d slid; the worst by %.2f px", falls.slid, falls.count,
                   (double)falls.worst);
    g_assert_cmpint(falls.count, >, 100);
    g_assert_cmpint(falls.slid, ==, 0);
}

/* ---- Memory ---- */

static void a_score_is_one_block_and_playing_takes_none(void)
{
    g_autoptr(Costume) costume = costume_new(NULL, NULL);
    g_autoptr(Actor) actor = new_rover(0, costume);
    LdgCharacter character = actor->character;
    TestHeap heap = {.refuse = 1};
    LdgAllocator allocator = test_heap_allocator(&heap);
    g_assert_null(ldg_score_new(&character, character.track[0], &allocator));
    LdgScore *score = ldg_score_new(&character, character.track[0], &allocator);
    character.score = score;
    for (int tick = 0; tick < 500; tick++)
        g_free(dup_pose(&character, tick));
    g_assert_cmpuint(heap.requests, ==, 2);
    ldg_release(&allocator, score);
    g_assert_cmpint(heap.live_blocks, ==, 0);
}

static void those_that_stand_share_a_score_but_not_a_phase(void)
{
    g_autoptr(Costume) costume = costume_new(NULL, NULL);
    g_autoptr(Actor) first = actor_standing(1), second = actor_standing(2);
    actor_dress(first, costume);
    actor_dress(second, costume);
    LdgCharacter sharer = second->character;
    LdgScore *score =
        ldg_score_new_like(&sharer, (LdgFrame){.facing = 1}, first->character.score, NULL);
    sharer.score = score;
    LdgAnimator shared = ldg_character_animator(&sharer, 9);
    LdgAnimator own = ldg_character_animator(&second->character, 9);
    g_assert_cmpmem(&shared, sizeof shared, &own, sizeof own);
    g_assert_cmpint(shared.clock, !=, ldg_character_animator(&first->character, 9).clock);
    ldg_release(NULL, score);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/assets/score/a-pose-is-the-same-played-scrubbed-or-resumed",
                    a_pose_is_the_same_played_scrubbed_or_resumed);
    g_test_add_func("/assets/score/each-event-fires-once-for-each-loop-of-a-lap",
                    each_event_fires_once_for_each_loop_of_a_lap);
    g_test_add_func("/assets/score/a-lap-has-no-seam", a_lap_has_no_seam);
    g_test_add_func("/assets/score/a-patrol-crouches-before-it-jumps",
                    a_patrol_crouches_before_it_jumps);
    g_test_add_func("/assets/score/a-stop-plays-its-clip-and-fires-its-event",
                    a_stop_plays_its_clip_and_fires_its_event);
    g_test_add_func("/assets/score/a-wall-jump-starts-with-its-back-to-the-wall",
                    a_wall_jump_starts_with_its_back_to_the_wall);
    g_test_add_func("/assets/score/a-flipbook-shows-no-state-for-only-a-moment",
                    a_flipbook_shows_no_state_for_only_a_moment);
    g_test_add_func("/assets/score/it-aims-only-at-what-is-ahead", it_aims_only_at_what_is_ahead);
    g_test_add_func("/assets/score/one-that-stands-fidgets-on-time",
                    one_that_stands_fidgets_on_time);
    g_test_add_func("/assets/score/a-planted-foot-drifts-at-most-a-pixel",
                    a_planted_foot_drifts_at_most_a_pixel);
    g_test_add_func("/assets/score/a-score-is-one-block-and-playing-takes-none",
                    a_score_is_one_block_and_playing_takes_none);
    g_test_add_func("/assets/score/those-that-stand-share-a-score-but-not-a-phase",
                    those_that_stand_share_a_score_but_not_a_phase);
    g_test_add_func("/assets/score/the-order-of-keys-means-nothing",
                    the_order_of_keys_means_nothing);
    return g_test_run();
}
