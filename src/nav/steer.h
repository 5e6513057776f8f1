/* The cheap way to find links: aim at another surface from where a person would, with an easy arc.
 * These are the links that patrols mostly take, so they are chosen for their looks. */
#ifndef LDG_STEER_H
#define LDG_STEER_H

#include "flight.h"

/* Takes a link whose inputs are the pilot's runs, and says whether it is as good as need be. */
typedef bool (*LdgLinkFound)(LdgLink *link, void *data);

/* Finds up to one link for each end of each surface, and for a platform that lies over the other.
 */
void ldg_steer(LdgPilot *pilot, uint32_t from, uint32_t to, LdgLinkFound found, void *data);

/* The link that gets onto a pole, off one or from one to another, without a flight. */
bool ldg_find_climb(LdgPilot *pilot, uint32_t from, uint32_t to, LdgLink *link);

#endif
