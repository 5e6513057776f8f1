#include "trail_adoption.h"

#include "editing.h"
#include "messages.h"
#include "trail_patrol.h"
#include "wording.h"

/* The session's data. */
#define RUNNING "trail-adoption" /* the GCancellable of the one under way */
#define DONE "trail-adopted"     /* its GTask, while that waits for the end of a gesture */

typedef struct {
    LdgDocument *document;
    LdgPlayTrail *trail;
    LdgId character;
    LdgSurvey *earlier; /* or NULL */
    LdgTrailPatrolNote note;
} Order;

static void free_order(void *data)
{
    Order *order = data;
    ldg_document_unref(order->document);
    ldg_play_trail_unref(order->trail);
    g_clear_pointer(&order->earlier, ldg_survey_unref);
    g_free(order);
}

static void run(GTask *task, void *source G_GNUC_UNUSED, void *data, GCancellable *cancellable)
{
    Order *order = data;
    GError *error = NULL;
    LdgDocument *document = ldg_document_patrol_trail(
        &(LdgTrailPatrolRequest){order->document, order->trail, order->character, order->earlier},
        &(LdgProgress){.cancellable = cancellable}, &order->note, &error);
    if (document)
        g_task_return_pointer(task, document, (GDestroyNotify)ldg_document_unref);
    else
        g_task_return_error(task, error);
}

static char *describe(const LdgDocument *document, LdgTrailPatrolNote note)
{
    g_autofree char *label =
        ldg_item_dup_label(ldg_document_locate(document, note.character, NULL));
    g_autofree char *name = ldg_excerpt(label);
    return g_strdup_printf(
        note.fit.is_partial ? _("“%s” now patrols those parts of the trail that it can go to and "
                                "come back from")
                            : _("“%s” now patrols the trail"),
        name);
}

static void start(LdgSession *session, const LdgPlayTrail *trail, LdgId character);

static void take_result(LdgSession *session)
{
    g_autoptr(GTask) task = g_object_steal_data(G_OBJECT(session), DONE);
    if (!task)
        return;
    g_object_set_data(G_OBJECT(session), RUNNING, NULL);
    const Order *order = g_task_get_task_data(task);
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgDocument) document = g_task_propagate_pointer(task, &error);
    const LdgDocument *now = ldg_session_get_kept_document(session);
    if (now != order->document) {
        if (!order->character || ldg_document_locate(now, order->character, NULL))
            start(session, order->trail, order->character);
        return;
    }
    LdgTrailKeeper *keeper = ldg_session_get_trail_keeper(session);
    g_autofree char *text = document
                                ? describe(document, order->note)
                                : g_strdup_printf(_("Cannot make a patrol: %s"), error->message);
    if (document && ldg_session_commit(session, ldg_session_begin_edit_from(session, document),
                                       _("Patrol From Trail")))
        ldg_session_select(session, order->note.character);
    g_signal_emit_by_name(keeper, "changed");
    g_signal_emit_by_name(keeper, "announced", text);
}

static void on_done(GObject *source, GAsyncResult *result, void *data G_GNUC_UNUSED)
{
    if (g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result))))
        return;
    g_object_set_data_full(source, DONE, g_object_ref(result), g_object_unref);
    if (ldg_session_is_in_gesture(LDG_SESSION(source)))
        g_signal_connect_object(source, "rested", G_CALLBACK(take_result), result, 0);
    else
        take_result(LDG_SESSION(source));
}

static void start(LdgSession *session, const LdgPlayTrail *trail, LdgId character)
{
    const LdgSurvey *earlier = ldg_surveyor_get_survey(ldg_session_get_surveyor(session));
    Order *order = g_new(Order, 1);
    *order = (Order){.document = ldg_document_ref(ldg_session_get_kept_document(session)),
                     .trail = ldg_play_trail_ref(trail),
                     .character = character,
                     .earlier = earlier ? ldg_survey_ref(earlier) : NULL};
    GCancellable *cancellable = g_cancellable_new();
    g_object_set_data_full(G_OBJECT(session), RUNNING, cancellable, g_object_unref);
    g_autoptr(GTask) task = g_task_new(session, cancellable, on_done, NULL);
    g_task_set_task_data(task, order, free_order);
    g_task_run_in_thread(task, run);
}

void ldg_session_adopt_trail(LdgSession *session)
{
    LdgTrailKeeper *keeper = ldg_session_get_trail_keeper(session);
    if (!ldg_trail_keeper_get(keeper).played || ldg_session_is_adopting_trail(session))
        return;
    start(session, ldg_trail_keeper_get(keeper).played, ldg_session_get_selection(session));
    g_signal_emit_by_name(keeper, "announced", _("Making a patrol of the trail…"));
}

bool ldg_session_is_adopting_trail(LdgSession *session)
{
    return g_object_get_data(G_OBJECT(session), RUNNING) != NULL;
}

bool ldg_session_cancel_adoption(LdgSession *session)
{
    g_autoptr(GCancellable) running = g_object_steal_data(G_OBJECT(session), RUNNING);
    g_cancellable_cancel(running);
    g_object_set_data(G_OBJECT(session), DONE, NULL);
    return running != NULL;
}
