#include "spans.h"

/* Around a place that rounding blurs. The mover is asked later whether a walker gets across. */
#define SAFETY (LDG_BRINK / 2)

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

/* A span in the making. Its bounds take in its piece's brinks, which can hold as seams. */
typedef struct {
    LdgSpan span;
    LdgRange firm; /* where its piece surely holds */
} Draft;

/* `out` holds Drafts, or LdgSpans for the first part of each. */
static void add_part(GArray *out, Draft draft, LdgFixed left, LdgFixed right)
{
    LdgFace face = draft.span.face;
    if (left > right)
        return;
    draft.span.bounds = ldg_box_between((LdgPoint){left, ldg_face_y(face, left)},
                                        (LdgPoint){right, ldg_face_y(face, right)});
    g_array_append_val(out, draft);
}

/* Adds what the cuts leave of a draft, and empties them. */
static void add_remains(GArray *out, const Draft *draft, GArray *cuts)
{
    if (cuts->len > 1)
        g_array_sort(cuts, compare_cuts);
    LdgFixed left = draft->span.bounds.left, right = draft->span.bounds.right;
    for (guint i = 0; i < cuts->len; i++) {
        LdgRange cut = g_array_index(cuts, LdgRange, i);
        add_part(out, *draft, left, ldg_min(cut.left - 1, right));
        left = ldg_max(left, cut.right + 1);
    }
    add_part(out, *draft, left, right);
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

/* A one-way face that crosses the ground lets nobody through from its upper side. */
static void cut_at_platforms(const LdgProbe *probe, const LdgSpan *span, GArray *cuts)
{
    LdgFace face = span->face;
    uint32_t cursor = 0;
    for (const LdgPiece *piece; (piece = ldg_probe_next(probe, span->bounds, &cursor));) {
        for (int way = -1; piece->collision == LDG_COLLISION_ONE_WAY && way <= 1; way += 2) {
            LdgPoint a = way > 0 ? face.from : face.to, b = way > 0 ? face.to : face.from;
            LdgCrossing wall;
            if (ldg_grown_cross(&probe->mover->movement, probe->scene.world, piece, a, b,
                                face.to.x - face.from.x, &wall) &&
                wall.enter >= 0 && ldg_platform_holds(probe->mover, piece, wall.face))
                add_cut(cuts, a.x + way * wall.enter - SAFETY, a.x + way * wall.enter + SAFETY);
        }
    }
}

static void add_drafts(const LdgProbe *probe, uint32_t index, GArray *drafts, GArray *cuts)
{
    const LdgPiece *piece = ldg_world_piece(probe->scene.world, index);
    LdgTop top;
    if (!ldg_piece_is_firm(piece) || ldg_is_switched_off(probe->scene.switched_off, piece) ||
        !ldg_grown_top(probe->mover, probe->scene.world, piece, &top))
        return;
    LdgRange firm = {ldg_max(top.left + (top.runs_on < 0 ? 0 : LDG_BRINK), -LDG_WORLD_EXTENT),
                     ldg_min(top.right - (top.runs_on > 0 ? 0 : LDG_BRINK), LDG_WORLD_EXTENT)};
    for (int i = 0; i < top.count; i++) {
        LdgFace face = top.faces[i];
        Draft draft = {{.bounds = ldg_box_between(face.from, face.to),
                        .face = face,
                        .surface = LDG_NO_INDEX,
                        .one_way = piece->collision == LDG_COLLISION_ONE_WAY,
                        .piece = index,
                        .sill = {.bounds = LDG_EMPTY_BOX}},
                       firm};
        draft.span.bounds.left++; /* a corner belongs to the face on its left */
        cut_inside(probe, &draft.span, LDG_COLLISION_SOLID, cuts);
        add_remains(drafts, &draft, cuts);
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

/* Cuts where a walker would take `rival` instead: it is the same ground and comes first, or it is
 * within a step above. */
static void cut_shadow(const LdgMover *mover, const LdgSpan *span, const Draft *rival,
                       bool rival_is_first, GArray *cuts)
{
    const LdgSpan *other = &rival->span;
    LdgRange both = {ldg_max(span->bounds.left, other->bounds.left),
                     ldg_min(span->bounds.right, other->bounds.right)};
    int64_t at_left = height_above(span, other, both.left);
    int64_t at_right = height_above(span, other, both.right);
    int rounding = slopes(span->face) || slopes(other->face) ? 2 : 0;
    if (ABS(at_left) <= rounding && ABS(at_right) <= rounding) {
        if (rival_is_first)
            add_cut(cuts, ldg_max(both.left, rival->firm.left),
                    ldg_min(both.right, rival->firm.right));
    } else {
        int64_t step = ldg_mover_step_height(mover) + 4 * rounding;
        LdgRange above = where_not_negative(both, at_left - 1, at_right - 1);
        LdgRange near = where_not_negative(both, step - at_left, step - at_right);
        LdgFixed safety = rounding ? SAFETY : 0;
        LdgRange cut = {ldg_max(above.left, near.left), ldg_min(above.right, near.right)};
        if (above.left <= above.right && near.left <= near.right)
            add_cut(cuts, cut.left - safety, cut.right + safety);
    }
}

static LdgSill sill_on(const LdgMover *mover, const LdgSpan *span, const Draft *lower)
{
    LdgFace face = lower->span.face;
    LdgRange both =
        ldg_range_overlap((LdgRange){span->bounds.left, span->bounds.right},
                          (LdgRange){lower->span.bounds.left, lower->span.bounds.right});
    int64_t at_left = height_above(&lower->span, span, both.left);
    int64_t at_right = height_above(&lower->span, span, both.right);
    int64_t step = ldg_mover_step_height(mover);
    LdgRange range = ldg_range_overlap(
        ldg_range_overlap(where_not_negative(both, at_left - SAFETY, at_right - SAFETY),
                          where_not_negative(both, step - at_left, step - at_right)),
        lower->firm);
    if (ldg_range_width(range) < 0)
        return (LdgSill){.bounds = LDG_EMPTY_BOX};
    return (LdgSill){ldg_box_between((LdgPoint){range.left, ldg_face_y(face, range.left)},
                                     (LdgPoint){range.right, ldg_face_y(face, range.right)}),
                     face};
}

static void find_sill(const LdgMover *mover, const LdgBoxTree *tree, const GArray *drafts,
                      LdgSpan *span)
{
    LdgBox below = span->bounds;
    below.bottom += ldg_mover_step_height(mover);
    uint32_t chosen = 0;
    for (uint32_t cursor = 0, i; (i = ldg_box_tree_next(tree, below, &cursor)) != LDG_NO_INDEX;) {
        LdgSill sill = sill_on(mover, span, &g_array_index(drafts, Draft, i));
        LdgFixed lowest = span->sill.bounds.bottom;
        if (sill.bounds.bottom > lowest || (sill.bounds.bottom == lowest && i < chosen)) {
            span->sill = sill;
            chosen = i;
        }
    }
}

/* The part of a span from `left` to `right`, with the sill of that part. */
static LdgSpan part_with_sill(const LdgMover *mover, const LdgBoxTree *tree, const GArray *drafts,
                              LdgSpan span, LdgFixed left, LdgFixed right)
{
    span.bounds = ldg_box_between(ldg_span_place(&span, left), ldg_span_place(&span, right));
    span.sill = (LdgSill){.bounds = LDG_EMPTY_BOX};
    if (left <= right)
        find_sill(mover, tree, drafts, &span);
    return span;
}

static bool has_sill(const LdgSpan *span)
{
    return span->sill.bounds.left <= span->sill.bounds.right;
}

/* A span has one sill, so a platform with several side by side is divided between them. */
static void add_sills(const LdgMover *mover, const LdgBoxTree *tree, const GArray *drafts,
                      GArray *spans, guint first)
{
    for (guint i = first; i < spans->len;) {
        LdgSpan *span = &g_array_index(spans, LdgSpan, i);
        LdgBox whole = span->bounds;
        *span = part_with_sill(mover, tree, drafts, *span, whole.left, whole.right);
        LdgBox sill = span->sill.bounds;
        bool divides = false;
        for (int way = -1; way <= 1 && has_sill(span); way += 2) {
            LdgFixed cut = way < 0 ? sill.left : sill.right + 1;
            LdgSpan left = part_with_sill(mover, tree, drafts, *span, whole.left, cut - 1);
            LdgSpan right = part_with_sill(mover, tree, drafts, *span, cut, whole.right);
            if (!has_sill(&left) || !has_sill(&right))
                continue;
            *span = left;
            g_array_insert_val(spans, i + 1, right);
            divides = true;
            break;
        }
        i += !divides;
    }
}

void ldg_index_spans(LdgBoxTree *tree, GArray *spans)
{
    if (!ldg_box_tree_build(tree, (const LdgBox *)(void *)spans->data,
                            g_array_get_element_size(spans), spans->len, NULL))
        g_error("out of memory"); /* as GLib does for every other allocation of the search */
}

/* Marks the pieces that can cut the spans of a piece with `bounds`, or have theirs cut by it. */
static void mark_near(const LdgMover *mover, const LdgWorld *world, LdgBox bounds, bool *marked)
{
    LdgBox feet = ldg_box_grow(ldg_grown_bounds(&mover->movement, bounds), LDG_PIXEL,
                               ldg_mover_step_height(mover) + LDG_BRINK + LDG_PIXEL);
    LdgBox near = ldg_body_bounds(&mover->movement, feet);
    for (uint32_t cursor = 0, i;
         (i = ldg_box_tree_next(&world->tree, near, &cursor)) != LDG_NO_INDEX;)
        marked[i] = true;
}

/* Those that are marked, and those near them. */
static bool *widen_marks(const LdgMover *mover, const LdgWorld *world, const bool *marked)
{
    bool *wider = g_new0(bool, world->pieces.count + 1);
    for (uint32_t i = 0; i < world->pieces.count; i++)
        if (marked[i])
            mark_near(mover, world, ldg_world_piece(world, i)->bounds, wider);
    return wider;
}

/* A change cuts the drafts of the pieces near it, and those shadow the ones near them. */
bool *ldg_find_disturbed(const LdgMover *mover, const LdgWorld *world, const GArray *boxes)
{
    g_autofree bool *near = g_new0(bool, world->pieces.count + 1);
    for (guint i = 0; i < boxes->len; i++)
        mark_near(mover, world, g_array_index(boxes, LdgBox, i), near);
    return widen_marks(mover, world, near);
}

GArray *ldg_find_spans(const LdgMover *mover, LdgScene scene, const bool *marked)
{
    g_autofree bool *rivals = marked ? widen_marks(mover, scene.world, marked) : NULL;
    LdgProbe probe;
    ldg_probe_init(&probe, mover, scene, 0);
    g_autoptr(GArray) cuts = g_array_new(FALSE, FALSE, sizeof(LdgRange));
    g_autoptr(GArray) drafts = g_array_new(FALSE, FALSE, sizeof(Draft));
    for (uint32_t i = 0; i < scene.world->pieces.count; i++)
        if (!rivals || rivals[i])
            add_drafts(&probe, i, drafts, cuts);

    LdgBoxTree tree;
    ldg_index_spans(&tree, drafts);
    GArray *spans = g_array_sized_new(FALSE, FALSE, sizeof(LdgSpan), drafts->len);
    for (uint32_t i = 0; i < drafts->len; i++) {
        const Draft *draft = &g_array_index(drafts, Draft, i);
        const LdgSpan *span = &draft->span;
        if (marked && !marked[span->piece])
            continue;
        LdgBox above = ldg_box_grow(span->bounds, 0, 2);
        above.top -= ldg_mover_step_height(mover) + LDG_BRINK;
        for (uint32_t cursor = 0, j;
             (j = ldg_box_tree_next(&tree, above, &cursor)) != LDG_NO_INDEX;)
            if (j != i)
                cut_shadow(mover, span, &g_array_index(drafts, Draft, j), j < i, cuts);
        add_cut(cuts, span->bounds.left, draft->firm.left - 1);
        add_cut(cuts, draft->firm.right + 1, span->bounds.right);
        cut_inside(&probe, span, LDG_COLLISION_HAZARD, cuts);
        cut_at_platforms(&probe, span, cuts);
        guint first = spans->len;
        add_remains(spans, draft, cuts);
        if (span->one_way)
            add_sills(mover, &tree, drafts, spans, first);
    }
    ldg_box_tree_release(&tree, NULL);
    return spans;
}
