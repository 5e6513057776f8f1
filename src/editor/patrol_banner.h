/* Floats over the canvas. It offers to generate the patrols that a level lacks, and shows how far
 * a search is. Otherwise it hides. */
#ifndef LDG_PATROL_BANNER_H
#define LDG_PATROL_BANNER_H

#include "session.h"

#include <adwaita.h>

#define LDG_TYPE_PATROL_BANNER (ldg_patrol_banner_get_type())
G_DECLARE_FINAL_TYPE(LdgPatrolBanner, ldg_patrol_banner, LDG, PATROL_BANNER, AdwBin)

/* Once, before it is shown. */
void ldg_patrol_banner_bind(LdgPatrolBanner *self, LdgSession *session);

#endif
