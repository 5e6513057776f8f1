#include "grid_form.h"

#include "follow.h"
#include "grid_edits.h"
#include "grid_guess.h"
#include "grid_view.h"
#include "messages.h"

#include <math.h>

struct _LdgGridForm {
    GtkBox parent_instance;
    LdgArtSeat seat;
    char *path;            /* which picture `sheet` is */
    LdgPictures *pictures; /* the session's, which it replaces when a file changes */
    LdgSheet *sheet;       /* NULL while it is hidden */
    LdgSheetGrid grid;
    uint32_t clip; /* the one in hand */

    LdgGridView *view;
    GtkWidget *columns, *remove;
    LdgRow *size, *margin, *spacing, *chooser, *name, *cells, *rate, *loops;
};

G_DEFINE_FINAL_TYPE(LdgGridForm, ldg_grid_form, GTK_TYPE_BOX)

static guint picked_signal;

/* With all its clips listed. */
static LdgAnimationSpec copy_spec(LdgGridForm *self)
{
    LdgAnimationSpec spec = ldg_animation_spec_copy(ldg_art_seat_get_spec(self->seat));
    ldg_spec_list_grid_clips(&spec, self->sheet, self->grid);
    return spec;
}

/* ---- Showing ---- */

static void drop_typing(LdgGridForm *self)
{
    LdgRow *typed[] = {self->size, self->margin, self->spacing,
                       self->name, self->cells,  self->rate};
    for (size_t i = 0; i < G_N_ELEMENTS(typed); i++)
        ldg_row_drop_typing(typed[i]);
}

static void open_sheet(LdgGridForm *self)
{
    g_autoptr(LdgArt) art = self->seat.session ? ldg_art_seat_dup_art(self->seat) : NULL;
    g_autofree char *path =
        art && art->format == LDG_RIG_FORMAT_GRID
            ? g_canonicalize_filename(ldg_art_seat_get_spec(self->seat)->file,
                                      ldg_art_seat_get_document(self->seat)->folder)
            : NULL;
    LdgPictures *pictures = path ? ldg_session_get_pictures(self->seat.session) : NULL;
    if (path)
        self->grid = art->grid;
    if (pictures == self->pictures && g_strcmp0(path, self->path) == 0)
        return;
    g_clear_pointer(&self->pictures, ldg_pictures_unref);
    g_clear_pointer(&self->sheet, ldg_sheet_unref);
    self->pictures = path ? ldg_pictures_ref(pictures) : NULL;
    self->sheet = path ? ldg_sheet_open(path, 0, NULL) : NULL;
    g_free(self->path);
    self->path = g_steal_pointer(&path);
}

static void show_clip(LdgGridForm *self, const LdgGridClip *clip)
{
    LdgRow *rows[] = {self->name, self->cells, self->rate, self->loops};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        gtk_widget_set_sensitive(GTK_WIDGET(rows[i]), clip != NULL);
    ldg_grid_view_mark(self->view, clip ? clip->from : -1, clip ? clip->to : -1);
    if (!clip)
        return;
    ldg_row_set_choice(self->chooser, self->clip);
    ldg_row_set_text(self->name, clip->name);
    ldg_row_set_number(self->cells, 0, clip->from);
    ldg_row_set_number(self->cells, 1, clip->to);
    ldg_row_set_number(self->rate, 0, (double)clip->rate / LDG_PIXEL);
    ldg_row_set_switch(self->loops, clip->loops);
}

static void show_rows(LdgGridForm *self)
{
    ldg_row_set_number(self->size, 0, self->grid.width);
    ldg_row_set_number(self->size, 1, self->grid.height);
    ldg_row_set_number(self->margin, 0, self->grid.margin);
    ldg_row_set_number(self->spacing, 0, self->grid.spacing);
    g_auto(LdgAnimationSpec) spec = copy_spec(self);
    uint32_t count = spec.grid_clip_count;
    g_autofree const char **names = g_new0(const char *, count + 1);
    for (uint32_t i = 0; i < count; i++)
        names[i] = spec.grid_clips[i].name;
    ldg_row_set_choices(self->chooser, names);
    self->clip = count ? MIN(self->clip, count - 1) : 0;
    gtk_widget_set_sensitive(self->remove, count > 1);
    show_clip(self, count ? &spec.grid_clips[self->clip] : NULL);
}

void ldg_grid_form_show(LdgGridForm *self, LdgArtSeat seat)
{
    if (!ldg_art_seats_equal(seat, self->seat)) {
        drop_typing(self);
        self->clip = 0;
    }
    self->seat = seat;
    open_sheet(self);
    ldg_grid_view_show(self->view, self->sheet, self->grid);
    gtk_widget_set_visible(GTK_WIDGET(self), self->sheet != NULL);
    if (self->sheet)
        show_rows(self);
}

/* ---- Changing ---- */

static void turn_to(LdgGridForm *self, uint32_t clip)
{
    self->clip = clip;
    ldg_grid_form_show(self, self->seat);
    g_autoptr(LdgArt) art = ldg_art_seat_dup_art(self->seat);
    if (art && art->origin != LDG_ART_FIGURE)
        g_signal_emit(self, picked_signal, 0, self->clip);
}

static int get_whole(LdgRow *row, int part)
{
    return (int)lround(ldg_row_get_number(row, part));
}

static void on_grid_edited(LdgGridForm *self, int part G_GNUC_UNUSED, LdgRow *row)
{
    if (!self->sheet)
        return;
    g_auto(LdgAnimationSpec) spec = ldg_animation_spec_copy(ldg_art_seat_get_spec(self->seat));
    ldg_spec_set_grid(&spec,
                      (LdgSheetGrid){get_whole(self->size, 0), get_whole(self->size, 1),
                                     get_whole(self->margin, 0), get_whole(self->spacing, 0)});
    ldg_art_seat_commit(self->seat, &spec, _("Change Cells"), row);
}

static void on_chosen(LdgGridForm *self)
{
    if (self->sheet)
        turn_to(self, ldg_row_get_choice(self->chooser));
}

static void on_clip_edited(LdgGridForm *self, int part G_GNUC_UNUSED, LdgRow *row)
{
    if (!self->sheet)
        return;
    g_auto(LdgAnimationSpec) spec = copy_spec(self);
    if (self->clip >= spec.grid_clip_count)
        return;
    LdgGridClip *clip = &spec.grid_clips[self->clip];
    clip->from = get_whole(self->cells, 0);
    clip->to = get_whole(self->cells, 1);
    clip->rate = (LdgFixed)lround(ldg_row_get_number(self->rate, 0) * LDG_PIXEL);
    clip->loops = ldg_row_get_switch(self->loops);
    g_autoptr(GError) error = NULL;
    if (ldg_spec_rename_grid_clip(&spec, self->clip, ldg_row_get_text(self->name), &error))
        ldg_art_seat_commit(self->seat, &spec, _("Change Clip"),
                            row == self->cells || row == self->rate ? row : NULL);
    else
        ldg_row_refuse(row, error->message);
    turn_to(self, self->clip);
}

static void on_cells_picked(LdgGridForm *self, int from, int to)
{
    g_auto(LdgAnimationSpec) spec = copy_spec(self);
    if (self->clip >= spec.grid_clip_count)
        return;
    spec.grid_clips[self->clip].from = from;
    spec.grid_clips[self->clip].to = to;
    ldg_art_seat_commit(self->seat, &spec, _("Change Clip"), NULL);
    turn_to(self, self->clip);
}

/* It starts after the one in hand. */
static void add_clip(LdgGridForm *self)
{
    g_auto(LdgAnimationSpec) spec = copy_spec(self);
    int cells = ldg_grid_count_columns(self->grid, self->sheet) *
                ldg_grid_count_rows(self->grid, self->sheet);
    int next = self->clip < spec.grid_clip_count ? spec.grid_clips[self->clip].to + 1 : 0;
    ldg_spec_add_grid_clip(&spec, next < cells ? next : 0);
    ldg_art_seat_commit(self->seat, &spec, _("Add Clip"), NULL);
    turn_to(self, spec.grid_clip_count - 1);
}

static void remove_clip(LdgGridForm *self)
{
    g_auto(LdgAnimationSpec) spec = copy_spec(self);
    ldg_spec_remove_grid_clip(&spec, self->clip);
    ldg_art_seat_commit(self->seat, &spec, _("Delete Clip"), NULL);
    turn_to(self, self->clip);
}

/* ---- Building ---- */

static GtkBox *add_column(LdgGridForm *self)
{
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, LDG_ROW_SPACING);
    gtk_box_append(GTK_BOX(self->columns), column);
    return GTK_BOX(column);
}

static LdgRow *add_row(LdgGridForm *self, GtkBox *column, GCallback edited, LdgRow *row)
{
    ldg_follow(row, "edited", edited, self);
    gtk_box_append(column, GTK_WIDGET(row));
    return row;
}

static void add_grid_rows(LdgGridForm *self, GtkBox *column)
{
    GCallback edited = G_CALLBACK(on_grid_edited);
    LdgRowRange gaps = ldg_row_range_named(ldg_animation_fields, "margin"), sizes = gaps;
    sizes.least = 1;
    self->size =
        add_row(self, column, edited,
                ldg_row_new_pair(_("Cell size"), _("The width and height of a frame"), sizes));
    self->margin = add_row(self, column, edited,
                           ldg_row_new_number(_("Margin"), _("Before the first cell"), gaps));
    self->spacing =
        add_row(self, column, edited, ldg_row_new_number(_("Spacing"), _("Between cells"), gaps));
}

static GtkWidget *add_button(LdgGridForm *self, const char *icon, const char *name,
                             void (*clicked)(LdgGridForm *))
{
    GtkWidget *button = ldg_icon_button_new(icon, name);
    ldg_follow(button, "clicked", clicked, self);
    ldg_row_append(self->chooser, button);
    return button;
}

static void add_clip_rows(LdgGridForm *self, GtkBox *column)
{
    GCallback edited = G_CALLBACK(on_clip_edited);
    LdgRowRange rates = ldg_row_range_named(ldg_grid_clip_fields, "rate");
    rates.unit = _("fps");
    self->chooser = add_row(self, column, G_CALLBACK(on_chosen),
                            ldg_row_new_choice(_("Clip"), _("The clip to change"), NULL));
    add_button(self, "list-add-symbolic", _("Add a Clip"), add_clip);
    self->remove = add_button(self, "user-trash-symbolic", _("Delete the Clip"), remove_clip);
    self->name = add_row(
        self, column, edited,
        ldg_row_new_text(_("Clip name"), _("A name such as “walk” gives it to that movement")));
    self->cells = add_row(self, column, edited,
                          ldg_row_new_pair(_("From, to"), _("Its first cell and its last"),
                                           ldg_row_range_named(ldg_grid_clip_fields, "from")));
    self->rate = add_row(self, column, edited,
                         ldg_row_new_number(_("Rate"), _("Frames in a second"), rates));
    self->loops = add_row(self, column, edited,
                          ldg_row_new_switch(_("Loops"), _("Whether it starts over at its end")));
}

void ldg_grid_form_narrow(LdgGridForm *self)
{
    g_object_set(self->columns, "orientation", GTK_ORIENTATION_VERTICAL, "homogeneous", FALSE,
                 NULL);
    gtk_box_reorder_child_after(GTK_BOX(self), self->columns, GTK_WIDGET(self->view));
}

static void ldg_grid_form_init(LdgGridForm *self)
{
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, "visible", FALSE,
                 NULL);
    self->columns = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 12, NULL);
    add_grid_rows(self, add_column(self));
    add_clip_rows(self, add_column(self));
    self->view = g_object_new(LDG_TYPE_GRID_VIEW, NULL);
    ldg_set_accessible_name(GTK_WIDGET(self->view), _("The Sheet’s Cells"));
    ldg_follow(self->view, "picked", on_cells_picked, self);
    gtk_box_append(GTK_BOX(self), self->columns);
    gtk_box_append(GTK_BOX(self),
                   g_object_new(GTK_TYPE_LABEL, "label", _("Drag across the clip’s cells."),
                                "xalign", 0.0, "css-classes",
                                (const char *[]){"dim-label", "caption", NULL}, NULL));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->view));
}

static void finalize(GObject *object)
{
    LdgGridForm *self = LDG_GRID_FORM(object);
    g_clear_pointer(&self->sheet, ldg_sheet_unref);
    g_clear_pointer(&self->pictures, ldg_pictures_unref);
    g_free(self->path);
    G_OBJECT_CLASS(ldg_grid_form_parent_class)->finalize(object);
}

static void ldg_grid_form_class_init(LdgGridFormClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    picked_signal = g_signal_new("picked", LDG_TYPE_GRID_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}
