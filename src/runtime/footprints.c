#include "footprints.h"

#include "footsteps.h"
#include "imprint.h"
#include "level_build.h"

#define TICK_WORK 4 /* of one step of an animator, without its events */

/* Each entry is as it would be at the lap's first tick: its age is minus the tick of its step. */
struct LdgFootprints {
    const LdgFrame *track; /* that they were made by */
    const LdgTrailEntry *entries[LDG_IMPRINT_SORTS];
    uint32_t counts[LDG_IMPRINT_SORTS];
};

/* ---- Playing the laps ---- */

typedef struct {
    LdgLevel *level;
    void *pose;
    LdgArray entries[LDG_IMPRINT_SORTS]; /* LdgTrailEntry: of one lap */
    int64_t work;
} Recorder;

static bool add_step(Recorder *recorder, const LdgFootstep *step, int32_t tick)
{
    for (LdgImprintSort sort = 0; sort < LDG_IMPRINT_SORTS; sort++) {
        LdgArray *entries = &recorder->entries[sort];
        LdgTrailEntry entry, *added;
        if (!ldg_imprint_begin(recorder->level, sort, step, entries->data, entries->count, tick,
                               &entry))
            continue;
        if (!(added = ldg_array_extend(entries, &recorder->level->allocator, 1, sizeof entry)))
            return false;
        *added = entry;
    }
    return true;
}

static bool play_lap(Recorder *recorder, const LdgCharacter *character)
{
    int64_t first = -(int64_t)ldg_character_lap_tick(character, 0);
    int64_t tick_work = TICK_WORK + character->animation->rig.counts[LDG_RIG_EVENTS] / 8;
    LdgAnimator animator;
    for (int32_t tick = 0; tick < (int32_t)character->track_ticks && recorder->work > 0; tick++) {
        /* A lap that does not close by itself is spliced between its last tick and its first. */
        if (tick <= 1)
            animator = ldg_character_animator(character, first + tick - 1);
        LdgFootstep steps[LDG_MAX_FOOTSTEPS];
        uint32_t count = ldg_patrol_footsteps(recorder->level, character, first + tick, &animator,
                                              recorder->pose, &recorder->work, steps);
        for (uint32_t i = 0; i < count; i++)
            if (!add_step(recorder, &steps[i], tick))
                return false;
        recorder->work -= tick_work;
    }
    return true;
}

static bool record(Recorder *recorder, LdgCharacter *character)
{
    LdgFootprints made = {.track = character->track};
    if (!play_lap(recorder, character))
        return false;
    for (LdgImprintSort sort = 0; sort < LDG_IMPRINT_SORTS; sort++) {
        LdgArray *entries = &recorder->entries[sort];
        made.counts[sort] = entries->count;
        made.entries[sort] =
            ldg_level_keep(recorder->level, entries->data, entries->count, sizeof(LdgTrailEntry));
        if (entries->count > 0 && !made.entries[sort])
            return false;
        entries->count = 0;
    }
    character->footprints = ldg_level_keep(recorder->level, &made, 1, sizeof made);
    return character->footprints != NULL;
}

bool ldg_level_add_footprints(LdgLevel *level)
{
    LdgContents *contents = &level->contents;
    if (level->paintwork.items.count == 0 || contents->pose_size == 0)
        return true;
    Recorder recorder = {.level = level,
                         .pose = ldg_allocate(&level->allocator, contents->pose_size, 1),
                         .work = LDG_MAX_FOOTPRINT_WORK};
    bool is_sound = recorder.pose != NULL;
    for (uint32_t i = 0; is_sound && i < contents->character_count; i++) {
        LdgCharacter *character = (LdgCharacter *)&contents->characters[i];
        if (character->score && character->track_ticks > 0)
            is_sound = record(&recorder, character);
    }
    contents->lacks_prints = recorder.work <= 0;
    ldg_release(&level->allocator, recorder.pose);
    for (LdgImprintSort sort = 0; sort < LDG_IMPRINT_SORTS; sort++)
        ldg_array_release(&recorder.entries[sort], &level->allocator);
    return is_sound;
}

/* ---- Any tick ---- */

/* The entries of one sort, which repeat lap after lap. Those of the lap at hand count from 0. */
typedef struct {
    const LdgTrailEntry *entries;
    int32_t count, lap;
    int32_t now; /* in that lap */
} Ring;

static LdgTrailEntry entry_at(const Ring *ring, int32_t index)
{
    int32_t laps = (int32_t)ldg_div_floor(index, ring->count);
    LdgTrailEntry entry = ring->entries[index - laps * ring->count];
    entry.age += ring->now - laps * ring->lap;
    return entry;
}

static int32_t count_made(const Ring *ring)
{
    int32_t low = 0, high = ring->count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (ring->entries[middle].age + ring->now >= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static uint32_t limit_of(const LdgCharacter *character, LdgImprintSort sort)
{
    return sort == LDG_IMPRINT_PUFF
               ? LDG_MAX_PUFFS
               : (uint32_t)ldg_clamp(character->print_limit, 0, LDG_MAX_PRINTS);
}

/* The latest that are still there. Each wears away by the step that would be one too many. */
static uint32_t list_entries(const LdgCharacter *character, LdgImprintSort sort, int64_t tick,
                             LdgTrailEntry *entries)
{
    const LdgFootprints *footprints = character->footprints;
    if (!footprints || footprints->track != character->track || footprints->counts[sort] == 0)
        return 0;
    Ring ring = {footprints->entries[sort], (int32_t)footprints->counts[sort],
                 (int32_t)character->track_ticks, (int32_t)ldg_character_lap_tick(character, tick)};
    int32_t made = count_made(&ring), limit = (int32_t)limit_of(character, sort);
    uint32_t count = 0;
    for (int32_t i = made - limit; i < made; i++) {
        LdgTrailEntry entry = entry_at(&ring, i);
        if (entry.age >= entry.life)
            continue;
        int64_t ahead = -(int64_t)entry_at(&ring, i + limit).age;
        entry.left = (LdgScale)ldg_div_ceil(ahead * LDG_SCALE_ONE, ahead + entry.age);
        entries[count++] = entry;
    }
    return count;
}

static uint32_t show(const LdgLevel *level, const LdgCharacter *character, LdgImprintSort sort,
                     int64_t tick, LdgImprint *imprints)
{
    LdgTrailEntry entries[LDG_MAX_PRINTS];
    uint32_t count = list_entries(character, sort, tick, entries);
    return count ? ldg_imprint_show(level, sort, entries, count, imprints) : 0;
}

uint32_t ldg_character_prints(const LdgLevel *level, const LdgCharacter *character, int64_t tick,
                              LdgImprint *prints)
{
    return show(level, character, LDG_IMPRINT_PRINT, tick, prints);
}

uint32_t ldg_character_puffs(const LdgLevel *level, const LdgCharacter *character, int64_t tick,
                             LdgImprint *puffs)
{
    return show(level, character, LDG_IMPRINT_PUFF, tick, puffs);
}

LdgTrail ldg_character_trail(const LdgCharacter *character, int64_t tick)
{
    LdgTrail trail = ldg_trail_start(character->print_limit);
    trail.print_count = list_entries(character, LDG_IMPRINT_PRINT, tick, trail.prints);
    trail.puff_count = list_entries(character, LDG_IMPRINT_PUFF, tick, trail.puffs);
    return trail;
}
