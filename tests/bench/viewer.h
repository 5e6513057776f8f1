/* A canvas without a window. A frame ends where the real one would hand its picture to GTK. */
#ifndef LDG_BENCH_VIEWER_H
#define LDG_BENCH_VIEWER_H

#include "session.h"
#include "tile_cache.h"

typedef struct {
    LdgSession *session;
    LdgTileCache *tiles;
    cairo_surface_t *screen;
} Viewer;

Viewer viewer_open(const LdgDocument *document, LdgCamera camera);

/* It waits for every tile, which the canvas does not. */
void viewer_draw(const Viewer *viewer, LdgCamera camera);

/* Until threads have drawn what lies round the view. */
void await_quiet(void);

/* The processor's ms for a frame of panning through `middle`, to ground that it has not seen. What
 * it draws ahead counts too. */
double viewer_time_pan(Viewer *viewer, LdgCamera middle);

#endif
