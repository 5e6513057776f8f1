/* What the files that make up a session share. */
#ifndef LDG_SESSION_PRIVATE_H
#define LDG_SESSION_PRIVATE_H

#include "editing.h"
#include "history.h"

struct _LdgSession {
    GObject parent_instance;
    LdgHistory *history;
    LdgDocument *document;           /* the history's, or a preview */
    GArray *selected_before_preview; /* NULL unless there is a preview */
    LdgPictures *pictures;
    LdgRevision *revision;

    char *path;
    LdgDocument *saved; /* what the file holds, or NULL if that is not known */
    bool is_saving;

    GArray *selected;         /* LdgId. It is replaced, and never changed */
    GHashTable *selected_set; /* points into that */
    LdgId layer_id;
    uint32_t layer;

    LdgPatrolJob *job;
    GAsyncResult *found;  /* the job's, while it waits for a gesture to end */
    GHashTable *failures; /* a reason for an LdgId */
};

/* Makes it the document that shows, and tells nobody yet. */
void ldg_session_show(LdgSession *self, const LdgDocument *document);

/* A step to a document that can be saved, in the place of any preview. `key` may be NULL. */
void ldg_session_add_step(LdgSession *self, const LdgDocument *document, const char *name,
                          const char *key);

/* Takes the result of a search that has ended, unless a preview shows. */
void ldg_session_take_patrols(LdgSession *self);

#endif
