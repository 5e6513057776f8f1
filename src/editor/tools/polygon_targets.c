#include "polygon_targets.h"

#include "arrange.h"
#include "handles.h"
#include "item_geometry.h"
#include "plane.h"

static const LdgDocument *document_of(LdgBench *bench)
{
    return ldg_session_get_document(ldg_bench_get_session(bench));
}

/* In any layer, for LDG_NO_INDEX. */
static GArray *keep_polygons(LdgBench *bench, LdgIds items, uint32_t only_layer)
{
    const LdgDocument *document = document_of(bench);
    GArray *polygons = g_array_new(false, false, sizeof(LdgId));
    for (uint32_t i = 0; i < items.count; i++) {
        LdgLocation location;
        const LdgItem *item = ldg_document_locate(document, items.ids[i], &location);
        if (!item || item->type != LDG_ITEM_POLYGON || item->hidden || item->locked)
            continue;
        const LdgDocumentLayer *layer = g_ptr_array_index(document->layers, location.layer);
        if (layer->visible && !layer->locked &&
            (only_layer == LDG_NO_INDEX || only_layer == location.layer))
            g_array_append_val(polygons, item->id);
    }
    return polygons;
}

GArray *ldg_list_selected_polygons(LdgBench *bench)
{
    return keep_polygons(bench, ldg_session_get_selected(ldg_bench_get_session(bench)),
                         LDG_NO_INDEX);
}

GArray *ldg_find_in_view(LdgBench *bench, LdgView view, LdgBox box)
{
    LdgCamera camera = ldg_bench_get_camera(bench);
    LdgView plain = ldg_camera_view(camera);
    LdgPoint low = ldg_place_at(plain, ldg_view_from_point(view, (LdgPoint){box.left, box.top}));
    LdgPoint high =
        ldg_place_at(plain, ldg_view_from_point(view, (LdgPoint){box.right, box.bottom}));
    return ldg_session_find_items(ldg_bench_get_session(bench), camera,
                                  ldg_box_grow(ldg_box_between(low, high), LDG_PIXEL, LDG_PIXEL));
}

GArray *ldg_find_polygons(LdgBench *bench, uint32_t layer, LdgBox box)
{
    g_autoptr(GArray) found = ldg_find_in_view(bench, ldg_bench_get_view(bench, layer), box);
    return keep_polygons(bench, ldg_ids_of(found), layer);
}

const LdgItem *ldg_pick_polygon(LdgBench *bench, LdgVector point)
{
    g_autoptr(GArray) picked =
        ldg_session_pick(ldg_bench_get_session(bench), ldg_bench_get_camera(bench),
                         ldg_bench_get_tick(bench), point);
    g_autoptr(GArray) polygons = keep_polygons(bench, ldg_ids_of(picked), LDG_NO_INDEX);
    return polygons->len ? ldg_view_item(bench, g_array_index(polygons, LdgId, 0), NULL) : NULL;
}

static void toggle_items(LdgSession *session, const GArray *items)
{
    LdgIds old = ldg_session_get_selected(session);
    g_autoptr(GHashTable) toggled = ldg_id_table_new();
    for (guint i = 0; i < items->len; i++)
        g_hash_table_add(toggled, &g_array_index(items, LdgId, i));
    g_autoptr(GArray) selection = g_array_new(false, false, sizeof(LdgId));
    for (uint32_t i = 0; i < old.count; i++)
        if (!g_hash_table_contains(toggled, &old.ids[i]))
            g_array_append_val(selection, old.ids[i]);
    if (!ldg_session_is_selected(session, g_array_index(items, LdgId, 0)))
        g_array_append_vals(selection, items->data, items->len);
    ldg_session_set_selected(session, ldg_ids_of(selection));
}

void ldg_select_polygon_at(LdgBench *bench, LdgVector point, bool toggle)
{
    LdgSession *session = ldg_bench_get_session(bench);
    const LdgItem *item = ldg_pick_polygon(bench, point);
    g_autoptr(GArray) group =
        ldg_document_widen_to_groups(document_of(bench), (LdgIds){item ? &item->id : NULL, !!item});
    if (!toggle)
        ldg_session_set_selected(session, ldg_ids_of(group));
    else if (item)
        toggle_items(session, group);
}

const LdgItem *ldg_view_item(LdgBench *bench, LdgId id, LdgView *view)
{
    LdgLocation location;
    const LdgItem *item = ldg_document_locate(document_of(bench), id, &location);
    if (item && view)
        *view = ldg_bench_get_view(bench, location.layer);
    return item;
}

void ldg_draw_item_outline(LdgBench *bench, cairo_t *cr, LdgId id, bool is_selected)
{
    LdgView view;
    const LdgItem *item = ldg_view_item(bench, id, &view);
    if (!item)
        return;
    g_autoptr(GArray) outline = ldg_item_outline(document_of(bench), item);
    ldg_draw_outline(cr, view, ldg_points_in(outline), outline->len, true,
                     is_selected ? LDG_OUTLINE_PLAIN : LDG_OUTLINE_HOVERED);
}

void ldg_commit_polygons(LdgBench *bench, LdgEdit *edit, GArray *results, const char *name,
                         const char *excuse)
{
    if (!results) {
        ldg_edit_free(edit);
        ldg_bench_announce(bench, excuse);
        return;
    }
    LdgSession *session = ldg_bench_get_session(bench);
    if (ldg_session_commit(session, edit, name))
        ldg_session_set_selected(session, ldg_ids_of(results));
    g_array_unref(results);
}
