/* What it costs to pose a crowd of characters of twenty bones, as a part of one tick, and how often
 * that allocates. Each bone has a quad, and four limbs reach for handles. */
#define _POSIX_C_SOURCE 200809L

#include "rigging.h"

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
    const char *name;
    bool fades, aims, draws;
    bool is_held_to_budget;
} Work;

static double cpu_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static LdgPlay play_by_distance(const LdgAnimation *animation, const LdgMovement *movement,
                                uint32_t clip, LdgFixed x)
{
    LdgFixed stride = ldg_clip_stride(animation, clip, movement);
    float part = (float)(x % stride) / (float)stride;
    return ldg_default_play(clip, ldg_clip_time_at_stride(animation, clip, part));
}

static void pose_one(Puppet *puppet, const Work *work, const LdgMovement *movement, LdgFixed x)
{
    const LdgAnimation *animation = &puppet->animation;
    LdgPlacement placement = ldg_animation_place(animation, movement, (LdgPoint){x, 0}, 1);
    LdgPose *pose = ldg_pose_begin(puppet->memory, animation, placement);
    ldg_pose_play_ambient(pose, x);
    LdgPlay plays[2] = {play_by_distance(animation, movement, WALK, x)};
    if (work->fades) {
        plays[1] = play_by_distance(animation, movement, RUN, x);
        plays[0].weight = 0.3F;
        plays[1].weight = 0.7F;
    }
    ldg_pose_play(pose, plays, work->fades ? 2 : 1);
    if (work->aims) {
        LdgPlay recoil = ldg_default_play(RECOIL, x);
        recoil.adds = true;
        ldg_pose_aim(pose, 0,
                     (LdgPoint){x + 200 * LDG_PIXEL, x % (400 * LDG_PIXEL) - 200 * LDG_PIXEL}, 1);
        ldg_pose_play(pose, &recoil, 1);
    }
    ldg_pose_finish(pose);
    if (work->draws)
        ldg_pose_meshes(pose, puppet->meshes, puppet->vertices);
}

/* The best of several ticks, in ms. */
static double time_crowd(Puppet *puppet, const Work *work)
{
    LdgMovement movement = ldg_default_movement();
    double best = G_MAXDOUBLE;
    for (int tick = 0; tick < RUNS; tick++) {
        double start = cpu_ms();
        for (int i = 0; i < CROWD; i++)
            pose_one(puppet, work, &movement, i * 37813 + tick * 1500);
        double taken = cpu_ms() - start;
        best = MIN(best, taken);
    }
    return best;
}

int main(void)
{
    static const Work works[] = {
        {"walking", false, false, false, true},
        {"walking, with triangles", false, false, true, true},
        {"all in a cross-fade, with triangles", true, false, true, true},
        {"all aiming with recoil, with triangles", false, true, true, false},
    };
    g_autoptr(LdgRig) rig = new_soldier();
    g_autoptr(Puppet) puppet = puppet_new(rig);
    bool passes = true;
    printf("%-40s %8s %10s %12s\n", "1,000 characters of 20 bones", "ms", "of a tick",
           "allocations");
    for (size_t i = 0; i < G_N_ELEMENTS(works); i++) {
        allocations = 0;
        double ms = time_crowd(puppet, &works[i]);
        bool is_over = works[i].is_held_to_budget && ms > BUDGET * TICK_MS;
        printf("%-40s %8.2f %9.0f%% %12u%s\n", works[i].name, ms, 100 * ms / TICK_MS, allocations,
               is_over ? "  over a quarter of a tick" : "");
        passes &= !is_over && allocations == 0;
    }
    return passes ? 0 : 1;
}
