/* The rules for markers, in a level with pickups. */
#include "audit_private.h"

#include "deadlocks.h"
#include "edit.h"
#include "goal.h"
#include "item_list.h"
#include "messages.h"
#include "movement.h"
#include "proof.h"

#define MOST_NAMES 3

typedef struct {
    LdgTally tally;
    LdgPoint place;
    LdgId pickup;
    guint loss; /* among those of its first marker */
    char *misstep;
} Trap;

typedef struct {
    const LdgSurvey *survey; /* its own, or that of one who fares the same */
    const LdgItem *character;
    bool is_player;
    const char *name;
    GArray *findings;
    GArray *traps;
    LdgTally undecided;
} Errand;

static LdgFinding finding_at(const Errand *errand, LdgRule rule, const LdgItem *marker)
{
    return (LdgFinding){.rule = rule,
                        .item = marker->id,
                        .character = errand->character->id,
                        .marker = marker->id,
                        .place = marker->transform.position};
}

/* ---- Traps ---- */

static void clear_trap(void *trap)
{
    g_free(((Trap *)trap)->misstep);
}

static char *dup_names(const GPtrArray *markers)
{
    GString *names = g_string_new(NULL);
    for (guint i = 0; i < MIN(markers->len, MOST_NAMES); i++) {
        g_autofree char *name = ldg_item_dup_mention(markers->pdata[i]);
        g_string_append(names, i ? ", " : "");
        g_string_append_printf(names, _("\"%s\""), name);
    }
    guint rest = markers->len - MIN(markers->len, MOST_NAMES);
    if (rest > 0)
        g_string_append_printf(
            names, g_dngettext(GETTEXT_PACKAGE, " and %u other", " and %u others", rest), rest);
    return g_string_free(names, FALSE);
}

static char *describe_misstep(const Errand *errand, const LdgLoss *loss)
{
    g_autofree char *lacks = loss->lacks->len ? dup_names(loss->lacks) : NULL;
    g_autofree char *regrets = loss->regrets->len ? dup_names(loss->regrets) : NULL;
    g_autofree char *pickup = loss->pickup ? ldg_item_dup_mention(loss->pickup) : NULL;
    g_autofree char *deed =
        pickup ? g_strdup_printf(_("\"%s\" can take \"%s\" and get here"), errand->name, pickup)
               : g_strdup_printf(_("\"%s\" can get here"), errand->name);
    /* Translators: in these three, the first is such as: "ada" can get here */
    if (lacks && regrets)
        return g_strdup_printf(_("%s with %s but without %s"), deed, regrets, lacks);
    if (regrets)
        return g_strdup_printf(_("%s with %s"), deed, regrets);
    return lacks ? g_strdup_printf(_("%s without %s"), deed, lacks) : g_steal_pointer(&deed);
}

static void count_loss(Errand *errand, const GArray *losses, guint number, const LdgItem *marker)
{
    const LdgLoss *loss = &g_array_index(losses, LdgLoss, number);
    g_autofree char *misstep = describe_misstep(errand, loss);
    for (guint i = 0; i < errand->traps->len; i++) {
        Trap *known = &g_array_index(errand->traps, Trap, i);
        if (ldg_point_equal(known->place, loss->place) && g_str_equal(known->misstep, misstep)) {
            ldg_tally_count(&known->tally, marker);
            return;
        }
    }
    Trap trap = {{marker, 1},
                 loss->place,
                 loss->pickup ? loss->pickup->id : 0,
                 number,
                 g_steal_pointer(&misstep)};
    g_array_append_val(errand->traps, trap);
}

static void report_trap(const Errand *errand, const Trap *trap)
{
    g_autofree char *markers = ldg_tally_dup_text(&trap->tally);
    LdgFinding finding = finding_at(errand, LDG_RULE_TRAP, trap->tally.first);
    finding.item = finding.character;
    finding.place = trap->place;
    finding.pickup = trap->pickup;
    finding.loss = trap->loss;
    /* Translators: the first is such as: "ada" can get here without "boots" */
    ldg_findings_add(errand->findings, finding, _("%s, and then has no way to %s"), trap->misstep,
                     markers);
}

/* ---- Goals ---- */

/* Says whether all is decided. */
static bool try_needs(const Errand *errand, const LdgGoal *goal, const LdgItem *marker)
{
    g_autofree char *name = ldg_item_dup_mention(marker);
    bool is_decided = true;
    for (uint32_t i = 0; i < marker->marker->need_count; i++) {
        LdgFinding finding = finding_at(errand, LDG_RULE_SHORTCUT, marker);
        finding.pickup = marker->marker->needs[i];
        if (!ldg_goal_can_do_without(goal, finding.pickup) || finding.pickup == marker->id) {
            is_decided &= ldg_goal_is_decided(goal);
            continue;
        }
        g_autofree char *pickup = ldg_item_dup_mention(
            ldg_document_locate(errand->survey->document, finding.pickup, NULL));
        ldg_findings_add(errand->findings, finding,
                         _("\"%s\" can get to \"%s\" without \"%s\", which it should need"),
                         errand->name, name, pickup);
    }
    return is_decided;
}

static bool try_reaching(Errand *errand, LdgGoal *goal, const LdgItem *marker)
{
    LdgVerdict verdict = ldg_goal_verdict(goal);
    if (verdict == LDG_VERDICT_OUT)
        ldg_report_unreachable(errand->findings, errand->character, marker,
                               ldg_goal_is_in_air(goal));
    if (!ldg_verdict_access(verdict))
        return verdict == LDG_VERDICT_OUT;
    bool is_unsure;
    const GArray *losses = ldg_goal_find_losses(goal, &is_unsure);
    for (guint i = 0; i < losses->len; i++)
        count_loss(errand, losses, i, marker);
    return !is_unsure;
}

static bool is_needed_by(const LdgMarkerItem *marker, LdgId character)
{
    for (uint32_t i = 0; i < marker->needed_by_count; i++)
        if (marker->needed_by[i] == character)
            return true;
    return false;
}

static void try_marker(Errand *errand, const LdgItem *marker)
{
    const LdgMarkerItem *own = marker->marker;
    bool is_needed = is_needed_by(own, errand->character->id);
    if (!is_needed && (!errand->is_player || own->needed_by_count > 0 || own->need_count == 0))
        return;
    g_autoptr(LdgGoal) goal = ldg_goal_new(errand->survey->quest, marker);
    bool is_decided = try_needs(errand, goal, marker);
    if (is_needed)
        is_decided &= try_reaching(errand, goal, marker);
    if (!is_decided)
        ldg_tally_count(&errand->undecided, marker);
}

static void report_undecided(const Errand *errand)
{
    g_autofree char *advice = ldg_quest_dup_advice(errand->survey->quest);
    g_autofree char *markers = ldg_tally_dup_text(&errand->undecided);
    ldg_findings_add(errand->findings,
                     finding_at(errand, LDG_RULE_UNDECIDED, errand->undecided.first),
                     _("not decided: the search ran out of budget before it had tried every way "
                       "for \"%s\" to %s; %s"),
                     errand->name, markers, advice);
}

static void run_errand(Errand errand, const GPtrArray *markers, const LdgProgress *progress)
{
    g_autofree char *name = ldg_item_dup_mention(errand.character);
    g_autoptr(GArray) traps = g_array_new(FALSE, FALSE, sizeof(Trap));
    g_array_set_clear_func(traps, clear_trap);
    errand.name = name;
    errand.traps = traps;
    for (guint i = 0; i < markers->len && !ldg_progress_cancelled(progress, NULL); i++) {
        ldg_progress_report(progress, _("Trying markers"), (double)i / markers->len);
        try_marker(&errand, markers->pdata[i]);
    }
    for (guint i = 0; i < traps->len; i++)
        report_trap(&errand, &g_array_index(traps, Trap, i));
    if (errand.undecided.count > 0)
        report_undecided(&errand);
}

/* ---- Keys ---- */

/* A key that any player gets to is not locked in. */
static void try_key(const GArray *players, const LdgItem *key, const LdgProgress *progress)
{
    for (guint i = 0; i < players->len; i++)
        if (ldg_quest_takes(g_array_index(players, Errand, i).survey->quest, key->id))
            return;
    for (guint i = 0; i < players->len; i++) {
        const Errand *errand = &g_array_index(players, Errand, i);
        if (!ldg_key_is_locked_in(errand->survey->quest, key->id, progress))
            continue;
        g_autofree char *name = ldg_item_dup_mention(errand->character);
        g_autofree char *own = ldg_item_dup_mention(key);
        ldg_findings_add(errand->findings, finding_at(errand, LDG_RULE_LOCKED_KEY, key),
                         _("\"%s\" can get to \"%s\" only once the door that it opens is open"),
                         name, own);
        return;
    }
}

/* ---- Players ---- */

static LdgSurvey *take_survey(const LdgSearches *searches, const LdgItem *character, GError **error)
{
    g_autoptr(LdgSurvey) plain = ldg_searches_survey(searches, character, error);
    if (!plain)
        return NULL;
    LdgSurveyRequest request = {plain->document, character->id, NULL, {plain}};
    const GPtrArray *lists[] = {searches->earlier, searches->surveys};
    for (size_t n = 0; n < G_N_ELEMENTS(lists); n++)
        for (guint i = 0; lists[n] && i < lists[n]->len; i++) {
            const LdgSurvey *known = lists[n]->pdata[i];
            if (known->quest && (!request.earlier[1] || known->character->id == character->id))
                request.earlier[1] = known;
        }
    return ldg_survey_take_whole(&request, searches->progress, error);
}

/* That of an earlier character who moves alike, and to whose start it can get and back. */
static const LdgSurvey *find_fellow(const LdgSearches *searches, const LdgItem *character)
{
    LdgMovement movement = ldg_character_movement(searches->world->document, character);
    for (guint i = 0; i < searches->surveys->len; i++) {
        const LdgSurvey *known = searches->surveys->pdata[i];
        LdgPlace start;
        if (known->quest &&
            ldg_movement_compare(&known->graph->ground.mover.movement, &movement) == 0 &&
            ldg_find_start(&known->graph->ground, character->transform.position, &start, NULL) &&
            ldg_quest_might_start_at(known->quest, start.point))
            return known;
    }
    return NULL;
}

bool ldg_audit_quests(const LdgSearches *searches, GArray *findings, GError **error)
{
    const LdgDocument *document = searches->world->document;
    g_autoptr(GHashTable) needs = ldg_document_list_needs(document);
    g_autoptr(GPtrArray) players = ldg_document_list_players(document);
    g_autoptr(GPtrArray) characters =
        ldg_document_search(document, LDG_TRAIT_TYPE, LDG_ITEM_CHARACTER);
    g_autoptr(GPtrArray) markers = ldg_document_search(document, LDG_TRAIT_TYPE, LDG_ITEM_MARKER);
    g_autoptr(GArray) errands = g_array_new(FALSE, FALSE, sizeof(Errand)); /* the players' */
    for (guint i = 0; i < characters->len; i++) {
        const LdgItem *character = characters->pdata[i];
        Errand errand = {.character = character,
                         .is_player = g_ptr_array_find(players, character, NULL),
                         .findings = findings};
        if (!errand.is_player && !g_hash_table_contains(needs, &character->id))
            continue;
        errand.survey = find_fellow(searches, character);
        if (!errand.survey) {
            g_autoptr(LdgSurvey) own = take_survey(searches, character, error);
            if (!own)
                return false;
            if (!own->quest)
                continue;
            errand.survey = own;
            g_ptr_array_add(searches->surveys, g_steal_pointer(&own));
        }
        run_errand(errand, markers, searches->progress);
        if (errand.is_player)
            g_array_append_val(errands, errand);
    }
    for (guint i = 0; i < markers->len; i++)
        if (((const LdgItem *)markers->pdata[i])->marker->opens)
            try_key(errands, markers->pdata[i], searches->progress);
    return !ldg_progress_cancelled(searches->progress, error);
}
