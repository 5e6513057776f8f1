/* Makes a patrol of a session's trail, on a thread. */
#ifndef LDG_TRAIL_ADOPTION_H
#define LDG_TRAIL_ADOPTION_H

#include "trail_keeper.h"

/* For the selected character, or else a new one, which is then selected. It becomes a step to undo,
 * and the trail keeper announces how it went. It starts over if the level changes meanwhile. */
void ldg_session_adopt_trail(LdgSession *session);

bool ldg_session_is_adopting_trail(LdgSession *session);

/* Says whether there was anything to cancel. */
bool ldg_session_cancel_adoption(LdgSession *session);

#endif
