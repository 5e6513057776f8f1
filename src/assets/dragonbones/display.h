/* Images and meshes, as frames. Each is a mesh with the display's transform worked into it, so that
 * a slot is one quad whatever it shows. */
#ifndef LDG_DRAGONBONES_DISPLAY_H
#define LDG_DRAGONBONES_DISPLAY_H

#include "armature.h"

/* Each sets the display's frame. */
void ldg_db_add_image(LdgDbReader *reader, const LdgDbSlot *slot, LdgDbDisplay *display);
void ldg_db_add_mesh(LdgDbReader *reader, const LdgDbArmature *armature, const LdgDbSlot *slot,
                     LdgDbDisplay *display);

/* Whether a deform track for that skin's mesh moves this display. */
bool ldg_db_follows_deform(LdgDbReader *reader, const LdgDbDisplay *display, const char *skin,
                           const char *mesh);

#endif
