#include "commands.h"

#include "bench.h"
#include "messages.h"
#include "tweaker.h"

static LdgTweaker *tweaker_of(LdgBench *bench)
{
    return ldg_session_get_tweaker(ldg_bench_get_session(bench));
}

/* A tweak whose lap is still being found is the last thing that the user did. */
static void undo(LdgBench *bench)
{
    ldg_bench_cancel(bench);
    if (!ldg_tweaker_cancel(tweaker_of(bench)))
        ldg_session_undo(ldg_bench_get_session(bench));
}

static void redo(LdgBench *bench)
{
    ldg_bench_cancel(bench);
    ldg_tweaker_cancel(tweaker_of(bench));
    ldg_session_redo(ldg_bench_get_session(bench));
}

static bool can_undo(LdgBench *bench)
{
    return ldg_session_get_undo_name(ldg_bench_get_session(bench)) != NULL;
}

static bool can_redo(LdgBench *bench)
{
    return ldg_session_get_redo_name(ldg_bench_get_session(bench)) != NULL;
}

static const LdgEditorCommand commands[] = {
    {"undo", N_("Undo"), "<Control>z", undo, can_undo, NULL, false},
    {"redo", N_("Redo"), "<Control><Shift>z|<Control>y", redo, can_redo, NULL, false},
    {0},
};

const LdgCommandFamily ldg_history_commands = {N_("Edit"), commands};
