/* What the characters leave behind. It comes from the revision, so it is left out where its ground
 * is no longer as that has it, and where its ground or its receiver is hidden. */
#ifndef LDG_CAST_PRINTS_H
#define LDG_CAST_PRINTS_H

#include "cast.h"
#include "cels.h"

/* An LdgCel for each print of those LdgActors that the view of `cels` shows, after their
 * clearings. They are laid over the other cels, in order, once those have been advanced. The array
 * owns their images. */
GArray *ldg_draw_print_cels(LdgCels *cels, const GArray *actors, int64_t tick);

/* The LdgPuppets of one actor's puffs that meet that box of the world. */
GPtrArray *ldg_actor_list_puffs(const LdgActor *actor, const LdgSketch *sketch, int64_t tick,
                                LdgBox box);

#endif
