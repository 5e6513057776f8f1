/* The works of a surface: the moving things that a body may get to from it without other ground in
 * between, and the ground around those. */
#ifndef LDG_WORKS_H
#define LDG_WORKS_H

#include "runner.h"
#include "surfaces.h"

/* Something to stand on that moves: a part, or several in a row that move as one. Or else a refuge:
 * ground that stands still but is no surface, since all of it lies within sweeps. */
typedef struct {
    const LdgSequence *sequence; /* NULL for a refuge */
    LdgBox bounds;               /* as it was placed */
    LdgBox cover;                /* holds it wherever it goes */
} LdgDeck;

/* It borrows the ground. */
typedef struct {
    const LdgGround *ground;
    GArray *decks;     /* LdgDeck */
    GArray *members;   /* which items make up which decks */
    GArray *surfaces;  /* uint32_t, in order */
    LdgBox bounds;     /* places of the feet: all that it depends on */
    LdgBox moving;     /* holds all that moves, and somewhat more */
    int32_t horizon;   /* ticks that are worth waiting for a chance; 0 if nothing moves there */
    int32_t settled;   /* the tick from which on all that moves only once stands still */
    bool is_cut_short; /* there is more than it holds or waits for, or something that rides cannot
                          use */
} LdgWorks;

/* Starts from what a body may meet with its feet in `around`. The world must have sweeps. */
void ldg_works_init(LdgWorks *works, const LdgGround *ground, LdgBox around);
void ldg_works_clear(LdgWorks *works);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LdgWorks, ldg_works_clear)

/* Where a body may be at rest: the decks, and then the surfaces. */
static inline uint32_t ldg_berth_count(const LdgWorks *works)
{
    return works->decks->len + works->surfaces->len;
}

/* NULL for a berth that is a surface. */
static inline const LdgDeck *ldg_berth_deck(const LdgWorks *works, uint32_t berth)
{
    return berth < works->decks->len ? &g_array_index(works->decks, LdgDeck, berth) : NULL;
}

static inline uint32_t ldg_berth_surface(const LdgWorks *works, uint32_t berth)
{
    return g_array_index(works->surfaces, uint32_t, berth - works->decks->len);
}

static inline bool ldg_berth_is_pole(const LdgWorks *works, uint32_t berth)
{
    return !ldg_berth_deck(works, berth) &&
           ldg_ground_is_pole(works->ground, ldg_berth_surface(works, berth));
}

/* LDG_NO_INDEX if it is none of the works'. */
uint32_t ldg_surface_berth(const LdgWorks *works, uint32_t surface);

/* The one that a body stands or climbs on at that tick, or LDG_NO_INDEX. */
uint32_t ldg_find_berth(const LdgWorks *works, const LdgBody *body, int64_t tick);

/* From the left end of a berth to its right, at the height that it has nearest to a place. A deck's
 * ends are its own, and a surface's are places of the feet. */
typedef struct {
    LdgFixed left, right, y;
} LdgLedge;

LdgLedge ldg_berth_ledge(const LdgWorks *works, uint32_t berth, int64_t tick, LdgPoint near);

/* Whether one flight may lead from somewhere on one berth to somewhere on another, or into a box.
 */
bool ldg_berths_are_near(const LdgWorks *works, uint32_t from, uint32_t to);
bool ldg_berth_is_near(const LdgWorks *works, uint32_t from, LdgBox box);

/* How high a flight gets, and how far sideways if it ends `rise` above its take-off; negative if it
 * cannot end there. Both err towards more. */
LdgFixed ldg_most_rise(const LdgMover *mover);
LdgFixed ldg_most_way(const LdgMover *mover, LdgFixed rise);

#endif
