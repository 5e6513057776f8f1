#include "selection_shape.h"

#include "fixed.h"
#include "handles.h"
#include "item_geometry.h"
#include "loose.h"
#include "picking.h"
#include "selectable.h"

#define MOST_OUTLINES 600 /* in one frame */
#define POINT_RADIUS 9.0  /* of the ring round an item that has no size */

static void clear_part(void *data)
{
    LdgSelectionPart *part = data;
    g_array_unref(part->ids);
    g_array_unref(part->boxes);
}

static LdgSelectionPart *part_for(LdgSelectionShape *shape, uint32_t layer)
{
    for (guint i = 0; i < shape->parts->len; i++) {
        LdgSelectionPart *part = &g_array_index(shape->parts, LdgSelectionPart, i);
        if (ldg_layers_move_alike(shape->document, part->layer, layer))
            return part;
    }
    LdgSelectionPart part = {layer, g_array_new(FALSE, FALSE, sizeof(LdgId)),
                             g_array_new(FALSE, FALSE, sizeof(LdgBox)), LDG_EMPTY_BOX};
    g_array_append_val(shape->parts, part);
    return &g_array_index(shape->parts, LdgSelectionPart, shape->parts->len - 1);
}

static const LdgSelectionPart *first_part(const LdgSelectionShape *shape)
{
    return &g_array_index(shape->parts, LdgSelectionPart, 0);
}

static LdgTransformBox upright_box(LdgBox box)
{
    const LdgPoint corners[] = {{box.left, box.top}, {box.right, box.bottom}};
    return ldg_transform_box_around(corners, G_N_ELEMENTS(corners), 0);
}

static void measure_alone(LdgSelectionShape *shape, const LdgItem *item)
{
    g_autoptr(GArray) outline = ldg_item_outline(shape->document, item);
    shape->own_box = ldg_transform_box_around(&g_array_index(outline, LdgPoint, 0), outline->len,
                                              item->transform.rotation);
    shape->rotates = ldg_item_has_face(item) || item->type == LDG_ITEM_DECAL;
    shape->scales = item->type != LDG_ITEM_CHARACTER && outline->len > 1;
}

LdgSelectionShape *ldg_selection_shape_new(LdgSession *session)
{
    LdgSelectionShape *shape = g_new0(LdgSelectionShape, 1);
    shape->document = ldg_document_ref(ldg_session_get_document(session));
    shape->parts = g_array_new(FALSE, FALSE, sizeof(LdgSelectionPart));
    g_array_set_clear_func(shape->parts, clear_part);
    shape->fixed = g_array_new(FALSE, FALSE, sizeof(LdgId));

    LdgIds selected = ldg_session_get_selected(session);
    const LdgItem *last = NULL;
    for (uint32_t i = 0; i < selected.count; i++) {
        LdgLocation location;
        const LdgItem *item = ldg_document_locate(shape->document, selected.ids[i], &location);
        if (!ldg_item_is_selectable(shape->document, item, location.layer)) {
            g_array_append_val(shape->fixed, item->id);
            continue;
        }
        LdgSelectionPart *part = part_for(shape, location.layer);
        LdgBox box = ldg_item_bounds(shape->document, item);
        g_array_append_val(part->ids, item->id);
        g_array_append_val(part->boxes, box);
        part->bounds = ldg_box_union(part->bounds, box);
        shape->count++;
        last = item;
    }
    if (shape->count == 1) {
        measure_alone(shape, last);
    } else if (shape->count > 1) {
        shape->own_box = upright_box(first_part(shape)->bounds);
        shape->scales = shape->rotates = true;
    }
    return shape;
}

void ldg_selection_shape_free(LdgSelectionShape *shape)
{
    g_array_unref(shape->parts);
    g_array_unref(shape->fixed);
    ldg_document_unref(shape->document);
    g_free(shape);
}

uint32_t ldg_selection_shape_get_layer(const LdgSelectionShape *shape)
{
    return first_part(shape)->layer;
}

LdgVector ldg_selection_shape_get_shift(const LdgSelectionShape *shape, LdgBench *bench,
                                        const LdgSelectionPart *part)
{
    LdgVector from = ldg_bench_get_view(bench, first_part(shape)->layer).origin;
    LdgVector to = ldg_bench_get_view(bench, part->layer).origin;
    return (LdgVector){to.x - from.x, to.y - from.y};
}

LdgTransformBox ldg_selection_shape_get_box(const LdgSelectionShape *shape, LdgBench *bench)
{
    if (shape->parts->len == 1)
        return shape->own_box;
    LdgView view = ldg_bench_get_view(bench, first_part(shape)->layer);
    LdgBox bounds = LDG_EMPTY_BOX;
    for (guint i = 0; i < shape->parts->len; i++) {
        const LdgSelectionPart *part = &g_array_index(shape->parts, LdgSelectionPart, i);
        LdgArea area = ldg_view_from_box(ldg_bench_get_view(bench, part->layer), part->bounds);
        bounds = ldg_box_union(bounds, ldg_box_at(view, area));
    }
    return upright_box(bounds);
}

/* An item that moves is marked where it was placed, and also where it is. */
static void add_shifted_outline(LdgBench *bench, cairo_t *cr, const LdgItem *item, GArray *outline,
                                LdgView view)
{
    if (!item->sequence)
        return;
    const LdgSketch *sketch = ldg_session_get_sketch(ldg_bench_get_session(bench));
    LdgShift shift = ldg_sketch_shift(sketch, item, ldg_bench_get_tick(bench));
    ldg_shift_points(&shift, outline);
    ldg_add_outline(cr, view, &g_array_index(outline, LdgPoint, 0), outline->len, true);
}

static void add_outline(LdgBench *bench, cairo_t *cr, const LdgDocument *document, LdgId id)
{
    LdgLocation location;
    const LdgItem *item = ldg_document_locate(document, id, &location);
    if (!item)
        return;
    LdgView view = ldg_bench_get_view(bench, location.layer);
    g_autoptr(GArray) outline = ldg_item_outline(document, item);
    const LdgPoint *places = &g_array_index(outline, LdgPoint, 0);
    LdgVector point = ldg_view_from_point(view, places[0]);
    if (outline->len > 1) {
        ldg_add_outline(cr, view, places, outline->len, true);
        add_shifted_outline(bench, cr, item, outline, view);
    } else if (ldg_area_holds(ldg_pen_area(cr, POINT_RADIUS), point)) {
        cairo_new_sub_path(cr);
        cairo_arc(cr, point.x, point.y, POINT_RADIUS, 0, 2 * G_PI);
    }
}

void ldg_add_item_outlines(LdgBench *bench, cairo_t *cr, LdgIds items)
{
    const LdgDocument *document = ldg_session_get_document(ldg_bench_get_session(bench));
    for (uint32_t i = 0; i < items.count && items.count <= MOST_OUTLINES; i++)
        add_outline(bench, cr, document, items.ids[i]);
}

void ldg_selection_shape_add_outlines(const LdgSelectionShape *shape, LdgBench *bench, cairo_t *cr)
{
    g_autoptr(GArray) in_view = g_array_new(FALSE, FALSE, sizeof(LdgId));
    for (guint i = 0; i < shape->parts->len; i++) {
        const LdgSelectionPart *part = &g_array_index(shape->parts, LdgSelectionPart, i);
        LdgBox shown =
            ldg_box_at(ldg_bench_get_view(bench, part->layer), ldg_pen_area(cr, POINT_RADIUS));
        for (guint j = 0; j < part->ids->len && in_view->len <= MOST_OUTLINES; j++) {
            if (ldg_boxes_meet(shown, g_array_index(part->boxes, LdgBox, j)))
                g_array_append_val(in_view, g_array_index(part->ids, LdgId, j));
        }
    }
    ldg_add_item_outlines(bench, cr, ldg_ids_of(in_view));
}
