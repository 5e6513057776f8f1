#include "tilesets.h"

#include "fixed.h"

#include <string.h>

#define MOST_GAP 32 /* px of margin or spacing that is looked for */

static const LdgModel *get_model(const LdgDocument *document, uint32_t index)
{
    return document->models->pdata[index];
}

/* ---- Sheets ---- */

static void clear_sheet(void *sheet)
{
    g_free(((LdgTileSheet *)sheet)->file);
}

GArray *ldg_tile_sheets_new(void)
{
    GArray *sheets = g_array_new(FALSE, FALSE, sizeof(LdgTileSheet));
    g_array_set_clear_func(sheets, clear_sheet);
    return sheets;
}

static bool lies_on(LdgSheetGrid grid, LdgPatch frame)
{
    return frame.width == grid.width && frame.height == grid.height && frame.x >= grid.margin &&
           frame.y >= grid.margin && (frame.x - grid.margin) % (grid.width + grid.spacing) == 0 &&
           (frame.y - grid.margin) % (grid.height + grid.spacing) == 0;
}

static bool all_lie_on(const LdgDocument *document, const GArray *models, LdgSheetGrid grid)
{
    for (guint i = 0; i < models->len; i++)
        if (!lies_on(grid,
                     ldg_model_get_frame(get_model(document, g_array_index(models, uint32_t, i)))))
            return false;
    return true;
}

/* A few frames lie on many grids. The tightest that fills the picture's width is the likeliest. */
static bool find_grid(const LdgDocument *document, const GArray *models, LdgSheetGrid *found)
{
    const LdgModel *first = get_model(document, g_array_index(models, uint32_t, 0));
    LdgPatch frame = ldg_model_get_frame(first);
    int width = first->image_size.x / LDG_PIXEL;
    bool any = false;
    for (int spacing = 0; spacing <= MOST_GAP; spacing++) {
        for (int margin = 0; margin <= MOST_GAP; margin++) {
            LdgSheetGrid grid = {frame.width, frame.height, margin, spacing};
            if (!all_lie_on(document, models, grid))
                continue;
            bool fills = (width - 2 * margin + spacing) % (grid.width + spacing) == 0;
            if (fills || !any)
                *found = grid;
            if (fills || margin + spacing == 0)
                return true;
            any = true;
        }
    }
    return any;
}

static gint compare_places(const void *a, const void *b)
{
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

/* Lists of models that have one picture and one size of frame. */
static GPtrArray *sort_by_picture(const LdgDocument *document, GArray *others)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t i = 0; i < document->models->len; i++) {
        const LdgModel *model = get_model(document, i);
        LdgPatch frame = ldg_model_get_frame(model);
        if (!model->image || frame.width <= 0 || frame.height <= 0) {
            g_array_append_val(others, i);
            continue;
        }
        g_autofree char *key = g_strdup_printf("%d %d %s", frame.width, frame.height, model->image);
        GArray *group = g_hash_table_lookup(known, key);
        if (!group) {
            group = g_array_new(FALSE, FALSE, sizeof(uint32_t));
            g_ptr_array_add(groups, group);
            g_hash_table_insert(known, g_steal_pointer(&key), group);
        }
        g_array_append_val(group, i);
    }
    return groups;
}

GArray *ldg_document_list_tile_sheets(const LdgDocument *document, GArray *others)
{
    GArray *sheets = ldg_tile_sheets_new();
    g_autoptr(GPtrArray) groups = sort_by_picture(document, others);
    for (guint i = 0; i < groups->len; i++) {
        const GArray *models = groups->pdata[i];
        const LdgModel *first = get_model(document, g_array_index(models, uint32_t, 0));
        LdgTileSheet sheet = {.color_key = first->color_key};
        if (find_grid(document, models, &sheet.grid)) {
            sheet.file = g_canonicalize_filename(first->image, document->folder);
            g_array_append_val(sheets, sheet);
        } else {
            g_array_append_vals(others, models->data, models->len);
        }
    }
    g_array_sort(others, compare_places);
    return sheets;
}

/* ---- Making brushes ---- */

static LdgTileBrush *new_brush(int columns, int rows)
{
    LdgTileBrush *brush =
        g_malloc0(sizeof *brush + (size_t)columns * (size_t)rows * sizeof *brush->tiles);
    brush->columns = columns;
    brush->rows = rows;
    for (int i = 0; i < columns * rows; i++)
        brush->tiles[i].model = LDG_NO_INDEX;
    return brush;
}

void ldg_tile_brush_free(LdgTileBrush *brush)
{
    g_clear_pointer(&brush->source, ldg_document_unref);
    g_free(brush);
}

LdgTileBrush *ldg_tile_brush_of_model(const LdgDocument *document, uint32_t model)
{
    LdgTileBrush *brush = new_brush(1, 1);
    brush->source = ldg_document_ref(document);
    brush->size = get_model(document, model)->size;
    brush->tiles[0].model = model;
    return brush;
}

LdgTileBrush *ldg_tile_brush_of_object(const LdgDocument *document, const LdgItem *object)
{
    LdgTileBrush *brush = ldg_tile_brush_of_model(document, object->object->model);
    const LdgTransform *transform = &object->transform;
    int turns =
        transform->rotation % (90 * LDG_DEGREE) ? 0 : transform->rotation / (90 * LDG_DEGREE);
    brush->tiles[0].flip_x = transform->scale_x < 0;
    brush->tiles[0].flip_y = transform->scale_y < 0;
    brush->tiles[0].turns =
        turns % 2 == 0 || brush->size.x == brush->size.y ? (turns % 4 + 4) % 4 : 0;
    return brush;
}

static uint32_t adopt_frame(LdgEdit *edit, const LdgTileSheet *sheet, LdgArtwork artwork)
{
    uint32_t known = ldg_edit_peek(edit)->models->len;
    uint32_t model = ldg_edit_adopt_artwork(edit, artwork, LDG_FIT_BOX, LDG_COLLISION_NONE, NULL);
    if (model == known)
        ldg_edit_model(edit, model)->color_key = sheet->color_key;
    return model;
}

LdgTileBrush *ldg_tile_brush_of_block(const LdgDocument *document, const LdgTileSheet *sheet,
                                      const LdgSheet *picture, LdgPatch block)
{
    if ((int64_t)block.width * block.height > LDG_MAX_BRUSH_TILES)
        return NULL;
    g_autoptr(LdgTileBrush) brush = new_brush(block.width, block.height);
    g_autoptr(LdgEdit) edit = ldg_edit_begin(document);
    for (int i = 0; i < block.width * block.height; i++) {
        LdgPatch frame =
            ldg_sheet_grid_cell(sheet->grid, block.x + i % block.width, block.y + i / block.width);
        if (ldg_patch_is_clear(picture->texture, ldg_sheet_locate(picture, frame)))
            continue;
        brush->tiles[i].model = adopt_frame(edit, sheet, (LdgArtwork){sheet->file, frame, picture});
        brush->size = get_model(ldg_edit_peek(edit), brush->tiles[i].model)->size;
    }
    brush->source = brush->size.x > 0 ? ldg_edit_finish(edit, NULL) : NULL;
    return brush->source ? g_steal_pointer(&brush) : NULL;
}

/* ---- Using them ---- */

static LdgBrushTile *dup_tiles(const LdgTileBrush *brush)
{
    return g_memdup2(brush->tiles,
                     (size_t)brush->columns * (size_t)brush->rows * sizeof *brush->tiles);
}

/* A mirror that comes after a turn is the same as one before the opposite turn. */
void ldg_tile_brush_flip(LdgTileBrush *brush, bool across)
{
    g_autofree LdgBrushTile *old = dup_tiles(brush);
    for (int i = 0; i < brush->columns * brush->rows; i++) {
        int column = i % brush->columns, row = i / brush->columns;
        LdgBrushTile tile = across ? old[row * brush->columns + brush->columns - 1 - column]
                                   : old[(brush->rows - 1 - row) * brush->columns + column];
        brush->tiles[i] = (LdgBrushTile){tile.model, tile.flip_x != across, tile.flip_y == across,
                                         (4 - tile.turns) % 4};
    }
}

bool ldg_tile_brush_turn(LdgTileBrush *brush)
{
    if (brush->size.x != brush->size.y)
        return false;
    g_autofree LdgBrushTile *old = dup_tiles(brush);
    int columns = brush->rows, rows = brush->columns;
    for (int i = 0; i < columns * rows; i++) {
        brush->tiles[i] = old[(columns - 1 - i % columns) * rows + i / columns];
        brush->tiles[i].turns = (brush->tiles[i].turns + 1) % 4;
    }
    brush->columns = columns;
    brush->rows = rows;
    return true;
}

LdgBrushTile ldg_tile_brush_at(const LdgTileBrush *brush, int column, int row)
{
    int x = (column % brush->columns + brush->columns) % brush->columns;
    int y = (row % brush->rows + brush->rows) % brush->rows;
    return brush->tiles[y * brush->columns + x];
}

static bool shows_the_same(const LdgModel *a, const LdgModel *b)
{
    return g_strcmp0(a->image, b->image) == 0 && memcmp(&a->frame, &b->frame, sizeof a->frame) == 0;
}

/* One that was renamed since is still known by its picture. */
uint32_t ldg_edit_adopt_brush_model(LdgEdit *edit, const LdgTileBrush *brush, uint32_t model)
{
    const LdgDocument *document = ldg_edit_peek(edit);
    const LdgModel *wanted = get_model(brush->source, model);
    uint32_t alike = LDG_NO_INDEX;
    for (uint32_t i = 0; i < document->models->len; i++) {
        if (!shows_the_same(get_model(document, i), wanted))
            continue;
        if (g_str_equal(get_model(document, i)->name, wanted->name))
            return i;
        alike = wanted->image ? MIN(alike, i) : alike;
    }
    return alike != LDG_NO_INDEX ? alike
                                 : ldg_edit_add_definition(edit, LDG_DEFINITION_MODEL, wanted);
}
