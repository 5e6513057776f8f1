/* Pieces, and rays and boxes among them. A box meets a piece where its middle is inside the piece
 * grown by it, so all three queries clip a line to the sides of a convex shape. */
#include "ledgework_shapes.h"
#include "world.h"

/* ---- Fractions, which are exact for any coordinates ---- */

/* From 0 to 1. */
typedef struct {
    uint64_t part, whole;
} Fraction;

typedef struct {
    uint64_t high, low;
} Product;

static Product multiply(uint64_t a, uint64_t b)
{
    uint64_t a_low = (uint32_t)a, b_low = (uint32_t)b;
    uint64_t first = (a >> 32) * b_low + (a_low * b_low >> 32);
    uint64_t second = a_low * (b >> 32) + (uint32_t)first;
    return (Product){(a >> 32) * (b >> 32) + (first >> 32) + (second >> 32), a * b};
}

static int compare(Fraction a, Fraction b)
{
    Product left = multiply(a.part, b.whole), right = multiply(b.part, a.whole);
    if (left.high != right.high)
        return left.high < right.high ? -1 : 1;
    return (left.low > right.low) - (left.low < right.low);
}

/* Of a length below 2^32, rounded down or else up. Floating point only guesses. */
static int64_t take_share(uint64_t length, Fraction fraction, bool rounds_up)
{
    double guess = (double)length * ((double)fraction.part / (double)fraction.whole);
    Fraction share = {(uint64_t)(int64_t)guess + 1, length};
    while (share.part > 0 && compare(share, fraction) > 0)
        share.part--;
    return (int64_t)share.part + (rounds_up && compare(share, fraction) < 0);
}

/* ---- Clipping ---- */

typedef struct {
    LdgPoint from, to, half_size;
    bool is_open; /* touching does not count */
} Sweep;

/* The part of a sweep that is inside all the sides so far. */
typedef struct {
    const Sweep *sweep;
    Fraction enter, leave;
    LdgPoint normal; /* of the side that it enters by, at any length; 0, 0 if it starts inside */
    bool at_corner;  /* it enters by two at once */
    bool is_empty;
} Span;

/* How far the sweep's box at `middle` lies outside a side, times the length of its normal. For a
 * side within the world, that fits whatever the corner is. */
static int64_t clearance(const Sweep *sweep, LdgPoint middle, LdgPoint on, LdgPoint normal)
{
    int64_t x = middle.x - (int64_t)ldg_sign(normal.x) * sweep->half_size.x;
    int64_t y = middle.y - (int64_t)ldg_sign(normal.y) * sweep->half_size.y;
    return normal.x * ((int64_t)ldg_clamp(x, INT32_MIN, INT32_MAX) - on.x) +
           normal.y * ((int64_t)ldg_clamp(y, INT32_MIN, INT32_MAX) - on.y);
}

/* Of two sides that it enters by at once, the first counts. */
static void clip(Span *span, LdgPoint on, LdgPoint normal)
{
    const Sweep *sweep = span->sweep;
    int64_t start = clearance(sweep, sweep->from, on, normal);
    int64_t end = clearance(sweep, sweep->to, on, normal);
    if (start > -sweep->is_open && end > -sweep->is_open) {
        span->is_empty = true;
    } else if (start >= 0 && end < start) {
        Fraction enter = {(uint64_t)start, (uint64_t)start - (uint64_t)end};
        int order = span->normal.x || span->normal.y ? compare(enter, span->enter) : 1;
        span->at_corner = order == 0 || (order < 0 && span->at_corner);
        if (order > 0) {
            span->enter = enter;
            span->normal = normal;
        }
    } else if (end > 0) {
        Fraction leave = {(uint64_t)-start, (uint64_t)end - (uint64_t)start};
        if (compare(leave, span->leave) < 0)
            span->leave = leave;
    }
}

/* A piece's bounds are sides too: of an edge, and of any piece once it is grown. */
static Span clip_to_piece(const Sweep *sweep, const LdgPiece *piece, const LdgPoint *points)
{
    Span span = {.sweep = sweep, .enter = {0, 1}, .leave = {1, 1}};
    bool has_bounds = piece->point_count == 2 || sweep->half_size.x || sweep->half_size.y;
    for (uint32_t i = 0; i < piece->point_count && !span.is_empty; i++) {
        LdgPoint a = points[i], b = points[i + 1 < piece->point_count ? i + 1 : 0];
        if (!has_bounds || (a.x != b.x && a.y != b.y))
            clip(&span, a, (LdgPoint){b.y - a.y, a.x - b.x});
    }
    static const LdgPoint outwards[] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    LdgPoint least = {piece->bounds.left, piece->bounds.top};
    LdgPoint most = {piece->bounds.right, piece->bounds.bottom};
    for (int i = 0; has_bounds && i < 4; i++)
        clip(&span, i < 2 ? least : most, outwards[i]);
    bool only_leaves = span.leave.part == 0 && piece->point_count > 2;
    span.is_empty |= only_leaves || compare(span.enter, span.leave) > -sweep->is_open;
    return span;
}

/* A box that comes down on the upper end of an edge is under the platform if that runs on. */
static bool comes_from_above(const Span *span, const LdgPiece *edge)
{
    return span->normal.y < 0 && (span->normal.x != 0 || !edge->runs_on);
}

/* ---- Searching ---- */

static bool is_wanted(LdgScene scene, const LdgPiece *piece, uint32_t mask)
{
    return mask >> piece->collision & 1 && ldg_scene_has(scene, piece);
}

/* Whether the sweep may meet a box within the first `reach` of its way. It errs towards yes, by far
 * more than doubles do. */
static bool passes_near(const Sweep *sweep, double reach, LdgBox box)
{
    double x = ((double)sweep->to.x - sweep->from.x) * reach;
    double y = ((double)sweep->to.y - sweep->from.y) * reach;
    double length_x = x < 0 ? -x : x, length_y = y < 0 ? -y : y;
    /* All doubled: the grown box's size, and the way between the two middles. */
    double width = (double)box.right - box.left + 2.0 * sweep->half_size.x + 2;
    double height = (double)box.bottom - box.top + 2.0 * sweep->half_size.y + 2;
    double off_x = (double)box.left + box.right - 2.0 * sweep->from.x - x;
    double off_y = (double)box.top + box.bottom - 2.0 * sweep->from.y - y;
    double aside = x * off_y - y * off_x;
    return (off_x < 0 ? -off_x : off_x) <= width + length_x &&
           (off_y < 0 ? -off_y : off_y) <= height + length_y &&
           (aside < 0 ? -aside : aside) <= length_x * height + length_y * width;
}

/* At a seam, the piece that it meets on a face has the true normal. */
static bool is_better(const Span *span, const LdgPiece *piece, const Span *best,
                      const LdgPiece *best_piece)
{
    int order = compare(span->enter, best->enter);
    if (order == 0)
        order = (span->normal.x || span->normal.y) - (best->normal.x || best->normal.y);
    if (order == 0)
        order = span->at_corner - best->at_corner;
    return order < 0 ||
           (order == 0 && (piece->moves == best_piece->moves ? piece < best_piece
                                                             : piece->item < best_piece->item));
}

static const LdgPiece *find_nearest(LdgScene scene, const Sweep *sweep, uint32_t mask, Span *best)
{
    const LdgPiece *nearest = NULL;
    double reach = 1;
    const LdgWorld *world = scene.world;
    for (uint32_t at = 0; world;) {
        if (at == world->tree.node_count) {
            world = world->moved;
            at = 0;
            continue;
        }
        const LdgBoxNode *node = &world->tree.nodes[at];
        bool is_near = passes_near(sweep, reach, node->box);
        at = is_near ? at + 1 : node->after;
        if (!is_near || node->entry == LDG_NO_INDEX)
            continue;
        const LdgPiece *piece = ldg_world_piece(world, node->entry);
        if (!is_wanted(scene, piece, mask))
            continue;
        Span span = clip_to_piece(sweep, piece, ldg_piece_points(scene.world, piece));
        if (span.is_empty || (piece->point_count == 2 && !comes_from_above(&span, piece)) ||
            (nearest && !is_better(&span, piece, best, nearest)))
            continue;
        nearest = piece;
        *best = span;
        reach = (double)span.enter.part / (double)span.enter.whole;
    }
    return nearest;
}

/* ---- Hits ---- */

/* Along one axis, rounded the way that the normal points, or else back. */
static LdgFixed stop_at(LdgFixed from, LdgFixed to, Fraction fraction, int32_t normal)
{
    int64_t way = (int64_t)to - from, sign = ldg_sign(way);
    return (LdgFixed)(from +
                      sign * take_share((uint64_t)(sign * way), fraction, sign * normal > 0));
}

static void set_normal(LdgHit *hit, LdgPoint normal)
{
    int64_t x = normal.x, y = normal.y;
    for (; x * x + y * y < INT64_C(1) << 56; y *= 2)
        x *= 2;
    int64_t length = ldg_length(x, y);
    hit->normal_x = (LdgScale)((x * LDG_SCALE_ONE + ldg_sign(x) * length / 2) / length);
    hit->normal_y = (LdgScale)((y * LDG_SCALE_ONE + ldg_sign(y) * length / 2) / length);
}

bool ldg_scene_cast_box(LdgScene scene, LdgPoint half_size, LdgPoint from, LdgPoint to,
                        uint32_t mask, LdgHit *hit)
{
    Sweep sweep = {from,
                   to,
                   {ldg_max(half_size.x, 0), ldg_max(half_size.y, 0)},
                   half_size.x > 0 && half_size.y > 0};
    Span span = {.enter = {1, 1}};
    const LdgPiece *piece = find_nearest(scene, &sweep, mask, &span);
    if (!hit)
        return piece != NULL;
    bool enters = span.normal.x || span.normal.y;
    *hit = (LdgHit){.point = {stop_at(from.x, to.x, span.enter, span.normal.x),
                              stop_at(from.y, to.y, span.enter, span.normal.y)},
                    .fraction = (LdgScale)take_share(LDG_SCALE_ONE, span.enter, false),
                    .item = piece ? piece->item : LDG_NO_INDEX,
                    .collision = piece ? (LdgCollision)piece->collision : LDG_COLLISION_NONE,
                    .starts_inside = piece && !enters};
    if (enters)
        set_normal(hit, span.normal);
    return piece != NULL;
}

bool ldg_scene_cast_ray(LdgScene scene, LdgPoint from, LdgPoint to, uint32_t mask, LdgHit *hit)
{
    return ldg_scene_cast_box(scene, (LdgPoint){0, 0}, from, to, mask, hit);
}

/* ---- Pieces ---- */

static bool describe(const LdgWorld *world, const LdgPiece *piece, LdgPieceInfo *info)
{
    if (info)
        *info = (LdgPieceInfo){ldg_piece_points(world, piece), piece->point_count, piece->item,
                               (LdgCollision)piece->collision, piece->bounds};
    return true;
}

bool ldg_scene_next_piece(LdgScene scene, uint32_t mask, uint32_t *cursor, LdgPieceInfo *piece)
{
    uint32_t passed = 0;
    for (const LdgWorld *world = scene.world; world && cursor; world = world->moved) {
        while (*cursor - passed < world->pieces.count) {
            const LdgPiece *next = ldg_world_piece(world, (*cursor)++ - passed);
            if (is_wanted(scene, next, mask))
                return describe(scene.world, next, piece);
        }
        passed = world->pieces.count;
    }
    return false;
}

/* For a box that meets their bounds. They are apart only if a side lies between them. */
static bool points_meet_box(const LdgPoint *points, uint32_t count, LdgBox box)
{
    for (uint32_t i = 0; i < count; i++) {
        LdgPoint a = points[i], b = points[i + 1 < count ? i + 1 : 0];
        LdgPoint deepest = {b.y > a.y ? box.left : box.right, b.x < a.x ? box.top : box.bottom};
        if (ldg_turn(a, b, deepest) < 0)
            return false;
    }
    return true;
}

bool ldg_scene_next_piece_in(LdgScene scene, LdgBox box, uint32_t mask, uint32_t *cursor,
                             LdgPieceInfo *piece)
{
    if (!scene.world || !cursor || box.left > box.right || box.top > box.bottom)
        return false;
    for (const LdgPiece *next; (next = ldg_scene_next(scene, box, cursor, NULL));) {
        if (is_wanted(scene, next, mask) &&
            points_meet_box(ldg_piece_points(scene.world, next), next->point_count, box))
            return describe(scene.world, next, piece);
    }
    return false;
}
