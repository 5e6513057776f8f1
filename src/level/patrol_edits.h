/* Bends a character's patrol by hand, without ever making one that does not work.
 *
 * Each function takes a survey of the character, and the character, whose `patrol` may differ from
 * the one in the survey's document, but not its place or its movement. Nothing is changed, so any
 * thread may call. Errors are LDG_PROBLEM_FALLS_SHORT, with the cause as translated plain text. */
#ifndef LDG_PATROL_EDITS_H
#define LDG_PATROL_EDITS_H

#include "flaws.h"
#include "survey.h"

/* Each says which fields of the LdgTweak it reads. Those from MOVE to SET_GAIT pin the stop, and
 * find again only the legs that they must. */
typedef enum {
    LDG_TWEAK_MOVE_STOP,    /* `stop` to the nearest place to `place` that works */
    LDG_TWEAK_ADD_STOP,     /* there, in the leg that leaves `stop`; LDG_NO_INDEX for the nearest */
    LDG_TWEAK_REORDER_STOP, /* `stop`, so that it becomes stop number `value` */
    LDG_TWEAK_PIN_STOP,     /* `stop` */
    LDG_TWEAK_SET_WAIT,     /* of `stop`, to `value` ticks */
    LDG_TWEAK_SET_FACING,   /* of `stop`, to `value`: -1 left, 1 right, 0 the way that it comes */
    LDG_TWEAK_SET_CLIP,     /* of `stop`, to `text`; NULL or "" for none */
    LDG_TWEAK_SET_EVENT,    /* likewise */
    LDG_TWEAK_SET_GAIT,     /* of the leg that leaves `stop`: `value` is LDG_STEP_WALK or _RUN */
    LDG_TWEAK_UNPIN_STOP,   /* `stop` stays until the lap is generated again, but loses its names */
    LDG_TWEAK_DELETE_STOP,  /* `stop`; and its marker, if it has one, leaves `via` */
    LDG_TWEAK_BAN_LINK,     /* the one from `place` to `end` */
    LDG_TWEAK_PREFER_LINK,  /* likewise */
    LDG_TWEAK_FORGET_LINK,  /* likewise: it is no longer banned or preferred */
    LDG_TWEAK_REPAIR,       /* as little as makes it play and meet the wishes; or a first lap */
    LDG_TWEAK_GENERATE,     /* anew from the wishes as they are, keeping the pinned stops */
} LdgTweakKind;

/* Stop 0 is where the character stands, and stays first. To move it moves the character, and
 * to move a marker's stop off the marker takes that out of `via`. */
typedef struct {
    LdgTweakKind kind;
    uint32_t stop; /* in the character's lap */
    int32_t value;
    LdgPoint place, end;
    const char *text;
} LdgTweak;

typedef struct {
    uint32_t stop; /* the number that the stop has now, or LDG_NO_INDEX */
    /* NULL, or why a moved or added stop is not at the ground nearest to `place`, such as "there is
     * no way back from there". Translated, and static. */
    const char *snapped;
} LdgTweakNote;

/* Whether it patrols, and has a footing. */
bool ldg_patrol_can_be_planned(const LdgSurvey *survey, const LdgItem *character, GError **error);

/* The changed character, with a lap that replays and meets its wishes. To change a wish, such as an
 * area or the style, set it in a copy of the character, and REPAIR or GENERATE that. `note` may be
 * NULL. */
LdgItem *ldg_patrol_tweak(const LdgSurvey *survey, const LdgItem *character, const LdgTweak *tweak,
                          LdgTweakNote *note, GError **error);

/* ---- Laps to choose from ---- */

typedef struct {
    int32_t ticks;
    uint32_t stops, jumps, drops, climbs;
    int32_t ground; /* px that it walks or runs along, each counted once */
} LdgLapFigures;

LdgLapFigures ldg_lap_figures(const LdgLap *lap);

/* From 1 to `most` LdgItems: the character with as many laps, each of which keeps the pinned stops
 * and goes over other ground than the rest, and than other guards where there is room. Fewer if
 * the ground allows no more. Also fails when cancelled. */
GPtrArray *ldg_patrol_alternatives(const LdgSurvey *survey, const LdgItem *character, uint32_t most,
                                   const LdgProgress *progress, GError **error);

/* ---- Links ---- */

typedef enum {
    LDG_LINK_PLAIN,
    LDG_LINK_BANNED,
    LDG_LINK_PREFERRED,
} LdgLinkStanding;

typedef struct {
    LdgPoint from, to; /* for a tweak's `place` and `end` */
    LdgStepKind kind;
    LdgLinkStanding standing;
    uint32_t leg; /* of the lap that takes it, or LDG_NO_INDEX */
    GArray *arc;  /* LdgPoint: the feet at each tick; only the ends for a link that is gone */
} LdgPatrolLink;

void ldg_patrol_link_clear(LdgPatrolLink *link);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LdgPatrolLink, ldg_patrol_link_clear)

/* LdgPatrolLinks, which the array clears: those of the lap in order, and then those that are
 * banned, or preferred and not taken. It does not search, and is quick enough for the main thread.
 */
GArray *ldg_patrol_links(const LdgSurvey *survey, const LdgItem *character);

/* The one of those whose arc is nearest to `point`, within `radius`; or failing that, any such link
 * that the character can get to. As quick. */
bool ldg_patrol_link_near(const LdgSurvey *survey, const LdgItem *character, LdgPoint point,
                          LdgFixed radius, LdgPatrolLink *link);

/* ---- Whether a lap is current ---- */

/* Whether the character has a lap that replays and meets its wishes, in the survey's document. Any
 * survey of that will do. `flaw` may be NULL. */
bool ldg_patrol_is_current(const LdgSurvey *survey, const LdgItem *character, LdgLapFlaw *flaw);

#endif
