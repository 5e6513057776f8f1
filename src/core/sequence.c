#include "sequence.h"

/* Two steps of one sort never overlap, so each goes from where the one before it ended. */
int32_t ldg_schedule_steps(LdgSequenceStep *steps, uint32_t count)
{
    int32_t free_from[LDG_ACTION_EVENT + 1] = {0}, start = 0, end = 0;
    for (uint32_t i = 0; i < count; i++) {
        LdgSequenceStep *step = &steps[i];
        start = step->together ? start : end;
        step->start = ldg_max(start, free_from[step->action]);
        step->ticks = step->action == LDG_ACTION_EVENT ? 0 : ldg_seconds_to_ticks(step->time);
        free_from[step->action] = step->start + step->ticks;
        end = ldg_max(end, step->start + step->ticks);
    }
    return end;
}

static LdgFixed in_world(int64_t place)
{
    return ldg_clamp(place, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT);
}

LdgBox ldg_sequence_cover(const LdgSequence *sequence, LdgBox box)
{
    LdgBox way = {0};
    LdgScale most = 0;
    for (uint32_t i = 0; i < sequence->step_count; i++) {
        const LdgSequenceStep *step = &sequence->steps[i];
        if (step->action == LDG_ACTION_MOVE)
            way = ldg_box_union(way, ldg_box_between(step->to, step->to));
        else if (step->action == LDG_ACTION_SCALE)
            most = ldg_max(ldg_max(most, LDG_SCALE_ONE), ldg_max(step->scale_x, step->scale_y));
        else if (step->action == LDG_ACTION_ROTATE)
            most = ldg_max(most, LDG_SCALE_ONE);
    }
    int64_t radius = 0;
    if (most > 0) {
        LdgPoint pivot = sequence->pivot;
        radius = ldg_length(ldg_max(pivot.x - box.left, box.right - pivot.x),
                            ldg_max(pivot.y - box.top, box.bottom - pivot.y));
        radius = radius * most / LDG_SCALE_ONE + LDG_PIXEL;
        box = ldg_box_between(pivot, pivot);
    }
    return (LdgBox){in_world(box.left - radius + way.left), in_world(box.top - radius + way.top),
                    in_world(box.right + radius + way.right),
                    in_world(box.bottom + radius + way.bottom)};
}
