#include "import_draft.h"

#include "item_list.h"

#define QUIET_MS 150     /* a kind's name is typed */
#define MOST_TRIED 50000 /* items: in a larger map, paths are only tried once it is open */

struct _LdgImportDraft {
    GObject parent_instance;
    LdgMap *map;
    LdgMapRules *rules;
    LdgPictures *pictures;
    LdgImportOutcome outcome;
    guint timeout;
    bool is_working, is_behind;
};

G_DEFINE_FINAL_TYPE(LdgImportDraft, ldg_import_draft, G_TYPE_OBJECT)

static void clear_outcome(LdgImportOutcome *outcome)
{
    g_clear_pointer(&outcome->sketch, ldg_sketch_unref);
    g_clear_pointer(&outcome->warnings, g_ptr_array_unref);
    g_clear_error(&outcome->error);
}

/* ---- On a thread ---- */

typedef struct {
    LdgMap *map; /* these two are replaced if the rules pick another level */
    LdgMapRules *rules;
    LdgPictures *pictures;
    LdgImportOutcome outcome;
} Job;

static void free_job(void *data)
{
    g_autofree Job *job = data;
    ldg_map_unref(job->map);
    ldg_map_rules_free(job->rules);
    ldg_pictures_unref(job->pictures);
    clear_outcome(&job->outcome);
}

static bool follow_level(Job *job, GError **error)
{
    if (g_strcmp0(job->rules->level, job->map->level) == 0)
        return true;
    LdgMap *map = ldg_map_read(job->map->path, job->rules, error);
    if (!map)
        return false;
    g_autoptr(LdgMapRules) old = job->rules;
    ldg_map_unref(job->map);
    job->map = map;
    job->rules = ldg_map_guess_rules(map, old);
    return true;
}

static void add_lines(GPtrArray *warnings, GStrv lines)
{
    for (char **line = lines; line && *line; line++)
        g_ptr_array_add(warnings, *line);
    g_free(lines);
}

static void run_job(GTask *task, void *source G_GNUC_UNUSED, void *data,
                    GCancellable *cancellable G_GNUC_UNUSED)
{
    Job *job = data;
    GError **error = &job->outcome.error;
    g_autoptr(LdgImport) import =
        follow_level(job, error) ? ldg_import_by_rules(job->map, job->rules, error) : NULL;
    if (import) {
        job->outcome.sketch = ldg_sketch_new(import->document, job->pictures);
        job->outcome.warnings = g_ptr_array_ref(import->warnings);
        if (ldg_document_count_items(import->document) <= MOST_TRIED)
            add_lines(import->warnings, ldg_document_list_unwalkable(import->document, NULL, NULL));
    }
    g_task_return_boolean(task, TRUE);
}

/* ---- Following the rules ---- */

static void start(void *data);

static void on_done(GObject *source, GAsyncResult *result, void *data G_GNUC_UNUSED)
{
    LdgImportDraft *self = LDG_IMPORT_DRAFT(source);
    Job *job = g_task_get_task_data(G_TASK(result));
    self->is_working = false;
    if (self->is_behind) {
        if (!self->timeout)
            start(self);
        return;
    }
    LdgImportOutcome old = self->outcome;
    self->outcome = job->outcome;
    self->outcome.is_current = true;
    job->outcome = old;
    if (job->map != self->map) {
        ldg_map_unref(self->map);
        G_GNUC_UNUSED g_autoptr(LdgMapRules) shown = self->rules; /* until the signal is over */
        self->map = ldg_map_ref(job->map);
        self->rules = ldg_map_rules_copy(job->rules);
        g_signal_emit_by_name(self, "reread");
    }
    g_signal_emit_by_name(self, "changed");
}

static void start(void *data)
{
    LdgImportDraft *self = data;
    self->timeout = 0;
    if (self->is_working)
        return;
    Job *job = g_new(Job, 1);
    *job = (Job){ldg_map_ref(self->map),
                 ldg_map_rules_copy(self->rules),
                 ldg_pictures_ref(self->pictures),
                 {0}};
    self->is_working = true;
    self->is_behind = false;
    g_autoptr(GTask) task = g_task_new(self, NULL, on_done, NULL);
    g_task_set_task_data(task, job, free_job);
    g_task_run_in_thread(task, run_job);
}

void ldg_import_draft_note_change(LdgImportDraft *self)
{
    g_clear_handle_id(&self->timeout, g_source_remove);
    self->timeout = g_timeout_add_once(QUIET_MS, start, self);
    self->is_behind = true;
    self->outcome.is_current = false;
    g_signal_emit_by_name(self, "changed");
}

const LdgMap *ldg_import_draft_get_map(LdgImportDraft *self)
{
    return self->map;
}

LdgMapRules *ldg_import_draft_get_rules(LdgImportDraft *self)
{
    return self->rules;
}

const LdgImportOutcome *ldg_import_draft_get_outcome(LdgImportDraft *self)
{
    return &self->outcome;
}

/* ---- Opening ---- */

typedef struct {
    char *path;
    LdgMapRules *remembered;
} Order;

static void free_order(void *data)
{
    g_autofree Order *order = data;
    g_free(order->path);
    g_clear_pointer(&order->remembered, ldg_map_rules_free);
}

static void run_open(GTask *task, void *source G_GNUC_UNUSED, void *data,
                     GCancellable *cancellable G_GNUC_UNUSED)
{
    const Order *order = data;
    GError *error = NULL;
    LdgMap *map = ldg_map_read(order->path, order->remembered, &error);
    if (!map && order->remembered && order->remembered->level) { /* so that another can be picked */
        g_clear_error(&error);
        map = ldg_map_read(order->path, NULL, &error);
    }
    if (!map) {
        g_task_return_error(task, error);
        return;
    }
    LdgImportDraft *self = g_object_new(LDG_TYPE_IMPORT_DRAFT, NULL);
    self->map = map;
    self->rules = ldg_map_guess_rules(map, order->remembered);
    self->pictures = ldg_pictures_new(map->folder);
    g_task_return_pointer(task, self, g_object_unref);
}

void ldg_import_draft_open_async(const char *path, const LdgMapRules *remembered,
                                 GCancellable *cancellable, GAsyncReadyCallback callback,
                                 void *data)
{
    Order *order = g_new(Order, 1);
    *order = (Order){g_canonicalize_filename(path, NULL),
                     remembered ? ldg_map_rules_copy(remembered) : NULL};
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, data);
    g_task_set_task_data(task, order, free_order);
    g_task_run_in_thread(task, run_open);
}

LdgImportDraft *ldg_import_draft_open_finish(GAsyncResult *result, GError **error)
{
    LdgImportDraft *self = g_task_propagate_pointer(G_TASK(result), error);
    if (self)
        start(self);
    return self;
}

static void finalize(GObject *object)
{
    LdgImportDraft *self = LDG_IMPORT_DRAFT(object);
    g_clear_handle_id(&self->timeout, g_source_remove);
    clear_outcome(&self->outcome);
    ldg_pictures_unref(self->pictures);
    ldg_map_rules_free(self->rules);
    ldg_map_unref(self->map);
    G_OBJECT_CLASS(ldg_import_draft_parent_class)->finalize(object);
}

static void ldg_import_draft_class_init(LdgImportDraftClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    const char *const signals[] = {"changed", "reread"};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        g_signal_new(signals[i], LDG_TYPE_IMPORT_DRAFT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                     G_TYPE_NONE, 0);
}

static void ldg_import_draft_init(LdgImportDraft *self G_GNUC_UNUSED)
{
}
