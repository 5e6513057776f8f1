#include "picture_paths.h"

#include "definition_art.h"
#include "ready_pictures.h"

char **ldg_receiver_picture(const LdgReceiver *receiver, uint32_t which)
{
    char *const *paths[LDG_RECEIVER_PICTURE_COUNT] = {
        &receiver->left, &receiver->right, &receiver->puff.picture, &receiver->coat.texture};
    return (char **)paths[which];
}

static void add_once(GPtrArray *paths, GHashTable *seen, char *path)
{
    if (path && g_hash_table_add(seen, path))
        g_ptr_array_add(paths, path);
}

static void add_pictures_of(GPtrArray *paths, GHashTable *seen, const LdgItem *item)
{
    if (item->type == LDG_ITEM_POLYGON) {
        add_once(paths, seen, item->polygon->texture);
        add_once(paths, seen, item->polygon->strip.picture);
    }
}

GPtrArray *ldg_document_list_pictures(const LdgDocument *document)
{
    GPtrArray *paths = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < document->models->len; i++)
        add_once(paths, seen, ((LdgModel *)g_ptr_array_index(document->models, i))->image);
    for (uint32_t i = 0; i < document->receivers->len; i++)
        for (uint32_t n = 0; n < LDG_RECEIVER_PICTURE_COUNT; n++)
            add_once(paths, seen, *ldg_receiver_picture(document->receivers->pdata[i], n));
    g_autoptr(GPtrArray) polygons = ldg_document_list_items(document, LDG_ITEM_POLYGON);
    for (uint32_t i = 0; i < polygons->len; i++)
        add_pictures_of(paths, seen, g_ptr_array_index(polygons, i));
    for (uint32_t i = 0; i < document->prefabs->len; i++) {
        const LdgItemList *items = ((LdgPrefab *)g_ptr_array_index(document->prefabs, i))->items;
        for (uint32_t n = 0; n < ldg_item_list_count(items); n++)
            add_pictures_of(paths, seen, ldg_item_list_get(items, n));
    }
    return paths;
}

GPtrArray *ldg_document_list_missing_pictures(const LdgDocument *document)
{
    g_autoptr(GPtrArray) paths = ldg_document_list_pictures(document);
    GPtrArray *missing = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t i = 0; i < paths->len; i++) {
        g_autofree char *file = g_build_filename(document->folder, paths->pdata[i], NULL);
        if (!g_file_test(file, G_FILE_TEST_IS_REGULAR) &&
            !ldg_ready_picture_is_intact(paths->pdata[i], document->folder))
            g_ptr_array_add(missing, g_strdup(paths->pdata[i]));
    }
    ldg_document_add_missing_art_pictures(document, missing);
    return missing;
}
