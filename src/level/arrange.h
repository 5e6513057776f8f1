/* Moving, ordering, lining up, grouping, locking and hiding items. Each acts on just the items that
 * it is given, and touches nothing where there is nothing to do. */
#ifndef LDG_ARRANGE_H
#define LDG_ARRANGE_H

#include "edit.h"

/* ---- Transforms ---- */

/* About `pivot`: scales, then rotates, then moves by `offset`. A flip is a scale of -1. */
typedef struct {
    LdgPoint pivot;
    double scale_x, scale_y;
    LdgAngle axes; /* how far the axes of that scale are turned from the world's */
    LdgAngle rotation;
    LdgPoint offset;
} LdgDisplacement;

/* One that changes nothing, to start from. */
static inline LdgDisplacement ldg_motion_about(LdgPoint pivot)
{
    return (LdgDisplacement){.pivot = pivot, .scale_x = 1, .scale_y = 1};
}

/* Exact for polygons. An object cannot be sheared, so a turned one that is scaled unevenly comes as
 * near as it can. Characters and markers only move, and a marker's area scales. A character's
 * pinned stops and chosen links belong to the ground: those on the shapes that move with it go too.
 * One that the edit has added, as by pasting, takes them all. Sequences turn and mirror with their
 * items: convoys.h has the rest. */
void ldg_edit_transform(LdgEdit *edit, LdgIds items, LdgDisplacement motion);
void ldg_edit_translate(LdgEdit *edit, LdgIds items, LdgPoint offset);

typedef enum {
    LDG_AXIS_X,
    LDG_AXIS_Y,
} LdgAxis;

/* About the middle of their bounds. LDG_AXIS_X swaps left and right. */
void ldg_edit_flip(LdgEdit *edit, LdgIds items, LdgAxis axis);
void ldg_edit_rotate(LdgEdit *edit, LdgIds items, LdgAngle angle);

/* ---- The order within each layer ---- */

typedef enum {
    LDG_RESTACK_RAISE, /* past the next item that shows and overlaps one of them, if there is one */
    LDG_RESTACK_LOWER,
    LDG_RESTACK_FRONT,
    LDG_RESTACK_BACK,
} LdgRestack;

void ldg_edit_restack(LdgEdit *edit, LdgIds items, LdgRestack how);

/* ---- Lining up. The members of a group count as one, and so do an item and its decals ---- */

typedef enum {
    LDG_ALIGN_START, /* left or top */
    LDG_ALIGN_MIDDLE,
    LDG_ALIGN_END,
} LdgAlignment;

/* Moves them along `axis`, to that part of their common bounds. */
void ldg_edit_align(LdgEdit *edit, LdgIds items, LdgAxis axis, LdgAlignment alignment);

/* Makes the gaps between them equal. The first and the last stay. */
void ldg_edit_distribute(LdgEdit *edit, LdgIds items, LdgAxis axis);

/* How many these two would count, up to `most`. Aligning needs 2, and distributing 3. */
uint32_t ldg_document_count_units(const LdgDocument *document, LdgIds items, uint32_t most);

/* ---- Groups ---- */

/* Makes them one group, and gives its id. Items grouped with one copy of a prefab join that copy;
 * several copies are detached from their prefabs. */
LdgId ldg_edit_group(LdgEdit *edit, LdgIds items);

/* Also detaches them from their prefabs. */
void ldg_edit_ungroup(LdgEdit *edit, LdgIds items);

/* LdgIds: the items, and then all the others of their groups, even locked and hidden ones. */
GArray *ldg_document_widen_to_groups(const LdgDocument *document, LdgIds items);

/* ---- Locking and hiding. ldg_document_has() tells whether anything is locked or hidden ---- */

void ldg_edit_set_locked(LdgEdit *edit, LdgIds items, bool locked);
void ldg_edit_set_hidden(LdgEdit *edit, LdgIds items, bool hidden);

/* Each gives the LdgIds of the items that it freed. Layers stay as they are. */
GArray *ldg_edit_unlock_all(LdgEdit *edit);
GArray *ldg_edit_show_all(LdgEdit *edit);

#endif
