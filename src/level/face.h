/* The part of an item that coats and decals are clipped to: a polygon's outline, or an object's
 * model's silhouette, else its outline, else its box. */
#ifndef LDG_FACE_H
#define LDG_FACE_H

#include "edit.h"
#include "pictures.h"

/* LdgPoints in its own space, for one that has a face. */
GArray *ldg_item_face(const LdgDocument *document, const LdgItem *item);

/* Here and below, `pictures` are those of the document's folder, or NULL to read the file afresh.
 *
 * For an edit that paints or stamps on an item. If that shows a picture with clear parts, its model
 * gets a silhouette, unless it has one. A picture that is animated, repeated or cut in nine has no
 * one shape, and gets none. */
void ldg_edit_trace_face(LdgEdit *edit, LdgId id, LdgPictures *pictures);

/* The same for those of `items` that have paint or decals. */
void ldg_edit_trace_painted(LdgEdit *edit, LdgIds items);

/* The face that it would then have. */
GArray *ldg_item_traced_face(const LdgDocument *document, const LdgItem *item,
                             LdgPictures *pictures);

/* Takes that silhouette away again, if nothing can need it. One that was typed stays. */
void ldg_edit_release_face(LdgEdit *edit, LdgId id, LdgPictures *pictures);

/* For an edit that changed what a model shows: if it has a silhouette, or one of its objects has
 * paint or decals, it gets that of its picture as it is now. */
void ldg_edit_retrace_model(LdgEdit *edit, uint32_t model);

#endif
