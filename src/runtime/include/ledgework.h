/* libledgework: loads a .ldg level, moves characters through it, and plays its patrols.
 *
 * The library has no global state and allocates only while it loads. A loaded level never changes,
 * so threads may share it. Pointers that it hands out live as long as the level. Strings are UTF-8
 * and never NULL. An `error` argument may be NULL. */
#ifndef LEDGEWORK_H
#define LEDGEWORK_H

#include "ledgework_prints.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Loading ---- */

/* Both return NULL on failure. The level keeps no pointer into `bytes`. */
LdgLevel *ldg_level_load(const void *bytes, size_t size, const LdgAllocator *allocator,
                         LdgError *error);
LdgLevel *ldg_level_load_file(const char *path, const LdgAllocator *allocator, LdgError *error);
void ldg_level_free(LdgLevel *level);

/* ---- What a level holds ---- */

typedef enum {
    LDG_FILTER_SMOOTH,
    LDG_FILTER_NEAREST, /* for pixel art */
} LdgFilter;

/* A vertical gradient behind every layer, flat above `top` and below `bottom`. Where both colours
 * are clear, the level has no background. */
typedef struct {
    LdgColor top_color, bottom_color;
    LdgFixed top, bottom;
} LdgBackground;

typedef struct {
    LdgId id;
    const char *name;
    bool visible;                    /* a hidden layer still collides */
    LdgColor tint;                   /* multiplies each mesh; its alpha is the layer's opacity */
    LdgScale parallax_x, parallax_y; /* drawn shifted by (1 - parallax) * the view's middle */
    const LdgMesh *meshes;           /* back to front */
    uint32_t mesh_count;
} LdgLayer;

struct LdgCharacter {
    LdgId id;
    const char *name;
    const char *kind;
    uint32_t layer;       /* it is drawn after that layer's meshes */
    LdgColor color;       /* its kind's */
    LdgMovement movement; /* its kind's, with its own changes */
    LdgPoint position;    /* where it was placed */
    LdgLap lap;           /* no stops if it has no patrol */
    /* One frame for each tick of the lap. None if it has no patrol, or if the lap is stale: it no
     * longer played as recorded when the level was saved. */
    const LdgFrame *track;
    uint32_t track_ticks;
    int32_t offset;                /* ticks into its lap at tick 0; may be negative */
    LdgSight sight;                /* its kind's */
    const LdgAnimation *animation; /* its kind's, or NULL */
    const LdgScore *score;         /* how that plays over its lap */
    bool aims;                     /* at `target` */
    LdgPoint target;
    uint32_t print_limit;            /* its kind's: the most prints that show behind it */
    const LdgFootprints *footprints; /* what its lap leaves, or NULL */
};

typedef struct {
    LdgId id;
    const char *name;
    LdgPoint position;
} LdgMarker;

/* Scenery that loops a clip. Its layer has a still of it, in its place in the order. A game that
 * animates it draws its pose instead of those meshes, whose bounds hold the whole clip. */
typedef struct {
    LdgId id;
    uint32_t layer;
    uint32_t first_mesh, mesh_count; /* of the still, in the layer's meshes; at least one */
    LdgBox bounds;                   /* of the whole clip */
    const LdgAnimation *animation;
    uint32_t clip;
    LdgTime phase; /* into the clip at tick 0. It follows from its id, so neighbours differ */
    LdgPlacement placement;
} LdgAnimatedObject;

/* What a running or landing foot throws up. */
typedef struct {
    int32_t count;    /* of particles; 0 for none */
    uint32_t picture; /* in the level's pictures, or LDG_NO_INDEX for a soft disc */
    LdgColor color;
    LdgFixed size; /* px */
    LdgFixed time; /* s */
} LdgPuffInfo;

/* A sort of ground, which is painted on items. */
typedef struct {
    const char *name;
    const char *material; /* to pick sounds by: its name, unless the designer gave another */
    uint32_t left, right; /* each foot's print, in the level's pictures; or LDG_NO_INDEX */
    LdgPoint size;        /* of a print: along the surface, and down into it */
    LdgColor tint;
    LdgScale intensity; /* a new print's opacity */
    LdgFixed fade;      /* s */
    LdgPuffInfo puff;
} LdgReceiverInfo;

typedef struct {
    const char *name;
    LdgFilter filter;
    LdgBackground background;
    LdgBox bounds;       /* of everything outside parallax layers; empty for an empty level */
    uint32_t item_count; /* items are numbered from 0, layer by layer */
    const LdgPicture *pictures;
    const LdgLayer *layers; /* back to front */
    const LdgCharacter *characters;
    const LdgMarker *markers;
    uint32_t picture_count, layer_count, character_count, marker_count;
    const LdgAnimatedObject *animated_objects; /* in the order in which they are drawn */
    uint32_t animated_object_count;
    /* Room enough to pose any of its characters and objects. Their meshes' pictures are the
     * level's. */
    size_t pose_size;
    uint32_t most_pose_meshes, most_pose_vertices;
    const LdgReceiverInfo *receivers;
    uint32_t receiver_count;
    bool lacks_paint;  /* its paint and coats were past the limit of work, and some are left out */
    bool lacks_prints; /* likewise for the prints and puffs of its patrols */
} LdgContents;

const LdgContents *ldg_level_contents(const LdgLevel *level);
const LdgWorld *ldg_level_world(const LdgLevel *level);

/* The first of that name, or NULL. */
const LdgCharacter *ldg_level_find_character(const LdgLevel *level, const char *name);
const LdgMarker *ldg_level_find_marker(const LdgLevel *level, const char *name);

/* What one of the level's markers covers: its area, or just its position. */
LdgBox ldg_marker_area(const LdgLevel *level, const LdgMarker *marker);

/* Finds the meshes of a layer whose bounds meet `view`, and returns how many there are. If that is
 * at most `capacity`, `indices` holds them, back to front; otherwise call again with more room. */
uint32_t ldg_level_find_meshes(const LdgLevel *level, uint32_t layer, LdgBox view,
                               uint32_t *indices, uint32_t capacity);

/* Its finished pose at any tick, negative ones too, in ldg_pose_size() bytes of `memory`. */
LdgPose *ldg_animated_object_pose(const LdgAnimatedObject *object, int64_t tick, void *memory);

/* ---- Patrols ---- */

/* Where a character is at any tick, negative ones too: its lap repeats without end. One that has no
 * track stands where it would land from the place where it was put. */
LdgFrame ldg_character_frame(const LdgLevel *level, const LdgCharacter *character, int64_t tick);

/* Which frame of its track that is, with its offset. 0 for one that has no track. */
uint32_t ldg_character_lap_tick(const LdgCharacter *character, int64_t tick);

/* The stop that it waits at then, or NULL. `waited`, which may be NULL, gets the ticks since it
 * came: 0 is when to send the stop's event. It is at a stop that has no wait for one tick. */
const LdgStop *ldg_character_stop(const LdgCharacter *character, int64_t tick, int32_t *waited);

/* ---- The mover ---- */

#define LDG_SPEED_UNIT                                                                             \
    1000 /* speeds are this much finer than places: millionths of a px a tick                      \
          */

/* A movement, checked and turned into ticks. Fill it with ldg_mover_init(), and only read it. */
typedef struct {
    LdgMovement movement;
    LdgFixed walk_stride, run_stride;   /* px in a tick */
    int32_t gravity;                    /* speed gained in a tick */
    int32_t max_fall_speed;             /* as a speed */
    int32_t slope_rise, slope_run;      /* max_slope, as a ratio */
    int32_t fall_gravity;               /* never 0 */
    int32_t ground_rate, air_rate;      /* sideways speed gained in a tick; 0 for any */
    LdgFixed climb_stride, pull_stride; /* px in a tick, on a ladder and up a ledge */
} LdgMover;

/* All that changes as a character moves. Copy it to save it; equal bodies have equal bytes. */
typedef struct LdgBody {
    LdgPoint position;        /* the middle of its feet */
    int32_t speed_x, speed_y; /* see LDG_SPEED_UNIT */
    int32_t carry_y;          /* the part of a thousandth of a pixel that it has yet to move */
    uint32_t mode;            /* an LdgMode */
    uint32_t underfoot;       /* the number of the item that it stands on, or LDG_NO_INDEX */
    LdgPoint takeoff;         /* in flight: where it left the ground */
    LdgFixed peak;            /* in flight: the least y so far */
    uint32_t events;          /* LDG_EVENT_*, of the latest tick */
    int32_t carry_x;
    LdgFixed rise_from; /* in flight: the y of its latest jump */
    int32_t air_jumps;  /* in flight: how many it has made */
    int32_t wall;       /* in flight: the side that it last jumped off: -1 left, 1 right */
    LdgPoint ledge;     /* hanging: where it will stand */
} LdgBody;

/* Fails, naming the field, if one is out of range. */
bool ldg_mover_init(LdgMover *mover, const LdgMovement *movement, LdgError *error);

typedef enum {
    LDG_FOOTING_FOUND,
    LDG_FOOTING_BURIED, /* the place is inside a solid */
    LDG_FOOTING_NONE,   /* nothing lies below it */
    LDG_FOOTING_WEDGED, /* it falls into a crack */
    LDG_FOOTING_HAZARD, /* it lands in a hazard */
} LdgFooting;

/* Stands a body where it would land from `position`, however far below. One whose feet are sunk in
 * the ground, as they are on any slope, is lifted out. If that fails, it is in the air there. */
LdgFooting ldg_mover_place(const LdgMover *mover, LdgScene scene, LdgPoint position, LdgBody *body);

/* One tick. A pure function in integers: it gives the same bits on every machine. */
LdgBody ldg_mover_step(const LdgMover *mover, LdgScene scene, LdgBody body, LdgInput input);

/* ---- Paint ---- */

/* The receiver that wins at a point, or NULL. Ground that bodies stand on comes first, bare or not:
 * the point may be in it, 1 px off its top, or as far over a slope as the feet of a body 48 px wide
 * are. Elsewhere it is the front item with paint there, outside parallax layers. */
const LdgReceiverInfo *ldg_level_receiver_at(const LdgLevel *level, LdgPoint point);

/* Its material, or "" for none. */
const char *ldg_level_material_at(const LdgLevel *level, LdgPoint point);

/* On the item that a body stands on, also where its feet overhang an edge. NULL in the air. */
const LdgReceiverInfo *ldg_level_receiver_underfoot(const LdgLevel *level, const LdgBody *body);

#ifdef __cplusplus
}
#endif

#endif
