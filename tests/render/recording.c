#include "recording.h"
#include "drawn.h"
#include "gif.h"
#include "scene.h"
#include "scratch.h"

#include <gif_lib.h>
#include <math.h>

/* A GIF as a viewer shows it, which giflib decodes. It lasts as long as the test. */
typedef struct {
    GPtrArray *frames; /* Image */
    GArray *starts;    /* int: of each frame in hundredths of a second, and then the end */
    bool loops;
} Film;

static void paint_frame(Image *screen, const GifFileType *gif, const SavedImage *frame, int clear)
{
    GifImageDesc place = frame->ImageDesc;
    LdgPixel *pixels = (void *)cairo_image_surface_get_data(screen);
    g_assert_null(place.ColorMap);
    for (int i = 0; i < place.Width * place.Height; i++) {
        if (frame->RasterBits[i] == clear)
            continue;
        GifColorType color = gif->SColorMap->Colors[frame->RasterBits[i]];
        pixels[(place.Top + i / place.Width) * gif->SWidth + place.Left + i % place.Width] =
            0xff000000 | (LdgPixel)(color.Red << 16 | color.Green << 8 | color.Blue);
    }
}

static Film decode(const char *path)
{
    GifFileType *gif = DGifOpenFileName(path, NULL);
    g_assert_true(gif && DGifSlurp(gif) == GIF_OK);
    Film film = {g_ptr_array_new_with_free_func((GDestroyNotify)cairo_surface_destroy),
                 g_array_new(FALSE, FALSE, sizeof(int)), false};
    g_test_queue_destroy((GDestroyNotify)g_ptr_array_unref, film.frames);
    g_test_queue_destroy((GDestroyNotify)g_array_unref, film.starts);
    int time = 0;
    for (int i = 0; i < gif->ImageCount; i++) {
        GraphicsControlBlock control;
        g_assert_cmpint(DGifSavedExtensionToGCB(gif, i, &control), ==, GIF_OK);
        g_assert_cmpint(control.DisposalMode, ==, DISPOSE_DO_NOT);
        g_assert_cmpint(control.DelayTime, >=, 2);
        Image *screen = image_new(gif->SWidth, gif->SHeight);
        if (i > 0)
            memcpy(cairo_image_surface_get_data(screen),
                   cairo_image_surface_get_data(film.frames->pdata[i - 1]),
                   (size_t)gif->SWidth * (size_t)gif->SHeight * sizeof(LdgPixel));
        paint_frame(screen, gif, &gif->SavedImages[i], control.TransparentColor);
        g_ptr_array_add(film.frames, screen);
        g_array_append_val(film.starts, time);
        time += control.DelayTime;
    }
    g_array_append_val(film.starts, time);
    const ExtensionBlock *blocks = gif->SavedImages[0].ExtensionBlocks;
    film.loops = blocks[0].Function == APPLICATION_EXT_FUNC_CODE && !blocks[1].Bytes[1] &&
                 !blocks[1].Bytes[2];
    DGifCloseFile(gif, NULL);
    return film;
}

static int length_of(Film film)
{
    return g_array_index(film.starts, int, film.frames->len);
}

static Image *shown_at(Film film, int hundredths)
{
    guint i = 0;
    while (g_array_index(film.starts, int, i + 1) <= hundredths)
        i++;
    return film.frames->pdata[i];
}

static const char *give_ada_a_lap(const char *path)
{
    g_autoptr(Outcome) outcome = run_ledgework("patrol", path, "--character", "Ada", NULL);
    g_assert_cmpint(outcome->status, ==, 0);
    return path;
}

/* A sky, a floor, Ada who patrols, and far to her left Bo who stands. */
static const char *write_yard(void)
{
    g_autofree char *text = level_text(
        "'background': {'top_color': '#203060', 'bottom_color': '#e0a070', 'top': -100, 'bottom': "
        "100}, 'kinds': {'guard': {}}, 'layers': [{'items': ["
        "{'type': 'polygon', 'points': [[-300, 100], [300, 100], [300, 140], [-300, 140]]},"
        "{'type': 'marker', 'name': 'east', 'position': [90, 90]},"
        "{'type': 'character', 'name': 'Ada', 'kind': 'guard', 'position': [0, 100], 'patrol': "
        "{'via': ['east']}},"
        "{'type': 'character', 'name': 'Bo', 'kind': 'guard', 'position': [-200, 100]}]}]");
    return give_ada_a_lap(scratch_write("yard.ldg.json", text, -1));
}

static LdgLevel *load_binary(const char *text)
{
    const char *binary = scratch_path("yard.ldg");
    g_autoptr(Outcome) outcome = run_ledgework("convert", text, binary, NULL);
    g_assert_cmpint(outcome->status, ==, 0);
    LdgLevel *level = ldg_level_load_file(binary, NULL, NULL);
    g_test_queue_destroy((GDestroyNotify)ldg_level_free, level);
    return level;
}

static LdgLevel *load_yard(void)
{
    return load_binary(write_yard());
}

static LdgRecordingRequest lap_of_ada(const LdgLevel *level, LdgFraming framing)
{
    LdgRecordingRequest request = ldg_default_recording_request();
    request.character = ldg_level_find_character(level, "Ada");
    request.framing = framing;
    request.region = (LdgArea){-240, 0, 160, 120};
    request.width = 200;
    request.height = 100;
    request.rate = 10;
    return request;
}

static LdgStoryboard plan(const LdgLevel *level, LdgRecordingRequest request)
{
    LdgStoryboard board;
    g_assert_true(ldg_storyboard_plan(level, &request, &board, NULL));
    return board;
}

static Film record(LdgStoryboard board)
{
    g_autoptr(LdgPictures) pictures = ldg_pictures_new(".");
    g_assert_true(ldg_record_gif(&board, pictures, scratch_path("out.gif"), NULL, NULL));
    return decode(scratch_path("out.gif"));
}

static void test_each_frame_shows_the_scene_of_its_moment(void)
{
    LdgLevel *level = load_yard();
    LdgRecordingRequest request = lap_of_ada(level, LDG_FRAMING_FOLLOW);
    request.first_tick = 30;
    request.ticks = 120;
    LdgStoryboard board = plan(level, request);
    Film film = record(board);
    g_assert_true(film.loops);
    g_assert_cmpint(length_of(film), ==, 200);
    g_autoptr(LdgPictures) pictures = ldg_pictures_new(".");
    for (int i = 0; i < 20; i++) {
        g_autoptr(Image) scene = image_new(200, 100);
        ldg_draw_scene(scene, level, pictures, 30 + 6 * i, ldg_storyboard_frame(&board, i).view);
        g_assert_cmpint(image_difference(scene, 0, 0, shown_at(film, 10 * i + 5)), <=, 24);
    }
}

static void test_timing_is_even_and_never_drifts(void)
{
    g_autoptr(LdgLevel) level = compile_members("'layers': []");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 200; round++) {
        LdgRecordingRequest request = lap_of_ada(level, LDG_FRAMING_REGION);
        request.ticks = g_rand_int_range(random, 1, round < 50 ? 10 : 3000);
        request.rate = g_rand_int_range(random, 1, LDG_RECORDING_MAX_RATE + 1);
        LdgStoryboard board = plan(level, request);
        int time = 0, usual = ldg_storyboard_frame(&board, 0).hundredths;
        for (int i = 0; i < board.frame_count; i++) {
            LdgStoryFrame frame = ldg_storyboard_frame(&board, i);
            g_assert_cmpfloat_with_epsilon(time, (double)frame.tick * 100 / 60, 0.5);
            g_assert_true(frame.hundredths >= 2 && abs(frame.hundredths - usual) <= 3);
            time += frame.hundredths;
        }
        g_assert_cmpfloat_with_epsilon(time, (double)request.ticks * 100 / 60, 0.5);
    }
}

static void test_a_view_holds_its_character_and_comes_round_with_the_lap(void)
{
    g_autoptr(LdgLevel) level = compile_course();
    for (LdgFraming framing = LDG_FRAMING_ROUTE; framing <= LDG_FRAMING_FOLLOW; framing++) {
        LdgRecordingRequest request = lap_of_ada(level, framing);
        request.character = ldg_level_contents(level)->characters;
        LdgStoryboard board = plan(level, request);
        g_assert_true(board.width <= 200 && board.height <= 100);
        for (int i = 0; i < board.frame_count; i++) {
            LdgStoryFrame frame = ldg_storyboard_frame(&board, i);
            LdgPoint feet = ldg_character_frame(level, request.character, frame.tick).position;
            LdgPoint head = {feet.x, feet.y - request.character->movement.height};
            LdgArea picture = {0, 0, board.width, board.height};
            g_assert_true(ldg_area_holds(picture, ldg_view_from_point(frame.view, feet)));
            g_assert_true(ldg_area_holds(picture, ldg_view_from_point(frame.view, head)));
        }
        LdgStoryFrame first = ldg_storyboard_frame(&board, 0),
                      again = ldg_storyboard_frame(&board, board.frame_count);
        g_assert_cmpint(again.tick, ==, request.character->track_ticks);
        g_assert_cmpmem(&first.view, sizeof first.view, &again.view, sizeof again.view);
    }
}

static void test_a_lap_shows_its_character_alone_and_nothing_else_flickers(void)
{
    LdgLevel *level = load_yard();
    LdgRecordingRequest request = lap_of_ada(level, LDG_FRAMING_REGION);
    Film film = record(plan(level, request));
    g_assert_cmpint(length_of(film), ==, lround(request.character->track_ticks * 100 / 60.0));
    g_assert_cmpuint(film.frames->len, >, 5);
    for (guint i = 0; i < film.frames->len; i++)
        for (int y = 0; y < 60; y++)
            for (int x = 0; x < 60; x++)
                g_assert_cmphex(image_pixel(film.frames->pdata[i], x, y), ==,
                                image_pixel(film.frames->pdata[0], 0, y));

    request.has_others = true;
    Image *with_bo = record(plan(level, request)).frames->pdata[0];
    g_assert_cmphex(image_pixel(with_bo, 20, 38), !=, image_pixel(with_bo, 0, 38));
}

static void write_mill(void)
{
    scratch_write("mill.rig.json",
                  "{\"ledgework_rig\": 1, \"nodes\": {\"sail\": {\"frame\": {\"capsule\": [0, 0, "
                  "2, 20, 0, 2]}}},"
                  "\"clips\": {\"turn\": {\"curves\": {\"sail\": {\"rotation\": [[0, 0, "
                  "\"linear\"], [1, 360]]}}}}}",
                  -1);
}

static void test_scenery_comes_round_with_a_lap(void)
{
    write_mill();
    g_autofree char *text = level_text(
        "'models': {'mill': {'size': [40, 40], 'animation': {'file': 'mill.rig.json'}}},"
        "'layers': [{'items': [{'type': 'object', 'model': 'mill', 'position': [50, 50]}]}]");
    const char *binary = scratch_path("mill.ldg");
    g_autoptr(Outcome) outcome =
        run_ledgework("convert", scratch_write("mill.ldg.json", text, -1), binary, NULL);
    g_assert_cmpstr(outcome->err, ==, "");
    g_autoptr(LdgLevel) level = ldg_level_load_file(binary, NULL, NULL);
    g_autoptr(LdgPictures) pictures = ldg_pictures_new(".");
    g_autoptr(Image) start = image_new(100, 100), end = image_new(100, 100),
                     unstaged = image_new(100, 100);
    LdgView view = {.scale = 1};
    ldg_draw_staged_scene(start, level, pictures, &(LdgStaging){7, NULL, 7, 200}, view);
    ldg_draw_staged_scene(end, level, pictures, &(LdgStaging){207, NULL, 7, 200}, view);
    ldg_draw_scene(unstaged, level, pictures, 207, view);
    g_assert_cmpint(image_difference(start, 0, 0, end), ==, 0);
    g_assert_cmpint(image_difference(start, 0, 0, unstaged), >, 100);
}

/* A mill on a layer with parallax turns behind Ada, who walks behind a translucent post. The level
 * is partly clear. */
static void test_a_standing_view_leaves_no_trails(void)
{
    write_mill();
    g_autofree char *text = level_text(
        "'models': {'mill': {'size': [40, 40], 'animation': 'mill.rig.json'}}, 'kinds': {'guard': "
        "{}}, 'layers': [{'parallax': [0.5, 0.5], 'items': [{'type': 'polygon', 'color': "
        "'#406080', 'points': [[-900, -900], [900, -900], [900, 30], [-900, 30]]},{'type': "
        "'object', 'model': 'mill', 'position': [40, 20]}]},{'items': [{'type': 'polygon', "
        "'points': [[-300, 100], [300, 100], [300, 140], [-300, 140]]},{'type': 'marker', 'name': "
        "'east', 'position': [90, 90]},{'type': 'character', 'name': 'Ada', 'kind': 'guard', "
        "'position': [0, 100], 'patrol': {'via': ['east']}}]},{'items': [{'type': 'polygon', "
        "'color': '#ffffff80', 'collision': 'none', 'points': [[40, 0], [50, 0], [50, 100]]}]}]");
    LdgLevel *level = load_binary(give_ada_a_lap(scratch_write("post.ldg.json", text, -1)));
    LdgRecordingRequest request = lap_of_ada(level, LDG_FRAMING_REGION);
    request.region = (LdgArea){-50, 10, 150, 110};
    request.ticks = 240;
    LdgStoryboard board = plan(level, request);
    Film film = record(board);
    g_assert_cmpuint(film.frames->len, ==, 40);
    g_autoptr(LdgPictures) pictures = ldg_pictures_new(".");
    for (int i = 0; i < 40; i++) {
        g_autoptr(Image) scene = image_new(200, 100);
        ldg_draw_scene(scene, level, pictures, 6 * i, ldg_storyboard_frame(&board, i).view);
        cairo_t *cr = cairo_create(scene);
        cairo_set_operator(cr, CAIRO_OPERATOR_DEST_OVER);
        ldg_pen_set_color(cr, 0xf6f5f4ff);
        cairo_paint(cr);
        cairo_destroy(cr);
        g_assert_cmpint(image_difference(scene, 0, 0, film.frames->pdata[i]), <=, 32);
    }
}

static void test_a_still_scene_is_one_frame_in_its_true_colours(void)
{
    g_autoptr(LdgLevel) level =
        compile_members("'layers': [{'items': [{'type': 'polygon', 'color': '#123457', 'points': "
                        "[[0, 0], [160, 0], [160, 120], [0, 120]]}]}]");
    LdgRecordingRequest request = lap_of_ada(level, LDG_FRAMING_REGION);
    request.ticks = 600;
    Film film = record(plan(level, request));
    g_assert_cmpuint(film.frames->len, ==, 1);
    g_assert_cmpint(length_of(film), ==, 1000);
    g_assert_cmphex(image_pixel(film.frames->pdata[0], 180, 30), ==, 0xff123457);
    g_assert_cmphex(image_pixel(film.frames->pdata[0], 10, 30), ==, 0xfff6f5f4);
}

static void test_frames_of_any_number_of_colours_come_back(void)
{
    static const int counts[] = {1, 2, 3, 4, 127, 128, 254, 255, 256, 4096};
    for (size_t c = 0; c < G_N_ELEMENTS(counts); c++) {
        g_autoptr(Image) one = image_new(64, 64), other = image_new(64, 64);
        Image *images[] = {one, other};
        g_autoptr(LdgPalette) palette = ldg_palette_new();
        for (int frame = 0; frame < 2; frame++) {
            LdgPixel *pixels = (void *)cairo_image_surface_get_data(images[frame]);
            for (int i = 0; i < 64 * 64; i++) {
                LdgPixel n = (LdgPixel)((i + (i % 3 ? 0 : frame)) % counts[c]);
                pixels[i] = 0xff000000 | (n & 15) << 4 | (n >> 4 & 15) << 12 | (n >> 8) << 20;
            }
            ldg_palette_study(palette, images[frame]);
        }
        ldg_palette_choose(palette);
        g_autoptr(LdgGif) gif = ldg_gif_new(64, 64, palette);
        g_assert_true(ldg_gif_add(gif, one, 5, NULL) && ldg_gif_add(gif, other, 5, NULL));
        g_autoptr(GBytes) bytes = ldg_gif_finish(gif, NULL);
        Film film = decode(scratch_write("out.gif", g_bytes_get_data(bytes, NULL),
                                         (gssize)g_bytes_get_size(bytes)));
        for (int frame = 0; frame < 2; frame++)
            g_assert_cmpint(image_difference(images[frame], 0, 0, shown_at(film, 5 * frame)), <=,
                            counts[c] <= 255 ? 0 : 48);
    }
}

static void cancel_halfway(const char *stage G_GNUC_UNUSED, double fraction, void *cancellable)
{
    if (fraction > 0.7)
        g_cancellable_cancel(cancellable);
}

static void test_cancelling_leaves_the_old_file(void)
{
    LdgLevel *level = load_yard();
    LdgStoryboard board = plan(level, lap_of_ada(level, LDG_FRAMING_ROUTE));
    const char *path = scratch_write("out.gif", "old", -1);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(LdgPictures) pictures = ldg_pictures_new(".");
    g_autoptr(GError) error = NULL;
    g_assert_false(ldg_record_gif(
        &board, pictures, path, &(LdgProgress){cancellable, cancel_halfway, cancellable}, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_autofree char *kept = read_whole(path);
    g_assert_cmpstr(kept, ==, "old");
}

static void test_the_command_records_a_lap_or_a_span(void)
{
    const char *yard = write_yard(), *out = scratch_path("out.gif");
    g_autoptr(Outcome) lap = run_ledgework("render", yard, out, "--character=Ada", "--follow",
                                           "--size=64x48", "--fps=5", NULL);
    g_assert_cmpstr(lap->err, ==, "");
    g_assert_cmpint(cairo_image_surface_get_height(decode(out).frames->pdata[1]), ==, 48);

    g_autoptr(Outcome) span = run_ledgework("render", yard, out, "--ticks=30",
                                            "--region=0,0,50,120", "--scale=2", "--routes", NULL);
    g_assert_cmpstr(span->err, ==, "");
    g_assert_cmpint(length_of(decode(out)), ==, 50);
    g_assert_cmpint(cairo_image_surface_get_width(decode(out).frames->pdata[0]), ==, 100);
}

static void test_the_command_refuses_what_cannot_be_recorded(void)
{
    static const struct {
        const char *out, *one, *other, *message;
        int status;
    } cases[] = {
        {"a.gif", "--character=Bo", NULL, "\"Bo\": it has no lap that plays", 1},
        {"a.gif", "--character=Adda", NULL, "did you mean \"Ada\"?", 2},
        {"a.gif", NULL, NULL, "several characters", 2},
        {"a.gif", "--ticks=36001", NULL, "from 1 to 36000", 2},
        {"a.gif", "--fps=60", NULL, "from 1 to 30", 2},
        {"a.gif", "--size=640", NULL, "--size takes WxH", 2},
        {"a.gif", "--ticks=1", "--scale=9", "the limit is 2048 on a side", 2},
        {"a.gif", "--ticks=36000", "--scale=3", "the limit is 4000 million", 2},
        {"a.gif", "--ticks=1", "--tick=9223372036854775807", "too far from 0", 2},
        {"a.gif", "--follow", "--region=0,0,1,1", "not both", 2},
        {"a.gif", "--coverage", NULL, "only for a PNG", 2},
        {"a.png", "--ticks=5", NULL, "only for a GIF", 2},
    };
    const char *yard = write_yard();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *out = scratch_path(cases[i].out);
        g_autoptr(Outcome) outcome =
            run_ledgework("render", yard, out, cases[i].one, cases[i].other, NULL);
        assert_contains(outcome->err, cases[i].message);
        g_assert_cmpint(outcome->status, ==, cases[i].status);
        g_assert_false(g_file_test(out, G_FILE_TEST_EXISTS));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/render/recording/each-frame-shows-the-scene-of-its-moment",
                    test_each_frame_shows_the_scene_of_its_moment);
    g_test_add_func("/render/recording/timing-is-even-and-never-drifts",
                    test_timing_is_even_and_never_drifts);
    g_test_add_func("/render/recording/a-view-holds-its-character-and-comes-round-with-the-lap",
                    test_a_view_holds_its_character_and_comes_round_with_the_lap);
    g_test_add_func("/render/recording/a-lap-shows-its-character-alone-and-nothing-else-flickers",
                    test_a_lap_shows_its_character_alone_and_nothing_else_flickers);
    g_test_add_func("/render/recording/scenery-comes-round-with-a-lap",
                    test_scenery_comes_round_with_a_lap);
    g_test_add_func("/render/recording/a-standing-view-leaves-no-trails",
                    test_a_standing_view_leaves_no_trails);
    g_test_add_func("/render/recording/a-still-scene-is-one-frame-in-its-true-colours",
                    test_a_still_scene_is_one_frame_in_its_true_colours);
    g_test_add_func("/render/recording/frames-of-any-number-of-colours-come-back",
                    test_frames_of_any_number_of_colours_come_back);
    g_test_add_func("/render/recording/cancelling-leaves-the-old-file",
                    test_cancelling_leaves_the_old_file);
    g_test_add_func("/render/recording/the-command-records-a-lap-or-a-span",
                    test_the_command_records_a_lap_or_a_span);
    g_test_add_func("/render/recording/the-command-refuses-what-cannot-be-recorded",
                    test_the_command_refuses_what_cannot_be_recorded);
    return g_test_run();
}
