/* A lap laid out in time: when its character stops, jumps, drops and climbs. */
#ifndef LDG_LAP_CHART_H
#define LDG_LAP_CHART_H

#include "ledgework_level.h"

#include <glib.h>

typedef enum {
    LDG_MARK_STOP,
    LDG_MARK_JUMP,
    LDG_MARK_AIR_JUMP,
    LDG_MARK_WALL_JUMP,
    LDG_MARK_DROP,
    LDG_MARK_CLIMB,
    LDG_MARK_PULL_UP,
} LdgMarkKind;

typedef struct {
    LdgMarkKind kind;
    int32_t start; /* the timeline's first tick that shows it, so with the patrol's offset */
    int32_t ticks; /* it may run over the lap's end. 0 for a stop without a wait */
    uint32_t stop; /* in the lap: the stop itself, or the one that its leg leaves */
    LdgPoint from, to;
} LdgMark;

/* LdgMarks in the order of their starts; none for a character without a track. */
GArray *ldg_chart_lap(const LdgCharacter *character);

/* The nearest tick at which a mark starts, after `tick` for a direction of 1 and before it for -1,
 * in whichever lap that is. Negative if there is none. */
int64_t ldg_chart_next(const GArray *marks, int32_t lap_ticks, int64_t tick, int direction);

/* Plain text on two or more lines. `character` is the one that was charted. */
char *ldg_describe_mark(const LdgMark *mark, const LdgCharacter *character);

/* Minutes and seconds, to that many decimals. */
char *ldg_format_time(int64_t tick, int decimals);

#endif
