#include "surveyor.h"

#include "inquiry.h"
#include "mockup.h"

typedef struct {
    LdgEdit *edit;
    LdgId first, second, far_crate;
    LdgSurveyor *surveyor;
    guint survey_count;
} Fixture;

static void count_survey(Fixture *fixture)
{
    fixture->survey_count++;
}

/* Two characters on a crate, with another crate an easy jump away, and a kind that cannot jump. */
static void set_up(Fixture *fixture, const void *data G_GNUC_UNUSED)
{
    LdgEdit *edit = fixture->edit = mockup_begin("/level");
    ldg_edit_model(edit, 0)->collision = LDG_COLLISION_SOLID;
    ldg_edit_kind(edit, ldg_edit_add_kind(edit, "snail"))->movement.jump_height = 0;
    mockup_add(edit, LDG_ITEM_OBJECT, 0, 0);
    fixture->far_crate = mockup_add(edit, LDG_ITEM_OBJECT, 100, 0);
    fixture->first = mockup_add(edit, LDG_ITEM_CHARACTER, 0, -5);
    fixture->second = mockup_add(edit, LDG_ITEM_CHARACTER, 5, -5);
    fixture->surveyor = ldg_surveyor_new(mockup_step(&fixture->edit));
    g_signal_connect_swapped(fixture->surveyor, "surveyed", G_CALLBACK(count_survey), fixture);
    ldg_surveyor_watch(fixture->surveyor, fixture->first);
}

static void tear_down(Fixture *fixture, const void *data G_GNUC_UNUSED)
{
    ldg_edit_free(fixture->edit);
    g_object_add_weak_pointer(G_OBJECT(fixture->surveyor), (void **)&fixture->surveyor);
    g_object_unref(fixture->surveyor);
    while (g_atomic_pointer_get(&fixture->surveyor))
        g_main_context_iteration(NULL, FALSE);
}

static const LdgDocument *step(Fixture *fixture)
{
    const LdgDocument *document = mockup_step(&fixture->edit);
    ldg_surveyor_set_document(fixture->surveyor, document);
    return document;
}

static const LdgSurvey *settle(Fixture *fixture)
{
    while (ldg_surveyor_is_busy(fixture->surveyor))
        g_main_context_iteration(NULL, TRUE);
    return ldg_surveyor_get_survey(fixture->surveyor);
}

/* Each question cancels the one before, and the last is let go of while its thread runs. */
static void test_answers_the_last_question(Fixture *fixture, const void *data G_GNUC_UNUSED)
{
    const LdgSurvey *survey = settle(fixture);
    LdgInquiry *inquiry = ldg_inquiry_new();
    LdgPoint point = {0, -200 * LDG_PIXEL};
    for (int i = 0; i < 50; i++) {
        point.y -= LDG_PIXEL;
        ldg_inquiry_ask(inquiry, survey, point);
        g_assert_null(ldg_inquiry_get_remedy(inquiry));
        g_main_context_iteration(NULL, i % 2);
    }
    while (!ldg_inquiry_get_remedy(inquiry))
        g_main_context_iteration(NULL, TRUE);
    g_assert_cmpint(ldg_inquiry_get_explanation(inquiry)->point.y, ==, point.y);
    g_assert_true(ldg_inquiry_get_remedy(inquiry)->is_found);

    ldg_inquiry_ask(inquiry, survey, (LdgPoint){0, -300 * LDG_PIXEL});
    ldg_inquiry_ask(inquiry, NULL, point);
    g_assert_null(ldg_inquiry_get_explanation(inquiry));
    g_object_add_weak_pointer(G_OBJECT(inquiry), (void **)&inquiry);
    g_object_unref(inquiry);
    while (g_atomic_pointer_get(&inquiry))
        g_main_context_iteration(NULL, FALSE);
}

static void test_coalesces(Fixture *fixture, const void *data G_GNUC_UNUSED)
{
    g_assert_cmpint(settle(fixture)->reach->access[1], ==, LDG_RETURNABLE);
    const LdgDocument *latest = NULL;
    for (int i = 0; i < 20; i++) {
        ldg_edit_item(fixture->edit, fixture->far_crate)->transform.position.x += 50 * LDG_PIXEL;
        latest = step(fixture);
    }
    g_assert_true(settle(fixture)->document == latest);
    g_assert_cmpint(settle(fixture)->reach->access[1], ==, LDG_OUT_OF_REACH);
    g_assert_cmpuint(fixture->survey_count, ==, 3);
}

/* Every survey is outdated by the time that it ends. */
static void test_never_starves(Fixture *fixture, const void *data G_GNUC_UNUSED)
{
    for (int i = 0; fixture->survey_count < 5; i++) {
        ldg_edit_kind(fixture->edit, 0)->movement.jump_height = (50 + i % 50) * LDG_PIXEL;
        step(fixture);
        g_main_context_iteration(NULL, TRUE);
    }
    const LdgSurvey *survey = settle(fixture);
    g_assert_cmpint(survey->graph->ground.mover.movement.jump_height, ==,
                    ldg_edit_kind(fixture->edit, 0)->movement.jump_height);
}

static void test_lends_only_the_watched(Fixture *fixture, const void *data G_GNUC_UNUSED)
{
    g_autoptr(LdgSurvey) first = ldg_survey_ref(settle(fixture));
    ldg_surveyor_watch(fixture->surveyor, fixture->second);
    g_assert_null(ldg_surveyor_get_survey(fixture->surveyor));
    g_assert_true(settle(fixture)->character->id == fixture->second);
    g_assert_true(settle(fixture)->graph == first->graph);

    ldg_edit_remove_items(fixture->edit, MOCKUP_IDS(fixture->second));
    step(fixture);
    g_assert_null(ldg_surveyor_get_survey(fixture->surveyor));
    g_assert_true(ldg_surveyor_get_watched(fixture->surveyor) == 0);
    ldg_surveyor_set_document(fixture->surveyor, first->document);
    g_assert_true(settle(fixture)->character->id == fixture->second);
}

static void test_compares(Fixture *fixture, const void *data G_GNUC_UNUSED)
{
    ldg_surveyor_compare_kind(fixture->surveyor, "snail");
    ldg_edit_rename_definition(fixture->edit, LDG_DEFINITION_KIND, 1, "slug");
    step(fixture);
    const LdgSurvey *own = settle(fixture), *other = ldg_surveyor_get_comparison(fixture->surveyor);
    g_assert_cmpstr(ldg_surveyor_get_compared_kind(fixture->surveyor)->name, ==, "slug");
    g_assert_true(other->document == own->document && other->world == own->world);
    g_assert_cmpint(own->reach->access[1], ==, LDG_RETURNABLE);
    g_assert_cmpint(other->reach->access[1], ==, LDG_OUT_OF_REACH);

    ldg_surveyor_compare_kind(fixture->surveyor, "guard");
    g_assert_null(ldg_surveyor_get_comparison(fixture->surveyor));
    own = settle(fixture);
    g_assert_true(ldg_surveyor_get_comparison(fixture->surveyor)->graph == own->graph);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add("/surveyor/goes-on-to-the-latest-document", Fixture, NULL, set_up, test_coalesces,
               tear_down);
    g_test_add("/surveyor/shows-results-while-a-limit-keeps-changing", Fixture, NULL, set_up,
               test_never_starves, tear_down);
    g_test_add("/surveyor/lends-only-the-watched-character", Fixture, NULL, set_up,
               test_lends_only_the_watched, tear_down);
    g_test_add("/surveyor/compares-with-a-kind-through-edits", Fixture, NULL, set_up, test_compares,
               tear_down);
    g_test_add("/editor/inquiry/answers-the-last-question", Fixture, NULL, set_up,
               test_answers_the_last_question, tear_down);
    return g_test_run();
}
