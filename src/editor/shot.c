#include "shot.h"

#include "figure.h"
#include "overlay.h"
#include "picking.h"
#include "scenery.h"

#include <math.h>

#define POINTER_SIZE 10.0 /* of the arrow over the selected character */

static void draw_routes(const LdgShot *shot, cairo_t *cr, LdgView view)
{
    const LdgRevision *revision = shot->revision;
    bool has_selection = shot->selected != LDG_NO_INDEX;
    for (uint32_t i = 0; i < revision->contents->character_count; i++) {
        if (i != shot->selected)
            ldg_draw_route(cr, revision->level, i,
                           has_selection ? LDG_EMPHASIS_FAINT : LDG_EMPHASIS_NORMAL, view);
    }
    if (has_selection)
        ldg_draw_route(cr, revision->level, shot->selected, LDG_EMPHASIS_STRONG, view);
}

static cairo_surface_t *draw_scenery(const LdgShot *shot, LdgTileCache *tiles)
{
    LdgCamera camera = shot->camera;
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)camera.size.x * camera.density,
                                   (int)camera.size.y * camera.density);
    ldg_draw_background(image, &shot->revision->contents->background,
                        ldg_camera_pixel_view(camera));
    cairo_t *cr = cairo_create(image);
    ldg_tile_cache_paint(tiles, cr, camera);
    cairo_destroy(cr);
    cairo_surface_set_device_scale(image, camera.density, camera.density);
    return image;
}

static void draw_overlays(const LdgShot *shot, cairo_surface_t *image)
{
    cairo_t *cr = cairo_create(image);
    if (shot->overlays.routes)
        draw_routes(shot, cr, ldg_camera_view(shot->camera));
    if (shot->overlays.markers)
        ldg_draw_markers(cr, shot->revision->level, ldg_camera_view(shot->camera));
    cairo_destroy(cr);
}

/* Not a texture node: GTK 4.8 converts each pixel of those through floats, in every frame. */
GskRenderNode *ldg_shot_draw_backdrop(const LdgShot *shot, LdgTileCache *tiles)
{
    cairo_surface_t *image = draw_scenery(shot, tiles);
    draw_overlays(shot, image);
    LdgVector size = shot->camera.size;
    GskRenderNode *node =
        gsk_cairo_node_new(&GRAPHENE_RECT_INIT(0, 0, (float)size.x, (float)size.y));
    cairo_t *cr = gsk_cairo_node_get_draw_context(node);
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_paint(cr);
    cairo_destroy(cr);
    cairo_surface_destroy(image);
    return node;
}

/* Tells which one is selected where it has no route, or shares it. */
static void draw_pointer(cairo_t *cr, LdgVector tip, uint32_t character)
{
    cairo_move_to(cr, tip.x, tip.y);
    cairo_rel_line_to(cr, -0.6 * POINTER_SIZE, -POINTER_SIZE);
    cairo_rel_line_to(cr, 1.2 * POINTER_SIZE, 0);
    cairo_close_path(cr);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_width(cr, 3);
    cairo_set_source_rgba(cr, 0, 0, 0, 0.7);
    cairo_stroke_preserve(cr);
    ldg_pen_set_color(cr, ldg_route_color(character));
    cairo_fill(cr);
}

static void append_character(const LdgShot *shot, uint32_t index, int64_t tick,
                             GtkSnapshot *snapshot)
{
    const LdgLevel *level = shot->revision->level;
    const LdgCharacter *character = &shot->revision->contents->characters[index];
    LdgView view = ldg_camera_view(shot->camera);
    LdgArea body = ldg_view_from_box(view, ldg_character_box(level, character, tick));

    /* Limbs swing out of the body, and the pointer floats over it. */
    double reach = fmax(body.right - body.left, body.bottom - body.top) / 2 + 2 * POINTER_SIZE;
    double left = fmax(floor(body.left - reach), 0), top = fmax(floor(body.top - reach), 0);
    double width = fmin(ceil(body.right + reach), shot->camera.size.x) - left;
    double height = fmin(ceil(body.bottom + reach), shot->camera.size.y) - top;
    if (width <= 0 || height <= 0)
        return;
    cairo_t *cr = gtk_snapshot_append_cairo(
        snapshot, &GRAPHENE_RECT_INIT((float)left, (float)top, (float)width, (float)height));
    ldg_draw_character(cr, level, character, tick, view);
    if (index == shot->selected)
        draw_pointer(cr, (LdgVector){(body.left + body.right) / 2, body.top - POINTER_SIZE / 2},
                     index);
    cairo_destroy(cr);
}

void ldg_shot_append_characters(const LdgShot *shot, int64_t tick, GtkSnapshot *snapshot)
{
    for (uint32_t i = 0; i < shot->revision->contents->character_count; i++)
        append_character(shot, i, tick, snapshot);
}

void ldg_shot_append_drawing(const LdgShot *shot, LdgCanvasPainter painter, void *data,
                             GtkSnapshot *snapshot)
{
    cairo_rectangle_t ink = {0, 0, shot->camera.size.x, shot->camera.size.y};
    cairo_surface_t *record = cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, &ink);
    cairo_t *cr = cairo_create(record);
    painter(data, cr);
    cairo_destroy(cr);
    cairo_recording_surface_ink_extents(record, &ink.x, &ink.y, &ink.width, &ink.height);
    if (ink.width > 0 && ink.height > 0) {
        cr = gtk_snapshot_append_cairo(
            snapshot,
            &GRAPHENE_RECT_INIT((float)ink.x, (float)ink.y, (float)ink.width, (float)ink.height));
        cairo_set_source_surface(cr, record, 0, 0);
        cairo_paint(cr);
        cairo_destroy(cr);
    }
    cairo_surface_destroy(record);
}
