/* What the commands on the selection have in common. */
#ifndef LDG_SELECTION_COMMANDS_H
#define LDG_SELECTION_COMMANDS_H

#include "commands.h"

/* A change in the making to the selected items that are not locked. */
typedef struct {
    LdgSession *session;
    LdgEdit *edit;
    LdgIds items;
    GArray *unlocked; /* holds `items` */
} LdgSelectionEdit;

/* If all are locked, it says so and returns false. Otherwise the edit has to be committed. */
bool ldg_selection_edit_begin(LdgBench *bench, LdgSelectionEdit *change);

/* See ldg_session_commit_joining(). `key` may be NULL. */
bool ldg_selection_edit_commit(LdgSelectionEdit *change, const char *name, const char *key);

/* Stands the characters among `items` on the ground of the level as it shows. */
void ldg_settle_moved(LdgSession *session, LdgEdit *edit, LdgIds items);

bool ldg_has_selection(LdgBench *bench);

/* How far an arrow key moves things. */
LdgFixed ldg_nudge_step(bool is_far);

/* Whether any selected item fits. It is quick: for a very large selection it just says yes. */
bool ldg_selection_may_have(LdgBench *bench, bool (*fits)(const LdgItem *item));

#endif
