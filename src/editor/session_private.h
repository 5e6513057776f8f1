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
    bool is_pressed;
    LdgPictures *pictures;
    LdgSketch *sketch;          /* of the document as it was when last asked for */
    GHashTable *overlay_owners; /* a set of those that want the paint overlay */
    bool holds_still;
    LdgRevision *revision;
    guint compile_timer;
    bool is_compiling;

    char *path;
    char *saved_folder;          /* NULL until it is saved */
    LdgDocument *saved;          /* what the file holds; else a stand-in for it, or NULL */
    LdgDocument *libraries_seen; /* see LdgLibraryBase */
    bool is_saving, is_file_gone;

    GArray *selected;         /* LdgId. It is replaced, and never changed */
    GHashTable *selected_set; /* points into that */
    LdgId layer_id;
    uint32_t layer;
    uint32_t receiver; /* may be past the last */

    LdgSurveyor *surveyor;
    LdgPatrolJob *job;
    GAsyncResult *found;  /* the job's, while it waits for a gesture to end */
    GArray *reports;      /* the job's, from when its laps are a step until they play */
    GHashTable *failures; /* a reason for an LdgId */
};

/* The document itself, unless it has no layer. */
LdgDocument *ldg_document_with_a_layer(const LdgDocument *document, GError **error);

/* Has the history's document compiled, once edits pause. */
void ldg_session_compile_soon(LdgSession *self);

/* A step to a document that can be saved, in the place of any preview. `key` may be NULL. */
void ldg_session_add_step(LdgSession *self, const LdgDocument *document, const char *name,
                          const char *key);

/* Takes the result of a search that has ended, once no gesture is under way, and tells of it once
 * the revision has it. */
void ldg_session_take_patrols(LdgSession *self);

#endif
