#include "ascent.h"

#include "fixed.h"
#include "messages.h"

static int64_t up_to_pixel(int64_t length)
{
    return ldg_div_ceil(length, LDG_PIXEL) * LDG_PIXEL;
}

/* On whole pixels where `length` is, so that pixel art stays sharp. */
static LdgFixed share(LdgFixed length, uint32_t part, uint32_t whole)
{
    LdgFixed unit = length % LDG_PIXEL ? 1 : LDG_PIXEL;
    return (LdgFixed)((int64_t)length / unit * part / whole * unit);
}

static LdgFixed highest_step(const LdgMovement *movement)
{
    return ldg_min(movement->step_height, movement->height) / LDG_PIXEL * LDG_PIXEL;
}

/* A runner then meets one riser at most in each tick. */
static int64_t shortest_tread(const LdgMovement *movement)
{
    return up_to_pixel(movement->run_speed / LDG_TICKS_PER_SECOND + 1);
}

static int64_t shortest_ramp(const LdgMovement *movement, int64_t height)
{
    return up_to_pixel(
        ldg_div_ceil(height * ldg_cosine(movement->max_slope), ldg_sine(movement->max_slope)));
}

static void add_corner(LdgAscent *ascent, LdgFixed x, LdgFixed y)
{
    LdgPoint corner = {x, y};
    g_array_append_val(ascent->outline, corner);
}

static void trace(LdgAscent *ascent)
{
    LdgPoint foot = ascent->foot, top = ascent->top;
    ascent->outline = g_array_new(false, false, sizeof(LdgPoint));
    for (uint32_t i = 0; i < ascent->steps; i++) {
        LdgFixed x = foot.x + share(top.x - foot.x, i, ascent->steps);
        add_corner(ascent, x, foot.y + share(top.y - foot.y, i, ascent->steps));
        add_corner(ascent, x, foot.y + share(top.y - foot.y, i + 1, ascent->steps));
    }
    if (ascent->steps == 0)
        add_corner(ascent, foot.x, foot.y);
    add_corner(ascent, top.x, top.y);
    add_corner(ascent, top.x, foot.y);
}

static const char *find_obstacle(const LdgMovement *movement, LdgAscentStyle style, int64_t height)
{
    if (height < LDG_PIXEL)
        return _("The two ends are equally high");
    if (style == LDG_ASCENT_RAMP)
        return movement->max_slope == 0 ? _("This kind walks up no slope") : NULL;
    if (highest_step(movement) == 0)
        return _("This kind walks up no step");
    if (height > (int64_t)highest_step(movement) * LDG_MAX_STAIRS_STEPS)
        return _("That would take too many steps");
    return NULL;
}

static LdgAscent *refuse(GError **error, const char *cause)
{
    g_set_error_literal(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT, cause);
    return NULL;
}

LdgAscent *ldg_ascent_new(const LdgMovement *movement, LdgAscentStyle style, LdgPoint from,
                          LdgPoint to, GError **error)
{
    LdgAscent ascent = {.foot = from.y > to.y ? from : to, .top = from.y > to.y ? to : from};
    int64_t height = (int64_t)ascent.foot.y - ascent.top.y;
    const char *obstacle = find_obstacle(movement, style, height);
    if (obstacle)
        return refuse(error, obstacle);

    if (style == LDG_ASCENT_STAIRS)
        ascent.steps = (uint32_t)ldg_div_ceil(height, highest_step(movement));
    int64_t least =
        ascent.steps ? ascent.steps * shortest_tread(movement) : shortest_ramp(movement, height);
    ascent.lengthened = ABS((int64_t)ascent.foot.x - ascent.top.x) < least;
    if (ascent.lengthened) {
        int64_t x = ascent.top.x + (ascent.foot.x > ascent.top.x ? least : -least);
        if (ABS(x) > LDG_WORLD_EXTENT)
            return refuse(error, _("That would reach beyond the end of the world"));
        ascent.foot.x = (LdgFixed)x;
    }
    trace(&ascent);
    return g_memdup2(&ascent, sizeof ascent);
}

void ldg_ascent_free(LdgAscent *ascent)
{
    g_array_unref(ascent->outline);
    g_free(ascent);
}
