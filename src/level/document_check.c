#include "document_check.h"

#include "checker.h"
#include "item_list.h"
#include "messages.h"

static bool check_libraries(LdgChecker *checker, GPtrArray *libraries)
{
    if (!ldg_checker_count(checker, LDG_TOTAL_LIBRARIES, libraries->len))
        return false;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < libraries->len; i++) {
        char *path = libraries->pdata[i];
        if (!path || !*path || !g_hash_table_add(seen, path))
            return ldg_checker_fail(checker, "libraries", _("each needs a path of its own"));
        if (!ldg_check_path(checker, "libraries", path))
            return false;
    }
    return true;
}

static bool check_settings(LdgChecker *checker)
{
    const LdgDocument *document = checker->document;
    return ldg_check_fields(checker, ldg_level_fields, document) &&
           ldg_check_part(checker, "origin", ldg_origin_fields, &document->origin) &&
           ldg_check_fields(checker, ldg_background_fields, &document->background) &&
           (document->background.top <= document->background.bottom ||
            ldg_checker_fail(checker, "background",
                             _("\"top\" lies below \"bottom\"; Y goes down"))) &&
           check_libraries(checker, document->libraries);
}

static bool enter_layer(LdgChecker *checker, const LdgDocumentLayer *layer)
{
    return ldg_checker_count(checker, LDG_TOTAL_LAYERS, 1) &&
           ldg_checker_count(checker, LDG_TOTAL_ITEMS, ldg_item_list_count(layer->items)) &&
           ldg_checker_enter_id(checker, &layer->id, NULL);
}

static bool check_layer(LdgChecker *checker, const LdgDocumentLayer *layer)
{
    return ldg_check_fields(checker, ldg_layer_fields, layer);
}

static bool visit_layers(LdgChecker *checker,
                         bool (*visit_layer)(LdgChecker *, const LdgDocumentLayer *),
                         bool (*visit_item)(LdgChecker *, const LdgItem *))
{
    for (uint32_t i = 0; i < checker->document->layers->len; i++) {
        const LdgDocumentLayer *layer = g_ptr_array_index(checker->document->layers, i);
        checker->at = (LdgCulprit){"layers", i, LDG_NO_INDEX};
        if (!visit_layer(checker, layer) ||
            !ldg_checker_visit_items(checker, layer->items, visit_item))
            return false;
    }
    return true;
}

typedef struct {
    LdgId first, last;
} Run;

static void add_to_runs(GArray *runs, LdgId id)
{
    Run *latest = &g_array_index(runs, Run, runs->len - 1);
    if (id == latest->last + 1 && id != 0)
        latest->last = id;
    else
        g_array_append_vals(runs, &(Run){id, id}, 1);
}

static int compare_runs(const void *a, const void *b)
{
    LdgId first = ((const Run *)a)->first, second = ((const Run *)b)->first;
    return (first > second) - (first < second);
}

/* Most ids count up, so this is far quicker than a table of them all. None may be 0 either. */
static bool has_distinct_ids(const LdgDocument *document)
{
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(Run));
    g_array_append_vals(runs, &(Run){0, 0}, 1);
    for (uint32_t i = 0; i < document->layers->len; i++) {
        const LdgDocumentLayer *layer = ldg_document_layer(document, i);
        add_to_runs(runs, layer->id);
        LdgItemCursor cursor = {.list = layer->items};
        for (const LdgItem *item; (item = ldg_item_cursor_next(&cursor));)
            add_to_runs(runs, item->id);
    }
    g_array_sort(runs, compare_runs);
    for (guint i = 1; i < runs->len; i++)
        if (g_array_index(runs, Run, i).first <= g_array_index(runs, Run, i - 1).last)
            return false;
    return true;
}

/* Only a decal refers to a polygon or an object. */
static bool enter_if_faceless(LdgChecker *checker, const LdgItem *item)
{
    return ldg_item_has_face(item) || ldg_checker_enter_item(checker, item);
}

static bool check_level(LdgChecker *checker)
{
    if (!check_settings(checker))
        return false;
    for (int type = 0; type < LDG_DEFINITION_TYPE_COUNT; type++)
        if (!ldg_check_definitions(checker, (LdgDefinitionType)type))
            return false;
    bool needs_all = ldg_document_has(checker->document, LDG_TRAIT_TYPE, LDG_ITEM_DECAL) ||
                     !has_distinct_ids(checker->document);
    return visit_layers(checker, enter_layer,
                        needs_all ? ldg_checker_enter_item : enter_if_faceless) &&
           visit_layers(checker, check_layer, ldg_check_item);
}

static LdgChecker start(const LdgDocument *document, GError **error)
{
    return (LdgChecker){
        .document = document,
        .at.item = LDG_NO_INDEX,
        .textures = g_hash_table_new(g_str_hash, g_str_equal),
        .scratch = g_array_new(FALSE, FALSE, sizeof(LdgPoint)),
        .error = error,
    };
}

static bool finish(LdgChecker *checker, bool sound)
{
    g_clear_pointer(&checker->ids, g_hash_table_unref);
    g_hash_table_unref(checker->textures);
    g_array_unref(checker->scratch);
    return sound;
}

bool ldg_document_check(const LdgDocument *document, LdgCulprit *culprit, GError **error)
{
    LdgChecker checker = start(document, error);
    checker.ids = ldg_id_table_new();
    bool sound = check_level(&checker);
    if (culprit)
        *culprit = checker.at;
    return finish(&checker, sound);
}

static bool finish_counting(LdgChecker *checker, bool sound, LdgTotals *totals)
{
    *totals = checker->totals;
    return finish(checker, sound);
}

bool ldg_document_check_and_count(const LdgDocument *document, LdgTotals *totals, GError **error)
{
    LdgChecker checker = start(document, error);
    checker.ids = ldg_id_table_new();
    return finish_counting(&checker, check_level(&checker), totals);
}

bool ldg_document_check_item(const LdgDocument *document, uint32_t layer, uint32_t item,
                             LdgTotals *totals, GError **error)
{
    const LdgDocumentLayer *holder = g_ptr_array_index(document->layers, layer);
    LdgChecker checker = start(document, error);
    checker.at = (LdgCulprit){"layers", layer, item};
    checker.totals = *totals;
    bool sound = ldg_checker_count(&checker, LDG_TOTAL_ITEMS, 1) &&
                 ldg_check_item(&checker, ldg_item_list_get(holder->items, item));
    return finish_counting(&checker, sound, totals);
}

bool ldg_document_check_layer(const LdgDocument *document, uint32_t layer, GError **error)
{
    LdgChecker checker = start(document, error);
    checker.at = (LdgCulprit){"layers", layer, LDG_NO_INDEX};
    return finish(&checker, check_layer(&checker, g_ptr_array_index(document->layers, layer)));
}

bool ldg_document_check_definition(const LdgDocument *document, LdgDefinitionType type,
                                   uint32_t index, LdgTotals *totals, GError **error)
{
    LdgChecker checker = start(document, error);
    checker.totals = *totals;
    return finish_counting(&checker, ldg_check_definition(&checker, type, index, NULL), totals);
}

bool ldg_document_check_settings(const LdgDocument *document, GError **error)
{
    LdgChecker checker = start(document, error);
    return finish(&checker, check_settings(&checker));
}
