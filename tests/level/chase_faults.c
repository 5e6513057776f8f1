/* Damaged graphs, and what a game may get wrong. The sanitizers are the main judges here. */
#include "pursuit.h"

#include "bake_graphs.h"
#include "binary_form.h"
#include "counting_allocator.h"
#include "schema.h"

static LdgDocument *new_yard(void)
{
    g_autoptr(Stage) stage = stage_new();
    stage_box(stage, SOLID, -400, 0, 0, 40);
    stage_polygon(stage, SOLID, AT(100, 0), AT(250, -40), AT(400, 0), AT(400, 40), AT(100, 40));
    stage_box(stage, ONE_WAY, -300, -80, -100, -70);
    stage_box(stage, LADDER, -380, -200, -360, 0);
    stage->movement.climb_speed = PX(120);
    stage->movement.acceleration = PX(1500);
    return pursuit_document(stage, AT(-200, 0), true);
}

static void run_errands(Pursuit *pursuit)
{
    const LdgPoint targets[] = {AT(300, -30), AT(-370, -150), AT(-200, -80), {INT32_MIN, 0}};
    pursuit->chase.may_strand = pursuit->tick % 2;
    for (size_t i = 0; i <= G_N_ELEMENTS(targets); i++) {
        if (i < G_N_ELEMENTS(targets))
            ldg_chase_toward(&pursuit->chase, targets[i]);
        else
            ldg_chase_return(&pursuit->chase);
        for (int tick = 0; tick < 120; tick++)
            g_assert_cmpuint(pursuit_step(pursuit), <=, LDG_CHASE_STRANDED);
    }
}

static int64_t draw_value(GRand *random, int64_t value, LdgColumnRange range)
{
    const int64_t values[] = {range.least,
                              range.most,
                              0,
                              value + 1,
                              value - 1,
                              value + 50000,
                              value - 50000,
                              g_rand_int_range(random, 0, 6)};
    int64_t drawn = values[g_rand_int_range(random, 0, G_N_ELEMENTS(values))];
    return CLAMP(drawn, range.least, range.most);
}

static bool add_damaged_graphs(LdgSource *source, const LdgWorld *world, void *random,
                               GError **error)
{
    g_assert_true(ldg_source_add_graphs(source, world, false, NULL, error));
    for (int left = g_rand_int_range(random, 1, 4); left > 0; left--) {
        LdgTable table =
            (LdgTable)g_rand_int_range(random, LDG_TABLE_SURFACES, LDG_TABLE_LINK_RUNS + 1);
        const LdgSchema *schema = &ldg_schemas[table];
        const LdgColumn *column = &schema->columns[g_rand_int(random) % schema->column_count];
        void *row =
            ldg_source_row(source, table, g_rand_int(random) % ldg_source_count(source, table));
        ldg_column_set(column, row,
                       draw_value(random, ldg_column_get(column, row), ldg_column_range(column)));
    }
    return true;
}

/* The encoder verifies as the loader does, so what it refuses is what a game would. */
static void test_damaged_graphs(void)
{
    g_autoptr(LdgDocument) document = new_yard();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int tries = g_test_slow() ? 5000 : 40, played = 0;
    for (int i = 0; i < tries; i++) {
        g_autoptr(GBytes) file =
            ldg_document_encode_with(document, add_damaged_graphs, random, NULL);
        if (!file)
            continue;
        g_autoptr(Pursuit) pursuit = pursuit_new(pursuit_load(file));
        pursuit_restart(pursuit, i);
        run_errands(pursuit);
        played++;
    }
    g_assert_cmpint(played, >, tries / 5);
    g_assert_cmpint(played, <, tries);
}

static void test_state_from_another_level(void)
{
    g_autoptr(LdgDocument) document = new_yard();
    g_autoptr(GBytes) file = pursuit_export(document);
    g_autoptr(Pursuit) earlier = pursuit_new(pursuit_load(file));
    g_autoptr(Stage) stage = stage_new();
    stage_box(stage, SOLID, -1000, 0, 1000, 40);
    g_autoptr(Pursuit) pursuit = pursuit_on(stage, AT(0, 0), true);
    ldg_chase_toward(&earlier->chase, AT(300, -30));
    for (int tick = 0; tick < 240; tick++) {
        pursuit_step(earlier);
        if (tick % 12 != 0)
            continue;
        pursuit_restart(pursuit, tick);
        pursuit->chase = earlier->chase;
        g_assert_true(pursuit_comes_back(pursuit));
    }
}

static void test_wrong_arguments(void)
{
    g_autoptr(LdgDocument) document = new_yard();
    g_autoptr(GBytes) file = pursuit_export(document);
    g_autoptr(Pursuit) pursuit = pursuit_new(pursuit_load(file));
    const LdgLevel *level = pursuit->level;
    LdgCharacter stranger = *pursuit->guard;
    g_assert_false(ldg_character_has_graph(level, &stranger) ||
                   ldg_character_has_graph(level, NULL) || ldg_character_has_graph(NULL, NULL));
    g_assert_cmpuint(ldg_chase_scratch_size(NULL), >, 0);
    g_assert_cmpint(ldg_chase_shift(NULL, NULL, INT64_MIN), ==, 0);
    ldg_chase_toward(NULL, AT(0, 0));
    ldg_chase_path(NULL, NULL, pursuit->scene, NULL, NULL, NULL);
    LdgChase lost = ldg_chase_start(level, NULL, INT64_MAX);
    ldg_chase_step(&lost, level, pursuit->scene, &pursuit->body, pursuit->scratch);
    g_assert_cmpint(lost.status, ==, LDG_CHASE_NO_GRAPH);

    const LdgBody wild = {
        .position = {INT32_MIN, INT32_MAX}, .speed_x = INT32_MIN, .speed_y = INT32_MAX, .mode = 77};
    ldg_chase_step(&pursuit->chase, level, (LdgScene){0}, &wild, pursuit->scratch);
    g_assert_cmpint(pursuit->chase.status, ==, LDG_CHASE_STRANDED);

    pursuit_restart(pursuit, INT64_MIN);
    g_clear_pointer(&pursuit->scratch, g_free);
    pursuit->chase.distance = INT32_MIN;
    g_assert_cmpint(pursuit_go(pursuit, AT(300, -30)), !=, LDG_CHASE_CLOSING);
}

static void test_every_allocation_fails(void)
{
    g_autoptr(LdgDocument) document = new_yard();
    g_autoptr(GBytes) file = pursuit_export(document);
    LdgLevel *level = NULL;
    for (unsigned refuse = 1; !level; refuse++) {
        TestHeap heap = {.refuse = refuse};
        LdgAllocator allocator = test_heap_allocator(&heap);
        level =
            ldg_level_load(g_bytes_get_data(file, NULL), g_bytes_get_size(file), &allocator, NULL);
        if (level) {
            g_autoptr(Pursuit) pursuit = pursuit_new(level);
            unsigned requests = heap.requests;
            g_assert_cmpint(pursuit_go(pursuit, AT(300, -30)), ==, LDG_CHASE_ARRIVED);
            g_assert_cmpuint(heap.requests, ==, requests);
        }
        g_assert_cmpint(heap.live_blocks, ==, 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/chase/faults/a-damaged-graph-is-refused-or-harmless", test_damaged_graphs);
    g_test_add_func("/chase/faults/a-chase-from-another-level-finds-its-lap",
                    test_state_from_another_level);
    g_test_add_func("/chase/faults/wrong-arguments-are-safe", test_wrong_arguments);
    g_test_add_func("/chase/faults/only-loading-allocates", test_every_allocation_fails);
    return g_test_run();
}
