#include "actions.h"

#include "curves.h"
#include "messages.h"
#include "tracks.h"

#include <string.h>

typedef enum {
    PLAY = 0, /* these are the format's own numbers */
    EVENT = 10,
    SOUND = 11,
} Type;

typedef struct {
    Type type;
    const char *name;
    uint32_t bone, slot; /* a node and a number, or LDG_NO_INDEX */
    const cJSON *json;
} Action;

/* One key, at one of the times that it is reached. */
typedef struct {
    const LdgDbPlay *play;
    GArray *cues;
    double time;
} Moment;

static Type read_type(LdgDbReader *reader, const cJSON *json, Type usual)
{
    const char *word = cJSON_GetStringValue(ldg_db_member(json, "type"));
    if (ldg_db_member(json, "gotoAndPlay"))
        return PLAY;
    if (word)
        return !g_ascii_strcasecmp(word, "frame")   ? EVENT
               : !g_ascii_strcasecmp(word, "sound") ? SOUND
                                                    : PLAY;
    double number = ldg_db_number(reader, json, "type", usual);
    return number == EVENT ? EVENT : number == SOUND ? SOUND : PLAY;
}

static const char *read_name(LdgDbReader *reader, const cJSON *json)
{
    return ldg_db_text(reader, json, "gotoAndPlay", ldg_db_text(reader, json, "name", NULL));
}

const char *ldg_db_read_played(LdgDbReader *reader, const cJSON *owner, const char *key)
{
    const char *played = cJSON_GetStringValue(ldg_db_member(owner, key));
    if (played)
        return played;
    LDG_DB_EACH (json, reader, owner, key)
        if (read_type(reader, json, PLAY) == PLAY)
            played = read_name(reader, json);
    return played;
}

static void add_word(GString *payload, const char *word)
{
    g_string_append_printf(payload, "%s%s", payload->len ? "," : "", word);
}

/* Its strings, its whole numbers and its other numbers, with commas between; or NULL. */
static char *dup_payload(LdgDbReader *reader, const Action *action)
{
    static const char *const LISTS[] = {"strings", "ints", "floats"};
    GString *payload = g_string_new(action->type == EVENT ? "" : action->name);
    for (size_t i = 0; i < G_N_ELEMENTS(LISTS); i++) {
        const cJSON *list = ldg_db_typed(reader, action->json, LISTS[i], cJSON_Array);
        for (const cJSON *item = list ? list->child : NULL; item; item = item->next) {
            char number[G_ASCII_DTOSTR_BUF_SIZE];
            if (cJSON_IsString(item))
                add_word(payload, item->valuestring);
            else if (cJSON_IsNumber(item))
                add_word(payload,
                         g_ascii_formatd(number, sizeof number, "%.15g", item->valuedouble));
            else
                ldg_db_fail(reader, item, _("expected a string or a number"), NULL);
        }
    }
    return g_string_free(payload, payload->len == 0);
}

static void add_event(const Moment *moment, const Action *action)
{
    const LdgDbPlay *play = moment->play;
    if (play->is_silent)
        return;
    const char *name = action->type == EVENT   ? action->name
                       : action->type == SOUND ? "sound"
                                               : "play";
    LdgRigEvent event = {moment->time, g_strdup(name), dup_payload(play->reader, action),
                         action->bone};
    if (event.node == LDG_NO_INDEX && action->slot != LDG_NO_INDEX)
        event.node =
            ldg_db_node(play->reader, ldg_db_slot(play->armature, action->slot)->node)->parent;
    if (event.node == LDG_NO_INDEX)
        event.node = play->armature->host;
    g_array_append_val(ldg_db_curves_clip(play->curves)->events, event);
    ldg_db_spend(play->reader, action->json,
                 1 + strlen(name) + (event.payload ? strlen(event.payload) : 0));
}

static void add_cues(const Moment *moment, const Action *action)
{
    const LdgDbPlay *play = moment->play;
    ldg_db_spend(play->reader, action->json, play->armature->slots->len);
    for (guint i = 0; i < play->armature->slots->len; i++) {
        uint32_t bone = ldg_db_node(play->reader, ldg_db_slot(play->armature, i)->node)->parent;
        LdgDbCue cue = {moment->time, i, 0, action->name, action->json};
        if (action->slot == LDG_NO_INDEX ? action->bone == bone : action->slot == i)
            g_array_append_val(moment->cues, cue);
    }
}

static void act(const Moment *moment, const Action *action)
{
    if (!action->name || !*action->name)
        return;
    if (action->type == PLAY && (action->bone != LDG_NO_INDEX || action->slot != LDG_NO_INDEX)) {
        add_cues(moment, action);
        return;
    }
    if (action->type == PLAY)
        ldg_db_warn(moment->play->reader, action->json,
                    _("an animation cannot start another, so \"%s\" is only named in an event; a "
                      "network can lead on to it"),
                    action->name);
    add_event(moment, action);
}

static Action read_action(const LdgDbPlay *play, const cJSON *json, Action usual)
{
    const char *bone = ldg_db_text(play->reader, json, "bone", NULL);
    const char *slot = ldg_db_text(play->reader, json, "slot", NULL);
    return (Action){.type = read_type(play->reader, json, usual.type),
                    .name = read_name(play->reader, json),
                    .bone = bone ? ldg_db_find(play->armature->bones, bone) : usual.bone,
                    .slot = slot ? ldg_db_find(play->armature->slot_numbers, slot) : usual.slot,
                    .json = json};
}

/* Each of these members is a name, or a list of actions. `usual` has the track's bone or slot. */
static void act_on_key(const Moment *moment, const cJSON *key, Action usual)
{
    static const struct {
        const char *key;
        Type type;
    } MEMBERS[] = {
        {"event", EVENT}, {"sound", SOUND}, {"action", PLAY}, {"events", EVENT}, {"actions", PLAY}};
    for (size_t i = 0; i < G_N_ELEMENTS(MEMBERS); i++) {
        usual.type = MEMBERS[i].type;
        usual.json = ldg_db_member(key, MEMBERS[i].key);
        usual.name = cJSON_GetStringValue(usual.json);
        if (usual.name) {
            act(moment, &usual);
            continue;
        }
        LDG_DB_EACH (json, moment->play->reader, key, MEMBERS[i].key) {
            Action action = read_action(moment->play, json, usual);
            act(moment, &action);
        }
    }
}

static void act_on_track(const LdgDbPlay *play, const cJSON *track, const char *list, Action usual,
                         GArray *cues)
{
    g_auto(LdgDbTiming) timing = ldg_db_timing_read(play, track, list);
    for (guint i = 0; i < timing.spans->len && !play->reader->failed; i++) {
        const LdgDbSpan *span = &g_array_index(timing.spans, LdgDbSpan, i);
        const cJSON *key = timing.keys->pdata[span->key];
        if (usual.slot != LDG_NO_INDEX && (span->enters || i == 0)) {
            LdgDbCue cue = {span->start, usual.slot, ldg_db_read_shown(play->reader, key), NULL,
                            key};
            g_array_append_val(cues, cue);
        }
        if (span->enters)
            act_on_key(&(Moment){play, cues, span->start}, key, usual);
    }
}

static int compare_cues(const void *one, const void *other)
{
    const LdgDbCue *a = one, *b = other;
    if (a->slot != b->slot)
        return a->slot < b->slot ? -1 : 1;
    if (ABS(a->time - b->time) > LDG_RIG_INSTANT)
        return a->time < b->time ? -1 : 1;
    return (a->animation != NULL) - (b->animation != NULL);
}

GArray *ldg_db_add_actions(const LdgDbPlay *play)
{
    LdgDbReader *reader = play->reader;
    GArray *cues = g_array_new(FALSE, FALSE, sizeof(LdgDbCue));
    Action nowhere = {.bone = LDG_NO_INDEX, .slot = LDG_NO_INDEX};
    act_on_track(play, play->animation, "frame", nowhere, cues);
    LDG_DB_EACH (track, reader, play->animation, "bone") {
        Action usual = nowhere;
        usual.bone = ldg_db_find(play->armature->bones, ldg_db_text(reader, track, "name", ""));
        if (usual.bone != LDG_NO_INDEX)
            act_on_track(play, track, "frame", usual, cues);
    }
    LDG_DB_EACH (track, reader, play->animation, "slot") {
        Action usual = nowhere;
        usual.slot =
            ldg_db_find(play->armature->slot_numbers, ldg_db_text(reader, track, "name", ""));
        if (usual.slot != LDG_NO_INDEX)
            act_on_track(play, track, ldg_db_display_keys(track), usual, cues);
    }
    g_array_sort(cues, compare_cues);
    return cues;
}
