/* How much quicker the reach overlay follows the move of one platform than it is made afresh. */
#include "survey.h"
#include "edit.h"
#include "platforms.h"

#include <stdio.h>
#include <time.h>

#define PLATFORMS 10000
#define RUNS 5
#define MOVES 50
#define LEAST_RATIO 50

typedef struct {
    double wall_ms, processor_ms;
} Time;

static Time now(void)
{
    return (Time){(double)g_get_monotonic_time() / 1000, (double)clock() * 1000 / CLOCKS_PER_SEC};
}

static void add_since(Time *sum, Time start, int count)
{
    Time end = now();
    sum->wall_ms += (end.wall_ms - start.wall_ms) / count;
    sum->processor_ms += (end.processor_ms - start.processor_ms) / count;
}

static Time least(Time a, Time b)
{
    return (Time){MIN(a.wall_ms, b.wall_ms), MIN(a.processor_ms, b.processor_ms)};
}

static LdgItem *new_platform(LdgBox box)
{
    const LdgPoint points[] = {
        {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    LdgItem *item = ldg_item_new(LDG_ITEM_POLYGON);
    item->polygon->points = g_memdup2(points, sizeof points);
    item->polygon->point_count = G_N_ELEMENTS(points);
    item->polygon->collision = SOLID;
    return item;
}

/* The character comes after the platforms. */
static LdgDocument *new_level(void)
{
    g_autoptr(Stage) stage = stage_new();
    LdgItem *character = ldg_item_new(LDG_ITEM_CHARACTER);
    character->transform.position = stage_add_platforms(stage, PLATFORMS);
    LdgDocument *document = ldg_document_new("/");
    ldg_document_add_kind(document, "guard")->movement = stage->movement;
    LdgItemList *items = ldg_document_add_layer(document, "main")->items;
    for (uint32_t i = 0; i < PLATFORMS; i++)
        ldg_item_list_append(items, new_platform(ldg_world_piece(stage->world, i)->bounds));
    ldg_item_list_append(items, character);
    ldg_document_derive_ids(document);
    return document;
}

static LdgId id_at(const LdgDocument *document, uint32_t index)
{
    return ldg_item_list_get(ldg_document_layer(document, 0)->items, index)->id;
}

static LdgDocument *move_one(const LdgDocument *document, GRand *random)
{
    g_autoptr(LdgEdit) edit = ldg_edit_begin(document);
    LdgId id = id_at(document, (uint32_t)g_rand_int_range(random, 0, PLATFORMS));
    LdgPoint *position = &ldg_edit_item(edit, id)->transform.position;
    position->x += g_rand_int_range(random, PX(-64), PX(64));
    position->y += g_rand_int_range(random, PX(-64), PX(64));
    return ldg_edit_finish(edit, NULL);
}

/* The overlay draws straight from the survey, so this is all its data. Lets go of `earlier`. */
static LdgSurvey *update(const LdgDocument *document, LdgSurvey *earlier)
{
    LdgSurveyRequest request = {document, id_at(document, PLATFORMS), NULL, {earlier, NULL}};
    LdgSurvey *survey = ldg_survey_take(&request, NULL, NULL);
    g_assert_nonnull(survey->reach);
    g_clear_pointer(&earlier, ldg_survey_unref);
    return survey;
}

int main(void)
{
    g_autoptr(LdgDocument) level = new_level();
    Time best_build = {G_MAXDOUBLE, G_MAXDOUBLE}, best_move = best_build;
    guint searched = 0;
    for (int run = 0; run < RUNS; run++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(1);
        Time build = {0}, move = {0}, start = now();
        g_autoptr(LdgSurvey) survey = update(level, NULL);
        add_since(&build, start, 1);
        for (int i = 0; i < MOVES; i++) {
            g_autoptr(LdgDocument) edited = move_one(survey->document, random);
            start = now();
            survey = update(edited, survey);
            add_since(&move, start, MOVES);
            searched += survey->graph->search_count;
        }
        best_build = least(best_build, build);
        best_move = least(best_move, move);
    }

    Time ratio = {best_build.wall_ms / best_move.wall_ms,
                  best_build.processor_ms / best_move.processor_ms};
    printf("The reach overlay of %d platforms: the best of %d runs, on %u cores\n\n", PLATFORMS,
           RUNS, g_get_num_processors());
    printf("            searched   clock ms  processor ms\n");
    printf("afresh     %9d %10.1f %13.1f\n", PLATFORMS, best_build.wall_ms,
           best_build.processor_ms);
    printf("one moved  %9u %10.2f %13.2f   (the mean of %d)\n", searched / (RUNS * MOVES),
           best_move.wall_ms, best_move.processor_ms, MOVES);
    printf("ratio      %9s %10.0f %13.0f   (at least %d)\n", "", ratio.wall_ms, ratio.processor_ms,
           LEAST_RATIO);
    return ratio.processor_ms < LEAST_RATIO;
}
