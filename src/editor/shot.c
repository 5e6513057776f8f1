#include "shot.h"

#include "compile.h"
#include "fan.h"
#include "figure.h"
#include "fixed.h"
#include "guides.h"
#include "item_geometry.h"
#include "item_list.h"
#include "overlay.h"
#include "picking.h"
#include "scenery.h"

#include <math.h>

#define POINTER_SIZE 10.0 /* of the arrow over the selected character */

#define WIDEST_LABEL 100.0 /* how far a marker's name may reach from its place */

static LdgView view_of(const LdgShot *shot, uint32_t layer)
{
    return ldg_sketch_layer_view(shot->sketch, layer, ldg_camera_view(shot->camera),
                                 shot->camera.middle);
}

/* The audit follows a drag, and the revision does not. */
static void draw_route(const LdgShot *shot, cairo_t *cr, const LdgActor *actor,
                       LdgEmphasis emphasis)
{
    const LdgRehearsal *rehearsal =
        shot->audit ? ldg_audit_rehearsal(shot->audit, actor->item) : NULL;
    uint32_t index = ldg_revision_find_character(shot->revision, actor->item->id);
    if (rehearsal && index != LDG_NO_INDEX)
        ldg_draw_rehearsal(cr, rehearsal, index, emphasis, view_of(shot, actor->layer));
    else if (actor->index != LDG_NO_INDEX)
        ldg_draw_route(cr, shot->revision->level, index, emphasis, view_of(shot, actor->layer));
}

static void draw_routes(const LdgShot *shot, cairo_t *cr, bool of_selected)
{
    LdgEmphasis emphasis = of_selected      ? LDG_EMPHASIS_STRONG
                           : shot->selected ? LDG_EMPHASIS_FAINT
                                            : LDG_EMPHASIS_NORMAL;
    if (shot->dims_routes)
        emphasis = LDG_EMPHASIS_FAINT;
    for (guint i = 0; i < shot->actors->len; i++) {
        const LdgActor *actor = &g_array_index(shot->actors, LdgActor, i);
        LdgId id = actor->item->id;
        if ((id == shot->selected) != of_selected)
            continue;
        if (shot->trial && shot->trial->character->id == id)
            ldg_draw_rehearsal(cr, shot->trial->rehearsal,
                               ldg_revision_find_character(shot->revision, id), LDG_EMPHASIS_STRONG,
                               view_of(shot, actor->layer));
        else
            draw_route(shot, cr, actor, emphasis);
    }
}

/* Where each character was put, since it can be picked there while it is elsewhere. */
static void draw_posts(const LdgShot *shot, cairo_t *cr)
{
    cairo_save(cr);
    cairo_set_dash(cr, (const double[]){3, 3}, 2, 0);
    LdgArea area = ldg_pen_area(cr, 2);
    for (guint i = 0; i < shot->actors->len; i++) {
        const LdgActor *actor = &g_array_index(shot->actors, LdgActor, i);
        LdgArea body = ldg_view_from_box(view_of(shot, actor->layer),
                                         ldg_item_bounds(shot->sketch->document, actor->item));
        double left = fmax(round(body.left) + 0.5, area.left),
               top = fmax(round(body.top) + 0.5, area.top);
        double width = fmin(round(body.right) - 0.5, area.right) - left;
        double height = fmin(round(body.bottom) - 0.5, area.bottom) - top;
        if (width <= 0 || height <= 0)
            continue;
        cairo_rectangle(cr, left, top, width, height);
        ldg_pen_stroke_cased(cr, 0xffffff90, 1, 0x14101c40, 0.5);
    }
    cairo_restore(cr);
}

static void draw_markers(const LdgShot *shot, cairo_t *cr, uint32_t layer)
{
    const LdgDocument *document = shot->sketch->document;
    LdgView view = view_of(shot, layer);
    LdgBox box = ldg_box_in_view(view, ldg_pen_area(cr, WIDEST_LABEL));
    g_autoptr(GPtrArray) markers = g_ptr_array_new();
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    ldg_item_list_search(ldg_sketch_layer(shot->sketch, layer)->items, LDG_TRAIT_TYPE,
                         LDG_ITEM_MARKER, markers);
    for (guint i = 0; i < markers->len; i++) {
        LdgItem *marker = markers->pdata[i];
        if (!marker->hidden && ldg_boxes_meet(box, ldg_item_bounds(document, marker)))
            g_ptr_array_add(shown, marker);
    }
    g_autoptr(LdgLevel) level = shown->len ? ldg_document_compile_looks(document, shown) : NULL;
    if (level)
        ldg_draw_markers(cr, level, view);
}

static cairo_surface_t *draw_scenery(const LdgShot *shot, LdgTileCache *tiles)
{
    LdgCamera camera = shot->camera;
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)camera.size.x * camera.density,
                                   (int)camera.size.y * camera.density);
    ldg_draw_background(image, &shot->sketch->document->background, ldg_camera_pixel_view(camera));
    cairo_t *cr = cairo_create(image);
    ldg_tile_cache_paint(tiles, cr, camera);
    cairo_destroy(cr);
    cairo_surface_set_device_scale(image, camera.density, camera.density);
    return image;
}

static void draw_reach(const LdgShot *shot, cairo_t *cr)
{
    LdgView view = ldg_camera_view(shot->camera);
    *shot->links = ldg_draw_reach(cr, &shot->reach, view);
    if (shot->stranded)
        ldg_draw_no_footing(cr, shot->stranded->transform.position, view);
}

static void draw_overlays(const LdgShot *shot, cairo_surface_t *image)
{
    cairo_t *cr = cairo_create(image);
    if (shot->coverage)
        ldg_draw_coverage(cr, shot->coverage, ldg_camera_view(shot->camera));
    if (shot->options.show_grid)
        ldg_draw_grid(cr, shot->camera, view_of(shot, shot->layer), shot->options.grid_size);
    ldg_draw_origin(cr, shot->camera, view_of(shot, shot->layer));
    draw_reach(shot, cr);
    if (shot->overlays.routes) {
        draw_posts(shot, cr);
        draw_routes(shot, cr, false);
        draw_routes(shot, cr, true);
    }
    for (uint32_t i = 0; shot->overlays.markers && i < shot->sketch->document->layers->len; i++)
        if (ldg_sketch_layer(shot->sketch, i)->visible)
            draw_markers(shot, cr, i);
    if (shot->options.show_game_frame)
        ldg_draw_game_frame(cr, shot->camera, shot->sketch->document->screen);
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

/* For drawing in the part of `area` that shows, and `margin` all round; NULL if none does. */
static cairo_t *append_patch(const LdgShot *shot, LdgArea area, double margin,
                             GtkSnapshot *snapshot)
{
    double left = fmax(floor(area.left - margin), 0), top = fmax(floor(area.top - margin), 0);
    double width = fmin(ceil(area.right + margin), shot->camera.size.x) - left;
    double height = fmin(ceil(area.bottom + margin), shot->camera.size.y) - top;
    if (width <= 0 || height <= 0)
        return NULL;
    return gtk_snapshot_append_cairo(
        snapshot, &GRAPHENE_RECT_INIT((float)left, (float)top, (float)width, (float)height));
}

static void append_sight(const LdgShot *shot, const LdgActor *actor, int64_t tick,
                         GtkSnapshot *snapshot)
{
    const LdgLevel *level = shot->revision->level;
    const LdgCharacter *character = &actor->character;
    if (character->sight.range == 0)
        return;
    LdgView view = view_of(shot, actor->layer);
    LdgCone cone = ldg_cone_at(&character->movement, character->sight,
                               ldg_character_frame(level, character, tick));
    cairo_t *cr = append_patch(shot, ldg_view_from_box(view, ldg_cone_bounds(cone)), 2, snapshot);
    if (!cr)
        return;
    ldg_draw_sight(cr, level, character, tick, view);
    cairo_destroy(cr);
}

static void append_character(const LdgShot *shot, const LdgActor *actor, int64_t tick,
                             GtkSnapshot *snapshot)
{
    const LdgLevel *level = shot->revision->level;
    const LdgCharacter *character = &actor->character;
    LdgView view = view_of(shot, actor->layer);
    LdgArea body = ldg_view_from_box(view, ldg_character_box(level, character, tick));

    /* Limbs swing out of the body, and the pointer floats over it. */
    double reach = fmax(body.right - body.left, body.bottom - body.top) / 2 + 2 * POINTER_SIZE;
    cairo_t *cr = append_patch(shot, body, reach, snapshot);
    if (!cr)
        return;
    ldg_draw_character(cr, level, character, tick, view);
    if (actor->item->id == shot->selected && actor->index != LDG_NO_INDEX)
        draw_pointer(cr, (LdgVector){(body.left + body.right) / 2, body.top - POINTER_SIZE / 2},
                     actor->index);
    cairo_destroy(cr);
}

void ldg_shot_append_characters(const LdgShot *shot, int64_t tick, GtkSnapshot *snapshot)
{
    for (guint i = 0; shot->options.show_sight && i < shot->actors->len; i++)
        append_sight(shot, &g_array_index(shot->actors, LdgActor, i), tick, snapshot);
    for (guint i = 0; i < shot->actors->len; i++)
        append_character(shot, &g_array_index(shot->actors, LdgActor, i), tick, snapshot);
}

static void append_ruler(LdgRuler ruler, GtkSnapshot *snapshot)
{
    float length = (float)ruler.length, width = (float)LDG_RULER_WIDTH;
    cairo_t *cr = gtk_snapshot_append_cairo(
        snapshot, &GRAPHENE_RECT_INIT(0, 0, ruler.is_upright ? width : length,
                                      ruler.is_upright ? length : width));
    ldg_draw_ruler(cr, &ruler);
    cairo_destroy(cr);
}

void ldg_shot_append_rulers(const LdgShot *shot, const LdgVector *pointer, GtkSnapshot *snapshot)
{
    LdgView view = view_of(shot, shot->layer);
    LdgVector size = shot->camera.size, at = pointer ? *pointer : (LdgVector){-1, -1};
    int density = shot->camera.density;
    append_ruler((LdgRuler){size.x, view.origin.x, view.scale, at.x, density, false}, snapshot);
    append_ruler((LdgRuler){size.y, view.origin.y, view.scale, at.y, density, true}, snapshot);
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
