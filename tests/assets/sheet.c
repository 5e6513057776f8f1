#include "sheet.h"
#include "picture_folder.h"
#include "pictured.h"
#include "scratch.h"

#include <glib/gstdio.h>

static LdgSheet *open_rows(const char *rows)
{
    return ldg_sheet_open(picture_write_rows("sheet.png", rows), 0, NULL);
}

static void assert_frames(GArray *frames, const char *expected)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < frames->len; i++) {
        LdgPatch frame = g_array_index(frames, LdgPatch, i);
        g_string_append_printf(text, "%dx%d+%d+%d ", frame.width, frame.height, frame.x, frame.y);
    }
    g_assert_cmpstr(g_strchomp(text->str), ==, expected);
    g_array_unref(frames);
}

/* In half pixels. */
static void assert_silhouette(const char *rows, const char *expected)
{
    g_autoptr(LdgSheet) sheet = open_rows(rows);
    g_autoptr(GArray) points =
        ldg_trace_silhouette(sheet->texture, ldg_sheet_locate(sheet, (LdgPatch){0}),
                             (LdgPoint){2 * sheet->width, 2 * sheet->height});
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < points->len; i++)
        g_string_append_printf(text, "%d,%d ", g_array_index(points, LdgPoint, i).x,
                               g_array_index(points, LdgPoint, i).y);
    g_assert_cmpstr(g_strchomp(text->str), ==, expected);
}

static void test_silhouette(void)
{
    assert_silhouette("##|##|", "0,0 4,0 4,4 0,4");
    assert_silhouette("....|.#..|.##.|", "2,2 4,2 4,4 6,4 6,6 2,6");
    assert_silhouette("###|#.#|###|", "0,0 6,0 6,6 0,6");
    assert_silhouette(".#|#.|", "2,0 4,0 4,2 2,2 2,4 0,4 0,2 2,2");
    assert_silhouette("..|..|", "");
}

static void test_specks_and_pieces(void)
{
    assert_silhouette("#.#####|..#####|..#####|..#####|..#####|", "4,0 14,0 14,10 4,10");
    assert_silhouette("#...|#..#|", "0,0 8,2 8,4 0,4");
}

static void test_grid(void)
{
    g_autoptr(LdgSheet) sheet = open_rows("........|.#..##.#|....##.#|........|....#...|........|");
    assert_frames(ldg_sheet_cut_grid(sheet, (LdgSheetGrid){2, 2, .margin = 1, .spacing = 1}),
                  "2x2+1+1 2x2+4+1 2x2+4+4");
    assert_frames(ldg_sheet_cut_grid(sheet, (LdgSheetGrid){.width = 9, .height = 1}), "");
}

static void test_islands(void)
{
    g_autoptr(LdgSheet) sheet = open_rows("....###|#...#..|#.#.#.#|.......|.......|.##....|");
    assert_frames(ldg_sheet_cut_islands(sheet, 0), "1x2+0+1 1x1+2+2 3x3+4+0 2x1+1+5");
    assert_frames(ldg_sheet_cut_islands(sheet, 1), "7x3+0+0 2x1+1+5");
}

static void test_drawing(void)
{
    const char *path = scratch_write("two.svg",
                                     "<svg xmlns='http://www.w3.org/2000/svg' width='20' "
                                     "height='10'><path d='M1 2h4v5H1zM10 0h10v10H10z'/></svg>",
                                     -1);
    g_autoptr(LdgSheet) sheet = ldg_sheet_open(path, 0, NULL);
    assert_frames(ldg_sheet_cut_islands(sheet, 0), "4x5+1+2 10x10+10+0");
}

static void await_labels(LdgPictureFolder *folder, const char *expected)
{
    for (;; g_main_context_iteration(NULL, TRUE)) {
        const GArray *pictures = ldg_picture_folder_get_pictures(folder);
        g_autoptr(GString) text = g_string_new(NULL);
        for (guint i = 0; pictures && i < pictures->len; i++)
            g_string_append_printf(text, "%s ", g_array_index(pictures, LdgFolderPicture, i).label);
        if (g_str_equal(g_strchomp(text->str), expected))
            return;
    }
}

static void test_folder(void)
{
    const char *names[] = {"art/t10.png", "art/t2.PNG", "art/a/deep.png", "art/note.txt",
                           "art/.git/x.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        scratch_write(names[i], "", 0);
    g_autoptr(GFile) loop = g_file_new_for_path(scratch_path("art/a/loop"));
    g_assert_true(g_file_make_symbolic_link(loop, "..", NULL, NULL));
    g_autoptr(LdgPictureFolder) folder = ldg_picture_folder_new(scratch_path("art"));
    await_labels(folder, "t2.PNG t10.png a/deep.png");

    scratch_write("art/b/new.png", "", 0);
    g_assert_no_errno(g_remove(scratch_path("art/t10.png")));
    await_labels(folder, "t2.PNG a/deep.png b/new.png");
    g_assert_no_errno(g_remove(scratch_path("art/a/loop")));
}

static void test_guess(void)
{
    const char *paths[] = {scratch_path("gone/a.png"), scratch_write("art/trees/b.png", "", 0),
                           scratch_write("art/rocks/c.png", "", 0), NULL};
    g_autofree char *folder = ldg_guess_picture_folder((char **)paths);
    g_assert_cmpstr(folder, ==, scratch_path("art"));
    g_assert_null(ldg_guess_picture_folder((char *[]){(char *)paths[0], NULL}));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/assets/silhouette/follows-the-outer-edge", test_silhouette);
    g_test_add_func("/assets/silhouette/ignores-specks-and-joins-pieces", test_specks_and_pieces);
    g_test_add_func("/assets/sheet/grid-leaves-out-clear-and-cut-cells", test_grid);
    g_test_add_func("/assets/sheet/islands-come-in-reading-order", test_islands);
    g_test_add_func("/assets/sheet/drawings-count-their-own-pixels", test_drawing);
    g_test_add_func("/assets/folder/lists-pictures-and-follows-the-disk", test_folder);
    g_test_add_func("/assets/folder/is-guessed-from-the-pictures-that-exist", test_guess);
    return g_test_run();
}
