/* Shifts, scales and turns the texture of the selected polygons, by the handles of a frame. */
#include "cursors.h"
#include "handles.h"
#include "item_geometry.h"
#include "messages.h"
#include "option_row.h"
#include "plane.h"
#include "polygon_look.h"
#include "polygon_targets.h"
#include "snapping.h"

#define STALK 26.0 /* on the canvas: from the frame to the handle that turns it */
#define SHORTEST_SIDE 48.0
#define LONGEST_SIDE 300.0
#define LEAST_SCALE 0.02 /* in one drag */
#define MOST_OUTLINES 1000U

typedef enum {
    NOTHING,
    SHIFT,
    SCALE,
    WIDEN,
    HEIGHTEN,
    TURN,
} Handle;

/* It is turned like the texture, and lies about the place that scaling and turning keep. */
typedef struct {
    LdgPoint middle;
    LdgPair across, down; /* one repeat */
    LdgPair repeats;      /* how many it spans each way */
    LdgView view;
} Frame;

typedef struct {
    LdgBench *bench;
    LdgSession *session;
    Handle handle; /* under the pointer, or in hand */
    bool is_held;
    LdgPointer pressed, pointer;
    Frame start;
    LdgTextureMove move;
} Tool;

static void *create(LdgBench *bench)
{
    Tool tool = {bench, ldg_bench_get_session(bench), .handle = NOTHING};
    return g_memdup2(&tool, sizeof tool);
}

static bool is_tiled(const LdgItem *item)
{
    return item && item->polygon->texture && !item->polygon->uvs;
}

/* The first selected polygon whose texture can be moved, or NULL. */
static const LdgItem *find_lead(const Tool *self, LdgView *view)
{
    g_autoptr(GArray) polygons = ldg_list_selected_polygons(self->bench);
    for (guint i = 0; i < polygons->len; i++) {
        const LdgItem *item = ldg_view_item(self->bench, g_array_index(polygons, LdgId, i), view);
        if (is_tiled(item))
            return item;
    }
    return NULL;
}

/* The middle of what shows of the selection. */
static LdgPoint find_middle(const Tool *self, LdgView view)
{
    LdgBox box = ldg_items_bounds(ldg_session_get_document(self->session),
                                  ldg_session_get_selected(self->session));
    LdgVector size = ldg_bench_get_camera(self->bench).size;
    LdgBox canvas = ldg_box_at(view, (LdgArea){0, 0, size.x, size.y});
    LdgPoint low = {ldg_clamp(canvas.left, box.left, box.right),
                    ldg_clamp(canvas.top, box.top, box.bottom)};
    LdgPoint high = {ldg_clamp(canvas.right, box.left, box.right),
                     ldg_clamp(canvas.bottom, box.top, box.bottom)};
    return ldg_point_along(low, ldg_pair_between(low, high), 0.5);
}

/* A power of two, so that the frame is handy at any zoom. */
static double fit_repeats(LdgPair side, LdgView view)
{
    double shown = fmax(hypot(side.x, side.y), 1) / LDG_PIXEL * view.scale;
    return exp2(shown < SHORTEST_SIDE ? ceil(log2(SHORTEST_SIDE / shown))
                                      : fmin(0, floor(log2(LONGEST_SIDE / shown))));
}

static bool find_frame(const Tool *self, Frame *frame)
{
    const LdgItem *lead = find_lead(self, &frame->view);
    if (!lead)
        return false;
    bool is_dragged = self->is_held && self->handle;
    frame->middle = is_dragged ? ldg_point_plus(self->move.pivot, self->move.shift)
                               : find_middle(self, frame->view);
    LdgRepeat repeat = ldg_polygon_find_repeat(lead, frame->middle);
    frame->across = ldg_pair_between(repeat.origin, repeat.across);
    frame->down = ldg_pair_between(repeat.origin, repeat.down);
    frame->repeats = is_dragged ? self->start.repeats
                                : (LdgPair){fit_repeats(frame->across, frame->view),
                                            fit_repeats(frame->down, frame->view)};
    return true;
}

/* From -1 to 1 each way. */
static LdgVector frame_point(const Frame *frame, double x, double y)
{
    LdgPoint side = ldg_point_along(frame->middle, frame->across, x * frame->repeats.x / 2);
    return ldg_view_from_point(frame->view,
                               ldg_point_along(side, frame->down, y * frame->repeats.y / 2));
}

static LdgVector turn_point(const Frame *frame)
{
    LdgVector top = frame_point(frame, 0, -1);
    double stalk = STALK / fmax(hypot(frame->down.x, frame->down.y), 1);
    return (LdgVector){top.x - frame->down.x * stalk, top.y - frame->down.y * stalk};
}

static Handle handle_at(int x, int y)
{
    return x && y ? SCALE : x ? WIDEN : y ? HEIGHTEN : NOTHING;
}

static Handle find_handle(const Tool *self, LdgVector point)
{
    Frame frame;
    if (find_frame(self, &frame)) {
        if (ldg_hits_handle(turn_point(&frame), point))
            return TURN;
        for (int i = 0; i < 9; i++) {
            int x = i % 3 - 1, y = i / 3 - 1;
            if ((x || y) && ldg_hits_handle(frame_point(&frame, x, y), point))
                return handle_at(x, y);
        }
    }
    return is_tiled(ldg_pick_polygon(self->bench, point)) ? SHIFT : NOTHING;
}

static const char *describe(void *tool)
{
    const Tool *self = tool;
    if (self->handle == TURN)
        return N_("Drag to turn the texture · Shift: round angles");
    if (self->handle > SHIFT)
        return N_("Drag to scale the texture");
    if (self->handle == SHIFT || find_lead(self, NULL))
        return N_("Drag a polygon to shift its texture · Shift: along one axis · The handles scale "
                  "and turn it");
    return N_("Click a polygon with a repeating texture · Give one a texture in the assets or the "
              "inspector");
}

static GtkWidget *create_options(void *tool G_GNUC_UNUSED)
{
    GtkBox *row = ldg_option_row_new();
    ldg_option_add_button(row, _("Remove Texture"),
                          _("Take the texture from the selected polygons"), "win.remove-texture");
    ldg_option_add_button(row, _("Remove Strip"), _("Take the strip from the selected polygons"),
                          "win.remove-strip");
    return GTK_WIDGET(row);
}

/* ---- The pointer ---- */

static void hover(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    self->handle = pointer ? find_handle(self, pointer->point) : NOTHING;
}

static void press(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    Handle handle = find_handle(self, pointer->point);
    const LdgItem *item = ldg_pick_polygon(self->bench, pointer->point);
    if (handle <= SHIFT && !(item && ldg_session_is_selected(self->session, item->id)))
        ldg_select_polygon_at(self->bench, pointer->point, pointer->modifiers & GDK_SHIFT_MASK);
    self->handle = find_frame(self, &self->start) ? handle : NOTHING;
    self->move = (LdgTextureMove){self->start.middle, .scale_x = 1, .scale_y = 1};
    self->pressed = self->pointer = *pointer;
    self->is_held = true;
}

static LdgPoint find_shift(const Tool *self)
{
    LdgPair way = ldg_pair_between(self->pressed.place, self->pointer.place);
    if (self->pointer.modifiers & GDK_SHIFT_MASK)
        way = fabs(way.x) > fabs(way.y) ? (LdgPair){way.x, 0} : (LdgPair){0, way.y};
    return (LdgPoint){ldg_whole_pixels(way.x), ldg_whole_pixels(way.y)};
}

/* The texture comes to lie at a whole degree, or with Shift at a round angle. */
static LdgAngle find_turn(const Tool *self, LdgPair from, LdgPair to)
{
    const double degrees = 180 * LDG_DEGREE / G_PI;
    double start = atan2(self->start.across.y, self->start.across.x) * degrees;
    double end = start + (atan2(to.y, to.x) - atan2(from.y, from.x)) * degrees;
    double step = self->pointer.modifiers & GDK_SHIFT_MASK ? LDG_ROUND_ANGLE : LDG_DEGREE;
    return (LdgAngle)lround(round(end / step) * step - start);
}

static void drag(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    self->pointer = *pointer;
    if (!self->handle || !pointer->has_moved)
        return;
    LdgPair from =
        ldg_pair_between(self->start.middle, ldg_place_at(self->start.view, self->pressed.point));
    LdgPair way = ldg_pair_between(self->pressed.place, pointer->place);
    LdgPair to = {from.x + way.x, from.y + way.y};
    double scale = fmax(ldg_pair_dot(to, from) / fmax(ldg_pair_dot(from, from), 1), LEAST_SCALE);
    if (self->handle == SHIFT)
        self->move.shift = find_shift(self);
    if (self->handle == TURN)
        self->move.turn = find_turn(self, from, to);
    if (self->handle == SCALE || self->handle == WIDEN)
        self->move.scale_x = scale;
    if (self->handle == SCALE || self->handle == HEIGHTEN)
        self->move.scale_y = scale;
    g_autoptr(GArray) polygons = ldg_list_selected_polygons(self->bench);
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    ldg_polygons_move_texture(edit, ldg_ids_of(polygons), self->move);
    ldg_session_preview(self->session, edit);
}

static bool cancel(void *tool)
{
    Tool *self = tool;
    bool was_held = self->is_held;
    self->is_held = false;
    return was_held;
}

static void release(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    if (self->handle && pointer->has_moved)
        ldg_session_keep_preview(self->session, self->handle == SHIFT  ? _("Shift Texture")
                                                : self->handle == TURN ? _("Turn Texture")
                                                                       : _("Scale Texture"));
    cancel(self);
}

/* ---- Drawing ---- */

static void draw_measure(const Tool *self, cairo_t *cr, const Frame *frame)
{
    LdgVector at = self->pointer.point;
    if (self->handle == SHIFT)
        ldg_draw_label(cr, at, "%+.10g, %+.10g", ldg_label_number(self->move.shift.x),
                       ldg_label_number(self->move.shift.y));
    else if (self->handle == TURN)
        ldg_draw_label(cr, at, "%.0f°", atan2(frame->across.y, frame->across.x) * 180 / G_PI);
    else
        ldg_draw_label(cr, at, "%.0f × %.0f", hypot(frame->across.x, frame->across.y) / LDG_PIXEL,
                       hypot(frame->down.x, frame->down.y) / LDG_PIXEL);
}

static LdgHandleState state_of(const Tool *self, Handle handle)
{
    return self->handle == handle ? LDG_HANDLE_HOVERED : LDG_HANDLE_PLAIN;
}

static void draw_frame(const Tool *self, cairo_t *cr, const Frame *frame)
{
    LdgVector corners[] = {frame_point(frame, -1, -1), frame_point(frame, 1, -1),
                           frame_point(frame, 1, 1), frame_point(frame, -1, 1)};
    cairo_new_path(cr);
    ldg_add_lines(cr, corners, 4, true);
    ldg_add_lines(cr, (LdgVector[]){frame_point(frame, 0, -1), turn_point(frame)}, 2, false);
    ldg_stroke_outline(cr, LDG_OUTLINE_GUIDE);
    for (int i = 0; i < 9; i++) {
        int x = i % 3 - 1, y = i / 3 - 1;
        if (x || y)
            ldg_draw_square_handle(cr, frame_point(frame, x, y), state_of(self, handle_at(x, y)));
    }
    ldg_draw_round_handle(cr, turn_point(frame), state_of(self, TURN));
}

static void draw(void *tool, cairo_t *cr)
{
    const Tool *self = tool;
    g_autoptr(GArray) polygons = ldg_list_selected_polygons(self->bench);
    for (guint i = 0; i < MIN(polygons->len, MOST_OUTLINES); i++)
        ldg_draw_item_outline(self->bench, cr, g_array_index(polygons, LdgId, i), true);
    Frame frame;
    if (!find_frame(self, &frame))
        return;
    draw_frame(self, cr, &frame);
    if (self->is_held && self->handle && self->pointer.has_moved)
        draw_measure(self, cr, &frame);
}

static const char *get_cursor(void *tool)
{
    Handle handle = ((Tool *)tool)->handle;
    if (handle == TURN)
        return LDG_ROTATE_CURSOR;
    return handle == NOTHING ? NULL : handle == SHIFT ? "move" : "pointer";
}

const LdgToolClass ldg_texture_tool = {
    .id = "texture",
    .name = N_("Texture"),
    .icon = "ldg-texture-symbolic",
    .key = "u",
    .holds_still = true,
    .create = create,
    .free = g_free,
    .describe = describe,
    .create_options = create_options,
    .hover = hover,
    .press = press,
    .drag = drag,
    .release = release,
    .cancel = cancel,
    .draw = draw,
    .get_cursor = get_cursor,
};
