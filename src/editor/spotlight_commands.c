#include "commands.h"
#include "messages.h"
#include "spotlight.h"
#include "view_settings.h"

static LdgSpotlight *spotlight_of(LdgBench *bench)
{
    return ldg_session_get_spotlight(ldg_bench_get_session(bench));
}

static bool has_character(LdgBench *bench)
{
    return ldg_session_get_selection(ldg_bench_get_session(bench)) != 0;
}

static bool is_looping(LdgBench *bench)
{
    return ldg_spotlight_get_clip(spotlight_of(bench)) != NULL;
}

static void loop_next(LdgBench *bench)
{
    ldg_spotlight_loop_next(spotlight_of(bench), 1, ldg_bench_get_tick(bench));
}

static void loop_previous(LdgBench *bench)
{
    ldg_spotlight_loop_next(spotlight_of(bench), -1, ldg_bench_get_tick(bench));
}

static void end_loop(LdgBench *bench)
{
    ldg_spotlight_loop(spotlight_of(bench), NULL, 0);
}

LDG_DEFINE_VIEW_SWITCH(show_bones)
LDG_DEFINE_VIEW_SWITCH(show_onion_skins)
LDG_DEFINE_VIEW_SWITCH(aim_at_pointer)

static const LdgEditorCommand commands[] = {
    {"loop-next", N_("Loop Next Clip"), "l", loop_next, has_character, NULL, true},
    {"loop-previous", N_("Loop Previous Clip"), "<Alt>l", loop_previous, has_character, NULL,
     false},
    {"end-loop", N_("Stop Looping"), NULL, end_loop, is_looping, NULL, true},
    {"bones", N_("Bones"), "j", toggle_show_bones, has_character, is_on_show_bones, false},
    {"onion-skins", N_("Onion Skins"), "o", toggle_show_onion_skins, has_character,
     is_on_show_onion_skins, false},
    {"aim-at-pointer", N_("Aim at the Pointer"), "<Shift>t", toggle_aim_at_pointer, has_character,
     is_on_aim_at_pointer, false},
    {0},
};

const LdgCommandFamily ldg_spotlight_commands = {N_("Animation"), commands};
