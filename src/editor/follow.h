/* How one object of the editor listens to another. */
#ifndef LDG_FOLLOW_H
#define LDG_FOLLOW_H

#include <glib-object.h>

/* Calls `function` with `follower` and then the signal's arguments, for as long as both live. */
#define ldg_follow(source, signal, function, follower)                                             \
    g_signal_connect_object(source, signal, G_CALLBACK(function), follower, G_CONNECT_SWAPPED)

#endif
