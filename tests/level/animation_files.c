/* Animations through saving, loading, moving, libraries and the clipboard. */
#include "animated_level.h"
#include "chunk_codec.h"
#include "chunk_file.h"
#include "clipboard.h"
#include "item_list.h"
#include "relink.h"

static GBytes *read_bytes(const char *name)
{
    char *data;
    gsize size;
    g_assert_true(g_file_get_contents(scratch_path(name), &data, &size, NULL));
    return g_bytes_new_take(data, size);
}

static void assert_same_file(const char *first, const char *second)
{
    g_autoptr(GBytes) a = read_bytes(first), b = read_bytes(second);
    g_assert_true(g_bytes_equal(a, b));
}

static void append_pose(GString *out, const LdgContents *contents, const LdgPose *pose)
{
    g_autofree LdgMesh *meshes = g_new(LdgMesh, contents->most_pose_meshes);
    g_autofree LdgVertex *vertices = g_new(LdgVertex, contents->most_pose_vertices);
    uint32_t count = ldg_pose_meshes(pose, meshes, vertices);
    g_assert_cmpuint(count, >, 0);
    for (const LdgMesh *mesh = meshes; mesh < meshes + count; mesh++) {
        if (mesh->picture != LDG_NO_INDEX)
            g_string_append(out, contents->pictures[mesh->picture].path);
        g_string_append_len(out, (const char *)mesh->vertices,
                            (gssize)(mesh->vertex_count * sizeof(LdgVertex)));
    }
}

/* Every vertex and picture of every pose, at a spread of ticks. Takes over the level. */
static GString *film(LdgLevel *level)
{
    g_assert_nonnull(level);
    const LdgContents *contents = ldg_level_contents(level);
    g_autofree void *memory = g_malloc(contents->pose_size);
    GString *out = g_string_new(NULL);
    for (int64_t tick = -50; tick < 400; tick += 7) {
        for (uint32_t i = 0; i < contents->character_count; i++)
            append_pose(out, contents,
                        ldg_character_pose(level, &contents->characters[i], tick, NULL, memory));
        for (uint32_t i = 0; i < contents->animated_object_count; i++)
            append_pose(out, contents,
                        ldg_animated_object_pose(&contents->animated_objects[i], tick, memory));
    }
    ldg_level_free(level);
    return out;
}

static void delete_art(void)
{
    delete_file(RIG);
    delete_file(NETWORK);
    delete_file(FLAME);
}

static void test_round_trip(void)
{
    g_autoptr(LdgDocument) text = load_animated();
    save(text, "first.ldg");
    g_autoptr(LdgDocument) binary = load("first.ldg");
    save(binary, "second.ldg");
    save(binary, "second.ldg.json");
    assert_same_file("first.ldg", "second.ldg");
    assert_same_file("level.ldg.json", "second.ldg.json");
}

static void test_poses_without_art(void)
{
    g_autoptr(LdgDocument) document = load_animated();
    g_autoptr(GString) before = film(compile(document));
    save(document, "level.ldg");
    delete_art();
    g_autoptr(GString) in_game = film(ldg_level_load_file(scratch_path("level.ldg"), NULL, NULL));
    g_assert_true(g_string_equal(before, in_game));
    g_autoptr(LdgDocument) reopened = load("level.ldg");
    g_autoptr(GString) in_editor = film(compile(reopened));
    g_assert_true(g_string_equal(before, in_editor));
}

static void test_save_keeps_missing(void)
{
    const char *const files[] = {RIG, NETWORK, FLAME};
    g_autoptr(LdgDocument) document = load_animated();
    save(document, "first.ldg");
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        copy_art();
        delete_file(files[i]);
        g_autoptr(LdgDocument) reopened = load("first.ldg");
        save(reopened, "second.ldg");
        assert_same_file("first.ldg", "second.ldg");
    }
}

static void test_keeps_last_saved(void)
{
    g_autoptr(LdgDocument) document = load_animated();
    save(document, "first.ldg");
    delete_art();
    g_assert_true(ldg_animations_forget_changed(document->animations));
    save(document, "second.ldg");
    assert_same_file("first.ldg", "second.ldg");
}

static void test_keeps_what_it_replaces(void)
{
    g_autoptr(LdgDocument) document = load_animated();
    save(document, "first.ldg");
    save(document, "second.ldg");
    delete_art();
    g_autoptr(LdgDocument) recovered = load("level.ldg.json");
    save(recovered, "second.ldg");
    assert_same_file("first.ldg", "second.ldg");
}

static void test_keeps_unused(void)
{
    g_autoptr(LdgDocument) document = load_animated();
    save(document, "level.ldg");
    delete_art();
    g_autoptr(LdgDocument) reopened = load("level.ldg");
    g_autoptr(LdgEdit) edit = ldg_edit_begin(reopened);
    ldg_edit_remove_layer(edit, 0);
    g_autoptr(LdgDocument) emptied = ldg_edit_finish(edit, NULL);
    save(emptied, "level.ldg");
    g_autoptr(LdgDocument) again = load("level.ldg");
    g_autoptr(LdgArt) art = dup_first_art(again);
    g_assert_cmpint(art->origin, ==, LDG_ART_KEPT);
}

static void test_files_win(void)
{
    g_autoptr(LdgDocument) document = load_animated();
    save(document, "level.ldg");
    change_file(RIG, "\"clips\": {", "\"clips\": {\"bow\": {},");
    g_autoptr(LdgDocument) reopened = load("level.ldg");
    g_autoptr(LdgArt) art = dup_first_art(reopened);
    g_assert_cmpuint(ldg_animation_find_clip(art->animation, "bow"), ==, 0);
}

static void test_fallback_is_not_kept(void)
{
    g_autoptr(LdgDocument) document = load_animated();
    delete_art();
    save(document, "level.ldg");
    g_autoptr(LdgDocument) reopened = load("level.ldg");
    g_autoptr(LdgArt) art = dup_first_art(reopened);
    g_assert_cmpint(art->origin, ==, LDG_ART_FIGURE);
    save(reopened, "again.ldg.json");
    assert_same_file("level.ldg.json", "again.ldg.json");
}

static void test_save_as(void)
{
    g_autoptr(LdgDocument) document = load_animated();
    save(document, "level.ldg");
    delete_art();
    g_autoptr(LdgDocument) reopened = load("level.ldg");
    save(reopened, "deep/level.ldg");
    g_autoptr(LdgDocument) moved = load("deep/level.ldg");
    const LdgKind *kind = moved->kinds->pdata[0];
    g_assert_cmpstr(kind->animation.file, ==, "../" RIG);
    g_assert_cmpstr(kind->animation.network, ==, "../" NETWORK);
    g_autoptr(LdgLevel) level = ldg_level_load_file(scratch_path("deep/level.ldg"), NULL, NULL);
    g_assert_cmpuint(ldg_level_contents(level)->picture_count, ==, 1);
    g_assert_cmpstr(ldg_level_contents(level)->pictures[0].path, ==, "../" FLAME);
}

static void test_keeps_skeleton_without_atlas(void)
{
    static const char *const lost[] = {"a_tex.png", "a_tex.json"};
    for (size_t i = 0; i < G_N_ELEMENTS(lost); i++) {
        copy_sample(FLAME, "a_tex.png");
        scratch_write("a_tex.json",
                      "{\"SubTexture\": [{\"name\": \"x\", \"width\": 4, \"height\": 8}]}", -1);
        g_autofree char *skeleton = g_strdup(
            "{'armature': [{'name': 'a', 'bone': [{'name': 'b'}], 'slot': [{'name': 's', 'parent': "
            "'b'}], 'skin': [{'slot': [{'name': 's', 'display': [{'name': 'x'}]}]}]}]}");
        scratch_write("a_ske.json", g_strdelimit(skeleton, "'", '"'), -1);
        g_autoptr(LdgDocument) document =
            load_members("'kinds': {'k': {'animation': 'a_ske.json'}}, 'layers': [{'items': "
                         "[{'type': 'character', 'kind': 'k'}]}]");
        save(document, "level.ldg");
        delete_file(lost[i]);
        g_autoptr(LdgDocument) reopened = load("level.ldg");
        g_autoptr(LdgArt) art = dup_first_art(reopened);
        g_assert_cmpstr(art->missing, ==, scratch_path(lost[i]));
        save(reopened, "again.ldg");
        assert_same_file("level.ldg", "again.ldg");
    }
}

static void test_faults_after_save_as(void)
{
    g_autoptr(LdgDocument) document = load_members("'kinds': {'k': {'animation': 'gone.json'}}");
    g_autoptr(LdgDocument) moved = ldg_document_rebase(document, scratch_path("deep"));
    g_autoptr(LdgArt) theirs = dup_first_art(moved), own = dup_first_art(document);
    g_assert_true(g_str_has_prefix(theirs->error, scratch_path("gone.json")));
    g_assert_true(g_str_has_prefix(own->error, "gone.json: "));
}

static void test_library(void)
{
    copy_art();
    write_members("animations/cast.ldg.json", "'kinds': {'k': {'animation': 'walker.rig.json'},"
                                              "'spare': {'animation': 'absent.json'}}");
    g_autoptr(LdgDocument) document =
        load_members("'libraries': ['animations/cast.ldg.json'],"
                     "'layers': [{'items': [{'type': 'character', 'kind': 'k'}]}]");
    g_auto(GStrv) faults = ldg_document_list_art_faults(document);
    g_assert_null(faults[0]);
    g_autoptr(GString) before = film(compile(document));
    save(document, "level.ldg");
    delete_art();
    delete_file("animations/cast.ldg.json");
    g_autoptr(LdgDocument) alone = load("level.ldg");
    g_assert_cmpstr(((LdgKind *)alone->kinds->pdata[0])->animation.file, ==, RIG);
    g_autoptr(GString) after = film(compile(alone));
    g_assert_true(g_string_equal(before, after));
}

static void test_clipboard(void)
{
    g_autoptr(LdgDocument) source = load_animated();
    g_autoptr(GArray) ids = ldg_document_search_ids(source, LDG_TRAIT_LOCKED, 1);
    const LdgItemList *items = ldg_document_layer(source, 0)->items;
    for (uint32_t i = 0; i < ldg_item_list_count(items); i++)
        g_array_append_vals(ids, &ldg_item_list_get(items, i)->id, 1);
    g_autoptr(GBytes) text = ldg_clipboard_print(source, ldg_ids_of(ids), NULL);

    write_members("deep/other.ldg.json", "'kinds': {'walker': {}}, 'layers': [{}]");
    g_autoptr(LdgDocument) target = load("deep/other.ldg.json");
    g_autoptr(LdgEdit) edit = ldg_edit_begin(target);
    g_array_unref(ldg_edit_paste(edit, text, 0, NULL));
    g_array_unref(ldg_edit_paste(edit, text, 0, NULL));
    g_autoptr(LdgDocument) pasted = ldg_edit_finish(edit, NULL);
    g_assert_cmpuint(pasted->kinds->len, ==, 2);
    g_assert_cmpstr(((LdgKind *)pasted->kinds->pdata[1])->animation.file, ==, "../" RIG);
    g_autoptr(LdgLevel) level = compile(pasted);
    g_assert_cmpuint(ldg_level_contents(level)->animated_object_count, ==, 4);
    g_assert_true(ldg_level_find_character(level, "sentry")->aims);
}

static void test_relink(void)
{
    g_autoptr(LdgDocument) document = load_animated();
    g_assert_no_errno(g_rename(scratch_path("animations"), scratch_path("art")));
    g_autoptr(GPtrArray) missing = ldg_document_list_missing_art(document);
    g_assert_cmpuint(missing->len, ==, 3);

    g_autoptr(LdgEdit) edit = ldg_edit_begin(document);
    g_autoptr(GError) error = NULL;
    const char *wrong = scratch_path("level.ldg.json"),
               *right = scratch_path("art/walker.rig.json");
    g_assert_cmpuint(ldg_edit_relink_animation(edit, RIG, wrong, &error), ==, 0);
    assert_contains(error->message, "level.ldg.json");
    g_assert_cmpuint(ldg_edit_relink_animation(edit, RIG, right, NULL), ==, 3);
    g_autoptr(LdgDocument) found = ldg_edit_finish(edit, NULL);
    g_auto(GStrv) faults = ldg_document_list_art_faults(found);
    g_assert_null(faults[0]);
    g_assert_cmpstr(((LdgKind *)document->kinds->pdata[0])->animation.file, ==, RIG);
}

static void test_relink_inner_picture(void)
{
    copy_art();
    g_autoptr(LdgDocument) document = load_members("'kinds': {'k': {'animation': '" RIG "'}}");
    g_autoptr(LdgEdit) edit = ldg_edit_begin(document);
    g_autoptr(GError) error = NULL;
    g_assert_cmpuint(ldg_edit_relink_picture(edit, FLAME, copy_sample(FLAME, "new.png"), &error),
                     ==, 0);
    assert_contains(error->message, FLAME);
}

/* Such a game skips all that a file marks as for editing, and knows none of the later tags. */
static void test_older_games(void)
{
    g_autoptr(LdgDocument) document =
        load_members("'kinds': {'k': {}}, 'layers': [{'items': [{'type': 'marker', 'name': 'm', "
                     "'position': [1, 2]}, {'type': 'character', 'kind': 'k', 'aim': 'm'}]}]");
    save(document, "level.ldg");
    g_autoptr(GBytes) file = read_bytes("level.ldg");
    g_autoptr(GPtrArray) chunks = test_chunks_unpack(file);
    g_assert_nonnull(test_chunks_find(chunks, "rig_samples"));
    for (LdgTable table = LDG_TABLE_ANIMATIONS; table < LDG_TABLE_COUNT; table++) {
        const TestChunk *chunk = test_chunks_find(chunks, ldg_schemas[table].tag);
        g_assert_true(!chunk || !chunk->to_play);
    }
    const char *const columns[][2] = {
        {"kinds", "\011animation"}, {"characters", "\004aims"}, {"characters", "\010target_x"}};
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++) {
        const GByteArray *bytes = test_chunks_find(chunks, columns[i][0])->columns;
        size_t length = strlen(columns[i][1]) + 1, at = 0; /* its use is the tag's NUL */
        while (at + length <= bytes->len && memcmp(bytes->data + at, columns[i][1], length) != 0)
            at++;
        g_assert_cmpuint(at + length, <=, bytes->len);
    }
}

static void test_columns_cover_rows(void)
{
    for (LdgTable table = LDG_TABLE_FIRST_OF_RIG; table < LDG_TABLE_COUNT; table++) {
        size_t next = 0;
        for (size_t i = 0; i < ldg_schemas[table].column_count; i++) {
            g_assert_cmpuint(ldg_schemas[table].columns[i].offset, ==, next);
            next += 1U << ldg_schemas[table].columns[i].width;
        }
        g_assert_cmpuint(next, ==,
                         table < LDG_TABLE_FIRST_OF_NETWORK
                             ? ldg_rig_row_size(table - LDG_TABLE_FIRST_OF_RIG)
                             : ldg_network_row_size(table - LDG_TABLE_FIRST_OF_NETWORK));
    }
}

static void test_bad_specs(void)
{
    static const char *const cases[][2] = {
        {"7", "kinds.k.animation: expected the path"},
        {"{'fiel': 'a'}", "did you mean \"file\""},
        {"{'scale': -1}", "kinds.k.animation.scale"},
        {"{'clips': {'a': {'to': 3}}}", "\"from\""},
        {"{'clips': {'': {'from': 3}}}", "each needs a name"},
        {"{'movements': {'walk': 1}}", "kinds.k.animation.movements.walk"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *members =
            g_strdup_printf("'kinds': {'k': {'animation': %s}}", cases[i][0]);
        g_autoptr(GError) error = NULL;
        g_assert_null(ldg_document_load(write_members("level.ldg.json", members), &error));
        assert_contains(error->message, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/animation-files/round-trip-to-the-same-bytes", test_round_trip);
    g_test_add_func("/level/animation-files/pose-the-same-with-the-art-deleted",
                    test_poses_without_art);
    g_test_add_func("/level/animation-files/a-save-keeps-what-is-missing", test_save_keeps_missing);
    g_test_add_func("/level/animation-files/a-save-keeps-what-went-missing-since-the-last",
                    test_keeps_last_saved);
    g_test_add_func("/level/animation-files/a-save-keeps-what-is-missing-and-unused",
                    test_keeps_unused);
    g_test_add_func("/level/animation-files/a-save-from-text-keeps-what-the-old-file-had",
                    test_keeps_what_it_replaces);
    g_test_add_func("/level/animation-files/art-on-disk-wins-over-the-saved-copy", test_files_win);
    g_test_add_func("/level/animation-files/a-fallback-never-passes-for-the-art",
                    test_fallback_is_not_kept);
    g_test_add_func("/level/animation-files/save-as-rebases-their-paths", test_save_as);
    g_test_add_func("/level/animation-files/faults-name-files-from-each-level-s-folder",
                    test_faults_after_save_as);
    g_test_add_func("/level/animation-files/a-save-keeps-a-skeleton-whose-atlas-is-missing",
                    test_keeps_skeleton_without_atlas);
    g_test_add_func("/level/animation-files/come-from-libraries", test_library);
    g_test_add_func("/level/animation-files/are-pasted-into-another-folder", test_clipboard);
    g_test_add_func("/level/animation-files/are-found-again-together", test_relink);
    g_test_add_func("/level/animation-files/a-rig-s-own-picture-is-not-relinked",
                    test_relink_inner_picture);
    g_test_add_func("/level/animation-files/older-games-can-skip-characters-animations",
                    test_older_games);
    g_test_add_func("/level/animation-files/every-baked-field-has-a-column",
                    test_columns_cover_rows);
    g_test_add_func("/level/animation-files/a-malformed-spec-is-refused-by-name", test_bad_specs);
    return g_test_run();
}
