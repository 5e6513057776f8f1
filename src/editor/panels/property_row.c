#include "property_row.h"

#include "messages.h"
#include "rows.h"

#include <float.h>

#define MOST_SHOWN 200 /* of a list's values */
#define MOST_JSON_SHOWN 200

struct _LdgPropertyRow {
    GtkBox parent;
    LdgBench *bench;
    int link_type;
    char *tip;
    LdgProperty *property;
    LdgRow *head;
    GArray *fields;    /* Field, for each value that shows. A single value's row is the head */
    bool has_appended; /* so the new value is to have the focus */
};

typedef struct {
    LdgRow *row;
    GtkWidget *control; /* a link's button, or a label of JSON */
} Field;

G_DEFINE_FINAL_TYPE(LdgPropertyRow, ldg_property_row, GTK_TYPE_BOX)

static guint edited_signal, reset_signal;

const char *ldg_property_type_get_label(LdgPropertyType type)
{
    static const char *const labels[] = {N_("Text"),   N_("Number"), N_("Switch"),
                                         N_("Colour"), N_("Choice"), N_("Point"),
                                         N_("File"),   N_("Link"),   N_("Other")};
    G_STATIC_ASSERT(G_N_ELEMENTS(labels) == LDG_PROPERTY_OTHER + 1);
    return _(labels[type]);
}

static Field *field_at(LdgPropertyRow *self, uint32_t index)
{
    return &g_array_index(self->fields, Field, index);
}

/* ---- From the user ---- */

/* The place of the value whose row holds `widget`. A list may have been shortened since it was last
 * shown, and then this is false. */
static bool find_value(LdgPropertyRow *self, GtkWidget *widget, uint32_t *index)
{
    GtkWidget *row = gtk_widget_get_ancestor(widget, LDG_TYPE_ROW);
    for (*index = 0; *index < MIN(self->fields->len, self->property->values->len); ++*index)
        if (GTK_WIDGET(field_at(self, *index)->row) == row)
            return true;
    return false;
}

static void set_text(LdgPropertyValue *value, const char *text)
{
    char *copy = g_strdup(text);
    g_free(value->text);
    value->text = copy;
}

static void on_edited(LdgRow *row, int part, LdgPropertyRow *self)
{
    uint32_t index = 0;
    if (!find_value(self, GTK_WIDGET(row), &index))
        return;
    LdgPropertyValue *value = ldg_property_value(self->property, index);
    switch (self->property->type) {
    case LDG_PROPERTY_NUMBER:
    case LDG_PROPERTY_POINT:
        set_text(value, NULL);
        value->numbers[part] = ldg_row_get_number(row, part);
        break;
    case LDG_PROPERTY_SWITCH:
        value->on = ldg_row_get_switch(row);
        break;
    case LDG_PROPERTY_COLOR:
        value->color = ldg_row_get_color(row);
        break;
    case LDG_PROPERTY_CHOICE:
        if (ldg_row_get_choice(row) < g_strv_length(self->property->choices))
            set_text(value, self->property->choices[ldg_row_get_choice(row)]);
        break;
    default:
        set_text(value, ldg_row_get_text(row));
    }
    g_signal_emit(self, edited_signal, 0, part);
}

static void emit_edited(LdgPropertyRow *self)
{
    g_signal_emit(self, edited_signal, 0, 0);
}

static void on_link_chosen(LdgLinkButton *button, LdgPropertyRow *self)
{
    uint32_t index = 0;
    if (!find_value(self, GTK_WIDGET(button), &index))
        return;
    ldg_property_value(self->property, index)->link = ldg_link_button_get(button);
    emit_edited(self);
}

static void on_link_added(LdgLinkButton *button, LdgPropertyRow *self)
{
    ldg_property_append(self->property)->link = ldg_link_button_get(button);
    emit_edited(self);
}

static void on_added(LdgPropertyRow *self)
{
    ldg_property_append(self->property);
    self->has_appended = true;
    emit_edited(self);
}

static void on_removed(GtkWidget *button, LdgPropertyRow *self)
{
    uint32_t index = 0;
    if (!find_value(self, button, &index))
        return;
    g_array_remove_index(self->property->values, index);
    emit_edited(self);
}

static void on_raised(GtkWidget *button, LdgPropertyRow *self)
{
    uint32_t index = 0;
    if (!find_value(self, button, &index))
        return;
    LdgPropertyValue above = *ldg_property_value(self->property, index - 1);
    *ldg_property_value(self->property, index - 1) = *ldg_property_value(self->property, index);
    *ldg_property_value(self->property, index) = above;
    emit_edited(self);
}

static void on_reset(LdgPropertyRow *self)
{
    g_signal_emit(self, reset_signal, 0);
}

/* ---- Widgets ---- */

static GtkWidget *new_dim_label(const char *text)
{
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                     "max-width-chars", 1, "single-line-mode", TRUE, "height-request", 26, NULL);
    gtk_widget_add_css_class(label, "dim-label");
    return label;
}

static Field new_field(LdgPropertyRow *self, const char *label, const char *tip)
{
    const LdgRowRange any = {-DBL_MAX, DBL_MAX, 1, NULL};
    GtkWidget *control = NULL;
    switch (self->property->type) {
    case LDG_PROPERTY_TEXT:
        return (Field){.row = ldg_row_new_text(label, tip)};
    case LDG_PROPERTY_NUMBER:
        return (Field){.row = ldg_row_new_number(label, tip, any)};
    case LDG_PROPERTY_SWITCH:
        return (Field){.row = ldg_row_new_switch(label, tip)};
    case LDG_PROPERTY_COLOR:
        return (Field){.row = ldg_row_new_color(label, tip)};
    case LDG_PROPERTY_CHOICE:
        return (Field){.row = ldg_row_new_choice(label, tip, NULL)};
    case LDG_PROPERTY_POINT:
        return (Field){.row = ldg_row_new_pair(label, tip, any)};
    case LDG_PROPERTY_FILE:
        return (Field){.row = ldg_row_new_file(label, tip)};
    case LDG_PROPERTY_LINK:
        control = ldg_link_button_new(
            self->bench, self->link_type,
            self->property->is_list ? LDG_LINK_REQUIRED : LDG_LINK_OPTIONAL, tip);
        g_signal_connect(control, "chosen", G_CALLBACK(on_link_chosen), self);
        break;
    default:
        control = new_dim_label("");
    }
    return (Field){ldg_row_new(label, tip, control), control};
}

static LdgRow *add_field(LdgPropertyRow *self, const char *label, const char *tip)
{
    Field field = new_field(self, label, tip);
    g_signal_connect(field.row, "edited", G_CALLBACK(on_edited), self);
    g_array_append_val(self->fields, field);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(field.row));
    return field.row;
}

static GtkWidget *add_button(LdgPropertyRow *self, LdgRow *row, const char *icon, const char *name,
                             GCallback clicked, GConnectFlags flags)
{
    GtkWidget *button = ldg_icon_button_new(icon, name);
    g_signal_connect_data(button, "clicked", clicked, self, NULL, flags);
    ldg_row_append(row, button);
    return button;
}

static void build_list_head(LdgPropertyRow *self, const char *tip)
{
    const LdgProperty *list = self->property;
    uint32_t count = list->values->len;
    g_autofree char *summary =
        count > MOST_SHOWN
            ? g_strdup_printf(_("First %d of %u"), MOST_SHOWN, count)
            : g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u entry", "%u entries", count), count);
    self->head =
        ldg_row_new(list->name, tip, new_dim_label(list->is_mixed[0] ? _("Mixed") : summary));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->head));
    if (list->is_mixed[0]) {
        add_button(self, self->head, "edit-copy-symbolic", _("Give Them All the First One’s List"),
                   G_CALLBACK(emit_edited), G_CONNECT_SWAPPED);
    } else if (list->type == LDG_PROPERTY_LINK) {
        GtkWidget *add =
            ldg_link_button_new(self->bench, self->link_type, LDG_LINK_ADDING, _("Add an Entry"));
        g_signal_connect(add, "chosen", G_CALLBACK(on_link_added), self);
        ldg_row_append(self->head, add);
    } else {
        add_button(self, self->head, "list-add-symbolic", _("Add an Entry"), G_CALLBACK(on_added),
                   G_CONNECT_SWAPPED);
    }
}

static uint32_t count_fields(const LdgProperty *property)
{
    return property->is_list && property->is_mixed[0] ? 0 : MIN(property->values->len, MOST_SHOWN);
}

static void build_entry(LdgPropertyRow *self, uint32_t index, const char *tip)
{
    g_autofree char *number = g_strdup_printf("%u", index + 1);
    LdgRow *row = add_field(self, number, tip);
    ldg_row_indent(row);
    gtk_widget_set_sensitive(
        add_button(self, row, "go-up-symbolic", _("Move Up"), G_CALLBACK(on_raised), 0), index > 0);
    add_button(self, row, "list-remove-symbolic", _("Remove the Entry"), G_CALLBACK(on_removed), 0);
}

static void build(LdgPropertyRow *self)
{
    ldg_property_row_drop_typing(self);
    g_array_set_size(self->fields, 0);
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(self)));)
        gtk_box_remove(GTK_BOX(self), child);

    const LdgProperty *property = self->property;
    g_autofree char *tip =
        self->tip ? g_strdup(self->tip)
                  : g_strdup_printf(property->is_list ? _("%s (%s, list)") : _("%s (%s)"),
                                    property->name, ldg_property_type_get_label(property->type));
    if (property->is_list)
        build_list_head(self, tip);
    else
        self->head = add_field(self, property->name, tip);
    for (uint32_t i = 0; property->is_list && i < count_fields(property); i++)
        build_entry(self, i, tip);
    g_signal_connect_swapped(self->head, "reset", G_CALLBACK(on_reset), self);
}

/* ---- From the level ---- */

/* A value that is not among the choices, or is no longer, is listed after them. */
static void show_choice(LdgRow *row, GStrv choices, const char *chosen, bool is_mixed)
{
    g_autoptr(GPtrArray) listed = g_ptr_array_new();
    for (; *choices; choices++)
        g_ptr_array_add(listed, *choices);
    guint index = listed->len;
    if (!is_mixed && !g_ptr_array_find_with_equal_func(listed, chosen, g_str_equal, &index))
        g_ptr_array_add(listed, (void *)chosen);
    g_ptr_array_add(listed, NULL);
    ldg_row_set_choices(row, (const char *const *)listed->pdata);
    if (is_mixed)
        ldg_row_set_mixed(row, 0);
    else
        ldg_row_set_choice(row, index);
}

static void show_json(GtkWidget *label, const char *json)
{
    g_autofree char *start =
        g_utf8_substring(json, 0, MIN(g_utf8_strlen(json, -1), MOST_JSON_SHOWN));
    if (g_str_equal(start, gtk_label_get_text(GTK_LABEL(label))))
        return;
    gtk_label_set_text(GTK_LABEL(label), start);
    gtk_widget_set_tooltip_text(label, start);
}

static void show_part(LdgPropertyRow *self, Field field, const LdgPropertyValue *value, int part)
{
    LdgPropertyType type = self->property->type;
    bool is_mixed = self->property->is_mixed[part];
    if (type == LDG_PROPERTY_LINK)
        ldg_link_button_show(LDG_LINK_BUTTON(field.control), value->link, is_mixed);
    else if (type == LDG_PROPERTY_OTHER)
        show_json(field.control, is_mixed ? _("Mixed") : value->text);
    else if (type == LDG_PROPERTY_CHOICE)
        show_choice(field.row, self->property->choices, value->text, is_mixed);
    else if (is_mixed)
        ldg_row_set_mixed(field.row, part);
    else if (type == LDG_PROPERTY_NUMBER || type == LDG_PROPERTY_POINT)
        ldg_row_set_number(field.row, part, value->numbers[part]);
    else if (type == LDG_PROPERTY_SWITCH)
        ldg_row_set_switch(field.row, value->on);
    else if (type == LDG_PROPERTY_COLOR)
        ldg_row_set_color(field.row, value->color);
    else
        ldg_row_set_text(field.row, value->text);
}

static bool fits(LdgPropertyRow *self, const LdgProperty *property)
{
    const LdgProperty *shown = self->property;
    return shown && g_str_equal(shown->name, property->name) && shown->type == property->type &&
           shown->is_list == property->is_list && self->fields->len == count_fields(property) &&
           (!shown->is_list || (shown->is_mixed[0] == property->is_mixed[0] &&
                                shown->values->len == property->values->len));
}

void ldg_property_row_show(LdgPropertyRow *self, const LdgProperty *property)
{
    bool has_widgets = fits(self, property);
    g_clear_pointer(&self->property, ldg_property_free);
    self->property = ldg_property_copy(property);
    if (!has_widgets)
        build(self);
    LdgSession *session = ldg_bench_get_session(self->bench);
    for (uint32_t i = 0; i < self->fields->len; i++) {
        if (property->type == LDG_PROPERTY_FILE)
            ldg_row_set_folders(field_at(self, i)->row, ldg_session_get_document(session)->folder,
                                ldg_session_get_folder(session));
        for (int part = 0; part < (property->type == LDG_PROPERTY_POINT ? 2 : 1); part++)
            show_part(self, *field_at(self, i), ldg_property_value(property, i), part);
    }
    ldg_row_set_overridden(self->head, property->is_declared && property->is_stored);
    if (self->has_appended && self->fields->len)
        gtk_widget_child_focus(GTK_WIDGET(field_at(self, self->fields->len - 1)->row),
                               GTK_DIR_TAB_FORWARD);
    self->has_appended = false;
}

void ldg_property_row_set_note(LdgPropertyRow *self, const char *note)
{
    if (self->head)
        ldg_row_set_note(self->head, note);
}

const LdgProperty *ldg_property_row_get(LdgPropertyRow *self)
{
    return self->property;
}

void ldg_property_row_drop_typing(LdgPropertyRow *self)
{
    for (uint32_t i = 0; i < self->fields->len; i++)
        ldg_row_drop_typing(field_at(self, i)->row);
}

LdgPropertyRow *ldg_property_row_new(LdgBench *bench, int link_type, const char *tip)
{
    LdgPropertyRow *self = g_object_new(LDG_TYPE_PROPERTY_ROW, "orientation",
                                        GTK_ORIENTATION_VERTICAL, "spacing", LDG_ROW_SPACING, NULL);
    self->bench = bench;
    self->link_type = link_type;
    self->tip = g_strdup(tip);
    return self;
}

static void finalize(GObject *object)
{
    LdgPropertyRow *self = LDG_PROPERTY_ROW(object);
    g_free(self->tip);
    g_clear_pointer(&self->property, ldg_property_free);
    g_array_unref(self->fields);
    G_OBJECT_CLASS(ldg_property_row_parent_class)->finalize(object);
}

static void ldg_property_row_class_init(LdgPropertyRowClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    edited_signal = g_signal_new("edited", LDG_TYPE_PROPERTY_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_INT);
    reset_signal = g_signal_new("reset", LDG_TYPE_PROPERTY_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void ldg_property_row_init(LdgPropertyRow *self)
{
    self->fields = g_array_new(FALSE, FALSE, sizeof(Field));
}
