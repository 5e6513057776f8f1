#include "model_source.h"

#include "follow.h"
#include "messages.h"
#include "model_picture.h"
#include "picture_file.h"
#include "rows.h"

#include <math.h>

#define USUAL_KEY 0xff00ffff /* magenta */

struct _LdgModelSource {
    GtkBox parent;
    LdgSession *session;
    uint32_t model;
    LdgSheet *sheet;
    LdgRow *file, *frame_size, *frame_origin, *has_key, *key;
};

G_DEFINE_FINAL_TYPE(LdgModelSource, ldg_model_source, GTK_TYPE_BOX)

static void show_rows(LdgModelSource *self)
{
    const LdgDocument *document = ldg_session_get_document(self->session);
    const LdgModel *model = document->models->pdata[self->model];
    ldg_row_set_folders(self->file, document->folder, ldg_session_get_folder(self->session));
    ldg_row_set_text(self->file, model->image);
    ldg_row_set_note(self->file,
                     model->image && !self->sheet ? _("It is missing, or cannot be read.") : NULL);
    if (self->sheet) {
        LdgPatch frame = ldg_model_get_shown_part(model, self->sheet);
        ldg_row_set_number(self->frame_size, 0, frame.width);
        ldg_row_set_number(self->frame_size, 1, frame.height);
        ldg_row_set_number(self->frame_origin, 0, frame.x);
        ldg_row_set_number(self->frame_origin, 1, frame.y);
    }
    ldg_row_set_switch(self->has_key, model->color_key != 0);
    ldg_row_set_color(self->key, model->color_key);
    gtk_widget_set_visible(GTK_WIDGET(self->frame_size), self->sheet != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->frame_origin), self->sheet != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->has_key), model->image != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->key), model->image && model->color_key);
}

void ldg_model_source_show(LdgModelSource *self, LdgSession *session, uint32_t model,
                           const LdgSheet *sheet)
{
    LdgSheet *kept = sheet ? ldg_sheet_ref(sheet) : NULL;
    g_clear_pointer(&self->sheet, ldg_sheet_unref);
    self->sheet = kept;
    g_set_object(&self->session, session);
    self->model = model;
    show_rows(self);
}

/* Makes the edit a step, or for an error drops it and shows the cause under `row`. */
static void finish(LdgModelSource *self, LdgEdit *edit, const char *step, const GError *error,
                   LdgRow *row)
{
    g_autofree char *key = g_strdup_printf("model source %p", (void *)row);
    if (error) {
        ldg_edit_free(edit);
        ldg_row_refuse(row, error->message);
    } else {
        bool spins = row == self->frame_size || row == self->frame_origin;
        ldg_session_commit_joining(self->session, edit, step, spins ? key : NULL);
    }
    show_rows(self);
}

static void on_file(LdgModelSource *self, int part G_GNUC_UNUSED, LdgRow *row)
{
    g_autoptr(GError) error = NULL;
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    ldg_edit_set_model_picture(edit, self->model, ldg_row_get_text(row), &error);
    finish(self, edit, _("Change Picture"), error, row);
}

static int get_pixels(LdgRow *row, int part)
{
    return (int)lround(ldg_row_get_number(row, part));
}

static void on_frame(LdgModelSource *self, int part G_GNUC_UNUSED, LdgRow *row)
{
    if (!self->sheet)
        return; /* the row was left because its picture went */
    LdgPatch frame = {get_pixels(self->frame_origin, 0), get_pixels(self->frame_origin, 1),
                      get_pixels(self->frame_size, 0), get_pixels(self->frame_size, 1)};
    g_autoptr(GError) error = NULL;
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    ldg_edit_set_model_frame(edit, self->model, self->sheet, frame, &error);
    finish(self, edit, _("Change Frame"), error, row);
}

static void on_key(LdgModelSource *self, int part G_GNUC_UNUSED, LdgRow *row)
{
    LdgColor key = row == self->key          ? ldg_row_get_color(row) | 0xff
                   : ldg_row_get_switch(row) ? USUAL_KEY
                                             : 0;
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    ldg_edit_set_model_color_key(edit, self->model, key);
    finish(self, edit, _("Change Clear Colour"), NULL, row);
}

static LdgRow *add_row(LdgModelSource *self, LdgRow *row,
                       void (*edited)(LdgModelSource *, int, LdgRow *))
{
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(row));
    ldg_follow(row, "edited", edited, self);
    return row;
}

static void ldg_model_source_init(LdgModelSource *self)
{
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", LDG_ROW_SPACING, NULL);
    self->file = add_row(
        self, ldg_row_new_picture(_("File"), _("Its picture. Empty the field for a plain box")),
        on_file);
    self->frame_size = add_row(self,
                               ldg_row_new_pair(_("Frame size"),
                                                _("The width and height of the part that it shows"),
                                                (LdgRowRange){1, LDG_MAX_PICTURE_SIDE, 1, "px"}),
                               on_frame);
    self->frame_origin =
        add_row(self,
                ldg_row_new_pair(_("Frame at"), _("The top left of that part, in the picture"),
                                 (LdgRowRange){0, LDG_MAX_PICTURE_SIDE, 1, "px"}),
                on_frame);
    self->has_key =
        add_row(self,
                ldg_row_new_switch(_("Colour key"),
                                   _("Whether one colour of the picture is taken as clear")),
                on_key);
    self->key = add_row(
        self, ldg_row_new_color(_("Clear colour"), _("The colour that is taken as clear")), on_key);
}

static void finalize(GObject *object)
{
    LdgModelSource *self = LDG_MODEL_SOURCE(object);
    g_clear_pointer(&self->sheet, ldg_sheet_unref);
    g_clear_object(&self->session);
    G_OBJECT_CLASS(ldg_model_source_parent_class)->finalize(object);
}

static void ldg_model_source_class_init(LdgModelSourceClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}
