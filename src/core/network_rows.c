#include "network_rows.h"

#include "failure.h"

#include <stdio.h>

size_t ldg_network_row_size(LdgNetworkTable table)
{
    static const size_t sizes[LDG_NETWORK_TABLE_COUNT] = {
        [LDG_NETWORK_TEXT] = 1,
        [LDG_NETWORK_PARAMETERS] = sizeof(LdgParameterRow),
        [LDG_NETWORK_LAYERS] = sizeof(LdgNetworkLayerRow),
        [LDG_NETWORK_STATES] = sizeof(LdgStateRow),
        [LDG_NETWORK_TRANSITIONS] = sizeof(LdgTransitionRow),
        [LDG_NETWORK_CONDITIONS] = sizeof(LdgConditionRow),
    };
    return sizes[table];
}

const void *ldg_network_table(const LdgNetworkRows *network, LdgNetworkTable table)
{
    const void *tables[LDG_NETWORK_TABLE_COUNT] = {
        [LDG_NETWORK_TEXT] = network->text,
        [LDG_NETWORK_PARAMETERS] = network->parameters,
        [LDG_NETWORK_LAYERS] = network->layers,
        [LDG_NETWORK_STATES] = network->states,
        [LDG_NETWORK_TRANSITIONS] = network->transitions,
        [LDG_NETWORK_CONDITIONS] = network->conditions,
    };
    return tables[table];
}

void ldg_network_set_table(LdgNetworkRows *network, LdgNetworkTable table, const void *rows,
                           uint32_t count)
{
    network->counts[table] = count;
    switch (table) {
    case LDG_NETWORK_TEXT:
        network->text = rows;
        break;
    case LDG_NETWORK_PARAMETERS:
        network->parameters = rows;
        break;
    case LDG_NETWORK_LAYERS:
        network->layers = rows;
        break;
    case LDG_NETWORK_STATES:
        network->states = rows;
        break;
    case LDG_NETWORK_TRANSITIONS:
        network->transitions = rows;
        break;
    default:
        network->conditions = rows;
    }
}

/* ---- Verifying ---- */

static const struct {
    const char *name;
    uint32_t limit;
} tables[LDG_NETWORK_TABLE_COUNT] = {
    [LDG_NETWORK_TEXT] = {"text", LDG_MAX_NETWORK_ROWS},
    [LDG_NETWORK_PARAMETERS] = {"parameters", LDG_MAX_BAKED_PARAMETERS},
    [LDG_NETWORK_LAYERS] = {"layers", LDG_MAX_BAKED_LAYERS},
    [LDG_NETWORK_STATES] = {"states", LDG_MAX_BAKED_STATES},
    [LDG_NETWORK_TRANSITIONS] = {"transitions", LDG_MAX_NETWORK_ROWS},
    [LDG_NETWORK_CONDITIONS] = {"conditions", LDG_MAX_NETWORK_ROWS},
};

typedef struct {
    const LdgNetworkRows *network;
    const LdgRigRows *rig;
    LdgError *error;
    uint32_t owned[LDG_NETWORK_TABLE_COUNT]; /* rows that have been given an owner so far */
} Verifier;

static bool fail(const Verifier *verifier, LdgErrorKind kind, LdgNetworkTable table, uint32_t row)
{
    char place[48];
    snprintf(place, sizeof place, "network.%s[%lu]", tables[table].name, (unsigned long)row);
    return ldg_fail(verifier->error, kind, place,
                    kind == LDG_ERROR_LIMIT ? LDG_TEXT("the network is too large")
                                            : LDG_TEXT("the network is at odds with itself"));
}

static bool damaged(const Verifier *verifier, LdgNetworkTable table, uint32_t row)
{
    return fail(verifier, LDG_ERROR_DAMAGED, table, row);
}

static bool within(int64_t value, int64_t least, int64_t most)
{
    return value >= least && value <= most;
}

static bool is_index_or_none(int32_t index, uint32_t count)
{
    return within(index, -1, (int64_t)count - 1);
}

static bool is_name(const Verifier *verifier, uint32_t name)
{
    return name < verifier->network->counts[LDG_NETWORK_TEXT];
}

/* Whether these are the next rows of a table, which then have an owner. */
static bool take(Verifier *verifier, LdgNetworkTable table, uint32_t first, uint32_t count)
{
    uint32_t *owned = &verifier->owned[table];
    if (first != *owned || count > verifier->network->counts[table] - first)
        return false;
    *owned += count;
    return true;
}

static bool verify_transition(Verifier *verifier, const LdgNetworkLayerRow *layer, uint32_t index)
{
    const LdgNetworkRows *network = verifier->network;
    const LdgTransitionRow *row = &network->transitions[index];
    if (!(row->to == -1 ||
          within(row->to, layer->first_state, layer->first_state + layer->state_count - 1)) ||
        !within(row->exit, -1, LDG_SCALE_ONE) || !within(row->after, 0, LDG_MAX_DELAY) ||
        !within(row->fade, 0, LDG_MAX_FADE) || !within(row->keeps_phase, 0, 1) ||
        row->condition_count > LDG_MAX_CONDITIONS ||
        !take(verifier, LDG_NETWORK_CONDITIONS, row->first_condition, row->condition_count))
        return damaged(verifier, LDG_NETWORK_TRANSITIONS, index);
    for (uint32_t i = row->first_condition; i < row->first_condition + row->condition_count; i++)
        if (network->conditions[i].parameter >= network->counts[LDG_NETWORK_PARAMETERS])
            return damaged(verifier, LDG_NETWORK_CONDITIONS, i);
    return true;
}

static bool verify_state(Verifier *verifier, const LdgNetworkLayerRow *layer, uint32_t index)
{
    const LdgStateRow *row = &verifier->network->states[index];
    if (!is_name(verifier, row->name) ||
        !(row->clip == LDG_ROW_ACTION ||
          is_index_or_none(row->clip, verifier->rig->counts[LDG_RIG_CLIPS])) ||
        !within(row->loops, -1, 1) || !within(row->pace, 0, LDG_PACE_COUNT - 1) ||
        !within(row->rate, 0, LDG_MAX_RATE) || !within(row->speed, 0, LDG_MAX_CLIP_SPEED) ||
        !within(row->phase, 0, LDG_SCALE_ONE - 1) || !within(row->aims, 0, 1) ||
        row->transition_count > LDG_MAX_STATE_TRANSITIONS ||
        !take(verifier, LDG_NETWORK_TRANSITIONS, row->first_transition, row->transition_count))
        return damaged(verifier, LDG_NETWORK_STATES, index);
    for (uint32_t i = 0; i < row->transition_count; i++)
        if (!verify_transition(verifier, layer, row->first_transition + i))
            return false;
    return true;
}

static bool verify_layer(Verifier *verifier, uint32_t index)
{
    const LdgNetworkRows *network = verifier->network;
    const LdgNetworkLayerRow *row = &network->layers[index];
    if (!is_name(verifier, row->name) ||
        !take(verifier, LDG_NETWORK_STATES, row->first_state, row->state_count) ||
        !within(row->start, row->first_state, (int64_t)row->first_state + row->state_count - 1) ||
        !is_index_or_none(row->mask, verifier->rig->counts[LDG_RIG_NODES]) ||
        !within(row->adds, 0, 1) || !within(row->weight, 0, LDG_SCALE_ONE) ||
        !is_index_or_none(row->weight_parameter, network->counts[LDG_NETWORK_PARAMETERS]) ||
        !is_index_or_none(row->leader, index) ||
        !is_index_or_none(row->aim, verifier->rig->counts[LDG_RIG_AIMS]))
        return damaged(verifier, LDG_NETWORK_LAYERS, index);
    for (uint32_t i = 0; i < row->state_count; i++)
        if (!verify_state(verifier, row, row->first_state + i))
            return false;
    return true;
}

static bool verify_parameter(const Verifier *verifier, uint32_t index)
{
    const LdgParameterRow *row = &verifier->network->parameters[index];
    if (!is_name(verifier, row->name) || !within(row->type, 0, LDG_PARAMETER_TRIGGER) ||
        !within(row->source, 0, LDG_SOURCE_COUNT - 1) ||
        (row->type != LDG_PARAMETER_NUMBER && !within(row->initial, 0, 1)))
        return damaged(verifier, LDG_NETWORK_PARAMETERS, index);
    return true;
}

static bool verify_sizes(const Verifier *verifier)
{
    const LdgNetworkRows *network = verifier->network;
    for (LdgNetworkTable table = 0; table < LDG_NETWORK_TABLE_COUNT; table++) {
        if (network->counts[table] > tables[table].limit)
            return fail(verifier, LDG_ERROR_LIMIT, table, tables[table].limit);
        if (network->counts[table] > 0 && !ldg_network_table(network, table))
            return damaged(verifier, table, 0);
    }
    uint32_t length = network->counts[LDG_NETWORK_TEXT];
    if (length > 0 && (network->text[0] != '\0' || network->text[length - 1] != '\0'))
        return damaged(verifier, LDG_NETWORK_TEXT, 0);
    return true;
}

bool ldg_network_verify(const LdgNetworkRows *network, const LdgRigRows *rig, LdgError *error)
{
    Verifier verifier = {.network = network, .rig = rig, .error = error};
    if (!verify_sizes(&verifier))
        return false;
    for (uint32_t i = 0; i < network->counts[LDG_NETWORK_PARAMETERS]; i++)
        if (!verify_parameter(&verifier, i))
            return false;
    for (uint32_t i = 0; i < network->counts[LDG_NETWORK_LAYERS]; i++)
        if (!verify_layer(&verifier, i))
            return false;
    for (LdgNetworkTable table = LDG_NETWORK_STATES; table < LDG_NETWORK_TABLE_COUNT; table++)
        if (verifier.owned[table] != network->counts[table])
            return damaged(&verifier, table, verifier.owned[table]);
    return true;
}
