#include "catalog.h"

#include "commands.h"
#include "messages.h"

#include <string.h>

/* One of the actions of window_actions.c or of the application. */
typedef struct {
    const char *action, *label, *keys;
    bool starts_section;
} Action;

static const Action file_actions[] = {
    {"win.new", N_("New"), "<Control>n", false},
    {"win.open", N_("Open…"), "<Control>o", false},
    {"win.save", N_("Save"), "<Control>s", true},
    {"win.save-as", N_("Save As…"), "<Control><Shift>s", false},
    {"win.save-as-text", N_("Save as Text…"), NULL, false},
    {"win.save-as-binary", N_("Save as Binary…"), NULL, false},
    {"win.refresh", N_("Refresh from the Map"), "<Control><Alt>r", true},
    {"win.import-rules", N_("Import Rules…"), NULL, false},
    {"win.export", N_("Export for a Game…"), "<Control><Shift>e", true},
    {"win.export-again", N_("Export Again"), "<Control><Alt>e", false},
    {"win.export-on-save", N_("Export on Every Save"), NULL, false},
    {"win.record", N_("Record a GIF…"), NULL, true},
    {"win.close", N_("Close"), "<Control>w", true},
    {"app.quit", N_("Quit"), "<Control>q", false},
    {0},
};

static const Action view_actions[] = {
    {"win.zoom-in", N_("Zoom In"), "plus|equal|KP_Add|<Control>plus|<Control>equal|<Control>KP_Add",
     false},
    {"win.zoom-out", N_("Zoom Out"), "minus|KP_Subtract|<Control>minus|<Control>KP_Subtract",
     false},
    {"win.zoom(1.0)", N_("Zoom to 100%"), "1|<Control>0", false},
    {"win.zoom-fit", N_("Zoom to Fit"), "f", false},
    {"win.sidebar", N_("Sidebar"), "F9", true},
    {"win.problems", N_("Problems"), "F7", true},
    {"win.inspector", N_("Inspector"), "<Shift>F9", false},
    {"win.routes", N_("Routes"), "r", true},
    {"win.markers", N_("Markers"), "m", false},
    {0},
};

static const Action patrol_actions[] = {
    {"win.generate", N_("Generate Patrols"), "F5", false},
    {"win.vary-selected", N_("Vary the Selected Patrol"), "<Control>r", false},
    {"win.vary-all", N_("Vary All Patrols"), "<Control><Shift>r", false},
    {0},
};

static const Action timeline_actions[] = {
    {"win.play", N_("Play"), "space", false},
    {"win.rewind", N_("Back to the Start"), "Home", false},
    {"win.step-back", N_("Back One Tick"), "comma", true},
    {"win.step-forward", N_("Forward One Tick"), "period", false},
    {"win.skip-back", N_("Previous Stop or Jump"), "<Control>comma", false},
    {"win.skip-forward", N_("Next Stop or Jump"), "<Control>period", false},
    {"win.event-back", N_("Previous Animation Event"), "<Alt>comma", false},
    {"win.event-forward", N_("Next Animation Event"), "<Alt>period", false},
    {"win.slower", N_("Play Slower"), "less", true},
    {"win.faster", N_("Play Faster"), "greater", false},
    {"win.speed(1.0)", N_("Play at the Game’s Speed"), NULL, false},
    {0},
};

static const Action help_actions[] = {
    {"win.palette", N_("Find a Command…"), "<Control>k|<Control><Shift>p", false},
    {"win.show-help-overlay", N_("Keyboard Shortcuts"), "<Control>question", false},
    {"app.about", N_("About Ledgework"), NULL, false},
    {0},
};

/* Puts it after the others of its group, so that families of one name share a menu. */
static void add(GArray *catalog, LdgCatalogEntry entry)
{
    guint at = catalog->len;
    for (guint i = 0; i < catalog->len; i++) {
        if (g_str_equal(g_array_index(catalog, LdgCatalogEntry, i).group, entry.group))
            at = i + 1;
    }
    g_array_insert_val(catalog, at, entry);
}

static void add_actions(GArray *catalog, const char *group, const Action *actions)
{
    unsigned section = catalog->len;
    for (const Action *action = actions; action->action; action++) {
        section = action->starts_section ? catalog->len : section;
        add(catalog, (LdgCatalogEntry){group, section, g_strdup(_(action->label)),
                                       g_strdup(action->action), action->keys, false});
    }
}

/* A label may mark a mnemonic, which only a menu could show. */
static char *dup_plain_label(const char *label)
{
    g_auto(GStrv) parts = g_strsplit(_(label), "_", 2);
    return g_strjoinv("", parts);
}

static void add_family(GArray *catalog, const LdgCommandFamily *family)
{
    unsigned section = catalog->len;
    for (const LdgEditorCommand *command = family->commands; command->id; command++)
        add(catalog, (LdgCatalogEntry){_(family->name), section, dup_plain_label(command->label),
                                       g_strconcat("win.", command->id, NULL), command->keys,
                                       command->in_context_menu});
}

static void add_tools(GArray *catalog)
{
    for (const LdgToolClass *const *tool = ldg_tools; *tool; tool++)
        add(catalog,
            (LdgCatalogEntry){_("Tools"), 0, g_strdup(_((*tool)->name)),
                              g_strconcat("win.tool::", (*tool)->id, NULL), (*tool)->key, false});
}

static void clear_entry(void *data)
{
    LdgCatalogEntry *entry = data;
    g_free(entry->label);
    g_free(entry->action);
}

GArray *ldg_catalog_new(void)
{
    GArray *catalog = g_array_new(FALSE, FALSE, sizeof(LdgCatalogEntry));
    g_array_set_clear_func(catalog, clear_entry);
    add_actions(catalog, _("File"), file_actions);
    bool has_view = false;
    for (const LdgCommandFamily *const *family = ldg_command_families; *family; family++) {
        if (!has_view && g_str_equal((*family)->name, "View")) {
            add_actions(catalog, _("View"), view_actions);
            has_view = true;
        }
        add_family(catalog, *family);
    }
    if (!has_view)
        add_actions(catalog, _("View"), view_actions);
    add_tools(catalog);
    add_actions(catalog, _("Patrols"), patrol_actions);
    add_actions(catalog, _("Timeline"), timeline_actions);
    add_actions(catalog, _("Help"), help_actions);
    return catalog;
}

char *ldg_keys_dup_accelerator(const char *keys)
{
    return keys ? g_strndup(keys, strcspn(keys, "|")) : NULL;
}

char *ldg_keys_dup_label(const char *keys)
{
    g_autofree char *accelerator = ldg_keys_dup_accelerator(keys);
    guint key;
    GdkModifierType modifiers;
    if (!accelerator || !gtk_accelerator_parse(accelerator, &key, &modifiers))
        return NULL;
    return gtk_accelerator_get_label(key, modifiers);
}
