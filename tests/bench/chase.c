/* What chasing costs; and where LDG_CORPUS has soldat/maps/, how often it gets where it should. */
#include "edit.h"
#include "patrols.h"
#include "platforms.h"
#include "pursuit.h"
#include "soldat.h"

#include <glob.h>
#include <stdio.h>
#include <time.h>

#define PLATFORMS 10000
#define ERRANDS 200
#define TICK_US (1e6 / LDG_TICKS_PER_SECOND)
#define MOST_MOVER_STEPS 20 /* that a tick of chasing may cost as much as */

static double now_us(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

/* The bytes that graphs add to its export. */
static gsize weigh_graphs(const LdgDocument *document, GBytes *file)
{
    g_autoptr(LdgEdit) edit = ldg_edit_begin(document);
    ldg_edit_kind(edit, 0)->paths = false;
    g_autoptr(LdgDocument) plain = ldg_edit_finish(edit, NULL);
    g_autoptr(GBytes) bare = pursuit_export(plain);
    return g_bytes_get_size(file) - g_bytes_get_size(bare);
}

/* The first step after a target somewhere within `range`, which has to search. */
static double time_search(Pursuit *pursuit, LdgFixed range)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    pursuit_restart(pursuit, 0);
    double start = now_us();
    for (int i = 0; i < ERRANDS; i++) {
        LdgChase chase = pursuit->chase;
        LdgPoint target = pursuit->body.position;
        target.x += g_rand_int_range(random, -range, range);
        target.y += g_rand_int_range(random, -range / 2, range / 2);
        ldg_chase_toward(&chase, target);
        ldg_chase_step(&chase, pursuit->level, pursuit->scene, &pursuit->body, pursuit->scratch);
    }
    return (now_us() - start) / ERRANDS;
}

/* After a target that circles the start, against the mover alone on the same inputs. */
static bool time_ticks(Pursuit *pursuit)
{
    enum {
        TICKS = 20000
    };
    g_autofree LdgInput *inputs = g_new(LdgInput, TICKS);
    pursuit_restart(pursuit, 0);
    LdgBody first = pursuit->body, body = first;
    double start = now_us();
    for (int tick = 0; tick < TICKS; tick++) {
        LdgAngle angle = tick * LDG_DEGREE / 3;
        ldg_chase_toward(&pursuit->chase, (LdgPoint){first.position.x + ldg_cosine(angle) / 1500,
                                                     first.position.y + ldg_sine(angle) / 3000});
        inputs[tick] = ldg_chase_step(&pursuit->chase, pursuit->level, pursuit->scene, &body,
                                      pursuit->scratch);
        body = ldg_mover_step(&pursuit->mover, pursuit->scene, body, inputs[tick]);
    }
    double middle = now_us();
    for (int tick = 0; tick < TICKS; tick++)
        first = ldg_mover_step(&pursuit->mover, pursuit->scene, first, inputs[tick]);
    double ratio = (middle - start) / (now_us() - middle);
    printf("  a tick after a moving target: %.2f us, %.1f times the mover alone (at most %d)\n",
           (middle - start) / TICKS, ratio, MOST_MOVER_STEPS);
    return ratio <= MOST_MOVER_STEPS;
}

static bool measure_platforms(int count, LdgFixed acceleration)
{
    g_autoptr(Stage) stage = stage_new();
    LdgPoint start = stage_add_platforms(stage, count);
    stage->movement.acceleration = stage->movement.air_acceleration = acceleration;
    g_autoptr(LdgDocument) document = pursuit_document(stage, start, false);
    g_autoptr(GBytes) file = pursuit_export(document);
    g_autoptr(Pursuit) pursuit = pursuit_new(pursuit_load(file));
    printf("%d platforms, acceleration %d: the graph takes %zu KB of the file, and scratch is %zu "
           "KB\n",
           count, acceleration / LDG_PIXEL, weigh_graphs(document, file) / 1000,
           ldg_chase_scratch_size(pursuit->level) / 1000);
    double far = time_search(pursuit, PX(20000));
    printf("  a search within 1,000 px: %.0f us; within 20,000 px: %.0f us, %.1f%% of a tick\n",
           time_search(pursuit, PX(1000)), far, 100 * far / TICK_US);
    return time_ticks(pursuit);
}

/* Adds the bytes of its graph to `sizes`. */
static void try_map(const char *path, PursuitTally *tally, GArray *sizes)
{
    g_autoptr(LdgDocument) map = ldg_soldat_import(path, NULL);
    if (!map || map->kinds->len == 0)
        return;
    ((LdgKind *)map->kinds->pdata[0])->paths = true;
    g_autoptr(GArray) reports = NULL;
    g_autoptr(LdgDocument) document =
        ldg_document_make_patrols(map, 0, LDG_PATROLS_MISSING, NULL, &reports, NULL);
    g_autoptr(GBytes) file = pursuit_export(document);
    gsize size = weigh_graphs(document, file);
    g_array_append_val(sizes, size);
    pursuit_try_out(document, 1, UINT32_MAX, tally);
}

static int compare_sizes(const void *a, const void *b)
{
    return ldg_sign((int64_t) * (const gsize *)a - (int64_t) * (const gsize *)b);
}

static bool report(const char *what, PursuitScore score)
{
    printf("  %s: %d of %d\n", what, score.passed, score.tried);
    return score.passed == score.tried;
}

static bool try_maps(const char *corpus)
{
    g_autofree char *pattern = g_build_filename(corpus, "soldat", "maps", "*.pms", NULL);
    g_autoptr(GArray) sizes = g_array_new(FALSE, FALSE, sizeof(gsize));
    PursuitTally tally = {0};
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        try_map(found.gl_pathv[i], &tally, sizes);
    globfree(&found);
    if (sizes->len == 0)
        return true;
    g_array_sort(sizes, compare_sizes);
    printf("%u Soldat maps: the median graph takes %zu bytes, and the largest %zu\n", sizes->len,
           g_array_index(sizes, gsize, sizes->len / 2),
           g_array_index(sizes, gsize, sizes->len - 1));
    bool is_perfect = report("arrivals", tally.arrivals);
    is_perfect &= report("rests near what is out of reach", tally.nearings);
    is_perfect &= report("arrivals after a moving target", tally.hunts);
    is_perfect &= report("in good time at a target that fidgets", tally.fidgets);
    is_perfect &= report("arrivals after a shove", tally.shoves);
    is_perfect &= report("exact returns", tally.returns);
    printf("  harmed: %d; longest stall: %d ticks\n", tally.harmed, tally.longest_stall);
    return is_perfect && tally.harmed == 0;
}

int main(void)
{
    bool passes = measure_platforms(100, 0);
    passes &= measure_platforms(100, PX(1500));
    passes &= measure_platforms(PLATFORMS, 0);
    if (g_getenv("LDG_CORPUS"))
        passes &= try_maps(g_getenv("LDG_CORPUS"));
    return !passes;
}
