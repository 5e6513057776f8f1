/* Playing a session's level, or watching it being played. It never changes the level, and ends if
 * anything else does. It counts as a gesture, so searches and reloads wait for it. It knows of no
 * widget. Its signals:
 *
 *   "changed"             it began, ended or started over, or what it is doing changed
 *   "ticked"              its playthrough went on, or back
 *   "announced" (char *)  there is a notice to show */
#ifndef LDG_PLAYTEST_H
#define LDG_PLAYTEST_H

#include "controller.h"
#include "gaze.h"
#include "playthrough.h"
#include "session.h"

#define LDG_TYPE_PLAYTEST (ldg_playtest_get_type())
G_DECLARE_FINAL_TYPE(LdgPlaytest, ldg_playtest, LDG, PLAYTEST, GObject)

/* The session owns it. */
LdgPlaytest *ldg_session_get_playtest(LdgSession *session);

/* ---- Beginning and ending. Each beginning waits until the revision has caught up ---- */

/* The selected character; or else the level's hero, as the kind that was last chosen. */
LdgPlayer ldg_playtest_choose_player(LdgPlaytest *self);

void ldg_playtest_play(LdgPlaytest *self, LdgPlayer player, LdgPoint place, int64_t tick);

/* Watches the kept trail's orders in the level as it is now. */
void ldg_playtest_replay(LdgPlaytest *self);

typedef struct {
    LdgId character;
    LdgPoint start; /* exactly where it stands, at rest */
    int64_t tick;   /* the level's, as it starts */
    const LdgInputRun *runs;
    uint32_t run_count;
    const char *caption; /* translated plain text */
} LdgShownRoute;

/* Watches a ghost play a route, with its pickups and doors. All of it is copied. */
void ldg_playtest_show(LdgPlaytest *self, const LdgShownRoute *route);

/* What the user played goes to the session's trail keeper. */
void ldg_playtest_stop(LdgPlaytest *self);

/* For whatever the user plays. A change starts that over. */
LdgPlayRules ldg_playtest_get_rules(LdgPlaytest *self);
void ldg_playtest_set_rules(LdgPlaytest *self, LdgPlayRules rules);

/* ---- While it is on ---- */

/* Starts over as the kind of that name. */
void ldg_playtest_play_as(LdgPlaytest *self, const char *kind);

/* See controller.h. To steer while watching takes over from there. */
void ldg_playtest_press(LdgPlaytest *self, uint32_t source, LdgControl control);
void ldg_playtest_release(LdgPlaytest *self, uint32_t source);
void ldg_playtest_tilt(LdgPlaytest *self, uint16_t axis, double value);
void ldg_playtest_let_go(LdgPlaytest *self);

/* What pressing one of the controls does that are not held. */
void ldg_playtest_command(LdgPlaytest *self, LdgControl control);
void ldg_playtest_pause(LdgPlaytest *self);

/* For each frame, with the frame clock's time in microseconds. After a hitch the game is late, and
 * does not leap ahead. */
void ldg_playtest_advance(LdgPlaytest *self, int64_t time);

/* ---- How it stands ---- */

typedef enum {
    LDG_PLAYTEST_OFF,
    LDG_PLAYTEST_WAITS, /* for the level */
    LDG_PLAYTEST_PLAYS,
    LDG_PLAYTEST_REPLAYS,
    LDG_PLAYTEST_SHOWS,
} LdgPlaytestMode;

/* It is lent until "changed". */
typedef struct {
    LdgPlaytestMode mode;
    const LdgPlaythrough *playthrough; /* NULL while it is off or waits, and so is the next */
    const LdgRevision *revision;
    LdgPlayer player;
    const char *caption; /* of a route that it shows, or NULL */
    uint32_t length;     /* ticks of what is watched */
    LdgGaze gaze;
    double speed;
    bool is_paused, rewinds;
} LdgPlaytestStatus;

LdgPlaytestStatus ldg_playtest_get_status(LdgPlaytest *self);

static inline bool ldg_playtest_is_on(LdgPlaytest *self)
{
    return ldg_playtest_get_status(self).mode != LDG_PLAYTEST_OFF;
}

#endif
