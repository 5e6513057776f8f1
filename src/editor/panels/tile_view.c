#include "tile_view.h"

#include "follow.h"
#include "handles.h"
#include "portrait.h"

#include <math.h>

#define LEAST_CELL 18.0 /* the widget's units */
#define MOST_SIDE 8192.0
#define WIDTH 250.0 /* that a small sheet is enlarged towards */
#define MODEL_CELL 48
#define BACKING 0x80808033U
#define GRID_LINE 0x80808066U

struct _LdgTileView {
    GtkDrawingArea parent_instance;
    LdgSheet *picture;
    LdgDocument *document; /* with the next two, in the place of a picture */
    GArray *models;
    LdgPictures *pictures;

    LdgSheetGrid grid;
    int columns, rows;
    double zoom;
    LdgPatch anchor, block;
};

G_DEFINE_FINAL_TYPE(LdgTileView, ldg_tile_view, GTK_TYPE_DRAWING_AREA)

/* ---- Showing ---- */

static void forget(LdgTileView *self)
{
    g_clear_pointer(&self->picture, ldg_sheet_unref);
    g_clear_pointer(&self->document, ldg_document_unref);
    g_clear_pointer(&self->models, g_array_unref);
    g_clear_pointer(&self->pictures, ldg_pictures_unref);
}

static void lay_out(LdgTileView *self, LdgSheetGrid grid, int width, int height, double zoom)
{
    self->grid = grid;
    self->columns = ldg_sheet_grid_count(grid, grid.width, width);
    self->rows = ldg_sheet_grid_count(grid, grid.height, height);
    self->zoom = zoom;
    gtk_drawing_area_set_content_width(GTK_DRAWING_AREA(self), (int)ceil(width * zoom));
    gtk_drawing_area_set_content_height(GTK_DRAWING_AREA(self), (int)ceil(height * zoom));
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void ldg_tile_view_show_sheet(LdgTileView *self, const LdgSheet *picture, LdgSheetGrid grid)
{
    LdgSheet *kept = picture ? ldg_sheet_ref(picture) : NULL;
    forget(self);
    self->picture = kept;
    int width = kept ? kept->width : 0, height = kept ? kept->height : 0;
    double zoom = MAX(WIDTH / MAX(width, 1), LEAST_CELL / MIN(grid.width, grid.height));
    zoom = MIN(zoom, MIN(2.0 * MODEL_CELL / MAX(grid.width, grid.height),
                         MOST_SIDE / MAX(MAX(width, height), 1)));
    lay_out(self, grid, width, height, zoom);
}

void ldg_tile_view_show_models(LdgTileView *self, const LdgDocument *document, GArray *models,
                               LdgPictures *pictures)
{
    forget(self);
    self->document = ldg_document_ref(document);
    self->models = g_array_ref(models);
    self->pictures = ldg_pictures_ref(pictures);
    int rows = (int)(models->len + LDG_MODELS_IN_A_ROW - 1) / LDG_MODELS_IN_A_ROW,
        pitch = MODEL_CELL + 2;
    lay_out(self, (LdgSheetGrid){MODEL_CELL, MODEL_CELL, 0, 2}, LDG_MODELS_IN_A_ROW * pitch,
            rows * pitch, 1);
}

static LdgArea locate(const LdgTileView *self, LdgPatch block)
{
    LdgPatch from = ldg_sheet_grid_cell(self->grid, block.x, block.y);
    LdgPatch to =
        ldg_sheet_grid_cell(self->grid, block.x + block.width - 1, block.y + block.height - 1);
    return (LdgArea){round(from.x * self->zoom), round(from.y * self->zoom),
                     round((to.x + to.width) * self->zoom), round((to.y + to.height) * self->zoom)};
}

static void draw_models(const LdgTileView *self, cairo_t *cr)
{
    for (guint i = 0; i < self->models->len; i++) {
        LdgArea area = locate(
            self, (LdgPatch){(int)i % LDG_MODELS_IN_A_ROW, (int)i / LDG_MODELS_IN_A_ROW, 1, 1});
        ldg_pen_set_color(cr, BACKING);
        cairo_rectangle(cr, area.left, area.top, MODEL_CELL, MODEL_CELL);
        cairo_fill(cr);
        ldg_fit_model(cr, self->document->models->pdata[g_array_index(self->models, uint32_t, i)],
                      self->pictures, area);
    }
}

static void draw_sheet(const LdgTileView *self, cairo_t *cr, int width, int height)
{
    ldg_pen_set_color(cr, BACKING);
    cairo_paint(cr);
    ldg_paint_frame(cr, self->picture, (LdgPatch){0}, self->picture->width * self->zoom,
                    self->picture->height * self->zoom);
    for (int i = 0; i < MAX(self->columns, self->rows); i++) {
        LdgArea cell = locate(self, (LdgPatch){i, i, 1, 1});
        if (i < self->columns)
            cairo_rectangle(cr, cell.left + 0.5, -1, cell.right - cell.left, height + 2);
        if (i < self->rows)
            cairo_rectangle(cr, -1, cell.top + 0.5, width + 2, cell.bottom - cell.top);
    }
    ldg_pen_set_color(cr, GRID_LINE);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *data G_GNUC_UNUSED)
{
    const LdgTileView *self = LDG_TILE_VIEW(area);
    if (self->models)
        draw_models(self, cr);
    else if (self->picture)
        draw_sheet(self, cr, width, height);
    if (self->block.width == 0)
        return;
    LdgArea chosen = locate(self, self->block);
    cairo_rectangle(cr, chosen.left + 1, chosen.top + 1, chosen.right - chosen.left - 2,
                    chosen.bottom - chosen.top - 2);
    ldg_pen_stroke_cased(cr, LDG_ACCENT, 2, 0xffffffff, 1);
}

/* ---- Selecting ---- */

LdgPatch ldg_tile_view_get_block(LdgTileView *self)
{
    return self->block;
}

static void reveal(LdgTileView *self, LdgPatch cell)
{
    GtkWidget *port = gtk_widget_get_ancestor(GTK_WIDGET(self), GTK_TYPE_VIEWPORT);
    LdgArea area = locate(self, cell);
    gtk_adjustment_clamp_page(gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(port)), area.left,
                              area.right);
    gtk_adjustment_clamp_page(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(port)), area.top,
                              area.bottom);
}

void ldg_tile_view_set_block(LdgTileView *self, LdgPatch block)
{
    self->anchor = self->block = block;
    if (block.width > 0)
        reveal(self, block);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void select_cell(LdgTileView *self, int column, int row, bool extends)
{
    LdgPatch cell = {CLAMP(column, 0, self->columns - 1), CLAMP(row, 0, self->rows - 1), 1, 1};
    if (self->columns == 0 || self->rows == 0 ||
        (self->models && cell.y * LDG_MODELS_IN_A_ROW + cell.x >= (int)self->models->len))
        return;
    if (!extends || self->models || self->block.width == 0)
        self->anchor = cell;
    self->block = (LdgPatch){MIN(cell.x, self->anchor.x), MIN(cell.y, self->anchor.y),
                             ABS(cell.x - self->anchor.x) + 1, ABS(cell.y - self->anchor.y) + 1};
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void select_at(LdgTileView *self, double x, double y, bool extends)
{
    LdgSheetGrid grid = self->grid;
    select_cell(self, (int)floor((x / self->zoom - grid.margin) / (grid.width + grid.spacing)),
                (int)floor((y / self->zoom - grid.margin) / (grid.height + grid.spacing)), extends);
}

static void on_drag_begin(LdgTileView *self, double x, double y)
{
    select_at(self, x, y, false);
}

static void on_drag_update(LdgTileView *self, double across, double down, GtkGestureDrag *drag)
{
    double x = 0, y = 0;
    if (gtk_gesture_drag_get_start_point(drag, &x, &y))
        select_at(self, x + across, y + down, true);
}

static void tell(LdgTileView *self)
{
    if (self->block.width > 0)
        g_signal_emit_by_name(self, "chosen");
}

/* With Shift, the corner that is opposite the anchor moves. */
static gboolean on_key(LdgTileView *self, guint key, guint code G_GNUC_UNUSED, GdkModifierType held)
{
    int across = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    int down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
    if (across == 0 && down == 0)
        return GDK_EVENT_PROPAGATE;
    LdgPatch block = self->block;
    int column = block.x < self->anchor.x ? block.x : block.x + block.width - 1;
    int row = block.y < self->anchor.y ? block.y : block.y + block.height - 1;
    select_cell(self, column + across, row + down, held & GDK_SHIFT_MASK);
    reveal(self, self->block);
    tell(self);
    return GDK_EVENT_STOP;
}

/* ---- The type ---- */

static void finalize(GObject *object)
{
    forget(LDG_TILE_VIEW(object));
    G_OBJECT_CLASS(ldg_tile_view_parent_class)->finalize(object);
}

static void ldg_tile_view_class_init(LdgTileViewClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_signal_new("chosen", LDG_TYPE_TILE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
}

static void ldg_tile_view_init(LdgTileView *self)
{
    self->grid = (LdgSheetGrid){1, 1, 0, 0};
    self->zoom = 1;
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
    gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);

    GtkGesture *drag = gtk_gesture_drag_new();
    ldg_follow(drag, "drag-begin", on_drag_begin, self);
    ldg_follow(drag, "drag-update", on_drag_update, self);
    ldg_follow(drag, "drag-end", tell, self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));

    GtkEventController *keys = gtk_event_controller_key_new();
    ldg_follow(keys, "key-pressed", on_key, self);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
}
