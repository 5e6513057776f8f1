/* A decal is projected again if it has changed, or something has that it may fall on. */
#include "films.h"

#include "fixed.h"
#include "item_geometry.h"
#include "item_list.h"

/* A decal or a host that goes into the excerpt. */
typedef struct {
    const LdgCutout *cutout; /* NULL for an item that is there only because a decal is on it */
    LdgExcerptItem excerpt;
    bool has_fallen;
} Entry;

typedef struct {
    LdgSketch *sketch;
    GHashTable *by_id;  /* Entry */
    GPtrArray *entries; /* the same. The decals come first */
    GHashTable *stale;  /* the LdgItems of the decals whose films must go */
    LdgBox stale_box;
} Projector;

/* One cutout, and a search among those of a layer. */
typedef struct {
    Projector *projector;
    const LdgCutout *cutout;
    uint32_t layer, searched;
    bool for_paint; /* only its paint has changed */
} Meeting;

static Entry *enter(Projector *projector, const LdgItem *item, uint32_t layer)
{
    Entry *entry = g_hash_table_lookup(projector->by_id, &item->id);
    if (!entry) {
        entry = g_memdup2(&(Entry){.excerpt = {item, layer, LDG_EMPTY_BOX}}, sizeof *entry);
        g_hash_table_insert(projector->by_id, (void *)&item->id, entry);
        g_ptr_array_add(projector->entries, entry);
    }
    return entry;
}

/* The mesher has the rule. This only spares it the pairs that cannot meet that. */
static bool may_fall(const LdgItem *decal, uint32_t from, const LdgItem *host, uint32_t to)
{
    if (decal->decal->receiver != LDG_NO_INDEX)
        return host->paint != NULL;
    return from == to || (decal->decal->on_count > 0 && *decal->decal->on == host->id);
}

/* ---- Which decals ---- */

static void outdate(Projector *projector, const LdgCutout *decal)
{
    g_hash_table_add(projector->stale, decal->item);
    projector->stale_box = ldg_box_union(projector->stale_box, decal->bounds);
}

static void redo(Projector *projector, const LdgCutout *decal, uint32_t layer)
{
    outdate(projector, decal);
    if (ldg_sketch_layer(projector->sketch, layer)->visible &&
        ldg_sketch_shows_item(projector->sketch, decal->item))
        enter(projector, decal->item, layer)->cutout = decal;
}

static bool redo_if_met(const LdgCutout *cutout, void *data)
{
    const Meeting *meeting = data;
    const LdgItem *item = cutout->item;
    if (item->type == LDG_ITEM_DECAL &&
        (meeting->for_paint
             ? item->decal->receiver != LDG_NO_INDEX
             : may_fall(item, meeting->searched, meeting->cutout->item, meeting->layer)))
        redo(meeting->projector, cutout, meeting->searched);
    return true;
}

static void search_layers(Meeting meeting, LdgBox box, LdgCutoutVisitor visit)
{
    const LdgSketch *sketch = meeting.projector->sketch;
    for (; meeting.searched < sketch->document->layers->len; meeting.searched++)
        ldg_cutout_tree_visit(sketch->trees[meeting.searched], box, visit, &meeting);
}

static void follow_paint(Projector *projector, uint32_t layer, LdgCutoutChange change)
{
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(LdgBox));
    if (!ldg_excerpt_compare_paint(change.before->item, change.after->item, boxes))
        g_array_append_val(boxes, change.after->bounds);
    for (guint i = 0; i < boxes->len; i++)
        search_layers((Meeting){projector, change.after, layer, 0, true},
                      g_array_index(boxes, LdgBox, i), redo_if_met);
}

static void follow_change(Projector *projector, uint32_t layer, LdgCutoutChange change)
{
    const LdgCutout *cutout = ldg_cutout_change_subject(change);
    if (change.before && change.after)
        follow_paint(projector, layer, change);
    else if (ldg_cutout_is_host(cutout))
        search_layers((Meeting){projector, cutout, layer, 0, false}, cutout->bounds, redo_if_met);
    else if (cutout->item->type == LDG_ITEM_DECAL && change.after)
        redo(projector, cutout, layer);
    else if (cutout->item->type == LDG_ITEM_DECAL)
        outdate(projector, cutout);
}

/* Whether the decals that are on an item now take other items to be like it, however far off. */
static bool changes_sort(const LdgDocument *before, const LdgDocument *after, LdgId id)
{
    LdgLocation from, to;
    const LdgItem *old = ldg_document_locate(before, id, &from);
    const LdgItem *now = ldg_document_locate(after, id, &to);
    return !old || !now || from.layer != to.layer ||
           ldg_item_collision(before, old) != ldg_item_collision(after, now);
}

/* Of those that are on one of `hosts`, or of all for NULL. */
static void redo_listed(Projector *projector, GHashTable *hosts)
{
    const LdgSketch *sketch = projector->sketch;
    for (uint32_t layer = 0; layer < sketch->document->layers->len; layer++) {
        g_autoptr(GPtrArray) decals = g_ptr_array_new();
        ldg_item_list_search(ldg_sketch_layer(sketch, layer)->items, LDG_TRAIT_TYPE, LDG_ITEM_DECAL,
                             decals);
        for (guint i = 0; i < decals->len; i++) {
            const LdgItem *item = decals->pdata[i];
            if (!hosts ||
                (item->decal->on_count > 0 && g_hash_table_contains(hosts, item->decal->on)))
                redo(projector, ldg_sketch_find_cutout(sketch, layer, item), layer);
        }
    }
}

static void follow_changes(Projector *projector, const LdgSketch *earlier, const GPtrArray *changes)
{
    g_autoptr(GHashTable) resorted = ldg_id_table_new();
    for (uint32_t layer = 0; layer < changes->len; layer++) {
        const GArray *own = changes->pdata[layer];
        for (guint i = 0; i < own->len; i++) {
            LdgCutoutChange change = g_array_index(own, LdgCutoutChange, i);
            const LdgCutout *cutout = ldg_cutout_change_subject(change);
            follow_change(projector, layer, change);
            if (ldg_cutout_is_host(cutout) &&
                changes_sort(earlier->document, projector->sketch->document, cutout->item->id))
                g_hash_table_add(resorted, &cutout->item->id);
        }
    }
    if (g_hash_table_size(resorted) > 0)
        redo_listed(projector, resorted);
}

/* Whether the layers and the receivers of two documents treat decals alike. */
static bool treat_alike(const LdgDocument *before, const LdgDocument *after)
{
    if (before->layers->len != after->layers->len)
        return false;
    for (uint32_t i = 0; i < after->layers->len; i++) {
        const LdgDocumentLayer *a = ldg_document_layer(before, i),
                               *b = ldg_document_layer(after, i);
        if (a->id != b->id || a->parallax_x != b->parallax_x || a->parallax_y != b->parallax_y ||
            (a->visible != b->visible &&
             ldg_item_list_has(b->items, LDG_TRAIT_TYPE, LDG_ITEM_DECAL)))
            return false;
    }
    for (guint i = 0; i < MIN(before->receivers->len, after->receivers->len); i++)
        if (((const LdgReceiver *)before->receivers->pdata[i])->hidden !=
            ((const LdgReceiver *)after->receivers->pdata[i])->hidden)
            return false;
    return true;
}

static bool is_stale(const LdgCutout *film, void *stale)
{
    return g_hash_table_contains(stale, film->item);
}

static void keep_sound_films(const Projector *projector, const LdgSketch *earlier)
{
    static const LdgFilmType types[] = {LDG_FILM_DECAL, LDG_FILM_STRAY};
    for (uint32_t layer = 0; layer < earlier->document->layers->len; layer++) {
        for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
            LdgCutoutTree **tree = &projector->sketch->films[layer][types[i]];
            *tree = ldg_cutout_tree_ref(earlier->films[layer][types[i]]);
            ldg_cutout_tree_weed(tree, projector->stale_box, is_stale, projector->stale);
        }
    }
}

/* ---- Projecting them ---- */

static bool enter_if_met(const LdgCutout *host, void *data)
{
    const Meeting *meeting = data;
    if (ldg_cutout_is_host(host) &&
        may_fall(meeting->cutout->item, meeting->layer, host->item, meeting->searched)) {
        Entry *entry = enter(meeting->projector, host->item, meeting->searched);
        entry->cutout = host;
        entry->excerpt.window = ldg_box_union(entry->excerpt.window, meeting->cutout->bounds);
    }
    return true;
}

static void enter_hosts(Projector *projector, const Entry *decal)
{
    search_layers((Meeting){projector, decal->cutout, decal->excerpt.layer, 0, false},
                  decal->cutout->bounds, enter_if_met);
    const LdgDecalItem *own = decal->cutout->item->decal;
    if (own->on_count == 0 || g_hash_table_contains(projector->by_id, own->on))
        return;
    LdgLocation location;
    const LdgItem *on = ldg_document_locate(projector->sketch->document, *own->on, &location);
    if (on && ldg_item_has_face(on))
        enter(projector, on, location.layer);
}

static void add_film(const Projector *projector, const LdgContents *contents, const LdgMesh *mesh)
{
    const Entry *host = g_hash_table_lookup(projector->by_id, &mesh->item);
    Entry *decal = g_hash_table_lookup(projector->by_id, &mesh->decal);
    decal->has_fallen = true;
    if (!host->cutout || host->cutout->item->hidden)
        return;
    LdgTexturedMesh textured = ldg_texture_mesh(mesh, contents, projector->sketch->pictures);
    LdgCutout *film = ldg_film_new(host->cutout, &textured, 1);
    film->item = ldg_item_ref(decal->cutout->item);
    film->rank = LDG_RANK_DECAL + decal->excerpt.layer;
    film->place = decal->cutout->order;
    ldg_cutout_tree_put(&projector->sketch->films[host->excerpt.layer][LDG_FILM_DECAL], film);
    ldg_cutout_unref(film);
}

static void add_films(const Projector *projector)
{
    const GPtrArray *entries = projector->entries;
    g_autofree LdgExcerptItem *items = g_new(LdgExcerptItem, entries->len);
    for (guint i = 0; i < entries->len; i++)
        items[i] = ((const Entry *)entries->pdata[i])->excerpt;
    g_autoptr(LdgLevel) level = ldg_document_compile_excerpt(
        projector->sketch->document, LDG_EXCERPT_DECALS, items, entries->len);
    const LdgContents *contents = level ? ldg_level_contents(level) : NULL;
    for (uint32_t layer = 0; contents && layer < contents->layer_count; layer++)
        for (uint32_t i = 0; i < contents->layers[layer].mesh_count; i++)
            if (contents->layers[layer].meshes[i].decal)
                add_film(projector, contents, &contents->layers[layer].meshes[i]);
}

static void project(Projector *projector)
{
    guint decals = projector->entries->len;
    for (guint i = 0; i < decals; i++)
        enter_hosts(projector, projector->entries->pdata[i]);
    if (projector->entries->len > decals)
        add_films(projector);
    for (guint i = 0; i < decals; i++) {
        const Entry *decal = projector->entries->pdata[i];
        if (!decal->has_fallen)
            ldg_cutout_tree_put(&projector->sketch->films[decal->excerpt.layer][LDG_FILM_STRAY],
                                decal->cutout);
    }
}

void ldg_follow_decals(LdgSketch *sketch, const LdgSketch *earlier, const GPtrArray *changes)
{
    if (!ldg_document_has(sketch->document, LDG_TRAIT_TYPE, LDG_ITEM_DECAL))
        return;
    g_autoptr(GHashTable) by_id = ldg_id_table_new();
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) stale = g_hash_table_new(NULL, NULL);
    Projector projector = {sketch, by_id, entries, stale, LDG_EMPTY_BOX};
    if (earlier && treat_alike(earlier->document, sketch->document)) {
        follow_changes(&projector, earlier, changes);
        keep_sound_films(&projector, earlier);
    } else {
        redo_listed(&projector, NULL);
    }
    project(&projector);
}
