/* Places markers: a point by a click, and an area by a drag. */
#include "characters.h"
#include "fixed.h"
#include "handles.h"
#include "messages.h"
#include "snapping.h"

typedef struct {
    LdgBench *bench;
    bool shows, is_pressed, is_second_press;
    LdgPointer pointer;
    LdgSnap snap;
    LdgPoint start; /* while it is pressed */
} Tool;

static void *create(LdgBench *bench)
{
    Tool *tool = g_new0(Tool, 1);
    tool->bench = bench;
    return tool;
}

static const char *describe(void *data)
{
    const Tool *tool = data;
    if (tool->is_pressed && tool->pointer.has_moved)
        return _("Shift makes a square · Ctrl suspends snapping · Escape cancels");
    return _("Click to mark a point, or drag to mark an area · Ctrl suspends snapping");
}

static void hover(void *data, const LdgPointer *pointer)
{
    Tool *tool = data;
    tool->shows = pointer != NULL;
    if (!pointer)
        return;
    tool->pointer = *pointer;
    tool->snap = ldg_snap(tool->bench, pointer->place, NULL, pointer->modifiers, (LdgIds){0});
}

static void press(void *data, const LdgPointer *pointer)
{
    Tool *tool = data;
    hover(tool, pointer);
    tool->start = tool->snap.place;
    tool->is_pressed = true;
    tool->is_second_press = pointer->clicks > 1;
}

static LdgFixed towards(LdgFixed from, LdgFixed to, LdgFixed distance)
{
    return ldg_clamp((int64_t)from + (to < from ? -distance : distance), -LDG_WORLD_EXTENT,
                     LDG_WORLD_EXTENT);
}

static LdgBox area_of(const Tool *tool)
{
    LdgPoint start = tool->start, end = tool->pointer.has_moved ? tool->snap.place : start;
    if (tool->pointer.modifiers & GDK_SHIFT_MASK) {
        LdgFixed side = MAX(ldg_abs(end.x - start.x), ldg_abs(end.y - start.y));
        end = (LdgPoint){towards(start.x, end.x, side), towards(start.y, end.y, side)};
    }
    return ldg_box_between(start, end);
}

static void release(void *data, const LdgPointer *pointer)
{
    Tool *tool = data;
    bool is_second_click = tool->is_second_press && !pointer->has_moved;
    hover(tool, pointer);
    uint32_t layer =
        tool->is_pressed && !is_second_click ? ldg_bench_claim_layer(tool->bench) : LDG_NO_INDEX;
    tool->is_pressed = false;
    if (layer == LDG_NO_INDEX)
        return;
    LdgSession *session = ldg_bench_get_session(tool->bench);
    LdgEdit *edit = ldg_session_begin_edit(session);
    LdgId id = ldg_edit_add_marker(edit, layer, area_of(tool));
    if (ldg_session_commit(session, edit, _("Add Marker")))
        ldg_session_select(session, id);
}

static bool cancel(void *data)
{
    Tool *tool = data;
    bool was_pressed = tool->is_pressed;
    tool->is_pressed = false;
    return was_pressed;
}

static void draw(void *data, cairo_t *cr)
{
    const Tool *tool = data;
    if (!tool->shows)
        return;
    LdgView view =
        ldg_bench_get_view(tool->bench, ldg_session_get_layer(ldg_bench_get_session(tool->bench)));
    if (tool->is_pressed && tool->pointer.has_moved) {
        LdgBox area = area_of(tool);
        ldg_draw_band(cr, ldg_view_from_point(view, (LdgPoint){area.left, area.top}),
                      ldg_view_from_point(view, (LdgPoint){area.right, area.bottom}));
        ldg_draw_label(cr, tool->pointer.point, _("%.10g × %.10g px"),
                       ldg_label_number(area.right - area.left),
                       ldg_label_number(area.bottom - area.top));
    } else {
        ldg_draw_round_handle(cr, ldg_view_from_point(view, tool->snap.place), LDG_HANDLE_PLAIN);
    }
    ldg_draw_snap(cr, view, tool->snap);
}

static const char *get_cursor(void *tool G_GNUC_UNUSED)
{
    return "crosshair";
}

const LdgToolClass ldg_marker_tool = {
    .id = "marker",
    .name = N_("Marker"),
    .icon = "ldg-tool-marker-symbolic",
    .key = "k",
    .create = create,
    .free = g_free,
    .describe = describe,
    .hover = hover,
    .press = press,
    .drag = hover,
    .release = release,
    .cancel = cancel,
    .draw = draw,
    .get_cursor = get_cursor,
};
