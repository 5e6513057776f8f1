#include "playtest.h"

#include "drawn.h"
#include "editing.h"
#include "play_words.h"
#include "trail_adoption.h"
#include "trail_drawing.h"

#define WALL 2
#define KEY(control) (100 + (control))

typedef struct {
    LdgSession *session;
    LdgPlaytest *playtest;
    LdgTrailKeeper *keeper;
    int64_t time;
    char *notice;
} Fixture;

static void note(Fixture *f, const char *text)
{
    g_free(f->notice);
    f->notice = g_strdup(text);
}

static void set_up(Fixture *f, const void *data G_GNUC_UNUSED)
{
    g_autoptr(LdgDocument) document = parse_members(
        "'kinds': {'hero': {}, 'giant': {'movement': {'height': 900}}, 'snail': {}}, 'layers': "
        "[{'items': [{'type': 'polygon', 'points': [[0, 0], [4000, 0], [4000, 40], [0, 40]]},"
        "{'type': 'polygon', 'points': [[0, -2000], [99, -2000], [99, -800], [0, -800]]},"
        "{'type': 'polygon', 'id': '00000002', 'points': [[300, -200], [320, -200], [320, 0], "
        "[300, 0]]},"
        "{'type': 'marker', 'name': '<b>', 'position': [10, -9], 'grants': {'air_jumps': 2}},"
        "{'type': 'character', 'id': '00000001', 'kind': 'hero', 'position': [48, 0], 'patrol': "
        "false}]}]");
    f->session = ldg_session_new_for_document(document, NULL, NULL);
    f->playtest = ldg_session_get_playtest(f->session);
    f->keeper = ldg_session_get_trail_keeper(f->session);
    f->time = G_USEC_PER_SEC;
    g_signal_connect_swapped(f->playtest, "announced", G_CALLBACK(note), f);
    g_signal_connect_swapped(f->keeper, "announced", G_CALLBACK(note), f);
}

/* A worker may be the last to let go of the session. */
static void on_gone(void *is_gone, GObject *session G_GNUC_UNUSED)
{
    g_atomic_int_set((int *)is_gone, true);
    g_main_context_wakeup(NULL);
}

static void tear_down(Fixture *f, const void *data G_GNUC_UNUSED)
{
    int is_gone = false;
    g_object_weak_ref(G_OBJECT(f->session), on_gone, &is_gone);
    g_object_unref(f->session);
    while (!g_atomic_int_get(&is_gone))
        g_main_context_iteration(NULL, TRUE);
    g_free(f->notice);
}

static LdgPlaytestStatus status_of(const Fixture *f)
{
    return ldg_playtest_get_status(f->playtest);
}

static const LdgSituation *now(const Fixture *f)
{
    return ldg_playthrough_get_situation(status_of(f).playthrough);
}

static int x_of(const Fixture *f)
{
    return now(f)->avatar.body.position.x / LDG_PIXEL;
}

static void await_level(const Fixture *f)
{
    while (status_of(f).mode == LDG_PLAYTEST_WAITS)
        g_main_context_iteration(NULL, TRUE);
}

static void start(const Fixture *f)
{
    ldg_playtest_play(f->playtest, ldg_playtest_choose_player(f->playtest), (LdgPoint){48000, 0},
                      0);
}

/* So many frames, at that many a second. */
static void hold(Fixture *f, LdgControl control, int frames, int rate)
{
    ldg_playtest_press(f->playtest, KEY(control), control);
    for (int i = 0; i <= frames; i++)
        ldg_playtest_advance(f->playtest, f->time + (int64_t)i * G_USEC_PER_SEC / rate);
    f->time += (int64_t)frames * G_USEC_PER_SEC / rate;
    ldg_playtest_release(f->playtest, KEY(control));
}

static void remove_wall(const Fixture *f)
{
    LdgEdit *edit = ldg_session_begin_edit(f->session);
    ldg_edit_remove_items(edit, (LdgIds){&(LdgId){WALL}, 1});
    ldg_session_commit(f->session, edit, "Delete");
}

static void run_into_wall(Fixture *f)
{
    start(f);
    hold(f, LDG_CONTROL_RIGHT, 100, 60);
    ldg_playtest_stop(f->playtest);
}

static void await_parting(const Fixture *f, uint32_t parting)
{
    while (ldg_trail_keeper_get(f->keeper).parting != parting)
        g_main_context_iteration(NULL, TRUE);
}

static void test_keeps_time(Fixture *f, const void *data G_GNUC_UNUSED)
{
    start(f);
    hold(f, LDG_CONTROL_NONE, 144, 144);
    hold(f, LDG_CONTROL_NONE, 25, 25);
    g_assert_cmpuint(now(f)->moment, ==, 120);
    hold(f, LDG_CONTROL_NONE, 1, 1); /* a hitch */
    g_assert_cmpuint(now(f)->moment, ==, 126);
    hold(f, LDG_CONTROL_SLOWER, 60, 60);
    g_assert_cmpuint(now(f)->moment, ==, 156);
    hold(f, LDG_CONTROL_PAUSE, 60, 60);
    g_assert_cmpuint(now(f)->moment, ==, 156);
    hold(f, LDG_CONTROL_REWIND, 60, 60);
    g_assert_cmpuint(now(f)->moment, ==, 96);
}

static void test_leaves_only_a_trail(Fixture *f, const void *data G_GNUC_UNUSED)
{
    const LdgDocument *before = ldg_session_get_document(f->session);
    run_into_wall(f);
    start(f);
    hold(f, LDG_CONTROL_NONE, 10, 60);
    ldg_playtest_stop(f->playtest);
    g_assert_cmpuint(ldg_trail_keeper_get(f->keeper).played->orders->len, ==, 100);
    g_assert_true(ldg_session_get_document(f->session) == before);
    g_assert_null(ldg_session_get_undo_name(f->session));
}

static void test_follows_edits(Fixture *f, const void *data G_GNUC_UNUSED)
{
    run_into_wall(f);
    remove_wall(f);
    await_parting(f, 61);
    g_assert_nonnull(strstr(f->notice, "0:01.0"));

    g_autoptr(Image) image = image_new(500, 60);
    g_autoptr(cairo_t) cr = cairo_create(image);
    ldg_draw_trails(cr, ldg_trail_keeper_get(f->keeper), (LdgView){{0, -10}, 1});
    g_assert_cmphex(image_pixel(image, 150, 10), ==, 0xff000000 | LDG_TRAIL_COLOR >> 8);
    g_assert_cmphex(image_pixel(image, 400, 10), ==, 0xff000000 | LDG_PARTED_TRAIL_COLOR >> 8);

    ldg_session_undo(f->session);
    await_parting(f, LDG_NO_INDEX);
}

static void test_waits_and_ends(Fixture *f, const void *data G_GNUC_UNUSED)
{
    remove_wall(f);
    start(f);
    g_assert_cmpint(status_of(f).mode, ==, LDG_PLAYTEST_WAITS);
    await_level(f);
    hold(f, LDG_CONTROL_RIGHT, 100, 60);
    g_assert_cmpint(x_of(f), ==, 448);
    ldg_session_undo(f->session);
    g_assert_cmpint(status_of(f).mode, ==, LDG_PLAYTEST_OFF);
    await_parting(f, 61);
}

static void test_replays(Fixture *f, const void *data G_GNUC_UNUSED)
{
    run_into_wall(f);
    remove_wall(f);
    ldg_playtest_replay(f->playtest);
    await_level(f);
    hold(f, LDG_CONTROL_NONE, 300, 60);
    g_assert_cmpint(x_of(f), ==, 448);
    hold(f, LDG_CONTROL_REWIND, 5, 60);
    hold(f, LDG_CONTROL_LEFT, 2, 60);
    g_assert_cmpint(status_of(f).mode, ==, LDG_PLAYTEST_PLAYS);
    g_assert_cmpint(x_of(f), ==, 400);
    ldg_playtest_stop(f->playtest);
    g_assert_cmpuint(ldg_trail_keeper_get(f->keeper).played->orders->len, ==, 92);
}

static void test_shows_a_route(Fixture *f, const void *data G_GNUC_UNUSED)
{
    const LdgInputRun runs[] = {{20, {.move = -4000}}, {3, {.move = 1000}}};
    ldg_playtest_show(f->playtest, &(LdgShownRoute){1, {100000, 0}, 500, runs, 2, "The way"});
    hold(f, LDG_CONTROL_NONE, 60, 60);
    g_assert_cmpint(x_of(f), ==, 23);
    g_assert_cmpint(now(f)->tick, ==, 523);
    g_autofree char *news = ldg_describe_news(ldg_session_get_document(f->session), now(f));
    g_assert_cmpstr(news, ==, "Took “<b>” · Air jumps: 2");
    ldg_playtest_stop(f->playtest);
    g_assert_null(ldg_trail_keeper_get(f->keeper).played);
}

static void test_changes_kind(Fixture *f, const void *data G_GNUC_UNUSED)
{
    start(f);
    hold(f, LDG_CONTROL_NEXT_KIND, 0, 60);
    g_assert_cmpstr(now(f)->character.kind, ==, "snail"); /* the giant does not fit */
    ldg_playtest_stop(f->playtest);
    g_assert_cmpstr(ldg_playtest_choose_player(f->playtest).kind, ==, "snail");
    ldg_session_select(f->session, 1);
    g_assert_null(ldg_playtest_choose_player(f->playtest).kind);
}

static void test_prepares_chases(Fixture *f, const void *data G_GNUC_UNUSED)
{
    ldg_playtest_set_rules(f->playtest, (LdgPlayRules){.has_chases = true});
    start(f);
    start(f); /* which gives up the first search */
    await_level(f);
    hold(f, LDG_CONTROL_RIGHT, 100, 60);
    remove_wall(f);
    await_parting(f, 61);
    start(f);
}

static void test_adopts(Fixture *f, const void *data G_GNUC_UNUSED)
{
    run_into_wall(f);
    ldg_session_adopt_trail(f->session);
    remove_wall(f);
    while (ldg_session_is_adopting_trail(f->session))
        g_main_context_iteration(NULL, TRUE);
    const LdgDocument *document = ldg_session_get_document(f->session);
    const LdgItem *guard =
        ldg_document_locate(document, ldg_session_get_selection(f->session), NULL);
    g_assert_cmpint(guard->character->patrol.lap->stops[1].place.x, ==, 288000);
    g_assert_null(ldg_document_locate(document, WALL, NULL));
    ldg_session_undo(f->session);
    g_assert_cmpstr(ldg_session_get_undo_name(f->session), ==, "Delete");
}

static void test_holds_back_a_patrol(Fixture *f, const void *data G_GNUC_UNUSED)
{
    run_into_wall(f);
    ldg_session_adopt_trail(f->session);
    start(f);
    while (!g_object_get_data(G_OBJECT(f->session), "trail-adopted"))
        g_main_context_iteration(NULL, TRUE);
    g_assert_cmpint(status_of(f).mode, ==, LDG_PLAYTEST_PLAYS);
    ldg_playtest_stop(f->playtest);
    while (ldg_session_is_adopting_trail(f->session))
        g_main_context_iteration(NULL, TRUE);
    g_assert_cmpstr(ldg_session_get_undo_name(f->session), ==, "Patrol From Trail");
}

/* However fast the player goes. */
static void test_camera(Fixture *f, const void *data G_GNUC_UNUSED)
{
    const LdgDocument *document = ldg_session_get_document(f->session);
    LdgBox bounds = {0, -2000000, 90000000, 40000};
    LdgCamera camera = {.size = {640, 480}, .density = 1};
    LdgPlayMoment moment = {.frame = {.position = {200000, 0}, .facing = 1},
                            .size = {24000, 48000}};
    LdgGaze gaze = ldg_gaze_at(&moment);
    camera = ldg_gaze_aim(gaze, camera, document, bounds, 1);
    g_assert_cmpfloat(camera.zoom, ==, 0.5);
    g_assert_cmpfloat(camera.middle.x, ==, 640);
    for (int i = 0; i < 200; i++) {
        moment.frame.position.x += 300 * LDG_PIXEL;
        ldg_gaze_follow(&gaze, &moment);
        LdgView view = ldg_camera_view(ldg_gaze_aim(gaze, camera, document, bounds, 1));
        g_assert_true(ldg_area_holds((LdgArea){0, 0, 640, 480},
                                     ldg_view_from_point(view, moment.frame.position)));
    }
}

static void add(const char *name, void (*test)(Fixture *f, const void *data))
{
    g_autofree char *path = g_strconcat("/editor/playtest/", name, NULL);
    g_test_add(path, Fixture, NULL, set_up, test, tear_down);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add("keeps-time-at-any-frame-rate", test_keeps_time);
    add("leaves-only-a-trail", test_leaves_only_a_trail);
    add("the-trail-follows-edits", test_follows_edits);
    add("waits-for-an-edit-and-ends-at-the-next", test_waits_and_ends);
    add("replays-and-is-taken-over", test_replays);
    add("shows-a-route", test_shows_a_route);
    add("changes-and-remembers-the-kind", test_changes_kind);
    add("prepares-chases-on-a-thread", test_prepares_chases);
    add("makes-a-patrol-through-an-edit", test_adopts);
    add("a-patrol-waits-for-its-end", test_holds_back_a_patrol);
    add("the-camera-keeps-the-player-in-view", test_camera);
    return g_test_run();
}
