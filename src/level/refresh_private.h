/* What the files of a refresh share. refresh.c has the level and its layers. */
#ifndef LDG_REFRESH_PRIVATE_H
#define LDG_REFRESH_PRIVATE_H

#include "edit.h"
#include "ledger_entries.h"
#include "refresh.h"

typedef struct {
    LdgEdit *edit;
    LdgScribe ours, theirs; /* of the level as it was, and of the new import in the same folder */
    GArray *base;           /* the LdgEntries of the last import */
    uint32_t *models;       /* for each of theirs, ours; LDG_NO_INDEX while there is none */
    GArray *routed;         /* LdgId: the characters that took the source's `via` */
    LdgWinner winner;
    LdgRefreshReport *report;
} LdgRefresh;

/* What to call a record in a clash: an item, or else the translated `label`. */
typedef struct {
    const LdgItem *item;
    const char *label;
} LdgParty;

/* Gives the aspects to take from the source, as bits, and lists any clash. */
uint32_t ldg_refresh_judge(const LdgRefresh *refresh, LdgEntry ours, LdgEntry theirs,
                           LdgParty party);

/* `what` is translated, and follows the record's name. */
void ldg_refresh_add_clash(const LdgRefresh *refresh, LdgParty party, const char *what);

static inline bool ldg_has_aspect(uint32_t aspects, LdgAspect aspect)
{
    return aspects >> aspect & 1;
}

static inline void ldg_take_text(char **ours, const char *theirs)
{
    g_free(*ours);
    *ours = g_strdup(theirs);
}

/* ---- refresh_definitions.c ---- */

/* It fills in `models`. */
void ldg_refresh_models(const LdgRefresh *refresh);

/* Our place of one of their definitions, which is added if need be. */
uint32_t ldg_refresh_adopt_model(const LdgRefresh *refresh, uint32_t model);
uint32_t ldg_refresh_adopt_kind(const LdgRefresh *refresh, uint32_t kind);

/* ---- refresh_items.c, in the order of their use ---- */

void ldg_refresh_remove_items(const LdgRefresh *refresh);

/* Updates the items of one of their layers, and lends those of its LdgItems that ours is to have.
 */
GPtrArray *ldg_refresh_update_items(const LdgRefresh *refresh, const LdgDocumentLayer *theirs);

/* Adds those that are new, and puts all in that order among the rest. */
void ldg_refresh_place_items(const LdgRefresh *refresh, const GPtrArray *items, uint32_t layer);

void ldg_refresh_mend_routes(const LdgRefresh *refresh);

#endif
