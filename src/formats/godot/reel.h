/* Animations, and the players that start them. Time 0 is the game's tick 0. */
#ifndef LDG_GODOT_REEL_H
#define LDG_GODOT_REEL_H

#include "tscn.h"

/* Gives its id. Its tracks follow. */
uint32_t ldg_tscn_begin_animation(LdgTscn *tscn, const char *name, uint32_t ticks, bool loops);

/* Up to the list of its values. Each of `keys` begins with a uint32_t, which is its tick, and goes
 * `lead` ticks early. */
void ldg_tscn_open_track(LdgTscn *tscn, int track, const char *type, const char *path,
                         const GArray *keys, double lead);

/* A child that plays it by itself. One that `keeps_step` does so with the physics. */
void ldg_tscn_add_player(LdgTscn *tscn, const char *parent, const char *name, uint32_t animation,
                         bool keeps_step);

#endif
