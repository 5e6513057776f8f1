/* Prints and puffs as triangles with their textures. Any thread may call these. */
#ifndef LDG_IMPRINTS_H
#define LDG_IMPRINTS_H

#include "puppet.h"

/* A mesh for each item that it lies on, which names that item. They lack the layers' tints. */
LdgPuppet *ldg_puppet_of_print(const LdgLevel *level, const LdgImprint *print,
                               LdgPictures *pictures);

LdgPuppet *ldg_puppet_of_puff(const LdgLevel *level, const LdgImprint *puff, LdgPictures *pictures);

/* Those of one character at that tick, to go over it. */
void ldg_draw_puffs(cairo_t *cr, const LdgLevel *level, LdgPictures *pictures,
                    const LdgCharacter *character, int64_t tick, LdgView view);

/* An empty array of LdgInset, which owns their vertices. */
GArray *ldg_insets_new(void);

/* Adds the meshes of a character's prints that meet `shown`. Sort them before they are drawn. */
void ldg_insets_add_prints(GArray *insets, const LdgLevel *level, LdgPictures *pictures,
                           const LdgCharacter *character, int64_t tick, LdgBox shown);
void ldg_insets_sort(GArray *insets);

#endif
