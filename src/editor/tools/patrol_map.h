/* What the Patrol tool shows of the watched character, and what the pointer means among it. */
#ifndef LDG_PATROL_MAP_H
#define LDG_PATROL_MAP_H

#include "patrol_areas.h"
#include "pen.h"
#include "tweaker.h"

#define LDG_STOP_RADIUS 10.0   /* of a stop's handle, in the canvas's units */
#define LDG_BUTTON_RADIUS 11.0 /* of a button on the canvas */

/* Start from all zeros. Without a character it has nothing else. */
typedef struct {
    LdgItem *character; /* with the lap that is being tried, if one is */
    LdgDocument *document;
    LdgRevision *revision;
    LdgSurvey *survey;       /* NULL until there is one with a reach */
    LdgRehearsal *rehearsal; /* NULL without a lap */
    GArray *links;           /* LdgPatrolLink */
    GArray *areas;           /* LdgPatrolArea */
} LdgPatrolMap;

/* It costs little if nothing has changed. */
void ldg_patrol_map_update(LdgPatrolMap *map, LdgSession *session);
void ldg_patrol_map_clear(LdgPatrolMap *map);

/* NULL if there is none. */
const LdgLap *ldg_patrol_map_lap(const LdgPatrolMap *map);

/* A point for each stop. Handles that would cover each other hang one below the other. */
LdgVector *ldg_place_stop_handles(const LdgLap *lap, LdgView view);

typedef enum {
    LDG_AIM_NOTHING,
    LDG_AIM_STOP,
    LDG_AIM_LEG,
    LDG_AIM_LINK,
    LDG_AIM_BAN, /* this and the next are the buttons of a link */
    LDG_AIM_PREFER,
    LDG_AIM_AREA,   /* the inside of one of the character's */
    LDG_AIM_CORNER, /* of such an area */
    LDG_AIM_REMOVE, /* its button */
    LDG_AIM_MARKER, /* an area that it has no rule for */
    LDG_AIM_CHARACTER,
} LdgPatrolAimKind;

typedef struct {
    LdgPatrolAimKind kind;
    uint32_t stop;      /* also the one that a leg leaves; or LDG_NO_INDEX */
    LdgPatrolLink link; /* owned; it has no arc unless the aim is at it or its buttons */
    LdgPoint place;     /* on a leg or a link; of a corner, the opposite one */
    LdgId item;         /* a marker or a character */
} LdgPatrolAim;

void ldg_patrol_aim_clear(LdgPatrolAim *aim);

typedef struct {
    LdgView view;
    LdgVector point;
    bool takes_route;    /* or else only areas */
    bool takes_any_link; /* and not only the lap's, and those that are banned or preferred */
} LdgPatrolProbe;

/* Replaces `aim`. A link stays aimed at while the pointer goes to its buttons. */
void ldg_patrol_map_aim(const LdgPatrolMap *map, LdgPatrolProbe probe, LdgPatrolAim *aim);

/* `button` is LDG_AIM_BAN or LDG_AIM_PREFER. */
LdgVector ldg_place_link_button(const LdgPatrolAim *aim, LdgPatrolAimKind button, LdgView view);
LdgVector ldg_place_area_button(LdgBox area, LdgView view);

/* From 0 to 3, clockwise from the top left. */
LdgPoint ldg_area_corner(LdgBox area, int corner);

#endif
