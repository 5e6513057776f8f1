#include "compile.h"

#include "definition_art.h"
#include "failure.h"
#include "footprints.h"
#include "level_build.h"
#include "messages.h"
#include "scores.h"
#include "source_art.h"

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
    return check_built(ldg_world_build(source, false), error);
}

LdgWorld *ldg_source_build_searched_world(const LdgSource *source, GError **error)
{
    return check_built(ldg_world_build(source, true), error);
}

LdgWorld *ldg_document_build_world(const LdgDocument *document, GError **error)
{
    g_auto(LdgSource) source = {0};
    if (!ldg_document_to_source(document, &source, error))
        return NULL;
    return ldg_source_build_searched_world(&source, error);
}

/* What a compiled level borrows. */
typedef struct {
    LdgSourceArt *art;
    GHashTable *scores;
} Loan;

static void give_back(void *data)
{
    g_autofree Loan *loan = data;
    ldg_source_art_free(loan->art);
    g_hash_table_unref(loan->scores);
}

/* Takes over `world`. It and `window` may be NULL. */
static LdgLevel *build_level(LdgSource *source, const LdgDocument *document, LdgWorld *world,
                             const LdgBox *window, GError **error)
{
    g_autoptr(LdgSourceArt) art = ldg_source_lend_art(source, document, error);
    if (!art) {
        ldg_world_free(world);
        return NULL;
    }
    LdgLevel *level = check_built(window ? ldg_level_build_within(source, world, *window)
                                         : ldg_level_build(source, world),
                                  error);
    if (level) {
        Loan *loan = g_new(Loan, 1);
        loan->scores = ldg_level_lend_scores(level, document, art->arts);
        loan->art = g_steal_pointer(&art);
        level->loan = loan;
        level->give_back = give_back;
    }
    if (level && !ldg_level_add_footprints(level)) {
        ldg_level_free(level);
        return check_built(NULL, error);
    }
    return level;
}

static LdgLevel *compile(const LdgDocument *document, const LdgBox *window, GError **error)
{
    g_auto(LdgSource) source = {0};
    if (!ldg_document_to_source(document, &source, error))
        return NULL;
    g_autoptr(LdgWorld) world = ldg_source_build_world(&source, error);
    if (!world || !ldg_source_add_tracks(&source, world, error))
        return NULL;
    ldg_document_trim_art(document);
    return build_level(&source, document, g_steal_pointer(&world), window, error);
}

LdgLevel *ldg_document_compile(const LdgDocument *document, GError **error)
{
    return compile(document, NULL, error);
}

LdgLevel *ldg_document_compile_uncoated(const LdgDocument *document, GError **error)
{
    return compile(document, &(LdgBox){0}, error);
}

LdgLevel *ldg_document_compile_scenery(const LdgDocument *document, LdgBox window)
{
    g_auto(LdgSource) source = {0};
    return ldg_document_to_source(document, &source, NULL)
               ? build_level(&source, document, NULL, &window, NULL)
               : NULL;
}

/* Of one layer with those items, but for characters. It borrows from them and from the document. */
static bool excerpt_to_source(const LdgDocument *document, const GPtrArray *items,
                              LdgSource *source, GError **error)
{
    LdgDocumentLayer layer = {.id = 1,
                              .parallax_x = LDG_SCALE_ONE,
                              .parallax_y = LDG_SCALE_ONE,
                              .items = ldg_item_list_new()};
    for (guint i = 0; i < items->len; i++) {
        const LdgItem *item = items->pdata[i];
        if (item->type != LDG_ITEM_CHARACTER)
            ldg_item_list_append(layer.items, ldg_item_ref(item));
    }
    g_autoptr(GPtrArray) layers = g_ptr_array_new();
    g_ptr_array_add(layers, &layer);
    LdgDocument excerpt = *document;
    excerpt.layers = layers;
    bool is_sound = ldg_document_to_source(&excerpt, source, error);
    ldg_item_list_free(layer.items);
    return is_sound;
}

static LdgItem *dup_unpainted(const LdgItem *item)
{
    LdgItem bare = *item;
    bare.paint = NULL;
    return item->paint ? ldg_item_copy(&bare) : ldg_item_ref(item);
}

LdgLevel *ldg_document_compile_looks(const LdgDocument *document, const GPtrArray *items)
{
    g_autoptr(GPtrArray) bare = g_ptr_array_new_full(items->len, (GDestroyNotify)ldg_item_unref);
    for (guint i = 0; i < items->len; i++)
        if (((const LdgItem *)items->pdata[i])->type != LDG_ITEM_DECAL)
            g_ptr_array_add(bare, dup_unpainted(items->pdata[i]));
    g_auto(LdgSource) source = {0};
    return excerpt_to_source(document, bare, &source, NULL)
               ? build_level(&source, document, NULL, NULL, NULL)
               : NULL;
}

LdgWorld *ldg_document_build_world_of(const LdgDocument *document, const GPtrArray *items,
                                      GError **error)
{
    g_auto(LdgSource) source = {0};
    return excerpt_to_source(document, items, &source, error)
               ? ldg_source_build_searched_world(&source, error)
               : NULL;
}
