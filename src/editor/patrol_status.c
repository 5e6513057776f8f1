#include "patrol_status.h"

#include "messages.h"
#include "status_line.h"

/* A search that ends sooner than this never shows, so the header bar does not flash. */
#define POLL_MS 120

struct _LdgPatrolStatus {
    AdwBin parent_instance;
    LdgSession *session;
    guint poll; /* only during a search */

    GtkStack *stack;
    GtkLabel *offer, *stage;
    GtkProgressBar *progress;
};

G_DEFINE_FINAL_TYPE(LdgPatrolStatus, ldg_patrol_status, ADW_TYPE_BIN)

static gboolean show_progress(void *data)
{
    LdgPatrolStatus *self = data;
    double fraction;
    g_autofree char *stage =
        ldg_patrol_job_dup_stage(ldg_session_get_patrol_job(self->session), &fraction);
    ldg_update_label(self->stage, stage[0] ? stage : _("Generating patrols"));
    gtk_progress_bar_set_fraction(self->progress, fraction);
    gtk_stack_set_visible_child_name(self->stack, "progress");
    gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
    return G_SOURCE_CONTINUE;
}

/* Leaves out those for which a search has just failed: another would do no better. A stale patrol
 * counts among the problems. */
static unsigned count_lacking(LdgSession *session)
{
    const LdgRevision *revision = ldg_session_get_revision(session);
    unsigned count = 0;
    for (uint32_t i = 0; i < revision->contents->character_count; i++) {
        LdgPatrolState state = ldg_revision_patrol_state(revision, i);
        count += state == LDG_PATROL_STATE_MISSING &&
                 !ldg_session_get_patrol_failure(session, revision->contents->characters[i].id);
    }
    return count;
}

static void show_offer(LdgPatrolStatus *self)
{
    unsigned count = self->session ? count_lacking(self->session) : 0;
    g_autofree char *text = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "Generate %u Patrol", "Generate %u Patrols", count), count);
    ldg_update_label(self->offer, text);
    gtk_stack_set_visible_child_name(self->stack, "offer");
    gtk_widget_set_visible(GTK_WIDGET(self), count > 0);
}

void ldg_patrol_status_show(LdgPatrolStatus *self, LdgSession *session)
{
    bool is_another = g_set_object(&self->session, session);
    bool is_searching = session && ldg_session_get_patrol_job(session);
    if (!is_searching || is_another) {
        g_clear_handle_id(&self->poll, g_source_remove);
        show_offer(self);
    }
    if (is_searching && !self->poll)
        self->poll = g_timeout_add(POLL_MS, show_progress, self);
}

static void dispose(GObject *object)
{
    LdgPatrolStatus *self = LDG_PATROL_STATUS(object);
    g_clear_handle_id(&self->poll, g_source_remove);
    g_clear_object(&self->session);
    G_OBJECT_CLASS(ldg_patrol_status_parent_class)->dispose(object);
}

static void ldg_patrol_status_class_init(LdgPatrolStatusClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(widget_class, LDG_RESOURCES "/patrol_status.ui");
    gtk_widget_class_bind_template_child(widget_class, LdgPatrolStatus, stack);
    gtk_widget_class_bind_template_child(widget_class, LdgPatrolStatus, offer);
    gtk_widget_class_bind_template_child(widget_class, LdgPatrolStatus, stage);
    gtk_widget_class_bind_template_child(widget_class, LdgPatrolStatus, progress);
}

static void ldg_patrol_status_init(LdgPatrolStatus *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
