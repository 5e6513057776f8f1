#include "exporter.h"

#include "editing.h"
#include "follow.h"

typedef struct {
    LdgExportJob *job;
    bool is_on_save, is_forced;
} Request;

typedef enum {
    REPAIR_NONE,
    REPAIR_SEARCHING,
    REPAIR_ENDED, /* its result comes next, unless it was cancelled */
} Repair;

struct _LdgExporter {
    GObject parent_instance;
    LdgSession *session;
    LdgExportSettings settings;
    GArray *requests; /* Request: the first is under way */
    LdgParcelCache *cache;
    Repair repair;
    GError *refusal;
    GHashTable *warnings; /* of the last export */
    bool has_new_warnings;
};

G_DEFINE_FINAL_TYPE(LdgExporter, ldg_exporter, G_TYPE_OBJECT)

/* ---- The queue ---- */

static Request *get_request(LdgExporter *self, guint index)
{
    return &g_array_index(self->requests, Request, index);
}

static void note_warnings(LdgExporter *self, char *const *lines)
{
    g_autoptr(GHashTable) old = self->warnings;
    self->warnings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->has_new_warnings = false;
    for (; *lines; lines++) {
        self->has_new_warnings |= !old || !g_hash_table_contains(old, *lines);
        g_hash_table_add(self->warnings, g_strdup(*lines));
    }
}

static void on_ended(GObject *source, GAsyncResult *result, void *data);

/* As the task's source, it might be let go last by the worker, and its session with it. */
static void start_first(LdgExporter *self)
{
    ldg_export_job_start(get_request(self, 0)->job, self->cache, on_ended, g_object_ref(self));
}

static void on_ended(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *data)
{
    g_autoptr(LdgExporter) self = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgExportReport) report = ldg_export_job_finish(result, &error);
    gboolean is_on_save = get_request(self, 0)->is_on_save;
    bool is_forced = get_request(self, 0)->is_forced;
    g_array_remove_index(self->requests, 0);
    if (self->requests->len > 0)
        start_first(self);

    if (report) {
        g_clear_error(&self->refusal);
        note_warnings(self, report->warnings);
        self->has_new_warnings &= !is_forced;
        g_signal_emit_by_name(self, "exported", report, is_on_save);
    } else if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        g_clear_error(&self->refusal);
        self->refusal = g_error_copy(error);
        g_signal_emit_by_name(self, "refused", error, is_on_save);
    }
    g_signal_emit_by_name(self, "changed");
    if (self->requests->len == 0)
        g_signal_emit_by_name(self, "rested");
}

/* One that waits to write the same file would only be replaced. */
static void add_request(LdgExporter *self, const LdgDocument *document, bool force, bool is_on_save)
{
    Request request = {
        ldg_export_job_new(document, ldg_session_get_path(self->session), &self->settings, force),
        is_on_save, force};
    for (guint i = self->requests->len; i-- > 1;) {
        const Request *waiting = get_request(self, i);
        if (ldg_export_jobs_coincide(waiting->job, request.job) &&
            (waiting->is_on_save || !is_on_save))
            g_array_remove_index(self->requests, i);
    }
    g_array_append_val(self->requests, request);
    if (self->requests->len == 1)
        start_first(self);
    g_signal_emit_by_name(self, "changed");
}

void ldg_exporter_export(LdgExporter *self, bool force)
{
    g_return_if_fail(self->settings.folder);
    add_request(self, ldg_session_get_kept_document(self->session), force, false);
}

void ldg_exporter_note_save(LdgExporter *self, const LdgDocument *saved)
{
    const char *path = ldg_session_get_path(self->session);
    if (self->settings.folder)
        ldg_remember_export_settings(path, &self->settings);
    else
        self->settings = ldg_recall_export_settings(path);
    if (self->settings.on_save)
        add_request(self, saved, false, true);
    else
        g_signal_emit_by_name(self, "changed");
}

void ldg_exporter_cancel(LdgExporter *self)
{
    self->repair = REPAIR_NONE;
    if (self->requests->len == 0)
        return;
    g_array_set_size(self->requests, 1);
    ldg_export_job_cancel(get_request(self, 0)->job);
}

/* ---- Repairing first ---- */

void ldg_exporter_repair_and_export(LdgExporter *self)
{
    self->repair = REPAIR_SEARCHING;
    ldg_session_make_patrols(self->session, 0, LDG_PATROLS_MISSING);
}

static void follow_search(LdgExporter *self)
{
    bool is_searching = ldg_session_get_patrol_job(self->session) != NULL;
    if (self->repair == REPAIR_SEARCHING && !is_searching)
        self->repair = REPAIR_ENDED;
    else if (self->repair == REPAIR_ENDED && is_searching)
        self->repair = REPAIR_NONE;
}

static void on_patrols_made(LdgExporter *self)
{
    bool was_asked = self->repair != REPAIR_NONE;
    self->repair = REPAIR_NONE;
    if (was_asked)
        ldg_exporter_export(self, false);
}

/* ---- The object ---- */

const LdgExportSettings *ldg_exporter_get_settings(LdgExporter *self)
{
    return &self->settings;
}

void ldg_exporter_set_settings(LdgExporter *self, const LdgExportSettings *settings)
{
    LdgExportSettings copy = ldg_export_settings_copy(settings);
    ldg_export_settings_clear(&self->settings);
    self->settings = copy;
    g_clear_error(&self->refusal);
    ldg_remember_export_settings(ldg_session_get_path(self->session), &self->settings);
    g_signal_emit_by_name(self, "changed");
}

LdgExportJob *ldg_exporter_get_job(LdgExporter *self)
{
    return self->requests->len ? get_request(self, 0)->job : NULL;
}

const GError *ldg_exporter_get_refusal(LdgExporter *self)
{
    return self->refusal;
}

bool ldg_exporter_has_new_warnings(LdgExporter *self)
{
    return self->has_new_warnings;
}

LdgExporter *ldg_exporter_new(LdgSession *session)
{
    LdgExporter *self = g_object_new(LDG_TYPE_EXPORTER, NULL);
    self->session = g_object_ref(session);
    self->settings = ldg_recall_export_settings(ldg_session_get_path(session));
    ldg_follow(session, "changed", follow_search, self);
    ldg_follow(session, "patrols-made", on_patrols_made, self);
    return self;
}

static void finalize(GObject *object)
{
    LdgExporter *self = LDG_EXPORTER(object);
    g_clear_pointer(&self->warnings, g_hash_table_unref);
    g_clear_error(&self->refusal);
    g_array_unref(self->requests);
    ldg_parcel_cache_free(self->cache);
    ldg_export_settings_clear(&self->settings);
    g_object_unref(self->session);
    G_OBJECT_CLASS(ldg_exporter_parent_class)->finalize(object);
}

static void ldg_exporter_class_init(LdgExporterClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    g_signal_new("changed", LDG_TYPE_EXPORTER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
    g_signal_new("rested", LDG_TYPE_EXPORTER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
    g_signal_new("exported", LDG_TYPE_EXPORTER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 2, G_TYPE_POINTER, G_TYPE_BOOLEAN);
    g_signal_new("refused", LDG_TYPE_EXPORTER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 2, G_TYPE_POINTER, G_TYPE_BOOLEAN);
}

static void clear_request(void *request)
{
    ldg_export_job_drop(((Request *)request)->job);
}

static void ldg_exporter_init(LdgExporter *self)
{
    self->cache = ldg_parcel_cache_new();
    self->requests = g_array_new(FALSE, FALSE, sizeof(Request));
    g_array_set_clear_func(self->requests, clear_request);
}
