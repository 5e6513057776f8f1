/* Putting assets in a level, for the stamp and for a drop on the canvas. */
#ifndef LDG_STAMPING_H
#define LDG_STAMPING_H

#include "shelf.h"
#include "snapping.h"

extern const LdgToolClass ldg_stamp_tool;

/* The stamp's row of settings. It shows them again when the bench is refreshed. */
GtkWidget *ldg_stamp_options_new(LdgBench *bench);

#define LDG_MIN_STAMP_SCALE 0.01
#define LDG_MAX_STAMP_SCALE 100.0

/* Moves `transform` so that a corner of `box`, in its own space, snaps. */
LdgSnap ldg_snap_stamp(LdgBench *bench, LdgTransform *transform, LdgBox box,
                       GdkModifierType modifiers);

/* Stands `box` on the ground in view that the transform's position is in or above, if any. Objects
 * of the asset's own model are no ground, or a second sweep of grass would stand on the first. */
void ldg_ground_stamp(LdgBench *bench, const LdgAsset *asset, LdgTransform *transform, LdgBox box);

/* The place of its prefab or its model, which `edit` may have to add, with `collision`. If there
 * can be none, it says why and gives LDG_NO_INDEX. */
uint32_t ldg_adopt_asset(LdgBench *bench, const LdgAsset *asset, LdgCollision collision,
                         LdgEdit *edit);

/* One copy for each LdgTransform, in the active layer, as one step. They become the selection. */
void ldg_stamp_asset(LdgBench *bench, const LdgAsset *asset, const GArray *transforms);

/* Lets the canvas take assets, and files from other programs. On a character, they are art for its
 * kind. */
void ldg_accept_dropped_assets(LdgBench *bench);

#endif
