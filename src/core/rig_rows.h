/* A baked rig as flat tables of 32-bit integers: what the runtime plays, and what a .ldg holds.
 *
 * Lengths are LdgFixed of the art's pixels, and times millionths of a second. A name is an offset
 * in the text, and -1 is none of something. A row owns rows of another table by a first and a
 * count, and these ranges follow each other without gaps. Indices are the rig's own. */
#ifndef LDG_RIG_ROWS_H
#define LDG_RIG_ROWS_H

#include "ledgework_types.h"
#include "rig_channels.h"

#define LDG_MAX_BAKED_NODES 4096
#define LDG_MAX_BAKED_LIMBS 256
#define LDG_MAX_BAKED_CLIPS 4096 /* and aims */
#define LDG_MAX_BAKED_FRAMES 65536
#define LDG_MAX_BAKED_VERTICES (1 << 20) /* in all frames, and in one pose */
#define LDG_MAX_BAKED_WEIGHTS 32         /* of one vertex */
#define LDG_MAX_BAKED_ROWS (1 << 23)     /* of any other table, such as samples and keys */
#define LDG_MAX_BAKED_DURATION (2000 * 1000000)

/* Of any value of a channel, in its own unit, and of any length. */
#define LDG_MAX_BAKED_VALUE 1000000000

#define LDG_UV_ONE (1 << 24)

typedef enum {
    LDG_RIG_HEAD,      /* LdgRigRow: exactly one */
    LDG_RIG_TEXT,      /* char: strings, each with its NUL. The first is "" */
    LDG_RIG_NODES,     /* LdgNodeRow */
    LDG_RIG_REST,      /* int32_t: LDG_CHANNEL_COUNT values for each node */
    LDG_RIG_LIMBS,     /* LdgLimbRow, in the order of solving */
    LDG_RIG_QUADS,     /* LdgQuadRow, from back to front at rest */
    LDG_RIG_FRAMES,    /* LdgRigFrameRow */
    LDG_RIG_VERTICES,  /* LdgVertexRow */
    LDG_RIG_CORNERS,   /* uint32_t: three for a triangle, in its frame's vertices */
    LDG_RIG_WEIGHTS,   /* LdgWeightRow */
    LDG_RIG_CLIPS,     /* LdgClipRow */
    LDG_RIG_TRACKS,    /* LdgTrackRow */
    LDG_RIG_SAMPLES,   /* int32_t */
    LDG_RIG_KEYS,      /* LdgKeyRow */
    LDG_RIG_EVENTS,    /* LdgEventRow */
    LDG_RIG_PACES,     /* LdgScale: the part of a stride that is covered, at even times */
    LDG_RIG_AIMS,      /* LdgAimRow */
    LDG_RIG_AIM_CLIPS, /* uint32_t: in the clips */
    LDG_RIG_TABLE_COUNT,
} LdgRigTable;

typedef struct {
    uint32_t name;
    uint32_t picture_count;
    uint32_t deform_count;  /* vertices that tracks move. Their x and y follow the nodes' values */
    uint32_t most_vertices; /* the sum of the quads' `most_corners` */
    int32_t faces_left;
    LdgPoint origin; /* the middle of its feet */
    LdgFixed height; /* standing; at least 1 */
    LdgBox bounds;   /* of its art as it stands */
    LdgFixed width;  /* above 0, it is stretched so that this spans a body */
    LdgScale scale;  /* 0 to fit its height to a body's */
    LdgPoint offset; /* of the art from where it would stand */
} LdgRigRow;

/* These match LdgNodeType. */
enum {
    LDG_ROW_JOINT,
    LDG_ROW_HANDLE,
    LDG_ROW_QUAD,
};

/* Depth first, so that a node and those under it are a range. */
typedef struct {
    uint32_t name;
    int32_t type;
    int32_t parent;
    uint32_t end;   /* the first later node that is not under it */
    uint32_t keeps; /* LDG_KEEPS_* */
    int32_t foot;   /* an LdgFoot */
    LdgFixed length;
} LdgNodeRow;

typedef struct {
    uint32_t handle;
    uint32_t joint; /* its tip reaches for the handle */
    int32_t chain;  /* 1 turns that joint, and 2 its parent too */
} LdgLimbRow;

/* The first node that a limb turns. */
static inline uint32_t ldg_limb_root(const LdgNodeRow *nodes, const LdgLimbRow *limb)
{
    return limb->chain == 2 ? (uint32_t)nodes[limb->joint].parent : limb->joint;
}

typedef struct {
    uint32_t node;
    uint32_t rank; /* among quads of one order, higher is in front */
    int32_t dyed;
    uint32_t most_corners; /* of any frame that it shows */
} LdgQuadRow;

/* Every frame is a mesh, with its trim, rotation and pivot worked into the vertices. */
typedef struct {
    int32_t picture;
    LdgPoint size; /* untrimmed: what a quad's width and height are relative to */
    uint32_t first_vertex, vertex_count;
    uint32_t first_corner, corner_count;
} LdgRigFrameRow;

typedef struct {
    LdgPoint place; /* in its quad's space */
    int32_t u, v;   /* LDG_UV_ONE spans the picture */
    LdgColor color;
    int32_t deform;
    uint32_t first_weight, weight_count; /* with none it follows its quad */
} LdgVertexRow;

typedef struct {
    uint32_t node;
    LdgScale weight;
    LdgPoint place;      /* the vertex in that node's space */
    LdgScale a, b, c, d; /* takes the vertex's deform to that space */
} LdgWeightRow;

/* A clip's tracks are the sampled ones, then the keyed ones, then the stepped ones. Its samples are
 * `intervals` + 1 runs at even times from 0 to its duration, each with a value for every sampled
 * track. */
typedef struct {
    uint32_t name;
    int32_t duration;
    int32_t loops, ambient;
    LdgFixed stride; /* 0 if unknown */
    int32_t climbs;  /* the stride is upwards */
    uint32_t first_track, sampled_count, keyed_count, stepped_count;
    uint32_t first_sample, intervals;
    uint32_t first_event, event_count;
    uint32_t first_pace, pace_count; /* none for an even pace */
} LdgClipRow;

/* A keyed track runs straight from key to key, and a stepped one holds each. Two keys at one time
 * are a jump, and a constant is one key. */
typedef struct {
    uint32_t node; /* for masks */
    uint32_t slot; /* in a pose's values: node * LDG_CHANNEL_COUNT + channel, or a deform's */
    uint32_t first_key, key_count; /* none for a sampled track */
} LdgTrackRow;

typedef struct {
    int32_t time, value;
} LdgKeyRow;

typedef struct {
    uint32_t name, payload;
    int32_t time; /* less than the duration in a clip that loops, unless that is 0 */
    int32_t node;
} LdgEventRow;

typedef struct {
    uint32_t name;
    uint32_t node;
    LdgAngle least, most;
    uint32_t first_clip, clip_count; /* in the aims' clips */
    int32_t steers; /* the node turns with the aim, so its line of fire is put on the target */
    LdgAngle bore;  /* of that line, from the node's x axis */
    LdgFixed arm;   /* along that line to the node, from the point that it turns about */
} LdgAimRow;

/* It owns nothing. A table without rows may be NULL. */
typedef struct {
    const LdgRigRow *head;
    const char *text;
    const LdgNodeRow *nodes;
    const int32_t *rest;
    const LdgLimbRow *limbs;
    const LdgQuadRow *quads;
    const LdgRigFrameRow *frames;
    const LdgVertexRow *vertices;
    const uint32_t *corners;
    const LdgWeightRow *weights;
    const LdgClipRow *clips;
    const LdgTrackRow *tracks;
    const int32_t *samples;
    const LdgKeyRow *keys;
    const LdgEventRow *events;
    const LdgScale *paces;
    const LdgAimRow *aims;
    const uint32_t *aim_clips;
    uint32_t counts[LDG_RIG_TABLE_COUNT];
} LdgRigRows;

/* For code that treats all tables alike. */
size_t ldg_rig_row_size(LdgRigTable table);
uint32_t ldg_rig_row_limit(LdgRigTable table);
const void *ldg_rig_table(const LdgRigRows *rig, LdgRigTable table);
void ldg_rig_set_table(LdgRigRows *rig, LdgRigTable table, const void *rows, uint32_t count);

/* Checks every limit, range, count and index, whatever the rows hold. The evaluator relies on it.
 */
bool ldg_rig_verify(const LdgRigRows *rig, LdgError *error);

#endif
