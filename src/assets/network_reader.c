/* Reads a network's JSON. What its names mean is for the baker to say. */
#include "files.h"
#include "json_reader.h"
#include "messages.h"
#include "network.h"

#include <string.h>

#define VERSION 1
#define MOST_BYTES (4 << 20)
#define MOST_PRIORITY 1000
#define MOST_DEPTH 8 /* of groups in groups */

#define SECONDS(ticks) ((double)(ticks) / LDG_TICKS_PER_SECOND)

/* Leaves `copy` alone if the object lacks the key. */
static bool read_text(const LdgJson *json, const cJSON *object, const char *key, char **copy)
{
    const char *text = NULL;
    if (!ldg_json_get_string(json, object, key, &text))
        return false;
    if (text)
        *copy = g_strdup(text);
    return true;
}

/* An object or an array, which may be absent. */
static bool expect_some(const LdgJson *json, const cJSON *value, int type, int most)
{
    return !value || (ldg_json_expect(json, value, type) && ldg_json_check_size(json, value, most));
}

/* ---- Parameters ---- */

static bool read_parameter(const LdgJson *json, const cJSON *value, LdgNetwork *network)
{
    static const char *const types[] = {"switch", "number", "trigger", NULL};
    static const char *const keys[] = {"type", "initial", "note", NULL};
    if (!*value->string || strpbrk(value->string, LDG_NOT_IN_PARAMETER_NAMES))
        return ldg_json_fail(json, value, _("a parameter's name is one word, without < > = or !"));
    bool is_short = cJSON_IsString(value);
    if (!is_short && (!ldg_json_check_keys(json, value, keys) ||
                      !ldg_json_require(json, value, "type", cJSON_String)))
        return false;
    int type = 0;
    if (!ldg_json_read_word(json, is_short ? value : ldg_json_member(value, "type"), types, &type))
        return false;
    LdgNetworkParameter *parameter =
        ldg_network_add_parameter(network, value->string, (LdgParameterType)type);
    if (type == LDG_PARAMETER_NUMBER)
        return ldg_json_get_number(json, value, "initial", -LDG_MAX_PARAMETER_VALUE,
                                   LDG_MAX_PARAMETER_VALUE, &parameter->initial);
    if (type == LDG_PARAMETER_TRIGGER && ldg_json_member(value, "initial"))
        return ldg_json_fail(json, value, _("a trigger has no initial value"));
    bool is_on = false;
    if (!ldg_json_get_bool(json, value, "initial", &is_on))
        return false;
    parameter->initial = is_on;
    return true;
}

/* ---- States ---- */

static bool read_clip(const LdgJson *json, const cJSON *object, LdgNetworkState *state)
{
    const cJSON *clip = ldg_json_member(object, "clip");
    if (!ldg_json_get_bool(json, object, "action", &state->acts))
        return false;
    if (clip && state->acts)
        return ldg_json_fail(json, clip, _("a state that plays the action has no clip of its own"));
    if (!clip && !state->acts)
        state->clip = g_strdup(state->name);
    return cJSON_IsNull(clip) || read_text(json, object, "clip", &state->clip);
}

static const char *const paces[] = {"time", "walk", "run", "climb", "ledge", NULL};

/* A state that is named for a gait has that pace, so that its feet do not slide. */
static LdgPace pace_of_name(const char *name)
{
    for (LdgPace pace = LDG_PACE_WALK; pace <= LDG_PACE_CLIMB; pace++)
        if (strcmp(paces[pace], name) == 0)
            return pace;
    return LDG_PACE_TIME;
}

static bool read_playing(const LdgJson *json, const cJSON *object, LdgNetworkState *state)
{
    const cJSON *stated_pace = ldg_json_member(object, "pace");
    int pace = (int)state->pace;
    bool loops = false;
    if (!read_clip(json, object, state) || !ldg_json_get_bool(json, object, "loops", &loops) ||
        (stated_pace && !ldg_json_read_word(json, stated_pace, paces, &pace)))
        return false;
    state->pace = (LdgPace)pace;
    if (ldg_json_member(object, "loops"))
        state->looping = loops ? LDG_LOOPING_ON : LDG_LOOPING_OFF;
    return ldg_json_get_number(json, object, "rate", 0, (double)LDG_MAX_RATE / LDG_RATE_ONE,
                               &state->rate) &&
           ldg_json_get_number(json, object, "speed", 0, (double)LDG_MAX_CLIP_SPEED / LDG_PIXEL,
                               &state->speed) &&
           ldg_json_get_number(json, object, "phase", 0, 1, &state->phase) &&
           ldg_json_get_bool(json, object, "aims", &state->aims);
}

static bool read_states(const LdgJson *json, const cJSON *owner, const char *group, int depth,
                        LdgNetworkLayer *layer);

static bool read_state(const LdgJson *json, const cJSON *value, const char *group, int depth,
                       LdgNetworkLayer *layer)
{
    static const char *const group_keys[] = {"states", "start", "into", "out", "note", NULL};
    static const char *const keys[] = {"clip",  "action", "into", "out",    "loops", "pace", "rate",
                                       "speed", "phase",  "aims", "states", "note",  NULL};
    if (layer->states->len == LDG_MAX_LAYER_STATES)
        return ldg_json_fail(json, value, _("a layer can have at most %d states and groups"),
                             LDG_MAX_LAYER_STATES);
    LdgNetworkState *state = ldg_network_add_state(layer, value->string);
    state->group = g_strdup(group);
    state->pace = pace_of_name(state->name);
    if (cJSON_IsString(value) || cJSON_IsNull(value)) {
        state->clip = g_strdup(value->valuestring);
        return true;
    }
    const cJSON *misplaced = cJSON_IsObject(value) ? ldg_json_member(value, "transitions") : NULL;
    if (misplaced)
        return ldg_json_fail(
            json, misplaced,
            _("a layer has one list of these, beside its \"states\"; give each a \"from\""));
    state->is_group = cJSON_IsObject(value) && ldg_json_member(value, "states");
    if (!ldg_json_check_keys(json, value, state->is_group ? group_keys : keys) ||
        !read_text(json, value, "into", &state->into) ||
        !read_text(json, value, "out", &state->out))
        return false;
    if (!state->is_group)
        return read_playing(json, value, state);
    if (depth == MOST_DEPTH)
        return ldg_json_fail(json, value, _("groups can be at most %d deep"), MOST_DEPTH);
    return read_text(json, value, "start", &state->start) &&
           read_states(json, value, value->string, depth + 1, layer);
}

static bool read_states(const LdgJson *json, const cJSON *owner, const char *group, int depth,
                        LdgNetworkLayer *layer)
{
    const cJSON *states = ldg_json_require(json, owner, "states", cJSON_Object), *state;
    if (!states)
        return false;
    if (!states->child)
        return ldg_json_fail(json, states, _("there has to be at least one state"));
    cJSON_ArrayForEach (state, states) {
        if (!read_state(json, state, group, depth, layer))
            return false;
    }
    /* An object's keys have no order, so none is the first. */
    return !states->child->next || ldg_json_member(owner, "start") ||
           ldg_json_fail(json, states,
                         _("there are several, so put a \"start\" beside them that names one"));
}

/* ---- Transitions ---- */

static bool read_source(const LdgJson *json, const cJSON *value, LdgNetworkTransition *transition)
{
    if (!ldg_json_expect(json, value, cJSON_String))
        return false;
    g_ptr_array_add(transition->from, g_strdup(value->valuestring));
    return true;
}

static bool read_condition(const LdgJson *json, const cJSON *value,
                           LdgNetworkTransition *transition)
{
    return ldg_json_expect(json, value, cJSON_String) &&
           (ldg_network_add_condition(transition, value->valuestring) ||
            ldg_json_fail(
                json, value,
                _("a condition is like \"moving\", \"not moving\" or \"speed > 120\"; "
                  "list several if all have to hold, and for \"or\" write a transition for each")));
}

/* One value, or a list of at most `most`. */
static bool read_each(const LdgJson *json, const cJSON *value, int most,
                      bool (*read)(const LdgJson *, const cJSON *, LdgNetworkTransition *),
                      LdgNetworkTransition *transition)
{
    if (!cJSON_IsArray(value))
        return !value || read(json, value, transition);
    if (!expect_some(json, value, cJSON_Array, most))
        return false;
    for (const cJSON *each = value->child; each; each = each->next)
        if (!read(json, each, transition))
            return false;
    return true;
}

static bool read_transition(const LdgJson *json, const cJSON *value, LdgNetworkLayer *layer)
{
    static const char *const keys[] = {"from",    "to",    "when", "priority",
                                       "exit",    "after", "fade", "keeps_phase",
                                       "cuts_in", "note",  NULL};
    const cJSON *to = ldg_json_check_keys(json, value, keys)
                          ? ldg_json_require(json, value, "to", cJSON_String)
                          : NULL;
    if (!to)
        return false;
    LdgNetworkTransition *transition = ldg_network_add_transition(layer, to->valuestring);
    const cJSON *from = ldg_json_member(value, "from");
    if (cJSON_IsArray(from) && !from->child)
        return ldg_json_fail(json, from, _("name a state, or leave this out for any state"));
    if (!ldg_json_get_whole(json, value, "priority", -MOST_PRIORITY, MOST_PRIORITY,
                            &transition->priority))
        return false;
    return read_each(json, from, LDG_MAX_LAYER_STATES, read_source, transition) &&
           read_each(json, ldg_json_member(value, "when"), LDG_MAX_CONDITIONS, read_condition,
                     transition) &&
           ldg_json_get_number(json, value, "exit", 0, 1, &transition->exit) &&
           ldg_json_get_number(json, value, "after", 0, SECONDS(LDG_MAX_DELAY),
                               &transition->after) &&
           ldg_json_get_number(json, value, "fade", 0, SECONDS(LDG_MAX_FADE), &transition->fade) &&
           ldg_json_get_bool(json, value, "keeps_phase", &transition->keeps_phase) &&
           ldg_json_get_bool(json, value, "cuts_in", &transition->cuts_in);
}

/* ---- Layers ---- */

/* The keys that a layer shares with a file of one layer. */
static bool read_machine(const LdgJson *json, const cJSON *object, LdgNetworkLayer *layer)
{
    const cJSON *transitions = ldg_json_member(object, "transitions"), *transition;
    if (!read_text(json, object, "start", &layer->start) ||
        !read_states(json, object, NULL, 0, layer) ||
        !expect_some(json, transitions, cJSON_Array, LDG_MAX_LAYER_TRANSITIONS))
        return false;
    cJSON_ArrayForEach (transition, transitions) {
        if (!read_transition(json, transition, layer))
            return false;
    }
    return true;
}

static bool read_layer(const LdgJson *json, const cJSON *value, LdgNetwork *network)
{
    static const char *const keys[] = {"name",         "states", "start",  "transitions",
                                       "mask",         "adds",   "weight", "aim",
                                       "in_step_with", "note",   NULL};
    const cJSON *name = ldg_json_check_keys(json, value, keys)
                            ? ldg_json_require(json, value, "name", cJSON_String)
                            : NULL;
    if (!name)
        return false;
    LdgNetworkLayer *layer = ldg_network_add_layer(network, name->valuestring);
    if (!read_text(json, value, "mask", &layer->mask) ||
        !read_text(json, value, "aim", &layer->aim) ||
        !read_text(json, value, "in_step_with", &layer->leader) ||
        !ldg_json_get_bool(json, value, "adds", &layer->adds) ||
        !(cJSON_IsString(ldg_json_member(value, "weight"))
              ? read_text(json, value, "weight", &layer->weight_parameter)
              : ldg_json_get_number(json, value, "weight", 0, 1, &layer->weight)))
        return false;
    if (layer->aim && !ldg_json_member(value, "states") && !ldg_json_member(value, "transitions") &&
        !ldg_json_member(value, "start"))
        return ldg_network_add_state(layer, layer->aim) != NULL;
    return read_machine(json, value, layer);
}

/* ---- The file ---- */

static bool read_choice(const LdgJson *json, const cJSON *value, LdgNetwork *network)
{
    if (!cJSON_IsNull(value) && !ldg_json_expect(json, value, cJSON_String))
        return false;
    ldg_network_add_choice(network, value->string, cJSON_IsNull(value) ? "" : value->valuestring);
    return true;
}

static bool read_members(const LdgJson *json, const char *key, int type, int most,
                         bool (*read)(const LdgJson *, const cJSON *, LdgNetwork *),
                         LdgNetwork *network)
{
    const cJSON *object = ldg_json_member(ldg_json_root(json), key), *member;
    if (!expect_some(json, object, type, most))
        return false;
    cJSON_ArrayForEach (member, object) {
        if (!read(json, member, network))
            return false;
    }
    return true;
}

static bool read_version(const LdgJson *json, const cJSON *root)
{
    if (!cJSON_IsObject(root) || !ldg_json_member(root, "ledgework_network"))
        return ldg_json_fail_on_line(json, root,
                                     _("this is not a network: it lacks \"ledgework_network\": 1"));
    const cJSON *version = ldg_json_require(json, root, "ledgework_network", cJSON_Number);
    return version && (version->valuedouble == VERSION ||
                       ldg_json_fail(json, version, _("this Ledgework reads version %d"), VERSION));
}

static bool read_root(const LdgJson *json, LdgNetwork *network)
{
    static const char *const keys[] = {
        "ledgework_network", "parameters", "movements", "layers", "states", "start",
        "transitions",       "note",       NULL};
    const cJSON *root = ldg_json_root(json);
    if (!read_version(json, root) || !ldg_json_check_keys(json, root, keys))
        return false;
    if (ldg_json_member(root, "movements"))
        ldg_network_add_choice(network, NULL, NULL);
    bool has_body = ldg_json_member(root, "states") || ldg_json_member(root, "transitions") ||
                    ldg_json_member(root, "start");
    if (has_body && network->choices)
        return ldg_json_fail(
            json, ldg_json_member(root, "movements"),
            _("this makes the lowest layer, so put other states under \"layers\""));
    if (cJSON_IsObject(ldg_json_member(root, "layers")))
        return ldg_json_fail(
            json, ldg_json_member(root, "layers"),
            _("expected a list, from the lowest layer up, in which each has a \"name\""));
    if (!read_members(json, "parameters", cJSON_Object, LDG_MAX_BAKED_PARAMETERS, read_parameter,
                      network) ||
        !read_members(json, "movements", cJSON_Object, LDG_MOVEMENT_CLIP_COUNT, read_choice,
                      network) ||
        (has_body && !read_machine(json, root, ldg_network_add_layer(network, LDG_BODY_LAYER))) ||
        !read_members(json, "layers", cJSON_Array, LDG_MAX_BAKED_LAYERS, read_layer, network))
        return false;
    return network->layers->len > 0 || network->choices ||
           ldg_json_fail_on_line(json, root,
                                 _("a network needs \"states\", \"layers\" or \"movements\""));
}

LdgNetwork *ldg_network_read(GBytes *bytes, const char *name, GError **error)
{
    g_autoptr(LdgJson) json = ldg_json_parse(bytes, name, error);
    g_autoptr(LdgNetwork) network = ldg_network_new();
    return json && read_root(json, network) ? g_steal_pointer(&network) : NULL;
}

LdgNetwork *ldg_network_read_file(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = ldg_read_file(path, MOST_BYTES, error);
    if (!bytes)
        return NULL;
    g_autofree char *name = g_filename_display_name(path);
    return ldg_network_read(bytes, name, error);
}
