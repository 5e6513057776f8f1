/* The main menu, the canvas's context menu and the shortcuts window, all made from the catalog. */
#include "window_private.h"

#include "arrange.h"
#include "follow.h"
#include "messages.h"

static const LdgCatalogEntry *get_entry(const LdgWindow *self, guint index)
{
    return &g_array_index(self->catalog, LdgCatalogEntry, index);
}

/* The place after the last entry of the group that starts at `start`. */
static guint end_of_group(const LdgWindow *self, guint start)
{
    guint end = start;
    while (end < self->catalog->len &&
           g_str_equal(get_entry(self, end)->group, get_entry(self, start)->group))
        end++;
    return end;
}

/* ---- Menus ---- */

static void append_entry(GMenu *menu, const LdgCatalogEntry *entry)
{
    g_autoptr(GMenuItem) item = g_menu_item_new(entry->label, entry->action);
    g_autofree char *accelerator = ldg_keys_dup_accelerator(entry->keys);
    if (accelerator)
        g_menu_item_set_attribute(item, "accel", "s", accelerator);
    g_menu_append_item(menu, item);
}

/* The menu owns it. */
static GMenu *append_section(GMenu *menu)
{
    g_autoptr(GMenu) section = g_menu_new();
    g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
    return section;
}

static void append_entries(const LdgWindow *self, GMenu *menu, guint start, guint end)
{
    GMenu *section = NULL;
    for (guint i = start; i < end; i++) {
        if (i == start || get_entry(self, i)->section != get_entry(self, i - 1)->section)
            section = append_section(menu);
        append_entry(section, get_entry(self, i));
    }
}

/* Each group is a submenu, but for the last, which is the help. */
void ldg_window_menus_init(LdgWindow *self)
{
    g_autoptr(GMenu) menu = g_menu_new();
    GMenu *groups = append_section(menu);
    guint start = 0;
    for (guint end; (end = end_of_group(self, start)) < self->catalog->len; start = end) {
        g_autoptr(GMenu) submenu = g_menu_new();
        append_entries(self, submenu, start, end);
        g_menu_append_submenu(groups, get_entry(self, start)->group, G_MENU_MODEL(submenu));
    }
    append_entries(self, menu, start, self->catalog->len);
    GtkWidget *popover =
        gtk_popover_menu_new_from_model_full(G_MENU_MODEL(menu), GTK_POPOVER_MENU_NESTED);
    gtk_popover_set_has_arrow(GTK_POPOVER(popover), FALSE);
    gtk_menu_button_set_popover(self->menu, popover);
    ldg_follow(popover, "closed", ldg_window_focus_canvas, self);
}

/* ---- The context menu ---- */

static bool suits_context(LdgWindow *self, const LdgCatalogEntry *entry)
{
    return entry->in_context_menu && ldg_window_can_run(self, entry->action);
}

/* Of one group, or for NULL of all. */
static GMenuModel *new_context_menu(LdgWindow *self, const char *group)
{
    GMenu *menu = g_menu_new();
    for (guint start = 0, end; start < self->catalog->len; start = end) {
        end = end_of_group(self, start);
        if (group && !g_str_equal(group, get_entry(self, start)->group))
            continue;
        GMenu *section = append_section(menu);
        for (guint i = start; i < end; i++) {
            if (suits_context(self, get_entry(self, i)))
                append_entry(section, get_entry(self, i));
        }
    }
    return G_MENU_MODEL(menu);
}

/* A click on any of several selected items leaves them all selected. */
static void select_under(LdgBench *bench, LdgVector point)
{
    LdgSession *session = ldg_bench_get_session(bench);
    g_autoptr(GArray) hits =
        ldg_session_pick(session, ldg_bench_get_camera(bench), ldg_bench_get_tick(bench), point);
    for (guint i = 0; i < hits->len; i++) {
        if (ldg_session_is_selected(session, g_array_index(hits, LdgId, i)))
            return;
    }
    g_autoptr(GArray) whole = ldg_document_widen_to_groups(
        ldg_session_get_document(session), (LdgIds){ldg_ids_of(hits).ids, MIN(hits->len, 1)});
    ldg_session_set_selected(session, ldg_ids_of(whole));
}

static void pop_up_context_menu(LdgWindow *self, const char *group, LdgVector point)
{
    ldg_window_commands_update(self);
    g_autoptr(GMenuModel) menu = new_context_menu(self, group);
    ldg_page_pop_up(self->page, menu, point);
}

void ldg_window_show_context_menu(LdgWindow *self)
{
    LdgBench *bench = ldg_window_get_bench(self);
    if (ldg_bench_is_dragging(bench))
        return;
    if (ldg_bench_get_pointer(bench))
        ldg_bench_note_context_menu(bench);
    pop_up_context_menu(self, NULL, ldg_bench_get_target(bench));
}

static void on_secondary_click(LdgWindow *self, int clicks G_GNUC_UNUSED, double x, double y)
{
    LdgBench *bench = ldg_window_get_bench(self);
    if (ldg_bench_is_dragging(bench)) {
        ldg_bench_cancel(bench);
        return;
    }
    ldg_window_focus_canvas(self);
    const char *group = ldg_bench_offer_menu(bench, (LdgVector){x, y});
    if (!group)
        select_under(bench, (LdgVector){x, y});
    ldg_bench_note_context_menu(bench);
    pop_up_context_menu(self, group, (LdgVector){x, y});
}

void ldg_window_add_context_menu(LdgWindow *self, LdgPage *page)
{
    GtkGesture *click = gtk_gesture_click_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), GDK_BUTTON_SECONDARY);
    ldg_follow(click, "pressed", on_secondary_click, self);
    gtk_widget_add_controller(GTK_WIDGET(ldg_page_get_canvas(page)), GTK_EVENT_CONTROLLER(click));
}

/* ---- The shortcuts window ---- */

/* The input that is no command. */
typedef struct {
    const char *label, *input;
} Gesture;

static const Gesture gestures[] = {
    {N_("Pan"), N_("Space+Drag")},
    {N_("Zoom About the Pointer"), N_("Wheel")},
    {N_("Pan, with Nothing Selected"), N_("Arrows")},
    {N_("Cancel, or Select None"), N_("Escape")},
    {N_("Add or Constrain"), N_("Shift")},
    {N_("Copy, or Pick Beneath"), N_("Alt")},
    {N_("Suspend Snapping"), N_("Ctrl")},
    {N_("Context Menu"), N_("Shift+F10")},
    {N_("Next Level"), N_("Ctrl+Tab")},
};

static const Gesture play_gestures[] = {
    {N_("Run and Climb"), N_("Arrows")},
    {N_("Jump"), N_("Space")},
    {N_("Walk"), N_("Shift")},
    {N_("Rewind, While Held"), "R"},
    {N_("Pause"), "P"},
    {N_("Start Over"), N_("Home")},
    {N_("Play as the Next Kind"), "K"},
    {N_("Back to Editing"), N_("Escape")},
};

/* Gives its list of rows. */
static GtkWidget *add_group(GtkWidget *column, const char *title)
{
    GtkWidget *group = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
    GtkWidget *heading = g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, NULL);
    gtk_widget_add_css_class(heading, "heading");
    gtk_box_append(GTK_BOX(group), heading);
    gtk_box_append(GTK_BOX(column), group);
    return group;
}

static void add_shortcut(GtkWidget *group, const char *label, const char *text)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    GtkWidget *key = g_object_new(GTK_TYPE_LABEL, "label", text, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_widget_add_css_class(key, "key");
    gtk_box_append(GTK_BOX(row), g_object_new(GTK_TYPE_LABEL, "label", label, "xalign", 0.0,
                                              "hexpand", TRUE, "wrap", TRUE, NULL));
    gtk_box_append(GTK_BOX(row), key);
    gtk_box_append(GTK_BOX(group), row);
}

static GtkWidget *find_shortest(GtkWidget *columns)
{
    GtkWidget *shortest = NULL;
    int least = G_MAXINT;
    for (GtkWidget *column = gtk_widget_get_first_child(columns); column;
         column = gtk_widget_get_next_sibling(column)) {
        int height;
        gtk_widget_measure(column, GTK_ORIENTATION_VERTICAL, -1, NULL, &height, NULL, NULL);
        if (height < least) {
            shortest = column;
            least = height;
        }
    }
    return shortest;
}

/* Not a GtkShortcutsWindow, which later versions of GTK deprecate. */
void ldg_window_show_shortcuts(LdgWindow *self)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(LDG_RESOURCES "/shortcuts.ui");
    GtkWidget *columns = GTK_WIDGET(gtk_builder_get_object(builder, "columns"));
    for (guint start = 0, end; start < self->catalog->len; start = end) {
        end = end_of_group(self, start);
        GtkWidget *group = NULL;
        for (guint i = start; i < end; i++) {
            const LdgCatalogEntry *entry = get_entry(self, i);
            if (!entry->keys)
                continue;
            group = group ? group : add_group(find_shortest(columns), entry->group);
            g_autofree char *keys = ldg_keys_dup_label(entry->keys);
            add_shortcut(group, entry->label, keys);
        }
    }
    GtkWidget *group = add_group(find_shortest(columns), _("On the Canvas"));
    for (size_t i = 0; i < G_N_ELEMENTS(gestures); i++)
        add_shortcut(group, _(gestures[i].label), _(gestures[i].input));
    group = add_group(find_shortest(columns), _("In a Playtest"));
    for (size_t i = 0; i < G_N_ELEMENTS(play_gestures); i++)
        add_shortcut(group, _(play_gestures[i].label), _(play_gestures[i].input));
    GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(builder, "window"));
    gtk_window_set_transient_for(window, GTK_WINDOW(self));
    gtk_window_present(window);
}
