#include "import.h"

#include "files.h"
#include "messages.h"
#include "paths.h"
#include "soldat.h"
#include "storage.h"
#include "wording.h"

static const LdgFormat formats[] = {
    {N_("Ledgework level"), ".ldg", ldg_document_load},
    {N_("Ledgework level as text"), ".ldg.json", ldg_document_load},
    {N_("Soldat map"), ".pms", ldg_soldat_import},
};

const LdgFormat *ldg_formats(size_t *count)
{
    *count = G_N_ELEMENTS(formats);
    return formats;
}

LdgDocument *ldg_open_level(const char *path, GError **error)
{
    g_autoptr(GString) endings = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (ldg_path_has_ending(path, formats[i].ending))
            return formats[i].read(path, error);
        g_string_append_printf(endings, "%s%s", i ? ", " : "", formats[i].ending);
    }
    ldg_refuse(error, _("the name does not have a level's ending: %s"), endings->str);
    ldg_blame_file(error, path);
    return NULL;
}
