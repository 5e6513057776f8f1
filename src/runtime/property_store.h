/* Users' properties, read out of their JSON text as a level loads. docs/properties.md has that
 * form. Values stay text until a game asks for them. */
#ifndef LDG_PROPERTY_STORE_H
#define LDG_PROPERTY_STORE_H

#include "array.h"
#include "ledgework_items.h"

/* A property; or the head of a set, whose `count` properties follow it. */
typedef struct {
    uint32_t name; /* in the text */
    uint32_t first_value, count;
    uint32_t first_choice, choice_count;
    uint8_t type; /* an LdgValueType */
    bool is_list, is_tagged;
} LdgPropertyEntry;

/* The text at 0 is "", and the set at 0 is empty. */
typedef struct {
    LdgArray text;    /* char */
    LdgArray cells;   /* uint32_t: in the text. One for each value or choice, and two for a point */
    LdgArray entries; /* LdgPropertyEntry */
    const LdgAllocator *allocator;
    bool failed; /* for memory. It can then only be released */
} LdgPropertyStore;

/* For a store that is all zeros. It keeps the pointer. */
void ldg_store_begin(LdgPropertyStore *store, const LdgAllocator *allocator);
void ldg_store_release(LdgPropertyStore *store);

/* Each takes any text or NULL, and gives where it now lies. Of JSON that is malformed, the members
 * before the fault are kept. */
uint32_t ldg_store_add_text(LdgPropertyStore *store, const char *text);
uint32_t ldg_store_add_set(LdgPropertyStore *store, const char *json);

static inline const char *ldg_store_text(const LdgPropertyStore *store, uint32_t place)
{
    return (const char *)store->text.data + place;
}

static inline const char *ldg_store_cell(const LdgPropertyStore *store, uint32_t cell)
{
    return ldg_store_text(store, ((const uint32_t *)store->cells.data)[cell]);
}

static inline const LdgPropertyEntry *ldg_store_entry(const LdgPropertyStore *store, uint32_t index)
{
    return (const LdgPropertyEntry *)store->entries.data + index;
}

/* The first file that leads out of the level's folder, or NULL. */
const char *ldg_store_find_stray_file(const LdgPropertyStore *store);

#endif
