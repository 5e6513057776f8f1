#include "tile_cache.h"

#include <math.h>

/* How far a stand-in may be enlarged or reduced. */
#define MAX_ENLARGEMENT 32.0
#define MAX_REDUCTION 4.0

/* The most that the window draws by itself in a frame: see ldg_tile_charge(). */
#define MOST_WORK 12e6

typedef struct {
    LdgTileKey key;
    LdgTileCache *cache;
    LdgTilePicture *picture; /* NULL until it is first drawn */
    GCancellable *drawing;   /* while a thread has it */
    uint64_t wanted, used;   /* the last rounds in which it was prepared, and prepared or shown */
    bool in_view;
} Tile;

struct LdgTileCache {
    LdgSketch *sketch;
    bool is_edited; /* since the last preparation */
    bool shows_collision;
    GHashTable *tiles; /* Tile, by its key */
    uint64_t round;    /* counts the calls of ldg_tile_cache_prepare() */
    uint64_t drawn;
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

static void set_picture(Tile *tile, LdgTilePicture *picture)
{
    tile->cache->drawn++;
    g_clear_pointer(&tile->picture, ldg_tile_picture_free);
    tile->picture = picture;
}

/* An edit does not stop a thread, or a heavy tile would never be done during a drag. */
static void on_tile_drawn(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *data)
{
    LdgTilePicture *picture = ldg_tile_draw_finish(result);
    if (!picture)
        return; /* and the tile may be gone */
    Tile *tile = data;
    g_clear_object(&tile->drawing);
    set_picture(tile, picture);
    if (tile->in_view)
        tile->cache->on_drawn(tile->cache->data);
}

/* Whether it has a picture that is right for the current sketch. */
static bool is_ready(Tile *tile)
{
    LdgTilePicture *picture = tile->picture;
    const LdgSketch *sketch = tile->cache->sketch;
    if (picture && picture->sketch != sketch &&
        !ldg_tile_differs(&tile->key, picture->sketch, sketch)) {
        ldg_sketch_unref(picture->sketch);
        picture->sketch = ldg_sketch_ref(sketch);
    }
    return picture && picture->sketch == sketch;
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
    return tile;
}

static void order_tiles(const GPtrArray *tiles)
{
    for (guint i = 0; i < tiles->len; i++) {
        Tile *tile = tiles->pdata[i];
        if (tile->drawing)
            continue;
        tile->drawing = g_cancellable_new();
        ldg_tile_draw_async(&tile->key, tile->cache->sketch, tile->drawing, on_tile_drawn, tile);
    }
}

/* All or none, so that a dragged item is never torn. */
static bool draw_tiles_now(const LdgSketch *sketch, const GPtrArray *tiles)
{
    double budget = MOST_WORK;
    for (guint i = 0; i < tiles->len; i++)
        if (!ldg_tile_charge(&((Tile *)tiles->pdata[i])->key, sketch, &budget))
            return false;
    for (guint i = 0; i < tiles->len; i++) {
        Tile *tile = tiles->pdata[i];
        stop_drawing(tile);
        set_picture(tile, ldg_tile_draw(&tile->key, sketch));
    }
    return true;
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

LdgTileCache *ldg_tile_cache_new(const LdgSketch *sketch, void (*on_drawn)(void *data), void *data)
{
    LdgTileCache *cache = g_new(LdgTileCache, 1);
    *cache = (LdgTileCache){
        .sketch = ldg_sketch_ref(sketch),
        .tiles = g_hash_table_new_full(ldg_tile_key_hash, ldg_tile_key_equal, NULL, free_tile),
        .on_drawn = on_drawn,
        .data = data,
    };
    return cache;
}

void ldg_tile_cache_free(LdgTileCache *cache)
{
    g_hash_table_unref(cache->tiles);
    ldg_sketch_unref(cache->sketch);
    g_free(cache);
}

uint32_t ldg_tile_cache_count(const LdgTileCache *cache)
{
    return g_hash_table_size(cache->tiles);
}

uint64_t ldg_tile_cache_count_drawn(const LdgTileCache *cache)
{
    return cache->drawn;
}

void ldg_tile_cache_set_sketch(LdgTileCache *cache, const LdgSketch *sketch)
{
    if (sketch == cache->sketch)
        return;
    ldg_sketch_unref(cache->sketch);
    cache->sketch = ldg_sketch_ref(sketch);
    cache->is_edited = true;
}

void ldg_tile_cache_show_collision(LdgTileCache *cache, bool shows)
{
    cache->shows_collision = shows;
}

/* ---- Preparing ---- */

static int64_t tile_at(double place, double scale)
{
    return (int64_t)floor(place * scale / LDG_TILE_SIZE);
}

/* Wants the tiles of that scale which lie in view, or within `margin` of the screen's pixels.
 * Gives those that are not ready. */
static GPtrArray *want_area(LdgTileCache *cache, LdgCamera camera, double scale, double margin)
{
    LdgVector first_pixel = {0.5 - margin, 0.5 - margin};
    LdgVector last_pixel = {camera.size.x * camera.density - first_pixel.x,
                            camera.size.y * camera.density - first_pixel.y};
    GPtrArray *missing = g_ptr_array_new();
    g_autoptr(GArray) planes = ldg_list_planes(cache->sketch, cache->shows_collision);
    for (guint i = planes->len; i-- > 0;) { /* those in front matter most */
        LdgTileKey key = {
            .plane = g_array_index(planes, uint32_t, i), .density = camera.density, .scale = scale};
        LdgView view = ldg_plane_view(cache->sketch, key.plane, camera);
        LdgVector low = ldg_view_to_world(view, first_pixel);
        LdgVector high = ldg_view_to_world(view, last_pixel);
        for (key.row = tile_at(low.y, scale); key.row <= tile_at(high.y, scale); key.row++) {
            for (key.column = tile_at(low.x, scale); key.column <= tile_at(high.x, scale);
                 key.column++) {
                Tile *tile = want_tile(cache, &key);
                tile->in_view = margin == 0;
                if (!is_ready(tile))
                    g_ptr_array_add(missing, tile);
            }
        }
    }
    return missing;
}

/* A ring of sharp tiles, and a coarse picture of much more. Its scale is a power of two, so that it
 * lasts through small changes of zoom. */
static void want_surroundings(LdgTileCache *cache, LdgCamera camera, double scale)
{
    g_autoptr(GPtrArray) coarse =
        want_area(cache, camera, exp2(floor(log2(scale / 3))), camera.size.y * camera.density);
    order_tiles(coarse);
    g_autoptr(GPtrArray) ring = want_area(cache, camera, scale, LDG_TILE_SIZE / 2.0);
    order_tiles(ring);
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
        if (is_spare || !tile->picture)
            g_hash_table_remove(cache->tiles, &tile->key);
        else
            stop_drawing(tile);
    }
}

uint32_t ldg_tile_cache_prepare(LdgTileCache *cache, LdgCamera camera)
{
    double scale = ldg_camera_pixel_view(camera).scale;
    cache->round++;
    g_autoptr(GPtrArray) missing = want_area(cache, camera, scale, 0);
    if (cache->is_edited && draw_tiles_now(cache->sketch, missing))
        g_ptr_array_set_size(missing, 0);
    order_tiles(missing);
    if (missing->len == 0 && !cache->is_edited) /* a drag would only outdate them again */
        want_surroundings(cache, camera, scale);
    cache->is_edited = false;
    drop_unwanted(cache);
    return missing->len;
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

static GArray *find_candidates(const GPtrArray *tiles, uint32_t plane, LdgView view,
                               const cairo_rectangle_int_t *canvas)
{
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (guint i = 0; i < tiles->len; i++) {
        Candidate candidate = {.tile = g_ptr_array_index(tiles, i)};
        const Tile *tile = candidate.tile;
        double enlargement = view.scale / tile->key.scale;
        if (tile->key.plane != plane || !tile->picture || enlargement > MAX_ENLARGEMENT ||
            enlargement < 1 / MAX_REDUCTION || !place_tile(tile, view, canvas, &candidate.bounds))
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

/* A tile that shows an earlier state comes last, unless it is the view's own. */
static void cover_with(cairo_t *cr, cairo_region_t *bare, const GArray *candidates, bool outdated)
{
    for (guint i = 0; i < candidates->len && !cairo_region_is_empty(bare); i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        Tile *tile = candidate->tile;
        if (outdated || (candidate->flaw == 0 && tile->wanted == tile->cache->round) ||
            is_ready(tile))
            cover(cr, bare, candidate);
    }
}

void ldg_tile_cache_paint(LdgTileCache *cache, cairo_t *cr, LdgCamera camera)
{
    ldg_tile_cache_paint_apart(cache, cr, cr, camera);
}

void ldg_tile_cache_paint_apart(LdgTileCache *cache, cairo_t *layers, cairo_t *overlays,
                                LdgCamera camera)
{
    cairo_rectangle_int_t canvas = {0, 0, (int)camera.size.x * camera.density,
                                    (int)camera.size.y * camera.density};
    g_autoptr(GPtrArray) tiles = list_tiles(cache);
    g_autoptr(GArray) planes = ldg_list_planes(cache->sketch, cache->shows_collision);
    for (guint i = 0; i < planes->len; i++) {
        uint32_t plane = g_array_index(planes, uint32_t, i);
        g_autoptr(GArray) candidates =
            find_candidates(tiles, plane, ldg_plane_view(cache->sketch, plane, camera), &canvas);
        cairo_t *cr = plane >= LDG_NOTES_PLANE ? overlays : layers;
        cairo_region_t *bare = cairo_region_create_rectangle(&canvas);
        cover_with(cr, bare, candidates, false);
        cover_with(cr, bare, candidates, true);
        cairo_region_destroy(bare);
    }
}
