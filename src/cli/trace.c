#include "audit.h"
#include "choice.h"
#include "edit.h"
#include "meter.h"
#include "proof.h"
#include "routes.h"
#include "way.h"

static GArray *trace_lap(const LdgSurvey *survey, const LdgItem *character, GError **error)
{
    GArray *track = ldg_survey_track(survey, character, error);
    if (track) {
        LdgFrame first = g_array_index(track, LdgFrame, 0);
        g_array_append_val(track, first);
    }
    return track;
}

static GArray *trace_way(LdgSurvey **survey, const LdgItem *character, const LdgItem *marker,
                         GError **error)
{
    LdgMeter meter;
    ldg_meter_start(&meter);
    const LdgReach *reach = ldg_survey_reach(survey, character, &meter.progress, error);
    ldg_meter_stop(&meter);
    if (!reach)
        return NULL;
    GArray *track = ldg_play_way(reach, ldg_marker_goal(reach, marker), error);
    g_autofree char *label = ldg_dup_shown_label(marker);
    g_prefix_error(error, _("cannot go to \"%s\": "), label);
    return track;
}

static LdgStatus trace_proof(const char *path, const LdgDocument *document,
                             const LdgFinding *finding)
{
    g_autoptr(GError) error = NULL;
    LdgMeter meter;
    ldg_meter_start(&meter);
    g_autoptr(LdgSolution) solution = ldg_prove(document, finding, NULL, &meter.progress, &error);
    ldg_meter_stop(&meter);
    if (solution) {
        ldg_print_track(solution->track,
                        ldg_document_has_pickups(document) ? solution->takes : NULL);
        return LDG_STATUS_OK;
    }
    g_autofree char *label =
        ldg_dup_shown_label(ldg_document_locate(document, finding->marker, NULL));
    if (finding->rule == LDG_RULE_UNREACHABLE && finding->pickup) {
        g_autofree char *pickup =
            ldg_dup_shown_label(ldg_document_locate(document, finding->pickup, NULL));
        g_prefix_error(&error, _("cannot go to \"%s\" without \"%s\": "), label, pickup);
    } else if (finding->rule == LDG_RULE_UNREACHABLE) {
        g_prefix_error(&error, _("cannot go to \"%s\": "), label);
    }
    return ldg_character_fail(path, ldg_document_locate(document, finding->character, NULL),
                              &error);
}

static LdgStatus trace_finding(const char *path, const LdgDocument *document, guint number)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgPictures) pictures = ldg_pictures_new(document->folder);
    g_autoptr(LdgAudit) audit = ldg_audit_whole(document, pictures, NULL, NULL, &error);
    if (!audit)
        return ldg_command_fail(path, error);
    const GArray *findings = ldg_audit_findings(audit);
    guint count = 0;
    for (guint i = 0; i < findings->len; i++)
        if (ldg_rule_has_route(g_array_index(findings, LdgFinding, i).rule) && ++count == number)
            return trace_proof(path, document, &g_array_index(findings, LdgFinding, i));
    g_set_error(
        &error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT,
        g_dngettext(NULL, "it has no route %u: \"ledgework check\" finds %u problem with a route",
                    "it has no route %u: \"ledgework check\" finds %u problems with a route",
                    count),
        number, count);
    return ldg_command_fail(path, error);
}

static LdgStatus trace_plainly(const char *path, const LdgDocument *document,
                               const LdgItem *character, const LdgItem *marker)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgSurvey) survey = ldg_survey_new(document, &error);
    if (!survey)
        return ldg_command_fail(path, error);
    g_autoptr(GArray) track = marker ? trace_way(&survey, character, marker, &error)
                                     : trace_lap(survey, character, &error);
    if (!track) {
        LdgStatus status = ldg_character_fail(path, character, &error);
        if (!marker && character->character->patrol.enabled)
            g_printerr(_("\"ledgework patrol\" makes and repairs patrols.\n"));
        return status;
    }
    ldg_print_track(track, NULL);
    return LDG_STATUS_OK;
}

static const LdgItem *choose_pickup(const LdgDocument *document, const char *name, GError **error)
{
    const LdgItem *marker = ldg_choose_item(document, LDG_ITEM_MARKER, name, error);
    if (!marker || ldg_document_follows_marker(document, marker))
        return marker;
    g_autofree char *label = ldg_dup_shown_label(marker);
    g_set_error(error, LDG_PROBLEM, LDG_PROBLEM_INPUT,
                _("the marker \"%s\" is no pickup, and no other needs it"), label);
    return NULL;
}

static LdgStatus run(const LdgCommand *command, int argc, char **argv)
{
    g_autofree char *name = NULL;
    g_autofree char *to = NULL;
    g_autofree char *without = NULL;
    int route = G_MININT;
    const GOptionEntry options[] = {
        {"character", 'c', 0, G_OPTION_ARG_FILENAME, &name,
         N_("The character, if the level has several"), N_("NAME")},
        {"to", 0, 0, G_OPTION_ARG_FILENAME, &to,
         N_("Find the way from the start to this marker instead"), N_("MARKER")},
        {"without", 0, 0, G_OPTION_ARG_FILENAME, &without,
         N_("With --to: a way that leaves this pickup alone"), N_("MARKER")},
        {"route", 0, 0, G_OPTION_ARG_INT, &route,
         N_("The route to a problem instead, by the number that \"check\" gives it"), N_("N")},
        G_OPTION_ENTRY_NULL,
    };
    if (!ldg_command_parse(command, options, argc, argv))
        return LDG_STATUS_BAD_INPUT;
    if (without && !to)
        return ldg_command_misuse(command, _("--without needs --to MARKER"));
    if (route != G_MININT && (route < 1 || name || to))
        return ldg_command_misuse(command,
                                  _("--route takes a number from 1 on, and no other option"));

    const char *path = argv[1];
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgDocument) document = ldg_command_open_level(path);
    if (!document)
        return LDG_STATUS_BAD_INPUT;
    if (route > 0)
        return trace_finding(path, document, (guint)route);
    const LdgItem *character = ldg_choose_item(document, LDG_ITEM_CHARACTER, name, &error);
    const LdgItem *marker =
        character && to ? ldg_choose_item(document, LDG_ITEM_MARKER, to, &error) : NULL;
    const LdgItem *pickup = marker && without ? choose_pickup(document, without, &error) : NULL;
    if (!character || error)
        return ldg_command_fail(path, error);
    if (!marker || !ldg_document_has_pickups(document))
        return trace_plainly(path, document, character, marker);
    LdgFinding wanted = ldg_way_to_prove(character->id, marker->id);
    wanted.pickup = pickup ? pickup->id : 0;
    return trace_proof(path, document, &wanted);
}

const LdgCommand ldg_trace_command = {
    .name = "trace",
    .operands = N_("LEVEL"),
    .operand_count = 1,
    .summary = N_("Print a character's lap, or its way to a marker, tick by tick"),
    .details =
        N_("The output is CSV with the columns tick, x, y, mode, event and facing. A lap's\n"
           "last row repeats its first place. In a level with pickups, a way to a marker is\n"
           "a whole solution, and the column takes names each pickup as it is taken.\n"
           "\n"
           "Examples:\n"
           "  ledgework trace keep.ldg --character ada > lap.csv\n"
           "  ledgework trace keep.ldg --character ada --to gate\n"
           "  ledgework trace temple.ldg --route 1\n"),
    .run = run,
};
