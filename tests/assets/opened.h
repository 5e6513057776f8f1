/* Rigs and sheets of a test's own, written with ' for each ". */
#ifndef LDG_TEST_OPENED_H
#define LDG_TEST_OPENED_H

#include "bake.h"
#include "pictured.h"
#include "rig_curve.h"
#include "rig_file.h"
#include "scratch.h"

#define assert_near(found, wanted) g_assert_cmpfloat_with_epsilon(found, wanted, 1e-3)

#define NODE(rig, i) (&g_array_index((rig)->nodes, LdgRigNode, i))
#define FRAME(rig, i) (&g_array_index((rig)->frames, LdgRigFrame, i))
#define CLIP(rig, i) (&g_array_index((rig)->clips, LdgRigClip, i))

/* It lasts as long as the test. */
typedef struct {
    LdgRig *rig; /* NULL if it was refused */
    bool is_baked;
    LdgRigNotes *notes;
    const char *error, *warnings; /* "" for none */
} Opened;

G_GNUC_PRINTF(2, 3)
static inline const char *write_json(const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return scratch_write(name, g_strdelimit(text, "'", '"'), -1);
}

static inline const char *keep(char *text)
{
    g_test_queue_free(text);
    return text;
}

/* It is baked too, which may fail only with a message. */
static inline Opened open_with(const char *path, const LdgAnimationSpec *spec)
{
    g_autoptr(GError) error = NULL;
    Opened opened = {.notes = ldg_rig_notes_new()};
    g_test_queue_destroy((GDestroyNotify)ldg_rig_notes_free, opened.notes);
    opened.rig = ldg_rig_file_open(path, spec, opened.notes, &error);
    g_assert_true(!opened.rig != !error);
    opened.error = keep(g_strdup(error ? error->message : ""));
    GString *warnings = g_string_new(NULL);
    for (guint i = 0; i < opened.notes->warnings->len; i++)
        g_string_append_printf(warnings, "%s\n", (char *)opened.notes->warnings->pdata[i]);
    opened.warnings = keep(g_string_free(warnings, FALSE));
    if (opened.rig) {
        g_test_queue_destroy((GDestroyNotify)ldg_rig_free, opened.rig);
        LdgBakedRig *baked = ldg_rig_bake(opened.rig, (LdgRigFit){0}, &error);
        g_assert_true(!baked != !error);
        opened.is_baked = baked != NULL;
        g_clear_pointer(&baked, ldg_baked_rig_free);
    }
    return opened;
}

static inline LdgRig *open_sound(const char *path)
{
    Opened opened = open_with(path, NULL);
    g_assert_cmpstr(opened.error, ==, "");
    g_assert_cmpstr(opened.warnings, ==, "");
    g_assert_true(opened.is_baked);
    return opened.rig;
}

static inline const LdgRigCurve *find_curve(const LdgRigClip *clip, uint32_t node,
                                            LdgChannel channel)
{
    for (guint i = 0; i < clip->curves->len; i++) {
        const LdgRigCurve *curve = &g_array_index(clip->curves, LdgRigCurve, i);
        if (curve->node == node && curve->channel == channel)
            return curve;
    }
    return NULL;
}

static inline double value_at(const LdgRigClip *clip, uint32_t node, LdgChannel channel,
                              double time)
{
    const LdgRigCurve *curve = find_curve(clip, node, channel);
    g_assert_nonnull(curve);
    return ldg_rig_curve_value(clip, curve, time);
}

/* Such as "walk: 0 1 2 ...; jump: 3", with the first node's frame in each tenth of a second. */
static inline const char *describe_clips(const LdgRig *rig)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < rig->clips->len; i++) {
        const LdgRigClip *clip = CLIP(rig, i);
        g_string_append_printf(text, "%s%s:", i ? "; " : "", clip->name);
        for (int tenth = 0; tenth + 0.5 < clip->duration * 10; tenth++)
            g_string_append_printf(text, " %g",
                                   value_at(clip, 0, LDG_CHANNEL_FRAME, (tenth + 0.5) / 10));
        g_string_append(text, clip->loops ? " ..." : "");
    }
    return keep(g_string_free(text, FALSE));
}

/* Such as "0 footstep left; 200 fire", in milliseconds. */
static inline const char *describe_events(const LdgRigClip *clip)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < clip->events->len; i++) {
        const LdgRigEvent *event = &g_array_index(clip->events, LdgRigEvent, i);
        g_string_append_printf(text, "%s%.0f %s%s%s", i ? "; " : "", event->time * 1000,
                               event->name, event->payload ? " " : "",
                               event->payload ? event->payload : "");
    }
    return keep(g_string_free(text, FALSE));
}

#endif
