#include "model_edits.h"
#include "drawn.h"
#include "fields.h"
#include "fixed.h"
#include "item_geometry.h"
#include "model_picture.h"
#include "pictured.h"
#include "prefabs.h"
#include "region.h"
#include "relink.h"
#include "scatter.h"
#include "scratch.h"
#include "specimen.h"
#include "stage.h"

#include <math.h>

/* Its folder is the scratch one. */
static LdgEdit *begin(const char *members)
{
    g_autoptr(LdgDocument) document = parse_members(members);
    g_free(document->folder);
    document->folder = g_path_get_dirname(scratch_path("level"));
    return ldg_edit_begin(document);
}

static LdgDocument *finish(LdgEdit *edit)
{
    g_autoptr(GError) error = NULL;
    LdgDocument *document = ldg_edit_finish(edit, &error);
    g_assert_no_error(error);
    return document;
}

static const LdgModel *adopt(LdgEdit *edit, const char *path, LdgPatch frame, LdgFit fit)
{
    uint32_t model = ldg_edit_adopt_artwork(edit, (LdgArtwork){path, frame, NULL}, fit,
                                            LDG_COLLISION_SOLID, NULL);
    return ldg_edit_peek(edit)->models->pdata[model];
}

#define EMPTY "'layers': [{'items': []}]"
#define WHOLE ((LdgPatch){0})

static void test_overriding_collision(void)
{
    g_autoptr(LdgEdit) edit = begin(EMPTY);
    LdgArtwork plank = {.path = picture_write_rows("plank.png", "####|")};
    uint32_t model = ldg_edit_adopt_artwork(edit, plank, LDG_FIT_BOX, LDG_COLLISION_ONE_WAY, NULL);
    LdgId usual = ldg_edit_add_object(edit, 0, model, LDG_IDENTITY);
    LdgId solid = ldg_edit_add_object(edit, 0, model, LDG_IDENTITY);
    ldg_edit_set_object_collision(edit, usual, LDG_COLLISION_ONE_WAY);
    ldg_edit_set_object_collision(edit, solid, LDG_COLLISION_SOLID);
    ldg_edit_model(edit, model)->collision = LDG_COLLISION_HAZARD;
    g_autoptr(LdgDocument) document = finish(edit);
    g_assert_cmpint(ldg_item_collision(document, ldg_document_find_item(document, usual)), ==,
                    LDG_COLLISION_HAZARD);
    g_assert_cmpint(ldg_item_collision(document, ldg_document_find_item(document, solid)), ==,
                    LDG_COLLISION_SOLID);
}

static void test_adopting(void)
{
    g_autoptr(LdgEdit) edit = begin(EMPTY);
    const char *path = picture_write_rows("art/box.png", "####|####|");
    const LdgModel *model = adopt(edit, path, WHOLE, LDG_FIT_TRACED);
    g_assert_cmpstr(model->name, ==, "box");
    g_assert_cmpstr(model->image, ==, "art/box.png");
    assert_at(model->size, 4, 2);
    g_assert_cmpuint(model->outline_count, ==, 0);
    g_assert_true(adopt(edit, path, WHOLE, LDG_FIT_BOX) == model);

    const LdgModel *frame = adopt(edit, path, (LdgPatch){2, 0, 2, 1}, LDG_FIT_BOX);
    g_assert_cmpstr(frame->name, ==, "box 2,0");
    assert_at(frame->size, 2, 1);
    assert_at(frame->frame.origin, 2, 0);
    assert_at(frame->image_size, 4, 2);
    g_autoptr(LdgDocument) document = finish(edit);
    g_assert_cmpuint(document->models->len, ==, 2);
}

static void test_broken_picture(void)
{
    g_autoptr(LdgEdit) edit = begin(EMPTY);
    g_autoptr(GError) error = NULL;
    LdgArtwork artwork = {.path = scratch_write("torn.png", "no picture", -1)};
    g_assert_cmpuint(
        ldg_edit_adopt_artwork(edit, artwork, LDG_FIT_BOX, LDG_COLLISION_SOLID, &error), ==,
        LDG_NO_INDEX);
    assert_contains(error->message, "torn.png");
    g_assert_cmpuint(ldg_edit_peek(edit)->models->len, ==, 0);
}

static bool is_in_disc(int x, int y)
{
    return hypot(x - 99.5, y - 99.5) < 100;
}

static bool is_in_ramp(int x, int y)
{
    return x >= 2 * (31 - y);
}

static bool is_in_crate(int x, int y)
{
    return MIN(x, 31 - x) + MIN(y, 31 - y) > 1;
}

static void assert_outline(const LdgModel *model, uint32_t most, double area, double error)
{
    g_autoptr(LdgRegion) region = ldg_region_new(model->outline, model->outline_count);
    g_assert_cmpuint(model->outline_count, <=, most);
    g_assert_cmpfloat_with_epsilon(ldg_region_area(region), area, area * error);
}

static void test_tracing(void)
{
    g_autoptr(LdgEdit) edit = begin(EMPTY);
    const char *disc = picture_write("disc.png", 200, 200, is_in_disc);
    assert_outline(adopt(edit, disc, WHOLE, LDG_FIT_TRACED), 20, G_PI * 10000, 0.04);
    assert_outline(
        adopt(edit, picture_write("ramp.png", 64, 32, is_in_ramp), WHOLE, LDG_FIT_TRACED), 5, 1056,
        0.05);
    const char *crate = picture_write("crate.png", 32, 32, is_in_crate);
    g_assert_cmpuint(adopt(edit, crate, WHOLE, LDG_FIT_TRACED)->outline_count, ==, 0);
    g_autoptr(LdgSheet) sheet = ldg_sheet_open(disc, 0, NULL);
    ldg_edit_trace_model(edit, 0, sheet, 1);
    assert_outline(ldg_edit_peek(edit)->models->pdata[0], 80, G_PI * 10000, 0.01);
    ldg_edit_trace_model(edit, 0, sheet, 0);
    assert_outline(ldg_edit_peek(edit)->models->pdata[0], 9, G_PI * 10000, 0.15);
}

static void test_resizing(void)
{
    g_autoptr(LdgEdit) edit = begin("'models': {'m': {'size': [40, 20]}}, " EMPTY);
    ldg_edit_outline_model(edit, 0, (LdgPoint[]){AT(-20, 10), AT(20, -10), AT(20, 10)}, 3);
    ldg_edit_set_model_scaling(edit, 0, LDG_SCALING_NINE_SLICE);
    ldg_edit_resize_model(edit, 0, AT(80, 10));
    const LdgModel *model = ldg_edit_peek(edit)->models->pdata[0];
    assert_at(model->outline[1], 40, -5);
    g_assert_cmpint(model->borders.left, ==, PX(10));
    g_assert_cmpint(model->borders.top, ==, PX(2.5));
    ldg_edit_set_model_borders(edit, 0, (LdgBox){PX(50), -1, PX(50), 0});
    g_assert_cmpint(model->borders.right, ==, PX(30));
    g_assert_cmpint(model->borders.top, ==, 0);
    ldg_document_unref(finish(edit));
}

static void test_replacing(void)
{
    g_autoptr(LdgEdit) edit =
        begin("'models': {'a': {'size': [40, 20]}, 'b': {'size': [10, 40]}}, " EMPTY);
    LdgId id = ldg_edit_add_object(edit, 0, 0, (LdgTransform){AT(5, 5), -200000, 100000, 0});
    LdgBox before = ldg_items_bounds(ldg_edit_peek(edit), (LdgIds){&id, 1});
    ldg_edit_replace_model(edit, (LdgIds){&id, 1}, 1);
    g_autoptr(LdgDocument) document = finish(edit);
    const LdgItem *item = ldg_document_locate(document, id, NULL);
    LdgBox after = ldg_item_bounds(document, item);
    g_assert_cmpmem(&before, sizeof before, &after, sizeof after);
    g_assert_cmpuint(item->object->model, ==, 1);
    g_assert_cmpint(item->transform.scale_x, <, 0);
}

static void test_specimens(void)
{
    g_autoptr(LdgDocument) document =
        parse_members("'models': {'a': {}, 'b': {'size': [10, 40]}}, " EMPTY);
    g_autoptr(LdgDocument) specimen = ldg_specimen_of_model(document, 1, 200000, 50000);
    LdgBox box = ldg_specimen_bounds(specimen);
    assert_at(((LdgPoint){box.right, box.bottom}), 10, 10);

    g_autoptr(LdgDocument) renamed = parse_members("'models': {'a': {}, 'c': {}}, " EMPTY);
    g_autoptr(LdgDocument) fewer = parse_members("'models': {'b': {}}, " EMPTY);
    g_assert_cmpuint(ldg_track_definition(document->models, 1, renamed->models), ==, 1);
    g_assert_cmpuint(ldg_track_definition(document->models, 1, fewer->models), ==, 0);
    g_assert_cmpuint(ldg_track_definition(document->models, 0, fewer->models), ==, LDG_NO_INDEX);
}

static void test_reverting(void)
{
    g_autoptr(LdgEdit) edit = begin("'models': {'a': {}, 'b': {}}, " EMPTY);
    LdgId ids[3];
    for (int i = 0; i < 3; i++)
        ids[i] = ldg_edit_add_object(edit, 0, 0, (LdgTransform){AT(i * 50, 0), 100000, 100000, 0});
    ldg_edit_make_prefab(edit, (LdgIds){ids, 3}, "row");
    ldg_edit_replace_model(edit, (LdgIds){ids, 1}, 1);
    ldg_edit_remove_items(edit, (LdgIds){&ids[2], 1});
    ldg_edit_revert_copies(edit, (LdgIds){ids, 2});
    g_autoptr(LdgDocument) document = finish(edit);
    const LdgItemList *items = ((LdgDocumentLayer *)document->layers->pdata[0])->items;
    g_assert_cmpuint(ldg_item_list_count(items), ==, 3);
    g_assert_cmpuint(ldg_document_locate(document, ids[0], NULL)->object->model, ==, 0);
    assert_at(ldg_item_list_get(items, 2)->transform.position, 100, 0);
}

static void test_scatter(void)
{
    LdgPoint path[] = {AT(0, 0), AT(25, 0), AT(25, 1000)};
    LdgScatter scatter = {PX(10), LDG_SCALE_ONE / 4, 10 * LDG_DEGREE, true, 7};
    g_autoptr(GArray) few = ldg_scatter_along(path, 2, LDG_IDENTITY, scatter);
    g_autoptr(GArray) all = ldg_scatter_along(path, 3, LDG_IDENTITY, scatter);
    g_assert_cmpuint(few->len, ==, 3);
    g_assert_cmpuint(all->len, ==, 103);
    g_assert_cmpmem(few->data, 3 * sizeof(LdgTransform), all->data, 3 * sizeof(LdgTransform));
    assert_at(g_array_index(all, LdgTransform, 3).position, 25, 5);
    int flipped = 0;
    for (guint i = 0; i < all->len; i++) {
        LdgTransform transform = g_array_index(all, LdgTransform, i);
        g_assert_cmpint(ldg_abs(transform.scale_y - LDG_SCALE_ONE), <=, scatter.scale);
        g_assert_cmpint(ldg_abs(transform.scale_x), ==, transform.scale_y);
        g_assert_cmpint(ldg_abs(transform.rotation), <=, scatter.rotation);
        flipped += transform.scale_x < 0;
    }
    g_assert_cmpint(ldg_abs(flipped - 50), <, 20);
    scatter = (LdgScatter){.spacing = 1, .rotation = scatter.rotation, .seed = 8};
    g_autoptr(GArray) dense = ldg_scatter_along(path, 3, LDG_IDENTITY, scatter);
    g_assert_cmpuint(dense->len, ==, LDG_MAX_SCATTERED);
    g_assert_cmpint(g_array_index(dense, LdgTransform, 0).rotation, !=,
                    g_array_index(all, LdgTransform, 0).rotation);
}

static void test_ground(void)
{
    g_autoptr(LdgDocument) document = parse_members(
        "'models': {'crate': {'size': [20, 20]}}, 'layers': [{'items': ["
        "{'id': '1', 'type': 'polygon', 'points': [[0, 100], [100, 50], [100, 200], [0, 200]]},"
        "{'id': '2', 'type': 'polygon', 'points': [[0, 150], [100, 150], [50, 400]]},"
        "{'id': '3', 'type': 'polygon', 'collision': 'none', 'points': [[0, 9], [99, 9], [0, 20]]},"
        "{'id': '4', 'type': 'object', 'model': 'crate', 'position': [80, 30]}]}]");
    LdgIds all = {(LdgId[]){1, 2, 3, 4, 5}, 5};
    const double cases[][3] = {{50, 0, 75}, {50, 300, 75}, {80, 0, 20}, {80, 45, 60}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        LdgPoint place = AT(cases[i][0], cases[i][1]);
        g_assert_true(ldg_drop_to_ground(document, all, LDG_NO_INDEX, &place));
        assert_at(place, cases[i][0], cases[i][2]);
    }
    LdgPoint place = AT(80, 0);
    g_assert_true(ldg_drop_to_ground(document, all, 0, &place));
    assert_at(place, 80, 60);
    g_assert_false(ldg_drop_to_ground(document, all, 0, &(LdgPoint){PX(50), PX(401)}));
    LdgTransform large = {{0, 0}, -200000, 200000, 0};
    assert_at(ldg_stand_at(large, (LdgBox){PX(-5), PX(-5), PX(5), PX(5)}, place).position, 80, 50);
}

static void test_relinking(void)
{
#define TRIANGLE "'type': 'polygon', 'points': [[0, 0], [9, 0], [0, 9]]"
    g_autoptr(LdgEdit) edit = begin(
        "'models': {'a': {'size': [1, 1], 'image': 'old/a.png'}, 'b': {'size': [1, 1], 'image': "
        "'old/sub/b.png'},"
        " 'c': {'size': [1, 1], 'image': 'c.png'}, 'd': {'size': [1, 1], 'image': 'old/d.png'}},"
        "'prefabs': {'p': {'items': [{" TRIANGLE ", 'texture': 'old/a.png'}]}},"
        "'layers': [{'items': [{'id': '1', " TRIANGLE ", 'texture': 'old/a.png',"
        " 'strip': 'far/e.png'}]}]");
    const char *names[] = {"new/z.png", "new/sub/b.png", "c.png", "new/c.png", "new/e.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        picture_write_rows(names[i], "#|");
    g_assert_cmpuint(ldg_edit_relink_picture(edit, "old/a.png", scratch_path("no.png"), NULL), ==,
                     0);
    g_assert_cmpuint(ldg_edit_relink_picture(edit, "old/a.png", scratch_path(names[0]), NULL), ==,
                     3);
    g_autoptr(LdgDocument) document = finish(edit);
    const char *expected[] = {"new/z.png", "new/sub/b.png", "c.png", "old/d.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        g_assert_cmpstr(((LdgModel *)document->models->pdata[i])->image, ==, expected[i]);
    const LdgPolygonItem *polygon = ldg_document_locate(document, 1, NULL)->polygon;
    g_assert_cmpstr(polygon->texture, ==, "new/z.png");
    g_assert_cmpstr(polygon->strip.picture, ==, "new/e.png");
    const LdgPrefab *prefab = document->prefabs->pdata[0];
    g_assert_cmpstr(ldg_item_list_get(prefab->items, 0)->polygon->texture, ==, "new/z.png");
}

static void test_changing_the_picture(void)
{
    g_autoptr(LdgEdit) edit = begin("'models': {'m': {'size': [40, 20]}}, " EMPTY);
    g_autoptr(LdgSheet) sheet = ldg_sheet_open(picture_write_rows("a.png", "####|####|"), 0, NULL);
    picture_write_rows("small.png", "##|");
    g_assert_false(ldg_edit_set_model_picture(edit, 0, "gone.png", NULL));
    g_assert_true(ldg_edit_set_model_picture(edit, 0, "a.png", NULL));
    const LdgModel *model = ldg_edit_model(edit, 0);
    g_assert_cmphex(model->color, ==, LDG_WHITE);

    g_assert_false(ldg_edit_set_model_frame(edit, 0, sheet, (LdgPatch){2, 0, 3, 2}, NULL));
    g_assert_true(ldg_edit_set_model_frame(edit, 0, sheet, (LdgPatch){2, 0, 1, 2}, NULL));
    g_assert_cmpint(model->frame.origin.x, ==, 2 * LDG_PIXEL);
    g_assert_cmpint(model->image_size.x, ==, 4 * LDG_PIXEL);
    g_assert_true(ldg_point_equal(model->size, (LdgPoint){10 * LDG_PIXEL, 20 * LDG_PIXEL}));

    g_assert_true(ldg_edit_set_model_picture(edit, 0, "small.png", NULL));
    g_assert_cmpint(model->frame.size.x, ==, 0);
    g_assert_cmpint(model->size.x, ==, 10 * LDG_PIXEL);
    g_assert_true(ldg_edit_set_model_picture(edit, 0, NULL, NULL));
    g_assert_cmphex(model->color, !=, LDG_WHITE);
    ldg_document_unref(finish(edit));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/models/a-picture-or-a-frame-gets-one-model", test_adopting);
    g_test_add_func("/level/models/overrides-only-a-collision-that-differs",
                    test_overriding_collision);
    g_test_add_func("/level/models/a-broken-picture-gets-none", test_broken_picture);
    g_test_add_func("/level/models/a-traced-outline-is-short-and-close", test_tracing);
    g_test_add_func("/level/models/outline-and-borders-follow-the-size", test_resizing);
    g_test_add_func("/level/models/a-replaced-one-keeps-its-size", test_replacing);
    g_test_add_func("/level/models/specimens-show-one-and-follow-it", test_specimens);
    g_test_add_func("/level/models/a-changed-copy-reverts-to-its-prefab", test_reverting);
    g_test_add_func("/level/models/picture-and-frame-can-be-changed", test_changing_the_picture);
    g_test_add_func("/level/scatter/is-seeded-even-and-within-its-ranges", test_scatter);
    g_test_add_func("/level/scatter/stands-on-the-top-of-the-ground", test_ground);
    g_test_add_func("/level/relink/finds-every-use-and-the-neighbours", test_relinking);
    return g_test_run();
}
