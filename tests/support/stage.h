/* A collision world and a mover, built in a few lines. Numbers are in px. */
#ifndef LDG_TEST_STAGE_H
#define LDG_TEST_STAGE_H

#include "world.h"

#include <glib.h>

#define PX(pixels) ((LdgFixed)((pixels)*1000.0 + ((pixels) < 0 ? -0.5 : 0.5)))
#define AT(x, y) ((LdgPoint){PX(x), PX(y)})

#define SOLID LDG_COLLISION_SOLID
#define ONE_WAY LDG_COLLISION_ONE_WAY
#define HAZARD LDG_COLLISION_HAZARD
#define LADDER LDG_COLLISION_LADDER

typedef struct {
    LdgCollision collision;
    uint32_t count;
    LdgPoint points[];
} StageOutline;

typedef struct {
    LdgMovement movement; /* the default one; change it before stage_open() */
    LdgWorld *world;
    uint32_t item_count;
    LdgMover mover;
    LdgScene scene;
    GPtrArray *outlines; /* StageOutline: all that was added */
} Stage;

Stage *stage_new(void);
void stage_free(Stage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stage, stage_free)

void stage_add(Stage *stage, LdgCollision collision, const LdgPoint *points, uint32_t count);
void stage_box(Stage *stage, LdgCollision collision, double left, double top, double right,
               double bottom);
#define stage_polygon(stage, collision, ...)                                                       \
    stage_add(stage, collision, (LdgPoint[]){__VA_ARGS__},                                         \
              sizeof((LdgPoint[]){__VA_ARGS__}) / sizeof(LdgPoint))

/* Finishes the world, and fills in `mover` and `scene`. */
void stage_open(Stage *stage);

/* An open one: a floor from -600 to 600 at y = 0 under a heap of tiles, turned planks, triangles
 * and blobs of every collision, with a movement that is often an odd one. It uses only integers. */
Stage *stage_new_random(uint32_t seed);

/* The same with walls and ladders, and a movement that has some of the further moves. */
Stage *stage_new_agile(uint32_t seed);

#define assert_at(point, expected_x, expected_y)                                                   \
    do {                                                                                           \
        g_assert_cmpint((point).x, ==, PX(expected_x));                                            \
        g_assert_cmpint((point).y, ==, PX(expected_y));                                            \
    } while (0)

#endif
