/* Chases of a guard whose lap rides a lift between two floors. */
#include "pursuit.h"

#include "ledgework_sequences.h"
#include "patrols.h"
#include "text_form.h"

#define assert_status(status, expected) g_assert_cmpint(status, ==, LDG_CHASE_##expected)

#define PERIOD 360

static const char level_text[] =
    "{'format': 'ledgework-level', 'version': 1, 'kinds': {'guard': {'paths': true}},"
    " 'layers': [{'items': ["
    "{'type': 'polygon', 'points': [[-600, 0], [0, 0], [0, 40], [-600, 40]]},"
    "{'type': 'polygon', 'points': [[100, -400], [600, -400], [600, -360], [100, -360]]},"
    "{'type': 'polygon', 'points': [[0, 0], [100, 0], [100, 20], [0, 20]], 'sequence': {"
    "  'play': 'back-and-forth', 'steps': [{'do': 'wait', 'time': 0.5},"
    "  {'do': 'move', 'to': [0, -400], 'time': 2}, {'do': 'wait', 'time': 0.5}]}},"
    "{'type': 'marker', 'name': 'above', 'position': [300, -420]},"
    "{'type': 'character', 'kind': 'guard', 'position': [-200, 0],"
    "  'patrol': {'via': ['above'], 'lap': 10, 'offset': 1.7}}]}]}";

typedef struct {
    Pursuit *pursuit;
    void *world;
} Game;

static void game_clear(Game *game)
{
    pursuit_free(game->pursuit);
    g_free(game->world);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Game, game_clear)

static Game game_new(void)
{
    g_autofree char *text = g_strdelimit(g_strdup(level_text), "'", '"');
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgDocument) bare = ldg_document_parse(bytes, "lift", "/", &error);
    g_assert_no_error(error);
    g_autoptr(GArray) reports = NULL;
    g_autoptr(LdgDocument) document =
        ldg_document_make_patrols(bare, 0, LDG_PATROLS_MISSING, NULL, &reports, NULL);
    g_autoptr(GBytes) file = pursuit_export(document);
    Pursuit *pursuit = pursuit_new(pursuit_load(file));
    g_assert_cmpint(pursuit->guard->period, ==, PERIOD);
    return (Game){pursuit, g_malloc(ldg_world_size(pursuit->scene.world))};
}

static void look_ahead(Game *game)
{
    Pursuit *pursuit = game->pursuit;
    pursuit->scene.world =
        ldg_world_at(ldg_level_world(pursuit->level), pursuit->tick + 1, game->world);
}

static LdgChaseStatus step(Game *game)
{
    look_ahead(game);
    LdgChaseStatus status = pursuit_step(game->pursuit);
    g_assert_cmphex(game->pursuit->events & LDG_EVENTS_HARMFUL, ==, 0);
    return status;
}

static void step_until(Game *game, LdgChaseStatus status)
{
    for (int tick = 0; step(game) != status; tick++)
        g_assert_cmpint(tick, <, 10 * PERIOD);
}

static void assert_keeps_a_lap(Game *game)
{
    Pursuit *pursuit = game->pursuit;
    int64_t shift = ldg_chase_shift(&pursuit->chase, pursuit->guard, pursuit->tick);
    g_assert_cmpint(shift % PERIOD, ==, 0);
    for (uint32_t tick = 0; tick < pursuit->guard->track_ticks; tick++) {
        assert_status(step(game), ON_LAP);
        LdgFrame frame = ldg_character_frame(pursuit->level, pursuit->guard, pursuit->tick + shift);
        g_assert_true(ldg_point_equal(frame.position, pursuit->body.position));
    }
}

static void test_leaves_at_any_tick(void)
{
    g_auto(Game) game = game_new();
    Pursuit *pursuit = game.pursuit;
    int floors[2] = {0};
    for (uint32_t tick = 0; tick < pursuit->guard->track_ticks; tick += 37) {
        pursuit_restart(pursuit, 0);
        while (pursuit->tick < tick)
            assert_status(step(&game), ON_LAP);
        /* Out of reach, so that it comes to rest on whichever floor it leaves its lap. */
        ldg_chase_toward(&pursuit->chase, AT(50, -900));
        step_until(&game, LDG_CHASE_OUT_OF_REACH);
        bool is_above = pursuit->body.position.y < 0;
        floors[is_above]++;
        ldg_chase_toward(&pursuit->chase, is_above ? AT(550, -400) : AT(-550, 0));
        step_until(&game, LDG_CHASE_ARRIVED);
        ldg_chase_return(&pursuit->chase);
        step_until(&game, LDG_CHASE_ON_LAP);
        assert_keeps_a_lap(&game);
    }
    g_assert_cmpint(MIN(floors[0], floors[1]), >, 3);
}

/* On a ride, ldg_character_body() does not know what is underfoot. */
static void test_starts_at_any_tick(void)
{
    g_auto(Game) game = game_new();
    for (uint32_t tick = 0; tick < game.pursuit->guard->track_ticks; tick += 7) {
        pursuit_restart(game.pursuit, tick);
        for (int i = 0; i < PERIOD; i++)
            step(&game);
        step_until(&game, LDG_CHASE_ON_LAP);
        assert_keeps_a_lap(&game);
    }
}

static void test_gets_off_a_lift(void)
{
    g_auto(Game) game = game_new();
    Pursuit *pursuit = game.pursuit;
    for (int tick = 0; tick < PERIOD; tick += 23) {
        pursuit_restart(pursuit, tick - 1);
        look_ahead(&game);
        pursuit->tick++;
        ldg_mover_place(&pursuit->mover, pursuit->scene, AT(50, -500), &pursuit->body);
        step_until(&game, LDG_CHASE_ON_LAP);
        assert_keeps_a_lap(&game);
    }
}

static void test_catches_up_after_a_stun(void)
{
    g_auto(Game) game = game_new();
    game.pursuit->tick += 50;
    assert_status(step(&game), RETURNING);
    step_until(&game, LDG_CHASE_ON_LAP);
    assert_keeps_a_lap(&game);
}

static void test_foretells_its_wait(void)
{
    g_auto(Game) game = game_new();
    Pursuit *pursuit = game.pursuit;
    ldg_chase_toward(&pursuit->chase, AT(-550, 0));
    step_until(&game, LDG_CHASE_ARRIVED);
    ldg_chase_return(&pursuit->chase);
    LdgPath path = {.most_ticks = 10 * PERIOD};
    look_ahead(&game);
    ldg_chase_path(&pursuit->chase, pursuit->level, pursuit->scene, &pursuit->body,
                   pursuit->scratch, &path);
    assert_status(path.status, ON_LAP);
    int64_t start = pursuit->tick;
    step_until(&game, LDG_CHASE_ON_LAP);
    g_assert_cmpint(pursuit->tick - start, ==, path.ticks + 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/chase/lifts/leaves-at-any-tick-and-returns-in-time", test_leaves_at_any_tick);
    g_test_add_func("/chase/lifts/starts-at-any-tick", test_starts_at_any_tick);
    g_test_add_func("/chase/lifts/gets-off-a-lift", test_gets_off_a_lift);
    g_test_add_func("/chase/lifts/catches-up-after-a-stun", test_catches_up_after_a_stun);
    g_test_add_func("/chase/lifts/foretells-its-wait", test_foretells_its_wait);
    return g_test_run();
}
