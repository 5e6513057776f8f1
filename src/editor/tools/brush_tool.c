/* Paints the colours or the opacity of polygons' vertices. */
#include "dialogs.h"
#include "handles.h"
#include "knots.h"
#include "messages.h"
#include "option_row.h"
#include "polygon_targets.h"
#include "vertices.h"
#include "wash.h"

#define SMALLEST 4 /* px across */
#define LARGEST 4000
#define MOST_DOTS 2000

enum {
    COLOR,
    OPACITY,
};

typedef struct {
    LdgBench *bench;
    LdgSession *session;
    LdgPointer pointer;
    bool is_inside;
    LdgWash *wash; /* during a stroke */
    bool has_painted;
    GtkWidget *mode, *color, *opacity, *size;
} Tool;

/* They last from tool to tool. */
static struct {
    int mode;
    LdgColor color;
    int opacity, strength; /* percent */
    int size;
    gboolean selected_only;
} options = {COLOR, 0x3a3160ff, 0, 60, 120, FALSE};

static void *create(LdgBench *bench)
{
    Tool tool = {bench, ldg_bench_get_session(bench), .wash = NULL};
    return g_memdup2(&tool, sizeof tool);
}

static bool cancel(void *tool)
{
    Tool *self = tool;
    bool was_painting = self->wash != NULL;
    g_clear_pointer(&self->wash, ldg_wash_free);
    return was_painting;
}

static void free_tool(void *tool)
{
    cancel(tool);
    g_free(tool);
}

static bool is_picking(const Tool *self)
{
    return !self->wash && self->pointer.modifiers & GDK_ALT_MASK;
}

static const char *describe(void *tool)
{
    return is_picking(tool)
               ? N_("Click a polygon to take its colour and opacity")
               : N_("Drag along polygons’ edges to tint them · Shift: add no vertices · "
                    "Alt: pick a colour · [ and ]: size · Q: colour or opacity");
}

/* ---- Options ---- */

static void on_color_set(GtkWidget *button)
{
    options.color = ldg_color_button_get(button) | 0xff;
    ldg_color_button_set(button, options.color);
}

static GtkWidget *create_options(void *tool)
{
    static const LdgOptionChoice modes[] = {
        [COLOR] = {N_("Colour"), N_("Paint colour, which tints a texture (Q switches)")},
        [OPACITY] = {N_("Opacity"), N_("Paint opacity, and leave the colour (Q switches)")},
        {0},
    };
    Tool *self = tool;
    GtkBox *row = ldg_option_row_new();
    self->mode = ldg_option_add_choice(row, modes, &options.mode);
    self->color = ldg_color_button_new(_("Colour to Paint"));
    ldg_color_button_set(self->color, options.color);
    g_signal_connect(self->color, "color-set", G_CALLBACK(on_color_set), NULL);
    gtk_box_append(row, self->color);
    self->opacity = ldg_option_add_number(row, NULL, _("Opacity to paint, in percent"), 0, 100,
                                          &options.opacity);
    g_object_bind_property(gtk_widget_get_first_child(self->mode), "active", self->color, "visible",
                           G_BINDING_SYNC_CREATE);
    g_object_bind_property(gtk_widget_get_last_child(self->mode), "active", self->opacity,
                           "visible", G_BINDING_SYNC_CREATE);
    self->size = ldg_option_add_number(row, _("Size"), _("Size of the brush, in pixels"), SMALLEST,
                                       LARGEST, &options.size);
    ldg_option_add_number(row, _("Strength"), _("How much one stroke paints, in percent"), 5, 100,
                          &options.strength);
    ldg_option_add_check(row, _("Selected"), _("Paint only the selected polygons, in any layer"),
                         &options.selected_only);
    return GTK_WIDGET(row);
}

static bool key_pressed(void *tool, guint key, GdkModifierType modifiers)
{
    Tool *self = tool;
    return !self->wash && (ldg_option_size_offer_key(self->size, key) ||
                           ldg_option_choice_offer_key(self->mode, key, modifiers));
}

/* ---- Painting ---- */

static LdgFixed get_radius(void)
{
    return options.size * LDG_PIXEL / 2;
}

/* LdgIds, for a move of the brush between two places of the active layer. */
static GArray *list_targets(const Tool *self, LdgPoint from, LdgPoint to)
{
    if (options.selected_only)
        return ldg_list_selected_polygons(self->bench);
    return ldg_find_polygons(self->bench, ldg_session_get_layer(self->session),
                             ldg_box_grow(ldg_box_between(from, to), get_radius(), get_radius()));
}

static void pick(Tool *self)
{
    const LdgItem *item = ldg_pick_polygon(self->bench, self->pointer.point);
    if (!item)
        return;
    LdgView view;
    ldg_view_item(self->bench, item->id, &view);
    LdgColor color = ldg_polygon_color_at(item, ldg_place_at(view, self->pointer.point));
    options.color = color | 0xff;
    ldg_color_button_set(self->color, options.color);
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(self->opacity), round((color & 0xff) / 2.55));
}

static void sweep(Tool *self, const LdgPointer *from)
{
    g_autoptr(GArray) targets = list_targets(self, from->place, self->pointer.place);
    LdgPair back = ldg_pair_between(self->pointer.place, from->place);
    bool gained = false;
    for (guint i = 0; i < targets->len; i++) {
        LdgView view;
        const LdgItem *item = ldg_view_item(self->bench, g_array_index(targets, LdgId, i), &view);
        LdgPoint to = ldg_place_at(view, self->pointer.point);
        gained |= ldg_wash_sweep(self->wash, item, ldg_point_along(to, back, 1), to);
    }
    if (!gained)
        return;
    self->has_painted = true;
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    ldg_wash_apply(self->wash, edit);
    ldg_session_preview(self->session, edit);
}

static void hover(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    self->is_inside = pointer != NULL;
    if (pointer)
        self->pointer = *pointer;
}

static void drag(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    LdgPointer from = self->pointer;
    hover(self, pointer);
    if (self->wash)
        sweep(self, &from);
    else if (is_picking(self))
        pick(self);
}

static void press(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    hover(self, pointer);
    LdgColor color = (options.color & 0xffffff00) | (LdgColor)(options.opacity * 255 + 50) / 100;
    self->has_painted = false;
    if (!is_picking(self))
        self->wash = ldg_wash_new((LdgBrush){color, options.mode == OPACITY, get_radius(),
                                             options.strength / 100.0,
                                             !(pointer->modifiers & GDK_SHIFT_MASK)});
    drag(self, pointer);
}

static void release(void *tool, const LdgPointer *pointer G_GNUC_UNUSED)
{
    Tool *self = tool;
    if (!cancel(self))
        return;
    if (self->has_painted)
        ldg_session_keep_preview(self->session,
                                 options.mode == OPACITY ? _("Paint Opacity") : _("Paint Colour"));
    else
        ldg_bench_announce(
            self->bench,
            options.selected_only
                ? _("Colour holds at outlines, and the brush met none that is selected")
                : _("Colour holds at outlines, and the brush met none in the active layer"));
}

/* ---- Drawing ---- */

/* Paint holds only at vertices, so it shows those that are near, each in its colour. Returns how
 * many. */
static guint draw_dots(cairo_t *cr, const LdgItem *item, LdgView view, LdgVector pointer)
{
    double radius = ldg_in_pixels(get_radius()) * view.scale;
    guint drawn = 0;
    for (uint32_t i = 0; i < item->polygon->point_count && drawn < MOST_DOTS; i++) {
        LdgVector point = ldg_view_from_point(view, ldg_vertex_place(item, i));
        double distance = hypot(point.x - pointer.x, point.y - pointer.y);
        if (!ldg_area_holds(ldg_pen_area(cr, 4), point))
            continue;
        cairo_new_path(cr);
        cairo_arc(cr, point.x, point.y, distance < radius ? 4.5 : 2.5, 0, 2 * G_PI);
        ldg_pen_set_color(cr, ldg_polygon_knot(item->polygon, i).color);
        cairo_fill_preserve(cr);
        ldg_pen_stroke_cased(cr, 0xffffffffU, 1, 0x00000080U, 0.5);
        drawn++;
    }
    return drawn;
}

static void draw(void *tool, cairo_t *cr)
{
    const Tool *self = tool;
    if (!self->is_inside || is_picking(self))
        return;
    g_autoptr(GArray) targets = list_targets(self, self->pointer.place, self->pointer.place);
    for (guint i = 0, drawn = 0; i < targets->len && drawn < MOST_DOTS; i++) {
        LdgView view;
        const LdgItem *item = ldg_view_item(self->bench, g_array_index(targets, LdgId, i), &view);
        drawn += draw_dots(cr, item, view, self->pointer.point);
    }
    double radius = ldg_in_pixels(get_radius()) * ldg_bench_get_camera(self->bench).zoom;
    ldg_draw_ring(cr, self->pointer.point, radius, LDG_OUTLINE_HOVERED);
    ldg_draw_ring(cr, self->pointer.point, radius / 2, LDG_OUTLINE_GUIDE);
}

static const char *get_cursor(void *tool)
{
    return is_picking(tool) ? "cell" : "crosshair";
}

const LdgToolClass ldg_brush_tool = {
    .id = "brush",
    .name = N_("Colour Brush"),
    .icon = "ldg-brush-symbolic",
    .key = "c",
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
