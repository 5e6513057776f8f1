#include "exporting.h"
#include "wording.h"

static LdgStatus refuse_format(const LdgCommand *command, const char *format)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (const LdgWriter *const *writer = ldg_writers(); *writer; writer++)
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", (*writer)->name);
    g_autofree char *valid = g_filename_display_name(format), *shown = ldg_excerpt(valid);
    return ldg_command_misuse(command, _("there is no format \"%s\"; they are %s"), shown,
                              names->str);
}

static void print_report(const LdgExportReport *report, const char *folder)
{
    g_autofree char *summary = ldg_export_report_dup_summary(report);
    g_autofree char *paths = ldg_export_report_dup_paths(report);
    g_autofree char *shown = g_filename_display_name(folder);
    g_print(_("Exported to %s: %s\n"), shown, summary);
    if (report->removed_count > 0)
        g_print(g_dngettext(GETTEXT_PACKAGE, "Removed %u picture that is no longer used\n",
                            "Removed %u pictures that are no longer used\n", report->removed_count),
                report->removed_count);
    if (paths)
        g_print("%s\n", paths);
}

static LdgStatus run(const LdgCommand *command, int argc, char **argv)
{
    g_autofree char *format = NULL;
    gboolean force = FALSE, paths = FALSE;
    g_auto(LdgImportOptions) import = {0};
    const GOptionEntry entries[] = {
        {"format", 0, 0, G_OPTION_ARG_FILENAME, &format,
         N_("ldg (the default), json, tmj, tmx, godot3 or godot4"), N_("FORMAT")},
        {"force", 'f', 0, G_OPTION_ARG_NONE, &force,
         N_("Allow stale patrols, and replace another level's export"), NULL},
        {"paths", 0, 0, G_OPTION_ARG_NONE, &paths, N_("Give every kind paths for chasing"), NULL},
        ldg_level_option(&import),
        ldg_rules_option(&import),
        G_OPTION_ENTRY_NULL,
    };
    if (!ldg_command_parse(command, entries, argc, argv))
        return LDG_STATUS_BAD_INPUT;
    const LdgWriter *writer = format ? ldg_writer_by_name(format) : &ldg_binary_writer;
    if (!writer)
        return refuse_format(command, format);
    if (paths && writer != &ldg_binary_writer)
        return ldg_command_misuse(command, _("only the format ldg has paths for chasing"));
    if (ldg_writer_by_ending(argv[2]) && !g_file_test(argv[2], G_FILE_TEST_EXISTS))
        return ldg_command_misuse(command, _("FOLDER ends like a level's file; give a folder and "
                                             "--format, or use \"ledgework convert\""));

    LdgExportOptions options = {
        .writer = writer, .source = argv[1], .force = force, .paths = paths};
    g_autoptr(LdgExportReport) report = NULL;
    LdgStatus status = ldg_command_export(ldg_export_to_folder, argv[2], options, &import, &report);
    if (report)
        print_report(report, argv[2]);
    return status;
}

const LdgCommand ldg_export_command = {
    .name = "export",
    .operands = N_("LEVEL FOLDER"),
    .operand_count = 2,
    .summary = N_("Put a level and the pictures that it uses in a folder, for a game"),
    .details =
        N_("FOLDER gets the level under its own name, and its pictures in \"pictures\". It works\n"
           "wherever it is moved, and several levels may share it. Exporting again removes the\n"
           "pictures that are no longer used. If a patrol is stale, the status is 1 and nothing\n"
           "is written.\n"
           "\n"
           "Examples:\n"
           "  ledgework export keep.ldg.json game/levels\n"
           "  ledgework export keep.ldg.json game/levels --format godot4\n"),
    .run = run,
};
