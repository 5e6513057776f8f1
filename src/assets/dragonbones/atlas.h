/* Finds the images that displays name: in the atlases beside a skeleton, or in files of their own.
 */
#ifndef LDG_DRAGONBONES_ATLAS_H
#define LDG_DRAGONBONES_ATLAS_H

#include "reader.h"

typedef struct {
    LdgRigFrame frame; /* its picture, its part and its trim. It owns nothing */
    double scale;      /* the picture's pixels for one of the skeleton's */
} LdgDbImage;

/* `path` is the skeleton's. `files` gets what is read or missed, and has to outlive the result. */
LdgDbAtlas *ldg_db_atlas_open(LdgDbReader *reader, const char *path, GPtrArray *files);
void ldg_db_atlas_free(LdgDbAtlas *atlas);

/* One that is missing has no picture, and is warned of at `display`. */
LdgDbImage ldg_db_atlas_find(LdgDbReader *reader, const cJSON *display, const char *name);

#endif
