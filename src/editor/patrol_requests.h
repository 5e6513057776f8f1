/* What the Patrol tool and the patrol panel ask of the tweaker for the watched character, where
 * that is more than one LdgTweak. */
#ifndef LDG_PATROL_REQUESTS_H
#define LDG_PATROL_REQUESTS_H

#include "patrol_areas.h"
#include "references.h"
#include "settings.h"
#include "tweaker.h"

typedef enum {
    LDG_AREA_DRAW,   /* `box`, with `rule` */
    LDG_AREA_USE,    /* `marker`, with `rule` */
    LDG_AREA_RESIZE, /* `marker` to `box`, for all who use it */
    LDG_AREA_DROP,   /* `marker` */
} LdgAreaAction;

typedef struct {
    LdgAreaAction action;
    LdgId marker;
    LdgBox box;
    LdgAreaRule rule;
} LdgAreaChange;

void ldg_ask_area_change(LdgSession *session, LdgAreaChange change, bool only_try);

/* These go by the stop that is chosen when their turn comes, so a key can be pressed in quick
 * succession. */
void ldg_ask_to_reorder_stop(LdgSession *session, int places);
void ldg_ask_to_nudge_stop(LdgSession *session, LdgFixed x);

/* No stop is chosen after it, since the next would have that number. */
void ldg_ask_to_delete_stop(LdgSession *session, uint32_t stop);

/* Pins a stop of the lap, or unpins it. */
void ldg_ask_to_toggle_pin(LdgSession *session, uint32_t stop);

/* Has the leg that leaves it run, or else walked. */
void ldg_ask_to_toggle_gait(LdgSession *session, uint32_t stop);

/* Bans or prefers it, or takes that back if it is so already. */
void ldg_ask_to_toggle_link(LdgSession *session, const LdgPatrolLink *link,
                            LdgLinkStanding standing);

/* ---- Wishes, for any characters ---- */

/* Whether a change of it calls for another lap. */
bool ldg_setting_shapes_lap(const LdgSetting *setting);

/* `value` is NULL to reset it. A failure comes with the setting's key. Other items are passed over.
 */
void ldg_ask_for_wish(LdgSession *session, LdgIds characters, const LdgSetting *setting,
                      const LdgSettingValue *value, const char *name);
void ldg_ask_for_markers(LdgSession *session, LdgIds characters, LdgReferenceList list,
                         LdgIds markers, const char *name);

#endif
