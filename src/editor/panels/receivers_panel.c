#include "receivers_panel.h"

#include "follow.h"
#include "lazy_list.h"
#include "list_row.h"
#include "messages.h"
#include "pen.h"
#include "receiver_commands.h"
#include "receiver_edits.h"
#include "receiver_form.h"
#include "receiver_gallery.h"
#include "receiver_uses.h"

#include <adwaita.h>

#define BENCH_KEY "receivers-panel"
#define DOT_SIDE 12

#define LDG_TYPE_RECEIVERS_PANEL (ldg_receivers_panel_get_type())
G_DECLARE_FINAL_TYPE(LdgReceiversPanel, ldg_receivers_panel, LDG, RECEIVERS_PANEL, AdwBin)

struct _LdgReceiversPanel {
    AdwBin parent_instance;
    LdgBench *bench;
    LdgSession *session;
    LdgLazyList *list;

    LdgDocument *document; /* as it shows: without any preview */
    GArray *users;         /* how many each of its receivers has */
    uint32_t current;
    guint focusing;    /* a source */
    bool is_to_rename; /* once the current row has the focus */

    GtkStack *stack;
    AdwStatusPage *empty;
    GtkBox *filled;
    GtkScrolledWindow *scroller;
    GtkPopover *gallery;
    GtkMenuButton *more;
};

G_DEFINE_FINAL_TYPE(LdgReceiversPanel, ldg_receivers_panel, ADW_TYPE_BIN)

static const LdgReceiver *receiver_at(LdgReceiversPanel *self, uint32_t position)
{
    return self->document && position < self->document->receivers->len
               ? ldg_document_receiver(self->document, position)
               : NULL;
}

static void show_current(LdgReceiversPanel *self)
{
    ldg_lazy_list_scroll_to(self->list, self->current);
}

static gboolean scroll_on_frame(GtkWidget *self, GdkFrameClock *clock G_GNUC_UNUSED,
                                void *data G_GNUC_UNUSED)
{
    show_current(LDG_RECEIVERS_PANEL(self));
    return G_SOURCE_REMOVE;
}

/* A new row can be scrolled to only after the layout that makes room for it. */
static void on_list_resized(GtkWidget *self)
{
    gtk_widget_add_tick_callback(self, scroll_on_frame, NULL, NULL);
}

/* It rests while it is out of sight, since counting users looks at every item. */
static void follow_session(LdgReceiversPanel *self)
{
    const LdgDocument *document = ldg_session_get_kept_document(self->session);
    uint32_t current = ldg_session_get_receiver(self->session);
    bool moved = current != self->current;
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)) || (document == self->document && !moved))
        return;
    g_clear_pointer(&self->document, ldg_document_unref);
    g_clear_pointer(&self->users, g_array_unref);
    self->document = ldg_document_ref(document);
    self->users = ldg_document_count_receiver_users(document);
    self->current = current;
    gtk_stack_set_visible_child(self->stack, self->users->len ? GTK_WIDGET(self->filled)
                                                              : GTK_WIDGET(self->empty));
    ldg_lazy_list_refresh(self->list, self->users->len);
    if (moved)
        show_current(self);
}

static void on_mapped_or_not(LdgReceiversPanel *self)
{
    ldg_session_want_paint_overlay(self->session, self, gtk_widget_get_mapped(GTK_WIDGET(self)));
    follow_session(self);
}

/* ---- Rows ---- */

static void toggle_hidden(LdgReceiversPanel *self, GtkWidget *row)
{
    ldg_toggle_receiver_hidden(self->session, ldg_lazy_list_get_position(row));
}

static void toggle_locked(LdgReceiversPanel *self, GtkWidget *row)
{
    ldg_toggle_receiver_locked(self->session, ldg_lazy_list_get_position(row));
}

static void take_name(LdgReceiversPanel *self, const char *name, GtkWidget *row)
{
    uint32_t position = ldg_lazy_list_get_position(row);
    if (!receiver_at(self, position))
        return;
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    ldg_edit_rename_definition(edit, LDG_DEFINITION_RECEIVER, position, name);
    ldg_session_commit(self->session, edit, _("Rename Receiver"));
}

static void draw_dot(GtkDrawingArea *dot, cairo_t *cr, int width, int height, void *self)
{
    const LdgReceiver *receiver = receiver_at(self, ldg_lazy_list_get_position(GTK_WIDGET(dot)));
    if (!receiver)
        return;
    cairo_arc(cr, width / 2.0, height / 2.0, (DOT_SIDE - 1) / 2.0, 0, 2 * G_PI);
    ldg_pen_set_color(cr, ldg_receiver_overlay_color(receiver) | 0xff);
    cairo_fill_preserve(cr);
    ldg_pen_set_color(cr, 0x80808080);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
}

static void open_menu(LdgReceiversPanel *self, int clicks G_GNUC_UNUSED, double x G_GNUC_UNUSED,
                      double y G_GNUC_UNUSED, GtkEventController *click)
{
    ldg_session_set_receiver(self->session,
                             ldg_lazy_list_get_position(gtk_event_controller_get_widget(click)));
    gtk_menu_button_popup(self->more);
}

static GtkWidget *create_row(void *self)
{
    GtkWidget *row = g_object_new(LDG_TYPE_LIST_ROW, NULL);
    GtkWidget *dot = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", DOT_SIDE,
                                  "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(dot), draw_dot, self, NULL);
    gtk_box_prepend(GTK_BOX(row), dot);
    ldg_follow(row, "hide-clicked", toggle_hidden, self);
    ldg_follow(row, "lock-clicked", toggle_locked, self);
    ldg_follow(row, "renamed", take_name, self);
    GtkEventController *click =
        g_object_new(GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY, NULL);
    ldg_follow(click, "released", open_menu, self);
    gtk_widget_add_controller(row, click);
    return row;
}

static void show_row(void *owner, GtkWidget *row, uint32_t position)
{
    LdgReceiversPanel *self = owner;
    const LdgReceiver *receiver = receiver_at(self, position);
    g_autofree char *count = g_strdup_printf("%u", g_array_index(self->users, uint32_t, position));
    ldg_list_row_show(LDG_LIST_ROW(row), (LdgListRowFace){NULL, receiver->name, count,
                                                          receiver->hidden, receiver->locked});
    g_autofree char *tip =
        receiver->library ? g_strdup_printf(_("Shared through “%s”"), receiver->library) : NULL;
    ldg_list_row_show_badge(LDG_LIST_ROW(row), tip ? _("library") : NULL, tip);
    gtk_widget_queue_draw(gtk_widget_get_first_child(row));
}

static bool is_current(void *owner, uint32_t position)
{
    return position == LDG_RECEIVERS_PANEL(owner)->current;
}

static void make_current(void *owner, GtkBitset *selected, GtkBitset *mask G_GNUC_UNUSED)
{
    if (gtk_bitset_get_size(selected) == 1)
        ldg_session_set_receiver(LDG_RECEIVERS_PANEL(owner)->session,
                                 gtk_bitset_get_minimum(selected));
}

/* ---- The keyboard ---- */

static void rename_row(LdgReceiversPanel *self, GtkWidget *row)
{
    if (receiver_at(self, self->current)->library)
        ldg_bench_announce(self->bench, _("Other levels know a library’s receiver by its name. "
                                          "Take it into the level to rename it"));
    else
        ldg_list_row_start_renaming(LDG_LIST_ROW(row));
}

static gboolean take_focus(void *owner)
{
    LdgReceiversPanel *self = owner;
    self->focusing = 0;
    GtkWidget *row = ldg_lazy_list_get_row(self->list, self->current);
    if (!row) {
        gtk_widget_child_focus(GTK_WIDGET(self), GTK_DIR_TAB_FORWARD);
        return G_SOURCE_REMOVE;
    }
    gtk_widget_grab_focus(gtk_widget_get_parent(row));
    if (self->is_to_rename)
        rename_row(self, row);
    return G_SOURCE_REMOVE;
}

/* Not at once: the click or the menu that asks for it is still to move the focus. */
static void focus_soon(LdgReceiversPanel *self, bool is_to_rename)
{
    self->is_to_rename = is_to_rename;
    show_current(self);
    if (!self->focusing)
        self->focusing = g_idle_add_full(G_PRIORITY_HIGH, take_focus, self, NULL);
}

static void start_renaming(void *owner, uint32_t position)
{
    ldg_session_set_receiver(LDG_RECEIVERS_PANEL(owner)->session, position);
    focus_soon(owner, true);
}

static void add_key(GtkWidget *view, const char *keys, const char *action)
{
    GtkEventController *controller = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(controller),
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys), gtk_named_action_new(action)));
    gtk_widget_add_controller(view, controller);
}

void ldg_receivers_panel_bring_up(LdgBench *bench)
{
    GtkWidget *panel = g_object_get_data(G_OBJECT(bench), BENCH_KEY);
    gtk_stack_set_visible_child(GTK_STACK(gtk_widget_get_parent(panel)), panel);
}

static LdgReceiversPanel *open_panel(LdgBench *bench)
{
    GtkWidget *panel = g_object_get_data(G_OBJECT(bench), BENCH_KEY);
    g_action_group_change_action_state(G_ACTION_GROUP(gtk_widget_get_root(panel)), "sidebar",
                                       g_variant_new_boolean(TRUE));
    ldg_receivers_panel_bring_up(bench);
    return LDG_RECEIVERS_PANEL(panel);
}

void ldg_receivers_panel_focus(LdgBench *bench)
{
    focus_soon(open_panel(bench), false);
}

void ldg_receivers_panel_rename(LdgBench *bench)
{
    focus_soon(open_panel(bench), true);
}

/* ---- The type ---- */

GtkWidget *ldg_receivers_panel_new(LdgBench *bench)
{
    static const LdgLazyListSource source = {create_row, show_row, is_current, make_current,
                                             start_renaming};
    LdgReceiversPanel *self = g_object_new(LDG_TYPE_RECEIVERS_PANEL, NULL);
    self->bench = bench;
    self->session = ldg_bench_get_session(bench);
    self->list = ldg_lazy_list_new(&source, self, _("Receivers"));
    GtkWidget *view = ldg_lazy_list_get_view(self->list);
    add_key(view, "F2", "win.rename-receiver");
    gtk_scrolled_window_set_child(self->scroller, view);
    ldg_follow(gtk_scrolled_window_get_vadjustment(self->scroller), "notify::upper",
               on_list_resized, self);
    gtk_box_append(self->filled, ldg_receiver_form_new(bench));
    adw_status_page_set_child(self->empty, ldg_receiver_gallery_new(self->session));
    gtk_popover_set_child(self->gallery, ldg_receiver_gallery_new(self->session));
    g_autoptr(GMenuModel) menu = ldg_command_family_new_menu(&ldg_receiver_commands);
    gtk_menu_button_set_menu_model(self->more, menu);
    gtk_popover_set_has_arrow(gtk_menu_button_get_popover(self->more), FALSE);

    g_object_set_data(G_OBJECT(bench), BENCH_KEY, self);
    ldg_follow(self->session, "changed", follow_session, self);
    g_signal_connect_after(self, "map", G_CALLBACK(on_mapped_or_not), NULL);
    g_signal_connect_after(self, "unmap", G_CALLBACK(on_mapped_or_not), NULL);
    return GTK_WIDGET(self);
}

static void dispose(GObject *object)
{
    LdgReceiversPanel *self = LDG_RECEIVERS_PANEL(object);
    g_clear_handle_id(&self->focusing, g_source_remove);
    g_clear_pointer(&self->list, ldg_lazy_list_drop);
    g_clear_pointer(&self->document, ldg_document_unref);
    g_clear_pointer(&self->users, g_array_unref);
    G_OBJECT_CLASS(ldg_receivers_panel_parent_class)->dispose(object);
}

static void ldg_receivers_panel_class_init(LdgReceiversPanelClass *klass)
{
    GtkWidgetClass *class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(class, LDG_RESOURCES "/receivers_panel.ui");
    gtk_widget_class_bind_template_child(class, LdgReceiversPanel, stack);
    gtk_widget_class_bind_template_child(class, LdgReceiversPanel, empty);
    gtk_widget_class_bind_template_child(class, LdgReceiversPanel, filled);
    gtk_widget_class_bind_template_child(class, LdgReceiversPanel, scroller);
    gtk_widget_class_bind_template_child(class, LdgReceiversPanel, gallery);
    gtk_widget_class_bind_template_child(class, LdgReceiversPanel, more);
}

static void ldg_receivers_panel_init(LdgReceiversPanel *self)
{
    self->current = LDG_NO_INDEX;
    gtk_widget_init_template(GTK_WIDGET(self));
}
