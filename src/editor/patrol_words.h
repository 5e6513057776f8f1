/* How laps, stops and links are told in a few translated words. */
#ifndef LDG_PATROL_WORDS_H
#define LDG_PATROL_WORDS_H

#include "patrol_edits.h"

/* "31.2 s · 5 stops" */
char *ldg_dup_lap_length(const LdgLap *lap);

/* "3 jumps · 1 climb", or "No jumps". */
char *ldg_dup_lap_feats(const LdgLap *lap);

/* Both. */
char *ldg_dup_lap_summary(const LdgLap *lap);

/* "1.5 s → · salute · alarm" */
char *ldg_dup_stop_summary(const LdgStop *stop);

/* "No longer via “library”", if a marker of the `via` of the character in `document` is not among
 * those of `changed`; or NULL. */
char *ldg_dup_lost_via(const LdgDocument *document, const LdgItem *changed);

/* "Jump", or "Banned drop". */
const char *ldg_name_link(LdgStepKind kind, LdgLinkStanding standing);

#endif
