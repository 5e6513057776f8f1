/* Rigs that are built in a few lines, baked and posed. */
#ifndef LDG_TEST_RIGGING_H
#define LDG_TEST_RIGGING_H

#include "animation.h"
#include "bake.h"

#define NONE LDG_NO_INDEX

/* Each returns the number of what it adds. */
uint32_t add_joint(LdgRig *rig, const char *name, uint32_t parent, double x, double y,
                   double length);
uint32_t add_handle(LdgRig *rig, const char *name, uint32_t parent, uint32_t limb, double x,
                    double y);
uint32_t add_quad(LdgRig *rig, const char *name, uint32_t parent, uint32_t frame);
uint32_t add_clip(LdgRig *rig, const char *name, double duration);

/* Untextured, with its pivot at its top left corner. */
uint32_t add_rectangle(LdgRig *rig, double width, double height);

/* A white mesh of (0, 0), (10, 0) and (0, 10). */
uint32_t add_triangle(LdgRig *rig);

/* To a vertex of the last frame. Vertices get theirs in turn. */
void add_weight(LdgRig *rig, uint32_t vertex, LdgRigWeight weight);

LdgRigNode *node_of(LdgRig *rig, uint32_t node);
LdgRigFrame *frame_of(LdgRig *rig, uint32_t frame);
LdgRigClip *clip_of(LdgRig *rig, uint32_t clip);

/* To the last clip. The numbers are a time and a value for each key. */
LdgRigCurve *add_keys(LdgRig *rig, uint32_t node, LdgChannel channel, LdgEase ease,
                      const double *numbers, size_t count);
#define ADD_CURVE(rig, node, channel, ease, ...)                                                   \
    add_keys(rig, node, LDG_CHANNEL_##channel, LDG_EASE_##ease, (const double[]){__VA_ARGS__},     \
             sizeof((const double[]){__VA_ARGS__}) / sizeof(double))
#define ADD_CONSTANT(rig, node, channel, value) ADD_CURVE(rig, node, channel, HOLD, 0, value)

/* To the last clip. */
void add_event(LdgRig *rig, double time, const char *name, const char *payload);

/* Over the last `count` clips. */
void add_aim(LdgRig *rig, uint32_t node, double least, double most, uint32_t count);

/* Twenty joints, each with a quad, and four limbs. It is 48 px tall. Its clips are "walk" and
 * "run", with a curve on every joint, "recoil", and the two of its aim. */
LdgRig *new_soldier(void);

/* A baked rig, with the memory to pose and draw it. */
typedef struct {
    LdgBakedRig *baked;
    LdgAnimation animation;
    void *memory;
    LdgPose *pose;
    LdgMesh *meshes;
    LdgVertex *vertices;
} Puppet;

Puppet *puppet_new(const LdgRig *rig);
Puppet *puppet_new_fitted(const LdgRig *rig, LdgRigFit fit);
void puppet_free(Puppet *puppet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Puppet, puppet_free)

/* In the rig's own space. */
LdgPose *puppet_begin(Puppet *puppet);

/* Both begin and finish a pose. */
void puppet_play(Puppet *puppet, const LdgPlay *plays, uint32_t count);
void puppet_show(Puppet *puppet, uint32_t clip, double seconds);

LdgMatrix puppet_node(const Puppet *puppet, const char *name);
double puppet_angle(const Puppet *puppet, const char *name);
uint32_t puppet_frame(const Puppet *puppet, const char *name);

/* Into its `meshes`. Returns how many. */
uint32_t puppet_draw(Puppet *puppet);

LdgPlay weighted(uint32_t clip, double seconds, float weight);

#define assert_near(a, b) g_assert_cmpfloat_with_epsilon((double)(a), (double)(b), 0.01)

/* Of anything that has an x and a y. */
#define assert_place(thing, at_x, at_y)                                                            \
    do {                                                                                           \
        assert_near((thing).x, at_x);                                                              \
        assert_near((thing).y, at_y);                                                              \
    } while (0)

#endif
