#include "pose_report.h"

#include "animation.h"
#include "contact_sheet.h"
#include "json_writer.h"
#include "messages.h"
#include "network.h"
#include "skeleton.h"
#include "wording.h"

#include <math.h>

#define FURTHEST 1e12 /* px: no absurd scale may overflow the digits */

static void append_number(GString *out, const char *key, double value)
{
    g_string_append_printf(out, ", \"%s\": ", key);
    ldg_json_append_scaled(out, llround(fmin(fmax(value, -FURTHEST), FURTHEST) * 1e3), 1000);
}

static void append_time(GString *out, const char *key, LdgTime time)
{
    g_string_append_printf(out, ", \"%s\": ", key);
    ldg_json_append_scaled(out, time, LDG_SECOND);
}

/* Parts it from an earlier entry of its list. */
static void start_entry(GString *out)
{
    if (out->str[out->len - 1] != '[')
        g_string_append(out, ", ");
}

static void start_named_entry(GString *out, const char *name)
{
    start_entry(out);
    g_string_append(out, "{\"name\": ");
    ldg_json_append_string(out, name);
}

static void append_strings(GString *out, const char *key, char *const *strings)
{
    g_string_append_printf(out, "\"%s\": [", key);
    for (; *strings; strings++) {
        start_entry(out);
        ldg_json_append_string(out, *strings);
    }
    g_string_append_c(out, ']');
}

/* ---- Clips ---- */

static GStrv list_movements(const uint32_t *guesses, uint32_t clip)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (int i = 0; i < LDG_MOVEMENT_CLIP_COUNT; i++)
        if (guesses[i] == clip)
            g_strv_builder_add(names, ldg_movement_clips[i].name);
    return g_strv_builder_end(names);
}

static void append_clip(GString *out, const LdgAnimation *animation, uint32_t index,
                        GStrv movements)
{
    LdgClipInfo clip = ldg_animation_clip(animation, index);
    start_named_entry(out, clip.name);
    append_time(out, "duration", clip.duration);
    append_number(out, "stride", (double)clip.stride);
    g_string_append_printf(out, ", \"loops\": %s, ", clip.loops ? "true" : "false");
    append_strings(out, "movements", movements);
    g_string_append(out, ", \"events\": [");
    for (uint32_t i = 0; i < clip.event_count; i++) {
        LdgClipEvent event = ldg_animation_event(animation, index, i);
        start_named_entry(out, event.name);
        append_time(out, "time", event.time);
        g_string_append(out, ", \"payload\": ");
        ldg_json_append_string(out, event.payload);
        g_string_append_c(out, '}');
    }
    g_string_append(out, "]}");
}

static void describe_clip(GString *out, const LdgAnimation *animation, uint32_t index,
                          GStrv movements)
{
    LdgClipInfo clip = ldg_animation_clip(animation, index);
    g_autofree char *name = ldg_printable(clip.name);
    g_autofree char *summary = ldg_describe_clip(&clip);
    g_autofree char *uses = g_strjoinv(", ", movements);
    g_string_append_printf(out, "%s: %s", name, summary);
    if (*uses)
        g_string_append_printf(out, _("; taken for %s"), uses);
    g_string_append_c(out, '\n');
    for (uint32_t i = 0; i < clip.event_count; i++) {
        LdgClipEvent event = ldg_animation_event(animation, index, i);
        g_autofree char *words = g_strconcat(event.name, " ", event.payload, NULL);
        g_autofree char *shown = ldg_printable(g_strchomp(words));
        g_string_append_printf(out, _("  at %.3f s: %s\n"), (double)event.time / LDG_SECOND, shown);
    }
}

static void describe_rigs(GString *out, GStrv names)
{
    g_autofree char *list = g_strjoinv(", ", names);
    g_autofree char *shown = ldg_printable(list);
    if (g_strv_length(names) > 1)
        g_string_append_printf(out, _("Rigs, for --rig: %s\n\n"), shown);
}

static void describe_aims(GString *out, const LdgRigRows *rig)
{
    for (uint32_t i = 0; i < rig->counts[LDG_RIG_AIMS]; i++) {
        const LdgAimRow *aim = &rig->aims[i];
        g_autoptr(GString) clips = g_string_new(NULL);
        for (uint32_t k = 0; k < aim->clip_count; k++)
            g_string_append_printf(clips, "%s%s", k ? ", " : "",
                                   rig->text +
                                       rig->clips[rig->aim_clips[aim->first_clip + k]].name);
        g_autofree char *name = ldg_printable(rig->text + aim->name);
        g_autofree char *list = ldg_printable(clips->str);
        g_string_append_printf(out, _("The aim %s, from %g to %g degrees: %s\n"), name,
                               (double)aim->least / LDG_DEGREE, (double)aim->most / LDG_DEGREE,
                               list);
    }
}

void ldg_print_clips(const LdgAnimation *animation, const GPtrArray *rigs, bool as_json)
{
    g_autoptr(GString) out = g_string_new(as_json ? "{" : "");
    g_autofree char **names = g_new0(char *, rigs->len + 1);
    for (guint i = 0; i < rigs->len; i++)
        names[i] = rigs->pdata[i];
    if (as_json) {
        append_strings(out, "rigs", names);
        g_string_append(out, ", \"clips\": [");
    } else {
        describe_rigs(out, names);
    }
    uint32_t guesses[LDG_MOVEMENT_CLIP_COUNT], count = ldg_animation_rig(animation).clip_count;
    ldg_network_guess_clips(&animation->rig, guesses);
    for (uint32_t i = 0; i < count; i++) {
        g_auto(GStrv) movements = list_movements(guesses, i);
        (as_json ? append_clip : describe_clip)(out, animation, i, movements);
    }
    if (!as_json)
        describe_aims(out, &animation->rig);
    g_print("%s%s", out->str, as_json ? "]}\n" : count == 0 ? _("It has no clips.\n") : "");
}

/* ---- A pose ---- */

static void append_bone(GString *out, const char *name, LdgBone bone)
{
    start_named_entry(out, name);
    append_number(out, "x", bone.root.x);
    append_number(out, "y", bone.root.y);
    append_number(out, "tip_x", bone.tip.x);
    append_number(out, "tip_y", bone.tip.y);
    g_string_append_c(out, '}');
}

static void describe_bone(GString *out, const char *name, LdgBone bone)
{
    g_autofree char *shown = ldg_printable(name);
    g_string_append_printf(out, "%10.2f %10.2f %10.2f %10.2f  %s\n", bone.root.x, bone.root.y,
                           bone.tip.x, bone.tip.y, shown);
}

static void print_frame(uint32_t frame, bool as_json)
{
    if (frame == LDG_NO_INDEX)
        g_print("%s", as_json ? "{\"frame\": null}\n" : _("No frame shows.\n"));
    else
        g_print(as_json ? "{\"frame\": %u}\n" : _("Frame %u\n"), frame);
}

void ldg_print_pose(const LdgPose *pose, bool is_sheet, bool as_json)
{
    const LdgAnimation *animation = ldg_pose_animation(pose);
    uint32_t sprite = ldg_animation_find_sprite(animation);
    if (sprite != LDG_NO_INDEX && (is_sheet || !ldg_animation_has_bones(animation))) {
        print_frame(ldg_pose_frame(pose, sprite), as_json);
        return;
    }
    g_autoptr(GString) out = g_string_new(
        as_json ? "{\"bones\": [" : _("         x          y      tip x      tip y  bone\n"));
    for (uint32_t i = 0; i < ldg_animation_rig(animation).node_count; i++) {
        LdgNodeInfo node = ldg_animation_node(animation, i);
        if (node.type != LDG_NODE_QUAD)
            (as_json ? append_bone : describe_bone)(out, node.name, ldg_pose_bone(pose, i));
    }
    if (!as_json)
        describe_aims(out, &animation->rig);
    g_print("%s%s", out->str, as_json ? "]}\n" : "");
}
