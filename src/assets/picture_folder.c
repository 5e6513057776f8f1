#include "picture_folder.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

/* Watches are scarce, so changes in further folders go unnoticed. */
#define MAX_WATCHES 512
/* A program that exports many pictures causes one look, and not one for each. */
#define SETTLE_MS 200

#define ATTRIBUTES "standard::name,standard::type,standard::size,time::*"

struct _LdgPictureFolder {
    GObject parent_instance;
    char *path;
    GArray *pictures;
    GHashTable *watches; /* from a folder's path to its GFileMonitor */
    GCancellable *looking;
    guint settling;
};

G_DEFINE_FINAL_TYPE(LdgPictureFolder, ldg_picture_folder, G_TYPE_OBJECT)

static guint changed_signal;

/* ---- On the thread ---- */

typedef struct {
    GPtrArray *folders;  /* paths, the nearest first */
    GArray *pictures;    /* LdgFolderPicture */
    GHashTable *endings; /* of the formats that can be read */
    GHashTable *entered; /* the folders' ids, since links may lead in a circle */
    int file_count;
} Look;

static void clear_picture(void *data)
{
    LdgFolderPicture *picture = data;
    g_free(picture->path);
    g_free(picture->label);
}

static Look *new_look(const char *path)
{
    Look *look = g_new0(Look, 1);
    look->folders = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(look->folders, g_strdup(path));
    look->pictures = g_array_new(FALSE, FALSE, sizeof(LdgFolderPicture));
    g_array_set_clear_func(look->pictures, clear_picture);
    look->entered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    look->endings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GSList) formats = gdk_pixbuf_get_formats();
    for (const GSList *format = formats; format; format = format->next) {
        g_auto(GStrv) endings = gdk_pixbuf_format_get_extensions(format->data);
        for (char **ending = endings; *ending; ending++)
            g_hash_table_add(look->endings, g_strdup(*ending));
    }
    return look;
}

static void free_look(void *data)
{
    Look *look = data;
    g_ptr_array_unref(look->folders);
    g_array_unref(look->pictures);
    g_hash_table_unref(look->endings);
    g_hash_table_unref(look->entered);
    g_free(look);
}

static bool is_picture(const Look *look, const char *name)
{
    const char *dot = strrchr(name, '.');
    g_autofree char *ending = g_ascii_strdown(dot ? dot + 1 : "", -1);
    return g_hash_table_contains(look->endings, ending);
}

static void take_file(Look *look, const char *folder, GFileInfo *info)
{
    g_autofree char *path = g_build_filename(folder, g_file_info_get_name(info), NULL);
    GFileType type = g_file_info_get_file_type(info);
    if (type == G_FILE_TYPE_DIRECTORY) {
        g_ptr_array_add(look->folders, g_steal_pointer(&path));
    } else if (type == G_FILE_TYPE_REGULAR && is_picture(look, path)) {
        const char *inner = path + strlen(look->folders->pdata[0]);
        uint64_t time = g_file_info_get_attribute_uint64(info, "time::modified") * G_USEC_PER_SEC +
                        g_file_info_get_attribute_uint32(info, "time::modified-usec");
        LdgFolderPicture picture = {g_strdup(path),
                                    g_filename_display_name(inner + (*inner == '/')),
                                    time + (uint64_t)g_file_info_get_size(info)};
        g_array_append_val(look->pictures, picture);
    }
}

static bool enter(Look *look, GFile *folder)
{
    g_autoptr(GFileInfo) info = g_file_query_info(folder, "id::file", 0, NULL, NULL);
    const char *id = info ? g_file_info_get_attribute_string(info, "id::file") : NULL;
    return id && g_hash_table_add(look->entered, g_strdup(id));
}

static int compare_keys(const void *a, const void *b, void *data G_GNUC_UNUSED)
{
    return strcmp(a, b);
}

static void look_in(Look *look, const char *path, GCancellable *cancellable)
{
    g_autoptr(GFile) folder = g_file_new_for_path(path);
    if (!enter(look, folder))
        return;
    g_autoptr(GFileEnumerator) files =
        g_file_enumerate_children(folder, ATTRIBUTES, 0, cancellable, NULL);
    g_autoptr(GTree) sorted = g_tree_new_full(compare_keys, NULL, g_free, g_object_unref);
    GFileInfo *info = NULL;
    while (files && look->file_count++ < LDG_MAX_FOLDER_FILES &&
           g_file_enumerator_iterate(files, &info, NULL, cancellable, NULL) && info) {
        const char *name = g_file_info_get_name(info);
        g_autofree char *shown = g_filename_display_name(name);
        g_autofree char *key = g_utf8_collate_key_for_filename(shown, -1);
        if (name[0] != '.')
            g_tree_insert(sorted, g_strconcat(key, name, NULL), g_object_ref(info));
    }
    for (GTreeNode *node = g_tree_node_first(sorted); node; node = g_tree_node_next(node))
        take_file(look, path, g_tree_node_value(node));
}

static void run_look(GTask *task, void *source G_GNUC_UNUSED, void *data, GCancellable *cancellable)
{
    Look *look = data;
    for (guint i = 0; i < look->folders->len && look->file_count < LDG_MAX_FOLDER_FILES; i++)
        look_in(look, look->folders->pdata[i], cancellable);
    g_task_return_boolean(task, TRUE);
}

/* ---- On the main thread ---- */

static void start_look(void *data);

static void look_soon(LdgPictureFolder *self)
{
    if (!self->settling)
        self->settling = g_timeout_add_once(SETTLE_MS, start_look, self);
}

static void watch(LdgPictureFolder *self, const char *path)
{
    g_autoptr(GFile) folder = g_file_new_for_path(path);
    GFileMonitor *monitor = g_file_monitor_directory(folder, G_FILE_MONITOR_NONE, NULL, NULL);
    if (!monitor)
        return;
    g_signal_connect_object(monitor, "changed", G_CALLBACK(look_soon), self, G_CONNECT_SWAPPED);
    g_hash_table_insert(self->watches, g_strdup(path), monitor);
    look_soon(self); /* for what came between the look and the watch */
}

static void watch_folders(LdgPictureFolder *self, const GPtrArray *folders)
{
    g_autoptr(GHashTable) old = self->watches;
    self->watches = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
    for (guint i = 0; i < MIN(folders->len, MAX_WATCHES); i++) {
        void *path, *monitor;
        if (old && g_hash_table_steal_extended(old, folders->pdata[i], &path, &monitor))
            g_hash_table_insert(self->watches, path, monitor);
        else
            watch(self, folders->pdata[i]);
    }
}

static bool are_same(const GArray *a, const GArray *b)
{
    for (guint i = 0; a->len == b->len && i < a->len; i++) {
        const LdgFolderPicture *one = &g_array_index(a, LdgFolderPicture, i);
        const LdgFolderPicture *other = &g_array_index(b, LdgFolderPicture, i);
        if (one->stamp != other->stamp || !g_str_equal(one->path, other->path))
            return false;
    }
    return a->len == b->len;
}

static void on_looked(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *data)
{
    if (!g_task_propagate_boolean(G_TASK(result), NULL))
        return; /* cancelled, and `data` is gone */
    LdgPictureFolder *self = data;
    const Look *look = g_task_get_task_data(G_TASK(result));
    g_clear_object(&self->looking);
    watch_folders(self, look->folders);
    if (self->pictures && are_same(self->pictures, look->pictures))
        return;
    g_clear_pointer(&self->pictures, g_array_unref);
    self->pictures = g_array_ref(look->pictures);
    g_signal_emit(self, changed_signal, 0);
}

static void start_look(void *data)
{
    LdgPictureFolder *self = data;
    self->settling = 0;
    if (self->looking) {
        look_soon(self);
        return;
    }
    self->looking = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, self->looking, on_looked, self);
    g_task_set_task_data(task, new_look(self->path), free_look);
    g_task_run_in_thread(task, run_look);
}

LdgPictureFolder *ldg_picture_folder_new(const char *path)
{
    LdgPictureFolder *self = g_object_new(LDG_TYPE_PICTURE_FOLDER, NULL);
    self->path = g_canonicalize_filename(path, NULL);
    start_look(self);
    return self;
}

const char *ldg_picture_folder_get_path(LdgPictureFolder *self)
{
    return self->path;
}

const GArray *ldg_picture_folder_get_pictures(LdgPictureFolder *self)
{
    return self->pictures;
}

static GFile *widen(GFile *folder, GFile *file)
{
    g_autoptr(GFile) home = g_file_new_for_path(g_get_home_dir());
    g_autoptr(GFile) wider = g_object_ref(folder);
    while (!g_file_has_prefix(file, wider)) {
        g_autoptr(GFile) parent = g_file_get_parent(wider);
        if (!parent || g_file_equal(home, parent) || g_file_has_prefix(home, parent))
            return g_object_ref(folder);
        g_set_object(&wider, parent);
    }
    return g_steal_pointer(&wider);
}

char *ldg_guess_picture_folder(GStrv paths)
{
    g_autoptr(GFile) folder = NULL;
    for (char **path = paths; *path; path++) {
        if (!g_file_test(*path, G_FILE_TEST_IS_REGULAR))
            continue;
        g_autoptr(GFile) file = g_file_new_for_path(*path);
        g_autoptr(GFile) wider = folder ? widen(folder, file) : g_file_get_parent(file);
        g_set_object(&folder, wider);
    }
    return folder ? g_file_get_path(folder) : NULL;
}

static void finalize(GObject *object)
{
    LdgPictureFolder *self = LDG_PICTURE_FOLDER(object);
    g_cancellable_cancel(self->looking);
    g_clear_object(&self->looking);
    g_clear_handle_id(&self->settling, g_source_remove);
    g_clear_pointer(&self->watches, g_hash_table_unref);
    g_clear_pointer(&self->pictures, g_array_unref);
    g_free(self->path);
    G_OBJECT_CLASS(ldg_picture_folder_parent_class)->finalize(object);
}

static void ldg_picture_folder_class_init(LdgPictureFolderClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    changed_signal = g_signal_new("changed", LDG_TYPE_PICTURE_FOLDER, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
}

static void ldg_picture_folder_init(LdgPictureFolder *self G_GNUC_UNUSED)
{
}
