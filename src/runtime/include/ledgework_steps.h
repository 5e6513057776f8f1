/* A patrol as plain steps, for a game that moves its characters with physics of its own.
 * docs/steps.md has the rules. Each answer depends on the tick alone, which may be negative, and
 * allows for the character's offset. Nothing here allocates. */
#ifndef LEDGEWORK_STEPS_H
#define LEDGEWORK_STEPS_H

#include "ledgework_level.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Steps ---- */

/* The step that takes a character from that tick to the next, or NULL if it has no track.
 * `elapsed`, which may be NULL, gets the ticks since the step began. So the next step begins at
 * tick - elapsed + its ticks. */
LDG_API const LdgStep *ldg_character_step(const LdgCharacter *character, int64_t tick,
                                          int32_t *elapsed);

/* A jump or a drop, for physics in floating point. */
typedef struct {
    double x, y;             /* px: the middle of the feet at the take-off */
    double speed_x, speed_y; /* px/s there, of the true parabola through the flight's places */
    double to_x, to_y;       /* px: where it lands, catches hold or jumps again */
    double seconds;          /* from the one to the other; above 0 */
    double stray;    /* px: the furthest that it gets, sideways, from an arc that keeps `speed_x` */
    uint32_t events; /* LDG_EVENT_*: how it begins, what it strikes, and how it ends */
} LdgArc;

/* Describes the whole of the step at that tick, if it is a jump or a drop. Otherwise it returns
 * false, and leaves `arc` as it is. */
LDG_API bool ldg_character_arc(const LdgCharacter *character, int64_t tick, LdgArc *arc);

/* Where a patrol is at one moment, and how it moves. */
typedef struct {
    double x, y;             /* px: the middle of its feet */
    double speed_x, speed_y; /* px/s, from the tick before that moment to the tick after */
} LdgTrackPoint;

/* Its track at `seconds` after a tick, on the straight line between two frames: what to steer by
 * in a flight, or where to draw between ticks. `seconds` is held to between 0 and two hours. A
 * character without a track is at rest where it was placed. */
LDG_API LdgTrackPoint ldg_character_track_point(const LdgCharacter *character, int64_t tick,
                                                double seconds);

/* ---- Stops ---- */

/* A character's coming to a stop, which is when to send the stop's event. */
typedef struct {
    int64_t tick;        /* at which it came */
    const LdgStop *stop; /* one of its lap's */
} LdgVisit;

/* For a game that skips ticks: writes the visits after tick `after`, up to and with `until`, in
 * order and for as long as there is room. Returns how many it wrote. A lap has one visit for each
 * of its stops. */
LDG_API uint32_t ldg_character_visits(const LdgCharacter *character, int64_t after, int64_t until,
                                      LdgVisit *visits, uint32_t capacity);

#ifdef __cplusplus
}
#endif

#endif
