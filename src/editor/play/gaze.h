/* The camera of a playtest. */
#ifndef LDG_GAZE_H
#define LDG_GAZE_H

#include "camera.h"
#include "document.h"
#include "play_trail.h"

typedef struct {
    LdgVector focus;  /* px: where it would look, were it free to */
    LdgVector player; /* px: the middle of its body */
    double lead;      /* from -1 to 1: how far it looks ahead, and which way */
} LdgGaze;

LdgGaze ldg_gaze_at(const LdgPlayMoment *moment);

/* One tick later, or earlier. */
void ldg_gaze_follow(LdgGaze *gaze, const LdgPlayMoment *moment);

/* Aims a camera that has its size. At a `closeness` of 1 it shows the game's screen. It keeps to
 * the level's `bounds` where those fill the view, but never loses the player. */
LdgCamera ldg_gaze_aim(LdgGaze gaze, LdgCamera camera, const LdgDocument *document, LdgBox bounds,
                       double closeness);

#endif
