/* A print hangs from its bed into the ground: each stretch of the bed carries a parallelogram of
 * it, which is clipped to where its receiver wins. */
#include "imprint.h"
#include "level_build.h"

#include <math.h>

#define MOST_WORK 100000 /* of clipping one print, in the units of an LdgVisitor */
#define TOUCH 100        /* items that are so near are one ground */

/* A plain dent, in the coordinates of a picture. It points right, and is deepest under the ball of
 * the foot. It fades out from a core, which is the same shape and smaller. */
#define DENT_POINTS 7
#define DENT_CORE 0.6
static const LdgExact dent[DENT_POINTS] = {{1, 0},      {0.97, 0.5},  {0.84, 0.9}, {0.62, 1},
                                           {0.28, 0.9}, {0.07, 0.55}, {0, 0}};

typedef struct {
    LdgVisitor visitor;
    uint32_t receiver;
    LdgColor color;
    LdgExact origin, along, down; /* a picture's u, v lie at origin + u * along + v * down */
    LdgMesh *mesh;
    LdgVertex *next, *end;
} Press;

static LdgExact place_of(const Press *press, LdgExact uv)
{
    return (LdgExact){press->origin.x + uv.x * press->along.x + uv.y * press->down.x,
                      press->origin.y + uv.x * press->along.y + uv.y * press->down.y};
}

static LdgVertex vertex_at(const Press *press, LdgExact at, double strength)
{
    double x = at.x - press->origin.x, y = at.y - press->origin.y;
    double area = press->along.x * press->down.y - press->along.y * press->down.x;
    return (LdgVertex){(float)(at.x / LDG_PIXEL), (float)(at.y / LDG_PIXEL),
                       (float)((x * press->down.y - y * press->down.x) / area),
                       (float)((y * press->along.x - x * press->along.y) / area),
                       ldg_fade_color(press->color, ldg_clamp((int64_t)(strength * LDG_SCALE_ONE),
                                                              0, LDG_SCALE_ONE))};
}

/* Its strength at a point is that point's depth in `fade`. */
static void add_fan(Press *press, const LdgConvex *convex, LdgLine fade)
{
    LdgVertex corners[LDG_CONVEX_POINTS];
    for (uint32_t i = 0; i < convex->count; i++) {
        corners[i] = vertex_at(press, convex->points[i], ldg_line_depth(fade, convex->points[i]));
        if (i < 2 || press->end - press->next < 3)
            continue;
        *press->next++ = corners[0];
        *press->next++ = corners[i - 1];
        *press->next++ = corners[i];
        press->mesh->vertex_count += 3;
    }
}

#define NO_FADE ((LdgLine){0, 0, -1})

/* From nothing on the line of a rim's first two corners, to all at the third. */
static LdgLine fade_of(const LdgExact *corners)
{
    LdgLine line = ldg_line_through(corners[0], corners[1]);
    double depth = ldg_line_depth(line, corners[2]);
    return depth == 0 ? NO_FADE : (LdgLine){line.x / depth, line.y / depth, line.offset / depth};
}

static void add_cell(Press *press, LdgConvex *cell, LdgLine fade, const LdgLine *sides,
                     uint32_t side_count)
{
    for (uint32_t i = 0; i < side_count && cell->count > 0; i++)
        ldg_convex_cut(cell, sides[i], NULL);
    add_fan(press, cell, fade);
}

static void add_dent(Press *press, const LdgConvex *within)
{
    LdgLine sides[LDG_CONVEX_POINTS];
    for (uint32_t i = 0, before = within->count - 1; i < within->count; before = i++)
        sides[i] = ldg_line_through(within->points[before], within->points[i]);
    LdgConvex core, rim;
    core.count = DENT_POINTS;
    for (int i = 0; i < DENT_POINTS; i++) {
        LdgExact inner = {0.5 + (dent[i].x - 0.5) * DENT_CORE, dent[i].y * DENT_CORE};
        core.points[i] = place_of(press, inner);
        if (i == 0)
            continue;
        rim.count = 4;
        rim.points[0] = place_of(press, dent[i - 1]);
        rim.points[1] = place_of(press, dent[i]);
        rim.points[2] = core.points[i];
        rim.points[3] = core.points[i - 1];
        add_cell(press, &rim, fade_of(rim.points), sides, within->count);
    }
    add_cell(press, &core, NO_FADE, sides, within->count);
}

static bool take_piece(LdgVisitor *visitor, LdgConvex *convex, uint32_t receiver)
{
    Press *press = (Press *)visitor;
    if (receiver != press->receiver)
        return true;
    press->mesh->bounds =
        ldg_box_union(press->mesh->bounds, ldg_convex_bounds(convex->points, convex->count));
    if (press->mesh->picture == LDG_NO_INDEX)
        add_dent(press, convex);
    else
        add_fan(press, convex, NO_FADE);
    return press->end - press->next >= 3;
}

static double bed_distance(const LdgFootstep *step, int index, LdgPoint to)
{
    return ldg_exact_distance(ldg_exact(step->bed[index]), ldg_exact(to));
}

/* Stretch by stretch, with the middle of the print at the step's position. */
static void press_item(Press *press, const LdgLevel *level, const LdgFootstep *step,
                       const LdgPainted *painted)
{
    double length = ldg_step_size(step, level->contents.receivers[step->receiver].size.x);
    int middle = LDG_BED_POINTS / 2 - 1;
    double gone = -bed_distance(step, middle, step->position);
    for (int i = 0; i < middle; i++)
        gone -= bed_distance(step, i, step->bed[i + 1]);
    for (int i = 0; i + 1 < LDG_BED_POINTS; i++) {
        LdgExact a = ldg_exact(step->bed[i]), b = ldg_exact(step->bed[i + 1]), down = press->down;
        double stretch = ldg_exact_distance(a, b), u = 0.5 + step->facing * gone / length;
        gone += stretch;
        if ((b.x - a.x) * down.y - (b.y - a.y) * down.x <= 0)
            continue;
        double scale = step->facing * length / stretch;
        press->along = (LdgExact){(b.x - a.x) * scale, (b.y - a.y) * scale};
        press->origin = (LdgExact){a.x - u * press->along.x, a.y - u * press->along.y};
        LdgConvex quad;
        quad.count = 4;
        quad.points[0] = a;
        quad.points[1] = b;
        quad.points[2] = (LdgExact){b.x + down.x, b.y + down.y};
        quad.points[3] = (LdgExact){a.x + down.x, a.y + down.y};
        ldg_paintwork_visit(&level->paintwork, painted, &quad, &press->visitor);
    }
}

/* After the last of the item's meshes, or of the layer's if it has none there. */
static uint32_t find_place(const LdgLevel *level, uint32_t index, const LdgMesh *mesh)
{
    const LdgLayer *layer = &level->contents.layers[index];
    uint32_t cursor = 0, place;
    do
        place = ldg_box_tree_next(&level->trees[index], mesh->bounds, &cursor);
    while (place != LDG_NO_INDEX && layer->meshes[place].item != mesh->item);
    while (place < layer->mesh_count && layer->meshes[place].item == mesh->item)
        place++;
    return place < layer->mesh_count ? place : layer->mesh_count;
}

/* Square to the line between the ends of its bed. */
static LdgExact find_down(const LdgLevel *level, const LdgFootstep *step)
{
    double depth = ldg_step_size(step, level->contents.receivers[step->receiver].size.y);
    LdgLine chord =
        ldg_line_through(ldg_exact(step->bed[0]), ldg_exact(step->bed[LDG_BED_POINTS - 1]));
    return (LdgExact){chord.x * depth, chord.y * depth};
}

LdgBox ldg_print_bounds(const LdgLevel *level, const LdgImprint *print)
{
    LdgExact down = find_down(level, &print->step);
    LdgBox bed = ldg_box_around(print->step.bed, LDG_BED_POINTS), box = bed;
    *(down.x < 0 ? &box.left : &box.right) += (LdgFixed)down.x;
    box.bottom += (LdgFixed)down.y;
    return ldg_box_grow(box, 2, 2);
}

/* The item underfoot takes it, and so does other ground that touches that. */
static const LdgPainted *next_ground(const LdgLevel *level, const LdgPainted *underfoot, LdgBox box,
                                     uint32_t *cursor)
{
    const LdgPaintwork *paintwork = &level->paintwork;
    for (uint32_t i; (i = ldg_box_tree_next(&paintwork->tree, box, cursor)) != LDG_NO_INDEX;) {
        const LdgPainted *painted = (const LdgPainted *)paintwork->items.data + i;
        if (painted != underfoot && painted->collides &&
            ldg_boxes_meet(painted->bounds, ldg_box_grow(underfoot->bounds, TOUCH, TOUCH)))
            return painted;
    }
    return NULL;
}

uint32_t ldg_print_meshes(const LdgLevel *level, const LdgImprint *print,
                          LdgPrintMesh meshes[LDG_PRINT_MESHES],
                          LdgVertex vertices[LDG_IMPRINT_VERTICES])
{
    const LdgFootstep *step = &print->step;
    const LdgReceiverInfo *receiver = &level->contents.receivers[step->receiver];
    uint32_t own = step->is_left ? receiver->left : receiver->right;
    uint32_t picture = own != LDG_NO_INDEX ? own : step->is_left ? receiver->right : receiver->left;
    Press press = {
        .visitor = {take_piece, MOST_WORK},
        .receiver = step->receiver,
        .color = ldg_fade_color(receiver->tint, (LdgScale)(print->opacity * LDG_SCALE_ONE)),
        .down = find_down(level, step),
        .next = vertices,
        .end = vertices + LDG_IMPRINT_VERTICES,
    };
    LdgBox box = ldg_print_bounds(level, print);
    const LdgPainted *underfoot = ldg_paintwork_find(&level->paintwork, step->item);
    uint32_t count = 0, cursor = 0;
    for (const LdgPainted *painted = underfoot;
         painted && count < LDG_PRINT_MESHES && press.visitor.work > 0;
         painted = next_ground(level, underfoot, box, &cursor)) {
        press.mesh = &meshes[count].mesh;
        *press.mesh = (LdgMesh){.item = painted->id,
                                .bounds = LDG_EMPTY_BOX,
                                .vertices = press.next,
                                .picture = picture};
        press_item(&press, level, step, painted);
        if (press.mesh->vertex_count == 0)
            continue;
        meshes[count].layer = painted->layer;
        meshes[count++].place = find_place(level, painted->layer, press.mesh);
    }
    return count;
}
