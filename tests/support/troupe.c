#include "troupe.h"

#include "array.h"
#include "figures.h"
#include "rig_file.h"
#include "score.h"

#include <string.h>

static GBytes *new_json(const char *text)
{
    return g_bytes_new_take(g_strdelimit(g_strdup(text), "'", '"'), strlen(text));
}

static LdgBakedRig *bake_rig(const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgRigNotes) notes = ldg_rig_notes_new();
    g_autoptr(GBytes) bytes = text ? new_json(text) : NULL;
    g_autoptr(LdgRig) rig = text ? ldg_rig_file_read(bytes, "test.rig.json", notes, &error)
                                 : ldg_figure_read(LDG_FIGURE_STANDARD);
    g_assert_no_error(error);
    LdgRigFit fit = {.width = text ? 0 : PX(LDG_FIGURE_BOX_WIDTH)};
    LdgBakedRig *baked = ldg_rig_bake(rig, fit, &error);
    g_assert_no_error(error);
    return baked;
}

Costume *costume_try(const char *rig, const char *network, GError **error)
{
    g_autoptr(Costume) costume = g_new0(Costume, 1);
    costume->rig = bake_rig(rig);
    const LdgRigRows *rows = &costume->rig->rows;
    g_autoptr(GBytes) bytes = network ? new_json(network) : NULL;
    g_autoptr(LdgNetwork) source = network ? ldg_network_read(bytes, "test.network.json", error)
                                           : ldg_network_from_names(rows, NULL, 0, error);
    costume->network = source ? ldg_network_bake(source, rows, error) : NULL;
    if (!costume->network)
        return NULL;
    costume->animation = (LdgAnimation){.rig = *rows, .network = costume->network->rows};
    return g_steal_pointer(&costume);
}

Costume *costume_new(const char *rig, const char *network)
{
    g_autoptr(GError) error = NULL;
    Costume *costume = costume_try(rig, network, &error);
    g_assert_no_error(error);
    return costume;
}

char *dup_rig_of_clips(const char *names)
{
    g_auto(GStrv) clips = g_strsplit(names, ",", -1);
    GString *text = g_string_new("{'ledgework_rig': 1, 'clips': {");
    for (int i = 0; clips[i]; i++)
        g_string_append_printf(text, "%s'%s': {'duration': 0.5}", i ? "," : "", clips[i]);
    g_string_append(text, "}, 'nodes': {'body': {'frame': {'ellipse': [0, -24, 24]}}}}");
    return g_string_free(text, FALSE);
}

void costume_free(Costume *costume)
{
    ldg_baked_rig_free(costume->rig);
    ldg_baked_network_free(costume->network);
    g_free(costume);
}

Actor *actor_standing(LdgId id)
{
    Actor *actor = g_new0(Actor, 1);
    actor->character =
        (LdgCharacter){.id = id, .color = 0x4080ffff, .movement = ldg_default_movement()};
    return actor;
}

Actor *actor_on_patrol(const Stage *stage, LdgPoint place)
{
    g_autoptr(LdgDocument) document = garrison_document(stage);
    g_autoptr(Actor) actor = actor_standing(garrison_add_guard(document, 0, place)->id);
    actor->character.movement = stage->movement;
    actor->garrison = garrison_new(document, actor->character.id);
    if (!actor->garrison->survey->reach)
        return NULL;
    garrison_do(actor->garrison, (LdgTweak){.kind = LDG_TWEAK_GENERATE});
    return g_steal_pointer(&actor);
}

static void undress(Actor *actor)
{
    g_clear_pointer(&actor->track, g_array_unref);
    ldg_release(NULL, (void *)actor->character.score);
}

void actor_dress(Actor *actor, const Costume *costume)
{
    LdgCharacter *character = &actor->character;
    undress(actor);
    if (actor->garrison) {
        actor->track = garrison_track(actor->garrison);
        character->lap = *garrison_patrol(actor->garrison)->lap;
        character->track = &g_array_index(actor->track, LdgFrame, 0);
        character->track_ticks = actor->track->len;
    }
    character->animation = &costume->animation;
    character->score = ldg_score_new(character, (LdgFrame){.facing = 1}, NULL);
    g_assert_nonnull(character->score);
}

void actor_free(Actor *actor)
{
    undress(actor);
    g_clear_pointer(&actor->garrison, garrison_free);
    g_free(actor);
}
