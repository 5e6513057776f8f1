/* Reads a rig in our text form, which docs/rigs.md describes. */
#ifndef LDG_RIG_TEXT_H
#define LDG_RIG_TEXT_H

#include "rig.h"
#include "rig_notes.h"

/* Whether it is meant as one, even if it lacks its version. */
bool ldg_rig_text_is_rig(const cJSON *root);

/* `json` is the file at `path`, and gets the error. */
LdgRig *ldg_rig_text_read(const LdgJson *json, const char *path, LdgRigNotes *notes);

#endif
