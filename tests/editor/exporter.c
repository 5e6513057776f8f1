#include "exporter.h"

#include "editing.h"
#include "import.h"
#include "scratch.h"

#include <glib/gstdio.h>

static void count(guint *counter)
{
    ++*counter;
}

static void finish_exports(LdgExporter *exporter)
{
    while (ldg_exporter_get_job(exporter))
        g_main_context_iteration(NULL, TRUE);
}

static void aim_at(LdgExporter *exporter, const char *folder, bool on_save)
{
    LdgExportSettings settings = {(char *)scratch_path(folder), &ldg_binary_writer, false, on_save};
    ldg_exporter_set_settings(exporter, &settings);
}

static void add_layer(LdgSession *session)
{
    LdgEdit *edit = ldg_session_begin_edit(session);
    ldg_edit_add_layer(edit, 0, "More");
    ldg_session_commit(session, edit, "Add");
}

static guint count_exported_layers(const char *name)
{
    g_autoptr(LdgDocument) document = ldg_open_level(scratch_path(name), NULL);
    return document ? document->layers->len : 0;
}

static void the_latest_of_many_exports_wins(void)
{
    g_autoptr(LdgSession) session = ldg_session_new();
    g_autoptr(LdgExporter) exporter = ldg_exporter_new(session);
    guint exports = 0;
    g_signal_connect_swapped(exporter, "exported", G_CALLBACK(count), &exports);
    aim_at(exporter, "game", false);
    for (int i = 0; i < 5; i++) {
        add_layer(session);
        ldg_exporter_export(exporter, false);
    }
    aim_at(exporter, "other", false);
    ldg_exporter_export(exporter, false);
    finish_exports(exporter);
    g_assert_cmpuint(exports, ==, 3);
    g_assert_cmpuint(count_exported_layers("game/level.ldg"), ==, 6);
    g_assert_cmpuint(count_exported_layers("other/level.ldg"), ==, 6);
}

static void cancelling_drops_those_that_wait(void)
{
    g_autoptr(LdgSession) session = ldg_session_new();
    g_autoptr(LdgExporter) exporter = ldg_exporter_new(session);
    aim_at(exporter, "game", false);
    ldg_exporter_export(exporter, false);
    aim_at(exporter, "other", false);
    ldg_exporter_export(exporter, false);
    ldg_exporter_cancel(exporter);
    finish_exports(exporter);
    g_assert_null(ldg_exporter_get_refusal(exporter));
    g_assert_false(g_file_test(scratch_path("other"), G_FILE_TEST_EXISTS));
}

static void note_thread(void *thread, GObject *gone G_GNUC_UNUSED)
{
    *(GThread **)thread = g_thread_self();
}

static void one_that_is_dropped_ends_on_the_main_thread(void)
{
    LdgSession *session = ldg_session_new();
    LdgExporter *exporter = ldg_exporter_new(session);
    GThread *thread = NULL;
    g_object_weak_ref(G_OBJECT(exporter), note_thread, &thread);
    aim_at(exporter, "game", false);
    ldg_exporter_export(exporter, false);
    g_object_unref(exporter);
    g_object_unref(session);
    while (!thread)
        g_main_context_iteration(NULL, TRUE);
    g_assert_true(thread == g_thread_self());
    g_assert_cmpuint(count_exported_layers("game/level.ldg"), ==, 1);
}

static void a_refusal_lasts_until_an_export_works(void)
{
    g_autoptr(LdgSession) session = ldg_session_new();
    g_autoptr(LdgExporter) exporter = ldg_exporter_new(session);
    const char *obstacle = scratch_write("game", "", 0);
    aim_at(exporter, "game", true);
    ldg_exporter_note_save(exporter, ldg_session_get_kept_document(session));
    finish_exports(exporter);
    assert_contains(ldg_exporter_get_refusal(exporter)->message, "not a folder");
    g_assert_no_errno(g_remove(obstacle));
    ldg_exporter_note_save(exporter, ldg_session_get_kept_document(session));
    finish_exports(exporter);
    g_assert_null(ldg_exporter_get_refusal(exporter));
}

static void settings_are_kept_for_each_level(void)
{
    const char *level = scratch_path("levels/[a]=;\xff.ldg"), *next = scratch_path("levels/b.ldg");
    LdgExportSettings settings = {"/game; \xfe", ldg_writer_by_name("tmx"), false, true};
    ldg_remember_export_settings(level, &settings);
    g_auto(LdgExportSettings) kept = ldg_recall_export_settings(level);
    g_assert_cmpstr(kept.folder, ==, settings.folder);
    g_assert_true(kept.writer == settings.writer && kept.on_save && !kept.paths);

    g_auto(LdgExportSettings) none = ldg_recall_export_settings(next);
    g_assert_true(!none.folder && !none.on_save);
    g_auto(LdgExportSettings) suggested = ldg_suggest_export_settings(next, NULL);
    g_assert_cmpstr(suggested.folder, ==, settings.folder);
    g_assert_false(suggested.on_save);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autofree char *state = g_dir_make_tmp(NULL, NULL);
    g_setenv("XDG_STATE_HOME", state, TRUE);
    g_test_add_func("/editor/exporter/the-latest-of-many-exports-wins",
                    the_latest_of_many_exports_wins);
    g_test_add_func("/editor/exporter/cancelling-drops-those-that-wait",
                    cancelling_drops_those_that_wait);
    g_test_add_func("/editor/exporter/a-refusal-lasts-until-an-export-works",
                    a_refusal_lasts_until_an_export_works);
    g_test_add_func("/editor/exporter/settings-are-kept-for-each-level",
                    settings_are_kept_for_each_level);
    g_test_add_func("/editor/exporter/one-that-is-dropped-ends-on-the-main-thread",
                    one_that_is_dropped_ends_on_the_main_thread);
    int status = g_test_run();
    g_autofree char *folder = g_build_filename(state, "ledgework", NULL);
    g_autofree char *memory = g_build_filename(folder, "exports.ini", NULL);
    g_remove(memory);
    g_rmdir(folder);
    g_rmdir(state);
    return status;
}
