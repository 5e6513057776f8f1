/* How the built-in figure holds itself at each tick of a track. */
#ifndef LDG_FIGURE_POSE_H
#define LDG_FIGURE_POSE_H

#include "ledgework.h"
#include "view.h"

/* The figure's own units: a box of this size is stretched over the body's. */
#define LDG_FIGURE_WIDTH 24.0
#define LDG_FIGURE_HEIGHT 48.0

/* Places are in the figure's units, from the character's position, with x the way that it faces.
 * Of each pair, the first is the far limb and the second the near one. */
typedef struct {
    LdgVector feet[2]; /* the soles */
    LdgVector hips;
    double lean;    /* radians forwards */
    double arms[2]; /* radians forwards from hanging */
    double gaze;    /* from 1, ahead, to -1, over its shoulder */
    double wind;    /* from -1 to 1: how far the air lifts its plume and cape */
    bool blinks;
    LdgVector hands[2];
    double grip;     /* from 0 to 1: how far the hands have left `arms` for `hands` */
    double spin;     /* radians forwards, of the whole figure about its middle */
    double dust;     /* from 0 to 1: how much its heel throws up */
    bool shows_back; /* on a ladder */
} LdgFigurePose;

LdgFigurePose ldg_figure_pose(const LdgLevel *level, const LdgCharacter *character, int64_t tick);

#endif
