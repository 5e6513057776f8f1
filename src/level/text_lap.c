/* Reads a patrol's legs. Whether they make a lap is for the document's check to say. */
#include "messages.h"
#include "text_values.h"

typedef struct {
    const LdgJson *json;
    GArray *stops, *steps, *runs;
} Parts;

static bool read_run(const Parts *parts, const cJSON *list)
{
    if (!cJSON_IsArray(list) || !list->child || cJSON_GetArraySize(list) > LDG_RUN_FIELD_COUNT)
        return ldg_json_fail(parts->json, list, _("expected [ticks, move, jump, buttons, climb]"));
    LdgInputRun run = {0};
    const LdgField *field = ldg_run_fields;
    for (const cJSON *value = list->child; value; value = value->next, field++)
        if (!ldg_read_number(parts->json, value, field, ldg_field_in(field, &run)))
            return false;
    g_array_append_val(parts->runs, run);
    return true;
}

/* Moves `place` on to the step's end. */
static bool read_step(const Parts *parts, const cJSON *object, LdgPoint *place)
{
    LdgStep step = {.from = *place, .to = *place, .first_run = parts->runs->len};
    if (!ldg_read_record(parts->json, object, ldg_step_fields, &step))
        return false;
    const cJSON *inputs = ldg_json_require(parts->json, object, "inputs", cJSON_Array);
    if (!inputs)
        return false;
    for (const cJSON *run = inputs->child; run; run = run->next, step.run_count++)
        if (!read_run(parts, run))
            return false;
    g_array_append_val(parts->steps, step);
    *place = step.to;
    return true;
}

static void clear_stop(void *stop)
{
    ldg_fields_clear(ldg_stop_fields, stop);
}

static bool read_leg(const Parts *parts, const cJSON *object)
{
    g_array_append_vals(parts->stops, &(LdgStop){.first_step = parts->steps->len}, 1);
    LdgStop *stop = &g_array_index(parts->stops, LdgStop, parts->stops->len - 1);
    ldg_fields_init(ldg_stop_fields, stop);
    if (!ldg_read_record(parts->json, object, ldg_stop_fields, stop))
        return false;
    const cJSON *steps = ldg_json_require(parts->json, object, "steps", cJSON_Array);
    if (!steps)
        return false;
    LdgPoint place = stop->place;
    for (const cJSON *step = steps->child; step; step = step->next, stop->step_count++)
        if (!read_step(parts, step, &place))
            return false;
    return true;
}

bool ldg_read_lap(const LdgJson *json, const cJSON *legs, LdgLap **lap)
{
    if (!ldg_json_expect(json, legs, cJSON_Array))
        return false;
    g_autoptr(GArray) stops = g_array_new(FALSE, FALSE, sizeof(LdgStop));
    g_array_set_clear_func(stops, clear_stop);
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(LdgStep));
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(LdgInputRun));
    for (const cJSON *leg = legs->child; leg; leg = leg->next)
        if (!read_leg(&(Parts){json, stops, steps, runs}, leg))
            return false;
    LdgLap parts = {(void *)stops->data, (void *)steps->data, (void *)runs->data,
                    stops->len,          steps->len,          runs->len};
    *lap = stops->len ? ldg_lap_new(&parts) : NULL;
    return true;
}
