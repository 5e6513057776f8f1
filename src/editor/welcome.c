#include "welcome.h"

#include "file_names.h"
#include "messages.h"

#define MAX_RECENT 6

struct _LdgWelcome {
    AdwBin parent_instance;
    GtkListBox *recent, *examples;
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
                        PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 36, NULL);
}

static void add_row(GtkListBox *list, const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *folder = ldg_describe_folder(path);
    g_autofree char *place = g_filename_display_name(path);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2), *detail = new_label(folder);
    gtk_widget_add_css_class(box, "level-row");
    gtk_widget_set_css_classes(detail, (const char *[]){"caption", "dim-label", NULL});
    gtk_box_append(GTK_BOX(box), new_label(name));
    gtk_box_append(GTK_BOX(box), detail);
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

static void list_recent(GtkListBox *list)
{
    GList *items = g_list_sort(gtk_recent_manager_get_items(gtk_recent_manager_get_default()),
                               compare_newest_first);
    empty(list);
    for (GList *link = items; link && !gtk_list_box_get_row_at_index(list, MAX_RECENT - 1);
         link = link->next) {
        g_autofree char *path =
            g_filename_from_uri(gtk_recent_info_get_uri(link->data), NULL, NULL);
        if (path && gtk_recent_info_has_application(link->data, LDG_APP_ID) &&
            g_file_test(path, G_FILE_TEST_EXISTS))
            add_row(list, path);
    }
    g_list_free_full(items, (GDestroyNotify)gtk_recent_info_unref);
}

static void map(GtkWidget *widget)
{
    LdgWelcome *self = LDG_WELCOME(widget);
    list_recent(self->recent);
    empty(self->examples);
    g_auto(GStrv) examples = ldg_list_examples();
    for (char **path = examples; *path; path++)
        add_row(self->examples, *path);
    GTK_WIDGET_CLASS(ldg_welcome_parent_class)->map(widget);
}

static void ldg_welcome_class_init(LdgWelcomeClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    widget_class->map = map;
    gtk_widget_class_set_template_from_resource(widget_class, LDG_RESOURCES "/welcome.ui");
    gtk_widget_class_bind_template_child(widget_class, LdgWelcome, recent);
    gtk_widget_class_bind_template_child(widget_class, LdgWelcome, examples);
}

static void ldg_welcome_init(LdgWelcome *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
