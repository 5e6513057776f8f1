#include "decal_kit.h"
#include "stamping.h"
#include "tile_kit.h"
#include "tool.h"

/* One line for each tool, here and below. */
extern const LdgToolClass ldg_character_tool;
extern const LdgToolClass ldg_marker_tool;
extern const LdgToolClass ldg_why_not_tool;
extern const LdgToolClass ldg_patrol_tool;
extern const LdgToolClass ldg_polygon_tool;
extern const LdgToolClass ldg_rectangle_tool;
extern const LdgToolClass ldg_freehand_tool;
extern const LdgToolClass ldg_vertex_tool;
extern const LdgToolClass ldg_texture_tool;
extern const LdgToolClass ldg_brush_tool;
extern const LdgToolClass ldg_stairs_tool;
extern const LdgToolClass ldg_paint_tool;
extern const LdgToolClass ldg_select_tool;
extern const LdgToolClass ldg_sequence_tool;

const LdgToolClass *const ldg_tools[] = {
    /* Selecting */
    &ldg_select_tool,

    /* Polygons */
    &ldg_polygon_tool,
    &ldg_rectangle_tool,
    &ldg_freehand_tool,
    &ldg_vertex_tool,
    &ldg_texture_tool,
    &ldg_brush_tool,
    &ldg_stairs_tool,

    /* Objects */
    &ldg_stamp_tool,
    &ldg_tile_tool,
    &ldg_decal_tool,

    /* Receivers */
    &ldg_paint_tool,

    /* Moving things */
    &ldg_sequence_tool,

    /* Characters and markers */
    &ldg_character_tool,
    &ldg_marker_tool,
    &ldg_why_not_tool,
    &ldg_patrol_tool,

    NULL,
};
