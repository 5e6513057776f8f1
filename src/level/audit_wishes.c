/* Whether a character's wishes can all hold, and its lap meets them. */
#include "audit_private.h"

#include "briefing.h"
#include "clash.h"
#include "messages.h"
#include "patrol_edits.h"
#include "wording.h"

static bool report_clash(const LdgSurvey *survey, const LdgWish *wish, LdgFinding finding,
                         const char *name, GArray *findings)
{
    g_autofree char *clash =
        survey->reach ? ldg_find_clash(survey->reach, wish, &finding.place) : NULL;
    if (!clash)
        return false;
    g_autofree char *shown = ldg_printable(clash);
    finding.rule = LDG_RULE_CLASHING_WISHES;
    ldg_findings_add(findings, finding, _("the wishes of \"%s\" clash: %s"), name, shown);
    return true;
}

static void report_lost_stop(const LdgSurvey *survey, const LdgWish *wish, LdgFinding finding,
                             const char *name, GArray *findings)
{
    g_autofree char *cause =
        survey->reach ? ldg_find_lost_stop(survey->reach, wish, &finding.place) : NULL;
    if (!cause)
        return;
    g_autofree char *shown = ldg_printable(cause);
    finding.rule = survey->reach->complete ? LDG_RULE_IMPOSSIBLE_PATROL : LDG_RULE_UNDECIDED;
    ldg_findings_add(findings, finding, _("\"%s\" can have no patrol: %s"), name, shown);
}

/* A lap that meets the wishes proves that they do not clash, so most characters need no search. */
bool ldg_audit_wishes(const LdgSearches *searches, const LdgCheckup *checkup, GHashTable *markers,
                      GArray *findings, bool *is_as_wished, GError **error)
{
    const LdgItem *character = checkup->character;
    bool plays = checkup->rehearsal && ldg_rehearsal_holds(checkup->rehearsal);
    LdgLapFlaw flaw = {0};
    *is_as_wished = plays && ldg_patrol_is_current(searches->world, character, &flaw);
    if (*is_as_wished)
        return true;

    g_autofree char *name = ldg_item_dup_mention(character);
    LdgFinding finding = {.rule = LDG_RULE_UNMET_WISH,
                          .item = character->id,
                          .character = character->id,
                          .place = flaw.place};
    g_auto(LdgBriefing) briefing;
    ldg_briefing_init(&briefing, searches->world->document, character, markers);
    bool forbids = ldg_wish_forbids(&briefing.wish);
    /* One that has a lap has a finding already, and its repair says what is out of reach. */
    bool has_untried_stops =
        !checkup->rehearsal && briefing.wish.via_count + briefing.wish.pin_count > 0;
    if (forbids || has_untried_stops) {
        g_autoptr(LdgSurvey) survey = ldg_searches_survey(searches, character, error);
        if (!survey)
            return false;
        if (forbids && report_clash(survey, &briefing.wish, finding, name, findings))
            return true;
        if (has_untried_stops)
            report_lost_stop(survey, &briefing.wish, finding, name, findings);
    }
    if (plays)
        ldg_findings_add(findings, finding, _("the patrol of \"%s\" is not as wished: %s"), name,
                         flaw.cause);
    return true;
}
