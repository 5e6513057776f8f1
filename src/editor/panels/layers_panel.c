#include "layers_panel.h"

#include "follow.h"
#include "items_panel.h"
#include "layer_commands.h"
#include "layer_look.h"
#include "lazy_list.h"
#include "list_row.h"
#include "messages.h"
#include "rows.h"

#include <math.h>

#define BENCH_KEY "layers-panel"
#define LIST_HEIGHT 210
#define LOOK_HEIGHT 480 /* the most, for a layer with many properties */

struct _LdgLayersPanel {
    GtkBox parent_instance;
    LdgSession *session;
    LdgLazyList *list;
    GtkWidget *items, *menu;

    LdgDocument *document; /* as it shows: without any preview */
    uint32_t active;
    guint renaming; /* a source */

    GtkGesture *drag;
    uint32_t dragged, target; /* positions; the second is LDG_NO_INDEX unless a row is dragged */
};

G_DEFINE_FINAL_TYPE(LdgLayersPanel, ldg_layers_panel, GTK_TYPE_BOX)

/* Between a layer's place and its position in the list, either way. */
static uint32_t flip(LdgLayersPanel *self, uint32_t index)
{
    return self->document->layers->len - 1 - index;
}

static void refresh(LdgLayersPanel *self)
{
    ldg_lazy_list_refresh(self->list, self->document->layers->len);
}

static void show_active(LdgLayersPanel *self)
{
    ldg_lazy_list_scroll_to(self->list, flip(self, self->active));
}

static void follow_session(LdgLayersPanel *self)
{
    const LdgDocument *document = ldg_session_get_kept_document(self->session);
    uint32_t active = ldg_session_get_layer(self->session);
    bool moved = active != self->active;
    if (document == self->document && !moved)
        return;
    g_clear_pointer(&self->document, ldg_document_unref);
    self->document = ldg_document_ref(document);
    self->active = active;
    refresh(self);
    if (moved)
        show_active(self);
}

/* ---- Rows ---- */

static uint32_t layer_of(LdgLayersPanel *self, GtkWidget *row)
{
    return flip(self, ldg_lazy_list_get_position(row));
}

static void toggle_hidden(LdgLayersPanel *self, GtkWidget *row)
{
    ldg_toggle_layer_hidden(self->session, layer_of(self, row));
}

static void toggle_locked(LdgLayersPanel *self, GtkWidget *row)
{
    ldg_toggle_layer_locked(self->session, layer_of(self, row));
}

static void take_name(LdgLayersPanel *self, const char *name, GtkWidget *row)
{
    if (!self->list || ldg_lazy_list_get_position(row) >= self->document->layers->len)
        return;
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    LdgDocumentLayer *layer = ldg_edit_layer(edit, layer_of(self, row));
    g_free(layer->name);
    layer->name = g_strdup(name);
    ldg_session_commit(self->session, edit, _("Rename Layer"));
}

static GtkWidget *create_row(void *self)
{
    GtkWidget *row = g_object_new(LDG_TYPE_LIST_ROW, NULL);
    ldg_follow(row, "hide-clicked", toggle_hidden, self);
    ldg_follow(row, "lock-clicked", toggle_locked, self);
    ldg_follow(row, "renamed", take_name, self);
    return row;
}

static void show_parallax(LdgListRow *row, const LdgDocumentLayer *layer)
{
    double x = (double)layer->parallax_x / LDG_SCALE_ONE;
    double y = (double)layer->parallax_y / LDG_SCALE_ONE;
    g_autofree char *text = layer->parallax_x == layer->parallax_y ? g_strdup_printf("%.3g×", x)
                            : layer->parallax_x != LDG_SCALE_ONE ? g_strdup_printf("↔ %.3g×", x)
                                                                 : g_strdup_printf("↕ %.3g×", y);
    g_autofree char *tip =
        g_strdup_printf(_("Parallax of %g sideways and %g up, so nothing in it collides"), x, y);
    ldg_list_row_show_badge(row, ldg_layer_has_parallax(layer) ? text : NULL, tip);
}

static void show_row(void *owner, GtkWidget *row, uint32_t position)
{
    LdgLayersPanel *self = owner;
    const LdgDocumentLayer *layer = ldg_document_layer(self->document, flip(self, position));
    g_autofree char *count = g_strdup_printf("%u", ldg_item_list_count(layer->items));
    ldg_list_row_show(LDG_LIST_ROW(row), (LdgListRowFace){NULL, ldg_layer_get_title(layer), count,
                                                          !layer->visible, layer->locked});
    show_parallax(LDG_LIST_ROW(row), layer);
    gtk_widget_remove_css_class(row, "drop-above");
    gtk_widget_remove_css_class(row, "drop-below");
    if (position == self->target && position != self->dragged)
        gtk_widget_add_css_class(row, position < self->dragged ? "drop-above" : "drop-below");
}

static bool is_active(void *owner, uint32_t position)
{
    LdgLayersPanel *self = owner;
    return flip(self, position) == self->active;
}

static void make_active(void *owner, GtkBitset *selected, GtkBitset *mask G_GNUC_UNUSED)
{
    LdgLayersPanel *self = owner;
    if (gtk_bitset_get_size(selected) == 1)
        ldg_session_set_layer(self->session, flip(self, gtk_bitset_get_minimum(selected)));
}

static gboolean rename_active(void *owner)
{
    LdgLayersPanel *self = owner;
    self->renaming = 0;
    uint32_t position = flip(self, self->active);
    ldg_lazy_list_scroll_to(self->list, position);
    GtkWidget *row = ldg_lazy_list_get_row(self->list, position);
    if (row)
        ldg_list_row_start_renaming(LDG_LIST_ROW(row));
    return G_SOURCE_REMOVE;
}

/* Not at once: the click or the menu that asks for it is still to move the focus. */
static void start_renaming(void *owner, uint32_t position)
{
    LdgLayersPanel *self = owner;
    ldg_session_set_layer(self->session, flip(self, position));
    if (!self->renaming)
        self->renaming = g_idle_add_full(G_PRIORITY_HIGH, rename_active, self, NULL);
}

/* ---- The pointer ---- */

/* Of the row at that height in the list, which may lie beyond its ends. */
static double find_position(LdgLayersPanel *self, double y)
{
    GtkWidget *view = ldg_lazy_list_get_view(self->list);
    GtkWidget *row = gtk_widget_get_first_child(view);
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(view));
    return floor((y + gtk_adjustment_get_value(scroll)) /
                 MAX(1, gtk_widget_get_allocated_height(row)));
}

static void begin_drag(LdgLayersPanel *self, double x, double y)
{
    GtkWidget *part = gtk_widget_pick(ldg_lazy_list_get_view(self->list), x, y, GTK_PICK_DEFAULT);
    self->dragged = (uint32_t)MAX(0, find_position(self, y));
    if (!part || GTK_IS_EDITABLE(part) || gtk_widget_get_ancestor(part, GTK_TYPE_BUTTON) ||
        self->dragged >= self->document->layers->len)
        gtk_gesture_set_state(self->drag, GTK_EVENT_SEQUENCE_DENIED);
}

static void update_drag(LdgLayersPanel *self, double x G_GNUC_UNUSED, double y)
{
    GtkWidget *view = ldg_lazy_list_get_view(self->list);
    if (self->target == LDG_NO_INDEX) {
        if (!gtk_drag_check_threshold(view, 0, 0, 0, (int)y))
            return;
        gtk_gesture_set_state(self->drag, GTK_EVENT_SEQUENCE_CLAIMED);
        ldg_session_set_layer(self->session, flip(self, self->dragged));
        gtk_widget_set_cursor_from_name(view, "grabbing");
        gtk_widget_grab_focus(view);
    }
    double start = 0;
    gtk_gesture_drag_get_start_point(GTK_GESTURE_DRAG(self->drag), NULL, &start);
    double position = find_position(self, start + y);
    self->target = (uint32_t)CLAMP(position, 0, flip(self, 0));
    refresh(self);
    ldg_lazy_list_scroll_to(self->list, self->target);
}

static void cancel_drag(LdgLayersPanel *self)
{
    if (self->target == LDG_NO_INDEX)
        return;
    self->target = LDG_NO_INDEX;
    gtk_widget_set_cursor(ldg_lazy_list_get_view(self->list), NULL);
    refresh(self);
}

static void end_drag(LdgLayersPanel *self)
{
    uint32_t target = self->target;
    cancel_drag(self);
    if (MAX(target, self->dragged) < self->document->layers->len)
        ldg_reorder_layer(self->session, flip(self, self->dragged), flip(self, target));
}

static gboolean on_key(LdgLayersPanel *self, guint key)
{
    if (key != GDK_KEY_Escape || self->target == LDG_NO_INDEX)
        return GDK_EVENT_PROPAGATE;
    cancel_drag(self);
    gtk_gesture_set_state(self->drag, GTK_EVENT_SEQUENCE_DENIED);
    return GDK_EVENT_STOP;
}

static void open_menu(LdgLayersPanel *self, int clicks G_GNUC_UNUSED, double x, double y)
{
    double position = find_position(self, y);
    if (position >= 0 && position < self->document->layers->len)
        ldg_session_set_layer(self->session, flip(self, (uint32_t)position));
    gtk_widget_translate_coordinates(ldg_lazy_list_get_view(self->list), GTK_WIDGET(self), x, y, &x,
                                     &y);
    gtk_popover_set_pointing_to(GTK_POPOVER(self->menu), &(GdkRectangle){(int)x, (int)y, 1, 1});
    gtk_popover_popup(GTK_POPOVER(self->menu));
}

static void add_input(LdgLayersPanel *self, GtkWidget *view)
{
    self->drag = g_object_new(GTK_TYPE_GESTURE_DRAG, "propagation-phase", GTK_PHASE_CAPTURE, NULL);
    ldg_follow(self->drag, "drag-begin", begin_drag, self);
    ldg_follow(self->drag, "drag-update", update_drag, self);
    ldg_follow(self->drag, "drag-end", end_drag, self);
    ldg_follow(self->drag, "cancel", cancel_drag, self);
    gtk_widget_add_controller(view, GTK_EVENT_CONTROLLER(self->drag));

    GtkEventController *keys = gtk_event_controller_key_new();
    ldg_follow(keys, "key-pressed", on_key, self);
    gtk_widget_add_controller(view, keys);

    GtkEventController *click =
        g_object_new(GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY, NULL);
    ldg_follow(click, "pressed", open_menu, self);
    gtk_widget_add_controller(view, click);
}

/* ---- Commands ---- */

static GtkWidget *new_menu(void)
{
    g_autoptr(GMenuModel) menu = ldg_command_family_new_menu(&ldg_layer_commands);
    return g_object_new(GTK_TYPE_POPOVER_MENU, "menu-model", menu, "has-arrow", FALSE, "halign",
                        GTK_ALIGN_START, NULL);
}

static GtkWidget *new_buttons(LdgBench *bench)
{
    static const char *const buttons[][3] = {
        {"win.add-layer", "list-add-symbolic", N_("Add Layer")},
        {"win.duplicate-layer", "edit-copy-symbolic", N_("Duplicate Layer")},
        {"win.raise-layer", "go-up-symbolic", N_("Raise Layer")},
        {"win.lower-layer", "go-down-symbolic", N_("Lower Layer")},
        {"win.move-to-layer", "ldg-move-to-layer-symbolic", N_("Move Selection to Active Layer")},
        {"win.delete-layer", "user-trash-symbolic", N_("Delete Layer")},
    };
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, NULL);
    gtk_widget_add_css_class(box, "layer-buttons");
    for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++) {
        GtkWidget *button = ldg_icon_button_new(buttons[i][1], _(buttons[i][2]));
        g_object_set(button, "action-name", buttons[i][0], "focus-on-click", FALSE, NULL);
        gtk_box_append(GTK_BOX(box), button);
    }
    GtkWidget *form = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                   "propagate-natural-height", TRUE, "max-content-height",
                                   LOOK_HEIGHT, "child", ldg_layer_look_new(bench), NULL);
    GtkWidget *look = g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "ldg-layer-look-symbolic",
                                   "has-frame", FALSE, "popover",
                                   g_object_new(GTK_TYPE_POPOVER, "has-arrow", FALSE, "halign",
                                                GTK_ALIGN_START, "child", form, NULL),
                                   NULL);
    ldg_name_control(look, _("Layer’s Opacity, Tint, Parallax and Properties"));
    gtk_box_append(GTK_BOX(box), look);
    return box;
}

/* NULL if the sidebar is closed. */
static LdgLayersPanel *bring_up(LdgBench *bench)
{
    GtkWidget *panel = g_object_get_data(G_OBJECT(bench), BENCH_KEY);
    gtk_stack_set_visible_child(GTK_STACK(gtk_widget_get_parent(panel)), panel);
    if (gtk_widget_is_visible(panel))
        return LDG_LAYERS_PANEL(panel);
    ldg_bench_announce(bench, _("Open the sidebar first"));
    return NULL;
}

void ldg_layers_panel_rename(LdgBench *bench)
{
    LdgLayersPanel *self = bring_up(bench);
    if (self)
        start_renaming(self, flip(self, self->active));
}

void ldg_layers_panel_find_items(LdgBench *bench)
{
    LdgLayersPanel *self = bring_up(bench);
    if (self)
        ldg_items_panel_start_search(LDG_ITEMS_PANEL(self->items));
}

/* ---- The type ---- */

GtkWidget *ldg_layers_panel_new(LdgBench *bench)
{
    static const LdgLazyListSource source = {create_row, show_row, is_active, make_active,
                                             start_renaming};
    LdgLayersPanel *self = g_object_new(LDG_TYPE_LAYERS_PANEL, NULL);
    self->session = ldg_bench_get_session(bench);
    self->list = ldg_lazy_list_new(&source, self, _("Layers"));
    self->items = ldg_items_panel_new(bench);
    self->menu = new_menu();
    gtk_widget_set_parent(self->menu, GTK_WIDGET(self));
    GtkWidget *view = ldg_lazy_list_get_view(self->list);
    add_input(self, view);

    GtkWidget *layers = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(layers), new_buttons(bench));
    gtk_box_append(GTK_BOX(layers),
                   g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                "vexpand", TRUE, "child", view, NULL));
    gtk_box_append(GTK_BOX(self),
                   g_object_new(GTK_TYPE_PANED, "orientation", GTK_ORIENTATION_VERTICAL,
                                "start-child", layers, "end-child", self->items, "position",
                                LIST_HEIGHT, "resize-start-child", FALSE, "shrink-start-child",
                                FALSE, "shrink-end-child", FALSE, "vexpand", TRUE, NULL));
    g_object_set_data(G_OBJECT(bench), BENCH_KEY, self);
    ldg_follow(self->session, "changed", follow_session, self);
    g_signal_connect_after(self, "map", G_CALLBACK(show_active), NULL);
    follow_session(self);
    return GTK_WIDGET(self);
}

static void dispose(GObject *object)
{
    LdgLayersPanel *self = LDG_LAYERS_PANEL(object);
    self->target = LDG_NO_INDEX;
    g_clear_handle_id(&self->renaming, g_source_remove);
    g_clear_pointer(&self->menu, gtk_widget_unparent);
    g_clear_pointer(&self->list, ldg_lazy_list_drop);
    g_clear_pointer(&self->document, ldg_document_unref);
    G_OBJECT_CLASS(ldg_layers_panel_parent_class)->dispose(object);
}

static void ldg_layers_panel_class_init(LdgLayersPanelClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
}

static void ldg_layers_panel_init(LdgLayersPanel *self)
{
    self->target = LDG_NO_INDEX;
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
}
