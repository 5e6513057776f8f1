/* One item, ready to be drawn and picked. It is counted, and never changes. */
#ifndef LDG_CUTOUT_H
#define LDG_CUTOUT_H

#include "document.h"
#include "scenery.h"

/* How an object whose model has a clip plays it. */
typedef struct {
    LdgArt *art;
    LdgAnimatedObject object; /* with that art's animation */
} LdgCutoutClip;

typedef struct {
    gatomicrefcount users;
    uint32_t mesh_count; /* none for a character or a marker */
    LdgItem *item;
    LdgCutoutClip *clip;      /* or NULL. With one, the meshes are a still of it */
    double order;             /* grows from the back of its layer to the front */
    LdgBox bounds;            /* of all that it shows and that it collides as */
    LdgTexturedMesh meshes[]; /* their textures belong to the pictures that it was made with */
} LdgCutout;

/* An LdgCutout for each of some of a document's LdgItems, with the meshes that a game gets. Only
 * these items bury each other's strips. Their `order` is the caller's to set. */
GPtrArray *ldg_make_cutouts(const LdgDocument *document, const GPtrArray *items,
                            LdgPictures *pictures);

LdgCutout *ldg_cutout_ref(const LdgCutout *cutout);
void ldg_cutout_unref(LdgCutout *cutout);

/* Whether two of one item have the same triangles. */
bool ldg_cutouts_match(const LdgCutout *a, const LdgCutout *b);

/* Whether it plays a clip, and is large enough for that to be seen at so many pixels for each px.
 */
bool ldg_cutout_moves(const LdgCutout *cutout, double scale);

/* Whether it has a vertex that is not clear. */
bool ldg_cutout_shows(const LdgCutout *cutout);

#endif
