#include "characters.h"
#include "compile.h"
#include "drawn.h"
#include "movement.h"
#include "stage.h"
#include "survey.h"
#include "way.h"

#define FLOOR                                                                                      \
    "{'type': 'polygon', 'id': 'f', 'points': [[-300, 0], [300, 0], [300, 200], [-300, 200]]}"
#define GUARD "{'type': 'character', 'id': 'a', 'kind': 'guard', 'position': [0, -100]}"

static LdgDocument *with_items(const char *items)
{
    g_autofree char *members =
        g_strdup_printf("'kinds': {'guard': {}}, 'layers': [{'items': [%s]}]", items);
    return parse_members(members);
}

static const LdgItem *item_of(const LdgEdit *edit, LdgId id)
{
    return ldg_document_locate(ldg_edit_peek(edit), id, NULL);
}

static void a_body_falls_to_the_ground_or_is_lifted_onto_it(void)
{
    g_autoptr(LdgDocument) document = with_items(FLOOR);
    g_autoptr(LdgWorld) world = ldg_document_build_world(document, NULL);
    LdgMovement movement = ldg_default_movement();
    const struct {
        LdgPoint from, to;
        LdgFooting footing;
    } cases[] = {
        {AT(5, -900), AT(5, 0), LDG_FOOTING_FOUND},
        {AT(5, 40), AT(5, 0), LDG_FOOTING_FOUND},
        {AT(5, 150), AT(5, 150), LDG_FOOTING_BURIED},
        {AT(400, -9), AT(400, -9), LDG_FOOTING_NONE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        LdgPoint place = cases[i].from;
        g_assert_cmpint(ldg_settle(&movement, world, &place), ==, cases[i].footing);
        g_assert_cmpmem(&place, sizeof place, &cases[i].to, sizeof place);
    }
}

static void characters_settle_unless_their_ground_moved_too(void)
{
    g_autoptr(LdgDocument) document = with_items(FLOOR "," GUARD);
    g_autoptr(LdgWorld) world = ldg_document_build_world(document, NULL);
    g_autoptr(LdgEdit) edit = ldg_edit_begin(document);
    ldg_edit_settle_characters(edit, (LdgIds){(LdgId[]){0xa, 0xf}, 2}, world);
    assert_at(item_of(edit, 0xa)->transform.position, 0, -100);
    ldg_edit_settle_characters(edit, (LdgIds){(LdgId[]){0xa}, 1}, world);
    assert_at(item_of(edit, 0xa)->transform.position, 0, 0);
}

static void new_items_get_a_kind_and_names_of_their_own(void)
{
    g_autoptr(LdgDocument) document = parse_members("'layers': [{}]");
    g_autoptr(LdgEdit) edit = ldg_edit_begin(document);
    LdgId first = ldg_edit_add_character(edit, 0, LDG_NO_INDEX, AT(0, 0));
    LdgId second = ldg_edit_add_character(edit, 0, 0, AT(0, 0));
    LdgId area = ldg_edit_add_marker(edit, 0, (LdgBox){0, 0, PX(40), PX(10)});
    g_assert_cmpstr(item_of(edit, first)->name, ==, "guard");
    g_assert_cmpstr(item_of(edit, second)->name, ==, "guard 2");
    assert_at(item_of(edit, area)->transform.position, 20, 5);
    assert_at(item_of(edit, area)->marker->size, 40, 10);
    uint32_t copy = ldg_edit_duplicate_kind(edit, 0);
    g_assert_cmphex(ldg_edit_kind(edit, copy)->color, !=, LDG_FIRST_KIND_COLOR);
    g_autoptr(LdgDocument) finished = ldg_edit_finish(edit, NULL);
    g_assert_cmpuint(finished->kinds->len, ==, 2);
}

static int field_at(size_t offset)
{
    int field = 0;
    while (ldg_movement_fields[field].offset != offset)
        field++;
    return field;
}

static void the_lowest_jump_follows_the_highest_down(void)
{
    g_autoptr(LdgDocument) document = with_items("");
    g_autoptr(LdgEdit) edit = ldg_edit_begin(document);
    ldg_edit_set_kind_movement(edit, 0, field_at(offsetof(LdgMovement, min_jump_height)), PX(60));
    ldg_edit_set_kind_movement(edit, 0, field_at(offsetof(LdgMovement, jump_height)), PX(40));
    g_assert_cmpint(ldg_edit_kind(edit, 0)->movement.min_jump_height, ==, PX(40));
}

static LdgAccess access_to(const char *marker)
{
    g_autofree char *items =
        g_strdup_printf(FLOOR "," GUARD ", {'type': 'marker', 'id': 'b', %s},"
                              "{'type': 'polygon', 'points': [[-50, -500], [50, -500], [0, -490]]}",
                        marker);
    g_autoptr(LdgDocument) document = with_items(items);
    g_autoptr(LdgSurvey) survey = ldg_survey_new(document, NULL);
    const LdgReach *reach =
        ldg_survey_reach(&survey, ldg_document_find_item(document, 0xa), NULL, NULL);
    return ldg_point_access(reach, ldg_marker_goal(reach, ldg_document_find_item(document, 0xb)));
}

static void an_area_is_reached_by_standing_in_any_part(void)
{
    g_assert_cmpint(access_to("'position': [0, -510]"), ==, LDG_OUT_OF_REACH);
    g_assert_cmpint(access_to("'position': [0, -510], 'size': [20, 940]"), ==, LDG_RETURNABLE);
    g_assert_cmpint(access_to("'position': [0, -510], 'size': [20, 900]"), ==, LDG_OUT_OF_REACH);
    g_assert_cmpint(access_to("'position': [2000, -10], 'size': [3400, 4]"), ==, LDG_RETURNABLE);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/characters/a-body-falls-to-the-ground-or-is-lifted-onto-it",
                    a_body_falls_to_the_ground_or_is_lifted_onto_it);
    g_test_add_func("/level/characters/characters-settle-unless-their-ground-moved-too",
                    characters_settle_unless_their_ground_moved_too);
    g_test_add_func("/level/characters/new-items-get-a-kind-and-names-of-their-own",
                    new_items_get_a_kind_and_names_of_their_own);
    g_test_add_func("/level/characters/the-lowest-jump-follows-the-highest-down",
                    the_lowest_jump_follows_the_highest_down);
    g_test_add_func("/level/characters/an-area-is-reached-by-standing-in-any-part",
                    an_area_is_reached_by_standing_in_any_part);
    return g_test_run();
}
