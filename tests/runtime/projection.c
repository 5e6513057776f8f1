/* The triangles that a game gets for decals, and the limits on making them. */
#include "binary_form.h"

#include "chunk_file.h"
#include "drawn.h"
#include "level_probe.h"

#include <math.h>

/* A strip of ground from y = 0 to 100, whose top has a tooth for each 10 px. */
static GString *begin_ground(int teeth)
{
    GString *members = g_string_new("'models': {'m': {'size': [20, 10]}}, 'layers': [{'items': ["
                                    "{'type': 'polygon', 'points': [[0, 100]");
    for (int i = 0; i <= 2 * teeth; i++)
        g_string_append_printf(members, ", [%d, %d]", 5 * i, i % 2 ? -1 - i % 7 : -(i % 3));
    g_string_append_printf(members, ", [%d, 100]]}", 10 * teeth);
    return members;
}

static GBytes *finish_and_save(GString *members)
{
    g_autofree char *text = g_string_free(g_string_append(members, "]}]"), FALSE);
    g_autoptr(LdgDocument) document = parse_members(text);
    return ldg_document_encode(document, NULL);
}

static LdgLevel *load(GBytes *file, LdgError *error)
{
    return ldg_level_load(g_bytes_get_data(file, NULL), g_bytes_get_size(file), NULL, error);
}

static double area_of(const LdgMesh *mesh)
{
    double sum = 0;
    for (const LdgVertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v += 3)
        sum += (double)((v[1].x - v->x) * (v[2].y - v->y) - (v[1].y - v->y) * (v[2].x - v->x));
    return sum / 2;
}

/* Of so many decals, strewn within the ground, those from `first` on. */
static LdgLevel *load_strewn(int first, int count)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    GString *members = begin_ground(200);
    for (int i = 0; i < count; i++) {
        int x = g_rand_int_range(rand, 20, 1980), y = g_rand_int_range(rand, 20, 80);
        if (i >= first)
            g_string_append_printf(members,
                                   ", {'type': 'decal', 'id': '%x', 'model': 'm', 'rotation': %d, "
                                   "'position': [%d, %d], 'scale': [%d, 1]}",
                                   100 + i, i * 7, x, y, i % 2 ? 1 : -1);
    }
    g_autoptr(GBytes) file = finish_and_save(members);
    return load(file, NULL);
}

static void test_many(void)
{
    g_autoptr(LdgLevel) level = load_strewn(0, 10000);
    const LdgLayer *layer = ldg_level_contents(level)->layers;
    g_assert_false(ldg_level_contents(level)->lacks_paint);
    g_assert_cmpuint(layer->mesh_count, ==, 1 + 10000);
    for (uint32_t i = 1; i < layer->mesh_count; i++) {
        g_assert_cmpuint(layer->meshes[i].decal, ==, 99 + i);
        g_assert_cmpuint(layer->meshes[i].item, ==, layer->meshes->item);
        g_assert_cmpfloat_with_epsilon(area_of(&layer->meshes[i]), 20 * 10, 0.1);
    }
    test_probe_level(level);
}

static void test_apart(void)
{
    g_autoptr(LdgLevel) whole = load_strewn(0, 300), part = load_strewn(290, 300);
    for (int i = 1; i <= 10; i++) {
        const LdgMesh *a = &ldg_level_contents(whole)->layers->meshes[290 + i];
        const LdgMesh *b = &ldg_level_contents(part)->layers->meshes[i];
        g_assert_cmpmem(a->vertices, a->vertex_count * sizeof *a->vertices, b->vertices,
                        b->vertex_count * sizeof *b->vertices);
    }
}

static void test_heap(void)
{
    GString *members = begin_ground(1000);
    for (int i = 0; i < 2000; i++)
        g_string_append(members, ", {'type': 'decal', 'model': 'm', 'scale': [2000, 100]}");
    g_autoptr(GBytes) saved = finish_and_save(members);

    g_autoptr(GPtrArray) chunks = test_chunks_unpack(saved);
    g_autoptr(GBytes) unpadded = test_chunks_pack(chunks);
    LdgError error;
    g_assert_null(load(unpadded, &error));
    g_assert_cmpint(error.kind, ==, LDG_ERROR_LIMIT);

    g_autoptr(LdgLevel) level = load(saved, NULL);
    const LdgContents *contents = ldg_level_contents(level);
    g_assert_true(contents->lacks_paint);
    uint32_t vertices = 0;
    for (uint32_t i = 0; i < contents->layers->mesh_count; i++)
        vertices += contents->layers->meshes[i].vertex_count;
    g_assert_cmpuint(vertices / 3, >, 1000000);
    g_assert_cmpuint(vertices / 3, <, 2000000);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/runtime/projection/gives-10000-decals-whole-and-in-order", test_many);
    g_test_add_func("/runtime/projection/of-one-decal-ignores-the-others", test_apart);
    g_test_add_func("/runtime/projection/refuses-a-heap-unless-the-file-pays-and-then-stops-short",
                    test_heap);
    return g_test_run();
}
