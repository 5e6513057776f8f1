#include "spotlight.h"

#include "array.h"
#include "editing.h"
#include "follow.h"
#include "score.h"
#include "tweaker.h"

struct _LdgSpotlight {
    GObject parent_instance;
    LdgSession *session; /* which owns it */

    char *clip; /* NULL unless `looper` loops it, where it stood at `since` */
    LdgId looper;
    int64_t since;

    /* The tweaker's trial, and how its character in that revision would animate. */
    LdgTrial *trial;
    LdgRevision *revision;
    LdgScore *score;
};

G_DEFINE_FINAL_TYPE(LdgSpotlight, ldg_spotlight, G_TYPE_OBJECT)

/* ---- Trials ---- */

static void drop_trial(LdgSpotlight *self)
{
    g_clear_pointer(&self->trial, ldg_trial_unref);
    g_clear_pointer(&self->revision, ldg_revision_unref);
    LdgAllocator allocator = ldg_allocator_or_default(NULL);
    ldg_release(&allocator, g_steal_pointer(&self->score));
}

static void give_trial(LdgSpotlight *self, LdgActor *actor, const LdgTrial *trial)
{
    LdgRevision *revision = ldg_session_get_revision(self->session);
    uint32_t index = ldg_revision_find_character(revision, actor->item->id);
    if (index == LDG_NO_INDEX || !revision->contents->characters[index].animation)
        return;
    LdgCharacter character = revision->contents->characters[index];
    character.position = trial->character->transform.position;
    character.lap = *trial->character->character->patrol.lap;
    character.track = &g_array_index(trial->track, LdgFrame, 0);
    character.track_ticks = trial->track->len;
    if (trial != self->trial || revision != self->revision) {
        drop_trial(self);
        self->trial = ldg_trial_ref(trial);
        self->revision = ldg_revision_ref(revision);
        LdgAllocator allocator = ldg_allocator_or_default(NULL);
        self->score = ldg_score_new(&character, actor->stance, &allocator);
    }
    character.score = self->score;
    actor->character = character;
}

/* ---- Actors ---- */

static void direct(LdgSpotlight *self, LdgActor *actor)
{
    const LdgTrial *trial = ldg_tweaker_get_trial(ldg_session_get_tweaker(self->session));
    if (trial && trial->character->id == actor->item->id) {
        give_trial(self, actor, trial);
    } else if (self->clip && self->looper == actor->item->id) {
        uint32_t clip = ldg_animation_find_clip(actor->character.animation, self->clip);
        if (clip != LDG_NO_INDEX)
            ldg_actor_loop(actor, clip, self->since);
    }
}

GArray *ldg_spotlight_list_actors(LdgSpotlight *self)
{
    GArray *actors = ldg_list_actors(ldg_session_get_document(self->session),
                                     ldg_session_get_revision(self->session));
    for (guint i = 0; i < actors->len; i++)
        direct(self, &g_array_index(actors, LdgActor, i));
    return actors;
}

static LdgActor make_actor(LdgSpotlight *self, const LdgDocument *document, LdgId character)
{
    LdgLocation location;
    const LdgItem *item = character ? ldg_document_locate(document, character, &location) : NULL;
    if (!item || item->type != LDG_ITEM_CHARACTER)
        return (LdgActor){0};
    LdgActor actor =
        ldg_make_actor(document, ldg_session_get_revision(self->session), item, location.layer);
    direct(self, &actor);
    return actor;
}

LdgActor ldg_spotlight_make_actor(LdgSpotlight *self, LdgId character)
{
    return make_actor(self, ldg_session_get_document(self->session), character);
}

LdgActor ldg_spotlight_make_revised_actor(LdgSpotlight *self, LdgId character)
{
    return make_actor(self, ldg_session_get_revision(self->session)->document, character);
}

/* ---- The loop ---- */

void ldg_spotlight_loop(LdgSpotlight *self, const char *clip, int64_t tick)
{
    LdgId selected = ldg_session_get_selection(self->session);
    g_auto(LdgActor) actor = ldg_spotlight_make_actor(self, clip ? selected : 0);
    if (!actor.item || ldg_animation_find_clip(actor.character.animation, clip) == LDG_NO_INDEX)
        clip = NULL;
    bool begins = clip && !self->clip;
    if (begins)
        self->since = tick;
    self->looper = clip ? selected : 0;
    if (g_strcmp0(clip, self->clip) == 0)
        return;
    g_free(self->clip);
    self->clip = g_strdup(clip);
    g_signal_emit_by_name(self, "changed");
    if (begins)
        g_signal_emit_by_name(self, "looped");
}

void ldg_spotlight_loop_next(LdgSpotlight *self, int direction, int64_t tick)
{
    g_auto(LdgActor) actor =
        ldg_spotlight_make_actor(self, ldg_session_get_selection(self->session));
    if (!actor.item)
        return;
    const LdgAnimation *animation = actor.character.animation;
    uint32_t lap = ldg_animation_rig(animation).clip_count;
    uint32_t next = actor.loop.ticks > 0 ? actor.loop.clip : lap;
    const char *name;
    do { /* past any that an earlier clip of its name hides */
        next = (next + (direction > 0 ? 1 : lap)) % (lap + 1);
        name = next == lap ? NULL : ldg_animation_clip(animation, next).name;
    } while (name && ldg_animation_find_clip(animation, name) != next);
    ldg_spotlight_loop(self, name, tick);
}

const char *ldg_spotlight_get_clip(LdgSpotlight *self)
{
    return self->clip;
}

static void check_loop(LdgSpotlight *self)
{
    bool is_selected = ldg_session_get_selection(self->session) == self->looper;
    if (self->clip)
        ldg_spotlight_loop(self, is_selected ? self->clip : NULL, self->since);
}

/* ---- The type ---- */

static void on_tweaker_changed(LdgSpotlight *self, LdgTweaker *tweaker)
{
    if (!ldg_tweaker_get_trial(tweaker))
        drop_trial(self);
    g_signal_emit_by_name(self, "changed");
}

LdgSpotlight *ldg_session_get_spotlight(LdgSession *session)
{
    LdgSpotlight *self = g_object_get_data(G_OBJECT(session), "spotlight");
    if (self)
        return self;
    self = g_object_new(LDG_TYPE_SPOTLIGHT, NULL);
    self->session = session;
    g_object_set_data_full(G_OBJECT(session), "spotlight", self, g_object_unref);
    ldg_follow(session, "selected", check_loop, self);
    ldg_follow(session, "revised", check_loop, self);
    ldg_follow(ldg_session_get_tweaker(session), "changed", on_tweaker_changed, self);
    return self;
}

static void finalize(GObject *object)
{
    LdgSpotlight *self = LDG_SPOTLIGHT(object);
    drop_trial(self);
    g_free(self->clip);
    G_OBJECT_CLASS(ldg_spotlight_parent_class)->finalize(object);
}

static void ldg_spotlight_class_init(LdgSpotlightClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_signal_new("looped", LDG_TYPE_SPOTLIGHT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
    g_signal_new("changed", LDG_TYPE_SPOTLIGHT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
}

static void ldg_spotlight_init(LdgSpotlight *self G_GNUC_UNUSED)
{
}
