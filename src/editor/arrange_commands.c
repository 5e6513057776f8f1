/* Turning, ordering, lining up, grouping, locking and hiding the selection. */
#include "selection_commands.h"

#include "arrange.h"
#include "item_list.h"
#include "messages.h"
#include "view_settings.h"

#define FAR_NUDGE 10 /* px */

/* A command that is one of the functions below, with fixed arguments. */
#define COMMAND(name, function, ...)                                                               \
    static void name(LdgBench *bench)                                                              \
    {                                                                                              \
        function(bench, __VA_ARGS__);                                                              \
    }

/* ---- Nudging ---- */

LdgFixed ldg_nudge_step(bool is_far)
{
    const LdgViewOptions *options = ldg_view_options();
    int far = options->snap_to_grid ? options->grid_size : FAR_NUDGE;
    return (is_far ? far : 1) * LDG_PIXEL;
}

static void nudge(LdgBench *bench, int x, int y, bool is_far)
{
    LdgFixed step = ldg_nudge_step(is_far);
    LdgSelectionEdit change;
    if (!ldg_selection_edit_begin(bench, &change))
        return;
    ldg_edit_translate(change.edit, change.items, (LdgPoint){x * step, y * step});
    ldg_selection_edit_commit(&change, _("Nudge"), "nudge");
}

COMMAND(nudge_left, nudge, -1, 0, false)
COMMAND(nudge_right, nudge, 1, 0, false)
COMMAND(nudge_up, nudge, 0, -1, false)
COMMAND(nudge_down, nudge, 0, 1, false)
COMMAND(nudge_far_left, nudge, -1, 0, true)
COMMAND(nudge_far_right, nudge, 1, 0, true)
COMMAND(nudge_far_up, nudge, 0, -1, true)
COMMAND(nudge_far_down, nudge, 0, 1, true)

/* ---- Flipping, turning and ordering ---- */

static void flip(LdgBench *bench, LdgAxis axis)
{
    LdgSelectionEdit change;
    if (!ldg_selection_edit_begin(bench, &change))
        return;
    ldg_edit_flip(change.edit, change.items, axis);
    ldg_selection_edit_commit(&change, _("Flip"), NULL);
}

static void turn(LdgBench *bench, int degrees)
{
    LdgSelectionEdit change;
    if (!ldg_selection_edit_begin(bench, &change))
        return;
    ldg_edit_rotate(change.edit, change.items, degrees * LDG_DEGREE);
    ldg_selection_edit_commit(&change, _("Rotate"), NULL);
}

static void restack(LdgBench *bench, LdgRestack how, const char *name)
{
    LdgSelectionEdit change;
    if (!ldg_selection_edit_begin(bench, &change))
        return;
    ldg_edit_restack(change.edit, change.items, how);
    ldg_selection_edit_commit(&change, name, NULL);
}

COMMAND(flip_horizontally, flip, LDG_AXIS_X)
COMMAND(flip_vertically, flip, LDG_AXIS_Y)
COMMAND(rotate_right, turn, 90)
COMMAND(rotate_left, turn, -90)
COMMAND(raise_once, restack, LDG_RESTACK_RAISE, _("Raise"))
COMMAND(lower_once, restack, LDG_RESTACK_LOWER, _("Lower"))
COMMAND(bring_to_front, restack, LDG_RESTACK_FRONT, _("Bring to Front"))
COMMAND(send_to_back, restack, LDG_RESTACK_BACK, _("Send to Back"))

/* ---- Lining up ---- */

static void align(LdgBench *bench, LdgAxis axis, LdgAlignment alignment)
{
    LdgSelectionEdit change;
    if (!ldg_selection_edit_begin(bench, &change))
        return;
    ldg_edit_align(change.edit, change.items, axis, alignment);
    ldg_selection_edit_commit(&change, _("Align"), NULL);
}

static void distribute(LdgBench *bench, LdgAxis axis)
{
    LdgSelectionEdit change;
    if (!ldg_selection_edit_begin(bench, &change))
        return;
    ldg_edit_distribute(change.edit, change.items, axis);
    ldg_selection_edit_commit(&change, _("Distribute"), NULL);
}

COMMAND(align_left, align, LDG_AXIS_X, LDG_ALIGN_START)
COMMAND(align_center, align, LDG_AXIS_X, LDG_ALIGN_MIDDLE)
COMMAND(align_right, align, LDG_AXIS_X, LDG_ALIGN_END)
COMMAND(align_top, align, LDG_AXIS_Y, LDG_ALIGN_START)
COMMAND(align_middle, align, LDG_AXIS_Y, LDG_ALIGN_MIDDLE)
COMMAND(align_bottom, align, LDG_AXIS_Y, LDG_ALIGN_END)
COMMAND(distribute_horizontally, distribute, LDG_AXIS_X)
COMMAND(distribute_vertically, distribute, LDG_AXIS_Y)

static bool has_units(LdgBench *bench, uint32_t count)
{
    LdgSession *session = ldg_bench_get_session(bench);
    return ldg_document_count_units(ldg_session_get_document(session),
                                    ldg_session_get_selected(session), count) == count;
}

static bool has_two(LdgBench *bench)
{
    return has_units(bench, 2);
}

static bool has_three(LdgBench *bench)
{
    return has_units(bench, 3);
}

/* ---- Groups ---- */

static void group(LdgBench *bench)
{
    LdgSelectionEdit change;
    if (!ldg_selection_edit_begin(bench, &change))
        return;
    ldg_edit_group(change.edit, change.items);
    ldg_selection_edit_commit(&change, _("Group"), NULL);
}

static void ungroup(LdgBench *bench)
{
    LdgSession *session = ldg_bench_get_session(bench);
    LdgEdit *edit = ldg_session_begin_edit(session);
    ldg_edit_ungroup(edit, ldg_session_get_selected(session));
    ldg_session_commit(session, edit, _("Ungroup"));
}

static bool is_grouped(const LdgItem *item)
{
    return item->group != 0;
}

static bool has_groups(LdgBench *bench)
{
    return ldg_selection_may_have(bench, is_grouped);
}

/* ---- Locking and hiding ---- */

static void put_away(LdgBench *bench, void (*set)(LdgEdit *, LdgIds, bool), const char *name)
{
    LdgSession *session = ldg_bench_get_session(bench);
    LdgEdit *edit = ldg_session_begin_edit(session);
    set(edit, ldg_session_get_selected(session), true);
    if (ldg_session_commit(session, edit, name))
        ldg_session_select(session, 0);
}

/* It selects them, to show what they were. */
static void bring_back(LdgBench *bench, GArray *(*release)(LdgEdit *), const char *name)
{
    LdgSession *session = ldg_bench_get_session(bench);
    LdgEdit *edit = ldg_session_begin_edit(session);
    g_autoptr(GArray) freed = release(edit);
    if (ldg_session_commit(session, edit, name))
        ldg_session_set_selected(session, ldg_ids_of(freed));
}

COMMAND(lock, put_away, ldg_edit_set_locked, _("Lock"))
COMMAND(hide, put_away, ldg_edit_set_hidden, _("Hide"))
COMMAND(unlock_all, bring_back, ldg_edit_unlock_all, _("Unlock All"))
COMMAND(show_all, bring_back, ldg_edit_show_all, _("Show All"))

static bool has_locked(LdgBench *bench)
{
    return ldg_document_has(ldg_session_get_document(ldg_bench_get_session(bench)),
                            LDG_TRAIT_LOCKED, 1);
}

static bool has_hidden(LdgBench *bench)
{
    return ldg_document_has(ldg_session_get_document(ldg_bench_get_session(bench)),
                            LDG_TRAIT_HIDDEN, 1);
}

static const LdgEditorCommand turning[] = {
    {"flip-horizontally", N_("Flip Horizontally"), "x", flip_horizontally, ldg_has_selection, NULL,
     true},
    {"flip-vertically", N_("Flip Vertically"), "y", flip_vertically, ldg_has_selection, NULL,
     false},
    {"rotate-right", N_("Rotate Right"), "z", rotate_right, ldg_has_selection, NULL, false},
    {"rotate-left", N_("Rotate Left"), "<Shift>z", rotate_left, ldg_has_selection, NULL, false},
    {0},
};

static const LdgEditorCommand stacking[] = {
    {"bring-to-front", N_("Bring to Front"), "<Shift>Page_Up", bring_to_front, ldg_has_selection,
     NULL, true},
    {"raise", N_("Raise"), "Page_Up", raise_once, ldg_has_selection, NULL, false},
    {"lower", N_("Lower"), "Page_Down", lower_once, ldg_has_selection, NULL, false},
    {"send-to-back", N_("Send to Back"), "<Shift>Page_Down", send_to_back, ldg_has_selection, NULL,
     true},
    {0},
};

static const LdgEditorCommand grouping[] = {
    {"group", N_("Group"), "<Control>g", group, has_two, NULL, true},
    {"ungroup", N_("Ungroup"), "<Control><Shift>g", ungroup, has_groups, NULL, true},
    {"lock", N_("Lock"), "<Control>l", lock, ldg_has_selection, NULL, true},
    {"unlock-all", N_("Unlock All"), "<Control><Shift>l", unlock_all, has_locked, NULL, true},
    {"hide", N_("Hide"), "<Control>h", hide, ldg_has_selection, NULL, true},
    {"show-all", N_("Show All"), "<Control><Shift>h", show_all, has_hidden, NULL, true},
    {0},
};

static const LdgEditorCommand aligning[] = {
    {"align-left", N_("Align Left Edges"), NULL, align_left, has_two, NULL, false},
    {"align-center", N_("Align Centres Horizontally"), NULL, align_center, has_two, NULL, false},
    {"align-right", N_("Align Right Edges"), NULL, align_right, has_two, NULL, false},
    {"align-top", N_("Align Top Edges"), NULL, align_top, has_two, NULL, false},
    {"align-middle", N_("Align Centres Vertically"), NULL, align_middle, has_two, NULL, false},
    {"align-bottom", N_("Align Bottom Edges"), NULL, align_bottom, has_two, NULL, false},
    {"distribute-horizontally", N_("Distribute Horizontally"), NULL, distribute_horizontally,
     has_three, NULL, false},
    {"distribute-vertically", N_("Distribute Vertically"), NULL, distribute_vertically, has_three,
     NULL, false},
    {0},
};

static const LdgEditorCommand nudging[] = {
    {"nudge-left", N_("Nudge Left"), "Left", nudge_left, ldg_has_selection, NULL, false},
    {"nudge-right", N_("Nudge Right"), "Right", nudge_right, ldg_has_selection, NULL, false},
    {"nudge-up", N_("Nudge Up"), "Up", nudge_up, ldg_has_selection, NULL, false},
    {"nudge-down", N_("Nudge Down"), "Down", nudge_down, ldg_has_selection, NULL, false},
    {"nudge-far-left", N_("Nudge Further Left"), "<Shift>Left", nudge_far_left, ldg_has_selection,
     NULL, false},
    {"nudge-far-right", N_("Nudge Further Right"), "<Shift>Right", nudge_far_right,
     ldg_has_selection, NULL, false},
    {"nudge-far-up", N_("Nudge Further Up"), "<Shift>Up", nudge_far_up, ldg_has_selection, NULL,
     false},
    {"nudge-far-down", N_("Nudge Further Down"), "<Shift>Down", nudge_far_down, ldg_has_selection,
     NULL, false},
    {0},
};

const LdgCommandFamily ldg_turning_commands = {N_("Arrange"), turning};
const LdgCommandFamily ldg_stacking_commands = {N_("Arrange"), stacking};
const LdgCommandFamily ldg_grouping_commands = {N_("Arrange"), grouping};
const LdgCommandFamily ldg_aligning_commands = {N_("Align and Nudge"), aligning};
const LdgCommandFamily ldg_nudging_commands = {N_("Align and Nudge"), nudging};
