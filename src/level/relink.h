/* Finding pictures and animations again. */
#ifndef LDG_RELINK_H
#define LDG_RELINK_H

#include "edit.h"

/* Whether the level itself has the path, as against a file of one of its animations. */
bool ldg_document_names_file(const LdgDocument *document, const char *path);

/* Points every use of the picture `lost`, a path as the document keeps it, to the absolute `file`.
 * Other pictures and animations that have no file follow if they moved along with it, or lie beside
 * it. Gives how many files that makes; or 0, with an error, if `file` cannot be shown, or if it is
 * an animation's file that names the picture. */
uint32_t ldg_edit_relink_picture(LdgEdit *edit, const char *lost, const char *file, GError **error);

/* The same for the file or the network of an animation. It fails if `file` is not one. */
uint32_t ldg_edit_relink_animation(LdgEdit *edit, const char *lost, const char *file,
                                   GError **error);

#endif
