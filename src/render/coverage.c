/* A mask starts full, and solids and cones are rubbed out of it. */
#include "coverage.h"

#include "fan.h"
#include "scenery.h"

#include <math.h>

#define LONGEST_SIDE 8000.0 /* cells */
#define LOOK_SPACING                                                                               \
    (3 * LDG_PIXEL) /* between two looks along a lap, or a cell if that is more                    \
                     */
#define GROUND_CELLS 4.0
#define HATCH 8

#define VEIL 0x2a0a4a40
#define LIGHT_STRIPE 0xd9a0ff80
#define DARK_STRIPE 0x2a0a4a70
#define GROUND 0xff4fd8ff

bool ldg_level_has_sight(const LdgLevel *level)
{
    const LdgContents *contents = ldg_level_contents(level);
    for (uint32_t i = 0; i < contents->character_count; i++)
        if (contents->characters[i].sight.range > 0)
            return true;
    return false;
}

/* ---- Looks ---- */

static bool is_far(LdgPoint a, LdgPoint b, double spacing)
{
    return hypot(a.x - b.x, a.y - b.y) >= spacing;
}

/* Where it stops, turns or reaches a peak, it sees what it sees from nowhere else. */
static bool is_extreme(LdgFrame before, LdgFrame now, LdgFrame after)
{
    return now.facing != before.facing || now.facing != after.facing ||
           ldg_sign(now.position.x - before.position.x) !=
               ldg_sign(after.position.x - now.position.x) ||
           ldg_sign(now.position.y - before.position.y) !=
               ldg_sign(after.position.y - now.position.y);
}

static void add_looks(GArray *cones, const LdgLevel *level, const LdgCharacter *character,
                      LdgBox box, double spacing)
{
    LdgPoint last = {0, 0};
    for (int64_t tick = 0; tick < MAX(character->track_ticks, 1); tick++) {
        LdgFrame frame = ldg_character_frame(level, character, tick);
        if (tick > 0 && !is_far(frame.position, last, spacing) &&
            !is_extreme(ldg_character_frame(level, character, tick - 1), frame,
                        ldg_character_frame(level, character, tick + 1)))
            continue;
        last = frame.position;
        LdgCone cone = ldg_cone_at(&character->movement, character->sight, frame);
        if (ldg_boxes_meet(ldg_cone_bounds(cone), box))
            g_array_append_val(cones, cone);
    }
}

/* Every 2^n-th look for ever smaller n, so that work that runs out has been shared evenly. Returns
 * whether it took them all. */
static bool rub_out_looks(cairo_t *cr, LdgScene scene, const GArray *cones, LdgView view,
                          uint64_t work, GCancellable *cancellable)
{
    uint64_t done = 0;
    for (guint stride = 1U << 30; stride > 0; stride /= 2) {
        for (guint i = stride - 1; i < cones->len; i += 2 * stride) {
            if (done >= work || g_cancellable_is_cancelled(cancellable))
                return false;
            done += ldg_add_fan(cr, scene, g_array_index(cones, LdgCone, i), view);
            LdgArea box;
            cairo_path_extents(cr, &box.left, &box.top, &box.right, &box.bottom);
            done += (uint64_t)((box.right - box.left) * (box.bottom - box.top) / 256);
            cairo_fill(cr);
        }
    }
    return true;
}

/* ---- The level ---- */

/* Its bounds, and room for a character to stand and jump on top of them. */
static void fill_level(cairo_t *cr, const LdgContents *contents, LdgView view)
{
    LdgBox bounds = contents->bounds;
    if (ldg_box_is_empty(bounds))
        return;
    LdgFixed room = 0;
    for (uint32_t i = 0; i < contents->character_count; i++) {
        const LdgMovement *movement = &contents->characters[i].movement;
        room = MAX(room, movement->height + movement->jump_height);
    }
    bounds.top -= room;
    const LdgPoint corners[] = {{bounds.left, bounds.top},
                                {bounds.right, bounds.top},
                                {bounds.right, bounds.bottom},
                                {bounds.left, bounds.bottom}};
    ldg_pen_add_outline(cr, ldg_pen_area(cr, 1), corners, G_N_ELEMENTS(corners), view);
    cairo_fill(cr);
}

static void rub_out_solids(cairo_t *cr, LdgScene scene, LdgBox box, LdgView view)
{
    LdgArea area = ldg_pen_area(cr, 1);
    uint32_t cursor = 0;
    for (const LdgPiece *piece; (piece = ldg_next_solid(scene, box, &cursor));) {
        ldg_pen_add_outline(cr, area, ldg_piece_points(scene.world, piece), piece->point_count,
                            view);
        cairo_fill(cr);
    }
}

static LdgAngle find_steepest_slope(const LdgContents *contents)
{
    LdgAngle slope = contents->character_count ? 0 : ldg_default_movement().max_slope;
    for (uint32_t i = 0; i < contents->character_count; i++)
        slope = MAX(slope, contents->characters[i].movement.max_slope);
    return slope;
}

/* A band over each face that someone could stand on. One that is buried has no open space there. */
static void fill_ground(cairo_t *cr, const LdgLevel *level, LdgBox box, LdgView view)
{
    const LdgWorld *world = ldg_level_world(level);
    double steepest = tan((find_steepest_slope(ldg_level_contents(level)) + 5) * G_PI / 180000);
    LdgFixed band = (LdgFixed)fmin(GROUND_CELLS / view.scale * LDG_PIXEL, LDG_WORLD_EXTENT);
    LdgArea area = ldg_pen_area(cr, 1);
    uint32_t cursor = 0, index;
    while ((index = ldg_box_tree_next(&world->tree, box, &cursor)) != LDG_NO_INDEX) {
        const LdgPiece *piece = ldg_world_piece(world, index);
        const LdgPoint *points = ldg_piece_points(world, piece);
        for (uint32_t i = 0; ldg_piece_is_firm(piece) && i + 1 < piece->point_count; i++) {
            LdgPoint a = points[i], b = points[i + 1];
            if (b.x <= a.x || ldg_abs(b.y - a.y) > steepest * (b.x - a.x))
                continue;
            ldg_pen_add_outline(cr, area, (LdgPoint[]){a, b, {b.x, b.y - band}, {a.x, a.y - band}},
                                4, view);
            cairo_fill(cr);
        }
    }
}

static cairo_t *begin_mask(cairo_surface_t **mask, double width, double height)
{
    *mask = cairo_image_surface_create(CAIRO_FORMAT_A8, (int)fmax(ceil(width), 1),
                                       (int)fmax(ceil(height), 1));
    cairo_t *cr = cairo_create(*mask);
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE); /* or seams would show between pieces */
    return cr;
}

LdgCoverage *ldg_coverage_new(const LdgLevel *level, LdgArea area, double scale, uint64_t work,
                              GCancellable *cancellable)
{
    double width = area.right - area.left, height = area.bottom - area.top;
    scale = fmin(scale, fmin(sqrt(LDG_COVERAGE_CELLS / (width * height)),
                             LONGEST_SIDE / fmax(width, height)));
    g_autoptr(LdgCoverage) self = g_new0(LdgCoverage, 1);
    self->view = (LdgView){{area.left, area.top}, scale};
    const LdgContents *contents = ldg_level_contents(level);
    LdgScene scene = {.world = ldg_level_world(level)};

    cairo_t *cr = begin_mask(&self->unseen, width * scale, height * scale);
    LdgBox box = ldg_box_in_view(self->view, ldg_pen_area(cr, GROUND_CELLS));
    g_autoptr(GArray) cones = g_array_new(FALSE, FALSE, sizeof(LdgCone));
    for (uint32_t i = 0; i < contents->character_count; i++)
        if (contents->characters[i].sight.range > 0)
            add_looks(cones, level, &contents->characters[i], box,
                      fmax(LOOK_SPACING, LDG_PIXEL / scale));
    fill_level(cr, contents, self->view);
    cairo_set_operator(cr, CAIRO_OPERATOR_CLEAR);
    rub_out_solids(cr, scene, box, self->view);
    self->is_rough = !rub_out_looks(cr, scene, cones, self->view, work, cancellable);
    cairo_destroy(cr);
    if (g_cancellable_is_cancelled(cancellable))
        return NULL;

    cr = begin_mask(&self->ground, width * scale, height * scale);
    fill_ground(cr, level, box, self->view);
    cairo_set_operator(cr, CAIRO_OPERATOR_IN);
    cairo_set_source_surface(cr, self->unseen, 0, 0);
    cairo_paint(cr);
    cairo_destroy(cr);
    return g_steal_pointer(&self);
}

void ldg_coverage_free(LdgCoverage *coverage)
{
    if (!coverage)
        return;
    cairo_surface_destroy(coverage->unseen);
    cairo_surface_destroy(coverage->ground);
    g_free(coverage);
}

/* ---- Drawing ---- */

static void set_hatching(cairo_t *target)
{
    cairo_surface_t *cell = cairo_surface_create_similar(cairo_get_target(target),
                                                         CAIRO_CONTENT_COLOR_ALPHA, HATCH, HATCH);
    cairo_t *cr = cairo_create(cell);
    ldg_pen_set_color(cr, VEIL);
    cairo_paint(cr);
    for (int i = 0; i < 2 * HATCH; i++) { /* two stripes, to show on any art */
        cairo_rectangle(cr, (i + i / HATCH) % HATCH, i % HATCH, 1, 1);
        ldg_pen_set_color(cr, i < HATCH ? LIGHT_STRIPE : DARK_STRIPE);
        cairo_fill(cr);
    }
    cairo_destroy(cr);
    cairo_set_source_surface(target, cell, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(target), CAIRO_EXTEND_REPEAT);
    cairo_surface_destroy(cell);
}

static void paint_through(cairo_t *cr, cairo_surface_t *mask, const cairo_matrix_t *matrix)
{
    cairo_pattern_t *pattern = cairo_pattern_create_for_surface(mask);
    cairo_pattern_set_matrix(pattern, matrix);
    cairo_pattern_set_filter(pattern, CAIRO_FILTER_NEAREST);
    cairo_mask(cr, pattern);
    cairo_pattern_destroy(pattern);
}

void ldg_draw_coverage(cairo_t *cr, const LdgCoverage *coverage, LdgView view)
{
    double scale = coverage->view.scale / view.scale;
    LdgVector corner = ldg_view_from_world(coverage->view, view.origin);
    LdgArea clip = ldg_pen_area(cr, 0);
    /* Cairo fails on a mask that is far off, or tiny. */
    if (fmax(fabs(corner.x) + clip.right * scale, fabs(corner.y) + clip.bottom * scale) > 32000)
        return;
    cairo_matrix_t matrix = {scale, 0, 0, scale, corner.x, corner.y};
    cairo_save(cr);
    set_hatching(cr);
    paint_through(cr, coverage->unseen, &matrix);
    ldg_pen_set_color(cr, GROUND);
    paint_through(cr, coverage->ground, &matrix);
    cairo_restore(cr);
}
