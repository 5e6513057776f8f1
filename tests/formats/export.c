#define _POSIX_C_SOURCE 200809L

#include "export.h"

#include "draw_snapshot.h"
#include "drawn.h"
#include "import.h"
#include "ledgework_load.h"
#include "ledgework_pickups.h"
#include "messages.h"
#include "pictured.h"
#include "scene.h"
#include "scratch.h"
#include "storage.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define SVG(body) "<svg xmlns='http://www.w3.org/2000/svg' width='16' height='16'>" body "</svg>"

static const char *write_level(const char *name, const char *members)
{
    g_autofree char *text = level_text(members);
    return scratch_write(name, text, -1);
}

/* A row of objects from x = 0, one of 16 px for each picture. */
static const char *write_gallery(const char *name, const char *const *pictures)
{
    g_autoptr(GString) models = g_string_new(NULL), items = g_string_new(NULL);
    for (int i = 0; pictures[i]; i++) {
        g_string_append_printf(models, "%s'm%d': {'size': [16, 16], 'image': '%s'}", i ? "," : "",
                               i, pictures[i]);
        g_string_append_printf(items, "%s{'type': 'object', 'model': 'm%d', 'position': [%d, 8]}",
                               i ? "," : "", i, 8 + 16 * i);
    }
    g_autofree char *members =
        g_strdup_printf("'models': {%s}, 'layers': [{'items': [%s]}]", models->str, items->str);
    return write_level(name, members);
}
#define GALLERY(name, ...) write_gallery(name, (const char *[]){__VA_ARGS__, NULL})

static LdgExportReport *try_export(const char *level, const char *folder, const char *format,
                                   const LdgProgress *progress, GError **error)
{
    g_autoptr(GError) fault = NULL;
    g_autoptr(LdgDocument) document = ldg_open_level(level, &fault);
    g_assert_no_error(fault);
    LdgExportOptions options = {
        .writer = ldg_writer_by_name(format), .source = level, .draw = ldg_draw_snapshot};
    return ldg_export_to_folder(document, folder, &options, progress, error);
}

/* Gives its warnings, one to a line, for as long as the test lasts. */
static const char *export_as(const char *level, const char *folder, const char *format)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgExportReport) report =
        try_export(level, scratch_path(folder), format, NULL, &error);
    g_assert_no_error(error);
    char *warnings = g_strjoinv("\n", report->warnings);
    g_test_queue_free(warnings);
    return warnings;
}

static const char *export(const char *level, const char *folder)
{
    return export_as(level, folder, "ldg");
}

static void assert_refused(const char *level, const char *folder, const char *cause)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(try_export(level, folder, "ldg", NULL, &error));
    g_assert_error(error, LDG_PROBLEM, LDG_PROBLEM_INPUT);
    assert_contains(error->message, cause);
}

static int compare_lines(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void add_entries(const char *root, const char *below, GPtrArray *lines)
{
    g_autofree char *folder = g_build_filename(root, below, NULL);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *entry; entries && (entry = g_dir_read_name(entries));) {
        g_autofree char *name = g_build_filename(below, entry, NULL);
        g_autofree char *path = g_build_filename(root, name, NULL), *data = NULL;
        gsize size = 0;
        if (!g_file_get_contents(path, &data, &size, NULL))
            add_entries(root, name, lines);
        g_autofree char *sum = g_compute_checksum_for_data(G_CHECKSUM_MD5, (guchar *)data, size);
        g_ptr_array_add(lines, g_strdup_printf("%s %s\n", name, sum));
    }
}

/* A line for each file and folder in it, with a checksum. */
static const char *survey(const char *folder)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    add_entries(scratch_path(folder), "", lines);
    g_ptr_array_sort(lines, compare_lines);
    char *text = g_strjoinv("", (char **)lines->pdata);
    g_test_queue_free(text);
    return text;
}

static guint count_entries(const char *folder)
{
    guint count = 0;
    for (const char *line = survey(folder); (line = strchr(line, '\n')); line++)
        count++;
    return count;
}

/* As a game does, which refuses a path that leads out of the folder. */
static LdgLevel *load(const char *name)
{
    LdgError error;
    LdgLevel *level = ldg_level_load_file_with(scratch_path(name), NULL, &error);
    g_assert_nonnull(level);
    return level;
}

/* The path of the one picture of "game/a.ldg" whose name has that part. */
static const char *find_picture(const char *part)
{
    g_autoptr(LdgLevel) level = load("game/a.ldg");
    const LdgContents *contents = ldg_level_contents(level);
    for (uint32_t i = 0; i < contents->picture_count; i++) {
        g_autofree char *name = g_build_filename("game", contents->pictures[i].path, NULL);
        if (strstr(name, part))
            return scratch_path(name);
    }
    g_assert_not_reached();
}

static Image *draw(const LdgLevel *level, const char *folder, LdgView view)
{
    g_autoptr(LdgPictures) pictures = ldg_pictures_new(folder);
    Image *image = image_new(320, 180);
    ldg_draw_scene(image, level, pictures, 200, view);
    return image;
}

static Image *draw_file(const char *path, LdgView view)
{
    g_autoptr(LdgDocument) document = ldg_open_level(path, NULL);
    g_autoptr(LdgLevel) level = ldg_document_compile(document, NULL);
    return draw(level, document->folder, view);
}

/* Both in a game and opened again, after the folder was moved. */
static void assert_looks_the_same(const char *source, const char *name, LdgView view)
{
    g_autoptr(Image) expected = draw_file(source, view);
    g_assert_cmpint(image_inked(expected).width, >, 0);
    g_assert_no_errno(g_rename(scratch_path("game"), scratch_path("far/away")));
    g_autofree char *moved = g_build_filename("far/away", name, NULL);
    g_autoptr(LdgLevel) level = load(moved);
    g_autoptr(Image) played = draw(level, scratch_path("far/away"), view);
    g_autoptr(Image) opened = draw_file(scratch_path(moved), view);
    g_assert_cmpint(image_difference(expected, 0, 0, played), ==, 0);
    g_assert_cmpint(image_difference(expected, 0, 0, opened), ==, 0);
    g_assert_no_errno(g_rename(scratch_path("far/away"), scratch_path("game")));
}

static void an_example_looks_the_same_when_moved(void)
{
    const char *source = g_test_get_filename(G_TEST_DIST, "../examples/watch/watch.ldg.json", NULL);
    g_assert_cmpstr(export(source, "game"), ==, "");
    g_autoptr(LdgLevel) level = load("game/watch.ldg");
    const LdgContents *contents = ldg_level_contents(level);
    g_assert_cmpuint(count_entries("game"), ==, contents->picture_count + 2);
    LdgBox box = contents->bounds;
    LdgView view = {{(double)box.left / LDG_PIXEL, (double)box.top / LDG_PIXEL},
                    320.0 * LDG_PIXEL / (box.right - box.left)};
    assert_looks_the_same(source, "watch.ldg", view);

    g_assert_cmpstr(export(scratch_path("game/watch.ldg"), "again"), ==, "");
    g_assert_cmpstr(survey("again"), ==, survey("game"));
}

static void pictures_of_any_name_and_place_get_safe_names(void)
{
    picture_write_rows("levels/one/a.png", "#.|..|");
    picture_write_rows("levels/two/a.png", ".#|..|");
    picture_write_rows("levels/two/A.png", "..|#.|");
    picture_write_rows("outside/aux.png", "..|.#|");
    picture_write_rows("levels/Größe: 100% <&>?.png", "##|..|");
    picture_write_rows("levels/石.png", "#.|#.|");
    picture_write_rows("levels/twin.png", "#.|..|");
    g_assert_no_errno(
        symlink(picture_write_rows("outside/far.png", "##|#.|"), scratch_path("levels/link.png")));
    const char *source =
        GALLERY("levels/a.ldg.json", "one/a.png", "two/a.png", "two/A.png", "../outside/aux.png",
                "Größe: 100% <&>?.png", "石.png", "twin.png", "link.png", "ready-made/moss.png");
    g_assert_cmpstr(export(source, "game"), ==, "");
    g_assert_cmpuint(count_entries("game/pictures"), ==, 8);
    g_assert_true(
        g_regex_match_simple("^([a-z0-9-]+\\.png \\w+\n)+$", survey("game/pictures"), 0, 0));
    g_assert_false(g_file_test(find_picture("link"), G_FILE_TEST_IS_SYMLINK));
    assert_looks_the_same(source, "a.ldg", (LdgView){{0, 0}, 2});
}

static void a_file_that_is_no_picture_is_never_copied(void)
{
    scratch_write("diary.png", "Dear diary", -1);
    static const char cut[] = "\x89PNG\r\n\x1a\nDear diary";
    scratch_write("levels/cut.png", cut, -1);
    g_assert_no_errno(mkfifo(scratch_path("levels/pipe.png"), 0600));
    const char *source =
        GALLERY("levels/a.ldg.json", "../diary.png", "cut.png", "pipe.png", "../gone.png", "..");
    const char *warnings = export(source, "game");
    assert_contains(warnings, "\"../diary.png\" is left out");
    assert_contains(warnings, "\"cut.png\" is left out");
    assert_contains(warnings, "\"pipe.png\" is left out");
    assert_contains(warnings, "\"../gone.png\" is missing");
    g_assert_cmpuint(count_entries("game"), ==, 1);
    assert_looks_the_same(source, "a.ldg", (LdgView){{0, 0}, 2});
}

static void takes_what_is_used_of_a_library_and_nothing_else(void)
{
    picture_write_rows("shared/used.png", "#.|");
    picture_write_rows("shared/spare.png", ".#|");
    picture_write_rows("shared/coat.png", "##|#.|");
    picture_write_rows("levels/own.png", "##|");
    write_level("shared/cast.ldg.json",
                "'models': {'used': {'size': [16, 16], 'image': 'used.png'},"
                " 'spare': {'size': [8, 8], 'image': 'spare.png'}},"
                "'receivers': {'moss': {'coat': {'texture': 'coat.png', 'color': '#00ff00'}},"
                " 'mud': {'left': 'spare.png'}}");
    const char *source = write_level(
        "levels/a.ldg.json",
        "'libraries': ['../shared/cast.ldg.json'],"
        "'models': {'own': {'size': [8, 8], 'image': 'own.png'}}, 'layers': [{'items': ["
        "{'type': 'object', 'model': 'used', 'position': [8, 8]},"
        "{'type': 'polygon', 'points': [[0, 30], [90, 30], [0, 80]], 'receives': ['moss']}]}]");
    g_assert_cmpstr(export(source, "game"), ==, "");
    g_assert_cmpuint(count_entries("game/pictures"), ==, 2);
    g_autoptr(LdgDocument) opened = ldg_open_level(scratch_path("game/a.ldg"), NULL);
    g_assert_cmpuint(opened->libraries->len, ==, 0);
    g_assert_cmpuint(opened->models->len, ==, 1);
    g_assert_null(((LdgModel *)opened->models->pdata[0])->library);
    assert_looks_the_same(source, "a.ldg", (LdgView){{0, 0}, 2});
}

static void no_file_property_leads_out(void)
{
    const char *source = write_level(
        "levels/a.ldg.json",
        "'properties': {'files': {'file': ['sounds/a.ogg', '../music/b.ogg', '/home/ada/c.ogg',"
        " 'x/../../d.ogg', 'aux.ogg', 'e:f.ogg']}}");
    const char *warnings = export(source, "game");
    assert_contains(warnings, "\"../music/b.ogg\"");
    g_assert_null(strstr(warnings, "a.ogg"));
    ldg_level_free(load("game/a.ldg"));
    g_autoptr(LdgDocument) opened = ldg_open_level(scratch_path("game/a.ldg"), NULL);
    assert_contains(
        opened->properties,
        "[\"sounds/a.ogg\",\"music/b.ogg\",\"c.ogg\",\"d.ogg\",\"_aux.ogg\",\"e_f.ogg\"]");
}

static void assert_side(const char *part, int side)
{
    int width = 0;
    g_assert_true(g_str_has_suffix(find_picture(part), ".png"));
    gdk_pixbuf_get_file_info(find_picture(part), &width, NULL);
    g_assert_cmpint(width, ==, side);
}

static void a_drawing_is_as_sharp_as_it_is_shown(void)
{
    scratch_write("levels/small.svg", SVG("<circle cx='8' cy='8' r='5'/>"), -1);
    scratch_write("levels/large.svg", SVG("<circle cx='8' cy='8' r='6'/>"), -1);
    scratch_write("levels/tile.svg", SVG("<circle cx='8' cy='8' r='7'/>"), -1);
    scratch_write("levels/flat.svg", SVG("<rect width='16' height='16'/>"), -1);
    export(write_level("levels/a.ldg.json",
                       "'models': {'s': {'size': [16, 16], 'image': 'small.svg'},"
                       " 'l': {'size': [32, 32], 'image': 'large.svg'},"
                       " 'f': {'size': [900, 900], 'image': 'flat.svg'}}, 'layers': [{'items': ["
                       "{'type': 'object', 'model': 's'}, {'type': 'object', 'model': 'f'},"
                       "{'type': 'object', 'model': 'l', 'scale': [2, 10], 'rotation': 30},"
                       "{'type': 'polygon', 'points': [[0, 0], [50, 0], [0, 50]],"
                       " 'texture': 'tile.svg', 'texture_size': [160, 160]}]}]"),
           "game");
    assert_side("small", 64);
    assert_side("large", 320);
    assert_side("tile", 160);
    assert_side("flat", 64);
}

static void a_colour_key_is_made_clear(void)
{
    g_autoptr(GdkPixbuf) pixbuf = gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, 2, 1);
    memcpy(gdk_pixbuf_get_pixels(pixbuf), (guchar[]){0, 255, 0, 200, 0, 0}, 6);
    g_assert_true(gdk_pixbuf_save(pixbuf, scratch_path("levels/old.bmp"), "bmp", NULL, NULL));
    const char *source = write_level(
        "levels/a.ldg.json",
        "'models': {'m': {'size': [32, 16], 'image': 'old.bmp', 'color_key': '#00ff00'}},"
        "'layers': [{'items': [{'type': 'object', 'model': 'm', 'position': [16, 8]}]}]");
    export(source, "game");
    g_autoptr(GdkPixbuf) exported = gdk_pixbuf_new_from_file(find_picture(".png"), NULL);
    static const guchar expected[] = {200, 0, 0, 0, 200, 0, 0, 255};
    g_assert_cmpmem(gdk_pixbuf_read_pixels(exported), 8, expected, 8);
    assert_looks_the_same(source, "a.ldg", (LdgView){{0, 0}, 2});
}

static void ships_the_art_of_a_kind_that_a_pickup_gives(void)
{
    picture_write_rows("levels/frog.png", "#..|");
    export(write_level("levels/a.ldg.json",
                       "'kinds': {'frog': {'animation': {'file': 'frog.png', 'cell_width': 1, "
                       "'cell_height': 1}}},"
                       "'layers': [{'items': [{'type': 'marker', 'becomes': 'frog'}]}]"),
           "game");
    g_autoptr(LdgLevel) level = load("game/a.ldg");
    uint32_t count;
    const LdgPickup *pickup = ldg_level_pickups(level, &count);
    g_assert_nonnull(pickup->becomes->animation);
    g_assert_cmpuint(ldg_level_contents(level)->pose_size, >, 0);
    g_assert_true(g_file_test(find_picture("frog"), G_FILE_TEST_IS_REGULAR));
}

static void write_three_pictures(void)
{
    picture_write_rows("levels/one.png", "#..|");
    picture_write_rows("levels/two.png", ".#.|");
    picture_write_rows("levels/three.png", "..#|");
}

static void levels_share_a_folder_in_every_format(void)
{
    write_three_pictures();
    for (const LdgWriter *const *writer = ldg_writers(); *writer; writer++) {
        const char *format = (*writer)->name;
        g_autofree char *fresh = g_strconcat(format, "-fresh", NULL);
        const char *other = GALLERY("levels/b.ldg.json", "two.png");
        export_as(GALLERY("levels/a.ldg.json", "one.png", "two.png"), format, format);
        export_as(other, format, format);
        const char *changed = GALLERY("levels/a.ldg.json", "three.png");
        export_as(changed, format, format);

        export_as(other, fresh, format);
        export_as(changed, fresh, format);
        g_assert_cmpuint(count_entries(fresh), ==, 5);
        g_assert_cmpstr(survey(format), ==, survey(fresh));
    }
}

static void leaves_the_users_files_alone(void)
{
    write_three_pictures();
    const char *mine = picture_write_rows("game/pictures/one.png", "###|");
    export(GALLERY("levels/a.ldg.json", "one.png", "two.png"), "game");
    const char *retouched = find_picture("two");
    g_assert_true(g_file_set_contents(retouched, "retouched", -1, NULL));
    export(GALLERY("levels/a.ldg.json", "three.png"), "game");
    g_assert_true(g_file_test(mine, G_FILE_TEST_EXISTS));
    g_assert_true(g_file_test(retouched, G_FILE_TEST_EXISTS));
    g_assert_cmpuint(count_entries("game/pictures"), ==, 3);
}

static void refuses_to_replace_a_source(void)
{
    write_three_pictures();
    const char *source = GALLERY("levels/a.ldg.json", "one.png");
    g_autoptr(LdgDocument) document = ldg_open_level(source, NULL);
    g_assert_true(ldg_document_save(document, scratch_path("saved/a.ldg"), NULL));
    g_assert_no_errno(symlink(scratch_path("levels"), scratch_path("alias")));
    g_autofree char *roundabout = g_build_filename(scratch_path("levels"), "new", "..", NULL);
    const char *before = survey(".");
    assert_refused(source, scratch_path("levels"), "own folder");
    assert_refused(source, scratch_path("alias"), "own folder");
    assert_refused(source, roundabout, "own folder");
    assert_refused(source, scratch_path("saved"), "a.ldg: this file is not an export");
    assert_refused(source, source, "a file, not a folder");
    g_assert_cmpstr(survey("."), ==, before);
}

static void refuses_to_write_through_a_link(void)
{
    write_three_pictures();
    export(GALLERY("levels/a.ldg.json", "one.png"), "other");
    g_assert_no_errno(symlink(scratch_path("other/a.ldg"), scratch_path("game/a.ldg")));
    const char *source = GALLERY("levels/a.ldg.json", "two.png");
    const char *before = survey(".");
    assert_refused(source, scratch_path("game"), "a.ldg: this is a link");
    g_assert_cmpstr(survey("."), ==, before);
}

static void removes_nothing_from_a_linked_folder(void)
{
    write_three_pictures();
    export(GALLERY("levels/a.ldg.json", "one.png"), "game");
    g_assert_no_errno(symlink(scratch_path("game/pictures"), scratch_path("demo/pictures")));
    export(GALLERY("levels/b.ldg.json", "one.png"), "demo");
    export(GALLERY("levels/b.ldg.json", "two.png"), "demo");
    g_assert_true(g_file_test(find_picture("one"), G_FILE_TEST_EXISTS));
}

static void spares_a_picture_that_the_source_has_through_a_link(void)
{
    write_three_pictures();
    export(GALLERY("levels/a.ldg.json", "one.png"), "game");
    const char *picture = find_picture("one");
    g_assert_no_errno(symlink(picture, scratch_path("levels/link.png")));
    export(write_level("levels/a.ldg.json",
                       "'models': {'spare': {'size': [8, 8], 'image': 'link.png'}}"),
           "game");
    g_assert_true(g_file_test(picture, G_FILE_TEST_EXISTS));
}

static void warns_once_of_what_many_items_share(void)
{
    const char *source = write_level(
        "levels/a.ldg.json",
        "'layers': [{'items': [{'type': 'marker', 'properties': {'s': {'file': '../a.ogg'}}},"
        "{'type': 'marker', 'properties': {'s': {'file': '../a.ogg'}}}]}]");
    const char *warnings = export(source, "game");
    assert_contains(warnings, "../a.ogg");
    g_assert_null(strchr(warnings, '\n'));
}

static void every_format_takes_odd_levels(void)
{
    static const char *const levels[] = {
        "'layers': []",
        "'models': {'m': {'size': [32, 32], 'image': 'one.png'}, 'dot': {'size': [0.001, 0.001]},"
        " 'r': {'size': [32, 32], 'image': 'one.png', 'scaling': 'repeat'}}, 'layers': [{'items': ["
        "{'type': 'object', 'name': 'a', 'model': 'm', 'scale': [0, 0]},"
        "{'type': 'object', 'name': 'b', 'model': 'r', 'scale': [0, 1]},"
        "{'type': 'object', 'name': 'c', 'model': 'm', 'scale': [-0.0001, 1], 'rotation': 33},"
        "{'type': 'object', 'model': 'dot', 'scale': [0.0001, 0.0001]},"
        "{'type': 'object', 'model': 'dot'}]}]",
        "'background': {'top_color': '#ff0000', 'top': -999000, 'bottom': 999000},"
        "'models': {'vast': {'size': [1000000, 1000000]}}, 'layers': [{'items': ["
        "{'type': 'object', 'name': 'a', 'model': 'vast', 'rotation': 45},"
        "{'type': 'marker', 'size': [999000, 999000]},"
        "{'type': 'polygon', 'name': 'b', 'collision': 'one-way', 'position': [999000, 999000],"
        " 'points': [[-9, -9], [0, -9], [0, 0]]},"
        "{'type': 'polygon', 'position': [-999000, -999000], 'points': [[0, 0], [9, 0], [0, "
        "9]]}]}]",
    };
    write_three_pictures();
    for (size_t i = 0; i < G_N_ELEMENTS(levels); i++) {
        const char *source = write_level("levels/a.ldg.json", levels[i]);
        for (const LdgWriter *const *writer = ldg_writers(); *writer; writer++) {
            export_as(source, "game", (*writer)->name);
            g_autofree char *name = g_strconcat("game/a", (*writer)->ending, NULL);
            g_autofree char *text = read_whole(scratch_path(name));
            g_assert_false((*writer)->mark &&
                           g_regex_match_simple("\\b(nan|inf)\\b|\\d{13}", text, 0, 0));
        }
    }
}

static bool is_noise(int x, int y)
{
    return g_int_hash(&(int){(x * 7919 + y * 104729) % 65521 * (x + y) / 7}) & 1;
}

static void a_full_disk_loses_nothing(void)
{
    write_three_pictures();
    picture_write("levels/large.png", 256, 256, is_noise);
    export(GALLERY("levels/a.ldg.json", "one.png"), "game");
    const char *source = GALLERY("levels/a.ldg.json", "two.png", "large.png");
    const char *before = survey(".");
    g_autofree char *deep = g_build_filename(scratch_path("new"), "deep", NULL);

    struct rlimit old;
    g_assert_no_errno(getrlimit(RLIMIT_FSIZE, &old));
    signal(SIGXFSZ, SIG_IGN);
    for (rlim_t room = 10; room <= 1000; room *= 10) {
        g_autoptr(GError) error = NULL, other = NULL;
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){room, old.rlim_max});
        g_autoptr(LdgExportReport) again =
            try_export(source, scratch_path("game"), "ldg", NULL, &error);
        g_autoptr(LdgExportReport) first = try_export(source, deep, "ldg", NULL, &other);
        setrlimit(RLIMIT_FSIZE, &old);
        g_assert_true(!again && !first);
        assert_contains(error->message, "cannot be saved");
        g_assert_cmpstr(survey("."), ==, before);
    }
}

typedef struct {
    GCancellable *cancellable;
    int reports_left;
    double fraction;
} Watcher;

static void assert_whole(void)
{
    g_autoptr(LdgLevel) level = load("game/a.ldg");
    g_autoptr(LdgPictures) pictures = ldg_pictures_new(scratch_path("game"));
    g_auto(GStrv) problems = ldg_pictures_load_all(pictures, ldg_level_contents(level));
    g_assert_null(problems[0]);
}

static void watch(const char *stage G_GNUC_UNUSED, double fraction, void *data)
{
    Watcher *watcher = data;
    g_assert_cmpfloat(fraction, >=, watcher->fraction - 1e-9);
    watcher->fraction = fraction;
    assert_whole();
    if (watcher->reports_left-- == 0)
        g_cancellable_cancel(watcher->cancellable);
}

static void is_whole_at_every_moment_and_can_be_cancelled(void)
{
    write_three_pictures();
    export(GALLERY("levels/a.ldg.json", "one.png"), "game");
    const char *source = GALLERY("levels/a.ldg.json", "two.png", "three.png");
    const char *before = survey("game");
    for (int moment = 0;; moment++) {
        g_autoptr(GCancellable) cancellable = g_cancellable_new();
        LdgProgress progress = {cancellable, watch, &(Watcher){cancellable, moment, 0}};
        g_autoptr(GError) error = NULL;
        g_autoptr(LdgExportReport) report =
            try_export(source, scratch_path("game"), "ldg", &progress, &error);
        if (report) {
            g_assert_cmpint(moment, >, 4);
            g_assert_cmpuint(report->removed_count, ==, 1);
            break;
        }
        g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
        g_assert_cmpstr(survey("game"), ==, before);
    }
    assert_whole();
}

static void a_cache_never_gives_an_old_picture(void)
{
    write_three_pictures();
    const char *source = GALLERY("levels/a.ldg.json", "one.png", "two.png");
    g_autoptr(LdgDocument) document = ldg_open_level(source, NULL);
    g_autoptr(LdgParcelCache) cache = ldg_parcel_cache_new();
    LdgExportOptions options = {.writer = &ldg_binary_writer, .source = source, .cache = cache};
    static const char *const versions[] = {"##|", "#.|.#|##|", NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(versions); i++) {
        if (versions[i])
            picture_write_rows("levels/one.png", versions[i]);
        else
            g_assert_no_errno(g_remove(scratch_path("levels/one.png")));
        ldg_export_report_free(
            ldg_export_to_folder(document, scratch_path("game"), &options, NULL, NULL));
        export(source, "fresh");
        g_assert_cmpstr(survey("game"), ==, survey("fresh"));
    }
}

/* In a parallax layer, so that the outlines count against the limit and take no time to cut. */
static const char *write_saws(int count)
{
    picture_write_rows("levels/one.png", "##|");
    g_autoptr(GString) members = g_string_new(
        "'models': {'saw': {'size': [9999, 9], 'image': 'one.png', 'outline': [[0, 9]");
    for (int i = 1; i < 10000; i++)
        g_string_append_printf(members, ", [%d, %d]", i, i % 2);
    g_string_append(members, "]}}, 'layers': [{'parallax': [0.5, 0.5], 'items': [");
    for (int i = 0; i < count; i++)
        g_string_append_printf(members, "%s{'type': 'object', 'model': 'saw'}", i ? "," : "");
    g_string_append(members, "]}]");
    return write_level("levels/a.ldg.json", members->str);
}

static void warns_of_a_level_that_a_game_would_refuse(void)
{
    g_assert_cmpstr(export(write_saws(10), "game"), ==, "");
    ldg_level_free(load("game/a.ldg"));
    assert_contains(export(write_saws(11), "game"),
                    "default load options will refuse it: the level takes more work");
    g_assert_null(ldg_level_load_file_with(scratch_path("game/a.ldg"), NULL, NULL));
}

/* By force, since a file system may remember that the last export was another level's. */
static void *export_often(void *paths)
{
    const char *level = ((char **)paths)[0], *folder = ((char **)paths)[1];
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgDocument) document = ldg_open_level(level, &error);
    LdgExportOptions options = {.writer = &ldg_binary_writer, .source = level, .force = true};
    for (int i = 0; i < 10; i++) {
        g_assert_no_error(error);
        g_autoptr(LdgExportReport) report =
            ldg_export_to_folder(document, folder, &options, NULL, &error);
        g_assert_nonnull(report);
    }
    return NULL;
}

static void exports_to_one_folder_take_turns(void)
{
    write_three_pictures();
    const char *one[] = {GALLERY("levels/a.ldg.json", "one.png"), scratch_path("game")};
    const char *other[] = {GALLERY("others/a.ldg.json", "../levels/two.png"), one[1]};
    GThread *thread = g_thread_new(NULL, export_often, one);
    export_often(other);
    g_thread_join(thread);
    assert_whole();
    g_assert_cmpuint(count_entries("game"), ==, 3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/formats/export/an-example-looks-the-same-when-moved",
                    an_example_looks_the_same_when_moved);
    g_test_add_func("/formats/export/pictures-of-any-name-and-place-get-safe-names",
                    pictures_of_any_name_and_place_get_safe_names);
    g_test_add_func("/formats/export/a-file-that-is-no-picture-is-never-copied",
                    a_file_that_is_no_picture_is_never_copied);
    g_test_add_func("/formats/export/takes-what-is-used-of-a-library-and-nothing-else",
                    takes_what_is_used_of_a_library_and_nothing_else);
    g_test_add_func("/formats/export/no-file-property-leads-out", no_file_property_leads_out);
    g_test_add_func("/formats/export/a-drawing-is-as-sharp-as-it-is-shown",
                    a_drawing_is_as_sharp_as_it_is_shown);
    g_test_add_func("/formats/export/a-colour-key-is-made-clear", a_colour_key_is_made_clear);
    g_test_add_func("/formats/export/levels-share-a-folder-in-every-format",
                    levels_share_a_folder_in_every_format);
    g_test_add_func("/formats/export/leaves-the-users-files-alone", leaves_the_users_files_alone);
    g_test_add_func("/formats/export/refuses-to-replace-a-source", refuses_to_replace_a_source);
    g_test_add_func("/formats/export/a-full-disk-loses-nothing", a_full_disk_loses_nothing);
    g_test_add_func("/formats/export/is-whole-at-every-moment-and-can-be-cancelled",
                    is_whole_at_every_moment_and_can_be_cancelled);
    g_test_add_func("/formats/export/exports-to-one-folder-take-turns",
                    exports_to_one_folder_take_turns);
    g_test_add_func("/formats/export/a-cache-never-gives-an-old-picture",
                    a_cache_never_gives_an_old_picture);
    g_test_add_func("/formats/export/warns-of-a-level-that-a-game-would-refuse",
                    warns_of_a_level_that_a_game_would_refuse);
    g_test_add_func("/formats/export/refuses-to-write-through-a-link",
                    refuses_to_write_through_a_link);
    g_test_add_func("/formats/export/removes-nothing-from-a-linked-folder",
                    removes_nothing_from_a_linked_folder);
    g_test_add_func("/formats/export/spares-a-picture-that-the-source-has-through-a-link",
                    spares_a_picture_that_the_source_has_through_a_link);
    g_test_add_func("/formats/export/warns-once-of-what-many-items-share",
                    warns_once_of_what_many_items_share);
    g_test_add_func("/formats/export/ships-the-art-of-a-kind-that-a-pickup-gives",
                    ships_the_art_of_a_kind_that_a_pickup_gives);
    g_test_add_func("/formats/export/every-format-takes-odd-levels", every_format_takes_odd_levels);
    return g_test_run();
}
