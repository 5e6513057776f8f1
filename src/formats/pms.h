/* The records of a .pms file, in Soldat's own terms. */
#ifndef LDG_PMS_H
#define LDG_PMS_H

#include "ledgework_types.h"

#include <glib.h>

typedef struct {
    double x, y, u, v;
    LdgColor color;
} LdgPmsVertex;

typedef struct {
    LdgPmsVertex vertices[3];
    uint8_t type;
} LdgPmsPolygon;

typedef struct {
    uint32_t scenery;      /* in the map's sceneries, from 0 */
    int32_t width, height; /* before scaling */
    double x, y;           /* of the top left corner */
    double rotation;       /* radians, anticlockwise on screen */
    double scale_x, scale_y;
    LdgColor tint; /* its alpha is the prop's opacity */
    uint8_t level; /* 0, 1 or 2 */
} LdgPmsProp;

typedef struct {
    int32_t x, y, kind;
} LdgPmsSpawn;

/* Strings are UTF-8. Props and spawns that the game would skip are left out. Every place lies
 * within the world, and every other number is finite. */
typedef struct {
    char *title, *texture;
    LdgColor sky_top, sky_bottom;
    int32_t sector_size;
    GArray *polygons, *props, *spawns;
    GPtrArray *sceneries; /* the names of pictures */
} LdgPms;

/* Errors give the place in the file, and not its name. */
LdgPms *ldg_pms_parse(GBytes *bytes, GError **error);
void ldg_pms_free(LdgPms *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgPms, ldg_pms_free)

#endif
