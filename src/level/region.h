/* Parts of the plane, by GEOS. It serves edits, whose results become source, so nothing that is
 * saved depends on its version. Any thread may call these. */
#ifndef LDG_REGION_H
#define LDG_REGION_H

#include "ledgework_types.h"

#include <glib.h>

/* It may be empty, lie in several parts and have holes. Its corners are whole LdgPoints. */
typedef struct LdgRegion LdgRegion;

/* What a ring encloses. If it crosses itself, each of its loops is filled. */
LdgRegion *ldg_region_new(const LdgPoint *ring, uint32_t count);
void ldg_region_free(LdgRegion *region);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgRegion, ldg_region_free)

void ldg_region_add(LdgRegion *region, const LdgRegion *other);
void ldg_region_subtract(LdgRegion *region, const LdgRegion *other);

/* In square px. */
double ldg_region_area(const LdgRegion *region);

bool ldg_region_has_holes(const LdgRegion *region);

/* To overlap is to have some area in common, and to join is that or to share a length of edge. */
bool ldg_regions_overlap(const LdgRegion *a, const LdgRegion *b);
bool ldg_regions_join(const LdgRegion *a, const LdgRegion *b);

/* Simple rings that cover it, each a GArray of LdgPoints that goes clockwise on screen. A part with
 * holes is cut upright through them. Specks and slivers that no one could see are left out. */
GPtrArray *ldg_region_list_rings(const LdgRegion *region);

/* Each gives fewer LdgPoints, which stray at most `tolerance` from those given. A line keeps its
 * ends. A ring does not repeat its first point, keeps three at least, and gains no crossing. */
GArray *ldg_simplify_line(const LdgPoint *points, uint32_t count, LdgFixed tolerance);
GArray *ldg_simplify_ring(const LdgPoint *points, uint32_t count, LdgFixed tolerance);

#endif
