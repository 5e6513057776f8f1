#include "editing.h"

#include "picking.h"
#include "ready_pictures.h"
#include "scratch.h"

static void keep_result(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *place)
{
    *(GAsyncResult **)place = g_object_ref(result);
}

static void await(GAsyncResult **result)
{
    while (!*result)
        g_main_context_iteration(NULL, TRUE);
}

static LdgSession *open_yard(void)
{
    g_autoptr(GAsyncResult) result = NULL;
    ldg_session_open_async(g_test_get_filename(G_TEST_DIST, "editor", "yard.ldg.json", NULL), NULL,
                           keep_result, &result);
    await(&result);
    g_autoptr(GError) error = NULL;
    LdgSession *session = ldg_session_open_finish(result, &error);
    g_assert_no_error(error);
    return session;
}

static void make_patrols(LdgSession *session)
{
    ldg_session_make_patrols(session, 0, LDG_PATROLS_MISSING);
    while (ldg_session_get_patrol_job(session))
        g_main_context_iteration(NULL, TRUE);
}

static LdgId walker(LdgSession *session)
{
    return ldg_session_get_revision(session)->contents->characters[0].id;
}

static void move_character(LdgSession *session, LdgFixed x)
{
    LdgEdit *edit = ldg_session_begin_edit(session);
    ldg_edit_item(edit, walker(session))->transform.position.x = x;
    g_assert_true(ldg_session_commit(session, edit, "Move"));
}

static LdgPatrolState patrol_state(LdgSession *session)
{
    while (ldg_session_get_revision(session)->document != ldg_session_get_document(session))
        g_main_context_iteration(NULL, TRUE);
    return ldg_revision_patrol_state(ldg_session_get_revision(session), 0);
}

static void test_follows_a_patrol_from_missing_to_stale(void)
{
    g_autoptr(LdgSession) session = open_yard();
    g_assert_cmpint(patrol_state(session), ==, LDG_PATROL_STATE_MISSING);
    g_assert_false(ldg_session_is_modified(session));
    make_patrols(session);
    g_assert_cmpint(patrol_state(session), ==, LDG_PATROL_STATE_PLAYS);
    g_assert_true(ldg_session_is_modified(session));
    move_character(session, 50 * LDG_PIXEL);
    g_assert_cmpint(patrol_state(session), ==, LDG_PATROL_STATE_STALE);
}

static void test_keeps_the_reason_for_a_failure_until_a_success(void)
{
    g_autoptr(LdgSession) session = open_yard();
    LdgId id = walker(session);
    move_character(session, 5000 * LDG_PIXEL);
    make_patrols(session);
    g_assert_nonnull(ldg_session_get_patrol_failure(session, id));
    ldg_session_undo(session);
    make_patrols(session);
    g_assert_null(ldg_session_get_patrol_failure(session, id));
}

static void test_searches_anew_for_a_character_that_was_moved(void)
{
    g_autoptr(LdgSession) session = open_yard();
    ldg_session_make_patrols(session, 0, LDG_PATROLS_MISSING);
    move_character(session, 50 * LDG_PIXEL);
    while (ldg_session_get_patrol_job(session))
        g_main_context_iteration(NULL, TRUE);
    g_assert_cmpint(patrol_state(session), ==, LDG_PATROL_STATE_PLAYS);
    g_assert_cmpstr(ldg_session_get_undo_name(session), ==, "Generate Patrols");
}

static void test_a_change_during_a_save_stays_unsaved(void)
{
    g_autoptr(LdgSession) session = open_yard();
    const char *path = scratch_path("yard.ldg");
    g_autoptr(GAsyncResult) result = NULL;
    ldg_session_save_async(session, path, keep_result, &result);
    move_character(session, 50 * LDG_PIXEL);
    await(&result);
    g_assert_true(ldg_session_save_finish(result, NULL));
    g_assert_cmpstr(ldg_session_get_path(session), ==, path);
    g_assert_true(ldg_session_is_modified(session));
}

static void test_reads_ready_made_pictures_where_it_was_saved(void)
{
    g_autoptr(LdgSession) session = open_yard();
    g_autoptr(GAsyncResult) result = NULL;
    ldg_session_save_async(session, scratch_path("yard.ldg"), keep_result, &result);
    await(&result);
    g_assert_true(ldg_session_save_finish(result, NULL));
    LdgPicture moss = {.path = LDG_READY_FOLDER "/moss.png"};
    g_assert_null(ldg_pictures_get_problem(ldg_session_get_pictures(session), &moss));

    scratch_write(moss.path, "no longer a picture", -1);
    ldg_session_reload_pictures(session);
    g_assert_nonnull(ldg_pictures_get_problem(ldg_session_get_pictures(session), &moss));
}

static void test_picks_a_character_by_its_route(void)
{
    g_autoptr(LdgSession) session = open_yard();
    make_patrols(session);
    const LdgRevision *revision = ldg_session_get_revision(session);
    const LdgCharacter *character = &revision->contents->characters[0];
    LdgView view = {{-100, -100}, 2};
    LdgVector sky = {200, -900};
    LdgVector on_route =
        ldg_view_from_point(view, character->track[character->track_ticks / 2].position);
    g_assert_cmpuint(ldg_pick_route(revision->level, view, on_route, 8), ==, character->id);
    g_assert_cmpuint(ldg_pick_route(revision->level, view, sky, 8), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/editor/session/follows-a-patrol-from-missing-to-stale",
                    test_follows_a_patrol_from_missing_to_stale);
    g_test_add_func("/editor/session/keeps-the-reason-for-a-failure-until-a-success",
                    test_keeps_the_reason_for_a_failure_until_a_success);
    g_test_add_func("/editor/session/searches-anew-for-a-character-that-was-moved",
                    test_searches_anew_for_a_character_that_was_moved);
    g_test_add_func("/editor/session/a-change-during-a-save-stays-unsaved",
                    test_a_change_during_a_save_stays_unsaved);
    g_test_add_func("/editor/session/reads-ready-made-pictures-where-it-was-saved",
                    test_reads_ready_made_pictures_where_it_was_saved);
    g_test_add_func("/editor/session/picks-a-character-by-its-route",
                    test_picks_a_character_by_its_route);
    return g_test_run();
}
