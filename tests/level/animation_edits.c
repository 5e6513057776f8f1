#include "animation_edits.h"
#include "drawn.h"
#include "grid_edits.h"
#include "model_edits.h"
#include "pictured.h"
#include "scratch.h"
#include "storage.h"

#include <glib/gstdio.h>

#define GUARD ((LdgArtOwner){LDG_DEFINITION_KIND, 0})
#define CELLS ((LdgSheetGrid){16, 16, 0, 0})

/* Its folder is the scratch one. */
static LdgDocument *new_level(void)
{
    LdgDocument *document = parse_members("'kinds': {'guard': {}}, 'layers': [{'items': []}]");
    g_free(document->folder);
    document->folder = g_path_get_dirname(scratch_path("level"));
    return document;
}

/* Takes over both. */
static LdgDocument *finish(LdgDocument *before, LdgEdit *edit)
{
    g_autoptr(GError) error = NULL;
    LdgDocument *after = ldg_edit_finish(edit, &error);
    ldg_edit_free(edit);
    g_assert_no_error(error);
    ldg_document_unref(before);
    return after;
}

static void drop(LdgDocument **document, const char *const *paths)
{
    g_autoptr(GError) error = NULL;
    LdgEdit *edit = ldg_edit_begin(*document);
    ldg_edit_use_art(edit, GUARD, paths, &error);
    g_assert_no_error(error);
    *document = finish(*document, edit);
}

#define DROP(document, ...) drop(document, (const char *[]){__VA_ARGS__, NULL})

static const LdgAnimationSpec *spec_of(const LdgDocument *document)
{
    return ldg_owner_get_animation(document, GUARD);
}

static LdgArt *dup_art(const LdgDocument *document)
{
    return ldg_kind_dup_art(document, document->kinds->pdata[0]);
}

static void choose(LdgDocument **document, const char *movement, const char *clip)
{
    g_auto(LdgAnimationSpec) spec = ldg_animation_spec_copy(spec_of(*document));
    ldg_spec_set_choice(&spec, movement, clip);
    LdgEdit *edit = ldg_edit_begin(*document);
    ldg_edit_set_animation(edit, GUARD, &spec);
    *document = finish(*document, edit);
}

/* Two rows of three cells. */
static bool is_in_drawing(int x, int y)
{
    return x % 16 >= 4 && x % 16 < 12 && y % 16 >= 4;
}

static const char *write_grid(const char *name)
{
    return picture_write(name, 48, 32, is_in_drawing);
}

/* STEM.json and STEM.png, with the clips "Idle", "Walk" and "sneak", which ends at `last`. */
static const char *write_sheet(const char *stem, int last)
{
    g_autofree char *picture = g_strconcat(stem, ".png", NULL);
    g_autofree char *name = g_strconcat(stem, ".json", NULL);
    g_autoptr(GString) text = g_string_new("{'frames': [");
    for (int i = 0; i < 3; i++)
        g_string_append_printf(text,
                               "%s{'filename': '%d', 'duration': 100, "
                               "'frame': {'x': %d, 'y': 0, 'w': 16, 'h': 16}}",
                               i ? ", " : "", i, 16 * i);
    g_string_append_printf(text,
                           "], 'meta': {'frameTags': [{'name': 'Idle', 'from': 0, 'to': 0},"
                           "{'name': 'Walk', 'from': 0, 'to': 1},"
                           "{'name': 'sneak', 'from': 1, 'to': %d}]}}",
                           last);
    write_grid(picture);
    return scratch_write(name, g_strdelimit(text->str, "'", '"'), -1);
}

static const char *write_network(const char *name)
{
    char text[] = "{'ledgework_network': 1, 'start': 'rest', "
                  "'states': {'rest': {'clip': 'Idle'}}}";
    return scratch_write(name, g_strdelimit(text, "'", '"'), -1);
}

static char *dup_saved(const LdgDocument *document)
{
    g_autoptr(GError) error = NULL;
    ldg_document_save(document, scratch_path("level.ldg.json"), &error);
    g_assert_no_error(error);
    return read_whole(scratch_path("level.ldg.json"));
}

/* ---- Files ---- */

static void test_a_drop_leaves_the_step_before_alone(void)
{
    g_autoptr(LdgDocument) document = new_level();
    DROP(&document, write_sheet("knight", 2));
    choose(&document, "run", "sneak");
    g_autoptr(LdgDocument) before = ldg_document_ref(document);
    g_autofree char *bytes = dup_saved(before);
    DROP(&document, write_grid("slime_16x16.png"));
    g_autofree char *changed = dup_saved(document), *undone = dup_saved(before);
    assert_contains(changed, "slime_16x16.png");
    g_assert_null(strstr(changed, "sneak"));
    g_assert_cmpstr(undone, ==, bytes);
}

static void test_any_of_a_sheets_files_gives_its_description(void)
{
    const char *sheet = write_sheet("knight", 2), *picture = scratch_path("knight.png");
    const char *other = write_grid("other.png"), *notes = scratch_write("notes.txt", "Hello", -1);
    const char *drops[][4] = {{sheet}, {picture}, {picture, sheet}, {notes, other, sheet}};
    for (size_t i = 0; i < G_N_ELEMENTS(drops); i++) {
        g_autoptr(LdgDocument) document = new_level();
        drop(&document, drops[i]);
        g_assert_cmpstr(spec_of(document)->file, ==, "knight.json");
        g_assert_cmpint(spec_of(document)->cell_width, ==, 0);
        g_assert_false(ldg_kind_art_needs_work(document, 0));
    }
}

static void test_refuses_what_is_no_animation(void)
{
    const char *paths[] = {scratch_write("a.json", "{\"hp\": 3}", -1),
                           scratch_write("b.json", "{\"frames\": ", -1),
                           scratch_write("c.png", "not a picture", -1), scratch_path("gone.json")};
    g_autoptr(LdgDocument) document = new_level();
    DROP(&document, write_sheet("knight", 2));
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(LdgEdit) edit = ldg_edit_begin(document);
        g_assert_false(ldg_edit_use_art(edit, GUARD, (const char *[]){paths[i], NULL}, &error));
        assert_contains(error->message, strrchr(paths[i], '/') + 1);
        g_assert_cmpstr(spec_of(ldg_edit_peek(edit))->file, ==, "knight.json");
    }
}

static void test_takes_faulty_art_and_sees_it_mended(void)
{
    g_autoptr(LdgDocument) document = new_level();
    DROP(&document, write_sheet("knight", 77));
    g_autoptr(LdgArt) faulty = dup_art(document);
    g_assert_cmpstr(spec_of(document)->file, ==, "knight.json");
    g_assert_cmpint(faulty->origin, ==, LDG_ART_FIGURE);
    assert_contains(faulty->error, "sneak");
    g_assert_true(ldg_kind_art_needs_work(document, 0));
    g_assert_null(ldg_owner_dup_clips(document, GUARD));

    DROP(&document, write_sheet("knight", 2));
    g_assert_false(ldg_kind_art_needs_work(document, 0));
}

static void test_a_file_that_moved_keeps_its_settings(void)
{
    g_autoptr(LdgDocument) document = new_level();
    DROP(&document, write_sheet("old/knight", 2));
    choose(&document, "run", "sneak");
    DROP(&document, scratch_path("old/knight.png"));
    g_assert_cmpstr(ldg_spec_get_choice(spec_of(document), "run"), ==, "sneak");

    g_assert_no_errno(g_remove(scratch_path("old/knight.json")));
    DROP(&document, write_sheet("new/knight", 2));
    g_assert_cmpstr(spec_of(document)->file, ==, "new/knight.json");
    g_assert_cmpstr(ldg_spec_get_choice(spec_of(document), "run"), ==, "sneak");

    DROP(&document, write_sheet("other/knight", 2));
    g_assert_cmpuint(spec_of(document)->choice_count, ==, 0);
}

static void test_takes_a_network_with_its_art_or_after_it(void)
{
    const char *sheet = write_sheet("knight", 2);
    g_autoptr(LdgDocument) document = new_level();
    DROP(&document, write_network("calm.json"), sheet);
    g_assert_cmpstr(spec_of(document)->network, ==, "calm.json");
    DROP(&document, write_network("alert.json"));
    g_assert_cmpstr(spec_of(document)->network, ==, "alert.json");
    g_assert_cmpstr(spec_of(document)->file, ==, "knight.json");
    g_assert_false(ldg_kind_art_needs_work(document, 0));
}

static void test_makes_one_model_of_an_animation(void)
{
    g_autoptr(LdgDocument) document = new_level();
    g_autoptr(LdgEdit) edit = ldg_edit_begin(document);
    g_assert_cmpuint(ldg_edit_adopt_animation(edit, write_sheet("torch", 2), NULL), ==, 0);
    g_assert_cmpuint(ldg_edit_adopt_animation(edit, scratch_path("torch.png"), NULL), ==, 0);
    g_autoptr(GError) error = NULL;
    g_assert_cmpuint(ldg_edit_adopt_animation(edit, write_sheet("flag", 77), &error), ==,
                     LDG_NO_INDEX);
    assert_contains(error->message, "flag.json");
    g_assert_cmpuint(ldg_edit_peek(edit)->models->len, ==, 1);
    const LdgModel *model = ldg_edit_peek(edit)->models->pdata[0];
    g_assert_cmpstr(model->name, ==, "torch");
    g_assert_cmpint(model->collision, ==, LDG_COLLISION_NONE);
    g_assert_cmpint(model->size.x, ==, 16 * LDG_PIXEL);

    ldg_edit_resize_model(edit, 0, (LdgPoint){48 * LDG_PIXEL, 32 * LDG_PIXEL});
    ldg_edit_make_model_collide(edit, 0);
    LdgArtOwner torch = {LDG_DEFINITION_MODEL, 0};
    g_assert_cmpint(ldg_owner_measure_scale(ldg_edit_peek(edit), torch), ==, 2 * LDG_SCALE_ONE);
    g_assert_cmpint(ldg_edit_model(edit, 0)->collision, ==, LDG_COLLISION_SOLID);
}

static void test_leaves_out_a_sheets_picture(void)
{
    const char *sheet = write_sheet("torch", 2), *crate = write_grid("crate.png");
    g_auto(GStrv) kept =
        ldg_leave_out_art_parts((const char *[]){scratch_path("torch.png"), crate, sheet, NULL});
    g_assert_cmpstrv(kept, ((const char *[]){crate, sheet, NULL}));
}

/* ---- The table ---- */

static const char *name_used(const LdgDocument *document, const char *movement)
{
    g_autoptr(LdgArt) art = ldg_owner_dup_clips(document, GUARD);
    LdgClipTable table = ldg_read_clip_table(spec_of(document), art);
    size_t at = 0;
    while (!g_str_equal(ldg_movement_clips[at].name, movement))
        at++;
    uint32_t clip = table.used[at];
    return clip == LDG_NO_INDEX ? NULL
                                : g_intern_string(ldg_animation_clip(art->animation, clip).name);
}

static void test_a_choice_replaces_the_guess_until_it_is_reset(void)
{
    g_autoptr(LdgDocument) document = new_level();
    DROP(&document, write_sheet("knight", 2));
    g_autofree char *guessed = dup_saved(document);
    g_assert_cmpstr(name_used(document, "walk"), ==, "Walk");
    choose(&document, "walk", "sneak");
    g_assert_cmpstr(name_used(document, "walk"), ==, "sneak");
    choose(&document, "walk", "");
    g_assert_null(name_used(document, "walk"));
    choose(&document, "walk", NULL);
    g_autofree char *reset = dup_saved(document);
    g_assert_cmpstr(reset, ==, guessed);
}

static void test_offers_the_arts_clips_while_a_choice_is_missing(void)
{
    g_autoptr(LdgDocument) document = new_level();
    DROP(&document, write_sheet("knight", 2));
    choose(&document, "walk", "march");
    g_assert_true(ldg_kind_art_needs_work(document, 0));
    g_assert_cmpstr(name_used(document, "idle"), ==, "Idle");
    g_assert_null(name_used(document, "walk"));
}

static void test_tells_the_scale_of_fitted_art(void)
{
    g_autoptr(LdgDocument) document = new_level();
    DROP(&document, write_sheet("knight", 2));
    /* The drawings are 12 px high, and the body 48. */
    g_assert_cmpint(ldg_owner_measure_scale(document, GUARD), ==, 4 * LDG_SCALE_ONE);
}

static void test_a_figure_keeps_only_another_figures_table(void)
{
    g_auto(LdgAnimationSpec) spec = {.file = g_strdup("knight.json")};
    ldg_spec_set_choice(&spec, "run", "sneak");
    ldg_spec_use_figure(&spec, LDG_FIGURE_STANDARD);
    g_assert_true(ldg_animation_specs_equal(&spec, &(LdgAnimationSpec){0}));
    ldg_spec_set_choice(&spec, "run", "walk");
    ldg_spec_use_figure(&spec, LDG_FIGURE_HEAVY);
    g_assert_cmpstr(spec.rig, ==, "heavy");
    g_assert_cmpstr(ldg_spec_get_choice(&spec, "run"), ==, "walk");
}

static void test_tells_of_an_aim_that_the_art_lacks(void)
{
    g_autoptr(LdgDocument) document =
        parse_members("'kinds': {'guard': {}}, 'layers': [{'items': ["
                      "{'type': 'marker', 'name': 'bell', 'id': '1'},"
                      "{'type': 'character', 'kind': 'guard', 'id': '2'},"
                      "{'type': 'character', 'kind': 'guard', 'id': '3', 'aim': 'bell'}]}]");
    DROP(&document, write_sheet("knight", 2));
    const LdgId ids[] = {1, 2, 3};
    g_assert_false(ldg_any_aims_in_vain(document, (LdgIds){ids, 2}));
    g_assert_true(ldg_any_aims_in_vain(document, (LdgIds){ids, 3}));
}

/* ---- Grids ---- */

static void test_listing_a_grids_clips_changes_none(void)
{
    g_autoptr(LdgDocument) document = new_level();
    DROP(&document, write_grid("slime_16x16.png"));
    g_assert_cmpint(spec_of(document)->cell_height, ==, 16);
    g_autoptr(LdgArt) art = dup_art(document);
    g_auto(GStrv) names = ldg_art_dup_clip_names(art);
    g_autoptr(LdgSheet) sheet = ldg_sheet_open(scratch_path("slime_16x16.png"), 0, NULL);
    g_auto(LdgAnimationSpec) spec = ldg_animation_spec_copy(spec_of(document));
    ldg_spec_list_grid_clips(&spec, sheet, CELLS);
    g_assert_cmpuint(spec.grid_clip_count, ==, 2);
    g_assert_cmpstr(spec.grid_clips[1].name, ==, names[1]);
    g_assert_cmpint(spec.grid_clips[1].from, ==, 3);
    g_assert_cmpint(spec.grid_clips[1].to, ==, 5);
}

static void test_the_table_follows_a_grids_clips(void)
{
    g_auto(LdgAnimationSpec) spec = {0};
    ldg_spec_add_grid_clip(&spec, 0);
    ldg_spec_add_grid_clip(&spec, 1);
    g_assert_cmpstr(spec.grid_clips[1].name, ==, "walk");
    ldg_spec_set_choice(&spec, "run", "walk");
    g_assert_false(ldg_spec_rename_grid_clip(&spec, 1, "idle", NULL));
    g_assert_false(ldg_spec_rename_grid_clip(&spec, 1, " ", NULL));
    g_assert_true(ldg_spec_rename_grid_clip(&spec, 1, "trot ", NULL));
    g_assert_cmpstr(ldg_spec_get_choice(&spec, "run"), ==, "trot");
    ldg_spec_remove_grid_clip(&spec, 1);
    g_assert_null(ldg_spec_get_choice(&spec, "run"));
}

static void change_at_random(LdgAnimationSpec *spec, GRand *random)
{
    uint32_t clip = (uint32_t)g_rand_int_range(random, 0, (int)spec->grid_clip_count);
    int movement = g_rand_int_range(random, 0, LDG_MOVEMENT_CLIP_COUNT);
    int change = g_rand_int_range(random, 0, 5);
    if (change == 0 && spec->grid_clip_count > 1)
        ldg_spec_remove_grid_clip(spec, clip);
    else if (change == 1)
        ldg_spec_rename_grid_clip(spec, clip, ldg_movement_clips[movement].name, NULL);
    else if (change == 2)
        ldg_spec_set_choice(spec, ldg_movement_clips[movement].name, spec->grid_clips[clip].name);
    else
        ldg_spec_add_grid_clip(spec, g_rand_int_range(random, 0, 6));
}

static void test_any_changes_to_a_grids_clips_leave_it_playing(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    g_autoptr(LdgDocument) document = new_level();
    DROP(&document, write_grid("slime_16x16.png"));
    g_auto(LdgAnimationSpec) spec = ldg_animation_spec_copy(spec_of(document));
    ldg_spec_add_grid_clip(&spec, 0);
    for (int i = 0; i < 150; i++) {
        change_at_random(&spec, random);
        LdgEdit *edit = ldg_edit_begin(document);
        ldg_edit_set_animation(edit, GUARD, &spec);
        document = finish(document, edit);
        g_autoptr(LdgArt) art = dup_art(document);
        g_assert_cmpstr(art->error, ==, NULL);
    }
}

#define ADD(name, test) g_test_add_func("/level/animation-edits/" name, test)

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD("a-drop-leaves-the-step-before-alone", test_a_drop_leaves_the_step_before_alone);
    ADD("any-of-a-sheets-files-gives-its-description",
        test_any_of_a_sheets_files_gives_its_description);
    ADD("refuses-what-is-no-animation", test_refuses_what_is_no_animation);
    ADD("takes-faulty-art-and-sees-it-mended", test_takes_faulty_art_and_sees_it_mended);
    ADD("a-file-that-moved-keeps-its-settings", test_a_file_that_moved_keeps_its_settings);
    ADD("takes-a-network-with-its-art-or-after-it", test_takes_a_network_with_its_art_or_after_it);
    ADD("makes-one-model-of-an-animation", test_makes_one_model_of_an_animation);
    ADD("leaves-out-a-sheets-picture", test_leaves_out_a_sheets_picture);
    ADD("a-choice-replaces-the-guess-until-it-is-reset",
        test_a_choice_replaces_the_guess_until_it_is_reset);
    ADD("offers-the-arts-clips-while-a-choice-is-missing",
        test_offers_the_arts_clips_while_a_choice_is_missing);
    ADD("tells-the-scale-of-fitted-art", test_tells_the_scale_of_fitted_art);
    ADD("a-figure-keeps-only-another-figures-table",
        test_a_figure_keeps_only_another_figures_table);
    ADD("tells-of-an-aim-that-the-art-lacks", test_tells_of_an_aim_that_the_art_lacks);
    ADD("listing-a-grids-clips-changes-none", test_listing_a_grids_clips_changes_none);
    ADD("the-table-follows-a-grids-clips", test_the_table_follows_a_grids_clips);
    ADD("any-changes-to-a-grids-clips-leave-it-playing",
        test_any_changes_to_a_grids_clips_leave_it_playing);
    return g_test_run();
}
