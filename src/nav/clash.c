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

static LdgWish loosen(const LdgWish *wish)
{
    LdgWish loose = *wish;
    loose.style = LDG_STYLE_TOUR;
    loose.jumps = LDG_USUAL_JUMPS;
    loose.stay_in_count = loose.keep_out_count = loose.banned_count = 0;
    return loose;
}

/* The first stop that is off the beat, and unless `wider` is NULL, on that one. */
static char *find_refusal(const LdgBeat *beat, const LdgBeat *wider, LdgPoint *place)
{
    g_autoptr(GArray) plans = ldg_itinerary_draft(beat, NULL);
    for (uint32_t seat = 0; seat < plans->len; seat++) {
        g_autoptr(GError) error = NULL;
        if ((wider && !can_stand(wider, plans, seat, NULL)) || can_stand(beat, plans, seat, &error))
            continue;
        const LdgPlan *plan = ldg_plan(plans, seat);
        *place = seat == 0   ? beat->reach->start.point
                 : plan->via ? plan->via->position
                             : plan->pin.place;
        return g_strdup(error->message);
    }
    return NULL;
}

char *ldg_find_clash(const LdgReach *reach, const LdgWish *wish, LdgPoint *place)
{
    LdgWish loose = loosen(wish);
    g_autoptr(LdgBeat) beat = ldg_beat_new(reach, wish);
    g_autoptr(LdgBeat) loose_beat = ldg_beat_new(reach, &loose);
    return find_refusal(beat, loose_beat, place);
}

char *ldg_find_lost_stop(const LdgReach *reach, const LdgWish *wish, LdgPoint *place)
{
    LdgWish loose = loosen(wish);
    g_autoptr(LdgBeat) beat = ldg_beat_new(reach, &loose);
    return find_refusal(beat, NULL, place);
}
