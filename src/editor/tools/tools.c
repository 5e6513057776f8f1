#include "tool.h"

/* One line for each tool, here and below. */

const LdgToolClass *const ldg_tools[] = {
    /* Selecting */

    /* Polygons */

    /* Objects */

    /* Characters and markers */

    NULL,
};
