#include "rows.h"

#include "dialogs.h"
#include "field_entry.h"
#include "messages.h"
#include "paths.h"

#include <adwaita.h>
#include <math.h>

#define LABEL_WIDTH 86
#define UNLIMITED "∞"
#define FEW_CHOICES 10
#define PIXELS_PER_STEP 3 /* of dragging a label */

typedef enum {
    ROW_OTHER,
    ROW_NUMBER,
    ROW_COLOR,
    ROW_TEXT,
    ROW_PICTURE,
    ROW_FILE
} RowType;

struct _LdgRow {
    GtkBox parent;
    RowType type;
    GtkWidget *line, *label, *reset, *cause;
    GtkWidget *control; /* a check button, a colour button or a drop-down */
    LdgFieldEntry *entries[2];
    bool is_setting; /* so its control's signal is not the user's doing */

    LdgRowRange range;
    double numbers[2]; /* NAN when mixed */
    double before_drag;
    bool may_be_unlimited;
    LdgColor color;
    char *text, *folder, *shown_folder;
    GStrv choices;
};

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

static void emit_edited(LdgRow *self, int part)
{
    if (self->is_setting)
        return;
    ldg_row_refuse(self, NULL);
    g_signal_emit(self, edited_signal, 0, part);
}

static void on_control_changed(LdgRow *self)
{
    emit_edited(self, 0);
}

/* ---- Any row ---- */

static void set_accessible_name(GtkWidget *widget, const char *name)
{
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void ldg_name_control(GtkWidget *widget, const char *name)
{
    gtk_widget_set_tooltip_text(widget, name);
    set_accessible_name(widget, name);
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
        set_accessible_name(control, label);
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

/* ---- Numbers ---- */

LdgRowRange ldg_row_range_of_field(const LdgField *field)
{
    if (field->type == LDG_FIELD_SEED)
        return (LdgRowRange){0, UINT32_MAX, 1, NULL};
    const char *unit = g_str_equal(field->unit, "degrees")  ? "°"
                       : g_str_equal(field->unit, "px/s^2") ? "px/s²"
                                                            : field->unit;
    if (field->one == LDG_SCALE_ONE && field->most > LDG_SCALE_ONE)
        unit = "×";
    return (LdgRowRange){(double)field->least / field->one, (double)field->most / field->one,
                         field->one == LDG_SCALE_ONE ? 0.05 : 1, *unit ? unit : NULL};
}

double ldg_row_get_number(LdgRow *self, int part)
{
    return self->numbers[part];
}

void ldg_row_set_number(LdgRow *self, int part, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_snprintf(text, sizeof text, "%.15g", number);
    self->numbers[part] = number;
    ldg_field_entry_show(self->entries[part], isinf(number) ? UNLIMITED : text);
}

void ldg_row_allow_unlimited(LdgRow *self)
{
    self->may_be_unlimited = true;
}

static void take_number(LdgRow *self, int part, const char *text)
{
    if (self->may_be_unlimited && (!*text || g_str_equal(text, UNLIMITED))) {
        ldg_row_set_number(self, part, (double)INFINITY);
        emit_edited(self, part);
        return;
    }
    char *end = NULL;
    double number = g_strtod(text, &end);
    g_autofree char *cause = NULL;
    while (g_ascii_isspace(*end))
        end++;
    if (end == text || !isfinite(number) || (*end && g_strcmp0(end, self->range.unit) != 0))
        cause = g_strdup_printf(_("“%s” is not a number."), text);
    else if (number < self->range.least || number > self->range.most)
        cause = g_strdup_printf(_("It must be from %.15g to %.15g."), self->range.least,
                                self->range.most);
    if (cause) {
        ldg_row_refuse(self, cause);
        return;
    }
    ldg_row_set_number(self, part, number);
    emit_edited(self, part);
}

static void step_number(LdgRow *self, int part, double from, double steps)
{
    /* Rounding keeps a sum of tenths short. */
    double number = round((from + steps * self->range.step) * 1e6) / 1e6;
    number = CLAMP(number, self->range.least, self->range.most);
    if (!isfinite(from) || number == self->numbers[part])
        return;
    ldg_row_set_number(self, part, number);
    emit_edited(self, part);
}

static void on_stepped(LdgFieldEntry *entry, int steps, LdgRow *self)
{
    int part = entry == self->entries[1];
    step_number(self, part, self->numbers[part], steps);
}

static void on_drag_begun(LdgRow *self)
{
    self->before_drag = self->numbers[0];
}

static void on_dragged(LdgRow *self, double across)
{
    step_number(self, 0, self->before_drag, trunc(across / PIXELS_PER_STEP));
}

/* ---- Colours ---- */

LdgColor ldg_row_get_color(LdgRow *self)
{
    return self->color;
}

void ldg_row_set_color(LdgRow *self, LdgColor color)
{
    char text[sizeof "#rrggbbaa"];
    g_snprintf(text, (color & 0xff) == 0xff ? sizeof "#rrggbb" : sizeof text, "#%08x", color);
    self->color = color;
    ldg_field_entry_show(self->entries[0], text);
    ldg_color_button_set(self->control, color);
}

static void on_color_chosen(LdgRow *self)
{
    ldg_row_set_color(self, ldg_color_button_get(self->control));
    emit_edited(self, 0);
}

static void take_color(LdgRow *self, const char *text)
{
    g_autofree char *bare = g_strstrip(g_strdup(text));
    g_autofree char *with_hash = g_strconcat("#", bare, NULL);
    GdkRGBA rgba;
    if (!gdk_rgba_parse(&rgba, bare) && !gdk_rgba_parse(&rgba, with_hash)) {
        ldg_row_refuse(self, _("Write a colour as #rrggbb, or as #rrggbbaa with its opacity."));
        return;
    }
    ldg_row_set_color(self, ldg_color_from_rgba(&rgba));
    emit_edited(self, 0);
}

/* ---- Texts and paths ---- */

const char *ldg_row_get_text(LdgRow *self)
{
    return self->text;
}

static char *dup_moved(const char *text, const char *from, const char *to)
{
    bool moves = text && *text && !g_path_is_absolute(text) && g_strcmp0(from, to) != 0;
    return moves ? ldg_path_rebase(text, from, to) : g_strdup(text);
}

void ldg_row_set_text(LdgRow *self, const char *text)
{
    char *copy = text && *text ? g_strdup(text) : NULL;
    g_free(self->text);
    self->text = copy;
    g_autofree char *shown = dup_moved(copy, self->folder, self->shown_folder);
    ldg_field_entry_show(self->entries[0], shown ? shown : "");
}

void ldg_row_set_folders(LdgRow *self, const char *folder, const char *shown_folder)
{
    g_free(self->folder);
    g_free(self->shown_folder);
    self->shown_folder = g_strdup(shown_folder);
    self->folder = g_strdup(folder);
}

static void take_path(const char *path, void *data)
{
    LdgRow *self = data;
    if (!g_utf8_validate(path, -1, NULL)) {
        ldg_row_refuse(self, _("The file’s name is not valid UTF-8. Rename it first."));
        return;
    }
    g_autofree char *relative = NULL;
    if (self->folder && g_path_is_absolute(path)) {
        g_autofree char *folder = g_path_get_dirname(path);
        g_autofree char *inside = g_build_filename(folder, ".", NULL); /* the file may be a link */
        g_autofree char *real_folder = ldg_path_dup_folder(inside);
        g_autofree char *name = g_path_get_basename(path);
        relative = ldg_path_rebase(name, real_folder, self->folder);
    } else {
        relative = dup_moved(path, self->shown_folder, self->folder);
    }
    ldg_row_set_text(self, relative);
    emit_edited(self, 0);
}

static void on_browse(LdgRow *self)
{
    g_autofree char *file =
        self->folder && self->text ? g_canonicalize_filename(self->text, self->folder) : NULL;
    g_autofree char *folder = file && g_file_test(file, G_FILE_TEST_EXISTS)
                                  ? g_path_get_dirname(file)
                                  : g_strdup(self->shown_folder);
    (self->type == ROW_PICTURE ? ldg_choose_picture : ldg_choose_file)(GTK_WIDGET(self), folder,
                                                                       take_path, self);
}

/* ---- Rows that are typed in ---- */

static void on_entered(LdgFieldEntry *entry, const char *text, LdgRow *self)
{
    if (self->type == ROW_NUMBER) {
        take_number(self, entry == self->entries[1], text);
    } else if (self->type == ROW_COLOR) {
        take_color(self, text);
    } else if (self->type == ROW_TEXT) {
        ldg_row_set_text(self, text);
        emit_edited(self, 0);
    } else {
        take_path(text, self);
    }
}

static void add_entry(LdgRow *self, int part, const char *name)
{
    LdgFieldEntry *entry = self->entries[part] = ldg_field_entry_new(self->type == ROW_NUMBER);
    set_accessible_name(GTK_WIDGET(entry), name);
    g_signal_connect(entry, "entered", G_CALLBACK(on_entered), self);
    g_signal_connect(entry, "stepped", G_CALLBACK(on_stepped), self);
    ldg_row_append(self, GTK_WIDGET(entry));
}

static LdgRow *new_typed(RowType type, const char *label, const char *tip)
{
    LdgRow *self = ldg_row_new(label, tip, NULL);
    self->type = type;
    add_entry(self, 0, label);
    return self;
}

static void set_range(LdgRow *self, LdgRowRange range)
{
    self->range = range;
    if (!range.unit)
        return;
    GtkWidget *unit = gtk_label_new(range.unit);
    self->range.unit = gtk_label_get_text(GTK_LABEL(unit));
    gtk_widget_add_css_class(unit, "dim-label");
    gtk_label_set_width_chars(GTK_LABEL(unit), 2);
    ldg_row_append(self, unit);
}

LdgRow *ldg_row_new_number(const char *label, const char *tip, LdgRowRange range)
{
    LdgRow *self = new_typed(ROW_NUMBER, label, tip);
    set_range(self, range);
    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begun), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_dragged), self);
    gtk_widget_add_controller(self->label, GTK_EVENT_CONTROLLER(drag));
    gtk_widget_set_cursor_from_name(self->label, "ew-resize");
    return self;
}

LdgRow *ldg_row_new_pair(const char *label, const char *tip, LdgRowRange range)
{
    LdgRow *self = new_typed(ROW_NUMBER, label, tip);
    g_autofree char *across = g_strdup_printf(_("%s, x"), label);
    g_autofree char *down = g_strdup_printf(_("%s, y"), label);
    set_accessible_name(GTK_WIDGET(self->entries[0]), across);
    add_entry(self, 1, down);
    set_range(self, range);
    return self;
}

LdgRow *ldg_row_new_color(const char *label, const char *tip)
{
    LdgRow *self = new_typed(ROW_COLOR, label, tip);
    self->control = ldg_color_button_new(label);
    g_signal_connect_swapped(self->control, "color-set", G_CALLBACK(on_color_chosen), self);
    ldg_row_append(self, self->control);
    return self;
}

LdgRow *ldg_row_new_text(const char *label, const char *tip)
{
    return new_typed(ROW_TEXT, label, tip);
}

static LdgRow *new_path(RowType type, const char *label, const char *tip, const char *browse)
{
    LdgRow *self = new_typed(type, label, tip);
    GtkWidget *button = ldg_icon_button_new("document-open-symbolic", browse);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_browse), self);
    ldg_row_append(self, button);
    return self;
}

LdgRow *ldg_row_new_picture(const char *label, const char *tip)
{
    return new_path(ROW_PICTURE, label, tip, _("Choose a Picture…"));
}

LdgRow *ldg_row_new_file(const char *label, const char *tip)
{
    return new_path(ROW_FILE, label, tip, _("Choose a File…"));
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
        emit_edited(self, 0);
}

/* The stock factory would make the sidebar as wide as the longest choice. */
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

LdgRow *ldg_row_new_choice(const char *label, const char *tip, const char *const *choices)
{
    GtkWidget *drop_down =
        gtk_drop_down_new(G_LIST_MODEL(gtk_string_list_new(NULL)),
                          gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string"));
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(set_up_choice), NULL);
    g_signal_connect(factory, "bind", G_CALLBACK(bind_choice), NULL);
    gtk_drop_down_set_factory(GTK_DROP_DOWN(drop_down), factory);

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
    } else if (self->choices) {
        ldg_row_set_choice(self, LDG_NO_INDEX);
    } else {
        ldg_row_set_switch(self, false);
        gtk_check_button_set_inconsistent(GTK_CHECK_BUTTON(self->control), TRUE);
    }
}
