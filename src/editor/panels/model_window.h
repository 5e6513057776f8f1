/* The model editor: a window whose every change shows at once and is a step to undo. */
#ifndef LDG_MODEL_WINDOW_H
#define LDG_MODEL_WINDOW_H

#include "tool.h"

/* By its place in the document's models. It takes the place of one that is open on that bench. */
void ldg_edit_model_in_window(LdgBench *bench, uint32_t model);

#endif
