/* What the names that designers give usually mean. Each gives LDG_ROLE_AUTO for one that it does
 * not know. Words are told apart by case, digits and marks, and may be plurals. */
#ifndef LDG_CONVENTIONS_H
#define LDG_CONVENTIONS_H

#include "rules.h"

/* The last of a path's names that says anything counts. */
LdgRole ldg_role_of_layer_name(const char *path);

/* Of a type, or of a value of an IntGrid. */
LdgRole ldg_role_of_type_name(const char *name);

/* Only a hazard or a ladder, since a picture of a wall may as well be scenery. */
LdgRole ldg_role_of_picture_name(const char *path);

/* `value` is "true", "false", or any other text. */
LdgRole ldg_role_of_property(const char *name, const char *value);

/* Of a layer that is there only to collide, and so may well be hidden. */
bool ldg_names_collision(const char *name);

/* The same, and one that holds all that collides, which "bounds" and "walls" need not. */
bool ldg_names_collision_alone(const char *name);

bool ldg_names_a_backdrop(const char *name);
bool ldg_names_a_platform(const char *name);
bool ldg_names_a_path(const char *name);

/* Of an enemy that does not walk. */
bool ldg_names_a_flyer(const char *name);

#endif
