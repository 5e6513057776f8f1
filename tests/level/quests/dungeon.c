#include "dungeon.h"

#include "drawn.h"
#include "edit.h"
#include "proof.h"

LdgDocument *parse_dungeon(const char *movement, const char *items)
{
    g_autofree char *members = g_strdup_printf(
        "'kinds': {'k': {'movement': {%s}}, 'mouse': {'movement': {'width': 12, 'height': 16}},"
        "'giant': {'movement': {'height': 100}}}, 'layers': [{'items': [%s"
        "{'type': 'character', 'name': 'ada', 'kind': 'k', 'position': [50, 0], 'patrol': "
        "false}]}]",
        movement, items);
    return parse_members(members);
}

const LdgSurvey *survey_dungeon(const char *movement, const char *items)
{
    g_autoptr(LdgDocument) document = parse_dungeon(movement, items);
    g_autoptr(GPtrArray) characters = ldg_document_list_items(document, LDG_ITEM_CHARACTER);
    LdgSurveyRequest request = {.document = document,
                                .character = ((const LdgItem *)characters->pdata[0])->id};
    LdgSurvey *survey = ldg_survey_take_whole(&request, NULL, NULL);
    g_assert_nonnull(survey->quest);
    g_test_queue_destroy((GDestroyNotify)ldg_survey_unref, survey);
    return survey;
}

const LdgItem *marker_named(const LdgDocument *document, const char *name)
{
    g_autoptr(GPtrArray) markers = ldg_document_list_items(document, LDG_ITEM_MARKER);
    for (guint i = 0; i < markers->len; i++)
        if (g_strcmp0(((const LdgItem *)markers->pdata[i])->name, name) == 0)
            return markers->pdata[i];
    g_error("no marker is named %s", name);
}

/* ---- The game ---- */

Game game_begin(const LdgLevel *level)
{
    Game game = {.level = level, .character = *ldg_level_find_character(level, "ada")};
    g_assert_true(ldg_mover_init(&game.mover, &game.character.movement, NULL));
    g_assert_cmpint(ldg_mover_place(&game.mover, (LdgScene){ldg_level_world(level), NULL},
                                    game.character.position, &game.body),
                    ==, LDG_FOOTING_FOUND);
    return game;
}

bool game_step(Game *game, LdgInput input)
{
    const LdgWorld *world = ldg_level_world(game->level);
    g_autofree void *memory = world->parts ? g_malloc(ldg_world_size(world)) : NULL;
    LdgScene scene = {ldg_world_at(world, ++game->tick, memory), game->switched_off};
    game->body = ldg_mover_step(&game->mover, scene, game->body, input);
    const LdgPickup *first = ldg_level_pickups(game->level, &(uint32_t){0});
    for (const LdgPickup *pickup;
         (pickup = ldg_level_take_pickup(game->level, game->switched_off, &game->character,
                                         game->body.position));) {
        game->taken |= 1U << (pickup - first);
        g_assert_true(ldg_mover_init(&game->mover, &game->character.movement, NULL));
    }
    return !(game->body.events & LDG_EVENTS_HARMFUL);
}

static uint32_t find_taken_at(const LdgLevel *level, const LdgSolution *solution, int64_t tick)
{
    uint32_t count, taken = 0;
    const LdgPickup *pickups = ldg_level_pickups(level, &count);
    for (guint i = 0; i < solution->takes->len; i++) {
        const LdgPickupTime *take = &g_array_index(solution->takes, LdgPickupTime, i);
        for (uint32_t n = 0; take->tick <= tick && n < count; n++)
            taken |= (uint32_t)g_str_equal(pickups[n].name, take->marker->name) << n;
    }
    return taken;
}

Game game_replay(const LdgLevel *level, const LdgSolution *solution)
{
    Game game = game_begin(level);
    for (guint i = 0; i < solution->runs->len; i++) {
        LdgInputRun run = g_array_index(solution->runs, LdgInputRun, i);
        while (run.ticks-- > 0) {
            g_assert_true(game_step(&game, run.input));
            LdgPoint place = g_array_index(solution->track, LdgFrame, game.tick).position;
            g_assert_true(ldg_point_equal(game.body.position, place));
            g_assert_cmpuint(game.taken, ==, find_taken_at(level, solution, game.tick));
        }
    }
    g_assert_cmpint(game.tick + 1, ==, solution->track->len);
    g_assert_cmpint(game.body.mode, !=, LDG_MODE_AIR);
    return game;
}

/* ---- Proofs ---- */

static bool takes(const LdgSolution *solution, LdgId marker)
{
    for (guint i = 0; i < solution->takes->len; i++)
        if (g_array_index(solution->takes, LdgPickupTime, i).marker->id == marker)
            return true;
    return false;
}

static void assert_gets_to(const LdgSolution *solution, const Game *game, const LdgItem *marker)
{
    LdgBox places = ldg_area_covering_places(
        &game->mover.movement, ldg_box_centred(marker->transform.position, marker->marker->size));
    bool touches = takes(solution, marker->id);
    for (guint i = 0; !ldg_marker_is_pickup(marker->marker) && i < solution->track->len; i++) {
        LdgPoint feet = g_array_index(solution->track, LdgFrame, i).position;
        touches |= ldg_boxes_meet(places, ldg_box_between(feet, feet));
    }
    g_assert_true(touches);
}

LdgVerdict prove_marker(const LdgSurvey *survey, const char *name, const char *order)
{
    const LdgItem *marker = marker_named(survey->document, name);
    g_autoptr(LdgGoal) goal = ldg_goal_new(survey->quest, marker);
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgSolution) solution = ldg_goal_play(goal, 0, &error);
    if (!ldg_verdict_access(ldg_goal_verdict(goal))) {
        g_assert_null(solution);
        return ldg_goal_verdict(goal);
    }
    g_assert_no_error(error);
    g_autoptr(LdgLevel) level = ldg_document_compile(survey->document, NULL);
    Game game = game_replay(level, solution);
    assert_gets_to(solution, &game, marker);
    g_autofree char *taken = ldg_solution_dup_order(solution);
    if (order)
        g_assert_cmpstr(taken ? taken : "", ==, order);
    return ldg_goal_verdict(goal);
}

static void prove_finding(const LdgDocument *document, const LdgFinding *finding)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgSolution) solution = ldg_prove(document, finding, NULL, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(LdgLevel) level = ldg_document_compile(document, NULL);
    Game game = game_replay(level, solution);
    if (finding->rule == LDG_RULE_TRAP)
        g_assert_true(ldg_point_equal(game.body.position, finding->place));
    if (finding->rule == LDG_RULE_SHORTCUT)
        assert_gets_to(solution, &game, ldg_document_locate(document, finding->marker, NULL));
    if (finding->pickup)
        g_assert_cmpint(takes(solution, finding->pickup), ==, finding->rule == LDG_RULE_TRAP);
}

const LdgFinding *expect_findings(const char *movement, const char *items, const char *rules)
{
    g_autoptr(LdgDocument) document = parse_dungeon(movement, items);
    g_autoptr(LdgPictures) pictures = ldg_pictures_new(document->folder);
    LdgAudit *audit = ldg_audit_whole(document, pictures, NULL, NULL, NULL);
    g_test_queue_destroy((GDestroyNotify)ldg_audit_unref, audit);
    const GArray *findings = ldg_audit_findings(audit);
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < findings->len; i++) {
        const LdgFinding *finding = &g_array_index(findings, LdgFinding, i);
        g_string_append_printf(found, i ? " %s" : "%s", ldg_rule_name(finding->rule));
        if (ldg_rule_has_route(finding->rule))
            prove_finding(document, finding);
    }
    g_assert_cmpstr(found->str, ==, rules);
    return (const LdgFinding *)(void *)findings->data;
}
