#include "trail_patrol.h"

#include "briefing.h"
#include "characters.h"
#include "districts.h"
#include "patrol_edits.h"

/* ---- The character ---- */

static LdgId add_character(LdgEdit *edit, const LdgPlayTrail *trail)
{
    const LdgDocument *document = ldg_edit_get_base(edit);
    LdgPlayer player = trail->start.player;
    uint32_t kind = ldg_player_find_kind(document, player);
    LdgId id = ldg_edit_add_character(edit, ldg_player_find_layer(document, player), kind,
                                      ldg_play_trail_at(trail, 0)->frame.position);
    const LdgItem *played = ldg_player_find_character(document, player);
    if (played && played->character->kind == kind) {
        LdgCharacterItem *added = ldg_edit_item(edit, id)->character;
        added->changed = played->character->changed;
        added->changes = played->character->changes;
    }
    return id;
}

static void clear_wishes(LdgItem *character, const LdgDocument *document)
{
    LdgWishes wishes = ldg_character_wishes(document, character);
    LdgPatrol *patrol = &character->character->patrol;
    LdgPatrol plain = {.enabled = true,
                       .changed = patrol->changed,
                       .changes = patrol->changes,
                       .seed = patrol->seed};
    ldg_patrol_clear(patrol);
    *patrol = plain;
    ldg_patrol_set_wish(patrol, LDG_WISH_LAP, LDG_LAP_OF_STOPS);
    if (wishes.style != LDG_STYLE_TOUR)
        ldg_patrol_set_wish(patrol, LDG_WISH_STYLE, LDG_STYLE_TOUR);
    if (wishes.route != LDG_ROUTE_CIRCUIT)
        ldg_patrol_set_wish(patrol, LDG_WISH_ROUTE, LDG_ROUTE_CIRCUIT);
    if (wishes.jumps == 0)
        ldg_patrol_set_wish(patrol, LDG_WISH_JUMPS, ldg_default_wishes().jumps);
}

static LdgDocument *prepare(const LdgTrailPatrolRequest *request, LdgId *character, GError **error)
{
    g_autoptr(LdgEdit) edit = ldg_edit_begin(request->document);
    *character = request->character ? request->character : add_character(edit, request->trail);
    LdgItem *item = ldg_edit_item(edit, *character);
    clear_wishes(item, ldg_edit_peek(edit));
    return ldg_edit_finish(edit, error);
}

/* The first place of the trail in the district where it spends the longest. A path that begins with
 * a drop for good then still makes a round. */
static LdgPoint choose_post(const LdgGraph *graph, const GArray *moments, LdgPoint fallback)
{
    g_autofree uint32_t *districts = ldg_find_districts(graph);
    g_autofree uint32_t *counts = g_new0(uint32_t, ldg_graph_surface_count(graph));
    g_autofree LdgPoint *firsts = g_new(LdgPoint, ldg_graph_surface_count(graph));
    LdgPoint best = fallback, latest = {INT32_MIN, 0};
    uint32_t most = 0;
    for (guint i = 0; i < moments->len; i++) {
        LdgPlace place;
        if (!ldg_locate_moment(&graph->ground, &g_array_index(moments, LdgPlayMoment, i), &place) ||
            ldg_point_equal(place.point, latest))
            continue;
        uint32_t district = districts[place.surface];
        latest = place.point;
        if (counts[district]++ == 0)
            firsts[district] = place.point;
        if (counts[district] > most) {
            most = counts[district];
            best = firsts[district];
        }
    }
    return best;
}

static LdgSurvey *post_anew(const LdgSurvey *survey, const GArray *moments,
                            const LdgProgress *progress, GError **error)
{
    g_autoptr(LdgItem) moved = ldg_item_copy(survey->character);
    moved->transform.position = choose_post(survey->graph, moments, moved->transform.position);
    g_autoptr(LdgDocument) document = ldg_document_replace_items(survey->document, &moved, 1);
    return ldg_survey_take(&(LdgSurveyRequest){document, moved->id, NULL, {survey, NULL}}, progress,
                           error);
}

/* ---- Its lap ---- */

static void pin_stops(LdgPatrol *patrol, const LdgLap *lap)
{
    for (uint32_t i = 0; i < lap->stop_count; i++) {
        LdgPin pin = ldg_pin_at(lap->stops[i].place);
        pin.wait = ldg_ticks_to_seconds(lap->stops[i].wait);
        pin.facing = lap->stops[i].facing;
        if (lap->stops[i].pinned)
            ldg_patrol_insert_pin(patrol, patrol->stop_count, &pin);
    }
}

/* A repair proves the draft, and mends what it lacks. */
static LdgItem *give_lap(const LdgSurvey *survey, const GArray *moments, LdgTrailFit *fit,
                         GError **error)
{
    if (!ldg_patrol_can_be_planned(survey, survey->character, error))
        return NULL;
    g_auto(LdgBriefing) briefing;
    ldg_briefing_init(&briefing, survey->document, survey->character, NULL);
    g_autoptr(LdgBeat) beat = ldg_beat_new(survey->reach, &briefing.wish);
    LdgLap *lap = ldg_draft_trail_lap(beat, moments, fit, error);
    if (!lap)
        return NULL;
    g_autoptr(LdgItem) drafted = ldg_item_copy(survey->character);
    pin_stops(&drafted->character->patrol, lap);
    ldg_patrol_take_lap(&drafted->character->patrol, lap);
    return ldg_patrol_tweak(survey, drafted, &(LdgTweak){.kind = LDG_TWEAK_REPAIR}, NULL, error);
}

LdgDocument *ldg_document_patrol_trail(const LdgTrailPatrolRequest *request,
                                       const LdgProgress *progress, LdgTrailPatrolNote *note,
                                       GError **error)
{
    g_autoptr(LdgDocument) prepared = prepare(request, &note->character, error);
    if (!prepared)
        return NULL;
    g_autoptr(GArray) moments = ldg_play_trail_list_kept(request->trail);
    g_autoptr(LdgSurvey) first = ldg_survey_take(
        &(LdgSurveyRequest){prepared, note->character, NULL, {request->earlier, NULL}}, progress,
        error);
    if (!first)
        return NULL;
    g_autoptr(LdgSurvey) survey = request->character || !first->graph
                                      ? ldg_survey_ref(first)
                                      : post_anew(first, moments, progress, error);
    LdgItem *character = survey ? give_lap(survey, moments, &note->fit, error) : NULL;
    if (!character)
        return NULL;
    g_autoptr(LdgEdit) edit = ldg_edit_begin(prepared);
    ldg_edit_replace_item(edit, character);
    return ldg_edit_finish(edit, error);
}
