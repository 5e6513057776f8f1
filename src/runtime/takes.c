/* A checkpoint holds the layers and the parameters that the network has, and the senses. */
#include "takes.h"

#include "animation.h"

#include <string.h>

static size_t layer_bytes(const LdgAnimation *animation)
{
    return animation->network.counts[LDG_NETWORK_LAYERS] * sizeof(LdgAnimatorLayer);
}

static size_t parameter_bytes(const LdgAnimation *animation)
{
    return animation->network.counts[LDG_NETWORK_PARAMETERS] * sizeof(int32_t);
}

size_t ldg_checkpoint_size(const LdgAnimation *animation)
{
    return layer_bytes(animation) + sizeof(LdgAnimatorSenses) + parameter_bytes(animation);
}

static char *checkpoint_before(const LdgPlayer *player, uint32_t tick)
{
    return player->take->checkpoints +
           tick / player->take->spacing * ldg_checkpoint_size(player->character->animation);
}

/* Returns whether the bytes were there already. */
static bool put(char **cursor, const void *bytes, size_t size)
{
    bool is_same = memcmp(*cursor, bytes, size) == 0;
    memcpy(*cursor, bytes, size);
    *cursor += size;
    return is_same;
}

static void get(const char **cursor, void *bytes, size_t size)
{
    memcpy(bytes, *cursor, size);
    *cursor += size;
}

bool ldg_player_save(const LdgPlayer *player, uint32_t tick, const LdgAnimator *animator)
{
    const LdgAnimation *animation = player->character->animation;
    char *cursor = checkpoint_before(player, tick);
    bool is_same = put(&cursor, animator->layers, layer_bytes(animation));
    is_same &= put(&cursor, &animator->senses, sizeof animator->senses);
    is_same &= put(&cursor, animator->parameters, parameter_bytes(animation));
    return is_same;
}

void ldg_player_seek(const LdgPlayer *player, uint32_t tick, LdgAnimator *animator)
{
    const LdgAnimation *animation = player->character->animation;
    const LdgTake *take = player->take;
    const char *cursor = checkpoint_before(player, tick);
    uint32_t now = tick - tick % take->spacing;
    *animator = (LdgAnimator){.clock = (int32_t)now,
                              .period = (int32_t)take->ticks,
                              .aims = take->kind != LDG_TAKE_UNAIMED};
    get(&cursor, animator->layers, layer_bytes(animation));
    get(&cursor, &animator->senses, sizeof animator->senses);
    get(&cursor, animator->parameters, parameter_bytes(animation));
    while (now < tick)
        ldg_player_step(player, ++now, animator);
}

LdgMotion ldg_player_motion(const LdgPlayer *player, uint32_t tick)
{
    const LdgScore *score = player->score;
    if (!score->cues) {
        LdgMotion still = ldg_default_motion();
        still.facing = score->standing.facing < 0 ? -1 : 1;
        return still;
    }
    LdgMotion motion = ldg_cues_motion(player->character, score->cues, tick);
    if (player->take->kind == LDG_TAKE_MARKED)
        motion.looks_away =
            ldg_is_behind(score->target, player->character->track[tick].position, motion.facing);
    return motion;
}

void ldg_player_step(const LdgPlayer *player, uint32_t tick, LdgAnimator *animator)
{
    const LdgCharacter *character = player->character;
    ldg_animator_step(animator, character->animation, &character->movement,
                      ldg_player_motion(player, tick), NULL, 0);
}
