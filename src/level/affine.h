/* Maps of the plane that keep lines straight, and what they do to items. */
#ifndef LDG_AFFINE_H
#define LDG_AFFINE_H

#include "document.h"

/* Takes x, y to xx * x + xy * y + x0, yx * x + yy * y + y0, in LdgFixed. */
typedef struct {
    double xx, xy, yx, yy, x0, y0;
} LdgAffine;

LdgAffine ldg_affine_shift(double x, double y);
LdgAffine ldg_affine_scale(double x, double y);
LdgAffine ldg_affine_turn(LdgAngle angle);

/* A scale of 0 counts as a tiny one, so that the result has an inverse. */
LdgAffine ldg_affine_of(const LdgTransform *transform);

LdgAffine ldg_affine_then(LdgAffine first, LdgAffine second);
LdgAffine ldg_affine_invert(LdgAffine map);

/* A result may lie beyond the world, by up to its extent again. */
LdgPoint ldg_affine_apply(LdgAffine map, LdgPoint point);

/* As ldg_edit_transform() describes. */
void ldg_item_apply_affine(LdgItem *item, LdgAffine map);

/* Maps those places of its pinned stops and chosen links that lie in `within`. */
void ldg_patrol_apply_affine(LdgPatrol *patrol, LdgAffine map, LdgBox within);

/* Both: a character takes all those places along, as a copy of one does. */
void ldg_item_carry(LdgItem *item, LdgAffine map);

#endif
