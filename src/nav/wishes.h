/* What a designer asks of a patrol, as plain values. A level saves them: see LdgPatrol. */
#ifndef LDG_WISHES_H
#define LDG_WISHES_H

#include "fixed.h"
#include "ledgework_types.h"

/* The most that one character has. */
#define LDG_MAX_PINS 250
#define LDG_MAX_LINK_CHOICES 1000 /* banned, and as many preferred */

typedef enum {
    LDG_STYLE_TOUR,   /* all the ground that it can return from */
    LDG_STYLE_SENTRY, /* it stands where it starts */
    LDG_STYLE_PACE,   /* the ledge that it starts on */
    LDG_STYLE_ROAM,   /* within `radius` of its start */
} LdgPatrolStyle;

typedef enum {
    LDG_ROUTE_CIRCUIT,
    LDG_ROUTE_THERE_AND_BACK,
} LdgRouteShape;

/* Those for which a kind holds the defaults. */
typedef struct {
    LdgPatrolStyle style;
    LdgFixed radius;
    LdgRouteShape route;
    LdgFixed seconds; /* the length of lap to aim for */
    LdgScale jumps;   /* willingness to jump: 0 is never, a half is usual, and 1 is eager */
    LdgFixed offset;  /* s into its lap at tick 0; may be negative. It has no say in the lap */
    LdgGait gait;
} LdgWishes;

/* The fields of LdgWishes, in order. Files hold these numbers. */
typedef enum {
    LDG_WISH_STYLE,
    LDG_WISH_RADIUS,
    LDG_WISH_ROUTE,
    LDG_WISH_LAP,
    LDG_WISH_JUMPS,
    LDG_WISH_OFFSET,
    LDG_WISH_GAIT,
    LDG_WISH_COUNT,
} LdgWishField;

/* For a pin's wait or gait: as at any other stop. */
#define LDG_AS_USUAL (-1)

/* A stop that every lap has. Start from ldg_pin_at(). */
typedef struct {
    LdgPoint place;     /* in the world: on the ground, or near it */
    LdgFixed wait;      /* s, or LDG_AS_USUAL */
    int32_t facing;     /* -1 left, 1 right, or 0 for the way that it comes */
    int32_t gait;       /* the LdgGait of the leg that leaves here, or LDG_AS_USUAL */
    char *clip, *event; /* NULL for none. The patrol owns them */
} LdgPin;

static inline LdgPin ldg_pin_at(LdgPoint place)
{
    return (LdgPin){.place = place, .wait = LDG_AS_USUAL, .gait = LDG_AS_USUAL};
}

/* Stands for the links from the surface at or near one place in the world to that at the other. */
typedef struct {
    LdgPoint from, to;
} LdgLinkChoice;

/* ldg_seconds_to_ticks() gives the ticks back. */
static inline LdgFixed ldg_ticks_to_seconds(int32_t ticks)
{
    return (LdgFixed)(((int64_t)ticks * 1000 + LDG_TICKS_PER_SECOND / 2) / LDG_TICKS_PER_SECOND);
}

#endif
