#include "patrol.h"

#include "legs.h"
#include "messages.h"
#include "tour.h"

/* Two stops and a few steps between them. */
#define SHORTEST_WALK (5 * LDG_TICKS_PER_SECOND)

/* The tour only estimates its length. If it was out by more than this, it is chosen again. */
#define MISJUDGED_PERCENT 10
#define MAX_CORRECTIONS 2

#define SHORTEST_IN_COMPANY (8 * LDG_TICKS_PER_SECOND)

/* ---- Planning ---- */

static GArray *plan_stops(const LdgSites *sites, const GArray *given, const GArray *order,
                          GRand *random)
{
    GArray *plans = g_array_new(FALSE, FALSE, sizeof(LdgPlan));
    for (guint i = 0; i < order->len; i++) {
        uint32_t index = g_array_index(order, uint32_t, i);
        const LdgSite *site = ldg_site(sites, index);
        LdgPlan plan =
            index < given->len ? *ldg_plan(given, index) : ldg_plan_at(site->place.point);
        plan.place = site->place;
        plan.facing = site->outlook;
        /* It lingers where there is something to look at. */
        plan.wait = LDG_STOP_TICKS * (site->outlook || plan.via || plan.pinned ? 5 : 2) / 5 +
                    (int32_t)(g_rand_int(random) % (LDG_STOP_TICKS * 2 / 5));
        g_array_append_val(plans, plan);
    }
    return plans;
}

/* A guard that others leave a few steps takes its time over them, or it would seem to fidget. */
static void linger(GArray *plans, int64_t ticks)
{
    for (guint i = 0; ticks > 0 && i < plans->len; i++)
        ldg_plan(plans, i)->wait += (int32_t)(ticks / plans->len);
}

static LdgLap *tour_sites(LdgBeat *beat, const LdgSites *sites, const GArray *given, int32_t ticks,
                          GRand *random, GError **error)
{
    g_autoptr(LdgLap) best = NULL;
    int64_t aim = ticks;
    for (int i = 0; i <= MAX_CORRECTIONS; i++) {
        int64_t estimate;
        g_autoptr(GArray) order =
            ldg_choose_tour(sites, given->len, (int32_t)aim, random, &estimate);
        g_autoptr(GArray) plans = plan_stops(sites, given, order, random);
        if (beat->wish->crowd)
            linger(plans, MIN(aim / 2, SHORTEST_IN_COMPANY) - estimate);
        LdgLegsRequest request = {.beat = beat, .plans = plans, .roads = sites->roads};
        g_autoptr(LdgLap) lap = ldg_find_legs(&request, best ? NULL : error);
        if (!lap)
            break;
        int32_t length = ldg_lap_ticks(lap), slack = ticks / 100 * MISJUDGED_PERCENT;
        if (!best || ldg_abs(length - ticks) < ldg_abs(ldg_lap_ticks(best) - ticks)) {
            g_clear_pointer(&best, ldg_lap_unref);
            best = g_steal_pointer(&lap);
        }
        bool is_long = length > ticks + slack && order->len > given->len;
        bool is_short = length < ticks - slack && estimate > aim - slack;
        if (!is_long && !is_short)
            break;
        aim = ldg_clamp(estimate - (length - ticks), SHORTEST_WALK, LDG_MAX_LAP_TICKS);
    }
    return g_steal_pointer(&best);
}

LdgLap *ldg_plan_lap(const LdgReach *reach, const LdgWish *wish, const LdgLap *old, GError **error)
{
    if (wish->via_count > LDG_MAX_VIA) {
        g_set_error(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT,
                    _("it has %u via markers, and the limit is %d"), wish->via_count, LDG_MAX_VIA);
        return NULL;
    }
    g_autoptr(LdgBeat) beat = ldg_beat_new(reach, wish);
    g_autoptr(GArray) given = ldg_itinerary_draft(beat, old);
    ldg_itinerary_strip(given);
    for (guint i = 0; i < given->len; i++)
        ldg_plan(given, i)->was = LDG_NO_INDEX;
    if (!ldg_itinerary_settle(given, beat, false, error))
        return NULL;
    if (wish->style == LDG_STYLE_SENTRY) {
        for (guint i = 0; i < given->len; i++) {
            ldg_plan(given, i)->wait = LDG_STOP_TICKS;
            ldg_plan(given, i)->facing = 0;
        }
        return ldg_find_legs(&(LdgLegsRequest){.beat = beat, .plans = given}, error);
    }

    g_autofree LdgPlace *places = g_new(LdgPlace, given->len);
    for (guint i = 0; i < given->len; i++)
        places[i] = ldg_plan(given, i)->place;
    /* Short of the limit, since a lap may run a little over. */
    int32_t ticks =
        ldg_clamp(wish->ticks, given->len > 1 ? 0 : SHORTEST_WALK, LDG_MAX_LAP_TICKS / 10 * 9);
    /* Guards with the same seed still have tastes of their own. */
    const guint32 seeds[] = {wish->seed, (guint32)reach->start.point.x,
                             (guint32)reach->start.point.y};
    g_autoptr(GRand) random = g_rand_new_with_seed_array(seeds, G_N_ELEMENTS(seeds));
    g_auto(LdgSites) sites;
    ldg_sites_init(&sites, beat, places, given->len, ticks, random);
    return tour_sites(beat, &sites, given, ticks, random, error);
}

/* ---- Repairing ---- */

static bool names_markers(const LdgLap *lap, const LdgWish *wish)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < lap->stop_count; i++)
        if (lap->stops[i].marker &&
            (count == wish->via_count || wish->via[count++].id != lap->stops[i].marker))
            return false;
    return count == wish->via_count;
}

LdgLap *ldg_repair_lap(const LdgReach *reach, const LdgWish *wish, const LdgLap *old)
{
    LdgPoint start = reach->start.point, was = old->stops[0].place;
    LdgFixed height = reach->graph->ground.mover.movement.height;
    if (ldg_abs(start.x - was.x) > height || ldg_abs(start.y - was.y) > height ||
        !names_markers(old, wish))
        return NULL;
    LdgWish alone = *wish;
    alone.crowd = alone.seen = NULL;
    alone.rival_count = 0;
    g_autoptr(LdgBeat) beat = ldg_beat_new(reach, &alone);
    g_autoptr(GArray) plans = ldg_itinerary_draft(beat, old);
    uint32_t drafted = plans->len;
    if (!ldg_itinerary_settle(plans, beat, false, NULL))
        return NULL;
    g_autoptr(LdgLap) lap =
        ldg_find_legs(&(LdgLegsRequest){.beat = beat, .plans = plans, .old = old}, NULL);
    bool lost_much = lap && plans->len < drafted && ldg_lap_ticks(lap) < ldg_lap_ticks(old) * 2 / 3;
    bool goes_nowhere = plans->len == 1 && wish->style != LDG_STYLE_SENTRY && wish->pin_count == 0;
    return lost_much || goes_nowhere ? NULL : g_steal_pointer(&lap);
}
