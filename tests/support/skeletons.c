#include "skeletons.h"

#include "pictured.h"

#include <math.h>

#define RATE 10

static const char *keep(char *text)
{
    g_test_queue_free(text);
    return text;
}

const char *skeleton_write(const char *name, const char *text)
{
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    return scratch_write(name, quoted, -1);
}

static bool is_solid(int x G_GNUC_UNUSED, int y G_GNUC_UNUSED)
{
    return true;
}

void skeleton_write_atlas(const char *members)
{
    picture_write("a_tex.png", 100, 100, is_solid);
    skeleton_write("a_tex.json", keep(g_strconcat("{", members, "}", NULL)));
}

Skeleton skeleton_open_file(const char *path, const char *choice)
{
    g_autoptr(GError) error = NULL;
    LdgAnimationSpec spec = {.rig = (char *)choice};
    Skeleton skeleton = {.notes = ldg_rig_notes_new()};
    g_test_queue_destroy((GDestroyNotify)ldg_rig_notes_free, skeleton.notes);
    skeleton.rig = ldg_rig_file_open(path, &spec, skeleton.notes, &error);
    g_assert_true(!skeleton.rig != !error);
    skeleton.error = keep(g_strdup(error ? error->message : ""));
    GString *warnings = g_string_new(NULL);
    for (guint i = 0; i < skeleton.notes->warnings->len; i++)
        g_string_append_printf(warnings, "%s\n", (char *)skeleton.notes->warnings->pdata[i]);
    skeleton.warnings = keep(g_string_free(warnings, FALSE));
    if (skeleton.rig) {
        skeleton.puppet = puppet_new(skeleton.rig);
        g_test_queue_destroy((GDestroyNotify)ldg_rig_free, skeleton.rig);
        g_test_queue_destroy((GDestroyNotify)puppet_free, skeleton.puppet);
    }
    return skeleton;
}

Skeleton skeleton_open_all(const char *armatures, const char *choice)
{
    if (!g_file_test(scratch_path("a_tex.json"), G_FILE_TEST_EXISTS))
        skeleton_write_atlas("'SubTexture': [{'name': 'box', 'width': 20, 'height': 10},"
                             "{'name': 'dot', 'x': 50, 'y': 50, 'width': 2, 'height': 2}]");
    const char *text = keep(
        g_strdup_printf("{'version': '5.5', 'frameRate': %d, 'armature': [%s]}", RATE, armatures));
    return skeleton_open_file(skeleton_write("a_ske.json", text), choice);
}

G_GNUC_PRINTF(1, 0) static Skeleton open_only(const char *format, va_list arguments)
{
    const char *members = keep(g_strdup_vprintf(format, arguments));
    return skeleton_open_all(keep(g_strconcat("{'name': 'a', ", members, "}", NULL)), NULL);
}

Skeleton skeleton_try(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Skeleton skeleton = open_only(format, arguments);
    va_end(arguments);
    return skeleton;
}

Skeleton skeleton_open(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Skeleton skeleton = open_only(format, arguments);
    va_end(arguments);
    g_assert_cmpstr(skeleton.error, ==, "");
    g_assert_cmpstr(skeleton.warnings, ==, "");
    return skeleton;
}

static uint32_t find_clip(Skeleton skeleton, const char *name)
{
    g_assert_cmpstr(skeleton.error, ==, "");
    uint32_t clip = name ? ldg_animation_find_clip(&skeleton.puppet->animation, name) : NONE;
    g_assert_true(!name || clip != NONE);
    return clip;
}

uint32_t skeleton_show(Skeleton skeleton, const char *clip, double frame)
{
    LdgPlay play =
        ldg_default_play(find_clip(skeleton, clip), (LdgTime)lround(frame / RATE * LDG_SECOND));
    LdgPose *pose = puppet_begin(skeleton.puppet);
    ldg_pose_play_ambient(pose, play.time);
    ldg_pose_play(pose, &play, clip != NULL);
    ldg_pose_finish(pose);
    return puppet_draw(skeleton.puppet);
}

const char *skeleton_events(Skeleton skeleton, const char *clip)
{
    uint32_t index = find_clip(skeleton, clip);
    const LdgAnimation *animation = &skeleton.puppet->animation;
    GString *text = g_string_new(NULL);
    for (uint32_t i = 0; i < ldg_animation_clip(animation, index).event_count; i++) {
        LdgClipEvent event = ldg_animation_event(animation, index, i);
        g_string_append_printf(text, "%s%g %s", i ? "; " : "",
                               (double)event.time * RATE / LDG_SECOND, event.name);
        if (event.payload && *event.payload)
            g_string_append_printf(text, " %s", event.payload);
        if (event.node != NONE)
            g_string_append_printf(text, "@%s", ldg_animation_node(animation, event.node).name);
    }
    return keep(g_string_free(text, FALSE));
}
