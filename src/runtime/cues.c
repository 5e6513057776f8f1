#include "cues.h"

#include "fixed.h"
#include "footwork.h"
#include "playhead.h"
#include "senses.h"

#define JUMP_HORIZON 120  /* ticks ahead that a jump is known */
#define SHORTEST_DROP 12  /* ticks that a drop has to last to show */
#define SHORTEST_FALL 7   /* and the fall that ends a jump */
#define SHORTEST_PAUSE 10 /* and a pause */
#define SHORTEST_WALK 4   /* and a shuffle between two rests */
#define LONGEST_TURN 30   /* ticks by which a turn may be begun early */
#define KICK 16           /* ticks for which it faces away from a wall that it has jumped off */

/* A lap, whose ticks wrap. */
typedef struct {
    const LdgFrame *track;
    LdgCue *cues;
    int32_t ticks;
} Ring;

static int32_t wrap(const Ring *ring, int32_t tick)
{
    return tick >= 0 && tick < ring->ticks ? tick
                                           : (tick % ring->ticks + ring->ticks) % ring->ticks;
}

static const LdgFrame *frame_at(const Ring *ring, int32_t tick)
{
    return &ring->track[wrap(ring, tick)];
}

static LdgCue *cue_at(const Ring *ring, int32_t tick)
{
    return &ring->cues[wrap(ring, tick)];
}

static LdgFixed gap(LdgFixed a, LdgFixed b)
{
    return ldg_clamp(a < b ? (int64_t)b - a : (int64_t)a - b, 0, LDG_WORLD_EXTENT);
}

static void copy_track(const Ring *ring)
{
    for (int32_t tick = 0; tick < ring->ticks; tick++) {
        const LdgFrame *frame = frame_at(ring, tick);
        ring->cues[tick] = (LdgCue){
            .speed = gap(frame->position.x, frame_at(ring, tick + 1)->position.x),
            .action = -1,
            .jump_in = -1,
            .trigger = -1,
            .mode = frame->mode,
            .facing = frame->facing,
        };
    }
}

/* From the end backwards, having started far enough into the next lap. */
static void foresee_jumps_and_ledges(const Ring *ring)
{
    int32_t jump_in = JUMP_HORIZON;
    LdgPoint ledge = ring->track[0].position;
    for (int32_t tick = ring->ticks + JUMP_HORIZON; tick >= 0; tick--) {
        const LdgFrame *frame = frame_at(ring, tick);
        LdgCue *cue = cue_at(ring, tick);
        jump_in = frame_at(ring, tick + 1)->events & LDG_EVENT_JUMP ? 1 : jump_in + 1;
        cue->jump_in = (int8_t)(jump_in <= JUMP_HORIZON ? jump_in : -1);
        if (frame->mode != LDG_MODE_HANG)
            ledge = frame->position;
        cue->to_ledge = gap(frame->position.x, ledge.x) + gap(frame->position.y, ledge.y);
    }
}

/* ---- What is too short to show ---- */

typedef bool (*Trait)(const Ring *ring, int32_t tick);

static bool drops(const Ring *ring, int32_t tick)
{
    return cue_at(ring, tick)->mode == LDG_MODE_AIR &&
           !(frame_at(ring, tick)->events & LDG_ANY_JUMP);
}

static bool is_on_ground(const Ring *ring, int32_t tick)
{
    return cue_at(ring, tick)->mode == LDG_MODE_GROUND;
}

static bool sinks(const Ring *ring, int32_t tick)
{
    return drops(ring, tick) &&
           frame_at(ring, tick)->position.y >= frame_at(ring, tick - 1)->position.y;
}

static bool does_not_sink(const Ring *ring, int32_t tick)
{
    return !sinks(ring, tick);
}

static bool rests(const Ring *ring, int32_t tick)
{
    return is_on_ground(ring, tick) && cue_at(ring, tick)->speed == 0;
}

static bool walks(const Ring *ring, int32_t tick)
{
    return is_on_ground(ring, tick) && cue_at(ring, tick)->speed > 0;
}

static bool does_not_walk(const Ring *ring, int32_t tick)
{
    return !walks(ring, tick);
}

/* The ticks of a spell of `inside` that starts here, lies between two of `outside` and is shorter
 * than `least`; otherwise 0. */
static int32_t short_spell(const Ring *ring, int32_t start, Trait inside, Trait outside,
                           int32_t least)
{
    if (!inside(ring, start) || !outside(ring, start - 1))
        return 0;
    int32_t length = 1;
    while (length < least && inside(ring, start + length))
        length++;
    return length < least && outside(ring, start + length) ? length : 0;
}

static void bridge_short_spells(const Ring *ring)
{
    for (int32_t tick = 0; tick < ring->ticks; tick++)
        for (int32_t i = short_spell(ring, tick, drops, is_on_ground, SHORTEST_DROP); i-- > 0;)
            cue_at(ring, tick + i)->mode = LDG_MODE_GROUND;
    for (int32_t tick = 0; tick < ring->ticks; tick++)
        for (int32_t i = short_spell(ring, tick, sinks, does_not_sink, SHORTEST_FALL); i-- > 0;)
            cue_at(ring, tick + i)->soars = cue_at(ring, tick - 1)->mode == LDG_MODE_AIR;
    for (int32_t tick = 0; tick < ring->ticks; tick++)
        for (int32_t i = short_spell(ring, tick, rests, walks, SHORTEST_PAUSE); i-- > 0;)
            cue_at(ring, tick + i)->speed = cue_at(ring, tick - 1)->speed;
}

/* Only for a rig without feet. Those can take the smallest step, and would slide otherwise. */
static void hide_shuffles(const Ring *ring)
{
    for (int32_t tick = 0; tick < ring->ticks; tick++)
        for (int32_t i = short_spell(ring, tick, walks, does_not_walk, SHORTEST_WALK); i-- > 0;)
            cue_at(ring, tick + i)->speed = 0;
}

/* ---- Stops ---- */

static int8_t find_trigger(const LdgAnimation *animation, const char *name)
{
    uint32_t index = name ? ldg_animation_find_parameter(animation, name) : LDG_NO_INDEX;
    return (int8_t)(index == LDG_NO_INDEX ? -1 : (int32_t)index);
}

static void mark_stop(const Ring *ring, const LdgAnimation *animation, const LdgStop *stop,
                      int32_t arrival, int32_t end)
{
    uint32_t clip = stop->clip ? ldg_animation_find_clip(animation, stop->clip) : LDG_NO_INDEX;
    cue_at(ring, arrival)->trigger = find_trigger(animation, stop->event);
    for (int32_t tick = arrival; tick < end; tick++) {
        LdgCue *cue = cue_at(ring, tick);
        cue->waits = rests(ring, tick);
        cue->action = (int16_t)(clip == LDG_NO_INDEX || !cue->waits ? -1 : (int32_t)clip);
    }
}

static void mark_stops(const Ring *ring, const LdgCharacter *character)
{
    const LdgLap *lap = &character->lap;
    int32_t end = 0;
    for (uint32_t leg = 0; leg < lap->stop_count; leg++) {
        const LdgStop *from = &lap->stops[leg], *to = &lap->stops[(leg + 1) % lap->stop_count];
        int32_t start = end;
        for (uint32_t i = 0; i < from->step_count; i++)
            end += lap->steps[from->first_step + i].ticks;
        mark_stop(ring, character->animation, to, ldg_max(start, end - to->wait), end);
    }
}

/* ---- Turns ---- */

static bool asks_for_turn(const LdgNetworkRows *network, const LdgTransitionRow *transition)
{
    for (uint32_t i = 0; i < transition->condition_count; i++) {
        const LdgConditionRow *row = &network->conditions[transition->first_condition + i];
        if (network->parameters[row->parameter].source == LDG_SOURCE_TURNED && row->least > 0)
            return true;
    }
    return false;
}

/* Of the longest clip that `turned` leads to and that plays once, or 0. */
static int32_t ticks_to_turn(const LdgAnimation *animation)
{
    const LdgNetworkRows *network = &animation->network;
    int32_t longest = 0;
    for (uint32_t i = 0; i < network->counts[LDG_NETWORK_TRANSITIONS]; i++) {
        const LdgTransitionRow *row = &network->transitions[i];
        if (row->to < 0 || network->states[row->to].clip < 0 || !asks_for_turn(network, row))
            continue;
        LdgPlayhead head = {(uint32_t)row->to, (uint32_t)network->states[row->to].clip, 0, 0};
        LdgReel reel = ldg_reel(animation, &head);
        if (!reel.loops)
            longest = ldg_max(longest, reel.length / ldg_max(reel.state->rate, 1));
    }
    return ldg_min(longest, LONGEST_TURN);
}

/* A character that stands turns before it sets off, so that its feet do not slide as it turns. */
static void turn_early(const Ring *ring, int32_t lead)
{
    for (int32_t tick = 0; tick < ring->ticks; tick++) {
        int8_t old = frame_at(ring, tick - 1)->facing, facing = frame_at(ring, tick)->facing;
        for (int32_t i = 1; old != facing && i <= lead + 1; i++) {
            if (!is_on_ground(ring, tick - i) || frame_at(ring, tick - i - 1)->facing != old ||
                (i > 1 && !rests(ring, tick - i)))
                break;
            cue_at(ring, tick - i)->facing = facing;
        }
    }
}

static int32_t way_into(const Ring *ring, int32_t tick)
{
    return ldg_sign((int64_t)frame_at(ring, tick)->position.x -
                    frame_at(ring, tick - 1)->position.x);
}

/* The side of the wall that it jumps off: the one that it leaves, or else last moved to. */
static int32_t find_wall(const Ring *ring, int32_t jump)
{
    for (int32_t tick = jump; tick > jump - JUMP_HORIZON; tick--) {
        int32_t way = way_into(ring, tick);
        if (way != 0)
            return tick == jump ? -way : way;
    }
    return -frame_at(ring, jump)->facing;
}

/* It kicks off with its back to the wall, and turns round if it then steers back there. */
static void turn_from_walls(const Ring *ring)
{
    for (int32_t tick = 0; tick < ring->ticks; tick++) {
        if (!(frame_at(ring, tick)->events & LDG_EVENT_WALL_JUMP))
            continue;
        int32_t wall = find_wall(ring, tick);
        for (int32_t i = 0; i < KICK && (i == 0 || drops(ring, tick + i)); i++) {
            if (i >= KICK / 2 && way_into(ring, tick + i) == wall)
                break;
            cue_at(ring, tick + i)->facing = (int8_t)-wall;
        }
    }
}

void ldg_cues_fill(const LdgCharacter *character, LdgCue *cues)
{
    Ring ring = {character->track, cues, (int32_t)character->track_ticks};
    copy_track(&ring);
    foresee_jumps_and_ledges(&ring);
    bridge_short_spells(&ring);
    if (!ldg_rig_has_feet(&character->animation->rig))
        hide_shuffles(&ring);
    mark_stops(&ring, character);
    turn_from_walls(&ring);
    turn_early(&ring, ticks_to_turn(character->animation));
}

LdgMotion ldg_cues_motion(const LdgCharacter *character, const LdgCue *cues, uint32_t tick)
{
    const LdgFrame *frame = &character->track[tick];
    LdgPoint from = character->track[(tick > 0 ? tick : character->track_ticks) - 1].position;
    if (frame->events & LDG_EVENT_RIDE)
        from = frame->position;
    const LdgCue *cue = &cues[tick];
    return (LdgMotion){
        .moved = {frame->position.x - from.x, frame->position.y - from.y},
        .speed = cue->speed,
        .mode = cue->mode,
        .events = frame->events,
        .facing = cue->facing,
        .jump_in = cue->jump_in,
        .soars = cue->soars,
        .waits = cue->waits,
        .action = (uint32_t)(int32_t)cue->action,
        .fires = cue->trigger < 0 ? 0 : UINT32_C(1) << cue->trigger,
        .to_ledge = cue->to_ledge,
    };
}
