/* What it costs to pose a crowd of characters of twenty bones, as a part of one tick, and how often
 * that allocates. Each bone has a quad, and four limbs reach for handles. */
#define _POSIX_C_SOURCE 200809L

#include "rigging.h"
#include "troupe.h"

#include <stdio.h>
#include <time.h>

#define CROWD 1000
#define RUNS 60
#define TICK_MS (1000.0 / LDG_TICKS_PER_SECOND)
#define BUDGET 0.25 /* of a tick */

enum {
    WALK,
    RUN,
    RECOIL
};

/* The linker sends every call of the runtime's to these. */
static unsigned allocations;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#define COUNT_CALLS(name, parameters, arguments)                                                   \
    void *__real_##name parameters;                                                                \
    void *__wrap_##name parameters;                                                                \
    void *__wrap_##name parameters                                                                 \
    {                                                                                              \
        allocations++;                                                                             \
        return __real_##name arguments;                                                            \
    }
COUNT_CALLS(malloc, (size_t size), (size))
COUNT_CALLS(calloc, (size_t count, size_t size), (count, size))
COUNT_CALLS(realloc, (void *block, size_t size), (block, size))
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

typedef struct {
    Puppet *puppet;
    const Stage *stage;
    const LdgCharacter *character; /* its lap serves for all, each at a tick of its own */
} Crowd;

typedef struct {
    const char *name;
    LdgPose *(*play)(const Crowd *crowd, int32_t tick);
    bool draws, is_held_to_budget;
} Work;

static double cpu_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static LdgPose *begin_at(const Crowd *crowd, LdgPoint position, int facing)
{
    const LdgAnimation *animation = crowd->character->animation;
    LdgPlacement placement =
        ldg_animation_place(animation, &crowd->character->movement, position, facing);
    return ldg_pose_begin(crowd->puppet->memory, animation, placement);
}

static LdgPlay play_by_distance(const Crowd *crowd, uint32_t clip, int32_t tick)
{
    const LdgAnimation *animation = crowd->character->animation;
    LdgFixed stride = ldg_clip_stride(animation, clip, &crowd->character->movement);
    float part = (float)(tick * LDG_PIXEL % stride) / (float)stride;
    return ldg_default_play(clip, ldg_clip_time_at_stride(animation, clip, part));
}

static LdgPose *walk(const Crowd *crowd, int32_t tick)
{
    LdgPose *pose = begin_at(crowd, (LdgPoint){0, 0}, 1);
    LdgPlay play = play_by_distance(crowd, WALK, tick);
    ldg_pose_play(pose, &play, 1);
    return pose;
}

static LdgPose *fade(const Crowd *crowd, int32_t tick)
{
    LdgPose *pose = begin_at(crowd, (LdgPoint){0, 0}, 1);
    LdgPlay plays[] = {play_by_distance(crowd, WALK, tick), play_by_distance(crowd, RUN, tick)};
    plays[0].weight = 0.3F;
    plays[1].weight = 0.7F;
    ldg_pose_play(pose, plays, 2);
    return pose;
}

static LdgPose *shoot(const Crowd *crowd, int32_t tick)
{
    LdgPose *pose = walk(crowd, tick);
    LdgPlay recoil = ldg_default_play(RECOIL, tick * (LDG_SECOND / LDG_TICKS_PER_SECOND));
    recoil.adds = true;
    ldg_pose_aim(pose, 0, (LdgPoint){200 * LDG_PIXEL, (tick % 400 - 200) * LDG_PIXEL}, 1);
    ldg_pose_play(pose, &recoil, 1);
    return pose;
}

/* All that a game does: the network is sought to the tick, and the feet are set on the ground. */
static LdgPose *patrol(const Crowd *crowd, int32_t tick)
{
    const LdgCharacter *character = crowd->character;
    LdgFrame frame = character->track[(uint32_t)tick % character->track_ticks];
    LdgAnimator animator = ldg_character_animator(character, tick);
    LdgPose *pose = begin_at(crowd, frame.position, frame.facing);
    ldg_animator_pose(&animator, pose);
    if (frame.mode == LDG_MODE_GROUND)
        ldg_pose_stand(pose, crowd->stage->scene, &character->movement, 1);
    return pose;
}

/* The best of several ticks, in ms. */
static double time_crowd(const Crowd *crowd, const Work *work)
{
    double best = G_MAXDOUBLE;
    for (int tick = 0; tick < RUNS; tick++) {
        double start = cpu_ms();
        for (int i = 0; i < CROWD; i++) {
            LdgPose *pose = work->play(crowd, i * 37 + tick);
            ldg_pose_finish(pose);
            if (work->draws)
                ldg_pose_meshes(pose, crowd->puppet->meshes, crowd->puppet->vertices);
        }
        double taken = cpu_ms() - start;
        best = MIN(best, taken);
    }
    return best;
}

static bool report(const Crowd *crowd)
{
    static const Work works[] = {
        {"walking", walk, false, true},
        {"walking, with triangles", walk, true, true},
        {"all in a cross-fade, with triangles", fade, true, true},
        {"on patrol over a hill", patrol, false, true},
        {"on patrol over a hill, with triangles", patrol, true, true},
        {"all aiming with recoil, with triangles", shoot, true, false},
    };
    bool passes = true;
    printf("%-40s %8s %10s %12s\n", "1,000 characters of 20 bones", "ms", "of a tick",
           "allocations");
    for (size_t i = 0; i < G_N_ELEMENTS(works); i++) {
        allocations = 0;
        double ms = time_crowd(crowd, &works[i]);
        bool is_over = works[i].is_held_to_budget && ms > BUDGET * TICK_MS;
        printf("%-40s %8.2f %9.0f%% %12u%s\n", works[i].name, ms, 100 * ms / TICK_MS, allocations,
               is_over ? "  over a quarter of a tick" : "");
        passes &= !is_over && allocations == 0;
    }
    return passes;
}

int main(void)
{
    g_autoptr(LdgRig) rig = new_soldier();
    g_autoptr(Puppet) puppet = puppet_new(rig);
    g_autoptr(LdgNetwork) names = ldg_network_from_names(&puppet->baked->rows, NULL, 0, NULL);
    g_autoptr(LdgBakedNetwork) network = ldg_network_bake(names, &puppet->baked->rows, NULL);
    Costume costume = {.animation = {.rig = puppet->baked->rows, .network = network->rows}};

    g_autoptr(Stage) stage = stage_new();
    stage_box(stage, SOLID, -400, 0, 400, 40);
    stage_box(stage, SOLID, 320, -50, 400, 0);
    stage_polygon(stage, SOLID, AT(-200, 0), AT(0, -60), AT(200, 0));
    stage_open(stage);
    g_autoptr(Actor) actor = actor_on_patrol(stage, AT(-300, -10));
    actor_dress(actor, &costume);
    g_assert_cmpuint(allocations, >, 0); /* so they are being counted */
    return report(&(Crowd){puppet, stage, &actor->character}) ? 0 : 1;
}
