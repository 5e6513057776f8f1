#include "briefing.h"

#include "movement.h"

GHashTable *ldg_index_markers(const LdgDocument *document)
{
    g_autoptr(GPtrArray) markers = ldg_document_list_items(document, LDG_ITEM_MARKER);
    GHashTable *index = ldg_id_table_new();
    for (guint i = 0; i < markers->len; i++)
        g_hash_table_insert(index, &((LdgItem *)markers->pdata[i])->id, markers->pdata[i]);
    return index;
}

static void clear_mark(void *mark)
{
    g_free((char *)((LdgLandmark *)mark)->label);
}

/* Gives how many it added. A worker's character may name a marker that its survey does not have. */
static uint32_t add_marks(GArray *marks, GHashTable *markers, const LdgId *ids, uint32_t count)
{
    guint before = marks->len;
    for (uint32_t i = 0; i < count; i++) {
        const LdgItem *marker = g_hash_table_lookup(markers, &ids[i]);
        if (!marker)
            continue;
        LdgLandmark mark = {marker->id, ldg_item_dup_label(marker), marker->transform.position,
                            marker->marker->size};
        g_array_append_val(marks, mark);
    }
    return marks->len - before;
}

void ldg_briefing_init(LdgBriefing *briefing, const LdgDocument *document, const LdgItem *character,
                       GHashTable *markers)
{
    const LdgPatrol *patrol = &character->character->patrol;
    uint32_t mark_count = patrol->via_count + patrol->stay_in_count + patrol->keep_out_count;
    g_autoptr(GHashTable) own = markers || mark_count == 0 ? NULL : ldg_index_markers(document);
    markers = markers ? markers : own;
    GArray *marks = g_array_sized_new(FALSE, FALSE, sizeof(LdgLandmark), mark_count + 1);
    g_array_set_clear_func(marks, clear_mark);
    uint32_t via = add_marks(marks, markers, patrol->via, patrol->via_count);
    uint32_t stay_in = add_marks(marks, markers, patrol->stay_in, patrol->stay_in_count);
    uint32_t keep_out = add_marks(marks, markers, patrol->keep_out, patrol->keep_out_count);

    LdgWishes wishes = ldg_character_wishes(document, character);
    briefing->marks = marks;
    briefing->wish = (LdgWish){.position = character->transform.position,
                               .ticks = ldg_seconds_to_ticks(wishes.seconds),
                               .seed = patrol->seed,
                               .style = wishes.style,
                               .radius = wishes.radius,
                               .route = wishes.route,
                               .jumps = wishes.jumps,
                               .gait = wishes.gait,
                               .via = &g_array_index(marks, LdgLandmark, 0),
                               .stay_in = &g_array_index(marks, LdgLandmark, via),
                               .keep_out = &g_array_index(marks, LdgLandmark, via + stay_in),
                               .pins = patrol->stops,
                               .banned = patrol->banned,
                               .preferred = patrol->preferred,
                               .via_count = via,
                               .stay_in_count = stay_in,
                               .keep_out_count = keep_out,
                               .pin_count = patrol->stop_count,
                               .banned_count = patrol->banned_count,
                               .preferred_count = patrol->preferred_count};
}

void ldg_briefing_clear(LdgBriefing *briefing)
{
    g_array_unref(briefing->marks);
}

const LdgGround *ldg_survey_ground(const LdgSurvey *survey, const LdgMover *mover)
{
    const LdgGround *ground = survey->graph ? &survey->graph->ground : NULL;
    return ground && ldg_movement_compare(&ground->mover.movement, &mover->movement) == 0 ? ground
                                                                                          : NULL;
}

void ldg_patrol_take_lap(LdgPatrol *patrol, LdgLap *lap)
{
    g_clear_pointer(&patrol->lap, ldg_lap_unref);
    patrol->lap = lap;
    if (lap->stops[0].pinned) /* the start's pin goes where the character goes */
        patrol->stops[0].place = lap->stops[0].place;
}
