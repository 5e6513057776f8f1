/* What panning, picking, dragging and an undo step cost in a small level and in a large one, which
 * are alike as far as the view goes. Times are the processor's, of all threads together. A frame
 * ends where the canvas would hand its picture to GTK. */
#include "editing.h"

#include "frames.h"
#include "viewer.h"

#include <glib/gstdio.h>
#include <malloc.h>
#include <math.h>
#include <stdio.h>

#define RUNS 7
#define FRAMES 60
#define PICKS 1000
#define STEPS 1000
#define SPACING 64 /* px between objects */
#define MOST_GROWTH 2.0

static const LdgCamera home = {.zoom = 1, .size = {1280, 720}, .density = 1};

enum {
    PAN,
    PICK,
    DRAG,
    EDIT,
    STEP,
    MEASURE_COUNT
};

typedef struct {
    Viewer viewer;
    LdgId central;
    double best[MEASURE_COUNT];
} Subject;

/* It depends on its cell alone. */
static LdgItem *new_object(int column, int row)
{
    LdgItem *item = ldg_item_new(LDG_ITEM_OBJECT);
    item->transform.position = (LdgPoint){(column * SPACING + row * 37 % 16) * LDG_PIXEL,
                                          (row * SPACING + column * 23 % 16) * LDG_PIXEL};
    item->transform.rotation = abs(column * 71 + row * 13) % 90 * LDG_DEGREE;
    return item;
}

static Subject make_subject(const char *folder, int columns, int rows)
{
    g_autoptr(LdgDocument) document = ldg_document_new(folder);
    document->background =
        (LdgBackground){0x6fa8dcff, 0xdcecf5ff, -360 * LDG_PIXEL, 360 * LDG_PIXEL};
    LdgModel *model = ldg_document_add_model(document, "disc");
    model->image = g_strdup("disc.png");
    model->size = (LdgPoint){64 * LDG_PIXEL, 64 * LDG_PIXEL};
    LdgItemList *items = ldg_document_add_layer(document, "Ground")->items;
    for (int i = 0; i < columns * rows; i++)
        ldg_item_list_append(items, new_object(i % columns - columns / 2, i / columns - rows / 2));
    ldg_document_derive_ids(document);
    return (Subject){
        .viewer = viewer_open(document, home),
        .central = ldg_item_list_get(items, (uint32_t)(rows / 2 * columns + columns / 2))->id,
    };
}

static double pan(Subject *subject)
{
    return viewer_time_pan(&subject->viewer, home);
}

static double pick(Subject *subject)
{
    double start = cpu_ms();
    guint hits = 0;
    for (int i = 0; i < PICKS; i++) {
        LdgVector point = {i * 37 % (int)home.size.x, i * 53 % (int)home.size.y};
        g_autoptr(GArray) ids = ldg_session_pick(subject->viewer.session, home, 0, point);
        hits += ids->len > 0;
    }
    g_assert_cmpuint(hits, >, PICKS / 2);
    return (cpu_ms() - start) / PICKS;
}

static LdgEdit *move_central(const Subject *subject, int step)
{
    LdgEdit *edit = ldg_session_begin_edit(subject->viewer.session);
    ldg_edit_item(edit, subject->central)->transform.position =
        (LdgPoint){step % FRAMES * 5 * LDG_PIXEL, step % FRAMES * 3 * LDG_PIXEL};
    return edit;
}

static double drag(Subject *subject)
{
    viewer_draw(&subject->viewer, home);
    await_quiet();
    double start = cpu_ms();
    for (int i = 0; i < FRAMES; i++) {
        ldg_session_preview(subject->viewer.session, move_central(subject, i));
        viewer_draw(&subject->viewer, home);
    }
    ldg_session_drop_preview(subject->viewer.session);
    return (cpu_ms() - start) / FRAMES;
}

/* The part of a drag's frame that is not pixels, and so could hide in it. */
static double edit(Subject *subject)
{
    double start = cpu_ms();
    for (int i = 0; i < STEPS; i++) {
        ldg_session_preview(subject->viewer.session, move_central(subject, i));
        ldg_session_get_sketch(subject->viewer.session);
    }
    ldg_session_drop_preview(subject->viewer.session);
    return (cpu_ms() - start) / STEPS;
}

static double allocated_kb(void)
{
    struct mallinfo2 info = mallinfo2();
    return (double)(info.uordblks + info.hblkhd) / 1024;
}

static double step(Subject *subject)
{
    double before = allocated_kb();
    for (int i = 0; i < STEPS; i++)
        ldg_session_commit(subject->viewer.session, move_central(subject, i), "Move");
    return (allocated_kb() - before) / STEPS;
}

static const struct {
    const char *name;
    double (*take)(Subject *subject);
    bool is_frame, is_bounded;
} measures[MEASURE_COUNT] = {
    [PAN] = {"a frame of panning, ms", pan, true, true},
    [PICK] = {"a pick, ms", pick, false, true},
    [DRAG] = {"a frame of dragging, ms", drag, true, true},
    [EDIT] = {"  its edit alone, ms", edit, false, false},
    [STEP] = {"an undo step, KB", step, false, false},
};

static bool report(const Subject subjects[2])
{
    bool is_within = true;
    printf("The best of %d runs, in a view of %g x %g\n\n", RUNS, home.size.x, home.size.y);
    printf("%-24s %9s %9s %6s\n", "objects", "1,000", "100,000", "ratio");
    for (int i = 0; i < MEASURE_COUNT; i++) {
        double small = subjects[0].best[i], large = subjects[1].best[i];
        printf("%-24s %9.3f %9.3f %6.2f", measures[i].name, small, large, large / small);
        if (measures[i].is_bounded)
            printf("   (at most %g)", MOST_GROWTH);
        if (measures[i].is_frame)
            printf("   %.0f%% of a frame at 60 a second", large * 60 / 10);
        printf("\n");
        is_within &= !measures[i].is_bounded || large / small <= MOST_GROWTH;
    }
    return is_within;
}

int main(void)
{
    g_autofree char *folder = g_dir_make_tmp("ledgework-XXXXXX", NULL);
    g_autofree char *disc = g_build_filename(folder, "disc.png", NULL);
    write_disc(disc);
    Subject subjects[2] = {make_subject(folder, 40, 25), make_subject(folder, 400, 250)};
    g_unlink(disc);
    g_rmdir(folder);
    for (int m = 0; m < MEASURE_COUNT; m++) {
        for (int run = 0; run < 2 * RUNS; run++) {
            Subject *subject = &subjects[run % 2];
            double value = measures[m].take(subject);
            subject->best[m] = run < 2 ? value : fmin(value, subject->best[m]);
        }
    }
    return !report(subjects);
}
