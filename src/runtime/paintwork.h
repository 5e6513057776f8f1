/* What a loaded level keeps of paint: the face of each item that has any, and what wins where.
 * Throughout, an item is its number, and a receiver of LDG_NO_INDEX is none. */
#ifndef LDG_PAINTWORK_H
#define LDG_PAINTWORK_H

#include "paint_work.h"
#include "parts.h"

/* An item with paint, or one that receives as a whole. */
typedef struct {
    LdgBox bounds; /* of its face */
    LdgId id;
    uint32_t item, layer;
    uint32_t beneath;                      /* the last of its `receives` */
    uint32_t first_receive, receive_count; /* in the source's table */
    uint32_t first_part, part_count;       /* in the strokes */
    bool has_strokes, collides, is_solid;
} LdgPainted;

/* All zeros is an empty one. */
typedef struct {
    LdgArray items;  /* LdgPainted, by rising number */
    LdgBoxTree tree; /* over those */
    LdgParts faces, strokes;
} LdgPaintwork;

/* Start from all zeros but for the first two, and use one for many items. */
typedef struct {
    const LdgAllocator *allocator;
    const LdgSource *source;
    LdgPlacedCurve placed;
    LdgShape shape;
} LdgFaceCutter;

/* A face is a polygon's outline; or an object's silhouette, else its outline, else its box. The
 * first puts it in `placed`, and the second also adds its parts. Both fail only for memory. */
bool ldg_face_place(const LdgItemShape *shape, LdgFaceCutter *cutter);
bool ldg_parts_add_face(LdgParts *parts, const LdgItemShape *shape, uint32_t item,
                        LdgFaceCutter *cutter);
void ldg_face_cutter_release(LdgFaceCutter *cutter);

/* Takes from `work`, and leaves out the paint that comes after that is below 0. Fails only for
 * memory, and must be released even then. */
bool ldg_paintwork_build(LdgPaintwork *paintwork, const LdgSource *source, int64_t *work,
                         const LdgAllocator *allocator);
void ldg_paintwork_release(LdgPaintwork *paintwork, const LdgAllocator *allocator);

/* Nothing below allocates. */

/* NULL for an item without paint. */
const LdgPainted *ldg_paintwork_find(const LdgPaintwork *paintwork, uint32_t item);

/* What wins at a point of an item. Feet stand on its outline, which may lie a little off its face,
 * so a point that no stroke covers is asked again at the nearest place of the face. */
uint32_t ldg_paintwork_receiver_at(const LdgPaintwork *paintwork, uint32_t item, LdgPoint point);

/* Visits what an item's face has in common with `within`, in pieces that each have one winner.
 * Returns false if the visit was ended. */
bool ldg_paintwork_visit(const LdgPaintwork *paintwork, const LdgPainted *painted,
                         const LdgConvex *within, LdgVisitor *visitor);

#endif
