#include "bench.h"
#include "commands.h"
#include "handles.h"
#include "messages.h"
#include "playtest.h"
#include "trail_adoption.h"

static LdgPlaytest *get_playtest(LdgBench *bench)
{
    return ldg_session_get_playtest(ldg_bench_get_session(bench));
}

static LdgTrailKeeper *get_keeper(LdgBench *bench)
{
    return ldg_session_get_trail_keeper(ldg_bench_get_session(bench));
}

static bool is_on(LdgBench *bench)
{
    return ldg_playtest_is_on(get_playtest(bench));
}

static bool is_off(LdgBench *bench)
{
    return !is_on(bench);
}

static LdgPoint find_target(LdgBench *bench)
{
    return ldg_place_at(ldg_camera_view(ldg_bench_get_camera(bench)), ldg_bench_get_target(bench));
}

static void toggle(LdgBench *bench)
{
    LdgPlaytest *playtest = get_playtest(bench);
    if (is_on(bench)) {
        ldg_playtest_stop(playtest);
        return;
    }
    ldg_bench_cancel(bench);
    LdgPlayer player = ldg_playtest_choose_player(playtest);
    LdgPoint place;
    if (!ldg_player_find_start(ldg_session_get_document(ldg_bench_get_session(bench)), player,
                               &place))
        place = find_target(bench);
    ldg_playtest_play(playtest, player, place, 0);
}

/* At the timeline's tick, so that all is where the canvas shows it. */
static void play_from_pointer(LdgBench *bench)
{
    LdgPlaytest *playtest = get_playtest(bench);
    ldg_playtest_play(playtest, ldg_playtest_choose_player(playtest), find_target(bench),
                      ldg_bench_get_tick(bench));
}

static bool has_chases(LdgBench *bench)
{
    return ldg_playtest_get_rules(get_playtest(bench)).has_chases;
}

static bool has_pickups(LdgBench *bench)
{
    return ldg_playtest_get_rules(get_playtest(bench)).has_pickups;
}

static void toggle_chases(LdgBench *bench)
{
    ldg_playtest_set_rules(get_playtest(bench),
                           (LdgPlayRules){!has_chases(bench), has_pickups(bench)});
}

static void toggle_pickups(LdgBench *bench)
{
    ldg_playtest_set_rules(get_playtest(bench),
                           (LdgPlayRules){has_chases(bench), !has_pickups(bench)});
}

static bool takes_rules(LdgBench *bench)
{
    return is_off(bench) || ldg_playtest_get_status(get_playtest(bench)).mode == LDG_PLAYTEST_PLAYS;
}

static bool has_trail(LdgBench *bench)
{
    return is_off(bench) && ldg_trail_keeper_get(get_keeper(bench)).played;
}

static void replay(LdgBench *bench)
{
    ldg_playtest_replay(get_playtest(bench));
}

static bool may_adopt(LdgBench *bench)
{
    return has_trail(bench) && !ldg_session_is_adopting_trail(ldg_bench_get_session(bench));
}

static void adopt(LdgBench *bench)
{
    ldg_session_adopt_trail(ldg_bench_get_session(bench));
}

static void clear_trail(LdgBench *bench)
{
    ldg_trail_keeper_keep(get_keeper(bench), NULL, NULL);
}

static const LdgEditorCommand commands[] = {
    {"playtest", N_("Playtest"), "F12|<Control>Return", toggle, NULL, is_on, false},
    {"playtest-here", N_("Playtest From Here"), "<Shift>F12|<Control><Shift>Return",
     play_from_pointer, is_off, NULL, true},
    {"playtest-chases", N_("Guards Give Chase"), NULL, toggle_chases, takes_rules, has_chases,
     false},
    {"playtest-pickups", N_("Start With All Pickups"), NULL, toggle_pickups, takes_rules,
     has_pickups, false},
    {0},
};

static const LdgEditorCommand trail_commands[] = {
    {"trail-replay", N_("Replay the Trail"), "F11", replay, has_trail, NULL, false},
    {"trail-patrol", N_("Make a Patrol of the Trail"), "<Control>F11", adopt, may_adopt, NULL,
     false},
    {"trail-clear", N_("Clear the Trail"), "<Shift>F11", clear_trail, has_trail, NULL, false},
    {0},
};

const LdgCommandFamily ldg_playtest_commands = {N_("Playtest"), commands};
const LdgCommandFamily ldg_trail_commands = {N_("Playtest"), trail_commands};
