#include "importing.h"

#include "storage.h"
#include "wording.h"

void ldg_import_options_clear(LdgImportOptions *options)
{
    g_free(options->level);
    g_free(options->rules);
}

GOptionEntry ldg_level_option(LdgImportOptions *options)
{
    return (GOptionEntry){"level",
                          0,
                          0,
                          G_OPTION_ARG_FILENAME,
                          &options->level,
                          N_("One level of an LDtk project, in the place of its whole world"),
                          N_("NAME")};
}

GOptionEntry ldg_rules_option(LdgImportOptions *options)
{
    return (GOptionEntry){"rules",
                          0,
                          0,
                          G_OPTION_ARG_FILENAME,
                          &options->rules,
                          N_("What is solid in a map, as \"ledgework rules\" prints it"),
                          N_("FILE")};
}

LdgImport *ldg_command_import(const char *path, const LdgImportOptions *options,
                              const LdgMapRules *remembered)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgMapRules) wished =
        options->rules ? ldg_map_rules_load(options->rules, &error) : ldg_map_rules_new();
    if (wished && options->level) {
        g_free(wished->level);
        g_clear_pointer(&wished->level_id, g_free);
        wished->level = g_utf8_make_valid(options->level, -1);
    }
    LdgImport *import = wished ? ldg_import_map(path, remembered, wished, &error) : NULL;
    if (!import)
        ldg_command_fail(NULL, error);
    for (guint i = 0; import && i < import->warnings->len; i++)
        ldg_command_warn(path, (char *[]){import->warnings->pdata[i], NULL});
    return import;
}

void ldg_command_tell_guesses(const LdgImport *import)
{
    g_autofree char *name = g_filename_display_name(import->map->path);
    g_auto(GStrv) lines = ldg_map_rules_describe_guesses(import->rules);
    for (char **line = lines; *line; line++)
        g_printerr("%s: %s\n", name, *line);
    bool has_shapes = false;
    for (guint i = 0; i < import->map->tiles->len; i++)
        has_shapes |= ((const LdgMapTile *)import->map->tiles->pdata[i])->shapes != NULL;
    if (has_shapes)
        g_printerr(_("%s: tiles with collision shapes are solid, unless a rule says otherwise\n"),
                   name);
}

LdgDocument *ldg_command_open_by(const char *path, const LdgImportOptions *options)
{
    if (ldg_is_map_file(path)) {
        g_autoptr(LdgImport) import = ldg_command_import(path, options, NULL);
        if (import)
            ldg_command_tell_guesses(import);
        return import ? ldg_document_ref(import->document) : NULL;
    }
    g_autoptr(LdgDocument) document = ldg_command_open_level(path);
    if (!document || (!options->level && !options->rules))
        return g_steal_pointer(&document);
    g_autofree char *name = g_filename_display_name(path);
    g_printerr(_("%s: --level and --rules are only for Tiled's maps and LDtk's projects\n"), name);
    return NULL;
}

LdgDocument *ldg_command_open_imported(const char *path, LdgMapRules **rules)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgDocument) document = ldg_command_open_level(path);
    if (!document)
        return NULL;
    if (ldg_form_of_path(path) == LDG_FORM_OTHER)
        ldg_refuse(&error, _("this is no level of Ledgework's; convert it to one first"));
    else if (!document->origin.source)
        ldg_refuse(&error, _("the level was not imported from Tiled or LDtk"));
    else if ((*rules = ldg_origin_dup_rules(document, &error)))
        return g_steal_pointer(&document);
    ldg_command_fail(path, error);
    return NULL;
}
