/* A kind's body, step, slope and jumps, to scale. */
#ifndef LDG_JUMP_DIAGRAM_H
#define LDG_JUMP_DIAGRAM_H

#include "session.h"

#include <gtk/gtk.h>

#define LDG_TYPE_JUMP_DIAGRAM (ldg_jump_diagram_get_type())
G_DECLARE_FINAL_TYPE(LdgJumpDiagram, ldg_jump_diagram, LDG, JUMP_DIAGRAM, GtkDrawingArea)

void ldg_jump_diagram_show(LdgJumpDiagram *self, const LdgKind *kind);

/* Has the kind stand at the take-off. */
void ldg_jump_diagram_show_art(LdgJumpDiagram *self, LdgSession *session, const LdgKind *kind);

/* What the drawing comes to, in words. */
char *ldg_jump_diagram_describe(LdgJumpDiagram *self);

#endif
