#include "flaws.h"

#include "lap.h"
#include "messages.h"
#include "stands.h"

/* A walk hurries or hangs back at a seam, and brakes, but holds no such speed for longer. */
#define LONGEST_STUMBLE 3

static bool fault(LdgLapFlaw *flaw, uint32_t leg, LdgPoint place, const char *cause)
{
    if (flaw)
        *flaw = (LdgLapFlaw){leg, place, cause};
    return false;
}

void ldg_judge_init(LdgJudge *judge, const LdgMover *mover, LdgScene scene, const LdgGround *ground,
                    const LdgWish *wish, LdgPoint home)
{
    judge->fence = (LdgFence){wish, &mover->movement, home};
    judge->banned = ldg_chosen_pairs(ground, wish->banned, wish->banned_count);
    bool wants_hops = wish->banned_count > 0 || mover->movement.min_margin > 0;
    ldg_passage_init(&judge->passage, mover, scene, wants_hops ? ground : NULL);
}

void ldg_judge_clear(LdgJudge *judge)
{
    g_array_unref(judge->banned);
    ldg_passage_clear(&judge->passage);
}

static const char *describe_breach(LdgBreach breach)
{
    return breach == LDG_BREACH_KEEP_OUT  ? _("it enters an area to keep out of")
           : breach == LDG_BREACH_STAY_IN ? _("it leaves the areas to stay in")
                                          : _("it leaves the radius to roam");
}

bool ldg_judge_allows(LdgJudge *judge, const LdgLap *lap, uint32_t leg, LdgLapFlaw *flaw)
{
    const LdgWish *wish = judge->fence.wish;
    const LdgStep *steps = lap->steps + lap->stops[leg].first_step;
    for (uint32_t i = 0; i < lap->stops[leg].step_count; i++) {
        LdgStepKind kind = steps[i].kind;
        if (wish->jumps == 0 && kind == LDG_STEP_JUMP)
            return fault(flaw, leg, steps[i].from, _("it jumps, and the wish is never to"));
        if (wish->style == LDG_STYLE_PACE &&
            (kind == LDG_STEP_JUMP || kind == LDG_STEP_DROP || kind == LDG_STEP_CLIMB))
            return fault(flaw, leg, steps[i].from, _("it leaves the ledge to pace"));
    }
    ldg_passage_play_leg(&judge->passage, lap, leg);
    for (guint i = 0; ldg_wish_has_fence(wish) && i < judge->passage.moments->len; i++) {
        LdgPoint feet = ldg_passage_body(&judge->passage, i)->position;
        LdgBreach breach = ldg_fence_breach(&judge->fence, ldg_box_between(feet, feet));
        if (breach)
            return fault(flaw, leg, feet, describe_breach(breach));
    }
    const LdgHop *banned = ldg_passage_takes(&judge->passage, judge->banned);
    return !banned || fault(flaw, leg, banned->from.point, _("it takes a banned link"));
}

/* One that accelerates may creep up to a seam, but it sets out at its pace. Its run-ups are steps
 * of running too, each at a speed of its own. */
static bool keeps_pace(const LdgLap *lap, uint32_t leg, const LdgMover *mover, LdgGait gait)
{
    LdgStepKind kind = gait == LDG_GAIT_RUN ? LDG_STEP_RUN : LDG_STEP_WALK;
    LdgFixed pace = gait == LDG_GAIT_RUN ? mover->run_stride : mover->walk_stride;
    bool accelerates = mover->ground_rate > 0, dawdles = false, has_pace = false;
    const LdgStep *steps = lap->steps + lap->stops[leg].first_step;
    for (uint32_t i = 0; i < lap->stops[leg].step_count; i++) {
        const LdgInputRun *runs = lap->runs + steps[i].first_run;
        for (uint32_t j = 0; steps[i].kind == kind && j < steps[i].run_count; j++) {
            LdgFixed move = ldg_abs(runs[j].input.move);
            if (runs[j].ticks > LONGEST_STUMBLE && move > pace)
                return false;
            dawdles |= runs[j].ticks > LONGEST_STUMBLE && move > 0 && move < pace;
            has_pace |= move == pace;
        }
    }
    return !dawdles || (accelerates && has_pace);
}

bool ldg_judge_keeps(LdgJudge *judge, const LdgLap *lap, uint32_t leg, LdgGait gait,
                     LdgLapFlaw *flaw)
{
    const LdgProbe *probe = &judge->passage.probe;
    const LdgStop *stop = &lap->stops[leg];
    if (!ldg_lap_leg_plays(lap, leg, probe->mover, probe->scene))
        return fault(flaw, leg, stop->place, _("it no longer plays"));
    if (stop->gait != gait || !keeps_pace(lap, leg, probe->mover, gait))
        return fault(flaw, leg, stop->place, _("it goes at another pace than the character's"));
    if (!ldg_judge_allows(judge, lap, leg, flaw))
        return false;
    const LdgHop *tight = ldg_passage_too_tight(&judge->passage);
    return !tight || fault(flaw, leg, tight->from.point,
                           _("it takes a link with less than the least margin"));
}

bool ldg_judge_retraces(const LdgJudge *judge, const LdgStop *stops, uint32_t count)
{
    const LdgMover *mover = judge->passage.probe.mover;
    uint32_t left = count > 2 ? count - 2 : 0;
    for (guint i = 0; i < judge->passage.moments->len; i++) {
        LdgPoint feet = ldg_passage_body(&judge->passage, i)->position;
        while (left > 0 && ldg_length((int64_t)feet.x - stops[left].place.x,
                                      (int64_t)feet.y - stops[left].place.y) <= mover->run_stride)
            left--;
    }
    return left == 0;
}

/* ---- The whole lap ---- */

static bool has_markers(const LdgLap *lap, const LdgMover *mover, const LdgWish *wish,
                        LdgLapFlaw *flaw)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < lap->stop_count; i++) {
        const LdgStop *stop = &lap->stops[i];
        if (!stop->marker)
            continue;
        if (count == wish->via_count || wish->via[count].id != stop->marker ||
            !ldg_stands_at_mark(&mover->movement, &wish->via[count], stop->place))
            return fault(flaw, LDG_NO_INDEX, stop->place, _("it does not go via its markers"));
        count++;
    }
    return count == wish->via_count || fault(flaw, LDG_NO_INDEX, wish->via[count].position,
                                             _("it does not go via its markers"));
}

static bool does_as_pinned(const LdgStop *stop, const LdgPin *pin)
{
    return (pin->wait == LDG_AS_USUAL || stop->wait == ldg_pin_ticks(pin)) &&
           (pin->facing == 0 || stop->facing == pin->facing) &&
           g_strcmp0(stop->clip, pin->clip) == 0 && g_strcmp0(stop->event, pin->event) == 0;
}

static bool has_pins(const LdgLap *lap, const LdgMover *mover, LdgScene scene, const LdgWish *wish,
                     LdgLapFlaw *flaw)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < lap->stop_count; i++) {
        const LdgStop *stop = &lap->stops[i];
        if (wish->style == LDG_STYLE_SENTRY && i > 0 && !stop->pinned && !stop->marker)
            return fault(flaw, LDG_NO_INDEX, stop->place, _("it leaves its post"));
        if (!stop->pinned)
            continue;
        if (count == wish->pin_count || !does_as_pinned(stop, &wish->pins[count]) ||
            !ldg_stands_at_pin(mover, scene, &wish->pins[count], stop->place))
            return fault(flaw, LDG_NO_INDEX, stop->place, _("its pinned stops have changed"));
        count++;
    }
    return count == wish->pin_count ||
           fault(flaw, LDG_NO_INDEX, wish->pins[count].place, _("its pinned stops have changed"));
}

static bool has_sound_legs(LdgJudge *judge, const LdgLap *lap, LdgLapFlaw *flaw)
{
    const LdgWish *wish = judge->fence.wish;
    for (uint32_t leg = 0, pins = 0; leg < lap->stop_count; leg++) {
        int32_t gait = LDG_AS_USUAL;
        if (lap->stops[leg].pinned && pins < wish->pin_count)
            gait = wish->pins[pins++].gait;
        if (!ldg_judge_keeps(judge, lap, leg, gait == LDG_AS_USUAL ? wish->gait : (LdgGait)gait,
                             flaw))
            return false;
    }
    uint32_t last = lap->stop_count - 1;
    return wish->route != LDG_ROUTE_THERE_AND_BACK ||
           ldg_judge_retraces(judge, lap->stops, lap->stop_count) ||
           fault(flaw, last, lap->stops[last].place,
                 _("it does not come back the way that it went"));
}

bool ldg_lap_meets(const LdgLap *lap, const LdgMover *mover, LdgScene scene,
                   const LdgGround *ground, const LdgWish *wish, LdgLapFlaw *flaw)
{
    if (!ground && (wish->banned_count > 0 || mover->movement.min_margin > 0)) {
        LdgGround found;
        ldg_ground_init(&found, mover, scene);
        bool meets = ldg_lap_meets(lap, mover, scene, &found, wish, flaw);
        ldg_ground_clear(&found);
        return meets;
    }
    g_auto(LdgJudge) judge;
    ldg_judge_init(&judge, mover, scene, ground, wish, lap->stops[0].place);
    if (!has_sound_legs(&judge, lap, flaw))
        return false;
    g_autoptr(GArray) track = ldg_lap_replay(lap, mover, scene, wish->position);
    if (!track)
        return fault(flaw, LDG_NO_INDEX, wish->position,
                     _("it does not start where the character stands"));
    return has_markers(lap, mover, wish, flaw) && has_pins(lap, mover, scene, wish, flaw);
}
