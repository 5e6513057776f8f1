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

/* A lap that meets the wishes proves that they do not clash, so most characters need no search. */
bool ldg_audit_wishes(const LdgSearches *searches, const LdgCheckup *checkup, GHashTable *markers,
                      GArray *findings, GError **error)
{
    const LdgItem *character = checkup->character;
    bool plays = checkup->rehearsal && ldg_rehearsal_holds(checkup->rehearsal);
    LdgLapFlaw flaw = {0};
    if (plays && ldg_patrol_is_current(searches->world, character, &flaw))
        return true;

    g_autofree char *name = ldg_item_dup_mention(character);
    LdgFinding finding = {.rule = LDG_RULE_UNMET_WISH,
                          .item = character->id,
                          .character = character->id,
                          .place = flaw.place};
    g_auto(LdgBriefing) briefing;
    ldg_briefing_init(&briefing, searches->world->document, character, markers);
    if (ldg_wish_forbids(&briefing.wish)) {
        g_autoptr(LdgSurvey) survey = ldg_searches_survey(searches, character, error);
        if (!survey)
            return false;
        if (report_clash(survey, &briefing.wish, finding, name, findings))
            return true;
    }
    if (plays)
        ldg_findings_add(findings, finding, _("the patrol of \"%s\" is not as wished: %s"), name,
                         flaw.cause);
    return true;
}
