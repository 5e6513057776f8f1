#include "vertices.h"

#include "item_geometry.h"
#include "knots.h"

/* Places this near are one, but for the rounding of transforms. */
#define SAME_PLACE 10

/* ---- Sets ---- */

static LdgVertexId vertex_at(const GArray *vertices, guint at)
{
    return g_array_index(vertices, LdgVertexId, at);
}

/* The place of the first that is not before `vertex`. */
static guint seek(const GArray *vertices, LdgVertexId vertex)
{
    guint low = 0, high = vertices->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        LdgVertexId other = vertex_at(vertices, middle);
        if (other.item == vertex.item ? other.index < vertex.index : other.item < vertex.item)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

GArray *ldg_vertices_new(void)
{
    return g_array_new(false, false, sizeof(LdgVertexId));
}

bool ldg_vertices_have(const GArray *vertices, LdgVertexId vertex)
{
    guint at = seek(vertices, vertex);
    return at < vertices->len && vertex_at(vertices, at).item == vertex.item &&
           vertex_at(vertices, at).index == vertex.index;
}

void ldg_vertices_include(GArray *vertices, LdgVertexId vertex)
{
    if (!ldg_vertices_have(vertices, vertex))
        g_array_insert_val(vertices, seek(vertices, vertex), vertex);
}

void ldg_vertices_exclude(GArray *vertices, LdgVertexId vertex)
{
    if (ldg_vertices_have(vertices, vertex))
        g_array_remove_index(vertices, seek(vertices, vertex));
}

static uint32_t count_vertices(const LdgItem *item)
{
    return item && item->type == LDG_ITEM_POLYGON ? item->polygon->point_count : 0;
}

void ldg_vertices_include_within(GArray *vertices, const LdgItem *item, LdgBox box)
{
    for (uint32_t i = 0; i < count_vertices(item); i++) {
        LdgPoint place = ldg_vertex_place(item, i);
        if (ldg_box_contains(box, ldg_box_between(place, place)))
            ldg_vertices_include(vertices, (LdgVertexId){item->id, i});
    }
}

void ldg_vertices_prune(GArray *vertices, const LdgDocument *document)
{
    guint kept = 0;
    for (guint i = 0; i < vertices->len; i++) {
        LdgVertexId vertex = vertex_at(vertices, i);
        if (vertex.index < count_vertices(ldg_document_locate(document, vertex.item, NULL)))
            g_array_index(vertices, LdgVertexId, kept++) = vertex;
    }
    g_array_set_size(vertices, kept);
}

static LdgPoint cell_of(LdgPoint place, int right, int down)
{
    return (LdgPoint){(LdgFixed)ldg_div_floor(place.x, SAME_PLACE) + right,
                      (LdgFixed)ldg_div_floor(place.y, SAME_PLACE) + down};
}

static LdgPoint place_of(const LdgDocument *document, LdgVertexId vertex)
{
    return ldg_vertex_place(ldg_document_locate(document, vertex.item, NULL), vertex.index);
}

/* From a cell to how many of the vertices are in it or next to it. */
static GHashTable *count_by_cell(const GArray *vertices, const LdgDocument *document)
{
    GHashTable *cells = g_hash_table_new_full(ldg_point_hash, ldg_point_matches, g_free, NULL);
    for (guint i = 0; i < vertices->len; i++) {
        LdgPoint place = place_of(document, vertex_at(vertices, i));
        for (int near = 0; near < 9; near++) {
            LdgPoint cell = cell_of(place, near % 3 - 1, near / 3 - 1);
            guint count = GPOINTER_TO_UINT(g_hash_table_lookup(cells, &cell));
            g_hash_table_insert(cells, g_memdup2(&cell, sizeof cell), GUINT_TO_POINTER(count + 1));
        }
    }
    return cells;
}

static guint count_at(GHashTable *cells, LdgPoint place)
{
    LdgPoint cell = cell_of(place, 0, 0);
    return GPOINTER_TO_UINT(g_hash_table_lookup(cells, &cell));
}

void ldg_vertices_include_twins(GArray *vertices, const LdgDocument *document, LdgIds items)
{
    g_autoptr(GHashTable) cells = count_by_cell(vertices, document);
    for (uint32_t i = 0; i < items.count; i++) {
        const LdgItem *item = ldg_document_locate(document, items.ids[i], NULL);
        for (uint32_t index = 0; index < count_vertices(item); index++)
            if (count_at(cells, ldg_vertex_place(item, index)) > 0)
                ldg_vertices_include(vertices, (LdgVertexId){item->id, index});
    }
}

GArray *ldg_vertices_dup_without_joints(const GArray *vertices, const LdgDocument *document)
{
    g_autoptr(GHashTable) cells = count_by_cell(vertices, document);
    GArray *alone = ldg_vertices_new();
    for (guint i = 0; i < vertices->len; i++)
        if (count_at(cells, place_of(document, vertex_at(vertices, i))) == 1)
            ldg_vertices_include(alone, vertex_at(vertices, i));
    return alone;
}

GArray *ldg_vertices_list_items(const GArray *vertices)
{
    GArray *items = g_array_new(false, false, sizeof(LdgId));
    for (guint i = 0; i < vertices->len; i++) {
        LdgId item = vertex_at(vertices, i).item;
        if (i == 0 || item != vertex_at(vertices, i - 1).item)
            g_array_append_val(items, item);
    }
    return items;
}

/* ---- Measuring ---- */

static LdgKnot world_knot(const LdgItem *item, uint32_t index)
{
    return ldg_knot_to_world(item, ldg_polygon_knot(item->polygon, index));
}

LdgPoint ldg_vertex_place(const LdgItem *item, uint32_t index)
{
    return ldg_item_to_world(item, item->polygon->points[index % item->polygon->point_count]);
}

LdgVertexId ldg_vertex_after(const LdgItem *item, LdgVertexId vertex)
{
    return (LdgVertexId){vertex.item, (vertex.index + 1) % item->polygon->point_count};
}

static LdgPair unit(LdgPair way)
{
    double length = hypot(way.x, way.y);
    return length > 0 ? (LdgPair){way.x / length, way.y / length} : (LdgPair){0, 1};
}

LdgRounding ldg_vertex_rounding(const LdgItem *item, uint32_t index)
{
    LdgKnot before = world_knot(item, index + item->polygon->point_count - 1);
    LdgKnot corner = world_knot(item, index), after = world_knot(item, index + 1);
    LdgPair back = unit(ldg_edge_heading(corner.point, before.point, before.bend));
    LdgPair on = unit(ldg_edge_heading(corner.point, after.point, corner.bend));
    LdgFixed largest = ldg_nearest_fixed(ceil(ldg_knot_largest_round(before, corner, after)));
    return (LdgRounding){unit((LdgPair){back.x + on.x, back.y + on.y}),
                         ldg_min(corner.round, largest), largest,
                         ldg_knot_room(before, corner, after)};
}

LdgPoint ldg_edge_place(const LdgItem *item, uint32_t index, double along)
{
    return ldg_knot_between(world_knot(item, index), world_knot(item, index + 1), along).point;
}

/* The best of some even steps, again and again around the last. */
static double nearest_on_curve(LdgKnot from, LdgKnot to, LdgPoint place)
{
    double best = 0.5, least = HUGE_VAL;
    for (int pass = 0; pass < 9; pass++) {
        double middle = best, stride = pow(0.125, pass) / 16;
        for (int step = -8; step <= 8; step++) {
            double along = fmax(0, fmin(1, middle + step * stride));
            double distance = ldg_point_distance(ldg_knot_between(from, to, along).point, place);
            if (distance < least) {
                least = distance;
                best = along;
            }
        }
    }
    return best;
}

LdgEdgeSpot ldg_polygon_nearest_spot(const LdgItem *item, LdgPoint place)
{
    LdgEdgeSpot nearest = {.distance = HUGE_VAL};
    LdgKnot to = world_knot(item, 0);
    for (uint32_t i = 0; i < item->polygon->point_count; i++) {
        LdgKnot from = to;
        to = world_knot(item, i + 1);
        double along = ldg_knot_is_bent(from) ? nearest_on_curve(from, to, place)
                                              : ldg_segment_share(from.point, to.point, place);
        LdgPoint spot = ldg_knot_between(from, to, along).point;
        if (ldg_point_distance(spot, place) < nearest.distance)
            nearest = (LdgEdgeSpot){i, along, spot, ldg_point_distance(spot, place)};
    }
    return nearest;
}

/* ---- Changing ---- */

void ldg_vertices_move(LdgEdit *edit, const GArray *vertices, LdgPoint shift)
{
    for (guint i = 0; (shift.x || shift.y) && i < vertices->len; i++) {
        LdgVertexId vertex = vertex_at(vertices, i);
        LdgItem *item = ldg_edit_item(edit, vertex.item);
        item->polygon->points[vertex.index] =
            ldg_item_from_world(item, ldg_point_plus(ldg_vertex_place(item, vertex.index), shift));
    }
}

static void split_edge(LdgPolygonItem *polygon, uint32_t index, double along)
{
    g_autoptr(GArray) knots = ldg_polygon_list_knots(polygon);
    ldg_knots_split_edge(knots, index, along);
    ldg_polygon_set_knots(polygon, knots);
}

GArray *ldg_vertices_insert(LdgEdit *edit, LdgIds items, LdgPoint place)
{
    GArray *added = ldg_vertices_new();
    for (uint32_t i = 0; i < items.count; i++) {
        const LdgItem *item = ldg_document_locate(ldg_edit_peek(edit), items.ids[i], NULL);
        if (count_vertices(item) == 0)
            continue;
        LdgEdgeSpot spot = ldg_polygon_nearest_spot(item, place);
        LdgPoint end = ldg_vertex_place(item, spot.index + (spot.along > 0.5));
        if (spot.distance > SAME_PLACE || ldg_point_distance(end, place) <= SAME_PLACE)
            continue;
        split_edge(ldg_edit_item(edit, items.ids[i])->polygon, spot.index, spot.along);
        ldg_vertices_include(added, (LdgVertexId){items.ids[i], spot.index + 1});
    }
    return added;
}

static bool delete_from(LdgEdit *edit, LdgId id, const GArray *vertices)
{
    const LdgPolygonItem *polygon = ldg_document_locate(ldg_edit_peek(edit), id, NULL)->polygon;
    g_autoptr(GArray) kept = g_array_new(false, false, sizeof(LdgKnot));
    for (uint32_t i = 0; i < polygon->point_count; i++) {
        LdgKnot knot = ldg_polygon_knot(polygon, i);
        if (ldg_vertices_have(vertices, (LdgVertexId){id, (i + 1) % polygon->point_count}))
            knot.bend = (LdgPoint){0, 0};
        if (!ldg_vertices_have(vertices, (LdgVertexId){id, i}))
            g_array_append_val(kept, knot);
    }
    if (kept->len >= 3)
        ldg_polygon_set_knots(ldg_edit_item(edit, id)->polygon, kept);
    return kept->len >= 3;
}

bool ldg_vertices_delete(LdgEdit *edit, const GArray *vertices)
{
    g_autoptr(GArray) items = ldg_vertices_list_items(vertices);
    bool all = true;
    for (guint i = 0; i < items->len; i++)
        all &= delete_from(edit, g_array_index(items, LdgId, i), vertices);
    return all;
}

void ldg_vertices_round(LdgEdit *edit, const GArray *vertices, LdgFixed radius)
{
    for (guint i = 0; i < vertices->len;) {
        LdgItem *item = ldg_edit_item(edit, vertex_at(vertices, i).item);
        LdgFixed own = ldg_knot_from_world(item, (LdgKnot){.round = radius}).round;
        g_autoptr(GArray) knots = ldg_polygon_list_knots(item->polygon);
        for (; i < vertices->len && vertex_at(vertices, i).item == item->id; i++)
            ldg_knots_in(knots)[vertex_at(vertices, i).index].round = own;
        ldg_polygon_set_knots(item->polygon, knots);
    }
}

void ldg_edge_bend(LdgEdit *edit, LdgVertexId edge, LdgPoint bend)
{
    LdgItem *item = ldg_edit_item(edit, edge.item);
    LdgKnot bent = {.point = ldg_vertex_place(item, edge.index), .bend = bend};
    g_autoptr(GArray) knots = ldg_polygon_list_knots(item->polygon);
    ldg_knots_in(knots)[edge.index].bend = ldg_knot_from_world(item, bent).bend;
    ldg_polygon_set_knots(item->polygon, knots);
}

void ldg_edge_bend_with_twins(LdgEdit *edit, LdgVertexId edge, LdgPoint bend, LdgIds items)
{
    const LdgItem *item = ldg_document_locate(ldg_edit_peek(edit), edge.item, NULL);
    g_autoptr(GArray) ends = ldg_vertices_new();
    ldg_vertices_include(ends, edge);
    ldg_vertices_include(ends, ldg_vertex_after(item, edge));
    ldg_vertices_include_twins(ends, ldg_edit_peek(edit), items);
    for (guint i = 0; i < ends->len; i++) {
        LdgVertexId end = vertex_at(ends, i);
        item = ldg_document_locate(ldg_edit_peek(edit), end.item, NULL);
        if (ldg_vertices_have(ends, ldg_vertex_after(item, end)))
            ldg_edge_bend(edit, end, bend);
    }
}

void ldg_polygons_straighten(LdgEdit *edit, LdgIds items)
{
    for (uint32_t i = 0; i < items.count; i++) {
        const LdgItem *item = ldg_document_locate(ldg_edit_peek(edit), items.ids[i], NULL);
        if (count_vertices(item) == 0 || (!item->polygon->rounds && !item->polygon->bends))
            continue;
        LdgPolygonItem *polygon = ldg_edit_item(edit, items.ids[i])->polygon;
        g_clear_pointer(&polygon->rounds, g_free);
        g_clear_pointer(&polygon->bends, g_free);
    }
}
