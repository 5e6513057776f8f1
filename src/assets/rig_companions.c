#include "rig_companions.h"

#include "atlas.h"
#include "dragonbones.h"
#include "paths.h"

#define MOST_NEIGHBOURS 16 /* JSON files: a folder with more is not one export */

/* What the end of a file's name becomes. */
typedef struct {
    const char *pattern, *replacement;
} Renaming;

bool ldg_is_dragonbones_atlas(const cJSON *root)
{
    return cJSON_IsArray(ldg_json_member(root, "SubTexture"));
}

static bool is_description(const cJSON *root)
{
    return ldg_is_dragonbones_atlas(root) ||
           (ldg_atlas_is_json(root) && !ldg_json_member(root, "ledgework_rig"));
}

static bool is_file_of(const char *path, bool (*is_wanted)(const cJSON *), bool if_broken,
                       LdgRigNotes *notes)
{
    g_autoptr(LdgJson) json = ldg_rig_notes_read_json(notes, path, NULL);
    return json ? is_wanted(ldg_json_root(json))
                : if_broken && g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

/* A broken file under the first name is taken, so that its fault is told. */
static char *find_renamed(const char *path, const Renaming *renamings,
                          bool (*is_wanted)(const cJSON *), LdgRigNotes *notes)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    for (const Renaming *renaming = renamings; renaming->pattern; renaming++) {
        g_autoptr(GRegex) regex =
            g_regex_new(renaming->pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
        g_autofree char *renamed =
            g_regex_replace_literal(regex, name, -1, 0, renaming->replacement, 0, NULL);
        if (!renamed || g_str_equal(renamed, name))
            continue;
        g_autofree char *spelt = ldg_path_find_in_any_case(folder, renamed);
        g_autofree char *other = g_build_filename(folder, spelt ? spelt : renamed, NULL);
        if (is_file_of(other, is_wanted, renaming == renamings, notes))
            return g_steal_pointer(&other);
    }
    return NULL;
}

/* "walk-2.png" may be a page of "walk.json", or a picture of its own. */
static bool shows_picture(const char *path, const char *picture)
{
    g_autoptr(LdgRigNotes) notes = ldg_rig_notes_new();
    g_autoptr(LdgJson) json = ldg_rig_notes_read_json(notes, path, NULL);
    g_autofree char *name = g_path_get_basename(picture);
    const cJSON *pages = json ? ldg_json_member(ldg_json_root(json), "textures") : NULL;
    for (const cJSON *page = pages ? pages->child : NULL; page; page = page->next)
        if (g_strcmp0(cJSON_GetStringValue(ldg_json_member(page, "image")), name) == 0)
            return true;
    return false;
}

char *ldg_find_json_beside(const char *picture, LdgRigNotes *notes)
{
    static const Renaming own[] = {{"\\.[^.]*$", ".json"},
                                   {"\\.[^.]*$", ".aseprite.json"},
                                   {"[-_]sheet\\.[^.]*$", ".json"},
                                   {NULL, NULL}};
    static const Renaming packs[] = {{"[-_]?[0-9]+\\.[^.]*$", ".json"}, {NULL, NULL}};
    char *found = find_renamed(picture, own, is_description, notes);
    if (found)
        return found;
    g_autofree char *pack = find_renamed(picture, packs, is_description, notes);
    return pack && shows_picture(pack, picture) ? g_steal_pointer(&pack) : NULL;
}

/* Old exports have "texture.json", and a skeleton of any name. */
static char *find_only_skeleton(const char *atlas, LdgRigNotes *notes)
{
    g_autofree char *folder = g_path_get_dirname(atlas);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));)
        if (ldg_path_has_ending(name, ".json") && !ldg_path_has_ending(name, ".ldg.json"))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    const char *found = NULL;
    for (guint i = 0; i < paths->len && paths->len <= MOST_NEIGHBOURS; i++) {
        if (!is_file_of(paths->pdata[i], ldg_dragonbones_is_skeleton, false, notes))
            continue;
        if (found)
            return NULL;
        found = paths->pdata[i];
    }
    return g_strdup(found);
}

char *ldg_find_skeleton_beside(const char *atlas, LdgRigNotes *notes)
{
    static const Renaming renamings[] = {{"_tex(_[0-9]+)?\\.json$", "_ske.json"},
                                         {"_tex(ture)?(_[0-9]+)?\\.json$", ".json"},
                                         {NULL, NULL}};
    char *found = find_renamed(atlas, renamings, ldg_dragonbones_is_skeleton, notes);
    return found ? found : find_only_skeleton(atlas, notes);
}
