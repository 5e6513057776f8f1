#include "wave_private.h"

/* One tick's vertical move. */
typedef struct {
    int32_t tick;
    LdgFixed from, to;
} Move;

void ldg_wave_init(LdgWave *wave, const LdgGround *ground)
{
    *wave = (LdgWave){.ground = ground,
                      .targets = g_ptr_array_new(),
                      .poles = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                      .landings = g_array_new(FALSE, FALSE, sizeof(LdgLanding)),
                      .glances = g_array_new(FALSE, FALSE, sizeof(LdgLanding)),
                      .glanced = g_hash_table_new(NULL, NULL),
                      .visited = LDG_EMPTY_BOX,
                      .runs = g_array_new(FALSE, FALSE, sizeof(LdgWaveRun)),
                      .ranges = g_array_new(FALSE, FALSE, sizeof(LdgRange)),
                      .firsts = g_array_new(FALSE, FALSE, sizeof(guint)),
                      .pieces = g_ptr_array_new(),
                      .corridor = g_array_new(FALSE, FALSE, sizeof(LdgRange)),
                      .cues = g_array_new(FALSE, TRUE, sizeof(LdgInput))};
    ldg_branches_init(&wave->branches, &ground->mover);
    ldg_probe_init(&wave->probe, &ground->mover, ground->scene, LDG_FORESIGHT);
}

void ldg_wave_clear(LdgWave *wave)
{
    ldg_branches_clear(&wave->branches);
    g_ptr_array_unref(wave->targets);
    g_array_unref(wave->poles);
    g_array_unref(wave->landings);
    g_array_unref(wave->glances);
    g_hash_table_unref(wave->glanced);
    g_array_unref(wave->runs);
    g_array_unref(wave->ranges);
    g_array_unref(wave->firsts);
    g_ptr_array_unref(wave->pieces);
    g_array_unref(wave->corridor);
    g_array_unref(wave->cues);
}

void ldg_wave_forget(LdgWave *wave)
{
    ldg_branches_forget(&wave->branches);
    wave->runs->len = wave->ranges->len = wave->firsts->len = 0;
    g_hash_table_remove_all(wave->glanced);
    wave->work = 0;
    wave->visited = LDG_EMPTY_BOX;
}

/* Keeps the list in the order of the array that its entries point into, so that nothing depends on
 * the shape of a tree. */
static void add_in_order(GPtrArray *list, const void *entry)
{
    g_ptr_array_add(list, (void *)entry);
    for (guint at = list->len - 1;
         at > 0 && (const char *)list->pdata[at - 1] > (const char *)entry; at--) {
        list->pdata[at] = list->pdata[at - 1];
        list->pdata[at - 1] = (void *)entry;
    }
}

bool ldg_wave_aim(LdgWave *wave, const LdgLaunch *launch, LdgSurfaceTest is_wanted, void *data)
{
    const LdgGround *ground = wave->ground;
    LdgBox around = ldg_launch_bounds(ground, launch);
    around.top -= ldg_mover_step_height(&ground->mover); /* by way of a sill */
    wave->visited = ldg_box_union(wave->visited, around);
    wave->ceiling_count = 0;
    wave->targets->len = wave->poles->len = wave->glances->len = 0;
    uint32_t cursor = 0;
    for (const LdgSpan *span; (span = ldg_ground_next(ground, around, &cursor)); wave->work++)
        if ((!is_wanted || is_wanted(span->surface, data)) &&
            ldg_launch_may_reach(&ground->mover, launch, ldg_span_landings(span)))
            add_in_order(wave->targets, span);
    cursor = 0;
    for (uint32_t pole; (pole = ldg_ground_next_pole(ground, around, &cursor)) != LDG_NO_INDEX;)
        if ((!is_wanted || is_wanted(pole, data)) &&
            ldg_launch_may_reach(&ground->mover, launch, ldg_ground_surface(ground, pole)->bounds))
            g_array_append_val(wave->poles, pole);
    ldg_sort_surfaces(wave->poles);
    return wave->targets->len > 0 || wave->poles->len > 0 ||
           ldg_launch_may_branch(&ground->mover, launch);
}

static void cut_out(LdgWave *wave, LdgFront *front, LdgRange cut)
{
    int first = 0;
    while (first < front->count && front->ranges[first].right < cut.left)
        first++;
    int end = first;
    while (end < front->count && front->ranges[end].left <= cut.right)
        end++;
    if (first == end || ldg_range_width(cut) < 0)
        return;
    LdgRange remains[2];
    int count = 0;
    if (front->ranges[first].left < cut.left)
        remains[count++] = (LdgRange){front->ranges[first].left, cut.left - 1};
    if (front->ranges[end - 1].right > cut.right)
        remains[count++] = (LdgRange){cut.right + 1, front->ranges[end - 1].right};
    if (front->count + count - (end - first) > LDG_MAX_RANGES) {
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
    LdgRange near = ldg_range_overlap(ldg_range_widen(before, mover->run_stride), stretch);
    if (ldg_range_width(near) < 0)
        return near;
    LdgFixed a = ldg_face_y(face, ldg_clamp(before.left, near.left, near.right));
    LdgFixed b = ldg_face_y(face, ldg_clamp(before.right, near.left, near.right));
    if (move.from > ldg_max(a, b))
        return (LdgRange){1, 0};
    if (face.from.y == face.to.y && face.from.y < move.to) {
        /* A landing ends the move, so only a part of the last stride counts. */
        LdgFixed part =
            ldg_portion(mover->run_stride, face.from.y - move.from, move.to - move.from);
        return ldg_range_overlap(ldg_range_widen(before, part), stretch);
    }
    /* Going sideways into a slope meets it higher up. */
    int64_t gain = (int64_t)ldg_abs(face.to.y - face.from.y) * mover->run_stride /
                   ldg_max(face.to.x - face.from.x, 1);
    LdgFixed top = move.from - (LdgFixed)gain;
    return top < move.to ? ldg_face_range(face, near, top, move.to - 1) : (LdgRange){1, 0};
}

void ldg_wave_note_landing(LdgWave *wave, LdgLanding landing)
{
    LdgFixed width = wave->ground->mover.movement.width;
    LdgFixed ample = landing.mode == LDG_MODE_GROUND ? 2 * width : width;
    for (guint i = 0; i < wave->landings->len; i++) {
        LdgLanding *known = &g_array_index(wave->landings, LdgLanding, i);
        if (known->surface != landing.surface || known->mode != landing.mode)
            continue;
        if (MIN(ldg_range_width(landing.range), ample) > ldg_range_width(known->range) ||
            landing.lead > known->lead)
            *known = landing;
        return;
    }
    g_array_append_val(wave->landings, landing);
}

static void land_on(LdgWave *wave, uint32_t surface, LdgFace face, LdgBox bounds,
                    const LdgFront *before, Move move)
{
    for (int i = 0; i < before->count; i++) {
        LdgRange range =
            find_touchdown(&wave->ground->mover, face, (LdgRange){bounds.left, bounds.right},
                           before->ranges[i], move);
        if (ldg_range_width(range) >= 0)
            ldg_wave_note_landing(wave, (LdgLanding){.surface = surface,
                                                     .mode = LDG_MODE_GROUND,
                                                     .tick = move.tick,
                                                     .range = range,
                                                     .before = before->ranges[i]});
    }
}

static void find_landings(LdgWave *wave, const LdgFront *before, Move move, LdgBox swept)
{
    wave->work += wave->targets->len / 4;
    for (guint i = 0; i < wave->targets->len; i++) {
        const LdgSpan *span = wave->targets->pdata[i];
        if (ldg_boxes_meet(span->bounds, swept))
            land_on(wave, span->surface, span->face, span->bounds, before, move);
        if (ldg_boxes_meet(span->sill.bounds, swept))
            land_on(wave, span->surface, span->sill.face, span->sill.bounds, before, move);
    }
}

static void cut_platform(LdgWave *wave, const LdgPiece *piece, const LdgFront *before,
                         LdgFront *front, Move move)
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

/* Every grown piece has a level underside, if only where the body meets its lowest corner. That of
 * a hazard counts too, since a jump may just fit under it. */
static void note_ceiling(LdgWave *wave, const LdgPiece *piece, const LdgFront *before,
                         LdgRange under, Move move)
{
    LdgFixed y = piece->bounds.bottom + wave->ground->mover.movement.height;
    int count = wave->ceiling_count;
    if (y > move.from)
        return;
    bool bumps = false;
    for (int i = 0; i < before->count; i++)
        bumps |= ldg_range_width(ldg_range_overlap(before->ranges[i], under)) >= 0;
    LdgGate *last = count ? &wave->ceilings[count - 1] : NULL;
    if (bumps && last && last->y == y) /* the next tile */
        last->range = (LdgRange){ldg_min(last->range.left, under.left),
                                 ldg_max(last->range.right, under.right)};
    else if (bumps && count < LDG_MAX_CEILINGS)
        wave->ceilings[wave->ceiling_count++] = (LdgGate){move.tick, under, true, y};
}

/* A box stops a body or lets it by, as the wave knows; but it may also end a jump that cannot be
 * made lower. */
static bool turns_aside(const LdgMover *mover, const LdgPiece *piece, Move move)
{
    if (piece->collision == LDG_COLLISION_HAZARD)
        return false;
    if (piece->collision == LDG_COLLISION_ONE_WAY)
        return !piece->is_box && move.to > move.from;
    return !piece->is_box || (mover->movement.min_jump_height > 0 && move.to < move.from &&
                              piece->bounds.bottom + mover->movement.height <= move.from);
}

static void note_glances(LdgWave *wave, const LdgFront *front, LdgRange cut, Move move)
{
    const LdgMovement *movement = &wave->ground->mover.movement;
    for (int i = 0; i < front->count; i++) {
        LdgRange inside = ldg_range_overlap(front->ranges[i], cut);
        for (int way = -1; ldg_range_width(inside) >= 0 && way <= 1; way += 2) {
            LdgFixed x = ldg_range_end(inside, way);
            guint cell = (guint)ldg_div_floor(x, movement->height) << 16 ^
                         (guint)ldg_div_floor(move.to, movement->height / 2) << 2 ^
                         (guint)(move.to < move.from) << 1 ^ (way > 0);
            LdgLanding glance = {.surface = LDG_NO_INDEX,
                                 .mode = LDG_MODE_AIR,
                                 .tick = move.tick,
                                 .range = {x, x},
                                 .side = way,
                                 .rise = move.to < move.from
                                             ? ldg_wave_latest(wave)->launch.takeoff.y - move.from
                                             : 0};
            if (g_hash_table_add(wave->glanced, GUINT_TO_POINTER(cell)))
                g_array_append_val(wave->glances, glance);
        }
    }
}

/* Says whether anything was near. */
static bool cut_obstacles(LdgWave *wave, const LdgFront *before, LdgFront *front, Move move,
                          LdgBox swept)
{
    const LdgGround *ground = wave->ground;
    const LdgTakeoff *takeoff = &ldg_wave_latest(wave)->launch.takeoff;
    bool drops_through =
        move.tick == 1 && takeoff->input.buttons && !ldg_ground_is_pole(ground, takeoff->surface);
    LdgPoint a = {swept.left, move.to}, b = {swept.right, move.to};
    wave->work++;
    if (!ldg_probe_focus(&wave->probe, swept))
        return false;
    wave->pieces->len = 0;
    uint32_t cursor = 0;
    for (const LdgPiece *piece; (piece = ldg_probe_next(&wave->probe, swept, &cursor));)
        if (piece->collision != LDG_COLLISION_LADDER)
            add_in_order(wave->pieces, piece);
    for (guint i = 0; i < wave->pieces->len; i++, wave->work++) {
        const LdgPiece *piece = wave->pieces->pdata[i];
        bool is_platform = piece->collision == LDG_COLLISION_ONE_WAY;
        bool turns = turns_aside(&ground->mover, piece, move);
        if (is_platform && !drops_through)
            cut_platform(wave, piece, before, front, move);
        LdgCrossing inside;
        if ((is_platform && !turns) ||
            !ldg_grown_cross(&ground->mover.movement, ground->scene.world, piece, a, b, b.x - a.x,
                             &inside))
            continue;
        LdgRange cut = {a.x + inside.enter + 1, a.x + inside.leave - 1};
        wave->met_slant |= !piece->is_box;
        if (turns)
            note_glances(wave, front, cut, move);
        if (!is_platform) {
            note_ceiling(wave, piece, before, cut, move);
            cut_out(wave, front, cut);
        }
    }
    return wave->pieces->len > 0;
}

/* Where the body could be after another tick, if nothing were in its way. */
static void spread(const LdgFront *before, const int32_t fastest[2], LdgRange limit,
                   LdgFront *front)
{
    front->count = 0;
    for (int i = 0; i < before->count; i++) {
        LdgRange range = {before->ranges[i].left - fastest[0] / LDG_SPEED_UNIT,
                          before->ranges[i].right + fastest[1] / LDG_SPEED_UNIT};
        range = ldg_range_overlap(range, limit);
        if (front->count > 0 && range.left <= front->ranges[front->count - 1].right + 1)
            front->ranges[front->count - 1].right = range.right;
        else if (ldg_range_width(range) >= 0)
            front->ranges[front->count++] = range;
    }
}

static void gather_speed(const LdgMover *mover, int32_t fastest[2])
{
    int32_t top = mover->run_stride * LDG_SPEED_UNIT;
    for (int i = 0; i < 2; i++)
        fastest[i] = mover->air_rate ? ldg_min(fastest[i] + mover->air_rate, top) : top;
}

static void remember(LdgWave *wave, const LdgFront *front)
{
    g_array_append_val(wave->firsts, wave->ranges->len);
    g_array_append_vals(wave->ranges, front->ranges, (guint)front->count);
}

/* Below this, there is no target or the fall is too long. */
static LdgFixed find_floor(const LdgWave *wave, LdgLaunch launch, LdgGate gate)
{
    const LdgGround *ground = wave->ground;
    const LdgMovement *movement = &ground->mover.movement;
    if (gate.ends_rise)
        launch.takeoff.input.jump = launch.takeoff.y - gate.y;
    LdgFixed floor = INT32_MIN, depth = ldg_launch_depth(&ground->mover, &launch);
    if (ldg_launch_may_branch(&ground->mover, &launch))
        return ldg_min(ldg_ground_floor(ground),
                       depth + ldg_height_in_hand(movement, launch.air_jumps));
    for (guint i = 0; i < wave->targets->len; i++)
        floor = ldg_max(floor, ldg_span_landings(wave->targets->pdata[i]).bottom +
                                   (movement->ledge_grab ? movement->height : 0));
    for (guint i = 0; i < wave->poles->len; i++)
        floor = ldg_max(
            floor,
            ldg_ground_surface(ground, g_array_index(wave->poles, uint32_t, i))->bounds.bottom);
    return ldg_min(floor, depth);
}

/* How far to either side it may be at a tick. Walking off an end takes the first. */
static LdgRange find_limit(const LdgLaunch *launch, LdgGate gate, int32_t tick)
{
    const LdgTakeoff *takeoff = &launch->takeoff;
    LdgRange limit =
        tick == gate.tick ? ldg_range_overlap(launch->limit, gate.range) : launch->limit;
    if (tick == 1 && takeoff->input.move > 0)
        limit.left = ldg_max(limit.left, takeoff->range.right + LDG_BRINK);
    if (tick == 1 && takeoff->input.move < 0)
        limit.right = ldg_min(limit.right, takeoff->range.left - LDG_BRINK);
    return limit;
}

static void begin_run(LdgWave *wave, const LdgLaunch *launch, LdgCrest *crest)
{
    const LdgMovement *movement = &wave->ground->mover.movement;
    if (ldg_height_in_hand(movement, 0) == 0) /* nothing will branch off the earlier ones */
        wave->runs->len = wave->ranges->len = wave->firsts->len = 0;
    LdgWaveRun run = {*launch, wave->firsts->len};
    g_array_append_val(wave->runs, run);
    wave->landings->len = wave->glances->len = 0;
    wave->ceiling_count = 0;
    wave->cut_short = wave->met_slant = false;
    crest->peak = launch->peak;
    crest->falling = -1;
    crest->wall_count = 0;
    memcpy(crest->fastest, launch->fastest, sizeof crest->fastest);
}

/* The tick after `move`. */
static Move fall(const LdgMover *mover, const LdgTakeoff *takeoff, LdgGate gate, LdgBody *body,
                 Move move)
{
    move = (Move){move.tick + 1, move.to, move.to};
    if (move.tick == gate.tick && gate.ends_rise) {
        move.to = gate.y;
        body->speed_y = body->carry_y = 0;
    } else if (move.tick > 1 || !takeoff->input.move) {
        move.to += ldg_body_fall(mover, body);
    }
    return move;
}

static bool holds_on(const LdgMover *mover)
{
    const LdgMovement *movement = &mover->movement;
    return movement->air_jumps || movement->wall_jump || movement->ledge_grab ||
           mover->climb_stride;
}

void ldg_wave_run(LdgWave *wave, const LdgLaunch *launch, LdgGate gate)
{
    const LdgMover *mover = &wave->ground->mover;
    const LdgTakeoff *takeoff = &launch->takeoff;
    LdgCrest crest;
    begin_run(wave, launch, &crest);
    crest.has_touched = launch->has_touched || (gate.tick > 0 && !gate.ends_rise);
    LdgBody body = ldg_body_standing((LdgPoint){0, takeoff->y});
    ldg_body_launch(mover, &body, takeoff->input.jump);
    LdgFixed floor = find_floor(wave, *launch, gate),
             gain = ldg_mover_climb(mover, mover->run_stride);
    LdgFront fronts[2], *before = &fronts[0], *front = &fronts[1];
    before->ranges[0] = takeoff->range;
    before->count = 1;
    remember(wave, before);

    for (Move move = {0, takeoff->y, takeoff->y}; move.to <= floor || body.speed_y < 0;) {
        wave->cut_short |= move.tick == LDG_MAX_FLIGHT_TICKS;
        move = fall(mover, takeoff, gate, &body, move);
        spread(before, crest.fastest, find_limit(launch, gate, move.tick), front);
        gather_speed(mover, crest.fastest);
        if (front->count == 0 || move.tick > LDG_MAX_FLIGHT_TICKS)
            return;
        LdgBox swept = {front->ranges[0].left, ldg_min(move.from - gain, move.to),
                        front->ranges[front->count - 1].right, move.to};
        wave->visited = ldg_box_union(wave->visited, swept);
        if (move.tick > gate.tick && (move.tick > 1 || takeoff->input.jump))
            find_landings(wave, before, move, swept);
        bool is_obstructed = cut_obstacles(wave, before, front, move, swept);
        remember(wave, front);
        crest.tick = move.tick;
        crest.y = move.to;
        crest.peak = ldg_min(crest.peak, move.to);
        crest.falling += body.speed_y >= 0;
        if (holds_on(mover) && front->count > 0 && move.tick >= gate.tick)
            ldg_wave_find_holds(wave, front, is_obstructed, &crest);
        LdgFront *done = before;
        before = front;
        front = done;
    }
}
