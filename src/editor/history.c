#include "history.h"

#include "edit.h"

#define JOINING_TIME (3 * G_USEC_PER_SEC / 2)

typedef struct {
    LdgDocument *document; /* as the step left it */
    char *name;
    GArray *selected_before, *selected_after;
} Step;

struct LdgHistory {
    GArray *steps; /* the first has only a document */
    guint current;

    /* Of the last step, while it is the current one. */
    char *key;
    int64_t time;
    bool is_fresh;
};

static void clear_step(void *data)
{
    Step *step = data;
    ldg_document_unref(step->document);
    g_free(step->name);
    g_clear_pointer(&step->selected_before, g_array_unref);
    g_clear_pointer(&step->selected_after, g_array_unref);
}

static Step *step_at(const LdgHistory *history, guint index)
{
    return &g_array_index(history->steps, Step, index);
}

LdgHistory *ldg_history_new(const LdgDocument *document)
{
    LdgHistory *history = g_new0(LdgHistory, 1);
    history->steps = g_array_new(FALSE, FALSE, sizeof(Step));
    g_array_set_clear_func(history->steps, clear_step);
    Step first = {.document = ldg_document_ref(document)};
    g_array_append_val(history->steps, first);
    return history;
}

void ldg_history_free(LdgHistory *history)
{
    g_array_unref(history->steps);
    g_free(history->key);
    g_free(history);
}

const LdgDocument *ldg_history_get_document(const LdgHistory *history)
{
    return step_at(history, history->current)->document;
}

static bool joins(const LdgHistory *history, const LdgChange *change)
{
    return history->key && g_strcmp0(history->key, change->key) == 0 &&
           change->time - history->time <= JOINING_TIME &&
           step_at(history, history->current)->selected_after == change->selected_before;
}

void ldg_history_add(LdgHistory *history, const LdgDocument *document, const LdgChange *change)
{
    bool joined = joins(history, change);
    GArray *before =
        joined ? step_at(history, history->current)->selected_before : change->selected_before;
    Step step = {ldg_document_ref(document), g_strdup(change->name), g_array_ref(before),
                 g_array_ref(change->selected_after)};
    history->current += !joined;
    g_array_set_size(history->steps, history->current);
    g_array_append_val(history->steps, step);

    g_free(history->key);
    history->key = g_strdup(change->key);
    history->time = change->time;
    history->is_fresh = true;
}

void ldg_history_seal(LdgHistory *history)
{
    g_clear_pointer(&history->key, g_free);
    history->is_fresh = false;
}

void ldg_history_note_selection(LdgHistory *history, GArray *selected)
{
    if (!history->is_fresh || selected->len == 0)
        return;
    history->is_fresh = false;
    const LdgDocument *before = step_at(history, history->current - 1)->document;
    if (ldg_document_locate(before, g_array_index(selected, LdgId, selected->len - 1), NULL))
        return;
    Step *step = step_at(history, history->current);
    g_array_unref(step->selected_after);
    step->selected_after = g_array_ref(selected);
}

GArray *ldg_history_undo(LdgHistory *history)
{
    if (history->current == 0)
        return NULL;
    ldg_history_seal(history);
    return step_at(history, history->current--)->selected_before;
}

GArray *ldg_history_redo(LdgHistory *history)
{
    if (history->current + 1 == history->steps->len)
        return NULL;
    return step_at(history, ++history->current)->selected_after;
}

const char *ldg_history_get_undo_name(const LdgHistory *history)
{
    return step_at(history, history->current)->name;
}

const char *ldg_history_get_redo_name(const LdgHistory *history)
{
    guint next = history->current + 1;
    return next < history->steps->len ? step_at(history, next)->name : NULL;
}
