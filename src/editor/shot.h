/* The parts of one frame of the canvas, as GTK's render nodes. GTK compares each frame's nodes with
 * the last one's, and repaints only where they differ. */
#ifndef LDG_SHOT_H
#define LDG_SHOT_H

#include "audit.h"
#include "cast.h"
#include "coverage.h"
#include "patrol_change.h"
#include "reach_overlay.h"
#include "tile_cache.h"
#include "view_settings.h"

#include <gtk/gtk.h>

typedef struct {
    bool routes, markers;
} LdgOverlays;

typedef struct {
    const LdgSketch *sketch;
    const LdgRevision *revision;
    const LdgAudit *audit; /* or NULL */
    const GArray *actors;  /* LdgActor */
    const LdgTrial *trial; /* a lap to show in the place of its character's, or NULL */
    LdgCamera camera;
    LdgOverlays overlays;
    bool dims_routes;
    LdgViewOptions options;
    const LdgCoverage *coverage; /* or NULL */
    uint32_t layer;              /* the active one */
    LdgId selected;              /* the character that alone is, or 0 */
    const LdgPoint *target;      /* that it aims at, or NULL */
    LdgReachOverlay reach;
    const LdgItem *stranded; /* the watched character, if it has no reach */
    LdgLinkCount *links;     /* drawing the backdrop sets it */

    bool is_game; /* a playtest shows it: there is no origin, and no path of a moving item */
    LdgIds gone;  /* doors that are open, and markers that are taken */
    void (*overlay)(void *data, cairo_t *cr); /* NULL, or more for the backdrop, over the routes */
    void *overlay_data;
} LdgShot;

/* All that lies under the characters: one picture, and a small one for each object that moves.
 * GTK's software renderers take several times as long if they are given the tiles. */
typedef struct LdgBackdrop LdgBackdrop;

LdgBackdrop *ldg_shot_draw_backdrop(const LdgShot *shot, LdgTileCache *tiles);
void ldg_backdrop_free(LdgBackdrop *backdrop);
void ldg_backdrop_append(LdgBackdrop *backdrop, int64_t tick, GtkSnapshot *snapshot);

/* With their prints and puffs, over a backdrop that was appended for that tick. Later layers hide
 * all but the selected one. */
void ldg_shot_append_characters(const LdgShot *shot, LdgBackdrop *backdrop, int64_t tick,
                                GtkSnapshot *snapshot);

/* `pointer` is NULL if that is not over the canvas. */
void ldg_shot_append_rulers(const LdgShot *shot, const LdgVector *pointer, GtkSnapshot *snapshot);

/* Draws in the canvas's units. */
typedef void (*LdgCanvasPainter)(void *data, cairo_t *cr);

/* The node is only as large as what is drawn, and there is none for nothing. */
void ldg_shot_append_drawing(const LdgShot *shot, LdgCanvasPainter painter, void *data,
                             GtkSnapshot *snapshot);

#endif
