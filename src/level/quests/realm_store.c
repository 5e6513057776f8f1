#include "realm_store.h"

#include "movement.h"

static LdgRealm *add_realm(LdgRealmStore *store, const LdgGraph *graph, bool owns_graph)
{
    LdgRealm *realm =
        graph ? ldg_realm_new(store->locks, graph, owns_graph, store->progress) : NULL;
    if (realm) {
        realm->number = store->count;
        store->realms[store->count++] = realm;
    }
    return realm;
}

LdgRealmStore *ldg_realm_store_new(const LdgDocument *document, const LdgGraph *graph,
                                   const LdgProgress *progress)
{
    LdgRealmStore *store = g_new0(LdgRealmStore, 1);
    g_rec_mutex_init(&store->mutex);
    store->locks = ldg_locks_new(document, graph->ground.scene.world);
    store->progress = progress;
    add_realm(store, graph, false);
    return store;
}

void ldg_realm_store_free(LdgRealmStore *store)
{
    for (uint32_t i = 0; i < store->count; i++)
        ldg_realm_free(store->realms[i]);
    ldg_locks_free(store->locks);
    g_rec_mutex_clear(&store->mutex);
    g_free(store);
}

static const LdgGraph *find_earlier_graph(LdgRealmStore *earlier, const LdgMover *mover)
{
    g_autoptr(GRecMutexLocker) locker G_GNUC_UNUSED = g_rec_mutex_locker_new(&earlier->mutex);
    for (uint32_t i = 0; i < earlier->count; i++)
        if (ldg_movement_compare(&earlier->realms[i]->mover.movement, &mover->movement) == 0)
            return ldg_realm_chart(earlier->realms[i], 0)->graph;
    return NULL;
}

LdgRealm *ldg_realm_store_find(LdgRealmStore *store, const LdgMover *mover)
{
    for (uint32_t i = 0; i < store->count; i++)
        if (ldg_move_alike(&store->realms[i]->mover.movement, &mover->movement))
            return store->realms[i];
    if (store->count == LDG_MOST_REALMS)
        return NULL;
    LdgScene scene = {store->locks->world, NULL};
    const LdgGraph *earlier = store->earlier ? find_earlier_graph(store->earlier, mover) : NULL;
    return add_realm(store,
                     earlier ? ldg_graph_follow(earlier, scene, store->progress, NULL)
                             : ldg_graph_build(mover, scene, store->progress, NULL),
                     true);
}
