#include "recovery.h"

#include "editing.h"
#include "scratch.h"
#include "storage.h"

#include <glib/gstdio.h>

static unsigned count_copies(void)
{
    g_autofree char *folder =
        g_build_filename(g_get_user_state_dir(), "ledgework", "recovery", NULL);
    g_autoptr(GDir) names = g_dir_open(folder, 0, NULL);
    unsigned count = 0;
    for (const char *name; names && (name = g_dir_read_name(names));)
        count += g_str_has_suffix(name, ".unsaved") ? 1 : 0;
    return count;
}

static unsigned count_abandoned(void)
{
    g_autoptr(GPtrArray) claimed = ldg_recovery_claim_all();
    return claimed->len;
}

/* Adds a layer, and waits until its copy is written and the writer has let go. */
static LdgRecovery *follow_a_change(LdgSession *session)
{
    LdgRecovery *recovery = ldg_recovery_new();
    ldg_recovery_follow(recovery, session);
    LdgEdit *edit = ldg_session_begin_edit(session);
    ldg_edit_add_layer(edit, 0, "Sky");
    g_assert_true(ldg_session_commit(session, edit, "Add"));
    while (count_copies() == 0 || g_atomic_int_get(&G_OBJECT(recovery)->ref_count) > 1) {
        if (!g_main_context_iteration(NULL, FALSE))
            g_usleep(1000);
    }
    return recovery;
}

static void keep_result(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *kept)
{
    *(GAsyncResult **)kept = g_object_ref(result);
}

/* A task's thread may keep it, and so its lock, for a moment after the result has come. */
static void await_sole_hold(LdgRecovery *recovery)
{
    while (g_atomic_int_get(&G_OBJECT(recovery)->ref_count) > 1)
        g_usleep(1000);
}

static LdgSession *restore_the_only_copy(void)
{
    g_autoptr(GPtrArray) claimed = ldg_recovery_claim_all();
    g_assert_cmpuint(claimed->len, ==, 1);
    GAsyncResult *result = NULL;
    ldg_recovery_restore_async(claimed->pdata[0], NULL, keep_result, &result);
    while (!result)
        g_main_context_iteration(NULL, TRUE);
    LdgSession *session = ldg_recovery_restore_finish(result, NULL);
    g_object_unref(result);
    await_sole_hold(claimed->pdata[0]);
    return session;
}

static void test_only_abandoned_work_is_offered(void)
{
    g_autoptr(LdgSession) session = ldg_session_new();
    LdgRecovery *recovery = follow_a_change(session);
    g_assert_cmpuint(count_abandoned(), ==, 0);
    g_object_unref(recovery);

    g_autoptr(GPtrArray) claimed = ldg_recovery_claim_all();
    g_assert_cmpuint(claimed->len, ==, 1);
    g_assert_null(ldg_recovery_get_path(claimed->pdata[0]));
    g_assert_cmpuint(count_abandoned(), ==, 0);
    ldg_recovery_discard(claimed->pdata[0]);
    g_assert_cmpuint(count_copies(), ==, 0);
}

static void test_keeps_any_path_and_folder(void)
{
    const char *folder = "/levels/50%\n\xff", *path = "/else where/a\nb.ldg";
    g_autoptr(LdgDocument) document = ldg_document_new(folder);
    g_autoptr(LdgSession) session = ldg_session_new_for_document(document, path, NULL);
    g_object_unref(follow_a_change(session));

    g_autoptr(LdgSession) restored = restore_the_only_copy();
    g_assert_true(ldg_session_is_modified(restored));
    g_assert_cmpstr(ldg_session_get_path(restored), ==, path);
    g_assert_cmpstr(ldg_session_get_document(restored)->folder, ==, folder);
    g_assert_cmpuint(ldg_session_get_document(restored)->layers->len, ==, 2);

    while (count_copies() > 0) { /* the thread that read it lets go a moment later */
        g_main_context_iteration(NULL, FALSE);
        g_autoptr(GPtrArray) left = ldg_recovery_claim_all();
        if (left->len > 0)
            ldg_recovery_discard(left->pdata[0]);
    }
}

static const char *write_cast(const char *ogre_color)
{
    g_autofree char *text =
        g_strdup_printf("{\"format\": \"ledgework-level\", \"version\": 1,"
                        "\"kinds\": {\"old elf\": {}, \"ogre\": {\"color\": \"%s\"}}}",
                        ogre_color);
    return scratch_write("cast.ldg.json", text, -1);
}

static void test_saves_only_its_own_edits_to_a_library(void)
{
    write_cast("#111111");
    const char *path = scratch_write("level.ldg.json",
                                     "{\"format\": \"ledgework-level\", \"version\": 1,"
                                     "\"libraries\": [\"cast.ldg.json\"]}",
                                     -1);
    g_autoptr(GAsyncResult) opened = NULL;
    ldg_session_open_async(path, NULL, keep_result, &opened);
    while (!opened)
        g_main_context_iteration(NULL, TRUE);
    g_autoptr(LdgSession) session = ldg_session_open_finish(opened, NULL);
    LdgEdit *edit = ldg_session_begin_edit(session);
    ((LdgKind *)ldg_edit_definition(edit, LDG_DEFINITION_KIND, 0))->color = 0x333333ff;
    g_assert_true(ldg_session_commit(session, edit, "Dye"));
    g_object_unref(follow_a_change(session));

    const char *cast = write_cast("#222222");
    g_autoptr(LdgSession) restored = restore_the_only_copy();
    g_assert_true(ldg_session_is_modified(restored));
    g_autoptr(GAsyncResult) saved = NULL;
    ldg_session_save_async(restored, path, keep_result, &saved);
    while (!saved)
        g_main_context_iteration(NULL, TRUE);
    g_assert_true(ldg_session_save_finish(saved, NULL));
    g_autoptr(LdgDocument) library = ldg_document_load(cast, NULL);
    g_assert_cmphex(((LdgKind *)library->kinds->pdata[0])->color, ==, 0x333333ff);
    g_assert_cmphex(((LdgKind *)library->kinds->pdata[1])->color, ==, 0x222222ff);

    g_autoptr(GPtrArray) left = ldg_recovery_claim_all();
    ldg_recovery_discard(left->pdata[0]);
}

static void test_goes_when_nothing_is_unsaved(void)
{
    g_autoptr(LdgSession) session = ldg_session_new();
    g_autoptr(LdgRecovery) recovery = follow_a_change(session);
    ldg_session_undo(session);
    g_assert_cmpuint(count_copies(), ==, 0);
    ldg_recovery_discard(recovery);
}

int main(int argc, char **argv)
{
    g_autofree char *state = g_dir_make_tmp("ledgework-state-XXXXXX", NULL);
    g_setenv("XDG_STATE_HOME", state, TRUE);
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/editor/recovery/only-abandoned-work-is-offered",
                    test_only_abandoned_work_is_offered);
    g_test_add_func("/editor/recovery/keeps-any-path-and-folder", test_keeps_any_path_and_folder);
    g_test_add_func("/editor/recovery/goes-when-nothing-is-unsaved",
                    test_goes_when_nothing_is_unsaved);
    g_test_add_func("/editor/recovery/saves-only-its-own-edits-to-a-library",
                    test_saves_only_its_own_edits_to_a_library);
    int status = g_test_run();

    /* Each test leaves the folder empty. */
    g_autofree char *own = g_build_filename(state, "ledgework", NULL);
    g_autofree char *copies = g_build_filename(own, "recovery", NULL);
    return status || g_rmdir(copies) || g_rmdir(own) || g_rmdir(state);
}
