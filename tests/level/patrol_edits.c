#include "garrison.h"

#include <string.h>

#define TWEAK(...) ((LdgTweak){.kind = __VA_ARGS__})
#define AREA(l, t, r, b) ((LdgBox){PX(l), PX(t), PX(r), PX(b)})

/* A yard with a block on either side, a shelf between them that makes a circuit, a pit to the east
 * that has no way back, and an island in the sky. */
static LdgDocument *new_yard(LdgMovement movement)
{
    g_autoptr(Stage) stage = stage_new();
    stage->movement = movement;
    stage_box(stage, SOLID, -700, 0, 700, 40);
    stage_box(stage, SOLID, -700, -70, -400, 0);
    stage_box(stage, SOLID, 400, -70, 700, 0);
    stage_box(stage, SOLID, -340, -140, 340, -124);
    stage_box(stage, SOLID, 740, 130, 1000, 170);
    stage_box(stage, SOLID, 3000, -2000, 3100, -1990);
    LdgDocument *document = garrison_document(stage);
    garrison_add_guard(document, 0, AT(0, 0));
    garrison_add_marker(document, "east", AREA(600, -80, 600, -80));
    garrison_add_marker(document, "shelf", AREA(-100, -300, 100, -135));
    garrison_add_marker(document, "west", AREA(-600, -80, -600, -80));
    garrison_add_marker(document, "well", AREA(500, -200, 800, -60));
    garrison_add_marker(document, "gate", AREA(200, -400, 220, 0));
    return document;
}

enum {
    GUARD = 7,
    EAST,
    SHELF,
    WEST,
    WELL,
    GATE
};

static Garrison *open_yard(void)
{
    g_autoptr(LdgDocument) document = new_yard(ldg_default_movement());
    return garrison_new(document, GUARD);
}

/* The stops are the start, the east, the shelf and the west. */
static Garrison *go_round(Garrison *yard)
{
    LdgPatrol *patrol = garrison_patrol(yard);
    for (LdgId marker = EAST; marker <= WEST; marker++)
        garrison_append_id(&patrol->via, &patrol->via_count, marker);
    ldg_patrol_set_wish(patrol, LDG_WISH_LAP, PX(1));
    g_assert_cmpuint(garrison_do(yard, TWEAK(LDG_TWEAK_GENERATE))->stop_count, ==, 4);
    return yard;
}

static bool same_leg(const LdgLap *a, uint32_t in_a, const LdgLap *b, uint32_t in_b)
{
    bool same = a->stops[in_a].step_count == b->stops[in_b].step_count;
    for (uint32_t i = 0; same && i < a->stops[in_a].step_count; i++) {
        const LdgStep *x = &a->steps[a->stops[in_a].first_step + i];
        const LdgStep *y = &b->steps[b->stops[in_b].first_step + i];
        same = x->kind == y->kind && x->ticks == y->ticks && ldg_point_equal(x->to, y->to);
    }
    return same;
}

static LdgBox bounds_of(const Garrison *yard)
{
    g_autoptr(GArray) track = garrison_track(yard);
    LdgBox bounds = LDG_EMPTY_BOX;
    for (guint i = 0; i < track->len; i++) {
        LdgPoint feet = g_array_index(track, LdgFrame, i).position;
        bounds = ldg_box_union(bounds, ldg_box_between(feet, feet));
    }
    return bounds;
}

static void assert_refused(Garrison *yard, LdgTweak tweak, const char *message)
{
    g_assert_false(garrison_try(yard, tweak));
    g_assert_cmpstr(yard->error->message, ==, message);
}

static void assert_flaw(const Garrison *yard, const char *cause)
{
    LdgLapFlaw flaw;
    g_assert_false(ldg_patrol_is_current(yard->survey, yard->guard, &flaw));
    g_assert_cmpstr(flaw.cause, ==, cause);
}

static void moving_a_stop_pins_it_and_changes_only_its_legs(void)
{
    g_autoptr(Garrison) yard = go_round(open_yard());
    g_autoptr(LdgLap) old = ldg_lap_ref(garrison_patrol(yard)->lap);
    const LdgLap *lap =
        garrison_do(yard, TWEAK(LDG_TWEAK_MOVE_STOP, .stop = 2, .place = AT(250, -160)));
    assert_at(lap->stops[2].place, 250, -140);
    g_assert_true(lap->stops[2].pinned && !yard->note.snapped);
    g_assert_true(same_leg(old, 0, lap, 0) && same_leg(old, 3, lap, 3));
    g_assert_cmpuint(garrison_patrol(yard)->via_count, ==, 2); /* it has left the shelf's marker */

    lap = garrison_do(yard, TWEAK(LDG_TWEAK_MOVE_STOP, .stop = 0, .place = AT(-50, 5)));
    assert_at(yard->guard->transform.position, -50, 0);
    g_assert_false(lap->stops[0].pinned);
}

static void a_stop_out_of_reach_snaps_or_says_why(void)
{
    g_autoptr(Garrison) yard = go_round(open_yard());
    const LdgLap *lap =
        garrison_do(yard, TWEAK(LDG_TWEAK_MOVE_STOP, .stop = 1, .place = AT(900, 130)));
    g_assert_cmpint(lap->stops[1].place.y, ==, PX(-70));
    g_assert_cmpstr(yard->note.snapped, ==, "it can be reached, but there is no way back from it");
    assert_refused(yard, TWEAK(LDG_TWEAK_MOVE_STOP, .stop = 1, .place = AT(3050, -2010)),
                   "no stop can be there, or near there: it is out of reach");
    assert_refused(yard, TWEAK(LDG_TWEAK_MOVE_STOP, .stop = 9), "the lap has no such stop");
}

static void adds_reorders_and_deletes_stops(void)
{
    g_autoptr(Garrison) yard = go_round(open_yard());
    garrison_do(yard, TWEAK(LDG_TWEAK_ADD_STOP, .stop = LDG_NO_INDEX, .place = AT(-200, -150)));
    g_assert_cmpuint(yard->note.stop, ==, 3);
    const LdgLap *lap = garrison_do(yard, TWEAK(LDG_TWEAK_REORDER_STOP, .stop = 4, .value = 1));
    g_assert_cmpuint(lap->stops[1].marker, ==, WEST);
    g_assert_cmpuint(garrison_patrol(yard)->via[0], ==, WEST);
    lap = garrison_do(yard, TWEAK(LDG_TWEAK_DELETE_STOP, .stop = 2));
    g_assert_cmpuint(lap->stop_count, ==, 4);
    g_assert_cmpuint(garrison_patrol(yard)->via_count, ==, 2);
    g_assert_false(garrison_try(yard, TWEAK(LDG_TWEAK_DELETE_STOP, .stop = 0)));
}

static void generating_again_keeps_what_is_pinned(void)
{
    g_autoptr(Garrison) yard = open_yard();
    garrison_do(yard, TWEAK(LDG_TWEAK_GENERATE));
    garrison_do(yard, TWEAK(LDG_TWEAK_SET_FACING, .stop = 0, .value = -1));
    garrison_do(yard, TWEAK(LDG_TWEAK_ADD_STOP, .stop = 0, .place = AT(123, -140)));
    garrison_do(yard, TWEAK(LDG_TWEAK_SET_WAIT, .stop = 1, .value = 200));
    garrison_do(yard, TWEAK(LDG_TWEAK_SET_CLIP, .stop = 1, .text = "yawn"));
    garrison_do(yard, TWEAK(LDG_TWEAK_SET_EVENT, .stop = 1, .text = "bell"));
    garrison_do(yard, TWEAK(LDG_TWEAK_SET_GAIT, .stop = 1, .value = LDG_STEP_RUN));
    garrison_patrol(yard)->seed++;
    const LdgLap *lap = garrison_do(yard, TWEAK(LDG_TWEAK_GENERATE));
    g_assert_true(lap->stops[0].pinned && lap->stops[0].facing == -1);
    uint32_t at = 1;
    while (!lap->stops[at].pinned)
        g_assert_cmpuint(++at, <, lap->stop_count);
    const LdgStop *stop = &lap->stops[at];
    assert_at(stop->place, 123, -140);
    g_assert_cmpint(lap->steps[stop->first_step - 1].ticks, ==, 200);
    g_assert_cmpstr(stop->clip, ==, "yawn");
    g_assert_cmpstr(stop->event, ==, "bell");
    g_assert_cmpint(lap->steps[stop->first_step].kind, ==, LDG_STEP_RUN);
    g_assert_null(garrison_do(yard, TWEAK(LDG_TWEAK_UNPIN_STOP, .stop = at))->stops[at].clip);
    g_assert_cmpuint(garrison_patrol(yard)->stop_count, ==, 1);
}

static void a_typed_pin_falls_to_the_ground_and_joins_the_lap(void)
{
    g_autoptr(Garrison) yard = go_round(open_yard());
    g_autoptr(LdgLap) old = ldg_lap_ref(garrison_patrol(yard)->lap);
    LdgPin pin = ldg_pin_at(AT(-250, -190));
    ldg_patrol_insert_pin(garrison_patrol(yard), 0, &pin);
    assert_flaw(yard, "its pinned stops have changed");
    const LdgLap *lap = garrison_do(yard, TWEAK(LDG_TWEAK_REPAIR));
    assert_at(lap->stops[3].place, -250, -140);
    g_assert_true(same_leg(old, 1, lap, 1) && same_leg(old, 3, lap, 4));
}

static void bans_prefers_and_forgets_a_link(void)
{
    g_autoptr(Garrison) yard = go_round(open_yard());
    g_autoptr(LdgLap) old = ldg_lap_ref(garrison_patrol(yard)->lap);
    g_autoptr(GArray) links = ldg_patrol_links(yard->survey, yard->guard);
    g_assert_cmpuint(links->len, ==, 4);
    const LdgPatrolLink *up = &g_array_index(links, LdgPatrolLink, 1);
    g_assert_true(up->leg == 1 && up->from.y == PX(-70) && up->to.y == PX(-140));
    LdgPoint apex = g_array_index(up->arc, LdgPoint, up->arc->len / 2);

    const LdgLap *lap =
        garrison_do(yard, TWEAK(LDG_TWEAK_BAN_LINK, .place = up->from, .end = up->to));
    g_assert_true(same_leg(old, 0, lap, 0) && same_leg(old, 2, lap, 2));
    g_assert_cmpint(ldg_lap_ticks(lap), >, ldg_lap_ticks(old) + 400); /* round by the west */
    g_auto(LdgPatrolLink) near = {0};
    g_assert_true(ldg_patrol_link_near(yard->survey, yard->guard, apex, PX(30), &near));

    LdgTweak last_way_up = TWEAK(LDG_TWEAK_BAN_LINK, .place = AT(-420, -70), .end = AT(-300, -140));
    assert_refused(
        yard, last_way_up,
        "cannot go via \"shelf\": the ban on the link from -420, -70 to -300, -140 leaves "
        "no way there and back");
    garrison_do(yard, TWEAK(LDG_TWEAK_FORGET_LINK, .place = AT(450, -75), .end = AT(0, -140)));
    g_assert_cmpuint(garrison_patrol(yard)->banned_count, ==, 0);

    garrison_do(yard, TWEAK(LDG_TWEAK_PREFER_LINK, .place = AT(340, -140), .end = AT(420, -70)));
    g_autoptr(GArray) after = ldg_patrol_links(yard->survey, yard->guard);
    guint taken = 0;
    for (guint i = 0; i < after->len; i++) {
        const LdgPatrolLink *link = &g_array_index(after, LdgPatrolLink, i);
        taken += link->standing == LDG_LINK_PREFERRED && link->leg != LDG_NO_INDEX;
    }
    g_assert_cmpuint(taken, >, 0);
}

static void keeps_to_its_style(void)
{
    g_autoptr(Garrison) yard = open_yard();
    garrison_do(yard, TWEAK(LDG_TWEAK_GENERATE));
    ldg_patrol_set_wish(garrison_patrol(yard), LDG_WISH_STYLE, LDG_STYLE_PACE);
    assert_flaw(yard, "it leaves the ledge to pace");
    garrison_do(yard, TWEAK(LDG_TWEAK_GENERATE));
    LdgBox paced = bounds_of(yard);
    g_assert_true(paced.top == 0 && paced.left < PX(-350) && paced.right > PX(350));

    ldg_patrol_set_wish(garrison_patrol(yard), LDG_WISH_STYLE, LDG_STYLE_ROAM);
    ldg_patrol_set_wish(garrison_patrol(yard), LDG_WISH_RADIUS, PX(200));
    garrison_do(yard, TWEAK(LDG_TWEAK_REPAIR));
    LdgBox roamed = bounds_of(yard);
    g_assert_cmpfloat_with_epsilon(roamed.left, PX(-175), PX(25));
    g_assert_cmpfloat_with_epsilon(roamed.right, PX(175), PX(25));

    ldg_patrol_set_wish(garrison_patrol(yard), LDG_WISH_STYLE, LDG_STYLE_SENTRY);
    g_assert_cmpuint(garrison_do(yard, TWEAK(LDG_TWEAK_REPAIR))->step_count, ==, 1);
}

static void comes_back_the_way_that_it_went(void)
{
    g_autoptr(Garrison) yard = go_round(open_yard());
    ldg_patrol_set_wish(garrison_patrol(yard), LDG_WISH_ROUTE, LDG_ROUTE_THERE_AND_BACK);
    assert_flaw(yard, "it does not come back the way that it went");
    garrison_do(yard, TWEAK(LDG_TWEAK_REPAIR));
    g_autoptr(GArray) track = garrison_track(yard);
    for (guint i = 0; i < track->len; i++) {
        LdgPoint feet = g_array_index(track, LdgFrame, i).position;
        g_assert_false(feet.y == 0 && feet.x < 0); /* the west of the yard closed the circuit */
    }
}

static void wishes_that_clash_are_named(void)
{
    const struct {
        LdgId stay_in, keep_out;
        LdgWishField field;
        int32_t value;
        const char *message;
    } cases[] = {
        {0, WELL, LDG_WISH_OFFSET, 0,
         "cannot go via \"east\": it is in the keep-out area \"well\""},
        {0, GATE, LDG_WISH_OFFSET, 0,
         "cannot go via \"east\": the keep-out area \"gate\" leaves no way there and back"},
        {WELL, 0, LDG_WISH_OFFSET, 0,
         "cannot start where it stands: it is outside the stay-in area \"well\""},
        {0, 0, LDG_WISH_JUMPS, 0,
         "cannot go via \"east\": every way there and back has a jump, and the wish is never to "
         "jump"},
        {0, 0, LDG_WISH_STYLE, LDG_STYLE_PACE,
         "cannot go via \"east\": the style is to pace one ledge, and it is not on that"},
        {0, 0, LDG_WISH_STYLE, LDG_STYLE_ROAM,
         "cannot go via \"east\": it is beyond the radius to roam, of 400 px"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Garrison) yard = go_round(open_yard());
        LdgPatrol *patrol = garrison_patrol(yard);
        if (cases[i].stay_in)
            garrison_append_id(&patrol->stay_in, &patrol->stay_in_count, cases[i].stay_in);
        if (cases[i].keep_out)
            garrison_append_id(&patrol->keep_out, &patrol->keep_out_count, cases[i].keep_out);
        ldg_patrol_set_wish(patrol, cases[i].field, cases[i].value);
        assert_refused(yard, TWEAK(LDG_TWEAK_REPAIR), cases[i].message);
    }
}

static void says_so_when_the_search_ran_out_of_budget(void)
{
    g_autoptr(Garrison) yard = go_round(open_yard());
    LdgReach unsure = *yard->survey->reach;
    unsure.complete = false;
    LdgSurvey survey = *yard->survey;
    survey.reach = &unsure;
    g_autoptr(GError) error = NULL;
    LdgTweak to_the_island = TWEAK(LDG_TWEAK_MOVE_STOP, .stop = 1, .place = AT(3050, -2010));
    g_assert_null(ldg_patrol_tweak(&survey, yard->guard, &to_the_island, NULL, &error));
    g_assert_nonnull(strstr(error->message, "ran out of budget"));
}

static void is_not_current_after_a_change_of_pace_or_margin(void)
{
    LdgMovement before = ldg_default_movement();
    before.acceleration = PX(900);
    g_autoptr(LdgDocument) document = new_yard(before);
    g_autoptr(Garrison) old = go_round(garrison_new(document, GUARD));
    for (int i = 0; i < 3; i++) {
        LdgMovement after = before;
        after.walk_speed = i == 0 ? PX(180) : i == 1 ? PX(45) : before.walk_speed;
        after.min_margin = i == 2 ? PX(40) : 0;
        g_autoptr(LdgDocument) changed = new_yard(after);
        g_autoptr(Garrison) yard = garrison_new(changed, GUARD);
        ldg_patrol_clear(garrison_patrol(yard));
        *garrison_patrol(yard) = ldg_patrol_copy(garrison_patrol(old));
        assert_flaw(yard, i < 2 ? "it goes at another pace than the character's"
                                : "it takes a link with less than the least margin");
        if (i < 2)
            garrison_do(yard, TWEAK(LDG_TWEAK_REPAIR));
    }
}

static void offers_laps_that_differ(void)
{
    g_autoptr(Garrison) yard = open_yard();
    ldg_patrol_set_wish(garrison_patrol(yard), LDG_WISH_LAP, PX(15));
    g_autoptr(GPtrArray) laps = ldg_patrol_alternatives(yard->survey, yard->guard, 3, NULL, NULL);
    g_assert_cmpuint(laps->len, ==, 3);
    for (guint i = 0; i < laps->len; i++) {
        const LdgItem *one = laps->pdata[i], *next = laps->pdata[(i + 1) % laps->len];
        g_assert_true(ldg_patrol_is_current(yard->survey, one, NULL));
        g_assert_false(same_leg(one->character->patrol.lap, 0, next->character->patrol.lap, 0));
    }
    ldg_patrol_set_wish(garrison_patrol(yard), LDG_WISH_STYLE, LDG_STYLE_PACE);
    ldg_patrol_set_wish(garrison_patrol(yard), LDG_WISH_LAP, PX(30));
    LdgLapFigures figures = ldg_lap_figures(garrison_do(yard, TWEAK(LDG_TWEAK_GENERATE)));
    g_assert_true(figures.stops == 3 && figures.jumps == 0);
    g_assert_cmpfloat_with_epsilon(figures.ground, 728, 5);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/patrol-edits/moving-a-stop-pins-it-and-changes-only-its-legs",
                    moving_a_stop_pins_it_and_changes_only_its_legs);
    g_test_add_func("/level/patrol-edits/a-stop-out-of-reach-snaps-or-says-why",
                    a_stop_out_of_reach_snaps_or_says_why);
    g_test_add_func("/level/patrol-edits/adds-reorders-and-deletes-stops",
                    adds_reorders_and_deletes_stops);
    g_test_add_func("/level/patrol-edits/generating-again-keeps-what-is-pinned",
                    generating_again_keeps_what_is_pinned);
    g_test_add_func("/level/patrol-edits/a-typed-pin-falls-to-the-ground-and-joins-the-lap",
                    a_typed_pin_falls_to_the_ground_and_joins_the_lap);
    g_test_add_func("/level/patrol-edits/bans-prefers-and-forgets-a-link",
                    bans_prefers_and_forgets_a_link);
    g_test_add_func("/level/patrol-edits/keeps-to-its-style", keeps_to_its_style);
    g_test_add_func("/level/patrol-edits/comes-back-the-way-that-it-went",
                    comes_back_the_way_that_it_went);
    g_test_add_func("/level/patrol-edits/wishes-that-clash-are-named", wishes_that_clash_are_named);
    g_test_add_func("/level/patrol-edits/says-so-when-the-search-ran-out-of-budget",
                    says_so_when_the_search_ran_out_of_budget);
    g_test_add_func("/level/patrol-edits/is-not-current-after-a-change-of-pace-or-margin",
                    is_not_current_after_a_change_of_pace_or_margin);
    g_test_add_func("/level/patrol-edits/offers-laps-that-differ", offers_laps_that_differ);
    return g_test_run();
}
