#include "view_settings.h"

#include <stddef.h>

struct _LdgViewSettings {
    GObject parent_instance;
    LdgViewOptions options;
    char *path;
};

G_DEFINE_FINAL_TYPE(LdgViewSettings, ldg_view_settings, G_TYPE_OBJECT)

#define MAX_SIZE 16384

/* A property's id is its place here, plus 1. One without a limit is a switch. */
static const struct {
    const char *name;
    size_t offset;
    int initial, limit;
} fields[] = {
    {"show-grid", offsetof(LdgViewOptions, show_grid), FALSE, 0},
    {"show-rulers", offsetof(LdgViewOptions, show_rulers), FALSE, 0},
    {"show-minimap", offsetof(LdgViewOptions, show_minimap), FALSE, 0},
    {"show-collision", offsetof(LdgViewOptions, show_collision), FALSE, 0},
    {"show-paint", offsetof(LdgViewOptions, show_paint), FALSE, 0},
    {"show-game-frame", offsetof(LdgViewOptions, show_game_frame), FALSE, 0},
    {"show-links", offsetof(LdgViewOptions, show_links), FALSE, 0},
    {"show-sight", offsetof(LdgViewOptions, show_sight), TRUE, 0},
    {"show-coverage", offsetof(LdgViewOptions, show_coverage), FALSE, 0},
    {"show-bones", offsetof(LdgViewOptions, show_bones), FALSE, 0},
    {"show-onion-skins", offsetof(LdgViewOptions, show_onion_skins), FALSE, 0},
    {"aim-at-pointer", offsetof(LdgViewOptions, aim_at_pointer), TRUE, 0},
    {"snap-to-grid", offsetof(LdgViewOptions, snap_to_grid), FALSE, 0},
    {"snap-to-vertices", offsetof(LdgViewOptions, snap_to_vertices), TRUE, 0},
    {"snap-to-edges", offsetof(LdgViewOptions, snap_to_edges), TRUE, 0},
    {"grid-size", offsetof(LdgViewOptions, grid_size), 16, LDG_MAX_GRID_SIZE},
    {"maximized", offsetof(LdgViewOptions, maximized), FALSE, 0},
    {"window-width", offsetof(LdgViewOptions, window_width), 1280, MAX_SIZE},
    {"window-height", offsetof(LdgViewOptions, window_height), 720, MAX_SIZE},
    {"sidebar-width", offsetof(LdgViewOptions, sidebar_width), 240, MAX_SIZE},
    {"inspector-width", offsetof(LdgViewOptions, inspector_width), 270, MAX_SIZE},
};

static int *find_field(GObject *object, guint id)
{
    return G_STRUCT_MEMBER_P(&LDG_VIEW_SETTINGS(object)->options, fields[id - 1].offset);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec G_GNUC_UNUSED)
{
    if (G_VALUE_HOLDS_INT(value))
        g_value_set_int(value, *find_field(object, id));
    else
        g_value_set_boolean(value, *find_field(object, id));
}

static void set_property(GObject *object, guint id, const GValue *value,
                         GParamSpec *spec G_GNUC_UNUSED)
{
    *find_field(object, id) =
        G_VALUE_HOLDS_INT(value) ? g_value_get_int(value) : g_value_get_boolean(value);
}

static void ldg_view_settings_class_init(LdgViewSettingsClass *klass)
{
    const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_CONSTRUCT | G_PARAM_STATIC_STRINGS;
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    object_class->get_property = get_property;
    object_class->set_property = set_property;
    for (guint i = 0; i < G_N_ELEMENTS(fields); i++) {
        const char *name = fields[i].name;
        g_object_class_install_property(
            object_class, i + 1,
            fields[i].limit ? g_param_spec_int(name, NULL, NULL, 1, fields[i].limit,
                                               fields[i].initial, flags | G_PARAM_LAX_VALIDATION)
                            : g_param_spec_boolean(name, NULL, NULL, fields[i].initial, flags));
    }
}

static void ldg_view_settings_init(LdgViewSettings *self G_GNUC_UNUSED)
{
}

LdgViewSettings *ldg_view_settings_get_default(void)
{
    static LdgViewSettings *settings;
    if (!settings)
        settings = g_object_new(LDG_TYPE_VIEW_SETTINGS, NULL);
    return settings;
}

const LdgViewOptions *ldg_view_options(void)
{
    return &ldg_view_settings_get_default()->options;
}

void ldg_view_settings_bind(const char *setting, void *object, const char *property)
{
    g_object_bind_property(ldg_view_settings_get_default(), setting, object, property,
                           G_BINDING_SYNC_CREATE | G_BINDING_BIDIRECTIONAL);
}

/* ---- Between runs. They are only conveniences, so a file that fails is passed over ---- */

#define GROUP "View"

void ldg_view_settings_write(void)
{
    LdgViewSettings *self = ldg_view_settings_get_default();
    g_autoptr(GKeyFile) file = g_key_file_new();
    for (guint i = 0; i < G_N_ELEMENTS(fields); i++)
        g_key_file_set_integer(file, GROUP, fields[i].name, *find_field(G_OBJECT(self), i + 1));
    g_autofree char *folder = g_path_get_dirname(self->path);
    g_autofree char *text = g_key_file_to_data(file, NULL, NULL);
    if (g_mkdir_with_parents(folder, 0700) == 0) /* without waiting for the disk */
        g_file_set_contents_full(self->path, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, NULL);
}

static void on_changed(LdgViewSettings *self G_GNUC_UNUSED, GParamSpec *spec)
{
    if (!g_str_has_suffix(spec->name, "-width") && !g_str_has_suffix(spec->name, "-height"))
        ldg_view_settings_write();
}

void ldg_view_settings_keep_in(const char *path)
{
    LdgViewSettings *self = ldg_view_settings_get_default();
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(fields); i++) {
        g_autoptr(GError) error = NULL;
        int value = g_key_file_get_integer(file, GROUP, fields[i].name, &error);
        if (!error)
            g_object_set(self, fields[i].name,
                         fields[i].limit ? CLAMP(value, 1, fields[i].limit) : value != 0, NULL);
    }
    self->path = g_strdup(path);
    g_signal_connect(self, "notify", G_CALLBACK(on_changed), NULL);
}
