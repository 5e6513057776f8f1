/* Poses, animators and prints. */
#include "level_tour.h"

#include "ledgework_avatar.h"

#define TICKS 12
#define MOST_EVENTS 8
#define MOST_DRAWN 2 /* of one character's prints, and of its puffs */

static void draw_pose(Tour *tour, const LdgPose *pose)
{
    LdgRigInfo rig = ldg_animation_rig(ldg_pose_animation(pose));
    g_autofree LdgMesh *meshes = g_new(LdgMesh, rig.node_count);
    g_autofree LdgVertex *vertices = g_new(LdgVertex, rig.most_vertices);
    for (uint32_t i = ldg_pose_meshes(pose, meshes, vertices); i-- > 0;)
        tour_draw(tour, &meshes[i]);
    uint32_t node = tour_index(tour, rig.node_count);
    tour_note(tour, ldg_pose_node(pose, node).x > 0);
    tour_note(tour, ldg_pose_frame(pose, node));
}

static void read_rig(Tour *tour, const LdgAnimation *animation, const LdgMovement *movement)
{
    LdgRigInfo rig = ldg_animation_rig(animation);
    uint32_t clip = tour_index(tour, rig.clip_count), picture_count;
    LdgNodeInfo node = ldg_animation_node(animation, tour_index(tour, rig.node_count));
    LdgClipInfo info = ldg_animation_clip(animation, clip);
    tour_note_text(tour,
                   ldg_animation_event(animation, clip, tour_index(tour, info.event_count)).name);
    tour_note(tour, ldg_animation_find_node(animation, node.name));
    tour_note(tour, ldg_animation_find_clip(animation, info.name));
    tour_note(tour, ldg_animation_find_aim(animation, "aim"));
    tour_note(tour, ldg_animation_find_parameter(animation, "speed"));
    tour_note(tour, ldg_clip_stride(animation, clip, movement));
    tour_note(tour, ldg_clip_time_at_stride(animation, clip, (float)tour_pick(tour, 11) / 10));
    g_assert_true(ldg_animation_pictures(animation, &picture_count) == tour->contents->pictures);
}

static void pose_by_hand(Tour *tour, const LdgAnimation *animation, const LdgMovement *movement,
                         LdgPlacement placement)
{
    LdgRigInfo rig = ldg_animation_rig(animation);
    g_autofree void *memory = g_malloc(ldg_pose_size(animation));
    LdgPose *pose = ldg_pose_begin(memory, animation, placement);
    ldg_pose_play_ambient(pose, tour_tick(tour));
    LdgPlay plays[2];
    for (int i = 0; i < 2; i++) {
        uint32_t clip = tour_index(tour, rig.clip_count);
        plays[i] = ldg_default_play(clip, tour_point(tour).x);
        plays[i].weight = 0.5F;
        plays[i].mask = tour_index(tour, rig.node_count);
        plays[i].adds = tour_pick(tour, 4) == 0;
    }
    ldg_pose_play(pose, plays, 2);
    uint32_t aim = tour_index(tour, rig.aim_count);
    ldg_pose_aim(pose, aim, tour_point(tour), 1);
    ldg_pose_stand(pose, tour->scene, movement, 1);
    ldg_pose_finish(pose);
    draw_pose(tour, pose);
    read_rig(tour, animation, movement);
}

void tour_scenery(Tour *tour, const LdgAnimatedObject *object)
{
    g_autofree void *memory = g_malloc(tour->contents->pose_size);
    draw_pose(tour, ldg_animated_object_pose(object, tour_tick(tour), memory));
    LdgMovement movement = ldg_default_movement();
    pose_by_hand(tour, object->animation, &movement,
                 tour_pick(tour, 2) ? ldg_animation_place_in(object->animation, object->bounds)
                                    : ldg_default_placement());
}

static void draw_prints(Tour *tour, const LdgImprint *prints, uint32_t count)
{
    LdgPrintMesh meshes[LDG_PRINT_MESHES];
    LdgVertex vertices[LDG_IMPRINT_VERTICES];
    for (uint32_t i = 0; i < MIN(count, MOST_DRAWN); i++) {
        const LdgImprint *print = &prints[tour_pick(tour, count)];
        tour_note(tour, ldg_print_bounds(tour->level, print).left);
        for (uint32_t j = ldg_print_meshes(tour->level, print, meshes, vertices); j-- > 0;)
            tour_draw(tour, &meshes[j].mesh);
    }
}

static void draw_puffs(Tour *tour, const LdgImprint *puffs, uint32_t count)
{
    LdgVertex vertices[LDG_IMPRINT_VERTICES];
    for (uint32_t i = 0; i < MIN(count, MOST_DRAWN); i++) {
        tour_note(tour, ldg_puff_bounds(tour->level, &puffs[i]).left);
        LdgMesh mesh = ldg_puff_mesh(tour->level, &puffs[i], vertices);
        tour_draw(tour, &mesh);
    }
}

static void read_animator(Tour *tour, LdgAnimator *animator, const LdgAnimation *animation)
{
    uint32_t layer = tour_index(tour, ldg_animation_layer_count(animation));
    tour_note_text(tour, ldg_animation_layer_name(animation, layer));
    tour_note_text(tour, ldg_animator_state_name(animator, animation, layer));
    tour_note(tour, ldg_animator_play(animator, animation, layer).time);
    uint32_t parameter = tour_index(tour, LDG_MAX_PARAMETERS);
    ldg_animator_set_switch(animator, parameter, true);
    ldg_animator_set_number(animator, parameter + 1, tour_point(tour).x);
    ldg_animator_fire(animator, parameter + 2);
}

/* Takes it off its lap, with inputs at random. */
static void steer(Tour *tour, const LdgCharacter *character, int64_t tick, void *memory)
{
    const LdgAnimation *animation = character->animation;
    const LdgMovement *movement = &character->movement;
    bool is_new = tour_pick(tour, 4) == 0;
    LdgAnimator animator =
        is_new ? ldg_animator_start(animation) : ldg_character_animator(character, tick);
    LdgTrail trail = is_new ? ldg_trail_start(tour_index(tour, LDG_MAX_PRINTS))
                            : ldg_character_trail(character, tick);
    LdgMover mover;
    LdgBody body;
    g_assert_true(ldg_mover_init(&mover, movement, NULL));
    ldg_mover_place(&mover, tour->scene, ldg_character_frame(tour->level, character, tick).position,
                    &body);
    read_animator(tour, &animator, animation);
    LdgInput input = tour_input(tour);
    for (int i = 0; i < TICKS; i++) {
        LdgBody before = body;
        body = ldg_mover_step(&mover, tour->scene, body, input);
        LdgMotion motion = i ? ldg_body_motion(&before, &body, 1) : ldg_default_motion();
        LdgAnimatorEvent events[MOST_EVENTS];
        uint32_t count =
            ldg_animator_step(&animator, animation, movement, motion, events, MOST_EVENTS);
        LdgWalker walker = {
            animation, movement, &body, &animator, events, count, tour->scene.switched_off};
        LdgFootstep steps[LDG_MAX_FOOTSTEPS];
        ldg_trail_step(&trail, tour->level, steps,
                       ldg_walker_footsteps(tour->level, &walker, memory, steps));
    }
    LdgPose *pose = ldg_pose_begin(memory, animation,
                                   ldg_animation_place(animation, movement, body.position, 1));
    ldg_animator_pose(&animator, pose);
    ldg_pose_finish(pose);
    draw_pose(tour, pose);
    LdgImprint imprints[LDG_MAX_PRINTS];
    draw_prints(tour, imprints, ldg_trail_prints(&trail, tour->level, imprints));
    draw_puffs(tour, imprints, ldg_trail_puffs(&trail, tour->level, imprints));
}

static void play_avatar(Tour *tour, const LdgCharacter *character, int64_t tick, void *memory)
{
    LdgAvatar avatar;
    g_assert_true(ldg_avatar_start(&avatar, tour->level, character, tick, NULL));
    for (int i = 0; i < TICKS; i++) {
        uint32_t choice = tour_pick(tour, 16);
        if (choice == 0)
            ldg_avatar_place(&avatar, tour->scene, character, tour_point(tour));
        else if (choice < 8)
            ldg_avatar_patrol(&avatar, tour->level, character, tour_tick(tour), memory);
        else
            ldg_avatar_step(&avatar, tour->level, character, tour->scene.switched_off,
                            tour_input(tour), memory);
    }
    const LdgPose *pose = ldg_avatar_pose(&avatar, tour->scene, character, memory);
    if (pose)
        draw_pose(tour, pose);
}

void tour_figure(Tour *tour, const LdgCharacter *character)
{
    int64_t tick = tour_tick(tour);
    g_autofree void *memory = g_malloc(tour->contents->pose_size);
    LdgAnimatorEvent events[MOST_EVENTS];
    for (uint32_t i = ldg_character_events(character, tick, events, MOST_EVENTS); i-- > 0;)
        tour_note_text(tour, events[i].payload);
    tour_note_point(tour, ldg_character_motion(character, tick).moved);
    LdgFootstep steps[LDG_MAX_FOOTSTEPS];
    tour_note(tour, ldg_character_footsteps(tour->level, character, tick, memory, steps));
    LdgImprint imprints[LDG_MAX_PRINTS];
    draw_prints(tour, imprints, ldg_character_prints(tour->level, character, tick, imprints));
    draw_puffs(tour, imprints, ldg_character_puffs(tour->level, character, tick, imprints));

    play_avatar(tour, character, tick, memory);

    LdgPoint target = tour_point(tour);
    const LdgPose *pose = ldg_character_pose(tour->level, character, tick,
                                             tour_pick(tour, 2) ? &target : NULL, memory);
    if (!pose)
        return;
    draw_pose(tour, pose);
    pose_by_hand(tour, character->animation, &character->movement,
                 ldg_animation_place(character->animation, &character->movement, target, -1));
    steer(tour, character, tick, memory);
}
