#include "proof.h"

#include "audit_private.h"
#include "deadlocks.h"
#include "edit.h"
#include "goal.h"
#include "item_list.h"
#include "messages.h"

/* The higher, the more it looks like a player's. */
static int rank_player(const LdgItem *character, GHashTable *needs, guint count)
{
    bool stands = !character->character->patrol.enabled && !character->character->hovers;
    return g_hash_table_contains(needs, &character->id) ? 2 + stands : stands || count == 1;
}

GPtrArray *ldg_document_list_players(const LdgDocument *document)
{
    g_autoptr(GHashTable) needs = ldg_document_list_needs(document);
    g_autoptr(GPtrArray) characters =
        ldg_document_search(document, LDG_TRAIT_TYPE, LDG_ITEM_CHARACTER);
    GPtrArray *players = g_ptr_array_new();
    for (int rank = 3; rank > 0 && players->len == 0; rank--)
        for (guint i = 0; i < characters->len; i++)
            if (rank_player(characters->pdata[i], needs, characters->len) == rank)
                g_ptr_array_add(players, characters->pdata[i]);
    return players;
}

const LdgItem *ldg_choose_seeker(const LdgDocument *document, const LdgItem *marker,
                                 LdgId preferred)
{
    const LdgMarkerItem *own = marker->marker;
    LdgId chosen = own->needed_by_count ? own->needed_by[0] : preferred;
    for (uint32_t i = 0; i < own->needed_by_count; i++)
        if (own->needed_by[i] == preferred)
            chosen = preferred;
    if (chosen)
        return ldg_document_locate(document, chosen, NULL);
    g_autoptr(GPtrArray) players = ldg_document_list_players(document);
    g_autoptr(GPtrArray) all = ldg_document_search(document, LDG_TRAIT_TYPE, LDG_ITEM_CHARACTER);
    return players->len ? players->pdata[0] : all->len ? all->pdata[0] : NULL;
}

const LdgItem *ldg_choose_goal(const LdgDocument *document, LdgId character)
{
    g_autoptr(GPtrArray) markers = ldg_document_search(document, LDG_TRAIT_TYPE, LDG_ITEM_MARKER);
    const LdgItem *best = NULL;
    int64_t most = -1;
    for (guint i = 0; i < markers->len; i++) {
        const LdgItem *marker = markers->pdata[i];
        const LdgMarkerItem *own = marker->marker;
        const LdgItem *seeker = own->needed_by_count || own->need_count
                                    ? ldg_choose_seeker(document, marker, character)
                                    : NULL;
        if (!seeker)
            continue;
        LdgPoint from = seeker->transform.position, to = marker->transform.position;
        int64_t rank =
            ldg_length((int64_t)to.x - from.x, (int64_t)to.y - from.y) +
            (int64_t)4 * LDG_WORLD_EXTENT * (2 * (seeker->id == character) + (own->need_count > 0));
        best = rank > most ? marker : best;
        most = MAX(most, rank);
    }
    return best;
}

bool ldg_character_may_quest(const LdgDocument *document, const LdgItem *character)
{
    g_autoptr(GHashTable) needs = ldg_document_list_needs(document);
    return !character->character->patrol.enabled || g_hash_table_contains(needs, &character->id);
}

/* In a level without pickups the finding is not the quest's, and may be of another way in. */
static LdgSolution *play_loss(LdgGoal *goal, const LdgFinding *finding, GError **error)
{
    LdgPoint place = finding->place;
    const GArray *losses = ldg_goal_find_losses(goal, &(bool){false});
    int64_t least = INT64_MAX;
    guint nearest = 0;
    for (guint i = 0; i < losses->len; i++) {
        LdgPoint other = g_array_index(losses, LdgLoss, i).place;
        int64_t distance = ldg_length((int64_t)other.x - place.x, (int64_t)other.y - place.y);
        nearest = distance < least || (distance == least && i == finding->loss) ? i : nearest;
        least = MIN(least, distance);
    }
    if (losses->len > 0)
        return ldg_goal_play_loss(goal, nearest, error);
    g_set_error_literal(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT,
                        _("the search ran out of budget before it found a way"));
    return NULL;
}

static LdgSolution *play_finding(const LdgDocument *document, const LdgQuest *quest,
                                 const LdgFinding *finding, GError **error)
{
    if (finding->rule == LDG_RULE_LOCKED_KEY)
        return ldg_play_to_door(quest, finding->marker, error);
    g_autoptr(LdgGoal) goal =
        ldg_goal_new(quest, ldg_document_locate(document, finding->marker, NULL));
    return finding->rule == LDG_RULE_TRAP ? play_loss(goal, finding, error)
                                          : ldg_goal_play(goal, finding->pickup, error);
}

LdgSolution *ldg_prove(const LdgDocument *document, const LdgFinding *finding,
                       const LdgSurvey *earlier, const LdgProgress *progress, GError **error)
{
    LdgSurveyRequest request = {document, finding->character, NULL, {earlier}};
    bool is_at_hand = ldg_survey_has_quest_of(earlier, document, finding->character);
    g_autoptr(LdgSurvey) survey =
        is_at_hand ? ldg_survey_ref(earlier) : ldg_survey_take_whole(&request, progress, error);
    if (!survey)
        return NULL;
    if (survey->failure) {
        g_propagate_error(error, g_error_copy(survey->failure));
        return NULL;
    }
    if (!survey->character || !ldg_document_locate(document, finding->marker, NULL)) {
        g_set_error_literal(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT,
                            _("the level has changed since it was checked"));
        return NULL;
    }
    if (survey->quest)
        return play_finding(document, survey->quest, finding, error);
    g_autoptr(LdgQuest) quest = ldg_quest_new(
        &(LdgQuestRequest){.document = document, .reach = survey->reach}, progress, error);
    return quest ? play_finding(document, quest, finding, error) : NULL;
}
