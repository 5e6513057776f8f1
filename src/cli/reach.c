#include "choice.h"
#include "explaining.h"
#include "goal.h"
#include "json_writer.h"
#include "meter.h"
#include "routes.h"
#include "survey.h"
#include "way.h"

#include <math.h>
#include <stdio.h>

/* For trying changes, over all markers. */
#define COMMAND_WORK (4 * (int64_t)LDG_QUESTION_WORK)

typedef struct {
    gboolean json, explain;
    const char *at; /* or NULL */
    LdgPoint place; /* what that says */
} Request;

/* For a marker or a place. */
typedef struct {
    char *identity; /* the start of a JSON object */
    char *label;
    LdgVerdict verdict;
    uint32_t stage; /* LDG_NO_INDEX for none */
    GString *explanation;
} Answer;

typedef struct {
    guint surfaces[LDG_RETURNABLE + 1]; /* how many have at least that access */
    GArray *targets;                    /* Answer */
    const char *key;                    /* of their list */
    int64_t budget;
    bool is_unsure; /* of any */
} Answers;

static void clear_answer(void *data)
{
    Answer *answer = data;
    g_free(answer->identity);
    g_free(answer->label);
    g_string_free(answer->explanation, TRUE);
}

static const char *json_switch(bool value)
{
    return value ? "true" : "false";
}

static void append_answer(GString *out, const Answer *answer, bool has_stages)
{
    LdgAccess access = ldg_verdict_access(answer->verdict);
    g_string_append_printf(out, "%s, \"reachable\": %s, \"returnable\": %s%s", answer->identity,
                           json_switch(access >= LDG_REACHABLE),
                           json_switch(access >= LDG_RETURNABLE),
                           ldg_verdict_is_sure(answer->verdict) ? "" : ", \"unsure\": true");
    if (has_stages && answer->stage == LDG_NO_INDEX)
        g_string_append(out, ", \"stage\": null");
    else if (has_stages)
        g_string_append_printf(out, ", \"stage\": %u", answer->stage);
    g_string_append_printf(out, "%s}", answer->explanation->str);
}

static void print_json(const LdgSurvey *survey, const Answers *answers)
{
    const LdgItem *character = survey->character;
    const LdgReach *reach = survey->reach;
    g_autoptr(GString) out = g_string_new("{\n  \"character\": ");
    ldg_append_identity(out, character);
    g_string_append(out, ", \"start\": ");
    ldg_json_append_pair(out, reach->start.point.x, reach->start.point.y, LDG_PIXEL);
    g_string_append_printf(out,
                           "},\n  \"complete\": %s,\n"
                           "  \"surfaces\": {\"all\": %u, \"reachable\": %u, \"returnable\": %u},\n"
                           "  \"%s\": [",
                           json_switch(ldg_survey_is_complete(survey)),
                           answers->surfaces[LDG_OUT_OF_REACH], answers->surfaces[LDG_REACHABLE],
                           answers->surfaces[LDG_RETURNABLE], answers->key);
    for (guint i = 0; i < answers->targets->len; i++) {
        g_string_append(out, i ? ",\n    " : "\n    ");
        append_answer(out, &g_array_index(answers->targets, Answer, i), survey->stages);
    }
    g_string_append(out, answers->targets->len ? "\n  ]" : "]");
    if (survey->stages) {
        g_string_append(out, ",\n  \"stages\": ");
        ldg_append_stages(out, survey->stages);
    }
    g_string_append(out, "\n}\n");
    fputs(out->str, stdout);
}

static void print_for_people(const LdgSurvey *survey, const Answers *answers)
{
    g_autofree char *name = ldg_dup_shown_label(survey->character);
    g_print(g_dngettext(NULL, "%s can get to %u of %u surface, and back from %u.\n",
                        "%s can get to %u of %u surfaces, and back from %u.\n",
                        answers->surfaces[LDG_OUT_OF_REACH]),
            name, answers->surfaces[LDG_REACHABLE], answers->surfaces[LDG_OUT_OF_REACH],
            answers->surfaces[LDG_RETURNABLE]);
    if (survey->stages) {
        g_print("\n");
        ldg_print_stages(survey->stages);
    }
    const char *headings[] = {
        [LDG_VERDICT_OUT] = _("Out of reach:"),
        [LDG_VERDICT_UNSURE] = _("The search ran out of budget before it found a way there:"),
        [LDG_VERDICT_ONE_WAY] = _("Can go, but not return:"),
        [LDG_VERDICT_MAY_RETURN] =
            _("Can go, but the search ran out of budget before it found a way back:"),
        [LDG_VERDICT_RETURNS] = _("Can go and return:"),
    };
    for (LdgVerdict verdict = LDG_VERDICT_RETURNS; verdict >= LDG_VERDICT_OUT; verdict--) {
        guint shown = 0;
        for (guint i = 0; i < answers->targets->len; i++) {
            const Answer *answer = &g_array_index(answers->targets, Answer, i);
            if (answer->verdict != verdict)
                continue;
            if (shown++ == 0)
                g_print("\n%s\n", headings[verdict]);
            if (answer->stage == LDG_NO_INDEX)
                g_print("  %s\n", answer->label);
            else
                g_print(_("  %s, in stage %u\n"), answer->label, answer->stage);
            g_print("%s", answer->explanation->str);
        }
    }
}

/* Of the marker, or for NULL of the place that is asked about. */
static void answer_target(Answers *answers, const LdgSurvey *survey, const Request *request,
                          char *identity, char *label, const LdgItem *marker)
{
    Answer answer = {identity, label, LDG_VERDICT_NONE, LDG_NO_INDEX, g_string_new(NULL)};
    if (request->explain) {
        g_autoptr(LdgExplanation) explanation =
            marker ? ldg_explain_marker(survey, marker) : ldg_explain(survey, request->place, NULL);
        answer.verdict = explanation->verdict;
        answer.stage = explanation->stage;
        ldg_append_explanation(answer.explanation, explanation, request->json, &answers->budget);
    } else if (survey->quest) {
        g_autoptr(LdgGoal) goal = marker ? ldg_goal_new(survey->quest, marker)
                                         : ldg_goal_new_at(survey->quest, request->place);
        answer.verdict = ldg_goal_verdict(goal);
        answer.stage = ldg_goal_stage(goal);
    } else {
        LdgPoint point = marker ? ldg_marker_goal(survey->reach, marker) : request->place;
        answer.verdict = ldg_judge_point(survey->reach, point, NULL);
    }
    answers->is_unsure |= !ldg_verdict_is_sure(answer.verdict);
    g_array_append_val(answers->targets, answer);
}

static void answer_place(Answers *answers, const LdgSurvey *survey, const Request *request)
{
    GString *identity = g_string_new("{\"position\": ");
    ldg_json_append_pair(identity, request->place.x, request->place.y, LDG_PIXEL);
    answer_target(answers, survey, request, g_string_free(identity, FALSE), g_strdup(request->at),
                  NULL);
}

static void answer_markers(Answers *answers, const LdgSurvey *survey, const Request *request,
                           const LdgItem *only)
{
    g_autoptr(GPtrArray) markers = ldg_document_list_items(survey->document, LDG_ITEM_MARKER);
    LdgMeter meter;
    ldg_meter_start(&meter);
    for (guint i = 0; i < markers->len; i++) {
        const LdgItem *marker = markers->pdata[i];
        ldg_progress_report(&meter.progress, _("Trying markers"), (double)i / markers->len);
        if (only && only->id != marker->id)
            continue;
        GString *identity = g_string_new(NULL);
        ldg_append_identity(identity, marker);
        answer_target(answers, survey, request, g_string_free(identity, FALSE),
                      ldg_dup_shown_label(marker), marker);
    }
    ldg_meter_stop(&meter);
}

static void warn_of_budget(const LdgSurvey *survey, const Answers *answers)
{
    g_autofree char *advice = ldg_survey_dup_advice(survey);
    if (answers->is_unsure)
        g_printerr(_("warning: the search ran out of budget, so the character may get further than "
                     "this says; %s\n"),
                   advice);
    if (answers->budget <= 0)
        g_printerr(_("warning: the budget for trying changes ran out before the last marker; ask "
                     "about one with --to\n"));
}

static void answer(const LdgSurvey *survey, const Request *request, const LdgItem *marker)
{
    const LdgReach *reach = survey->reach;
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(Answer));
    g_array_set_clear_func(targets, clear_answer);
    Answers answers = {{0},
                       targets,
                       request->at ? "places" : "markers",
                       COMMAND_WORK,
                       !ldg_survey_is_complete(survey)};
    for (uint32_t i = 0; i < ldg_graph_surface_count(reach->graph); i++) {
        LdgAccess access = survey->stages ? ldg_verdict_access(ldg_stages_judge_surface(
                                                survey->stages, &reach->graph->ground, i))
                                          : reach->access[i];
        for (LdgAccess least = 0; least <= access; least++)
            answers.surfaces[least]++;
    }
    if (request->at)
        answer_place(&answers, survey, request);
    else
        answer_markers(&answers, survey, request, marker);
    if (request->json)
        print_json(survey, &answers);
    else
        print_for_people(survey, &answers);
    warn_of_budget(survey, &answers);
}

static bool parse_place(const char *text, LdgPoint *place)
{
    double n[2];
    if (!ldg_parse_numbers(text, n, 2) ||
        fmax(fabs(n[0]), fabs(n[1])) * LDG_PIXEL > LDG_WORLD_EXTENT)
        return false;
    *place = (LdgPoint){(LdgFixed)lround(n[0] * LDG_PIXEL), (LdgFixed)lround(n[1] * LDG_PIXEL)};
    return true;
}

static LdgStatus run(const LdgCommand *command, int argc, char **argv)
{
    g_autofree char *name = NULL;
    g_autofree char *to = NULL;
    g_autofree char *at = NULL;
    Request request = {0};
    const GOptionEntry options[] = {
        {"character", 'c', 0, G_OPTION_ARG_FILENAME, &name,
         N_("The character, if the level has several"), N_("NAME")},
        {"explain", 0, 0, G_OPTION_ARG_NONE, &request.explain,
         N_("Tell the way there, or why there is none and what change would do"), NULL},
        {"to", 0, 0, G_OPTION_ARG_FILENAME, &to, N_("Ask only about this marker"), N_("MARKER")},
        {"at", 0, 0, G_OPTION_ARG_FILENAME, &at, N_("Ask about this place, and no marker"),
         N_("X,Y")},
        {"json", 0, 0, G_OPTION_ARG_NONE, &request.json, N_("Print JSON, for scripts"), NULL},
        G_OPTION_ENTRY_NULL,
    };
    if (!ldg_command_parse(command, options, argc, argv))
        return LDG_STATUS_BAD_INPUT;
    if (at && to)
        return ldg_command_misuse(command, _("--at and --to cannot be used together"));
    if (at && !parse_place(at, &request.place))
        return ldg_command_misuse(command, _("--at takes X,Y, each within ±1,000,000"));
    request.at = at;

    const char *path = argv[1];
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgDocument) document = ldg_command_open_level(path);
    if (!document)
        return LDG_STATUS_BAD_INPUT;
    const LdgItem *character = ldg_choose_item(document, LDG_ITEM_CHARACTER, name, &error);
    const LdgItem *marker =
        character && to ? ldg_choose_item(document, LDG_ITEM_MARKER, to, &error) : NULL;
    if (!character || error)
        return ldg_command_fail(path, error);

    LdgMeter meter;
    ldg_meter_start(&meter);
    LdgSurveyRequest wanted = {.document = document, .character = character->id};
    g_autoptr(LdgSurvey) survey = ldg_survey_take_whole(&wanted, &meter.progress, &error);
    ldg_meter_stop(&meter);
    if (!survey)
        return ldg_command_fail(path, error);
    if (!survey->reach) {
        error = g_error_copy(survey->failure);
        return ldg_character_fail(path, character, &error);
    }
    answer(survey, &request, marker);
    return LDG_STATUS_OK;
}

const LdgCommand ldg_reach_command = {
    .name = "reach",
    .operands = N_("LEVEL"),
    .operand_count = 1,
    .summary = N_("Tell which markers a character can get to, and back from"),
    .details = N_("A marker is reachable if the character can get to stand with its box over it,\n"
                  "or over any part of it if it is an area.\n"
                  "For one in mid-air, it is enough to touch it in a flight that lands safely.\n"
                  "Keys and abilities count as far as one playthrough can gather them.\n"
                  "The status is 0 whatever the answers.\n"
                  "\n"
                  "Examples:\n"
                  "  ledgework reach keep.ldg --character ada --json\n"
                  "  ledgework reach keep.ldg --character ada --explain --at 640,-200\n"),
    .run = run,
};
