#include "import.h"

#include "baked_json.h"
#include "files.h"
#include "map_import.h"
#include "messages.h"
#include "paths.h"
#include "soldat.h"
#include "storage.h"
#include "wording.h"

static LdgDocument *import_map(const char *path, GError **error)
{
    g_autoptr(LdgImport) import = ldg_import_map(path, NULL, NULL, error);
    return import ? ldg_document_ref(import->document) : NULL;
}

static const LdgFormat formats[] = {
    {N_("Ledgework level"), ".ldg", ldg_document_load},
    {N_("Ledgework level as text"), ".ldg.json", ldg_document_load},
    {N_("Soldat map"), ".pms", ldg_soldat_import},
    {N_("Tiled map"), ".tmx", import_map},
    {N_("Tiled map"), ".tmj", import_map},
    {N_("LDtk project"), ".ldtk", import_map},
    {N_("LDtk level"), ".ldtkl", import_map},
    {N_("Tiled map"), ".json", import_map},
};

const LdgFormat *ldg_formats(size_t *count)
{
    *count = G_N_ELEMENTS(formats);
    return formats;
}

bool ldg_is_level_file(const char *path)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (ldg_path_has_ending(path, formats[i].ending))
            return formats[i].read != import_map || ldg_is_map_file(path);
    return false;
}

static LdgDocument *read_by_ending(const char *path, GError **error)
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

LdgDocument *ldg_open_level(const char *path, GError **error)
{
    LdgDocument *document = read_by_ending(path, error);
    if (document || !ldg_is_baked_json(path))
        return document;
    g_clear_error(error);
    ldg_refuse(error, _("this is baked JSON, which only games read: open the level that it was "
                        "exported from"));
    ldg_blame_file(error, path);
    return NULL;
}
