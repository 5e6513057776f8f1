#include "commands.h"

#include "messages.h"

extern const LdgCommandFamily ldg_character_commands;
extern const LdgCommandFamily ldg_object_commands;
extern const LdgCommandFamily ldg_history_commands;
extern const LdgCommandFamily ldg_inspector_commands;
extern const LdgCommandFamily ldg_layer_commands;
extern const LdgCommandFamily ldg_patrol_commands;
extern const LdgCommandFamily ldg_playtest_commands;
extern const LdgCommandFamily ldg_trail_commands;
extern const LdgCommandFamily ldg_polygon_commands;
extern const LdgCommandFamily ldg_reach_commands;
extern const LdgCommandFamily ldg_receiver_adding_commands;
extern const LdgCommandFamily ldg_receiver_commands;
extern const LdgCommandFamily ldg_spotlight_commands;
extern const LdgCommandFamily ldg_view_commands;
extern const LdgCommandFamily ldg_clipboard_commands;
extern const LdgCommandFamily ldg_selecting_commands;
extern const LdgCommandFamily ldg_turning_commands;
extern const LdgCommandFamily ldg_stacking_commands;
extern const LdgCommandFamily ldg_grouping_commands;
extern const LdgCommandFamily ldg_aligning_commands;
extern const LdgCommandFamily ldg_nudging_commands;

const LdgCommandFamily *const ldg_command_families[] = {
    &ldg_history_commands,

    /* The selection */
    &ldg_clipboard_commands,
    &ldg_selecting_commands,
    &ldg_inspector_commands,
    &ldg_turning_commands,
    &ldg_stacking_commands,
    &ldg_grouping_commands,
    &ldg_aligning_commands,
    &ldg_nudging_commands,

    /* Polygons */
    &ldg_polygon_commands,

    /* Objects */
    &ldg_object_commands,

    /* Receivers */
    &ldg_receiver_adding_commands,
    &ldg_receiver_commands,

    /* Layers and characters */
    &ldg_layer_commands,
    &ldg_character_commands,
    &ldg_patrol_commands,
    &ldg_spotlight_commands,

    /* Playing */
    &ldg_playtest_commands,
    &ldg_trail_commands,

    /* The view */
    &ldg_view_commands,
    &ldg_reach_commands,

    NULL,
};

GMenuModel *ldg_command_family_new_menu(const LdgCommandFamily *family)
{
    GMenu *menu = g_menu_new();
    for (const LdgEditorCommand *command = family->commands; command->id; command++) {
        g_autofree char *action = g_strconcat("win.", command->id, NULL);
        g_menu_append(menu, _(command->label), action);
    }
    return G_MENU_MODEL(menu);
}
