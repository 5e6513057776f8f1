/* One square of the canvas's picture, drawn by a thread. */
#ifndef LDG_TILE_H
#define LDG_TILE_H

#include "revision.h"
#include "view.h"

#include <cairo.h>
#include <gio/gio.h>

#define LDG_TILE_SIZE 256 /* the screen's pixels */

/* Neighbouring layers with one parallax. They move as one, so they share their tiles. */
typedef struct {
    uint32_t first_layer, layer_count;
} LdgPlane;

typedef struct {
    LdgPlane plane;
    double scale;        /* the screen's pixels for each px */
    int64_t column, row; /* tile 0, 0 has its top left at the plane's origin */
} LdgTileKey;

guint ldg_tile_key_hash(const void *key);
gboolean ldg_tile_key_equal(const void *a, const void *b);

LdgView ldg_tile_view(const LdgTileKey *key);

/* Whether something within `box` could show in the tile. */
bool ldg_tile_meets(const LdgTileKey *key, LdgBox box);

/* Tiles are drawn in the order in which they are asked for. */
void ldg_tile_draw_async(const LdgTileKey *key, LdgRevision *revision, GCancellable *cancellable,
                         GAsyncReadyCallback callback, void *data);

typedef struct {
    cairo_surface_t *image; /* NULL if the tile is blank */
    int top, bottom;        /* the rows outside these are blank */
} LdgTilePicture;

void ldg_tile_picture_free(LdgTilePicture *picture);

/* NULL if it was cancelled. */
LdgTilePicture *ldg_tile_draw_finish(GAsyncResult *result);

#endif
