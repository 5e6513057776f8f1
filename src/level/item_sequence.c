#include "item_sequence.h"

#include "sequence.h"

LdgItemSequence *ldg_item_sequence_copy(const LdgItemSequence *sequence)
{
    if (!sequence)
        return NULL;
    LdgItemSequence *copy = g_memdup2(sequence, sizeof *sequence);
    copy->steps = g_memdup2(sequence->steps, sequence->step_count * sizeof *copy->steps);
    for (uint32_t i = 0; i < copy->step_count; i++)
        ldg_fields_detach(ldg_sequence_step_fields, &copy->steps[i]);
    return copy;
}

void ldg_item_sequence_free(LdgItemSequence *sequence)
{
    if (!sequence)
        return;
    for (uint32_t i = 0; i < sequence->step_count; i++)
        ldg_fields_clear(ldg_sequence_step_fields, &sequence->steps[i]);
    g_free(sequence->steps);
    g_free(sequence);
}

LdgSequenceStep ldg_default_sequence_step(LdgAction action)
{
    LdgSequenceStep step = {0};
    ldg_fields_init(ldg_sequence_step_fields, &step);
    step.action = action;
    return step;
}

bool ldg_action_has_field(LdgAction action, LdgStepField field)
{
    switch (field) {
    case LDG_STEP_FIELD_TO:
        return action == LDG_ACTION_MOVE;
    case LDG_STEP_FIELD_SCALE:
        return action == LDG_ACTION_SCALE;
    case LDG_STEP_FIELD_ANGLE:
        return action == LDG_ACTION_ROTATE;
    case LDG_STEP_FIELD_EVENT:
        return action == LDG_ACTION_EVENT;
    case LDG_STEP_FIELD_TIME:
        return action != LDG_ACTION_EVENT;
    case LDG_STEP_FIELD_EASING:
        return action < LDG_ACTION_WAIT;
    default:
        return true;
    }
}

LdgSequenceStep ldg_tidy_sequence_step(const LdgSequenceStep *step)
{
    LdgSequenceStep tidy = ldg_default_sequence_step(step->action);
    tidy.together = step->together;
    if (step->action == LDG_ACTION_EVENT)
        tidy.event = step->event;
    else
        tidy.time = step->time;
    if (step->action < LDG_ACTION_WAIT)
        tidy.easing = step->easing;
    if (step->action == LDG_ACTION_MOVE)
        tidy.to = step->to;
    if (step->action == LDG_ACTION_ROTATE)
        tidy.angle = step->angle;
    if (step->action == LDG_ACTION_SCALE) {
        tidy.scale_x = step->scale_x;
        tidy.scale_y = step->scale_y;
    }
    return tidy;
}

static bool steps_equal(const LdgSequenceStep *a, const LdgSequenceStep *b)
{
    return a->action == b->action && ldg_point_equal(a->to, b->to) && a->scale_x == b->scale_x &&
           a->scale_y == b->scale_y && a->angle == b->angle && g_strcmp0(a->event, b->event) == 0 &&
           a->time == b->time && a->easing == b->easing && a->together == b->together;
}

bool ldg_sequences_keep_step(const LdgItemSequence *a, const LdgItemSequence *b)
{
    if (!a || !b)
        return a == b;
    bool are_alike = a->play == b->play && a->offset == b->offset && a->step_count == b->step_count;
    for (uint32_t i = 0; are_alike && i < a->step_count; i++)
        are_alike = steps_equal(&a->steps[i], &b->steps[i]);
    return are_alike;
}

LdgSequence *ldg_item_dup_sequence(const LdgItem *item)
{
    const LdgItemSequence *own = item->sequence;
    LdgSequence *sequence = g_malloc(sizeof *sequence + own->step_count * sizeof *own->steps);
    LdgSequenceStep *steps = (void *)(sequence + 1);
    for (uint32_t i = 0; i < own->step_count; i++)
        steps[i] = own->steps[i];
    *sequence = (LdgSequence){.item = LDG_NO_INDEX,
                              .steps = steps,
                              .step_count = own->step_count,
                              .ticks = ldg_schedule_steps(steps, own->step_count),
                              .play = own->play,
                              .offset = own->offset,
                              .axis = own->axis + item->transform.rotation,
                              .bounds = LDG_EMPTY_BOX};
    ldg_transform_points(&item->transform, &own->pivot, 1, &sequence->pivot);
    return sequence;
}
