/* Stairs and ramps that a movement can walk up and down. */
#ifndef LDG_ASCENT_H
#define LDG_ASCENT_H

#include "ledgework_types.h"

#include <glib.h>

#define LDG_MAX_STAIRS_STEPS 2000

typedef enum {
    LDG_ASCENT_STAIRS,
    LDG_ASCENT_RAMP,
} LdgAscentStyle;

typedef struct {
    GArray *outline; /* LdgPoints in the world */
    LdgPoint foot, top;
    uint32_t steps;  /* 0 for a ramp */
    bool lengthened; /* it was too steep, so its foot is further out than was asked */
} LdgAscent;

/* Between two places, either of which may be the higher. The top stays where it is asked for, so
 * that it meets its ledge. An error says why this movement can have none. */
LdgAscent *ldg_ascent_new(const LdgMovement *movement, LdgAscentStyle style, LdgPoint from,
                          LdgPoint to, GError **error);
void ldg_ascent_free(LdgAscent *ascent);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgAscent, ldg_ascent_free)

#endif
