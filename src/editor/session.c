#include "edit_check.h"
#include "import.h"
#include "library.h"
#include "messages.h"
#include "paths.h"
#include "session_private.h"
#include "storage.h"

G_DEFINE_FINAL_TYPE(LdgSession, ldg_session, G_TYPE_OBJECT)

static void finalize(GObject *object)
{
    LdgSession *self = LDG_SESSION(object);
    ldg_surveyor_watch(self->surveyor, 0);
    g_object_unref(self->surveyor);
    g_clear_pointer(&self->job, ldg_patrol_job_drop);
    g_clear_pointer(&self->reports, g_array_unref);
    g_hash_table_unref(self->failures);
    g_hash_table_unref(self->selected_set);
    g_array_unref(self->selected);
    g_clear_pointer(&self->saved, ldg_document_unref);
    g_clear_pointer(&self->libraries_seen, ldg_document_unref);
    g_free(self->path);
    g_free(self->saved_folder);
    g_clear_handle_id(&self->compile_timer, g_source_remove);
    ldg_revision_unref(self->revision);
    ldg_sketch_unref(self->sketch);
    g_hash_table_unref(self->overlay_owners);
    ldg_pictures_unref(self->pictures);
    g_clear_pointer(&self->selected_before_preview, g_array_unref);
    ldg_document_unref(self->document);
    ldg_history_free(self->history);
    G_OBJECT_CLASS(ldg_session_parent_class)->finalize(object);
}

/* With one argument of that type, or with none for G_TYPE_NONE. */
static void add_signal(const char *name, GType argument)
{
    g_signal_new(name, LDG_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 argument != G_TYPE_NONE, argument);
}

static void ldg_session_class_init(LdgSessionClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    add_signal("revised", G_TYPE_NONE);
    add_signal("selected", G_TYPE_NONE);
    add_signal("stepped", G_TYPE_NONE);
    add_signal("rested", G_TYPE_NONE);
    add_signal("changed", G_TYPE_NONE);
    add_signal("refused", G_TYPE_ERROR);
    add_signal("patrols-made", G_TYPE_ARRAY);
    add_signal("patrols-failed", G_TYPE_ERROR);
}

static void ldg_session_init(LdgSession *self)
{
    self->selected = g_array_new(FALSE, FALSE, sizeof(LdgId));
    self->selected_set = ldg_id_table_new();
    self->overlay_owners = g_hash_table_new(NULL, NULL);
    self->failures = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free);
}

/* ---- Starting ---- */

LdgDocument *ldg_document_with_a_layer(const LdgDocument *document, GError **error)
{
    ldg_document_note_totals(document); /* here, off the window's thread */
    g_autoptr(LdgEdit) edit = ldg_edit_begin(document);
    if (document->layers->len == 0)
        ldg_edit_add_layer(edit, 0, _("Main"));
    return ldg_edit_finish(edit, error);
}

/* Where most of the level is, among the layers that can be edited and can collide. */
static uint32_t find_main_layer(const LdgDocument *document)
{
    uint32_t best = document->layers->len - 1, most = 0;
    for (uint32_t i = 0; i < document->layers->len; i++) {
        const LdgDocumentLayer *layer = document->layers->pdata[i];
        if (layer->visible && !layer->locked && !ldg_layer_has_parallax(layer) &&
            ldg_item_list_count(layer->items) >= most) {
            best = i;
            most = ldg_item_list_count(layer->items);
        }
    }
    return best;
}

LdgSession *ldg_session_new_for_document(const LdgDocument *document, const char *path,
                                         GError **error)
{
    g_autoptr(LdgDocument) layered = ldg_document_with_a_layer(document, error);
    g_autoptr(LdgPictures) pictures = ldg_pictures_new(document->folder);
    LdgRevision *revision = layered ? ldg_revision_new(layered, pictures, error) : NULL;
    if (!revision)
        return NULL;
    LdgSession *self = g_object_new(LDG_TYPE_SESSION, NULL);
    self->history = ldg_history_new(layered);
    self->document = ldg_document_ref(layered);
    self->pictures = g_steal_pointer(&pictures);
    self->sketch = ldg_sketch_new(layered, self->pictures);
    self->revision = revision;
    self->surveyor = ldg_surveyor_new(layered);
    self->path = path ? g_canonicalize_filename(path, NULL) : NULL;
    self->layer = find_main_layer(layered);
    self->layer_id = ((const LdgDocumentLayer *)layered->layers->pdata[self->layer])->id;
    return self;
}

static void mark_saved(LdgSession *self, const LdgDocument *document)
{
    g_clear_pointer(&self->saved, ldg_document_unref);
    g_clear_pointer(&self->libraries_seen, ldg_document_unref);
    self->saved = ldg_document_ref(document);
    self->is_file_gone = false;
}

char *ldg_session_note_library_edits(LdgSession *self)
{
    return ldg_document_note_edited(ldg_session_get_kept_document(self),
                                    (LdgLibraryBase){self->saved, self->libraries_seen});
}

void ldg_session_recall_library_edits(LdgSession *self, const char *note)
{
    g_autoptr(LdgDocument) saved = ldg_document_recall_saved(self->document, note);
    mark_saved(self, saved);
    self->libraries_seen = ldg_document_new(saved->folder);
}

LdgSession *ldg_session_new(void)
{
    g_autoptr(LdgDocument) document = ldg_document_new(g_get_home_dir());
    document->background =
        (LdgBackground){0x6fa8dcff, 0xdcecf5ff, -360 * LDG_PIXEL, 360 * LDG_PIXEL};
    LdgSession *self = ldg_session_new_for_document(document, NULL, NULL);
    mark_saved(self, self->document);
    return self;
}

static void run_open(GTask *task, void *source G_GNUC_UNUSED, void *path,
                     GCancellable *cancellable G_GNUC_UNUSED)
{
    GError *error = NULL;
    g_autoptr(LdgDocument) document = ldg_open_level(path, &error);
    LdgSession *self = document ? ldg_session_new_for_document(document, path, &error) : NULL;
    if (!self) {
        g_task_return_error(task, error);
        return;
    }
    mark_saved(self, self->document);
    g_task_return_pointer(task, self, g_object_unref);
}

void ldg_session_open_async(const char *path, GCancellable *cancellable,
                            GAsyncReadyCallback callback, void *data)
{
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, data);
    g_task_set_task_data(task, g_strdup(path), g_free);
    g_task_run_in_thread(task, run_open);
}

LdgSession *ldg_session_open_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}

/* ---- The file ---- */

const char *ldg_session_get_path(LdgSession *self)
{
    return self->path;
}

const char *ldg_session_get_folder(LdgSession *self)
{
    return self->saved_folder ? self->saved_folder : self->document->folder;
}

bool ldg_session_is_modified(LdgSession *self)
{
    return ldg_history_get_document(self->history) != self->saved || self->is_file_gone;
}

void ldg_session_set_file_gone(LdgSession *self, bool is_gone)
{
    if (self->is_file_gone == is_gone)
        return;
    self->is_file_gone = is_gone;
    g_signal_emit_by_name(self, "changed");
}

bool ldg_session_is_saving(LdgSession *self)
{
    return self->is_saving;
}

typedef struct {
    LdgDocument *document;
    char *path;
    LdgDocument *saved, *seen; /* see LdgLibraryBase */
    GStrv libraries;           /* those that were written */
} Save;

static Save *new_save(LdgSession *self, const char *path)
{
    Save *save = g_new(Save, 1);
    *save = (Save){ldg_document_ref(ldg_history_get_document(self->history)),
                   g_canonicalize_filename(path, NULL),
                   self->saved ? ldg_document_ref(self->saved) : NULL,
                   self->libraries_seen ? ldg_document_ref(self->libraries_seen) : NULL, NULL};
    return save;
}

static void free_save(void *data)
{
    Save *save = data;
    ldg_document_unref(save->document);
    g_clear_pointer(&save->saved, ldg_document_unref);
    g_clear_pointer(&save->seen, ldg_document_unref);
    g_strfreev(save->libraries);
    g_free(save->path);
    g_free(save);
}

static void run_save(GTask *task, void *source G_GNUC_UNUSED, void *data,
                     GCancellable *cancellable G_GNUC_UNUSED)
{
    Save *save = data;
    LdgLibraryBase base = {save->saved, save->seen};
    save->libraries = ldg_document_list_edited_libraries(save->document, base);
    GError *error = NULL;
    if (ldg_document_save(save->document, save->path, &error) &&
        ldg_document_save_libraries(save->document, base, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

void ldg_session_save_async(LdgSession *self, const char *path, GAsyncReadyCallback callback,
                            void *data)
{
    g_return_if_fail(!self->is_saving);
    ldg_history_seal(self->history);
    g_autoptr(GTask) task = g_task_new(self, NULL, callback, data);
    g_task_set_task_data(task, new_save(self, path), free_save);
    g_task_run_in_thread(task, run_save);
    self->is_saving = true;
    g_signal_emit_by_name(self, "changed");
}

/* The ready-made pictures are now files beside it, where they may be retouched. */
static void follow_saved_folder(LdgSession *self)
{
    char *folder = ldg_path_dup_folder(self->path);
    bool has_moved =
        !g_str_equal(folder, self->saved_folder ? self->saved_folder : self->document->folder);
    g_free(self->saved_folder);
    self->saved_folder = folder;
    if (has_moved)
        ldg_session_reload_pictures(self);
}

bool ldg_session_save_finish(GAsyncResult *result, GError **error)
{
    LdgSession *self = g_task_get_source_object(G_TASK(result));
    Save *save = g_task_get_task_data(G_TASK(result));
    bool saved = g_task_propagate_boolean(G_TASK(result), error);
    if (saved) {
        mark_saved(self, save->document);
        g_free(self->path);
        self->path = g_steal_pointer(&save->path);
        follow_saved_folder(self);
    }
    self->is_saving = false;
    g_signal_emit_by_name(self, "changed");
    return saved;
}

const char *const *ldg_session_list_saved_libraries(GAsyncResult *result)
{
    const Save *save = g_task_get_task_data(G_TASK(result));
    return (const char *const *)save->libraries;
}

const LdgDocument *ldg_session_get_saved_document(GAsyncResult *result)
{
    return ((const Save *)g_task_get_task_data(G_TASK(result)))->document;
}

/* ---- Reloading ---- */

static void run_reload(GTask *task, void *source G_GNUC_UNUSED, void *data,
                       GCancellable *cancellable G_GNUC_UNUSED)
{
    const Save *old = data;
    GError *error = NULL;
    g_autoptr(LdgDocument) read = ldg_open_level(old->path, &error);
    g_autoptr(LdgDocument) moved = read ? ldg_document_rebase(read, old->document->folder) : NULL;
    LdgDocument *document = moved ? ldg_document_with_a_layer(moved, &error) : NULL;
    if (document)
        g_task_return_pointer(task, document, (GDestroyNotify)ldg_document_unref);
    else
        g_task_return_error(task, error);
}

void ldg_session_reload_async(LdgSession *self, GCancellable *cancellable,
                              GAsyncReadyCallback callback, void *data)
{
    g_return_if_fail(self->path);
    g_autoptr(GTask) task = g_task_new(self, cancellable, callback, data);
    g_task_set_task_data(task, new_save(self, self->path), free_save);
    g_task_run_in_thread(task, run_reload);
}

bool ldg_session_reload_finish(GAsyncResult *result, GError **error)
{
    LdgSession *self = g_task_get_source_object(G_TASK(result));
    g_autoptr(LdgDocument) document = g_task_propagate_pointer(G_TASK(result), error);
    if (!document)
        return false;
    mark_saved(self, document);
    ldg_session_add_step(self, document, _("Reload"), NULL);
    return true;
}

bool ldg_session_refresh_libraries(LdgSession *self)
{
    if (self->is_saving || ldg_session_is_in_gesture(self))
        return false;
    g_autoptr(LdgEdit) edit = ldg_session_begin_edit(self);
    g_autoptr(LdgDocument) seen =
        ldg_edit_refresh_libraries(edit, (LdgLibraryBase){self->saved, self->libraries_seen});
    if (ldg_edit_peek(edit) == self->document ||
        ldg_session_commit(self, g_steal_pointer(&edit), _("Update from Libraries"))) {
        g_clear_pointer(&self->libraries_seen, ldg_document_unref);
        self->libraries_seen = g_steal_pointer(&seen);
    }
    return true;
}
