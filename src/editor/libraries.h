/* Sharing definitions between levels, for any menu or button. Each asks what it needs to, makes one
 * step to undo, and shows any failure itself. A definition is in a library if its `library` is set.
 */
#ifndef LDG_LIBRARIES_H
#define LDG_LIBRARIES_H

#include "tool.h"

/* "Move to Library…" */
void ldg_move_to_library(LdgBench *bench, LdgDefinitionType type, uint32_t index);

/* "Take into Level" */
void ldg_take_from_library(LdgBench *bench, LdgDefinitionType type, uint32_t index);

/* "Use Library…" */
void ldg_use_library(LdgBench *bench);

/* "Libraries…": those that the level uses, to add to and drop from. */
void ldg_show_libraries(LdgBench *bench);

#endif
