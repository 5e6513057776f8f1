#include "sheet_cutter.h"

#include "asset_memory.h"
#include "follow.h"
#include "messages.h"
#include "picture_file.h"
#include "rows.h"

#define USUAL_CELL 32

struct _LdgSheetCutter {
    GtkBox parent_instance;
    char *path;
    uint64_t stamp;  /* of its file */
    LdgSheet *sheet; /* NULL until it has been read */
    char *problem;
    GListStore *frames;
    GCancellable *job; /* while a thread cuts */

    GtkLabel *title;
    LdgRow *method, *cell, *margin, *spacing, *gap;
};

G_DEFINE_FINAL_TYPE(LdgSheetCutter, ldg_sheet_cutter, GTK_TYPE_BOX)

static guint changed_signal;

typedef struct {
    char *path;
    LdgSheet *sheet;
    LdgCutting cutting;
    bool guesses; /* at `cutting` */
} Cut;

static void free_cut(void *data)
{
    Cut *cut = data;
    g_free(cut->path);
    g_clear_pointer(&cut->sheet, ldg_sheet_unref);
    g_free(cut);
}

/* Frames that touch are one island, and so are taken to be a grid of squares. */
static GArray *cut_frames(Cut *cut)
{
    const LdgSheet *sheet = cut->sheet;
    LdgCutting *cutting = &cut->cutting;
    if (cutting->by_grid)
        return ldg_sheet_cut_grid(sheet, cutting->grid);
    g_autoptr(GArray) islands = ldg_sheet_cut_islands(sheet, cutting->gap);
    if (cut->guesses) {
        cutting->grid.width = cutting->grid.height =
            MIN(USUAL_CELL, MIN(sheet->width, sheet->height));
        cutting->by_grid = islands->len <= 1;
    }
    return cutting->by_grid ? ldg_sheet_cut_grid(sheet, cutting->grid) : g_steal_pointer(&islands);
}

static void run_cut(GTask *task, void *source G_GNUC_UNUSED, void *data,
                    GCancellable *cancellable G_GNUC_UNUSED)
{
    Cut *cut = data;
    GError *error = NULL;
    if (!cut->sheet)
        cut->sheet = ldg_sheet_open(cut->path, 0, &error);
    if (cut->sheet)
        g_task_return_pointer(task, cut_frames(cut), (GDestroyNotify)g_array_unref);
    else
        g_task_return_error(task, error);
}

static void show_cutting(LdgSheetCutter *self, LdgCutting cutting)
{
    ldg_row_set_choice(self->method, cutting.by_grid);
    ldg_row_set_number(self->cell, 0, cutting.grid.width);
    ldg_row_set_number(self->cell, 1, cutting.grid.height);
    ldg_row_set_number(self->margin, 0, cutting.grid.margin);
    ldg_row_set_number(self->spacing, 0, cutting.grid.spacing);
    ldg_row_set_number(self->gap, 0, cutting.gap);
    gtk_widget_set_visible(GTK_WIDGET(self->cell), cutting.by_grid);
    gtk_widget_set_visible(GTK_WIDGET(self->margin), cutting.by_grid);
    gtk_widget_set_visible(GTK_WIDGET(self->spacing), cutting.by_grid);
    gtk_widget_set_visible(GTK_WIDGET(self->gap), !cutting.by_grid);
}

static void list_frames(LdgSheetCutter *self, const GArray *frames)
{
    g_autoptr(GPtrArray) assets = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = 0; frames && i < frames->len; i++) {
        LdgPatch frame = g_array_index(frames, LdgPatch, i);
        g_autofree char *label = g_strdup_printf("%d,%d", frame.x, frame.y);
        g_ptr_array_add(assets,
                        ldg_asset_new_picture(label, (LdgArtwork){self->path, frame, self->sheet}));
    }
    g_list_store_splice(self->frames, 0, g_list_model_get_n_items(G_LIST_MODEL(self->frames)),
                        assets->pdata, assets->len);
    g_signal_emit(self, changed_signal, 0);
}

static void on_cut(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *data)
{
    if (g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result))))
        return; /* `data` may be gone */
    LdgSheetCutter *self = data;
    Cut *cut = g_task_get_task_data(G_TASK(result));
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) frames = g_task_propagate_pointer(G_TASK(result), &error);
    g_clear_object(&self->job);
    g_free(self->problem);
    self->problem = error ? g_strdup(error->message) : NULL;
    if (!self->sheet)
        self->sheet = g_steal_pointer(&cut->sheet);
    if (cut->guesses)
        show_cutting(self, cut->cutting);
    list_frames(self, frames);
}

static void stop_cutting(LdgSheetCutter *self)
{
    g_cancellable_cancel(self->job);
    g_clear_object(&self->job);
}

static void start_cutting(LdgSheetCutter *self, LdgCutting cutting, bool guesses)
{
    Cut cut = {g_strdup(self->path), self->sheet ? ldg_sheet_ref(self->sheet) : NULL, cutting,
               guesses};
    stop_cutting(self);
    show_cutting(self, cutting);
    self->job = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, self->job, on_cut, self);
    g_task_set_task_data(task, g_memdup2(&cut, sizeof cut), free_cut);
    g_task_run_in_thread(task, run_cut);
}

static void on_edited(LdgSheetCutter *self)
{
    LdgSheetGrid grid = {
        (int)ldg_row_get_number(self->cell, 0), (int)ldg_row_get_number(self->cell, 1),
        (int)ldg_row_get_number(self->margin, 0), (int)ldg_row_get_number(self->spacing, 0)};
    LdgCutting cutting = {ldg_row_get_choice(self->method) == 1, grid,
                          (int)ldg_row_get_number(self->gap, 0)};
    if (!self->path)
        return;
    ldg_remember_cutting(self->path, cutting);
    start_cutting(self, cutting, false);
}

void ldg_sheet_cutter_open(LdgSheetCutter *self, const LdgAsset *picture)
{
    const char *path = picture ? picture->artwork.path : NULL;
    self->stamp = picture ? picture->stamp : 0;
    g_free(self->path);
    self->path = g_strdup(path);
    stop_cutting(self);
    g_clear_pointer(&self->sheet, ldg_sheet_unref);
    if (path) {
        LdgCutting cutting = {.grid = {USUAL_CELL, USUAL_CELL, 0, 0}};
        bool is_known = ldg_recall_cutting(path, &cutting);
        g_autofree char *name = g_filename_display_basename(path);
        gtk_label_set_text(self->title, name);
        start_cutting(self, cutting, !is_known);
    }
    list_frames(self, NULL);
}

void ldg_sheet_cutter_follow(LdgSheetCutter *self, GListModel *pictures)
{
    for (guint i = 0; self->path && i < g_list_model_get_n_items(pictures); i++) {
        g_autoptr(LdgAsset) picture = g_list_model_get_item(pictures, i);
        if (picture->stamp != self->stamp && g_str_equal(picture->artwork.path, self->path))
            ldg_sheet_cutter_open(self, picture);
    }
}

GListModel *ldg_sheet_cutter_get_frames(LdgSheetCutter *self)
{
    return self->path ? G_LIST_MODEL(self->frames) : NULL;
}

const char *ldg_sheet_cutter_explain(LdgSheetCutter *self)
{
    if (self->job)
        return _("Reading the sheet…");
    return self->problem ? self->problem : _("No cell has anything in it. Try smaller ones.");
}

static void close_sheet(LdgSheetCutter *self)
{
    ldg_sheet_cutter_open(self, NULL);
}

static void finalize(GObject *object)
{
    LdgSheetCutter *self = LDG_SHEET_CUTTER(object);
    g_free(self->path);
    g_free(self->problem);
    g_clear_pointer(&self->sheet, ldg_sheet_unref);
    g_object_unref(self->frames);
    G_OBJECT_CLASS(ldg_sheet_cutter_parent_class)->finalize(object);
}

static void dispose(GObject *object)
{
    stop_cutting(LDG_SHEET_CUTTER(object));
    G_OBJECT_CLASS(ldg_sheet_cutter_parent_class)->dispose(object);
}

static void ldg_sheet_cutter_class_init(LdgSheetCutterClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
    G_OBJECT_CLASS(klass)->finalize = finalize;
    changed_signal = g_signal_new("changed", LDG_TYPE_SHEET_CUTTER, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
}

static void add_title(LdgSheetCutter *self)
{
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    GtkWidget *back = ldg_icon_button_new("go-previous-symbolic", _("Back to the Folder"));
    self->title = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "xalign", 0.0,
                               "max-width-chars", 1, "hexpand", TRUE, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->title), "heading");
    ldg_follow(back, "clicked", close_sheet, self);
    gtk_box_append(GTK_BOX(line), back);
    gtk_box_append(GTK_BOX(line), GTK_WIDGET(self->title));
    gtk_box_append(GTK_BOX(self), line);
}

static LdgRow *add_row(LdgSheetCutter *self, LdgRow *row)
{
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(row));
    ldg_follow(row, "edited", on_edited, self);
    return row;
}

static void ldg_sheet_cutter_init(LdgSheetCutter *self)
{
    const char *methods[] = {_("Clear gaps"), _("Grid"), NULL};
    LdgRowRange sizes = {1, LDG_MAX_PICTURE_SIDE, 1, "px"},
                gaps = {0, LDG_MAX_CUTTING_GAP, 1, "px"};
    self->frames = g_list_store_new(LDG_TYPE_ASSET);
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    gtk_box_set_spacing(GTK_BOX(self), 3);
    add_title(self);
    self->method = add_row(self, ldg_row_new_choice(_("Cut by"), NULL, methods));
    self->cell = add_row(self, ldg_row_new_pair(_("Cell"), _("Its width and height"), sizes));
    self->margin = add_row(self, ldg_row_new_number(_("Margin"), _("Before the first cell"), gaps));
    self->spacing = add_row(self, ldg_row_new_number(_("Spacing"), _("Between the cells"), gaps));
    self->gap = add_row(
        self, ldg_row_new_number(_("Join"), _("Pieces this close together are one frame"), gaps));
}
