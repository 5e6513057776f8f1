/* The ways between stretches: the links of every state of the doors, and the steps across each cut.
 * Each knows which doors have to be open for it, and which closed. */
#ifndef LDG_PASSES_H
#define LDG_PASSES_H

#include "stretches.h"

typedef struct {
    LdgGraphLinkRow row; /* with its `origin`, and without `doors` */
    GBytes *runs;        /* LdgInputRun */
    GArray *doors;       /* LdgLinkDoorRow, without one that ends the list */
} LdgPass;

/* LdgPasses, in the order of the stretches that they leave and along each. It leaves out rides.
 * `doors` are those of the stretches, and are as they were when it returns. */
GArray *ldg_list_passes(const LdgStretches *stretches, LdgDoorStates *doors);

#endif
