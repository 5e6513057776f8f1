#include "map_import.h"

#include "files.h"
#include "findings.h"
#include "maps/readers.h"
#include "messages.h"
#include "paths.h"
#include "patrols.h"

#include <string.h>

static bool has_text(GBytes *bytes, const char *text)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    return size > 0 && g_strstr_len(data, (gssize)size, text);
}

bool ldg_is_map_file(const char *path)
{
    static const char *const endings[] = {".tmx", ".tmj", ".ldtk", ".ldtkl"};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        if (ldg_path_has_ending(path, endings[i]))
            return true;
    if (!ldg_path_has_ending(path, ".json") || ldg_path_has_ending(path, ".ldg.json"))
        return false;
    g_autoptr(GBytes) bytes = ldg_read_file(path, LDG_MAX_MAP_FILE_SIZE, NULL);
    return bytes && has_text(bytes, "\"tilesets\"") && has_text(bytes, "\"layers\"");
}

LdgMap *ldg_map_read(const char *path, const LdgMapRules *rules, GError **error)
{
    const char *level = rules ? rules->level : NULL;
    g_autoptr(LdgMap) map = ldg_map_new(path);
    g_auto(LdgMapReading) reading = ldg_map_reading_of(map);
    LdgNode root = ldg_map_open_file(&reading, path);
    if (root.value && (ldg_path_has_ending(path, ".ldtk") || ldg_node_member(root, "defs").value))
        ldg_ldtk_read(root, level, level ? rules->level_id : NULL);
    else if (root.value && ldg_path_has_ending(path, ".ldtkl"))
        ldg_ldtk_read_level_file(root);
    else if (root.value && level)
        ldg_node_fail((LdgNode){root.file, NULL},
                      _("only an LDtk project has levels to pick from"));
    else if (root.value)
        ldg_tiled_read(root);
    if (!reading.fault)
        return g_steal_pointer(&map);
    g_propagate_error(error, g_steal_pointer(&reading.fault));
    return NULL;
}

void ldg_import_free(LdgImport *import)
{
    ldg_map_unref(import->map);
    ldg_map_rules_free(import->rules);
    g_clear_pointer(&import->document, ldg_document_unref);
    g_ptr_array_unref(import->warnings);
    g_free(import);
}

/* Takes the rules. */
static LdgImport *begin_import(const LdgMap *map, LdgMapRules *rules)
{
    LdgImport *import = g_new(LdgImport, 1);
    *import = (LdgImport){ldg_map_ref(map), rules, NULL, g_ptr_array_new_with_free_func(g_free)};
    for (guint i = 0; i < map->warnings->len; i++)
        g_ptr_array_add(import->warnings, g_strdup(map->warnings->pdata[i]));
    return import;
}

static LdgImport *finish_import(LdgImport *import, GError **error)
{
    import->document = ldg_map_build(import->map, import->rules, import->warnings, error);
    if (!import->document)
        g_clear_pointer(&import, ldg_import_free);
    return import;
}

LdgImport *ldg_import_map(const char *path, const LdgMapRules *remembered,
                          const LdgMapRules *wished, GError **error)
{
    g_autoptr(LdgMap) map =
        ldg_map_read(path, wished && wished->level ? wished : remembered, error);
    if (!map)
        return NULL;
    LdgImport *import = begin_import(map, ldg_map_guess_rules(map, remembered));
    if (wished)
        ldg_map_rules_apply(import->rules, wished, import->warnings);
    return finish_import(import, error);
}

LdgImport *ldg_import_by_rules(const LdgMap *map, const LdgMapRules *rules, GError **error)
{
    return finish_import(begin_import(map, ldg_map_rules_copy(rules)), error);
}

char *ldg_origin_dup_file(const LdgDocument *document)
{
    return g_canonicalize_filename(document->origin.source, document->folder);
}

LdgMapRules *ldg_origin_dup_rules(const LdgDocument *document, GError **error)
{
    const char *rules = document->origin.rules ? document->origin.rules : "{}";
    g_autoptr(GBytes) text = g_bytes_new_static(rules, strlen(rules));
    return ldg_map_rules_parse(text, "origin.rules", error);
}

/* The same level, in which only those with stops patrol. NULL if there are none. */
static LdgDocument *dup_only_routed(const LdgDocument *document)
{
    g_autoptr(GPtrArray) characters = ldg_document_list_items(document, LDG_ITEM_CHARACTER);
    g_autoptr(GPtrArray) idle = g_ptr_array_new_with_free_func((GDestroyNotify)ldg_item_unref);
    for (guint i = 0; i < characters->len; i++) {
        if (((const LdgItem *)characters->pdata[i])->character->patrol.via_count > 0)
            continue;
        LdgItem *copy = ldg_item_copy(characters->pdata[i]);
        copy->character->patrol.enabled = false;
        g_ptr_array_add(idle, copy);
    }
    return idle->len == characters->len
               ? NULL
               : ldg_document_replace_items(document, (LdgItem *const *)idle->pdata, idle->len);
}

GStrv ldg_document_list_unwalkable(const LdgDocument *document, const LdgProgress *progress,
                                   GError **error)
{
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    g_autoptr(LdgDocument) routed = dup_only_routed(document);
    g_autoptr(GArray) reports = NULL;
    g_autoptr(LdgDocument) tried =
        routed
            ? ldg_document_make_patrols(routed, 0, LDG_PATROLS_MISSING, progress, &reports, error)
            : NULL;
    if (routed && !tried)
        return NULL;
    for (guint i = 0; reports && i < reports->len; i++) {
        const LdgPatrolReport *report = &g_array_index(reports, LdgPatrolReport, i);
        if (report->outcome != LDG_PATROL_FAILED)
            continue;
        g_autofree char *name =
            ldg_item_dup_mention(ldg_document_find_item(document, report->character));
        g_autofree char *line =
            g_strdup_printf(_("\"%s\" cannot walk its path: %s"), name, report->reason);
        g_strv_builder_add(lines, line);
    }
    return g_strv_builder_end(lines);
}
