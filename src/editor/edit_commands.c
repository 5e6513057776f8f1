/* The clipboard, copying and deleting, and ways to select. */
#include "selection_commands.h"

#include "arrange.h"
#include "bench.h"
#include "clipboard.h"
#include "handles.h"
#include "hosts.h"
#include "item_geometry.h"
#include "messages.h"
#include "selectable.h"
#include "view_settings.h"

#include <math.h>
#include <string.h>

static GdkClipboard *clipboard_of(LdgBench *bench)
{
    return gtk_widget_get_clipboard(ldg_bench_get_canvas(bench));
}

static void select_taken(LdgSession *session, GArray *taken)
{
    g_autoptr(GArray) items = taken;
    ldg_session_set_selected(session, ldg_ids_of(items));
}

/* ---- Cutting, copying and deleting ---- */

static bool put_on_clipboard(LdgBench *bench, LdgIds items)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes =
        ldg_clipboard_print(ldg_session_get_document(ldg_bench_get_session(bench)), items, &error);
    if (!bytes) {
        ldg_bench_announce(bench, error->message);
        return false;
    }
    g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    gdk_clipboard_set_text(clipboard_of(bench), text);
    return true;
}

static void copy(LdgBench *bench)
{
    put_on_clipboard(bench, ldg_session_get_selected(ldg_bench_get_session(bench)));
}

static void cut(LdgBench *bench)
{
    LdgSelectionEdit change;
    if (!ldg_selection_edit_begin(bench, &change))
        return;
    /* Even those decals go that fall on a neighbour too, since a paste brings them back. */
    g_autoptr(GArray) all = ldg_document_widen_to_decals(ldg_edit_peek(change.edit), change.items);
    if (put_on_clipboard(bench, change.items))
        ldg_edit_remove_items(change.edit, ldg_ids_of(all));
    ldg_selection_edit_commit(&change, _("Cut"), NULL);
}

static void delete_selection(LdgBench *bench)
{
    LdgSelectionEdit change;
    if (!ldg_selection_edit_begin(bench, &change))
        return;
    ldg_edit_remove_items(change.edit, change.items);
    ldg_selection_edit_commit(&change, _("Delete"), NULL);
}

/* Sideways, so that what stood on the ground still does. */
static void duplicate(LdgBench *bench)
{
    LdgSelectionEdit change;
    if (!ldg_selection_edit_begin(bench, &change))
        return;
    LdgPoint offset = {ldg_view_options()->grid_size * LDG_PIXEL, 0};
    g_autoptr(GArray) copies = ldg_edit_duplicate(change.edit, change.items, offset);
    ldg_settle_moved(change.session, change.edit, ldg_ids_of(copies));
    if (ldg_selection_edit_commit(&change, _("Duplicate"), NULL))
        ldg_session_set_selected(change.session, ldg_ids_of(copies));
}

/* ---- Pasting ---- */

typedef struct {
    LdgBench *bench;
    bool in_place;
    LdgVector point; /* on the canvas, for the middle of what is pasted */
} Paste;

/* In whole pixels, or in whole cells while the grid snaps. */
static LdgFixed offset_to(LdgFixed place, LdgFixed low, LdgFixed high)
{
    const LdgViewOptions *options = ldg_view_options();
    double step = (options->snap_to_grid ? options->grid_size : 1) * LDG_PIXEL;
    return (LdgFixed)(round((place - ((double)low + high) / 2) / step) * step);
}

static void paste_text(const Paste *paste, const char *text)
{
    LdgSession *session = ldg_bench_get_session(paste->bench);
    uint32_t layer = ldg_bench_claim_layer(paste->bench);
    if (layer == LDG_NO_INDEX)
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    g_autoptr(LdgEdit) edit = ldg_session_begin_edit(session);
    g_autoptr(GArray) pasted = ldg_edit_paste(edit, bytes, layer, &error);
    if (!pasted || pasted->len == 0) {
        ldg_bench_announce(paste->bench,
                           error ? error->message : _("The clipboard holds no items to paste"));
        return;
    }
    if (!paste->in_place) {
        LdgBox box = ldg_items_bounds(ldg_edit_peek(edit), ldg_ids_of(pasted));
        LdgPoint place = ldg_place_at(ldg_bench_get_view(paste->bench, layer), paste->point);
        ldg_edit_translate(edit, ldg_ids_of(pasted),
                           (LdgPoint){offset_to(place.x, box.left, box.right),
                                      offset_to(place.y, box.top, box.bottom)});
        ldg_settle_moved(session, edit, ldg_ids_of(pasted));
    }
    if (ldg_session_commit(session, g_steal_pointer(&edit), _("Paste")))
        ldg_session_set_selected(session, ldg_ids_of(pasted));
}

static void on_clipboard_read(GObject *clipboard, GAsyncResult *result, void *data)
{
    g_autofree Paste *paste = data;
    g_autoptr(LdgBench) bench = paste->bench;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    if (!gtk_widget_get_root(ldg_bench_get_canvas(bench)))
        return; /* its level was closed meanwhile */
    if (ldg_bench_is_dragging(bench))
        ldg_bench_cancel(bench);
    if (text)
        paste_text(paste, text);
    else
        ldg_bench_announce(bench, _("The clipboard holds no items to paste"));
}

static void start_paste(LdgBench *bench, bool in_place)
{
    Paste *paste = g_new(Paste, 1);
    *paste = (Paste){g_object_ref(bench), in_place, ldg_bench_get_target(bench)};
    gdk_clipboard_read_text_async(clipboard_of(bench), NULL, on_clipboard_read, paste);
}

static void paste_at_pointer(LdgBench *bench)
{
    start_paste(bench, false);
}

static void paste_in_place(LdgBench *bench)
{
    start_paste(bench, true);
}

/* ---- Selecting ---- */

static void select_all(LdgBench *bench)
{
    LdgSession *session = ldg_bench_get_session(bench);
    select_taken(session,
                 ldg_document_list_selectable(ldg_session_get_document(session), (LdgIds){0}));
}

static void select_none(LdgBench *bench)
{
    ldg_session_select(ldg_bench_get_session(bench), 0);
}

static void invert_selection(LdgBench *bench)
{
    LdgSession *session = ldg_bench_get_session(bench);
    select_taken(session, ldg_document_list_selectable(ldg_session_get_document(session),
                                                       ldg_session_get_selected(session)));
}

static void select_same_model(LdgBench *bench)
{
    LdgSession *session = ldg_bench_get_session(bench);
    select_taken(session, ldg_document_list_same_model(ldg_session_get_document(session),
                                                       ldg_session_get_selected(session)));
}

static bool has_models(LdgBench *bench)
{
    return ldg_selection_may_have(bench, ldg_item_has_model);
}

static const LdgEditorCommand clipboard[] = {
    {"cut", N_("Cut"), "<Control>x", cut, ldg_has_selection, NULL, true},
    {"copy", N_("Copy"), "<Control>c", copy, ldg_has_selection, NULL, true},
    {"paste", N_("Paste"), "<Control>v", paste_at_pointer, NULL, NULL, true},
    {"paste-in-place", N_("Paste in Place"), "<Control><Shift>v", paste_in_place, NULL, NULL,
     false},
    {"duplicate", N_("Duplicate"), "<Control>d", duplicate, ldg_has_selection, NULL, true},
    {"delete", N_("Delete"), "Delete|KP_Delete|BackSpace", delete_selection, ldg_has_selection,
     NULL, true},
    {0},
};

static const LdgEditorCommand selecting[] = {
    {"select-all", N_("Select All"), "<Control>a", select_all, NULL, NULL, false},
    {"select-none", N_("Select None"), "<Control><Shift>a", select_none, ldg_has_selection, NULL,
     false},
    {"invert-selection", N_("Invert Selection"), "<Control>i", invert_selection, NULL, NULL, false},
    {"select-same-model", N_("Select Same Model"), NULL, select_same_model, has_models, NULL, true},
    {0},
};

const LdgCommandFamily ldg_clipboard_commands = {N_("Edit"), clipboard};
const LdgCommandFamily ldg_selecting_commands = {N_("Edit"), selecting};
