#include "playhead.h"

#include "fixed.h"

#define FURTHEST (1000 * LDG_PIXEL) /* in a tick; any more is a leap to another place */

bool ldg_layer_is_sound(const LdgAnimatorLayer *layer, const LdgAnimation *animation,
                        uint32_t index)
{
    const LdgNetworkLayerRow *row = &animation->network.layers[index];
    for (int i = 0; i < LDG_LAYER_PLAYHEADS; i++) {
        const LdgPlayhead *head = &layer->heads[i];
        if ((i == 0 || head->weight != 0) &&
            (head->state - row->first_state >= row->state_count ||
             (head->clip != LDG_NO_INDEX && head->clip >= animation->rig.counts[LDG_RIG_CLIPS])))
            return false;
    }
    return true;
}

float ldg_layer_weight(const LdgAnimator *animator, const LdgNetworkRows *network, uint32_t layer)
{
    const LdgNetworkLayerRow *row = &network->layers[layer];
    float weight = (float)row->weight / LDG_SCALE_ONE;
    if (row->weight_parameter < 0)
        return weight;
    int32_t one =
        network->parameters[row->weight_parameter].type == LDG_PARAMETER_NUMBER ? 1000 : 1;
    return weight * (float)ldg_clamp(animator->parameters[row->weight_parameter], 0, one) /
           (float)one;
}

static int64_t divide_to_nearest(int64_t value, int64_t divisor)
{
    return ldg_div_floor(value + divisor / 2, divisor);
}

static LdgFixed usual_speed(const LdgStateRow *state, const LdgMovement *movement)
{
    if (state->speed > 0)
        return state->speed;
    if (state->pace == LDG_PACE_WALK)
        return ldg_min(movement->walk_speed, movement->run_speed);
    return state->pace == LDG_PACE_RUN ? movement->run_speed : movement->climb_speed;
}

static int64_t distance_covered(LdgPace pace, const LdgMotion *motion)
{
    LdgFixed x = ldg_clamp(motion->moved.x, -FURTHEST, FURTHEST);
    LdgFixed y = ldg_clamp(motion->moved.y, -FURTHEST, FURTHEST);
    if (pace == LDG_PACE_CLIMB)
        return y != 0 ? -y : ldg_abs(x);
    return motion->facing < 0 ? -x : x;
}

/* The whole clip is a pull from a body's height below the ledge, and half its width along. */
static int64_t progress_at_ledge(const LdgReel *reel, const LdgMovement *movement,
                                 const LdgMotion *motion)
{
    LdgFixed whole = ldg_max(movement->height + movement->width / 2, 1);
    LdgFixed left = motion->mode == LDG_MODE_HANG ? ldg_clamp(motion->to_ledge, 0, whole) : 0;
    return (int64_t)reel->length * (whole - left) / whole;
}

int64_t ldg_reel_advance(const LdgReel *reel, int32_t progress, const LdgMovement *movement,
                         const LdgMotion *motion)
{
    const LdgStateRow *state = reel->state;
    if (reel->length == 0)
        return 0;
    if (state->pace == LDG_PACE_TIME)
        return (int64_t)state->rate * LDG_TICK_PROGRESS / LDG_RATE_ONE;
    if (state->pace == LDG_PACE_LEDGE)
        return progress_at_ledge(reel, movement, motion) - progress;
    int64_t distance = distance_covered((LdgPace)state->pace, motion),
            stride = ldg_clip_stride(reel->animation, reel->clip, movement);
    int64_t advance = stride > 0 ? divide_to_nearest(distance * reel->length, stride)
                                 : divide_to_nearest(distance * LDG_TICKS_PER_SECOND * state->rate,
                                                     ldg_max(usual_speed(state, movement), 1));
    return ldg_clamp(advance, -INT32_MAX, INT32_MAX);
}

int32_t ldg_reel_wrap(const LdgReel *reel, int64_t progress)
{
    if (!reel->loops || (progress >= 0 && progress < reel->length))
        return ldg_clamp(progress, 0, reel->length);
    return (int32_t)(progress - ldg_div_floor(progress, reel->length) * reel->length);
}

int64_t ldg_reel_time(const LdgReel *reel, int64_t progress)
{
    int32_t within = ldg_reel_wrap(reel, progress);
    if (within == reel->length)
        return reel->duration;
    int64_t time = ldg_state_goes_by_distance(reel->state)
                       ? ldg_clip_time_at_stride(reel->animation, reel->clip,
                                                 (float)within / (float)reel->length)
                       : ldg_div_ceil((int64_t)within * reel->duration, reel->length);
    time = ldg_clamp(time, 0, reel->duration - 1);
    if (reel->loops && progress != within)
        time += (progress - within) / reel->length * reel->duration;
    return time;
}

/* Two layers that play one clip, such as a landing on the body and on the knees, land once. */
static bool is_echo(const LdgEventList *list, LdgAnimatorEvent event)
{
    for (uint32_t i = 0; i < list->count && list->events[i].layer < event.layer; i++) {
        const LdgAnimatorEvent *lower = &list->events[i];
        if (lower->clip == event.clip && lower->name == event.name &&
            lower->payload == event.payload && lower->node == event.node)
            return true;
    }
    return false;
}

static void add_event(const LdgReel *reel, uint32_t layer, const LdgEventRow *row,
                      LdgEventList *list)
{
    const char *text = reel->animation->rig.text;
    LdgAnimatorEvent event = {text + row->name, text + row->payload, (uint32_t)row->node, layer,
                              reel->clip};
    if (list->count < list->capacity && !is_echo(list, event))
        list->events[list->count++] = event;
}

void ldg_reel_list_events(const LdgReel *reel, uint32_t layer, int64_t from, int64_t to,
                          LdgEventList *list)
{
    const LdgRigRows *rig = &reel->animation->rig;
    uint32_t count = reel->clip == LDG_NO_INDEX ? 0 : rig->clips[reel->clip].event_count;
    if (count == 0 || from == to)
        return;
    const LdgEventRow *events = rig->events + rig->clips[reel->clip].first_event;
    int way = to > from ? 1 : -1;
    int64_t least = way > 0 ? from + 1 : to, most = way > 0 ? to : from - 1;
    /* An event at the very end of one loop happens at the start of the next. */
    int64_t first = reel->loops ? ldg_div_floor(least - 1, reel->duration) : 0;
    int64_t last = reel->loops ? ldg_div_floor(most, reel->duration) : 0;
    for (int64_t n = 0; n <= last - first && list->count < list->capacity; n++) {
        int64_t start = (way > 0 ? first + n : last - n) * reel->duration;
        for (uint32_t i = 0; i < count; i++) {
            const LdgEventRow *event = &events[way > 0 ? i : count - 1 - i];
            if (start + event->time >= least && start + event->time <= most)
                add_event(reel, layer, event, list);
        }
    }
}
