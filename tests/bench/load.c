/* What loading 100,000 objects costs beside inflating their file, and what 1,000 guards cost in a
 * tick. Times are the processor's, and the least of several runs. */
#include "binary_form.h"
#include "chunk_file.h"
#include "ledgework_load.h"
#include "snowfield.h"

#include <malloc.h>
#include <stdio.h>
#include <time.h>
#include <zlib.h>

#define OBJECTS 100000
#define MODELS 12
#define CROWD 1000
#define RUNS 25
#define TICKS 600
#define TICK_MS (1000.0 / LDG_TICKS_PER_SECOND)
#define MOST_INFLATES 5.0
#define MOST_OF_A_TICK 0.1

static double cpu_ms(void)
{
    return (double)clock() * 1000 / CLOCKS_PER_SEC;
}

/* ---- Loading ---- */

/* Half are frames of one sheet. Two are scenery, one is one-way, one is a hazard, and the others
 * are solid, two of them as a hexagon. */
static void add_models(LdgDocument *document)
{
    static const LdgCollision collisions[MODELS] = {LDG_COLLISION_NONE, LDG_COLLISION_NONE,
                                                    LDG_COLLISION_ONE_WAY, LDG_COLLISION_HAZARD};
    const LdgPoint hexagon[] = {AT(-30, 0), AT(-14, -20), AT(16, -20),
                                AT(30, 0),  AT(14, 20),   AT(-16, 20)};
    for (int i = 0; i < MODELS; i++) {
        g_autofree char *name = g_strdup_printf("model %d", i);
        LdgModel *model = ldg_document_add_model(document, name);
        model->size = AT(32 + 8 * i, 40 + i % 3 * 12);
        model->collision = collisions[i];
        model->image = i % 2 ? g_strdup("sheet.png") : g_strdup_printf("%d.png", i);
        if (i % 2) {
            model->frame = (LdgImageFrame){AT(64 * i, 0), model->size};
            model->image_size = AT(1024, 64);
        }
        if (i == 4 || i == 5) {
            model->outline = g_memdup2(hexagon, sizeof hexagon);
            model->outline_count = G_N_ELEMENTS(hexagon);
        }
    }
}

typedef enum {
    FREEHAND, /* with every digit that a level keeps */
    SNAPPED,  /* to whole pixels, hundredths and degrees */
    TILED,    /* in rows, neither scaled nor turned */
} Manner;

static int32_t pick(GRand *random, int32_t least, int32_t most, int32_t step)
{
    return g_rand_int_range(random, least / step, most / step) * step;
}

/* Mirrored one time in four. */
static LdgTransform scatter(GRand *random, Manner manner)
{
    int32_t step = manner == SNAPPED ? 1000 : 1;
    LdgScale scale = pick(random, LDG_SCALE_ONE / 2, 2 * LDG_SCALE_ONE, step);
    LdgFixed x = pick(random, 0, PX(80000), step), y = pick(random, 0, PX(8000), step);
    LdgAngle rotation = pick(random, 0, 360 * LDG_DEGREE, step);
    return (LdgTransform){{x, y}, pick(random, 0, 4, 1) ? scale : -scale, scale, rotation};
}

static GBytes *encode(const LdgDocument *document)
{
    g_autoptr(GError) error = NULL;
    GBytes *file = ldg_document_encode(document, &error);
    g_assert_no_error(error);
    return file;
}

static GBytes *encode_objects(Manner manner)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(LdgDocument) document = ldg_document_new(".");
    add_models(document);
    LdgItemList *layers[] = {ldg_document_add_layer(document, "Back")->items,
                             ldg_document_add_layer(document, "Ground")->items,
                             ldg_document_add_layer(document, "Front")->items};
    for (int i = 0; i < OBJECTS; i++) {
        LdgItem *item = ldg_item_new(LDG_ITEM_OBJECT);
        item->object->model = (uint32_t)g_rand_int_range(random, 0, MODELS);
        item->transform.position = (LdgPoint){i % 1000 * PX(64), i / 1000 * PX(64)};
        if (manner != TILED)
            item->transform = scatter(random, manner);
        ldg_item_list_append(layers[i % 3], item);
    }
    ldg_document_derive_ids(document);
    return encode(document);
}

/* Memory as a game has it after its first level, or else new from the system, page by page. */
static void choose_memory(bool is_new)
{
    mallopt(M_MMAP_THRESHOLD, is_new ? 64 << 10 : 32 << 20);
    mallopt(M_TRIM_THRESHOLD, is_new ? 64 << 10 : 1 << 30);
    malloc_trim(0);
}

/* zlib alone. */
static double time_inflating(const GPtrArray *chunks)
{
    double taken = 0;
    for (guint i = 0; i < chunks->len; i++) {
        const TestChunk *chunk = chunks->pdata[i];
        uLongf size = chunk->columns->len;
        double start = cpu_ms();
        g_autofree Bytef *plain = g_malloc(size + 1);
        g_assert_cmpint(uncompress(plain, &size, chunk->packed, chunk->packed_size), ==, Z_OK);
        taken += cpu_ms() - start;
    }
    return taken;
}

static double time_loading(GBytes *file)
{
    double start = cpu_ms();
    g_autoptr(LdgLevel) level =
        ldg_level_load_with(g_bytes_get_data(file, NULL), g_bytes_get_size(file), NULL, NULL);
    double taken = cpu_ms() - start;
    g_assert_cmpuint(ldg_level_contents(level)->item_count, ==, OBJECTS);
    return taken;
}

static bool report_loading(const char *name, Manner manner)
{
    g_autoptr(GBytes) file = encode_objects(manner);
    g_autoptr(GPtrArray) chunks = test_chunks_unpack(file);
    bool passes = true;
    for (int is_new = 0; is_new < 2; is_new++) {
        choose_memory(is_new);
        double inflating = G_MAXDOUBLE, loading = G_MAXDOUBLE;
        for (int run = 0; run < RUNS; run++) {
            double inflated = time_inflating(chunks), loaded = time_loading(file);
            inflating = MIN(inflating, inflated);
            loading = MIN(loading, loaded);
        }
        bool is_over = manner != TILED && loading > MOST_INFLATES * inflating;
        printf("%-24s %-7s %8zu %12.1f %9.1f %9.1f%s\n", name, is_new ? "new" : "used",
               g_bytes_get_size(file) / 1000, inflating, loading, loading / inflating,
               is_over ? "  over five" : "");
        passes &= !is_over;
    }
    return passes;
}

/* ---- Guards ---- */

#define YARD                                                                                       \
    SLAB(-400, 0, 400, 40, "")                                                                     \
    SLAB(480, 0, 700, 40, "")                                                                      \
    "{'type': 'polygon', 'points': [[-200, 0], [0, -60], [200, 0]]}," PACER(-300, 0, 600, -20)

/* A guard that follows its lap's inputs. */
typedef struct {
    LdgBody body;
    uint32_t run;
    int32_t ticks; /* into that run */
} Walker;

typedef struct {
    const LdgLevel *level;
    const LdgCharacter *guards;
    LdgMover mover;
    Walker walkers[CROWD];
    int64_t sum; /* of what it read, so that no call is idle */
} Crowd;

/* They cross a hill and jump a gap. */
static LdgLevel *load_crowd(void)
{
    g_autoptr(LdgDocument) document = snowfield_document("", "", YARD);
    LdgItemList *list = ldg_document_layer(document, 0)->items;
    const LdgItem *first = ldg_item_list_get(list, ldg_item_list_count(list) - 1);
    for (LdgId id = 1; id < CROWD; id++) {
        LdgItem *copy = ldg_item_copy(first);
        copy->id = first->id + (id << 32);
        ldg_item_list_append(list, copy);
    }
    g_autoptr(GBytes) file = encode(document);
    return ldg_level_load_with(g_bytes_get_data(file, NULL), g_bytes_get_size(file), NULL, NULL);
}

/* Each guard is this far ahead of the one before. */
static int64_t tick_of(uint32_t guard, int64_t tick)
{
    return tick + (int64_t)guard * 37;
}

static void read_track(Crowd *crowd, uint32_t index, int64_t tick)
{
    const LdgCharacter *guard = &crowd->guards[index];
    crowd->sum += ldg_character_frame(crowd->level, guard, tick_of(index, tick)).position.x +
                  (ldg_character_stop(guard, tick_of(index, tick), NULL) != NULL);
}

static void walk(Crowd *crowd, uint32_t index, int64_t tick)
{
    (void)tick;
    const LdgLap *lap = &crowd->guards[index].lap;
    Walker *walker = &crowd->walkers[index];
    walker->body = ldg_mover_step(&crowd->mover, (LdgScene){ldg_level_world(crowd->level), NULL},
                                  walker->body, lap->runs[walker->run].input);
    if (++walker->ticks == lap->runs[walker->run].ticks)
        *walker = (Walker){walker->body, (walker->run + 1) % lap->run_count, 0};
}

static void start_walkers(Crowd *crowd)
{
    g_assert_true(ldg_mover_init(&crowd->mover, &crowd->guards->movement, NULL));
    for (uint32_t i = 0; i < CROWD; i++) {
        const LdgCharacter *guard = &crowd->guards[i];
        ldg_mover_place(&crowd->mover, (LdgScene){ldg_level_world(crowd->level), NULL},
                        guard->lap.stops->place, &crowd->walkers[i].body);
        for (uint32_t tick = ldg_character_lap_tick(guard, tick_of(i, 0)); tick > 0; tick--)
            walk(crowd, i, 0);
    }
}

static bool report_guards(const char *name, Crowd *crowd, void (*step)(Crowd *, uint32_t, int64_t))
{
    double start = cpu_ms();
    for (int64_t tick = 0; tick < TICKS; tick++)
        for (uint32_t i = 0; i < CROWD; i++)
            step(crowd, i, tick);
    double taken = (cpu_ms() - start) / TICKS;
    bool is_over = taken > MOST_OF_A_TICK * TICK_MS;
    printf("%-32s %8.3f %11.1f%%%s\n", name, taken, 100 * taken / TICK_MS,
           is_over ? "  over a tenth of a tick" : "");
    return !is_over;
}

static bool report_crowd(void)
{
    g_autoptr(LdgLevel) level = load_crowd();
    Crowd crowd = {.level = level, .guards = ldg_level_contents(level)->characters};
    start_walkers(&crowd);
    printf("\n%-32s %8s %12s\n", "1,000 guards", "ms", "of a tick");
    bool passes = report_guards("frames and stops", &crowd, read_track);
    passes &= report_guards("through the mover", &crowd, walk);
    for (uint32_t i = 0; i < CROWD; i++)
        g_assert_cmpint(crowd.walkers[i].body.position.x, ==,
                        ldg_character_frame(level, &crowd.guards[i], tick_of(i, TICKS)).position.x);
    return passes;
}

int main(void)
{
    printf("%-24s %-7s %8s %12s %9s %9s\n", "100,000 objects", "memory", "KB", "inflate, ms",
           "load, ms", "inflates");
    bool passes = report_loading("freehand", FREEHAND);
    passes &= report_loading("snapped", SNAPPED);
    passes &= report_loading("tiled, which has no aim", TILED);
    passes &= report_crowd();
    return passes ? 0 : 1;
}
