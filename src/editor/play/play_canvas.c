#include "play_canvas.h"

#include "fixed.h"
#include "follow.h"
#include "ledgework.h"
#include "play_cast.h"
#include "shot.h"
#include "trail_drawing.h"

#include <math.h>

#define MOST_ZOOM_STEPS 8
#define STEPS_TO_DOUBLE 2

struct _LdgPlayCanvas {
    GtkWidget parent_instance;
    LdgSession *session;
    LdgPlaytest *playtest;
    bool shows_markers;
    GArray *bystanders; /* LdgId: the markers that are not shown */
    guint tick_callback, breather;

    LdgTileCache *tiles;
    bool is_ready;         /* the tiles of the first view are drawn */
    LdgBackdrop *backdrop; /* kept while the camera stands and nothing opens */
    LdgCamera drawn;
    GArray *gone; /* LdgId, in the backdrop */
};

G_DEFINE_FINAL_TYPE(LdgPlayCanvas, ldg_play_canvas, GTK_TYPE_WIDGET)

static void redraw(void *canvas)
{
    g_clear_pointer(&LDG_PLAY_CANVAS(canvas)->backdrop, ldg_backdrop_free);
    gtk_widget_queue_draw(canvas);
}

/* ---- The camera ---- */

static int get_zoom_steps(LdgPlayCanvas *self)
{
    return GPOINTER_TO_INT(g_object_get_data(G_OBJECT(self->session), "play-zoom"));
}

LdgCamera ldg_play_canvas_get_camera(LdgPlayCanvas *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    LdgPlaytestStatus status = ldg_playtest_get_status(self->playtest);
    LdgCamera camera = {.zoom = 1,
                        .size = {gtk_widget_get_width(widget), gtk_widget_get_height(widget)},
                        .density = gtk_widget_get_scale_factor(widget)};
    if (!status.playthrough)
        return camera;
    return ldg_gaze_aim(status.gaze, camera, status.revision->document,
                        status.revision->contents->bounds,
                        exp2((double)get_zoom_steps(self) / STEPS_TO_DOUBLE));
}

/* Pixel art has fewer zooms than there are steps. */
void ldg_play_canvas_zoom(LdgPlayCanvas *self, int direction)
{
    double before = ldg_play_canvas_get_camera(self).zoom;
    for (int steps = get_zoom_steps(self) + direction;
         ABS(steps) <= MOST_ZOOM_STEPS && ldg_play_canvas_get_camera(self).zoom == before;
         steps += direction)
        g_object_set_data(G_OBJECT(self->session), "play-zoom", GINT_TO_POINTER(steps));
    redraw(self);
}

/* ---- Drawing ---- */

static void draw_trails(void *canvas, cairo_t *cr)
{
    LdgPlayCanvas *self = canvas;
    ldg_draw_trails(cr, ldg_trail_keeper_get(ldg_session_get_trail_keeper(self->session)),
                    ldg_camera_view(self->drawn));
}

static void append_guards(const LdgPlaythrough *playthrough, LdgCamera camera,
                          GtkSnapshot *snapshot)
{
    const GArray *guards = ldg_playthrough_get_situation(playthrough)->guards;
    LdgView view = ldg_camera_view(camera);
    for (guint i = 0; i < guards->len; i++) {
        const LdgGuard *guard = &g_array_index(guards, LdgGuard, i);
        LdgArea area = ldg_guard_area(guard, view);
        double left = fmax(floor(area.left), 0), top = fmax(floor(area.top), 0);
        double width = fmin(ceil(area.right), camera.size.x) - left;
        double height = fmin(ceil(area.bottom), camera.size.y) - top;
        if (width <= 0 || height <= 0)
            continue;
        cairo_t *cr = gtk_snapshot_append_cairo(
            snapshot, &GRAPHENE_RECT_INIT((float)left, (float)top, (float)width, (float)height));
        ldg_draw_guard(cr, guard, ldg_playthrough_get_scene(playthrough), view);
        cairo_destroy(cr);
    }
}

static bool are_equal(const GArray *a, const GArray *b)
{
    return a->len == b->len &&
           (a->len == 0 || memcmp(a->data, b->data, a->len * sizeof(LdgId)) == 0);
}

static void update_backdrop(LdgPlayCanvas *self, const LdgShot *shot, GArray *gone)
{
    if (self->backdrop && ldg_camera_equal(shot->camera, self->drawn) &&
        are_equal(gone, self->gone))
        return;
    g_clear_pointer(&self->backdrop, ldg_backdrop_free);
    g_clear_pointer(&self->gone, g_array_unref);
    self->gone = g_array_ref(gone);
    self->drawn = shot->camera;
    ldg_tile_cache_set_sketch(self->tiles, shot->sketch);
    ldg_tile_cache_show_collision(self->tiles, ldg_view_options()->show_collision);
    self->is_ready |= ldg_tile_cache_prepare(self->tiles, shot->camera) == 0;
    self->backdrop = ldg_shot_draw_backdrop(shot, self->tiles);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    LdgPlayCanvas *self = LDG_PLAY_CANVAS(widget);
    LdgPlaytestStatus status = ldg_playtest_get_status(self->playtest);
    if (!status.playthrough)
        return;
    g_autoptr(GArray) actors = ldg_playtest_list_actors(&status);
    g_autoptr(GArray) gone = g_array_append_vals(ldg_playthrough_list_gone(status.playthrough),
                                                 self->bystanders->data, self->bystanders->len);
    LdgLinkCount links;
    LdgShot shot = {
        .sketch = ldg_session_get_sketch(self->session),
        .revision = status.revision,
        .actors = actors,
        .camera = ldg_play_canvas_get_camera(self),
        .overlays = {.markers = self->shows_markers},
        .links = &links,
        .gone = ldg_ids_of(gone),
        .overlay = status.mode == LDG_PLAYTEST_REPLAYS ? draw_trails : NULL,
        .overlay_data = self,
        .is_game = true,
    };
    update_backdrop(self, &shot, gone);
    int64_t tick = ldg_playthrough_get_situation(status.playthrough)->tick;
    ldg_backdrop_append(self->backdrop, tick, snapshot);
    ldg_shot_append_characters(&shot, self->backdrop, tick, snapshot);
    append_guards(status.playthrough, shot.camera, snapshot);
}

void ldg_play_canvas_show_markers(LdgPlayCanvas *self, bool shows)
{
    self->shows_markers = shows;
    redraw(self);
}

/* ---- The playtest ---- */

static void end_breather(void *canvas)
{
    LDG_PLAY_CANVAS(canvas)->breather = 0;
}

/* Drawing comes before idle work, so frames that are slow would otherwise starve that. */
static gboolean on_frame(GtkWidget *widget, GdkFrameClock *clock, void *data G_GNUC_UNUSED)
{
    LdgPlayCanvas *self = LDG_PLAY_CANVAS(widget);
    if (!self->breather && self->is_ready) {
        self->breather = g_idle_add_once(end_breather, self);
        ldg_playtest_advance(self->playtest, gdk_frame_clock_get_frame_time(clock));
    }
    return G_SOURCE_CONTINUE;
}

/* A picture that goes when it is taken. */
static bool has_picture(const LdgLevel *level, const LdgItem *pickup)
{
    LdgBox area = ldg_box_centred(pickup->transform.position, pickup->marker->size);
    uint32_t count;
    const LdgDoor *doors = ldg_level_doors(level, &count);
    for (uint32_t i = 0; pickup->marker->opens && i < count; i++) {
        LdgItemInfo door = ldg_level_item(level, doors[i].item);
        if (door.collision == LDG_COLLISION_NONE && ldg_boxes_meet(door.bounds, area) &&
            g_strv_contains((const char *const *)pickup->marker->opens, doors[i].name))
            return true;
    }
    return false;
}

static void list_bystanders(LdgPlayCanvas *self, const LdgRevision *revision, LdgPlayer player)
{
    const LdgDocument *document = revision->document;
    g_autoptr(GPtrArray) markers = ldg_document_list_items(document, LDG_ITEM_MARKER);
    g_autoptr(GPtrArray) goals = ldg_player_list_goals(document, player);
    g_array_set_size(self->bystanders, 0);
    for (guint i = 0; i < markers->len; i++) {
        const LdgItem *marker = markers->pdata[i];
        if (ldg_marker_is_pickup(marker->marker) ? has_picture(revision->level, marker)
                                                 : !g_ptr_array_find(goals, marker, NULL))
            g_array_append_val(self->bystanders, marker->id);
    }
}

/* A pause costs nothing. */
static void on_changed(LdgPlayCanvas *self)
{
    LdgPlaytestStatus status = ldg_playtest_get_status(self->playtest);
    bool runs = status.playthrough && (!status.is_paused || status.rewinds);
    if (runs && !self->tick_callback) {
        self->tick_callback = gtk_widget_add_tick_callback(GTK_WIDGET(self), on_frame, NULL, NULL);
    } else if (!runs && self->tick_callback) {
        gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->tick_callback);
        self->tick_callback = 0;
    }
    if (status.playthrough)
        list_bystanders(self, status.revision, status.player);
    redraw(self);
}

void ldg_play_canvas_bind(LdgPlayCanvas *self, LdgSession *session)
{
    self->session = g_object_ref(session);
    self->playtest = ldg_session_get_playtest(session);
    self->tiles = ldg_tile_cache_new(ldg_session_get_sketch(session), redraw, self);
    ldg_follow(session, "revised", redraw, self);
    ldg_follow(ldg_view_settings_get_default(), "notify::show-collision", redraw, self);
    ldg_follow(self->playtest, "changed", on_changed, self);
    ldg_follow(self->playtest, "ticked", gtk_widget_queue_draw, self);
    on_changed(self);
}

/* ---- The type ---- */

static void dispose(GObject *object)
{
    LdgPlayCanvas *self = LDG_PLAY_CANVAS(object);
    g_clear_handle_id(&self->breather, g_source_remove);
    g_clear_pointer(&self->tiles, ldg_tile_cache_free);
    g_clear_pointer(&self->backdrop, ldg_backdrop_free);
    g_clear_pointer(&self->gone, g_array_unref);
    g_clear_pointer(&self->bystanders, g_array_unref);
    g_clear_object(&self->session);
    G_OBJECT_CLASS(ldg_play_canvas_parent_class)->dispose(object);
}

static void ldg_play_canvas_class_init(LdgPlayCanvasClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    widget_class->snapshot = snapshot;
    gtk_widget_class_set_css_name(widget_class, "canvas");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void ldg_play_canvas_init(LdgPlayCanvas *self)
{
    self->bystanders = g_array_new(FALSE, FALSE, sizeof(LdgId));
    gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
    g_signal_connect(self, "notify::scale-factor", G_CALLBACK(gtk_widget_queue_draw), NULL);
}
