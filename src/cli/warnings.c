#include "warnings.h"

#include "library.h"
#include "messages.h"
#include "picture_paths.h"
#include "wording.h"

void ldg_warn_of_libraries(const char *path, const LdgDocument *document)
{
    g_autofree char *name = g_filename_display_name(path);
    g_auto(GStrv) faults = ldg_document_list_library_faults(document);
    for (char **fault = faults; *fault; fault++)
        g_printerr(_("%s: warning: %s\n"), name, *fault);
}

void ldg_warn_of_missing_files(const char *path, const LdgDocument *document)
{
    g_autofree char *name = g_filename_display_name(path);
    g_autoptr(GPtrArray) missing = ldg_document_list_missing_pictures(document);
    for (uint32_t i = 0; i < missing->len; i++) {
        g_autofree char *picture = ldg_printable(g_ptr_array_index(missing, i));
        g_printerr(_("%s: warning: the picture \"%s\" is missing\n"), name, picture);
    }
    ldg_warn_of_libraries(path, document);
}
