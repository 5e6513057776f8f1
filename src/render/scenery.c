#include "scenery.h"

#include "pen.h"
#include "raster.h"

#include <math.h>

#define WHITE 0xffffffff

/* What one call keeps from block to block. */
typedef struct {
    const LdgLevel *level;
    const LdgContents *contents;
    LdgPictures *pictures;
    const LdgTexture *(*textures)[2]; /* those met so far: by picture, then by `repeats` */
    GArray *found;                    /* uint32_t: room for the meshes of one layer and block */
    LdgRaster *raster;
} Painter;

void ldg_draw_background(cairo_surface_t *image, const LdgBackground *background, LdgView view)
{
    if (((background->top_color | background->bottom_color) & 0xff) == 0)
        return;
    /* Row by row, because cairo's gradients fail far from their ends. */
    double top = ldg_in_pixels(background->top), bottom = ldg_in_pixels(background->bottom);
    cairo_t *cr = cairo_create(image);
    double device_x, device_y;
    cairo_surface_get_device_scale(image, &device_x, &device_y);
    cairo_scale(cr, 1 / device_x, 1 / device_y);
    for (int row = 0; row < cairo_image_surface_get_height(image); row++) {
        double y = ldg_view_to_world(view, (LdgVector){0, row + 0.5}).y;
        double share = y <= top ? 0 : y >= bottom ? 1 : (y - top) / (bottom - top);
        ldg_pen_set_color(cr,
                          ldg_color_mix(background->top_color, background->bottom_color, share));
        cairo_rectangle(cr, 0, row, cairo_image_surface_get_width(image), 1);
        cairo_fill(cr);
    }
    cairo_destroy(cr);
}

static LdgColor tinted(LdgColor color, LdgColor tint)
{
    if (tint == WHITE)
        return color;
    LdgColor product = 0;
    for (int shift = 0; shift < 32; shift += 8)
        product |= ((color >> shift & 0xff) * (tint >> shift & 0xff) + 127) / 255 << shift;
    return product;
}

static const LdgTexture *texture_of(Painter *painter, const LdgMesh *mesh)
{
    if (mesh->picture == LDG_NO_INDEX)
        return NULL;
    const LdgTexture **texture = &painter->textures[mesh->picture][mesh->repeats];
    if (!*texture)
        *texture = ldg_pictures_get(painter->pictures, &painter->contents->pictures[mesh->picture],
                                    mesh->repeats);
    return *texture;
}

static void place_corners(const LdgVertex *vertices, const uint8_t *order, int count, LdgColor tint,
                          LdgView view, LdgRasterCorner *corners)
{
    for (int i = 0; i < count; i++) {
        const LdgVertex *vertex = &vertices[order[i]];
        LdgVector at = ldg_view_from_world(view, (LdgVector){(double)vertex->x, (double)vertex->y});
        corners[i] = (LdgRasterCorner){at.x, at.y, (double)vertex->u, (double)vertex->v,
                                       tinted(vertex->color, tint)};
    }
}

static bool is_same_vertex(const LdgVertex *a, const LdgVertex *b)
{
    return a->x == b->x && a->y == b->y && a->u == b->u && a->v == b->v && a->color == b->color;
}

/* Where a mesh is two triangles that fan out from one corner, its corners in turn; or NULL. */
static const uint8_t *quad_order(const LdgMesh *mesh)
{
    static const uint8_t forwards[] = {0, 1, 2, 5}, backwards[] = {0, 2, 1, 4};
    const LdgVertex *v = mesh->vertices;
    if (mesh->vertex_count != 6 || !is_same_vertex(&v[0], &v[3]))
        return NULL;
    return is_same_vertex(&v[2], &v[4])   ? forwards
           : is_same_vertex(&v[1], &v[5]) ? backwards
                                          : NULL;
}

static void draw_mesh(Painter *painter, const LdgMesh *mesh, LdgColor tint, LdgView view)
{
    const LdgTexture *texture = texture_of(painter, mesh);
    const uint8_t *quad = quad_order(mesh);
    LdgRasterCorner corners[4];
    if (quad) {
        place_corners(mesh->vertices, quad, 4, tint, view, corners);
        ldg_raster_fill_quad(painter->raster, corners, texture, mesh->repeats);
        return;
    }
    for (uint32_t first = 0; first < mesh->vertex_count; first += 3) {
        place_corners(mesh->vertices + first, (const uint8_t[]){0, 1, 2}, 3, tint, view, corners);
        ldg_raster_fill(painter->raster, corners, texture, mesh->repeats);
    }
}

static void draw_found(Painter *painter, const LdgLayer *layer, uint32_t count, LdgView view)
{
    const uint32_t *found = (const uint32_t *)painter->found->data;
    for (uint32_t i = 0; i < count; i++) {
        /* Neighbours on screen lie far apart in memory. */
        if (i + 2 < count) {
            __builtin_prefetch(&layer->meshes[found[i + 2]]);
            __builtin_prefetch(layer->meshes[found[i + 1]].vertices);
            __builtin_prefetch(layer->meshes[found[i + 1]].vertices + 3);
        }
        draw_mesh(painter, &layer->meshes[found[i]], layer->tint, view);
    }
}

static LdgFixed to_fixed(double pixels)
{
    return (LdgFixed)fmax(-1.5 * LDG_WORLD_EXTENT,
                          fmin(1.5 * LDG_WORLD_EXTENT, pixels * LDG_PIXEL));
}

static LdgBox box_in_view(LdgBlock block, LdgView view)
{
    const double slack = 0.125; /* px: far out, a vertex is rounded to beyond its mesh's bounds */
    LdgVector end = ldg_view_to_world(view, (LdgVector){block.width, block.height});
    return (LdgBox){to_fixed(view.origin.x - slack), to_fixed(view.origin.y - slack),
                    to_fixed(end.x + slack), to_fixed(end.y + slack)};
}

static uint32_t find_meshes(Painter *painter, uint32_t layer, LdgBox box)
{
    for (GArray *found = painter->found;;) {
        uint32_t count =
            ldg_level_find_meshes(painter->level, layer, box, (uint32_t *)found->data, found->len);
        if (count <= found->len)
            return count;
        g_array_set_size(found, 2 * count);
    }
}

static void draw_block(Painter *painter, LdgBlock block, uint32_t first, uint32_t count,
                       LdgView view)
{
    LdgBox box = box_in_view(block, view);
    ldg_raster_begin(painter->raster, block);
    for (uint32_t index = first; index < first + count; index++) {
        const LdgLayer *layer = &painter->contents->layers[index];
        if (layer->visible)
            draw_found(painter, layer, find_meshes(painter, index, box), view);
    }
    ldg_raster_end(painter->raster);
}

static void draw_blocks(Painter *painter, LdgBlock whole, uint32_t first, uint32_t count,
                        LdgView view)
{
    for (int y = 0; y < whole.height; y += LDG_RASTER_SIDE) {
        for (int x = 0; x < whole.width; x += LDG_RASTER_SIDE) {
            LdgBlock block = {whole.pixels + (ptrdiff_t)y * whole.stride + x,
                              MIN(LDG_RASTER_SIDE, whole.width - x),
                              MIN(LDG_RASTER_SIDE, whole.height - y), whole.stride};
            LdgView block_view = {ldg_view_to_world(view, (LdgVector){x, y}), view.scale};
            draw_block(painter, block, first, count, block_view);
        }
    }
}

void ldg_draw_layers(cairo_surface_t *image, const LdgLevel *level, LdgPictures *pictures,
                     uint32_t first, uint32_t count, LdgView view)
{
    const LdgContents *contents = ldg_level_contents(level);
    Painter painter = {
        .level = level,
        .contents = contents,
        .pictures = pictures,
        .textures = g_malloc0_n(contents->picture_count, sizeof *painter.textures),
        .found = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .raster = ldg_raster_new(contents->filter),
    };
    cairo_surface_flush(image);
    LdgBlock whole = {(LdgPixel *)cairo_image_surface_get_data(image),
                      cairo_image_surface_get_width(image), cairo_image_surface_get_height(image),
                      cairo_image_surface_get_stride(image) / (int)sizeof(LdgPixel)};
    draw_blocks(&painter, whole, first, count, view);
    cairo_surface_mark_dirty(image);

    ldg_raster_free(painter.raster);
    g_array_unref(painter.found);
    g_free(painter.textures);
}

LdgView ldg_layer_view(const LdgLayer *layer, LdgView view, LdgVector camera)
{
    view.origin.x -= (1 - (double)layer->parallax_x / LDG_SCALE_ONE) * camera.x;
    view.origin.y -= (1 - (double)layer->parallax_y / LDG_SCALE_ONE) * camera.y;
    return view;
}
