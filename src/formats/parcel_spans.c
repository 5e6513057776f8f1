#include "parcel_spans.h"

#include "ledgework_animator.h"

#include <math.h>

/* Rounding decides how a triangle of less is laid. */
#define LEAST_AREA 0.5 /* px² */

static void widen(LdgPictureSpan *span, double width, double height)
{
    *span = (LdgPictureSpan){fmax(span->width, width), fmax(span->height, height)};
}

static void measure_triangle(const LdgVertex *corners, LdgPictureSpan *span)
{
    double x[2], y[2], u[2], v[2];
    for (int i = 0; i < 2; i++) {
        x[i] = (double)corners[i + 1].x - (double)corners->x;
        y[i] = (double)corners[i + 1].y - (double)corners->y;
        u[i] = (double)corners[i + 1].u - (double)corners->u;
        v[i] = (double)corners[i + 1].v - (double)corners->v;
    }
    double covered = fabs(u[0] * v[1] - u[1] * v[0]);
    if (covered > 0 && fabs(x[0] * y[1] - x[1] * y[0]) >= 2 * LEAST_AREA)
        widen(span, hypot(x[0] * v[1] - x[1] * v[0], y[0] * v[1] - y[1] * v[0]) / covered,
              hypot(x[1] * u[0] - x[0] * u[1], y[1] * u[0] - y[0] * u[1]) / covered);
}

static void measure_meshes(const LdgMesh *meshes, uint32_t count, LdgPictureSpan *spans)
{
    for (const LdgMesh *mesh = meshes; mesh && mesh < meshes + count; mesh++)
        for (uint32_t i = 0; mesh->picture != LDG_NO_INDEX && i < mesh->vertex_count; i += 3)
            measure_triangle(&mesh->vertices[i], &spans[mesh->picture]);
}

static void measure_characters(const LdgLevel *level, LdgPictureSpan *spans)
{
    const LdgContents *contents = ldg_level_contents(level);
    g_autofree void *memory = g_malloc(contents->pose_size);
    g_autofree LdgMesh *meshes = g_new(LdgMesh, contents->most_pose_meshes);
    g_autofree LdgVertex *vertices = g_new(LdgVertex, contents->most_pose_vertices);
    for (uint32_t i = 0; i < contents->character_count; i++) {
        const LdgPose *pose = ldg_character_pose(level, &contents->characters[i], 0, NULL, memory);
        if (pose)
            measure_meshes(meshes, ldg_pose_meshes(pose, meshes, vertices), spans);
    }
}

static void measure_sprite(uint32_t picture, LdgPoint size, LdgPictureSpan *spans)
{
    if (picture != LDG_NO_INDEX)
        widen(&spans[picture], (double)size.x / LDG_PIXEL, (double)size.y / LDG_PIXEL);
}

GHashTable *ldg_level_measure_spans(const LdgLevel *level, const char *folder)
{
    const LdgContents *contents = ldg_level_contents(level);
    g_autofree LdgPictureSpan *spans = g_new0(LdgPictureSpan, contents->picture_count + 1);
    for (uint32_t i = 0; i < contents->layer_count; i++)
        measure_meshes(contents->layers[i].meshes, contents->layers[i].mesh_count, spans);
    measure_characters(level, spans);
    for (uint32_t i = 0; i < contents->receiver_count; i++) {
        const LdgReceiverInfo *receiver = &contents->receivers[i];
        measure_sprite(receiver->left, receiver->size, spans);
        measure_sprite(receiver->right, receiver->size, spans);
        measure_sprite(receiver->puff.picture, (LdgPoint){receiver->puff.size, receiver->puff.size},
                       spans);
    }

    GHashTable *by_file = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (uint32_t i = 0; i < contents->picture_count; i++) {
        char *file = g_canonicalize_filename(contents->pictures[i].path, folder);
        const LdgPictureSpan *known = g_hash_table_lookup(by_file, file);
        if (known)
            widen(&spans[i], known->width, known->height);
        g_hash_table_insert(by_file, file, g_memdup2(&spans[i], sizeof *spans));
    }
    return by_file;
}
