/* Small levels, and the pixels that they give. */
#ifndef LDG_TEST_DRAWN_H
#define LDG_TEST_DRAWN_H

#include "compile.h"
#include "texture.h"

#include <cairo.h>

typedef cairo_surface_t Image;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Image, cairo_surface_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_t, cairo_destroy)

/* The members of a level's text after its format and version, with ' for each ". */
char *level_text(const char *members);
LdgDocument *parse_members(const char *members);
LdgLevel *compile_members(const char *members);

/* course.ldg.json, whose one character has a saved lap that takes every move. */
LdgDocument *parse_course(void);
LdgLevel *compile_course(void);

Image *image_new(int width, int height);
LdgPixel image_pixel(Image *image, int x, int y);

/* Around the pixels that are not clear; of no width if there are none. */
cairo_rectangle_int_t image_inked(Image *image);

/* The most that any channel differs between `part` and the same area of `whole` from x, y. */
int image_difference(Image *whole, int x, int y, Image *part);

#endif
