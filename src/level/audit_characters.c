/* Whether a character has ground to stand on, and its lap still plays. */
#include "audit_private.h"

#include "messages.h"
#include "mover.h"

#define EVERYWHERE ((LdgBox){INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX})

typedef struct {
    LdgCheckup *checkup;
    const LdgSurvey *survey;
    const LdgItem *character;
    const char *name;
    LdgMover mover;
} Visit;

static LdgFinding finding_at(const Visit *visit, LdgRule rule, LdgPoint place)
{
    LdgId id = visit->character->id;
    return (LdgFinding){.rule = rule, .item = id, .character = id, .place = place};
}

static void note_place(LdgCheckup *checkup, LdgPoint place)
{
    checkup->ground = ldg_box_union(checkup->ground, ldg_box_between(place, place));
}

/* ---- Footing ---- */

static bool is_needed(const LdgDocument *document, LdgId character)
{
    g_autoptr(GHashTable) needs = ldg_document_list_needs(document);
    return g_hash_table_contains(needs, &character);
}

static void report_no_footing(const Visit *visit, LdgFooting footing, LdgPoint landing)
{
    /* One that never has to walk may well hover, like a bat or a turret. */
    visit->checkup->minds_markers = true;
    if (!visit->character->character->patrol.enabled &&
        !is_needed(visit->survey->document, visit->character->id))
        return;
    LdgPoint position = visit->character->transform.position;
    bool is_swept = ldg_is_swept_start(&visit->mover.movement, ldg_survey_scene(visit->survey),
                                       footing, position, landing);
    ldg_findings_add(visit->checkup->findings, finding_at(visit, LDG_RULE_NO_FOOTING, position),
                     is_swept ? _("\"%s\" starts in the way of something that moves")
                     : footing == LDG_FOOTING_HAZARD ? _("\"%s\" starts in a hazard")
                     : footing == LDG_FOOTING_WEDGED
                         ? _("\"%s\" has no ground under it, only a crack between steep faces")
                         : _("\"%s\" has no ground under it"),
                     visit->name);
}

static bool check_footing(const Visit *visit)
{
    LdgPoint position = visit->character->transform.position;
    LdgBody body;
    LdgFooting footing =
        ldg_mover_place(&visit->mover, ldg_survey_scene(visit->survey), position, &body);
    note_place(visit->checkup, position);
    note_place(visit->checkup, body.position);
    if (footing == LDG_FOOTING_BURIED)
        ldg_findings_add(visit->checkup->findings, finding_at(visit, LDG_RULE_BURIED, position),
                         _("\"%s\" starts inside a solid"), visit->name);
    else if (footing != LDG_FOOTING_FOUND)
        report_no_footing(visit, footing, body.position);
    /* One that slid on its way down may have met anything. */
    return footing == LDG_FOOTING_FOUND && body.position.x == position.x;
}

/* ---- The lap ---- */

static void report_broken_lap(const Visit *visit, const LdgRehearsal *rehearsal)
{
    GArray *findings = visit->checkup->findings;
    if (rehearsal->broken_count == 0) {
        ldg_findings_add(findings, finding_at(visit, LDG_RULE_STALE_PATROL, rehearsal->start.spot),
                         _("the patrol of \"%s\" breaks at its start: %s"), visit->name,
                         ldg_mishap_describe(rehearsal->start.mishap));
        return;
    }
    uint32_t leg = 0, others = rehearsal->broken_count - 1;
    while (!rehearsal->legs[leg].mishap)
        leg++;
    const LdgLegTrial *trial = &rehearsal->legs[leg];
    LdgFinding finding = finding_at(visit, LDG_RULE_STALE_PATROL, trial->spot);
    const char *cause = ldg_mishap_describe(trial->mishap);
    if (others == 0)
        ldg_findings_add(findings, finding, _("the patrol of \"%s\" breaks after stop %u: %s"),
                         visit->name, leg + 1, cause);
    else
        ldg_findings_add(
            findings, finding,
            g_dngettext(GETTEXT_PACKAGE,
                        "the patrol of \"%s\" breaks after stop %u: %s; %u more leg is broken",
                        "the patrol of \"%s\" breaks after stop %u: %s; %u more legs are broken",
                        others),
            visit->name, leg + 1, cause, others);
}

static bool check_lap(const Visit *visit, const LdgLap *lap)
{
    LdgRehearsal *rehearsal = visit->checkup->rehearsal = ldg_rehearse(
        lap, &visit->mover, ldg_survey_scene(visit->survey), visit->character->transform.position);
    for (guint i = 0; i < rehearsal->frames->len; i++)
        note_place(visit->checkup, g_array_index(rehearsal->frames, LdgFrame, i).position);
    if (!ldg_rehearsal_holds(rehearsal))
        report_broken_lap(visit, rehearsal);
    return ldg_rehearsal_holds(rehearsal);
}

/* Around all that a body whose feet stay in `feet` can touch, stand on or catch. */
static LdgBox surroundings(const LdgMover *mover, LdgBox feet)
{
    const LdgMovement *movement = &mover->movement;
    LdgFixed reach = 2 * movement->width + mover->run_stride + LDG_PIXEL;
    return ldg_box_grow(feet, reach, reach + 3 * movement->height);
}

LdgCheckup *ldg_checkup_new(const LdgSurvey *survey, const LdgItem *character)
{
    const LdgPatrol *patrol = &character->character->patrol;
    LdgCheckup *checkup = g_atomic_rc_box_new(LdgCheckup);
    *checkup = (LdgCheckup){.character = ldg_item_ref(character),
                            .ground = LDG_EMPTY_BOX,
                            .findings = ldg_findings_new()};
    g_autofree char *name = ldg_item_dup_mention(character);
    Visit visit = {.checkup = checkup, .survey = survey, .character = character, .name = name};
    g_autoptr(GError) error = NULL;
    if (!ldg_character_mover(survey->document, character, &visit.mover, &error)) {
        ldg_findings_add(checkup->findings,
                         finding_at(&visit, LDG_RULE_UNDECIDED, character->transform.position),
                         _("\"%s\" cannot be checked: %s"), name, error->message);
        return checkup;
    }
    bool stands = check_footing(&visit);
    bool plays = !patrol->enabled || !patrol->lap || check_lap(&visit, patrol->lap);
    checkup->ground = stands && plays ? surroundings(&visit.mover, checkup->ground) : EVERYWHERE;
    return checkup;
}

LdgCheckup *ldg_checkup_ref(LdgCheckup *checkup)
{
    return g_atomic_rc_box_acquire(checkup);
}

static void clear_checkup(void *data)
{
    LdgCheckup *checkup = data;
    g_array_unref(checkup->findings);
    g_clear_pointer(&checkup->rehearsal, ldg_rehearsal_unref);
    ldg_item_unref(checkup->character);
}

void ldg_checkup_unref(LdgCheckup *checkup)
{
    g_atomic_rc_box_release_full(checkup, clear_checkup);
}
