#include "drawn.h"

#include "patrols.h"
#include "storage.h"
#include "text_form.h"

#include <stdlib.h>

char *level_text(const char *members)
{
    return g_strdelimit(g_strdup_printf("{'format': 'ledgework-level', 'version': 1, %s}", members),
                        "'", '"');
}

LdgDocument *parse_members(const char *members)
{
    char *text = level_text(members);
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
    g_autoptr(GError) error = NULL;
    LdgDocument *document = ldg_document_parse(bytes, "test", "/", &error);
    g_assert_no_error(error);
    return document;
}

LdgLevel *compile_members(const char *members)
{
    g_autoptr(LdgDocument) document = parse_members(members);
    g_autoptr(GError) error = NULL;
    LdgLevel *level = ldg_document_compile(document, &error);
    g_assert_no_error(error);
    return level;
}

LdgDocument *parse_course(void)
{
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "support", "course.ldg.json", NULL);
    g_autoptr(LdgDocument) document = ldg_document_load(path, NULL);
    g_autoptr(GArray) reports = NULL;
    return ldg_document_make_patrols(document, 0, LDG_PATROLS_MISSING, NULL, &reports, NULL);
}

LdgLevel *compile_course(void)
{
    g_autoptr(LdgDocument) document = parse_course();
    return ldg_document_compile(document, NULL);
}

Image *image_new(int width, int height)
{
    return cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
}

LdgPixel image_pixel(Image *image, int x, int y)
{
    cairo_surface_flush(image);
    const unsigned char *row =
        cairo_image_surface_get_data(image) + (ptrdiff_t)y * cairo_image_surface_get_stride(image);
    return ((const LdgPixel *)row)[x];
}

cairo_rectangle_int_t image_inked(Image *image)
{
    int left = G_MAXINT, top = G_MAXINT, right = 0, bottom = 0;
    for (int y = 0; y < cairo_image_surface_get_height(image); y++) {
        for (int x = 0; x < cairo_image_surface_get_width(image); x++) {
            if (image_pixel(image, x, y)) {
                left = MIN(left, x), right = MAX(right, x + 1);
                top = MIN(top, y), bottom = y + 1;
            }
        }
    }
    return (cairo_rectangle_int_t){left, top, MAX(0, right - left), MAX(0, bottom - top)};
}

int image_difference(Image *whole, int x, int y, Image *part)
{
    int most = 0;
    for (int row = 0; row < cairo_image_surface_get_height(part); row++) {
        for (int column = 0; column < cairo_image_surface_get_width(part); column++) {
            LdgPixel a = image_pixel(whole, x + column, y + row),
                     b = image_pixel(part, column, row);
            for (; a || b; a >>= 8, b >>= 8)
                most = MAX(most, abs((int)(a & 0xff) - (int)(b & 0xff)));
        }
    }
    return most;
}
