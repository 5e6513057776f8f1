#include "command.h"

#include <math.h>

#include "definition_art.h"
#include "import.h"
#include "importing.h"
#include "library.h"
#include "picture_paths.h"
#include "wording.h"

bool ldg_command_parse(const LdgCommand *command, const GOptionEntry *options, int argc,
                       char **argv)
{
    g_autoptr(GOptionContext) context = g_option_context_new(_(command->operands));
    g_option_context_set_summary(context, _(command->summary));
    g_option_context_set_description(context, _(command->details));
    if (options)
        g_option_context_add_main_entries(context, options, GETTEXT_PACKAGE);

    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &error)) {
        ldg_command_misuse(command, "%s", error->message);
        return false;
    }
    /* GLib leaves the "--" that shields an operand with a leading dash. */
    int count = 0;
    for (int i = 1; i < argc; i++)
        if (!g_str_equal(argv[i], "--"))
            argv[++count] = argv[i];
    if (count != command->operand_count) {
        ldg_command_misuse(command, _("expected %s"), _(command->operands));
        return false;
    }
    return true;
}

void ldg_command_warn(const char *path, char *const *lines)
{
    g_autofree char *name = g_filename_display_name(path);
    for (; *lines; lines++)
        g_printerr(_("%s: warning: %s\n"), name, *lines);
}

LdgDocument *ldg_command_open_level(const char *path)
{
    if (ldg_is_map_file(path)) {
        g_autoptr(LdgImport) import = ldg_command_import(path, &(LdgImportOptions){0}, NULL);
        return import ? ldg_document_ref(import->document) : NULL;
    }
    g_autoptr(GError) error = NULL;
    LdgDocument *document = ldg_open_level(path, &error);
    if (!document) {
        ldg_command_fail(NULL, error);
        return NULL;
    }
    g_auto(GStrv) faults = ldg_document_list_library_faults(document);
    ldg_command_warn(path, faults);
    return document;
}

void ldg_command_warn_of_assets(const char *path, const LdgDocument *document)
{
    g_autofree char *name = g_filename_display_name(path);
    g_autoptr(GPtrArray) missing = ldg_document_list_missing_pictures(document);
    for (uint32_t i = 0; i < missing->len; i++) {
        g_autofree char *picture = ldg_printable(g_ptr_array_index(missing, i));
        g_printerr(_("%s: warning: the picture \"%s\" is missing\n"), name, picture);
    }
    g_auto(GStrv) faults = ldg_document_list_art_faults(document);
    ldg_command_warn(path, faults);
}

LdgStatus ldg_command_fail(const char *path, const GError *error)
{
    g_autofree char *name = path ? g_filename_display_name(path) : NULL;
    g_printerr("%s%s%s\n", name ? name : "", name ? ": " : "", error->message);
    return g_error_matches(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT) ? LDG_STATUS_FALLS_SHORT
                                                                        : LDG_STATUS_BAD_INPUT;
}

void ldg_command_advise(GError **error, const char *advice)
{
    g_autofree char *message = (*error)->message;
    (*error)->message = g_strdup_printf("%s; %s", message, advice);
}

LdgStatus ldg_command_misuse(const LdgCommand *command, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_printerr("ledgework %s: %s\n", command->name, message);
    g_printerr(_("See \"ledgework %s --help\".\n"), command->name);
    return LDG_STATUS_BAD_INPUT;
}

bool ldg_parse_numbers(const char *text, double *numbers, guint count)
{
    g_auto(GStrv) words = g_strsplit(text, ",", -1);
    if (g_strv_length(words) != count)
        return false;
    for (guint i = 0; i < count; i++) {
        char *end;
        numbers[i] = g_ascii_strtod(g_strstrip(words[i]), &end);
        if (end == words[i] || *end || !isfinite(numbers[i]))
            return false;
    }
    return true;
}
