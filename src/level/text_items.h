/* Reads a level's items and the references between them, for text_reader.c. */
#ifndef LDG_TEXT_ITEMS_H
#define LDG_TEXT_ITEMS_H

#include "text_form.h"
#include "text_values.h"

/* What the items of one type can be called. The keys belong to the JSON. */
typedef struct {
    GHashTable *ids;   /* as the file spells them, to the LdgItem */
    GHashTable *names; /* to the LdgItem, or to NULL if several have it */
} LdgDirectory;

/* A list of references to items, which may come later in the file. */
typedef struct {
    const cJSON *first;
    uint32_t count;
    LdgItemType type; /* a polygon stands for an object too */
    LdgId *ids;
} LdgPending;

typedef struct {
    const LdgJson *json;
    LdgDocument *document;
    GHashTable *models, *kinds, *receivers, *prefabs; /* name to index. They own their keys */
    LdgDirectory directories[LDG_ITEM_TYPE_COUNT];    /* objects are in that of polygons */
    GArray *pending;
    LdgSupplier supply; /* or NULL */
    void *supply_data;
} LdgTextReader;

typedef bool (*LdgReadValue)(LdgTextReader *reader, const cJSON *value, void *into);

/* Calls `read` on a member, if it is there. */
bool ldg_text_read_optional(LdgTextReader *reader, const cJSON *object, const char *key,
                            LdgReadValue read, void *into);

/* Calls `read` on each entry of a member, if it is there. */
bool ldg_text_read_each(LdgTextReader *reader, const cJSON *object, const char *key, int type,
                        LdgReadValue read, void *into);

void ldg_text_clear_directories(const LdgTextReader *reader, void (*clear)(GHashTable *));
bool ldg_text_resolve_pending(const LdgTextReader *reader);
bool ldg_text_read_item(LdgTextReader *reader, const cJSON *object, void *items);
bool ldg_text_read_layer(LdgTextReader *reader, const cJSON *object, void *document);

#endif
