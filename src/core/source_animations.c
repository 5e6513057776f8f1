#include "source_animations.h"

#include "failure.h"
#include "level_limits.h"
#include "schema.h"
#include "score_work.h"

static void link_rows(LdgWalk *walk, LdgAnimationRow *row)
{
    for (LdgRigTable table = 0; table < LDG_RIG_TABLE_COUNT; table++) {
        uint32_t count = row->rig.counts[table];
        ldg_rig_set_table(&row->rig, table, ldg_walk_take(walk, ldg_table_of_rig(table), count),
                          count);
    }
    for (LdgNetworkTable table = 0; table < LDG_NETWORK_TABLE_COUNT; table++) {
        uint32_t count = row->network.counts[table];
        ldg_network_set_table(&row->network, table,
                              ldg_walk_take(walk, ldg_table_of_network(table), count), count);
    }
}

static bool check_animation(const LdgAnimationRow *row, LdgError *error)
{
    return ldg_rig_verify(&row->rig, error) &&
           ldg_network_verify(&row->network, &row->rig, error) &&
           (row->rig.head->picture_count == row->picture_count ||
            ldg_fail(error, LDG_ERROR_DAMAGED, "pictures",
                     LDG_TEXT("their number disagrees with the rest of the level")));
}

static bool has_its_clip(const LdgSource *source, const LdgModelRow *model)
{
    if (!ldg_model_row_is_animated(model))
        return true;
    const LdgAnimationRow *row =
        ldg_source_row(source, LDG_TABLE_ANIMATIONS, (uint32_t)model->animation);
    LdgBox box = model->clip.box;
    return (uint32_t)model->clip.index < row->rig.counts[LDG_RIG_CLIPS] && box.left <= box.right &&
           box.top <= box.bottom;
}

bool ldg_source_link_animations(LdgSource *source, LdgError *error)
{
    LdgWalk walk = {.source = source};
    LdgError inner;
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_ANIMATIONS); i++) {
        LdgAnimationRow *row = ldg_walk_take(&walk, LDG_TABLE_ANIMATIONS, 1);
        link_rows(&walk, row);
        if (!check_animation(row, &inner))
            return ldg_fail_in_table(error, inner.kind, LDG_TABLE_ANIMATIONS, i, inner.place,
                                     inner.cause);
    }
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_MODELS); i++)
        if (!has_its_clip(source, ldg_source_row(source, LDG_TABLE_MODELS, i)))
            return ldg_fail_in_table(error, LDG_ERROR_DAMAGED, LDG_TABLE_MODELS, i, "clip",
                                     LDG_TEXT("it refers to something that is not in the level"));
    return true;
}

/* In proportion to the memory of one pose's meshes, and to the time that it takes. */
static uint64_t weigh_pose(const LdgRigRows *rig)
{
    uint64_t weight = (uint64_t)rig->head->most_vertices + rig->counts[LDG_RIG_NODES] +
                      rig->head->deform_count + rig->counts[LDG_RIG_CLIPS] / 16;
    for (uint32_t i = 0; i < rig->counts[LDG_RIG_CLIPS]; i++) {
        const LdgClipRow *clip = &rig->clips[i];
        if (clip->ambient)
            weight += clip->sampled_count + clip->keyed_count + clip->stepped_count;
    }
    return weight;
}

static bool weigh_stills(LdgSource *source, LdgError *error)
{
    LdgAnimationRow *animations = source->tables[LDG_TABLE_ANIMATIONS].data;
    const LdgModelRow *models = source->tables[LDG_TABLE_MODELS].data;
    const LdgObjectRow *objects = source->tables[LDG_TABLE_OBJECTS].data;
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_ANIMATIONS); i++)
        animations[i].pose_weight = weigh_pose(&animations[i].rig);
    uint64_t total = 0;
    for (uint32_t i = 0; animations && i < ldg_source_count(source, LDG_TABLE_OBJECTS); i++)
        if (ldg_model_row_is_animated(&models[objects[i].model]))
            total += animations[models[objects[i].model].animation].pose_weight;
    source->extra_points += total;
    return total <= LDG_MAX_POINTS ||
           ldg_fail(error, LDG_ERROR_LIMIT, "objects",
                    LDG_TEXT("their animations have more points than the limit allows"));
}

/* Those who stand share one score for each animation. */
static uint64_t weigh_score(LdgAnimationRow *animation, uint32_t track_ticks)
{
    if (track_ticks > 0)
        return animation->tick_work * track_ticks;
    bool is_first = !animation->has_idler;
    animation->has_idler = true;
    return is_first ? animation->tick_work * LDG_LONGEST_IDLE : 0;
}

static bool weigh_scores(LdgSource *source, LdgError *error)
{
    LdgAnimationRow *animations = source->tables[LDG_TABLE_ANIMATIONS].data;
    const LdgKindRow *kinds = source->tables[LDG_TABLE_KINDS].data;
    const LdgCharacterRow *characters = source->tables[LDG_TABLE_CHARACTERS].data;
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_ANIMATIONS); i++) {
        animations[i].tick_work = ldg_score_tick_work(&animations[i].network);
        animations[i].has_idler = false;
    }
    uint64_t total = 0;
    for (uint32_t i = 0; animations && i < ldg_source_count(source, LDG_TABLE_CHARACTERS); i++)
        if (kinds[characters[i].kind].animation >= 0)
            total += weigh_score(&animations[kinds[characters[i].kind].animation],
                                 characters[i].track_ticks);
    source->extra_points += total;
    return total <= LDG_MAX_SCORE_WORK ||
           ldg_fail(error, LDG_ERROR_LIMIT, "characters",
                    LDG_TEXT("their laps are too long in all for networks of that size"));
}

bool ldg_source_weigh_animations(LdgSource *source, LdgError *error)
{
    return weigh_stills(source, error) && weigh_scores(source, error);
}
