/* Most items of a large level are plain objects: one quad of a picture, with no paint or decal on
 * it. These are stamped out of their models in batches. The mesher, the world and the catalog get
 * the very bytes that taking them one by one gives. */
#ifndef LDG_STAMPS_H
#define LDG_STAMPS_H

#include "catalog.h"
#include "decals.h"
#include "world.h"

/* Start from all zeros but for the first two. */
typedef struct {
    LdgProjector *projector; /* with its mesher */
    LdgCatalog *catalog;
    struct LdgStamp *stamps; /* one for each model */
} LdgStamper;

typedef struct {
    uint32_t count;  /* of items that it may take, and then of those that it took */
    bool collides;   /* their layer does */
    LdgWorld *world; /* gets their pieces; or NULL */
    LdgBox bounds;   /* is widened to hold them */
} LdgBatch;

/* Fails only for memory, and must be released even then. */
bool ldg_stamper_begin(LdgStamper *stamper, const LdgSource *source);
void ldg_stamper_release(LdgStamper *stamper);

/* Takes some of the next items of `walk`, and none only if the first is no plain object. Fails only
 * for memory. */
bool ldg_stamper_add(LdgStamper *stamper, LdgWalk *walk, LdgBatch *batch);

#endif
