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

/* Walks off the source's end, at a walk if that gets it well onto the target. */
static bool drop_off(const Aim *aim)
{
    const LdgMover *mover = aim->mover;
    int way = aim->way;
    LdgFixed width = mover->movement.width;
    LdgPoint start = place_on(aim, aim->from, ldg_box_end(aim->source, way));
    LdgPoint goal = place_on(aim, aim->to, further(way, start.x, inside(aim->target, -way, width)));
    if (goal.y <= start.y || ldg_highest_jump(mover, start.y - goal.y) < 0)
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
    LdgFixed room = ldg_max((brink - start.x) * way - LDG_AMPLE_MARGIN, 0);
    LdgFixed early = below ? ldg_min(distance / ticks, room / below) : 0;
    LdgFixed late = ldg_min((distance - early * below) / (ticks - below), mover->run_stride);
    if (early == distance / ticks)
        late = early;
    LdgInputRun runs[] = {{below, {.move = way * early}}, {1, {.move = way * late}}};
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
    LdgFixed close = LDG_AMPLE_MARGIN + LDG_PIXEL;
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
