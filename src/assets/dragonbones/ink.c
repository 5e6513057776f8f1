#include "ink.h"

#include "picture_file.h"

#include <math.h>

#define SOLID 200             /* of 255, which leaves shadows and glows out */
#define MOST_SAMPLES 500000.0 /* over all triangles */
#define MOST_STEPS 128        /* along the side of one */

static bool is_solid(const LdgTexture *texture, LdgColor color, double u, double v)
{
    LdgPixel pixel = 0xffffffff;
    if (texture)
        ldg_texture_sample_nearest(texture, (LdgSampleRun){.u = u, .v = v}, 1, &pixel);
    return (pixel >> 24) * (color & 0xff) >= SOLID * 255;
}

static double mix(float a, float b, float c, double s, double t)
{
    return (double)a + (double)(b - a) * s + (double)(c - a) * t;
}

static void take_in(LdgDbInk *ink, const LdgTexture *texture, const LdgVertex *p, int steps)
{
    for (int i = 0; i <= steps; i++) {
        for (int j = 0; i + j <= steps; j++) {
            double s = (double)i / steps, t = (double)j / steps;
            if (!is_solid(texture, p->color, mix(p[0].u, p[1].u, p[2].u, s, t),
                          mix(p[0].v, p[1].v, p[2].v, s, t)))
                continue;
            double x = mix(p[0].x, p[1].x, p[2].x, s, t), y = mix(p[0].y, p[1].y, p[2].y, s, t);
            *ink = (LdgDbInk){fmin(ink->left, x), fmin(ink->top, y), fmax(ink->right, x),
                              fmax(ink->bottom, y)};
        }
    }
}

/* A picture that cannot be read counts as solid. */
static void take_in_meshes(LdgDbInk *ink, const LdgRig *rig, const LdgMesh *meshes, uint32_t count,
                           uint32_t picture, int steps)
{
    LdgTexture *texture = NULL;
    bool is_sought = picture == LDG_NO_INDEX;
    for (const LdgMesh *mesh = meshes; mesh < meshes + count; mesh++) {
        if (mesh->picture != picture)
            continue;
        if (!is_sought)
            texture = ldg_picture_file_read(
                g_array_index(rig->pictures, LdgRigPicture, picture).path, 0, NULL);
        is_sought = true;
        for (uint32_t i = 0; i < mesh->vertex_count; i += 3)
            take_in(ink, texture, mesh->vertices + i, steps);
    }
    g_clear_pointer(&texture, ldg_texture_free);
}

bool ldg_db_measure_ink(const LdgRig *rig, const LdgPose *pose, LdgDbInk *ink)
{
    LdgRigInfo info = ldg_animation_rig(ldg_pose_animation(pose));
    g_autofree LdgMesh *meshes = g_new(LdgMesh, info.node_count + 1);
    g_autofree LdgVertex *vertices = g_new(LdgVertex, info.most_vertices + 1);
    uint32_t count = ldg_pose_meshes(pose, meshes, vertices);
    int steps = (int)fmin(sqrt(6 * MOST_SAMPLES / (info.most_vertices + 1)), MOST_STEPS);

    *ink = (LdgDbInk){HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    take_in_meshes(ink, rig, meshes, count, LDG_NO_INDEX, steps);
    for (uint32_t picture = 0; picture < rig->pictures->len; picture++)
        take_in_meshes(ink, rig, meshes, count, picture, steps);
    return ink->top < ink->bottom;
}
