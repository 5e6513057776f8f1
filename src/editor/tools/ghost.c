#include "ghost.h"

#include <math.h>

struct LdgGhost {
    cairo_surface_t *image;
    cairo_rectangle_int_t place; /* in the screen's pixels */
    int density;
};

static cairo_surface_t *draw_part(const LdgSketch *sketch, LdgCamera camera,
                                  cairo_rectangle_int_t part)
{
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, part.width, part.height);
    for (uint32_t layer = 0; layer < sketch->document->layers->len; layer++) {
        LdgView view = ldg_sketch_pixel_view(sketch, layer, camera);
        view.origin = ldg_view_to_world(view, (LdgVector){part.x, part.y});
        ldg_sketch_draw_layers(sketch, layer, 1, image, view);
    }
    cairo_surface_flush(image);
    return image;
}

static uint32_t *pixels_of(cairo_surface_t *image)
{
    return (uint32_t *)(void *)cairo_image_surface_get_data(image);
}

static int to_pixels(double units, double most, int density)
{
    return (int)ceil(CLAMP(units, 0, most) * density);
}

LdgGhost *ldg_ghost_new(const LdgSketch *before, const LdgSketch *after, LdgCamera camera,
                        LdgArea area)
{
    cairo_rectangle_int_t part = {.x = to_pixels(area.left - 1, camera.size.x, camera.density),
                                  .y = to_pixels(area.top - 1, camera.size.y, camera.density)};
    part.width = MAX(to_pixels(area.right, camera.size.x, camera.density) - part.x, 1);
    part.height = MAX(to_pixels(area.bottom, camera.size.y, camera.density) - part.y, 1);

    cairo_surface_t *old = draw_part(before, camera, part), *image = draw_part(after, camera, part);
    const uint32_t *was = pixels_of(old);
    uint32_t *now = pixels_of(image);
    for (size_t i = 0; i < (size_t)part.width * (size_t)part.height; i++)
        if (now[i] == was[i])
            now[i] = 0;
    cairo_surface_mark_dirty(image);
    cairo_surface_destroy(old);
    return g_memdup2(&(LdgGhost){image, part, camera.density}, sizeof(LdgGhost));
}

void ldg_ghost_free(LdgGhost *ghost)
{
    cairo_surface_destroy(ghost->image);
    g_free(ghost);
}

void ldg_ghost_draw(const LdgGhost *ghost, cairo_t *cr)
{
    cairo_save(cr);
    cairo_scale(cr, 1.0 / ghost->density, 1.0 / ghost->density);
    cairo_set_source_surface(cr, ghost->image, ghost->place.x, ghost->place.y);
    cairo_paint(cr);
    cairo_restore(cr);
}
