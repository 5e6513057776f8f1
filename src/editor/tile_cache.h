/* Keeps the tiles of a level's layers, and has the missing ones drawn. It needs no display. */
#ifndef LDG_TILE_CACHE_H
#define LDG_TILE_CACHE_H

#include "camera.h"
#include "tile.h"

/* 128 MB at most. More are kept only while one view needs more. */
#define LDG_MAX_TILES 512

typedef struct LdgTileCache LdgTileCache;

/* `on_drawn` is called from the main loop when a tile in view has been drawn. */
LdgTileCache *ldg_tile_cache_new(const LdgSketch *sketch, void (*on_drawn)(void *data), void *data);
void ldg_tile_cache_free(LdgTileCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgTileCache, ldg_tile_cache_free)

/* Only the tiles that look different will be drawn again. The next preparation draws those in view
 * itself, so that an edit shows in the same frame, unless that would hold the window up. Then they
 * show as they were until a thread has drawn them. */
void ldg_tile_cache_set_sketch(LdgTileCache *cache, const LdgSketch *sketch);

void ldg_tile_cache_show_collision(LdgTileCache *cache, bool shows);

/* Has the tiles drawn that the camera sees, and gives up on all others. Returns how many of them
 * are not ready. When all are, it has their surroundings drawn, for the next pan or zoom. */
uint32_t ldg_tile_cache_prepare(LdgTileCache *cache, LdgCamera camera);

/* Paints the layers as well as they can be had now, in the screen's pixels. Where a tile is not
 * ready, those of other zooms stand in for it. */
void ldg_tile_cache_paint(LdgTileCache *cache, cairo_t *cr, LdgCamera camera);

/* The same, with the notes and the collision overlay on a picture of their own. */
void ldg_tile_cache_paint_apart(LdgTileCache *cache, cairo_t *layers, cairo_t *overlays,
                                LdgCamera camera);

/* How many tiles it has, and how many times one has been drawn. */
uint32_t ldg_tile_cache_count(const LdgTileCache *cache);
uint64_t ldg_tile_cache_count_drawn(const LdgTileCache *cache);

#endif
