/* Plans the *panels* of a map: pictures of all that Tiled cannot draw, which go between the objects
 * that it can. */
#ifndef LDG_TILED_PANELS_H
#define LDG_TILED_PANELS_H

#include "ledgework_level.h"

#include <glib.h>

/* It lies within one square of a grid, so panels of different squares never overlap. */
typedef struct {
    LdgBox box;     /* of the world, on whole pixels of the picture */
    GArray *meshes; /* uint32_t, in the layer's meshes */
    uint32_t place; /* it goes behind the tile of the layer's mesh of this number */
} LdgPanel;

typedef struct {
    LdgFixed pixel;    /* of the world, for each pixel of a panel */
    bool keeps_tiles;  /* otherwise those are on the panels too */
    GPtrArray *layers; /* a GArray of LdgPanel for each, back to front */
} LdgPanelPlan;

/* What shows a mesh. */
typedef enum {
    LDG_SHOWN_ON_PANEL,
    LDG_SHOWN_AS_TILE, /* if the plan keeps tiles */
    LDG_SHOWN_APART,   /* a picture of its item's own in any case, since that moves or is a door */
} LdgShown;

/* `shown` has an array for each layer, with an LdgShown for each mesh. However
 * large the level, the plan is within a fixed number of panels and of pixels. */
LdgPanelPlan ldg_plan_panels(const LdgContents *contents, const GPtrArray *shown);

#endif
