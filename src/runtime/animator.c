/* Steps a network: each layer moves its clips on, and then takes what transitions it can. */
#include "animator.h"

#include "fixed.h"
#include "senses.h"

#include <string.h>

#define MOST_HOPS 16  /* transitions of one layer in one tick */
#define ACTION_FADE 6 /* ticks from one action to another */

_Static_assert(LDG_MAX_BAKED_LAYERS == LDG_MAX_ANIMATION_LAYERS, "an animator holds every layer");
_Static_assert(LDG_MAX_BAKED_PARAMETERS == LDG_MAX_PARAMETERS, "and every parameter");

/* One call of ldg_animator_step(). */
typedef struct {
    LdgAnimator *animator;
    const LdgAnimation *animation;
    const LdgMovement *movement;
    LdgMotion motion;
    LdgEventList events;
    bool is_first, has_turned;
    uint32_t triggers;                       /* bit n: parameter n is one */
    int32_t fades[LDG_MAX_ANIMATION_LAYERS]; /* of each layer that has entered a state; else -1 */
} Step;

/* A state in the course of a tick. */
typedef struct {
    LdgPlayhead head; /* before the tick */
    LdgReel reel;
    int64_t reach; /* its progress after the tick, which has not been wrapped */
    int32_t age;
    uint32_t spent; /* triggers that the layer has used */
} Visit;

/* ---- Starting and parameters ---- */

static LdgPlayhead head_for(const LdgAnimation *animation, uint32_t state, uint32_t action)
{
    const LdgStateRow *row = &animation->network.states[state];
    LdgPlayhead head = {state, row->clip == LDG_ROW_ACTION ? action : (uint32_t)row->clip, 0,
                        LDG_SCALE_ONE};
    head.progress =
        (int32_t)((int64_t)ldg_reel(animation, &head).length * row->phase / LDG_SCALE_ONE);
    return head;
}

static LdgAnimatorLayer start_layer(const LdgAnimation *animation, uint32_t index)
{
    LdgAnimatorLayer layer = {.age = 0};
    if (index < ldg_animation_layer_count(animation))
        layer.heads[0] = head_for(animation, animation->network.layers[index].start, LDG_NO_INDEX);
    return layer;
}

LdgAnimator ldg_animator_start(const LdgAnimation *animation)
{
    const LdgNetworkRows *network = &animation->network;
    LdgAnimator animator = {.senses = {.mode = LDG_MODE_GROUND}};
    for (uint32_t i = 0; i < LDG_MAX_ANIMATION_LAYERS; i++)
        animator.layers[i] = start_layer(animation, i);
    for (uint32_t i = 0; i < network->counts[LDG_NETWORK_PARAMETERS]; i++)
        animator.parameters[i] = network->parameters[i].initial;
    return animator;
}

uint32_t ldg_animation_find_parameter(const LdgAnimation *animation, const char *name)
{
    const LdgNetworkRows *network = &animation->network;
    for (uint32_t i = 0; i < network->counts[LDG_NETWORK_PARAMETERS]; i++)
        if (strcmp(network->text + network->parameters[i].name, name) == 0)
            return i;
    return LDG_NO_INDEX;
}

void ldg_animator_set_switch(LdgAnimator *animator, uint32_t parameter, bool on)
{
    ldg_animator_set_number(animator, parameter, on);
}

void ldg_animator_set_number(LdgAnimator *animator, uint32_t parameter, LdgFixed thousandths)
{
    if (parameter < LDG_MAX_PARAMETERS)
        animator->parameters[parameter] = thousandths;
}

void ldg_animator_fire(LdgAnimator *animator, uint32_t parameter)
{
    if (parameter < LDG_MAX_PARAMETERS)
        animator->fired |= UINT32_C(1) << parameter;
}

static void take_in_motion(Step *step)
{
    LdgAnimator *animator = step->animator;
    const LdgNetworkRows *network = &step->animation->network;
    int32_t sensed[LDG_SOURCE_COUNT];
    ldg_sense(&animator->senses, step->movement, &step->motion,
              animator->aims && !step->motion.looks_away, sensed);
    step->has_turned = sensed[LDG_SOURCE_TURNED];
    uint32_t fired = animator->fired | step->motion.fires;
    animator->fired = 0;
    for (uint32_t i = 0; i < network->counts[LDG_NETWORK_PARAMETERS]; i++) {
        const LdgParameterRow *row = &network->parameters[i];
        if (row->type == LDG_PARAMETER_TRIGGER) {
            step->triggers |= UINT32_C(1) << i;
            animator->parameters[i] = sensed[row->source] || fired >> i & 1;
        } else if (row->source != LDG_SOURCE_GAME) {
            animator->parameters[i] = sensed[row->source];
        }
    }
}

/* ---- Choosing a transition ---- */

static bool conditions_hold(const LdgNetworkRows *network, const LdgTransitionRow *transition,
                            const int32_t *parameters, uint32_t spent)
{
    for (uint32_t i = 0; i < transition->condition_count; i++) {
        const LdgConditionRow *row = &network->conditions[transition->first_condition + i];
        int32_t value = spent >> row->parameter & 1 ? 0 : parameters[row->parameter];
        if (value < row->least || value > row->most)
            return false;
    }
    return true;
}

/* A loop is at its exit in each tick that passes it. One that has stopped will get no nearer. */
static bool is_at_exit(const Step *step, const Visit *visit, LdgScale exit)
{
    const LdgReel *reel = &visit->reel;
    int64_t mark = (int64_t)reel->length * exit / LDG_SCALE_ONE, from = visit->head.progress;
    if (exit < 0 || reel->length == 0)
        return true;
    if (!reel->loops)
        return visit->reach >= mark;
    if (reel->state->clip == LDG_ROW_ACTION && step->motion.action == reel->clip)
        return false;
    if (visit->reach == from)
        return visit->age > 0;
    return ldg_div_floor(from - mark, reel->length) !=
           ldg_div_floor(visit->reach - mark, reel->length);
}

/* NULL to stay. */
static const LdgTransitionRow *choose(const Step *step, const Visit *visit)
{
    const LdgNetworkRows *network = &step->animation->network;
    const LdgStateRow *state = visit->reel.state;
    for (uint32_t i = 0; i < state->transition_count; i++) {
        const LdgTransitionRow *row = &network->transitions[state->first_transition + i];
        if (visit->age >= row->after &&
            conditions_hold(network, row, step->animator->parameters, visit->spent) &&
            is_at_exit(step, visit, row->exit))
            return row->to < 0 ? NULL : row;
    }
    return NULL;
}

static bool is_awaited(const LdgNetworkRows *network, const LdgStateRow *state, int32_t age)
{
    for (uint32_t i = 0; i < state->transition_count; i++)
        if (network->transitions[state->first_transition + i].after >= age)
            return true;
    return false;
}

bool ldg_animator_is_restless(const LdgAnimator *animator, const LdgAnimation *animation,
                              uint32_t layer)
{
    const LdgNetworkRows *network = &animation->network;
    const LdgStateRow *state = &network->states[animator->layers[layer].heads[0].state];
    for (uint32_t i = 0; i < state->transition_count; i++) {
        const LdgTransitionRow *row = &network->transitions[state->first_transition + i];
        if (conditions_hold(network, row, animator->parameters, 0))
            return row->to >= 0;
    }
    return false;
}

/* ---- Fading ---- */

void ldg_layer_fade_to(LdgAnimatorLayer *layer, LdgPlayhead head, int32_t ticks)
{
    LdgPlayhead *heads = layer->heads;
    int faintest = 0;
    for (int i = 1; i < LDG_LAYER_PLAYHEADS; i++)
        if (heads[i].weight <= heads[faintest].weight)
            faintest = i;
    LdgScale kept = ldg_clamp((int64_t)LDG_SCALE_ONE - heads[faintest].weight, 1, LDG_SCALE_ONE);
    memmove(heads + 1, heads, (size_t)faintest * sizeof *heads);
    heads[0] = head;
    heads[0].weight = 0;
    for (int i = 1; i < LDG_LAYER_PLAYHEADS; i++)
        heads[i].weight =
            ldg_clamp((int64_t)heads[i].weight * LDG_SCALE_ONE / kept, 0, LDG_SCALE_ONE);
    layer->fade_left = ldg_max(ticks, 1);
}

static void fade(LdgAnimatorLayer *layer)
{
    if (layer->fade_left <= 0)
        return;
    layer->heads[0].weight = LDG_SCALE_ONE;
    for (int i = 1; i < LDG_LAYER_PLAYHEADS; i++) {
        LdgPlayhead *head = &layer->heads[i];
        head->weight = ldg_clamp((int64_t)head->weight * (layer->fade_left - 1) / layer->fade_left,
                                 0, layer->heads[0].weight);
        layer->heads[0].weight -= head->weight;
        if (head->weight == 0)
            *head = (LdgPlayhead){0, 0, 0, 0};
    }
    layer->fade_left--;
}

static void move_fading_heads(const Step *step, LdgAnimatorLayer *layer)
{
    for (int i = 1; i < LDG_LAYER_PLAYHEADS; i++) {
        LdgPlayhead *head = &layer->heads[i];
        if (head->weight == 0)
            continue;
        LdgReel reel = ldg_reel(step->animation, head);
        int64_t advance = ldg_reel_advance(&reel, head->progress, step->movement, &step->motion);
        head->progress = ldg_reel_wrap(&reel, head->progress + advance);
    }
}

/* ---- Moving a state on ---- */

/* Where a loop is to be, to keep in step with its layer's leader; or -1 if it goes its own way. */
static int32_t progress_in_step(const Step *step, uint32_t layer, const LdgReel *reel)
{
    int32_t leader = step->animation->network.layers[layer].leader;
    if (leader < 0 || !reel->loops)
        return -1;
    const LdgPlayhead *head = &step->animator->layers[leader].heads[0];
    LdgReel lead = ldg_reel(step->animation, head);
    if (!lead.loops)
        return -1;
    /* Progress is a part of the stride in a clip that goes by one, and otherwise of the time. */
    if (ldg_state_goes_by_distance(reel->state) &&
        ldg_clip_stride(step->animation, reel->clip, step->movement) > 0)
        return (int32_t)((int64_t)ldg_reel_wrap(&lead, head->progress) * reel->length /
                         lead.length);
    return (int32_t)(ldg_reel_time(&lead, head->progress) * reel->length / lead.duration);
}

/* This tick's share of a layer's slack. */
static int64_t take_up_slack(const LdgAnimator *animator, const LdgAnimatorLayer *layer)
{
    if (layer->slack == 0 || animator->period <= 0)
        return 0;
    int64_t taken = (int64_t)layer->slack * animator->clock;
    return ldg_div_floor(taken + layer->slack, animator->period) -
           ldg_div_floor(taken, animator->period);
}

static int64_t find_reach(const Step *step, uint32_t index, const LdgReel *reel, int32_t from)
{
    int32_t led = progress_in_step(step, index, reel);
    if (led >= 0) {
        int32_t leader = step->animation->network.layers[index].leader, half = reel->length / 2;
        if (step->fades[leader] >= 0)
            return from; /* it is about to start again with the leader */
        return (int64_t)from + ldg_reel_wrap(reel, (int64_t)led - from + half) - half;
    }
    return from + ldg_reel_advance(reel, from, step->movement, &step->motion) +
           take_up_slack(step->animator, &step->animator->layers[index]);
}

static Visit go_on(const Step *step, uint32_t index)
{
    const LdgAnimatorLayer *layer = &step->animator->layers[index];
    Visit visit = {.head = layer->heads[0], .reel = ldg_reel(step->animation, layer->heads)};
    visit.age = step->is_first ? 0 : ldg_min(layer->age, LDG_MAX_DELAY) + 1;
    visit.reach = step->is_first ? visit.head.progress
                                 : find_reach(step, index, &visit.reel, visit.head.progress);
    return visit;
}

static Visit enter(const Step *step, uint32_t index, const Visit *from, uint32_t state,
                   bool keeps_phase)
{
    Visit visit = {.head = head_for(step->animation, state, step->motion.action),
                   .spent = from->spent};
    const LdgReel *reel = &visit.reel;
    visit.reel = ldg_reel(step->animation, &visit.head);
    int64_t progress = progress_in_step(step, index, reel);
    if (progress < 0 && reel->state->pace == LDG_PACE_LEDGE)
        progress = ldg_reel_advance(reel, 0, step->movement, &step->motion);
    if (progress < 0 && keeps_phase && from->reel.length > 0)
        progress =
            (int64_t)ldg_reel_wrap(&from->reel, from->reach) * reel->length / from->reel.length;
    if (progress >= 0)
        visit.head.progress = ldg_reel_wrap(reel, progress);
    visit.reach = visit.head.progress;
    return visit;
}

/* The fade with which a state starts again, although no transition says so; or -1. */
static int32_t find_restart(const Step *step, uint32_t index, const Visit *visit)
{
    const LdgReel *reel = &visit->reel;
    uint32_t action = step->motion.action;
    if (step->is_first)
        return 0;
    if (reel->state->clip == LDG_ROW_ACTION && action != LDG_NO_INDEX && action != reel->clip)
        return ACTION_FADE;
    if (progress_in_step(step, index, reel) >= 0)
        return step->fades[step->animation->network.layers[index].leader];
    /* A turn moves the feet in any case, and starting afresh there lets every lap close. */
    return step->has_turned && ldg_state_walks(reel->state) && reel->loops ? 0 : -1;
}

static uint32_t triggers_of(const Step *step, const LdgTransitionRow *transition)
{
    const LdgConditionRow *conditions = step->animation->network.conditions;
    uint32_t used = 0;
    for (uint32_t i = 0; i < transition->condition_count; i++)
        used |= UINT32_C(1) << conditions[transition->first_condition + i].parameter;
    return used & step->triggers;
}

/* Takes every transition that is due. Gives the fade of the first, or -1 if it stays as it is. */
static int32_t travel(const Step *step, uint32_t index, Visit *visit)
{
    const LdgTransitionRow *row = choose(step, visit);
    int32_t ticks = row ? row->fade : find_restart(step, index, visit);
    if (!row && ticks >= 0) {
        int32_t age = visit->age;
        *visit = enter(step, index, visit, visit->head.state, false);
        visit->age = age;
    }
    for (int hop = 0; row && hop < MOST_HOPS; hop++) {
        visit->spent |= triggers_of(step, row);
        *visit = enter(step, index, visit, (uint32_t)row->to, row->keeps_phase);
        row = choose(step, visit);
    }
    return step->is_first ? 0 : ticks;
}

/* A state that is being left does not begin another loop. */
static void list_passed(Step *step, uint32_t index, const Visit *visit, bool leaves)
{
    const LdgReel *reel = &visit->reel;
    int64_t from = ldg_reel_time(reel, visit->head.progress),
            to = ldg_reel_time(reel, visit->reach);
    if (leaves && reel->loops && to >= reel->duration)
        to = reel->duration - 1;
    ldg_reel_list_events(reel, index, from, to, &step->events);
}

static void list_entered(Step *step, uint32_t index, const Visit *visit)
{
    LdgReel once = visit->reel;
    int64_t time = ldg_reel_time(&once, visit->reach);
    once.loops = false;
    ldg_reel_list_events(&once, index, visit->reach == 0 ? -1 : time - 1, time, &step->events);
}

static void step_layer(Step *step, uint32_t index)
{
    LdgAnimatorLayer *layer = &step->animator->layers[index];
    if (!ldg_layer_is_sound(layer, step->animation, index))
        *layer = start_layer(step->animation, index);
    move_fading_heads(step, layer);
    Visit old = go_on(step, index), now = old;
    int32_t ticks = step->fades[index] = travel(step, index, &now);
    if (step->events.capacity > 0 &&
        ldg_layer_weight(step->animator, &step->animation->network, index) > 0) {
        list_passed(step, index, &old, ticks >= 0);
        if (ticks >= 0)
            list_entered(step, index, &now);
    }
    layer->heads[0].progress = ldg_reel_wrap(&old.reel, old.reach);
    if (ticks >= 0)
        ldg_layer_fade_to(layer, now.head, ticks);
    if (ticks >= 0 || is_awaited(&step->animation->network, now.reel.state, now.age))
        layer->age = now.age;
    fade(layer);
}

uint32_t ldg_animator_step(LdgAnimator *animator, const LdgAnimation *animation,
                           const LdgMovement *movement, LdgMotion motion, LdgAnimatorEvent *events,
                           uint32_t capacity)
{
    if (motion.action >= animation->rig.counts[LDG_RIG_CLIPS])
        motion.action = LDG_NO_INDEX;
    Step step = {
        .animator = animator,
        .animation = animation,
        .movement = movement,
        .motion = motion,
        .events = {events, 0, capacity},
        .is_first = animator->senses.facing == 0,
    };
    take_in_motion(&step);
    for (uint32_t i = 0; i < animation->network.counts[LDG_NETWORK_LAYERS]; i++)
        step_layer(&step, i);
    int32_t last = animator->period > 0 ? animator->period - 1 : INT32_MAX;
    animator->clock = animator->clock < last ? animator->clock + 1 : 0;
    return step.events.count;
}
