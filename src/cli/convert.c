#include "exporting.h"
#include "paths.h"
#include "storage.h"

static LdgStatus save(const char *in, const char *out)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgDocument) document = ldg_command_open_level(in);
    if (!document)
        return LDG_STATUS_BAD_INPUT;
    if (!ldg_document_save(document, out, &error))
        return ldg_command_fail(NULL, error);
    ldg_command_warn_of_assets(in, document);
    return LDG_STATUS_OK;
}

static LdgStatus run(const LdgCommand *command, int argc, char **argv)
{
    g_autofree char *godot = NULL;
    const GOptionEntry entries[] = {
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
        return save(in, out);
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
    return ldg_command_export(ldg_export_to_file, out, options, &report);
}

const LdgCommand ldg_convert_command = {
    .name = "convert",
    .operands = N_("IN OUT"),
    .operand_count = 2,
    .summary = N_("Convert a level to its other form, or for another engine"),
    .details =
        N_("IN is a .ldg, a .ldg.json or a Soldat .pms file. OUT ends in .ldg for the binary\n"
           "form or in .ldg.json for the text form. Pictures then stay where they are, and OUT\n"
           "refers to them from its own folder.\n"
           "\n"
           "OUT may also be a Tiled map (.tmj, .tmx), a Godot scene (.tscn) or baked JSON\n"
           "(.json). Its pictures then go in a folder beside it.\n"
           "\n"
           "Examples:\n"
           "  ledgework convert keep.ldg.json keep.ldg\n"
           "  ledgework convert maps/ctf_Ash.pms ash.ldg.json\n"
           "  ledgework convert keep.ldg.json game/keep.tscn --godot 3\n"),
    .run = run,
};
