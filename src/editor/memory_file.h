/* What the editor remembers between runs, in key files of the user's state folder. These are only
 * conveniences, so a file that cannot be read or written is passed over. */
#ifndef LDG_MEMORY_FILE_H
#define LDG_MEMORY_FILE_H

#include <glib.h>

/* Of keys in one group. The one that was noted longest ago goes first. */
#define LDG_MAX_REMEMBERED 200

GKeyFile *ldg_memory_read(const char *name);
void ldg_memory_write(GKeyFile *memory, const char *name);

/* A path may be any bytes, which neither a key nor a value may. */
char *ldg_memory_escape(const char *path);

/* So that setting `key` next makes it the newest of its group. */
void ldg_memory_make_room(GKeyFile *memory, const char *group, const char *key);

#endif
