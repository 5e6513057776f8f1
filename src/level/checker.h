/* What the files behind document_check.h share. Each function returns false at the first fault,
 * with the error set. A `field` is its name in the text form, or "" for the record as a whole. */
#ifndef LDG_CHECKER_H
#define LDG_CHECKER_H

#include "document_check.h"
#include "fields.h"

typedef struct {
    const LdgDocument *document;
    LdgCulprit at;
    const char *name; /* of the definition in hand, or NULL */
    const char *part; /* the path of the record in hand within that or the item, or NULL */
    uint32_t entry;   /* of `part`, if that is a list; or LDG_NO_INDEX */
    LdgTotals totals;
    GHashTable *ids;      /* LdgId * to the LdgItem, or to NULL for a layer. NULL for one record */
    GHashTable *textures; /* a set of paths */
    GArray *scratch;      /* LdgPoint */
    GError **error;
} LdgChecker;

/* ---- checker.c ---- */

bool ldg_checker_fail(const LdgChecker *checker, const char *field, const char *cause);

/* The same, and frees `cause`. */
bool ldg_checker_fail_with(const LdgChecker *checker, const char *field, char *cause);

/* The same for what a lower layer found. Its place is put after `part`. */
bool ldg_checker_fail_in_part(const LdgChecker *checker, const char *part, const LdgError *fault);

/* Adds to a total, which has to stay within its limit. */
bool ldg_checker_count(LdgChecker *checker, LdgTotal total, uint64_t more);

/* Each adds to `ids`, where the id must be new. */
bool ldg_checker_enter_id(const LdgChecker *checker, const LdgId *id, const LdgItem *item);
bool ldg_checker_enter_item(LdgChecker *checker, const LdgItem *item);

bool ldg_checker_visit_items(LdgChecker *checker, const LdgItemList *items,
                             bool (*visit)(LdgChecker *, const LdgItem *));

/* ---- check_fields.c ---- */

bool ldg_check_text(const LdgChecker *checker, const char *field, const char *text, size_t longest);
bool ldg_check_path(const LdgChecker *checker, const char *field, const char *path);
bool ldg_check_field(const LdgChecker *checker, const LdgField *field, const void *value);
bool ldg_check_fields(const LdgChecker *checker, const LdgField *fields, const void *record);

/* The same for a record within the one in hand, and for a list of them, each `size` bytes. */
bool ldg_check_part(LdgChecker *checker, const char *part, const LdgField *fields,
                    const void *record);
bool ldg_check_list(LdgChecker *checker, const char *part, const LdgField *fields,
                    const void *records, uint32_t count, size_t size);

bool ldg_check_points(const LdgChecker *checker, const LdgPoint *points, uint32_t point_count);
bool ldg_check_outline(const LdgChecker *checker, const char *field, const LdgPoint *points,
                       uint32_t point_count);
bool ldg_check_index(const LdgChecker *checker, const char *field, uint32_t index,
                     const GPtrArray *definitions);
bool ldg_check_movement(const LdgChecker *checker, const LdgMovement *movement);

/* ---- check_items.c ---- */

bool ldg_check_item(LdgChecker *checker, const LdgItem *item);

/* ---- check_patrol.c ---- */

/* All but where its references lead. */
bool ldg_check_patrol(LdgChecker *checker, const LdgPatrol *patrol);

/* ---- check_definitions.c ---- */

/* `names` is the set of those before it, or NULL. */
bool ldg_check_definition(LdgChecker *checker, LdgDefinitionType type, uint32_t index,
                          GHashTable *names);
bool ldg_check_definitions(LdgChecker *checker, LdgDefinitionType type);

#endif
