#include "cast_prints.h"
#include "appearance.h"
#include "editing.h"
#include "patrols.h"
#include "receiver_edits.h"
#include "scene.h"
#include "tile_cache.h"

#include "drawn.h"

static const LdgCamera camera = {{0, -20}, 1, {400, 120}, 1};

/* A guard runs over two snowy floors. A translucent slab of their layer hides some of the first,
 * and one of a later layer some of the second. */
static LdgSession *open_yard(void)
{
    g_autoptr(LdgDocument) document = parse_members(
        "'models': {'floor': {'size': [180, 30], 'color': '#e0e0e0', 'collision': 'solid'},"
        "'slab': {'size': [60, 20], 'color': '#20a040c0', 'collision': 'none'}},"
        "'kinds': {'k': {'patrol': {'gait': 'run'}}},"
        "'receivers': {'snow': {'tint': '#0000ff', 'intensity': 1, 'fade': 3,"
        "'puff': {'count': 5, 'color': '#ff0000'}}},"
        "'layers': [{'tint': '#ffe0c0', 'items': ["
        "{'type': 'object', 'model': 'slab', 'position': [-20, 8]},"
        "{'type': 'object', 'model': 'floor', 'position': [-90, 15], 'receives': ['snow']},"
        "{'type': 'object', 'model': 'slab', 'position': [-90, 8]},"
        "{'type': 'object', 'model': 'floor', 'position': [90, 15], 'receives': ['snow']},"
        "{'type': 'character', 'kind': 'k'}]},"
        "{'items': [{'type': 'object', 'model': 'slab', 'position': [90, 0]}]}]");
    g_autoptr(GArray) reports = NULL;
    g_autoptr(LdgDocument) patrolled =
        ldg_document_make_patrols(document, 0, LDG_PATROLS_MISSING, NULL, &reports, NULL);
    return ldg_session_new_for_document(patrolled, NULL, NULL);
}

static int64_t lap_of(LdgSession *session)
{
    return ldg_session_get_revision(session)->contents->characters[0].track_ticks;
}

static LdgId floor_of(LdgSession *session, uint32_t which)
{
    const LdgItemList *items = ldg_document_layer(ldg_session_get_document(session), 0)->items;
    return ldg_item_list_get(items, 1 + 2 * which)->id;
}

typedef struct {
    guint prints, puffs;
} Tally;

/* Draws over `image` as the canvas does over its tiles. */
static Tally draw_cast(LdgSession *session, Image *image, LdgCels *cels, int64_t tick)
{
    const LdgSketch *sketch = ldg_session_get_sketch(session);
    g_autoptr(GArray) actors = ldg_list_actors(sketch->document, ldg_session_get_revision(session));
    g_autoptr(GArray) prints = ldg_draw_print_cels(cels, actors, tick);
    g_autoptr(cairo_t) cr = cairo_create(image);
    for (guint i = 0; i < prints->len; i++) {
        LdgCel print = g_array_index(prints, LdgCel, i);
        cairo_set_source_surface(cr, print.image, print.area.x, print.area.y);
        cairo_paint(cr);
    }
    const LdgActor *actor = &g_array_index(actors, LdgActor, 0);
    g_auto(LdgAppearance) appearance =
        ldg_actor_appear(actor, tick, (LdgAttention){0}, sketch, camera);
    ldg_appearance_recede(&appearance, actor, cels);
    ldg_draw_appearance(cr, &appearance);
    return (Tally){prints->len, appearance.puffs->len};
}

static Tally tally_lap(LdgSession *session)
{
    g_autoptr(LdgCels) cels = ldg_cels_new(ldg_session_get_sketch(session), camera);
    g_autoptr(Image) image = image_new(1, 1);
    Tally sum = {0};
    for (int64_t tick = 0; tick < lap_of(session); tick += 17) {
        Tally tally = draw_cast(session, image, cels, tick);
        sum = (Tally){sum.prints + tally.prints, sum.puffs + tally.puffs};
    }
    return sum;
}

static void test_look_as_in_a_game(void)
{
    g_autoptr(LdgSession) session = open_yard();
    const LdgSketch *sketch = ldg_session_get_sketch(session);
    g_autoptr(LdgCels) cels = ldg_cels_new(sketch, camera);
    LdgView view = ldg_camera_pixel_view(camera);
    for (int64_t tick = lap_of(session) + 40; tick > -40; tick -= 37) {
        g_autoptr(Image) shown = image_new(400, 120);
        ldg_sketch_draw_layers(sketch, 0, 2, shown, view);
        draw_cast(session, shown, cels, tick);
        g_autoptr(Image) wanted = image_new(400, 120);
        ldg_draw_scene(wanted, ldg_session_get_revision(session)->level, sketch->pictures, tick,
                       view);
        g_assert_cmpint(image_difference(wanted, 0, 0, shown), <=, 4);
    }
    Tally tally = tally_lap(session);
    g_assert_cmpuint(tally.prints, >, 0);
    g_assert_cmpuint(tally.puffs, >, 0);
}

static Image *new_filled(double red, double green, double blue)
{
    Image *image = image_new(400, 120);
    g_autoptr(cairo_t) cr = cairo_create(image);
    cairo_set_source_rgb(cr, red, green, blue);
    cairo_paint(cr);
    return image;
}

static void test_clear_the_overlays(void)
{
    g_autoptr(LdgSession) session = open_yard();
    const LdgSketch *sketch = ldg_session_get_sketch(session);
    g_autoptr(GArray) actors = ldg_list_actors(sketch->document, ldg_session_get_revision(session));
    g_autoptr(LdgCels) cels = ldg_cels_new(sketch, camera);
    g_autoptr(Image) scenery = new_filled(1, 1, 1), overlays = new_filled(0, 1, 0);
    g_autoptr(GArray) plain = ldg_draw_print_cels(cels, actors, 100);
    ldg_cels_keep_bare(cels, scenery);
    ldg_cels_cover(cels, overlays);
    g_autoptr(GArray) cleared = ldg_draw_print_cels(cels, actors, 100);
    g_assert_cmpuint(cleared->len, >, plain->len);
    guint clearings = cleared->len - plain->len, whole = 0;
    for (guint i = 0; i < clearings; i++) {
        LdgCel cel = g_array_index(cleared, LdgCel, i);
        whole += image_pixel(cel.image, cel.area.width / 2, cel.area.height / 2) == 0xffffffff;
        g_assert_cmphex(image_pixel(cel.image, 0, 0), ==, 0);
    }
    g_assert_cmpuint(whole, >, 0);
    for (guint i = 0; i < plain->len; i++)
        g_assert_cmpint(image_difference(g_array_index(plain, LdgCel, i).image, 0, 0,
                                         g_array_index(cleared, LdgCel, clearings + i).image),
                        ==, 0);
}

static void test_go_with_their_ground(void)
{
    g_autoptr(LdgSession) session = open_yard();
    Tally all = tally_lap(session);
    LdgEdit *edit = ldg_session_begin_edit(session);
    ldg_edit_item(edit, floor_of(session, 0))->transform.position.y += 20 * LDG_PIXEL;
    ldg_session_preview(session, edit);
    Tally some = tally_lap(session);
    g_assert_cmpuint(some.prints, >, 0);
    g_assert_cmpuint(some.prints, <, all.prints);

    edit = ldg_session_begin_edit(session);
    ldg_edit_item(edit, floor_of(session, 0))->transform.position.x -= LDG_PIXEL;
    ldg_edit_item(edit, floor_of(session, 1))->hidden = true;
    ldg_session_preview(session, edit);
    Tally none = tally_lap(session);
    g_assert_cmpuint(none.prints + none.puffs, ==, 0);
}

static void test_follow_their_receiver(void)
{
    g_autoptr(LdgSession) session = open_yard();
    LdgEdit *edit = ldg_session_begin_edit(session);
    ldg_edit_receiver(edit, 0)->hidden = true;
    ldg_session_preview(session, edit);
    Tally hidden = tally_lap(session);
    g_assert_cmpuint(hidden.prints + hidden.puffs, ==, 0);

    edit = ldg_session_begin_edit(session);
    ldg_edit_receiver(edit, 0)->intensity = 0;
    g_assert_true(ldg_session_commit(session, edit, "Intensity"));
    while (ldg_session_get_revision(session)->document != ldg_session_get_document(session))
        g_main_context_iteration(NULL, TRUE);
    g_assert_cmpuint(tally_lap(session).prints, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/editor/cast-prints/look-as-in-a-game-at-any-tick", test_look_as_in_a_game);
    g_test_add_func("/editor/cast-prints/clear-the-overlays-round-them", test_clear_the_overlays);
    g_test_add_func("/editor/cast-prints/go-when-their-ground-moves-or-is-hidden",
                    test_go_with_their_ground);
    g_test_add_func("/editor/cast-prints/follow-their-receiver", test_follow_their_receiver);
    return g_test_run();
}
