#include "footstep_edits.h"
#include "drawn.h"
#include "footstep_marks.h"
#include "grid_edits.h"
#include "ready_receivers.h"
#include "scratch.h"
#include "storage.h"

#define GUARD ((LdgArtOwner){LDG_DEFINITION_KIND, 0})
#define LEFT LDG_SIDE_LEFT
#define RIGHT LDG_SIDE_RIGHT

/* Four cells, whose clip "go" is its walk although no name says so. */
#define GRID(more)                                                                                 \
    "{'file': 'cells.svg', 'cell_width': 20, 'cell_height': 20, 'movements': {'walk': 'go'}, "     \
    "'clips': {'go': {'from': 0, 'to': 3, 'rate': 7}, 'nod': {'from': 0, 'to': 1}}" more "}"

static LdgDocument *try_guard(const char *animation, GError **error)
{
    /* The feet are furthest apart in the second cell. */
    scratch_write("cells.svg",
                  "<svg xmlns='http://www.w3.org/2000/svg' width='80' height='20'><path d='M8 "
                  "0h4v20H8zM28 0h4v16h7v4H21v-4h7zM48 0h4v20h-4zM68 0h4v16h6v4H62v-4h6z'/></svg>",
                  -1);
    g_autofree char *keys = g_strdup_printf("'kinds': {'guard': {'animation': %s}}", animation);
    g_autofree char *text = level_text(keys);
    return ldg_document_load(scratch_write("a.ldg.json", text, -1), error);
}

static LdgDocument *open_guard(const char *animation)
{
    g_autoptr(GError) error = NULL;
    LdgDocument *document = try_guard(animation, &error);
    g_assert_no_error(error);
    return document;
}

static LdgArt *dup_art(const LdgDocument *document, const LdgAnimationSpec *spec)
{
    LdgArt *art = ldg_animations_dup(document->animations, spec, document->folder);
    g_assert_cmpstr(art->error, ==, NULL);
    return art;
}

static LdgAnimationSpec copy_spec(const LdgDocument *document)
{
    return ldg_animation_spec_copy(ldg_owner_get_animation(document, GUARD));
}

/* A letter for each frame of the first clip: L, R, B for both, or a dot. */
static void assert_frames(const LdgDocument *document, const LdgAnimationSpec *spec,
                          const char *expected)
{
    g_autoptr(LdgArt) art = dup_art(document, spec);
    LdgClipFrames frames = ldg_read_clip_frames(art, 0);
    char letters[LDG_MAX_CLIP_FRAMES + 1] = "";
    for (uint32_t i = 0; i < frames.count; i++)
        letters[i] = ".LRB"[frames.has_footstep[i][LEFT] + 2 * frames.has_footstep[i][RIGHT]];
    g_assert_cmpstr(letters, ==, expected);
}

static void toggle(const LdgDocument *document, LdgAnimationSpec *spec, uint32_t frame,
                   LdgSide side)
{
    g_autoptr(LdgArt) art = dup_art(document, spec);
    ldg_spec_toggle_footstep(spec, art, 0, frame, side);
}

static void marks_become_events_and_stay_on_their_frames(void)
{
    g_autoptr(LdgDocument) document = open_guard(GRID(""));
    g_auto(LdgAnimationSpec) spec = copy_spec(document);
    assert_frames(document, &spec, "....");
    toggle(document, &spec, 3, LEFT);
    toggle(document, &spec, 1, RIGHT);
    toggle(document, &spec, 1, LEFT);
    assert_frames(document, &spec, ".B.L");
    toggle(document, &spec, 1, LEFT);
    spec.grid_clips[0].rate = 4000;
    g_assert_true(ldg_spec_rename_grid_clip(&spec, 0, "stroll", NULL));
    assert_frames(document, &spec, ".R.L");

    g_autoptr(LdgArt) art = dup_art(document, &spec);
    LdgClipEvent event = ldg_animation_event(art->animation, 0, 0);
    g_assert_cmpstr(event.name, ==, "footstep");
    g_assert_cmpstr(event.payload, ==, "right");
    g_assert_cmpint(ABS(event.time - LDG_SECOND / 4), <=, 20);
    ldg_spec_remove_grid_clip(&spec, 0);
    g_assert_cmpuint(spec.marked_count, ==, 0);
}

static void a_flipbook_gets_footsteps_where_its_feet_are_apart(void)
{
    g_autoptr(LdgDocument) document = open_guard(GRID(""));
    g_auto(LdgAnimationSpec) spec = copy_spec(document);
    g_autoptr(LdgArt) art = dup_art(document, &spec);
    g_assert_true(ldg_clip_lacks_footsteps(&spec, art, 0));
    g_assert_false(ldg_clip_lacks_footsteps(&spec, art, 1));
    g_assert_true(ldg_spec_propose_footsteps(&spec, art, 0));
    assert_frames(document, &spec, ".L.R");
    g_assert_cmpuint(spec.marked_count, ==, 1);
}

static void assert_alike(const LdgFootstepMarks *found, const LdgFootstepMarks *drawn)
{
    for (LdgSide side = 0; side < LDG_SIDE_COUNT; side++) {
        g_assert_cmpuint(found->counts[side], ==, 1);
        LdgScale gap = ABS(found->parts[side][0] - drawn->parts[side][0]);
        g_assert_cmpint(MIN(gap, LDG_SCALE_ONE - gap), <=, LDG_SCALE_ONE / 16);
    }
}

static void a_skeletons_proposal_is_what_its_animator_keyed(void)
{
    const char *const figures[] = {"{}", "{'rig': 'heavy'}"}, *const gaits[] = {"walk", "run"};
    for (int i = 0; i < 4; i++) {
        g_autoptr(LdgDocument) document = open_guard(figures[i / 2]);
        g_auto(LdgAnimationSpec) spec = copy_spec(document);
        g_autoptr(LdgArt) art = dup_art(document, &spec);
        uint32_t clip = ldg_animation_find_clip(art->animation, gaits[i % 2]);
        LdgFootstepMarks drawn = ldg_clip_read_footsteps(art->animation, clip);
        g_assert_false(ldg_spec_propose_footsteps(&spec, art,
                                                  ldg_animation_find_clip(art->animation, "idle")));
        g_assert_cmpuint(spec.marked_count, ==, 0);
        g_assert_true(ldg_spec_propose_footsteps(&spec, art, clip));
        assert_alike(ldg_spec_get_footsteps(&spec, gaits[i % 2]), &drawn);
    }
}

static void saved_marks_replace_the_arts_own(void)
{
    g_autoptr(LdgDocument) document =
        open_guard("{'footsteps': {'walk': {'right': [0.75, 0.25]}, 'run': {}}}");
    g_assert_true(ldg_document_save(document, scratch_path("a.ldg"), NULL));
    g_autoptr(LdgDocument) again = ldg_document_load(scratch_path("a.ldg"), NULL);
    g_autoptr(LdgArt) art = dup_art(again, ldg_owner_get_animation(again, GUARD));
    const LdgAnimation *animation = art->animation;
    LdgFootstepMarks walk =
        ldg_clip_read_footsteps(animation, ldg_animation_find_clip(animation, "walk"));
    g_assert_cmpuint(walk.counts[LEFT], ==, 0);
    g_assert_cmpuint(walk.counts[RIGHT], ==, 2);
    g_assert_cmpint(ABS(walk.parts[RIGHT][0] - LDG_SCALE_ONE / 4), <=, 1);
    g_assert_true(ldg_clip_lacks_footsteps(ldg_owner_get_animation(again, GUARD), art,
                                           ldg_animation_find_clip(animation, "run")));
}

static char *dup_printless_on_snow(const char *animation)
{
    g_autoptr(LdgDocument) document = open_guard(animation);
    g_assert_null(ldg_kind_dup_printless_clip(document, 0));
    g_autoptr(LdgEdit) edit = ldg_edit_begin(document);
    ldg_edit_add_ready_receiver(edit, LDG_READY_SNOW);
    return ldg_kind_dup_printless_clip(ldg_edit_peek(edit), 0);
}

static void a_walk_without_any_is_named_once_there_are_receivers(void)
{
    g_autofree char *clip = dup_printless_on_snow(GRID(""));
    g_assert_cmpstr(clip, ==, "go");
    g_assert_null(dup_printless_on_snow(GRID(", 'footsteps': {'go': {'left': [0.5]}}")));
    g_assert_null(dup_printless_on_snow(GRID(", 'footsteps': {'go': {}}")));
    g_assert_null(dup_printless_on_snow("{}"));
}

static void marks_for_a_clip_that_is_gone_only_warn(void)
{
    g_autoptr(LdgDocument) document = open_guard(GRID(", 'footsteps': {'trot': {'left': [0]}}"));
    g_autoptr(LdgArt) art = dup_art(document, ldg_owner_get_animation(document, GUARD));
    g_assert_cmpstr(art->warnings[0], ==,
                    "cells.svg: footsteps are marked in \"trot\", but it has no such clip");
}

static void wrong_marks_are_refused(void)
{
    static const char *const cases[][2] = {
        {"{'footsteps': []}", "footsteps: expected an object"},
        {"{'footsteps': {'walk': {'lfet': []}}}", "did you mean \"left\"?"},
        {"{'footsteps': {'walk': {'left': 0}}}", "walk.left: expected a list"},
        {"{'footsteps': {'walk': {'left': [2]}}}", "from 0 to 1"},
        {"{'footsteps': {'': {}}}", "each needs a name"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(try_guard(cases[i][0], &error));
        assert_contains(error->message, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/footsteps/marks-become-events-and-stay-on-their-frames",
                    marks_become_events_and_stay_on_their_frames);
    g_test_add_func("/level/footsteps/a-flipbook-gets-footsteps-where-its-feet-are-apart",
                    a_flipbook_gets_footsteps_where_its_feet_are_apart);
    g_test_add_func("/level/footsteps/a-skeletons-proposal-is-what-its-animator-keyed",
                    a_skeletons_proposal_is_what_its_animator_keyed);
    g_test_add_func("/level/footsteps/saved-marks-replace-the-arts-own",
                    saved_marks_replace_the_arts_own);
    g_test_add_func("/level/footsteps/a-walk-without-any-is-named-once-there-are-receivers",
                    a_walk_without_any_is_named_once_there_are_receivers);
    g_test_add_func("/level/footsteps/marks-for-a-clip-that-is-gone-only-warn",
                    marks_for_a_clip_that_is_gone_only_warn);
    g_test_add_func("/level/footsteps/wrong-marks-are-refused", wrong_marks_are_refused);
    return g_test_run();
}
