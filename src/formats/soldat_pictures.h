/* Finds a map's pictures as Soldat does: in textures/ and scenery-gfx/ beside the map's folder,
 * in any letter case, and as .png before the ending that the map gives. */
#ifndef LDG_SOLDAT_PICTURES_H
#define LDG_SOLDAT_PICTURES_H

/* Each gives a path from `folder`, the map's. For a missing picture, that is where it should be.
 * A map that names no texture, and finds no default one, gets NULL. */
char *ldg_soldat_find_texture(const char *folder, const char *name);
char *ldg_soldat_find_scenery(const char *folder, const char *name);

#endif
