/* The plain values that a game and Ledgework share.
 *
 * X goes right and Y down. Angles turn clockwise on screen. */
#ifndef LEDGEWORK_TYPES_H
#define LEDGEWORK_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Marks what the shared library exports. Only its own build defines this. */
#ifndef LDG_API
#define LDG_API
#endif

/* ---- Numbers ---- */

typedef int32_t LdgFixed;  /* thousandths of a pixel, or of the unit that a field names */
typedef int32_t LdgAngle;  /* thousandths of a degree */
typedef int32_t LdgScale;  /* hundred-thousandths */
typedef uint32_t LdgColor; /* 0xRRGGBBAA, sRGB, not premultiplied */
typedef uint64_t LdgId;    /* names an item or a layer for good; never 0 */

#define LDG_PIXEL 1000
#define LDG_DEGREE 1000
#define LDG_SCALE_ONE 100000
#define LDG_TICKS_PER_SECOND 60

/* Every coordinate lies within plus or minus this. */
#define LDG_WORLD_EXTENT (1000000 * LDG_PIXEL)
#define LDG_NO_LIMIT (-1)
#define LDG_NO_INDEX UINT32_MAX

typedef struct {
    LdgFixed x, y;
} LdgPoint;

/* Includes its sides. Empty when left > right. */
typedef struct {
    LdgFixed left, top, right, bottom;
} LdgBox;

/* Scales a point, then rotates it, then moves it. */
typedef struct {
    LdgPoint position;
    LdgScale scale_x, scale_y; /* may be negative or 0 */
    LdgAngle rotation;
} LdgTransform;

/* ---- Memory and errors ---- */

/* Wherever a function takes one, NULL means realloc() and free(). */
typedef struct {
    /* Like realloc(), except that a size of 0 frees the block and returns NULL. */
    void *(*resize)(void *context, void *block, size_t size);
    void *context;
} LdgAllocator;

typedef enum {
    LDG_ERROR_NONE,
    LDG_ERROR_MEMORY,       /* the allocator refused */
    LDG_ERROR_READ,         /* the file cannot be read */
    LDG_ERROR_NOT_A_LEVEL,  /* some other kind of file */
    LDG_ERROR_DAMAGED,      /* cut short, changed, or at odds with itself */
    LDG_ERROR_UNSUPPORTED,  /* needs a newer Ledgework */
    LDG_ERROR_LIMIT,        /* beyond a stated limit */
    LDG_ERROR_VALUE,        /* a field is out of its range */
    LDG_ERROR_MEMORY_LIMIT, /* it needs more memory than LdgLoadOptions allows */
    LDG_ERROR_PATH,         /* it names a file outside its folder, which LdgLoadOptions forbids */
} LdgErrorKind;

typedef struct {
    LdgErrorKind kind;
    const char *cause; /* static English text, and a message id of the "ledgework" text domain */
    char place[96];    /* the chunk, column or field concerned, or "" */
} LdgError;

/* ---- Levels and drawing ---- */

typedef struct LdgLevel LdgLevel;
typedef struct LdgWorld LdgWorld;
typedef struct LdgCharacter LdgCharacter;

/* What a body collides with. */
typedef struct {
    const LdgWorld *world;
    const uint8_t *switched_off; /* bit n % 8 of byte n / 8 leaves out item n; NULL for none */
} LdgScene;

typedef struct {
    const char *path;   /* relative to the level's file, with forward slashes */
    LdgColor color_key; /* pixels of exactly this colour are clear; 0 for none */
} LdgPicture;

typedef struct {
    float x, y;     /* px, in the world */
    float u, v;     /* 0 to 1 spans the picture, and v grows downwards */
    LdgColor color; /* multiplies the picture */
} LdgVertex;

/* How a mesh's colour c and alpha a change what lies behind it, d. The last two keep d's alpha.
 * A mesh that multiplies takes only the alpha of its layer's tint, since d is tinted already. */
typedef enum {
    LDG_BLEND_NORMAL,   /* d * (1 - a) + c * a */
    LDG_BLEND_MULTIPLY, /* d * (1 - a) + d * c * a */
    LDG_BLEND_ADD,      /* d + c * a */
} LdgBlend;

/* The triangles of one item. They do not overlap unless its outline crosses itself. A polygon's
 * edge strip is a second mesh, after its first; that one may overlap itself inside a tight bend. */
typedef struct {
    LdgId item;
    LdgBox bounds;
    const LdgVertex *vertices; /* three for each triangle */
    uint32_t vertex_count;
    uint32_t picture; /* in the level's pictures, or LDG_NO_INDEX for the colours alone */
    bool repeats;     /* the picture tiles; otherwise its edge pixels extend */
    bool is_strip;    /* it tiles only along u, so clamp v if you can */
    bool is_still;    /* it is a still of an animated object, whose triangles may overlap */
    bool moves;       /* draw it through the shift of its item's sequence */
    uint32_t object;  /* of a still: that one, in the level's animated objects */
    LdgBlend blend;
    uint32_t coat;  /* 0, or else it is the coat of receiver `coat - 1` on the item */
    LdgId decal;    /* 0, or else it is the part of this decal that falls on the item */
    float frame[4]; /* of a decal: the least u and v of all its parts, then the most. A filter that
                       keeps within them shows neither a seam nor a sheet's next frame */
} LdgMesh;

/* ---- Movement: docs/movement.md has the rules ---- */

typedef enum {
    LDG_COLLISION_SOLID,
    LDG_COLLISION_ONE_WAY,
    LDG_COLLISION_HAZARD,
    LDG_COLLISION_LADDER,
    LDG_COLLISION_NONE,
} LdgCollision;

/* How a kind of character moves. Start from ldg_default_movement(). */
typedef struct {
    LdgFixed width, height;                  /* px: the body is an upright box */
    LdgFixed walk_speed;                     /* px/s on patrol */
    LdgFixed run_speed;                      /* px/s: the top sideways speed */
    LdgFixed acceleration, air_acceleration; /* px/s^2 sideways, braking too; 0 means at once */
    LdgFixed gravity;                        /* px/s^2 */
    LdgFixed max_fall_speed;                 /* px/s */
    LdgFixed fall_gravity;                   /* px/s^2 on the way down; 0 means `gravity` */
    LdgFixed jump_height, min_jump_height;   /* px; a jump_height of 0 cannot jump */
    LdgFixed max_jump_distance;              /* px from take-off to landing; 0 for no limit */
    LdgFixed max_fall;                       /* px from a flight's peak; or LDG_NO_LIMIT */
    LdgFixed step_height;                    /* px */
    LdgAngle max_slope;
    int32_t air_jumps;    /* further jumps in one flight */
    LdgFixed climb_speed; /* px/s; 0 cannot climb */
    bool wall_jump;
    bool ledge_grab;
    bool drop_through;
    LdgFixed min_margin; /* px that a route's take-offs may be off by. The mover ignores it */
    LdgFixed jump_grace; /* s after a ledge in which a player can still jump */
    LdgFixed
        jump_buffer; /* s before a landing in which a player's jump counts. Routes use neither */
} LdgMovement;

LDG_API LdgMovement ldg_default_movement(void);

typedef enum {
    LDG_MODE_GROUND,
    LDG_MODE_AIR,
    LDG_MODE_CLIMB,
    LDG_MODE_HANG,
} LdgMode;

/* What happened in a tick, as bits. */
enum {
    LDG_EVENT_JUMP = 1 << 0,
    LDG_EVENT_DROP_THROUGH = 1 << 1,
    LDG_EVENT_LAND = 1 << 2,
    LDG_EVENT_WALL = 1 << 3,     /* a wall or a steep face changed the sideways move */
    LDG_EVENT_CEILING = 1 << 4,  /* a ceiling ended the rise */
    LDG_EVENT_HAZARD = 1 << 5,   /* the body overlapped a hazard */
    LDG_EVENT_WEDGED = 1 << 6,   /* it can neither fall nor stand */
    LDG_EVENT_TOO_DEEP = 1 << 7, /* the flight has fallen more than max_fall */
    LDG_EVENT_TOO_FAR = 1 << 8,  /* it landed beyond max_jump_distance */
    LDG_EVENT_OUTSIDE = 1 << 9,  /* it is at the end of the world, and goes no further */
    LDG_EVENT_AIR_JUMP = 1 << 10,
    LDG_EVENT_WALL_JUMP = 1 << 11,
    LDG_EVENT_CATCH = 1 << 12,   /* a flight ended at a ladder or a ledge */
    LDG_EVENT_CRUSHED = 1 << 13, /* a moving solid left it no room, and it was squeezed out */
    LDG_EVENT_RIDE = 1 << 14,    /* something moved it, and it did not move by itself */
};

/* The events that no route has. What they do to a player is up to the game. */
#define LDG_EVENTS_HARMFUL                                                                         \
    (LDG_EVENT_HAZARD | LDG_EVENT_WEDGED | LDG_EVENT_TOO_DEEP | LDG_EVENT_TOO_FAR |                \
     LDG_EVENT_OUTSIDE | LDG_EVENT_CRUSHED)

enum {
    LDG_BUTTON_DROP = 1 << 0,      /* drop through the one-way platform underfoot, or let go */
    LDG_BUTTON_CUT_JUMP = 1 << 1,  /* end the rise, once min_jump_height is assured */
    LDG_BUTTON_GRAB = 1 << 2,      /* catch a ledge that `move` points at */
    LDG_BUTTON_LATE_JUMP = 1 << 3, /* in the air, jump as from the ground: see LdgControls */
};

/* Those that routes use. */
#define LDG_BUTTONS_ALL (LDG_BUTTON_DROP | LDG_BUTTON_CUT_JUMP | LDG_BUTTON_GRAB)

/* What a character wants in one tick. All zeros is standing still. */
typedef struct {
    LdgFixed move;    /* px to the right in a tick: the speed to go at, held to run_speed */
    LdgFixed jump;    /* px: jump now, for this height, held to the allowed ones; 0 for no jump */
    uint32_t buttons; /* LDG_BUTTON_* */
    LdgFixed climb;   /* px down a ladder, held to climb_speed. Any but 0 takes hold of one */
} LdgInput;

/* ---- Moving things and doors ---- */

/* What a step of a sequence does. */
typedef enum {
    LDG_ACTION_MOVE,
    LDG_ACTION_SCALE,
    LDG_ACTION_ROTATE,
    LDG_ACTION_WAIT,
    LDG_ACTION_EVENT,
} LdgAction;

/* How far a step has got when the part t of its time is over. */
typedef enum {
    LDG_EASING_LINEAR, /* t */
    LDG_EASING_IN,     /* t^2 */
    LDG_EASING_OUT,    /* 2 t - t^2 */
    LDG_EASING_IN_OUT, /* 3 t^2 - 2 t^3 */
} LdgEasing;

/* What a sequence does after its last step. */
typedef enum {
    LDG_PLAY_LOOP,           /* starts again from where the item was placed */
    LDG_PLAY_BACK_AND_FORTH, /* plays backwards, and then starts again */
    LDG_PLAY_ONCE,           /* stays */
} LdgPlayMode;

/* One step. Its goal is measured from the item as it was placed, and not from the step before. */
typedef struct {
    LdgAction action;
    LdgPoint to;               /* of a move */
    LdgScale scale_x, scale_y; /* from 0.01 to 100 */
    LdgAngle angle;
    const char *event; /* its name; "" in any other step */
    LdgFixed time;     /* s */
    LdgEasing easing;
    bool together;        /* it starts with the step before it, and not after all before it */
    int32_t start, ticks; /* what those come to, in ticks from the start of the first step */
} LdgSequenceStep;

/* How one item moves. */
typedef struct {
    uint32_t item; /* its number */
    const LdgSequenceStep *steps;
    uint32_t step_count;
    int32_t ticks; /* of all the steps, one way */
    LdgPlayMode play;
    LdgFixed offset; /* s into its steps at tick 0; negative for a late start */
    LdgPoint pivot;  /* in the world, as the item was placed: it turns and scales about this */
    LdgAngle axis;   /* the way along which a step's scale_x stretches it, as it was placed */
    bool follows;    /* an earlier item of its group has the same steps, and tells of their ends */
    LdgBox bounds;   /* holds its art wherever it goes */
    uint32_t layer, first_mesh, mesh_count; /* its meshes */
} LdgSequence;

/* An item that is there until a door of its name is opened. */
typedef struct {
    const char *name;
    uint32_t item; /* its number */
} LdgDoor;

/* ---- Patrols ---- */

#define LDG_MAX_LAP_TICKS (2 * 3600 * LDG_TICKS_PER_SECOND)

/* One input, held. */
typedef struct {
    int32_t ticks; /* at least 1 */
    LdgInput input;
} LdgInputRun;

typedef enum {
    LDG_STEP_WALK,
    LDG_STEP_WAIT,
    LDG_STEP_JUMP,
    LDG_STEP_DROP,  /* off an edge or a ladder, or through a one-way platform */
    LDG_STEP_CLIMB, /* on a ladder, or up onto a ledge that it has caught */
    LDG_STEP_RUN,   /* on the ground, and not at a walk: also a run-up, and the braking after */
    LDG_STEP_RIDE,  /* it stands still on something that moves, or is moved by that */
} LdgStepKind;

/* A part of a leg. Each jump is one, so a step ends in the air if an air or wall jump follows. */
typedef struct {
    LdgStepKind kind;
    LdgPoint from, to;
    int32_t ticks;                 /* the sum of its runs' */
    LdgPoint launch;               /* px/s in the first tick of a jump; otherwise 0, 0 */
    uint32_t first_run, run_count; /* in the lap's runs: the inputs that played it */
} LdgStep;

/* How a leg's ground is covered. */
typedef enum {
    LDG_GAIT_WALK,
    LDG_GAIT_RUN,
} LdgGait;

/* A place that a lap makes for, and the leg from there to the next stop. */
typedef struct {
    LdgPoint place;
    LdgId marker;                    /* the `via` marker that it stands at, or 0 */
    int32_t wait;                    /* ticks: the last step of the leg that arrives here */
    int32_t facing;                  /* while it waits: -1 left, 1 right */
    uint32_t first_step, step_count; /* in the lap's steps: the leg that leaves here */
    LdgGait gait;                    /* of that leg */
    bool pinned;                     /* the designer put it here */
    const char *clip, *event;        /* names for the game to use while it waits; NULL for none */
} LdgStop;

/* A closed route. It starts at its first stop, where the last leg ends. Legs, steps and runs lie
 * in the order in which they are played. */
typedef struct {
    const LdgStop *stops;
    const LdgStep *steps;
    const LdgInputRun *runs;
    uint32_t stop_count, step_count, run_count;
} LdgLap;

/* A cone from a character's eyes, about the way that it faces. Solids block it. */
typedef struct {
    LdgFixed range; /* px; 0 for no sight */
    LdgAngle angle; /* from one side of the cone to the other */
} LdgSight;

/* A character at one tick of its track. */
typedef struct {
    LdgPoint position; /* the middle of its feet */
    uint16_t events;   /* LDG_EVENT_*, on the way into this tick */
    uint8_t mode;      /* an LdgMode */
    int8_t facing;     /* -1 left, 1 right */
} LdgFrame;

#ifdef __cplusplus
}
#endif

#endif
