#include "text_sequence.h"

#include "item_sequence.h"
#include "messages.h"
#include "text_out.h"

/* What the step is about, which has no default worth leaving out. */
static bool is_required(LdgAction action, LdgStepField field)
{
    return field <= LDG_STEP_FIELD_EVENT && ldg_action_has_field(action, field);
}

static bool read_step(const LdgJson *json, const cJSON *object, LdgSequenceStep *step)
{
    *step = ldg_default_sequence_step(LDG_ACTION_MOVE);
    if (!ldg_read_record(json, object, ldg_sequence_step_fields, step) ||
        !ldg_json_require(json, object, "do", cJSON_String))
        return false;
    const char *action = ldg_sequence_step_fields[LDG_STEP_FIELD_ACTION].choices[step->action];
    for (LdgStepField field = 0; field < LDG_STEP_FIELD_COUNT; field++) {
        const char *name = ldg_sequence_step_fields[field].name;
        const cJSON *member = ldg_json_member(object, name);
        if (member && !ldg_action_has_field(step->action, field))
            return ldg_json_fail(json, member, _("a step that does \"%s\" has no \"%s\""), action,
                                 name);
        if (!member && is_required(step->action, field))
            return ldg_json_fail(json, object, _("a step that does \"%s\" needs \"%s\""), action,
                                 name);
    }
    return true;
}

bool ldg_read_sequence(const LdgJson *json, const cJSON *object, LdgItemSequence **sequence)
{
    LdgItemSequence *own = *sequence = g_new0(LdgItemSequence, 1);
    if (!ldg_read_record(json, object, ldg_sequence_fields, own))
        return false;
    const cJSON *list = ldg_json_require(json, object, "steps", cJSON_Array);
    if (!list)
        return false;
    own->steps = g_new(LdgSequenceStep, (size_t)cJSON_GetArraySize(list));
    for (const cJSON *value = list->child; value; value = value->next)
        if (!read_step(json, value, &own->steps[own->step_count++]))
            return false;
    return true;
}

static void write_step(GString *out, const LdgSequenceStep *step)
{
    ldg_out_next_line(out, 4);
    g_string_append_c(out, '{');
    for (LdgStepField index = 0; index < LDG_STEP_FIELD_COUNT; index++) {
        const LdgField *field = &ldg_sequence_step_fields[index];
        if (!ldg_action_has_field(step->action, index))
            continue;
        if (index == LDG_STEP_FIELD_EVENT) {
            ldg_out_string(out, field->name, step->event ? step->event : "");
        } else if (index <= LDG_STEP_FIELD_TIME || !ldg_out_has_default(field, step)) {
            ldg_out_key(out, field->name);
            ldg_out_value(out, field, step);
        }
    }
    g_string_append_c(out, '}');
}

void ldg_out_sequence(GString *out, const LdgItemSequence *sequence)
{
    ldg_out_open_object(out, "sequence", 0);
    ldg_out_fields(out, ldg_sequence_fields, sequence);
    ldg_out_open_list(out, "steps");
    for (uint32_t i = 0; i < sequence->step_count; i++)
        write_step(out, &sequence->steps[i]);
    ldg_out_close_lines(out, 3, ']');
    g_string_append_c(out, '}');
}
