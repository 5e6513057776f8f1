#include "canvas.h"

#include "editing.h"
#include "fixed.h"
#include "follow.h"
#include "handles.h"
#include "picking.h"
#include "spotlight.h"
#include "trail_drawing.h"
#include "tweaker.h"

#include <adwaita.h>

#define GLIDE_MS 160

struct _LdgCanvas {
    GtkWidget parent_instance;
    LdgSession *session;
    LdgPlayback *playback;
    guint tick_callback;  /* only while it plays, so that a paused canvas costs nothing */
    guint breather;       /* an idle call that the next frame of playback waits for */
    GtkDropTarget *drops; /* its own, or NULL */

    LdgCamera camera;
    bool is_fitted;
    AdwAnimation *glide; /* from `departure` to `camera` */
    LdgCamera departure;

    LdgTileCache *tiles;
    LdgOverlays overlays;
    bool dims_routes;
    LdgCoverageKeeper *coverage;
    LdgAudit *audit;
    LdgBackdrop *backdrop; /* kept, so that a frame of playback draws only what moves */
    LdgCamera drawn;       /* the backdrop's */
    LdgLinkCount links;    /* in the backdrop */

    LdgCanvasPainter painter;
    void *painter_data;
    LdgVector pointer; /* for the rulers, and to aim at */
    bool has_pointer;
};

G_DEFINE_FINAL_TYPE(LdgCanvas, ldg_canvas, GTK_TYPE_WIDGET)

static guint aimed_signal, counted_signal, moved_signal, resized_signal;

/* ---- The camera ---- */

static LdgCamera shown_camera(LdgCanvas *self)
{
    if (adw_animation_get_state(self->glide) != ADW_ANIMATION_PLAYING)
        return self->camera;
    return ldg_camera_between(self->departure, self->camera, adw_animation_get_value(self->glide));
}

static void on_glide(double progress G_GNUC_UNUSED, void *canvas)
{
    gtk_widget_queue_draw(canvas);
}

LdgCamera ldg_canvas_get_camera(LdgCanvas *self)
{
    return self->camera;
}

void ldg_canvas_set_camera(LdgCanvas *self, LdgCamera camera)
{
    adw_animation_skip(self->glide);
    self->camera = camera;
    self->is_fitted = false;
    gtk_widget_queue_draw(GTK_WIDGET(self));
    g_signal_emit(self, moved_signal, 0);
}

void ldg_canvas_glide(LdgCanvas *self, LdgCamera camera)
{
    if (ldg_camera_equal(camera, self->camera))
        return;
    self->departure = shown_camera(self);
    ldg_canvas_set_camera(self, camera);
    adw_animation_play(self->glide);
}

void ldg_canvas_zoom(LdgCanvas *self, double zoom)
{
    LdgVector middle = {self->camera.size.x / 2, self->camera.size.y / 2};
    ldg_canvas_glide(self, ldg_camera_zoom_about(self->camera, zoom, middle));
}

void ldg_canvas_reveal(LdgCanvas *self, LdgBox box)
{
    if (!ldg_box_is_empty(box))
        ldg_canvas_glide(self, ldg_camera_reveal(self->camera, box));
}

static LdgCamera fitted_camera(LdgCanvas *self)
{
    return ldg_camera_fit(self->camera, ldg_sketch_bounds(ldg_session_get_sketch(self->session)));
}

void ldg_canvas_fit(LdgCanvas *self)
{
    ldg_canvas_glide(self, fitted_camera(self));
    self->is_fitted = true;
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline G_GNUC_UNUSED)
{
    LdgCanvas *self = LDG_CANVAS(widget);
    self->camera.size = (LdgVector){width, height};
    g_signal_emit(self, resized_signal, 0);
    if (self->is_fitted) {
        self->camera = fitted_camera(self);
        g_signal_emit(self, moved_signal, 0);
    }
}

/* ---- Drawing ---- */

static void redraw(void *canvas)
{
    g_clear_pointer(&LDG_CANVAS(canvas)->backdrop, ldg_backdrop_free);
    gtk_widget_queue_draw(canvas);
}

LdgReachOverlay ldg_canvas_get_reach(LdgCanvas *self)
{
    LdgSurveyor *surveyor = ldg_session_get_surveyor(self->session);
    const LdgSurvey *survey = ldg_surveyor_get_survey(surveyor);
    const LdgSurvey *other =
        ldg_surveyor_get_compared_kind(surveyor) ? ldg_surveyor_get_comparison(surveyor) : NULL;
    return ldg_reach_overlay_of(survey, other, ldg_view_options()->show_links);
}

LdgLinkCount ldg_canvas_count_links(LdgCanvas *self)
{
    return self->links;
}

LdgCoverageKeeper *ldg_canvas_get_coverage_keeper(LdgCanvas *self)
{
    return self->coverage;
}

static const LdgCoverage *ask_for_coverage(LdgCanvas *self)
{
    if (ldg_view_options()->show_coverage)
        ldg_coverage_keeper_want(self->coverage, ldg_session_get_revision(self->session),
                                 self->camera);
    else
        ldg_coverage_keeper_rest(self->coverage);
    return ldg_coverage_keeper_get(self->coverage);
}

static bool aims_at_pointer(LdgCanvas *self)
{
    const LdgRevision *revision = ldg_session_get_revision(self->session);
    uint32_t index =
        ldg_revision_find_character(revision, ldg_session_get_selection(self->session));
    const LdgAnimation *animation =
        index == LDG_NO_INDEX ? NULL : revision->contents->characters[index].animation;
    return ldg_view_options()->aim_at_pointer && animation &&
           ldg_animation_rig(animation).aim_count > 0;
}

bool ldg_canvas_find_aim(LdgCanvas *self, LdgPoint *target)
{
    const LdgSketch *sketch = ldg_session_get_sketch(self->session);
    LdgLocation location;
    if (!self->has_pointer || !aims_at_pointer(self) ||
        !ldg_document_locate(sketch->document, ldg_session_get_selection(self->session), &location))
        return false;
    LdgCamera camera = shown_camera(self);
    *target = ldg_place_at(
        ldg_sketch_layer_view(sketch, location.layer, ldg_camera_view(camera), camera.middle),
        self->pointer);
    return true;
}

static void draw_trails(void *canvas, cairo_t *cr)
{
    LdgCanvas *self = canvas;
    ldg_draw_trails(cr, ldg_trail_keeper_get(ldg_session_get_trail_keeper(self->session)),
                    ldg_camera_view(shown_camera(self)));
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    LdgCanvas *self = LDG_CANVAS(widget);
    self->camera.density = gtk_widget_get_scale_factor(widget);
    const LdgSketch *sketch = ldg_session_get_sketch(self->session);
    const LdgRevision *revision = ldg_session_get_revision(self->session);
    g_autoptr(GArray) actors = ldg_spotlight_list_actors(ldg_session_get_spotlight(self->session));
    const LdgSurvey *survey = ldg_surveyor_get_survey(ldg_session_get_surveyor(self->session));
    LdgLinkCount links = self->links;
    const LdgTrial *trial = ldg_tweaker_get_trial(ldg_session_get_tweaker(self->session));
    LdgPoint target;
    LdgShot shot = {
        .sketch = sketch,
        .revision = revision,
        .audit = self->audit,
        .actors = actors,
        .trial = trial,
        .camera = shown_camera(self),
        .overlays = self->overlays,
        .dims_routes = self->dims_routes,
        .options = *ldg_view_options(),
        .coverage = ask_for_coverage(self),
        .layer = ldg_session_get_layer(self->session),
        .selected = ldg_session_get_selection(self->session),
        .target = ldg_canvas_find_aim(self, &target) ? &target : NULL,
        .reach = ldg_canvas_get_reach(self),
        .stranded = survey && !survey->reach ? survey->character : NULL,
        .links = &self->links,
        .overlay = draw_trails,
        .overlay_data = self,
    };
    if (!self->backdrop || !ldg_camera_equal(shot.camera, self->drawn)) {
        g_clear_pointer(&self->backdrop, ldg_backdrop_free);
        ldg_tile_cache_set_sketch(self->tiles, sketch);
        ldg_tile_cache_show_collision(self->tiles, shot.options.show_collision);
        ldg_tile_cache_prepare(self->tiles, self->camera);
        self->backdrop = ldg_shot_draw_backdrop(&shot, self->tiles);
        self->drawn = shot.camera;
    }
    if (links.drawn != self->links.drawn || links.in_view != self->links.in_view)
        g_signal_emit(self, counted_signal, 0);
    int64_t tick = ldg_playback_get_tick(self->playback);
    ldg_backdrop_append(self->backdrop, tick, snapshot);
    ldg_shot_append_characters(&shot, self->backdrop, tick, snapshot);
    if (self->painter)
        ldg_shot_append_drawing(&shot, self->painter, self->painter_data, snapshot);
    if (shot.options.show_rulers)
        ldg_shot_append_rulers(&shot, self->has_pointer ? &self->pointer : NULL, snapshot);
}

static void follow_pointer(LdgCanvas *self)
{
    bool aims = self->session && aims_at_pointer(self);
    if (aims || ldg_view_options()->show_rulers)
        gtk_widget_queue_draw(GTK_WIDGET(self));
    if (aims)
        g_signal_emit(self, aimed_signal, 0);
}

static void on_leave(LdgCanvas *self)
{
    self->has_pointer = false;
    follow_pointer(self);
}

static void on_motion(LdgCanvas *self, double x, double y)
{
    self->pointer = (LdgVector){x, y};
    self->has_pointer = true;
    follow_pointer(self);
}

void ldg_canvas_set_painter(LdgCanvas *self, LdgCanvasPainter painter, void *data)
{
    self->painter = painter;
    self->painter_data = data;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void ldg_canvas_set_audit(LdgCanvas *self, const LdgAudit *audit)
{
    g_autoptr(LdgAudit) earlier = self->audit;
    self->audit = audit ? ldg_audit_ref(audit) : NULL;
    if (!earlier || !audit || !ldg_audits_share_laps(earlier, audit))
        redraw(self);
}

void ldg_canvas_set_overlays(LdgCanvas *self, LdgOverlays overlays)
{
    self->overlays = overlays;
    redraw(self);
}

void ldg_canvas_dim_routes(LdgCanvas *self, bool dims)
{
    if (dims != self->dims_routes)
        redraw(self);
    self->dims_routes = dims;
}

/* ---- The session and the playback ---- */

LdgId ldg_canvas_pick_route(LdgCanvas *self, LdgVector point, double slack)
{
    if (!self->overlays.routes)
        return 0;
    return ldg_pick_route(ldg_session_get_revision(self->session)->level,
                          ldg_camera_view(shown_camera(self)), point, slack);
}

static void on_revised(LdgCanvas *self)
{
    self->is_fitted &= self->camera.size.x == 0; /* an edit must not move the camera */
    redraw(self);
}

static void end_breather(void *canvas)
{
    LDG_CANVAS(canvas)->breather = 0;
}

/* Drawing comes before idle work, so frames that are slow would otherwise starve the panels. */
static gboolean on_frame(GtkWidget *widget, GdkFrameClock *clock, void *data G_GNUC_UNUSED)
{
    LdgCanvas *self = LDG_CANVAS(widget);
    if (self->breather)
        return G_SOURCE_CONTINUE;
    self->breather = g_idle_add_once(end_breather, self);
    if (self->drops && gtk_drop_target_get_current_drop(self->drops))
        ldg_playback_seek(self->playback, ldg_playback_get_tick(self->playback));
    else
        ldg_playback_advance(self->playback, gdk_frame_clock_get_frame_time(clock));
    return G_SOURCE_CONTINUE;
}

void ldg_canvas_wait_for_drops(LdgCanvas *self, GtkDropTarget *target)
{
    self->drops = target;
}

static void on_playing_changed(LdgCanvas *self)
{
    if (ldg_playback_get_playing(self->playback))
        self->tick_callback = gtk_widget_add_tick_callback(GTK_WIDGET(self), on_frame, NULL, NULL);
    else
        gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->tick_callback);
}

static void follow_show_paint(LdgCanvas *self)
{
    if (self->session)
        ldg_session_want_paint_overlay(self->session, ldg_view_options(),
                                       ldg_view_options()->show_paint);
}

void ldg_canvas_bind(LdgCanvas *self, LdgSession *session, LdgPlayback *playback)
{
    self->session = g_object_ref(session);
    self->playback = g_object_ref(playback);
    follow_show_paint(self);
    self->tiles = ldg_tile_cache_new(ldg_session_get_sketch(session), redraw, self);
    ldg_follow(session, "revised", on_revised, self);
    ldg_follow(session, "changed", redraw, self);
    ldg_follow(ldg_session_get_surveyor(session), "surveyed", redraw, self);
    ldg_follow(ldg_session_get_spotlight(session), "changed", redraw, self);
    ldg_follow(ldg_session_get_trail_keeper(session), "changed", redraw, self);
    ldg_follow(ldg_view_settings_get_default(), "notify", redraw, self);
    ldg_follow(ldg_view_settings_get_default(), "notify::show-paint", follow_show_paint, self);
    ldg_follow(playback, "notify::playing", on_playing_changed, self);
    ldg_follow(playback, "notify::tick", gtk_widget_queue_draw, self);
}

/* ---- The type ---- */

static void dispose(GObject *object)
{
    LdgCanvas *self = LDG_CANVAS(object);
    g_clear_object(&self->glide);
    g_clear_handle_id(&self->breather, g_source_remove);
    if (self->coverage)
        ldg_coverage_keeper_rest(self->coverage);
    g_clear_object(&self->coverage);
    g_clear_pointer(&self->audit, ldg_audit_unref);
    g_clear_pointer(&self->tiles, ldg_tile_cache_free);
    g_clear_pointer(&self->backdrop, ldg_backdrop_free);
    g_clear_object(&self->playback);
    g_clear_object(&self->session);
    G_OBJECT_CLASS(ldg_canvas_parent_class)->dispose(object);
}

static void ldg_canvas_class_init(LdgCanvasClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    widget_class->size_allocate = size_allocate;
    widget_class->snapshot = snapshot;
    gtk_widget_class_set_css_name(widget_class, "canvas");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
    aimed_signal = g_signal_new("aimed", LDG_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
    resized_signal = g_signal_new("resized", LDG_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
    counted_signal = g_signal_new("links-counted", LDG_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
    moved_signal = g_signal_new("moved", LDG_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
}

static void ldg_canvas_init(LdgCanvas *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    self->camera = (LdgCamera){.zoom = 1, .density = 1};
    self->is_fitted = true;
    self->glide = adw_timed_animation_new(widget, 0, 1, GLIDE_MS,
                                          adw_callback_animation_target_new(on_glide, self, NULL));
    self->coverage = ldg_coverage_keeper_new();
    ldg_follow(self->coverage, "changed", redraw, self);
    gtk_widget_set_focusable(widget, TRUE);
    gtk_widget_set_overflow(widget, GTK_OVERFLOW_HIDDEN);
    GtkEventController *motion = gtk_event_controller_motion_new();
    gtk_event_controller_set_propagation_phase(motion, GTK_PHASE_CAPTURE);
    ldg_follow(motion, "motion", on_motion, self);
    ldg_follow(motion, "leave", on_leave, self);
    gtk_widget_add_controller(widget, motion);
    g_signal_connect(self, "notify::scale-factor", G_CALLBACK(gtk_widget_queue_draw), NULL);
}
