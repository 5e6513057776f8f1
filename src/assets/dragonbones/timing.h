/* When a track is where between its keys, whatever their values: durations, easing and repeats. */
#ifndef LDG_DRAGONBONES_TIMING_H
#define LDG_DRAGONBONES_TIMING_H

#include "play.h"

/* From `start` to `end` the track runs straight between two shares of the way from `key` to the
 * next. After the last key, the next is the first again, and has the number of the count. */
typedef struct {
    double start, end;
    double from, to;
    guint key;
    bool enters; /* the key begins at `start` */
} LdgDbSpan;

typedef struct {
    GPtrArray *keys; /* JSON */
    GArray *spans;   /* LdgDbSpan, in the clip's time. They cover the play's part, if it has keys */
} LdgDbTiming;

/* How many times as long an animation or a track takes as its frames say. */
double ldg_db_read_slowness(LdgDbReader *reader, const cJSON *json);

/* Of the keys that `track` lists under `name`. */
LdgDbTiming ldg_db_timing_read(const LdgDbPlay *play, const cJSON *track, const char *name);
void ldg_db_timing_clear(LdgDbTiming *timing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LdgDbTiming, ldg_db_timing_clear)

#endif
