/* The way ahead of a chase, read out by playing a copy of it. */
#include "chaser.h"
#include "level_build.h"
#include "step_kinds.h"

static bool is_on_its_way(LdgChaseStatus status)
{
    return status == LDG_CHASE_CLOSING || status == LDG_CHASE_NEARING ||
           status == LDG_CHASE_RETURNING;
}

/* What a tick on the ground counts as. */
static LdgStepKind kind_on_foot(const LdgChase *chase, const LdgBody *before, const LdgBody *after)
{
    if (after->speed_x == 0 && before->speed_x == 0)
        return LDG_STEP_WAIT;
    return chase->gait == LDG_GAIT_WALK ? LDG_STEP_WALK : LDG_STEP_RUN;
}

void ldg_chase_path(const LdgChase *chase, const LdgLevel *level, LdgScene scene,
                    const LdgBody *body, void *scratch, LdgPath *path)
{
    if (!path)
        return;
    path->ticks = path->step_count = 0;
    path->status = LDG_CHASE_NO_GRAPH;
    if (!chase || !level || !body)
        return;
    LdgChase copy = *chase;
    LdgBody now = *body;
    LdgStepKind kind = LDG_STEP_DROP;
    scene.world = scene.world ? scene.world : level->world;
    for (;; path->ticks++) {
        LdgInput input = ldg_chase_step(&copy, level, scene, &now, scratch);
        path->status = copy.status;
        if (!is_on_its_way(copy.status) || path->ticks == path->most_ticks ||
            path->ticks == LDG_MAX_LAP_TICKS)
            return;
        const LdgMover *mover = &ldg_level_graph(level, (uint32_t)copy.state[0])->mover;
        LdgBody next = ldg_mover_step(mover, scene, now, input);
        LdgStepKind so_far = kind;
        kind = ldg_kind_of_tick(so_far, kind_on_foot(&copy, &now, &next), (LdgMode)now.mode, &next);
        bool jumps = next.events & LDG_EVENTS_JUMPS;
        bool begins = path->ticks == 0 || kind != so_far || jumps;
        if (path->steps && begins && path->step_count == path->most_steps)
            return;
        path->step_count += begins;
        if (path->steps) {
            LdgStep *step = &path->steps[path->step_count - 1];
            if (begins)
                *step = (LdgStep){.kind = kind, .from = now.position};
            if (jumps)
                step->launch =
                    ldg_launch_velocity(mover,
                                        ldg_clamp((int64_t)next.position.x - now.position.x,
                                                  -mover->run_stride, mover->run_stride),
                                        ldg_clamp(input.jump, mover->movement.min_jump_height,
                                                  mover->movement.jump_height));
            step->to = next.position;
            step->ticks++;
        }
        if (path->frames)
            path->frames[path->ticks] = (LdgFrame){next.position, (uint16_t)next.events,
                                                   (uint8_t)next.mode, (int8_t)copy.facing};
        now = next;
    }
}
