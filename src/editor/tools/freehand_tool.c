/* Draws an outline with one drag, and keeps as few of its points as show its shape. */
#include "draft.h"
#include "handles.h"
#include "messages.h"
#include "plane.h"
#include "region.h"

#define TOLERANCE 2.5 /* on the canvas, so zooming in gives finer outlines */

static void *create(LdgBench *bench)
{
    return ldg_draft_new(bench, sizeof(LdgDraft));
}

static const char *describe(void *tool G_GNUC_UNUSED)
{
    return N_(
        "Drag an outline, and let go to close it · Zoom in for finer detail · Q: add, merge or "
        "carve");
}

static void add_point(LdgDraft *self, LdgPoint place)
{
    if (ldg_draft_view(self).scale <= TOLERANCE)
        place = (LdgPoint){ldg_whole_pixels(place.x), ldg_whole_pixels(place.y)};
    g_array_append_val(self->ring, place);
}

static void press(void *tool, const LdgPointer *pointer)
{
    LdgDraft *self = tool;
    if (ldg_bench_claim_layer(self->bench) != LDG_NO_INDEX)
        add_point(self, pointer->place);
}

static void drag(void *tool, const LdgPointer *pointer)
{
    LdgDraft *self = tool;
    if (self->ring->len > 0)
        add_point(self, pointer->place);
}

static void release(void *tool, const LdgPointer *pointer)
{
    LdgDraft *self = tool;
    if (self->ring->len == 0 || !pointer->has_moved) {
        ldg_draft_cancel(self);
        return;
    }
    g_autoptr(GArray) drawn = self->ring;
    LdgFixed tolerance = ldg_nearest_fixed(TOLERANCE * LDG_PIXEL / ldg_draft_view(self).scale);
    self->ring = ldg_simplify_ring(ldg_points_in(drawn), drawn->len, tolerance);
    ldg_draft_finish(self);
}

static void draw(void *tool, cairo_t *cr)
{
    const LdgDraft *self = tool;
    const LdgPoint *points = ldg_points_in(self->ring);
    guint count = self->ring->len;
    if (count == 0)
        return;
    ldg_draft_shade(self, cr, self->ring);
    ldg_draw_outline(cr, ldg_draft_view(self), points, count, false, LDG_OUTLINE_PLAIN);
    ldg_draw_outline(cr, ldg_draft_view(self), (LdgPoint[]){points[count - 1], points[0]}, 2, false,
                     LDG_OUTLINE_GUIDE);
}

const LdgToolClass ldg_freehand_tool = {
    .id = "freehand",
    .name = N_("Freehand"),
    .icon = "ldg-freehand-symbolic",
    .key = "d",
    .create = create,
    .free = ldg_draft_free,
    .describe = describe,
    .create_options = ldg_draft_create_options,
    .press = press,
    .drag = drag,
    .release = release,
    .key_pressed = ldg_draft_key_pressed,
    .cancel = ldg_draft_cancel,
    .draw = draw,
    .get_cursor = ldg_draft_get_cursor,
};
