/* One square of the canvas's picture, without the scenery that moves. */
#ifndef LDG_TILE_H
#define LDG_TILE_H

#include "sketch.h"

#include <gio/gio.h>

#define LDG_TILE_SIZE 256 /* the screen's pixels */

/* Neighbouring layers with one parallax are a plane: they move as one, so they share their tiles.
 * Planes count from the back. Over them all lie their notes (film_notes.h), as planes that have
 * this bit besides their number, and then the collision overlay. */
#define LDG_NOTES_PLANE 0x80000000U
#define LDG_COLLISION_PLANE UINT32_MAX

/* The uint32_t planes that may show something, from back to front. */
GArray *ldg_list_planes(const LdgSketch *sketch, bool with_collision);

/* See ldg_sketch_pixel_view(). */
LdgView ldg_plane_view(const LdgSketch *sketch, uint32_t plane, LdgCamera camera);

typedef struct {
    uint32_t plane;
    int density;         /* see LdgCamera */
    double scale;        /* the screen's pixels for each px */
    int64_t column, row; /* tile 0, 0 has its top left at the plane's origin */
} LdgTileKey;

guint ldg_tile_key_hash(const void *key);
gboolean ldg_tile_key_equal(const void *a, const void *b);

LdgView ldg_tile_view(const LdgTileKey *key);

/* Whether it may look different in the two. */
bool ldg_tile_differs(const LdgTileKey *key, const LdgSketch *a, const LdgSketch *b);

/* Takes the work of drawing it, as a number of pixels to fill, from `budget`. It stops counting,
 * and gives false, when that runs out. */
bool ldg_tile_charge(const LdgTileKey *key, const LdgSketch *sketch, double *budget);

typedef struct {
    LdgSketch *sketch;      /* one in which the tile looks like this */
    cairo_surface_t *image; /* NULL if the tile is blank */
    int top, bottom;        /* the rows outside these are blank */
} LdgTilePicture;

LdgTilePicture *ldg_tile_draw(const LdgTileKey *key, const LdgSketch *sketch);
void ldg_tile_picture_free(LdgTilePicture *picture);

/* The same, by a thread. Tiles are drawn in the order in which they are asked for. */
void ldg_tile_draw_async(const LdgTileKey *key, const LdgSketch *sketch, GCancellable *cancellable,
                         GAsyncReadyCallback callback, void *data);

/* NULL if it was cancelled. */
LdgTilePicture *ldg_tile_draw_finish(GAsyncResult *result);

#endif
