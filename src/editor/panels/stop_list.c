#include "stop_list.h"

#include "canvas.h"
#include "fixed.h"
#include "follow.h"
#include "messages.h"
#include "patrol_requests.h"
#include "patrol_tool.h"
#include "patrol_words.h"
#include "rows.h"
#include "scrolling.h"
#include "status_line.h"
#include "stop_form.h"

#define SURROUNDINGS (40 * LDG_PIXEL) /* that are brought into view with a stop */

#define LDG_TYPE_STOP_LIST (ldg_stop_list_get_type())
G_DECLARE_FINAL_TYPE(LdgStopList, ldg_stop_list, LDG, STOP_LIST, GtkBox)

/* Each stands for a position, whichever stop is there. */
typedef struct {
    GtkWidget *box, *button, *number, *summary, *gait, *pin;
} Row;

struct _LdgStopList {
    GtkBox parent_instance;
    LdgBench *bench;
    LdgSession *session;
    LdgTweaker *tweaker;
    LdgItem *character; /* as shown; NULL without a lap */
    uint32_t chosen;    /* as shown */
    GArray *rows;
    LdgStopForm *form;

    GtkGesture *drag;
    uint32_t dragged, target; /* the second is LDG_NO_INDEX unless a row is dragged */
};

G_DEFINE_FINAL_TYPE(LdgStopList, ldg_stop_list, GTK_TYPE_BOX)

static const Row *row_at(LdgStopList *self, uint32_t position)
{
    return &g_array_index(self->rows, Row, position);
}

/* The row that holds it, or LDG_NO_INDEX. */
static uint32_t position_of(LdgStopList *self, GtkWidget *part)
{
    for (uint32_t i = 0; part && i < self->rows->len; i++)
        if (gtk_widget_is_ancestor(part, row_at(self, i)->box))
            return i;
    return LDG_NO_INDEX;
}

static uint32_t focused_position(LdgStopList *self)
{
    GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(self));
    return position_of(self, root ? gtk_root_get_focus(root) : NULL);
}

/* ---- Choosing ---- */

static void choose(LdgStopList *self, uint32_t stop)
{
    LdgPoint place = self->character->character->patrol.lap->stops[stop].place;
    if (!ldg_bench_get_patrol_tool(self->bench))
        ldg_bench_choose_tool(self->bench, "patrol");
    ldg_tweaker_choose_stop(self->tweaker, stop);
    ldg_canvas_reveal(LDG_CANVAS(ldg_bench_get_canvas(self->bench)),
                      ldg_box_grow(ldg_box_between(place, place), SURROUNDINGS, SURROUNDINGS));
}

void ldg_stop_list_focus(GtkWidget *list)
{
    LdgStopList *self = LDG_STOP_LIST(list);
    uint32_t stop = self->chosen == LDG_NO_INDEX ? 0 : self->chosen;
    choose(self, stop);
    gtk_widget_grab_focus(row_at(self, stop)->button);
}

static void on_clicked(LdgStopList *self, GtkWidget *button)
{
    uint32_t stop = position_of(self, button);
    if (button == row_at(self, stop)->pin)
        ldg_ask_to_toggle_pin(self->session, stop);
    else if (button == row_at(self, stop)->gait)
        ldg_ask_to_toggle_gait(self->session, stop);
    else if (stop == self->chosen)
        ldg_tweaker_choose_stop(self->tweaker, LDG_NO_INDEX);
    else
        choose(self, stop);
}

static gboolean on_key(LdgStopList *self, guint key, guint code G_GNUC_UNUSED,
                       GdkModifierType modifiers)
{
    uint32_t stop = focused_position(self);
    bool deletes = key == GDK_KEY_Delete || key == GDK_KEY_KP_Delete || key == GDK_KEY_BackSpace;
    if (stop == LDG_NO_INDEX || (!deletes && key != GDK_KEY_Up && key != GDK_KEY_Down))
        return GDK_EVENT_PROPAGATE;
    int way = key == GDK_KEY_Up ? -1 : 1;
    if (deletes && !ldg_tweaker_is_busy(self->tweaker)) {
        ldg_ask_to_delete_stop(self->session, stop);
    } else if (!deletes && modifiers & GDK_ALT_MASK) {
        choose(self, stop);
        ldg_ask_to_reorder_stop(self->session, way);
    } else if (!deletes) {
        choose(self, (uint32_t)CLAMP((int)stop + way, 0, (int)self->rows->len - 1));
    }
    return GDK_EVENT_STOP;
}

/* ---- Dragging ---- */

static void show_class(GtkWidget *widget, const char *name, bool on)
{
    (on ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(widget, name);
}

static void set_target(LdgStopList *self, uint32_t target)
{
    self->target = target;
    for (uint32_t i = 0; i < self->rows->len; i++) {
        GtkWidget *box = row_at(self, i)->box;
        show_class(box, "drop-above", i == target && i < self->dragged);
        show_class(box, "drop-below", i == target && i > self->dragged);
        show_class(box, "dragged", target != LDG_NO_INDEX && i == self->dragged);
    }
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), target == LDG_NO_INDEX ? NULL : "grabbing");
}

/* The first stop is where the character stands, so it stays first. */
static void begin_drag(LdgStopList *self, double x, double y)
{
    self->dragged = position_of(self, gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT));
    if (self->dragged == LDG_NO_INDEX || self->dragged == 0)
        gtk_gesture_set_state(self->drag, GTK_EVENT_SEQUENCE_DENIED);
}

static void update_drag(LdgStopList *self, double x G_GNUC_UNUSED, double y)
{
    if (self->target == LDG_NO_INDEX &&
        !gtk_drag_check_threshold(GTK_WIDGET(self), 0, 0, 0, (int)y))
        return;
    gtk_gesture_set_state(self->drag, GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_grab_focus(row_at(self, self->dragged)->button);
    double start = 0;
    gtk_gesture_drag_get_start_point(GTK_GESTURE_DRAG(self->drag), NULL, &start);
    uint32_t target = 1;
    graphene_rect_t bounds;
    while (target + 1 < self->rows->len &&
           gtk_widget_compute_bounds(row_at(self, target + 1)->box, GTK_WIDGET(self), &bounds) &&
           start + y >= (double)bounds.origin.y)
        target++;
    set_target(self, target);
}

static void end_drag(LdgStopList *self)
{
    uint32_t target = self->target;
    set_target(self, LDG_NO_INDEX);
    if (target != LDG_NO_INDEX && target != self->dragged)
        ldg_tweaker_tweak(self->tweaker, (LdgTweak){.kind = LDG_TWEAK_REORDER_STOP,
                                                    .stop = self->dragged,
                                                    .value = (int32_t)target});
}

static void cancel_drag(LdgStopList *self)
{
    if (self->target == LDG_NO_INDEX)
        return;
    set_target(self, LDG_NO_INDEX);
    gtk_event_controller_reset(GTK_EVENT_CONTROLLER(self->drag));
}

static gboolean escape_drag(LdgStopList *self, guint key)
{
    bool escapes = key == GDK_KEY_Escape && self->target != LDG_NO_INDEX;
    if (escapes)
        cancel_drag(self);
    return escapes;
}

/* ---- Rows ---- */

static GtkWidget *add_button(LdgStopList *self, GtkWidget *box, const char *style)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "has-frame", FALSE, NULL);
    gtk_widget_add_css_class(button, style);
    ldg_follow(button, "clicked", on_clicked, self);
    gtk_box_append(GTK_BOX(box), button);
    return button;
}

static void add_row(LdgStopList *self)
{
    g_autofree char *number = g_strdup_printf("%u", self->rows->len + 1);
    Row row = {
        .box = g_object_new(GTK_TYPE_BOX, "css-classes", (const char *[]){"stop-row", NULL}, NULL),
        .number = g_object_new(GTK_TYPE_LABEL, "label", number, "valign", GTK_ALIGN_CENTER,
                               "css-classes", (const char *[]){"stop-number", NULL}, NULL),
        .summary =
            g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                         PANGO_ELLIPSIZE_END, "single-line-mode", TRUE, "max-width-chars", 1, NULL),
    };
    GtkWidget *face = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    gtk_box_append(GTK_BOX(face), row.number);
    gtk_box_append(GTK_BOX(face), row.summary);
    row.button = add_button(self, row.box, "stop-face");
    gtk_button_set_child(GTK_BUTTON(row.button), face);
    row.gait = add_button(self, row.box, "stop-switch");
    row.pin = add_button(self, row.box, "stop-switch");
    gtk_widget_set_size_request(row.gait, 42, -1);
    gtk_button_set_icon_name(GTK_BUTTON(row.pin), "ldg-pin-symbolic");
    gtk_box_append(GTK_BOX(self), row.box);
    g_array_append_val(self->rows, row);
}

static void show_row(LdgStopList *self, uint32_t position, const LdgStop *stop)
{
    const Row *row = row_at(self, position);
    const LdgItem *marker =
        stop->marker
            ? ldg_document_locate(ldg_session_get_kept_document(self->session), stop->marker, NULL)
            : NULL;
    g_autofree char *doings = ldg_dup_stop_summary(stop);
    g_autofree char *label = marker ? ldg_item_dup_label(marker) : NULL;
    g_autofree char *summary = label ? g_strjoin(" · ", label, doings, NULL) : g_strdup(doings);
    g_autofree char *name =
        position ? g_strdup_printf(_("Stop %u: %s. Drag to reorder"), position + 1, summary)
                 : g_strdup_printf(_("Stop 1, where it starts: %s"), summary);
    bool runs = stop->gait == LDG_GAIT_RUN;
    ldg_update_label(GTK_LABEL(row->summary), summary);
    ldg_name_control(row->button, name);
    gtk_button_set_label(GTK_BUTTON(row->gait), runs ? _("Run") : _("Walk"));
    ldg_name_control(row->gait, runs ? _("It runs to the next stop. Click to walk")
                                     : _("It walks to the next stop. Click to run"));
    ldg_name_control(row->pin, stop->pinned ? _("Pinned: every lap keeps it. Click to unpin")
                                            : _("Pin, so that every lap keeps it"));
    show_class(row->gait, "on", runs);
    show_class(row->pin, "on", stop->pinned);
    show_class(row->number, "pinned", stop->pinned);
}

static void show_rows(LdgStopList *self, const LdgItem *character)
{
    cancel_drag(self);
    g_clear_pointer(&self->character, ldg_item_unref);
    self->character = character ? ldg_item_ref(character) : NULL;
    const LdgLap *lap = character ? character->character->patrol.lap : NULL;
    uint32_t count = lap ? lap->stop_count : 0;
    if (count > 0 && focused_position(self) != LDG_NO_INDEX && focused_position(self) >= count)
        gtk_widget_grab_focus(row_at(self, count - 1)->button);
    while (self->rows->len > count) {
        gtk_box_remove(GTK_BOX(self), row_at(self, self->rows->len - 1)->box);
        g_array_set_size(self->rows, self->rows->len - 1);
    }
    while (self->rows->len < count)
        add_row(self);
    for (uint32_t i = 0; i < count; i++)
        show_row(self, i, &lap->stops[i]);
}

static void show_chosen(LdgStopList *self, uint32_t chosen)
{
    self->chosen = chosen;
    for (uint32_t i = 0; i < self->rows->len; i++)
        show_class(row_at(self, i)->box, "chosen", i == chosen);
    if (chosen == LDG_NO_INDEX)
        return;
    const Row *row = row_at(self, chosen);
    gtk_box_reorder_child_after(GTK_BOX(self), GTK_WIDGET(self->form), row->box);
    if (focused_position(self) != LDG_NO_INDEX)
        gtk_widget_grab_focus(row->button);
    ldg_scroll_into_view(row->box, GTK_WIDGET(self->form));
}

static void refresh(LdgStopList *self)
{
    const LdgItem *character = ldg_tweaker_get_character(self->tweaker);
    uint32_t chosen = ldg_tweaker_get_stop(self->tweaker);
    if (character != self->character)
        show_rows(self, character);
    bool is_another = chosen != self->chosen;
    if (is_another)
        show_chosen(self, chosen);
    ldg_stop_form_show(self->form, character, chosen);
    if (is_another && focused_position(self) != LDG_NO_INDEX)
        ldg_lay_out_sidebar(GTK_WIDGET(self));
}

/* ---- The type ---- */

static void add_controllers(LdgStopList *self)
{
    self->drag = g_object_new(GTK_TYPE_GESTURE_DRAG, "propagation-phase", GTK_PHASE_CAPTURE, NULL);
    ldg_follow(self->drag, "drag-begin", begin_drag, self);
    ldg_follow(self->drag, "drag-update", update_drag, self);
    ldg_follow(self->drag, "drag-end", end_drag, self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(self->drag));
    GtkEventController *keys = gtk_event_controller_key_new();
    ldg_follow(keys, "key-pressed", escape_drag, self);
    ldg_follow(keys, "key-pressed", on_key, self);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
}

GtkWidget *ldg_stop_list_new(LdgBench *bench)
{
    LdgStopList *self = g_object_new(LDG_TYPE_STOP_LIST, "orientation", GTK_ORIENTATION_VERTICAL,
                                     "hexpand", FALSE, NULL);
    self->bench = bench;
    self->session = g_object_ref(ldg_bench_get_session(bench));
    self->tweaker = ldg_session_get_tweaker(self->session);
    self->form = ldg_stop_form_new(self->session);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->form));
    add_controllers(self);
    ldg_follow(self->session, "changed", refresh, self);
    ldg_follow(self->tweaker, "changed", refresh, self);
    refresh(self);
    return GTK_WIDGET(self);
}

static void finalize(GObject *object)
{
    LdgStopList *self = LDG_STOP_LIST(object);
    g_array_unref(self->rows);
    g_clear_pointer(&self->character, ldg_item_unref);
    g_object_unref(self->session);
    G_OBJECT_CLASS(ldg_stop_list_parent_class)->finalize(object);
}

static void ldg_stop_list_class_init(LdgStopListClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
}

static void ldg_stop_list_init(LdgStopList *self)
{
    self->rows = g_array_new(FALSE, FALSE, sizeof(Row));
    self->chosen = self->target = LDG_NO_INDEX;
}
