/* Baked JSON's characters: their laps, and what their art does meanwhile. All ticks here are the
 * lap's own, without the character's offset. */
#include "baked_private.h"
#include "fixed.h"
#include "ledgework_steps.h"
#include "waypoints.h"

#include <math.h>

#define MOST_CLIP_EVENTS 16 /* in one tick */

static const char *const mode_names[] = {"ground", "air", "climb", "hang"};

/* A lap has no others, but for a ride, which its steps tell of. */
static const struct {
    uint32_t bit;
    const char *name;
} event_names[] = {
    {LDG_EVENT_JUMP, "jump"},           {LDG_EVENT_AIR_JUMP, "air-jump"},
    {LDG_EVENT_WALL_JUMP, "wall-jump"}, {LDG_EVENT_DROP_THROUGH, "drop-through"},
    {LDG_EVENT_LAND, "land"},           {LDG_EVENT_CATCH, "catch"},
    {LDG_EVENT_WALL, "wall"},           {LDG_EVENT_CEILING, "ceiling"},
};

/* The game's tick for one of the lap's. */
static int64_t game_tick(const LdgCharacter *character, int64_t lap_tick)
{
    return lap_tick - ldg_character_lap_tick(character, 0);
}

static void write_events(GString *out, uint32_t events)
{
    if (!(events & ~(uint32_t)LDG_EVENT_RIDE))
        return;
    ldg_out_open_list(out, "events");
    for (size_t i = 0; i < G_N_ELEMENTS(event_names); i++) {
        if (events & event_names[i].bit) {
            ldg_out_next_entry(out);
            ldg_json_append_string(out, event_names[i].name);
        }
    }
    g_string_append_c(out, ']');
}

static void open_timed_place(GString *out, int64_t tick, LdgPoint place)
{
    ldg_baked_open_entry(out, 4);
    ldg_out_number(out, "tick", tick, 1);
    ldg_out_number(out, "x", place.x, LDG_PIXEL);
    ldg_out_number(out, "y", place.y, LDG_PIXEL);
}

static void write_waypoints(GString *out, const LdgLevel *level, const LdgCharacter *character)
{
    g_autoptr(GArray) waypoints = ldg_character_waypoints(level, character, LDG_WAYPOINT_TOLERANCE);
    ldg_baked_open_lines(out, "waypoints", 3);
    for (uint32_t i = 0; i < waypoints->len; i++) {
        LdgWaypoint point = g_array_index(waypoints, LdgWaypoint, i);
        open_timed_place(out, point.tick, point.frame.position);
        ldg_out_string(out, "mode", mode_names[point.frame.mode]);
        ldg_out_number(out, "facing", point.frame.facing, 1);
        write_events(out, point.frame.events);
        g_string_append_c(out, '}');
    }
    g_string_append_c(out, ']');
}

static void write_stop(GString *out, const LdgStop *stop, int64_t tick)
{
    open_timed_place(out, tick, stop->place);
    ldg_out_number(out, "wait", stop->wait, 1);
    ldg_out_number(out, "facing", stop->facing, 1);
    if (stop->marker)
        ldg_baked_id(out, "marker", stop->marker);
    if (stop->clip)
        ldg_out_string(out, "clip", stop->clip);
    if (stop->event)
        ldg_out_string(out, "event", stop->event);
    g_string_append_c(out, '}');
}

static void write_stops(GString *out, const LdgCharacter *character)
{
    int64_t start = game_tick(character, 0);
    g_autofree LdgVisit *visits = g_new(LdgVisit, character->lap.stop_count);
    uint32_t count = ldg_character_visits(character, start - 1, start - 1 + character->track_ticks,
                                          visits, character->lap.stop_count);
    ldg_baked_open_lines(out, "stops", 3);
    for (uint32_t i = 0; i < count; i++)
        write_stop(out, visits[i].stop, visits[i].tick - start);
    g_string_append_c(out, ']');
}

static void write_step(GString *out, const LdgCharacter *character, const LdgStep *step,
                       int64_t tick)
{
    ldg_baked_open_entry(out, 4);
    ldg_out_number(out, "tick", tick, 1);
    ldg_baked_choice(out, "do", ldg_step_fields, "do", (int32_t)step->kind);
    ldg_baked_pair(out, "from", step->from, LDG_PIXEL);
    ldg_baked_pair(out, "to", step->to, LDG_PIXEL);
    ldg_out_number(out, "ticks", step->ticks, 1);
    if (step->kind == LDG_STEP_JUMP)
        ldg_baked_pair(out, "launch", step->launch, LDG_PIXEL);
    LdgArc arc;
    if (ldg_character_arc(character, game_tick(character, tick), &arc)) {
        ldg_out_key(out, "velocity");
        ldg_json_append_pair(out, llround(arc.speed_x * LDG_PIXEL),
                             llround(arc.speed_y * LDG_PIXEL), LDG_PIXEL);
        ldg_out_number(out, "stray", llround(arc.stray * LDG_PIXEL), LDG_PIXEL);
    }
    g_string_append_c(out, '}');
}

static void write_steps(GString *out, const LdgCharacter *character)
{
    ldg_baked_open_lines(out, "steps", 3);
    int64_t tick = 0;
    for (uint32_t i = 0; character->track_ticks && i < character->lap.step_count; i++) {
        write_step(out, character, &character->lap.steps[i], tick);
        tick += character->lap.steps[i].ticks;
    }
    g_string_append_c(out, ']');
}

/* Those of its network's lowest layer. */
static void write_clips(GString *out, const LdgCharacter *character, uint32_t ticks)
{
    ldg_baked_open_lines(out, "clips", 4);
    uint32_t before = LDG_NO_INDEX;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        LdgAnimator animator = ldg_character_animator(character, game_tick(character, tick));
        uint32_t clip = ldg_animator_play(&animator, character->animation, 0).clip;
        if (tick > 0 && clip == before)
            continue;
        ldg_out_next_entry(out);
        g_string_append_c(out, '{');
        ldg_out_number(out, "tick", tick, 1);
        ldg_out_string(out, "name",
                       clip == LDG_NO_INDEX ? ""
                                            : ldg_animation_clip(character->animation, clip).name);
        g_string_append_c(out, '}');
        before = clip;
    }
    g_string_append_c(out, ']');
}

static void write_clip_events(GString *out, const LdgCharacter *character, uint32_t ticks)
{
    ldg_baked_open_lines(out, "events", 4);
    for (uint32_t tick = 0; tick < ticks; tick++) {
        LdgAnimatorEvent events[MOST_CLIP_EVENTS];
        uint32_t count =
            ldg_character_events(character, game_tick(character, tick), events, MOST_CLIP_EVENTS);
        for (uint32_t i = 0; i < count; i++) {
            ldg_out_next_entry(out);
            g_string_append_c(out, '{');
            ldg_out_number(out, "tick", tick, 1);
            ldg_out_string(out, "name", events[i].name);
            ldg_out_string(out, "payload", events[i].payload);
            g_string_append_c(out, '}');
        }
    }
    g_string_append_c(out, ']');
}

static void write_art(GString *out, const LdgCharacter *character, const LdgCharacterCells *cells)
{
    if (cells->flipbook == LDG_NO_INDEX)
        return;
    ldg_out_open_object(out, "art", 3);
    ldg_out_number(out, "flipbook", cells->flipbook, 1);
    ldg_baked_cell_track(out, &cells->track);
    write_clips(out, character, cells->track.ticks);
    write_clip_events(out, character, cells->track.ticks);
    g_string_append_c(out, '}');
}

void ldg_baked_character(LdgBaking *baking, uint32_t index)
{
    GString *out = baking->out;
    const LdgCharacter *character = &baking->contents->characters[index];
    ldg_out_string(out, "kind", character->kind);
    ldg_baked_color(out, "color", character->color);
    ldg_out_movement(out, "movement", &character->movement, UINT32_MAX);
    ldg_out_open_object(out, "sight", 0);
    ldg_out_number(out, "range", character->sight.range, LDG_PIXEL);
    ldg_out_number(out, "angle", character->sight.angle, LDG_DEGREE);
    g_string_append_c(out, '}');
    ldg_out_number(out, "lap_ticks", character->track_ticks, 1);
    ldg_out_number(out, "offset", ldg_character_lap_tick(character, 0), 1);
    if (character->period > 0)
        ldg_out_number(out, "period", character->period, 1);
    write_waypoints(out, baking->shipment->level, character);
    write_stops(out, character);
    write_steps(out, character);
    write_art(out, character,
              &g_array_index(baking->flipbooks->characters, LdgCharacterCells, index));
}
