/* The part of building a level that gives it animations. Each function fails only for memory. */
#ifndef LDG_LEVEL_ANIMATIONS_H
#define LDG_LEVEL_ANIMATIONS_H

#include "level_build.h"

/* Once the level has its pictures. */
bool ldg_level_add_animations(LdgLevel *level, const LdgSource *source);

/* For a character that is otherwise filled in. */
bool ldg_level_score_character(LdgLevel *level, LdgCharacter *character);

/* Scratch for making stills. Start from all zeros. */
typedef struct {
    void *pose;
    LdgMesh *meshes;
    LdgVertex *vertices;
} LdgStudio;

void ldg_studio_release(LdgStudio *studio, const LdgAllocator *allocator);

/* Adds an object of an animated model, and its still, to a layer whose meshes start at
 * `first_mesh` of the level's. Widens `bounds` to hold it. */
bool ldg_level_add_scenery(LdgLevel *level, LdgStudio *studio, const LdgItemShape *shape,
                           uint32_t layer, uint32_t first_mesh, LdgBox *bounds);

#endif
