/* A document as the canvas draws it and the pointer finds it. It is counted and never changes, so
 * workers may hold one. The next one shares all but the items that an edit touched. */
#ifndef LDG_SKETCH_H
#define LDG_SKETCH_H

#include "camera.h"
#include "cutout_tree.h"

typedef enum {
    LDG_FILM_COAT,
    LDG_FILM_DECAL,
    LDG_FILM_OVERLAY, /* cut like coats */
    LDG_FILM_STRAY,   /* no films, but the cutouts of the layer's decals that fall on nothing */
    LDG_FILM_LOOSE,   /* no films, but stand-ins that hold all the way of its loose items */
    LDG_FILM_TYPE_COUNT,
} LdgFilmType;

typedef struct {
    LdgDocument *document;
    LdgPictures *pictures;
    /* Some meshes only stand in until a new sketch is made: those that were made for another
     * filter, and heavy coats whose item or receiver has changed. */
    bool is_rough;
    bool has_overlay;
    bool holds_still; /* what moves shows where it was placed, for a tool that works on it there */
    LdgCutoutTree *(
        *films)[LDG_FILM_TYPE_COUNT]; /* by their hosts' layer. None is of what is hidden */
    LdgCutoutTree *trees[];           /* for each of the document's layers */
} LdgSketch;

/* Meshes every item, and loads their pictures. */
LdgSketch *ldg_sketch_new(const LdgDocument *document, LdgPictures *pictures);

/* Meshes only the items that differ from those of `earlier`, whose pictures it keeps. */
LdgSketch *ldg_sketch_follow(const LdgSketch *earlier, const LdgDocument *document);

/* The same, and it has the paint overlay or not, whatever `earlier` does. */
LdgSketch *ldg_sketch_follow_with(const LdgSketch *earlier, const LdgDocument *document,
                                  bool has_overlay);

LdgSketch *ldg_sketch_ref(const LdgSketch *sketch);
void ldg_sketch_unref(LdgSketch *sketch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgSketch, ldg_sketch_unref)

static inline const LdgDocumentLayer *ldg_sketch_layer(const LdgSketch *sketch, uint32_t layer)
{
    return g_ptr_array_index(sketch->document->layers, layer);
}

/* Of an item of that layer. */
const LdgCutout *ldg_sketch_find_cutout(const LdgSketch *sketch, uint32_t layer,
                                        const LdgItem *item);

/* A layer's items, coats and decals that meet `box`: LdgCutouts, lent, from back to front. */
GPtrArray *ldg_sketch_list(const LdgSketch *sketch, uint32_t layer, LdgBox box);

/* The receiver of a decal, or NULL. */
const LdgReceiver *ldg_sketch_receiver_of(const LdgSketch *sketch, const LdgItem *item);

/* Whether neither it nor that receiver is hidden. */
bool ldg_sketch_shows_item(const LdgSketch *sketch, const LdgItem *item);

/* Whether a layer has no parallax, so that what is in it can collide. */
bool ldg_sketch_layer_is_fixed(const LdgSketch *sketch, uint32_t layer);

/* See ldg_layer_view(). */
LdgView ldg_sketch_layer_view(const LdgSketch *sketch, uint32_t layer, LdgView view,
                              LdgVector camera);

/* Of everything outside parallax layers. */
LdgBox ldg_sketch_bounds(const LdgSketch *sketch);

/* Like ldg_draw_layers(), but without hidden items and receivers. */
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
