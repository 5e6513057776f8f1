#include "messages.h"
#include "session_private.h"
#include "specimen.h"
#include "wording.h"

#include <string.h>

const LdgDocument *ldg_session_get_document(LdgSession *self)
{
    return self->document;
}

const LdgDocument *ldg_session_get_kept_document(LdgSession *self)
{
    return ldg_history_get_document(self->history);
}

/* ---- The selection ---- */

static LdgIds ids_of(const GArray *array)
{
    return (LdgIds){(const LdgId *)(void *)array->data, array->len};
}

static bool same_ids(LdgIds a, LdgIds b)
{
    return a.count == b.count && (!a.count || memcmp(a.ids, b.ids, a.count * sizeof(LdgId)) == 0);
}

/* Selects those of `items` that exist, each once, and says whether that is news. `whole` is an
 * array that holds just them, to share, or NULL. */
static bool select_existing(LdgSession *self, LdgIds items, GArray *whole)
{
    g_autoptr(GArray) kept = g_array_sized_new(FALSE, FALSE, sizeof(LdgId), items.count);
    g_autoptr(GHashTable) seen = ldg_id_table_new();
    for (uint32_t i = 0; i < items.count; i++) {
        if (ldg_document_locate(self->document, items.ids[i], NULL) &&
            (whole || g_hash_table_add(seen, (void *)&items.ids[i])))
            g_array_append_val(kept, items.ids[i]);
    }
    if (same_ids(ids_of(kept), ids_of(self->selected)))
        return false;
    g_hash_table_remove_all(self->selected_set);
    GArray *before = self->selected; /* which may be `whole` */
    self->selected = g_array_ref(whole && whole->len == kept->len ? whole : kept);
    g_array_unref(before);
    for (guint i = 0; i < self->selected->len; i++)
        g_hash_table_add(self->selected_set, &g_array_index(self->selected, LdgId, i));
    return true;
}

LdgIds ldg_session_get_selected(LdgSession *self)
{
    return ids_of(self->selected);
}

bool ldg_session_is_selected(LdgSession *self, LdgId item)
{
    return g_hash_table_contains(self->selected_set, &item);
}

static void tell_selected(LdgSession *self)
{
    LdgId character = ldg_session_get_selection(self);
    if (character)
        ldg_surveyor_watch(self->surveyor, character);
    g_signal_emit_by_name(self, "selected");
}

void ldg_session_set_selected(LdgSession *self, LdgIds items)
{
    if (!select_existing(self, items, NULL))
        return;
    if (!self->selected_before_preview)
        ldg_history_note_selection(self->history, self->selected);
    tell_selected(self);
    g_signal_emit_by_name(self, "changed");
}

LdgId ldg_session_get_selection(LdgSession *self)
{
    LdgIds selected = ids_of(self->selected);
    const LdgItem *item =
        selected.count == 1 ? ldg_document_locate(self->document, selected.ids[0], NULL) : NULL;
    return item && item->type == LDG_ITEM_CHARACTER ? item->id : 0;
}

void ldg_session_select(LdgSession *self, LdgId item)
{
    ldg_session_set_selected(self, (LdgIds){&item, item != 0});
}

LdgId ldg_session_get_watched(LdgSession *self)
{
    return ldg_surveyor_get_watched(self->surveyor);
}

void ldg_session_watch(LdgSession *self, LdgId character)
{
    ldg_surveyor_watch(self->surveyor, character);
    g_signal_emit_by_name(self, "changed");
}

/* ---- The active layer ---- */

static void activate_layer(LdgSession *self, uint32_t layer)
{
    self->layer = MIN(layer, self->document->layers->len - 1);
    self->layer_id = ((const LdgDocumentLayer *)self->document->layers->pdata[self->layer])->id;
}

uint32_t ldg_session_get_layer(LdgSession *self)
{
    return self->layer;
}

void ldg_session_set_layer(LdgSession *self, uint32_t layer)
{
    if (layer == self->layer)
        return;
    activate_layer(self, layer);
    g_signal_emit_by_name(self, "changed");
}

/* ---- The current receiver ---- */

uint32_t ldg_session_get_receiver(LdgSession *self)
{
    uint32_t count = self->document->receivers->len;
    return count ? MIN(self->receiver, count - 1) : LDG_NO_INDEX;
}

void ldg_session_set_receiver(LdgSession *self, uint32_t receiver)
{
    if (receiver == ldg_session_get_receiver(self))
        return;
    self->receiver = receiver;
    g_signal_emit_by_name(self, "changed");
}

/* Receivers have no ids. One whose name is gone was renamed or removed, and its place is kept. */
static void follow_receiver(LdgSession *self, const LdgDocument *next)
{
    uint32_t place = ldg_session_get_receiver(self);
    if (place == LDG_NO_INDEX || next->receivers == self->document->receivers)
        return;
    uint32_t found = ldg_track_definition(self->document->receivers, place, next->receivers);
    self->receiver = found == LDG_NO_INDEX ? place : found;
}

/* ---- Changes ---- */

typedef struct {
    bool revised, selected, stepped;
} News;

/* Nobody is told until the whole session is in its new state. */
static News move_to(LdgSession *self, const LdgDocument *document, GArray *selected)
{
    News news = {.revised = document != self->document};
    follow_receiver(self, document);
    LdgDocument *before = self->document;
    self->document = ldg_document_ref(document);
    ldg_document_unref(before);
    uint32_t layer = ldg_document_find_layer(document, self->layer_id);
    activate_layer(self, layer == LDG_NO_INDEX ? self->layer : layer);
    news.selected = select_existing(self, ids_of(selected), selected);
    return news;
}

static void tell(LdgSession *self, News news)
{
    ldg_session_compile_soon(self);
    ldg_surveyor_set_document(self->surveyor, self->document);
    if (news.revised)
        g_signal_emit_by_name(self, "revised");
    if (news.selected)
        tell_selected(self);
    if (news.stepped)
        g_signal_emit_by_name(self, "stepped");
    g_signal_emit_by_name(self, "changed");
    ldg_session_take_patrols(self);
}

static LdgDocument *finish(LdgSession *self, LdgEdit *taken)
{
    g_autoptr(LdgEdit) edit = taken;
    g_autoptr(GError) error = NULL;
    LdgDocument *document = NULL;
    if (ldg_edit_peek(edit)->layers->len == 0)
        ldg_refuse(&error, _("a level needs at least one layer"));
    else
        document = ldg_edit_finish(edit, &error);
    if (!document)
        g_signal_emit_by_name(self, "refused", error);
    return document;
}

void ldg_session_set_pressed(LdgSession *self, bool is_pressed)
{
    self->is_pressed = is_pressed;
    ldg_session_take_patrols(self);
}

bool ldg_session_is_in_gesture(LdgSession *self)
{
    return self->is_pressed || self->selected_before_preview;
}

static bool collect_id(const LdgCutout *cutout, void *ids)
{
    g_array_append_val(ids, cutout->item->id);
    return true;
}

/* The sketch may be of the last preview, which differs only in what its gesture changes. */
static void find_in_sketch(void *session, LdgBox box, GArray *ids)
{
    const LdgSketch *sketch = ldg_session_get_sketch(session);
    for (uint32_t layer = 0; layer < sketch->document->layers->len; layer++)
        ldg_cutout_tree_visit(sketch->trees[layer], box, collect_id, ids);
}

LdgEdit *ldg_session_begin_edit_from(LdgSession *self, const LdgDocument *document)
{
    LdgEdit *edit = ldg_edit_begin(document);
    ldg_edit_set_finder(edit, (LdgFinder){find_in_sketch, self, self->pictures});
    return edit;
}

LdgEdit *ldg_session_begin_edit(LdgSession *self)
{
    return ldg_session_begin_edit_from(self, ldg_history_get_document(self->history));
}

void ldg_session_preview(LdgSession *self, LdgEdit *edit)
{
    g_autoptr(LdgDocument) document = finish(self, edit);
    if (!document)
        return;
    if (!self->selected_before_preview)
        self->selected_before_preview = g_array_ref(self->selected);
    tell(self, move_to(self, document, self->selected));
}

void ldg_session_add_step(LdgSession *self, const LdgDocument *document, const char *name,
                          const char *key)
{
    g_autoptr(GArray) before = g_steal_pointer(&self->selected_before_preview);
    if (!before)
        before = g_array_ref(self->selected);
    News news = move_to(self, document, self->selected);
    news.stepped = news.revised || document != ldg_history_get_document(self->history);
    if (document != ldg_history_get_document(self->history))
        ldg_history_add(self->history, document,
                        &(LdgChange){name, key, g_get_monotonic_time(), before, self->selected});
    tell(self, news);
}

void ldg_session_keep_preview(LdgSession *self, const char *name)
{
    if (self->selected_before_preview)
        ldg_session_add_step(self, self->document, name, NULL);
}

/* Shows the history's document, in the place of any preview. */
static void return_to_history(LdgSession *self, GArray *selected, bool stepped)
{
    if (!selected)
        return;
    News news = move_to(self, ldg_history_get_document(self->history), selected);
    news.stepped = stepped;
    g_clear_pointer(&self->selected_before_preview, g_array_unref);
    tell(self, news);
}

void ldg_session_drop_preview(LdgSession *self)
{
    return_to_history(self, self->selected_before_preview, false);
}

bool ldg_session_commit_joining(LdgSession *self, LdgEdit *edit, const char *name, const char *key)
{
    g_autoptr(LdgDocument) document = finish(self, edit);
    if (document)
        ldg_session_add_step(self, document, name, key);
    else
        ldg_session_drop_preview(self);
    return document != NULL;
}

bool ldg_session_commit(LdgSession *self, LdgEdit *edit, const char *name)
{
    return ldg_session_commit_joining(self, edit, name, NULL);
}

void ldg_session_undo(LdgSession *self)
{
    return_to_history(self, ldg_history_undo(self->history), true);
}

void ldg_session_redo(LdgSession *self)
{
    return_to_history(self, ldg_history_redo(self->history), true);
}

const char *ldg_session_get_undo_name(LdgSession *self)
{
    return ldg_history_get_undo_name(self->history);
}

const char *ldg_session_get_redo_name(LdgSession *self)
{
    return ldg_history_get_redo_name(self->history);
}
