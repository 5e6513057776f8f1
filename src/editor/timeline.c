#include "timeline.h"

#include "fixed.h"
#include "follow.h"
#include "handles.h"
#include "lap_strip.h"
#include "messages.h"
#include "overlay.h"
#include "sequence.h"
#include "sequencer.h"
#include "spotlight.h"
#include "step_bars.h"
#include "step_chart.h"
#include "tweaker.h"

#include <adwaita.h>
#include <math.h>

#define DRAG_SLACK 3.0 /* a press on a mark that moves no further is a click */
#define TICKS_WITHOUT_LAPS (10 * LDG_TICKS_PER_SECOND)

struct _LdgTimeline {
    GtkWidget parent_instance;
    LdgSession *session;
    LdgPlayback *playback;
    LdgCanvas *canvas;
    GtkInscription *caption;
    GtkWidget *bars; /* all of it, while it shows */

    LdgRevision *revision; /* the one that is charted */
    uint32_t character;    /* in it, or LDG_NO_INDEX */
    LdgTrial *trial;       /* a lap that shows in the place of its own, or NULL */
    LdgActor actor;        /* it borrows from both; all 0 for none */
    GArray *marks, *events;
    int32_t ticks;          /* 0 while nothing plays */
    GskRenderNode *picture; /* kept, so that a frame of playback only moves the playhead */

    bool is_scrubbing, was_playing;
};

G_DEFINE_FINAL_TYPE(LdgTimeline, ldg_timeline, GTK_TYPE_WIDGET)

static LdgLapStrip strip_of(LdgTimeline *self)
{
    return (LdgLapStrip){self->marks, MAX(self->ticks, 1), gtk_widget_get_width(GTK_WIDGET(self)),
                         self->events};
}

static int64_t tick_in_lap(LdgTimeline *self)
{
    return ldg_playback_get_tick(self->playback) % MAX(self->ticks, 1);
}

/* ---- Following the level ---- */

static void redraw(LdgTimeline *self)
{
    g_clear_pointer(&self->picture, gsk_render_node_unref);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static uint32_t find_longest_lap(const LdgContents *contents)
{
    uint32_t ticks = 0;
    for (uint32_t i = 0; i < contents->character_count; i++)
        ticks = MAX(ticks, contents->characters[i].track_ticks);
    return ticks;
}

/* Ticks until every sequence has come round, or has ended. */
static int32_t find_longest_sequence(const LdgLevel *level)
{
    uint32_t count;
    const LdgSequence *sequences = ldg_level_sequences(level, &count);
    int32_t ticks = 0;
    for (uint32_t i = 0; i < count; i++) {
        int32_t period = ldg_sequence_period(&sequences[i]);
        ticks = MAX(ticks, period ? period
                                  : sequences[i].ticks - ldg_seconds_to_ticks(sequences[i].offset) +
                                        LDG_TICKS_PER_SECOND);
    }
    return ticks;
}

static char *describe_sequence(LdgTimeline *self)
{
    const LdgItemSequence *motion =
        ldg_sequencer_get_motion(ldg_session_get_sequencer(self->session));
    if (!motion || motion->step_count == 0)
        return g_strdup(_("No steps"));
    /* Translators: the time that a whole sequence takes. */
    return g_strdup_printf(_("%.1f s in all"),
                           (double)ldg_chart_period(motion) / LDG_TICKS_PER_SECOND);
}

static char *describe_lap(LdgTimeline *self)
{
    if (self->actor.loop.ticks > 0) /* Translators: the name of a clip. */
        return g_strdup_printf(
            _("Looping %s"),
            ldg_animation_clip(self->actor.character.animation, self->actor.loop.clip).name);
    if (find_longest_lap(self->revision->contents) == 0 && !self->trial)
        return g_strdup(find_longest_sequence(self->revision->level) > 0 ? _("Sequences")
                                                                         : _("No patrols"));
    if (self->character == LDG_NO_INDEX)
        return g_strdup(_("Longest lap"));
    const LdgCharacter *character = &self->actor.character;
    const char *name = *character->name ? character->name : character->kind;
    if (!character->track_ticks)
        return g_strdup_printf(character->lap.stop_count ? _("%s: broken") : _("%s: no lap"), name);
    /* Translators: a character's name, and the length of its lap. */
    return g_strdup_printf(_("%s, %.1f s"), name, (double)self->ticks / LDG_TICKS_PER_SECOND);
}

/* Not while it plays, or a screen reader would never stop talking. */
static void tell_position(LdgTimeline *self)
{
    if (!ldg_playback_get_playing(self->playback))
        gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_VALUE_MIN, 0.0,
                                       GTK_ACCESSIBLE_PROPERTY_VALUE_MAX,
                                       (double)self->ticks / LDG_TICKS_PER_SECOND,
                                       GTK_ACCESSIBLE_PROPERTY_VALUE_NOW,
                                       (double)tick_in_lap(self) / LDG_TICKS_PER_SECOND, -1);
}

static void drop_chart(LdgTimeline *self)
{
    g_clear_pointer(&self->marks, g_array_unref);
    g_clear_pointer(&self->events, g_array_unref);
    g_clear_pointer(&self->revision, ldg_revision_unref);
    g_clear_pointer(&self->trial, ldg_trial_unref);
    ldg_actor_clear(&self->actor);
}

/* Returns false if it is the same as before. */
static bool take_character(LdgTimeline *self)
{
    LdgSpotlight *spotlight = ldg_session_get_spotlight(self->session);
    LdgRevision *revision = ldg_session_get_revision(self->session);
    LdgId id = ldg_spotlight_get_clip(spotlight) ? ldg_session_get_selection(self->session)
                                                 : ldg_session_get_watched(self->session);
    uint32_t index = ldg_revision_find_character(revision, id);
    const LdgTrial *trial = ldg_tweaker_get_trial(ldg_session_get_tweaker(self->session));
    trial = trial && index != LDG_NO_INDEX && trial->character->id == id ? trial : NULL;
    LdgActor actor = ldg_spotlight_make_revised_actor(spotlight, id);
    if (revision == self->revision && index == self->character && trial == self->trial &&
        actor.loop.ticks == self->actor.loop.ticks && actor.loop.clip == self->actor.loop.clip) {
        ldg_actor_clear(&actor);
        return false;
    }
    drop_chart(self);
    self->revision = ldg_revision_ref(revision);
    self->trial = trial ? ldg_trial_ref(trial) : NULL;
    self->character = index;
    self->actor = actor;
    return true;
}

static int32_t count_ticks(LdgTimeline *self)
{
    if (self->actor.loop.ticks > 0)
        return self->actor.loop.ticks;
    uint32_t own = self->actor.character.track_ticks;
    uint32_t ticks = own ? own : find_longest_lap(self->revision->contents);
    ticks = ticks ? ticks : (uint32_t)find_longest_sequence(self->revision->level);
    return ticks == 0 && ldg_revision_moves(self->revision) ? TICKS_WITHOUT_LAPS : (int32_t)ticks;
}

static bool shows_bars(LdgTimeline *self)
{
    return self->bars && gtk_widget_get_visible(self->bars);
}

static void show_caption(LdgTimeline *self)
{
    g_autofree char *caption = shows_bars(self) ? describe_sequence(self) : describe_lap(self);
    if (g_strcmp0(caption, gtk_inscription_get_text(self->caption)) != 0)
        gtk_inscription_set_text(self->caption, caption);
    gtk_widget_set_sensitive(GTK_WIDGET(self), self->ticks > 0 || shows_bars(self));
}

static void follow_sequencer(LdgTimeline *self, LdgSequencer *sequencer)
{
    if (!ldg_sequencer_is_open(sequencer) && !shows_bars(self))
        return;
    gtk_widget_set_visible(self->bars, ldg_sequencer_is_open(sequencer));
    show_caption(self);
}

static void chart(LdgTimeline *self)
{
    if (!take_character(self))
        return;
    self->marks =
        ldg_chart_lap(self->actor.loop.ticks > 0 ? &(LdgCharacter){0} : &self->actor.character);
    self->events = ldg_chart_events(&self->actor);
    self->ticks = count_ticks(self);
    show_caption(self);
    tell_position(self);
    redraw(self);
}

static void reveal_character(LdgTimeline *self)
{
    if (self->actor.item)
        ldg_canvas_reveal(self->canvas,
                          ldg_actor_extent(&self->actor, ldg_playback_get_tick(self->playback)));
}

void ldg_timeline_bind(LdgTimeline *self, LdgSession *session, LdgPlayback *playback,
                       LdgCanvas *canvas, GtkInscription *caption)
{
    self->session = g_object_ref(session);
    self->playback = g_object_ref(playback);
    self->canvas = g_object_ref(canvas);
    self->caption = g_object_ref(caption);
    self->bars = ldg_step_bars_new(session, playback);
    gtk_widget_set_visible(self->bars, FALSE);
    gtk_widget_set_parent(self->bars, GTK_WIDGET(self));
    ldg_follow(ldg_session_get_sequencer(session), "changed", follow_sequencer, self);
    ldg_follow(session, "changed", chart, self);
    ldg_follow(ldg_session_get_spotlight(session), "changed", chart, self);
    ldg_follow(ldg_session_get_spotlight(session), "looped", reveal_character, self);
    ldg_follow(playback, "notify::tick", gtk_widget_queue_draw, self);
    ldg_follow(playback, "notify", tell_position, self);
    chart(self);
}

/* ---- Drawing ---- */

LdgColor ldg_timeline_get_ink(void)
{
    return adw_style_manager_get_dark(adw_style_manager_get_default()) ? 0xffffffff : 0x1d1626ff;
}

static GskRenderNode *draw_strip(LdgTimeline *self)
{
    LdgLapStrip strip = strip_of(self);
    GskRenderNode *node =
        gsk_cairo_node_new(&GRAPHENE_RECT_INIT(0, 0, (float)strip.width, LDG_STRIP_HEIGHT));
    cairo_t *cr = gsk_cairo_node_get_draw_context(node);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), NULL);
    ldg_draw_lap_strip(cr, strip, layout, ldg_timeline_get_ink(), ldg_route_color(self->character));
    cairo_destroy(cr);
    return node;
}

void ldg_append_playhead(double x, int height, GtkSnapshot *snapshot)
{
    x = round(x);
    cairo_t *cr = gtk_snapshot_append_cairo(
        snapshot, &GRAPHENE_RECT_INIT((float)x - 6, 0, 12, (float)height));
    cairo_move_to(cr, x - 5.5, 0);
    cairo_line_to(cr, x + 5.5, 0);
    cairo_line_to(cr, x, 7);
    cairo_rectangle(cr, x - 1, 0, 2, height - 2);
    ldg_pen_set_color(cr, LDG_ACCENT);
    cairo_fill(cr);
    cairo_destroy(cr);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    LdgTimeline *self = LDG_TIMELINE(widget);
    if (shows_bars(self)) {
        gtk_widget_snapshot_child(widget, self->bars, snapshot);
        return;
    }
    if (!self->picture)
        self->picture = draw_strip(self);
    gtk_snapshot_append_node(snapshot, self->picture);
    if (self->ticks)
        ldg_append_playhead(ldg_strip_x(strip_of(self), tick_in_lap(self)), LDG_STRIP_HEIGHT,
                            snapshot);
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *least,
                    int *natural, int *least_baseline G_GNUC_UNUSED, int *baseline G_GNUC_UNUSED)
{
    LdgTimeline *self = LDG_TIMELINE(widget);
    *least = *natural = 0;
    if (self->bars)
        gtk_widget_measure(self->bars, orientation, for_size, least, natural, NULL, NULL);
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    LdgTimeline *self = LDG_TIMELINE(widget);
    g_clear_pointer(&self->picture, gsk_render_node_unref);
    if (shows_bars(self))
        gtk_widget_allocate(self->bars, width, height, baseline, NULL);
}

static gboolean query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keys,
                              GtkTooltip *tooltip)
{
    LdgTimeline *self = LDG_TIMELINE(widget);
    const LdgMark *mark = by_keys ? NULL : ldg_strip_pick(strip_of(self), x, y);
    const LdgEventMark *event = by_keys ? NULL : ldg_strip_pick_event(strip_of(self), x, y);
    g_autofree char *text = event  ? ldg_describe_events(self->events, event)
                            : mark ? ldg_describe_mark(mark, &self->actor.character)
                                   : NULL;
    gtk_tooltip_set_text(tooltip, text          ? text
                                  : self->ticks ? _("Drag to Move Through Time")
                                                : _("Generate Patrols (F5) to Play Them Here"));
    return !self->is_scrubbing && !shows_bars(self);
}

/* ---- Going somewhere ---- */

/* It stays in the lap that it is in, since the other characters' laps have other lengths. */
static void seek_in_lap(LdgTimeline *self, int64_t tick)
{
    ldg_playback_seek(self->playback,
                      ldg_playback_get_tick(self->playback) - tick_in_lap(self) + tick);
}

static void pause_at(LdgTimeline *self, int64_t tick)
{
    ldg_playback_set_playing(self->playback, false);
    ldg_playback_seek(self->playback, tick);
    reveal_character(self);
}

bool ldg_timeline_has_marks(LdgTimeline *self)
{
    return self->marks->len > 0;
}

void ldg_timeline_skip(LdgTimeline *self, int direction)
{
    int64_t tick = ldg_playback_get_tick(self->playback);
    if (ldg_timeline_has_marks(self))
        pause_at(self, ldg_chart_next(self->marks, self->ticks, tick, direction));
}

bool ldg_timeline_has_events(LdgTimeline *self)
{
    return self->events->len > 0;
}

void ldg_timeline_skip_to_event(LdgTimeline *self, int direction)
{
    int64_t tick = ldg_playback_get_tick(self->playback);
    if (ldg_timeline_has_events(self))
        pause_at(self, ldg_next_event(self->events, self->ticks, tick, direction));
}

static void on_drag_begin(LdgTimeline *self, double x, double y, GtkGesture *drag)
{
    if (shows_bars(self)) {
        gtk_gesture_set_state(drag, GTK_EVENT_SEQUENCE_DENIED);
        return;
    }
    const LdgMark *mark = ldg_strip_pick(strip_of(self), x, y);
    const LdgEventMark *event = ldg_strip_pick_event(strip_of(self), x, y);
    self->was_playing = ldg_playback_get_playing(self->playback);
    self->is_scrubbing = !mark && !event;
    ldg_playback_set_playing(self->playback, false);
    seek_in_lap(self, event ? event->tick : mark ? mark->start : ldg_strip_tick(strip_of(self), x));
}

static void on_drag_update(LdgTimeline *self, double x, double y G_GNUC_UNUSED,
                           GtkGestureDrag *drag)
{
    double start;
    self->is_scrubbing |= fabs(x) > DRAG_SLACK;
    if (self->is_scrubbing && gtk_gesture_drag_get_start_point(drag, &start, NULL))
        seek_in_lap(self, ldg_strip_tick(strip_of(self), start + x));
}

/* A click on a mark stays there, to be looked at. */
static void on_drag_end(LdgTimeline *self)
{
    if (self->is_scrubbing)
        ldg_playback_set_playing(self->playback, self->was_playing);
    else if (self->actor.item && !shows_bars(self))
        reveal_character(self);
    self->is_scrubbing = false;
}

static void on_motion(LdgTimeline *self, double x, double y)
{
    bool is_on_mark = !self->is_scrubbing && (ldg_strip_pick(strip_of(self), x, y) ||
                                              ldg_strip_pick_event(strip_of(self), x, y));
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), is_on_mark ? "pointer" : "col-resize");
}

static gboolean on_key(LdgTimeline *self, guint key)
{
    int direction = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    if (direction)
        ldg_playback_step(self->playback, direction * LDG_TICKS_PER_SECOND);
    return direction != 0;
}

/* ---- The type ---- */

static void dispose(GObject *object)
{
    LdgTimeline *self = LDG_TIMELINE(object);
    if (self->session) {
        g_signal_handlers_disconnect_by_data(self->session, self);
        g_signal_handlers_disconnect_by_data(ldg_session_get_sequencer(self->session), self);
    }
    g_clear_pointer(&self->bars, gtk_widget_unparent);
    G_OBJECT_CLASS(ldg_timeline_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    LdgTimeline *self = LDG_TIMELINE(object);
    g_clear_pointer(&self->picture, gsk_render_node_unref);
    drop_chart(self);
    g_clear_object(&self->caption);
    g_clear_object(&self->canvas);
    g_clear_object(&self->playback);
    g_clear_object(&self->session);
    G_OBJECT_CLASS(ldg_timeline_parent_class)->finalize(object);
}

static void ldg_timeline_class_init(LdgTimelineClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    G_OBJECT_CLASS(klass)->finalize = finalize;
    widget_class->measure = measure;
    widget_class->snapshot = snapshot;
    widget_class->size_allocate = size_allocate;
    widget_class->query_tooltip = query_tooltip;
    gtk_widget_class_set_css_name(widget_class, "timeline");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_SLIDER);
}

static void ldg_timeline_init(LdgTimeline *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    g_object_set(self, "height-request", LDG_STRIP_HEIGHT, "has-tooltip", TRUE, "focusable", TRUE,
                 "focus-on-click", FALSE, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Timeline"), -1);
    GtkGesture *drag = gtk_gesture_drag_new();
    ldg_follow(drag, "drag-begin", on_drag_begin, self);
    ldg_follow(drag, "drag-update", on_drag_update, self);
    ldg_follow(drag, "drag-end", on_drag_end, self);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));
    GtkEventController *motion = gtk_event_controller_motion_new();
    ldg_follow(motion, "motion", on_motion, self);
    gtk_widget_add_controller(widget, motion);
    GtkEventController *keys = gtk_event_controller_key_new();
    ldg_follow(keys, "key-pressed", on_key, self);
    gtk_widget_add_controller(widget, keys);
    ldg_follow(adw_style_manager_get_default(), "notify::dark", redraw, self);
}
