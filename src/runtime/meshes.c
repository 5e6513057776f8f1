#include "meshes.h"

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

const LdgPoint *ldg_place_outline(const LdgItemShape *shape, LdgArray *scratch,
                                  const LdgAllocator *allocator)
{
    scratch->count = 0;
    LdgPoint *placed = ldg_array_extend(scratch, allocator, shape->point_count, sizeof *placed);
    if (placed) /* A verified source lies within the world, so this cannot fail. */
        ldg_transform_points(&shape->item->transform, shape->points, shape->point_count, placed);
    return placed;
}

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

static Uv uv_at_point(const Coat *coat, const LdgItemShape *shape, uint32_t index)
{
    if (coat->uvs)
        return (Uv){(double)coat->uvs[index].u / LDG_SCALE_ONE,
                    (double)coat->uvs[index].v / LDG_SCALE_ONE};
    if (!coat->tiling)
        return (Uv){0, 0};
    double x = (double)shape->points[index].x - coat->tiling->texture_offset.x;
    double y = (double)shape->points[index].y - coat->tiling->texture_offset.y;
    return (Uv){(x * coat->cosine + y * coat->sine) / coat->tiling->texture_size.x,
                (y * coat->cosine - x * coat->sine) / coat->tiling->texture_size.y};
}

static LdgVertex vertex_at_corner(const Coat *coat, const LdgItemShape *shape, LdgCorner corner)
{
    uint32_t from = corner.from, to = (from + 1) % shape->point_count;
    Uv start = uv_at_point(coat, shape, from), end = uv_at_point(coat, shape, to);
    double along = (double)corner.along / LDG_SCALE_ONE;
    Uv uv = {start.u + (end.u - start.u) * along, start.v + (end.v - start.v) * along};
    LdgColor color = coat->colors ? blend_colors(coat->colors[from], coat->colors[to], corner.along)
                                  : coat->color;
    return make_vertex(corner.place, uv, color);
}

/* Each of these three adds a mesh's vertices, and gives it its bounds. */
static bool add_outline(LdgMesher *mesher, const LdgItemShape *shape, const Coat *coat,
                        LdgMesh *mesh)
{
    const LdgPoint *outline = ldg_place_outline(shape, &mesher->placed, mesher->allocator);
    if (!outline ||
        !ldg_shape_triangulate(&mesher->triangles, outline, shape->point_count, mesher->allocator))
        return false;
    const LdgCorner *corners = mesher->triangles.corners.data;
    uint32_t count = mesher->triangles.corners.count;
    LdgVertex *vertices =
        ldg_array_extend(mesher->vertices, mesher->allocator, count, sizeof *vertices);
    for (uint32_t i = 0; vertices && i < count; i++) {
        vertices[i] = vertex_at_corner(coat, shape, corners[i]);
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

static bool add_object(LdgMesher *mesher, const LdgItemShape *shape, LdgMesh *mesh)
{
    static const Uv uvs[4] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    /* For a mirrored one, the second order keeps the triangles clockwise, as all others are. */
    static const uint8_t orders[2][6] = {{0, 1, 2, 0, 2, 3}, {0, 2, 1, 0, 3, 2}};
    LdgColor color = multiply_colors(shape->model->color, shape->object->tint);
    mesh->picture = (uint32_t)shape->model->picture;
    if (shape->model->picture < 0 && shape->model->point_count > 0)
        return add_outline(mesher, shape, &(Coat){.color = color}, mesh);

    LdgPoint quad[4];
    ldg_transform_points(&shape->item->transform, shape->box, 4, quad);
    int64_t turn = ldg_turn(quad[0], quad[1], quad[2]);
    if (turn == 0)
        return true;
    LdgVertex *vertices =
        ldg_array_extend(mesher->vertices, mesher->allocator, 6, sizeof *vertices);
    for (int i = 0; vertices && i < 6; i++) {
        uint8_t corner = orders[turn < 0][i];
        vertices[i] = make_vertex(quad[corner], uvs[corner], color);
    }
    mesh->bounds = ldg_box_around(quad, 4);
    return vertices != NULL;
}

bool ldg_mesher_add(LdgMesher *mesher, LdgWalk *walk, const LdgItemShape *shape, LdgBox *bounds)
{
    LdgMesh mesh = {.item = shape->item->id, .bounds = LDG_EMPTY_BOX};
    uint32_t first_vertex = mesher->vertices->count;
    if (shape->polygon ? !add_polygon(mesher, walk, shape, &mesh)
                       : !add_object(mesher, shape, &mesh))
        return false;
    mesh.vertex_count = mesher->vertices->count - first_vertex;
    if (mesh.vertex_count == 0)
        return true;
    LdgMesh *added = ldg_array_extend(mesher->meshes, mesher->allocator, 1, sizeof mesh);
    if (added)
        *added = mesh;
    *bounds = mesh.bounds;
    return added != NULL;
}

void ldg_mesher_release(LdgMesher *mesher)
{
    ldg_array_release(&mesher->placed, mesher->allocator);
    ldg_shape_release(&mesher->triangles, mesher->allocator);
}
