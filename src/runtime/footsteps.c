#include "footsteps.h"

#include "animation.h"
#include "bed.h"
#include "contour.h"
#include "senses.h"

#include <string.h>

#define MOST_EVENTS 32   /* of one tick of a patrol */
#define TICK_WORK 100000 /* that a game's call may do */
#define STEP_WORK 200    /* of tracing the contour, and of keeping a step */

#define USUAL_HEIGHT (48 * (int64_t)LDG_PIXEL) /* of a body that a receiver's sizes are for */
#define MOST_SCALE 16

#define TOE (1.0F / 12)   /* of the body's height: how far a foot reaches from its node */
#define LONGEST_LEAD 0.3F /* likewise: how far ahead a foot without a node comes down */
#define STANCE 0.2F       /* likewise: between feet that land side by side */
#define INSET 0.137F      /* px from an edge, and off the grid that stairs are built on */
#define TRIES 4           /* to each side, for a foot that is in a wall */
#define NEAR 300          /* the contour is in floats, so a top may be so far from it */

typedef struct {
    bool is_left;
    uint32_t node; /* or LDG_NO_INDEX */
    uint32_t clip; /* whose event it is, or LDG_NO_INDEX in a landing */
} Foot;

/* ---- Which feet ---- */

static bool is_footstep(const char *name)
{
    return strcmp(name, "footstep") == 0;
}

static LdgFoot side_named(const char *payload)
{
    return strstr(payload, "left")    ? LDG_FOOT_LEFT
           : strstr(payload, "right") ? LDG_FOOT_RIGHT
                                      : LDG_FOOT_NONE;
}

/* One that some footstep names for that side, or else one that the rig calls a foot. */
static uint32_t find_node(const LdgRigRows *rig, bool is_left)
{
    LdgFoot side = is_left ? LDG_FOOT_LEFT : LDG_FOOT_RIGHT;
    for (uint32_t i = 0; i < rig->counts[LDG_RIG_EVENTS]; i++) {
        const LdgEventRow *event = &rig->events[i];
        if (event->node >= 0 && is_footstep(rig->text + event->name) &&
            side_named(rig->text + event->payload) == side)
            return (uint32_t)event->node;
    }
    for (uint32_t i = 0; i < rig->counts[LDG_RIG_NODES]; i++)
        if (rig->nodes[i].foot == (int32_t)side)
            return i;
    return LDG_NO_INDEX;
}

/* If neither its payload nor its node says, the first half of a clip is the left foot's. */
static bool is_left_step(const LdgWalker *walker, const LdgAnimatorEvent *event)
{
    const LdgRigRows *rig = &walker->animation->rig;
    int32_t side = (int32_t)side_named(event->payload);
    if (side == LDG_FOOT_NONE && event->node < rig->counts[LDG_RIG_NODES])
        side = rig->nodes[event->node].foot;
    if (side != LDG_FOOT_NONE)
        return side == LDG_FOOT_LEFT;
    LdgPlay play = ldg_animator_play(walker->animator, walker->animation, event->layer);
    return play.clip == LDG_NO_INDEX || play.time < rig->clips[play.clip].duration / 2;
}

static bool lands(const LdgWalker *walker)
{
    return walker->body->events & LDG_EVENT_LAND;
}

/* The body says when it is on the ground, since an animator walks on through a short drop. */
static uint32_t list_feet(const LdgWalker *walker, Foot *feet)
{
    uint32_t count = 0;
    if (walker->body->mode != LDG_MODE_GROUND)
        return 0;
    if (lands(walker)) {
        feet[0] = (Foot){true, LDG_NO_INDEX, LDG_NO_INDEX};
        feet[1] = (Foot){false, LDG_NO_INDEX, LDG_NO_INDEX};
        return 2;
    }
    for (uint32_t i = 0; i < walker->event_count && count < LDG_MAX_FOOTSTEPS; i++) {
        const LdgAnimatorEvent *event = &walker->events[i];
        if (is_footstep(event->name))
            feet[count++] = (Foot){is_left_step(walker, event), event->node, event->clip};
    }
    return count;
}

/* ---- Where they are, in px to the right of the body's middle ---- */

/* A step is half a stride, and the body is midway between its feet as the front one comes down.
 * Otherwise they stand apart. */
static float guess_lead(const LdgWalker *walker, Foot foot)
{
    const LdgMovement *movement = walker->movement;
    LdgFixed stride = foot.clip < walker->animation->rig.counts[LDG_RIG_CLIPS]
                          ? ldg_clip_stride(walker->animation, foot.clip, movement)
                          : 0;
    if (stride > 0)
        return fminf(ldg_pixels(stride) / 4, ldg_pixels(movement->height) * LONGEST_LEAD);
    return ldg_pixels(movement->width) / (foot.is_left ? 4.0F : -4.0F);
}

static float locate(const LdgWalker *walker, const LdgPose *pose, Foot foot)
{
    if (foot.node == LDG_NO_INDEX)
        foot.node = find_node(&walker->animation->rig, foot.is_left);
    if (foot.node == LDG_NO_INDEX)
        return guess_lead(walker, foot) * (float)walker->animator->senses.facing;
    return ldg_pose_node(pose, foot.node).x - ldg_pixels(walker->body->position.x);
}

/* A step of a clip that is still fading in comes down where that clip alone would have it. */
static const LdgPose *strike_pose(const LdgWalker *walker, uint32_t clip, void *memory)
{
    LdgAnimator animator = *walker->animator;
    for (int i = 0; i < LDG_MAX_ANIMATION_LAYERS && clip != LDG_NO_INDEX; i++) {
        LdgPlayhead *heads = animator.layers[i].heads;
        for (int n = 0; n < LDG_LAYER_PLAYHEADS && heads[0].clip == clip; n++)
            heads[n].weight = n == 0 ? LDG_SCALE_ONE : 0;
    }
    LdgPlacement placement =
        ldg_animation_place(walker->animation, walker->movement, walker->body->position,
                            walker->animator->senses.facing);
    LdgPose *pose = ldg_pose_begin(memory, walker->animation, placement);
    ldg_animator_pose(&animator, pose);
    ldg_pose_finish(pose);
    return pose;
}

/* ---- What they come down on ---- */

typedef struct {
    const LdgWalker *walker;
    LdgTopSearch search;
    LdgContour contour; /* which also sets the feet of its pose down */
    bool is_uneven;     /* or else that is not filled in */
} Ground;

static bool find_top_at(Ground *ground, float x, LdgContourEdge edge, LdgTop *top)
{
    LdgPoint feet = ground->walker->body->position;
    LdgPoint near = {
        ldg_clamp((int64_t)feet.x + ldg_nearest_whole(x * LDG_PIXEL), -LDG_WORLD_EXTENT,
                  LDG_WORLD_EXTENT),
        ldg_clamp((int64_t)feet.y + ldg_nearest_whole(ldg_contour_edge_y(edge, x) * LDG_PIXEL),
                  -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT)};
    return ldg_find_top(&ground->search, near, NEAR, top);
}

/* A foot whose toe is on a stair rests there, and one that is over a drop rests on the brink. */
static bool find_tread(Ground *ground, float x, float toe, float slack, LdgTop *top)
{
    float firm = ldg_contour_nearest(&ground->contour, x + INSET);
    LdgContourEdge edge = ldg_contour_tread(&ground->contour, firm, firm + toe);
    float at = fminf(fmaxf(x, edge.left + INSET), edge.right - INSET);
    return fabsf(at - x) <= slack + INSET && find_top_at(ground, at, edge, top);
}

/* A striding foot that is clear of the ground finds none. Those that land are drawn back to it. */
static bool find_foothold(Ground *ground, float x, LdgTop *top)
{
    const LdgWalker *walker = ground->walker;
    float toe = ldg_pixels(walker->movement->height) * TOE;
    float slack = lands(walker) ? fabsf(x) + ldg_pixels(walker->movement->width) / 2 + toe : toe;
    if (ground->is_uneven &&
        find_tread(ground, x, toe * (float)walker->animator->senses.facing, slack, top))
        return true;
    for (int i = 0; i <= 2 * TRIES; i++) {
        int away = (i + 1) / 2;
        float at = x + slack * (float)(i % 2 == (x < 0) ? away : -away) / TRIES;
        LdgContourEdge level = {0, 0, 0, 0};
        if (find_top_at(ground, at,
                        ground->is_uneven ? ldg_contour_at(&ground->contour, at) : level, top))
            return true;
    }
    return false;
}

/* Landing feet that were both drawn to one brink stand apart, if there is ground further in. */
static void stand_apart(Ground *ground, LdgPoint other, LdgTop *top)
{
    const LdgWalker *walker = ground->walker;
    float x = ldg_pixels(other.x - walker->body->position.x);
    float gap = ldg_pixels(walker->movement->height) * STANCE;
    LdgTop further;
    if (ldg_pixels(ldg_abs(top->point.x - other.x)) < gap / 4 &&
        find_foothold(ground, x + copysignf(gap, x), &further))
        *top = further;
}

static LdgScale scale_of(const LdgMovement *movement)
{
    return ldg_clamp((int64_t)movement->height * LDG_SCALE_ONE / USUAL_HEIGHT,
                     LDG_SCALE_ONE / MOST_SCALE, MOST_SCALE * LDG_SCALE_ONE);
}

static uint32_t find_footsteps(const LdgLevel *level, const LdgWalker *walker, void *memory,
                               int64_t *work, LdgFootstep *steps)
{
    Foot feet[LDG_MAX_FOOTSTEPS];
    uint32_t foot_count = list_feet(walker, feet), count = 0;
    if (foot_count == 0)
        return 0;
    const LdgPose *pose = strike_pose(walker, feet[0].clip, memory);
    LdgScene scene = {ldg_level_world(level), walker->switched_off};
    Ground ground;
    ground.walker = walker;
    ground.search = ldg_top_search(scene, walker->movement, *work);
    ground.is_uneven = ldg_contour_trace(&ground.contour, scene, walker->movement,
                                         ldg_vector_of(walker->body->position));
    ground.search.work -= ground.contour.work;
    for (uint32_t i = 0; i < foot_count; i++) {
        LdgTop top;
        ground.search.work -= STEP_WORK + (int64_t)ldg_pose_size(walker->animation) / 32;
        if (!find_foothold(&ground, locate(walker, pose, feet[i]), &top))
            continue;
        if (count > 0 && lands(walker))
            stand_apart(&ground, steps->position, &top);
        steps[count] = (LdgFootstep){.scale = scale_of(walker->movement),
                                     .facing = walker->animator->senses.facing < 0 ? -1 : 1,
                                     .is_left = feet[i].is_left,
                                     .runs = walker->animator->senses.gait == LDG_SENSED_RUNNING,
                                     .lands = lands(walker)};
        ldg_make_bed(level, &ground.search, top, &steps[count++]);
    }
    *work = ground.search.work;
    return count;
}

uint32_t ldg_walker_footsteps(const LdgLevel *level, const LdgWalker *walker, void *memory,
                              LdgFootstep steps[LDG_MAX_FOOTSTEPS])
{
    return find_footsteps(level, walker, memory, &(int64_t){TICK_WORK}, steps);
}

uint32_t ldg_patrol_footsteps(const LdgLevel *level, const LdgCharacter *character, int64_t tick,
                              LdgAnimator *animator, void *memory, int64_t *work,
                              LdgFootstep *steps)
{
    LdgAnimatorEvent events[MOST_EVENTS];
    uint32_t count = ldg_animator_step(animator, character->animation, &character->movement,
                                       ldg_character_motion(character, tick), events, MOST_EVENTS);
    LdgFrame frame = ldg_character_frame(level, character, tick);
    LdgBody body = {.position = frame.position, .mode = frame.mode, .events = frame.events};
    LdgWalker walker = {
        character->animation, &character->movement, &body, animator, events, count, NULL};
    return find_footsteps(level, &walker, memory, work, steps);
}

uint32_t ldg_character_footsteps(const LdgLevel *level, const LdgCharacter *character, int64_t tick,
                                 void *memory, LdgFootstep steps[LDG_MAX_FOOTSTEPS])
{
    if (!character->animation || !character->score || character->track_ticks == 0)
        return 0;
    tick %= character->track_ticks;
    LdgAnimator animator = ldg_character_animator(character, tick - 1);
    return ldg_patrol_footsteps(level, character, tick, &animator, memory, &(int64_t){TICK_WORK},
                                steps);
}
