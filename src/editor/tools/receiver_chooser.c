#include "receiver_chooser.h"

#include "messages.h"
#include "pen.h"
#include "ready_receivers.h"

#define SWATCH 12 /* px */

struct _LdgReceiverChooser {
    GtkBox parent;
    LdgBench *bench;
    GtkWidget *offers, *button, *swatch, *label;
    GSimpleAction *choice;
};

G_DEFINE_FINAL_TYPE(LdgReceiverChooser, ldg_receiver_chooser, GTK_TYPE_BOX)

static LdgSession *get_session(LdgReceiverChooser *self)
{
    return ldg_bench_get_session(self->bench);
}

static const GPtrArray *get_receivers(LdgReceiverChooser *self)
{
    return ldg_session_get_document(get_session(self))->receivers;
}

static const LdgReceiver *get_current(LdgReceiverChooser *self)
{
    uint32_t current = ldg_session_get_receiver(get_session(self));
    return current < get_receivers(self)->len ? get_receivers(self)->pdata[current] : NULL;
}

/* ---- Choosing ---- */

static void choose(LdgReceiverChooser *self, uint32_t receiver)
{
    if (receiver < get_receivers(self)->len)
        ldg_session_set_receiver(get_session(self), receiver);
    gtk_widget_grab_focus(ldg_bench_get_canvas(self->bench));
    ldg_bench_refresh(self->bench);
}

static void on_choose(GSimpleAction *action G_GNUC_UNUSED, GVariant *receiver, void *self)
{
    choose(self, g_variant_get_uint32(receiver));
}

static void on_add(GSimpleAction *action G_GNUC_UNUSED, GVariant *ready, void *self)
{
    LdgEdit *edit = ldg_session_begin_edit(get_session(self));
    uint32_t added =
        ldg_edit_add_ready_receiver(edit, (LdgReadyReceiver)g_variant_get_uint32(ready));
    if (ldg_session_commit(get_session(self), edit, _("Add Receiver")))
        choose(self, added);
}

/* ---- Showing ---- */

static void append_choice(GMenu *menu, const char *text, const char *action, uint32_t target)
{
    g_autoptr(GString) label = g_string_new(text);
    g_string_replace(label, "_", "__", 0);
    g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
    g_menu_item_set_action_and_target_value(item, action, g_variant_new_uint32(target));
    g_menu_append_item(menu, item);
}

static bool has_receiver(const GPtrArray *receivers, const char *name)
{
    for (guint i = 0; i < receivers->len; i++)
        if (g_str_equal(((const LdgReceiver *)receivers->pdata[i])->name, name))
            return true;
    return false;
}

static void fill_menu(GtkMenuButton *button, void *self)
{
    const GPtrArray *receivers = get_receivers(self);
    g_autoptr(GMenu) menu = g_menu_new(), own = g_menu_new(), more = g_menu_new();
    for (guint i = 0; i < receivers->len; i++)
        append_choice(own, ((const LdgReceiver *)receivers->pdata[i])->name, "receiver.choose", i);
    for (uint32_t i = 0; i < LDG_READY_RECEIVER_COUNT; i++)
        if (!has_receiver(receivers, ldg_ready_receiver((LdgReadyReceiver)i)->name))
            append_choice(more, ldg_ready_receiver_label((LdgReadyReceiver)i), "receiver.add", i);
    g_menu_append_section(menu, NULL, G_MENU_MODEL(own));
    if (g_menu_model_get_n_items(G_MENU_MODEL(more)))
        g_menu_append_section(menu, _("Add"), G_MENU_MODEL(more));
    g_autoptr(GMenu) panel = g_menu_new();
    g_menu_append(panel, _("Edit Receivers"), "win.show-receivers");
    g_menu_append_section(menu, NULL, G_MENU_MODEL(panel));
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
    gtk_popover_set_has_arrow(gtk_menu_button_get_popover(button), FALSE);
}

static void draw_swatch(GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cr, int width, int height,
                        void *self)
{
    const LdgReceiver *receiver = get_current(self);
    cairo_arc(cr, width / 2.0, height / 2.0, SWATCH / 2.0, 0, 2 * G_PI);
    ldg_pen_set_color(cr, receiver ? ldg_receiver_overlay_color(receiver) | 0xff : 0);
    cairo_fill(cr);
}

static void show_current(LdgReceiverChooser *self)
{
    const LdgReceiver *receiver = get_current(self);
    gtk_widget_set_visible(self->offers, !receiver);
    gtk_widget_set_visible(self->button, receiver != NULL);
    gtk_label_set_text(GTK_LABEL(self->label), receiver ? receiver->name : "");
    gtk_widget_queue_draw(self->swatch);
    g_simple_action_set_state(self->choice,
                              g_variant_new_uint32(ldg_session_get_receiver(get_session(self))));
}

/* ---- Making ---- */

static GtkWidget *create_offers(void)
{
    GtkWidget *offers = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_widget_add_css_class(offers, "linked");
    for (uint32_t i = 0; i < LDG_READY_RECEIVER_COUNT; i++) {
        GtkWidget *button = g_object_new(
            GTK_TYPE_BUTTON, "label", ldg_ready_receiver_label((LdgReadyReceiver)i), "tooltip-text",
            _("Add this ready-made receiver, and paint with it"), "action-target",
            g_variant_new_uint32(i), "action-name", "receiver.add", "focus-on-click", FALSE, NULL);
        gtk_widget_add_css_class(button, "suggested-action");
        gtk_box_append(GTK_BOX(offers), button);
    }
    return offers;
}

static GtkWidget *create_button(LdgReceiverChooser *self)
{
    self->swatch = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", SWATCH, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->swatch), draw_swatch, self, NULL);
    self->label = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "width-chars", 4,
                               "max-width-chars", 10, NULL);
    GtkWidget *face = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    gtk_box_append(GTK_BOX(face), self->swatch);
    gtk_box_append(GTK_BOX(face), self->label);
    GtkWidget *button =
        g_object_new(GTK_TYPE_MENU_BUTTON, "child", face, "always-show-arrow", TRUE, "tooltip-text",
                     _("The receiver to paint with"), "focus-on-click", FALSE, NULL);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), fill_menu, self, NULL);
    return button;
}

static void ldg_receiver_chooser_init(LdgReceiverChooser *self)
{
    static const GActionEntry entries[] = {
        {.name = "choose", .activate = on_choose, .parameter_type = "u", .state = "uint32 0"},
        {.name = "add", .activate = on_add, .parameter_type = "u"},
    };
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(actions), entries, G_N_ELEMENTS(entries), self);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "receiver", G_ACTION_GROUP(actions));
    self->choice = G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(actions), "choose"));
    self->offers = create_offers();
    self->button = create_button(self);
    gtk_box_append(GTK_BOX(self), self->offers);
    gtk_box_append(GTK_BOX(self), self->button);
}

static void ldg_receiver_chooser_class_init(LdgReceiverChooserClass *class G_GNUC_UNUSED)
{
}

GtkWidget *ldg_receiver_chooser_new(LdgBench *bench, GtkWidget *others)
{
    LdgReceiverChooser *self =
        g_object_new(LDG_TYPE_RECEIVER_CHOOSER, "spacing", 8, "valign", GTK_ALIGN_CENTER, NULL);
    self->bench = bench;
    gtk_box_append(GTK_BOX(self), others);
    g_object_bind_property(self->button, "visible", others, "visible", G_BINDING_SYNC_CREATE);
    g_signal_connect_object(get_session(self), "changed", G_CALLBACK(show_current), self,
                            G_CONNECT_SWAPPED);
    show_current(self);
    return GTK_WIDGET(self);
}
