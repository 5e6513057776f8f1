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

/* With every door shut; or NULL. `store` may be NULL. */
static const LdgGraph *find_graph(LdgRealmStore *store, const LdgMovement *movement)
{
    if (!store)
        return NULL;
    g_autoptr(GRecMutexLocker) locker G_GNUC_UNUSED = g_rec_mutex_locker_new(&store->mutex);
    for (uint32_t i = 0; i < store->count; i++)
        if (ldg_movement_compare(&store->realms[i]->mover.movement, movement) == 0)
            return ldg_realm_chart(store->realms[i], 0)->graph;
    return NULL;
}

static LdgGraph *make_graph(LdgRealmStore *store, const LdgMover *mover)
{
    LdgScene scene = {store->locks->world, NULL};
    const LdgGraph *earlier = find_graph(store->earlier, &mover->movement);
    if (earlier)
        return ldg_graph_follow(earlier, scene, store->progress, NULL);
    LdgMovement walker = mover->movement;
    walker.climb_speed = 0;
    const LdgGraph *without = find_graph(store, &walker);
    return without ? ldg_graph_add_climbing(without, mover, store->progress, NULL)
                   : ldg_graph_build(mover, scene, store->progress, NULL);
}

LdgRealm *ldg_realm_store_find(LdgRealmStore *store, const LdgMover *mover)
{
    for (uint32_t i = 0; i < store->count; i++)
        if (ldg_move_alike(&store->realms[i]->mover.movement, &mover->movement))
            return store->realms[i];
    if (store->count == LDG_MOST_REALMS)
        return NULL;
    return add_realm(store, make_graph(store, mover), true);
}
