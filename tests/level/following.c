/* How decals keep to their hosts through edits that know nothing of them. */
#include "arrange.h"
#include "binary_form.h"
#include "clipboard.h"
#include "item_geometry.h"
#include "item_list.h"
#include "model_edits.h"
#include "plane.h"
#include "prefabs.h"
#include "stamped.h"
#include "text_form.h"

/* A block from 0, 0 to 100, 100, with a decal at 20, 30. */
typedef struct {
    LdgEdit *edit;
    LdgId block, decal;
} Scene;

static void clear_scene(Scene *scene)
{
    ldg_edit_free(scene->edit);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scene, clear_scene)

static Scene set_scene(void)
{
    Scene scene = {.edit = mockup_begin("/")};
    scene.block = stamped_block(scene.edit, 0, 0, 0);
    scene.decal = stamped_decal(scene.edit, 20, 30);
    mockup_step(&scene.edit);
    return scene;
}

static void move(Scene *scene, LdgIds items, int x, int y)
{
    ldg_edit_translate(scene->edit, items, STAMPED_PX(x, y));
    mockup_step(&scene->edit);
}

/* The others keep the two in different parts of the list, so that only its index finds the decal.
 */
static void follow_in_a_level_that_was_read(void)
{
    g_auto(Scene) scene = set_scene();
    for (int i = 0; i < 100; i++)
        stamped_block(scene.edit, 0, 0, 200);
    ldg_edit_restack(scene.edit, MOCKUP_IDS(scene.decal), LDG_RESTACK_FRONT);
    mockup_step(&scene.edit);
    g_autoptr(GBytes) text = ldg_document_print(ldg_edit_peek(scene.edit), NULL);
    g_autoptr(GBytes) bytes = ldg_document_encode(ldg_edit_peek(scene.edit), NULL);
    for (int is_text = 0; is_text < 2; is_text++) {
        g_autoptr(LdgDocument) read = is_text ? ldg_document_parse(text, "level", "/", NULL)
                                              : ldg_document_decode(bytes, "/", NULL);
        ldg_edit_free(scene.edit);
        scene.edit = ldg_edit_begin(read);
        move(&scene, MOCKUP_IDS(scene.block), 500, 0);
        g_assert_cmpint(mockup_item(scene.edit, scene.decal)->transform.position.x, ==,
                        520 * LDG_PIXEL);
    }
}

/* The one decal on that item. */
static LdgId decal_on(const LdgEdit *edit, LdgId host)
{
    g_autoptr(GPtrArray) found = ldg_document_list_decals_on(ldg_edit_peek(edit), MOCKUP_IDS(host));
    g_assert_cmpuint(found->len, ==, 1);
    return ((const LdgItem *)found->pdata[0])->id;
}

static LdgId take_only(GArray *taken)
{
    g_autoptr(GArray) ids = taken;
    g_assert_cmpuint(ids->len, ==, 1);
    return g_array_index(ids, LdgId, 0);
}

static void follow_a_transform_that_is_simply_set(void)
{
    g_auto(Scene) s = set_scene();
    ldg_edit_item(s.edit, s.block)->transform =
        (LdgTransform){STAMPED_PX(500, 0), 2 * LDG_SCALE_ONE, 2 * LDG_SCALE_ONE, 90 * LDG_DEGREE};
    mockup_step(&s.edit);
    mockup_assert_at(s.edit, s.decal, 540, -60);
    g_assert_cmpint(mockup_item(s.edit, s.decal)->transform.rotation, ==, 90 * LDG_DEGREE);
    g_assert_cmpint(mockup_item(s.edit, s.decal)->transform.scale_y, ==, 2 * LDG_SCALE_ONE);
}

static void move_once_with_their_host(void)
{
    g_auto(Scene) s = set_scene();
    move(&s, MOCKUP_IDS(s.decal, s.block), 7, 0);
    mockup_assert_at(s.edit, s.decal, 27, 30);
    ldg_edit_translate(s.edit, MOCKUP_IDS(s.decal), STAMPED_PX(1, 0));
    move(&s, MOCKUP_IDS(s.block), 2, 0);
    mockup_assert_at(s.edit, s.decal, 30, 30);
    LdgId other = stamped_block(s.edit, 0, 300, -40);
    ldg_edit_align(s.edit, MOCKUP_IDS(s.block, s.decal, other), LDG_AXIS_Y, LDG_ALIGN_START);
    mockup_step(&s.edit);
    mockup_assert_at(s.edit, s.decal, 30, -10);
}

/* Halfway between two vertices is a place that no map which keeps lines straight can change. */
static void keep_their_place_through_any_transform(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    for (int run = 0; run < 40; run++) {
        g_auto(Scene) s = set_scene();
        move(&s, MOCKUP_IDS(s.decal), 30, -30);
        for (int step = 0; step < 4; step++) {
            LdgDisplacement motion = {STAMPED_PX(step, 9),
                                      g_rand_double_range(random, 0.5, 2),
                                      g_rand_double_range(random, -2, -0.5),
                                      g_rand_int_range(random, 0, 90) * LDG_DEGREE,
                                      g_rand_int_range(random, 0, 360) * LDG_DEGREE,
                                      STAMPED_PX(3, 4)};
            ldg_edit_transform(s.edit, MOCKUP_IDS(s.block), motion);
            ldg_edit_translate(s.edit, MOCKUP_IDS(s.block), STAMPED_PX(run, step));
            if (g_rand_boolean(random))
                mockup_step(&s.edit);
        }
        const LdgDocument *document = mockup_step(&s.edit);
        g_autoptr(GArray) ring = ldg_item_outline(document, mockup_item(s.edit, s.block));
        double nearest = G_MAXDOUBLE;
        for (guint i = 0; i < ring->len; i++) {
            LdgPoint a = ldg_points_in(ring)[i], b = ldg_points_in(ring)[(i + 1) % ring->len];
            nearest =
                MIN(nearest, ldg_point_distance(ldg_point_along(a, ldg_pair_between(a, b), 0.5),
                                                mockup_item(s.edit, s.decal)->transform.position));
        }
        g_assert_cmpfloat(nearest, <, LDG_PIXEL / 10.0);
    }
}

static void stay_when_their_host_takes_another_model(void)
{
    g_autoptr(LdgEdit) edit = mockup_begin("/");
    LdgId crate = mockup_add(edit, LDG_ITEM_OBJECT, 0, 0), decal = stamped_decal(edit, 5, 2);
    uint32_t large = ldg_edit_add_model(edit, "large");
    ldg_edit_model(edit, large)->size = STAMPED_PX(200, 200);
    mockup_step(&edit);
    ldg_edit_replace_model(edit, MOCKUP_IDS(crate), large);
    mockup_step(&edit);
    mockup_assert_at(edit, decal, 5, 2);
}

static void take_the_item_that_they_are_dragged_onto(void)
{
    g_auto(Scene) s = set_scene();
    LdgId front = stamped_block(s.edit, 1, 60, 0), apart = stamped_block(s.edit, 0, 400, 0);
    mockup_step(&s.edit);
    move(&s, MOCKUP_IDS(s.decal), 60, 0);
    g_assert_cmpuint(stamped_host(s.edit, s.decal), ==, front);
    g_assert_cmpuint(stamped_layer(s.edit, s.decal), ==, 1);
    move(&s, MOCKUP_IDS(s.decal), 200, 0);
    g_assert_cmpuint(stamped_host(s.edit, s.decal), ==, front);
    move(&s, MOCKUP_IDS(s.decal), 170, 0);
    g_assert_cmpuint(stamped_host(s.edit, s.decal), ==, apart);
    g_assert_cmpuint(stamped_layer(s.edit, s.decal), ==, 0);
}

static void keep_their_host_for_a_nudge(void)
{
    g_autoptr(LdgEdit) edit = mockup_begin("/");
    stamped_block(edit, 0, 0, -50);
    LdgId ground = stamped_block(edit, 1, 0, 0);
    LdgId on_rim = stamped_decal(edit, 20, 1), hidden = stamped_decal(edit, 80, 50);
    stamped_block(edit, 1, 60, 20);
    mockup_step(&edit);
    ldg_edit_translate(edit, MOCKUP_IDS(on_rim, hidden), STAMPED_PX(0, -3));
    mockup_step(&edit);
    g_assert_cmpuint(stamped_host(edit, on_rim), ==, ground);
    g_assert_cmpuint(stamped_host(edit, hidden), ==, ground);
}

static void go_to_their_hosts_layer(void)
{
    g_auto(Scene) s = set_scene();
    ldg_edit_move_items(s.edit, MOCKUP_IDS(s.block), (LdgLocation){1, LDG_NO_INDEX});
    mockup_step(&s.edit);
    mockup_assert_order(s.edit, 1, MOCKUP_IDS(s.block, s.decal));
}

static void go_with_their_host_unless_they_fall_on_more(void)
{
    g_auto(Scene) s = set_scene();
    LdgId on_seam = stamped_decal(s.edit, 97, 50), neighbour = stamped_block(s.edit, 0, 100, 0);
    stamped_block(s.edit, 1, -20, 0);
    mockup_step(&s.edit);
    ldg_edit_remove_items(s.edit, MOCKUP_IDS(s.block));
    mockup_step(&s.edit);
    g_assert_null(mockup_item(s.edit, s.decal));
    g_assert_cmpuint(stamped_host(s.edit, on_seam), ==, neighbour);
    mockup_assert_at(s.edit, on_seam, 97, 50);
}

static void go_with_their_hosts_layer_or_their_model(void)
{
    g_auto(Scene) s = set_scene();
    ldg_edit_move_items(s.edit, MOCKUP_IDS(s.decal), (LdgLocation){1, LDG_NO_INDEX});
    mockup_step(&s.edit);
    g_assert_cmpuint(stamped_layer(s.edit, s.decal), ==, 1);
    ldg_edit_remove_layer(s.edit, 0);
    mockup_step(&s.edit);
    g_assert_null(mockup_item(s.edit, s.decal));

    g_auto(Scene) t = set_scene();
    ldg_edit_remove_model(t.edit, 0);
    mockup_step(&t.edit);
    mockup_assert_order(t.edit, 0, MOCKUP_IDS(t.block));
}

static void stay_put_through_a_split_and_a_merge(void)
{
    g_auto(Scene) s = set_scene();
    LdgId right = stamped_decal(s.edit, 80, 30);
    mockup_step(&s.edit);
    g_autoptr(GArray) gap = stamped_ring(45, -10, 55, 110);
    g_autoptr(GArray) halves = ldg_polygons_carve(s.edit, MOCKUP_IDS(s.block), gap);
    const LdgDocument *document = mockup_step(&s.edit);
    for (guint i = 0; i < 2; i++) {
        LdgId half = g_array_index(halves, LdgId, i);
        g_assert_true(ldg_decal_is_centred_on(document, mockup_item(s.edit, decal_on(s.edit, half)),
                                              mockup_item(s.edit, half)));
    }
    g_array_append_vals(halves, (LdgId[]){stamped_block(s.edit, 1, 0, 90)}, 1);
    mockup_step(&s.edit);
    LdgId whole = take_only(ldg_polygons_merge(s.edit, ldg_ids_of(halves)));
    mockup_step(&s.edit);
    mockup_assert_order(s.edit, 1, MOCKUP_IDS(whole, s.decal, right));
    g_assert_cmpuint(stamped_host(s.edit, right), ==, whole);
    mockup_assert_at(s.edit, s.decal, 20, 30);
    mockup_assert_at(s.edit, right, 80, 30);
}

static void are_duplicated_with_their_host(void)
{
    g_auto(Scene) s = set_scene();
    LdgId copy = take_only(ldg_edit_duplicate(s.edit, MOCKUP_IDS(s.block), STAMPED_PX(200, 0)));
    mockup_step(&s.edit);
    mockup_assert_at(s.edit, decal_on(s.edit, copy), 220, 30);
    LdgId alone = take_only(ldg_edit_duplicate(s.edit, MOCKUP_IDS(s.decal), STAMPED_PX(250, 0)));
    mockup_step(&s.edit);
    g_assert_cmpuint(stamped_host(s.edit, alone), ==, copy);
    g_assert_cmpuint(decal_on(s.edit, s.block), ==, s.decal);
}

static void are_pasted_into_another_level(void)
{
    g_auto(Scene) s = set_scene();
    g_autoptr(GBytes) both = ldg_clipboard_print(ldg_edit_peek(s.edit), MOCKUP_IDS(s.block), NULL);
    g_autoptr(GBytes) lone = ldg_clipboard_print(ldg_edit_peek(s.edit), MOCKUP_IDS(s.decal), NULL);
    g_autoptr(LdgEdit) edit = mockup_begin("/elsewhere");
    LdgId block = take_only(ldg_edit_paste(edit, both, 1, NULL));
    ldg_edit_translate(edit, MOCKUP_IDS(block), STAMPED_PX(5, 5));
    mockup_step(&edit);
    mockup_assert_at(edit, decal_on(edit, block), 25, 35);
    LdgId decal = take_only(ldg_edit_paste(edit, lone, 0, NULL));
    mockup_step(&edit);
    g_assert_cmpuint(stamped_host(edit, decal), ==, block);
}

static void are_part_of_their_hosts_prefab(void)
{
    g_auto(Scene) s = set_scene();
    uint32_t prefab = ldg_edit_make_prefab(s.edit, MOCKUP_IDS(s.block), "mossy");
    LdgTransform placement = LDG_IDENTITY;
    placement.position = STAMPED_PX(350, 50);
    g_autoptr(GArray) copy = ldg_edit_place_prefab(s.edit, prefab, 0, placement);
    LdgId twin = g_array_index(copy, LdgId, 0);
    mockup_step(&s.edit);
    LdgId first = decal_on(s.edit, twin);
    mockup_assert_at(s.edit, first, 320, 30);

    stamped_decal(s.edit, 70, 70);
    ldg_edit_update_prefab(s.edit, MOCKUP_IDS(s.block));
    const LdgDocument *document = mockup_step(&s.edit);
    g_autoptr(GPtrArray) decals = ldg_document_list_decals_on(document, MOCKUP_IDS(twin));
    g_assert_cmpuint(decals->len, ==, 2);
    mockup_assert_at(s.edit, first, 320, 30);
    mockup_assert_at(s.edit, ((const LdgItem *)decals->pdata[1])->id, 370, 70);
}

static void are_no_step_in_the_order_of_other_items(void)
{
    g_auto(Scene) s = set_scene();
    LdgId other = stamped_block(s.edit, 0, 50, 50);
    ldg_edit_restack(s.edit, MOCKUP_IDS(s.block), LDG_RESTACK_RAISE);
    mockup_assert_order(s.edit, 0, MOCKUP_IDS(s.decal, other, s.block));
}

static void follow_many_hosts_at_once(void)
{
    g_autoptr(LdgEdit) edit = mockup_begin("/");
    LdgId blocks[50], decals[50];
    for (int i = 0; i < 50; i++) {
        blocks[i] = stamped_block(edit, 0, 200 * i, 0);
        decals[i] = stamped_decal(edit, 200 * i + 50, 50);
    }
    mockup_step(&edit);
    ldg_edit_translate(edit, (LdgIds){blocks, 49}, STAMPED_PX(0, 9));
    mockup_step(&edit);
    for (int i = 0; i < 50; i++)
        mockup_assert_at(edit, decals[i], 200 * i + 50, i < 49 ? 59 : 50);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/decals/follow-a-transform-that-is-simply-set",
                    follow_a_transform_that_is_simply_set);
    g_test_add_func("/decals/follow-in-a-level-that-was-read", follow_in_a_level_that_was_read);
    g_test_add_func("/decals/move-once-with-their-host", move_once_with_their_host);
    g_test_add_func("/decals/keep-their-place-through-any-transform",
                    keep_their_place_through_any_transform);
    g_test_add_func("/decals/stay-when-their-host-takes-another-model",
                    stay_when_their_host_takes_another_model);
    g_test_add_func("/decals/take-the-item-that-they-are-dragged-onto",
                    take_the_item_that_they_are_dragged_onto);
    g_test_add_func("/decals/keep-their-host-for-a-nudge", keep_their_host_for_a_nudge);
    g_test_add_func("/decals/go-to-their-hosts-layer", go_to_their_hosts_layer);
    g_test_add_func("/decals/go-with-their-host-unless-they-fall-on-more",
                    go_with_their_host_unless_they_fall_on_more);
    g_test_add_func("/decals/go-with-their-hosts-layer-or-their-model",
                    go_with_their_hosts_layer_or_their_model);
    g_test_add_func("/decals/stay-put-through-a-split-and-a-merge",
                    stay_put_through_a_split_and_a_merge);
    g_test_add_func("/decals/are-duplicated-with-their-host", are_duplicated_with_their_host);
    g_test_add_func("/decals/are-pasted-into-another-level", are_pasted_into_another_level);
    g_test_add_func("/decals/are-part-of-their-hosts-prefab", are_part_of_their_hosts_prefab);
    g_test_add_func("/decals/are-no-step-in-the-order-of-other-items",
                    are_no_step_in_the_order_of_other_items);
    g_test_add_func("/decals/follow-many-hosts-at-once", follow_many_hosts_at_once);
    return g_test_run();
}
