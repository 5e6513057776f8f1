/* How a row's value gets into the level. */
#ifndef LDG_ROW_EDITS_H
#define LDG_ROW_EDITS_H

#include "editing.h"
#include "rows.h"

/* As ldg_session_commit_joining(). But while the row is held, the edit is a preview, and the whole
 * drag becomes one step when it is let go. */
bool ldg_row_commit(LdgRow *row, LdgSession *session, LdgEdit *edit, const char *step,
                    const char *key);

#endif
