#include "file_watch.h"

#include "editing.h"
#include "follow.h"
#include "paths.h"
#include "session_import.h"

#define QUIET_MS 200 /* a program may write a file in several goes */

struct _LdgFileWatch {
    GObject parent_instance;
    LdgSession *session;
    GFileMonitor *level;
    char *stamp;
    bool is_outdated;
    GFileMonitor *source; /* of its map */
    char *source_path, *source_stamp;
    bool has_new_source;
    GHashTable *pictures;  /* a GFileMonitor for a path */
    GHashTable *libraries; /* likewise */
    guint level_timeout, source_timeout, picture_timeout, library_timeout, list_timeout;
};

G_DEFINE_FINAL_TYPE(LdgFileWatch, ldg_file_watch, G_TYPE_OBJECT)

static void put_off(LdgFileWatch *self, guint *timeout, GSourceOnceFunc function)
{
    g_clear_handle_id(timeout, g_source_remove);
    *timeout = g_timeout_add_once(QUIET_MS, function, self);
}

/* NULL where the system cannot watch. The file need not exist. */
static GFileMonitor *new_monitor(LdgFileWatch *self, const char *path, GCallback changed)
{
    g_autofree char *target = ldg_path_follow_links(path);
    g_autoptr(GFile) file = g_file_new_for_path(target);
    GFileMonitor *monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (monitor)
        ldg_follow(monitor, "changed", changed, self);
    return monitor;
}

/* ---- The level ---- */

/* It differs for each version of a file, and is NULL if there is none. */
static char *dup_stamp(const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInfo) info = g_file_query_info(file, "etag::value,id::file,standard::size",
                                                  G_FILE_QUERY_INFO_NONE, NULL, NULL);
    if (!info)
        return NULL;
    return g_strdup_printf("%s %s %" G_GOFFSET_FORMAT, g_file_info_get_etag(info),
                           g_file_info_get_attribute_string(info, G_FILE_ATTRIBUTE_ID_FILE),
                           g_file_info_get_size(info));
}

static void check_level(void *data)
{
    LdgFileWatch *self = data;
    self->level_timeout = 0;
    if (ldg_session_is_saving(self->session) || ldg_session_is_in_gesture(self->session)) {
        put_off(self, &self->level_timeout, check_level);
        return;
    }
    if (ldg_session_is_only_imported(self->session))
        return;
    g_autofree char *stamp = dup_stamp(ldg_session_get_path(self->session));
    self->is_outdated = stamp && g_strcmp0(stamp, self->stamp) != 0;
    ldg_session_set_file_gone(self->session, !stamp);
    if (self->is_outdated)
        g_signal_emit_by_name(self, "outdated");
}

static void on_level_changed(LdgFileWatch *self)
{
    put_off(self, &self->level_timeout, check_level);
}

bool ldg_file_watch_is_outdated(LdgFileWatch *self)
{
    return self->is_outdated;
}

void ldg_file_watch_accept(LdgFileWatch *self)
{
    const char *path = ldg_session_get_path(self->session);
    if (!path)
        return;
    g_autoptr(GFileMonitor) before = self->level;
    if (before)
        g_file_monitor_cancel(before);
    self->level = new_monitor(self, path, G_CALLBACK(on_level_changed));
    g_free(self->stamp);
    self->stamp = dup_stamp(path);
    self->is_outdated = false;
}

void ldg_file_watch_outdate(LdgFileWatch *self)
{
    g_clear_pointer(&self->stamp, g_free);
    on_level_changed(self);
}

/* ---- Its map ---- */

static void check_source(void *data)
{
    LdgFileWatch *self = data;
    self->source_timeout = 0;
    if (ldg_session_is_in_gesture(self->session)) {
        put_off(self, &self->source_timeout, check_source);
        return;
    }
    g_autofree char *stamp = self->source_path ? dup_stamp(self->source_path) : NULL;
    self->has_new_source = stamp && g_strcmp0(stamp, self->source_stamp) != 0;
    if (self->has_new_source)
        g_signal_emit_by_name(self, "source-changed");
}

static void on_source_changed(LdgFileWatch *self)
{
    put_off(self, &self->source_timeout, check_source);
}

bool ldg_file_watch_has_new_source(LdgFileWatch *self)
{
    return self->has_new_source;
}

void ldg_file_watch_accept_source(LdgFileWatch *self)
{
    g_free(self->source_stamp);
    self->source_stamp = self->source_path ? dup_stamp(self->source_path) : NULL;
    self->has_new_source = false;
}

void ldg_file_watch_outdate_source(LdgFileWatch *self)
{
    g_clear_pointer(&self->source_stamp, g_free);
    on_source_changed(self);
}

static void watch_source(LdgFileWatch *self)
{
    g_autofree char *path = ldg_session_dup_source(self->session);
    if (g_strcmp0(path, self->source_path) == 0)
        return;
    g_clear_object(&self->source);
    self->source = path ? new_monitor(self, path, G_CALLBACK(on_source_changed)) : NULL;
    g_free(self->source_path);
    self->source_path = g_steal_pointer(&path);
    ldg_file_watch_accept_source(self);
}

/* ---- Pictures and animations ---- */

static void reload_pictures(void *data)
{
    LdgFileWatch *self = data;
    self->picture_timeout = 0;
    ldg_session_reload_pictures(self->session);
}

static void on_picture_changed(LdgFileWatch *self)
{
    put_off(self, &self->picture_timeout, reload_pictures);
}

/* One that is no longer used stays watched, since an undo may bring it back as it was loaded. */
static void watch_pictures(void *data)
{
    LdgFileWatch *self = data;
    self->list_timeout = 0;
    g_auto(GStrv) paths = ldg_session_dup_picture_paths(self->session);
    for (char **path = paths; *path; path++) {
        if (g_hash_table_contains(self->pictures, *path))
            continue;
        GFileMonitor *monitor = new_monitor(self, *path, G_CALLBACK(on_picture_changed));
        if (monitor)
            g_hash_table_insert(self->pictures, g_strdup(*path), monitor);
    }
}

/* ---- Libraries ---- */

static void refresh_libraries(void *data)
{
    LdgFileWatch *self = data;
    self->library_timeout = 0;
    if (ldg_session_refresh_libraries(self->session))
        g_signal_emit_by_name(self, "library-changed");
    else
        put_off(self, &self->library_timeout, refresh_libraries);
}

static void on_library_changed(LdgFileWatch *self)
{
    put_off(self, &self->library_timeout, refresh_libraries);
}

/* A new one is read once, so that the session knows what it had before any edit. */
static void watch_libraries(LdgFileWatch *self)
{
    const LdgDocument *document = ldg_session_get_kept_document(self->session);
    for (guint i = 0; i < document->libraries->len; i++) {
        g_autofree char *path =
            g_canonicalize_filename(document->libraries->pdata[i], document->folder);
        if (g_hash_table_contains(self->libraries, path))
            continue;
        GFileMonitor *monitor = new_monitor(self, path, G_CALLBACK(on_library_changed));
        if (!monitor)
            continue;
        g_hash_table_insert(self->libraries, g_steal_pointer(&path), monitor);
        on_library_changed(self);
    }
}

static void on_revised(LdgFileWatch *self)
{
    watch_libraries(self);
    watch_source(self);
    put_off(self, &self->list_timeout, watch_pictures);
}

/* ---- The type ---- */

LdgFileWatch *ldg_file_watch_new(LdgSession *session)
{
    LdgFileWatch *self = g_object_new(LDG_TYPE_FILE_WATCH, NULL);
    self->session = g_object_ref(session);
    ldg_follow(session, "revised", on_revised, self);
    ldg_file_watch_accept(self);
    watch_pictures(self);
    watch_libraries(self);
    watch_source(self);
    return self;
}

static void finalize(GObject *object)
{
    LdgFileWatch *self = LDG_FILE_WATCH(object);
    g_clear_handle_id(&self->level_timeout, g_source_remove);
    g_clear_handle_id(&self->picture_timeout, g_source_remove);
    g_clear_handle_id(&self->list_timeout, g_source_remove);
    g_clear_handle_id(&self->library_timeout, g_source_remove);
    g_hash_table_unref(self->libraries);
    g_hash_table_unref(self->pictures);
    g_clear_handle_id(&self->source_timeout, g_source_remove);
    g_clear_object(&self->source);
    g_free(self->source_path);
    g_free(self->source_stamp);
    g_clear_object(&self->level);
    g_free(self->stamp);
    g_object_unref(self->session);
    G_OBJECT_CLASS(ldg_file_watch_parent_class)->finalize(object);
}

static void ldg_file_watch_class_init(LdgFileWatchClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_signal_new("library-changed", LDG_TYPE_FILE_WATCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
    g_signal_new("source-changed", LDG_TYPE_FILE_WATCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
    g_signal_new("outdated", LDG_TYPE_FILE_WATCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static void ldg_file_watch_init(LdgFileWatch *self)
{
    self->pictures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
    self->libraries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
}
