/* The characters of a playtest, as the canvas shows them. */
#ifndef LDG_PLAY_CAST_H
#define LDG_PLAY_CAST_H

#include "cast.h"
#include "playtest.h"

/* LdgActors, with the player last. They are lent until the playtest's next tick. */
GArray *ldg_playtest_list_actors(const LdgPlaytestStatus *status);

/* What a guard sees, and over one that is alarmed, a sign. */
void ldg_draw_guard(cairo_t *cr, const LdgGuard *guard, LdgScene scene, LdgView view);

/* All that this draws in. */
LdgArea ldg_guard_area(const LdgGuard *guard, LdgView view);

#endif
