/* Actions with which a script aims the real pointer at a place in the level, and reads the canvas.
 *
 * - look-at (x, y, zoom) puts that place at the middle of the canvas.
 * - locate (number): once all input so far is handled, its state becomes that number, the point of
 *   the window that shows the world's origin, and the zoom.
 * - sample (x, y): its state becomes that place, and the ARGB that the canvas shows there, or 0
 *   while it waits to be drawn.
 * - judge (x, y): its state becomes the LdgVerdict that shows for the ground there.
 * - playtest-status: its state becomes the LdgPlaytestMode, the ticks played, the player's x, y and
 *   LdgMode, how many finds and setbacks it has had, and whether it has finished. */
#include "scenery.h"
#include "window_private.h"

#include <math.h>

static void look_at(GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter, void *data)
{
    LdgWindow *self = data;
    if (!self->page)
        return;
    LdgCanvas *canvas = ldg_page_get_canvas(self->page);
    LdgCamera camera = ldg_canvas_get_camera(canvas);
    double zoom;
    g_variant_get(parameter, "(ddd)", &camera.middle.x, &camera.middle.y, &zoom);
    LdgVector middle = {camera.size.x / 2, camera.size.y / 2};
    ldg_canvas_set_camera(canvas, ldg_camera_zoom_about(camera, zoom, middle));
}

static LdgVector find_origin(LdgWindow *self, LdgView view)
{
    LdgVector origin = ldg_view_from_world(view, (LdgVector){0, 0}), shadow;
    graphene_point_t corner = {0};
    if (!gtk_widget_compute_point(GTK_WIDGET(ldg_page_get_canvas(self->page)), GTK_WIDGET(self),
                                  graphene_point_zero(), &corner))
        return origin;
    gtk_native_get_surface_transform(GTK_NATIVE(self), &shadow.x, &shadow.y);
    return (LdgVector){origin.x + (double)corner.x + shadow.x,
                       origin.y + (double)corner.y + shadow.y};
}

typedef struct {
    GSimpleAction *action;
    int32_t number;
    int frames; /* to wait: the first takes in the input, and lays the window out after it */
} Question;

static gboolean answer(GtkWidget *widget, GdkFrameClock *clock G_GNUC_UNUSED, void *data)
{
    LdgWindow *self = LDG_WINDOW(widget);
    Question *question = data;
    if (question->frames-- > 0)
        return G_SOURCE_CONTINUE;
    LdgView view = {.scale = 1};
    LdgVector origin = {0, 0};
    if (self->page) {
        view = ldg_camera_view(ldg_canvas_get_camera(ldg_page_get_canvas(self->page)));
        origin = find_origin(self, view);
    }
    g_simple_action_set_state(question->action, g_variant_new("(iddd)", question->number, origin.x,
                                                              origin.y, view.scale));
    return G_SOURCE_REMOVE;
}

static void locate(GSimpleAction *action, GVariant *number, void *self)
{
    Question question = {action, g_variant_get_int32(number), 2};
    gtk_widget_add_tick_callback(self, answer, g_memdup2(&question, sizeof question), g_free);
}

static void judge(GSimpleAction *action, GVariant *parameter, void *data)
{
    LdgWindow *self = data;
    if (!self->page)
        return;
    LdgVector at;
    g_variant_get(parameter, "(dd)", &at.x, &at.y);
    LdgBox box = ldg_box_in_view((LdgView){at, 1}, (LdgArea){-2, -2, 2, 2});
    LdgReachOverlay reach = ldg_canvas_get_reach(ldg_page_get_canvas(self->page));
    g_simple_action_set_state(action,
                              g_variant_new_int32((int)ldg_reach_overlay_verdict(&reach, box)));
}

static uint32_t read_pixel(GtkWidget *widget, LdgVector point)
{
    g_autoptr(GdkPaintable) picture = gtk_widget_paintable_new(widget);
    GtkSnapshot *snapshot = gtk_snapshot_new();
    gdk_paintable_snapshot(picture, snapshot, gtk_widget_get_width(widget),
                           gtk_widget_get_height(widget));
    g_autoptr(GskRenderNode) node = gtk_snapshot_free_to_node(snapshot);
    uint32_t pixel = 0;
    cairo_surface_t *image = cairo_image_surface_create_for_data(
        (void *)&pixel, CAIRO_FORMAT_ARGB32, 1, 1, sizeof pixel);
    cairo_t *cr = cairo_create(image);
    cairo_translate(cr, -floor(point.x), -floor(point.y));
    if (node)
        gsk_render_node_draw(node, cr);
    cairo_destroy(cr);
    cairo_surface_destroy(image);
    return pixel;
}

static void sample(GSimpleAction *action, GVariant *parameter, void *data)
{
    LdgWindow *self = data;
    if (!self->page)
        return;
    LdgPlayView *view = ldg_window_get_play_view(self);
    void *canvas = view ? (void *)ldg_play_view_get_canvas(view) : ldg_page_get_canvas(self->page);
    LdgCamera camera = view ? ldg_play_canvas_get_camera(canvas) : ldg_canvas_get_camera(canvas);
    LdgVector place;
    g_variant_get(parameter, "(dd)", &place.x, &place.y);
    LdgVector point = ldg_view_from_world(ldg_camera_view(camera), place);
    g_simple_action_set_state(
        action, g_variant_new("(ddu)", place.x, place.y, read_pixel(GTK_WIDGET(canvas), point)));
}

static void tell_playtest(GSimpleAction *action, GVariant *parameter G_GNUC_UNUSED, void *data)
{
    LdgSession *session = ldg_window_get_session(data);
    if (!session)
        return;
    LdgPlaytestStatus status = ldg_playtest_get_status(ldg_session_get_playtest(session));
    static const LdgSituation none = {.finish = LDG_NO_INDEX};
    const LdgSituation *now =
        status.playthrough ? ldg_playthrough_get_situation(status.playthrough) : &none;
    g_autoptr(GArray) finds =
        status.playthrough ? ldg_playthrough_list_finds(status.playthrough) : NULL;
    const LdgBody *body = &now->avatar.body;
    g_simple_action_set_state(action, g_variant_new("(iiddiiib)", status.mode, now->moment,
                                                    ldg_in_pixels(body->position.x),
                                                    ldg_in_pixels(body->position.y), body->mode,
                                                    finds ? finds->len : 0, now->setbacks,
                                                    now->finish != LDG_NO_INDEX));
}

void ldg_window_scripting_init(LdgWindow *self)
{
    static const GActionEntry actions[] = {
        {.name = "look-at", .activate = look_at, .parameter_type = "(ddd)"},
        {.name = "judge", .activate = judge, .parameter_type = "(dd)", .state = "0"},
        {.name = "sample",
         .activate = sample,
         .parameter_type = "(dd)",
         .state = "(0., 0., uint32 0)"},
        {.name = "playtest-status",
         .activate = tell_playtest,
         .state = "(0, 0, 0., 0., 0, 0, 0, false)"},
        {.name = "locate", .activate = locate, .parameter_type = "i", .state = "(0, 0., 0., 1.)"},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
}
