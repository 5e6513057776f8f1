#include "settings.h"

#include "inspected_level.h"
#include "item_links.h"
#include "scratch.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

#define LEVEL ((LdgIds){NULL, 0})

static GArray *settings;

static const LdgSetting *find(const char *key)
{
    const LdgSetting *setting = &g_array_index(settings, LdgSetting, 0);
    while (!g_str_equal(setting->key, key))
        setting++;
    return setting;
}

static LdgReading get(const LdgEdit *edit, LdgIds items, const char *key)
{
    g_autofree LdgReading *readings = g_new(LdgReading, settings->len);
    ldg_settings_read(settings, ldg_edit_peek(edit), items, readings);
    return readings[find(key) - &g_array_index(settings, LdgSetting, 0)];
}

static bool set(LdgEdit *edit, LdgIds items, const char *key, int64_t number)
{
    return ldg_edit_set(edit, items, find(key), 0, (LdgSettingValue){.numbers = {number}}, NULL);
}

static void test_changing_x_leaves_each_y(void)
{
    g_autoptr(LdgEdit) edit = edit_inspected_level("/");
    g_assert_true(set(edit, IDS(CRATE, OTHER_CRATE, 99), "position", 7000));
    LdgReading position = get(edit, IDS(CRATE, OTHER_CRATE), "position");
    g_assert_true(!position.is_mixed[0] && position.is_mixed[1]);
    g_assert_cmpint(position.value.numbers[0], ==, 7000);
    g_assert_cmpint(item_in(edit, OTHER_CRATE)->transform.position.y, ==, 4000);
}

static void test_a_whole_size_reads_back(void)
{
    g_autoptr(LdgEdit) edit = edit_inspected_level("/");
    LdgModel *model = ldg_edit_model(edit, item_in(edit, CRATE)->object->model);
    model->size.x = 900 * LDG_PIXEL;
    for (int64_t size = LDG_PIXEL; size < 100 * LDG_PIXEL; size += LDG_PIXEL) {
        g_assert_true(set(edit, IDS(CRATE), "object.size", size));
        g_assert_cmpint(get(edit, IDS(CRATE), "object.size").value.numbers[0], ==, size);
    }
}

static void test_a_size_is_a_scale(void)
{
    g_autoptr(LdgEdit) edit = edit_inspected_level("/");
    g_assert_true(set(edit, IDS(GROUND, OTHER_CRATE), "object.size", 48000));
    g_assert_cmpint(item_in(edit, OTHER_CRATE)->transform.scale_x, ==, -150000);
    g_assert_cmpint(item_in(edit, GROUND)->transform.scale_x, ==, LDG_SCALE_ONE);
    g_assert_cmpint(get(edit, IDS(OTHER_CRATE), "object.size").value.numbers[1], ==, 16000);
}

static void test_parallax_undoes_a_collision(void)
{
    g_autoptr(LdgEdit) edit = edit_inspected_level("/");
    ldg_edit_layer(edit, 1)->parallax_y = 0;
    g_assert_false(get(edit, IDS(GROUND, CRATE), "collision").is_undone_by_parallax);
    g_assert_true(set(edit, IDS(GROUND, CRATE), "layer", 1));
    g_assert_true(get(edit, IDS(GROUND), "collision").is_undone_by_parallax);
    g_assert_true(get(edit, IDS(CRATE, OTHER_CRATE), "collision").is_undone_by_parallax);
    g_assert_false(get(edit, IDS(CRATE), "rotation").is_undone_by_parallax);
    g_assert_true(set(edit, IDS(GROUND, CRATE), "collision", LDG_COLLISION_NONE));
    g_assert_false(get(edit, IDS(GROUND, CRATE), "collision").is_undone_by_parallax);
}

static void test_a_drawing_brings_its_own_size(void)
{
    const char *path = scratch_write(
        "turf.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='24' height='10'/>", -1);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(LdgEdit) edit = edit_inspected_level(folder);
    g_assert_true(ldg_edit_set(edit, IDS(GROUND), find("texture"), 0,
                               (LdgSettingValue){.text = "turf.svg"}, NULL));
    g_assert_cmpint(item_in(edit, GROUND)->polygon->texture_size.x, ==, 24 * LDG_PIXEL);
}

static bool is_possible(LdgIds items, const char *key, int64_t number)
{
    g_autoptr(LdgEdit) edit = edit_inspected_level("/");
    return set(edit, items, key, number);
}

static void test_impossible_values_are_refused(void)
{
    g_assert_false(is_possible(IDS(CRATE), "scale", 0));
    g_assert_false(is_possible(IDS(CRATE), "object.size", 0));
    g_assert_false(is_possible(IDS(CRATE), "object.size", LDG_WORLD_EXTENT));
    g_assert_false(is_possible(IDS(GUARD), "movement.width", LDG_NO_LIMIT));
    g_assert_true(is_possible(IDS(GUARD), "movement.max_fall", LDG_NO_LIMIT));
    g_assert_false(is_possible(IDS(CRATE), "layer", 2));
    g_assert_false(is_possible(LEVEL, "background.top", 1));
}

static void test_an_override_can_be_reset(void)
{
    const char *const keys[] = {"collision", "movement.jump_height"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        g_autoptr(LdgEdit) edit = edit_inspected_level("/");
        LdgIds items = IDS(CRATE, GUARD);
        int64_t inherited = get(edit, items, keys[i]).value.numbers[0];
        g_assert_true(set(edit, items, keys[i], 2));
        g_assert_true(get(edit, items, keys[i]).is_overridden);
        ldg_edit_reset(edit, items, find(keys[i]));
        g_assert_false(get(edit, items, keys[i]).is_overridden);
        g_assert_cmpint(get(edit, items, keys[i]).value.numbers[0], ==, inherited);
    }
}

static void test_a_picture_brings_its_size(void)
{
    const char *path = scratch_path("rock.png");
    g_autoptr(GdkPixbuf) pixbuf = gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, 20, 10);
    gdk_pixbuf_fill(pixbuf, 0);
    g_assert_true(gdk_pixbuf_save(pixbuf, path, "png", NULL, NULL));
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(LdgEdit) edit = edit_inspected_level(folder);
    g_assert_false(get(edit, IDS(GROUND), "texture_size").applies);

    g_autoptr(GError) error = NULL;
    LdgSettingValue rock = {.text = "rock.png"}, gone = {.text = "gone.png"};
    g_assert_false(ldg_edit_set(edit, IDS(GROUND), find("texture"), 0, gone, &error));
    assert_contains(error->message, "gone.png");
    g_assert_true(ldg_edit_set(edit, IDS(GROUND), find("texture"), 0, rock, NULL));
    g_assert_true(ldg_edit_set(edit, IDS(GROUND), find("strip"), 0, rock, NULL));
    g_assert_cmpint(get(edit, IDS(GROUND), "texture_size").value.numbers[0], ==, 20000);
    g_assert_cmpint(get(edit, IDS(GROUND), "strip_height").value.numbers[0], ==, 10000);
    g_assert_cmphex(item_in(edit, GROUND)->polygon->color, ==, LDG_WHITE);
}

static void test_a_background_has_three_styles(void)
{
    g_autoptr(LdgEdit) edit = edit_inspected_level("/");
    for (int style = 2; style >= 0; style--) {
        g_assert_true(set(edit, LEVEL, "background.style", style));
        g_assert_cmpint(get(edit, LEVEL, "background.style").value.numbers[0], ==, style);
        g_assert_cmpint(get(edit, LEVEL, "background.color").applies, ==, style == 1);
        g_assert_cmpint(get(edit, LEVEL, "background.top").applies, ==, style == 2);
    }
}

static void test_every_number_reads_back(void)
{
    LdgIds all = IDS(GROUND, CRATE, GUARD, GATE);
    for (uint32_t i = 0; i < settings->len; i++) {
        const LdgSetting *setting = &g_array_index(settings, LdgSetting, i);
        LdgIds items = ldg_setting_is_of_level(setting) ? LEVEL : all;
        LdgFieldType type = setting->field.type;
        g_autoptr(LdgEdit) edit = edit_inspected_level("/");
        if (!get(edit, items, setting->key).applies || type == LDG_FIELD_TEXT ||
            type == LDG_FIELD_PATH || setting->source == LDG_SOURCE_MODEL ||
            setting->source == LDG_SOURCE_KIND)
            continue;
        int64_t value = type == LDG_FIELD_SWITCH ? !get(edit, items, setting->key).value.numbers[0]
                        : type == LDG_FIELD_CHOICE ? 1
                                                   : MIN(64000, setting->field.most);
        g_assert_true(set(edit, items, setting->key, value));
        g_assert_false(get(edit, items, setting->key).is_mixed[0]);
        g_assert_cmpint(get(edit, items, setting->key).value.numbers[0], ==, value);
        assert_can_be_saved(edit);
    }
}

static void test_links_are_found_and_listed(void)
{
    g_autoptr(LdgEdit) edit = edit_inspected_level("/");
    g_autoptr(GPtrArray) found =
        ldg_document_find_link_targets(ldg_edit_peek(edit), LDG_ANY_ITEM_TYPE, "ATE", 2);
    g_assert_cmpuint(found->len, ==, 2);
    g_assert_cmpuint(((LdgItem *)found->pdata[0])->id, ==, GATE);
    g_assert_cmpuint(((LdgItem *)found->pdata[1])->id, ==, CRATE);

    ldg_edit_set_links(edit, IDS(GUARD, GATE), LDG_LIST_VIA, IDS(GATE));
    LdgIds via = {0};
    bool is_mixed = true;
    g_assert_true(
        ldg_items_get_links(ldg_edit_peek(edit), IDS(CRATE, GUARD), LDG_LIST_VIA, &via, &is_mixed));
    g_assert_true(!is_mixed && via.count == 1 && via.ids[0] == GATE);
    g_assert_cmpuint(item_in(edit, GATE)->marker->needed_by_count, ==, 0);
    assert_can_be_saved(edit);
}

#define ADD(name, function) g_test_add_func("/level/settings/" name, function)

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    settings = ldg_settings_list(1);
    ADD("changing-x-leaves-each-y", test_changing_x_leaves_each_y);
    ADD("a-size-is-a-scale", test_a_size_is_a_scale);
    ADD("impossible-values-are-refused", test_impossible_values_are_refused);
    ADD("an-override-can-be-reset", test_an_override_can_be_reset);
    ADD("a-whole-size-reads-back", test_a_whole_size_reads_back);
    ADD("a-picture-brings-its-size", test_a_picture_brings_its_size);
    ADD("a-drawing-brings-its-own-size", test_a_drawing_brings_its_own_size);
    ADD("parallax-undoes-a-collision", test_parallax_undoes_a_collision);
    ADD("a-background-has-three-styles", test_a_background_has_three_styles);
    ADD("every-number-reads-back", test_every_number_reads_back);
    ADD("links-are-found-and-listed", test_links_are_found_and_listed);
    return g_test_run();
}
