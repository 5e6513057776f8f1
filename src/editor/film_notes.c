#include "film_notes.h"

#include "item_geometry.h"

#define STRAY_COLOR 0xffffff80
#define STRAY_CASING 0x14101c38

static void add_overlay(GArray *meshes, const LdgCutoutTree *overlay, LdgBox box)
{
    g_autoptr(GPtrArray) films = ldg_cutout_tree_list(overlay, box);
    for (guint i = 0; i < films->len; i++) {
        const LdgCutout *film = films->pdata[i];
        for (uint32_t m = 0; m < film->mesh_count; m++)
            g_array_append_vals(meshes, &(LdgTintedMesh){&film->meshes[m], 0xffffffff}, 1);
    }
}

static void draw_strays(cairo_t *cr, const LdgSketch *sketch, uint32_t layer, int density,
                        LdgView view)
{
    LdgArea area = ldg_pen_area(cr, LDG_NOTES_RIM * density);
    g_autoptr(GPtrArray) strays =
        ldg_cutout_tree_list(sketch->films[layer][LDG_FILM_STRAY], ldg_box_in_view(view, area));
    for (guint i = 0; i < strays->len; i++) {
        const LdgCutout *stray = strays->pdata[i];
        g_autoptr(GArray) outline = ldg_item_outline(sketch->document, stray->item);
        ldg_pen_add_outline(cr, area, (LdgPoint *)(void *)outline->data, outline->len, view);
        ldg_pen_stroke_cased(cr, STRAY_COLOR, density, STRAY_CASING, density * 0.75);
    }
}

void ldg_draw_film_notes(cairo_surface_t *image, const LdgSketch *sketch, uint32_t first,
                         uint32_t count, int density, LdgView view)
{
    cairo_t *cr = cairo_create(image);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
    LdgBox box = ldg_box_in_view(view, ldg_pen_area(cr, LDG_NOTES_RIM * density));
    g_autoptr(GArray) meshes = g_array_new(FALSE, FALSE, sizeof(LdgTintedMesh));
    for (uint32_t layer = first; layer < first + count; layer++) {
        if (!ldg_sketch_layer(sketch, layer)->visible)
            continue;
        add_overlay(meshes, sketch->films[layer][LDG_FILM_OVERLAY], box);
        draw_strays(cr, sketch, layer, density, view);
    }
    cairo_destroy(cr);
    ldg_draw_paint(image, (LdgTintedMesh *)(void *)meshes->data, meshes->len, density, view);
}
