/* From a verified source to a level. The loader and the editor's preview both come through here. */
#ifndef LDG_LEVEL_BUILD_H
#define LDG_LEVEL_BUILD_H

#include "animation.h"
#include "catalog.h"
#include "ledgework_shapes.h"
#include "paintwork.h"
#include "world.h"

struct LdgLevel {
    LdgAllocator allocator;
    LdgContents contents;
    LdgWorld *world;
    LdgArray meshes;   /* LdgMesh: of each layer in turn */
    LdgArray vertices; /* LdgVertex: of each mesh in turn */
    LdgBoxTree *trees; /* over each layer's meshes */
    LdgBox *areas;     /* one for each marker */
    LdgFrame *stands;  /* NULL, or one for each character: its frame if it has no track */
    LdgArray blocks;   /* void *: everything else that it owns */
    LdgAnimation *animations;
    const LdgScore **idles; /* for each of those, the score of the first who stands, or NULL */
    LdgArray scenery;       /* LdgAnimatedObject */
    const LdgSequence *sequences;
    const LdgDoor *doors;
    uint32_t sequence_count, door_count;
    LdgArray pickups; /* LdgPickup */
    LdgPaintwork paintwork;
    LdgCatalog catalog;
    const LdgOutline *outlines;
    uint32_t outline_count;
    bool has_outlines;
    struct LdgBakedGraph *graphs;
    uint32_t graph_count;
    int32_t *graph_of; /* for each character: in those, or -1. NULL if there are none */
    /* If a source lent it animations, what owns those. The level gives it back as it is freed. */
    void *loan;
    void (*give_back)(void *loan);
};

/* A block that the level owns: a copy of `data`, or zeros for NULL. NULL for a count of 0, or for
 * memory. */
void *ldg_level_keep(LdgLevel *level, const void *data, size_t count, size_t size);

/* Adds an item of a source, to the parts if it moves. `placed` gets its outline. */
bool ldg_world_add_item(LdgWorld *world, const LdgItemShape *shape, uint32_t number,
                        LdgPlacedCurve *placed);

/* Both use the source's allocator, keep no pointer into it, and give NULL only for memory. The
 * level takes over `world`, even if it fails. A world that `is_searched` has the sweeps among its
 * pieces. */
LdgWorld *ldg_world_build(const LdgSource *source, bool is_searched);
LdgLevel *ldg_level_build(const LdgSource *source, LdgWorld *world);

/* Both at once, for a game. It takes from `work` what no other limit bounds, and also gives NULL
 * once that is below 0. */
LdgLevel *ldg_level_build_whole(const LdgSource *source, int64_t *work);

/* Where a character comes to stand. Takes from `work`. */
LdgFrame ldg_level_stand(const LdgLevel *level, const LdgCharacter *character, int64_t *work);

/* For redrawing a part: its coats are whole within `window`, and may be missing elsewhere. */
LdgLevel *ldg_level_build_within(const LdgSource *source, LdgWorld *world, LdgBox window);

#endif
