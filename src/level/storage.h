/* A level's own two forms, on disk. Every error begins with the file's name. */
#ifndef LDG_STORAGE_H
#define LDG_STORAGE_H

#include "document.h"

typedef enum {
    LDG_FORM_OTHER,
    LDG_FORM_BINARY, /* .ldg */
    LDG_FORM_TEXT,   /* .ldg.json */
} LdgForm;

/* By its ending, in any letter case. */
LdgForm ldg_form_of_path(const char *path);

/* Takes what its libraries have now. */
LdgDocument *ldg_document_load(const char *path, GError **error);

/* Saves in the form that the ending names, with the pictures' paths rebased to the file's folder.
 * Ready-made pictures that it uses are written beside it, unless they are there.
 * It holds what it uses of its libraries, and does not write to them.
 * A .ldg keeps the baked animations whose files are missing. If it fails, a file that was there is
 * untouched. */
bool ldg_document_save(const LdgDocument *document, const char *path, GError **error);

#endif
