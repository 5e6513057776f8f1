/* One animation of one armature, as it plays over a part of a clip. */
#ifndef LDG_DRAGONBONES_PLAY_H
#define LDG_DRAGONBONES_PLAY_H

#include "armature.h"

typedef struct LdgDbCurves LdgDbCurves;

typedef struct {
    LdgDbReader *reader;
    LdgDbCurves *curves;
    const LdgDbArmature *armature;
    const cJSON *animation;
    double frames;     /* of one round */
    double rate;       /* its frames in a second */
    double rounds;     /* 0 for ever */
    double origin;     /* the clip's time at its frame 0, in seconds */
    double start, end; /* the part of the clip that it has */
    bool is_silent;    /* it adds no events */
} LdgDbPlay;

#endif
