/* How the window names the steps of a sequence. Texts are translated, and plain. */
#ifndef LDG_STEP_WORDS_H
#define LDG_STEP_WORDS_H

#include "ledgework_types.h"

#define LDG_ACTION_COUNT (LDG_ACTION_EVENT + 1)

const char *ldg_action_get_label(LdgAction action);
LdgColor ldg_action_get_color(LdgAction action);

/* Such as "Move to 0, -200". */
char *ldg_describe_sequence_step(const LdgSequenceStep *step);

/* The same without the verb: "0, -200". A wait has its time. */
char *ldg_describe_step_goal(const LdgSequenceStep *step);

/* Such as "1.5 s". Empty for an event. */
char *ldg_describe_step_time(const LdgSequenceStep *step);

#endif
