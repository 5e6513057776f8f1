/* In the header bar: offers the patrols that a level lacks, and shows how their search is going. */
#ifndef LDG_PATROL_STATUS_H
#define LDG_PATROL_STATUS_H

#include "session.h"

#include <adwaita.h>

#define LDG_TYPE_PATROL_STATUS (ldg_patrol_status_get_type())
G_DECLARE_FINAL_TYPE(LdgPatrolStatus, ldg_patrol_status, LDG, PATROL_STATUS, AdwBin)

/* Call it after each change of the session, which may be NULL. */
void ldg_patrol_status_show(LdgPatrolStatus *self, LdgSession *session);

#endif
