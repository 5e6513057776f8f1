/* Chases among doors. The default body is 24 by 48 px, runs 4 px in a tick, jumps 96 px and may
 * fall 240 px. */
#include "pursuit.h"

#include "compile.h"
#include "reach.h"

#define assert_status(status, expected) g_assert_cmpint(status, ==, LDG_CHASE_##expected)

typedef struct {
    Pursuit *pursuit;
    uint8_t off[64];
} Game;

static void game_clear(Game *game)
{
    pursuit_free(game->pursuit);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Game, game_clear)

/* The stage's last outlines become doors, each named by one of the letters. */
static void game_start(Game *game, const Stage *stage, LdgPoint place, const char *names)
{
    g_autoptr(LdgDocument) document = garrison_document(stage);
    ((LdgKind *)document->kinds->pdata[0])->paths = true;
    garrison_add_guard(document, 0, place)->character->patrol.enabled = false;
    LdgItemList *items = ldg_document_layer(document, 0)->items;
    uint32_t count = (uint32_t)strlen(names), first = stage->outlines->len - count;
    for (uint32_t i = 0; i < count; i++) {
        LdgItem *item = ldg_item_copy(ldg_item_list_get(items, first + i));
        item->door = g_strndup(names + i, 1);
        ldg_item_list_set(items, first + i, item);
    }
    g_autoptr(GBytes) file = pursuit_export(document);
    *game = (Game){.pursuit = pursuit_new(pursuit_load(file))};
    game->pursuit->scene.switched_off = game->off;
}

static void open_only(Game *game, const char *names)
{
    memset(game->off, 0, sizeof game->off);
    for (const char *name = names; *name; name++)
        ldg_level_open_door(game->pursuit->level, (char[]){*name, 0}, game->off);
}

/* From its start, unharmed. */
static LdgChaseStatus send(Game *game, const char *open, LdgPoint target)
{
    open_only(game, open);
    pursuit_restart(game->pursuit, 0);
    LdgChaseStatus status = pursuit_go(game->pursuit, target);
    g_assert_cmphex(game->pursuit->events & LDG_EVENTS_HARMFUL, ==, 0);
    return status;
}

static Stage *new_floor(void)
{
    Stage *stage = stage_new();
    stage_box(stage, SOLID, -1000, 0, 1000, 40);
    return stage;
}

static void test_goes_through_when_open(void)
{
    for (int accelerates = 0; accelerates < 2; accelerates++) {
        g_autoptr(Stage) stage = new_floor();
        stage->movement.acceleration = accelerates * PX(1200);
        stage_box(stage, SOLID, 200, -150, 240, 0);
        stage_box(stage, SOLID, 200, -300, 240, -150);
        g_auto(Game) game;
        game_start(&game, stage, AT(0, 0), "aa");
        assert_status(send(&game, "a", AT(-600, 0)), ARRIVED);
        int64_t on_open_ground = game.pursuit->tick;
        assert_status(send(&game, "a", AT(600, 0)), ARRIVED);
        g_assert_cmpint(game.pursuit->tick, <=, on_open_ground + 1);
        g_assert_true(pursuit_comes_back(game.pursuit));
        assert_status(send(&game, "a", AT(220, 0)), ARRIVED);
        assert_at(game.pursuit->body.position, 220, 0);
        assert_status(send(&game, "", AT(600, 0)), OUT_OF_REACH);
        assert_at(game.pursuit->body.position, 176, 0);
    }
}

static void test_takes_another_way(void)
{
    g_autoptr(Stage) stage = new_floor();
    stage_box(stage, ONE_WAY, -400, -80, -300, -70);
    stage_box(stage, SOLID, -260, -160, 400, -140);
    stage_box(stage, SOLID, 200, -140, 240, 0);
    g_auto(Game) game;
    game_start(&game, stage, AT(0, 0), "a");
    assert_status(send(&game, "a", AT(300, 0)), ARRIVED);
    g_assert_cmphex(game.pursuit->events & LDG_EVENT_JUMP, ==, 0);
    /* It could not get back from there, unless it may be stranded. */
    assert_status(send(&game, "", AT(300, 0)), OUT_OF_REACH);
    g_assert_true(pursuit_comes_back(game.pursuit));
    game.pursuit->chase.may_strand = true;
    ldg_chase_toward(&game.pursuit->chase, AT(300, 0));
    pursuit_step(game.pursuit);
    g_assert_cmpint(game.pursuit->body.position.x, <, 0);
    assert_status(pursuit_finish(game.pursuit), ARRIVED);
    g_assert_false(pursuit_comes_back(game.pursuit));
    assert_status(game.pursuit->chase.status, STRANDED);
    open_only(&game, "a");
    g_assert_true(pursuit_comes_back(game.pursuit));
}

static void test_heeds_a_change_at_once(void)
{
    g_autoptr(Stage) stage = new_floor();
    stage_box(stage, SOLID, 200, -300, 240, 0);
    g_auto(Game) game;
    game_start(&game, stage, AT(0, 0), "a");
    assert_status(send(&game, "", AT(600, 0)), OUT_OF_REACH);
    open_only(&game, "a");
    assert_status(pursuit_step(game.pursuit), CLOSING);
    open_only(&game, "");
    assert_status(pursuit_finish(game.pursuit), OUT_OF_REACH);
}

static void test_needs_both_locks(void)
{
    g_autoptr(Stage) stage = new_floor();
    stage_box(stage, SOLID, 200, -300, 240, 0);
    stage_box(stage, SOLID, 200, -300, 240, 0);
    stage_box(stage, SOLID, 700, -300, 740, 0);
    g_auto(Game) game;
    game_start(&game, stage, AT(0, 0), "abc");
    assert_status(send(&game, "ac", AT(400, 0)), OUT_OF_REACH);
    assert_status(send(&game, "bc", AT(400, 0)), OUT_OF_REACH);
    assert_status(send(&game, "ab", AT(400, 0)), ARRIVED);
    assert_status(send(&game, "ab", AT(900, 0)), OUT_OF_REACH);
    assert_at(game.pursuit->body.position, 676, 0);
    assert_status(send(&game, "abc", AT(900, 0)), ARRIVED);
}

static void test_crosses_a_bridge_while_it_is_there(void)
{
    g_autoptr(Stage) stage = stage_new();
    stage_box(stage, SOLID, -400, 0, 100, 40);
    stage_box(stage, SOLID, 500, 0, 900, 40);
    stage_box(stage, SOLID, 100, 0, 500, 20);
    g_auto(Game) game;
    game_start(&game, stage, AT(0, 0), "a");
    assert_status(send(&game, "", AT(700, 0)), ARRIVED);
    assert_status(send(&game, "", AT(300, 0)), ARRIVED);
    assert_status(send(&game, "a", AT(700, 0)), OUT_OF_REACH);
    g_assert_cmpint(game.pursuit->body.position.x, <=, PX(100));
}

static void test_climbs_through_a_hatch(void)
{
    g_autoptr(Stage) stage = new_floor();
    stage->movement.climb_speed = PX(120);
    stage_box(stage, LADDER, 90, -600, 110, 0);
    stage_box(stage, SOLID, -400, -300, 60, -280);
    stage_box(stage, SOLID, 140, -300, 400, -280);
    stage_box(stage, SOLID, 60, -300, 140, -280);
    g_auto(Game) game;
    game_start(&game, stage, AT(0, 0), "a");
    assert_status(send(&game, "", AT(100, -500)), OUT_OF_REACH);
    assert_status(send(&game, "a", AT(100, -500)), ARRIVED);
    assert_status(pursuit_go(game.pursuit, AT(-200, -300)), ARRIVED);
    g_assert_true(pursuit_comes_back(game.pursuit));
}

/* ---- Against a search of the very scene ---- */

static void check_state(Game *game, int *tried, int *missed)
{
    Pursuit *pursuit = game->pursuit;
    g_autoptr(LdgGraph) graph = ldg_graph_build(&pursuit->mover, pursuit->scene, NULL, NULL);
    g_autoptr(LdgReach) reach = ldg_reach_new(graph, pursuit->guard->position, NULL);
    for (uint32_t i = 0; i < graph->ground.first_pole; i++) {
        LdgBox bounds = ldg_ground_surface(&graph->ground, i)->bounds;
        pursuit_restart(pursuit, 0);
        LdgChaseStatus status = pursuit_go(
            pursuit, ldg_ground_place(&graph->ground, i, (bounds.left + bounds.right) / 2));
        g_assert_true(status == LDG_CHASE_ARRIVED || status == LDG_CHASE_OUT_OF_REACH);
        g_assert_true(pursuit_comes_back(pursuit));
        g_assert_cmphex(pursuit->events & LDG_EVENTS_HARMFUL, ==, 0);
        *tried += reach->access[i] == LDG_RETURNABLE;
        *missed += reach->access[i] == LDG_RETURNABLE && status != LDG_CHASE_ARRIVED;
    }
}

static void test_random_doors(void)
{
    int tried = 0, missed = 0;
    for (uint32_t seed = 0; seed < (g_test_slow() ? 200U : 6U); seed++) {
        g_test_message("seed %u", seed);
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Stage) stage = new_floor();
        stage->movement.acceleration = seed % 3 ? 0 : PX(1500);
        stage->movement.climb_speed = PX(120);
        for (int i = 0; i < 17; i++) {
            int x = g_rand_int_range(random, 60, 900), y = -70 * g_rand_int_range(random, 0, 4);
            int sort = g_rand_int_range(random, 0, 8);
            if (sort < 3)
                stage_box(stage, SOLID, x, y - g_rand_int_range(random, 60, 200), x + 30, y);
            else if (sort < 6)
                stage_box(stage, sort == 3 ? ONE_WAY : SOLID, x, y - 70, x + 140, y - 55);
            else if (sort == 6)
                stage_polygon(stage, SOLID, AT(x, y), AT(x + 110, y - 50), AT(x + 110, y));
            else
                stage_box(stage, LADDER, x, y - 200, x + 20, y);
        }
        g_auto(Game) game;
        game_start(&game, stage, AT(0, 0), "abcde");
        for (int state = 0; state < 4; state++) {
            char open[6] = "";
            for (int door = 0, count = 0; door < 5; door++)
                if (g_rand_boolean(random))
                    open[count++] = (char)('a' + door);
            open_only(&game, open);
            check_state(&game, &tried, &missed);
        }
    }
    g_test_message("missed %d of %d", missed, tried);
    g_assert_cmpint(tried, >, 100);
    g_assert_cmpint(missed * 100, <=, tried);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/chase/doors/goes-through-when-open", test_goes_through_when_open);
    g_test_add_func("/chase/doors/takes-another-way", test_takes_another_way);
    g_test_add_func("/chase/doors/heeds-a-change-at-once", test_heeds_a_change_at_once);
    g_test_add_func("/chase/doors/needs-both-locks", test_needs_both_locks);
    g_test_add_func("/chase/doors/crosses-a-bridge-while-it-is-there",
                    test_crosses_a_bridge_while_it_is_there);
    g_test_add_func("/chase/doors/climbs-through-a-hatch", test_climbs_through_a_hatch);
    g_test_add_func("/chase/doors/gets-where-reach-does", test_random_doors);
    return g_test_run();
}
