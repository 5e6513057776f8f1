/* A picture as a texture of Godot 3, in its binary form of resource. That loads without an import,
 * and holds its own flags; the settings of an import would hold paths from the project's root. */
#ifndef LDG_GODOT_IMAGE_TEXTURE_H
#define LDG_GODOT_IMAGE_TEXTURE_H

#include "ledgework_level.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

/* `file` is a PNG or a JPEG. */
GBytes *ldg_encode_image_texture(GBytes *file, bool repeats, LdgFilter filter, GError **error);

#endif
