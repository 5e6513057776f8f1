/* Keys that are locked behind their own doors. */
#ifndef LDG_DEADLOCKS_H
#define LDG_DEADLOCKS_H

#include "quest.h"
#include "solution.h"

/* Whether no playthrough takes that marker, and one would if its own doors were open. */
bool ldg_key_is_locked_in(const LdgQuest *quest, LdgId key, const LdgProgress *progress);

/* A playthrough that ends where one of its doors is in the way. Fails with
 * LDG_PROBLEM_FALLS_SHORT. */
LdgSolution *ldg_play_to_door(const LdgQuest *quest, LdgId key, GError **error);

#endif
