#include "clips.h"

#include "actions.h"
#include "curves.h"
#include "messages.h"
#include "order.h"
#include "rig_check.h"
#include "tracks.h"

#define MAX_SECONDS (LDG_MAX_BAKED_DURATION / 1000000)

static const char *name_of(LdgDbReader *reader, const cJSON *animation)
{
    return ldg_db_text(reader, animation, "name", "");
}

/* `play` with another animation, which has yet to be given its times. */
static LdgDbPlay recast(LdgDbPlay play, const LdgDbArmature *armature, const cJSON *animation)
{
    play.armature = armature;
    play.animation = animation;
    play.frames = ldg_db_count(play.reader, animation, "duration", 1);
    play.rate = armature->rate / ldg_db_read_slowness(play.reader, animation);
    play.rounds = (int)ldg_db_count(play.reader, animation, "playTimes", 1);
    return play;
}

/* In seconds: of all its rounds, or of one if it loops. */
static double measure(const LdgDbPlay *play)
{
    return play->frames * MAX(play->rounds, 1) / play->rate;
}

/* What a nested armature plays when it is shown, or NULL. */
static const cJSON *find_opening(LdgDbReader *reader, const LdgDbSlot *slot,
                                 const LdgDbDisplay *display)
{
    const LdgDbArmature *nested = display->nested;
    const char *name = ldg_db_read_played(reader, display->json, "actions");
    if (!name && display == ldg_db_display(slot, slot->shown))
        name = ldg_db_read_played(reader, slot->json, "actions");
    if (!name)
        name = ldg_db_read_played(reader, nested->json, "defaultActions");
    const cJSON *named = name ? g_hash_table_lookup(nested->animations, name) : NULL;
    return named ? named : ldg_db_first(reader, nested->json, "animation");
}

/* The opening as it is once it has been shown for long: going round, or at its end. */
static LdgDbPlay settle(LdgDbPlay outer, const LdgDbSlot *slot, const LdgDbDisplay *display)
{
    LdgDbPlay play = recast(outer, display->nested, find_opening(outer.reader, slot, display));
    play.origin = play.rounds > 0 ? play.start - measure(&play) - 1 : 0;
    return play;
}

static void add_play(const LdgDbPlay *play);

/* What a slot's nested armature is doing, as its cues are gone through. */
typedef struct {
    const LdgDbPlay *outer;
    const LdgDbSlot *slot;
    const LdgDbDisplay *display; /* NULL while the slot shows no armature */
    LdgDbPlay play;
    bool is_ambient; /* the ambient clip shows this play already */
} Stage;

static const LdgDbDisplay *find_nested(const LdgDbSlot *slot, int shown)
{
    const LdgDbDisplay *display = ldg_db_display(slot, shown);
    return display && display->nested ? display : NULL;
}

static void end_play(Stage *stage, double time)
{
    stage->play.end = time;
    bool lasts = time > stage->play.start + LDG_RIG_INSTANT;
    if (stage->display && stage->play.animation && lasts) {
        ldg_db_add_rest(&stage->play);
        add_play(&stage->play);
    }
}

static void begin_play(Stage *stage, const cJSON *animation, double time)
{
    stage->play = recast(*stage->outer, stage->display->nested, animation);
    stage->play.origin = stage->play.start = time;
    stage->is_ambient = false;
}

/* An armature that is there from the start also plays an animation with the outer one's name. */
static void open_stage(Stage *stage, int shown)
{
    const LdgDbPlay *outer = stage->outer;
    stage->display = find_nested(stage->slot, shown);
    if (!stage->display)
        return;
    stage->play = settle(*outer, stage->slot, stage->display);
    stage->is_ambient = stage->play.rounds == 0 || shown == stage->slot->shown;
    const cJSON *namesake = g_hash_table_lookup(stage->display->nested->animations,
                                                name_of(outer->reader, outer->animation));
    if (namesake && shown == stage->slot->shown &&
        (namesake != stage->play.animation || stage->play.rounds > 0))
        begin_play(stage, namesake, outer->start);
    else if (!stage->is_ambient)
        begin_play(stage, stage->play.animation, outer->start);
    if (!stage->is_ambient)
        stage->play.origin = outer->origin;
}

static void take_cue(Stage *stage, const LdgDbCue *cue)
{
    LdgDbReader *reader = stage->outer->reader;
    const LdgDbDisplay *display =
        cue->animation ? stage->display : find_nested(stage->slot, cue->shown);
    const cJSON *animation = NULL;
    if (cue->animation ? !display : display == stage->display)
        return;
    if (display)
        animation = cue->animation
                        ? g_hash_table_lookup(display->nested->animations, cue->animation)
                        : find_opening(reader, stage->slot, display);
    if (cue->animation && !animation) {
        ldg_db_warn(reader, cue->json, _("the nested armature has no animation \"%s\" to play"),
                    cue->animation);
        return;
    }
    end_play(stage, cue->time);
    stage->display = display;
    if (display)
        begin_play(stage, animation, cue->time);
}

static void add_nested_plays(const LdgDbPlay *outer, const LdgDbSlot *slot, const LdgDbCue *cues,
                             size_t count)
{
    Stage stage = {.outer = outer, .slot = slot};
    int shown = slot->shown;
    size_t i = 0;
    for (; i < count && !cues[i].animation && cues[i].time < outer->start + LDG_RIG_INSTANT; i++)
        shown = cues[i].shown;
    open_stage(&stage, shown);
    for (; i < count && !outer->reader->failed; i++)
        take_cue(&stage, &cues[i]);
    if (stage.display && stage.play.animation && !stage.is_ambient) {
        ldg_db_add_rest(&stage.play);
        add_play(&stage.play);
    }
}

static void add_play(const LdgDbPlay *play)
{
    if (!ldg_db_spend(play->reader, play->animation, play->armature->slots->len + 1))
        return;
    ldg_db_add_tracks(play);
    g_autoptr(GArray) list = ldg_db_add_actions(play);
    for (guint slot = 0, next = 0; slot < play->armature->slots->len; slot++) {
        guint first = next;
        while (next < list->len && g_array_index(list, LdgDbCue, next).slot == slot)
            next++;
        add_nested_plays(play, ldg_db_slot(play->armature, slot),
                         next > first ? &g_array_index(list, LdgDbCue, first) : NULL, next - first);
    }
    ldg_db_add_order(play);
}

static int compare_events(const void *one, const void *other)
{
    const LdgRigEvent *a = one, *b = other;
    return (a->time > b->time) - (a->time < b->time);
}

static void add_clip(LdgDbPlay play, const char *name, bool is_ambient)
{
    LdgDbReader *reader = play.reader;
    if (!ldg_db_limit(reader, play.animation, play.end, MAX_SECONDS,
                      _("the animation lasts more than %s seconds")) ||
        !ldg_db_limit(reader, play.animation, reader->rig->clips->len + 1, LDG_MAX_BAKED_CLIPS,
                      _("there are more than %s animations")))
        return;
    LdgRigClip *clip = ldg_rig_add_clip(reader->rig, name);
    clip->duration = play.end;
    clip->rate = MIN(play.rate, LDG_MAX_RIG_RATE);
    clip->loops = play.rounds == 0 || is_ambient;
    clip->ambient = is_ambient;
    play.curves = ldg_db_curves_begin(reader, clip);
    add_play(&play);
    ldg_db_curves_finish(play.curves);
    g_array_sort(clip->events, compare_events);
    if (is_ambient && clip->curves->len + clip->events->len == 0)
        g_array_set_size(reader->rig->clips, reader->rig->clips->len - 1);
}

/* The innermost come first, since an outer one may overrule them. */
static void add_ambient_clips(LdgDbReader *reader, const LdgDbArmature *armature, bool is_hidden)
{
    for (guint i = 0; i < armature->slots->len; i++) {
        const LdgDbSlot *slot = ldg_db_slot(armature, i);
        for (int d = 0; d < (int)slot->displays->len; d++) {
            const LdgDbDisplay *display = find_nested(slot, d);
            if (!display)
                continue;
            LdgDbPlay outer = {.reader = reader, .is_silent = is_hidden || d != slot->shown};
            add_ambient_clips(reader, display->nested, outer.is_silent);
            LdgDbPlay play = settle(outer, slot, display);
            play.end = play.rounds == 0 ? measure(&play) : 0;
            if (play.animation)
                add_clip(play, ldg_db_node(reader, display->nested->host)->name, true);
        }
    }
}

void ldg_db_add_clips(LdgDbReader *reader, const LdgDbArmature *armature)
{
    add_ambient_clips(reader, armature, false);
    LDG_DB_EACH (animation, reader, armature->json, "animation") {
        LdgDbPlay play = recast((LdgDbPlay){.reader = reader}, armature, animation);
        play.end = measure(&play);
        add_clip(play, name_of(reader, animation), false);
    }
}
