/* Sequences as a game plays them, and what moving things do to a body. */
#include "binary_form.h"
#include "compile.h"
#include "ledgework.h"
#include "machines.h"
#include "probe.h"
#include "text_form.h"

#define NOBODY ADA(0, -900, "false")
#define FLOOR SLAB(-1000, 0, 1000, 40, "")

typedef struct {
    LdgLevel *level;
    const LdgSequence *sequence; /* the first */
    void *memory;
    LdgMover mover;
    LdgScene scene;
    LdgBody body;
    int64_t tick;
    uint32_t events; /* of all its steps */
} Game;

static void game_free(Game *game)
{
    ldg_level_free(game->level);
    g_free(game->memory);
    g_free(game);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_free)

/* Through the file, with a body that lands from there at tick 0. */
static Game *game_new(const char *members, LdgPoint start)
{
    g_autoptr(LdgDocument) document = parse_members(members);
    g_autoptr(GBytes) file = ldg_document_encode(document, NULL);
    Game *game = g_new0(Game, 1);
    game->level =
        ldg_level_load_with(g_bytes_get_data(file, NULL), g_bytes_get_size(file), NULL, NULL);
    game->sequence = ldg_level_sequences(game->level, &(uint32_t){0});
    game->memory = g_malloc(ldg_world_size(ldg_level_world(game->level)));
    game->scene.world = ldg_world_at(ldg_level_world(game->level), 0, game->memory);
    ldg_mover_init(&game->mover, &ldg_level_contents(game->level)->characters->movement, NULL);
    ldg_mover_place(&game->mover, game->scene, start, &game->body);
    return game;
}

/* A body never ends a tick inside a solid. */
static void play(Game *game, int ticks, LdgInput input)
{
    while (ticks-- > 0) {
        game->scene.world = ldg_world_at(ldg_level_world(game->level), ++game->tick, game->memory);
        game->body = ldg_mover_step(&game->mover, game->scene, game->body, input);
        game->events |= game->body.events;
        LdgProbe probe;
        ldg_probe_init(&probe, &game->mover, game->scene, 0);
        g_assert_false(ldg_probe_overlaps(&probe, SOLID, game->body.position, game->body.position));
    }
}

static void idle(Game *game, int ticks)
{
    play(game, ticks, (LdgInput){0});
}

static LdgPoint where(const Game *game, int64_t tick, LdgPoint point)
{
    LdgShift shift = ldg_sequence_shift(game->sequence, tick);
    return ldg_shift_point(&shift, point);
}

/* ---- Sequences ---- */

#define THING(sequence) MACHINES("", SLAB(0, 0, 100, 10, sequence) NOBODY)

static void test_turns_and_together(void)
{
    g_autoptr(Game) game = game_new(
        THING(MOVES("once",
                    GO(100, 0, 1) ", {'do': 'rotate', 'angle': 90, 'time': 2, 'together': true},"
                                  "{'do': 'scale', 'scale': [2, 1]}," GO(100, -50, 0.5))),
        AT(0, 0));
    const int32_t starts[] = {0, 0, 120, 180};
    for (int i = 0; i < 4; i++)
        g_assert_cmpint(game->sequence->steps[i].start, ==, starts[i]);
    g_assert_cmpint(game->sequence->ticks, ==, 210);
    assert_at(where(game, -5, AT(10, 0)), 10, 0);
    assert_at(where(game, 30, AT(0, 0)), 50, 0);
    assert_at(where(game, 120, AT(10, 0)), 100, 10);
    assert_at(where(game, 180, AT(10, 4)), 96, 20);
    assert_at(where(game, INT64_MAX, AT(10, 4)), 96, -30);
}

static void test_two_of_a_sort_take_turns(void)
{
    g_autoptr(Game) game = game_new(
        THING(MOVES("loop", GO(60, 0, 1) ", {'do': 'move', 'to': [0, 0], 'together': true}")),
        AT(0, 0));
    g_assert_cmpint(game->sequence->ticks, ==, 120);
    assert_at(where(game, 90, AT(0, 0)), 30, 0);
}

static void test_easings(void)
{
    const struct {
        const char *name;
        double at_a_quarter;
    } easings[] = {{"linear", 40}, {"in", 10}, {"out", 70}, {"in-out", 25}};
    for (size_t i = 0; i < G_N_ELEMENTS(easings); i++) {
        g_autofree char *members =
            g_strdup_printf(THING(MOVES("once", "{'do': 'move', 'to': [160, 0], 'easing': '%s'}")),
                            easings[i].name);
        g_autoptr(Game) game = game_new(members, AT(0, 0));
        assert_at(where(game, 15, AT(0, 0)), easings[i].at_a_quarter, 0);
        assert_at(where(game, 60, AT(0, 0)), 160, 0);
    }
}

static void test_repeats(void)
{
    g_autoptr(Game) loop = game_new(THING(MOVES("loop", GO(60, 0, 1))), AT(0, 0));
    assert_at(where(loop, 70, AT(0, 0)), 10, 0);
    assert_at(where(loop, -10, AT(0, 0)), 50, 0);
    g_autoptr(Game) shuttle = game_new(THING(SHUTTLES(GO(60, 0, 1))), AT(0, 0));
    assert_at(where(shuttle, 70, AT(0, 0)), 50, 0);
    assert_at(where(shuttle, 120 * 1000 + 5, AT(0, 0)), 5, 0);
    g_autoptr(Game) ahead =
        game_new(THING(", 'sequence': {'offset': 0.5, 'steps': [" GO(60, 0, 1) "]}"), AT(0, 0));
    assert_at(where(ahead, 0, AT(0, 0)), 30, 0);
}

static void test_pivot_and_axis_are_the_items_own(void)
{
    g_autoptr(Game) game =
        game_new(THING(", 'position': [500, 0], 'rotation': 90, 'sequence': {'play': 'once', "
                       "'pivot': [100, 0], 'steps': [{'do': 'scale', 'scale': [3, 1]}]}"),
                 AT(0, 0));
    assert_at(game->sequence->pivot, 500, 100);
    assert_at(where(game, 60, AT(490, 0)), 490, -200);
}

/* As "tick:step" for each. */
static char *list_endings(const LdgSequence *sequence, int from, int to)
{
    GString *text = g_string_new(NULL);
    for (int tick = from; tick < to; tick++) {
        uint32_t cursor = 0;
        for (const LdgSequenceStep *step;
             (step = ldg_sequence_next_ending(sequence, tick, &cursor));)
            g_string_append_printf(text, "%d:%d%s ", tick, (int)(step - sequence->steps),
                                   step->event);
    }
    return g_string_free(text, FALSE);
}

#define RINGING GO(9, 0, 1) ", {'do': 'event', 'event': 'ding'}," REST(0.5)

static void test_endings(void)
{
    const char *const cases[][2] = {
        {THING(MOVES("once", RINGING)), "60:0 60:1ding 90:2 "},
        {THING(MOVES("loop", RINGING)), "0:2 60:0 60:1ding 90:2 150:0 150:1ding 180:2 "},
        {THING(SHUTTLES(RINGING)), "0:0 60:0 60:1ding 90:2 120:1ding 120:2 180:0 "},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Game) game = game_new(cases[i][0], AT(0, 0));
        g_autofree char *endings = list_endings(game->sequence, -10, 200);
        g_assert_cmpstr(endings, ==, cases[i][1]);
    }
}

static void test_a_group_tells_once(void)
{
    g_autoptr(Game) game =
        game_new(MACHINES("", SLAB(0, 0, 9, 9, ", 'group': '5'" SHUTTLES(RINGING))
                                  SLAB(9, 0, 18, 9, ", 'group': '5'" SHUTTLES(RINGING))
                                      SLAB(50, 0, 59, 9, SHUTTLES(RINGING)) NOBODY),
                 AT(0, 0));
    for (uint32_t item = 0; item < 3; item++) {
        g_autofree char *endings = list_endings(ldg_item_sequence(game->level, item), 60, 61);
        g_assert_cmpstr(endings, ==, item == 1 ? "" : "60:0 60:1ding ");
    }
    g_assert_null(ldg_item_sequence(game->level, 3));
}

static void test_found_and_hit_where_it_is(void)
{
    g_autoptr(Game) game = game_new(THING(SHUTTLES(GO(1000, 0, 1))), AT(0, 0));
    uint32_t index;
    LdgBox there = {PX(1040), PX(-5), PX(1060), PX(5)}, beyond = {PX(1200), 0, PX(1300), 0};
    g_assert_cmpuint(ldg_level_find_meshes(game->level, 0, there, &index, 1), ==, 1);
    g_assert_cmpuint(ldg_level_find_meshes(game->level, 0, beyond, &index, 1), ==, 0);
    const LdgMesh *mesh = ldg_level_contents(game->level)->layers->meshes;
    LdgShift shift = ldg_sequence_shift(game->sequence, 60);
    g_assert_true(mesh->moves);
    g_assert_cmpfloat(ldg_shift_vertex(&shift, *mesh->vertices).x, ==, mesh->vertices->x + 1000);

    g_assert_false(ldg_scene_cast_ray(game->scene, AT(1050, -9), AT(1050, 9), LDG_MASK_ALL, NULL));
    game->scene.world = ldg_world_at(game->scene.world, 60, game->memory);
    g_assert_true(ldg_scene_cast_ray(game->scene, AT(1050, -9), AT(1050, 9), LDG_MASK_ALL, NULL));
    LdgPieceInfo piece;
    g_assert_true(
        ldg_scene_next_piece_in(game->scene, there, LDG_MASK_ALL, &(uint32_t){0}, &piece));
    assert_at(piece.points[0], 1000, 0);
    g_assert_true(ldg_scene_next_piece(game->scene, LDG_MASK_ALL, &(uint32_t){0}, NULL));
    game->scene.switched_off = &(uint8_t){1};
    g_assert_false(ldg_scene_cast_ray(game->scene, AT(1050, -9), AT(1050, 9), LDG_MASK_ALL, NULL));
}

static void test_faults_are_named(void)
{
    const char *const cases[][2] = {
        {"{'do': 'move'}", "a step that does \"move\" needs \"to\""},
        {"{'do': 'wait', 'angle': 3}", "a step that does \"wait\" has no \"angle\""},
        {"{'do': 'rotat', 'angle': 3}", "\"rotat\" is not one of"},
        {"{'do': 'scale', 'scale': [0, 1]}", "0.01"},
        {"{'do': 'wait', 'time': -1}", "600"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *members = g_strdup_printf(THING(SHUTTLES("%s")), cases[i][0]);
        char *text = level_text(members);
        g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
        g_autoptr(GError) error = NULL;
        g_assert_null(ldg_document_parse(bytes, "lift.ldg.json", "/", &error));

        g_assert_nonnull(strstr(error->message, "lift.ldg.json"));
        g_assert_nonnull(strstr(error->message, "sequence.steps[0]"));
        g_assert_nonnull(strstr(error->message, cases[i][1]));
    }
}

/* ---- Bodies ---- */

static void test_carried_every_way(void)
{
    const char *const collisions[] = {"solid", "one-way"};
    const int ways[][2] = {{300, 0}, {0, -300}, {0, 1500}, {-77, 133}};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(ways); i++) {
        g_autofree char *members = g_strdup_printf(
            MACHINES("", SLAB(0, 0, 100, 10,
                              AS("%s") SHUTTLES(
                                  "{'do': 'move', 'to': [%d, %d], 'easing': 'in-out'}")) NOBODY),
            collisions[i % 2], ways[i / 2][0], ways[i / 2][1]);
        g_autoptr(Game) game = game_new(members, AT(50, -5));
        idle(game, 60);
        size_t way = (size_t)i / 2;
        assert_at(game->body.position, 50 + ways[way][0], ways[way][1]);
        play(game, 10, (LdgInput){.move = PX(2)});
        g_assert_false(game->body.events & LDG_EVENT_RIDE);
        idle(game, 50 + 120 * 10);
        assert_at(game->body.position, 70, 0);
        g_assert_cmpuint(game->events, ==, LDG_EVENT_RIDE);
    }
}

static void test_a_seesaw_holds_until_it_is_too_steep(void)
{
    g_autoptr(Game) game = game_new(
        MACHINES("", SLAB(-200, 0, 200, 10,
                          MOVES("once", "{'do': 'rotate', 'angle': 80, 'time': 8}")) NOBODY),
        AT(100, 0));
    idle(game, 60 * 49 / 10);
    g_assert_cmpuint(game->events, ==, LDG_EVENT_RIDE);
    g_assert_cmpint(game->body.mode, ==, LDG_MODE_GROUND);
    idle(game, 15);
    g_assert_cmpint(game->body.mode, ==, LDG_MODE_AIR);
    g_assert_false(game->events & LDG_EVENT_CRUSHED);
}

static void test_a_wall_brushes_a_rider_off(void)
{
    g_autoptr(Game) game = game_new(MACHINES("", SLAB(0, 0, 100, 10, SHUTTLES(GO(300, 0, 2)))
                                                     SLAB(150, -100, 170, -5, "") NOBODY),
                                    AT(50, 0));
    idle(game, 50);
    assert_at(game->body.position, 138, 0);
    idle(game, 20);
    g_assert_cmpint(game->body.mode, ==, LDG_MODE_AIR);
    g_assert_false(game->events & LDG_EVENT_CRUSHED);
}

static void test_a_lift_takes_up_and_leaves_behind(void)
{
    const char *const levels[] = {
        MACHINES("", FLOOR SLAB(0, 20, 100, 30, AS("one-way") SHUTTLES(GO(0, -120, 1))) NOBODY),
        MACHINES("", FLOOR SLAB(0, 20, 100, 30, SHUTTLES(GO(0, -120, 1))) NOBODY)};
    for (int i = 0; i < 2; i++) {
        g_autoptr(Game) game = game_new(levels[i], AT(50, -1));
        idle(game, 60);
        assert_at(game->body.position, 50, -100);
        idle(game, 60);
        assert_at(game->body.position, 50, 0);
        g_assert_cmpuint(game->events, ==, LDG_EVENT_RIDE);
    }
}

static void test_a_one_way_platform_passes_a_body_under_it(void)
{
    g_autoptr(Game) game = game_new(
        MACHINES("", FLOOR SLAB(0, -20, 100, -10, AS("one-way") SHUTTLES(GO(0, -100, 1))) NOBODY),
        AT(-50, 0));
    game->body.position.x = PX(50);
    idle(game, 240);
    assert_at(game->body.position, 50, 0);
    g_assert_cmpuint(game->events, ==, 0);
}

static void test_a_loop_that_starts_again_leaves_its_rider(void)
{
    g_autoptr(Game) game = game_new(THING(MOVES("loop", GO(600, 0, 1))), AT(50, 0));
    idle(game, 61);
    g_assert_cmpint(game->body.position.x, ==, PX(650));
    g_assert_cmpint(game->body.mode, ==, LDG_MODE_AIR);
}

#define PUSHER(wall)                                                                               \
    MACHINES("", FLOOR SLAB(-100, -200, 0, 0, MOVES("once", GO(200, 0, 1))) wall NOBODY)

static void test_pushed_until_there_is_no_room(void)
{
    g_autoptr(Game) fits = game_new(PUSHER(SLAB(224, -200, 300, 0, "")), AT(100, 0));
    idle(fits, 90);
    assert_at(fits->body.position, 212, 0);
    g_assert_cmpuint(fits->events, ==, LDG_EVENT_RIDE);

    g_autoptr(Game) tight = game_new(PUSHER(SLAB(223.9, -200, 300, 0, "")), AT(100, 0));
    idle(tight, 59);
    g_assert_false(tight->events & LDG_EVENT_CRUSHED);
    idle(tight, 1);
    g_assert_true(tight->body.events & LDG_EVENT_CRUSHED & LDG_EVENTS_HARMFUL);
}

static void test_crushed_from_above_and_below(void)
{
    const struct {
        const char *level;
        bool crushes;
    } cases[] = {
        {MACHINES("", FLOOR SLAB(-99, -200, 99, -100, SHUTTLES(GO(0, 52, 1))) NOBODY), false},
        {MACHINES("", FLOOR SLAB(-99, -200, 99, -100, SHUTTLES(GO(0, 53, 1))) NOBODY), true},
        {MACHINES("", SLAB(-99, 0, 99, 9, SHUTTLES(GO(0, -52, 1))) SLAB(-300, -200, 300, -100, "")
                          NOBODY),
         false},
        {MACHINES("", SLAB(-99, 0, 99, 9, SHUTTLES(GO(0, -53, 1))) SLAB(-300, -200, 300, -100, "")
                          NOBODY),
         true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Game) game = game_new(cases[i].level, AT(0, 0));
        idle(game, 70);
        g_assert_cmpint((game->events & LDG_EVENT_CRUSHED) != 0, ==, cases[i].crushes);
    }
}

static void test_a_moving_hazard_hurts_where_it_is(void)
{
    g_autoptr(Game) game = game_new(
        MACHINES("", FLOOR SLAB(0, -20, 20, 0, AS("hazard") SHUTTLES(GO(120, 0, 1))) NOBODY),
        AT(112, 0));
    idle(game, 40);
    g_assert_cmpuint(game->events, ==, 0);
    idle(game, 1);
    g_assert_cmpuint(game->events, ==, LDG_EVENT_HAZARD);
}

static void test_a_climber_is_carried(void)
{
    g_autoptr(Game) game =
        game_new(MACHINES("'climb_speed': 60",
                          FLOOR SLAB(0, -200, 10, 0,
                                     AS("ladder") MOVES("once", REST(1) "," GO(200, 0, 1))) NOBODY),
                 AT(5, 0));
    play(game, 50, (LdgInput){.climb = PX(-1)});
    LdgFixed y = game->body.position.y;
    idle(game, 100);
    g_assert_cmpint(game->body.mode, ==, LDG_MODE_CLIMB);
    g_assert_true(ldg_point_equal(game->body.position, (LdgPoint){PX(205), y}));
}

static void add_random_machine(GString *items, GRand *random)
{
    int x = g_rand_int_range(random, -200, 200), y = g_rand_int_range(random, -150, 20);
    int width = g_rand_int_range(random, 5, 120), height = g_rand_int_range(random, 5, 80);
    g_string_append_printf(
        items,
        "{'type': 'polygon', 'position': [%d, %d], 'points': [[0, 0], [%d, 0], [%d, %d], [0, %d]]",
        x, y, width, width, height, height);
    int to_x = g_rand_int_range(random, -200, 200), to_y = g_rand_int_range(random, -100, 100);
    int angle = g_rand_boolean(random) * g_rand_int_range(random, -360, 360);
    int scale = g_rand_int_range(random, 1, 3);
    g_string_append_printf(
        items,
        MOVES("%s", "{'do': 'move', 'to': [%d, %d], 'time': 2}, {'do': 'rotate', 'angle': %d, "
                    "'time': 3, 'together': true}, {'do': 'scale', 'scale': [%d, 1]}") "},",
        g_rand_boolean(random) ? "loop" : "back-and-forth", to_x, to_y, angle, scale);
}

static void test_never_inside(void)
{
    uint32_t events = 0;
    for (uint32_t seed = 1; seed <= (g_test_slow() ? 1000 : 40); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GString) items = g_string_new(NULL);
        for (int i = 0; i < 4; i++)
            add_random_machine(items, random);
        g_autofree char *members = g_strdup_printf(
            MACHINES("'ledge_grab': true, 'acceleration': %d",
                     FLOOR SLAB(-400, -900, -300, 0, "") SLAB(300, -900, 400, 0, "") "%s" NOBODY),
            seed % 2 * 900, items->str);
        g_autoptr(Game) game = game_new(members, AT(0, -600));
        for (int i = 0; i < 40; i++) {
            LdgInput input = {.move = g_rand_int_range(random, -1, 2) * PX(4),
                              .buttons = LDG_BUTTON_GRAB};
            play(game, 1, (LdgInput){.jump = g_rand_boolean(random) * PX(90)});
            play(game, 20, input);
        }
        events |= game->events;
    }
    g_assert_true(events & LDG_EVENT_CRUSHED && events & LDG_EVENT_RIDE);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/sequence/steps-run-in-turn-or-together", test_turns_and_together);
    g_test_add_func("/level/sequence/two-steps-of-a-sort-take-turns",
                    test_two_of_a_sort_take_turns);
    g_test_add_func("/level/sequence/eases", test_easings);
    g_test_add_func("/level/sequence/loops-and-goes-back-and-forth", test_repeats);
    g_test_add_func("/level/sequence/has-the-items-own-pivot-and-axis",
                    test_pivot_and_axis_are_the_items_own);
    g_test_add_func("/level/sequence/tells-when-each-step-ends", test_endings);
    g_test_add_func("/level/sequence/of-a-group-tells-once", test_a_group_tells_once);
    g_test_add_func("/level/sequence/is-drawn-and-hit-where-it-is", test_found_and_hit_where_it_is);
    g_test_add_func("/level/sequence/faults-are-named", test_faults_are_named);
    g_test_add_func("/level/moving/carries-every-way", test_carried_every_way);
    g_test_add_func("/level/moving/a-seesaw-holds-until-it-is-too-steep",
                    test_a_seesaw_holds_until_it_is_too_steep);
    g_test_add_func("/level/moving/a-wall-brushes-a-rider-off", test_a_wall_brushes_a_rider_off);
    g_test_add_func("/level/moving/a-lift-takes-up-and-leaves-behind",
                    test_a_lift_takes_up_and_leaves_behind);
    g_test_add_func("/level/moving/a-one-way-platform-passes-a-body-under-it",
                    test_a_one_way_platform_passes_a_body_under_it);
    g_test_add_func("/level/moving/a-loop-that-starts-again-leaves-its-rider",
                    test_a_loop_that_starts_again_leaves_its_rider);
    g_test_add_func("/level/moving/pushes-until-there-is-no-room",
                    test_pushed_until_there_is_no_room);
    g_test_add_func("/level/moving/crushes-from-above-and-below",
                    test_crushed_from_above_and_below);
    g_test_add_func("/level/moving/a-hazard-hurts-where-it-is",
                    test_a_moving_hazard_hurts_where_it_is);
    g_test_add_func("/level/moving/a-ladder-carries-its-climber", test_a_climber_is_carried);
    g_test_add_func("/level/moving/a-body-never-ends-up-inside", test_never_inside);
    return g_test_run();
}
