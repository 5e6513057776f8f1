/* Whether characters can get to the markers that they need, from wherever they can get to. */
#include "audit_private.h"

#include "item_list.h"
#include "messages.h"
#include "movement.h"
#include "traps.h"
#include "verdict.h"

void ldg_tally_count(LdgTally *tally, const LdgItem *marker)
{
    if (tally->count++ == 0)
        tally->first = marker;
}

char *ldg_tally_dup_text(const LdgTally *tally)
{
    g_autofree char *first = ldg_item_dup_mention(tally->first);
    if (tally->count == 1)
        return g_strdup_printf(_("\"%s\""), first);
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "\"%s\" or %u other marker",
                                       "\"%s\" or %u other markers", tally->count - 1),
                           first, tally->count - 1);
}

void ldg_report_unreachable(GArray *findings, const LdgItem *character, const LdgItem *marker,
                            bool is_in_air)
{
    g_autofree char *seeker = ldg_item_dup_mention(character);
    g_autofree char *name = ldg_item_dup_mention(marker);
    LdgFinding finding = {.rule = LDG_RULE_UNREACHABLE,
                          .item = marker->id,
                          .character = character->id,
                          .marker = marker->id,
                          .place = marker->transform.position};
    ldg_findings_add(findings, finding,
                     is_in_air
                         ? _("\"%s\" needs \"%s\", but can neither stand there nor touch it in a "
                             "flight that lands safely")
                         : _("\"%s\" needs \"%s\", but cannot get to the ground there"),
                     seeker, name);
}

/* Characters that move alike and can get to each other's starts reach the same, so each marker is
 * tried once for all of them. */
typedef struct {
    LdgSurvey *survey; /* of the first */
    LdgTrapFinder *finder;
    GHashTable *outcomes; /* from a marker to its Outcome */
} Party;

typedef struct {
    LdgGoalVerdict verdict;
    GArray *traps; /* LdgTrap */
} Outcome;

static void free_outcome(void *outcome)
{
    g_array_unref(((Outcome *)outcome)->traps);
    g_free(outcome);
}

/* Takes over a survey that has a reach. */
static Party *new_party(LdgSurvey *survey)
{
    Party party = {survey, ldg_trap_finder_new(survey->reach),
                   g_hash_table_new_full(NULL, NULL, NULL, free_outcome)};
    return g_memdup2(&party, sizeof party);
}

static void free_party(void *data)
{
    Party *party = data;
    g_hash_table_unref(party->outcomes);
    ldg_trap_finder_free(party->finder);
    ldg_survey_unref(party->survey);
    g_free(party);
}

static bool moves_as(const LdgSurvey *survey, const LdgMovement *movement)
{
    return ldg_movement_compare(&survey->graph->ground.mover.movement, movement) == 0;
}

static Party *find_party(const GPtrArray *parties, const LdgItem *character)
{
    for (guint i = 0; i < parties->len; i++) {
        Party *party = parties->pdata[i];
        const LdgSurvey *survey = party->survey;
        LdgMovement movement = ldg_character_movement(survey->document, character);
        LdgPlace start;
        if (moves_as(survey, &movement) &&
            ldg_find_start(&survey->graph->ground, character->transform.position, &start, NULL) &&
            survey->reach->access[start.surface] == LDG_RETURNABLE)
            return party;
    }
    return NULL;
}

static const Outcome *find_outcome(Party *party, const LdgItem *marker)
{
    Outcome *outcome = g_hash_table_lookup(party->outcomes, marker);
    if (outcome)
        return outcome;
    outcome = g_new(Outcome, 1);
    outcome->traps = g_array_new(FALSE, FALSE, sizeof(LdgTrap));
    outcome->verdict = ldg_find_traps(
        party->finder, ldg_box_centred(marker->transform.position, marker->marker->size),
        outcome->traps);
    g_hash_table_insert(party->outcomes, (void *)marker, outcome);
    return outcome;
}

typedef struct {
    LdgTrap trap;
    LdgTally markers;
} Tally;

typedef struct {
    const LdgItem *character;
    const char *name;
    GArray *findings;
    GArray *traps;       /* Tally */
    GHashTable *entries; /* from the surface of a trap's entry to 1 more than its place in those */
    LdgTally undecided;
} Errand;

static void count_trap(Errand *errand, LdgTrap trap, const LdgItem *marker)
{
    void *key = GUINT_TO_POINTER(trap.entry.surface * 2 + trap.is_sure);
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(errand->entries, key));
    if (number == 0) {
        g_array_append_val(errand->traps, ((Tally){.trap = trap}));
        number = errand->traps->len;
        g_hash_table_insert(errand->entries, key, GUINT_TO_POINTER(number));
    }
    ldg_tally_count(&g_array_index(errand->traps, Tally, number - 1).markers, marker);
}

static void try_marker(Errand *errand, Party *party, const LdgItem *marker)
{
    const Outcome *outcome = find_outcome(party, marker);
    LdgGoalVerdict verdict = outcome->verdict;
    for (guint i = 0; i < outcome->traps->len; i++)
        count_trap(errand, g_array_index(outcome->traps, LdgTrap, i), marker);
    if (verdict == LDG_GOAL_BEYOND_BUDGET)
        ldg_tally_count(&errand->undecided, marker);
    if (verdict == LDG_GOAL_MISSED || verdict == LDG_GOAL_MISSED_IN_AIR)
        ldg_report_unreachable(errand->findings, errand->character, marker,
                               verdict == LDG_GOAL_MISSED_IN_AIR);
}

static void report_trap(const Errand *errand, const Tally *tally)
{
    LdgId character = errand->character->id;
    g_autofree char *markers = ldg_tally_dup_text(&tally->markers);
    LdgFinding finding = {.rule = tally->trap.is_sure ? LDG_RULE_TRAP : LDG_RULE_UNDECIDED,
                          .item = character,
                          .character = character,
                          .marker = tally->markers.first->id,
                          .place = tally->trap.entry.point};
    ldg_findings_add(errand->findings, finding,
                     tally->trap.is_sure
                         ? _("\"%s\" can get here, and then has no way to %s")
                         : _("\"%s\" can get here, and the search ran out of budget before it "
                             "found a way from here to %s"),
                     errand->name, markers);
}

static void report_undecided(const Errand *errand, const LdgGraph *graph)
{
    g_autofree char *advice = ldg_graph_dup_advice(graph);
    const LdgItem *marker = errand->undecided.first;
    g_autofree char *markers = ldg_tally_dup_text(&errand->undecided);
    LdgFinding finding = {.rule = LDG_RULE_UNDECIDED,
                          .item = marker->id,
                          .character = errand->character->id,
                          .marker = marker->id,
                          .place = marker->transform.position};
    ldg_findings_add(errand->findings, finding,
                     _("the search ran out of budget before it found a way for \"%s\" to %s; %s"),
                     errand->name, markers, advice);
}

static void run_errand(Party *party, const LdgItem *character, const GPtrArray *markers,
                       GArray *findings, const LdgProgress *progress)
{
    g_autofree char *name = ldg_item_dup_mention(character);
    g_autoptr(GArray) traps = g_array_new(FALSE, FALSE, sizeof(Tally));
    g_autoptr(GHashTable) entries = g_hash_table_new(NULL, NULL);
    Errand errand = {character, name, findings, traps, entries, {0}};
    for (guint i = 0; i < markers->len && !ldg_progress_cancelled(progress, NULL); i++) {
        ldg_progress_report(progress, _("Trying markers"), (double)i / markers->len);
        try_marker(&errand, party, markers->pdata[i]);
    }
    for (guint i = 0; i < traps->len; i++)
        report_trap(&errand, &g_array_index(traps, Tally, i));
    if (errand.undecided.count > 0)
        report_undecided(&errand, party->survey->graph);
}

/* ---- Who needs what ---- */

GHashTable *ldg_document_list_needs(const LdgDocument *document)
{
    GHashTable *needs =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) markers = ldg_document_search(document, LDG_TRAIT_TYPE, LDG_ITEM_MARKER);
    for (guint i = 0; i < markers->len; i++) {
        LdgItem *marker = markers->pdata[i];
        for (uint32_t n = 0; n < marker->marker->needed_by_count; n++) {
            LdgId *character = &marker->marker->needed_by[n];
            GPtrArray *needed = g_hash_table_lookup(needs, character);
            if (!needed) {
                needed = g_ptr_array_new();
                g_hash_table_insert(needs, character, needed);
            }
            if (needed->len == 0 || needed->pdata[needed->len - 1] != marker)
                g_ptr_array_add(needed, marker);
        }
    }
    return needs;
}

static const LdgSurvey *find_alike(const GPtrArray *surveys, const LdgMovement *movement)
{
    for (guint i = 0; surveys && i < surveys->len; i++) {
        const LdgSurvey *survey = surveys->pdata[i];
        if (moves_as(survey, movement))
            return survey;
    }
    return NULL;
}

LdgSurvey *ldg_searches_survey(const LdgSearches *searches, const LdgItem *character,
                               GError **error)
{
    const LdgSurvey *world = searches->world;
    LdgMovement movement = ldg_character_movement(world->document, character);
    const LdgSurvey *alike = find_alike(searches->surveys, &movement);
    LdgSurveyRequest request = {
        .document = world->document,
        .character = character->id,
        .earlier = {world, alike ? alike : find_alike(searches->earlier, &movement)}};
    LdgSurvey *survey = ldg_survey_take(&request, searches->progress, error);
    if (survey && survey->graph && !alike)
        g_ptr_array_add(searches->surveys, ldg_survey_ref(survey));
    return survey;
}

/* One without footing has a finding that says so, and none for each marker that it needs. */
bool ldg_audit_markers(const LdgSearches *searches, GArray *findings, GError **error)
{
    const LdgDocument *document = searches->world->document;
    g_autoptr(GHashTable) needs = ldg_document_list_needs(document);
    g_autoptr(GPtrArray) parties = g_ptr_array_new_with_free_func(free_party);
    g_autoptr(GPtrArray) characters =
        ldg_document_search(document, LDG_TRAIT_TYPE, LDG_ITEM_CHARACTER);
    for (guint i = 0; i < characters->len; i++) {
        const LdgItem *character = characters->pdata[i];
        const GPtrArray *markers = g_hash_table_lookup(needs, &character->id);
        if (!markers)
            continue;
        if (ldg_progress_cancelled(searches->progress, error))
            return false;
        Party *party = find_party(parties, character);
        if (!party) {
            g_autoptr(LdgSurvey) survey = ldg_searches_survey(searches, character, error);
            if (!survey)
                return false;
            if (!survey->reach)
                continue;
            party = new_party(g_steal_pointer(&survey));
            g_ptr_array_add(parties, party);
        }
        run_errand(party, character, markers, findings, searches->progress);
    }
    return !ldg_progress_cancelled(searches->progress, error);
}
