/* A level's pickups and doors, numbered so that any set of either is one word. */
#ifndef LDG_LOCKS_H
#define LDG_LOCKS_H

#include "document.h"
#include "level_build.h"

#define LDG_MOST_LOCKS 64 /* pickups, and likewise barriers */

typedef uint64_t LdgPickupSet;
typedef uint64_t LdgBarrierSet;

static inline uint64_t ldg_bit(uint32_t index)
{
    return UINT64_C(1) << index;
}

static inline guint ldg_count_members(uint64_t set)
{
    guint count = 0;
    for (; set; set &= set - 1)
        count++;
    return count;
}

/* Of a set that has one. */
static inline uint32_t ldg_first_member(uint64_t set)
{
    return ldg_count_members(~set & (set - 1));
}

/* A pickup's area, or the bounds of a piece of a door. */
typedef struct {
    LdgBox box;
    LdgPickupSet pickup; /* one of these two has one member */
    LdgBarrierSet barrier;
    bool is_ladder;
} LdgZone;

/* A barrier is all the doors that the very same keys open. A marker that another `needs` counts as
 * a pickup, even if it does nothing. It borrows the document and the world. */
typedef struct {
    const LdgWorld *world;
    LdgWorld *marked;  /* the same, with a hazard for each pickup */
    LdgWorld still[2]; /* those two without what moves, but for its sweeps */
    bool is_too_large; /* it has more than LDG_MOST_LOCKS of either, and so holds none */
    uint32_t pickup_count, barrier_count;
    const LdgItem *markers[LDG_MOST_LOCKS]; /* of each pickup */
    LdgPickup pickups[LDG_MOST_LOCKS];
    LdgCharacter kinds[LDG_MOST_LOCKS];  /* what each `becomes` */
    LdgBarrierSet opens[LDG_MOST_LOCKS]; /* for each pickup */
    GArray *doors;                       /* LdgDoor: those that collide */
    GHashTable *barriers;                /* from the number of a door to 1 + its barrier */
    GArray *zones;                       /* LdgZone */
    LdgBoxTree tree;                     /* over those */
    size_t switch_size;                  /* the bytes of a scene's `switched_off` */
    LdgLevel rules;                      /* only what ldg_level_take_pickup() reads */
} LdgLocks;

LdgLocks *ldg_locks_new(const LdgDocument *document, const LdgWorld *world);
void ldg_locks_free(LdgLocks *locks);

/* With or without the hazards, and the rides. */
static inline const LdgWorld *ldg_locks_world(const LdgLocks *locks, bool is_marked, bool has_rides)
{
    return !has_rides ? &locks->still[is_marked] : is_marked ? locks->marked : locks->world;
}

/* The pickup that is this marker, or none. */
LdgPickupSet ldg_locks_find(const LdgLocks *locks, LdgId marker);

/* The array lends their LdgItems. */
GPtrArray *ldg_locks_list_markers(const LdgLocks *locks, LdgPickupSet pickups);

LdgBarrierSet ldg_locks_opened_by(const LdgLocks *locks, LdgPickupSet taken);

/* The barrier that the item of that number is part of, or none. */
LdgBarrierSet ldg_locks_barrier_of(const LdgLocks *locks, uint32_t item);

/* A scene's `switched_off`. */
uint8_t *ldg_locks_dup_switches(const LdgLocks *locks, LdgPickupSet taken, LdgBarrierSet open);

/* The next zone that meets `box`, or NULL. `cursor` starts at 0. */
static inline const LdgZone *ldg_locks_next(const LdgLocks *locks, LdgBox box, uint32_t *cursor)
{
    uint32_t index = ldg_box_tree_next(&locks->tree, box, cursor);
    return index == LDG_NO_INDEX ? NULL : &g_array_index(locks->zones, LdgZone, index);
}

typedef struct {
    LdgPickupSet pickups;
    LdgBarrierSet barriers;
} LdgLockSet;

/* All whose zones meet `box`. */
LdgLockSet ldg_locks_within(const LdgLocks *locks, LdgBox box);

/* The pickups that a body touches, as the runtime has it. */
LdgPickupSet ldg_locks_touched(const LdgLocks *locks, const LdgMovement *movement, LdgPoint feet);

/* Around all that can matter in the next tick to a body whose feet are in that box. */
LdgBox ldg_surroundings(const LdgMover *mover, LdgBox feet);

#endif
