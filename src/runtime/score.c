/* A lap is played until the animator comes round to a state that it had a lap before. A loop that
 * is never broken gets the slack that closes it. A layer that still does not repeat, such as one
 * that alternates with each lap, is cross-faded at the lap's start. */
#include "score.h"

#include "animator.h"
#include "array.h"
#include "cues.h"
#include "fixed.h"
#include "senses.h"

#include <string.h>

#define SPACING 8 /* ticks between checkpoints, unless that gives too many */
#define MOST_CHECKPOINTS 4096
#define MOST_LAPS 3    /* that a network is given to settle */
#define SPLICE_FADE 12 /* ticks */

/* The period of a character that has no lap, in ticks. */
#define USUAL_IDLE (8 * LDG_TICKS_PER_SECOND)
#define LONGEST_IDLE (120 * LDG_TICKS_PER_SECOND)

struct LdgScore {
    uint32_t ticks, spacing, checkpoint_count;
    uint32_t take_count;                  /* 2 if it plays otherwise with a target */
    uint32_t layer_bytes, parameter_bytes; /* in a checkpoint, which has the senses between them */
    uint32_t cue_count;
    uint32_t phase; /* with no track: ticks into its period at tick 0 */
    LdgPoint placed;
    LdgFrame standing;
    LdgCue cues[]; /* and then each take's checkpoints */
};

/* One way through the lap: with a target, or without. */
typedef struct {
    const LdgCharacter *character;
    LdgScore *score;
    bool aims;
} Take;

/* ---- Checkpoints ---- */

static size_t checkpoint_size(const LdgScore *score)
{
    return score->layer_bytes + sizeof(LdgAnimatorSenses) + score->parameter_bytes;
}

/* From the start of the score. */
static size_t checkpoint_offset(const LdgScore *score, uint32_t take, uint32_t index)
{
    return sizeof *score + score->cue_count * sizeof(LdgCue) +
           ((size_t)take * score->checkpoint_count + index) * checkpoint_size(score);
}

/* Returns whether it was the same already. */
static bool save(const Take *take, uint32_t index, const LdgAnimator *animator)
{
    LdgScore *score = take->score;
    char bytes[sizeof *animator], *kept = (char *)score + checkpoint_offset(score, take->aims, index);
    memcpy(bytes, animator->layers, score->layer_bytes);
    memcpy(bytes + score->layer_bytes, &animator->senses, sizeof animator->senses);
    memcpy(bytes + score->layer_bytes + sizeof animator->senses, animator->parameters,
           score->parameter_bytes);
    bool is_same = memcmp(kept, bytes, checkpoint_size(score)) == 0;
    memcpy(kept, bytes, checkpoint_size(score));
    return is_same;
}

static void restore(const LdgScore *score, bool aims, uint32_t index, LdgAnimator *animator)
{
    const char *kept =
        (const char *)score + checkpoint_offset(score, aims && score->take_count > 1, index);
    *animator = (LdgAnimator){
        .clock = (int32_t)(index * score->spacing), .period = (int32_t)score->ticks, .aims = aims};
    memcpy(animator->layers, kept, score->layer_bytes);
    memcpy(&animator->senses, kept + score->layer_bytes, sizeof animator->senses);
    memcpy(animator->parameters, kept + score->layer_bytes + sizeof animator->senses,
           score->parameter_bytes);
    animator->senses.aim = aims ? LDG_SCALE_ONE : 0;
}

/* ---- Playing ---- */

static LdgMotion standing_motion(LdgFrame standing)
{
    return (LdgMotion){.mode = LDG_MODE_GROUND,
                       .facing = standing.facing,
                       .jump_in = LDG_NO_LIMIT,
                       .action = LDG_NO_INDEX};
}

static LdgMotion motion_into(const LdgCharacter *character, const LdgScore *score, uint32_t tick)
{
    return score->cue_count ? ldg_cues_motion(character, score->cues, tick)
                            : standing_motion(score->standing);
}

static void step_into(const LdgCharacter *character, const LdgScore *score, uint32_t tick,
                      LdgAnimator *animator)
{
    ldg_animator_step(animator, character->animation, &character->movement,
                      motion_into(character, score, tick), NULL, 0);
}

/* From the lap's first tick to the next lap's. Stops, and returns true, on meeting what an earlier
 * lap saved, if it `may_meet`. Sets the bit in `changed` of each layer that changes its state. */
static bool play_lap(const Take *take, LdgAnimator *animator, bool may_meet, uint32_t *changed)
{
    const LdgScore *score = take->score;
    LdgAnimator first = *animator;
    *changed = 0;
    for (uint32_t tick = 0; tick < score->ticks; tick++) {
        if (tick % score->spacing == 0 && save(take, tick / score->spacing, animator) && may_meet)
            return true;
        step_into(take->character, score, (tick + 1) % score->ticks, animator);
        for (uint32_t i = 0; i < LDG_MAX_ANIMATION_LAYERS; i++)
            *changed |= (uint32_t)(animator->layers[i].heads[0].state !=
                                   first.layers[i].heads[0].state)
                        << i;
    }
    return false;
}

static bool keeps_in_step(const LdgAnimator *animator, const LdgAnimation *animation,
                          uint32_t layer)
{
    int32_t leader = animation->network.layers[layer].leader;
    return leader >= 0 && ldg_reel(animation, animator->layers[leader].heads).loops;
}

/* For each layer that stayed in one loop from `first` to `last`. */
static void give_slack(const Take *take, const LdgAnimator *first, LdgAnimator *last,
                       uint32_t changed)
{
    const LdgAnimation *animation = take->character->animation;
    for (uint32_t i = 0; i < ldg_animation_layer_count(animation); i++) {
        LdgAnimatorLayer *layer = &last->layers[i];
        LdgReel reel = ldg_reel(animation, layer->heads);
        int64_t lack = (int64_t)first->layers[i].heads[0].progress - layer->heads[0].progress;
        if (changed >> i & 1 || !reel.loops || reel.state->pace != LDG_PACE_TIME || lack == 0 ||
            keeps_in_step(last, animation, i))
            continue;
        int64_t played = (int64_t)reel.state->rate * take->score->ticks;
        int64_t loops = ldg_clamp((played + reel.length / 2) / reel.length, 1, INT32_MAX);
        layer->slack = (int32_t)(loops * reel.length - played);
    }
}

/* Has the lap start as it did in `first`, but fading in from how it ended. */
static void splice(const Take *take, const LdgAnimator *first, LdgAnimator *last)
{
    for (uint32_t i = 0; i < ldg_animation_layer_count(take->character->animation); i++) {
        LdgAnimatorLayer *layer = &last->layers[i];
        if (memcmp(layer, &first->layers[i], sizeof *layer) == 0)
            continue;
        ldg_layer_fade_to(layer, first->layers[i].heads[0],
                          ldg_min(SPLICE_FADE, (int32_t)take->score->ticks));
        layer->age = first->layers[i].age;
        layer->slack = first->layers[i].slack;
    }
}

static void record(const Take *take, LdgAnimator animator)
{
    animator.clock = 0;
    animator.period = (int32_t)take->score->ticks;
    LdgAnimator first = animator;
    uint32_t changed;
    for (int lap = 0; lap <= MOST_LAPS; lap++) {
        first = animator;
        if (play_lap(take, &animator, lap > 0, &changed))
            return;
        if (lap < MOST_LAPS - 1)
            give_slack(take, &first, &animator, changed);
    }
    splice(take, &first, &animator);
    play_lap(take, &animator, false, &changed);
}

/* ---- The period of one that stands ---- */

static uint32_t find_restless_layer(const LdgAnimator *animator, const LdgAnimation *animation)
{
    for (uint32_t i = 0; i < ldg_animation_layer_count(animation); i++)
        if (ldg_animator_is_restless(animator, animation, i))
            return i;
    return LDG_NO_INDEX;
}

/* The ticks after which its lowest restless layer repeats, by Brent's method; or 0 if it comes to
 * rest. It is left within that cycle. */
static uint32_t find_cycle(const LdgCharacter *character, const LdgScore *score,
                           LdgAnimator *animator)
{
    LdgAnimator mark = *animator;
    for (uint32_t since = 1, limit = 1;; since++) {
        uint32_t layer = find_restless_layer(animator, character->animation);
        if (layer == LDG_NO_INDEX)
            return 0;
        step_into(character, score, 0, animator);
        const LdgAnimatorLayer *now = &animator->layers[layer];
        if (memcmp(now, &mark.layers[layer], sizeof *now) == 0 || since == LONGEST_IDLE)
            return since;
        if (since == limit) {
            mark = *animator;
            limit *= 2;
            since = 0;
        }
    }
}

static uint32_t find_period(const LdgCharacter *character, const LdgScore *score,
                            LdgAnimator *animator)
{
    const LdgAnimation *animation = character->animation;
    int64_t cycle = (int64_t)find_cycle(character, score, animator) * LDG_TICK_PROGRESS;
    if (cycle == 0 && ldg_animation_layer_count(animation) > 0) {
        LdgReel reel = ldg_reel(animation, animator->layers[0].heads);
        if (reel.state->rate > 0)
            cycle = (int64_t)reel.length * LDG_RATE_ONE / reel.state->rate;
    }
    if (cycle == 0)
        return USUAL_IDLE;
    int64_t whole = ldg_div_ceil((int64_t)USUAL_IDLE * LDG_TICK_PROGRESS, cycle) * cycle;
    return (uint32_t)ldg_clamp((whole + LDG_TICK_PROGRESS / 2) / LDG_TICK_PROGRESS, 1, LONGEST_IDLE);
}

/* ---- Making one ---- */

static bool heeds_aiming(const LdgNetworkRows *network)
{
    for (uint32_t i = 0; i < network->counts[LDG_NETWORK_PARAMETERS]; i++)
        if (network->parameters[i].source == LDG_SOURCE_AIMING)
            return true;
    return false;
}

static LdgAnimator begin(const LdgCharacter *character, const LdgScore *score, bool aims)
{
    LdgAnimator animator = ldg_animator_start(character->animation);
    animator.aims = aims;
    step_into(character, score, 0, &animator);
    return animator;
}

LdgScore *ldg_score_new(const LdgCharacter *character, LdgFrame standing,
                        const LdgAllocator *allocator)
{
    const LdgNetworkRows *network = &character->animation->network;
    LdgScore head = {
        .ticks = character->track_ticks,
        .take_count = heeds_aiming(network) ? 2 : 1,
        .layer_bytes = network->counts[LDG_NETWORK_LAYERS] * (uint32_t)sizeof(LdgAnimatorLayer),
        .parameter_bytes = network->counts[LDG_NETWORK_PARAMETERS] * (uint32_t)sizeof(int32_t),
        .cue_count = character->track_ticks,
        .placed = character->position,
        .standing = standing,
    };
    LdgAnimator starts[2];
    for (uint32_t i = 0; head.cue_count == 0 && i < head.take_count; i++) {
        starts[i] = begin(character, &head, i);
        uint32_t period = find_period(character, &head, &starts[i]);
        head.ticks = i == 0 || character->aims ? period : head.ticks;
    }
    head.phase = (uint32_t)(character->id * UINT64_C(0x9e3779b97f4a7c15) >> 32) % head.ticks;
    head.spacing = (uint32_t)ldg_max(SPACING, (int32_t)ldg_div_ceil(head.ticks, MOST_CHECKPOINTS));
    head.checkpoint_count = (uint32_t)ldg_div_ceil(head.ticks, head.spacing);

    LdgScore *score = ldg_allocate(allocator, 1, checkpoint_offset(&head, head.take_count, 0));
    if (!score)
        return NULL;
    *score = head;
    if (score->cue_count)
        ldg_cues_fill(character, score->cues);
    for (uint32_t i = 0; i < score->take_count; i++)
        record(&(Take){character, score, i},
               score->cue_count ? begin(character, score, i) : starts[i]);
    return score;
}

/* ---- Reading it ---- */

static uint32_t tick_in_score(const LdgCharacter *character, int64_t tick)
{
    const LdgScore *score = character->score;
    int64_t period = score->ticks;
    return score->cue_count ? ldg_character_lap_tick(character, tick)
                            : (uint32_t)((tick % period + period + score->phase) % period);
}

static void seek(const LdgCharacter *character, uint32_t tick, const LdgPoint *target,
                 LdgAnimator *animator)
{
    const LdgScore *score = character->score;
    restore(score, target || character->aims, tick / score->spacing, animator);
    animator->target = target ? *target : character->target;
    for (uint32_t now = (uint32_t)animator->clock; now < tick; now++)
        step_into(character, score, now + 1, animator);
}

static bool is_animated(const LdgCharacter *character)
{
    return character->animation && character->score;
}

LdgMotion ldg_character_motion(const LdgCharacter *character, int64_t tick)
{
    if (!is_animated(character))
        return standing_motion((LdgFrame){.facing = 1});
    return motion_into(character, character->score, tick_in_score(character, tick));
}

LdgAnimator ldg_character_animator(const LdgCharacter *character, int64_t tick)
{
    LdgAnimator animator = {.fired = 0};
    if (is_animated(character))
        seek(character, tick_in_score(character, tick), NULL, &animator);
    return animator;
}

uint32_t ldg_character_events(const LdgCharacter *character, int64_t tick, LdgAnimatorEvent *events,
                              uint32_t capacity)
{
    if (!is_animated(character))
        return 0;
    const LdgScore *score = character->score;
    uint32_t now = tick_in_score(character, tick);
    LdgAnimator animator;
    seek(character, (now > 0 ? now : score->ticks) - 1, NULL, &animator);
    return ldg_animator_step(&animator, character->animation, &character->movement,
                             motion_into(character, score, now), events, capacity);
}

static LdgFrame frame_of(const LdgLevel *level, const LdgCharacter *character, uint32_t tick)
{
    const LdgScore *score = character->score;
    if (score->cue_count)
        return character->track[tick];
    return ldg_point_equal(character->position, score->placed)
               ? score->standing
               : ldg_character_frame(level, character, 0);
}

LdgPose *ldg_character_pose(const LdgLevel *level, const LdgCharacter *character, int64_t tick,
                            const LdgPoint *target, void *memory)
{
    if (!is_animated(character))
        return NULL;
    uint32_t now = tick_in_score(character, tick);
    LdgAnimator animator;
    seek(character, now, target, &animator);
    LdgFrame frame = frame_of(level, character, now);
    LdgPlacement placement = ldg_animation_place(character->animation, &character->movement,
                                                 frame.position, animator.senses.facing);
    placement.dye = character->color;
    LdgPose *pose = ldg_pose_begin(memory, character->animation, placement);
    ldg_animator_pose(&animator, pose);
    ldg_pose_finish(pose);
    return pose;
}
