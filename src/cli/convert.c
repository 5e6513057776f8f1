#include "command.h"
#include "storage.h"

static LdgStatus run(const LdgCommand *command, int argc, char **argv)
{
    if (!ldg_command_parse(command, NULL, argc, argv))
        return LDG_STATUS_BAD_INPUT;
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgDocument) document = ldg_command_open_level(argv[1]);
    if (!document)
        return LDG_STATUS_BAD_INPUT;
    if (!ldg_document_save(document, argv[2], &error))
        return ldg_command_fail(NULL, error);
    ldg_command_warn_of_assets(argv[1], document);
    return LDG_STATUS_OK;
}

const LdgCommand ldg_convert_command = {
    .name = "convert",
    .operands = N_("IN OUT"),
    .operand_count = 2,
    .summary = N_("Convert a level to the binary form or the text form"),
    .details =
        N_("IN is a .ldg, a .ldg.json or a Soldat .pms file. OUT ends in .ldg for the binary\n"
           "form, which games load, or in .ldg.json for the text form. Pictures stay where\n"
           "they are, and OUT refers to them from its own folder.\n"
           "\n"
           "Examples:\n"
           "  ledgework convert keep.ldg.json keep.ldg\n"
           "  ledgework convert maps/ctf_Ash.pms ash.ldg.json\n"),
    .run = run,
};
