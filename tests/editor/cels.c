#include "appearance.h"
#include "scene.h"
#include "tile_cache.h"

#include "drawn.h"
#include "marionette.h"
#include "scratch.h"

/* Marionettes and translucent slabs, shuffled over three layers. One is faded, and one has
 * parallax. The second has two characters. */
static LdgDocument *make_jumble(GRand *random)
{
    static const char *const layers[] = {"'parallax': [0.5, 0.5]", "'tint': '#c0ffe0'",
                                         "'opacity': 0.7"};
    g_autoptr(GString) text = g_string_new("");
    g_string_printf(
        text,
        "'models': {'m': {'size': [56, 48], 'animation': {'file': '%s', 'clip': 'wave'}},"
        "'slab': {'size': [40, 30], 'color': '#3060ffb0'}}, 'kinds': {'k': {}}, 'layers': [",
        scratch_write("m.rig.json", MARIONETTE, -1));
    for (int layer = 0; layer < 3; layer++) {
        g_string_append_printf(text, "%s{%s, 'items': [", layer ? "," : "", layers[layer]);
        for (int i = 0; i < 8; i++) {
            const char *model = g_rand_boolean(random) ? "m" : "slab";
            int x = g_rand_int_range(random, -70, 70), y = g_rand_int_range(random, -50, 50);
            g_string_append_printf(
                text, "%s{'type': 'object', 'model': '%s', 'position': [%d, %d], 'rotation': %d}",
                i ? "," : "", model, x, y, 90 * g_rand_int_range(random, 0, 4));
        }
        for (int i = 0; layer == 1 && i < 2; i++)
            g_string_append_printf(
                text, ", {'type': 'character', 'kind': 'k', 'patrol': false, 'position': [%d, 20]}",
                g_rand_int_range(random, -50, 90));
        g_string_append(text, "]}");
    }
    return parse_members(g_string_append(text, "]")->str);
}

static void ignore(void *data G_GNUC_UNUSED)
{
}

static Image *compose(LdgTileCache *tiles, LdgCels *cels, LdgCamera camera, int64_t tick)
{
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
        cairo_set_source_surface(cr, cel.image, cel.area.x, cel.area.y);
        cairo_paint(cr);
    }
    return image;
}

static void add_characters(Image *image, const LdgRevision *revision, const LdgSketch *sketch,
                           LdgCels *cels, LdgCamera camera, int64_t tick)
{
    g_autoptr(cairo_t) cr = cairo_create(image);
    cairo_scale(cr, camera.density, camera.density);
    g_autoptr(GArray) actors = ldg_list_actors(sketch->document, revision);
    g_assert_cmpuint(actors->len, ==, 2);
    for (guint i = 0; i < actors->len; i++) {
        const LdgActor *actor = &g_array_index(actors, LdgActor, i);
        g_auto(LdgAppearance) appearance =
            ldg_actor_appear(actor, tick, (LdgAttention){0}, sketch, camera);
        ldg_appearance_recede(&appearance, actor, cels);
        ldg_draw_appearance(cr, &appearance);
    }
}

static void test_matches_a_game(void)
{
    g_autoptr(LdgPictures) pictures = ldg_pictures_new("/");
    for (guint32 seed = 0; seed < 6; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(LdgDocument) document = make_jumble(random);
        g_autoptr(LdgRevision) revision = ldg_revision_new(document, pictures, NULL);
        g_autoptr(LdgSketch) sketch = ldg_sketch_new(document, pictures);
        g_autoptr(LdgTileCache) tiles = ldg_tile_cache_new(sketch, ignore, NULL);
        LdgCamera camera = {{20, -8}, 1, {160, 120}, 1 + (int)seed % 2};
        g_autoptr(LdgCels) cels = ldg_cels_new(sketch, camera);
        g_assert_cmpuint(ldg_cels_count(cels), >, 3);
        for (int tick = 0; tick < 60; tick += 13) {
            g_autoptr(Image) shown = compose(tiles, cels, camera, tick);
            add_characters(shown, revision, sketch, cels, camera, tick);
            g_autoptr(Image) wanted = image_new(160 * camera.density, 120 * camera.density);
            ldg_draw_scene(wanted, revision->level, pictures, tick, ldg_camera_pixel_view(camera));
            g_assert_cmpint(image_difference(wanted, 0, 0, shown), <=, 4);
        }
    }
}

typedef struct {
    LdgPictures *pictures;
    LdgSketch *sketch;
    LdgTileCache *tiles;
} Alone;

static void set_up(Alone *alone, const void *data G_GNUC_UNUSED)
{
    g_autofree char *members = g_strdup_printf(
        "'models': {'m': {'size': [56, 48], 'animation': {'file': '%s', 'clip': 'wave'}}},"
        "'layers': [{'items': [{'type': 'object', 'model': 'm'}]}]",
        scratch_write("m.rig.json", MARIONETTE, -1));
    g_autoptr(LdgDocument) document = parse_members(members);
    alone->pictures = ldg_pictures_new("/");
    alone->sketch = ldg_sketch_new(document, alone->pictures);
    alone->tiles = ldg_tile_cache_new(alone->sketch, ignore, NULL);
}

static void tear_down(Alone *alone, const void *data G_GNUC_UNUSED)
{
    ldg_tile_cache_free(alone->tiles);
    ldg_sketch_unref(alone->sketch);
    ldg_pictures_unref(alone->pictures);
}

static void test_redraws_only_changes(Alone *alone, const void *data G_GNUC_UNUSED)
{
    g_autoptr(LdgCels) cels = ldg_cels_new(alone->sketch, (LdgCamera){{0, 0}, 1, {100, 100}, 1});
    g_assert_true(ldg_cels_advance(cels, 0, 0));
    int changes = 0;
    for (int tick = 1; tick <= 60; tick++)
        changes += ldg_cels_advance(cels, 0, tick);
    g_assert_cmpint(changes, >=, 2);
    g_assert_cmpint(changes, <=, 4);
}

static void test_tiny_is_still(Alone *alone, const void *data G_GNUC_UNUSED)
{
    LdgCamera far = {{0, 0}, 0.125, {100, 100}, 1};
    g_autoptr(LdgCels) cels = ldg_cels_new(alone->sketch, far);
    g_assert_cmpuint(ldg_cels_count(cels), ==, 0);
    g_autoptr(Image) image = compose(alone->tiles, cels, far, 0);
    g_assert_cmpint(image_inked(image).height, ==, 6);
}

static void test_under_overlays(Alone *alone, const void *data G_GNUC_UNUSED)
{
    LdgCamera camera = {{0, 0}, 1, {100, 100}, 1};
    g_autoptr(LdgCels) cels = ldg_cels_new(alone->sketch, camera);
    g_autoptr(Image) overlays = image_new(100, 100);
    g_autoptr(cairo_t) cr = cairo_create(overlays);
    cairo_rectangle(cr, 0, 50, 100, 1);
    cairo_fill(cr);
    ldg_cels_cover(cels, overlays);
    g_autoptr(Image) image = compose(alone->tiles, cels, camera, 0);
    g_assert_cmphex(image_pixel(image, 30, 49), ==, 0xffff0000);
    g_assert_cmphex(image_pixel(image, 30, 50), ==, 0xff000000);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/editor/cels/with-tiles-and-characters-look-as-the-level-drawn-in-order",
                    test_matches_a_game);
    g_test_add("/editor/cels/are-drawn-again-only-when-they-change", Alone, NULL, set_up,
               test_redraws_only_changes, tear_down);
    g_test_add("/editor/cels/a-tiny-one-is-a-still-in-its-tile", Alone, NULL, set_up,
               test_tiny_is_still, tear_down);
    g_test_add("/editor/cels/lie-under-the-overlays", Alone, NULL, set_up, test_under_overlays,
               tear_down);
    return g_test_run();
}
