/* Quests against brute force, on small worlds of tiles. Whatever brute force gets to, with whatever
 * in hand, the quest must have, but for the few tricks that the search itself misses; and whatever
 * the quest has must play. */
#include "dungeon.h"

#include "plan.h"

#define TILE 40
#define COLUMNS 12
#define ROWS 7 /* the start is on top of row 3 */

#define HOLD 5 /* ticks of one input */
#define CELL (10 * LDG_PIXEL)

/* ---- Worlds ---- */

static void add_tile(GString *items, const char *fields, int column, int row, int width, int height)
{
    g_string_append_printf(
        items,
        "{'type': 'polygon', %s'position': [%d, %d], 'points': [[0, 0], [%d, 0], "
        "[%d, %d], [0, %d]]},",
        fields, column * TILE, (row - 3) * TILE, width * TILE, width * TILE, height * TILE,
        height * TILE);
}

static bool is_by_the_start(int column, int row, int height)
{
    return column <= 3 && row < 3 && row + height > 1;
}

static void add_blocks(GString *items, GRand *random, const char *fields, int count)
{
    while (count > 0) {
        bool is_upright = g_rand_boolean(random);
        int length = g_rand_int_range(random, 2, 6), height = is_upright ? length : 1;
        int column = g_rand_int_range(random, 0, COLUMNS), row = g_rand_int_range(random, 0, ROWS);
        if (!is_by_the_start(column, row, height)) {
            add_tile(items, fields, column, row, is_upright ? 1 : length, height);
            count--;
        }
    }
}

static void add_marker(GString *items, GRand *random, const char *name, const char *fields)
{
    int column = g_rand_int_range(random, 0, COLUMNS), row = g_rand_int_range(random, 1, ROWS);
    g_string_append_printf(items, "{'type': 'marker', 'name': '%s', %s'position': [%d, %d]},", name,
                           fields, column * TILE + 21, (row - 3) * TILE + 23);
}

static char *dup_world(uint32_t seed)
{
    static const char *const abilities[] = {GRANTS("'air_jumps': 1"), GRANTS("'jump_height': 50"),
                                            GRANTS("'jump_height': 130"),
                                            GRANTS("'climb_speed': 150"), "'becomes': 'mouse', "};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    GString *items = g_string_new(NULL);
    add_tile(items, "", -1, -2, 1, ROWS + 3);
    add_tile(items, "", COLUMNS, -2, 1, ROWS + 3);
    add_tile(items, "", -1, -2, COLUMNS + 2, 1);
    add_tile(items, "", 0, ROWS, COLUMNS, 1);
    add_tile(items, "", 0, 3, 3, 1);
    add_blocks(items, random, "", 4);
    add_blocks(items, random, "'door': 'a', ", 2);
    add_blocks(items, random, "'door': 'b', ", 1);
    add_blocks(items, random, "'door': 'c', ", 1);
    add_tile(items, "'collision': 'ladder', ", g_rand_int_range(random, 3, COLUMNS), 2, 1, 5);
    add_marker(items, random, "a", OPENS("a"));
    add_marker(items, random, "b", OPENS("b"));
    add_marker(items, random, "c", OPENS("c"));
    add_marker(items, random, "ability",
               abilities[g_rand_int_range(random, 0, G_N_ELEMENTS(abilities))]);
    add_marker(items, random, "spare", OPENS("a"));
    return g_string_free(items, FALSE);
}

/* Turned planks of every collision, some of them doors, on uneven ground. */
static char *dup_rough_world(GRand *random)
{
    static const char *const sorts[] = {"", "", "'collision': 'one-way', ",
                                        "'collision': 'ladder', "};
    static const char *const doors[] = {"", "'door': 'a', ", "'door': 'b', "};
    static const char *const abilities[] = {
        GRANTS("'air_jumps': 1"),   GRANTS("'wall_jump': true"),   GRANTS("'ledge_grab': true"),
        GRANTS("'climb_speed': 0"), GRANTS("'acceleration': 700"), GRANTS("'max_slope': 20"),
        "'becomes': 'mouse', ",     "'becomes': 'giant', "};
    GString *items = g_string_new(
        "{'type': 'polygon', 'points': [[0, 0], [100, 0], [230, 71], [350, 43], [480, 120], [480, "
        "200], [0, 200]]},");
    for (int i = 0; i < 7; i++) {
        int values[] = {g_rand_int_range(random, 0, G_N_ELEMENTS(sorts)),
                        g_rand_int_range(random, 0, G_N_ELEMENTS(doors)),
                        g_rand_int_range(random, 150, 480), g_rand_int_range(random, -120, 80),
                        g_rand_int_range(random, -100, 100)};
        g_string_append_printf(items,
                               "{'type': 'polygon', %s%s'position': [%d, %d], 'rotation': %d, "
                               "'points': [[-60, -8], [60, -8], [60, 8], [-60, 8]]},",
                               sorts[values[0]], doors[values[1]], values[2], values[3], values[4]);
    }
    add_marker(items, random, "a", OPENS("a"));
    add_marker(items, random, "b", OPENS("b") SIZE(30, 130));
    add_marker(items, random, "ability",
               abilities[g_rand_int_range(random, 0, G_N_ELEMENTS(abilities))]);
    return g_string_free(items, FALSE);
}

/* ---- Brute force ---- */

static void *cell_of(const Game *game)
{
    const LdgBody *body = &game->body;
    const int64_t parts[] = {ldg_div_floor(body->position.x, CELL),
                             ldg_div_floor(body->position.y, CELL),
                             ldg_div_floor(body->speed_y, 3 * LDG_PIXEL * LDG_SPEED_UNIT),
                             body->mode,
                             body->air_jumps,
                             game->taken};
    gsize key = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        key = key * 1000003 + (gsize)parts[i];
    return GSIZE_TO_POINTER(key);
}

static bool stays(Game game)
{
    uint32_t taken = game.taken;
    return game.body.mode == LDG_MODE_GROUND && game_step(&game, (LdgInput){0}) &&
           game.body.mode == LDG_MODE_GROUND && game.taken == taken;
}

/* As in the search, a body comes to rest after each flight. */
static void try_input(GArray *games, GHashTable *cells, Game game, LdgInput input)
{
    for (int tick = 0; tick < HOLD; tick++, input.jump = 0) {
        bool flew = game.body.mode == LDG_MODE_AIR;
        if (!game_step(&game, input))
            return;
        if (flew && game.body.mode == LDG_MODE_GROUND)
            break;
    }
    if (g_hash_table_add(cells, cell_of(&game)))
        g_array_append_val(games, game);
}

/* The Games at rest on the ground that it gets to. */
static GArray *flood(Game start)
{
    g_autoptr(GArray) games = g_array_new(FALSE, FALSE, sizeof(Game));
    g_autoptr(GHashTable) cells = g_hash_table_new(NULL, NULL);
    GArray *rests = g_array_new(FALSE, FALSE, sizeof(Game));
    try_input(games, cells, start, (LdgInput){0});
    for (guint i = 0; i < games->len; i++) {
        Game game = g_array_index(games, Game, i);
        const LdgMovement *movement = &game.mover.movement;
        if (stays(game))
            g_array_append_val(rests, game);
        for (int way = -1; way <= 1; way++) {
            LdgFixed move = way * game.mover.run_stride;
            try_input(games, cells, game, (LdgInput){.move = move});
            if (game.body.mode != LDG_MODE_AIR || game.body.air_jumps < movement->air_jumps)
                try_input(games, cells, game,
                          (LdgInput){.move = move, .jump = movement->jump_height});
            if (movement->climb_speed && way != 0)
                try_input(games, cells, game, (LdgInput){.climb = way * game.mover.climb_stride});
        }
    }
    return rests;
}

/* ---- The two together ---- */

static bool has_state(const LdgQuest *quest, const Game *game)
{
    for (guint i = 0; i < quest->kits->len; i++) {
        const LdgKit *kit = quest->kits->pdata[i];
        if (kit->off.pickups != game->taken ||
            !ldg_move_alike(&kit->realm->mover.movement, &game->mover.movement))
            continue;
        uint32_t lane = ldg_realm_locate(kit->realm, &game->body, game->taken, kit->off.barriers);
        /* The hair's breadth of a seam is no lane's. */
        return lane == LDG_NO_INDEX || ldg_kit_situation(kit, lane) != LDG_NO_INDEX;
    }
    return false;
}

static void play_situation(const LdgQuest *quest, const LdgLevel *level, uint32_t situation)
{
    const LdgKit *kit = ldg_quest_situation(quest, situation)->kit;
    uint32_t lane = 0;
    while (ldg_kit_situation(kit, lane) != situation)
        lane++;
    const LdgLane *own = ldg_realm_lane(kit->realm, lane);
    LdgLaneMove stand =
        ldg_move_to_stand(lane, own->is_pole ? own->from : ldg_lane_middle(kit->realm, own));
    g_autoptr(GArray) endings = g_array_new(FALSE, FALSE, sizeof(LdgDeed));
    g_array_append_val(endings, ((LdgDeed){&stand, NULL}));
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgSolution) solution = ldg_play_plan(quest, situation, endings, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(game_replay(level, solution).taken, ==, kit->off.pickups);
}

typedef struct {
    guint states, missed; /* of brute force */
    guint goals, missed_goals;
    guint situations, losses, false_losses;
} Score;

static uint32_t list_taken(const GArray *rests)
{
    uint32_t taken = 0;
    for (guint i = 0; i < rests->len; i++)
        taken |= g_array_index(rests, Game, i).taken;
    return taken;
}

static void try_losses(const LdgQuest *quest, const LdgLevel *level, uint32_t pickup, Score *score)
{
    g_autoptr(LdgGoal) goal = ldg_goal_new(quest, quest->store->locks->markers[pickup]);
    const GArray *losses = ldg_goal_find_losses(goal, &(bool){false});
    for (guint i = 0; i < losses->len; i++) {
        g_autoptr(LdgSolution) solution = ldg_goal_play_loss(goal, i, NULL);
        g_autoptr(GArray) rests = flood(game_replay(level, solution));
        score->losses++;
        score->false_losses += list_taken(rests) >> pickup & 1;
    }
}

static void try_world(uint32_t seed, Score *score)
{
    g_autofree char *items = dup_world(seed);
    const LdgSurvey *survey = survey_dungeon("", items);
    g_autoptr(LdgLevel) level = ldg_document_compile(survey->document, NULL);
    g_assert_true(ldg_quest_is_complete(survey->quest));

    g_autoptr(GArray) rests = flood(game_begin(level));
    uint32_t taken = list_taken(rests);
    for (guint i = 0; i < rests->len; i++) {
        const Game *game = &g_array_index(rests, Game, i);
        score->states++;
        score->missed += !has_state(survey->quest, game);
    }
    score->goals += ldg_count_members(taken);
    score->missed_goals += ldg_count_members(taken & ~survey->quest->taken);
    for (uint32_t i = 0; i < survey->quest->situations->len; i++, score->situations++)
        play_situation(survey->quest, level, i);
    for (uint32_t i = 0; i < survey->quest->store->locks->pickup_count; i++)
        try_losses(survey->quest, level, i, score);
}

static void test_brute_force(void)
{
    Score score = {0};
    for (uint32_t seed = 1; seed <= (g_test_slow() ? 300 : 20); seed++)
        try_world(seed, &score);
    g_test_message("%u of %u states missed, %u of %u pickups; %u situations played; %u of %u traps "
                   "false",
                   score.missed, score.states, score.missed_goals, score.goals, score.situations,
                   score.false_losses, score.losses);
    g_assert_cmpuint(score.losses, >, 0);
    g_assert_cmpuint(score.missed_goals, ==, 0);
    g_assert_cmpuint(score.false_losses, ==, 0);
    g_assert_cmpuint(score.missed, <=, score.states / 100);
}

/* A drop there slides down a wall that two doors make together. */
static void test_overlapping_doors(void)
{
    Score score = {0};
    try_world(242, &score);
    g_assert_cmpuint(score.missed_goals + score.false_losses, ==, 0);
}

static void test_rough_worlds(void)
{
    static const char *const movements[] = {
        "", "'climb_speed': 100, 'drop_through': true",
        "'acceleration': 900, 'air_acceleration': 600, 'ledge_grab': true"};
    guint count = 0;
    for (uint32_t seed = 1; seed <= (g_test_slow() ? 150 : 12); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autofree char *items = dup_rough_world(random);
        const LdgSurvey *survey = survey_dungeon(movements[seed % G_N_ELEMENTS(movements)], items);
        g_autoptr(LdgLevel) level = ldg_document_compile(survey->document, NULL);
        g_test_message("seed %u", seed);
        for (uint32_t i = 0; i < survey->quest->situations->len; i++, count++)
            play_situation(survey->quest, level, i);
    }
    g_test_message("%u situations played", count);
    g_assert_cmpuint(count, >, 50);
}

/* Far from the ladders, it takes its links from the graph of one who cannot climb. */
static void test_learning_to_climb(void)
{
    for (uint32_t seed = 1; seed <= 6; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autofree char *rough = dup_rough_world(random);
        g_autofree char *items =
            g_strconcat(rough, BOX(3000, 0, 3100, 9) BOX(3150, -50, 3250, 9), NULL);
        const LdgGraph *walker = survey_dungeon("", items)->graph;
        const LdgGraph *built = survey_dungeon("'climb_speed': 100", items)->graph;
        g_autoptr(LdgGraph) taught =
            ldg_graph_add_climbing(walker, &built->ground.mover, NULL, NULL);
        uint32_t count = ldg_graph_surface_count(built);
        g_assert_cmpuint(taught->search_count, <=, count - 2);
        g_assert_cmpmem(taught->found.runs->data, taught->found.runs->len * sizeof(LdgInputRun),
                        built->found.runs->data, built->found.runs->len * sizeof(LdgInputRun));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/quest/property/agrees-with-brute-force", test_brute_force);
    g_test_add_func("/quest/property/every-situation-plays-on-rough-ground", test_rough_worlds);
    g_test_add_func("/quest/property/a-graph-learns-to-climb", test_learning_to_climb);
    g_test_add_func("/quest/property/doors-stand-in-for-each-other", test_overlapping_doors);
    return g_test_run();
}
