#include "crowd.h"
#include "garrison.h"
#include "patrols.h"

#define GUARD_COUNT 30
#define COLUMNS 18
#define ROWS 20

/* Storeys of ledges with ladders between them, and guards of four kinds on ledges drawn by lot: one
 * plain, one small and quick, one that accelerates, and one that climbs and hardly jumps. */
static LdgDocument *new_castle(uint32_t seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(Stage) stage = stage_new();
    LdgPoint middles[ROWS * COLUMNS];
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        int row = i / COLUMNS, left = i % COLUMNS * 300 + row % 2 * 150, top = row * 80;
        int right = left + g_rand_int_range(random, 190, 250);
        stage_box(stage, SOLID, left, top, right, top + 12);
        if (row + 1 < ROWS)
            stage_box(stage, LADDER, left - 20, top, left, top + 80);
        middles[i] = AT(left + 100, top);
    }
    LdgDocument *document = garrison_document(stage);
    LdgMovement *scout = &ldg_document_add_kind(document, "scout")->movement;
    scout->width = PX(16);
    scout->walk_speed = PX(120);
    ldg_document_add_kind(document, "knight")->movement.acceleration = PX(300);
    LdgMovement *sailor = &ldg_document_add_kind(document, "sailor")->movement;
    sailor->climb_speed = PX(60);
    sailor->jump_height = PX(40);
    for (uint32_t i = 0; i < GUARD_COUNT; i++) {
        uint32_t drawn = i + g_rand_int(random) % (ROWS * COLUMNS - i);
        garrison_add_guard(document, i % 4, middles[drawn]);
        middles[drawn] = middles[i];
    }
    return document;
}

static LdgDocument *make(const LdgDocument *document, LdgId only, LdgPatrolsMode mode)
{
    g_autoptr(GArray) reports = NULL;
    LdgDocument *made = ldg_document_make_patrols(document, only, mode, NULL, &reports, NULL);
    for (guint i = 0; i < reports->len; i++)
        g_assert_cmpstr(g_array_index(reports, LdgPatrolReport, i).reason, ==, NULL);
    return made;
}

/* Of the squares that any guard treads, the share that several do. */
static double measure_sharing(const LdgDocument *document)
{
    g_autoptr(LdgSurvey) survey = ldg_survey_new(document, NULL);
    g_autoptr(GPtrArray) guards = ldg_document_list_items(document, LDG_ITEM_CHARACTER);
    g_autoptr(LdgTread) all = ldg_tread_new();
    for (guint i = 0; i < guards->len; i++) {
        g_autoptr(LdgTread) tread = ldg_character_tread(survey, guards->pdata[i]);
        ldg_tread_add(all, tread, 1);
    }
    double share = (double)ldg_tread_count(all, 2) / ldg_tread_count(all, 1);
    g_test_message("%.1f%% of %u squares are shared", share * 100, ldg_tread_count(all, 1));
    return share;
}

static void assert_laps_on_time(const LdgDocument *document)
{
    g_autoptr(GPtrArray) guards = ldg_document_list_items(document, LDG_ITEM_CHARACTER);
    double sums[4] = {0}, counts[4] = {0};
    for (guint i = 0; i < guards->len; i++) {
        const LdgCharacterItem *guard = ((const LdgItem *)guards->pdata[i])->character;
        double seconds = (double)ldg_lap_ticks(guard->patrol.lap) / LDG_TICKS_PER_SECOND;
        g_assert_cmpfloat(seconds, <, 34);
        sums[guard->kind] += seconds;
        counts[guard->kind]++;
    }
    for (int kind = 0; kind < 4; kind++) {
        g_test_message("kind %d: %.1f s", kind, sums[kind] / counts[kind]);
        g_assert_cmpfloat_with_epsilon(sums[kind] / counts[kind], 30, 4);
    }
}

static void thirty_guards_share_at_most_a_fifth(void)
{
    for (uint32_t seed = 1; seed <= (g_test_slow() ? 5 : 1); seed++) {
        g_autoptr(LdgDocument) bare = new_castle(seed);
        g_autoptr(LdgDocument) made = make(bare, 0, LDG_PATROLS_FRESH);
        g_assert_cmpfloat(measure_sharing(made), <=, 0.2);
        assert_laps_on_time(made);
    }
}

/* Each has less than the 1,200 px that its lap would take, and they start in groups. */
static void guards_on_one_floor_divide_it(void)
{
    static const struct {
        int group, apart; /* px between groups */
    } layouts[] = {{1, 600}, {1, 250}, {2, 1500}, {3, 2500}};
    g_autoptr(Stage) stage = stage_new();
    stage_box(stage, SOLID, -300, 0, 30000, 40);
    for (size_t n = 0; n < G_N_ELEMENTS(layouts); n++) {
        g_autoptr(LdgDocument) bare = garrison_document(stage);
        for (int i = 0; i < 12; i++) {
            int x = i / layouts[n].group * layouts[n].apart + i % layouts[n].group * 50;
            garrison_add_guard(bare, 0, AT(x, 0));
        }
        g_autoptr(LdgDocument) made = make(bare, 0, LDG_PATROLS_FRESH);
        g_assert_cmpfloat(measure_sharing(made), <=, 0.1);
        g_autoptr(GPtrArray) guards = ldg_document_list_items(made, LDG_ITEM_CHARACTER);
        for (guint i = 0; i < guards->len; i++) {
            const LdgLap *lap = ((const LdgItem *)guards->pdata[i])->character->patrol.lap;
            int fair = layouts[n].group == 1 ? layouts[n].apart / 3 : 48;
            g_assert_cmpint(ldg_lap_figures(lap).ground, >=, fair);
            g_assert_cmpint(ldg_lap_ticks(lap), >=, 5 * LDG_TICKS_PER_SECOND);
        }
    }
}

static void a_new_lap_keeps_off_a_kept_one(void)
{
    g_autoptr(Stage) stage = stage_new();
    stage_box(stage, SOLID, -4000, 0, 4000, 40);
    for (uint32_t seed = 0; seed < 5; seed++) {
        g_autoptr(LdgDocument) bare = garrison_document(stage);
        LdgId first = garrison_add_guard(bare, 0, AT(0, 0))->id;
        garrison_add_guard(bare, 0, AT(400, 0))->character->patrol.seed = seed;
        g_autoptr(LdgDocument) one = make(bare, first, LDG_PATROLS_FRESH);
        g_autoptr(LdgDocument) both = make(one, 0, LDG_PATROLS_MISSING);
        g_assert_true(ldg_document_find_item(one, first) == ldg_document_find_item(both, first));
        g_assert_cmpfloat(measure_sharing(both), <, 0.05);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/crowd/thirty-guards-share-at-most-a-fifth",
                    thirty_guards_share_at_most_a_fifth);
    g_test_add_func("/level/crowd/guards-on-one-floor-divide-it", guards_on_one_floor_divide_it);
    g_test_add_func("/level/crowd/a-new-lap-keeps-off-a-kept-one", a_new_lap_keeps_off_a_kept_one);
    return g_test_run();
}
