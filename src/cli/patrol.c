#include "choice.h"
#include "importing.h"
#include "meter.h"
#include "patrols.h"
#include "storage.h"
#include "wording.h"

static char *count_steps(const LdgLap *lap, LdgStepKind kind)
{
    guint count = 0;
    for (uint32_t i = 0; i < lap->step_count; i++)
        count += lap->steps[i].kind == kind;
    return g_strdup_printf(kind == LDG_STEP_JUMP ? g_dngettext(NULL, "%u jump", "%u jumps", count)
                                                 : g_dngettext(NULL, "%u drop", "%u drops", count),
                           count);
}

static void print_lap(const LdgItem *character, LdgPatrolOutcome outcome)
{
    const LdgLap *lap = character->character->patrol.lap;
    g_autofree char *name = ldg_dup_shown_label(character);
    g_autofree char *stops =
        g_strdup_printf(g_dngettext(NULL, "%u stop", "%u stops", lap->stop_count), lap->stop_count);
    g_autofree char *jumps = count_steps(lap, LDG_STEP_JUMP);
    g_autofree char *drops = count_steps(lap, LDG_STEP_DROP);
    g_print(outcome == LDG_PATROL_KEPT ? _("%s: kept its lap of %.1f s, with %s, %s and %s\n")
            : outcome == LDG_PATROL_MADE
                ? _("%s: made a lap of %.1f s, with %s, %s and %s\n")
                : _("%s: repaired its lap, now %.1f s, with %s, %s and %s\n"),
            name, (double)ldg_lap_ticks(lap) / LDG_TICKS_PER_SECOND, stops, jumps, drops);
}

/* The reports are in the order of the characters. */
static LdgStatus print_reports(const char *path, const LdgDocument *document, const GArray *reports)
{
    g_autoptr(GPtrArray) characters = ldg_document_list_items(document, LDG_ITEM_CHARACTER);
    LdgStatus status = LDG_STATUS_OK;
    for (guint i = 0, done = 0; i < characters->len && done < reports->len; i++) {
        const LdgItem *character = characters->pdata[i];
        const LdgPatrolReport *report = &g_array_index(reports, LdgPatrolReport, done);
        if (report->character != character->id)
            continue;
        done++;
        if (report->outcome == LDG_PATROL_FAILED) {
            g_autofree char *reason = ldg_printable(report->reason);
            g_autoptr(GError) error =
                g_error_new_literal(LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT, reason);
            status = ldg_character_fail(path, character, &error);
        } else {
            print_lap(character, report->outcome);
        }
    }
    if (reports->len == 0)
        g_print(_("No character of this level patrols.\n"));
    return status;
}

static LdgStatus patrol(const char *path, const char *out, const char *name, LdgPatrolsMode mode,
                        const LdgImportOptions *import)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgDocument) document = ldg_command_open_by(path, import);
    if (!document)
        return LDG_STATUS_BAD_INPUT;
    const LdgItem *only = name ? ldg_choose_item(document, LDG_ITEM_CHARACTER, name, &error) : NULL;
    if (error)
        return ldg_command_fail(path, error);

    LdgMeter meter;
    ldg_meter_start(&meter);
    g_autoptr(GArray) reports = NULL;
    g_autoptr(LdgDocument) patrolled = ldg_document_make_patrols(
        document, only ? only->id : 0, mode, &meter.progress, &reports, &error);
    ldg_meter_stop(&meter);
    if (!patrolled)
        return ldg_command_fail(path, error);
    if ((out || patrolled != document) && !ldg_document_save(patrolled, out ? out : path, &error))
        return ldg_command_fail(NULL, error);
    ldg_command_warn_of_assets(path, document);
    return print_reports(path, patrolled, reports);
}

static LdgStatus run(const LdgCommand *command, int argc, char **argv)
{
    g_autofree char *out = NULL;
    g_autofree char *name = NULL;
    gboolean fresh = FALSE;
    g_auto(LdgImportOptions) import = {0};
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &out, N_("Save here, and leave LEVEL as it is"),
         N_("OUT")},
        {"character", 'c', 0, G_OPTION_ARG_FILENAME, &name, N_("Only this character"), N_("NAME")},
        {"fresh", 0, 0, G_OPTION_ARG_NONE, &fresh,
         N_("Start over, even where a patrol still works"), NULL},
        ldg_level_option(&import),
        ldg_rules_option(&import),
        G_OPTION_ENTRY_NULL,
    };
    if (!ldg_command_parse(command, options, argc, argv))
        return LDG_STATUS_BAD_INPUT;
    if (out && ldg_form_of_path(out) == LDG_FORM_OTHER) {
        g_autofree char *shown = g_filename_display_name(out);
        return ldg_command_misuse(command, _("%s: the name must end in .ldg or .ldg.json"), shown);
    }
    if (!out && ldg_form_of_path(argv[1]) == LDG_FORM_OTHER) {
        g_autofree char *shown = g_filename_display_name(argv[1]);
        return ldg_command_misuse(
            command, _("%s: an imported file is never written back; give -o NAME.ldg"), shown);
    }
    return patrol(argv[1], out, name, fresh ? LDG_PATROLS_FRESH : LDG_PATROLS_MISSING, &import);
}

const LdgCommand ldg_patrol_command = {
    .name = "patrol",
    .operands = N_("LEVEL"),
    .operand_count = 1,
    .summary = N_("Make the patrols that are missing, repair broken ones, and save"),
    .details =
        N_("A patrol that still works and meets its wishes is kept; use --fresh after changing\n"
           "its lap or seed. Pinned stops stay, and new laps keep off other guards' ground.\n"
           "If a character has no ground, or its wishes cannot all hold, the status is 1 and\n"
           "the others still get their patrols.\n"
           "\n"
           "Examples:\n"
           "  ledgework patrol keep.ldg.json\n"
           "  ledgework patrol maps/ctf_Ash.pms -o ash.ldg\n"),
    .run = run,
};
