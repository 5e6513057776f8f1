/* A baked network as flat tables of 32-bit integers, with the conventions of rig_rows.h. Groups,
 * priorities, and "into" and "out" clips have been worked into plain states and transitions. */
#ifndef LDG_NETWORK_ROWS_H
#define LDG_NETWORK_ROWS_H

#include "rig_rows.h"

#define LDG_MAX_BAKED_LAYERS 4      /* as LDG_MAX_ANIMATION_LAYERS */
#define LDG_MAX_BAKED_PARAMETERS 32 /* as LDG_MAX_PARAMETERS */
#define LDG_MAX_BAKED_STATES 4096
#define LDG_MAX_STATE_TRANSITIONS 128 /* out of one state */
#define LDG_MAX_CONDITIONS 16         /* of one transition */
#define LDG_MAX_NETWORK_ROWS (1 << 20)
#define LDG_MAX_FADE (10 * LDG_TICKS_PER_SECOND)
#define LDG_MAX_DELAY (3600 * LDG_TICKS_PER_SECOND)

#define LDG_RATE_ONE 1000
#define LDG_MAX_RATE (100 * LDG_RATE_ONE)
#define LDG_MAX_CLIP_SPEED (20000 * LDG_PIXEL)

typedef enum {
    LDG_NETWORK_TEXT,        /* char: strings, each with its NUL. The first is "" */
    LDG_NETWORK_PARAMETERS,  /* LdgParameterRow */
    LDG_NETWORK_LAYERS,      /* LdgNetworkLayerRow, from the lowest up */
    LDG_NETWORK_STATES,      /* LdgStateRow */
    LDG_NETWORK_TRANSITIONS, /* LdgTransitionRow: each state's, in the order of trying */
    LDG_NETWORK_CONDITIONS,  /* LdgConditionRow */
    LDG_NETWORK_TABLE_COUNT,
} LdgNetworkTable;

/* The numbers of the next three lists are in files. */
typedef enum {
    LDG_PARAMETER_SWITCH,  /* 0 or 1 */
    LDG_PARAMETER_NUMBER,  /* in thousandths */
    LDG_PARAMETER_TRIGGER, /* 1 for one step */
} LdgParameterType;

/* Who sets a parameter: the game, or the animator from a motion. docs/networks.md has each. */
typedef enum {
    LDG_SOURCE_GAME,
    LDG_SOURCE_ON_GROUND,
    LDG_SOURCE_RISING,
    LDG_SOURCE_FALLING,
    LDG_SOURCE_CLIMBING,
    LDG_SOURCE_HANGING,
    LDG_SOURCE_PULLING_UP,
    LDG_SOURCE_MOVING,
    LDG_SOURCE_RUNNING,
    LDG_SOURCE_BRAKING,
    LDG_SOURCE_WAITING,
    LDG_SOURCE_ACTING,
    LDG_SOURCE_AIMING,
    LDG_SOURCE_SPEED,
    LDG_SOURCE_VERTICAL_SPEED,
    LDG_SOURCE_IMPACT,
    LDG_SOURCE_JUMP_IN,
    LDG_SOURCE_JUMPED,
    LDG_SOURCE_AIR_JUMPED,
    LDG_SOURCE_WALL_JUMPED,
    LDG_SOURCE_LANDED,
    LDG_SOURCE_TURNED,
    LDG_SOURCE_COUNT,
} LdgParameterSource;

/* What moves a state's clip on: time, or the distance covered. */
typedef enum {
    LDG_PACE_TIME,
    LDG_PACE_WALK,
    LDG_PACE_RUN,
    LDG_PACE_CLIMB,
    LDG_PACE_LEDGE, /* by the way that is left to the ledge */
    LDG_PACE_COUNT,
} LdgPace;

/* In the place of a clip: the one that the character's stop, or the game, asks for. */
#define LDG_ROW_ACTION (-2)

typedef struct {
    uint32_t name;
    int32_t type;   /* an LdgParameterType */
    int32_t source; /* an LdgParameterSource */
    int32_t initial;
} LdgParameterRow;

typedef struct {
    uint32_t name;
    uint32_t first_state, state_count;
    uint32_t start; /* one of its own, numbered among all states */
    int32_t mask;   /* a node */
    int32_t adds;
    LdgScale weight;
    int32_t weight_parameter; /* multiplies the weight, held between 0 and 1 */
    int32_t leader;           /* a lower layer that its loops keep in step with */
    int32_t aim;
} LdgNetworkLayerRow;

typedef struct {
    uint32_t name;
    int32_t clip;   /* or LDG_ROW_ACTION */
    int32_t loops;  /* 0, 1, or -1 for as the clip says */
    int32_t pace;   /* an LdgPace */
    int32_t rate;   /* LDG_RATE_ONE is the clip's own. A known stride overrules it */
    LdgFixed speed; /* px/s at which a clip with no stride has that rate; 0 for the kind's */
    LdgScale phase; /* the part of the clip that it starts at; less than 1 */
    int32_t aims;   /* its layer's aim shows */
    uint32_t first_transition, transition_count;
} LdgStateRow;

typedef struct {
    int32_t to;    /* a state of the same layer; -1 stays, and tries no later transition */
    LdgScale exit; /* the part of the clip that has to have played, or -1 */
    int32_t after; /* ticks that the state has to have lasted */
    int32_t fade;  /* ticks */
    int32_t keeps_phase;
    uint32_t first_condition, condition_count; /* all have to hold */
} LdgTransitionRow;

typedef struct {
    uint32_t parameter;
    int32_t least, most; /* both included */
} LdgConditionRow;

/* It owns nothing. A table without rows may be NULL, so all zeros is no network. */
typedef struct {
    const char *text;
    const LdgParameterRow *parameters;
    const LdgNetworkLayerRow *layers;
    const LdgStateRow *states;
    const LdgTransitionRow *transitions;
    const LdgConditionRow *conditions;
    uint32_t counts[LDG_NETWORK_TABLE_COUNT];
} LdgNetworkRows;

/* For code that treats all tables alike. */
size_t ldg_network_row_size(LdgNetworkTable table);
const void *ldg_network_table(const LdgNetworkRows *network, LdgNetworkTable table);
void ldg_network_set_table(LdgNetworkRows *network, LdgNetworkTable table, const void *rows,
                           uint32_t count);

/* Checks every limit, range, count and index, whatever the rows hold, against a verified rig. The
 * animator relies on it. */
bool ldg_network_verify(const LdgNetworkRows *network, const LdgRigRows *rig, LdgError *error);

#endif
