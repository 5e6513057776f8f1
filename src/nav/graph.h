/* Everywhere that one movement can stand in a scene, and every way from one surface to another. */
#ifndef LDG_GRAPH_H
#define LDG_GRAPH_H

#include "links.h"
#include "progress.h"

/* It never changes once built, and it borrows the scene. */
typedef struct {
    LdgGround ground;
    LdgLinkList found;     /* its links are in the order of the surfaces that they leave */
    uint32_t *first_link;  /* for each surface, and one past the last */
    LdgBox *searched;      /* for each surface: see ldg_find_links() */
    uint32_t search_count; /* how many surfaces were searched for it, and not taken from another */
} LdgGraph;

/* Uses every core, and gives the same graph on any number. Fails only when cancelled. */
LdgGraph *ldg_graph_build(const LdgMover *mover, LdgScene scene, const LdgProgress *progress,
                          GError **error);

/* The very graph that ldg_graph_build() would give for the mover of `earlier`. It searches only the
 * surfaces that the difference between the scenes can affect. */
LdgGraph *ldg_graph_follow(const LdgGraph *earlier, LdgScene scene, const LdgProgress *progress,
                           GError **error);

/* The graph of a mover that differs from that of `earlier` only in that it can climb. It searches
 * only near ladders. */
LdgGraph *ldg_graph_add_climbing(const LdgGraph *earlier, const LdgMover *mover,
                                 const LdgProgress *progress, GError **error);

/* Whether a surface of the earlier graph is to be searched again. */
typedef bool (*LdgSearchFilter)(const LdgGraph *earlier, uint32_t surface, const void *data);

/* All the ground of another scene, but only some of its links: those that leave a surface which
 * `earlier` lacks, or one that `is_wanted`. */
LdgGraph *ldg_graph_vary(const LdgGraph *earlier, LdgScene scene, LdgSearchFilter is_wanted,
                         const void *data, const LdgProgress *progress, GError **error);

void ldg_graph_free(LdgGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgGraph, ldg_graph_free)

static inline uint32_t ldg_graph_surface_count(const LdgGraph *graph)
{
    return graph->ground.surfaces->len;
}

static inline const LdgLink *ldg_graph_link(const LdgGraph *graph, uint32_t index)
{
    return &g_array_index(graph->found.links, LdgLink, index);
}

static inline const LdgInputRun *ldg_graph_runs(const LdgGraph *graph, const LdgLink *link)
{
    return &g_array_index(graph->found.runs, LdgInputRun, link->first_run);
}

#endif
