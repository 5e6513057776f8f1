/* Finds the links that leave a surface: by steering first, by waves for whatever that missed, and
 * then by way of what moves. */
#ifndef LDG_LINKS_H
#define LDG_LINKS_H

#include "flight.h"

typedef struct {
    GArray *links;  /* LdgLink */
    GArray *runs;   /* LdgInputRun */
    GArray *unsure; /* uint32_t: surfaces whose search ran out of budget, and may lack links */
} LdgLinkList;

void ldg_link_list_init(LdgLinkList *list);
void ldg_link_list_clear(LdgLinkList *list);

/* What one thread needs. What it finds for a surface depends on that surface alone. */
typedef struct LdgLinkFinder LdgLinkFinder;

LdgLinkFinder *ldg_link_finder_new(const LdgGround *ground);
void ldg_link_finder_free(LdgLinkFinder *finder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgLinkFinder, ldg_link_finder_free)

/* Adds to `list`, and gives the places of the feet that it searched. The result depends only on the
 * pieces whose grown bounds meet that box and on the surfaces that do, on the order of each, and on
 * ldg_ground_floor() where the box gets to it. */
LdgBox ldg_find_links(LdgLinkFinder *finder, uint32_t surface, LdgLinkList *list);

/* Of the latest search, in ticks played and a wave's units of work. */
int64_t ldg_link_finder_work(const LdgLinkFinder *finder);

#endif
