/* The Lua and C# loaders, run on an export and held against `ledgework trace` and the runtime. */
#include "compile.h"
#include "fixed.h"
#include "ledgework_steps.h"
#include "scratch.h"
#include "storage.h"

#include <cJSON.h>
#include <math.h>
#include <sys/wait.h>

typedef struct {
    const char *level, *export;
    const char *runner, *driver;
} Trial;

static const char *const step_names[] = {"walk", "wait", "jump", "drop", "climb", "run"};

static char *run(const char *const *argv, int wanted)
{
    char *out = NULL;
    int status = 0;
    g_assert_true(g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &out,
                               NULL, &status, NULL));
    if (!WIFEXITED(status) || WEXITSTATUS(status) != wanted)
        g_error("%s ended with %d: %s", argv[0], status, out);
    return out;
}

static char *drive(const Trial *trial, const char *mode, const char *file, int wanted)
{
    return run((const char *[]){trial->runner, trial->driver, mode, file, NULL}, wanted);
}

static const char *source(const char *name)
{
    return g_test_get_filename(G_TEST_DIST, "loaders", name, NULL);
}

/* False if that runner is not installed. */
static bool start(Trial *trial, const char *runner)
{
    bool is_lua = strcmp(runner, "luajit") == 0;
    g_autofree char *program = g_find_program_in_path(is_lua ? runner : "mcs");
    if (!program) {
        g_test_skip("its language is not installed");
        return false;
    }
    *trial = (Trial){scratch_path("moves.ldg"), scratch_path("moves.json"), runner,
                     is_lua ? source("driver.lua") : scratch_path("driver.exe")};
    g_autoptr(Outcome) patrol =
        run_ledgework("patrol", source("moves.ldg.json"), "-o", trial->level, NULL);
    g_assert_cmpint(patrol->status, ==, 0);
    g_autoptr(Outcome) convert = run_ledgework("convert", trial->level, trial->export, NULL);
    g_assert_cmpint(convert->status, ==, 0);
    g_autofree char *out = g_strconcat("-out:", trial->driver, NULL);
    if (!is_lua)
        g_free(run((const char *[]){"mcs", "-warnaserror", "-r:System.Runtime.Serialization", out,
                                    source("../../loaders/csharp/Ledgework.cs"),
                                    source("Driver.cs"), NULL},
                   0));
    return true;
}

/* ---- Every tick ---- */

static double number(const char *text)
{
    return g_ascii_strtod(text, NULL);
}

/* `cells` is a driver's row, `part` of the way between two rows of a trace. */
static void check_against_trace(char **cells, const char *row, const char *next_row, double part)
{
    g_auto(GStrv) from = g_strsplit(row, ",", -1);
    g_auto(GStrv) to = g_strsplit(next_row, ",", -1);
    for (int axis = 1; axis <= 2; axis++)
        g_assert_cmpfloat_with_epsilon(number(cells[axis - 1]),
                                       number(from[axis]) * (1 - part) + number(to[axis]) * part,
                                       0.0021);
    g_assert_cmpstr(cells[2], ==, from[3]);
    g_assert_cmpstr(cells[3], ==, strcmp(from[5], "left") == 0 ? "-1" : "1");
    g_auto(GStrv) events = g_strsplit(cells[4], " ", -1);
    const char *const traced[] = {"jump", "air-jump", "wall-jump", "drop-through"};
    for (size_t i = 0; i < G_N_ELEMENTS(traced); i++)
        g_assert_cmpint(g_strv_contains((const char **)events, traced[i]), ==,
                        strcmp(from[4], traced[i]) == 0);
}

/* What a row has after its events, up to its cell. */
static char *describe(const LdgCharacter *character, int tick, bool is_whole)
{
    int32_t waited = -1, elapsed = 0;
    const LdgStop *stop = ldg_character_stop(character, tick, &waited);
    const LdgStep *step = ldg_character_step(character, tick, &elapsed);
    LdgAnimator animator = ldg_character_animator(character, tick);
    uint32_t clip = ldg_animator_play(&animator, character->animation, 0).clip;
    LdgAnimatorEvent events[8];
    return g_strdup_printf("%s:%d,%s:%d,%d,%s,%u", stop && stop->event ? stop->event : "", waited,
                           step ? step_names[step->kind] : "", elapsed, is_whole && waited == 0,
                           ldg_animation_clip(character->animation, clip).name,
                           is_whole ? ldg_character_events(character, tick, events, 8) : 0);
}

static const cJSON *member(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

/* "x:y:mirrored" for each tick of its art. */
static GPtrArray *list_cells(const cJSON *root, const cJSON *art)
{
    const cJSON *book =
        cJSON_GetArrayItem(member(root, "flipbooks"), member(art, "flipbook")->valueint);
    GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);
    for (const cJSON *key = member(art, "keys")->child; key; key = key->next->next) {
        int index = key->next->valueint;
        const cJSON *cell =
            cJSON_GetArrayItem(member(book, "cells"), index < 0 ? -1 - index : index);
        const cJSON *end = key->next->next ? key->next->next : member(art, "ticks");
        for (int tick = key->valueint; tick < end->valueint; tick++)
            g_ptr_array_add(cells, g_strdup_printf("%d:%d:%d", cell->child->valueint,
                                                   cell->child->next->valueint, index < 0));
    }
    return cells;
}

/* Returns the rows after the character's. */
static char **check_character(const Trial *trial, const LdgCharacter *character,
                              const GPtrArray *art, char **rows, GString *traces)
{
    g_autoptr(Outcome) trace =
        run_ledgework("trace", trial->level, "--character", character->name, NULL);
    g_string_append(traces, trace->out);
    g_auto(GStrv) traced = g_strsplit_set(trace->out, "\n", -1);
    int ticks = (int)art->len;
    for (int half = -2 * ticks; half <= 2 * ticks; half++, rows++) {
        int tick = (int)ldg_div_floor(half, 2);
        int now = ((tick + (int)ldg_character_lap_tick(character, 0)) % ticks + ticks) % ticks;
        g_auto(GStrv) cells = g_strsplit(*rows, ",", 6);
        if (character->track_ticks)
            check_against_trace(cells, traced[now + 1], traced[now + 2], half / 2.0 - tick);
        else
            g_assert_true(g_str_has_prefix(*rows, "1280.0000,600.0000,ground,1,,"));
        g_autofree char *state = describe(character, tick, half % 2 == 0);
        g_autofree char *rest = g_strjoin(",", state, art->pdata[now], NULL);
        g_assert_cmpstr(cells[5], ==, rest);
    }
    return rows;
}

static void check_every_tick(const Trial *trial)
{
    g_autoptr(LdgDocument) document = ldg_document_load(trial->level, NULL);
    g_autoptr(LdgLevel) level = ldg_document_compile(document, NULL);
    g_autofree char *json = read_whole(trial->export);
    g_autofree char *out = drive(trial, "rows", trial->export, 0);
    g_auto(GStrv) rows = g_strsplit_set(out, "\n", -1);
    g_autoptr(GString) traces = g_string_new(NULL);
    cJSON *root = cJSON_Parse(json);
    const LdgCharacter *character = ldg_level_contents(level)->characters;
    char **row = rows;
    for (const cJSON *baked = member(root, "characters")->child; baked; baked = baked->next) {
        g_autoptr(GPtrArray) art = list_cells(root, member(baked, "art"));
        row = check_character(trial, character++, art, row, traces);
    }
    g_assert_cmpstr(*row, ==, "");
    cJSON_Delete(root);

    const char *const moves[] = {",jump,",       "air-jump", "wall-jump",
                                 "drop-through", "climb",    "hang"};
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++)
        g_assert_nonnull(strstr(traces->str, moves[i]));
}

/* ---- Names and faults ---- */

static void check_refusal(const Trial *trial, const char *text, const char *reason)
{
    g_autofree char *out = drive(trial, "names", scratch_write("bad.json", text, -1), 2);
    assert_contains(out, reason);
}

static void check_refusals(const Trial *trial)
{
    static const struct {
        const char *from, *to, *reason;
    } changes[] = {
        {"\"version\": 1", "\"version\": 2", "version 2 needs a newer"},
        {"ledgework-baked", "ledgework-level", "ledgework export"},
        {"ledgework-baked", "map", "not a level that Ledgework exported"},
        {"\"x\": -200", "\"x\": \"far\"", "characters[0].waypoints[0].x: expected a number"},
        {"\"lap_ticks\": ", "\"lap_ticks\": 1", "characters[0].waypoints: do not span the lap"},
        {"\"flipbook\": 0", "\"flipbook\": 9", "characters[0].art.flipbook: expected"},
        {"\"triangles\": [0", "\"triangles\": [99", "layers[0].meshes[0].triangles"},
        {"\"path\": \"", "\"path\": \"../", "pictures[0].path: expected a path inside"},
    };
    g_autofree char *json = read_whole(trial->export);
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autoptr(GString) text = g_string_new(json);
        g_assert_cmpuint(g_string_replace(text, changes[i].from, changes[i].to, 1), ==, 1);
        check_refusal(trial, text->str, changes[i].reason);
    }
    check_refusal(trial, "[1]", "not a level that Ledgework exported");
    check_refusal(trial, "", "JSON");
    json[strlen(json) / 2] = '\0';
    check_refusal(trial, json, "JSON");
}

static void check_names(const Trial *trial)
{
    g_autofree char *out = drive(trial, "names", trial->export, 0);
    g_assert_cmpstr(out, ==,
                    "Every \"move\" \\ é\n"
                    "7\tblank\t<a & b>\n\001 ☃ 😀\t-0.25\n"
                    "door\tGround\tblue\t3\tb\n"
                    "yard\t1100.5\t1080.5\t1.5\t220\n"
                    "look pass bell look pass bell\tnone\n");
}

/* ---- Moving things, doors and pickups ---- */

static void check_sequence(const LdgSequence *sequence, char ***rows)
{
    static const char *const actions[] = {"move", "scale", "rotate", "wait"};
    for (int tick = -300; tick <= 300; tick++) {
        g_auto(GStrv) cells = g_strsplit(*(*rows)++, ",", 3);
        LdgShift shift = ldg_sequence_shift(sequence, tick);
        LdgPoint place = ldg_shift_point(&shift, (LdgPoint){30 * LDG_PIXEL, -70 * LDG_PIXEL});
        g_assert_cmpfloat_with_epsilon(number(cells[0]), (double)place.x / LDG_PIXEL, 0.02);
        g_assert_cmpfloat_with_epsilon(number(cells[1]), (double)place.y / LDG_PIXEL, 0.02);
        g_autoptr(GString) ends = g_string_new(NULL);
        uint32_t cursor = 0;
        for (const LdgSequenceStep *step;
             (step = ldg_sequence_next_ending(sequence, tick - 1, &cursor));)
            g_string_append_printf(ends, "%s;",
                                   step->action == LDG_ACTION_EVENT ? step->event
                                                                    : actions[step->action]);
        g_assert_cmpstr(cells[2], ==, ends->str);
    }
}

static void check_pickups(const LdgLevel *level, char **rows)
{
    uint8_t off[4] = {0};
    LdgCharacter walker = {.movement = ldg_default_movement()};
    const LdgMovement *movement = &walker.movement;
    int taken = 0;
    for (int x = -100; x <= 200; x++) {
        const LdgPickup *pickup =
            ldg_level_take_pickup(level, off, &walker, (LdgPoint){x * LDG_PIXEL, 100 * LDG_PIXEL});
        if (!pickup)
            continue;
        g_autofree char *row = g_strdup_printf(
            "%d %s 2 %d %d %d %d", x, pickup->name, movement->width / LDG_PIXEL,
            movement->min_jump_height / LDG_PIXEL, movement->air_jumps,
            movement->max_fall == LDG_NO_LIMIT ? -1 : movement->max_fall / LDG_PIXEL);
        g_assert_cmpstr(rows[taken++], ==, row);
    }
    g_assert_cmpint(taken, ==, 3);
    g_assert_cmpstr(rows[taken], ==, "");
}

static void check_works(const Trial *trial)
{
    const char *path = source("../formats/yard/works.ldg.json"),
               *export = scratch_path("works.json");
    g_autoptr(Outcome) convert = run_ledgework("convert", path, export, NULL);
    g_assert_cmpint(convert->status, ==, 0);
    g_autoptr(LdgDocument) document = ldg_document_load(path, NULL);
    g_autoptr(LdgLevel) level = ldg_document_compile(document, NULL);
    g_autofree char *out = drive(trial, "works", export, 0);
    g_auto(GStrv) rows = g_strsplit_set(out, "\n", -1);
    char **row = rows;
    uint32_t count;
    const LdgSequence *sequences = ldg_level_sequences(level, &count);
    for (uint32_t i = 0; i < count; i++)
        check_sequence(&sequences[i], &row);
    check_pickups(level, row);

    g_autofree char *json = read_whole(export);
    g_autoptr(GString) text = g_string_new(json);
    g_string_replace(text, "\"start\": 30", "\"start\": -30", 1);
    check_refusal(trial, text->str, "polygons[1].sequence.steps[1].start: expected");
    g_string_replace(g_string_assign(text, json), "\"becomes\": \"", "\"becomes\": \"no ", 1);
    check_refusal(trial, text->str, "markers[1].becomes: expected the name of a kind");
}

/* One test for each, since the export takes longest. */
static void test_loader(const void *runner)
{
    Trial trial;
    if (!start(&trial, runner))
        return;
    check_every_tick(&trial);
    check_names(&trial);
    check_refusals(&trial);
    check_works(&trial);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/loaders/lua/reads-an-export-as-the-runtime-does", "luajit", test_loader);
    g_test_add_data_func("/loaders/csharp/reads-an-export-as-the-runtime-does", "mono",
                         test_loader);
    return g_test_run();
}
