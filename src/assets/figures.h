/* The built-in figures, which stand in for a kind that has no art. They are the rigs of
 * data/figures/, compiled into the program. */
#ifndef LDG_FIGURES_H
#define LDG_FIGURES_H

#include "rig.h"

/* The box that each is drawn for, in its own pixels. It is stretched from this to a body's. */
#define LDG_FIGURE_BOX_WIDTH 24
#define LDG_FIGURE_BOX_HEIGHT 48

typedef enum {
    LDG_FIGURE_STANDARD,
    LDG_FIGURE_HEAVY,
    LDG_FIGURE_COUNT,
} LdgFigure;

/* As a level's file has it: "standard" or "heavy". */
const char *ldg_figure_name(LdgFigure figure);

/* Translated, for a list to choose from. */
const char *ldg_figure_label(LdgFigure figure);

/* NULL and "" are the standard one. For an unknown name it gives that too, and returns false. */
bool ldg_figure_find(const char *name, LdgFigure *figure);

/* A new rig, which the caller frees. It cannot fail. */
LdgRig *ldg_figure_read(LdgFigure figure);

#endif
