/* Appends many plain objects to a list, as for the cells of a tile layer, in a fraction of the time
 * and the memory that making them one by one takes. */
#ifndef LDG_OBJECT_BATCH_H
#define LDG_OBJECT_BATCH_H

#include "document.h"

typedef struct LdgObjectBatch LdgObjectBatch;

/* The list's document is not shared yet. */
LdgObjectBatch *ldg_object_batch_new(LdgItemList *list);

/* A copy of `pattern`, an object that owns nothing: no name, properties or paint. */
void ldg_object_batch_add(LdgObjectBatch *batch, const LdgItem *pattern, LdgId id,
                          LdgPoint position);

/* The list has them only after this, or once the batch is freed. */
void ldg_object_batch_flush(LdgObjectBatch *batch);
void ldg_object_batch_free(LdgObjectBatch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgObjectBatch, ldg_object_batch_free)

#endif
