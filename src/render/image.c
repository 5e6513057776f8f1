#include "image.h"

#include "files.h"
#include "messages.h"
#include "wording.h"

cairo_surface_t *ldg_image_new(double width, double height, GError **error)
{
    if (!(MAX(width, height) <= LDG_IMAGE_MAX_SIDE && width * height <= LDG_IMAGE_MAX_PIXELS)) {
        ldg_refuse(error,
                   _("it would have %.0f by %.0f pixels, and the limit is %d on a side and %d in "
                     "all"),
                   width, height, LDG_IMAGE_MAX_SIDE, LDG_IMAGE_MAX_PIXELS);
        return NULL;
    }
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)width, (int)height);
    if (cairo_surface_status(image) == CAIRO_STATUS_SUCCESS)
        return image;
    cairo_surface_destroy(image);
    ldg_refuse(error, _("there is not enough memory"));
    return NULL;
}

static cairo_status_t append_bytes(void *array, const unsigned char *bytes, unsigned int count)
{
    g_byte_array_append(array, bytes, count);
    return CAIRO_STATUS_SUCCESS;
}

bool ldg_image_save_png(cairo_surface_t *image, const char *path, GError **error)
{
    GByteArray *array = g_byte_array_new();
    cairo_status_t status = cairo_surface_write_to_png_stream(image, append_bytes, array);
    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(array);
    if (status == CAIRO_STATUS_SUCCESS)
        return ldg_save_file(path, bytes, error);
    ldg_refuse(error, "%s", cairo_status_to_string(status));
    return ldg_blame_file(error, path);
}
