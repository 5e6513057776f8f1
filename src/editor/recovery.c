/* A copy is a line with the escaped path of its file, a line with that of its folder, a line with
 * the session's note of library edits, and then the level in the text form. The system lets go of
 * its lock however the editor ends. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for flock() */

#include "recovery.h"

#include "editing.h"
#include "files.h"
#include "follow.h"
#include "level_limits.h"
#include "text_form.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#define DELAY_MS 400
#define ENDING ".unsaved"

struct _LdgRecovery {
    GObject parent_instance;
    char *file, *lock_file;
    LdgSession *session;
    guint timeout;
    bool is_writing, is_failing;
    LdgDocument *document; /* the latest that was written, or is being */
    char *path;
    bool has_copy; /* or soon may have */

    GMutex mutex; /* over the files and what follows */
    int lock;     /* or -1 */
    unsigned removals;
};

G_DEFINE_FINAL_TYPE(LdgRecovery, ldg_recovery, G_TYPE_OBJECT)

static char *dup_folder(void)
{
    return g_build_filename(g_get_user_state_dir(), "ledgework", "recovery", NULL);
}

static LdgRecovery *new_named(const char *name)
{
    LdgRecovery *self = g_object_new(LDG_TYPE_RECOVERY, NULL);
    g_autofree char *folder = dup_folder();
    self->file = g_build_filename(folder, name, NULL);
    self->lock_file = g_strconcat(self->file, ".lock", NULL);
    return self;
}

LdgRecovery *ldg_recovery_new(void)
{
    g_autofree char *id = g_uuid_string_random();
    g_autofree char *name = g_strconcat(id, ENDING, NULL);
    return new_named(name);
}

/* ---- The files ---- */

static bool take_lock(LdgRecovery *self, GError **error)
{
    if (self->lock >= 0)
        return true;
    g_autofree char *folder = dup_folder();
    g_mkdir_with_parents(folder, 0700);
    int lock = g_open(self->lock_file, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) == 0) {
        self->lock = lock;
        return true;
    }
    g_set_error_literal(error, G_FILE_ERROR, (int)g_file_error_from_errno(errno),
                        g_strerror(errno));
    if (lock >= 0)
        g_close(lock, NULL);
    return ldg_blame_file(error, folder);
}

static void remove_copy(LdgRecovery *self)
{
    g_clear_handle_id(&self->timeout, g_source_remove);
    g_clear_pointer(&self->document, ldg_document_unref);
    if (!self->has_copy)
        return;
    self->has_copy = false;
    g_mutex_lock(&self->mutex);
    self->removals++;
    if (self->lock >= 0) {
        g_unlink(self->file);
        g_unlink(self->lock_file);
        g_close(self->lock, NULL);
        self->lock = -1;
    }
    g_mutex_unlock(&self->mutex);
}

/* ---- Writing ---- */

typedef struct {
    LdgDocument *document;
    char *path, *library_edits;
    unsigned removals; /* after another, this copy is no longer wanted */
} Copy;

static void free_copy(void *data)
{
    Copy *copy = data;
    ldg_document_unref(copy->document);
    g_free(copy->path);
    g_free(copy->library_edits);
    g_free(copy);
}

static GBytes *print_copy(const Copy *copy, GError **error)
{
    g_autoptr(GBytes) text = ldg_document_print(copy->document, error);
    if (!text)
        return NULL;
    GString *whole = g_string_new(NULL);
    const char *lines[] = {copy->path ? copy->path : "", copy->document->folder,
                           copy->library_edits};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_string_append_uri_escaped(whole, lines[i], "/", FALSE);
        g_string_append_c(whole, '\n');
    }
    g_string_append_len(whole, g_bytes_get_data(text, NULL), (gssize)g_bytes_get_size(text));
    return g_string_free_to_bytes(whole);
}

static void run_write(GTask *task, void *source, void *data,
                      GCancellable *cancellable G_GNUC_UNUSED)
{
    LdgRecovery *self = source;
    const Copy *copy = data;
    GError *error = NULL;
    g_autoptr(GBytes) bytes = print_copy(copy, &error);
    g_mutex_lock(&self->mutex);
    if (bytes && copy->removals == self->removals && take_lock(self, &error))
        ldg_save_file(self->file, bytes, &error);
    g_mutex_unlock(&self->mutex);
    if (error)
        g_task_return_error(task, error);
    else
        g_task_return_boolean(task, TRUE);
}

static void on_changed(LdgRecovery *self);

static void on_written(GObject *source, GAsyncResult *result, void *data G_GNUC_UNUSED)
{
    LdgRecovery *self = LDG_RECOVERY(source);
    g_autoptr(GError) error = NULL;
    bool was_failing = self->is_failing;
    self->is_failing = !g_task_propagate_boolean(G_TASK(result), &error);
    self->is_writing = false;
    if (self->is_failing && !was_failing)
        g_signal_emit_by_name(self, "failed", error);
    if (self->session)
        on_changed(self);
}

static void start_writing(void *data)
{
    LdgRecovery *self = data;
    self->timeout = 0;
    const LdgDocument *document = ldg_session_get_kept_document(self->session);
    const char *path = ldg_session_get_path(self->session);
    if (document == self->document && g_strcmp0(path, self->path) == 0)
        return;
    g_clear_pointer(&self->document, ldg_document_unref);
    self->document = ldg_document_ref(document);
    g_free(self->path);
    self->path = g_strdup(path);
    self->is_writing = self->has_copy = true;

    Copy copy = {ldg_document_ref(document), g_strdup(path),
                 ldg_session_note_library_edits(self->session), self->removals};
    g_autoptr(GTask) task = g_task_new(self, NULL, on_written, NULL);
    g_task_set_task_data(task, g_memdup2(&copy, sizeof copy), free_copy);
    g_task_run_in_thread(task, run_write);
}

/* A later change does not put the writing off, or steady work would never be copied. */
static void on_changed(LdgRecovery *self)
{
    if (!ldg_session_is_modified(self->session))
        remove_copy(self);
    else if (!self->timeout && !self->is_writing)
        self->timeout = g_timeout_add_once(DELAY_MS, start_writing, self);
}

void ldg_recovery_follow(LdgRecovery *self, LdgSession *session)
{
    self->session = g_object_ref(session);
    ldg_follow(session, "changed", on_changed, self);
    on_changed(self);
}

void ldg_recovery_discard(LdgRecovery *self)
{
    if (self->session)
        g_signal_handlers_disconnect_by_data(self->session, self);
    g_clear_object(&self->session);
    remove_copy(self);
}

/* ---- Recovering ---- */

/* Takes the first line off `rest`. An empty or a missing one gives NULL. */
static char *take_line(GBytes **rest)
{
    size_t size;
    const char *start = g_bytes_get_data(*rest, &size);
    const char *end = size ? memchr(start, '\n', size) : NULL;
    if (!end)
        return NULL;
    char *path = end > start ? g_uri_unescape_segment(start, end, NULL) : NULL;
    size_t length = (size_t)(end - start) + 1;
    g_autoptr(GBytes) whole = *rest;
    *rest = g_bytes_new_from_bytes(whole, length, size - length);
    return path;
}

static bool claim(LdgRecovery *self)
{
    if (!take_lock(self, NULL))
        return false;
    g_autoptr(GBytes) bytes = ldg_read_file(self->file, LDG_MAX_FILE_SIZE, NULL);
    self->path = bytes ? take_line(&bytes) : NULL;
    self->has_copy = true;
    return bytes != NULL;
}

GPtrArray *ldg_recovery_claim_all(void)
{
    GPtrArray *claimed = g_ptr_array_new_with_free_func(g_object_unref);
    g_autofree char *folder = dup_folder();
    g_autoptr(GDir) names = g_dir_open(folder, 0, NULL);
    for (const char *name; names && (name = g_dir_read_name(names));) {
        g_autoptr(LdgRecovery) self = g_str_has_suffix(name, ENDING) ? new_named(name) : NULL;
        if (self && claim(self))
            g_ptr_array_add(claimed, g_steal_pointer(&self));
    }
    return claimed;
}

const char *ldg_recovery_get_path(LdgRecovery *self)
{
    return self->path;
}

static GDateTime *query_time_written(const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInfo) info =
        g_file_query_info(file, "time::*", G_FILE_QUERY_INFO_NONE, NULL, NULL);
    return info ? g_file_info_get_modification_date_time(info) : NULL;
}

bool ldg_recovery_is_overtaken(LdgRecovery *self)
{
    g_autoptr(GDateTime) copied = query_time_written(self->file);
    g_autoptr(GDateTime) saved = self->path ? query_time_written(self->path) : NULL;
    return copied && saved && g_date_time_compare(saved, copied) > 0;
}

static LdgSession *restore(const char *file, GError **error)
{
    g_autoptr(GBytes) bytes = ldg_read_file(file, LDG_MAX_FILE_SIZE, error);
    if (!bytes)
        return NULL;
    g_autofree char *path = take_line(&bytes);
    g_autofree char *folder = take_line(&bytes);
    g_autofree char *library_edits = take_line(&bytes);
    g_autofree char *name = g_filename_display_name(file);
    g_autoptr(LdgDocument) document =
        ldg_document_parse(bytes, name, folder ? folder : g_get_home_dir(), error);
    LdgSession *session = document ? ldg_session_new_for_document(document, path, error) : NULL;
    if (session)
        ldg_session_recall_library_edits(session, library_edits ? library_edits : "");
    return session;
}

static void run_restore(GTask *task, void *source, void *data G_GNUC_UNUSED,
                        GCancellable *cancellable G_GNUC_UNUSED)
{
    GError *error = NULL;
    LdgSession *session = restore(LDG_RECOVERY(source)->file, &error);
    if (session)
        g_task_return_pointer(task, session, g_object_unref);
    else
        g_task_return_error(task, error);
}

void ldg_recovery_restore_async(LdgRecovery *self, GCancellable *cancellable,
                                GAsyncReadyCallback callback, void *data)
{
    g_autoptr(GTask) task = g_task_new(self, cancellable, callback, data);
    g_task_run_in_thread(task, run_restore);
}

LdgSession *ldg_recovery_restore_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}

/* ---- The type ---- */

static void finalize(GObject *object)
{
    LdgRecovery *self = LDG_RECOVERY(object);
    g_clear_handle_id(&self->timeout, g_source_remove);
    g_clear_object(&self->session);
    g_clear_pointer(&self->document, ldg_document_unref);
    if (self->lock >= 0)
        g_close(self->lock, NULL);
    g_mutex_clear(&self->mutex);
    g_free(self->path);
    g_free(self->lock_file);
    g_free(self->file);
    G_OBJECT_CLASS(ldg_recovery_parent_class)->finalize(object);
}

static void ldg_recovery_class_init(LdgRecoveryClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_signal_new("failed", LDG_TYPE_RECOVERY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 1, G_TYPE_ERROR);
}

static void ldg_recovery_init(LdgRecovery *self)
{
    g_mutex_init(&self->mutex);
    self->lock = -1;
}
