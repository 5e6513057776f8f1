/* `./dev determinism` runs this as gcc and clang build it, at -O0 and -O2. */
#include "search.h"

/* Changes whenever the mover or the planner is meant to give another lap, and at no other time. */
#define LAP_HASH "f6b106f1e119746827fc80448c9f170e9075eec5"

static void one_lap_has_a_fixed_hash(void)
{
    g_autoptr(Stage) stage = stage_new_random(5);
    g_autoptr(Search) search = search_new(stage, AT(0, -700));
    search->wish.ticks = 90 * LDG_TICKS_PER_SECOND;
    g_autoptr(LdgLap) lap = search_plan(search);
    g_assert_cmpuint(count_steps(lap, LDG_STEP_JUMP), >=, 5);
    g_assert_cmpuint(count_steps(lap, LDG_STEP_DROP), >=, 2);

    g_autoptr(GArray) track =
        ldg_lap_replay(lap, &stage->mover, stage->scene, search->wish.position);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < track->len; i++) {
        LdgFrame frame = g_array_index(track, LdgFrame, i);
        g_string_append_printf(text, "%d %d %d\n", frame.position.x, frame.position.y,
                               frame.events);
    }
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA1, text->str, -1);
    g_assert_cmpstr(hash, ==, LAP_HASH);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/nav/determinism/one-lap-has-a-fixed-hash", one_lap_has_a_fixed_hash);
    return g_test_run();
}
