/* The way ahead of a chase, read out by playing a copy of it. */
#include "chaser.h"
#include "step_kinds.h"

/* Of a probe. It is more than the longest way takes, unless the level was made to be slow. */
#define MOST_WORK 500000000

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

typedef struct {
    LdgPath *path;
    const LdgMover *mover;
    LdgStepKind kind; /* of the latest tick */
    LdgBody before, after;
} Reader;

/* Fails if there is no room for the step that this tick begins. */
static bool add_to_steps(Reader *reader, LdgStepKind on_foot, LdgFixed jump)
{
    LdgPath *path = reader->path;
    const LdgMover *mover = reader->mover;
    LdgPoint from = reader->before.position, to = reader->after.position;
    LdgStepKind so_far = reader->kind;
    reader->kind = ldg_kind_of_tick(so_far, on_foot, (LdgMode)reader->before.mode, &reader->after);
    bool jumps = reader->after.events & LDG_EVENTS_JUMPS;
    bool begins = path->ticks == 0 || reader->kind != so_far || jumps;
    if (path->steps && begins && path->step_count == path->most_steps)
        return false;
    path->step_count += begins;
    if (!path->steps)
        return true;
    LdgStep *step = &path->steps[path->step_count - 1];
    if (begins)
        *step = (LdgStep){.kind = reader->kind, .from = from};
    if (jumps)
        step->launch = ldg_launch_velocity(
            mover, ldg_clamp((int64_t)to.x - from.x, -mover->run_stride, mover->run_stride),
            ldg_clamp(jump, mover->movement.min_jump_height, mover->movement.jump_height));
    step->to = to;
    step->ticks++;
    return true;
}

void ldg_chase_path(const LdgChase *chase, const LdgLevel *level, LdgScene scene,
                    const LdgBody *body, void *scratch, LdgPath *path)
{
    if (!path)
        return;
    path->ticks = path->step_count = 0;
    path->status = LDG_CHASE_NO_GRAPH;
    const LdgBakedGraph *graph =
        chase && body ? ldg_level_graph(level, ldg_chase_state(chase).character) : NULL;
    if (!graph)
        return;
    LdgChase copy = *chase;
    Reader reader = {.path = path, .mover = &graph->mover, .kind = LDG_STEP_DROP, .after = *body};
    const LdgBody *before = &reader.before, *after = &reader.after;
    /* Where things move, each tick after the first has its world at the start of the scratch
     * memory. */
    void *world = scratch && scene.world && scene.world->moved ? scratch : NULL;
    size_t size = world ? LDG_CHASE_WORLD_SIZE(scene.world) : 0;
    for (int64_t work = 0;; path->ticks++) {
        reader.before = reader.after;

        LdgInput input = ldg_chase_advance(&copy, level, scene, &reader.after,
                                           world ? (char *)world + size : scratch, &work);
        if (world)
            scene.world = ldg_world_at(scene.world, scene.world->tick + 1, world);
        work += (int64_t)size;
        path->status = copy.status;
        if (!is_on_its_way(copy.status) || path->ticks == path->most_ticks ||
            path->ticks == LDG_MAX_LAP_TICKS || work > MOST_WORK)
            return;
        if (!add_to_steps(&reader, kind_on_foot(&copy, before, after), input.jump))
            return;
        if (path->frames)
            path->frames[path->ticks] = (LdgFrame){after->position, (uint16_t)after->events,
                                                   (uint8_t)after->mode, (int8_t)copy.facing};
    }
}
