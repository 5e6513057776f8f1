#include "figure_pose.h"

#include "pen.h"
#include "probe.h"

#include <glib.h>
#include <math.h>

#define HIP_HEIGHT 15.5
#define STANCE 18.0        /* how far the body moves over a planted foot */
#define SHORTEST_CYCLE 0.4 /* s for two steps: a faster character runs, with longer ones */
#define IDLE_TICKS 200     /* the idle repeats after this */
#define SETTLE_TICKS 8     /* from walking to standing */
#define CROUCH_TICKS 8     /* before a jump, and after a landing */
#define TUCK_TICKS 5       /* from the ground's pose to the air's */
#define SPIN_TICKS 20      /* of the somersault of an air jump */
#define KICK_TICKS 9       /* before and after a wall jump */
#define RUNG 26.0          /* between two holds of one hand on a ladder */
#define LONGEST_HANG 600

/* A character at one tick. */
typedef struct {
    const LdgCharacter *character;
    int64_t tick; /* within the lap */
    LdgFrame frame;
    LdgVector unit; /* px for one of the figure's units */
    LdgScene scene;
    LdgMover probe; /* a thin body, to find the ground under a foot */
    bool can_probe;
} Moment;

static double ease(double share)
{
    share = CLAMP(share, 0, 1);
    return share * share * (3 - 2 * share);
}

static double mix(double a, double b, double share)
{
    return a + (b - a) * share;
}

static LdgVector mix_places(LdgVector a, LdgVector b, double share)
{
    return (LdgVector){mix(a.x, b.x, share), mix(a.y, b.y, share)};
}

static int64_t wrap(int64_t tick, int64_t period)
{
    return (tick % period + period) % period;
}

static LdgFrame frame_after(const Moment *now, int ticks)
{
    const LdgCharacter *character = now->character;
    if (!character->track_ticks)
        return now->frame;
    return character->track[wrap(now->tick + ticks, character->track_ticks)];
}

static bool has_moved(LdgFrame then, LdgFrame now)
{
    return then.position.x != now.position.x || then.position.y != now.position.y;
}

static bool has_other_mode(LdgFrame then, LdgFrame now)
{
    return then.mode != now.mode;
}

/* How many ticks pass, forwards (1) or backwards (-1), before something differs; at most `most`. */
static int ticks_alike(const Moment *now, int direction, int most,
                       bool (*differs)(LdgFrame then, LdgFrame now))
{
    int ticks = 0;
    while (ticks < most && !differs(frame_after(now, direction * (ticks + 1)), now->frame))
        ticks++;
    return ticks;
}

/* The body's box rests on a corner, so on slopes and stairs the ground at `x` px is not level with
 * its position. Gives how far below it is, or 0 where a leg could not reach it. */
static double ground_below(const Moment *now, double x)
{
    LdgPoint position = now->frame.position;
    LdgPoint from = {(LdgFixed)CLAMP(x * LDG_PIXEL, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT),
                     position.y - now->character->movement.height / 4};
    LdgBody body;
    if (!now->can_probe || now->frame.mode != LDG_MODE_GROUND ||
        ldg_mover_place(&now->probe, now->scene, from, &body) != LDG_FOOTING_FOUND)
        return 0;
    double depth = (ldg_in_pixels(body.position.y) - ldg_in_pixels(position.y)) / now->unit.y;
    return depth > -LDG_FIGURE_HEIGHT / 3 && depth < LDG_FIGURE_HEIGHT / 2 ? depth : 0;
}

/* Feet are planted at fixed places of the world, `cycle` apart, so they cannot slide, and the walk
 * needs no memory. `ground` gets the foot's height without its lift. */
static LdgVector walking_foot(const Moment *now, int foot, LdgFixed pace, double *ground)
{
    double speed = ldg_in_pixels(pace) / now->unit.x;
    double cycle = fmax(2 * STANCE, speed * SHORTEST_CYCLE);
    double x = ldg_in_pixels(now->frame.position.x) / now->unit.x;
    double plant = (floor(x / cycle - foot / 2.0) + foot / 2.0) * cycle;
    double swing = CLAMP((x - plant - STANCE / 2) / (cycle - STANCE), 0, 1);

    double before = swing < 1 ? ground_below(now, plant * now->unit.x) : 0;
    double after = swing > 0 ? ground_below(now, (plant + cycle) * now->unit.x) : 0;
    *ground = mix(before, after, swing);
    double ahead = plant + cycle * mix(swing, ease(swing), STANCE / cycle) - x;
    return (LdgVector){ahead * now->frame.facing, *ground - 5 * sin(G_PI * swing)};
}

static LdgFigurePose stepping_pose(const Moment *now, LdgFixed pace)
{
    LdgFigurePose pose = {.lean = 0.07, .gaze = 1};
    double ground[2];
    for (int i = 0; i < 2; i++) {
        pose.feet[i] = walking_foot(now, i, pace, &ground[i]);
        pose.arms[i] = -0.75 * pose.feet[i].x / (STANCE / 2);
    }
    double spread = fmin(1, fabs(pose.feet[0].x - pose.feet[1].x) / STANCE);
    pose.hips.y = mix(fmax(ground[0], ground[1]), (ground[0] + ground[1]) / 2, 0.7) - HIP_HEIGHT +
                  1.8 * spread * spread;
    pose.wind = 0.1 + 0.25 * spread;
    return pose;
}

/* It looks ahead, then over its shoulder, and is looking ahead again by the time that it leaves. */
static LdgFigurePose standing_pose(const Moment *now, int since, int until)
{
    double time = since < IDLE_TICKS ? since : (double)wrap(now->tick, IDLE_TICKS);
    double breath = sin(time * 4 * G_PI / IDLE_TICKS);
    double glance = ease((time - 26) / 10) * ease((76 - time) / 10) * ease((until - 4) / 10.0);
    LdgFigurePose pose = {
        .lean = -0.05 * glance,
        .arms = {0, -0.1 + 0.04 * breath},
        .gaze = 1 - 2 * glance,
        .wind = -0.15 + 0.1 * breath,
        .blinks = (time >= 16 && time < 21) || (time >= 130 && time < 135),
    };
    for (int i = 0; i < 2; i++) {
        double ahead = i ? -3.5 : 3;
        double x = ldg_in_pixels(now->frame.position.x) + ahead * now->frame.facing * now->unit.x;
        pose.feet[i] = (LdgVector){ahead, ground_below(now, x)};
    }
    pose.hips.y = fmax(pose.feet[0].y, pose.feet[1].y) - HIP_HEIGHT + 0.3 * breath;
    return pose;
}

static LdgFigurePose mix_poses(LdgFigurePose a, LdgFigurePose b, double share)
{
    for (int i = 0; i < 2; i++) {
        a.feet[i] = mix_places(a.feet[i], b.feet[i], share);
        a.arms[i] = mix(a.arms[i], b.arms[i], share);
        a.hands[i] = a.grip == 0   ? b.hands[i]
                     : b.grip == 0 ? a.hands[i]
                                   : mix_places(a.hands[i], b.hands[i], share);
    }
    a.grip = mix(a.grip, b.grip, share);
    a.shows_back = share < 0.5 ? a.shows_back : b.shows_back;
    a.hips = mix_places(a.hips, b.hips, share);
    a.lean = mix(a.lean, b.lean, share);
    a.gaze = mix(a.gaze, b.gaze, share);
    a.wind = mix(a.wind, b.wind, share);
    a.blinks = a.blinks || b.blinks;
    return a;
}

/* ---- Running and braking ---- */

/* Sideways, into the tick that is `ticks` later. */
static LdgFixed stride_after(const Moment *now, int ticks)
{
    return ldg_abs(frame_after(now, ticks).position.x - frame_after(now, ticks - 1).position.x);
}

/* From 0 at a walk to 1 at a run. One hurried tick, as over a crack, is no run. */
static double haste(const Moment *now)
{
    const LdgMovement *movement = &now->character->movement;
    double walk = (double)movement->walk_speed / LDG_TICKS_PER_SECOND;
    double run = (double)movement->run_speed / LDG_TICKS_PER_SECOND, sum = 0;
    for (int tick = -2; run > walk + 1 && tick <= 2; tick++) {
        double stride = MIN(stride_after(now, tick), stride_after(now, tick + 1));
        bool is_grounded = frame_after(now, tick).mode == LDG_MODE_GROUND;
        sum += is_grounded ? ease(((stride - walk) / (run - walk) - 0.05) * 1.5) : 0;
    }
    return sum / 5;
}

/* From 0 to 1: how much of the ticks around this one it spends in slowing down from over a walk. */
static double skid(const Moment *now)
{
    LdgFixed walk = now->character->movement.walk_speed / LDG_TICKS_PER_SECOND;
    int slowing = 0;
    for (int tick = -3; tick <= 1; tick++) {
        LdgFixed before = stride_after(now, tick), next = stride_after(now, tick + 1);
        slowing += frame_after(now, tick).mode == LDG_MODE_GROUND && before > next + 2 &&
                   next > stride_after(now, tick + 2) + 2 && stride_after(now, tick - 3) > walk + 2;
    }
    return ease(slowing / 3.0);
}

static LdgFigurePose running_pose(const Moment *now)
{
    LdgFigurePose pose = stepping_pose(now, now->character->movement.run_speed);
    for (int i = 0; i < 2; i++) {
        double x =
            ldg_in_pixels(now->frame.position.x) + pose.feet[i].x * now->frame.facing * now->unit.x;
        double lift = fmax(ground_below(now, x) - pose.feet[i].y, 0);
        pose.feet[i].y -=
            fmin(lift, 5) * (0.6 - pose.feet[i].x / 20); /* the heel kicks up behind */
        pose.feet[i].x *= 1 + 0.12 * fmin(lift, 5); /* only off the ground, or it would slide */
        pose.arms[i] *= 1.3;
    }
    pose.hips.x = 1.5;
    pose.lean = 0.3;
    pose.wind += 0.7;
    return pose;
}

static LdgFigurePose braking_pose(const Moment *now)
{
    LdgFigurePose pose = {.lean = -0.38, .arms = {1.2, -1.5}, .gaze = 1, .wind = -0.6};
    for (int i = 0; i < 2; i++) {
        double ahead = i ? 9 : 0;
        double x = ldg_in_pixels(now->frame.position.x) + ahead * now->frame.facing * now->unit.x;
        pose.feet[i] = (LdgVector){ahead, ground_below(now, x)};
    }
    pose.hips = (LdgVector){-2, fmax(pose.feet[0].y, pose.feet[1].y) - HIP_HEIGHT + 4};
    return pose;
}

static LdgFigurePose walking_pose(const Moment *now)
{
    LdgFigurePose pose = stepping_pose(now, now->character->movement.walk_speed);
    double running = haste(now);
    return running > 0 ? mix_poses(pose, running_pose(now), running) : pose;
}

/* ---- In the air ---- */

static LdgFigurePose flying_pose(const Moment *now)
{
    static const LdgFigurePose rising = {.feet = {{6, -7}, {-7, -1}},
                                         .hips = {0, -HIP_HEIGHT},
                                         .lean = 0.14,
                                         .arms = {0.9, -1.0},
                                         .gaze = 1,
                                         .wind = -0.7};
    static const LdgFigurePose falling = {.feet = {{6, -1}, {-4, -4}},
                                          .hips = {0, -HIP_HEIGHT},
                                          .lean = -0.06,
                                          .arms = {1.3, -2.0},
                                          .gaze = 1,
                                          .wind = 1};
    double drop = ldg_in_pixels(frame_after(now, 1).position.y) -
                  ldg_in_pixels(frame_after(now, -1).position.y);
    return mix_poses(rising, falling, ease(0.5 + drop / now->unit.y / 16));
}

/* How many ticks away the nearest such event of this flight is, forwards (1) or backwards (-1),
 * with this tick's counting as backwards; or `most`. */
static int ticks_to_event(const Moment *now, unsigned event, int direction, int most)
{
    for (int ticks = direction > 0; ticks < most; ticks++) {
        LdgFrame frame = frame_after(now, direction * ticks);
        if (frame.mode != LDG_MODE_AIR)
            break;
        if (frame.events & event)
            return ticks;
    }
    return most;
}

/* It rolls itself up for a somersault, which is over before it lands or jumps again. */
static LdgFigurePose add_air_jump(const Moment *now, LdgFigurePose pose)
{
    static const LdgFigurePose tucked = {.feet = {{6, -13}, {3, -11}},
                                         .hips = {-2, -16},
                                         .lean = 0.45,
                                         .arms = {0.5, 0.7},
                                         .gaze = 1,
                                         .wind = 0.3};
    int since = ticks_to_event(now, LDG_EVENT_AIR_JUMP, -1, SPIN_TICKS);
    if (since == SPIN_TICKS)
        return pose;
    int until = MIN(ticks_alike(now, 1, SPIN_TICKS, has_other_mode) + 1,
                    ticks_to_event(now, LDG_EVENT_AIR_JUMP | LDG_EVENT_WALL_JUMP, 1, SPIN_TICKS));
    int length = MIN(since + until, SPIN_TICKS);
    double share = (since + 0.5) / length;
    pose = mix_poses(pose, tucked, ease(2.5 * sin(G_PI * share)) * length / SPIN_TICKS);
    pose.spin = length >= SPIN_TICKS / 2 ? 2 * G_PI * ease(share) : 0;
    return pose;
}

/* 1 if the wall of the jump that is `ticks` later lies ahead, and -1 if it lies behind. */
static int find_wall(const Moment *now, int ticks)
{
    LdgMover mover;
    LdgProbe probe;
    if (!ldg_mover_init(&mover, &now->character->movement, NULL))
        return 1;
    ldg_probe_init(&probe, &mover, now->scene, 0);
    LdgPoint place = frame_after(now, ticks - 1).position;
    return ldg_probe_touches_wall(&probe, place, now->frame.facing) ? 1 : -1;
}

/* It meets the wall feet first, and thrusts itself off with straight legs. */
static LdgFigurePose add_wall_jump(const Moment *now, LdgFigurePose pose)
{
    int since = ticks_to_event(now, LDG_EVENT_WALL_JUMP, -1, KICK_TICKS);
    int until = ticks_to_event(now, LDG_EVENT_WALL_JUMP, 1, KICK_TICKS);
    if (since < KICK_TICKS) {
        double side = find_wall(now, -since);
        LdgFigurePose thrust = {.feet = {{11 * side, -9}, {10 * side, -3}},
                                .hips = {0, -HIP_HEIGHT},
                                .lean = -0.5 * side,
                                .arms = {1, -2.4 * side},
                                .gaze = 1,
                                .wind = -0.7};
        pose = mix_poses(pose, thrust, ease(1.6 - 1.6 * since / KICK_TICKS));
    }
    if (until < KICK_TICKS) {
        double side = find_wall(now, until);
        LdgFigurePose braced = {.feet = {{8.5 * side, -14}, {8.5 * side, -6}},
                                .hips = {side, -14},
                                .lean = -0.2 * side,
                                .arms = {1, 1.8 * side},
                                .gaze = -side,
                                .wind = 0.6};
        pose = mix_poses(pose, braced, ease(1.4 - 1.4 * until / KICK_TICKS));
    }
    return pose;
}

/* ---- Holding on ---- */

/* A hand or a foot keeps to a rung of the world for half the way, and then moves on by two. */
static double climbing_limb(const Moment *now, double phase)
{
    double turns = ldg_in_pixels(now->frame.position.y) / now->unit.y / RUNG + phase;
    double part = turns - floor(turns);
    return RUNG * (ease(2 * part - 1) - part + 0.25);
}

static LdgFigurePose climbing_pose(const Moment *now)
{
    LdgFigurePose pose = {.gaze = 1, .grip = 1, .shows_back = true};
    for (int i = 0; i < 2; i++) {
        double side = i ? -1 : 1;
        pose.hands[i] = (LdgVector){10.5 * side, -34 + 0.8 * climbing_limb(now, i / 2.0)};
        pose.feet[i] = (LdgVector){4 * side, -4.5 + 0.6 * climbing_limb(now, (i + 1) / 2.0)};
    }
    double sway = (pose.hands[0].y - pose.hands[1].y) / RUNG;
    pose.hips = (LdgVector){-2 * sway, -HIP_HEIGHT - 1};
    pose.lean = 0.12 * sway;
    pose.wind = sway;
    return pose;
}

/* Its box goes up and then over. The hands stay on the ledge, and the body folds over them. */
static LdgFigurePose hanging_pose(const Moment *now)
{
    LdgPoint ledge =
        frame_after(now, ticks_alike(now, 1, LONGEST_HANG, has_other_mode) + 1).position;
    LdgPoint caught =
        frame_after(now, -ticks_alike(now, -1, LONGEST_HANG, has_other_mode)).position;
    double side = ldg_sign(ledge.x - caught.x) * now->frame.facing < 0 ? -1 : 1;
    double top = ldg_in_pixels(ledge.y - now->frame.position.y) / now->unit.y;
    double wall =
        LDG_FIGURE_WIDTH / 2 - fabs(ldg_in_pixels(now->frame.position.x - caught.x)) / now->unit.x;
    double over = ease((top + 30) / 26), knee = ease((top + 16) / 14);
    LdgVector hips = {mix(wall - 7, wall - 4, over),
                      fmin(mix(-HIP_HEIGHT, top - 8, over), top + 21)};
    LdgFigurePose pose = {
        .feet = {{wall - 4.5, hips.y + mix(14, 11, over)},
                 mix_places((LdgVector){wall - 4.5, hips.y + 10}, (LdgVector){wall + 1, top},
                            knee)},
        .hips = hips,
        .lean = mix(0.05, 0.85, over),
        .gaze = 1,
        .wind = -0.4,
        .hands = {{wall + 3 + 4 * over, top - 1.5}, {wall + 0.5 + 4 * over, top - 1.5}},
        .grip = 1,
    };
    for (int i = 0; i < 2; i++) {
        pose.feet[i].x *= side;
        pose.hands[i].x *= side;
    }
    pose.hips.x *= side;
    pose.lean *= side;
    return pose;
}

/* ---- On the ground ---- */

/* From 0 to 1. It gathers itself for a jump, and gives at the knees on landing. */
static double crouch_depth(const Moment *now)
{
    int since = ticks_alike(now, -1, CROUCH_TICKS, has_other_mode);
    int until = ticks_alike(now, 1, CROUCH_TICKS, has_other_mode);
    bool jumps = frame_after(now, until + 1).events & LDG_EVENT_JUMP;
    double landing = sin(G_PI * sqrt((since + 1.0) / (CROUCH_TICKS + 1)));
    return fmax(landing, jumps ? ease(1 - (double)until / CROUCH_TICKS) : 0);
}

static LdgFigurePose grounded_pose(const Moment *now)
{
    int since = ticks_alike(now, -1, IDLE_TICKS, has_moved);
    int until = ticks_alike(now, 1, IDLE_TICKS, has_moved);
    double rest = ease((double)MIN(since, until) / SETTLE_TICKS);
    LdgFigurePose pose = rest < 1 ? walking_pose(now) : (LdgFigurePose){0};
    if (rest > 0) {
        pose = mix_poses(pose, standing_pose(now, since, until), rest);
        /* It shuffles into its stance, one foot and then the other. */
        pose.feet[rest > 0.5].y -= 1.5 * fabs(sin(2 * G_PI * rest));
    }
    double braking = skid(now);
    if (braking > 0)
        pose = mix_poses(pose, braking_pose(now), braking);
    pose.dust = braking;
    double crouch = crouch_depth(now) * (1 - braking);
    pose.hips.y += 4.5 * crouch;
    pose.lean = mix(pose.lean, 0.29, crouch);
    pose.arms[1] = mix(pose.arms[1], -0.9, crouch);
    return pose;
}

static LdgFigurePose airborne_pose(const Moment *now)
{
    int aloft = MIN(ticks_alike(now, -1, TUCK_TICKS, has_other_mode),
                    ticks_alike(now, 1, TUCK_TICKS, has_other_mode));
    LdgFigurePose pose =
        mix_poses(walking_pose(now), flying_pose(now), ease((aloft + 1.0) / TUCK_TICKS));
    return add_air_jump(now, add_wall_jump(now, pose));
}

static bool holds_on(LdgFrame frame)
{
    return frame.mode == LDG_MODE_CLIMB || frame.mode == LDG_MODE_HANG;
}

static LdgFigurePose holding_pose(const Moment *now)
{
    return now->frame.mode == LDG_MODE_CLIMB ? climbing_pose(now) : hanging_pose(now);
}

/* It reaches for a hold in the ticks before it has it, and leaves one as gradually. */
static LdgFigurePose add_reaching(const Moment *now, LdgFigurePose pose)
{
    for (int direction = -1; direction <= 1; direction += 2) {
        int ticks = 1 + ticks_alike(now, direction, TUCK_TICKS, has_other_mode);
        Moment then = *now;
        then.tick += direction * ticks;
        then.frame = frame_after(now, direction * ticks);
        if (ticks <= TUCK_TICKS && holds_on(then.frame))
            pose = mix_poses(pose, holding_pose(&then), ease(1 - ticks / (TUCK_TICKS + 1.0)));
    }
    return pose;
}

LdgFigurePose ldg_figure_pose(const LdgLevel *level, const LdgCharacter *character, int64_t tick)
{
    Moment now = {
        .character = character,
        .tick = character->track_ticks ? ldg_character_lap_tick(character, tick)
                                       : wrap(tick, IDLE_TICKS),
        .frame = ldg_character_frame(level, character, tick),
        .unit = {ldg_in_pixels(character->movement.width) / LDG_FIGURE_WIDTH,
                 ldg_in_pixels(character->movement.height) / LDG_FIGURE_HEIGHT},
        .scene = {.world = ldg_level_world(level)},
    };
    LdgMovement thin = character->movement;
    thin.width = MAX(thin.width / 8, MIN(thin.width, LDG_PIXEL));
    thin.height = MAX(thin.height / 2, MIN(thin.height, LDG_PIXEL));
    thin.step_height = 0;
    now.can_probe = ldg_mover_init(&now.probe, &thin, NULL);
    if (holds_on(now.frame))
        return holding_pose(&now);
    return add_reaching(&now, now.frame.mode == LDG_MODE_GROUND ? grounded_pose(&now)
                                                                : airborne_pose(&now));
}
