#include "compile.h"

#include "document_source.h"
#include "failure.h"
#include "level_build.h"
#include "messages.h"

/* The runtime's builders give NULL only for memory. */
static void *check_built(void *built, GError **error)
{
    if (!built) {
        LdgError cause;
        ldg_fail_for_memory(&cause);
        ldg_set_runtime_error(error, &cause);
    }
    return built;
}

LdgWorld *ldg_source_build_world(const LdgSource *source, GError **error)
{
    return check_built(ldg_world_build(source), error);
}

LdgWorld *ldg_document_build_world(const LdgDocument *document, GError **error)
{
    g_auto(LdgSource) source = {0};
    if (!ldg_document_to_source(document, &source, error))
        return NULL;
    return ldg_source_build_world(&source, error);
}

LdgLevel *ldg_document_compile(const LdgDocument *document, GError **error)
{
    g_auto(LdgSource) source = {0};
    if (!ldg_document_to_source(document, &source, error))
        return NULL;
    g_autoptr(LdgWorld) world = ldg_source_build_world(&source, error);
    if (!world || !ldg_source_add_tracks(&source, world, error))
        return NULL;
    return check_built(ldg_level_build(&source, g_steal_pointer(&world)), error);
}

LdgLevel *ldg_document_compile_looks(const LdgDocument *document, const GPtrArray *items)
{
    LdgDocumentLayer layer = {.id = 1, .items = ldg_item_list_new()};
    for (guint i = 0; i < items->len; i++) {
        const LdgItem *item = items->pdata[i];
        if (item->type != LDG_ITEM_CHARACTER)
            ldg_item_list_append(layer.items, ldg_item_ref(item));
    }
    g_autoptr(GPtrArray) layers = g_ptr_array_new();
    g_ptr_array_add(layers, &layer);
    LdgDocument excerpt = *document;
    excerpt.layers = layers;
    g_auto(LdgSource) source = {0};
    LdgLevel *level =
        ldg_document_to_source(&excerpt, &source, NULL) ? ldg_level_build(&source, NULL) : NULL;
    ldg_item_list_free(layer.items);
    return level;
}
