#include "transform_drag.h"

#include "arrange.h"
#include "clipboard.h"
#include "cursors.h"
#include "handles.h"
#include "item_geometry.h"
#include "messages.h"
#include "selection_commands.h"
#include "snapping.h"

#include <math.h>

#define MOST_PREVIEWED 1000 /* of more items, only the box follows the pointer */
#define NEAR_VERTICES 4     /* of the item that is held: those nearest the pointer snap */
#define FINE_TURN (LDG_DEGREE / 10)
#define QUARTER_TURN (90 * LDG_DEGREE)
#define QUARTER_PULL (1.5 * LDG_DEGREE)

struct LdgTransformDrag {
    LdgBench *bench;
    LdgSession *session;
    LdgSelectionShape *shape;
    LdgHold hold;
    LdgTransformBox box; /* at the start */
    LdgVector start;     /* px, as the shape's layer shows it */
    GArray *anchors;     /* LdgPoint: the places that snap in a move, the nearest first */
    GArray *shifts;      /* LdgVector, for each part of the shape */

    LdgVector point;
    GdkModifierType modifiers;
    LdgDisplacement motion;
    LdgTransformBox result;
    LdgSnap snap;
    GArray *copies; /* LdgId: those in the preview, or NULL */
};

static LdgView view_of(const LdgTransformDrag *self)
{
    return ldg_bench_get_view(self->bench, ldg_selection_shape_get_layer(self->shape));
}

static LdgPoint to_point(LdgVector place)
{
    return ldg_place_at((LdgView){.scale = 1}, place);
}

static LdgVector to_vector(LdgPoint place)
{
    return (LdgVector){ldg_in_pixels(place.x), ldg_in_pixels(place.y)};
}

static LdgVector sum(LdgVector a, LdgVector b)
{
    return (LdgVector){a.x + b.x, a.y + b.y};
}

static LdgVector between(LdgVector from, LdgVector to)
{
    return (LdgVector){to.x - from.x, to.y - from.y};
}

/* ---- Anchors ---- */

static int compare_distances(const void *a, const void *b, void *start)
{
    LdgVector first = between(*(LdgVector *)start, to_vector(*(const LdgPoint *)a));
    LdgVector second = between(*(LdgVector *)start, to_vector(*(const LdgPoint *)b));
    double difference = hypot(first.x, first.y) - hypot(second.x, second.y);
    return (difference > 0) - (difference < 0);
}

static void add_nearest(LdgTransformDrag *self, GArray *places)
{
    g_array_sort_with_data(places, compare_distances, &self->start);
    g_array_append_vals(self->anchors, places->data, MIN(places->len, NEAR_VERTICES));
}

static void find_anchors(LdgTransformDrag *self)
{
    const LdgSelectionShape *shape = self->shape;
    const LdgSelectionPart *part = &g_array_index(shape->parts, LdgSelectionPart, 0);
    LdgId held = shape->count == 1 ? g_array_index(part->ids, LdgId, 0) : self->hold.item;
    const LdgItem *item = held ? ldg_document_locate(shape->document, held, NULL) : NULL;
    if (item && item->type == LDG_ITEM_CHARACTER) {
        g_array_append_val(self->anchors, item->transform.position);
    } else if (item && shape->parts->len == 1) {
        g_autoptr(GArray) outline = ldg_item_outline(shape->document, item);
        add_nearest(self, outline);
    }
    if (shape->count > 1) {
        LdgVector corners[4];
        ldg_transform_box_get_corners(self->box, corners);
        g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(LdgPoint));
        for (size_t i = 0; i < G_N_ELEMENTS(corners); i++) {
            LdgPoint corner = to_point(corners[i]);
            g_array_append_val(places, corner);
        }
        add_nearest(self, places);
    }
}

LdgTransformDrag *ldg_transform_drag_new(LdgBench *bench, LdgSelectionShape *shape, LdgHold hold)
{
    LdgTransformDrag *self = g_new0(LdgTransformDrag, 1);
    self->bench = bench;
    self->session = ldg_bench_get_session(bench);
    self->shape = shape;
    self->hold = hold;
    self->box = self->result = ldg_selection_shape_get_box(shape, bench);
    self->start = ldg_view_to_world(view_of(self), hold.point);
    self->motion = ldg_motion_about((LdgPoint){0, 0});
    self->anchors = g_array_new(FALSE, FALSE, sizeof(LdgPoint));
    find_anchors(self);
    self->shifts = g_array_new(FALSE, FALSE, sizeof(LdgVector));
    for (guint i = 0; i < shape->parts->len; i++) {
        const LdgSelectionPart *part = &g_array_index(shape->parts, LdgSelectionPart, i);
        LdgVector shift = ldg_selection_shape_get_shift(shape, bench, part);
        g_array_append_val(self->shifts, shift);
    }
    return self;
}

void ldg_transform_drag_free(LdgTransformDrag *drag)
{
    ldg_selection_shape_free(drag->shape);
    g_array_unref(drag->anchors);
    g_array_unref(drag->shifts);
    g_clear_pointer(&drag->copies, g_array_unref);
    g_free(drag);
}

/* ---- From the pointer to a motion ---- */

static bool holds(const LdgTransformDrag *self, GdkModifierType key)
{
    return self->modifiers & key;
}

static bool is_copying(const LdgTransformDrag *self)
{
    return self->hold.kind == LDG_DRAG_MOVE && holds(self, GDK_ALT_MASK);
}

/* To whole pixels, so that whole numbers stay whole at any zoom. */
static LdgVector tidy(const LdgTransformDrag *self, LdgVector move)
{
    return holds(self, GDK_CONTROL_MASK) ? move : (LdgVector){round(move.x), round(move.y)};
}

/* It ignores whatever the last preview moved, so a copy does snap to its original. */
static LdgSnapRequest request_snap(const LdgTransformDrag *self)
{
    return (LdgSnapRequest){
        .layer = ldg_selection_shape_get_layer(self->shape),
        .modifiers = self->modifiers,
        .ignored =
            self->copies ? ldg_ids_of(self->copies) : ldg_session_get_selected(self->session),
    };
}

static void move(LdgTransformDrag *self, LdgVector place)
{
    LdgVector offset = tidy(self, between(self->start, place));
    LdgSnapRequest request = request_snap(self);
    request.on_rail = holds(self, GDK_SHIFT_MASK);
    if (request.on_rail && fabs(offset.x) >= fabs(offset.y)) {
        offset.y = 0;
    } else if (request.on_rail) {
        offset.x = 0;
        request.rail = QUARTER_TURN;
    }

    const LdgPoint *anchors = &g_array_index(self->anchors, LdgPoint, 0);
    LdgPoint places[2 * NEAR_VERTICES];
    for (guint i = 0; i < self->anchors->len; i++)
        places[i] = to_point(sum(to_vector(anchors[i]), offset));
    size_t chosen;
    self->snap = ldg_snap_together(self->bench, &request, places, self->anchors->len, &chosen);
    self->motion.offset =
        (LdgPoint){self->snap.place.x - anchors[chosen].x, self->snap.place.y - anchors[chosen].y};
    self->result.middle = sum(self->box.middle, to_vector(self->motion.offset));
}

static void scale(LdgTransformDrag *self, LdgVector place)
{
    LdgTransformBox box = self->box;
    LdgGrip grip = self->hold.grip;
    LdgVector from = ldg_transform_box_from_world(box, self->start);
    LdgVector pull = tidy(self, between(from, ldg_transform_box_from_world(box, place)));
    LdgVector own = {grip.x * box.half.x + (grip.x ? pull.x : 0),
                     grip.y * box.half.y + (grip.y ? pull.y : 0)};

    /* A side snaps by its middle and by both ends. */
    LdgSnapRequest request = request_snap(self);
    request.on_rail = !grip.x || !grip.y;
    request.rail = box.rotation + (grip.x ? 0 : QUARTER_TURN);
    LdgVector along = {grip.x ? 0 : box.half.x, grip.y ? 0 : box.half.y};
    const LdgPoint places[] = {
        to_point(ldg_transform_box_to_world(box, own)),
        to_point(ldg_transform_box_to_world(box, sum(own, along))),
        to_point(ldg_transform_box_to_world(box, between(along, own))),
    };
    size_t chosen;
    self->snap = ldg_snap_together(self->bench, &request, places,
                                   request.on_rail ? G_N_ELEMENTS(places) : 1, &chosen);

    LdgStretch stretch =
        ldg_transform_box_stretch(box, grip, to_vector(self->snap.place),
                                  holds(self, GDK_SHIFT_MASK), holds(self, GDK_ALT_MASK));
    self->motion = (LdgDisplacement){.pivot = to_point(stretch.pivot),
                                     .scale_x = stretch.factors.x,
                                     .scale_y = stretch.factors.y,
                                     .axes = box.rotation};
    self->result = stretch.result;
    if (holds(self, GDK_SHIFT_MASK))
        self->snap.kind = LDG_SNAPPED_NOT; /* the corner need not be at that place */
}

static LdgAngle nearest_multiple(double angle, LdgAngle step)
{
    return (LdgAngle)lround(angle / step) * step;
}

static void rotate(LdgTransformDrag *self, LdgVector place)
{
    LdgVector from = between(self->box.middle, self->start), to = between(self->box.middle, place);
    double turn = (atan2(to.y, to.x) - atan2(from.y, from.x)) * 2 * QUARTER_TURN / G_PI;
    double angle = remainder(self->box.rotation + turn, 4 * QUARTER_TURN);
    LdgAngle step = FINE_TURN;
    if (holds(self, GDK_SHIFT_MASK))
        step = LDG_ROUND_ANGLE;
    else if (!holds(self, GDK_CONTROL_MASK) && fabs(remainder(angle, QUARTER_TURN)) <= QUARTER_PULL)
        step = QUARTER_TURN;
    self->result.rotation = nearest_multiple(angle, step);
    self->motion = ldg_motion_about(to_point(self->box.middle));
    self->motion.rotation = self->result.rotation - self->box.rotation;
}

/* ---- From the motion to an edit ---- */

/* `changed` gets the ids of the items that it moves, which are new ones for a copy. */
static LdgEdit *make_edit(const LdgTransformDrag *self, GArray *changed)
{
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    for (guint i = 0; i < self->shape->parts->len; i++) {
        GArray *ids = g_array_index(self->shape->parts, LdgSelectionPart, i).ids;
        g_array_append_vals(changed, ids->data, ids->len);
        if (is_copying(self))
            continue;
        LdgDisplacement motion = self->motion;
        motion.pivot =
            to_point(sum(to_vector(motion.pivot), g_array_index(self->shifts, LdgVector, i)));
        ldg_edit_transform(edit, ldg_ids_of(ids), motion);
    }
    if (is_copying(self)) {
        g_autoptr(GArray) copies =
            ldg_edit_duplicate(edit, ldg_ids_of(changed), self->motion.offset);
        g_array_append_vals(g_array_set_size(changed, 0), copies->data, copies->len);
    }
    return edit;
}

static bool is_previewed(const LdgTransformDrag *self)
{
    return self->shape->count <= MOST_PREVIEWED;
}

void ldg_transform_drag_update(LdgTransformDrag *drag, const LdgPointer *pointer)
{
    drag->point = pointer->point;
    drag->modifiers = pointer->modifiers;
    LdgVector place = ldg_view_to_world(view_of(drag), pointer->point);
    if (drag->hold.kind == LDG_DRAG_MOVE)
        move(drag, place);
    else if (drag->hold.kind == LDG_DRAG_SCALE)
        scale(drag, place);
    else
        rotate(drag, place);
    if (!is_previewed(drag))
        return;

    g_autoptr(GArray) changed = g_array_new(FALSE, FALSE, sizeof(LdgId));
    g_autoptr(LdgDocument) before = ldg_document_ref(ldg_session_get_document(drag->session));
    ldg_session_preview(drag->session, make_edit(drag, changed));
    if (ldg_session_get_document(drag->session) == before)
        return;
    g_clear_pointer(&drag->copies, g_array_unref);
    drag->copies = is_copying(drag) ? g_steal_pointer(&changed) : NULL;
}

static bool changes_nothing(LdgDisplacement motion)
{
    return !motion.offset.x && !motion.offset.y && !motion.rotation &&
           fabs(motion.scale_x - 1) + fabs(motion.scale_y - 1) < 1.0 / LDG_SCALE_ONE;
}

void ldg_transform_drag_finish(LdgTransformDrag *drag)
{
    if (changes_nothing(drag->motion)) {
        ldg_session_drop_preview(drag->session);
        return;
    }
    g_autoptr(GArray) changed = g_array_new(FALSE, FALSE, sizeof(LdgId));
    LdgEdit *edit = make_edit(drag, changed);
    if (!holds(drag, GDK_CONTROL_MASK))
        ldg_settle_moved(drag->session, edit, ldg_ids_of(changed));
    const char *name = is_copying(drag)                    ? _("Duplicate")
                       : drag->hold.kind == LDG_DRAG_MOVE  ? _("Move")
                       : drag->hold.kind == LDG_DRAG_SCALE ? _("Scale")
                                                           : _("Rotate");
    if (ldg_session_commit(drag->session, edit, name) && is_copying(drag))
        ldg_session_set_selected(drag->session, ldg_ids_of(changed));
}

/* ---- What it shows ---- */

static void draw_reading(const LdgTransformDrag *self, cairo_t *cr)
{
    if (self->hold.kind == LDG_DRAG_MOVE)
        ldg_draw_label(cr, self->point, "%.10g, %.10g", ldg_label_number(self->motion.offset.x),
                       ldg_label_number(self->motion.offset.y));
    else if (self->hold.kind == LDG_DRAG_SCALE)
        ldg_draw_label(cr, self->point, "%.10g × %.10g",
                       ldg_label_number(llround(self->result.half.x * 2 * LDG_PIXEL)),
                       ldg_label_number(llround(self->result.half.y * 2 * LDG_PIXEL)));
    else
        ldg_draw_label(cr, self->point, "%.10g°", ldg_label_number(self->result.rotation));
}

void ldg_transform_drag_draw(const LdgTransformDrag *drag, cairo_t *cr)
{
    LdgView view = view_of(drag);
    if (is_previewed(drag))
        ldg_add_item_outlines(drag->bench, cr, request_snap(drag).ignored);
    if (drag->hold.kind != LDG_DRAG_MOVE || drag->shape->count > 1) {
        LdgVector corners[4];
        ldg_transform_box_get_corners(drag->result, corners);
        for (size_t i = 0; i < G_N_ELEMENTS(corners); i++)
            corners[i] = ldg_view_from_world(view, corners[i]);
        ldg_add_lines(cr, corners, G_N_ELEMENTS(corners), true);
    }
    ldg_stroke_outline(cr, LDG_OUTLINE_PLAIN);
    if (drag->hold.kind == LDG_DRAG_ROTATE) {
        const LdgVector arm[] = {ldg_view_from_world(view, drag->box.middle), drag->point};
        ldg_add_lines(cr, arm, G_N_ELEMENTS(arm), false);
        ldg_stroke_outline(cr, LDG_OUTLINE_GUIDE);
        ldg_draw_round_handle(cr, arm[0], LDG_HANDLE_SELECTED);
    }
    ldg_draw_snap(cr, view, drag->snap);
    draw_reading(drag, cr);
}

const char *ldg_transform_drag_get_cursor(const LdgTransformDrag *drag)
{
    LdgGrip grip = drag->hold.grip;
    if (drag->hold.kind == LDG_DRAG_SCALE)
        return ldg_transform_box_get_cursor(drag->box,
                                            (LdgGrip){drag->motion.scale_x < 0 ? -grip.x : grip.x,
                                                      drag->motion.scale_y < 0 ? -grip.y : grip.y});
    if (drag->hold.kind == LDG_DRAG_ROTATE)
        return LDG_ROTATE_CURSOR;
    return is_copying(drag) ? "copy" : "move";
}
