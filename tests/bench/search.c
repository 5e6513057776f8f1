/* Time and peak memory of the search on generated levels. Each run has a process of its own. */
#define _POSIX_C_SOURCE 200809L

#include "search.h"
#include "platforms.h"

#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define RUNS 9
#define MOST_GROWTH 12

typedef struct {
    double graph_ms, patrol_ms, peak_mb;
    guint links;
} Result;

static double lap_ms(gint64 *since)
{
    gint64 then = *since;
    *since = g_get_monotonic_time();
    return (double)(*since - then) / 1000;
}

static Result measure(int count)
{
    Result result;
    gint64 clock = g_get_monotonic_time();
    g_autoptr(Stage) stage = stage_new();
    LdgPoint start = stage_add_platforms(stage, count);
    stage_open(stage);
    g_autoptr(Search) search = search_new(stage, start);
    result.graph_ms = lap_ms(&clock);
    g_autoptr(LdgLap) lap = search_plan(search);
    result.patrol_ms = lap_ms(&clock);
    g_assert_cmpint(ldg_lap_ticks(lap), >, search->wish.ticks / 2);

    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    result.peak_mb = (double)usage.ru_maxrss / 1024;
    result.links = search->graph->found.links->len;
    return result;
}

static Result measure_apart(int count)
{
    int ends[2];
    Result result;
    g_assert_cmpint(pipe(ends), ==, 0);
    pid_t child = fork();
    if (child == 0) {
        result = measure(count);
        _exit(write(ends[1], &result, sizeof result) != sizeof result);
    }
    close(ends[1]);
    g_assert_cmpint(read(ends[0], &result, sizeof result), ==, sizeof result);
    close(ends[0]);
    waitpid(child, NULL, 0);
    return result;
}

static Result least(Result a, Result b)
{
    return (Result){MIN(a.graph_ms, b.graph_ms), MIN(a.patrol_ms, b.patrol_ms),
                    MIN(a.peak_mb, b.peak_mb), a.links};
}

int main(void)
{
    const int counts[] = {1000, 10000};
    Result best[2];
    for (int run = 0; run < RUNS; run++) {
        for (int i = 0; i < 2; i++) {
            Result result = measure_apart(counts[i]);
            best[i] = run ? least(best[i], result) : result;
        }
    }

    printf("The best of %d runs, on %u cores\n\n", RUNS, g_get_num_processors());
    printf("platforms    links   graph ms  patrol ms   peak MB\n");
    for (int i = 0; i < 2; i++)
        printf("%9d %8u %10.1f %10.1f %9.1f\n", counts[i], best[i].links, best[i].graph_ms,
               best[i].patrol_ms, best[i].peak_mb);
    double graph = best[1].graph_ms / best[0].graph_ms,
           patrol = best[1].patrol_ms / best[0].patrol_ms;
    double memory = best[1].peak_mb / best[0].peak_mb;
    printf("%9s %8.1f %10.1f %10.1f %9.1f   (at most %d)\n", "ratio",
           (double)best[1].links / best[0].links, graph, patrol, memory, MOST_GROWTH);
    return MAX(MAX(graph, patrol), memory) > MOST_GROWTH;
}
