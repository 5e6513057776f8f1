#include "editing.h"

#include "history.h"
#include "scratch.h"
#include "storage.h"

static void keep_result(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *place)
{
    *(GAsyncResult **)place = g_object_ref(result);
}

static void await(GAsyncResult **result)
{
    while (!*result)
        g_main_context_iteration(NULL, TRUE);
}

static void save(LdgSession *session, const char *path)
{
    g_autoptr(GAsyncResult) result = NULL;
    ldg_session_save_async(session, path, keep_result, &result);
    await(&result);
    g_assert_true(ldg_session_save_finish(result, NULL));
}

static bool reload(LdgSession *session)
{
    g_autoptr(GAsyncResult) result = NULL;
    ldg_session_reload_async(session, NULL, keep_result, &result);
    await(&result);
    return ldg_session_reload_finish(result, NULL);
}

static LdgId add_marker(LdgSession *session)
{
    LdgEdit *edit = ldg_session_begin_edit(session);
    LdgId id =
        ldg_edit_add_item(edit, (LdgLocation){0, LDG_NO_INDEX}, ldg_item_new(LDG_ITEM_MARKER));
    g_assert_true(ldg_session_commit(session, edit, "Add"));
    return id;
}

static LdgEdit *shift(LdgSession *session, LdgId id, LdgFixed distance)
{
    LdgEdit *edit = ldg_session_begin_edit(session);
    ldg_edit_item(edit, id)->transform.position.x += distance;
    return edit;
}

static LdgFixed x_of(LdgSession *session, LdgId id)
{
    return ldg_document_locate(ldg_session_get_document(session), id, NULL)->transform.position.x;
}

static void test_a_drag_is_one_step(void)
{
    g_autoptr(LdgSession) session = ldg_session_new();
    LdgId id = add_marker(session);
    for (int distance = 1; distance <= 5; distance++)
        ldg_session_preview(session, shift(session, id, distance));
    g_assert_cmpstr(ldg_session_get_undo_name(session), ==, "Add");
    ldg_session_keep_preview(session, "Move");
    ldg_session_preview(session, shift(session, id, 100));
    g_assert_cmpint(x_of(session, id), ==, 105);
    ldg_session_drop_preview(session);
    g_assert_cmpint(x_of(session, id), ==, 5);
    ldg_session_undo(session);
    g_assert_cmpint(x_of(session, id), ==, 0);
    g_assert_cmpstr(ldg_session_get_redo_name(session), ==, "Move");
    ldg_session_commit(session, shift(session, id, 1), "Nudge");
    g_assert_null(ldg_session_get_redo_name(session));
}

static void count(int *counter)
{
    ++*counter;
}

static void test_a_refused_change_leaves_the_level(void)
{
    g_autoptr(LdgSession) session = ldg_session_new();
    LdgId id = add_marker(session);
    const LdgDocument *before = ldg_session_get_document(session);
    int refusals = 0;
    g_signal_connect_swapped(session, "refused", G_CALLBACK(count), &refusals);
    ldg_session_preview(session, shift(session, id, 7));
    ldg_session_preview(session, shift(session, id, LDG_WORLD_EXTENT + 1));
    g_assert_cmpint(x_of(session, id), ==, 7);
    LdgEdit *edit = ldg_session_begin_edit(session);
    ldg_edit_remove_layer(edit, 0);
    g_assert_false(ldg_session_commit(session, edit, "Remove"));
    g_assert_true(ldg_session_get_document(session) == before);
    g_assert_cmpint(refusals, ==, 2);
}

static void test_joins_only_like_steps_in_quick_succession(void)
{
    g_autoptr(LdgDocument) document = ldg_document_new("/");
    g_autoptr(LdgHistory) history = ldg_history_new(document);
    g_autoptr(GArray) one = g_array_new(FALSE, FALSE, sizeof(LdgId));
    g_autoptr(GArray) other = g_array_new(FALSE, FALSE, sizeof(LdgId));
    const int64_t second = G_USEC_PER_SEC;
    const LdgChange changes[] = {
        {"first", "x", 0, one, one},          {"first", "x", second, one, one},
        {"first", "x", 2 * second, one, one}, {"late", "x", 9 * second, one, one},
        {"key", "y", 9 * second, one, one},   {"selection", "y", 9 * second, other, other},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++)
        ldg_history_add(history, document, &changes[i]);
    for (size_t i = G_N_ELEMENTS(changes); i-- > 2; ldg_history_undo(history))
        g_assert_cmpstr(ldg_history_get_undo_name(history), ==, changes[i].name);
    g_assert_null(ldg_history_get_undo_name(history));
}

static void test_undoing_to_the_saved_state_clears_the_mark(void)
{
    g_autoptr(LdgSession) session = ldg_session_new();
    g_assert_null(ldg_session_get_path(session));
    g_assert_false(ldg_session_is_modified(session));
    LdgId id = add_marker(session);
    ldg_session_commit_joining(session, shift(session, id, 1), "Nudge", "nudge");
    save(session, scratch_path("level.ldg"));
    ldg_session_commit_joining(session, shift(session, id, 1), "Nudge", "nudge");
    g_assert_true(ldg_session_is_modified(session));
    ldg_session_undo(session);
    g_assert_false(ldg_session_is_modified(session));
    ldg_session_undo(session);
    g_assert_true(ldg_session_is_modified(session));
}

static void test_steps_bring_back_their_selection(void)
{
    g_autoptr(LdgSession) session = ldg_session_new();
    LdgId first = add_marker(session);
    ldg_session_select(session, first);
    LdgId second = add_marker(session);
    ldg_session_set_selected(session, (LdgIds){(LdgId[]){second, second, 99}, 3});
    g_assert_cmpuint(ldg_session_get_selected(session).count, ==, 1);
    ldg_session_select(session, 0);
    ldg_session_undo(session);
    g_assert_true(ldg_session_is_selected(session, first));
    ldg_session_redo(session);
    g_assert_true(ldg_session_is_selected(session, second));

    LdgEdit *edit = ldg_session_begin_edit(session);
    ldg_edit_remove_items(edit, ldg_session_get_selected(session));
    ldg_session_preview(session, edit);
    g_assert_cmpuint(ldg_session_get_selected(session).count, ==, 0);
    ldg_session_drop_preview(session);
    g_assert_true(ldg_session_is_selected(session, second));
}

static void test_the_active_layer_follows_its_layer(void)
{
    g_autoptr(LdgSession) session = ldg_session_new();
    LdgEdit *edit = ldg_session_begin_edit(session);
    ldg_edit_add_layer(edit, 0, "Behind");
    ldg_session_commit(session, edit, "Add Layer");
    g_assert_cmpuint(ldg_session_get_layer(session), ==, 1);
    edit = ldg_session_begin_edit(session);
    ldg_edit_remove_layer(edit, 1);
    ldg_session_commit(session, edit, "Remove Layer");
    g_assert_cmpuint(ldg_session_get_layer(session), ==, 0);
}

static const char *image_of(const LdgDocument *document)
{
    return ((const LdgModel *)document->models->pdata[0])->image;
}

static void test_pictures_stay_right_in_another_folder(void)
{
    const char *first = scratch_path("a/level.ldg.json"), *second = scratch_path("b/level.ldg");
    g_autofree char *folder = g_path_get_dirname(first);
    g_autoptr(LdgDocument) document = ldg_document_new(folder);
    LdgModel *model = ldg_document_add_model(document, "tree");
    model->image = g_strdup("tree.png");
    model->size = (LdgPoint){LDG_PIXEL, LDG_PIXEL};
    g_autoptr(LdgSession) session = ldg_session_new_for_document(document, first, NULL);
    g_assert_true(ldg_session_is_modified(session));
    add_marker(session);
    save(session, second);
    ldg_session_undo(session);
    save(session, second);
    g_autoptr(LdgDocument) saved = ldg_document_load(second, NULL);
    g_assert_cmpstr(image_of(saved), ==, "../a/tree.png");
    g_assert_true(reload(session));
    g_assert_cmpstr(image_of(ldg_session_get_document(session)), ==, "tree.png");
}

static void test_a_reload_can_be_undone(void)
{
    g_autoptr(LdgSession) session = ldg_session_new();
    save(session, scratch_path("level.ldg.json"));
    LdgId id = add_marker(session);
    g_assert_true(reload(session));
    g_assert_false(ldg_session_is_modified(session));
    g_assert_null(ldg_document_locate(ldg_session_get_document(session), id, NULL));
    ldg_session_undo(session);
    scratch_write("level.ldg.json", "{", -1);
    g_assert_false(reload(session));
    g_assert_nonnull(ldg_document_locate(ldg_session_get_document(session), id, NULL));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/editor/editing/a-drag-is-one-step", test_a_drag_is_one_step);
    g_test_add_func("/editor/editing/a-refused-change-leaves-the-level",
                    test_a_refused_change_leaves_the_level);
    g_test_add_func("/editor/editing/joins-only-like-steps-in-quick-succession",
                    test_joins_only_like_steps_in_quick_succession);
    g_test_add_func("/editor/editing/undoing-to-the-saved-state-clears-the-mark",
                    test_undoing_to_the_saved_state_clears_the_mark);
    g_test_add_func("/editor/editing/steps-bring-back-their-selection",
                    test_steps_bring_back_their_selection);
    g_test_add_func("/editor/editing/the-active-layer-follows-its-layer",
                    test_the_active_layer_follows_its_layer);
    g_test_add_func("/editor/editing/pictures-stay-right-in-another-folder",
                    test_pictures_stay_right_in_another_folder);
    g_test_add_func("/editor/editing/a-reload-can-be-undone", test_a_reload_can_be_undone);
    return g_test_run();
}
