/* Watches a session's files. It reloads pictures, animations and libraries that change, and emits
 * "outdated" when the level's own file is no longer the one that was last seen, "source-changed"
 * when the same goes for the map that it was imported from, and
 * "library-changed" after it has read a library that came, went or changed. */
#ifndef LDG_FILE_WATCH_H
#define LDG_FILE_WATCH_H

#include "session.h"

#define LDG_TYPE_FILE_WATCH (ldg_file_watch_get_type())
G_DECLARE_FINAL_TYPE(LdgFileWatch, ldg_file_watch, LDG, FILE_WATCH, GObject)

LdgFileWatch *ldg_file_watch_new(LdgSession *session);

bool ldg_file_watch_is_outdated(LdgFileWatch *self);

/* The session's file, as it is now, is known: it was just saved, or is about to be read. */
void ldg_file_watch_accept(LdgFileWatch *self);

/* The session's file changed before this watch began. */
void ldg_file_watch_outdate(LdgFileWatch *self);

/* The same three for its map. */
bool ldg_file_watch_has_new_source(LdgFileWatch *self);
void ldg_file_watch_accept_source(LdgFileWatch *self);
void ldg_file_watch_outdate_source(LdgFileWatch *self);

#endif
