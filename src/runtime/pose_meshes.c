/* The triangles of a finished pose. */
#include "pose_state.h"

#define WHITE 0xffffffffU

/* A mesh that reaches further than this is not drawn, so that its bounds fit an LdgBox. */
#define FARTHEST (2.0F * LDG_WORLD_EXTENT / LDG_PIXEL)

static inline LdgTint multiply_tint(LdgTint tint, LdgColor color)
{
    if (color == WHITE)
        return tint;
    return (LdgTint){
        tint.red * (float)(color >> 24) / 255, tint.green * (float)(color >> 16 & 0xff) / 255,
        tint.blue * (float)(color >> 8 & 0xff) / 255, tint.alpha * (float)(color & 0xff) / 255};
}

static LdgColor tint_byte(LdgColor color, int shift, float tint)
{
    return (LdgColor)(int32_t)((float)(int32_t)(color >> shift & 0xff) * tint + 0.5F) << shift;
}

static inline LdgColor tint_color(LdgColor color, LdgTint tint)
{
    if (tint.red * tint.green * tint.blue * tint.alpha == 1)
        return color;
    return tint_byte(color, 24, tint.red) | tint_byte(color, 16, tint.green) |
           tint_byte(color, 8, tint.blue) | tint_byte(color, 0, tint.alpha);
}

static LdgTint tint_of(const LdgPose *pose, const LdgQuadRow *quad)
{
    LdgTint tint = multiply_tint(pose->tints[quad->node], pose->placement.tint);
    return quad->dyed ? multiply_tint(tint, pose->placement.dye) : tint;
}

static float stretch_of(float wanted, LdgFixed own)
{
    return wanted != 0 && own > 0 ? wanted / ldg_pixels(own) : 1;
}

/* From a frame's LdgFixed to the world. */
static LdgMatrix frame_space(const LdgPose *pose, uint32_t node, const LdgRigFrameRow *frame)
{
    const float *channels = ldg_pose_channels(pose, node);
    float x = stretch_of(channels[LDG_CHANNEL_WIDTH], frame->size.x) / LDG_PIXEL;
    float y = stretch_of(channels[LDG_CHANNEL_HEIGHT], frame->size.y) / LDG_PIXEL;
    LdgMatrix m = ldg_matrix_multiply(pose->placement.matrix, pose->spaces[node]);
    return (LdgMatrix){m.a * x, m.b * x, m.c * y, m.d * y, m.x, m.y};
}

static LdgVector deform_of(const LdgPose *pose, const LdgVertexRow *vertex)
{
    if (vertex->deform < 0)
        return (LdgVector){0, 0};
    const float *moved = ldg_pose_channels(pose, pose->node_count) + 2 * (size_t)vertex->deform;
    return (LdgVector){moved[0], moved[1]};
}

static LdgVector skin(const LdgPose *pose, const LdgVertexRow *vertex)
{
    LdgVector sum = {0, 0}, moved = deform_of(pose, vertex);
    for (uint32_t i = 0; i < vertex->weight_count; i++) {
        const LdgWeightRow *row = &pose->rig->weights[vertex->first_weight + i];
        LdgVector place = ldg_vector_of(row->place);
        if (vertex->deform >= 0) {
            place.x += ((float)row->a * moved.x + (float)row->c * moved.y) / LDG_SCALE_ONE;
            place.y += ((float)row->b * moved.x + (float)row->d * moved.y) / LDG_SCALE_ONE;
        }
        place = ldg_matrix_apply(pose->spaces[row->node], place);
        float weight = (float)row->weight / LDG_SCALE_ONE;
        sum = (LdgVector){sum.x + place.x * weight, sum.y + place.y * weight};
    }
    return ldg_matrix_apply(pose->placement.matrix, sum);
}

static LdgVector place_vertex(const LdgPose *pose, const LdgVertexRow *vertex, LdgMatrix space)
{
    if (vertex->weight_count > 0)
        return skin(pose, vertex);
    LdgVector place = {(float)vertex->place.x, (float)vertex->place.y};
    if (vertex->deform >= 0) {
        LdgVector moved = deform_of(pose, vertex);
        place = (LdgVector){place.x + moved.x * LDG_PIXEL, place.y + moved.y * LDG_PIXEL};
    }
    return ldg_matrix_apply(space, place);
}

typedef struct {
    LdgVector least, most;
    float sum; /* not a number if any of the places was not */
} Extent;

static void extend(Extent *extent, LdgVector place)
{
    extent->least.x = extent->least.x < place.x ? extent->least.x : place.x;
    extent->least.y = extent->least.y < place.y ? extent->least.y : place.y;
    extent->most.x = extent->most.x > place.x ? extent->most.x : place.x;
    extent->most.y = extent->most.y > place.y ? extent->most.y : place.y;
    extent->sum += place.x + place.y;
}

static bool is_in_the_world(const Extent *extent)
{
    return !isnan(extent->sum) && extent->least.x > -FARTHEST && extent->least.y > -FARTHEST &&
           extent->most.x < FARTHEST && extent->most.y < FARTHEST;
}

static LdgFixed round_down(float pixels)
{
    double exact = (double)pixels * LDG_PIXEL;
    return (LdgFixed)exact - ((LdgFixed)exact > exact);
}

static Extent write_vertices(const LdgPose *pose, uint32_t node, const LdgRigFrameRow *frame,
                             LdgTint tint, LdgVertex *out)
{
    const LdgVertexRow *vertices = pose->rig->vertices + frame->first_vertex;
    const uint32_t *corners = pose->rig->corners + frame->first_corner;
    LdgMatrix space = frame_space(pose, node, frame);
    LdgColor plain = vertices->color, tinted = tint_color(plain, tint);
    Extent extent = {{FARTHEST, FARTHEST}, {-FARTHEST, -FARTHEST}, 0};
    for (uint32_t i = 0, count = frame->corner_count; i < count; i++) {
        const LdgVertexRow *vertex = &vertices[corners[i]];
        if (vertex->color != plain) {
            plain = vertex->color;
            tinted = tint_color(plain, tint);
        }
        LdgVector place = place_vertex(pose, vertex, space);
        out[i] = (LdgVertex){place.x, place.y, (float)vertex->u / LDG_UV_ONE,
                             (float)vertex->v / LDG_UV_ONE, tinted};
        extend(&extent, place);
    }
    return extent;
}

/* False if the quad does not show. */
static bool write_mesh(const LdgPose *pose, const LdgQuadRow *quad, LdgMesh *mesh, LdgVertex *out)
{
    float shown = ldg_pose_channels(pose, quad->node)[LDG_CHANNEL_FRAME];
    if (shown < 0)
        return false;
    const LdgRigFrameRow *frame = &pose->rig->frames[(int32_t)shown];
    LdgTint tint = tint_of(pose, quad);
    if (frame->corner_count == 0 || tint.alpha == 0)
        return false;
    Extent extent = write_vertices(pose, quad->node, frame, tint, out);
    if (!is_in_the_world(&extent))
        return false;
    *mesh = (LdgMesh){
        .bounds = {round_down(extent.least.x), round_down(extent.least.y),
                   -round_down(-extent.most.x), -round_down(-extent.most.y)},
        .vertices = out,
        .vertex_count = frame->corner_count,
        .picture = (uint32_t)frame->picture,
    };
    return true;
}

uint32_t ldg_pose_meshes(const LdgPose *pose, LdgMesh *meshes, LdgVertex *vertices)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < pose->rig->counts[LDG_RIG_QUADS]; i++)
        if (write_mesh(pose, &pose->rig->quads[pose->order[i]], &meshes[count], vertices))
            vertices += meshes[count++].vertex_count;
    return count;
}
