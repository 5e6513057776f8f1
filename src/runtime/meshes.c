#include "meshes.h"

#include "delaunay.h"
#include "fixed.h"

/* What covers an outline. */
typedef struct {
    LdgColor color;
    const LdgColor *colors;      /* for each point, or NULL for `color` */
    const LdgUvRow *uvs;         /* for each point, or NULL */
    const LdgPolygonRow *tiling; /* lays the texture where there are no `uvs`; or NULL */
    double sine, cosine;         /* of its texture_rotation */
} Coat;

typedef struct {
    double u, v;
} Uv;

/* What a coat has at one place. */
typedef struct {
    Uv uv;
    LdgColor color;
} Spot;

static LdgColor multiply_colors(LdgColor a, LdgColor b)
{
    LdgColor product = 0;
    for (int shift = 0; shift < 32; shift += 8)
        product |= ((a >> shift & 0xff) * (b >> shift & 0xff) + 127) / 255 << shift;
    return product;
}

static LdgColor blend_colors(LdgColor from, LdgColor to, LdgScale along)
{
    uint32_t ahead = (uint32_t)along, behind = LDG_SCALE_ONE - ahead;
    LdgColor blend = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        uint32_t sum = (from >> shift & 0xff) * behind + (to >> shift & 0xff) * ahead;
        blend |= (sum + LDG_SCALE_ONE / 2) / LDG_SCALE_ONE << shift;
    }
    return blend;
}

static LdgVertex make_vertex(LdgPoint place, Uv uv, LdgColor color)
{
    return (LdgVertex){(float)((double)place.x / LDG_PIXEL), (float)((double)place.y / LDG_PIXEL),
                       (float)uv.u, (float)uv.v, color};
}

static Uv uv_of_place(const Coat *coat, LdgPoint place)
{
    if (!coat->tiling)
        return (Uv){0, 0};
    double x = (double)place.x - coat->tiling->texture_offset.x;
    double y = (double)place.y - coat->tiling->texture_offset.y;
    return (Uv){(x * coat->cosine + y * coat->sine) / coat->tiling->texture_size.x,
                (y * coat->cosine - x * coat->sine) / coat->tiling->texture_size.y};
}

static Uv uv_of_row(LdgUvRow row)
{
    return (Uv){(double)row.u / LDG_SCALE_ONE, (double)row.v / LDG_SCALE_ONE};
}

static Spot blend_spots(Spot from, Spot to, LdgScale along)
{
    double share = (double)along / LDG_SCALE_ONE;
    return (Spot){
        {from.uv.u + (to.uv.u - from.uv.u) * share, from.uv.v + (to.uv.v - from.uv.v) * share},
        blend_colors(from.color, to.color, along)};
}

static Spot spot_at_point(const Coat *coat, const LdgCurve *outline, uint32_t index)
{
    return (Spot){coat->uvs ? uv_of_row(coat->uvs[index])
                            : uv_of_place(coat, outline->points[index]),
                  coat->colors ? coat->colors[index] : coat->color};
}

/* At one of the placed points. A curve has the colours of the straight edge that it replaces. */
static Spot spot_at_placed(const Coat *coat, const LdgCurve *outline, const LdgPlacedCurve *placed,
                           uint32_t index)
{
    if (placed->corners.count == 0)
        return spot_at_point(coat, outline, index);
    LdgCorner corner = ((const LdgCorner *)placed->corners.data)[index];
    Spot spot =
        blend_spots(spot_at_point(coat, outline, corner.from),
                    spot_at_point(coat, outline, (corner.from + 1) % outline->count), corner.along);
    if (!coat->uvs)
        spot.uv = uv_of_place(coat, corner.place);
    return spot;
}

static LdgVertex vertex_at_corner(const Coat *coat, const LdgCurve *outline,
                                  const LdgPlacedCurve *placed, LdgCorner corner)
{
    Spot spot = spot_at_placed(coat, outline, placed, corner.from);
    if (corner.along > 0) {
        uint32_t next = (corner.from + 1) % placed->points.count;
        spot = blend_spots(spot, spot_at_placed(coat, outline, placed, next), corner.along);
    }
    return make_vertex(corner.place, spot.uv, spot.color);
}

/* Each of these adds a mesh's vertices, and gives it its bounds. */
static bool add_outline(LdgMesher *mesher, const LdgItemShape *shape, const Coat *coat,
                        LdgMesh *mesh)
{
    LdgPlacedCurve *placed = &mesher->placed;
    if (!ldg_curve_place(&shape->outline, &shape->item->transform, placed, mesher->allocator) ||
        !ldg_shape_triangulate(&mesher->triangles, placed->points.data, placed->points.count,
                               mesher->allocator))
        return false;
    if (coat->colors && !coat->uvs &&
        !ldg_shape_make_delaunay(&mesher->triangles, mesher->allocator))
        return false;
    const LdgCorner *corners = mesher->triangles.corners.data;
    uint32_t count = mesher->triangles.corners.count;
    LdgVertex *vertices =
        ldg_array_extend(mesher->vertices, mesher->allocator, count, sizeof *vertices);
    for (uint32_t i = 0; vertices && i < count; i++) {
        vertices[i] = vertex_at_corner(coat, &shape->outline, placed, corners[i]);
        mesh->bounds =
            ldg_box_union(mesh->bounds, ldg_box_between(corners[i].place, corners[i].place));
    }
    return vertices != NULL;
}

static bool add_polygon(LdgMesher *mesher, LdgWalk *walk, const LdgItemShape *shape, LdgMesh *mesh)
{
    const LdgPolygonRow *polygon = shape->polygon;
    Coat coat = {.color = polygon->color};
    if (polygon->color_count > 0)
        coat.colors = ldg_walk_take(walk, LDG_TABLE_POLYGON_COLORS, polygon->color_count);
    if (polygon->uv_count > 0) {
        coat.uvs = ldg_walk_take(walk, LDG_TABLE_POLYGON_UVS, polygon->uv_count);
    } else if (polygon->picture >= 0) {
        coat.tiling = polygon;
        coat.sine = (double)ldg_sine(polygon->texture_rotation) / LDG_SINE_ONE;
        coat.cosine = (double)ldg_cosine(polygon->texture_rotation) / LDG_SINE_ONE;
    }
    mesh->picture = (uint32_t)polygon->picture;
    mesh->repeats = true;
    return add_outline(mesher, shape, &coat, mesh);
}

static LdgFixed in_world(double place)
{
    return ldg_clamp((int64_t)(place + (place < 0 ? -0.5 : 0.5)), -LDG_WORLD_EXTENT,
                     LDG_WORLD_EXTENT);
}

bool ldg_mesher_add_quad(LdgMesher *mesher, const LdgMeshPoint corners[4], LdgColor color,
                         LdgMesh *mesh)
{
    /* For a mirrored one, the second order keeps the triangles clockwise, as all others are. */
    static const uint8_t orders[2][6] = {{0, 1, 2, 0, 2, 3}, {0, 2, 1, 0, 3, 2}};
    LdgPoint quad[4];
    for (int i = 0; i < 4; i++)
        quad[i] = (LdgPoint){in_world(corners[i].x), in_world(corners[i].y)};
    int64_t turns[] = {ldg_turn(quad[0], quad[1], quad[2]), ldg_turn(quad[0], quad[2], quad[3])};
    if (turns[0] == 0 && turns[1] == 0)
        return true;
    LdgVertex *vertices =
        ldg_array_extend(mesher->vertices, mesher->allocator, 6, sizeof *vertices);
    for (int i = 0; vertices && i < 6; i++) {
        uint8_t at = orders[turns[i / 3] < 0][i];
        vertices[i] = make_vertex(quad[at], (Uv){corners[at].u, corners[at].v}, color);
    }
    mesh->bounds = ldg_box_union(mesh->bounds, ldg_box_around(quad, 4));
    return vertices != NULL;
}

LdgColor ldg_object_color(const LdgItemShape *shape)
{
    return multiply_colors(shape->model->color, shape->object->tint);
}

static bool add_object(LdgMesher *mesher, const LdgItemShape *shape, LdgMesh *mesh)
{
    LdgColor color = ldg_object_color(shape);
    mesh->picture = (uint32_t)shape->model->picture;
    if (shape->model->picture < 0 && shape->model->point_count > 0)
        return add_outline(mesher, shape, &(Coat){.color = color}, mesh);
    return ldg_mesher_add_sprite(mesher, shape, color, mesh);
}

/* Its `vertex_count` holds the number of its first vertex until this. */
static bool finish_mesh(LdgMesher *mesher, LdgMesh mesh, LdgBox *bounds)
{
    mesh.vertex_count = mesher->vertices->count - mesh.vertex_count;
    if (mesh.vertex_count == 0)
        return true;
    LdgMesh *added = ldg_array_extend(mesher->meshes, mesher->allocator, 1, sizeof mesh);
    if (added)
        *added = mesh;
    *bounds = ldg_box_union(*bounds, mesh.bounds);
    return added != NULL;
}

static LdgMesh begin_mesh(const LdgMesher *mesher, const LdgItemShape *shape)
{
    return (LdgMesh){
        .item = shape->item->id, .bounds = LDG_EMPTY_BOX, .vertex_count = mesher->vertices->count};
}

bool ldg_mesher_begin_layer(LdgMesher *mesher, const LdgWalk *walk, uint32_t count)
{
    return ldg_solids_gather(&mesher->solids, *walk, count, &mesher->placed, mesher->allocator);
}

bool ldg_mesher_add(LdgMesher *mesher, LdgWalk *walk, const LdgItemShape *shape, LdgBox *bounds)
{
    LdgMesh mesh = begin_mesh(mesher, shape);
    if (!shape->polygon)
        return add_object(mesher, shape, &mesh) && finish_mesh(mesher, mesh, bounds);
    if (!add_polygon(mesher, walk, shape, &mesh) || !finish_mesh(mesher, mesh, bounds))
        return false;
    if (shape->polygon->strip.picture < 0)
        return true;
    mesh = begin_mesh(mesher, shape);
    return ldg_mesher_add_strip(mesher, shape, &mesh) && finish_mesh(mesher, mesh, bounds);
}

void ldg_mesher_release(LdgMesher *mesher)
{
    ldg_solids_release(&mesher->solids, mesher->allocator);
    ldg_placed_curve_release(&mesher->placed, mesher->allocator);
    ldg_shape_release(&mesher->triangles, mesher->allocator);
}
