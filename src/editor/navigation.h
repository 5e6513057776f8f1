/* The mouse, touch and keys on a canvas: they pan and zoom it, or go on to the bench's tool. */
#ifndef LDG_NAVIGATION_H
#define LDG_NAVIGATION_H

#include "bench.h"

typedef struct LdgNavigation LdgNavigation;

/* The bench's canvas owns it. */
LdgNavigation *ldg_add_navigation(LdgBench *bench);

/* While Space is held, the primary button pans. The second says whether it was only a tap. */
void ldg_navigation_hold_space(LdgNavigation *self);
bool ldg_navigation_release_space(LdgNavigation *self);

/* Pans if it is an arrow key, and says whether it was. */
bool ldg_navigation_offer_key(LdgNavigation *self, guint key, GdkModifierType modifiers);

#endif
