/* Parts of the plane, by GEOS. It serves edits, whose results become source, so nothing that is
 * saved depends on its version. Any thread may call these. */
#ifndef LDG_REGION_H
#define LDG_REGION_H

#include "affine.h"

/* It may be empty, lie in several parts and have holes. Adding, subtracting and intersecting round
 * its corners to whole LdgPoints. One region is for one thread at a time. */
typedef struct LdgRegion LdgRegion;

/* What a ring encloses. If it crosses itself, each of its loops is filled. */
LdgRegion *ldg_region_new(const LdgPoint *ring, uint32_t count);

/* The same, and quicker for a ring that is likely not to. */
LdgRegion *ldg_region_new_simple(const LdgPoint *ring, uint32_t count);

LdgRegion *ldg_region_new_box(LdgBox box);

/* What a disc covers on its way along one point or more. Its arcs fall short by `tolerance`. */
LdgRegion *ldg_region_new_sweep(const LdgPoint *path, uint32_t count, LdgFixed radius,
                                double tolerance);

/* Of an array of LdgRegions. */
LdgRegion *ldg_region_new_union(const GPtrArray *regions);

LdgRegion *ldg_region_copy(const LdgRegion *region);
void ldg_region_free(LdgRegion *region);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgRegion, ldg_region_free)

void ldg_region_add(LdgRegion *region, const LdgRegion *other);
void ldg_region_subtract(LdgRegion *region, const LdgRegion *other);
void ldg_region_intersect(LdgRegion *region, const LdgRegion *other);
void ldg_region_map(LdgRegion *region, LdgAffine map);

/* Several times as quick, for a region that is then listed as small rings. Those are rounded one
 * corner at a time, which may leave a hair's breadth of one crossing itself. */
void ldg_region_add_unrounded(LdgRegion *region, const LdgRegion *other);
void ldg_region_subtract_unrounded(LdgRegion *region, const LdgRegion *other);

/* Moves its edges outwards. Corners stay sharp, up to twice as far. */
void ldg_region_grow(LdgRegion *region, LdgFixed distance);

/* In square px: its area, and how much rounding its corners may change that. */
double ldg_region_area(const LdgRegion *region);
double ldg_region_area_error(const LdgRegion *region);

bool ldg_region_is_empty(const LdgRegion *region);
LdgBox ldg_region_box(const LdgRegion *region);

bool ldg_region_has_holes(const LdgRegion *region);

/* To overlap is to have some area in common, and to join is that or to share a length of edge. */
bool ldg_regions_overlap(const LdgRegion *a, const LdgRegion *b);
bool ldg_regions_join(const LdgRegion *a, const LdgRegion *b);

/* To meet is to have any point in common. Both are quick when one `region` is asked often. */
bool ldg_region_meets(const LdgRegion *region, const LdgRegion *other);
bool ldg_region_covers(const LdgRegion *region, const LdgRegion *other);

/* As ldg_regions_overlap(), and quick in the same way. */
bool ldg_regions_share_area(const LdgRegion *region, const LdgRegion *other);

/* Simple rings that cover it, each a GArray of LdgPoints that goes clockwise on screen. A part with
 * holes is cut upright through them. Specks and slivers that no one could see are left out. */
GPtrArray *ldg_region_list_rings(const LdgRegion *region);

/* The same without corners that are all but straight, and cut upright or level until no ring has
 * more than `most` points, which is 8 at least. */
GPtrArray *ldg_region_list_small_rings(const LdgRegion *region, uint32_t most);

/* Each gives fewer LdgPoints, which stray at most `tolerance` from those given. A line keeps its
 * ends. A ring does not repeat its first point, keeps three at least, and gains no crossing. */
GArray *ldg_simplify_line(const LdgPoint *points, uint32_t count, LdgFixed tolerance);
GArray *ldg_simplify_ring(const LdgPoint *points, uint32_t count, LdgFixed tolerance);

#endif
