#include "step_words.h"

#include "messages.h"

#include <math.h>

const char *ldg_action_get_label(LdgAction action)
{
    static const char *const labels[LDG_ACTION_COUNT] = {N_("Move"), N_("Scale"), N_("Rotate"),
                                                         N_("Wait"), N_("Event")};
    return _(labels[action]);
}

LdgColor ldg_action_get_color(LdgAction action)
{
    static const LdgColor colors[LDG_ACTION_COUNT] = {0x7dbcffff, 0x7fdb94ff, 0xd2a8ffff,
                                                      0xb9bcc6ff, 0xffc233ff};
    return colors[action];
}

static double to_two_decimals(int32_t value, int32_t one)
{
    return round(100.0 * value / one) / 100 + 0.0;
}

char *ldg_describe_step_goal(const LdgSequenceStep *step)
{
    switch (step->action) {
    case LDG_ACTION_MOVE:
        return g_strdup_printf(_("%.10g, %.10g"), to_two_decimals(step->to.x, LDG_PIXEL),
                               to_two_decimals(step->to.y, LDG_PIXEL));
    case LDG_ACTION_SCALE:
        return g_strdup_printf("%.10g × %.10g", to_two_decimals(step->scale_x, LDG_SCALE_ONE),
                               to_two_decimals(step->scale_y, LDG_SCALE_ONE));
    case LDG_ACTION_ROTATE:
        return g_strdup_printf("%.10g°", to_two_decimals(step->angle, LDG_DEGREE));
    case LDG_ACTION_EVENT:
        return g_strdup(step->event ? step->event : "");
    default:
        return ldg_describe_step_time(step);
    }
}

char *ldg_describe_sequence_step(const LdgSequenceStep *step)
{
    g_autofree char *goal = ldg_describe_step_goal(step);
    switch (step->action) {
    case LDG_ACTION_MOVE:
        return step->to.x || step->to.y ? g_strdup_printf(_("Move to %s"), goal)
                                        : g_strdup(_("Move to the start"));
    case LDG_ACTION_SCALE:
        return g_strdup_printf(_("Scale to %s"), goal);
    case LDG_ACTION_ROTATE:
        return g_strdup_printf(_("Rotate to %s"), goal);
    case LDG_ACTION_EVENT: /* Translators: the name of an event for the game. */
        return g_strdup_printf(_("Send “%s”"), goal);
    default:
        return g_strdup(ldg_action_get_label(step->action));
    }
}

char *ldg_describe_step_time(const LdgSequenceStep *step)
{
    return step->action == LDG_ACTION_EVENT
               ? g_strdup("")
               : g_strdup_printf(_("%.10g s"), to_two_decimals(step->time, 1000));
}
