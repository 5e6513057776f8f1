/* Baking frames: each becomes a mesh, with its trim, its turn in the picture and its pivot. */
#include "baker.h"

#include "fixed.h"

/* From a place in the frame's upright part, 0 to 1, to its place in the picture. */
static void map_to_picture(LdgBaker *baker, const LdgRigFrame *frame, const LdgRigVertex *vertex,
                           LdgVertexRow *row)
{
    if (frame->picture == LDG_NO_INDEX)
        return;
    const LdgRigPicture *picture =
        &g_array_index(baker->rig->pictures, LdgRigPicture, frame->picture);
    double along = vertex->u * frame->width, down = vertex->v * frame->height;
    double x = frame->x + (frame->rotated ? frame->height - down : along);
    double y = frame->y + (frame->rotated ? along : down);
    row->u = picture->width > 0 ? ldg_baker_number(baker, x / picture->width, LDG_UV_ONE) : 0;
    row->v = picture->height > 0 ? ldg_baker_number(baker, y / picture->height, LDG_UV_ONE) : 0;
}

static void add_vertex(LdgBaker *baker, const LdgRigFrame *frame, const LdgRigVertex *vertex)
{
    LdgVertexRow row = {
        .place = ldg_baker_point(baker, vertex->x, vertex->y),
        .color = vertex->color,
        .deform = -1,
        .first_weight = ldg_baker_count(baker, LDG_RIG_WEIGHTS),
        .weight_count = vertex->weight_count,
    };
    map_to_picture(baker, frame, vertex, &row);
    ldg_baker_add(baker, LDG_RIG_VERTICES, &row);
}

static void add_rectangle(LdgBaker *baker, const LdgRigFrame *frame)
{
    static const uint32_t corners[] = {0, 1, 2, 0, 2, 3};
    if (frame->width <= 0 || frame->height <= 0)
        return;
    for (int i = 0; i < 4; i++) {
        LdgRigVertex vertex = {.u = i == 1 || i == 2, .v = i >= 2, .color = 0xffffffff};
        vertex.x = frame->left + vertex.u * frame->width - frame->pivot_x;
        vertex.y = frame->top + vertex.v * frame->height - frame->pivot_y;
        add_vertex(baker, frame, &vertex);
    }
    g_array_append_vals(baker->baked->tables[LDG_RIG_CORNERS], corners, G_N_ELEMENTS(corners));
}

static void add_weight(LdgBaker *baker, const LdgRigWeight *weight)
{
    LdgWeightRow row = {
        .node = baker->row_of[weight->node],
        .weight = ldg_baker_number(baker, weight->weight, LDG_SCALE_ONE),
        .place = ldg_baker_point(baker, weight->x, weight->y),
    };
    ldg_baker_add(baker, LDG_RIG_WEIGHTS, &row);
}

static void add_mesh(LdgBaker *baker, const LdgRigFrame *frame)
{
    guint next_weight = 0;
    for (guint i = 0; i < frame->vertices->len; i++) {
        const LdgRigVertex *vertex = &g_array_index(frame->vertices, LdgRigVertex, i);
        add_vertex(baker, frame, vertex);
        for (uint32_t w = 0; w < vertex->weight_count; w++)
            add_weight(baker, &g_array_index(frame->weights, LdgRigWeight, next_weight++));
    }
    if (frame->triangles)
        g_array_append_vals(baker->baked->tables[LDG_RIG_CORNERS], frame->triangles->data,
                            frame->triangles->len);
}

/* A mesh that states no size has that of its vertices. */
static LdgPoint find_size(LdgBaker *baker, const LdgRigFrame *frame, const LdgRigFrameRow *row)
{
    if (frame->full_width > 0 && frame->full_height > 0)
        return ldg_baker_point(baker, frame->full_width, frame->full_height);
    if (row->vertex_count == 0)
        return (LdgPoint){0, 0};
    LdgBox box = LDG_EMPTY_BOX;
    for (uint32_t i = 0; i < row->vertex_count; i++) {
        LdgPoint place =
            LDG_BAKED(baker, LDG_RIG_VERTICES, LdgVertexRow)[row->first_vertex + i].place;
        box = ldg_box_union(box, ldg_box_between(place, place));
    }
    return (LdgPoint){ldg_baker_number(baker, box.right - box.left, 1),
                      ldg_baker_number(baker, box.bottom - box.top, 1)};
}

void ldg_bake_frames(LdgBaker *baker)
{
    for (guint i = 0; i < baker->rig->frames->len; i++) {
        const LdgRigFrame *frame = &g_array_index(baker->rig->frames, LdgRigFrame, i);
        baker->subject = frame->name;
        LdgRigFrameRow row = {
            .picture = (int32_t)frame->picture,
            .first_vertex = ldg_baker_count(baker, LDG_RIG_VERTICES),
            .first_corner = ldg_baker_count(baker, LDG_RIG_CORNERS),
        };
        if (frame->vertices)
            add_mesh(baker, frame);
        else
            add_rectangle(baker, frame);
        row.vertex_count = ldg_baker_count(baker, LDG_RIG_VERTICES) - row.first_vertex;
        row.corner_count = ldg_baker_count(baker, LDG_RIG_CORNERS) - row.first_corner;
        row.size = find_size(baker, frame, &row);
        ldg_baker_add(baker, LDG_RIG_FRAMES, &row);
    }
}
