/* A character's animation at any tick, from its score. Nothing here allocates. */
#include "fixed.h"
#include "takes.h"

/* A character at one tick. */
typedef struct {
    LdgPlayer player;
    uint32_t tick;   /* of the take */
    bool looks_away; /* although its take does not know */
} Moment;

static bool is_animated(const LdgCharacter *character)
{
    return character->animation && character->score;
}

/* `target` is NULL for the character's own. A target that the score has not seen chooses between
 * two takes, tick by tick. */
static Moment moment_at(const LdgCharacter *character, int64_t tick, const LdgPoint *target)
{
    const LdgScore *score = character->score;
    Moment now = {{character, score, &score->takes[LDG_TAKE_UNAIMED]}, 0, false};
    LdgPoint place = character->position;
    int8_t facing = score->standing.facing;
    if (score->cues) {
        now.tick = ldg_character_lap_tick(character, tick);
        place = character->track[now.tick].position;
        facing = score->cues[now.tick].facing;
    }
    target = target ? target : character->aims ? &character->target : NULL;
    const LdgTake *marked = &score->takes[LDG_TAKE_MARKED];
    if (target && marked->kind == LDG_TAKE_MARKED && ldg_point_equal(*target, score->target))
        now.player.take = marked;
    else if (target && ldg_is_behind(*target, place, facing))
        now.looks_away = true;
    else if (target)
        now.player.take = &score->takes[LDG_TAKE_AIMED];
    int64_t period = now.player.take->ticks;
    if (!score->cues)
        now.tick = (uint32_t)((tick % period + period + score->phase) % period);
    return now;
}

LdgMotion ldg_character_motion(const LdgCharacter *character, int64_t tick)
{
    if (!is_animated(character))
        return ldg_default_motion();
    Moment now = moment_at(character, tick, NULL);
    LdgMotion motion = ldg_player_motion(&now.player, now.tick);
    motion.looks_away |= now.looks_away;
    return motion;
}

LdgAnimator ldg_character_animator(const LdgCharacter *character, int64_t tick)
{
    LdgAnimator animator = {.fired = 0};
    if (!is_animated(character))
        return animator;
    Moment now = moment_at(character, tick, NULL);
    ldg_player_seek(&now.player, now.tick, &animator);
    animator.target = character->target;
    animator.aims = character->aims;
    return animator;
}

uint32_t ldg_character_events(const LdgCharacter *character, int64_t tick, LdgAnimatorEvent *events,
                              uint32_t capacity)
{
    if (!is_animated(character))
        return 0;
    Moment now = moment_at(character, tick, NULL);
    LdgAnimator animator;
    ldg_player_seek(&now.player, (now.tick > 0 ? now.tick : now.player.take->ticks) - 1, &animator);
    return ldg_animator_step(&animator, character->animation, &character->movement,
                             ldg_player_motion(&now.player, now.tick), events, capacity);
}

static LdgFrame frame_of(const LdgLevel *level, const Moment *now)
{
    const LdgCharacter *character = now->player.character;
    const LdgScore *score = character->score;
    if (score->cues)
        return character->track[now->tick];
    return !level || ldg_point_equal(character->position, score->placed)
               ? score->standing
               : ldg_character_frame(level, character, 0);
}

LdgPose *ldg_character_pose(const LdgLevel *level, const LdgCharacter *character, int64_t tick,
                            const LdgPoint *target, void *memory)
{
    if (!is_animated(character))
        return NULL;
    Moment now = moment_at(character, tick, target);
    LdgAnimator animator;
    ldg_player_seek(&now.player, now.tick, &animator);
    animator.target = target ? *target : character->target;
    LdgFrame frame = frame_of(level, &now);
    LdgPlacement placement = ldg_animation_place(character->animation, &character->movement,
                                                 frame.position, animator.senses.facing);
    placement.dye = character->color;
    LdgPose *pose = ldg_pose_begin(memory, character->animation, placement);
    ldg_animator_pose(&animator, pose);
    if (level && frame.mode == LDG_MODE_GROUND && (character->track_ticks || !character->hovers))
        ldg_pose_stand(pose, (LdgScene){ldg_level_world(level), NULL}, &character->movement, 1);
    ldg_pose_finish(pose);
    return pose;
}
