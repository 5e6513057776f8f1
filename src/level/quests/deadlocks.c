#include "deadlocks.h"

#include "messages.h"
#include "plan.h"

static LdgBarrierSet find_doors(const LdgQuest *quest, LdgId key)
{
    const LdgLocks *locks = quest->store->locks;
    return ldg_locks_opened_by(locks, ldg_locks_find(locks, key));
}

bool ldg_key_is_locked_in(const LdgQuest *quest, LdgId key, const LdgProgress *progress)
{
    LDG_HOLD_QUEST(quest);
    LdgPickupSet pickup = ldg_locks_find(quest->store->locks, key);
    LdgBarrierSet doors = find_doors(quest, key);
    return quest->is_complete && !(quest->taken & pickup) && doors & quest->met &&
           ldg_quest_would_take(quest, doors, pickup, progress);
}

/* Adds an LdgLaneMove to stand at the start of each move that those doors stop: of the steps alone
 * if there are any, since they start right by the door. */
static void list_stands(const LdgKit *kit, LdgBarrierSet doors, GArray *stands)
{
    for (int flies = 0; flies <= 1 && stands->len == 0; flies++) {
        for (uint32_t i = 0; i < ldg_realm_count_moves(kit->realm); i++) {
            const LdgLaneMove *move = ldg_realm_move(kit->realm, i);
            LdgLaneMove stand = ldg_move_to_stand(move->from, move->link.from.point);
            if ((move->runs != NULL) == flies && move->terms.open & doors & ~kit->off.barriers &&
                ldg_kit_situation(kit, move->from) != LDG_NO_INDEX)
                g_array_append_val(stands, stand);
        }
    }
}

/* For a key that only a flight through its doors would touch: the ground that is nearest. */
static void add_nearest(const LdgKit *kit, LdgPoint key, GArray *stands)
{
    int64_t least = INT64_MAX;
    for (guint i = 0; i < kit->realm->lanes->len; i++) {
        const LdgLane *lane = ldg_realm_lane(kit->realm, i);
        LdgPoint place;
        if (lane->is_pole || ldg_kit_situation(kit, i) == LDG_NO_INDEX ||
            !ldg_lane_find_place(kit->realm, lane, ldg_box_grow(lane->bounds, 0, LDG_PIXEL), key.x,
                                 &place))
            continue;
        int64_t distance = ldg_length((int64_t)place.x - key.x, (int64_t)place.y - key.y);
        if (distance < least)
            g_array_index(g_array_set_size(stands, 1), LdgLaneMove, 0) =
                ldg_move_to_stand(i, place);
        least = MIN(least, distance);
    }
}

LdgSolution *ldg_play_to_door(const LdgQuest *quest, LdgId key, GError **error)
{
    LDG_HOLD_QUEST(quest);
    const LdgLocks *locks = quest->store->locks;
    g_autoptr(GArray) stands = g_array_new(FALSE, FALSE, sizeof(LdgLaneMove));
    g_autoptr(GArray) endings = g_array_new(FALSE, FALSE, sizeof(LdgDeed));
    for (guint i = 0; i < quest->kits->len; i++) {
        const LdgKit *kit = quest->kits->pdata[i];
        list_stands(kit, find_doors(quest, key), stands);
        if (stands->len == 0 && i + 1 == quest->kits->len)
            add_nearest(
                kit,
                locks->markers[ldg_first_member(ldg_locks_find(locks, key))]->transform.position,
                stands);
        for (guint n = 0; n < stands->len; n++)
            g_array_append_val(endings, ((LdgDeed){&g_array_index(stands, LdgLaneMove, n), NULL}));
        if (stands->len > 0)
            return ldg_play_plan(quest,
                                 ldg_kit_situation(kit, g_array_index(stands, LdgLaneMove, 0).from),
                                 endings, error);
    }
    g_set_error_literal(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT, _("it is out of reach"));
    return NULL;
}
