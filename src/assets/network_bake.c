/* Bakes a network's parameters and layers, and checks the result. */
#include "messages.h"
#include "network_layer.h"
#include "network_loops.h"
#include "network_names.h"
#include "network_tables.h"

#include <math.h>
#include <string.h>

/* `layers` has LdgNetworkLayer *, and only those below `index` can lead. */
static bool find_leader(const GPtrArray *layers, guint index, int32_t *leader, GError **error)
{
    LdgGuess guess = {.word = ((const LdgNetworkLayer *)layers->pdata[index])->leader};
    *leader = -1;
    for (guint i = 0; guess.word && i < index; i++) {
        const LdgNetworkLayer *lower = layers->pdata[i];
        ldg_guess_offer(&guess, lower->name);
        if (strcmp(lower->name, guess.word) == 0)
            *leader = (int32_t)i;
    }
    return !guess.word || *leader >= 0 || ldg_refuse_name(error, _("unknown lower layer"), &guess);
}

static bool is_named_twice(const GPtrArray *layers, guint index)
{
    const LdgNetworkLayer *const *all = (const LdgNetworkLayer *const *)layers->pdata;
    for (guint i = 0; i < index; i++)
        if (strcmp(all[i]->name, all[index]->name) == 0)
            return true;
    return false;
}

static bool bake_layer(LdgBakedNetwork *baked, const GPtrArray *layers, guint index,
                       const LdgRigRows *rig, GError **error)
{
    const LdgNetworkLayer *layer = layers->pdata[index];
    LdgNetworkLayerRow row = {
        .name = ldg_baked_network_add_text(baked, layer->name),
        .adds = layer->adds,
        .weight = (LdgScale)lround(layer->weight * LDG_SCALE_ONE),
    };
    uint32_t weight = LDG_NO_INDEX;
    if (is_named_twice(layers, index))
        return ldg_refuse(error, _("a lower layer has that name"));
    if (index == LDG_MAX_BAKED_LAYERS)
        return ldg_refuse(error, _("there can be at most %d layers"), LDG_MAX_BAKED_LAYERS);
    if (!ldg_find_in_rig(rig, LDG_RIG_NODES, layer->mask, &row.mask, error) ||
        !ldg_find_in_rig(rig, LDG_RIG_AIMS, layer->aim, &row.aim, error) ||
        !find_leader(layers, index, &row.leader, error) ||
        (layer->weight_parameter &&
         !ldg_baked_network_find_parameter(baked, layer->weight_parameter, &weight, error)) ||
        !ldg_bake_states(baked, layer, rig, &row, error))
        return false;
    if (weight != LDG_NO_INDEX &&
        g_array_index(baked->tables[LDG_NETWORK_PARAMETERS], LdgParameterRow, weight).type ==
            LDG_PARAMETER_TRIGGER)
        return ldg_refuse(
            error, _("its weight has to be a number or a switch, since a trigger lasts one tick"));
    row.weight_parameter = (int32_t)weight;
    g_array_append_val(baked->tables[LDG_NETWORK_LAYERS], row);
    return true;
}

static bool takes_over_aiming(const LdgNetwork *network)
{
    for (guint i = 0; i < network->layers->len; i++) {
        const LdgNetworkLayer *layer = &g_array_index(network->layers, LdgNetworkLayer, i);
        if (layer->aim || strcmp(layer->name, LDG_AIM_LAYER) == 0)
            return true;
    }
    return false;
}

/* Those of `base`, which may be NULL, and then the network's. The base's upper layers are extras,
 * which make room. */
static GPtrArray *list_layers(const LdgNetwork *network, const LdgNetwork *base)
{
    GPtrArray *layers = g_ptr_array_new();
    for (guint i = 0; base && i < base->layers->len; i++) {
        LdgNetworkLayer *layer = &g_array_index(base->layers, LdgNetworkLayer, i);
        if (i == 0 || (layers->len + network->layers->len < LDG_MAX_BAKED_LAYERS &&
                       !(layer->aim && takes_over_aiming(network))))
            g_ptr_array_add(layers, layer);
    }
    for (guint i = 0; i < network->layers->len; i++)
        g_ptr_array_add(layers, &g_array_index(network->layers, LdgNetworkLayer, i));
    return layers;
}

static bool blame_layer(const GPtrArray *layers, guint index, GError **error)
{
    return ldg_blame_name(error, _("layer"), ((const LdgNetworkLayer *)layers->pdata[index])->name);
}

static bool bake(LdgBakedNetwork *baked, const LdgNetwork *network, const GPtrArray *layers,
                 const LdgRigRows *rig, GError **error)
{
    for (guint i = 0; i < network->parameters->len; i++) {
        const LdgNetworkParameter *own =
            &g_array_index(network->parameters, LdgNetworkParameter, i);
        if (!ldg_baked_network_declare(baked, own, error))
            return ldg_blame_name(error, _("parameter"), own->name);
    }
    for (guint i = 0; i < layers->len; i++)
        if (!bake_layer(baked, layers, i, rig, error))
            return blame_layer(layers, i, error);
    ldg_baked_network_seal(baked);
    LdgError cause;
    if (!ldg_network_verify(&baked->rows, rig, &cause))
        return ldg_set_runtime_error(error, &cause);
    for (guint i = 0; i < layers->len; i++)
        if (!ldg_network_check_loops(&baked->rows, rig, i, error))
            return blame_layer(layers, i, error);
    return true;
}

LdgBakedNetwork *ldg_network_bake(const LdgNetwork *network, const LdgRigRows *rig, GError **error)
{
    const GArray *choices = network->choices;
    g_autoptr(LdgNetwork) base =
        choices ? ldg_network_from_names(rig, (void *)choices->data, choices->len, error) : NULL;
    if (choices && !base)
        return NULL;
    g_autoptr(GPtrArray) layers = list_layers(network, base);
    g_autoptr(LdgBakedNetwork) baked = ldg_baked_network_new();
    return bake(baked, network, layers, rig, error) ? g_steal_pointer(&baked) : NULL;
}
