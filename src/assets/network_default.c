/* The network that is made from a table of movement to clip. */
#include "clip_names.h"
#include "flipbook.h"
#include "messages.h"
#include "network_names.h"
#include "rig_traits.h"

#include <string.h>

#define LONGEST_CROUCH 0.2    /* s before a jump */
#define PASSING_CROUCH 0.1    /* s, for one whose feet would slide meanwhile */
#define LONGEST_TAKE_OFF 0.2  /* s */
#define LONGEST_LANDING 0.4   /* s */
#define LONGEST_TURN 0.5      /* s */
#define SOFTEST_LANDING "150" /* px/s */
#define BOUNCE "0.07"         /* s on the ground between two jumps that are too few to stand in */

typedef struct {
    const LdgRigRows *rig;
    uint32_t clips[LDG_MOVEMENT_CLIP_COUNT];
    uint32_t take_off;      /* a clip that leads into the jump, or LDG_NO_INDEX */
    LdgNetworkLayer *layer; /* that is being made */
    const char *group;      /* that new states go in */
    bool fades;             /* a flipbook cannot, so a fade would only make it late */
    const char *trunk;      /* a node that carries the body but not the feet, or NULL */
} Maker;

static bool has(const Maker *maker, LdgMove move)
{
    return maker->clips[move] != LDG_NO_INDEX;
}

static bool takes_off(const Maker *maker)
{
    return maker->take_off != LDG_NO_INDEX;
}

static double seconds_of(const Maker *maker, LdgMove move)
{
    return (double)maker->rig->clips[maker->clips[move]].duration / LDG_SECOND;
}

static double find_passing(const Maker *maker, LdgMove move)
{
    return ldg_rig_find_passing(maker->rig, maker->clips[move], maker->clips[LDG_MOVE_IDLE]);
}

/* ---- Shorthand ---- */

static void open_group(Maker *maker, const char *name)
{
    ldg_network_add_state(maker->layer, name)->is_group = true;
    maker->group = name;
}

static LdgNetworkState *add_empty(const Maker *maker, const char *name)
{
    LdgNetworkState *state = ldg_network_add_state(maker->layer, name);
    state->group = g_strdup(maker->group);
    return state;
}

static LdgNetworkState *add_playing(const Maker *maker, const char *name, uint32_t clip,
                                    LdgLooping looping)
{
    LdgNetworkState *state = add_empty(maker, name);
    if (clip != LDG_NO_INDEX)
        state->clip = g_strdup(maker->rig->text + maker->rig->clips[clip].name);
    state->looping = looping;
    return state;
}

/* The state of `move`, which plays the clip of `lender`. */
static LdgNetworkState *borrow(const Maker *maker, LdgMove move, LdgMove lender, LdgLooping looping)
{
    return add_playing(maker, ldg_movement_clips[move].name, maker->clips[lender], looping);
}

/* Plays once, and is hurried if it would take longer than `seconds`. */
static void add_hurried(const Maker *maker, const char *name, uint32_t clip, double seconds)
{
    double own = (double)maker->rig->clips[clip].duration / LDG_SECOND;
    add_playing(maker, name, clip, LDG_LOOPING_OFF)->rate =
        CLAMP(own / seconds, 1, (double)LDG_MAX_RATE / LDG_RATE_ONE);
}

static void add_brief(const Maker *maker, LdgMove move, double seconds)
{
    add_hurried(maker, ldg_movement_clips[move].name, maker->clips[move], seconds);
}

/* `from` has names between spaces, and `when` conditions between commas. Earlier ones go first. */
static LdgNetworkTransition *join(const Maker *maker, const char *from, const char *to,
                                  const char *when, double fade)
{
    LdgNetworkTransition *transition = ldg_network_add_transition(maker->layer, to);
    g_auto(GStrv) sources = g_strsplit(from, " ", -1), conditions = g_strsplit(when, ",", -1);
    for (char **source = sources; *source; source++)
        g_ptr_array_add(transition->from, g_strdup(*source));
    for (char **condition = conditions; *condition; condition++)
        ldg_network_add_condition(transition, *condition);
    transition->priority = -(int32_t)maker->layer->transitions->len;
    transition->fade = maker->fades ? fade : 0;
    return transition;
}

/* `format` has %s for a number of seconds. */
static char *dup_with_seconds(const char *format, double seconds)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    g_auto(GStrv) parts = g_strsplit(format, "%s", 2);
    return g_strjoinv(g_ascii_formatd(number, sizeof number, "%.3f", seconds), parts);
}

/* ---- States ---- */

static double crouch_lead(const Maker *maker)
{
    return CLAMP(seconds_of(maker, LDG_MOVE_CROUCH), PASSING_CROUCH, LONGEST_CROUCH);
}

static LdgMove walker(const Maker *maker)
{
    return has(maker, LDG_MOVE_WALK)  ? LDG_MOVE_WALK
           : has(maker, LDG_MOVE_RUN) ? LDG_MOVE_RUN
                                      : LDG_MOVE_IDLE;
}

static void add_gait(const Maker *maker, LdgMove move, LdgPace pace)
{
    LdgMove lender = has(maker, move) ? move : walker(maker);
    LdgNetworkState *state = borrow(maker, move, lender, LDG_LOOPING_ON);
    if (lender == LDG_MOVE_IDLE)
        return;
    state->pace = pace;
    state->phase = find_passing(maker, lender);
    if (move != lender && move != LDG_MOVE_CLIMB)
        state->rate = move == LDG_MOVE_RUN ? 1.6 : 0.7;
}

static void add_ground_states(Maker *maker)
{
    open_group(maker, "ground");
    LdgMove stander = has(maker, LDG_MOVE_IDLE) ? LDG_MOVE_IDLE : walker(maker);
    LdgNetworkState *idle = borrow(maker, LDG_MOVE_IDLE, stander, LDG_LOOPING_ON);
    if (stander != LDG_MOVE_IDLE) {
        idle->rate = 0;
        idle->phase = find_passing(maker, stander);
    }
    add_gait(maker, LDG_MOVE_WALK, LDG_PACE_WALK);
    add_gait(maker, LDG_MOVE_RUN, LDG_PACE_RUN);
    add_empty(maker, "action")->acts = true;
    if (has(maker, LDG_MOVE_WAIT))
        borrow(maker, LDG_MOVE_WAIT, LDG_MOVE_WAIT, LDG_LOOPING_AS_CLIP);
    if (has(maker, LDG_MOVE_BRAKE))
        borrow(maker, LDG_MOVE_BRAKE, LDG_MOVE_BRAKE, LDG_LOOPING_AS_CLIP);
    if (has(maker, LDG_MOVE_TURN))
        add_brief(maker, LDG_MOVE_TURN, LONGEST_TURN);
    if (has(maker, LDG_MOVE_CROUCH))
        add_brief(maker, LDG_MOVE_CROUCH, LONGEST_CROUCH);
    if (has(maker, LDG_MOVE_LAND))
        add_brief(maker, LDG_MOVE_LAND, LONGEST_LANDING);
}

/* With no clip for the air, a stride that is held reads as a leap. */
static void add_flight(const Maker *maker, LdgMove move, LdgMove other)
{
    LdgMove lender = has(maker, move)           ? move
                     : has(maker, other)        ? other
                     : has(maker, LDG_MOVE_RUN) ? LDG_MOVE_RUN
                                                : walker(maker);
    bool is_whole_jump = lender == LDG_MOVE_JUMP && !takes_off(maker);
    LdgNetworkState *state =
        borrow(maker, move, lender, is_whole_jump ? LDG_LOOPING_OFF : LDG_LOOPING_AS_CLIP);
    if (lender == LDG_MOVE_RUN || lender == LDG_MOVE_WALK) {
        state->rate = 0;
        state->phase = ldg_rig_find_leap(maker->rig, maker->clips[lender]);
    }
    if (is_whole_jump && move == LDG_MOVE_FALL)
        state->phase = 0.5;
}

static void add_air_states(Maker *maker)
{
    open_group(maker, "air");
    add_flight(maker, LDG_MOVE_FALL, LDG_MOVE_JUMP);
    add_flight(maker, LDG_MOVE_JUMP, LDG_MOVE_FALL);
    if (takes_off(maker))
        add_hurried(maker, "take_off", maker->take_off, LONGEST_TAKE_OFF);
    if (has(maker, LDG_MOVE_AIR_JUMP))
        borrow(maker, LDG_MOVE_AIR_JUMP, LDG_MOVE_AIR_JUMP, LDG_LOOPING_OFF);
    if (has(maker, LDG_MOVE_WALL_JUMP))
        borrow(maker, LDG_MOVE_WALL_JUMP, LDG_MOVE_WALL_JUMP, LDG_LOOPING_OFF);
}

static void add_holding_states(Maker *maker)
{
    open_group(maker, "holding");
    add_gait(maker, LDG_MOVE_CLIMB, LDG_PACE_CLIMB);
    if (has(maker, LDG_MOVE_HANG))
        borrow(maker, LDG_MOVE_HANG, LDG_MOVE_HANG, LDG_LOOPING_ON);
    if (has(maker, LDG_MOVE_PULL_UP))
        borrow(maker, LDG_MOVE_PULL_UP, LDG_MOVE_PULL_UP, LDG_LOOPING_OFF)->pace = LDG_PACE_LEDGE;
}

/* ---- Transitions. Most lead to "idle", which passes on at once to a walk or a run ---- */

static void join_holding(const Maker *maker)
{
    join(maker, "", "climb", "climbing", 0.1);
    if (has(maker, LDG_MOVE_PULL_UP))
        join(maker, "", "pull_up", has(maker, LDG_MOVE_HANG) ? "pulling_up" : "hanging", 0.05);
    if (has(maker, LDG_MOVE_HANG) || !has(maker, LDG_MOVE_PULL_UP))
        join(maker, "", has(maker, LDG_MOVE_HANG) ? "hang" : "climb", "hanging", 0.05);
    join(maker, "holding", "idle", "on_ground", 0.12);
}

static const char *start_of_jump(const Maker *maker)
{
    return takes_off(maker) ? "take_off" : "jump";
}

static void join_second_jump(const Maker *maker, LdgMove move, const char *trigger)
{
    const char *name = ldg_movement_clips[move].name;
    join(maker, "", has(maker, move) ? name : start_of_jump(maker), trigger, 0.04);
    if (has(maker, move))
        join(maker, name, "fall", "falling", 0.15)->exit = 1;
}

/* A patrol that leaves the ground again at once gathers itself before it is down. */
static void add_bounce(Maker *maker)
{
    maker->group = NULL;
    add_playing(maker, "bounce", maker->clips[LDG_MOVE_CROUCH], LDG_LOOPING_OFF)->phase = 0.6;
    join(maker, "air", "bounce", "not on_ground,vertical_speed >= 0,jump_in <= " BOUNCE, 0.06);
    join(maker, "bounce", "idle", "jump_in > " BOUNCE, 0.06);
}

static void join_air(Maker *maker)
{
    join(maker, "", start_of_jump(maker), "jumped", 0.05);
    join_second_jump(maker, LDG_MOVE_AIR_JUMP, "air_jumped");
    join_second_jump(maker, LDG_MOVE_WALL_JUMP, "wall_jumped");
    if (has(maker, LDG_MOVE_CROUCH))
        add_bounce(maker);
    join(maker, "ground holding", "jump", "rising", 0.05);
    join(maker, "ground holding", "fall", "falling", 0.15);
    if (takes_off(maker)) {
        join(maker, "take_off", "fall", "falling", 0.2);
        join(maker, "take_off", "jump", "", 0.05)->exit = 1;
    }
    join(maker, "jump", "fall", "falling", 0.2)->keeps_phase =
        !has(maker, LDG_MOVE_FALL) || !has(maker, LDG_MOVE_JUMP);
    if (has(maker, LDG_MOVE_LAND)) {
        join(maker, "air", "land",
             maker->trunk ? "landed,not moving,impact > " SOFTEST_LANDING
                          : "landed,not running,impact > " SOFTEST_LANDING,
             0.04);
    }
    join(maker, "air", "idle", "on_ground,jump_in > " BOUNCE, 0.06);
}

static void join_crouch(const Maker *maker)
{
    g_autofree char *due = dup_with_seconds("jump_in <= %s,not moving", crouch_lead(maker));
    g_autofree char *passing = dup_with_seconds("jump_in <= %s,not running", PASSING_CROUCH);
    g_autofree char *off = dup_with_seconds("jump_in > %s", crouch_lead(maker));
    join(maker, "crouch", "idle", off, 0.1);
    if (maker->trunk)
        join(maker, "crouch", "idle", "moving", 0.06);
    join(maker, "ground", "crouch", due, 0.06);
    if (!maker->trunk)
        join(maker, "ground", "crouch", passing, 0.06);
}

static void join_standing(const Maker *maker)
{
    if (has(maker, LDG_MOVE_TURN)) {
        join(maker, "ground", "turn", "turned,not moving", 0);
        join(maker, "turn", "idle", "moving", 0.06);
        join(maker, "turn", "idle", "", 0.06)->exit = 1;
    }
    join(maker, "idle", "action", "acting", 0.12);
    join(maker, "action", "idle", "not acting", 0.1);
    if (has(maker, LDG_MOVE_WAIT)) {
        join(maker, "wait", "idle", "not waiting", 0.1);
        join(maker, "wait", "action", "acting", 0.12);
        join(maker, "idle", "wait", "waiting", 0.2)->after = 0.25;
        if (!maker->rig->clips[maker->clips[LDG_MOVE_WAIT]].loops)
            join(maker, "wait", "idle", "", 0.2)->exit = 1;
    }
}

static void join_ground(const Maker *maker)
{
    if (has(maker, LDG_MOVE_CROUCH))
        join_crouch(maker);
    if (has(maker, LDG_MOVE_LAND)) {
        join(maker, "land", "idle", "moving", 0.08)->after = maker->trunk ? 0 : PASSING_CROUCH;
        LdgNetworkTransition *rise = join(maker, "land", "idle", "", 0.1);
        rise->exit = 1;
        rise->after = PASSING_CROUCH;
    }
    if (has(maker, LDG_MOVE_BRAKE)) {
        join(maker, "walk run", "brake", "braking", 0.06);
        join(maker, "brake", "idle", "not braking", 0.12);
    }
    join(maker, "idle", "run", "running", 0.08);
    join(maker, "idle", "walk", "moving", 0.08);
    join(maker, "walk run", "idle", "not moving", 0.2);
    join(maker, "walk", "run", "running", 0.12)->keeps_phase = true;
    join(maker, "run", "walk", "not running", 0.12)->keeps_phase = true;
    join_standing(maker);
}

/* ---- Layers ---- */

static void open_layer(Maker *maker, LdgNetwork *network, const char *name)
{
    maker->layer = ldg_network_add_layer(network, name);
    maker->group = NULL;
}

/* A body that does not stop to jump or to land gives at the knees, over feet that walk on. */
static void add_knees(Maker *maker, LdgNetwork *network)
{
    open_layer(maker, network, "knees");
    maker->layer->mask = g_strdup(maker->trunk);
    add_empty(maker, "straight");
    if (has(maker, LDG_MOVE_CROUCH)) {
        g_autofree char *due = dup_with_seconds("jump_in <= %s,on_ground", crouch_lead(maker));
        g_autofree char *off = dup_with_seconds("jump_in > %s", crouch_lead(maker));
        add_brief(maker, LDG_MOVE_CROUCH, LONGEST_CROUCH);
        join(maker, "crouch", "straight", "not on_ground", 0.05);
        join(maker, "crouch", "straight", off, 0.1);
        join(maker, "", "crouch", due, 0.1);
    }
    if (has(maker, LDG_MOVE_LAND)) {
        add_brief(maker, LDG_MOVE_LAND, LONGEST_LANDING);
        join(maker, "", "land", "landed,impact > " SOFTEST_LANDING, 0.04);
        join(maker, "land", "straight", "not on_ground", 0.05);
        join(maker, "land", "straight", "", 0.15)->exit = 0.5;
    }
}

static const LdgClipRow *first_clip_of(const LdgRigRows *rig, const LdgAimRow *aim)
{
    return &rig->clips[rig->aim_clips[aim->first_clip]];
}

static bool draws_on(const LdgRigRows *rig, const LdgClipRow *clip, uint32_t node)
{
    for (uint32_t i = 0; i < clip->sampled_count + clip->keyed_count + clip->stepped_count; i++)
        if (rig->tracks[clip->first_track + i].slot == node * LDG_CHANNEL_COUNT + LDG_CHANNEL_FRAME)
            return true;
    return false;
}

/* A flipbook's aim is drawn on the sheet's one quad, legs and all. */
static bool replaces_legs(const Maker *maker, const LdgAimRow *aim)
{
    return walker(maker) != LDG_MOVE_IDLE &&
           draws_on(maker->rig, first_clip_of(maker->rig, aim), LDG_FLIPBOOK_QUAD) &&
           draws_on(maker->rig, &maker->rig->clips[maker->clips[walker(maker)]], LDG_FLIPBOOK_QUAD);
}

static void open_aim(Maker *maker, LdgNetwork *network, const char *name, const LdgAimRow *aim)
{
    open_layer(maker, network, name);
    maker->layer->aim = g_strdup(maker->rig->text + aim->name);
    add_empty(maker, "ready");
    add_empty(maker, "busy")->aims = false;
    join(maker, "ready", "busy", "acting", 0.12);
}

/* It needs its hands to hold on. */
static void add_aim_over_legs(Maker *maker, LdgNetwork *network, const LdgAimRow *aim)
{
    open_aim(maker, network, LDG_AIM_LAYER, aim);
    join(maker, "ready", "busy", "climbing", 0.1);
    join(maker, "ready", "busy", "hanging", 0.05);
    join(maker, "busy", "ready", "not climbing,not hanging,not acting", 0.15);
}

/* It shows while the body strides, or else while it stands. `aim` may be NULL. */
static void add_aim_with_legs(Maker *maker, LdgNetwork *network, const LdgAimRow *aim, bool strides)
{
    if (!aim)
        return;
    open_aim(maker, network, strides ? "moving_aim" : LDG_AIM_LAYER, aim);
    join(maker, "ready", "busy", "not on_ground", 0);
    join(maker, "ready", "busy", strides ? "not moving" : "moving", 0);
    join(maker, "busy", "ready",
         strides ? "on_ground,not acting,moving" : "on_ground,not acting,not moving", 0);
}

/* Of those that stride, or of those that do not, the first by name; or NULL. */
static const LdgAimRow *find_aim(const LdgRigRows *rig, bool strides)
{
    const LdgAimRow *first = NULL;
    for (uint32_t i = 0; i < rig->counts[LDG_RIG_AIMS]; i++) {
        const LdgAimRow *aim = &rig->aims[i];
        if ((first_clip_of(rig, aim)->stride > 0) == strides &&
            (!first || strcmp(rig->text + aim->name, rig->text + first->name) < 0))
            first = aim;
    }
    return first;
}

static void add_aims(Maker *maker, LdgNetwork *network)
{
    const LdgAimRow *standing = find_aim(maker->rig, false), *striding = find_aim(maker->rig, true);
    const LdgAimRow *either = standing ? standing : striding;
    if (either && replaces_legs(maker, either)) {
        add_aim_with_legs(maker, network, standing, false);
        add_aim_with_legs(maker, network, striding, true);
    } else if (either) {
        add_aim_over_legs(maker, network, either);
    }
}

static bool apply_choice(Maker *maker, const LdgClipChoice *choice, GError **error)
{
    LdgGuess guess = {.word = choice->movement};
    for (int move = 0; move < LDG_MOVEMENT_CLIP_COUNT; move++) {
        ldg_guess_offer(&guess, ldg_movement_clips[move].name);
        if (strcmp(ldg_movement_clips[move].name, choice->movement) != 0)
            continue;
        int32_t clip;
        const char *name = choice->clip && *choice->clip ? choice->clip : NULL;
        if (!ldg_find_in_rig(maker->rig, LDG_RIG_CLIPS, name, &clip, error))
            return ldg_blame_name(error, _("movement"), choice->movement);
        maker->clips[move] = (uint32_t)clip;
        return true;
    }
    return ldg_refuse_name(error, _("unknown movement"), &guess);
}

LdgNetwork *ldg_network_from_names(const LdgRigRows *rig, const LdgClipChoice *choices,
                                   uint32_t choice_count, GError **error)
{
    Maker maker = {.rig = rig, .fades = ldg_rig_is_skeletal(rig), .trunk = ldg_rig_find_trunk(rig)};
    ldg_network_guess_clips(rig, maker.clips);
    for (uint32_t i = 0; i < choice_count; i++)
        if (!apply_choice(&maker, &choices[i], error))
            return NULL;
    if (!has(&maker, LDG_MOVE_IDLE) && walker(&maker) == LDG_MOVE_IDLE)
        maker.clips[LDG_MOVE_IDLE] = ldg_first_whole_clip(rig);
    maker.take_off = ldg_find_take_off(rig, maker.clips[LDG_MOVE_JUMP]);
    if (maker.take_off == maker.clips[LDG_MOVE_CROUCH])
        maker.take_off = LDG_NO_INDEX;

    LdgNetwork *network = ldg_network_new();
    open_layer(&maker, network, LDG_BODY_LAYER);
    add_ground_states(&maker);
    add_air_states(&maker);
    add_holding_states(&maker);
    join_holding(&maker);
    join_air(&maker);
    join_ground(&maker);
    if (maker.trunk && (has(&maker, LDG_MOVE_CROUCH) || has(&maker, LDG_MOVE_LAND)))
        add_knees(&maker, network);
    add_aims(&maker, network);
    return network;
}
