/* The events of a character's animation, laid out on the timeline. */
#ifndef LDG_EVENT_CHART_H
#define LDG_EVENT_CHART_H

#include "cast.h"

typedef struct {
    int32_t tick;
    char *name, *payload;
} LdgEventMark;

/* LdgEventMarks by their ticks: over the actor's lap, or a round of the clip that it loops. None
 * for one that does neither. */
GArray *ldg_chart_events(const LdgActor *actor);

bool ldg_event_is_footstep(const LdgEventMark *event);

/* As ldg_chart_next(). */
int64_t ldg_next_event(const GArray *events, int32_t ticks, int64_t tick, int direction);

/* Plain text: a line for each of those at a event's tick, and the time. */
char *ldg_describe_events(const GArray *events, const LdgEventMark *event);

#endif
