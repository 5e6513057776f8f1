#include "stages.h"

#include "findings.h"
#include "messages.h"
#include "quest_private.h"

/* Bodies of two sizes stand a little apart, which leaves such scraps between their tracts. */
#define LONGEST_SCRAP (12 * LDG_PIXEL)

/* ---- Ranking the pickups ---- */

uint32_t ldg_quest_stage_of(const LdgQuest *quest, LdgPickupSet taken)
{
    uint32_t stage = 0;
    while (taken & ~quest->found[stage])
        stage++;
    return stage;
}

void ldg_quest_rank(LdgQuest *quest)
{
    for (uint32_t i = 0; i < quest->situations->len; i++)
        if (ldg_quest_situation(quest, i)->before == LDG_NO_INDEX)
            quest->found[0] |= ldg_quest_situation(quest, i)->kit->off.pickups;
    for (quest->stage_count = 1;; quest->stage_count++) {
        LdgPickupSet known = quest->found[quest->stage_count - 1], next = known;
        for (guint i = 0; i < quest->kits->len; i++) {
            const LdgKit *kit = quest->kits->pdata[i];
            next |= kit->off.pickups & ~known ? 0 : kit->gains;
        }
        if (next == known)
            break;
        quest->found[quest->stage_count] = next;
    }
    for (guint i = 0; i < quest->kits->len; i++) {
        LdgKit *kit = quest->kits->pdata[i];
        kit->stage = ldg_quest_stage_of(quest, kit->off.pickups);
    }
}

/* ---- Rooms ---- */

typedef struct {
    uint32_t stage;
    LdgVerdict verdict;
} Opening;

/* Adds what a kit gets to. The ground under a pickup is of the stage in which that is found. */
static void open_rooms(const LdgQuest *quest, const LdgKit *kit, Opening *openings)
{
    for (guint i = 0; i < kit->realm->rooms->len; i++) {
        if (kit->situations[i] == LDG_NO_INDEX)
            continue;
        LdgPickupSet touches = ldg_realm_room(kit->realm, i)->touches;
        uint32_t stage =
            touches ? ldg_quest_stage_of(quest, kit->off.pickups & ~touches) : kit->stage;
        if (stage > openings[i].stage)
            continue;
        LdgVerdict verdict = ldg_judge_situation(quest, kit->situations[i]);
        if (stage < openings[i].stage || verdict > openings[i].verdict)
            openings[i] = (Opening){stage, verdict};
    }
}

typedef struct {
    Opening opening;
    const LdgRealm *realm;
    uint32_t lane;
} Candidate;

static int compare_candidates(const void *first, const void *second)
{
    const Opening *a = first, *b = second;
    return a->stage != b->stage ? ldg_sign((int64_t)a->stage - b->stage)
                                : (int)b->verdict - (int)a->verdict;
}

/* Ground that is out of reach is that of the first realm, with the doors shut. */
static void list_candidates(const LdgQuest *quest, const LdgRealm *realm, GArray *candidates)
{
    g_autofree Opening *openings = g_new0(Opening, realm->rooms->len + 1);
    for (guint i = 0; i < realm->rooms->len; i++)
        openings[i] =
            (Opening){LDG_NO_INDEX, quest->is_complete ? LDG_VERDICT_OUT : LDG_VERDICT_UNSURE};
    for (guint i = 0; i < quest->kits->len; i++)
        if (((const LdgKit *)quest->kits->pdata[i])->realm == realm)
            open_rooms(quest, quest->kits->pdata[i], openings);
    for (guint i = 0; i < realm->lanes->len; i++) {
        const LdgLane *lane = ldg_realm_lane(realm, i);
        if (openings[lane->room].stage != LDG_NO_INDEX || (realm->number == 0 && lane->chart == 0))
            g_array_append_val(candidates, ((Candidate){openings[lane->room], realm, i}));
    }
}

/* ---- Tracts ---- */

typedef struct {
    LdgStages *stages;
    GHashTable *laid; /* from a piece, or the x of a pole, to a GArray of LdgRanges in order */
} Layer;

static GArray *find_laid(Layer *layer, const LdgTract *tract)
{
    int64_t key = tract->piece == LDG_NO_INDEX ? INT64_MIN / 2 + tract->from.x : tract->piece;
    GArray *ranges = g_hash_table_lookup(layer->laid, &key);
    if (!ranges) {
        ranges = g_array_new(FALSE, FALSE, sizeof(LdgRange));
        g_hash_table_insert(layer->laid, g_memdup2(&key, sizeof key), ranges);
    }
    return ranges;
}

static void add_tract(Layer *layer, LdgTract tract, const LdgSpan *span, LdgRange range)
{
    tract.from = span ? ldg_span_place(span, range.left) : (LdgPoint){tract.from.x, range.left};
    tract.to = span ? ldg_span_place(span, range.right) : (LdgPoint){tract.from.x, range.right};
    tract.bounds = ldg_box_between(tract.from, tract.to);
    g_array_append_val(layer->stages->tracts, tract);
    if (tract.stage != LDG_NO_INDEX)
        g_array_index(layer->stages->stages, LdgStage, tract.stage).has_ground = true;
}

/* Adds the parts of a range that have no tract yet, and says whether there were any. */
static bool lay_range(Layer *layer, LdgTract tract, const LdgSpan *span, LdgRange whole,
                      LdgFixed scrap)
{
    GArray *laid = find_laid(layer, &tract);
    bool has_any = false;
    for (guint i = 0; i <= laid->len; i++) {
        LdgRange gap = {i > 0 ? g_array_index(laid, LdgRange, i - 1).right + 1 : INT32_MIN,
                        i < laid->len ? g_array_index(laid, LdgRange, i).left - 1 : INT32_MAX};
        LdgRange part = ldg_range_overlap(gap, whole);
        bool is_cut = part.left != whole.left || part.right != whole.right;
        if (ldg_range_width(part) < (is_cut ? scrap : 0))
            continue;
        tract.is_whole &= !is_cut;
        add_tract(layer, tract, span, part);
        g_array_insert_val(laid, i++, part);
        has_any = true;
    }
    return has_any;
}

static bool lay_lane(Layer *layer, const Candidate *candidate)
{
    const LdgLane *lane = ldg_realm_lane(candidate->realm, candidate->lane);
    const LdgGround *ground = ldg_lane_ground(candidate->realm, lane);
    const LdgSurface *surface = ldg_ground_surface(ground, lane->surface);
    LdgFixed scrap = candidate->realm->number > 0 || candidate->opening.stage == LDG_NO_INDEX
                         ? LONGEST_SCRAP
                         : LDG_PIXEL;
    LdgTract tract = {.from = lane->from,
                      .piece = LDG_NO_INDEX,
                      .stage = candidate->opening.stage,
                      .verdict = candidate->opening.verdict,
                      .is_whole = surface->span_count <= 1 &&
                                  ldg_box_contains(lane->bounds, surface->bounds)};
    if (lane->is_pole)
        return lay_range(layer, tract, NULL, (LdgRange){lane->from.y, lane->to.y}, scrap);
    bool has_any = false;
    const LdgSpan *last = ldg_ground_span_at(ground, lane->surface, lane->to.x);
    for (const LdgSpan *span = ldg_ground_span_at(ground, lane->surface, lane->from.x);
         span <= last; span++) {
        LdgRange range = {MAX(lane->from.x, span->bounds.left),
                          MIN(lane->to.x, span->bounds.right)};
        tract.piece = span->piece;
        has_any |= lay_range(layer, tract, span, range, scrap);
    }
    return has_any;
}

/* ---- Links ---- */

static void add_links(LdgStages *stages, const LdgQuest *quest, const LdgRealm *realm,
                      const bool *is_first)
{
    LdgBarrierSet open = ldg_locks_opened_by(realm->locks, quest->taken);
    for (guint i = 0; i < realm->moves->len; i++) {
        const LdgLaneMove *move = ldg_realm_move(realm, i);
        const LdgChart *chart = ldg_realm_chart(realm, move->chart);
        if (!move->runs || chart->avoids_pickups || move->terms.open & ~open ||
            (move->chart > 0 && !move->terms.open) ||
            !(is_first[move->from] || is_first[move->to]) ||
            !quest->reached[realm->number][ldg_realm_lane(realm, move->from)->room])
            continue;
        LdgPlayedLink link = {&chart->graph->ground, &move->link, move->runs};
        g_array_append_val(stages->links, link);
    }
}

/* ---- The whole ---- */

static void clear_stage(void *stage)
{
    g_ptr_array_unref(((LdgStage *)stage)->after);
}

static void add_ground(LdgStages *stages, const LdgQuest *quest)
{
    const LdgRealmStore *store = quest->store;
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_autoptr(GPtrArray) firsts = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t i = 0; i < store->count; i++) {
        list_candidates(quest, store->realms[i], candidates);
        g_ptr_array_add(firsts, g_new0(bool, store->realms[i]->lanes->len + 1));
    }
    g_array_sort(candidates, compare_candidates); /* it is stable */
    g_autoptr(GHashTable) laid =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        bool *is_first = firsts->pdata[candidate->realm->number];
        is_first[candidate->lane] = lay_lane(&(Layer){stages, laid}, candidate);
    }
    for (uint32_t i = 0; i < store->count; i++)
        if (quest->reached[i])
            add_links(stages, quest, store->realms[i], firsts->pdata[i]);
}

LdgStages *ldg_stages_new(const LdgQuest *quest)
{
    LDG_HOLD_QUEST(quest);
    LdgStages *stages = g_new(LdgStages, 1);
    *stages = (LdgStages){.stages = g_array_new(FALSE, FALSE, sizeof(LdgStage)),
                          .tracts = g_array_new(FALSE, FALSE, sizeof(LdgTract)),
                          .links = g_array_new(FALSE, FALSE, sizeof(LdgPlayedLink)),
                          .is_complete = quest->is_complete};
    g_array_set_clear_func(stages->stages, clear_stage);
    for (uint32_t i = 0; i < quest->stage_count; i++) {
        LdgPickupSet after = quest->found[i] & ~(i > 0 ? quest->found[i - 1] : 0);
        LdgStage stage = {ldg_locks_list_markers(quest->store->locks, after), false};
        g_array_append_val(stages->stages, stage);
    }
    stages->advice = quest->is_complete ? NULL : ldg_quest_dup_advice(quest);
    add_ground(stages, quest);
    ldg_index_spans(&stages->tree, stages->tracts);
    return stages;
}

void ldg_stages_free(LdgStages *stages)
{
    g_array_unref(stages->stages);
    g_array_unref(stages->tracts);
    g_array_unref(stages->links);
    ldg_box_tree_release(&stages->tree, NULL);
    g_free(stages->advice);
    g_free(stages);
}

const LdgTract *ldg_stages_find(const LdgStages *stages, LdgBox box)
{
    const LdgTract *best = NULL;
    uint32_t cursor = 0;
    for (const LdgTract *tract; (tract = ldg_stages_next(stages, box, &cursor));) {
        LdgRange range = {MAX(tract->from.x, box.left), MIN(tract->to.x, box.right)};
        if (tract->from.x < tract->to.x)
            range = ldg_face_range((LdgFace){tract->from, tract->to}, range, box.top, box.bottom);
        if (range.left <= range.right &&
            (!best || compare_candidates(&(Opening){tract->stage, tract->verdict},
                                         &(Opening){best->stage, best->verdict}) < 0))
            best = tract;
    }
    return best;
}

static LdgVerdict judge_piece(const LdgStages *stages, LdgBox box, uint32_t piece)
{
    LdgVerdict best = LDG_VERDICT_OUT;
    uint32_t cursor = 0;
    for (const LdgTract *tract; (tract = ldg_stages_next(stages, box, &cursor));)
        if (tract->piece == piece)
            best = MAX(best, tract->verdict);
    return best;
}

LdgVerdict ldg_stages_judge_surface(const LdgStages *stages, const LdgGround *ground,
                                    uint32_t surface)
{
    const LdgSurface *whole = ldg_ground_surface(ground, surface);
    if (ldg_ground_is_pole(ground, surface))
        return judge_piece(stages, whole->bounds, LDG_NO_INDEX);
    LdgVerdict best = LDG_VERDICT_OUT;
    for (uint32_t i = 0; i < whole->span_count; i++) {
        const LdgSpan *span = ldg_ground_span(ground, whole->first_span + i);
        best =
            MAX(best, judge_piece(stages, ldg_box_grow(span->bounds, 0, LDG_PIXEL), span->piece));
    }
    return best;
}

char *ldg_stages_dup_text(const LdgStages *stages, uint32_t number)
{
    const LdgStage *stage = ldg_stages_get(stages, number);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < stage->after->len; i++) {
        g_autofree char *name = ldg_item_dup_mention(stage->after->pdata[i]);
        g_string_append_printf(names, "%s%s", i ? ", " : "", name);
    }
    if (number == 0)
        return names->len ? g_strdup_printf(_("From the start, with %s"), names->str)
                          : g_strdup(_("From the start"));
    return g_strdup_printf(stage->has_ground ? _("After %s") : _("After %s: no new ground"),
                           names->str);
}
