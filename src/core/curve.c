#include "curve.h"

#include "fixed.h"

#define TOLERANCE (LDG_PIXEL / 5) /* how far the edges may lie from the curve */
#define MAX_SEGMENTS 32
#define UNIT ((int64_t)1 << 20)

typedef struct {
    LdgPoint from, to, bend;
    int64_t length; /* from end to end */
} Edge;

/* How a corner is rounded. All zeros for a sharp one. */
typedef struct {
    LdgScale before, after; /* the parts of its two edges that the arc replaces */
    int64_t weight;         /* of the corner in the arc's rational quadratic, in UNITs */
} Fillet;

typedef struct {
    LdgCorner *corners;
    uint32_t count;
} Output;

static Edge edge_from(const LdgCurve *curve, uint32_t index)
{
    Edge edge = {curve->points[index], curve->points[(index + 1) % curve->count], {0, 0}, 0};
    if (curve->bends)
        edge.bend = curve->bends[index];
    edge.length = ldg_length((int64_t)edge.to.x - edge.from.x, (int64_t)edge.to.y - edge.from.y);
    return edge;
}

static LdgFixed in_world(int64_t value)
{
    return ldg_clamp(value, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT);
}

static LdgFixed parabola(int64_t from, int64_t to, int64_t bend, int64_t along)
{
    int64_t pull = 4 * along * (LDG_SCALE_ONE - along) / LDG_SCALE_ONE;
    return in_world(from + ((to - from) * along + bend * pull) / LDG_SCALE_ONE);
}

static LdgPoint point_on(const Edge *edge, LdgScale along)
{
    return (LdgPoint){parabola(edge->from.x, edge->to.x, edge->bend.x, along),
                      parabola(edge->from.y, edge->to.y, edge->bend.y, along)};
}

/* In UNITs: the way that an edge leaves one of its ends. */
static LdgPoint heading(LdgPoint end, LdgPoint other_end, LdgPoint bend)
{
    int64_t x = (int64_t)other_end.x - end.x + 4 * (int64_t)bend.x;
    int64_t y = (int64_t)other_end.y - end.y + 4 * (int64_t)bend.y;
    int64_t length = 4 * ldg_length(x / 4, y / 4) + 4;
    return (LdgPoint){(int32_t)(x * UNIT / length), (int32_t)(y * UNIT / length)};
}

/* An edge between two rounded corners gives half of itself to each. */
static int64_t room_on(const Edge *edge, LdgFixed other_radius)
{
    return other_radius > 0 ? edge->length / 2 : edge->length;
}

static Fillet fillet_at(const LdgCurve *curve, uint32_t index)
{
    if (!curve->rounds || curve->rounds[index] <= 0)
        return (Fillet){0};
    uint32_t previous = (index + curve->count - 1) % curve->count;
    Edge in = edge_from(curve, previous), out = edge_from(curve, index);
    LdgPoint back = heading(in.to, in.from, in.bend), on = heading(out.from, out.to, out.bend);
    int64_t cosine = ldg_clamp(((int64_t)back.x * on.x + (int64_t)back.y * on.y) / UNIT,
                               (int32_t)-UNIT, (int32_t)UNIT);
    int64_t sine = ldg_abs((int32_t)(ldg_turn((LdgPoint){0, 0}, back, on) / UNIT));
    if (sine == 0 || in.length == 0 || out.length == 0)
        return (Fillet){0};
    int64_t cut = curve->rounds[index] * (UNIT + cosine) / sine;
    int64_t rooms[] = {room_on(&in, curve->rounds[previous]),
                       room_on(&out, curve->rounds[(index + 1) % curve->count])};
    for (int i = 0; i < 2; i++)
        cut = cut < rooms[i] ? cut : rooms[i];
    return (Fillet){(LdgScale)(cut * LDG_SCALE_ONE / in.length),
                    (LdgScale)(cut * LDG_SCALE_ONE / out.length),
                    ldg_square_root((uint64_t)((UNIT - cosine) * UNIT / 2))};
}

/* For a curve whose middle lies this far from its chord. It is even, so the middle is a corner. */
static int32_t count_segments(int64_t depth)
{
    if (depth <= TOLERANCE)
        return 1;
    return ldg_clamp(2 * (ldg_square_root((uint64_t)(depth / TOLERANCE)) / 2 + 1), 2, MAX_SEGMENTS);
}

static void put(Output *output, LdgPoint place, uint32_t from, LdgScale along)
{
    if (output->corners)
        output->corners[output->count] = (LdgCorner){place, from, along};
    output->count++;
}

static LdgPoint point_on_arc(LdgPoint start, LdgPoint corner, LdgPoint end, int64_t weight,
                             int64_t step, int64_t steps)
{
    int64_t a = (steps - step) * (steps - step) * UNIT, b = step * step * UNIT;
    int64_t sum = a + b + 2 * step * (steps - step) * weight;
    return (LdgPoint){
        in_world(corner.x +
                 (a * ((int64_t)start.x - corner.x) + b * ((int64_t)end.x - corner.x)) / sum),
        in_world(corner.y +
                 (a * ((int64_t)start.y - corner.y) + b * ((int64_t)end.y - corner.y)) / sum)};
}

/* All of a corner's arc but its end, which is the start of the next edge. */
static void put_arc(Output *output, const LdgCurve *curve, uint32_t index, const Fillet *fillet)
{
    uint32_t previous = (index + curve->count - 1) % curve->count;
    Edge in = edge_from(curve, previous), out = edge_from(curve, index);
    LdgPoint start = point_on(&in, LDG_SCALE_ONE - fillet->before);
    LdgPoint end = point_on(&out, fillet->after);
    LdgPoint middle = point_on_arc(start, out.from, end, fillet->weight, 1, 2);
    int32_t steps = count_segments(ldg_length(middle.x - ((int64_t)start.x + end.x) / 2,
                                              middle.y - ((int64_t)start.y + end.y) / 2));
    for (int32_t step = 0; step < steps; step++) {
        LdgPoint place = point_on_arc(start, out.from, end, fillet->weight, step, steps);
        int32_t past = 2 * step - steps;
        LdgScale along = (past < 0 ? fillet->before : fillet->after) * past / steps;
        put(output, place, along < 0 ? previous : index, along < 0 ? LDG_SCALE_ONE + along : along);
    }
}

/* What the arcs leave of an edge, but its end. */
static void put_edge(Output *output, const LdgCurve *curve, uint32_t index, LdgScale from,
                     LdgScale to)
{
    Edge edge = edge_from(curve, index);
    int32_t steps = from < to ? count_segments(ldg_length(edge.bend.x, edge.bend.y)) : 0;
    for (int32_t step = 0; step < steps; step++) {
        LdgScale along = from + (to - from) * step / steps;
        put(output, point_on(&edge, along), index, along);
    }
}

uint32_t ldg_curve_flatten(const LdgCurve *curve, LdgCorner *corners)
{
    Output output = {corners, 0};
    for (uint32_t i = 0; i < curve->count; i++) {
        Fillet here = fillet_at(curve, i), next = fillet_at(curve, (i + 1) % curve->count);
        if (here.before > 0 || here.after > 0)
            put_arc(&output, curve, i, &here);
        put_edge(&output, curve, i, here.after, LDG_SCALE_ONE - next.before);
    }
    return output.count;
}

bool ldg_curve_place(const LdgCurve *curve, const LdgTransform *transform, LdgPlacedCurve *placed,
                     const LdgAllocator *allocator)
{
    bool curved = curve->rounds || curve->bends;
    uint32_t count = curved ? ldg_curve_flatten(curve, NULL) : curve->count;
    placed->points.count = placed->corners.count = 0;
    LdgPoint *points = ldg_array_extend(&placed->points, allocator, count, sizeof *points);
    if (!points)
        return false;
    if (curved) {
        LdgCorner *corners = ldg_array_extend(&placed->corners, allocator, count, sizeof *corners);
        if (!corners)
            return false;
        ldg_curve_flatten(curve, corners);
        for (uint32_t i = 0; i < count; i++)
            points[i] = corners[i].place;
    }
    placed->fits = ldg_transform_points(transform, curved ? points : curve->points, count, points);
    return true;
}

void ldg_placed_curve_release(LdgPlacedCurve *placed, const LdgAllocator *allocator)
{
    ldg_array_release(&placed->points, allocator);
    ldg_array_release(&placed->corners, allocator);
}
