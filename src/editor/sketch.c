#include "sketch.h"

#include "films.h"
#include "fixed.h"
#include "item_geometry.h"
#include "item_list.h"
#include "loose.h"
#include "reburial.h"

#include <math.h>

#define LEAST_STEP 1e-6 /* between the orders of two cutouts: doubles keep it up to 1e9 */
#define MANY_ITEMS 1000

/* ---- Following an edit, one layer at a time ---- */

typedef struct {
    const LdgDocument *before, *after;
    LdgPictures *pictures;
    const LdgItemList *old, *now; /* `old` is NULL for a new layer */
    LdgCutoutTree **tree;
    LdgReburial *reburial;
} Update;

static void remove_cutout(const Update *update, const LdgDocument *document, const LdgItem *item)
{
    LdgBox address = ldg_item_bounds(document, item);
    ldg_cutout_tree_remove(update->tree, address, item);
    ldg_reburial_note(update->reburial, item, address);
}

/* The items of a list that look different for a change to their definitions. */
static GPtrArray *list_restyled(const Update *update, const LdgItemList *list)
{
    GPtrArray *items = g_ptr_array_new();
    const GPtrArray *old = update->before->models, *now = update->after->models;
    for (guint i = 0; old != now && i < MIN(old->len, now->len); i++)
        if (old->pdata[i] != now->pdata[i])
            ldg_item_list_search(list, LDG_TRAIT_MODEL, i, items);
    if (update->before->kinds != update->after->kinds)
        ldg_item_list_search(list, LDG_TRAIT_TYPE, LDG_ITEM_CHARACTER, items);
    return items;
}

static int compare_indices(const void *a, const void *b)
{
    uint32_t one = *(const uint32_t *)a, other = *(const uint32_t *)b;
    return (one > other) - (one < other);
}

static void outdate_restyled(const Update *update, GArray *missing)
{
    g_autoptr(GPtrArray) old = list_restyled(update, update->old);
    for (guint i = 0; i < old->len; i++)
        remove_cutout(update, update->before, old->pdata[i]);
    g_autoptr(GPtrArray) now = list_restyled(update, update->now);
    for (guint i = 0; i < now->len; i++) {
        uint32_t index = ldg_item_list_find(update->now, ((LdgItem *)now->pdata[i])->id);
        g_array_append_val(missing, index);
    }
    if (now->len > 0)
        g_array_sort(missing, compare_indices);
}

/* Whether so much of a layer has changed that a new tree is quicker than taking cutouts out. */
static bool is_mostly_new(const Update *update, const GArray *splices)
{
    uint32_t removed = 0;
    for (guint i = 0; i < splices->len; i++)
        removed += g_array_index(splices, LdgSplice, i).removed;
    return removed >= MANY_ITEMS && removed >= ldg_item_list_count(update->old) / 4 * 3;
}

/* Keeps the meshes of an item whose paint alone has changed, and so the tiles that show it. */
static bool repaint(const Update *update, const LdgItem *old, const LdgItem *now)
{
    if (old->id != now->id || old->paint == now->paint ||
        (old->type == LDG_ITEM_OBJECT && update->before->models != update->after->models))
        return false;
    LdgBox address = ldg_item_bounds(update->before, old);
    LdgCutout *cutout = ldg_cutout_repaint(ldg_cutout_tree_find(*update->tree, address, old), now);
    if (!cutout)
        return false;
    ldg_cutout_tree_remove(update->tree, address, old);
    ldg_cutout_tree_add(update->tree, address, cutout);
    ldg_cutout_unref(cutout);
    return true;
}

static void outdate_splice(const Update *update, LdgSplice splice, GArray *missing)
{
    for (uint32_t n = 0; n < MAX(splice.removed, splice.added); n++) {
        uint32_t place = splice.to + n;
        const LdgItem *old =
            n < splice.removed ? ldg_item_list_get(update->old, splice.from + n) : NULL;
        if (old && n < splice.added && repaint(update, old, ldg_item_list_get(update->now, place)))
            continue;
        if (old)
            remove_cutout(update, update->before, old);
        if (n < splice.added)
            g_array_append_val(missing, place);
    }
}

/* Removes the cutouts that are out of date, and gives the places of the items that now lack one, in
 * order. */
static GArray *outdate(const Update *update)
{
    GArray *missing = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) splices = ldg_item_list_compare(update->old, update->now);
    if (is_mostly_new(update, splices)) {
        g_clear_pointer(update->tree, ldg_cutout_tree_unref);
        for (uint32_t n = 0; n < ldg_item_list_count(update->now); n++)
            g_array_append_val(missing, n);
        return missing;
    }
    for (guint i = 0; i < splices->len; i++)
        outdate_splice(update, g_array_index(splices, LdgSplice, i), missing);
    if (update->old)
        outdate_restyled(update, missing);
    guint kept = 0;
    uint32_t *places = (uint32_t *)(void *)missing->data;
    for (guint i = 0; i < missing->len; i++)
        if (kept == 0 || places[i] != places[kept - 1])
            places[kept++] = places[i];
    return g_array_set_size(missing, kept);
}

static const LdgCutout *cutout_at(const Update *update, uint32_t index)
{
    const LdgItem *item = ldg_item_list_get(update->now, index);
    return ldg_cutout_tree_find(*update->tree, ldg_item_bounds(update->after, item), item);
}

/* Neighbouring items that lack cutouts, and the orders that are free for them. */
typedef struct {
    uint32_t first, end;
    double base, step; /* the first gets base + step */
} Run;

static void find_room(const Update *update, Run *run)
{
    const LdgCutout *behind = run->first > 0 ? cutout_at(update, run->first - 1) : NULL;
    const LdgCutout *ahead =
        run->end < ldg_item_list_count(update->now) ? cutout_at(update, run->end) : NULL;
    double steps = run->end - run->first + 1;
    run->step = behind && ahead ? (ahead->order - behind->order) / steps : 1;
    run->base = behind ? behind->order : ahead ? ahead->order - steps : 0;
}

/* Where there is no room between its neighbours, it takes in more and more of those behind it. */
static void make_room(const Update *update, Run *run)
{
    for (find_room(update, run); run->step < LEAST_STEP; find_room(update, run)) {
        for (uint32_t more = MIN(run->first, run->end - run->first); more > 0; more--)
            remove_cutout(update, update->after, ldg_item_list_get(update->now, --run->first));
    }
}

static GPtrArray *make_cutouts(const Update *update, const uint32_t *places, uint32_t count)
{
    g_autoptr(GPtrArray) items = g_ptr_array_sized_new(count);
    for (uint32_t i = 0; i < count; i++)
        g_ptr_array_add(items, (void *)ldg_item_list_get(update->now, places[i]));
    return ldg_make_cutouts(update->after, items, update->pictures);
}

static void add_cutouts(const Update *update, Run *run, void *const *cutouts, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        LdgCutout *cutout = cutouts[i];
        cutout->order = run->base += run->step;
        LdgBox address = ldg_item_bounds(update->after, cutout->item);
        ldg_cutout_tree_add(update->tree, address, cutout);
        ldg_reburial_note(update->reburial, cutout->item, address);
    }
}

static void fill_run(const Update *update, uint32_t first, void *const *cutouts, uint32_t count)
{
    Run run = {.first = first, .end = first + count};
    make_room(update, &run);
    if (run.first < first) {
        g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        for (uint32_t i = run.first; i < first; i++)
            g_array_append_val(places, i);
        g_autoptr(GPtrArray) taken_in =
            make_cutouts(update, (uint32_t *)(void *)places->data, places->len);
        add_cutouts(update, &run, taken_in->pdata, taken_in->len);
    }
    add_cutouts(update, &run, cutouts, count);
}

static void fill_gaps(const Update *update, const GArray *missing)
{
    if (missing->len == 0)
        return;
    const uint32_t *places = (uint32_t *)(void *)missing->data;
    g_autoptr(GPtrArray) cutouts = make_cutouts(update, places, missing->len);
    for (uint32_t first = 0, end = 1; end <= missing->len; end++) {
        if (end < missing->len && places[end] == places[end - 1] + 1)
            continue;
        fill_run(update, places[first], cutouts->pdata + first, end - first);
        first = end;
    }
}

static void update_layer(const Update *update)
{
    g_autoptr(GArray) missing = outdate(update);
    fill_gaps(update, missing);
    if (missing->len < ldg_item_list_count(update->now)) /* or all were meshed together */
        ldg_reburial_apply(update->reburial, update->tree, update->after, update->pictures);
}

/* All but its decals. Gives its LdgCutoutChanges. */
static GArray *follow_layer(LdgSketch *sketch, uint32_t index, const LdgSketch *earlier)
{
    const LdgDocumentLayer *layer = ldg_sketch_layer(sketch, index);
    g_autoptr(LdgReburial) reburial = ldg_reburial_new();
    Update update = {NULL,         sketch->document,      sketch->pictures, NULL,
                     layer->items, &sketch->trees[index], reburial};
    uint32_t was = earlier ? ldg_document_find_layer(earlier->document, layer->id) : LDG_NO_INDEX;
    bool is_known = earlier && was != LDG_NO_INDEX;
    if (is_known) {
        update.before = earlier->document;
        update.old = ldg_sketch_layer(earlier, was)->items;
        sketch->trees[index] = ldg_cutout_tree_ref(earlier->trees[was]);
    }
    update_layer(&update);

    GArray *changes = g_array_new(FALSE, FALSE, sizeof(LdgCutoutChange));
    if (is_known)
        ldg_cutout_trees_compare(earlier->trees[was], sketch->trees[index], changes);
    ldg_follow_loose(sketch, index, is_known ? earlier->films[was][LDG_FILM_LOOSE] : NULL,
                     is_known ? changes : NULL);
    ldg_follow_coats(sketch, index, LDG_EXCERPT_COATS, earlier, was, changes);
    if (sketch->has_overlay)
        ldg_follow_coats(sketch, index, LDG_EXCERPT_OVERLAY, earlier, was, changes);
    return changes;
}

static LdgSketch *new_sketch(const LdgDocument *document, LdgPictures *pictures,
                             const LdgSketch *earlier, bool has_overlay)
{
    LdgSketch *sketch =
        g_atomic_rc_box_alloc0(sizeof(LdgSketch) + document->layers->len * sizeof(void *));
    sketch->document = ldg_document_ref(document);
    sketch->pictures = ldg_pictures_ref(pictures);
    sketch->is_rough =
        earlier && (earlier->is_rough || earlier->document->filter != document->filter);
    sketch->has_overlay = has_overlay;
    sketch->films = g_malloc0_n(document->layers->len, sizeof *sketch->films);
    g_autoptr(GPtrArray) changes = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (uint32_t i = 0; i < document->layers->len; i++)
        g_ptr_array_add(changes, follow_layer(sketch, i, earlier));
    ldg_follow_decals(sketch, earlier, changes);
    return sketch;
}

LdgSketch *ldg_sketch_new(const LdgDocument *document, LdgPictures *pictures)
{
    return new_sketch(document, pictures, NULL, false);
}

LdgSketch *ldg_sketch_follow_with(const LdgSketch *earlier, const LdgDocument *document,
                                  bool has_overlay)
{
    return new_sketch(document, earlier->pictures, earlier, has_overlay);
}

LdgSketch *ldg_sketch_follow(const LdgSketch *earlier, const LdgDocument *document)
{
    return ldg_sketch_follow_with(earlier, document, earlier->has_overlay);
}

LdgSketch *ldg_sketch_ref(const LdgSketch *sketch)
{
    return g_atomic_rc_box_acquire((LdgSketch *)sketch);
}

static void clear_sketch(void *data)
{
    LdgSketch *sketch = data;
    for (uint32_t i = 0; i < sketch->document->layers->len; i++) {
        ldg_cutout_tree_unref(sketch->trees[i]);
        for (LdgFilmType type = 0; type < LDG_FILM_TYPE_COUNT; type++)
            ldg_cutout_tree_unref(sketch->films[i][type]);
    }
    g_free(sketch->films);
    ldg_pictures_unref(sketch->pictures);
    ldg_document_unref(sketch->document);
}

void ldg_sketch_unref(LdgSketch *sketch)
{
    g_atomic_rc_box_release_full(sketch, clear_sketch);
}

/* ---- Reading one ---- */

const LdgCutout *ldg_sketch_find_cutout(const LdgSketch *sketch, uint32_t layer,
                                        const LdgItem *item)
{
    return ldg_cutout_tree_find(sketch->trees[layer], ldg_item_bounds(sketch->document, item),
                                item);
}

GPtrArray *ldg_sketch_list(const LdgSketch *sketch, uint32_t layer, LdgBox box)
{
    const LdgCutoutTree *trees[] = {sketch->trees[layer], sketch->films[layer][LDG_FILM_COAT],
                                    sketch->films[layer][LDG_FILM_DECAL]};
    return ldg_cutout_trees_list(trees, G_N_ELEMENTS(trees), box);
}

const LdgReceiver *ldg_sketch_receiver_of(const LdgSketch *sketch, const LdgItem *item)
{
    if (item->type != LDG_ITEM_DECAL || item->decal->receiver == LDG_NO_INDEX)
        return NULL;
    return sketch->document->receivers->pdata[item->decal->receiver];
}

bool ldg_sketch_shows_item(const LdgSketch *sketch, const LdgItem *item)
{
    const LdgReceiver *receiver = ldg_sketch_receiver_of(sketch, item);
    return !item->hidden && !(receiver && receiver->hidden);
}

bool ldg_sketch_layer_is_fixed(const LdgSketch *sketch, uint32_t layer)
{
    return !ldg_layer_has_parallax(ldg_sketch_layer(sketch, layer));
}

LdgView ldg_sketch_layer_view(const LdgSketch *sketch, uint32_t layer, LdgView view,
                              LdgVector camera)
{
    const LdgDocumentLayer *own = ldg_sketch_layer(sketch, layer);
    return ldg_layer_view(&(LdgLayer){.parallax_x = own->parallax_x, .parallax_y = own->parallax_y},
                          view, camera);
}

LdgBox ldg_sketch_bounds(const LdgSketch *sketch)
{
    LdgBox bounds = LDG_EMPTY_BOX;
    for (uint32_t i = 0; i < sketch->document->layers->len; i++)
        if (ldg_sketch_layer_is_fixed(sketch, i))
            bounds = ldg_box_union(bounds, ldg_cutout_tree_bounds(sketch->trees[i]));
    return bounds;
}

LdgColor ldg_sketch_layer_tint(const LdgSketch *sketch, uint32_t layer)
{
    const LdgDocumentLayer *own = ldg_sketch_layer(sketch, layer);
    return ldg_fade_color(own->tint, own->opacity);
}

LdgView ldg_sketch_pixel_view(const LdgSketch *sketch, uint32_t layer, LdgCamera camera)
{
    LdgView view =
        ldg_sketch_layer_view(sketch, layer, ldg_camera_pixel_view(camera), camera.middle);
    view.origin.x = round(view.origin.x * view.scale) / view.scale;
    view.origin.y = round(view.origin.y * view.scale) / view.scale;
    return view;
}

/* Which cutouts of a layer to draw. */
typedef struct {
    LdgBox box;
    const LdgCutout *behind; /* or NULL */
    double scale;            /* without those that move at this; at 0 none does */
} Sieve;

static void list_meshes(const LdgSketch *sketch, uint32_t layer, Sieve sieve, GArray *meshes)
{
    LdgColor tint = ldg_sketch_layer_tint(sketch, layer);
    g_autoptr(GPtrArray) cutouts = ldg_sketch_list(sketch, layer, sieve.box);
    for (guint i = 0; i < cutouts->len; i++) {
        const LdgCutout *cutout = cutouts->pdata[i];
        if ((!cutout->host && cutout->item->hidden) ||
            (sieve.behind && ldg_cutout_compare(cutout, sieve.behind) <= 0) ||
            ldg_cutout_moves(cutout, sieve.scale))
            continue;
        for (uint32_t m = 0; m < cutout->mesh_count; m++)
            g_array_append_vals(meshes, &(LdgTintedMesh){&cutout->meshes[m], tint}, 1);
    }
}

static bool draw_sifted(const LdgSketch *sketch, uint32_t first, uint32_t count, Sieve sieve,
                        cairo_surface_t *image, LdgView view)
{
    sieve.box = ldg_box_in_view(view, (LdgArea){0, 0, cairo_image_surface_get_width(image),
                                                cairo_image_surface_get_height(image)});
    g_autoptr(GArray) meshes = g_array_new(FALSE, FALSE, sizeof(LdgTintedMesh));
    for (uint32_t i = first; i < first + count; i++, sieve.behind = NULL)
        if (ldg_sketch_layer(sketch, i)->visible)
            list_meshes(sketch, i, sieve, meshes);
    ldg_draw_meshes(image, (LdgTintedMesh *)(void *)meshes->data, meshes->len,
                    sketch->document->filter, view);
    return meshes->len > 0;
}

void ldg_sketch_draw_layers(const LdgSketch *sketch, uint32_t first, uint32_t count,
                            cairo_surface_t *image, LdgView view)
{
    draw_sifted(sketch, first, count, (Sieve){.scale = 0}, image, view);
}

bool ldg_sketch_draw_unmoving(const LdgSketch *sketch, uint32_t first, uint32_t count,
                              const LdgCutout *behind, cairo_surface_t *image, LdgView view)
{
    return draw_sifted(sketch, first, count, (Sieve){.behind = behind, .scale = view.scale}, image,
                       view);
}
