/* What an animator shows. */
#include "fixed.h"
#include "footwork.h"
#include "playhead.h"

uint32_t ldg_animation_layer_count(const LdgAnimation *animation)
{
    return animation->network.counts[LDG_NETWORK_LAYERS];
}

const char *ldg_animation_layer_name(const LdgAnimation *animation, uint32_t layer)
{
    const LdgNetworkRows *network = &animation->network;
    return layer < ldg_animation_layer_count(animation)
               ? network->text + network->layers[layer].name
               : "";
}

static bool has_layer(const LdgAnimator *animator, const LdgAnimation *animation, uint32_t layer)
{
    return layer < ldg_animation_layer_count(animation) &&
           ldg_layer_is_sound(&animator->layers[layer], animation, layer);
}

const char *ldg_animator_state_name(const LdgAnimator *animator, const LdgAnimation *animation,
                                    uint32_t layer)
{
    const LdgNetworkRows *network = &animation->network;
    return has_layer(animator, animation, layer)
               ? network->text + network->states[animator->layers[layer].heads[0].state].name
               : "";
}

static float share(LdgScale weight)
{
    return (float)weight / LDG_SCALE_ONE;
}

static LdgPlay play_of(const LdgAnimation *animation, uint32_t layer, const LdgPlayhead *head,
                       float weight)
{
    const LdgNetworkLayerRow *row = &animation->network.layers[layer];
    LdgReel reel = ldg_reel(animation, head);
    LdgTime time = (LdgTime)ldg_reel_time(&reel, ldg_reel_wrap(&reel, head->progress));
    /* A clip that loops would show its start again, where the state holds its end. */
    if (time > 0 && time == reel.duration && animation->rig.clips[head->clip].loops)
        time--;
    return (LdgPlay){head->clip, time, weight * share(head->weight), (uint32_t)row->mask,
                     row->adds};
}

LdgPlay ldg_animator_play(const LdgAnimator *animator, const LdgAnimation *animation,
                          uint32_t layer)
{
    if (!has_layer(animator, animation, layer))
        return (LdgPlay){LDG_NO_INDEX, 0, 0, LDG_NO_INDEX, false};
    return play_of(animation, layer, animator->layers[layer].heads,
                   ldg_layer_weight(animator, &animation->network, layer));
}

/* Each is hurried or slowed a little, so that a whole number of its loops fills the period. */
static void play_ambient(const LdgAnimator *animator, LdgPose *pose)
{
    const LdgRigRows *rig = &ldg_pose_animation(pose)->rig;
    int64_t period = animator->period;
    if (period <= 0) {
        ldg_pose_play_ambient(pose, (int64_t)animator->clock * LDG_SECOND / LDG_TICKS_PER_SECOND);
        return;
    }
    for (uint32_t i = 0; i < rig->counts[LDG_RIG_CLIPS]; i++) {
        const LdgClipRow *clip = &rig->clips[i];
        if (!clip->ambient)
            continue;
        int64_t length = ldg_max(ldg_progress_of(clip->duration), 1);
        int64_t loops = ldg_clamp((period * LDG_TICK_PROGRESS + length / 2) / length, 1, INT32_MAX);
        int64_t time = animator->clock * loops % period * clip->duration / period;
        LdgPlay play = ldg_default_play(i, clip->loops ? (LdgTime)time : clip->duration);
        ldg_pose_play(pose, &play, 1);
    }
}

static void play_layer(const LdgAnimator *animator, LdgPose *pose, uint32_t layer)
{
    const LdgAnimation *animation = ldg_pose_animation(pose);
    const LdgNetworkRows *network = &animation->network;
    const LdgNetworkLayerRow *row = &network->layers[layer];
    float weight = ldg_layer_weight(animator, network, layer), aiming = 0;
    LdgPlay plays[LDG_LAYER_PLAYHEADS];
    bool walks[LDG_LAYER_PLAYHEADS];
    bool bears_body = layer == 0 && weight == 1 && !row->adds && row->mask < 0;
    uint32_t count = 0;
    for (int i = 0; weight > 0 && i < LDG_LAYER_PLAYHEADS; i++) {
        const LdgPlayhead *head = &animator->layers[layer].heads[i];
        if (head->weight <= 0)
            continue;
        if (network->states[head->state].aims)
            aiming += weight * share(head->weight) * share(animator->senses.aim);
        bears_body &= head->clip != LDG_NO_INDEX;
        walks[count] = ldg_state_walks(&network->states[head->state]);
        if (head->clip != LDG_NO_INDEX)
            plays[count++] = play_of(animation, layer, head, weight);
    }
    if (count > 1 && bears_body && animator->senses.mode == LDG_MODE_GROUND)
        ldg_pose_play_stepping(pose, plays, walks, count);
    else if (count > 0)
        ldg_pose_play(pose, plays, count);
    if (aiming > 0 && row->aim >= 0)
        ldg_pose_aim(pose, (uint32_t)row->aim, animator->target, aiming < 1 ? aiming : 1);
}

void ldg_animator_pose(const LdgAnimator *animator, LdgPose *pose)
{
    const LdgAnimation *animation = ldg_pose_animation(pose);
    play_ambient(animator, pose);
    for (uint32_t i = 0; i < ldg_animation_layer_count(animation); i++)
        if (has_layer(animator, animation, i))
            play_layer(animator, pose, i);
}
