/* Where a map's things and tiles lie, and the outlines that they collide as. */
#ifndef LDG_THING_SHAPES_H
#define LDG_THING_SHAPES_H

#include "map.h"
#include "plane.h"

#define LDG_MAX_THING_POINTS 5000 /* so that both sides of a line fit in one outline */

static inline LdgBox ldg_box_from_corner(LdgPair corner, LdgPair size)
{
    return (LdgBox){ldg_nearest_fixed(corner.x), ldg_nearest_fixed(corner.y),
                    ldg_nearest_fixed(corner.x + size.x), ldg_nearest_fixed(corner.y + size.y)};
}

static inline LdgPair ldg_box_extent(LdgBox box)
{
    return (LdgPair){(double)box.right - box.left, (double)box.bottom - box.top};
}

static inline LdgThingShape ldg_shape_of_line(const GArray *points)
{
    return points->len > 1 ? LDG_THING_POLYLINE : LDG_THING_POINT;
}

/* What a tile covers when it is drawn to fill `box`. */
LdgBox ldg_map_tile_art(const LdgMapTile *tile, LdgBox box);

/* The thing that a cell of a block would be. It owns nothing. */
LdgMapThing ldg_map_cell_thing(const LdgMap *map, const LdgMapGrid *grid, int column, int row,
                               uint32_t cell);

/* That of an object which shows a thing's art. */
LdgTransform ldg_thing_art_transform(const LdgMap *map, const LdgMapThing *thing);

LdgPoint ldg_thing_to_world(const LdgMapThing *thing, LdgPoint point);

/* Upright, in the world. */
LdgBox ldg_thing_bounds(const LdgMapThing *thing);

/* LdgPoints from its position, before it is turned, of any thing but a point. A line gets a
 * thickness on its lower side. */
GArray *ldg_thing_dup_outline(const LdgMapThing *thing);
GArray *ldg_thing_dup_placed_outline(const LdgMapThing *thing);

/* One outline of all a tile's shapes, about its middle. Those that lie apart are joined by lines of
 * no width. NULL if they are just its box. */
GArray *ldg_map_tile_dup_outline(const LdgMapTile *tile);

#endif
