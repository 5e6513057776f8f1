/* They go by the chosen stop, and by what the Patrol tool's pointer or context menu is at. */
#include "commands.h"
#include "messages.h"
#include "patrol_panel.h"
#include "patrol_tool.h"

static LdgSession *session_of(LdgBench *bench)
{
    return ldg_bench_get_session(bench);
}

static LdgTweaker *tweaker_of(LdgBench *bench)
{
    return ldg_session_get_tweaker(session_of(bench));
}

static const LdgPatrolAim *aim_of(LdgBench *bench)
{
    static const LdgPatrolAim nothing = {.stop = LDG_NO_INDEX};
    const LdgPatrolTool *tool = ldg_bench_get_patrol_tool(bench);
    return tool ? &tool->aim : &nothing;
}

/* NULL if the watched character has no such stop. */
static const LdgStop *find_stop(LdgBench *bench, uint32_t stop)
{
    const LdgItem *character = ldg_tweaker_get_character(tweaker_of(bench));
    const LdgLap *lap = character ? character->character->patrol.lap : NULL;
    return lap && stop < lap->stop_count ? &lap->stops[stop] : NULL;
}

/* ---- The patrol ---- */

static bool is_at_hand(LdgBench *bench)
{
    return ldg_tweaker_get_character(tweaker_of(bench)) &&
           (ldg_bench_get_patrol_tool(bench) || ldg_session_get_selection(session_of(bench)));
}

static bool has_stops(LdgBench *bench)
{
    return find_stop(bench, 0) != NULL;
}

static bool can_enter(LdgBench *bench)
{
    return is_at_hand(bench) && !ldg_bench_get_patrol_tool(bench);
}

static void enter(LdgBench *bench)
{
    ldg_bench_choose_tool(bench, "patrol");
}

/* ---- Stops ---- */

static uint32_t chosen(LdgBench *bench)
{
    return ldg_bench_get_patrol_tool(bench) ? ldg_tweaker_get_stop(tweaker_of(bench))
                                            : LDG_NO_INDEX;
}

static bool can_add(LdgBench *bench)
{
    const LdgPatrolTool *tool = ldg_bench_get_patrol_tool(bench);
    return tool && tool->aim.kind != LDG_AIM_STOP && (tool->is_inside || tool->has_menu) &&
           find_stop(bench, 0);
}

static void add(LdgBench *bench)
{
    ldg_tweaker_tweak(tweaker_of(bench),
                      ldg_patrol_tool_new_stop(ldg_bench_get_patrol_tool(bench)));
}

static bool has_stop(LdgBench *bench)
{
    return chosen(bench) != LDG_NO_INDEX;
}

static bool is_pinned(LdgBench *bench)
{
    return has_stop(bench) && find_stop(bench, chosen(bench))->pinned;
}

static void toggle_pin(LdgBench *bench)
{
    ldg_ask_to_toggle_pin(session_of(bench), chosen(bench));
}

static bool can_delete(LdgBench *bench)
{
    return has_stop(bench) && chosen(bench) > 0;
}

static void delete_stop(LdgBench *bench)
{
    ldg_ask_to_delete_stop(session_of(bench), chosen(bench));
}

/* ---- Legs ---- */

static uint32_t leg_at_hand(LdgBench *bench)
{
    return aim_of(bench)->stop != LDG_NO_INDEX ? aim_of(bench)->stop : chosen(bench);
}

static bool has_leg(LdgBench *bench)
{
    return find_stop(bench, leg_at_hand(bench)) != NULL;
}

static bool is_run(LdgBench *bench)
{
    return has_leg(bench) && find_stop(bench, leg_at_hand(bench))->gait == LDG_GAIT_RUN;
}

static void toggle_gait(LdgBench *bench)
{
    ldg_ask_to_toggle_gait(session_of(bench), leg_at_hand(bench));
}

/* ---- Links and areas ---- */

static bool has_link(LdgBench *bench)
{
    return aim_of(bench)->link.arc != NULL;
}

static bool is_banned(LdgBench *bench)
{
    return aim_of(bench)->link.standing == LDG_LINK_BANNED;
}

static bool is_preferred(LdgBench *bench)
{
    return aim_of(bench)->link.standing == LDG_LINK_PREFERRED;
}

static void ban(LdgBench *bench)
{
    ldg_ask_to_toggle_link(session_of(bench), &aim_of(bench)->link, LDG_LINK_BANNED);
}

static void prefer(LdgBench *bench)
{
    ldg_ask_to_toggle_link(session_of(bench), &aim_of(bench)->link, LDG_LINK_PREFERRED);
}

static bool has_area(LdgBench *bench)
{
    return aim_of(bench)->kind >= LDG_AIM_AREA && aim_of(bench)->kind <= LDG_AIM_REMOVE;
}

static void remove_area(LdgBench *bench)
{
    ldg_ask_area_change(session_of(bench),
                        (LdgAreaChange){.action = LDG_AREA_DROP, .marker = aim_of(bench)->item},
                        false);
}

static const LdgEditorCommand commands[] = {
    {"edit-patrol", N_("Edit Patrol"), NULL, enter, can_enter, NULL, true},
    {"add-stop", N_("Add Stop Here"), "Insert", add, can_add, NULL, true},
    {"pin-stop", N_("Pin Stop"), "<Shift>p", toggle_pin, has_stop, is_pinned, true},
    {"delete-stop", N_("Delete Stop"), NULL, delete_stop, can_delete, NULL, true},
    {"run-leg", N_("Run This Leg"), NULL, toggle_gait, has_leg, is_run, true},
    {"ban-link", N_("Ban Link"), "<Alt>b", ban, has_link, is_banned, true},
    {"prefer-link", N_("Prefer Link"), "<Alt>f", prefer, has_link, is_preferred, true},
    {"remove-area", N_("Remove Area"), NULL, remove_area, has_area, NULL, true},
    {"choose-lap", N_("Generate Laps to Choose From…"), "<Shift>F5", ldg_offer_laps, is_at_hand,
     NULL, true},
    {"more-laps", N_("More Laps"), NULL, ldg_offer_laps, ldg_offers_laps, NULL, false},
    {"focus-stops", N_("Go to the List of Stops"), "<Alt>a", ldg_focus_stops, has_stops, NULL,
     false},
    {0},
};

const LdgCommandFamily ldg_patrol_commands = {N_("Patrols"), commands};
