/* Painting tiles, and that their seams neither show nor catch. */
#include "tile_painting.h"
#include "drawn.h"
#include "fixed.h"
#include "mapped.h"
#include "scratch.h"

#include <math.h>

#define TILE (16 * LDG_PIXEL)

static LdgSketch *sketch_of(const LdgDocument *document)
{
    g_autoptr(LdgPictures) pictures = ldg_pictures_new(document->folder);
    return ldg_sketch_new(document, pictures);
}

static LdgSketch *sketch_rows(const char *rows)
{
    g_autoptr(LdgImport) import = map_import(map_write_rows(rows, ""));
    return sketch_of(import->document);
}

static LdgDocument *paint(const LdgSketch *sketch, const LdgTileBrush *brush, LdgPatch block)
{
    LdgTilePainting painting = {0, {{0, 0}, {TILE, TILE}}, brush, block.x, block.y, -1};
    g_autoptr(GArray) blocks = g_array_new(FALSE, FALSE, sizeof(LdgPatch));
    g_array_append_val(blocks, block);
    g_array_append_val(blocks, block);
    g_autoptr(LdgEdit) edit = ldg_edit_begin(sketch->document);
    ldg_edit_tile(edit, sketch, &painting, blocks);
    return ldg_edit_finish(edit, NULL);
}

static LdgTileBrush *brush_of(const LdgDocument *document, LdgPatch block)
{
    g_autoptr(GArray) others = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) sheets = ldg_document_list_tile_sheets(document, others);
    g_assert_cmpuint(sheets->len, ==, 1);
    const LdgTileSheet *sheet = &g_array_index(sheets, LdgTileSheet, 0);
    g_autoptr(LdgSheet) picture = ldg_sheet_open(sheet->file, 0, NULL);
    return ldg_tile_brush_of_block(document, sheet, picture, block);
}

static const LdgItem *tile_at(const LdgDocument *document, uint32_t index)
{
    return ldg_item_list_get(ldg_document_layer(document, 0)->items, index);
}

static Image *draw(const LdgDocument *document, LdgView view, int side)
{
    g_autoptr(LdgSketch) sketch = sketch_of(document);
    Image *image = image_new(side, side);
    ldg_sketch_draw_layers(sketch, 0, 1, image, view);
    return image;
}

/* ---- Painting ---- */

static void finds_a_sheets_margin_and_spacing(void)
{
    g_autoptr(LdgImport) import = map_import(
        map_write("<tileset firstgid='1' name='t' tilewidth='10' tileheight='10' margin='3' "
                  "spacing='2'><image source='tiles.png' width='64' height='32'/></tileset>"
                  "<layer id='1' name='Ground' width='2' height='1'><data "
                  "encoding='csv'>2,8</data></layer>"));
    g_autoptr(GArray) others = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) sheets = ldg_document_list_tile_sheets(import->document, others);
    LdgSheetGrid grid = g_array_index(sheets, LdgTileSheet, 0).grid;
    g_assert_cmpmem(&grid, sizeof grid, (&(LdgSheetGrid){10, 10, 3, 2}), sizeof grid);
}

static void takes_its_grid_from_the_layer(void)
{
    g_autoptr(LdgImport) import = map_import(
        map_write(MAP_TILESET "<layer id='1' name='Ground' width='1' height='1' offsetx='5' "
                              "offsety='-3'><data encoding='csv'>1</data></layer>"));
    g_autoptr(LdgSketch) sketch = sketch_of(import->document);
    LdgPoint far = {-900 * LDG_PIXEL, 70 * LDG_PIXEL};
    LdgTileGrid grid = ldg_find_tile_grid(sketch, 0, far, (LdgPoint){TILE, TILE});
    LdgBox cell = ldg_tile_grid_box(grid, ldg_tile_grid_locate(grid, far));
    g_assert_true(ldg_point_equal((LdgPoint){cell.left, cell.top},
                                  (LdgPoint){-907 * LDG_PIXEL, 61 * LDG_PIXEL}));
    g_assert_cmpint(ldg_find_tile_grid(sketch, 0, far, (LdgPoint){2 * TILE, TILE}).origin.x, ==, 0);
}

static void replaces_adds_and_erases(void)
{
    g_autoptr(LdgSketch) sketch = sketch_rows("01.|");
    g_autoptr(LdgTileBrush) brush = ldg_tile_brush_of_model(sketch->document, 0);
    g_autoptr(LdgDocument) painted = paint(sketch, brush, (LdgPatch){0, 0, 3, 1});
    assert_objects(painted, 0,
                   "tiles 0 at 0,0,16,16; tiles 0 at 16,0,32,16; tiles 0 at 32,0,48,16; ");
    g_assert_true(tile_at(painted, 0) == tile_at(sketch->document, 0));
    g_assert_true(tile_at(painted, 1)->id == tile_at(sketch->document, 1)->id);
    g_assert_cmpint(tile_at(painted, 2)->object->collision, ==,
                    tile_at(painted, 0)->object->collision);

    g_autoptr(LdgDocument) erased = paint(sketch, NULL, (LdgPatch){1, -1, 4, 3});
    assert_objects(erased, 0, "tiles 0 at 0,0,16,16; ");
}

static void adds_only_the_models_that_it_uses(void)
{
    g_autoptr(LdgSketch) sketch = sketch_rows("0|");
    g_autoptr(LdgTileBrush) brush = brush_of(sketch->document, (LdgPatch){0, 0, 4, 2});
    g_autoptr(LdgDocument) painted = paint(sketch, brush, (LdgPatch){0, 0, 2, 1});
    g_assert_cmpuint(painted->models->len, ==, 2);
    g_assert_cmpint(tile_at(painted, 1)->object->collision, ==, LDG_COLLISION_SOLID);
}

/* Each step moves the pixels of the whole block as it should. */
static void flips_and_turns_a_block_whole(void)
{
    enum {
        SIDE = 48
    };
    g_autoptr(LdgSketch) sketch = sketch_rows("....0|");
    g_autoptr(LdgTileBrush) brush = brush_of(sketch->document, (LdgPatch){0, 0, 3, 2});
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 24; i++) {
        int width = 16 * brush->columns, height = 16 * brush->rows,
            step = g_rand_int_range(random, 0, 3);
        g_autoptr(LdgDocument) before =
            paint(sketch, brush, (LdgPatch){0, 0, brush->columns, brush->rows});
        if (step == 2)
            g_assert_true(ldg_tile_brush_turn(brush));
        else
            ldg_tile_brush_flip(brush, step == 0);
        g_autoptr(LdgDocument) after =
            paint(sketch, brush, (LdgPatch){0, 0, brush->columns, brush->rows});
        g_autoptr(Image) old = draw(before, (LdgView){{0, 0}, 1}, SIDE),
                         new = draw(after, (LdgView){{0, 0}, 1}, SIDE);
        for (int at = 0; at < width * height; at++) {
            int x = at % width, y = at / width;
            const int to[3][2] = {{width - 1 - x, y}, {x, height - 1 - y}, {height - 1 - y, x}};
            g_assert_cmphex(image_pixel(new, to[step][0], to[step][1]), ==, image_pixel(old, x, y));
        }
    }
}

/* ---- Seams ---- */

/* No sky comes through, and no neighbour in the sheet bleeds in: the tile has only its own colour
 * and white, which are both redder than they are green or blue. */
static void seams_never_show(void)
{
    enum {
        SIDE = 40
    };
    g_autoptr(LdgSketch) sketch = sketch_rows("0|");
    g_autoptr(LdgTileBrush) brush = ldg_tile_brush_of_model(sketch->document, 0);
    g_autoptr(LdgDocument) field = paint(sketch, brush, (LdgPatch){-30, -30, 60, 60});
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (LdgFilter filter = LDG_FILTER_SMOOTH; filter <= LDG_FILTER_NEAREST; filter++) {
        g_autoptr(LdgEdit) edit = ldg_edit_begin(field);
        ldg_edit_level(edit)->filter = filter;
        g_autoptr(LdgSketch) filtered = sketch_of(ldg_edit_peek(edit));
        for (int i = 0; i < 60; i++) {
            LdgView view = {
                {g_rand_double_range(random, -460, -450), g_rand_double_range(random, -460, -450)},
                0.05 * pow(1.09, i)};
            g_autoptr(Image) image = image_new(SIDE, SIDE);
            ldg_sketch_draw_layers(filtered, 0, 1, image, view);
            for (int at = 0; at < SIDE * SIDE; at++) {
                LdgPixel pixel = image_pixel(image, at % SIDE, at / SIDE);
                if (pixel >> 24 != 0xff || (pixel >> 16 & 0xff) < 194)
                    g_error("%08x at %d, %d, with filter %d and scale %g", pixel, at % SIDE,
                            at / SIDE, filter, view.scale);
            }
        }
    }
}

/* The same lap, tick for tick, on tiles as on one shape for each wall. */
static char *dup_trace(const char *map)
{
    g_autoptr(Outcome) made = run_ledgework("patrol", map, "-o", scratch_path("level.ldg"), NULL);
    g_autoptr(Outcome) traced =
        run_ledgework("trace", scratch_path("level.ldg"), "--character", "Gus", NULL);
    g_assert_cmpstr(traced->err, ==, "");
    g_assert_cmpint(made->status, ==, 0);
    return g_steal_pointer(&traced->out);
}

static void seams_never_catch(void)
{
#define GUARD                                                                                      \
    "<object id='1' name='Gus' class='enemy' x='16' y='80' width='10' height='16'>"                \
    "<properties><property name='path' type='object' value='2'/></properties></object>"            \
    "<object id='2' x='20' y='96'><polyline points='0,0 130,-80'/></object>"
#define LADDER(id, top, height)                                                                    \
    "<object id='" #id "' class='ladder' x='112' y='" #top "' width='16' height='" #height "'/>"
    g_autofree char *tiled = dup_trace(map_write_rows(
        "..........|........00|........00|........00|........00|........00|0000000000|",
        GUARD LADDER(3, 16, 16) LADDER(4, 32, 16) LADDER(5, 48, 16) LADDER(6, 64, 16)
            LADDER(7, 80, 16)));
    g_autofree char *whole = dup_trace(map_write_rows(
        ".|",
        GUARD LADDER(3, 16,
                     80) "<object id='4' class='wall' x='0' y='96' width='160' height='16'/>"
                         "<object id='5' class='wall' x='128' y='16' width='32' height='80'/>"));
    assert_contains(tiled, "climb");
    g_assert_cmpstr(tiled, ==, whole);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/editor/tile-painting/finds-a-sheets-margin-and-spacing",
                    finds_a_sheets_margin_and_spacing);
    g_test_add_func("/editor/tile-painting/takes-its-grid-from-the-layer",
                    takes_its_grid_from_the_layer);
    g_test_add_func("/editor/tile-painting/replaces-adds-and-erases", replaces_adds_and_erases);
    g_test_add_func("/editor/tile-painting/adds-only-the-models-that-it-uses",
                    adds_only_the_models_that_it_uses);
    g_test_add_func("/editor/tile-painting/flips-and-turns-a-block-whole",
                    flips_and_turns_a_block_whole);
    g_test_add_func("/editor/tile-painting/seams-never-show", seams_never_show);
    g_test_add_func("/editor/tile-painting/seams-never-catch", seams_never_catch);
    return g_test_run();
}
