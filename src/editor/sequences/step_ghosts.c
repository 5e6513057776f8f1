#include "step_ghosts.h"

#include "fixed.h"
#include "handles.h"
#include "item_geometry.h"
#include "loose.h"
#include "sequences.h"
#include "step_words.h"

#include <math.h>

#define BADGE_RADIUS 8.0
#define PIVOT_RADIUS 6.0
#define SHORTEST_SIDE 24.0 /* half the length of a side that has room for a handle */
#define MOST_PICTURED 24   /* later ghosts are only outlines */
#define MOST_OUTLINED 64   /* a larger convoy is outlined by its box */
#define ART_OPACITY 0.3    /* twice that for the current one */
#define SAMPLES 48         /* along the way of one step */
#define BEADS 8            /* the same, for those that show its pace */
#define INK 0x14101cffU
#define CASING 0x0b122090U

static LdgArea canvas_area(const LdgStepGhosts *self)
{
    return (LdgArea){0, 0, self->camera.size.x, self->camera.size.y};
}

static LdgPoint to_place(LdgVector px)
{
    return ldg_place_at((LdgView){.scale = 1}, px);
}

static LdgVector find_pivot(const LdgStepGhosts *self)
{
    return ldg_view_from_point(self->view, self->motion->pivot);
}

static double distance(LdgVector a, LdgVector b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

/* ---- Making them ---- */

static LdgTransformBox measure_frame(const LdgStepGhosts *self)
{
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(LdgPoint));
    for (guint i = 0; i < self->convoy->len; i++) {
        const LdgDocument *document = self->sketch->document;
        g_autoptr(GArray) outline = ldg_item_outline(
            document, ldg_document_locate(document, g_array_index(self->convoy, LdgId, i), NULL));
        g_array_append_vals(places, outline->data, outline->len);
    }
    return ldg_transform_box_around((LdgPoint *)(void *)places->data, places->len,
                                    self->motion->axis);
}

static void list_meshes(const LdgStepGhosts *self, GArray *meshes)
{
    g_autoptr(GArray) located =
        ldg_document_locate_all(self->sketch->document, ldg_ids_of(self->convoy));
    for (guint i = 0; i < located->len; i++) {
        LdgLocatedItem at = g_array_index(located, LdgLocatedItem, i);
        uint32_t layer = at.location.layer;
        g_autoptr(GPtrArray) cutouts = ldg_sketch_list_with_films(
            self->sketch, layer, ldg_sketch_find_cutout(self->sketch, layer, at.item));
        for (guint n = 0; n < cutouts->len; n++) {
            const LdgCutout *cutout = cutouts->pdata[n];
            for (uint32_t m = 0; m < cutout->mesh_count; m++) {
                LdgTintedMesh mesh = {&cutout->meshes[m],
                                      ldg_sketch_layer_tint(self->sketch, layer)};
                g_array_append_val(meshes, mesh);
            }
        }
    }
}

/* It has its place in the canvas's units. NULL if none of it is in view. */
static cairo_surface_t *draw_art(const LdgStepGhosts *self, const GArray *meshes,
                                 const LdgShift *shift)
{
    const LdgTintedMesh *all = (const void *)meshes->data;
    LdgBox box = LDG_EMPTY_BOX;
    for (guint i = 0; i < meshes->len; i++)
        box = ldg_box_union(box, all[i].mesh->mesh.bounds);
    LdgArea at = ldg_view_from_box(self->view, ldg_shift_box(shift, box));
    LdgVector corner = {fmax(floor(at.left), 0), fmax(floor(at.top), 0)};
    double width = fmin(ceil(at.right), self->camera.size.x) - corner.x;
    double height = fmin(ceil(at.bottom), self->camera.size.y) - corner.y;
    if (width <= 0 || height <= 0)
        return NULL;
    int density = self->camera.density;
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)width * density,
                                                        (int)height * density);
    ldg_draw_shifted_meshes(
        image, all, meshes->len, shift, self->sketch->document->filter,
        (LdgView){ldg_view_to_world(self->view, corner), self->view.scale * density});
    cairo_surface_set_device_scale(image, density, density);
    cairo_surface_set_device_offset(image, -corner.x * density, -corner.y * density);
    return image;
}

static bool is_taken(const LdgStepGhosts *self, LdgVector point)
{
    for (guint i = 1; i < self->ghosts->len; i++)
        if (distance(point, ldg_step_ghost(self, i)->badge) < 2 * BADGE_RADIUS)
            return true;
    return ldg_sequence_uses_pivot(self->motion) &&
           distance(point, find_pivot(self)) < 2 * BADGE_RADIUS;
}

static void add_ghost(LdgStepGhosts *self, LdgBeat beat, const GArray *meshes)
{
    LdgStepGhost ghost = {.beat = beat, .pose = ldg_sequence_pose_before(self->motion, beat.end)};
    ghost.shift = ldg_motion_shift(self->motion, ghost.pose);
    LdgPoint middle = ldg_shift_point(&ghost.shift, to_place(self->frame.middle));
    LdgTransformBox box = {{ldg_in_pixels(middle.x), ldg_in_pixels(middle.y)},
                           {self->frame.half.x * ghost.pose.scale_x / LDG_SCALE_ONE,
                            self->frame.half.y * ghost.pose.scale_y / LDG_SCALE_ONE},
                           self->frame.rotation + ghost.pose.rotation};
    ghost.box = ldg_transform_box_show(box, self->view);
    ghost.badge = ghost.box.middle;
    while (is_taken(self, ghost.badge))
        ghost.badge.x += 2 * BADGE_RADIUS + 2;
    if (beat.end > 0 && self->ghosts->len <= MOST_PICTURED)
        ghost.art = draw_art(self, meshes, &ghost.shift);
    g_array_append_val(self->ghosts, ghost);
}

static bool goes_somewhere(const LdgItemSequence *motion, LdgBeat beat)
{
    for (uint32_t i = beat.first; i < beat.end; i++)
        if (motion->steps[i].action < LDG_ACTION_WAIT)
            return true;
    return false;
}

static void clear_ghost(void *ghost)
{
    cairo_surface_destroy(((LdgStepGhost *)ghost)->art);
}

LdgStepGhosts *ldg_step_ghosts_new(LdgSequencer *sequencer, const LdgSketch *sketch,
                                   LdgCamera camera)
{
    const LdgItemSequence *motion = ldg_sequencer_get_motion(sequencer);
    if (!motion)
        return NULL;
    LdgIds convoy = ldg_sequencer_get_convoy(sequencer);
    LdgLocation location;
    ldg_document_locate(sketch->document, convoy.ids[0], &location);
    LdgStepGhosts *self = g_new(LdgStepGhosts, 1);
    *self = (LdgStepGhosts){
        .sketch = ldg_sketch_ref(sketch),
        .camera = camera,
        .layer = location.layer,
        .view =
            ldg_sketch_layer_view(sketch, location.layer, ldg_camera_view(camera), camera.middle),
        .motion = ldg_item_sequence_copy(motion),
        .convoy =
            g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(LdgId)), convoy.ids, convoy.count),
        .ghosts = g_array_new(FALSE, FALSE, sizeof(LdgStepGhost)),
    };
    g_array_set_clear_func(self->ghosts, clear_ghost);
    self->frame = measure_frame(self);
    g_autoptr(GArray) meshes = g_array_new(FALSE, FALSE, sizeof(LdgTintedMesh));
    list_meshes(self, meshes);
    LdgBeat beat = {0, 0};
    add_ghost(self, beat, meshes);
    while (beat.end < motion->step_count) {
        beat = ldg_sequence_find_beat(motion, beat.end);
        if (goes_somewhere(motion, beat))
            add_ghost(self, beat, meshes);
    }
    return self;
}

void ldg_step_ghosts_free(LdgStepGhosts *ghosts)
{
    g_array_unref(ghosts->ghosts);
    g_array_unref(ghosts->convoy);
    ldg_item_sequence_free(ghosts->motion);
    ldg_sketch_unref(ghosts->sketch);
    g_free(ghosts);
}

/* ---- Picking ---- */

/* The one that has the handles, or LDG_NO_INDEX. */
static uint32_t find_current(const LdgStepGhosts *self, uint32_t step)
{
    for (guint i = 1; i < self->ghosts->len; i++)
        if (step >= ldg_step_ghost(self, i)->beat.first && step < ldg_step_ghost(self, i)->beat.end)
            return i;
    return self->ghosts->len == 1 ? 0 : LDG_NO_INDEX;
}

static bool holds(const LdgStepGhosts *self, uint32_t ghost, LdgVector point)
{
    LdgTransformBox box = ldg_step_ghost(self, ghost)->box;
    LdgVector own = ldg_transform_box_from_world(box, point);
    return fabs(own.x) <= box.half.x && fabs(own.y) <= box.half.y;
}

static LdgGhostHit pick_handle(const LdgStepGhosts *self, uint32_t ghost, LdgVector point)
{
    LdgTransformBox box = ldg_step_ghost(self, ghost)->box;
    LdgVector root, knob = ldg_transform_box_place_knob(box, canvas_area(self), &root);
    LdgGrip grip = ldg_transform_box_find_grip(box, point);
    LdgGhostPart part = ldg_hits_handle(knob, point) ? LDG_GHOST_KNOB
                        : grip.x || grip.y           ? LDG_GHOST_GRIP
                        : holds(self, ghost, point)  ? LDG_GHOST_BODY
                                                     : LDG_GHOST_NOTHING;
    return (LdgGhostHit){part, ghost, grip};
}

LdgGhostHit ldg_step_ghosts_pick(const LdgStepGhosts *ghosts, uint32_t current, LdgVector point)
{
    if (ldg_sequence_uses_pivot(ghosts->motion) && ldg_hits_handle(find_pivot(ghosts), point))
        return (LdgGhostHit){.part = LDG_GHOST_PIVOT};
    for (guint i = 1; i < ghosts->ghosts->len; i++)
        if (distance(point, ldg_step_ghost(ghosts, i)->badge) <= BADGE_RADIUS)
            return (LdgGhostHit){.part = LDG_GHOST_BODY, .ghost = i};
    uint32_t handled = find_current(ghosts, current);
    LdgGhostHit hit =
        handled == LDG_NO_INDEX ? (LdgGhostHit){0} : pick_handle(ghosts, handled, point);
    for (guint i = ghosts->ghosts->len; i-- > 0 && hit.part == LDG_GHOST_NOTHING;)
        if (holds(ghosts, i, point))
            hit = (LdgGhostHit){.part = LDG_GHOST_BODY, .ghost = i};
    return hit;
}

/* ---- Drawing ---- */

static void add_box(cairo_t *cr, LdgTransformBox box)
{
    LdgVector corners[4];
    ldg_transform_box_get_corners(box, corners);
    ldg_add_lines(cr, corners, G_N_ELEMENTS(corners), true);
}

static void add_outlines(cairo_t *cr, const LdgStepGhosts *self, const LdgStepGhost *ghost)
{
    if (self->convoy->len > MOST_OUTLINED / self->ghosts->len + 1) {
        add_box(cr, ghost->box);
        return;
    }
    for (guint i = 0; i < self->convoy->len; i++) {
        const LdgDocument *document = self->sketch->document;
        g_autoptr(GArray) outline = ldg_item_outline(
            document, ldg_document_locate(document, g_array_index(self->convoy, LdgId, i), NULL));
        ldg_shift_points(&ghost->shift, outline);
        ldg_add_outline(cr, self->view, (LdgPoint *)(void *)outline->data, outline->len, true);
    }
}

/* Of the convoy's middle through one beat, with beads at equal times. */
static void draw_leg(cairo_t *cr, const LdgStepGhosts *self, LdgBeat beat)
{
    const LdgItemSequence *motion = self->motion;
    LdgSequence sequence = {.steps = motion->steps,
                            .step_count = beat.end,
                            .pivot = motion->pivot,
                            .axis = motion->axis};
    int64_t start = motion->steps[beat.first].start, end = start;
    for (uint32_t i = beat.first; i < beat.end; i++)
        end = MAX(end, motion->steps[i].start + motion->steps[i].ticks);
    LdgVector points[SAMPLES + 1];
    for (int i = 0; i <= SAMPLES; i++) {
        int64_t time = end > start ? start + (end - start) * i / SAMPLES : start - (i == 0);
        LdgShift shift = ldg_sequence_shift_at(&sequence, (int32_t)time);
        points[i] =
            ldg_view_from_point(self->view, ldg_shift_point(&shift, to_place(self->frame.middle)));
    }
    LdgArea area = ldg_pen_area(cr, 4);
    LdgColor color = ldg_action_get_color(motion->steps[beat.first].action);
    for (int i = 0; i < SAMPLES; i++)
        ldg_pen_add_line(cr, area, points[i], points[i + 1]);
    ldg_pen_stroke_cased(cr, color, 2, CASING, 0.75);
    for (int i = 0; i <= SAMPLES; i += SAMPLES / BEADS) {
        cairo_new_sub_path(cr);
        if (ldg_area_holds(area, points[i]))
            cairo_arc(cr, points[i].x, points[i].y, 1.25, 0, 2 * G_PI);
    }
    ldg_pen_stroke_cased(cr, color, 3, CASING, 0.75);
}

static void draw_badge(cairo_t *cr, PangoLayout *layout, const LdgStepGhosts *self,
                       const LdgStepGhost *ghost, bool is_current)
{
    if (!ldg_area_holds(ldg_pen_area(cr, BADGE_RADIUS), ghost->badge))
        return;
    cairo_new_path(cr);
    cairo_arc(cr, ghost->badge.x, ghost->badge.y, BADGE_RADIUS, 0, 2 * G_PI);
    ldg_pen_set_color(cr, ldg_action_get_color(self->motion->steps[ghost->beat.first].action));
    cairo_fill_preserve(cr);
    ldg_pen_stroke_cased(cr, is_current ? LDG_WHITE : INK, is_current ? 2 : 1, CASING, is_current);
    g_autofree char *number = g_strdup_printf("%u", ghost->beat.first + 1);
    int width, height;
    pango_layout_set_text(layout, number, -1);
    pango_layout_get_pixel_size(layout, &width, &height);
    cairo_move_to(cr, ghost->badge.x - width / 2.0, ghost->badge.y - height / 2.0);
    ldg_pen_set_color(cr, INK);
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

static void draw_handles(cairo_t *cr, const LdgStepGhosts *self, LdgTransformBox box,
                         LdgGhostHit hovered)
{
    LdgVector stalk[2];
    stalk[1] = ldg_transform_box_place_knob(box, canvas_area(self), &stalk[0]);
    add_box(cr, box);
    ldg_add_lines(cr, stalk, G_N_ELEMENTS(stalk), false);
    ldg_stroke_outline(cr, LDG_OUTLINE_PLAIN);
    ldg_draw_round_handle(cr, stalk[1],
                          hovered.part == LDG_GHOST_KNOB ? LDG_HANDLE_HOVERED : LDG_HANDLE_PLAIN);
    for (int i = 0; i < 9; i++) {
        LdgGrip grip = {i % 3 - 1, i / 3 - 1};
        bool is_hovered =
            hovered.part == LDG_GHOST_GRIP && hovered.grip.x == grip.x && hovered.grip.y == grip.y;
        if ((grip.x || box.half.x >= SHORTEST_SIDE) && (grip.y || box.half.y >= SHORTEST_SIDE) &&
            (grip.x || grip.y))
            ldg_draw_square_handle(cr, ldg_transform_box_place_grip(box, grip, canvas_area(self)),
                                   is_hovered ? LDG_HANDLE_HOVERED : LDG_HANDLE_PLAIN);
    }
}

static void draw_pivot(cairo_t *cr, LdgVector at, bool is_hovered)
{
    const double arm = PIVOT_RADIUS + 3;
    if (!ldg_area_holds(ldg_pen_area(cr, arm), at))
        return;
    cairo_new_path(cr);
    cairo_arc(cr, at.x, at.y, PIVOT_RADIUS, 0, 2 * G_PI);
    cairo_move_to(cr, at.x - arm, at.y);
    cairo_line_to(cr, at.x + arm, at.y);
    cairo_move_to(cr, at.x, at.y - arm);
    cairo_line_to(cr, at.x, at.y + arm);
    ldg_pen_stroke_cased(cr, LDG_WHITE, is_hovered ? 2.5 : 1.5, CASING, 1);
}

void ldg_draw_step_ghosts(cairo_t *cr, const LdgStepGhosts *ghosts, uint32_t current,
                          LdgGhostHit hovered)
{
    uint32_t handled = find_current(ghosts, current);
    for (guint i = 0; i < ghosts->ghosts->len; i++) {
        const LdgStepGhost *ghost = ldg_step_ghost(ghosts, i);
        if (ghost->art) {
            cairo_set_source_surface(cr, ghost->art, 0, 0);
            cairo_paint_with_alpha(cr, i == handled ? 2 * ART_OPACITY : ART_OPACITY);
        }
        add_outlines(cr, ghosts, ghost);
        bool is_hovered = hovered.part == LDG_GHOST_BODY && hovered.ghost == i;
        ldg_stroke_outline(cr, is_hovered ? LDG_OUTLINE_HOVERED
                               : i == 0   ? LDG_OUTLINE_PLAIN
                                          : LDG_OUTLINE_GUIDE);
    }
    for (guint i = 1; i < ghosts->ghosts->len; i++)
        draw_leg(cr, ghosts, ldg_step_ghost(ghosts, i)->beat);
    if (handled != LDG_NO_INDEX)
        draw_handles(cr, ghosts, ldg_step_ghost(ghosts, handled)->box, hovered);
    g_autoptr(PangoLayout) layout = ldg_pen_new_layout(cr, 10, 40);
    for (guint i = 1; i < ghosts->ghosts->len; i++)
        draw_badge(cr, layout, ghosts, ldg_step_ghost(ghosts, i), i == handled);
    if (ldg_sequence_uses_pivot(ghosts->motion))
        draw_pivot(cr, find_pivot(ghosts), hovered.part == LDG_GHOST_PIVOT);
}
