/* Doors, pickups and a player's controls, as a game has them. */
#include "compile.h"
#include "ledgework.h"
#include "machines.h"

#define FLOOR SLAB(-1000, 0, 1000, 40, "")

typedef struct {
    LdgLevel *level;
    LdgCharacter character;
    LdgAvatar avatar;
    LdgControls controls;
    uint8_t switched_off[2];
    void *memory;
    uint32_t events, taken;
} Player;

static void player_free(Player *player)
{
    ldg_level_free(player->level);
    g_free(player->memory);
    g_free(player);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Player, player_free)

static Player *player_new(const char *members)
{
    Player *player = g_new0(Player, 1);
    player->level = compile_members(members);
    player->character = *ldg_level_contents(player->level)->characters;
    player->memory = g_malloc(ldg_level_contents(player->level)->pose_size);
    ldg_avatar_start(&player->avatar, player->level, &player->character, 0, NULL);
    return player;
}

static void hold(Player *player, int ticks, int across, bool jump)
{
    LdgAvatar *avatar = &player->avatar;
    while (ticks-- > 0) {
        LdgInput input = ldg_controls_input(&player->controls, &avatar->mover, &avatar->body,
                                            (LdgPad){across * LDG_SCALE_ONE, 0, jump});
        ldg_avatar_step(avatar, player->level, &player->character, player->switched_off, input,
                        player->memory);
        player->events |= avatar->body.events;
        while (
            ldg_avatar_take_pickup(avatar, player->level, &player->character, player->switched_off))
            player->taken++;
    }
}

static void test_a_key_opens_its_doors(void)
{
    g_autoptr(Player) player = player_new(MACHINES(
        "", FLOOR SLAB(100, -200, 110, 0, ", 'door': 'gate'") SLAB(
                200, -200, 210, 0, ", 'door': 'gate'") SLAB(300, -200, 310, 0, ", 'door': 'vault'")
                MARKER("key", -100, -10, ", 'opens': ['gate']") ADA(0, 0, "false")));
    hold(player, 60, 1, false);
    assert_at(player->avatar.body.position, 88, 0);
    hold(player, 43, -1, false);
    g_assert_cmpuint(player->taken, ==, 0);
    hold(player, 1, -1, false);
    g_assert_cmpuint(player->taken, ==, 1);
    hold(player, 200, 1, false);
    assert_at(player->avatar.body.position, 288, 0);
    g_assert_cmpuint(player->taken, ==, 1);
    g_assert_cmpuint(player->switched_off[0], ==, 1 << 1 | 1 << 2 | 1 << 4);
}

static void test_a_grant_changes_only_its_fields(void)
{
    g_autoptr(Player) player = player_new(
        MACHINES("'run_speed': 120, 'min_jump_height': 50",
                 FLOOR MARKER("boots", 20, -10, ", 'grants': {'air_jumps': 1, 'jump_height': 40}")
                     ADA(0, 0, "false")));
    hold(player, 10, 1, false);
    const LdgMovement *movement = &player->avatar.mover.movement;
    g_assert_cmpint(movement->air_jumps, ==, 1);
    g_assert_cmpint(movement->run_speed, ==, PX(120));
    g_assert_cmpint(movement->min_jump_height, ==, PX(40));
}

static void test_it_grows_only_where_there_is_room(void)
{
    g_autoptr(Player) player = player_new(MACHINES(
        "", FLOOR SLAB(-100, -100, 100, -60, "") MARKER(
                "cake", 80, -10, ", 'size': [100, 4], 'becomes': 'giant'") ADA(0, 0, "false")));
    hold(player, 27, 1, false);
    g_assert_cmpstr(player->character.kind, ==, "guard");
    hold(player, 1, 1, false);
    g_assert_cmpstr(player->character.kind, ==, "giant");
    g_assert_cmpstr(player->character.name, ==, "Ada");
    g_assert_cmpint(player->avatar.mover.movement.height, ==, PX(90));
}

static void test_grace(void)
{
    for (int late = 0; late <= 7; late++) {
        g_autoptr(Player) player =
            player_new(MACHINES("'jump_grace': 0.1", SLAB(-50, 0, 0, 9, "") ADA(0, 0, "false")));
        while (player->avatar.body.mode == LDG_MODE_GROUND)
            hold(player, 1, 1, false);
        hold(player, late, 1, false);
        hold(player, 1, 1, true);
        g_assert_cmpuint(player->events, ==, late < 6 ? LDG_EVENT_JUMP : 0);
    }
}

static void test_no_grace_after_a_jump(void)
{
    g_autoptr(Player) player = player_new(MACHINES("'jump_grace': 0.5", FLOOR ADA(0, 0, "false")));
    hold(player, 2, 0, true);
    hold(player, 1, 0, false);
    player->events = 0;
    hold(player, 1, 0, true);
    g_assert_cmpuint(player->events, ==, 0);
}

static void test_buffer(void)
{
    const char *members =
        MACHINES("'jump_buffer': 0.1, 'min_jump_height': 96", FLOOR ADA(0, 0, "false"));
    g_autoptr(Player) timer = player_new(members);
    int flight = 0;
    for (; !(timer->events & LDG_EVENT_LAND); flight++)
        hold(timer, 1, 0, true);
    for (int early = 1; early <= 8; early++) {
        g_autoptr(Player) player = player_new(members);
        hold(player, 1, 0, true);
        hold(player, flight - 1 - early, 0, false);
        player->events = 0;
        hold(player, 12, 0, true);
        g_assert_cmpint((player->events & LDG_EVENT_JUMP) != 0, ==, early <= 6);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/pickups/a-key-opens-its-doors-and-no-others",
                    test_a_key_opens_its_doors);
    g_test_add_func("/level/pickups/a-grant-changes-only-its-fields",
                    test_a_grant_changes_only_its_fields);
    g_test_add_func("/level/pickups/a-body-grows-only-where-there-is-room",
                    test_it_grows_only_where_there_is_room);
    g_test_add_func("/level/controls/a-jump-counts-for-a-while-after-a-ledge", test_grace);
    g_test_add_func("/level/controls/a-jump-leaves-no-grace", test_no_grace_after_a_jump);
    g_test_add_func("/level/controls/a-jump-counts-for-a-while-before-a-landing", test_buffer);
    return g_test_run();
}
