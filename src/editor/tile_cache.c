#include "tile_cache.h"

#include "damage.h"
#include "scenery.h"

#include <math.h>

/* How far a stand-in may be enlarged or reduced. */
#define MAX_ENLARGEMENT 32.0
#define MAX_REDUCTION 4.0

typedef struct {
    LdgTileKey key;
    LdgTileCache *cache;
    LdgTilePicture *picture; /* NULL until it is first drawn */
    bool is_ready;           /* it has a picture, and of the current revision */
    GCancellable *drawing;   /* while a thread has it */
    uint64_t wanted, used;   /* the last rounds in which it was prepared, and prepared or shown */
    bool in_view;
} Tile;

struct LdgTileCache {
    LdgRevision *revision;
    GArray *planes;    /* LdgPlane, back to front */
    GHashTable *tiles; /* Tile, by its key */
    uint64_t round;    /* counts the calls of ldg_tile_cache_prepare() */
    void (*on_drawn)(void *data);
    void *data;
};

/* ---- Tiles ---- */

static void stop_drawing(Tile *tile)
{
    g_cancellable_cancel(tile->drawing);
    g_clear_object(&tile->drawing);
}

static void free_tile(void *data)
{
    Tile *tile = data;
    stop_drawing(tile);
    g_clear_pointer(&tile->picture, ldg_tile_picture_free);
    g_free(tile);
}

static void on_tile_drawn(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *data)
{
    LdgTilePicture *picture = ldg_tile_draw_finish(result);
    if (!picture)
        return; /* and the tile may be gone */
    Tile *tile = data;
    g_clear_pointer(&tile->picture, ldg_tile_picture_free);
    g_clear_object(&tile->drawing);
    tile->picture = picture;
    tile->is_ready = true;
    if (tile->in_view)
        tile->cache->on_drawn(tile->cache->data);
}

static Tile *want_tile(LdgTileCache *cache, const LdgTileKey *key)
{
    Tile *tile = g_hash_table_lookup(cache->tiles, key);
    if (!tile) {
        tile = g_new(Tile, 1);
        *tile = (Tile){.key = *key, .cache = cache};
        g_hash_table_insert(cache->tiles, &tile->key, tile);
    }
    tile->wanted = tile->used = cache->round;
    if (!tile->is_ready && !tile->drawing) {
        tile->drawing = g_cancellable_new();
        ldg_tile_draw_async(key, cache->revision, tile->drawing, on_tile_drawn, tile);
    }
    return tile;
}

static GPtrArray *list_tiles(const LdgTileCache *cache)
{
    GPtrArray *list = g_ptr_array_sized_new(g_hash_table_size(cache->tiles));
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, cache->tiles);
    for (void *tile; g_hash_table_iter_next(&iter, NULL, &tile);)
        g_ptr_array_add(list, tile);
    return list;
}

/* ---- The level ---- */

static void find_planes(LdgTileCache *cache)
{
    const LdgContents *contents = cache->revision->contents;
    g_array_set_size(cache->planes, 0);
    LdgPlane plane = {0, 0};
    for (uint32_t next = 1; next <= contents->layer_count; next++) {
        plane.layer_count++;
        if (next == contents->layer_count ||
            !ldg_same_parallax(&contents->layers[next - 1], &contents->layers[next])) {
            g_array_append_val(cache->planes, plane);
            plane = (LdgPlane){next, 0};
        }
    }
}

LdgTileCache *ldg_tile_cache_new(LdgRevision *revision, void (*on_drawn)(void *data), void *data)
{
    LdgTileCache *cache = g_new(LdgTileCache, 1);
    *cache = (LdgTileCache){
        .revision = ldg_revision_ref(revision),
        .planes = g_array_new(FALSE, FALSE, sizeof(LdgPlane)),
        .tiles = g_hash_table_new_full(ldg_tile_key_hash, ldg_tile_key_equal, NULL, free_tile),
        .on_drawn = on_drawn,
        .data = data,
    };
    find_planes(cache);
    return cache;
}

void ldg_tile_cache_free(LdgTileCache *cache)
{
    g_hash_table_unref(cache->tiles);
    g_array_unref(cache->planes);
    ldg_revision_unref(cache->revision);
    g_free(cache);
}

uint32_t ldg_tile_cache_count(const LdgTileCache *cache)
{
    return g_hash_table_size(cache->tiles);
}

static bool is_damaged(const Tile *tile, uint32_t layer, const GArray *damage)
{
    LdgPlane plane = tile->key.plane;
    if (layer < plane.first_layer || layer >= plane.first_layer + plane.layer_count)
        return false;
    for (guint i = 0; i < damage->len; i++) {
        if (ldg_tile_meets(&tile->key, g_array_index(damage, LdgBox, i)))
            return true;
    }
    return false;
}

static void outdate_changes(LdgTileCache *cache, const LdgContents *after)
{
    g_autoptr(GPtrArray) tiles = list_tiles(cache);
    for (uint32_t layer = 0; layer < after->layer_count; layer++) {
        g_autoptr(GArray) damage = ldg_find_damage(cache->revision->contents, after, layer);
        for (guint i = 0; i < tiles->len; i++) {
            Tile *tile = g_ptr_array_index(tiles, i);
            if (!is_damaged(tile, layer, damage))
                continue;
            stop_drawing(tile);
            tile->is_ready = false;
        }
    }
}

void ldg_tile_cache_set_revision(LdgTileCache *cache, LdgRevision *revision)
{
    g_autoptr(LdgRevision) before = cache->revision;
    if (before->pictures == revision->pictures &&
        ldg_layers_correspond(before->contents, revision->contents))
        outdate_changes(cache, revision->contents);
    else
        g_hash_table_remove_all(cache->tiles);
    cache->revision = ldg_revision_ref(revision);
    find_planes(cache);
}

/* In the screen's pixels, and a whole number of them from the plane's origin. */
static LdgView view_of_plane(const LdgTileCache *cache, LdgPlane plane, LdgCamera camera)
{
    const LdgLayer *layer = &cache->revision->contents->layers[plane.first_layer];
    LdgView view = ldg_layer_view(layer, ldg_camera_pixel_view(camera), camera.middle);
    view.origin.x = round(view.origin.x * view.scale) / view.scale;
    view.origin.y = round(view.origin.y * view.scale) / view.scale;
    return view;
}

/* ---- Preparing ---- */

static int64_t tile_at(double place, double scale)
{
    return (int64_t)floor(place * scale / LDG_TILE_SIZE);
}

/* Wants the tiles of that scale which lie in view, or within `margin` of the screen's pixels.
 * Returns how many of them are not ready. */
static uint32_t want_area(LdgTileCache *cache, LdgCamera camera, double scale, double margin)
{
    LdgVector first_pixel = {0.5 - margin, 0.5 - margin};
    LdgVector last_pixel = {camera.size.x * camera.density - first_pixel.x,
                            camera.size.y * camera.density - first_pixel.y};
    uint32_t missing = 0;
    for (guint i = cache->planes->len; i-- > 0;) { /* those in front matter most */
        LdgTileKey key = {.plane = g_array_index(cache->planes, LdgPlane, i), .scale = scale};
        LdgView view = view_of_plane(cache, key.plane, camera);
        LdgVector low = ldg_view_to_world(view, first_pixel);
        LdgVector high = ldg_view_to_world(view, last_pixel);
        for (key.row = tile_at(low.y, scale); key.row <= tile_at(high.y, scale); key.row++) {
            for (key.column = tile_at(low.x, scale); key.column <= tile_at(high.x, scale);
                 key.column++) {
                Tile *tile = want_tile(cache, &key);
                tile->in_view = margin == 0;
                missing += !tile->is_ready;
            }
        }
    }
    return missing;
}

/* A ring of sharp tiles, and a coarse picture of much more. Its scale is a power of two, so that it
 * lasts through small changes of zoom. */
static void want_surroundings(LdgTileCache *cache, LdgCamera camera, double scale)
{
    want_area(cache, camera, exp2(floor(log2(scale / 3))), camera.size.y * camera.density);
    want_area(cache, camera, scale, LDG_TILE_SIZE / 2.0);
}

static int compare_use(const void *a, const void *b)
{
    const Tile *one = *(Tile *const *)a, *other = *(Tile *const *)b;
    return (one->used > other->used) - (one->used < other->used);
}

static void drop_unwanted(LdgTileCache *cache)
{
    g_autoptr(GPtrArray) tiles = list_tiles(cache);
    g_ptr_array_sort(tiles, compare_use);
    for (guint i = 0; i < tiles->len; i++) {
        Tile *tile = g_ptr_array_index(tiles, i);
        if (tile->wanted == cache->round)
            continue;
        bool is_spare = ldg_tile_cache_count(cache) > LDG_MAX_TILES && tile->used < cache->round;
        if (is_spare || !tile->is_ready)
            g_hash_table_remove(cache->tiles, &tile->key);
    }
}

uint32_t ldg_tile_cache_prepare(LdgTileCache *cache, LdgCamera camera)
{
    double scale = ldg_camera_pixel_view(camera).scale;
    cache->round++;
    uint32_t missing = want_area(cache, camera, scale, 0);
    if (missing == 0)
        want_surroundings(cache, camera, scale);
    drop_unwanted(cache);
    return missing;
}

/* ---- Painting ---- */

typedef struct {
    Tile *tile;
    cairo_rectangle_int_t bounds;
    double flaw; /* 0 for a tile of the view's own scale */
} Candidate;

/* Rounds each side to a pixel, so that neighbours meet. False if the tile is out of view. */
static bool place_tile(const Tile *tile, LdgView view, const cairo_rectangle_int_t *canvas,
                       cairo_rectangle_int_t *bounds)
{
    double side = LDG_TILE_SIZE * view.scale / tile->key.scale;
    LdgVector corner = ldg_view_from_world(view, ldg_tile_view(&tile->key).origin);
    double left = round(corner.x), right = round(corner.x + side);
    double top = round(corner.y), bottom = round(corner.y + side);
    if (right <= 0 || bottom <= 0 || left >= canvas->width || top >= canvas->height)
        return false;
    *bounds =
        (cairo_rectangle_int_t){(int)left, (int)top, (int)(right - left), (int)(bottom - top)};
    return true;
}

static int compare_flaws(const void *a, const void *b)
{
    const Candidate *one = a, *other = b;
    return (one->flaw > other->flaw) - (one->flaw < other->flaw);
}

static GArray *find_candidates(const GPtrArray *tiles, LdgPlane plane, LdgView view,
                               const cairo_rectangle_int_t *canvas)
{
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (guint i = 0; i < tiles->len; i++) {
        Candidate candidate = {.tile = g_ptr_array_index(tiles, i)};
        const Tile *tile = candidate.tile;
        double enlargement = view.scale / tile->key.scale;
        if (tile->key.plane.first_layer != plane.first_layer || !tile->picture ||
            enlargement > MAX_ENLARGEMENT || enlargement < 1 / MAX_REDUCTION ||
            !place_tile(tile, view, canvas, &candidate.bounds))
            continue;
        candidate.flaw = fabs(log2(enlargement));
        g_array_append_val(candidates, candidate);
    }
    g_array_sort(candidates, compare_flaws);
    return candidates;
}

static void paint_part(cairo_t *cr, const LdgTilePicture *picture, cairo_rectangle_int_t bounds,
                       cairo_region_t *part)
{
    int top = picture->top * bounds.height / LDG_TILE_SIZE;
    int bottom = (picture->bottom * bounds.height + LDG_TILE_SIZE - 1) / LDG_TILE_SIZE;
    cairo_region_intersect_rectangle(
        part, &(cairo_rectangle_int_t){bounds.x, bounds.y + top, bounds.width, bottom - top});
    cairo_save(cr);
    for (int i = 0; i < cairo_region_num_rectangles(part); i++) {
        cairo_rectangle_int_t box;
        cairo_region_get_rectangle(part, i, &box);
        cairo_rectangle(cr, box.x, box.y, box.width, box.height);
    }
    cairo_translate(cr, bounds.x, bounds.y);
    cairo_scale(cr, (double)bounds.width / LDG_TILE_SIZE, (double)bounds.height / LDG_TILE_SIZE);
    cairo_set_source_surface(cr, picture->image, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_BILINEAR);
    cairo_fill(cr);
    cairo_restore(cr);
}

/* Tiles are translucent, so each pixel must come from only one of them. */
static void cover(cairo_t *cr, cairo_region_t *bare, const Candidate *candidate)
{
    Tile *tile = candidate->tile;
    cairo_region_t *part = cairo_region_create_rectangle(&candidate->bounds);
    cairo_region_intersect(part, bare);
    cairo_region_subtract(bare, part);
    if (!cairo_region_is_empty(part)) {
        tile->used = tile->cache->round + 1; /* it may have to stand in for another round */
        if (tile->picture->image)
            paint_part(cr, tile->picture, candidate->bounds, part);
    }
    cairo_region_destroy(part);
}

void ldg_tile_cache_paint(LdgTileCache *cache, cairo_t *cr, LdgCamera camera)
{
    cairo_rectangle_int_t canvas = {0, 0, (int)camera.size.x * camera.density,
                                    (int)camera.size.y * camera.density};
    g_autoptr(GPtrArray) tiles = list_tiles(cache);
    for (guint i = 0; i < cache->planes->len; i++) {
        LdgPlane plane = g_array_index(cache->planes, LdgPlane, i);
        g_autoptr(GArray) candidates =
            find_candidates(tiles, plane, view_of_plane(cache, plane, camera), &canvas);
        cairo_region_t *bare = cairo_region_create_rectangle(&canvas);
        for (guint c = 0; c < candidates->len && !cairo_region_is_empty(bare); c++)
            cover(cr, bare, &g_array_index(candidates, Candidate, c));
        cairo_region_destroy(bare);
    }
}
