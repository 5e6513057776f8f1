/* Images whose size a user chooses. */
#ifndef LDG_IMAGE_H
#define LDG_IMAGE_H

#include <cairo.h>
#include <glib.h>
#include <stdbool.h>

#define LDG_IMAGE_MAX_SIDE 30000
#define LDG_IMAGE_MAX_PIXELS 100000000

/* A clear ARGB32 image. It fails past those limits. */
cairo_surface_t *ldg_image_new(double width, double height, GError **error);

/* Errors name the file. */
bool ldg_image_save_png(cairo_surface_t *image, const char *path, GError **error);

#endif
