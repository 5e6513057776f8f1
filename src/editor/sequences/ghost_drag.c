#include "ghost_drag.h"

#include "fixed.h"
#include "handles.h"
#include "messages.h"
#include "plane.h"
#include "snapping.h"
#include "step_words.h"

#include <math.h>

#define MAGNET 6.0 /* on the canvas: so near, a goal comes into line with another */
#define ROUND_SCALE 0.05
#define FINE_SCALE 0.001
#define LEAST_LEVER (LDG_PIXEL / 2.0) /* a side that is nearer to the pivot cannot scale */

struct LdgGhostDrag {
    LdgBench *bench;
    LdgSequencer *sequencer;
    LdgItemSequence *motion; /* as it found it */
    LdgTransformBox frame;
    uint32_t layer;
    LdgGhostHit hit;
    LdgBeat beat;
    bool adds;
    LdgTransform pose;
    LdgPoint start;

    double bearing, turned; /* degrees: of the pointer from the pivot, and the sum of its changes */
    LdgVector point;
    LdgSnap snap;
    char *label;
};

static LdgView view_of(const LdgGhostDrag *self)
{
    return ldg_bench_get_view(self->bench, self->layer);
}

/* From the ghost's pivot to a place, along axes that are turned by `angle`. */
static LdgVector find_lever(const LdgGhostDrag *self, LdgPoint place, LdgAngle angle)
{
    double x = (double)place.x - self->motion->pivot.x - self->pose.position.x;
    double y = (double)place.y - self->motion->pivot.y - self->pose.position.y;
    LdgAffine back = ldg_affine_turn(-angle);
    return (LdgVector){back.xx * x + back.xy * y, back.yx * x + back.yy * y};
}

static double find_bearing(const LdgGhostDrag *self, LdgPoint place)
{
    LdgVector lever = find_lever(self, place, 0);
    return atan2(lever.y, lever.x) * 180 / G_PI;
}

LdgGhostDrag *ldg_ghost_drag_new(LdgBench *bench, const LdgStepGhosts *ghosts, LdgGhostHit hit,
                                 LdgTransform pose, LdgPoint place, bool adds)
{
    LdgGhostDrag *self = g_new(LdgGhostDrag, 1);
    *self = (LdgGhostDrag){.bench = bench,
                           .sequencer = ldg_session_get_sequencer(ldg_bench_get_session(bench)),
                           .motion = ldg_item_sequence_copy(ghosts->motion),
                           .frame = ghosts->frame,
                           .layer = ghosts->layer,
                           .hit = hit,
                           .beat = ldg_step_ghost(ghosts, hit.ghost)->beat,
                           .adds = adds || hit.ghost == 0,
                           .pose = pose,
                           .start = place};
    self->bearing = find_bearing(self, place);
    return self;
}

void ldg_ghost_drag_free(LdgGhostDrag *drag)
{
    ldg_item_sequence_free(drag->motion);
    g_free(drag->label);
    g_free(drag);
}

/* ---- Goals ---- */

static LdgFixed in_whole_pixels(int64_t length)
{
    return ldg_clamp(ldg_div_round(length, LDG_PIXEL) * LDG_PIXEL, -LDG_WORLD_EXTENT,
                     LDG_WORLD_EXTENT);
}

static LdgFixed measure_magnet(const LdgGhostDrag *self)
{
    return (LdgFixed)fmin(MAGNET * LDG_PIXEL / view_of(self).scale, LDG_WORLD_EXTENT);
}

static bool attract(LdgFixed *value, LdgFixed to, LdgFixed reach)
{
    bool is_near = ABS((int64_t)*value - to) <= reach;
    *value = is_near ? to : *value;
    return is_near;
}

/* By the ghost's corners. */
static LdgPoint snap_way(LdgGhostDrag *self, LdgPoint way, GdkModifierType modifiers)
{
    LdgTransform pose = self->pose;
    pose.position = way;
    LdgShift shift = ldg_motion_shift(self->motion, pose);
    LdgVector corners[4];
    LdgPoint places[4];
    ldg_transform_box_get_corners(self->frame, corners);
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
        places[i] = ldg_shift_point(&shift, ldg_place_at((LdgView){.scale = 1}, corners[i]));
    LdgSnapRequest request = {.layer = self->layer,
                              .modifiers = modifiers,
                              .ignored = ldg_sequencer_get_convoy(self->sequencer)};
    size_t chosen = 0;
    self->snap = ldg_snap_together(self->bench, &request, places, G_N_ELEMENTS(places), &chosen);
    return (LdgPoint){way.x + (self->snap.place.x - places[chosen].x),
                      way.y + (self->snap.place.y - places[chosen].y)};
}

/* Being level with the goal before, or straight above it, counts for more than any other snap. */
static LdgPoint find_way(LdgGhostDrag *self, LdgPoint place, LdgPoint before,
                         GdkModifierType modifiers)
{
    LdgPoint way = {in_whole_pixels((int64_t)self->pose.position.x + place.x - self->start.x),
                    in_whole_pixels((int64_t)self->pose.position.y + place.y - self->start.y)};
    LdgPoint goal = snap_way(self, way, modifiers), snapped = goal;
    LdgFixed reach = modifiers & GDK_CONTROL_MASK ? 0 : measure_magnet(self);
    bool is_level = ABS((int64_t)way.x - before.x) > ABS((int64_t)way.y - before.y);
    if (modifiers & GDK_SHIFT_MASK)
        way = is_level ? (LdgPoint){way.x, before.y} : (LdgPoint){before.x, way.y};
    if (attract(&way.x, before.x, reach) || attract(&way.x, 0, reach))
        goal.x = way.x;
    if (attract(&way.y, before.y, reach) || attract(&way.y, 0, reach))
        goal.y = way.y;
    self->snap.place = ldg_point_plus(self->snap.place, ldg_point_minus(goal, snapped));
    return goal;
}

/* It counts on past a whole turn. */
static LdgAngle find_angle(LdgGhostDrag *self, LdgPoint place, GdkModifierType modifiers)
{
    double bearing = find_bearing(self, place);
    self->turned += remainder(bearing - self->bearing, 360);
    self->bearing = bearing;
    double unit = modifiers & GDK_SHIFT_MASK ? LDG_ROUND_ANGLE : LDG_DEGREE;
    double angle = round((self->pose.rotation + self->turned * LDG_DEGREE) / unit) * unit;
    return (LdgAngle)CLAMP(angle, -INT32_MAX, INT32_MAX);
}

static LdgScale scale_by(LdgScale scale, double factor, GdkModifierType modifiers)
{
    double unit = (modifiers & GDK_CONTROL_MASK ? FINE_SCALE : ROUND_SCALE) * LDG_SCALE_ONE;
    return factor == 1
               ? scale
               : (LdgScale)lround(CLAMP(round(scale * factor / unit), 1, 1e5) * round(unit));
}

static void find_scale(const LdgGhostDrag *self, LdgPoint place, GdkModifierType modifiers,
                       LdgTransform *goal)
{
    LdgAngle axes = self->motion->axis + self->pose.rotation;
    LdgVector from = find_lever(self, self->start, axes), to = find_lever(self, place, axes);
    double least = fmax(LEAST_LEVER, measure_magnet(self));
    bool has_x = self->hit.grip.x && fabs(from.x) > least;
    bool has_y = self->hit.grip.y && fabs(from.y) > least;
    LdgVector factors = {has_x ? to.x / from.x : 1, has_y ? to.y / from.y : 1};
    if (modifiers & GDK_SHIFT_MASK)
        factors.x = factors.y =
            has_x && (!has_y || fabs(from.x) > fabs(from.y)) ? factors.x : factors.y;
    goal->scale_x = scale_by(self->pose.scale_x, factors.x, modifiers);
    goal->scale_y = scale_by(self->pose.scale_y, factors.y, modifiers);
}

/* The corners, the sides' middles and the middle of the convoy attract it. */
static LdgPoint find_pivot(LdgGhostDrag *self, LdgPoint place, GdkModifierType modifiers)
{
    for (int i = 0; i < 9 && !(modifiers & GDK_CONTROL_MASK); i++) {
        LdgGrip grip = {i % 3 - 1, i / 3 - 1};
        LdgVector own = {grip.x * self->frame.half.x, grip.y * self->frame.half.y};
        LdgPoint spot =
            ldg_place_at((LdgView){.scale = 1}, ldg_transform_box_to_world(self->frame, own));
        if (ldg_point_distance(spot, place) <= measure_magnet(self)) {
            self->snap = (LdgSnap){LDG_SNAPPED_TO_VERTEX, spot};
            return spot;
        }
    }
    LdgSnapRequest request = {.layer = self->layer, .modifiers = modifiers};
    size_t chosen = 0;
    place = (LdgPoint){in_whole_pixels(place.x), in_whole_pixels(place.y)};
    self->snap = ldg_snap_together(self->bench, &request, &place, 1, &chosen);
    return self->snap.place;
}

/* ---- Previews ---- */

/* Gives the step that has the goal. */
static uint32_t aim(LdgGhostDrag *self, LdgItemSequence *motion, LdgPoint place,
                    GdkModifierType modifiers)
{
    LdgAction action = self->hit.part == LDG_GHOST_KNOB   ? LDG_ACTION_ROTATE
                       : self->hit.part == LDG_GHOST_GRIP ? LDG_ACTION_SCALE
                                                          : LDG_ACTION_MOVE;
    uint32_t step = self->beat.first;
    if (self->adds)
        step = ldg_sequence_add_step(motion, self->hit.ghost ? step : LDG_NO_INDEX, action);
    if (step == LDG_NO_INDEX)
        return step;
    if (motion->step_count == 1 && self->adds && action == LDG_ACTION_ROTATE) {
        motion->play = LDG_PLAY_BACK_AND_FORTH; /* a swing, where the button would give a spin */
        motion->steps[step].easing = LDG_EASING_IN_OUT;
    }
    LdgTransform goal = self->pose;
    if (action == LDG_ACTION_MOVE)
        goal.position =
            find_way(self, place, ldg_sequence_pose_before(motion, step).position, modifiers);
    else if (action == LDG_ACTION_ROTATE)
        goal.rotation = find_angle(self, place, modifiers);
    else
        find_scale(self, place, modifiers, &goal);
    return ldg_sequence_aim_beat(motion, step, action, goal);
}

void ldg_ghost_drag_update(LdgGhostDrag *drag, const LdgPointer *pointer)
{
    g_autoptr(LdgItemSequence) motion = ldg_item_sequence_copy(drag->motion);
    LdgPoint place = ldg_place_at(view_of(drag), pointer->point);
    uint32_t step = ldg_sequencer_get_step(drag->sequencer);
    drag->point = pointer->point;
    g_clear_pointer(&drag->label, g_free);
    if (drag->hit.part == LDG_GHOST_PIVOT) {
        motion->pivot = find_pivot(drag, place, pointer->modifiers);
        drag->label = g_strdup_printf(_("Pivot at %.10g, %.10g"), ldg_label_number(motion->pivot.x),
                                      ldg_label_number(motion->pivot.y));
    } else {
        step = aim(drag, motion, place, pointer->modifiers);
        drag->label =
            step == LDG_NO_INDEX ? NULL : ldg_describe_sequence_step(&motion->steps[step]);
    }
    ldg_sequencer_preview(drag->sequencer, motion, step);
}

void ldg_ghost_drag_finish(LdgGhostDrag *drag)
{
    ldg_session_keep_preview(ldg_bench_get_session(drag->bench), drag->hit.part == LDG_GHOST_PIVOT
                                                                     ? _("Move Pivot")
                                                                 : drag->adds ? _("Add Step")
                                                                              : _("Change Step"));
}

void ldg_ghost_drag_draw(const LdgGhostDrag *drag, cairo_t *cr)
{
    ldg_draw_snap(cr, view_of(drag), drag->snap);
    if (drag->label)
        ldg_draw_label(cr, drag->point, "%s", drag->label);
}
