#include "key_lines.h"

#include "door_colors.h"
#include "item_geometry.h"
#include "loose.h"

#define MOST_SELECTED 16
#define MOST_LINES 64 /* from one item */
#define CASING 0x14101c90

static LdgVector find_middle(LdgBench *bench, const LdgItem *item)
{
    const LdgDocument *document = ldg_session_get_document(ldg_bench_get_session(bench));
    LdgLocation location;
    ldg_document_locate(document, item->id, &location);
    LdgArea area = ldg_view_from_box(ldg_bench_get_view(bench, location.layer),
                                     ldg_item_bounds(document, item));
    return (LdgVector){(area.left + area.right) / 2, (area.top + area.bottom) / 2};
}

static void draw_line(LdgBench *bench, cairo_t *cr, const LdgItem *key, const LdgItem *door)
{
    cairo_new_path(cr);
    ldg_pen_add_line(cr, ldg_pen_area(cr, 4), find_middle(bench, key), find_middle(bench, door));
    ldg_pen_stroke_cased(cr, ldg_door_color(door->door), 2.5, CASING, 0.75);
}

static void draw_to_keys(LdgBench *bench, cairo_t *cr, const LdgSketch *sketch, const LdgItem *door)
{
    g_autoptr(GPtrArray) keys = ldg_document_list_keys(sketch->document, door->door);
    for (guint i = 0; i < MIN(keys->len, MOST_LINES); i++)
        draw_line(bench, cr, keys->pdata[i], door);
}

static void draw_to_doors(LdgBench *bench, cairo_t *cr, const LdgSketch *sketch, const LdgItem *key)
{
    for (uint32_t layer = 0, lines = 0; layer < sketch->document->layers->len; layer++) {
        g_autoptr(GPtrArray) loose = ldg_sketch_list_loose(
            sketch, layer, ldg_cutout_tree_bounds(sketch->films[layer][LDG_FILM_LOOSE]));
        for (guint i = 0; i < loose->len; i++) {
            const LdgItem *item = ((const LdgCutout *)loose->pdata[i])->item;
            if (ldg_item_is_door(item) && ldg_marker_opens(key->marker, item->door) &&
                lines++ < MOST_LINES)
                draw_line(bench, cr, key, item);
        }
    }
}

void ldg_draw_key_lines(LdgBench *bench, cairo_t *cr)
{
    const LdgSketch *sketch = ldg_session_get_sketch(ldg_bench_get_session(bench));
    LdgIds selected = ldg_session_get_selected(ldg_bench_get_session(bench));
    cairo_save(cr);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_dash(cr, (const double[]){0, 8}, 2, 0);
    for (uint32_t i = 0; i < selected.count && selected.count <= MOST_SELECTED; i++) {
        const LdgItem *item = ldg_document_locate(sketch->document, selected.ids[i], NULL);
        if (item && ldg_item_is_door(item))
            draw_to_keys(bench, cr, sketch, item);
        else if (item && item->type == LDG_ITEM_MARKER && item->marker->opens)
            draw_to_doors(bench, cr, sketch, item);
    }
    cairo_restore(cr);
}
