#include "cast.h"

#include "fixed.h"
#include "item_list.h"
#include "movement.h"

static LdgActor make_actor(const LdgDocument *document, const LdgRevision *revision,
                           const LdgItem *item, uint32_t layer)
{
    LdgPoint position = item->transform.position;
    LdgMovement movement = ldg_character_movement(document, item);
    LdgActor actor = {
        .item = item,
        .layer = layer,
        .index = LDG_NO_INDEX,
        .character = {.id = item->id, .movement = movement, .position = position, .track_ticks = 1},
        .stance = {.position = position, .mode = LDG_MODE_GROUND, .facing = 1},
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
    return actor;
}

GArray *ldg_list_actors(const LdgDocument *document, const LdgRevision *revision)
{
    GArray *actors = g_array_new(FALSE, FALSE, sizeof(LdgActor));
    for (uint32_t i = 0; i < document->layers->len; i++) {
        const LdgDocumentLayer *layer = document->layers->pdata[i];
        g_autoptr(GPtrArray) items = g_ptr_array_new();
        if (layer->visible)
            ldg_item_list_search(layer->items, LDG_TRAIT_TYPE, LDG_ITEM_CHARACTER, items);
        for (guint n = 0; n < items->len; n++) {
            LdgActor actor = make_actor(document, revision, items->pdata[n], i);
            if (!actor.item->hidden)
                g_array_append_val(actors, actor);
        }
    }
    for (guint i = 0; i < actors->len; i++) {
        LdgActor *actor = &g_array_index(actors, LdgActor, i);
        if (actor->index == LDG_NO_INDEX)
            actor->character.track = &actor->stance;
    }
    return actors;
}

void ldg_give_trial(LdgCharacter *character, const LdgTrial *trial)
{
    character->position = trial->character->transform.position;
    character->lap = *trial->character->character->patrol.lap;
    character->track = &g_array_index(trial->track, LdgFrame, 0);
    character->track_ticks = trial->track->len;
}

void ldg_cast_trial(GArray *actors, const LdgTrial *trial)
{
    for (guint i = 0; i < actors->len; i++) {
        LdgCharacter *character = &g_array_index(actors, LdgActor, i).character;
        if (character->id == trial->character->id)
            ldg_give_trial(character, trial);
    }
}
