/* Where a patrol's prints and puffs come, and how they fade. */
#include "audit.h"
#include "binary_form.h"
#include "counting_allocator.h"
#include "scratch.h"
#include "snowfield.h"

#include <math.h>

#define LASTING "'intensity': 0.8, 'fade': 20"
#define WALKER "'movement': {'jump_height': 0}"
#define FIELD SLAB(-400, 0, 400, 40, SNOWY)

/* Around its triangles. `items` gets how many it lies on. */
static LdgBox cover_of(const LdgLevel *level, const LdgImprint *print, uint32_t *items)
{
    LdgPrintMesh meshes[LDG_PRINT_MESHES];
    LdgVertex vertices[LDG_IMPRINT_VERTICES];
    uint32_t count = ldg_print_meshes(level, print, meshes, vertices);
    LdgBox box = LDG_EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t n = 0; n < meshes[i].mesh.vertex_count; n++) {
            const LdgVertex *vertex = &meshes[i].mesh.vertices[n];
            LdgPoint at = AT((double)vertex->x, (double)vertex->y);
            box = ldg_box_union(box, ldg_box_between(at, at));
        }
    }
    *items = count;
    return box;
}

static void feet_take_turns_and_face_the_way_of_travel(void)
{
    g_autoptr(LdgLevel) level = snowfield_new(LASTING, WALKER, FIELD PACER(-300, 0, 300, -20));
    g_autoptr(GArray) made = snowfield_lap_prints(level);
    int turns = 0;
    g_assert_cmpuint(made->len, >, 20);
    for (guint i = 1; i < made->len; i++) {
        LdgFootstep before = g_array_index(made, LdgImprint, i - 1).step;
        LdgFootstep step = g_array_index(made, LdgImprint, i).step;
        turns += step.facing != before.facing;
        g_assert_cmpint(step.position.y, ==, 0);
        if (step.facing != before.facing)
            continue;
        g_assert_true(step.is_left != before.is_left);
        g_assert_cmpint((step.position.x - before.position.x) * step.facing, >, PX(10));
    }
    g_assert_true(turns == 1 || turns == 2);
}

static void a_print_fades_in_its_receivers_time(void)
{
    g_autoptr(LdgLevel) level =
        snowfield_new("'intensity': 0.8, 'fade': 1", WALKER, FIELD PACER(-300, 0, 300, -20));
    int oldest = 0;
    for (int tick = -50; tick < 200; tick++) {
        LdgImprint prints[LDG_MAX_PRINTS];
        for (uint32_t i = ldg_character_prints(level, snowfield_guard(level), tick, prints); i--;) {
            g_assert_cmpfloat_with_epsilon((double)prints[i].opacity,
                                           0.8 * (1 - prints[i].age / 60.0), 1e-5);
            oldest = MAX(oldest, prints[i].age);
        }
    }
    g_assert_cmpint(oldest, ==, 59);
}

static uint32_t count_most_prints(const char *snow, const char *guard, const char *items)
{
    g_autoptr(LdgLevel) level = snowfield_new(snow, guard, items);
    uint32_t most = 0;
    for (uint32_t tick = 0; tick < snowfield_guard(level)->track_ticks; tick++) {
        LdgImprint prints[LDG_MAX_PRINTS];
        most = MAX(most, ldg_character_prints(level, snowfield_guard(level), tick, prints));
    }
    return most;
}

static void the_kind_sets_the_limit(void)
{
    const char *items = FIELD PACER(-50, 0, 50, -20);
    g_assert_cmpuint(count_most_prints(LASTING, "", items), ==, 6);
    g_assert_cmpuint(count_most_prints(LASTING, "'prints': 1", items), ==, 1);
    g_assert_cmpuint(count_most_prints(LASTING, "'prints': 0", items), ==, 0);
    g_assert_cmpuint(count_most_prints("'fade': 3600", "'prints': 64", items), ==, 64);
    g_assert_cmpuint(count_most_prints("'intensity': 0", "", items), ==, 0);
    g_assert_cmpuint(count_most_prints("'fade': 0", "", items), ==, 0);
    g_assert_cmpuint(count_most_prints("'size': [0, 0]", "", items), ==, 0);
}

static void steps_on_bare_ground_do_not_count(void)
{
    g_autoptr(LdgLevel) level = snowfield_new(
        "'fade': 60", WALKER,
        SLAB(-400, 0, -100, 40, SNOWY) SLAB(-100, 0, 900, 40, "") PACER(-380, 0, 800, -20));
    const LdgCharacter *guard = snowfield_guard(level);
    int tick = 0;
    while (ldg_character_frame(level, guard, tick).position.x < PX(700))
        tick++;
    LdgImprint prints[LDG_MAX_PRINTS];
    g_assert_cmpuint(ldg_character_prints(level, guard, tick, prints), ==, 6);
    g_assert_cmpint(prints[5].step.position.x, <=, PX(-100));
}

static void paint_above_below_and_beside_takes_none(void)
{
    const char *items = SLAB(-400, 0, 400, 1, ", 'collision': 'one-way'") /* the bare floor */
        SLAB(-400, 3, 400, 40, SNOWY) SLAB(-400, -60, 400, -49, SNOWY)
            SLAB(112.5, -49, 200, 0, SNOWY) SLAB(-400, -40, 400, 2, SNOWY ", 'collision': 'none'")
                PACER(-300, -1, 100, -20);
    g_assert_cmpuint(count_most_prints(LASTING, WALKER, items), ==, 0);
}

/* Round all the prints that are made on a thin slab, which ends at x = 0 and has more beyond. */
static LdgBox cover_at_end(const char *beyond, uint32_t *most_items)
{
    g_autofree char *text =
        g_strconcat(SLAB(-400, 0, 0, 3, SNOWY), beyond, PACER(-100, 0, 300, -20), NULL);
    g_autoptr(LdgLevel) level = snowfield_new(LASTING ", 'size': [60, 5]", WALKER, text);
    g_autoptr(GArray) made = snowfield_lap_prints(level);
    LdgBox box = LDG_EMPTY_BOX;
    *most_items = 0;
    for (guint i = 0; i < made->len; i++) {
        const LdgImprint *print = &g_array_index(made, LdgImprint, i);
        uint32_t items = 0;
        if (print->step.item == 0)
            box = ldg_box_union(box, cover_of(level, print, &items));
        *most_items = MAX(*most_items, items);
    }
    return box;
}

static void a_print_crosses_a_seam_and_is_clipped_where_its_ground_ends(void)
{
    const char *ends[] = {SLAB(0, 0, 400, 40, ""), SLAB(0, 0, 400, 40, ", 'receives': ['mud']"),
                          SLAB(0, 2, 400, 40, SNOWY), SLAB(0, -2, 400, 40, SNOWY)};
    uint32_t items;
    g_assert_cmpint(cover_at_end(SLAB(0, 0, 400, 40, SNOWY), &items).right, >, PX(5));
    g_assert_cmpuint(items, ==, 2);
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        LdgBox box = cover_at_end(ends[i], &items);
        g_assert_cmpuint(items, ==, 1);
        g_assert_cmpint(ABS(box.right), <, 100);
        g_assert_true(box.top == 0 && box.bottom == PX(3));
    }
}

static void a_print_follows_its_item_in_the_order(void)
{
    g_autoptr(LdgLevel) level = snowfield_new(
        LASTING ", 'coat': {'color': '#ffffff'}", WALKER,
        SLAB(0, -300, 9, -290, "") FIELD SLAB(-400, -9, 400, 9, ", 'collision': 'none'")
            PACER(-100, 0, 300, -20));
    g_autoptr(GArray) made = snowfield_lap_prints(level);
    LdgPrintMesh meshes[LDG_PRINT_MESHES];
    LdgVertex vertices[LDG_IMPRINT_VERTICES];
    g_assert_cmpuint(ldg_print_meshes(level, (LdgImprint *)made->data, meshes, vertices), ==, 1);
    const LdgLayer *layer = &ldg_level_contents(level)->layers[meshes->layer];
    g_assert_cmpuint(meshes->place, ==, layer->mesh_count - 1);
    g_assert_cmpuint(layer->meshes[meshes->place - 1].item, ==, meshes->mesh.item);
}

static void a_ladder_takes_none(void)
{
    g_autoptr(LdgLevel) level =
        snowfield_new(LASTING, "'movement': {'jump_height': 0, 'climb_speed': 90}",
                      FIELD SLAB(0, -200, 30, 0, SNOWY ", 'collision': 'ladder'")
                          SLAB(30, -200, 300, -190, SNOWY) PACER(-100, 0, 200, -220));
    g_autoptr(GArray) made = snowfield_lap_prints(level);
    bool is_upstairs = false;
    for (guint i = 0; i < made->len; i++) {
        const LdgImprint *print = &g_array_index(made, LdgImprint, i);
        g_assert_cmpuint(print->step.item, !=, 1);
        is_upstairs |= print->step.item == 2;
    }
    g_assert_true(is_upstairs);
}

static void a_landing_makes_two_and_a_puff_and_a_walk_none(void)
{
    g_autoptr(LdgLevel) level = snowfield_new(
        LASTING, "",
        SLAB(-400, 0, 0, 40, SNOWY) SLAB(90, 0, 400, 40, SNOWY) PACER(-300, 0, 300, -20));
    const LdgCharacter *guard = snowfield_guard(level);
    int landings = 0;
    for (uint32_t tick = 0; tick < guard->track_ticks; tick++) {
        LdgImprint prints[LDG_MAX_PRINTS], puffs[LDG_MAX_PUFFS];
        uint32_t count = ldg_character_prints(level, guard, tick, prints);
        uint32_t puff_count = ldg_character_puffs(level, guard, tick, puffs);
        for (uint32_t i = 0; i < puff_count; i++)
            g_assert_true(puffs[i].step.lands || puffs[i].step.runs);
        if (ldg_character_frame(level, guard, tick).position.x < PX(-200))
            g_assert_cmpuint(puff_count, ==, 0);
        if (!(ldg_character_frame(level, guard, tick).events & LDG_EVENT_LAND))
            continue;
        landings++;
        g_assert_true(prints[count - 1].age == 0 && prints[count - 2].age == 0);
        g_assert_cmpint(prints[count - 3].age, >, 0);
        g_assert_true(prints[count - 1].step.is_left != prints[count - 2].step.is_left);
        g_assert_cmpint(puffs[puff_count - 1].age, ==, 0);
    }
    g_assert_cmpint(landings, ==, 2);
}

static void a_game_hears_each_step_with_its_material(void)
{
    g_autoptr(LdgLevel) level = snowfield_new("", WALKER,
                                              SLAB(-400, 0, 0, 40, ", 'receives': ['mud']")
                                                  SLAB(0, 0, 400, 40, "") PACER(-300, 0, 300, -20));
    const LdgContents *contents = ldg_level_contents(level);
    g_autofree void *memory = g_malloc(contents->pose_size);
    int soft = 0, bare = 0;
    for (int tick = -600; tick < 0; tick++) {
        LdgFootstep steps[LDG_MAX_FOOTSTEPS];
        if (ldg_character_footsteps(level, contents->characters, tick, memory, steps) == 0)
            continue;
        g_assert_true((steps->receiver == LDG_NO_INDEX) == (steps->position.x >= 0));
        if (steps->receiver != LDG_NO_INDEX)
            g_assert_cmpstr(contents->receivers[steps->receiver].material, ==, "soft");
        *(steps->receiver == LDG_NO_INDEX ? &bare : &soft) += 1;
    }
    g_assert_true(soft > 3 && bare > 3);
}

/* A guard whose rig has only a walk, with those events. */
static LdgLevel *new_with_events(const char *events)
{
    g_autofree char *rig = g_strdup_printf(
        "{'ledgework_rig': 1, 'nodes': {'body': {'frame': {'capsule': [0, -8, 8, 0, -40, 8]}}}, "
        "'clips': {'walk': {'duration': 1, 'stride': 48, 'events': [%s]}}}",
        events);
    g_autofree char *guard =
        g_strdup_printf(WALKER ", 'animation': '%s'",
                        scratch_write("odd.rig.json", g_strdelimit(rig, "'", '"'), -1));
    return snowfield_new(LASTING, guard, FIELD PACER(-300, 0, 300, -20));
}

static void steps_without_a_node_or_a_side_come_down_ahead(void)
{
    g_autoptr(LdgLevel) level =
        new_with_events("{'time': 0.1, 'name': 'footstep'}, {'time': 0.6, 'name': 'footstep'}");
    const LdgCharacter *guard = snowfield_guard(level);
    int lefts = 0, rights = 0;
    for (uint32_t tick = 0; tick < guard->track_ticks; tick++) {
        LdgImprint prints[LDG_MAX_PRINTS];
        const LdgImprint *last = &prints[ldg_character_prints(level, guard, tick, prints) - 1];
        if (last->age > 0)
            continue;
        LdgFixed ahead = last->step.position.x - ldg_character_frame(level, guard, tick).position.x;
        g_assert_cmpint(ahead * last->step.facing, ==, PX(12));
        *(last->step.is_left ? &lefts : &rights) += 1;
    }
    g_assert_true(lefts > 20 && ABS(lefts - rights) <= 2);
}

static void thousands_of_steps_in_a_clip_leave_few(void)
{
    g_autoptr(GString) events = g_string_new("{'time': 0, 'name': 'footstep'}");
    for (int i = 1; i < 3000; i++)
        g_string_append_printf(events, ", {'time': 0.%04d, 'name': 'footstep'}", 3 * i);
    g_autoptr(LdgLevel) level = new_with_events(events->str);
    g_autoptr(GArray) made = snowfield_lap_prints(level);
    g_assert_cmpuint(made->len, >, 20);
    g_assert_cmpuint(made->len, <, snowfield_guard(level)->track_ticks / 2);
}

static void a_game_loads_the_same_prints_or_fails_cleanly(void)
{
    g_autoptr(LdgDocument) document =
        snowfield_document(LASTING, WALKER, FIELD PACER(-50, 0, 50, -20));
    g_autoptr(LdgLevel) compiled = ldg_document_compile(document, NULL);
    g_autoptr(GBytes) file = ldg_document_encode(document, NULL);
    g_autoptr(LdgLevel) loaded = NULL;
    TestHeap heap = {0};
    LdgAllocator allocator = test_heap_allocator(&heap);
    while (!loaded) {
        g_assert_cmpint(heap.live_blocks, ==, 0);
        heap = (TestHeap){.refuse = heap.refuse + 1};
        loaded =
            ldg_level_load(g_bytes_get_data(file, NULL), g_bytes_get_size(file), &allocator, NULL);
    }
    g_autoptr(GArray) expected = snowfield_lap_prints(compiled);
    g_autoptr(GArray) made = snowfield_lap_prints(loaded);
    g_assert_cmpuint(made->len, >, 0);
    g_assert_cmpmem(made->data, made->len * sizeof(LdgImprint), expected->data,
                    expected->len * sizeof(LdgImprint));
    g_clear_pointer(&loaded, ldg_level_free);
}

static void ground_that_the_body_passes_under_takes_none(void)
{
    const char *items = SLAB(-400, 0, 400, 40, "")
        SLAB(-200, -13, 0, -11, SNOWY ", 'collision': 'one-way'") PACER(-300, 0, 100, -5);
    g_assert_cmpuint(count_most_prints(LASTING, WALKER, items), ==, 0);
}

static void a_short_drop_is_a_landing_and_the_air_takes_none(void)
{
    g_autoptr(LdgLevel) level = snowfield_new(
        LASTING, "",
        SLAB(-400, 0, 0, 90, SNOWY) SLAB(0, 14, 50, 90, SNOWY) SLAB(50, 34, 90, 90, SNOWY)
            SLAB(90, 64, 400, 90, SNOWY) PACER(-100, 0, 300, 50));
    const LdgCharacter *guard = snowfield_guard(level);
    int landings = 0;
    for (uint32_t tick = 0; tick < guard->track_ticks; tick++) {
        LdgImprint prints[LDG_MAX_PRINTS];
        uint32_t count = ldg_character_prints(level, guard, tick, prints), made = 0;
        for (uint32_t i = 0; i < count; i++)
            made += prints[i].age == 0;
        LdgFrame frame = ldg_character_frame(level, guard, tick);
        bool lands = frame.events & LDG_EVENT_LAND;
        landings += lands;
        if (lands || frame.mode != LDG_MODE_GROUND)
            g_assert_cmpuint(made, ==, lands ? 2 : 0);
        if (lands)
            g_assert_cmpint(
                ABS(prints[count - 1].step.position.x - prints[count - 2].step.position.x), >,
                PX(2));
    }
    g_assert_cmpint(landings, >=, 4);
}

static void prints_and_puffs_grow_with_the_body(void)
{
    for (int height = 12; height <= 192; height *= 4) {
        g_autofree char *kind = g_strdup_printf("'movement': {'height': %d}", height);
        g_autoptr(LdgLevel) level = snowfield_new(LASTING ", 'size': [16, 4], 'puff': {'size': 8}",
                                                  kind, FIELD PACER(-100, 0, 100, -5));
        g_autoptr(GArray) made = snowfield_lap_prints(level);
        const LdgImprint *print = &g_array_index(made, LdgImprint, 0);
        uint32_t items;
        LdgBox box = cover_of(level, print, &items), puff = ldg_puff_bounds(level, print);
        g_assert_cmpfloat_with_epsilon(box.right - box.left, PX(height) / 3.0, 100);
        g_assert_cmpfloat_with_epsilon(box.bottom - box.top, PX(height) / 12.0, 100);
        g_assert_cmpint(puff.right - puff.left, ==, PX(height) * 80 / 48);
    }
}

static void too_many_steps_are_left_out_and_reported(void)
{
    /* Each step has to search a heap of paint, which lies on scenery. */
    g_autoptr(GString) items = g_string_new(
        FIELD "{'type': 'polygon', 'collision': 'none', 'points': [[0, 0], [9, 0], [0, 9]], "
              "'paint': [{'receiver': 'mud', 'radius': 9, 'points': [[0, 0]");
    for (int i = 0; i < 10000; i++)
        g_string_append(items, ", [-400, 0], [400, 0]");
    g_string_append(items, "]}]}, {'type': 'marker', 'name': 'far', 'position': [380, -5]}");
    for (int i = 0; i < 40; i++)
        g_string_append(items, ", {'type': 'character', 'kind': 'guard', 'position': [-380, 0], "
                               "'patrol': {'via': ['far']}}");
    g_autoptr(LdgDocument) document = snowfield_document(LASTING, WALKER, items->str);
    g_autoptr(LdgPictures) pictures = ldg_pictures_new("/");
    g_autoptr(LdgAudit) audit = ldg_audit_whole(document, pictures, NULL, NULL, NULL);
    const GArray *findings = ldg_audit_findings(audit);
    g_assert_cmpuint(findings->len, ==, 1);
    g_assert_cmpint(g_array_index(findings, LdgFinding, 0).rule, ==, LDG_RULE_TOO_MUCH_PAINT);
    g_assert_nonnull(strstr(g_array_index(findings, LdgFinding, 0).message, "no prints"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/footprints/feet-take-turns-and-face-the-way-of-travel",
                    feet_take_turns_and_face_the_way_of_travel);
    g_test_add_func("/level/footprints/a-print-fades-in-its-receivers-time",
                    a_print_fades_in_its_receivers_time);
    g_test_add_func("/level/footprints/the-kind-sets-the-limit", the_kind_sets_the_limit);
    g_test_add_func("/level/footprints/steps-on-bare-ground-do-not-count",
                    steps_on_bare_ground_do_not_count);
    g_test_add_func("/level/footprints/paint-above-below-and-beside-takes-none",
                    paint_above_below_and_beside_takes_none);
    g_test_add_func("/level/footprints/a-print-crosses-a-seam-and-is-clipped-where-its-ground-ends",
                    a_print_crosses_a_seam_and_is_clipped_where_its_ground_ends);
    g_test_add_func("/level/footprints/a-print-follows-its-item-in-the-order",
                    a_print_follows_its_item_in_the_order);
    g_test_add_func("/level/footprints/a-ladder-takes-none", a_ladder_takes_none);
    g_test_add_func("/level/footprints/a-landing-makes-two-and-a-puff-and-a-walk-none",
                    a_landing_makes_two_and_a_puff_and_a_walk_none);
    g_test_add_func("/level/footprints/a-game-hears-each-step-with-its-material",
                    a_game_hears_each_step_with_its_material);
    g_test_add_func("/level/footprints/steps-without-a-node-or-a-side-come-down-ahead",
                    steps_without_a_node_or_a_side_come_down_ahead);
    g_test_add_func("/level/footprints/thousands-of-steps-in-a-clip-leave-few",
                    thousands_of_steps_in_a_clip_leave_few);
    g_test_add_func("/level/footprints/a-game-loads-the-same-prints-or-fails-cleanly",
                    a_game_loads_the_same_prints_or_fails_cleanly);
    g_test_add_func("/level/footprints/ground-that-the-body-passes-under-takes-none",
                    ground_that_the_body_passes_under_takes_none);
    g_test_add_func("/level/footprints/a-short-drop-is-a-landing-and-the-air-takes-none",
                    a_short_drop_is_a_landing_and_the_air_takes_none);
    g_test_add_func("/level/footprints/prints-and-puffs-grow-with-the-body",
                    prints_and_puffs_grow_with_the_body);
    g_test_add_func("/level/footprints/too-many-steps-are-left-out-and-reported",
                    too_many_steps_are_left_out_and_reported);
    return g_test_run();
}
