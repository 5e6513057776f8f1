/* A document's collision world, from that of another. */
#ifndef LDG_WORLD_PATCH_H
#define LDG_WORLD_PATCH_H

#include "compile.h"

/* What ldg_document_build_world() would give for `after`, where `world` is that of `before`. Only
 * the items that differ are cut into pieces. It may give `world` itself, if that still holds. */
LdgWorld *ldg_world_patch(LdgWorld *world, const LdgDocument *before, const LdgDocument *after,
                          GError **error);

#endif
