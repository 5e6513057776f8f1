/* Letting go of the libraries' definitions that a level does not use. */
#include "definition_uses.h"
#include "library.h"
#include "overrides.h"

/* For each definition: first whether it stays, and then its new place. */
typedef struct {
    uint32_t *places[LDG_DEFINITION_TYPE_COUNT];
} Sieve;

static uint32_t keep(LdgDefinitionType type, uint32_t index, void *sieve)
{
    ((Sieve *)sieve)->places[type][index] = true;
    return index;
}

static uint32_t renumber(LdgDefinitionType type, uint32_t index, void *sieve)
{
    return ((Sieve *)sieve)->places[type][index];
}

static LdgItemList *members_of(const LdgDocument *document, uint32_t prefab)
{
    return ((LdgPrefab *)g_ptr_array_index(document->prefabs, prefab))->items;
}

static void map_layers(const LdgDocument *document, LdgUseMapper map, Sieve *sieve)
{
    for (uint32_t i = 0; i < document->layers->len; i++)
        ldg_item_list_map_uses(((LdgDocumentLayer *)document->layers->pdata[i])->items, map, sieve);
}

static void keep_members_uses(const LdgDocument *document, Sieve *sieve)
{
    for (uint32_t i = 0; i < document->prefabs->len; i++)
        if (sieve->places[LDG_DEFINITION_PREFAB][i])
            ldg_item_list_map_uses(members_of(document, i), keep, sieve);
}

static void find_keepers(const LdgDocument *document, const char *library, Sieve *sieve)
{
    for (LdgDefinitionType type = 0; type < LDG_DEFINITION_TYPE_COUNT; type++) {
        const GPtrArray *definitions = ldg_document_definitions(document, type);
        sieve->places[type] = g_new0(uint32_t, definitions->len + 1);
        for (uint32_t i = 0; i < definitions->len; i++) {
            const char *source = ((LdgDefinition *)definitions->pdata[i])->library;
            sieve->places[type][i] = !source || (library && !g_str_equal(source, library));
        }
    }
    for (uint32_t i = 0; i < document->receivers->len; i++)
        if (ldg_receiver_has_own_values(document->receivers->pdata[i]))
            keep(LDG_DEFINITION_RECEIVER, i, sieve);
    map_layers(document, keep, sieve);
    keep_members_uses(document, sieve);
}

static void sift(GPtrArray *definitions, uint32_t *places)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < definitions->len; i++) {
        if (!places[i])
            continue;
        void *spare = definitions->pdata[kept];
        definitions->pdata[kept] = definitions->pdata[i];
        definitions->pdata[i] = spare;
        places[i] = kept++;
    }
    g_ptr_array_set_size(definitions, (int)kept);
}

/* In a document that is not shared. It frees the sieve. */
static void keep_only(LdgDocument *document, Sieve sieve)
{
    for (LdgDefinitionType type = 0; type < LDG_DEFINITION_TYPE_COUNT; type++)
        sift(ldg_document_definitions(document, type), sieve.places[type]);
    map_layers(document, renumber, &sieve);
    for (uint32_t i = 0; i < document->prefabs->len; i++) {
        LdgPrefab *prefab = ldg_document_detach_definition(document, LDG_DEFINITION_PREFAB, i);
        ldg_item_list_map_uses(prefab->items, renumber, &sieve);
    }
    for (LdgDefinitionType type = 0; type < LDG_DEFINITION_TYPE_COUNT; type++)
        g_free(sieve.places[type]);
}

/* Those of one library, or of all for NULL. */
static void drop_spares(LdgDocument *document, const char *library)
{
    Sieve sieve;
    find_keepers(document, library, &sieve);
    keep_only(document, sieve);
}

LdgDocument *ldg_document_without_unused(const LdgDocument *document)
{
    LdgDocument *copy = ldg_document_copy(document);
    Sieve sieve;
    for (LdgDefinitionType type = 0; type < LDG_DEFINITION_TYPE_COUNT; type++)
        sieve.places[type] = g_new0(uint32_t, ldg_document_definitions(copy, type)->len + 1);
    map_layers(copy, keep, &sieve);
    keep_members_uses(copy, &sieve);
    keep_only(copy, sieve);
    return copy;
}

LdgDocument *ldg_document_without_spares(const LdgDocument *document)
{
    if (document->libraries->len == 0)
        return ldg_document_ref(document);
    LdgDocument *copy = ldg_document_copy(document);
    drop_spares(copy, NULL);
    return copy;
}

void ldg_edit_drop_library(LdgEdit *edit, uint32_t library)
{
    LdgDocument *document = ldg_edit_level(edit);
    g_autofree char *path = g_ptr_array_steal_index(document->libraries, library);
    drop_spares(document, path);
    for (LdgDefinitionType type = 0; type < LDG_DEFINITION_TYPE_COUNT; type++) {
        const GPtrArray *definitions = ldg_document_definitions(document, type);
        for (uint32_t i = 0; i < definitions->len; i++)
            if (g_strcmp0(((LdgDefinition *)definitions->pdata[i])->library, path) == 0)
                ldg_edit_take_from_library(edit, type, i);
    }
}
