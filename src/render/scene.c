#include "scene.h"

#include "figure.h"

/* Layers are drawn together where they can be, so that no seam shows between two of them. */
static bool ends_batch(const LdgContents *contents, uint32_t index)
{
    const LdgLayer *layer = &contents->layers[index];
    if (index + 1 == contents->layer_count || layer[1].parallax_x != layer->parallax_x ||
        layer[1].parallax_y != layer->parallax_y)
        return true;
    for (uint32_t i = 0; i < contents->character_count; i++)
        if (contents->characters[i].layer == index)
            return true;
    return false;
}

static void draw_characters(cairo_surface_t *image, const LdgLevel *level, uint32_t layer,
                            int64_t tick, LdgView view)
{
    const LdgContents *contents = ldg_level_contents(level);
    cairo_t *cr = cairo_create(image);
    for (uint32_t i = 0; i < contents->character_count; i++)
        if (contents->characters[i].layer == layer)
            ldg_draw_character(cr, level, &contents->characters[i], tick, view);
    cairo_destroy(cr);
}

void ldg_draw_scene(cairo_surface_t *image, const LdgLevel *level, LdgPictures *pictures,
                    int64_t tick, LdgView view)
{
    const LdgContents *contents = ldg_level_contents(level);
    LdgVector camera =
        ldg_view_to_world(view, (LdgVector){cairo_image_surface_get_width(image) / 2.0,
                                            cairo_image_surface_get_height(image) / 2.0});
    ldg_draw_background(image, &contents->background, view);
    for (uint32_t first = 0, last = 0; last < contents->layer_count; last++) {
        if (!ends_batch(contents, last))
            continue;
        const LdgLayer *layer = &contents->layers[last];
        ldg_draw_layers(image, level, pictures, first, last + 1 - first,
                        ldg_layer_view(layer, view, camera));
        if (layer->visible)
            draw_characters(image, level, last, tick, view);
        first = last + 1;
    }
}
