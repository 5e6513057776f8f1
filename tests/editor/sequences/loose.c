#include "cels.h"
#include "collision_overlay.h"
#include "compile.h"
#include "convoys.h"
#include "editing.h"
#include "scene.h"
#include "stirring.h"
#include "tile_cache.h"

#include "drawn.h"
#include "marionette.h"
#include "scratch.h"

#define RED 0xffff0000
#define LIFT 1
#define GATE 2

static const LdgCamera home = {{0, 0}, 1, {400, 400}, 1};

/* A red lift that goes 100 px to the right in a second, and a red door. */
static LdgDocument *make_yard(void)
{
    return parse_members(
        "'models': {'m': {'size': [40, 20], 'color': '#ff0000'}}, 'layers': [{'items': ["
        "{'type': 'object', 'id': '1', 'model': 'm', 'sequence': {'play': 'once', 'steps':"
        " [{'do': 'move', 'to': [100, 0], 'time': 1}]}},"
        "{'type': 'object', 'id': '2', 'model': 'm', 'position': [0, 100], 'door': 'gate'}]}]");
}

static void add_sequence(GString *text, GRand *random)
{
    int x = g_rand_int_range(random, -150, 150), y = g_rand_int_range(random, -90, 90);
    g_string_append_printf(text,
                           ", 'sequence': {'play': 'back-and-forth', 'pivot': [4, 2], 'steps': ["
                           "{'do': 'move', 'to': [%d, %d], 'time': 0.5},"
                           "{'do': 'rotate', 'angle': %d, 'time': 0.4, 'together': true},"
                           "{'do': 'scale', 'scale': [1.5, 0.75], 'time': 0.2}]}",
                           x, y, g_rand_int_range(random, -200, 200));
}

/* Marionettes, translucent slabs, and coated slabs with a decal, shuffled over three layers. Some
 * move, from outside the view too, and some are doors. */
static LdgDocument *make_jumble(GRand *random)
{
    static const char *const layers[] = {"'parallax': [0.5, 0.5]", "'tint': '#c0ffe0'",
                                         "'opacity': 0.7"};
    static const char *const models[] = {"'m'", "'slab'", "'rock', 'receives': ['moss']"};
    g_autoptr(GString) text = g_string_new("");
    g_string_printf(
        text,
        "'models': {'m': {'size': [56, 48], 'animation': {'file': '%s', 'clip': 'wave'}},"
        "'slab': {'size': [40, 30], 'color': '#3060ffb0'}, 'rock': {'size': [40, 30]},"
        "'spot': {'size': [12, 12], 'color': '#ffff00'}},"
        "'receivers': {'moss': {'coat': {'color': '#00c00080'}}}, 'layers': [",
        scratch_write("m.rig.json", MARIONETTE, -1));
    for (int layer = 0; layer < 3; layer++) {
        g_string_append_printf(text, "%s{%s, 'items': [", layer ? "," : "", layers[layer]);
        for (int i = 0; i < 8; i++) {
            int id = 1 + 8 * layer + i, model = g_rand_int_range(random, 0, 3);
            int x = g_rand_int_range(random, -130, 130), y = g_rand_int_range(random, -50, 50);
            g_string_append_printf(
                text, "%s{'type': 'object', 'id': '%d', 'model': %s, 'position': [%d, %d]",
                i ? "," : "", id, models[model], x, y);
            if (g_rand_boolean(random))
                add_sequence(text, random);
            g_string_append(text, i == 3 ? ", 'door': 'gate'}" : "}");
            if (model == 2)
                g_string_append_printf(
                    text, ", {'type': 'decal', 'model': 'spot', 'on': '%d', 'position': [%d, %d]}",
                    id, x, y);
        }
        g_string_append(text, "]}");
    }
    return parse_members(g_string_append(text, "]")->str);
}

static void ignore(void *data G_GNUC_UNUSED)
{
}

static Image *compose(LdgTileCache *tiles, LdgCels *cels, int64_t tick)
{
    LdgCamera camera = ldg_cels_get_camera(cels);
    while (ldg_tile_cache_prepare(tiles, camera) > 0)
        g_main_context_iteration(NULL, TRUE);
    Image *image =
        image_new((int)camera.size.x * camera.density, (int)camera.size.y * camera.density);
    g_autoptr(cairo_t) cr = cairo_create(image);
    ldg_tile_cache_paint(tiles, cr, camera);
    cairo_scale(cr, camera.density, camera.density);
    for (uint32_t i = 0; i < ldg_cels_count(cels); i++) {
        ldg_cels_advance(cels, i, tick);
        LdgCel cel = ldg_cels_get(cels, i);
        if (cel.image) {
            cairo_set_source_surface(cr, cel.image, cel.area.x, cel.area.y);
            cairo_paint(cr);
        }
    }
    return image;
}

static LdgPixel pixel_at(Image *image, int x, int y)
{
    return image_pixel(image, 200 + x, 200 + y);
}

/* Where slanted edges cross, smoothing them one by one gives other pixels than doing it at once. */
static int count_unlike(Image *a, Image *b)
{
    int count = 0;
    for (int y = 0; y < cairo_image_surface_get_height(a); y++) {
        for (int x = 0; x < cairo_image_surface_get_width(a); x++) {
            LdgPixel one = image_pixel(a, x, y), other = image_pixel(b, x, y);
            bool is_unlike = false;
            for (int shift = 0; shift < 32; shift += 8)
                is_unlike |= ABS((int)(one >> shift & 0xff) - (int)(other >> shift & 0xff)) > 40;
            count += is_unlike;
        }
    }
    return count;
}

static void a_scene_has_it_where_it_is(void)
{
    g_autoptr(LdgDocument) document = make_yard();
    g_autoptr(LdgLevel) level = ldg_document_compile(document, NULL);
    g_autoptr(LdgPictures) pictures = ldg_pictures_new("/");
    for (int tick = 0; tick <= 60; tick += 30) {
        g_autoptr(Image) image = image_new(400, 40);
        ldg_draw_scene(image, level, pictures, tick, (LdgView){{-20, -20}, 1});
        g_assert_cmpint(image_inked(image).x, ==, tick * 100 / 60);
        g_assert_cmpint(image_inked(image).width, ==, 40);
    }
}

static void the_canvas_matches_a_game(void)
{
    g_autoptr(LdgPictures) pictures = ldg_pictures_new("/");
    for (guint32 seed = 0; seed < 6; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(LdgDocument) document = make_jumble(random);
        g_autoptr(LdgLevel) level = ldg_document_compile(document, NULL);
        g_autoptr(LdgSketch) sketch = ldg_sketch_new(document, pictures);
        g_autoptr(LdgTileCache) tiles = ldg_tile_cache_new(sketch, ignore, NULL);
        LdgCamera camera = {{20, -8}, 1, {160, 120}, 1 + (int)seed % 2};
        g_autoptr(LdgCels) cels = ldg_cels_new(sketch, camera);
        for (int tick = 0; tick < 84; tick += 13) {
            g_autoptr(Image) shown = compose(tiles, cels, tick);
            g_autoptr(Image) wanted = image_new(160 * camera.density, 120 * camera.density);
            ldg_draw_scene(wanted, level, pictures, tick, ldg_camera_pixel_view(camera));
            g_assert_cmpint(count_unlike(wanted, shown), <=, 12);
        }
    }
}

static void a_recording_knows_all_that_changes(void)
{
    g_autoptr(LdgPictures) pictures = ldg_pictures_new("/");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(LdgDocument) document = make_jumble(random);
    g_autoptr(LdgLevel) level = ldg_document_compile(document, NULL);
    LdgView view = {{-300, -200}, 1};
    g_autoptr(Image) before = image_new(600, 400);
    g_autoptr(Image) after = image_new(600, 400);
    ldg_draw_scene(before, level, pictures, 5, view);
    ldg_draw_scene(after, level, pictures, 35, view);
    cairo_region_t *was = ldg_find_stirring(level, &(LdgStaging){.tick = 5}, view, 600, 400);
    cairo_region_t *is = ldg_find_stirring(level, &(LdgStaging){.tick = 35}, view, 600, 400);
    g_assert_cmpint(count_unlike(before, after), >, 1000);
    for (int y = 0; y < 400; y++)
        for (int x = 0; x < 600; x++)
            if (!cairo_region_contains_point(was, x, y) && !cairo_region_contains_point(is, x, y))
                g_assert_cmphex(image_pixel(before, x, y), ==, image_pixel(after, x, y));
    cairo_region_destroy(was);
    cairo_region_destroy(is);
}

static void tiles_have_neither_lifts_nor_doors(void)
{
    g_autoptr(LdgDocument) document = make_yard();
    g_autoptr(LdgPictures) pictures = ldg_pictures_new("/");
    g_autoptr(LdgSketch) sketch = ldg_sketch_new(document, pictures);
    g_autoptr(LdgTileCache) tiles = ldg_tile_cache_new(sketch, ignore, NULL);
    g_autoptr(LdgCels) shut = ldg_cels_new(sketch, home);
    g_autoptr(Image) image = compose(tiles, shut, 60);
    g_assert_cmphex(pixel_at(image, 0, 0), ==, 0);
    g_assert_cmphex(pixel_at(image, 100, 0), ==, RED);
    g_assert_cmphex(pixel_at(image, 0, 100), ==, RED);
    for (uint32_t i = 0; i < ldg_cels_count(shut); i++)
        g_assert_false(ldg_cels_advance(shut, i, 90));

    LdgLooseState state = {.gone = {&(LdgId){GATE}, 1}, .holds_still = true};
    g_autoptr(LdgCels) open = ldg_cels_new_with(sketch, home, state);
    g_autoptr(Image) other = compose(tiles, open, 60);
    g_assert_cmphex(pixel_at(other, 0, 0), ==, RED);
    g_assert_cmphex(pixel_at(other, 100, 0), ==, 0);
    g_assert_cmphex(pixel_at(other, 0, 100), ==, 0);
}

static void a_convoy_has_no_seams(void)
{
    g_autoptr(LdgDocument) still = parse_members(
        "'models': {'m': {'size': [20, 20], 'color': '#ff0000'}}, 'layers': [{'items': ["
        "{'type': 'object', 'id': '1', 'model': 'm', 'position': [-10, 0]},"
        "{'type': 'object', 'id': '2', 'model': 'm', 'position': [10, 0]}]}]");
    LdgSequenceStep step = ldg_default_sequence_step(LDG_ACTION_ROTATE);
    step.angle = 60 * LDG_DEGREE;
    g_autoptr(LdgEdit) edit = ldg_edit_begin(still);
    ldg_edit_set_motion(edit, (LdgIds){(const LdgId[]){1, 2}, 2},
                        &(LdgItemSequence){.steps = &step, .step_count = 1});
    g_autoptr(LdgDocument) document = ldg_edit_finish(edit, NULL);
    g_autoptr(LdgPictures) pictures = ldg_pictures_new("/");
    g_autoptr(LdgSketch) earlier = ldg_sketch_new(still, pictures);
    g_autoptr(LdgSketch) sketch = ldg_sketch_follow(earlier, document);
    g_autoptr(LdgTileCache) tiles = ldg_tile_cache_new(sketch, ignore, NULL);
    g_autoptr(LdgCels) cels = ldg_cels_new(sketch, home);
    g_autoptr(Image) image = compose(tiles, cels, 30);
    for (int x = -8; x < 8; x++)
        g_assert_cmphex(pixel_at(image, x, 0), ==, RED);

    g_autoptr(LdgSketch) undone = ldg_sketch_follow(sketch, still);
    g_autoptr(LdgCels) none = ldg_cels_new(undone, home);
    g_assert_cmpuint(ldg_cels_count(cels), ==, 1);
    g_assert_cmpuint(ldg_cels_count(none), ==, 0);
}

static LdgId pick(LdgSession *session, int64_t tick, double x, double y)
{
    g_autoptr(GArray) hits = ldg_session_pick(session, home, tick, (LdgVector){200 + x, 200 + y});
    return hits->len > 0 ? g_array_index(hits, LdgId, 0) : 0;
}

static void is_picked_where_it_is_and_was_placed(void)
{
    g_autoptr(LdgDocument) document = make_yard();
    g_autoptr(LdgSession) session = ldg_session_new_for_document(document, NULL, NULL);
    g_assert_cmpuint(pick(session, 0, 100, 0), ==, 0);
    g_assert_cmpuint(pick(session, 60, 100, 0), ==, LIFT);
    g_assert_cmpuint(pick(session, 60, 50, 0), ==, 0);
    g_assert_cmpuint(pick(session, 60, 0, 0), ==, LIFT);
    g_assert_cmpuint(pick(session, 60, 0, 100), ==, GATE);
    ldg_session_hold_still(session, true);
    g_assert_cmpuint(pick(session, 60, 100, 0), ==, 0);
}

static void collides_where_it_is(void)
{
    g_autoptr(LdgDocument) document = make_yard();
    g_autoptr(LdgPictures) pictures = ldg_pictures_new("/");
    g_autoptr(LdgSketch) sketch = ldg_sketch_new(document, pictures);
    g_autoptr(Image) image = image_new(400, 400);
    g_autoptr(cairo_t) cr = cairo_create(image);
    ldg_draw_tile_collision(cr, sketch, ldg_camera_view(home));
    g_assert_cmpint(image_inked(image).width, ==, 0);
    LdgLooseState open = {.gone = {&(LdgId){GATE}, 1}};
    ldg_draw_moving_collision(cr, sketch, open, 60, ldg_camera_view(home));
    ldg_draw_door_collision(cr, sketch, open, ldg_camera_view(home));
    g_assert_cmphex(pixel_at(image, 100, 0), !=, 0);
    g_assert_cmphex(pixel_at(image, 0, 0), ==, 0);
    g_assert_cmphex(pixel_at(image, 0, 100), ==, 0);
    ldg_draw_door_collision(cr, sketch, (LdgLooseState){0}, ldg_camera_view(home));
    g_assert_cmphex(pixel_at(image, 0, 100), !=, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/editor/loose/a-scene-has-it-where-it-is", a_scene_has_it_where_it_is);
    g_test_add_func("/editor/loose/the-canvas-matches-a-game", the_canvas_matches_a_game);
    g_test_add_func("/editor/loose/a-recording-knows-all-that-changes",
                    a_recording_knows_all_that_changes);
    g_test_add_func("/editor/loose/tiles-have-neither-lifts-nor-doors",
                    tiles_have_neither_lifts_nor_doors);
    g_test_add_func("/editor/loose/a-convoy-has-no-seams", a_convoy_has_no_seams);
    g_test_add_func("/editor/loose/is-picked-where-it-is-and-was-placed",
                    is_picked_where_it_is_and_was_placed);
    g_test_add_func("/editor/loose/collides-where-it-is", collides_where_it_is);
    return g_test_run();
}
