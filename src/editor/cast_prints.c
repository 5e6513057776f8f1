#include "cast_prints.h"

#include "edit.h"
#include "fixed.h"
#include "imprints.h"

#define SMALLEST_PRINT 1.5 /* pixels of the screen, along its bounds */

/* ---- Whether one shows ---- */

/* Unless receivers have come or gone, the sketch's own tells, which is the later. */
static bool is_receiver_hidden(const LdgActor *actor, const LdgSketch *sketch, uint32_t receiver)
{
    const GPtrArray *receivers = actor->revision->document->receivers;
    if (sketch->document->receivers->len == receivers->len)
        receivers = sketch->document->receivers;
    return ((const LdgReceiver *)receivers->pdata[receiver])->hidden;
}

static bool is_unchanged(const LdgDocument *before, const LdgDocument *after, const LdgItem *now)
{
    const LdgItem *old = ldg_document_locate(before, now->id, NULL);
    if (!old || (old != now && !ldg_items_look_alike(old, now)))
        return false;
    return now->type != LDG_ITEM_OBJECT ||
           before->models->pdata[now->object->model] == after->models->pdata[now->object->model];
}

/* The item, if it shows where the revision has it, and its layer. */
static const LdgItem *find_ground(const LdgActor *actor, const LdgSketch *sketch, LdgId id,
                                  uint32_t *layer)
{
    LdgLocation location;
    const LdgItem *item = ldg_document_locate(sketch->document, id, &location);
    if (!item || item->hidden || !ldg_sketch_layer(sketch, location.layer)->visible ||
        !ldg_sketch_layer_is_fixed(sketch, location.layer) ||
        !is_unchanged(actor->revision->document, sketch->document, item))
        return NULL;
    *layer = location.layer;
    return item;
}

/* ---- Prints ---- */

/* The part of a print that lies on one item. */
typedef struct {
    const LdgTexturedMesh *mesh;
    uint32_t layer;
    const LdgCutout *host;
} Part;

typedef struct {
    const LdgSketch *sketch;
    LdgView view;
    LdgBox box;
    GPtrArray *puppets; /* which hold the parts' meshes */
    GArray *parts;
} Search;

static bool find_host(const LdgCutout *cutout, void *data)
{
    Part *part = data;
    if (cutout->item->id == part->mesh->mesh.item)
        part->host = cutout;
    return !part->host;
}

static void add_print(const Search *search, const LdgActor *actor, const LdgImprint *print)
{
    const LdgSketch *sketch = search->sketch;
    LdgBox bounds = ldg_print_bounds(actor->level, print);
    LdgArea area = ldg_view_from_box(search->view, bounds);
    if (!ldg_boxes_meet(bounds, search->box) || area.right - area.left < SMALLEST_PRINT ||
        is_receiver_hidden(actor, sketch, print->step.receiver))
        return;
    LdgPuppet *puppet = ldg_puppet_of_print(actor->level, print, sketch->pictures);
    g_ptr_array_add(search->puppets, puppet);
    for (uint32_t i = 0; i < puppet->mesh_count; i++) {
        Part part = {.mesh = &puppet->meshes[i]};
        if (find_ground(actor, sketch, part.mesh->mesh.item, &part.layer))
            ldg_cutout_tree_visit(sketch->trees[part.layer], bounds, find_host, &part);
        if (part.host)
            g_array_append_val(search->parts, part);
    }
}

static int compare_depths(const void *a, const void *b)
{
    const Part *one = a, *other = b;
    if (one->layer != other->layer)
        return one->layer < other->layer ? -1 : 1;
    return ldg_cutout_compare(one->host, other->host);
}

static void clear_cel(void *cel)
{
    cairo_surface_destroy(((LdgCel *)cel)->image);
}

/* All go first, or one would rub out the print before. */
static void prepend_clearings(const LdgCels *cels, GArray *prints)
{
    g_autoptr(GArray) clearings = g_array_new(FALSE, FALSE, sizeof(LdgCel));
    for (guint i = 0; i < prints->len; i++) {
        LdgCel clearing = ldg_cels_draw_clearing(cels, g_array_index(prints, LdgCel, i));
        if (clearing.image)
            g_array_append_val(clearings, clearing);
    }
    g_array_prepend_vals(prints, clearings->data, clearings->len);
}

GArray *ldg_draw_print_cels(LdgCels *cels, const GArray *actors, int64_t tick)
{
    g_autoptr(GPtrArray) puppets = g_ptr_array_new_with_free_func((GDestroyNotify)ldg_puppet_free);
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(Part));
    LdgCamera camera = ldg_cels_get_camera(cels);
    LdgBox box = ldg_box_in_view(ldg_camera_view(camera),
                                 (LdgArea){-1, -1, camera.size.x + 1, camera.size.y + 1});
    Search search = {ldg_cels_get_sketch(cels), ldg_camera_pixel_view(camera), box, puppets, parts};
    for (guint i = 0; i < actors->len; i++) {
        const LdgActor *actor = &g_array_index(actors, LdgActor, i);
        LdgImprint prints[LDG_MAX_PRINTS];
        uint32_t count = ldg_actor_prints(actor, tick, prints);
        for (uint32_t n = 0; n < count; n++)
            add_print(&search, actor, &prints[n]);
    }
    g_array_sort(parts, compare_depths); /* which keeps the order of those on one item */

    GArray *drawn = g_array_new(FALSE, FALSE, sizeof(LdgCel));
    g_array_set_clear_func(drawn, clear_cel);
    for (guint i = 0; i < parts->len; i++) {
        Part part = g_array_index(parts, Part, i);
        LdgCel cel = ldg_cels_draw_on(cels, part.layer, part.host, part.mesh);
        if (cel.image)
            g_array_append_val(drawn, cel);
    }
    prepend_clearings(cels, drawn);
    return drawn;
}

/* ---- Puffs ---- */

/* A level numbers its items layer by layer. */
static LdgId id_of(const LdgDocument *document, uint32_t number)
{
    for (uint32_t layer = 0; layer < document->layers->len; layer++) {
        const LdgItemList *items = ldg_document_layer(document, layer)->items;
        if (number < ldg_item_list_count(items))
            return ldg_item_list_get(items, number)->id;
        number -= ldg_item_list_count(items);
    }
    return 0;
}

GPtrArray *ldg_actor_list_puffs(const LdgActor *actor, const LdgSketch *sketch, int64_t tick,
                                LdgBox box)
{
    GPtrArray *puppets = g_ptr_array_new_with_free_func((GDestroyNotify)ldg_puppet_free);
    LdgImprint puffs[LDG_MAX_PUFFS];
    uint32_t count = ldg_actor_puffs(actor, tick, puffs);
    for (uint32_t i = 0, layer; i < count; i++) {
        const LdgFootstep *step = &puffs[i].step;
        if (ldg_boxes_meet(ldg_puff_bounds(actor->level, &puffs[i]), box) &&
            !is_receiver_hidden(actor, sketch, step->receiver) &&
            find_ground(actor, sketch, id_of(actor->revision->document, step->item), &layer))
            g_ptr_array_add(puppets, ldg_puppet_of_puff(actor->level, &puffs[i], sketch->pictures));
    }
    return puppets;
}
