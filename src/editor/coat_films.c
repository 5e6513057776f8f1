/* A coat depends on the paint and the solids of its layer near it. So the squares near a change of
 * those are made again, from an excerpt of what is near the squares. */
#include "films.h"

#include "coat_grid.h"
#include "fixed.h"
#include "item_geometry.h"

/* Coats with more vertices take several frames to make. Where all of such an item's, or of such a
 * layer's, would have to be made again, the old ones stand in and the sketch is rough. */
#define HEAVY_ITEM 20000
#define HEAVY_LAYER 100000

/* An item that goes into the excerpt. */
typedef struct {
    const LdgCutout *cutout;
    LdgCoatGrid *grid; /* NULL if it is there only as a neighbour */
    LdgBox window;
} Entry;

typedef struct {
    LdgSketch *sketch;
    uint32_t layer;
    LdgExcerptType type;
    LdgFixed reach, stroke_reach;
    LdgCutoutTree **tree;
    GHashTable *by_id;  /* Entry */
    GPtrArray *entries; /* the same */
    LdgBox box;         /* of the search that is under way */
    LdgId skipped;      /* by that search, or 0 */
} Coater;

static void free_entry(void *data)
{
    Entry *entry = data;
    g_clear_pointer(&entry->grid, ldg_coat_grid_free);
    g_free(entry);
}

static Entry *enter(Coater *coater, const LdgCutout *cutout)
{
    Entry *entry = g_hash_table_lookup(coater->by_id, &cutout->item->id);
    if (!entry) {
        entry = g_memdup2(&(Entry){cutout, NULL, LDG_EMPTY_BOX}, sizeof *entry);
        g_hash_table_insert(coater->by_id, &cutout->item->id, entry);
        g_ptr_array_add(coater->entries, entry);
    }
    return entry;
}

static void search(Coater *coater, LdgBox box, LdgCutoutVisitor visit)
{
    coater->box = box;
    ldg_cutout_tree_visit(coater->sketch->trees[coater->layer], box, visit, coater);
}

static LdgBox within_reach(const Coater *coater, LdgBox box)
{
    return ldg_box_grow(box, coater->reach, coater->reach);
}

static bool has_strokes(const LdgCutout *host)
{
    return host->item->paint && host->item->paint->strokes;
}

static bool takes_coats(const LdgCutout *cutout)
{
    return cutout->item->paint && !cutout->item->hidden && ldg_cutout_is_host(cutout);
}

static bool sways_coats(const Coater *coater, const LdgDocument *document, const LdgCutout *cutout)
{
    return coater->reach > 0 && ldg_cutout_is_host(cutout) &&
           (cutout->item->paint ||
            ldg_item_collision(document, cutout->item) == LDG_COLLISION_SOLID);
}

static bool is_cut_fine(const Coater *coater, const LdgCutout *host)
{
    return coater->reach > 0 || has_strokes(host);
}

/* ---- Which squares ---- */

static void open_squares(Coater *coater, const LdgCutout *host, LdgBox box)
{
    if (!takes_coats(host))
        return;
    Entry *entry = enter(coater, host);
    if (!entry->grid)
        entry->grid = ldg_coat_grid_new(host, is_cut_fine(coater, host));
    ldg_coat_grid_open(entry->grid, box);
}

static bool open_whole(const LdgCutout *host, void *coater)
{
    open_squares(coater, host, host->bounds);
    return true;
}

static bool open_near(const LdgCutout *host, void *data)
{
    Coater *coater = data;
    if (host->item->id != coater->skipped)
        open_squares(coater, host, coater->box);
    return true;
}

/* Returns false if more than some strokes differ. */
static bool follow_strokes(Coater *coater, LdgCutoutChange change)
{
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(LdgBox));
    if (!change.before || !change.after ||
        is_cut_fine(coater, change.before) != is_cut_fine(coater, change.after) ||
        !change.after->item->paint ||
        !ldg_excerpt_compare_paint(change.before->item, change.after->item, boxes))
        return false;
    for (guint i = 0; i < boxes->len; i++) {
        LdgBox box = ldg_box_grow(g_array_index(boxes, LdgBox, i), coater->stroke_reach,
                                  coater->stroke_reach);
        open_squares(coater, change.after, box);
        if (coater->reach > 0)
            search(coater, box, open_near);
    }
    /* With its first stroke, all of it begins to count for its neighbours. */
    if (coater->reach > 0 && has_strokes(change.before) != has_strokes(change.after)) {
        coater->skipped = change.after->item->id;
        search(coater, within_reach(coater, change.after->bounds), open_near);
        coater->skipped = 0;
    }
    return true;
}

static bool lies_on(const LdgCutout *film, void *host)
{
    return film->host == ((const LdgCutout *)host)->item->id;
}

static void follow_change(Coater *coater, const LdgDocument *before, LdgCutoutChange change)
{
    if (follow_strokes(coater, change))
        return;
    if (change.before && takes_coats(change.before))
        ldg_cutout_tree_weed(coater->tree, change.before->bounds, lies_on, (void *)change.before);
    if (change.before && sways_coats(coater, before, change.before))
        search(coater, within_reach(coater, change.before->bounds), open_near);
    if (change.after && sways_coats(coater, coater->sketch->document, change.after))
        search(coater, within_reach(coater, change.after->bounds), open_near);
    else if (change.after)
        open_whole(change.after, coater);
}

/* ---- Standing in ---- */

typedef struct {
    LdgId host; /* or 0 for any */
    GPtrArray *films;
    size_t vertex_count;
} Load;

static bool weigh(const LdgCutout *film, void *data)
{
    Load *load = data;
    if (load->host && film->host != load->host)
        return true;
    for (uint32_t i = 0; i < film->mesh_count; i++)
        load->vertex_count += film->meshes[i].mesh.vertex_count;
    if (load->films)
        g_ptr_array_add(load->films, ldg_cutout_ref(film));
    return true;
}

/* For an item that has the strokes that it had. Returns false unless its coats are heavy. */
static bool carry_films(Coater *coater, const LdgCutout *before, const LdgCutout *after)
{
    g_autoptr(GPtrArray) films = g_ptr_array_new_with_free_func((GDestroyNotify)ldg_cutout_unref);
    Load load = {before->item->id, films, 0};
    LdgBox box = coater->sketch->is_rough ? ldg_cutout_tree_bounds(*coater->tree) : before->bounds;
    ldg_cutout_tree_visit(*coater->tree, box, weigh, &load);
    if (load.vertex_count < HEAVY_ITEM)
        return false;
    ldg_cutout_tree_weed(coater->tree, box, lies_on, (void *)before);
    LdgAffine map = ldg_affine_then(ldg_affine_invert(ldg_affine_of(&before->item->transform)),
                                    ldg_affine_of(&after->item->transform));
    for (guint i = 0; i < films->len; i++) {
        LdgCutout *film = ldg_film_carry(films->pdata[i], after, map);
        ldg_cutout_tree_put(coater->tree, film);
        ldg_cutout_unref(film);
    }
    return coater->sketch->is_rough = true;
}

/* An item that was moved or reshaped is in two changes: where it was, and where it is. */
static void follow_changes(Coater *coater, const LdgDocument *before, const GArray *changes)
{
    g_autoptr(GHashTable) gone = ldg_id_table_new();
    g_autoptr(GHashTable) carried = ldg_id_table_new();
    const LdgCutoutChange *all = (void *)changes->data;
    for (guint i = 0; i < changes->len; i++)
        if (!all[i].after && takes_coats(all[i].before))
            g_hash_table_insert(gone, &all[i].before->item->id, (void *)all[i].before);
    for (guint i = 0; i < changes->len; i++) {
        const LdgCutout *now = all[i].before ? NULL : all[i].after;
        const LdgCutout *old = now ? g_hash_table_lookup(gone, &now->item->id) : NULL;
        if (old && takes_coats(now) && old->item->paint->strokes == now->item->paint->strokes &&
            carry_films(coater, old, now))
            g_hash_table_add(carried, &now->item->id);
    }
    for (guint i = 0; i < changes->len; i++)
        if (!g_hash_table_contains(carried, &ldg_cutout_change_subject(all[i])->item->id))
            follow_change(coater, before, all[i]);
}

/* ---- Making them ---- */

static bool enter_neighbour(const LdgCutout *cutout, void *data)
{
    Coater *coater = data;
    if (sways_coats(coater, coater->sketch->document, cutout)) {
        Entry *entry = enter(coater, cutout);
        entry->window = ldg_box_union(entry->window, coater->box);
    }
    return true;
}

static int compare_depths(const void *a, const void *b)
{
    return ldg_cutout_compare((*(Entry *const *)a)->cutout, (*(Entry *const *)b)->cutout);
}

static LdgLevel *compile(Coater *coater)
{
    GPtrArray *entries = coater->entries;
    for (guint i = 0, hosts = entries->len; i < hosts; i++) {
        Entry *entry = entries->pdata[i];
        LdgBox window = ldg_coat_grid_window(entry->grid);
        entry->window = ldg_box_union(entry->window, window);
        coater->box = window;
        if (coater->reach > 0)
            ldg_cutout_tree_visit(coater->sketch->trees[coater->layer],
                                  within_reach(coater, window), enter_neighbour, coater);
    }
    g_ptr_array_sort(entries, compare_depths);
    g_autofree LdgExcerptItem *items = g_new(LdgExcerptItem, entries->len);
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = entries->pdata[i];
        items[i] = (LdgExcerptItem){entry->cutout->item, coater->layer, entry->window};
    }
    return ldg_document_compile_excerpt(coater->sketch->document, coater->type, items,
                                        entries->len);
}

static void cut_coats(const Coater *coater, const LdgContents *contents)
{
    const LdgLayer *layer = &contents->layers[coater->layer];
    for (uint32_t i = 0; i < layer->mesh_count; i++) {
        const LdgMesh *mesh = &layer->meshes[i];
        const Entry *entry = g_hash_table_lookup(coater->by_id, &mesh->item);
        if (mesh->coat && entry->grid) {
            LdgTexturedMesh coat = ldg_texture_mesh(mesh, contents, coater->sketch->pictures);
            ldg_coat_grid_cut(entry->grid, &coat);
        }
    }
}

static bool is_replaced(const LdgCutout *film, void *grid)
{
    return ldg_coat_grid_replaces(grid, film);
}

static void replace_films(const Coater *coater, LdgCoatGrid *grid)
{
    ldg_cutout_tree_weed(coater->tree, ldg_coat_grid_window(grid), is_replaced, grid);
    g_autoptr(GPtrArray) films = ldg_coat_grid_make_films(grid);
    for (guint i = 0; i < films->len; i++)
        ldg_cutout_tree_put(coater->tree, films->pdata[i]);
}

static void make_squares(Coater *coater)
{
    g_autoptr(LdgLevel) level = coater->entries->len > 0 ? compile(coater) : NULL;
    if (level)
        cut_coats(coater, ldg_level_contents(level));
    for (guint i = 0; i < coater->entries->len; i++) {
        const Entry *entry = coater->entries->pdata[i];
        if (entry->grid)
            replace_films(coater, entry->grid);
    }
}

/* ---- A layer ---- */

static bool coats_match(LdgCoating a, LdgCoating b)
{
    return g_strcmp0(a.texture, b.texture) == 0 &&
           ldg_point_equal(a.texture_size, b.texture_size) && a.color == b.color &&
           a.feather == b.feather && a.depth == b.depth;
}

/* A receiver that only one of them has is painted only on items that differ too. */
static bool may_keep_films(const Coater *coater, const LdgSketch *earlier, uint32_t was)
{
    const GPtrArray *old = earlier->document->receivers, *now = coater->sketch->document->receivers;
    for (guint i = 0; old != now && i < MIN(old->len, now->len); i++)
        if (!coats_match(ldg_excerpt_coat(old->pdata[i], coater->type),
                         ldg_excerpt_coat(now->pdata[i], coater->type)))
            return false;
    return (coater->type != LDG_EXCERPT_OVERLAY || earlier->has_overlay) &&
           (ldg_excerpt_reach(earlier->document, coater->type) > 0) == (coater->reach > 0) &&
           ldg_sketch_layer_is_fixed(earlier, was) ==
               ldg_sketch_layer_is_fixed(coater->sketch, coater->layer);
}

static bool is_heavy(const LdgCutoutTree *films)
{
    Load load = {0};
    ldg_cutout_tree_visit_all(films, weigh, &load);
    return load.vertex_count >= HEAVY_LAYER;
}

static bool has_coats(const GPtrArray *receivers, LdgExcerptType type)
{
    for (guint i = 0; i < receivers->len; i++)
        if (ldg_excerpt_coat(receivers->pdata[i], type).color & 0xff)
            return true;
    return false;
}

void ldg_follow_coats(LdgSketch *sketch, uint32_t layer, LdgExcerptType type,
                      const LdgSketch *earlier, uint32_t was, const GArray *changes)
{
    if (!has_coats(sketch->document->receivers, type))
        return;
    LdgFilmType film = type == LDG_EXCERPT_OVERLAY ? LDG_FILM_OVERLAY : LDG_FILM_COAT;
    g_autoptr(GHashTable) by_id = ldg_id_table_new();
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(free_entry);
    Coater coater = {.sketch = sketch,
                     .layer = layer,
                     .type = type,
                     .reach = ldg_excerpt_reach(sketch->document, type),
                     .stroke_reach = ldg_excerpt_stroke_reach(sketch->document, type),
                     .tree = &sketch->films[layer][film],
                     .by_id = by_id,
                     .entries = entries};
    const LdgCutoutTree *old = was == LDG_NO_INDEX ? NULL : earlier->films[was][film];
    bool may_keep = was != LDG_NO_INDEX && may_keep_films(&coater, earlier, was);
    if (may_keep || (film == LDG_FILM_COAT && is_heavy(old))) {
        sketch->is_rough |= !may_keep;
        *coater.tree = ldg_cutout_tree_ref(old);
        follow_changes(&coater, earlier->document, changes);
    } else {
        ldg_cutout_tree_visit_all(sketch->trees[layer], open_whole, &coater);
    }
    make_squares(&coater);
}
