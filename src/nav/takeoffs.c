#include "takeoffs.h"

/* On a slope every place has an arc of its own. They are tried this many ticks of running apart. */
#define SLOPE_SPACING 5

/* A level stretch is taken in parts of this many, so that a wave meets only so many obstacles. */
#define LEVEL_LENGTH 128

static bool is_level(const LdgSpan *span)
{
    return span->face.from.y == span->face.to.y;
}

static void add_point(GArray *takeoffs, const LdgSpan *span, LdgFixed x, LdgInput input)
{
    LdgPoint place = ldg_span_place(span, x);
    LdgTakeoff takeoff = {span->surface, {place.x, place.x}, place.y, input};
    g_array_append_val(takeoffs, takeoff);
}

static void add_level(GArray *takeoffs, LdgTakeoff takeoff, LdgFixed end, LdgFixed length)
{
    for (; takeoff.range.left <= end; takeoff.range.left = takeoff.range.right + 1) {
        takeoff.range.right = ldg_min(takeoff.range.left + length, end);
        g_array_append_val(takeoffs, takeoff);
    }
}

/* From all along the surface, or for the drop button from its one-way parts. */
static void add_all_along(const LdgGround *ground, const LdgSurface *surface, LdgInput input,
                          GArray *takeoffs)
{
    const LdgSpan *span = ldg_ground_span(ground, surface->first_span);
    const LdgSpan *last = span + surface->span_count - 1;
    LdgFixed spacing = ldg_max(SLOPE_SPACING * ground->mover.run_stride, 2 * LDG_PIXEL);
    LdgFixed next = surface->bounds.left;
    for (; span <= last; span++) {
        if (input.buttons && !span->one_way)
            continue;
        if (is_level(span)) {
            LdgTakeoff takeoff = {span->surface, {span->bounds.left, 0}, span->bounds.top, input};
            while (span < last && is_level(span + 1) && span[1].bounds.top == takeoff.y &&
                   (!input.buttons || span[1].one_way))
                span++;
            add_level(takeoffs, takeoff, span->bounds.right,
                      LEVEL_LENGTH * ground->mover.run_stride);
            next = span->bounds.right + spacing;
            continue;
        }
        for (next = ldg_max(next, span->bounds.left); next <= span->bounds.right; next += spacing)
            add_point(takeoffs, span, next, input);
        if (span == last)
            add_point(takeoffs, span, span->bounds.right, input);
    }
}

/* From the surface's ends, and into any crack that a walker would stride over. */
static void add_walk_offs(const LdgGround *ground, const LdgSurface *surface, GArray *takeoffs)
{
    const LdgSpan *first = ldg_ground_span(ground, surface->first_span);
    const LdgSpan *last = first + surface->span_count - 1;
    for (const LdgSpan *span = first; span <= last; span++) {
        if (span == first || span->bounds.left - span[-1].bounds.right >= 2 * LDG_BRINK)
            add_point(takeoffs, span, span->bounds.left, (LdgInput){.move = -1});
        if (span == last)
            add_point(takeoffs, span, span->bounds.right, (LdgInput){.move = 1});
    }
}

/* From its ends, and from places a quarter of a jump apart between them. */
static void add_along_pole(const LdgGround *ground, uint32_t pole, LdgInput input, GArray *takeoffs)
{
    const LdgMovement *movement = &ground->mover.movement;
    LdgBox line = ldg_ground_surface(ground, pole)->bounds;
    LdgFixed length = line.bottom - line.top;
    int64_t gaps = ldg_div_ceil(length, ldg_max(movement->jump_height / 4, movement->height / 2));
    LdgProbe probe;
    ldg_probe_init(&probe, &ground->mover, ground->scene, 0);
    for (int64_t i = 0; i <= gaps; i++) {
        LdgPoint place = {line.left, line.bottom - (gaps ? ldg_portion(length, i, gaps) : 0)};
        LdgTakeoff takeoff = {pole, ldg_pole_hold(&probe, place), place.y, input};
        g_array_append_val(takeoffs, takeoff);
    }
}

int ldg_list_heights(const LdgMovement *movement, int count, LdgFixed *heights)
{
    int found = 0;
    for (int i = 1; i <= count && movement->jump_height > 0; i++) {
        /* They are closer together low down, where a little height buys the most distance. */
        int64_t height = (int64_t)movement->jump_height * i * (i + 1) / (count * (count + 1));
        height = MAX(height, movement->min_jump_height);
        if (height > (found ? heights[found - 1] : 0))
            heights[found++] = (LdgFixed)height;
    }
    return found;
}

void ldg_list_takeoffs(const LdgGround *ground, uint32_t surface, GArray *takeoffs)
{
    const LdgMovement *movement = &ground->mover.movement;
    const LdgSurface *whole = ldg_ground_surface(ground, surface);
    const LdgInput drop = {.buttons = LDG_BUTTON_DROP};
    LdgFixed heights[LDG_HEIGHT_COUNT];
    takeoffs->len = 0;
    if (ldg_ground_is_pole(ground, surface)) {
        add_along_pole(ground, surface, drop, takeoffs);
        for (int i = 0, count = ldg_list_heights(movement, LDG_FEW_HEIGHTS, heights); i < count;
             i++)
            add_along_pole(ground, surface, (LdgInput){.jump = heights[i]}, takeoffs);
        return;
    }
    add_walk_offs(ground, whole, takeoffs);
    if (movement->drop_through)
        add_all_along(ground, whole, drop, takeoffs);
    for (int i = 0, count = ldg_list_heights(movement, LDG_HEIGHT_COUNT, heights); i < count; i++)
        add_all_along(ground, whole, (LdgInput){.jump = heights[i]}, takeoffs);
}
