/* The questions that the mover asks of the world, for one size of body. */
#ifndef LDG_PROBE_H
#define LDG_PROBE_H

#include "grown.h"

#define LDG_PROBE_CAPACITY 64
#define LDG_FORESIGHT (96 * LDG_PIXEL) /* suits a probe that follows one body for many ticks */

/* Remembers the pieces of one neighbourhood. That only saves time: answers never depend on it. */
typedef struct {
    const LdgMover *mover;
    LdgScene scene;
    LdgFixed foresight; /* how much more than it is asked to it remembers, for the ticks to come */
    LdgBox known;       /* places of the feet */
    LdgBox open;        /* a part of that, where there is nothing at all */
    /* NULL, or what it may yet do: one for each node of the tree. Below 0, its answers are wrong.
     */
    int64_t *work;
    uint32_t count;
    LdgBox bounds[LDG_PROBE_CAPACITY]; /* grown */
    const LdgPiece *pieces[LDG_PROBE_CAPACITY];
} LdgProbe;

void ldg_probe_init(LdgProbe *probe, const LdgMover *mover, LdgScene scene, LdgFixed foresight);

static inline bool ldg_probe_is_spent(const LdgProbe *probe)
{
    return probe->work && *probe->work < 0;
}

/* Says where the next questions will be. If it returns false, there is nothing there to ask about.
 */
bool ldg_probe_focus(LdgProbe *probe, LdgBox feet);

/* The next piece whose grown bounds meet `feet`, or NULL. `cursor` starts at 0. */
const LdgPiece *ldg_probe_next(const LdgProbe *probe, LdgBox feet, uint32_t *cursor);

/* Whether the body overlaps that sort of piece anywhere on a straight move. */
bool ldg_probe_overlaps(const LdgProbe *probe, LdgCollision collision, LdgPoint from, LdgPoint to);

typedef struct {
    const LdgPiece *piece;
    LdgFace face;
    LdgPoint place; /* on the face, or a rounding error outside it */
} LdgContact;

/* The first solid, or top of a one-way platform, that stops a straight move. */
bool ldg_probe_sweep(const LdgProbe *probe, LdgPoint from, LdgPoint to, bool through_one_ways,
                     LdgContact *contact);

/* A wall is within reach from this far. */
#define LDG_TOUCH (LDG_PIXEL / 4)

/* A solid's face that is too steep to stand on, to the left for -1 and to the right for 1. */
bool ldg_probe_touches_wall(const LdgProbe *probe, LdgPoint place, int side);

typedef bool (*LdgGroundTest)(const LdgProbe *probe, const LdgContact *ground, const void *data);

/* The highest place to stand at `x`, from `top` to `bottom`, that passes `test` if there is one. */
bool ldg_probe_ground(const LdgProbe *probe, LdgFixed x, LdgFixed top, LdgFixed bottom,
                      LdgGroundTest test, const void *data, LdgContact *ground);

#endif
