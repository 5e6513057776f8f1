#include "tracks.h"

#include "curves.h"
#include "display.h"
#include "limbs.h"
#include "messages.h"

#include <math.h>
#include <string.h>

#define ROW ((size_t)LDG_CHANNEL_COUNT)

/* A row of channels for each key, and one for the first again. */
static double *new_rows(const LdgDbTiming *timing)
{
    return g_new0(double, (timing->keys->len + 1) * ROW);
}

static void repeat_first_row(const LdgDbTiming *timing, double *rows, size_t width)
{
    memmove(rows + timing->keys->len * width, rows, width * sizeof *rows);
}

static void put_rows(const LdgDbPlay *play, const LdgDbTiming *timing, uint32_t node,
                     const double *rows, LdgChannel first, LdgChannel last)
{
    for (LdgChannel channel = first; channel <= last; channel++)
        ldg_db_put(play, timing, ldg_db_target(node, channel), rows + channel, ROW,
                   channel == LDG_CHANNEL_BEND);
}

/* The short way round, unless `turns` forces a direction: 1 is clockwise, and each further one adds
 * a whole turn. */
static double measure_turn(double difference, double turns)
{
    if (turns == 0)
        return difference - 360 * ceil((difference - 180) / 360);
    return difference + 360 * (difference * turns >= 0 ? turns - copysign(1, turns) : turns);
}

static void unwrap(LdgDbReader *reader, const LdgDbTiming *timing, double *rows)
{
    double *angles = rows + LDG_CHANNEL_ROTATION, written = angles[0];
    for (guint i = 0; i < timing->keys->len; i++) {
        const cJSON *key = timing->keys->pdata[i];
        double turns =
            ldg_db_number(reader, key, "clockwise", ldg_db_number(reader, key, "tweenRotate", 0));
        double next = angles[(i + 1) * ROW];
        angles[(i + 1) * ROW] = angles[i * ROW] + measure_turn(next - written, trunc(turns));
        written = next;
    }
}

/* A list of a bone's keys. One with no fields has whole transforms. */
typedef struct {
    const char *name;
    LdgChannel first, last;
    const char *fields[2];
} BoneKeys;

static const BoneKeys BONE_KEYS[] = {
    {"frame", LDG_CHANNEL_X, LDG_CHANNEL_SCALE_Y, {NULL, NULL}},
    {"translateFrame", LDG_CHANNEL_X, LDG_CHANNEL_Y, {"x", "y"}},
    {"rotateFrame", LDG_CHANNEL_ROTATION, LDG_CHANNEL_SKEW, {"rotate", "skew"}},
    {"scaleFrame", LDG_CHANNEL_SCALE_X, LDG_CHANNEL_SCALE_Y, {"x", "y"}},
};

/* Keys are relative to the rest pose. */
static void read_bone_key(LdgDbReader *reader, const cJSON *key, const BoneKeys *sort,
                          const double *rest, double *row)
{
    if (!sort->fields[0])
        ldg_db_read_transform(reader, key, row);
    for (LdgChannel channel = sort->first; channel <= sort->last; channel++) {
        bool multiplies = channel >= LDG_CHANNEL_SCALE_X;
        if (sort->fields[0])
            row[channel] =
                ldg_db_number(reader, key, sort->fields[channel - sort->first], multiplies);
        row[channel] = multiplies ? rest[channel] * row[channel] : rest[channel] + row[channel];
    }
}

static void add_bone_keys(const LdgDbPlay *play, const cJSON *track, const BoneKeys *sort,
                          uint32_t bone)
{
    g_auto(LdgDbTiming) timing = ldg_db_timing_read(play, track, sort->name);
    g_autofree double *rows = new_rows(&timing);
    for (guint i = 0; i < timing.keys->len; i++)
        read_bone_key(play->reader, timing.keys->pdata[i], sort,
                      ldg_db_node(play->reader, bone)->rest, rows + i * ROW);
    repeat_first_row(&timing, rows, ROW);
    unwrap(play->reader, &timing, rows);
    put_rows(play, &timing, bone, rows, sort->first, sort->last);
}

static void add_bone_track(const LdgDbPlay *play, const cJSON *track, uint32_t bone)
{
    bool is_split = false;
    for (size_t i = 1; i < G_N_ELEMENTS(BONE_KEYS); i++)
        is_split |= ldg_db_first(play->reader, track, BONE_KEYS[i].name) != NULL;
    for (size_t i = is_split; i < G_N_ELEMENTS(BONE_KEYS); i++)
        add_bone_keys(play, track, &BONE_KEYS[i], bone);
}

const char *ldg_db_display_keys(const cJSON *track)
{
    return ldg_db_member(track, "displayFrame") ? "displayFrame" : "frame";
}

int ldg_db_read_shown(LdgDbReader *reader, const cJSON *key)
{
    return (int)ldg_db_number(reader, key, "value", ldg_db_number(reader, key, "displayIndex", 0));
}

static void add_display_keys(const LdgDbPlay *play, const cJSON *track, const LdgDbSlot *slot)
{
    g_auto(LdgDbTiming) timing = ldg_db_timing_read(play, track, ldg_db_display_keys(track));
    g_autofree double *values = g_new0(double, timing.keys->len + 1);
    for (guint i = 0; i < timing.keys->len; i++)
        values[i] = ldg_db_frame_value(
            ldg_db_display(slot, ldg_db_read_shown(play->reader, timing.keys->pdata[i])));
    ldg_db_put(play, &timing, ldg_db_target(slot->node, LDG_CHANNEL_FRAME), values, 1, true);

    for (int d = 0; d < (int)slot->displays->len && ldg_db_spend(play->reader, track, 1); d++) {
        const LdgDbArmature *nested = ldg_db_display(slot, d)->nested;
        if (!nested || !ldg_db_spend(play->reader, track, timing.keys->len))
            continue;
        for (guint i = 0; i < timing.keys->len; i++)
            values[i] = ldg_db_read_shown(play->reader, timing.keys->pdata[i]) == d;
        ldg_db_put(play, &timing, ldg_db_target(nested->host, LDG_CHANNEL_ALPHA), values, 1, true);
    }
}

static void add_color_keys(const LdgDbPlay *play, const cJSON *track, const LdgDbSlot *slot)
{
    const char *name = ldg_db_member(track, "colorFrame") ? "colorFrame" : "frame";
    g_auto(LdgDbTiming) timing = ldg_db_timing_read(play, track, name);
    g_autofree double *rows = new_rows(&timing);
    for (guint i = 0; i < timing.keys->len; i++) {
        const cJSON *key = timing.keys->pdata[i];
        const char *field = ldg_db_member(key, "value") ? "value" : "color";
        ldg_db_read_color(play->reader, ldg_db_typed(play->reader, key, field, cJSON_Object),
                          slot->name, rows + i * ROW);
    }
    repeat_first_row(&timing, rows, ROW);
    put_rows(play, &timing, slot->node, rows, LDG_CHANNEL_RED, LDG_CHANNEL_ALPHA);
}

static void add_slot_track(const LdgDbPlay *play, const cJSON *track, uint32_t slot)
{
    add_display_keys(play, track, ldg_db_slot(play->armature, slot));
    add_color_keys(play, track, ldg_db_slot(play->armature, slot));
}

static void add_limb_track(const LdgDbPlay *play, const cJSON *track, uint32_t handle)
{
    g_auto(LdgDbTiming) timing = ldg_db_timing_read(play, track, "frame");
    g_autofree double *rows = new_rows(&timing);
    for (guint i = 0; i < timing.keys->len; i++)
        ldg_db_read_reach(play->reader, timing.keys->pdata[i], rows + i * ROW);
    repeat_first_row(&timing, rows, ROW);
    put_rows(play, &timing, handle, rows, LDG_CHANNEL_WEIGHT, LDG_CHANNEL_BEND);
}

static guint count_vertices(const LdgDbPlay *play, const LdgDbDisplay *display)
{
    return g_array_index(play->reader->rig->frames, LdgRigFrame, display->frame).vertices->len;
}

/* `row` has an x and a y for each vertex. A key lists only a part of them. */
static void read_deform_key(LdgDbReader *reader, const cJSON *key, LdgDbMatrix m, double *row,
                            size_t width)
{
    g_autoptr(GArray) numbers = ldg_db_dup_numbers(reader, key, "vertices", 1);
    size_t offset = (size_t)ldg_db_count(reader, key, "offset", 0);
    for (size_t i = 0; i < numbers->len && offset + i < width; i++)
        row[offset + i] = g_array_index(numbers, double, i);
    for (size_t i = 0; i < width; i += 2) {
        double x = row[i], y = row[i + 1];
        row[i] = m.a * x + m.c * y;
        row[i + 1] = m.b * x + m.d * y;
    }
}

static void add_deform_keys(const LdgDbPlay *play, const cJSON *track, const LdgDbDisplay *display)
{
    g_auto(LdgDbTiming) timing = ldg_db_timing_read(play, track, "frame");
    size_t width = 2 * (size_t)count_vertices(play, display);
    if (!ldg_db_spend(play->reader, track, width * (timing.keys->len + 1)))
        return;
    g_autofree double *rows = g_new0(double, width *(timing.keys->len + 1));
    for (guint i = 0; i < timing.keys->len; i++)
        read_deform_key(play->reader, timing.keys->pdata[i], display->deform, rows + i * width,
                        width);
    repeat_first_row(&timing, rows, width);
    for (uint32_t i = 0; i < width; i++)
        ldg_db_put(play, &timing,
                   (LdgDbTarget){display->frame, i / 2, i % 2 ? LDG_CHANNEL_Y : LDG_CHANNEL_X},
                   rows + i, width, false);
}

static void add_deform_track(const LdgDbPlay *play, const cJSON *track, uint32_t number)
{
    LdgDbReader *reader = play->reader;
    const LdgDbSlot *slot = ldg_db_slot(play->armature, number);
    const char *skin = ldg_db_text(reader, track, "skin", LDG_DB_DEFAULT_SKIN);
    const char *mesh = ldg_db_text(reader, track, "name", "");
    for (int i = 0; i < (int)slot->displays->len && ldg_db_spend(reader, track, 1); i++)
        if (ldg_db_follows_deform(reader, ldg_db_display(slot, i), skin, mesh))
            add_deform_keys(play, track, ldg_db_display(slot, i));
}

typedef void AddTrack(const LdgDbPlay *play, const cJSON *track, uint32_t found);

/* Each track of the list names its subject with `key`, to be found in `table`. */
static void add_list(const LdgDbPlay *play, const char *list, const char *key, GHashTable *table,
                     AddTrack *add)
{
    LDG_DB_EACH (track, play->reader, play->animation, list) {
        const char *name = ldg_db_text(play->reader, track, key, "");
        uint32_t found = ldg_db_find(table, name);
        if (found != LDG_NO_INDEX)
            add(play, track, found);
        else
            ldg_db_warn(play->reader, track,
                        _("the armature has no \"%s\", so its track is left out"), name);
    }
}

void ldg_db_add_tracks(const LdgDbPlay *play)
{
    const LdgDbArmature *armature = play->armature;
    add_list(play, "bone", "name", armature->bones, add_bone_track);
    add_list(play, "slot", "name", armature->slot_numbers, add_slot_track);
    add_list(play, "ik", "name", armature->limbs, add_limb_track);
    add_list(play, "ffd", "slot", armature->slot_numbers, add_deform_track);
    if (ldg_db_first(play->reader, play->animation, "timeline") ||
        ldg_db_first(play->reader, play->animation, "surface"))
        ldg_db_warn(
            play->reader, play->animation,
            _("the timelines of version 5.6 are not supported, so \"%s\" plays without them"),
            ldg_db_text(play->reader, play->animation, "name", ""));
}

static void add_slot_rest(const LdgDbPlay *play, const LdgDbSlot *slot)
{
    for (LdgChannel channel = LDG_CHANNEL_RED; channel <= LDG_CHANNEL_ORDER; channel++)
        ldg_db_put_rest(play, ldg_db_target(slot->node, channel));
    for (int d = 0; d < (int)slot->displays->len && !play->reader->failed; d++) {
        const LdgDbDisplay *display = ldg_db_display(slot, d);
        if (display->nested)
            ldg_db_put_rest(play, ldg_db_target(display->nested->host, LDG_CHANNEL_ALPHA));
        for (guint i = 0; display->frame != LDG_NO_INDEX && i < count_vertices(play, display);
             i++) {
            ldg_db_put_rest(play, (LdgDbTarget){display->frame, i, LDG_CHANNEL_X});
            ldg_db_put_rest(play, (LdgDbTarget){display->frame, i, LDG_CHANNEL_Y});
        }
    }
}

void ldg_db_add_rest(const LdgDbPlay *play)
{
    const LdgDbArmature *armature = play->armature;
    for (guint i = 0; i < g_hash_table_size(armature->bones); i++)
        for (LdgChannel channel = LDG_CHANNEL_X; channel <= LDG_CHANNEL_SCALE_Y; channel++)
            ldg_db_put_rest(play, ldg_db_target(armature->first_bone + i, channel));
    for (guint i = 0; i < armature->slots->len; i++)
        add_slot_rest(play, ldg_db_slot(armature, i));
    LDG_DB_EACH (json, play->reader, armature->json, "ik") {
        uint32_t handle = ldg_db_find(armature->limbs, ldg_db_text(play->reader, json, "name", ""));
        if (handle != LDG_NO_INDEX) {
            ldg_db_put_rest(play, ldg_db_target(handle, LDG_CHANNEL_WEIGHT));
            ldg_db_put_rest(play, ldg_db_target(handle, LDG_CHANNEL_BEND));
        }
    }
}
