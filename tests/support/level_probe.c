#include "level_probe.h"

#include <glib.h>
#include <math.h>

static void probe_text(const char *text)
{
    g_assert_true(g_utf8_validate(text, -1, NULL));
}

static void probe_picture(const LdgContents *contents, uint32_t picture)
{
    g_assert_true(picture == LDG_NO_INDEX || picture < contents->picture_count);
}

static void probe_mesh(const LdgContents *contents, const LdgMesh *mesh)
{
    probe_picture(contents, mesh->picture);
    g_assert_true(mesh->coat <= contents->receiver_count && !(mesh->coat && mesh->decal));
    g_assert_cmpuint(mesh->blend, <=, mesh->decal ? LDG_BLEND_ADD : LDG_BLEND_NORMAL);
    g_assert_true(mesh->vertex_count > 0 && mesh->vertex_count % 3 == 0);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const LdgVertex *vertex = &mesh->vertices[i];
        g_assert_true(fabsf(vertex->x) <= 1e6F && fabsf(vertex->y) <= 1e6F);
        g_assert_true(isfinite(vertex->u) && isfinite(vertex->v));
        g_assert_true(!mesh->decal || (vertex->u >= mesh->frame[0] && vertex->u <= mesh->frame[2] &&
                                       vertex->v >= mesh->frame[1] && vertex->v <= mesh->frame[3]));
    }
}

static void probe_receiver(const LdgContents *contents, const LdgReceiverInfo *receiver)
{
    probe_text(receiver->name);
    probe_text(receiver->material);
    probe_picture(contents, receiver->left);
    probe_picture(contents, receiver->right);
    probe_picture(contents, receiver->puff.picture);
}

static void probe_layer(const LdgLevel *level, uint32_t index)
{
    const LdgContents *contents = ldg_level_contents(level);
    const LdgLayer *layer = &contents->layers[index];
    LdgBox everywhere = {INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX};
    probe_text(layer->name);
    g_assert_cmpuint(ldg_level_find_meshes(level, index, everywhere, NULL, 0), ==,
                     layer->mesh_count);
    for (uint32_t i = 0; i < layer->mesh_count; i++) {
        const LdgMesh *mesh = &layer->meshes[i];
        probe_mesh(contents, mesh);
        if (mesh->coat)
            probe_text(
                ldg_level_material_at(level, (LdgPoint){mesh->bounds.left, mesh->bounds.top}));
    }
}

static void probe_pose(const LdgContents *contents, const LdgPose *pose)
{
    g_autofree LdgMesh *meshes = g_new(LdgMesh, contents->most_pose_meshes);
    g_autofree LdgVertex *vertices = g_new(LdgVertex, contents->most_pose_vertices);
    for (uint32_t i = ldg_pose_meshes(pose, meshes, vertices); i-- > 0;)
        probe_picture(contents, meshes[i].picture);
    const LdgAnimation *animation = ldg_pose_animation(pose);
    for (uint32_t i = 0; i < ldg_animation_rig(animation).clip_count; i++)
        probe_text(ldg_animation_clip(animation, i).name);
}

static void probe_animated_object(const LdgContents *contents, uint32_t index)
{
    const LdgAnimatedObject *object = &contents->animated_objects[index];
    const LdgLayer *layer = &contents->layers[object->layer];
    g_assert_true(object->mesh_count > 0 &&
                  object->first_mesh + object->mesh_count <= layer->mesh_count);
    for (uint32_t i = object->first_mesh; i < object->first_mesh + object->mesh_count; i++)
        g_assert_true(layer->meshes[i].is_still && layer->meshes[i].object == index);
    g_autofree void *memory = g_malloc(contents->pose_size);
    probe_pose(contents, ldg_animated_object_pose(object, -7, memory));
}

static void probe_score(const LdgLevel *level, const LdgCharacter *character)
{
    g_autofree void *memory = g_malloc(ldg_level_contents(level)->pose_size);
    for (int64_t tick = -7; tick < 100; tick += 40) {
        probe_pose(ldg_level_contents(level),
                   ldg_character_pose(level, character, tick, NULL, memory));
        LdgAnimatorEvent events[4];
        for (uint32_t i = ldg_character_events(character, tick, events, 4); i-- > 0;)
            probe_text(events[i].payload);
    }
}

static void probe_imprints(const LdgLevel *level, const LdgCharacter *character, int64_t tick)
{
    const LdgContents *contents = ldg_level_contents(level);
    LdgImprint imprints[LDG_MAX_PRINTS];
    LdgPrintMesh meshes[LDG_PRINT_MESHES];
    LdgVertex vertices[LDG_IMPRINT_VERTICES];
    for (uint32_t i = ldg_character_prints(level, character, tick, imprints); i-- > 0;)
        for (uint32_t j = ldg_print_meshes(level, &imprints[i], meshes, vertices); j-- > 0;) {
            g_assert_cmpuint(meshes[j].layer, <, contents->layer_count);
            g_assert_cmpuint(meshes[j].place, <=, contents->layers[meshes[j].layer].mesh_count);
            probe_picture(contents, meshes[j].mesh.picture);
        }
    for (uint32_t i = ldg_character_puffs(level, character, tick, imprints); i-- > 0;)
        probe_picture(contents, ldg_puff_mesh(level, &imprints[i], vertices).picture);
}

static void probe_character(const LdgLevel *level, const LdgCharacter *character)
{
    probe_text(character->name);
    probe_text(character->kind);
    g_assert_cmpuint(character->layer, <, ldg_level_contents(level)->layer_count);
    g_assert_cmpuint(ldg_character_frame(level, character, -1).mode, <=, LDG_MODE_HANG);
    if (character->animation)
        probe_score(level, character);
    probe_imprints(level, character, -7);
    probe_imprints(level, character, 70);

    LdgMover mover;
    LdgBody body;
    LdgScene scene = {ldg_level_world(level), NULL};
    g_assert_true(ldg_mover_init(&mover, &character->movement, NULL));
    ldg_mover_place(&mover, scene, character->position, &body);
    for (uint32_t i = 0; i < character->lap.run_count; i++)
        body = ldg_mover_step(&mover, scene, body, character->lap.runs[i].input);
    const LdgReceiverInfo *underfoot = ldg_level_receiver_underfoot(level, &body);
    if (underfoot)
        probe_receiver(ldg_level_contents(level), underfoot);
}

void test_probe_level(const LdgLevel *level)
{
    const LdgContents *contents = ldg_level_contents(level);
    probe_text(contents->name);
    for (uint32_t i = 0; i < contents->picture_count; i++)
        probe_text(contents->pictures[i].path);
    for (uint32_t i = 0; i < contents->receiver_count; i++)
        probe_receiver(contents, &contents->receivers[i]);
    for (uint32_t i = 0; i < contents->marker_count; i++)
        probe_text(contents->markers[i].name);
    for (uint32_t i = 0; i < contents->layer_count; i++)
        probe_layer(level, i);
    for (uint32_t i = 0; i < contents->character_count; i++)
        probe_character(level, &contents->characters[i]);
    for (uint32_t i = 0; i < contents->animated_object_count; i++)
        probe_animated_object(contents, i);
}
