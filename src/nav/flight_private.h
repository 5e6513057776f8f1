/* One try of the pilot's, as flight.c and course.c share it. */
#ifndef LDG_FLIGHT_PRIVATE_H
#define LDG_FLIGHT_PRIVATE_H

#include "flight.h"

typedef enum {
    LDG_FLIGHT_GOES_ON,
    LDG_FLIGHT_ENDED, /* it stands, or holds on */
    LDG_FLIGHT_FAILED,
} LdgFlightStatus;

typedef struct {
    LdgPilot *pilot;
    GArray *runs; /* where its inputs go, or NULL */
    LdgPlace from;
    LdgBody body;
    LdgFixed floor; /* nothing can come of a flight below this */
    int32_t ticks, run_up;
    bool has_left, has_jumped;
} LdgFlight;

/* Starts from rest and gets to `takeoff`, ready to go at `move` in the next tick. */
bool ldg_flight_approach(LdgFlight *flight, LdgPilot *pilot, LdgPlace takeoff, LdgFixed move);

LdgFlightStatus ldg_flight_play(LdgFlight *flight, LdgInput input);

/* Brings the body to rest, and fills in the link. */
bool ldg_flight_finish(LdgFlight *flight, LdgFlightStatus status, LdgLink *link);

/* The same for one that has stayed on the ground. */
bool ldg_flight_finish_step(LdgFlight *flight, LdgLink *link);

#endif
