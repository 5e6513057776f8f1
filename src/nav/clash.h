/* Wishes that cannot all hold. */
#ifndef LDG_CLASH_H
#define LDG_CLASH_H

#include "reach.h"
#include "wish.h"

/* Whether the wishes take any ground or any link away. */
bool ldg_wish_forbids(const LdgWish *wish);

/* Looks for a start, a marker or a pin that would do but for another wish. Gives translated plain
 * text that names both, and its place; or NULL. */
char *ldg_find_clash(const LdgReach *reach, const LdgWish *wish, LdgPoint *place);

/* The same for one that will not do whatever the other wishes are. The text names it, and why. */
char *ldg_find_lost_stop(const LdgReach *reach, const LdgWish *wish, LdgPoint *place);

#endif
