/* Where the selected items are. It is measured once for each change, so that hovering and drawing
 * need not look at every one of them. */
#ifndef LDG_SELECTION_SHAPE_H
#define LDG_SELECTION_SHAPE_H

#include "tool.h"
#include "transform_box.h"

/* Those that lie in layers of one parallax. */
typedef struct {
    uint32_t layer; /* one of those layers */
    GArray *ids;    /* LdgId */
    GArray *boxes;  /* LdgBox, for each id */
    LdgBox bounds;
} LdgSelectionPart;

typedef struct {
    LdgDocument *document;
    GArray *parts;           /* LdgSelectionPart */
    uint32_t count;          /* in the parts */
    GArray *fixed;           /* LdgId: those that are locked or hidden */
    LdgTransformBox own_box; /* of the first part: along its own axes, for one item */
    bool scales, rotates;    /* a lone character does neither */
} LdgSelectionShape;

LdgSelectionShape *ldg_selection_shape_new(LdgSession *session);
void ldg_selection_shape_free(LdgSelectionShape *shape);

/* ---- For a shape whose count is not 0 ---- */

/* Places are as this layer shows them. */
uint32_t ldg_selection_shape_get_layer(const LdgSelectionShape *shape);

/* What to add to such a place, for the place that lies under it in a part's layers. In px. */
LdgVector ldg_selection_shape_get_shift(const LdgSelectionShape *shape, LdgBench *bench,
                                        const LdgSelectionPart *part);

LdgTransformBox ldg_selection_shape_get_box(const LdgSelectionShape *shape, LdgBench *bench);

/* Adds the outlines that are in view to the path, unless they are too many to tell apart. */
void ldg_selection_shape_add_outlines(const LdgSelectionShape *shape, LdgBench *bench, cairo_t *cr);

/* The same for items of the level as it shows now. */
void ldg_add_item_outlines(LdgBench *bench, cairo_t *cr, LdgIds items);

#endif
