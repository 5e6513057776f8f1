/* Seeded tweaks on random levels. `-m slow` tries many more. */
#include "garrison.h"
#include "messages.h"

#include <string.h>

#define AREA_COUNT 3
#define TWEAK_COUNT 25

static LdgPoint draw_point(GRand *random)
{
    LdgFixed x = g_rand_int_range(random, PX(-650), PX(650));
    return (LdgPoint){x, g_rand_int_range(random, PX(-450), PX(20))};
}

static void change_a_wish(Garrison *garrison, GRand *random)
{
    LdgPatrol *patrol = garrison_patrol(garrison);
    LdgId area = garrison->guard->id + 1 + g_rand_int(random) % AREA_COUNT;
    int value = g_rand_int_range(random, 0, 4);
    switch (g_rand_int_range(random, 0, 7)) {
    case 0:
        garrison_append_id(&patrol->keep_out, &patrol->keep_out_count, area);
        break;
    case 1:
        garrison_append_id(&patrol->stay_in, &patrol->stay_in_count,
                           garrison->guard->id + AREA_COUNT + 1);
        break;
    case 2:
        garrison_append_id(&patrol->via, &patrol->via_count, area);
        break;
    case 3:
        ldg_patrol_set_wish(patrol, LDG_WISH_STYLE, value);
        break;
    case 4:
        ldg_patrol_set_wish(patrol, LDG_WISH_ROUTE, value % 2);
        break;
    case 5:
        ldg_patrol_set_wish(patrol, LDG_WISH_GAIT, value % 2);
        break;
    default:
        ldg_patrol_set_wish(patrol, LDG_WISH_JUMPS, value * LDG_SCALE_ONE / 3);
    }
}

static LdgTweak draw_tweak(Garrison *garrison, GRand *random)
{
    LdgTweak tweak = {.kind = (LdgTweakKind)g_rand_int_range(random, 0, LDG_TWEAK_GENERATE + 4)};
    tweak.stop = g_rand_int(random) % garrison_patrol(garrison)->lap->stop_count;
    tweak.value = g_rand_int_range(random, 0, 6);
    tweak.place = draw_point(random);
    tweak.text = "name";
    if (tweak.kind > LDG_TWEAK_GENERATE) {
        change_a_wish(garrison, random);
        tweak.kind = LDG_TWEAK_REPAIR;
    }
    g_auto(LdgPatrolLink) link = {0};
    if (tweak.kind >= LDG_TWEAK_BAN_LINK && tweak.kind <= LDG_TWEAK_FORGET_LINK &&
        ldg_patrol_link_near(garrison->survey, garrison->guard, tweak.place, PX(150), &link)) {
        tweak.place = link.from;
        tweak.end = link.to;
    }
    return tweak;
}

static LdgBox area_of(const Garrison *garrison, LdgId id)
{
    const LdgItem *marker = ldg_document_find_item(garrison->survey->document, id);
    return ldg_box_centred(marker->transform.position, marker->marker->size);
}

/* By the manual's words, and not by the planner's own judge. */
static void assert_keeps_to_wishes(const Garrison *garrison)
{
    const LdgPatrol *patrol = garrison_patrol(garrison);
    LdgWishes wishes = ldg_character_wishes(garrison->survey->document, garrison->guard);
    const LdgMovement *movement = &garrison->survey->graph->ground.mover.movement;
    g_autoptr(GArray) track = garrison_track(garrison);
    LdgPoint start = g_array_index(track, LdgFrame, 0).position;
    for (guint i = 0; i < track->len; i++) {
        LdgFrame frame = g_array_index(track, LdgFrame, i);
        LdgPoint at = frame.position;
        LdgBox feet = ldg_box_between(at, at);
        LdgBox body = {at.x - movement->width / 2, at.y - movement->height,
                       at.x + movement->width / 2, at.y};
        for (uint32_t j = 0; j < patrol->keep_out_count; j++)
            g_assert_false(ldg_boxes_meet(ldg_box_grow(body, -1, PX(-0.1)),
                                          area_of(garrison, patrol->keep_out[j])));
        if (patrol->stay_in_count > 0)
            g_assert_true(ldg_boxes_meet(ldg_box_grow(feet, 0, PX(0.1)),
                                         area_of(garrison, patrol->stay_in[0])));
        if (wishes.style == LDG_STYLE_ROAM)
            g_assert_cmpint(ldg_length(at.x - start.x, at.y - start.y), <=,
                            wishes.radius + PX(0.1));
        if (wishes.style == LDG_STYLE_PACE)
            g_assert_cmpint(frame.mode, ==, LDG_MODE_GROUND);
        if (wishes.jumps == 0)
            g_assert_false(frame.events &
                           (LDG_EVENT_JUMP | LDG_EVENT_AIR_JUMP | LDG_EVENT_WALL_JUMP));
    }
    g_autoptr(GArray) links = ldg_patrol_links(garrison->survey, garrison->guard);
    for (guint i = 0; i < links->len; i++) {
        const LdgPatrolLink *link = &g_array_index(links, LdgPatrolLink, i);
        g_assert_true(link->standing != LDG_LINK_BANNED || link->leg == LDG_NO_INDEX);
    }
}

static LdgDocument *furnish(const Stage *stage, GRand *random)
{
    LdgDocument *document = garrison_document(stage);
    garrison_add_guard(document, 0, (LdgPoint){draw_point(random).x / 2, PX(-700)});
    for (int i = 0; i < AREA_COUNT; i++) {
        LdgPoint corner = draw_point(random);
        garrison_add_marker(document, NULL,
                            (LdgBox){corner.x, corner.y, corner.x + PX(90), corner.y + PX(120)});
    }
    garrison_add_marker(document, "bounds", (LdgBox){PX(-420), PX(-520), PX(450), PX(5000)});
    return document;
}

/* Gives how many succeeded. */
static int tweak_at_random(const Stage *stage, uint32_t seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(LdgDocument) document = furnish(stage, random);
    g_autoptr(Garrison) garrison = garrison_new(document, stage->item_count + 1);
    if (!garrison->survey->reach)
        return 0;
    garrison_do(garrison, (LdgTweak){.kind = LDG_TWEAK_GENERATE});
    int done = 0;
    for (int i = 0; i < TWEAK_COUNT; i++) {
        g_autoptr(LdgItem) before = ldg_item_copy(garrison->guard);
        LdgTweak tweak = draw_tweak(garrison, random);
        g_test_message("level %u, tweak %d of kind %d", seed, i, tweak.kind);
        if (garrison_try(garrison, tweak)) {
            assert_keeps_to_wishes(garrison);
            done++;
            continue;
        }
        g_assert_error(garrison->error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT);
        if (strstr(garrison->error->message, "that was found")) /* the planner's own fault */
            g_test_fail_printf("level %u: %s", seed, garrison->error->message);
        ldg_item_unref(garrison->guard);
        garrison->guard = g_steal_pointer(&before);
    }
    return done;
}

static void every_tweak_leaves_a_lap_that_meets_its_wishes(const void *is_agile)
{
    int done = 0, count = g_test_slow() ? 60 : 4;
    for (int seed = 1; seed <= count; seed++) {
        g_autoptr(Stage) stage = (is_agile ? stage_new_agile : stage_new_random)((uint32_t)seed);
        if (seed % 2 == 0)
            stage->movement.min_margin = PX(3);
        done += tweak_at_random(stage, (uint32_t)seed);
    }
    g_assert_cmpint(done, >, count * TWEAK_COUNT / 3);
}

/* Or a lap that had just been made could be called out of date. */
static void a_link_of_the_graph_is_never_judged_too_tight(void)
{
    for (uint32_t seed = 1; seed <= (g_test_slow() ? 12 : 2); seed++) {
        g_autoptr(Stage) stage = stage_new_agile(seed);
        stage->movement.min_margin = PX(3);
        g_assert_true(ldg_mover_init(&stage->mover, &stage->movement, NULL));
        g_autoptr(LdgGraph) graph = ldg_graph_build(&stage->mover, stage->scene, NULL, NULL);
        g_auto(LdgPassage) passage;
        ldg_passage_init(&passage, &stage->mover, stage->scene, &graph->ground);
        for (guint i = 0; i < graph->found.links->len; i++) {
            const LdgLink *link = ldg_graph_link(graph, i);
            ldg_passage_play_link(&passage, link, ldg_graph_runs(graph, link));
            g_assert_null(ldg_passage_too_tight(&passage));
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/level/patrol-properties/tweaks-meet-their-wishes", NULL,
                         every_tweak_leaves_a_lap_that_meets_its_wishes);
    g_test_add_data_func("/level/patrol-properties/tweaks-meet-their-wishes-with-every-move", "",
                         every_tweak_leaves_a_lap_that_meets_its_wishes);
    g_test_add_func("/level/patrol-properties/a-link-of-the-graph-is-never-judged-too-tight",
                    a_link_of_the_graph_is_never_judged_too_tight);
    return g_test_run();
}
