/* The side of a bench that its page and its window see: it holds the current tool, and passes the
 * pointer and the keys on to it. Besides "tool-changed", it has the signals:
 *
 *   "refreshed"           the tool's hint or the pointer's place may have changed
 *   "changed"             so may what a command tells of itself
 *   "announced" (char *)  there is a notice to show */
#ifndef LDG_BENCH_H
#define LDG_BENCH_H

#include "canvas.h"
#include "tool.h"

LdgBench *ldg_bench_new(LdgSession *session, LdgPlayback *playback, LdgCanvas *canvas);

/* Shows the tool's options in `slot` from now on, and chooses the first tool. */
void ldg_bench_start(LdgBench *self, GtkBox *slot);

/* Frees the tool. It must come before the canvas goes. */
void ldg_bench_stop(LdgBench *self);

const char *ldg_bench_get_hint(LdgBench *self);

/* NULL while it is not over the canvas. */
const LdgPointer *ldg_bench_get_pointer(LdgBench *self);

/* Where on the canvas a command puts things: at the pointer, where the context menu was opened if
 * the pointer has not been back since, or else in the middle. */
LdgVector ldg_bench_get_target(LdgBench *self);
void ldg_bench_note_context_menu(LdgBench *self);

/* See `claim_menu` in tool.h. */
const char *ldg_bench_offer_menu(LdgBench *self, LdgVector point);

/* A cursor to show in the place of the tool's, or NULL. */
void ldg_bench_override_cursor(LdgBench *self, const char *cursor);

/* ---- Input ---- */

/* A drag if the button is down, and otherwise a hover. */
void ldg_bench_move(LdgBench *self, LdgVector point, GdkModifierType modifiers);
void ldg_bench_leave(LdgBench *self);
void ldg_bench_press(LdgBench *self, LdgVector point, GdkModifierType modifiers, int clicks);
void ldg_bench_release(LdgBench *self, LdgVector point, GdkModifierType modifiers);
void ldg_bench_set_modifiers(LdgBench *self, GdkModifierType modifiers);
bool ldg_bench_is_dragging(LdgBench *self);

/* Both say whether the tool used it. */
bool ldg_bench_offer_key(LdgBench *self, guint key, GdkModifierType modifiers);
bool ldg_bench_cancel(LdgBench *self);

#endif
