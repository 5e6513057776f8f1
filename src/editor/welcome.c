#include "welcome.h"

#include "file_names.h"
#include "messages.h"
#include "poster.h"

#define MAX_RECENT 5
#define DETAIL_CHARS 40

/* A row, while it waits for its poster. */
typedef struct {
    char *path;
    GtkLabel *title;
    GtkLabel *description; /* NULL but for an example */
    GtkDrawingArea *picture;
} Row;

struct _LdgWelcome {
    AdwBin parent_instance;
    GtkListBox *recent, *examples;
    GQueue waiting; /* Row. One is read at a time, so that a level that is opened need not wait */
    GCancellable *cancellable; /* while it shows */
    guint idle;
};

G_DEFINE_FINAL_TYPE(LdgWelcome, ldg_welcome, ADW_TYPE_BIN)

void ldg_note_recent_level(const char *path)
{
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    g_autofree char *guess = g_content_type_guess(path, NULL, 0, NULL);
    char name[] = LDG_APP_ID, command[] = "ledgework-editor %f";
    GtkRecentData data = {.mime_type = guess, .app_name = name, .app_exec = command};
    if (uri && !ldg_is_installed_example(path))
        gtk_recent_manager_add_full(gtk_recent_manager_get_default(), uri, &data);
}

/* ---- Posters ---- */

static void free_row(void *data)
{
    Row *row = data;
    g_free(row->path);
    g_free(row);
}

static void paint_poster(GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cr, int width, int height,
                         void *data)
{
    cairo_surface_t *image = ((LdgPoster *)data)->image;
    cairo_scale(cr, (double)width / cairo_image_surface_get_width(image),
                (double)height / cairo_image_surface_get_height(image));
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_paint(cr);
}

static void make_next_poster(void *welcome);

static void on_poster_made(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *data)
{
    g_autoptr(LdgPoster) poster = ldg_poster_make_finish(result);
    if (g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result))))
        return;
    LdgWelcome *self = data;
    Row *row = g_queue_pop_head(&self->waiting);
    if (poster && poster->title)
        gtk_label_set_text(row->title, poster->title);
    if (poster && poster->description && row->description)
        gtk_label_set_text(row->description, poster->description);
    if (poster)
        gtk_drawing_area_set_draw_func(row->picture, paint_poster, g_steal_pointer(&poster),
                                       (GDestroyNotify)ldg_poster_free);
    free_row(row);
    make_next_poster(self);
}

static void make_next_poster(void *welcome)
{
    LdgWelcome *self = welcome;
    self->idle = 0;
    const Row *row = g_queue_peek_head(&self->waiting);
    int density = gtk_widget_get_scale_factor(welcome);
    if (row)
        ldg_poster_make_async(row->path, gtk_drawing_area_get_content_width(row->picture) * density,
                              gtk_drawing_area_get_content_height(row->picture) * density,
                              self->cancellable, on_poster_made, self);
}

/* ---- The lists ---- */

/* A list shows, with its heading, only while it has a row. */
static void empty(GtkListBox *list)
{
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(list, 0));)
        gtk_list_box_remove(list, GTK_WIDGET(row));
    gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(list)), FALSE);
}

static GtkWidget *new_label(const char *text)
{
    return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                        PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 30, "single-line-mode", TRUE,
                        NULL);
}

static GtkWidget *new_picture(int height)
{
    return g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", height * 16 / 9, "content-height",
                        height, "css-classes", (const char *[]){"poster", NULL}, "overflow",
                        GTK_OVERFLOW_HIDDEN, "valign", GTK_ALIGN_CENTER, "accessible-role",
                        GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
}

/* Its width is fixed, so that the page stays still as the texts come in. */
static GtkWidget *new_description(void)
{
    return g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "lines", 3, "ellipsize",
                        PANGO_ELLIPSIZE_END, "width-chars", DETAIL_CHARS, "max-width-chars",
                        DETAIL_CHARS, NULL);
}

static GtkWidget *new_place(const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *folder = ldg_describe_folder(path);
    g_autofree char *place = g_build_filename(folder, name, NULL);
    GtkWidget *label = new_label(place);
    g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_START, "max-width-chars", DETAIL_CHARS, NULL);
    return label;
}

/* The file's name stands for the title until that is known. */
static GtkWidget *new_summary(LdgWelcome *self, const char *path, bool is_example)
{
    g_autofree char *name = g_filename_display_basename(path);
    GtkWidget *picture = new_picture(is_example ? 90 : 45), *title = new_label(name);
    GtkWidget *detail = is_example ? new_description() : new_place(path);
    gtk_widget_set_css_classes(detail, (const char *[]){"caption", "dim-label", NULL});
    Row row = {g_strdup(path), GTK_LABEL(title), is_example ? GTK_LABEL(detail) : NULL,
               GTK_DRAWING_AREA(picture)};
    g_queue_push_tail(&self->waiting, g_memdup2(&row, sizeof row));

    GtkWidget *words = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    gtk_widget_set_valign(words, GTK_ALIGN_CENTER);
    gtk_box_append(GTK_BOX(words), title);
    gtk_box_append(GTK_BOX(words), detail);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    gtk_widget_add_css_class(box, "level-row");
    gtk_box_append(GTK_BOX(box), picture);
    gtk_box_append(GTK_BOX(box), words);
    return box;
}

static void add_row(LdgWelcome *self, GtkListBox *list, const char *path)
{
    g_autofree char *place = g_filename_display_name(path);
    GtkWidget *box = new_summary(self, path, list == self->examples);
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, "tooltip-text", place, NULL);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(row), "^ay", path);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(row), "win.open-path");
    gtk_list_box_append(list, row);
    gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(list)), TRUE);
}

static int compare_newest_first(const void *a, const void *b)
{
    return g_date_time_compare(gtk_recent_info_get_modified((GtkRecentInfo *)b),
                               gtk_recent_info_get_modified((GtkRecentInfo *)a));
}

static void list_recent(LdgWelcome *self)
{
    GtkListBox *list = self->recent;
    GList *items = g_list_sort(gtk_recent_manager_get_items(gtk_recent_manager_get_default()),
                               compare_newest_first);
    empty(list);
    for (GList *link = items; link && !gtk_list_box_get_row_at_index(list, MAX_RECENT - 1);
         link = link->next) {
        g_autofree char *path =
            g_filename_from_uri(gtk_recent_info_get_uri(link->data), NULL, NULL);
        if (path && gtk_recent_info_has_application(link->data, LDG_APP_ID) &&
            g_file_test(path, G_FILE_TEST_EXISTS))
            add_row(self, list, path);
    }
    g_list_free_full(items, (GDestroyNotify)gtk_recent_info_unref);
}

static void map(GtkWidget *widget)
{
    LdgWelcome *self = LDG_WELCOME(widget);
    list_recent(self);
    empty(self->examples);
    g_auto(GStrv) examples = ldg_list_examples();
    for (char **path = examples; *path; path++)
        add_row(self, self->examples, *path);
    GTK_WIDGET_CLASS(ldg_welcome_parent_class)->map(widget);
    self->cancellable = g_cancellable_new();
    /* Never, if the editor was started with a level to open. */
    self->idle = g_idle_add_once(make_next_poster, self);
}

static void unmap(GtkWidget *widget)
{
    LdgWelcome *self = LDG_WELCOME(widget);
    g_clear_handle_id(&self->idle, g_source_remove);
    g_cancellable_cancel(self->cancellable);
    g_clear_object(&self->cancellable);
    g_queue_clear_full(&self->waiting, free_row);
    GTK_WIDGET_CLASS(ldg_welcome_parent_class)->unmap(widget);
}

static void ldg_welcome_class_init(LdgWelcomeClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    widget_class->map = map;
    widget_class->unmap = unmap;
    gtk_widget_class_set_template_from_resource(widget_class, LDG_RESOURCES "/welcome.ui");
    gtk_widget_class_bind_template_child(widget_class, LdgWelcome, recent);
    gtk_widget_class_bind_template_child(widget_class, LdgWelcome, examples);
}

static void ldg_welcome_init(LdgWelcome *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
