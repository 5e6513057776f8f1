/* The art of kinds and models: its cache, what a compiled level gets of it, and its findings. */
#include "animated_level.h"
#include "audit.h"
#include "fixed.h"
#include "item_list.h"

#define GRID "'file': '" FLAME "', 'cell_width': 4, 'cell_height': 8"
#define ONE_CHARACTER                                                                              \
    "'layers': [{'items': [{'type': 'character', 'name': 'ada', 'kind': 'k', 'patrol': false}]}]"
#define ONE_OBJECT(more)                                                                           \
    "'layers': [{'items': [{'type': 'object', 'model': 'm', 'position': [100, 50]" more "}]}]"

/* ---- The cache ---- */

static void *dup_art_in_thread(void *document)
{
    return dup_first_art(document);
}

static void test_loaded_once(void)
{
    g_autoptr(LdgDocument) document = load_animated();
    GThread *threads[8];
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        threads[i] = g_thread_new("loader", dup_art_in_thread, document);
    g_autoptr(LdgDocument) moved = ldg_document_rebase(document, "/elsewhere");
    g_autoptr(LdgArt) art = dup_first_art(moved);
    g_assert_cmpint(art->origin, ==, LDG_ART_READ);
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++) {
        g_autoptr(LdgArt) other = g_thread_join(threads[i]);
        g_assert_true(other == art);
    }
    g_assert_false(ldg_animations_forget_changed(document->animations));
}

static void expect_origin_after_change(const LdgDocument *document, LdgArtOrigin origin)
{
    g_assert_true(ldg_animations_forget_changed(document->animations));
    g_autoptr(LdgArt) art = dup_first_art(document);
    g_assert_cmpint(art->origin, ==, origin);
}

static void test_reloads(void)
{
    g_autoptr(LdgDocument) document = load_animated();
    g_auto(GStrv) files = ldg_document_list_art_files(document);
    const char *const names[] = {RIG, NETWORK, FLAME};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        g_assert_true(g_strv_contains((const char *const *)files, scratch_path(names[i])));

    change_file(NETWORK, "{", "{{");
    expect_origin_after_change(document, LDG_ART_FIGURE);
    copy_art();
    expect_origin_after_change(document, LDG_ART_READ);
    delete_file(RIG);
    expect_origin_after_change(document, LDG_ART_FIGURE);
    copy_art();
    expect_origin_after_change(document, LDG_ART_READ);
}

/* ---- Compiling ---- */

static void test_level_outlasts_its_document(void)
{
    LdgDocument *document = load_animated();
    g_autoptr(LdgLevel) level = compile(document);
    ldg_document_unref(document);
    const LdgCharacter *ada = ldg_level_find_character(level, "ada");
    g_assert_cmpstr(ldg_animation_clip(ada->animation, 1).name, ==, "walk");
    g_assert_true(ada->animation == ldg_level_find_character(level, "sentry")->animation);
}

static void test_figures(void)
{
    g_autoptr(LdgDocument) document = load_members(
        "'kinds': {'a': {}, 'b': {'animation': {'rig': 'heavy'}}, 'c': {'animation': 'no.json'}},"
        "'layers': [{'items': [{'type': 'character', 'kind': 'a'},"
        "{'type': 'character', 'kind': 'b'}, {'type': 'character', 'kind': 'c'}]}]");
    g_autoptr(LdgLevel) level = compile(document);
    const LdgCharacter *cast = ldg_level_contents(level)->characters;
    for (int i = 0; i < 3; i++)
        g_assert_true(cast[i].animation && cast[i].score);
    g_assert_true(cast[0].animation != cast[1].animation);
    g_assert_true(cast[0].animation == cast[2].animation);
}

static void test_aim_follows_marker(void)
{
    g_autoptr(LdgDocument) document = load_animated();
    g_autoptr(GArray) markers = ldg_document_search_ids(document, LDG_TRAIT_TYPE, LDG_ITEM_MARKER);
    g_autoptr(LdgEdit) edit = ldg_edit_begin(document);
    ldg_edit_item(edit, g_array_index(markers, LdgId, 0))->transform.position = (LdgPoint){5, -6};
    g_autoptr(LdgLevel) moved = compile(ldg_edit_peek(edit));
    const LdgCharacter *sentry = ldg_level_find_character(moved, "sentry");
    g_assert_true(sentry->aims && ldg_point_equal(sentry->target, (LdgPoint){5, -6}));
    ldg_edit_remove_items(edit, ldg_ids_of(markers));
    g_autoptr(LdgLevel) without = compile(ldg_edit_peek(edit));
    g_assert_false(ldg_level_find_character(without, "sentry")->aims);
}

static const LdgScore *score_of(const LdgDocument *document)
{
    LdgLevel *level = compile(document);
    g_test_queue_destroy((GDestroyNotify)ldg_level_free, level);
    g_assert_cmpuint(ldg_level_find_character(level, "ada")->track_ticks, >, 0);
    return ldg_level_find_character(level, "ada")->score;
}

static void test_scores_are_reused(void)
{
    g_autoptr(LdgDocument) document = load_animated();
    const LdgScore *first = score_of(document);
    g_autoptr(LdgEdit) edit = ldg_edit_begin(document);
    ldg_edit_remove_model(edit, 0);
    g_assert_true(score_of(ldg_edit_peek(edit)) == first);

    ldg_edit_kind(edit, 0)->movement.run_speed += LDG_PIXEL;
    const LdgScore *faster = score_of(ldg_edit_peek(edit));
    g_assert_true(faster != first);
    change_file(RIG, "\"duration\": 1,", "\"duration\": 2.5,");
    ldg_animations_forget_changed(document->animations);
    g_assert_true(score_of(ldg_edit_peek(edit)) != faster);
}

/* In pixels: that of the first object's pose, which has to lie within its bounds at every tick. */
static void expect_box(const char *members, int left, int top, int right, int bottom)
{
    g_autoptr(LdgDocument) document = load_members(members);
    g_autoptr(LdgLevel) level = compile(document);
    const LdgContents *contents = ldg_level_contents(level);
    const LdgAnimatedObject *object = contents->animated_objects;
    g_assert_cmpuint(contents->animated_object_count, ==, 1);
    g_assert_true(contents->layers[0].meshes[object->first_mesh].is_still);
    g_autofree void *memory = g_malloc(contents->pose_size);
    g_autofree LdgVertex *vertices = g_new(LdgVertex, contents->most_pose_vertices);
    LdgBox box = LDG_EMPTY_BOX;
    for (int tick = -60; tick < 60; tick++) {
        LdgMesh mesh;
        ldg_pose_meshes(ldg_animated_object_pose(object, tick, memory), &mesh, vertices);
        box = ldg_box_union(box, mesh.bounds);
    }
    g_assert_true(ldg_box_contains(object->bounds, box));
    const int found[] = {box.left, box.top, box.right, box.bottom};
    const int wanted[] = {left, top, right, bottom};
    for (int i = 0; i < 4; i++)
        g_assert_cmpfloat_with_epsilon((double)found[i] / LDG_PIXEL, wanted[i], 0.05);
}

static void test_scenery_is_placed(void)
{
    copy_art();
    expect_box("'models': {'m': {'collision': 'none', 'animation': {" GRID "}}}," ONE_OBJECT(""),
               98, 46, 102, 54);
    expect_box("'models': {'m': {'size': [8, 40], 'animation': {" GRID "}}}," ONE_OBJECT(""), 96,
               54, 104, 70);
    expect_box("'models': {'m': {'size': [8, 40], 'animation': {" GRID
               ", 'scale': 3, 'offset': [1, -2]}}}," ONE_OBJECT(""),
               97, 40, 109, 64);
    expect_box("'models': {'m': {'size': [4, 8], 'animation': {" GRID
               "}}}," ONE_OBJECT(", 'rotation': 90, 'scale': [2, 1]"),
               96, 46, 104, 54);
}

static void test_scenery_loops(void)
{
    g_autoptr(LdgDocument) document = load_animated();
    g_autoptr(LdgLevel) level = compile(document);
    const LdgContents *contents = ldg_level_contents(level);
    const LdgAnimatedObject *torches = contents->animated_objects;
    g_assert_cmpint(torches[0].phase, !=, torches[1].phase);
    g_autofree void *memory = g_malloc(contents->pose_size);
    uint32_t sprite = ldg_animation_find_node(torches->animation, "sprite");
    uint32_t first = ldg_pose_frame(ldg_animated_object_pose(torches, 0, memory), sprite);
    /* Four frames, of six ticks each. */
    for (int step = -20; step < 20; step++)
        g_assert_cmpuint(
            ldg_pose_frame(ldg_animated_object_pose(torches, step * 6, memory), sprite), ==,
            (first + (uint32_t)step) % 4);
    g_assert_cmpuint(ldg_pose_frame(ldg_animated_object_pose(torches, INT64_MIN, memory), sprite),
                     <, 4);
}

static void test_art_never_moves_collision(void)
{
    copy_art();
    g_autoptr(LdgDocument) document =
        load_members("'models': {'m': {'animation': {" GRID "}}, 'spare': {}}," ONE_OBJECT(""));
    const LdgModel *model = document->models->pdata[0];
    g_assert_true(ldg_point_equal(model->size, (LdgPoint){32000, 32000}));
    LdgAnimationSpec larger = model->animation;
    larger.scale = 2 * LDG_SCALE_ONE;
    g_autoptr(LdgEdit) edit = ldg_edit_begin(document);
    ldg_edit_set_model_animation(edit, 0, &larger);
    ldg_edit_set_model_animation(edit, 1, &larger);
    g_assert_true(ldg_point_equal(ldg_edit_model(edit, 0)->size, model->size));
    g_assert_true(ldg_point_equal(ldg_edit_model(edit, 1)->size, (LdgPoint){8000, 16000}));
}

static void test_art_never_breaks_a_patrol(void)
{
    g_autoptr(LdgDocument) document = load_animated();
    g_autoptr(LdgLevel) before = compile(document);
    change_file(RIG, "[0, -18]", "[0, -180]");
    delete_file(FLAME);
    g_autoptr(LdgDocument) reopened = load("level.ldg.json");
    g_autoptr(LdgLevel) after = compile(reopened);
    const LdgCharacter *a = ldg_level_find_character(before, "ada");
    const LdgCharacter *b = ldg_level_find_character(after, "ada");
    g_assert_cmpuint(a->track_ticks, >, 0);
    g_assert_cmpmem(a->track, a->track_ticks * sizeof(LdgFrame), b->track,
                    b->track_ticks * sizeof(LdgFrame));
}

/* ---- Findings ---- */

/* It has just this one, whose message has the file and the name. It still compiles and saves. */
static void expect_finding(const char *members, LdgRule rule, const char *file, const char *name)
{
    g_autoptr(LdgDocument) document = load_members(members);
    g_autoptr(LdgPictures) pictures = ldg_pictures_new(document->folder);
    g_autoptr(LdgAudit) audit = ldg_audit_whole(document, pictures, NULL, NULL, NULL);
    const GArray *findings = ldg_audit_findings(audit);
    g_assert_cmpuint(findings->len, ==, 1);
    const LdgFinding *finding = &g_array_index(findings, LdgFinding, 0);
    g_assert_cmpstr(ldg_rule_name(finding->rule), ==, ldg_rule_name(rule));
    g_assert_cmpuint(finding->item, !=, 0);
    assert_contains(finding->message, file);
    assert_contains(finding->message, name);
    g_assert_null(strstr(finding->message, document->folder));
    ldg_level_free(compile(document));
    save(document, "level.ldg");
}

#define KIND(animation) "'kinds': {'k': {'animation': " animation "}}," ONE_CHARACTER

static void test_findings(void)
{
    copy_art();
    expect_finding(KIND("'absent.json'"), LDG_RULE_MISSING_FILE, "absent.json", "\"k\"");
    expect_finding(KIND("{'file': '" RIG "', 'network': 'no.json'}"), LDG_RULE_MISSING_FILE,
                   "no.json", "\"k\"");
    expect_finding(KIND("{'rig': 'hevy'}"), LDG_RULE_BAD_ANIMATION, "\"k\"", "hevy");
    expect_finding(KIND("{'file': '" RIG "', 'movements': {'run': 'dash'}}"),
                   LDG_RULE_BAD_ANIMATION, RIG, "dash");
    expect_finding("'models': {'m': {'animation': {'file': '" RIG
                   "', 'clip': 'wlak'}}}," ONE_OBJECT(""),
                   LDG_RULE_MISSING_CLIP, RIG, "\"wlak\"; the nearest is \"walk\"");
    expect_finding("'kinds': {'k': {'animation': '" RIG "'}}, 'layers': [{'items': ["
                   "{'type': 'polygon', 'points': [[-99, 0], [99, 0], [0, 50]]},"
                   "{'type': 'character', 'kind': 'k', 'patrol': {'stops': [{'at': [40, 0], "
                   "'clip': 'bow'}]}}]}]",
                   LDG_RULE_MISSING_CLIP, RIG, "\"bow\"");
    change_file(NETWORK, "\"to\": \"walk\"", "\"to\": \"nowhere\"");
    expect_finding(KIND("{'file': '" RIG "', 'network': '" NETWORK "'}"), LDG_RULE_BAD_ANIMATION,
                   NETWORK, "nowhere");
    scratch_write(
        "sheet.json",
        "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 4, \"h\": 8}, "
        "\"duration\": 100}], \"meta\": {\"image\": \"" FLAME
        "\", \"frameTags\": [{\"name\": \"idle\", \"from\": 0, \"to\": 0, \"properties\": "
        "{\"a\": 1}}]}}",
        -1);
    expect_finding(KIND("'sheet.json'"), LDG_RULE_UNSUPPORTED, "sheet.json", "properties");
    delete_file(FLAME);
    expect_finding(KIND("'" RIG "'"), LDG_RULE_MISSING_FILE, "flame.png", "\"k\"");
    copy_art();
    change_file(RIG, "\"hips\": {", "\"hips\": {\"parent\": \"shin\", ");
    expect_finding(KIND("'" RIG "'"), LDG_RULE_BAD_ANIMATION, RIG, "hips");
}

static void test_commands(void)
{
    g_autoptr(LdgDocument) document = load_animated();
    save(document, "level.ldg");
    g_autoptr(Outcome) sound = run_ledgework("check", scratch_path("level.ldg"), NULL);
    g_assert_cmpint(sound->status, ==, 0);
    delete_file(RIG);
    g_autoptr(Outcome) check = run_ledgework("check", scratch_path("level.ldg"), "--json", NULL);
    g_assert_cmpint(check->status, ==, 1);
    assert_contains(check->out, "\"path\": \"" RIG "\"");
    g_autoptr(Outcome) info = run_ledgework("info", scratch_path("level.ldg"), NULL);
    assert_contains(info->out, "walker (kind): 4 clips of " RIG ", as saved with the level\n");
    g_autoptr(Outcome) json = run_ledgework("info", scratch_path("level.ldg"), "--json", NULL);
    assert_contains(json->out, "{\"model\": \"torch\", \"file\": \"" FLAME
                               "\", \"from\": \"file\", \"clips\": [\"burn\"], \"error\": null}");

    copy_art();
    delete_file(FLAME);
    g_autoptr(Outcome) bare =
        run_ledgework("info", write_members("bare.ldg.json", KIND("'" RIG "'")), "--json", NULL);
    assert_contains(bare->out, "\"missing_pictures\": [\"" FLAME "\"]");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/art/is-loaded-once-for-all-threads-and-folders", test_loaded_once);
    g_test_add_func("/level/art/reloads-when-a-file-changes-goes-or-comes", test_reloads);
    g_test_add_func("/level/art/a-level-outlasts-its-document", test_level_outlasts_its_document);
    g_test_add_func("/level/art/every-character-has-a-figure-at-least", test_figures);
    g_test_add_func("/level/art/an-aim-follows-its-marker", test_aim_follows_marker);
    g_test_add_func("/level/art/a-lap-is-scored-again-only-if-it-plays-otherwise",
                    test_scores_are_reused);
    g_test_add_func("/level/art/scenery-stands-in-its-model-s-box", test_scenery_is_placed);
    g_test_add_func("/level/art/scenery-loops-both-ways-out-of-step", test_scenery_loops);
    g_test_add_func("/level/art/never-resizes-what-is-collided-with",
                    test_art_never_moves_collision);
    g_test_add_func("/level/art/never-breaks-a-patrol", test_art_never_breaks_a_patrol);
    g_test_add_func("/level/art/each-fault-is-found-with-its-file-and-name", test_findings);
    g_test_add_func("/level/art/check-and-info-tell-of-it", test_commands);
    return g_test_run();
}
