#include "auditor.h"

#include "editing.h"
#include "follow.h"

#define PAUSE_MS 200

/* What an audit is of. */
typedef struct {
    LdgDocument *document;
    LdgPictures *pictures; /* NULL for a glance */
    LdgAudit *earlier;     /* only until it ends */
} Order;

struct _LdgAuditor {
    GObject parent_instance;
    LdgSession *session; /* NULL once it has stopped */
    LdgAudit *audit;
    Order done; /* the latest that ended, even if it failed */
    GTask *task;
    guint timer;
    bool was_settled;
};

G_DEFINE_FINAL_TYPE(LdgAuditor, ldg_auditor, G_TYPE_OBJECT)

static guint audited_signal;

static void clear_order(Order *order)
{
    g_clear_pointer(&order->document, ldg_document_unref);
    g_clear_pointer(&order->pictures, ldg_pictures_unref);
    g_clear_pointer(&order->earlier, ldg_audit_unref);
}

static void free_order(void *order)
{
    clear_order(order);
    g_free(order);
}

static bool is_all_that_is_wanted(LdgAuditor *self, const Order *order)
{
    return order->document == ldg_session_get_document(self->session) &&
           order->pictures == ldg_session_get_pictures(self->session);
}

bool ldg_auditor_is_settled(LdgAuditor *self)
{
    return !self->session || is_all_that_is_wanted(self, &self->done);
}

const LdgAudit *ldg_auditor_get_audit(LdgAuditor *self)
{
    return self->audit;
}

guint ldg_auditor_count_findings(LdgAuditor *self)
{
    return self->audit ? ldg_audit_findings(self->audit)->len : 0;
}

static void run(GTask *task, void *source G_GNUC_UNUSED, void *data, GCancellable *cancellable)
{
    const Order *order = data;
    LdgProgress progress = {.cancellable = cancellable};
    LdgAudit *audit =
        order->pictures
            ? ldg_audit_whole(order->document, order->pictures, order->earlier, &progress, NULL)
            : ldg_audit_glance(order->document, order->earlier, &progress, NULL);
    g_task_return_pointer(task, audit, audit ? (GDestroyNotify)ldg_audit_unref : NULL);
}

static void schedule(LdgAuditor *self);

static void tell(LdgAuditor *self)
{
    self->was_settled = ldg_auditor_is_settled(self);
    g_signal_emit(self, audited_signal, 0);
}

/* A level of which no audit can be made cannot be compiled either, which the session reports. */
static void on_ended(GObject *source, GAsyncResult *result, void *data G_GNUC_UNUSED)
{
    LdgAuditor *self = LDG_AUDITOR(source);
    if (G_TASK(result) != self->task)
        return;
    G_GNUC_UNUSED g_autoptr(LdgAudit) earlier = self->audit; /* lent until all have been told */
    self->audit = g_task_propagate_pointer(self->task, NULL);
    if (self->audit && self->session)
        ldg_surveyor_offer(ldg_session_get_surveyor(self->session), ldg_audit_surveys(self->audit));
    Order *order = g_task_get_task_data(self->task);
    clear_order(&self->done);
    self->done.document = g_steal_pointer(&order->document);
    self->done.pictures = g_steal_pointer(&order->pictures);
    g_clear_object(&self->task);
    schedule(self);
    tell(self);
}

static void start(LdgAuditor *self, LdgPictures *pictures)
{
    Order *order = g_new(Order, 1);
    *order = (Order){ldg_document_ref(ldg_session_get_document(self->session)),
                     pictures ? ldg_pictures_ref(pictures) : NULL,
                     self->audit ? ldg_audit_ref(self->audit) : NULL};
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    self->task = g_task_new(self, cancellable, on_ended, NULL);
    g_task_set_task_data(self->task, order, free_order);
    g_task_run_in_thread(self->task, run);
}

static void start_whole(void *data)
{
    LdgAuditor *self = data;
    self->timer = 0;
    start(self, ldg_session_get_pictures(self->session));
}

static void drop_task(LdgAuditor *self)
{
    if (self->task)
        g_cancellable_cancel(g_task_get_cancellable(self->task));
    g_clear_object(&self->task);
}

/* A glance is always finished, or a long drag would never show one. */
static void schedule(LdgAuditor *self)
{
    const LdgDocument *document = ldg_session_get_document(self->session);
    const Order *running = self->task ? g_task_get_task_data(self->task) : NULL;
    if (running && (!running->pictures || is_all_that_is_wanted(self, running)))
        return;
    drop_task(self);
    if (self->done.document != document) {
        g_clear_handle_id(&self->timer, g_source_remove);
        start(self, NULL);
    } else if (!self->timer && !ldg_auditor_is_settled(self) &&
               document == ldg_session_get_kept_document(self->session)) {
        self->timer = g_timeout_add_once(PAUSE_MS, start_whole, self);
    }
}

static void follow_session(LdgAuditor *self)
{
    schedule(self);
    if (self->was_settled != ldg_auditor_is_settled(self))
        tell(self);
}

void ldg_auditor_look_again(LdgAuditor *self)
{
    g_clear_pointer(&self->done.pictures, ldg_pictures_unref);
    if (self->session)
        follow_session(self);
}

LdgAuditor *ldg_auditor_new(LdgSession *session)
{
    LdgAuditor *self = g_object_new(LDG_TYPE_AUDITOR, NULL);
    self->session = g_object_ref(session);
    ldg_follow(session, "revised", follow_session, self);
    ldg_follow(session, "changed", follow_session, self);
    schedule(self);
    return self;
}

void ldg_auditor_stop(LdgAuditor *self)
{
    drop_task(self);
    g_clear_handle_id(&self->timer, g_source_remove);
    if (self->session)
        g_signal_handlers_disconnect_by_data(self->session, self);
    g_clear_object(&self->session);
}

static void finalize(GObject *object)
{
    LdgAuditor *self = LDG_AUDITOR(object);
    ldg_auditor_stop(self);
    clear_order(&self->done);
    g_clear_pointer(&self->audit, ldg_audit_unref);
    G_OBJECT_CLASS(ldg_auditor_parent_class)->finalize(object);
}

static void ldg_auditor_class_init(LdgAuditorClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    audited_signal = g_signal_new("audited", LDG_TYPE_AUDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void ldg_auditor_init(LdgAuditor *self G_GNUC_UNUSED)
{
}
