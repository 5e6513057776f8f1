/* Changing the area that a list of strokes covers, in the item's own space. What results is
 * patches: simple rings of a few dozen points. Each function takes the list by its address. */
#ifndef LDG_PATCHES_H
#define LDG_PATCHES_H

#include "region.h"
#include "strokes.h"

#define LDG_MOST_PATCH_POINTS 48

LdgRegion *ldg_stroke_region(const LdgStroke *stroke);
bool ldg_stroke_holds(const LdgStroke *stroke, LdgPoint point);

/* Of those whose boxes meet `box`, and for which `wanted` is NULL or true. */
typedef bool (*LdgStrokeFilter)(const LdgStroke *stroke, const void *data);
LdgRegion *ldg_strokes_region(const LdgStrokes *list, LdgBox box, LdgStrokeFilter wanted,
                              const void *data);

/* Puts patches that cover `area` before that stroke, and gives their count. Here and below, those
 * that do not meet `ground` are left out, unless it is NULL. */
uint32_t ldg_patches_insert(LdgStrokes **list, uint32_t index, uint32_t receiver,
                            const LdgRegion *area, const LdgRegion *ground);

/* The same in the place of that stroke, and with its receiver. */
void ldg_patches_replace(LdgStrokes **list, uint32_t index, const LdgRegion *area,
                         const LdgRegion *ground);

/* Takes `area` out of the wanted strokes. */
void ldg_patches_cut(LdgStrokes **list, const LdgRegion *area, const LdgRegion *ground,
                     LdgStrokeFilter wanted, const void *data);

/* For an `area` that no other receiver has any of. It joins its receiver's patches that it meets,
 * so that strokes do not pile up. The list stays the same one if they cover it already. */
void ldg_patches_add(LdgStrokes **list, uint32_t receiver, const LdgRegion *area,
                     const LdgRegion *ground);

#endif
