/* What a level collides as: convex pieces and merged outlines, with rays, boxes and sight among
 * them. docs/queries.md has the rules. Nothing here allocates, and the answers are exact. */
#ifndef LEDGEWORK_SHAPES_H
#define LEDGEWORK_SHAPES_H

#include "ledgework_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The collision types that a query looks for, as bits. */
enum {
    LDG_MASK_SOLID = 1 << LDG_COLLISION_SOLID,     /* walls, floors and ceilings */
    LDG_MASK_ONE_WAY = 1 << LDG_COLLISION_ONE_WAY, /* the tops of platforms and of ladders */
    LDG_MASK_HAZARD = 1 << LDG_COLLISION_HAZARD,   /* what hurts */
    LDG_MASK_LADDER = 1 << LDG_COLLISION_LADDER,   /* what can be climbed */
    LDG_MASK_ALL = (1 << LDG_COLLISION_NONE) - 1,  /* all four */
};

/* ---- Pieces ---- */

/* A convex part of a solid, a hazard or a ladder, or one upward edge of a one-way platform or of a
 * ladder. These are what the mover collides with. Those of different items may overlap. */
typedef struct {
    const LdgPoint *points; /* the level's: clockwise on screen; an edge's from left to right */
    uint32_t point_count;   /* 2 for an edge; otherwise at least 3, and maybe more than 8 */
    uint32_t item;          /* its item's number */
    LdgCollision collision; /* LDG_COLLISION_ONE_WAY for every edge, a ladder's too */
    LdgBox bounds;          /* of its points */
} LdgPieceInfo;

/* Gives each piece of the scene that has a type in `mask`, by its item's number, and then false.
 * Those that move come last. `cursor` starts at 0. */
LDG_API bool ldg_scene_next_piece(LdgScene scene, uint32_t mask, uint32_t *cursor,
                                  LdgPieceInfo *piece);

/* The same for those that overlap or touch a box, which may be a single point. It tests their
 * shapes, and not only their bounds. They come in no useful order. */
LDG_API bool ldg_scene_next_piece_in(LdgScene scene, LdgBox box, uint32_t mask, uint32_t *cursor,
                                     LdgPieceInfo *piece);

/* ---- Merged outlines, which only an exported level has ---- */

/* Neighbouring points of an outline are at least this far apart, which is more than Box2D's slop at
 * up to 100 px to the metre. */
#define LDG_OUTLINE_SPACING 600

/* The rim of all that has one collision type, without the seams between items. Its inside lies to
 * the right of its way on screen: a loop runs clockwise, a hole anticlockwise, and a chain from
 * left to right. Box2D's chains take that as it is, as long as Y stays down. */
typedef struct {
    const LdgPoint *points; /* the level's. A loop does not repeat its first */
    uint32_t point_count;   /* at least 3 in a loop, and 2 in a chain */
    LdgCollision collision; /* never LDG_COLLISION_NONE */
    uint32_t item;          /* LDG_NO_INDEX, or the number of the "separate" item that it is of */
    bool is_loop;           /* false for the open chains of LDG_COLLISION_ONE_WAY */
    bool is_hole;           /* in the latest loop before it that is none */
    LdgBox bounds;          /* of its points */
} LdgOutline;

/* Whether the level was exported. One that was only saved has pieces, but no outlines. */
LDG_API bool ldg_level_has_outlines(const LdgLevel *level);

/* All of them, which the level owns. `count` gets how many there are. */
LDG_API const LdgOutline *ldg_level_outlines(const LdgLevel *level, uint32_t *count);

/* ---- Casts ---- */

/* Where a cast first meets a piece. */
typedef struct {
    LdgPoint point;         /* where the ray, or the box's middle, stops: rounded out of the face */
    LdgScale normal_x;      /* out of that face, with a length of LDG_SCALE_ONE */
    LdgScale normal_y;      /* negative for a floor */
    LdgScale fraction;      /* of the way, from 0 to LDG_SCALE_ONE, rounded down */
    uint32_t item;          /* the number of the item that it met, or LDG_NO_INDEX */
    LdgCollision collision; /* that piece's, or LDG_COLLISION_NONE */
    bool starts_inside;     /* then the fraction and the normal are 0 */
} LdgHit;

/* Finds the nearest piece with a type in `mask` on the way between two points. If there is none it
 * returns false, and `hit`, which may be NULL, is at `to`. A one-way edge counts only from above.
 * Grazing is a hit, so no ray slips between two tiles; leaving a face that it starts on is not. */
LDG_API bool ldg_scene_cast_ray(LdgScene scene, LdgPoint from, LdgPoint to, uint32_t mask,
                                LdgHit *hit);

/* The same for an upright box, whose middle goes that way. It reaches `half_size` from there to
 * each side. Only overlapping is a hit, so it slides along a floor that it touches; but one without
 * width or height hits what it grazes, as a ray does. */
LDG_API bool ldg_scene_cast_box(LdgScene scene, LdgPoint half_size, LdgPoint from, LdgPoint to,
                                uint32_t mask, LdgHit *hit);

/* ---- Sight ---- */

/* Whether a place is in a character's cone of sight, with no solid between. `position` is where its
 * feet are now, and `facing` is -1 for left or 1 for right: its frame's, or its body's. */
LDG_API bool ldg_character_sees(const LdgCharacter *character, LdgScene scene, LdgPoint position,
                                int facing, LdgPoint place);

/* Where that cone starts: in the middle of its body, three quarters of the way up. */
LDG_API LdgPoint ldg_character_eye(const LdgCharacter *character, LdgPoint position);

#ifdef __cplusplus
}
#endif

#endif
