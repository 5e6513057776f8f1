/* What is at a point of the canvas. The canvas's own filler decides what is visible there. */
#include "fixed.h"
#include "item_geometry.h"
#include "loose.h"
#include "picking.h"
#include "session_private.h"
#include "spotlight.h"

#include <math.h>
#include <string.h>

#define SLACK 3       /* how far a click may miss, on the canvas */
#define PIN_SLACK 8   /* the same for a marker's pin, or a line */
#define FAINTEST 0x10 /* the least alpha that counts as visible */
#define PROBE_SIDE (2 * SLACK + 1)

/* How a point is on an item. Those of one sort come before all of the next, so that an area does
 * not hide what is in it. */
typedef enum {
    HIT_OVERLAY, /* on what is drawn over the layers */
    HIT_PIXEL,
    HIT_INSIDE, /* within the outline of what shows nothing */
    HIT_NONE,
} Hit;

typedef struct {
    const LdgSketch *sketch;
    LdgCamera camera;
    int64_t tick;
    LdgVector point;
    cairo_surface_t *image; /* of what lies round the point */
    const LdgShift *shift;  /* of the item at hand, or NULL */
    GArray *hits[HIT_NONE]; /* LdgId */
} Probe;

static bool may_pick_in(const LdgSketch *sketch, uint32_t layer)
{
    return ldg_sketch_layer(sketch, layer)->visible && !ldg_sketch_layer(sketch, layer)->locked;
}

static bool may_pick(const LdgSketch *sketch, const LdgItem *item)
{
    const LdgReceiver *receiver = ldg_sketch_receiver_of(sketch, item);
    return ldg_sketch_shows_item(sketch, item) && !item->locked && !(receiver && receiver->locked);
}

static LdgView view_of(const LdgSketch *sketch, uint32_t layer, LdgCamera camera)
{
    return ldg_sketch_layer_view(sketch, layer, ldg_camera_view(camera), camera.middle);
}

static Hit hit_pixels(const Probe *probe, const LdgTexturedMesh *meshes, uint32_t count,
                      LdgView view)
{
    uint32_t *pixels = (uint32_t *)(void *)cairo_image_surface_get_data(probe->image);
    memset(pixels, 0, PROBE_SIDE * PROBE_SIDE * sizeof *pixels);
    view.origin = ldg_view_to_world(
        view, (LdgVector){probe->point.x - PROBE_SIDE / 2.0, probe->point.y - PROBE_SIDE / 2.0});
    for (uint32_t i = 0; i < count; i++) {
        LdgTexturedMesh mesh = meshes[i];
        mesh.mesh.blend = LDG_BLEND_NORMAL; /* the others leave a clear picture clear */
        ldg_draw_shifted_meshes(probe->image, &(LdgTintedMesh){&mesh, 0xffffffff}, 1, probe->shift,
                                probe->sketch->document->filter, view);
    }
    for (int i = 0; i < PROBE_SIDE * PROBE_SIDE; i++)
        if (pixels[i] >> 24 >= FAINTEST)
            return HIT_PIXEL;
    return HIT_NONE;
}

/* Its still counts too, so that a flame can be hit between its flickers. */
static Hit hit_meshes(const Probe *probe, const LdgCutout *cutout, LdgView view)
{
    Hit hit = hit_pixels(probe, cutout->meshes, cutout->mesh_count, view);
    if (hit != HIT_NONE || !cutout->clip)
        return hit;
    g_autoptr(LdgPuppet) puppet =
        ldg_puppet_of_object(&cutout->clip->object, probe->tick, probe->sketch->pictures);
    return hit_pixels(probe, puppet->meshes, puppet->mesh_count, view);
}

static Hit hit_outline(const Probe *probe, const LdgItem *item, LdgView view, Hit on_edge)
{
    g_autoptr(GArray) outline = ldg_item_outline(probe->sketch->document, item);
    if (probe->shift)
        ldg_shift_points(probe->shift, outline);
    const LdgPoint *places = (LdgPoint *)(void *)outline->data;
    LdgVector point = probe->point;
    bool is_inside = false;
    for (guint i = 0; i < outline->len; i++) {
        LdgVector from = ldg_view_from_point(view, places[i]);
        LdgVector to = ldg_view_from_point(view, places[(i + 1) % outline->len]);
        if (ldg_distance_to_line(point, from, to) <= SLACK)
            return on_edge;
        is_inside ^= (from.y > point.y) != (to.y > point.y) &&
                     point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y);
    }
    return is_inside ? HIT_INSIDE : HIT_NONE;
}

static bool is_near(const Probe *probe, LdgBox box, LdgView view, double slack)
{
    LdgArea at = ldg_view_from_box(view, box);
    return ldg_area_holds(
        (LdgArea){at.left - slack, at.top - slack, at.right + slack, at.bottom + slack},
        probe->point);
}

static Hit hit_cutout(const Probe *probe, const LdgCutout *cutout, LdgView view)
{
    const LdgItem *item = cutout->item;
    LdgPoint place = item->transform.position;
    if (item->type == LDG_ITEM_CHARACTER || item->type == LDG_ITEM_DECAL ||
        !may_pick(probe->sketch, item))
        return HIT_NONE;
    if (item->type == LDG_ITEM_MARKER)
        return is_near(probe, ldg_box_between(place, place), view, PIN_SLACK)
                   ? HIT_OVERLAY
                   : hit_outline(probe, item, view, HIT_OVERLAY);
    return ldg_cutout_shows(cutout) ? hit_meshes(probe, cutout, view)
                                    : hit_outline(probe, item, view, HIT_PIXEL);
}

/* A coat counts as its host. A decal may be of another layer than the one that it shows in. */
static void probe_film(const Probe *probe, const LdgCutout *film, LdgView view)
{
    LdgId id = film->item ? film->item->id : film->host;
    LdgLocation location;
    const LdgItem *item = ldg_document_locate(probe->sketch->document, id, &location);
    if (may_pick_in(probe->sketch, location.layer) && may_pick(probe->sketch, item) &&
        hit_meshes(probe, film, view) != HIT_NONE)
        g_array_append_val(probe->hits[HIT_PIXEL], id);
}

static void add_hit(const Probe *probe, Hit hit, const LdgCutout *cutout)
{
    if (hit != HIT_NONE)
        g_array_append_val(probe->hits[hit], cutout->item->id);
}

static void probe_strays(const Probe *probe, uint32_t layer, LdgBox box, LdgView view)
{
    g_autoptr(GPtrArray) strays =
        ldg_cutout_tree_list(probe->sketch->films[layer][LDG_FILM_STRAY], box);
    for (guint i = strays->len; i-- > 0;) {
        const LdgCutout *stray = strays->pdata[i];
        if (may_pick(probe->sketch, stray->item))
            add_hit(probe, hit_outline(probe, stray->item, view, HIT_OVERLAY), stray);
    }
}

static void probe_cutout(const Probe *probe, const LdgCutout *cutout, bool is_open, LdgView view)
{
    if (cutout->host)
        probe_film(probe, cutout, view);
    else if (is_open)
        add_hit(probe, hit_cutout(probe, cutout, view), cutout);
}

/* Where it is at the tick, and by its outline where it was placed. */
static void probe_loose(const Probe *probe, uint32_t layer, const LdgCutout *host, LdgBox box,
                        LdgView view)
{
    bool is_open = may_pick_in(probe->sketch, layer);
    LdgShift shift = ldg_sketch_shift(probe->sketch, host->item, probe->tick);
    if (ldg_boxes_meet(ldg_shift_box(&shift, ldg_cutout_extent(host)), box)) {
        Probe shifted = *probe;
        shifted.shift = &shift;
        g_autoptr(GPtrArray) cutouts = ldg_sketch_list_with_films(probe->sketch, layer, host);
        for (guint i = cutouts->len; i-- > 0;)
            probe_cutout(&shifted, cutouts->pdata[i], is_open, view);
    }
    if (is_open && host->item->sequence && may_pick(probe->sketch, host->item) &&
        ldg_boxes_meet(host->bounds, box))
        add_hit(probe, hit_outline(probe, host->item, view, HIT_PIXEL), host);
}

static void probe_layer(const Probe *probe, uint32_t layer)
{
    LdgView view = view_of(probe->sketch, layer, probe->camera);
    LdgVector at = probe->point;
    LdgBox box = ldg_box_in_view(
        view, (LdgArea){at.x - PIN_SLACK, at.y - PIN_SLACK, at.x + PIN_SLACK, at.y + PIN_SLACK});
    bool is_open = may_pick_in(probe->sketch, layer);
    g_autoptr(GPtrArray) cutouts = ldg_sketch_list(probe->sketch, layer, box);
    g_autoptr(GPtrArray) loose = ldg_sketch_list_loose(probe->sketch, layer, box);
    for (guint i = cutouts->len, n = loose->len; i > 0 || n > 0;) {
        if (i == 0 || (n > 0 && ldg_cutout_compare(loose->pdata[n - 1], cutouts->pdata[i - 1]) > 0))
            probe_loose(probe, layer, loose->pdata[--n], box, view);
        else if (!((const LdgCutout *)cutouts->pdata[--i])->is_loose)
            probe_cutout(probe, cutouts->pdata[i], is_open, view);
    }
    if (is_open)
        probe_strays(probe, layer, box, view);
}

/* Takes over the probe's lists. An item may have been hit more than once, through its films. */
static GArray *list_hits(const Probe *probe)
{
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(LdgId));
    g_autoptr(GHashTable) listed = ldg_id_table_new();
    for (Hit hit = 0; hit < HIT_NONE; hit++) {
        for (guint i = 0; i < probe->hits[hit]->len; i++) {
            LdgId *id = &g_array_index(probe->hits[hit], LdgId, i);
            if (g_hash_table_add(listed, id))
                g_array_append_val(ids, *id);
        }
    }
    for (Hit hit = 0; hit < HIT_NONE; hit++)
        g_array_unref(probe->hits[hit]);
    return ids;
}

/* Its body, its post, or whatever else it shows. */
static bool is_on_actor(const Probe *probe, const LdgActor *actor)
{
    LdgView view = view_of(probe->sketch, actor->layer, probe->camera);
    LdgBox body = ldg_actor_body(actor, probe->tick);
    if (is_near(probe, body, view, SLACK) ||
        is_near(probe, ldg_item_bounds(probe->sketch->document, actor->item), view, SLACK))
        return true;
    LdgArea point = {probe->point.x, probe->point.y, probe->point.x, probe->point.y};
    if (ldg_judge_presence(ldg_view_from_box(view, body), point, view) != LDG_PRESENCE_POSE)
        return false;
    g_autofree LdgPose *pose = ldg_actor_pose(actor, probe->tick, NULL);
    g_autoptr(LdgPuppet) puppet = ldg_puppet_new(pose, probe->sketch->pictures);
    return is_near(probe, puppet->bounds, view, SLACK) &&
           hit_pixels(probe, puppet->meshes, puppet->mesh_count, view) != HIT_NONE;
}

static void probe_characters(const Probe *probe, LdgSession *session)
{
    g_autoptr(GArray) actors = ldg_spotlight_list_actors(ldg_session_get_spotlight(session));
    for (guint i = actors->len; i-- > 0;) {
        const LdgActor *actor = &g_array_index(actors, LdgActor, i);
        if (may_pick_in(probe->sketch, actor->layer) && may_pick(probe->sketch, actor->item) &&
            is_on_actor(probe, actor))
            g_array_append_val(probe->hits[HIT_OVERLAY], actor->item->id);
    }
}

GArray *ldg_session_pick(LdgSession *self, LdgCamera camera, int64_t tick, LdgVector point)
{
    Probe probe = {ldg_session_get_sketch(self),
                   camera,
                   tick,
                   point,
                   cairo_image_surface_create(CAIRO_FORMAT_ARGB32, PROBE_SIDE, PROBE_SIDE),
                   NULL,
                   {NULL}};
    for (Hit hit = 0; hit < HIT_NONE; hit++)
        probe.hits[hit] = g_array_new(FALSE, FALSE, sizeof(LdgId));
    probe_characters(&probe, self);
    for (uint32_t layer = self->document->layers->len; layer-- > 0;)
        if (ldg_sketch_layer(probe.sketch, layer)->visible)
            probe_layer(&probe, layer);
    cairo_surface_destroy(probe.image);
    return list_hits(&probe);
}

typedef struct {
    const LdgSketch *sketch;
    bool (*counts)(const LdgSketch *sketch, const LdgItem *item);
    GArray *ids;
    LdgBox box;
} Haul;

static bool collect_id(const LdgCutout *cutout, void *data)
{
    const Haul *haul = data;
    if (haul->counts(haul->sketch, cutout->item))
        g_array_append_val(haul->ids, cutout->item->id);
    return true;
}

static bool collect_passing(const LdgCutout *stand_in, void *data)
{
    const Haul *haul = data;
    return ldg_boxes_meet(stand_in->original->bounds, haul->box) || collect_id(stand_in, data);
}

static GArray *find_in_box(LdgSession *self, LdgCamera camera, LdgBox box, bool with_locked,
                           bool with_passing)
{
    const LdgSketch *sketch = ldg_session_get_sketch(self);
    LdgArea area = ldg_view_from_box(ldg_camera_view(camera), box);
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(LdgId));
    for (uint32_t layer = 0; !ldg_box_is_empty(box) && layer < self->document->layers->len;
         layer++) {
        LdgBox shifted = ldg_sketch_layer_is_fixed(sketch, layer)
                             ? box
                             : ldg_box_in_view(view_of(sketch, layer, camera), area);
        if (with_locked ? !ldg_sketch_layer(sketch, layer)->visible : !may_pick_in(sketch, layer))
            continue;
        Haul haul = {sketch, with_locked ? ldg_sketch_shows_item : may_pick, ids, shifted};
        ldg_cutout_tree_visit(sketch->trees[layer], shifted, collect_id, &haul);
        if (with_passing)
            ldg_cutout_tree_visit(sketch->films[layer][LDG_FILM_LOOSE], shifted, collect_passing,
                                  &haul);
    }
    return ids;
}

GArray *ldg_session_find_items(LdgSession *self, LdgCamera camera, LdgBox box)
{
    return find_in_box(self, camera, box, false, false);
}

GArray *ldg_session_find_passing_items(LdgSession *self, LdgCamera camera, LdgBox box)
{
    return find_in_box(self, camera, box, false, true);
}

GArray *ldg_session_find_shown_items(LdgSession *self, LdgCamera camera, LdgBox box)
{
    return find_in_box(self, camera, box, true, false);
}

static LdgBox shown_bounds(const LdgDocument *document, LdgIds items)
{
    LdgBox bounds = ldg_items_bounds(document, items);
    for (uint32_t i = 0; i < items.count; i++) {
        const LdgItem *item = ldg_document_locate(document, items.ids[i], NULL);
        if (item && item->type == LDG_ITEM_CHARACTER)
            bounds = ldg_box_union(bounds, ldg_post_bounds(document, item));
    }
    return bounds;
}

/* A layer with parallax moves with the camera, so it is in the middle from another place. Where the
 * selection is in several layers, it goes by the first item's. */
/* A character that loops a clip is wanted where it does that, and not at its post. */
static LdgBox find_subject(LdgSession *self)
{
    g_auto(LdgActor) actor =
        ldg_spotlight_make_actor(ldg_session_get_spotlight(self), ldg_session_get_selection(self));
    return actor.loop.ticks > 0 ? ldg_actor_extent(&actor, 0)
                                : shown_bounds(self->document, ldg_session_get_selected(self));
}

LdgCamera ldg_session_frame_selection(LdgSession *self, LdgCamera camera)
{
    LdgIds selected = ldg_session_get_selected(self);
    LdgLocation location;
    if (selected.count == 0 || !ldg_document_locate(self->document, selected.ids[0], &location))
        return camera;
    const LdgDocumentLayer *layer = self->document->layers->pdata[location.layer];
    LdgCamera fitted = ldg_camera_fit(camera, find_subject(self));
    LdgVector middle = camera.middle;
    if (layer->parallax_x != 0)
        middle.x = fitted.middle.x * LDG_SCALE_ONE / layer->parallax_x;
    if (layer->parallax_y != 0)
        middle.y = fitted.middle.y * LDG_SCALE_ONE / layer->parallax_y;
    fitted.middle = middle;
    return ldg_camera_pan(fitted, (LdgVector){0, 0}); /* which keeps it in the world */
}
