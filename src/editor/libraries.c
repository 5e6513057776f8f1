#include "libraries.h"

#include "dialogs.h"
#include "files.h"
#include "follow.h"
#include "library.h"
#include "messages.h"
#include "rows.h"
#include "side_window.h"
#include "wording.h"

#include <glib/gstdio.h>

/* The window that lists a level's libraries: to pick one for a definition, or to add and drop them.
 */
typedef struct {
    LdgBench *bench;
    GtkWindow *window;
    GtkListBox *list;
    bool moves;
    LdgDefinitionType type;
    uint32_t index;
} Picker;

static const LdgDocument *document_of(LdgBench *bench)
{
    return ldg_session_get_document(ldg_bench_get_session(bench));
}

/* NULL if there is no such definition. */
static const char *name_at(LdgBench *bench, LdgDefinitionType type, uint32_t index)
{
    const GPtrArray *definitions = ldg_document_definitions(document_of(bench), type);
    return index < definitions->len ? ((LdgDefinition *)definitions->pdata[index])->name : NULL;
}

static const char *get_folder(LdgBench *bench)
{
    return ldg_session_get_folder(ldg_bench_get_session(bench));
}

/* Takes over `edit`, and makes it a step unless there is an error. */
static bool finish(LdgBench *bench, LdgEdit *edit, const char *step, const char *failure,
                   const GError *error)
{
    if (!error)
        return ldg_session_commit(ldg_bench_get_session(bench), edit, step);
    ldg_edit_free(edit);
    ldg_show_error(ldg_front_window(bench), failure, error);
    return false;
}

/* A level leaves out of its file what it takes from a library and does not use, so as its own
 * library it would lose that. */
static bool check_other(LdgBench *bench, const char *path, GError **error)
{
    const char *level = ldg_session_get_path(ldg_bench_get_session(bench));
    GStatBuf own, other;
    if (!level || g_stat(level, &own) != 0 || g_stat(path, &other) != 0 ||
        own.st_dev != other.st_dev || own.st_ino != other.st_ino)
        return true;
    ldg_refuse(error, _("this is the level itself; choose another file"));
    return ldg_blame_file(error, path);
}

static void use_library_at(LdgBench *bench, const char *path)
{
    g_autoptr(GError) error = NULL;
    LdgEdit *edit = ldg_session_begin_edit(ldg_bench_get_session(bench));
    if (check_other(bench, path, &error))
        ldg_edit_use_library(edit, path, &error);
    finish(bench, edit, _("Use Library"), _("Cannot Use the Library"), error);
}

static void on_library_chosen(const char *path, void *bench)
{
    use_library_at(bench, path);
}

void ldg_use_library(LdgBench *bench)
{
    ldg_choose_library(ldg_bench_get_canvas(bench), get_folder(bench), on_library_chosen, bench);
}

void ldg_take_from_library(LdgBench *bench, LdgDefinitionType type, uint32_t index)
{
    LdgEdit *edit = ldg_session_begin_edit(ldg_bench_get_session(bench));
    ldg_edit_take_from_library(edit, type, index);
    ldg_session_commit(ldg_bench_get_session(bench), edit, _("Take into Level"));
}

/* ---- The window ---- */

static void take_path(const char *path, void *data)
{
    Picker *picker = data;
    if (!picker->moves) {
        use_library_at(picker->bench, path);
        return;
    }
    g_autoptr(GError) error = NULL;
    LdgEdit *edit = ldg_session_begin_edit(ldg_bench_get_session(picker->bench));
    if (check_other(picker->bench, path, &error))
        ldg_edit_move_to_library(edit, picker->type, picker->index, path, &error);
    if (finish(picker->bench, edit, _("Move to Library"), _("Cannot Move to the Library"), error))
        gtk_window_close(picker->window);
}

static void choose_other(Picker *picker)
{
    ldg_choose_library(GTK_WIDGET(picker->window), get_folder(picker->bench), take_path, picker);
}

static void choose_new(Picker *picker)
{
    ldg_choose_new_library(GTK_WIDGET(picker->window), get_folder(picker->bench), take_path,
                           picker);
}

static void move_to_row(Picker *picker, GtkListBoxRow *row)
{
    const LdgDocument *document = document_of(picker->bench);
    const char *library = g_ptr_array_index(document->libraries, gtk_list_box_row_get_index(row));
    g_autofree char *path = g_canonicalize_filename(library, document->folder);
    take_path(path, picker);
}

static void drop_row(Picker *picker, GtkWidget *button)
{
    GtkListBoxRow *row = GTK_LIST_BOX_ROW(gtk_widget_get_ancestor(button, GTK_TYPE_LIST_BOX_ROW));
    LdgEdit *edit = ldg_session_begin_edit(ldg_bench_get_session(picker->bench));
    ldg_edit_drop_library(edit, (uint32_t)gtk_list_box_row_get_index(row));
    ldg_session_commit(ldg_bench_get_session(picker->bench), edit, _("Drop Library"));
}

static GtkWidget *new_row(Picker *picker, const char *library)
{
    g_autofree char *path = g_canonicalize_filename(library, document_of(picker->bench)->folder);
    g_autofree char *name = g_filename_display_basename(path),
                    *shown_path = g_filename_display_name(path);
    g_autofree char *title = g_markup_escape_text(name, -1);
    GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "activatable", picker->moves,
                                  "tooltip-text", shown_path, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        adw_action_row_set_subtitle(ADW_ACTION_ROW(row), _("The file is missing"));
    GtkWidget *end = picker->moves
                         ? gtk_image_new_from_icon_name("go-next-symbolic")
                         : ldg_icon_button_new("list-remove-symbolic",
                                               _("Stop Using It, and Keep What the Level Needs"));
    if (!picker->moves)
        g_signal_connect_swapped(end, "clicked", G_CALLBACK(drop_row), picker);
    adw_action_row_add_suffix(ADW_ACTION_ROW(row), end);
    return row;
}

static void fill_list(Picker *picker)
{
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(picker->list, 0));)
        gtk_list_box_remove(picker->list, GTK_WIDGET(row));
    const GPtrArray *libraries = document_of(picker->bench)->libraries;
    for (guint i = 0; i < libraries->len; i++)
        gtk_list_box_append(picker->list, new_row(picker, libraries->pdata[i]));
    gtk_widget_set_visible(
        gtk_widget_get_ancestor(GTK_WIDGET(picker->list), GTK_TYPE_SCROLLED_WINDOW),
        libraries->len > 0);
}

static void show_libraries(GtkWindow *window)
{
    Picker *picker = g_object_get_data(G_OBJECT(window), "picker");
    if (!gtk_widget_get_visible(GTK_WIDGET(window)))
        return;
    /* A reload may have put another in its place. */
    if (picker->moves && g_strcmp0(name_at(picker->bench, picker->type, picker->index),
                                   g_object_get_data(G_OBJECT(window), "name")) != 0) {
        gtk_window_close(window);
        return;
    }
    fill_list(picker);
}

static void open_picker(Picker request, const char *title, const char *explanation)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(LDG_RESOURCES "/libraries.ui");
    Picker *picker = g_memdup2(&request, sizeof request);
    picker->window = GTK_WINDOW(gtk_builder_get_object(builder, "window"));
    picker->list = GTK_LIST_BOX(gtk_builder_get_object(builder, "list"));
    g_object_set_data_full(G_OBJECT(picker->window), "picker", picker, g_free);
    g_object_set_data_full(G_OBJECT(picker->window), "name",
                           g_strdup(name_at(picker->bench, picker->type, picker->index)), g_free);
    gtk_window_set_title(picker->window, title);
    gtk_label_set_text(GTK_LABEL(gtk_builder_get_object(builder, "explanation")), explanation);
    g_object_set(gtk_builder_get_object(builder, "new"), "visible", picker->moves, NULL);
    g_object_set(gtk_builder_get_object(builder, "other"), "label",
                 picker->moves ? _("_Other Library…") : _("_Use Library…"), NULL);
    g_signal_connect_swapped(gtk_builder_get_object(builder, "new"), "clicked",
                             G_CALLBACK(choose_new), picker);
    g_signal_connect_swapped(gtk_builder_get_object(builder, "other"), "clicked",
                             G_CALLBACK(choose_other), picker);
    g_signal_connect_swapped(picker->list, "row-activated", G_CALLBACK(move_to_row), picker);
    ldg_follow(ldg_bench_get_session(picker->bench), "revised", show_libraries, picker->window);
    fill_list(picker);
    ldg_present_side_window(picker->bench, picker->window, ldg_front_window(picker->bench));
    GtkListBoxRow *first = gtk_list_box_get_row_at_index(picker->list, 0);
    if (first && picker->moves)
        gtk_widget_grab_focus(GTK_WIDGET(first));
}

void ldg_move_to_library(LdgBench *bench, LdgDefinitionType type, uint32_t index)
{
    g_autofree char *explanation = g_strdup_printf(
        _("Choose a library for “%s”. Every level that uses the library then shares it."),
        name_at(bench, type, index));
    open_picker((Picker){.bench = bench, .moves = true, .type = type, .index = index},
                _("Move to Library"), explanation);
}

void ldg_show_libraries(LdgBench *bench)
{
    open_picker(
        (Picker){.bench = bench}, _("Libraries"),
        _("A library is a file of kinds, models, receivers and prefabs that several levels share. "
          "Saving the level saves your changes to them."));
}
