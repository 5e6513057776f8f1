#include "editing.h"
#include "excerpt.h"
#include "paint.h"
#include "paint_overlay.h"
#include "receiver_edits.h"
#include "scene.h"
#include "strokes.h"
#include "tile_cache.h"

#include "drawn.h"
#include "pictured.h"
#include "scratch.h"

#include <math.h>

static const LdgCamera home = {.middle = {0, 0}, .zoom = 1, .size = {320, 200}, .density = 1};

enum {
    SNOW,
    MUD,
    DUST
};

static LdgPoint at(int x, int y)
{
    return (LdgPoint){x * LDG_PIXEL, y * LDG_PIXEL};
}

static bool is_on_ring(int x, int y)
{
    return fabs(hypot(x - 15.5, y - 15.5) - 12) < 4;
}

/* Snow has a soft cap for a coat, mud a plain one, and dust none. */
static LdgSession *open_layers(const char *layers)
{
    const char *ring = picture_write("ring.png", 32, 32, is_on_ring);
    g_autofree char *members = g_strdup_printf(
        "'models': {'block': {'size': [60, 40], 'color': '#806040', 'collision': 'solid'},"
        "'ring': {'size': [32, 32], 'image': '%s'}, 'spot': {'size': [20, 20], 'color': "
        "'#ff0000'}},"
        "'receivers': {'a snow': {'color': '#00ffff',"
        "'coat': {'color': '#ffffff', 'feather': 4, 'depth': 10}},"
        "'b mud': {'color': '#ff00ff', 'coat': {'color': '#402000c0', 'feather': 0}},"
        "'c dust': {'color': '#ffff00'}}, 'layers': [%s]",
        ring, layers);
    g_autoptr(LdgDocument) document = parse_members(members);
    return ldg_session_new_for_document(document, NULL, NULL);
}

#define GROUND(more)                                                                               \
    "{'type': 'polygon', 'color': '#0000ff', 'points': [[-100, 0], [100, 0], [100, 80], [-100, "   \
    "80]]" more "}"
#define SPOT(more) "{'type': 'decal', 'model': 'spot'" more "}"

static LdgId id_at(LdgSession *session, uint32_t layer, uint32_t index)
{
    return ldg_item_list_get(ldg_document_layer(ldg_session_get_document(session), layer)->items,
                             index)
        ->id;
}

static void ignore(void *data G_GNUC_UNUSED)
{
}

static LdgTileCache *new_tiles(LdgSession *session)
{
    return ldg_tile_cache_new(ldg_session_get_sketch(session), ignore, NULL);
}

static Image *show(LdgTileCache *tiles, LdgSession *session, LdgCamera camera)
{
    ldg_tile_cache_set_sketch(tiles, ldg_session_get_sketch(session));
    while (ldg_tile_cache_prepare(tiles, camera) > 0)
        g_main_context_iteration(NULL, TRUE);
    Image *image = image_new((int)camera.size.x, (int)camera.size.y);
    g_autoptr(cairo_t) cr = cairo_create(image);
    ldg_tile_cache_paint(tiles, cr, camera);
    return image;
}

static LdgPixel pixel_at(LdgSession *session, int x, int y)
{
    g_autoptr(LdgTileCache) tiles = new_tiles(session);
    g_autoptr(Image) image = show(tiles, session, home);
    return image_pixel(image, (int)home.size.x / 2 + x, (int)home.size.y / 2 + y);
}

static GArray *pick_all(LdgSession *session, double x, double y)
{
    return ldg_session_pick(session, home, 0,
                            (LdgVector){home.size.x / 2 + x, home.size.y / 2 + y});
}

static LdgId pick(LdgSession *session, double x, double y)
{
    g_autoptr(GArray) ids = pick_all(session, x, y);
    return ids->len ? g_array_index(ids, LdgId, 0) : 0;
}

static void await_sketch(LdgSession *session)
{
    while (ldg_session_get_sketch(session)->is_rough)
        g_main_context_iteration(NULL, TRUE);
}

static void add_dab(LdgItem *item, uint32_t receiver, LdgPoint place, int radius)
{
    if (!item->paint)
        item->paint = g_new0(LdgPaint, 1);
    ldg_strokes_append(&item->paint->strokes,
                       &(LdgStroke){receiver, radius * LDG_PIXEL, &place, 1, false});
}

/* ---- Picking ---- */

static void test_picks_a_decal_where_it_shows(void)
{
    g_autoptr(LdgSession) session =
        open_layers("{'items': [" SPOT(", 'blend': 'multiply'") "," GROUND(
            "") ","
                "{'type': 'object', 'model': 'ring', 'collision': 'none', 'position': [20, 5]}]}");
    g_assert_cmpuint(pick(session, -5, 5), ==, id_at(session, 0, 0));
    g_assert_cmpuint(pick(session, -5, -8), ==, 0); /* where it is cut off */
    g_assert_cmpuint(pick(session, 8, 5), ==, id_at(session, 0, 2));
    g_assert_cmpuint(pick(session, -20, 5), ==, id_at(session, 0, 1));
}

static void test_picks_a_decal_once_on_locked_ground(void)
{
    g_autoptr(LdgSession) session =
        open_layers("{'locked': true, 'items': [" GROUND(", 'receives': ['c dust']") "," GROUND(
            ", 'receives': ['c dust']") "]},"
                                        "{'items': [" SPOT(", 'receiver': 'c dust'") "]}");
    g_autoptr(GArray) ids = pick_all(session, 0, 5);
    g_assert_cmpuint(ids->len, ==, 1);
    g_assert_cmpuint(pick(session, 0, 5), ==, id_at(session, 1, 0));
}

static void test_a_stray_decal_is_an_outline(void)
{
    g_autoptr(LdgSession) session =
        open_layers("{'items': [" GROUND("") "," SPOT(", 'position': [0, -50]") "]}");
    LdgId decal = id_at(session, 0, 1);
    g_assert_cmphex(pixel_at(session, 0, -50), ==, 0);
    g_assert_cmphex(pixel_at(session, 10, -50), !=, 0);
    g_assert_cmpuint(pick(session, 10, -50), ==, decal);
    g_assert_cmpuint(pick(session, 0, -50), ==, decal);

    LdgEdit *edit = ldg_session_begin_edit(session);
    ldg_edit_item(edit, id_at(session, 0, 0))->transform.position = at(0, -45);
    ldg_session_preview(session, edit);
    g_assert_cmphex(pixel_at(session, 0, -43), ==, 0xffff0000);
    g_assert_cmphex(pixel_at(session, 10, -50), ==, 0);
}

static void test_heeds_a_hidden_or_locked_receiver(void)
{
    g_autoptr(LdgSession) session = open_layers(
        "{'items': [" GROUND(", 'receives': ['b mud']") "," SPOT(", 'receiver': 'b mud'") "]}");
    ldg_session_want_paint_overlay(session, session, true);
    g_assert_cmpuint(pick(session, 0, 5), ==, id_at(session, 0, 1));
    for (int is_hidden = 0; is_hidden < 2; is_hidden++) {
        LdgEdit *edit = ldg_session_begin_edit(session);
        ldg_edit_receiver(edit, MUD)->hidden = is_hidden;
        ldg_edit_receiver(edit, MUD)->locked = !is_hidden;
        ldg_session_preview(session, edit);
        g_autoptr(GArray) found = ldg_session_find_items(session, home, (LdgBox){0});
        g_assert_cmpuint(found->len, ==, 1);
        g_assert_cmpuint(pick(session, 0, 5), ==, id_at(session, 0, 0));
        g_assert_cmpint(pixel_at(session, 0, 5) == 0xff0000ff, ==, is_hidden);
        g_assert_cmpint(pixel_at(session, 50, 40) == 0xff0000ff, ==, is_hidden);
    }
}

/* ---- The overlay ---- */

static void test_overlay_shows_the_later_paint_within_the_item(void)
{
    g_autoptr(LdgSession) session =
        open_layers("{'items': [{'type': 'polygon', 'color': '#00000000', 'receives': ['c dust'],"
                    "'points': [[-100, 0], [100, 0], [100, 80], [-100, 80]],"
                    "'paint': [{'receiver': 'a snow', 'points': [[0, 0]], 'radius': 40}]}]}");
    g_assert_cmphex(pixel_at(session, 0, 30), ==, 0);
    ldg_session_want_paint_overlay(session, session, true);
    g_assert_cmphex(pixel_at(session, 0, 30) & 0xff0000, ==, 0);
    g_assert_cmphex(pixel_at(session, 0, 30) & 0xff, >, 0x40);
    g_assert_cmphex(pixel_at(session, 70, 30) & 0xff0000, >, 0x400000);
    g_assert_cmphex(pixel_at(session, 70, 30) & 0xff, ==, 0);
    g_assert_cmphex(pixel_at(session, 0, -1), ==, 0);
    ldg_session_want_paint_overlay(session, session, false);
    g_assert_cmphex(pixel_at(session, 0, 30), ==, 0);
}

/* ---- Following only what is near ---- */

static LdgSession *open_crowded_ground(void)
{
    LdgSession *session = open_layers("{'items': [{'type': 'polygon', 'points': "
                                      "[[-2000, 0], [2000, 0], [2000, 200], [-2000, 200]]}]}");
    LdgEdit *edit = ldg_session_begin_edit(session);
    for (int x = -2000; x < 2000; x += 40) {
        add_dab(ldg_edit_item(edit, id_at(session, 0, 0)), SNOW, at(x, 5), 15);
        LdgItem *decal = ldg_item_new(LDG_ITEM_DECAL);
        decal->decal->receiver = SNOW;
        decal->transform.position = at(x, 5);
        ldg_edit_add_item(edit, (LdgLocation){0, LDG_NO_INDEX}, decal);
    }
    g_assert_true(ldg_session_commit(session, edit, "Crowd"));
    ldg_session_want_paint_overlay(session, session, true);
    return session;
}

/* Takes over `edit`, and asserts that it redraws the tile at the origin but none further off. */
static void assert_is_local(LdgSession *session, LdgEdit *edit)
{
    g_autoptr(LdgSketch) before = ldg_sketch_ref(ldg_session_get_sketch(session));
    ldg_session_preview(session, edit);
    const LdgSketch *after = ldg_session_get_sketch(session);
    for (LdgTileKey key = {.density = 1, .scale = 1, .column = -8}; key.column < 8; key.column++) {
        key.plane = 0;
        g_assert_cmpint(ldg_tile_differs(&key, before, after), ==, key.column == 0);
        key.plane = LDG_NOTES_PLANE;
        g_assert_true(key.column == 0 || !ldg_tile_differs(&key, before, after));
    }
}

static void test_a_stroke_redraws_only_near_it(void)
{
    g_autoptr(LdgSession) session = open_crowded_ground();
    LdgEdit *edit = ldg_session_begin_edit(session);
    add_dab(ldg_edit_item(edit, id_at(session, 0, 0)), MUD, at(128, 5), 10);
    assert_is_local(session, edit);
}

static void test_a_decal_redraws_only_near_it(void)
{
    g_autoptr(LdgSession) session = open_crowded_ground();
    LdgEdit *edit = ldg_session_begin_edit(session);
    ldg_edit_item(edit, id_at(session, 0, 54))->transform.position.x += 20 * LDG_PIXEL;
    assert_is_local(session, edit);
}

static void test_heavy_coats_ride_along_until_made_again(void)
{
    g_autoptr(LdgSession) session =
        open_layers("{'items': [{'type': 'polygon', 'color': '#0000ff', 'points': "
                    "[[-100, 0], [900, 0], [900, 80], [-100, 80]]}]}");
    LdgEdit *edit = ldg_session_begin_edit(session);
    ldg_edit_receiver(edit, MUD)->coat.feather = 3 * LDG_PIXEL;
    for (int i = 0; i < 200; i++)
        add_dab(ldg_edit_item(edit, id_at(session, 0, 0)), MUD,
                at(i % 50 * 20 - 90, i / 50 * 20 + 10), 8);
    g_assert_true(ldg_session_commit(session, edit, "Dabs"));
    LdgPixel coat = pixel_at(session, 10, 30);
    g_assert_cmphex(coat, !=, 0xff0000ff);

    edit = ldg_session_begin_edit(session);
    ldg_edit_item(edit, id_at(session, 0, 0))->transform.position = at(7, -90);
    ldg_session_preview(session, edit);
    g_assert_true(ldg_session_get_sketch(session)->is_rough);
    g_assert_cmphex(pixel_at(session, 17, -60), ==, coat);
    g_assert_cmphex(pixel_at(session, 10, 30), ==, 0);
    ldg_session_drop_preview(session);
    await_sketch(session);
    g_assert_cmphex(pixel_at(session, 10, 30), ==, coat);
}

/* The bare rock fades the coat beside it only because it has a stroke, which lies far off. */
static void test_a_stroke_keeps_the_rim_at_a_neighbour(void)
{
    g_autoptr(LdgSession) session = open_layers("{'items': [" GROUND(
        ", 'receives': ['a snow']") ", {'type': 'polygon', 'points': "
                                    "[[100, 0], [900, 0], [900, 80], [100, 80]],"
                                    "'paint': [{'receiver': 'c dust', 'points': [[800, 0]], "
                                    "'radius': 9}]}]}");
    LdgPixel rim = pixel_at(session, 99, 2);
    g_assert_cmphex(rim, !=, pixel_at(session, 50, 2));
    LdgEdit *edit = ldg_session_begin_edit(session);
    add_dab(ldg_edit_item(edit, id_at(session, 0, 0)), DUST, at(90, 30), 3);
    ldg_session_preview(session, edit);
    g_assert_cmphex(pixel_at(session, 99, 2), ==, rim);
}

/* ---- Any edits ---- */

static uint32_t below(GRand *random, uint32_t end)
{
    return (uint32_t)g_rand_int_range(random, 0, (int32_t)end);
}

static LdgPoint any_place(GRand *random, int most)
{
    int x = g_rand_int_range(random, -most, most);
    return at(x, g_rand_int_range(random, -most, most) * 2 / 3);
}

static LdgLocation any_location(GRand *random, const LdgDocument *document)
{
    uint32_t layer = below(random, document->layers->len);
    return (LdgLocation){
        layer, below(random, ldg_item_list_count(ldg_document_layer(document, layer)->items) + 1)};
}

/* Or NULL. */
static const LdgItem *any_item(GRand *random, const LdgDocument *document)
{
    LdgLocation location = any_location(random, document);
    const LdgItemList *items = ldg_document_layer(document, location.layer)->items;
    return location.index > 0 ? ldg_item_list_get(items, location.index - 1) : NULL;
}

static void place_anywhere(GRand *random, LdgItem *item)
{
    item->transform.position = any_place(random, 120);
    item->transform.rotation = below(random, 2) ? 0 : (int)below(random, 360) * LDG_DEGREE;
    item->transform.scale_x = LDG_SCALE_ONE / 2 * (below(random, 4) ? 2 : -3);
}

static LdgItem *any_host(GRand *random)
{
    LdgItem *item = ldg_item_new(below(random, 3) ? LDG_ITEM_POLYGON : LDG_ITEM_OBJECT);
    if (item->type == LDG_ITEM_OBJECT) {
        item->object->model = below(random, 3);
        return item;
    }
    const LdgPoint points[] = {at(-90, -40), at(0, -10), at(80, -45), at(90, 40), at(-80, 50)};
    item->polygon->points = g_memdup2(points, sizeof points);
    item->polygon->point_count = G_N_ELEMENTS(points);
    item->polygon->color = g_rand_int(random) | 0xff;
    add_dab(item, below(random, 3), any_place(random, 60), 40);
    return item;
}

static LdgItem *any_decal(GRand *random, const LdgDocument *document)
{
    LdgItem *item = ldg_item_new(LDG_ITEM_DECAL);
    item->decal->model = below(random, 3);
    item->decal->receiver = below(random, 2) ? below(random, 3) : LDG_NO_INDEX;
    item->decal->tint = g_rand_int(random) | 0x80;
    const LdgItem *on = any_item(random, document);
    if (on && on->type != LDG_ITEM_DECAL) {
        item->decal->on = g_memdup2(&on->id, sizeof on->id);
        item->decal->on_count = 1;
    }
    return item;
}

static void paint_anyhow(GRand *random, LdgItem *item)
{
    uint32_t strokes = item->paint ? ldg_strokes_count(item->paint->strokes) : 0;
    uint32_t choice = below(random, 6), receiver = below(random, 3);
    if (choice == 0 && strokes > 0) {
        ldg_strokes_remove(&item->paint->strokes, below(random, strokes));
    } else if (choice == 1 && strokes > 0) {
        g_free(item->paint->receives);
        item->paint->receives = g_memdup2(&receiver, sizeof receiver);
        item->paint->receive_count = 1;
    } else {
        LdgPoint place = any_place(random, 70);
        add_dab(item, receiver, place, 4 + (int)below(random, 30));
    }
}

static void edit_an_item(GRand *random, LdgEdit *edit, const LdgItem *item)
{
    LdgId id = item->id;
    uint32_t choice = below(random, 10);
    if (choice == 0)
        ldg_edit_remove_items(edit, (LdgIds){&id, 1});
    else if (choice == 1)
        ldg_edit_move_items(edit, (LdgIds){&id, 1}, any_location(random, ldg_edit_peek(edit)));
    else if (choice == 2 && item->type == LDG_ITEM_POLYGON)
        ldg_edit_item(edit, id)->polygon->collision =
            below(random, 2) ? LDG_COLLISION_SOLID : LDG_COLLISION_NONE;
    else if (choice < 5 || item->type == LDG_ITEM_DECAL)
        place_anywhere(random, ldg_edit_item(edit, id));
    else
        paint_anyhow(random, ldg_edit_item(edit, id));
}

static void edit_the_level(GRand *random, LdgEdit *edit, uint32_t layer)
{
    uint32_t index = below(random, 3);
    switch (below(random, 7)) {
    case 0:
        ldg_edit_move_layer(edit, layer, below(random, ldg_edit_peek(edit)->layers->len));
        break;
    case 1:
        ldg_edit_layer(edit, layer)->visible = below(random, 4) > 0;
        break;
    case 2:
        ldg_edit_layer(edit, layer)->parallax_x = LDG_SCALE_ONE / (index ? 1 : 2);
        break;
    case 3:
        ldg_edit_model(edit, index)->size.x = (int)(8 + below(random, 100)) * LDG_PIXEL;
        break;
    case 4:
        ldg_edit_receiver(edit, index)->coat.feather = (int)below(random, 3) * 3 * LDG_PIXEL;
        break;
    case 5:
        ldg_edit_receiver(edit, index)->coat.color = below(random, 3) ? g_rand_int(random) : 0;
        break;
    default:
        ldg_edit_receiver(edit, index)->color = g_rand_int(random);
    }
}

static void hide_anything(GRand *random, LdgEdit *edit, const LdgItem *item)
{
    if (item && below(random, 2))
        ldg_edit_item(edit, item->id)->hidden ^= true;
    else
        ldg_edit_receiver(edit, below(random, 3))->hidden ^= true;
}

static void edit_anything(GRand *random, LdgEdit *edit, bool may_hide)
{
    const LdgDocument *document = ldg_edit_peek(edit);
    LdgLocation location = any_location(random, document);
    const LdgItem *item = any_item(random, document);
    uint32_t choice = below(random, 16);
    if (choice == 0 && may_hide) {
        hide_anything(random, edit, item);
    } else if (choice == 1) {
        edit_the_level(random, edit, location.layer);
    } else if (choice < 10 && item) {
        edit_an_item(random, edit, item);
    } else {
        LdgItem *added = choice % 3 ? any_decal(random, document) : any_host(random);
        place_anywhere(random, added);
        ldg_edit_add_item(edit, location, added);
    }
}

static void take_any_step(GRand *random, LdgSession *session, bool may_hide)
{
    if (below(random, 8) == 0) {
        ldg_session_undo(session);
        return;
    }
    LdgEdit *edit = ldg_session_begin_edit(session);
    for (uint32_t count = 1 + below(random, 3); count > 0; count--)
        edit_anything(random, edit, may_hide);
    g_assert_true(ldg_session_commit(session, edit, "Edit"));
}

static uint32_t count_seeds(void)
{
    return g_test_slow() ? 60 : 2;
}

static LdgId add_wall(LdgSession *session)
{
    const LdgPoint corners[] = {at(-150, -90), at(150, -90), at(150, 90), at(-150, 90)};
    LdgItem *wall = ldg_item_new(LDG_ITEM_POLYGON);
    wall->polygon->points = g_memdup2(corners, sizeof corners);
    wall->polygon->point_count = G_N_ELEMENTS(corners);
    LdgEdit *edit = ldg_session_begin_edit(session);
    ldg_edit_add_item(edit, (LdgLocation){0, 0}, wall);
    g_assert_true(ldg_session_commit(session, edit, "Add"));
    return ldg_item_list_get(ldg_document_layer(ldg_session_get_document(session), 0)->items, 0)
        ->id;
}

/* Only the squares near the edges that a stroke changes are made again. */
static void test_brushed_paint_looks_as_a_fresh_level(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(LdgSession) session = open_layers("{}");
    g_autoptr(LdgTileCache) tiles = new_tiles(session);
    LdgId wall = add_wall(session);
    ldg_session_want_paint_overlay(session, session, true);
    for (int step = 0; step < 24; step++) {
        LdgPoint path[2];
        path[0] = any_place(random, 120);
        path[1] = any_place(random, 120);
        LdgSweep sweep = {path, step % 2 ? 1 : 2, (int)(6 + below(random, 20)) * LDG_PIXEL};
        LdgEdit *edit = ldg_session_begin_edit(session);
        if (step % 5 == 4)
            ldg_edit_erase(edit, (LdgIds){&wall, 1}, sweep, LDG_NO_INDEX, NULL);
        else
            ldg_edit_paint(edit, (LdgIds){&wall, 1}, sweep, below(random, 3), NULL);
        ldg_session_commit(session, edit, "Paint");
        await_sketch(session);
        g_autoptr(LdgSession) fresh =
            ldg_session_new_for_document(ldg_session_get_document(session), NULL, NULL);
        ldg_session_want_paint_overlay(fresh, fresh, true);
        g_autoptr(LdgTileCache) fresh_tiles = new_tiles(fresh);
        g_autoptr(Image) followed = show(tiles, session, home);
        g_autoptr(Image) wanted = show(fresh_tiles, fresh, home);
        g_assert_cmpint(image_difference(wanted, 0, 0, followed), <=, 2);
    }
}

static void test_any_edits_look_as_a_fresh_level(void)
{
    for (uint32_t seed = 1; seed <= count_seeds(); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(LdgSession) session = open_layers("{}, {}");
        g_autoptr(LdgTileCache) tiles = new_tiles(session);
        for (int step = 0; step < 40; step++) {
            g_test_message("seed %u, step %d", seed, step);
            take_any_step(random, session, true);
            await_sketch(session);
            g_autoptr(LdgSession) fresh =
                ldg_session_new_for_document(ldg_session_get_document(session), NULL, NULL);
            ldg_session_want_paint_overlay(session, session, step % 10 > 3);
            ldg_session_want_paint_overlay(fresh, fresh, step % 10 > 3);
            g_autoptr(LdgTileCache) fresh_tiles = new_tiles(fresh);
            g_autoptr(Image) followed = show(tiles, session, home);
            g_autoptr(Image) wanted = show(fresh_tiles, fresh, home);
            g_assert_cmpint(image_difference(wanted, 0, 0, followed), <=, 2);
        }
    }
}

/* Without the outlines of stray decals, which a game does not have. */
static Image *draw_sketch(const LdgSketch *sketch)
{
    Image *image = image_new((int)home.size.x, (int)home.size.y);
    ldg_sketch_draw_layers(sketch, 0, sketch->document->layers->len, image, ldg_camera_view(home));
    return image;
}

static void test_any_edits_look_as_in_a_game(void)
{
    for (uint32_t seed = 1; seed <= count_seeds(); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(1000 + seed);
        g_autoptr(LdgSession) session = open_layers("{}, {}");
        for (int step = 0; step < 40; step++) {
            g_test_message("seed %u, step %d", seed, step);
            take_any_step(random, session, false);
            await_sketch(session);
            const LdgSketch *sketch = ldg_session_get_sketch(session);
            g_autoptr(LdgLevel) level = ldg_document_compile(sketch->document, NULL);
            g_autoptr(Image) wanted = image_new((int)home.size.x, (int)home.size.y);
            ldg_draw_layers(wanted, level, sketch->pictures, 0, sketch->document->layers->len,
                            ldg_camera_view(home));
            g_autoptr(Image) shown = draw_sketch(sketch);
            g_assert_cmpint(image_difference(wanted, 0, 0, shown), <=, 2);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/editor/films/picks-a-decal-where-it-shows",
                    test_picks_a_decal_where_it_shows);
    g_test_add_func("/editor/films/picks-a-decal-once-on-locked-ground",
                    test_picks_a_decal_once_on_locked_ground);
    g_test_add_func("/editor/films/a-stray-decal-is-an-outline", test_a_stray_decal_is_an_outline);
    g_test_add_func("/editor/films/heeds-a-hidden-or-locked-receiver",
                    test_heeds_a_hidden_or_locked_receiver);
    g_test_add_func("/editor/films/the-overlay-shows-the-later-paint-within-the-item",
                    test_overlay_shows_the_later_paint_within_the_item);
    g_test_add_func("/editor/films/a-stroke-redraws-only-near-it",
                    test_a_stroke_redraws_only_near_it);
    g_test_add_func("/editor/films/a-decal-redraws-only-near-it",
                    test_a_decal_redraws_only_near_it);
    g_test_add_func("/editor/films/a-stroke-keeps-the-rim-at-a-neighbour",
                    test_a_stroke_keeps_the_rim_at_a_neighbour);
    g_test_add_func("/editor/films/heavy-coats-ride-along-until-made-again",
                    test_heavy_coats_ride_along_until_made_again);
    g_test_add_func("/editor/films/brushed-paint-looks-as-a-fresh-level",
                    test_brushed_paint_looks_as_a_fresh_level);
    g_test_add_func("/editor/films/any-edits-look-as-a-fresh-level",
                    test_any_edits_look_as_a_fresh_level);
    g_test_add_func("/editor/films/any-edits-look-as-in-a-game", test_any_edits_look_as_in_a_game);
    return g_test_run();
}
