/* From a verified source to a level. The loader and the editor's preview both come through here. */
#ifndef LDG_LEVEL_BUILD_H
#define LDG_LEVEL_BUILD_H

#include "source.h"
#include "world.h"

struct LdgLevel {
    LdgAllocator allocator;
    LdgContents contents;
    LdgWorld *world;
    LdgArray meshes;   /* LdgMesh: of each layer in turn */
    LdgArray vertices; /* LdgVertex: of each mesh in turn */
    LdgBoxTree *trees; /* over each layer's meshes */
    LdgBox *areas;     /* one for each marker */
    LdgArray blocks;   /* void *: everything else that it owns */
};

/* Both use the source's allocator, keep no pointer into it, and give NULL only for memory. The
 * level takes over `world`, even if it fails. */
LdgWorld *ldg_world_build(const LdgSource *source);
LdgLevel *ldg_level_build(const LdgSource *source, LdgWorld *world);

#endif
