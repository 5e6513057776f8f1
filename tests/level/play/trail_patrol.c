#include "trail_patrol.h"

#include "arena.h"
#include "edit.h"
#include "messages.h"
#include "patrol_edits.h"

#define FLOOR BOX(0, 0, 1000, 40, "")
#define STEPS FLOOR BOX(200, -70, 320, -60, "") BOX(400, -130, 520, -120, "")

typedef struct {
    LdgDocument *document;
    const LdgItem *guard;
    const LdgLap *lap;
    GArray *track;
    LdgTrailFit fit;
} Patrol;

static void patrol_clear(Patrol *patrol)
{
    g_clear_pointer(&patrol->track, g_array_unref);
    g_clear_pointer(&patrol->document, ldg_document_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Patrol, patrol_clear)

/* Any lap that it gives is sound, and has nothing that only a player may do. */
static Patrol try_patrol(const Arena *arena, LdgId character, GError **error)
{
    g_autoptr(LdgPlayTrail) trail = ldg_playthrough_dup_trail(arena->play);
    LdgTrailPatrolNote note;
    Patrol patrol = {
        .document = ldg_document_patrol_trail(
            &(LdgTrailPatrolRequest){arena->document, trail, character, NULL}, NULL, &note, error)};
    if (!patrol.document)
        return patrol;
    patrol.guard = ldg_document_locate(patrol.document, note.character, NULL);
    patrol.lap = patrol.guard->character->patrol.lap;
    patrol.fit = note.fit;
    g_autoptr(LdgSurvey) survey = ldg_survey_new(patrol.document, NULL);
    g_assert_true(ldg_patrol_is_current(survey, patrol.guard, NULL));
    patrol.track = ldg_survey_track(survey, patrol.guard, NULL);
    for (uint32_t i = 0; i < patrol.lap->run_count; i++)
        g_assert_false(patrol.lap->runs[i].input.buttons &
                       (LDG_BUTTON_LATE_JUMP | LDG_BUTTON_CUT_JUMP));
    return patrol;
}

static Patrol make_patrol(const Arena *arena, LdgId character)
{
    g_autoptr(GError) error = NULL;
    Patrol patrol = try_patrol(arena, character, &error);
    g_assert_no_error(error);
    return patrol;
}

/* The heights that it stands at, in turn. */
static void assert_floors(const Patrol *patrol, const char *expected)
{
    g_autoptr(GString) floors = g_string_new(NULL);
    LdgFixed latest = 1;
    for (guint i = 0; i < patrol->track->len; i++) {
        LdgFrame frame = g_array_index(patrol->track, LdgFrame, i);
        if (frame.mode == LDG_MODE_GROUND && frame.position.y != latest)
            g_string_append_printf(floors, " %d", (latest = frame.position.y) / LDG_PIXEL);
    }
    g_assert_cmpstr(floors->str + 1, ==, expected);
}

static void climb_steps(Arena *arena)
{
    run_to(arena, 130);
    hold_until_landed(arena, ">j");
    run_to(arena, 320);
    hold_until_landed(arena, ">j");
    g_assert_cmpfloat(arena_y(arena), ==, -130);
}

static void test_follows_and_joins(void)
{
    g_auto(Arena) arena = arena_open(NULL, STEPS);
    climb_steps(&arena);
    run_to(&arena, 800);
    g_auto(Patrol) patrol = make_patrol(&arena, 0);
    assert_floors(&patrol, "0 -70 -130 0");
    g_assert_cmpuint(patrol.fit.kept, ==, 3);
    g_assert_cmpuint(patrol.fit.searched, ==, 0);
    g_assert_cmpuint(patrol.lap->stop_count, ==, 2);
    g_assert_cmpint(patrol.lap->stops[1].place.x, ==, arena.now->avatar.body.position.x);
    g_assert_cmpuint(patrol.guard->id, !=, 1);
    g_assert_false(ldg_document_locate(patrol.document, 1, NULL)->character->patrol.enabled);
}

static void test_stops(void)
{
    g_auto(Arena) arena = arena_open(NULL, FLOOR);
    hold(&arena, "", 200);
    run_to(&arena, 250);
    hold(&arena, "", 90);
    run_to(&arena, 450);
    hold(&arena, "", 10);
    run_to(&arena, 850);
    run_to(&arena, 650);
    hold(&arena, "", 200);
    g_auto(Patrol) patrol = make_patrol(&arena, 0);
    const int places[] = {50, 250, 850, 650};
    g_assert_cmpuint(patrol.lap->stop_count, ==, G_N_ELEMENTS(places));
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_assert_cmpint(patrol.lap->stops[i].place.x, ==, places[i] * LDG_PIXEL);
        g_assert_cmpint(patrol.lap->stops[i].pinned, ==, i > 0);
        g_assert_cmpint(patrol.lap->stops[i].wait, ==, i == 1 ? 90 : 40);
    }
}

static void test_cut_jump(void)
{
    g_auto(Arena) arena = arena_open(NULL, BOX(0, 0, 200, 40, "") BOX(240, 0, 600, 40, ""));
    run_to(&arena, 200);
    hold(&arena, ">j", 6);
    double peak = 0;
    for (; arena.now->avatar.body.mode == LDG_MODE_AIR; hold(&arena, ">", 1))
        peak = MIN(peak, arena_y(&arena));
    run_to(&arena, 500);
    g_auto(Patrol) patrol = make_patrol(&arena, 0);
    g_assert_cmpuint(patrol.fit.kept, ==, 1);
    const LdgInputRun *run = patrol.lap->runs;
    while (run->input.jump == 0)
        run++;
    g_assert_cmpfloat(peak, >, -96);
    g_assert_cmpfloat_with_epsilon(run->input.jump, -peak * LDG_PIXEL, 1);
}

#define GRACEFUL "'hero': {'movement': {'jump_grace': 0.15, 'jump_buffer': 0.15}}"

static void jump_late(Arena *arena)
{
    while (arena->now->avatar.body.mode == LDG_MODE_GROUND)
        hold(arena, ">", 1);
    hold(arena, ">", 6);
    hold_until_landed(arena, ">j");
    g_assert_cmpuint(arena->now->setbacks, ==, 0);
    hold(arena, ">", 10);
}

static void test_grace_time(void)
{
    g_auto(Arena) near = arena_open(GRACEFUL, BOX(-400, 0, 200, 40, "") BOX(360, 0, 600, 40, ""));
    jump_late(&near);
    g_auto(Patrol) across = make_patrol(&near, 0);
    g_assert_false(across.fit.is_partial);
    g_assert_cmpint(across.lap->stops[1].place.x, >, 360000);

    g_auto(Arena) far = arena_open(GRACEFUL, BOX(-400, 0, 200, 40, "") BOX(392, 0, 600, 40, ""));
    jump_late(&far);
    g_auto(Patrol) short_of_it = make_patrol(&far, 0);
    g_assert_true(short_of_it.fit.is_partial);
    for (guint i = 0; i < short_of_it.track->len; i++)
        g_assert_cmpint(g_array_index(short_of_it.track, LdgFrame, i).position.x, <, 213000);
}

static void test_another_guard(void)
{
    g_auto(Arena) arena = arena_open(
        "'hero': {}, 'ogre': {'movement': {'width': 40, 'run_speed': 200, 'acceleration': 900}}",
        STEPS MARKER("well", 20, -9, "") "{'type': 'character', 'id': '00000002', 'kind': 'ogre', "
                                         "'position': [900, 0], 'patrol': {'style': 'pace', "
                                         "'jumps': 0, 'via': ['well']}},");
    climb_steps(&arena);
    g_auto(Patrol) patrol = make_patrol(&arena, 2);
    g_assert_cmpint(patrol.lap->stops[0].place.x, ==, 900000);
    g_assert_cmpint(patrol.lap->stops[1].place.x, ==, 50000);
    assert_floors(&patrol, "0 -70 -130 0");
}

static void test_one_way_drop(void)
{
    g_auto(Arena) arena = arena_open(NULL, BOX(0, 0, 100, 40, "") BOX(0, 200, 1000, 240, ""));
    run_to(&arena, 900);
    g_auto(Patrol) below = make_patrol(&arena, 0);
    assert_floors(&below, "200");
    g_auto(Patrol) above = make_patrol(&arena, 1);
    assert_floors(&above, "0");
    g_assert_true(below.fit.is_partial && above.fit.is_partial);
}

static void test_ladder_and_lift(void)
{
    g_auto(Arena) arena = arena_open(
        "'hero': {'movement': {'climb_speed': 120, 'max_fall': 100}}",
        BOX(0, 0, 400, 40, "") BOX(100, -300, 400, -280, ", 'collision': 'one-way'")
            BOX(120, -300, 140, 0, ", 'collision': 'ladder'")
                BOX(400, 0, 480, 10,
                    ", 'sequence': {'play': 'back-and-forth', 'steps': [{'do': 'wait', 'time': 2}, "
                    "{'do': 'move', 'to': [0, -300], 'time': 2}, {'do': 'wait', 'time': 1}]}"));
    run_to(&arena, 440);
    hold(&arena, "", 150);
    run_to(&arena, 130);
    hold(&arena, "v", 170);
    g_assert_cmpfloat(arena_y(&arena), ==, 0);
    g_auto(Patrol) patrol = make_patrol(&arena, 0);
    g_assert_cmpint(ldg_lap_ticks(patrol.lap) % 600, ==, 0);
    int climbed = 0, ridden = 0;
    for (guint i = 1; i < patrol.track->len; i++) {
        const LdgFrame *frame = &g_array_index(patrol.track, LdgFrame, i);
        climbed += frame->mode == LDG_MODE_CLIMB ? frame->position.y - frame[-1].position.y : 0;
        ridden += frame->events & LDG_EVENT_RIDE ? frame->position.y - frame[-1].position.y : 0;
    }
    g_assert_cmpint(ridden, <, -150 * LDG_PIXEL);
    g_assert_cmpint(climbed, >, 150 * LDG_PIXEL);
}

static void test_refuses(void)
{
    g_auto(Arena) arena =
        arena_open(NULL, FLOOR BOX(0, -400, 99, -380,
                                   "") "{'type': 'character', 'id': '00000002', 'kind': 'hero', "
                                       "'position': [50, -400]},");
    g_autoptr(GError) little = NULL, elsewhere = NULL;
    hold(&arena, ">", 3);
    g_assert_null(try_patrol(&arena, 0, &little).document);
    g_assert_nonnull(strstr(little->message, "too little"));
    run_to(&arena, 500);
    g_assert_null(try_patrol(&arena, 2, &elsewhere).document);
    g_assert_nonnull(strstr(elsewhere->message, "come back"));
}

/* Whatever is played, each ledge that was stood on is on the lap. */
static void test_any_play(void)
{
    const char *const kinds[] = {
        GRACEFUL, "'hero': {'movement': {'acceleration': 1200, 'air_acceleration': 700}}",
        "'hero': {'movement': {'air_jumps': 1, 'wall_jump': true, 'ledge_grab': true, "
        "'min_margin': "
        "3, 'drop_through': true, 'max_fall': null}}"};
    const char *const keys[] = {"", ">", ">", ">j", ">j", "<", "<j", "j", "vj"};
    for (guint32 seed = 0; seed < 30; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_auto(Arena) arena = arena_open(
            kinds[seed % 3],
            STEPS BOX(560, -60, 700, -50, ", 'collision': 'one-way'")
                BOX(780, -8, 800, 0,
                    HAZARD) "{'type': 'polygon', 'points': [[-300, -90], [0, 0], [-300, 0]]},");
        run_to(&arena, 120);
        for (int i = 0; i < 60; i++)
            hold(&arena, keys[g_rand_int_range(random, 0, G_N_ELEMENTS(keys))],
                 g_rand_int_range(random, 1, 45));
        g_auto(Patrol) patrol = make_patrol(&arena, 0);
        g_autoptr(LdgPlayTrail) trail = ldg_playthrough_dup_trail(arena.play);
        g_autoptr(GArray) kept = ldg_play_trail_list_kept(trail);
        guint at = 0;
        for (guint i = 0; i < kept->len; i++) {
            LdgFrame played = g_array_index(kept, LdgPlayMoment, i).frame;
            const LdgFrame *track = &g_array_index(patrol.track, LdgFrame, 0);
            if (played.mode != LDG_MODE_GROUND || played.position.x < 20000)
                continue;
            while (at < patrol.track->len &&
                   (track[at].mode != LDG_MODE_GROUND || track[at].position.y != played.position.y))
                at++;
            g_assert_cmpuint(at, <, patrol.track->len);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/trail-patrol/follows-the-path-and-joins-its-ends",
                    test_follows_and_joins);
    g_test_add_func("/level/trail-patrol/stops-at-pauses-and-turns", test_stops);
    g_test_add_func("/level/trail-patrol/makes-a-cut-jump-a-lower-one", test_cut_jump);
    g_test_add_func("/level/trail-patrol/never-relies-on-grace-time", test_grace_time);
    g_test_add_func("/level/trail-patrol/suits-a-guard-of-another-kind", test_another_guard);
    g_test_add_func("/level/trail-patrol/leaves-out-a-drop-for-good", test_one_way_drop);
    g_test_add_func("/level/trail-patrol/rides-and-climbs-in-time", test_ladder_and_lift);
    g_test_add_func("/level/trail-patrol/says-why-it-cannot", test_refuses);
    g_test_add_func("/level/trail-patrol/takes-any-play-ledge-by-ledge", test_any_play);
    return g_test_run();
}
