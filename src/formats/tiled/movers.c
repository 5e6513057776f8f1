#include "movers.h"

#include "facts.h"
#include "json_writer.h"
#include "ledgework_items.h"
#include "motion_keys.h"
#include "sequence.h"

#define TOLERANCE (LDG_PIXEL / 4)

static void append(GString *list, int64_t value, int32_t one)
{
    ldg_json_append_scaled(g_string_append(list, list->len ? "," : ""), value, one);
}

static void add_events(GPtrArray *facts, const LdgSequence *sequence)
{
    g_autoptr(GArray) endings = ldg_motion_endings(sequence);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GString) ticks = g_string_new(NULL);
    for (guint i = 0; i < endings->len; i++) {
        LdgStepEnding ending = g_array_index(endings, LdgStepEnding, i);
        if (ending.step->action == LDG_ACTION_EVENT) {
            g_ptr_array_add(names, (void *)ending.step->event);
            append(ticks, ending.tick, 1);
        }
    }
    if (names->len == 0)
        return;
    g_ptr_array_add(names, NULL);
    ldg_facts_add_texts(facts, "events", (char **)names->pdata);
    ldg_facts_add_text(facts, "event_ticks", ticks->str);
}

void ldg_tiled_add_path(LdgTiledMap *map, GArray *objects, const LdgLevel *level,
                        const LdgSequence *sequence, GHashTable *ids)
{
    g_autoptr(GArray) keys = ldg_motion_keys(sequence, TOLERANCE);
    g_autofree LdgPoint *places = g_new(LdgPoint, keys->len);
    g_autoptr(GString) ticks = g_string_new(NULL);
    g_autoptr(GString) angles = g_string_new(NULL);
    g_autoptr(GString) scales_x = g_string_new(NULL);
    g_autoptr(GString) scales_y = g_string_new(NULL);
    for (guint i = 0; i < keys->len; i++) {
        LdgMotionKey key = g_array_index(keys, LdgMotionKey, i);
        places[i] = ldg_sequence_shift(sequence, key.tick).to;
        append(ticks, key.tick, 1);
        append(angles, key.progress.rotation, LDG_DEGREE);
        append(scales_x, key.progress.scale_x, LDG_SCALE_ONE);
        append(scales_y, key.progress.scale_y, LDG_SCALE_ONE);
    }
    LdgItemInfo item = ldg_level_item(level, sequence->item);
    g_autoptr(GPtrArray) facts = ldg_facts_new();
    ldg_facts_add_link(facts, "item", item.id);
    ldg_facts_add_switch(facts, "loops", ldg_sequence_period(sequence) > 0);
    ldg_facts_add_pixels(facts, "pivot_x", sequence->pivot.x);
    ldg_facts_add_pixels(facts, "pivot_y", sequence->pivot.y);
    ldg_facts_add_number(facts, "axis", (double)sequence->axis / LDG_DEGREE);
    ldg_facts_add_text(facts, "ticks", ticks->str);
    ldg_facts_add_text(facts, "angles", angles->str);
    ldg_facts_add_text(facts, "scales_x", scales_x->str);
    ldg_facts_add_text(facts, "scales_y", scales_y->str);
    add_events(facts, sequence);
    LdgTiledObject *path = ldg_tiled_add_object(objects, map->next_id++, "path");
    ldg_tiled_set_points(path, LDG_TILED_POLYLINE, places, keys->len);
    path->name = item.name;
    path->properties = ldg_tiled_properties_new(NULL, facts, ids);
}
