#include "patrol_banner.h"

#include "follow.h"
#include "messages.h"

/* A search that ends sooner than this never shows, so the banner does not flash. */
#define POLL_MS 120

struct _LdgPatrolBanner {
    AdwBin parent_instance;
    LdgSession *session;
    guint poll; /* only during a search */

    GtkStack *stack;
    GtkLabel *offer, *stage;
    GtkProgressBar *progress;
};

G_DEFINE_FINAL_TYPE(LdgPatrolBanner, ldg_patrol_banner, ADW_TYPE_BIN)

static gboolean show_progress(void *data)
{
    LdgPatrolBanner *self = data;
    double fraction;
    g_autofree char *stage =
        ldg_patrol_job_dup_stage(ldg_session_get_patrol_job(self->session), &fraction);
    gtk_label_set_text(self->stage, stage[0] ? stage : _("Generating patrols"));
    gtk_progress_bar_set_fraction(self->progress, fraction);
    gtk_stack_set_visible_child_name(self->stack, "progress");
    gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
    return G_SOURCE_CONTINUE;
}

/* Leaves out those for which a search has just failed: another would do no better. */
static unsigned count_lacking(LdgSession *session)
{
    const LdgRevision *revision = ldg_session_get_revision(session);
    unsigned count = 0;
    for (uint32_t i = 0; i < revision->contents->character_count; i++) {
        LdgPatrolState state = ldg_revision_patrol_state(revision, i);
        count += (state == LDG_PATROL_STATE_MISSING || state == LDG_PATROL_STATE_STALE) &&
                 !ldg_session_get_patrol_failure(session, revision->contents->characters[i].id);
    }
    return count;
}

static void show_offer(LdgPatrolBanner *self)
{
    unsigned count = count_lacking(self->session);
    g_autofree char *text =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u character needs a patrol",
                                    "%u characters need a patrol", count),
                        count);
    gtk_label_set_text(self->offer, text);
    gtk_stack_set_visible_child_name(self->stack, "offer");
    gtk_widget_set_visible(GTK_WIDGET(self), count > 0);
}

static void refresh(LdgPatrolBanner *self)
{
    if (!ldg_session_get_patrol_job(self->session)) {
        g_clear_handle_id(&self->poll, g_source_remove);
        show_offer(self);
    } else if (!self->poll) {
        self->poll = g_timeout_add(POLL_MS, show_progress, self);
    }
}

void ldg_patrol_banner_bind(LdgPatrolBanner *self, LdgSession *session)
{
    self->session = g_object_ref(session);
    ldg_follow(session, "changed", refresh, self);
    refresh(self);
}

static void dispose(GObject *object)
{
    LdgPatrolBanner *self = LDG_PATROL_BANNER(object);
    g_clear_handle_id(&self->poll, g_source_remove);
    g_clear_object(&self->session);
    G_OBJECT_CLASS(ldg_patrol_banner_parent_class)->dispose(object);
}

static void ldg_patrol_banner_class_init(LdgPatrolBannerClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(widget_class, LDG_RESOURCES "/patrol_banner.ui");
    gtk_widget_class_bind_template_child(widget_class, LdgPatrolBanner, stack);
    gtk_widget_class_bind_template_child(widget_class, LdgPatrolBanner, offer);
    gtk_widget_class_bind_template_child(widget_class, LdgPatrolBanner, stage);
    gtk_widget_class_bind_template_child(widget_class, LdgPatrolBanner, progress);
}

static void ldg_patrol_banner_init(LdgPatrolBanner *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
