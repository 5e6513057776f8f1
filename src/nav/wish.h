/* All that one lap is planned from: the saved wishes of wishes.h with their markers looked up, and
 * the other guards. */
#ifndef LDG_WISH_H
#define LDG_WISH_H

#include "tread.h"
#include "wishes.h"

#define LDG_MAX_VIA 250
#define LDG_USUAL_JUMPS (LDG_SCALE_ONE / 2)

/* A marker to stand at, or an area. */
typedef struct {
    LdgId id;
    const char *label; /* for messages */
    LdgPoint position;
    LdgPoint size; /* 0, 0 for a point */
} LdgLandmark;

/* A guard that is yet to get its lap. */
typedef struct {
    LdgPoint feet;
    LdgFixed ground; /* how much it may want to walk */
} LdgRival;

/* It borrows what it points to. Start from ldg_wish_at(). */
typedef struct {
    LdgPoint position; /* where the character was put */
    int32_t ticks;     /* the length to aim for */
    uint32_t seed;
    LdgPatrolStyle style;
    LdgFixed radius;
    LdgRouteShape route;
    LdgScale jumps;
    LdgGait gait;
    const LdgLandmark *via, *stay_in, *keep_out;
    const LdgPin *pins;
    const LdgLinkChoice *banned, *preferred;
    uint32_t via_count, stay_in_count, keep_out_count, pin_count, banned_count, preferred_count;

    /* These may be NULL, and only a new lap heeds them. */
    const LdgTread *crowd; /* other guards' ground, to keep off where there is room */
    const LdgTread *seen;  /* ground that is worth less, since a lap like that has been offered */
    const LdgRival *rivals;
    uint32_t rival_count;
} LdgWish;

static inline LdgWish ldg_wish_at(LdgPoint position)
{
    return (LdgWish){
        .position = position, .ticks = 30 * LDG_TICKS_PER_SECOND, .jumps = LDG_USUAL_JUMPS};
}

#endif
