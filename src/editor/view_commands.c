#include "canvas.h"
#include "commands.h"
#include "fixed.h"
#include "messages.h"
#include "view_settings.h"

LDG_DEFINE_VIEW_SWITCH(show_grid)
LDG_DEFINE_VIEW_SWITCH(show_rulers)
LDG_DEFINE_VIEW_SWITCH(show_minimap)
LDG_DEFINE_VIEW_SWITCH(show_collision)
LDG_DEFINE_VIEW_SWITCH(show_paint)
LDG_DEFINE_VIEW_SWITCH(show_game_frame)
LDG_DEFINE_VIEW_SWITCH(show_sight)
LDG_DEFINE_VIEW_SWITCH(show_coverage)
LDG_DEFINE_VIEW_SWITCH(snap_to_grid)
LDG_DEFINE_VIEW_SWITCH(snap_to_vertices)
LDG_DEFINE_VIEW_SWITCH(snap_to_edges)

static bool has_selection(LdgBench *bench)
{
    return ldg_session_get_selected(ldg_bench_get_session(bench)).count > 0;
}

static void zoom_to_selection(LdgBench *bench)
{
    LdgSession *session = ldg_bench_get_session(bench);
    ldg_canvas_glide(LDG_CANVAS(ldg_bench_get_canvas(bench)),
                     ldg_session_frame_selection(session, ldg_bench_get_camera(bench)));
}

/* With room for the rulers and for its label. */
static void zoom_to_game_frame(LdgBench *bench)
{
    LdgPoint screen = ldg_session_get_document(ldg_bench_get_session(bench))->screen;
    LdgCamera camera = ldg_bench_get_camera(bench);
    LdgBox frame = ldg_box_grow((LdgBox){0, 0, screen.x, screen.y}, screen.x / 32, screen.y / 16);
    camera.zoom = ldg_camera_fit(camera, frame).zoom;
    g_object_set(ldg_view_settings_get_default(), "show-game-frame", TRUE, NULL);
    ldg_canvas_glide(LDG_CANVAS(ldg_bench_get_canvas(bench)), camera);
}

static const LdgEditorCommand commands[] = {
    {"zoom-to-selection", N_("Zoom to Selection"), "<Shift>f", zoom_to_selection, has_selection,
     NULL, false},
    {"zoom-to-game-frame", N_("Zoom to Game’s Screen"), "<Shift>w", zoom_to_game_frame, NULL, NULL,
     false},
    {"grid", N_("Grid"), "g", toggle_show_grid, NULL, is_on_show_grid, false},
    {"rulers", N_("Rulers"), "<Shift>r", toggle_show_rulers, NULL, is_on_show_rulers, false},
    {"minimap", N_("Minimap"), "<Shift>m", toggle_show_minimap, NULL, is_on_show_minimap, false},
    {"collision", N_("Collision"), "<Shift>c", toggle_show_collision, NULL, is_on_show_collision,
     false},
    {"painted-ground", N_("Painted Ground"), "<Shift>o", toggle_show_paint, NULL, is_on_show_paint,
     false},
    {"sight", N_("Cones of Sight"), "<Shift>v", toggle_show_sight, NULL, is_on_show_sight, false},
    {"coverage", N_("What No Guard Sees"), "<Shift>b", toggle_show_coverage, NULL,
     is_on_show_coverage, false},
    {"game-frame", N_("Game’s Screen"), "w", toggle_show_game_frame, NULL, is_on_show_game_frame,
     false},
    {"snap-to-grid", N_("Snap to Grid"), "<Shift>g", toggle_snap_to_grid, NULL, is_on_snap_to_grid,
     false},
    {"snap-to-vertices", N_("Snap to Vertices"), NULL, toggle_snap_to_vertices, NULL,
     is_on_snap_to_vertices, false},
    {"snap-to-edges", N_("Snap to Edges"), NULL, toggle_snap_to_edges, NULL, is_on_snap_to_edges,
     false},
    {0},
};

const LdgCommandFamily ldg_view_commands = {N_("View"), commands};
