/* Whole files, in and out. Every error begins with the file's name. */
#ifndef LDG_FILES_H
#define LDG_FILES_H

#include <glib.h>
#include <stdbool.h>

/* Refuses a file of more than `limit` bytes without reading it. */
GBytes *ldg_read_file(const char *path, size_t limit, GError **error);

/* Writes a temporary file, syncs it, reads it back and renames it, so that a reader sees either the
 * old file or the new. Follows a link and keeps permissions. A failure changes nothing on disk. */
bool ldg_save_file(const char *path, GBytes *bytes, GError **error);

/* Puts "NAME: " before an error's message. Returns false, to end the caller with. */
bool ldg_blame_file(GError **error, const char *path);

#endif
