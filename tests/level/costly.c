/* Small files that ask for much work, to load or to play. */
#include "binary_form.h"
#include "drawn.h"
#include "ledgework_load.h"
#include "stage.h"

#define GUARD(x, y)                                                                                \
    "{'type': 'character', 'kind': 'guard', 'patrol': false, 'position': [" #x ", " #y "]}"
#define SLAB "{'type': 'polygon', 'strip': 'a.png', 'points': [[0, 0], [99, 0], [99, 9], [0, 9]]}"

/* Adds copies of the last item until there are `count` of it, each a thousandth of a pixel higher.
 */
static void heap_up(LdgDocument *document, uint32_t count)
{
    LdgItemList *list = ldg_document_layer(document, 0)->items;
    const LdgItem *first = ldg_item_list_get(list, ldg_item_list_count(list) - 1);
    for (LdgId id = 1; id < count; id++) {
        LdgItem *copy = ldg_item_copy(first);
        copy->id += id << 32;
        copy->transform.position.y -= (LdgFixed)id;
        ldg_item_list_append(list, copy);
    }
}

static GBytes *encode_heap(const char *items, uint32_t count)
{
    g_autofree char *members = g_strdup_printf("'models': {'block': {'size': [32, 32]}}, 'kinds': "
                                               "{'guard': {}}, 'layers': [{'items': [%s]}]",
                                               items);
    g_autoptr(LdgDocument) document = parse_members(members);
    heap_up(document, count);
    return ldg_document_encode(document, NULL);
}

/* NULL if it is refused for its work. */
static LdgLevel *load_within(GBytes *file, uint64_t work)
{
    LdgLoadOptions options = ldg_default_load_options();
    options.work_limit = work;
    LdgError error;
    LdgLevel *level =
        ldg_level_load_with(g_bytes_get_data(file, NULL), g_bytes_get_size(file), &options, &error);
    g_assert_true(level || (error.kind == LDG_ERROR_LIMIT && strstr(error.cause, "work")));
    return level;
}

static void assert_work_between(const char *items, uint32_t count, uint64_t least, uint64_t most)
{
    g_autoptr(GBytes) file = encode_heap(items, count);
    g_assert_null(load_within(file, least));
    g_autoptr(LdgLevel) level = load_within(file, most);
    g_assert_nonnull(level);
}

static char *zigzag(int count)
{
    GString *text = g_string_new("{'type': 'polygon', 'points': [[0, 99]");
    for (int i = 1; i < count; i++)
        g_string_append_printf(text, ", [%d, %d]", i, i % 2);
    return g_string_free(g_string_append(text, "]}"), FALSE);
}

static void test_outlines(void)
{
    g_autofree char *small = zigzag(100), *large = zigzag(10000);
    assert_work_between(small, 3, UINT64_C(3) * 2 * 100 * 100 - 1, UINT64_C(3) * 2 * 100 * 100);
    g_autoptr(GBytes) file = encode_heap(large, 11);
    g_assert_null(load_within(file, ldg_default_load_options().work_limit));
}

static void test_strips(void)
{
    assert_work_between(SLAB, 1000, 100000, 10000000);
}

static void test_long_falls(void)
{
    assert_work_between("{'type': 'object', 'model': 'block', 'position': [0, 99000]}," GUARD(0, 0),
                        10, 1000000, 10000000);
}

static void test_longest_fall(void)
{
    g_autoptr(GBytes) file = encode_heap(
        "{'type': 'object', 'model': 'block', 'position': [0, 999016]}," GUARD(0, -999000), 1);
    g_autoptr(LdgLevel) level = load_within(file, UINT64_MAX);
    const LdgCharacter *guard = ldg_level_contents(level)->characters;
    g_assert_cmpint(ldg_character_frame(level, guard, 0).position.y, ==, PX(999000));
    LdgCharacter moved = *guard;
    moved.position = AT(5, 998000);
    g_assert_cmpint(ldg_character_frame(level, &moved, 0).position.x, ==, PX(5));
}

/* To its very brink, where each top in turn is tested against all the heap, and holds nobody. */
static LdgBody step_on_heap(uint32_t count, LdgFooting footing)
{
    g_autoptr(GBytes) file =
        encode_heap("{'type': 'object', 'model': 'block', 'collision': 'one-way'}", count);
    g_autoptr(LdgLevel) level = load_within(file, UINT64_MAX);
    LdgScene scene = {ldg_level_world(level), NULL};
    LdgMovement movement = ldg_default_movement();
    LdgMover mover;
    LdgBody body;
    g_assert_true(ldg_mover_init(&mover, &movement, NULL));
    LdgPoint brink = {PX(16) + movement.width / 2, PX(-16)};
    g_assert_cmpint(ldg_mover_place(&mover, scene, brink, &body), ==, footing);
    body = (LdgBody){.position = {brink.x - PX(1), brink.y}, .mode = LDG_MODE_GROUND};
    return ldg_mover_step(&mover, scene, body, (LdgInput){.move = PX(1)});
}

static void test_heap(void)
{
    LdgBody free = step_on_heap(100, LDG_FOOTING_NONE),
            held = step_on_heap(6000, LDG_FOOTING_WEDGED);
    g_assert_false(free.events & LDG_EVENT_WEDGED);
    g_assert_cmpint(free.position.y, ==, PX(-16) - 99);
    g_assert_cmphex(held.events, ==, LDG_EVENT_WEDGED);
    g_assert_cmpint(held.position.y, ==, PX(-16));
}

/* Each of the edges under it is a top that may be the highest. */
static void test_fine_slope(void)
{
    g_autoptr(GString) slope =
        g_string_new("{'type': 'polygon', 'collision': 'one-way', 'points': [[400, 0], [0, 0]");
    for (int i = 1; i < 1600; i++)
        g_string_append_printf(slope, ", [%de-2, %de-2]", 25 * i, -(5 * i / 2) - i % 2 * 5);
    g_autoptr(GBytes) file = encode_heap(g_string_append(slope, "]}")->str, 1);
    g_autoptr(LdgLevel) level = load_within(file, UINT64_MAX);
    LdgScene scene = {ldg_level_world(level), NULL};
    LdgMovement giant = ldg_default_movement();
    giant.width = giant.height = PX(200);
    giant.step_height = PX(40);
    LdgMover mover;
    LdgBody body;
    g_assert_true(ldg_mover_init(&mover, &giant, NULL));
    g_assert_cmpint(ldg_mover_place(&mover, scene, AT(150, -200), &body), ==, LDG_FOOTING_FOUND);
    for (int tick = 0; tick < 4; tick++)
        body = ldg_mover_step(&mover, scene, body, (LdgInput){.move = PX(2)});
    g_assert_cmpint(body.position.x, ==, PX(158));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/costly/outlines-count-by-their-pairs-of-points", test_outlines);
    g_test_add_func("/level/costly/heaped-strips-count", test_strips);
    g_test_add_func("/level/costly/long-falls-count", test_long_falls);
    g_test_add_func("/level/costly/a-guard-falls-through-the-whole-world", test_longest_fall);
    g_test_add_func("/level/costly/a-heap-of-pieces-wedges-a-body", test_heap);
    g_test_add_func("/level/costly/a-finely-drawn-slope-wedges-no-giant", test_fine_slope);
    return g_test_run();
}
