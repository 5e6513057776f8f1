/* What decals and prints add to a frame of the canvas: one level with 10,000 decals and with only
 * one, where guards leave prints in the first. Times are the processor's, of all threads together.
 */
#include "appearance.h"
#include "cast_prints.h"
#include "editing.h"
#include "patrols.h"

#include "frames.h"
#include "viewer.h"

#include <glib/gstdio.h>
#include <math.h>
#include <stdio.h>

#define RUNS 5
#define FRAMES 60
#define DECALS 10000
#define GUARDS 20
#define WIDTH 16000 /* px, of the ground */
#define DEPTH 1600
#define HILLS 200 /* points along its top */
#define MOST_RATIO 2.0

static const LdgCamera home = {{0, 240}, 1, {1280, 720}, 1};
static const LdgCamera afar = {{0, 240}, 1280.0 / WIDTH, {1280, 720}, 1};

typedef struct {
    Viewer viewer;
    LdgId dragged;
} Subject;

static LdgPoint at(double x, double y)
{
    return (LdgPoint){(LdgFixed)(x * LDG_PIXEL), (LdgFixed)(y * LDG_PIXEL)};
}

static LdgItem *add_item(LdgItemList *items, LdgItemType type, LdgPoint position)
{
    LdgItem *item = ldg_item_new(type);
    item->transform.position = position;
    ldg_item_list_append(items, item);
    return item;
}

static void add_ground(LdgItemList *items)
{
    LdgItem *ground = add_item(items, LDG_ITEM_POLYGON, at(0, 0));
    LdgPoint *points = g_new(LdgPoint, HILLS + 2);
    for (int i = 0; i < HILLS; i++)
        points[i] = at(WIDTH * (i / (HILLS - 1.0) - 0.5), 30 * sin(i * 0.6));
    points[HILLS] = at(WIDTH / 2.0, DEPTH);
    points[HILLS + 1] = at(-WIDTH / 2.0, DEPTH);
    ground->polygon->points = points;
    ground->polygon->point_count = HILLS + 2;
    ground->polygon->texture = g_strdup("disc.png");
    ground->polygon->texture_size = at(64, 64);
    ground->paint = g_new0(LdgPaint, 1);
    ground->paint->receives = g_new0(uint32_t, 1);
    ground->paint->receive_count = 1;
}

/* Every other one has the receiver, and they take the blends in turn. */
static void add_decals(LdgItemList *items, int count)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < count; i++) {
        double x = g_rand_double_range(random, -WIDTH / 2.0, WIDTH / 2.0);
        LdgItem *item =
            add_item(items, LDG_ITEM_DECAL, at(x, g_rand_double_range(random, 0, DEPTH)));
        item->transform.rotation = i % 360 * LDG_DEGREE;
        item->decal->receiver = i % 2 ? 0 : LDG_NO_INDEX;
        item->decal->blend = (LdgBlend)(i % 3);
    }
}

static Subject make_subject(const char *folder, int decals, bool has_prints)
{
    g_autoptr(LdgDocument) document = ldg_document_new(folder);
    document->background =
        (LdgBackground){0x6fa8dcff, 0xdcecf5ff, -360 * LDG_PIXEL, 360 * LDG_PIXEL};
    LdgModel *model = ldg_document_add_model(document, "disc");
    model->image = g_strdup("disc.png");
    model->size = at(32, 32);
    ldg_document_add_kind(document, "guard");
    ldg_document_add_receiver(document, "snow")->intensity = has_prints ? LDG_SCALE_ONE : 0;
    LdgItemList *items = ldg_document_add_layer(document, "Ground")->items;
    add_ground(items);
    add_decals(items, decals);
    LdgItem *dragged =
        ldg_item_list_count(items) > 1 ? (LdgItem *)ldg_item_list_get(items, 1) : NULL;
    for (int i = 0; i < GUARDS; i++) {
        LdgItem *guard = add_item(items, LDG_ITEM_CHARACTER, at(i * 60 - 600, -40));
        ldg_patrol_set_wish(&guard->character->patrol, LDG_WISH_LAP, 8 * LDG_PIXEL);
    }
    ldg_document_derive_ids(document);
    g_autoptr(GArray) reports = NULL;
    g_autoptr(LdgDocument) patrolled =
        ldg_document_make_patrols(document, 0, LDG_PATROLS_MISSING, NULL, &reports, NULL);
    return (Subject){viewer_open(patrolled, home), dragged->id};
}

static double pan(Subject *subject)
{
    return viewer_time_pan(&subject->viewer, home);
}

static double pan_afar(Subject *subject)
{
    return viewer_time_pan(&subject->viewer, afar);
}

static double drag(Subject *subject)
{
    LdgSession *session = subject->viewer.session;
    viewer_draw(&subject->viewer, home);
    await_quiet();
    double start = cpu_ms();
    for (int i = 0; i < FRAMES; i++) {
        LdgEdit *edit = ldg_session_begin_edit(session);
        ldg_edit_item(edit, subject->dragged)->transform.position = at(i * 5, 50 + i * 3);
        ldg_session_preview(session, edit);
        viewer_draw(&subject->viewer, home);
    }
    ldg_session_drop_preview(session);
    return (cpu_ms() - start) / FRAMES;
}

/* Gives how many prints it drew. */
static guint play_frame(const Viewer *viewer, cairo_t *cr, LdgCels *cels, int64_t tick)
{
    const LdgSketch *sketch = ldg_session_get_sketch(viewer->session);
    g_autoptr(GArray) actors =
        ldg_list_actors(sketch->document, ldg_session_get_revision(viewer->session));
    g_autoptr(GArray) prints = ldg_draw_print_cels(cels, actors, tick);
    cairo_set_source_surface(cr, viewer->screen, 0, 0);
    cairo_paint(cr);
    for (guint i = 0; i < prints->len; i++) {
        LdgCel print = g_array_index(prints, LdgCel, i);
        cairo_set_source_surface(cr, print.image, print.area.x, print.area.y);
        cairo_paint(cr);
    }
    for (guint i = 0; i < actors->len; i++) {
        g_auto(LdgAppearance) appearance = ldg_actor_appear(&g_array_index(actors, LdgActor, i),
                                                            tick, (LdgAttention){0}, sketch, home);
        ldg_draw_appearance(cr, &appearance);
    }
    return prints->len;
}

static guint prints_drawn;

static double play(Subject *subject)
{
    const Viewer *viewer = &subject->viewer;
    viewer_draw(viewer, home);
    await_quiet();
    g_autoptr(LdgCels) cels = ldg_cels_new(ldg_session_get_sketch(viewer->session), home);
    cairo_surface_t *window = cairo_surface_create_similar_image(
        viewer->screen, CAIRO_FORMAT_ARGB32, (int)home.size.x, (int)home.size.y);
    cairo_t *cr = cairo_create(window);
    prints_drawn = 0;
    double start = cpu_ms();
    for (int i = 0; i < FRAMES; i++)
        prints_drawn += play_frame(viewer, cr, cels, 60 + i);
    double time = (cpu_ms() - start) / FRAMES;
    cairo_destroy(cr);
    cairo_surface_destroy(window);
    return time;
}

static bool measure(const char *name, double (*take)(Subject *), Subject subjects[2])
{
    double best[2] = {HUGE_VAL, HUGE_VAL};
    for (int run = 0; run < 2 * RUNS; run++)
        best[run % 2] = fmin(best[run % 2], take(&subjects[run % 2]));
    printf("%-32s %7.2f %7.2f %6.2f   (at most %g)\n", name, best[0], best[1], best[1] / best[0],
           MOST_RATIO);
    return best[1] / best[0] <= MOST_RATIO;
}

int main(void)
{
    g_autofree char *folder = g_dir_make_tmp("ledgework-XXXXXX", NULL);
    g_autofree char *disc = g_build_filename(folder, "disc.png", NULL);
    write_disc(disc);
    Subject subjects[2] = {make_subject(folder, 1, false), make_subject(folder, DECALS, true)};
    g_unlink(disc);
    g_rmdir(folder);
    printf("A frame in ms; the best of %d runs, in a view of %g x %g\n\n", RUNS, home.size.x,
           home.size.y);
    printf("%-32s %7s %7s %6s\n", "decals", "1", "10,000", "ratio");
    bool is_within = measure("panning", pan, subjects);
    is_within &= measure("panning, with all in view", pan_afar, subjects);
    is_within &= measure("dragging one", drag, subjects);
    is_within &= measure("playing, without and with prints", play, subjects);
    printf("%d guards left %u prints in a frame\n", GUARDS, prints_drawn / FRAMES);
    return !is_within || prints_drawn == 0;
}
