#include "application.h"

#include "dialogs.h"
#include "file_names.h"
#include "messages.h"
#include "view_settings.h"
#include "window.h"

struct _LdgApplication {
    AdwApplication parent_instance;
    unsigned looks; /* for work to recover */
};

G_DEFINE_FINAL_TYPE(LdgApplication, ldg_application, ADW_TYPE_APPLICATION)

static void show_about(GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED,
                       void *application)
{
    ldg_show_about(gtk_application_get_active_window(application));
}

/* The window asks about its changes, and the program ends with it. */
static void quit(GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED,
                 void *application)
{
    g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(application));
    for (GList *link = windows; link; link = link->next)
        gtk_window_close(link->data);
}

static void startup(GApplication *application)
{
    static const GActionEntry actions[] = {
        {.name = "about", .activate = show_about},
        {.name = "quit", .activate = quit},
    };
    G_APPLICATION_CLASS(ldg_application_parent_class)->startup(application);
    gtk_window_set_default_icon_name(LDG_APP_ID);
    g_autofree char *view =
        g_build_filename(g_get_user_config_dir(), "ledgework", "view.ini", NULL);
    ldg_view_settings_keep_in(view);
    g_action_map_add_action_entries(G_ACTION_MAP(application), actions, G_N_ELEMENTS(actions),
                                    application);
}

static void shut_down(GApplication *application)
{
    ldg_view_settings_write();
    G_APPLICATION_CLASS(ldg_application_parent_class)->shutdown(application);
}

/* An editor that was killed a moment ago still holds its copies while the system clears it away. */
#define SECONDS_OF_LOOKING 30

static gboolean look_again(void *application)
{
    LdgApplication *self = application;
    GtkWindow *window = gtk_application_get_active_window(application);
    return window && !ldg_window_offer_recovery(LDG_WINDOW(window)) &&
           ++self->looks < SECONDS_OF_LOOKING;
}

/* There is one, however often the editor is started. */
static LdgWindow *present_window(GApplication *application)
{
    GtkWindow *window = gtk_application_get_active_window(GTK_APPLICATION(application));
    bool is_new = !window;
    if (is_new)
        window = GTK_WINDOW(ldg_window_new(GTK_APPLICATION(application)));
    gtk_window_present(window);
    if (is_new && !ldg_window_offer_recovery(LDG_WINDOW(window)))
        g_timeout_add_seconds(1, look_again, application);
    return LDG_WINDOW(window);
}

static void activate(GApplication *application)
{
    present_window(application);
}

static void open_files(GApplication *application, GFile **files, int count,
                       const char *hint G_GNUC_UNUSED)
{
    LdgWindow *window = present_window(application);
    for (int i = 0; i < count; i++) {
        g_autofree char *path = ldg_file_dup_path(files[i]);
        ldg_window_open(window, path);
    }
}

static int handle_local_options(GApplication *application G_GNUC_UNUSED, GVariantDict *options)
{
    if (!g_variant_dict_contains(options, "version"))
        return -1; /* carry on */
    g_print("ledgework-editor %s\n", LDG_VERSION);
    return 0;
}

static void ldg_application_class_init(LdgApplicationClass *klass)
{
    GApplicationClass *application_class = G_APPLICATION_CLASS(klass);
    application_class->startup = startup;
    application_class->shutdown = shut_down;
    application_class->activate = activate;
    application_class->open = open_files;
    application_class->handle_local_options = handle_local_options;
}

static void ldg_application_init(LdgApplication *self)
{
    GApplication *application = G_APPLICATION(self);
    g_application_set_option_context_parameter_string(application, _("[FILE…]"));
    g_application_set_option_context_summary(
        application, _("Edits levels, and generates and plays their patrols."));
    g_application_add_main_option(application, "version", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                  _("Print the version"), NULL);
}

LdgApplication *ldg_application_new(void)
{
    return g_object_new(LDG_TYPE_APPLICATION, "application-id", LDG_APP_ID, "flags",
                        G_APPLICATION_HANDLES_OPEN, NULL);
}
