/* What lies on a few of a document's items, compiled without the rest. It costs by those items and
 * by their paint near the place that is asked about. */
#ifndef LDG_EXCERPT_H
#define LDG_EXCERPT_H

#include "compile.h"

typedef enum {
    LDG_EXCERPT_COATS,   /* as a game gets them */
    LDG_EXCERPT_OVERLAY, /* for each receiver, a plain coat of its overlay's colour */
    LDG_EXCERPT_DECALS,  /* and no coats */
} LdgExcerptType;

/* A polygon, an object or a decal. */
typedef struct {
    const LdgItem *item;
    uint32_t layer;
    LdgBox window; /* of the world: what lies on the item is right only in there */
} LdgExcerptItem;

/* A level for drawing, with all of the document's layers and only these items. A hidden receiver
 * has no coat in it. NULL if it would be past a limit. */
LdgLevel *ldg_document_compile_excerpt(const LdgDocument *document, LdgExcerptType type,
                                       const LdgExcerptItem *items, uint32_t count);

/* The overlay of all painted items that are not hidden. */
LdgLevel *ldg_document_compile_overlay(const LdgDocument *document);

/* The coat that a receiver has in such a level. It borrows from the receiver. */
LdgCoating ldg_excerpt_coat(const LdgReceiver *receiver, LdgExcerptType type);

/* How far off the paint and the solids of its layer, on any item, can change a coat in such a
 * level. At 0 a coat depends on its own item alone. */
LdgFixed ldg_excerpt_reach(const LdgDocument *document, LdgExcerptType type);

/* The same for a stroke on an item that has others too. */
LdgFixed ldg_excerpt_stroke_reach(const LdgDocument *document, LdgExcerptType type);

/* For two items that differ only in their paint: adds the LdgBoxes of the world in which that does.
 * Returns false, and adds none, if it may differ anywhere. */
bool ldg_excerpt_compare_paint(const LdgItem *before, const LdgItem *after, GArray *boxes);

#endif
