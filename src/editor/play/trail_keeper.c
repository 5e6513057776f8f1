#include "trail_keeper.h"

#include "compile.h"
#include "editing.h"
#include "follow.h"
#include "lap_chart.h"
#include "messages.h"
#include "playthrough.h"

struct _LdgTrailKeeper {
    GObject parent_instance;
    LdgSession *session; /* which owns it */
    LdgPlayTrail *played, *now;
    uint32_t parting;
    LdgDocument *document; /* the latest that it was played in, or is being */
    GCancellable *replaying;
};

G_DEFINE_FINAL_TYPE(LdgTrailKeeper, ldg_trail_keeper, G_TYPE_OBJECT)

typedef struct {
    LdgPlayTrail *trail;
    LdgRevision *revision;
} Order;

static void free_order(void *data)
{
    Order *order = data;
    ldg_play_trail_unref(order->trail);
    ldg_revision_unref(order->revision);
    g_free(order);
}

static void replay(GTask *task, void *source G_GNUC_UNUSED, void *data, GCancellable *cancellable)
{
    const Order *order = data;
    const LdgDocument *document = order->revision->document;
    GError *error = NULL;
    g_autoptr(LdgLevel) own = NULL;
    if (order->trail->start.rules.has_chases)
        own = ldg_document_compile_for_chases(document, &(LdgProgress){.cancellable = cancellable},
                                              &error);
    LdgPlayTrail *now =
        error ? NULL
              : ldg_play_trail_replay(order->trail, document, own ? own : order->revision->level,
                                      cancellable, &error);
    if (now)
        g_task_return_pointer(task, now, (GDestroyNotify)ldg_play_trail_unref);
    else
        g_task_return_error(task, error);
}

static char *describe_parting(uint32_t parting, const GError *error)
{
    if (error)
        return g_strdup_printf(_("The trail no longer starts: %s"), error->message);
    if (parting == LDG_NO_INDEX)
        return g_strdup(_("The trail plays as it did"));
    g_autofree char *time = ldg_format_time(parting, 1);
    return g_strdup_printf(_("The trail now differs from %s on: F11 replays it"), time);
}

static void on_replayed(GObject *source, GAsyncResult *result, void *data G_GNUC_UNUSED)
{
    LdgTrailKeeper *self = LDG_TRAIL_KEEPER(source);
    g_autoptr(GError) error = NULL;
    LdgPlayTrail *now = g_task_propagate_pointer(G_TASK(result), &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    uint32_t before = self->parting;
    g_clear_object(&self->replaying);
    g_clear_pointer(&self->now, ldg_play_trail_unref);
    self->now = now;
    self->parting = now ? ldg_play_trails_find_parting(self->played, now) : 0;
    g_signal_emit_by_name(self, "changed");
    if ((before == LDG_NO_INDEX) == (self->parting == LDG_NO_INDEX))
        return;
    g_autofree char *text = describe_parting(self->parting, error);
    g_signal_emit_by_name(self, "announced", text);
}

static void move_on(LdgTrailKeeper *self, const LdgDocument *document)
{
    g_cancellable_cancel(self->replaying);
    g_clear_object(&self->replaying);
    g_clear_pointer(&self->document, ldg_document_unref);
    self->document = document ? ldg_document_ref(document) : NULL;
}

static void follow_revision(LdgTrailKeeper *self)
{
    LdgRevision *revision = ldg_session_get_revision(self->session);
    if (!self->played || revision->document == self->document)
        return;
    move_on(self, revision->document);
    self->replaying = g_cancellable_new();
    Order *order = g_new(Order, 1);
    *order = (Order){ldg_play_trail_ref(self->played), ldg_revision_ref(revision)};
    g_autoptr(GTask) task = g_task_new(self, self->replaying, on_replayed, NULL);
    g_task_set_task_data(task, order, free_order);
    g_task_run_in_thread(task, replay);
    if (self->played->start.rules.has_chases)
        g_signal_emit_by_name(self, "changed");
}

static void drop_trails(LdgTrailKeeper *self)
{
    g_clear_pointer(&self->played, ldg_play_trail_unref);
    g_clear_pointer(&self->now, ldg_play_trail_unref);
    self->parting = LDG_NO_INDEX;
}

void ldg_trail_keeper_keep(LdgTrailKeeper *self, const LdgPlayTrail *trail,
                           const LdgDocument *document)
{
    move_on(self, document);
    drop_trails(self);
    if (trail) {
        self->played = ldg_play_trail_ref(trail);
        self->now = ldg_play_trail_ref(trail);
    }
    follow_revision(self);
    g_signal_emit_by_name(self, "changed");
}

LdgTrails ldg_trail_keeper_get(LdgTrailKeeper *self)
{
    return (LdgTrails){self->played, self->now, self->parting,
                       self->replaying && self->played->start.rules.has_chases};
}

/* ---- The type ---- */

/* A thread may hold it for a little longer. */
static void disown(void *keeper)
{
    move_on(keeper, NULL);
    g_object_unref(keeper);
}

LdgTrailKeeper *ldg_session_get_trail_keeper(LdgSession *session)
{
    LdgTrailKeeper *self = g_object_get_data(G_OBJECT(session), "trail-keeper");
    if (self)
        return self;
    self = g_object_new(LDG_TYPE_TRAIL_KEEPER, NULL);
    self->session = session;
    g_object_set_data_full(G_OBJECT(session), "trail-keeper", self, disown);
    ldg_follow(session, "revised", follow_revision, self);
    return self;
}

static void finalize(GObject *object)
{
    drop_trails(LDG_TRAIL_KEEPER(object));
    G_OBJECT_CLASS(ldg_trail_keeper_parent_class)->finalize(object);
}

static void ldg_trail_keeper_class_init(LdgTrailKeeperClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_signal_new("changed", LDG_TYPE_TRAIL_KEEPER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
    g_signal_new("announced", LDG_TYPE_TRAIL_KEEPER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void ldg_trail_keeper_init(LdgTrailKeeper *self)
{
    self->parting = LDG_NO_INDEX;
}
