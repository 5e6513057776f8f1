#include "order.h"

#include "curves.h"
#include "messages.h"

#include <string.h>

/* Fills `slots` from back to front. A key shifts some, and the others fill the gaps in turn. */
static bool read_arrangement(LdgDbReader *reader, const cJSON *key, guint count, uint32_t *slots)
{
    g_autoptr(GArray) pairs = ldg_db_dup_numbers(reader, key, "zOrder", 2);
    g_autofree bool *is_placed = g_new0(bool, count + 1);
    memset(slots, 0xff, count * sizeof *slots);
    for (guint i = 0; i < pairs->len; i += 2) {
        double slot = g_array_index(pairs, double, i),
               place = slot + g_array_index(pairs, double, i + 1);
        if (slot < 0 || slot >= count || place < 0 || place >= count || is_placed[(guint)slot] ||
            slots[(guint)place] != LDG_NO_INDEX)
            return ldg_db_fail(reader, key, _("the draw order does not give each slot one place"),
                               NULL);
        slots[(guint)place] = (uint32_t)slot;
        is_placed[(guint)slot] = true;
    }
    for (guint slot = 0, place = 0; slot < count; slot++) {
        while (!is_placed[slot] && slots[place] != LDG_NO_INDEX)
            place++;
        if (!is_placed[slot])
            slots[place] = slot;
    }
    return true;
}

/* `shifts` has how far the slot moves at each key. What is nested in it moves along. */
static void put_order(const LdgDbPlay *play, const LdgDbTiming *timing, const LdgDbSlot *slot,
                      const double *shifts)
{
    g_autofree double *values = g_new0(double, timing->keys->len + 1);
    if (!ldg_db_spend(play->reader, play->animation, timing->keys->len + slot->displays->len))
        return;
    bool moves = false;
    for (guint i = 0; i < timing->keys->len; i++) {
        values[i] = slot->order + shifts[i];
        moves |= shifts[i] != 0;
    }
    ldg_db_put(play, timing, ldg_db_target(slot->node, LDG_CHANNEL_ORDER), values, 1, true);
    for (int d = 0; moves && d < (int)slot->displays->len; d++) {
        const LdgDbArmature *nested = ldg_db_display(slot, d)->nested;
        for (guint i = 0; nested && i < nested->slots->len; i++)
            put_order(play, timing, ldg_db_slot(nested, i), shifts);
    }
}

void ldg_db_add_order(const LdgDbPlay *play)
{
    const cJSON *track = ldg_db_typed(play->reader, play->animation, "zOrder", cJSON_Object);
    const LdgDbArmature *armature = play->armature;
    g_auto(LdgDbTiming) timing = ldg_db_timing_read(play, track, "frame");
    size_t count = armature->slots->len, keys = timing.keys->len;
    if (count == 0 || keys == 0 || !ldg_db_spend(play->reader, track, count * keys))
        return;
    g_autofree uint32_t *slots = g_new(uint32_t, count);
    g_autofree double *shifts = g_new0(double, count *keys);
    for (size_t key = 0; key < keys; key++) {
        if (!read_arrangement(play->reader, timing.keys->pdata[key], (guint)count, slots))
            return;
        double order = ldg_db_slot(armature, 0)->order;
        for (size_t i = 0; i < count; i++) {
            const LdgDbSlot *slot = ldg_db_slot(armature, slots[i]);
            shifts[slots[i] * keys + key] = order - slot->order;
            order += slot->depth;
        }
    }
    for (guint i = 0; i < count; i++)
        put_order(play, &timing, ldg_db_slot(armature, i), shifts + i * keys);
}
