/* Selects, moves, inserts, deletes and curves the vertices of the selected polygons. */
#include "grips.h"
#include "handles.h"
#include "knots.h"
#include "messages.h"
#include "option_row.h"
#include "polygon_targets.h"
#include "selection_commands.h"
#include "snapping.h"

typedef struct {
    LdgBench *bench;
    LdgSession *session;
    GArray *chosen; /* a set of vertices */
    LdgGrip grip;   /* under the pointer, or in hand. None in hand is a rubber band */
    LdgId hovered;  /* a polygon that a click would select, or 0 */
    LdgPointer pressed, pointer;
    bool is_held;

    /* Of the drag. */
    bool inserts;    /* it began by adding the vertices that it moves */
    GArray *sharers; /* LdgIds: the polygons that may have a vertex in the same places */
    LdgRounding rounding;
    LdgSnap snap;
    char *measure;
} Tool;

static void *create(LdgBench *bench)
{
    Tool tool = {bench, ldg_bench_get_session(bench), .chosen = ldg_vertices_new()};
    return g_memdup2(&tool, sizeof tool);
}

static void end_drag(Tool *self)
{
    self->is_held = self->inserts = false;
    self->grip = (LdgGrip){0};
    self->snap = (LdgSnap){0};
    g_clear_pointer(&self->sharers, g_array_unref);
    g_clear_pointer(&self->measure, g_free);
}

static void free_tool(void *tool)
{
    Tool *self = tool;
    end_drag(self);
    g_array_unref(self->chosen);
    g_free(self);
}

static const char *describe(void *tool)
{
    static const char *const hints[] = {
        [LDG_GRIP_NONE] = N_("Click a polygon or a vertex, or drag around vertices · Shift: add to "
                             "the selection"),
        [LDG_GRIP_EDGE] = N_("Drag to move the edge · Double-click to insert a vertex · Alt: part "
                             "from neighbours"),
        [LDG_GRIP_BEND] = N_("Drag to bend the edge · Shift: evenly · Double-click to straighten "
                             "it, or to insert a vertex"),
        [LDG_GRIP_ROUND] =
            N_("Drag to round the selected corners · Double-click to make them sharp"),
        [LDG_GRIP_VERTEX] = N_("Drag to move · Shift: round angles · Alt: part from neighbours · "
                               "Ctrl: no snapping · Delete removes"),
    };
    return hints[((Tool *)tool)->grip.type];
}

static GtkWidget *create_options(void *tool G_GNUC_UNUSED)
{
    GtkBox *row = ldg_option_row_new();
    ldg_option_add_button(row, _("Merge"), _("Make one of the selected polygons that touch"),
                          "win.merge");
    ldg_option_add_button(row, _("Carve"),
                          _("Cut the front polygon out of the other selected ones"), "win.carve");
    ldg_option_add_button(row, _("Straighten"), _("Take all curves from the selected polygons"),
                          "win.straighten");
    return GTK_WIDGET(row);
}

static LdgView active_view(const Tool *self)
{
    return ldg_bench_get_view(self->bench, ldg_session_get_layer(self->session));
}

/* It stays on its place in the world while the canvas scrolls. */
static LdgVector band_start(const Tool *self)
{
    return ldg_view_from_point(active_view(self), self->pressed.place);
}

/* ---- The selection ---- */

/* Undo, the commands and the panels may have changed the level or the selection. */
static void prune(Tool *self)
{
    ldg_vertices_prune(self->chosen, ldg_session_get_document(self->session));
    g_autoptr(GArray) polygons = ldg_list_selected_polygons(self->bench);
    g_autoptr(GHashTable) editable = ldg_id_table_new();
    for (guint i = 0; self->chosen->len > 0 && i < polygons->len; i++)
        g_hash_table_add(editable, &g_array_index(polygons, LdgId, i));
    for (guint i = self->chosen->len; i-- > 0;)
        if (!g_hash_table_contains(editable, &g_array_index(self->chosen, LdgVertexId, i).item))
            g_array_remove_index(self->chosen, i);
}

/* The LdgIds of the polygons that may share a place of one, itself included. */
static GArray *find_sharers(Tool *self, LdgId id, LdgBox box)
{
    LdgLocation location;
    ldg_document_locate(ldg_session_get_document(self->session), id, &location);
    GArray *sharers = ldg_find_polygons(self->bench, location.layer, box);
    return g_array_append_val(sharers, id); /* a round's vertex may lie outside its bounds */
}

static GArray *find_neighbours(Tool *self)
{
    GArray *neighbours = g_array_new(false, false, sizeof(LdgId));
    LdgBox box = LDG_EMPTY_BOX;
    for (guint i = 0; i < self->chosen->len; i++) {
        const LdgVertexId *vertex = &g_array_index(self->chosen, LdgVertexId, i);
        LdgPoint place =
            ldg_vertex_place(ldg_view_item(self->bench, vertex->item, NULL), vertex->index);
        box = ldg_box_union(box, ldg_box_between(place, place));
        if (i + 1 < self->chosen->len && vertex[1].item == vertex->item)
            continue;
        g_autoptr(GArray) sharers = find_sharers(self, vertex->item, box);
        g_array_append_vals(neighbours, sharers->data, sharers->len);
        box = LDG_EMPTY_BOX;
    }
    return neighbours;
}

/* The set of what is in hand: a vertex or the ends of an edge. */
static GArray *list_gripped(Tool *self)
{
    LdgVertexId vertex = self->grip.vertex;
    GArray *gripped = ldg_vertices_new();
    ldg_vertices_include(gripped, vertex);
    if (self->grip.type != LDG_GRIP_VERTEX) {
        const LdgItem *item = ldg_view_item(self->bench, vertex.item, NULL);
        ldg_vertices_include(gripped, ldg_vertex_after(item, vertex));
    }
    g_autoptr(GArray) polygons = ldg_list_selected_polygons(self->bench);
    if (!(self->pressed.modifiers & GDK_ALT_MASK))
        ldg_vertices_include_twins(gripped, ldg_session_get_document(self->session),
                                   ldg_ids_of(polygons));
    return gripped;
}

/* A drag takes along the selection that it starts on, where a click narrows it or toggles. */
static void choose_gripped(Tool *self, bool is_click)
{
    g_autoptr(GArray) gripped = list_gripped(self);
    bool adds = self->pressed.modifiers & GDK_SHIFT_MASK, had = true;
    for (guint i = 0; i < gripped->len; i++)
        had &= ldg_vertices_have(self->chosen, g_array_index(gripped, LdgVertexId, i));
    bool parts = self->pressed.modifiers & GDK_ALT_MASK;
    if (!adds && (is_click || !had || parts))
        g_array_set_size(self->chosen, 0);
    for (guint i = 0; i < gripped->len; i++)
        (adds && is_click && had ? ldg_vertices_exclude : ldg_vertices_include)(
            self->chosen, g_array_index(gripped, LdgVertexId, i));
}

/* With no polygon selected, it takes from those of the active layer, and selects them. */
static void choose_in_band(Tool *self)
{
    g_autoptr(GArray) selected = ldg_list_selected_polygons(self->bench);
    g_autoptr(GArray) polygons =
        selected->len
            ? g_array_ref(selected)
            : ldg_find_polygons(self->bench, ldg_session_get_layer(self->session),
                                ldg_box_between(self->pressed.place, self->pointer.place));
    if (!(self->pointer.modifiers & GDK_SHIFT_MASK))
        g_array_set_size(self->chosen, 0);
    for (guint i = 0; i < polygons->len; i++) {
        LdgView view;
        const LdgItem *item = ldg_view_item(self->bench, g_array_index(polygons, LdgId, i), &view);
        LdgBox band = ldg_box_between(ldg_place_at(view, band_start(self)),
                                      ldg_place_at(view, self->pointer.point));
        ldg_vertices_include_within(self->chosen, item, band);
    }
    g_autoptr(GArray) owners = ldg_vertices_list_items(self->chosen);
    if (selected->len == 0)
        ldg_session_set_selected(self->session, ldg_ids_of(owners));
}

static void choose_all(Tool *self, const GArray *polygons)
{
    const LdgBox world = {INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX};
    for (guint i = 0; i < polygons->len; i++)
        ldg_vertices_include_within(
            self->chosen, ldg_view_item(self->bench, g_array_index(polygons, LdgId, i), NULL),
            world);
}

/* ---- Dragging ---- */

static void set_measure(Tool *self, char *measure)
{
    g_free(self->measure);
    self->measure = measure;
}

static LdgPair dragged_by(const Tool *self)
{
    return ldg_pair_between(self->pressed.place, self->pointer.place);
}

/* Adds the vertex of a double click, also to the neighbours that share the edge. */
static void insert(Tool *self, LdgEdit *edit)
{
    g_array_unref(self->chosen);
    self->chosen = ldg_vertices_insert(edit, ldg_ids_of(self->sharers), self->grip.place);
}

static void move(Tool *self, LdgEdit *edit)
{
    if (self->inserts)
        insert(self, edit);
    g_autoptr(GArray) moved = g_array_copy(self->chosen);
    if (!(self->pointer.modifiers & GDK_ALT_MASK))
        ldg_vertices_include_twins(moved, ldg_edit_peek(edit), ldg_ids_of(self->sharers));
    g_autoptr(GArray) owners = ldg_vertices_list_items(moved);

    const LdgItem *item = ldg_document_locate(ldg_edit_peek(edit), self->grip.vertex.item, NULL);
    LdgPoint from =
        self->inserts ? self->grip.place : ldg_vertex_place(item, self->grip.vertex.index);
    self->snap = ldg_snap(self->bench, ldg_point_along(from, dragged_by(self), 1), &from,
                          self->pointer.modifiers, ldg_ids_of(owners));
    ldg_vertices_move(edit, moved, ldg_point_minus(self->snap.place, from));
    set_measure(self, g_strdup_printf("%.10g, %.10g", ldg_label_number(self->snap.place.x),
                                      ldg_label_number(self->snap.place.y)));
}

static void bend_by(Tool *self, LdgEdit *edit, LdgPoint pull)
{
    LdgVertexId edge = self->grip.vertex;
    LdgPoint end = ldg_vertex_place(ldg_view_item(self->bench, edge.item, NULL), edge.index);
    g_autoptr(GArray) sharers = find_sharers(self, edge.item, ldg_box_between(end, end));
    if (self->pointer.modifiers & GDK_ALT_MASK)
        ldg_edge_bend(edit, edge, pull);
    else
        ldg_edge_bend_with_twins(edit, edge, pull, ldg_ids_of(sharers));
}

static void bend(Tool *self, LdgEdit *edit)
{
    LdgVertexId edge = self->grip.vertex;
    const LdgItem *item = ldg_document_locate(ldg_edit_peek(edit), edge.item, NULL);
    LdgPoint from = ldg_vertex_place(item, edge.index);
    LdgPair chord = ldg_pair_between(from, ldg_vertex_place(item, edge.index + 1));
    LdgPair pull = ldg_pair_between(ldg_point_along(from, chord, 0.5),
                                    ldg_point_along(self->grip.place, dragged_by(self), 1));
    if (self->pointer.modifiers & GDK_SHIFT_MASK) {
        double aside = ldg_pair_dot(pull, chord) / fmax(ldg_pair_dot(chord, chord), 1);
        pull = (LdgPair){pull.x - chord.x * aside, pull.y - chord.y * aside};
    }
    double shown = hypot(pull.x, pull.y) / LDG_PIXEL * ldg_bench_get_camera(self->bench).zoom;
    if (shown < 4 && !(self->pointer.modifiers & GDK_CONTROL_MASK))
        pull = (LdgPair){0, 0};
    bend_by(self, edit, (LdgPoint){ldg_whole_pixels(pull.x), ldg_whole_pixels(pull.y)});
}

static void round_corners(Tool *self, LdgEdit *edit)
{
    LdgFixed radius = ldg_whole_pixels(ldg_grip_radius(self->rounding, dragged_by(self)));
    g_autoptr(GArray) corners = ldg_vertices_dup_without_joints(self->chosen, ldg_edit_peek(edit));
    ldg_vertices_round(edit, corners, radius);
    set_measure(self, g_strdup_printf(_("Radius %.10g px"), ldg_label_number(radius)));
}

static const char *name_drag(const Tool *self)
{
    return self->inserts                       ? _("Insert Vertex")
           : self->grip.type == LDG_GRIP_BEND  ? _("Bend Edge")
           : self->grip.type == LDG_GRIP_ROUND ? _("Round Corners")
                                               : _("Move Vertices");
}

/* ---- The pointer ---- */

static void hover(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    prune(self);
    self->grip = pointer ? ldg_find_grip(self->bench, self->chosen, pointer->point) : (LdgGrip){0};
    const LdgItem *item =
        pointer && !self->grip.type ? ldg_pick_polygon(self->bench, pointer->point) : NULL;
    self->hovered = item && !ldg_session_is_selected(self->session, item->id) ? item->id : 0;
}

static void double_click(Tool *self, const LdgItem *item)
{
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    if (self->grip.type == LDG_GRIP_ROUND) {
        ldg_vertices_round(edit, self->chosen, 0);
        ldg_session_commit(self->session, edit, _("Sharpen Corners"));
        end_drag(self);
    } else if (self->grip.type == LDG_GRIP_BEND &&
               ldg_knot_is_bent(ldg_polygon_knot(item->polygon, self->grip.vertex.index))) {
        bend_by(self, edit, (LdgPoint){0, 0});
        ldg_session_commit(self->session, edit, _("Straighten Edge"));
        end_drag(self);
    } else {
        self->inserts = true;
        self->grip.type = LDG_GRIP_VERTEX;
        self->sharers =
            find_sharers(self, item->id, ldg_box_between(self->grip.place, self->grip.place));
        insert(self, edit);
        ldg_session_preview(self->session, edit);
    }
}

static void press(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    hover(self, pointer);
    self->pressed = self->pointer = *pointer;
    self->is_held = true;
    self->hovered = 0;
    if (!self->grip.type)
        return;
    const LdgItem *item = ldg_view_item(self->bench, self->grip.vertex.item, NULL);
    self->rounding = ldg_vertex_rounding(item, self->grip.vertex.index);
    if (pointer->clicks == 2 && self->grip.type != LDG_GRIP_VERTEX)
        double_click(self, item);
}

static void drag(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    self->pointer = *pointer;
    if (!self->grip.type || !pointer->has_moved)
        return;
    bool moves = self->grip.type == LDG_GRIP_VERTEX || self->grip.type == LDG_GRIP_EDGE;
    if (moves && !self->sharers) {
        choose_gripped(self, false);
        self->sharers = find_neighbours(self);
    }
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    (moves ? move : self->grip.type == LDG_GRIP_BEND ? bend : round_corners)(self, edit);
    ldg_session_preview(self->session, edit);
}

static void click(Tool *self)
{
    bool adds = self->pressed.modifiers & GDK_SHIFT_MASK;
    if (self->grip.type == LDG_GRIP_ROUND)
        return;
    if (self->grip.type) {
        choose_gripped(self, true);
        return;
    }
    /* A click beside a vertex drops the vertices, and keeps the polygons to try again. */
    const LdgItem *item = ldg_pick_polygon(self->bench, self->pointer.point);
    if (adds || (item ? !ldg_session_is_selected(self->session, item->id) : self->chosen->len == 0))
        ldg_select_polygon_at(self->bench, self->pointer.point, adds);
    if (!adds)
        g_array_set_size(self->chosen, 0);
}

static void release(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    self->pointer = *pointer;
    if (!self->is_held)
        return;
    if (!pointer->has_moved && !self->inserts)
        click(self);
    else if (self->grip.type)
        ldg_session_keep_preview(self->session, name_drag(self));
    else
        choose_in_band(self);
    end_drag(self);
}

/* ---- Keys ---- */

static bool cancel(void *tool)
{
    Tool *self = tool;
    bool used = self->is_held || self->chosen->len > 0;
    if (!self->is_held || self->inserts)
        g_array_set_size(self->chosen, 0);
    end_drag(self);
    return used;
}

static void delete_chosen(Tool *self)
{
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    if (!ldg_vertices_delete(edit, self->chosen))
        ldg_bench_announce(self->bench, _("A polygon keeps three vertices at least"));
    ldg_session_commit(self->session, edit, _("Delete Vertices"));
    g_array_set_size(self->chosen, 0);
    self->grip = (LdgGrip){0};
}

static void nudge(Tool *self, LdgPair way, GdkModifierType modifiers)
{
    LdgFixed step = ldg_nudge_step(modifiers & GDK_SHIFT_MASK);
    g_autoptr(GArray) moved = g_array_copy(self->chosen);
    g_autoptr(GArray) neighbours = find_neighbours(self);
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    if (!(modifiers & GDK_ALT_MASK))
        ldg_vertices_include_twins(moved, ldg_edit_peek(edit), ldg_ids_of(neighbours));
    ldg_vertices_move(edit, moved, ldg_point_along((LdgPoint){0, 0}, way, step));
    ldg_session_commit_joining(self->session, edit, _("Nudge Vertices"), "nudge-vertices");
}

static bool key_pressed(void *tool, guint key, GdkModifierType modifiers)
{
    Tool *self = tool;
    if (self->is_held)
        return false;
    prune(self);
    if (gdk_keyval_to_lower(key) == GDK_KEY_a && modifiers == GDK_CONTROL_MASK) {
        g_autoptr(GArray) polygons = ldg_list_selected_polygons(self->bench);
        choose_all(self, polygons);
        return polygons->len > 0;
    }
    LdgPair way = {(key == GDK_KEY_Right) - (key == GDK_KEY_Left),
                   (key == GDK_KEY_Down) - (key == GDK_KEY_Up)};
    if (self->chosen->len == 0)
        return false;
    if (key == GDK_KEY_Delete || key == GDK_KEY_KP_Delete || key == GDK_KEY_BackSpace)
        delete_chosen(self);
    else if (way.x != 0 || way.y != 0)
        nudge(self, way, modifiers);
    else
        return false;
    return true;
}

/* ---- Drawing ---- */

static void draw(void *tool, cairo_t *cr)
{
    Tool *self = tool;
    if (self->hovered)
        ldg_draw_item_outline(self->bench, cr, self->hovered, false);
    bool has_moved = self->is_held && self->pointer.has_moved;
    LdgGrip shown = self->grip;
    if (has_moved && shown.type == LDG_GRIP_EDGE)
        shown.type = LDG_GRIP_NONE;
    ldg_draw_grips(self->bench, cr, self->chosen, shown);
    if (has_moved && !self->grip.type)
        ldg_draw_band(cr, band_start(self), self->pointer.point);
    ldg_draw_snap(cr, active_view(self), self->snap);
    if (self->measure)
        ldg_draw_label(cr, self->pointer.point, "%s", self->measure);
}

static const char *get_cursor(void *tool)
{
    LdgGripType type = ((Tool *)tool)->grip.type;
    return type == LDG_GRIP_NONE                             ? NULL
           : type == LDG_GRIP_BEND || type == LDG_GRIP_ROUND ? "pointer"
                                                             : "move";
}

const LdgToolClass ldg_vertex_tool = {
    .id = "vertices",
    .name = N_("Vertices"),
    .icon = "ldg-vertices-symbolic",
    .key = "n",
    .holds_still = true,
    .create = create,
    .free = free_tool,
    .describe = describe,
    .create_options = create_options,
    .hover = hover,
    .press = press,
    .drag = drag,
    .release = release,
    .key_pressed = key_pressed,
    .cancel = cancel,
    .draw = draw,
    .get_cursor = get_cursor,
};
