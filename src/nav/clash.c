#include "clash.h"

#include "itinerary.h"

bool ldg_wish_forbids(const LdgWish *wish)
{
    return ldg_wish_has_fence(wish) || wish->banned_count > 0 || wish->jumps == 0 ||
           wish->style == LDG_STYLE_PACE;
}

static bool can_stand(const LdgBeat *beat, const GArray *plans, uint32_t seat, GError **error)
{
    g_autoptr(GArray) alone = g_array_new(FALSE, FALSE, sizeof(LdgPlan));
    g_array_append_vals(alone, ldg_plan(plans, 0), 1);
    g_array_append_vals(alone, ldg_plan(plans, seat), seat > 0);
    return ldg_itinerary_settle(alone, beat, false, error);
}

char *ldg_find_clash(const LdgReach *reach, const LdgWish *wish, LdgPoint *place)
{
    LdgWish loose = *wish;
    loose.style = LDG_STYLE_TOUR;
    loose.jumps = LDG_USUAL_JUMPS;
    loose.stay_in_count = loose.keep_out_count = loose.banned_count = 0;
    g_autoptr(LdgBeat) beat = ldg_beat_new(reach, wish);
    g_autoptr(LdgBeat) loose_beat = ldg_beat_new(reach, &loose);
    g_autoptr(GArray) plans = ldg_itinerary_draft(beat, NULL);
    for (uint32_t seat = 0; seat < plans->len; seat++) {
        g_autoptr(GError) error = NULL;
        if (!can_stand(loose_beat, plans, seat, NULL) || can_stand(beat, plans, seat, &error))
            continue;
        const LdgPlan *plan = ldg_plan(plans, seat);
        *place = seat == 0 ? reach->start.point : plan->via ? plan->via->position : plan->pin.place;
        return g_strdup(error->message);
    }
    return NULL;
}
