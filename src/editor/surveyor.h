/* Keeps a survey of the watched character up with a session's document, previews too, on a thread.
 * Its signals are:
 *
 *   "surveyed"   a survey that it lends is another, or has gone
 *   "changed"    anything changed that a getter tells, but for the progress
 *
 * During a drag it finishes each survey and goes on to the latest document, so a survey's document
 * may be a moment older than the session's. */
#ifndef LDG_SURVEYOR_H
#define LDG_SURVEYOR_H

#include "survey.h"

#define LDG_TYPE_SURVEYOR (ldg_surveyor_get_type())
G_DECLARE_FINAL_TYPE(LdgSurveyor, ldg_surveyor, LDG, SURVEYOR, GObject)

LdgSurveyor *ldg_surveyor_new(const LdgDocument *document);
void ldg_surveyor_set_document(LdgSurveyor *self, const LdgDocument *document);

/* 0 for none, which ends all work. A session calls it for each character that is selected alone. */
void ldg_surveyor_watch(LdgSurveyor *self, LdgId character);

/* 0 also while the document lacks it, so that undoing its deletion brings it back. */
LdgId ldg_surveyor_get_watched(LdgSurveyor *self);

/* Whether its surveys have a quest, in a level with pickups. Watching another character sets it,
 * unless that only patrols. */
void ldg_surveyor_follow_pickups(LdgSurveyor *self, bool follows);
bool ldg_surveyor_follows_pickups(LdgSurveyor *self);

/* The latest of the watched character, or NULL. Lent until "surveyed". */
const LdgSurvey *ldg_surveyor_get_survey(LdgSurveyor *self);

/* LdgSurveys that were made elsewhere, each of a character's own movement. A quest takes long, so
 * it builds on those that have one. It keeps a count of the array. */
void ldg_surveyor_offer(LdgSurveyor *self, GPtrArray *surveys);

/* The one of that character with a quest that is best to build on; or else the latest, or NULL.
 * Lent until the next signal or offer. */
const LdgSurvey *ldg_surveyor_find_quest(LdgSurveyor *self, LdgId character);

/* Whether a newer survey is on its way. */
bool ldg_surveyor_is_busy(LdgSurveyor *self);

/* How far that is, from 0 to 1. */
double ldg_surveyor_get_progress(LdgSurveyor *self);

/* ---- Comparing: how the watched character would fare if it moved otherwise ---- */

/* Each takes the place of the other, and NULL compares with nothing. A kind goes by its name, and
 * is followed through edits. */
void ldg_surveyor_compare_kind(LdgSurveyor *self, const char *kind);
void ldg_surveyor_compare_movement(LdgSurveyor *self, const LdgMovement *movement);

/* NULL unless it compares with a kind that the document has. */
const LdgKind *ldg_surveyor_get_compared_kind(LdgSurveyor *self);

/* Of the same document and world as the survey, or NULL. Lent until "surveyed". */
const LdgSurvey *ldg_surveyor_get_comparison(LdgSurveyor *self);

#endif
