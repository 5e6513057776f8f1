#include "explaining.h"

#include "json_writer.h"
#include "messages.h"
#include "movement.h"

static void append_place(GString *out, const char *key, LdgPoint place)
{
    g_string_append_printf(out, ", \"%s\": ", key);
    ldg_json_append_pair(out, place.x, place.y, LDG_PIXEL);
}

static void append_number(GString *out, const char *key, int32_t thousandths)
{
    g_string_append_printf(out, ", \"%s\": ", key);
    ldg_json_append_scaled(out, thousandths, LDG_PIXEL);
}

static void append_frames(GString *out, const char *key, const GArray *frames)
{
    g_string_append_printf(out, ", \"%s\": [", key);
    for (guint i = 0; i < frames->len; i++) {
        LdgPoint feet = g_array_index(frames, LdgFrame, i).position;
        g_string_append(out, i ? ", " : "");
        ldg_json_append_pair(out, feet.x, feet.y, LDG_PIXEL);
    }
    g_string_append_c(out, ']');
}

static void append_miss(GString *out, const LdgMiss *miss)
{
    const LdgGap *gap = &miss->gap;
    g_autofree char *text = ldg_gap_dup_text(gap);
    g_string_append_printf(
        out, ", \"miss\": {\"cause\": \"%s\", \"message\": ", ldg_cause_name(gap->cause));
    ldg_json_append_string(out, text);
    append_number(out, "amount", gap->amount);
    append_number(out, "also_too_far", gap->also_far);
    append_place(out, "from", gap->from);
    append_place(out, "to", gap->to);
    append_place(out, "spot", gap->spot);
    g_string_append_printf(out, ", \"further_gaps\": %u", miss->rest->len);
    append_frames(out, "arc", miss->arc);
    g_string_append_c(out, '}');
}

static void append_value(GString *out, const char *key, LdgQuantity quantity, int32_t value)
{
    if (quantity == LDG_QUANTITY_SWITCH)
        g_string_append_printf(out, ", \"%s\": %s", key, value ? "true" : "false");
    else
        append_number(out, key, quantity == LDG_QUANTITY_COUNT ? value * 1000 : value);
}

static void append_remedy(GString *out, LdgRemedy remedy)
{
    const LdgMovementField *field = &ldg_movement_fields[remedy.field];
    g_string_append_printf(out, ", \"all_changes_tried\": %s", remedy.is_sure ? "true" : "false");
    if (!remedy.is_found) {
        g_string_append(out, ", \"change\": null");
        return;
    }
    g_string_append_printf(out, ", \"change\": {\"field\": \"%s\"", field->name);
    append_value(out, "from", field->quantity, remedy.from);
    append_value(out, "to", field->quantity, remedy.to);
    g_string_append_c(out, '}');
}

static void append_json(GString *out, const LdgExplanation *explanation, LdgRemedy remedy)
{
    if (explanation->way) {
        g_string_append_printf(out, ", \"way\": {\"ticks\": %u, \"jumps\": %u",
                               explanation->way->len - 1, ldg_way_count_jumps(explanation->way));
        append_frames(out, "track", explanation->way);
        g_string_append_c(out, '}');
    }
    if (explanation->miss) {
        append_miss(out, explanation->miss);
        append_remedy(out, remedy);
    }
}

static void append_line(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

static void append_line(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append(out, "    ");
    g_string_append_vprintf(out, format, arguments);
    g_string_append_c(out, '\n');
    va_end(arguments);
}

static int whole_pixels(LdgFixed length)
{
    return (int)ldg_div_floor(length + LDG_PIXEL / 2, LDG_PIXEL);
}

static void append_for_people(GString *out, const LdgExplanation *explanation, LdgRemedy remedy)
{
    const LdgMiss *miss = explanation->miss;
    if (explanation->way) {
        g_autofree char *way = ldg_way_dup_text(explanation->way);
        append_line(out, _("The way there: %s"), way);
    }
    if (explanation->order)
        append_line(out, _("It takes: %s"), explanation->order);
    if (!miss || miss->gap.cause == LDG_CAUSE_BUDGET)
        return;
    const LdgGap *gap = &miss->gap;
    g_autofree char *cause = ldg_gap_dup_text(gap);
    g_autofree char *change = ldg_remedy_dup_text(remedy, NULL);
    append_line(out,
                ldg_verdict_access(explanation->verdict) ? _("Why not back: %s") : _("Why not: %s"),
                cause);
    if (!ldg_point_equal(gap->from, gap->to))
        append_line(out, _("Where: from %d,%d to %d,%d"), whole_pixels(gap->from.x),
                    whole_pixels(gap->from.y), whole_pixels(gap->to.x), whole_pixels(gap->to.y));
    if (miss->rest->len > 0)
        append_line(
            out, g_dngettext(NULL, "%u more gap follows", "%u more gaps follow", miss->rest->len),
            miss->rest->len);
    if (ldg_cause_may_be_mended(gap->cause))
        append_line(out, remedy.is_found ? _("Would do: %s") : "%s", change);
}

void ldg_append_explanation(GString *out, const LdgExplanation *explanation, bool json,
                            int64_t *budget)
{
    int64_t share = MIN(*budget, LDG_QUESTION_WORK), left = share;
    LdgRemedy remedy = {0};
    if (explanation->miss)
        remedy = ldg_explanation_find_remedy(explanation, &left, NULL);
    *budget -= share - left;
    (json ? append_json : append_for_people)(out, explanation, remedy);
}
