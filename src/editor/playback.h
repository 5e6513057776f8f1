/* The tick that a level's patrols are shown at. It has the properties "playing", "tick" and
 * "speed". */
#ifndef LDG_PLAYBACK_H
#define LDG_PLAYBACK_H

#include <glib-object.h>
#include <stdbool.h>
#include <stdint.h>

#define LDG_TYPE_PLAYBACK (ldg_playback_get_type())
G_DECLARE_FINAL_TYPE(LdgPlayback, ldg_playback, LDG, PLAYBACK, GObject)

LdgPlayback *ldg_playback_new(void);

bool ldg_playback_get_playing(LdgPlayback *self);
void ldg_playback_set_playing(LdgPlayback *self, bool playing);

int64_t ldg_playback_get_tick(LdgPlayback *self);

/* One before 0 is 0. */
void ldg_playback_seek(LdgPlayback *self, int64_t tick);

/* Pauses, that many ticks further on, or back. */
void ldg_playback_step(LdgPlayback *self, int ticks);

#define LDG_SLOWEST_PLAYBACK 0.125
#define LDG_FASTEST_PLAYBACK 8.0

/* 1 is the game's. It is held between those two. */
double ldg_playback_get_speed(LdgPlayback *self);
void ldg_playback_set_speed(LdgPlayback *self, double speed);

/* While it plays, call this for each frame with the frame clock's time, in microseconds. */
void ldg_playback_advance(LdgPlayback *self, int64_t time);

#endif
