/* What a session makes of its document: a sketch when one is asked for, and a revision on a thread.
 */
#include "session_private.h"

#define PAUSE_MS 80

const LdgSketch *ldg_session_get_sketch(LdgSession *self)
{
    LdgSketch *earlier = self->sketch;
    bool has_overlay = ldg_session_wants_paint_overlay(self);
    if (earlier->document != self->document || earlier->has_overlay != has_overlay ||
        earlier->holds_still != self->holds_still) {
        self->sketch = ldg_sketch_follow_with(earlier, self->document, has_overlay);
        self->sketch->holds_still = self->holds_still;
        ldg_sketch_unref(earlier);
        if (self->sketch->is_rough && self->document == ldg_history_get_document(self->history))
            ldg_session_compile_soon(self);
    }
    return self->sketch;
}

/* New pictures, another filter and heavy coats are work for the revision's thread. */
static bool needs_new_sketch(LdgSession *self)
{
    const LdgSketch *sketch = self->sketch;
    return sketch->is_rough || sketch->pictures != self->pictures ||
           sketch->document->filter != ldg_history_get_document(self->history)->filter;
}

void ldg_session_want_paint_overlay(LdgSession *self, const void *owner, bool wants)
{
    if (wants ? g_hash_table_add(self->overlay_owners, (void *)owner)
              : g_hash_table_remove(self->overlay_owners, owner))
        g_signal_emit_by_name(self, "changed");
}

bool ldg_session_wants_paint_overlay(LdgSession *self)
{
    return g_hash_table_size(self->overlay_owners) > 0;
}

void ldg_session_hold_still(LdgSession *self, bool holds_still)
{
    if (holds_still == self->holds_still)
        return;
    self->holds_still = holds_still;
    g_signal_emit_by_name(self, "changed");
}

/* ---- The revision ---- */

LdgRevision *ldg_session_get_revision(LdgSession *self)
{
    return self->revision;
}

typedef struct {
    LdgDocument *document;
    LdgPictures *pictures;
    bool wants_sketch;
    LdgSketch *sketch; /* which the thread then makes */
} Order;

static void free_order(void *data)
{
    Order *order = data;
    ldg_document_unref(order->document);
    ldg_pictures_unref(order->pictures);
    g_clear_pointer(&order->sketch, ldg_sketch_unref);
    g_free(order);
}

static bool is_current(LdgSession *self, const LdgDocument *document, const LdgPictures *pictures)
{
    return document == ldg_history_get_document(self->history) && pictures == self->pictures;
}

static void run_compile(GTask *task, void *source G_GNUC_UNUSED, void *data,
                        GCancellable *cancellable G_GNUC_UNUSED)
{
    Order *order = data;
    if (order->wants_sketch)
        order->sketch = ldg_sketch_new(order->document, order->pictures);
    GError *error = NULL;
    LdgRevision *revision = ldg_revision_new(order->document, order->pictures, &error);
    if (revision)
        g_task_return_pointer(task, revision, (GDestroyNotify)ldg_revision_unref);
    else
        g_task_return_error(task, error);
}

/* A revision that an edit has overtaken is dropped. A sketch can catch up. */
static void on_compiled(GObject *source, GAsyncResult *result, void *data G_GNUC_UNUSED)
{
    LdgSession *self = LDG_SESSION(source);
    const Order *order = g_task_get_task_data(G_TASK(result));
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgRevision) revision = g_task_propagate_pointer(G_TASK(result), &error);
    bool is_wanted = is_current(self, order->document, order->pictures);
    self->is_compiling = false;
    if (order->sketch) {
        ldg_sketch_unref(self->sketch);
        self->sketch = ldg_sketch_ref(order->sketch);
    }
    if (is_wanted && revision) {
        ldg_revision_unref(self->revision);
        self->revision = g_steal_pointer(&revision);
    }
    if (!is_wanted || needs_new_sketch(self))
        ldg_session_compile_soon(self);
    if (order->sketch || (is_wanted && !error)) {
        g_signal_emit_by_name(self, "revised");
        g_signal_emit_by_name(self, "changed");
    }
    if (is_wanted && error)
        g_signal_emit_by_name(self, "refused", error);
    ldg_session_take_patrols(self);
}

static gboolean start_compiling(void *session)
{
    LdgSession *self = session;
    self->compile_timer = 0;
    self->is_compiling = true;
    Order *order = g_new(Order, 1);
    *order = (Order){.document = ldg_document_ref(ldg_history_get_document(self->history)),
                     .pictures = ldg_pictures_ref(self->pictures),
                     .wants_sketch = needs_new_sketch(self)};
    g_autoptr(GTask) task = g_task_new(self, NULL, on_compiled, NULL);
    g_task_set_task_data(task, order, free_order);
    g_task_run_in_thread(task, run_compile);
    return G_SOURCE_REMOVE;
}

void ldg_session_compile_soon(LdgSession *self)
{
    g_clear_handle_id(&self->compile_timer, g_source_remove);
    if (!self->is_compiling &&
        (needs_new_sketch(self) ||
         !is_current(self, self->revision->document, self->revision->pictures)))
        self->compile_timer = g_timeout_add(PAUSE_MS, start_compiling, self);
}

/* ---- Pictures ---- */

LdgPictures *ldg_session_get_pictures(LdgSession *self)
{
    return self->pictures;
}

void ldg_session_reload_pictures(LdgSession *self)
{
    ldg_animations_forget_changed(self->document->animations);
    ldg_pictures_unref(self->pictures);
    self->pictures = ldg_pictures_new_saved(self->document->folder, self->saved_folder);
    ldg_session_compile_soon(self);
    g_signal_emit_by_name(self, "revised");
    g_signal_emit_by_name(self, "changed");
}

GStrv ldg_session_dup_picture_paths(LdgSession *self)
{
    const LdgContents *contents = self->revision->contents;
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (uint32_t i = 0; i < contents->picture_count; i++) {
        g_autofree char *path = ldg_pictures_dup_file(self->pictures, contents->pictures[i].path);
        g_strv_builder_add(paths, path);
    }
    g_strv_builder_addv(paths, (const char **)self->revision->art_files);
    return g_strv_builder_end(paths);
}
