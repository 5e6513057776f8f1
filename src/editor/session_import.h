/* Sessions of levels that come from a Tiled map or an LDtk project. */
#ifndef LDG_SESSION_IMPORT_H
#define LDG_SESSION_IMPORT_H

#include "map_import.h"
#include "refresh.h"
#include "session.h"

/* On a thread. ldg_session_open_finish() gives the session, whose path is the map's until it is
 * saved. */
void ldg_session_import_async(const LdgMap *map, const LdgMapRules *rules,
                              GCancellable *cancellable, GAsyncReadyCallback callback, void *data);

/* The absolute path of its map, or NULL. */
char *ldg_session_dup_source(LdgSession *self);

/* Whether it has no file but its map. */
bool ldg_session_is_only_imported(LdgSession *self);

/* What a refresh would make of a level. */
typedef struct {
    char *source;
    LdgMapRules *rules; /* those that were asked for, or NULL */
    LdgDocument *base;
    LdgDocument *results[2]; /* by LdgWinner. The second only if there are clashes */
    LdgRefreshReport report; /* of the first */
    GPtrArray *warnings;
} LdgRefreshOffer;

void ldg_refresh_offer_free(LdgRefreshOffer *refresh);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgRefreshOffer, ldg_refresh_offer_free)

/* Imports `source` again on a thread: by `rules`, or for NULL by those that the level remembers. */
void ldg_session_refresh_async(LdgSession *self, const char *source, const LdgMapRules *rules,
                               GCancellable *cancellable, GAsyncReadyCallback callback, void *data);
LdgRefreshOffer *ldg_session_refresh_finish(GAsyncResult *result, GError **error);

bool ldg_refresh_offer_is_empty(const LdgRefreshOffer *refresh);

/* Makes it a step to undo. False if the level has been edited since it began. */
bool ldg_session_take_refresh(LdgSession *self, const LdgRefreshOffer *refresh, LdgWinner winner);

#endif
