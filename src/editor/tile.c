#include "tile.h"

#include "picking.h"
#include "scenery.h"

#include <string.h>

typedef struct {
    LdgTileKey key;
    LdgRevision *revision;
} Order;

guint ldg_tile_key_hash(const void *key)
{
    const LdgTileKey *tile = key;
    guint place = (guint)tile->column * 8191 + (guint)tile->row;
    return (place * 31 + tile->plane.first_layer) ^ g_double_hash(&tile->scale);
}

gboolean ldg_tile_key_equal(const void *a, const void *b)
{
    const LdgTileKey *one = a, *other = b;
    return one->column == other->column && one->row == other->row && one->scale == other->scale &&
           one->plane.first_layer == other->plane.first_layer;
}

LdgView ldg_tile_view(const LdgTileKey *key)
{
    double side = LDG_TILE_SIZE / key->scale;
    return (LdgView){{(double)key->column * side, (double)key->row * side}, key->scale};
}

bool ldg_tile_meets(const LdgTileKey *key, LdgBox box)
{
    const double bleed = 1; /* a smoothed edge reaches into the next pixel */
    LdgArea area = ldg_view_from_box(ldg_tile_view(key), box);
    return area.right > -bleed && area.bottom > -bleed && area.left < LDG_TILE_SIZE + bleed &&
           area.top < LDG_TILE_SIZE + bleed;
}

static bool row_is_blank(cairo_surface_t *image, int row)
{
    static const uint32_t blank[LDG_TILE_SIZE];
    const unsigned char *pixels = cairo_image_surface_get_data(image);
    return memcmp(pixels + row * cairo_image_surface_get_stride(image), blank, sizeof blank) == 0;
}

static LdgTilePicture *draw(const Order *order)
{
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, LDG_TILE_SIZE, LDG_TILE_SIZE);
    ldg_draw_layers(image, order->revision->level, order->revision->pictures,
                    order->key.plane.first_layer, order->key.plane.layer_count,
                    ldg_tile_view(&order->key));
    LdgTilePicture picture = {image, 0, LDG_TILE_SIZE};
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
    g_free(picture);
}

static void run_task(void *data, void *pool_data G_GNUC_UNUSED)
{
    g_autoptr(GTask) task = data;
    if (!g_task_return_error_if_cancelled(task))
        g_task_return_pointer(task, draw(g_task_get_task_data(task)),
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
    ldg_revision_unref(order->revision);
    g_free(order);
}

void ldg_tile_draw_async(const LdgTileKey *key, LdgRevision *revision, GCancellable *cancellable,
                         GAsyncReadyCallback callback, void *data)
{
    Order *order = g_new(Order, 1);
    *order = (Order){*key, ldg_revision_ref(revision)};
    GTask *task = g_task_new(NULL, cancellable, callback, data);
    g_task_set_task_data(task, order, free_order);
    g_thread_pool_push(get_pool(), task, NULL);
}

LdgTilePicture *ldg_tile_draw_finish(GAsyncResult *result)
{
    return g_task_propagate_pointer(G_TASK(result), NULL);
}
