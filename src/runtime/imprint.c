#include "imprint.h"

#include "fixed.h"

#define ECHO_TICKS 12

/* 0 if it leaves none. */
static int32_t life_of(const LdgReceiverInfo *receiver, LdgImprintSort sort,
                       const LdgFootstep *step)
{
    bool prints = receiver->intensity > 0 && receiver->size.x > 0 && receiver->size.y > 0;
    bool puffs = receiver->puff.count > 0 && (step->runs || step->lands);
    LdgFixed time = sort == LDG_IMPRINT_PRINT ? (prints ? receiver->fade : 0)
                                              : (puffs ? receiver->puff.time : 0);
    return (int32_t)ldg_div_ceil((int64_t)time * LDG_TICKS_PER_SECOND, 1000);
}

/* A foot that has just come down there does not again, as when a walk begins out of a landing. */
static bool is_echo(const LdgFootstep *step, LdgFixed reach, const LdgTrailEntry *earlier,
                    uint32_t count, int32_t now)
{
    while (count-- > 0 && earlier[count].age + now <= ECHO_TICKS) {
        const LdgFootstep *other = &earlier[count].step;
        if (!step->lands && other->is_left == step->is_left &&
            ldg_abs(other->position.x - step->position.x) < reach)
            return true;
    }
    return false;
}

bool ldg_imprint_begin(const LdgLevel *level, LdgImprintSort sort, const LdgFootstep *step,
                       const LdgTrailEntry *earlier, uint32_t count, int32_t now,
                       LdgTrailEntry *entry)
{
    const LdgContents *contents = ldg_level_contents(level);
    if (step->receiver >= contents->receiver_count)
        return false;
    const LdgReceiverInfo *receiver = &contents->receivers[step->receiver];
    int32_t life = life_of(receiver, sort, step);
    if (life <= 0 || is_echo(step, ldg_step_size(step, receiver->size.x) / 2, earlier, count, now))
        return false;
    *entry = (LdgTrailEntry){*step, -now, life, LDG_SCALE_ONE};
    return true;
}

uint32_t ldg_imprint_show(const LdgLevel *level, LdgImprintSort sort, const LdgTrailEntry *entries,
                          uint32_t count, LdgImprint *imprints)
{
    const LdgContents *contents = ldg_level_contents(level);
    uint32_t shown = 0;
    for (const LdgTrailEntry *entry = entries; entry < entries + count; entry++) {
        if (entry->step.receiver >= contents->receiver_count) /* a trail from before a reload */
            continue;
        float faded = (float)(entry->life - entry->age) / (float)entry->life;
        float left = (float)entry->left / LDG_SCALE_ONE;
        LdgScale first = sort == LDG_IMPRINT_PRINT
                             ? contents->receivers[entry->step.receiver].intensity
                             : LDG_SCALE_ONE;
        imprints[shown] = (LdgImprint){
            entry->step, entry->age, (faded < left ? faded : left) * (float)first / LDG_SCALE_ONE};
        shown += imprints[shown].opacity > 0;
    }
    return shown;
}
