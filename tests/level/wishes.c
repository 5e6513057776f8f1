/* What becomes of a patrol's wishes as a level is edited. */
#include "arrange.h"
#include "characters.h"
#include "clipboard.h"
#include "compile.h"
#include "item_links.h"
#include "mockup.h"
#include "prefabs.h"
#include "settings.h"

typedef struct {
    LdgEdit *edit;
    LdgId guard, floor, yard, pit;
} Yard;

static LdgPoint at(int x, int y)
{
    return (LdgPoint){x * LDG_PIXEL, y * LDG_PIXEL};
}

static const LdgPatrol *patrol_of(const Yard *yard, LdgId id)
{
    return &mockup_item(yard->edit, id)->character->patrol;
}

/* A guard at 10, 0 on a floor from 0 to 100, with one stop on that and one far off. */
static void set_up(Yard *yard, const void *data G_GNUC_UNUSED)
{
    LdgEdit *edit = yard->edit = mockup_begin("/level");
    yard->floor = mockup_add(edit, LDG_ITEM_OBJECT, 50, 5);
    ldg_edit_item(edit, yard->floor)->transform.scale_x = 5 * LDG_SCALE_ONE;
    yard->yard = mockup_add(edit, LDG_ITEM_MARKER, 0, 0);
    yard->pit = mockup_add(edit, LDG_ITEM_MARKER, 0, 0);
    yard->guard = mockup_add(edit, LDG_ITEM_CHARACTER, 10, 0);
    ldg_edit_set_links(edit, MOCKUP_IDS(yard->guard), LDG_LIST_STAY_IN, MOCKUP_IDS(yard->yard));
    ldg_edit_set_links(edit, MOCKUP_IDS(yard->guard), LDG_LIST_KEEP_OUT, MOCKUP_IDS(yard->pit));

    LdgPatrol *patrol = &ldg_edit_item(edit, yard->guard)->character->patrol;
    LdgPin near = ldg_pin_at(at(80, 0)), far = ldg_pin_at(at(500, 0));
    near.facing = 1;
    near.clip = (char *)"look";
    ldg_patrol_insert_pin(patrol, 0, &far);
    ldg_patrol_insert_pin(patrol, 0, &near);
    patrol->banned = g_memdup2(&(LdgLinkChoice){at(100, 0), at(400, 0)}, sizeof(LdgLinkChoice));
    patrol->banned_count = 1;
    mockup_step(&yard->edit);
}

static void tear_down(Yard *yard, const void *data G_GNUC_UNUSED)
{
    mockup_step(&yard->edit);
    ldg_edit_free(yard->edit);
}

static void assert_at(LdgPoint place, LdgPoint start, LdgPoint offset)
{
    g_assert_cmpint(place.x, ==, start.x + offset.x);
    g_assert_cmpint(place.y, ==, start.y + offset.y);
}

/* By `near` for the places on the floor, and by `far` for the others. */
static void assert_moved(const LdgPatrol *patrol, LdgPoint near, LdgPoint far)
{
    assert_at(patrol->stops[0].place, at(80, 0), near);
    assert_at(patrol->stops[1].place, at(500, 0), far);
    assert_at(patrol->banned[0].from, at(100, 0), near);
    assert_at(patrol->banned[0].to, at(400, 0), far);
    g_assert_cmpstr(patrol->stops[0].clip, ==, "look");
}

static void stay_on_their_ground(Yard *yard, const void *data G_GNUC_UNUSED)
{
    ldg_edit_translate(yard->edit, MOCKUP_IDS(yard->guard), at(20, 0));
    assert_moved(patrol_of(yard, yard->guard), at(0, 0), at(0, 0));
    ldg_edit_translate(yard->edit, MOCKUP_IDS(yard->guard, yard->floor), at(3, -70));
    assert_moved(patrol_of(yard, yard->guard), at(3, -70), at(0, 0));
}

static void are_mirrored_with_their_ground(Yard *yard, const void *data G_GNUC_UNUSED)
{
    ldg_edit_transform(yard->edit, MOCKUP_IDS(yard->guard, yard->floor),
                       (LdgDisplacement){.scale_x = -1, .scale_y = 1});
    const LdgPin *pin = patrol_of(yard, yard->guard)->stops;
    assert_at(pin->place, at(-80, 0), at(0, 0));
    g_assert_cmpint(pin->facing, ==, -1);
}

static void go_with_a_duplicate(Yard *yard, const void *data G_GNUC_UNUSED)
{
    g_autoptr(GArray) copies =
        ldg_edit_duplicate(yard->edit, MOCKUP_IDS(yard->pit, yard->guard), at(7, 9));
    const LdgPatrol *copy = patrol_of(yard, g_array_index(copies, LdgId, 1));
    assert_moved(copy, at(7, 9), at(7, 9));
    g_assert_cmphex(copy->keep_out[0], ==, g_array_index(copies, LdgId, 0));
    g_assert_cmphex(copy->stay_in[0], ==, yard->yard);
    assert_moved(patrol_of(yard, yard->guard), at(0, 0), at(0, 0));
}

static void land_with_a_pasted_character(Yard *yard, const void *data G_GNUC_UNUSED)
{
    const LdgDocument *before = ldg_edit_peek(yard->edit);
    g_autoptr(LdgWorld) world = ldg_document_build_world(before, NULL);
    g_autoptr(GBytes) text = ldg_clipboard_print(before, MOCKUP_IDS(yard->pit, yard->guard), NULL);
    g_autoptr(GArray) pasted = ldg_edit_paste(yard->edit, text, 0, NULL);
    ldg_edit_translate(yard->edit, ldg_ids_of(pasted), at(30, -60));
    ldg_edit_settle_characters(yard->edit, ldg_ids_of(pasted), world);
    const LdgPatrol *copy = patrol_of(yard, g_array_index(pasted, LdgId, 1));
    assert_moved(copy, at(30, 0), at(30, 0));
    g_assert_cmphex(copy->keep_out[0], ==, g_array_index(pasted, LdgId, 0));
    g_assert_cmpuint(copy->stay_in_count, ==, 0);
}

static void are_placed_with_a_prefab(Yard *yard, const void *data G_GNUC_UNUSED)
{
    uint32_t prefab = ldg_edit_make_prefab(yard->edit, MOCKUP_IDS(yard->pit, yard->guard), "post");
    LdgTransform placement = {at(1000, 0), LDG_SCALE_ONE, LDG_SCALE_ONE, 0};
    g_autoptr(GArray) placed = ldg_edit_place_prefab(yard->edit, prefab, 0, placement);
    LdgId guard = g_array_index(placed, LdgId, 1);
    ldg_edit_set_links(yard->edit, MOCKUP_IDS(guard), LDG_LIST_STAY_IN, MOCKUP_IDS(yard->yard));
    mockup_step(&yard->edit);
    ldg_edit_update_prefab(yard->edit, MOCKUP_IDS(yard->pit, yard->guard));

    LdgPoint feet = mockup_item(yard->edit, guard)->transform.position;
    LdgPoint offset = {feet.x - at(10, 0).x, feet.y};
    g_assert_cmpint(offset.x, >, at(900, 0).x);
    assert_moved(patrol_of(yard, guard), offset, offset);
    g_assert_cmphex(patrol_of(yard, guard)->keep_out[0], ==, g_array_index(placed, LdgId, 0));
    g_assert_cmphex(patrol_of(yard, guard)->stay_in[0], ==, yard->yard);
}

static void lose_an_area_that_is_deleted(Yard *yard, const void *data G_GNUC_UNUSED)
{
    ldg_edit_remove_items(yard->edit, MOCKUP_IDS(yard->pit));
    g_assert_cmpuint(patrol_of(yard, yard->guard)->keep_out_count, ==, 0);
    g_assert_cmpuint(patrol_of(yard, yard->guard)->stay_in_count, ==, 1);
}

static void assert_refused(LdgEdit *edit, const char *message)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(ldg_edit_finish(edit, &error));
    g_assert_cmpstr(error->message, ==, message);
    ldg_edit_free(edit);
}

static void are_refused_if_unsound(Yard *yard, const void *data G_GNUC_UNUSED)
{
    const LdgDocument *document = ldg_edit_peek(yard->edit);
    LdgEdit *edit = ldg_edit_begin(document);
    ldg_edit_set_links(edit, MOCKUP_IDS(yard->guard), LDG_LIST_KEEP_OUT, MOCKUP_IDS(yard->floor));
    assert_refused(edit, "layers[0].items[3].patrol.keep_out: the level has no such marker");

    edit = ldg_edit_begin(document);
    ldg_edit_item(edit, yard->guard)->character->patrol.stops[1].facing = 2;
    assert_refused(edit, "layers[0].items[3].patrol.stops[1].facing: the value is out of range");

    edit = ldg_edit_begin(document);
    LdgPatrol *patrol = &ldg_edit_item(edit, yard->guard)->character->patrol;
    while (patrol->stop_count <= LDG_MAX_PINS)
        ldg_patrol_insert_pin(patrol, 0, patrol->stops);
    assert_refused(edit,
                   "layers[0].items[3].patrol.stops: it has 251 entries, and the limit is 250");

    edit = ldg_edit_begin(document);
    ldg_edit_kind(edit, 0)->patrol.jumps = -1;
    assert_refused(edit,
                   "kinds.guard.patrol.jumps: the value is out of range; it must be from 0 to 1");
}

static const LdgSetting *find_setting(const GArray *settings, const char *key)
{
    const LdgSetting *setting = (const void *)settings->data;
    while (!g_str_equal(setting->key, key))
        setting++;
    return setting;
}

static LdgReading read_setting(const Yard *yard, const GArray *settings, const char *key)
{
    g_autofree LdgReading *readings = g_new(LdgReading, settings->len);
    ldg_settings_read(settings, ldg_edit_peek(yard->edit), MOCKUP_IDS(yard->guard), readings);
    return readings[find_setting(settings, key) - (const LdgSetting *)(void *)settings->data];
}

static void come_from_the_kind_one_by_one(Yard *yard, const void *data G_GNUC_UNUSED)
{
    g_autoptr(GArray) settings = ldg_settings_list(0);
    const LdgSetting *style = find_setting(settings, "patrol.style");
    ldg_edit_kind(yard->edit, 0)->patrol.style = LDG_STYLE_ROAM;
    ldg_edit_kind(yard->edit, 0)->patrol.seconds = 9000;
    g_assert_true(read_setting(yard, settings, "patrol.radius").applies);

    g_assert_true(ldg_edit_set(yard->edit, MOCKUP_IDS(yard->guard), style, 0,
                               (LdgSettingValue){.numbers = {LDG_STYLE_TOUR}}, NULL));
    LdgReading own = read_setting(yard, settings, "patrol.style");
    LdgReading lap = read_setting(yard, settings, "patrol.lap");
    g_assert_true(own.is_overridden && own.value.numbers[0] == LDG_STYLE_TOUR);
    g_assert_true(!lap.is_overridden && lap.value.numbers[0] == 9000);
    g_assert_false(read_setting(yard, settings, "patrol.radius").applies);

    ldg_edit_reset(yard->edit, MOCKUP_IDS(yard->guard), style);
    own = read_setting(yard, settings, "patrol.style");
    g_assert_true(!own.is_overridden && own.value.numbers[0] == LDG_STYLE_ROAM);
}

static void ticks_come_back_from_seconds(void)
{
    for (int32_t ticks = 0; ticks <= LDG_MAX_LAP_TICKS; ticks += 7)
        g_assert_cmpint(ldg_seconds_to_ticks(ldg_ticks_to_seconds(ticks)), ==, ticks);
}

#define ADD(name, function)                                                                        \
    g_test_add("/level/wishes/" name, Yard, NULL, set_up, function, tear_down)

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD("stay-on-their-ground", stay_on_their_ground);
    ADD("are-mirrored-with-their-ground", are_mirrored_with_their_ground);
    ADD("go-with-a-duplicate", go_with_a_duplicate);
    ADD("land-with-a-pasted-character", land_with_a_pasted_character);
    ADD("are-placed-with-a-prefab", are_placed_with_a_prefab);
    ADD("lose-an-area-that-is-deleted", lose_an_area_that_is_deleted);
    ADD("are-refused-if-unsound", are_refused_if_unsound);
    ADD("come-from-the-kind-one-by-one", come_from_the_kind_one_by_one);
    g_test_add_func("/level/wishes/ticks-come-back-from-seconds", ticks_come_back_from_seconds);
    return g_test_run();
}
