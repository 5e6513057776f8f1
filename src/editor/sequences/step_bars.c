#include "step_bars.h"

#include "follow.h"
#include "handles.h"
#include "messages.h"
#include "sequencer.h"
#include "step_chart.h"
#include "step_words.h"
#include "timeline.h"

#include <adwaita.h>
#include <math.h>

#define DRAG_SLACK 3.0
#define ROUND_TICKS (LDG_TICKS_PER_SECOND / 10)

#define LDG_TYPE_STEP_BARS (ldg_step_bars_get_type())
G_DECLARE_FINAL_TYPE(LdgStepBars, ldg_step_bars, LDG, STEP_BARS, GtkWidget)

struct _LdgStepBars {
    GtkWidget parent_instance;
    LdgSession *session;
    LdgSequencer *sequencer;
    LdgPlayback *playback;
    GskRenderNode *picture; /* kept, so that a frame of playback only moves the playhead */

    /* Of a drag: */
    LdgChartHit held;
    int32_t span;   /* it stays, so that a bar's end keeps to the pointer */
    int32_t ticks;  /* that the held step had */
    double x, gone; /* where it began, and how far it is from there */
    bool has_moved, is_scrubbing, was_playing;
};

G_DEFINE_FINAL_TYPE(LdgStepBars, ldg_step_bars, GTK_TYPE_WIDGET)

static LdgStepChart chart_of(LdgStepBars *self)
{
    static const LdgItemSequence none;
    const LdgItemSequence *motion = ldg_sequencer_get_motion(self->sequencer);
    motion = motion ? motion : &none;
    return (LdgStepChart){motion,
                          ldg_sequencer_is_dragged(self->sequencer) ? self->span
                                                                    : ldg_chart_choose_span(motion),
                          gtk_widget_get_width(GTK_WIDGET(self))};
}

static bool is_carrying(LdgStepBars *self)
{
    return ldg_sequencer_is_dragged(self->sequencer) && self->has_moved && !self->held.is_end;
}

/* ---- Drawing ---- */

static void redraw(LdgStepBars *self)
{
    g_clear_pointer(&self->picture, gsk_render_node_unref);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static GskRenderNode *draw_chart(LdgStepBars *self)
{
    LdgStepChart chart = chart_of(self);
    GskRenderNode *node =
        gsk_cairo_node_new(&GRAPHENE_RECT_INIT(0, 0, (float)chart.width, LDG_CHART_HEIGHT));
    cairo_t *cr = gsk_cairo_node_get_draw_context(node);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), NULL);
    LdgChartLook look = {layout, ldg_timeline_get_ink(), LDG_ACCENT,
                         ldg_sequencer_get_step(self->sequencer)};
    ldg_draw_step_chart(cr, chart, &look);
    if (is_carrying(self))
        ldg_draw_chart_drop(cr, chart, &look, self->gone,
                            ldg_chart_find_drop(chart, self->held.step, self->x + self->gone));
    cairo_destroy(cr);
    return node;
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    LdgStepBars *self = LDG_STEP_BARS(widget);
    if (!self->picture)
        self->picture = draw_chart(self);
    gtk_snapshot_append_node(snapshot, self->picture);
    LdgStepChart chart = chart_of(self);
    int32_t phase = ldg_chart_phase(chart.motion, ldg_playback_get_tick(self->playback));
    if (chart.motion->step_count > 0 && phase <= chart.span)
        ldg_append_playhead(ldg_chart_x(chart, phase), LDG_CHART_HEIGHT, snapshot);
}

static void size_allocate(GtkWidget *widget, int width G_GNUC_UNUSED, int height G_GNUC_UNUSED,
                          int baseline G_GNUC_UNUSED)
{
    g_clear_pointer(&LDG_STEP_BARS(widget)->picture, gsk_render_node_unref);
}

static const char *advise(LdgStepBars *self, LdgChartHit hit)
{
    if (hit.step != LDG_NO_INDEX)
        return hit.is_end ? _("Drag to Change Its Time; with Ctrl, by Single Ticks")
                          : _("Drag Between Other Steps, or onto One to Run with It");
    return ldg_sequencer_get_motion(self->sequencer)
               ? _("Drag to Move Through Time, or Double-Click a Lane to Add a Step")
               : _("Click a Polygon or an Object to Make It Move");
}

static gboolean query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keys G_GNUC_UNUSED,
                              GtkTooltip *tooltip)
{
    LdgStepBars *self = LDG_STEP_BARS(widget);
    LdgStepChart chart = chart_of(self);
    LdgChartHit hit = ldg_chart_pick(chart, (LdgVector){x, y});
    g_autofree char *what = hit.step == LDG_NO_INDEX
                                ? NULL
                                : ldg_describe_sequence_step(&chart.motion->steps[hit.step]);
    g_autofree char *text =
        g_strjoin("\n", what ? what : advise(self, hit), what ? advise(self, hit) : NULL, NULL);
    gtk_tooltip_set_text(tooltip, text);
    return !self->is_scrubbing && !ldg_sequencer_is_dragged(self->sequencer);
}

/* ---- The pointer ---- */

static void scrub(LdgStepBars *self)
{
    LdgStepChart chart = chart_of(self);
    double phase = round(ldg_chart_ticks(chart, self->x + self->gone));
    ldg_playback_seek(self->playback,
                      ldg_chart_find_tick(chart.motion, ldg_playback_get_tick(self->playback),
                                          (int32_t)CLAMP(phase, 0, chart.span)));
}

static void stretch(LdgStepBars *self, GdkModifierType modifiers)
{
    LdgStepChart chart = chart_of(self);
    double unit = modifiers & GDK_CONTROL_MASK ? 1 : ROUND_TICKS;
    double ticks = self->ticks + ldg_chart_ticks(chart, self->gone) - ldg_chart_ticks(chart, 0);
    g_autoptr(LdgItemSequence) motion = ldg_sequencer_dup_motion(self->sequencer);
    ldg_sequence_set_ticks(motion, self->held.step, llround(fmax(round(ticks / unit), 1) * unit));
    ldg_sequencer_preview(self->sequencer, motion, self->held.step);
}

static void drop(LdgStepBars *self)
{
    LdgChartDrop at = ldg_chart_find_drop(chart_of(self), self->held.step, self->x + self->gone);
    g_autoptr(LdgItemSequence) motion = ldg_sequencer_dup_motion(self->sequencer);
    uint32_t step = ldg_sequence_place_step(motion, self->held.step, at.placing, at.other);
    ldg_sequencer_preview(self->sequencer, motion, step);
}

static void on_drag_begin(LdgStepBars *self, double x, double y)
{
    LdgStepChart chart = chart_of(self);
    self->held = ldg_chart_pick(chart, (LdgVector){x, y});
    self->span = chart.span;
    self->x = x;
    self->gone = 0;
    self->has_moved = false;
    self->is_scrubbing = self->held.step == LDG_NO_INDEX && chart.motion->step_count > 0;
    if (self->is_scrubbing) {
        self->was_playing = ldg_playback_get_playing(self->playback);
        ldg_playback_set_playing(self->playback, false);
        scrub(self);
    } else if (self->held.step != LDG_NO_INDEX) {
        self->ticks = chart.motion->steps[self->held.step].ticks;
        ldg_sequencer_set_step(self->sequencer, self->held.step);
        ldg_sequencer_begin_drag(self->sequencer);
    }
}

static void on_drag_update(LdgStepBars *self, double x, double y G_GNUC_UNUSED,
                           GtkEventController *drag)
{
    self->gone = x;
    self->has_moved |= fabs(x) > DRAG_SLACK;
    if (self->is_scrubbing)
        scrub(self);
    else if (is_carrying(self))
        redraw(self);
    else if (ldg_sequencer_is_dragged(self->sequencer) && self->has_moved)
        stretch(self, gtk_event_controller_get_current_event_state(drag));
}

static void on_drag_end(LdgStepBars *self)
{
    if (self->is_scrubbing)
        ldg_playback_set_playing(self->playback, self->was_playing);
    else if (is_carrying(self))
        drop(self);
    self->is_scrubbing = false;
    ldg_sequencer_end_drag(self->sequencer,
                           self->held.is_end ? _("Change Step’s Time") : _("Reorder Steps"));
}

static void on_clicked(LdgStepBars *self, int clicks, double x, double y)
{
    LdgStepChart chart = chart_of(self);
    LdgChartHit hit = ldg_chart_pick(chart, (LdgVector){x, y});
    if (clicks != 2 || hit.lane < 0 || hit.step != LDG_NO_INDEX ||
        !ldg_sequencer_get_motion(self->sequencer))
        return;
    g_autoptr(LdgItemSequence) motion = ldg_sequencer_dup_motion(self->sequencer);
    LdgChartDrop at = {LDG_PLACING_AFTER, LDG_NO_INDEX};
    if (motion->step_count > 0)
        at = ldg_chart_find_drop(chart, LDG_NO_INDEX, x);
    bool is_first = at.placing == LDG_PLACING_BEFORE && at.other == 0;
    uint32_t after = at.other - (at.placing == LDG_PLACING_BEFORE && !is_first);
    uint32_t step = ldg_sequence_add_step(motion, after, (LdgAction)hit.lane);
    if (is_first && step != LDG_NO_INDEX)
        step = ldg_sequence_place_step(motion, step, LDG_PLACING_BEFORE, 0);
    ldg_sequencer_commit(self->sequencer, motion, step, _("Add Step"));
}

static void on_motion(LdgStepBars *self, double x, double y)
{
    if (self->is_scrubbing || ldg_sequencer_is_dragged(self->sequencer))
        return;
    LdgChartHit hit = ldg_chart_pick(chart_of(self), (LdgVector){x, y});
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), hit.step == LDG_NO_INDEX ? "default"
                                                      : hit.is_end             ? "ew-resize"
                                                                               : "grab");
}

/* ---- The type ---- */

GtkWidget *ldg_step_bars_new(LdgSession *session, LdgPlayback *playback)
{
    LdgStepBars *self = g_object_new(LDG_TYPE_STEP_BARS, NULL);
    self->session = g_object_ref(session);
    self->sequencer = ldg_session_get_sequencer(session);
    self->playback = g_object_ref(playback);
    ldg_follow(self->sequencer, "changed", redraw, self);
    ldg_follow(playback, "notify::tick", gtk_widget_queue_draw, self);
    return GTK_WIDGET(self);
}

static void finalize(GObject *object)
{
    LdgStepBars *self = LDG_STEP_BARS(object);
    g_clear_pointer(&self->picture, gsk_render_node_unref);
    g_object_unref(self->playback);
    g_object_unref(self->session);
    G_OBJECT_CLASS(ldg_step_bars_parent_class)->finalize(object);
}

static void ldg_step_bars_class_init(LdgStepBarsClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    widget_class->snapshot = snapshot;
    widget_class->size_allocate = size_allocate;
    widget_class->query_tooltip = query_tooltip;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void ldg_step_bars_init(LdgStepBars *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    g_object_set(self, "height-request", LDG_CHART_HEIGHT, "has-tooltip", TRUE, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Steps of the Sequence"), -1);
    GtkGesture *drag = gtk_gesture_drag_new(), *click = gtk_gesture_click_new();
    ldg_follow(drag, "drag-begin", on_drag_begin, self);
    ldg_follow(drag, "drag-update", on_drag_update, self);
    ldg_follow(drag, "drag-end", on_drag_end, self);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));
    ldg_follow(click, "released", on_clicked, self);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(click));
    GtkEventController *motion = gtk_event_controller_motion_new();
    ldg_follow(motion, "motion", on_motion, self);
    gtk_widget_add_controller(widget, motion);
    ldg_follow(adw_style_manager_get_default(), "notify::dark", redraw, self);
}
