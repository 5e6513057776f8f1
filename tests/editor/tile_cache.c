#include "tile_cache.h"

#include "revision.h"

#define BLOCKS 40

/* Four tiles by two, whose corners lie at multiples of 256 px. */
static const LdgCamera home = {.middle = {512, 256}, .zoom = 1, .size = {1024, 512}, .density = 1};

typedef struct {
    LdgPictures *pictures;
    LdgDocument *document;
    LdgRevision *revision;
    LdgSketch *sketch;
    LdgTileCache *cache;
} Fixture;

static void add_item(LdgDocumentLayer *layer, LdgItemType type, int x, int y)
{
    LdgItem *item = ldg_item_new(type);
    item->transform.position = (LdgPoint){x * LDG_PIXEL, y * LDG_PIXEL};
    ldg_item_list_append(layer->items, item);
}

/* Translucent blocks, so that a pixel that is drawn twice shows. The first lies inside one tile.
 * Bit n of `left_out` leaves out block n. */
static LdgDocument *build_level(uint64_t left_out)
{
    LdgDocument *document = ldg_document_new("/");
    LdgModel *model = ldg_document_add_model(document, "block");
    model->size = (LdgPoint){100 * LDG_PIXEL, 60 * LDG_PIXEL};
    model->color = 0x4080c080;
    ldg_document_add_kind(document, "guard");
    LdgDocumentLayer *layer = ldg_document_add_layer(document, "Ground");
    for (int i = 0; i < BLOCKS; i++) {
        if (!(left_out >> i & 1))
            add_item(layer, LDG_ITEM_OBJECT, 100 + i * 173 % 900, 100 + i * 59 % 400);
    }
    add_item(layer, LDG_ITEM_CHARACTER, 100, 0);
    ldg_document_derive_ids(document);
    return document;
}

static void ignore(void *data G_GNUC_UNUSED)
{
}

/* Takes over the document. */
static void show(Fixture *fixture, LdgDocument *document)
{
    g_clear_pointer(&fixture->document, ldg_document_unref);
    g_clear_pointer(&fixture->revision, ldg_revision_unref);
    fixture->document = document;
    fixture->revision = ldg_revision_new(document, fixture->pictures, NULL);
    LdgSketch *earlier = fixture->sketch;
    fixture->sketch = earlier ? ldg_sketch_follow(earlier, document)
                              : ldg_sketch_new(document, fixture->pictures);
    g_clear_pointer(&earlier, ldg_sketch_unref);
    if (fixture->cache)
        ldg_tile_cache_set_sketch(fixture->cache, fixture->sketch);
    else
        fixture->cache = ldg_tile_cache_new(fixture->sketch, ignore, NULL);
}

static void set_up(Fixture *fixture, const void *data G_GNUC_UNUSED)
{
    fixture->pictures = ldg_pictures_new("/");
    show(fixture, build_level(0));
}

static void tear_down(Fixture *fixture, const void *data G_GNUC_UNUSED)
{
    ldg_tile_cache_free(fixture->cache);
    ldg_sketch_unref(fixture->sketch);
    ldg_revision_unref(fixture->revision);
    ldg_document_unref(fixture->document);
    ldg_pictures_unref(fixture->pictures);
}

static void settle(Fixture *fixture, LdgCamera camera)
{
    while (ldg_tile_cache_prepare(fixture->cache, camera) > 0)
        g_main_context_iteration(NULL, TRUE);
}

static cairo_surface_t *new_image(LdgCamera camera)
{
    return cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)camera.size.x * camera.density,
                                      (int)camera.size.y * camera.density);
}

/* The share of bytes in which the cache's picture is clearly off the level, drawn in one piece. */
static double share_wrong(Fixture *fixture, LdgCamera camera)
{
    cairo_surface_t *actual = new_image(camera), *expected = new_image(camera);
    cairo_t *cr = cairo_create(actual);
    ldg_tile_cache_paint(fixture->cache, cr, camera);
    cairo_destroy(cr);
    const LdgContents *contents = fixture->revision->contents;
    for (uint32_t i = 0; i < contents->layer_count; i++)
        ldg_draw_layers(
            expected, fixture->revision->level, fixture->pictures, i, 1,
            ldg_layer_view(&contents->layers[i], ldg_camera_pixel_view(camera), camera.middle));

    const uint8_t *a = cairo_image_surface_get_data(actual);
    const uint8_t *b = cairo_image_surface_get_data(expected);
    int size = cairo_image_surface_get_stride(actual) * cairo_image_surface_get_height(actual);
    int wrong = 0;
    for (int i = 0; i < size; i++)
        wrong += ABS(a[i] - b[i]) > 8;
    cairo_surface_destroy(actual);
    cairo_surface_destroy(expected);
    return (double)wrong / size;
}

static void move_item(Fixture *fixture, uint32_t index, LdgFixed distance)
{
    const LdgDocumentLayer *layer = g_ptr_array_index(fixture->document->layers, 0);
    g_autoptr(LdgItem) item = ldg_item_copy(ldg_item_list_get(layer->items, index));
    item->transform.position.x += distance;
    show(fixture, ldg_document_replace_items(fixture->document, &item, 1));
}

static void test_tiles_join_into_the_level(Fixture *fixture, const void *data G_GNUC_UNUSED)
{
    const LdgCamera cameras[] = {home, {{-3.3, 70.7}, 0.37, {701, 333}, 2}};
    for (size_t i = 0; i < G_N_ELEMENTS(cameras); i++) {
        settle(fixture, cameras[i]);
        g_assert_cmpfloat(share_wrong(fixture, cameras[i]), <, 1e-4);
    }
}

static void test_a_parallax_layer_keeps_its_tiles(Fixture *fixture, const void *data G_GNUC_UNUSED)
{
    LdgDocument *document = build_level(0);
    LdgDocumentLayer *layer = ldg_document_add_layer(document, "Mist");
    layer->parallax_x = LDG_SCALE_ONE / 2;
    add_item(layer, LDG_ITEM_OBJECT, 200, 200);
    ldg_document_derive_ids(document);
    show(fixture, document);
    LdgCamera camera = ldg_camera_pan(home, (LdgVector){-20, 0});
    settle(fixture, camera);
    camera = ldg_camera_pan(camera, (LdgVector){-100, 0});
    g_assert_cmpuint(ldg_tile_cache_prepare(fixture->cache, camera), ==, 0);
    g_assert_cmpfloat(share_wrong(fixture, camera), ==, 0);
}

static void test_old_tiles_stand_in_after_a_zoom(Fixture *fixture, const void *data G_GNUC_UNUSED)
{
    g_assert_cmpfloat(share_wrong(fixture, home), >, 0.3);
    settle(fixture, home);
    LdgCamera closer = ldg_camera_zoom_about(home, 1.5, (LdgVector){300, 200});
    uint32_t missing = ldg_tile_cache_prepare(fixture->cache, closer);
    g_assert_cmpuint(missing, >, 0);
    for (; missing > 0; missing = ldg_tile_cache_prepare(fixture->cache, closer)) {
        g_assert_cmpfloat(share_wrong(fixture, closer), <, 0.05);
        g_main_context_iteration(NULL, TRUE);
    }
}

static void test_redraws_only_what_changed_and_at_once(Fixture *fixture,
                                                       const void *data G_GNUC_UNUSED)
{
    settle(fixture, home);
    g_autoptr(LdgSketch) before = ldg_sketch_ref(fixture->sketch);
    move_item(fixture, BLOCKS, 300 * LDG_PIXEL); /* the character */
    move_item(fixture, 0, 256 * LDG_PIXEL);
    for (int i = 0; i < 8; i++) {
        LdgTileKey key = {.density = 1, .scale = 1, .column = i % 4, .row = i / 4};
        g_assert_cmpint(ldg_tile_differs(&key, before, fixture->sketch), ==, i < 2);
    }
    g_assert_cmpuint(ldg_tile_cache_prepare(fixture->cache, home), ==, 0);
    g_assert_cmpfloat(share_wrong(fixture, home), ==, 0);
}

static void test_shows_any_edit(Fixture *fixture, const void *data G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 20; i++) {
        ldg_tile_cache_prepare(fixture->cache, home); /* so that edits overtake tiles */
        uint64_t one = 1ULL << g_rand_int_range(random, 0, BLOCKS);
        show(fixture, build_level(one | 1ULL << g_rand_int_range(random, 0, 63)));
        settle(fixture, home);
        g_assert_cmpfloat(share_wrong(fixture, home), ==, 0);
        move_item(fixture, (uint32_t)g_rand_int_range(random, 0, BLOCKS - 2), 70 * LDG_PIXEL);
    }
}

static void test_keeps_a_bounded_number(Fixture *fixture, const void *data G_GNUC_UNUSED)
{
    LdgCamera camera = home;
    for (int i = 0; i < LDG_MAX_TILES / 4; i++) {
        camera = ldg_camera_pan(camera, (LdgVector){1024, 0});
        settle(fixture, camera);
        g_assert_cmpuint(ldg_tile_cache_count(fixture->cache), <=, LDG_MAX_TILES);
    }
    g_assert_cmpuint(ldg_tile_cache_prepare(fixture->cache, home), ==, 8);
}

static void add_test(const char *path, void (*test)(Fixture *, const void *))
{
    g_test_add(path, Fixture, NULL, set_up, test, tear_down);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_test("/editor/tiles/join-into-the-level", test_tiles_join_into_the_level);
    add_test("/editor/tiles/a-parallax-layer-keeps-its-tiles",
             test_a_parallax_layer_keeps_its_tiles);
    add_test("/editor/tiles/old-tiles-stand-in-after-a-zoom", test_old_tiles_stand_in_after_a_zoom);
    add_test("/editor/tiles/redraws-only-what-changed-and-at-once",
             test_redraws_only_what_changed_and_at_once);
    add_test("/editor/tiles/shows-any-edit", test_shows_any_edit);
    add_test("/editor/tiles/keeps-a-bounded-number", test_keeps_a_bounded_number);
    return g_test_run();
}
