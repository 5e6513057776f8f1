/* The colours and texture coordinates that some polygons show, for any place of the world. */
#ifndef LDG_COAT_H
#define LDG_COAT_H

#include "knots.h"

typedef struct LdgCoat LdgCoat;

/* `items` are LdgItems. Where they overlap, the earlier counts. */
LdgCoat *ldg_coat_new(const GPtrArray *items);
void ldg_coat_free(LdgCoat *coat);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgCoat, ldg_coat_free)

/* Sets the colour and the uv of a knot in the world. Outside, it gets the nearest colour, and the
 * nearest texture that has `uvs` carries on. */
void ldg_coat_apply(const LdgCoat *coat, LdgKnot *knot);

#endif
