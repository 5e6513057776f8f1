/* Rigs, clips and poses: what an animation looks like at one moment.
 *
 * A rig has a space of its own, in the art's pixels. Poses are in floats, and never affect
 * movement. Nothing here allocates. */
#ifndef LEDGEWORK_POSE_H
#define LEDGEWORK_POSE_H

#include "ledgework_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A rig with its clips, and the network that chooses among them. It never changes. */
typedef struct LdgAnimation LdgAnimation;

typedef int32_t LdgTime; /* millionths of a second */

#define LDG_SECOND 1000000

/* Takes u, v to a * u + c * v + x, b * u + d * v + y. */
typedef struct {
    float a, b, c, d, x, y;
} LdgMatrix;

/* ---- What a rig holds. Nodes, clips and aims are numbered from 0 ---- */

typedef enum {
    LDG_NODE_JOINT,
    LDG_NODE_HANDLE, /* a limb reaches for it */
    LDG_NODE_QUAD,   /* shows a frame */
} LdgNodeType;

typedef struct {
    const char *name;
    LdgNodeType type;
    uint32_t parent; /* an earlier node, or LDG_NO_INDEX */
    float length;    /* of a joint's bone, along its own x */
} LdgNodeInfo;

typedef struct {
    const char *name;
    const char *payload; /* such as "left" for a "footstep" */
    LdgTime time;        /* less than the duration in a clip that loops */
    uint32_t node;       /* where it happens, or LDG_NO_INDEX */
} LdgClipEvent;

typedef struct {
    const char *name;
    LdgTime duration; /* 0 for a still pose */
    bool loops;
    bool ambient; /* ldg_pose_play_ambient() plays it */
    float stride; /* how far one loop carries it, in the rig's px; 0 if unknown */
    uint32_t event_count;
} LdgClipInfo;

typedef struct {
    uint32_t node_count, clip_count, aim_count;
    uint32_t most_vertices; /* that a pose can give */
} LdgRigInfo;

LDG_API LdgRigInfo ldg_animation_rig(const LdgAnimation *animation);
LDG_API LdgNodeInfo ldg_animation_node(const LdgAnimation *animation, uint32_t node);
LDG_API LdgClipInfo ldg_animation_clip(const LdgAnimation *animation, uint32_t clip);

/* A clip's events are numbered from 0 too, by time. */
LDG_API LdgClipEvent ldg_animation_event(const LdgAnimation *animation, uint32_t clip,
                                         uint32_t event);

/* The first of that name, or LDG_NO_INDEX. */
LDG_API uint32_t ldg_animation_find_node(const LdgAnimation *animation, const char *name);
LDG_API uint32_t ldg_animation_find_clip(const LdgAnimation *animation, const char *name);
LDG_API uint32_t ldg_animation_find_aim(const LdgAnimation *animation, const char *name);

/* How far one loop of a clip carries a body that the rig is fitted to; 0 if unknown. */
LDG_API LdgFixed ldg_clip_stride(const LdgAnimation *animation, uint32_t clip,
                                 const LdgMovement *movement);

/* The time in a clip at which it has covered that part of its stride, from 0 to 1. A planted foot
 * stays still if a walk is played by this. */
LDG_API LdgTime ldg_clip_time_at_stride(const LdgAnimation *animation, uint32_t clip, float part);

/* ---- Posing: begin, play and aim from the lowest layer up, and finish ---- */

/* Where a rig is put in the world. */
typedef struct {
    LdgMatrix matrix; /* from the rig's space */
    LdgColor dye;     /* multiplies the quads that take the kind's colour */
    LdgColor tint;    /* multiplies all */
} LdgPlacement;

/* In the rig's own space, and undyed. */
LDG_API LdgPlacement ldg_default_placement(void);

/* Fitted to a body, with its feet at `position`. `facing` is -1 for left and 1 for right. */
LDG_API LdgPlacement ldg_animation_place(const LdgAnimation *animation, const LdgMovement *movement,
                                         LdgPoint position, int facing);

/* As scenery: as large as fits a box, and standing on the middle of its bottom. */
LDG_API LdgPlacement ldg_animation_place_in(const LdgAnimation *animation, LdgBox box);

typedef struct {
    uint32_t clip;
    LdgTime time;  /* wraps in a clip that loops, and is otherwise held to its ends */
    float weight;  /* 0 to 1 */
    uint32_t mask; /* only this node and those under it; LDG_NO_INDEX for all */
    bool adds;     /* its difference from the rest pose is added, instead of blended to */
} LdgPlay;

/* The whole of a clip at that time. */
LDG_API LdgPlay ldg_default_play(uint32_t clip, LdgTime time);

/* Working memory, which can be used again for any number of characters. */
typedef struct LdgPose LdgPose;

LDG_API size_t ldg_pose_size(const LdgAnimation *animation);

/* Starts from the rest pose, in ldg_pose_size() bytes that are aligned as by malloc(). */
LDG_API LdgPose *ldg_pose_begin(void *memory, const LdgAnimation *animation,
                                LdgPlacement placement);

/* Plays the clips that always run, such as a flame in a hand, so call it first. `time` is in
 * millionths of a second, and may be negative. */
LDG_API void ldg_pose_play_ambient(LdgPose *pose, int64_t time);

/* Plays one layer: a mix of clips whose weights add up to at most 1, the rest going to the layers
 * below. So a cross-fade is two plays in one call. What a clip has no curve for shows through it.
 * Frames, order and bends come from the heaviest play. */
LDG_API void ldg_pose_play(LdgPose *pose, const LdgPlay *plays, uint32_t count);

/* Plays an aim at a place in the world, as a layer. Its clips keep in step with the lowest one. */
LDG_API void ldg_pose_aim(LdgPose *pose, uint32_t aim, LdgPoint target, float weight);

/* Has the rig's feet rest on the ground under them, rather than on a flat floor. Unless the
 * lowest layer plays a stride, a foot that is over a drop comes back to the ledge. */
LDG_API void ldg_pose_stand(LdgPose *pose, LdgScene scene, const LdgMovement *movement,
                            float weight);

/* Solves the limbs. Only then can the pose be read. */
LDG_API void ldg_pose_finish(LdgPose *pose);

/* ---- Reading a pose ---- */

LDG_API const LdgAnimation *ldg_pose_animation(const LdgPose *pose);

/* From a node's space to the world. */
LDG_API LdgMatrix ldg_pose_node(const LdgPose *pose, uint32_t node);

/* The frame that a quad shows, or LDG_NO_INDEX. A sheet numbers them as its file does. */
LDG_API uint32_t ldg_pose_frame(const LdgPose *pose, uint32_t node);

/* Writes a mesh for each quad that shows, from back to front, and returns how many. There has to be
 * room for the rig's `node_count` meshes and `most_vertices`. A mesh's picture is one of
 * ldg_animation_pictures(). */
LDG_API uint32_t ldg_pose_meshes(const LdgPose *pose, LdgMesh *meshes, LdgVertex *vertices);

/* `count` gets how many there are. */
LDG_API const LdgPicture *ldg_animation_pictures(const LdgAnimation *animation, uint32_t *count);

#ifdef __cplusplus
}
#endif

#endif
