#include "portrait.h"

#include "compile.h"
#include "item_geometry.h"
#include "scenery.h"

#include <math.h>

#define STAND_IN_COLOR 0x3d9bff99U

void ldg_paint_frame(cairo_t *cr, const LdgSheet *sheet, LdgPatch frame, double width,
                     double height)
{
    const LdgTexture *whole = sheet->texture, *texture = whole;
    LdgPatch patch = ldg_sheet_locate(sheet, frame);
    double scale = MAX(width / patch.width, height / patch.height);
    while (texture->half && 4 * scale * whole->width < texture->width)
        texture = texture->half;
    cairo_surface_t *image =
        cairo_image_surface_create_for_data((unsigned char *)texture->pixels, CAIRO_FORMAT_ARGB32,
                                            texture->width, texture->height, 4 * texture->width);
    cairo_save(cr);
    cairo_scale(cr, MAX(width, 1) / patch.width, MAX(height, 1) / patch.height);
    cairo_rectangle(cr, 0, 0, patch.width, patch.height);
    cairo_translate(cr, -patch.x, -patch.y);
    cairo_scale(cr, (double)whole->width / texture->width, (double)whole->height / texture->height);
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr),
                             scale >= 1 ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_GOOD);
    cairo_fill(cr);
    cairo_restore(cr);
    cairo_surface_finish(image); /* so that no recording goes on using the pixels */
    cairo_surface_destroy(image);
}

void ldg_paint_model(cairo_t *cr, const LdgModel *model, LdgPictures *pictures, double width,
                     double height)
{
    if (!model->image) {
        ldg_pen_set_color(cr, model->color);
        cairo_rectangle(cr, 0, 0, width, height);
        cairo_fill(cr);
        return;
    }
    LdgPicture picture = {model->image, model->color_key};
    LdgTexture *texture = (LdgTexture *)ldg_pictures_get(pictures, &picture, false);
    bool has_frame =
        model->image_size.x >= LDG_PIXEL && !ldg_pictures_get_problem(pictures, &picture);
    LdgSheet sheet = {has_frame ? model->image_size.x / LDG_PIXEL : texture->width,
                      has_frame ? model->image_size.y / LDG_PIXEL : texture->height, texture};
    ldg_paint_frame(cr, &sheet, has_frame ? ldg_model_get_frame(model) : (LdgPatch){0}, width,
                    height);
}

void ldg_fit_model(cairo_t *cr, const LdgModel *model, LdgPictures *pictures, LdgArea area)
{
    double scale =
        MIN((area.right - area.left) / model->size.x, (area.bottom - area.top) / model->size.y);
    double width = model->size.x * scale, height = model->size.y * scale;
    cairo_save(cr);
    cairo_translate(cr, round((area.left + area.right - width) / 2),
                    round((area.top + area.bottom - height) / 2));
    ldg_paint_model(cr, model, pictures, width, height);
    cairo_restore(cr);
}

static cairo_surface_t *new_image(double width, double height, int side)
{
    double scale = side / MAX(MAX(width, height), 1e-3);
    return cairo_image_surface_create(CAIRO_FORMAT_ARGB32, MAX((int)lround(width * scale), 1),
                                      MAX((int)lround(height * scale), 1));
}

cairo_surface_t *ldg_portray_frame(const LdgSheet *sheet, LdgPatch frame, int side)
{
    LdgPatch patch = ldg_sheet_locate(sheet, frame);
    cairo_surface_t *image = new_image(patch.width, patch.height, side);
    cairo_t *cr = cairo_create(image);
    ldg_paint_frame(cr, sheet, frame, cairo_image_surface_get_width(image),
                    cairo_image_surface_get_height(image));
    cairo_destroy(cr);
    return image;
}

/* Characters and markers are no part of the scenery. */
static void draw_stand_ins(cairo_surface_t *image, const LdgDocument *specimen, LdgView view)
{
    const LdgItemList *items = ldg_specimen_get_items(specimen);
    cairo_t *cr = cairo_create(image);
    for (uint32_t i = 0; i < ldg_item_list_count(items); i++) {
        const LdgItem *item = ldg_item_list_get(items, i);
        if (item->type != LDG_ITEM_CHARACTER && item->type != LDG_ITEM_MARKER)
            continue;
        LdgBox box = ldg_item_bounds(specimen, item);
        LdgVector from = ldg_view_from_point(view, (LdgPoint){box.left, box.top});
        LdgVector to = ldg_view_from_point(view, (LdgPoint){box.right, box.bottom});
        cairo_rectangle(cr, from.x - 2, from.y - 2, to.x - from.x + 4, to.y - from.y + 4);
    }
    ldg_pen_set_color(cr, STAND_IN_COLOR);
    cairo_fill(cr);
    cairo_destroy(cr);
}

cairo_surface_t *ldg_portray_specimen(const LdgDocument *specimen, LdgPictures *pictures, int side)
{
    LdgBox box = ldg_specimen_bounds(specimen);
    double width = ldg_in_pixels(box.right - box.left),
           height = ldg_in_pixels(box.bottom - box.top);
    LdgView view = {{ldg_in_pixels(box.left), ldg_in_pixels(box.top)},
                    side / MAX(MAX(width, height), 1e-3)};
    cairo_surface_t *image = new_image(width, height, side);
    g_autoptr(LdgLevel) level = ldg_document_compile(specimen, NULL);
    if (level)
        ldg_draw_layers(image, level, pictures, 0, 1, view);
    draw_stand_ins(image, specimen, view);
    return image;
}
