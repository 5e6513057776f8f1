#include "shot.h"

#include "appearance.h"
#include "cast_prints.h"
#include "collision_overlay.h"
#include "compile.h"
#include "fan.h"
#include "fixed.h"
#include "guides.h"
#include "item_geometry.h"
#include "item_list.h"
#include "loose_marks.h"
#include "overlay.h"
#include "scenery.h"

#include <math.h>

#define WIDEST_LABEL 100.0 /* how far a marker's name may reach from its place */

static LdgView view_of(const LdgShot *shot, uint32_t layer)
{
    return ldg_sketch_layer_view(shot->sketch, layer, ldg_camera_view(shot->camera),
                                 shot->camera.middle);
}

static LdgLooseState loose_state_of(const LdgShot *shot)
{
    return (LdgLooseState){shot->gone, shot->sketch->holds_still && !shot->is_game};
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

static void draw_paths(const LdgShot *shot, cairo_t *cr)
{
    for (uint32_t i = 0; i < shot->sketch->document->layers->len; i++)
        if (ldg_sketch_layer(shot->sketch, i)->visible)
            ldg_draw_paths(cr, shot->sketch, i, view_of(shot, i));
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
        if (!marker->hidden && !ldg_loose_is_gone(loose_state_of(shot), marker->id) &&
            ldg_boxes_meet(box, ldg_item_bounds(document, marker)))
            g_ptr_array_add(shown, marker);
    }
    ldg_draw_door_marks(cr, shot->sketch, layer, loose_state_of(shot), !shot->is_game, view);
    g_autoptr(LdgLevel) level = shown->len ? ldg_document_compile_looks(document, shown) : NULL;
    if (level)
        ldg_draw_markers(cr, level, view);
}

static cairo_surface_t *new_screen(LdgCamera camera)
{
    return cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)camera.size.x * camera.density,
                                      (int)camera.size.y * camera.density);
}

/* The two may be the same. Afterwards both take the canvas's units. */
static void draw_scenery(const LdgShot *shot, LdgTileCache *tiles, cairo_surface_t *image,
                         cairo_surface_t *overlays)
{
    LdgCamera camera = shot->camera;
    ldg_draw_background(image, &shot->sketch->document->background, ldg_camera_pixel_view(camera));
    cairo_t *layers = cairo_create(image), *over = cairo_create(overlays);
    ldg_tile_cache_paint_apart(tiles, layers, over, camera);
    cairo_destroy(layers);
    cairo_destroy(over);
    cairo_surface_set_device_scale(image, camera.density, camera.density);
    cairo_surface_set_device_scale(overlays, camera.density, camera.density);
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
    if (shot->options.show_collision)
        ldg_draw_door_collision(cr, shot->sketch, loose_state_of(shot),
                                ldg_camera_view(shot->camera));
    if (shot->coverage)
        ldg_draw_coverage(cr, shot->coverage, ldg_camera_view(shot->camera));
    if (shot->options.show_grid)
        ldg_draw_grid(cr, shot->camera, view_of(shot, shot->layer), shot->options.grid_size);
    if (!shot->is_game)
        ldg_draw_origin(cr, shot->camera, view_of(shot, shot->layer));
    draw_reach(shot, cr);
    if (shot->overlays.routes) {
        draw_posts(shot, cr);
        draw_routes(shot, cr, false);
        draw_routes(shot, cr, true);
    }
    if (shot->overlays.routes && !shot->is_game)
        draw_paths(shot, cr);
    if (shot->overlay)
        shot->overlay(shot->overlay_data, cr);
    for (uint32_t i = 0; shot->overlays.markers && i < shot->sketch->document->layers->len; i++)
        if (ldg_sketch_layer(shot->sketch, i)->visible)
            draw_markers(shot, cr, i);
    if (shot->options.show_game_frame)
        ldg_draw_game_frame(cr, shot->camera, shot->sketch->document->screen);
    cairo_destroy(cr);
}

/* Not a texture node: GTK 4.8 converts each pixel of those through floats, in every frame. */
static GskRenderNode *new_node(cairo_surface_t *image, cairo_rectangle_int_t area)
{
    GskRenderNode *node = gsk_cairo_node_new(
        &GRAPHENE_RECT_INIT((float)area.x, (float)area.y, (float)area.width, (float)area.height));
    cairo_t *cr = gsk_cairo_node_get_draw_context(node);
    cairo_set_source_surface(cr, image, area.x, area.y);
    cairo_paint(cr);
    cairo_destroy(cr);
    return node;
}

struct LdgBackdrop {
    GskRenderNode *node;
    LdgCels *cels;
    GskRenderNode *cel_nodes[]; /* each is NULL while it does not show */
};

LdgBackdrop *ldg_shot_draw_backdrop(const LdgShot *shot, LdgTileCache *tiles)
{
    LdgCels *cels = ldg_cels_new_with(shot->sketch, shot->camera, loose_state_of(shot));
    cairo_surface_t *image = new_screen(shot->camera);
    bool may_have_prints = shot->actors->len > 0 && shot->sketch->document->receivers->len > 0;
    bool has_cels = ldg_cels_count(cels) > 0 || may_have_prints;
    cairo_surface_t *overlays =
        has_cels ? new_screen(shot->camera) : cairo_surface_reference(image);
    draw_scenery(shot, tiles, image, overlays);
    draw_overlays(shot, overlays);
    if (may_have_prints)
        ldg_cels_keep_bare(cels, image);
    if (overlays != image) {
        ldg_cels_cover(cels, overlays);
        cairo_t *cr = cairo_create(image);
        cairo_set_source_surface(cr, overlays, 0, 0);
        cairo_paint(cr);
        cairo_destroy(cr);
    }
    LdgBackdrop *backdrop = g_malloc0(sizeof *backdrop + ldg_cels_count(cels) * sizeof(void *));
    LdgVector size = shot->camera.size;
    backdrop->node = new_node(image, (cairo_rectangle_int_t){0, 0, (int)size.x, (int)size.y});
    backdrop->cels = cels;
    cairo_surface_destroy(overlays);
    cairo_surface_destroy(image);
    return backdrop;
}

void ldg_backdrop_free(LdgBackdrop *backdrop)
{
    for (uint32_t i = 0; i < ldg_cels_count(backdrop->cels); i++)
        g_clear_pointer(&backdrop->cel_nodes[i], gsk_render_node_unref);
    ldg_cels_free(backdrop->cels);
    gsk_render_node_unref(backdrop->node);
    g_free(backdrop);
}

void ldg_backdrop_append(LdgBackdrop *backdrop, int64_t tick, GtkSnapshot *snapshot)
{
    gtk_snapshot_append_node(snapshot, backdrop->node);
    for (uint32_t i = 0; i < ldg_cels_count(backdrop->cels); i++) {
        GskRenderNode **node = &backdrop->cel_nodes[i];
        if (ldg_cels_advance(backdrop->cels, i, tick)) {
            LdgCel cel = ldg_cels_get(backdrop->cels, i);
            g_clear_pointer(node, gsk_render_node_unref);
            *node = cel.image ? new_node(cel.image, cel.area) : NULL;
        }
        if (*node)
            gtk_snapshot_append_node(snapshot, *node);
    }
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
    if (actor->character.sight.range == 0)
        return;
    LdgFrame frame = ldg_actor_frame(actor, tick);
    LdgCharacter there = actor->character;
    there.track = &frame;
    there.track_ticks = 1;
    LdgView view = view_of(shot, actor->layer);
    LdgCone cone = ldg_cone_at(&there.movement, there.sight, frame);
    cairo_t *cr = append_patch(shot, ldg_view_from_box(view, ldg_cone_bounds(cone)), 2, snapshot);
    if (!cr)
        return;
    ldg_draw_sight(cr, actor->level, &there, tick, view);
    cairo_destroy(cr);
}

static void append_character(const LdgShot *shot, LdgCels *cels, const LdgActor *actor,
                             int64_t tick, GtkSnapshot *snapshot)
{
    LdgAttention attention = {0};
    if (actor->item->id == shot->selected)
        attention = (LdgAttention){true, shot->options.show_bones, shot->options.show_onion_skins,
                                   shot->target};
    g_auto(LdgAppearance) appearance =
        ldg_actor_appear(actor, tick, attention, shot->sketch, shot->camera);
    if (!attention.is_selected)
        ldg_appearance_recede(&appearance, actor, cels);
    cairo_t *cr = append_patch(shot, appearance.area, 0, snapshot);
    if (!cr)
        return;
    ldg_draw_appearance(cr, &appearance);
    cairo_destroy(cr);
}

static void append_prints(const LdgShot *shot, LdgCels *cels, int64_t tick, GtkSnapshot *snapshot)
{
    g_autoptr(GArray) prints = ldg_draw_print_cels(cels, shot->actors, tick);
    for (guint i = 0; i < prints->len; i++) {
        LdgCel print = g_array_index(prints, LdgCel, i);
        GskRenderNode *node = new_node(print.image, print.area);
        gtk_snapshot_append_node(snapshot, node);
        gsk_render_node_unref(node);
    }
}

typedef struct {
    const LdgShot *shot;
    int64_t tick;
} Moment;

static void draw_moving_collision(void *data, cairo_t *cr)
{
    const Moment *moment = data;
    const LdgShot *shot = moment->shot;
    ldg_draw_moving_collision(cr, shot->sketch, loose_state_of(shot), moment->tick,
                              ldg_camera_view(shot->camera));
}

void ldg_shot_append_characters(const LdgShot *shot, LdgBackdrop *backdrop, int64_t tick,
                                GtkSnapshot *snapshot)
{
    if (shot->options.show_collision)
        ldg_shot_append_drawing(shot, draw_moving_collision, &(Moment){shot, tick}, snapshot);
    append_prints(shot, backdrop->cels, tick, snapshot);
    for (guint i = 0; shot->options.show_sight && i < shot->actors->len; i++)
        append_sight(shot, &g_array_index(shot->actors, LdgActor, i), tick, snapshot);
    for (guint i = 0; i < shot->actors->len; i++)
        append_character(shot, backdrop->cels, &g_array_index(shot->actors, LdgActor, i), tick,
                         snapshot);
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
