#include "export_window.h"

#include "dialogs.h"
#include "editing.h"
#include "file_names.h"
#include "follow.h"
#include "item_list.h"
#include "messages.h"
#include "side_window.h"

#define BENCH_KEY "export-window"

struct _LdgExportWindow {
    AdwWindow parent_instance;
    LdgBench *bench;
    LdgExporter *exporter;
    char *chosen; /* the folder as it was last filled in, since its text may not spell it */

    GtkEditable *folder;
    GtkWidget *browse, *export;
    AdwActionRow *format_row, *paths_row;
    GtkDropDown *format;
    GtkSwitch *paths, *on_save;
    GtkLabel *summary;
};

G_DEFINE_FINAL_TYPE(LdgExportWindow, ldg_export_window, ADW_TYPE_WINDOW)

static LdgSession *get_session(LdgExportWindow *self)
{
    return ldg_bench_get_session(self->bench);
}

/* ---- The folder ---- */

static void fill_in_folder(const char *folder, void *data)
{
    LdgExportWindow *self = data;
    g_free(self->chosen);
    self->chosen = g_strdup(folder);
    g_autofree char *text = ldg_describe_path(folder);
    gtk_editable_set_text(self->folder, text);
    gtk_editable_set_position(self->folder, -1);
}

/* What is typed starts from the level's folder, or with "~" from the home folder. NULL for nothing.
 */
static char *dup_folder(LdgExportWindow *self)
{
    g_autofree char *shown = ldg_describe_path(self->chosen);
    if (g_str_equal(gtk_editable_get_text(self->folder), shown))
        return g_strdup(self->chosen);
    g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(self->folder)));
    if (!*text)
        return NULL;
    bool is_home = text[0] == '~' && (text[1] == '\0' || text[1] == '/');
    g_autofree char *path =
        is_home ? g_build_filename(g_get_home_dir(), text + 1, NULL) : g_strdup(text);
    return g_canonicalize_filename(path, ldg_session_get_folder(get_session(self)));
}

static void browse(LdgExportWindow *self)
{
    g_autofree char *folder = dup_folder(self);
    bool is_there = folder && g_file_test(folder, G_FILE_TEST_IS_DIR);
    ldg_choose_folder(GTK_WIDGET(self),
                      is_there ? folder : ldg_session_get_folder(get_session(self)), fill_in_folder,
                      self);
}

/* ---- The form ---- */

static LdgExportSettings read_form(LdgExportWindow *self)
{
    const LdgWriter *writer = ldg_writers()[gtk_drop_down_get_selected(self->format)];
    return (LdgExportSettings){dup_folder(self), writer,
                               writer == &ldg_binary_writer && gtk_switch_get_active(self->paths),
                               gtk_switch_get_active(self->on_save)};
}

static char *describe_paths(const LdgDocument *document, const LdgExportSettings *settings)
{
    if (settings->writer != &ldg_binary_writer)
        return g_strdup(_("Only a Ledgework level can hold them"));
    if (settings->paths)
        return g_strdup(_("Any character can give chase. A large level takes longer"));
    unsigned used = 0, asking = 0;
    for (uint32_t i = 0; i < document->kinds->len; i++) {
        bool is_used = ldg_document_has(document, LDG_TRAIT_KIND, i);
        used += is_used;
        asking += is_used && ((const LdgKind *)document->kinds->pdata[i])->paths;
    }
    if (asking == 0)
        return g_strdup(_("Without them, no character can give chase"));
    if (asking == used)
        return g_strdup(_("Each kind in this level asks for them anyway"));
    /* Translators: how many of the level's kinds have paths for chasing. */
    return g_strdup_printf(_("Otherwise only those that ask have them: %u of %u"), asking, used);
}

/* Gives whether it can be exported so. */
static bool show_summary(LdgExportWindow *self, const LdgExportSettings *settings)
{
    LdgSession *session = get_session(self);
    LdgExportOptions options = {.writer = settings->writer,
                                .source = ldg_session_get_path(session)};
    g_autoptr(GError) error = NULL;
    g_autofree char *file = settings->folder
                                ? ldg_export_dup_file(ldg_session_get_kept_document(session),
                                                      settings->folder, &options, &error)
                                : NULL;
    g_autofree char *name = file ? g_filename_display_basename(file) : NULL;
    g_autofree char *text =
        file    ? g_strdup_printf(_("The folder gets “%s” and the pictures that it uses"), name)
        : error ? g_strdup_printf(_("It cannot go there: %s"), error->message)
                : g_strdup(_("Choose a folder"));
    gtk_label_set_text(self->summary, text);
    gtk_widget_set_css_classes(GTK_WIDGET(self->summary),
                               (const char *[]){error ? "error" : "dim-label", NULL});
    return file != NULL;
}

static void set_subtitle(AdwActionRow *row, const char *text)
{
    g_autofree char *markup = g_markup_escape_text(text, -1);
    adw_action_row_set_subtitle(row, markup);
}

static void refresh(LdgExportWindow *self)
{
    g_auto(LdgExportSettings) settings = read_form(self);
    g_autofree char *paths =
        describe_paths(ldg_session_get_kept_document(get_session(self)), &settings);
    set_subtitle(self->format_row, _(settings.writer->summary));
    set_subtitle(self->paths_row, paths);
    gtk_widget_set_sensitive(GTK_WIDGET(self->paths_row), settings.writer == &ldg_binary_writer);
    gtk_widget_set_sensitive(self->export, show_summary(self, &settings));
}

static void fill_in(LdgExportWindow *self, const LdgExportSettings *settings)
{
    g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
    guint chosen = 0;
    for (guint i = 0; ldg_writers()[i]; i++) {
        gtk_string_list_append(titles, _(ldg_writers()[i]->title));
        chosen = ldg_writers()[i] == settings->writer ? i : chosen;
    }
    gtk_drop_down_set_model(self->format, G_LIST_MODEL(titles));
    gtk_drop_down_set_selected(self->format, chosen);
    fill_in_folder(settings->folder, self);
    gtk_switch_set_active(self->paths, settings->paths);
    gtk_switch_set_active(self->on_save, settings->on_save);
}

static void export(LdgExportWindow *self)
{
    if (!gtk_widget_get_sensitive(self->export))
        return;
    g_auto(LdgExportSettings) settings = read_form(self);
    ldg_exporter_set_settings(self->exporter, &settings);
    ldg_exporter_export(self->exporter, false);
    gtk_window_close(GTK_WINDOW(self));
}

/* ---- The window ---- */

static void unmap(GtkWidget *widget)
{
    g_object_set_data(G_OBJECT(LDG_EXPORT_WINDOW(widget)->bench), BENCH_KEY, NULL);
    GTK_WIDGET_CLASS(ldg_export_window_parent_class)->unmap(widget);
}

static void finalize(GObject *object)
{
    LdgExportWindow *self = LDG_EXPORT_WINDOW(object);
    g_object_unref(self->exporter);
    g_free(self->chosen);
    G_OBJECT_CLASS(ldg_export_window_parent_class)->finalize(object);
}

static void ldg_export_window_class_init(LdgExportWindowClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    widget->unmap = unmap;
    gtk_widget_class_set_template_from_resource(widget, LDG_RESOURCES "/export_window.ui");
    gtk_widget_class_bind_template_child(widget, LdgExportWindow, folder);
    gtk_widget_class_bind_template_child(widget, LdgExportWindow, browse);
    gtk_widget_class_bind_template_child(widget, LdgExportWindow, export);
    gtk_widget_class_bind_template_child(widget, LdgExportWindow, format_row);
    gtk_widget_class_bind_template_child(widget, LdgExportWindow, paths_row);
    gtk_widget_class_bind_template_child(widget, LdgExportWindow, format);
    gtk_widget_class_bind_template_child(widget, LdgExportWindow, paths);
    gtk_widget_class_bind_template_child(widget, LdgExportWindow, on_save);
    gtk_widget_class_bind_template_child(widget, LdgExportWindow, summary);
}

static void ldg_export_window_init(LdgExportWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

void ldg_show_export_window(LdgBench *bench, LdgExporter *exporter)
{
    if (g_object_get_data(G_OBJECT(bench), BENCH_KEY))
        return;
    LdgExportWindow *self = g_object_new(LDG_TYPE_EXPORT_WINDOW, NULL);
    self->bench = bench; /* a side window holds its bench */
    self->exporter = g_object_ref(exporter);
    g_object_set_data(G_OBJECT(bench), BENCH_KEY, self);

    LdgSession *session = get_session(self);
    const LdgExportSettings *own = ldg_exporter_get_settings(exporter);
    g_auto(LdgExportSettings) settings =
        own->folder ? ldg_export_settings_copy(own)
                    : ldg_suggest_export_settings(ldg_session_get_path(session),
                                                  ldg_session_get_kept_document(session));
    fill_in(self, &settings);
    refresh(self);
    ldg_follow(self->folder, "changed", refresh, self);
    ldg_follow(self->format, "notify::selected", refresh, self);
    ldg_follow(self->paths, "notify::active", refresh, self);
    ldg_follow(self->browse, "clicked", browse, self);
    ldg_follow(self->export, "clicked", export, self);
    ldg_present_side_window(bench, GTK_WINDOW(self), ldg_front_window(bench));
    if (!gtk_widget_grab_focus(self->export))
        gtk_widget_grab_focus(GTK_WIDGET(self->folder));
}
