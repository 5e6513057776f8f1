/* The states that a level has been in. Each is a document's root, which shares all that its step
 * left alone with its neighbours, so there need be no limit. */
#ifndef LDG_HISTORY_H
#define LDG_HISTORY_H

#include "document.h"

/* A selection is an array of LdgId that never changes, so that steps can share it. */
typedef struct {
    const char *name;
    const char *key; /* NULL if no other step may join it */
    int64_t time;    /* microseconds, on any clock */
    GArray *selected_before, *selected_after;
} LdgChange;

typedef struct LdgHistory LdgHistory;

LdgHistory *ldg_history_new(const LdgDocument *document);
void ldg_history_free(LdgHistory *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgHistory, ldg_history_free)

const LdgDocument *ldg_history_get_document(const LdgHistory *history);

/* Forgets what could be redone. It joins the last step if that has its key, was made a moment ago,
 * and left the selection that this one found. */
void ldg_history_add(LdgHistory *history, const LdgDocument *document, const LdgChange *change);

/* Lets nothing join the last step, so that its state can be returned to. */
void ldg_history_seal(LdgHistory *history);

/* Selecting what a step has just added counts as a part of that step. */
void ldg_history_note_selection(LdgHistory *history, GArray *selected);

/* Both lend the selection to bring back, or give NULL if there is no such step. */
GArray *ldg_history_undo(LdgHistory *history);
GArray *ldg_history_redo(LdgHistory *history);

/* NULL if there is no such step. */
const char *ldg_history_get_undo_name(const LdgHistory *history);
const char *ldg_history_get_redo_name(const LdgHistory *history);

#endif
