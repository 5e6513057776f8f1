/* The search carries the range that each parameter may have. Taking a transition narrows the ranges
 * to its conditions, and passing one by narrows them to the opposite of one of its conditions. So a
 * loop is reported only if some values really go round it. */
#include "network_loops.h"

#include "messages.h"
#include "playhead.h"
#include "wording.h"

/* A network that takes more than this to search is let through. The animator limits its hops. */
#define MOST_WORK 2000000
#define MOST_DEPTH 2000

typedef struct {
    int32_t least, most;
} Range;

typedef struct {
    const LdgNetworkRows *network;
    const LdgRigRows *rig;
    Range ranges[LDG_MAX_BAKED_PARAMETERS];
    GArray *path; /* of states. The first is the least */
    int work, depth;
} Search;

/* ---- What a body can be doing at once ---- */

#define BIT(source) (1U << LDG_SOURCE_##source)
#define MODES (BIT(ON_GROUND) | BIT(RISING) | BIT(FALLING) | BIT(CLIMBING) | BIT(HANGING))

static uint32_t add_implied(uint32_t on)
{
    if (on & BIT(PULLING_UP))
        on |= BIT(HANGING) | BIT(MOVING);
    if (on & (BIT(RUNNING) | BIT(BRAKING)))
        on |= BIT(MOVING);
    if (on & (BIT(WAITING) | BIT(BRAKING)))
        on |= BIT(ON_GROUND);
    return on;
}

static bool is_possible(const Search *search)
{
    uint32_t on = 0, off = 0;
    for (uint32_t i = 0; i < search->network->counts[LDG_NETWORK_PARAMETERS]; i++) {
        LdgParameterSource source = (LdgParameterSource)search->network->parameters[i].source;
        Range range = search->ranges[i];
        if (range.least > range.most)
            return false;
        uint32_t bit = source == LDG_SOURCE_GAME    ? 0
                       : source == LDG_SOURCE_SPEED ? BIT(MOVING)
                                                    : 1U << source;
        on |= range.least > 0 ? bit : 0;
        off |= range.most <= 0 ? bit : 0;
    }
    on = add_implied(on);
    uint32_t modes = on & MODES;
    return !(on & off) && !(modes & (modes - 1)) && (off & MODES) != MODES &&
           !(on & BIT(WAITING) && on & BIT(MOVING));
}

/* A trigger is spent by the transition that it causes, so a loop cannot rest on one. */
static Range whole_range(const LdgParameterRow *parameter)
{
    if (parameter->type != LDG_PARAMETER_NUMBER)
        return (Range){0, parameter->type == LDG_PARAMETER_SWITCH};
    bool is_signed =
        parameter->source == LDG_SOURCE_GAME || parameter->source == LDG_SOURCE_VERTICAL_SPEED;
    return (Range){is_signed ? INT32_MIN : 0, INT32_MAX};
}

/* ---- The search ---- */

static bool is_instant(const Search *search, const LdgStateRow *state, const LdgTransitionRow *row)
{
    if (row->after > 0 || row->exit < 0)
        return row->after == 0;
    if (state->clip < 0)
        return state->clip != LDG_ROW_ACTION;
    const LdgClipRow *clip = &search->rig->clips[state->clip];
    bool loops = state->loops < 0 ? clip->loops : state->loops;
    return ldg_progress_of(clip->duration) == 0 || (!loops && row->exit <= state->phase);
}

static bool try_from(Search *search, const LdgStateRow *state, uint32_t index, uint32_t condition);

static bool visit(Search *search, uint32_t state)
{
    GArray *path = search->path;
    for (guint i = 0; i < path->len; i++)
        if (g_array_index(path, uint32_t, i) == state)
            return i == 0;
    if (path->len > 0 && state < g_array_index(path, uint32_t, 0))
        return false;
    g_array_append_val(path, state);
    if (try_from(search, &search->network->states[state], 0, 0))
        return true;
    g_array_set_size(path, path->len - 1);
    return false;
}

static bool try_within(Search *search, uint32_t parameter, Range range, const LdgStateRow *state,
                       uint32_t index, uint32_t condition)
{
    Range old = search->ranges[parameter];
    search->ranges[parameter] = (Range){MAX(old.least, range.least), MIN(old.most, range.most)};
    search->depth++;
    bool loops = search->work++ < MOST_WORK && search->depth < MOST_DEPTH && is_possible(search) &&
                 try_from(search, state, index, condition);
    search->depth--;
    search->ranges[parameter] = old;
    return loops;
}

/* Whether the path closes, where the state's earlier transitions are passed by and the earlier
 * conditions of this one hold. */
static bool try_from(Search *search, const LdgStateRow *state, uint32_t index, uint32_t condition)
{
    const LdgTransitionRow *rows = search->network->transitions;
    while (index < state->transition_count &&
           !is_instant(search, state, &rows[state->first_transition + index]))
        index++;
    if (index == state->transition_count)
        return false;
    const LdgTransitionRow *row = &rows[state->first_transition + index];
    if (condition == row->condition_count)
        return row->to >= 0 && visit(search, (uint32_t)row->to);
    LdgConditionRow test = search->network->conditions[row->first_condition + condition];
    return try_within(search, test.parameter, (Range){test.least, test.most}, state, index,
                      condition + 1) ||
           (test.least > INT32_MIN &&
            try_within(search, test.parameter, (Range){INT32_MIN, test.least - 1}, state, index + 1,
                       0)) ||
           (test.most < INT32_MAX &&
            try_within(search, test.parameter, (Range){test.most + 1, INT32_MAX}, state, index + 1,
                       0));
}

static bool refuse_loop(const LdgNetworkRows *network, const GArray *path, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i <= path->len; i++) {
        uint32_t state = g_array_index(path, uint32_t, i < path->len ? i : 0);
        g_autofree char *name = ldg_excerpt(network->text + network->states[state].name);
        g_string_append_printf(names, "%s\"%s\"", i > 0 ? " → " : "", name);
    }
    return ldg_refuse(error,
                      _("a loop of instant transitions: %s; give one of them an \"exit\" or an "
                        "\"after\", or a condition that rules out the others"),
                      names->str);
}

bool ldg_network_check_loops(const LdgNetworkRows *network, const LdgRigRows *rig, uint32_t layer,
                             GError **error)
{
    g_autoptr(GArray) path = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    Search search = {.network = network, .rig = rig, .path = path};
    for (uint32_t i = 0; i < network->counts[LDG_NETWORK_PARAMETERS]; i++)
        search.ranges[i] = whole_range(&network->parameters[i]);
    const LdgNetworkLayerRow *row = &network->layers[layer];
    for (uint32_t i = 0; i < row->state_count; i++)
        if (visit(&search, row->first_state + i))
            return refuse_loop(network, path, error);
    return true;
}
