/* The window's commands. They are in its action map, so that scripts and tests reach them too. */
#include "window_private.h"

#include "dialogs.h"
#include "follow.h"
#include "messages.h"
#include "missing_pictures.h"
#include "recording_window.h"
#include "shelf.h"
#include "spotlight.h"
#include "tile_palette.h"

static GSimpleAction *find(LdgWindow *self, const char *name)
{
    return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), name));
}

static bool is_on(LdgWindow *self, const char *name)
{
    g_autoptr(GVariant) state = g_action_get_state(G_ACTION(find(self, name)));
    return g_variant_get_boolean(state);
}

/* ---- Files ---- */

static void open_path(LdgWindow *self, GVariant *path)
{
    ldg_window_open(self, g_variant_get_bytestring(path));
}

static void save_to(LdgWindow *self, GVariant *path)
{
    ldg_save_page_to(self->page, g_variant_get_bytestring(path));
}

static void close_level(LdgWindow *self)
{
    if (self->page)
        ldg_window_close_page(self, self->page);
    else
        ldg_window_close_all(self);
}

static void save(LdgWindow *self)
{
    ldg_window_save(self, self->page);
}

static void save_as(LdgWindow *self)
{
    ldg_window_save_as(self, self->page, ldg_get_level_form(ldg_window_get_session(self)));
}

static void save_as_text(LdgWindow *self)
{
    ldg_window_save_as(self, self->page, LDG_FORM_TEXT);
}

static void save_as_binary(LdgWindow *self)
{
    ldg_window_save_as(self, self->page, LDG_FORM_BINARY);
}

static void record(LdgWindow *self)
{
    ldg_show_recording_window(ldg_window_get_bench(self));
}

static void record_to(LdgWindow *self, GVariant *path)
{
    ldg_recording_window_record(ldg_show_recording_window(ldg_window_get_bench(self)),
                                g_variant_get_bytestring(path));
}

/* ---- Pictures ---- */

static void set_assets_folder(LdgWindow *self, GVariant *path)
{
    ldg_shelf_set_folder(ldg_bench_get_shelf(ldg_window_get_bench(self)),
                         g_variant_get_bytestring(path));
}

static void add_tileset(LdgWindow *self, GVariant *path)
{
    ldg_bench_add_tileset(ldg_window_get_bench(self), g_variant_get_bytestring(path));
}

static void list_missing_pictures(LdgWindow *self)
{
    ldg_show_missing_pictures(ldg_window_get_bench(self));
}

static void find_picture(LdgWindow *self, GVariant *paths)
{
    const char *lost, *file;
    g_autoptr(GError) error = NULL;
    g_variant_get(paths, "(&s^&ay)", &lost, &file);
    if (!ldg_find_picture_again(ldg_window_get_bench(self), lost, file, &error))
        ldg_bench_announce(ldg_window_get_bench(self), error->message);
}

/* ---- Patrols ---- */

static void generate(LdgWindow *self)
{
    ldg_session_make_patrols(ldg_window_get_session(self), 0, LDG_PATROLS_MISSING);
}

static void vary_all(LdgWindow *self)
{
    ldg_session_make_patrols(ldg_window_get_session(self), 0, LDG_PATROLS_VARIED);
}

static void vary_selected(LdgWindow *self)
{
    LdgSession *session = ldg_window_get_session(self);
    ldg_session_make_patrols(session, ldg_session_get_selection(session), LDG_PATROLS_VARIED);
}

static void cancel(LdgWindow *self)
{
    ldg_session_cancel_patrols(ldg_window_get_session(self));
}

static void deselect(LdgWindow *self)
{
    ldg_session_select(ldg_window_get_session(self), 0);
}

/* ---- The timeline ---- */

static void change_playing(LdgWindow *self, GVariant *state)
{
    ldg_playback_set_playing(ldg_page_get_playback(self->page), g_variant_get_boolean(state));
}

static void rewind_playback(LdgWindow *self)
{
    ldg_playback_seek(ldg_page_get_playback(self->page), 0);
}

static void seek(LdgWindow *self, GVariant *tick)
{
    ldg_playback_seek(ldg_page_get_playback(self->page), g_variant_get_int64(tick));
}

static void step_back(LdgWindow *self)
{
    ldg_playback_step(ldg_page_get_playback(self->page), -1);
}

static void step_forward(LdgWindow *self)
{
    ldg_playback_step(ldg_page_get_playback(self->page), 1);
}

static void skip_back(LdgWindow *self)
{
    ldg_timeline_skip(ldg_page_get_timeline(self->page), -1);
}

static void skip_forward(LdgWindow *self)
{
    ldg_timeline_skip(ldg_page_get_timeline(self->page), 1);
}

static void go_to_last_event(LdgWindow *self)
{
    ldg_timeline_skip_to_event(ldg_page_get_timeline(self->page), -1);
}

static void go_to_next_event(LdgWindow *self)
{
    ldg_timeline_skip_to_event(ldg_page_get_timeline(self->page), 1);
}

static void change_loop(LdgWindow *self, GVariant *state)
{
    const char *clip = g_variant_get_string(state, NULL);
    ldg_spotlight_loop(ldg_session_get_spotlight(ldg_window_get_session(self)), *clip ? clip : NULL,
                       ldg_playback_get_tick(ldg_page_get_playback(self->page)));
}

static void change_speed(LdgWindow *self, GVariant *speed)
{
    ldg_playback_set_speed(ldg_page_get_playback(self->page), g_variant_get_double(speed));
}

static void slow_down(LdgWindow *self)
{
    LdgPlayback *playback = ldg_page_get_playback(self->page);
    ldg_playback_set_speed(playback, ldg_playback_get_speed(playback) / 2);
}

static void speed_up(LdgWindow *self)
{
    LdgPlayback *playback = ldg_page_get_playback(self->page);
    ldg_playback_set_speed(playback, ldg_playback_get_speed(playback) * 2);
}

/* ---- A playtest ---- */

static void stop_playtest(LdgWindow *self)
{
    ldg_playtest_stop(ldg_session_get_playtest(ldg_window_get_session(self)));
}

static void play_as(LdgWindow *self, GVariant *kind)
{
    ldg_playtest_play_as(ldg_session_get_playtest(ldg_window_get_session(self)),
                         g_variant_get_string(kind, NULL));
}

/* ---- The view ---- */

static void step_zoom(LdgWindow *self, int direction)
{
    LdgPlayView *view = ldg_window_get_play_view(self);
    if (view) {
        ldg_play_canvas_zoom(ldg_play_view_get_canvas(view), direction);
        return;
    }
    LdgCanvas *canvas = ldg_page_get_canvas(self->page);
    ldg_canvas_zoom(canvas, ldg_camera_next_zoom(ldg_canvas_get_camera(canvas), direction));
}

static void zoom_in(LdgWindow *self)
{
    step_zoom(self, 1);
}

static void zoom_out(LdgWindow *self)
{
    step_zoom(self, -1);
}

static void change_zoom(LdgWindow *self, GVariant *zoom)
{
    if (g_variant_get_double(zoom) > 0)
        ldg_canvas_zoom(ldg_page_get_canvas(self->page), g_variant_get_double(zoom));
}

static void zoom_to_fit(LdgWindow *self)
{
    ldg_canvas_fit(ldg_page_get_canvas(self->page));
}

void ldg_window_apply_view_options(LdgWindow *self)
{
    if (!self->page)
        return;
    LdgOverlays overlays = {is_on(self, "routes"), is_on(self, "markers")};
    ldg_canvas_set_overlays(ldg_page_get_canvas(self->page), overlays);
    LdgPlayView *view = ldg_window_get_play_view(self);
    if (view)
        ldg_play_canvas_show_markers(ldg_play_view_get_canvas(view), overlays.markers);
    ldg_page_show_sidebars(self->page, is_on(self, "sidebar"), is_on(self, "inspector"));
}

static void change_view_option(LdgWindow *self, GVariant *state, GSimpleAction *action)
{
    g_simple_action_set_state(action, state);
    ldg_window_apply_view_options(self);
}

/* ---- When each is enabled ---- */

enum {
    LEVEL = 1 << 0,
    FILE_AT_REST = 1 << 1, /* it is not being saved */
    BINARY = 1 << 2,
    TEXT = 1 << 3,
    PICTURES_MISSING = 1 << 4,
    SEARCHING = 1 << 5,
    MAY_SEARCH = 1 << 6,
    SELECTION = 1 << 7,
    SELECTION_PATROLS = 1 << 8,
    LAPS = 1 << 9,
    STARTED = 1 << 10,
    MAY_ZOOM_IN = 1 << 11,
    MAY_ZOOM_OUT = 1 << 12,
    MARKS = 1 << 13,
    EVENTS = 1 << 14,
    MOTION = 1 << 15,
    EXPORTED = 1 << 16, /* it has a folder to be exported to */
    EXPORTING = 1 << 17,
    IMPORTED = 1 << 18,
    EDITING = 1 << 19, /* it is not being played */
    PLAYTEST = 1 << 20,
};

typedef struct {
    const char *name;
    GCallback run;  /* takes the window, and then the parameter or the new state */
    unsigned needs; /* all of these must hold */
    const char *parameter_type;
    const char *state;
} Command;

static const Command commands[] = {
    {"palette", G_CALLBACK(ldg_window_show_palette), 0, NULL, NULL},
    {"show-help-overlay", G_CALLBACK(ldg_window_show_shortcuts), 0, NULL, NULL},
    {"new", G_CALLBACK(ldg_window_new_level), 0, NULL, NULL},
    {"open", G_CALLBACK(ldg_window_choose_level), 0, NULL, NULL},
    {"open-path", G_CALLBACK(open_path), 0, "ay", NULL},
    {"close", G_CALLBACK(close_level), 0, NULL, NULL},
    {"save", G_CALLBACK(save), FILE_AT_REST, NULL, NULL},
    {"save-to", G_CALLBACK(save_to), FILE_AT_REST, "ay", NULL},
    {"save-as", G_CALLBACK(save_as), FILE_AT_REST, NULL, NULL},
    {"save-as-text", G_CALLBACK(save_as_text), FILE_AT_REST | BINARY, NULL, NULL},
    {"save-as-binary", G_CALLBACK(save_as_binary), FILE_AT_REST | TEXT, NULL, NULL},
    {"refresh", G_CALLBACK(ldg_window_refresh_from_map), IMPORTED, NULL, NULL},
    {"import-rules", G_CALLBACK(ldg_window_edit_import_rules), IMPORTED, NULL, NULL},
    {"export", G_CALLBACK(ldg_window_export), LEVEL, NULL, NULL},
    {"export-again", G_CALLBACK(ldg_window_export_again), LEVEL, NULL, NULL},
    {"export-on-save", G_CALLBACK(ldg_window_change_export_on_save), EXPORTED, NULL, "false"},
    {"cancel-export", G_CALLBACK(ldg_window_cancel_export), EXPORTING, NULL, NULL},
    {"record", G_CALLBACK(record), EDITING, NULL, NULL},
    {"record-to", G_CALLBACK(record_to), EDITING, "ay", NULL},
    {"assets-folder", G_CALLBACK(set_assets_folder), EDITING, "ay", NULL},
    {"add-tileset", G_CALLBACK(add_tileset), EDITING, "ay", NULL},
    {"find-picture", G_CALLBACK(find_picture), PICTURES_MISSING, "(say)", NULL},
    {"missing-pictures", G_CALLBACK(list_missing_pictures), PICTURES_MISSING, NULL, NULL},
    {"generate", G_CALLBACK(generate), MAY_SEARCH, NULL, NULL},
    {"vary-all", G_CALLBACK(vary_all), MAY_SEARCH | LAPS, NULL, NULL},
    {"vary-selected", G_CALLBACK(vary_selected), MAY_SEARCH | SELECTION_PATROLS, NULL, NULL},
    {"cancel", G_CALLBACK(cancel), SEARCHING, NULL, NULL},
    {"deselect", G_CALLBACK(deselect), SELECTION, NULL, NULL},
    {"play", G_CALLBACK(change_playing), MOTION, NULL, "false"},
    {"rewind", G_CALLBACK(rewind_playback), STARTED, NULL, NULL},
    {"tick", G_CALLBACK(seek), EDITING, "x", "int64 0"},
    {"step-back", G_CALLBACK(step_back), STARTED, NULL, NULL},
    {"step-forward", G_CALLBACK(step_forward), MOTION, NULL, NULL},
    {"skip-back", G_CALLBACK(skip_back), MARKS | STARTED, NULL, NULL},
    {"skip-forward", G_CALLBACK(skip_forward), MARKS, NULL, NULL},
    {"event-back", G_CALLBACK(go_to_last_event), EVENTS | STARTED, NULL, NULL},
    {"event-forward", G_CALLBACK(go_to_next_event), EVENTS, NULL, NULL},
    {"loop", G_CALLBACK(change_loop), SELECTION, "s", "''"},
    {"speed", G_CALLBACK(change_speed), EDITING, "d", "1.0"},
    {"slower", G_CALLBACK(slow_down), EDITING, NULL, NULL},
    {"faster", G_CALLBACK(speed_up), EDITING, NULL, NULL},
    {"playtest-stop", G_CALLBACK(stop_playtest), PLAYTEST, NULL, NULL},
    {"playtest-as", G_CALLBACK(play_as), PLAYTEST, "s", NULL},
    {"zoom-in", G_CALLBACK(zoom_in), MAY_ZOOM_IN, NULL, NULL},
    {"zoom-out", G_CALLBACK(zoom_out), MAY_ZOOM_OUT, NULL, NULL},
    {"zoom", G_CALLBACK(change_zoom), EDITING, "d", "1.0"},
    {"zoom-fit", G_CALLBACK(zoom_to_fit), EDITING, NULL, NULL},
    {"routes", G_CALLBACK(change_view_option), EDITING, NULL, "true"},
    {"markers", G_CALLBACK(change_view_option), LEVEL, NULL, "true"},
    {"inspector", G_CALLBACK(change_view_option), EDITING, NULL, "true"},
    {"sidebar", G_CALLBACK(change_view_option), EDITING, NULL, "true"},
};

static unsigned when(bool condition, unsigned fact)
{
    return condition ? fact : 0;
}

static unsigned patrol_facts(LdgSession *session)
{
    const LdgRevision *revision = ldg_session_get_revision(session);
    uint32_t selected = ldg_revision_find_character(revision, ldg_session_get_selection(session));
    bool has_selection = selected != LDG_NO_INDEX;
    bool is_searching = ldg_session_get_patrol_job(session) != NULL;
    uint32_t standing = ldg_revision_count_patrols(revision, LDG_PATROL_STATE_OFF);
    return when(is_searching, SEARCHING) |
           when(!is_searching && standing < revision->contents->character_count, MAY_SEARCH) |
           when(has_selection, SELECTION) |
           when(has_selection &&
                    ldg_revision_patrol_state(revision, selected) != LDG_PATROL_STATE_OFF,
                SELECTION_PATROLS) |
           when(ldg_revision_count_patrols(revision, LDG_PATROL_STATE_PLAYS) > 0, LAPS) |
           when(ldg_revision_moves(revision), MOTION);
}

static unsigned export_facts(LdgExporter *exporter)
{
    return when(ldg_exporter_get_settings(exporter)->folder != NULL, EXPORTED) |
           when(ldg_exporter_get_job(exporter) != NULL, EXPORTING);
}

static unsigned facts(LdgWindow *self)
{
    LdgSession *session = ldg_window_get_session(self);
    unsigned of_file = LEVEL | export_facts(ldg_page_get_exporter(self->page)) |
                       when(!ldg_session_is_saving(session), FILE_AT_REST) |
                       (ldg_get_level_form(session) == LDG_FORM_TEXT ? TEXT : BINARY);
    if (ldg_window_get_play_view(self))
        return of_file | PLAYTEST | MAY_ZOOM_IN | MAY_ZOOM_OUT;
    double zoom = ldg_canvas_get_camera(ldg_page_get_canvas(self->page)).zoom;
    const LdgRevision *revision = ldg_session_get_revision(session);
    return of_file | EDITING | patrol_facts(session) |
           when(ldg_session_get_document(session)->origin.source != NULL, IMPORTED) |
           when(revision->picture_problems[0] || revision->misses_art, PICTURES_MISSING) |
           when(ldg_playback_get_tick(ldg_page_get_playback(self->page)) > 0, STARTED) |
           when(ldg_timeline_has_marks(ldg_page_get_timeline(self->page)), MARKS) |
           when(ldg_timeline_has_events(ldg_page_get_timeline(self->page)), EVENTS) |
           when(zoom < LDG_MAX_ZOOM, MAY_ZOOM_IN) | when(zoom > LDG_MIN_ZOOM, MAY_ZOOM_OUT);
}

void ldg_window_actions_update(LdgWindow *self)
{
    unsigned holding = self->page ? facts(self) : 0;
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        g_simple_action_set_enabled(find(self, commands[i].name), !(commands[i].needs & ~holding));
    if (!self->page)
        return;
    LdgPlayback *playback = ldg_page_get_playback(self->page);
    bool playing = ldg_playback_get_playing(playback);
    double zoom = ldg_canvas_get_camera(ldg_page_get_canvas(self->page)).zoom;
    g_simple_action_set_state(find(self, "play"), g_variant_new_boolean(playing));
    g_simple_action_set_state(find(self, "speed"),
                              g_variant_new_double(ldg_playback_get_speed(playback)));
    if (!playing) /* each change is a message on the session's bus */
        g_simple_action_set_state(find(self, "tick"),
                                  g_variant_new_int64(ldg_playback_get_tick(playback)));
    g_simple_action_set_state(find(self, "zoom"), g_variant_new_double(zoom));
    bool on_save = ldg_exporter_get_settings(ldg_page_get_exporter(self->page))->on_save;
    g_simple_action_set_state(find(self, "export-on-save"), g_variant_new_boolean(on_save));
    const char *clip =
        ldg_spotlight_get_clip(ldg_session_get_spotlight(ldg_window_get_session(self)));
    g_simple_action_set_state(find(self, "loop"), g_variant_new_string(clip ? clip : ""));
}

void ldg_window_actions_init(LdgWindow *self)
{
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        const Command *command = &commands[i];
        GActionEntry entry = {.name = command->name,
                              .parameter_type = command->parameter_type,
                              .state = command->state};
        g_action_map_add_action_entries(G_ACTION_MAP(self), &entry, 1, NULL);
        ldg_follow(find(self, command->name), command->state ? "change-state" : "activate",
                   command->run, self);
    }
}
