/* The lists of ids that items have built in, described once for all that keeps them sound. */
#ifndef LDG_REFERENCES_H
#define LDG_REFERENCES_H

#include "document.h"

typedef enum {
    LDG_LIST_VIA,
    LDG_LIST_NEEDED_BY,
    LDG_LIST_STAY_IN,
    LDG_LIST_KEEP_OUT,
    LDG_LIST_AIM, /* of at most one */
    LDG_LIST_ON,  /* likewise */
    LDG_LIST_NEEDS,
    LDG_LIST_COUNT,
} LdgReferenceList;

typedef struct {
    const char *path;          /* from the item, in the text form */
    LdgItemType owner, target; /* a polygon stands for an object too */
    size_t ids, count;         /* offsets in the record of the owner's type */
} LdgReferenceClass;

extern const LdgReferenceClass ldg_reference_classes[LDG_LIST_COUNT];

/* Whether the list may lead to an item of that type. */
bool ldg_list_accepts(LdgReferenceList list, LdgItemType type);

/* Where an item keeps a list. It may be changed through these only if the item may be. */
typedef struct {
    LdgId **ids;
    uint32_t *count;
} LdgReferences;

/* False for an item of a type that has no such list. */
bool ldg_item_references(const LdgItem *item, LdgReferenceList list, LdgReferences *references);

#endif
