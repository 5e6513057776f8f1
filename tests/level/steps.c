/* Patrols as plain steps. `-m slow` follows many more, and prints how that went. */
#include "follower.h"
#include "garrison.h"

#include "compile.h"
#include "fixed.h"
#include "step_kinds.h"
#include "storage.h"

#include <math.h>

static GPtrArray *examples, *heaps; /* LdgLevel */

static LdgLevel *load_example(const char *name)
{
    g_autofree char *file = g_strconcat(name, ".ldg.json", NULL);
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "..", "examples", name, file, NULL);
    g_autoptr(LdgDocument) document = ldg_document_load(path, NULL);
    return ldg_document_compile_uncoated(document, NULL);
}

/* A heap of shapes with one patrol, or NULL if the guard has no footing. */
static LdgLevel *new_level(uint32_t seed)
{
    g_autoptr(Stage) stage = seed % 2 ? stage_new_random(seed) : stage_new_agile(seed);
    g_autoptr(LdgDocument) document = garrison_document(stage);
    LdgItem *guard = garrison_add_guard(document, 0, AT(seed % 1000 - 500.0, -700));
    guard->character->patrol.enabled = true;
    g_autoptr(Garrison) garrison = garrison_new(document, guard->id);
    if (!garrison_try(garrison, (LdgTweak){.kind = LDG_TWEAK_GENERATE}))
        return NULL;
    g_autoptr(LdgDocument) planned = ldg_document_replace_items(document, &garrison->guard, 1);
    return ldg_document_compile(planned, NULL);
}

typedef struct {
    unsigned laps, whole_laps;
    unsigned flights, flown;
    unsigned plain, plain_flown; /* of those whose `stray` is under a pixel */
} Tally;

/* After a step that fails, it starts afresh from the next. */
static void follow_lap(const LdgLevel *level, const LdgCharacter *character, bool steers,
                       Tally *tally)
{
    g_autoptr(Follower) follower = follower_new(level, character);
    follower->steers = steers;
    bool is_whole = true;
    int64_t tick = -(int64_t)character->offset;
    for (uint32_t i = 0; i < character->lap.step_count; i++) {
        LdgArc arc = {0};
        const LdgStep *step = ldg_character_step(character, tick, NULL);
        bool flies = ldg_character_arc(character, tick, &arc);
        bool arrives = follower_take_step(follower, tick);
        tally->flights += flies;
        tally->flown += flies && arrives;
        tally->plain += flies && arc.stray < 1;
        tally->plain_flown += flies && arc.stray < 1 && arrives;
        is_whole &= arrives;
        tick += step->ticks;
        if (!arrives)
            follower_place(follower, tick);
    }
    tally->laps++;
    tally->whole_laps += is_whole;
}

static void report(const char *name, const Tally *tally)
{
    g_test_message("%s: %u of %u laps, %u of %u flights, %u of %u plain ones", name,
                   tally->whole_laps, tally->laps, tally->flown, tally->flights, tally->plain_flown,
                   tally->plain);
}

static void follow_all(GPtrArray *levels, Tally *steered, Tally *unsteered)
{
    for (guint i = 0; i < levels->len; i++) {
        const LdgContents *contents = ldg_level_contents(levels->pdata[i]);
        for (uint32_t j = 0; j < contents->character_count; j++) {
            follow_lap(levels->pdata[i], &contents->characters[j], true, steered);
            follow_lap(levels->pdata[i], &contents->characters[j], false, unsteered);
        }
    }
    report("steered", steered);
    report("unsteered", unsteered);
}

static void another_controller_completes_the_examples_laps(void)
{
    Tally steered = {0}, unsteered = {0};
    follow_all(examples, &steered, &unsteered);
    g_assert_cmpuint(steered.flights, >, 40);
    g_assert_cmpuint(steered.whole_laps, ==, steered.laps);
    /* `stray` tells which flights need no steering, and some do need it. */
    g_assert_cmpuint(unsteered.plain_flown, ==, unsteered.plain);
    g_assert_cmpuint(unsteered.flown, <, unsteered.flights);
}

/* These heaps have ways that graze a corner or a ceiling, where two controllers differ. */
static void another_controller_completes_most_seeded_laps(void)
{
    Tally steered = {0}, unsteered = {0};
    follow_all(heaps, &steered, &unsteered);
    g_assert_cmpuint(steered.flights, >, 100);
    g_assert_cmpuint(steered.flown * 100, >=, steered.flights * 95);
    g_assert_cmpuint(steered.whole_laps * 100, >=, steered.laps * 60);
    g_assert_cmpuint(unsteered.plain_flown * 100, >=, unsteered.plain * 94);
}

static void each_step_takes_its_ticks_in_turn(const LdgCharacter *guard)
{
    int64_t tick = -3 * (int64_t)guard->track_ticks - guard->offset;
    for (const LdgStep *step = guard->lap.steps; step < guard->lap.steps + guard->lap.step_count;
         step++) {
        g_assert_true(ldg_point_equal(ldg_character_frame(NULL, guard, tick).position, step->from));
        for (int32_t i = 0, elapsed = -1; i < step->ticks; i++) {
            g_assert_true(ldg_character_step(guard, tick++, &elapsed) == step);
            g_assert_cmpint(elapsed, ==, i);
        }
    }
}

static void a_parabola_passes_through_each_rise(const LdgCharacter *guard)
{
    for (int64_t tick = 0; tick < guard->track_ticks; tick++) {
        LdgArc arc;
        int32_t elapsed;
        const LdgStep *step = ldg_character_step(guard, tick, &elapsed);
        bool flies = step->kind == LDG_STEP_JUMP || step->kind == LDG_STEP_DROP;
        g_assert_cmpint(ldg_character_arc(guard, tick, &arc), ==, flies);
        if (!flies)
            continue;
        double t = elapsed / 60.0, gravity = guard->movement.gravity / 1000.0;
        if (step->kind == LDG_STEP_JUMP)
            g_assert_cmpfloat_with_epsilon(arc.speed_y + gravity / 120, step->launch.y / 1000.0,
                                           1e-6);
        LdgTrackPoint point = ldg_character_track_point(guard, tick, 0);
        g_assert_cmpfloat(fabs(arc.x + arc.speed_x * t - point.x), <=, arc.stray + 1e-6);
        if (step->kind == LDG_STEP_JUMP && arc.speed_y + gravity * t < 0 &&
            ldg_character_frame(NULL, guard, tick).mode == LDG_MODE_AIR &&
            !(arc.events & (LDG_EVENT_CEILING | LDG_EVENT_WALL)))
            g_assert_cmpfloat_with_epsilon(arc.y + (arc.speed_y + gravity * t / 2) * t, point.y,
                                           0.01);
    }
}

static void a_track_point_lies_between_two_frames(const LdgCharacter *guard)
{
    for (int64_t tick = -5; tick < guard->track_ticks; tick++) {
        LdgPoint a = ldg_character_frame(NULL, guard, tick + 2).position;
        LdgPoint b = ldg_character_frame(NULL, guard, tick + 3).position;
        LdgTrackPoint point = ldg_character_track_point(guard, tick, 2.25 / 60);
        g_assert_cmpfloat_with_epsilon(point.x, (0.75 * a.x + 0.25 * b.x) / 1000, 1e-6);
        g_assert_cmpfloat_with_epsilon(point.y, (0.75 * a.y + 0.25 * b.y) / 1000, 1e-6);
        g_assert_cmpfloat_with_epsilon(point.speed_x, (b.x - a.x) * 0.06, 1e-6);
        g_assert_cmpfloat_with_epsilon(point.speed_y, (b.y - a.y) * 0.06, 1e-6);
    }
}

static void skipping_ticks_misses_no_visit(const LdgCharacter *guard)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(guard->track_ticks);
    g_autofree LdgVisit *visits = g_new(LdgVisit, 2 * guard->lap.stop_count);
    int32_t lap = (int32_t)guard->track_ticks;
    for (int64_t tick = -lap; tick < lap;) {
        int64_t until = tick + g_rand_int_range(random, 1, MIN(lap, 200) + 1);
        uint32_t count = ldg_character_visits(guard, tick, until, visits, guard->lap.stop_count);
        uint32_t seen = 0;
        while (tick < until) {
            int32_t waited;
            const LdgStop *stop = ldg_character_stop(guard, ++tick, &waited);
            if (!stop || waited > 0)
                continue;
            g_assert_cmpuint(seen, <, count);
            g_assert_true(visits[seen].stop == stop && visits[seen].tick == tick);
            seen++;
        }
        g_assert_cmpuint(seen, ==, count);
    }
    g_assert_cmpuint(ldg_character_visits(guard, 7, 7 + lap, visits, 2 * guard->lap.stop_count), ==,
                     guard->lap.stop_count);
}

static void wild_arguments_are_harmless(const LdgCharacter *guard)
{
    LdgVisit visits[3];
    g_assert_cmpuint(ldg_character_visits(guard, INT64_MIN, INT64_MAX, visits, 3), ==, 3);
    g_assert_cmpuint(ldg_character_visits(guard, INT64_MAX - 1, INT64_MAX, visits, 3), <=, 1);
    g_assert_cmpuint(ldg_character_visits(guard, 9000, 0, visits, 3), ==, 0);
    g_assert_cmpuint(ldg_character_visits(guard, 0, 9000, NULL, 3), ==, 0);
    g_assert_nonnull(ldg_character_step(guard, INT64_MIN, NULL));
    g_assert_false(ldg_character_arc(guard, 0, NULL));
    g_assert_true(isfinite(ldg_character_track_point(guard, INT64_MAX, nan("")).x));
    g_assert_true(isfinite(ldg_character_track_point(guard, INT64_MAX, HUGE_VAL).x));

    LdgCharacter stale = *guard;
    stale.track_ticks = 0;
    g_assert_null(ldg_character_step(&stale, 0, NULL));
    g_assert_null(ldg_character_step(NULL, 0, NULL));
    g_assert_cmpuint(ldg_character_visits(&stale, 0, 9000, visits, 3), ==, 0);
    g_assert_cmpfloat(ldg_character_track_point(&stale, 5, 1).x, ==, guard->position.x / 1000.0);
}

/* As in a file whose track claims a catch in every tick. */
static void every_arc_takes_some_time(const LdgCharacter *guard)
{
    g_autofree LdgFrame *track = g_memdup2(guard->track, guard->track_ticks * sizeof *track);
    LdgCharacter changed = *guard;
    changed.track = track;
    for (uint32_t i = 0; i < guard->track_ticks; i++)
        track[i].events |= LDG_EVENT_CATCH;
    LdgArc arc;
    for (uint32_t tick = 0; tick < guard->track_ticks; tick++)
        g_assert_true(!ldg_character_arc(&changed, tick, &arc) || arc.seconds > 0);
}

static void a_launch_is_that_of_the_height_that_is_allowed(void)
{
    g_autoptr(Stage) stage = stage_new();
    stage->movement.min_jump_height = PX(80);
    stage_open(stage);
    g_assert_cmpint(ldg_launch_velocity(&stage->mover, 0, PX(10)).y, ==,
                    ldg_launch_velocity(&stage->mover, 0, PX(80)).y);
}

typedef struct {
    const char *name;
    void (*check)(const LdgCharacter *guard);
} Property;

static void holds_for_every_guard(const void *data)
{
    const Property *property = data;
    for (guint i = 0; i < examples->len + heaps->len; i++) {
        const LdgContents *contents = ldg_level_contents(
            i < examples->len ? examples->pdata[i] : heaps->pdata[i - examples->len]);
        for (uint32_t j = 0; j < contents->character_count; j++) {
            LdgCharacter guard = contents->characters[j];
            guard.offset = (int32_t)(i % 3) * 77 - 77;
            property->check(&guard);
        }
    }
}

static void make_levels(void)
{
    static const char *const names[] = {"watch", "mine", "keep", "wood"};
    examples = g_ptr_array_new_with_free_func((GDestroyNotify)ldg_level_free);
    heaps = g_ptr_array_new_with_free_func((GDestroyNotify)ldg_level_free);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        g_ptr_array_add(examples, load_example(names[i]));
    for (uint32_t seed = 1; seed <= (g_test_slow() ? 200U : 20U); seed++) {
        LdgLevel *level = new_level(seed);
        if (level)
            g_ptr_array_add(heaps, level);
    }
}

int main(int argc, char **argv)
{
    static const Property properties[] = {
        {"/level/steps/each-step-takes-its-ticks-in-turn", each_step_takes_its_ticks_in_turn},
        {"/level/steps/a-parabola-passes-through-each-rise", a_parabola_passes_through_each_rise},
        {"/level/steps/a-track-point-lies-between-two-frames",
         a_track_point_lies_between_two_frames},
        {"/level/steps/skipping-ticks-misses-no-visit", skipping_ticks_misses_no_visit},
        {"/level/steps/wild-arguments-are-harmless", wild_arguments_are_harmless},
        {"/level/steps/every-arc-takes-some-time", every_arc_takes_some_time},
    };
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(properties); i++)
        g_test_add_data_func(properties[i].name, &properties[i], holds_for_every_guard);
    g_test_add_func("/level/steps/another-controller-completes-the-examples-laps",
                    another_controller_completes_the_examples_laps);
    g_test_add_func("/level/steps/another-controller-completes-most-seeded-laps",
                    another_controller_completes_most_seeded_laps);
    g_test_add_func("/level/steps/a-launch-is-that-of-the-height-that-is-allowed",
                    a_launch_is_that_of_the_height_that_is_allowed);
    make_levels();
    int status = g_test_run();
    g_ptr_array_unref(examples);
    g_ptr_array_unref(heaps);
    return status;
}
