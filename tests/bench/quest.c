/* How long `check` takes with 12 keys and 3 abilities, against the time of one graph. */
#include "quest.h"
#include "audit.h"
#include "survey.h"
#include "text_form.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#define KEYS 12
#define ABILITIES 3
#define RUNS 2
#define MOST_RATIO 20

/* A hall of platforms, in px. Each has a door at its right end, or a wall that takes an ability. */
#define COLUMNS 8
#define ROWS 8
#define COLUMN 220
#define ROW 70
#define WIDTH (COLUMNS * COLUMN + 300)
#define HEIGHT (ROWS * ROW + 200)
#define HALLS (KEYS + ABILITIES + 1)

typedef enum {
    IN_A_ROW,     /* each key lies behind the door before */
    IN_ANY_ORDER, /* every key lies before the first door */
} Layout;

static void add_box(GString *items, const char *fields, int left, int top, int width, int height)
{
    g_string_append_printf(
        items,
        "{'type': 'polygon', %s'position': [%d, %d], 'points': [[0, 0], [%d, 0], "
        "[%d, %d], [0, %d]]},",
        fields, left, top, width, width, height, height);
}

static void add_marker(GString *items, const char *name, const char *fields, int x, int y)
{
    g_string_append_printf(items, "{'type': 'marker', 'name': '%s', %s, 'position': [%d, %d]},",
                           name, fields, x, y);
}

/* The platform of a cell has ground at 100 px from its left. */
static void add_platforms(GString *items, GRand *random, int left)
{
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        int row = i / COLUMNS + 1, before = g_rand_int_range(random, 20, 60);
        add_box(items, row % 3 ? "'collision': 'one-way', " : "",
                left + i % COLUMNS * COLUMN + 100 - before, -row * ROW,
                before + g_rand_int_range(random, 20, 60), 10);
    }
}

/* Each `number` has a platform of its own. */
static void add_pickup(GString *items, const char *name, const char *fields, int hall, int number)
{
    int cell = number * 5 % (COLUMNS * ROWS);
    add_marker(items, name, fields, hall * WIDTH + cell % COLUMNS * COLUMN + 100,
               -(cell / COLUMNS + 1) * ROW - 20);
}

/* The way on is a doorway in the wall: on the floor, or high up with a tower under it. */
static void add_wall(GString *items, int x, int sill)
{
    add_box(items, "", x, -HEIGHT - 600, 20, HEIGHT + 500 - sill);
    if (sill > 0)
        add_box(items, "", x, -sill, 20, sill);
}

static void add_key(GString *items, int key, int hall, int own_hall)
{
    g_autofree char *name = g_strdup_printf("key %d", key);
    g_autofree char *opens = g_strdup_printf("'opens': ['%d']", key);
    g_autofree char *door = g_strdup_printf("'door': '%d', ", key);
    add_pickup(items, name, opens, own_hall, key);
    add_wall(items, (hall + 1) * WIDTH - 20, 0);
    add_box(items, door, (hall + 1) * WIDTH - 20, -100, 20, 100);
}

/* Each gets a body higher than the one before, and the platforms end well below. */
static void add_ability(GString *items, int ability, int hall)
{
    static const char *const grants[] = {"'grants': {'ledge_grab': true}",
                                         "'grants': {'air_jumps': 1}",
                                         "'grants': {'climb_speed': 120}"};
    static const int sills[] = {130, 220, 400};
    g_autofree char *name = g_strdup_printf("ability %d", ability);
    int x = (hall + 1) * WIDTH - 20, top = ROWS * ROW;
    add_pickup(items, name, grants[ability], hall, hall);
    add_wall(items, x, top + sills[ability]);
    for (int row = 1; row <= ROWS; row++)
        add_box(items, "'collision': 'one-way', ", x - 260, -row * ROW, 540, 10);
    for (int side = 0; ability == 2 && side < 2; side++)
        add_box(items, "'collision': 'ladder', ", x - 20 + 40 * side, -top - sills[ability], 20,
                sills[ability]);
}

static LdgDocument *new_level(Layout layout)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) text = g_string_new(
        "{'format': 'ledgework-level', 'version': 1, 'kinds': {'hero': {'movement': {'max_fall': "
        "400}}}, 'layers': [{'items': [");
    add_box(text, "", -20, 0, HALLS * WIDTH + 40, 20);
    add_box(text, "", -20, -HEIGHT - 600, 20, HEIGHT + 600);
    for (int hall = 0, key = 0, ability = 0; hall < HALLS; hall++) {
        add_platforms(text, random, hall * WIDTH);
        if (hall % 4 == 3 && ability < ABILITIES)
            add_ability(text, ability++, hall);
        else if (key < KEYS)
            add_key(text, key++, hall, layout == IN_A_ROW ? hall : 0);
    }
    add_marker(text, "exit", "'needed_by': ['hero'], 'needs': ['key 0', 'key 11', 'ability 2']",
               HALLS * WIDTH - 100, -10);
    g_string_append(text, "{'type': 'character', 'name': 'hero', 'kind': 'hero', 'position': [50, "
                          "0], 'patrol': false}]}]}");
    g_strdelimit(text->str, "'", '"');
    g_autoptr(GBytes) bytes = g_bytes_new(text->str, text->len);
    g_autoptr(GError) error = NULL;
    LdgDocument *document = ldg_document_parse(bytes, "bench", "/", &error);
    g_assert_no_error(error);
    return document;
}

static double now(void)
{
    return (double)clock() * 1000 / CLOCKS_PER_SEC;
}

static double time_graph(const LdgSurvey *survey, LdgMovement movement)
{
    LdgMover mover;
    ldg_mover_init(&mover, &movement, NULL);
    double start = now();
    g_autoptr(LdgGraph) graph = ldg_graph_build(&mover, ldg_survey_scene(survey), NULL, NULL);
    g_assert_nonnull(graph);
    return now() - start;
}

static double time_check(const LdgDocument *document, guint *findings)
{
    g_autoptr(LdgPictures) pictures = ldg_pictures_new(document->folder);
    double start = now();
    g_autoptr(LdgAudit) audit = ldg_audit_whole(document, pictures, NULL, NULL, NULL);
    *findings = ldg_audit_findings(audit)->len;
    return now() - start;
}

/* Says whether it was quick enough. */
static bool measure(Layout layout, const char *label)
{
    g_autoptr(LdgDocument) document = new_level(layout);
    g_autoptr(GPtrArray) characters = ldg_document_list_items(document, LDG_ITEM_CHARACTER);
    LdgSurveyRequest request = {.document = document,
                                .character = ((const LdgItem *)characters->pdata[0])->id};
    g_autoptr(LdgSurvey) survey = ldg_survey_take_whole(&request, NULL, NULL);
    g_assert_true(ldg_quest_is_complete(survey->quest));
    g_assert_cmpuint(ldg_quest_count_movements(survey->quest), >, ABILITIES);

    LdgMovement first = survey->graph->ground.mover.movement, last = first;
    last.ledge_grab = true;
    last.air_jumps = 1;
    last.climb_speed = 120 * LDG_PIXEL;
    double plain = G_MAXDOUBLE, able = G_MAXDOUBLE, check = G_MAXDOUBLE;
    guint findings = 0;
    for (int run = 0; run < RUNS; run++) {
        double times[] = {time_graph(survey, first), time_graph(survey, last),
                          time_check(document, &findings)};
        plain = MIN(plain, times[0]);
        able = MIN(able, times[1]);
        check = MIN(check, times[2]);
    }
    printf("%-14s %8u %6u %8u %8.0f %8.0f %8.0f %6.1f %6.1f\n", label,
           ldg_graph_surface_count(survey->graph), ldg_quest_count_combinations(survey->quest),
           findings, plain, able, check, check / plain, check / able);
    return check <= MOST_RATIO * able;
}

int main(void)
{
    printf("Checking %d keys and %d abilities: processor ms, the best of %d runs\n", KEYS,
           ABILITIES, RUNS);
    printf(
        "A graph is timed for the first movement and for the last, which has every ability.\n\n");
    printf("keys           surfaces   sets findings    first     last    check /first  /last\n");
    bool is_quick = measure(IN_A_ROW, "in a row");
    is_quick &= measure(IN_ANY_ORDER, "in any order");
    printf("%75s\n", "(at most " G_STRINGIFY(MOST_RATIO) ")");
    return !is_quick;
}
