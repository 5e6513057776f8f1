#include "itinerary.h"

#include "lap.h"
#include "messages.h"
#include "tour.h"

LdgPlan ldg_plan_at(LdgPoint point)
{
    return (LdgPlan){.place = {point, LDG_NO_INDEX},
                     .pin = ldg_pin_at(point),
                     .wait = LDG_STOP_TICKS,
                     .was = LDG_NO_INDEX};
}

/* ---- Drafting ---- */

typedef struct {
    const LdgBeat *beat;
    const LdgLap *old;
    GArray *plans;
    uint32_t next; /* the first seat that the next marker or pin may have */
} Draft;

static const LdgStop *old_stop(const Draft *draft, uint32_t seat)
{
    static const LdgStop none;
    uint32_t was = ldg_plan(draft->plans, seat)->was;
    return draft->old && was != LDG_NO_INDEX ? &draft->old->stops[was] : &none;
}

static int64_t distance(LdgPoint a, LdgPoint b)
{
    return ldg_length((int64_t)a.x - b.x, (int64_t)a.y - b.y);
}

/* Where it makes the least detour as the crow flies, and ahead of the old stops of its sort. */
static uint32_t insert_plan(Draft *draft, LdgPoint point, bool is_pin)
{
    uint32_t best = 0;
    int64_t least = INT64_MAX;
    for (uint32_t seat = MAX(draft->next, 1); seat <= draft->plans->len; seat++) {
        LdgPoint from = ldg_plan(draft->plans, seat - 1)->place.point;
        LdgPoint to = ldg_plan(draft->plans, seat)->place.point;
        int64_t detour = distance(from, point) + distance(point, to) - distance(from, to);
        if (detour < least) {
            best = seat;
            least = detour;
        }
        if (is_pin ? old_stop(draft, seat)->pinned : old_stop(draft, seat)->marker != 0)
            break;
    }
    LdgPlan plan = ldg_plan_at(point);
    g_array_insert_val(draft->plans, best, plan);
    return best;
}

static uint32_t seat_marker(Draft *draft, const LdgLandmark *via)
{
    for (uint32_t seat = draft->next; seat < draft->plans->len; seat++)
        if (old_stop(draft, seat)->marker == via->id)
            return seat;
    return insert_plan(draft, via->position, false);
}

static uint32_t seat_pin(Draft *draft, const LdgPin *pin)
{
    const LdgGround *ground = ldg_beat_ground(draft->beat);
    const LdgMovement *movement = &ground->mover.movement;
    LdgPoint footing;
    if (!ldg_pin_footing(&ground->mover, ground->scene, pin, &footing))
        footing = pin->place;
    for (uint32_t seat = draft->next; seat < draft->plans->len; seat++) {
        const LdgLandmark *via = ldg_plan(draft->plans, seat)->via;
        const LdgStop *stop = old_stop(draft, seat);
        if (stop->pinned && (!via || ldg_stands_at_mark(movement, via, footing)) &&
            ldg_stands_at_pin(&ground->mover, ground->scene, pin, stop->place))
            return seat;
    }
    if (draft->next == 0 &&
        distance(footing, draft->beat->reach->start.point) <= movement->width / 2)
        return 0;
    for (uint32_t seat = MAX(draft->next, 1);
         seat < draft->plans->len && !old_stop(draft, seat)->pinned; seat++) {
        const LdgPlan *plan = ldg_plan(draft->plans, seat);
        if (plan->via ? ldg_stands_at_mark(movement, plan->via, footing)
                      : distance(footing, plan->place.point) <= LDG_PIXEL)
            return seat;
    }
    return insert_plan(draft, footing, true);
}

static bool is_asked_for(const LdgPlan *plan)
{
    return plan->via || plan->pinned;
}

GArray *ldg_itinerary_draft(const LdgBeat *beat, const LdgLap *old)
{
    const LdgWish *wish = beat->wish;
    Draft draft = {beat, old, g_array_new(FALSE, FALSE, sizeof(LdgPlan)), 1};
    for (uint32_t i = 0; i < (old ? old->stop_count : 1); i++) {
        LdgPlan plan = ldg_plan_at(i == 0 ? beat->reach->start.point : old->stops[i].place);
        if (old) {
            plan.wait = ldg_max(old->stops[i].wait, 1);
            plan.facing = old->stops[i].facing;
            plan.was = i;
        }
        g_array_append_val(draft.plans, plan);
    }
    for (uint32_t i = 0; i < wish->via_count; i++) {
        uint32_t seat = seat_marker(&draft, &wish->via[i]);
        ldg_plan(draft.plans, seat)->via = &wish->via[i];
        draft.next = seat + 1;
    }
    draft.next = 0;
    for (uint32_t i = 0; i < wish->pin_count; i++) {
        uint32_t seat = seat_pin(&draft, &wish->pins[i]);
        ldg_plan(draft.plans, seat)->pinned = true;
        ldg_plan(draft.plans, seat)->pin = wish->pins[i];
        draft.next = seat + 1;
    }
    /* A stop goes with the marker or the pin that it was made for. */
    for (uint32_t seat = draft.plans->len; seat-- > 1;)
        if ((old_stop(&draft, seat)->marker || old_stop(&draft, seat)->pinned) &&
            !is_asked_for(ldg_plan(draft.plans, seat)))
            g_array_remove_index(draft.plans, seat);
    return draft.plans;
}

void ldg_itinerary_strip(GArray *plans)
{
    for (uint32_t seat = plans->len; seat-- > 1;)
        if (!is_asked_for(ldg_plan(plans, seat)))
            g_array_remove_index(plans, seat);
}

/* ---- Settling ---- */

static LdgGrounding stand_for_pin(const LdgBeat *beat, const LdgPin *pin, LdgPlace *place)
{
    const LdgGround *ground = ldg_beat_ground(beat);
    LdgGrounding finding = ldg_stand_exactly(beat, pin->place, place);
    LdgPoint footing;
    if (finding != LDG_NO_GROUND || !ldg_pin_footing(&ground->mover, ground->scene, pin, &footing))
        return finding;
    return ldg_stand_within(beat, ldg_start_bounds(&ground->mover, footing), footing, place);
}

/* As it was, or else at its marker, or near there. */
static LdgGrounding stand_for(const LdgBeat *beat, const LdgPlan *plan, LdgPlace *place)
{
    const LdgMovement *movement = &ldg_beat_ground(beat)->mover.movement;
    LdgPoint feet = plan->place.point, waist = {feet.x, feet.y - movement->height / 2};
    if (plan->pinned)
        return stand_for_pin(beat, &plan->pin, place);
    if (plan->was != LDG_NO_INDEX &&
        (!plan->via || ldg_stands_at_mark(movement, plan->via, feet)) &&
        ldg_stand_exactly(beat, feet, place) == LDG_ON_BEAT)
        return LDG_ON_BEAT;
    return plan->via ? ldg_stand_within(beat, ldg_mark_places(movement, plan->via),
                                        plan->via->position, place)
                     : ldg_stand_within(beat, ldg_covering_places(movement, waist), waist, place);
}

static bool refuse(const LdgBeat *beat, const LdgPlan *plan, LdgGrounding finding, LdgPlace place,
                   GError **error)
{
    if (!error)
        return false;
    g_autofree char *reason = finding == LDG_NO_GROUND
                                  ? g_strdup(_("there is no ground to stand on there"))
                                  : ldg_beat_explain(beat, place);
    if (!plan)
        g_set_error(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT,
                    _("cannot start where it stands: %s"), reason);
    else if (plan->via)
        g_set_error(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT, _("cannot go via \"%s\": %s"),
                    plan->via->label, reason);
    else
        g_set_error(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT,
                    _("cannot keep the pinned stop at %d, %d: %s"), plan->pin.place.x / LDG_PIXEL,
                    plan->pin.place.y / LDG_PIXEL, reason);
    return false;
}

static bool move_pin(const LdgBeat *beat, LdgPlan *plan, LdgPlace *place)
{
    const char *excuse;
    if (!ldg_stand_near(beat, plan->pin.place, LDG_WORLD_EXTENT, place, &excuse))
        return false;
    plan->pin.place = place->point;
    return true;
}

bool ldg_itinerary_settle(GArray *plans, const LdgBeat *beat, bool moves_pins, GError **error)
{
    LdgPlace start = beat->reach->start;
    if (!ldg_beat_has(beat, start))
        return refuse(beat, NULL, LDG_OFF_BEAT, start, error);
    ldg_plan(plans, 0)->place = start;
    if (beat->wish->style == LDG_STYLE_SENTRY)
        ldg_itinerary_strip(plans);
    for (uint32_t seat = 1; seat < plans->len;) {
        LdgPlan *plan = ldg_plan(plans, seat);
        LdgPlace place;
        LdgGrounding finding = stand_for(beat, plan, &place);
        if (finding == LDG_ON_BEAT ||
            (moves_pins && plan->pinned && !plan->via && move_pin(beat, plan, &place))) {
            plan->place = place;
            seat++;
        } else if (is_asked_for(plan)) {
            return refuse(beat, plan, finding, place, error);
        } else {
            g_array_remove_index(plans, seat);
        }
    }
    return true;
}
