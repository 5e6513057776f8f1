/* The collision world: every colliding item as convex pieces, in a tree. */
#ifndef LDG_WORLD_H
#define LDG_WORLD_H

#include "box_tree.h"
#include "ledgework_level.h"
#include "shape.h"

/* A convex part of a solid, a hazard or a ladder; or one upward edge of a one-way platform or of a
 * ladder, which collides as one unless the ladder goes on above it. */
typedef struct {
    LdgBox bounds;
    LdgId id;                          /* its item's, which settles ties */
    uint32_t item;                     /* its item's number */
    uint32_t first_point, point_count; /* clockwise on screen, from the left end of its top */
    uint8_t collision;                 /* an LdgCollision */
    bool is_box;                       /* it fills its bounds */
    bool runs_on; /* an edge whose platform goes on rising, so that its upper end is no corner */
    bool tops_ladder;
} LdgPiece;

struct LdgWorld {
    LdgAllocator allocator;
    LdgArray pieces; /* LdgPiece */
    LdgArray points; /* LdgPoint */
    LdgBoxTree tree; /* over the pieces */
    bool has_hazards, has_ladders;
    LdgShape shape; /* scratch, until it is finished */
    LdgArray loop;  /* LdgPoint: likewise */
};

/* To build one: make it, add each item's outline in world coordinates, and finish it. All three
 * fail only for memory, after which it can only be freed. */
LdgWorld *ldg_world_new(const LdgAllocator *allocator);
bool ldg_world_add(LdgWorld *world, LdgId id, uint32_t item, LdgCollision collision,
                   const LdgPoint *outline, uint32_t count);
bool ldg_world_finish(LdgWorld *world);
void ldg_world_free(LdgWorld *world);

typedef struct {
    LdgPoint corners[4];
    LdgBox bounds;
    int64_t turn; /* positive if they run clockwise, and 0 if they lie on one line */
} LdgParallelogram;

/* The same as adding its corners, but quicker. */
bool ldg_world_add_parallelogram(LdgWorld *world, LdgId id, uint32_t item, LdgCollision collision,
                                 const LdgParallelogram *quad);

/* In the place of adding items: takes their pieces from another world, and adds `shift` to their
 * numbers. */
bool ldg_world_copy(LdgWorld *world, const LdgWorld *from, uint32_t first_piece, uint32_t count,
                    int32_t shift);

static inline const LdgPiece *ldg_world_piece(const LdgWorld *world, uint32_t index)
{
    return (const LdgPiece *)world->pieces.data + index;
}

static inline const LdgPoint *ldg_piece_points(const LdgWorld *world, const LdgPiece *piece)
{
    return (const LdgPoint *)world->points.data + piece->first_point;
}

/* Whether it can stop a body, and so carry one. */
static inline bool ldg_piece_is_firm(const LdgPiece *piece)
{
    return piece->collision == LDG_COLLISION_SOLID || piece->collision == LDG_COLLISION_ONE_WAY;
}

/* `switched_off` is that of an LdgScene. */
static inline bool ldg_is_switched_off(const uint8_t *switched_off, const LdgPiece *piece)
{
    return switched_off && switched_off[piece->item / 8] >> piece->item % 8 & 1;
}

#endif
