/* What a game asks of paint: the receiver at a point or underfoot. Nothing here allocates. */
#include "level_build.h"

#include <math.h>

/* How far off the ground a point may be. */
#define TOLERANCE LDG_PIXEL

/* A body is a box, so on a slope it stands on a corner and the middle of its feet hovers. A point
 * may hover as one does that is twice this wide, on slopes that rise by up to the ratio. */
#define HALF_STANCE (24 * LDG_PIXEL)
#define STEEPEST 2

/* How far to each side of a body the item that it stands on is looked for. */
#define BODY_REACH (512 * LDG_PIXEL)

/* Of the items that are heaped on one point, the rest are not asked. */
#define MOST_OFFERS 64

typedef struct {
    LdgPoint place;
    double rise; /* for each step sideways; not negative */
} Top;

/* The top of a piece at x, or at its nearer end. */
static Top top_at(const LdgWorld *world, const LdgPiece *piece, LdgFixed x)
{
    const LdgPoint *from = ldg_piece_points(world, piece), *last = from + piece->point_count - 1;
    x = ldg_clamp(x, piece->bounds.left, piece->bounds.right);
    while (from + 1 < last && (from[1].x < x || from[1].x == from->x))
        from++;
    double run = (double)from[1].x - from->x;
    double slope = run > 0 ? ((double)from[1].y - from->y) / run : 0;
    return (Top){{x, (LdgFixed)(from->y + ((double)x - from->x) * slope)}, fabs(slope)};
}

static bool is_inside(const LdgWorld *world, const LdgPiece *piece, LdgPoint point)
{
    const LdgPoint *points = ldg_piece_points(world, piece);
    for (uint32_t i = 0, before = piece->point_count - 1; i < piece->point_count; before = i++)
        if (ldg_turn(points[before], points[i], point) < 0)
            return false;
    return piece->point_count > 2;
}

static const LdgReceiverInfo *receiver_of(const LdgLevel *level, uint32_t index)
{
    return index == LDG_NO_INDEX ? NULL : &level->contents.receivers[index];
}

typedef struct {
    int64_t gap;
    uint32_t item, receiver;
    uint32_t offers; /* so far */
} Ground;

/* The nearest wins. Of those that are as near, the front one that has paint there. */
static void offer(Ground *best, const LdgLevel *level, uint32_t item, LdgPoint place, int64_t gap)
{
    gap = gap > TOLERANCE ? gap : 0;
    if (gap > best->gap || best->offers++ >= MOST_OFFERS)
        return;
    uint32_t receiver = ldg_paintwork_receiver_at(&level->paintwork, item, place);
    if (gap < best->gap || best->receiver == LDG_NO_INDEX ||
        (receiver != LDG_NO_INDEX && item > best->item))
        *best = (Ground){gap, item, receiver, best->offers};
}

static Ground find_ground(const LdgLevel *level, LdgPoint point)
{
    const LdgWorld *world = level->world;
    LdgBox box = {point.x, point.y - TOLERANCE, point.x,
                  point.y + TOLERANCE + HALF_STANCE * STEEPEST};
    Ground best = {INT64_MAX, LDG_NO_INDEX, LDG_NO_INDEX, 0};
    uint32_t cursor = 0, index;
    while ((index = ldg_box_tree_next(&world->tree, box, &cursor)) != LDG_NO_INDEX) {
        const LdgPiece *piece = ldg_world_piece(world, index);
        if (!ldg_piece_is_firm(piece))
            continue;
        Top top = top_at(world, piece, point.x);
        int64_t gap = (int64_t)top.place.y - point.y;
        if (is_inside(world, piece, point))
            offer(&best, level, piece->item, point, 0);
        else if (gap >= -TOLERANCE &&
                 (double)gap <= TOLERANCE + HALF_STANCE * (top.rise <= STEEPEST ? top.rise : 0))
            offer(&best, level, piece->item, top.place, gap);
    }
    return best;
}

/* On the front item that has paint there, outside parallax layers. */
static uint32_t find_on_faces(const LdgLevel *level, LdgPoint point)
{
    const LdgPaintwork *paintwork = &level->paintwork;
    Ground best = {0, LDG_NO_INDEX, LDG_NO_INDEX, 0};
    LdgBox box = ldg_box_between(point, point);
    uint32_t cursor = 0, index;
    while ((index = ldg_box_tree_next(&paintwork->tree, box, &cursor)) != LDG_NO_INDEX) {
        const LdgPainted *painted = (const LdgPainted *)paintwork->items.data + index;
        const LdgLayer *layer = &level->contents.layers[painted->layer];
        if (layer->parallax_x == LDG_SCALE_ONE && layer->parallax_y == LDG_SCALE_ONE &&
            ldg_parts_find(&paintwork->faces, painted->item, point, NULL))
            offer(&best, level, painted->item, point, 0);
    }
    return best.receiver;
}

static bool is_in_world(LdgPoint point)
{
    LdgBox world = {-LDG_WORLD_EXTENT, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT, LDG_WORLD_EXTENT};
    return ldg_box_contains(world, ldg_box_between(point, point));
}

const LdgReceiverInfo *ldg_level_receiver_at(const LdgLevel *level, LdgPoint point)
{
    if (!is_in_world(point))
        return NULL;
    Ground ground = find_ground(level, point);
    return receiver_of(level,
                       ground.item != LDG_NO_INDEX ? ground.receiver : find_on_faces(level, point));
}

const char *ldg_level_material_at(const LdgLevel *level, LdgPoint point)
{
    const LdgReceiverInfo *receiver = ldg_level_receiver_at(level, point);
    return receiver ? receiver->material : "";
}

const LdgReceiverInfo *ldg_level_receiver_underfoot(const LdgLevel *level, const LdgBody *body)
{
    const LdgWorld *world = level->world;
    LdgPoint feet = body->position;
    if (body->underfoot == LDG_NO_INDEX || !is_in_world(feet))
        return NULL;
    LdgBox box = ldg_box_grow(ldg_box_between(feet, feet), BODY_REACH, BODY_REACH);
    LdgPoint nearest = feet;
    int64_t least = INT64_MAX;
    uint32_t cursor = 0, index;
    while ((index = ldg_box_tree_next(&world->tree, box, &cursor)) != LDG_NO_INDEX) {
        const LdgPiece *piece = ldg_world_piece(world, index);
        if (piece->item != body->underfoot)
            continue;
        LdgPoint top = top_at(world, piece, feet.x).place;
        /* Straight down a slope is nearer than sideways to it. */
        int64_t way = (int64_t)STEEPEST * ldg_abs(top.x - feet.x) + ldg_abs(top.y - feet.y);
        if (way < least) {
            least = way;
            nearest = top;
        }
    }
    return receiver_of(level,
                       ldg_paintwork_receiver_at(&level->paintwork, body->underfoot, nearest));
}
