#include "door_row.h"

#include "canvas.h"
#include "follow.h"
#include "item_geometry.h"
#include "messages.h"
#include "pickup_edits.h"

#define BUTTON "key-button"

static void add_key(LdgBench *bench)
{
    LdgSession *session = ldg_bench_get_session(bench);
    LdgIds selected = ldg_session_get_selected(session);
    for (uint32_t i = 0; i < selected.count; i++) {
        const LdgItem *item =
            ldg_document_locate(ldg_session_get_kept_document(session), selected.ids[i], NULL);
        if (!item || !ldg_item_is_door(item))
            continue;
        LdgEdit *edit = ldg_session_begin_edit(session);
        LdgId key = ldg_edit_add_key(edit, item->id);
        if (!ldg_session_commit(session, edit, _("Add Key")))
            return;
        ldg_session_select(session, key);
        ldg_bench_choose_tool(bench, "select");
        ldg_canvas_reveal(LDG_CANVAS(ldg_bench_get_canvas(bench)),
                          ldg_items_bounds(ldg_session_get_document(session), (LdgIds){&key, 1}));
        ldg_bench_announce(bench, _("Drag the key to where it is to be found"));
        return;
    }
}

void ldg_door_row_equip(LdgRow *row, LdgBench *bench)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", _("Add Key"), "tooltip-text",
                                     _("Add a Marker That Opens This Door"), NULL);
    ldg_follow(button, "clicked", add_key, bench);
    g_object_set_data(G_OBJECT(row), BUTTON, button);
    ldg_row_append(row, button);
}

static char *describe_keys(const LdgDocument *document, const char *door)
{
    g_autoptr(GPtrArray) keys = ldg_document_list_keys(document, door);
    if (keys->len == 0)
        return g_strdup(_("No marker opens it yet."));
    if (keys->len > 1)
        return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u marker opens it.",
                                           "Any of %u markers opens it.", keys->len),
                               keys->len);
    g_autofree char *name = ldg_item_dup_label(keys->pdata[0]);
    return g_strdup_printf(_("The marker “%s” opens it."), name);
}

void ldg_door_row_show(LdgRow *row, const LdgDocument *document, const char *door)
{
    g_autofree char *note = door && *door ? describe_keys(document, door) : NULL;
    ldg_row_set_note(row, note ? note : _("Name it, and a key can open it."));
    gtk_widget_set_visible(g_object_get_data(G_OBJECT(row), BUTTON), note != NULL);
}
