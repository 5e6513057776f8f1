/* How levels are shown, and what the pointer snaps to. There is one for the application. Each field
 * of LdgViewOptions is also a property, such as "snap-to-grid", so "notify" tells of a change. */
#ifndef LDG_VIEW_SETTINGS_H
#define LDG_VIEW_SETTINGS_H

#include <glib-object.h>

#define LDG_MAX_GRID_SIZE 4096

typedef struct {
    gboolean show_grid, show_rulers, show_minimap, show_collision, show_game_frame;
    gboolean snap_to_grid, snap_to_vertices, snap_to_edges;
    int grid_size; /* px */
} LdgViewOptions;

#define LDG_TYPE_VIEW_SETTINGS (ldg_view_settings_get_type())
G_DECLARE_FINAL_TYPE(LdgViewSettings, ldg_view_settings, LDG, VIEW_SETTINGS, GObject)

LdgViewSettings *ldg_view_settings_get_default(void);

/* Reads them from a file if it is there, and writes each change to it. Once, at the start. */
void ldg_view_settings_keep_in(const char *path);

/* Its values, as they are now. */
const LdgViewOptions *ldg_view_options(void);

#endif
