#include "patrol_map.h"

#include "handles.h"
#include "picking.h"

#include <math.h>

#define BUTTON_RISE 24.0 /* of a link's buttons, above the place where it was touched */
#define BUTTON_SPREAD 16.0

/* ---- The map ---- */

void ldg_patrol_map_clear(LdgPatrolMap *map)
{
    g_clear_pointer(&map->areas, g_array_unref);
    g_clear_pointer(&map->links, g_array_unref);
    g_clear_pointer(&map->rehearsal, ldg_rehearsal_unref);
    g_clear_pointer(&map->survey, ldg_survey_unref);
    g_clear_pointer(&map->revision, ldg_revision_unref);
    g_clear_pointer(&map->document, ldg_document_unref);
    g_clear_pointer(&map->character, ldg_item_unref);
}

const LdgLap *ldg_patrol_map_lap(const LdgPatrolMap *map)
{
    return map->character ? map->character->character->patrol.lap : NULL;
}

static LdgRehearsal *rehearse(const LdgPatrolMap *map)
{
    LdgMover mover;
    const LdgLap *lap = ldg_patrol_map_lap(map);
    if (!lap || !ldg_character_mover(map->document, map->character, &mover, NULL))
        return NULL;
    return ldg_rehearse(lap, &mover, (LdgScene){ldg_level_world(map->revision->level), NULL},
                        map->character->transform.position);
}

void ldg_patrol_map_update(LdgPatrolMap *map, LdgSession *session)
{
    LdgTweaker *tweaker = ldg_session_get_tweaker(session);
    const LdgItem *character = ldg_tweaker_get_character(tweaker);
    if (!character) {
        ldg_patrol_map_clear(map);
        return;
    }
    const LdgTrial *trial = ldg_tweaker_get_trial(tweaker);
    trial = trial && trial->character->id == character->id ? trial : NULL;
    character = trial ? trial->character : character;
    const LdgSurvey *survey = ldg_surveyor_get_survey(ldg_session_get_surveyor(session));
    survey = survey && survey->reach && survey->character->id == character->id ? survey : NULL;
    const LdgDocument *document = ldg_session_get_kept_document(session);
    LdgRevision *revision = ldg_session_get_revision(session);
    if (character == map->character && survey == map->survey && document == map->document &&
        revision == map->revision)
        return;

    ldg_patrol_map_clear(map);
    map->character = ldg_item_ref(character);
    map->document = ldg_document_ref(document);
    map->revision = ldg_revision_ref(revision);
    map->survey = survey ? ldg_survey_ref(survey) : NULL;
    map->rehearsal = trial ? ldg_rehearsal_ref(trial->rehearsal) : rehearse(map);
    map->links = survey ? ldg_patrol_links(survey, character)
                        : g_array_new(FALSE, FALSE, sizeof(LdgPatrolLink));
    map->areas = ldg_patrol_list_areas(document, character);
}

/* ---- Where things are ---- */

static double between(LdgVector a, LdgVector b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

LdgVector *ldg_place_stop_handles(const LdgLap *lap, LdgView view)
{
    LdgVector *points = g_new(LdgVector, lap->stop_count);
    for (uint32_t i = 0; i < lap->stop_count; i++) {
        points[i] = ldg_view_from_point(view, lap->stops[i].place);
        for (uint32_t other = 0; other < i; other++)
            if (between(points[i], points[other]) < 1.5 * LDG_STOP_RADIUS)
                points[i].y = points[other].y + 2 * LDG_STOP_RADIUS + 1;
    }
    return points;
}

LdgVector ldg_place_link_button(const LdgPatrolAim *aim, LdgPatrolAimKind button, LdgView view)
{
    LdgVector anchor = ldg_view_from_point(view, aim->place);
    return (LdgVector){anchor.x + (button == LDG_AIM_BAN ? -BUTTON_SPREAD : BUTTON_SPREAD),
                       anchor.y - BUTTON_RISE};
}

LdgVector ldg_place_area_button(LdgBox area, LdgView view)
{
    LdgArea shown = ldg_view_from_box(view, area);
    double inset = LDG_BUTTON_RADIUS + LDG_HANDLE_REACH;
    bool fits = shown.right - shown.left > 3 * inset && shown.bottom - shown.top > 2 * inset;
    return fits ? (LdgVector){shown.right - inset, shown.top + inset}
                : (LdgVector){shown.right + inset, shown.top};
}

LdgPoint ldg_area_corner(LdgBox area, int corner)
{
    return (LdgPoint){corner == 1 || corner == 2 ? area.right : area.left,
                      corner < 2 ? area.top : area.bottom};
}

/* ---- Aiming ---- */

void ldg_patrol_aim_clear(LdgPatrolAim *aim)
{
    g_clear_pointer(&aim->link.arc, g_array_unref);
    *aim = (LdgPatrolAim){.stop = LDG_NO_INDEX};
}

static bool stays_at_link(LdgPatrolProbe probe, LdgPatrolAim *aim)
{
    if (!aim->link.arc)
        return false;
    for (LdgPatrolAimKind button = LDG_AIM_BAN; button <= LDG_AIM_PREFER; button++) {
        if (between(ldg_place_link_button(aim, button, probe.view), probe.point) <=
            LDG_BUTTON_RADIUS + 1) {
            aim->kind = button;
            return true;
        }
    }
    LdgVector anchor = ldg_view_from_point(probe.view, aim->place);
    double side = BUTTON_SPREAD + LDG_BUTTON_RADIUS + LDG_HANDLE_REACH;
    aim->kind = LDG_AIM_LINK;
    return ldg_area_holds((LdgArea){anchor.x - side, anchor.y - BUTTON_RISE - LDG_BUTTON_RADIUS,
                                    anchor.x + side, anchor.y + LDG_HANDLE_REACH},
                          probe.point);
}

static uint32_t find_stop(const LdgLap *lap, LdgPatrolProbe probe)
{
    g_autofree LdgVector *handles = lap ? ldg_place_stop_handles(lap, probe.view) : NULL;
    uint32_t nearest = LDG_NO_INDEX;
    double least = LDG_STOP_RADIUS + 2;
    for (uint32_t i = 0; lap && i < lap->stop_count; i++) {
        if (between(handles[i], probe.point) <= least) {
            least = between(handles[i], probe.point);
            nearest = i;
        }
    }
    return nearest;
}

/* The link that passes `place`. Its buttons come up where the pointer is. */
static bool aim_at_link(const LdgPatrolMap *map, LdgPatrolProbe probe, LdgPoint place,
                        LdgPatrolAim *aim, bool takes_any)
{
    LdgFixed radius = (LdgFixed)fmin(LDG_HANDLE_REACH / probe.view.scale, 1000) * LDG_PIXEL;
    g_auto(LdgPatrolLink) link = {0};
    if (!map->survey ||
        !ldg_patrol_link_near(map->survey, map->character, place, MAX(radius, LDG_PIXEL), &link) ||
        (!takes_any && link.leg == LDG_NO_INDEX && link.standing == LDG_LINK_PLAIN))
        return false;
    *aim = (LdgPatrolAim){LDG_AIM_LINK, link.leg, link, ldg_place_at(probe.view, probe.point), 0};
    g_array_ref(link.arc);
    return true;
}

/* A ladder is a surface and no link, so it stands for the link by which the lap gets onto it. */
static void aim_at_climb(const LdgPatrolMap *map, LdgPatrolProbe probe, uint32_t tick,
                         LdgPatrolAim *aim)
{
    const LdgFrame *frames = &g_array_index(map->rehearsal->frames, LdgFrame, 0);
    if (frames[tick].mode != LDG_MODE_CLIMB)
        return;
    while (tick > 0 && frames[tick - 1].mode == LDG_MODE_CLIMB)
        tick--;
    aim_at_link(map, probe, frames[tick].position, aim, false);
}

static bool aim_at_leg(const LdgPatrolMap *map, LdgPatrolProbe probe, LdgPatrolAim *aim)
{
    const LdgRehearsal *rehearsal = map->rehearsal;
    uint32_t nearest = LDG_NO_INDEX;
    double least = LDG_HANDLE_REACH;
    for (uint32_t leg = 0; rehearsal && leg < rehearsal->lap->stop_count; leg++) {
        for (uint32_t tick = rehearsal->legs[leg].first; tick < rehearsal->legs[leg].last; tick++) {
            const LdgFrame *frame = &g_array_index(rehearsal->frames, LdgFrame, tick);
            double distance =
                ldg_distance_to_line(probe.point, ldg_view_from_point(probe.view, frame->position),
                                     ldg_view_from_point(probe.view, frame[1].position));
            if (distance < least - 0.01) {
                least = distance;
                nearest = tick;
                *aim = (LdgPatrolAim){.kind = LDG_AIM_LEG, .stop = leg, .place = frame->position};
            }
        }
    }
    if (nearest != LDG_NO_INDEX)
        aim_at_climb(map, probe, nearest, aim);
    return nearest != LDG_NO_INDEX;
}

static bool aim_at_area_handle(const LdgPatrolArea *area, LdgPatrolProbe probe, LdgPatrolAim *aim)
{
    for (int corner = 0; corner < 4 && !area->marker->locked; corner++) {
        LdgVector handle = ldg_view_from_point(probe.view, ldg_area_corner(area->box, corner));
        if (ldg_hits_handle(handle, probe.point)) {
            aim->kind = LDG_AIM_CORNER;
            aim->place = ldg_area_corner(area->box, (corner + 2) % 4);
        }
    }
    if (between(ldg_place_area_button(area->box, probe.view), probe.point) <= LDG_BUTTON_RADIUS)
        aim->kind = LDG_AIM_REMOVE;
    aim->item = aim->kind ? area->marker->id : 0;
    return aim->kind != LDG_AIM_NOTHING;
}

static void aim_within_area(const LdgPatrolMap *map, LdgPatrolProbe probe, LdgPatrolAim *aim)
{
    for (guint i = 0; i < map->areas->len; i++) {
        const LdgPatrolArea *area = &g_array_index(map->areas, LdgPatrolArea, i);
        if (ldg_area_holds(ldg_view_from_box(probe.view, area->box), probe.point)) {
            aim->kind = LDG_AIM_AREA;
            aim->item = area->marker->id;
        }
    }
}

void ldg_patrol_map_aim(const LdgPatrolMap *map, LdgPatrolProbe probe, LdgPatrolAim *aim)
{
    uint32_t stop = probe.takes_route ? find_stop(ldg_patrol_map_lap(map), probe) : LDG_NO_INDEX;
    if (map->character && probe.takes_route && stays_at_link(probe, aim) &&
        (stop == LDG_NO_INDEX || aim->kind != LDG_AIM_LINK))
        return;
    ldg_patrol_aim_clear(aim);
    if (!map->character)
        return;
    if (stop != LDG_NO_INDEX) {
        *aim = (LdgPatrolAim){.kind = LDG_AIM_STOP, .stop = stop};
        return;
    }
    for (guint i = 0; i < map->areas->len; i++)
        if (aim_at_area_handle(&g_array_index(map->areas, LdgPatrolArea, i), probe, aim))
            return;
    LdgPoint place = ldg_place_at(probe.view, probe.point);
    if (probe.takes_route &&
        (aim_at_link(map, probe, place, aim, false) || aim_at_leg(map, probe, aim) ||
         (probe.takes_any_link && aim_at_link(map, probe, place, aim, true))))
        return;
    aim_within_area(map, probe, aim);
}
