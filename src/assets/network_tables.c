#include "network_tables.h"

#include "messages.h"
#include "network_names.h"

#include <math.h>
#include <string.h>

/* The parameters that the mover supplies, by source. The game's has no name. */
static const struct {
    const char *name;
    LdgParameterType type;
} supplied[LDG_SOURCE_COUNT] = {
    [LDG_SOURCE_ON_GROUND] = {"on_ground", LDG_PARAMETER_SWITCH},
    [LDG_SOURCE_RISING] = {"rising", LDG_PARAMETER_SWITCH},
    [LDG_SOURCE_FALLING] = {"falling", LDG_PARAMETER_SWITCH},
    [LDG_SOURCE_CLIMBING] = {"climbing", LDG_PARAMETER_SWITCH},
    [LDG_SOURCE_HANGING] = {"hanging", LDG_PARAMETER_SWITCH},
    [LDG_SOURCE_PULLING_UP] = {"pulling_up", LDG_PARAMETER_SWITCH},
    [LDG_SOURCE_MOVING] = {"moving", LDG_PARAMETER_SWITCH},
    [LDG_SOURCE_RUNNING] = {"running", LDG_PARAMETER_SWITCH},
    [LDG_SOURCE_BRAKING] = {"braking", LDG_PARAMETER_SWITCH},
    [LDG_SOURCE_WAITING] = {"waiting", LDG_PARAMETER_SWITCH},
    [LDG_SOURCE_ACTING] = {"acting", LDG_PARAMETER_SWITCH},
    [LDG_SOURCE_AIMING] = {"aiming", LDG_PARAMETER_SWITCH},
    [LDG_SOURCE_SPEED] = {"speed", LDG_PARAMETER_NUMBER},
    [LDG_SOURCE_VERTICAL_SPEED] = {"vertical_speed", LDG_PARAMETER_NUMBER},
    [LDG_SOURCE_IMPACT] = {"impact", LDG_PARAMETER_NUMBER},
    [LDG_SOURCE_JUMP_IN] = {"jump_in", LDG_PARAMETER_NUMBER},
    [LDG_SOURCE_JUMPED] = {"jumped", LDG_PARAMETER_TRIGGER},
    [LDG_SOURCE_AIR_JUMPED] = {"air_jumped", LDG_PARAMETER_TRIGGER},
    [LDG_SOURCE_WALL_JUMPED] = {"wall_jumped", LDG_PARAMETER_TRIGGER},
    [LDG_SOURCE_LANDED] = {"landed", LDG_PARAMETER_TRIGGER},
    [LDG_SOURCE_TURNED] = {"turned", LDG_PARAMETER_TRIGGER},
};

LdgBakedNetwork *ldg_baked_network_new(void)
{
    LdgBakedNetwork *baked = g_new0(LdgBakedNetwork, 1);
    for (LdgNetworkTable table = 0; table < LDG_NETWORK_TABLE_COUNT; table++)
        baked->tables[table] = g_array_new(FALSE, TRUE, (guint)ldg_network_row_size(table));
    ldg_baked_network_add_text(baked, "");
    return baked;
}

void ldg_baked_network_free(LdgBakedNetwork *baked)
{
    for (int table = 0; baked && table < LDG_NETWORK_TABLE_COUNT; table++)
        g_array_unref(baked->tables[table]);
    g_free(baked);
}

void ldg_baked_network_seal(LdgBakedNetwork *baked)
{
    for (LdgNetworkTable table = 0; table < LDG_NETWORK_TABLE_COUNT; table++)
        ldg_network_set_table(&baked->rows, table, baked->tables[table]->data,
                              baked->tables[table]->len);
}

uint32_t ldg_baked_network_add_text(LdgBakedNetwork *baked, const char *text)
{
    uint32_t offset = baked->tables[LDG_NETWORK_TEXT]->len;
    g_array_append_vals(baked->tables[LDG_NETWORK_TEXT], text, (guint)strlen(text) + 1);
    return offset;
}

static int32_t in_thousandths(double value)
{
    return (int32_t)lround(CLAMP(value, -LDG_MAX_PARAMETER_VALUE, LDG_MAX_PARAMETER_VALUE) * 1000);
}

static const LdgParameterRow *parameter_at(const LdgBakedNetwork *baked, uint32_t index)
{
    return &g_array_index(baked->tables[LDG_NETWORK_PARAMETERS], LdgParameterRow, index);
}

static const char *parameter_name(const LdgBakedNetwork *baked, uint32_t index)
{
    return baked->tables[LDG_NETWORK_TEXT]->data + parameter_at(baked, index)->name;
}

static LdgParameterSource find_source(const char *name)
{
    for (LdgParameterSource source = LDG_SOURCE_GAME + 1; source < LDG_SOURCE_COUNT; source++)
        if (strcmp(supplied[source].name, name) == 0)
            return source;
    return LDG_SOURCE_GAME;
}

static bool add_parameter(LdgBakedNetwork *baked, const char *name, LdgParameterRow row,
                          GError **error)
{
    if (baked->tables[LDG_NETWORK_PARAMETERS]->len == LDG_MAX_BAKED_PARAMETERS)
        return ldg_refuse(error, _("a network can use at most %d parameters, with the mover's"),
                          LDG_MAX_BAKED_PARAMETERS);
    row.name = ldg_baked_network_add_text(baked, name);
    g_array_append_val(baked->tables[LDG_NETWORK_PARAMETERS], row);
    return true;
}

bool ldg_baked_network_declare(LdgBakedNetwork *baked, const LdgNetworkParameter *parameter,
                               GError **error)
{
    LdgParameterRow row = {.type = (int32_t)parameter->type, .initial = parameter->initial != 0};
    if (parameter->type == LDG_PARAMETER_NUMBER)
        row.initial = in_thousandths(parameter->initial);
    if (find_source(parameter->name) != LDG_SOURCE_GAME)
        return ldg_refuse(error, _("the mover supplies it, so use it without declaring it"));
    return add_parameter(baked, parameter->name, row, error);
}

bool ldg_baked_network_find_parameter(LdgBakedNetwork *baked, const char *name, uint32_t *index,
                                      GError **error)
{
    for (*index = 0; *index < baked->tables[LDG_NETWORK_PARAMETERS]->len; (*index)++)
        if (strcmp(parameter_name(baked, *index), name) == 0)
            return true;
    LdgParameterSource source = find_source(name);
    LdgParameterRow row = {.type = (int32_t)supplied[source].type, .source = (int32_t)source};
    if (source != LDG_SOURCE_GAME)
        return add_parameter(baked, name, row, error);
    LdgGuess guess = {.word = name};
    for (uint32_t i = 0; i < *index; i++)
        ldg_guess_offer(&guess, parameter_name(baked, i));
    for (int i = LDG_SOURCE_GAME + 1; i < LDG_SOURCE_COUNT; i++)
        ldg_guess_offer(&guess, supplied[i].name);
    g_autofree char *complaint = ldg_guess_dup_complaint(&guess, _("unknown parameter"));
    return ldg_refuse(error, _("%s (one of your own is declared under \"parameters\")"), complaint);
}

bool ldg_bake_condition(LdgBakedNetwork *baked, const LdgNetworkCondition *condition,
                        LdgConditionRow *row, GError **error)
{
    if (!ldg_baked_network_find_parameter(baked, condition->parameter, &row->parameter, error))
        return false;
    LdgTest test = condition->test;
    bool compares = test != LDG_TEST_ON && test != LDG_TEST_OFF;
    if (compares != (parameter_at(baked, row->parameter)->type == LDG_PARAMETER_NUMBER)) {
        ldg_refuse(error, "%s",
                   compares ? _("only a number can be compared")
                            : _("a number has to be compared, as in \"speed > 120\""));
        return ldg_blame_name(error, _("parameter"), condition->parameter);
    }
    int32_t value = compares ? in_thousandths(condition->value) : 0;
    row->least = test == LDG_TEST_LESS || test == LDG_TEST_AT_MOST ? INT32_MIN
                 : test == LDG_TEST_MORE || test == LDG_TEST_ON    ? value + 1
                                                                   : value;
    row->most = test == LDG_TEST_MORE || test == LDG_TEST_AT_LEAST || test == LDG_TEST_ON
                    ? INT32_MAX
                : test == LDG_TEST_LESS ? value - 1
                                        : value;
    return true;
}
