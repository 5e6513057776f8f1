/* What a sheet's pixels tell of the figure that they show. */
#ifndef LDG_FLIPBOOK_INK_H
#define LDG_FLIPBOOK_INK_H

#include "atlas.h"

/* In the untrimmed frame. */
typedef struct {
    bool is_clear;
    double left, top, right, bottom;
    double middle; /* as much of the ink lies to its left as to its right */
    double spread; /* from the first ink to the last, across the height of its feet */
} LdgInk;

/* Opens an atlas's pictures when they are first needed. */
typedef struct LdgInkMeter LdgInkMeter;

LdgInkMeter *ldg_ink_meter_new(const LdgAtlas *atlas);
void ldg_ink_meter_free(LdgInkMeter *meter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgInkMeter, ldg_ink_meter_free)

/* A frame whose picture cannot be read counts as full of ink. */
LdgInk ldg_ink_measure(LdgInkMeter *meter, uint32_t index);

#endif
