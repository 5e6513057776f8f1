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
} Fill;

/* What a fill has at one place. */
typedef struct {
    LdgUv uv;
    LdgColor color;
} Spot;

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

static LdgVertex make_vertex(LdgPoint place, LdgUv uv, LdgColor color)
{
    return (LdgVertex){(float)((double)place.x / LDG_PIXEL), (float)((double)place.y / LDG_PIXEL),
                       (float)uv.u, (float)uv.v, color};
}

static LdgUv uv_of_place(const Fill *fill, LdgPoint place)
{
    if (!fill->tiling)
        return (LdgUv){0, 0};
    double x = (double)place.x - fill->tiling->texture_offset.x;
    double y = (double)place.y - fill->tiling->texture_offset.y;
    return (LdgUv){(x * fill->cosine + y * fill->sine) / fill->tiling->texture_size.x,
                   (y * fill->cosine - x * fill->sine) / fill->tiling->texture_size.y};
}

static LdgUv uv_of_row(LdgUvRow row)
{
    return (LdgUv){(double)row.u / LDG_SCALE_ONE, (double)row.v / LDG_SCALE_ONE};
}

static Spot blend_spots(Spot from, Spot to, LdgScale along)
{
    double share = (double)along / LDG_SCALE_ONE;
    return (Spot){
        {from.uv.u + (to.uv.u - from.uv.u) * share, from.uv.v + (to.uv.v - from.uv.v) * share},
        blend_colors(from.color, to.color, along)};
}

static Spot spot_at_point(const Fill *fill, const LdgCurve *outline, uint32_t index)
{
    return (Spot){fill->uvs ? uv_of_row(fill->uvs[index])
                            : uv_of_place(fill, outline->points[index]),
                  fill->colors ? fill->colors[index] : fill->color};
}

/* At one of the placed points. A curve has the colours of the straight edge that it replaces. */
static Spot spot_at_placed(const Fill *fill, const LdgCurve *outline, const LdgPlacedCurve *placed,
                           uint32_t index)
{
    if (placed->corners.count == 0)
        return spot_at_point(fill, outline, index);
    LdgCorner corner = ((const LdgCorner *)placed->corners.data)[index];
    Spot spot =
        blend_spots(spot_at_point(fill, outline, corner.from),
                    spot_at_point(fill, outline, (corner.from + 1) % outline->count), corner.along);
    if (!fill->uvs)
        spot.uv = uv_of_place(fill, corner.place);
    return spot;
}

static LdgVertex vertex_at_corner(const Fill *fill, const LdgCurve *outline,
                                  const LdgPlacedCurve *placed, LdgCorner corner)
{
    Spot spot = spot_at_placed(fill, outline, placed, corner.from);
    if (corner.along > 0) {
        uint32_t next = (corner.from + 1) % placed->points.count;
        spot = blend_spots(spot, spot_at_placed(fill, outline, placed, next), corner.along);
    }
    return make_vertex(corner.place, spot.uv, spot.color);
}

/* Each of these adds a mesh's vertices, and gives it its bounds. */
static bool add_outline(LdgMesher *mesher, const LdgItemShape *shape, const Fill *fill,
                        LdgMesh *mesh)
{
    LdgPlacedCurve *placed = &mesher->placed;
    if ((mesher->placed_item != shape->item &&
         !ldg_curve_place(&shape->outline, &shape->item->transform, placed, mesher->allocator)) ||
        !ldg_shape_triangulate(&mesher->triangles, placed->points.data, placed->points.count,
                               mesher->allocator))
        return false;
    if (fill->colors && !fill->uvs &&
        !ldg_shape_make_delaunay(&mesher->triangles, mesher->allocator))
        return false;
    const LdgCorner *corners = mesher->triangles.corners.data;
    uint32_t count = mesher->triangles.corners.count;
    LdgVertex *vertices =
        ldg_array_extend(mesher->vertices, mesher->allocator, count, sizeof *vertices);
    for (uint32_t i = 0; vertices && i < count; i++) {
        vertices[i] = vertex_at_corner(fill, &shape->outline, placed, corners[i]);
        mesh->bounds =
            ldg_box_union(mesh->bounds, ldg_box_between(corners[i].place, corners[i].place));
    }
    return vertices != NULL;
}

static bool add_polygon(LdgMesher *mesher, LdgWalk *walk, const LdgItemShape *shape, LdgMesh *mesh)
{
    const LdgPolygonRow *polygon = shape->polygon;
    Fill fill = {.color = polygon->color};
    if (polygon->color_count > 0)
        fill.colors = ldg_walk_take(walk, LDG_TABLE_POLYGON_COLORS, polygon->color_count);
    if (polygon->uv_count > 0) {
        fill.uvs = ldg_walk_take(walk, LDG_TABLE_POLYGON_UVS, polygon->uv_count);
    } else if (polygon->picture >= 0) {
        fill.tiling = polygon;
        fill.sine = (double)ldg_sine(polygon->texture_rotation) / LDG_SINE_ONE;
        fill.cosine = (double)ldg_cosine(polygon->texture_rotation) / LDG_SINE_ONE;
    }
    mesh->picture = (uint32_t)polygon->picture;
    mesh->repeats = true;
    return add_outline(mesher, shape, &fill, mesh);
}

static LdgFixed in_world(double place)
{
    return ldg_clamp((int64_t)(place + (place < 0 ? -0.5 : 0.5)), -LDG_WORLD_EXTENT,
                     LDG_WORLD_EXTENT);
}

bool ldg_mesher_add_placed_quad(LdgMesher *mesher, const LdgPoint quad[4], const LdgUv uvs[4],
                                LdgColor color, LdgMesh *mesh)
{
    /* For a mirrored one, the second order keeps the triangles clockwise, as all others are. */
    static const uint8_t orders[2][6] = {{0, 1, 2, 0, 2, 3}, {0, 2, 1, 0, 3, 2}};
    int64_t turns[] = {ldg_turn(quad[0], quad[1], quad[2]), ldg_turn(quad[0], quad[2], quad[3])};
    if (turns[0] == 0 && turns[1] == 0)
        return true;
    LdgVertex *vertices =
        ldg_array_extend(mesher->vertices, mesher->allocator, 6, sizeof *vertices);
    for (int i = 0; vertices && i < 6; i++) {
        uint8_t at = orders[turns[i >= 3] < 0][i];
        vertices[i] = make_vertex(quad[at], uvs[at], color);
    }
    mesh->bounds = ldg_box_union(mesh->bounds, ldg_box_around(quad, 4));
    return vertices != NULL;
}

bool ldg_mesher_add_quad(LdgMesher *mesher, const LdgMeshPoint corners[4], LdgColor color,
                         LdgMesh *mesh)
{
    LdgPoint quad[4];
    LdgUv uvs[4];
    for (int i = 0; i < 4; i++) {
        quad[i] = (LdgPoint){in_world(corners[i].x), in_world(corners[i].y)};
        uvs[i] = (LdgUv){corners[i].u, corners[i].v};
    }
    return ldg_mesher_add_placed_quad(mesher, quad, uvs, color, mesh);
}

bool ldg_mesher_add_fan(LdgMesher *mesher, const LdgVertex *corners, uint32_t count, LdgMesh *mesh)
{
    for (uint32_t i = 2; i < count; i++) {
        LdgVertex a = corners[0], b = corners[i - 1], c = corners[i];
        if ((b.x - a.x) * (c.y - a.y) <= (b.y - a.y) * (c.x - a.x))
            continue;
        LdgVertex *added = ldg_array_extend(mesher->vertices, mesher->allocator, 3, sizeof a);
        if (!added)
            return false;
        added[0] = a;
        added[1] = b;
        added[2] = c;
        for (int at = 0; at < 3; at++) {
            LdgPoint place = {in_world((double)added[at].x * LDG_PIXEL),
                              in_world((double)added[at].y * LDG_PIXEL)};
            mesh->bounds = ldg_box_union(mesh->bounds, ldg_box_between(place, place));
        }
    }
    return true;
}

LdgColor ldg_object_color(const LdgItemShape *shape)
{
    const LdgDecalRow *decal = shape->decal;
    return ldg_multiply_colors(shape->model->color,
                               decal ? ldg_fade_color(decal->tint, decal->opacity)
                                     : shape->object->tint);
}

static bool add_object(LdgMesher *mesher, const LdgItemShape *shape, LdgMesh *mesh)
{
    LdgColor color = ldg_object_color(shape);
    mesh->picture = (uint32_t)shape->model->picture;
    if (shape->model->picture < 0 && shape->model->point_count > 0)
        return add_outline(mesher, shape, &(Fill){.color = color}, mesh);
    return ldg_mesher_add_sprite(mesher, shape, color, mesh);
}

bool ldg_mesher_finish_mesh(LdgMesher *mesher, LdgMesh mesh, LdgBox *bounds)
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

LdgMesh ldg_mesher_begin_mesh(const LdgMesher *mesher, const LdgItemShape *shape)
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
    LdgMesh mesh = ldg_mesher_begin_mesh(mesher, shape);
    if (!shape->polygon)
        return add_object(mesher, shape, &mesh) && ldg_mesher_finish_mesh(mesher, mesh, bounds);
    if (!add_polygon(mesher, walk, shape, &mesh) || !ldg_mesher_finish_mesh(mesher, mesh, bounds))
        return false;
    if (shape->polygon->strip.picture < 0)
        return true;
    mesh = ldg_mesher_begin_mesh(mesher, shape);
    return ldg_mesher_add_strip(mesher, shape, &mesh) &&
           ldg_mesher_finish_mesh(mesher, mesh, bounds);
}

void ldg_mesher_release(LdgMesher *mesher)
{
    ldg_solids_release(&mesher->solids, mesher->allocator);
    ldg_placed_curve_release(&mesher->placed, mesher->allocator);
    ldg_shape_release(&mesher->triangles, mesher->allocator);
}
