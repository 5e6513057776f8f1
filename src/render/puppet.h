/* A pose as triangles with their textures, to draw and to pick. Any thread may call these. */
#ifndef LDG_PUPPET_H
#define LDG_PUPPET_H

#include "scenery.h"

/* It keeps nothing of the pose. Its textures belong to the pictures that it was made with. */
typedef struct {
    LdgBox bounds; /* empty if nothing shows */
    LdgVertex *vertices;
    uint32_t mesh_count;
    LdgTexturedMesh meshes[]; /* from back to front */
} LdgPuppet;

/* `pictures` may be NULL for a rig that has none. */
LdgPuppet *ldg_puppet_new(const LdgPose *pose, LdgPictures *pictures);
void ldg_puppet_free(LdgPuppet *puppet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgPuppet, ldg_puppet_free)

/* Whether they look the same. */
bool ldg_puppets_match(const LdgPuppet *a, const LdgPuppet *b);

/* Draws its meshes over the whole of an ARGB32 image surface, in its pixels. */
void ldg_fill_puppet(cairo_surface_t *image, const LdgPuppet *puppet, LdgColor tint,
                     LdgFilter filter, LdgView view);

typedef struct {
    LdgFilter filter;       /* of its pictures. A puppet without any always has smooth edges */
    int density;            /* pixels for each of the picture's units */
    double opacity;         /* of the whole, so that no limb shows through another */
    LdgColor wash;          /* laid over it, as strongly as its alpha says */
    cairo_surface_t *front; /* what lies in front of it, in the picture's units; or NULL */
} LdgPuppetLook;

/* Opaque, in its own colours. */
LdgPuppetLook ldg_default_look(LdgFilter filter, int density);

/* An onion skin, `steps` of `most` after the pose, or before it if negative. */
LdgPuppetLook ldg_onion_look(LdgPuppetLook look, int steps, int most);

/* Draws within the clip. It is sharp if `cr` is moved only by whole pixels. */
void ldg_draw_puppet(cairo_t *cr, const LdgPuppet *puppet, LdgPuppetLook look, LdgView view);

/* The same, straight from a pose. */
void ldg_draw_pose(cairo_t *cr, const LdgPose *pose, LdgPictures *pictures, LdgPuppetLook look,
                   LdgView view);

/* Animated scenery at that tick. */
LdgPuppet *ldg_puppet_of_object(const LdgAnimatedObject *object, int64_t tick,
                                LdgPictures *pictures);

/* The finished pose of one clip alone, or the rest pose for LDG_NO_INDEX. g_free() it. */
LdgPose *ldg_pose_clip(const LdgAnimation *animation, LdgPlacement placement, uint32_t clip,
                       LdgTime time);

/* What a clip covers as it plays, judged by a few dozen moments. Empty if nothing shows. */
LdgBox ldg_clip_bounds(const LdgAnimation *animation, LdgPlacement placement, uint32_t clip);

#endif
