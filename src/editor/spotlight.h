/* What a session's characters play in the place of their laps: a clip that the selected one loops,
 * and a lap that is only tried. It emits "changed" when either does, and then "looped" if a
 * loop has begun where there was none. */
#ifndef LDG_SPOTLIGHT_H
#define LDG_SPOTLIGHT_H

#include "cast.h"
#include "session.h"

#define LDG_TYPE_SPOTLIGHT (ldg_spotlight_get_type())
G_DECLARE_FINAL_TYPE(LdgSpotlight, ldg_spotlight, LDG, SPOTLIGHT, GObject)

/* The session owns it. */
LdgSpotlight *ldg_session_get_spotlight(LdgSession *session);

/* Has the selected character loop its clip of that name, where it stands at that tick, until
 * another is selected or the clip is gone. NULL, or a name that it lacks, ends the loop. */
void ldg_spotlight_loop(LdgSpotlight *self, const char *clip, int64_t tick);

/* The next clip for a direction of 1, or the one before for -1. The lap comes between the last clip
 * and the first. */
void ldg_spotlight_loop_next(LdgSpotlight *self, int direction, int64_t tick);

/* The name of the one that is looped, or NULL. */
const char *ldg_spotlight_get_clip(LdgSpotlight *self);

/* Like ldg_list_actors(), for the session as it shows. They are lent until the next change. */
GArray *ldg_spotlight_list_actors(LdgSpotlight *self);

/* The same for one character, hidden or not. Without such a character it is all zeros. */
LdgActor ldg_spotlight_make_actor(LdgSpotlight *self, LdgId character);

/* As the session's revision has it, which is all that this one borrows from, but for a trial. */
LdgActor ldg_spotlight_make_revised_actor(LdgSpotlight *self, LdgId character);

#endif
