/* What holds of all prints, on seeded heaps of shapes. */
#include "level_build.h"
#include "snowfield.h"

#include <math.h>

#define SEEDS 8
#define HIDDEN_TICKS 8 /* for which a new print of a trail may wait for its place */

static bool holds(const StageOutline *outline, double x, double y)
{
    bool is_inside = false;
    for (uint32_t i = 0; i < outline->count; i++) {
        LdgPoint a = outline->points[i], b = outline->points[(i + 1) % outline->count];
        if ((a.x > x) != (b.x > x))
            is_inside ^= y < a.y + (x - a.x) * (b.y - a.y) / (b.x - a.x);
    }
    return is_inside;
}

static void assert_on_an_open_top(const Stage *stage, const LdgFootstep *step)
{
    const StageOutline *own = stage->outlines->pdata[step->item];
    double x = step->position.x + 0.01, y = step->position.y;
    g_assert_true(own->collision == SOLID || own->collision == ONE_WAY);
    g_assert_true(holds(own, x, y + 10) || holds(own, x - 0.02, y + 10));
    g_assert_false(holds(own, x, y - 10));
    g_assert_cmpint(ABS(step->angle), <=, stage->movement.max_slope + 20);
    for (guint i = 0; i < stage->outlines->len; i++) {
        const StageOutline *other = stage->outlines->pdata[i];
        g_assert_false(other->collision == SOLID && holds(other, x, y - 50));
    }
}

/* Where the pose has the foot then, or while its clip fades in. Only a landing may draw a foot far
 * back to the ground. */
static void assert_under_the_foot(const LdgLevel *level, uint32_t tick, const LdgFootstep *step)
{
    const LdgCharacter *guard = snowfield_guard(level);
    const LdgMovement *movement = &guard->movement;
    g_autofree void *memory = g_malloc(ldg_level_contents(level)->pose_size);
    uint32_t node =
        ldg_animation_find_node(guard->animation, step->is_left ? "left_foot" : "right_foot");
    LdgFixed slack =
        movement->height / 12 + 300 + (step->lands ? movement->width + movement->height / 2 : 0);
    LdgBox near = ldg_box_grow(ldg_box_between(step->position, step->position), slack,
                               movement->height / 2 + movement->step_height + slack);
    int32_t fade = ldg_character_animator(guard, tick).layers[0].fade_left;
    bool is_over_it = false;
    for (int64_t now = tick; now <= (int64_t)tick + fade; now++) {
        LdgMatrix foot = ldg_pose_node(ldg_character_pose(level, guard, now, NULL, memory), node);
        LdgPoint at = AT((double)foot.x, (double)foot.y);
        is_over_it |= ldg_box_contains(near, ldg_box_between(at, at));
    }
    g_assert_true(is_over_it);
}

static void assert_on_its_receiver(const LdgLevel *level, const Stage *stage,
                                   const LdgImprint *print)
{
    LdgPrintMesh meshes[LDG_PRINT_MESHES];
    LdgVertex vertices[LDG_IMPRINT_VERTICES];
    uint32_t count = ldg_print_meshes(level, print, meshes, vertices);
    g_assert_cmpuint(count, >, 0);
    for (uint32_t i = 0; i < count; i++) {
        const LdgMesh *mesh = &meshes[i].mesh;
        uint32_t item = (uint32_t)mesh->item - 1;
        g_assert_true(ldg_box_contains(ldg_print_bounds(level, print), mesh->bounds));
        for (const LdgVertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v += 3) {
            double x = (double)(v[0].x + v[1].x + v[2].x) / 3,
                   y = (double)(v[0].y + v[1].y + v[2].y) / 3;
            float area =
                (v[1].x - v[0].x) * (v[2].y - v[0].y) - (v[1].y - v[0].y) * (v[2].x - v[0].x);
            if (fabsf(area) < 1)
                continue;
            g_assert_true(holds(stage->outlines->pdata[item], x * LDG_PIXEL, y * LDG_PIXEL));
            g_assert_cmpuint(ldg_paintwork_receiver_at(&level->paintwork, item, AT(x, y)), ==,
                             print->step.receiver);
        }
    }
}

/* Returns how many prints the lap has. */
static uint32_t check_places(const LdgLevel *level, const Stage *stage)
{
    uint32_t made = 0;
    for (uint32_t tick = 0; tick < snowfield_guard(level)->track_ticks; tick++) {
        LdgImprint prints[LDG_MAX_PRINTS];
        uint32_t count = ldg_character_prints(level, snowfield_guard(level), tick, prints);
        while (count-- > 0 && prints[count].age == 0) {
            assert_on_an_open_top(stage, &prints[count].step);
            assert_under_the_foot(level, tick, &prints[count].step);
            assert_on_its_receiver(level, stage, &prints[count]);
            made++;
        }
    }
    return made;
}

/* None brightens, and none fades or goes by more than an eighth in one tick. */
static void assert_no_pop(const LdgImprint *before, uint32_t before_count, const LdgImprint *after,
                          uint32_t after_count)
{
    for (uint32_t i = 0; i < before_count; i++) {
        float opacity = 0;
        for (uint32_t n = 0; n < after_count; n++)
            if (after[n].age == before[i].age + 1 &&
                memcmp(&after[n].step, &before[i].step, sizeof(LdgFootstep)) == 0)
                opacity = after[n].opacity;
        g_assert_cmpfloat(opacity, <=, before[i].opacity);
        g_assert_cmpfloat(before[i].opacity - opacity, <=, 0.126F);
    }
}

static void check_ticks(const LdgLevel *level)
{
    const LdgCharacter *guard = snowfield_guard(level);
    int64_t lap = guard->track_ticks;
    for (int64_t tick = -lap / 2; tick <= lap / 2; tick++) {
        LdgImprint now[LDG_MAX_PRINTS], other[LDG_MAX_PRINTS];
        uint32_t count = ldg_character_prints(level, guard, tick, now);
        uint32_t later = ldg_character_prints(level, guard, tick + lap * 1000000007, other);
        g_assert_cmpuint(count, <=, 6);
        g_assert_cmpmem(now, count * sizeof *now, other, later * sizeof *now);
        assert_no_pop(now, count, other, ldg_character_prints(level, guard, tick + 1, other));

        count = ldg_character_puffs(level, guard, tick, now);
        later = ldg_character_puffs(level, guard, tick - lap, other);
        g_assert_cmpmem(now, count * sizeof *now, other, later * sizeof *now);

        LdgTrail trail = ldg_character_trail(guard, tick);
        later = ldg_trail_puffs(&trail, level, other);
        g_assert_cmpmem(now, count * sizeof *now, other, later * sizeof *now);
    }
}

/* A game's own character. */
typedef struct {
    const LdgLevel *level;
    const Stage *stage;
    LdgBody body;
    LdgAnimator animator;
    LdgTrail trail;
    LdgFootstep steps[LDG_MAX_FOOTSTEPS];
} Player;

/* Returns how many feet came down. */
static uint32_t steer(Player *player, LdgMotion motion)
{
    const LdgCharacter *guard = snowfield_guard(player->level);
    g_autofree void *memory = g_malloc(ldg_pose_size(guard->animation));
    LdgAnimatorEvent events[8];
    LdgWalker walker = {.animation = guard->animation,
                        .movement = &guard->movement,
                        .body = &player->body,
                        .animator = &player->animator,
                        .events = events};
    walker.event_count =
        ldg_animator_step(&player->animator, guard->animation, &guard->movement, motion, events, 8);
    uint32_t count = ldg_walker_footsteps(player->level, &walker, memory, player->steps);

    LdgImprint before[LDG_MAX_PRINTS], after[LDG_MAX_PRINTS];
    uint32_t shown = ldg_trail_prints(&player->trail, player->level, before);
    ldg_trail_step(&player->trail, player->level, player->steps, count);
    uint32_t shows = ldg_trail_prints(&player->trail, player->level, after);
    g_assert_cmpuint(shows, <=, player->trail.limit);
    assert_no_pop(before, shown, after, shows);
    return count;
}

static LdgBody step_body(const Player *player, LdgInput input)
{
    return ldg_mover_step(&player->stage->mover, player->stage->scene, player->body, input);
}

static void assert_same_newest(const Player *player, int64_t tick)
{
    LdgImprint own[LDG_MAX_PRINTS], patrols[LDG_MAX_PRINTS];
    uint32_t count =
        ldg_character_prints(player->level, snowfield_guard(player->level), tick, patrols);
    if (count == 0 || patrols[count - 1].age != HIDDEN_TICKS)
        return;
    bool is_there = false;
    for (uint32_t i = ldg_trail_prints(&player->trail, player->level, own); i-- > 0;)
        is_there |= memcmp(&own[i].step, &patrols[count - 1].step, sizeof(LdgFootstep)) == 0;
    g_assert_true(is_there);
}

/* It takes over at the lap's start, and plays the lap's inputs through the mover. */
static void check_replay(const LdgLevel *level, const Stage *stage)
{
    const LdgCharacter *guard = snowfield_guard(level);
    int64_t tick = -guard->offset;
    Player player = {.level = level,
                     .stage = stage,
                     .animator = ldg_character_animator(guard, tick),
                     .trail = ldg_character_trail(guard, tick)};
    ldg_mover_place(&stage->mover, stage->scene, guard->lap.stops->place, &player.body);
    LdgImprint own[LDG_MAX_PRINTS], patrols[LDG_MAX_PRINTS];
    uint32_t count = ldg_trail_prints(&player.trail, level, own);
    uint32_t expected = ldg_character_prints(level, guard, tick, patrols);
    g_assert_cmpmem(own, count * sizeof *own, patrols, expected * sizeof *own);

    g_autofree void *memory = g_malloc(ldg_pose_size(guard->animation));
    for (uint32_t run = 0; run < guard->lap.run_count; run++) {
        for (int i = 0; i < guard->lap.runs[run].ticks; i++) {
            LdgFootstep steps[LDG_MAX_FOOTSTEPS];
            player.body = step_body(&player, guard->lap.runs[run].input);
            count = steer(&player, ldg_character_motion(guard, ++tick));
            expected = ldg_character_footsteps(level, guard, tick, memory, steps);
            g_assert_cmpmem(player.steps, count * sizeof *steps, steps, expected * sizeof *steps);
            assert_same_newest(&player, tick);
        }
    }
}

/* Runs and hops at whim, with a small limit too, and then stands until all is gone. */
static void check_whims(const LdgLevel *level, const Stage *stage)
{
    const LdgCharacter *guard = snowfield_guard(level);
    g_autoptr(GRand) random = g_rand_new_with_seed(guard->track_ticks);
    uint32_t limit = (uint32_t)g_rand_int_range(random, 1, 8), made = 0;
    Player player = {.level = level,
                     .stage = stage,
                     .animator = ldg_animator_start(guard->animation),
                     .trail = ldg_trail_start(limit)};
    ldg_mover_place(&stage->mover, stage->scene, guard->lap.stops->place, &player.body);
    LdgInput input = {0};
    for (int tick = 0; tick < 1200; tick++) {
        if (tick % 40 == 0)
            input.move = stage->mover.run_stride * g_rand_int_range(random, -2, 3) / 2;
        input.jump = g_rand_int_range(random, 0, 30) ? 0 : PX(20);
        LdgBody before = player.body;
        player.body = step_body(&player, input);
        uint32_t count = steer(&player, ldg_body_motion(&before, &player.body, input.move));
        for (uint32_t i = 0; i < count; i++, made++)
            if (((StageOutline *)stage->outlines->pdata[player.steps[i].item])->collision != LADDER)
                assert_on_an_open_top(stage, &player.steps[i]);
    }
    for (int tick = 0; tick < 1200; tick++)
        ldg_trail_step(&player.trail, level, NULL, 0);
    LdgTrail empty = ldg_trail_start(limit);
    g_assert_cmpuint(made, >, 0);
    g_assert_cmpmem(&player.trail, sizeof empty, &empty, sizeof empty);
}

/* One test, since finding the laps takes most of the time. */
static void prints_and_trails_keep_their_rules(void)
{
    uint32_t seeds = g_test_thorough() ? 25 * SEEDS : SEEDS, checked = 0;
    for (uint32_t seed = 1; seed <= seeds; seed++) {
        g_autoptr(Stage) stage = NULL;
        g_autoptr(LdgLevel) level = snowfield_new_random(seed, &stage);
        if (!level)
            continue;
        g_test_message("seed %u", seed);
        checked += check_places(level, stage);
        check_ticks(level);
        check_replay(level, stage);
        check_whims(level, stage);
    }
    g_assert_cmpuint(checked, >=, 10 * seeds);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/footprints/keep-their-rules-on-heaps",
                    prints_and_trails_keep_their_rules);
    return g_test_run();
}
