#include "vertices.h"
#include "terrain.h"
#include "wash.h"

static GArray *set_of(LdgId item, const char *indices)
{
    GArray *vertices = ldg_vertices_new();
    for (; *indices; indices++)
        ldg_vertices_include(vertices, (LdgVertexId){item, (uint32_t)(*indices - '0')});
    return vertices;
}

static void twins_move_together(void)
{
    g_autoptr(LdgEdit) edit = terrain_begin();
    LdgItem *box = terrain_box(edit, 0, 0, 100, 100), *turned = terrain_box(edit, 0, 0, 50, 50);
    turned->transform =
        (LdgTransform){AT(200, 0), 2 * LDG_SCALE_ONE, 2 * LDG_SCALE_ONE, 90 * LDG_DEGREE};
    g_autoptr(GArray) vertices = set_of(box->id, "1");
    ldg_vertices_include_twins(vertices, ldg_edit_peek(edit), IDS(box->id, turned->id));
    g_assert_cmpuint(vertices->len, ==, 2);
    ldg_vertices_move(edit, vertices, AT(10, -20));
    ldg_vertices_include_within(vertices, box, (LdgBox){0, 0, PX(50), PX(50)});
    g_autoptr(GArray) alone = ldg_vertices_dup_without_joints(vertices, ldg_edit_peek(edit));
    g_assert_true(alone->len == 1 && ldg_vertices_have(alone, (LdgVertexId){box->id, 0}));
    assert_at(ldg_vertex_place(box, 1), 110, -20);
    assert_at(ldg_vertex_place(turned, 3), 110, -20);
    assert_at(ldg_vertex_place(turned, 2), 100, 100);
    terrain_finish(edit);
}

static void inserting_keeps_the_curve_and_the_coat(void)
{
    g_autoptr(LdgEdit) edit = terrain_begin();
    LdgItem *box = terrain_box(edit, 0, 0, 100, 100);
    LdgPolygonItem *polygon = box->polygon;
    polygon->colors = g_memdup2((LdgColor[]){0x000000ff, 0x804000ff, 1, 2}, 4 * sizeof(LdgColor));
    polygon->uvs = g_memdup2((LdgUv[]){{0, 0}, {400, 0}, {400, 400}, {0, 400}}, 4 * sizeof(LdgUv));
    g_autoptr(GArray) corner = set_of(box->id, "2");
    ldg_vertices_round(edit, corner, PX(9));
    ldg_edge_bend(edit, (LdgVertexId){box->id, 0}, AT(0, -16));

    g_autoptr(GArray) added = ldg_vertices_insert(edit, IDS(box->id), AT(25, -12));
    g_assert_true(ldg_vertices_have(added, (LdgVertexId){box->id, 1}));
    assert_at(polygon->points[1], 25, -12);
    g_assert_cmpfloat(ldg_polygon_nearest_spot(box, AT(50, -16)).distance, <=, 2);
    g_assert_cmphex(polygon->colors[1], ==, 0x201000ff);
    g_assert_cmpint(polygon->uvs[1].u, ==, 100);
    g_assert_cmpint(polygon->rounds[3], ==, PX(9));

    ldg_polygons_straighten(edit, IDS(box->id));
    g_assert_true(!polygon->rounds && !polygon->bends);
    terrain_finish(edit);
}

static void a_shared_edge_changes_on_both_sides(void)
{
    g_autoptr(LdgEdit) edit = terrain_begin();
    LdgIds boxes = IDS(terrain_box(edit, 0, 0, 10, 10)->id, terrain_box(edit, 10, 0, 20, 10)->id,
                       terrain_box(edit, 10, 4, 30, 9)->id, terrain_box(edit, 11, 0, 20, 9)->id);
    g_autoptr(GArray) added = ldg_vertices_insert(edit, boxes, AT(10, 4));
    g_assert_cmpuint(added->len, ==, 2);
    ldg_edge_bend_with_twins(edit, (LdgVertexId){boxes.ids[0], 1}, AT(3, 0), boxes);
    assert_at(ldg_edge_place(terrain_item(edit, boxes.ids[1]), 4, 0.5), 13, 2);
    g_assert_null(terrain_item(edit, boxes.ids[2])->polygon->bends);
}

static void deleting_leaves_three(void)
{
    g_autoptr(LdgEdit) edit = terrain_begin();
    LdgItem *box = terrain_box(edit, 0, 0, 10, 10), *other = terrain_box(edit, 20, 0, 30, 10);
    ldg_edge_bend(edit, (LdgVertexId){other->id, 1}, AT(3, 0));
    ldg_edge_bend(edit, (LdgVertexId){other->id, 3}, AT(-3, 0));
    g_autoptr(GArray) vertices = set_of(box->id, "02");
    ldg_vertices_include(vertices, (LdgVertexId){other->id, 0});
    g_assert_false(ldg_vertices_delete(edit, vertices));
    g_assert_cmpuint(box->polygon->point_count, ==, 4);
    g_assert_cmpuint(other->polygon->point_count, ==, 3);
    assert_at(other->polygon->bends[0], 3, 0);
    assert_at(other->polygon->bends[2], 0, 0);

    g_autoptr(GArray) stale = set_of(other->id, "23");
    ldg_vertices_prune(stale, ldg_edit_peek(edit));
    g_assert_cmpuint(stale->len, ==, 1);
    terrain_finish(edit);
}

static void a_round_is_measured_in_the_world(void)
{
    g_autoptr(LdgEdit) edit = terrain_begin();
    LdgItem *box = terrain_box(edit, 0, 0, 50, 20);
    box->transform.scale_x = box->transform.scale_y = 2 * LDG_SCALE_ONE;
    g_autoptr(GArray) corners = set_of(box->id, "03");
    ldg_vertices_round(edit, corners, PX(30));
    g_assert_cmpint(box->polygon->rounds[0], ==, PX(15));
    g_assert_cmpint(ldg_vertex_rounding(box, 0).radius, ==, PX(20));
    ldg_vertices_round(edit, corners, 0);
    g_assert_null(box->polygon->rounds);
}

static void a_stroke_paints_once_and_softly(void)
{
    g_autoptr(LdgEdit) edit = terrain_begin();
    LdgItem *box = terrain_box(edit, 0, 0, 100, 30);
    g_autoptr(LdgWash) wash = ldg_wash_new((LdgBrush){0xff000000, false, PX(40), 1, false});
    g_assert_true(ldg_wash_sweep(wash, box, AT(-90, 0), AT(50, 0)));
    g_assert_false(ldg_wash_sweep(wash, box, AT(50, 0), AT(-90, 0)));
    ldg_wash_apply(wash, edit);
    const LdgColor painted[] = {0xff0000ff, 0xffffffff, 0xffffffff, 0xff8080ff};
    g_assert_cmpmem(box->polygon->colors, sizeof painted, painted, sizeof painted);
    g_assert_cmphex(ldg_polygon_color_at(box, AT(20, -5)), ==, 0xff3333ff);

    g_autoptr(LdgWash) fade = ldg_wash_new((LdgBrush){0, true, PX(10), 0.2, false});
    ldg_wash_sweep(fade, box, AT(0, 0), AT(0, 0));
    ldg_wash_apply(fade, edit);
    g_assert_cmphex(box->polygon->colors[0], ==, 0xff0000cc);
    terrain_finish(edit);
}

static void a_stroke_adds_the_vertices_that_hold_it(void)
{
    g_autoptr(LdgEdit) edit = terrain_begin();
    LdgItem *box = terrain_box(edit, 0, 0, 1000, 100);
    for (int stroke = 0; stroke < 2; stroke++) {
        g_autoptr(LdgWash) wash = ldg_wash_new((LdgBrush){0xff000000, false, PX(40), 1, true});
        g_assert_true(ldg_wash_sweep(wash, box, AT(500, 0), AT(500, 0)));
        ldg_wash_apply(wash, edit);
        g_assert_cmpuint(box->polygon->point_count, ==, 4 + 5 + 5);
    }
    g_assert_cmphex(ldg_polygon_color_at(box, AT(500, 0)), ==, 0xff0000ff);
    for (int y = 0; y <= 100; y += 10) {
        g_assert_cmphex(ldg_polygon_color_at(box, AT(400, y)), ==, 0xffffffff);
        g_assert_cmphex(ldg_polygon_color_at(box, AT(600, y)), ==, 0xffffffff);
    }
    terrain_finish(edit);
}

static int64_t twice_the_area(const LdgPolygonItem *polygon)
{
    g_autoptr(GArray) outline = ldg_polygon_outline(polygon);
    const LdgPoint *points = ldg_points_in(outline);
    int64_t sum = 0;
    for (guint i = 2; i < outline->len; i++)
        sum += ldg_turn(points[0], points[i - 1], points[i]);
    return sum;
}

static void a_stroke_keeps_slopes_and_rounds(void)
{
    g_autoptr(LdgEdit) edit = terrain_begin();
    LdgItem *box = terrain_box(edit, 0, 0, 301, 200);
    box->polygon->points[1] = AT(301, -77);
    box->polygon->rounds = g_memdup2((LdgFixed[]){0, 0, 0, PX(70)}, 4 * sizeof(LdgFixed));
    int64_t before = twice_the_area(box->polygon);
    g_autoptr(LdgWash) wash = ldg_wash_new((LdgBrush){0xff000000, false, PX(45), 1, true});
    ldg_wash_sweep(wash, box, AT(301, -77), AT(0, 0));
    ldg_wash_sweep(wash, box, AT(0, 0), AT(0, 200));
    ldg_wash_apply(wash, edit);
    g_assert_cmpuint(box->polygon->point_count, >, 20);
    /* The round's own points may move by a thousandth. */
    g_assert_cmpint(llabs(twice_the_area(box->polygon) - before), <, 2 * (int64_t)PX(110));
    const LdgPoint *points = box->polygon->points;
    for (uint32_t i = 0; points[i].x < PX(301); i++)
        g_assert_cmpint(ldg_turn(AT(0, 0), AT(301, -77), points[i]), ==, 0);
    terrain_finish(edit);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/vertices/twins-move-together", twins_move_together);
    g_test_add_func("/level/vertices/inserting-keeps-the-curve-and-the-coat",
                    inserting_keeps_the_curve_and_the_coat);
    g_test_add_func("/level/vertices/a-shared-edge-changes-on-both-sides",
                    a_shared_edge_changes_on_both_sides);
    g_test_add_func("/level/vertices/deleting-leaves-three", deleting_leaves_three);
    g_test_add_func("/level/vertices/a-round-is-measured-in-the-world",
                    a_round_is_measured_in_the_world);
    g_test_add_func("/level/vertices/a-stroke-paints-once-and-softly",
                    a_stroke_paints_once_and_softly);
    g_test_add_func("/level/vertices/a-stroke-adds-the-vertices-that-hold-it",
                    a_stroke_adds_the_vertices_that_hold_it);
    g_test_add_func("/level/vertices/a-stroke-keeps-slopes-and-rounds",
                    a_stroke_keeps_slopes_and_rounds);
    return g_test_run();
}
