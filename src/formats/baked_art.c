/* What baked JSON has to draw: layers' meshes, animated objects and flipbooks. */
#include "baked_private.h"
#include "fixed.h"

#include <math.h>
#include <string.h>

#define PLACE_ONE 100 /* a vertex is written to a hundredth of a pixel */
#define UV_ONE 100000

/* Of a mesh whose one picture is missing, which would otherwise be a white box. */
#define GHOST_OPACITY (LDG_SCALE_ONE / 8)

/* A vertex as it is written. It has no padding. */
typedef struct {
    int64_t x, y, u, v, color;
} Corner;

static int64_t scaled(float value, int32_t one)
{
    return isfinite(value) ? llround(CLAMP((double)value * one, -1e15, 1e15)) : 0;
}

static guint hash_corner(const void *data)
{
    const Corner *corner = data;
    return (guint)corner->x * 0x9e3779b1U + (guint)corner->y * 0x85ebca77U + (guint)corner->u;
}

static gboolean corners_equal(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(Corner)) == 0;
}

/* Fills `corners` with the mesh's different vertices, and returns how many. */
static uint32_t share_corners(const LdgMesh *mesh, LdgScale opacity, Corner *corners,
                              uint32_t *indices)
{
    g_autoptr(GHashTable) known = g_hash_table_new(hash_corner, corners_equal);
    int32_t uv_one = mesh->picture == LDG_NO_INDEX ? 0 : UV_ONE;
    uint32_t count = 0;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const LdgVertex *vertex = &mesh->vertices[i];
        corners[count] = (Corner){scaled(vertex->x, PLACE_ONE), scaled(vertex->y, PLACE_ONE),
                                  scaled(vertex->u, uv_one), scaled(vertex->v, uv_one),
                                  ldg_fade_color(vertex->color, opacity)};
        const Corner *same = g_hash_table_lookup(known, &corners[count]);
        indices[i] = same ? (uint32_t)(same - corners) : count;
        if (!same)
            g_hash_table_add(known, &corners[count++]);
    }
    return count;
}

static void write_colors(GString *out, const Corner *corners, uint32_t count)
{
    bool varies = false;
    for (uint32_t i = 1; i < count; i++)
        varies |= corners[i].color != corners->color;
    if (!varies) {
        if (count > 0 && corners->color != LDG_WHITE)
            ldg_baked_color(out, "color", (LdgColor)corners->color);
        return;
    }
    ldg_out_open_list(out, "colors");
    for (uint32_t i = 0; i < count; i++) {
        g_string_append(out, i ? "," : "");
        ldg_out_color(out, (LdgColor)corners[i].color);
    }
    g_string_append_c(out, ']');
}

static void write_triangles(GString *out, const LdgMesh *mesh, LdgScale opacity)
{
    g_autofree Corner *corners = g_new(Corner, mesh->vertex_count);
    g_autofree uint32_t *indices = g_new(uint32_t, mesh->vertex_count);
    uint32_t count = share_corners(mesh, opacity, corners, indices);
    write_colors(out, corners, count);
    ldg_out_open_list(out, "vertices");
    for (uint32_t i = 0; i < count; i++) {
        ldg_baked_entry(out, corners[i].x, PLACE_ONE);
        ldg_baked_entry(out, corners[i].y, PLACE_ONE);
        ldg_baked_entry(out, corners[i].u, UV_ONE);
        ldg_baked_entry(out, corners[i].v, UV_ONE);
    }
    g_string_append_c(out, ']');
    ldg_out_open_list(out, "triangles");
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        ldg_baked_entry(out, indices[i], 1);
    g_string_append_c(out, ']');
}

static void write_mesh(LdgBaking *baking, const LdgMesh *mesh)
{
    GString *out = baking->out;
    ldg_baked_open_entry(out, 4);
    ldg_baked_id(out, "item", mesh->item);
    bool is_missing = !ldg_baked_picture(baking, "picture", mesh->picture);
    if (mesh->repeats && mesh->picture != LDG_NO_INDEX)
        ldg_out_string(out, "wrap", mesh->is_strip ? "strip" : "repeat");
    if (mesh->blend != LDG_BLEND_NORMAL)
        ldg_baked_choice(out, "blend", ldg_item_classes[LDG_ITEM_DECAL].own, "blend",
                         (int32_t)mesh->blend);
    if (mesh->coat)
        ldg_out_number(out, "coat", mesh->coat - 1, 1);
    if (mesh->decal)
        ldg_baked_id(out, "decal", mesh->decal);
    if (mesh->is_still)
        ldg_out_number(out, "still_of", mesh->object, 1);
    write_triangles(out, mesh, is_missing && !mesh->repeats ? GHOST_OPACITY : LDG_SCALE_ONE);
    g_string_append_c(out, '}');
}

void ldg_baked_layers(LdgBaking *baking)
{
    GString *out = baking->out;
    ldg_baked_open_lines(out, "layers", 1);
    for (uint32_t i = 0; i < baking->contents->layer_count; i++) {
        const LdgLayer *layer = &baking->contents->layers[i];
        ldg_baked_open_entry(out, 2);
        ldg_baked_id(out, "id", layer->id);
        ldg_out_string(out, "name", layer->name);
        ldg_baked_switch(out, "visible", layer->visible);
        ldg_baked_color(out, "tint", layer->tint);
        ldg_baked_pair(out, "parallax", (LdgPoint){layer->parallax_x, layer->parallax_y},
                       LDG_SCALE_ONE);
        ldg_baked_properties(out, ldg_document_layer(baking->shipment->document, i)->properties,
                             NULL);
        ldg_baked_open_lines(out, "meshes", 3);
        for (uint32_t n = 0; n < layer->mesh_count; n++)
            write_mesh(baking, &layer->meshes[n]);
        g_string_append(out, "]}");
    }
    ldg_out_close_lines(out, 1, ']');
}

void ldg_baked_animated_objects(LdgBaking *baking)
{
    GString *out = baking->out;
    ldg_baked_open_lines(out, "animated_objects", 1);
    for (uint32_t i = 0; i < baking->contents->animated_object_count; i++) {
        const LdgAnimatedObject *object = &baking->contents->animated_objects[i];
        LdgObjectCells cells = g_array_index(baking->flipbooks->objects, LdgObjectCells, i);
        LdgMatrix m = object->placement.matrix;
        const float matrix[] = {m.a, m.b, m.c, m.d, m.x, m.y};
        ldg_baked_open_entry(out, 2);
        ldg_baked_id(out, "item", object->id);
        if (cells.flipbook != LDG_NO_INDEX)
            ldg_out_number(out, "flipbook", cells.flipbook, 1);
        ldg_out_number(out, "offset", cells.offset, 1);
        ldg_baked_color(out, "tint", object->placement.tint);
        ldg_out_open_list(out, "matrix");
        for (size_t n = 0; n < G_N_ELEMENTS(matrix); n++) {
            int32_t one = n < 4 ? LDG_SCALE_ONE : PLACE_ONE;
            ldg_baked_entry(out, scaled(matrix[n], one), one);
        }
        g_string_append(out, "]}");
    }
    ldg_out_close_lines(out, 1, ']');
}

static void write_cells(GString *out, const GArray *cells)
{
    ldg_baked_open_lines(out, "cells", 3);
    for (uint32_t i = 0; i < cells->len; i++) {
        LdgCell cell = g_array_index(cells, LdgCell, i);
        g_string_append_printf(out, "%s[%d,%d,%d,%d,%d,%d]", i ? "," : "", cell.x, cell.y,
                               cell.width, cell.height, cell.feet_x, cell.feet_y);
    }
    g_string_append_c(out, ']');
}

static void write_clips(GString *out, const LdgFlipbook *book)
{
    ldg_baked_open_lines(out, "clips", 3);
    for (uint32_t i = 0; i < book->clips->len; i++) {
        LdgClipInfo clip = {.name = "", .loops = true};
        if (book->character)
            clip = ldg_animation_clip(book->character->animation, i);
        ldg_baked_open_entry(out, 4);
        ldg_out_string(out, "name", clip.name);
        ldg_baked_switch(out, "loops", clip.loops);
        if (book->character && clip.stride > 0)
            ldg_out_number(
                out, "stride",
                ldg_clip_stride(book->character->animation, i, &book->character->movement),
                LDG_PIXEL);
        ldg_baked_cell_track(out, &g_array_index(book->clips, LdgCellTrack, i));
        g_string_append_c(out, '}');
    }
    g_string_append_c(out, ']');
}

void ldg_baked_flipbooks(LdgBaking *baking)
{
    GString *out = baking->out;
    ldg_baked_open_lines(out, "flipbooks", 1);
    for (uint32_t i = 0; i < baking->flipbooks->books->len; i++) {
        const LdgFlipbook *book = &g_array_index(baking->flipbooks->books, LdgFlipbook, i);
        ldg_baked_open_entry(out, 2);
        ldg_baked_file(baking, "picture", book->picture);
        ldg_out_number(out, "scale", book->scale, LDG_SCALE_ONE);
        write_cells(out, book->cells);
        write_clips(out, book);
        g_string_append_c(out, '}');
    }
    ldg_out_close_lines(out, 1, ']');
}
