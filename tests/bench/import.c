/* A map of 1000 by 1000 tiles: importing it, against Tiled reading and writing it, and then panning
 * over it, against a small one. Each import is a process of its own, as Tiled is. */
#include "import.h"
#include "storage.h"

#include "frames.h"
#include "viewer.h"

#include <glib/gstdio.h>
#include <math.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

#define RUNS 7
#define SIDE 1000
#define SMALL_SIDE 250 /* still more than a pan shows */
#define MOST_MEGABYTES 500
#define MOST_PAN_RATIO 2.0

typedef struct {
    double ms, megabytes;
} Cost;

static char *write_map(const char *folder, int side)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text,
                    "<map version='1.8' orientation='orthogonal' width='%d' height='%d' "
                    "tilewidth='16' tileheight='16'>"
                    "<tileset firstgid='1' name='tiles' tilewidth='16' tileheight='16' "
                    "tilecount='16' columns='4'>"
                    "<image source='disc.png' width='64' height='64'/></tileset>"
                    "<layer id='1' name='Ground' width='%d' height='%d'><data encoding='csv'>",
                    side, side, side, side);
    for (int i = 0; i < side * side; i++)
        g_string_append_printf(text, "%s%s%d", i ? "," : "", i % side ? "" : "\n",
                               g_rand_int_range(random, 1, 17));
    g_string_append(text, "</data></layer></map>\n");
    char *path = g_strdup_printf("%s/%d.tmx", folder, side);
    g_file_set_contents(path, text->str, (gssize)text->len, NULL);
    return path;
}

/* Keeps the least time, and the most memory. False if it fails. */
static bool run(Cost *cost, const char *const *command)
{
    GPid child;
    int status = 1;
    struct rusage usage;
    gint64 start = g_get_monotonic_time();
    if (!g_spawn_async(NULL, (char **)command, NULL,
                       G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                           G_SPAWN_LEAVE_DESCRIPTORS_OPEN | G_SPAWN_STDERR_TO_DEV_NULL,
                       NULL, NULL, &child, NULL) ||
        wait4(child, &status, 0, &usage) < 0)
        return false;
    cost->ms = fmin(cost->ms, (double)(g_get_monotonic_time() - start) / 1000);
    cost->megabytes = fmax(cost->megabytes, (double)usage.ru_maxrss / 1024);
    return status == 0;
}

static bool compare_imports(const char *self, const char *folder, const char *map)
{
    g_autofree char *copy = g_build_filename(folder, "copy.tmx", NULL);
    g_autofree char *level = g_build_filename(folder, "level.ldg", NULL);
    const char *const names[] = {"tiled --export-map", "import", "import, check and save"};
    const char *const commands[][5] = {
        {"tiled", "--export-map", map, copy}, {self, map}, {self, map, level}};
    Cost costs[] = {{HUGE_VAL, 0}, {HUGE_VAL, 0}, {HUGE_VAL, 0}};
    bool works = g_setenv("QT_QPA_PLATFORM", "offscreen", TRUE);
    for (int i = 0; works && i < 3 * RUNS; i++)
        if (!(works = run(&costs[i % 3], commands[i % 3])))
            printf("%s failed, or is not installed\n", names[i % 3]);
    g_unlink(copy);
    g_unlink(level);
    printf("%d x %d tiles; the best of %d runs\n\n%-24s %7s %7s %6s\n", SIDE, SIDE, RUNS, "", "ms",
           "MB", "ratio");
    for (int i = 0; works && i < 3; i++)
        printf("%-24s %7.0f %7.0f %6.2f%s\n", names[i], costs[i].ms, costs[i].megabytes,
               costs[i].ms / costs[0].ms,
               i == 1 ? "   (at most 1, and " G_STRINGIFY(MOST_MEGABYTES) " MB)" : "");
    return works && costs[1].ms < costs[0].ms && costs[1].megabytes < MOST_MEGABYTES;
}

static double time_pan(const char *map, int side)
{
    LdgCamera middle = {{side * 8, side * 8}, 1, {1280, 720}, 1};
    gint64 start = g_get_monotonic_time();
    g_autoptr(LdgDocument) document = ldg_open_level(map, NULL);
    Viewer viewer = viewer_open(document, middle);
    double seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC, best = HUGE_VAL;
    for (int i = 0; i < RUNS; i++)
        best = fmin(best, viewer_time_pan(&viewer, middle));
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("%4d x %-4d opens for editing in %.1f s and %ld MB; a frame of panning takes %.2f ms\n",
           side, side, seconds, usage.ru_maxrss / 1024, best);
    return best;
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        g_autoptr(LdgDocument) document = ldg_open_level(argv[1], NULL);
        return !document || (argc > 2 && !ldg_document_save(document, argv[2], NULL));
    }
    g_autofree char *folder = g_dir_make_tmp("ledgework-XXXXXX", NULL);
    g_autofree char *disc = g_build_filename(folder, "disc.png", NULL);
    g_autofree char *small = write_map(folder, SMALL_SIDE), *large = write_map(folder, SIDE);
    write_disc(disc);
    bool is_within = compare_imports(argv[0], folder, large);
    printf("\n");
    double usual = time_pan(small, SMALL_SIDE), ratio = time_pan(large, SIDE) / usual;
    printf("panning, large to small: %.2f   (at most %g)\n", ratio, MOST_PAN_RATIO);
    g_unlink(disc);
    g_unlink(small);
    g_unlink(large);
    g_rmdir(folder);
    return !is_within || ratio > MOST_PAN_RATIO;
}
