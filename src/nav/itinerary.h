/* The stops of a lap that is yet to be played, as a GArray of LdgPlans. Generating, repairing and
 * tweaking each draft one, change it, settle it on the beat, and record it. */
#ifndef LDG_ITINERARY_H
#define LDG_ITINERARY_H

#include "stands.h"

/* It borrows from the wish. */
typedef struct {
    LdgPlace place;         /* it has no surface until it is settled */
    const LdgLandmark *via; /* or NULL */
    bool pinned;
    LdgPin pin;   /* if so */
    int32_t wait; /* ticks, unless its pin says */
    int facing;   /* unless it is pinned; 0 for the way that it comes */
    uint32_t was; /* its number in the old lap; or any higher */
} LdgPlan;

static inline LdgPlan *ldg_plan(const GArray *plans, uint32_t index)
{
    return &g_array_index(plans, LdgPlan, index % plans->len);
}

/* A stop that is new, and has the usual wait. */
LdgPlan ldg_plan_at(LdgPoint point);

/* The start, the wish's markers and its pins, in order among the stops of `old`, if that is not
 * NULL. */
GArray *ldg_itinerary_draft(const LdgBeat *beat, const LdgLap *old);

/* Leaves the start, the markers and the pins. */
void ldg_itinerary_strip(GArray *plans);

/* Stands each stop on the beat, and leaves out those that cannot be and that nobody asked for. For
 * any other, fails with LDG_PROBLEM_FALLS_SHORT and the reason; or if `moves_pins`, takes a pin to
 * the nearest place that works. */
bool ldg_itinerary_settle(GArray *plans, const LdgBeat *beat, bool moves_pins, GError **error);

#endif
