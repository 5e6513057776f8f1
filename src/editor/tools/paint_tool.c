/* Paints receivers on the ground: brush, eraser and fill. */
#include "handles.h"
#include "messages.h"
#include "option_row.h"
#include "paint_aim.h"
#include "plane.h"
#include "polygon_targets.h"
#include "receiver_chooser.h"

#define SMALLEST 1 /* px across */
#define LARGEST 4000

/* A moment of a drag paints only the path's last places again, so a long stroke stays quick. */
#define MOST_LIVE_PLACES 24

/* A straight line that is less steep than this, or as near to upright, is made exactly so. */
#define LEVEL_SLOPE 0.025

enum {
    BRUSH,
    ERASER,
    FILL,
};

typedef struct {
    LdgBench *bench;
    LdgSession *session;
    LdgPointer pointer;
    bool is_inside;
    GtkWidget *mode, *size;

    /* During a stroke: */
    LdgDocument *settled; /* the level with the path up to the place `live` */
    guint live;
    bool is_straight; /* the path's last place is the loose end of a line */

    GArray *path; /* LdgPoints: of that stroke, or else of the last one */
    LdgPoint last_end;
    bool has_last_end;
} Tool;

/* They last from tool to tool. */
static struct {
    int mode, scope, size;
    gboolean erases_all;
} options = {BRUSH, LDG_SCOPE_GROUND, 32, TRUE};

static void *create(LdgBench *bench)
{
    Tool *self = g_new0(Tool, 1);
    self->bench = bench;
    self->session = g_object_ref(ldg_bench_get_session(bench));
    self->path = g_array_new(false, false, sizeof(LdgPoint));
    ldg_session_want_paint_overlay(self->session, self, true);
    return self;
}

static bool cancel(void *tool)
{
    Tool *self = tool;
    bool was_painting = self->settled != NULL;
    g_clear_pointer(&self->settled, ldg_document_unref);
    return was_painting;
}

static void free_tool(void *tool)
{
    Tool *self = tool;
    cancel(self);
    ldg_session_want_paint_overlay(self->session, self, false);
    g_object_unref(self->session);
    g_array_unref(self->path);
    g_free(self);
}

static bool is_picking(const Tool *self)
{
    return !self->settled && self->pointer.modifiers & GDK_ALT_MASK;
}

static const char *describe(void *tool)
{
    const Tool *self = tool;
    if (ldg_session_get_receiver(self->session) == LDG_NO_INDEX)
        return N_("Choose what to paint above: ground that takes footprints and decals");
    if (is_picking(self))
        return N_("Click painted ground to paint with its receiver");
    if (options.mode == FILL)
        return N_("Click an item to paint all of it · Alt: pick a receiver · Q: brush");
    return options.mode == ERASER
               ? N_("Drag over paint to erase it · Shift: straight line · [ and ]: size · Q: fill")
               : N_("Drag along the ground’s edge, where feet land · Shift: straight line · "
                    "Alt: pick a receiver · [ and ]: size · Q: eraser");
}

/* ---- Options ---- */

static void show_with(GtkWidget *control, GtkWidget *button, GBindingFlags flags)
{
    g_object_bind_property(button, "active", control, "visible", G_BINDING_SYNC_CREATE | flags);
}

static GtkWidget *create_options(void *tool)
{
    static const LdgOptionChoice modes[] = {
        [BRUSH] = {N_("Brush"), N_("Paint the receiver under the ring (Q switches)")},
        [ERASER] = {N_("Eraser"), N_("Erase the paint under the ring (Q switches)")},
        [FILL] = {N_("Fill"), N_("Paint whole items (Q switches)")},
        {0},
    };
    const char *const scopes[] = {
        [LDG_SCOPE_GROUND] = _("Ground"),
        [LDG_SCOPE_LAYER] = _("Layer"),
        [LDG_SCOPE_SELECTED] = _("Selected"),
        NULL,
    };
    Tool *self = tool;
    GtkBox *row = ldg_option_row_new();
    self->mode = ldg_option_add_choice(row, modes, &options.mode);
    ldg_option_add_list(row,
                        _("What takes the paint: solid and one-way ground in any layer, "
                          "all in the active layer, or what is selected"),
                        gtk_string_list_new(scopes), &options.scope);
    self->size = ldg_option_add_number(row, NULL, _("Size of the brush, in pixels ([ and ])"),
                                       SMALLEST, LARGEST, &options.size);
    GtkWidget *fill = gtk_widget_get_last_child(self->mode);
    show_with(self->size, fill, G_BINDING_INVERT_BOOLEAN);
    show_with(ldg_option_add_check(row, _("All"),
                                   _("Erase every receiver, and not only the chosen one"),
                                   &options.erases_all),
              gtk_widget_get_prev_sibling(fill), G_BINDING_DEFAULT);
    return ldg_receiver_chooser_new(self->bench, GTK_WIDGET(row));
}

static bool key_pressed(void *tool, guint key, GdkModifierType modifiers)
{
    Tool *self = tool;
    return !self->settled && (ldg_option_size_offer_key(self->size, key) ||
                              ldg_option_choice_offer_key(self->mode, key, modifiers));
}

/* ---- Aiming ---- */

static const LdgDocument *get_document(const Tool *self)
{
    return ldg_session_get_document(self->session);
}

static LdgPaintAim get_aim(const Tool *self)
{
    bool erases = options.mode == ERASER;
    return (LdgPaintAim){(LdgPaintScope)options.scope, ldg_session_get_layer(self->session),
                         ldg_session_get_selected(self->session),
                         erases && options.erases_all ? LDG_NO_INDEX
                                                      : ldg_session_get_receiver(self->session),
                         erases};
}

/* That of the layers which it paints. */
static LdgView get_view(const Tool *self)
{
    LdgPaintAim aim = get_aim(self);
    uint32_t layer = ldg_paint_aim_layer(get_document(self), &aim);
    return layer == LDG_NO_INDEX ? ldg_camera_view(ldg_bench_get_camera(self->bench))
                                 : ldg_bench_get_view(self->bench, layer);
}

static LdgFixed get_radius(void)
{
    return options.mode == FILL ? LDG_PIXEL : options.size * LDG_PIXEL / 2;
}

static LdgSweep get_sweep(const Tool *self, guint first)
{
    return (LdgSweep){ldg_points_in(self->path) + first, self->path->len - first, get_radius()};
}

/* LdgIds, from front to back. */
static GArray *pick(const Tool *self)
{
    return ldg_session_pick(self->session, ldg_bench_get_camera(self->bench),
                            ldg_bench_get_tick(self->bench), self->pointer.point);
}

/* The item that a fill would take, as a list of one or none. */
static GArray *list_filled(const Tool *self)
{
    LdgPaintAim aim = get_aim(self);
    g_autoptr(GArray) picked = pick(self);
    GArray *items = ldg_paint_aim_filter(get_document(self), &aim, ldg_ids_of(picked));
    return g_array_set_size(items, MIN(items->len, 1));
}

static GArray *list_swept(const Tool *self, const LdgPaintAim *aim, LdgSweep sweep)
{
    LdgBox box = ldg_box_grow(ldg_box_around(sweep.path, sweep.count), sweep.radius, sweep.radius);
    g_autoptr(GArray) near = ldg_find_in_view(self->bench, get_view(self), box);
    return ldg_paint_aim_filter(self->settled, aim, ldg_ids_of(near));
}

static void pick_receiver(const Tool *self)
{
    g_autoptr(GArray) picked = pick(self);
    for (guint i = 0; i < picked->len; i++) {
        LdgView view;
        const LdgItem *item = ldg_view_item(self->bench, g_array_index(picked, LdgId, i), &view);
        uint32_t receiver = ldg_item_receiver_at(item, ldg_place_at(view, self->pointer.point));
        if (receiver != LDG_NO_INDEX) {
            ldg_session_set_receiver(self->session, receiver);
            return;
        }
    }
    ldg_bench_announce(self->bench, _("There is no paint here to pick"));
}

/* ---- Painting ---- */

static void preview(Tool *self)
{
    LdgPaintAim aim = get_aim(self);
    LdgSweep sweep = get_sweep(self, self->live);
    LdgPictures *pictures = ldg_session_get_pictures(self->session);
    g_autoptr(GArray) items =
        options.mode == FILL ? list_filled(self) : list_swept(self, &aim, sweep);
    LdgEdit *edit = ldg_session_begin_edit_from(self->session, self->settled);
    if (options.mode == FILL)
        ldg_edit_fill(edit, ldg_ids_of(items), aim.receiver, pictures);
    else if (aim.erases)
        ldg_edit_erase(edit, ldg_ids_of(items), sweep, aim.receiver, pictures);
    else
        ldg_edit_paint(edit, ldg_ids_of(items), sweep, aim.receiver, pictures);
    ldg_session_preview(self->session, edit);
}

static void settle(Tool *self)
{
    ldg_document_unref(self->settled);
    self->settled = ldg_document_ref(get_document(self));
    self->live = self->path->len - 1;
}

static LdgPoint find_line_end(const Tool *self, LdgPoint start)
{
    LdgPoint end = ldg_place_at(get_view(self), self->pointer.point);
    LdgPair way = ldg_pair_between(start, end);
    if (self->pointer.modifiers & GDK_CONTROL_MASK)
        return end;
    return (LdgPoint){fabs(way.x) < LEVEL_SLOPE * fabs(way.y) ? start.x : end.x,
                      fabs(way.y) < LEVEL_SLOPE * fabs(way.x) ? start.y : end.y};
}

static bool wants_line(const Tool *self)
{
    return options.mode != FILL && self->pointer.modifiers & GDK_SHIFT_MASK;
}

static LdgPoint get_end(const Tool *self)
{
    return ldg_points_in(self->path)[self->path->len - 1];
}

static void extend(Tool *self)
{
    if (self->is_straight && wants_line(self))
        g_array_set_size(self->path, self->path->len - 1);
    else if (options.mode == FILL || self->path->len - self->live >= MOST_LIVE_PLACES)
        settle(self);
    self->is_straight = wants_line(self);
    LdgPoint place = self->is_straight ? find_line_end(self, get_end(self))
                                       : ldg_place_at(get_view(self), self->pointer.point);
    g_array_append_val(self->path, place);
    preview(self);
}

static void hover(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    self->is_inside = pointer != NULL;
    if (pointer)
        self->pointer = *pointer;
}

static void begin_path(Tool *self, LdgPoint place)
{
    g_array_set_size(self->path, 0);
    g_array_append_val(self->path, place);
    self->live = 0;
    self->is_straight = false;
}

static void press(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    hover(self, pointer);
    LdgPaintAim aim = get_aim(self);
    g_autofree char *obstacle = ldg_paint_aim_dup_obstacle(get_document(self), &aim);
    if (is_picking(self)) {
        pick_receiver(self);
    } else if (obstacle) {
        ldg_bench_announce(self->bench, obstacle);
    } else {
        self->settled = ldg_document_ref(ldg_session_get_kept_document(self->session));
        begin_path(self, ldg_place_at(get_view(self), pointer->point));
        preview(self);
    }
}

static void drag(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    hover(self, pointer);
    if (self->settled)
        extend(self);
}

static void release(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    hover(self, pointer);
    if (!self->settled)
        return;
    if (wants_line(self) && !pointer->has_moved && self->has_last_end) {
        begin_path(self, self->last_end);
        extend(self);
    }
    cancel(self);
    self->last_end = get_end(self);
    self->has_last_end = true;
    if (get_document(self) != ldg_session_get_kept_document(self->session)) {
        const char *const names[] = {_("Paint Ground"), _("Erase Paint"), _("Fill with Paint")};
        ldg_session_keep_preview(self->session, names[options.mode]);
        return;
    }
    ldg_session_drop_preview(self->session);
    LdgPaintAim aim = get_aim(self);
    g_autofree char *excuse =
        ldg_paint_aim_dup_excuse(get_document(self), &aim, get_sweep(self, 0));
    ldg_bench_announce(self->bench, excuse);
}

/* ---- Drawing ---- */

static void draw_ring(const Tool *self, cairo_t *cr)
{
    LdgPaintAim aim = get_aim(self);
    LdgView view = get_view(self);
    g_autofree char *obstacle = ldg_paint_aim_dup_obstacle(get_document(self), &aim);
    LdgVector middle =
        self->settled ? ldg_view_from_point(view, get_end(self)) : self->pointer.point;
    double radius = ldg_in_pixels(get_radius()) * view.scale;
    if (!obstacle && !aim.erases) {
        const LdgReceiver *receiver = get_document(self)->receivers->pdata[aim.receiver];
        cairo_new_path(cr);
        cairo_arc(cr, middle.x, middle.y, radius, 0, 2 * G_PI);
        ldg_pen_set_color(cr,
                          ldg_fade_color(ldg_receiver_overlay_color(receiver), LDG_SCALE_ONE / 3));
        cairo_fill(cr);
    }
    LdgOutlineStyle style = aim.erases ? LDG_OUTLINE_GUIDE : LDG_OUTLINE_HOVERED;
    ldg_draw_ring(cr, middle, radius, obstacle ? LDG_OUTLINE_REFUSED : style);
    if (!self->settled && self->has_last_end && wants_line(self)) {
        LdgPoint line[] = {self->last_end, find_line_end(self, self->last_end)};
        ldg_draw_outline(cr, view, line, 2, false, LDG_OUTLINE_GUIDE);
    }
}

static void draw(void *tool, cairo_t *cr)
{
    const Tool *self = tool;
    if (!self->is_inside || is_picking(self))
        return;
    if (options.mode != FILL) {
        draw_ring(self, cr);
        return;
    }
    g_autoptr(GArray) items = list_filled(self);
    if (items->len)
        ldg_draw_item_outline(self->bench, cr, g_array_index(items, LdgId, 0), false);
}

static const char *get_cursor(void *tool)
{
    return is_picking(tool) ? "cell" : "crosshair";
}

const LdgToolClass ldg_paint_tool = {
    .id = "paint",
    .name = N_("Paint Ground"),
    .icon = "ldg-paint-symbolic",
    .key = "e",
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
