/* Cuts the coats of one item into squares, so that a stroke replaces only those near it. */
#ifndef LDG_COAT_GRID_H
#define LDG_COAT_GRID_H

#include "cutout.h"

/* It has some of its squares open, and keeps what falls in those. */
typedef struct LdgCoatGrid LdgCoatGrid;

/* With none open. Unless it is fine, it has one square. */
LdgCoatGrid *ldg_coat_grid_new(const LdgCutout *host, bool is_fine);
void ldg_coat_grid_free(LdgCoatGrid *grid);

/* Opens those that meet `box`. Not once cutting has begun. */
void ldg_coat_grid_open(LdgCoatGrid *grid, LdgBox box);

/* Round all that are open. */
LdgBox ldg_coat_grid_window(const LdgCoatGrid *grid);

/* Whether a film that was cut from an earlier state of the item lies in an open square. */
bool ldg_coat_grid_replaces(const LdgCoatGrid *grid, const LdgCutout *film);

void ldg_coat_grid_cut(LdgCoatGrid *grid, const LdgTexturedMesh *mesh);

/* A film for each square that has got triangles. */
GPtrArray *ldg_coat_grid_make_films(const LdgCoatGrid *grid);

#endif
