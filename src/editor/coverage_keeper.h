/* Keeps the coverage of what a canvas shows up to date, from a thread. Its signal "changed" tells
 * that there is a new one. */
#ifndef LDG_COVERAGE_KEEPER_H
#define LDG_COVERAGE_KEEPER_H

#include "camera.h"
#include "coverage.h"
#include "revision.h"

#define LDG_TYPE_COVERAGE_KEEPER (ldg_coverage_keeper_get_type())
G_DECLARE_FINAL_TYPE(LdgCoverageKeeper, ldg_coverage_keeper, LDG, COVERAGE_KEEPER, GObject)

LdgCoverageKeeper *ldg_coverage_keeper_new(void);

/* Starts work, in the place of any other, unless what it has or is making will do. */
void ldg_coverage_keeper_want(LdgCoverageKeeper *self, LdgRevision *revision, LdgCamera camera);

/* Ends the work, and forgets its result. */
void ldg_coverage_keeper_rest(LdgCoverageKeeper *self);

/* The latest, which stands in while the next is made; or NULL. Lent until "changed". */
const LdgCoverage *ldg_coverage_keeper_get(LdgCoverageKeeper *self);

#endif
