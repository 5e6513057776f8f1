/* What the window says of a playtest. It is all translated plain text. */
#ifndef LDG_PLAY_WORDS_H
#define LDG_PLAY_WORDS_H

#include "playtest.h"

/* What has just happened, or NULL if nothing has for a while. */
char *ldg_describe_news(const LdgDocument *document, const LdgSituation *now);

/* What the player has found, and how often it was seen and sent back. It may be "". */
char *ldg_describe_progress(const LdgDocument *document, const LdgPlaythrough *playthrough);

/* The keys that matter now: what each is called and what it does, in turn. */
GPtrArray *ldg_list_play_hints(const LdgPlaytestStatus *status);

#endif
