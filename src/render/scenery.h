/* Draws the background and the layers' meshes. Any thread may call these. */
#ifndef LDG_SCENERY_H
#define LDG_SCENERY_H

#include "ledgework_level.h"
#include "ledgework_sequences.h"
#include "pen.h"
#include "pictures.h"

#include <cairo.h>

/* Both draw over the whole of an ARGB32 image surface, in its pixels. Surfaces whose views adjoin
 * give pictures that adjoin without a seam. */
void ldg_draw_background(cairo_surface_t *image, const LdgBackground *background, LdgView view);

/* Draws the visible ones among `count` layers from `first`. It shifts none for parallax, and
 * what moves is where it was placed. */
void ldg_draw_layers(cairo_surface_t *image, const LdgLevel *level, LdgPictures *pictures,
                     uint32_t first, uint32_t count, LdgView view);

typedef struct {
    LdgMesh mesh;
    const LdgTexture *texture; /* of its picture, or NULL */
} LdgTexturedMesh;

typedef struct {
    const LdgTexturedMesh *first;
    uint32_t count;
} LdgMeshRun;

/* A mesh that goes among a layer's, when `place` of those have been drawn. */
typedef struct {
    LdgTexturedMesh mesh;
    uint32_t layer, place;
} LdgInset;

/* What layers show at one tick, beyond their own meshes. */
typedef struct {
    const LdgMeshRun *poses; /* one for each animated object, in the place of its still; or NULL */
    const LdgInset *insets;  /* by rising layer and place */
    uint32_t inset_count;
    const LdgShift *shifts; /* one for each of the level's sequences; or NULL for as placed */
} LdgLayerLife;

/* That of a layer's mesh number `place`, which `moves`. */
const LdgSequence *ldg_find_mesh_sequence(const LdgLevel *level, uint32_t layer, uint32_t place);

/* Like ldg_draw_layers(), with that life. */
void ldg_draw_posed_layers(cairo_surface_t *image, const LdgLevel *level, LdgPictures *pictures,
                           uint32_t first, uint32_t count, LdgLayerLife life, LdgView view);

typedef struct {
    const LdgTexturedMesh *mesh;
    LdgColor tint;
} LdgTintedMesh;

/* The same for meshes of the caller's choice, from back to front. */
void ldg_draw_meshes(cairo_surface_t *image, const LdgTintedMesh *meshes, uint32_t count,
                     LdgFilter filter, LdgView view);

/* The same, where a shift takes them. */
void ldg_draw_shifted_meshes(cairo_surface_t *image, const LdgTintedMesh *meshes, uint32_t count,
                             const LdgShift *shift, LdgFilter filter, LdgView view);

/* A box of the world that any mesh meets which shows in that part of a view. */
LdgBox ldg_box_in_view(LdgView view, LdgArea area);

/* The view to draw a layer with, when a game's screen has its middle at `camera`. */
LdgView ldg_layer_view(const LdgLayer *layer, LdgView view, LdgVector camera);

#endif
