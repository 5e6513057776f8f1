/* What one playthrough can get to. Each solution is replayed by a game. */
#include "dungeon.h"

#include "explanation.h"

#define OUT LDG_VERDICT_OUT
#define ONE_WAY LDG_VERDICT_ONE_WAY
#define RETURNS LDG_VERDICT_RETURNS

/* From 0 to 800, under a roof at -400. */
#define WALLS BOX(-20, -400, 0, 420) BOX(800, -400, 820, 420) BOX(-20, -420, 820, -400)
#define HALL WALLS BOX(0, 0, 800, 20)
#define GATE(name, left, right) DOOR(name, left, -400, right, 0)

#define assert_way(movement, items, verdict, order)                                                \
    g_assert_cmpint(prove_marker(survey_dungeon(movement, items), "exit", order), ==, verdict)

static void test_key(void)
{
    assert_way("", HALL GATE("red", 400, 420) KEY("red", 200, -20) EXIT(700, -10), RETURNS, "red");
    assert_way("", HALL GATE("red", 400, 420) KEY("red", 600, -20) EXIT(700, -10), OUT, NULL);
    assert_way("", HALL GATE("red", 400, 420) KEY("blue", 200, -20) EXIT(700, -10), OUT, NULL);
}

static void test_order(void)
{
    const LdgSurvey *survey =
        survey_dungeon("", HALL GATE("a", 200, 220) GATE("b", 400, 420) GATE("c", 600, 620) KEY(
                               "a", 120, -20) KEY("c", 300, -20) KEY("b", 340, -20) EXIT(700, -10));
    g_assert_cmpint(prove_marker(survey, "exit", "a → c → b"), ==, RETURNS);
    const char *const texts[] = {"From the start", "After a", "After c, b"};
    g_assert_cmpuint(survey->stages->stages->len, ==, G_N_ELEMENTS(texts));
    for (uint32_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree char *text = ldg_stages_dup_text(survey->stages, i);
        g_assert_cmpstr(text, ==, texts[i]);
    }
    const int stages[][2] = {{50, 0}, {120, 0}, {210, 1}, {300, 1}, {500, 2}, {700, 2}};
    for (size_t i = 0; i < G_N_ELEMENTS(stages); i++) {
        LdgPoint place = {stages[i][0] * LDG_PIXEL, 0};
        g_assert_cmpuint(ldg_stages_find(survey->stages, ldg_box_between(place, place))->stage, ==,
                         stages[i][1]);
    }
}

/* A key that is 144 px up is just touched by the head of the highest jump. */
static void test_key_in_air(void)
{
    assert_way("", HALL GATE("red", 400, 420) KEY("red", 200, -143) EXIT(700, -10), RETURNS, "red");
    assert_way("", HALL GATE("red", 400, 420) KEY("red", 200, -146) EXIT(700, -10), OUT, NULL);
}

#define PIT(depth, under)                                                                          \
    WALLS BOX(0, 0, 200, 400) BOX(200, depth, 300, under) BOX(300, 0, 800, 400)

static void test_key_in_pit(void)
{
    assert_way("", PIT(90, 400) GATE("red", 400, 420) KEY("red", 250, 80) EXIT(700, -10), RETURNS,
               "red");
    const LdgSurvey *survey =
        survey_dungeon("", PIT(200, 400) GATE("red", 400, 420) KEY("red", 250, 190) EXIT(700, -10));
    g_assert_cmpint(prove_marker(survey, "red", "red"), ==, ONE_WAY);
    g_assert_cmpint(prove_marker(survey, "exit", NULL), ==, OUT);
    g_assert_false(ldg_stages_get(survey->stages, 1)->has_ground);
}

/* Each key lies in a pit of its own, and the way on from either needs both. */
static void test_either_key(void)
{
#define TWO_PITS                                                                                   \
    WALLS BOX(0, 0, 200, 140) BOX(0, 200, 800, 220) BOX(280, 0, 360, 140) BOX(440, 0, 800, 140)    \
        KEY("a", 100, 190) KEY("b", 500, 190) DOOR("a", 600, 140, 620, 200)                        \
            DOOR("b", 660, 140, 680, 200) EXIT(750, 190)
    assert_way("", TWO_PITS, ONE_WAY, "a → b");
    assert_way("", TWO_PITS BOX(300, 140, 340, 200), OUT, NULL);
}

#define LEDGE BOX(600, -150, 800, 0) EXIT(700, -160)

static void test_ability(void)
{
    assert_way("", HALL LEDGE MARKER("boots", 200, -20, GRANTS("'air_jumps': 1")), RETURNS,
               "boots");
    assert_way("", HALL LEDGE MARKER("boots", 200, -20, GRANTS("'jump_height': 149")), OUT, NULL);
    assert_way("",
               HALL LEDGE LADDER(570, -150, 600, 0)
                   MARKER("gloves", 200, -20, GRANTS("'climb_speed': 100")),
               RETURNS, "gloves");
}

/* There is no floor under the feather, and the far side is out of one jump's range. */
static void test_ability_in_flight(void)
{
#define CHASM WALLS BOX(0, 0, 200, 20) BOX(480, 0, 800, 20) EXIT(700, -10)
    assert_way("'max_fall': 120", CHASM MARKER("feather", 370, -30, GRANTS("'air_jumps': 1")),
               RETURNS, "feather");
    assert_way("'max_fall': 120", CHASM MARKER("feather", 370, -30, GRANTS("'walk_speed': 80")),
               OUT, NULL);
}

static void test_curse(void)
{
#define STEP BOX(600, -80, 800, 0) EXIT(700, -90)
#define CURSE(y, size) MARKER("curse", 300, y, size GRANTS("'jump_height': 40"))
    assert_way("", HALL STEP CURSE(-10, ), RETURNS, "");
    assert_way("", HALL STEP CURSE(-200, SIZE(20, 400)), OUT, NULL);
    assert_way("", HALL STEP CURSE(-10, ) BOX(250, -400, 350, -50), OUT, NULL);
    assert_way("",
               HALL STEP CURSE(-200, SIZE(20, 400))
                   MARKER("cure", 400, -10, GRANTS("'jump_height': 96")),
               RETURNS, "curse → cure");
}

/* Its floor is 120 px below the start, and the way to it is down a shaft through the pickup. */
static void test_curse_in_flight(void)
{
#define SHAFT WALLS BOX(0, 0, 200, 100) BOX(240, 0, 800, 100) BOX(0, 200, 800, 220) EXIT(700, 190)
    assert_way("", SHAFT MARKER("lead", 220, 70, SIZE(40, 10) GRANTS("'max_fall': 210")), ONE_WAY,
               "lead");
    assert_way("", SHAFT MARKER("lead", 220, 70, SIZE(40, 10) GRANTS("'max_fall': 190")), OUT,
               NULL);
}

/* The gap is too wide to jump, and its floor is too far down. */
static void test_bridge(void)
{
#define BRIDGE                                                                                     \
    WALLS BOX(0, 0, 200, 20) DOOR("red", 200, 0, 600, 20) BOX(600, 0, 800, 20) EXIT(700, -10)
    assert_way("", BRIDGE KEY("red", 150, -10), RETURNS, "");
    assert_way("", BRIDGE MARKER("red", 150, -200, SIZE(10, 400) OPENS("red")), OUT, NULL);
    assert_way("", BRIDGE MARKER("red", 650, -200, SIZE(10, 400) OPENS("red")), ONE_WAY, "red");
}

static void test_trapdoor(void)
{
#define HATCHED                                                                                    \
    WALLS BOX(0, 0, 200, 20) DOOR("red", 200, 0, 400, 20) BOX(400, 0, 800, 20) KEY("red", 300, -10)
    assert_way("", HATCHED BOX(0, 200, 800, 220) EXIT(700, 190), ONE_WAY, "red");
    assert_way("", HATCHED BOX(0, 300, 800, 320) EXIT(700, 290), OUT, NULL);
}

/* Only with the upper two open and the lowest shut is there a fall that ends in the side room. */
static void test_stacked_hatches(void)
{
#define STACK                                                                                      \
    WALLS BOX(0, 0, 300, 130) BOX(360, 0, 800, 130) DOOR("a", 300, 0, 360, 10)                     \
        DOOR("b", 300, 20, 360, 30) DOOR("c", 300, 200, 360, 210) BOX(360, 200, 800, 220)          \
            KEY("a", 100, -10) KEY("c", 750, 190) EXIT(600, 190)
    assert_way("", STACK KEY("b", 200, -10), ONE_WAY, "a → b");
    assert_way("", STACK KEY("b", 700, 190), OUT, NULL);
}

#define TUNNEL BOX(400, -400, 600, -20) EXIT(700, -5)

static void test_kind(void)
{
    assert_way("", HALL TUNNEL MARKER("potion", 200, -10, "'becomes': 'mouse', "), RETURNS,
               "potion");
    assert_way("", HALL TUNNEL MARKER("potion", 200, -10, "'becomes': 'giant', "), OUT, NULL);
}

/* A giant does not fit in the passage, so the potion waits if it lies there. */
static void test_waiting_pickup(void)
{
#define PASSAGE HALL BOX(300, -400, 600, -60) EXIT(700, -10)
    assert_way("", PASSAGE MARKER("potion", 450, -20, "'becomes': 'giant', "), RETURNS, "");
    assert_way("", PASSAGE MARKER("potion", 200, -200, SIZE(10, 400) "'becomes': 'giant', "), OUT,
               NULL);
}

static void test_start_on_pickup(void)
{
    const LdgSurvey *survey =
        survey_dungeon("", HALL GATE("red", 400, 420) KEY("red", 50, -20) EXIT(700, -10));
    g_assert_cmpint(prove_marker(survey, "exit", "red"), ==, RETURNS);
    g_assert_cmpuint(survey->stages->stages->len, ==, 1);
}

static void test_momentum(void)
{
    assert_way("'acceleration': 900, 'air_acceleration': 500",
               HALL GATE("red", 400, 420) KEY("red", 200, -120) BOX(600, -150, 800, 0)
                   MARKER("boots", 500, -20, GRANTS("'air_jumps': 1")) EXIT(700, -160),
               RETURNS, "red → boots");
}

static void test_key_on_ladder(void)
{
#define ROPE                                                                                       \
    HALL LADDER(200, -380, 220, 0) GATE("red", 400, 420) KEY("red", 210, -350) EXIT(700, -10)
    assert_way("'climb_speed': 100", ROPE, RETURNS, "red");
    assert_way("", ROPE, OUT, NULL);
}

#define LIFT(fields, height)                                                                       \
    SHAPE(fields "'sequence': {'play': 'back-and-forth', 'steps': [{'do': 'wait', 'time': 0.5}, "  \
                 "{'do': 'move', 'to': [0, " #height                                               \
                 "], 'time': 2}, {'do': 'wait', 'time': 0.5}]}, ",                                 \
          500, -20, 590, -5)

static void test_lift(void)
{
#define LOFT HALL BOX(600, -280, 800, 0) GATE("red", 300, 320) EXIT(750, -290)
    assert_way("", LOFT KEY("red", 200, -10) LIFT("", -260), RETURNS, "red");
    assert_way("", LOFT KEY("red", 200, -10) LIFT("'door': 'red', ", -260), OUT, NULL);
}

static void test_key_over_lift(void)
{
#define WELL HALL GATE("red", 700, 720) KEY("red", 545, -330) EXIT(750, -10)
    assert_way("", WELL LIFT("", -280), RETURNS, "red");
    assert_way("", WELL LIFT("", -60), OUT, NULL);
}

/* The curse hangs over the lift, and only a jump gets from the loft to the exit. */
static void test_curse_on_lift(void)
{
#define CURSED_LOFT(x, size)                                                                       \
    HALL BOX(600, -280, 800, 0) BOX(720, -340, 800, -280) EXIT(760, -350) LIFT("", -260)           \
        MARKER("curse", x, -190, size GRANTS("'jump_height': 30"))
    assert_way("", CURSED_LOFT(400, SIZE(10, 10)), RETURNS, "");
    assert_way("", CURSED_LOFT(400, SIZE(800, 10)), OUT, NULL);
}

/* Its sweep stays as it was. */
static void test_slower_lift(void)
{
    const LdgSurvey *before = survey_dungeon("", LOFT KEY("red", 200, -10) LIFT("", -260));
    g_autoptr(GPtrArray) items = ldg_document_list_items(before->document, LDG_ITEM_POLYGON);
    g_autoptr(LdgEdit) edit = ldg_edit_begin(before->document);
    LdgItem *lift = ldg_edit_item(edit, ((const LdgItem *)items->pdata[items->len - 1])->id);
    lift->sequence->steps[1].time = 3300;
    g_autoptr(LdgDocument) document = ldg_edit_finish(edit, NULL);
    LdgSurveyRequest request = {document, before->character->id, NULL, {before}};
    g_autoptr(LdgSurvey) after = ldg_survey_take_whole(&request, NULL, NULL);
    g_assert_cmpint(prove_marker(after, "exit", "red"), ==, RETURNS);
}

/* ---- Why not ---- */

static void test_explanation(void)
{
    const LdgSurvey *survey =
        survey_dungeon("", HALL GATE("red", 400, 420) KEY("red", 200, -20) BOX(600, -110, 800, 0));
    g_autoptr(LdgExplanation) behind = ldg_explain(survey, (LdgPoint){500000, 0}, NULL);
    g_assert_cmpint(behind->verdict, ==, RETURNS);
    g_assert_cmpstr(behind->order, ==, "red");
    g_assert_cmpuint(behind->stage, ==, 1);

    g_autoptr(LdgExplanation) above = ldg_explain(survey, (LdgPoint){700000, -110000}, NULL);
    g_assert_cmpint(above->miss->gap.cause, ==, LDG_CAUSE_TOO_HIGH);
    g_assert_cmpint(above->miss->gap.amount, ==, 14000);
    LdgRemedy remedy = ldg_explanation_find_remedy(above, &(int64_t){LDG_QUESTION_WORK}, NULL);
    g_assert_true(remedy.is_found);
    g_assert_cmpint(remedy.to, ==, 110000);
}

/* A higher jump from the start would not outlast the curse. */
static void test_remedy_undone(void)
{
    const LdgSurvey *survey = survey_dungeon("", HALL STEP CURSE(-200, SIZE(20, 400)));
    g_autoptr(LdgExplanation) explanation =
        ldg_explain_marker(survey, marker_named(survey->document, "exit"));
    g_assert_cmpint(explanation->verdict, ==, OUT);
    LdgRemedy remedy =
        ldg_explanation_find_remedy(explanation, &(int64_t){LDG_QUESTION_WORK}, NULL);
    g_assert_false(remedy.is_found && remedy.to == 80000);
}

static void test_sweep(void)
{
    const LdgSurvey *survey = survey_dungeon(
        "", HALL KEY("red", 200, -10) SHAPE("'collision': 'hazard', 'sequence': {'steps': [{'do': "
                                            "'move', 'to': [1, 0], 'time': 1}]}, ",
                                            400, -400, 420, 0));
    g_autoptr(LdgExplanation) explanation = ldg_explain(survey, (LdgPoint){700000, 0}, NULL);
    g_assert_cmpint(explanation->miss->gap.cause, ==, LDG_CAUSE_MOVING);
}

static void test_shut_door(void)
{
    const LdgSurvey *survey =
        survey_dungeon("", HALL DOOR("red", 400, -400, 420, 0) KEY("red", 600, -10));
    g_autoptr(LdgExplanation) explanation = ldg_explain(survey, (LdgPoint){700000, 0}, NULL);
    g_assert_cmpint(explanation->miss->gap.cause, ==, LDG_CAUSE_DOOR);
}

static void test_open_door(void)
{
    const LdgSurvey *survey = survey_dungeon(
        "", HALL DOOR("red", 390, -400, 400, 0) SHAPE("", 400, -400, 420, 0) KEY("red", 200, -10));
    g_autoptr(LdgExplanation) explanation = ldg_explain(survey, (LdgPoint){700000, 0}, NULL);
    g_assert_cmpint(explanation->miss->gap.cause, !=, LDG_CAUSE_DOOR);
}

static void test_key_in_a_fall(void)
{
    const LdgSurvey *survey = survey_dungeon(
        "",
        SHAPE("", 0, 0, 200, 20) SHAPE("'door': 'red', 'collision': 'hazard', ", 100, 150, 500, 160)
            SHAPE("", 100, 220, 800, 240) MARKER("red", 250, 60, OPENS("red") SIZE(100, 20)));
    g_autoptr(LdgExplanation) explanation = ldg_explain(survey, (LdgPoint){700000, 220000}, NULL);
    g_assert_cmpint(explanation->verdict, ==, LDG_VERDICT_ONE_WAY);
    g_assert_nonnull(explanation->way);
}

/* ---- The budget ---- */

static char *dup_row_of_keys(int count)
{
    GString *items = g_string_new(HALL EXIT(750, -10));
    for (int i = 0; i < count; i++)
        g_string_append_printf(items,
                               "{'type': 'marker', 'name': 'k%d', 'position': [%d, -120], 'opens': "
                               "['d%d']}, {'type': 'polygon', 'door': 'd%d', 'position': [%d, 0], "
                               "'points': [[0, -400], [1, -400], [1, 0], [0, 0]]},",
                               i, 60 + 400 * i / count, i, i, 600 + 100 * i / count);
    return g_string_free(items, FALSE);
}

static void test_budget(void)
{
    g_autofree char *items = dup_row_of_keys(6);
    const LdgSurvey *whole = survey_dungeon("", items);
    g_assert_true(ldg_quest_is_complete(whole->quest));
    g_assert_cmpuint(ldg_quest_count_combinations(whole->quest), ==, 64);
    g_assert_cmpint(prove_marker(whole, "exit", NULL), ==, RETURNS);

    LdgQuestRequest request = {whole->document, whole->reach, NULL, 1};
    g_autoptr(LdgQuest) poor = ldg_quest_new(&request, NULL, NULL);
    g_assert_true(ldg_quest_is_cut_short(poor));
    LdgSurvey cut = *whole;
    cut.quest = poor;
    g_assert_cmpint(prove_marker(&cut, "exit", NULL), ==, RETURNS);
    g_autoptr(LdgGoal) roof = ldg_goal_new_at(poor, (LdgPoint){100000, -420000});
    g_assert_cmpint(ldg_goal_verdict(roof), ==, LDG_VERDICT_UNSURE);
    g_autoptr(LdgGoal) goal = ldg_goal_new(poor, marker_named(whole->document, "exit"));
    bool is_unsure;
    g_assert_cmpuint(ldg_goal_find_losses(goal, &is_unsure)->len, ==, 0);
    g_assert_true(is_unsure);
}

static void test_too_many_pickups(void)
{
    g_autofree char *items = dup_row_of_keys(65);
    g_assert_cmpint(prove_marker(survey_dungeon("", items), "exit", NULL), ==, LDG_VERDICT_UNSURE);
    expect_findings("", items, "undecided");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/quest/door/opens-to-a-key-before-it", test_key);
    g_test_add_func("/quest/door/stages-follow-the-keys", test_order);
    g_test_add_func("/quest/door/a-floor-is-gone-once-open", test_bridge);
    g_test_add_func("/quest/door/a-trapdoor-drops-its-opener", test_trapdoor);
    g_test_add_func("/quest/door/a-fall-goes-through-some-hatches", test_stacked_hatches);
    g_test_add_func("/quest/key/is-touched-in-a-jump", test_key_in_air);
    g_test_add_func("/quest/key/in-a-pit-opens-nothing", test_key_in_pit);
    g_test_add_func("/quest/key/of-two-only-one-can-be-had", test_either_key);
    g_test_add_func("/quest/key/is-taken-at-the-start", test_start_on_pickup);
    g_test_add_func("/quest/key/is-climbed-to", test_key_on_ladder);
    g_test_add_func("/quest/key/is-ridden-to", test_key_over_lift);
    g_test_add_func("/quest/ability/opens-a-ledge", test_ability);
    g_test_add_func("/quest/ability/works-in-the-flight-that-takes-it", test_ability_in_flight);
    g_test_add_func("/quest/ability/a-curse-counts-if-unavoidable", test_curse);
    g_test_add_func("/quest/ability/a-curse-spoils-the-flight-that-takes-it", test_curse_in_flight);
    g_test_add_func("/quest/kind/a-small-one-fits-a-tunnel", test_kind);
    g_test_add_func("/quest/kind/a-large-one-waits-for-room", test_waiting_pickup);
    g_test_add_func("/quest/solution/plays-with-momentum", test_momentum);
    g_test_add_func("/quest/solution/waits-for-a-lift", test_lift);
    g_test_add_func("/quest/solution/follows-an-edit-of-the-lift", test_slower_lift);
    g_test_add_func("/quest/ability/a-curse-is-taken-on-a-ride", test_curse_on_lift);
    g_test_add_func("/quest/why-not/blames-what-moves", test_sweep);
    g_test_add_func("/quest/why-not/blames-a-shut-door", test_shut_door);
    g_test_add_func("/quest/why-not/not-an-open-door", test_open_door);
    g_test_add_func("/quest/why-not/a-key-may-open-a-door-in-a-fall", test_key_in_a_fall);
    g_test_add_func("/quest/why-not/looks-behind-doors", test_explanation);
    g_test_add_func("/quest/why-not/offers-nothing-that-a-pickup-undoes", test_remedy_undone);
    g_test_add_func("/quest/budget/leaves-the-rest-undecided", test_budget);
    g_test_add_func("/quest/budget/too-many-pickups-are-undecided", test_too_many_pickups);
    return g_test_run();
}
