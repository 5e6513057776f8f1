#include "poster.h"

#include "camera.h"
#include "fixed.h"
#include "import.h"
#include "properties.h"
#include "sketch.h"

#include <glib/gstdio.h>
#include <math.h>

#define MAX_FILE_SIZE 500000 /* bytes */

typedef struct {
    char *path;
    int width, height;
} Order;

static void free_order(void *data)
{
    Order *order = data;
    g_free(order->path);
    g_free(order);
}

/* The level fills the picture, since the whole of a long one would be a thin line. */
static LdgCamera frame(LdgBox box, LdgVector size)
{
    LdgCamera camera = {.zoom = 1, .size = size, .density = 1};
    if (ldg_box_is_empty(box))
        return camera;
    LdgVector from = {ldg_in_pixels(box.left), ldg_in_pixels(box.top)};
    LdgVector to = {ldg_in_pixels(box.right), ldg_in_pixels(box.bottom)};
    camera.middle = (LdgVector){(from.x + to.x) / 2, (from.y + to.y) / 2};
    camera.zoom = fmax(size.x / fmax(to.x - from.x, size.x), size.y / fmax(to.y - from.y, size.y));
    return camera;
}

static cairo_surface_t *draw(const LdgDocument *document, int width, int height)
{
    g_autoptr(LdgPictures) pictures = ldg_pictures_new(document->folder);
    g_autoptr(LdgSketch) sketch = ldg_sketch_new(document, pictures);
    LdgCamera camera = frame(ldg_sketch_bounds(sketch), (LdgVector){width, height});
    LdgView view = ldg_camera_view(camera);
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    ldg_draw_background(image, &document->background, view);
    for (uint32_t i = 0; i < document->layers->len; i++)
        ldg_sketch_draw_layers(sketch, i, 1, image,
                               ldg_sketch_layer_view(sketch, i, view, camera.middle));
    cairo_surface_flush(image);
    return image;
}

static char *dup_description(const LdgDocument *document)
{
    g_autoptr(GPtrArray) properties = ldg_properties_read(document->properties, NULL);
    const LdgProperty *found = ldg_properties_find(properties, "description");
    bool is_text = found && found->type == LDG_PROPERTY_TEXT && !found->is_list;
    return is_text ? g_strdup(ldg_property_value(found, 0)->text) : NULL;
}

static void run(GTask *task, void *source G_GNUC_UNUSED, void *data, GCancellable *cancellable)
{
    const Order *order = data;
    GStatBuf file;
    bool is_small = g_stat(order->path, &file) == 0 && file.st_size <= MAX_FILE_SIZE;
    g_autoptr(LdgDocument) document = is_small ? ldg_open_level(order->path, NULL) : NULL;
    if (!document || g_cancellable_is_cancelled(cancellable)) {
        g_task_return_pointer(task, NULL, NULL);
        return;
    }
    LdgPoster *poster = g_new(LdgPoster, 1);
    poster->title = document->name && *document->name ? g_strdup(document->name) : NULL;
    poster->description = dup_description(document);
    poster->image = draw(document, order->width, order->height);
    g_task_return_pointer(task, poster, (GDestroyNotify)ldg_poster_free);
}

void ldg_poster_make_async(const char *path, int width, int height, GCancellable *cancellable,
                           GAsyncReadyCallback callback, void *data)
{
    Order order = {g_strdup(path), width, height};
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, data);
    g_task_set_task_data(task, g_memdup2(&order, sizeof order), free_order);
    g_task_run_in_thread(task, run);
}

LdgPoster *ldg_poster_make_finish(GAsyncResult *result)
{
    return g_task_propagate_pointer(G_TASK(result), NULL);
}

void ldg_poster_free(LdgPoster *poster)
{
    g_free(poster->title);
    g_free(poster->description);
    cairo_surface_destroy(poster->image);
    g_free(poster);
}
