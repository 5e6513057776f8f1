#include "scenery.h"
#include "facet.h"

#include "fixed.h"
#include "motion.h"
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
    uint32_t first, count;            /* of its layers */
    LdgLayerLife life;
    uint32_t next_inset; /* in the block at hand */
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

static LdgTexturePart part_under(const LdgMesh *mesh)
{
    if (mesh->decal)
        return (LdgTexturePart){(double)mesh->frame[0], (double)mesh->frame[1],
                                (double)mesh->frame[2], (double)mesh->frame[3]};
    LdgTexturePart part = {HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        double u = (double)mesh->vertices[i].u, v = (double)mesh->vertices[i].v;
        part = (LdgTexturePart){MIN(part.left, u), MIN(part.top, v), MAX(part.right, u),
                                MAX(part.bottom, v)};
    }
    return part;
}

static void draw_untextured(LdgRaster *raster, const LdgMesh *mesh, LdgColor tint, LdgView view)
{
    LdgRasterCorner corners[LDG_FACET_MAX_CORNERS];
    for (uint32_t first = 0; first < mesh->vertex_count;) {
        LdgFacet facet = ldg_facet_gather(mesh->vertices + first, mesh->vertex_count - first);
        place_corners(mesh->vertices + first, facet.corners, facet.count, tint, view, corners);
        if (facet.count > 3)
            ldg_raster_fill_flat(raster, corners, facet.count);
        else
            ldg_raster_fill(raster, corners, NULL, LDG_WRAP_NOT);
        first += facet.vertex_count;
    }
}

static void draw_mesh(LdgRaster *raster, const LdgMesh *mesh, const LdgTexture *texture,
                      LdgColor tint, LdgView view)
{
    ldg_raster_set_blend(raster, mesh->blend);
    if (mesh->blend == LDG_BLEND_MULTIPLY)
        tint |= 0xffffff00;
    const uint8_t *quad = mesh->decal ? NULL : quad_order(mesh);
    LdgWrap wrap = mesh->is_strip ? LDG_WRAP_ACROSS : mesh->repeats ? LDG_WRAP_BOTH : LDG_WRAP_NOT;
    LdgRasterCorner corners[4];
    if (quad) {
        place_corners(mesh->vertices, quad, 4, tint, view, corners);
        ldg_raster_fill_quad(raster, corners, texture, wrap);
        return;
    }
    if (!texture) {
        draw_untextured(raster, mesh, tint, view);
        return;
    }
    bool is_one_picture = mesh->is_still || mesh->decal; /* others piece theirs together */
    LdgTexturePart part = is_one_picture ? part_under(mesh) : (LdgTexturePart){0};
    for (uint32_t first = 0; first < mesh->vertex_count; first += 3) {
        place_corners(mesh->vertices + first, (const uint8_t[]){0, 1, 2}, 3, tint, view, corners);
        if (is_one_picture)
            ldg_raster_fill_within(raster, corners, texture, part);
        else
            ldg_raster_fill(raster, corners, texture, wrap);
    }
}

/* If it then meets `box`. A NULL shift leaves it where it is. */
static void draw_shifted(LdgRaster *raster, const LdgTexturedMesh *placed, const LdgShift *shift,
                         LdgColor tint, LdgBox box, LdgView view)
{
    if (!shift) {
        draw_mesh(raster, &placed->mesh, placed->texture, tint, view);
        return;
    }
    LdgMesh mesh = placed->mesh;
    if (!ldg_boxes_meet(ldg_shift_box(shift, mesh.bounds), box))
        return;
    g_autofree LdgVertex *vertices = g_new(LdgVertex, mesh.vertex_count);
    for (uint32_t i = 0; i < mesh.vertex_count; i++)
        vertices[i] = ldg_shift_vertex(shift, mesh.vertices[i]);
    mesh.vertices = vertices;
    draw_mesh(raster, &mesh, placed->texture, tint, view);
}

/* Sequences are in the order of their meshes. */
const LdgSequence *ldg_find_mesh_sequence(const LdgLevel *level, uint32_t layer, uint32_t place)
{
    uint32_t first = 0, end;
    const LdgSequence *sequences = ldg_level_sequences(level, &end);
    while (end - first > 1) {
        uint32_t middle = (first + end) / 2;
        const LdgSequence *at = &sequences[middle];
        bool is_later = at->layer != layer ? at->layer > layer : at->first_mesh > place;
        *(is_later ? &end : &first) = middle;
    }
    return &sequences[first];
}

static const LdgShift *find_shift(const Painter *painter, uint32_t layer, uint32_t place)
{
    uint32_t count;
    return painter->life.shifts + (ldg_find_mesh_sequence(painter->level, layer, place) -
                                   ldg_level_sequences(painter->level, &count));
}

/* Those that are due before the layer's mesh number `place`. */
static void draw_insets(Painter *painter, LdgRaster *raster, uint32_t index, uint32_t place,
                        LdgBox box, LdgView view)
{
    for (; painter->next_inset < painter->life.inset_count; painter->next_inset++) {
        const LdgInset *inset = &painter->life.insets[painter->next_inset];
        if (inset->layer > index || (inset->layer == index && inset->place > place))
            return;
        if (inset->layer == index && ldg_boxes_meet(inset->mesh.mesh.bounds, box))
            draw_mesh(raster, &inset->mesh.mesh, inset->mesh.texture,
                      painter->contents->layers[index].tint, view);
    }
}

/* A layer's mesh number `place`, which moves or is a still. */
static void draw_living(Painter *painter, LdgRaster *raster, uint32_t index, uint32_t place,
                        LdgBox box, LdgView view)
{
    const LdgLayer *layer = &painter->contents->layers[index];
    const LdgMesh *mesh = &layer->meshes[place];
    const LdgShift *shift =
        mesh->moves && painter->life.shifts ? find_shift(painter, index, place) : NULL;
    if (!mesh->is_still || !painter->life.poses) {
        draw_shifted(raster, &(LdgTexturedMesh){*mesh, texture_of(painter, mesh)}, shift,
                     layer->tint, box, view);
    } else if (place == painter->contents->animated_objects[mesh->object].first_mesh) {
        LdgMeshRun pose = painter->life.poses[mesh->object];
        for (uint32_t i = 0; i < pose.count; i++)
            draw_shifted(raster, &pose.first[i], shift, layer->tint, box, view);
    }
}

static void draw_found(Painter *painter, LdgRaster *raster, uint32_t index, uint32_t count,
                       LdgBox box, LdgView view)
{
    const LdgLayer *layer = &painter->contents->layers[index];
    const uint32_t *found = (const uint32_t *)painter->found->data;
    for (uint32_t i = 0; i < count; i++) {
        /* Neighbours on screen lie far apart in memory. */
        if (i + 2 < count) {
            __builtin_prefetch(&layer->meshes[found[i + 2]]);
            __builtin_prefetch(layer->meshes[found[i + 1]].vertices);
            __builtin_prefetch(layer->meshes[found[i + 1]].vertices + 3);
        }
        const LdgMesh *mesh = &layer->meshes[found[i]];
        draw_insets(painter, raster, index, found[i], box, view);
        if (mesh->moves || mesh->is_still)
            draw_living(painter, raster, index, found[i], box, view);
        else
            draw_mesh(raster, mesh, texture_of(painter, mesh), layer->tint, view);
    }
    draw_insets(painter, raster, index, layer->mesh_count, box, view);
}

static LdgFixed to_fixed(double pixels)
{
    return (LdgFixed)fmax(-1.5 * LDG_WORLD_EXTENT,
                          fmin(1.5 * LDG_WORLD_EXTENT, pixels * LDG_PIXEL));
}

LdgBox ldg_box_in_view(LdgView view, LdgArea area)
{
    const double slack = 0.125; /* px: far out, a vertex is rounded to beyond its mesh's bounds */
    LdgVector start = ldg_view_to_world(view, (LdgVector){area.left, area.top});
    LdgVector end = ldg_view_to_world(view, (LdgVector){area.right, area.bottom});
    return (LdgBox){to_fixed(start.x - slack), to_fixed(start.y - slack), to_fixed(end.x + slack),
                    to_fixed(end.y + slack)};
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

/* Draws what meets `box` into the block that `raster` has begun. */
typedef void (*BlockFiller)(void *data, LdgRaster *raster, LdgBox box, LdgView view);

static void draw_blocks(cairo_surface_t *image, LdgFilter filter, LdgView view, BlockFiller fill,
                        void *data)
{
    LdgRaster *raster = ldg_raster_new(filter);
    cairo_surface_flush(image);
    LdgBlock whole = {(LdgPixel *)cairo_image_surface_get_data(image),
                      cairo_image_surface_get_width(image), cairo_image_surface_get_height(image),
                      cairo_image_surface_get_stride(image) / (int)sizeof(LdgPixel)};
    for (int y = 0; y < whole.height; y += LDG_RASTER_SIDE) {
        for (int x = 0; x < whole.width; x += LDG_RASTER_SIDE) {
            LdgBlock block = {whole.pixels + (ptrdiff_t)y * whole.stride + x,
                              MIN(LDG_RASTER_SIDE, whole.width - x),
                              MIN(LDG_RASTER_SIDE, whole.height - y), whole.stride};
            LdgView block_view = {ldg_view_to_world(view, (LdgVector){x, y}), view.scale};
            ldg_raster_begin(raster, block);
            fill(data, raster,
                 ldg_box_in_view(block_view, (LdgArea){0, 0, block.width, block.height}),
                 block_view);
            ldg_raster_end(raster);
        }
    }
    cairo_surface_mark_dirty(image);
    ldg_raster_free(raster);
}

static void fill_with_layers(void *data, LdgRaster *raster, LdgBox box, LdgView view)
{
    Painter *painter = data;
    painter->next_inset = 0;
    for (uint32_t index = painter->first; index < painter->first + painter->count; index++) {
        const LdgLayer *layer = &painter->contents->layers[index];
        if (layer->visible)
            draw_found(painter, raster, index, find_meshes(painter, index, box), box, view);
    }
}

void ldg_draw_layers(cairo_surface_t *image, const LdgLevel *level, LdgPictures *pictures,
                     uint32_t first, uint32_t count, LdgView view)
{
    ldg_draw_posed_layers(image, level, pictures, first, count, (LdgLayerLife){0}, view);
}

void ldg_draw_posed_layers(cairo_surface_t *image, const LdgLevel *level, LdgPictures *pictures,
                           uint32_t first, uint32_t count, LdgLayerLife life, LdgView view)
{
    const LdgContents *contents = ldg_level_contents(level);
    Painter painter = {
        .level = level,
        .contents = contents,
        .pictures = pictures,
        .textures = g_malloc0_n(contents->picture_count, sizeof *painter.textures),
        .found = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .first = first,
        .count = count,
        .life = life,
    };
    draw_blocks(image, contents->filter, view, fill_with_layers, &painter);
    g_array_unref(painter.found);
    g_free(painter.textures);
}

typedef struct {
    const LdgTintedMesh *first;
    uint32_t count;
    const LdgShift *shift; /* or NULL */
} Meshes;

static void fill_with_meshes(void *data, LdgRaster *raster, LdgBox box, LdgView view)
{
    const Meshes *meshes = data;
    for (uint32_t i = 0; i < meshes->count; i++) {
        const LdgTexturedMesh *mesh = meshes->first[i].mesh;
        if (meshes->shift || ldg_boxes_meet(mesh->mesh.bounds, box))
            draw_shifted(raster, mesh, meshes->shift, meshes->first[i].tint, box, view);
    }
}

void ldg_draw_meshes(cairo_surface_t *image, const LdgTintedMesh *meshes, uint32_t count,
                     LdgFilter filter, LdgView view)
{
    ldg_draw_shifted_meshes(image, meshes, count, NULL, filter, view);
}

void ldg_draw_shifted_meshes(cairo_surface_t *image, const LdgTintedMesh *meshes, uint32_t count,
                             const LdgShift *shift, LdgFilter filter, LdgView view)
{
    if (count > 0)
        draw_blocks(image, filter, view, fill_with_meshes, &(Meshes){meshes, count, shift});
}

LdgView ldg_layer_view(const LdgLayer *layer, LdgView view, LdgVector camera)
{
    view.origin.x -= (1 - (double)layer->parallax_x / LDG_SCALE_ONE) * camera.x;
    view.origin.y -= (1 - (double)layer->parallax_y / LDG_SCALE_ONE) * camera.y;
    return view;
}
