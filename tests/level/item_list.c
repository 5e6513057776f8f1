#include "item_list.h"

static LdgItem *random_item(GRand *random)
{
    LdgItem *item = ldg_item_new(g_rand_boolean(random) ? LDG_ITEM_OBJECT : LDG_ITEM_MARKER);
    item->id = (LdgId)g_rand_int(random) << 32 | g_rand_int(random);
    item->group = (LdgId)g_rand_int_range(random, 0, 500);
    return item;
}

/* Makes the same changes to a list and to a plain array. */
static void change(GRand *random, LdgItemList *list, GPtrArray *plain, int count, double growth)
{
    for (int i = 0; i < count; i++) {
        int at = g_rand_int_range(random, 0, (int)plain->len + 1);
        if (g_rand_double(random) < growth) {
            g_ptr_array_insert(plain, at, random_item(random));
            ldg_item_list_insert(list, (uint32_t)at, plain->pdata[at]);
        } else if (at < (int)plain->len && i % 4 == 0) {
            plain->pdata[at] = random_item(random);
            ldg_item_list_set(list, (uint32_t)at, plain->pdata[at]);
        } else if (at < (int)plain->len) {
            g_ptr_array_remove_index(plain, (guint)at);
            ldg_item_list_remove(list, (uint32_t)at);
        }
    }
}

static void assert_same(const LdgItemList *list, const GPtrArray *plain)
{
    g_assert_cmpuint(ldg_item_list_count(list), ==, plain->len);
    uint32_t in_group = 0;
    for (uint32_t i = 0; i < plain->len; i++) {
        const LdgItem *item = plain->pdata[i];
        g_assert_true(ldg_item_list_get(list, i) == item);
        g_assert_cmpuint(ldg_item_list_find(list, item->id), ==, i);
        in_group += item->group == 7;
    }
    g_assert_cmpuint(ldg_item_list_find(list, 1), ==, LDG_NO_INDEX);
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    ldg_item_list_search(list, LDG_TRAIT_GROUP, 7, found);
    g_assert_cmpuint(found->len, ==, in_group);
}

/* Gives how many items the splices touch. */
static uint32_t assert_splices_lead(const LdgItemList *before, const LdgItemList *after)
{
    g_autoptr(GArray) splices = ldg_item_list_compare(before, after);
    LdgSplice end = {ldg_item_list_count(before), 0, ldg_item_list_count(after), 0};
    g_array_append_val(splices, end);
    uint32_t from = 0, to = 0, touched = 0;
    for (uint32_t i = 0; i < splices->len; i++) {
        LdgSplice splice = g_array_index(splices, LdgSplice, i);
        while (from < splice.from)
            g_assert_true(ldg_item_list_get(before, from++) == ldg_item_list_get(after, to++));
        g_assert_cmpuint(to, ==, splice.to);
        from += splice.removed;
        to += splice.added;
        touched += splice.removed + splice.added;
    }
    return touched;
}

static void behaves_like_an_array_and_spares_its_copies(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GPtrArray) plain = g_ptr_array_new();
    LdgItemList *list = ldg_item_list_new();
    static const struct {
        int count;
        double growth;
    } rounds[] = {{5, 1}, {40, 1}, {30000, 1}, {3, .5}, {200, .5}, {42000, 0}, {900, 0}, {50, .9}};
    for (size_t i = 0; i < G_N_ELEMENTS(rounds); i++) {
        LdgItemList *old = ldg_item_list_copy(list);
        g_autoptr(GPtrArray) old_plain = g_ptr_array_copy(plain, NULL, NULL);
        change(random, list, plain, rounds[i].count, rounds[i].growth);
        assert_same(list, plain);
        assert_same(old, old_plain);
        g_assert_cmpint(assert_splices_lead(old, list), <=, 2 * (int64_t)rounds[i].count);
        g_assert_cmpint(assert_splices_lead(list, old), <=, 2 * (int64_t)rounds[i].count);
        ldg_item_list_free(old);
    }
    ldg_item_list_free(list);
}

static void finds_an_item_that_changes_while_unsettled(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(GPtrArray) plain = g_ptr_array_new();
    LdgItemList *list = ldg_item_list_new();
    change(random, list, plain, 2000, 1);
    g_assert_false(ldg_item_list_has(list, LDG_TRAIT_LOCKED, true));
    LdgItem *item = plain->pdata[1234];
    ldg_item_list_unsettle(list, 1234);
    change(random, list, plain, 2000, 1);
    item->locked = true;
    g_assert_true(ldg_item_list_has(list, LDG_TRAIT_LOCKED, true));
    ldg_item_list_settle(list);
    g_assert_true(ldg_item_list_has(list, LDG_TRAIT_LOCKED, true));
    ldg_item_list_free(list);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/item-list/behaves-like-an-array-and-spares-its-copies",
                    behaves_like_an_array_and_spares_its_copies);
    g_test_add_func("/item-list/finds-an-item-that-changes-while-unsettled",
                    finds_an_item_that_changes_while_unsettled);
    return g_test_run();
}
