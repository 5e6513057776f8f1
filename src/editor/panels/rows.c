#include "dialogs.h"
#include "messages.h"
#include "rows_private.h"
#include "status_line.h"

#include <adwaita.h>
#include <math.h>

#define LABEL_WIDTH 86
#define FEW_CHOICES 10
#define MIXED_COLOR 0x808080ff /* opaque, since the colour chooser starts from it */

G_DEFINE_FINAL_TYPE(LdgRow, ldg_row, GTK_TYPE_BOX)

static guint edited_signal, reset_signal;

static void finalize(GObject *object)
{
    LdgRow *self = LDG_ROW(object);
    g_free(self->text);
    g_free(self->folder);
    g_free(self->shown_folder);
    g_strfreev(self->choices);
    G_OBJECT_CLASS(ldg_row_parent_class)->finalize(object);
}

static void ldg_row_class_init(LdgRowClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    edited_signal = g_signal_new("edited", LDG_TYPE_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_INT);
    g_signal_new("released", LDG_TYPE_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_BOOLEAN);
    reset_signal =
        g_signal_new("reset", LDG_TYPE_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void ldg_row_init(LdgRow *self)
{
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "form-row");
    self->line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 3);
    self->label =
        g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, "wrap", TRUE,
                     "lines", 2, "max-width-chars", 1, "width-request", LABEL_WIDTH, NULL);
    /* Without the clamp, a label that just fits on one line would push its control aside. */
    gtk_box_append(GTK_BOX(self->line),
                   g_object_new(ADW_TYPE_CLAMP, "child", self->label, "maximum-size", 0,
                                "tightening-threshold", 0, NULL));
    gtk_box_append(GTK_BOX(self), self->line);
}

void ldg_row_emit_edited(LdgRow *self, int part)
{
    if (self->is_setting)
        return;
    ldg_row_refuse(self, NULL);
    g_signal_emit(self, edited_signal, 0, part);
}

static void on_control_changed(LdgRow *self)
{
    ldg_row_emit_edited(self, 0);
}

/* ---- Any row ---- */

void ldg_set_accessible_name(GtkWidget *widget, const char *name)
{
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void ldg_name_control(GtkWidget *widget, const char *name)
{
    gtk_widget_set_tooltip_text(widget, name);
    ldg_set_accessible_name(widget, name);
}

GtkWidget *ldg_icon_button_new(const char *icon, const char *name)
{
    GtkWidget *button = gtk_button_new_from_icon_name(icon);
    gtk_widget_add_css_class(button, "flat");
    gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
    ldg_name_control(button, name);
    return button;
}

void ldg_row_indent(LdgRow *self)
{
    g_object_set(self->label, "width-request", LABEL_WIDTH / 3, "xalign", 0.5, NULL);
    gtk_widget_add_css_class(self->label, "dim-label");
}

void ldg_row_append(LdgRow *self, GtkWidget *widget)
{
    gtk_box_append(GTK_BOX(self->line), widget);
}

LdgRow *ldg_row_new(const char *label, const char *tip, GtkWidget *control)
{
    LdgRow *self = g_object_new(LDG_TYPE_ROW, "tooltip-text", tip ? tip : label, NULL);
    gtk_label_set_text(GTK_LABEL(self->label), label);
    if (control) {
        self->control = control;
        gtk_widget_set_hexpand(control, TRUE);
        ldg_set_accessible_name(control, label);
        ldg_row_append(self, control);
    }
    gtk_widget_set_hexpand(GTK_WIDGET(self), FALSE); /* or else its sidebar would grow */
    return self;
}

void ldg_row_refuse(LdgRow *self, const char *cause)
{
    if (self->cause)
        gtk_box_remove(GTK_BOX(self), g_steal_pointer(&self->cause));
    if (!cause)
        return;
    self->cause = g_object_new(GTK_TYPE_LABEL, "accessible-role", GTK_ACCESSIBLE_ROLE_ALERT,
                               "label", cause, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                               PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, NULL);
    gtk_widget_add_css_class(self->cause, "error");
    gtk_box_append(GTK_BOX(self), self->cause);
}

void ldg_row_set_note(LdgRow *self, const char *note)
{
    if (note && !self->note) {
        self->note = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "max-width-chars", 1,
                                  "css-classes", (const char *[]){"dim-label", NULL}, NULL);
        gtk_box_insert_child_after(GTK_BOX(self), self->note, self->line);
    }
    if (note)
        ldg_update_label(GTK_LABEL(self->note), note);
    if (self->note)
        gtk_widget_set_visible(self->note, note != NULL);
}

void ldg_row_drop_typing(LdgRow *self)
{
    ldg_row_refuse(self, NULL);
    for (int part = 0; part < 2 && self->entries[part]; part++)
        ldg_field_entry_drop_typing(self->entries[part]);
}

static void on_reset(LdgRow *self)
{
    ldg_row_drop_typing(self);
    g_signal_emit(self, reset_signal, 0);
}

void ldg_row_set_overridden(LdgRow *self, bool overridden)
{
    if (overridden && !self->reset) {
        self->reset = ldg_icon_button_new("edit-undo-symbolic", _("Reset to the Default"));
        g_signal_connect_swapped(self->reset, "clicked", G_CALLBACK(on_reset), self);
        ldg_row_append(self, self->reset);
    }
    if (self->reset)
        gtk_widget_set_visible(self->reset, overridden);
    (overridden ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(self->label,
                                                                          "overridden");
}

/* ---- Switches ---- */

LdgRow *ldg_row_new_switch(const char *label, const char *tip)
{
    LdgRow *self = ldg_row_new(label, tip, gtk_check_button_new());
    g_signal_connect_swapped(self->control, "toggled", G_CALLBACK(on_control_changed), self);
    return self;
}

bool ldg_row_get_switch(LdgRow *self)
{
    return gtk_check_button_get_active(GTK_CHECK_BUTTON(self->control));
}

void ldg_row_set_switch(LdgRow *self, bool on)
{
    self->is_setting = true;
    gtk_check_button_set_inconsistent(GTK_CHECK_BUTTON(self->control), FALSE);
    gtk_check_button_set_active(GTK_CHECK_BUTTON(self->control), on);
    self->is_setting = false;
}

/* ---- Choices. A drop-down must have one chosen, so "Mixed" is a last one for a while ---- */

static GtkStringList *get_list(LdgRow *self)
{
    return GTK_STRING_LIST(gtk_drop_down_get_model(GTK_DROP_DOWN(self->control)));
}

static void on_chosen(LdgRow *self)
{
    if (!self->is_setting && ldg_row_get_choice(self) < g_strv_length(self->choices))
        ldg_row_emit_edited(self, 0);
}

static void set_up_choice(GtkListItemFactory *factory G_GNUC_UNUSED, GtkListItem *item)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                                    "max-width-chars", 30, NULL);
    gtk_list_item_set_child(item, label);
}

static void bind_choice(GtkListItemFactory *factory G_GNUC_UNUSED, GtkListItem *item)
{
    gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(item)),
                       gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

void ldg_shorten_choices(GtkDropDown *drop_down)
{
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(set_up_choice), NULL);
    g_signal_connect(factory, "bind", G_CALLBACK(bind_choice), NULL);
    gtk_drop_down_set_factory(drop_down, factory);
}

LdgRow *ldg_row_new_choice(const char *label, const char *tip, const char *const *choices)
{
    GtkWidget *drop_down =
        gtk_drop_down_new(G_LIST_MODEL(gtk_string_list_new(NULL)),
                          gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string"));
    ldg_shorten_choices(GTK_DROP_DOWN(drop_down));

    LdgRow *self = ldg_row_new(label, tip, drop_down);
    self->choices = g_new0(char *, 1);
    if (choices)
        ldg_row_set_choices(self, choices);
    g_signal_connect_object(drop_down, "notify::selected", G_CALLBACK(on_chosen), self,
                            G_CONNECT_SWAPPED);
    return self;
}

void ldg_row_set_choices(LdgRow *self, const char *const *choices)
{
    if (g_strv_equal((const char *const *)self->choices, choices))
        return;
    g_strfreev(self->choices);
    self->choices = g_strdupv((char **)choices);
    self->is_setting = true;
    gtk_string_list_splice(get_list(self), 0,
                           g_list_model_get_n_items(G_LIST_MODEL(get_list(self))), choices);
    gtk_drop_down_set_enable_search(GTK_DROP_DOWN(self->control),
                                    g_strv_length(self->choices) > FEW_CHOICES);
    self->is_setting = false;
}

uint32_t ldg_row_get_choice(LdgRow *self)
{
    return gtk_drop_down_get_selected(GTK_DROP_DOWN(self->control));
}

void ldg_row_set_choice(LdgRow *self, uint32_t choice)
{
    uint32_t count = g_strv_length(self->choices);
    bool was_mixed = g_list_model_get_n_items(G_LIST_MODEL(get_list(self))) > count;
    self->is_setting = true;
    if (choice >= count && !was_mixed)
        gtk_string_list_append(get_list(self), _("Mixed"));
    gtk_drop_down_set_selected(GTK_DROP_DOWN(self->control), MIN(choice, count));
    if (choice < count && was_mixed)
        gtk_string_list_remove(get_list(self), count);
    self->is_setting = false;
}

void ldg_row_set_mixed(LdgRow *self, int part)
{
    if (self->entries[part]) {
        self->numbers[part] = (double)NAN;
        ldg_field_entry_show(self->entries[part], NULL);
        if (self->type == LDG_ROW_COLOR)
            ldg_color_button_set(self->control, MIXED_COLOR);
    } else if (self->choices) {
        ldg_row_set_choice(self, LDG_NO_INDEX);
    } else {
        ldg_row_set_switch(self, false);
        gtk_check_button_set_inconsistent(GTK_CHECK_BUTTON(self->control), TRUE);
    }
}
