#include "tool.h"

/* One line for each tool, here and below. */
extern const LdgToolClass ldg_character_tool;
extern const LdgToolClass ldg_marker_tool;

const LdgToolClass *const ldg_tools[] = {
    /* Selecting */

    /* Polygons */

    /* Objects */

    /* Characters and markers */
    &ldg_character_tool,
    &ldg_marker_tool,

    NULL,
};
