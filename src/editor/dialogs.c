#include "dialogs.h"

#include "file_names.h"
#include "import.h"
#include "messages.h"
#include "paths.h"

#include <adwaita.h>
#include <math.h>

G_GNUC_BEGIN_IGNORE_DEPRECATIONS

/* ---- Messages ---- */

/* Escape gives the response "close". */
static AdwMessageDialog *new_message(GtkWindow *parent, const char *heading, const char *body,
                                     const char *close_label)
{
    g_autofree char *valid_body = g_utf8_make_valid(body, -1); /* it may quote a path or a file */
    AdwMessageDialog *dialog =
        ADW_MESSAGE_DIALOG(adw_message_dialog_new(parent, heading, valid_body));
    adw_message_dialog_add_response(dialog, "close", close_label);
    adw_message_dialog_set_default_response(dialog, "close");
    return dialog;
}

void ldg_show_error(GtkWindow *parent, const char *heading, const GError *error)
{
    gtk_window_present(GTK_WINDOW(new_message(parent, heading, error->message, _("_Close"))));
}

static void add_lines(AdwMessageDialog *dialog, GStrv lines)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(LDG_RESOURCES "/lines.ui");
    g_autofree char *text = g_strjoinv("\n", lines);
    gtk_text_buffer_set_text(GTK_TEXT_BUFFER(gtk_builder_get_object(builder, "text")), text, -1);
    adw_message_dialog_set_extra_child(dialog,
                                       GTK_WIDGET(gtk_builder_get_object(builder, "lines")));
}

void ldg_show_lines(GtkWindow *parent, const char *heading, const char *body, GStrv lines)
{
    AdwMessageDialog *dialog = new_message(parent, heading, body, _("_Close"));
    add_lines(dialog, lines);
    gtk_window_present(GTK_WINDOW(dialog));
}

void ldg_show_about(GtkWindow *parent)
{
    adw_show_about_window(parent, "application-name", "Ledgework", "application-icon", LDG_APP_ID,
                          "version", LDG_VERSION, "license-type", GTK_LICENSE_MIT_X11, "comments",
                          _("A level editor for side-scrollers that knows how characters move."),
                          NULL);
}

/* ---- Questions ---- */

typedef struct {
    GtkWindow *parent;
    LdgAnswered answered;
    LdgChosen chosen;
    char *path;
} Request;

static void free_request(void *data, GClosure *closure G_GNUC_UNUSED)
{
    Request *request = data;
    g_free(request->path);
    g_free(request);
}

/* The handler's first argument is a copy of `request`, which takes over its path. It is not called
 * if the parent has gone by then. */
static void await_response(void *dialog, GCallback handler, Request request)
{
    GClosure *closure =
        g_cclosure_new_swap(handler, g_memdup2(&request, sizeof request), free_request);
    g_object_watch_closure(G_OBJECT(request.parent), closure);
    g_signal_connect_closure(dialog, "response", closure, FALSE);
}

static void on_answered(Request *request, const char *response, GtkWindow *dialog)
{
    /* The answer may destroy the parent, which GTK 4.8 would still touch as the dialog goes. */
    gtk_window_set_transient_for(dialog, NULL);
    LdgAnswer answer = g_str_equal(response, "accept")    ? LDG_ANSWER_ACCEPT
                       : g_str_equal(response, "discard") ? LDG_ANSWER_DISCARD
                                                          : LDG_ANSWER_CANCEL;
    request->answered(request->parent, answer);
}

void ldg_ask(GtkWindow *parent, LdgQuestion question, LdgAnswered answered)
{
    ldg_ask_about_lines(parent, question, NULL, answered);
}

void ldg_ask_about_lines(GtkWindow *parent, LdgQuestion question, GStrv lines, LdgAnswered answered)
{
    AdwMessageDialog *dialog =
        new_message(parent, question.heading, question.body, question.cancel);
    if (lines)
        add_lines(dialog, lines);
    if (question.discard) {
        adw_message_dialog_add_response(dialog, "discard", question.discard);
        adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    }
    if (question.accept) {
        adw_message_dialog_add_response(dialog, "accept", question.accept);
        adw_message_dialog_set_response_appearance(dialog, "accept", ADW_RESPONSE_SUGGESTED);
        adw_message_dialog_set_default_response(dialog, "accept");
    }
    await_response(dialog, G_CALLBACK(on_answered),
                   (Request){.parent = parent, .answered = answered});
    gtk_window_present(GTK_WINDOW(dialog));
}

static void on_replace_answered(Request *request, const char *response)
{
    request->chosen(request->parent, g_str_equal(response, "replace") ? request->path : NULL);
}

static void ask_to_replace(GtkWindow *parent, const char *path, LdgChosen chosen)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *body = g_strdup_printf(_("There is already a file named “%s”."), name);
    AdwMessageDialog *dialog = new_message(parent, _("Replace File?"), body, _("_Cancel"));
    adw_message_dialog_add_response(dialog, "replace", _("_Replace"));
    adw_message_dialog_set_response_appearance(dialog, "replace", ADW_RESPONSE_DESTRUCTIVE);
    await_response(dialog, G_CALLBACK(on_replace_answered),
                   (Request){.parent = parent, .chosen = chosen, .path = g_strdup(path)});
    gtk_window_present(GTK_WINDOW(dialog));
}

/* ---- Names ---- */

typedef struct {
    LdgNamed named;
    void *data;
} NameRequest;

static char *dup_typed_name(AdwMessageDialog *dialog)
{
    GtkEditable *entry = GTK_EDITABLE(adw_message_dialog_get_extra_child(dialog));
    return g_strstrip(g_strdup(gtk_editable_get_text(entry)));
}

static void on_name_typed(AdwMessageDialog *dialog)
{
    g_autofree char *name = dup_typed_name(dialog);
    adw_message_dialog_set_response_enabled(dialog, "accept", *name != '\0');
}

static void on_named(AdwMessageDialog *dialog, const char *response, NameRequest *request)
{
    g_autofree char *name = dup_typed_name(dialog);
    if (g_str_equal(response, "accept") && *name)
        request->named(request->data, name);
}

void ldg_ask_for_name(GtkWidget *owner, LdgNameQuestion question, LdgNamed named, void *data)
{
    AdwMessageDialog *dialog =
        new_message(GTK_WINDOW(gtk_widget_get_root(owner)), question.heading, "", _("_Cancel"));
    adw_message_dialog_add_response(dialog, "accept", question.accept);
    adw_message_dialog_set_response_appearance(dialog, "accept", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "accept");
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", question.name, "activates-default",
                                    TRUE, "tooltip-text", _("Name"), NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(entry), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Name"),
                                   -1);
    adw_message_dialog_set_extra_child(dialog, entry);
    g_signal_connect_swapped(entry, "changed", G_CALLBACK(on_name_typed), dialog);

    NameRequest *request = g_memdup2(&(NameRequest){named, data}, sizeof(NameRequest));
    g_object_set_data_full(G_OBJECT(dialog), "request", request, g_free);
    GClosure *closure = g_cclosure_new(G_CALLBACK(on_named), request, NULL);
    g_object_watch_closure(G_OBJECT(owner), closure);
    g_signal_connect_closure(dialog, "response", closure, FALSE);
    gtk_window_present(GTK_WINDOW(dialog));
    gtk_widget_grab_focus(entry);
}

/* ---- Choosing files ---- */

static void add_filter(GtkFileChooser *chooser, const char *name, bool with_imports)
{
    g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
    gtk_file_filter_set_name(filter, name);
    size_t count;
    const LdgFormat *formats = ldg_formats(&count);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *sample = g_strconcat("level", formats[i].ending, NULL);
        if (with_imports || ldg_form_of_path(sample) != LDG_FORM_OTHER)
            gtk_file_filter_add_suffix(filter, formats[i].ending + 1);
    }
    gtk_file_chooser_add_filter(chooser, filter);
}

static GtkFileChooser *new_chooser(GtkWindow *parent, const char *title,
                                   GtkFileChooserAction action, const char *near)
{
    GtkFileChooserNative *chooser = gtk_file_chooser_native_new(title, parent, action, NULL, NULL);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    if (near) {
        g_autofree char *path = g_path_get_dirname(near);
        g_autoptr(GFile) folder = g_file_new_for_path(path);
        gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(chooser), folder, NULL);
    }
    return GTK_FILE_CHOOSER(chooser);
}

static char *dup_choice(GtkFileChooser *chooser, int response)
{
    if (response != GTK_RESPONSE_ACCEPT)
        return NULL;
    g_autoptr(GFile) file = gtk_file_chooser_get_file(chooser);
    return file ? ldg_file_dup_path(file) : NULL;
}

static void on_level_chosen(Request *request, int response, GtkFileChooser *chooser)
{
    g_autofree char *path = dup_choice(chooser, response);
    request->chosen(request->parent, path);
    g_object_unref(chooser);
}

void ldg_choose_level(GtkWindow *parent, const char *near, LdgChosen chosen)
{
    GtkFileChooser *chooser =
        new_chooser(parent, _("Open Level"), GTK_FILE_CHOOSER_ACTION_OPEN, near);
    add_filter(chooser, _("Levels and maps"), true);
    await_response(chooser, G_CALLBACK(on_level_chosen),
                   (Request){.parent = parent, .chosen = chosen});
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

/* With the ending that the suggestion has, unless it has one of that sort. */
static char *dup_with_ending(const char *typed, const char *suggestion)
{
    if (ldg_path_has_ending(suggestion, ".gif"))
        return g_strconcat(typed, ldg_path_has_ending(typed, ".gif") ? "" : ".gif", NULL);
    return ldg_form_of_path(typed) == LDG_FORM_OTHER
               ? ldg_path_in_form(typed, ldg_form_of_path(suggestion))
               : g_strdup(typed);
}

/* The chooser has asked about replacing the name that was typed, but not about another. */
static void on_destination_chosen(Request *request, int response, GtkFileChooser *chooser)
{
    g_autofree char *typed = dup_choice(chooser, response);
    g_autofree char *path = typed ? dup_with_ending(typed, request->path) : NULL;
    if (path && !g_str_equal(path, typed) && g_file_test(path, G_FILE_TEST_EXISTS))
        ask_to_replace(request->parent, path, request->chosen);
    else
        request->chosen(request->parent, path);
    g_object_unref(chooser);
}

static void show_for_saving(GtkFileChooser *chooser, GtkWindow *parent, const char *suggestion,
                            LdgChosen chosen)
{
    g_autofree char *name = g_filename_display_basename(suggestion);
    gtk_file_chooser_set_current_name(chooser, name);
    await_response(chooser, G_CALLBACK(on_destination_chosen),
                   (Request){.parent = parent, .chosen = chosen, .path = g_strdup(suggestion)});
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void ldg_choose_destination(GtkWindow *parent, const char *suggestion, LdgChosen chosen)
{
    GtkFileChooser *chooser =
        new_chooser(parent, _("Save Level"), GTK_FILE_CHOOSER_ACTION_SAVE, suggestion);
    add_filter(chooser, _("Ledgework levels"), false);
    show_for_saving(chooser, parent, suggestion, chosen);
}

void ldg_choose_gif(GtkWindow *parent, const char *suggestion, LdgChosen chosen)
{
    GtkFileChooser *chooser =
        new_chooser(parent, _("Save GIF"), GTK_FILE_CHOOSER_ACTION_SAVE, suggestion);
    g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
    gtk_file_filter_set_name(filter, _("GIFs"));
    gtk_file_filter_add_suffix(filter, "gif");
    gtk_file_chooser_add_filter(chooser, filter);
    show_for_saving(chooser, parent, suggestion, chosen);
}

typedef struct {
    LdgPathChosen chosen;
    void *data;
} PathRequest;

static void on_path_chosen(GtkFileChooser *chooser, int response, PathRequest *request)
{
    g_autofree char *path = dup_choice(chooser, response);
    if (!path)
        return;
    bool is_new = gtk_file_chooser_get_action(chooser) == GTK_FILE_CHOOSER_ACTION_SAVE;
    g_autofree char *whole = is_new ? ldg_path_in_form(path, LDG_FORM_TEXT) : g_strdup(path);
    request->chosen(whole, request->data);
}

static void choose_path(GtkWidget *owner, const char *title, GtkFileChooserAction action,
                        const char *folder, GtkFileFilter *filter, PathRequest request)
{
    g_autofree char *near = folder ? g_build_filename(folder, ".", NULL) : NULL;
    GtkFileChooser *chooser =
        new_chooser(GTK_WINDOW(gtk_widget_get_root(owner)), title, action, near);
    if (filter)
        gtk_file_chooser_add_filter(chooser, filter);
    /* Only libraries are saved this way. Translators: the name of a new library's file. */
    if (action == GTK_FILE_CHOOSER_ACTION_SAVE)
        gtk_file_chooser_set_current_name(chooser, _("library.ldg.json"));
    PathRequest *kept = g_memdup2(&request, sizeof request);
    g_object_set_data_full(G_OBJECT(chooser), "request", kept, g_free);
    GClosure *closure = g_cclosure_new(G_CALLBACK(on_path_chosen), kept, NULL);
    g_object_watch_closure(G_OBJECT(owner), closure);
    g_signal_connect_closure(chooser, "response", closure, FALSE);
    g_signal_connect_after(chooser, "response", G_CALLBACK(g_object_unref), NULL);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void ldg_choose_picture(GtkWidget *owner, const char *folder, LdgPathChosen chosen, void *data)
{
    g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
    gtk_file_filter_set_name(filter, _("Pictures"));
    gtk_file_filter_add_pixbuf_formats(filter);
    choose_path(owner, _("Choose a Picture"), GTK_FILE_CHOOSER_ACTION_OPEN, folder, filter,
                (PathRequest){chosen, data});
}

void ldg_choose_animation(GtkWidget *owner, const char *folder, LdgPathChosen chosen, void *data)
{
    g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
    gtk_file_filter_set_name(filter, _("Sheets and rigs"));
    gtk_file_filter_add_pixbuf_formats(filter);
    gtk_file_filter_add_suffix(filter, "json");
    choose_path(owner, _("Choose an Animation"), GTK_FILE_CHOOSER_ACTION_OPEN, folder, filter,
                (PathRequest){chosen, data});
}

void ldg_choose_file(GtkWidget *owner, const char *folder, LdgPathChosen chosen, void *data)
{
    choose_path(owner, _("Choose a File"), GTK_FILE_CHOOSER_ACTION_OPEN, folder, NULL,
                (PathRequest){chosen, data});
}

void ldg_choose_folder(GtkWidget *owner, const char *folder, LdgPathChosen chosen, void *data)
{
    choose_path(owner, _("Choose a Folder"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, folder, NULL,
                (PathRequest){chosen, data});
}

static GtkFileFilter *new_library_filter(void)
{
    GtkFileFilter *filter = gtk_file_filter_new();
    gtk_file_filter_set_name(filter, _("Libraries"));
    gtk_file_filter_add_suffix(filter, "ldg.json");
    return filter;
}

void ldg_choose_library(GtkWidget *owner, const char *folder, LdgPathChosen chosen, void *data)
{
    g_autoptr(GtkFileFilter) filter = new_library_filter();
    choose_path(owner, _("Use Library"), GTK_FILE_CHOOSER_ACTION_OPEN, folder, filter,
                (PathRequest){chosen, data});
}

void ldg_choose_new_library(GtkWidget *owner, const char *folder, LdgPathChosen chosen, void *data)
{
    g_autoptr(GtkFileFilter) filter = new_library_filter();
    choose_path(owner, _("New Library"), GTK_FILE_CHOOSER_ACTION_SAVE, folder, filter,
                (PathRequest){chosen, data});
}

/* ---- Choosing colours ---- */

GtkWidget *ldg_color_button_new(const char *name)
{
    GtkWidget *button = g_object_new(GTK_TYPE_COLOR_BUTTON, "use-alpha", TRUE, "title", name,
                                     "tooltip-text", name, "valign", GTK_ALIGN_CENTER, NULL);
    /* What takes the focus is a plain button inside it. */
    gtk_accessible_update_property(GTK_ACCESSIBLE(gtk_widget_get_first_child(button)),
                                   GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    return button;
}

LdgColor ldg_color_from_rgba(const GdkRGBA *rgba)
{
    const float channels[] = {rgba->red, rgba->green, rgba->blue, rgba->alpha};
    LdgColor color = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(channels); i++)
        color = color << 8 | (LdgColor)lroundf(channels[i] * 255);
    return color;
}

LdgColor ldg_color_button_get(GtkWidget *button)
{
    GdkRGBA rgba;
    gtk_color_chooser_get_rgba(GTK_COLOR_CHOOSER(button), &rgba);
    return ldg_color_from_rgba(&rgba);
}

void ldg_color_button_set(GtkWidget *button, LdgColor color)
{
    GdkRGBA rgba = {(float)(color >> 24) / 255, (float)(color >> 16 & 0xff) / 255,
                    (float)(color >> 8 & 0xff) / 255, (float)(color & 0xff) / 255};
    if (color != ldg_color_button_get(button))
        gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(button), &rgba);
}

G_GNUC_END_IGNORE_DEPRECATIONS
