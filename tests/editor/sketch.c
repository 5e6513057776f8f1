#include "editing.h"

#include "scratch.h"
#include "text_form.h"
#include "tile_cache.h"

static const LdgCamera home = {.middle = {0, 0}, .zoom = 1, .size = {600, 400}, .density = 1};

enum {
    BLOCK,
    RING
};

static LdgPoint at(int x, int y)
{
    return (LdgPoint){x * LDG_PIXEL, y * LDG_PIXEL};
}

static void write_ring(const char *path)
{
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 64, 64);
    cairo_t *cr = cairo_create(image);
    cairo_arc(cr, 32, 32, 26, 0, 2 * G_PI);
    cairo_set_line_width(cr, 10);
    cairo_stroke(cr);
    cairo_destroy(cr);
    g_assert_cmpint(cairo_surface_write_to_png(image, path), ==, CAIRO_STATUS_SUCCESS);
    cairo_surface_destroy(image);
}

/* With a translucent block and a ring, each 64 px wide, and no items. */
static LdgSession *new_session(void)
{
    const char *ring = scratch_path("ring.png");
    write_ring(ring);
    g_autofree char *folder = g_path_get_dirname(ring);
    g_autoptr(LdgDocument) document = ldg_document_new(folder);
    LdgModel *model = ldg_document_add_model(document, "block");
    model->size = at(64, 64);
    model->color = 0xffffffc0;
    model = ldg_document_add_model(document, "ring");
    model->size = at(64, 64);
    model->image = g_strdup("ring.png");
    ldg_document_add_kind(document, "guard");
    return ldg_session_new_for_document(document, NULL, NULL);
}

static LdgItem *new_object(uint32_t model, LdgPoint place)
{
    LdgItem *item = ldg_item_new(LDG_ITEM_OBJECT);
    item->object->model = model;
    item->transform.position = place;
    return item;
}

/* 200 px wide and high, about the origin. */
static LdgItem *new_square(LdgColor left, LdgColor right)
{
    LdgItem *item = ldg_item_new(LDG_ITEM_POLYGON);
    const LdgPoint points[] = {at(-100, -100), at(100, -100), at(100, 100), at(-100, 100)};
    const LdgColor colors[] = {left, right, right, left};
    item->polygon->points = g_memdup2(points, sizeof points);
    item->polygon->colors = g_memdup2(colors, sizeof colors);
    item->polygon->point_count = 4;
    return item;
}

static LdgId add_at(LdgSession *session, uint32_t index, LdgItem *item)
{
    LdgEdit *edit = ldg_session_begin_edit(session);
    LdgId id = ldg_edit_add_item(edit, (LdgLocation){0, index}, item);
    g_assert_true(ldg_session_commit(session, edit, "Add"));
    return id;
}

static LdgId add(LdgSession *session, LdgItem *item)
{
    return add_at(session, LDG_NO_INDEX, item);
}

static GArray *pick_all(LdgSession *session, LdgCamera camera, double x, double y)
{
    LdgVector point = {camera.size.x / 2 + x, camera.size.y / 2 + y};
    return ldg_session_pick(session, camera, 0, point);
}

/* The foremost at a point from the middle of the canvas, or 0. */
static LdgId pick(LdgSession *session, double x, double y)
{
    g_autoptr(GArray) ids = pick_all(session, home, x, y);
    return ids->len ? g_array_index(ids, LdgId, 0) : 0;
}

static void test_picks_by_visible_pixels(void)
{
    g_autoptr(LdgSession) session = new_session();
    LdgId fading = add(session, new_square(0xffffffff, 0xffffff00));
    LdgId ring = add(session, new_object(RING, at(0, 0)));
    g_assert_cmpuint(pick(session, 26, 0), ==, ring);
    g_assert_cmpuint(pick(session, 33, 0), ==, ring); /* a near miss */
    g_assert_cmpuint(pick(session, 0, 0), ==, fading);
    g_assert_cmpuint(pick(session, 30, 30), ==, fading);
    g_assert_cmpuint(pick(session, 98, 0), ==, 0);
    g_assert_cmpuint(pick(session, -106, 0), ==, 0);
}

static void test_an_invisible_shape_hides_nothing(void)
{
    g_autoptr(LdgSession) session = new_session();
    LdgId block = add(session, new_object(BLOCK, at(0, 0)));
    LdgId wall = add(session, new_square(0, 0));
    g_assert_cmpuint(pick(session, 0, 0), ==, block);
    g_assert_cmpuint(pick(session, 70, 0), ==, wall);
    g_assert_cmpuint(pick(session, 102, 0), ==, wall);
}

static void test_picks_nothing_locked_or_hidden(void)
{
    g_autoptr(LdgSession) session = new_session();
    LdgId block = add(session, new_object(BLOCK, at(0, 0)));
    for (int way = 0; way < 4; way++) {
        LdgEdit *edit = ldg_session_begin_edit(session);
        ldg_edit_item(edit, block)->locked = way == 0;
        ldg_edit_item(edit, block)->hidden = way == 1;
        ldg_edit_layer(edit, 0)->locked = way == 2;
        ldg_edit_layer(edit, 0)->visible = way != 3;
        ldg_session_preview(session, edit);
        g_autoptr(GArray) found = ldg_session_find_items(session, home, (LdgBox){0});
        g_assert_cmpuint(found->len, ==, 0);
        g_assert_cmpuint(pick(session, 0, 0), ==, 0);
    }
    ldg_session_drop_preview(session);
    g_assert_cmpuint(pick(session, 0, 0), ==, block);
}

static void test_follows_an_edit_of_most_of_a_layer(void)
{
    g_autoptr(LdgSession) session = new_session();
    LdgId ids[1500];
    LdgEdit *edit = ldg_session_begin_edit(session);
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++)
        ids[i] =
            ldg_edit_add_item(edit, (LdgLocation){0, LDG_NO_INDEX}, new_object(BLOCK, at(0, 0)));
    g_assert_true(ldg_session_commit(session, edit, "Add"));
    g_assert_cmpuint(pick(session, 0, 0), ==, ids[1499]);

    edit = ldg_session_begin_edit(session);
    for (size_t i = 2; i < G_N_ELEMENTS(ids); i++)
        ldg_edit_item(edit, ids[i])->transform.position = at(200, 0);
    g_assert_true(ldg_session_commit(session, edit, "Move"));
    g_autoptr(GArray) stayed = pick_all(session, home, 0, 0);
    g_autoptr(GArray) moved = pick_all(session, home, 200, 0);
    g_assert_cmpuint(stayed->len, ==, 2);
    g_assert_cmpuint(moved->len, ==, 1498);
    for (guint i = 0; i < moved->len; i++)
        g_assert_cmpuint(g_array_index(moved, LdgId, i), ==, ids[1499 - i]);
}

static void test_picks_a_new_character_at_once(void)
{
    g_autoptr(LdgSession) session = new_session();
    LdgId character = add(session, ldg_item_new(LDG_ITEM_CHARACTER));
    add(session, new_square(0xffffffff, 0xffffffff));
    g_assert_cmpuint(ldg_session_get_revision(session)->contents->character_count, ==, 0);
    g_assert_cmpuint(pick(session, 0, -10), ==, character);
}

static void test_picks_and_frames_through_parallax(void)
{
    g_autoptr(LdgSession) session = new_session();
    LdgId block = add(session, new_object(BLOCK, at(1000, 0)));
    LdgEdit *edit = ldg_session_begin_edit(session);
    ldg_edit_layer(edit, 0)->parallax_x = LDG_SCALE_ONE / 2;
    ldg_session_commit(session, edit, "Parallax");
    ldg_session_select(session, block);
    LdgCamera camera = ldg_session_frame_selection(session, home);
    g_assert_cmpfloat(camera.middle.x, ==, 2000);
    g_autoptr(GArray) ids = pick_all(session, camera, 0, 0);
    g_assert_cmpuint(ids->len, ==, 1);
}

static void test_keeps_the_order_in_one_crowded_gap(void)
{
    g_autoptr(LdgSession) session = new_session();
    for (uint32_t i = 0; i < 200; i++) {
        add_at(session, i / 2, new_object(BLOCK, at(0, 0)));
        ldg_session_get_sketch(session);
    }
    const LdgItemList *items = ldg_sketch_layer(ldg_session_get_sketch(session), 0)->items;
    g_autoptr(GArray) ids = pick_all(session, home, 0, 0);
    g_assert_cmpuint(ids->len, ==, 200);
    for (uint32_t i = 0; i < ids->len; i++)
        g_assert_cmpuint(g_array_index(ids, LdgId, 199 - i), ==, ldg_item_list_get(items, i)->id);
}

static void test_a_strip_follows_what_buries_it(void)
{
    g_autoptr(LdgSession) session = new_session();
    LdgItem *ground = new_square(0xff, 0xff), *rock = new_square(0xff, 0xff);
    ground->polygon->strip.picture = g_strdup("ring.png");
    rock->transform.position = at(100, -200);
    add(session, ground);
    ldg_session_get_sketch(session);
    add(session, rock);
    for (int right = 0; right <= 100; right += 100, ldg_session_undo(session)) {
        g_autoptr(GPtrArray) cutouts =
            ldg_cutout_tree_list(ldg_session_get_sketch(session)->trees[0], (LdgBox){0});
        const LdgCutout *cutout = cutouts->pdata[0];
        g_assert_cmpint(cutout->meshes[1].mesh.bounds.right, ==, at(right, 0).x);
    }
}

/* ---- Any edits ---- */

static uint32_t below(GRand *random, uint32_t end)
{
    return (uint32_t)g_rand_int_range(random, 0, (int32_t)end);
}

static LdgPoint any_place(GRand *random)
{
    return at(g_rand_int_range(random, -300, 300), g_rand_int_range(random, -200, 200));
}

static LdgLocation any_location(GRand *random, const LdgDocument *document)
{
    uint32_t index = below(random, document->layers->len);
    const LdgDocumentLayer *layer = document->layers->pdata[index];
    return (LdgLocation){index, below(random, ldg_item_list_count(layer->items) + 1)};
}

static void edit_an_item(GRand *random, LdgEdit *edit, LdgId id)
{
    switch (below(random, 6)) {
    case 0:
        ldg_edit_remove_items(edit, (LdgIds){&id, 1});
        break;
    case 1:
    case 2:
        ldg_edit_move_items(edit, (LdgIds){&id, 1}, any_location(random, ldg_edit_peek(edit)));
        break;
    case 3:
        ldg_edit_item(edit, id)->hidden ^= true;
        break;
    default:
        ldg_edit_item(edit, id)->transform.position = any_place(random);
    }
}

static void edit_a_layer(GRand *random, LdgEdit *edit, uint32_t layer)
{
    uint32_t count = ldg_edit_peek(edit)->layers->len;
    switch (below(random, 6)) {
    case 0:
        ldg_edit_add_layer(edit, layer, "More");
        break;
    case 1:
        ldg_edit_move_layer(edit, layer, below(random, count));
        break;
    case 2:
        ldg_edit_layer(edit, layer)->visible = below(random, 4) > 0;
        break;
    case 3:
        ldg_edit_layer(edit, layer)->opacity = LDG_SCALE_ONE / (1 + (int)below(random, 3));
        break;
    case 4:
        ldg_edit_layer(edit, layer)->parallax_x = LDG_SCALE_ONE / (1 + (int)below(random, 2));
        break;
    default:
        if (count > 2)
            ldg_edit_remove_layer(edit, layer);
    }
}

static LdgItem *any_square(GRand *random)
{
    LdgColor left = g_rand_int(random);
    LdgItem *square = new_square(left, g_rand_int(random));
    square->transform.position = at((int)below(random, 5) * 50, (int)below(random, 5) * 50);
    square->polygon->strip.picture = below(random, 4) > 0 ? g_strdup("ring.png") : NULL;
    return square;
}

static void edit_anything(GRand *random, LdgEdit *edit)
{
    LdgLocation location = any_location(random, ldg_edit_peek(edit));
    const LdgDocumentLayer *layer = ldg_edit_peek(edit)->layers->pdata[location.layer];
    uint32_t choice = below(random, 12);
    if (choice == 0) {
        ldg_edit_model(edit, below(random, 2))->size.x = (int)(8 + below(random, 300)) * LDG_PIXEL;
    } else if (choice == 1 && below(random, 4) == 0) {
        ldg_edit_level(edit)->filter = below(random, 2);
    } else if (choice < 3) {
        edit_a_layer(random, edit, location.layer);
    } else if (choice < 8 && location.index < ldg_item_list_count(layer->items)) {
        edit_an_item(random, edit, ldg_item_list_get(layer->items, location.index)->id);
    } else if (choice < 10) {
        ldg_edit_add_item(edit, location, any_square(random));
    } else {
        LdgItem *object = new_object(below(random, 2), any_place(random));
        object->object->tint = g_rand_int(random) | 0x80;
        ldg_edit_add_item(edit, location, object);
    }
}

static void take_any_step(GRand *random, LdgSession *session)
{
    uint32_t choice = below(random, 8);
    if (choice < 2) {
        (choice ? ldg_session_undo : ldg_session_redo)(session);
        return;
    }
    LdgEdit *edit = ldg_session_begin_edit(session);
    for (uint32_t count = 1 + below(random, 5); count > 0; count--)
        edit_anything(random, edit);
    /* Only a step gets its meshes made again for another filter, and nothing previews one. */
    if (choice == 2 &&
        ldg_edit_peek(edit)->filter == ldg_session_get_kept_document(session)->filter)
        ldg_session_preview(session, edit);
    else
        g_assert_true(ldg_session_commit(session, edit, "Edit"));
}

static void ignore(void *data G_GNUC_UNUSED)
{
}

static GBytes *paint(LdgTileCache *tiles, LdgCamera camera, bool shows_collision)
{
    ldg_tile_cache_show_collision(tiles, shows_collision);
    while (ldg_tile_cache_prepare(tiles, camera) > 0)
        g_main_context_iteration(NULL, TRUE);
    int width = (int)camera.size.x, height = (int)camera.size.y;
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cairo_t *cr = cairo_create(image);
    ldg_tile_cache_paint(tiles, cr, camera);
    cairo_destroy(cr);
    GBytes *bytes =
        g_bytes_new(cairo_image_surface_get_data(image), (size_t)width * (size_t)height * 4);
    cairo_surface_destroy(image);
    return bytes;
}

static void assert_picks_alike(GRand *random, LdgSession *a, LdgSession *b, LdgCamera camera)
{
    for (int i = 0; i < 10; i++) {
        double x = g_rand_double_range(random, -100, 100), y = g_rand_double_range(random, -70, 70);
        g_autoptr(GArray) one = pick_all(a, camera, x, y);
        g_autoptr(GArray) other = pick_all(b, camera, x, y);
        g_assert_cmpmem(one->data, one->len * sizeof(LdgId), other->data,
                        other->len * sizeof(LdgId));
    }
}

static void await_sketch(LdgSession *session)
{
    while (ldg_session_get_sketch(session)->is_rough ||
           ldg_session_get_sketch(session)->pictures != ldg_session_get_pictures(session))
        g_main_context_iteration(NULL, TRUE);
}

static void test_any_edits_look_and_pick_as_a_fresh_level(void)
{
    const LdgCamera camera = {.middle = {40, 10}, .zoom = 0.35, .size = {240, 160}, .density = 1};
    for (uint32_t seed = 1; seed <= (g_test_slow() ? 100U : 4U); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(LdgSession) session = new_session();
        g_autoptr(LdgTileCache) tiles =
            ldg_tile_cache_new(ldg_session_get_sketch(session), ignore, NULL);
        for (int step = 0; step < 40; step++) {
            take_any_step(random, session);
            await_sketch(session);
            g_autoptr(LdgSession) fresh =
                ldg_session_new_for_document(ldg_session_get_document(session), NULL, NULL);
            g_autoptr(LdgTileCache) fresh_tiles =
                ldg_tile_cache_new(ldg_session_get_sketch(fresh), ignore, NULL);
            ldg_tile_cache_set_sketch(tiles, ldg_session_get_sketch(session));
            g_autoptr(GBytes) followed = paint(tiles, camera, seed % 2 == 0);
            g_autoptr(GBytes) expected = paint(fresh_tiles, camera, seed % 2 == 0);
            g_assert_true(g_bytes_equal(followed, expected));
            assert_picks_alike(random, session, fresh, camera);
        }
    }
}

static void assert_prints(LdgSession *session, GBytes *expected)
{
    g_autoptr(GBytes) text = ldg_document_print(ldg_session_get_document(session), NULL);
    g_assert_true(g_bytes_equal(text, expected));
}

static void test_any_edits_undo_and_redo_to_the_byte(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(LdgSession) session = new_session();
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (const LdgDocument *last = NULL; texts->len < 100;) {
        if (last != ldg_session_get_document(session))
            g_ptr_array_add(texts, ldg_document_print(ldg_session_get_document(session), NULL));
        last = ldg_session_get_document(session);
        LdgEdit *edit = ldg_session_begin_edit(session);
        if (texts->len < 100)
            edit_anything(random, edit);
        ldg_session_commit(session, edit, "Edit");
    }
    for (guint i = texts->len; i-- > 0; ldg_session_undo(session))
        assert_prints(session, texts->pdata[i]);
    for (guint i = 0; i < texts->len; i++, ldg_session_redo(session))
        assert_prints(session, texts->pdata[i]);
}

static void test_shows_a_picture_that_changed(void)
{
    g_autoptr(LdgSession) session = new_session();
    LdgId ring = add(session, new_object(RING, at(0, 0)));
    g_assert_cmpuint(pick(session, 0, 0), ==, 0);
    cairo_surface_t *black = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 8, 8);
    cairo_surface_write_to_png(black, scratch_path("ring.png"));
    cairo_surface_destroy(black);
    const LdgSketch *before = ldg_session_get_sketch(session);
    ldg_session_reload_pictures(session);
    g_assert_true(ldg_session_get_sketch(session) == before);
    await_sketch(session);
    g_assert_cmpuint(pick(session, 0, 0), ==, ring);
}

static void test_leaves_meshing_for_another_filter_to_a_thread(void)
{
    g_autoptr(LdgSession) session = new_session();
    add(session, new_object(RING, at(0, 0)));
    g_autoptr(LdgSketch) before = ldg_sketch_ref(ldg_session_get_sketch(session));
    LdgEdit *edit = ldg_session_begin_edit(session);
    ldg_edit_level(edit)->filter = !before->document->filter;
    ldg_session_commit(session, edit, "Filter");
    g_assert_true(ldg_session_get_sketch(session)->trees[0] == before->trees[0]);
    await_sketch(session);
    g_assert_true(ldg_session_get_sketch(session)->trees[0] != before->trees[0]);
}

static void test_draws_no_hidden_item_but_its_collision(void)
{
    g_autoptr(LdgSession) session = new_session();
    LdgItem *hidden = new_object(BLOCK, at(100, 100));
    hidden->hidden = true;
    hidden->object->collision = LDG_COLLISION_HAZARD;
    add(session, hidden);
    for (int i = 0; i < 2; i++) {
        LdgTileKey key = {.plane = i ? LDG_COLLISION_PLANE : 0, .density = 1, .scale = 1};
        LdgTilePicture *picture = ldg_tile_draw(&key, ldg_session_get_sketch(session));
        g_assert_cmpint(picture->image != NULL, ==, i);
        ldg_tile_picture_free(picture);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/editor/sketch/picks-by-visible-pixels", test_picks_by_visible_pixels);
    g_test_add_func("/editor/sketch/an-invisible-shape-hides-nothing",
                    test_an_invisible_shape_hides_nothing);
    g_test_add_func("/editor/sketch/picks-nothing-locked-or-hidden",
                    test_picks_nothing_locked_or_hidden);
    g_test_add_func("/editor/sketch/picks-a-new-character-at-once",
                    test_picks_a_new_character_at_once);
    g_test_add_func("/editor/sketch/picks-and-frames-through-parallax",
                    test_picks_and_frames_through_parallax);
    g_test_add_func("/editor/sketch/keeps-the-order-in-one-crowded-gap",
                    test_keeps_the_order_in_one_crowded_gap);
    g_test_add_func("/editor/sketch/a-strip-follows-what-buries-it",
                    test_a_strip_follows_what_buries_it);
    g_test_add_func("/editor/sketch/any-edits-look-and-pick-as-a-fresh-level",
                    test_any_edits_look_and_pick_as_a_fresh_level);
    g_test_add_func("/editor/sketch/any-edits-undo-and-redo-to-the-byte",
                    test_any_edits_undo_and_redo_to_the_byte);
    g_test_add_func("/editor/sketch/shows-a-picture-that-changed",
                    test_shows_a_picture_that_changed);
    g_test_add_func("/editor/sketch/draws-no-hidden-item-but-its-collision",
                    test_draws_no_hidden_item_but_its_collision);
    g_test_add_func("/editor/sketch/leaves-meshing-for-another-filter-to-a-thread",
                    test_leaves_meshing_for_another_filter_to_a_thread);
    g_test_add_func("/editor/sketch/follows-an-edit-of-most-of-a-layer",
                    test_follows_an_edit_of_most_of_a_layer);
    return g_test_run();
}
