/* A network as it is authored: which clip plays when. Everything refers to the rest by name, and
 * times are seconds. docs/networks.md has the rules. */
#ifndef LDG_NETWORK_H
#define LDG_NETWORK_H

#include "animation_spec.h"
#include "network_rows.h"

#define LDG_MAX_LAYER_STATES 256 /* with its groups */
#define LDG_MAX_LAYER_TRANSITIONS 1024
#define LDG_MAX_PARAMETER_VALUE 1000000

#define LDG_NOT_IN_PARAMETER_NAMES " \t\n<>=!"
#define LDG_BODY_LAYER "body" /* the lowest, unless a file names it */
#define LDG_AIM_LAYER "aim"   /* of the network from names; it gives way to a file's */

typedef struct {
    char *name;
    LdgParameterType type;
    double initial;
} LdgNetworkParameter;

typedef enum {
    LDG_TEST_ON, /* a switch or a trigger */
    LDG_TEST_OFF,
    LDG_TEST_LESS,
    LDG_TEST_AT_MOST,
    LDG_TEST_EQUAL,
    LDG_TEST_AT_LEAST,
    LDG_TEST_MORE,
} LdgTest;

typedef struct {
    char *parameter; /* the network's own, or one that the mover supplies */
    LdgTest test;
    double value;
} LdgNetworkCondition;

typedef enum {
    LDG_LOOPING_AS_CLIP,
    LDG_LOOPING_ON,
    LDG_LOOPING_OFF,
} LdgLooping;

/* A state, or a group of them. */
typedef struct {
    char *name;  /* no other of its layer has it */
    char *group; /* that it is in, or NULL */
    bool is_group;
    char *start; /* of a group; NULL for its first member */
    char *clip;  /* NULL to let the layers below show */
    bool acts;   /* it plays the stop's clip instead */
    char *into, *out;
    LdgLooping looping;
    LdgPace pace;
    double rate, speed, phase; /* as in LdgStateRow */
    bool aims;
} LdgNetworkState;

typedef struct {
    GPtrArray *from; /* names of states and groups; none for any */
    char *to;
    GArray *conditions; /* LdgNetworkCondition */
    int32_t priority;   /* higher is tried first */
    double exit;        /* a part of the clip, or -1 */
    double after;
    double fade; /* or -1 for what suits the rig */
    bool keeps_phase;
    bool cuts_in; /* it skips the "out" and "into" clips */
} LdgNetworkTransition;

typedef struct {
    char *name;
    char *start; /* NULL for its first state */
    char *mask, *aim, *leader, *weight_parameter;
    bool adds;
    double weight;
    GArray *states;      /* LdgNetworkState; a group comes before its members */
    GArray *transitions; /* LdgNetworkTransition */
} LdgNetworkLayer;

typedef struct {
    GArray *parameters; /* LdgNetworkParameter: its own */
    GArray *layers;     /* LdgNetworkLayer, from the lowest up */
    /* LdgClipChoice. Unless it is NULL, the network from the clips' names lies under its layers. */
    GArray *choices;
} LdgNetwork;

/* Empty. Its arrays free what their elements point to. */
LdgNetwork *ldg_network_new(void);
void ldg_network_free(LdgNetwork *network);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgNetwork, ldg_network_free)

/* Each adds one with its defaults, which stays where it is until the next of its sort is added. */
LdgNetworkParameter *ldg_network_add_parameter(LdgNetwork *network, const char *name,
                                               LdgParameterType type);
LdgNetworkLayer *ldg_network_add_layer(LdgNetwork *network, const char *name);
LdgNetworkState *ldg_network_add_state(LdgNetworkLayer *layer, const char *name);
LdgNetworkTransition *ldg_network_add_transition(LdgNetworkLayer *layer, const char *to);

/* Has the network build on the one from the clips' names. A NULL movement adds no choice. */
void ldg_network_add_choice(LdgNetwork *network, const char *movement, const char *clip);

/* `text` is such as "moving", "not moving" or "speed > 120". Fails if it has no such form. */
bool ldg_network_add_condition(LdgNetworkTransition *transition, const char *text);

/* ---- Reading ---- */

/* Only its form is checked. Errors begin with the file's name. */
LdgNetwork *ldg_network_read(GBytes *bytes, const char *name, GError **error);
LdgNetwork *ldg_network_read_file(const char *path, GError **error);

/* ---- The network that clips' names suggest ---- */

typedef struct {
    const char *name;  /* as in an LdgClipChoice */
    const char *label; /* a message id, for gettext */
} LdgMovementClip;

#define LDG_MOVEMENT_CLIP_COUNT 15
extern const LdgMovementClip ldg_movement_clips[LDG_MOVEMENT_CLIP_COUNT];

/* For each of those, the clip whose name suggests it, or LDG_NO_INDEX. A movement without one
 * borrows from another, or is left out. */
void ldg_network_guess_clips(const LdgRigRows *rig, uint32_t clips[LDG_MOVEMENT_CLIP_COUNT]);

/* From the guesses, with `choices` in their place. Fails for a choice of an unknown movement or
 * clip; the message does not name the file. */
LdgNetwork *ldg_network_from_names(const LdgRigRows *rig, const LdgClipChoice *choices,
                                   uint32_t choice_count, GError **error);

/* ---- Baking ---- */

/* Owns its rows. */
typedef struct {
    LdgNetworkRows rows; /* verified */
    GArray *tables[LDG_NETWORK_TABLE_COUNT];
} LdgBakedNetwork;

/* Fails for a name that means nothing, or a loop of instant transitions. The message names the
 * layer and the state, but not the file. */
LdgBakedNetwork *ldg_network_bake(const LdgNetwork *network, const LdgRigRows *rig, GError **error);
void ldg_baked_network_free(LdgBakedNetwork *baked);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgBakedNetwork, ldg_baked_network_free)

#endif
