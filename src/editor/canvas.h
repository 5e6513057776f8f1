/* Shows a session's level: its tiles, and over them the routes, markers and characters. It emits
 * "moved" when its camera changes, and "resized". It takes no input by itself: see navigation.h. */
#ifndef LDG_CANVAS_H
#define LDG_CANVAS_H

#include "coverage_keeper.h"
#include "playback.h"
#include "session.h"
#include "shot.h"

#include <gtk/gtk.h>

#define LDG_TYPE_CANVAS (ldg_canvas_get_type())
G_DECLARE_FINAL_TYPE(LdgCanvas, ldg_canvas, LDG, CANVAS, GtkWidget)

/* Once, before it is shown. */
void ldg_canvas_bind(LdgCanvas *self, LdgSession *session, LdgPlayback *playback);

/* Playback stands while a drag is over that target, which is one of the canvas's controllers. */
void ldg_canvas_wait_for_drops(LdgCanvas *self, GtkDropTarget *target);

void ldg_canvas_set_overlays(LdgCanvas *self, LdgOverlays overlays);
void ldg_canvas_dim_routes(LdgCanvas *self, bool dims);

/* What it shows of the watched character. Lent until the surveyor's "surveyed". */
LdgReachOverlay ldg_canvas_get_reach(LdgCanvas *self);

/* In the latest frame. While it draws one with other numbers, it emits "links-counted". */
LdgLinkCount ldg_canvas_count_links(LdgCanvas *self);

/* Laps are drawn as this found them, which is sooner than the revision tells. It may be NULL. */
void ldg_canvas_set_audit(LdgCanvas *self, const LdgAudit *audit);

/* Has it draw over everything in each frame, or nothing for NULL. Queue a draw for a new frame. */
void ldg_canvas_set_painter(LdgCanvas *self, LdgCanvasPainter painter, void *data);

/* During a glide, this is where it will end. */
LdgCamera ldg_canvas_get_camera(LdgCanvas *self);
void ldg_canvas_set_camera(LdgCanvas *self, LdgCamera camera);
void ldg_canvas_glide(LdgCanvas *self, LdgCamera camera);

/* Glides to that zoom, about the middle. */
void ldg_canvas_zoom(LdgCanvas *self, double zoom);

/* Glides no further than it takes to show a box of the world. */
void ldg_canvas_reveal(LdgCanvas *self, LdgBox box);

/* Shows the whole level, also through changes of size, until the camera is moved. */
void ldg_canvas_fit(LdgCanvas *self);

/* The character whose route shows within `slack` of that point, or 0. */
LdgId ldg_canvas_pick_route(LdgCanvas *self, LdgVector point, double slack);

/* Whether the selected character aims at the pointer, and where that is in its layer. The canvas
 * emits "aimed" as the pointer moves. */
bool ldg_canvas_find_aim(LdgCanvas *self, LdgPoint *target);

LdgCoverageKeeper *ldg_canvas_get_coverage_keeper(LdgCanvas *self);

#endif
