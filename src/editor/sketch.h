/* A document as the canvas draws it and the pointer finds it. It is counted and never changes, so
 * workers may hold one. The next one shares all but the items that an edit touched. */
#ifndef LDG_SKETCH_H
#define LDG_SKETCH_H

#include "camera.h"
#include "cutout_tree.h"

typedef struct {
    LdgDocument *document;
    LdgPictures *pictures;
    bool is_rough; /* some meshes were made for another filter, and are a fraction of a pixel off */
    LdgCutoutTree *trees[]; /* for each of the document's layers */
} LdgSketch;

/* Meshes every item, and loads their pictures. */
LdgSketch *ldg_sketch_new(const LdgDocument *document, LdgPictures *pictures);

/* Meshes only the items that differ from those of `earlier`, whose pictures it keeps. */
LdgSketch *ldg_sketch_follow(const LdgSketch *earlier, const LdgDocument *document);

LdgSketch *ldg_sketch_ref(const LdgSketch *sketch);
void ldg_sketch_unref(LdgSketch *sketch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgSketch, ldg_sketch_unref)

static inline const LdgDocumentLayer *ldg_sketch_layer(const LdgSketch *sketch, uint32_t layer)
{
    return g_ptr_array_index(sketch->document->layers, layer);
}

/* Whether a layer has no parallax, so that what is in it can collide. */
bool ldg_sketch_layer_is_fixed(const LdgSketch *sketch, uint32_t layer);

/* See ldg_layer_view(). */
LdgView ldg_sketch_layer_view(const LdgSketch *sketch, uint32_t layer, LdgView view,
                              LdgVector camera);

/* Of everything outside parallax layers. */
LdgBox ldg_sketch_bounds(const LdgSketch *sketch);

/* Like ldg_draw_layers(), but without hidden items. */
void ldg_sketch_draw_layers(const LdgSketch *sketch, uint32_t first, uint32_t count,
                            cairo_surface_t *image, LdgView view);

/* The same without those that move: see ldg_cutout_moves(). Of the first layer it draws only what
 * lies in front of `behind`, unless that is NULL. Returns whether there was anything. */
bool ldg_sketch_draw_unmoving(const LdgSketch *sketch, uint32_t first, uint32_t count,
                              const LdgCutout *behind, cairo_surface_t *image, LdgView view);

/* With the layer's opacity. */
LdgColor ldg_sketch_layer_tint(const LdgSketch *sketch, uint32_t layer);

/* A layer's view in the screen's pixels, and a whole number of them from its origin. */
LdgView ldg_sketch_pixel_view(const LdgSketch *sketch, uint32_t layer, LdgCamera camera);

#endif
