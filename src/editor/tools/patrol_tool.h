/* The Patrol tool's state, which its commands and its words share. */
#ifndef LDG_PATROL_TOOL_H
#define LDG_PATROL_TOOL_H

#include "patrol_map.h"
#include "patrol_requests.h"
#include "snapping.h"

typedef enum {
    LDG_PATROL_ROUTE,
    LDG_PATROL_STAY_IN,
    LDG_PATROL_KEEP_OUT,
} LdgPatrolMode;

typedef struct {
    LdgBench *bench;
    LdgSession *session;
    LdgTweaker *tweaker;
    int mode; /* an LdgPatrolMode */
    GtkWidget *modes;

    LdgPatrolMap map;
    LdgPatrolAim aim;
    LdgVector point;
    bool is_inside;
    bool has_menu;           /* the aim is that of the context menu */
    bool has_pressed_button; /* with the latest click */

    enum {
        LDG_PATROL_IDLE,
        LDG_PATROL_PRESSED,
        LDG_PATROL_DRAGGING_STOP,
        LDG_PATROL_DRAGGING_AREA,
    } state;
    LdgVector grip;     /* from the pointer to the stop that it holds */
    LdgPoint anchor;    /* the corner of an area that stays */
    LdgTweak tweak;     /* of a stop's drag */
    LdgAreaChange area; /* of an area's */
    bool shows_area;    /* until its step is made */
} LdgPatrolTool;

/* NULL unless it is the bench's tool. */
LdgPatrolTool *ldg_bench_get_patrol_tool(LdgBench *bench);

void ldg_patrol_tool_set_mode(LdgPatrolTool *self, LdgPatrolMode mode);

/* Where on the ground a new stop is asked for, and in which leg. */
LdgTweak ldg_patrol_tool_new_stop(const LdgPatrolTool *self);

/* For the status line, marked with N_(). */
const char *ldg_patrol_tool_describe(void *tool);

/* For beside the pointer, or NULL. */
char *ldg_patrol_tool_dup_label(const LdgPatrolTool *self);

#endif
