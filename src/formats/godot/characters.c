#include "characters.h"

#include "bodies.h"
#include "json_writer.h"
#include "ledgework_steps.h"
#include "reel.h"
#include "waypoints.h"

static const char script[] = "extends Node2D\n"
                             "\n"
                             "signal stop_reached(event, clip)\n"
                             "\n"
                             "export var facing = 1\n"
                             "\n"
                             "func reach_stop(event, clip):\n"
                             "\temit_signal(\"stop_reached\", event, clip)\n";

typedef enum {
    TRACK_POSITION,
    TRACK_FACING,
    TRACK_CELL,
    TRACK_MIRROR,
} TrackType;

typedef struct {
    uint32_t tick;
    LdgPoint value; /* only a position has a y */
} Key;

/* An animation that is being written. Its time 0 is the game's tick 0, `offset` into the lap. */
typedef struct {
    LdgTscn *tscn;
    const LdgCharacter *character;
    const LdgFlipbook *book; /* or NULL */
    uint32_t ticks, offset;
    int track_count;
} Reel;

void ldg_tscn_put_character(LdgTscn *tscn, const LdgCharacter *character)
{
    LdgFrame frame = ldg_character_frame(tscn->shipment->level, character, 0);
    ldg_tscn_place(ldg_tscn_key(tscn->nodes, "position"), ldg_affine_shift(0, 0), frame.position);
    ldg_tscn_attach_script(tscn, script);
    g_string_append_printf(ldg_tscn_key(tscn->nodes, "facing"), "%d", frame.facing);
}

/* ---- Keys ---- */

static GArray *new_keys(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Key));
}

static void add_key(GArray *keys, uint32_t tick, LdgPoint value)
{
    Key key = {tick, value};
    g_array_append_val(keys, key);
}

/* For a value that lasts until the next. */
static void add_change(GArray *keys, uint32_t tick, int32_t value)
{
    if (keys->len == 0 || g_array_index(keys, Key, keys->len - 1).value.x != value)
        add_key(keys, tick, (LdgPoint){value, 0});
}

/* From the lap's ticks to the animation's. The first has the value that is in force then. */
static GArray *turn_keys(const Reel *reel, const GArray *keys)
{
    const Key *lap = (const void *)keys->data;
    guint now = 0;
    while (now + 1 < keys->len && lap[now + 1].tick <= reel->offset)
        now++;
    GArray *turned = new_keys();
    add_key(turned, 0, lap[now].value);
    for (guint i = now + 1; i < keys->len && lap[i].tick < reel->ticks; i++)
        add_key(turned, lap[i].tick - reel->offset, lap[i].value);
    for (guint i = 0; i < keys->len && lap[i].tick < reel->offset; i++)
        add_key(turned, lap[i].tick + reel->ticks - reel->offset, lap[i].value);
    return turned;
}

/* ---- Tracks ---- */

/* A step comes half a tick early, so that no rounding of the time puts it on the wrong side. */
static void put_track(Reel *reel, TrackType type, const GArray *keys)
{
    static const char *const paths[] = {".:position", ".:facing", "Sprite:frame", "Sprite:scale"};
    GString *out = reel->tscn->resources;
    bool steps = type != TRACK_POSITION;
    ldg_tscn_open_track(reel->tscn, reel->track_count++, "value", paths[type], keys,
                        steps ? 0.5 : 0);
    for (guint i = 0; i < keys->len; i++) {
        LdgPoint value = g_array_index(keys, Key, i).value;
        ldg_tscn_comma(out);
        if (type == TRACK_POSITION)
            ldg_tscn_place(out, ldg_affine_shift(0, 0), value);
        else if (type == TRACK_MIRROR)
            ldg_tscn_figure_scale(out, reel->book, value.x != 0);
        else
            ldg_tscn_number(out, value.x, 1);
    }
    g_string_append_printf(out, "],\n\"update\": %d\n}", steps);
}

static void put_steps(Reel *reel, TrackType type, const GArray *keys)
{
    g_autoptr(GArray) turned = turn_keys(reel, keys);
    put_track(reel, type, turned);
}

static void put_way(Reel *reel)
{
    const LdgCharacter *character = reel->character;
    g_autoptr(GArray) waypoints =
        ldg_character_waypoints(reel->tscn->shipment->level, character, LDG_WAYPOINT_TOLERANCE);
    g_autoptr(GArray) places = new_keys();
    g_autoptr(GArray) facings = new_keys();
    for (guint i = 0; i < waypoints->len; i++) {
        const LdgWaypoint *waypoint = &g_array_index(waypoints, LdgWaypoint, i);
        add_key(places, waypoint->tick, waypoint->frame.position);
        add_change(facings, waypoint->tick, waypoint->frame.facing);
    }
    g_autoptr(GArray) turned = turn_keys(reel, places);
    LdgPoint start = character->track[reel->offset].position;
    g_array_index(turned, Key, 0).value = start;
    add_key(turned, reel->ticks, start);
    put_track(reel, TRACK_POSITION, turned);
    put_steps(reel, TRACK_FACING, facings);
}

static void put_stops(Reel *reel)
{
    GString *out = reel->tscn->resources;
    uint32_t count = reel->character->lap.stop_count;
    g_autofree LdgVisit *visits = g_new(LdgVisit, count);
    count = ldg_character_visits(reel->character, -1, reel->ticks - 1, visits, count);
    g_autoptr(GArray) keys = new_keys();
    for (uint32_t i = 0; i < count; i++)
        add_key(keys, (uint32_t)visits[i].tick, (LdgPoint){0, 0});
    ldg_tscn_open_track(reel->tscn, reel->track_count++, "method", ".", keys, 0);
    for (uint32_t i = 0; i < count; i++) {
        const LdgStop *stop = visits[i].stop;
        ldg_tscn_comma(out);
        ldg_tscn_string_name(reel->tscn, g_string_append(out, "{\"method\": "), "reach_stop");
        ldg_json_append_string(g_string_append(out, ", \"args\": ["),
                               stop->event ? stop->event : "");
        ldg_json_append_string(g_string_append(out, ", "), stop->clip ? stop->clip : "");
        g_string_append(out, "]}");
    }
    g_string_append(out, "]\n}");
}

static void put_poses(Reel *reel, const LdgCellTrack *track)
{
    g_autoptr(GArray) cells = new_keys();
    g_autoptr(GArray) mirrors = new_keys();
    for (guint i = 0; i < track->keys->len; i++) {
        LdgCellKey key = g_array_index(track->keys, LdgCellKey, i);
        add_change(cells, key.tick, (int32_t)key.cell);
        add_change(mirrors, key.tick, key.mirrored);
    }
    put_steps(reel, TRACK_CELL, cells);
    put_steps(reel, TRACK_MIRROR, mirrors);
}

/* ---- Nodes ---- */

static uint32_t add_animation(Reel *reel, const char *name, const LdgCellTrack *poses)
{
    uint32_t id = ldg_tscn_begin_animation(reel->tscn, name, reel->ticks, true);
    if (reel->character->track_ticks > 0) {
        put_way(reel);
        put_stops(reel);
    }
    if (reel->book)
        put_poses(reel, poses);
    return id;
}

static LdgCellKey find_key(const LdgCellTrack *track, uint32_t tick)
{
    guint at = track->keys->len - 1;
    while (g_array_index(track->keys, LdgCellKey, at).tick > tick)
        at--;
    return g_array_index(track->keys, LdgCellKey, at);
}

bool ldg_tscn_add_character_parts(LdgTscn *tscn, LdgTscnParent parent, uint32_t index,
                                  const LdgFlipbooks *flipbooks, GError **error)
{
    const LdgCharacter *character = &ldg_level_contents(tscn->shipment->level)->characters[index];
    const LdgCharacterCells *cells =
        &g_array_index(flipbooks->characters, LdgCharacterCells, index);
    Reel reel = {
        tscn, character, NULL, character->track_ticks, ldg_character_lap_tick(character, 0), 0};
    if (cells->flipbook != LDG_NO_INDEX) {
        reel.book = &g_array_index(flipbooks->books, LdgFlipbook, cells->flipbook);
        reel.ticks = cells->track.ticks;
        if (!ldg_tscn_add_figure(tscn, parent, reel.book, find_key(&cells->track, reel.offset),
                                 error))
            return false;
    }
    const LdgMovement *movement = &character->movement;
    ldg_tscn_add_rectangle(tscn, ldg_tscn_begin_child(tscn, parent.path, "Body", "Area2D", NULL),
                           (LdgPoint){0, -movement->height / 2},
                           (LdgPoint){movement->width, movement->height});
    const char *name = character->track_ticks > 0 ? "patrol" : "stand";
    if (reel.ticks > 0)
        ldg_tscn_add_player(tscn, parent.path, name, add_animation(&reel, name, &cells->track),
                            character->period > 0);
    return true;
}
