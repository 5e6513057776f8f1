#include "spotlight.h"

#include "editing.h"
#include "event_chart.h"
#include "file_watch.h"

#include "drawn.h"
#include "marionette.h"
#include "scratch.h"

static const LdgCamera camera = {.zoom = 1, .size = {200, 200}, .density = 1};

typedef struct {
    LdgSession *session;
    LdgSpotlight *spotlight;
    LdgId ada, bob;
} Fixture;

static void open_document(Fixture *fixture, LdgDocument *document)
{
    fixture->session = ldg_session_new_for_document(document, NULL, NULL);
    fixture->spotlight = ldg_session_get_spotlight(fixture->session);
    const LdgContents *contents = ldg_session_get_revision(fixture->session)->contents;
    fixture->ada = contents->characters[0].id;
    fixture->bob = contents->characters[contents->character_count - 1].id;
    ldg_session_select(fixture->session, fixture->ada);
    ldg_document_unref(document);
}

static void set_up(Fixture *fixture, const void *data G_GNUC_UNUSED)
{
    g_autofree char *members = g_strdup_printf(
        "'kinds': {'k': {'animation': {'file': '%s'}}}, 'layers': [{'items': ["
        "{'type': 'character', 'kind': 'k', 'position': [0, 0], 'patrol': false},"
        "{'type': 'character', 'kind': 'k', 'position': [300, 0], 'patrol': false},"
        "{'type': 'polygon', 'points': [[-500, 0], [500, 0], [500, 90], [-500, 90]]}]}]",
        scratch_write("m.rig.json", MARIONETTE, -1));
    open_document(fixture, parse_members(members));
}

static void set_up_course(Fixture *fixture, const void *data G_GNUC_UNUSED)
{
    open_document(fixture, parse_course());
}

static void tear_down(Fixture *fixture, const void *data G_GNUC_UNUSED)
{
    g_object_unref(fixture->session);
}

static bool picks_ada(const Fixture *fixture, int64_t tick, double x, double y)
{
    g_autoptr(GArray) hits =
        ldg_session_pick(fixture->session, camera, tick, (LdgVector){100 + x, 100 + y});
    return hits->len > 0 && g_array_index(hits, LdgId, 0) == fixture->ada;
}

static void test_picks(Fixture *fixture, const void *data G_GNUC_UNUSED)
{
    g_assert_true(picks_ada(fixture, 40, 35, -40));
    g_assert_false(picks_ada(fixture, 40, 35, -10));
    ldg_spotlight_loop(fixture->spotlight, "wave", 0);
    g_assert_true(picks_ada(fixture, 10, 35, -40));
    g_assert_false(picks_ada(fixture, 40, 35, -40));
    g_assert_true(picks_ada(fixture, 40, 35, -10));
}

static void test_cycles(Fixture *fixture, const void *data G_GNUC_UNUSED)
{
    const char *const order[] = {"idle", "wave", "bow", NULL, "idle"};
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++) {
        ldg_spotlight_loop_next(fixture->spotlight, 1, 0);
        g_assert_cmpstr(ldg_spotlight_get_clip(fixture->spotlight), ==, order[i]);
    }
    ldg_spotlight_loop_next(fixture->spotlight, -1, 0);
    ldg_spotlight_loop_next(fixture->spotlight, -1, 0);
    g_assert_cmpstr(ldg_spotlight_get_clip(fixture->spotlight), ==, "bow");
    ldg_session_select(fixture->session, fixture->bob);
    g_assert_null(ldg_spotlight_get_clip(fixture->spotlight));
    ldg_spotlight_loop(fixture->spotlight, "no such clip", 0);
    g_assert_null(ldg_spotlight_get_clip(fixture->spotlight));
}

static void test_charts_a_loop(Fixture *fixture, const void *data G_GNUC_UNUSED)
{
    ldg_spotlight_loop(fixture->spotlight, "wave", 0);
    g_auto(LdgActor) waving = ldg_spotlight_make_actor(fixture->spotlight, fixture->ada);
    g_autoptr(GArray) events = ldg_chart_events(&waving);
    g_assert_cmpuint(events->len, ==, 1);
    g_autofree char *text = ldg_describe_events(events, &g_array_index(events, LdgEventMark, 0));
    g_assert_cmpstr(text, ==, "flap: low\n0:00.50");
    g_assert_cmpint(ldg_next_event(events, waving.loop.ticks, 30, 1), ==, 90);
    g_assert_cmpint(ldg_next_event(events, waving.loop.ticks, 100, -1), ==, 90);

    ldg_spotlight_loop(fixture->spotlight, "bow", 0);
    g_auto(LdgActor) bowing = ldg_spotlight_make_actor(fixture->spotlight, fixture->ada);
    g_autofree char *held = ldg_actor_describe(&bowing, 40, NULL);
    g_assert_cmpstr(held, ==, "0.50 of 0.50 s");
}

static void test_event_ticks(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int i = 0; i < 2000; i++) {
        LdgClipLoop loop = {.duration = g_rand_int_range(random, 1000, 3 * LDG_SECOND),
                            .played = g_rand_int_range(random, 1, 200)};
        loop.ticks = loop.played + 1;
        LdgTime time = g_rand_int_range(random, 1, loop.duration + 1);
        int32_t tick = ldg_clip_loop_tick(loop, time);
        g_assert_cmpint(ldg_clip_loop_time(loop, tick), >=, time);
        g_assert_cmpint(ldg_clip_loop_time(loop, tick - 1), <, time);
    }
}

static void test_stays_on_ground(Fixture *fixture, const void *data G_GNUC_UNUSED)
{
    g_auto(LdgActor) patrolling = ldg_spotlight_make_actor(fixture->spotlight, fixture->ada);
    int64_t leap = 0;
    while (ldg_actor_frame(&patrolling, leap).mode == LDG_MODE_GROUND)
        leap++;
    ldg_spotlight_loop(fixture->spotlight, "run", leap + 5);
    g_auto(LdgActor) looping = ldg_spotlight_make_actor(fixture->spotlight, fixture->ada);
    LdgPoint wanted = ldg_actor_frame(&patrolling, leap - 1).position;
    LdgPoint place = ldg_actor_frame(&looping, leap + 500).position;
    g_assert_cmpmem(&place, sizeof place, &wanted, sizeof wanted);
    LdgCamera near = ldg_session_frame_selection(fixture->session, camera);
    g_assert_cmpfloat_with_epsilon(near.middle.x, ldg_in_pixels(wanted.x), 10);
}

static void test_charts_a_lap(Fixture *fixture, const void *data G_GNUC_UNUSED)
{
    g_auto(LdgActor) actor = ldg_spotlight_make_actor(fixture->spotlight, fixture->ada);
    g_autoptr(GArray) events = ldg_chart_events(&actor);
    int steps = 0;
    for (guint i = 0; i < events->len; i++)
        steps += ldg_event_is_footstep(&g_array_index(events, LdgEventMark, i));
    g_assert_cmpint(steps, >, 10);
    int64_t climb = 0;
    while (ldg_actor_frame(&actor, climb).mode != LDG_MODE_CLIMB)
        climb++;
    g_autofree char *state = ldg_actor_describe(&actor, climb + 10, NULL);
    g_assert_true(g_str_has_prefix(state, "climb"));
}

static void test_states_follow_the_aim(void)
{
    g_autofree char *rig = g_strdup(scratch_write("m.rig.json", MARIONETTE, -1));
    g_autofree char *members = g_strdup_printf(
        "'kinds': {'k': {'animation': {'file': '%s', 'network': '%s'}}}, 'layers': [{'items': ["
        "{'type': 'character', 'kind': 'k', 'position': [0, 0], 'patrol': false},"
        "{'type': 'polygon', 'points': [[-500, 0], [500, 0], [500, 90], [-500, 90]]}]}]",
        rig,
        scratch_write("m.network.json",
                      "{\"ledgework_network\": 1, \"start\": \"idle\","
                      "\"states\": {\"idle\": {}, \"wave\": {}}, \"transitions\": ["
                      "{\"from\": \"idle\", \"to\": \"wave\", \"when\": \"aiming\"}]}",
                      -1));
    Fixture fixture;
    open_document(&fixture, parse_members(members));
    g_autoptr(LdgSession) session = fixture.session;
    g_auto(LdgActor) actor =
        ldg_spotlight_make_actor(ldg_session_get_spotlight(session), fixture.ada);
    g_autofree char *alone = ldg_actor_describe(&actor, 30, NULL);
    g_autofree char *aiming = ldg_actor_describe(&actor, 30, &(LdgPoint){200 * LDG_PIXEL, 0});
    g_assert_cmpstr(alone, ==, "idle");
    g_assert_cmpstr(aiming, ==, "wave");
}

static void test_reloads(Fixture *fixture, const void *data G_GNUC_UNUSED)
{
    g_autoptr(LdgFileWatch) watch = ldg_file_watch_new(fixture->session);
    g_assert_nonnull(watch);
    ldg_spotlight_loop(fixture->spotlight, "wave", 0);
    g_autoptr(GString) text = g_string_new(MARIONETTE);
    g_string_replace(text, "\"wave\"", "\"salute\"", 0);
    scratch_write("m.rig.json", text->str, -1);
    while (ldg_spotlight_get_clip(fixture->spotlight))
        g_main_context_iteration(NULL, TRUE);
    ldg_spotlight_loop(fixture->spotlight, "salute", 0);
    g_assert_true(picks_ada(fixture, 40, 35, -10));
}

static void add(const char *name, void (*begin)(Fixture *, const void *),
                void (*test)(Fixture *, const void *))
{
    g_autofree char *path = g_strconcat("/editor/spotlight/", name, NULL);
    g_test_add(path, Fixture, NULL, begin, test, tear_down);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add("a-click-hits-the-art-as-it-shows", set_up, test_picks);
    add("goes-round-the-clips-until-another-is-selected", set_up, test_cycles);
    add("charts-the-events-of-a-loop", set_up, test_charts_a_loop);
    add("charts-the-events-and-states-of-a-lap", set_up_course, test_charts_a_lap);
    add("loops-where-it-last-stood", set_up_course, test_stays_on_ground);
    add("follows-art-that-changes-on-disk", set_up, test_reloads);
    g_test_add_func("/editor/spotlight/an-event-lies-on-the-first-tick-that-reaches-it",
                    test_event_ticks);
    g_test_add_func("/editor/spotlight/the-states-follow-the-aim", test_states_follow_the_aim);
    return g_test_run();
}
