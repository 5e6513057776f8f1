/* A long strip is wrapped like a line of text, so that its cells stay large enough to tell apart.
 */
#include "grid_view.h"

#include "follow.h"
#include "grid_guess.h"
#include "handles.h"
#include "portrait.h"

#include <math.h>

#define LEAST_SIDE 40.0 /* of a cell in the widget */
#define MOST_SIDE 64.0
#define MOST_HEIGHT 150.0 /* that larger cells may take */
#define MOST_CELLS 4096   /* that show */
#define LINE_GAP 3

struct _LdgGridView {
    GtkWidget parent_instance;
    LdgSheet *sheet;
    LdgSheetGrid grid;
    int from, to;    /* the marked cells */
    int held, under; /* where a drag began, or -1; and where it is */
    LdgVector pressed_at;
};

G_DEFINE_FINAL_TYPE(LdgGridView, ldg_grid_view, GTK_TYPE_WIDGET)

static guint picked_signal;

typedef struct {
    double scale;
    int columns, rows;
    int per_line, lines; /* cells in a line of the widget, and lines for a row of the picture */
} Layout;

static Layout lay_out(const LdgGridView *self, int width)
{
    LdgSheetGrid grid = self->grid;
    const LdgSheet *sheet = self->sheet;
    Layout layout = {.columns = CLAMP(ldg_grid_count_columns(grid, sheet), 1, MOST_CELLS)};
    layout.rows = CLAMP(ldg_grid_count_rows(grid, sheet), 1, MOST_CELLS / layout.columns);
    double side = MAX(MAX(MIN(grid.width, sheet->width), MIN(grid.height, sheet->height)), 1);
    double fitting = fmin((double)MAX(width, 1) / sheet->width, MOST_HEIGHT / sheet->height);
    layout.scale = CLAMP(fitting, LEAST_SIDE / side, MOST_SIDE / side);
    bool fits = sheet->width * layout.scale <= width + 1;
    int room = (int)(width / layout.scale - grid.margin) / MAX(grid.width + grid.spacing, 1);
    layout.lines = fits ? 1 : (layout.columns - 1) / MAX(room, 1) + 1;
    layout.per_line = (layout.columns - 1) / layout.lines + 1;
    return layout;
}

/* Of a cell, with the spacing after it. */
static LdgArea locate(const LdgGridView *self, Layout layout, int cell)
{
    LdgSheetGrid grid = self->grid;
    int column = cell % layout.columns;
    int line = cell / layout.columns * layout.lines + column / layout.per_line;
    double across = (grid.width + grid.spacing) * layout.scale;
    double down = (grid.height + grid.spacing) * layout.scale;
    double left = grid.margin * layout.scale + column % layout.per_line * across;
    double top = grid.margin * layout.scale + line * (down + (layout.lines > 1 ? LINE_GAP : 0));
    return (LdgArea){round(left), round(top), round(left + across), round(top + down)};
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int width, int *least,
                    int *natural, int *least_baseline G_GNUC_UNUSED,
                    int *natural_baseline G_GNUC_UNUSED)
{
    LdgGridView *self = LDG_GRID_VIEW(widget);
    *least = *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? (int)MOST_SIDE : 0;
    if (orientation == GTK_ORIENTATION_HORIZONTAL || !self->sheet || width < 0)
        return;
    Layout layout = lay_out(self, width);
    double bottom = locate(self, layout, layout.columns * layout.rows - 1).bottom;
    *least = *natural =
        (int)ceil(layout.lines > 1 ? bottom : fmin(self->sheet->height * layout.scale, 2 * bottom));
}

static GtkSizeRequestMode get_request_mode(GtkWidget *widget G_GNUC_UNUSED)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

/* ---- Drawing ---- */

static void draw_part(const LdgGridView *self, cairo_t *cr, LdgPatch part, LdgVector corner,
                      double scale)
{
    part.width = MIN(part.width, self->sheet->width - part.x);
    part.height = MIN(part.height, self->sheet->height - part.y);
    if (part.width <= 0 || part.height <= 0)
        return;
    cairo_save(cr);
    cairo_translate(cr, corner.x, corner.y);
    cairo_rectangle(cr, 0, 0, part.width * scale, part.height * scale);
    ldg_pen_set_color(cr, 0x80848c66); /* as behind a thumbnail */
    cairo_fill(cr);
    ldg_paint_frame(cr, self->sheet, part, part.width * scale, part.height * scale);
    cairo_restore(cr);
}

static void draw_picture(const LdgGridView *self, cairo_t *cr, Layout layout)
{
    LdgSheetGrid grid = self->grid;
    if (layout.lines == 1) {
        draw_part(self, cr, (LdgPatch){0, 0, self->sheet->width, self->sheet->height},
                  (LdgVector){0}, layout.scale);
        return;
    }
    int across = grid.width + grid.spacing, down = grid.height + grid.spacing;
    for (int row = 0; row < layout.rows; row++) {
        for (int column = 0; column < layout.columns; column += layout.per_line) {
            LdgArea area = locate(self, layout, row * layout.columns + column);
            LdgPatch part = {grid.margin + column * across, grid.margin + row * down,
                             layout.per_line * across, down};
            draw_part(self, cr, part, (LdgVector){area.left, area.top}, layout.scale);
        }
    }
}

static bool is_marked(const LdgGridView *self, int cell)
{
    int from = self->held < 0 ? self->from : self->held;
    int to = self->held < 0 ? self->to : self->under;
    return from >= 0 && cell >= MIN(from, to) && cell <= MAX(from, to);
}

static void draw_cell(const LdgGridView *self, cairo_t *cr, Layout layout, int cell,
                      PangoLayout *number)
{
    LdgArea area = locate(self, layout, cell);
    double gap = round(self->grid.spacing * layout.scale);
    cairo_rectangle(cr, area.left + 0.5, area.top + 0.5, area.right - area.left - gap - 1,
                    area.bottom - area.top - gap - 1);
    ldg_pen_set_color(cr, is_marked(self, cell) ? (LDG_ACCENT & 0xffffff00) | 0x30 : 0);
    cairo_fill_preserve(cr);
    ldg_pen_set_color(cr, is_marked(self, cell) ? LDG_ACCENT : 0x00000048);
    cairo_stroke(cr);

    char text[16];
    int width, height;
    g_snprintf(text, sizeof text, "%d", cell);
    pango_layout_set_text(number, text, -1);
    pango_layout_get_pixel_size(number, &width, &height);
    cairo_rectangle(cr, area.left, area.top, width + 3, height - 1);
    ldg_pen_set_color(cr, is_marked(self, cell) ? 0x1c71d8ff : 0x00000098);
    cairo_fill(cr);
    cairo_move_to(cr, area.left + 1.5, area.top - 0.5);
    ldg_pen_set_color(cr, 0xffffffff);
    pango_cairo_show_layout(cr, number);
    cairo_new_path(cr);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    LdgGridView *self = LDG_GRID_VIEW(widget);
    if (!self->sheet)
        return;
    int width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);
    cairo_t *cr =
        gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, (float)width, (float)height));
    g_autoptr(PangoLayout) number = gtk_widget_create_pango_layout(widget, NULL);
    Layout layout = lay_out(self, width);
    draw_picture(self, cr, layout);
    cairo_set_line_width(cr, 1);
    for (int cell = 0; cell < layout.columns * layout.rows; cell++)
        draw_cell(self, cr, layout, cell, number);
    cairo_destroy(cr);
}

void ldg_grid_view_show(LdgGridView *self, const LdgSheet *sheet, LdgSheetGrid grid)
{
    if (sheet == self->sheet && memcmp(&grid, &self->grid, sizeof grid) == 0)
        return;
    LdgSheet *kept = sheet ? ldg_sheet_ref(sheet) : NULL;
    g_clear_pointer(&self->sheet, ldg_sheet_unref);
    self->sheet = kept;
    self->grid = grid;
    self->held = -1;
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

void ldg_grid_view_mark(LdgGridView *self, int from, int to)
{
    if (from != self->from || to != self->to)
        gtk_widget_queue_draw(GTK_WIDGET(self));
    self->from = from;
    self->to = to;
}

/* ---- The pointer ---- */

/* -1 for none. */
static int find_cell(LdgGridView *self, LdgVector point)
{
    if (!self->sheet)
        return -1;
    Layout layout = lay_out(self, gtk_widget_get_width(GTK_WIDGET(self)));
    for (int cell = 0; cell < layout.columns * layout.rows; cell++)
        if (ldg_area_holds(locate(self, layout, cell), point))
            return cell;
    return -1;
}

static void on_press(LdgGridView *self, double x, double y)
{
    self->pressed_at = (LdgVector){x, y};
    self->held = self->under = find_cell(self, self->pressed_at);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_drag(LdgGridView *self, double x, double y)
{
    int cell = find_cell(self, (LdgVector){self->pressed_at.x + x, self->pressed_at.y + y});
    if (cell < 0 || cell == self->under)
        return;
    self->under = cell;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_release(LdgGridView *self)
{
    int held = self->held;
    self->held = -1;
    gtk_widget_queue_draw(GTK_WIDGET(self));
    if (held >= 0)
        g_signal_emit(self, picked_signal, 0, MIN(held, self->under), MAX(held, self->under));
}

static void finalize(GObject *object)
{
    g_clear_pointer(&LDG_GRID_VIEW(object)->sheet, ldg_sheet_unref);
    G_OBJECT_CLASS(ldg_grid_view_parent_class)->finalize(object);
}

static void ldg_grid_view_class_init(LdgGridViewClass *klass)
{
    GtkWidgetClass *class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    class->measure = measure;
    class->get_request_mode = get_request_mode;
    class->snapshot = snapshot;
    gtk_widget_class_set_css_name(class, "cells");
    gtk_widget_class_set_accessible_role(class, GTK_ACCESSIBLE_ROLE_IMG);
    picked_signal = g_signal_new("picked", LDG_TYPE_GRID_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 2, G_TYPE_INT, G_TYPE_INT);
}

static void ldg_grid_view_init(LdgGridView *self)
{
    self->from = self->to = self->held = -1;
    GtkGesture *drag = gtk_gesture_drag_new();
    ldg_follow(drag, "drag-begin", on_press, self);
    ldg_follow(drag, "drag-update", on_drag, self);
    ldg_follow(drag, "drag-end", on_release, self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "cell");
}
