/* Characters as a game shows them. Any thread may call these. */
#ifndef LDG_LIKENESS_H
#define LDG_LIKENESS_H

#include "puppet.h"

typedef enum {
    LDG_PRESENCE_NONE, /* too far outside to reach in */
    LDG_PRESENCE_DAB,  /* so small that its box in its colour does as well as a pose */
    LDG_PRESENCE_POSE,
} LdgPresence;

/* How a character with that body shows in `area` of a picture, which both are in the units of. */
LdgPresence ldg_judge_presence(LdgArea body, LdgArea area, LdgView view);

void ldg_draw_dab(cairo_t *cr, LdgArea body, LdgColor color);

LdgBox ldg_body_box(const LdgMovement *movement, LdgPoint feet);

/* See ldg_character_pose(). It has to have an animation. g_free() the pose. */
LdgPose *ldg_pose_character(const LdgLevel *level, const LdgCharacter *character, int64_t tick,
                            const LdgPoint *target);

/* One that is in no level, at rest just where it is put. g_free() the pose. */
LdgPose *ldg_pose_standing(const LdgAnimation *animation, const LdgMovement *movement, LdgColor dye,
                           LdgPoint feet);

/* From its feet: its body, and what it shows as it stands facing either way. `animation` may be
 * NULL. */
LdgBox ldg_standing_extent(const LdgAnimation *animation, const LdgMovement *movement);

/* Where such an extent is in the world. */
LdgBox ldg_box_at_feet(LdgBox extent, LdgPoint feet);

/* Its extent at that tick, and all through its lap. */
LdgBox ldg_character_box(const LdgLevel *level, const LdgCharacter *character, int64_t tick);
LdgBox ldg_character_range(const LdgLevel *level, const LdgCharacter *character);

/* Draws a character as it is at that tick, within the clip. */
void ldg_draw_character(cairo_t *cr, const LdgLevel *level, LdgPictures *pictures,
                        const LdgCharacter *character, int64_t tick, LdgView view);

#endif
