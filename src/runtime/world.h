/* The collision world: every colliding item as convex pieces, in a tree. */
#ifndef LDG_WORLD_H
#define LDG_WORLD_H

#include "box_tree.h"
#include "ledgework.h"
#include "shape.h"

/* A convex part of a solid or a hazard, or one upward edge of a one-way platform or a ladder. */
typedef struct {
    LdgBox bounds;
    LdgId id;                          /* its item's, which settles ties */
    uint32_t item;                     /* its item's number */
    uint32_t first_point, point_count; /* clockwise on screen, from the left end of its top */
    uint8_t collision;                 /* LDG_COLLISION_SOLID, _ONE_WAY or _HAZARD */
    bool is_box;                       /* it fills its bounds */
    bool runs_on; /* an edge whose platform goes on rising, so that its upper end is no corner */
} LdgPiece;

struct LdgWorld {
    LdgAllocator allocator;
    LdgArray pieces; /* LdgPiece */
    LdgArray points; /* LdgPoint */
    LdgBoxTree tree; /* over the pieces */
    bool has_hazards;
    LdgShape shape; /* scratch, until it is finished */
};

/* To build one: make it, add each item's outline in world coordinates, and finish it. All three
 * fail only for memory, after which it can only be freed. */
LdgWorld *ldg_world_new(const LdgAllocator *allocator);
bool ldg_world_add(LdgWorld *world, LdgId id, uint32_t item, LdgCollision collision,
                   const LdgPoint *outline, uint32_t count);
bool ldg_world_finish(LdgWorld *world);
void ldg_world_free(LdgWorld *world);

static inline const LdgPiece *ldg_world_piece(const LdgWorld *world, uint32_t index)
{
    return (const LdgPiece *)world->pieces.data + index;
}

static inline const LdgPoint *ldg_piece_points(const LdgWorld *world, const LdgPiece *piece)
{
    return (const LdgPoint *)world->points.data + piece->first_point;
}

/* `switched_off` is that of an LdgScene. */
static inline bool ldg_is_switched_off(const uint8_t *switched_off, const LdgPiece *piece)
{
    return switched_off && switched_off[piece->item / 8] >> piece->item % 8 & 1;
}

#endif
