#include "level_animations.h"

#include "animated_object.h"
#include "fixed.h"
#include "score.h"

#include <math.h>

/* ---- Animations ---- */

static bool keep_rig_table(LdgLevel *level, LdgRigRows *rig, LdgRigTable table)
{
    uint32_t count = rig->counts[table];
    void *rows = ldg_level_keep(level, ldg_rig_table(rig, table), count, ldg_rig_row_size(table));
    ldg_rig_set_table(rig, table, rows, count);
    return rows || count == 0;
}

static bool keep_network_table(LdgLevel *level, LdgNetworkRows *network, LdgNetworkTable table)
{
    uint32_t count = network->counts[table];
    void *rows = ldg_level_keep(level, ldg_network_table(network, table), count,
                                ldg_network_row_size(table));
    ldg_network_set_table(network, table, rows, count);
    return rows || count == 0;
}

/* The head and the frames are always copied, since their pictures are renumbered. */
static bool keep_rows(LdgLevel *level, LdgAnimation *animation, bool are_lent)
{
    for (LdgRigTable table = 0; table < LDG_RIG_TABLE_COUNT; table++)
        if ((!are_lent || table == LDG_RIG_HEAD || table == LDG_RIG_FRAMES) &&
            !keep_rig_table(level, &animation->rig, table))
            return false;
    for (LdgNetworkTable table = 0; !are_lent && table < LDG_NETWORK_TABLE_COUNT; table++)
        if (!keep_network_table(level, &animation->network, table))
            return false;
    return true;
}

/* So that a game has one list of textures, for its scenery and its poses alike. */
static void take_level_pictures(const LdgLevel *level, LdgAnimation *animation,
                                const uint32_t *pictures)
{
    LdgRigFrameRow *frames = (LdgRigFrameRow *)animation->rig.frames;
    for (uint32_t i = 0; i < animation->rig.counts[LDG_RIG_FRAMES]; i++)
        if (frames[i].picture >= 0)
            frames[i].picture = (int32_t)pictures[frames[i].picture];
    ((LdgRigRow *)animation->rig.head)->picture_count = level->contents.picture_count;
    animation->pictures = level->contents.pictures;
}

static void make_room_for(LdgContents *contents, const LdgAnimation *animation)
{
    LdgRigInfo rig = ldg_animation_rig(animation);
    if (contents->pose_size < ldg_pose_size(animation))
        contents->pose_size = ldg_pose_size(animation);
    if (contents->most_pose_meshes < rig.node_count)
        contents->most_pose_meshes = rig.node_count;
    if (contents->most_pose_vertices < rig.most_vertices)
        contents->most_pose_vertices = rig.most_vertices;
}

bool ldg_level_add_animations(LdgLevel *level, const LdgSource *source)
{
    uint32_t count = ldg_source_count(source, LDG_TABLE_ANIMATIONS);
    level->animations = ldg_level_keep(level, NULL, count, sizeof *level->animations);
    level->idles = ldg_level_keep(level, NULL, count, sizeof(const LdgScore *));
    if (!level->animations || !level->idles)
        return count == 0;
    LdgWalk walk = {.source = source};
    for (uint32_t i = 0; i < count; i++) {
        const LdgAnimationRow *row = ldg_walk_take(&walk, LDG_TABLE_ANIMATIONS, 1);
        LdgAnimation *animation = &level->animations[i];
        *animation = (LdgAnimation){.rig = row->rig, .network = row->network};
        if (!keep_rows(level, animation, source->lends_animations))
            return false;
        take_level_pictures(level, animation,
                            ldg_walk_take(&walk, LDG_TABLE_ANIMATION_PICTURES, row->picture_count));
        make_room_for(&level->contents, animation);
    }
    return true;
}

bool ldg_level_score_character(LdgLevel *level, LdgCharacter *character)
{
    void **slot = ldg_array_extend(&level->blocks, &level->allocator, 1, sizeof *slot);
    if (!slot)
        return false;
    const LdgScore **idle = &level->idles[character->animation - level->animations];
    LdgFrame standing = ldg_character_frame(level, character, 0);
    const LdgScore *like = character->track_ticks ? NULL : *idle;
    *slot = like ? ldg_score_new_like(character, standing, like, &level->allocator)
                 : ldg_score_new(character, standing, &level->allocator);
    character->score = *slot;
    if (!like && !character->track_ticks)
        *idle = character->score;
    return *slot != NULL;
}

/* ---- Scenery ---- */

static bool open_studio(LdgStudio *studio, const LdgLevel *level)
{
    const LdgContents *contents = &level->contents;
    if (!studio->pose)
        *studio = (LdgStudio){
            ldg_allocate(&level->allocator, contents->pose_size, 1),
            ldg_allocate(&level->allocator, contents->most_pose_meshes, sizeof(LdgMesh)),
            ldg_allocate(&level->allocator, contents->most_pose_vertices, sizeof(LdgVertex))};
    return studio->pose && studio->meshes && studio->vertices;
}

void ldg_studio_release(LdgStudio *studio, const LdgAllocator *allocator)
{
    ldg_release(allocator, studio->pose);
    ldg_release(allocator, studio->meshes);
    ldg_release(allocator, studio->vertices);
}

static float in_world(float place)
{
    const float extent = (float)LDG_WORLD_EXTENT / LDG_PIXEL;
    return fmaxf(fminf(place, extent), -extent);
}

static bool add_still(LdgLevel *level, LdgMesh mesh, const LdgAnimatedObject *object)
{
    LdgVertex *vertices =
        ldg_array_extend(&level->vertices, &level->allocator, mesh.vertex_count, sizeof *vertices);
    LdgMesh *added =
        vertices ? ldg_array_extend(&level->meshes, &level->allocator, 1, sizeof mesh) : NULL;
    if (!added)
        return false;
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        vertices[i] = mesh.vertices[i];
        vertices[i].x = in_world(vertices[i].x);
        vertices[i].y = in_world(vertices[i].y);
    }
    *added = mesh;
    added->item = object->id;
    added->bounds = object->bounds;
    added->is_still = true;
    added->object = level->scenery.count - 1;
    return true;
}

bool ldg_level_add_scenery(LdgLevel *level, LdgStudio *studio, const LdgItemShape *shape,
                           uint32_t layer, uint32_t first_mesh, LdgBox *bounds)
{
    if (!open_studio(studio, level))
        return false;
    LdgAnimatedObject object =
        ldg_place_scenery(shape, &level->animations[shape->model->animation]);
    LdgPose *pose = ldg_pose_scenery(studio->pose, object.animation, object.placement, object.clip,
                                     shape->model->clip.still);
    object.layer = layer;
    object.first_mesh = level->meshes.count - first_mesh;
    object.mesh_count = ldg_pose_meshes(pose, studio->meshes, studio->vertices);
    if (object.mesh_count == 0)
        return true;
    LdgAnimatedObject *added =
        ldg_array_extend(&level->scenery, &level->allocator, 1, sizeof object);
    if (!added)
        return false;
    *added = object;
    *bounds = ldg_box_union(*bounds, object.bounds);
    for (uint32_t i = 0; i < object.mesh_count; i++)
        if (!add_still(level, studio->meshes[i], &object))
            return false;
    return true;
}
