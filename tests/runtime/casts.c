#include "ledgework_shapes.h"
#include "stage.h"

#include <math.h>

#define EDGE LDG_WORLD_EXTENT

__extension__ typedef __int128 Wide;

static LdgHit ray(const Stage *stage, LdgPoint from, LdgPoint to)
{
    LdgHit hit;
    bool hits = ldg_scene_cast_ray(stage->scene, from, to, LDG_MASK_ALL, &hit);
    g_assert_cmpint(hits, ==, hit.item != LDG_NO_INDEX);
    return hit;
}

/* Of 20 by 20 px. */
static LdgHit box(const Stage *stage, LdgPoint from, LdgPoint to)
{
    LdgHit hit;
    ldg_scene_cast_box(stage->scene, AT(10, 10), from, to, LDG_MASK_ALL, &hit);
    return hit;
}

#define assert_normal(hit, x, y)                                                                   \
    do {                                                                                           \
        g_assert_cmpint((hit).normal_x, ==, x);                                                    \
        g_assert_cmpint((hit).normal_y, ==, y);                                                    \
    } while (0)
#define assert_misses(hit) g_assert_cmpuint((hit).item, ==, LDG_NO_INDEX)

/* Two tiles of floor from 0 to 64, and two of wall that stand on the second's right. */
static Stage *new_corner(void)
{
    Stage *stage = stage_new();
    stage_box(stage, SOLID, 0, 0, 32, 32);
    stage_box(stage, SOLID, 32, 0, 64, 32);
    stage_box(stage, SOLID, 64, -32, 96, 0);
    stage_box(stage, SOLID, 64, -64, 96, -32);
    stage_open(stage);
    return stage;
}

static void a_ray_gives_its_point_normal_fraction_and_item(void)
{
    g_autoptr(Stage) stage = stage_new();
    stage_box(stage, HAZARD, -100, -100, 100, -90);
    stage_polygon(stage, SOLID, AT(0, 0), AT(40, -30), AT(40, 0));
    stage_open(stage);
    LdgHit hit = ray(stage, AT(20, -40), AT(20, 60));
    assert_at(hit.point, 20, -15);
    assert_normal(hit, -60000, -80000);
    g_assert_cmpint(hit.fraction, ==, 25000);
    g_assert_cmpuint(hit.item, ==, 1);
    g_assert_cmpint(hit.collision, ==, SOLID);
    g_assert_false(hit.starts_inside);

    hit = ray(stage, AT(20, -40), AT(20, -15.001));
    assert_misses(hit);
    assert_at(hit.point, 20, -15.001);
    g_assert_cmpint(hit.fraction, ==, LDG_SCALE_ONE);
}

static void masks_and_switches_leave_pieces_out(void)
{
    g_autoptr(Stage) stage = stage_new();
    stage_box(stage, HAZARD, -10, 10, 10, 20);
    stage_box(stage, SOLID, -10, 30, 10, 40);
    stage_box(stage, SOLID, -10, 50, 10, 60);
    stage_open(stage);
    LdgHit hit;
    g_assert_cmpuint(ray(stage, AT(0, 0), AT(0, 100)).item, ==, 0);
    g_assert_true(ldg_scene_cast_ray(stage->scene, AT(0, 0), AT(0, 100), LDG_MASK_SOLID, &hit));
    g_assert_cmpuint(hit.item, ==, 1);
    g_assert_false(ldg_scene_cast_ray(stage->scene, AT(0, 0), AT(0, 100), LDG_MASK_LADDER, NULL));

    stage->scene.switched_off = (uint8_t[]){1 << 1};
    g_assert_true(ldg_scene_cast_ray(stage->scene, AT(0, 0), AT(0, 100), LDG_MASK_SOLID, &hit));
    g_assert_cmpuint(hit.item, ==, 2);
    LdgPieceInfo piece;
    uint32_t cursor = 0;
    g_assert_true(ldg_scene_next_piece(stage->scene, LDG_MASK_SOLID, &cursor, &piece));
    g_assert_cmpuint(piece.item, ==, 2);
    g_assert_cmpuint(piece.point_count, ==, 4);
    assert_at(piece.points[1], 10, 50);
    g_assert_false(ldg_scene_next_piece(stage->scene, LDG_MASK_SOLID, &cursor, &piece));
}

static void a_seam_is_neither_a_gap_nor_a_corner(void)
{
    g_autoptr(Stage) stage = new_corner();
    for (int lean = -20; lean <= 20; lean += 20) {
        LdgHit floor = ray(stage, AT(32 - lean, -20), AT(32 + lean, 20));
        assert_at(floor.point, 32, 0);
        assert_normal(floor, 0, -LDG_SCALE_ONE);
        LdgHit wall = ray(stage, AT(44, -32 - lean), AT(84, -32 + lean));
        assert_normal(wall, -LDG_SCALE_ONE, 0);
    }
    LdgHit landing = box(stage, AT(12, -20), AT(32, 0));
    assert_at(landing.point, 22, -10);
    assert_normal(landing, 0, -LDG_SCALE_ONE);
}

static void what_starts_on_a_face_may_leave_it(void)
{
    g_autoptr(Stage) stage = new_corner();
    assert_misses(ray(stage, AT(32, 0), AT(40, -9)));
    LdgHit down = ray(stage, AT(16, 0), AT(16, 5));
    g_assert_cmpint(down.fraction, ==, 0);
    g_assert_false(down.starts_inside);
    assert_normal(down, 0, -LDG_SCALE_ONE);

    LdgHit buried = ray(stage, AT(16, 1), AT(16, -50));
    g_assert_true(buried.starts_inside);
    assert_at(buried.point, 16, 1);
    assert_normal(buried, 0, 0);
    g_assert_true(ray(stage, AT(16, 1), AT(16, 1)).starts_inside);
}

static void a_box_slides_over_tiles_up_to_a_wall(void)
{
    g_autoptr(Stage) stage = new_corner();
    LdgHit hit = box(stage, AT(4, -10), AT(104, -10));
    assert_at(hit.point, 54, -10);
    assert_normal(hit, -LDG_SCALE_ONE, 0);
    g_assert_cmpuint(hit.item, ==, 2);
    assert_misses(box(stage, hit.point, AT(54, -200)));
}

static void a_platform_is_hit_only_from_above(void)
{
    g_autoptr(Stage) stage = stage_new();
    stage_box(stage, ONE_WAY, 0, 0, 100, 8);
    stage_polygon(stage, ONE_WAY, AT(200, 0), AT(300, -50), AT(400, -60), AT(400, 0));
    stage_open(stage);
    for (int i = 0; i < 2; i++) {
        LdgHit (*cast)(const Stage *, LdgPoint, LdgPoint) = i ? box : ray;
        assert_at(cast(stage, AT(50, -40), AT(50, 40)).point, 50, -10 * i);
        assert_misses(cast(stage, AT(50, 40), AT(50, -40)));
        assert_misses(cast(stage, AT(-40, 0), AT(140, 0)));
        g_assert_cmpuint(cast(stage, AT(50, -10 * i), AT(50, 40)).item, ==, 0);
        assert_misses(cast(stage, AT(50, 1), AT(50, 40)));
        g_assert_cmpint(cast(stage, AT(150, -25), AT(350, -25)).normal_x, ==, -44721);
        assert_misses(cast(stage, AT(350, -25), AT(150, -25)));
    }
    assert_at(box(stage, AT(409, -100), AT(409, 0)).point, 409, -70);
    assert_misses(box(stage, AT(305, -60.5), AT(305, 0)));
}

/* ---- Against brute force ---- */

static LdgPoint draw_place(GRand *random, int grid)
{
    LdgPoint place = {g_rand_int_range(random, PX(-600), PX(600)) / grid * grid, 0};
    place.y = g_rand_int_range(random, PX(-400), PX(60)) / grid * grid;
    return place;
}

static bool holds(const LdgPieceInfo *piece, LdgPoint from, LdgPoint to, Wide part, Wide whole)
{
    Wide x = from.x * whole + (to.x - from.x) * part, y = from.y * whole + (to.y - from.y) * part;
    for (uint32_t i = 0; i < piece->point_count; i++) {
        LdgPoint a = piece->points[i], b = piece->points[(i + 1) % piece->point_count];
        if ((b.x - a.x) * (y - a.y * whole) < (b.y - a.y) * (x - a.x * whole))
            return false;
    }
    return x >= piece->bounds.left * whole && x <= piece->bounds.right * whole;
}

/* Tries the start, and each place where the ray crosses the line of a side. -1 for a miss. */
static int brute_fraction(const LdgPieceInfo *piece, LdgPoint from, LdgPoint to)
{
    bool is_edge = piece->point_count == 2;
    if (!is_edge && holds(piece, from, to, 0, 1))
        return holds(piece, from, to, 1, INT64_C(1) << 50) ? 0 : -1;
    for (uint32_t i = 0; i < (is_edge ? 1 : piece->point_count); i++) {
        LdgPoint a = piece->points[i], b = piece->points[(i + 1) % piece->point_count];
        Wide part = -ldg_turn(a, b, from), whole = part + ldg_turn(a, b, to);
        if (whole > 0 && part >= 0 && part <= whole && holds(piece, from, to, part, whole))
            return (int)(part * LDG_SCALE_ONE / whole);
    }
    return -1;
}

static void rays_agree_with_brute_force(void)
{
    int hit_count = 0;
    for (uint32_t seed = 0; seed < 40; seed++) {
        g_autoptr(Stage) stage = stage_new_agile(seed);
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        for (int i = 0; i < 400; i++) {
            LdgPoint from = draw_place(random, i % 2 ? 1 : PX(16));
            LdgPoint to = draw_place(random, i % 2 ? 1 : PX(16));
            uint32_t mask = (uint32_t)g_rand_int_range(random, 1, LDG_MASK_ALL + 1);
            LdgHit hit;
            bool hits = ldg_scene_cast_ray(stage->scene, from, to, mask, &hit), is_its = false;
            int least = -1;
            LdgPieceInfo piece;
            for (uint32_t cursor = 0; ldg_scene_next_piece(stage->scene, mask, &cursor, &piece);) {
                int fraction = brute_fraction(&piece, from, to);
                least = fraction >= 0 && (least < 0 || fraction < least) ? fraction : least;
                is_its |= fraction == hit.fraction && piece.item == hit.item;
            }
            g_assert_cmpint(hits ? hit.fraction : -1, ==, least);
            g_assert_cmpint(hits, ==, is_its);
            hit_count += hits;
        }
    }
    g_assert_cmpint(hit_count, >, 2000);
}

static bool brute_meets(const LdgPieceInfo *piece, LdgBox area)
{
    LdgPoint corners[] = {{area.left, area.top},
                          {area.right, area.top},
                          {area.right, area.bottom},
                          {area.left, area.bottom}};
    bool meets = ldg_box_contains(area, ldg_box_between(piece->points[0], piece->points[0]));
    for (int i = 0; i < 4; i++)
        meets = meets || holds(piece, corners[i], corners[i], 0, 1) ||
                brute_fraction(piece, corners[i], corners[(i + 1) % 4]) >= 0 ||
                brute_fraction(piece, corners[(i + 1) % 4], corners[i]) >= 0;
    return meets || ldg_box_contains(area, ldg_box_between(piece->points[1], piece->points[1]));
}

static uint32_t count_in(const Stage *stage, LdgBox area, uint32_t mask)
{
    uint32_t count = 0;
    for (uint32_t cursor = 0; ldg_scene_next_piece_in(stage->scene, area, mask, &cursor, NULL);)
        count++;
    return count;
}

static void boxes_find_the_pieces_that_brute_force_does(void)
{
    for (uint32_t seed = 0; seed < 40; seed++) {
        g_autoptr(Stage) stage = stage_new_agile(seed);
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        for (int i = 0; i < 100; i++) {
            LdgPoint middle = draw_place(random, i % 2 ? 1 : PX(16));
            LdgBox area =
                ldg_box_grow(ldg_box_between(middle, middle), PX(i % 5 * 16), PX(i % 3 * 16));
            uint32_t count = 0;
            LdgPieceInfo piece;
            for (uint32_t at = 0; ldg_scene_next_piece(stage->scene, LDG_MASK_ALL, &at, &piece);)
                count += brute_meets(&piece, area);
            g_assert_cmpuint(count_in(stage, area, LDG_MASK_ALL), ==, count);
        }
    }
}

static bool touches_at(const Stage *stage, LdgPoint from, LdgPoint to, double share, LdgPoint half)
{
    LdgPoint middle = {(LdgFixed)lround(from.x + (to.x - from.x) * share),
                       (LdgFixed)lround(from.y + (to.y - from.y) * share)};
    return count_in(stage, ldg_box_grow(ldg_box_between(middle, middle), half.x, half.y),
                    LDG_MASK_SOLID) > 0;
}

static void a_box_stops_where_it_first_touches(void)
{
    for (uint32_t seed = 0; seed < 40; seed++) {
        g_autoptr(Stage) stage = stage_new_agile(seed);
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        for (int i = 0; i < 50; i++) {
            LdgPoint from = draw_place(random, 1), to = draw_place(random, 1);
            LdgPoint half = {PX(1 + i % 7 * 5), PX(1 + i % 5 * 7)};
            LdgPoint less = {half.x - 2, half.y - 2}, more = {half.x + 2, half.y + 2};
            LdgHit hit;
            if (ldg_scene_cast_box(stage->scene, half, from, to, LDG_MASK_SOLID, &hit))
                g_assert_true(touches_at(stage, hit.point, hit.point, 0, more));
            for (int step = 0; !hit.starts_inside && step <= 100; step++)
                g_assert_false(touches_at(stage, from, hit.point, step / 100.0, less));
        }
    }
}

/* ---- Large numbers ---- */

static LdgPoint scaled(LdgPoint point, int32_t factor)
{
    return (LdgPoint){point.x * factor, point.y * factor};
}

static void a_world_of_full_size_gives_the_same_hits(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const int32_t factor = EDGE / PX(600);
    for (int i = 0; i < 3000; i++) {
        LdgPoint corners[3], ends[2], half = i % 2 ? AT(9, 20) : AT(0, 0);
        for (int j = 0; j < 3; j++)
            corners[j] = draw_place(random, 1);
        for (int j = 0; j < 2; j++)
            ends[j] = scaled(draw_place(random, 1), 2);
        LdgHit hits[2];
        for (int j = 0; j < 2; j++) {
            int32_t by = j ? factor : 1;
            g_autoptr(Stage) stage = stage_new();
            stage_polygon(stage, SOLID, scaled(corners[0], by), scaled(corners[1], by),
                          scaled(corners[2], by));
            stage_open(stage);
            ldg_scene_cast_box(stage->scene, scaled(half, by), scaled(ends[0], by),
                               scaled(ends[1], by), LDG_MASK_ALL, &hits[j]);
        }
        g_assert_cmpuint(hits[0].item, ==, hits[1].item);
        g_assert_cmpint(hits[0].fraction, ==, hits[1].fraction);
        g_assert_cmpint(ABS(hits[0].normal_x - hits[1].normal_x), <=, 1);
    }
}

static void any_arguments_are_safe(void)
{
    g_autoptr(Stage) stage = stage_new();
    stage_polygon(stage, SOLID, {-EDGE, -EDGE}, {EDGE, EDGE}, {-EDGE, EDGE});
    stage_open(stage);
    LdgPoint least = {INT32_MIN, INT32_MIN}, most = {INT32_MAX, INT32_MAX};
    LdgHit hit =
        ray(stage, (LdgPoint){INT32_MAX, -INT32_MAX}, (LdgPoint){INT32_MIN + 1, INT32_MAX});
    assert_at(hit.point, 0, 0);
    assert_normal(hit, 70711, -70711);
    g_assert_true(ldg_scene_cast_box(stage->scene, most, least, most, UINT32_MAX, &hit));
    g_assert_true(ldg_scene_cast_box(stage->scene, least, most, least, UINT32_MAX, &hit));
    LdgBox all = {INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX};
    g_assert_cmpuint(count_in(stage, all, LDG_MASK_ALL), ==, 1);
    g_assert_cmpuint(count_in(stage, LDG_EMPTY_BOX, LDG_MASK_ALL), ==, 0);
    g_assert_false(ldg_scene_next_piece(stage->scene, LDG_MASK_ALL, NULL, NULL));
    g_assert_false(ldg_scene_next_piece_in(stage->scene, all, 1, &(uint32_t){UINT32_MAX}, NULL));
    g_assert_false(ldg_scene_cast_ray((LdgScene){0}, least, most, LDG_MASK_ALL, &hit));
    g_assert_true(ldg_point_equal(hit.point, most));
}

static void a_character_sees_what_is_before_it_and_in_the_open(void)
{
    g_autoptr(Stage) stage = new_corner();
    LdgCharacter guard = {.movement = ldg_default_movement(), .sight = {PX(200), 90 * LDG_DEGREE}};
    assert_at(ldg_character_eye(&guard, AT(10, 0)), 10, -36);
    g_assert_true(ldg_character_sees(&guard, stage->scene, AT(10, 0), 1, AT(60, -20)));
    g_assert_false(ldg_character_sees(&guard, stage->scene, AT(10, 0), -1, AT(60, -20)));
    g_assert_false(ldg_character_sees(&guard, stage->scene, AT(10, 0), 1, AT(120, -40)));
    stage->scene.switched_off = (uint8_t[]){1 << 3};
    g_assert_true(ldg_character_sees(&guard, stage->scene, AT(10, 0), 1, AT(120, -40)));

    LdgPoint least = {INT32_MIN, INT32_MIN}, most = {INT32_MAX, INT32_MAX};
    g_assert_false(ldg_character_sees(&guard, stage->scene, least, 1, most));
    g_assert_false(ldg_character_sees(&guard, stage->scene, least, 1, (LdgPoint){EDGE, EDGE}));
    g_assert_false(ldg_character_sees(NULL, stage->scene, AT(10, 0), 1, AT(60, -20)));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/runtime/casts/a-ray-gives-its-point-normal-fraction-and-item",
                    a_ray_gives_its_point_normal_fraction_and_item);
    g_test_add_func("/runtime/casts/masks-and-switches-leave-pieces-out",
                    masks_and_switches_leave_pieces_out);
    g_test_add_func("/runtime/casts/a-seam-is-neither-a-gap-nor-a-corner",
                    a_seam_is_neither_a_gap_nor_a_corner);
    g_test_add_func("/runtime/casts/what-starts-on-a-face-may-leave-it",
                    what_starts_on_a_face_may_leave_it);
    g_test_add_func("/runtime/casts/a-box-slides-over-tiles-up-to-a-wall",
                    a_box_slides_over_tiles_up_to_a_wall);
    g_test_add_func("/runtime/casts/a-platform-is-hit-only-from-above",
                    a_platform_is_hit_only_from_above);
    g_test_add_func("/runtime/casts/rays-agree-with-brute-force", rays_agree_with_brute_force);
    g_test_add_func("/runtime/casts/boxes-find-the-pieces-that-brute-force-does",
                    boxes_find_the_pieces_that_brute_force_does);
    g_test_add_func("/runtime/casts/a-box-stops-where-it-first-touches",
                    a_box_stops_where_it_first_touches);
    g_test_add_func("/runtime/casts/a-world-of-full-size-gives-the-same-hits",
                    a_world_of_full_size_gives_the_same_hits);
    g_test_add_func("/runtime/casts/any-arguments-are-safe", any_arguments_are_safe);
    g_test_add_func("/runtime/casts/a-character-sees-what-is-before-it-and-in-the-open",
                    a_character_sees_what_is_before_it_and_in_the_open);
    return g_test_run();
}
