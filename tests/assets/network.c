/* Reading, guessing, baking and verifying networks. */
#include "messages.h"
#include "scratch.h"
#include "troupe.h"

#define NETWORK(members) "{'ledgework_network': 1, " members "}"
#define TWO_STATES "'start': 'idle', 'states': {'idle': {}, 'walk': {}}"
#define GOING(transitions) NETWORK(TWO_STATES ", 'transitions': [" transitions "]")

static const char rich_network[] = NETWORK(
    "'movements': {'run': null}, 'parameters': {'shoot': 'trigger', 'tired': {'type': 'number', "
    "'initial': 0.5}}, 'layers': [{'name': 'arms', 'start': 'free', 'mask': 'torso', "
    "'in_step_with': 'body', 'weight': "
    "'tired', 'states': {'free': null, 'busy': {'into': 'crouch', 'out': 'land', 'start': 'wait', "
    "'states': "
    "{'wait': "
    "{'rate': 2}, 'hang': {'pace': 'walk', 'phase': 0.5}}}}, 'transitions': [{'to': 'busy', "
    "'when': "
    "['shoot', 'speed > 3'], 'priority': 2}, {'from': ['wait'], 'to': 'hang', 'exit': 0.5}, "
    "{'from': 'busy', 'to': 'free', 'after': 1, 'fade': 0.2}]}]");

/* ---- Names ---- */

/* Such as "idle=Stand walk=Walking". */
static void assert_guesses(const char *names, const char *expected)
{
    g_autofree char *text = dup_rig_of_clips(names);
    g_autoptr(Costume) costume = costume_new(text, NULL);
    uint32_t clips[LDG_MOVEMENT_CLIP_COUNT];
    ldg_network_guess_clips(&costume->rig->rows, clips);
    g_autoptr(GString) found = g_string_new(NULL);
    for (int i = 0; i < LDG_MOVEMENT_CLIP_COUNT; i++)
        if (clips[i] != LDG_NO_INDEX)
            g_string_append_printf(found, "%s%s=%s", found->len ? " " : "",
                                   ldg_movement_clips[i].name,
                                   ldg_animation_clip(&costume->animation, clips[i]).name);
    g_assert_cmpstr(found->str, ==, expected);
}

static void clips_are_known_by_artists_names(void)
{
    assert_guesses("Stand,Walking,RUN_01,Death", "idle=Stand walk=Walking run=RUN_01");
    assert_guesses("WalkDown,WalkLeft,WalkRight,IdleUp,IdleRight", "idle=IdleRight walk=WalkRight");
    assert_guesses("hero/stand,hero/idle2,hero/idle", "idle=hero/idle");
    assert_guesses("wallJump,Double Jump,HEROJump,ledge-climb",
                   "jump=HEROJump air_jump=Double Jump wall_jump=wallJump pull_up=ledge-climb");
    assert_guesses("Jump start,Jump loop,Jump end wall,Jump end floor,Fall start,Fall loop",
                   "jump=Jump loop fall=Fall loop land=Jump end floor");
    assert_guesses("jump_start,fall", "jump=jump_start fall=fall");
    assert_guesses("jump_start,jump_mid", "jump=jump_mid");
    assert_guesses("walk_b,walk_a,walk_c", "walk=walk_a");
    assert_guesses("jump_1,jump_2,jump_3,jump_4,squat",
                   "crouch=jump_1 jump=jump_2 fall=jump_3 land=jump_4");
    assert_guesses("jump_attack,idle_to_run,trunk,island,ходьба,-", "");
}

static void any_set_of_movements_makes_a_network(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 200; round++) {
        g_autoptr(GString) names = g_string_new("other");
        for (int i = 0; i < LDG_MOVEMENT_CLIP_COUNT; i++)
            if (g_rand_int_range(random, 0, 200) < round)
                g_string_append_printf(names, ",%s", ldg_movement_clips[i].name);
        g_autofree char *text = dup_rig_of_clips(names->str);
        g_autoptr(Costume) costume = costume_new(text, NULL);
        const LdgNetworkRows *rows = &costume->network->rows;
        for (uint32_t i = 0; i < rows->layers[0].state_count; i++)
            g_assert_cmpint(rows->states[i].clip, !=, -1);
    }
}

static const char *clip_of_state(const Costume *costume, const char *name)
{
    const LdgNetworkRows *rows = &costume->network->rows;
    uint32_t i = 0;
    while (strcmp(rows->text + rows->states[i].name, name) != 0)
        g_assert_cmpuint(++i, <, rows->counts[LDG_NETWORK_STATES]);
    return ldg_animation_clip(&costume->animation, (uint32_t)rows->states[i].clip).name;
}

static void the_table_overrules_the_names(void)
{
    g_autofree char *rig = dup_rig_of_clips("idle,walk,run,sneak");
    g_autoptr(Costume) costume =
        costume_new(rig, NETWORK("'movements': {'walk': 'sneak', 'run': null}"));
    g_assert_cmpstr(clip_of_state(costume, "idle"), ==, "idle");
    g_assert_cmpstr(clip_of_state(costume, "walk"), ==, "sneak");
    g_assert_cmpstr(clip_of_state(costume, "run"), ==, "sneak");
}

/* ---- Bad input ---- */

static void faults_are_named(void)
{
    static const char *const cases[][2] = {
        {"[]", "test.network.json:1: this is not a network"},
        {"{'ledgework_network': 2}", "reads version 1"},
        {"{'ledgework_network': 1}", "a network needs"},
        {NETWORK("'state': {}"), "did you mean \"states\"?"},
        {NETWORK("'states': {}"), "at least one state"},
        {NETWORK("'states': {'wlak': {}}"),
         "layer \"body\": state \"wlak\": unknown clip \"wlak\"; did you mean \"walk\"?"},
        {NETWORK("'states': {'idle': {'out': 'bow'}}"), "unknown clip \"bow\""},
        {NETWORK("'states': {'idle': {'rate': -1}}"),
         "states.idle.rate: expected a number from 0 to 100"},
        {NETWORK("'states': {'idle': {'pace': 'wall'}}"), "did you mean \"walk\"?"},
        {NETWORK("'states': {'idle': {'states': {'idle': {}}}}"), "has that name"},
        {NETWORK("'start': 'all', 'states': {'all': {'start': 'idle', 'states': {'run': {}}}, "
                 "'idle': {}}"),
         "group \"all\": its start has to be one of its own"},
        {NETWORK("'states': {'idle': {}}, 'start': 'idel'"), "start: unknown state \"idel\""},
        {NETWORK(TWO_STATES ", 'parameters': {'speed': 'number'}"), "the mover supplies it"},
        {NETWORK(TWO_STATES ", 'parameters': {'a b': 'switch'}"), "one word"},
        {NETWORK(TWO_STATES ", 'movements': {}"), "put other states under"},
        {NETWORK("'movements': {'walking': 'walk'}"), "unknown movement \"walking\""},
        {NETWORK("'movements': {'walk': 'sneak'}"), "movement \"walk\": unknown clip \"sneak\""},
        {NETWORK("'layers': [{'name': 'a', 'mask': 'hip', " TWO_STATES "}]"),
         "did you mean \"hips\"?"},
        {NETWORK("'layers': [{'name': 'a', 'aim': 'bow'}]"), "unknown aim \"bow\"; there are none"},
        {NETWORK("'layers': [{'name': 'a', 'in_step_with': 'a', " TWO_STATES "}]"),
         "unknown lower layer"},
        {GOING("{'to': 'nowhere', 'exit': 1}"), "transitions[0]: unknown state \"nowhere\""},
        {GOING("{'from': 'idel', 'to': 'walk'}"), "did you mean \"idle\"?"},
        {GOING("{'to': 'walk', 'when': 'movign'}"), "did you mean \"moving\"?"},
        {GOING("{'to': 'walk', 'when': 'shoot'}"), "declared under \"parameters\""},
        {NETWORK("'states': {'idle': {'transitions': []}}"),
         "states.idle.transitions: a layer has one list"},
        {NETWORK("'layers': [{'name': 'a', 'weight': 'landed', " TWO_STATES "}]"),
         "a number or a switch"},
        {GOING("{'to': 'walk', 'when': 'speed'}"), "has to be compared"},
        {GOING("{'to': 'walk', 'when': 'moving > 1'}"), "only a number"},
        {GOING("{'to': 'walk', 'when': 'moving and rising'}"), "list several if all have to hold"},
        {GOING("{'from': '*', 'to': 'walk'}"), "transitions[0]: for any state, leave \"from\" out"},
        {NETWORK("'states': {'idle': {}, 'walk': {}}"),
         "states: there are several, so put a \"start\""},
        {NETWORK("'states': {'all': {'states': {'idle': {}, 'walk': {}}}}"),
         "states.all.states: there are several"},
        {NETWORK("'layers': {'a': {" TWO_STATES "}}"), "layers: expected a list"},
        {NETWORK("'layers': [{" TWO_STATES "}]"), "\"name\""},
        {NETWORK("'movements': {}, 'layers': [{'name': 'body', " TWO_STATES "}]"),
         "a lower layer has that name"},
        {GOING("{'to': 'walk', 'when': 'speed > nan'}"), "a condition is like"},
        {GOING("{'to': 'walk', 'when': 'speed > 1,5'}"), "a condition is like"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(costume_try(NULL, cases[i][0], &error));
        g_assert_error(error, LDG_PROBLEM, LDG_PROBLEM_INPUT);
        assert_contains(error->message, cases[i][1]);
    }
}

#define THERE(rest) "{'from': 'idle', 'to': 'walk'" rest "}"
#define BACK(rest) ", {'from': 'walk', 'to': 'idle'" rest "}"
#define WHEN(condition) ", 'when': '" condition "'"

static void only_loops_that_can_happen_are_refused(void)
{
    static const struct {
        const char *text;
        bool loops;
    } cases[] = {
        {GOING(THERE("") BACK("")), true},
        {GOING(THERE(WHEN("moving")) BACK(WHEN("on_ground"))), true},
        {GOING(THERE(WHEN("speed >= 5")) BACK(WHEN("speed <= 5"))), true},
        {GOING(THERE(WHEN("speed > 5")) BACK(WHEN("speed <= 5"))), false},
        {GOING(THERE(WHEN("climbing")) BACK(WHEN("on_ground"))), false},
        {GOING(THERE(WHEN("running")) BACK(WHEN("not moving"))), false},
        {GOING(THERE(WHEN("landed")) BACK(WHEN("landed"))), false},
        {GOING(THERE("") BACK(", 'exit': 1")), false},
        {GOING(THERE("") BACK(", 'after': 0.1")), false},
        {GOING("{'to': 'walk', 'when': 'moving'}, {'to': 'idle'}"), false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Costume) costume = costume_try(NULL, cases[i].text, &error);
        g_test_message("%s", cases[i].text);
        g_assert_cmpint(costume == NULL, ==, cases[i].loops);
        if (error)
            assert_contains(error->message, "instant transitions: \"idle\" → \"walk\" → \"idle\"");
    }
}

/* Every state leads to every later one, which is as many paths as there are subsets. */
static void a_maze_of_transitions_is_searched_in_bounded_work(void)
{
    g_autoptr(GString) text = g_string_new("{'ledgework_network': 1, 'parameters': {'z': 'switch'");
    for (int i = 0; i < 30; i++)
        g_string_append_printf(text, ", 'p%d': 'number'", i);
    g_string_append(text, "}, 'start': 'end', 'states': {'end': null");
    for (int i = 0; i <= 30; i++)
        g_string_append_printf(text, ", 's%d': null", i);
    g_string_append(text, "}, 'transitions': [{'from': 's30', 'to': 'end'}");
    for (int from = 0; from < 30; from++)
        for (int to = from + 1; to <= 30; to++)
            g_string_append_printf(text, ", {'from': 's%d', 'to': 's%d', 'when': 'p%d = %d'}", from,
                                   to, from, to);
    g_string_append(text, "]}");
    g_autoptr(Costume) costume = costume_new(NULL, text->str);
    g_assert_cmpuint(costume->network->rows.counts[LDG_NETWORK_STATES], ==, 32);
}

static void a_cut_or_patched_file_is_read_or_refused(void)
{
    g_autoptr(Costume) costume = costume_new(NULL, rich_network);
    int refused = 0;
    for (size_t i = 0; i < 2 * strlen(rich_network); i++) {
        g_autofree char *text = g_strdelimit(g_strdup(rich_network), "'", '"');
        text[i / 2] = i % 2 ? '9' : '\0';
        g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
        g_autoptr(GError) error = NULL;
        g_autoptr(LdgNetwork) network = ldg_network_read(bytes, "cut.json", &error);
        g_autoptr(LdgBakedNetwork) baked =
            network ? ldg_network_bake(network, &costume->rig->rows, &error) : NULL;
        g_assert_true((baked == NULL) == (error != NULL));
        if (!network)
            g_assert_true(g_str_has_prefix(error->message, "cut.json"));
        refused += !baked;
    }
    g_assert_cmpint(refused, >, (int)strlen(rich_network));
}

/* ---- Rows ---- */

static void play_wildly(const LdgAnimation *animation, GRand *random)
{
    g_autofree void *memory = g_malloc(ldg_pose_size(animation));
    LdgMovement movement = ldg_default_movement();
    LdgAnimator animator = ldg_animator_start(animation);
    LdgAnimatorEvent events[4];
    for (int tick = 0; tick < 12; tick++) {
        LdgMotion motion = {
            .moved = {(int32_t)g_rand_int(random), (int32_t)g_rand_int(random)},
            .speed = (int32_t)g_rand_int(random),
            .mode = g_rand_int(random) % 5,
            .events = g_rand_int(random),
            .facing = g_rand_int_range(random, -1, 2),
            .jump_in = g_rand_int_range(random, -1, 20),
            .action = g_rand_int(random) % 20,
            .fires = g_rand_int(random),
        };
        g_assert_cmpuint(ldg_animator_step(&animator, animation, &movement, motion, events, 4), <=,
                         4);
    }
    ldg_animator_pose(&animator, ldg_pose_begin(memory, animation, ldg_default_placement()));
}

/* Gives whether it passed. */
static bool verify_and_play(const LdgAnimation *animation, GRand *random)
{
    LdgError error = {.kind = LDG_ERROR_NONE};
    bool passes = ldg_network_verify(&animation->network, &animation->rig, &error);
    g_assert_true(passes == (error.kind == LDG_ERROR_NONE));
    if (passes)
        play_wildly(animation, random);
    return passes;
}

static void whatever_rows_pass_the_verifier_can_be_played(void)
{
    static const int32_t values[] = {0, 1, -1, -2, 5, 4096, INT32_MAX, INT32_MIN};
    g_autoptr(Costume) costume = costume_new(NULL, rich_network);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int refused = 0, passed = 0;
    for (int table = LDG_NETWORK_PARAMETERS; table < LDG_NETWORK_TABLE_COUNT; table++) {
        GArray *rows = costume->network->tables[table];
        int32_t *cells = &g_array_index(rows, int32_t, 0);
        for (size_t i = 0; i < rows->len * ldg_network_row_size(table) / sizeof *cells; i++) {
            int32_t old = cells[i];
            for (size_t k = i % 2; k < G_N_ELEMENTS(values); k += 2) {
                cells[i] = values[k];
                *(verify_and_play(&costume->animation, random) ? &passed : &refused) += 1;
            }
            cells[i] = old;
        }
    }
    g_assert_cmpint(refused, >, 1000);
    g_assert_cmpint(passed, >, 1000);
}

static void the_verifier_trusts_no_count(void)
{
    g_autoptr(Costume) costume = costume_new(NULL, rich_network);
    for (int table = 0; table < LDG_NETWORK_TABLE_COUNT; table++) {
        LdgNetworkRows rows = costume->network->rows;
        const uint32_t counts[] = {0, rows.counts[table] - 1, UINT32_MAX};
        for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
            rows.counts[table] = counts[i];
            g_assert_false(ldg_network_verify(&rows, &costume->rig->rows, NULL));
        }
    }
    g_assert_true(ldg_network_verify(&(LdgNetworkRows){.text = NULL}, &costume->rig->rows, NULL));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/assets/network/clips-are-known-by-artists-names",
                    clips_are_known_by_artists_names);
    g_test_add_func("/assets/network/any-set-of-movements-makes-a-network",
                    any_set_of_movements_makes_a_network);
    g_test_add_func("/assets/network/the-table-overrules-the-names", the_table_overrules_the_names);
    g_test_add_func("/assets/network/faults-are-named", faults_are_named);
    g_test_add_func("/assets/network/only-loops-that-can-happen-are-refused",
                    only_loops_that_can_happen_are_refused);
    g_test_add_func("/assets/network/a-maze-of-transitions-is-searched-in-bounded-work",
                    a_maze_of_transitions_is_searched_in_bounded_work);
    g_test_add_func("/assets/network/a-cut-or-patched-file-is-read-or-refused",
                    a_cut_or_patched_file_is_read_or_refused);
    g_test_add_func("/assets/network/whatever-rows-pass-the-verifier-can-be-played",
                    whatever_rows_pass_the_verifier_can_be_played);
    g_test_add_func("/assets/network/the-verifier-trusts-no-count", the_verifier_trusts_no_count);
    return g_test_run();
}
