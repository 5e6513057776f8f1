#include "stage.h"

#include <string.h>

Stage *stage_new(void)
{
    Stage *stage = g_new0(Stage, 1);
    stage->movement = ldg_default_movement();
    stage->world = ldg_world_new(NULL);
    stage->outlines = g_ptr_array_new_with_free_func(g_free);
    return stage;
}

void stage_free(Stage *stage)
{
    ldg_world_free(stage->world);
    g_ptr_array_unref(stage->outlines);
    g_free(stage);
}

void stage_add(Stage *stage, LdgCollision collision, const LdgPoint *points, uint32_t count)
{
    StageOutline *outline = g_malloc(sizeof *outline + count * sizeof *points);
    outline->collision = collision;
    outline->count = count;
    memcpy(outline->points, points, count * sizeof *points);
    g_ptr_array_add(stage->outlines, outline);
    uint32_t item = stage->item_count++;
    g_assert_true(ldg_world_add(stage->world, item + 1, item, collision, points, count));
}

void stage_box(Stage *stage, LdgCollision collision, double left, double top, double right,
               double bottom)
{
    stage_polygon(stage, collision, AT(left, top), AT(right, top), AT(right, bottom),
                  AT(left, bottom));
}

void stage_open(Stage *stage)
{
    g_assert_true(ldg_world_finish(stage->world));
    g_assert_true(ldg_mover_init(&stage->mover, &stage->movement, NULL));
    stage->scene = (LdgScene){stage->world, NULL};
}

/* Each draw is a statement of its own, since C leaves the order within an expression open. */
static int32_t draw(GRand *random, int32_t least, int32_t most)
{
    return g_rand_int_range(random, least, most + 1);
}

static LdgFixed draw_px(GRand *random, int32_t least, int32_t most)
{
    return draw(random, least * LDG_PIXEL, most * LDG_PIXEL);
}

static void draw_movement(GRand *random, LdgMovement *movement)
{
    movement->width = draw(random, 0, 4) ? draw_px(random, 12, 30) : draw(random, 1, 8) * 2000;
    movement->height = draw_px(random, 16, 56);
    movement->walk_speed = draw_px(random, 30, 170);
    movement->run_speed = draw_px(random, 180, 280);
    movement->gravity = draw_px(random, 600, 2400);
    movement->max_fall_speed = draw_px(random, 300, 2000);
    movement->jump_height = draw(random, 0, 9) ? draw_px(random, 60, 140) : 0;
    movement->min_jump_height = draw(random, 0, 4) ? 0 : movement->jump_height;
    movement->max_jump_distance = draw(random, 0, 4) ? 0 : draw_px(random, 60, 200);
    movement->max_fall = draw(random, 0, 4) ? draw_px(random, 100, 400) : LDG_NO_LIMIT;
    movement->step_height = draw(random, 0, 7) ? draw_px(random, 1, 20) : 0;
    movement->max_slope = draw(random, 15, 75) * LDG_DEGREE;
    movement->drop_through = draw(random, 0, 2) == 0;
}

/* Around the origin. */
static uint32_t draw_outline(GRand *random, bool is_tile, LdgPoint *points)
{
    uint32_t count = is_tile || draw(random, 0, 1) ? 4 : (uint32_t)draw(random, 3, 12);
    if (count == 4) {
        LdgFixed width = draw(random, 1, 12) * 16 * LDG_PIXEL;
        LdgFixed height = draw(random, 1, 2) * 16 * LDG_PIXEL;
        points[0] = (LdgPoint){0, height};
        points[1] = (LdgPoint){width, height};
        points[2] = (LdgPoint){width, 0};
        points[3] = (LdgPoint){0, 0};
        return draw(random, 0, 4) ? 4 : 3;
    }
    for (uint32_t i = 0; i < count; i++) {
        int64_t radius = draw_px(random, 30, 100);
        LdgAngle angle = (LdgAngle)(360 * LDG_DEGREE * i / count);
        points[i] = (LdgPoint){(LdgFixed)(radius * 3 / 2 * ldg_cosine(angle) / LDG_SINE_ONE),
                               (LdgFixed)(radius / 2 * ldg_sine(angle) / LDG_SINE_ONE)};
    }
    return count;
}

static Stage *draw_stage(uint32_t seed, GRand *random)
{
    static const LdgCollision collisions[] = {SOLID, SOLID, SOLID,   SOLID,   SOLID,   SOLID,
                                              SOLID, SOLID, ONE_WAY, ONE_WAY, ONE_WAY, HAZARD};
    Stage *stage = stage_new();
    draw_movement(random, &stage->movement);
    stage_box(stage, SOLID, -600, 0, 600, 40);
    for (int32_t left = draw(random, 10, 50); left > 0; left--) {
        bool is_tile = seed % 3 == 0;
        LdgFixed grid = is_tile ? 16 * LDG_PIXEL : 1;
        LdgTransform transform = LDG_IDENTITY;
        transform.position.x = draw_px(random, -700, 700) / grid * grid;
        transform.position.y = draw_px(random, -450, 20) / grid * grid;
        transform.rotation = is_tile || draw(random, 0, 1) ? 0 : draw(random, -70000, 70000);
        LdgPoint points[12];
        uint32_t count = draw_outline(random, is_tile, points);
        g_assert_true(ldg_transform_points(&transform, points, count, points));
        stage_add(stage, collisions[draw(random, 0, G_N_ELEMENTS(collisions) - 1)], points, count);
    }
    return stage;
}

Stage *stage_new_random(uint32_t seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Stage *stage = draw_stage(seed, random);
    stage_open(stage);
    return stage;
}

static void draw_moves(GRand *random, LdgMovement *movement)
{
    movement->air_jumps = draw(random, 0, 2) ? 0 : draw(random, 1, 2);
    movement->wall_jump = draw(random, 0, 2) == 0;
    movement->ledge_grab = draw(random, 0, 2) == 0;
    movement->climb_speed = draw(random, 0, 1) ? draw_px(random, 40, 200) : 0;
    movement->fall_gravity = draw(random, 0, 2) ? 0 : draw_px(random, 600, 5000);
    movement->acceleration = draw(random, 0, 1) ? draw_px(random, 200, 3000) : 0;
    if (draw(random, 0, 7) < (movement->acceleration ? 7 : 1))
        movement->air_acceleration = draw_px(random, 20, 2000);
}

Stage *stage_new_agile(uint32_t seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Stage *stage = draw_stage(seed, random);
    draw_moves(random, &stage->movement);
    for (int32_t left = draw(random, 2, 10); left > 0; left--) {
        LdgFixed width = draw_px(random, 2, 40), height = draw_px(random, 60, 400);
        LdgPoint points[] = {{0, 0}, {width, 0}, {width, -height}, {0, -height}};
        LdgTransform transform = LDG_IDENTITY;
        transform.position.x = draw_px(random, -700, 700);
        transform.position.y = draw(random, 0, 2) ? draw_px(random, -400, 0) : 0;
        transform.rotation = draw(random, 0, 3) ? 0 : draw(random, -40000, 40000);
        g_assert_true(ldg_transform_points(&transform, points, 4, points));
        stage_add(stage, draw(random, 0, 1) ? LADDER : SOLID, points, 4);
    }
    stage_open(stage);
    return stage;
}
