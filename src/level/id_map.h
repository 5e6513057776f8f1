/* The ids of copies, by those of their originals. */
#ifndef LDG_ID_MAP_H
#define LDG_ID_MAP_H

#include "document.h"

typedef struct LdgIdMap LdgIdMap;

LdgIdMap *ldg_id_map_new(void);
void ldg_id_map_free(LdgIdMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgIdMap, ldg_id_map_free)

void ldg_id_map_set(LdgIdMap *map, LdgId from, LdgId to);

/* 0 if it has none. */
LdgId ldg_id_map_get(const LdgIdMap *map, LdgId from);

/* What becomes of references to items that the map lacks. */
typedef enum {
    LDG_STRAYS_KEPT,
    LDG_STRAYS_LINKED, /* links in properties are kept, but not the lists of references.h */
    LDG_STRAYS_DROPPED,
} LdgStrays;

/* A copy without a lap, whose id and references have gone through the map. */
LdgItem *ldg_id_map_copy_item(const LdgIdMap *map, const LdgItem *item, LdgStrays strays);

#endif
