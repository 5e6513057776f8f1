#include "grid_guess.h"

#include "pictured.h"

/* What the next picture is drawn with. */
static LdgSheetGrid drawn;
static int right, bottom; /* of its last cells */
static int inset;         /* of each drawing from the sides of its cell */

/* Two legs under a body, so that no part of a cell passes for a cell. */
static bool is_in_drawing(int x, int y)
{
    int across = (x - drawn.margin) % (drawn.width + drawn.spacing);
    int down = (y - drawn.margin) % (drawn.height + drawn.spacing);
    bool is_between_legs = down > drawn.height / 2 && across == drawn.width / 2;
    return across >= inset && across < drawn.width - inset && down >= inset &&
           down < drawn.height - inset && !is_between_legs && x < right && y < bottom;
}

static LdgSheet *draw(LdgSheetGrid grid, int columns, int rows)
{
    drawn = grid;
    int width = 2 * grid.margin + columns * (grid.width + grid.spacing) - grid.spacing;
    int height = 2 * grid.margin + rows * (grid.height + grid.spacing) - grid.spacing;
    right = width - grid.margin;
    bottom = height - grid.margin;
    return ldg_sheet_open(picture_write("sheet.png", width, height, is_in_drawing), 0, NULL);
}

static void test_finds_cells_by_their_gaps(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int i = 0; i < 100; i++) {
        LdgSheetGrid grid = {.width = g_rand_int_range(random, 12, 50),
                             .height = g_rand_int_range(random, 12, 50)};
        int columns = g_rand_int_range(random, 1, 9), rows = g_rand_int_range(random, 1, 5);
        inset = g_rand_int_range(random, 1, 4);
        g_autoptr(LdgSheet) sheet = draw(grid, columns, rows);
        LdgSheetGrid guess = ldg_guess_grid(sheet, "sheet.png");
        g_assert_cmpmem(&guess, sizeof guess, &grid, sizeof grid);
        g_assert_cmpint(ldg_grid_count_columns(guess, sheet), ==, columns);
        g_assert_cmpint(ldg_grid_count_rows(guess, sheet), ==, rows);
    }
}

static void test_finds_the_spacing_of_full_cells(void)
{
    LdgSheetGrid grid = {.width = 16, .height = 24, .margin = 2, .spacing = 1};
    inset = 0;
    g_autoptr(LdgSheet) sheet = draw(grid, 6, 4);
    LdgSheetGrid guess = ldg_guess_grid(sheet, "sheet.png");
    g_assert_cmpint(ldg_grid_count_columns(guess, sheet), ==, 6);
    g_assert_cmpint(ldg_grid_count_rows(guess, sheet), ==, 4);
    g_assert_cmpint(guess.width + guess.spacing, ==, 17);
    g_assert_cmpint(guess.height + guess.spacing, ==, 25);
}

static void test_believes_a_name_that_fits(void)
{
    inset = 2;
    g_autoptr(LdgSheet) sheet = draw((LdgSheetGrid){.width = 16, .height = 32}, 8, 1);
    g_assert_cmpint(ldg_guess_grid(sheet, "Run (32x32).png").width, ==, 32);
    g_assert_cmpint(ldg_guess_grid(sheet, "run_strip2.png").width, ==, 64);
    g_assert_cmpint(ldg_guess_grid(sheet, "run_30x32.png").width, ==, 16);
    g_assert_cmpint(ldg_guess_grid(sheet, "run_128x32.png").width, ==, 16);
    g_assert_cmpint(ldg_guess_grid(sheet, "run_8x1.png").width, ==, 16);
    g_assert_cmpint(ldg_guess_grid(sheet, "\xff_strip0_0x0.png").width, ==, 16);
}

static void test_takes_a_speck_or_nothing_as_one_cell(void)
{
    const char *const pictures[] = {"#|", ".|", "..|..|"};
    for (size_t i = 0; i < G_N_ELEMENTS(pictures); i++) {
        g_autoptr(LdgSheet) sheet =
            ldg_sheet_open(picture_write_rows("small.png", pictures[i]), 0, NULL);
        LdgSheetGrid guess = ldg_guess_grid(sheet, "small.png");
        g_assert_cmpint(guess.width, ==, sheet->width);
        g_assert_cmpint(guess.height, ==, sheet->height);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/assets/grid/finds-cells-by-their-gaps", test_finds_cells_by_their_gaps);
    g_test_add_func("/assets/grid/finds-the-spacing-of-full-cells",
                    test_finds_the_spacing_of_full_cells);
    g_test_add_func("/assets/grid/believes-a-name-that-fits", test_believes_a_name_that_fits);
    g_test_add_func("/assets/grid/takes-a-speck-or-nothing-as-one-cell",
                    test_takes_a_speck_or_nothing_as_one_cell);
    return g_test_run();
}
