#include "beat.h"

#include "messages.h"

#define LONGEST_PERIOD (10 * 60 * LDG_TICKS_PER_SECOND)

enum {
    UNJUDGED,
    ALLOWED,
    FORBIDDEN
};

static LdgStretch *stretch_at(LdgBeat *beat, uint32_t index)
{
    return &g_array_index(beat->stretches, LdgStretch, index);
}

uint32_t ldg_beat_locate(const LdgBeat *beat, LdgPlace place)
{
    LdgFixed along =
        ldg_ground_is_pole(ldg_beat_ground(beat), place.surface) ? place.point.y : place.point.x;
    for (uint32_t i = beat->first_stretch[place.surface];
         i < beat->first_stretch[place.surface + 1]; i++) {
        LdgRange range = ldg_beat_stretch(beat, i)->range;
        if (along >= range.left && along <= range.right)
            return i;
    }
    return LDG_NO_INDEX;
}

bool ldg_beat_has(const LdgBeat *beat, LdgPlace place)
{
    uint32_t index = ldg_beat_locate(beat, place);
    return index != LDG_NO_INDEX && ldg_beat_stretch(beat, index)->access == LDG_RETURNABLE;
}

/* ---- Links ---- */

static bool may_touch_a_ban(const LdgBeat *beat, const LdgLink *link)
{
    for (guint i = 0; i < beat->banned->len; i++) {
        LdgSurfacePair pair = g_array_index(beat->banned, LdgSurfacePair, i);
        if (pair.from == link->from.surface || pair.to == link->to.surface)
            return true;
    }
    return false;
}

/* Most links are too far from every keep-out area to be worth playing. */
static bool may_break_the_fence(const LdgBeat *beat, const LdgLink *link)
{
    int64_t x = link->from.point.x;
    int64_t way = (int64_t)link->ticks * ldg_beat_ground(beat)->mover.run_stride;
    LdgBox range = {ldg_clamp(x - way, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT), -LDG_WORLD_EXTENT,
                    ldg_clamp(x + way, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT), LDG_WORLD_EXTENT};
    return ldg_wish_has_fence(beat->wish) &&
           (link->period > 0 || ldg_fence_breach(&beat->fence, range));
}

/* A lap is a whole number of the periods of its rides. */
static bool suits_no_lap(const LdgLink *link)
{
    return link->is_late || link->period > LONGEST_PERIOD;
}

static bool has_unsuitable_link(const LdgGraph *graph)
{
    for (guint i = 0; graph->ground.scene.world->parts && i < graph->found.links->len; i++)
        if (suits_no_lap(ldg_graph_link(graph, i)))
            return true;
    return false;
}

static bool judge_link(LdgBeat *beat, const LdgLink *link)
{
    if (suits_no_lap(link) || beat->wish->style == LDG_STYLE_PACE ||
        (beat->wish->jumps == 0 && link->kind == LDG_STEP_JUMP) ||
        ldg_pairs_have(beat->banned, link->from.surface, link->to.surface))
        return false;
    if (!may_touch_a_ban(beat, link) && !may_break_the_fence(beat, link))
        return true;
    ldg_passage_play_link(&beat->passage, link, ldg_graph_runs(beat->reach->graph, link));
    for (guint i = 0; i < beat->passage.moments->len; i++) {
        LdgPoint feet = ldg_passage_body(&beat->passage, i)->position;
        if (ldg_fence_breach(&beat->fence, ldg_box_between(feet, feet)))
            return false;
    }
    return !ldg_passage_takes(&beat->passage, beat->banned);
}

bool ldg_beat_allows(LdgBeat *beat, uint32_t link)
{
    if (!beat->verdicts)
        return true;
    if (beat->verdicts[link] == UNJUDGED)
        beat->verdicts[link] =
            judge_link(beat, ldg_graph_link(beat->reach->graph, link)) ? ALLOWED : FORBIDDEN;
    return beat->verdicts[link] == ALLOWED;
}

/* ---- Flooding ---- */

typedef struct {
    uint32_t link, stretch; /* that it leads to */
    uint32_t next;          /* of the same stretch, or LDG_NO_INDEX */
} Lead;

/* Raises to `access` all that the start leads to; or for LDG_RETURNABLE, all that lead to it. */
static void flood(LdgBeat *beat, uint32_t start, LdgAccess access)
{
    const LdgGraph *graph = beat->reach->graph;
    g_autoptr(GArray) leads = g_array_new(FALSE, FALSE, sizeof(Lead));
    g_autofree uint32_t *first = g_new(uint32_t, beat->stretches->len);
    for (guint i = 0; i < beat->stretches->len; i++)
        first[i] = LDG_NO_INDEX;
    for (uint32_t i = 0; i < graph->found.links->len; i++) {
        const LdgLink *link = ldg_graph_link(graph, i);
        uint32_t ends[] = {ldg_beat_locate(beat, link->from), ldg_beat_locate(beat, link->to)};
        if (ends[0] == LDG_NO_INDEX || ends[1] == LDG_NO_INDEX)
            continue;
        bool back = access == LDG_RETURNABLE;
        Lead lead = {i, ends[!back], first[ends[back]]};
        first[ends[back]] = leads->len;
        g_array_append_val(leads, lead);
    }

    g_autofree uint32_t *queue = g_new(uint32_t, beat->stretches->len);
    uint32_t count = 0;
    stretch_at(beat, queue[count++] = start)->access = access;
    for (uint32_t done = 0; done < count; done++) {
        for (uint32_t i = first[queue[done]]; i != LDG_NO_INDEX;) {
            Lead lead = g_array_index(leads, Lead, i);
            if (stretch_at(beat, lead.stretch)->access + 1 == access &&
                ldg_beat_allows(beat, lead.link))
                stretch_at(beat, queue[count++] = lead.stretch)->access = access;
            i = lead.next;
        }
    }
}

static void add_stretches(LdgBeat *beat, uint32_t surface, GArray *ranges)
{
    const LdgGround *ground = ldg_beat_ground(beat);
    LdgBox bounds = ldg_ground_surface(ground, surface)->bounds;
    LdgRange whole = ldg_ground_is_pole(ground, surface) ? (LdgRange){bounds.top, bounds.bottom}
                                                         : (LdgRange){bounds.left, bounds.right};
    g_array_set_size(ranges, 0);
    if (ldg_wish_has_fence(beat->wish))
        ldg_fence_cut(&beat->fence, ground, surface, ranges);
    else
        g_array_append_val(ranges, whole);
    for (guint i = 0; i < ranges->len; i++) {
        LdgStretch stretch = {g_array_index(ranges, LdgRange, i), surface,
                              beat->verdicts ? LDG_OUT_OF_REACH : LDG_RETURNABLE};
        g_array_append_val(beat->stretches, stretch);
    }
}

LdgBeat *ldg_beat_new(const LdgReach *reach, const LdgWish *wish)
{
    const LdgGround *ground = &reach->graph->ground;
    uint32_t count = ldg_graph_surface_count(reach->graph);
    bool forbids = ldg_wish_has_fence(wish) || wish->style == LDG_STYLE_PACE || wish->jumps == 0 ||
                   wish->banned_count > 0 || has_unsuitable_link(reach->graph);
    LdgBeat *beat = g_new(LdgBeat, 1);
    *beat =
        (LdgBeat){.reach = reach,
                  .wish = wish,
                  .fence = {wish, &ground->mover.movement, reach->start.point},
                  .stretches = g_array_new(FALSE, FALSE, sizeof(LdgStretch)),
                  .first_stretch = g_new0(uint32_t, count + 1),
                  .access = g_new0(uint8_t, count),
                  .banned = ldg_chosen_pairs(ground, wish->banned, wish->banned_count),
                  .preferred = ldg_chosen_pairs(ground, wish->preferred, wish->preferred_count),
                  .verdicts = forbids ? g_new0(uint8_t, reach->graph->found.links->len + 1) : NULL};
    ldg_passage_init(&beat->passage, &ground->mover, ground->scene, ground);
    g_autoptr(GArray) ranges = g_array_new(FALSE, FALSE, sizeof(LdgRange));
    for (uint32_t surface = 0; surface < count; surface++) {
        if (reach->access[surface] == LDG_RETURNABLE)
            add_stretches(beat, surface, ranges);
        beat->first_stretch[surface + 1] = beat->stretches->len;
    }
    uint32_t start = ldg_beat_locate(beat, reach->start);
    if (forbids && start != LDG_NO_INDEX) {
        flood(beat, start, LDG_REACHABLE);
        flood(beat, start, LDG_RETURNABLE);
    }
    for (guint i = 0; i < beat->stretches->len; i++) {
        const LdgStretch *stretch = ldg_beat_stretch(beat, i);
        beat->access[stretch->surface] =
            (uint8_t)MAX(beat->access[stretch->surface], stretch->access);
    }
    return beat;
}

void ldg_beat_free(LdgBeat *beat)
{
    g_array_unref(beat->stretches);
    g_array_unref(beat->banned);
    g_array_unref(beat->preferred);
    g_free(beat->first_stretch);
    g_free(beat->access);
    g_free(beat->verdicts);
    ldg_passage_clear(&beat->passage);
    g_free(beat);
}

/* ---- Why a place is not on it ---- */

/* With what is too close to a fence to be on a stretch. */
static LdgBox around(LdgPlace place)
{
    return ldg_box_grow(ldg_box_between(place.point, place.point), LDG_PIXEL / 4, 0);
}

const char *ldg_beat_excuse(const LdgBeat *beat, LdgPlace place)
{
    LdgAccess access = beat->reach->access[place.surface];
    if (access != LDG_RETURNABLE)
        return !beat->reach->complete
                   ? _("the search ran out of budget before it found a way there and back")
               : access == LDG_REACHABLE ? _("it can be reached, but there is no way back from it")
                                         : _("it is out of reach");
    switch (ldg_fence_breach(&beat->fence, around(place))) {
    case LDG_BREACH_KEEP_OUT:
        return _("it is in an area to keep out of");
    case LDG_BREACH_STAY_IN:
        return _("it is outside the areas to stay in");
    case LDG_BREACH_RADIUS:
        return _("it is beyond the radius to roam");
    default:
        return beat->wish->style == LDG_STYLE_PACE && place.surface != beat->reach->start.surface
                   ? _("it is not on the ledge to pace")
                   : _("the patrol's wishes leave no way there and back");
    }
}

/* The wishes that forbid something, in the order in which they are blamed. Each keep-out area and
 * each ban is a rule of its own. */
enum {
    RULE_STYLE,
    RULE_JUMPS,
    RULE_STAY_IN,
    RULE_KEEP_OUT
};

static bool has_under_first_rules(const LdgBeat *beat, LdgPlace place, uint32_t count)
{
    LdgWish wish = *beat->wish;
    wish.style = count > RULE_STYLE ? wish.style : LDG_STYLE_TOUR;
    wish.jumps = count > RULE_JUMPS ? wish.jumps : LDG_USUAL_JUMPS;
    wish.stay_in_count = count > RULE_STAY_IN ? wish.stay_in_count : 0;
    count -= MIN(count, RULE_KEEP_OUT);
    wish.keep_out_count = MIN(count, wish.keep_out_count);
    wish.banned_count = count - wish.keep_out_count;
    g_autoptr(LdgBeat) looser = ldg_beat_new(beat->reach, &wish);
    return ldg_beat_has(looser, place);
}

static uint32_t find_rule_to_blame(const LdgBeat *beat, LdgPlace place)
{
    uint32_t harmless = 0;
    uint32_t fatal = RULE_KEEP_OUT + beat->wish->keep_out_count + beat->wish->banned_count;
    while (harmless + 1 < fatal) {
        uint32_t count = (harmless + fatal) / 2;
        *(has_under_first_rules(beat, place, count) ? &harmless : &fatal) = count;
    }
    return harmless;
}

static char *name_stay_in(const LdgWish *wish)
{
    GString *names = g_string_new(NULL);
    for (uint32_t i = 0; i < wish->stay_in_count; i++)
        g_string_append_printf(names, "%s\"%s\"", i ? ", " : "", wish->stay_in[i].label);
    return g_string_free(names, FALSE);
}

static char *blame_rule(const LdgWish *wish, uint32_t rule)
{
    g_autofree char *areas = name_stay_in(wish);
    if (rule == RULE_STYLE && wish->style == LDG_STYLE_PACE)
        return g_strdup(_("the style is to pace one ledge, and it is not on that"));
    if (rule == RULE_STYLE)
        return g_strdup_printf(_("every way there and back leaves the radius to roam, of %d px"),
                               wish->radius / LDG_PIXEL);
    if (rule == RULE_JUMPS)
        return g_strdup(_("every way there and back has a jump, and the wish is never to jump"));
    if (rule == RULE_STAY_IN)
        return g_strdup_printf(_("every way there and back leaves the stay-in area %s"), areas);
    if (rule - RULE_KEEP_OUT < wish->keep_out_count)
        return g_strdup_printf(_("the keep-out area \"%s\" leaves no way there and back"),
                               wish->keep_out[rule - RULE_KEEP_OUT].label);
    LdgLinkChoice ban = wish->banned[rule - RULE_KEEP_OUT - wish->keep_out_count];
    return g_strdup_printf(
        _("the ban on the link from %d, %d to %d, %d leaves no way there and back"),
        ban.from.x / LDG_PIXEL, ban.from.y / LDG_PIXEL, ban.to.x / LDG_PIXEL, ban.to.y / LDG_PIXEL);
}

char *ldg_beat_explain(const LdgBeat *beat, LdgPlace place)
{
    if (beat->reach->access[place.surface] != LDG_RETURNABLE)
        return g_strdup(ldg_beat_excuse(beat, place));
    g_autofree char *areas = name_stay_in(beat->wish);
    switch (ldg_fence_breach(&beat->fence, around(place))) {
    case LDG_BREACH_KEEP_OUT:
        return g_strdup_printf(_("it is in the keep-out area \"%s\""),
                               ldg_fence_trespass(&beat->fence, around(place))->label);
    case LDG_BREACH_STAY_IN:
        return g_strdup_printf(_("it is outside the stay-in area %s"), areas);
    case LDG_BREACH_RADIUS:
        return g_strdup_printf(_("it is beyond the radius to roam, of %d px"),
                               beat->wish->radius / LDG_PIXEL);
    default:
        break;
    }
    if (!has_under_first_rules(beat, place, 0))
        return g_strdup(_("every way there and back needs something that moves only once, or "
                          "things that take more than ten minutes to be as they were"));
    g_autofree char *blame = blame_rule(beat->wish, find_rule_to_blame(beat, place));
    return beat->reach->complete
               ? g_steal_pointer(&blame)
               : g_strdup_printf(_("%s, as far as is known: the search ran out of budget"), blame);
}
