/* Draws an upright rectangle with one drag. */
#include "draft.h"
#include "handles.h"
#include "messages.h"
#include "plane.h"

typedef struct {
    LdgDraft draft; /* its ring is empty between drags */
    LdgPoint start;
} Tool;

static void *create(LdgBench *bench)
{
    return ldg_draft_new(bench, sizeof(Tool));
}

static const char *describe(void *tool G_GNUC_UNUSED)
{
    return N_(
        "Drag a rectangle · Shift: square · Alt: from the middle · Ctrl: no snapping · Q: add, "
        "merge or carve");
}

static void span(Tool *self, GdkModifierType modifiers)
{
    LdgPair way = ldg_pair_between(self->start, self->draft.aim.place);
    if (modifiers & GDK_SHIFT_MASK) {
        double side = fmax(fabs(way.x), fabs(way.y));
        way = (LdgPair){copysign(side, way.x), copysign(side, way.y)};
    }
    LdgPoint from = ldg_point_along(self->start, way, modifiers & GDK_ALT_MASK ? -1 : 0);
    LdgPoint to = ldg_point_along(self->start, way, 1);
    LdgPoint corners[] = {from, {to.x, from.y}, to, {from.x, to.y}};
    g_array_append_vals(g_array_set_size(self->draft.ring, 0), corners, 4);
}

static void press(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    ldg_draft_hover(self, pointer);
    self->start = self->draft.aim.place;
    if (ldg_bench_claim_layer(self->draft.bench) != LDG_NO_INDEX)
        span(self, 0);
}

static void drag(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    ldg_draft_hover(self, pointer);
    if (self->draft.ring->len > 0)
        span(self, pointer->modifiers);
}

static void release(void *tool, const LdgPointer *pointer)
{
    LdgDraft *draft = tool;
    if (draft->ring->len > 0 && pointer->has_moved)
        ldg_draft_finish(draft);
    else
        ldg_draft_cancel(draft);
}

static void draw(void *tool, cairo_t *cr)
{
    const LdgDraft *draft = tool;
    const LdgPoint *corners = ldg_points_in(draft->ring);
    ldg_draft_shade(draft, cr, draft->ring);
    ldg_draw_outline(cr, ldg_draft_view(draft), corners, draft->ring->len, true, LDG_OUTLINE_PLAIN);
    ldg_draft_draw_aim(draft, cr);
    if (draft->ring->len > 0)
        ldg_draw_label(cr, draft->pointer, "%.10g × %.10g",
                       ldg_label_number(ldg_abs(corners[2].x - corners[0].x)),
                       ldg_label_number(ldg_abs(corners[2].y - corners[0].y)));
}

const LdgToolClass ldg_rectangle_tool = {
    .id = "rectangle",
    .name = N_("Rectangle"),
    .icon = "ldg-rectangle-symbolic",
    .key = "b",
    .create = create,
    .free = ldg_draft_free,
    .describe = describe,
    .create_options = ldg_draft_create_options,
    .hover = ldg_draft_hover,
    .press = press,
    .drag = drag,
    .release = release,
    .key_pressed = ldg_draft_key_pressed,
    .cancel = ldg_draft_cancel,
    .draw = draw,
    .get_cursor = ldg_draft_get_cursor,
};
