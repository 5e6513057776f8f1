#include "level_probe.h"

#include <glib.h>
#include <math.h>

static void probe_text(const char *text)
{
    g_assert_true(g_utf8_validate(text, -1, NULL));
}

static void probe_mesh(const LdgContents *contents, const LdgMesh *mesh)
{
    g_assert_true(mesh->picture == LDG_NO_INDEX || mesh->picture < contents->picture_count);
    g_assert_true(mesh->vertex_count > 0 && mesh->vertex_count % 3 == 0);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const LdgVertex *vertex = &mesh->vertices[i];
        g_assert_true(fabsf(vertex->x) <= 1e6F && fabsf(vertex->y) <= 1e6F);
        g_assert_true(isfinite(vertex->u) && isfinite(vertex->v));
    }
}

static void probe_layer(const LdgLevel *level, uint32_t index)
{
    const LdgContents *contents = ldg_level_contents(level);
    const LdgLayer *layer = &contents->layers[index];
    LdgBox everywhere = {INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX};
    probe_text(layer->name);
    g_assert_cmpuint(ldg_level_find_meshes(level, index, everywhere, NULL, 0), ==,
                     layer->mesh_count);
    for (uint32_t i = 0; i < layer->mesh_count; i++)
        probe_mesh(contents, &layer->meshes[i]);
}

static void probe_character(const LdgLevel *level, const LdgCharacter *character)
{
    probe_text(character->name);
    probe_text(character->kind);
    g_assert_cmpuint(character->layer, <, ldg_level_contents(level)->layer_count);
    g_assert_cmpuint(ldg_character_frame(level, character, -1).mode, <=, LDG_MODE_HANG);

    LdgMover mover;
    LdgBody body;
    LdgScene scene = {ldg_level_world(level), NULL};
    g_assert_true(ldg_mover_init(&mover, &character->movement, NULL));
    ldg_mover_place(&mover, scene, character->position, &body);
    for (uint32_t i = 0; i < character->lap.run_count; i++)
        body = ldg_mover_step(&mover, scene, body, character->lap.runs[i].input);
}

void test_probe_level(const LdgLevel *level)
{
    const LdgContents *contents = ldg_level_contents(level);
    probe_text(contents->name);
    for (uint32_t i = 0; i < contents->picture_count; i++)
        probe_text(contents->pictures[i].path);
    for (uint32_t i = 0; i < contents->marker_count; i++)
        probe_text(contents->markers[i].name);
    for (uint32_t i = 0; i < contents->layer_count; i++)
        probe_layer(level, i);
    for (uint32_t i = 0; i < contents->character_count; i++)
        probe_character(level, &contents->characters[i]);
}
