/* Paints, fills and erases tiles, with the brush that the palette or a pick gave. */
#include "tile_kit.h"

#include "fixed.h"
#include "handles.h"
#include "messages.h"
#include "option_row.h"
#include "portrait.h"
#include "tile_painting.h"

#include <math.h>

#define GHOST_OPACITY 0.7
#define MOST_GHOSTS 2000
#define MOST_STEPS 4096 /* cells between two places of the pointer */

typedef struct {
    LdgBench *bench;
    LdgSession *session;
    LdgTileKit *kit;
    GtkWidget *modes;
    bool is_over, is_down, is_rectangle;
    LdgPointer pointer;
    LdgTilePainting painting; /* while it is down */
    LdgPatch first, last;     /* cells of that */
} Tiler;

static bool erases(const Tiler *self)
{
    return self->kit->mode == LDG_TILE_MODE_ERASE;
}

static bool picks(const Tiler *self)
{
    return !self->is_down && self->pointer.modifiers & GDK_ALT_MASK;
}

/* ---- Cells ---- */

/* The eraser goes by the tiles at hand, whatever the brush is. False if it has nothing to go by. */
static bool find_grid(const Tiler *self, LdgTileGrid *grid)
{
    const LdgSketch *sketch = ldg_session_get_sketch(self->session);
    uint32_t layer = ldg_session_get_layer(self->session);
    const LdgItem *tile = erases(self) ? ldg_find_nearest_tile(sketch, layer, self->pointer.place,
                                                               (LdgPoint){0, 0}, 256 * LDG_PIXEL)
                                       : NULL;
    if (!tile && !self->kit->brush)
        return false;
    LdgPoint size =
        tile ? ((const LdgModel *)sketch->document->models->pdata[tile->object->model])->size
             : self->kit->brush->size;
    *grid = ldg_find_tile_grid(sketch, layer, self->pointer.place, size);
    return true;
}

/* What one dab covers: the brush, with its middle on that cell. */
static LdgPatch get_dab(const Tiler *self, LdgPatch cell)
{
    const LdgTileBrush *brush = self->kit->brush;
    if (self->kit->mode != LDG_TILE_MODE_PAINT)
        return cell;
    return (LdgPatch){cell.x - (brush->columns - 1) / 2, cell.y - (brush->rows - 1) / 2,
                      brush->columns, brush->rows};
}

static LdgPatch get_rectangle(const Tiler *self)
{
    return (LdgPatch){MIN(self->first.x, self->last.x), MIN(self->first.y, self->last.y),
                      ABS(self->first.x - self->last.x) + 1, ABS(self->first.y - self->last.y) + 1};
}

static bool is_too_large(LdgPatch block)
{
    return (int64_t)block.width * block.height > LDG_MAX_FILL_CELLS;
}

/* ---- Changing the level ---- */

static void apply(Tiler *self, const GArray *blocks)
{
    g_autoptr(LdgSketch) sketch = ldg_sketch_ref(ldg_session_get_sketch(self->session));
    LdgEdit *edit = ldg_session_begin_edit_from(self->session, sketch->document);
    self->painting.brush = erases(self) ? NULL : self->kit->brush;
    ldg_edit_tile(edit, sketch, &self->painting, blocks);
    ldg_session_preview(self->session, edit);
}

static void stroke_to(Tiler *self, LdgPatch cell)
{
    g_autoptr(GArray) blocks = g_array_new(FALSE, FALSE, sizeof(LdgPatch));
    int across = cell.x - self->last.x, down = cell.y - self->last.y;
    int steps = CLAMP(MAX(ABS(across), ABS(down)), 1, MOST_STEPS);
    for (int i = 1; i <= steps; i++) {
        LdgPatch dab =
            get_dab(self, (LdgPatch){self->last.x + (int)lround((double)across * i / steps),
                                     self->last.y + (int)lround((double)down * i / steps), 1, 1});
        g_array_append_val(blocks, dab);
    }
    apply(self, blocks);
}

static void fill(Tiler *self)
{
    LdgPatch block = get_rectangle(self);
    if (is_too_large(block)) {
        g_autofree char *text =
            g_strdup_printf(_("A rectangle can have %d tiles at most"), LDG_MAX_FILL_CELLS);
        ldg_bench_announce(self->bench, text);
        return;
    }
    g_autoptr(GArray) blocks = g_array_new(FALSE, FALSE, sizeof(LdgPatch));
    self->painting.column = block.x;
    self->painting.row = block.y;
    apply(self, g_array_append_val(blocks, block));
}

/* ---- Picking ---- */

static void take_brush_from(Tiler *self, const LdgItem *object)
{
    ldg_tile_kit_take_brush(
        self->kit, ldg_tile_brush_of_object(ldg_session_get_document(self->session), object));
    g_signal_emit_by_name(self->kit, "picked");
}

/* From the active layer, or else from whatever shows there. */
static const LdgItem *find_pick(const Tiler *self)
{
    const LdgSketch *sketch = ldg_session_get_sketch(self->session);
    const LdgItem *item = ldg_find_nearest_tile(sketch, ldg_session_get_layer(self->session),
                                                self->pointer.place, (LdgPoint){0, 0}, 0);
    g_autoptr(GArray) ids = ldg_session_pick(self->session, ldg_bench_get_camera(self->bench),
                                             ldg_bench_get_tick(self->bench), self->pointer.point);
    for (guint i = 0; i < ids->len && !(item && item->type == LDG_ITEM_OBJECT); i++)
        item = ldg_document_locate(sketch->document, g_array_index(ids, LdgId, i), NULL);
    return item && item->type == LDG_ITEM_OBJECT ? item : NULL;
}

/* So that the tool works at once on a map. */
static void pick_from_view(Tiler *self)
{
    uint32_t layer = ldg_session_get_layer(self->session);
    LdgVector size = ldg_bench_get_camera(self->bench).size;
    LdgPoint middle =
        ldg_place_at(ldg_bench_get_view(self->bench, layer), (LdgVector){size.x / 2, size.y / 2});
    const LdgItem *tile = ldg_find_nearest_tile(ldg_session_get_sketch(self->session), layer,
                                                middle, (LdgPoint){0, 0}, 4096 * LDG_PIXEL);
    if (tile)
        take_brush_from(self, tile);
}

/* ---- Input ---- */

static const char *describe(void *tool)
{
    const Tiler *self = tool;
    if (self->is_down)
        return _("Escape: cancel");
    if (erases(self))
        return _("Drag to erase this layer’s tiles · Shift: a rectangle · Q: paint");
    if (!self->kit->brush)
        return _("Choose tiles in the palette, or Alt+click one in the level");
    return self->kit->mode == LDG_TILE_MODE_FILL
               ? _("Drag a rectangle to fill · Alt+click: pick · X, Y: flip · Z: turn · Q: erase")
               : _("Drag to paint · Shift: a rectangle · Alt+click: pick · X, Y: flip · Z: turn · "
                   "Q: fill");
}

static void hover(void *tool, const LdgPointer *pointer)
{
    Tiler *self = tool;
    self->is_over = pointer != NULL;
    if (pointer)
        self->pointer = *pointer;
}

static void begin(Tiler *self, uint32_t layer, LdgTileGrid grid)
{
    self->is_down = true;
    self->is_rectangle =
        self->kit->mode == LDG_TILE_MODE_FILL || self->pointer.modifiers & GDK_SHIFT_MASK;
    self->first = self->last = ldg_tile_grid_locate(grid, self->pointer.place);
    LdgPatch dab = get_dab(self, self->first);
    self->painting = (LdgTilePainting){layer, grid, NULL, dab.x, dab.y, self->kit->collision - 1};
    if (!self->is_rectangle)
        stroke_to(self, self->first);
}

static void press(void *tool, const LdgPointer *pointer)
{
    Tiler *self = tool;
    self->pointer = *pointer;
    LdgTileGrid grid;
    if (picks(self)) {
        const LdgItem *object = find_pick(self);
        if (object)
            take_brush_from(self, object);
    } else if (!find_grid(self, &grid)) {
        ldg_bench_announce(self->bench,
                           erases(self) ? _("This layer has no tiles here") : describe(self));
    } else {
        uint32_t layer = ldg_bench_claim_layer(self->bench);
        if (layer != LDG_NO_INDEX)
            begin(self, layer, grid);
    }
}

static void drag(void *tool, const LdgPointer *pointer)
{
    Tiler *self = tool;
    self->pointer = *pointer;
    if (!self->is_down)
        return;
    LdgPatch cell = ldg_tile_grid_locate(self->painting.grid, pointer->place);
    if (!self->is_rectangle && (cell.x != self->last.x || cell.y != self->last.y))
        stroke_to(self, cell);
    self->last = cell;
}

static void release(void *tool, const LdgPointer *pointer)
{
    Tiler *self = tool;
    drag(self, pointer);
    if (!self->is_down)
        return;
    if (self->is_rectangle)
        fill(self);
    self->is_down = false;
    ldg_session_keep_preview(self->session, erases(self) ? _("Erase Tiles") : _("Paint Tiles"));
}

static bool cancel(void *tool)
{
    Tiler *self = tool;
    if (!self->is_down)
        return false;
    self->is_down = false;
    ldg_session_drop_preview(self->session);
    return true;
}

static bool key_pressed(void *tool, guint key, GdkModifierType modifiers)
{
    Tiler *self = tool;
    if (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SHIFT_MASK))
        return false;
    key = gdk_keyval_to_lower(key);
    if (key == GDK_KEY_q)
        return self->is_down || ldg_option_choice_offer_key(self->modes, key, modifiers);
    if (!self->kit->brush || (key != GDK_KEY_x && key != GDK_KEY_y && key != GDK_KEY_z))
        return false;
    if (key != GDK_KEY_z)
        ldg_tile_brush_flip(self->kit->brush, key == GDK_KEY_x);
    else if (!ldg_tile_brush_turn(self->kit->brush))
        ldg_bench_announce(self->bench, _("Only square tiles can be turned"));
    return true;
}

/* ---- Drawing ---- */

static void draw_tile(const Tiler *self, cairo_t *cr, LdgBrushTile tile, LdgArea area)
{
    double width = area.right - area.left, height = area.bottom - area.top;
    cairo_save(cr);
    cairo_translate(cr, area.left + width / 2, area.top + height / 2);
    cairo_rotate(cr, tile.turns * G_PI_2);
    cairo_scale(cr, tile.flip_x ? -1 : 1, tile.flip_y ? -1 : 1);
    cairo_translate(cr, -width / 2, -height / 2);
    ldg_paint_model(cr, self->kit->brush->source->models->pdata[tile.model],
                    ldg_session_get_pictures(self->session), width, height);
    cairo_restore(cr);
}

static void draw_ghost(const Tiler *self, cairo_t *cr, LdgView view, LdgTileGrid grid,
                       LdgPatch block)
{
    LdgArea whole = ldg_view_from_box(view, ldg_tile_grid_box(grid, block));
    cairo_save(cr);
    cairo_rectangle(cr, whole.left, whole.top, whole.right - whole.left, whole.bottom - whole.top);
    cairo_clip(cr);
    cairo_push_group(cr);
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
    for (int i = 0; i < block.width * block.height; i++) {
        int column = i % block.width, row = i / block.width;
        LdgBrushTile tile = ldg_tile_brush_at(self->kit->brush, column, row);
        LdgBox cell = ldg_tile_grid_box(grid, (LdgPatch){block.x + column, block.y + row, 1, 1});
        if (tile.model != LDG_NO_INDEX)
            draw_tile(self, cr, tile, ldg_view_from_box(view, cell));
    }
    cairo_pop_group_to_source(cr);
    cairo_paint_with_alpha(cr, GHOST_OPACITY);
    cairo_restore(cr);
}

static void draw(void *tool, cairo_t *cr)
{
    const Tiler *self = tool;
    LdgTileGrid grid = self->painting.grid;
    if (picks(self) || !(self->is_down || (self->is_over && find_grid(self, &grid))))
        return;
    bool is_rectangle = self->is_down && self->is_rectangle;
    LdgView view = ldg_bench_get_view(self->bench, ldg_session_get_layer(self->session));
    LdgPatch block = is_rectangle ? get_rectangle(self)
                                  : get_dab(self, ldg_tile_grid_locate(grid, self->pointer.place));
    if (!erases(self) && self->is_down == is_rectangle &&
        (int64_t)block.width * block.height <= MOST_GHOSTS)
        draw_ghost(self, cr, view, grid, block);
    LdgBox box = ldg_tile_grid_box(grid, block);
    const LdgPoint corners[] = {
        {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    ldg_draw_outline(cr, view, corners, G_N_ELEMENTS(corners), true,
                     is_too_large(block) ? LDG_OUTLINE_REFUSED
                     : erases(self)      ? LDG_OUTLINE_GUIDE
                                         : LDG_OUTLINE_PLAIN);
    if (is_rectangle)
        ldg_draw_label(cr, self->pointer.point, "%d × %d", block.width, block.height);
}

static const char *get_cursor(void *tool)
{
    return picks(tool) ? "crosshair" : NULL;
}

/* ---- The tool ---- */

static GtkWidget *create_options(void *tool)
{
    Tiler *self = tool;
    static const LdgOptionChoice modes[] = {
        {N_("Paint"), N_("Paint Tiles Along a Drag (Q)")},
        {N_("Fill"), N_("Fill a Rectangle (Q)")},
        {N_("Erase"), N_("Erase Tiles (Q)")},
        {0},
    };
    const char *const collisions[] = {
        _("Like the Layer"), _("Solid"),        _("One-way"), _("Hazard"),
        _("Ladder"),         _("No collision"), NULL};
    GtkBox *row = ldg_option_row_new();
    self->modes = ldg_option_add_choice(row, modes, &self->kit->mode);
    ldg_option_add_list(row, _("How New Tiles Collide"), gtk_string_list_new(collisions),
                        &self->kit->collision);
    return GTK_WIDGET(row);
}

static void on_brush_changed(Tiler *self)
{
    if (self->modes && self->kit->mode == LDG_TILE_MODE_PAINT)
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(gtk_widget_get_first_child(self->modes)),
                                     TRUE);
    ldg_bench_refresh(self->bench);
}

static void *create(LdgBench *bench)
{
    Tiler *self = g_new0(Tiler, 1);
    self->bench = bench;
    self->session = ldg_bench_get_session(bench);
    self->kit = ldg_bench_get_tile_kit(bench);
    if (!self->kit->brush)
        pick_from_view(self);
    g_signal_connect_swapped(self->kit, "changed", G_CALLBACK(on_brush_changed), self);
    return self;
}

static void free_tiler(void *tool)
{
    Tiler *self = tool;
    g_signal_handlers_disconnect_by_data(self->kit, self);
    cancel(self);
    g_free(self);
}

const LdgToolClass ldg_tile_tool = {
    .id = "tiles",
    .name = N_("Tiles"),
    .icon = "ldg-tiles-symbolic",
    .key = "<Shift>e",
    .create = create,
    .free = free_tiler,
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
