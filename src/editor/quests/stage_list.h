/* The order in which a level opens up, for the reach's legend. A click on a stage goes to the
 * pickups that open it. */
#ifndef LDG_STAGE_LIST_H
#define LDG_STAGE_LIST_H

#include "stages.h"
#include "tool.h"

#include <adwaita.h>

#define LDG_TYPE_STAGE_LIST (ldg_stage_list_get_type())
G_DECLARE_FINAL_TYPE(LdgStageList, ldg_stage_list, LDG, STAGE_LIST, AdwBin)

/* The bench must outlive it. */
LdgStageList *ldg_stage_list_new(LdgBench *bench);

/* NULL hides it. */
void ldg_stage_list_show(LdgStageList *self, const LdgStages *stages);

#endif
