/* Outlines as they are found, each tidied for a physics engine. */
#ifndef LDG_OUTLINE_LIST_H
#define LDG_OUTLINE_LIST_H

#include "source.h"

#include <glib.h>

typedef struct {
    GArray *rows;   /* LdgOutlineRow */
    GArray *points; /* LdgPoint: of each in turn */
} LdgOutlineList;

LdgOutlineList ldg_outline_list_new(void);
void ldg_outline_list_clear(LdgOutlineList *list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LdgOutlineList, ldg_outline_list_clear)

/* Adds a row like `row`: a chain if that is one-way, and otherwise a loop. It leaves out the points
 * that lie on a straight line, or nearer than LDG_OUTLINE_SPACING to the one before. It fails if
 * too few are left, or a loop has turned inside out. */
bool ldg_outline_list_add(LdgOutlineList *list, LdgOutlineRow row, const LdgPoint *points,
                          uint32_t count);

#endif
