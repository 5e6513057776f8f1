#include "cast.h"

#include "definition_art.h"
#include "fixed.h"
#include "item_list.h"
#include "messages.h"
#include "movement.h"

#include <math.h>

#define LONGEST_FLIGHT (10 * LDG_TICKS_PER_SECOND) /* that a loop looks back over for ground */

LdgActor ldg_make_actor(const LdgDocument *document, const LdgRevision *revision,
                        const LdgItem *item, uint32_t layer)
{
    LdgPoint position = item->transform.position;
    LdgMovement movement = ldg_character_movement(document, item);
    LdgActor actor = {
        .item = item,
        .layer = layer,
        .index = LDG_NO_INDEX,
        .revision = revision,
        .level = revision->level,
        .character = {.id = item->id, .movement = movement, .position = position},
        .stance = {.position = position,
                   .mode = LDG_MODE_GROUND,
                   .facing = item->character->faces_left ? -1 : 1},
    };
    uint32_t index = ldg_revision_find_character(revision, item->id);
    const LdgCharacter *known =
        index == LDG_NO_INDEX ? NULL : &revision->contents->characters[index];
    if (known && ldg_point_equal(known->position, position) &&
        ldg_movement_compare(&known->movement, &movement) == 0) {
        actor.index = index;
        actor.character = *known;
    }
    const LdgKind *kind = document->kinds->pdata[item->character->kind];
    actor.character.color = kind->color;
    actor.character.sight = kind->sight;
    if (!actor.character.animation) {
        actor.art = ldg_kind_dup_art(document, kind);
        actor.character.animation = actor.art->animation;
    }
    return actor;
}

void ldg_actor_clear(LdgActor *actor)
{
    g_clear_pointer(&actor->art, ldg_art_unref);
}

GArray *ldg_list_actors(const LdgDocument *document, const LdgRevision *revision)
{
    GArray *actors = g_array_new(FALSE, FALSE, sizeof(LdgActor));
    g_array_set_clear_func(actors, (GDestroyNotify)ldg_actor_clear);
    for (uint32_t i = 0; i < document->layers->len; i++) {
        const LdgDocumentLayer *layer = document->layers->pdata[i];
        g_autoptr(GPtrArray) items = g_ptr_array_new();
        if (layer->visible)
            ldg_item_list_search(layer->items, LDG_TRAIT_TYPE, LDG_ITEM_CHARACTER, items);
        for (guint n = 0; n < items->len; n++) {
            const LdgItem *item = items->pdata[n];
            if (item->hidden)
                continue;
            LdgActor actor = ldg_make_actor(document, revision, item, i);
            g_array_append_val(actors, actor);
        }
    }
    return actors;
}

bool ldg_actor_follows_lap(const LdgActor *actor)
{
    return actor->character.score && actor->loop.ticks == 0 && !actor->avatar;
}

LdgFrame ldg_actor_frame(const LdgActor *actor, int64_t tick)
{
    return ldg_actor_follows_lap(actor) ? ldg_character_frame(actor->level, &actor->character, tick)
                                        : actor->stance;
}

void ldg_actor_loop(LdgActor *actor, uint32_t clip, int64_t tick)
{
    LdgFrame frame = ldg_actor_frame(actor, tick);
    for (int back = 1; frame.mode != LDG_MODE_GROUND && back <= LONGEST_FLIGHT; back++)
        frame = ldg_actor_frame(actor, tick - back);
    actor->stance = frame;
    actor->loop = ldg_clip_loop(actor->character.animation, clip);
}

LdgBox ldg_actor_body(const LdgActor *actor, int64_t tick)
{
    return ldg_body_box(&actor->character.movement, ldg_actor_frame(actor, tick).position);
}

LdgBox ldg_actor_extent(const LdgActor *actor, int64_t tick)
{
    const LdgCharacter *character = &actor->character;
    return ldg_box_at_feet(ldg_standing_extent(character->animation, &character->movement),
                           ldg_actor_frame(actor, tick).position);
}

LdgPose *ldg_actor_pose(const LdgActor *actor, int64_t tick, const LdgPoint *target)
{
    const LdgCharacter *character = &actor->character;
    if (actor->avatar)
        return ldg_avatar_pose(actor->avatar, actor->scene, character,
                               g_malloc(ldg_pose_size(character->animation)));
    if (ldg_actor_follows_lap(actor))
        return ldg_pose_character(actor->level, character, tick, target);
    if (actor->loop.ticks == 0)
        return ldg_pose_standing(character->animation, &character->movement, character->color,
                                 actor->stance.position);
    LdgPlacement placement = ldg_animation_place(character->animation, &character->movement,
                                                 actor->stance.position, actor->stance.facing);
    placement.dye = character->color;
    return ldg_pose_clip(character->animation, placement, actor->loop.clip,
                         ldg_clip_loop_time(actor->loop, tick));
}

uint32_t ldg_actor_prints(const LdgActor *actor, int64_t tick, LdgImprint prints[LDG_MAX_PRINTS])
{
    if (actor->avatar)
        return ldg_trail_prints(&actor->avatar->trail, actor->level, prints);
    return ldg_actor_follows_lap(actor)
               ? ldg_character_prints(actor->level, &actor->character, tick, prints)
               : 0;
}

uint32_t ldg_actor_puffs(const LdgActor *actor, int64_t tick, LdgImprint puffs[LDG_MAX_PUFFS])
{
    if (actor->avatar)
        return ldg_trail_puffs(&actor->avatar->trail, actor->level, puffs);
    return ldg_actor_follows_lap(actor)
               ? ldg_character_puffs(actor->level, &actor->character, tick, puffs)
               : 0;
}

/* Cut short as the timeline's clock is, so that the two agree. */
static double in_hundredths(LdgTime time)
{
    return floor(time / (LDG_SECOND / 100.0)) / 100;
}

char *ldg_actor_describe(const LdgActor *actor, int64_t tick, const LdgPoint *target)
{
    const LdgAnimation *animation = actor->character.animation;
    if (actor->loop.ticks > 0) /* Translators: the time in a clip, and its length. */
        return g_strdup_printf(_("%.2f of %.2f s"),
                               in_hundredths(ldg_clip_loop_time(actor->loop, tick)),
                               in_hundredths(actor->loop.duration));
    LdgCharacter character = actor->character;
    if (target) {
        character.aims = true;
        character.target = *target;
    }
    LdgAnimator animator = ldg_actor_follows_lap(actor) ? ldg_character_animator(&character, tick)
                                                        : ldg_animator_start(animation);
    GString *states = g_string_new(ldg_animator_state_name(&animator, animation, 0));
    for (uint32_t layer = 1; layer < ldg_animation_layer_count(animation); layer++)
        g_string_append_printf(states, " · %s: %s", ldg_animation_layer_name(animation, layer),
                               ldg_animator_state_name(&animator, animation, layer));
    return g_string_free(states, FALSE);
}

LdgBox ldg_post_bounds(const LdgDocument *document, const LdgItem *item)
{
    const LdgKind *kind = document->kinds->pdata[item->character->kind];
    LdgMovement movement = ldg_character_movement(document, item);
    g_autoptr(LdgArt) art = kind->animation.file ? ldg_kind_dup_art(document, kind) : NULL;
    return ldg_box_at_feet(ldg_standing_extent(art ? art->animation : NULL, &movement),
                           item->transform.position);
}
