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
void ldg_shelf_set_folder(LdgShelf *self, const char *path);

/* Unless it has one: where the level's pictures are, or else where the level is. */
void ldg_shelf_guess_folder(LdgShelf *self);

/* Of LdgAssets: the folder's pictures, or the level's models or prefabs. */
GListModel *ldg_shelf_get_assets(LdgShelf *self, LdgAssetSort sort);

/* NULL for none. A chosen model or prefab is always the current revision's. */
LdgAsset *ldg_shelf_get_chosen(LdgShelf *self);
void ldg_shelf_choose(LdgShelf *self, LdgAsset *asset);

/* They outlast the tool. */
typedef struct {
    LdgFit fit;   /* of the models that are made from now on */
    double scale; /* above 0 */
    LdgAngle rotation;
    bool flip_x, flip_y;
    bool on_ground;
    double spacing;     /* in a drag, as a share of the stamp's width */
    bool varies;        /* by `scatter` */
    LdgScatter scatter; /* its spacing is not used */
} LdgStampSettings;

LdgStampSettings *ldg_shelf_get_settings(LdgShelf *self);

#endif
