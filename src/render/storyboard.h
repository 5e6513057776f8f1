/* What a recording will show: its size, and each frame's tick, view and length. */
#ifndef LDG_STORYBOARD_H
#define LDG_STORYBOARD_H

#include "ledgework_level.h"
#include "pen.h"

#define LDG_RECORDING_MAX_SIDE 2048
#define LDG_RECORDING_MAX_TICKS (10 * 60 * LDG_TICKS_PER_SECOND)
#define LDG_RECORDING_MAX_RATE 30
#define LDG_RECORDING_MAX_MEGAPIXELS 4000 /* in all frames */

typedef enum {
    LDG_FRAMING_REGION,
    LDG_FRAMING_ROUTE,  /* it holds all that the character walks meanwhile */
    LDG_FRAMING_FOLLOW, /* it moves with the character */
} LdgFraming;

typedef struct {
    const LdgCharacter *character; /* may be NULL for a span of ticks in a region */
    int64_t first_tick;
    int64_t ticks; /* 0 for one lap of the character */
    int rate;      /* frames in a second, from 1 */
    LdgFraming framing;
    LdgArea region; /* px */
    /* Of a view that follows. Any other fits in this, unless it has a scale. 0 to have it chosen.
     */
    int width, height;
    double scale;    /* the picture's pixels for each px; 0 to have it chosen */
    bool has_others; /* a lap shows the other characters, though they jump where it loops */
    bool has_routes, has_markers, has_sight;
} LdgRecordingRequest;

/* A lap, framed whole. It lacks only its character. */
LdgRecordingRequest ldg_default_recording_request(void);

typedef struct {
    const LdgLevel *level;
    LdgRecordingRequest request;
    int width, height;
    double scale;
    int frame_count;
    int64_t ticks;
    LdgVector origin; /* of a view that stands still */
} LdgStoryboard;

/* Whether its character, if it has one, shows and has the lap that is asked for. */
bool ldg_recording_check_character(const LdgLevel *level, const LdgRecordingRequest *request,
                                   GError **error);

/* It is quick, and fails for what is past the limits. The result borrows the level. */
bool ldg_storyboard_plan(const LdgLevel *level, const LdgRecordingRequest *request,
                         LdgStoryboard *storyboard, GError **error);

typedef struct {
    int64_t tick;
    LdgView view;
    int hundredths; /* of a second. Their rounding never adds up */
} LdgStoryFrame;

LdgStoryFrame ldg_storyboard_frame(const LdgStoryboard *storyboard, int index);

#endif
