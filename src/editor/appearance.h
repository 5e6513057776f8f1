/* All that the canvas shows of one character in one frame. */
#ifndef LDG_APPEARANCE_H
#define LDG_APPEARANCE_H

#include "cast.h"
#include "cels.h"

#define LDG_ONION_SKINS 2 /* before the pose, and as many after it */

typedef struct {
    bool is_selected, shows_bones, shows_skins;
    const LdgPoint *target; /* to aim at, or NULL */
} LdgAttention;

typedef struct {
    LdgArea area; /* of the canvas: all that it draws in. Empty if it draws nothing */
    LdgView view;
    LdgPuppetLook look;
    LdgArea body;
    LdgColor color;
    LdgPuppet *puppet; /* NULL for a dab */
    LdgPuppet *skins[LDG_ONION_SKINS][2];
    GPtrArray *puffs; /* LdgPuppet, or NULL */
    LdgPose *bones;   /* or NULL */
    LdgColor arrow;   /* over the selected one, or the player; 0 for none */
    LdgVector arrow_tip;
} LdgAppearance;

/* It borrows the actor's animation and the sketch's pictures. */
LdgAppearance ldg_actor_appear(const LdgActor *actor, int64_t tick, LdgAttention attention,
                               const LdgSketch *sketch, LdgCamera camera);

/* Puts it behind the layers after its actor's, whose cels have been advanced. */
void ldg_appearance_recede(LdgAppearance *appearance, const LdgActor *actor, LdgCels *cels);

void ldg_appearance_clear(LdgAppearance *appearance);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LdgAppearance, ldg_appearance_clear)

/* In the canvas's units. */
void ldg_draw_appearance(cairo_t *cr, const LdgAppearance *appearance);

#endif
