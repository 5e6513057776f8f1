/* The silhouettes that painting gives to cut-out sprites. */
#include "painted.h"

#include "clipboard.h"
#include "model_edits.h"
#include "model_picture.h"
#include "pictured.h"
#include "scratch.h"
#include "stamped.h"
#include "text_form.h"

#include <math.h>

static const LdgModel *get_model(const LdgEdit *edit)
{
    return ldg_edit_peek(edit)->models->pdata[0];
}

/* An object of 40 by 40 px at the origin, which shows a step and does not collide. */
static LdgEdit *begin(LdgId *id)
{
    g_autofree char *folder =
        g_path_get_dirname(picture_write_rows("step.png", "..##|..##|####|####|"));
    LdgEdit *edit = painted_begin(folder);
    LdgModel *model = ldg_edit_model(edit, 0);
    model->image = g_strdup("step.png");
    model->size = PX(40, 40);
    model->collision = LDG_COLLISION_NONE;
    *id = mockup_add(edit, LDG_ITEM_OBJECT, 0, 0);
    mockup_step(&edit);
    return edit;
}

static void assert_area(const LdgEdit *edit, LdgId id, double area)
{
    g_autoptr(LdgRegion) ground = ldg_item_ground(ldg_edit_peek(edit), mockup_item(edit, id));
    g_assert_cmpfloat_with_epsilon(ldg_region_area(ground), area, area / 100);
}

static void test_lasts_from_the_first_paint_to_the_last(void)
{
    LdgId id;
    g_autoptr(LdgEdit) edit = begin(&id);
    g_autoptr(GBytes) first = ldg_document_print(ldg_edit_peek(edit), NULL);
    g_assert_false(painted_brush(edit, SNOW, PX(-12, -12), PX(-12, -12), 5));
    g_assert_cmpuint(get_model(edit)->silhouette_count, ==, 0);
    g_assert_true(painted_brush(edit, SNOW, PX(-12, 0), PX(-12, 0), 5));
    g_assert_cmpuint(get_model(edit)->silhouette_count, ==, 6);
    assert_area(edit, id, 1200);
    mockup_step(&edit);
    painted_erase(edit, BARE, PX(0, 0), PX(0, 0), 50);
    g_autoptr(GBytes) last = ldg_document_print(mockup_step(&edit), NULL);
    g_assert_true(g_bytes_equal(first, last));
}

static void test_paint_also_lies_where_feet_land(void)
{
    LdgId id;
    g_autoptr(LdgEdit) edit = begin(&id);
    ldg_edit_model(edit, 0)->collision = LDG_COLLISION_SOLID;
    g_assert_true(painted_brush(edit, SNOW, PX(-20, -20), PX(20, -20), 5));
    g_assert_cmpuint(ldg_item_receiver_at(mockup_item(edit, id), PX(-15, -20)), ==, SNOW);
}

static void test_follows_the_picture(void)
{
    LdgId id;
    g_autoptr(LdgEdit) edit = begin(&id);
    ldg_edit_fill(edit, MOCKUP_IDS(id), SNOW, NULL);
    ldg_edit_resize_model(edit, 0, PX(80, 40));
    assert_area(edit, id, 2400);
    ldg_edit_set_model_scaling(edit, 0, LDG_SCALING_REPEAT);
    g_assert_cmpuint(get_model(edit)->silhouette_count, ==, 0);
    ldg_edit_set_model_scaling(edit, 0, LDG_SCALING_STRETCH);
    assert_area(edit, id, 2400);

    g_autoptr(LdgSheet) sheet =
        ldg_sheet_open(picture_write_rows("sheet.png", "##.#|##.#|##.#|##.#|"), 0, NULL);
    ldg_edit_set_model_picture(edit, 0, "sheet.png", NULL);
    ldg_edit_set_model_frame(edit, 0, sheet, (LdgPatch){2, 0, 2, 4}, NULL);
    assert_area(edit, id, 20 * 40);
    ldg_edit_set_model_frame(edit, 0, sheet, (LdgPatch){0, 0, 2, 4}, NULL);
    g_assert_cmpuint(get_model(edit)->silhouette_count, ==, 0);
    mockup_step(&edit);
}

static void test_keeps_decals_off_clear_parts(void)
{
    LdgId id;
    g_autoptr(LdgEdit) edit = begin(&id);
    g_assert_cmpuint(stamped_decal(edit, -19, -19), ==, 0);
    g_assert_cmpuint(stamped_host(edit, stamped_decal(edit, 10, 10)), ==, id);
    assert_area(edit, id, 1200);
    mockup_step(&edit);
    ldg_edit_set_model_scaling(edit, 0, LDG_SCALING_REPEAT);
    assert_area(edit, id, 1600);
    ldg_edit_set_model_scaling(edit, 0, LDG_SCALING_STRETCH);
    assert_area(edit, id, 1200);
}

static bool is_in_disc(int x, int y)
{
    return hypot(x - 199.5, y - 199.5) < 200;
}

static void test_has_few_points(void)
{
    LdgId id;
    g_autoptr(LdgEdit) edit = begin(&id);
    picture_write("step.png", 400, 400, is_in_disc);
    ldg_edit_trace_face(edit, id, NULL);
    g_assert_cmpuint(get_model(edit)->silhouette_count, <=, 160);
    assert_area(edit, id, G_PI * 20 * 20);
}

static void test_a_missing_picture_is_painted_as_its_box(void)
{
    LdgId id;
    g_autoptr(LdgEdit) edit = begin(&id);
    scratch_write("step.png", "", 0);
    g_assert_true(painted_brush(edit, SNOW, PX(-12, -12), PX(-12, -12), 5));
    assert_area(edit, id, 1600);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/face/lasts-from-the-first-paint-to-the-last",
                    test_lasts_from_the_first_paint_to_the_last);
    g_test_add_func("/level/face/paint-also-lies-where-feet-land",
                    test_paint_also_lies_where_feet_land);
    g_test_add_func("/level/face/follows-the-picture", test_follows_the_picture);
    g_test_add_func("/level/face/keeps-decals-off-clear-parts", test_keeps_decals_off_clear_parts);
    g_test_add_func("/level/face/has-few-points", test_has_few_points);
    g_test_add_func("/level/face/a-missing-picture-is-painted-as-its-box",
                    test_a_missing_picture_is_painted_as_its_box);
    return g_test_run();
}
