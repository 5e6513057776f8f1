/* Traps that no graph has: ground that lies wholly in the way of what moves. */
#include "audit_private.h"

#include "item_list.h"
#include "messages.h"
#include "rides.h"

static bool find_dead_end(const LdgReach *reach, const LdgProgress *progress, LdgPoint *place)
{
    const LdgGraph *graph = reach->graph;
    for (uint32_t i = 0;
         i < ldg_graph_surface_count(graph) && !ldg_progress_cancelled(progress, NULL); i++) {
        LdgRideRequest request = {&graph->ground, i, graph->searched[i], LDG_EMPTY_BOX, 0};
        if (reach->access[i] != LDG_OUT_OF_REACH && !ldg_ground_is_pole(&graph->ground, i) &&
            ldg_find_dead_end(&request, place))
            return true;
    }
    return false;
}

bool ldg_audit_dead_ends(const LdgSearches *searches, GArray *findings, GError **error)
{
    if (!ldg_survey_scene(searches->world).world->sweeps)
        return true;
    const LdgDocument *document = searches->world->document;
    g_autoptr(GHashTable) needs = ldg_document_list_needs(document);
    g_autoptr(GPtrArray) characters =
        ldg_document_search(document, LDG_TRAIT_TYPE, LDG_ITEM_CHARACTER);
    for (guint i = 0; i < characters->len; i++) {
        const LdgItem *character = characters->pdata[i];
        if (!g_hash_table_contains(needs, &character->id))
            continue;
        g_autoptr(LdgSurvey) survey = ldg_searches_survey(searches, character, error);
        if (!survey)
            return false;
        LdgFinding finding = {
            .rule = LDG_RULE_UNDECIDED, .item = character->id, .character = character->id};
        if (!survey->reach || !find_dead_end(survey->reach, searches->progress, &finding.place))
            continue;
        g_autofree char *name = ldg_item_dup_mention(character);
        ldg_findings_add(
            findings, finding,
            _("\"%s\" can get here, in the way of something that moves, and no way out was found"),
            name);
    }
    return !ldg_progress_cancelled(searches->progress, error);
}
