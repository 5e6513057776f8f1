#include "commands.h"

extern const LdgCommandFamily ldg_character_commands;
extern const LdgCommandFamily ldg_history_commands;
extern const LdgCommandFamily ldg_inspector_commands;
extern const LdgCommandFamily ldg_layer_commands;
extern const LdgCommandFamily ldg_polygon_commands;
extern const LdgCommandFamily ldg_view_commands;

const LdgCommandFamily *const ldg_command_families[] = {
    &ldg_history_commands,

    /* The selection */
    &ldg_inspector_commands,

    /* Polygons */
    &ldg_polygon_commands,

    /* Objects */

    /* Layers and characters */
    &ldg_character_commands,
    &ldg_layer_commands,

    /* The view */
    &ldg_view_commands,

    NULL,
};
