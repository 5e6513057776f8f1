/* Whatever is done to baked rows, either the verifier refuses them or they are safe to play. The
 * sanitizers see the most here, since each table is a block of just its own size. */
#include "rigging.h"

#include <math.h>
#include <string.h>

/* Small, with rows in every table. */
static LdgBakedRig *bake_sample(void)
{
    g_autoptr(LdgRig) rig = ldg_rig_new();
    rig->height = 20;
    uint32_t thigh = add_joint(rig, "thigh", NONE, 0, -15, 10);
    uint32_t shin = add_joint(rig, "shin", thigh, 10, 0, 10);
    uint32_t foot = add_handle(rig, "foot", NONE, shin, 0, 0);
    node_of(rig, foot)->foot = LDG_FOOT_LEFT;
    node_of(rig, shin)->keeps = LDG_KEEPS_SCALE;
    add_rectangle(rig, 4, 4);
    uint32_t skin = add_quad(rig, "skin", thigh, add_triangle(rig));
    add_weight(rig, 0, (LdgRigWeight){shin, 1, 0, 0});
    add_quad(rig, "bóta", shin, 1);
    add_clip(rig, "walk", 0.1);
    ADD_CURVE(rig, foot, X, SMOOTH, 0, 5, 0.05, -5);
    ADD_CURVE(rig, skin, FRAME, HOLD, 0, 1, 0.05, 0);
    ADD_CURVE(rig, skin, WIDTH, HOLD, 0, 3, 0.03, 6);
    LdgRigCurve *deform = ADD_CONSTANT(rig, NONE, Y, 2);
    deform->frame = 1;
    deform->vertex = 0;
    add_event(rig, 0.05, "footstep", "left");
    clip_of(rig, add_clip(rig, "glow", 0))->ambient = true;
    add_aim(rig, shin, -45, 45, 2);
    return ldg_rig_bake(rig, (LdgRigFit){.scale = 0}, NULL);
}

static void read_names(const LdgAnimation *animation)
{
    LdgRigInfo info = ldg_animation_rig(animation);
    for (uint32_t i = 0; i < info.node_count; i++) {
        LdgNodeInfo node = ldg_animation_node(animation, i);
        g_assert_cmpuint(strlen(node.name), <, animation->rig.counts[LDG_RIG_TEXT]);
        g_assert_true(node.parent < i || node.parent == NONE);
    }
    for (uint32_t i = 0; i < info.clip_count; i++) {
        LdgClipInfo clip = ldg_animation_clip(animation, i);
        g_assert_cmpuint(ldg_animation_find_clip(animation, clip.name), <=, i);
        LdgTime time = ldg_clip_time_at_stride(animation, i, 0.3F);
        g_assert_true(time >= 0 && time <= clip.duration);
        for (uint32_t e = 0; e < clip.event_count; e++) {
            LdgClipEvent event = ldg_animation_event(animation, i, e);
            g_assert_cmpuint(strlen(event.payload), <, animation->rig.counts[LDG_RIG_TEXT]);
            g_assert_true(event.node < info.node_count || event.node == NONE);
        }
    }
}

static void draw(const LdgPose *pose, const LdgAnimation *animation)
{
    LdgRigInfo info = ldg_animation_rig(animation);
    g_autofree LdgMesh *meshes = g_new(LdgMesh, info.node_count);
    g_autofree LdgVertex *vertices = g_new(LdgVertex, info.most_vertices);
    uint32_t total = 0, pictures;
    ldg_animation_pictures(animation, &pictures);
    for (uint32_t i = 0, count = ldg_pose_meshes(pose, meshes, vertices); i < count; i++) {
        g_assert_true(meshes[i].picture < pictures || meshes[i].picture == NONE);
        total += meshes[i].vertex_count;
    }
    g_assert_cmpuint(total, <=, info.most_vertices);
    for (uint32_t i = 0; i < total; i++)
        g_assert_true(isfinite(vertices[i].x) && isfinite(vertices[i].y));
}

static void play_all(const LdgRigRows *rows)
{
    LdgAnimation animation = {.rig = *rows};
    LdgMovement movement = ldg_default_movement();
    read_names(&animation);
    g_assert_cmpint(ldg_clip_stride(&animation, 0, &movement), >=, 0);
    g_autofree void *memory = g_malloc(ldg_pose_size(&animation));
    for (int i = 0; i < 3; i++) {
        LdgPlacement placement =
            i ? ldg_animation_place(&animation, &movement, (LdgPoint){0, 0}, -1)
              : ldg_animation_place_in(&animation, (LdgBox){0, 0, 9000, 9000});
        LdgPose *pose = ldg_pose_begin(memory, &animation, placement);
        LdgPlay plays[] = {weighted(0, i * 0.05, 0.6F), weighted(1, 0, 0.3F), weighted(0, 0.07, 1)};
        plays[2].adds = true;
        plays[2].mask = 1;
        ldg_pose_play_ambient(pose, -77777);
        ldg_pose_play(pose, plays, 3);
        ldg_pose_aim(pose, 0, (LdgPoint){30000, -5000}, 0.4F);
        ldg_pose_finish(pose);
        draw(pose, &animation);
    }
}

typedef struct {
    LdgRigRows rows;
    uint8_t *blocks[LDG_RIG_TABLE_COUNT];
    unsigned refused, played;
} Sweep;

/* Rows beyond the table's own repeat its first. */
static void load_table(Sweep *sweep, const LdgBakedRig *baked, LdgRigTable table, uint32_t count)
{
    size_t size = ldg_rig_row_size(table);
    const GArray *own = baked->tables[table];
    g_free(sweep->blocks[table]);
    sweep->blocks[table] = g_malloc(count * size);
    for (uint32_t row = 0; row < count; row++)
        memcpy(sweep->blocks[table] + row * size, own->data + row % own->len * size, size);
    ldg_rig_set_table(&sweep->rows, table, sweep->blocks[table], count);
}

static void try_rows(Sweep *sweep)
{
    LdgError error = {.cause = NULL};
    if (ldg_rig_verify(&sweep->rows, &error)) {
        play_all(&sweep->rows);
        sweep->played++;
    } else {
        g_assert_nonnull(error.cause);
        g_assert_true(g_str_has_prefix(error.place, "rig"));
        sweep->refused++;
    }
}

static void damage_words(Sweep *sweep, const LdgBakedRig *baked, LdgRigTable table)
{
    size_t size = baked->tables[table]->len * ldg_rig_row_size(table);
    for (size_t at = 0; at + 4 <= size; at += table == LDG_RIG_TEXT ? 1 : 4) {
        uint32_t own;
        memcpy(&own, sweep->blocks[table] + at, 4);
        const uint32_t values[] = {0,          1,          2,
                                   3,          5,          80,
                                   own - 1,    own + 1,    own + 16,
                                   own ^ 0x80, 1000000000, (uint32_t)-1000000000,
                                   INT32_MAX,  1U << 31,   UINT32_MAX - 1,
                                   UINT32_MAX, own};
        for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
            memcpy(sweep->blocks[table] + at, &values[i], 4);
            try_rows(sweep);
        }
    }
}

static void damage_counts(Sweep *sweep, const LdgBakedRig *baked, LdgRigTable table)
{
    uint32_t own = baked->tables[table]->len;
    for (uint32_t count = 0; count <= own + 2; count++) {
        load_table(sweep, baked, table, count);
        try_rows(sweep);
    }
    sweep->rows.counts[table] = UINT32_MAX;
    g_assert_false(ldg_rig_verify(&sweep->rows, NULL));
    ldg_rig_set_table(&sweep->rows, table, NULL, own);
    g_assert_false(ldg_rig_verify(&sweep->rows, NULL));
    load_table(sweep, baked, table, own);
}

static void test_sweep(const void *counts)
{
    g_autoptr(LdgBakedRig) baked = bake_sample();
    Sweep sweep = {.refused = 0};
    for (int table = 0; table < LDG_RIG_TABLE_COUNT; table++) {
        g_assert_cmpuint(baked->tables[table]->len, >, 0);
        load_table(&sweep, baked, table, baked->tables[table]->len);
    }
    for (int table = 0; table < LDG_RIG_TABLE_COUNT; table++) {
        unsigned refused = sweep.refused;
        (counts ? damage_counts : damage_words)(&sweep, baked, table);
        g_assert_true(sweep.refused > refused || (counts && table == LDG_RIG_LIMBS));
        g_assert_true(ldg_rig_verify(&sweep.rows, NULL));
    }
    g_test_message("%u refused, %u played", sweep.refused, sweep.played);
    for (int table = 0; table < LDG_RIG_TABLE_COUNT; table++)
        g_free(sweep.blocks[table]);
}

static void assert_refused_at(const LdgBakedRig *baked, LdgErrorKind kind, const char *place)
{
    LdgError error;
    g_assert_false(ldg_rig_verify(&baked->rows, &error));
    g_assert_cmpint(error.kind, ==, kind);
    g_assert_cmpstr(error.place, ==, place);
}

static void test_places(void)
{
    g_autoptr(LdgBakedRig) baked = bake_sample();
    g_array_index(baked->tables[LDG_RIG_QUADS], LdgQuadRow, 0).most_corners = 3;
    assert_refused_at(baked, LDG_ERROR_DAMAGED, "rig.clips");
    g_array_index(baked->tables[LDG_RIG_NODES], LdgNodeRow, 0).parent = 1;
    assert_refused_at(baked, LDG_ERROR_DAMAGED, "rig.nodes");
    baked->rows.counts[LDG_RIG_LIMBS] = LDG_MAX_BAKED_LIMBS + 1;
    assert_refused_at(baked, LDG_ERROR_LIMIT, "rig.limbs");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/rig-rows/any-word-may-be-damaged", NULL, test_sweep);
    g_test_add_data_func("/rig-rows/any-table-may-be-cut-or-grown", "counts", test_sweep);
    g_test_add_func("/rig-rows/a-refusal-names-the-table", test_places);
    return g_test_run();
}
