#include "grips.h"

#include "handles.h"
#include "item_geometry.h"
#include "polygon_targets.h"

/* On the canvas. */
#define ROUND_GAP 20.0     /* from a sharp corner to its round's grip */
#define SHORTEST_BEND 36.0 /* a straight edge that is shorter has no room for a grip */
#define EDGE_REACH 5.0

/* More handles than this are a blur, and slow to draw. */
#define MOST_DRAWN 4000

typedef struct {
    LdgGrip grip;
    LdgVector point;
} Shown;

/* A round's grip moves with the part of the edges that it takes. That feels the same for a corner
 * of any angle, as the radius would not. */
static double reach_of(LdgRounding rounding)
{
    return rounding.room * rounding.radius / rounding.largest;
}

LdgFixed ldg_grip_radius(LdgRounding start, LdgPair shift)
{
    double share = (reach_of(start) + ldg_pair_dot(shift, start.inward)) / start.room;
    return ldg_nearest_fixed(start.largest * fmax(0, fmin(1, share)));
}

static void show(GArray *shown, LdgGripType type, LdgVertexId vertex, LdgPoint place,
                 LdgVector point)
{
    Shown one = {{type, vertex, place}, point};
    g_array_append_val(shown, one);
}

static void show_round(GArray *shown, const LdgItem *item, uint32_t index, LdgView view)
{
    LdgRounding rounding = ldg_vertex_rounding(item, index);
    if (rounding.largest == 0)
        return;
    LdgPoint place = ldg_vertex_place(item, index);
    LdgVector point = ldg_view_from_point(view, place);
    double distance = ROUND_GAP + reach_of(rounding) / LDG_PIXEL * view.scale;
    show(shown, LDG_GRIP_ROUND, (LdgVertexId){item->id, index}, place,
         (LdgVector){point.x + rounding.inward.x * distance,
                     point.y + rounding.inward.y * distance});
}

/* `corners` is the set of vertices to offer for rounding. */
static void show_polygon(GArray *shown, const LdgItem *item, LdgView view, const GArray *corners)
{
    const LdgPolygonItem *polygon = item->polygon;
    for (uint32_t i = 0; i < polygon->point_count; i++) {
        LdgVertexId vertex = {item->id, i};
        LdgPoint place = ldg_vertex_place(item, i), middle = ldg_edge_place(item, i, 0.5);
        if (2 * ldg_point_distance(place, middle) / LDG_PIXEL * view.scale >= SHORTEST_BEND)
            show(shown, LDG_GRIP_BEND, vertex, middle, ldg_view_from_point(view, middle));
        if (ldg_vertices_have(corners, vertex))
            show_round(shown, item, i, view);
        show(shown, LDG_GRIP_VERTEX, vertex, place, ldg_view_from_point(view, place));
    }
}

/* The LdgIds of the selected polygons that may have a grip on the canvas. */
static GArray *list_in_view(LdgBench *bench)
{
    const LdgDocument *document = ldg_session_get_document(ldg_bench_get_session(bench));
    LdgVector size = ldg_bench_get_camera(bench).size;
    GArray *polygons = ldg_list_selected_polygons(bench);
    guint kept = 0;
    for (guint i = 0; i < polygons->len && kept < MOST_DRAWN / 4; i++) {
        LdgView view;
        const LdgItem *item = ldg_view_item(bench, g_array_index(polygons, LdgId, i), &view);
        LdgBox canvas =
            ldg_box_between(ldg_place_at(view, (LdgVector){0, 0}), ldg_place_at(view, size));
        if (ldg_boxes_meet(ldg_item_bounds(document, item), canvas))
            g_array_index(polygons, LdgId, kept++) = item->id;
    }
    return g_array_set_size(polygons, kept);
}

static GArray *list_shown(LdgBench *bench, const GArray *polygons, const GArray *chosen)
{
    const LdgDocument *document = ldg_session_get_document(ldg_bench_get_session(bench));
    g_autoptr(GArray) present = g_array_copy((GArray *)chosen);
    ldg_vertices_prune(present, document);
    g_autoptr(GArray) corners = ldg_vertices_dup_without_joints(present, document);
    GArray *shown = g_array_new(false, false, sizeof(Shown));
    for (guint i = 0; i < polygons->len; i++) {
        LdgView view;
        const LdgItem *item = ldg_view_item(bench, g_array_index(polygons, LdgId, i), &view);
        show_polygon(shown, item, view, corners);
    }
    return shown;
}

/* ---- Finding ---- */

static LdgGrip find_edge(LdgBench *bench, const GArray *polygons, LdgVector point)
{
    LdgGrip found = {0};
    double least = EDGE_REACH;
    for (guint i = 0; i < polygons->len; i++) {
        LdgView view;
        const LdgItem *item = ldg_view_item(bench, g_array_index(polygons, LdgId, i), &view);
        LdgEdgeSpot spot = ldg_polygon_nearest_spot(item, ldg_place_at(view, point));
        double distance = spot.distance / LDG_PIXEL * view.scale;
        if (distance <= least) {
            least = distance;
            found = (LdgGrip){LDG_GRIP_EDGE, {item->id, spot.index}, spot.place};
        }
    }
    return found;
}

LdgGrip ldg_find_grip(LdgBench *bench, const GArray *chosen, LdgVector point)
{
    g_autoptr(GArray) polygons = list_in_view(bench);
    g_autoptr(GArray) shown = list_shown(bench, polygons, chosen);
    LdgGrip found = {0};
    double least = HUGE_VAL;
    for (guint i = 0; i < shown->len; i++) {
        Shown one = g_array_index(shown, Shown, i);
        double distance = hypot(one.point.x - point.x, one.point.y - point.y);
        if (ldg_hits_handle(one.point, point) &&
            (one.grip.type == found.type ? distance <= least : one.grip.type > found.type)) {
            found = one.grip;
            least = distance;
        }
    }
    return found.type ? found : find_edge(bench, polygons, point);
}

/* ---- Drawing ---- */

/* The edges that a round has cut short lead on to its vertex. */
static void draw_corners(LdgBench *bench, cairo_t *cr, LdgId id)
{
    LdgView view;
    const LdgItem *item = ldg_view_item(bench, id, &view);
    if (!item->polygon->rounds)
        return;
    LdgPolygonItem sharp = *item->polygon;
    sharp.rounds = NULL;
    g_autoptr(GArray) outline = ldg_polygon_outline(&sharp);
    for (guint i = 0; i < outline->len; i++)
        ldg_points_in(outline)[i] = ldg_item_to_world(item, ldg_points_in(outline)[i]);
    ldg_draw_outline(cr, view, ldg_points_in(outline), outline->len, true, LDG_OUTLINE_GUIDE);
}

static void draw_edge(LdgBench *bench, cairo_t *cr, LdgVertexId edge)
{
    LdgView view;
    const LdgItem *item = ldg_view_item(bench, edge.item, &view);
    if (!item || item->type != LDG_ITEM_POLYGON)
        return;
    LdgPoint places[25];
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
        places[i] = ldg_edge_place(item, edge.index, (double)i / (G_N_ELEMENTS(places) - 1));
    cairo_new_path(cr);
    ldg_add_outline(cr, view, places, G_N_ELEMENTS(places), false);
    ldg_pen_stroke_cased(cr, LDG_ACCENT, 2, 0xffffffffU, 1);
}

/* Smaller than a vertex, which matters more. */
static void draw_dot(cairo_t *cr, LdgVector point)
{
    cairo_new_path(cr);
    cairo_arc(cr, floor(point.x) + 0.5, floor(point.y) + 0.5, 3, 0, 2 * G_PI);
    ldg_pen_set_color(cr, LDG_ACCENT);
    cairo_fill_preserve(cr);
    ldg_pen_set_color(cr, 0xffffffffU);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
}

static void draw_shown(cairo_t *cr, Shown one, const GArray *chosen, LdgGrip hovered)
{
    bool is_hovered = one.grip.type == hovered.type &&
                      one.grip.vertex.item == hovered.vertex.item &&
                      one.grip.vertex.index == hovered.vertex.index;
    LdgHandleState state = is_hovered ? LDG_HANDLE_HOVERED : LDG_HANDLE_PLAIN;
    if (one.grip.type == LDG_GRIP_VERTEX)
        ldg_draw_square_handle(cr, one.point,
                               ldg_vertices_have(chosen, one.grip.vertex) ? LDG_HANDLE_SELECTED
                                                                          : state);
    else if (one.grip.type == LDG_GRIP_ROUND || is_hovered)
        ldg_draw_round_handle(cr, one.point, state);
    else
        draw_dot(cr, one.point);
}

void ldg_draw_grips(LdgBench *bench, cairo_t *cr, const GArray *chosen, LdgGrip hovered)
{
    g_autoptr(GArray) polygons = list_in_view(bench);
    for (guint i = 0; i < polygons->len; i++) {
        draw_corners(bench, cr, g_array_index(polygons, LdgId, i));
        ldg_draw_item_outline(bench, cr, g_array_index(polygons, LdgId, i), true);
    }
    if (hovered.type == LDG_GRIP_EDGE)
        draw_edge(bench, cr, hovered.vertex);
    g_autoptr(GArray) shown = list_shown(bench, polygons, chosen);
    LdgArea area = ldg_pen_area(cr, LDG_HANDLE_REACH);
    for (guint i = 0, drawn = 0; i < shown->len && drawn < MOST_DRAWN; i++) {
        Shown one = g_array_index(shown, Shown, i);
        if (ldg_area_holds(area, one.point)) {
            draw_shown(cr, one, chosen, hovered);
            drawn++;
        }
    }
}
