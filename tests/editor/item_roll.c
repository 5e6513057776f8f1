#include "item_roll.h"

#include "mockup.h"

static void assert_finds(LdgItemRoll *roll, const char *words, LdgIds items)
{
    ldg_item_roll_search(roll, words);
    g_assert_cmpuint(ldg_item_roll_count(roll), ==, items.count);
    for (uint32_t i = 0; i < items.count; i++)
        g_assert_cmphex(ldg_item_roll_get(roll, i).item->id, ==, items.ids[i]);
}

static void finds_items_by_all_the_words_from_front_to_back(void)
{
    g_autoptr(LdgEdit) edit = mockup_begin("/level");
    LdgId crate = mockup_add(edit, LDG_ITEM_OBJECT, 0, 0);
    LdgId named = mockup_add(edit, LDG_ITEM_OBJECT, 0, 0);
    LdgId guard = mockup_add(edit, LDG_ITEM_CHARACTER, 0, 0);
    ldg_edit_item(edit, named)->name = g_strdup("Große Tür");
    ldg_edit_item(edit, crate)->locked = true;
    ldg_edit_move_items(edit, MOCKUP_IDS(crate), (LdgLocation){1, 0});
    g_autoptr(LdgItemRoll) roll = ldg_item_roll_new(mockup_step(&edit));

    assert_finds(roll, " ", MOCKUP_IDS(crate, guard, named));
    assert_finds(roll, "CRA", MOCKUP_IDS(crate, named));
    assert_finds(roll, "crate locked", MOCKUP_IDS(crate));
    assert_finds(roll, "TÜR grosse", MOCKUP_IDS(named));
    assert_finds(roll, "guard object", (LdgIds){0});
    g_autofree char *id = g_strdup_printf(LDG_ID_FORMAT, guard);
    assert_finds(roll, id, MOCKUP_IDS(guard));
    g_assert_cmpuint(ldg_item_roll_find(roll, crate), ==, LDG_NO_INDEX);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/item-roll/finds-items-by-all-the-words-from-front-to-back",
                    finds_items_by_all_the_words_from_front_to_back);
    return g_test_run();
}
