/* The scenery that moves in one view, as a small picture for each object that plays a clip and each
 * run of loose items. Tiles leave those out. What lies in front of one is painted onto its picture
 * wherever that is not clear, so that laying the cels over the tiles, in order, gives just what
 * drawing all in order would. */
#ifndef LDG_CELS_H
#define LDG_CELS_H

#include "loose.h"

typedef struct LdgCels LdgCels;

typedef struct {
    cairo_rectangle_int_t area; /* of the canvas, in its units */
    cairo_surface_t
        *image; /* with the camera's density as its device scale; NULL while it is out of view */
} LdgCel;

LdgCels *ldg_cels_new(const LdgSketch *sketch, LdgCamera camera);
LdgCels *ldg_cels_new_with(const LdgSketch *sketch, LdgCamera camera, LdgLooseState state);
void ldg_cels_free(LdgCels *cels);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgCels, ldg_cels_free)

const LdgSketch *ldg_cels_get_sketch(const LdgCels *cels);
LdgCamera ldg_cels_get_camera(const LdgCels *cels);
uint32_t ldg_cels_count(const LdgCels *cels);

/* Has a picture of the whole canvas lie in front of them all. Call it before any is drawn. */
void ldg_cels_cover(LdgCels *cels, cairo_surface_t *overlays);

/* Brings one to that tick. Returns false if it looks as it did. They count from the back. */
bool ldg_cels_advance(LdgCels *cels, uint32_t index, int64_t tick);

/* As it was last advanced, and lent until the next time. */
LdgCel ldg_cels_get(const LdgCels *cels, uint32_t index);

/* What the layers after that one show in an area of the canvas, with the cels as they were last
 * advanced; or NULL for nothing. It has its place in the canvas's units. */
cairo_surface_t *ldg_cels_draw_front(LdgCels *cels, uint32_t layer, LdgArea area);

/* A cel for a mesh that lies on an item of that layer, over its films. It is over the overlays
 * too, since routes and reach run just where prints lie. The caller gets its image, which is NULL
 * if none of it is in view. */
LdgCel ldg_cels_draw_on(LdgCels *cels, uint32_t layer, const LdgCutout *host,
                        const LdgTexturedMesh *mesh);

/* Copies a picture of the whole canvas that has no overlays, for clearings. */
void ldg_cels_keep_bare(LdgCels *cels, cairo_surface_t *scenery);

/* A soft patch of that picture to lay under a print, so that it shows on its own ground. It fades
 * with the print. The caller gets its image, which is NULL if none is needed. */
LdgCel ldg_cels_draw_clearing(const LdgCels *cels, LdgCel print);

#endif
