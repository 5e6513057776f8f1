/* The open space and the ground that no character sees at any tick of its lap. */
#ifndef LDG_COVERAGE_H
#define LDG_COVERAGE_H

#include "ledgework_level.h"
#include "pen.h"

#include <gio/gio.h>

#define LDG_COVERAGE_CELLS 4000000  /* at most; more get larger */
#define LDG_COVERAGE_WORK 40000000U /* ample for 30 guards on laps of 30 s */

/* For one part of the world, in square cells. It never changes, and holds nothing of the level. */
typedef struct {
    LdgView view;            /* from the world to the cells */
    cairo_surface_t *unseen; /* A8: the cells of open space whose middles no cone covers */
    cairo_surface_t *ground; /* A8: those of them that lie just over ground */
    bool is_rough; /* the work ran out, so some that is seen only briefly may count as unseen */
} LdgCoverage;

/* `area` is in px, and `scale` is cells for each px. It looks from all along every lap, until
 * `work` is used up. NULL if it was cancelled. */
LdgCoverage *ldg_coverage_new(const LdgLevel *level, LdgArea area, double scale, uint64_t work,
                              GCancellable *cancellable);
void ldg_coverage_free(LdgCoverage *coverage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgCoverage, ldg_coverage_free)

bool ldg_level_has_sight(const LdgLevel *level);

/* Hatches the space, and lines the ground. */
void ldg_draw_coverage(cairo_t *cr, const LdgCoverage *coverage, LdgView view);

#endif
