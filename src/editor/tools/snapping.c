#include "snapping.h"

#include "fixed.h"
#include "handles.h"
#include "item_geometry.h"
#include "selectable.h"
#include "view_settings.h"

#include <math.h>

#define REACH 7.0 /* on the canvas */
/* Within reach of one place. Where there are more, they are too small on the canvas to aim at. */
#define MOST_ITEMS 256
#define MARK_COLOR 0xff4fa3ffU
#define MARK_SIZE 5.0

static bool is_among(LdgSession *session, LdgIds items, LdgId id)
{
    LdgIds selected = ldg_session_get_selected(session);
    if (items.ids == selected.ids && items.count == selected.count)
        return ldg_session_is_selected(session, id);
    for (uint32_t i = 0; i < items.count; i++) {
        if (items.ids[i] == id)
            return true;
    }
    return false;
}

static void snap_to_items(LdgBench *bench, const LdgSnapRequest *request, const LdgSnapRules *rules,
                          LdgPoint place, LdgSnap *best)
{
    LdgSession *session = ldg_bench_get_session(bench);
    const LdgDocument *document = ldg_session_get_document(session);
    LdgCamera camera = ldg_bench_get_camera(bench);
    LdgVector point = ldg_view_from_point(ldg_bench_get_view(bench, request->layer), place);
    LdgPoint shown = ldg_place_at(ldg_camera_view(camera), point);
    LdgBox near = ldg_box_grow(ldg_box_between(shown, shown), rules->reach, rules->reach);

    g_autoptr(GArray) found = ldg_session_find_shown_items(session, camera, near);
    if (found->len > MOST_ITEMS)
        return;
    for (guint i = 0; i < found->len; i++) {
        LdgId id = g_array_index(found, LdgId, i);
        LdgLocation location;
        const LdgItem *item = ldg_document_locate(document, id, &location);
        if (!item || item->type == LDG_ITEM_CHARACTER || item->type == LDG_ITEM_DECAL ||
            is_among(session, request->ignored, id) ||
            !ldg_layers_move_alike(document, location.layer, request->layer))
            continue;
        g_autoptr(GArray) outline = ldg_item_outline(document, item);
        ldg_snap_to_outline(rules, place, &g_array_index(outline, LdgPoint, 0), outline->len, best);
    }
}

LdgSnap ldg_snap_together(LdgBench *bench, const LdgSnapRequest *request, const LdgPoint *places,
                          size_t count, size_t *chosen)
{
    *chosen = 0;
    if (request->modifiers & GDK_CONTROL_MASK)
        return (LdgSnap){LDG_SNAPPED_NOT, places[0]};

    const LdgViewOptions *options = ldg_view_options();
    LdgSnapRules rules = {
        .grid = options->snap_to_grid ? options->grid_size * LDG_PIXEL : 0,
        .reach = (LdgFixed)lround(REACH * LDG_PIXEL / ldg_bench_get_camera(bench).zoom),
        .to_vertices = options->snap_to_vertices,
        .to_edges = options->snap_to_edges,
        .on_rail = request->on_rail,
        .rail = request->rail,
    };
    LdgSnap best = ldg_snap_to_grid(&rules, places[0]);
    for (size_t i = 0; i < count && (rules.to_vertices || rules.to_edges); i++) {
        LdgSnap snap = {LDG_SNAPPED_NOT, places[i]};
        snap_to_items(bench, request, &rules, places[i], &snap);
        if (ldg_snap_is_better(snap, places[i], best, places[*chosen])) {
            best = snap;
            *chosen = i;
        }
    }
    return best;
}

LdgSnap ldg_snap(LdgBench *bench, LdgPoint place, const LdgPoint *from, GdkModifierType modifiers,
                 LdgIds ignored)
{
    LdgSnapRequest request = {
        .layer = ldg_session_get_layer(ldg_bench_get_session(bench)),
        .modifiers = modifiers,
        .ignored = ignored,
        .on_rail = from && (modifiers & GDK_SHIFT_MASK),
    };
    if (request.on_rail)
        place = ldg_snap_to_angle(*from, place, LDG_ROUND_ANGLE, &request.rail);
    size_t chosen;
    LdgSnap snap = ldg_snap_together(bench, &request, &place, 1, &chosen);
    if (request.on_rail && snap.kind == LDG_SNAPPED_NOT)
        snap.kind = LDG_SNAPPED_TO_ANGLE;
    return snap;
}

void ldg_draw_snap(cairo_t *cr, LdgView view, LdgSnap snap)
{
    LdgVector point = ldg_view_from_point(view, snap.place);
    if (snap.kind == LDG_SNAPPED_NOT || !ldg_area_holds(ldg_pen_area(cr, 2 * MARK_SIZE), point))
        return;
    cairo_save(cr);
    cairo_translate(cr, floor(point.x) + 0.5, floor(point.y) + 0.5);
    cairo_new_path(cr);
    if (snap.kind == LDG_SNAPPED_TO_VERTEX) {
        cairo_arc(cr, 0, 0, MARK_SIZE + 2, 0, 2 * G_PI);
    } else {
        if (snap.kind == LDG_SNAPPED_TO_EDGE)
            cairo_rotate(cr, G_PI_4);
        cairo_move_to(cr, -MARK_SIZE, 0);
        cairo_line_to(cr, MARK_SIZE, 0);
        cairo_move_to(cr, 0, -MARK_SIZE);
        cairo_line_to(cr, 0, MARK_SIZE);
    }
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_SQUARE);
    ldg_pen_stroke_cased(cr, MARK_COLOR, snap.kind > LDG_SNAPPED_TO_GRID ? 2 : 1, 0x0b1220a0U, 1);
    cairo_restore(cr);
}
