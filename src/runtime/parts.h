/* Convex parts in the world, in a tree: the faces of items, or the paint on them. Where parts of
 * one item overlap, the later one wins. */
#ifndef LDG_PARTS_H
#define LDG_PARTS_H

#include "box_tree.h"
#include "convex.h"

/* A part wins this far beyond its edges, which closes the hairlines that rounding leaves. */
#define LDG_PART_SLACK 20

/* What finding a box in a tree counts for, where a corner is one. */
#define LDG_FIND_WORK 5

typedef struct {
    LdgBox bounds; /* with the slack */
    uint32_t first_point, point_count;
    uint32_t item;     /* its number */
    uint32_t receiver; /* of paint; 0 in a face */
} LdgPart;

/* All zeros is an empty one. */
typedef struct {
    LdgArray parts;  /* LdgPart */
    LdgArray points; /* LdgExact: of each part in turn, clockwise on screen */
    LdgBoxTree tree; /* over the parts, once it is planted */
} LdgParts;

/* Takes at most LDG_CONVEX_POINTS corners that go round either way, and ignores a part without
 * area. Both fail only for memory. */
bool ldg_parts_add(LdgParts *parts, const LdgExact *points, uint32_t count, uint32_t item,
                   uint32_t receiver, const LdgAllocator *allocator);
bool ldg_parts_plant(LdgParts *parts, const LdgAllocator *allocator);

void ldg_parts_release(LdgParts *parts, const LdgAllocator *allocator);

static inline const LdgExact *ldg_part_points(const LdgParts *parts, const LdgPart *part)
{
    return (const LdgExact *)parts->points.data + part->first_point;
}

/* The next part of any item whose bounds meet `box`, or NULL. `cursor` starts at 0. */
const LdgPart *ldg_parts_next(const LdgParts *parts, LdgBox box, uint32_t *cursor);

/* Whether more than its bounds meet `box`. */
bool ldg_part_meets(const LdgParts *parts, const LdgPart *part, LdgBox box);

/* A job on parts. Put it first in a struct that holds whatever else `take` needs. */
typedef struct LdgVisitor LdgVisitor;
struct LdgVisitor {
    /* May change `convex`. Returns false to end the visit. */
    bool (*take)(LdgVisitor *visitor, LdgConvex *convex, uint32_t receiver);
    int64_t work; /* what is left: about one for each corner looked at. A visit ends below 0 */
};

/* None of these allocates. The first three return false if the visit was ended. */

/* Visits what each of an item's parts has in common with `within`. */
bool ldg_parts_clip(const LdgParts *parts, uint32_t item, const LdgConvex *within,
                    LdgVisitor *visitor);

/* Uses up `convex`: visits it in pieces that do not overlap, each with the receiver of the item's
 * part that wins there, or with `beneath` where it has none. */
bool ldg_parts_divide(const LdgParts *parts, uint32_t item, uint32_t beneath, LdgConvex *convex,
                      LdgVisitor *visitor);

/* Visits where one receiver's parts win in `within`. They get no slack, so parts that only abut do
 * not cut each other up, and it takes far fewer pieces than dividing. */
bool ldg_parts_pick(const LdgParts *parts, uint32_t item, uint32_t receiver,
                    const LdgConvex *within, LdgVisitor *visitor);

/* The one that wins at a point, or NULL. Takes from `work`, unless that is NULL. */
const LdgPart *ldg_parts_find(const LdgParts *parts, uint32_t item, LdgPoint point, int64_t *work);

#endif
