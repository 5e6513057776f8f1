/* The digests that a ledger is made of. They are part of the file format, and so never change. */
#ifndef LDG_LEDGER_ENTRIES_H
#define LDG_LEDGER_ENTRIES_H

#include "document.h"

/* Each is merged by itself. Layers, models and the level use some of them for what is nearest. */
typedef enum {
    LDG_ASPECT_PLACE,
    LDG_ASPECT_SHAPE,
    LDG_ASPECT_COLLISION,
    LDG_ASPECT_COLOR,
    LDG_ASPECT_NAME,
    LDG_ASPECT_PROPERTIES,
    LDG_ASPECT_ROUTE,
    LDG_ASPECT_LAYER,
    LDG_ASPECT_COUNT,
} LdgAspect;

typedef struct {
    LdgId id;
    uint32_t
        digests[LDG_ASPECT_COUNT]; /* that of the place is its x, since rows of those pack well */
    uint32_t y;
} LdgEntry;

/* A blank entry says that the import gave no such record. */
static inline bool ldg_entry_is_blank(const LdgEntry *entry)
{
    return entry->digests[LDG_ASPECT_NAME] == 0;
}

/* Bit n says that LdgAspect n differs. */
uint32_t ldg_entries_compare(const LdgEntry *a, const LdgEntry *b);

/* In an array by rising id. NULL if there is none. */
const LdgEntry *ldg_entries_find(const GArray *entries, LdgId id);
void ldg_entries_sort(GArray *entries);

/* Describes the records of one document, which has a source. Paths count from the source's folder,
 * so saving elsewhere changes nothing. */
typedef struct {
    const LdgDocument *document;
    char *source_folder;
    uint32_t *model_names; /* digests */
} LdgScribe;

LdgScribe ldg_scribe_of(const LdgDocument *document);
void ldg_scribe_clear(LdgScribe *scribe);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LdgScribe, ldg_scribe_clear)

LdgEntry ldg_describe_level(const LdgScribe *scribe);
LdgEntry ldg_describe_model(const LdgScribe *scribe, const LdgModel *model);
LdgEntry ldg_describe_layer(const LdgScribe *scribe, const LdgDocumentLayer *layer);
LdgEntry ldg_describe_item(const LdgScribe *scribe, const LdgItem *item, LdgId layer);

/* FNV-1a, which ids that derive from a source's names use too. */
#define LDG_DIGEST_START UINT64_C(0xcbf29ce484222325)
uint64_t ldg_digest_text(uint64_t digest, const char *text);

/* ---- ledger_text.c ---- */

/* Deflated columns, in base64. */
char *ldg_entries_print(const GArray *entries);

/* NULL if it is damaged. */
GArray *ldg_entries_parse(const char *text);

#endif
