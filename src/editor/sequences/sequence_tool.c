/* Makes items move: chooses a convoy, and hands drags of its ghosts to ghost_drag.c. */
#include "cursors.h"
#include "ghost_drag.h"
#include "handles.h"
#include "messages.h"
#include "selection_shape.h"
#include "sequence_form.h"

typedef struct {
    LdgBench *bench;
    LdgSession *session;
    LdgSequencer *sequencer;
    LdgStepGhosts *ghosts; /* NULL until they are needed */

    /* Under the pointer: */
    LdgGhostHit hit;
    LdgTransform pose; /* of that */
    GArray *other;     /* LdgId: another convoy, which a click takes */

    bool is_pressed, adds;
    LdgPoint start;
    LdgGhostDrag *drag;
} Tool;

static void forget_ghosts(Tool *self)
{
    g_clear_pointer(&self->ghosts, ldg_step_ghosts_free);
}

static void on_changed(Tool *self)
{
    forget_ghosts(self);
    gtk_widget_queue_draw(ldg_bench_get_canvas(self->bench));
}

/* NULL without a convoy. */
static const LdgStepGhosts *get_ghosts(Tool *self)
{
    const LdgSketch *sketch = ldg_session_get_sketch(self->session);
    LdgCamera camera = ldg_bench_get_camera(self->bench);
    if (self->ghosts &&
        (self->ghosts->sketch != sketch || !ldg_camera_equal(self->ghosts->camera, camera)))
        forget_ghosts(self);
    if (!self->ghosts)
        self->ghosts = ldg_step_ghosts_new(self->sequencer, sketch, camera);
    return self->ghosts;
}

/* ---- Aiming ---- */

static bool is_in_convoy(Tool *self, LdgId id)
{
    LdgIds convoy = ldg_sequencer_get_convoy(self->sequencer);
    for (uint32_t i = 0; i < convoy.count; i++)
        if (convoy.ids[i] == id)
            return true;
    return false;
}

/* The front one that can move, or NULL. */
static const LdgItem *find_item(Tool *self, LdgVector point)
{
    g_autoptr(GArray) hits = ldg_session_pick(self->session, ldg_bench_get_camera(self->bench),
                                              ldg_bench_get_tick(self->bench), point);
    for (guint i = 0; i < hits->len; i++) {
        const LdgItem *item = ldg_document_locate(ldg_session_get_document(self->session),
                                                  g_array_index(hits, LdgId, i), NULL);
        if (ldg_item_has_face(item))
            return item;
    }
    return NULL;
}

static void hover(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    const LdgStepGhosts *ghosts = pointer ? get_ghosts(self) : NULL;
    g_array_set_size(self->other, 0);
    self->hit = ghosts ? ldg_step_ghosts_pick(ghosts, ldg_sequencer_get_step(self->sequencer),
                                              pointer->point)
                       : (LdgGhostHit){0};
    self->pose = ghosts ? ldg_step_ghost(ghosts, self->hit.ghost)->pose : LDG_IDENTITY;
    bool is_on_start = self->hit.part == LDG_GHOST_BODY && self->hit.ghost == 0;
    const LdgItem *item = pointer && (is_on_start || self->hit.part == LDG_GHOST_NOTHING)
                              ? find_item(self, pointer->point)
                              : NULL;
    if (item && !is_in_convoy(self, item->id) && !(is_on_start && ghosts->motion->step_count > 0)) {
        g_array_unref(self->other);
        self->other =
            ldg_document_widen_to_convoy(ldg_session_get_document(self->session), item->id);
        self->hit = (LdgGhostHit){0};
    } else if (item && item->sequence && !is_on_start) {
        g_autofree LdgSequence *sequence = ldg_item_dup_sequence(item);
        self->pose = ldg_sequence_progress(sequence, ldg_bench_get_tick(self->bench));
        self->hit = (LdgGhostHit){.part = LDG_GHOST_BODY};
    }
}

/* ---- The button ---- */

static void take_other(Tool *self, const LdgPointer *pointer)
{
    g_autoptr(GArray) ids = g_array_copy(self->other);
    LdgIds selected = ldg_session_get_selected(self->session);
    if (pointer->modifiers & GDK_SHIFT_MASK)
        g_array_prepend_vals(ids, selected.ids, selected.count);
    ldg_session_set_selected(self->session, ldg_ids_of(ids));
    hover(self, pointer);
    if (self->hit.part != LDG_GHOST_NOTHING && self->hit.ghost == 0)
        self->hit = (LdgGhostHit){.part = LDG_GHOST_BODY}; /* and not a handle that was not there */
}

/* The step that the ghost's part stands for, unless one of the same beat is the current one. */
static void take_step(Tool *self, LdgBeat beat)
{
    uint32_t step = ldg_sequencer_get_step(self->sequencer);
    if (step < beat.first || step >= beat.end)
        ldg_sequencer_set_step(self->sequencer, beat.first);
}

static void press(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    hover(self, pointer);
    if (self->hit.part == LDG_GHOST_NOTHING)
        take_other(self, pointer);
    self->is_pressed = self->hit.part != LDG_GHOST_NOTHING;
    if (!self->is_pressed)
        return;
    const LdgStepGhosts *ghosts = get_ghosts(self);
    self->start = ldg_place_at(ghosts->view, pointer->point);
    self->adds = pointer->modifiers & GDK_ALT_MASK;
    if (self->hit.ghost > 0)
        take_step(self, ldg_step_ghost(ghosts, self->hit.ghost)->beat);
}

static void drag(void *tool, const LdgPointer *pointer)
{
    Tool *self = tool;
    if (self->is_pressed && pointer->has_moved && !self->drag)
        self->drag = ldg_ghost_drag_new(self->bench, get_ghosts(self), self->hit, self->pose,
                                        self->start, self->adds);
    if (self->drag)
        ldg_ghost_drag_update(self->drag, pointer);
}

static bool cancel(void *tool)
{
    Tool *self = tool;
    bool was_pressed = self->is_pressed;
    self->is_pressed = false;
    g_clear_pointer(&self->drag, ldg_ghost_drag_free);
    return ldg_sequencer_end_drag(self->sequencer, NULL) || was_pressed;
}

static void release(void *tool, const LdgPointer *pointer G_GNUC_UNUSED)
{
    Tool *self = tool;
    if (self->drag)
        ldg_ghost_drag_finish(self->drag);
    cancel(self);
}

/* A drag holds on to the convoy that it began with. */
static void on_selected(Tool *self)
{
    if (self->drag)
        ldg_session_drop_preview(self->session);
    cancel(self);
    self->hit = (LdgGhostHit){0};
}

/* Delete never removes the item here, not even after its last step. */
static bool key_pressed(void *tool, guint key, GdkModifierType modifiers)
{
    Tool *self = tool;
    if (modifiers || (key != GDK_KEY_Delete && key != GDK_KEY_BackSpace))
        return false;
    if (!self->is_pressed && !ldg_sequencer_is_dragged(self->sequencer))
        ldg_sequencer_remove_step(self->sequencer);
    return true;
}

/* ---- What it shows ---- */

static void draw(void *tool, cairo_t *cr)
{
    Tool *self = tool;
    ldg_add_item_outlines(self->bench, cr, ldg_ids_of(self->other));
    ldg_stroke_outline(cr, LDG_OUTLINE_HOVERED);
    const LdgStepGhosts *ghosts = get_ghosts(self);
    if (!ghosts)
        return;
    g_autoptr(GArray) stragglers = ldg_document_list_stragglers(
        ghosts->sketch->document, ldg_session_get_selected(self->session),
        ldg_ids_of(ghosts->convoy));
    ldg_add_item_outlines(self->bench, cr, ldg_ids_of(stragglers));
    ldg_stroke_outline(cr, LDG_OUTLINE_GUIDE);
    ldg_draw_step_ghosts(cr, ghosts, ldg_sequencer_get_step(self->sequencer),
                         self->drag ? (LdgGhostHit){0} : self->hit);
    if (self->drag)
        ldg_ghost_drag_draw(self->drag, cr);
}

static const char *get_cursor(void *tool)
{
    Tool *self = tool;
    const LdgStepGhosts *ghosts = self->hit.part == LDG_GHOST_GRIP ? get_ghosts(self) : NULL;
    if (ghosts && self->hit.ghost < ghosts->ghosts->len)
        return ldg_transform_box_get_cursor(ldg_step_ghost(ghosts, self->hit.ghost)->box,
                                            self->hit.grip);
    return self->hit.part == LDG_GHOST_KNOB      ? LDG_ROTATE_CURSOR
           : self->hit.part == LDG_GHOST_NOTHING ? NULL
                                                 : "move";
}

static const char *describe(void *tool)
{
    Tool *self = tool;
    const LdgItemSequence *motion = ldg_sequencer_get_motion(self->sequencer);
    if (!motion)
        return N_("Click a polygon, an object or a group, and drag it to where it is to go");
    switch (self->hit.part) {
    case LDG_GHOST_PIVOT:
        return N_("Drag the point that it turns and scales about · Ctrl: no snapping");
    case LDG_GHOST_KNOB:
        return N_("Drag to have it turn · Shift in steps of 15° · Alt in a step of its own");
    case LDG_GHOST_GRIP:
        return N_("Drag to have it scale · Shift keeps proportions · Alt in a step of its own");
    case LDG_GHOST_BODY:
        return self->hit.ghost > 0
                   ? N_("Drag to change where it goes · Alt adds a step after it · Shift keeps to "
                        "an axis")
                   : N_("Drag to where it is to go next · Shift keeps to an axis · Ctrl: no "
                        "snapping");
    default:
        return motion->step_count > 0
                   ? N_("Drag a ghost, or the item for another step · Delete removes the step")
                   : N_("Drag it to where it is to go, or a handle to have it turn or scale");
    }
}

/* ---- The class ---- */

static void *create(LdgBench *bench)
{
    Tool *self = g_new0(Tool, 1);
    self->bench = bench;
    self->session = g_object_ref(ldg_bench_get_session(bench));
    self->sequencer = ldg_session_get_sequencer(self->session);
    self->other = g_array_new(FALSE, FALSE, sizeof(LdgId));
    ldg_sequencer_set_open(self->sequencer, true);
    g_signal_connect_swapped(self->sequencer, "changed", G_CALLBACK(on_changed), self);
    g_signal_connect_swapped(self->session, "selected", G_CALLBACK(on_selected), self);
    return self;
}

static void free_tool(void *tool)
{
    Tool *self = tool;
    g_signal_handlers_disconnect_by_data(self->sequencer, self);
    g_signal_handlers_disconnect_by_data(self->session, self);
    cancel(self);
    forget_ghosts(self);
    ldg_sequencer_set_open(self->sequencer, false);
    g_array_unref(self->other);
    g_object_unref(self->session);
    g_free(self);
}

static GtkWidget *create_options(void *tool)
{
    return ldg_step_buttons_new(((Tool *)tool)->session);
}

const LdgToolClass ldg_sequence_tool = {
    .id = "sequence",
    .name = N_("Sequence"),
    .icon = "ldg-tool-sequence-symbolic",
    .key = "<Shift>q",
    .dims_routes = true,
    .create = create,
    .free = free_tool,
    .describe = describe,
    .create_options = create_options,
    .hover = hover,
    .press = press,
    .drag = drag,
    .release = release,
    .key_pressed = key_pressed,
    .cancel = cancel,
    .draw = draw,
    .get_cursor = get_cursor,
};
