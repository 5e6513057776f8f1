#include "polygons.h"
#include "item_geometry.h"
#include "polygon_look.h"
#include "region.h"
#include "terrain.h"
#include "vertices.h"

static const LdgItem *result(const LdgEdit *edit, const GArray *ids, guint index)
{
    return terrain_item(edit, g_array_index(ids, LdgId, index));
}

static LdgRegion *cover(const LdgEdit *edit, LdgIds items)
{
    LdgRegion *all = ldg_region_new(NULL, 0);
    for (uint32_t i = 0; i < items.count; i++) {
        g_autoptr(GArray) outline =
            ldg_item_outline(ldg_edit_peek(edit), terrain_item(edit, items.ids[i]));
        g_autoptr(LdgRegion) one = ldg_region_new(ldg_points_in(outline), outline->len);
        ldg_region_add(all, one);
    }
    return all;
}

static void round_all(LdgEdit *edit, const LdgItem *item, LdgFixed radius)
{
    g_autoptr(GArray) vertices = ldg_vertices_new();
    for (uint32_t i = 0; i < item->polygon->point_count; i++)
        ldg_vertices_include(vertices, (LdgVertexId){item->id, i});
    ldg_vertices_round(edit, vertices, radius);
}

static void assert_repeat(const LdgItem *item, LdgPoint place, LdgRepeat expected)
{
    LdgRepeat found = ldg_polygon_find_repeat(item, place);
    g_assert_cmpfloat(ldg_point_distance(found.origin, expected.origin), <, 10);
    g_assert_cmpfloat(ldg_point_distance(found.across, expected.across), <, 10);
    g_assert_cmpfloat(ldg_point_distance(found.down, expected.down), <, 10);
}

static void a_new_one_carries_on_the_look(void)
{
    g_autoptr(LdgEdit) edit = terrain_begin();
    LdgItem *like = terrain_box(edit, 0, 0, 10, 10);
    ldg_polygons_set_texture(edit, IDS(like->id), "rock.png", AT(64, 32));
    ldg_polygons_set_strip(edit, IDS(like->id), "turf.png", AT(128, 40));
    like->transform = (LdgTransform){AT(7, 9), 150000, 150000, 20 * LDG_DEGREE};
    g_autoptr(GArray) ring = terrain_ring(500, 0, 700, 100);
    g_autoptr(GArray) made = ldg_polygons_add(edit, 0, ring, HAZARD, like);
    const LdgItem *item = result(edit, made, 0);
    assert_at(item->transform.position, 600, 50);
    g_assert_cmpint(item->polygon->collision, ==, HAZARD);
    g_assert_cmpstr(item->polygon->strip.picture, ==, "turf.png");
    g_assert_cmpint(item->polygon->strip.height, ==, PX(40));
    assert_repeat(item, AT(600, 50), ldg_polygon_find_repeat(like, AT(600, 50)));

    ldg_polygons_remove_texture(edit, IDS(like->id));
    ldg_polygons_remove_strip(edit, IDS(like->id));
    g_assert_true(!like->polygon->texture && !like->polygon->strip.picture);
    terrain_finish(edit);
}

static void a_texture_moves_about_its_pivot(void)
{
    g_autoptr(LdgEdit) edit = terrain_begin();
    LdgItem *box = terrain_box(edit, 0, 0, 10, 10);
    box->transform.position = AT(333, 77);
    ldg_polygons_set_texture(edit, IDS(box->id), "rock.png", AT(64, 32));
    assert_repeat(box, AT(70, 40), (LdgRepeat){AT(64, 32), AT(128, 32), AT(64, 64)});
    ldg_polygons_move_texture(edit, IDS(box->id),
                              (LdgTextureMove){AT(64, 32), AT(6, 8), 2, 1, 90 * LDG_DEGREE});
    assert_repeat(box, AT(69, 41), (LdgRepeat){AT(70, 40), AT(70, 168), AT(38, 40)});
}

static void a_crossed_ring_is_repaired(void)
{
    g_autoptr(LdgEdit) edit = terrain_begin();
    g_autoptr(GArray) ring = terrain_ring(0, 0, 20, 20);
    ldg_points_in(ring)[0].x = PX(20);
    ldg_points_in(ring)[1].x = 0;
    g_autoptr(GArray) made = ldg_polygons_add(edit, 0, ring, SOLID, NULL);
    g_assert_cmpuint(made->len, ==, 2);
    g_assert_true(result(edit, made, 0)->group != 0);

    g_autoptr(GArray) flat = terrain_ring(0, 5, 20, 5);
    g_assert_null(ldg_polygons_add(edit, 0, flat, SOLID, NULL));
    terrain_finish(edit);
}

static void merges_only_what_joins(void)
{
    g_autoptr(LdgEdit) edit = terrain_begin();
    LdgId small = terrain_box(edit, 0, 0, 10, 10)->id, large = terrain_box(edit, 10, 0, 90, 10)->id;
    LdgId apart = terrain_box(edit, 0, 20, 90, 90)->id;
    g_assert_null(ldg_polygons_merge(edit, IDS(small, apart)));
    g_autoptr(GArray) merged = ldg_polygons_merge(edit, IDS(small, large, apart));
    g_assert_cmpuint(merged->len, ==, 1);
    g_assert_null(terrain_item(edit, small));
    g_assert_cmpuint(terrain_item(edit, large)->polygon->point_count, ==, 4);

    g_autoptr(GArray) bridge = terrain_ring(40, 5, 50, 25);
    g_autoptr(GArray) joined = ldg_polygons_extend(edit, IDS(large, apart), bridge);
    g_assert_cmpuint(result(edit, joined, 0)->id, ==, apart);
    g_assert_cmpuint(result(edit, joined, 0)->polygon->point_count, ==, 12);
    terrain_finish(edit);
}

static void a_hole_gives_a_group_with_the_same_coat(void)
{
    g_autoptr(LdgEdit) edit = terrain_begin();
    LdgItem *slab = terrain_box(edit, 0, 0, 100, 100);
    ldg_polygons_set_texture(edit, IDS(slab->id), "rock.png", AT(64, 64));
    slab->polygon->colors = g_memdup2((LdgColor[]){255, 255, 0x640000ff, 0x640000ff}, 16);
    slab->polygon->uvs = g_memdup2((LdgUv[]){{0, 0}, {100, 0}, {100, 100}, {0, 100}}, 32);
    g_autoptr(GArray) hole = terrain_ring(20, 30, 60, 70);
    g_autoptr(GArray) parts = ldg_polygons_carve(edit, IDS(slab->id), hole);
    g_assert_cmpuint(parts->len, ==, 2);
    for (guint i = 0; i < 2; i++) {
        const LdgItem *part = result(edit, parts, i);
        g_assert_true(part->group && part->group == result(edit, parts, 0)->group);
        g_assert_cmpstr(part->polygon->texture, ==, "rock.png");
        uint32_t joint = terrain_vertex(part, AT(40, 30));
        g_assert_cmphex(part->polygon->colors[joint], ==, 0x1e0000ff);
        g_assert_cmpint(part->polygon->uvs[joint].u, ==, 40);
    }

    g_autoptr(GArray) beside = terrain_ring(100, 0, 200, 100);
    g_autoptr(GArray) all = terrain_ring(0, 0, 100, 100);
    g_assert_null(ldg_polygons_carve(edit, ldg_ids_of(parts), beside));
    g_autoptr(GArray) none = ldg_polygons_carve(edit, ldg_ids_of(parts), all);
    g_assert_true(none->len == 0 && !result(edit, parts, 0) && !result(edit, parts, 1));
    terrain_finish(edit);
}

static void the_texture_stays_where_it_was(void)
{
    g_autoptr(LdgEdit) edit = terrain_begin();
    LdgItem *slab = terrain_box(edit, -200, -200, 200, 200);
    ldg_polygons_set_texture(edit, IDS(slab->id), "rock.png", AT(64, 64));
    slab->transform = (LdgTransform){AT(7, 9), -150000, 80000, 20 * LDG_DEGREE};
    LdgRepeat before = ldg_polygon_find_repeat(slab, AT(90, 90));
    g_autoptr(GArray) wing = terrain_ring(100, 0, 900, 50);
    g_autoptr(GArray) merged = ldg_polygons_extend(edit, IDS(slab->id), wing);
    g_autoptr(GArray) hole = terrain_ring(-20, -20, 20, 20);
    g_autoptr(GArray) parts = ldg_polygons_carve(edit, ldg_ids_of(merged), hole);
    g_assert_cmpuint(parts->len, ==, 2);
    assert_repeat(result(edit, parts, 0), AT(90, 90), before);
    assert_repeat(result(edit, parts, 1), AT(90, 90), before);
}

static void curves_stay_editable(void)
{
    g_autoptr(LdgEdit) edit = terrain_begin();
    LdgItem *slab = terrain_box(edit, 0, 0, 300, 100),
            *cutter = terrain_box(edit, 99, 50, 200, 150);
    round_all(edit, slab, PX(10));
    round_all(edit, cutter, PX(20));
    ldg_edge_bend(edit, (LdgVertexId){slab->id, 0}, AT(0, -30));
    LdgId cutter_id = cutter->id;
    g_autoptr(GArray) carved = ldg_polygons_carve_by_front(edit, IDS(cutter_id, slab->id));
    g_assert_null(terrain_item(edit, cutter_id));
    const LdgItem *left = result(edit, carved, 0);
    g_assert_cmpuint(left->polygon->point_count, ==, 8);
    assert_at(left->polygon->bends[terrain_vertex(left, AT(0, 0))], 0, -30);
    g_assert_cmpint(left->polygon->rounds[terrain_vertex(left, AT(300, 0))], ==, PX(10));
    g_assert_cmpint(left->polygon->rounds[terrain_vertex(left, AT(99, 50))], ==, PX(20));
    terrain_finish(edit);
}

static LdgId add_random(LdgEdit *edit, GRand *random)
{
    double x = g_rand_double_range(random, 20, 150), y = g_rand_double_range(random, 20, 150);
    LdgItem *item = terrain_box(edit, -x, -y, x, y);
    if (g_rand_boolean(random))
        round_all(edit, item, g_rand_int_range(random, 0, PX(90)));
    for (uint32_t i = 0; i < 4; i++)
        if (g_rand_int_range(random, 0, 4) == 0)
            ldg_edge_bend(edit, (LdgVertexId){item->id, i}, AT(x / 5, -y / 5));
    item->transform.position.x = g_rand_int_range(random, 0, PX(60));
    item->transform.scale_x = (LdgScale[]){100000, -100000, 60000}[g_rand_int_range(random, 0, 3)];
    item->transform.rotation = g_rand_int_range(random, 0, 360 * LDG_DEGREE);
    return item->id;
}

/* Curves that were cut are made into straight edges anew, so their area may differ by a hair. */
static void results_cover_what_they_should(void)
{
    for (guint32 seed = 0; seed < 200; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(LdgEdit) edit = terrain_begin();
        LdgId back = add_random(edit, random), front = add_random(edit, random);
        g_autoptr(LdgRegion) wanted = cover(edit, IDS(back));
        g_autoptr(LdgRegion) other = cover(edit, IDS(front));
        (seed % 2 ? ldg_region_add : ldg_region_subtract)(wanted, other);
        g_autoptr(GArray) results =
            (seed % 2 ? ldg_polygons_merge : ldg_polygons_carve_by_front)(edit, IDS(back, front));
        if (!results)
            continue;
        g_autoptr(LdgRegion) got = cover(edit, ldg_ids_of(results));
        double area = ldg_region_area(wanted), area_got = ldg_region_area(got);
        ldg_region_subtract(wanted, got);
        g_assert_cmpfloat(2 * ldg_region_area(wanted) + area_got - area, <, 100);
        terrain_finish(edit);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/polygons/a-new-one-carries-on-the-look", a_new_one_carries_on_the_look);
    g_test_add_func("/level/polygons/a-texture-moves-about-its-pivot",
                    a_texture_moves_about_its_pivot);
    g_test_add_func("/level/polygons/a-crossed-ring-is-repaired", a_crossed_ring_is_repaired);
    g_test_add_func("/level/polygons/merges-only-what-joins", merges_only_what_joins);
    g_test_add_func("/level/polygons/a-hole-gives-a-group-with-the-same-coat",
                    a_hole_gives_a_group_with_the_same_coat);
    g_test_add_func("/level/polygons/the-texture-stays-where-it-was",
                    the_texture_stays_where_it_was);
    g_test_add_func("/level/polygons/curves-stay-editable", curves_stay_editable);
    g_test_add_func("/level/polygons/results-cover-what-they-should",
                    results_cover_what_they_should);
    return g_test_run();
}
