#include "model_window.h"

#include "art_drops.h"
#include "art_faults.h"
#include "art_source.h"
#include "dialogs.h"
#include "follow.h"
#include "grid_form.h"
#include "messages.h"
#include "model_source.h"
#include "outline_view.h"
#include "property_forms.h"
#include "rows.h"

#include <adwaita.h>
#include <math.h>

#define OPEN_WINDOW "ldg-model-window"
#define SAMPLE_SIDE 220

#define LDG_TYPE_MODEL_WINDOW (ldg_model_window_get_type())
G_DECLARE_FINAL_TYPE(LdgModelWindow, ldg_model_window, LDG, MODEL_WINDOW, AdwWindow)

struct _LdgModelWindow {
    AdwWindow parent_instance;
    LdgBench *bench;
    LdgSession *session;
    GPtrArray *models; /* as they were last shown */
    uint32_t index;
    char *source;          /* which picture `sheet` is */
    LdgPictures *pictures; /* the session's, which it replaces when a file changes */
    LdgColor color_key;
    LdgSheet *sheet;

    LdgOutlineView *view;
    LdgModelSource *picture;
    GtkWidget *animation;
    LdgArtFaults *faults;
    LdgArtSource *art;
    LdgGridForm *grid;
    GtkBox *general, *slicing;
    AdwBin *declarations;
    GtkWidget *undo, *redo, *trace, *tracing, *sample;
    GtkRange *detail;
    GtkLabel *hint, *points, *library;
    LdgRow *name, *size, *color, *collision, *scaling, *sides, *ends;
};

G_DEFINE_FINAL_TYPE(LdgModelWindow, ldg_model_window, ADW_TYPE_WINDOW)

static const LdgModel *get_model(LdgModelWindow *self)
{
    return g_ptr_array_index(self->models, self->index);
}

/* ---- Showing ---- */

static void open_sheet(LdgModelWindow *self)
{
    const LdgModel *model = get_model(self);
    const char *folder = ldg_session_get_document(self->session)->folder;
    g_autofree char *path = model->image ? g_canonicalize_filename(model->image, folder) : NULL;
    LdgPictures *pictures = ldg_session_get_pictures(self->session);
    if (pictures == self->pictures && g_strcmp0(path, self->source) == 0 &&
        model->color_key == self->color_key)
        return;
    self->color_key = model->color_key;
    g_clear_pointer(&self->pictures, ldg_pictures_unref);
    self->pictures = ldg_pictures_ref(pictures);
    g_clear_pointer(&self->sheet, ldg_sheet_unref);
    self->sheet = path ? ldg_sheet_open(path, model->color_key, NULL) : NULL;
    g_free(self->source);
    self->source = g_steal_pointer(&path);
}

static void show_pair(LdgRow *row, LdgFixed first, LdgFixed second)
{
    ldg_row_set_number(row, 0, (double)first / LDG_PIXEL);
    ldg_row_set_number(row, 1, (double)second / LDG_PIXEL);
}

static void show_outline(LdgModelWindow *self)
{
    const LdgModel *model = get_model(self);
    uint32_t count = model->outline_count;
    bool is_idle =
        model->collision == LDG_COLLISION_NONE && (model->image || model->animation.file);
    g_autofree char *points =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u point", "%u points", count), count);
    gtk_label_set_text(self->points, is_idle ? _("None") : count == 0 ? _("Box") : points);
    const char *idle = self->sheet ? _("It does not collide. Choose Box, Trace or Draw.")
                                   : _("It does not collide. Choose Box or Draw.");
    gtk_label_set_text(self->hint, is_idle ? idle
                                           : _("Drag a point to move it, or an edge to add one. "
                                               "Right-click a point to remove it."));
    gtk_widget_set_sensitive(self->trace, self->sheet != NULL);
    gtk_widget_set_sensitive(self->tracing, self->sheet != NULL);
    ldg_outline_view_show(self->view, self->session, self->index, self->sheet);
}

static void show_library(LdgModelWindow *self, const char *library)
{
    g_autofree char *text = library ? g_strdup_printf(_("Shared through “%s”"), library) : NULL;
    gtk_label_set_text(self->library, text);
    gtk_widget_set_visible(GTK_WIDGET(self->library), library != NULL);
    gtk_widget_set_sensitive(GTK_WIDGET(self->name), !library);
}

static LdgArtSeat get_seat(LdgModelWindow *self)
{
    return (LdgArtSeat){self->session, {LDG_DEFINITION_MODEL, self->index}};
}

static void show_animation(LdgModelWindow *self)
{
    gtk_widget_set_sensitive(GTK_WIDGET(self->slicing), !get_model(self)->animation.file);
    ldg_art_faults_show(self->faults, get_seat(self));
    ldg_art_source_show(self->art, get_seat(self));
    ldg_grid_form_show(self->grid, get_seat(self));
}

/* For a model that has one, it is what matters most, so it comes after the first rows. */
static void raise_animation(LdgModelWindow *self)
{
    if (get_model(self)->animation.file)
        gtk_box_reorder_child_after(GTK_BOX(gtk_widget_get_parent(self->animation)),
                                    self->animation, GTK_WIDGET(self->general));
}

static void show_model(LdgModelWindow *self)
{
    const LdgModel *model = get_model(self);
    open_sheet(self);
    show_library(self, model->library);
    ldg_model_source_show(self->picture, self->session, self->index, self->sheet);
    ldg_row_set_text(self->name, model->name);
    show_pair(self->size, model->size.x, model->size.y);
    ldg_row_set_color(self->color, model->color);
    ldg_row_set_choice(self->collision, model->collision);
    ldg_row_set_choice(self->scaling, model->scaling);
    show_pair(self->sides, model->borders.left, model->borders.right);
    show_pair(self->ends, model->borders.top, model->borders.bottom);
    gtk_widget_set_visible(GTK_WIDGET(self->sides), model->scaling == LDG_SCALING_NINE_SLICE);
    gtk_widget_set_visible(GTK_WIDGET(self->ends), model->scaling == LDG_SCALING_NINE_SLICE);
    gtk_widget_set_visible(self->sample, model->scaling != LDG_SCALING_STRETCH);
    gtk_widget_queue_draw(self->sample);
    show_animation(self);
    show_outline(self);
}

static void show_history(LdgModelWindow *self)
{
    gtk_widget_set_sensitive(self->undo, ldg_session_get_undo_name(self->session) != NULL);
    gtk_widget_set_sensitive(self->redo, ldg_session_get_redo_name(self->session) != NULL);
}

static void on_revised(LdgModelWindow *self)
{
    GPtrArray *models = ldg_session_get_document(self->session)->models;
    if (models == self->models && ldg_session_get_pictures(self->session) == self->pictures)
        return;
    uint32_t index = ldg_track_definition(self->models, self->index, models);
    if (index == LDG_NO_INDEX) {
        gtk_window_destroy(GTK_WINDOW(self));
        return;
    }
    g_ptr_array_ref(models);
    g_ptr_array_unref(self->models);
    self->models = models;
    if (index != self->index)
        adw_bin_set_child(self->declarations, ldg_model_properties_new(self->bench, index));
    self->index = index;
    show_model(self);
}

/* An object of it that is three times as wide and half as high again. */
static void draw_sample(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *data)
{
    LdgModelWindow *self = data;
    int density = gtk_widget_get_scale_factor(GTK_WIDGET(area));
    g_autoptr(LdgDocument) specimen =
        ldg_specimen_of_model(ldg_session_get_document(self->session), self->index,
                              3 * LDG_SCALE_ONE, 3 * LDG_SCALE_ONE / 2);
    double aspect = 2.0 * MAX(get_model(self)->size.x, 1) / MAX(get_model(self)->size.y, 1);
    int side = (int)MIN(MAX(aspect, 1) * height, SAMPLE_SIDE) * density;
    cairo_surface_t *image =
        ldg_portray_specimen(specimen, ldg_session_get_pictures(self->session), side);
    cairo_scale(cr, 1.0 / density, 1.0 / density);
    cairo_set_source_surface(
        cr, image, floor((width * density - cairo_image_surface_get_width(image)) / 2.0),
        floor((height * density - cairo_image_surface_get_height(image)) / 2.0));
    cairo_paint(cr);
    cairo_surface_destroy(image);
}

/* ---- Changing ---- */

static LdgEdit *begin(LdgModelWindow *self)
{
    if (ldg_outline_view_cancel(self->view))
        show_outline(self);
    return ldg_session_begin_edit(self->session);
}

/* A run of steps of one name counts as one. */
static void commit(LdgModelWindow *self, LdgEdit *edit, const char *name)
{
    g_autofree char *key = g_strdup_printf("model %u %s", self->index, name);
    ldg_session_commit_joining(self->session, edit, name, key);
    show_model(self);
}

static LdgFixed get_length(LdgRow *row, int part)
{
    return (LdgFixed)lround(ldg_row_get_number(row, part) * LDG_PIXEL);
}

static void on_name(LdgModelWindow *self)
{
    g_autofree char *name = g_strdup(ldg_row_get_text(self->name));
    if (!name || !*g_strstrip(name)) {
        ldg_row_refuse(self->name, _("A model needs a name"));
        return;
    }
    LdgEdit *edit = begin(self);
    ldg_edit_rename_definition(edit, LDG_DEFINITION_MODEL, self->index, name);
    commit(self, edit, _("Rename Model"));
}

static void on_size(LdgModelWindow *self)
{
    LdgEdit *edit = begin(self);
    ldg_edit_resize_model(edit, self->index,
                          (LdgPoint){get_length(self->size, 0), get_length(self->size, 1)});
    commit(self, edit, _("Resize Model"));
}

static void on_color(LdgModelWindow *self)
{
    LdgEdit *edit = begin(self);
    ldg_edit_model(edit, self->index)->color = ldg_row_get_color(self->color);
    commit(self, edit, _("Change Colour"));
}

static void set_collision(LdgModelWindow *self, LdgCollision collision)
{
    LdgEdit *edit = begin(self);
    if (get_model(self)->collision != collision)
        ldg_edit_model(edit, self->index)->collision = collision;
    commit(self, edit, _("Change Collision"));
}

static void on_collision(LdgModelWindow *self)
{
    set_collision(self, (LdgCollision)ldg_row_get_choice(self->collision));
}

static void on_scaling(LdgModelWindow *self)
{
    LdgEdit *edit = begin(self);
    ldg_edit_set_model_scaling(edit, self->index, (LdgScaling)ldg_row_get_choice(self->scaling));
    commit(self, edit, _("Change Scaling"));
}

static void on_borders(LdgModelWindow *self)
{
    LdgEdit *edit = begin(self);
    ldg_edit_set_model_borders(edit, self->index,
                               (LdgBox){get_length(self->sides, 0), get_length(self->ends, 0),
                                        get_length(self->sides, 1), get_length(self->ends, 1)});
    commit(self, edit, _("Move Border"));
}

static void use_box(LdgModelWindow *self)
{
    LdgEdit *edit = begin(self);
    ldg_edit_outline_model(edit, self->index, NULL, 0);
    ldg_edit_make_model_collide(edit, self->index);
    commit(self, edit, _("Collide as a Box"));
}

static void trace(LdgModelWindow *self)
{
    LdgEdit *edit = begin(self);
    ldg_edit_trace_model(edit, self->index, self->sheet, gtk_range_get_value(self->detail));
    ldg_edit_make_model_collide(edit, self->index);
    commit(self, edit, _("Trace Outline"));
}

static void start_drawing(LdgModelWindow *self)
{
    ldg_outline_view_start_drawing(self->view);
    gtk_label_set_text(self->hint, _("Click to add points, and the first one to finish. "
                                     "Right-click takes one back, and Escape cancels."));
}

static void use_none(LdgModelWindow *self)
{
    set_collision(self, LDG_COLLISION_NONE);
}

static gboolean on_drop(LdgModelWindow *self, const GValue *value)
{
    g_auto(GStrv) paths = ldg_drop_dup_paths(value);
    g_autoptr(GError) error = NULL;
    if (paths[0] && !ldg_art_seat_use_files(get_seat(self), (const char *const *)paths, &error))
        ldg_show_error(GTK_WINDOW(self), _("Could Not Use the File"), error);
    raise_animation(self);
    return paths[0] != NULL;
}

static void run_action(GtkWidget *widget, const char *name, GVariant *parameter G_GNUC_UNUSED)
{
    LdgModelWindow *self = LDG_MODEL_WINDOW(widget);
    if (ldg_outline_view_cancel(self->view))
        show_outline(self);
    else if (g_str_equal(name, "model.undo"))
        ldg_session_undo(self->session);
    else if (g_str_equal(name, "model.redo"))
        ldg_session_redo(self->session);
    else if (g_str_equal(name, "model.save"))
        gtk_widget_activate_action(ldg_bench_get_canvas(self->bench), "win.save", NULL);
    else
        gtk_window_close(GTK_WINDOW(self));
}

/* ---- Building ---- */

static LdgRow *add_row(LdgModelWindow *self, GtkBox *box, LdgRow *row,
                       void (*edited)(LdgModelWindow *self))
{
    gtk_box_append(box, GTK_WIDGET(row));
    ldg_follow(row, "edited", edited, self);
    return row;
}

static void add_general_rows(LdgModelWindow *self)
{
    const char *sorts[] = {_("Solid"), _("One-way"), _("Hazard"), _("Ladder"), _("None"), NULL};
    LdgRowRange sizes = {0.001, (double)LDG_WORLD_EXTENT / LDG_PIXEL, 1, "px"};
    GtkBox *box = self->general;
    self->name = add_row(self, box, ldg_row_new_text(_("Name"), NULL), on_name);
    self->size = add_row(
        self, box, ldg_row_new_pair(_("Size"), _("Its width and height at a scale of 100%"), sizes),
        on_size);
    self->color =
        add_row(self, box, ldg_row_new_color(_("Colour"), _("Multiplies its picture")), on_color);
    self->collision = add_row(
        self, box, ldg_row_new_choice(_("Collision"), _("What it is to a character"), sorts),
        on_collision);
}

static void add_scaling_rows(LdgModelWindow *self)
{
    const char *ways[] = {_("Stretch"), _("Repeat"), _("Nine-slice"), NULL};
    LdgRowRange widths = {0, (double)LDG_WORLD_EXTENT / LDG_PIXEL, 1, "px"};
    GtkBox *box = self->slicing;
    self->scaling =
        add_row(self, box,
                ldg_row_new_choice(_("Picture"), _("What it does when an object is scaled"), ways),
                on_scaling);
    self->sides = add_row(
        self, box, ldg_row_new_pair(_("Left, right"), _("Borders that keep their width"), widths),
        on_borders);
    self->ends = add_row(
        self, box, ldg_row_new_pair(_("Top, bottom"), _("Borders that keep their height"), widths),
        on_borders);
}

void ldg_edit_model_in_window(LdgBench *bench, uint32_t model)
{
    GtkWidget *canvas = ldg_bench_get_canvas(bench);
    GtkWindow *open = g_object_get_data(G_OBJECT(bench), OPEN_WINDOW);
    if (open)
        gtk_window_destroy(open);
    LdgModelWindow *self =
        g_object_new(LDG_TYPE_MODEL_WINDOW, "transient-for", gtk_widget_get_root(canvas), NULL);
    g_object_set_data(G_OBJECT(bench), OPEN_WINDOW, self);
    self->bench = g_object_ref(bench);
    self->session = g_object_ref(ldg_bench_get_session(bench));
    self->models = g_ptr_array_ref(ldg_session_get_document(self->session)->models);
    self->index = model;
    adw_bin_set_child(self->declarations, ldg_model_properties_new(bench, model));
    ldg_follow(self->session, "revised", on_revised, self);
    ldg_follow(self->session, "changed", show_history, self);
    ldg_follow(canvas, "unmap", gtk_window_destroy, self);
    show_model(self);
    show_history(self);
    raise_animation(self);
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
    gtk_window_present(GTK_WINDOW(self));
}

/* An event may keep the window alive after it has been destroyed. */
static void on_unrealize(LdgModelWindow *self)
{
    g_signal_handlers_disconnect_by_data(self->session, self);
    g_signal_handlers_disconnect_by_data(ldg_bench_get_canvas(self->bench), self);
    g_object_set_data(G_OBJECT(self->bench), OPEN_WINDOW, NULL);
    ldg_outline_view_cancel(self->view);
    ldg_art_source_show(self->art, (LdgArtSeat){0});
    ldg_grid_form_show(self->grid, (LdgArtSeat){0});
}

static void finalize(GObject *object)
{
    LdgModelWindow *self = LDG_MODEL_WINDOW(object);
    g_object_unref(self->bench);
    g_object_unref(self->session);
    g_ptr_array_unref(self->models);
    g_clear_pointer(&self->sheet, ldg_sheet_unref);
    g_clear_pointer(&self->pictures, ldg_pictures_unref);
    g_free(self->source);
    G_OBJECT_CLASS(ldg_model_window_parent_class)->finalize(object);
}

static void add_action(GtkWidgetClass *class, const char *name, guint key, GdkModifierType held)
{
    gtk_widget_class_install_action(class, name, NULL, run_action);
    gtk_widget_class_add_binding_action(class, key, held, name, NULL);
}

static void ldg_model_window_class_init(LdgModelWindowClass *klass)
{
    GtkWidgetClass *class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_type_ensure(LDG_TYPE_OUTLINE_VIEW);
    g_type_ensure(LDG_TYPE_MODEL_SOURCE);
    g_type_ensure(LDG_TYPE_ART_FAULTS);
    g_type_ensure(LDG_TYPE_ART_SOURCE);
    g_type_ensure(LDG_TYPE_GRID_FORM);
    gtk_widget_class_set_template_from_resource(class, LDG_RESOURCES "/model_window.ui");
    gtk_widget_class_bind_template_child(class, LdgModelWindow, view);
    gtk_widget_class_bind_template_child(class, LdgModelWindow, picture);
    gtk_widget_class_bind_template_child(class, LdgModelWindow, animation);
    gtk_widget_class_bind_template_child(class, LdgModelWindow, faults);
    gtk_widget_class_bind_template_child(class, LdgModelWindow, art);
    gtk_widget_class_bind_template_child(class, LdgModelWindow, grid);
    gtk_widget_class_bind_template_child(class, LdgModelWindow, general);
    gtk_widget_class_bind_template_child(class, LdgModelWindow, slicing);
    gtk_widget_class_bind_template_child(class, LdgModelWindow, declarations);
    gtk_widget_class_bind_template_child(class, LdgModelWindow, undo);
    gtk_widget_class_bind_template_child(class, LdgModelWindow, redo);
    gtk_widget_class_bind_template_child(class, LdgModelWindow, trace);
    gtk_widget_class_bind_template_child(class, LdgModelWindow, tracing);
    gtk_widget_class_bind_template_child(class, LdgModelWindow, sample);
    gtk_widget_class_bind_template_child(class, LdgModelWindow, detail);
    gtk_widget_class_bind_template_child(class, LdgModelWindow, hint);
    gtk_widget_class_bind_template_child(class, LdgModelWindow, points);
    gtk_widget_class_bind_template_child(class, LdgModelWindow, library);
    gtk_widget_class_bind_template_callback(class, use_box);
    gtk_widget_class_bind_template_callback(class, trace);
    gtk_widget_class_bind_template_callback(class, start_drawing);
    gtk_widget_class_bind_template_callback(class, use_none);
    add_action(class, "model.undo", GDK_KEY_z, GDK_CONTROL_MASK);
    add_action(class, "model.redo", GDK_KEY_z, GDK_CONTROL_MASK | GDK_SHIFT_MASK);
    add_action(class, "model.save", GDK_KEY_s, GDK_CONTROL_MASK);
    add_action(class, "model.escape", GDK_KEY_Escape, 0);
}

static void ldg_model_window_init(LdgModelWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    add_general_rows(self);
    add_scaling_rows(self);
    ldg_grid_form_narrow(self->grid);
    ldg_follow(ldg_add_art_target(GTK_WIDGET(self)), "drop", on_drop, self);
    gtk_range_set_value(self->detail, LDG_DEFAULT_DETAIL);
    ldg_follow(self->detail, "value-changed", trace, self);
    g_signal_connect(self, "unrealize", G_CALLBACK(on_unrealize), NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->sample), draw_sample, self, NULL);
}
