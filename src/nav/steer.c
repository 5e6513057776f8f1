#include "steer.h"

#include "arc.h"

/* Of run_speed: an arc that needs more looks strained, and is made higher if it can be. */
#define EASY_PERCENT 85

typedef struct {
    LdgPilot *pilot;
    const LdgMover *mover;
    uint32_t from, to;
    LdgBox source, target; /* their bounds */
    int way;
    LdgLinkFound found;
    void *data;
} Aim;

static LdgPoint place_on(const Aim *aim, uint32_t surface, LdgFixed x)
{
    return ldg_ground_place(aim->pilot->ground, surface, x);
}

/* The x that lies `inset` in from one end of a surface, but not past its middle. */
static LdgFixed inside(LdgBox bounds, int end, LdgFixed inset)
{
    return ldg_box_end(bounds, end) - end * ldg_min(inset, (bounds.right - bounds.left) / 2);
}

static LdgFixed further(int way, LdgFixed a, LdgFixed b)
{
    return way > 0 ? ldg_max(a, b) : ldg_min(a, b);
}

static bool attempt(const Aim *aim, LdgPoint start, LdgInput takeoff, const LdgInputRun *runs,
                    uint32_t count)
{
    LdgLink link;
    return ldg_pilot_fly(aim->pilot, (LdgPlace){start, aim->from}, takeoff, runs, count, &link) &&
           link.to.surface == aim->to && aim->found(&link, aim->data);
}

/* For a body that accelerates, the arc is only a wish: it may lag, but not get ahead. */
static bool attempt_with_momentum(const Aim *aim, LdgPoint start, LdgFixed height,
                                  const LdgInputRun runs[2], int32_t ticks)
{
    LdgFixed width = aim->mover->movement.width, x = start.x;
    g_autofree LdgRange *corridor = g_new(LdgRange, (gsize)ticks + 1);
    g_autofree LdgInput *cues = g_new0(LdgInput, (gsize)ticks + 2);
    for (int32_t tick = 0; tick <= ticks; x += runs[tick++ >= runs[0].ticks].input.move) {
        LdgFixed ahead = x + aim->way * (tick > runs[0].ticks ? width : tick > 0 ? LDG_PIXEL : 0);
        LdgFixed behind = x - aim->way * (tick == ticks ? width / 4 : tick > 0 ? 4 * width : 0);
        corridor[tick] = (LdgRange){ldg_min(ahead, behind), ldg_max(ahead, behind)};
    }
    cues[1].jump = height;
    LdgCourse course = {aim->from, start, corridor, cues, ticks, aim->to, false};
    LdgLink link;
    return ldg_pilot_follow(aim->pilot, &course, &link) && link.to.surface == aim->to &&
           aim->found(&link, aim->data);
}

/* Walks off the source's end, at a walk if that gets it well onto the target. */
static bool drop_off(const Aim *aim)
{
    const LdgMover *mover = aim->mover;
    int way = aim->way;
    LdgFixed width = mover->movement.width;
    LdgPoint start = place_on(aim, aim->from, ldg_box_end(aim->source, way));
    LdgPoint goal = place_on(aim, aim->to, further(way, start.x, inside(aim->target, -way, width)));
    if (ldg_mover_accelerates(mover) || goal.y <= start.y ||
        ldg_highest_jump(mover, start.y - goal.y) < 0)
        return false;

    int32_t ticks = ldg_fall_ticks(mover, goal.y - start.y) + 1;
    LdgFixed least = (goal.x - start.x) * way / ticks;
    LdgFixed most = (inside(aim->target, way, width) - start.x) * way / ticks;
    LdgFixed pace = ldg_max(least, ldg_min(mover->walk_stride, most));
    if (pace > mover->run_stride)
        return false;
    LdgInputRun runs[] = {{1, {.move = way * ldg_max(pace, 2 * LDG_BRINK)}},
                          {1, {.move = way * pace}}};
    return attempt(aim, start, (LdgInput){0}, runs, G_N_ELEMENTS(runs));
}

static int32_t air_ticks(const LdgMover *mover, LdgFixed height, LdgFixed rise)
{
    return ldg_max(ldg_rise_ticks(mover, height) + ldg_fall_ticks(mover, (int64_t)height - rise),
                   1);
}

/* The lowest jump that clears the landing comfortably and covers the distance without strain. */
static LdgFixed easy_height(const LdgMover *mover, LdgFixed rise, LdgFixed distance)
{
    LdgFixed highest = ldg_highest_jump(mover, rise);
    LdgFixed clearance = ldg_max(mover->movement.height / 4, distance / 8);
    LdgFixed height = ldg_max(ldg_max(rise, 0) + clearance, mover->movement.min_jump_height);
    int64_t pace = (int64_t)mover->run_stride * EASY_PERCENT / 100;
    while (height < highest && air_ticks(mover, height, rise) * pace < distance)
        height += highest / 16 + 1;
    return ldg_min(height, highest);
}

/* Jumps onto the near end of the target: from the source's end, or from far enough back that one
 * even arc clears the target's edge. `inset` is how far from the brinks it keeps. */
static bool jump_onto(const Aim *aim, LdgFixed inset, bool high)
{
    const LdgMover *mover = aim->mover;
    int way = aim->way;
    LdgFixed brink = ldg_box_end(aim->target, -way), last = inside(aim->source, way, inset);
    LdgPoint goal = place_on(aim, aim->to, inside(aim->target, -way, inset * 4 / 3));
    LdgPoint start = place_on(aim, aim->from, further(-way, last, brink - way * 2 * inset));
    LdgFixed rise = start.y - goal.y, distance = (goal.x - start.x) * way;
    LdgFixed easy = easy_height(mover, rise, distance);
    LdgFixed height = high ? ldg_highest_jump(mover, rise) : easy;
    int32_t ticks = air_ticks(mover, height, rise);
    if (height <= 0 || (high && height == easy) || distance <= 0 ||
        distance / ticks > mover->run_stride)
        return false;

    /* Until its feet are above the target, it keeps clear of the target's side. */
    int32_t below =
        ldg_rise_ticks(mover, height) - ldg_rise_ticks(mover, height - ldg_max(rise, 0));
    below = ldg_clamp(below + (rise > 0), 0, ticks - 1);
    LdgFixed room = ldg_max((brink - start.x) * way - ldg_wanted_margin(mover), 0);
    LdgFixed early = below ? ldg_min(distance / ticks, room / below) : 0;
    LdgFixed late = ldg_min((distance - early * below) / (ticks - below), mover->run_stride);
    if (early == distance / ticks)
        late = early;
    LdgInputRun runs[] = {{below, {.move = way * early}}, {1, {.move = way * late}}};
    if (ldg_mover_accelerates(mover))
        return ticks < LDG_MAX_FLIGHT_TICKS &&
               attempt_with_momentum(aim, start, height, runs, ticks);
    return attempt(aim, start, (LdgInput){.jump = height}, runs, G_N_ELEMENTS(runs));
}

static bool lies_beyond(int way, LdgFixed a, LdgFixed b)
{
    return way > 0 ? a > b : a < b;
}

static void aim_sideways(const Aim *aim)
{
    int way = aim->way;
    LdgFixed edge = ldg_box_end(aim->source, way), brink = ldg_box_end(aim->target, -way);
    bool dropped = lies_beyond(way, ldg_box_end(aim->target, way), edge) && drop_off(aim);
    bool needs_jump = lies_beyond(way, brink, edge)
                          ? !dropped
                          : lies_beyond(way, brink, ldg_box_end(aim->source, -way)) &&
                                place_on(aim, aim->to, brink).y < place_on(aim, aim->from, brink).y;
    /* With its feet well on the ground if it can, and else as near the edges as is safe. */
    LdgFixed close = ldg_wanted_margin(aim->mover) + LDG_PIXEL;
    if (needs_jump && !jump_onto(aim, ldg_max(aim->mover->movement.width * 3 / 4, close), false) &&
        !jump_onto(aim, close, false))
        jump_onto(aim, close, true);
}

/* Straight up or down through a one-way platform, in the middle of what the two share. */
static void aim_through(const Aim *aim)
{
    const LdgGround *ground = aim->pilot->ground;
    LdgFixed left = ldg_max(aim->source.left, aim->target.left);
    LdgFixed right = ldg_min(aim->source.right, aim->target.right);
    if (left > right)
        return;
    LdgFixed x = left + (right - left) / 2;
    LdgPoint start = place_on(aim, aim->from, x);
    LdgFixed rise = start.y - place_on(aim, aim->to, x).y,
             height = easy_height(aim->mover, rise, 0);
    LdgInputRun still = {1, {0}};
    if (rise > 0 && height > 0 && ldg_ground_span_at(ground, aim->to, x)->one_way)
        attempt(aim, start, (LdgInput){.jump = height}, &still, 1);
    if (rise < 0 && aim->mover->movement.drop_through &&
        ldg_ground_span_at(ground, aim->from, x)->one_way)
        attempt(aim, start, (LdgInput){.buttons = LDG_BUTTON_DROP}, &still, 1);
}

void ldg_steer(LdgPilot *pilot, uint32_t from, uint32_t to, LdgLinkFound found, void *data)
{
    const LdgGround *ground = pilot->ground;
    Aim aim = {.pilot = pilot,
               .mover = &ground->mover,
               .from = from,
               .to = to,
               .source = ldg_ground_surface(ground, from)->bounds,
               .target = ldg_ground_surface(ground, to)->bounds,
               .found = found,
               .data = data};
    for (aim.way = -1; aim.way <= 1; aim.way += 2)
        aim_sideways(&aim);
    aim_through(&aim);
}

/* ---- Climbing ---- */

/* On ground, the place nearest to a pole that is level with some of it. */
static bool find_foot(const LdgGround *ground, uint32_t surface, LdgBox line, LdgPlace *foot)
{
    const LdgSurface *whole = ldg_ground_surface(ground, surface);
    LdgFixed least = ldg_pole_reach(&ground->mover) + 1;
    const LdgSpan *span = ldg_ground_span_at(ground, surface, line.left - least);
    const LdgSpan *end = ldg_ground_span(ground, whole->first_span) + whole->span_count;
    *foot = (LdgPlace){.surface = LDG_NO_INDEX};
    for (; span < end && span->bounds.left < line.left + least; span++) {
        LdgRange level =
            ldg_face_range(span->face, (LdgRange){span->bounds.left, span->bounds.right},
                           line.top - LDG_BRINK, line.bottom + LDG_BRINK);
        LdgPoint place = ldg_span_place(span, ldg_clamp(line.left, level.left, level.right));
        if (level.left <= level.right && ldg_abs(place.x - line.left) < least) {
            least = ldg_abs(place.x - line.left);
            *foot = (LdgPlace){place, surface};
        }
    }
    return foot->surface == surface;
}

static bool climb_across(LdgPilot *pilot, uint32_t from, uint32_t to, LdgLink *link)
{
    const LdgGround *ground = pilot->ground;
    LdgBox a = ldg_ground_surface(ground, from)->bounds, b = ldg_ground_surface(ground, to)->bounds;
    LdgFixed top = ldg_max(a.top, b.top), bottom = ldg_min(a.bottom, b.bottom);
    const LdgFixed heights[] = {top + (bottom - top) / 2, top, bottom};
    for (size_t i = 0; top <= bottom && i < G_N_ELEMENTS(heights); i++)
        if (ldg_pilot_climb(pilot, ldg_ground_pole_place(ground, from, heights[i]),
                            ldg_ground_pole_place(ground, to, heights[i]), link))
            return true;
    return false;
}

bool ldg_find_climb(LdgPilot *pilot, uint32_t from, uint32_t to, LdgLink *link)
{
    const LdgGround *ground = pilot->ground;
    bool gets_on = !ldg_ground_is_pole(ground, from);
    if (!gets_on && ldg_ground_is_pole(ground, to))
        return climb_across(pilot, from, to, link);
    uint32_t pole = gets_on ? to : from;
    LdgPlace foot;
    if (!find_foot(ground, gets_on ? from : to, ldg_ground_surface(ground, pole)->bounds, &foot))
        return false;
    LdgPlace hold = ldg_ground_pole_place(ground, pole, foot.point.y);
    return ldg_pilot_climb(pilot, gets_on ? foot : hold, gets_on ? hold : foot, link);
}
