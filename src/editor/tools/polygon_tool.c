/* Draws a polygon, one click for each corner. */
#include "draft.h"
#include "handles.h"
#include "messages.h"
#include "plane.h"

static void *create(LdgBench *bench)
{
    return ldg_draft_new(bench, sizeof(LdgDraft));
}

static bool is_at(const LdgDraft *self, guint index)
{
    LdgPoint place = ldg_points_in(self->ring)[index];
    return self->is_aiming &&
           (ldg_point_equal(place, self->aim.place) ||
            ldg_hits_handle(ldg_view_from_point(ldg_draft_view(self), place), self->pointer));
}

static bool would_close(const LdgDraft *self)
{
    return self->ring->len >= 3 && is_at(self, 0);
}

static const char *describe(void *tool)
{
    const LdgDraft *self = tool;
    if (self->ring->len == 0)
        return N_("Click to put the first corner · Ctrl: no snapping · Q: add, merge or carve");
    if (self->ring->len < 3)
        return N_("Click to put a corner · Shift: round angles · Ctrl: no snapping · Backspace: "
                  "take one back");
    return N_("Finish with Enter, a double click or the first corner · Shift: round angles · "
              "Backspace: take one back");
}

static void hover(void *tool, const LdgPointer *pointer)
{
    LdgDraft *self = tool;
    guint count = self->ring->len;
    ldg_draft_aim(self, pointer, count ? &ldg_points_in(self->ring)[count - 1] : NULL);
}

/* A corner is put when the button comes up, so that a drag can still adjust it. A drag from nothing
 * gives the first edge. */
static void press(void *tool, const LdgPointer *pointer)
{
    LdgDraft *self = tool;
    hover(self, pointer);
    if (self->ring->len == 0 && pointer->clicks == 1 &&
        ldg_bench_claim_layer(self->bench) != LDG_NO_INDEX)
        g_array_append_val(self->ring, self->aim.place);
}

static void release(void *tool, const LdgPointer *pointer)
{
    LdgDraft *self = tool;
    if (self->ring->len == 0)
        return;
    hover(self, pointer);
    guint last = self->ring->len - 1;
    bool is_repeat = is_at(self, last) || (pointer->clicks > 1 && !pointer->has_moved);
    if (would_close(self) || (is_repeat && last >= 2))
        ldg_draft_finish(self);
    else if (!is_repeat)
        g_array_append_val(self->ring, self->aim.place);
}

static bool key_pressed(void *tool, guint key, GdkModifierType modifiers)
{
    LdgDraft *self = tool;
    bool is_undo = gdk_keyval_to_lower(key) == GDK_KEY_z && modifiers == GDK_CONTROL_MASK;
    /* One Backspace too many must not go on to delete the selection. */
    if (key == GDK_KEY_BackSpace || (self->ring->len > 0 && (key == GDK_KEY_Delete || is_undo))) {
        g_array_set_size(self->ring, MAX(self->ring->len, 1) - 1);
        return true;
    }
    if (self->ring->len == 0 || (key != GDK_KEY_Return && key != GDK_KEY_KP_Enter))
        return ldg_draft_key_pressed(self, key, modifiers);
    if (self->ring->len >= 3)
        ldg_draft_finish(self);
    else
        ldg_bench_announce(self->bench, _("A polygon needs three corners"));
    return true;
}

static void draw_measure(const LdgDraft *self, cairo_t *cr)
{
    LdgPair way = ldg_pair_between(ldg_points_in(self->ring)[self->ring->len - 1], self->aim.place);
    if (way.x != 0 || way.y != 0)
        /* Translators: an edge's length and its slope. */
        ldg_draw_label(cr, self->pointer, _("%.0f px, %.0f°"), hypot(way.x, way.y) / LDG_PIXEL,
                       atan2(fabs(way.y), fabs(way.x)) * 180 / G_PI);
}

static void draw(void *tool, cairo_t *cr)
{
    const LdgDraft *self = tool;
    LdgView view = ldg_draft_view(self);
    bool closes = would_close(self), reaches = self->is_aiming && !closes && self->ring->len > 0;
    g_autoptr(GArray) ring = g_array_copy(self->ring);
    if (reaches)
        g_array_append_val(ring, self->aim.place);
    const LdgPoint *points = ldg_points_in(ring);
    ldg_draft_shade(self, cr, ring);
    ldg_draw_outline(cr, view, points, ring->len, closes, LDG_OUTLINE_PLAIN);
    if (ring->len >= 3 && !closes)
        ldg_draw_outline(cr, view, (LdgPoint[]){points[ring->len - 1], points[0]}, 2, false,
                         LDG_OUTLINE_GUIDE);
    for (guint i = 0; i < self->ring->len; i++)
        ldg_draw_square_handle(cr, ldg_view_from_point(view, points[i]),
                               i == 0 && closes ? LDG_HANDLE_SELECTED : LDG_HANDLE_PLAIN);
    if (!closes)
        ldg_draft_draw_aim(self, cr);
    if (reaches)
        draw_measure(self, cr);
}

const LdgToolClass ldg_polygon_tool = {
    .id = "polygon",
    .name = N_("Polygon"),
    .icon = "ldg-polygon-symbolic",
    .key = "p",
    .create = create,
    .free = ldg_draft_free,
    .describe = describe,
    .create_options = ldg_draft_create_options,
    .hover = hover,
    .press = press,
    .drag = hover,
    .release = release,
    .key_pressed = key_pressed,
    .cancel = ldg_draft_cancel,
    .draw = draw,
    .get_cursor = ldg_draft_get_cursor,
};
