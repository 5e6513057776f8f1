#include "door_states.h"

#include "grown.h"
#include "surfaces.h"

/* Neighbouring doors are put in different groups, for as long as there are any left. */
#define MOST_GROUPS ((LDG_MAX_DOOR_STATES - 2) / 2)

static void list_doors(LdgDoorStates *states, const LdgSource *source)
{
    uint32_t item_count = ldg_source_count(source, LDG_TABLE_ITEMS);
    g_autofree bool *collides = g_new0(bool, item_count + 1);
    for (uint32_t i = 0; i < states->world->pieces.count; i++)
        collides[ldg_world_piece(states->world, i)->item] = true;
    states->door_of = g_new(uint32_t, item_count + 1);
    for (uint32_t i = 0; i < item_count; i++)
        states->door_of[i] = LDG_NO_INDEX;
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_DOORS); i++) {
        const LdgDoor *door = ldg_source_row(source, LDG_TABLE_DOORS, i);
        char *name = (char *)(door->name ? door->name : "");
        if (!collides[door->item])
            continue;
        if (!g_hash_table_contains(numbers, name)) {
            g_hash_table_insert(numbers, name, GUINT_TO_POINTER(states->items->len));
            g_ptr_array_add(states->items, g_array_new(FALSE, FALSE, sizeof(uint32_t)));
        }
        uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, name));
        states->door_of[door->item] = number;
        g_array_append_val(states->items->pdata[number], door->item);
    }
}

GArray *ldg_door_states_near(const LdgDoorStates *states, const LdgMovement *movement, LdgBox feet)
{
    GArray *doors = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    LdgBox box = ldg_box_grow(ldg_body_bounds(movement, feet), LDG_PIXEL,
                              ldg_min(movement->step_height, movement->height) + LDG_PIXEL);
    uint32_t cursor = 0, piece, count = 0;
    while (states->items->len &&
           (piece = ldg_box_tree_next(&states->world->tree, box, &cursor)) != LDG_NO_INDEX) {
        uint32_t door = states->door_of[ldg_world_piece(states->world, piece)->item];
        if (door != LDG_NO_INDEX)
            g_array_append_val(doors, door);
    }
    ldg_sort_surfaces(doors);
    uint32_t *numbers = (uint32_t *)doors->data;
    for (uint32_t i = 0; i < doors->len; i++)
        if (count == 0 || numbers[i] != numbers[count - 1])
            numbers[count++] = numbers[i];
    return g_array_set_size(doors, count);
}

/* Gives each door's group as one bit. */
static uint32_t *form_groups(const LdgDoorStates *states, const LdgMovement *movement)
{
    uint32_t count = states->items->len;
    g_autofree LdgBox *bounds = g_new(LdgBox, count + 1);
    for (uint32_t i = 0; i < count; i++)
        bounds[i] = LDG_EMPTY_BOX;
    for (uint32_t i = 0; i < states->world->pieces.count; i++) {
        const LdgPiece *piece = ldg_world_piece(states->world, i);
        uint32_t door = states->door_of[piece->item];
        if (door != LDG_NO_INDEX)
            bounds[door] = ldg_box_union(bounds[door], piece->bounds);
    }
    LdgFixed flight = movement->run_speed / 2 * 3 + movement->jump_height; /* of a long one */
    uint32_t *groups = g_new0(uint32_t, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        g_autoptr(GArray) near =
            ldg_door_states_near(states, movement, ldg_box_grow(bounds[i], flight, flight));
        uint32_t taken = 0;
        for (uint32_t j = 0; j < near->len; j++)
            taken |= groups[g_array_index(near, uint32_t, j)];
        uint32_t free_group = ~taken & (taken + 1);
        groups[i] = free_group >> MOST_GROUPS ? 1U << i % MOST_GROUPS : free_group;
    }
    return groups;
}

void ldg_door_states_toggle(LdgDoorStates *states, uint32_t state, uint32_t door)
{
    const GArray *items = states->items->pdata[door];
    for (uint32_t i = 0; i < items->len; i++) {
        uint32_t item = g_array_index(items, uint32_t, i);
        states->switched_off[state][item / 8] ^= (uint8_t)(1U << item % 8);
    }
}

/* Lists the sets of groups that are open: none, all, each alone, and all but each. */
static uint32_t choose_states(uint32_t all, uint32_t open[LDG_MAX_DOOR_STATES])
{
    uint32_t count = 0;
    for (uint32_t set = 0; set <= all; set++) {
        uint32_t rest = all & ~set;
        if ((set & (set - 1)) == 0 || (rest & (rest - 1)) == 0)
            open[count++] = set;
    }
    return count;
}

LdgDoorStates *ldg_door_states_new(const LdgSource *source, const LdgWorld *world,
                                   const LdgMovement *movement)
{
    LdgDoorStates *states = g_new0(LdgDoorStates, 1);
    states->world = world;
    states->items = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    list_doors(states, source);
    g_autofree uint32_t *groups = form_groups(states, movement);
    uint32_t all = 0, open[LDG_MAX_DOOR_STATES];
    for (uint32_t door = 0; door < states->items->len; door++)
        all |= groups[door];
    states->count = choose_states(all, open);
    for (uint32_t state = 0; all && state < states->count; state++) {
        states->switched_off[state] = g_malloc0(ldg_source_count(source, LDG_TABLE_ITEMS) / 8 + 1);
        for (uint32_t door = 0; door < states->items->len; door++)
            if (groups[door] & open[state])
                ldg_door_states_toggle(states, state, door);
    }
    return states;
}

void ldg_door_states_free(LdgDoorStates *states)
{
    for (uint32_t i = 0; i < states->count; i++)
        g_free(states->switched_off[i]);
    g_ptr_array_unref(states->items);
    g_free(states->door_of);
    g_free(states);
}
