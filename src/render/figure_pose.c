#include "figure_pose.h"

#include "pen.h"

#include <glib.h>
#include <math.h>

#define HIP_HEIGHT 15.5
#define STANCE 18.0        /* how far the body moves over a planted foot */
#define SHORTEST_CYCLE 0.4 /* s for two steps: a faster character runs, with longer ones */
#define IDLE_TICKS 200     /* the idle repeats after this */
#define SETTLE_TICKS 8     /* from walking to standing */
#define CROUCH_TICKS 8     /* before a jump, and after a landing */
#define TUCK_TICKS 5       /* from the ground's pose to the air's */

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
static LdgVector walking_foot(const Moment *now, int foot, double *ground)
{
    double speed = ldg_in_pixels(now->character->movement.walk_speed) / now->unit.x;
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

static LdgFigurePose walking_pose(const Moment *now)
{
    LdgFigurePose pose = {.lean = 0.07, .gaze = 1};
    double ground[2];
    for (int i = 0; i < 2; i++) {
        pose.feet[i] = walking_foot(now, i, &ground[i]);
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
    }
    a.hips = mix_places(a.hips, b.hips, share);
    a.lean = mix(a.lean, b.lean, share);
    a.gaze = mix(a.gaze, b.gaze, share);
    a.wind = mix(a.wind, b.wind, share);
    a.blinks = a.blinks || b.blinks;
    return a;
}

static LdgFigurePose flying_pose(const Moment *now)
{
    static const LdgFigurePose rising = {
        {{6, -7}, {-7, -1}}, {0, -HIP_HEIGHT}, 0.14, {0.9, -1.0}, 1, -0.7, false};
    static const LdgFigurePose falling = {
        {{6, -1}, {-4, -4}}, {0, -HIP_HEIGHT}, -0.06, {1.3, -2.0}, 1, 1, false};
    double drop = ldg_in_pixels(frame_after(now, 1).position.y) -
                  ldg_in_pixels(frame_after(now, -1).position.y);
    return mix_poses(rising, falling, ease(0.5 + drop / now->unit.y / 16));
}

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
    double crouch = crouch_depth(now);
    pose.hips.y += 4.5 * crouch;
    pose.lean += 0.22 * crouch;
    pose.arms[1] = mix(pose.arms[1], -0.9, crouch);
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
    if (now.frame.mode == LDG_MODE_GROUND)
        return grounded_pose(&now);

    int aloft = MIN(ticks_alike(&now, -1, TUCK_TICKS, has_other_mode),
                    ticks_alike(&now, 1, TUCK_TICKS, has_other_mode));
    return mix_poses(walking_pose(&now), flying_pose(&now), ease((aloft + 1.0) / TUCK_TICKS));
}
