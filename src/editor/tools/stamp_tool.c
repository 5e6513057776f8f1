/* Places the chosen asset with a click, or a row of it along a drag. */
#include "stamping.h"

#include "fixed.h"
#include "handles.h"
#include "messages.h"

#include <math.h>

#define GHOST_OPACITY 0.65
#define GHOST_SIDE 1024 /* the most pixels that its image has */
#define TURN (15 * LDG_DEGREE)
#define GROWTH 1.1

typedef struct {
    LdgBench *bench;
    LdgShelf *shelf;
    LdgStampSettings *settings;
    GtkEventController *wheel;

    LdgAsset *asset;       /* what the next three are of */
    LdgDocument *specimen; /* NULL if it cannot be shown */
    LdgBox box;
    char *problem;

    cairo_surface_t *image; /* of the specimen, as it looks at these two */
    double image_scale, image_zoom;

    bool is_over;
    LdgPointer pointer;
    GArray *path; /* LdgPoint: where the pointer has been since the press; NULL unless it is down */
} Stamp;

static void forget_asset(Stamp *self)
{
    g_clear_object(&self->asset);
    g_clear_pointer(&self->specimen, ldg_document_unref);
    g_clear_pointer(&self->problem, g_free);
    g_clear_pointer(&self->image, cairo_surface_destroy);
}

/* Says whether there is anything to place. */
static bool arm(Stamp *self)
{
    LdgAsset *asset = ldg_shelf_get_chosen(self->shelf);
    if (asset && !self->asset) {
        const LdgDocument *document = ldg_session_get_document(ldg_bench_get_session(self->bench));
        g_autoptr(GError) error = NULL;
        self->asset = g_object_ref(asset);
        self->specimen = asset->specimen
                             ? ldg_document_ref(asset->specimen)
                             : ldg_specimen_of_artwork(document, asset->artwork, &error);
        self->problem = error ? g_strdup(error->message) : NULL;
        self->box = self->specimen ? ldg_specimen_bounds(self->specimen) : (LdgBox){0};
    }
    return self->specimen != NULL;
}

/* ---- Where the copies go ---- */

static LdgStampPose *get_pose(const Stamp *self)
{
    return ldg_shelf_get_pose(self->shelf);
}

static LdgTransform get_base(const Stamp *self, LdgPoint place)
{
    const LdgStampPose *pose = get_pose(self);
    LdgScale scale = (LdgScale)lround(pose->scale * LDG_SCALE_ONE);
    return (LdgTransform){place, pose->flip_x ? -scale : scale, pose->flip_y ? -scale : scale,
                          pose->rotation};
}

static LdgPoint snap_place(const Stamp *self, LdgPoint place, LdgSnap *snap)
{
    LdgTransform transform = get_base(self, place);
    *snap = ldg_snap_stamp(self->bench, &transform, self->box,
                           self->pointer.modifiers & ~(GdkModifierType)GDK_SHIFT_MASK);
    return transform.position;
}

/* Of the stamp, along a way: at a spacing of 100%, copies in a straight line touch. */
static double measure_stamp(const Stamp *self, double direction)
{
    double angle = direction - get_pose(self)->rotation * G_PI / (180 * LDG_DEGREE);
    double width = MAX((double)self->box.right - self->box.left, LDG_PIXEL);
    double height = MAX((double)self->box.bottom - self->box.top, LDG_PIXEL);
    return get_pose(self)->scale / MAX(fabs(cos(angle)) / width, fabs(sin(angle)) / height);
}

/* LdgTransforms, as a release would place them now. */
static GArray *lay_out(const Stamp *self, LdgSnap *snap)
{
    const LdgStampSettings *settings = self->settings;
    g_autoptr(GArray) path =
        self->path
            ? g_array_copy(self->path)
            : g_array_append_val(g_array_new(FALSE, FALSE, sizeof(LdgPoint)), self->pointer.place);
    LdgPoint *points = (LdgPoint *)path->data, start = snap_place(self, points[0], snap);
    for (guint i = path->len; i-- > 0;)
        points[i] = (LdgPoint){points[i].x + (start.x - points[0].x),
                               points[i].y + (start.y - points[0].y)};
    bool is_straight = self->pointer.modifiers & GDK_SHIFT_MASK;
    double extent = measure_stamp(self, is_straight ? ldg_straighten_path(path) : 0);

    LdgScatter scatter = settings->varies ? settings->scatter : (LdgScatter){0};
    scatter.spacing = ldg_clamp(llround(extent * settings->spacing), 1, LDG_WORLD_EXTENT);
    GArray *transforms =
        ldg_scatter_along((LdgPoint *)path->data, path->len, get_base(self, start), scatter);
    for (guint i = 0; settings->on_ground && i < transforms->len; i++)
        ldg_ground_stamp(self->bench, self->asset, &g_array_index(transforms, LdgTransform, i),
                         self->box);
    return transforms;
}

/* ---- The ghost ---- */

/* A model is drawn at its scale, since it may repeat or have borders. */
static void update_image(Stamp *self, double zoom)
{
    double scale = get_pose(self)->scale;
    if (self->image && self->image_scale == scale && self->image_zoom == zoom)
        return;
    g_autoptr(LdgDocument) scaled = NULL;
    if (self->asset->sort != LDG_ASSET_PREFAB) {
        const LdgItem *object = ldg_item_list_get(ldg_specimen_get_items(self->specimen), 0);
        LdgScale factor = (LdgScale)lround(scale * LDG_SCALE_ONE);
        scaled = ldg_specimen_of_model(self->specimen, object->object->model, factor, factor);
    }
    LdgFixed longer = MAX(self->box.right - self->box.left, self->box.bottom - self->box.top);
    double side = ceil(ldg_in_pixels(longer) * scale * zoom);
    g_clear_pointer(&self->image, cairo_surface_destroy);
    self->image = ldg_portray_specimen(scaled ? scaled : self->specimen,
                                       ldg_session_get_pictures(ldg_bench_get_session(self->bench)),
                                       (int)CLAMP(side, 1, GHOST_SIDE));
    self->image_scale = scale;
    self->image_zoom = zoom;
}

static void draw_ghost(const Stamp *self, cairo_t *cr, LdgView view, LdgTransform transform)
{
    LdgVector middle = ldg_view_from_point(view, transform.position);
    double unit = view.scale / LDG_SCALE_ONE / LDG_PIXEL;
    cairo_save(cr);
    cairo_translate(cr, middle.x, middle.y);
    cairo_rotate(cr, transform.rotation * G_PI / (180 * LDG_DEGREE));
    cairo_scale(cr, transform.scale_x * unit, transform.scale_y * unit);
    cairo_translate(cr, self->box.left, self->box.top);
    cairo_scale(cr,
                MAX((double)self->box.right - self->box.left, 1) /
                    cairo_image_surface_get_width(self->image),
                MAX((double)self->box.bottom - self->box.top, 1) /
                    cairo_image_surface_get_height(self->image));
    cairo_set_source_surface(cr, self->image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_BILINEAR);
    cairo_paint_with_alpha(cr, GHOST_OPACITY);
    cairo_restore(cr);
}

static void draw(void *tool, cairo_t *cr)
{
    Stamp *self = tool;
    if (!(self->is_over || self->path) || !arm(self))
        return;
    LdgView view =
        ldg_bench_get_view(self->bench, ldg_session_get_layer(ldg_bench_get_session(self->bench)));
    LdgSnap snap;
    g_autoptr(GArray) transforms = lay_out(self, &snap);
    update_image(self, view.scale * ldg_bench_get_camera(self->bench).density);
    for (guint i = 0; i < transforms->len; i++)
        draw_ghost(self, cr, view, g_array_index(transforms, LdgTransform, i));
    if (transforms->len > 1)
        ldg_draw_label(cr, self->pointer.point, "× %u", transforms->len);
    else if (!self->settings->on_ground)
        ldg_draw_snap(cr, view, snap);
}

/* ---- Input ---- */

static void hover(void *tool, const LdgPointer *pointer)
{
    Stamp *self = tool;
    self->is_over = pointer != NULL;
    if (pointer)
        self->pointer = *pointer;
}

static void press(void *tool, const LdgPointer *pointer)
{
    Stamp *self = tool;
    self->pointer = *pointer;
    if (!arm(self)) {
        ldg_bench_announce(self->bench, ldg_stamp_tool.describe(self));
    } else if (ldg_bench_claim_layer(self->bench) != LDG_NO_INDEX) {
        self->path = g_array_new(FALSE, FALSE, sizeof(LdgPoint));
        g_array_append_val(self->path, pointer->place);
    }
}

static void drag(void *tool, const LdgPointer *pointer)
{
    Stamp *self = tool;
    self->pointer = *pointer;
    if (self->path && pointer->has_moved)
        g_array_append_val(self->path, pointer->place);
}

static bool cancel(void *tool)
{
    Stamp *self = tool;
    bool was_down = self->path != NULL;
    g_clear_pointer(&self->path, g_array_unref);
    return was_down;
}

static void release(void *tool, const LdgPointer *pointer)
{
    Stamp *self = tool;
    drag(self, pointer);
    if (self->path && arm(self)) {
        LdgSnap snap;
        g_autoptr(GArray) transforms = lay_out(self, &snap);
        g_autoptr(LdgAsset) asset = g_object_ref(self->asset);
        self->settings->scatter.seed++;
        ldg_stamp_asset(self->bench, asset, transforms);
    }
    cancel(self);
}

static void turn(Stamp *self, double steps)
{
    double angle = get_pose(self)->rotation + steps * TURN;
    get_pose(self)->rotation = (LdgAngle)lround(remainder(angle, 360 * LDG_DEGREE));
}

static void grow(Stamp *self, double steps)
{
    double scale = get_pose(self)->scale * pow(GROWTH, steps);
    get_pose(self)->scale = CLAMP(scale, LDG_MIN_STAMP_SCALE, LDG_MAX_STAMP_SCALE);
}

static bool key_pressed(void *tool, guint key, GdkModifierType modifiers)
{
    Stamp *self = tool;
    key = gdk_keyval_to_lower(key);
    if (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SHIFT_MASK))
        return false;
    if (key == GDK_KEY_q || key == GDK_KEY_e)
        turn(self, key == GDK_KEY_e ? 1 : -1);
    else if (key == GDK_KEY_bracketleft || key == GDK_KEY_bracketright)
        grow(self, key == GDK_KEY_bracketright ? 1 : -1);
    else if (key == GDK_KEY_x)
        get_pose(self)->flip_x ^= true;
    else if (key == GDK_KEY_y)
        get_pose(self)->flip_y ^= true;
    else if (key == GDK_KEY_o)
        self->settings->on_ground ^= true;
    else if (key == GDK_KEY_j)
        self->settings->varies ^= true;
    else
        return false;
    return true;
}

static gboolean on_scroll(GtkEventControllerScroll *wheel, double x, double y, Stamp *self)
{
    GdkModifierType held = gtk_event_controller_get_current_event_state(self->wheel);
    if (!(held & GDK_ALT_MASK))
        return GDK_EVENT_PROPAGATE;
    bool in_notches = gtk_event_controller_scroll_get_unit(wheel) == GDK_SCROLL_UNIT_WHEEL;
    double steps = (x + y) / (in_notches ? 1 : 24);
    if (held & GDK_SHIFT_MASK)
        turn(self, steps);
    else
        grow(self, -steps);
    ldg_bench_refresh(self->bench);
    return GDK_EVENT_STOP;
}

/* ---- The tool ---- */

static const char *describe(void *tool)
{
    Stamp *self = tool;
    if (!arm(self))
        return self->problem ? self->problem
                             : _("Choose a picture, a model or a prefab in the Assets sidebar");
    if (self->path)
        return _("Shift: a straight line · Ctrl: no snapping · Escape: cancel");
    return _("Click to place, drag for a row · Q, E: turn · [ ] or Alt+wheel: size · X, Y: flip "
             "· Ctrl: no snapping");
}

static GtkWidget *create_options(void *tool)
{
    return ldg_stamp_options_new(((Stamp *)tool)->bench);
}

static void *create(LdgBench *bench)
{
    Stamp *self = g_new0(Stamp, 1);
    self->bench = bench;
    self->shelf = ldg_bench_get_shelf(bench);
    self->settings = ldg_shelf_get_settings(self->shelf);
    self->wheel = gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
    gtk_event_controller_set_propagation_phase(self->wheel, GTK_PHASE_CAPTURE);
    g_signal_connect(self->wheel, "scroll", G_CALLBACK(on_scroll), self);
    gtk_widget_add_controller(ldg_bench_get_canvas(bench), self->wheel);
    g_signal_connect_swapped(self->shelf, "chosen", G_CALLBACK(forget_asset), self);
    g_signal_connect_swapped(self->shelf, "changed", G_CALLBACK(forget_asset), self);
    return self;
}

static void free_stamp(void *tool)
{
    Stamp *self = tool;
    g_signal_handlers_disconnect_by_data(self->shelf, self);
    gtk_widget_remove_controller(ldg_bench_get_canvas(self->bench), self->wheel);
    cancel(self);
    forget_asset(self);
    g_free(self);
}

const LdgToolClass ldg_stamp_tool = {
    .id = "stamp",
    .name = N_("Stamp"),
    .icon = "ldg-stamp-symbolic",
    .key = "s",
    .create = create,
    .free = free_stamp,
    .describe = describe,
    .create_options = create_options,
    .hover = hover,
    .press = press,
    .drag = drag,
    .release = release,
    .key_pressed = key_pressed,
    .cancel = cancel,
    .draw = draw,
};
