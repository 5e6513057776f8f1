/* The collision world: every colliding item as convex pieces, in a tree. */
#ifndef LDG_WORLD_H
#define LDG_WORLD_H

#include "box_tree.h"
#include "ledgework_level.h"
#include "ledgework_pickups.h"
#include "sequences.h"
#include "shape.h"

/* A convex part of a solid, a hazard or a ladder; or one upward edge of a one-way platform or of a
 * ladder, which collides as one unless the ladder goes on above it. */
typedef struct {
    LdgBox bounds;
    LdgId id;             /* its item's, which settles ties */
    uint32_t item;        /* its item's number */
    uint32_t first_point; /* clockwise on screen, from the left end of its top */
    uint16_t point_count;
    uint8_t collision; /* an LdgCollision */
    bool is_box;       /* it fills its bounds */
    bool runs_on; /* an edge whose platform goes on rising, so that its upper end is no corner */
    bool tops_ladder;
    bool moves; /* it is one of a world's `moved` */
    /* A hazard in the place of all that a moving item passes through, so that what the search finds
     * among the rest holds at every tick. A world at a tick leaves it out. */
    bool is_sweep;
} LdgPiece;

struct LdgWorld {
    LdgAllocator allocator;
    LdgArray pieces; /* LdgPiece */
    LdgArray points; /* LdgPoint */
    LdgBoxTree tree; /* over the pieces */
    bool has_hazards, has_ladders;
    /* The outlines of moving items as they were placed, cut but not split into edges, with bounds
     * that hold them wherever they go. It has no tree. NULL if nothing that collides moves. */
    LdgWorld *parts;
    bool holds_parts; /* it is those of another */
    LdgWorld *
        sweeps; /* of those. Only the editor has them, whether or not they are among `pieces` too */
    LdgBoxTree unswept; /* with those: over all other pieces */
    const LdgSequence *sequences;
    uint32_t sequence_count;
    LdgSequence *own_sequences; /* the same, unless they are a level's */
    /* Of a world at a tick, and otherwise NULL: that which it was made from, and the parts as they
     * are. */
    const LdgWorld *still, *moved;
    int64_t tick;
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

/* Adds pieces like `like` for a clockwise loop: a convex one, or a one-way platform's. */
bool ldg_world_add_loop(LdgWorld *world, const LdgPiece *like, const LdgPoint *loop,
                        uint32_t count);

/* ldg_world_at(), with only the parts that ever come into a box. */
const LdgWorld *ldg_world_near(const LdgWorld *world, int64_t tick, LdgBox near, void *memory);

/* The next piece that is on and whose bounds meet `box`, or NULL. `cursor` starts at 0. `work` is
 * as in ldg_box_tree_search(). */
const LdgPiece *ldg_scene_next(LdgScene scene, LdgBox box, uint32_t *cursor, int64_t *work);

static inline const LdgSequence *ldg_world_sequence(const LdgWorld *world, uint32_t item)
{
    return ldg_find_sequence(world->sequences, world->sequence_count, item);
}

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
    return (const LdgPoint *)(piece->moves ? world->moved : world)->points.data +
           piece->first_point;
}

/* Whether it can stop a body, and so carry one. */
static inline bool ldg_piece_is_firm(const LdgPiece *piece)
{
    return piece->collision == LDG_COLLISION_SOLID || piece->collision == LDG_COLLISION_ONE_WAY;
}

/* Whether a piece of its world, or of what that has moved, is part of a scene. */
bool ldg_scene_has(LdgScene scene, const LdgPiece *piece);

/* `switched_off` is that of an LdgScene. */
static inline bool ldg_is_switched_off(const uint8_t *switched_off, const LdgPiece *piece)
{
    return switched_off && switched_off[piece->item / 8] >> piece->item % 8 & 1;
}

#endif
