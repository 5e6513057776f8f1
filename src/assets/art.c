#include "art_private.h"

#include "animated_object.h"
#include "fixed.h"

#include <math.h>

/* A clip is measured at this rate, unless that would take more work than this, in vertices. */
#define MEASURES_PER_SECOND 120
#define MOST_MEASURING 8000000
#define LEAST_MEASURES 16

LdgArtBody *ldg_art_body_new(void)
{
    LdgArtBody *body = g_atomic_rc_box_new0(LdgArtBody);
    body->blocks = g_ptr_array_new_with_free_func(g_free);
    body->extents = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_mutex_init(&body->lock);
    return body;
}

static void *own(LdgArtBody *body, void *block)
{
    g_ptr_array_add(body->blocks, block);
    return block;
}

void ldg_art_body_reserve_pictures(LdgArtBody *body, uint32_t count)
{
    body->view.pictures = own(body, g_new0(LdgPicture, count));
}

void ldg_art_body_set_picture(LdgArtBody *body, uint32_t picture, const char *path)
{
    ((LdgPicture *)body->view.pictures)[picture].path = own(body, g_strdup(path));
}

LdgArt *ldg_art_new(const LdgRigRows *rig, const LdgNetworkRows *network, char *const *pictures)
{
    LdgArtBody *body = ldg_art_body_new();
    for (LdgRigTable table = 0; table < LDG_RIG_TABLE_COUNT; table++) {
        uint32_t count = rig->counts[table];
        void *rows = g_memdup2(ldg_rig_table(rig, table), count * ldg_rig_row_size(table));
        ldg_rig_set_table(&body->view.rig, table, own(body, rows), count);
    }
    for (LdgNetworkTable table = 0; table < LDG_NETWORK_TABLE_COUNT; table++) {
        uint32_t count = network->counts[table];
        void *rows =
            g_memdup2(ldg_network_table(network, table), count * ldg_network_row_size(table));
        ldg_network_set_table(&body->view.network, table, own(body, rows), count);
    }
    ldg_art_body_reserve_pictures(body, rig->head->picture_count);
    for (uint32_t i = 0; i < rig->head->picture_count; i++)
        ldg_art_body_set_picture(body, i, pictures[i]);
    body->art = (LdgArt){.animation = &body->view,
                         .origin = LDG_ART_KEPT,
                         .warnings = g_new0(char *, 1),
                         .files = g_new0(char *, 1),
                         .rig_names = g_new0(char *, 1)};
    return &body->art;
}

LdgArt *ldg_art_ref(const LdgArt *art)
{
    return g_atomic_rc_box_acquire((LdgArt *)art);
}

static void clear_body(void *data)
{
    LdgArtBody *body = data;
    g_free(body->art.error);
    g_free(body->art.missing);
    g_strfreev(body->art.warnings);
    g_strfreev(body->art.files);
    g_strfreev(body->art.rig_names);
    g_clear_pointer(&body->lender, ldg_art_unref);
    g_clear_pointer(&body->rig, ldg_baked_rig_free);
    g_clear_pointer(&body->network, ldg_baked_network_free);
    g_ptr_array_unref(body->blocks);
    g_free(body->stamps);
    g_mutex_clear(&body->lock);
    g_hash_table_unref(body->extents);
}

void ldg_art_unref(LdgArt *art)
{
    g_atomic_rc_box_release_full(art, clear_body);
}

bool ldg_art_is_outdated(const LdgArt *art)
{
    for (size_t i = 0; art->files[i]; i++)
        if (!ldg_file_stamp_holds(((const LdgArtBody *)art)->stamps[i], art->files[i]))
            return true;
    return false;
}

/* ---- Measuring ---- */

/* The clips that always run count too. */
static LdgTime find_span(const LdgAnimation *animation, uint32_t clip)
{
    LdgTime span = 0;
    for (uint32_t i = 0; i < ldg_animation_rig(animation).clip_count; i++)
        if (i == clip || ldg_animation_clip(animation, i).ambient)
            span = MAX(span, ldg_animation_clip(animation, i).duration);
    return span;
}

static LdgFixed to_nearest(float place)
{
    return (LdgFixed)lround(
        fmax(fmin((double)place * LDG_PIXEL, LDG_WORLD_EXTENT), -LDG_WORLD_EXTENT));
}

/* A mesh's own bounds are rounded outward, which would make a frame of 24 px one of 24.001. */
static LdgBox measure_mesh(const LdgMesh *mesh)
{
    LdgBox box = LDG_EMPTY_BOX;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        LdgPoint place = {to_nearest(mesh->vertices[i].x), to_nearest(mesh->vertices[i].y)};
        box = ldg_box_union(box, ldg_box_between(place, place));
    }
    return box;
}

static LdgClipExtent measure(const LdgAnimation *animation, uint32_t clip)
{
    LdgRigInfo rig = ldg_animation_rig(animation);
    g_autofree void *memory = g_malloc(ldg_pose_size(animation));
    g_autofree LdgMesh *meshes = g_new(LdgMesh, rig.node_count);
    g_autofree LdgVertex *vertices = g_new(LdgVertex, rig.most_vertices);
    int64_t span = find_span(animation, clip);
    int64_t count = MIN(span * MEASURES_PER_SECOND / LDG_SECOND,
                        MOST_MEASURING / (rig.most_vertices + 16 * rig.node_count + 1));
    count = MAX(count, LEAST_MEASURES);

    LdgClipExtent extent = {LDG_EMPTY_BOX, 0};
    for (int64_t step = 0; step <= count; step++) {
        LdgTime time = (LdgTime)(MAX(span - 1, 0) * step / count);
        LdgPose *pose = ldg_pose_scenery(memory, animation, ldg_default_placement(), clip, time);
        if (ldg_box_is_empty(extent.box))
            extent.still = time;
        for (uint32_t i = ldg_pose_meshes(pose, meshes, vertices); i-- > 0;)
            extent.box = ldg_box_union(extent.box, measure_mesh(&meshes[i]));
    }
    return extent;
}

LdgClipExtent ldg_art_measure_clip(const LdgArt *art, uint32_t clip)
{
    LdgArtBody *body = (LdgArtBody *)art;
    if (body->lender)
        return ldg_art_measure_clip(body->lender, clip);
    g_mutex_lock(&body->lock);
    LdgClipExtent *extent = g_hash_table_lookup(body->extents, GUINT_TO_POINTER(clip));
    if (!extent) {
        extent = g_new(LdgClipExtent, 1);
        *extent = measure(art->animation, clip);
        g_hash_table_insert(body->extents, GUINT_TO_POINTER(clip), extent);
    }
    g_mutex_unlock(&body->lock);
    return *extent;
}
