/* Brings a source's changes into a level that was imported from it, and keeps what was done here.
 * Records are matched by their ids, and models and kinds by their names. docs/importing.md has the
 * rules. */
#ifndef LDG_REFRESH_H
#define LDG_REFRESH_H

#include "document.h"

/* Whose change stands where both have changed one thing. */
typedef enum {
    LDG_WINNER_LEVEL,
    LDG_WINNER_SOURCE,
} LdgWinner;

typedef struct {
    char *message; /* translated plain text on one line, which names the record */
} LdgClash;

typedef struct {
    uint32_t added, changed, removed, reordered; /* items */
    uint32_t others_changed;                     /* layers, models, and the level's own fields */
    GArray *clashes;                             /* LdgClash */
} LdgRefreshReport;

/* Translated, on one line: what came, changed and went. */
char *ldg_refresh_report_dup_summary(const LdgRefreshReport *report);

void ldg_refresh_report_clear(LdgRefreshReport *report);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LdgRefreshReport, ldg_refresh_report_clear)

/* Both documents have an origin, and the result takes that of `fresh`, a new import. The report
 * starts from all zeros. */
LdgDocument *ldg_document_refresh(const LdgDocument *document, const LdgDocument *fresh,
                                  LdgWinner winner, LdgRefreshReport *report, GError **error);

#endif
