/* The scores of patrols, kept from one compiling of a level to the next. To score a lap takes
 * longer than to replay it, and most edits change none. Any thread may call these. */
#ifndef LDG_SCORES_H
#define LDG_SCORES_H

#include "document.h"

/* Counted. */
typedef struct LdgScores LdgScores;

LdgScores *ldg_scores_new(void);
LdgScores *ldg_scores_ref(LdgScores *scores);
void ldg_scores_unref(LdgScores *scores);

/* Gives a score to each character with a track, in a level that was built from `document` with lent
 * animations. `arts` has the LdgArt of each of those. The result has to outlast the level. */
GHashTable *ldg_level_lend_scores(LdgLevel *level, const LdgDocument *document,
                                  const GPtrArray *arts);

#endif
