#include "event_chart.h"

#include "lap_chart.h"
#include "wording.h"

#define MOST_AT_A_TICK 16

static void clear_event(void *data)
{
    LdgEventMark *event = data;
    g_free(event->name);
    g_free(event->payload);
}

static void add_event(GArray *events, int32_t tick, const char *name, const char *payload)
{
    LdgEventMark event = {tick, g_strdup(name), g_strdup(payload)};
    g_array_append_val(events, event);
}

static int compare_ticks(const void *a, const void *b)
{
    return ((const LdgEventMark *)a)->tick - ((const LdgEventMark *)b)->tick;
}

static void chart_loop(GArray *events, const LdgAnimation *animation, LdgClipLoop loop)
{
    for (uint32_t i = 0; i < ldg_animation_clip(animation, loop.clip).event_count; i++) {
        LdgClipEvent own = ldg_animation_event(animation, loop.clip, i);
        add_event(events, ldg_clip_loop_tick(loop, own.time), own.name, own.payload);
    }
    g_array_sort(events, compare_ticks); /* one at the very end comes round to the start */
}

static void chart_lap(GArray *events, const LdgCharacter *character)
{
    for (int32_t tick = 0; tick < (int32_t)character->track_ticks; tick++) {
        LdgAnimatorEvent fired[MOST_AT_A_TICK];
        uint32_t count = ldg_character_events(character, tick, fired, MOST_AT_A_TICK);
        for (uint32_t i = 0; i < count; i++)
            add_event(events, tick, fired[i].name, fired[i].payload);
    }
}

GArray *ldg_chart_events(const LdgActor *actor)
{
    GArray *events = g_array_new(FALSE, FALSE, sizeof(LdgEventMark));
    g_array_set_clear_func(events, clear_event);
    if (actor->loop.ticks > 0)
        chart_loop(events, actor->character.animation, actor->loop);
    else if (actor->character.score)
        chart_lap(events, &actor->character);
    return events;
}

bool ldg_event_is_footstep(const LdgEventMark *event)
{
    return g_str_equal(event->name, "footstep");
}

int64_t ldg_next_event(const GArray *events, int32_t ticks, int64_t tick, int direction)
{
    int64_t nearest = INT64_MAX;
    for (guint i = 0; i < events->len; i++) {
        int64_t away = (g_array_index(events, LdgEventMark, i).tick - tick) * direction % ticks;
        nearest = MIN(nearest, away > 0 ? away : away + ticks);
    }
    return events->len > 0 ? tick + nearest * direction : -1;
}

char *ldg_describe_events(const GArray *events, const LdgEventMark *event)
{
    GString *text = g_string_new("");
    for (guint i = 0, lines = 0; i < events->len && lines < MOST_AT_A_TICK; i++) {
        const LdgEventMark *other = &g_array_index(events, LdgEventMark, i);
        if (other->tick != event->tick)
            continue;
        g_autofree char *name = ldg_excerpt(other->name);
        g_autofree char *payload = ldg_excerpt(other->payload);
        g_string_append_printf(text, "%s%s%s\n", name, *payload ? ": " : "", payload);
        lines++;
    }
    g_autofree char *time = ldg_format_time(event->tick, 2);
    return g_string_free(g_string_append(text, time), FALSE);
}
