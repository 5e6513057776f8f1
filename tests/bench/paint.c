/* What the first stroke on an item costs, and the 1,000th. The very same strokes are timed on the
 * bare item and on the painted one. Times are the processor's, of all threads together. */
#include "paint.h"
#include "editing.h"
#include "plane.h"
#include "ready_receivers.h"
#include "text_form.h"

#include "frames.h"
#include "viewer.h"

#include <malloc.h>
#include <stdio.h>

#define STROKES 1000
#define SAMPLES 40
#define RUNS 5
#define FRAME_RUNS 3
#define PLACES 12 /* of a stroke's path */
#define RADIUS (16 * LDG_PIXEL)
#define HALF_WIDTH 4000 /* px, of the hill, which is as deep */
#define HILL_POINTS 200
#define MOST_GROWTH 2.0

static const LdgCamera home = {.zoom = 1, .size = {1280, 720}, .density = 1};

typedef struct {
    const char *name;
    int spread;         /* px: how far strokes start from the hill's top, to the side and down */
    uint32_t receivers; /* which take turns */
} Habit;

static const Habit habits[] = {
    {"Scattered over a hill, 3 receivers", HALF_WIDTH - 100, 3},
    {"Piled up in one place, 1 receiver", 40, 1},
    {"Piled up in one place, 3 receivers", 40, 3},
};

enum {
    FRAME,
    EDIT,
    STEP,
    MEASURE_COUNT
};

static const char *const measure_names[] = {
    [EDIT] = "  its edit and check alone, ms",
    [STEP] = "its undo step, KB",
    [FRAME] = "a stroke up to its frame, ms",
};

static LdgPoint from_pixels(double x, double y)
{
    return (LdgPoint){ldg_nearest_fixed(x * LDG_PIXEL), ldg_nearest_fixed(y * LDG_PIXEL)};
}

static LdgDocument *make_hill(void)
{
    g_autoptr(LdgDocument) empty = ldg_document_new(g_get_tmp_dir());
    g_autoptr(LdgEdit) edit = ldg_edit_begin(empty);
    LdgItem *hill = ldg_item_new(LDG_ITEM_POLYGON);
    LdgPoint *points = hill->polygon->points = g_new(LdgPoint, HILL_POINTS + 2);
    hill->polygon->point_count = HILL_POINTS + 2;
    for (int i = 0; i < HILL_POINTS; i++) {
        double x = HALF_WIDTH * (2.0 * i / (HILL_POINTS - 1) - 1);
        points[i] = from_pixels(x, -30 * sin(x / 170));
    }
    points[HILL_POINTS] = from_pixels(HALF_WIDTH, HALF_WIDTH);
    points[HILL_POINTS + 1] = from_pixels(-HALF_WIDTH, HALF_WIDTH);
    ldg_edit_add_layer(edit, 0, "Ground");
    ldg_edit_add_item(edit, (LdgLocation){0, 0}, hill);
    for (int i = LDG_READY_SNOW; i <= LDG_READY_SAND; i++)
        ldg_edit_add_ready_receiver(edit, (LdgReadyReceiver)i);
    return ldg_edit_finish(edit, NULL);
}

static LdgIds get_hill(const LdgDocument *document)
{
    return (LdgIds){&ldg_item_list_get(ldg_document_layer(document, 0)->items, 0)->id, 1};
}

/* A curve of about 90 px, which depends on its number alone. */
static void lay_path(const Habit *habit, uint32_t number, LdgPoint path[PLACES])
{
    g_autoptr(GRand) random = g_rand_new_with_seed(number);
    double x = g_rand_double_range(random, -habit->spread, habit->spread);
    double y = g_rand_double_range(random, 0, habit->spread);
    double heading = g_rand_double_range(random, 0, 2 * G_PI);
    double bend = g_rand_double_range(random, -0.15, 0.15);
    for (int i = 0; i < PLACES; i++) {
        path[i] = from_pixels(x, y);
        x += 8 * cos(heading + i * bend);
        y += 8 * sin(heading + i * bend);
    }
}

static LdgEdit *paint(const LdgDocument *document, const Habit *habit, uint32_t number)
{
    LdgPoint path[PLACES];
    lay_path(habit, number, path);
    LdgEdit *edit = ldg_edit_begin(document);
    ldg_edit_paint(edit, get_hill(document), (LdgSweep){path, PLACES, RADIUS},
                   number % habit->receivers, NULL);
    return edit;
}

static LdgDocument *finish(LdgEdit *edit)
{
    LdgDocument *document = ldg_edit_finish(edit, NULL);
    g_assert_nonnull(document);
    ldg_edit_free(edit);
    return document;
}

static double allocated_kb(void)
{
    struct mallinfo2 info = mallinfo2();
    return (double)(info.uordblks + info.hblkhd) / 1024;
}

static void measure_edits(const LdgDocument *document, const Habit *habit, double *costs)
{
    LdgDocument *steps[SAMPLES];
    double memory = allocated_kb(), start = cpu_ms();
    for (uint32_t i = 0; i < SAMPLES; i++)
        steps[i] = finish(paint(document, habit, STROKES + i));
    costs[EDIT] = fmin(costs[EDIT], (cpu_ms() - start) / SAMPLES);
    costs[STEP] = fmin(costs[STEP], (allocated_kb() - memory) / SAMPLES);
    for (uint32_t i = 0; i < SAMPLES; i++)
        ldg_document_unref(steps[i]);
}

static void measure_frames(const LdgDocument *document, const Habit *habit, double *costs)
{
    Viewer viewer = viewer_open(document, home);
    ldg_session_want_paint_overlay(viewer.session, habit, true);
    LdgCamera camera = home;
    double sum = 0;
    for (uint32_t i = 0; i < SAMPLES / 4; i++) {
        LdgPoint path[PLACES];
        lay_path(habit, STROKES + i, path);
        LdgVector place = {ldg_in_pixels(path[0].x), ldg_in_pixels(path[0].y)};
        bool pans =
            i == 0 || hypot(place.x - camera.middle.x, place.y - camera.middle.y) > home.size.y / 3;
        camera.middle = pans ? place : camera.middle;
        viewer_draw(&viewer, camera);
        if (pans)
            await_quiet();
        double start = cpu_ms();
        ldg_session_preview(viewer.session, paint(document, habit, STROKES + i));
        viewer_draw(&viewer, camera);
        sum += cpu_ms() - start;
        ldg_session_drop_preview(viewer.session);
    }
    await_quiet();
    costs[FRAME] = fmin(costs[FRAME], sum * 4 / SAMPLES);
}

static gsize measure_text(const LdgDocument *document)
{
    g_autoptr(GBytes) text = ldg_document_print(document, NULL);
    return g_bytes_get_size(text);
}

/* In rows, with a large eraser. */
static bool report_erasing(const LdgDocument *bare, const LdgDocument *painted)
{
    LdgEdit *edit = ldg_edit_begin(painted);
    for (int y = -100; y < HALF_WIDTH + 200; y += 200) {
        LdgPoint row[] = {from_pixels(-HALF_WIDTH, y), from_pixels(HALF_WIDTH, y)};
        ldg_edit_erase(edit, get_hill(bare), (LdgSweep){row, 2, 120 * LDG_PIXEL}, LDG_NO_INDEX,
                       NULL);
    }
    g_autoptr(LdgDocument) erased = finish(edit);
    printf("  %-32s %8zu %17zu   erased: %zu\n\n", "the file, bytes", measure_text(bare),
           measure_text(painted), measure_text(erased));
    return measure_text(erased) == measure_text(bare);
}

/* With the strokes from `first` up to `end` on it too. */
static LdgDocument *paint_many(const LdgDocument *document, const Habit *habit, uint32_t first,
                               uint32_t end)
{
    LdgDocument *painted = ldg_document_ref(document);
    for (uint32_t i = first; i < end; i++) {
        g_autoptr(LdgDocument) before = painted;
        painted = finish(paint(before, habit, i));
    }
    return painted;
}

static bool report(const LdgDocument *bare, const Habit *habit)
{
    g_autoptr(LdgDocument) begun = paint_many(bare, habit, 1, STROKES / 10);
    g_autoptr(LdgDocument) painted = paint_many(begun, habit, STROKES / 10, STROKES);
    const LdgDocument *stages[] = {bare, begun, painted};
    double costs[3][MEASURE_COUNT];
    for (int i = 0; i < 3 * MEASURE_COUNT; i++)
        costs[i / MEASURE_COUNT][i % MEASURE_COUNT] = HUGE_VAL;
    for (int run = 0; run < 3 * RUNS; run++)
        measure_edits(stages[run % 3], habit, costs[run % 3]);
    for (int run = 0; run < 3 * FRAME_RUNS; run++)
        measure_frames(stages[run % 3], habit, costs[run % 3]);

    bool is_within = true;
    printf("%-34s %8s %8s %8s %6s\n", habit->name, "first", "100th", "1,000th", "ratio");
    for (int i = 0; i < MEASURE_COUNT; i++) {
        double ratio = costs[2][i] / costs[0][i];
        printf("  %-32s %8.3f %8.3f %8.3f %6.2f", measure_names[i], costs[0][i], costs[1][i],
               costs[2][i], ratio);
        printf("   (%s %g)\n", ratio <= MOST_GROWTH ? "at most" : "OVER", MOST_GROWTH);
        is_within &= ratio <= MOST_GROWTH;
    }
    return report_erasing(bare, painted) && is_within;
}

int main(void)
{
    g_autoptr(LdgDocument) bare = make_hill();
    bool is_within = true;
    for (size_t i = 0; i < G_N_ELEMENTS(habits); i++)
        is_within &= report(bare, &habits[i]);
    return !is_within;
}
