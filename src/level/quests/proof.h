/* Routes to watch: for a goal, and for a finding. */
#ifndef LDG_PROOF_H
#define LDG_PROOF_H

#include "findings.h"
#include "solution.h"
#include "survey.h"

/* Whose goal a marker is: `preferred` if it needs it, or else the first who does. Where nobody
 * does it is `preferred`, or else the first player. NULL in a level without characters. */
const LdgItem *ldg_choose_seeker(const LdgDocument *document, const LdgItem *marker,
                                 LdgId preferred);

/* The marker to show the way to, when none is named: of those that `character` needs, or failing
 * that anybody, one with `needs` or else the furthest away. NULL if nobody needs any. */
const LdgItem *ldg_choose_goal(const LdgDocument *document, LdgId character);

/* Whether pickups are likely to concern it: unless it only patrols. */
bool ldg_character_may_quest(const LdgDocument *document, const LdgItem *character);

/* Those for whom keys are checked: of the characters that need a marker, or else of all, those that
 * do not patrol. Failing that, all that need one, or a level's only one. The array lends them. */
GPtrArray *ldg_document_list_players(const LdgDocument *document);

/* What to prove for the way to a marker. It leaves alone the `pickup`, if the caller sets one. */
static inline LdgFinding ldg_way_to_prove(LdgId character, LdgId marker)
{
    return (LdgFinding){.rule = LDG_RULE_UNREACHABLE, .character = character, .marker = marker};
}

/* The playthrough that shows a finding which has a route, of an audit of that document.
 * It borrows from the
 * document. `earlier` may be NULL. It is of a character's own movement, and changes only how long
 * it takes. */
LdgSolution *ldg_prove(const LdgDocument *document, const LdgFinding *finding,
                       const LdgSurvey *earlier, const LdgProgress *progress, GError **error);

#endif
