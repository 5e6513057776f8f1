/* Reads a clip of our text form: its curves, what they copy, and its events. */
#include "flipbook.h"
#include "messages.h"
#include "rig_curve.h"
#include "rig_reader.h"

#include <math.h>

/* Handles point away from their key, so these times stand for ones that were left out. */
#define SMOOTH_IN 1
#define SMOOTH_OUT (-1)

#define MOST_LIKES 256 /* in a chain */

/* The curves that the file gives for one clip. */
typedef struct {
    LdgRigReader *reader;
    LdgRigClip *clip;
    GHashTable *places; /* from a node's channel to 1 + its curve's index in the clip */
    GHashTable *likes;  /* from a node's index to its object of attributes, if that copies */
    double end;         /* of the last key or event */
    const cJSON *last;  /* which that is */
} ClipReader;

static void *slot_of(uint32_t node, int channel)
{
    return GUINT_TO_POINTER(node * LDG_CHANNEL_COUNT + (guint)channel);
}

static LdgRigCurve *find_curve(const ClipReader *clip, uint32_t node, int channel)
{
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(clip->places, slot_of(node, channel)));
    return place ? &g_array_index(clip->clip->curves, LdgRigCurve, place - 1) : NULL;
}

/* It replaces the one that a sheet gave. */
static GArray *start_curve(ClipReader *clip, uint32_t node, int channel)
{
    LdgRigCurve *curve = find_curve(clip, node, channel);
    if (curve)
        return g_array_set_size(curve->keys, 0);
    curve = ldg_rig_clip_add_curve(clip->clip, node, (LdgChannel)channel);
    g_hash_table_insert(clip->places, slot_of(node, channel),
                        GUINT_TO_POINTER(clip->clip->curves->len));
    return curve->keys;
}

static bool spend_keys(const ClipReader *clip, const cJSON *at, size_t count)
{
    clip->reader->key_count += count;
    return clip->reader->key_count <= LDG_MAX_RIG_KEYS ||
           ldg_json_fail(clip->reader->json, at, _("the clips have more than %d keys in all"),
                         LDG_MAX_RIG_KEYS);
}

static bool read_time(ClipReader *clip, const cJSON *value, double *time)
{
    if (!ldg_json_read_number(clip->reader->json, value, 0, LDG_MAX_RIG_SECONDS, time))
        return false;
    if (*time > clip->end) {
        clip->end = *time;
        clip->last = value;
    }
    return true;
}

/* ---- Keys ---- */

/* `keys` has one for each of `count` channels. */
static bool read_handle(const LdgJson *json, const cJSON *handle, int count, LdgKey *keys)
{
    bool is_in = g_str_equal(handle->string, "in");
    double time = 0, values[LDG_MAX_ATTRIBUTE_CHANNELS] = {0};
    if (!cJSON_IsArray(handle) || cJSON_GetArraySize(handle) != 2)
        return ldg_json_fail(json, handle, _("expected a handle, as [time, value]"));
    const cJSON *value = handle->child->next;
    bool is_list = count > 1 && cJSON_IsArray(value);
    if (!ldg_json_read_number(json, handle->child, is_in ? -LDG_MAX_RIG_SECONDS : 0,
                              is_in ? 0 : LDG_MAX_RIG_SECONDS, &time) ||
        !(is_list
              ? ldg_json_read_numbers(json, value, count, LDG_MAX_RIG_LENGTH, values)
              : ldg_json_read_number(json, value, -LDG_MAX_RIG_LENGTH, LDG_MAX_RIG_LENGTH, values)))
        return false;
    for (int i = 0; i < count; i++) {
        *(is_in ? &keys[i].in_time : &keys[i].out_time) = time;
        *(is_in ? &keys[i].in_value : &keys[i].out_value) = values[is_list ? i : 0];
    }
    return true;
}

static bool read_ease(const LdgJson *json, const cJSON *value, int count, LdgKey *keys)
{
    static const char *const words[] = {"hold", "linear", "smooth", NULL};
    static const char *const sides[] = {"in", "out", "note", NULL};
    static const LdgEase eases[] = {LDG_EASE_HOLD, LDG_EASE_LINEAR, LDG_EASE_SMOOTH};
    int word = 2;
    if (!(cJSON_IsObject(value) ? ldg_json_check_keys(json, value, sides)
                                : ldg_json_read_word(json, value, words, &word)))
        return false;
    for (int i = 0; i < count; i++)
        keys[i].ease = eases[word];
    const cJSON *in = ldg_json_member(value, "in"), *out = ldg_json_member(value, "out");
    return (!in || read_handle(json, in, count, keys)) &&
           (!out || read_handle(json, out, count, keys));
}

/* Appends a key to each of the attribute's curves. `ease` may be NULL. */
static bool add_key(ClipReader *clip, LdgRigAttribute attribute, GArray **curves, double time,
                    const cJSON *value, const cJSON *ease)
{
    double values[LDG_MAX_ATTRIBUTE_CHANNELS] = {0};
    LdgKey keys[LDG_MAX_ATTRIBUTE_CHANNELS];
    if (!spend_keys(clip, value, (size_t)attribute.count) ||
        !ldg_rig_reader_read_value(clip->reader, attribute, value, values))
        return false;
    for (int i = 0; i < LDG_MAX_ATTRIBUTE_CHANNELS; i++)
        keys[i] = (LdgKey){.time = time,
                           .value = values[i],
                           .ease = ldg_channel_is_stepped(attribute.channel) ? LDG_EASE_HOLD
                                                                             : LDG_EASE_SMOOTH,
                           .in_time = SMOOTH_IN,
                           .out_time = SMOOTH_OUT};
    if (ease && !read_ease(clip->reader->json, ease, attribute.count, keys))
        return false;
    for (int i = 0; i < attribute.count; i++)
        g_array_append_val(curves[i], keys[i]);
    return true;
}

static bool read_curve(ClipReader *clip, uint32_t node, LdgRigAttribute attribute,
                       const cJSON *list)
{
    const LdgJson *json = clip->reader->json;
    GArray *curves[LDG_MAX_ATTRIBUTE_CHANNELS] = {0};
    for (int i = 0; i < attribute.count; i++)
        curves[i] = start_curve(clip, node, (int)attribute.channel + i);
    if (!cJSON_IsArray(list) || (attribute.count == 2 && cJSON_IsNumber(list->child)))
        return add_key(clip, attribute, curves, 0, list, NULL);
    if (!list->child)
        return ldg_json_fail(json, list, _("expected at least one key"));
    double before = 0, time = 0;
    for (const cJSON *key = list->child; key; key = key->next, before = time) {
        int size = cJSON_IsArray(key) ? cJSON_GetArraySize(key) : 0;
        if (size != 2 && size != 3)
            return ldg_json_fail(json, key,
                                 _("expected a key, as [time, value] or [time, value, easing]"));
        const cJSON *value = key->child->next;
        if (!read_time(clip, key->child, &time) ||
            !add_key(clip, attribute, curves, time, value, value->next))
            return false;
        if (time < before)
            return ldg_json_fail(json, key, _("it is earlier than the key before it"));
    }
    return true;
}

/* A stretch with a handle at either end is a Bezier, and is smooth at an end that has none. */
static void finish_handles(const LdgRigClip *clip, LdgRigCurve *curve)
{
    guint count = curve->keys->len;
    LdgKey *keys = &g_array_index(curve->keys, LdgKey, 0);
    for (guint i = 0; i < count; i++)
        if (keys[i].ease == LDG_EASE_SMOOTH &&
            (keys[i].out_time != SMOOTH_OUT || keys[(i + 1) % count].in_time != SMOOTH_IN))
            keys[i].ease = LDG_EASE_BEZIER;
    for (guint i = 0; i < count; i++) {
        LdgKey smooth = ldg_rig_curve_smooth_key(clip, curve, i);
        if (keys[i].in_time == SMOOTH_IN) {
            keys[i].in_time = smooth.in_time;
            keys[i].in_value = smooth.in_value;
        }
        if (keys[i].out_time == SMOOTH_OUT) {
            keys[i].out_time = smooth.out_time;
            keys[i].out_value = smooth.out_value;
        }
    }
}

/* ---- Curves that are like another node's ---- */

/* In a loop, the keys that pass its end come round to the front. */
static void copy_delayed(const LdgRigClip *clip, const GArray *from, double delay, GArray *to)
{
    double period = clip->loops ? clip->duration : 0;
    double shift = period > 0 ? delay - period * floor(delay / period) : delay;
    guint stay = 0;
    while (stay < from->len &&
           (period == 0 || shift == 0 ||
            g_array_index(from, LdgKey, stay).time + shift < period - LDG_RIG_INSTANT))
        stay++;
    for (guint i = 0; i < from->len; i++) {
        guint index = (stay + i) % from->len;
        LdgKey key = g_array_index(from, LdgKey, index);
        key.time = index < stay ? key.time + shift : fmax(key.time + shift - period, 0);
        g_array_append_val(to, key);
    }
}

static bool copy_missing(ClipReader *clip, const cJSON *at, uint32_t node, uint32_t source,
                         double delay)
{
    LdgNodeType type = ldg_rig_node(clip->reader->rig, node)->type;
    for (int channel = 0; channel < LDG_CHANNEL_COUNT; channel++) {
        const LdgRigCurve *curve = find_curve(clip, source, channel);
        if (!curve || find_curve(clip, node, channel) ||
            !ldg_node_type_has_channel(type, (LdgChannel)channel))
            continue;
        const GArray *keys = curve->keys;
        if (!spend_keys(clip, at, keys->len))
            return false;
        copy_delayed(clip->clip, keys, delay, start_curve(clip, node, channel));
    }
    return true;
}

static bool has_curves(const ClipReader *clip, uint32_t node)
{
    for (int channel = 0; channel < LDG_CHANNEL_COUNT; channel++)
        if (find_curve(clip, node, channel))
            return true;
    return false;
}

/* The node that it is like may be like another in turn, and that is done first. */
static bool follow_like(ClipReader *clip, uint32_t node, int depth)
{
    const LdgJson *json = clip->reader->json;
    const cJSON *object = g_hash_table_lookup(clip->likes, GUINT_TO_POINTER(node));
    uint32_t source = 0;
    double delay = 0;
    if (!object)
        return true;
    const cJSON *like = ldg_json_member(object, "like");
    if (depth == MOST_LIKES)
        return ldg_json_fail(
            json, like, _("it leads round in a circle, or through more than %d nodes"), MOST_LIKES);
    if (!ldg_rig_reader_get_node(clip->reader, object, "like", &source) ||
        !ldg_json_get_number(json, object, "delay", -LDG_MAX_RIG_SECONDS, LDG_MAX_RIG_SECONDS,
                             &delay) ||
        !follow_like(clip, source, depth + 1))
        return false;
    if (!has_curves(clip, source))
        return ldg_json_fail(json, like, _("that node has no curves in this clip"));
    g_hash_table_remove(clip->likes, GUINT_TO_POINTER(node));
    return copy_missing(clip, like, node, source, delay);
}

static bool follow_likes(ClipReader *clip, const cJSON *curves)
{
    for (const cJSON *object = curves ? curves->child : NULL; object; object = object->next) {
        void *node = g_hash_table_lookup(clip->reader->nodes, object->string);
        if (!follow_like(clip, GPOINTER_TO_UINT(node), 0))
            return false;
    }
    return true;
}

/* ---- The clip ---- */

static bool read_node_curves(ClipReader *clip, const cJSON *object)
{
    static const char *const others[] = {"like", "delay", "note", NULL};
    LdgRigReader *reader = clip->reader;
    uint32_t node = 0;
    if (!ldg_json_find_name(reader->json, reader->nodes, object, object->string, _("unknown node"),
                            &node) ||
        !ldg_rig_reader_check_attributes(reader, object, ldg_rig_node(reader->rig, node)->type,
                                         others))
        return false;
    if (ldg_json_member(object, "like"))
        g_hash_table_insert(clip->likes, GUINT_TO_POINTER(node), (void *)object);
    else if (ldg_json_member(object, "delay"))
        return ldg_json_fail(reader->json, object, _("\"%s\" is missing"), "like");
    for (const cJSON *member = object->child; member; member = member->next) {
        LdgRigAttribute attribute = ldg_rig_find_attribute(object, member);
        if (attribute.count > 0 && !read_curve(clip, node, attribute, member))
            return false;
    }
    return true;
}

static bool read_event(ClipReader *clip, const cJSON *object)
{
    static const char *const keys[] = {"time", "name", "payload", "node", "note", NULL};
    const LdgJson *json = clip->reader->json;
    const char *name = NULL, *payload = NULL;
    double time = 0;
    uint32_t node = LDG_NO_INDEX;
    if (!ldg_json_check_keys(json, object, keys) ||
        !ldg_json_require(json, object, "time", cJSON_Number) ||
        !ldg_json_require(json, object, "name", cJSON_String) ||
        !read_time(clip, ldg_json_member(object, "time"), &time) ||
        !ldg_json_get_string(json, object, "name", &name) ||
        !ldg_json_get_string(json, object, "payload", &payload) ||
        !ldg_rig_reader_get_node(clip->reader, object, "node", &node))
        return false;
    ldg_rig_clip_add_event(clip->clip, time, name, payload, node);
    return true;
}

static bool read_each(ClipReader *clip, const cJSON *list, int type,
                      bool (*read)(ClipReader *, const cJSON *))
{
    if (list && !ldg_json_expect(clip->reader->json, list, type))
        return false;
    for (const cJSON *item = list ? list->child : NULL; item; item = item->next)
        if (!read(clip, item))
            return false;
    return true;
}

/* Events of the file replace those of the same name that a sheet gave. */
static bool read_events(ClipReader *clip, const cJSON *list)
{
    GArray *events = clip->clip->events;
    guint given = events->len;
    if (!read_each(clip, list, cJSON_Array, read_event))
        return false;
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = given; i < events->len; i++)
        g_hash_table_add(names, g_array_index(events, LdgRigEvent, i).name);
    while (given-- > 0)
        if (g_hash_table_contains(names, g_array_index(events, LdgRigEvent, given).name))
            g_array_remove_index(events, given);
    return true;
}

/* A list of frames for the sheet's quad, each shown for one frame of the clip's rate. */
static bool read_flipbook(ClipReader *clip, const cJSON *list)
{
    LdgRigReader *reader = clip->reader;
    LdgRigAttribute attribute = {.channel = LDG_CHANNEL_FRAME, .count = 1};
    if (!list)
        return true;
    if (reader->sheet_frame_count == 0)
        return ldg_json_fail(reader->json, list, _("only a rig with a \"sheet\" has this"));
    if (!cJSON_IsArray(list) || !list->child)
        return ldg_json_fail(reader->json, list, _("expected a list of frames"));
    GArray *keys = start_curve(clip, LDG_FLIPBOOK_QUAD, LDG_CHANNEL_FRAME);
    for (const cJSON *frame = list->child; frame; frame = frame->next)
        if (!add_key(clip, attribute, &keys, keys->len / clip->clip->rate, frame, NULL))
            return false;
    clip->clip->duration = keys->len / clip->clip->rate;
    return true;
}

/* What a sheet gave is played faster or slower, to last as long as the file says. */
static void stretch(LdgRigClip *clip, double duration)
{
    double factor = clip->duration > 0 ? duration / clip->duration : 1;
    for (guint i = 0; i < clip->curves->len; i++) {
        GArray *keys = g_array_index(clip->curves, LdgRigCurve, i).keys;
        for (guint k = 0; k < keys->len; k++)
            g_array_index(keys, LdgKey, k).time *= factor;
    }
    for (guint i = 0; i < clip->events->len; i++)
        g_array_index(clip->events, LdgRigEvent, i).time *= factor;
    clip->duration = duration;
}

static bool read_settings(ClipReader *reader, const cJSON *object)
{
    const LdgJson *json = reader->reader->json;
    LdgRigClip *clip = reader->clip;
    const cJSON *frames = ldg_json_member(object, "frames");
    if (frames) {
        clip->rate = LDG_FLIPBOOK_RATE;
        g_array_set_size(clip->curves, 0);
        g_array_set_size(clip->events, 0);
    }
    for (guint i = 0; i < clip->curves->len; i++) {
        const LdgRigCurve *curve = &g_array_index(clip->curves, LdgRigCurve, i);
        g_hash_table_insert(reader->places, slot_of(curve->node, (int)curve->channel),
                            GUINT_TO_POINTER(i + 1));
    }
    double rate = clip->rate;
    if (!ldg_json_get_number(json, object, "rate", 0.001, LDG_MAX_RIG_RATE, &clip->rate) ||
        !read_flipbook(reader, frames))
        return false;
    double duration = frames ? clip->duration : clip->duration * rate / clip->rate;
    if (!ldg_json_get_number(json, object, "duration", 0, LDG_MAX_RIG_SECONDS, &duration))
        return false;
    stretch(clip, duration);
    return ldg_json_get_bool(json, object, "loops", &clip->loops) &&
           ldg_json_get_bool(json, object, "ambient", &clip->ambient) &&
           ldg_json_get_number(json, object, "stride", 0, LDG_MAX_RIG_LENGTH, &clip->stride);
}

static bool read_clip(ClipReader *reader, const cJSON *object)
{
    static const char *const keys[] = {"duration", "loops",  "rate",   "stride", "ambient",
                                       "frames",   "curves", "events", "note",   NULL};
    const LdgJson *json = reader->reader->json;
    const cJSON *curves = ldg_json_member(object, "curves");
    LdgRigClip *clip = reader->clip;
    if (!ldg_json_check_keys(json, object, keys) || !read_settings(reader, object) ||
        !read_each(reader, curves, cJSON_Object, read_node_curves) ||
        !read_events(reader, ldg_json_member(object, "events")))
        return false;
    if (clip->duration == 0 && !ldg_json_member(object, "duration"))
        clip->duration = reader->end;
    if (reader->end > clip->duration + LDG_RIG_INSTANT)
        return ldg_json_fail(json, reader->last, _("it is after the clip's end, at %g seconds"),
                             clip->duration);
    for (guint i = 0; i < clip->curves->len; i++)
        finish_handles(clip, &g_array_index(clip->curves, LdgRigCurve, i));
    return follow_likes(reader, curves);
}

bool ldg_rig_reader_read_clip(LdgRigReader *reader, const cJSON *object, LdgRigClip *clip)
{
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) likes = g_hash_table_new(NULL, NULL);
    ClipReader state = {.reader = reader, .clip = clip, .places = places, .likes = likes};
    return read_clip(&state, object);
}
