#include "score_work.h"

#define MOST_VISITS 17 /* states that a layer passes through in one tick */
#define MOST_TAKES 3
#define TESTS_PER_UNIT 1024

bool ldg_network_can_aim(const LdgNetworkRows *network)
{
    for (uint32_t i = 0; i < network->counts[LDG_NETWORK_PARAMETERS]; i++)
        if (network->parameters[i].source == LDG_SOURCE_AIMING)
            return true;
    for (uint32_t i = 0; i < network->counts[LDG_NETWORK_LAYERS]; i++)
        if (network->layers[i].aim >= 0)
            return true;
    return false;
}

/* The transitions and conditions of its busiest state. */
static uint32_t count_most_tests(const LdgNetworkRows *network, const LdgNetworkLayerRow *layer)
{
    uint32_t most = 0;
    for (uint32_t i = 0; i < layer->state_count; i++) {
        const LdgStateRow *state = &network->states[layer->first_state + i];
        uint32_t tests = state->transition_count;
        for (uint32_t n = 0; n < state->transition_count; n++)
            tests += network->transitions[state->first_transition + n].condition_count;
        most = tests > most ? tests : most;
    }
    return most;
}

uint64_t ldg_score_tick_work(const LdgNetworkRows *network)
{
    uint64_t tests = 0;
    for (uint32_t i = 0; i < network->counts[LDG_NETWORK_LAYERS]; i++)
        tests += count_most_tests(network, &network->layers[i]);
    return (1 + tests * MOST_VISITS / TESTS_PER_UNIT) *
           (ldg_network_can_aim(network) ? MOST_TAKES : 1);
}
