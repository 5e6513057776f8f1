/* Which items a stroke is meant for, and why one came to nothing. */
#ifndef LDG_PAINT_AIM_H
#define LDG_PAINT_AIM_H

#include "paint.h"

typedef enum {
    LDG_SCOPE_GROUND,   /* what feet can land on, in any layer */
    LDG_SCOPE_LAYER,    /* all in one layer, scenery too */
    LDG_SCOPE_SELECTED, /* of those, the ones that move with the first */
} LdgPaintScope;

typedef struct {
    LdgPaintScope scope;
    uint32_t layer;    /* the active one */
    LdgIds selected;   /* lent */
    uint32_t receiver; /* or LDG_NO_INDEX, for an eraser that takes them all */
    bool erases;
} LdgPaintAim;

/* The layer in whose space the sweep is, or LDG_NO_INDEX for any that has no parallax. */
uint32_t ldg_paint_aim_layer(const LdgDocument *document, const LdgPaintAim *aim);

/* The LdgIds of those among `items` that it takes, in the order given. None is locked or hidden. */
GArray *ldg_paint_aim_filter(const LdgDocument *document, const LdgPaintAim *aim, LdgIds items);

/* Translated plain text: why no stroke could do anything, or NULL if one could. */
char *ldg_paint_aim_dup_obstacle(const LdgDocument *document, const LdgPaintAim *aim);

/* The same for a sweep that changed nothing; never NULL. It looks at every item. */
char *ldg_paint_aim_dup_excuse(const LdgDocument *document, const LdgPaintAim *aim, LdgSweep sweep);

#endif
