/* The strokes and patches of one item, from the first painted to the last. A list is counted and
 * never changes: a changed one shares all but a few nodes, and what is asked about a place looks
 * only at the nodes near it. NULL is the empty list. */
#ifndef LDG_STROKES_H
#define LDG_STROKES_H

#include "document.h"

/* It copies them, with their points. */
LdgStrokes *ldg_strokes_new(const LdgStroke *strokes, uint32_t count);
LdgStrokes *ldg_strokes_ref(const LdgStrokes *list);
void ldg_strokes_unref(LdgStrokes *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgStrokes, ldg_strokes_unref)

/* Each puts a changed list in the place of `*list`. `stroke` is copied, with its points. */
void ldg_strokes_insert(LdgStrokes **list, uint32_t index, const LdgStroke *stroke);
void ldg_strokes_append(LdgStrokes **list, const LdgStroke *stroke);
void ldg_strokes_set(LdgStrokes **list, uint32_t index, const LdgStroke *stroke);
void ldg_strokes_remove(LdgStrokes **list, uint32_t index);

uint32_t ldg_strokes_count(const LdgStrokes *list);

/* Lent. All the lists that share a stroke give the same pointer to it. */
const LdgStroke *ldg_strokes_get(const LdgStrokes *list, uint32_t index);

/* Known without looking at any stroke. */
typedef struct {
    LdgBox box;            /* round them all, radii included. Means nothing for an empty list */
    uint32_t point_count;  /* of them all, or UINT32_MAX if there are more */
    uint32_t top_receiver; /* the highest that any has */
} LdgStrokesSummary;

LdgStrokesSummary ldg_strokes_summary(const LdgStrokes *list);

/* In the item's own space, as all boxes here are. */
LdgBox ldg_stroke_box(const LdgStroke *stroke);

/* The rising uint32_t indices of those whose boxes meet `box`. */
GArray *ldg_strokes_find(const LdgStrokes *list, LdgBox box);

/* Adds to `gone` the LdgStrokes that only `before` has, and to `come` those that only `after` has,
 * lent and in order. The two may be one array. It skips the nodes that the lists share. */
void ldg_strokes_compare(const LdgStrokes *before, const LdgStrokes *after, GPtrArray *gone,
                         GPtrArray *come);

/* Whether all pass. A stroke that has passed once, in any list, is not asked about again, so
 * `passes` must judge the stroke alone, and always alike. */
bool ldg_strokes_check(const LdgStrokes *list, bool (*passes)(const LdgStroke *, void *data),
                       void *data);

#endif
