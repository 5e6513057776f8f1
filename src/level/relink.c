#include "relink.h"

#include "messages.h"
#include "model_edits.h"
#include "network.h"
#include "paths.h"
#include "picture_paths.h"
#include "wording.h"

typedef struct {
    const LdgDocument *document;   /* as it was before */
    char *old_folder, *new_folder; /* absolute */
    GHashTable *moves;             /* from each path that has come up to its new one, or to NULL */
    uint32_t count;
} Search;

static bool is_file(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static char *find_moved(const Search *search, const char *path)
{
    g_autofree char *old = g_canonicalize_filename(path, search->document->folder);
    if (is_file(old))
        return NULL;
    g_autofree char *way = ldg_path_rebase(path, search->document->folder, search->old_folder);
    g_autofree char *along = g_canonicalize_filename(way, search->new_folder);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *beside = g_build_filename(search->new_folder, name, NULL);
    const char *found = is_file(along) ? along : is_file(beside) ? beside : NULL;
    return found ? ldg_document_dup_path_to(search->document, found) : NULL;
}

/* NULL for one that stays. */
static const char *get_new_path(Search *search, const char *path)
{
    void *moved = NULL;
    if (path && !g_hash_table_lookup_extended(search->moves, path, NULL, &moved)) {
        moved = find_moved(search, path);
        search->count += moved != NULL;
        g_hash_table_insert(search->moves, g_strdup(path), moved);
    }
    return moved;
}

static void relink_path(Search *search, char **path)
{
    const char *moved = get_new_path(search, *path);
    if (moved) {
        g_free(*path);
        *path = g_strdup(moved);
    }
}

static bool is_affected(Search *search, const LdgItem *item)
{
    return item->type == LDG_ITEM_POLYGON && (get_new_path(search, item->polygon->texture) ||
                                              get_new_path(search, item->polygon->strip.picture));
}

static LdgItem *relink_polygon(Search *search, LdgItem *item)
{
    relink_path(search, &item->polygon->texture);
    relink_path(search, &item->polygon->strip.picture);
    return item;
}

static void relink_prefab(Search *search, LdgEdit *edit, uint32_t index)
{
    const LdgPrefab *old = g_ptr_array_index(search->document->prefabs, index);
    for (uint32_t i = 0; i < ldg_item_list_count(old->items); i++) {
        const LdgItem *item = ldg_item_list_get(old->items, i);
        if (!is_affected(search, item))
            continue;
        LdgPrefab *prefab = ldg_edit_definition(edit, LDG_DEFINITION_PREFAB, index);
        ldg_item_list_set(prefab->items, i, relink_polygon(search, ldg_item_copy(item)));
    }
}

static void relink_specs(Search *search, LdgEdit *edit, LdgDefinitionType type)
{
    const GPtrArray *definitions = ldg_document_definitions(search->document, type);
    for (uint32_t i = 0; i < definitions->len; i++) {
        const LdgAnimationSpec *old = ldg_definition_animation(type, definitions->pdata[i]);
        if (!get_new_path(search, old->file) && !get_new_path(search, old->network))
            continue;
        LdgAnimationSpec *spec = ldg_definition_animation(type, ldg_edit_definition(edit, type, i));
        relink_path(search, &spec->file);
        relink_path(search, &spec->network);
    }
}

static void relink_receiver(Search *search, LdgEdit *edit, uint32_t index)
{
    for (uint32_t i = 0; i < LDG_RECEIVER_PICTURE_COUNT; i++)
        if (get_new_path(search,
                         *ldg_receiver_picture(search->document->receivers->pdata[index], i)))
            relink_path(search, ldg_receiver_picture(
                                    ldg_edit_definition(edit, LDG_DEFINITION_RECEIVER, index), i));
}

static void relink_all(Search *search, LdgEdit *edit)
{
    const LdgDocument *document = search->document;
    for (uint32_t i = 0; i < document->models->len; i++)
        if (get_new_path(search, ((const LdgModel *)document->models->pdata[i])->image))
            relink_path(search, &ldg_edit_model(edit, i)->image);
    relink_specs(search, edit, LDG_DEFINITION_MODEL);
    relink_specs(search, edit, LDG_DEFINITION_KIND);
    for (uint32_t i = 0; i < document->receivers->len; i++)
        relink_receiver(search, edit, i);
    for (uint32_t i = 0; i < document->prefabs->len; i++)
        relink_prefab(search, edit, i);
    g_autoptr(GPtrArray) polygons = ldg_document_list_items(document, LDG_ITEM_POLYGON);
    for (uint32_t i = 0; i < polygons->len; i++) {
        const LdgItem *item = polygons->pdata[i];
        if (is_affected(search, item))
            relink_polygon(search, ldg_edit_item(edit, item->id));
    }
}

static uint32_t relink(LdgEdit *edit, const char *lost, const char *file)
{
    g_autoptr(LdgDocument) before = ldg_document_copy(ldg_edit_peek(edit));
    g_autofree char *old = g_canonicalize_filename(lost, before->folder);
    g_autofree char *old_folder = g_path_get_dirname(old), *new_folder = g_path_get_dirname(file);
    g_autoptr(GHashTable) moves = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_hash_table_insert(moves, g_strdup(lost), ldg_document_dup_path_to(before, file));
    Search search = {before, old_folder, new_folder, moves, 1};
    relink_all(&search, edit);
    return search.count;
}

/* The first spec that has the path, or NULL. */
static const LdgAnimationSpec *find_spec(const LdgDocument *document, const char *path)
{
    for (LdgDefinitionType type = LDG_DEFINITION_MODEL; type <= LDG_DEFINITION_KIND; type++) {
        const GPtrArray *definitions = ldg_document_definitions(document, type);
        for (uint32_t i = 0; i < definitions->len; i++) {
            const LdgAnimationSpec *spec = ldg_definition_animation(type, definitions->pdata[i]);
            if (g_strcmp0(spec->file, path) == 0 || g_strcmp0(spec->network, path) == 0)
                return spec;
        }
    }
    return NULL;
}

bool ldg_document_names_file(const LdgDocument *document, const char *path)
{
    g_autoptr(GPtrArray) pictures = ldg_document_list_pictures(document);
    return g_ptr_array_find_with_equal_func(pictures, path, g_str_equal, NULL) ||
           find_spec(document, path);
}

static bool check_named(const LdgDocument *document, const char *lost, GError **error)
{
    g_autofree char *shown = ldg_printable(lost);
    return ldg_document_names_file(document, lost) ||
           ldg_refuse(error,
                      _("It is an animation’s own file that names “%s”. Put the picture back "
                        "there, or export the animation again."),
                      shown);
}

uint32_t ldg_edit_relink_picture(LdgEdit *edit, const char *lost, const char *file, GError **error)
{
    g_autoptr(LdgSheet) sheet =
        check_named(ldg_edit_peek(edit), lost, error) ? ldg_sheet_open(file, 0, error) : NULL;
    return sheet ? relink(edit, lost, file) : 0;
}

static bool check_animation(const LdgAnimationSpec *spec, const char *lost, const char *file,
                            GError **error)
{
    if (g_strcmp0(spec->network, lost) == 0) {
        g_autoptr(LdgNetwork) network = ldg_network_read_file(file, error);
        return network != NULL;
    }
    g_autoptr(LdgRigNotes) notes = ldg_rig_notes_new();
    g_autoptr(LdgRig) rig = ldg_rig_file_open(file, spec, notes, error);
    return rig != NULL;
}

uint32_t ldg_edit_relink_animation(LdgEdit *edit, const char *lost, const char *file,
                                   GError **error)
{
    const LdgDocument *document = ldg_edit_peek(edit);
    const LdgAnimationSpec *spec = find_spec(document, lost);
    return check_named(document, lost, error) && (!spec || check_animation(spec, lost, file, error))
               ? relink(edit, lost, file)
               : 0;
}
