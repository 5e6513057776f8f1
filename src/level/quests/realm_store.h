/* The realms of one level, each made when a body first comes to move so. */
#ifndef LDG_REALM_STORE_H
#define LDG_REALM_STORE_H

#include "realm.h"

#define LDG_MOST_REALMS 32

typedef struct LdgRealmStore LdgRealmStore;
struct LdgRealmStore {
    LdgLocks *locks;
    LdgRealm *realms[LDG_MOST_REALMS];
    uint32_t count;
    /* Realms remember what is tried in them, so whoever asks anything of them holds this. */
    GRecMutex mutex;
    /* Of the work in hand, or NULL. */
    const LdgProgress *progress;
    LdgRealmStore *earlier; /* of any document; its graphs save time */
};

/* It borrows the document, and the graph of the first realm with its world. It has no realm if it
 * is cancelled. */
LdgRealmStore *ldg_realm_store_new(const LdgDocument *document, const LdgGraph *graph,
                                   const LdgProgress *progress);
void ldg_realm_store_free(LdgRealmStore *store);

/* NULL if it is full, or cancelled. */
LdgRealm *ldg_realm_store_find(LdgRealmStore *store, const LdgMover *mover);

#endif
