/* Finds the legs between an itinerary's stops, and proves the lap that they make. */
#ifndef LDG_LEGS_H
#define LDG_LEGS_H

#include "itinerary.h"
#include "lap.h"
#include "roads.h"

typedef struct {
    LdgBeat *beat;
    const GArray *plans;   /* settled */
    const LdgLap *old;     /* whose legs it keeps where they still do; or NULL */
    const LdgRoads *roads; /* that have every stop; or NULL to lay some */
    bool insists;          /* it takes the last preferred link, whatever the detour */
} LdgLegsRequest;

/* Fails with LDG_PROBLEM_FALLS_SHORT and the reason. */
LdgLap *ldg_find_legs(const LdgLegsRequest *request, GError **error);

#endif
