/* What can be done to the chosen asset of a bench, besides the commands of the Object menu. */
#ifndef LDG_OBJECT_COMMANDS_H
#define LDG_OBJECT_COMMANDS_H

#include "tool.h"

/* A picture first gets a model, if it has none. */
void ldg_edit_chosen_model(LdgBench *bench);

/* Makes a picture an animated model, and opens that. */
void ldg_animate_chosen(LdgBench *bench);

/* The rest are for a model or a prefab. */
void ldg_share_chosen(LdgBench *bench);
void ldg_take_chosen(LdgBench *bench);
void ldg_rename_chosen(LdgBench *bench); /* asks for the name */
void ldg_delete_chosen(LdgBench *bench);

#endif
