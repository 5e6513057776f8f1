/* A trail cannot know when the next step will come. So each entry wears away as newer ones are
 * made, which frees the last place in good time; and one that finds no place waits for it, unseen.
 */
#include "fixed.h"
#include "imprint.h"

#include <string.h>

#define STEP_TICKS 24 /* the usual time between steps, which sets the gentlest wear */
#define HURRY_TICKS 8 /* nothing wears away in less */

LdgTrail ldg_trail_start(uint32_t limit)
{
    return (LdgTrail){.limit = limit < LDG_MAX_PRINTS ? limit : LDG_MAX_PRINTS};
}

/* One tick of wear, for an entry that has so many `newer` ones. */
static LdgScale wear(LdgScale left, int32_t newer, int32_t limit)
{
    LdgScale due = ldg_max(LDG_SCALE_ONE - newer * LDG_SCALE_ONE / ldg_max(limit - 1, 1), 0);
    LdgScale rate = newer >= limit ? LDG_SCALE_ONE / HURRY_TICKS
                                   : ldg_max(LDG_SCALE_ONE / STEP_TICKS / limit,
                                             (left - due) / (2 * HURRY_TICKS));
    return ldg_min(left, ldg_max(left - rate, due));
}

/* Returns how many are left. */
static uint32_t age(LdgTrailEntry *entries, uint32_t count, uint32_t limit)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        LdgTrailEntry entry = entries[i];
        entry.left = wear(entry.left, (int32_t)(count - 1 - i), (int32_t)limit);
        if (++entry.age < entry.life && entry.left > 0)
            entries[kept++] = entry;
    }
    memset(entries + kept, 0, (count - kept) * sizeof *entries);
    return kept;
}

static uint32_t add(const LdgLevel *level, LdgImprintSort sort, const LdgFootstep *step,
                    LdgTrailEntry *entries, uint32_t count, uint32_t limit)
{
    bool has_room = limit > 0 && count < limit + LDG_MAX_FOOTSTEPS;
    return has_room && ldg_imprint_begin(level, sort, step, entries, count, 0, &entries[count])
               ? count + 1
               : count;
}

void ldg_trail_step(LdgTrail *trail, const LdgLevel *level, const LdgFootstep *steps,
                    uint32_t count)
{
    trail->print_count = age(trail->prints, trail->print_count, trail->limit);
    trail->puff_count = age(trail->puffs, trail->puff_count, LDG_MAX_PUFFS);
    for (uint32_t i = 0; i < count; i++) {
        trail->print_count = add(level, LDG_IMPRINT_PRINT, &steps[i], trail->prints,
                                 trail->print_count, trail->limit);
        trail->puff_count =
            add(level, LDG_IMPRINT_PUFF, &steps[i], trail->puffs, trail->puff_count, LDG_MAX_PUFFS);
    }
}

uint32_t ldg_trail_prints(const LdgTrail *trail, const LdgLevel *level, LdgImprint *prints)
{
    uint32_t count = trail->print_count < trail->limit ? trail->print_count : trail->limit;
    return ldg_imprint_show(level, LDG_IMPRINT_PRINT, trail->prints, count, prints);
}

uint32_t ldg_trail_puffs(const LdgTrail *trail, const LdgLevel *level, LdgImprint *puffs)
{
    uint32_t count = trail->puff_count < LDG_MAX_PUFFS ? trail->puff_count : LDG_MAX_PUFFS;
    return ldg_imprint_show(level, LDG_IMPRINT_PUFF, trail->puffs, count, puffs);
}
