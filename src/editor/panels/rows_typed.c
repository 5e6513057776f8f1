/* The rows that are typed in: numbers, colours, texts and paths. */
#include "dialogs.h"
#include "messages.h"
#include "paths.h"
#include "ready_pictures.h"
#include "rows_private.h"

#include <math.h>

#define UNLIMITED "∞"

/* A popover would stay in front of the dialog that one of its rows opens. */
static void close_popover(LdgRow *self)
{
    GtkWidget *popover = gtk_widget_get_ancestor(GTK_WIDGET(self), GTK_TYPE_POPOVER);
    if (popover)
        gtk_popover_popdown(GTK_POPOVER(popover));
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
    ldg_row_update_slider(self);
}

void ldg_row_allow_unlimited(LdgRow *self)
{
    self->may_be_unlimited = true;
}

static void take_number(LdgRow *self, int part, const char *text)
{
    if (self->may_be_unlimited && (!*text || g_str_equal(text, UNLIMITED))) {
        ldg_row_set_number(self, part, HUGE_VAL);
        ldg_row_emit_edited(self, part);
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
    ldg_row_emit_edited(self, part);
}

void ldg_row_step_number(LdgRow *self, int part, double from, double steps)
{
    /* Rounding keeps a sum of tenths short. */
    double number = round((from + steps * self->range.step) * 1e6) / 1e6;
    number = CLAMP(number, self->range.least, self->range.most);
    if (!isfinite(from) || number == self->numbers[part])
        return;
    ldg_row_set_number(self, part, number);
    ldg_row_emit_edited(self, part);
}

static void on_stepped(LdgFieldEntry *entry, int steps, LdgRow *self)
{
    int part = entry == self->entries[1];
    ldg_row_step_number(self, part, self->numbers[part], steps);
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
    ldg_row_emit_edited(self, 0);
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
    ldg_row_emit_edited(self, 0);
}

/* ---- Texts and paths ---- */

const char *ldg_row_get_text(LdgRow *self)
{
    return self->text;
}

static char *dup_moved(const char *text, const char *from, const char *to)
{
    bool moves = text && *text && !g_path_is_absolute(text) && g_strcmp0(from, to) != 0 &&
                 !ldg_ready_picture_is_intact(text, from);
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
    ldg_row_emit_edited(self, 0);
}

static void on_browse(LdgRow *self)
{
    close_popover(self);
    g_autofree char *file =
        self->folder && self->text ? g_canonicalize_filename(self->text, self->folder) : NULL;
    g_autofree char *folder = file && g_file_test(file, G_FILE_TEST_EXISTS)
                                  ? g_path_get_dirname(file)
                                  : g_strdup(self->shown_folder);
    (self->type == LDG_ROW_PICTURE ? ldg_choose_picture : ldg_choose_file)(GTK_WIDGET(self), folder,
                                                                           take_path, self);
}

/* ---- Making them ---- */

static void on_entered(LdgFieldEntry *entry, const char *text, LdgRow *self)
{
    if (self->type == LDG_ROW_NUMBER) {
        take_number(self, entry == self->entries[1], text);
    } else if (self->type == LDG_ROW_COLOR) {
        take_color(self, text);
    } else if (self->type == LDG_ROW_TEXT) {
        ldg_row_set_text(self, text);
        ldg_row_emit_edited(self, 0);
    } else {
        take_path(text, self);
    }
}

static void add_entry(LdgRow *self, int part, const char *name)
{
    LdgFieldEntry *entry = self->entries[part] = ldg_field_entry_new(self->type == LDG_ROW_NUMBER);
    ldg_set_accessible_name(GTK_WIDGET(entry), name);
    g_signal_connect(entry, "entered", G_CALLBACK(on_entered), self);
    g_signal_connect(entry, "stepped", G_CALLBACK(on_stepped), self);
    ldg_row_append(self, GTK_WIDGET(entry));
}

static LdgRow *new_typed(LdgRowType type, const char *label, const char *tip)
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
    LdgRow *self = new_typed(LDG_ROW_NUMBER, label, tip);
    set_range(self, range);
    ldg_row_drag_by_label(self);
    return self;
}

LdgRow *ldg_row_new_pair(const char *label, const char *tip, LdgRowRange range)
{
    LdgRow *self = new_typed(LDG_ROW_NUMBER, label, tip);
    g_autofree char *across = g_strdup_printf(_("%s, x"), label);
    g_autofree char *down = g_strdup_printf(_("%s, y"), label);
    ldg_set_accessible_name(GTK_WIDGET(self->entries[0]), across);
    add_entry(self, 1, down);
    set_range(self, range);
    return self;
}

LdgRow *ldg_row_new_color(const char *label, const char *tip)
{
    LdgRow *self = new_typed(LDG_ROW_COLOR, label, tip);
    self->control = ldg_color_button_new(label);
    g_signal_connect_swapped(self->control, "color-set", G_CALLBACK(on_color_chosen), self);
    g_signal_connect_swapped(gtk_widget_get_first_child(self->control), "clicked",
                             G_CALLBACK(close_popover), self);
    ldg_row_append(self, self->control);
    return self;
}

LdgRow *ldg_row_new_text(const char *label, const char *tip)
{
    return new_typed(LDG_ROW_TEXT, label, tip);
}

static LdgRow *new_path(LdgRowType type, const char *label, const char *tip, const char *browse)
{
    LdgRow *self = new_typed(type, label, tip);
    GtkWidget *button = ldg_icon_button_new("document-open-symbolic", browse);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_browse), self);
    ldg_row_append(self, button);
    return self;
}

LdgRow *ldg_row_new_picture(const char *label, const char *tip)
{
    return new_path(LDG_ROW_PICTURE, label, tip, _("Choose a Picture…"));
}

LdgRow *ldg_row_new_file(const char *label, const char *tip)
{
    return new_path(LDG_ROW_FILE, label, tip, _("Choose a File…"));
}
