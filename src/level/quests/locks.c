#include "locks.h"

#include "item_geometry.h"
#include "item_list.h"
#include "mover.h"
#include "quest.h"
#include "sweeps.h"

/* A body that keeps out of a pickup's hazard is further from it than any rounding. */
#define HAZARD_SLACK (LDG_TOUCH + LDG_BRINK / 4)

bool ldg_document_has_pickups(const LdgDocument *document)
{
    g_autoptr(GPtrArray) markers = ldg_document_search(document, LDG_TRAIT_TYPE, LDG_ITEM_MARKER);
    for (guint i = 0; i < markers->len; i++) {
        const LdgMarkerItem *marker = ((const LdgItem *)markers->pdata[i])->marker;
        if (ldg_marker_is_pickup(marker) || marker->need_count > 0)
            return true;
    }
    return false;
}

static GHashTable *list_needed(const LdgDocument *document)
{
    GHashTable *needed = ldg_id_table_new();
    g_autoptr(GPtrArray) markers = ldg_document_search(document, LDG_TRAIT_TYPE, LDG_ITEM_MARKER);
    for (guint i = 0; i < markers->len; i++) {
        const LdgMarkerItem *marker = ((const LdgItem *)markers->pdata[i])->marker;
        for (uint32_t n = 0; n < marker->need_count; n++)
            g_hash_table_add(needed, &marker->needs[n]);
    }
    return needed;
}

bool ldg_document_follows_marker(const LdgDocument *document, const LdgItem *marker)
{
    g_autoptr(GHashTable) needed = list_needed(document);
    return ldg_marker_is_pickup(marker->marker) || g_hash_table_contains(needed, &marker->id);
}

/* ---- Making them ---- */

static void add_pickup(LdgLocks *locks, const LdgDocument *document, const LdgItem *item,
                       uint32_t number)
{
    locks->is_too_large |= locks->pickup_count == LDG_MOST_LOCKS;
    if (locks->is_too_large)
        return;
    const LdgMarkerItem *marker = item->marker;
    uint32_t index = locks->pickup_count++;
    locks->markers[index] = item;
    locks->pickups[index] =
        (LdgPickup){.item = number,
                    .area = ldg_box_centred(item->transform.position, marker->size),
                    .opens = (const char *const *)marker->opens,
                    .open_count = marker->opens ? g_strv_length(marker->opens) : 0,
                    .granted = marker->granted,
                    .grants = marker->grants};
    if (marker->becomes == LDG_NO_INDEX)
        return;
    const LdgKind *kind = document->kinds->pdata[marker->becomes];
    locks->kinds[index].movement = kind->movement;
    locks->pickups[index].becomes = &locks->kinds[index];
}

static void add_items(LdgLocks *locks, const LdgDocument *document)
{
    g_autoptr(GHashTable) needed = list_needed(document);
    uint32_t number = 0;
    for (uint32_t i = 0; i < document->layers->len; i++) {
        LdgItemCursor cursor = {.list = ldg_document_layer(document, i)->items};
        for (const LdgItem *item; (item = ldg_item_cursor_next(&cursor)); number++) {
            if (item->door && ldg_item_collision(document, item) != LDG_COLLISION_NONE)
                g_array_append_val(locks->doors, ((LdgDoor){item->door, number}));
            if (item->type == LDG_ITEM_MARKER &&
                (ldg_marker_is_pickup(item->marker) || g_hash_table_contains(needed, &item->id)))
                add_pickup(locks, document, item, number);
        }
    }
    locks->switch_size = number / 8 + 1;
}

static LdgPickupSet find_keys(const LdgLocks *locks, const char *door)
{
    LdgPickupSet keys = 0;
    for (uint32_t i = 0; i < locks->pickup_count; i++)
        if (locks->pickups[i].opens && g_strv_contains(locks->pickups[i].opens, door))
            keys |= ldg_bit(i);
    return keys;
}

/* A door without a key is a wall like any other. */
static void add_barriers(LdgLocks *locks)
{
    LdgPickupSet keys[LDG_MOST_LOCKS + 1];
    for (guint i = 0; i < locks->doors->len && !locks->is_too_large; i++) {
        const LdgDoor *door = &g_array_index(locks->doors, LdgDoor, i);
        LdgPickupSet own = keys[locks->barrier_count] = find_keys(locks, door->name);
        uint32_t barrier = 0;
        while (keys[barrier] != own)
            barrier++;
        if (!own)
            continue;
        locks->barrier_count = MAX(locks->barrier_count, barrier + 1);
        locks->is_too_large = barrier == LDG_MOST_LOCKS;
        g_hash_table_insert(locks->barriers, GUINT_TO_POINTER(door->item),
                            GUINT_TO_POINTER(barrier + 1));
    }
    if (locks->is_too_large) {
        locks->pickup_count = locks->barrier_count = 0;
        g_hash_table_remove_all(locks->barriers);
    }
    for (uint32_t i = 0; i < locks->pickup_count; i++)
        for (uint32_t barrier = 0; barrier < locks->barrier_count; barrier++)
            if (keys[barrier] & ldg_bit(i))
                locks->opens[i] |= ldg_bit(barrier);
}

static void add_zones(LdgLocks *locks)
{
    for (uint32_t i = 0; i < locks->pickup_count; i++)
        g_array_append_val(locks->zones,
                           ((LdgZone){.box = locks->pickups[i].area, .pickup = ldg_bit(i)}));
    for (uint32_t i = 0; locks->barrier_count > 0 && i < locks->world->pieces.count; i++) {
        const LdgPiece *piece = ldg_world_piece(locks->world, i);
        LdgZone zone = {piece->bounds, 0, ldg_locks_barrier_of(locks, piece->item),
                        piece->collision == LDG_COLLISION_LADDER};
        if (zone.barrier)
            g_array_append_val(locks->zones, zone);
    }
    if (!ldg_box_tree_build(&locks->tree, (const LdgBox *)(void *)locks->zones->data,
                            sizeof(LdgZone), locks->zones->len, NULL))
        g_error("out of memory"); /* as GLib does for every other allocation of the search */
}

/* Each hazard has its pickup's number, so the game's own switches take it away. */
static LdgWorld *mark_pickups(const LdgLocks *locks)
{
    const LdgWorld *world = locks->world;
    LdgWorld *marked = ldg_world_new(NULL);
    bool has_memory = marked && ldg_world_copy(marked, world, 0, world->pieces.count, 0);
    for (uint32_t i = 0; has_memory && i < locks->pickup_count; i++) {
        LdgBox box = ldg_box_grow(locks->pickups[i].area, HAZARD_SLACK, HAZARD_SLACK);
        const LdgPoint corners[] = {{box.left, box.top},
                                    {box.right, box.top},
                                    {box.right, box.bottom},
                                    {box.left, box.bottom}};
        has_memory = ldg_world_add(marked, locks->markers[i]->id, locks->pickups[i].item,
                                   LDG_COLLISION_HAZARD, corners, G_N_ELEMENTS(corners));
    }
    if (!has_memory || !ldg_world_finish(marked))
        g_error("out of memory");
    marked->parts = world->parts;
    marked->sweeps = world->sweeps;
    marked->sequences = world->sequences;
    marked->sequence_count = world->sequence_count;
    if (!ldg_world_finish_sweeps(marked))
        g_error("out of memory");
    return marked;
}

LdgLocks *ldg_locks_new(const LdgDocument *document, const LdgWorld *world)
{
    LdgLocks *locks = g_new0(LdgLocks, 1);
    locks->world = world;
    locks->doors = g_array_new(FALSE, FALSE, sizeof(LdgDoor));
    locks->barriers = g_hash_table_new(NULL, NULL);
    locks->zones = g_array_new(FALSE, FALSE, sizeof(LdgZone));
    add_items(locks, document);
    add_barriers(locks);
    add_zones(locks);
    locks->marked = mark_pickups(locks);
    for (int i = 0; i < 2; i++) {
        locks->still[i] = *ldg_locks_world(locks, i, true);
        locks->still[i].parts = locks->still[i].sweeps = NULL;
    }
    locks->rules = (LdgLevel){.world = (LdgWorld *)world,
                              .doors = (const LdgDoor *)(void *)locks->doors->data,
                              .door_count = locks->doors->len,
                              .pickups = {locks->pickups, locks->pickup_count, 0}};
    return locks;
}

void ldg_locks_free(LdgLocks *locks)
{
    locks->marked->parts = locks->marked->sweeps = NULL; /* they are borrowed */
    ldg_world_free(locks->marked);
    ldg_box_tree_release(&locks->tree, NULL);
    g_array_unref(locks->zones);
    g_hash_table_unref(locks->barriers);
    g_array_unref(locks->doors);
    g_free(locks);
}

/* ---- Questions ---- */

LdgPickupSet ldg_locks_find(const LdgLocks *locks, LdgId marker)
{
    for (uint32_t i = 0; i < locks->pickup_count; i++)
        if (locks->markers[i]->id == marker)
            return ldg_bit(i);
    return 0;
}

GPtrArray *ldg_locks_list_markers(const LdgLocks *locks, LdgPickupSet pickups)
{
    GPtrArray *markers = g_ptr_array_new();
    for (uint32_t i = 0; i < locks->pickup_count; i++)
        if (pickups & ldg_bit(i))
            g_ptr_array_add(markers, (void *)locks->markers[i]);
    return markers;
}

LdgBarrierSet ldg_locks_opened_by(const LdgLocks *locks, LdgPickupSet taken)
{
    LdgBarrierSet open = 0;
    for (uint32_t i = 0; i < locks->pickup_count; i++)
        open |= taken & ldg_bit(i) ? locks->opens[i] : 0;
    return open;
}

LdgBarrierSet ldg_locks_barrier_of(const LdgLocks *locks, uint32_t item)
{
    guint found = GPOINTER_TO_UINT(g_hash_table_lookup(locks->barriers, GUINT_TO_POINTER(item)));
    return found ? ldg_bit(found - 1) : 0;
}

static void switch_off(uint8_t *switched_off, uint32_t item)
{
    switched_off[item / 8] |= (uint8_t)(1U << item % 8);
}

uint8_t *ldg_locks_dup_switches(const LdgLocks *locks, LdgPickupSet taken, LdgBarrierSet open)
{
    uint8_t *switched_off = g_malloc0(locks->switch_size);
    for (uint32_t i = 0; i < locks->pickup_count; i++)
        if (taken & ldg_bit(i))
            switch_off(switched_off, locks->pickups[i].item);
    for (guint i = 0; open && i < locks->doors->len; i++) {
        uint32_t item = g_array_index(locks->doors, LdgDoor, i).item;
        if (open & ldg_locks_barrier_of(locks, item))
            switch_off(switched_off, item);
    }
    return switched_off;
}

LdgLockSet ldg_locks_within(const LdgLocks *locks, LdgBox box)
{
    LdgLockSet found = {0, 0};
    uint32_t cursor = 0;
    for (const LdgZone *zone; (zone = ldg_locks_next(locks, box, &cursor));) {
        found.pickups |= zone->pickup;
        found.barriers |= zone->barrier;
    }
    return found;
}

LdgPickupSet ldg_locks_touched(const LdgLocks *locks, const LdgMovement *movement, LdgPoint feet)
{
    LdgBox near = ldg_box_grow(ldg_box_between(feet, feet), LDG_TOUCH, LDG_TOUCH);
    return ldg_locks_within(locks, ldg_body_bounds(movement, near)).pickups;
}

LdgBox ldg_surroundings(const LdgMover *mover, LdgBox feet)
{
    LdgFixed across = mover->run_stride + LDG_PIXEL;
    LdgFixed along = ldg_mover_step_height(mover) + ldg_mover_climb(mover, across) +
                     mover->max_fall_speed / LDG_SPEED_UNIT;
    return ldg_body_bounds(&mover->movement, ldg_box_grow(feet, across, along));
}
