/* When a change to the mover makes a lap stale, `ledgework patrol` on that example mends it. */
#include "definition_art.h"
#include "drawn.h"
#include "pictures.h"
#include "scratch.h"
#include "storage.h"
#include "text_form.h"

#include <math.h>

#define TARGET_RADIUS 10 /* px, of the one that hangs from the watch's tree */

typedef struct {
    const char *name;
    uint32_t least_guards;
    unsigned further_steps; /* a bit for each kind of step that not every example has */
} Example;

static const Example examples[] = {{"watch", 6, 1 << LDG_STEP_RUN},
                                   {"mine", 2, 0},
                                   {"keep", 4, 1 << LDG_STEP_CLIMB | 1 << LDG_STEP_RUN},
                                   {"wood", 3, 1 << LDG_STEP_CLIMB | 1 << LDG_STEP_RUN}};

static const char *example_path(const Example *example)
{
    g_autofree char *file = g_strconcat(example->name, ".ldg.json", NULL);
    return g_test_get_filename(G_TEST_DIST, "..", "examples", example->name, file, NULL);
}

static LdgDocument *load_example(const Example *example)
{
    g_autoptr(GError) error = NULL;
    LdgDocument *document = ldg_document_load(example_path(example), &error);
    g_assert_no_error(error);
    return document;
}

static void test_laps(const void *data)
{
    const Example *example = data;
    g_autoptr(LdgDocument) document = load_example(example);
    g_autoptr(LdgLevel) level = ldg_document_compile(document, NULL);
    const LdgContents *contents = ldg_level_contents(level);
    g_assert_cmpuint(contents->character_count, >=, example->least_guards);
    unsigned kinds_of_step = 0;
    for (uint32_t i = 0; i < contents->character_count; i++) {
        const LdgCharacter *guard = &contents->characters[i];
        g_assert_cmpuint(guard->track_ticks, >, 0);
        for (uint32_t step = 0; step < guard->lap.step_count; step++)
            kinds_of_step |= 1U << guard->lap.steps[step].kind;
    }
    g_assert_cmphex(kinds_of_step, ==,
                    1 << LDG_STEP_WALK | 1 << LDG_STEP_WAIT | 1 << LDG_STEP_JUMP |
                        1 << LDG_STEP_DROP | example->further_steps);
}

static void test_pictures(const void *example)
{
    g_autoptr(LdgDocument) document = load_example(example);
    g_autoptr(LdgLevel) level = ldg_document_compile(document, NULL);
    g_autoptr(LdgPictures) pictures = ldg_pictures_new(document->folder);
    g_auto(GStrv) warnings = ldg_pictures_load_all(pictures, ldg_level_contents(level));
    g_assert_cmpuint(ldg_level_contents(level)->picture_count, >, 0);
    g_assert_cmpstr(warnings[0], ==, NULL);
}

static void test_form(const void *example)
{
    g_autoptr(LdgDocument) document = load_example(example);
    g_autoptr(GBytes) printed = ldg_document_print(document, NULL);
    g_autofree char *text = read_whole(example_path(example));
    g_assert_cmpmem(g_bytes_get_data(printed, NULL), g_bytes_get_size(printed), text, strlen(text));
}

static void test_animations(const void *example)
{
    g_autoptr(LdgDocument) document = load_example(example);
    g_auto(GStrv) faults = ldg_document_list_art_faults(document);
    g_assert_cmpstr(faults[0], ==, NULL);
}

static LdgMatrix node_of(const LdgPose *pose, const char *name)
{
    uint32_t node = ldg_animation_find_node(ldg_pose_animation(pose), name);
    g_assert_cmpuint(node, !=, LDG_NO_INDEX);
    return ldg_pose_node(pose, node);
}

static void check_grip(const LdgPose *pose, const char *forearm, const char *hand)
{
    const LdgAnimation *animation = ldg_pose_animation(pose);
    float length =
        ldg_animation_node(animation, ldg_animation_find_node(animation, forearm)).length;
    LdgMatrix bone = node_of(pose, forearm), hold = node_of(pose, hand);
    g_assert_cmpfloat(hypotf(bone.x + bone.a * length - hold.x, bone.y + bone.b * length - hold.y),
                      <, 0.1);
}

/* How far from the target an arrow passes, which leaves along its node's x. */
static double miss(LdgMatrix arrow, LdgPoint target)
{
    double x = (double)target.x / LDG_PIXEL - arrow.x, y = (double)target.y / LDG_PIXEL - arrow.y;
    g_assert_cmpfloat(arrow.a * x + arrow.b * y, >, 0);
    return fabs(arrow.a * y - arrow.b * x) / hypotf(arrow.a, arrow.b);
}

static void test_archer(const void *watch)
{
    g_autoptr(LdgDocument) document = load_example(watch);
    g_autoptr(LdgLevel) level = ldg_document_compile(document, NULL);
    const LdgCharacter *archer = ldg_level_find_character(level, "Robin");
    g_autofree void *memory = g_malloc(ldg_pose_size(archer->animation));
    int shots = 0;
    for (uint32_t tick = 0; tick < archer->track_ticks; tick++) {
        const LdgPose *pose = ldg_character_pose(level, archer, tick, NULL, memory);
        check_grip(pose, "left_forearm", "left_hand");
        check_grip(pose, "right_forearm", "right_hand");

        LdgAnimatorEvent events[8];
        uint32_t count = ldg_character_events(archer, tick, events, G_N_ELEMENTS(events));
        for (uint32_t i = 0; i < count; i++) {
            if (g_str_equal(events[i].name, "loose")) {
                g_assert_cmpfloat(miss(ldg_pose_node(pose, events[i].node), archer->target), <,
                                  TARGET_RADIUS);
                shots++;
            }
        }
    }
    g_assert_cmpint(shots, >=, 4);
}

static void test_tracks(const void *wood)
{
    g_autoptr(LdgDocument) document = load_example(wood);
    g_autoptr(LdgLevel) level = ldg_document_compile(document, NULL);
    const LdgContents *contents = ldg_level_contents(level);
    g_assert_false(contents->lacks_paint);
    int in_snow = 0, on_wood = 0;
    for (uint32_t i = 0; i < contents->character_count; i++) {
        LdgImprint prints[LDG_MAX_PRINTS];
        for (uint32_t n = ldg_character_prints(level, &contents->characters[i], 0, prints);
             n-- > 0;) {
            const char *material = contents->receivers[prints[n].step.receiver].material;
            in_snow += g_str_equal(material, "snow");
            on_wood += g_str_equal(material, "wood");
        }
    }
    g_assert_cmpint(in_snow, >=, 12);
    g_assert_cmpint(on_wood, >=, 6);
}

static void add_test(const Example *example, const char *behaviour, GTestDataFunc test)
{
    g_autofree char *path = g_strdup_printf("/render/example/%s/%s", example->name, behaviour);
    g_test_add_data_func(path, example, test);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
        add_test(&examples[i], "every-lap-replays", test_laps);
        add_test(&examples[i], "every-picture-loads", test_pictures);
        add_test(&examples[i], "is-as-a-save-would-write-it", test_form);
        add_test(&examples[i], "every-animation-loads", test_animations);
    }
    add_test(&examples[0], "the-archer-holds-her-bow-and-shoots-at-her-target", test_archer);
    add_test(&examples[3], "opens-with-prints-in-the-snow-and-on-the-floor", test_tracks);
    return g_test_run();
}
