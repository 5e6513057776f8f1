/* Forms for users' properties outside the inspector. Each follows the session, makes its own steps
 * to undo, fits a width of 250 px, and goes insensitive if what it stands for has gone. */
#ifndef LDG_PROPERTY_FORMS_H
#define LDG_PROPERTY_FORMS_H

#include "tool.h"

/* The properties that the items of a model or a kind have, with their defaults, and under them its
 * own. By its place. */
GtkWidget *ldg_model_properties_new(LdgBench *bench, uint32_t model);
GtkWidget *ldg_kind_properties_new(LdgBench *bench, uint32_t kind);

/* The properties of whichever layer is the active one. */
GtkWidget *ldg_layer_properties_new(LdgBench *bench);

#endif
