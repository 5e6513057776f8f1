#include "decals.h"

#include "level_limits.h"
#include "sort.h"

/* What a decal near an item counts for, and each of its own triangles. */
#define TRY_WORK 16

typedef struct {
    LdgMesh whole; /* as an object, without its `vertices` pointer */
    uint32_t first_vertex, layer;
    const LdgDecalRow *row;
    int8_t on_collides; /* -1 if it follows no item */
} Decal;

/* ---- Gathering ---- */

static void find_frame(const LdgVertex *vertices, uint32_t count, float frame[4])
{
    frame[0] = frame[2] = vertices->u;
    frame[1] = frame[3] = vertices->v;
    for (uint32_t i = 0; i < 2 * count; i++) {
        float value = i & 1 ? vertices[i / 2].v : vertices[i / 2].u, *least = &frame[i & 1];
        least[0] = value < least[0] ? value : least[0];
        least[2] = value > least[2] ? value : least[2];
    }
}

static bool add_decal(LdgProjector *projector, const LdgItemShape *shape, uint32_t layer)
{
    const LdgAllocator *allocator = projector->cutter.allocator;
    LdgArray *vertices = &projector->vertices;
    LdgMesher aside = {
        .allocator = allocator, .vertices = vertices, .filter = projector->mesher->filter};
    Decal decal = {.whole = {.bounds = LDG_EMPTY_BOX,
                             .picture = (uint32_t)shape->model->picture,
                             .blend = (LdgBlend)shape->decal->blend,
                             .decal = shape->item->id},
                   .first_vertex = vertices->count,
                   .layer = layer,
                   .row = shape->decal,
                   .on_collides = -1};
    if (!ldg_mesher_add_sprite(&aside, shape, ldg_object_color(shape), &decal.whole))
        return false;
    decal.whole.vertex_count = vertices->count - decal.first_vertex;
    if (decal.whole.vertex_count == 0)
        return true;
    find_frame((LdgVertex *)vertices->data + decal.first_vertex, decal.whole.vertex_count,
               decal.whole.frame);
    Decal *added = ldg_array_extend(&projector->decals, allocator, 1, sizeof decal);
    if (added)
        *added = decal;
    return added != NULL;
}

static bool gather(LdgProjector *projector)
{
    LdgWalk walk = {.source = projector->cutter.source};
    for (uint32_t i = 0; i < ldg_source_count(walk.source, LDG_TABLE_LAYERS); i++) {
        const LdgLayerRow *layer = ldg_walk_take(&walk, LDG_TABLE_LAYERS, 1);
        for (uint32_t left = layer->item_count; left > 0; left--) {
            LdgItemShape shape;
            ldg_walk_take_shape(&walk, &shape);
            if (shape.decal && layer->visible && !add_decal(projector, &shape, i))
                return false;
        }
    }
    return true;
}

/* Tells the decals that are on a shape whether it collides. `order` sorts them by `hosts`. */
static void tell_guests(LdgProjector *projector, const LdgItemShape *shape, const uint64_t *hosts,
                        const uint32_t *order)
{
    Decal *decals = projector->decals.data;
    uint32_t at = 0, count = projector->decals.count;
    for (uint32_t end = count; at < end;) {
        uint32_t middle = (at + end) / 2;
        if (hosts[order[middle]] < shape->item->id)
            at = middle + 1;
        else
            end = middle;
    }
    for (; at < count && hosts[order[at]] == shape->item->id && decals[order[at]].on_collides < 0;
         at++)
        decals[order[at]].on_collides = (int8_t)(shape->collision != LDG_COLLISION_NONE);
}

static bool find_hosts(LdgProjector *projector)
{
    uint32_t count = projector->decals.count;
    uint64_t *hosts =
        ldg_allocate(projector->cutter.allocator, count, sizeof *hosts + sizeof(uint32_t));
    if (!hosts)
        return false;
    uint32_t *order = (uint32_t *)(hosts + count);
    for (uint32_t i = 0; i < count; i++) {
        hosts[i] = ((const Decal *)projector->decals.data)[i].row->on;
        order[i] = i;
    }
    ldg_sort(order, count, hosts);
    LdgWalk walk = {.source = projector->cutter.source};
    for (uint32_t left = ldg_source_count(walk.source, LDG_TABLE_ITEMS); left > 0; left--) {
        LdgItemShape shape;
        ldg_walk_take_shape(&walk, &shape);
        if (shape.outline.count > 0)
            tell_guests(projector, &shape, hosts, order);
    }
    ldg_release(projector->cutter.allocator, hosts);
    return true;
}

bool ldg_projector_begin(LdgProjector *projector)
{
    projector->work = LDG_MAX_DECAL_WORK;
    if (ldg_source_count(projector->cutter.source, LDG_TABLE_DECALS) == 0)
        return true;
    if (!gather(projector))
        return false;
    const Decal *decals = projector->decals.data;
    return !decals || (find_hosts(projector) &&
                       ldg_box_tree_build(&projector->tree, &decals->whole.bounds, sizeof *decals,
                                          projector->decals.count, projector->cutter.allocator));
}

void ldg_projector_release(LdgProjector *projector)
{
    const LdgAllocator *allocator = projector->cutter.allocator;
    ldg_array_release(&projector->decals, allocator);
    ldg_array_release(&projector->vertices, allocator);
    ldg_box_tree_release(&projector->tree, allocator);
    ldg_array_release(&projector->found, allocator);
    ldg_parts_release(&projector->face, allocator);
    ldg_face_cutter_release(&projector->cutter);
}

/* ---- Where a decal falls ---- */

typedef struct {
    const LdgItemShape *shape;
    const LdgPainted *painted; /* or NULL */
    uint32_t layer;
    bool has_face; /* the projector's is this one's */
} Target;

typedef enum {
    FALLS_NOWHERE,
    FALLS_ON_PAINT,
    FALLS_ALL_OVER,
} Fall;

/* A decal would hang in the air on an unseen wall, or on the clear parts of a prop. */
static bool takes_others_decals(const LdgItemShape *shape)
{
    if (shape->polygon)
        return shape->polygon->color_count > 0 || (shape->polygon->color & 0xff) > 0;
    return shape->collision != LDG_COLLISION_NONE && (ldg_object_color(shape) & 0xff) > 0;
}

static bool falls_without_receiver(const Decal *decal, const Target *target)
{
    const LdgItemShape *shape = target->shape;
    bool collides = shape->collision != LDG_COLLISION_NONE;
    return decal->row->on == shape->item->id ||
           (decal->layer == target->layer && decal->on_collides != !collides &&
            takes_others_decals(shape));
}

static Fall find_fall(LdgProjector *projector, const Decal *decal, const Target *target)
{
    if (decal->row->receiver < 0)
        return falls_without_receiver(decal, target) ? FALLS_ALL_OVER : FALLS_NOWHERE;
    const LdgSource *source = projector->cutter.source;
    const LdgLayerRow *layers = source->tables[LDG_TABLE_LAYERS].data;
    const LdgPainted *painted = target->painted;
    if (!painted || layers[decal->layer].parallax_x != layers[target->layer].parallax_x ||
        layers[decal->layer].parallax_y != layers[target->layer].parallax_y)
        return FALLS_NOWHERE;
    const uint32_t *receives = source->tables[LDG_TABLE_RECEIVES].data;
    projector->work -= painted->receive_count;
    for (uint32_t i = 0; i < painted->receive_count; i++)
        if (receives[painted->first_receive + i] == (uint32_t)decal->row->receiver)
            return FALLS_ALL_OVER;
    return painted->has_strokes ? FALLS_ON_PAINT : FALLS_NOWHERE;
}

/* ---- Clipping ---- */

typedef struct {
    LdgVisitor visitor;
    LdgMesher *mesher;
    LdgMesh mesh;
    const LdgVertex *triangle; /* of the whole decal */
    uint32_t receiver;         /* whose pieces it takes, or LDG_NO_INDEX for all */
    bool failed;               /* for memory */
} Clipping;

static double turn(const LdgVertex *a, const LdgVertex *b, const LdgVertex *c)
{
    return ((double)b->x - (double)a->x) * ((double)c->y - (double)a->y) -
           ((double)b->y - (double)a->y) * ((double)c->x - (double)a->x);
}

static float within(double value, float least, float most)
{
    return value < (double)least ? least : value > (double)most ? most : (float)value;
}

/* Its u and v are those of the place as it is rounded, so that slivers agree with the rest. */
static LdgVertex vertex_at(const Clipping *clipping, LdgExact place)
{
    const LdgVertex *triangle = clipping->triangle;
    LdgVertex vertex = {(float)(place.x / LDG_PIXEL), (float)(place.y / LDG_PIXEL), 0, 0,
                        triangle->color};
    double area = turn(triangle, triangle + 1, triangle + 2), u = 0, v = 0;
    for (int i = 0; i < 3; i++) {
        double share = turn(&vertex, &triangle[(i + 1) % 3], &triangle[(i + 2) % 3]) / area;
        u += share * (double)triangle[i].u;
        v += share * (double)triangle[i].v;
    }
    vertex.u = within(u, clipping->mesh.frame[0], clipping->mesh.frame[2]);
    vertex.v = within(v, clipping->mesh.frame[1], clipping->mesh.frame[3]);
    return vertex;
}

static bool take_piece(LdgVisitor *visitor, LdgConvex *piece, uint32_t receiver)
{
    Clipping *clipping = (Clipping *)visitor;
    if (clipping->receiver != LDG_NO_INDEX && receiver != clipping->receiver)
        return true;
    visitor->work -= (int64_t)(piece->count - 2) * LDG_DECAL_TRIANGLE_WORK;
    LdgVertex corners[LDG_CONVEX_POINTS];
    for (uint32_t i = 0; i < piece->count; i++)
        corners[i] = vertex_at(clipping, piece->points[i]);
    clipping->failed =
        !ldg_mesher_add_fan(clipping->mesher, corners, piece->count, &clipping->mesh);
    return !clipping->failed;
}

static void clip_triangle(const LdgProjector *projector, const Target *target, Clipping *clipping)
{
    const LdgVertex *triangle = clipping->triangle;
    clipping->visitor.work -= TRY_WORK;
    if (turn(triangle, triangle + 1, triangle + 2) <= 0)
        return;
    LdgConvex convex;
    convex.count = 3;
    for (int i = 0; i < 3; i++)
        convex.points[i] =
            (LdgExact){(double)triangle[i].x * LDG_PIXEL, (double)triangle[i].y * LDG_PIXEL};
    if (clipping->receiver == LDG_NO_INDEX)
        ldg_parts_clip(&projector->face, 0, &convex, &clipping->visitor);
    else
        ldg_paintwork_visit(projector->paintwork, target->painted, &convex, &clipping->visitor);
}

static bool cut_face(LdgProjector *projector, Target *target)
{
    if (target->has_face)
        return true;
    target->has_face = true;
    projector->face.parts.count = projector->face.points.count = 0;
    return ldg_parts_add_face(&projector->face, target->shape, 0, &projector->cutter) &&
           ldg_parts_plant(&projector->face, projector->cutter.allocator);
}

static bool project(LdgProjector *projector, const Decal *decal, Target *target, LdgBox *bounds)
{
    Fall fall = find_fall(projector, decal, target);
    if (fall == FALLS_NOWHERE)
        return true;
    if (fall == FALLS_ALL_OVER && !cut_face(projector, target))
        return false;
    Clipping clipping = {
        .visitor = {take_piece, projector->work},
        .mesher = projector->mesher,
        .mesh = decal->whole,
        .triangle = (const LdgVertex *)projector->vertices.data + decal->first_vertex,
        .receiver = fall == FALLS_ON_PAINT ? (uint32_t)decal->row->receiver : LDG_NO_INDEX,
    };
    clipping.mesh.item = target->shape->item->id;
    clipping.mesh.bounds = LDG_EMPTY_BOX;
    clipping.mesh.vertex_count = projector->mesher->vertices->count;
    for (const LdgVertex *end = clipping.triangle + decal->whole.vertex_count;
         clipping.triangle < end && clipping.visitor.work >= 0 && !clipping.failed;
         clipping.triangle += 3)
        clip_triangle(projector, target, &clipping);
    projector->work = clipping.visitor.work;
    return !clipping.failed && ldg_mesher_finish_mesh(projector->mesher, clipping.mesh, bounds);
}

/* Sets `found` to the decals whose bounds meet a box, in order. */
static bool find_decals(LdgProjector *projector, LdgBox box)
{
    LdgArray *found = &projector->found;
    found->count = 0;
    uint32_t cursor = 0, entry;
    while ((entry = ldg_box_tree_search(&projector->tree, box, &cursor, &projector->work)) !=
           LDG_NO_INDEX) {
        uint32_t *index = ldg_array_extend(found, projector->cutter.allocator, 1, sizeof *index);
        if (!index)
            return false;
        *index = entry;
        projector->work -= TRY_WORK;
    }
    ldg_sort(found->data, found->count, NULL);
    return true;
}

bool ldg_projector_add(LdgProjector *projector, const LdgItemShape *shape, uint32_t item,
                       uint32_t layer, LdgBox *bounds)
{
    if (projector->decals.count == 0 || projector->work < 0 ||
        (shape->model && ldg_model_row_is_animated(shape->model)))
        return true;
    const LdgArray *outline = &projector->cutter.placed.points;
    if (!ldg_face_place(shape, &projector->cutter) ||
        !find_decals(projector, ldg_box_around(outline->data, outline->count)))
        return false;
    Target target = {shape, ldg_paintwork_find(projector->paintwork, item), layer, false};
    const Decal *decals = projector->decals.data;
    const uint32_t *found = projector->found.data;
    for (uint32_t i = 0; i < projector->found.count && projector->work >= 0; i++)
        if (!project(projector, &decals[found[i]], &target, bounds))
            return false;
    return true;
}
