/* Opens a level in any format that Ledgework reads. */
#ifndef LDG_IMPORT_H
#define LDG_IMPORT_H

#include "document.h"

typedef struct {
    const char *name;   /* not yet translated */
    const char *ending; /* with its dot, in lower case */
    LdgDocument *(*read)(const char *path, GError **error);
} LdgFormat;

/* Ledgework's own two forms, and then the imported ones. */
const LdgFormat *ldg_formats(size_t *count);

/* By its ending, and for a .json by a glance at what it holds. */
bool ldg_is_level_file(const char *path);

/* Goes by the ending. The file was imported, and is never to be written back, if
 * ldg_form_of_path() gives LDG_FORM_OTHER. Every error begins with the file's name. */
LdgDocument *ldg_open_level(const char *path, GError **error);

#endif
