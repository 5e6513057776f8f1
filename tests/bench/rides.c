/* How many of the ways that random play finds among moving things the graph has too, and how long a
 * graph with rides takes beside that of the same level when nothing moves. */
#include "machines.h"
#include "runner.h"
#include "survey.h"

#include <stdio.h>
#include <time.h>

#define LEVELS 40
#define LEDGES 6
#define MOVERS 3
#define TRIES 2500 /* from each surface */
#define MOST_KEPT 400
#define PERIOD (48 * LDG_TICKS_PER_SECOND)
#define LEAST_SHARE 0.99

/* ---- Levels ---- */

static int pick(GRand *random, int least, int most)
{
    return g_rand_int_range(random, least, most + 1);
}

static void open_slab(GString *items, GRand *random, int extent, int most_width, int height)
{
    static const char *const collisions[] = {"solid", "solid", "solid", "one-way"};
    int x = pick(random, -extent, extent), y = pick(random, -extent + 100, 100);
    int width = pick(random, 40, most_width);
    g_string_append_printf(items,
                           "{'type': 'polygon', 'position': [%d, %d], 'points': [[0, 0], [%d, 0], "
                           "[%d, %d], [0, %d]]" AS("%s"),
                           x, y, width, width, height, height, collisions[pick(random, 0, 3)]);
}

/* Ledges, and platforms that go to and fro or round, all scattered without regard to each other. */
static LdgDocument *scatter(uint32_t seed, bool moves)
{
    static const char *const movements[] = {"", "'acceleration': 1200, 'air_acceleration': 900",
                                            "'air_jumps': 1, 'drop_through': true",
                                            "'jump_height': 50"};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) items = g_string_new(NULL);
    for (int i = 0; i < LEDGES; i++) {
        open_slab(items, random, 700, 300, 30);
        g_string_append(items, "},");
    }
    for (int i = 0; i < MOVERS; i++) {
        open_slab(items, random, 500, 140, 16);
        int x = pick(random, -500, 500), y = pick(random, -400, 400), time = pick(random, 2, 4);
        int way = pick(random, 0, 5);
        if (moves && way == 0)
            g_string_append_printf(items,
                                   ", 'sequence': {'pivot': [%d, 8], 'steps': [{'do': 'rotate', "
                                   "'angle': 360, 'time': %d}]}",
                                   x / 5, 4 * time);
        else if (moves)
            g_string_append_printf(items, SHUTTLES("{'do': 'move', 'to': [%d, %d], 'time': %d}"),
                                   way == 1 ? 0 : x, way == 2 ? 0 : y, time);
        g_string_append(items, "},");
    }
    g_autofree char *members =
        g_strdup_printf(MACHINES("%s", "%s" ADA(0, 0, "false")), movements[seed % 4], items->str);
    return parse_members(members);
}

static LdgSurvey *take_survey(uint32_t seed, bool moves, double *ms)
{
    g_autoptr(LdgDocument) document = scatter(seed, moves);
    g_autoptr(GPtrArray) characters = ldg_document_list_items(document, LDG_ITEM_CHARACTER);
    LdgSurveyRequest request = {.document = document,
                                .character = ((LdgItem *)characters->pdata[0])->id};
    clock_t start = clock();
    LdgSurvey *survey = ldg_survey_take(&request, NULL, NULL);
    *ms += (double)(clock() - start) * 1000 / CLOCKS_PER_SEC;
    return survey;
}

/* ---- Random play ---- */

typedef struct {
    LdgBody body;
    int64_t tick;
} Moment;

typedef struct {
    const LdgGround *ground;
    uint32_t surface;
    GRand *random;
    LdgRunner runner;
    Moment kept[MOST_KEPT]; /* at which it stood on something other than a surface */
    int kept_count;
} Gambler;

static Moment pick_start(Gambler *gambler)
{
    GRand *random = gambler->random;
    if (gambler->kept_count > 0 && pick(random, 0, 2) > 0)
        return gambler->kept[pick(random, 0, gambler->kept_count - 1)];
    LdgBox bounds = ldg_ground_surface(gambler->ground, gambler->surface)->bounds;
    LdgPoint place = ldg_ground_place(gambler->ground, gambler->surface,
                                      pick(random, bounds.left, bounds.right));
    return (Moment){ldg_body_standing(place), pick(random, 0, PERIOD)};
}

/* Gives the other surface that it gets to, or LDG_NO_INDEX. */
static uint32_t gamble(Gambler *gambler)
{
    const LdgGround *ground = gambler->ground;
    Moment start = pick_start(gambler);
    LdgBody body = start.body;
    gambler->runner.tick = start.tick;
    for (int i = 0; i < 4; i++) {
        LdgInput input = {.move = pick(gambler->random, -1, 1) * ground->mover.run_stride};
        input.jump = pick(gambler->random, 0, 1) ? pick(gambler->random, PX(20), PX(130)) : 0;
        const LdgSpan *span = NULL;
        for (int left = pick(gambler->random, 3, 50); left > 0; left--, input.jump = 0) {
            ldg_runner_step(&gambler->runner, &body, input);
            if (body.events & LDG_EVENTS_HARMFUL)
                return LDG_NO_INDEX;
            span = body.mode == LDG_MODE_GROUND ? ldg_ground_locate(ground, body.position) : NULL;
            if (span && span->surface != gambler->surface)
                return span->surface;
        }
        if (body.mode == LDG_MODE_GROUND && !span) {
            int at = gambler->kept_count < MOST_KEPT ? gambler->kept_count++
                                                     : pick(gambler->random, 0, MOST_KEPT - 1);
            gambler->kept[at] = (Moment){body, gambler->runner.tick};
        }
    }
    return LDG_NO_INDEX;
}

static void flood(const LdgGraph *graph, uint32_t surface, bool *is_reached)
{
    is_reached[surface] = true;
    for (uint32_t i = graph->first_link[surface]; i < graph->first_link[surface + 1]; i++)
        if (!is_reached[ldg_graph_link(graph, i)->to.surface])
            flood(graph, ldg_graph_link(graph, i)->to.surface, is_reached);
}

typedef struct {
    unsigned played, found;
} Tally;

static void compare(const LdgGraph *graph, uint32_t surface, GRand *random, Tally *tally)
{
    uint32_t count = ldg_graph_surface_count(graph);
    g_autofree bool *is_reached = g_new0(bool, count), *is_played = g_new0(bool, count);
    flood(graph, surface, is_reached);
    Gambler gambler = {.ground = &graph->ground, .surface = surface, .random = random};
    ldg_runner_init(&gambler.runner, &graph->ground.mover, graph->ground.scene, 0);
    for (int i = 0; i < TRIES; i++) {
        uint32_t other = gamble(&gambler);
        if (other == LDG_NO_INDEX || is_played[other])
            continue;
        is_played[other] = true;
        tally->played++;
        tally->found += is_reached[other];
    }
    ldg_runner_clear(&gambler.runner);
}

int main(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Tally tally = {0};
    double moving = 0, still = 0;
    for (uint32_t seed = 1; seed <= LEVELS; seed++) {
        ldg_survey_unref(take_survey(seed, false, &still));
        g_autoptr(LdgSurvey) survey = take_survey(seed, true, &moving);
        for (uint32_t i = 0; i < ldg_graph_surface_count(survey->graph); i++)
            compare(survey->graph, i, random, &tally);
    }
    double share = (double)tally.found / tally.played;
    printf("%d levels of %d ledges and %d moving platforms\n", LEVELS, LEDGES, MOVERS);
    printf("pairs of surfaces that random play joins: %u, of which the graph joins %u (%.1f%%)\n",
           tally.played, tally.found, 100 * share);
    printf("a graph takes %.0f ms, against %.1f ms when nothing moves\n", moving / LEVELS,
           still / LEVELS);
    return share >= LEAST_SHARE ? 0 : 1;
}
