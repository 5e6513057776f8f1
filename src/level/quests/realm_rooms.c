/* Boils a realm down to rooms, so that the search through the combinations has little to do for
 * each. */
#include "realm_private.h"

#include "components.h"

static uint32_t room_of(const LdgRealm *realm, uint32_t lane)
{
    return ldg_realm_lane(realm, lane)->room;
}

static void order_moves(LdgRealm *realm)
{
    g_autoptr(GArray) moves = realm->moves;
    uint32_t *first = realm->first_move = g_new0(uint32_t, realm->lanes->len + 1);
    for (guint i = 0; i < moves->len; i++)
        first[g_array_index(moves, LdgLaneMove, i).from]++;
    for (guint i = 0; i < realm->lanes->len; i++)
        first[i + 1] += first[i];
    realm->moves = g_array_set_size(
        g_array_sized_new(FALSE, FALSE, sizeof(LdgLaneMove), moves->len), moves->len);
    for (guint i = moves->len; i-- > 0;) {
        const LdgLaneMove *move = &g_array_index(moves, LdgLaneMove, i);
        *ldg_realm_move(realm, --first[move->from]) = *move;
    }
}

static void find_rooms(LdgRealm *realm)
{
    g_autofree uint32_t *targets = g_new(uint32_t, realm->moves->len + 1);
    g_autofree uint32_t *rooms = g_new(uint32_t, realm->lanes->len + 1);
    for (guint i = 0; i < realm->moves->len; i++) {
        const LdgLaneMove *move = ldg_realm_move(realm, i);
        targets[i] = ldg_terms_are_none(move->terms) ? move->to : move->from;
    }
    g_array_set_size(realm->rooms,
                     ldg_find_components(realm->lanes->len, realm->first_move, targets, rooms));
    for (guint i = 0; i < realm->lanes->len; i++) {
        LdgLane *lane = ldg_realm_lane(realm, i);
        LdgRoom *room = ldg_realm_room(realm, lane->room = rooms[i]);
        room->touches = lane->terms.touches;
        room->is_unsure |= lane->is_unsure || realm->lacks_charts;
    }
    for (guint i = 0; i < realm->moves->len; i++) {
        const LdgLaneMove *move = ldg_realm_move(realm, i);
        if (!move->runs && !move->terms.open && !move->terms.shut)
            ldg_realm_room(realm, room_of(realm, move->from))->walks_to |= move->terms.touches;
    }
}

/* ---- Exits and grabs ---- */

static int compare_moves(const void *first, const void *second, void *realm)
{
    const LdgLaneMove *a = *(LdgLaneMove *const *)first, *b = *(LdgLaneMove *const *)second;
    int64_t from = (int64_t)room_of(realm, a->from) - room_of(realm, b->from);
    int64_t to = (int64_t)room_of(realm, a->to) - room_of(realm, b->to);
    return from || to ? ldg_sign(from ? from : to) : memcmp(&a->terms, &b->terms, sizeof a->terms);
}

static bool asks_no_more(LdgTerms a, LdgTerms b)
{
    return !(a.open & ~b.open) && !(a.shut & ~b.shut) && !(a.touches & ~b.touches);
}

/* Those that lead to one room come in a row. */
static void add_exit(LdgRealm *realm, LdgRoom *room, LdgRoomExit exit)
{
    for (uint32_t i = realm->exits->len; i-- > room->first_exit;) {
        const LdgRoomExit *known = &g_array_index(realm->exits, LdgRoomExit, i);
        if (known->room != exit.room)
            break;
        if (asks_no_more(known->terms, exit.terms))
            return;
    }
    g_array_append_val(realm->exits, exit);
    room->exit_count++;
}

/* To fly through a mild pickup comes to the same as to walk to it first. */
static bool is_worth_trying(const LdgRealm *realm, const LdgRoom *room, const LdgLaneMove *move)
{
    return move->terms.touches & (move->runs ? ~(room->walks_to & realm->mild) : UINT64_MAX);
}

static void add_exits(LdgRealm *realm)
{
    g_autoptr(GPtrArray) moves = g_ptr_array_new();
    for (guint i = 0; i < realm->moves->len; i++) {
        LdgLaneMove *move = ldg_realm_move(realm, i);
        if (move->terms.touches || room_of(realm, move->from) != room_of(realm, move->to))
            g_ptr_array_add(moves, move);
    }
    g_ptr_array_sort_with_data(moves, compare_moves, realm);
    for (guint number = 0, i = 0; number < realm->rooms->len; number++) {
        LdgRoom *room = ldg_realm_room(realm, number);
        room->first_exit = realm->exits->len;
        room->first_grab = realm->grabs->len;
        for (; i < moves->len && room_of(realm, ((LdgLaneMove *)moves->pdata[i])->from) == number;
             i++) {
            LdgLaneMove *move = moves->pdata[i];
            if (room_of(realm, move->to) != number)
                add_exit(realm, room, (LdgRoomExit){move->terms, room_of(realm, move->to)});
            if (is_worth_trying(realm, room, move))
                g_ptr_array_add(realm->grabs, move);
        }
        room->grab_count = realm->grabs->len - room->first_grab;
    }
}

void ldg_realm_add_rooms(LdgRealm *realm)
{
    order_moves(realm);
    find_rooms(realm);
    add_exits(realm);
}
