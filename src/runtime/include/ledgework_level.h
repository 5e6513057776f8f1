/* Loading a level, what it holds, and its patrols. */
#ifndef LEDGEWORK_LEVEL_H
#define LEDGEWORK_LEVEL_H

#include "ledgework_mover.h"
#include "ledgework_prints.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Loading ---- */

/* Both return NULL on failure. The level keeps no pointer into `bytes`. */
LDG_API LdgLevel *ldg_level_load(const void *bytes, size_t size, const LdgAllocator *allocator,
                                 LdgError *error);
LDG_API LdgLevel *ldg_level_load_file(const char *path, const LdgAllocator *allocator,
                                      LdgError *error);
LDG_API void ldg_level_free(LdgLevel *level);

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
    bool faces_left, hovers;       /* while it has no track */
    LdgPoint target;
    uint32_t print_limit;            /* its kind's: the most prints that show behind it */
    const LdgFootprints *footprints; /* what its lap leaves, or NULL */
    /* 0, unless its lap is in time with things that move. It then holds only if it is shifted by a
     * multiple of these ticks, of which its own length is one. */
    int32_t period;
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

LDG_API const LdgContents *ldg_level_contents(const LdgLevel *level);
LDG_API const LdgWorld *ldg_level_world(const LdgLevel *level);

/* The first of that name, or NULL. */
LDG_API const LdgCharacter *ldg_level_find_character(const LdgLevel *level, const char *name);
LDG_API const LdgMarker *ldg_level_find_marker(const LdgLevel *level, const char *name);

/* What one of the level's markers covers: its area, or just its position. */
LDG_API LdgBox ldg_marker_area(const LdgLevel *level, const LdgMarker *marker);

/* Finds the meshes of a layer whose bounds meet `view`, or that move and ever do, and returns how
 * many there are. If that is at most `capacity`, `indices` holds them, back to front; otherwise
 * call again with more room. */
LDG_API uint32_t ldg_level_find_meshes(const LdgLevel *level, uint32_t layer, LdgBox view,
                                       uint32_t *indices, uint32_t capacity);

/* Its finished pose at any tick, negative ones too, in ldg_pose_size() bytes of `memory`. */
LDG_API LdgPose *ldg_animated_object_pose(const LdgAnimatedObject *object, int64_t tick,
                                          void *memory);

/* ---- Patrols ---- */

/* Where a character is at any tick, negative ones too: its lap repeats without end. One that has no
 * track stands where it would land from the place where it was put, or right there if it
 * hovers. */
LDG_API LdgFrame ldg_character_frame(const LdgLevel *level, const LdgCharacter *character,
                                     int64_t tick);

/* Which frame of its track that is, with its offset. 0 for one that has no track. */
LDG_API uint32_t ldg_character_lap_tick(const LdgCharacter *character, int64_t tick);

/* The stop that it waits at then, or NULL. `waited`, which may be NULL, gets the ticks since it
 * came: 0 is when to send the stop's event. It is at a stop that has no wait for one tick. */
LDG_API const LdgStop *ldg_character_stop(const LdgCharacter *character, int64_t tick,
                                          int32_t *waited);

/* ---- Paint ---- */

/* The receiver that wins at a point, or NULL. Ground that bodies stand on comes first, bare or not:
 * the point may be in it, 1 px off its top, or as far over a slope as the feet of a body 48 px wide
 * are. Elsewhere it is the front item with paint there, outside parallax layers. */
LDG_API const LdgReceiverInfo *ldg_level_receiver_at(const LdgLevel *level, LdgPoint point);

/* Its material, or "" for none. */
LDG_API const char *ldg_level_material_at(const LdgLevel *level, LdgPoint point);

/* On the item that a body stands on, also where its feet overhang an edge. NULL in the air. */
LDG_API const LdgReceiverInfo *ldg_level_receiver_underfoot(const LdgLevel *level,
                                                            const LdgBody *body);

#ifdef __cplusplus
}
#endif

#endif
