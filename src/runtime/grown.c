#include "grown.h"

int64_t ldg_face_run(LdgFace face, LdgFixed dy)
{
    int64_t run = (int64_t)face.to.x - face.from.x, rise = (int64_t)face.to.y - face.from.y;
    return rise > 0 ? ldg_div_ceil(run * dy, rise) : ldg_div_floor(-run * dy, -rise);
}

bool ldg_face_is_gentle(const LdgMover *mover, LdgFace face)
{
    return (int64_t)ldg_abs(face.to.y - face.from.y) * mover->slope_run <=
           (int64_t)ldg_abs(face.to.x - face.from.x) * mover->slope_rise;
}

/* A sloping edge moves by the corner of the body that touches it. */
static LdgFace grow_edge(const LdgMovement *movement, LdgPoint from, LdgPoint to)
{
    LdgBox by = ldg_grown_bounds(movement, (LdgBox){0, 0, 0, 0});
    LdgFixed x = to.y < from.y ? by.left : by.right, y = to.x > from.x ? by.top : by.bottom;
    return (LdgFace){{from.x + x, from.y + y}, {to.x + x, to.y + y}};
}

static void add_if_gentle(const LdgMover *mover, LdgTop *top, LdgFace face)
{
    if (ldg_face_is_gentle(mover, face))
        top->faces[top->count++] = face;
}

bool ldg_grown_top(const LdgMover *mover, const LdgWorld *world, const LdgPiece *piece, LdgTop *top)
{
    const LdgMovement *movement = &mover->movement;
    const LdgPoint *point = ldg_piece_points(world, piece), *last = point + piece->point_count - 1;
    top->count = 0;
    top->runs_on = !piece->runs_on ? 0 : point->y > last->y ? 1 : -1;
    for (; point < last && point[1].x > point->x && point[1].y < point->y; point++)
        add_if_gentle(mover, top, grow_edge(movement, point[0], point[1]));

    LdgBox summit = ldg_box_between(*point, *point);
    if (point < last && point[1].x > point->x && point[1].y == point->y)
        summit.right = (++point)->x;
    summit = ldg_grown_bounds(movement, summit);
    if (!piece->runs_on)
        top->faces[top->count++] = (LdgFace){{summit.left, summit.top}, {summit.right, summit.top}};

    for (; point < last && point[1].x > point->x; point++)
        add_if_gentle(mover, top, grow_edge(movement, point[0], point[1]));
    if (top->count == 0)
        return false;
    top->left = top->faces[0].from.x;
    top->right = top->faces[top->count - 1].to.x;
    return true;
}

LdgFace ldg_top_face(const LdgTop *top, LdgFixed x)
{
    int i = 0;
    while (i + 1 < top->count && x > top->faces[i].to.x)
        i++;
    return top->faces[i];
}

/* Narrows a crossing to the inner side of one face, given how far inside the line's ends are. */
static void narrow(LdgCrossing *crossing, int32_t span, int64_t at_a, int64_t at_b, LdgFace face)
{
    if (at_a <= 0) {
        int32_t enter = ldg_portion(span, -at_a, at_b - at_a);
        if (enter > crossing->enter || (enter == crossing->enter && face.to.x > face.from.x)) {
            crossing->enter = enter;
            crossing->face = face;
        }
    } else if (at_b <= 0) {
        crossing->leave = ldg_min(crossing->leave, span - ldg_portion(span, -at_b, at_a - at_b));
    }
}

bool ldg_grown_cross(const LdgMovement *movement, const LdgWorld *world, const LdgPiece *piece,
                     LdgPoint a, LdgPoint b, int32_t span, LdgCrossing *crossing)
{
    LdgBox box = ldg_grown_bounds(movement, piece->bounds);
    if (!ldg_boxes_meet(ldg_box_grow(box, -1, -1), ldg_box_between(a, b)))
        return false;

    *crossing = (LdgCrossing){.enter = -1, .leave = span + 1};
    const LdgPoint *points = ldg_piece_points(world, piece);
    for (uint32_t i = 0; !piece->is_box && i < piece->point_count; i++) {
        LdgPoint from = points[i], to = points[i + 1 < piece->point_count ? i + 1 : 0];
        if (from.x == to.x || from.y == to.y)
            continue;
        LdgFace face = grow_edge(movement, from, to);
        int64_t at_a = ldg_turn(face.from, face.to, a), at_b = ldg_turn(face.from, face.to, b);
        if (at_a <= 0 && at_b <= 0)
            return false;
        narrow(crossing, span, at_a, at_b, face);
    }

    LdgPoint top_left = {box.left, box.top}, top_right = {box.right, box.top};
    LdgPoint bottom_left = {box.left, box.bottom}, bottom_right = {box.right, box.bottom};
    narrow(crossing, span, a.x - box.left, b.x - box.left, (LdgFace){bottom_left, top_left});
    narrow(crossing, span, box.right - a.x, box.right - b.x, (LdgFace){top_right, bottom_right});
    narrow(crossing, span, box.bottom - a.y, box.bottom - b.y,
           (LdgFace){bottom_right, bottom_left});
    LdgCrossing slanted = *crossing;
    narrow(crossing, span, a.y - box.top, b.y - box.top, (LdgFace){top_left, top_right});
    /* The top of one that runs on holds nobody, so the corner belongs to its slope. */
    if (piece->runs_on && crossing->enter == slanted.enter)
        crossing->face = slanted.face;
    return crossing->enter < crossing->leave;
}
