#include "patrol_edits.h"

#include "briefing.h"
#include "crowd.h"
#include "legs.h"
#include "level_limits.h"
#include "messages.h"
#include "patrol.h"

#include <string.h>

static G_GNUC_PRINTF(2, 3) bool refuse(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error,
                      g_error_new_valist(LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT, format, arguments));
    va_end(arguments);
    return false;
}

static LdgItem *with_lap(const LdgItem *character, LdgLap *lap)
{
    if (!lap)
        return NULL;
    LdgItem *changed = ldg_item_copy(character);
    ldg_patrol_take_lap(&changed->character->patrol, lap);
    return changed;
}

bool ldg_patrol_can_be_planned(const LdgSurvey *survey, const LdgItem *character, GError **error)
{
    if (!character->character->patrol.enabled)
        return refuse(error, _("its patrol is switched off"));
    return survey->reach ||
           refuse(error, "%s",
                  survey->failure ? survey->failure->message : _("it has no ground under it"));
}

bool ldg_patrol_is_current(const LdgSurvey *survey, const LdgItem *character, LdgLapFlaw *flaw)
{
    const LdgLap *lap = character->character->patrol.lap;
    LdgMover mover;
    if (!lap || !ldg_character_mover(survey->document, character, &mover, NULL)) {
        if (flaw)
            *flaw = (LdgLapFlaw){LDG_NO_INDEX, character->transform.position,
                                 lap ? _("it no longer plays") : _("it has no patrol")};
        return false;
    }
    g_auto(LdgBriefing) briefing;
    ldg_briefing_init(&briefing, survey->document, character, NULL);
    return ldg_lap_meets(lap, &mover, ldg_survey_scene(survey), ldg_survey_ground(survey, &mover),
                         &briefing.wish, flaw);
}

/* ---- The whole lap ---- */

static LdgItem *generate(const LdgSurvey *survey, const LdgItem *character, GError **error)
{
    g_auto(LdgBriefing) briefing;
    ldg_briefing_init(&briefing, survey->document, character, NULL);
    g_autoptr(LdgCrowd) crowd = ldg_crowd_new(survey, true);
    ldg_crowd_leave(crowd, character->id, &briefing.wish);
    return with_lap(character, ldg_plan_lap(survey->reach, &briefing.wish,
                                            character->character->patrol.lap, error));
}

static LdgItem *repair(const LdgSurvey *survey, const LdgItem *character, GError **error)
{
    const LdgLap *old = character->character->patrol.lap;
    if (ldg_patrol_is_current(survey, character, NULL))
        return ldg_item_copy(character);
    g_auto(LdgBriefing) briefing;
    ldg_briefing_init(&briefing, survey->document, character, NULL);
    LdgLap *lap = old ? ldg_repair_lap(survey->reach, &briefing.wish, old) : NULL;
    return lap ? with_lap(character, lap) : generate(survey, character, error);
}

/* ---- Links ---- */

/* Takes out the choices that mean the same as `link`. */
static void forget(const LdgGround *ground, LdgLinkChoice link, LdgLinkChoice *choices,
                   uint32_t *count)
{
    g_autoptr(GArray) pairs = ldg_chosen_pairs(ground, &link, 1);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < *count; i++) {
        g_autoptr(GArray) others = ldg_chosen_pairs(ground, &choices[i], 1);
        if (!ldg_pairs_meet(pairs, others) && memcmp(&choices[i], &link, sizeof link) != 0)
            choices[kept++] = choices[i];
    }
    *count = kept;
}

static bool choose(const LdgGround *ground, LdgLinkChoice link, LdgLinkChoice **choices,
                   uint32_t *count, GError **error)
{
    g_autoptr(GArray) pairs = ldg_chosen_pairs(ground, &link, 1);
    if (pairs->len == 0)
        return refuse(error, _("there is no such link: one of its ends has no ground"));
    if (*count >= LDG_MAX_LINK_CHOICES)
        return refuse(error, _("at most %d links can be banned, and as many preferred"),
                      LDG_MAX_LINK_CHOICES);
    *choices = g_renew(LdgLinkChoice, *choices, *count + 1);
    (*choices)[(*count)++] = link;
    return true;
}

/* Has a lap that is current take the link that was last preferred. */
static LdgItem *insist(const LdgSurvey *survey, const LdgItem *character, GError **error)
{
    const LdgLap *old = character->character->patrol.lap;
    g_auto(LdgBriefing) briefing;
    ldg_briefing_init(&briefing, survey->document, character, NULL);
    g_autoptr(LdgBeat) beat = ldg_beat_new(survey->reach, &briefing.wish);
    g_autoptr(GArray) plans = ldg_itinerary_draft(beat, old);
    if (!ldg_itinerary_settle(plans, beat, false, error))
        return NULL;
    LdgLegsRequest request = {.beat = beat, .plans = plans, .old = old, .insists = true};
    return with_lap(character, ldg_find_legs(&request, error));
}

static LdgItem *tweak_link(const LdgSurvey *survey, const LdgItem *character, const LdgTweak *tweak,
                           GError **error)
{
    const LdgGround *ground = &survey->graph->ground;
    g_autoptr(LdgItem) copy = ldg_item_copy(character);
    LdgPatrol *patrol = &copy->character->patrol;
    LdgLinkChoice link = {tweak->place, tweak->end};
    forget(ground, link, patrol->banned, &patrol->banned_count);
    forget(ground, link, patrol->preferred, &patrol->preferred_count);
    if (tweak->kind == LDG_TWEAK_BAN_LINK &&
        !choose(ground, link, &patrol->banned, &patrol->banned_count, error))
        return NULL;
    if (tweak->kind != LDG_TWEAK_PREFER_LINK)
        return repair(survey, copy, error);
    if (!choose(ground, link, &patrol->preferred, &patrol->preferred_count, error))
        return NULL;
    g_autoptr(LdgItem) current = repair(survey, copy, error);
    return current ? insist(survey, current, error) : NULL;
}

/* ---- Stops ---- */

typedef struct {
    const LdgTweak *tweak;
    const LdgLap *old;
    LdgBeat *beat;
    GArray *plans;
    uint32_t subject; /* the `was` of the stop that it is about */
    const char *snapped;
} Change;

static uint32_t find_seat(const Change *change, uint32_t was)
{
    for (guint seat = 0; seat < change->plans->len; seat++)
        if (ldg_plan(change->plans, seat)->was == was)
            return seat;
    return LDG_NO_INDEX;
}

/* The pin holds what the stop does now, so that a new lap does the same there. */
static LdgPin *pin(LdgPlan *plan)
{
    if (!plan->pinned) {
        plan->pin = ldg_pin_at(plan->place.point);
        plan->pin.wait = ldg_ticks_to_seconds(plan->wait);
        plan->pin.facing = plan->facing;
    }
    plan->pinned = true;
    return &plan->pin;
}

static bool move_stop(Change *change, LdgPlan *plan, GError **error)
{
    LdgPlace place;
    if (!ldg_stand_near(change->beat, change->tweak->place, LDG_SNAP_RANGE, &place,
                        &change->snapped))
        return refuse(error, _("no stop can be there, or near there: %s"), change->snapped);
    if (plan->was != 0) {
        plan->facing = 0; /* what it looked out over is elsewhere */
        pin(plan);
    }
    plan->place = place;
    plan->pin.place = place.point;
    const LdgMovement *movement = &ldg_beat_ground(change->beat)->mover.movement;
    if (plan->via && !ldg_stands_at_mark(movement, plan->via, place.point))
        plan->via = NULL;
    return true;
}

/* The leg whose track comes nearest. */
static uint32_t find_nearest_leg(const Change *change, LdgPoint point)
{
    LdgPassage *passage = &change->beat->passage;
    uint32_t best = 0;
    int64_t least = INT64_MAX;
    for (uint32_t leg = 0; leg < change->old->stop_count; leg++) {
        ldg_passage_play_leg(passage, change->old, leg);
        for (guint i = 0; i < passage->moments->len; i++) {
            LdgPoint feet = ldg_passage_body(passage, i)->position;
            int64_t distance = ldg_length((int64_t)feet.x - point.x, (int64_t)feet.y - point.y);
            if (distance < least) {
                best = leg;
                least = distance;
            }
        }
    }
    return best;
}

static bool add_stop(Change *change, GError **error)
{
    LdgPlan plan = ldg_plan_at(change->tweak->place);
    plan.was = change->subject = change->old->stop_count;
    if (!move_stop(change, &plan, error))
        return false;
    uint32_t leg = change->tweak->stop;
    if (leg == LDG_NO_INDEX)
        leg = find_nearest_leg(change, plan.place.point);
    while (find_seat(change, leg) == LDG_NO_INDEX)
        leg--;
    uint32_t seat = find_seat(change, leg);
    if (ldg_plan(change->plans, seat)->pinned) /* both halves of the leg keep its gait */
        plan.pin.gait = ldg_plan(change->plans, seat)->pin.gait;
    g_array_insert_val(change->plans, seat + 1, plan);
    return true;
}

static bool reorder_stop(Change *change, uint32_t seat, GError **error)
{
    if (seat == 0 || change->tweak->value < 1)
        return refuse(error, _("the first stop is where the character stands, and stays first"));
    LdgPlan plan = *ldg_plan(change->plans, seat);
    pin(&plan);
    g_array_remove_index(change->plans, seat);
    g_array_insert_val(change->plans, MIN((guint)change->tweak->value, change->plans->len), plan);
    return true;
}

static bool set_name(char **name, const char *text, GError **error)
{
    if (text && (!g_utf8_validate(text, -1, NULL) || strlen(text) > LDG_MAX_STRING_LENGTH))
        return refuse(error, _("that cannot be a name"));
    *name = text && *text ? (char *)text : NULL; /* a plan only borrows it */
    return true;
}

static bool change_stop(Change *change, uint32_t seat, GError **error)
{
    const LdgTweak *tweak = change->tweak;
    LdgPlan *plan = ldg_plan(change->plans, seat);
    switch (tweak->kind) {
    case LDG_TWEAK_MOVE_STOP:
        return move_stop(change, plan, error);
    case LDG_TWEAK_REORDER_STOP:
        return reorder_stop(change, seat, error);
    case LDG_TWEAK_SET_WAIT:
        if (tweak->value < 0 || tweak->value > LDG_MAX_LAP_TICKS)
            return refuse(error, _("a wait is from no time to two hours"));
        pin(plan)->wait = ldg_ticks_to_seconds(tweak->value);
        return true;
    case LDG_TWEAK_SET_FACING:
        pin(plan)->facing = ldg_sign(tweak->value);
        return true;
    case LDG_TWEAK_SET_CLIP:
        return set_name(&pin(plan)->clip, tweak->text, error);
    case LDG_TWEAK_SET_EVENT:
        return set_name(&pin(plan)->event, tweak->text, error);
    case LDG_TWEAK_SET_GAIT:
        pin(plan)->gait = tweak->value == LDG_STEP_WALK ? LDG_GAIT_WALK : LDG_GAIT_RUN;
        return true;
    case LDG_TWEAK_UNPIN_STOP:
        plan->pinned = false;
        return true;
    case LDG_TWEAK_DELETE_STOP:
        if (seat == 0)
            return refuse(error,
                          _("the first stop is where the character stands, and stays first"));
        g_array_remove_index(change->plans, seat);
        return true;
    default:
        pin(plan);
        return true;
    }
}

static bool apply(Change *change, GError **error)
{
    const LdgTweak *tweak = change->tweak;
    bool adds = tweak->kind == LDG_TWEAK_ADD_STOP;
    uint32_t seat = find_seat(change, tweak->stop);
    bool exists = tweak->stop < change->old->stop_count && (adds || seat != LDG_NO_INDEX);
    if (!exists && !(adds && tweak->stop == LDG_NO_INDEX))
        return refuse(error, _("the lap has no such stop"));
    if (!(adds ? add_stop(change, error) : change_stop(change, seat, error)))
        return false;
    uint32_t pins = 0;
    for (guint i = 0; i < change->plans->len; i++)
        pins += ldg_plan(change->plans, i)->pinned;
    return pins <= LDG_MAX_PINS || refuse(error, _("at most %d stops can be pinned"), LDG_MAX_PINS);
}

/* Writes down the markers and the pins as they are after the change. */
static void save_plans(LdgPatrol *patrol, const GArray *plans)
{
    while (patrol->stop_count > 0)
        ldg_patrol_remove_pin(patrol, patrol->stop_count - 1);
    patrol->via_count = 0;
    for (guint i = 0; i < plans->len; i++) {
        const LdgPlan *plan = ldg_plan(plans, i);
        if (plan->pinned)
            ldg_patrol_insert_pin(patrol, patrol->stop_count, &plan->pin);
        if (plan->via)
            patrol->via[patrol->via_count++] = plan->via->id;
    }
}

static LdgLap *record_change(const Change *change, LdgBeat *beat, GError **error)
{
    /* If the level has cut off several pins, seeing to one must not wait for the others. */
    if (!ldg_itinerary_settle(change->plans, beat, true, error))
        return NULL;
    LdgLegsRequest request = {.beat = beat, .plans = change->plans, .old = change->old};
    return ldg_find_legs(&request, error);
}

/* With the character at the new place of its first stop. */
static LdgLap *record_from(const Change *change, LdgPoint position, GError **error)
{
    g_autoptr(LdgReach) reach = ldg_reach_new(change->beat->reach->graph, position, error);
    if (!reach)
        return NULL;
    LdgWish wish = *change->beat->wish;
    wish.position = position;
    g_autoptr(LdgBeat) beat = ldg_beat_new(reach, &wish);
    return record_change(change, beat, error);
}

static LdgItem *tweak_stop(const LdgSurvey *survey, const LdgItem *character, const LdgTweak *tweak,
                           LdgTweakNote *note, GError **error)
{
    g_auto(LdgBriefing) briefing;
    ldg_briefing_init(&briefing, survey->document, character, NULL);
    g_autoptr(LdgBeat) beat = ldg_beat_new(survey->reach, &briefing.wish);
    const LdgLap *old = character->character->patrol.lap;
    g_autoptr(GArray) plans = ldg_itinerary_draft(beat, old);
    Change change = {tweak, old, beat, plans, tweak->stop, NULL};
    if (!apply(&change, error))
        return NULL;
    bool moves_start = tweak->kind == LDG_TWEAK_MOVE_STOP && tweak->stop == 0;
    LdgPoint position = moves_start ? ldg_plan(plans, 0)->place.point : briefing.wish.position;
    LdgLap *lap =
        moves_start ? record_from(&change, position, error) : record_change(&change, beat, error);
    if (!lap)
        return NULL;
    LdgItem *changed = ldg_item_copy(character);
    changed->transform.position = position;
    save_plans(&changed->character->patrol, plans);
    ldg_patrol_take_lap(&changed->character->patrol, lap);
    *note = (LdgTweakNote){find_seat(&change, change.subject), change.snapped};
    return changed;
}

LdgItem *ldg_patrol_tweak(const LdgSurvey *survey, const LdgItem *character, const LdgTweak *tweak,
                          LdgTweakNote *note, GError **error)
{
    LdgTweakNote unwanted;
    note = note ? note : &unwanted;
    *note = (LdgTweakNote){LDG_NO_INDEX, NULL};
    if (!ldg_patrol_can_be_planned(survey, character, error))
        return NULL;
    switch (tweak->kind) {
    case LDG_TWEAK_GENERATE:
        return generate(survey, character, error);
    case LDG_TWEAK_REPAIR:
        return repair(survey, character, error);
    case LDG_TWEAK_BAN_LINK:
    case LDG_TWEAK_PREFER_LINK:
    case LDG_TWEAK_FORGET_LINK:
        return tweak_link(survey, character, tweak, error);
    default:
        if (character->character->patrol.lap)
            return tweak_stop(survey, character, tweak, note, error);
        refuse(error, _("it has no patrol"));
        return NULL;
    }
}
