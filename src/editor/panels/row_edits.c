#include "row_edits.h"

#include "follow.h"

#define STEP "held-step"

static void on_released(LdgSession *session, gboolean has_changed, LdgRow *row)
{
    g_autofree char *step = g_object_steal_data(G_OBJECT(row), STEP);
    g_signal_handlers_disconnect_by_func(row, on_released, session);
    if (has_changed)
        ldg_session_keep_preview(session, step);
    else
        ldg_session_drop_preview(session);
}

bool ldg_row_commit(LdgRow *row, LdgSession *session, LdgEdit *edit, const char *step,
                    const char *key)
{
    if (!ldg_row_is_held(row))
        return ldg_session_commit_joining(session, edit, step, key);
    if (!g_object_get_data(G_OBJECT(row), STEP)) {
        g_object_set_data_full(G_OBJECT(row), STEP, g_strdup(step), g_free);
        ldg_follow(row, "released", on_released, session);
    }
    ldg_session_preview(session, edit);
    return true;
}
