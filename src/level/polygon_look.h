/* What covers a polygon: its colour, its texture and its edge strip. Each function that takes items
 * passes over those that are not polygons. */
#ifndef LDG_POLYGON_LOOK_H
#define LDG_POLYGON_LOOK_H

#include "edit.h"

/* `path` is as the document keeps them, and `size` is the picture's own: its pixels times
 * LDG_PIXEL. A texture is laid from the world's origin, so that neighbours match. */
void ldg_polygons_set_texture(LdgEdit *edit, LdgIds items, const char *path, LdgPoint size);
void ldg_polygons_set_strip(LdgEdit *edit, LdgIds items, const char *path, LdgPoint size);

void ldg_polygons_remove_texture(LdgEdit *edit, LdgIds items);
void ldg_polygons_remove_strip(LdgEdit *edit, LdgIds items);

/* For a polygon that is neither scaled nor turned. The texture of `like` carries on into it. */
void ldg_polygon_take_look(LdgItem *item, const LdgItem *like);

/* In the world: three corners of the repeat of its texture that holds a place. */
typedef struct {
    LdgPoint origin, across, down;
} LdgRepeat;

LdgRepeat ldg_polygon_find_repeat(const LdgItem *item, LdgPoint place);

/* Scales a texture along its own sides, turns it, and then shifts it. Places are the world's. */
typedef struct {
    LdgPoint pivot, shift;
    double scale_x, scale_y; /* above 0 */
    LdgAngle turn;
} LdgTextureMove;

/* One that has `uvs` is left as it is. */
void ldg_polygons_move_texture(LdgEdit *edit, LdgIds items, LdgTextureMove move);

#endif
