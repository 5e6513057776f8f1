/* What the tools that draw a new outline have in common: their options, the look of what they make,
 * and what becomes of the outline. A ring is LdgPoints, as the active layer shows them. */
#ifndef LDG_DRAFT_H
#define LDG_DRAFT_H

#include "snapping.h"

/* From then on, new polygons take the look of the last one that was selected on this bench. */
void ldg_draft_follow_selection(LdgBench *bench);

/* The first part of each such tool's own struct, so that the functions below serve as its own. */
typedef struct {
    LdgBench *bench;
    GArray *ring;
    LdgSnap aim;       /* where the pointer would put a point */
    LdgVector pointer; /* on the canvas */
    bool is_aiming;
    bool can_carve;
    bool leaves_out_strip;
    GtkWidget *mode;
} LdgDraft;

void *ldg_draft_new(LdgBench *bench, size_t size);
void ldg_draft_free(void *tool);
GtkWidget *ldg_draft_create_options(void *tool);
void ldg_draft_hover(void *tool, const LdgPointer *pointer);
bool ldg_draft_key_pressed(void *tool, guint key, GdkModifierType modifiers);
bool ldg_draft_cancel(void *tool);
const char *ldg_draft_get_cursor(void *tool);

LdgView ldg_draft_view(const LdgDraft *draft);

/* `from` is as for ldg_snap(). */
void ldg_draft_aim(LdgDraft *draft, const LdgPointer *pointer, const LdgPoint *from);

/* Shows what a ring would cover. */
void ldg_draft_shade(const LdgDraft *draft, cairo_t *cr, const GArray *ring);
void ldg_draft_draw_aim(const LdgDraft *draft, cairo_t *cr);

/* Adds, merges or carves its ring as the options say, and clears it. */
void ldg_draft_finish(LdgDraft *draft);

/* Adds its ring as one step, whatever the options say, and clears it. */
void ldg_draft_add(LdgDraft *draft, LdgCollision collision, const char *name);

#endif
