#include "tile.h"

#include "collision_overlay.h"
#include "film_notes.h"
#include "fixed.h"
#include "picking.h"

#include <math.h>
#include <string.h>

/* What it takes to start on a cutout, in pixels that could be filled meanwhile. */
#define MESH_WORK 600.0
#define OUTLINE_WORK 20000.0

/* ---- Planes ---- */

typedef struct {
    uint32_t first, end;
} Layers;

static Layers plane_from(const LdgSketch *sketch, uint32_t first)
{
    Layers layers = {first, first};
    for (; layers.end < sketch->document->layers->len; layers.end++) {
        const LdgDocumentLayer *a = ldg_sketch_layer(sketch, first);
        const LdgDocumentLayer *b = ldg_sketch_layer(sketch, layers.end);
        if (a->parallax_x != b->parallax_x || a->parallax_y != b->parallax_y)
            break;
    }
    return layers;
}

/* None, for a plane that the sketch lacks. */
static Layers layers_of(const LdgSketch *sketch, uint32_t plane)
{
    if (plane == LDG_COLLISION_PLANE)
        return (Layers){0, sketch->document->layers->len};
    Layers layers = plane_from(sketch, 0);
    for (plane &= ~LDG_NOTES_PLANE; plane > 0; plane--)
        layers = plane_from(sketch, layers.end);
    return layers;
}

static bool has_notes(const LdgSketch *sketch, Layers layers)
{
    for (uint32_t i = layers.first; i < layers.end; i++)
        if (sketch->films[i][LDG_FILM_OVERLAY] || sketch->films[i][LDG_FILM_STRAY])
            return true;
    return false;
}

GArray *ldg_list_planes(const LdgSketch *sketch, bool with_collision)
{
    GArray *planes = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t plane = 0, next = 0; next < sketch->document->layers->len; plane++) {
        Layers layers = plane_from(sketch, next);
        g_array_insert_val(planes, plane, plane);
        if (has_notes(sketch, layers))
            g_array_append_vals(planes, &(uint32_t){plane | LDG_NOTES_PLANE}, 1);
        next = layers.end;
    }
    return g_array_append_vals(planes, &(uint32_t){LDG_COLLISION_PLANE}, with_collision);
}

LdgView ldg_plane_view(const LdgSketch *sketch, uint32_t plane, LdgCamera camera)
{
    if (plane == LDG_COLLISION_PLANE)
        return ldg_camera_pixel_view(camera);
    return ldg_sketch_pixel_view(sketch, layers_of(sketch, plane).first, camera);
}

/* ---- Keys ---- */

guint ldg_tile_key_hash(const void *key)
{
    const LdgTileKey *tile = key;
    guint place = (guint)tile->column * 8191 + (guint)tile->row;
    return (place * 31 + tile->plane) ^ g_double_hash(&tile->scale);
}

gboolean ldg_tile_key_equal(const void *a, const void *b)
{
    const LdgTileKey *one = a, *other = b;
    return one->column == other->column && one->row == other->row && one->scale == other->scale &&
           one->plane == other->plane && one->density == other->density;
}

LdgView ldg_tile_view(const LdgTileKey *key)
{
    double side = LDG_TILE_SIZE / key->scale;
    return (LdgView){{(double)key->column * side, (double)key->row * side}, key->scale};
}

/* ---- What is in a tile ---- */

#define MOST_TREES 3

/* Goes through the layers that have something in one tile. */
typedef struct {
    const LdgSketch *sketch;
    bool is_collision, is_notes;
    Layers rest;
    LdgBox box;
    LdgColor tint;                          /* of the layer that it has come to, */
    const LdgCutoutTree *trees[MOST_TREES]; /* and what the tile shows of that */
} Walk;

static Walk start_walk(const LdgTileKey *key, const LdgSketch *sketch)
{
    Walk walk = {.sketch = sketch,
                 .is_collision = key->plane == LDG_COLLISION_PLANE,
                 .is_notes = key->plane != LDG_COLLISION_PLANE && key->plane & LDG_NOTES_PLANE,
                 .rest = layers_of(sketch, key->plane)};
    double rim = walk.is_collision ? LDG_COLLISION_RIM : walk.is_notes ? LDG_NOTES_RIM : 0;
    double bleed = rim * key->density;
    walk.box = ldg_box_in_view(ldg_tile_view(key), (LdgArea){-bleed, -bleed, LDG_TILE_SIZE + bleed,
                                                             LDG_TILE_SIZE + bleed});
    return walk;
}

static void enter_layer(Walk *walk, uint32_t layer)
{
    LdgCutoutTree *const *films = walk->sketch->films[layer];
    walk->tint = ldg_sketch_layer_tint(walk->sketch, layer);
    if (walk->is_notes) {
        walk->trees[0] = films[LDG_FILM_OVERLAY];
        walk->trees[1] = films[LDG_FILM_STRAY];
        return;
    }
    walk->trees[0] = walk->sketch->trees[layer];
    if (!walk->is_collision) {
        walk->trees[1] = films[LDG_FILM_COAT];
        walk->trees[2] = films[LDG_FILM_DECAL];
    }
}

/* At the end it gives false, and has no trees. */
static bool next_layer(Walk *walk)
{
    memset(walk->trees, 0, sizeof walk->trees);
    while (walk->rest.first < walk->rest.end) {
        uint32_t layer = walk->rest.first++;
        bool counts = walk->is_collision ? ldg_sketch_layer_is_fixed(walk->sketch, layer)
                                         : ldg_sketch_layer(walk->sketch, layer)->visible;
        if (counts && walk->sketch->trees[layer]) {
            enter_layer(walk, layer);
            return true;
        }
    }
    return false;
}

bool ldg_tile_differs(const LdgTileKey *key, const LdgSketch *a, const LdgSketch *b)
{
    Walk in_a = start_walk(key, a), in_b = start_walk(key, b);
    for (;;) {
        bool has_a = next_layer(&in_a), has_b = next_layer(&in_b);
        if (!has_a && !has_b)
            return false;
        for (int i = 0; i < MOST_TREES; i++)
            if (ldg_cutout_trees_differ(in_a.trees[i], in_b.trees[i], in_a.box) ||
                (in_a.tint != in_b.tint && ldg_cutout_trees_differ(in_a.trees[i], NULL, in_a.box)))
                return true;
    }
}

typedef struct {
    LdgView view;
    double work_to_start, budget;
} Bill;

static bool charge_cutout(const LdgCutout *cutout, void *data)
{
    Bill *bill = data;
    LdgArea at = ldg_view_from_box(bill->view, cutout->bounds);
    bill->budget -= bill->work_to_start;
    if (cutout->host || cutout->item->type != LDG_ITEM_DECAL) /* whose films are what is filled */
        bill->budget -= fabs(fmin(at.right, LDG_TILE_SIZE) - fmax(at.left, 0)) *
                        fabs(fmin(at.bottom, LDG_TILE_SIZE) - fmax(at.top, 0));
    return bill->budget > 0;
}

bool ldg_tile_charge(const LdgTileKey *key, const LdgSketch *sketch, double *budget)
{
    Walk walk = start_walk(key, sketch);
    Bill bill = {ldg_tile_view(key), walk.is_collision ? OUTLINE_WORK : MESH_WORK, *budget};
    while (next_layer(&walk))
        for (int i = 0; i < MOST_TREES; i++)
            ldg_cutout_tree_visit(walk.trees[i], walk.box, charge_cutout, &bill);
    *budget = bill.budget;
    return bill.budget > 0;
}

/* ---- Drawing ---- */

static bool row_is_blank(cairo_surface_t *image, int row)
{
    static const uint32_t blank[LDG_TILE_SIZE];
    const unsigned char *pixels = cairo_image_surface_get_data(image);
    return memcmp(pixels + row * cairo_image_surface_get_stride(image), blank, sizeof blank) == 0;
}

static void draw_collision(cairo_surface_t *image, const LdgTileKey *key, const LdgSketch *sketch)
{
    LdgView view = ldg_tile_view(key);
    view.scale /= key->density;
    cairo_surface_set_device_scale(image, key->density, key->density);
    cairo_t *cr = cairo_create(image);
    ldg_draw_tile_collision(cr, sketch, view);
    cairo_destroy(cr);
    cairo_surface_set_device_scale(image, 1, 1);
}

LdgTilePicture *ldg_tile_draw(const LdgTileKey *key, const LdgSketch *sketch)
{
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, LDG_TILE_SIZE, LDG_TILE_SIZE);
    Layers layers = layers_of(sketch, key->plane);
    if (key->plane == LDG_COLLISION_PLANE)
        draw_collision(image, key, sketch);
    else if (key->plane & LDG_NOTES_PLANE)
        ldg_draw_film_notes(image, sketch, layers.first, layers.end - layers.first, key->density,
                            ldg_tile_view(key));
    else
        ldg_sketch_draw_unmoving(sketch, layers.first, layers.end - layers.first, NULL, image,
                                 ldg_tile_view(key));
    LdgTilePicture picture = {ldg_sketch_ref(sketch), image, 0, LDG_TILE_SIZE};
    while (picture.top < picture.bottom && row_is_blank(image, picture.top))
        picture.top++;
    while (picture.top < picture.bottom && row_is_blank(image, picture.bottom - 1))
        picture.bottom--;
    if (picture.top == picture.bottom)
        g_clear_pointer(&picture.image, cairo_surface_destroy);
    return g_memdup2(&picture, sizeof picture);
}

void ldg_tile_picture_free(LdgTilePicture *picture)
{
    cairo_surface_destroy(picture->image);
    ldg_sketch_unref(picture->sketch);
    g_free(picture);
}

typedef struct {
    LdgTileKey key;
    LdgSketch *sketch;
} Order;

static void run_task(void *data, void *pool_data G_GNUC_UNUSED)
{
    g_autoptr(GTask) task = data;
    const Order *order = g_task_get_task_data(task);
    if (!g_task_return_error_if_cancelled(task))
        g_task_return_pointer(task, ldg_tile_draw(&order->key, order->sketch),
                              (GDestroyNotify)ldg_tile_picture_free);
}

/* GTask's own pool would start more threads than there are cores, and starve the window. */
static GThreadPool *get_pool(void)
{
    static GThreadPool *pool;
    if (!pool)
        pool =
            g_thread_pool_new(run_task, NULL, MAX((int)g_get_num_processors() - 1, 1), FALSE, NULL);
    return pool;
}

static void free_order(void *data)
{
    Order *order = data;
    ldg_sketch_unref(order->sketch);
    g_free(order);
}

void ldg_tile_draw_async(const LdgTileKey *key, const LdgSketch *sketch, GCancellable *cancellable,
                         GAsyncReadyCallback callback, void *data)
{
    Order *order = g_new(Order, 1);
    *order = (Order){*key, ldg_sketch_ref(sketch)};
    GTask *task = g_task_new(NULL, cancellable, callback, data);
    g_task_set_task_data(task, order, free_order);
    g_thread_pool_push(get_pool(), task, NULL);
}

LdgTilePicture *ldg_tile_draw_finish(GAsyncResult *result)
{
    return g_task_propagate_pointer(G_TASK(result), NULL);
}
