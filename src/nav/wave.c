#include "wave.h"

#include "arc.h"

#define MAX_RANGES 48

/* The ranges of one tick, from left to right, apart. */
typedef struct {
    LdgRange ranges[MAX_RANGES];
    int count;
} Front;

/* One tick's vertical move. */
typedef struct {
    int32_t tick;
    LdgFixed from, to;
} Move;

void ldg_wave_init(LdgWave *wave, const LdgGround *ground)
{
    *wave = (LdgWave){.ground = ground,
                      .targets = g_ptr_array_new(),
                      .landings = g_array_new(FALSE, FALSE, sizeof(LdgLanding)),
                      .ranges = g_array_new(FALSE, FALSE, sizeof(LdgRange)),
                      .firsts = g_array_new(FALSE, FALSE, sizeof(guint)),
                      .corridor = g_array_new(FALSE, FALSE, sizeof(LdgRange))};
    ldg_probe_init(&wave->probe, &ground->mover, ground->scene, LDG_FORESIGHT);
}

void ldg_wave_clear(LdgWave *wave)
{
    g_ptr_array_unref(wave->targets);
    g_array_unref(wave->landings);
    g_array_unref(wave->ranges);
    g_array_unref(wave->firsts);
    g_array_unref(wave->corridor);
}

static LdgRange overlap(LdgRange a, LdgRange b)
{
    return (LdgRange){ldg_max(a.left, b.left), ldg_min(a.right, b.right)};
}

static LdgRange widen(LdgRange range, LdgFixed by)
{
    return (LdgRange){range.left - by, range.right + by};
}

/* Negative for an empty one. */
static int64_t width_of(LdgRange range)
{
    return (int64_t)range.right - range.left;
}

bool ldg_takeoff_may_reach(const LdgMover *mover, const LdgTakeoff *takeoff, const LdgSpan *span)
{
    LdgFixed height = takeoff->input.jump, peak = takeoff->y - height, lowest = span->bounds.bottom;
    LdgFixed max_fall = mover->movement.max_fall;
    if (max_fall != LDG_NO_LIMIT)
        lowest = (LdgFixed)MIN(lowest, (int64_t)peak + max_fall);
    if (lowest < peak || lowest < span->bounds.top)
        return false;
    LdgRange within = widen(takeoff->range, ldg_flight_range(mover, height, takeoff->y - lowest));
    return within.left <= span->bounds.right && span->bounds.left <= within.right;
}

/* ---- Forward ---- */

static void cut_out(LdgWave *wave, Front *front, LdgRange cut)
{
    int first = 0;
    while (first < front->count && front->ranges[first].right < cut.left)
        first++;
    int end = first;
    while (end < front->count && front->ranges[end].left <= cut.right)
        end++;
    if (first == end || width_of(cut) < 0)
        return;
    LdgRange remains[2];
    int count = 0;
    if (front->ranges[first].left < cut.left)
        remains[count++] = (LdgRange){front->ranges[first].left, cut.left - 1};
    if (front->ranges[end - 1].right > cut.right)
        remains[count++] = (LdgRange){cut.right + 1, front->ranges[end - 1].right};
    if (front->count + count - (end - first) > MAX_RANGES) {
        wave->cut_short = true;
        count--;
    }
    LdgRange *ranges = front->ranges;
    memmove(ranges + first + count, ranges + end, (size_t)(front->count - end) * sizeof *ranges);
    memcpy(ranges + first, remains, (size_t)count * sizeof *ranges);
    front->count += count - (end - first);
}

/* Where on a stretch of a face the bodies that were above it in `before` come down in one tick. */
static LdgRange find_touchdown(const LdgMover *mover, LdgFace face, LdgRange stretch,
                               LdgRange before, Move move)
{
    LdgRange near = overlap(widen(before, mover->run_stride), stretch);
    if (width_of(near) < 0)
        return near;
    LdgFixed a = ldg_face_y(face, ldg_clamp(before.left, near.left, near.right));
    LdgFixed b = ldg_face_y(face, ldg_clamp(before.right, near.left, near.right));
    if (move.from > ldg_max(a, b))
        return (LdgRange){1, 0};
    if (face.from.y == face.to.y && face.from.y < move.to) {
        /* A landing ends the move, so only a part of the last stride counts. */
        LdgFixed part =
            ldg_portion(mover->run_stride, face.from.y - move.from, move.to - move.from);
        return overlap(widen(before, part), stretch);
    }
    /* Going sideways into a slope meets it higher up. */
    int64_t gain = (int64_t)ldg_abs(face.to.y - face.from.y) * mover->run_stride /
                   ldg_max(face.to.x - face.from.x, 1);
    LdgFixed top = move.from - (LdgFixed)gain;
    return top < move.to ? ldg_face_range(face, near, top, move.to - 1) : (LdgRange){1, 0};
}

static void note_landing(LdgWave *wave, LdgLanding landing)
{
    LdgFixed ample = 2 * wave->ground->mover.movement.width;
    for (guint i = 0; i < wave->landings->len; i++) {
        LdgLanding *known = &g_array_index(wave->landings, LdgLanding, i);
        if (known->surface != landing.surface)
            continue;
        if (MIN(width_of(landing.range), ample) > width_of(known->range))
            *known = landing;
        return;
    }
    g_array_append_val(wave->landings, landing);
}

static void find_landings(LdgWave *wave, const Front *before, Move move, LdgBox swept)
{
    wave->work += wave->targets->len / 4;
    for (guint i = 0; i < wave->targets->len; i++) {
        const LdgSpan *span = wave->targets->pdata[i];
        for (int j = 0; ldg_boxes_meet(span->bounds, swept) && j < before->count; j++) {
            LdgRange stretch = {span->bounds.left, span->bounds.right};
            LdgRange range =
                find_touchdown(&wave->ground->mover, span->face, stretch, before->ranges[j], move);
            if (width_of(range) >= 0)
                note_landing(wave,
                             (LdgLanding){span->surface, move.tick, range, before->ranges[j]});
        }
    }
}

static void cut_platform(LdgWave *wave, const LdgPiece *piece, const Front *before, Front *front,
                         Move move)
{
    const LdgMover *mover = &wave->ground->mover;
    LdgTop top;
    if (!ldg_grown_top(mover, wave->ground->scene.world, piece, &top))
        return;
    for (int i = 0; i < top.count; i++) {
        LdgFace face = top.faces[i];
        LdgRange stretch = {ldg_max(face.from.x, top.left + 1), ldg_min(face.to.x, top.right - 1)};
        for (int j = 0; j < before->count; j++)
            cut_out(wave, front, find_touchdown(mover, face, stretch, before->ranges[j], move));
    }
}

static void note_ceiling(LdgWave *wave, const LdgPiece *piece, const Front *before, LdgRange under,
                         Move move)
{
    LdgFixed y = piece->bounds.bottom + wave->ground->mover.movement.height;
    int count = wave->ceiling_count;
    if (!piece->is_box || piece->collision != LDG_COLLISION_SOLID || y > move.from)
        return;
    bool bumps = false;
    for (int i = 0; i < before->count; i++)
        bumps |= width_of(overlap(before->ranges[i], under)) >= 0;
    LdgGate *last = count ? &wave->ceilings[count - 1] : NULL;
    if (bumps && last && last->y == y) /* the next tile */
        last->range = (LdgRange){ldg_min(last->range.left, under.left),
                                 ldg_max(last->range.right, under.right)};
    else if (bumps && count < LDG_MAX_CEILINGS)
        wave->ceilings[wave->ceiling_count++] = (LdgGate){move.tick, under, true, y};
}

static void cut_obstacles(LdgWave *wave, const Front *before, Front *front, Move move, LdgBox swept)
{
    const LdgGround *ground = wave->ground;
    bool drops_through = move.tick == 1 && wave->takeoff.input.buttons;
    LdgPoint a = {swept.left, move.to}, b = {swept.right, move.to};
    wave->work++;
    if (!ldg_probe_focus(&wave->probe, swept))
        return;
    uint32_t cursor = 0;
    for (const LdgPiece *piece; (piece = ldg_probe_next(&wave->probe, swept, &cursor));) {
        LdgCrossing inside;
        wave->work++;
        if (piece->collision == LDG_COLLISION_ONE_WAY) {
            if (!drops_through)
                cut_platform(wave, piece, before, front, move);
        } else if (ldg_grown_cross(&ground->mover.movement, ground->scene.world, piece, a, b,
                                   b.x - a.x, &inside)) {
            LdgRange cut = {a.x + inside.enter + 1, a.x + inside.leave - 1};
            note_ceiling(wave, piece, before, cut, move);
            cut_out(wave, front, cut);
        }
    }
}

/* Where the body could be after another tick, if nothing were in its way. */
static void spread(const Front *before, LdgFixed stride, LdgRange limit, Front *front)
{
    front->count = 0;
    for (int i = 0; i < before->count; i++) {
        LdgRange range = overlap(widen(before->ranges[i], stride), limit);
        if (front->count > 0 && range.left <= front->ranges[front->count - 1].right + 1)
            front->ranges[front->count - 1].right = range.right;
        else if (width_of(range) >= 0)
            front->ranges[front->count++] = range;
    }
}

static void remember(LdgWave *wave, const Front *front)
{
    g_array_append_val(wave->firsts, wave->ranges->len);
    g_array_append_vals(wave->ranges, front->ranges, (guint)front->count);
}

/* Below this, there is no target or the fall is too long. */
static LdgFixed find_floor(const LdgWave *wave, LdgFixed peak)
{
    LdgFixed floor = INT32_MIN, max_fall = wave->ground->mover.movement.max_fall;
    for (guint i = 0; i < wave->targets->len; i++)
        floor = ldg_max(floor, ((const LdgSpan *)wave->targets->pdata[i])->bounds.bottom);
    return max_fall == LDG_NO_LIMIT ? floor : (LdgFixed)MIN(floor, (int64_t)peak + max_fall);
}

/* How far to either side it may be at a tick. Walking off an end takes the first. */
static LdgRange find_limit(const LdgWave *wave, LdgGate gate, int32_t tick)
{
    const LdgTakeoff *takeoff = &wave->takeoff;
    LdgFixed distance = wave->ground->mover.movement.max_jump_distance;
    LdgRange limit = {-LDG_WORLD_EXTENT, LDG_WORLD_EXTENT};
    if (distance > 0)
        limit = overlap(limit, widen(takeoff->range, distance));
    if (tick == gate.tick)
        limit = overlap(limit, gate.range);
    if (tick == 1 && takeoff->input.move > 0)
        limit.left = ldg_max(limit.left, takeoff->range.right + LDG_BRINK);
    if (tick == 1 && takeoff->input.move < 0)
        limit.right = ldg_min(limit.right, takeoff->range.left - LDG_BRINK);
    return limit;
}

void ldg_wave_run(LdgWave *wave, const LdgTakeoff *takeoff, LdgGate gate)
{
    const LdgMover *mover = &wave->ground->mover;
    wave->takeoff = *takeoff;
    wave->ceiling_count = 0;
    wave->cut_short = false;
    wave->landings->len = wave->ranges->len = wave->firsts->len = 0;

    LdgBody body = ldg_body_standing((LdgPoint){0, takeoff->y});
    ldg_body_launch(mover, &body, takeoff->input.jump);
    LdgFixed floor = find_floor(wave, gate.ends_rise ? gate.y : takeoff->y - takeoff->input.jump);
    LdgFixed gain = ldg_mover_climb(mover, mover->run_stride);
    Front fronts[2], *before = &fronts[0], *front = &fronts[1];
    before->ranges[0] = takeoff->range;
    before->count = 1;

    Move move = {1, takeoff->y, takeoff->y};
    for (; before->count > 0 && (move.to <= floor || body.speed_y < 0); move.tick++) {
        if (move.tick > LDG_MAX_FLIGHT_TICKS) {
            wave->cut_short = true;
            return;
        }
        remember(wave, before);
        move.from = move.to;
        if (move.tick == gate.tick && gate.ends_rise) {
            move.to = gate.y;
            body.speed_y = body.carry_y = 0;
        } else if (move.tick > 1 || !takeoff->input.move) {
            move.to += ldg_body_fall(mover, &body);
        }
        spread(before, mover->run_stride, find_limit(wave, gate, move.tick), front);
        if (front->count == 0)
            return;
        LdgBox swept = {front->ranges[0].left, ldg_min(move.from - gain, move.to),
                        front->ranges[front->count - 1].right, move.to};
        if (move.tick > gate.tick && (move.tick > 1 || takeoff->input.jump))
            find_landings(wave, before, move, swept);
        cut_obstacles(wave, before, front, move, swept);
        Front *done = before;
        before = front;
        front = done;
    }
}

/* ---- Back ---- */

/* The largest part of one tick's ranges that lies within `wanted`. */
static LdgRange largest_within(const LdgWave *wave, int32_t tick, LdgRange wanted)
{
    const guint *first = &g_array_index(wave->firsts, guint, (guint)tick);
    guint end = (guint)tick + 1 < wave->firsts->len ? first[1] : wave->ranges->len;
    LdgRange best = overlap(g_array_index(wave->ranges, LdgRange, *first), wanted);
    for (guint i = *first + 1; i < end; i++) {
        LdgRange part = overlap(g_array_index(wave->ranges, LdgRange, i), wanted);
        if (width_of(part) > width_of(best))
            best = part;
    }
    return best;
}

static LdgRange keep_clear(LdgRange range, LdgFixed clearance)
{
    return widen(range, -(LdgFixed)MIN(clearance, width_of(range) / 3));
}

bool ldg_wave_fly(LdgWave *wave, const LdgLanding *landing, LdgPilot *pilot, LdgLink *link)
{
    const LdgMover *mover = &wave->ground->mover;
    const LdgTakeoff *takeoff = &wave->takeoff;
    int32_t last = landing->tick;
    g_array_set_size(wave->corridor, (guint)last + 1);
    LdgRange *corridor = &g_array_index(wave->corridor, LdgRange, 0);
    corridor[last] = landing->range;
    corridor[last - 1] = overlap(landing->before, landing->range);
    if (width_of(corridor[last - 1]) < 0) /* the last tick is cut short, so this is the nearest */
        corridor[last - 1].left = corridor[last - 1].right =
            ldg_clamp(landing->range.left, landing->before.left, landing->before.right);
    for (int32_t tick = last - 2; tick >= 0; tick--)
        corridor[tick] = largest_within(wave, tick, widen(corridor[tick + 1], mover->run_stride));

    LdgFixed distance = mover->movement.max_jump_distance;
    if (distance > 0)
        corridor[0] = overlap(corridor[0], widen(landing->range, distance));

    /* It keeps away from the sides, and takes off as near as it can to the narrowest place. */
    LdgFixed clearance = LDG_AMPLE_MARGIN + mover->run_stride;
    int32_t narrowest = last;
    for (int32_t tick = last; tick >= 0; tick--) {
        corridor[tick] = keep_clear(corridor[tick], clearance);
        if (tick > 0 && width_of(corridor[tick]) < width_of(corridor[narrowest]))
            narrowest = tick;
    }
    LdgFixed middle = corridor[narrowest].left + (LdgFixed)(width_of(corridor[narrowest]) / 2);
    LdgFixed x = ldg_clamp(middle, corridor[0].left, corridor[0].right);
    if (distance > 0)
        corridor[last] =
            keep_clear(overlap(landing->range, widen((LdgRange){x, x}, distance)), clearance);
    LdgPlace from = {ldg_ground_place(wave->ground, takeoff->surface, x), takeoff->surface};
    return ldg_pilot_follow(pilot, from, takeoff->input, corridor, last, link);
}
