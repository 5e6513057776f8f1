#include "rig_reader.h"

#include "messages.h"
#include "paths.h"

#define FAR LDG_MAX_RIG_LENGTH
#define LARGE 1000

static const LdgRigAttribute attributes[] = {
    {"position", LDG_CHANNEL_X, 2, LDG_NODE_JOINT, -FAR, FAR},
    {"x", LDG_CHANNEL_X, 1, LDG_NODE_JOINT, -FAR, FAR},
    {"y", LDG_CHANNEL_Y, 1, LDG_NODE_JOINT, -FAR, FAR},
    {"rotation", LDG_CHANNEL_ROTATION, 1, LDG_NODE_JOINT, -FAR, FAR},
    {"skew", LDG_CHANNEL_SKEW, 1, LDG_NODE_JOINT, -FAR, FAR},
    {"scale", LDG_CHANNEL_SCALE_X, 2, LDG_NODE_JOINT, -LARGE, LARGE},
    {"scale_x", LDG_CHANNEL_SCALE_X, 1, LDG_NODE_JOINT, -LARGE, LARGE},
    {"scale_y", LDG_CHANNEL_SCALE_Y, 1, LDG_NODE_JOINT, -LARGE, LARGE},
    {"tint", LDG_CHANNEL_RED, 4, LDG_NODE_JOINT, 0, 1},
    {"alpha", LDG_CHANNEL_ALPHA, 1, LDG_NODE_JOINT, 0, 1},
    {"frame", LDG_CHANNEL_FRAME, 1, LDG_NODE_QUAD, 0, 0},
    {"size", LDG_CHANNEL_WIDTH, 2, LDG_NODE_QUAD, 0, FAR},
    {"width", LDG_CHANNEL_WIDTH, 1, LDG_NODE_QUAD, 0, FAR},
    {"height", LDG_CHANNEL_HEIGHT, 1, LDG_NODE_QUAD, 0, FAR},
    {"order", LDG_CHANNEL_ORDER, 1, LDG_NODE_QUAD, -FAR, FAR},
    {"weight", LDG_CHANNEL_WEIGHT, 1, LDG_NODE_HANDLE, 0, 1},
    {"bend", LDG_CHANNEL_BEND, 1, LDG_NODE_HANDLE, -1, 1},
};

bool ldg_rig_reader_get_node(const LdgRigReader *reader, const cJSON *object, const char *key,
                             uint32_t *index)
{
    const cJSON *name = ldg_json_member(object, key);
    return !name || (ldg_json_expect(reader->json, name, cJSON_String) &&
                     ldg_json_find_name(reader->json, reader->nodes, name, name->valuestring,
                                        _("unknown node"), index));
}

LdgRigAttribute ldg_rig_find_attribute(const cJSON *object, const cJSON *member)
{
    for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++) {
        LdgRigAttribute attribute = attributes[i];
        if (!g_str_equal(attribute.name, member->string))
            continue;
        if (attribute.channel == LDG_CHANNEL_RED && ldg_json_member(object, "alpha"))
            attribute.count--;
        return attribute;
    }
    return (LdgRigAttribute){.count = 0};
}

bool ldg_node_type_has_channel(LdgNodeType type, LdgChannel channel)
{
    for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++)
        if (attributes[i].channel == channel && attributes[i].owner != LDG_NODE_JOINT)
            return attributes[i].owner == type;
    return true;
}

static bool refuse_key(const LdgRigReader *reader, const cJSON *member, const char *const *others)
{
    LdgGuess guess = {.word = member->string};
    for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++)
        ldg_guess_offer(&guess, attributes[i].name);
    for (; *others; others++)
        ldg_guess_offer(&guess, *others);
    return ldg_json_fail_for_unknown(reader->json, member, _("unknown key"), &guess);
}

bool ldg_rig_reader_check_attributes(const LdgRigReader *reader, const cJSON *object,
                                     LdgNodeType type, const char *const *others)
{
    if (!ldg_json_expect(reader->json, object, cJSON_Object))
        return false;
    uint32_t given = 0;
    for (const cJSON *member = object->child; member; member = member->next) {
        LdgRigAttribute attribute = ldg_rig_find_attribute(object, member);
        uint32_t channels = ((1U << attribute.count) - 1) << attribute.channel;
        if (!channels && !g_strv_contains(others, member->string))
            return refuse_key(reader, member, others);
        if (!ldg_node_type_has_channel(type, attribute.channel))
            return ldg_json_fail(reader->json, member, "%s",
                                 attribute.owner == LDG_NODE_QUAD
                                     ? _("only a quad has this: a node with a \"frame\"")
                                     : _("only a handle has this: a node with a \"limb\""));
        if (given & channels)
            return ldg_json_fail(reader->json, member, _("an earlier key sets this already"));
        given |= channels;
    }
    return true;
}

static bool read_tint(const LdgJson *json, const cJSON *value, double *values)
{
    LdgColor color = 0;
    if (!ldg_json_read_color(json, value, &color))
        return false;
    for (int i = 0; i < LDG_MAX_ATTRIBUTE_CHANNELS; i++)
        values[i] = (color >> (24 - 8 * i) & 0xff) / 255.0;
    return true;
}

static bool read_frame_name(const LdgRigReader *reader, const cJSON *value, double *frame)
{
    int number = -1;
    uint32_t index = 0;
    if (cJSON_IsNull(value) || (cJSON_IsNumber(value) && reader->sheet_frame_count > 0)) {
        bool is_sound =
            cJSON_IsNull(value) || ldg_json_read_whole(reader->json, value, 0,
                                                       (int)reader->sheet_frame_count - 1, &number);
        *frame = number;
        return is_sound;
    }
    if (!ldg_json_expect(reader->json, value, cJSON_String) ||
        !ldg_json_find_name(reader->json, reader->frames, value, value->valuestring,
                            _("unknown frame"), &index))
        return false;
    *frame = index;
    return true;
}

static bool read_step(const LdgJson *json, LdgRigAttribute attribute, const cJSON *value,
                      double *step)
{
    int whole = 0;
    if (!ldg_json_read_whole(json, value, (int)attribute.least, (int)attribute.most, &whole))
        return false;
    *step = whole;
    return whole != 0 || attribute.channel != LDG_CHANNEL_BEND ||
           ldg_json_fail(json, value, _("expected 1 or -1"));
}

bool ldg_rig_reader_read_value(const LdgRigReader *reader, LdgRigAttribute attribute,
                               const cJSON *value, double *values)
{
    const LdgJson *json = reader->json;
    if (attribute.channel == LDG_CHANNEL_RED)
        return read_tint(json, value, values);
    if (attribute.channel == LDG_CHANNEL_FRAME)
        return read_frame_name(reader, value, values);
    if (ldg_channel_is_stepped(attribute.channel))
        return read_step(json, attribute, value, values);
    bool is_even = attribute.channel == LDG_CHANNEL_SCALE_X && cJSON_IsNumber(value);
    bool is_single = attribute.count == 1 || is_even;
    if (!is_single && (!cJSON_IsArray(value) || cJSON_GetArraySize(value) != 2))
        return ldg_json_fail(json, value, _("expected a list of %d numbers"), 2);
    const cJSON *x = is_single ? value : value->child, *y = is_single ? value : x->next;
    return ldg_json_read_number(json, x, attribute.least, attribute.most, &values[0]) &&
           ldg_json_read_number(json, y, attribute.least, attribute.most, &values[1]);
}

char *ldg_rig_reader_dup_path(const LdgRigReader *reader, const cJSON *value)
{
    if (!ldg_json_expect(reader->json, value, cJSON_String))
        return NULL;
    g_autofree char *folder = ldg_path_dup_folder(reader->path);
    return g_canonicalize_filename(value->valuestring, folder);
}
