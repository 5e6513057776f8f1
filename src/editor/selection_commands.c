#include "selection_commands.h"

#include "characters.h"
#include "messages.h"
#include "selectable.h"

#define MOST_EXAMINED 256

bool ldg_selection_edit_begin(LdgBench *bench, LdgSelectionEdit *change)
{
    LdgSession *session = ldg_bench_get_session(bench);
    g_autoptr(GArray) unlocked = ldg_document_list_unlocked(ldg_session_get_document(session),
                                                            ldg_session_get_selected(session));
    if (unlocked->len == 0) {
        ldg_bench_announce(bench, _("The selection is locked"));
        return false;
    }
    *change = (LdgSelectionEdit){session, ldg_session_begin_edit(session), ldg_ids_of(unlocked),
                                 g_array_ref(unlocked)};
    return true;
}

bool ldg_selection_edit_commit(LdgSelectionEdit *change, const char *name, const char *key)
{
    g_array_unref(change->unlocked);
    return ldg_session_commit_joining(change->session, change->edit, name, key);
}

void ldg_settle_moved(LdgSession *session, LdgEdit *edit, LdgIds items)
{
    ldg_edit_settle_characters(edit, items,
                               ldg_level_world(ldg_session_get_revision(session)->level));
}

bool ldg_has_selection(LdgBench *bench)
{
    return ldg_session_get_selected(ldg_bench_get_session(bench)).count > 0;
}

bool ldg_selection_may_have(LdgBench *bench, bool (*fits)(const LdgItem *item))
{
    LdgSession *session = ldg_bench_get_session(bench);
    LdgIds selected = ldg_session_get_selected(session);
    if (selected.count > MOST_EXAMINED)
        return true;
    for (uint32_t i = 0; i < selected.count; i++) {
        if (fits(ldg_document_locate(ldg_session_get_document(session), selected.ids[i], NULL)))
            return true;
    }
    return false;
}
