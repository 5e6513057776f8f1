/* What a sheet's pixels tell of the figure that they show. */
#ifndef LDG_FLIPBOOK_INK_H
#define LDG_FLIPBOOK_INK_H

#include "rig.h"

/* In the untrimmed frame. */
typedef struct {
    bool is_clear;
    double left, top, right, bottom;
    double middle; /* as much of the ink lies to its left as to its right */
    double spread; /* from the first ink to the last, across the height of its feet */
} LdgInk;

/* Opens a rig's pictures when they are first needed. */
typedef struct LdgInkMeter LdgInkMeter;

LdgInkMeter *ldg_ink_meter_new(const LdgRig *rig);
void ldg_ink_meter_free(LdgInkMeter *meter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgInkMeter, ldg_ink_meter_free)

/* A frame whose picture cannot be read counts as full of ink. */
LdgInk ldg_ink_measure(LdgInkMeter *meter, uint32_t index);

/* Fills `depths` with how far below the pivot the ink reaches, in `count` columns of `width` px
 * that are centred on the pivot. A clear column has -G_MAXDOUBLE. */
void ldg_ink_trace_underside(LdgInkMeter *meter, uint32_t index, double width, int count,
                             double *depths);

#endif
