#include "refresh.h"
#include "audit.h"
#include "importing.h"
#include "meter.h"
#include "storage.h"

typedef struct {
    LdgImportOptions import;
    char *out, *source;
    gboolean theirs, dry_run;
} Options;

static void clear_options(Options *options)
{
    ldg_import_options_clear(&options->import);
    g_free(options->out);
    g_free(options->source);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, clear_options)

/* Gives whether there were any. */
static bool print_broken_patrols(const char *name, const LdgDocument *document)
{
    g_autoptr(LdgPictures) pictures = ldg_pictures_new(document->folder);
    LdgMeter meter;
    ldg_meter_start(&meter);
    g_autoptr(LdgAudit) audit = ldg_audit_whole(document, pictures, NULL, &meter.progress, NULL);
    ldg_meter_stop(&meter);
    bool any = false;
    for (guint i = 0; audit && i < ldg_audit_findings(audit)->len; i++) {
        const LdgFinding *finding = &g_array_index(ldg_audit_findings(audit), LdgFinding, i);
        if (finding->rule <= LDG_RULE_UNMET_WISH) {
            g_print("%s: %s: %s\n", name, ldg_rule_name(finding->rule), finding->message);
            any = true;
        }
    }
    return any;
}

static LdgStatus print_report(const char *path, const LdgDocument *document,
                              const LdgRefreshReport *report)
{
    g_autofree char *name = g_filename_display_name(path);
    g_autofree char *summary = ldg_refresh_report_dup_summary(report);
    g_print("%s: %s\n", name, summary);
    for (guint i = 0; i < report->clashes->len; i++)
        g_print(_("%s: clash: %s\n"), name, g_array_index(report->clashes, LdgClash, i).message);
    bool is_broken = print_broken_patrols(name, document);
    return is_broken || report->clashes->len > 0 ? LDG_STATUS_FALLS_SHORT : LDG_STATUS_OK;
}

static LdgStatus refresh(const char *path, const Options *options)
{
    g_autoptr(LdgMapRules) remembered = NULL;
    g_autoptr(LdgDocument) document = ldg_command_open_imported(path, &remembered);
    if (!document)
        return LDG_STATUS_BAD_INPUT;
    g_autofree char *source =
        options->source ? g_strdup(options->source) : ldg_origin_dup_file(document);
    g_autoptr(LdgImport) import = ldg_command_import(source, &options->import, remembered);
    if (!import)
        return LDG_STATUS_BAD_INPUT;
    ldg_command_tell_guesses(import);
    g_autoptr(GError) error = NULL;
    g_auto(LdgRefreshReport) report = {0};
    g_autoptr(LdgDocument) refreshed = ldg_document_refresh(
        document, import->document, options->theirs ? LDG_WINNER_SOURCE : LDG_WINNER_LEVEL, &report,
        &error);
    if (!refreshed)
        return ldg_command_fail(path, error);
    if (!options->dry_run &&
        !ldg_document_save(refreshed, options->out ? options->out : path, &error))
        return ldg_command_fail(NULL, error);
    ldg_command_warn_of_assets(path, refreshed);
    return print_report(path, refreshed, &report);
}

static LdgStatus run(const LdgCommand *command, int argc, char **argv)
{
    g_auto(Options) options = {0};
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options.out,
         N_("Save here, and leave LEVEL as it is"), N_("OUT")},
        {"dry-run", 'n', 0, G_OPTION_ARG_NONE, &options.dry_run, N_("Only say what would change"),
         NULL},
        {"theirs", 0, 0, G_OPTION_ARG_NONE, &options.theirs,
         N_("Where both have changed, take the map's"), NULL},
        {"source", 0, 0, G_OPTION_ARG_FILENAME, &options.source,
         N_("Where the map is now, if it has moved"), N_("MAP")},
        ldg_level_option(&options.import),
        ldg_rules_option(&options.import),
        G_OPTION_ENTRY_NULL,
    };
    return ldg_command_parse(command, entries, argc, argv) ? refresh(argv[1], &options)
                                                           : LDG_STATUS_BAD_INPUT;
}

const LdgCommand ldg_refresh_command = {
    .name = "refresh",
    .operands = N_("LEVEL"),
    .operand_count = 1,
    .summary = N_("Bring in the changes of the map that a level was imported from, and save"),
    .details = N_("What was added or changed in the level stays: characters, patrols, paint and\n"
                  "decals. The status is 1 if there are clashes or broken patrols, which are\n"
                  "listed; the level is saved all the same. \"ledgework patrol\" repairs patrols.\n"
                  "\n"
                  "Example:\n"
                  "  ledgework refresh cave.ldg\n"),
    .run = run,
};
