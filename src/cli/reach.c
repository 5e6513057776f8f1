#include "choice.h"
#include "json_writer.h"
#include "meter.h"
#include "survey.h"
#include "way.h"

#include <stdio.h>

typedef struct {
    guint surfaces[LDG_RETURNABLE + 1]; /* how many have at least that access */
    GPtrArray *markers;
    LdgAccess *access; /* for each marker */
} Answers;

static const char *json_switch(bool value)
{
    return value ? "true" : "false";
}

static void append_identity(GString *out, const LdgItem *item)
{
    g_autofree char *label = ldg_item_dup_label(item);
    g_string_append(out, "{\"name\": ");
    ldg_json_append_string(out, label);
    g_string_append_printf(out, ", \"id\": \"" LDG_ID_FORMAT "\"", item->id);
}

static void print_json(const LdgItem *character, const LdgReach *reach, const Answers *answers)
{
    g_autoptr(GString) out = g_string_new("{\n  \"character\": ");
    append_identity(out, character);
    g_string_append(out, ", \"start\": ");
    ldg_json_append_pair(out, reach->start.point.x, reach->start.point.y, LDG_PIXEL);
    g_string_append_printf(out,
                           "},\n  \"complete\": %s,\n"
                           "  \"surfaces\": {\"all\": %u, \"reachable\": %u, \"returnable\": %u},\n"
                           "  \"markers\": [",
                           json_switch(reach->complete), answers->surfaces[LDG_OUT_OF_REACH],
                           answers->surfaces[LDG_REACHABLE], answers->surfaces[LDG_RETURNABLE]);
    for (guint i = 0; i < answers->markers->len; i++) {
        g_string_append(out, i ? ",\n    " : "\n    ");
        append_identity(out, answers->markers->pdata[i]);
        g_string_append_printf(out, ", \"reachable\": %s, \"returnable\": %s}",
                               json_switch(answers->access[i] >= LDG_REACHABLE),
                               json_switch(answers->access[i] >= LDG_RETURNABLE));
    }
    g_string_append(out, answers->markers->len ? "\n  ]\n}\n" : "]\n}\n");
    fputs(out->str, stdout);
}

static void print_for_people(const LdgItem *character, const Answers *answers)
{
    g_autofree char *name = ldg_dup_shown_label(character);
    g_print(g_dngettext(NULL, "%s can get to %u of %u surface, and back from %u.\n",
                        "%s can get to %u of %u surfaces, and back from %u.\n",
                        answers->surfaces[LDG_OUT_OF_REACH]),
            name, answers->surfaces[LDG_REACHABLE], answers->surfaces[LDG_OUT_OF_REACH],
            answers->surfaces[LDG_RETURNABLE]);
    const char *headings[] = {_("Out of reach:"), _("Can go, but not return:"),
                              _("Can go and return:")};
    for (int access = LDG_RETURNABLE; access >= LDG_OUT_OF_REACH; access--) {
        guint shown = 0;
        for (guint i = 0; i < answers->markers->len; i++) {
            if (answers->access[i] != (LdgAccess)access)
                continue;
            if (shown++ == 0)
                g_print("\n%s\n", headings[access]);
            g_autofree char *label = ldg_dup_shown_label(answers->markers->pdata[i]);
            g_print("  %s\n", label);
        }
    }
}

static void answer(const LdgDocument *document, const LdgItem *character, const LdgReach *reach,
                   LdgMeter *meter, bool json)
{
    g_autoptr(GPtrArray) markers = ldg_document_list_items(document, LDG_ITEM_MARKER);
    g_autofree LdgAccess *access = g_new0(LdgAccess, markers->len + 1);
    Answers answers = {{0}, markers, access};
    for (uint32_t i = 0; i < ldg_graph_surface_count(reach->graph); i++)
        for (int least = 0; least <= reach->access[i]; least++)
            answers.surfaces[least]++;
    for (guint i = 0; i < markers->len; i++) {
        ldg_progress_report(&meter->progress, _("Trying markers"), (double)i / markers->len);
        access[i] = ldg_point_access(reach, ldg_marker_goal(reach, markers->pdata[i]));
    }
    ldg_meter_stop(meter);
    if (json)
        print_json(character, reach, &answers);
    else
        print_for_people(character, &answers);
}

static LdgStatus run(const LdgCommand *command, int argc, char **argv)
{
    g_autofree char *name = NULL;
    gboolean json = FALSE;
    const GOptionEntry options[] = {
        {"character", 'c', 0, G_OPTION_ARG_FILENAME, &name,
         N_("The character, if the level has several"), N_("NAME")},
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print JSON, for scripts"), NULL},
        G_OPTION_ENTRY_NULL,
    };
    if (!ldg_command_parse(command, options, argc, argv))
        return LDG_STATUS_BAD_INPUT;

    const char *path = argv[1];
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgDocument) document = ldg_command_open_level(path);
    if (!document)
        return LDG_STATUS_BAD_INPUT;
    const LdgItem *character = ldg_choose_item(document, LDG_ITEM_CHARACTER, name, &error);
    g_autoptr(LdgSurvey) survey = character ? ldg_survey_new(document, &error) : NULL;
    if (!survey)
        return ldg_command_fail(path, error);

    LdgMeter meter;
    ldg_meter_start(&meter);
    const LdgReach *reach = ldg_survey_reach(&survey, character, &meter.progress, &error);
    ldg_meter_stop(&meter);
    if (!reach)
        return ldg_character_fail(path, character, &error);
    answer(document, character, reach, &meter, json);
    if (!reach->complete)
        g_printerr(_("warning: the search ran out of budget, so the character may get further than "
                     "this says; a lower max_fall or jump_height would help\n"));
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
                  "The status is 0 whatever the answers.\n"
                  "\n"
                  "Example:\n"
                  "  ledgework reach keep.ldg --character ada --json\n"),
    .run = run,
};
