/* Finding pictures again. */
#ifndef LDG_RELINK_H
#define LDG_RELINK_H

#include "edit.h"

/* Points every use of the picture `lost`, a path as the document keeps it, to the absolute `file`.
 * Other pictures that have no file follow if they moved along with it, or lie beside it. Gives how
 * many pictures that makes, or 0, with an error, if `file` cannot be shown. */
uint32_t ldg_edit_relink_picture(LdgEdit *edit, const char *lost, const char *file, GError **error);

#endif
