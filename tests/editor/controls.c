/* Walks the widgets of the real window, with each tool, each panel and each type of item. */
#include "application.h"
#include "kind_form.h"
#include "libraries.h"
#include "missing_pictures.h"
#include "model_window.h"
#include "recording_window.h"
#include "session_private.h"
#include "window_private.h"

static LdgWindow *window;

static void settle(void)
{
    while (g_main_context_iteration(NULL, FALSE))
        continue;
}

/* ---- Names ---- */

static bool is_control(GtkWidget *widget)
{
    return GTK_IS_BUTTON(widget) || GTK_IS_CHECK_BUTTON(widget) || GTK_IS_SWITCH(widget) ||
           GTK_IS_EDITABLE(widget) || GTK_IS_DROP_DOWN(widget) || GTK_IS_SCALE(widget) ||
           GTK_IS_MENU_BUTTON(widget) || GTK_IS_TEXT_VIEW(widget);
}

static bool is_the_toolkits(GtkWidget *widget)
{
    return GTK_IS_WINDOW_CONTROLS(widget) || ADW_IS_TAB_BAR(widget) || GTK_IS_POPOVER_MENU(widget);
}

static bool shows_text(GtkWidget *widget)
{
    if (GTK_IS_POPOVER(widget) || GTK_IS_DROP_DOWN(widget) || GTK_IS_EDITABLE(widget))
        return false; /* what these show is not their name */
    if (GTK_IS_LABEL(widget) && *gtk_label_get_text(GTK_LABEL(widget)))
        return true;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child)) {
        if (shows_text(child))
            return true;
    }
    return false;
}

static bool has_tooltip(GtkWidget *widget)
{
    return widget &&
           (gtk_widget_get_has_tooltip(widget) || has_tooltip(gtk_widget_get_parent(widget)));
}

static void complain(GtkWidget *widget, const char *lack)
{
    g_autoptr(GString) place = g_string_new(gtk_widget_get_tooltip_text(widget));
    for (; widget; widget = gtk_widget_get_parent(widget))
        g_string_append_printf(place, " < %s", G_OBJECT_TYPE_NAME(widget));
    g_test_message("no %s: %s", lack, place->str);
    g_test_fail();
}

static void check_control(GtkWidget *widget)
{
    GtkAccessible *accessible = GTK_ACCESSIBLE(widget);
    if (shows_text(widget) ||
        gtk_test_accessible_has_relation(accessible, GTK_ACCESSIBLE_RELATION_LABELLED_BY))
        return;
    if (!has_tooltip(widget))
        complain(widget, "tooltip");
    if (!gtk_test_accessible_has_property(accessible, GTK_ACCESSIBLE_PROPERTY_LABEL))
        complain(widget, "accessible name");
}

/* Gives the number of controls. */
static unsigned check_tree(GtkWidget *widget)
{
    if (!widget || is_the_toolkits(widget))
        return 0;
    if (is_control(widget)) {
        if (gtk_widget_get_visible(widget))
            check_control(widget);
        GtkPopover *popover =
            GTK_IS_MENU_BUTTON(widget) ? gtk_menu_button_get_popover((void *)widget) : NULL;
        return 1 + check_tree((GtkWidget *)popover);
    }
    unsigned count = 0;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        count += check_tree(child);
    return count;
}

static void check_size(GtkWidget *widget)
{
    GtkRequisition least;
    gtk_widget_get_preferred_size(widget, &least, NULL);
    g_assert_cmpint(least.width, <=, 1280);
    g_assert_cmpint(least.height, <=, 720);
}

static void check_window(void)
{
    settle();
    g_assert_cmpuint(check_tree(GTK_WIDGET(window)), >, 20);
    check_size(GTK_WIDGET(window));
}

static void test_each_tool(void)
{
    GtkIconTheme *icons = gtk_icon_theme_get_for_display(gdk_display_get_default());
    for (const LdgToolClass *const *tool = ldg_tools; *tool; tool++) {
        g_test_message("%s", (*tool)->id);
        ldg_bench_choose_tool(ldg_window_get_bench(window), (*tool)->id);
        g_assert_true(gtk_icon_theme_has_icon(icons, (*tool)->icon));
        g_assert_cmpstr(ldg_bench_get_hint(ldg_window_get_bench(window)), !=, "");
        check_window();
    }
}

static void test_each_panel(void)
{
    GtkStack *stack =
        GTK_STACK(gtk_widget_get_template_child(GTK_WIDGET(window->page), LDG_TYPE_PAGE, "panels"));
    for (GtkWidget *panel = gtk_widget_get_first_child(GTK_WIDGET(stack)); panel;
         panel = gtk_widget_get_next_sibling(panel)) {
        gtk_stack_set_visible_child(stack, panel);
        check_window();
    }
}

static void test_a_receivers_form(void)
{
    GtkWidget *sidebar = GTK_WIDGET(
        gtk_widget_get_template_child(GTK_WIDGET(window->page), LDG_TYPE_PAGE, "sidebar"));
    GtkRequisition before, after;
    gtk_widget_get_preferred_size(sidebar, &before, NULL);
    ldg_window_run(window, "win.add-snow");
    check_window();
    gtk_widget_get_preferred_size(sidebar, &after, NULL);
    g_assert_cmpint(after.width, ==, before.width);
}

static void test_each_type_of_item(void)
{
    LdgSession *session = ldg_window_get_session(window);
    for (LdgItemType type = LDG_ITEM_POLYGON; type <= LDG_ITEM_MARKER; type++) {
        g_autoptr(GPtrArray) items =
            ldg_document_list_items(ldg_session_get_document(session), type);
        g_assert_cmpuint(items->len, >, 0);
        ldg_session_select(session, ((const LdgItem *)items->pdata[0])->id);
        check_window();
    }
}

/* Checks and closes the one other window that shows. */
static void check_dialog(void)
{
    settle();
    unsigned count = 0;
    g_autoptr(GList) windows = gtk_window_list_toplevels();
    GtkWindow *dialog = NULL;
    for (GList *link = windows; link; link = link->next) {
        if (link->data != window && gtk_widget_get_visible(link->data)) {
            dialog = link->data;
            count++;
        }
    }
    g_assert_cmpuint(count, ==, 1);
    check_tree(GTK_WIDGET(dialog));
    check_size(GTK_WIDGET(dialog));
    gtk_window_close(dialog);
}

static void test_each_dialog(void)
{
    LdgBench *bench = ldg_window_get_bench(window);
    ldg_edit_model_in_window(bench, 0);
    check_dialog();
    ldg_edit_kind_in_window(bench, 0);
    check_dialog();
    ldg_window_export(window);
    check_dialog();
    ldg_show_recording_window(bench);
    check_dialog();
    ldg_edit_kind_animation(bench, 0);
    check_dialog();
    ldg_show_libraries(bench);
    check_dialog();
    ldg_show_missing_pictures(bench);
    check_dialog();
}

/* ---- Gestures ---- */

static void test_a_search_that_ends_leaves_a_gesture_alone(void)
{
    LdgBench *bench = ldg_window_get_bench(window);
    LdgSession *session = ldg_window_get_session(window);
    const LdgVector corners[] = {{100, 100}, {200, 100}, {200, 200}};
    ldg_bench_choose_tool(bench, "polygon");
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++) {
        ldg_bench_press(bench, corners[i], 0, 1);
        if (i == 1) {
            ldg_session_make_patrols(session, 0, LDG_PATROLS_VARIED);
            while (ldg_session_get_patrol_job(session) && !session->found)
                g_main_context_iteration(NULL, TRUE);
        }
        g_assert_true(ldg_bench_is_dragging(bench));
        ldg_bench_release(bench, corners[i], 0);
    }
    g_assert_cmpstr(ldg_session_get_undo_name(session), ==, "Vary Patrols");
    g_assert_true(ldg_bench_offer_key(bench, GDK_KEY_Return, 0));
    g_assert_cmpstr(ldg_session_get_undo_name(session), !=, "Vary Patrols");
}

/* ---- Keys ---- */

static void test_no_key_means_two_things(void)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < window->catalog->len; i++) {
        const LdgCatalogEntry *entry = &g_array_index(window->catalog, LdgCatalogEntry, i);
        g_auto(GStrv) all = g_strsplit(entry->keys ? entry->keys : "", "|", -1);
        for (char **keys = all; *keys; keys++) {
            guint key;
            GdkModifierType modifiers;
            g_assert_true(gtk_accelerator_parse(*keys, &key, &modifiers));
            if (!g_hash_table_add(taken, gtk_accelerator_name(key, modifiers)))
                g_test_fail_printf("%s takes %s, which is taken", entry->action, *keys);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autoptr(LdgApplication) application = ldg_application_new();
    g_assert_true(g_application_register(G_APPLICATION(application), NULL, NULL));
    window = ldg_window_new(GTK_APPLICATION(application));
    gtk_window_present(GTK_WINDOW(window));
    ldg_window_open(window, argv[1]);
    while (window->opening)
        g_main_context_iteration(NULL, TRUE);
    g_assert_nonnull(window->page);
    ldg_playback_set_playing(ldg_page_get_playback(window->page), false);

    g_test_add_func("/editor/controls/have-names-and-fit-in-each-panel", test_each_panel);
    g_test_add_func("/editor/controls/have-names-and-fit-for-a-receiver", test_a_receivers_form);
    g_test_add_func("/editor/controls/have-names-and-fit-for-each-item", test_each_type_of_item);
    g_test_add_func("/editor/controls/have-names-and-fit-with-each-tool", test_each_tool);
    g_test_add_func("/editor/controls/no-key-means-two-things", test_no_key_means_two_things);
    g_test_add_func("/editor/controls/have-names-and-fit-in-each-dialog", test_each_dialog);
    g_test_add_func("/editor/controls/a-search-that-ends-leaves-a-gesture-alone",
                    test_a_search_that_ends_leaves_a_gesture_alone);
    int status = g_test_run();
    gtk_window_destroy(GTK_WINDOW(window));
    return status;
}
