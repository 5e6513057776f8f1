#include "exporting.h"
#include "item_list.h"
#include "meter.h"
#include "paths.h"
#include "storage.h"

#define MOST_SEARCHED 200000 /* items: a larger level would take minutes */

static void warn_of_paths(const char *path, const LdgDocument *document)
{
    if (ldg_document_count_items(document) > MOST_SEARCHED) {
        if (ldg_document_has(document, LDG_TRAIT_TYPE, LDG_ITEM_CHARACTER))
            ldg_command_warn(path, (char *[]){_("the map is too large to try its enemies' paths "
                                                "now; \"ledgework check\" does"),
                                              NULL});
        return;
    }
    LdgMeter meter;
    ldg_meter_start(&meter);
    g_auto(GStrv) lines = ldg_document_list_unwalkable(document, &meter.progress, NULL);
    ldg_meter_stop(&meter);
    if (lines)
        ldg_command_warn(path, lines);
}

static LdgStatus save(const char *in, const char *out, const LdgImportOptions *import)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgDocument) document = ldg_command_open_by(in, import);
    if (!document)
        return LDG_STATUS_BAD_INPUT;
    if (!ldg_document_save(document, out, &error))
        return ldg_command_fail(NULL, error);
    ldg_command_warn_of_assets(in, document);
    if (document->origin.source && ldg_form_of_path(in) == LDG_FORM_OTHER)
        warn_of_paths(in, document);
    return LDG_STATUS_OK;
}

static LdgStatus run(const LdgCommand *command, int argc, char **argv)
{
    g_autofree char *godot = NULL;
    g_auto(LdgImportOptions) import = {0};
    const GOptionEntry entries[] = {
        ldg_level_option(&import),
        ldg_rules_option(&import),
        {"godot", 0, 0, G_OPTION_ARG_STRING, &godot,
         N_("The version of Godot that a .tscn is for: 3, or 4 (the default)"), N_("VERSION")},
        G_OPTION_ENTRY_NULL,
    };
    if (!ldg_command_parse(command, entries, argc, argv))
        return LDG_STATUS_BAD_INPUT;
    const char *in = argv[1], *out = argv[2];
    const LdgWriter *writer = ldg_writer_by_ending(out);
    if (godot) {
        g_autofree char *name = g_strconcat("godot", godot, NULL);
        writer = ldg_writer_by_name(name);
        if (!writer || !ldg_path_has_ending(out, writer->ending))
            return ldg_command_misuse(command,
                                      _("--godot takes 3 or 4, and OUT must end in .tscn"));
    }
    if (ldg_form_of_path(out) != LDG_FORM_OTHER)
        return save(in, out, &import);
    if (!writer) {
        g_autofree char *shown = g_filename_display_name(out);
        g_printerr(
            _("%s: a level's name has to end in .ldg or .ldg.json, or for another engine in .json, "
              ".tmj, .tmx or .tscn\n"),
            shown);
        return LDG_STATUS_BAD_INPUT;
    }
    g_autoptr(LdgExportReport) report = NULL;
    LdgExportOptions options = {.writer = writer, .source = in, .force = true};
    return ldg_command_export(ldg_export_to_file, out, options, &import, &report);
}

const LdgCommand ldg_convert_command = {
    .name = "convert",
    .operands = N_("IN OUT"),
    .operand_count = 2,
    .summary = N_("Import a map, or convert a level to its other form or for another engine"),
    .details =
        N_("IN is a .ldg, a .ldg.json, a Tiled map, an LDtk project or a Soldat .pms file.\n"
           "OUT ends in .ldg for the binary form or in .ldg.json for the text form. Pictures\n"
           "then stay where they are, and OUT refers to them from its own folder.\n"
           "\n"
           "OUT may also be a Tiled map (.tmj, .tmx), a Godot scene (.tscn) or baked JSON\n"
           "(.json). Its pictures then go in a folder beside it.\n"
           "\n"
           "Examples:\n"
           "  ledgework convert keep.ldg.json keep.ldg\n"
           "  ledgework convert world.ldtk cave.ldg --level Cave\n"
           "  ledgework convert keep.ldg.json game/keep.tscn --godot 3\n"),
    .run = run,
};
