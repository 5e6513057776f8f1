/* The moves after which a goal is lost for good. The same pit is there with many kits, so it is
 * told of once, with the fewest pickups that fall into it. */
#include "goal_private.h"

#include "realm_private.h"

typedef struct {
    LdgGoal *goal;
    const LdgQuest *quest;
    bool *leads, *is_doubtful; /* for each situation: to the goal, and to where a budget ran out */
    bool *is_tried[LDG_MOST_REALMS]; /* NULL, or for each room */
    GHashTable *pits;                /* a Spot for each lane of those so far */
    LdgPickupSet blamed;
} Finder;

/* A pit that some pickups get one out of is another than the pit within it that none do. */
typedef struct {
    LdgPoint place;
    LdgPickupSet difference; /* see find_difference() */
} Spot;

static guint hash_spot(const void *spot)
{
    return ldg_hash_bytes(spot, sizeof(Spot));
}

static gboolean spots_are_equal(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(Spot)) == 0;
}

/* The quickest that leads from one situation to another. */
static LdgDeed find_deed(const LdgQuest *quest, uint32_t from, uint32_t to)
{
    const LdgKit *kit = ldg_quest_situation(quest, from)->kit;
    bool gains = ldg_quest_situation(quest, to)->kit != kit;
    g_autoptr(GArray) deeds = g_array_new(FALSE, FALSE, sizeof(LdgDeed));
    LdgDeed best = {NULL, NULL};
    for (uint32_t i = 0; i < ldg_realm_count_moves(kit->realm); i++) {
        LdgLaneMove *move = ldg_realm_move(kit->realm, i);
        if (ldg_kit_situation(kit, move->from) != from ||
            (best.move && best.move->link.ticks <= move->link.ticks) ||
            !(gains ? ldg_kit_may_take(kit, move) : move->from != move->to))
            continue;
        deeds->len = 0;
        ldg_list_deeds(quest, kit, move, deeds);
        for (guint n = 0; n < deeds->len; n++)
            if (ldg_deed_situation(quest, kit, g_array_index(deeds, LdgDeed, n)) == to)
                best = g_array_index(deeds, LdgDeed, n);
    }
    return best;
}

/* How the kit would have to differ for it to be safe there, or none. Best is to have more. */
static LdgPickupSet find_difference(const Finder *finder, const LdgKit *own, LdgDeed deed)
{
    const LdgQuest *quest = finder->quest;
    LdgBody body = ldg_body_standing(ldg_deed_end(deed));
    if (ldg_realm_lane(own->realm, deed.outcome ? deed.outcome->lane : deed.move->to)->is_pole)
        body.mode = LDG_MODE_CLIMB;
    LdgPickupSet best = 0;
    guint least = G_MAXUINT;
    for (guint i = 0; i < quest->kits->len && least > 1; i++) {
        const LdgKit *kit = quest->kits->pdata[i];
        LdgPickupSet difference = own->off.pickups ^ kit->off.pickups;
        guint size = ldg_count_members(difference) +
                     LDG_MOST_LOCKS * ldg_count_members(difference & own->off.pickups);
        if (size >= least || kit->off.pickups & finder->goal->pickup)
            continue;
        uint32_t lane = ldg_realm_locate(kit->realm, &body, kit->off.pickups, kit->off.barriers);
        uint32_t situation = lane == LDG_NO_INDEX ? lane : ldg_kit_situation(kit, lane);
        if (situation != LDG_NO_INDEX && finder->leads[situation]) {
            best = difference;
            least = size;
        }
    }
    return best;
}

/* Marks all that it leads to with the same kit, and says whether none of that was marked. */
static bool mark_pit(Finder *finder, uint32_t first, LdgPickupSet difference)
{
    const LdgQuest *quest = finder->quest;
    const LdgKit *kit = ldg_quest_situation(quest, first)->kit;
    g_autofree bool *is_in = g_new0(bool, kit->realm->rooms->len); /* from `first` on */
    is_in[0] = true;
    for (uint32_t i = first;
         i < quest->situations->len && ldg_quest_situation(quest, i)->kit == kit; i++) {
        const LdgSituation *situation = ldg_quest_situation(quest, i);
        const LdgKitArc *arcs = ldg_situation_arcs(quest, situation);
        for (uint32_t n = 0; is_in[i - first] && n < situation->arc_count; n++)
            if (arcs[n].kit == kit)
                is_in[ldg_arc_situation(arcs[n]) - first] = true;
    }
    g_autoptr(GArray) spots = g_array_new(FALSE, FALSE, sizeof(Spot));
    bool is_new = true;
    for (guint i = 0; i < kit->realm->lanes->len; i++) {
        uint32_t situation = ldg_kit_situation(kit, i);
        Spot spot = {ldg_realm_lane(kit->realm, i)->from, difference};
        if (situation == LDG_NO_INDEX || situation < first || !is_in[situation - first])
            continue;
        is_new &= !g_hash_table_contains(finder->pits, &spot);
        g_array_append_val(spots, spot);
    }
    for (guint i = 0; i < spots->len; i++)
        g_hash_table_add(finder->pits, g_memdup2(&g_array_index(spots, Spot, i), sizeof(Spot)));
    return is_new;
}

static bool is_news(Finder *finder, const LdgKit *from, LdgKitArc arc)
{
    LdgPickupSet gained = arc.kit->off.pickups & ~from->off.pickups;
    if (gained) {
        bool is_new = !(gained & finder->blamed);
        finder->blamed |= gained;
        return is_new;
    }
    bool **is_tried = &finder->is_tried[from->realm->number];
    if (!*is_tried)
        *is_tried = g_new0(bool, from->realm->rooms->len);
    bool is_new = !(*is_tried)[arc.room];
    (*is_tried)[arc.room] = true;
    return is_new;
}

static void try_arc(Finder *finder, uint32_t from, LdgKitArc arc)
{
    const LdgLocks *locks = finder->quest->store->locks;
    const LdgKit *kit = ldg_quest_situation(finder->quest, from)->kit;
    uint32_t to = ldg_arc_situation(arc);
    if (to == LDG_NO_INDEX || finder->leads[to] || finder->is_doubtful[to] ||
        !is_news(finder, kit, arc))
        return;
    LdgMisstep misstep = {from, find_deed(finder->quest, from, to)};
    LdgPickupSet gained = arc.kit->off.pickups & ~kit->off.pickups;
    LdgPickupSet difference = find_difference(finder, arc.kit, misstep.deed);
    if (!gained && !mark_pit(finder, to, difference))
        return;
    LdgLoss loss = {ldg_deed_end(misstep.deed),
                    gained ? locks->markers[ldg_first_member(gained)] : NULL,
                    ldg_locks_list_markers(locks, difference & ~arc.kit->off.pickups),
                    ldg_locks_list_markers(locks, difference & kit->off.pickups)};
    g_array_append_val(finder->goal->losses, loss);
    g_array_append_val(finder->goal->missteps, misstep);
}

static void clear_loss(void *loss)
{
    g_ptr_array_unref(((LdgLoss *)loss)->lacks);
    g_ptr_array_unref(((LdgLoss *)loss)->regrets);
}

static void find_losses(LdgGoal *goal)
{
    const LdgQuest *quest = goal->quest;
    guint count = quest->situations->len;
    g_autofree bool *leads = g_memdup2(goal->is_at, count + 1);
    g_autofree bool *is_doubtful = g_memdup2(goal->is_doubtful, count + 1);
    for (uint32_t i = 0; i < count; i++)
        is_doubtful[i] |= ldg_quest_situation(quest, i)->is_doubtful;
    ldg_quest_spread(quest, leads);
    ldg_quest_spread(quest, is_doubtful);

    g_autoptr(GHashTable) pits = g_hash_table_new_full(hash_spot, spots_are_equal, g_free, NULL);
    Finder finder = {goal, quest, leads, is_doubtful, {0}, pits, 0};
    for (uint32_t i = 0; i < count; i++) {
        const LdgSituation *situation = ldg_quest_situation(quest, i);
        goal->has_unsure_loss |= !leads[i] && is_doubtful[i];
        for (uint32_t n = 0; leads[i] && n < situation->arc_count; n++)
            try_arc(&finder, i, ldg_situation_arcs(quest, situation)[n]);
    }
    for (uint32_t i = 0; i < LDG_MOST_REALMS; i++)
        g_free(finder.is_tried[i]);
}

const GArray *ldg_goal_find_losses(LdgGoal *goal, bool *is_unsure)
{
    LDG_HOLD_QUEST(goal->quest);
    if (!goal->losses) {
        goal->losses = g_array_new(FALSE, FALSE, sizeof(LdgLoss));
        g_array_set_clear_func(goal->losses, clear_loss);
        goal->missteps = g_array_new(FALSE, FALSE, sizeof(LdgMisstep));
        find_losses(goal);
    }
    *is_unsure = goal->has_unsure_loss || goal->quest->is_cut_short;
    return goal->losses;
}

LdgSolution *ldg_goal_play_loss(const LdgGoal *goal, guint loss, GError **error)
{
    LDG_HOLD_QUEST(goal->quest);
    LdgMisstep misstep = g_array_index(goal->missteps, LdgMisstep, loss);
    g_autoptr(GArray) endings = g_array_new(FALSE, FALSE, sizeof(LdgDeed));
    g_array_append_val(endings, misstep.deed);
    return ldg_play_plan(goal->quest, misstep.situation, endings, error);
}
