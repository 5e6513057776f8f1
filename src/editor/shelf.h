/* What the Assets panel, the stamp and the Object commands of one bench have in common. It emits
 * "changed" when its folder or its lists do, and "chosen" when its chosen asset does. */
#ifndef LDG_SHELF_H
#define LDG_SHELF_H

#include "asset.h"
#include "scatter.h"
#include "tool.h"

#define LDG_TYPE_SHELF (ldg_shelf_get_type())
G_DECLARE_FINAL_TYPE(LdgShelf, ldg_shelf, LDG, SHELF, GObject)

/* It lives as long as the bench. */
LdgShelf *ldg_bench_get_shelf(LdgBench *bench);

/* NULL until one is set or guessed. */
LdgPictureFolder *ldg_shelf_get_folder(LdgShelf *self);

/* As the user's choice, which is remembered for the level. */
void ldg_shelf_set_folder(LdgShelf *self, const char *path);

/* Unless it has one: the level's from an earlier run, or where its pictures are, or where it is.
 * An untitled level without pictures gets the last that was chosen. */
void ldg_shelf_guess_folder(LdgShelf *self);

/* Of LdgAssets: the folder's pictures, or the level's models or prefabs. */
GListModel *ldg_shelf_get_assets(LdgShelf *self, LdgAssetSort sort);

/* NULL for none. A chosen model or prefab is always the current revision's. */
LdgAsset *ldg_shelf_get_chosen(LdgShelf *self);
void ldg_shelf_choose(LdgShelf *self, LdgAsset *asset);

/* The stamp's settings that hold for every asset. They outlast the tool. */
typedef struct {
    LdgFit fit; /* of the models that are made from now on */
    bool on_ground;
    double spacing;     /* in a drag, as a share of the stamp's width */
    bool varies;        /* by `scatter` */
    LdgScatter scatter; /* its spacing is not used */
} LdgStampSettings;

LdgStampSettings *ldg_shelf_get_settings(LdgShelf *self);

/* Those that each asset has for itself. A picture shares them with its frames and its models. */
typedef struct {
    double scale; /* above 0 */
    LdgAngle rotation;
    bool flip_x, flip_y;
} LdgStampPose;

/* The chosen asset's. It is lent for as long as the shelf lives. */
LdgStampPose *ldg_shelf_get_pose(LdgShelf *self);

/* What the copies of a picture or a model will collide as. At first that is its model's collision,
 * and none for a picture that has no model, so nothing gets in a character's way unasked. */
LdgCollision ldg_shelf_get_collision(LdgShelf *self, const LdgAsset *asset);
void ldg_shelf_set_collision(LdgShelf *self, const LdgAsset *asset, LdgCollision collision);

#endif
