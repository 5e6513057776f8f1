#include "fence.h"

/* Ground that an area was drawn up to is beside it, however either was rounded. */
#define SLACK (LDG_PIXEL / 10)
#define ROUNDING 8 /* between a face and where the mover stands on it */
#define FINEST_CUT (LDG_PIXEL / 4)

bool ldg_wish_has_fence(const LdgWish *wish)
{
    return wish->stay_in_count > 0 || wish->keep_out_count > 0 || wish->style == LDG_STYLE_ROAM;
}

static LdgBox forbidden_feet(const LdgFence *fence, const LdgLandmark *area)
{
    LdgBox box = ldg_box_centred(area->position, area->size);
    return ldg_box_grow(ldg_grown_bounds(fence->movement, box), -1, -SLACK);
}

static LdgBox allowed_feet(const LdgFence *fence, const LdgLandmark *area)
{
    LdgBox box = ldg_box_grow(ldg_box_centred(area->position, area->size), 0, SLACK);
    box.bottom += fence->movement->step_height;
    return box;
}

const LdgLandmark *ldg_fence_trespass(const LdgFence *fence, LdgBox feet)
{
    for (uint32_t i = 0; i < fence->wish->keep_out_count; i++)
        if (ldg_boxes_meet(forbidden_feet(fence, &fence->wish->keep_out[i]), feet))
            return &fence->wish->keep_out[i];
    return NULL;
}

/* Whether the stay-in areas from number `first` on cover a box between them. */
static bool is_covered(const LdgFence *fence, LdgBox box, uint32_t first)
{
    if (box.left > box.right || box.top > box.bottom)
        return true;
    for (uint32_t i = first; i < fence->wish->stay_in_count; i++) {
        LdgBox area = allowed_feet(fence, &fence->wish->stay_in[i]);
        if (!ldg_boxes_meet(area, box))
            continue;
        LdgFixed left = MAX(box.left, area.left), right = MIN(box.right, area.right);
        return is_covered(fence, (LdgBox){box.left, box.top, left - 1, box.bottom}, i + 1) &&
               is_covered(fence, (LdgBox){right + 1, box.top, box.right, box.bottom}, i + 1) &&
               is_covered(fence, (LdgBox){left, box.top, right, area.top - 1}, i + 1) &&
               is_covered(fence, (LdgBox){left, area.bottom + 1, right, box.bottom}, i + 1);
    }
    return false;
}

static bool is_beyond(const LdgFence *fence, int64_t dx, int64_t dy)
{
    return fence->wish->style == LDG_STYLE_ROAM &&
           ldg_length(dx, dy) > (int64_t)fence->wish->radius + SLACK;
}

LdgBreach ldg_fence_breach(const LdgFence *fence, LdgBox feet)
{
    int64_t x = fence->home.x, y = fence->home.y;
    if (ldg_fence_trespass(fence, feet))
        return LDG_BREACH_KEEP_OUT;
    if (fence->wish->stay_in_count > 0 && !is_covered(fence, feet, 0))
        return LDG_BREACH_STAY_IN;
    return is_beyond(fence, MAX(x - feet.left, feet.right - x), MAX(y - feet.top, feet.bottom - y))
               ? LDG_BREACH_RADIUS
               : LDG_BREACH_NONE;
}

/* If so, every place within the box breaks something. */
static bool is_shut_out(const LdgFence *fence, LdgBox feet)
{
    const LdgWish *wish = fence->wish;
    for (uint32_t i = 0; i < wish->keep_out_count; i++)
        if (ldg_box_contains(forbidden_feet(fence, &wish->keep_out[i]), feet))
            return true;
    bool meets_one = wish->stay_in_count == 0;
    for (uint32_t i = 0; i < wish->stay_in_count; i++)
        meets_one |= ldg_boxes_meet(allowed_feet(fence, &wish->stay_in[i]), feet);
    LdgPoint home = fence->home;
    return !meets_one ||
           is_beyond(fence, (int64_t)ldg_clamp(home.x, feet.left, feet.right) - home.x,
                     (int64_t)ldg_clamp(home.y, feet.top, feet.bottom) - home.y);
}

/* ---- Cutting a surface ---- */

typedef struct {
    const LdgFence *fence;
    const LdgSpan *span; /* NULL on a pole */
    LdgFixed pole_x;
    GArray *ranges;
    bool is_open; /* the last range goes on to here */
} Cut;

static LdgBox box_of_walk(LdgPoint from, LdgPoint to)
{
    return ldg_box_grow(ldg_box_between(from, to), 0, ROUNDING);
}

static void cut_range(Cut *cut, LdgRange range)
{
    LdgBox feet = cut->span ? box_of_walk(ldg_span_place(cut->span, range.left),
                                          ldg_span_place(cut->span, range.right))
                            : (LdgBox){cut->pole_x, range.left, cut->pole_x, range.right};
    if (!ldg_fence_breach(cut->fence, feet)) {
        if (cut->is_open)
            g_array_index(cut->ranges, LdgRange, cut->ranges->len - 1).right = range.right;
        else
            g_array_append_val(cut->ranges, range);
        cut->is_open = true;
    } else if (ldg_range_width(range) <= FINEST_CUT || is_shut_out(cut->fence, feet)) {
        cut->is_open = false;
    } else {
        LdgFixed middle = range.left + (LdgFixed)(ldg_range_width(range) / 2);
        cut_range(cut, (LdgRange){range.left, middle});
        cut_range(cut, (LdgRange){middle + 1, range.right});
    }
}

void ldg_fence_cut(const LdgFence *fence, const LdgGround *ground, uint32_t surface, GArray *ranges)
{
    const LdgSurface *whole = ldg_ground_surface(ground, surface);
    Cut cut = {.fence = fence, .pole_x = whole->bounds.left, .ranges = ranges};
    if (ldg_ground_is_pole(ground, surface))
        cut_range(&cut, (LdgRange){whole->bounds.top, whole->bounds.bottom});
    for (uint32_t i = 0; i < whole->span_count; i++) {
        const LdgSpan *span = ldg_ground_span(ground, whole->first_span + i);
        LdgPoint start = ldg_span_place(span, span->bounds.left);
        if (i > 0 && ldg_fence_breach(fence, box_of_walk(ldg_span_place(cut.span, start.x), start)))
            cut.is_open = false;
        cut.span = span;
        cut_range(&cut, (LdgRange){span->bounds.left, span->bounds.right});
    }
}
