/* Between the files that make art and the cache that keeps it. */
#ifndef LDG_ART_PRIVATE_H
#define LDG_ART_PRIVATE_H

#include "animation.h"
#include "art.h"
#include "bake.h"
#include "file_stamp.h"
#include "network.h"

/* What an LdgArt is the start of. Its animation is either `view` or its lender's. */
typedef struct {
    LdgArt art;
    LdgArt *lender;
    LdgAnimation view;
    LdgBakedRig *rig;
    LdgBakedNetwork *network;
    GPtrArray *blocks;    /* whatever else the view points into */
    LdgFileStamp *stamps; /* one for each of the files */
    GMutex lock;          /* of `extents` */
    GHashTable *extents;  /* from a clip to its LdgClipExtent */
} LdgArtBody;

/* With neither an animation nor lists yet. */
LdgArtBody *ldg_art_body_new(void);

/* Gives its view room for so many pictures, which the second fills in. */
void ldg_art_body_reserve_pictures(LdgArtBody *body, uint32_t count);
void ldg_art_body_set_picture(LdgArtBody *body, uint32_t picture, const char *path);

/* For a spec whose paths are absolute. Messages name files from `folder` where they lie in it.
 * `kept` may be NULL. */
LdgArt *ldg_art_load(const LdgAnimationSpec *spec, const char *folder, const LdgArt *kept);

/* Whether one of its files has changed, come or gone. */
bool ldg_art_is_outdated(const LdgArt *art);

#endif
