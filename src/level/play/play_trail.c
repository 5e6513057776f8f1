#include "play_trail.h"

#include "fixed.h"

LdgPlayTrail *ldg_play_trail_new(LdgPlayStart start, GArray *orders, GArray *moments)
{
    LdgPlayTrail *trail = g_atomic_rc_box_new(LdgPlayTrail);
    *trail = (LdgPlayTrail){start, orders, moments};
    return trail;
}

LdgPlayTrail *ldg_play_trail_ref(const LdgPlayTrail *trail)
{
    return g_atomic_rc_box_acquire((LdgPlayTrail *)trail);
}

static void clear_trail(void *data)
{
    LdgPlayTrail *trail = data;
    g_array_unref(trail->orders);
    g_array_unref(trail->moments);
}

void ldg_play_trail_unref(LdgPlayTrail *trail)
{
    g_atomic_rc_box_release_full(trail, clear_trail);
}

bool ldg_play_trail_goes_anywhere(const LdgPlayTrail *trail)
{
    for (uint32_t i = 1; i < trail->moments->len; i++)
        if (!ldg_point_equal(ldg_play_trail_at(trail, i)->frame.position,
                             ldg_play_trail_at(trail, 0)->frame.position))
            return true;
    return false;
}

uint32_t ldg_play_trails_find_parting(const LdgPlayTrail *a, const LdgPlayTrail *b)
{
    for (uint32_t i = 0; i < MIN(a->moments->len, b->moments->len); i++) {
        const LdgPlayMoment *one = ldg_play_trail_at(a, i), *other = ldg_play_trail_at(b, i);
        if (!ldg_point_equal(one->frame.position, other->frame.position) ||
            one->setback != other->setback || one->finds != other->finds)
            return i;
    }
    return LDG_NO_INDEX;
}

GArray *ldg_play_trail_list_kept(const LdgPlayTrail *trail)
{
    GArray *kept = g_array_new(FALSE, FALSE, sizeof(LdgPlayMoment));
    g_autofree guint *lengths = g_new(guint, trail->moments->len); /* of `kept`, after each */
    for (uint32_t i = 0; i < trail->moments->len; i++) {
        const LdgPlayMoment *moment = ldg_play_trail_at(trail, i);
        if (moment->back_to != LDG_NO_INDEX)
            g_array_set_size(kept, lengths[moment->back_to]);
        else if (!moment->setback)
            g_array_append_vals(kept, moment, 1);
        lengths[i] = kept->len;
    }
    return kept;
}
