/* A lap is played until the animator comes round to a state that it had a lap before. A loop that
 * is never broken gets the slack that closes it. A layer that still does not repeat, such as one
 * that alternates with each lap, is cross-faded at the lap's start. */
#include "score.h"

#include "animator.h"
#include "array.h"
#include "fixed.h"
#include "score_work.h"
#include "takes.h"

#include <string.h>

#define SPACING 4 /* ticks between checkpoints, unless that gives too many */
#define MOST_CHECKPOINTS 8192
#define MOST_LAPS 4    /* that a network is given to settle */
#define SPLICE_FADE 12 /* ticks */

/* The usual period of a character that has no lap, in ticks. */
#define USUAL_IDLE (8 * LDG_TICKS_PER_SECOND)

/* ---- Recording a take ---- */

/* From the lap's first tick to the next lap's. Stops, and returns true, on meeting what an earlier
 * lap saved, if it `may_meet`. Sets the bit in `changed` of each layer that changes its state. */
static bool play_lap(const LdgPlayer *player, LdgAnimator *animator, bool may_meet,
                     uint32_t *changed)
{
    const LdgTake *take = player->take;
    LdgAnimator first = *animator;
    *changed = 0;
    for (uint32_t tick = 0; tick < take->ticks; tick++) {
        if (tick % take->spacing == 0 && ldg_player_save(player, tick, animator) && may_meet)
            return true;
        ldg_player_step(player, (tick + 1) % take->ticks, animator);
        for (uint32_t i = 0; i < LDG_MAX_ANIMATION_LAYERS; i++)
            if (animator->layers[i].heads[0].state != first.layers[i].heads[0].state)
                *changed |= 1U << i;
    }
    return false;
}

static bool keeps_in_step(const LdgAnimator *animator, const LdgAnimation *animation,
                          uint32_t layer)
{
    int32_t leader = animation->network.layers[layer].leader;
    return leader >= 0 && ldg_reel(animation, animator->layers[leader].heads).loops;
}

/* To each layer that stayed in one loop from `first` to `last`, and did not come round. */
static void give_slack(const LdgPlayer *player, const LdgAnimator *first, LdgAnimator *last,
                       uint32_t changed)
{
    const LdgAnimation *animation = player->character->animation;
    for (uint32_t i = 0; i < ldg_animation_layer_count(animation); i++) {
        LdgAnimatorLayer *layer = &last->layers[i];
        LdgReel reel = ldg_reel(animation, layer->heads);
        int64_t played = (int64_t)reel.state->rate * player->take->ticks;
        if (changed >> i & 1 || !reel.loops || reel.state->pace != LDG_PACE_TIME ||
            played % reel.length == 0 || keeps_in_step(last, animation, i) ||
            ldg_reel_wrap(&reel, first->layers[i].heads[0].progress + played) !=
                layer->heads[0].progress)
            continue;
        int64_t over = played % reel.length;
        bool rounds_up = over >= reel.length / 2 || played < reel.length;
        layer->slack = (int32_t)(rounds_up ? reel.length - over : -over);
    }
}

/* Has the lap start as it did in `first`, but fading in from how it ended. */
static void splice(const LdgPlayer *player, const LdgAnimator *first, LdgAnimator *last)
{
    for (uint32_t i = 0; i < ldg_animation_layer_count(player->character->animation); i++) {
        LdgAnimatorLayer *layer = &last->layers[i];
        if (memcmp(layer, &first->layers[i], sizeof *layer) == 0)
            continue;
        ldg_layer_fade_to(layer, first->layers[i].heads[0],
                          ldg_min(SPLICE_FADE, (int32_t)player->take->ticks));
        layer->age = first->layers[i].age;
    }
}

static void record(const LdgPlayer *player, LdgAnimator animator)
{
    animator.clock = 0;
    animator.period = (int32_t)player->take->ticks;
    LdgAnimator first = animator;
    uint32_t changed;
    for (int lap = 0; lap <= MOST_LAPS; lap++) {
        first = animator;
        if (play_lap(player, &animator, lap > 0, &changed))
            return;
        if (lap < MOST_LAPS - 2)
            give_slack(player, &first, &animator, changed);
    }
    splice(player, &first, &animator);
    play_lap(player, &animator, false, &changed);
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
static uint32_t find_cycle(const LdgPlayer *player, LdgAnimator *animator)
{
    LdgAnimator mark = *animator;
    for (uint32_t since = 1, limit = 1;; since++) {
        uint32_t layer = find_restless_layer(animator, player->character->animation);
        if (layer == LDG_NO_INDEX)
            return 0;
        ldg_player_step(player, 0, animator);
        const LdgAnimatorLayer *now = &animator->layers[layer];
        if (memcmp(now, &mark.layers[layer], sizeof *now) == 0 || since == LDG_LONGEST_IDLE)
            return since;
        if (since == limit) {
            mark = *animator;
            limit *= 2;
            since = 0;
        }
    }
}

static uint32_t find_period(const LdgPlayer *player, LdgAnimator *animator)
{
    const LdgAnimation *animation = player->character->animation;
    int64_t cycle = (int64_t)find_cycle(player, animator) * LDG_TICK_PROGRESS;
    if (cycle == 0 && ldg_animation_layer_count(animation) > 0) {
        LdgReel reel = ldg_reel(animation, animator->layers[0].heads);
        if (reel.loops && reel.state->rate > 0)
            cycle = (int64_t)reel.length * LDG_RATE_ONE / reel.state->rate;
    }
    if (cycle == 0)
        return USUAL_IDLE;
    int64_t whole = ldg_div_ceil((int64_t)USUAL_IDLE * LDG_TICK_PROGRESS, cycle) * cycle;
    return (uint32_t)ldg_clamp((whole + LDG_TICK_PROGRESS / 2) / LDG_TICK_PROGRESS, 1,
                               LDG_LONGEST_IDLE);
}

/* ---- Making a score ---- */

static int count_takes(const LdgCharacter *character)
{
    if (!ldg_network_can_aim(&character->animation->network))
        return LDG_TAKE_UNAIMED + 1;
    return character->aims && character->track_ticks ? LDG_TAKE_MARKED + 1 : LDG_TAKE_AIMED + 1;
}

static LdgAnimator begin(const LdgPlayer *player)
{
    LdgAnimator animator = ldg_animator_start(player->character->animation);
    animator.aims = player->take->kind != LDG_TAKE_UNAIMED;
    ldg_player_step(player, 0, &animator);
    return animator;
}

static void place(LdgScore *score, const LdgCharacter *character, LdgFrame standing)
{
    score->target = character->target;
    score->placed = character->position;
    score->standing = standing;
    score->phase = (uint32_t)(character->id * UINT64_C(0x9e3779b97f4a7c15) >> 40);
}

static size_t size_of_take(const LdgTake *take, const LdgAnimation *animation)
{
    return (size_t)ldg_div_ceil(take->ticks, take->spacing) * ldg_checkpoint_size(animation);
}

LdgScore *ldg_score_new(const LdgCharacter *character, LdgFrame standing,
                        const LdgAllocator *allocator)
{
    LdgScore plan = {.cues = NULL};
    LdgAnimator starts[LDG_TAKE_COUNT];
    int count = count_takes(character);
    size_t size = sizeof plan + character->track_ticks * sizeof(LdgCue);
    place(&plan, character, standing);
    for (int i = 0; i < count; i++) {
        LdgTake *take = &plan.takes[i];
        *take = (LdgTake){.kind = (LdgTakeKind)i, .ticks = character->track_ticks};
        if (take->ticks == 0) {
            LdgPlayer player = {character, &plan, take};
            starts[i] = begin(&player);
            take->ticks = find_period(&player, &starts[i]);
        }
        take->spacing =
            (uint32_t)ldg_max(SPACING, (int32_t)ldg_div_ceil(take->ticks, MOST_CHECKPOINTS));
        size += size_of_take(take, character->animation);
    }
    LdgScore *score = ldg_allocate(allocator, 1, size);
    if (!score)
        return NULL;
    *score = plan;
    LdgCue *cues = (LdgCue *)(score + 1);
    if (character->track_ticks) {
        ldg_cues_fill(character, cues);
        score->cues = cues;
    }
    char *room = (char *)(cues + character->track_ticks);
    for (int i = 0; i < count; i++) {
        LdgPlayer player = {character, score, &score->takes[i]};
        score->takes[i].checkpoints = room;
        room += size_of_take(player.take, character->animation);
        record(&player, score->cues ? begin(&player) : starts[i]);
    }
    for (int i = count; i < LDG_TAKE_COUNT; i++)
        score->takes[i] = score->takes[count - 1];
    return score;
}

LdgScore *ldg_score_new_like(const LdgCharacter *character, LdgFrame standing, const LdgScore *like,
                             const LdgAllocator *allocator)
{
    if (standing.facing != like->standing.facing)
        return ldg_score_new(character, standing, allocator);
    LdgScore *score = ldg_allocate(allocator, 1, sizeof *score);
    if (score) {
        *score = *like;
        place(score, character, standing);
    }
    return score;
}
