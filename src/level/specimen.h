/* A specimen is a document whose one layer shows one model or prefab about the origin: for a
 * thumbnail, or the stamp's ghost. It shares the definitions of the document that it came from. */
#ifndef LDG_SPECIMEN_H
#define LDG_SPECIMEN_H

#include "model_edits.h"

LdgDocument *ldg_specimen_of_model(const LdgDocument *document, uint32_t model, LdgScale scale_x,
                                   LdgScale scale_y);
LdgDocument *ldg_specimen_of_prefab(const LdgDocument *document, uint32_t index);

/* As ldg_edit_adopt_artwork() would show it. */
LdgDocument *ldg_specimen_of_artwork(const LdgDocument *document, LdgArtwork artwork,
                                     GError **error);

const LdgItemList *ldg_specimen_get_items(const LdgDocument *specimen);
LdgBox ldg_specimen_bounds(const LdgDocument *specimen);

/* Where a model or a prefab of one revision is in the next, also if it was renamed. LDG_NO_INDEX if
 * it is gone. */
uint32_t ldg_track_definition(const GPtrArray *before, uint32_t index, const GPtrArray *after);

#endif
