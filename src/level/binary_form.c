#include "binary_form.h"

#include "chunk_codec.h"
#include "compile.h"
#include "document_check.h"
#include "document_source.h"
#include "messages.h"
#include "source_art.h"
#include "text_form.h"
#include "text_origin.h"

/* Most of the time of saving would go into the world, so it is built only if it is needed. */
static bool add_derived(LdgSource *source, LdgAddRows add, void *data, GError **error)
{
    if (!add && ldg_source_count(source, LDG_TABLE_STOPS) == 0)
        return true;
    g_autoptr(LdgWorld) world = ldg_source_build_world(source, error);
    return world && ldg_source_add_tracks(source, world, error) &&
           (!add || add(source, world, data, error));
}

/* Gives the strings that the source borrows. */
static GPtrArray *add_prefabs(LdgSource *source, const LdgDocument *document)
{
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t i = 0; i < document->prefabs->len; i++) {
        const LdgPrefab *prefab = g_ptr_array_index(document->prefabs, i);
        g_ptr_array_add(texts, ldg_prefab_print_items(document, prefab));
        LdgPrefabRow row = {prefab->name, prefab->library, texts->pdata[i]};
        ldg_source_append(source, LDG_TABLE_PREFABS, &row, 1);
    }
    return texts;
}

static bool take_prefabs(const LdgSource *source, LdgDocument *document, GError **error)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_PREFABS); i++) {
        const LdgPrefabRow *row = ldg_source_row(source, LDG_TABLE_PREFABS, i);
        ldg_document_add_prefab(document, row->name)->library = g_strdup(row->library);
        g_ptr_array_add(texts, (void *)(row->items ? row->items : "[]"));
    }
    return ldg_document_parse_prefab_items(document, texts, error);
}

GBytes *ldg_document_encode(const LdgDocument *document, GError **error)
{
    return ldg_document_encode_with(document, NULL, NULL, error);
}

GBytes *ldg_document_encode_with(const LdgDocument *document, LdgAddRows add, void *data,
                                 GError **error)
{
    g_auto(LdgSource) source = {0};
    if (!ldg_document_check(document, NULL, error) ||
        !ldg_document_to_source(document, &source, error) ||
        !add_derived(&source, add, data, error))
        return NULL;
    g_autoptr(LdgSourceArt) art = ldg_source_store_art(&source, document, error);
    if (!art)
        return NULL;
    G_GNUC_UNUSED g_autoptr(GPtrArray) borrowed = add_prefabs(&source, document);
    g_autofree char *origin = ldg_origin_print(document);
    ((LdgLevelRow *)ldg_source_row(&source, LDG_TABLE_LEVEL, 0))->origin = origin;
    LdgArray file;
    LdgError cause;
    if (!ldg_source_encode(&source, &file, &cause)) {
        ldg_set_runtime_error(error, &cause);
        return NULL;
    }
    return g_bytes_new_with_free_func(file.data, file.count, free, file.data);
}

LdgDocument *ldg_document_decode(GBytes *bytes, const char *folder, GError **error)
{
    g_auto(LdgSource) source = {0};
    LdgError cause;
    if (!ldg_source_decode(&source, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                           LDG_USE_EDIT, &cause)) {
        ldg_set_runtime_error(error, &cause);
        return NULL;
    }
    g_autoptr(LdgDocument) document = ldg_document_from_source(&source, folder);
    if (!ldg_document_take_art(document, &source, error) || !take_prefabs(&source, document, error))
        return NULL;
    const LdgLevelRow *level = ldg_source_row(&source, LDG_TABLE_LEVEL, 0);
    g_autofree char *origin = g_strdup(level->origin);
    ldg_source_release(&source);
    /* Editing asks more than playing does: ids of their own, references that lead somewhere. */
    if (!ldg_document_check(document, NULL, error) ||
        (origin && !ldg_origin_parse(origin, document, error)))
        return NULL;
    return g_steal_pointer(&document);
}
