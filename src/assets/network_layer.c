#include "network_layer.h"

#include "fixed.h"
#include "messages.h"
#include "network_names.h"
#include "network_tables.h"
#include "playhead.h"
#include "rig_traits.h"

#include <math.h>
#include <string.h>

#define USUAL_FADE 6 /* ticks */

/* A state or a group, with its names looked up. -1 is none. */
typedef struct {
    const LdgNetworkState *source;
    int group;
    int start; /* the state that entering it leads to */
    int32_t clip, into, out;
    int place; /* of a state */
} Node;

/* A transition, likewise. */
typedef struct {
    const LdgNetworkTransition *source;
    int to;
    int32_t fade;                      /* ticks */
    bool leaves[LDG_MAX_LAYER_STATES]; /* it names that node in its `from` */
    bool leaves_any;
    LdgConditionRow conditions[LDG_MAX_CONDITIONS];
} Edge;

typedef enum {
    PLACE_STATE,
    PLACE_INTO,
    PLACE_OUT,
} PlaceKind;

/* A baked state: an authored one, or an "into" or "out" clip on the way to another place. */
typedef struct {
    PlaceKind kind;
    int node;     /* whose clip it plays */
    int state;    /* whose transitions can break it off */
    int next;     /* the place that follows its clip */
    int32_t fade; /* to that */
} Place;

typedef struct {
    LdgBakedNetwork *baked;
    const LdgNetworkLayer *layer;
    const LdgRigRows *rig;
    GError **error;
    Node *nodes;
    Edge *edges;
    GArray *places;
    GHashTable *known; /* from the bytes of a place to its index */
    uint32_t first_state;
} Baker;

static int32_t in_ticks(double seconds)
{
    return (int32_t)lround(seconds * LDG_TICKS_PER_SECOND);
}

static LdgScale in_parts(double part)
{
    return (LdgScale)lround(part * LDG_SCALE_ONE);
}

/* ---- Looking up names ---- */

static const char *name_of(const Baker *baker, int node)
{
    return g_array_index(baker->layer->states, LdgNetworkState, node).name;
}

static bool find_node(const Baker *baker, const char *name, int *node)
{
    int count = (int)baker->layer->states->len;
    for (*node = 0; *node < count; (*node)++)
        if (strcmp(name_of(baker, *node), name) == 0)
            return true;
    LdgGuess guess = {.word = name};
    for (int i = 0; i < count; i++)
        ldg_guess_offer(&guess, name_of(baker, i));
    return ldg_refuse_name(baker->error, _("unknown state"), &guess);
}

static bool is_within(const Baker *baker, int node, int group)
{
    while (node >= 0 && node != group)
        node = baker->nodes[node].group;
    return node >= 0;
}

static bool look_up_node(const Baker *baker, int index)
{
    const LdgNetworkState *source = &g_array_index(baker->layer->states, LdgNetworkState, index);
    Node *node = &baker->nodes[index];
    *node = (Node){.source = source, .group = -1, .start = index};
    int first;
    if (find_node(baker, source->name, &first) && first != index)
        return ldg_refuse(baker->error, _("another state or group of the layer has that name"));
    return (!source->group || find_node(baker, source->group, &node->group)) &&
           ldg_find_in_rig(baker->rig, LDG_RIG_CLIPS, source->clip, &node->clip, baker->error) &&
           ldg_find_in_rig(baker->rig, LDG_RIG_CLIPS, source->into, &node->into, baker->error) &&
           ldg_find_in_rig(baker->rig, LDG_RIG_CLIPS, source->out, &node->out, baker->error);
}

/* The starts of all later nodes are known. */
static bool look_up_start(const Baker *baker, int index)
{
    Node *node = &baker->nodes[index];
    int start = index + 1;
    if (!node->source->is_group)
        return true;
    if (node->source->start && !find_node(baker, node->source->start, &start))
        return false;
    if (start <= index || start >= (int)baker->layer->states->len ||
        !is_within(baker, start, index))
        return ldg_refuse(baker->error, _("its start has to be one of its own states"));
    node->start = baker->nodes[start].start;
    return true;
}

/* After an unknown state in a `from`. Other tools have a word for any state. */
static bool explain_source(const Baker *baker, const char *name)
{
    if (strcmp(name, "*") != 0 && g_ascii_strncasecmp(name, "any", 3) != 0)
        return false;
    g_clear_error(baker->error);
    return ldg_refuse(baker->error, _("for any state, leave \"from\" out"));
}

static bool look_up_edge(const Baker *baker, guint index)
{
    const LdgNetworkTransition *source =
        &g_array_index(baker->layer->transitions, LdgNetworkTransition, index);
    Edge *edge = &baker->edges[index];
    edge->source = source;
    /* A flipbook cannot fade, and would only be late. */
    edge->fade = source->fade >= 0                 ? in_ticks(source->fade)
                 : ldg_rig_is_skeletal(baker->rig) ? USUAL_FADE
                                                   : 0;
    edge->leaves_any = source->from->len == 0;
    for (guint i = 0; i < source->from->len; i++) {
        int node;
        if (!find_node(baker, source->from->pdata[i], &node))
            return explain_source(baker, source->from->pdata[i]);
        edge->leaves[node] = true;
    }
    if (source->conditions->len > LDG_MAX_CONDITIONS)
        return ldg_refuse(baker->error, _("it can have at most %d conditions"), LDG_MAX_CONDITIONS);
    for (guint i = 0; i < source->conditions->len; i++)
        if (!ldg_bake_condition(baker->baked,
                                &g_array_index(source->conditions, LdgNetworkCondition, i),
                                &edge->conditions[i], baker->error))
            return false;
    return find_node(baker, source->to, &edge->to);
}

static bool look_up_names(const Baker *baker)
{
    const LdgNetworkLayer *layer = baker->layer;
    for (int i = 0; i < (int)layer->states->len; i++)
        if (!look_up_node(baker, i))
            return ldg_blame_name(baker->error, _("state"), name_of(baker, i));
    for (int i = (int)layer->states->len; i-- > 0;)
        if (!look_up_start(baker, i))
            return ldg_blame_name(baker->error, _("group"), name_of(baker, i));
    for (guint i = 0; i < layer->transitions->len; i++) {
        if (!look_up_edge(baker, i)) {
            g_prefix_error(baker->error, "transitions[%u]: ", i);
            return false;
        }
    }
    return true;
}

/* ---- The way from one state to another ---- */

static int find_place(const Baker *baker, Place place)
{
    g_autoptr(GBytes) key = g_bytes_new(&place, sizeof place);
    void *index;
    if (g_hash_table_lookup_extended(baker->known, key, NULL, &index))
        return GPOINTER_TO_INT(index);
    g_hash_table_insert(baker->known, g_steal_pointer(&key), GINT_TO_POINTER(baker->places->len));
    g_array_append_val(baker->places, place);
    return (int)baker->places->len - 1;
}

/* Whether going from one state to another crosses the bounds of `node`, which holds one of them. */
static bool crosses(const Baker *baker, int node, int other)
{
    return node >= 0 && (node == other || !is_within(baker, other, node));
}

/* The "out" clips of `node` and of the groups that it leaves, the innermost first. */
static int route_out(const Baker *baker, int node, Place way)
{
    int to = g_array_index(baker->places, Place, way.next).state;
    if (!crosses(baker, node, to))
        return way.next;
    way.next = route_out(baker, baker->nodes[node].group, way);
    way.node = node;
    return baker->nodes[node].out < 0 ? way.next : find_place(baker, way);
}

/* The first place on the way. */
static int route(const Baker *baker, int from, const Edge *edge)
{
    int to = baker->nodes[edge->to].start, next = baker->nodes[to].place;
    int32_t fade = edge->fade;
    if (edge->source->cuts_in)
        return next;
    for (int node = to; crosses(baker, node, from); node = baker->nodes[node].group)
        if (baker->nodes[node].into >= 0)
            next = find_place(baker, (Place){PLACE_INTO, node, to, next, node == to ? 0 : fade});
    return route_out(baker, from, (Place){PLACE_OUT, from, from, next, fade});
}

/* ---- Transitions ---- */

/* A transition as one state has it. */
typedef struct {
    const Edge *edge;
    int distance; /* groups between the state and what the transition names; 0 for itself */
} Choice;

static int compare_choices(const void *first, const void *second)
{
    const Choice *a = first, *b = second;
    int32_t lead = b->edge->source->priority - a->edge->source->priority;
    return lead                         ? lead
           : a->distance != b->distance ? a->distance - b->distance
                                        : ldg_sign(a->edge - b->edge);
}

/* In the order of trying. */
static GArray *list_choices(const Baker *baker, int state)
{
    GArray *choices = g_array_new(FALSE, FALSE, sizeof(Choice));
    for (guint i = 0; i < baker->layer->transitions->len; i++) {
        Choice choice = {&baker->edges[i], 0};
        int node = state;
        for (; node >= 0 && !choice.edge->leaves[node]; node = baker->nodes[node].group)
            choice.distance++;
        if (node >= 0 || choice.edge->leaves_any)
            g_array_append_val(choices, choice);
    }
    g_array_sort(choices, compare_choices);
    return choices;
}

static bool waits_for_trigger(const Baker *baker, const Edge *edge)
{
    const GArray *parameters = baker->baked->tables[LDG_NETWORK_PARAMETERS];
    for (guint i = 0; i < edge->source->conditions->len; i++)
        if (edge->conditions[i].least > 0 &&
            g_array_index(parameters, LdgParameterRow, edge->conditions[i].parameter).type ==
                LDG_PARAMETER_TRIGGER)
            return true;
    return false;
}

static void add_transition(const Baker *baker, LdgTransitionRow row, const Edge *edge)
{
    GArray *conditions = baker->baked->tables[LDG_NETWORK_CONDITIONS];
    row.to = row.to < 0 ? -1 : row.to + (int32_t)baker->first_state;
    row.first_condition = conditions->len;
    row.condition_count = edge ? edge->source->conditions->len : 0;
    if (edge)
        g_array_append_vals(conditions, edge->conditions, row.condition_count);
    g_array_append_val(baker->baked->tables[LDG_NETWORK_TRANSITIONS], row);
}

/* One from a group, or from anywhere, to where it is already keeps it there. */
static void add_choice(const Baker *baker, Place place, Choice choice)
{
    const Edge *edge = choice.edge;
    const LdgNetworkTransition *source = edge->source;
    bool is_timed = source->exit >= 0 || in_ticks(source->after) > 0;
    bool is_there = choice.distance > 0 && is_within(baker, place.state, edge->to) &&
                    !waits_for_trigger(baker, edge);
    if ((is_timed && (is_there || place.kind != PLACE_STATE)) ||
        (place.kind == PLACE_OUT && (!source->cuts_in || is_there)))
        return;
    LdgTransitionRow row = {
        .to = is_there ? -1 : route(baker, place.state, edge),
        .exit = source->exit < 0 ? -1 : in_parts(source->exit),
        .after = in_ticks(source->after),
        .fade = edge->fade,
    };
    row.keeps_phase = source->keeps_phase && place.kind == PLACE_STATE &&
                      row.to == baker->nodes[baker->nodes[edge->to].start].place;
    add_transition(baker, row, edge);
}

/* ---- States ---- */

static LdgStateRow row_of_state(const Baker *baker, const Node *node)
{
    const LdgNetworkState *source = node->source;
    LdgStateRow row = {
        .name = ldg_baked_network_add_text(baker->baked, source->name),
        .clip = source->acts ? LDG_ROW_ACTION : node->clip,
        .loops = source->looping == LDG_LOOPING_AS_CLIP ? -1 : source->looping == LDG_LOOPING_ON,
        .pace = (int32_t)source->pace,
        .rate = (int32_t)lround(source->rate * LDG_RATE_ONE),
        .speed = (LdgFixed)lround(source->speed * LDG_PIXEL),
        .phase = MIN(in_parts(source->phase), LDG_SCALE_ONE - 1),
        .aims = source->aims,
    };
    if (row.loops < 0 && ldg_state_goes_by_distance(&row))
        row.loops = true;
    return row;
}

static LdgStateRow row_of_passage(const Baker *baker, Place place)
{
    const Node *node = &baker->nodes[place.node];
    bool enters = place.kind == PLACE_INTO;
    g_autofree char *name = g_strconcat(node->source->name, enters ? ":into" : ":out", NULL);
    return (LdgStateRow){
        .name = ldg_baked_network_add_text(baker->baked, name),
        .clip = enters ? node->into : node->out,
        .rate = LDG_RATE_ONE,
        .aims = baker->nodes[place.state].source->aims,
    };
}

static bool is_too_large(const Baker *baker)
{
    GArray *const *tables = baker->baked->tables;
    return baker->first_state + baker->places->len > LDG_MAX_BAKED_STATES ||
           tables[LDG_NETWORK_TEXT]->len > LDG_MAX_NETWORK_ROWS ||
           tables[LDG_NETWORK_CONDITIONS]->len > LDG_MAX_NETWORK_ROWS;
}

static bool add_place(const Baker *baker, Place place)
{
    const GArray *transitions = baker->baked->tables[LDG_NETWORK_TRANSITIONS];
    LdgStateRow row = place.kind == PLACE_STATE ? row_of_state(baker, &baker->nodes[place.node])
                                                : row_of_passage(baker, place);
    row.first_transition = transitions->len;
    /* The end of a passage comes first: the next place tries the rest in the same tick. */
    if (place.kind != PLACE_STATE)
        add_transition(
            baker, (LdgTransitionRow){.to = place.next, .exit = LDG_SCALE_ONE, .fade = place.fade},
            NULL);
    g_autoptr(GArray) choices = list_choices(baker, place.state);
    if (choices->len >= LDG_MAX_STATE_TRANSITIONS)
        return ldg_refuse(baker->error, _("at most %d transitions can leave it"),
                          LDG_MAX_STATE_TRANSITIONS - 1);
    for (guint i = 0; i < choices->len; i++)
        add_choice(baker, place, g_array_index(choices, Choice, i));
    row.transition_count = transitions->len - row.first_transition;
    g_array_append_val(baker->baked->tables[LDG_NETWORK_STATES], row);
    return !is_too_large(baker) ||
           ldg_refuse(baker->error, _("the network is too large; use fewer \"into\" and \"out\" "
                                      "clips, or fewer transitions from groups"));
}

static bool add_places(const Baker *baker)
{
    for (int i = 0; i < (int)baker->layer->states->len; i++)
        if (!baker->nodes[i].source->is_group)
            baker->nodes[i].place = find_place(baker, (Place){PLACE_STATE, i, i, -1, 0});
    for (guint i = 0; i < baker->places->len; i++) {
        Place place = g_array_index(baker->places, Place, i);
        if (!add_place(baker, place))
            return ldg_blame_name(baker->error, _("state"), name_of(baker, place.state));
    }
    return true;
}

bool ldg_bake_states(LdgBakedNetwork *baked, const LdgNetworkLayer *layer, const LdgRigRows *rig,
                     LdgNetworkLayerRow *row, GError **error)
{
    if (layer->states->len == 0 || layer->states->len > LDG_MAX_LAYER_STATES)
        return ldg_refuse(error, _("it has to have from 1 to %d states"), LDG_MAX_LAYER_STATES);
    g_autofree Node *nodes = g_new0(Node, layer->states->len);
    g_autofree Edge *edges = g_new0(Edge, layer->transitions->len);
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(Place));
    g_autoptr(GHashTable) known =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    Baker baker = {baked,  layer, rig,
                   error,  nodes, edges,
                   places, known, baked->tables[LDG_NETWORK_STATES]->len};
    int start = 0;
    if (!look_up_names(&baker) || !add_places(&baker))
        return false;
    if (layer->start && !find_node(&baker, layer->start, &start)) {
        g_prefix_error(error, "start: ");
        return false;
    }
    row->first_state = baker.first_state;
    row->state_count = places->len;
    row->start = baker.first_state + (uint32_t)nodes[nodes[start].start].place;
    return true;
}
