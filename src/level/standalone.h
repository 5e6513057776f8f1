/* A level cut loose from the designer's folders, as an export holds it. */
#ifndef LDG_STANDALONE_H
#define LDG_STANDALONE_H

#include "document.h"

/* The same to play, but without its origin, libraries, prefabs and unused definitions. A file
 * property that leads out of the level's folder is cut to one that does not, with a line added to
 * `warnings`. */
LdgDocument *ldg_document_trim(const LdgDocument *document, GStrvBuilder *warnings);

/* Gives the path that a picture is to have, and lends it. That one has no colour key. */
typedef const char *(*LdgPictureNamer)(const LdgPicture *picture, void *data);

/* A trimmed document with other paths for all its pictures, its animations' too. It holds those
 * animations as they are baked now, and no longer knows their files. */
LdgDocument *ldg_document_repoint(const LdgDocument *document, LdgPictureNamer name, void *data);

#endif
