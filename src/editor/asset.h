/* Something that the stamp can place. Only its thumbnail ever changes: when what it stands for
 * does, another asset takes its place. */
#ifndef LDG_ASSET_H
#define LDG_ASSET_H

#include "picture_folder.h"
#include "portrait.h"

typedef enum {
    LDG_ASSET_PICTURE, /* a file, or a frame of one */
    LDG_ASSET_MODEL,
    LDG_ASSET_PREFAB,
} LdgAssetSort;

#define LDG_TYPE_ASSET (ldg_asset_get_type())
G_DECLARE_FINAL_TYPE(LdgAsset, ldg_asset, LDG, ASSET, GObject)

struct _LdgAsset {
    GObject parent_instance;
    LdgAssetSort sort;
    char *label;
    GObject *thumbnail; /* a GdkTexture, weakly, or NULL: see thumbnail.h */

    LdgArtwork artwork; /* of a picture, or of a model that has one; otherwise it has no path */
    uint64_t stamp;     /* of a picture's file */

    /* Of a model or a prefab. */
    uint32_t index;
    bool is_shared; /* it is a library's */
    LdgDocument *specimen;
    LdgPictures *pictures;
};

LdgAsset *ldg_asset_new_picture(const char *label, LdgArtwork artwork);
LdgAsset *ldg_asset_new_definition(LdgAssetSort sort, const LdgDocument *document, uint32_t index,
                                   LdgPictures *pictures);

/* The model that it is or that shows it, or else LDG_NO_INDEX. */
uint32_t ldg_asset_find_model(const LdgAsset *self, const LdgDocument *document);

/* Any thread may call this. NULL, with an error, for a picture that cannot be read. */
cairo_surface_t *ldg_asset_portray(const LdgAsset *self, int side, GError **error);

#endif
