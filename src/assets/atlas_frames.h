/* The clip that a spec spells out frame by frame. */
#ifndef LDG_ATLAS_FRAMES_H
#define LDG_ATLAS_FRAMES_H

#include "animation_spec.h"
#include "atlas.h"

/* `path` is the spec's file. The spec has at least one frame. */
LdgAtlas *ldg_atlas_of_frames(const char *path, const LdgAnimationSpec *spec, LdgRigNotes *notes);

#endif
