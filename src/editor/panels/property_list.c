#include "property_list.h"

#include "messages.h"
#include "property_row.h"
#include "rows.h"

#define MOST_SHOWN 200

/* One property's widgets. */
typedef struct {
    LdgPropertyList *list;
    GtkWidget *box, *toggle;
    LdgPropertyRow *row;
    GtkWidget *details; /* this and the next two are NULL while it is closed */
    LdgRow *name, *choices;
} Line;

struct _LdgPropertyList {
    GtkBox parent;
    LdgBench *bench;
    LdgOwner owner;
    GtkWidget *rows, *more;
    GPtrArray *lines;
    char *added; /* the name of one that is to have the focus when it shows */

    /* For adding one. The form is made when it is first asked for. */
    GtkWidget *opener, *form, *name, *choices;
    LdgRow *name_row, *type, *is_list, *choices_row;
};

G_DEFINE_FINAL_TYPE(LdgPropertyList, ldg_property_list, GTK_TYPE_BOX)

static LdgSession *get_session(LdgPropertyList *self)
{
    return ldg_bench_get_session(self->bench);
}

/* Makes the edit a step, or for an error drops it and shows the cause under `row`. */
static bool finish(LdgPropertyList *self, LdgEdit *edit, const char *step, const GError *error,
                   LdgRow *row)
{
    if (!error)
        return ldg_session_commit(get_session(self), edit, step);
    ldg_edit_free(edit);
    ldg_row_refuse(row, error->message);
    return false;
}

static GtkWidget *new_card(void)
{
    GtkWidget *card = gtk_box_new(GTK_ORIENTATION_VERTICAL, LDG_ROW_SPACING);
    gtk_widget_add_css_class(card, "form-card");
    return card;
}

static GtkWidget *new_button(const char *label, const char *tip, GCallback clicked, void *data)
{
    GtkWidget *button = gtk_button_new_with_label(label);
    gtk_widget_set_tooltip_text(button, tip);
    g_signal_connect_swapped(button, "clicked", clicked, data);
    return button;
}

/* ---- One property ---- */

static const char *name_of(const Line *line)
{
    return ldg_property_row_get(line->row)->name;
}

static void on_edited(Line *line, int part)
{
    LdgSession *session = get_session(line->list);
    const LdgProperty *property = ldg_property_row_get(line->row);
    bool spins = !property->is_list &&
                 (property->type == LDG_PROPERTY_NUMBER || property->type == LDG_PROPERTY_POINT);
    g_autofree char *step = g_strdup_printf(_("Change %s"), property->name);
    g_autofree char *key = g_strdup_printf("property %p %d", (void *)line, part);
    LdgEdit *edit = ldg_session_begin_edit(session);
    ldg_edit_set_property(edit, line->list->owner, property, part);
    if (spins)
        ldg_session_commit_joining(session, edit, step, key);
    else
        ldg_session_commit(session, edit, step);
}

static void remove_property(Line *line)
{
    bool is_reset = ldg_property_row_get(line->row)->is_declared;
    g_autofree char *step =
        g_strdup_printf(is_reset ? _("Reset %s") : _("Remove %s"), name_of(line));
    LdgEdit *edit = ldg_session_begin_edit(get_session(line->list));
    ldg_edit_remove_property(edit, line->list->owner, name_of(line));
    ldg_session_commit(get_session(line->list), edit, step);
}

static void show_details(Line *line)
{
    const LdgProperty *property = ldg_property_row_get(line->row);
    g_autofree char *choices = property->choices ? g_strjoinv(", ", property->choices) : NULL;
    ldg_row_set_text(line->name, property->name);
    ldg_row_set_text(line->choices, choices);
    gtk_widget_set_visible(GTK_WIDGET(line->choices), choices != NULL);
}

static void on_renamed(Line *line)
{
    g_autoptr(GError) error = NULL;
    LdgEdit *edit = ldg_session_begin_edit(get_session(line->list));
    const char *typed = ldg_row_get_text(line->name);
    g_autofree char *name = g_strstrip(g_strdup(typed ? typed : ""));
    if (!g_str_equal(name, name_of(line)))
        ldg_edit_rename_property(edit, line->list->owner, name_of(line), name, &error);
    if (!finish(line->list, edit, _("Rename Property"), error, line->name))
        show_details(line);
}

static void on_choices_edited(Line *line)
{
    g_auto(GStrv) choices = ldg_property_split_choices(ldg_row_get_text(line->choices));
    g_autoptr(GError) error = NULL;
    LdgEdit *edit = ldg_session_begin_edit(get_session(line->list));
    ldg_edit_set_choices(edit, line->list->owner, name_of(line), (const char *const *)choices,
                         &error);
    if (!finish(line->list, edit, _("Change Choices"), error, line->choices))
        show_details(line);
}

static void open_details(Line *line)
{
    line->details = new_card();
    line->name = ldg_row_new_text(_("Name"), _("The property’s name"));
    line->choices = ldg_row_new_text(_("Choices"), _("What may be chosen, with commas in between"));
    g_signal_connect_swapped(line->name, "edited", G_CALLBACK(on_renamed), line);
    g_signal_connect_swapped(line->choices, "edited", G_CALLBACK(on_choices_edited), line);
    GtkWidget *remove =
        new_button(_("Remove"), _("Remove the Property"), G_CALLBACK(remove_property), line);
    gtk_box_append(GTK_BOX(line->details), GTK_WIDGET(line->name));
    gtk_box_append(GTK_BOX(line->details), GTK_WIDGET(line->choices));
    gtk_box_append(GTK_BOX(line->details), GTK_WIDGET(ldg_row_new("", NULL, NULL)));
    ldg_row_append(LDG_ROW(gtk_widget_get_last_child(line->details)), remove);
    gtk_box_append(GTK_BOX(line->box), line->details);
    show_details(line);
    gtk_widget_child_focus(line->details, GTK_DIR_TAB_FORWARD);
}

static void drop_typing(Line *line)
{
    ldg_property_row_drop_typing(line->row);
    if (line->details) {
        ldg_row_drop_typing(line->name);
        ldg_row_drop_typing(line->choices);
    }
}

static void on_toggled(Line *line)
{
    if (gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(line->toggle))) {
        open_details(line);
        return;
    }
    drop_typing(line);
    gtk_box_remove(GTK_BOX(line->box), g_steal_pointer(&line->details));
    line->name = line->choices = NULL;
}

static Line *new_line(LdgPropertyList *self)
{
    Line *line = g_new0(Line, 1);
    line->list = self;
    line->row = ldg_property_row_new(self->bench, LDG_ANY_ITEM_TYPE, NULL);
    gtk_widget_set_hexpand(GTK_WIDGET(line->row), TRUE);
    g_signal_connect_swapped(line->row, "edited", G_CALLBACK(on_edited), line);
    g_signal_connect_swapped(line->row, "reset", G_CALLBACK(remove_property), line);

    line->toggle = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "icon-name", "view-more-symbolic",
                                "has-frame", FALSE, "valign", GTK_ALIGN_START, NULL);
    gtk_widget_add_css_class(line->toggle, "form-button");
    ldg_name_control(line->toggle, _("Rename or Remove"));
    g_signal_connect_swapped(line->toggle, "toggled", G_CALLBACK(on_toggled), line);

    GtkWidget *across = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
    gtk_box_append(GTK_BOX(across), GTK_WIDGET(line->row));
    gtk_box_append(GTK_BOX(across), line->toggle);
    line->box = gtk_box_new(GTK_ORIENTATION_VERTICAL, LDG_ROW_SPACING);
    gtk_box_append(GTK_BOX(line->box), across);
    g_object_set_data_full(G_OBJECT(line->box), "line", line, g_free);
    gtk_box_append(GTK_BOX(self->rows), line->box);
    return line;
}

static void show_line(Line *line, const LdgProperty *property)
{
    ldg_property_row_show(line->row, property);
    gtk_widget_set_visible(line->toggle, !property->is_declared);
    if (property->is_declared)
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(line->toggle), FALSE);
    if (line->details)
        show_details(line);
    if (g_strcmp0(line->list->added, property->name) == 0)
        gtk_widget_child_focus(GTK_WIDGET(line->row), GTK_DIR_TAB_FORWARD);
}

/* Takes the one for that property out of `lines`, or else makes one. */
static Line *take_line(LdgPropertyList *self, GPtrArray *lines, const char *name)
{
    for (uint32_t i = 0; i < lines->len; i++)
        if (g_str_equal(name_of(g_ptr_array_index(lines, i)), name))
            return g_ptr_array_steal_index(lines, i);
    return new_line(self);
}

void ldg_property_list_show(LdgPropertyList *self, LdgOwner owner, const GPtrArray *properties)
{
    self->owner = owner;
    g_autoptr(GPtrArray) spare = g_steal_pointer(&self->lines);
    self->lines = g_ptr_array_new();
    GtkWidget *above = NULL;
    for (uint32_t i = 0; i < MIN(properties->len, MOST_SHOWN); i++) {
        const LdgProperty *property = g_ptr_array_index(properties, i);
        Line *line = take_line(self, spare, property->name);
        g_ptr_array_add(self->lines, line);
        if (gtk_widget_get_prev_sibling(line->box) != above)
            gtk_box_reorder_child_after(GTK_BOX(self->rows), line->box, above);
        above = line->box;
        show_line(line, property);
    }
    for (uint32_t i = 0; i < spare->len; i++) {
        Line *line = g_ptr_array_index(spare, i);
        drop_typing(line);
        gtk_box_remove(GTK_BOX(self->rows), line->box);
    }
    gtk_widget_set_visible(self->more, properties->len > MOST_SHOWN);
    g_clear_pointer(&self->added, g_free);
}

void ldg_property_list_drop_typing(LdgPropertyList *self)
{
    for (uint32_t i = 0; i < self->lines->len; i++)
        drop_typing(g_ptr_array_index(self->lines, i));
}

/* ---- Adding one ---- */

static void close_form(LdgPropertyList *self)
{
    gtk_widget_set_visible(self->opener, TRUE);
    gtk_widget_grab_focus(self->opener);
    gtk_widget_set_visible(self->form, FALSE);
}

static void add_property(LdgPropertyList *self)
{
    LdgPropertyType type = ldg_row_get_choice(self->type);
    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->name))));
    g_auto(GStrv) choices =
        type == LDG_PROPERTY_CHOICE
            ? ldg_property_split_choices(gtk_editable_get_text(GTK_EDITABLE(self->choices)))
            : NULL;
    g_autoptr(LdgProperty) property = ldg_property_new(
        name, type, ldg_row_get_switch(self->is_list), (const char *const *)choices);
    g_autoptr(GError) error = NULL;
    LdgEdit *edit = ldg_session_begin_edit(get_session(self));
    if (ldg_edit_add_property(edit, self->owner, property, &error)) {
        close_form(self);
        g_free(self->added);
        self->added = g_steal_pointer(&name);
    }
    finish(self, edit, _("Add Property"), error, self->name_row);
}

static void on_type_chosen(LdgPropertyList *self)
{
    gtk_widget_set_visible(GTK_WIDGET(self->choices_row),
                           ldg_row_get_choice(self->type) == LDG_PROPERTY_CHOICE);
}

static LdgRow *add_to_form(LdgPropertyList *self, LdgRow *row)
{
    gtk_box_append(GTK_BOX(self->form), GTK_WIDGET(row));
    return row;
}

static GtkWidget *new_form_entry(LdgPropertyList *self, const char *example)
{
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "width-chars", 2, "max-width-chars", 2,
                                    "placeholder-text", example, NULL);
    g_signal_connect_swapped(entry, "activate", G_CALLBACK(add_property), self);
    return entry;
}

static gboolean on_escape(GtkWidget *form G_GNUC_UNUSED, GVariant *arguments G_GNUC_UNUSED,
                          void *self)
{
    close_form(self);
    return TRUE;
}

static void build_form(LdgPropertyList *self)
{
    const char *types[LDG_PROPERTY_OTHER + 1] = {NULL};
    for (LdgPropertyType type = 0; type < LDG_PROPERTY_OTHER; type++)
        types[type] = ldg_property_type_get_label(type);
    self->form = new_card();
    self->name = new_form_entry(self, NULL);
    self->choices = new_form_entry(self, _("red, green, blue"));
    self->name_row =
        add_to_form(self, ldg_row_new(_("Name"), _("The new property’s name"), self->name));
    self->type = add_to_form(self, ldg_row_new_choice(_("Type"), _("What it holds"), types));
    self->choices_row =
        add_to_form(self, ldg_row_new(_("Choices"), _("What may be chosen, with commas in between"),
                                      self->choices));
    self->is_list = add_to_form(
        self, ldg_row_new_switch(_("List"), _("Whether it holds any number of such values")));
    g_signal_connect_swapped(self->type, "edited", G_CALLBACK(on_type_chosen), self);
    on_type_chosen(self);

    LdgRow *buttons = add_to_form(self, ldg_row_new("", NULL, NULL));
    GtkWidget *add = new_button(_("Add"), _("Add the Property"), G_CALLBACK(add_property), self);
    gtk_widget_add_css_class(add, "suggested-action");
    gtk_widget_set_hexpand(add, TRUE);
    ldg_row_append(buttons,
                   new_button(_("Cancel"), _("Add No Property"), G_CALLBACK(close_form), self));
    ldg_row_append(buttons, add);

    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                         gtk_callback_action_new(on_escape, self, NULL)));
    gtk_widget_add_controller(self->form, keys);
    gtk_box_append(GTK_BOX(self), self->form);
}

static void open_form(LdgPropertyList *self)
{
    if (!self->form)
        build_form(self);
    ldg_row_refuse(self->name_row, NULL);
    gtk_editable_set_text(GTK_EDITABLE(self->name), "");
    gtk_widget_set_visible(self->form, TRUE);
    gtk_widget_grab_focus(self->name);
    gtk_widget_set_visible(self->opener, FALSE);
}

/* ---- The whole ---- */

LdgPropertyList *ldg_property_list_new(LdgBench *bench)
{
    LdgPropertyList *self =
        g_object_new(LDG_TYPE_PROPERTY_LIST, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                     LDG_ROW_SPACING, "hexpand", FALSE, NULL);
    self->bench = bench;
    return self;
}

static void finalize(GObject *object)
{
    LdgPropertyList *self = LDG_PROPERTY_LIST(object);
    g_ptr_array_unref(self->lines);
    g_free(self->added);
    G_OBJECT_CLASS(ldg_property_list_parent_class)->finalize(object);
}

static void ldg_property_list_class_init(LdgPropertyListClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void ldg_property_list_init(LdgPropertyList *self)
{
    self->lines = g_ptr_array_new();
    self->rows = gtk_box_new(GTK_ORIENTATION_VERTICAL, LDG_ROW_SPACING);
    self->more = gtk_label_new(_("There are more than can be shown"));
    gtk_widget_add_css_class(self->more, "dim-label");
    self->opener = new_button(_("Add Property…"), _("Add a Property of Your Own"),
                              G_CALLBACK(open_form), self);
    gtk_widget_add_css_class(self->opener, "form-button");
    gtk_box_append(GTK_BOX(self), self->rows);
    gtk_box_append(GTK_BOX(self), self->more);
    gtk_box_append(GTK_BOX(self), self->opener);
}
