/* Marking footsteps on the frames of a kind's clips. These change a copy of its spec, which
 * ldg_edit_set_animation() then takes. `art` is what the spec gives, and `clip` is one of that. */
#ifndef LDG_FOOTSTEP_EDITS_H
#define LDG_FOOTSTEP_EDITS_H

#include "animation_edits.h"

#define LDG_MAX_CLIP_FRAMES 48

/* A flipbook's drawings, or else even moments of the clip. A still pose has none. */
typedef struct {
    uint32_t count;
    LdgTime times[LDG_MAX_CLIP_FRAMES];
    bool has_footstep[LDG_MAX_CLIP_FRAMES][LDG_SIDE_COUNT]; /* each counts for its nearest frame */
} LdgClipFrames;

LdgClipFrames ldg_read_clip_frames(const LdgArt *art, uint32_t clip);

/* Adds a footstep to a frame, or takes away those that it has. The clip's others stay. */
void ldg_spec_toggle_footstep(LdgAnimationSpec *spec, const LdgArt *art, uint32_t clip,
                              uint32_t frame, LdgSide side);

/* Whether it walks or runs by that clip, and leaves no prints for lack of footsteps. */
bool ldg_clip_lacks_footsteps(const LdgAnimationSpec *spec, const LdgArt *art, uint32_t clip);

/* The name of the first such clip of a kind that is meant to leave prints, or NULL. One that the
 * designer has cleared does not count, and nor does any in a level without receivers. */
char *ldg_kind_dup_printless_clip(const LdgDocument *document, uint32_t kind);

/* Marks where the feet come down: in `clip`, and in every other that lacks footsteps. A clip in
 * which none can be found stays as it is. Says whether `clip` had any. */
bool ldg_spec_propose_footsteps(LdgAnimationSpec *spec, const LdgArt *art, uint32_t clip);

#endif
