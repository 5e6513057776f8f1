#include "paintwork.h"

#include <math.h>

#define PI 3.14159265358979323846

/* How far from a point its item's face is looked for. */
#define FACE_REACH (16 * LDG_PIXEL)

/* Of the half circle at each end of a stroke's segment. */
#define LEAST_CAP_EDGES 6
#define MOST_CAP_EDGES 14

/* What keeping a corner counts for, since it takes memory for good. */
#define CORNER_WORK 32

/* ---- Faces ---- */

static LdgCurve face_of(const LdgItemShape *shape, const LdgSource *source)
{
    const LdgModelRow *model = shape->model;
    if (!model || model->silhouette_count == 0)
        return shape->outline;
    return (LdgCurve){.points = ldg_source_row(source, LDG_TABLE_MODEL_POINTS,
                                               model->first_point + model->point_count),
                      .count = model->silhouette_count};
}

/* An item's transform without rounding: where its origin and its two unit steps go. */
typedef struct {
    LdgExact origin, across, down;
} Frame;

static Frame frame_of(const LdgTransform *transform)
{
    double sine = (double)ldg_sine(transform->rotation) / LDG_SINE_ONE;
    double cosine = (double)ldg_cosine(transform->rotation) / LDG_SINE_ONE;
    double x = (double)transform->scale_x / LDG_SCALE_ONE;
    double y = (double)transform->scale_y / LDG_SCALE_ONE;
    return (Frame){ldg_exact(transform->position), {x * cosine, x * sine}, {-y * sine, y * cosine}};
}

static LdgExact place_in(const Frame *frame, double x, double y)
{
    return (LdgExact){frame->origin.x + x * frame->across.x + y * frame->down.x,
                      frame->origin.y + x * frame->across.y + y * frame->down.y};
}

static bool add_outline(LdgParts *parts, const LdgPoint *outline, uint32_t count,
                        const Frame *frame, uint32_t item, uint32_t receiver, LdgFaceCutter *cutter)
{
    if (!ldg_shape_cut_convex(&cutter->shape, outline, count, cutter->allocator))
        return false;
    const LdgCorner *corner = cutter->shape.corners.data;
    const uint32_t *sizes = cutter->shape.sizes.data;
    for (uint32_t part = 0; part < cutter->shape.sizes.count; part++) {
        LdgExact points[LDG_MAX_PIECE_POINTS] = {{0, 0}};
        for (uint32_t i = 0; i < sizes[part]; i++, corner++)
            points[i] = place_in(frame, corner->place.x, corner->place.y);
        if (!ldg_parts_add(parts, points, sizes[part], item, receiver, cutter->allocator))
            return false;
    }
    return true;
}

bool ldg_parts_add_face(LdgParts *parts, const LdgItemShape *shape, uint32_t item,
                        LdgFaceCutter *cutter)
{
    static const Frame world = {{0, 0}, {1, 0}, {0, 1}};
    return ldg_face_place(shape, cutter) &&
           add_outline(parts, cutter->placed.points.data, cutter->placed.points.count, &world, item,
                       0, cutter);
}

bool ldg_face_place(const LdgItemShape *shape, LdgFaceCutter *cutter)
{
    LdgCurve face = face_of(shape, cutter->source);
    if (!ldg_curve_place(&face, &shape->item->transform, &cutter->placed, cutter->allocator))
        return false;
    if (!cutter->placed.fits)
        cutter->placed.points.count = 0;
    return true;
}

void ldg_face_cutter_release(LdgFaceCutter *cutter)
{
    ldg_placed_curve_release(&cutter->placed, cutter->allocator);
    ldg_shape_release(&cutter->shape, cutter->allocator);
}

/* ---- Building ---- */

typedef struct {
    LdgPaintwork *paintwork;
    LdgWalk walk;
    LdgFaceCutter cutter;
    int64_t work;
} Builder;

/* Of cutting an outline into parts, and keeping those. */
static int64_t work_of_outline(uint32_t count)
{
    return (int64_t)count * (3 * CORNER_WORK + count);
}

/* What a stroke gains along the segment that ends at a point: all within its radius, less the round
 * ends where the segments before and after it cover those. They have about as many edges as keep
 * them round in the world. */
static void make_capsule(LdgConvex *capsule, const LdgStrokeRow *stroke, const LdgPoint *points,
                         uint32_t index, const Frame *frame)
{
    double radius = stroke->radius;
    double scale =
        fabs(frame->across.x) + fabs(frame->across.y) + fabs(frame->down.x) + fabs(frame->down.y);
    int32_t edges =
        ldg_clamp((int64_t)sqrt(radius * scale / 250), LEAST_CAP_EDGES, MOST_CAP_EDGES) & ~1;
    LdgExact from = ldg_exact(points[index ? index - 1 : 0]), to = ldg_exact(points[index]);
    LdgLine before = ldg_line_through(index > 1 ? ldg_exact(points[index - 2]) : from, from);
    bool is_dot = from.x == to.x && from.y == to.y;
    LdgLine side = is_dot ? (LdgLine){0, 1, 0} : ldg_line_through(from, to);
    double overlap = sin(PI / edges); /* one corner more than is needed leaves no notch */
    capsule->count = 0;
    for (int end = 0; end < 2; end++, from = to, radius = -radius)
        for (int32_t i = is_dot; i <= edges; i++) {
            double sine = sin(PI * i / edges), cosine = cos(PI * i / edges);
            LdgExact way = {side.x * cosine - side.y * sine, side.y * cosine + side.x * sine};
            bool is_covered = end ? index + 1 < stroke->point_count
                                  : way.x * before.y - way.y * before.x < -overlap;
            if (is_dot || i == 0 || i == edges || !is_covered)
                capsule->points[capsule->count++] =
                    place_in(frame, from.x + way.x * radius, from.y + way.y * radius);
        }
}

static bool add_stroke(Builder *builder, const Frame *frame, uint32_t item)
{
    const LdgStrokeRow *stroke = ldg_walk_take(&builder->walk, LDG_TABLE_STROKES, 1);
    uint32_t count = stroke->point_count;
    const LdgPoint *points = ldg_walk_take(&builder->walk, LDG_TABLE_STROKE_POINTS, count);
    LdgParts *parts = &builder->paintwork->strokes;
    if (stroke->is_patch) {
        builder->work -= work_of_outline(count);
        return builder->work < 0 ||
               add_outline(parts, points, count, frame, item, stroke->receiver, &builder->cutter);
    }
    for (uint32_t i = count > 1; i < count && builder->work >= 0; i++) {
        LdgConvex capsule;
        make_capsule(&capsule, stroke, points, i, frame);
        builder->work -= (int64_t)capsule.count * CORNER_WORK;
        if (!ldg_parts_add(parts, capsule.points, capsule.count, item, stroke->receiver,
                           builder->cutter.allocator))
            return false;
    }
    return true;
}

static bool add_item(Builder *builder, uint32_t item, uint32_t layer)
{
    LdgItemShape shape;
    ldg_walk_take_shape(&builder->walk, &shape);
    const LdgItemRow *row = shape.item;
    uint32_t first_receive = builder->walk.next[LDG_TABLE_RECEIVES];
    const uint32_t *receives =
        ldg_walk_take(&builder->walk, LDG_TABLE_RECEIVES, row->receive_count);
    if ((row->receive_count == 0 && row->stroke_count == 0) || builder->work < 0)
        return true;
    LdgPaintwork *paintwork = builder->paintwork;
    LdgPainted *painted =
        ldg_array_extend(&paintwork->items, builder->cutter.allocator, 1, sizeof *painted);
    if (!painted || !ldg_parts_add_face(&paintwork->faces, &shape, item, &builder->cutter))
        return false;
    const LdgArray *outline = &builder->cutter.placed.points;
    builder->work -= work_of_outline(outline->count);
    *painted = (LdgPainted){
        .bounds = ldg_box_around(outline->data, outline->count),
        .id = row->id,
        .item = item,
        .layer = layer,
        .beneath = row->receive_count ? receives[row->receive_count - 1] : LDG_NO_INDEX,
        .first_receive = first_receive,
        .receive_count = row->receive_count,
        .first_part = paintwork->strokes.parts.count,
        .is_solid = shape.collision == LDG_COLLISION_SOLID,
        .has_strokes = row->stroke_count > 0,
        .collides = shape.collision != LDG_COLLISION_NONE,
    };
    Frame frame = frame_of(&row->transform);
    for (uint32_t i = 0; i < row->stroke_count; i++)
        if (!add_stroke(builder, &frame, item))
            return false;
    painted->part_count = paintwork->strokes.parts.count - painted->first_part;
    return true;
}

static bool add_items(Builder *builder)
{
    uint32_t item = 0;
    for (uint32_t i = 0; i < ldg_source_count(builder->walk.source, LDG_TABLE_LAYERS); i++) {
        const LdgLayerRow *layer = ldg_walk_take(&builder->walk, LDG_TABLE_LAYERS, 1);
        for (uint32_t end = item + layer->item_count; item < end; item++)
            if (!add_item(builder, item, i))
                return false;
    }
    return true;
}

bool ldg_paintwork_build(LdgPaintwork *paintwork, const LdgSource *source, int64_t *work,
                         const LdgAllocator *allocator)
{
    if (!ldg_source_count(source, LDG_TABLE_RECEIVES) &&
        !ldg_source_count(source, LDG_TABLE_STROKES))
        return true;
    Builder builder = {
        paintwork, {.source = source}, {.allocator = allocator, .source = source}, *work};
    bool is_built = add_items(&builder) && ldg_parts_plant(&paintwork->faces, allocator) &&
                    ldg_parts_plant(&paintwork->strokes, allocator) &&
                    ldg_box_tree_build(&paintwork->tree, paintwork->items.data, sizeof(LdgPainted),
                                       paintwork->items.count, allocator);
    ldg_face_cutter_release(&builder.cutter);
    *work = builder.work;
    return is_built;
}

void ldg_paintwork_release(LdgPaintwork *paintwork, const LdgAllocator *allocator)
{
    ldg_array_release(&paintwork->items, allocator);
    ldg_box_tree_release(&paintwork->tree, allocator);
    ldg_parts_release(&paintwork->faces, allocator);
    ldg_parts_release(&paintwork->strokes, allocator);
}

/* ---- Asking ---- */

const LdgPainted *ldg_paintwork_find(const LdgPaintwork *paintwork, uint32_t item)
{
    const LdgPainted *items = paintwork->items.data;
    for (uint32_t low = 0, high = paintwork->items.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (items[middle].item == item)
            return &items[middle];
        if (items[middle].item < item)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

static LdgPoint move_onto_face(const LdgParts *faces, uint32_t item, LdgPoint point)
{
    LdgBox box = ldg_box_grow(ldg_box_between(point, point), FACE_REACH, FACE_REACH);
    LdgExact from = ldg_exact(point), nearest = from;
    double least = FACE_REACH;
    uint32_t cursor = 0;
    for (const LdgPart *part; (part = ldg_parts_next(faces, box, &cursor));) {
        if (part->item != item)
            continue;
        LdgExact place = ldg_convex_nearest(ldg_part_points(faces, part), part->point_count, from);
        double distance = ldg_exact_distance(from, place);
        if (distance < least) {
            least = distance;
            nearest = place;
        }
    }
    return (LdgPoint){(LdgFixed)nearest.x, (LdgFixed)nearest.y};
}

uint32_t ldg_paintwork_receiver_at(const LdgPaintwork *paintwork, uint32_t item, LdgPoint point)
{
    const LdgPainted *painted = ldg_paintwork_find(paintwork, item);
    if (!painted)
        return LDG_NO_INDEX;
    const LdgPart *part = ldg_parts_find(&paintwork->strokes, item, point, NULL);
    if (!part && painted->has_strokes)
        part = ldg_parts_find(&paintwork->strokes, item,
                              move_onto_face(&paintwork->faces, item, point), NULL);
    return part ? part->receiver : painted->beneath;
}

/* Passes each part of a face on to be divided. The two visitors draw on one store of work. */
typedef struct {
    LdgVisitor visitor;
    const LdgParts *strokes;
    const LdgPainted *painted;
    LdgVisitor *next;
} Relay;

static bool divide_by_strokes(LdgVisitor *visitor, LdgConvex *convex, uint32_t receiver)
{
    (void)receiver;
    const Relay *relay = (const Relay *)visitor;
    relay->next->work = visitor->work;
    bool goes_on = ldg_parts_divide(relay->strokes, relay->painted->item, relay->painted->beneath,
                                    convex, relay->next);
    visitor->work = relay->next->work;
    return goes_on;
}

bool ldg_paintwork_visit(const LdgPaintwork *paintwork, const LdgPainted *painted,
                         const LdgConvex *within, LdgVisitor *visitor)
{
    Relay relay = {{divide_by_strokes, visitor->work}, &paintwork->strokes, painted, visitor};
    bool is_whole = ldg_parts_clip(&paintwork->faces, painted->item, within, &relay.visitor);
    visitor->work = relay.visitor.work;
    return is_whole;
}
