/* Makes a session's changes to patrols on a thread, in the order in which they were asked for, each
 * as one step to undo. It also holds what the Patrol tool and the patrol panel share. Its signals:
 *
 *   "changed"                          anything changed that a getter tells
 *   "failed" (char *key, char *cause)  a change was refused, or left a character without a lap
 *   "noted" (char *text)               a step did more than was asked for */
#ifndef LDG_TWEAKER_H
#define LDG_TWEAKER_H

#include "editing.h"
#include "patrol_change.h"

#define LDG_TYPE_TWEAKER (ldg_tweaker_get_type())
G_DECLARE_FINAL_TYPE(LdgTweaker, ldg_tweaker, LDG, TWEAKER, GObject)

/* The session owns it. */
LdgTweaker *ldg_session_get_tweaker(LdgSession *session);

/* All of it is copied, but for `data`, which is taken over. */
typedef struct {
    LdgIds characters;
    LdgTweak tweak;
    const char *name; /* of the step, translated. NULL only tries it, and shows the lap */
    const char *key;  /* what it changes, or NULL */
    bool joins;       /* by that key: see ldg_session_commit_joining() */

    /* NULL, or what to do first, to the level as the changes before it have left it. It may be
     * called again, and returns false if there is nothing left to do. */
    bool (*prepare)(LdgEdit *edit, LdgTweak *tweak, void *data);
    void *data;
    GDestroyNotify free_data;
} LdgTweakRequest;

/* It takes the place of a try that has not begun, and of such a request that it joins. */
void ldg_tweaker_ask(LdgTweaker *self, const LdgTweakRequest *request);

/* For the watched character, with the usual name. */
void ldg_tweaker_tweak(LdgTweaker *self, LdgTweak tweak);
const char *ldg_tweak_name(LdgTweakKind kind);

/* Gives the character the lap of a trial, as a step. */
void ldg_tweaker_adopt(LdgTweaker *self, const LdgTrial *trial);

/* Drops all that was asked for, and any trial. Says whether a step was among it. */
bool ldg_tweaker_cancel(LdgTweaker *self);

/* Drops only tries and their trial. */
void ldg_tweaker_stop_trying(LdgTweaker *self);

/* Whether a step is on its way. */
bool ldg_tweaker_is_busy(LdgTweaker *self);

/* The lap to show in the place of its character's, or NULL: that of a try, or of a step until the
 * revision has it. Lent until "changed". */
const LdgTrial *ldg_tweaker_get_trial(LdgTweaker *self);
void ldg_tweaker_show_trial(LdgTweaker *self, const LdgTrial *trial);

/* What the latest try came to. */
typedef struct {
    LdgTweakNote note;
    char *refusal; /* or NULL */
} LdgTryReport;

const LdgTryReport *ldg_tweaker_get_report(LdgTweaker *self);

/* The watched character, if it patrols, as the level has it; or NULL. */
const LdgItem *ldg_tweaker_get_character(LdgTweaker *self);

/* Its stop that is being worked on, or LDG_NO_INDEX. */
uint32_t ldg_tweaker_get_stop(LdgTweaker *self);
void ldg_tweaker_choose_stop(LdgTweaker *self, uint32_t stop);

#endif
