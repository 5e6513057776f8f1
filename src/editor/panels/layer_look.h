#ifndef LDG_LAYER_LOOK_H
#define LDG_LAYER_LOOK_H

#include "tool.h"

#define LDG_TYPE_LAYER_LOOK (ldg_layer_look_get_type())
G_DECLARE_FINAL_TYPE(LdgLayerLook, ldg_layer_look, LDG, LAYER_LOOK, GtkBox)

/* A form for the active layer's opacity, tint and parallax. */
GtkWidget *ldg_layer_look_new(LdgBench *bench);

#endif
