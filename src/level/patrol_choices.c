#include "patrol_edits.h"

#include "briefing.h"
#include "crowd.h"
#include "messages.h"
#include "patrol.h"

/* Two laps are alike if both tread this much of the ground that either does. */
#define ALIKE_PERCENT 70
#define TRIES_FOR_EACH 3

/* ---- Figures ---- */

static bool is_on_foot(const LdgStep *step)
{
    return step->kind == LDG_STEP_WALK || step->kind == LDG_STEP_RUN;
}

/* By squares along the straight line of each step, which is all that a lap says of its ground. */
static int32_t measure_ground(const LdgLap *lap)
{
    g_autoptr(GHashTable) columns =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    const LdgFixed width = 4 * LDG_PIXEL;
    for (uint32_t i = 0; i < lap->step_count; i++) {
        LdgPoint a = lap->steps[i].from, b = lap->steps[i].to;
        int64_t first = ldg_div_ceil(MIN(a.x, b.x), width),
                end = ldg_div_ceil(MAX(a.x, b.x), width);
        for (int64_t column = first; is_on_foot(&lap->steps[i]) && column < end; column++) {
            int64_t y = a.y + ((int64_t)b.y - a.y) * (column * width - a.x) / ((int64_t)b.x - a.x);
            int64_t key = column * 1000003 + ldg_div_floor(y, LDG_TREAD_SQUARE);
            g_hash_table_add(columns, g_memdup2(&key, sizeof key));
        }
    }
    return (int32_t)g_hash_table_size(columns) * (width / LDG_PIXEL);
}

LdgLapFigures ldg_lap_figures(const LdgLap *lap)
{
    LdgLapFigures figures = {
        .ticks = ldg_lap_ticks(lap), .stops = lap->stop_count, .ground = measure_ground(lap)};
    for (uint32_t i = 0; i < lap->step_count; i++) {
        figures.jumps += lap->steps[i].kind == LDG_STEP_JUMP;
        figures.drops += lap->steps[i].kind == LDG_STEP_DROP;
        figures.climbs += lap->steps[i].kind == LDG_STEP_CLIMB;
    }
    return figures;
}

/* ---- Alternatives ---- */

static bool is_like_any(const LdgTread *tread, const GPtrArray *others)
{
    for (guint i = 0; i < others->len; i++) {
        g_autoptr(LdgTread) both = ldg_tread_new();
        ldg_tread_add(both, tread, 1);
        ldg_tread_add(both, others->pdata[i], 1);
        if (ldg_tread_count(both, 2) * 100 >= ldg_tread_count(both, 1) * ALIKE_PERCENT)
            return true;
    }
    return false;
}

typedef struct {
    const LdgSurvey *survey;
    const LdgItem *character;
    const LdgProgress *progress;
    uint32_t most;
    uint32_t seed;     /* the next to try */
    LdgTread *seen;    /* by all that are found */
    GPtrArray *found;  /* LdgItem */
    GPtrArray *treads; /* LdgTread, of each */
} Offer;

/* Adds laps until it has enough, or finds no other. Fails only if it has none, or when cancelled.
 */
static bool add_laps(Offer *offer, LdgWish wish, GError **error)
{
    const LdgSurvey *survey = offer->survey;
    GPtrArray *found = offer->found;
    wish.seen = offer->seen;
    for (uint32_t misses = 0; found->len < offer->most && misses < TRIES_FOR_EACH;) {
        ldg_progress_report(offer->progress, _("Planning laps"), (double)found->len / offer->most);
        if (ldg_progress_cancelled(offer->progress, error))
            return false;
        wish.seed = offer->seed++;
        LdgLap *lap = ldg_plan_lap(survey->reach, &wish, offer->character->character->patrol.lap,
                                   found->len ? NULL : error);
        if (!lap)
            return found->len > 0;
        g_autoptr(LdgItem) changed = ldg_item_copy(offer->character);
        ldg_patrol_take_lap(&changed->character->patrol, lap);
        changed->character->patrol.seed = wish.seed;
        g_autoptr(GArray) track = ldg_lap_replay(lap, &survey->graph->ground.mover,
                                                 ldg_survey_scene(survey), wish.position);
        g_autoptr(LdgTread) tread = ldg_tread_of_track(track);
        if (is_like_any(tread, offer->treads)) {
            /* Where one lap sees all that there is, only a shorter one can be another. */
            if (++misses > 1 || ldg_lap_ticks(lap) < wish.ticks * 4 / 5)
                wish.ticks = ldg_min(wish.ticks, ldg_lap_ticks(lap)) * 3 / 4;
            continue;
        }
        misses = 0;
        ldg_tread_add(offer->seen, tread, 1);
        g_ptr_array_add(offer->treads, g_steal_pointer(&tread));
        g_ptr_array_add(found, g_steal_pointer(&changed));
    }
    return true;
}

GPtrArray *ldg_patrol_alternatives(const LdgSurvey *survey, const LdgItem *character, uint32_t most,
                                   const LdgProgress *progress, GError **error)
{
    if (!ldg_patrol_can_be_planned(survey, character, error))
        return NULL;
    g_auto(LdgBriefing) briefing;
    ldg_briefing_init(&briefing, survey->document, character, NULL);
    g_autoptr(LdgCrowd) crowd = ldg_crowd_new(survey, true);
    LdgWish apart = briefing.wish;
    ldg_crowd_leave(crowd, character->id, &apart);

    g_autoptr(LdgTread) seen = ldg_tread_new();
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func((GDestroyNotify)ldg_item_unref);
    g_autoptr(GPtrArray) treads = g_ptr_array_new_with_free_func((GDestroyNotify)ldg_tread_free);
    Offer offer = {.survey = survey,
                   .character = character,
                   .progress = progress,
                   .most = MAX(most, 1),
                   .seed = apart.seed + (character->character->patrol.lap != NULL),
                   .seen = seen,
                   .found = found,
                   .treads = treads};
    /* Those that keep off other guards' ground come first, but the choice is the designer's. */
    bool is_done = add_laps(&offer, apart, error) && add_laps(&offer, briefing.wish, error);
    return is_done ? g_steal_pointer(&found) : NULL;
}
