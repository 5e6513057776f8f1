#include "wave_private.h"

#include "arc.h"

/* A body that presses on a wall for a few ticks gets there even from a take-off that was off. */
#define MAX_LEAD 2

/* Air jumps are offered at the apex, and then this many times in as long as a full rise takes. */
#define AIR_JUMP_CHANCES 5

static void find_catches(LdgWave *wave, const LdgFront *front, const LdgCrest *crest)
{
    const LdgMover *mover = &wave->ground->mover;
    LdgBox near = {front->ranges[0].left, crest->y, front->ranges[front->count - 1].right,
                   crest->y};
    near = ldg_box_grow(near, ldg_pole_reach(mover), 0);
    for (guint i = 0; i < wave->poles->len; i++) {
        uint32_t pole = g_array_index(wave->poles, uint32_t, i);
        LdgBox line = ldg_ground_surface(wave->ground, pole)->bounds;
        if (!ldg_boxes_meet(line, near))
            continue;
        LdgRange hold = ldg_pole_hold(&wave->probe, (LdgPoint){line.left, crest->y});
        wave->work += 2;
        for (int j = 0; j < front->count; j++) {
            LdgRange range = ldg_range_overlap(hold, front->ranges[j]);
            if (ldg_range_width(range) >= 0)
                ldg_wave_note_landing(wave, (LdgLanding){.surface = pole,
                                                         .mode = LDG_MODE_CLIMB,
                                                         .tick = crest->tick,
                                                         .range = range});
        }
    }
}

static int32_t find_lead(const LdgCrest *crest, LdgFixed x, int side, LdgFixed stride)
{
    for (int i = 0; i < crest->wall_count; i++)
        if (crest->walls[i].side == side && ldg_abs(crest->walls[i].x - x) <= stride)
            return ldg_min(crest->walls[i].lead + 1, MAX_LEAD);
    return 0;
}

static void find_walls(LdgWave *wave, const LdgFront *front, LdgCrest *crest)
{
    LdgWallContact found[G_N_ELEMENTS(crest->walls)];
    int count = 0;
    for (int i = 0; i < front->count; i++) {
        for (int side = -1; side <= 1; side += 2) {
            LdgFixed x = ldg_range_end(front->ranges[i], side);
            if (ldg_probe_touches_wall(&wave->probe, (LdgPoint){x, crest->y}, side))
                found[count++] = (LdgWallContact){
                    x, side, find_lead(crest, x, side, wave->ground->mover.run_stride)};
        }
    }
    wave->work += front->count;
    memcpy(crest->walls, found, (size_t)count * sizeof *found);
    crest->wall_count = count;
}

static bool has_target_in(const LdgWave *wave, LdgBox box)
{
    for (guint i = 0; i < wave->targets->len; i++)
        if (ldg_boxes_meet(ldg_span_landings(wave->targets->pdata[i]), box))
            return true;
    return false;
}

static void find_grab(LdgWave *wave, const LdgCrest *crest, LdgWallContact wall)
{
    const LdgMovement *movement = &wave->ground->mover.movement;
    LdgPoint place = {wall.x, crest->y}, ledge;
    LdgPoint hand = {wall.x + wall.side * movement->width, crest->y - movement->height};
    if (!has_target_in(wave, ldg_box_between(place, hand)) ||
        !ldg_find_ledge(&wave->probe, place, wall.side, &ledge))
        return;
    const LdgSpan *span = ldg_ground_locate(wave->ground, ledge);
    if (span)
        ldg_wave_note_landing(wave, (LdgLanding){.surface = span->surface,
                                                 .mode = LDG_MODE_HANG,
                                                 .tick = crest->tick,
                                                 .range = {wall.x, wall.x},
                                                 .side = wall.side,
                                                 .lead = wall.lead});
}

static LdgLaunch *offer_branch(LdgWave *wave, const LdgCrest *crest, LdgRange range)
{
    LdgLaunch branch = ldg_wave_latest(wave)->launch;
    branch.takeoff = (LdgTakeoff){branch.takeoff.surface, range, crest->y, {0}};
    branch.parent = wave->runs->len - 1;
    branch.tick = crest->tick;
    branch.off_wall = branch.lead = 0;
    branch.peak = crest->peak;
    branch.has_touched = crest->has_touched;
    memcpy(branch.fastest, crest->fastest, sizeof branch.fastest);
    GArray *offered = wave->branches.offered;
    g_array_append_val(offered, branch);
    wave->work++;
    return &g_array_index(offered, LdgLaunch, offered->len - 1);
}

static void offer_wall_jump(LdgWave *wave, const LdgCrest *crest, LdgWallContact wall)
{
    LdgLaunch *branch = offer_branch(wave, crest, (LdgRange){wall.x, wall.x});
    branch->wall = branch->off_wall = wall.side;
    branch->lead = wall.lead;
    branch->fastest[0] = branch->fastest[1] = wave->ground->mover.run_stride * LDG_SPEED_UNIT;
}

static void offer_air_jumps(LdgWave *wave, const LdgFront *front, const LdgCrest *crest)
{
    const LdgMover *mover = &wave->ground->mover;
    int32_t spacing =
        ldg_max(ldg_fall_ticks(mover, mover->movement.jump_height) / AIR_JUMP_CHANCES, 1);
    for (int i = 0; crest->falling % spacing == 0 && i < front->count; i++)
        offer_branch(wave, crest, front->ranges[i])->air_jumps++;
}

void ldg_wave_find_holds(LdgWave *wave, const LdgFront *front, bool is_obstructed, LdgCrest *crest)
{
    const LdgMovement *movement = &wave->ground->mover.movement;
    const LdgLaunch *launch = &ldg_wave_latest(wave)->launch;
    bool jumps = movement->jump_height > 0;
    find_catches(wave, front, crest);
    if (is_obstructed && (movement->wall_jump || movement->ledge_grab))
        find_walls(wave, front, crest);
    else
        crest->wall_count = 0;
    for (int i = 0; i < crest->wall_count; i++) {
        if (movement->ledge_grab && crest->falling >= 0)
            find_grab(wave, crest, crest->walls[i]);
        if (movement->wall_jump && jumps && crest->walls[i].side != launch->wall)
            offer_wall_jump(wave, crest, crest->walls[i]);
    }
    if (jumps && launch->air_jumps < movement->air_jumps && crest->falling >= 0)
        offer_air_jumps(wave, front, crest);
}
