/* How levels are shown, what the pointer snaps to, and the window's sizes. There is one for the
 * application. Each field of LdgViewOptions is also a property, such as "snap-to-grid", so "notify"
 * tells of a change. */
#ifndef LDG_VIEW_SETTINGS_H
#define LDG_VIEW_SETTINGS_H

#include <glib-object.h>

#define LDG_MAX_GRID_SIZE 4096

typedef struct {
    gboolean show_grid, show_rulers, show_minimap, show_collision, show_game_frame;
    gboolean show_paint; /* always, and not only while it is worked on */
    gboolean show_links; /* with a reach */
    gboolean show_sight, show_coverage;
    gboolean show_bones, show_onion_skins, aim_at_pointer; /* of the selected character */
    gboolean snap_to_grid, snap_to_vertices, snap_to_edges;
    int grid_size; /* px */
    int window_width, window_height, sidebar_width, inspector_width;
    gboolean maximized;
} LdgViewOptions;

#define LDG_TYPE_VIEW_SETTINGS (ldg_view_settings_get_type())
G_DECLARE_FINAL_TYPE(LdgViewSettings, ldg_view_settings, LDG, VIEW_SETTINGS, GObject)

LdgViewSettings *ldg_view_settings_get_default(void);

/* Reads them from a file if it is there. Once, at the start. Each change is written to it, but for
 * sizes, which change all through a drag, and wait for ldg_view_settings_write(). */
void ldg_view_settings_keep_in(const char *path);
void ldg_view_settings_write(void);

/* Gives an object's property the value of a setting, and from then on each that of the other. */
void ldg_view_settings_bind(const char *setting, void *object, const char *property);

/* Its values, as they are now. */
const LdgViewOptions *ldg_view_options(void);

#endif
