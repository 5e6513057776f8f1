/* A rig as it is authored: nodes, frames, and clips of curves. Our text form, sprite sheets and
 * DragonBones files are all read into one of these, and bake.h turns it into what a game plays.
 *
 * Lengths are the art's pixels, angles degrees clockwise, and times seconds. */
#ifndef LDG_RIG_H
#define LDG_RIG_H

#include "ledgework_level.h"
#include "rig_channels.h"

#include <glib.h>

/* Times that are closer than this are one, whatever rounding did to them. */
#define LDG_RIG_INSTANT 1e-9

typedef struct {
    char *name; /* no other node has it */
    LdgNodeType type;
    uint32_t parent; /* any node, earlier or later; or LDG_NO_INDEX */
    double rest[LDG_CHANNEL_COUNT];
    double length;  /* of its bone, along its own x */
    uint32_t keeps; /* LDG_KEEPS_* */
    uint32_t limb;  /* a handle's: the joint whose tip reaches for it */
    uint32_t chain; /* a handle's: 1 turns that joint, and 2 its parent too */
    LdgFoot foot;   /* a handle's: it is a foot, which rests on the ground */
    bool dyed;      /* a quad's: it takes the kind's colour */
} LdgRigNode;

typedef struct {
    uint32_t node;
    double weight;
    double x, y; /* the vertex in that node's space */
} LdgRigWeight;

typedef struct {
    double x, y;           /* in its quad's space */
    double u, v;           /* 0 to 1 spans the frame's upright part of the picture */
    LdgColor color;        /* multiplies the picture, or stands in for it */
    uint32_t weight_count; /* in the frame's weights, in turn. With none it follows its quad */
} LdgRigVertex;

/* What a quad can show: a part of a picture, or a mesh, which needs no picture. */
typedef struct {
    char *name;
    uint32_t picture;           /* in the rig's pictures, or LDG_NO_INDEX */
    double x, y, width, height; /* in the picture. The size is the upright one */
    bool rotated;               /* it lies turned a quarter clockwise, `height` wide */
    double left, top;           /* of that part in the untrimmed frame */
    double full_width, full_height;
    double pivot_x, pivot_y; /* in the untrimmed frame: what lies on its quad's origin */
    GArray *vertices;        /* LdgRigVertex; NULL for a plain rectangle */
    GArray *triangles;       /* uint32_t: three vertices each */
    GArray *weights;         /* LdgRigWeight, or NULL */
} LdgRigFrame;

typedef struct {
    char *path; /* absolute */
    double width, height;
} LdgRigPicture;

typedef enum {
    LDG_EASE_HOLD,
    LDG_EASE_LINEAR,
    LDG_EASE_BEZIER, /* by its `out` and the next key's `in` */
    LDG_EASE_SMOOTH, /* a Bezier whose handles follow from the keys on either side */
} LdgEase;

typedef struct {
    double time, value;
    LdgEase ease;                                  /* on the way to the next key */
    double in_time, in_value, out_time, out_value; /* its handles, from the key */
} LdgKey;

/* In a clip that loops, the last key leads on to the first. Otherwise the ends hold. */
typedef struct {
    uint32_t node;
    LdgChannel channel;
    /* With a frame here, X or Y moves that vertex of its mesh by the curve's value, and `node` is
     * unused. Otherwise it is LDG_NO_INDEX. */
    uint32_t frame, vertex;
    GArray *keys; /* LdgKey by time; at least one. Two at one time make a jump */
} LdgRigCurve;

typedef struct {
    double time;
    char *name, *payload; /* the payload may be NULL */
    uint32_t node;        /* or LDG_NO_INDEX */
} LdgRigEvent;

typedef struct {
    char *name;
    double duration;
    double rate; /* its own frames in a second */
    bool loops;
    bool ambient;   /* it always plays, under every other, by the clock */
    double stride;  /* how far one loop carries it; 0 to measure that from its feet */
    GArray *curves; /* LdgRigCurve */
    GArray *events; /* LdgRigEvent */
} LdgRigClip;

/* Poses over a range of directions. Angles are from straight ahead, and negative upwards. */
typedef struct {
    char *name;
    uint32_t node; /* the direction is taken from here */
    double least, most;
    GArray *clips; /* uint32_t: two or more, spread evenly from `least` to `most` */
} LdgRigAim;

typedef struct {
    char *name;                /* or NULL */
    double origin_x, origin_y; /* the middle of its feet */
    double height;             /* standing; 0 to measure it */
    bool faces_left;
    GArray *pictures; /* LdgRigPicture */
    GArray *frames;   /* LdgRigFrame */
    GArray *nodes;    /* LdgRigNode */
    GArray *clips;    /* LdgRigClip */
    GArray *aims;     /* LdgRigAim */
} LdgRig;

/* Empty. Its arrays free what their elements point to. */
LdgRig *ldg_rig_new(void);
void ldg_rig_free(LdgRig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgRig, ldg_rig_free)

static inline LdgRigNode *ldg_rig_node(const LdgRig *rig, uint32_t index)
{
    return &g_array_index(rig->nodes, LdgRigNode, index);
}

/* Each adds one with its defaults, which stays where it is until the next of its sort is added. */
LdgRigNode *ldg_rig_add_node(LdgRig *rig, const char *name, LdgNodeType type, uint32_t parent);
LdgRigFrame *ldg_rig_add_frame(LdgRig *rig, const char *name);
LdgRigClip *ldg_rig_add_clip(LdgRig *rig, const char *name);
LdgRigAim *ldg_rig_add_aim(LdgRig *rig, const char *name);
LdgRigCurve *ldg_rig_clip_add_curve(LdgRigClip *clip, uint32_t node, LdgChannel channel);
void ldg_rig_clip_add_event(LdgRigClip *clip, double time, const char *name, const char *payload,
                            uint32_t node);

/* Gives its index, which is that of an earlier one with the same path. */
uint32_t ldg_rig_add_picture(LdgRig *rig, const char *path, double width, double height);

#endif
