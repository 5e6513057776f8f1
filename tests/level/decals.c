/* Stamping decals, and rubbing them out. */
#include "paint.h"
#include "ready_receivers.h"
#include "scatter.h"
#include "selectable.h"
#include "stamped.h"

#include <string.h>

static void assert_refused(LdgEdit *edit, LdgDecalStamp stamp, int x, int y, const char *cause)
{
    g_autoptr(GError) error = NULL;
    g_assert_cmpuint(stamped_with(edit, &stamp, x, y, &error), ==, 0);
    if (!strstr(error->message, cause))
        g_error("“%s” lacks “%s”", error->message, cause);
}

static void go_on_the_foremost_item_and_into_its_layer(void)
{
    g_autoptr(LdgEdit) edit = mockup_begin("/");
    LdgId back = stamped_block(edit, 0, 0, 0), front = stamped_block(edit, 1, 50, 0);
    LdgId covered = stamped_decal(edit, 70, 50), bare = stamped_decal(edit, 45, 50);
    LdgId on_rim = stamped_decal(edit, 120, -2);
    g_assert_cmpuint(stamped_decal(edit, 120, -4), ==, 0);
    mockup_step(&edit);
    g_assert_cmpuint(stamped_host(edit, bare), ==, back);
    g_assert_cmpuint(stamped_host(edit, on_rim), ==, front);
    mockup_assert_order(edit, 0, MOCKUP_IDS(back, bare));
    mockup_assert_order(edit, 1, MOCKUP_IDS(front, covered, on_rim));
}

static void say_why_they_find_no_host(void)
{
    g_autoptr(LdgEdit) edit = mockup_begin("/");
    stamped_block(edit, 0, 0, 50);
    LdgId block = stamped_block(edit, 1, 0, 0);
    mockup_add(edit, LDG_ITEM_CHARACTER, 300, 0);
    LdgDecalStamp stamp = stamped_crate();
    assert_refused(edit, stamp, 300, -10, "only sky");
    ldg_edit_item(edit, block)->locked = true;
    assert_refused(edit, stamp, 50, 70, "item here is locked");
    ldg_edit_layer(edit, 1)->locked = true;
    assert_refused(edit, stamp, 50, 10, "“Front” is locked");
    ldg_edit_layer(edit, 1)->visible = false;
    assert_refused(edit, stamp, 50, 10, "“Front” is hidden");
    ldg_edit_layer(edit, 1)->parallax_x = LDG_SCALE_ONE / 2;
    assert_refused(edit, stamp, 50, 10, "parallax");
}

static void with_a_receiver_need_its_paint(void)
{
    g_autoptr(LdgEdit) edit = mockup_begin("/");
    LdgId block = stamped_block(edit, 0, 0, 0);
    stamped_block(edit, 1, 0, 0);
    LdgDecalStamp stamp = stamped_crate();
    stamp.look.receiver = ldg_edit_add_ready_receiver(edit, LDG_READY_SNOW);
    LdgPoint dab = STAMPED_PX(20, 20);
    ldg_edit_paint(edit, MOCKUP_IDS(block), (LdgSweep){&dab, 1, 10 * LDG_PIXEL}, 0, NULL);
    assert_refused(edit, stamp, 80, 80, "Nothing here receives “snow”");
    g_assert_cmpuint(stamped_host(edit, stamped_with(edit, &stamp, 20, 20, NULL)), ==, block);
    ((LdgReceiver *)ldg_edit_definition(edit, LDG_DEFINITION_RECEIVER, 0))->locked = true;
    assert_refused(edit, stamp, 20, 20, "“snow” is locked");
    g_autoptr(GPtrArray) decals =
        ldg_document_list_decals_on(ldg_edit_peek(edit), MOCKUP_IDS(block));
    g_assert_false(ldg_item_is_selectable(ldg_edit_peek(edit), decals->pdata[0], 0));
}

static void of_one_stroke_spare_the_backdrop(void)
{
    g_autoptr(LdgEdit) edit = mockup_begin("/");
    LdgId backdrop = stamped_block(edit, 0, 0, -100);
    stamped_block(edit, 1, 0, 0);
    LdgId neighbour = stamped_block(edit, 1, 100, 0);
    LdgDecalStamp stamp = stamped_crate();
    stamped_with(edit, &stamp, 50, 5, NULL);
    g_assert_cmpuint(stamped_with(edit, &stamp, 50, -50, NULL), ==, 0);
    g_assert_cmpuint(stamped_host(edit, stamped_with(edit, &stamp, 150, 5, NULL)), ==, neighbour);
    g_assert_cmpuint(stamped_host(edit, stamped_decal(edit, 50, -50)), ==, backdrop);
}

static void pass_through_an_unseen_wall(void)
{
    g_autoptr(LdgEdit) edit = mockup_begin("/");
    LdgId seen = stamped_block(edit, 0, 0, 0);
    ldg_edit_item(edit, stamped_block(edit, 1, 50, 0))->polygon->color = 0;
    g_assert_cmpuint(stamped_host(edit, stamped_decal(edit, 70, 50)), ==, seen);
    assert_refused(edit, stamped_crate(), 130, 50, "only sky");
}

static void are_rubbed_out_unless_locked(void)
{
    g_autoptr(LdgEdit) edit = mockup_begin("/");
    LdgId block = stamped_block(edit, 0, 0, 0);
    stamped_decal(edit, 30, 22);
    LdgId locked = stamped_decal(edit, 50, 20), apart = stamped_decal(edit, 50, 60);
    ldg_edit_item(edit, locked)->locked = true;
    g_assert_cmpuint(
        ldg_edit_rub_out_decals(edit, 0, STAMPED_PX(0, 20), STAMPED_PX(90, 20), 5 * LDG_PIXEL), ==,
        1);
    mockup_assert_order(edit, 0, MOCKUP_IDS(block, locked, apart));
}

static void vary_in_tint_within_the_spread(void)
{
    const LdgColor tint = 0xc8c8c880;
    g_assert_cmphex(ldg_scatter_tint(tint, 0, 1, 2), ==, tint);
    for (uint32_t i = 0; i < 50; i++) {
        LdgColor varied = ldg_scatter_tint(tint, LDG_SCALE_ONE / 2, 1, i);
        g_assert_cmphex(varied, !=, ldg_scatter_tint(tint, LDG_SCALE_ONE / 2, 1, i + 1));
        g_assert_cmphex(varied & 0xff, ==, 0x80);
        for (int shift = 8; shift < 32; shift += 8)
            g_assert_true((varied >> shift & 0xff) >= 100 && (varied >> shift & 0xff) <= 200);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/decals/go-on-the-foremost-item-and-into-its-layer",
                    go_on_the_foremost_item_and_into_its_layer);
    g_test_add_func("/decals/say-why-they-find-no-host", say_why_they_find_no_host);
    g_test_add_func("/decals/with-a-receiver-need-its-paint", with_a_receiver_need_its_paint);
    g_test_add_func("/decals/of-one-stroke-spare-the-backdrop", of_one_stroke_spare_the_backdrop);
    g_test_add_func("/decals/pass-through-an-unseen-wall", pass_through_an_unseen_wall);
    g_test_add_func("/decals/are-rubbed-out-unless-locked", are_rubbed_out_unless_locked);
    g_test_add_func("/decals/vary-in-tint-within-the-spread", vary_in_tint_within_the_spread);
    return g_test_run();
}
