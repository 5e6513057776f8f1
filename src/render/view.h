/* The one transform between the world and a picture of it, for drawing and for picking. */
#ifndef LDG_VIEW_H
#define LDG_VIEW_H

typedef struct {
    double x, y;
} LdgVector;

typedef struct {
    LdgVector origin; /* px: the place in the world at the picture's top left corner */
    double scale;     /* the picture's units for each px of the world */
} LdgView;

static inline LdgVector ldg_view_from_world(LdgView view, LdgVector place)
{
    return (LdgVector){(place.x - view.origin.x) * view.scale,
                       (place.y - view.origin.y) * view.scale};
}

static inline LdgVector ldg_view_to_world(LdgView view, LdgVector point)
{
    return (LdgVector){view.origin.x + point.x / view.scale, view.origin.y + point.y / view.scale};
}

#endif
