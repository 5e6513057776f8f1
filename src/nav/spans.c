#include "spans.h"

LdgRange ldg_face_range(LdgFace face, LdgRange range, LdgFixed top, LdgFixed bottom)
{
    LdgBox ends = ldg_box_between(face.from, face.to);
    if (top > ends.bottom || bottom < ends.top)
        return (LdgRange){1, 0};
    if (ends.top == ends.bottom)
        return range;
    LdgFixed a = (LdgFixed)ldg_face_run(face, ldg_max(top, ends.top) - face.from.y);
    LdgFixed b = (LdgFixed)ldg_face_run(face, ldg_min(bottom, ends.bottom) - face.from.y);
    return (LdgRange){ldg_max(range.left, face.from.x + ldg_min(a, b)),
                      ldg_min(range.right, face.from.x + ldg_max(a, b))};
}

static void add_cut(GArray *cuts, LdgFixed left, LdgFixed right)
{
    LdgRange cut = {left, right};
    if (left <= right)
        g_array_append_val(cuts, cut);
}

static int compare_cuts(const void *a, const void *b)
{
    return ldg_sign((int64_t)((const LdgRange *)a)->left - ((const LdgRange *)b)->left);
}

static void add_span(GArray *spans, LdgSpan span, LdgFixed left, LdgFixed right)
{
    if (left > right)
        return;
    span.bounds = ldg_box_between((LdgPoint){left, ldg_face_y(span.face, left)},
                                  (LdgPoint){right, ldg_face_y(span.face, right)});
    g_array_append_val(spans, span);
}

/* Adds what the cuts leave of a span, and empties them. */
static void add_remains(GArray *spans, const LdgSpan *span, GArray *cuts)
{
    if (cuts->len > 1)
        g_array_sort(cuts, compare_cuts);
    LdgFixed left = span->bounds.left;
    for (guint i = 0; i < cuts->len; i++) {
        LdgRange cut = g_array_index(cuts, LdgRange, i);
        add_span(spans, *span, left, ldg_min(cut.left - 1, span->bounds.right));
        left = ldg_max(left, cut.right + 1);
    }
    add_span(spans, *span, left, span->bounds.right);
    cuts->len = 0;
}

static bool slopes(LdgFace face)
{
    return face.from.y != face.to.y;
}

/* A body on a slope is rounded up, so it is on the face or up to one unit above. */
static void cut_inside(const LdgProbe *probe, const LdgSpan *span, LdgCollision collision,
                       GArray *cuts)
{
    LdgFace face = span->face;
    uint32_t cursor = 0;
    for (const LdgPiece *piece; (piece = ldg_probe_next(probe, span->bounds, &cursor));) {
        for (int lift = 0; piece->collision == collision && lift <= slopes(face); lift++) {
            LdgPoint a = {face.from.x, face.from.y - lift}, b = {face.to.x, face.to.y - lift};
            LdgCrossing inside;
            if (ldg_grown_cross(&probe->mover->movement, probe->scene.world, piece, a, b, b.x - a.x,
                                &inside))
                add_cut(cuts, a.x + inside.enter + 1, a.x + inside.leave - 1);
        }
    }
}

/* A steep one-way face that crosses the ground is a wall from its upper side. */
static void cut_at_steep_platforms(const LdgProbe *probe, const LdgSpan *span, GArray *cuts)
{
    LdgFace face = span->face;
    uint32_t cursor = 0;
    for (const LdgPiece *piece; (piece = ldg_probe_next(probe, span->bounds, &cursor));) {
        for (int way = -1; piece->collision == LDG_COLLISION_ONE_WAY && way <= 1; way += 2) {
            LdgPoint a = way > 0 ? face.from : face.to, b = way > 0 ? face.to : face.from;
            LdgCrossing wall;
            if (ldg_grown_cross(&probe->mover->movement, probe->scene.world, piece, a, b,
                                face.to.x - face.from.x, &wall) &&
                wall.enter >= 0 && wall.face.to.x > wall.face.from.x &&
                !ldg_face_is_gentle(probe->mover, wall.face))
                add_cut(cuts, a.x + way * wall.enter - LDG_BRINK / 2,
                        a.x + way * wall.enter + LDG_BRINK / 2);
        }
    }
}

static void add_clear_parts(const LdgProbe *probe, const LdgPiece *piece, GArray *spans,
                            GArray *cuts)
{
    LdgTop top;
    if (piece->collision == LDG_COLLISION_HAZARD ||
        ldg_is_switched_off(probe->scene.switched_off, piece) ||
        !ldg_grown_top(probe->mover, probe->scene.world, piece, &top))
        return;
    LdgFixed left = ldg_max(top.left + LDG_BRINK, -LDG_WORLD_EXTENT);
    for (int i = 0; i < top.count; i++) {
        LdgFace face = top.faces[i];
        LdgSpan span = {ldg_box_between(face.from, face.to), face, LDG_NO_INDEX,
                        piece->collision == LDG_COLLISION_ONE_WAY};
        span.bounds.left = left;
        span.bounds.right = ldg_min(ldg_min(face.to.x, top.right - LDG_BRINK), LDG_WORLD_EXTENT);
        if (span.bounds.left > span.bounds.right)
            continue;
        cut_inside(probe, &span, LDG_COLLISION_SOLID, cuts);
        add_remains(spans, &span, cuts);
        left = span.bounds.right + 1;
    }
}

/* Where a value that goes straight from `at_left` to `at_right` over `range` is at least 0. */
static LdgRange where_not_negative(LdgRange range, int64_t at_left, int64_t at_right)
{
    int32_t length = range.right - range.left;
    if (at_left < 0 && at_right < 0)
        return (LdgRange){1, 0};
    if (at_left < 0)
        range.left = range.right - ldg_portion(length, at_right, at_right - at_left);
    else if (at_right < 0)
        range.right = range.left + ldg_portion(length, at_left, at_left - at_right);
    return range;
}

/* How far `other` is above the span at `x`. */
static int64_t height_above(const LdgSpan *span, const LdgSpan *other, LdgFixed x)
{
    return ldg_face_y(span->face, x) - ldg_face_y(other->face, x);
}

/* Cuts where a walker would take `other` instead: it is the same ground and comes first, or it is a
 * platform within a step above. */
static void cut_shadow(const LdgMover *mover, const LdgSpan *span, const LdgSpan *other,
                       bool other_is_first, GArray *cuts)
{
    LdgRange both = {ldg_max(span->bounds.left, other->bounds.left),
                     ldg_min(span->bounds.right, other->bounds.right)};
    int rounding = slopes(span->face) || slopes(other->face) ? 2 : 0;
    if (both.left <= both.right && ABS(height_above(span, other, both.left)) <= rounding &&
        ABS(height_above(span, other, both.right)) <= rounding) {
        if (other_is_first)
            add_cut(cuts, both.left, both.right);
        return;
    }

    /* With ground so near below, the platform's brinks are seams, and hold. */
    both.left =
        ldg_max(span->bounds.left, ldg_max(other->bounds.left - LDG_BRINK, other->face.from.x) + 1);
    both.right =
        ldg_min(span->bounds.right, ldg_min(other->bounds.right + LDG_BRINK, other->face.to.x) - 1);
    if (!other->one_way || both.left > both.right)
        return;
    int64_t at_left = height_above(span, other, both.left),
            at_right = height_above(span, other, both.right);
    int64_t step = ldg_mover_step_height(mover) + rounding;
    LdgRange above = where_not_negative(both, at_left - 1, at_right - 1);
    LdgRange near = where_not_negative(both, step - at_left, step - at_right);
    add_cut(cuts, ldg_max(above.left, near.left), ldg_min(above.right, near.right));
}

void ldg_index_spans(LdgBoxTree *tree, const GArray *spans)
{
    if (!ldg_box_tree_build(tree, (const LdgBox *)(void *)spans->data, sizeof(LdgSpan), spans->len,
                            NULL))
        g_error("out of memory"); /* as GLib does for every other allocation of the search */
}

GArray *ldg_find_spans(const LdgMover *mover, LdgScene scene)
{
    LdgProbe probe;
    ldg_probe_init(&probe, mover, scene, 0);
    g_autoptr(GArray) cuts = g_array_new(FALSE, FALSE, sizeof(LdgRange));
    g_autoptr(GArray) clear = g_array_new(FALSE, FALSE, sizeof(LdgSpan));
    for (uint32_t i = 0; i < scene.world->pieces.count; i++)
        add_clear_parts(&probe, ldg_world_piece(scene.world, i), clear, cuts);

    LdgBoxTree tree;
    ldg_index_spans(&tree, clear);
    GArray *spans = g_array_sized_new(FALSE, FALSE, sizeof(LdgSpan), clear->len);
    for (uint32_t i = 0; i < clear->len; i++) {
        const LdgSpan *span = &g_array_index(clear, LdgSpan, i);
        LdgBox above = ldg_box_grow(span->bounds, LDG_BRINK, ldg_mover_climb(mover, LDG_BRINK) + 2);
        above.top -= ldg_mover_step_height(mover);
        for (uint32_t cursor = 0, j;
             (j = ldg_box_tree_next(&tree, above, &cursor)) != LDG_NO_INDEX;)
            if (j != i)
                cut_shadow(mover, span, &g_array_index(clear, LdgSpan, j), j < i, cuts);
        cut_inside(&probe, span, LDG_COLLISION_HAZARD, cuts);
        cut_at_steep_platforms(&probe, span, cuts);
        add_remains(spans, span, cuts);
    }
    ldg_box_tree_release(&tree, NULL);
    return spans;
}
