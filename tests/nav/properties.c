/* What holds on any level. With `-m slow`, these try many more. */
#include "brute_force.h"
#include "search.h"

static uint32_t level_count(void)
{
    return g_test_slow() ? 2000 : 60;
}

static Stage *new_stage(uint32_t seed)
{
    return seed % 4 ? stage_new_random(seed) : stage_new_agile(seed);
}

static void assert_on_surface(const LdgGround *ground, LdgPlace place)
{
    if (ldg_ground_is_pole(ground, place.surface))
        g_assert_true(ldg_point_equal(
            ldg_ground_pole_place(ground, place.surface, place.point.y).point, place.point));
    else
        g_assert_true(
            ldg_span_holds(ldg_ground_span_at(ground, place.surface, place.point.x), place.point));
}

static void every_link_replays_to_where_it_says(void)
{
    guint links = 0;
    for (uint32_t seed = 1; seed <= level_count(); seed++) {
        g_autoptr(Stage) stage = new_stage(seed);
        g_autoptr(LdgGraph) graph = ldg_graph_build(&stage->mover, stage->scene, NULL, NULL);
        for (uint32_t i = 0; i < graph->found.links->len; i++, links++) {
            const LdgLink *link = ldg_graph_link(graph, i);
            LdgBody body = play_runs(stage, ldg_ground_body_at(&graph->ground, link->from),
                                     ldg_graph_runs(graph, link), link->run_count);
            g_assert_cmpuint(body.mode, ==, ldg_ground_body_at(&graph->ground, link->to).mode);
            g_assert_true(ldg_point_equal(body.position, link->to.point));
            g_assert_true(stage->mover.ground_rate == 0 || body.speed_x == 0);
            assert_on_surface(&graph->ground, link->from);
            assert_on_surface(&graph->ground, link->to);
        }
    }
    g_assert_cmpuint(links, >, 30 * level_count());
}

static void every_lap_replays_to_where_it_says(void)
{
    guint flights = 0;
    for (uint32_t seed = 1; seed <= level_count(); seed++) {
        g_autoptr(Stage) stage = new_stage(seed);
        g_autoptr(Search) search = search_new(stage, AT(seed % 1000 - 500.0, -700));
        if (!search->reach)
            continue;
        search->wish.ticks *= 2;
        g_test_message("seed %u", seed);
        g_autoptr(LdgLap) lap = search_plan(search);
        LdgBody first = ldg_mover_step(&stage->mover, stage->scene,
                                       ldg_body_standing(lap->stops[0].place), (LdgInput){0});
        LdgBody body = first;
        for (uint32_t i = 0; i < lap->step_count; i++) {
            const LdgStep *step = &lap->steps[i];
            g_assert_true(ldg_point_equal(body.position, step->from));
            body = play_runs(stage, body, lap->runs + step->first_run, step->run_count);
            g_assert_true(ldg_point_equal(body.position, step->to));
        }
        g_assert_cmpmem(&body, sizeof body, &first, sizeof first);
        flights += count_steps(lap, LDG_STEP_JUMP) + count_steps(lap, LDG_STEP_DROP);
    }
    g_assert_cmpuint(flights, >, 3 * level_count());
}

/* tests/bench/recall.c measures this on many more. */
static void brute_force_finds_no_ground_that_the_search_missed(void)
{
    guint found = 0;
    for (uint32_t seed = 1; seed <= 8; seed++) {
        g_autoptr(Stage) stage = new_stage(seed);
        g_autoptr(Search) search = search_new(stage, AT(seed % 1000 - 500.0, -700));
        Recall recall = search->reach ? measure_recall(search->reach, PX(16), NULL) : (Recall){0};
        g_assert_cmpuint(recall.missed, ==, 0);
        found += recall.found;
    }
    g_assert_cmpuint(found, >, 50);
}

/* These levels have slivers of ground that only one stride leads into. */
static void finds_the_ways_into_nooks(void)
{
    const uint32_t seeds[] = {140, 151, 283};
    for (size_t i = 0; i < G_N_ELEMENTS(seeds); i++) {
        g_autoptr(Stage) stage = stage_new_random(seeds[i]);
        g_autoptr(Search) search = search_new(stage, AT(seeds[i] - 500.0, -700));
        g_assert_cmpuint(measure_recall(search->reach, PX(8), NULL).missed, ==, 0);
    }
}

/* Which is why the graph is the same on any number of threads. */
static void links_do_not_depend_on_the_order_of_the_search(void)
{
    for (uint32_t seed = 1; seed <= level_count() / 6; seed++) {
        g_autoptr(Stage) stage = new_stage(seed);
        g_autoptr(LdgGraph) graph = ldg_graph_build(&stage->mover, stage->scene, NULL, NULL);
        g_autoptr(LdgLinkFinder) finder = ldg_link_finder_new(&graph->ground);
        for (uint32_t surface = ldg_graph_surface_count(graph); surface-- > 0;) {
            LdgLinkList list;
            ldg_link_list_init(&list);
            ldg_find_links(finder, surface, &list);
            g_assert_cmpuint(list.links->len, ==,
                             graph->first_link[surface + 1] - graph->first_link[surface]);
            for (guint i = 0; i < list.links->len; i++) {
                LdgLink alone = g_array_index(list.links, LdgLink, i);
                const LdgLink *link = ldg_graph_link(graph, graph->first_link[surface] + i);
                alone.first_run = link->first_run;
                g_assert_cmpmem(&alone, sizeof alone, link, sizeof *link);
            }
            ldg_link_list_clear(&list);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/nav/properties/every-link-replays-to-where-it-says",
                    every_link_replays_to_where_it_says);
    g_test_add_func("/nav/properties/every-lap-replays-to-where-it-says",
                    every_lap_replays_to_where_it_says);
    g_test_add_func("/nav/properties/brute-force-finds-no-ground-that-the-search-missed",
                    brute_force_finds_no_ground_that_the_search_missed);
    g_test_add_func("/nav/properties/finds-the-ways-into-nooks", finds_the_ways_into_nooks);
    g_test_add_func("/nav/properties/links-do-not-depend-on-the-order-of-the-search",
                    links_do_not_depend_on_the_order_of_the_search);
    return g_test_run();
}
