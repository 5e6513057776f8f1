/* Which part of the world a canvas shows. Points and sizes on the canvas are in GTK's units. */
#ifndef LDG_CAMERA_H
#define LDG_CAMERA_H

#include "ledgework_types.h"
#include "view.h"

#define LDG_MIN_ZOOM (1.0 / 4096) /* the whole world fits on a small canvas */
#define LDG_MAX_ZOOM 32.0

typedef struct {
    LdgVector middle; /* px: the place at the middle of the canvas */
    double zoom;      /* the canvas's units for each px */
    LdgVector size;   /* of the canvas */
    int density;      /* the screen's pixels for each unit */
} LdgCamera;

/* For drawing and picking. It is shifted by up to half a pixel of the screen, so that panning moves
 * the picture by whole pixels. */
LdgView ldg_camera_view(LdgCamera camera);

/* The same, in the screen's pixels. */
LdgView ldg_camera_pixel_view(LdgCamera camera);

bool ldg_camera_equal(LdgCamera a, LdgCamera b);

/* Moves the picture by `offset`. */
LdgCamera ldg_camera_pan(LdgCamera camera, LdgVector offset);

/* Keeps the place under `point` where it is. */
LdgCamera ldg_camera_zoom_about(LdgCamera camera, double zoom, LdgVector point);

typedef struct {
    LdgVector amount; /* towards the right and the bottom */
    bool in_notches;  /* or else in the canvas's units */
    bool is_wheel;    /* or else fingers */
    bool control, shift;
    LdgVector pointer;
} LdgScroll;

/* Two fingers pan and a wheel zooms. Ctrl makes either zoom, and Shift makes a wheel pan. */
LdgCamera ldg_camera_scroll(LdgCamera camera, LdgScroll scroll);

/* The place that was under `from` comes under `to`, `scale` times as large. */
LdgCamera ldg_camera_pinch(LdgCamera camera, LdgVector from, LdgVector to, double scale);

/* The next round zoom (50%, 75%, 100%, 150%...): closer for a direction of 1, further for -1. */
double ldg_camera_next_zoom(LdgCamera camera, int direction);

/* Shows `box` in the middle, as large as fits. */
LdgCamera ldg_camera_fit(LdgCamera camera, LdgBox box);

/* Pans, and zooms out, no more than it takes to show all of `box`. */
LdgCamera ldg_camera_reveal(LdgCamera camera, LdgBox box);

/* A camera on the way to `to`. A place that both show at one point stays at that point. */
LdgCamera ldg_camera_between(LdgCamera from, LdgCamera to, double progress);

#endif
