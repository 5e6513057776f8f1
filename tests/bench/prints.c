/* What the prints and puffs of a crowd cost in a tick and as its level loads, and whether a tick
 * allocates. The guards cross a snowy hill and jump a gap. */
#include "binary_form.h"
#include "counting_allocator.h"
#include "snowfield.h"

#include <stdio.h>
#include <time.h>

#define CROWD 1000
#define RUNS 30
#define TICK_MS (1000.0 / LDG_TICKS_PER_SECOND)
#define BUDGET 0.25 /* of a tick */

#define GROUND(paint)                                                                              \
    SLAB(-400, 0, 400, 40, paint)                                                                  \
    SLAB(480, 0, 700, 40, paint)                                                                   \
    "{'type': 'polygon', 'points': [[-200, 0], [0, -60], [200, 0]]" paint                          \
    "}," PACER(-300, 0, 600, -20)

static double cpu_ms(void)
{
    return (double)clock() * 1000 / CLOCKS_PER_SEC;
}

static GBytes *encode_crowd(const char *snow, const char *items)
{
    g_autoptr(LdgDocument) document = snowfield_document(snow, "", items);
    LdgItemList *list = ldg_document_layer(document, 0)->items;
    const LdgItem *first = ldg_item_list_get(list, ldg_item_list_count(list) - 1);
    for (LdgId id = 1; id < CROWD; id++) {
        LdgItem *copy = ldg_item_copy(first);
        copy->id = first->id + (id << 32);
        ldg_item_list_append(list, copy);
    }
    g_autoptr(GError) error = NULL;
    GBytes *file = ldg_document_encode(document, &error);
    g_assert_no_error(error);
    return file;
}

/* Each at a tick of its own. The first `meshed` of them are in view. */
static void show_crowd(const LdgLevel *level, int64_t tick, uint32_t meshed)
{
    LdgImprint found[LDG_MAX_PRINTS];
    LdgPrintMesh meshes[LDG_PRINT_MESHES];
    LdgVertex vertices[LDG_IMPRINT_VERTICES];
    for (uint32_t i = 0; i < CROWD; i++, tick += 37) {
        const LdgCharacter *guard = &ldg_level_contents(level)->characters[i];
        for (uint32_t n = ldg_character_prints(level, guard, tick, found); n-- > 0;)
            if (!ldg_box_is_empty(ldg_print_bounds(level, &found[n])) && i < meshed)
                ldg_print_meshes(level, &found[n], meshes, vertices);
        for (uint32_t n = ldg_character_puffs(level, guard, tick, found); i < meshed && n-- > 0;)
            ldg_puff_mesh(level, &found[n], vertices);
    }
}

static LdgLevel *load(const char *name, const char *snow, const char *items, TestHeap *heap)
{
    g_autoptr(GBytes) file = encode_crowd(snow, items);
    LdgAllocator allocator = test_heap_allocator(heap);
    double start = cpu_ms();
    LdgLevel *level =
        ldg_level_load(g_bytes_get_data(file, NULL), g_bytes_get_size(file), &allocator, NULL);
    printf("%-40s %8.0f\n", name, cpu_ms() - start);
    return level;
}

static bool report(const char *name, const LdgLevel *level, const TestHeap *heap, uint32_t meshed)
{
    unsigned requests = heap->requests;
    double best = G_MAXDOUBLE;
    for (int run = 0; run < RUNS; run++) {
        double start = cpu_ms();
        show_crowd(level, run, meshed);
        double taken = cpu_ms() - start;
        best = MIN(best, taken);
    }
    bool is_over = meshed < CROWD && best > BUDGET * TICK_MS;
    printf("%-40s %8.2f %9.0f%% %12u%s\n", name, best, 100 * best / TICK_MS,
           heap->requests - requests, is_over ? "  over a quarter of a tick" : "");
    return !is_over && heap->requests == requests;
}

int main(void)
{
    TestHeap heap = {0};
    printf("%-40s %8s %10s %12s\n", "The prints of 1,000 guards", "ms", "of a tick", "allocations");
    ldg_level_free(load("loading, without paint", "", GROUND(""), &heap));
    g_autoptr(LdgLevel) dents = load("loading, with dents", "", GROUND(SNOWY), &heap);
    g_autoptr(LdgLevel) pictures =
        load("loading, with pictures", "'left': 'boot.png'", GROUND(SNOWY), &heap);
    bool passes = report("finding them, with their bounds", dents, &heap, 0);
    passes &= report("with the triangles of 100, as dents", dents, &heap, CROWD / 10);
    passes &= report("with all triangles, as dents", dents, &heap, CROWD);
    passes &= report("with all triangles, as pictures", pictures, &heap, CROWD);
    return passes ? 0 : 1;
}
