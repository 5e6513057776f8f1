/* The names of levels' files. */
#ifndef LDG_FILE_NAMES_H
#define LDG_FILE_NAMES_H

#include "storage.h"

#include <gio/gio.h>

/* `path` with the ending of that form, in the place of any format's that it has. */
char *ldg_path_in_form(const char *path, LdgForm form);

/* A path, and the folder that a file is in, to show: the home folder is "~". */
char *ldg_describe_path(const char *path);
char *ldg_describe_folder(const char *path);

/* Its path. For a file that has none this gives its address, which fails to open and is named. */
char *ldg_file_dup_path(GFile *file);

/* The examples' levels, by name: those in $LEDGEWORK_EXAMPLES, or else the installed ones. */
GStrv ldg_list_examples(void);
bool ldg_is_installed_example(const char *path);

#endif
