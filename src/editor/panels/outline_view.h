/* A model's picture, with its outline or its borders to drag. It changes the level by itself. */
#ifndef LDG_OUTLINE_VIEW_H
#define LDG_OUTLINE_VIEW_H

#include "portrait.h"
#include "tool.h"

#define LDG_TYPE_OUTLINE_VIEW (ldg_outline_view_get_type())
G_DECLARE_FINAL_TYPE(LdgOutlineView, ldg_outline_view, LDG, OUTLINE_VIEW, GtkDrawingArea)

/* Again after each change of the level. `sheet` is the model's picture, or NULL. */
void ldg_outline_view_show(LdgOutlineView *self, LdgSession *session, uint32_t model,
                           const LdgSheet *sheet);

/* Clicks then add the points of a new outline, until one on the first point, or a double one. */
void ldg_outline_view_start_drawing(LdgOutlineView *self);

/* Gives up a drag or a drawing, and says whether there was one. */
bool ldg_outline_view_cancel(LdgOutlineView *self);

#endif
