#include "session.h"

#include "import.h"
#include "storage.h"

struct _LdgSession {
    GObject parent_instance;
    LdgRevision *revision;
    char *path;
    LdgDocument *saved; /* what the file holds */
    bool is_saving;
    LdgId selection;
    LdgPatrolJob *job;
    GHashTable *failures; /* a reason for an LdgId */
};

G_DEFINE_FINAL_TYPE(LdgSession, ldg_session, G_TYPE_OBJECT)

enum {
    SIGNAL_REVISED,
    SIGNAL_SELECTED,
    SIGNAL_CHANGED,
    SIGNAL_PATROLS_MADE,
    SIGNAL_PATROLS_FAILED,
    SIGNAL_COUNT,
};
static guint signals[SIGNAL_COUNT];

static void finalize(GObject *object)
{
    LdgSession *self = LDG_SESSION(object);
    ldg_revision_unref(self->revision);
    ldg_document_unref(self->saved);
    g_free(self->path);
    g_hash_table_unref(self->failures);
    G_OBJECT_CLASS(ldg_session_parent_class)->finalize(object);
}

/* With one argument of that type, or with none for G_TYPE_NONE. */
static guint add_signal(const char *name, GType argument)
{
    return g_signal_new(name, LDG_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                        argument != G_TYPE_NONE, argument);
}

static void ldg_session_class_init(LdgSessionClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    signals[SIGNAL_REVISED] = add_signal("revised", G_TYPE_NONE);
    signals[SIGNAL_SELECTED] = add_signal("selected", G_TYPE_NONE);
    signals[SIGNAL_CHANGED] = add_signal("changed", G_TYPE_NONE);
    signals[SIGNAL_PATROLS_MADE] = add_signal("patrols-made", G_TYPE_ARRAY);
    signals[SIGNAL_PATROLS_FAILED] = add_signal("patrols-failed", G_TYPE_ERROR);
}

static void ldg_session_init(LdgSession *self)
{
    self->failures = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free);
}

static void emit(LdgSession *self, int signal)
{
    g_signal_emit(self, signals[signal], 0);
}

/* ---- Opening ---- */

static LdgSession *open_session(const char *path, GError **error)
{
    g_autoptr(LdgDocument) document = ldg_open_level(path, error);
    if (!document)
        return NULL;
    g_autoptr(LdgPictures) pictures = ldg_pictures_new(document->folder);
    LdgRevision *revision = ldg_revision_new(document, pictures, error);
    if (!revision)
        return NULL;
    LdgSession *self = g_object_new(LDG_TYPE_SESSION, NULL);
    self->revision = revision;
    self->path = g_canonicalize_filename(path, NULL);
    self->saved = g_steal_pointer(&document);
    return self;
}

static void run_open(GTask *task, void *source G_GNUC_UNUSED, void *path,
                     GCancellable *cancellable G_GNUC_UNUSED)
{
    GError *error = NULL;
    LdgSession *self = open_session(path, &error);
    if (self)
        g_task_return_pointer(task, self, g_object_unref);
    else
        g_task_return_error(task, error);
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

/* ---- Revisions ---- */

LdgRevision *ldg_session_get_revision(LdgSession *self)
{
    return self->revision;
}

void ldg_session_revise(LdgSession *self, LdgRevision *revision)
{
    g_clear_pointer(&self->job, ldg_patrol_job_drop);
    g_autoptr(LdgRevision) before = self->revision;
    self->revision = ldg_revision_ref(revision);
    if (revision != before)
        emit(self, SIGNAL_REVISED);
    emit(self, SIGNAL_CHANGED);
}

/* ---- The file ---- */

const char *ldg_session_get_path(LdgSession *self)
{
    return self->path;
}

bool ldg_session_is_modified(LdgSession *self)
{
    return self->revision->document != self->saved;
}

bool ldg_session_is_saving(LdgSession *self)
{
    return self->is_saving;
}

typedef struct {
    LdgDocument *document;
    char *path;
} Save;

static void free_save(void *data)
{
    Save *save = data;
    ldg_document_unref(save->document);
    g_free(save->path);
    g_free(save);
}

static void run_save(GTask *task, void *source G_GNUC_UNUSED, void *data,
                     GCancellable *cancellable G_GNUC_UNUSED)
{
    const Save *save = data;
    GError *error = NULL;
    if (ldg_document_save(save->document, save->path, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

void ldg_session_save_async(LdgSession *self, const char *path, GAsyncReadyCallback callback,
                            void *data)
{
    g_return_if_fail(!self->is_saving);
    Save *save = g_new(Save, 1);
    *save = (Save){ldg_document_ref(self->revision->document), g_canonicalize_filename(path, NULL)};
    g_autoptr(GTask) task = g_task_new(self, NULL, callback, data);
    g_task_set_task_data(task, save, free_save);
    g_task_run_in_thread(task, run_save);
    self->is_saving = true;
    emit(self, SIGNAL_CHANGED);
}

bool ldg_session_save_finish(GAsyncResult *result, GError **error)
{
    LdgSession *self = g_task_get_source_object(G_TASK(result));
    Save *save = g_task_get_task_data(G_TASK(result));
    bool saved = g_task_propagate_boolean(G_TASK(result), error);
    if (saved) {
        ldg_document_unref(self->saved);
        self->saved = ldg_document_ref(save->document);
        g_free(self->path);
        self->path = g_steal_pointer(&save->path);
    }
    self->is_saving = false;
    emit(self, SIGNAL_CHANGED);
    return saved;
}

/* ---- The selection ---- */

LdgId ldg_session_get_selection(LdgSession *self)
{
    return self->selection;
}

void ldg_session_select(LdgSession *self, LdgId character)
{
    if (self->selection == character)
        return;
    self->selection = character;
    emit(self, SIGNAL_SELECTED);
    emit(self, SIGNAL_CHANGED);
}

/* ---- Patrols ---- */

static void note_failures(LdgSession *self, const GArray *reports)
{
    for (guint i = 0; i < reports->len; i++) {
        const LdgPatrolReport *report = &g_array_index(reports, LdgPatrolReport, i);
        if (report->outcome == LDG_PATROL_FAILED)
            g_hash_table_insert(self->failures, g_memdup2(&report->character, sizeof(LdgId)),
                                g_strdup(report->reason));
        else
            g_hash_table_remove(self->failures, &report->character);
    }
}

static void on_patrols_made(GObject *source, GAsyncResult *result, void *data G_GNUC_UNUSED)
{
    LdgSession *self = LDG_SESSION(source);
    g_autoptr(GArray) reports = NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgRevision) revision = ldg_patrol_job_finish(result, &reports, &error);
    if (revision) {
        note_failures(self, reports);
        ldg_session_revise(self, revision);
        g_signal_emit(self, signals[SIGNAL_PATROLS_MADE], 0, reports);
    } else if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        ldg_session_cancel_patrols(self);
        g_signal_emit(self, signals[SIGNAL_PATROLS_FAILED], 0, error);
    }
}

void ldg_session_make_patrols(LdgSession *self, LdgId character, LdgPatrolsMode mode)
{
    g_clear_pointer(&self->job, ldg_patrol_job_drop);
    self->job =
        ldg_patrol_job_start(self->revision, character, mode, G_OBJECT(self), on_patrols_made);
    emit(self, SIGNAL_CHANGED);
}

void ldg_session_cancel_patrols(LdgSession *self)
{
    if (!self->job)
        return;
    g_clear_pointer(&self->job, ldg_patrol_job_drop);
    emit(self, SIGNAL_CHANGED);
}

LdgPatrolJob *ldg_session_get_patrol_job(LdgSession *self)
{
    return self->job;
}

const char *ldg_session_get_patrol_failure(LdgSession *self, LdgId character)
{
    return g_hash_table_lookup(self->failures, &character);
}
