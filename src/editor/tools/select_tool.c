/* Selects by clicks and by a rubber band, and hands drags of the selection to transform_drag.c. */
#include "arrange.h"
#include "canvas.h"
#include "cursors.h"
#include "fixed.h"
#include "handles.h"
#include "hosts.h"
#include "item_geometry.h"
#include "key_lines.h"
#include "loose.h"
#include "messages.h"
#include "picking.h"
#include "select_options.h"
#include "transform_drag.h"

#include <math.h>

/* Half sizes of a selection's box on the canvas. A tiny one is dragged by any point of its box, and
 * a small one by any point that has nothing else. */
#define TINY 14.0
#define SMALL 80.0
#define SHORTEST_SIDE 24.0 /* half the length of a side that has room for a handle */
#define MOST_PREVIEWED 600 /* items that a rubber band marks as it goes */

/* What is under the pointer. */
typedef struct {
    enum {
        NOTHING,
        ITEM,
        SELECTION,
        GRIP,
        KNOB
    } kind; /* what a drag takes */
    LdgGrip grip;
    LdgId item;    /* the one that a drag takes hold of, or 0 */
    LdgId clicked; /* the one that a click selects, or 0 */
} Aim;

typedef struct {
    LdgBench *bench;
    LdgSession *session;
    LdgSelectionShape *shape; /* NULL until it is needed */
    LdgId entered;            /* the group whose members are taken one by one, or 0 */
    bool is_beneath;          /* the selection came by an Alt-click, so it may be covered */
    Aim aim;
    GArray *marked; /* LdgId: what a click or the band would take */

    enum {
        IDLE,
        PRESSED,
        BANDING,
        TRANSFORMING
    } state;
    LdgVector start; /* px: where the button went down, as the camera shows it */
    GdkModifierType start_modifiers;
    LdgVector point;
    double crowded_size; /* px^2: of the band, when it was last too full to mark */
    LdgTransformDrag *drag;
} Tool;

static const LdgDocument *document_of(const Tool *self)
{
    return ldg_session_get_document(self->session);
}

static const LdgItem *find(const Tool *self, LdgId id)
{
    return id ? ldg_document_locate(document_of(self), id, NULL) : NULL;
}

static LdgView camera_view(const Tool *self)
{
    return ldg_camera_view(ldg_bench_get_camera(self->bench));
}

static LdgArea canvas_area(const Tool *self)
{
    LdgVector size = ldg_bench_get_camera(self->bench).size;
    return (LdgArea){0, 0, size.x, size.y};
}

/* ---- The selection ---- */

static const LdgSelectionShape *get_shape(Tool *self)
{
    if (self->shape && self->shape->document != document_of(self))
        g_clear_pointer(&self->shape, ldg_selection_shape_free);
    if (!self->shape)
        self->shape = ldg_selection_shape_new(self->session);
    return self->shape;
}

static LdgTransformBox shown_box(Tool *self)
{
    const LdgSelectionShape *shape = get_shape(self);
    return ldg_transform_box_show(
        ldg_selection_shape_get_box(shape, self->bench),
        ldg_bench_get_view(self->bench, ldg_selection_shape_get_layer(shape)));
}

static void notice_selection(Tool *self)
{
    g_clear_pointer(&self->shape, ldg_selection_shape_free);
    self->is_beneath = false;
    LdgIds selected = ldg_session_get_selected(self->session);
    if (selected.count == 0 || find(self, selected.ids[0])->group != self->entered)
        self->entered = 0;
}

/* The items, with the rest of each group but the one that has been entered. */
static GArray *with_groups(const Tool *self, LdgIds items)
{
    g_autoptr(GArray) outside = g_array_new(FALSE, FALSE, sizeof(LdgId));
    g_autoptr(GArray) inside = g_array_new(FALSE, FALSE, sizeof(LdgId));
    for (uint32_t i = 0; i < items.count; i++) {
        bool is_inside = self->entered && find(self, items.ids[i])->group == self->entered;
        g_array_append_val(is_inside ? inside : outside, items.ids[i]);
    }
    GArray *whole = ldg_document_widen_to_groups(document_of(self), ldg_ids_of(outside));
    return g_array_append_vals(whole, inside->data, inside->len);
}

static void select_items(Tool *self, LdgIds items, bool adding)
{
    g_autoptr(GArray) all = with_groups(self, items);
    LdgIds selected = ldg_session_get_selected(self->session);
    if (adding)
        g_array_prepend_vals(all, selected.ids, selected.count);
    ldg_session_set_selected(self->session, ldg_ids_of(all));
}

static void deselect_item(Tool *self, LdgId id)
{
    LdgId group = find(self, id)->group;
    bool with_group = group && group != self->entered;
    LdgIds selected = ldg_session_get_selected(self->session);
    g_autoptr(GArray) rest = g_array_new(FALSE, FALSE, sizeof(LdgId));
    for (uint32_t i = 0; i < selected.count; i++) {
        if (with_group ? find(self, selected.ids[i])->group != group : selected.ids[i] != id)
            g_array_append_val(rest, selected.ids[i]);
    }
    ldg_session_set_selected(self->session, ldg_ids_of(rest));
}

/* ---- Aiming ---- */

/* Wider or taller than the view. Where a sky lies behind everything, a drag is meant as a band, so
 * such an item has to be clicked before it moves. */
static bool is_backdrop(const Tool *self, const LdgItem *item)
{
    LdgCamera camera = ldg_bench_get_camera(self->bench);
    LdgArea area =
        ldg_view_from_box(ldg_camera_view(camera), ldg_item_bounds(document_of(self), item));
    return area.right - area.left > camera.size.x || area.bottom - area.top > camera.size.y;
}

static LdgId first_selected(const Tool *self, LdgIds hits)
{
    for (uint32_t i = 0; i < hits.count; i++) {
        if (ldg_session_is_selected(self->session, hits.ids[i]))
            return hits.ids[i];
    }
    return 0;
}

/* The first that lies beneath a selected one and is not selected; or else the top one again. */
static LdgId next_beneath(const Tool *self, LdgIds hits)
{
    bool is_past = !first_selected(self, hits);
    for (uint32_t i = is_past ? 1 : 0; i < hits.count; i++) {
        bool is_selected = ldg_session_is_selected(self->session, hits.ids[i]);
        if (is_past && !is_selected)
            return hits.ids[i];
        is_past |= is_selected;
    }
    return hits.ids[0];
}

/* If a decal is on top: the item beneath that it lies on, or else 0. */
static LdgId find_ground(const Tool *self, LdgIds hits)
{
    LdgLocation own, other;
    const LdgItem *top = ldg_document_locate(document_of(self), hits.ids[0], &own);
    for (uint32_t i = 1; top && top->type == LDG_ITEM_DECAL && i < hits.count; i++) {
        const LdgItem *item = ldg_document_locate(document_of(self), hits.ids[i], &other);
        if (item->type != LDG_ITEM_DECAL)
            return item->id == ldg_item_host(top) || other.layer == own.layer ? item->id : 0;
    }
    return 0;
}

/* Decals may cover all of their ground. So that comes first, and a later click takes the decal.
 * While decals are selected, they come first. */
static void prefer_ground(const Tool *self, LdgIds hits, const LdgPointer *pointer, Aim *aim)
{
    LdgIds selected = ldg_session_get_selected(self->session);
    LdgId ground = find_ground(self, hits);
    if (!ground || (selected.count > 0 && find(self, selected.ids[0])->type == LDG_ITEM_DECAL))
        return;
    bool is_selected = ldg_session_is_selected(self->session, ground);
    bool is_double = self->state == PRESSED && pointer->clicks % 2 == 0;
    aim->item = ground;
    aim->kind = is_selected ? SELECTION : ITEM;
    if (!is_selected || is_double || pointer->modifiers & GDK_SHIFT_MASK)
        aim->clicked = ground;
}

static Aim aim_at_items(const Tool *self, const LdgPointer *pointer)
{
    g_autoptr(GArray) found = ldg_session_pick(self->session, ldg_bench_get_camera(self->bench),
                                               ldg_bench_get_tick(self->bench), pointer->point);
    LdgIds hits = ldg_ids_of(found);
    Aim aim = {0};
    bool has_alt = pointer->modifiers & GDK_ALT_MASK;
    if (hits.count > 0) {
        LdgId covered = has_alt || self->is_beneath ? first_selected(self, hits) : 0;
        aim.item = covered ? covered : hits.ids[0];
        aim.kind = ldg_session_is_selected(self->session, aim.item) ? SELECTION : ITEM;
        aim.clicked = has_alt ? next_beneath(self, hits) : hits.ids[0];
        if (!has_alt && !covered)
            prefer_ground(self, hits, pointer, &aim);
    }
    const LdgItem *top = find(self, aim.clicked);
    /* Routes lie along most platforms, so only a backdrop gives way to them. */
    if (!has_alt && (!top || is_backdrop(self, top))) {
        LdgId walker = ldg_canvas_pick_route(LDG_CANVAS(ldg_bench_get_canvas(self->bench)),
                                             pointer->point, top ? 2.0 : LDG_HANDLE_REACH);
        aim.clicked = walker ? walker : aim.clicked;
    }
    return aim;
}

static Aim aim_at(Tool *self, const LdgPointer *pointer)
{
    Aim aim = aim_at_items(self, pointer);
    const LdgSelectionShape *shape = get_shape(self);
    if (shape->count == 0)
        return aim;

    LdgTransformBox shown = shown_box(self);
    LdgVector root, knob = ldg_transform_box_place_knob(shown, canvas_area(self), &root);
    LdgVector own = ldg_transform_box_from_world(shown, pointer->point);
    double size = fmax(shown.half.x, shown.half.y);
    aim.grip = ldg_transform_box_find_grip(shown, pointer->point);
    if (shape->rotates && ldg_hits_handle(knob, pointer->point)) {
        aim = (Aim){.kind = KNOB};
    } else if (shape->scales && (aim.grip.x || aim.grip.y)) {
        aim.kind = GRIP;
    } else if (aim.kind != SELECTION && fabs(own.x) <= shown.half.x &&
               fabs(own.y) <= shown.half.y && size <= (aim.kind == NOTHING ? SMALL : TINY)) {
        aim.kind = SELECTION;
        aim.item = 0;
    }
    return aim;
}

static void mark(Tool *self, LdgIds items)
{
    g_array_unref(self->marked);
    self->marked = with_groups(self, items);
}

static void hover(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    self->aim = pointer ? aim_at(self, pointer) : (Aim){0};
    LdgId id = self->aim.clicked;
    mark(self, (LdgIds){&id, find(self, id) && self->aim.kind != GRIP &&
                                 !ldg_session_is_selected(self->session, id)});
}

/* ---- The rubber band ---- */

static LdgArea band_area(const Tool *self)
{
    LdgVector a = ldg_view_from_world(camera_view(self), self->start), b = self->point;
    return (LdgArea){fmin(a.x, b.x), fmin(a.y, b.y), fmax(a.x, b.x), fmax(a.y, b.y)};
}

static GArray *find_near_band(const Tool *self)
{
    return ldg_session_find_passing_items(self->session, ldg_bench_get_camera(self->bench),
                                          ldg_box_at(camera_view(self), band_area(self)));
}

static bool crosses(LdgArea band, const GArray *outline, LdgView view)
{
    for (guint i = 0; i < outline->len; i++) {
        LdgVector from = ldg_view_from_point(view, g_array_index(outline, LdgPoint, i));
        LdgVector to =
            ldg_view_from_point(view, g_array_index(outline, LdgPoint, (i + 1) % outline->len));
        if (ldg_area_cut_line(band, &from, &to))
            return true;
    }
    return false;
}

/* By its outline, so that a band within an item leaves it alone, and also where it has moved to. A
 * backdrop has to be enclosed. */
static bool band_touches(const Tool *self, LdgArea band, LdgId id)
{
    LdgLocation location;
    const LdgItem *item = ldg_document_locate(document_of(self), id, &location);
    LdgView view = ldg_bench_get_view(self->bench, location.layer);
    if (is_backdrop(self, item))
        return ldg_box_contains(ldg_box_at(view, band), ldg_item_bounds(document_of(self), item));
    g_autoptr(GArray) outline = ldg_item_outline(document_of(self), item);
    if (crosses(band, outline, view))
        return true;
    LdgShift shift = ldg_item_shift(item, ldg_bench_get_tick(self->bench));
    ldg_shift_points(&shift, outline);
    return item->sequence && crosses(band, outline, view);
}

static LdgIds keep_touched(const Tool *self, GArray *near)
{
    LdgArea band = band_area(self);
    guint count = 0;
    for (guint i = 0; i < near->len; i++) {
        if (band_touches(self, band, g_array_index(near, LdgId, i)))
            g_array_index(near, LdgId, count++) = g_array_index(near, LdgId, i);
    }
    return ldg_ids_of(g_array_set_size(near, count));
}

static void stretch_band(Tool *self)
{
    LdgArea band = band_area(self);
    double size = (band.right - band.left) * (band.bottom - band.top);
    g_array_set_size(self->marked, 0);
    if (size >= self->crowded_size)
        return;
    g_autoptr(GArray) near = find_near_band(self);
    if (near->len > MOST_PREVIEWED)
        self->crowded_size = size;
    else
        mark(self, keep_touched(self, near));
}

/* ---- The button ---- */

static void press(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    self->state = PRESSED;
    hover(self, pointer);
    self->start = ldg_view_to_world(camera_view(self), pointer->point);
    self->start_modifiers = pointer->modifiers;
}

static void start_drag(Tool *self)
{
    Aim aim = self->aim;
    g_array_set_size(self->marked, 0);
    const LdgItem *item = aim.kind == ITEM ? find(self, aim.item) : NULL;
    if (item && !(self->start_modifiers & GDK_SHIFT_MASK) && !is_backdrop(self, item))
        select_items(self, (LdgIds){&aim.item, 1}, false);
    else if (aim.kind == ITEM)
        aim.kind = NOTHING;

    if (aim.kind == NOTHING || get_shape(self)->count == 0) {
        self->state = BANDING;
        self->crowded_size = G_MAXDOUBLE;
        return;
    }
    LdgHold hold = {
        .kind = aim.kind == GRIP   ? LDG_DRAG_SCALE
                : aim.kind == KNOB ? LDG_DRAG_ROTATE
                                   : LDG_DRAG_MOVE,
        .grip = aim.grip,
        .item = aim.item,
        .point = ldg_view_from_world(camera_view(self), self->start),
    };
    self->state = TRANSFORMING;
    self->drag = ldg_transform_drag_new(self->bench, g_steal_pointer(&self->shape), hold);
}

static void drag(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    self->point = pointer->point;
    if (self->state == PRESSED && pointer->has_moved)
        start_drag(self);
    if (self->state == BANDING)
        stretch_band(self);
    else if (self->state == TRANSFORMING)
        ldg_transform_drag_update(self->drag, pointer);
}

/* It may free the tool. */
static void click(Tool *self, const LdgPointer *pointer)
{
    const LdgItem *item = find(self, self->aim.clicked);
    bool adding = self->start_modifiers & GDK_SHIFT_MASK;
    bool has_alt = self->start_modifiers & GDK_ALT_MASK;
    if (!item) {
        if (!adding && self->aim.kind == NOTHING)
            ldg_session_select(self->session, 0);
        return;
    }
    LdgId id = item->id;
    bool is_selected = ldg_session_is_selected(self->session, id);
    bool is_double = pointer->clicks % 2 == 0 && is_selected && !adding && !has_alt;
    if (is_double && item->group && item->group != self->entered) {
        self->entered = item->group;
        ldg_session_select(self->session, id);
    } else if (is_double && item->type == LDG_ITEM_POLYGON) {
        ldg_bench_choose_tool(self->bench, "vertices");
    } else if (is_double && item->sequence) {
        ldg_bench_choose_tool(self->bench, "sequence");
    } else if (is_double && item->type == LDG_ITEM_CHARACTER) {
        ldg_bench_choose_tool(self->bench, "patrol");
    } else if (adding && is_selected) {
        deselect_item(self, id);
    } else {
        select_items(self, (LdgIds){&id, 1}, adding);
        self->is_beneath = has_alt;
    }
}

static void end_gesture(Tool *self)
{
    self->state = IDLE;
    g_array_set_size(self->marked, 0);
    g_clear_pointer(&self->drag, ldg_transform_drag_free);
}

static void release(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    bool is_click = self->state == PRESSED;
    if (self->state == BANDING) {
        g_autoptr(GArray) near = find_near_band(self);
        g_autoptr(GArray) taken =
            ldg_document_leave_out_carried(document_of(self), keep_touched(self, near));
        select_items(self, ldg_ids_of(taken),
                     (self->start_modifiers | pointer->modifiers) & GDK_SHIFT_MASK);
    } else if (self->state == TRANSFORMING) {
        ldg_transform_drag_finish(self->drag);
    }
    end_gesture(self);
    if (is_click)
        click(self, pointer);
}

static bool cancel(void *tool)
{
    Tool *self = tool;
    if (self->state != IDLE) {
        end_gesture(self);
        ldg_session_drop_preview(self->session);
        return true;
    }
    if (!self->entered)
        return false;
    self->entered = 0;
    select_items(self, ldg_session_get_selected(self->session), false);
    return true;
}

/* ---- What it shows ---- */

static void add_frame(Tool *self, cairo_t *cr)
{
    LdgTransformBox shown = shown_box(self);
    LdgVector corners[4], stalk[2];
    ldg_transform_box_get_corners(shown, corners);
    ldg_add_lines(cr, corners, G_N_ELEMENTS(corners), true);
    stalk[1] = ldg_transform_box_place_knob(shown, canvas_area(self), &stalk[0]);
    if (get_shape(self)->rotates)
        ldg_add_lines(cr, stalk, G_N_ELEMENTS(stalk), false);
}

static void draw_handles(Tool *self, cairo_t *cr)
{
    LdgTransformBox shown = shown_box(self);
    LdgArea canvas = canvas_area(self);
    LdgVector root, knob = ldg_transform_box_place_knob(shown, canvas, &root);
    if (get_shape(self)->rotates)
        ldg_draw_round_handle(cr, knob,
                              self->aim.kind == KNOB ? LDG_HANDLE_HOVERED : LDG_HANDLE_PLAIN);
    for (int i = 0; i < 9; i++) {
        LdgGrip grip = {i % 3 - 1, i / 3 - 1};
        if ((!grip.x && !grip.y) || (!grip.x && shown.half.x < SHORTEST_SIDE) ||
            (!grip.y && shown.half.y < SHORTEST_SIDE))
            continue;
        bool is_hovered =
            self->aim.kind == GRIP && self->aim.grip.x == grip.x && self->aim.grip.y == grip.y;
        ldg_draw_square_handle(cr, ldg_transform_box_place_grip(shown, grip, canvas),
                               is_hovered ? LDG_HANDLE_HOVERED : LDG_HANDLE_PLAIN);
    }
}

static void draw(void *tool, cairo_t *cr)
{
    Tool *self = tool;
    ldg_draw_key_lines(self->bench, cr);
    if (self->drag) {
        ldg_transform_drag_draw(self->drag, cr);
        return;
    }
    ldg_add_item_outlines(self->bench, cr, ldg_ids_of(self->marked));
    ldg_stroke_outline(cr, LDG_OUTLINE_HOVERED);

    const LdgSelectionShape *shape = get_shape(self);
    if (shape->count < ldg_session_get_selected(self->session).count) {
        ldg_add_item_outlines(self->bench, cr, ldg_ids_of(shape->fixed));
        ldg_stroke_outline(cr, LDG_OUTLINE_GUIDE);
    }
    bool has_handles = shape->scales && self->state != BANDING;
    ldg_selection_shape_add_outlines(shape, self->bench, cr);
    if (has_handles)
        add_frame(self, cr);
    ldg_stroke_outline(cr, LDG_OUTLINE_PLAIN);
    if (has_handles)
        draw_handles(self, cr);
    if (self->state == BANDING)
        ldg_draw_band(cr, ldg_view_from_world(camera_view(self), self->start), self->point);
}

static const char *get_cursor(void *tool)
{
    Tool *self = tool;
    if (self->state == BANDING)
        return "crosshair";
    if (self->drag)
        return ldg_transform_drag_get_cursor(self->drag);
    if (self->aim.kind == GRIP && get_shape(self)->count > 0)
        return ldg_transform_box_get_cursor(shown_box(self), self->aim.grip);
    return self->aim.kind == KNOB ? LDG_ROTATE_CURSOR : NULL;
}

static const char *describe(void *tool)
{
    Tool *self = tool;
    if (self->state == BANDING)
        return N_("Selects what the band touches · Shift adds · Escape cancels");
    if (self->aim.kind == GRIP)
        return N_("Drag to scale · Shift keeps proportions · Alt from the middle · Ctrl: no "
                  "snapping");
    if (self->aim.kind == KNOB)
        return N_("Drag to rotate · Shift in steps of 15°");
    if (self->drag)
        return N_("Shift keeps to an axis · Alt copies · Ctrl: no snapping · Escape cancels");
    if (self->entered)
        return N_("Inside a group: click a member to select it · Escape leaves the group");
    const LdgItem *item = self->aim.kind == SELECTION ? find(self, self->aim.item) : NULL;
    const LdgItem *top = find(self, self->aim.clicked);
    if (item && top && top != item && top->type == LDG_ITEM_DECAL && !top->group)
        return N_("Drag to move · Click to select the decal that lies on it");
    if (item && item->group)
        return N_("Drag to move · Alt-drag copies · Double-click to go into the group");
    if (item && item->type == LDG_ITEM_POLYGON)
        return N_("Drag to move · Alt-drag copies · Double-click to edit its vertices");
    if (item && item->sequence)
        return N_("Drag to move · Alt-drag copies · Double-click to edit its sequence");
    if (item && item->type == LDG_ITEM_CHARACTER)
        return N_("Drag to move · Alt-drag copies · Double-click to edit its patrol");
    if (self->aim.kind == SELECTION)
        return N_("Drag to move · Alt-drag copies · Alt-click for what lies beneath");
    return N_("Click or drag a band to select · Shift adds · Alt-click for what lies beneath");
}

/* ---- The class ---- */

static void *create(LdgBench *bench)
{
    Tool *self = g_new0(Tool, 1);
    self->bench = bench;
    self->session = ldg_bench_get_session(bench);
    self->marked = g_array_new(FALSE, FALSE, sizeof(LdgId));
    g_signal_connect_swapped(self->session, "selected", G_CALLBACK(notice_selection), self);
    return self;
}

static void free_tool(void *tool)
{
    Tool *self = tool;
    g_signal_handlers_disconnect_by_data(self->session, self);
    end_gesture(self);
    g_clear_pointer(&self->shape, ldg_selection_shape_free);
    g_array_unref(self->marked);
    g_free(self);
}

static GtkWidget *create_options(void *tool G_GNUC_UNUSED)
{
    return ldg_select_options_new();
}

const LdgToolClass ldg_select_tool = {
    .id = "select",
    .name = N_("Select"),
    .icon = "ldg-tool-select-symbolic",
    .key = "v",
    .create = create,
    .free = free_tool,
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
