#include "importing.h"
#include "storage.h"

#include <stdio.h>

static LdgStatus print_rules(const char *path, const LdgImportOptions *options)
{
    g_autoptr(LdgDocument) level = NULL;
    g_autoptr(LdgMapRules) remembered = NULL;
    g_autofree char *source = NULL;
    if (ldg_form_of_path(path) != LDG_FORM_OTHER) {
        level = ldg_command_open_imported(path, &remembered);
        if (!level)
            return LDG_STATUS_BAD_INPUT;
        source = ldg_origin_dup_file(level);
    }
    g_autoptr(LdgImport) import = ldg_command_import(source ? source : path, options, remembered);
    if (!import)
        return LDG_STATUS_BAD_INPUT;
    g_autofree char *text = ldg_map_rules_print(import->rules, true);
    fputs(text, stdout);
    return LDG_STATUS_OK;
}

static LdgStatus run(const LdgCommand *command, int argc, char **argv)
{
    g_auto(LdgImportOptions) options = {0};
    const GOptionEntry entries[] = {ldg_level_option(&options), ldg_rules_option(&options),
                                    G_OPTION_ENTRY_NULL};
    return ldg_command_parse(command, entries, argc, argv) ? print_rules(argv[1], &options)
                                                           : LDG_STATUS_BAD_INPUT;
}

const LdgCommand ldg_rules_command = {
    .name = "rules",
    .operands = N_("MAP"),
    .operand_count = 1,
    .summary = N_("Print what is taken to be solid in a Tiled map or an LDtk project"),
    .details = N_("The result is JSON to edit, and to give to --rules. Each layer, value, type,\n"
                  "property or tile is solid, one-way, hazard, ladder, none, marker, character,\n"
                  "player or auto. For a level that was imported, it prints the rules that the\n"
                  "next refresh would use.\n"
                  "\n"
                  "Example:\n"
                  "  ledgework rules cave.tmx > rules.json\n"
                  "  ledgework convert cave.tmx cave.ldg --rules rules.json\n"),
    .run = run,
};
