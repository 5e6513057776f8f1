/* Shows long work's progress on standard error, if that is a terminal. */
#ifndef LDG_METER_H
#define LDG_METER_H

#include "progress.h"

typedef struct {
    LdgProgress progress; /* to hand to the work */
    gint64 due;           /* when to draw next, in monotonic microseconds */
    bool drawn;
} LdgMeter;

void ldg_meter_start(LdgMeter *meter);

/* Wipes its line. Call it before printing anything else. */
void ldg_meter_stop(LdgMeter *meter);

#endif
