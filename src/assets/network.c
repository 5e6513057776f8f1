#include "network.h"

#include <math.h>
#include <string.h>

static GArray *new_array(size_t size, GDestroyNotify clear)
{
    GArray *array = g_array_new(FALSE, TRUE, (guint)size);
    g_array_set_clear_func(array, clear);
    return array;
}

/* Zeroed. */
static void *add(GArray *array)
{
    g_array_set_size(array, array->len + 1);
    return array->data + (size_t)(array->len - 1) * g_array_get_element_size(array);
}

static void clear_parameter(void *data)
{
    g_free(((LdgNetworkParameter *)data)->name);
}

static void clear_condition(void *data)
{
    g_free(((LdgNetworkCondition *)data)->parameter);
}

static void clear_choice(void *data)
{
    LdgClipChoice *choice = data;
    g_free(choice->movement);
    g_free(choice->clip);
}

static void clear_state(void *data)
{
    LdgNetworkState *state = data;
    g_free(state->name);
    g_free(state->group);
    g_free(state->start);
    g_free(state->clip);
    g_free(state->into);
    g_free(state->out);
}

static void clear_transition(void *data)
{
    LdgNetworkTransition *transition = data;
    g_ptr_array_unref(transition->from);
    g_free(transition->to);
    g_array_unref(transition->conditions);
}

static void clear_layer(void *data)
{
    LdgNetworkLayer *layer = data;
    g_free(layer->name);
    g_free(layer->start);
    g_free(layer->mask);
    g_free(layer->aim);
    g_free(layer->leader);
    g_free(layer->weight_parameter);
    g_array_unref(layer->states);
    g_array_unref(layer->transitions);
}

LdgNetwork *ldg_network_new(void)
{
    LdgNetwork *network = g_new0(LdgNetwork, 1);
    network->parameters = new_array(sizeof(LdgNetworkParameter), clear_parameter);
    network->layers = new_array(sizeof(LdgNetworkLayer), clear_layer);
    return network;
}

void ldg_network_free(LdgNetwork *network)
{
    if (!network)
        return;
    g_array_unref(network->parameters);
    g_array_unref(network->layers);
    g_clear_pointer(&network->choices, g_array_unref);
    g_free(network);
}

LdgNetworkParameter *ldg_network_add_parameter(LdgNetwork *network, const char *name,
                                               LdgParameterType type)
{
    LdgNetworkParameter *parameter = add(network->parameters);
    *parameter = (LdgNetworkParameter){.name = g_strdup(name), .type = type};
    return parameter;
}

LdgNetworkLayer *ldg_network_add_layer(LdgNetwork *network, const char *name)
{
    LdgNetworkLayer *layer = add(network->layers);
    *layer = (LdgNetworkLayer){
        .name = g_strdup(name),
        .weight = 1,
        .states = new_array(sizeof(LdgNetworkState), clear_state),
        .transitions = new_array(sizeof(LdgNetworkTransition), clear_transition),
    };
    return layer;
}

LdgNetworkState *ldg_network_add_state(LdgNetworkLayer *layer, const char *name)
{
    LdgNetworkState *state = add(layer->states);
    *state = (LdgNetworkState){.name = g_strdup(name), .rate = 1, .aims = true};
    return state;
}

LdgNetworkTransition *ldg_network_add_transition(LdgNetworkLayer *layer, const char *to)
{
    LdgNetworkTransition *transition = add(layer->transitions);
    *transition = (LdgNetworkTransition){
        .from = g_ptr_array_new_with_free_func(g_free),
        .to = g_strdup(to),
        .conditions = new_array(sizeof(LdgNetworkCondition), clear_condition),
        .exit = -1,
        .fade = -1,
    };
    return transition;
}

void ldg_network_add_choice(LdgNetwork *network, const char *movement, const char *clip)
{
    if (!network->choices)
        network->choices = new_array(sizeof(LdgClipChoice), clear_choice);
    if (movement)
        *(LdgClipChoice *)add(network->choices) =
            (LdgClipChoice){g_strdup(movement), g_strdup(clip)};
}

/* `text` is such as ">= 120". */
static bool parse_comparison(const char *text, LdgNetworkCondition *condition)
{
    static const struct {
        const char *sign;
        LdgTest test;
    } signs[] = {{"<=", LDG_TEST_AT_MOST}, {">=", LDG_TEST_AT_LEAST}, {"==", LDG_TEST_EQUAL},
                 {"<", LDG_TEST_LESS},     {">", LDG_TEST_MORE},      {"=", LDG_TEST_EQUAL}};
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
        if (!g_str_has_prefix(text, signs[i].sign))
            continue;
        const char *number = text + strlen(signs[i].sign);
        char *end;
        condition->test = signs[i].test;
        condition->value = g_ascii_strtod(number, &end);
        return end != number && *end == '\0' && isfinite(condition->value);
    }
    return false;
}

bool ldg_network_add_condition(LdgNetworkTransition *transition, const char *text)
{
    g_autofree char *copy = g_strstrip(g_strdup(text));
    bool is_denied = g_str_has_prefix(copy, "not ");
    char *name = is_denied ? g_strchug(copy + strlen("not ")) : copy;
    size_t length = strcspn(name, LDG_NOT_IN_PARAMETER_NAMES);
    g_autofree char *rest = g_strchug(g_strdup(name + length));
    LdgNetworkCondition condition = {.test = is_denied ? LDG_TEST_OFF : LDG_TEST_ON};
    bool is_sound = length > 0 && (!*rest || (!is_denied && parse_comparison(rest, &condition)));
    if (is_sound) {
        condition.parameter = g_strndup(name, length);
        g_array_append_val(transition->conditions, condition);
    }
    return is_sound;
}
