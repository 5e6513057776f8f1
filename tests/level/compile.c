#include "compile.h"
#include "fixed.h"
#include "text_form.h"

#include <string.h>

#define SQUARE "'points': [[0, 0], [100, 0], [100, 100], [0, 100]]"
#define MODELS                                                                                     \
    "'block': {'size': [40, 20], 'image': 'a.png', 'color': '#ff8040'},"                           \
    "'cut': {'size': [32, 32], 'image': 'a.png', 'outline': [[0, 0], [10, 0], [0, 10]]},"          \
    "'keyed': {'size': [8, 8], 'image': 'a.png', 'color_key': '#00ff00'},"                         \
    "'wedge': {'outline': [[0, 0], [10, 0], [0, 10]]}"

/* Single quotes stand for double ones. */
static LdgDocument *parse_layers(const char *layers)
{
    char *text = g_strdup_printf("{'format': 'ledgework-level', 'version': 1, 'models': {" MODELS
                                 "}, 'kinds': {'guard': {}}, 'layers': [%s]}",
                                 layers);
    g_autoptr(GBytes) bytes = g_bytes_new_take(g_strdelimit(text, "'", '"'), strlen(text));
    g_autoptr(GError) error = NULL;
    LdgDocument *document = ldg_document_parse(bytes, "test", "/", &error);
    g_assert_no_error(error);
    return document;
}

static LdgLevel *compile(const LdgDocument *document)
{
    g_autoptr(GError) error = NULL;
    LdgLevel *level = ldg_document_compile(document, &error);
    g_assert_no_error(error);
    return level;
}

/* The document is gone before the level is looked at, which shows that it needs none of it. */
static LdgLevel *compile_layers(const char *layers)
{
    g_autoptr(LdgDocument) document = parse_layers(layers);
    return compile(document);
}

static LdgLevel *compile_items(const char *items)
{
    g_autofree char *layer = g_strdup_printf("{'items': [%s]}", items);
    return compile_layers(layer);
}

static const LdgMesh *mesh_of(const LdgLevel *level, uint32_t index)
{
    const LdgLayer *layer = ldg_level_contents(level)->layers;
    g_assert_cmpuint(index, <, layer->mesh_count);
    return &layer->meshes[index];
}

/* Asserts that each triangle is clockwise. */
static double area_of(const LdgMesh *mesh)
{
    double area = 0;
    for (const LdgVertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v += 3) {
        double twice =
            (v[1].x - v[0].x) * (v[2].y - v[0].y) - (v[1].y - v[0].y) * (v[2].x - v[0].x);
        g_assert_cmpfloat(twice, >, 0);
        area += twice / 2;
    }
    return area;
}

static void assert_vertex(const LdgMesh *mesh, LdgVertex expected)
{
    for (const LdgVertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++) {
        if (!G_APPROX_VALUE(v->x, expected.x, 0.01) || !G_APPROX_VALUE(v->y, expected.y, 0.01))
            continue;
        g_assert_cmpfloat_with_epsilon(v->u, expected.u, 1e-4);
        g_assert_cmpfloat_with_epsilon(v->v, expected.v, 1e-4);
        g_assert_cmphex(v->color, ==, expected.color);
        return;
    }
    g_assert_not_reached();
}

static void test_object_quad(void)
{
    g_autoptr(LdgLevel) level =
        compile_items("{'type': 'object', 'model': 'block', 'position': [100, 200],"
                      " 'scale': [-2, 1], 'rotation': 90, 'tint': '#80ffff80'}");
    const LdgMesh *mesh = mesh_of(level, 0);
    g_assert_cmpfloat(area_of(mesh), ==, 80 * 20);
    g_assert_false(mesh->repeats);
    assert_vertex(mesh, (LdgVertex){110, 240, 0, 0, 0x80804080});
    assert_vertex(mesh, (LdgVertex){90, 160, 1, 1, 0x80804080});
}

static void test_model_outline(void)
{
    g_autoptr(LdgLevel) level =
        compile_items("{'type': 'object', 'model': 'wedge'}, {'type': 'object', 'model': 'cut'}");
    g_assert_cmpfloat(area_of(mesh_of(level, 0)), ==, 50);
    g_assert_cmpuint(mesh_of(level, 0)->picture, ==, LDG_NO_INDEX);
    g_assert_cmpfloat(area_of(mesh_of(level, 1)), ==, 32 * 32);
    g_assert_cmpint(ldg_box_tree_bounds(&ldg_level_world(level)->tree).right, ==, 10 * LDG_PIXEL);
}

static void test_pictures_are_shared(void)
{
    g_autoptr(LdgLevel) level = compile_items("{'type': 'polygon', 'texture': 'a.png', " SQUARE "},"
                                              "{'type': 'object', 'model': 'cut'},"
                                              "{'type': 'object', 'model': 'keyed'}");
    const LdgContents *contents = ldg_level_contents(level);
    g_assert_cmpuint(contents->picture_count, ==, 2);
    g_assert_cmpuint(mesh_of(level, 0)->picture, ==, mesh_of(level, 1)->picture);
    g_assert_cmphex(contents->pictures[mesh_of(level, 2)->picture].color_key, ==, 0x00ff00ff);
}

static void test_texture_is_laid(void)
{
    g_autoptr(LdgLevel) level = compile_items(
        "{'type': 'polygon', 'texture': 'a.png', 'position': [1000, 0], 'texture_size': [50, 20],"
        " 'texture_offset': [100, 0], 'texture_rotation': 90, " SQUARE "}");
    g_assert_true(mesh_of(level, 0)->repeats);
    assert_vertex(mesh_of(level, 0), (LdgVertex){1100, 0, 0, 0, 0xffffffff});
    assert_vertex(mesh_of(level, 0), (LdgVertex){1000, 100, 2, 5, 0xffffffff});
}

static void test_crossing_is_blended(void)
{
    g_autoptr(LdgLevel) level = compile_items(
        "{'type': 'polygon', 'texture': 'a.png', 'points': [[0, 0], [8, 8], [8, 0], [0, 8]],"
        " 'colors': ['#000000', '#c80000', '#c80000', '#000000'],"
        " 'uvs': [[0, 0], [1, 1], [1, 0], [0, 1]]}");
    g_assert_cmpfloat_with_epsilon(area_of(mesh_of(level, 0)), 32, 0.1);
    assert_vertex(mesh_of(level, 0), (LdgVertex){8, 0, 1, 0, 0xc80000ff});
    assert_vertex(mesh_of(level, 0), (LdgVertex){4, 4, 0.5F, 0.5F, 0x640000ff});
}

static void test_no_area(void)
{
    g_autoptr(LdgLevel) level = compile_items(
        "{'type': 'object', 'model': 'block', 'scale': [0, 1], 'rotation': 33},"
        "{'type': 'polygon', 'scale': [0, 0], " SQUARE "},"
        "{'type': 'polygon', 'points': [[0, 0], [5, 5], [9, 9]], 'uvs': [[7, 7], [7, 7], [7, 7]]},"
        "{'type': 'polygon', 'color': '#ffffff', 'points': [[0, 0], [5, 0], [0, 5]],"
        " 'uvs': [[1, 2], [3, 4], [5, 6]]}");
    g_assert_cmpuint(ldg_level_contents(level)->layers->mesh_count, ==, 1);
    g_assert_cmpuint(ldg_level_world(level)->pieces.count, ==, 1);
    assert_vertex(mesh_of(level, 0), (LdgVertex){5, 0, 3, 4, 0xffffffff});
}

static void test_layers(void)
{
    g_autoptr(LdgDocument) document =
        parse_layers("{'parallax': [1, 0.5], 'tint': '#10203080', 'opacity': 0.5,"
                     " 'items': [{'type': 'polygon', 'position': [900, 0], " SQUARE "}]},"
                     "{'visible': false, 'items': [{'type': 'marker', 'position': [-5, -6]},"
                     " {'type': 'object', 'model': 'block', 'collision': 'none'},"
                     " {'type': 'polygon', " SQUARE "}]}");
    g_autoptr(LdgLevel) level = compile(document);
    const LdgContents *contents = ldg_level_contents(level);
    LdgBox bounds = {-20000, -10000, 100000, 100000};
    g_assert_cmphex(contents->layers[0].tint, ==, 0x10203040);
    g_assert_cmpmem(&contents->bounds, sizeof bounds, &bounds, sizeof bounds);

    g_autoptr(LdgWorld) world = ldg_document_build_world(document, NULL);
    g_assert_cmpuint(world->pieces.count, ==, 1);
    g_assert_cmpuint(ldg_world_piece(world, 0)->item, ==, 3);
    g_assert_cmpuint(ldg_world_piece(world, 0)->id, ==, contents->layers[1].meshes[1].item);
}

static void test_empty(void)
{
    g_autoptr(LdgLevel) level = compile_layers("");
    g_assert_true(ldg_box_is_empty(ldg_level_contents(level)->bounds));
    g_assert_cmpstr(ldg_level_contents(level)->name, ==, "");
    g_assert_cmpuint(ldg_level_find_meshes(level, 0, (LdgBox){0}, NULL, 0), ==, 0);
}

static void test_outside_the_world(void)
{
    g_autoptr(LdgDocument) document =
        parse_layers("{'items': [{'type': 'object', 'model': 'block', 'position': [999980, 0]}]}");
    g_autoptr(LdgLevel) touching = compile(document);
    g_assert_cmpint(ldg_level_contents(touching)->bounds.right, <=, LDG_WORLD_EXTENT);
    g_autoptr(GPtrArray) objects = ldg_document_list_items(document, LDG_ITEM_OBJECT);
    g_autoptr(LdgItem) turned = ldg_item_copy(objects->pdata[0]);
    turned->transform.rotation = 20 * LDG_DEGREE;
    g_autoptr(LdgDocument) edited = ldg_document_replace_items(document, &turned, 1);
    g_autoptr(GError) error = NULL;
    g_assert_null(ldg_document_compile(edited, &error));
    g_assert_nonnull(strstr(error->message, "outside the world"));
}

static void test_find_meshes(void)
{
    enum {
        COUNT = 300
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) items = g_string_new(NULL);
    for (int i = 0; i < COUNT; i++)
        g_string_append_printf(
            items, "%s{'type': 'object', 'model': 'block', 'position': [%d, %d]}", i ? "," : "",
            g_rand_int_range(random, 0, 900), g_rand_int_range(random, 0, 900));
    g_autoptr(LdgLevel) level = compile_items(items->str);
    for (int round = 0; round < 100; round++) {
        LdgPoint at = {g_rand_int_range(random, 0, 900000), g_rand_int_range(random, 0, 900000)};
        LdgBox view = ldg_box_grow(ldg_box_between(at, at), round * 6000, round * 4000);
        uint32_t expected[COUNT], found[COUNT], count = 0;
        for (uint32_t i = 0; i < COUNT; i++)
            if (ldg_boxes_meet(mesh_of(level, i)->bounds, view))
                expected[count++] = i;
        g_assert_cmpuint(ldg_level_find_meshes(level, 0, view, found, count / 2), ==, count);
        g_assert_cmpuint(ldg_level_find_meshes(level, 0, view, found, count), ==, count);
        g_assert_cmpmem(found, count * sizeof *found, expected, count * sizeof *found);
    }
}

/* A lap of 25 ticks: 10 px to the right, back, and a wait, on ground at this height. */
static LdgLevel *compile_pacer(int ground, const char *enabled)
{
    g_autofree char *items = g_strdup_printf(
        "{'type': 'polygon', 'position': [0, %d], " SQUARE "},"
        "{'type': 'character', 'kind': 'guard', 'position': [50, 0], 'patrol': {'enabled': %s,"
        " 'legs': [{'from': [50, 0], 'steps': ["
        "{'do': 'walk', 'to': [60, 0], 'ticks': 10, 'inputs': [[10, 1]]},"
        "{'do': 'walk', 'to': [50, 0], 'ticks': 10, 'inputs': [[10, -1]]},"
        "{'do': 'wait', 'to': [50, 0], 'ticks': 5, 'inputs': [[5]]}]}]}}",
        ground, enabled);
    return compile_items(items);
}

static void test_tracks(void)
{
    g_autoptr(LdgLevel) sound = compile_pacer(0, "true");
    const LdgCharacter *guard = ldg_level_contents(sound)->characters;
    g_assert_cmpuint(guard->track_ticks, ==, 25);
    g_assert_cmpint(ldg_character_frame(sound, guard, 13).position.x, ==, 57000);

    g_autoptr(LdgLevel) stale = compile_pacer(30, "true");
    guard = ldg_level_contents(stale)->characters;
    g_assert_cmpuint(guard->lap.step_count, ==, 3);
    g_assert_cmpuint(guard->track_ticks, ==, 0);
    g_assert_cmpint(ldg_character_frame(stale, guard, 13).position.y, ==, 30000);

    g_autoptr(LdgLevel) switched_off = compile_pacer(0, "false");
    guard = ldg_level_contents(switched_off)->characters;
    g_assert_cmpuint(guard->lap.stop_count + guard->track_ticks, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/compile/an-object-is-a-tinted-quad", test_object_quad);
    g_test_add_func("/level/compile/an-outline-shows-only-without-an-image", test_model_outline);
    g_test_add_func("/level/compile/lists-each-picture-once", test_pictures_are_shared);
    g_test_add_func("/level/compile/lays-a-texture-in-the-items-space", test_texture_is_laid);
    g_test_add_func("/level/compile/blends-where-an-outline-crosses", test_crossing_is_blended);
    g_test_add_func("/level/compile/a-shape-without-area-does-no-harm", test_no_area);
    g_test_add_func("/level/compile/hidden-layers-collide-and-parallax-ones-do-not", test_layers);
    g_test_add_func("/level/compile/an-empty-level-has-empty-bounds", test_empty);
    g_test_add_func("/level/compile/refuses-an-item-outside-the-world", test_outside_the_world);
    g_test_add_func("/level/compile/finds-the-meshes-in-a-view-in-order", test_find_meshes);
    g_test_add_func("/level/compile/only-a-lap-that-plays-has-a-track", test_tracks);
    return g_test_run();
}
