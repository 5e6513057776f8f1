#include "audit.h"
#include "binary_form.h"
#include "chunk_file.h"
#include "counting_allocator.h"
#include "daubs.h"
#include "document_source.h"
#include "level_build.h"
#include "stage.h"

#include <math.h>

#define SHARP "{'color': '#ffffff80', 'feather': 0}"
#define SOFT "{'color': '#ffffff80', 'feather': 6}"
#define WHITE "{'color': '#ffffff', 'feather': 6, 'texture_size': [50, 20]}"
#define DEEP "{'color': '#ffffff', 'feather': 6, 'depth': 24}"

#define SLAB "'type': 'polygon', 'points': [[0, 0], [200, 0], [200, 100], [0, 100]]"
#define SNOWY "'receives': ['snow']"

static char *members_of(const char *coat, const char *items)
{
    return g_strdup_printf("'receivers': {'mud': {'coat': %s}, 'snow': {'coat': %s}}, "
                           "'models': {'tile': {'size': [20, 20]}}, 'layers': [{'items': [%s]}]",
                           coat, coat, items);
}

static LdgLevel *compile_items(const char *coat, const char *items)
{
    g_autofree char *members = members_of(coat, items);
    return compile_members(members);
}

/* What the coats have at a place. */
typedef struct {
    int count;    /* of triangles */
    int receiver; /* of the last */
    double alpha; /* theirs, summed: 0 to 255 */
    double u, v;
} Sample;

static double turn(const LdgVertex *a, const LdgVertex *b, double x, double y)
{
    return (double)(b->x - a->x) * (y - (double)a->y) - (double)(b->y - a->y) * (x - (double)a->x);
}

static void sample_triangle(Sample *sample, const LdgMesh *mesh, const LdgVertex *v, double x,
                            double y)
{
    double shares[3];
    for (int i = 0; i < 3; i++)
        if ((shares[i] = turn(&v[(i + 1) % 3], &v[(i + 2) % 3], x, y)) <= 0)
            return;
    *sample = (Sample){sample->count + 1, (int)mesh->coat - 1, sample->alpha, 0, 0};
    for (int i = 0; i < 3; i++) {
        double share = shares[i] / (shares[0] + shares[1] + shares[2]);
        sample->alpha += share * (v[i].color & 0xff);
        sample->u += share * (double)v[i].u;
        sample->v += share * (double)v[i].v;
    }
}

/* Samples lie a little off whole pixels, where edges are. */
#define NUDGE_X 0.0137
#define NUDGE_Y 0.0291

static Sample sample_at(const LdgLevel *level, double x, double y)
{
    Sample sample = {.receiver = DAUB_NONE};
    const LdgLayer *layer = level->contents.layers;
    LdgPoint place = AT(x + NUDGE_X, y + NUDGE_Y);
    for (const LdgMesh *mesh = layer->meshes; mesh < layer->meshes + layer->mesh_count; mesh++)
        if (mesh->coat && ldg_boxes_meet(mesh->bounds, ldg_box_between(place, place)))
            for (uint32_t i = 0; i < mesh->vertex_count; i += 3)
                sample_triangle(&sample, mesh, &mesh->vertices[i], x + NUDGE_X, y + NUDGE_Y);
    return sample;
}

#define assert_alpha(level, x, y, expected)                                                        \
    g_assert_cmpfloat_with_epsilon(sample_at(level, x, y).alpha, expected, 0.01)

/* Returns how many of the samples lay in a fade. */
static int assert_alike(const LdgLevel *one, const LdgLevel *other, LdgBox px, double tolerance)
{
    int faded = 0;
    for (int y = px.top; y < px.bottom; y += 3)
        for (int x = px.left; x < px.right; x += 3) {
            double alpha = sample_at(one, x, y).alpha;
            g_assert_cmpfloat_with_epsilon(sample_at(other, x, y).alpha, alpha, tolerance);
            faded += alpha > 20 && alpha < 235;
        }
    return faded;
}

static void check_daubs(const char *coat, double margin, double most, uint32_t count)
{
    guint coated = 0;
    for (uint32_t seed = 0; seed < count; seed++) {
        g_autofree char *members = daub_members(seed, coat);
        g_autoptr(LdgLevel) level = compile_members(members);
        for (int y = -DAUB_REACH; y < DAUB_REACH; y += 17)
            for (int x = -DAUB_REACH; x < DAUB_REACH; x += 19) {
                int winner = daub_winner(seed, x + NUDGE_X, y + NUDGE_Y, margin);
                Sample sample = sample_at(level, x, y);
                bool has_coat = winner == 0 || winner == 1;
                g_assert_cmpfloat(sample.alpha, <, most);
                if (winner == DAUB_UNSURE)
                    continue;
                g_assert_cmpfloat_with_epsilon(sample.alpha, has_coat ? 128 : 0, 0.01);
                g_assert_cmpint(sample.count, ==, has_coat);
                g_assert_true(!has_coat || sample.receiver == winner);
                coated += has_coat;
            }
    }
    g_assert_cmpuint(coated, >, 20 * count);
}

static void a_sharp_one_lies_once_where_its_receiver_wins(void)
{
    check_daubs(SHARP, 0.15, 128.01, 30);
}

static void a_soft_one_differs_only_at_its_rim(void)
{
    check_daubs(SOFT, 15, 180, 12);
}

static void a_rim_fades_unevenly_and_an_edge_does_not(void)
{
    g_autoptr(LdgLevel) level =
        compile_items(WHITE, "{" SLAB ", 'paint': [{'receiver': 'snow', "
                             "'area': [[0, 0], [200, 0], [200, 50], [0, 50]]}]}");
    double least = 255, most = 0;
    for (int x = 0; x < 200; x += 2) {
        assert_alpha(level, x, 0, 255);
        assert_alpha(level, x, 38, 255);
        assert_alpha(level, x, 50, 0);
        least = fmin(least, sample_at(level, x, 44.5).alpha);
        most = fmax(most, sample_at(level, x, 44.5).alpha);
    }
    g_assert_cmpfloat(least, >, 0);
    g_assert_cmpfloat(most, <, 255);
    g_assert_cmpfloat(most - least, >, 30);
}

static void none_leaks_along_a_bare_edge(void)
{
    g_autoptr(LdgLevel) level =
        compile_items(WHITE, "{" SLAB ", 'position': [0, 1.9], 'paint': [{'receiver': 'snow', "
                             "'points': [[0, 0]], 'radius': 20}]}");
    for (int x = 24; x < 64; x++)
        assert_alpha(level, x, 2, 0);
}

static void no_line_shows_between_patches(void)
{
    g_autoptr(LdgLevel) whole =
        compile_items(WHITE, "{" SLAB ", 'paint': [{'receiver': 'snow', "
                             "'area': [[20, 20], [180, 20], [180, 80], [20, 60]]}]}");
    g_autoptr(LdgLevel) split = compile_items(
        WHITE,
        "{" SLAB ", 'paint': ["
        "{'receiver': 'snow', 'area': [[20, 20], [100, 20], [100, 70], [20, 60]]}, "
        "{'receiver': 'snow', 'area': [[100.002, 20], [180, 20], [180, 40], [100.002, 40]]}, "
        "{'receiver': 'snow', 'area': [[100, 40.001], [180, 40], [180, 80], [100, 70]]}]}");
    g_assert_cmpint(assert_alike(whole, split, (LdgBox){0, 0, 200, 100}, 2), >, 100);
}

/* The slab as tiles, each with the same paint in the world. */
static LdgLevel *compile_tiles(const char *coat, bool has_stroke)
{
    g_autoptr(GString) items = g_string_new(NULL);
    for (int y = 10; y < 100; y += 20)
        for (int x = 10; x < 200; x += 20) {
            g_string_append_printf(items,
                                   "%s{'type': 'object', 'model': 'tile', 'position': [%d, %d], ",
                                   items->len ? ", " : "", x, y);
            if (has_stroke)
                g_string_append_printf(items,
                                       "'paint': [{'receiver': 'snow', 'radius': 21, "
                                       "'points': [[%d, %d], [%d, %d]]}]}",
                                       30 - x, 40 - y, 170 - x, 60 - y);
            else
                g_string_append(items, SNOWY "}");
        }
    return compile_items(coat, items->str);
}

static void tiles_look_like_one_item(void)
{
    g_autoptr(LdgLevel) slab = compile_items(
        WHITE, "{" SLAB
               ", 'paint': [{'receiver': 'snow', 'radius': 21, 'points': [[30, 40], [170, 60]]}]}");
    g_autoptr(LdgLevel) tiles = compile_tiles(WHITE, true);
    g_assert_cmpint(assert_alike(slab, tiles, (LdgBox){0, 0, 200, 100}, 2), >, 100);
    g_autoptr(LdgLevel) deep_slab = compile_items(DEEP, "{" SLAB ", " SNOWY "}");
    g_autoptr(LdgLevel) deep_tiles = compile_tiles(DEEP, false);
    g_assert_cmpint(assert_alike(deep_slab, deep_tiles, (LdgBox){0, 0, 200, 100}, 2), >, 50);
}

static void the_texture_ignores_the_items_transform(void)
{
    g_autoptr(LdgLevel) level =
        compile_items(WHITE, "{'type': 'object', 'model': 'tile', 'scale': [-20, 7], "
                             "'rotation': 25, " SNOWY "}");
    Sample sample = sample_at(level, 75, 40);
    g_assert_cmpfloat_with_epsilon(sample.u, 1.5, 0.01);
    g_assert_cmpfloat_with_epsilon(sample.v, 2, 0.01);
}

static void depth_keeps_it_under_open_tops(void)
{
    g_autoptr(LdgLevel) level = compile_items(
        DEEP, "{'type': 'polygon', 'scale': [1, -1], 'position': [0, 100], " SNOWY ", "
              "'points': [[0, 0], [200, 0], [200, 100], [0, 100]]}, "
              "{'type': 'object', 'model': 'tile', 'position': [150, -10], 'scale': [3, 1]}, "
              "{'type': 'object', 'model': 'tile', 'position': [50, -10], 'collision': 'none'}");
    for (int x = 0; x < 118; x += 3) {
        assert_alpha(level, x, 0, 255);
        assert_alpha(level, x, 5, 255);
        assert_alpha(level, x, 24, 0);
        assert_alpha(level, x, 99, 0);
    }
    for (int x = 130; x < 170; x += 3)
        assert_alpha(level, x, 1, 0);
}

static void no_ground_shows_between_opaque_ones(void)
{
    g_autoptr(LdgLevel) level = compile_items(
        WHITE, "{" SLAB ", 'receives': ['mud'], "
               "'paint': [{'receiver': 'snow', 'points': [[100, 50]], 'radius': 40}]}");
    for (int x = 0; x < 200; x++)
        g_assert_cmpfloat(sample_at(level, x, 50).alpha, >, 254);
    assert_alpha(level, 100, 50, 255);
}

static void translucent_ones_fade_into_each_other(void)
{
    g_autoptr(LdgLevel) level = compile_items(
        SOFT, "{" SLAB ", 'receives': ['mud'], "
              "'paint': [{'receiver': 'snow', 'points': [[100, 50]], 'radius': 40}]}");
    for (int y = 5; y < 100; y += 9)
        for (int x = 50; x < 150; x++)
            g_assert_cmpfloat_with_epsilon(sample_at(level, x, y).alpha, 150, 30);
}

static void one_runs_on_far_under_a_wider_rim(void)
{
    g_autoptr(LdgLevel) level =
        compile_members("'receivers': {'mud': {'coat': " SOFT "}, "
                        "'snow': {'coat': {'color': '#ffffff80', 'feather': 12}}}, "
                        "'layers': [{'items': [{" SLAB ", 'receives': ['mud'], "
                        "'paint': [{'receiver': 'snow', 'points': [[100, 50]], 'radius': 40}]}]}]");
    for (int turn = 0; turn < 24; turn++)
        g_assert_cmpfloat(sample_at(level, 100 + 32 * cos(turn), 50 + 32 * sin(turn)).alpha, >,
                          110);
}

static void to_source(const char *members, LdgDocument **document, LdgSource *source)
{
    *document = parse_members(members);
    g_assert_true(ldg_document_to_source(*document, source, NULL));
}

static void a_window_has_the_same_coat(void)
{
    for (uint32_t seed = 0; seed < 6; seed++) {
        g_autofree char *members = daub_members(seed, seed % 2 ? WHITE : DEEP);
        g_autoptr(LdgDocument) document = NULL;
        g_auto(LdgSource) source = {0};
        to_source(members, &document, &source);
        g_autoptr(LdgLevel) whole = ldg_level_build(&source, NULL);
        g_autoptr(LdgLevel) part =
            ldg_level_build_within(&source, NULL, (LdgBox){PX(-50), PX(-64), PX(0), PX(-10)});
        assert_alike(whole, part, (LdgBox){-50, -64, 0, -10}, 0.01);
        g_assert_cmpuint(part->vertices.count, <=, whole->vertices.count);
        g_assert_cmpint(sample_at(part, 20, 20).count, ==, 0);
    }
}

static void a_vast_one_takes_few_triangles(void)
{
    g_autoptr(LdgLevel) level =
        compile_items(WHITE, "{'type': 'object', 'model': 'tile', 'scale': [9999, 9999], "
                             "'rotation': 10, " SNOWY "}");
    assert_alpha(level, 70000, -60000, 255);
    g_assert_cmpuint(level->vertices.count, <, 200);
}

static void refused_memory_leaks_nothing(void)
{
    g_autofree char *members = daub_members(3, DEEP);
    g_autoptr(LdgDocument) document = NULL;
    g_auto(LdgSource) source = {0};
    to_source(members, &document, &source);
    LdgLevel *level = NULL;
    for (unsigned refuse = 1; !level; refuse++) {
        TestHeap heap = {.refuse = refuse};
        LdgAllocator allocator = test_heap_allocator(&heap);
        LdgSource counted = source;
        counted.allocator = &allocator;
        level = ldg_level_build(&counted, NULL);
        g_assert_true((level != NULL) == (heap.requests < refuse));
        ldg_level_free(level);
        g_assert_cmpint(heap.live_blocks, ==, 0);
    }
}

static void each_loop_of_a_crossed_outline_has_one(void)
{
    g_autoptr(LdgLevel) level = compile_items(
        DEEP, "{'type': 'polygon', " SNOWY ", 'points': [[0, 0], [200, 100], [200, 0], [0, 100]]}");
    assert_alpha(level, 30, 17, 255);
    assert_alpha(level, 170, 17, 255);
    assert_alpha(level, 30, 80, 0);
    assert_alpha(level, 170, 80, 0);
    assert_alpha(level, 100, 20, 0);
}

static void one_follows_a_curved_face(void)
{
    g_autoptr(LdgLevel) level =
        compile_items(WHITE, "{" SLAB ", " SNOWY ", 'rounds': [40, 0, 0, 0]}");
    assert_alpha(level, 10, 10, 0);
    assert_alpha(level, 13, 13, 255);
}

static void a_thread_of_a_face_has_one(void)
{
    g_autoptr(LdgLevel) level = compile_items(
        WHITE, "{'type': 'polygon', 'points': [[0, 3.1], [200, 3.1], [200, 3.4], [0, 3.4]], "
               "'paint': [{'receiver': 'snow', 'points': [[100, 3]], 'radius': 40}]}");
    assert_alpha(level, 100, 3.2, 255);
    assert_alpha(level, 150, 3.2, 0);
}

static void abutting_patches_do_not_cut_up_a_sharp_one(void)
{
    g_autoptr(LdgLevel) level = compile_items(
        SHARP, "{" SLAB ", 'paint': ["
               "{'receiver': 'snow', 'area': [[20, 20], [100, 20], [110, 80], [20, 80]]}, "
               "{'receiver': 'mud', 'area': [[103, 38], [150, 45], [106.999, 62]]}]}");
    g_assert_cmpuint(level->vertices.count / 3, ==, 2 + 2 + 1);
}

/* Each has few points for the length of its rim. */
static void long_strokes_load_whole(void)
{
    g_autoptr(GString) item = g_string_new(
        "{'type': 'polygon', 'points': [[0, 0], [1000, 0], [1000, 20000], [0, 20000]], 'paint': [");
    for (int i = 0, y = 20; i < 400; i++, y += 48)
        g_string_append_printf(
            item, "%s{'receiver': '%s', 'area': [[20, %d], [980, %d], [980, %d], [20, %d]]}",
            i ? ", " : "", i % 2 ? "snow" : "mud", y, y + 90, y + 120, y + 30);
    g_autoptr(LdgLevel) level = compile_items(WHITE, g_string_append(item, "]}")->str);
    g_assert_false(level->contents.lacks_paint);
    assert_alpha(level, 500, 20 + 399 * 48 + 60, 255);
}

static void too_much_is_left_out_and_reported(void)
{
    g_autofree char *members = members_of(
        WHITE, "{'type': 'object', 'model': 'tile', 'scale': [9999, 9999], 'paint': [{'receiver': "
               "'snow', 'radius': 0.01, 'points': [[-9, -9], [9, -8], [-9, 0], [9, 1], [-9, 9], "
               "[-8, -9], [0, 9], [1, -9], [9, 9]]}]}");
    g_autoptr(LdgDocument) document = parse_members(members);
    g_autoptr(LdgPictures) pictures = ldg_pictures_new("/");
    g_autoptr(LdgAudit) audit = ldg_audit_whole(document, pictures, NULL, NULL, NULL);
    const GArray *findings = ldg_audit_findings(audit);
    g_assert_cmpuint(findings->len, ==, 1);
    g_assert_cmpint(g_array_index(findings, LdgFinding, 0).rule, ==, LDG_RULE_TOO_MUCH_PAINT);
}

static void a_file_pays_for_them_with_its_size(void)
{
    g_autoptr(GString) items = g_string_new(NULL);
    for (int i = 0; i < 5000; i++)
        g_string_append_printf(items, "%s{'type': 'object', 'model': 'tile', " SNOWY "}",
                               i ? ", " : "");
    for (int has_coat = 0; has_coat < 2; has_coat++) {
        g_autofree char *members = members_of(has_coat ? SHARP : "{}", items->str);
        g_autoptr(LdgDocument) document = parse_members(members);
        g_autoptr(GBytes) saved = ldg_document_encode(document, NULL);
        g_autoptr(GPtrArray) chunks = test_chunks_unpack(saved);
        g_autoptr(GBytes) unpadded = test_chunks_pack(chunks);
        LdgError error = {0};
        ldg_level_free(ldg_level_load(g_bytes_get_data(unpadded, NULL), g_bytes_get_size(unpadded),
                                      NULL, &error));
        g_assert_cmpint(error.kind, ==, has_coat ? LDG_ERROR_LIMIT : LDG_ERROR_NONE);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/runtime/coats/a-sharp-one-lies-once-where-its-receiver-wins",
                    a_sharp_one_lies_once_where_its_receiver_wins);
    g_test_add_func("/runtime/coats/a-soft-one-differs-only-at-its-rim",
                    a_soft_one_differs_only_at_its_rim);
    g_test_add_func("/runtime/coats/a-rim-fades-unevenly-and-an-edge-does-not",
                    a_rim_fades_unevenly_and_an_edge_does_not);
    g_test_add_func("/runtime/coats/none-leaks-along-a-bare-edge", none_leaks_along_a_bare_edge);
    g_test_add_func("/runtime/coats/no-line-shows-between-patches", no_line_shows_between_patches);
    g_test_add_func("/runtime/coats/tiles-look-like-one-item", tiles_look_like_one_item);
    g_test_add_func("/runtime/coats/the-texture-ignores-the-items-transform",
                    the_texture_ignores_the_items_transform);
    g_test_add_func("/runtime/coats/depth-keeps-it-under-open-tops",
                    depth_keeps_it_under_open_tops);
    g_test_add_func("/runtime/coats/no-ground-shows-between-opaque-ones",
                    no_ground_shows_between_opaque_ones);
    g_test_add_func("/runtime/coats/translucent-ones-fade-into-each-other",
                    translucent_ones_fade_into_each_other);
    g_test_add_func("/runtime/coats/one-runs-on-far-under-a-wider-rim",
                    one_runs_on_far_under_a_wider_rim);
    g_test_add_func("/runtime/coats/a-window-has-the-same-coat", a_window_has_the_same_coat);
    g_test_add_func("/runtime/coats/a-vast-one-takes-few-triangles",
                    a_vast_one_takes_few_triangles);
    g_test_add_func("/runtime/coats/refused-memory-leaks-nothing", refused_memory_leaks_nothing);
    g_test_add_func("/runtime/coats/each-loop-of-a-crossed-outline-has-one",
                    each_loop_of_a_crossed_outline_has_one);
    g_test_add_func("/runtime/coats/one-follows-a-curved-face", one_follows_a_curved_face);
    g_test_add_func("/runtime/coats/a-thread-of-a-face-has-one", a_thread_of_a_face_has_one);
    g_test_add_func("/runtime/coats/abutting-patches-do-not-cut-up-a-sharp-one",
                    abutting_patches_do_not_cut_up_a_sharp_one);
    g_test_add_func("/runtime/coats/long-strokes-load-whole", long_strokes_load_whole);
    g_test_add_func("/runtime/coats/too-much-is-left-out-and-reported",
                    too_much_is_left_out_and_reported);
    g_test_add_func("/runtime/coats/a-file-pays-for-them-with-its-size",
                    a_file_pays_for_them_with_its_size);
    return g_test_run();
}
