/* The rules that every document keeps, wherever it comes from. */
#ifndef LDG_DOCUMENT_CHECK_H
#define LDG_DOCUMENT_CHECK_H

#include "document_private.h"

/* The record that has a fault. */
typedef struct {
    const char *list; /* its key in the text form, such as "models"; NULL for the level itself */
    uint32_t index;
    uint32_t item; /* in that layer or prefab, or LDG_NO_INDEX */
} LdgCulprit;

/* What is limited over a whole level. */
typedef enum {
    LDG_TOTAL_LAYERS,
    LDG_TOTAL_MODELS,
    LDG_TOTAL_KINDS,
    LDG_TOTAL_RECEIVERS,
    LDG_TOTAL_PREFABS,
    LDG_TOTAL_LIBRARIES,
    LDG_TOTAL_PICTURES,
    LDG_TOTAL_ITEMS,
    LDG_TOTAL_CHARACTERS,
    LDG_TOTAL_POINTS,
    LDG_TOTAL_OUTLINE_POINTS,
    LDG_TOTAL_STROKE_POINTS,
    LDG_TOTAL_STROKES,
    LDG_TOTAL_RECEIVES,
    LDG_TOTAL_VIA,
    LDG_TOTAL_WISHES,
    LDG_TOTAL_NEEDED_BY,
    LDG_TOTAL_SEQUENCES,
    LDG_TOTAL_RUNS,
    LDG_TOTAL_TICKS,
    LDG_TOTAL_COUNT,
} LdgTotal;

typedef struct LdgTotals {
    uint64_t of[LDG_TOTAL_COUNT];
} LdgTotals;

/* Ranges, references, ids, laps, the bounds of the world and the limits. An error begins with the
 * field's path in the text form. `culprit` may be NULL. */
bool ldg_document_check(const LdgDocument *document, LdgCulprit *culprit, GError **error);
bool ldg_document_check_and_count(const LdgDocument *document, LdgTotals *totals, GError **error);

/* The same for one record, at a cost that does not grow with the level. They leave out what needs
 * the rest of it: that ids and names are unique, and where an item's references lead.
 * The record is added to `totals`, which have to stay within the limits. */
bool ldg_document_check_item(const LdgDocument *document, uint32_t layer, uint32_t item,
                             LdgTotals *totals, GError **error);
bool ldg_document_check_layer(const LdgDocument *document, uint32_t layer, GError **error);
bool ldg_document_check_definition(const LdgDocument *document, LdgDefinitionType type,
                                   uint32_t index, LdgTotals *totals, GError **error);
bool ldg_document_check_settings(const LdgDocument *document, GError **error);

#endif
