#include "explanation.h"

#include "messages.h"
#include "movement.h"

static const char *const cause_names[LDG_CAUSE_COUNT] = {
    [LDG_CAUSE_NONE] = "none",
    [LDG_CAUSE_TOO_HIGH] = "too-high",
    [LDG_CAUSE_TOO_FAR] = "too-far",
    [LDG_CAUSE_LONG_FALL] = "long-fall",
    [LDG_CAUSE_CEILING] = "ceiling",
    [LDG_CAUSE_WALL] = "wall",
    [LDG_CAUSE_FLOOR] = "floor",
    [LDG_CAUSE_LOW_OPENING] = "low-opening",
    [LDG_CAUSE_NARROW_OPENING] = "narrow-opening",
    [LDG_CAUSE_STEEP_SLOPE] = "steep-slope",
    [LDG_CAUSE_HAZARD] = "hazard",
    [LDG_CAUSE_NO_RUN_UP] = "no-run-up",
    [LDG_CAUSE_NO_BRAKING] = "no-braking",
    [LDG_CAUSE_CANNOT_CLIMB] = "cannot-climb",
    [LDG_CAUSE_CANNOT_DROP] = "cannot-drop",
    [LDG_CAUSE_MARGIN] = "margin",
    [LDG_CAUSE_NO_FOOTING] = "no-footing",
    [LDG_CAUSE_BURIED] = "buried",
    [LDG_CAUSE_TOO_EXACT] = "too-exact",
    [LDG_CAUSE_BUDGET] = "budget",
    [LDG_CAUSE_MOVING] = "moving-thing",
    [LDG_CAUSE_PICKUP] = "pickup",
    [LDG_CAUSE_DOOR] = "door",
};

const char *ldg_cause_name(LdgCause cause)
{
    return cause_names[cause];
}

/* To a tenth, and never 0. */
static double shown(int32_t thousandths)
{
    int32_t tenths = MAX((thousandths + 50) / 100, 1);
    return tenths / 10.0;
}

static char *dup_cause_text(LdgCause cause, double amount)
{
    switch (cause) {
    case LDG_CAUSE_TOO_HIGH:
        return g_strdup_printf(_("%.10g px too high"), amount);
    case LDG_CAUSE_TOO_FAR:
        return g_strdup_printf(_("%.10g px too far"), amount);
    case LDG_CAUSE_LONG_FALL:
        return g_strdup_printf(_("the fall is %.10g px too long"), amount);
    case LDG_CAUSE_CEILING:
        return g_strdup(_("the ceiling is in the way"));
    case LDG_CAUSE_WALL:
        return g_strdup(_("a wall is in the way"));
    case LDG_CAUSE_FLOOR:
        return g_strdup(_("the floor is in the way"));
    case LDG_CAUSE_LOW_OPENING:
        return g_strdup_printf(_("the opening is %.10g px too low"), amount);
    case LDG_CAUSE_NARROW_OPENING:
        return g_strdup_printf(_("the opening is %.10g px too narrow"), amount);
    case LDG_CAUSE_STEEP_SLOPE:
        return g_strdup_printf(_("the slope is %.10g° too steep"), amount);
    case LDG_CAUSE_HAZARD:
        return g_strdup(_("a hazard is in the way"));
    case LDG_CAUSE_NO_RUN_UP:
        return g_strdup_printf(_("the run-up is %.10g px too short"), amount);
    case LDG_CAUSE_NO_BRAKING:
        return g_strdup_printf(_("the landing is %.10g px too short to brake on"), amount);
    case LDG_CAUSE_CANNOT_CLIMB:
        return g_strdup(_("it cannot climb"));
    case LDG_CAUSE_CANNOT_DROP:
        return g_strdup(_("it cannot drop through the platform"));
    case LDG_CAUSE_MARGIN:
        return g_strdup_printf(_("the margin is %.10g px less than it asks for"), amount);
    case LDG_CAUSE_NO_FOOTING:
        return g_strdup(_("there is nothing to stand on"));
    case LDG_CAUSE_BURIED:
        return g_strdup(_("it is inside a solid"));
    case LDG_CAUSE_MOVING:
        return g_strdup(_("something that moves is in the way"));
    case LDG_CAUSE_PICKUP:
        return g_strdup(_("a pickup that it has to take spoils the way"));
    case LDG_CAUSE_DOOR:
        return g_strdup(_("a shut door is in the way"));
    case LDG_CAUSE_BUDGET:
        return g_strdup(_("the search ran out of budget, so there may be a way"));
    default:
        return g_strdup(_("it would take a more exact flight than the search found"));
    }
}

char *ldg_gap_dup_text(const LdgGap *gap)
{
    if (gap->cause == LDG_CAUSE_HAZARD && gap->amount > 0)
        return g_strdup_printf(_("the hazard is %.10g px too wide to jump"), shown(gap->amount));
    g_autofree char *text = dup_cause_text(gap->cause, shown(gap->amount));
    if (gap->also_far == 0)
        return g_steal_pointer(&text);
    return g_strdup_printf(_("%s, and %.10g px too far"), text, shown(gap->also_far));
}

char *ldg_remedy_dup_text(LdgRemedy remedy, const char *label)
{
    if (!remedy.is_found)
        return g_strdup(remedy.is_sure
                            ? _("No single change to its movement would do")
                            : _("No single change was found within the search’s budget"));
    const LdgMovementField *field = &ldg_movement_fields[remedy.field];
    const char *name = label ? label : field->name;
    if (field->quantity == LDG_QUANTITY_SWITCH)
        return g_strdup_printf(_("%s off → on"), name);
    if (field->quantity == LDG_QUANTITY_COUNT)
        return g_strdup_printf("%s %d → %d", name, remedy.from, remedy.to);
    const char *unit = g_str_equal(field->unit, "px/s^2") ? "px/s²" : field->unit;
    return g_strdup_printf("%s %.10g → %.10g %s", name, remedy.from / 1000.0, remedy.to / 1000.0,
                           g_str_equal(unit, "degrees") ? _("degrees") : unit);
}

guint ldg_way_count_jumps(const GArray *way)
{
    guint count = 0;
    for (guint i = 0; i < way->len; i++)
        count += (g_array_index(way, LdgFrame, i).events &
                  (LDG_EVENT_JUMP | LDG_EVENT_AIR_JUMP | LDG_EVENT_WALL_JUMP)) != 0;
    return count;
}

char *ldg_way_dup_text(const GArray *way)
{
    guint jumps = ldg_way_count_jumps(way);
    double seconds = (way->len - 1.0) / LDG_TICKS_PER_SECOND;
    if (jumps == 0)
        return g_strdup_printf(_("%.1f s, without a jump"), seconds);
    return g_strdup_printf(g_dngettext(NULL, "%.1f s and %u jump", "%.1f s and %u jumps", jumps),
                           seconds, jumps);
}
