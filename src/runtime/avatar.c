/* A body, an animator and a trail, stepped as one. Nothing here allocates. */
#include "ledgework_avatar.h"

#include "failure.h"
#include "fixed.h"
#include "takes.h"

#include <string.h>

static void take_frame(LdgAvatar *avatar, LdgFrame frame)
{
    avatar->body = (LdgBody){.position = frame.position,
                             .mode = frame.mode,
                             .underfoot = LDG_NO_INDEX,
                             .takeoff = frame.position,
                             .peak = frame.position.y,
                             .events = frame.events};
    avatar->facing = frame.facing < 0 ? -1 : 1;
}

/* A start that failed leaves zeros, which are no mover. */
static bool can_play(const LdgAvatar *avatar, const LdgCharacter *character)
{
    return character && avatar->mover.gravity > 0;
}

bool ldg_avatar_start(LdgAvatar *avatar, const LdgLevel *level, const LdgCharacter *character,
                      int64_t tick, LdgError *error)
{
    memset(avatar, 0, sizeof *avatar);
    if (!character)
        return ldg_fail(error, LDG_ERROR_VALUE, "", LDG_TEXT("there is no such character"));
    if (!ldg_mover_init(&avatar->mover, &character->movement, error))
        return false;
    take_frame(avatar, ldg_character_frame(level, character, tick));
    avatar->animator = ldg_character_animator(character, tick);
    avatar->trail = ldg_character_trail(character, tick);
    return true;
}

LdgFooting ldg_avatar_place(LdgAvatar *avatar, LdgScene scene, const LdgCharacter *character,
                            LdgPoint position)
{
    if (!can_play(avatar, character))
        return LDG_FOOTING_NONE;
    if (character->animation)
        avatar->animator = ldg_animator_start(character->animation);
    return ldg_mover_place(&avatar->mover, scene, position, &avatar->body);
}

static void animate(LdgAvatar *avatar, const LdgLevel *level, const LdgCharacter *character,
                    const uint8_t *switched_off, LdgMotion motion, void *memory)
{
    if (!character->animation)
        return;
    LdgWalker walker = {character->animation, &character->movement, &avatar->body,
                        &avatar->animator,    avatar->events,       0,
                        switched_off};
    motion.looks_away =
        avatar->animator.aims &&
        ldg_is_behind(avatar->animator.target, avatar->body.position, motion.facing);
    avatar->event_count = walker.event_count =
        ldg_animator_step(&avatar->animator, character->animation, &character->movement, motion,
                          avatar->events, LDG_AVATAR_EVENTS);
    avatar->footstep_count = ldg_walker_footsteps(level, &walker, memory, avatar->footsteps);
    ldg_trail_step(&avatar->trail, level, avatar->footsteps, avatar->footstep_count);
}

void ldg_avatar_step_in(LdgAvatar *avatar, const LdgLevel *level, const LdgCharacter *character,
                        LdgScene scene, LdgInput input, void *memory)
{
    if (!can_play(avatar, character))
        return;
    LdgBody before = avatar->body;
    avatar->body = ldg_mover_step(&avatar->mover, scene, before, input);
    if (input.move != 0 && before.mode != LDG_MODE_HANG)
        avatar->facing = ldg_sign(input.move);
    animate(avatar, level, character, scene.switched_off,
            ldg_body_motion(&before, &avatar->body, avatar->facing), memory);
}

void ldg_avatar_chase_in(LdgAvatar *avatar, const LdgLevel *level, const LdgCharacter *character,
                         LdgScene scene, LdgChase *chase, void *scratch, void *memory)
{
    if (!can_play(avatar, character) || !chase)
        return;
    LdgBody before = avatar->body;
    bool was_on_lap = chase->status == LDG_CHASE_ON_LAP;
    LdgInput input = ldg_chase_step(chase, level, scene, &before, scratch);
    avatar->body = ldg_mover_step(&avatar->mover, scene, before, input);
    avatar->facing = chase->facing;
    /* In the tick in which it joins its lap it stands still, where the lap may stride or land. */
    bool plays_lap = was_on_lap && chase->status == LDG_CHASE_ON_LAP && character->track_ticks > 0;
    animate(avatar, level, character, scene.switched_off,
            plays_lap ? ldg_character_motion(character, ldg_chase_shift(chase, character, 0))
                      : ldg_body_motion(&before, &avatar->body, avatar->facing),
            memory);
}

void ldg_avatar_step(LdgAvatar *avatar, const LdgLevel *level, const LdgCharacter *character,
                     const uint8_t *switched_off, LdgInput input, void *memory)
{
    ldg_avatar_step_in(avatar, level, character, (LdgScene){ldg_level_world(level), switched_off},
                       input, memory);
}

void ldg_avatar_chase(LdgAvatar *avatar, const LdgLevel *level, const LdgCharacter *character,
                      const uint8_t *switched_off, LdgChase *chase, void *scratch, void *memory)
{
    ldg_avatar_chase_in(avatar, level, character, (LdgScene){ldg_level_world(level), switched_off},
                        chase, scratch, memory);
}

const LdgPickup *ldg_avatar_take_pickup(LdgAvatar *avatar, const LdgLevel *level,
                                        LdgCharacter *character, uint8_t *switched_off)
{
    if (!can_play(avatar, character))
        return NULL;
    const LdgPickup *pickup =
        ldg_level_take_pickup(level, switched_off, character, avatar->body.position);
    if (pickup)
        ldg_mover_init(&avatar->mover, &character->movement, NULL);
    if (pickup && pickup->becomes && character->animation)
        avatar->animator = ldg_animator_start(character->animation);
    return pickup;
}

void ldg_avatar_patrol(LdgAvatar *avatar, const LdgLevel *level, const LdgCharacter *character,
                       int64_t tick, void *memory)
{
    if (!can_play(avatar, character))
        return;
    LdgMotion motion = ldg_character_motion(character, tick);
    if (character->track_ticks > 0)
        take_frame(avatar, ldg_character_frame(level, character, tick));
    else
        motion.facing = avatar->facing;
    animate(avatar, level, character, NULL, motion, memory);
}

LdgPose *ldg_avatar_pose(const LdgAvatar *avatar, LdgScene scene, const LdgCharacter *character,
                         void *memory)
{
    if (!can_play(avatar, character) || !character->animation)
        return NULL;
    int32_t shown = avatar->animator.senses.facing;
    LdgPlacement placement =
        ldg_animation_place(character->animation, &character->movement, avatar->body.position,
                            shown ? shown : avatar->facing);
    placement.dye = character->color;
    LdgPose *pose = ldg_pose_begin(memory, character->animation, placement);
    ldg_animator_pose(&avatar->animator, pose);
    if (avatar->body.mode == LDG_MODE_GROUND)
        ldg_pose_stand(pose, scene, &character->movement, 1);
    ldg_pose_finish(pose);
    return pose;
}
