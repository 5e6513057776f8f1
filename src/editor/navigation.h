/* The mouse, touch and keys that pan and zoom a canvas, and select on it. */
#ifndef LDG_NAVIGATION_H
#define LDG_NAVIGATION_H

#include "canvas.h"

/* The canvas owns what this adds. */
void ldg_add_navigation(LdgCanvas *canvas);

#endif
