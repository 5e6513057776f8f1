/* How much of what brute force reaches the search finds, on random levels. Takes the first and the
 * last seed. */
#include "brute_force.h"
#include "search.h"

#include <stdio.h>
#include <stdlib.h>

#define WANTED 0.998

static uint32_t seed;

static void print_miss(const GArray *way)
{
    printf("  Seed %u misses this way (x, y, events):", seed);
    for (guint i = 0; i < way->len; i++) {
        const LdgBody *body = &g_array_index(way, LdgBody, i);
        if (i == 0 || i + 1 == way->len || body->events)
            printf(" %.3f,%.3f,%x", body->position.x / 1000.0, body->position.y / 1000.0,
                   body->events);
    }
    puts("");
}

static bool measure(const char *name, Stage *(*new_stage)(uint32_t), uint32_t first, uint32_t last)
{
    Recall all = {0};
    guint cut_short = 0;
    for (seed = first; seed <= last; seed++) {
        g_autoptr(Stage) stage = new_stage(seed);
        g_autoptr(Search) search = search_new(stage, AT(seed % 1000 - 500.0, -700));
        if (!search->reach)
            continue;
        Recall one = measure_recall(search->reach, 8 * LDG_PIXEL, print_miss);
        all = (Recall){all.found + one.found, all.missed + one.missed};
        cut_short += !search->reach->complete;
    }
    double share = 1 - (double)all.missed / all.found;
    printf("%s: %.2f%% of %u surfaces; the budget ran out on %u levels\n", name, 100 * share,
           all.found, cut_short);
    return share >= WANTED;
}

int main(int argc, char **argv)
{
    uint32_t first = argc > 2 ? (uint32_t)strtoul(argv[1], NULL, 10) : 1;
    uint32_t last = argc > 2 ? (uint32_t)strtoul(argv[2], NULL, 10) : 300;
    bool plain = measure("Walking, jumping and dropping", stage_new_random, first, last);
    bool agile = measure("With the further moves", stage_new_agile, first, last);
    return plain && agile ? EXIT_SUCCESS : EXIT_FAILURE;
}
