/* The merged outlines of an export, as a game loads them. */
#include "binary_form.h"
#include "chunk_file.h"
#include "compile.h"
#include "for_game.h"
#include "import.h"
#include "item_sequence.h"
#include "plane.h"
#include "stage.h"

/* The most that an outline strays from its pieces. */
#define STRAY (2 * LDG_OUTLINE_SPACING)

static LdgDocument *new_level(void)
{
    LdgDocument *document = ldg_document_new("/level");
    ldg_document_add_layer(document, "")->id = G_MAXUINT32;
    return document;
}

static LdgItem *add_polygon(LdgDocument *document, LdgCollision collision, const LdgPoint *points,
                            uint32_t count)
{
    LdgItemList *items = ((LdgDocumentLayer *)document->layers->pdata[0])->items;
    LdgItem *item = ldg_item_new(LDG_ITEM_POLYGON);
    item->id = ldg_item_list_count(items) + 1;
    item->polygon->points = g_memdup2(points, count * sizeof *points);
    item->polygon->point_count = count;
    item->polygon->collision = collision;
    ldg_item_list_append(items, item);
    return item;
}

static LdgItem *add_box(LdgDocument *document, LdgCollision collision, double x, double y,
                        double width, double height)
{
    LdgPoint corners[] = {AT(0, 0), AT(width, 0), AT(width, height), AT(0, height)};
    LdgItem *item = add_polygon(document, collision, corners, 4);
    item->transform.position = AT(x, y);
    return item;
}

static LdgLevel *load(GBytes *file, LdgError *error)
{
    return ldg_level_load(g_bytes_get_data(file, NULL), g_bytes_get_size(file), NULL, error);
}

static LdgLevel *export(const LdgDocument *document)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) file = ldg_document_encode_for_game(document, NULL, NULL, &error);
    g_assert_no_error(error);
    return load(file, NULL);
}

/* ---- What holds of all outlines ---- */

static void assert_tidy(const LdgOutline *outline)
{
    uint32_t count = outline->point_count;
    g_assert_cmpint(outline->is_loop, ==, outline->collision != ONE_WAY);
    for (uint32_t i = 0; i + !outline->is_loop < count; i++) {
        LdgPoint a = outline->points[i], b = outline->points[(i + 1) % count];
        g_assert_cmpfloat(ldg_point_distance(a, b), >=, LDG_OUTLINE_SPACING);
        if (outline->is_loop || i + 2 < count)
            g_assert_cmpfloat(ldg_segment_distance(a, outline->points[(i + 2) % count], b), >, 10);
        if (!outline->is_loop)
            g_assert_cmpint(a.x, <=, b.x);
    }
}

static bool has_piece_within(const LdgLevel *level, LdgCollision collision, LdgPoint place,
                             LdgFixed reach)
{
    return ldg_scene_next_piece_in((LdgScene){ldg_level_world(level), NULL},
                                   ldg_box_grow(ldg_box_between(place, place), reach, reach),
                                   1U << collision, &(uint32_t){0}, NULL);
}

static bool is_near(const LdgOutline *outline, LdgPoint place)
{
    for (uint32_t i = 0, count = outline->point_count; i + !outline->is_loop < count; i++) {
        LdgPoint a = outline->points[i], b = outline->points[(i + 1) % count];
        if (ldg_boxes_meet(ldg_box_grow(ldg_box_between(a, b), STRAY, STRAY),
                           ldg_box_between(place, place)) &&
            ldg_segment_distance(a, b, place) <= STRAY)
            return true;
    }
    return false;
}

/* In a piece means in or near an outline, and the other way round. */
static void assert_agree_at(const LdgLevel *level, LdgCollision collision, LdgPoint place)
{
    uint32_t count;
    const LdgOutline *outlines = ldg_level_outlines(level, &count);
    int depth = 0;
    bool is_on_rim = false;
    for (const LdgOutline *outline = outlines; outline < outlines + count; outline++) {
        if (outline->collision != collision ||
            !ldg_boxes_meet(ldg_box_grow(outline->bounds, STRAY, STRAY),
                            ldg_box_between(place, place)))
            continue;
        is_on_rim = is_on_rim || is_near(outline, place);
        if (outline->is_loop && ldg_ring_holds(outline->points, outline->point_count, place))
            depth += outline->is_hole ? -1 : 1;
    }
    g_assert_true(is_on_rim || depth == 0 || depth == 1);
    if (depth > 0)
        g_assert_true(has_piece_within(level, collision, place, STRAY));
    else if (!is_on_rim)
        g_assert_false(has_piece_within(level, collision, place, 0));
}

/* Outlines may leave out what is under 1 px long or 0.1 px thick. */
static bool is_speck(const LdgPieceInfo *piece)
{
    const LdgPoint *points = piece->points;
    double length =
        hypot(piece->bounds.right - piece->bounds.left, piece->bounds.bottom - piece->bounds.top);
    return length < LDG_PIXEL || (piece->point_count == 3 &&
                                  (double)ldg_turn(points[0], points[1], points[2]) < 100 * length);
}

static void assert_sound(const LdgLevel *level, int tries)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    LdgPieceInfo piece;
    for (uint32_t cursor = 0; ldg_scene_next_piece((LdgScene){ldg_level_world(level), NULL},
                                                   LDG_MASK_ALL, &cursor, &piece);) {
        for (int i = 0; i < tries && !is_speck(&piece); i++) {
            uint32_t side = g_rand_int(random) % piece.point_count;
            LdgPoint a = piece.points[side], b = piece.points[(side + 1) % piece.point_count];
            LdgPoint place =
                ldg_point_along(a, ldg_pair_between(a, b), i % 3 ? g_rand_double(random) : 0);
            place.x += i % 2 * g_rand_int_range(random, PX(-4), PX(4));
            place.y += i % 2 * g_rand_int_range(random, PX(-4), PX(4));
            assert_agree_at(level, piece.collision, place);
        }
    }
    uint32_t count;
    const LdgOutline *outlines = ldg_level_outlines(level, &count), *shell = outlines;
    for (const LdgOutline *outline = outlines; outline < outlines + count; outline++) {
        assert_tidy(outline);
        shell = outline->is_hole ? shell : outline;
        g_assert_true(ldg_box_contains(ldg_box_grow(shell->bounds, STRAY, STRAY), outline->bounds));
        for (uint32_t i = 0; i + 1 < outline->point_count; i++) {
            LdgPoint a = outline->points[i], b = outline->points[i + 1];
            g_assert_true(has_piece_within(level, outline->collision, a, STRAY));
            g_assert_true(has_piece_within(level, outline->collision,
                                           ldg_point_along(a, ldg_pair_between(a, b), 0.5), STRAY));
        }
    }
}

/* Each as its type's initial, or "o" for a hole, and its number of points. */
static void assert_outlines(const LdgDocument *document, const char *expected)
{
    g_autoptr(LdgLevel) level = export(document);
    g_autoptr(GArray) merged = ldg_document_merge_outlines(document, NULL, NULL);
    g_autoptr(GString) found = g_string_new(NULL);
    uint32_t count;
    const LdgOutline *outlines = ldg_level_outlines(level, &count);
    g_assert_cmpuint(merged->len, ==, count);
    for (uint32_t i = 0; i < count; i++) {
        const LdgOutline *outline = &outlines[i], *same = &g_array_index(merged, LdgOutline, i);
        g_assert_cmpmem(outline->points, outline->point_count * sizeof(LdgPoint), same->points,
                        same->point_count * sizeof(LdgPoint));
        g_string_append_printf(found, "%s%c%u", i ? " " : "",
                               outline->is_hole ? 'o' : "SPHL"[outline->collision],
                               outline -> point_count);
        if (outline->item != LDG_NO_INDEX)
            g_string_append_printf(found, "@%u", outline->item);
    }
    g_assert_cmpstr(found->str, ==, expected);
    g_assert_true(ldg_level_has_outlines(level));
    if (!strchr(expected, '@'))
        assert_sound(level, 12);
}

/* ---- Cases ---- */

static void a_room_is_a_loop_and_a_hole(void)
{
    g_autoptr(LdgDocument) document = new_level();
    for (int y = 0; y < 5; y++)
        for (int x = 0; x < 7; x++)
            if (y % 4 == 0 || x % 6 == 0)
                add_box(document, SOLID, x * 32, y * 32, 32, 32);
    add_box(document, SOLID, 100, 70, 10, 10);
    add_box(document, HAZARD, 32, 120, 32, 20);
    add_box(document, LADDER, 160, 64, 16, 32);
    add_box(document, LADDER, 160, 96, 16, 32);
    assert_outlines(document, "S4 o4 S4 H4 L4 P2");

    g_autoptr(LdgLevel) level = export(document);
    const LdgOutline *outlines = ldg_level_outlines(level, NULL);
    g_assert_false(ldg_is_anticlockwise(outlines[0].points, 4));
    g_assert_true(ldg_is_anticlockwise(outlines[1].points, 4));
    g_assert_cmpmem(&outlines[1].bounds, sizeof(LdgBox), &((LdgBox){32000, 32000, 192000, 128000}),
                    sizeof(LdgBox));
}

static void turned_tiles_have_no_cracks(void)
{
    for (LdgAngle angle = -80 * LDG_DEGREE; angle < 80 * LDG_DEGREE; angle += 7321) {
        for (int is_solid = 0; is_solid < 2; is_solid++) {
            g_autoptr(LdgDocument) document = new_level();
            for (int y = 0; y < 1 + 2 * is_solid; y++) {
                for (int x = 0; x < 20; x++) {
                    LdgPair place = ldg_pair_turn((LdgPair){x * 32, y * 32}, angle);
                    LdgPoint wedge[] = {AT(0, 0), AT(32, 0), AT(16, 1)};
                    LdgItem *tile = is_solid ? add_box(document, SOLID, 0, 0, 32, 32)
                                             : add_polygon(document, ONE_WAY, wedge, 3);
                    tile->transform.position = AT(900000 + place.x, place.y);
                    tile->transform.rotation = angle;
                }
            }
            assert_outlines(document, is_solid ? "S4" : "P2");
        }
    }
}

static void only_gaps_under_the_spacing_are_closed(void)
{
    g_autoptr(LdgDocument) document = new_level();
    for (LdgCollision collision = SOLID; collision <= ONE_WAY; collision++) {
        add_box(document, collision, 0, 0, 32, 32);
        add_box(document, collision, 32.5, 0, 32, 32);
        add_box(document, collision, 50, 0, 32, 32);
        add_box(document, collision, 50, 0, 8, 32);
        add_box(document, collision, 83, 0, 32, 32);
    }
    assert_outlines(document, "S4 S4 P2 P2");
}

static void stacked_platforms_do_not_swallow_each_other(void)
{
    g_autoptr(LdgDocument) document = new_level();
    for (int i = 0; i < 12; i++)
        add_box(document, ONE_WAY, i * 2, i * -0.5, 100, 8);
    g_autoptr(LdgLevel) level = export(document);
    assert_sound(level, 30);
}

static void a_crack_round_an_island_is_closed(void)
{
    g_autoptr(LdgDocument) document = new_level();
    add_box(document, SOLID, 0, 0, 100, 10);
    add_box(document, SOLID, 0, 90, 100, 10);
    add_box(document, SOLID, 0, 0, 10, 100);
    add_box(document, SOLID, 90, 0, 10, 100);
    add_box(document, SOLID, 10.2, 40, 79.6, 10);
    assert_outlines(document, "S4 o4 o4");
}

static void a_tiny_step_becomes_a_slope(void)
{
    g_autoptr(LdgDocument) document = new_level();
    add_box(document, SOLID, 0, 0, 32, 32);
    add_box(document, SOLID, 32, 0.3, 32, 31.7);
    assert_outlines(document, "S5");
}

static void a_hair_of_a_wall_is_kept(void)
{
    g_autoptr(LdgDocument) document = new_level();
    add_box(document, SOLID, 0, 0, 0.1, 100);
    add_box(document, SOLID, 999990, 0, 0.1, 100);
    assert_outlines(document, "S4 S4");
}

static void a_separate_item_has_its_own(void)
{
    g_autoptr(LdgDocument) document = new_level();
    add_box(document, SOLID, 0, 0, 32, 32);
    add_box(document, SOLID, 32, 0, 32, 32)->properties = g_strdup("{\"separate\":false}");
    add_box(document, SOLID, 20, -40, 8, 40)->properties = g_strdup("{\"separate\":true}");
    assert_outlines(document, "S4 S4@2");
}

static void doors_and_moving_items_have_their_own(void)
{
    g_autoptr(LdgDocument) document = new_level();
    add_box(document, SOLID, 0, 0, 100, 20);
    add_box(document, SOLID, 100, 0, 100, 20)->door = g_strdup("gate");
    LdgItemSequence *sequence = add_box(document, SOLID, 200, 0, 100, 20)->sequence =
        g_new0(LdgItemSequence, 1);
    LdgSequenceStep step = ldg_default_sequence_step(LDG_ACTION_MOVE);
    step.to = AT(0, -90);
    *sequence =
        (LdgItemSequence){.offset = 500, .steps = g_memdup2(&step, sizeof step), .step_count = 1};
    add_box(document, SOLID, -100, 0, 100, 20);
    g_autoptr(LdgLevel) level = export(document);
    uint32_t count;
    const LdgOutline *outlines = ldg_level_outlines(level, &count);
    g_assert_cmpuint(count, ==, 3);
    for (uint32_t i = 0; i < count; i++) {
        g_assert_cmpuint(outlines[i].item, ==, i ? i : LDG_NO_INDEX);
        g_assert_cmpint(outlines[i].bounds.left, ==, i ? PX(100) * (int)i : PX(-100));
        g_assert_cmpint(outlines[i].bounds.top, ==, 0);
    }
}

static void only_an_export_has_them(void)
{
    g_autoptr(LdgDocument) document = new_level();
    assert_outlines(document, "");
    add_box(document, SOLID, 0, 0, 32, 32);
    g_autoptr(GBytes) saved = ldg_document_encode(document, NULL);
    g_autoptr(LdgLevel) level = load(saved, NULL);
    g_assert_false(ldg_level_has_outlines(level));

    g_autoptr(GBytes) exported = ldg_document_encode_for_game(document, NULL, NULL, NULL);
    g_autoptr(LdgDocument) opened = ldg_document_decode(exported, "/level", NULL);
    g_autoptr(GBytes) again = ldg_document_encode(opened, NULL);
    g_assert_true(g_bytes_equal(saved, again));
}

static void a_loop_of_two_points_is_refused(void)
{
    g_autoptr(LdgDocument) document = new_level();
    g_autoptr(GBytes) saved = ldg_document_encode(document, NULL);
    g_autoptr(GPtrArray) chunks = test_chunks_unpack(saved);
    test_chunk_add_numbers(test_chunks_add(chunks, "outlines", false, 1), "points", false, 2, 0);
    test_chunks_add(chunks, "outline_points", false, 2);
    g_autoptr(GBytes) file = test_chunks_pack(chunks);
    LdgError error;
    g_assert_null(load(file, &error));
    g_assert_cmpstr(error.place, ==, "outlines[0].points");
}

static void merging_can_be_cancelled(void)
{
    g_autoptr(LdgDocument) document = new_level();
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    add_box(document, SOLID, 0, 0, 32, 32);
    g_cancellable_cancel(cancellable);
    g_assert_null(
        ldg_document_merge_outlines(document, &(LdgProgress){.cancellable = cancellable}, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* ---- Properties ---- */

/* Corners lie near a coarse grid, so that edges all but coincide. */
static void check_heap(uint32_t seed)
{
    static const int jitters[] = {1, 3, 300, 900, 20000};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(LdgDocument) document = new_level();
    for (int i = 0; i < 120; i++) {
        LdgPoint corners[3];
        for (int j = 0; j < 3; j++) {
            corners[j].x = (i % 12 + g_rand_int_range(random, 0, 4)) * PX(20);
            corners[j].y = (i / 12 + g_rand_int_range(random, 0, 4)) * PX(20);
            corners[j].x += g_rand_int_range(random, 0, jitters[seed % 5]);
            corners[j].y += g_rand_int_range(random, 0, jitters[seed % 5]);
        }
        if (ldg_turn(corners[0], corners[1], corners[2]) != 0)
            add_polygon(document, seed % 4 ? SOLID : ONE_WAY, corners, 3);
    }
    g_test_message("seed %u", seed);
    g_autoptr(LdgLevel) level = export(document);
    assert_sound(level, 6);
}

static void heaps_of_triangles_keep_their_inside(void)
{
    for (uint32_t seed = 0; seed < (g_test_slow() ? 5000 : 60); seed++)
        check_heap(seed);
    /* GEOS 3.11 loses a hole of each of these. */
    check_heap(810);
    check_heap(927);
}

static void soldat_maps_keep_their_inside(void)
{
    const char *corpus = g_getenv("LDG_CORPUS");
    g_autofree char *folder = g_build_filename(corpus ? corpus : "", "soldat", "maps", NULL);
    g_autoptr(GDir) maps = corpus ? g_dir_open(folder, 0, NULL) : NULL;
    if (!maps)
        g_test_skip("there is no corpus");
    for (const char *name = NULL; maps && (name = g_dir_read_name(maps));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autoptr(LdgDocument) document = ldg_open_level(path, NULL);
        g_test_message("%s", name);
        g_autoptr(LdgLevel) level = export(document);
        assert_sound(level, 6);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/formats/outlines/a-room-is-a-loop-and-a-hole", a_room_is_a_loop_and_a_hole);
    g_test_add_func("/formats/outlines/turned-tiles-have-no-cracks", turned_tiles_have_no_cracks);
    g_test_add_func("/formats/outlines/only-gaps-under-the-spacing-are-closed",
                    only_gaps_under_the_spacing_are_closed);
    g_test_add_func("/formats/outlines/stacked-platforms-do-not-swallow-each-other",
                    stacked_platforms_do_not_swallow_each_other);
    g_test_add_func("/formats/outlines/a-crack-round-an-island-is-closed",
                    a_crack_round_an_island_is_closed);
    g_test_add_func("/formats/outlines/a-tiny-step-becomes-a-slope", a_tiny_step_becomes_a_slope);
    g_test_add_func("/formats/outlines/a-hair-of-a-wall-is-kept", a_hair_of_a_wall_is_kept);
    g_test_add_func("/formats/outlines/a-separate-item-has-its-own", a_separate_item_has_its_own);
    g_test_add_func("/formats/outlines/doors-and-moving-items-have-their-own",
                    doors_and_moving_items_have_their_own);
    g_test_add_func("/formats/outlines/only-an-export-has-them", only_an_export_has_them);
    g_test_add_func("/formats/outlines/a-loop-of-two-points-is-refused",
                    a_loop_of_two_points_is_refused);
    g_test_add_func("/formats/outlines/merging-can-be-cancelled", merging_can_be_cancelled);
    g_test_add_func("/formats/outlines/heaps-of-triangles-keep-their-inside",
                    heaps_of_triangles_keep_their_inside);
    g_test_add_func("/formats/outlines/soldat-maps-keep-their-inside",
                    soldat_maps_keep_their_inside);
    return g_test_run();
}
