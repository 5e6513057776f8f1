#include "receiver_commands.h"

#include "libraries.h"
#include "messages.h"
#include "ready_receivers.h"
#include "receiver_edits.h"
#include "receiver_uses.h"
#include "receivers_panel.h"
#include "wording.h"

static const LdgDocument *document_of(LdgBench *bench)
{
    return ldg_session_get_document(ldg_bench_get_session(bench));
}

static uint32_t current_of(LdgBench *bench)
{
    return ldg_session_get_receiver(ldg_bench_get_session(bench));
}

static bool has_receiver(LdgBench *bench)
{
    return current_of(bench) != LDG_NO_INDEX;
}

static const LdgReceiver *receiver_of(LdgBench *bench)
{
    return ldg_document_receiver(document_of(bench), current_of(bench));
}

static LdgEdit *begin_edit(LdgBench *bench)
{
    return ldg_session_begin_edit(ldg_bench_get_session(bench));
}

/* ---- Adding ---- */

static void commit_new(LdgBench *bench, LdgEdit *edit, uint32_t receiver, const char *step)
{
    if (!ldg_session_commit(ldg_bench_get_session(bench), edit, step))
        return;
    ldg_session_set_receiver(ldg_bench_get_session(bench), receiver);
    ldg_receivers_panel_bring_up(bench);
}

static void add_ready(LdgBench *bench, LdgReadyReceiver ready)
{
    LdgEdit *edit = begin_edit(bench);
    commit_new(bench, edit, ldg_edit_add_ready_receiver(edit, ready), _("Add Receiver"));
}

static void add_snow(LdgBench *bench)
{
    add_ready(bench, LDG_READY_SNOW);
}

static void add_mud(LdgBench *bench)
{
    add_ready(bench, LDG_READY_MUD);
}

static void add_sand(LdgBench *bench)
{
    add_ready(bench, LDG_READY_SAND);
}

static void add_dust(LdgBench *bench)
{
    add_ready(bench, LDG_READY_DUST);
}

static void add_blank(LdgBench *bench)
{
    LdgEdit *edit = begin_edit(bench);
    commit_new(bench, edit, ldg_edit_add_new_receiver(edit), _("Add Receiver"));
}

static void duplicate_receiver(LdgBench *bench)
{
    LdgEdit *edit = begin_edit(bench);
    commit_new(bench, edit, ldg_edit_duplicate_receiver(edit, current_of(bench)),
               _("Duplicate Receiver"));
}

/* ---- Deleting ---- */

static void delete_receiver(LdgBench *bench)
{
    g_autofree char *name = ldg_excerpt(receiver_of(bench)->name);
    g_autofree char *users =
        ldg_document_describe_receiver_users(document_of(bench), current_of(bench));
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgEdit) edit = begin_edit(bench);
    if (!ldg_edit_remove_receiver(edit, current_of(bench), &error)) {
        ldg_bench_announce(bench, error->message);
        return;
    }
    if (!ldg_session_commit(ldg_bench_get_session(bench), g_steal_pointer(&edit),
                            _("Delete Receiver")) ||
        !users)
        return;
    g_autofree char *text =
        g_strdup_printf(_("Deleted “%s”, which was used by %s: Undo brings it back"), name, users);
    ldg_bench_announce(bench, text);
}

/* ---- Hiding and locking ---- */

/* Its decals can no longer be picked, so they leave the selection. */
static void deselect_decals(LdgSession *session, uint32_t receiver)
{
    LdgIds selected = ldg_session_get_selected(session);
    g_autoptr(GArray) rest = g_array_new(FALSE, FALSE, sizeof(LdgId));
    for (uint32_t i = 0; i < selected.count; i++) {
        const LdgItem *item =
            ldg_document_find_item(ldg_session_get_document(session), selected.ids[i]);
        if (item->type != LDG_ITEM_DECAL || item->decal->receiver != receiver)
            g_array_append_val(rest, selected.ids[i]);
    }
    ldg_session_set_selected(session, ldg_ids_of(rest));
}

void ldg_toggle_receiver_hidden(LdgSession *session, uint32_t receiver)
{
    LdgEdit *edit = ldg_session_begin_edit(session);
    bool hidden = ldg_edit_receiver(edit, receiver)->hidden ^= true;
    if (ldg_session_commit(session, edit, hidden ? _("Hide Receiver") : _("Show Receiver")) &&
        hidden)
        deselect_decals(session, receiver);
}

void ldg_toggle_receiver_locked(LdgSession *session, uint32_t receiver)
{
    LdgEdit *edit = ldg_session_begin_edit(session);
    bool locked = ldg_edit_receiver(edit, receiver)->locked ^= true;
    if (ldg_session_commit(session, edit, locked ? _("Lock Receiver") : _("Unlock Receiver")) &&
        locked)
        deselect_decals(session, receiver);
}

static void toggle_hidden(LdgBench *bench)
{
    ldg_toggle_receiver_hidden(ldg_bench_get_session(bench), current_of(bench));
}

static void toggle_locked(LdgBench *bench)
{
    ldg_toggle_receiver_locked(ldg_bench_get_session(bench), current_of(bench));
}

static bool is_hidden(LdgBench *bench)
{
    return has_receiver(bench) && receiver_of(bench)->hidden;
}

static bool is_locked(LdgBench *bench)
{
    return has_receiver(bench) && receiver_of(bench)->locked;
}

/* ---- Its users and its library ---- */

static void select_users(LdgBench *bench)
{
    g_autoptr(GArray) ids = ldg_document_list_receiver_users(document_of(bench), current_of(bench));
    if (ids->len) {
        ldg_session_set_selected(ldg_bench_get_session(bench), ldg_ids_of(ids));
        return;
    }
    g_autofree char *users =
        ldg_document_describe_receiver_users(document_of(bench), current_of(bench));
    g_autofree char *text =
        users ? g_strdup_printf(_("It is used by %s, but none can be selected"), users) : NULL;
    ldg_bench_announce(bench, text ? text : _("Nothing uses this receiver yet"));
}

static bool is_own(LdgBench *bench)
{
    return has_receiver(bench) && !receiver_of(bench)->library;
}

static bool is_shared(LdgBench *bench)
{
    return has_receiver(bench) && receiver_of(bench)->library;
}

static void move_to_library(LdgBench *bench)
{
    ldg_move_to_library(bench, LDG_DEFINITION_RECEIVER, current_of(bench));
}

static void take_from_library(LdgBench *bench)
{
    ldg_take_from_library(bench, LDG_DEFINITION_RECEIVER, current_of(bench));
}

static const LdgEditorCommand adding_commands[] = {
    {"show-receivers", N_("Show Receivers"), "F4", .run = ldg_receivers_panel_focus},
    {"add-snow", N_("Add Snow"), .run = add_snow},
    {"add-mud", N_("Add Mud"), .run = add_mud},
    {"add-sand", N_("Add Sand"), .run = add_sand},
    {"add-dust", N_("Add Dust"), .run = add_dust},
    {"add-receiver", N_("Add Blank Receiver"), .run = add_blank},
    {0},
};

static const LdgEditorCommand commands[] = {
    {"duplicate-receiver", N_("Duplicate Receiver"), NULL, duplicate_receiver,
     .is_enabled = has_receiver},
    {"rename-receiver", N_("Rename Receiver"), NULL, ldg_receivers_panel_rename,
     .is_enabled = has_receiver},
    {"delete-receiver", N_("Delete Receiver"), NULL, delete_receiver, .is_enabled = has_receiver},
    {"hide-receiver", N_("Hide Receiver"), NULL, toggle_hidden, has_receiver, .is_on = is_hidden},
    {"lock-receiver", N_("Lock Receiver"), NULL, toggle_locked, has_receiver, .is_on = is_locked},
    {"select-receiver-users", N_("Select What Uses the Receiver"), NULL, select_users,
     .is_enabled = has_receiver},
    {"share-receiver", N_("Move Receiver to Library…"), NULL, move_to_library,
     .is_enabled = is_own},
    {"take-receiver", N_("Take Receiver into Level"), NULL, take_from_library,
     .is_enabled = is_shared},
    {0},
};

const LdgCommandFamily ldg_receiver_adding_commands = {N_("Receiver"), adding_commands};
const LdgCommandFamily ldg_receiver_commands = {N_("Receiver"), commands};
