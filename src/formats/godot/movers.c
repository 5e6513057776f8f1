/* The node lies at the pivot and along the axis, so its own position, rotation and scale are all
 * that a sequence changes. */
#include "movers.h"

#include "json_writer.h"
#include "motion_keys.h"
#include "reel.h"
#include "sequence.h"

#define TOLERANCE (LDG_PIXEL / 20)
#define FINE_PARTS 10000000

static const char script[] = "extends Node2D\n"
                             "\n"
                             "signal step_ended(step, event)\n"
                             "\n"
                             "func end_steps(steps, events):\n"
                             "\tfor i in range(steps.size()):\n"
                             "\t\temit_signal(\"step_ended\", steps[i], events[i])\n";

typedef enum {
    PART_POSITION,
    PART_ROTATION,
    PART_SCALE,
    PART_COUNT
} Part;

static const char *const part_names[] = {"position", "rotation", "scale"};
static const LdgAction part_actions[] = {LDG_ACTION_MOVE, LDG_ACTION_ROTATE, LDG_ACTION_SCALE};

static void put_part(GString *out, const LdgSequence *sequence, Part part, LdgTransform progress)
{
    if (part == PART_POSITION) {
        ldg_tscn_vector(out, ((double)sequence->pivot.x + progress.position.x) / LDG_PIXEL,
                        ((double)sequence->pivot.y + progress.position.y) / LDG_PIXEL, LDG_PIXEL);
    } else if (part == PART_SCALE) {
        ldg_tscn_vector(out, (double)progress.scale_x / LDG_SCALE_ONE,
                        (double)progress.scale_y / LDG_SCALE_ONE, LDG_SCALE_ONE);
    } else {
        size_t start = out->len;
        ldg_tscn_number(out,
                        ((double)sequence->axis + progress.rotation) * G_PI / (180 * LDG_DEGREE),
                        FINE_PARTS);
        if (!strchr(out->str + start, '.')) /* or Godot would turn it by whole radians */
            g_string_append(out, ".0");
    }
}

void ldg_tscn_put_mover(LdgTscn *tscn, const LdgSequence *sequence)
{
    for (Part part = 0; part < PART_COUNT; part++)
        put_part(ldg_tscn_key(tscn->nodes, part_names[part]), sequence, part,
                 ldg_sequence_progress(sequence, 0));
    ldg_tscn_attach_script(tscn, script);
}

static bool has_action(const LdgSequence *sequence, LdgAction action)
{
    for (uint32_t i = 0; i < sequence->step_count; i++)
        if (sequence->steps[i].action == action)
            return true;
    return false;
}

static void put_track(LdgTscn *tscn, int track, const LdgSequence *sequence, Part part,
                      const GArray *keys)
{
    g_autofree char *path = g_strconcat(".:", part_names[part], NULL);
    ldg_tscn_open_track(tscn, track, "value", path, keys, 0);
    for (guint i = 0; i < keys->len; i++) {
        ldg_tscn_comma(tscn->resources);
        put_part(tscn->resources, sequence, part, g_array_index(keys, LdgMotionKey, i).progress);
    }
    g_string_append(tscn->resources, "],\n\"update\": 0\n}");
}

/* A track has one key for each time, so that takes all the steps that end then. */
static void put_endings(LdgTscn *tscn, int track, const LdgSequence *sequence, const GArray *list)
{
    GString *out = tscn->resources;
    const LdgStepEnding *endings = (const void *)list->data;
    g_autoptr(GArray) ticks = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (guint i = 0; i < list->len; i++)
        if (i == 0 || endings[i].tick != endings[i - 1].tick)
            g_array_append_val(ticks, endings[i].tick);
    ldg_tscn_open_track(tscn, track, "method", ".", ticks, 0.5);
    for (guint first = 0, end = 0; first < list->len; first = end) {
        ldg_tscn_comma(out);
        ldg_tscn_string_name(tscn, g_string_append(out, "{\"method\": "), "end_steps");
        g_string_append(out, ", \"args\": [[");
        for (; end < list->len && endings[end].tick == endings[first].tick; end++) {
            ldg_tscn_comma(out);
            ldg_tscn_number(out, (double)(endings[end].step - sequence->steps), 1);
        }
        g_string_append(out, "], [");
        for (guint i = first; i < end; i++) {
            ldg_tscn_comma(out);
            ldg_json_append_string(out, endings[i].step->event);
        }
        g_string_append(out, "]]}");
    }
    g_string_append(out, "]\n}");
}

void ldg_tscn_add_motion(LdgTscn *tscn, const char *path, const LdgSequence *sequence)
{
    g_autoptr(GArray) keys = ldg_motion_keys(sequence, TOLERANCE);
    g_autoptr(GArray) endings = ldg_motion_endings(sequence);
    uint32_t id = ldg_tscn_begin_animation(tscn, "move", ldg_motion_ticks(sequence),
                                           ldg_sequence_period(sequence) > 0);
    int track = 0;
    for (Part part = 0; part < PART_COUNT; part++)
        if (has_action(sequence, part_actions[part]))
            put_track(tscn, track++, sequence, part, keys);
    if (endings->len > 0)
        put_endings(tscn, track, sequence, endings);
    ldg_tscn_add_player(tscn, path, "move", id, true);
}
